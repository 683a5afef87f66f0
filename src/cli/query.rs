//! The questions that build tools and editors ask a compiler about itself.

use std::path::PathBuf;

use crate::driver::{Options, Product};
use crate::preprocess::{Place, SearchPath};
use crate::{gcc, link};

const TARGET: &str = "x86_64-linux-gnu";

/// The version of g++ whose dialect minicpp speaks. `bits/predefined.h` has it too.
const GXX_VERSION: &str = "12.2.0";

/// What `--version` prints after the name. Meson knows g++'s command line by the words "Free Software Foundation".
const LONG_VERSION: &str = concat!(
    env!("CARGO_PKG_VERSION"),
    "\nIt takes the command line of the Free Software Foundation's g++ 12, and is no part of it."
);

/// The answer to a flag, if it is a question.
pub fn answer(flag: &str) -> Option<String> {
    let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
    Some(match name.strip_prefix("--").or(name.strip_prefix('-'))? {
        "version" => format!("minicpp {LONG_VERSION}"),
        "dumpversion" => GXX_VERSION.split('.').next()?.into(),
        "dumpfullversion" => GXX_VERSION.into(),
        "dumpmachine" | "print-multiarch" => TARGET.into(),
        "print-sysroot" => String::new(),
        "print-libgcc-file-name" => answer("-print-file-name=libgcc.a")?,
        "print-prog-name" => value.into(),
        "print-file-name" => {
            let mut candidates = link::default_folders()
                .into_iter()
                .map(|folder| folder.join(value));
            candidates
                .find(|path| path.is_file())
                .unwrap_or(value.into())
                .display()
                .to_string()
        }
        "print-search-dirs" => {
            let own_folder = std::env::current_exe()
                .map(|path| path.with_file_name(""))
                .unwrap_or_default();
            let text = |folder: &PathBuf| folder.display().to_string();
            let libraries: Vec<_> = link::default_folders().iter().map(text).collect();
            format!(
                "install: {}\nprograms: =\nlibraries: ={}",
                own_folder.display(),
                libraries.join(":")
            )
        }
        _ => return None,
    })
}

/// What `-v` prints first. Tools find the target and the folders of headers by the words that g++ uses.
pub fn description(options: &Options) -> String {
    let search_path = SearchPath::new(&options.preprocessor.folders);
    let (quoted, angled) = search_path.places.split_at(search_path.first_angled);
    // An editor asks with `-E`. It cannot read the built-in headers, so it is sent to g++'s, which declare the same.
    let is_editor = options.product == Product::PreprocessedText;
    let mut stand_ins = gcc::header_folders()
        .filter(|_| is_editor)
        .unwrap_or_default();
    stand_ins.retain(|folder| !folder.ends_with("include"));
    let list = |places: &[Place]| -> String {
        let folders = places.iter().flat_map(|place| match place {
            Place::Folder { path, .. } => std::slice::from_ref(path),
            Place::Library => &stand_ins,
        });
        let existing = folders.filter(|folder| folder.is_dir());
        existing
            .map(|folder| format!(" {}\n", folder.display()))
            .collect()
    };
    format!(
        "minicpp version {}\nTarget: {TARGET}\nThread model: posix\n\
         #include \"...\" search starts here:\n{}#include <...> search starts here:\n{}End of search list.\n",
        env!("CARGO_PKG_VERSION"),
        list(quoted),
        list(angled)
    )
}

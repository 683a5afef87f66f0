//! Finds the source files of modules. There are no compiled interfaces: an importer reads the source.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::module_line::{self, ModuleDeclaration, ModuleLine, UnitName};
use crate::lex::tokenize;
use crate::source::{Symbol, is_source_file, read_text};

#[derive(Clone, Debug, Default)]
pub struct ModuleFiles {
    /// The files of the command line, which are searched first.
    pub inputs: Vec<PathBuf>,
    /// What each file that has been looked at declares. All the units of a build share it.
    declarations: Arc<Mutex<FxHashMap<PathBuf, Option<ModuleDeclaration>>>>,
}

impl ModuleFiles {
    /// The file to import for `name`. In each folder, those that are named after it are tried before the others.
    pub fn find<'p>(
        &self,
        name: UnitName,
        folders: impl Iterator<Item = &'p Path>,
    ) -> Option<PathBuf> {
        let stem = name.to_string().replace(':', "-");
        let in_folder = |folder: &'p Path| {
            let named =
                ["cppm", "ixx", "cpp"].map(|extension| folder.join(format!("{stem}.{extension}")));
            named
                .into_iter()
                .chain(std::iter::once(folder).flat_map(sources_in))
        };
        let inputs = self
            .inputs
            .iter()
            .filter(|path| is_source_file(path))
            .cloned();
        inputs.chain(folders.flat_map(in_folder)).find(|path| {
            self.declaration(path)
                .is_some_and(|found| found.name == name && found.is_importable())
        })
    }

    /// The files beside `interface` that belong to the same module.
    pub fn units_beside(&self, interface: &Path, module: Symbol) -> Vec<PathBuf> {
        let mut files = sources_in(interface.parent().unwrap_or(interface));
        files.retain(|path| {
            self.declaration(path).is_some_and(|found| {
                // A second interface would be another version of the module.
                found.name.module == module
                    && !(found.is_exported && found.name.partition.is_none())
            })
        });
        files
    }

    fn declaration(&self, path: &Path) -> Option<ModuleDeclaration> {
        let mut declarations = self.declarations.lock().expect("no thread has panicked");
        *declarations
            .entry(path.into())
            .or_insert_with(|| scan(path))
    }
}

/// A module declaration can come from no macro or header, so it is found without preprocessing.
fn scan(path: &Path) -> Option<ModuleDeclaration> {
    let tokens = tokenize(&read_text(path).ok()?, 1);
    let mut starts = (0..tokens.len()).filter(|&index| module_line::may_start(&tokens[index]));
    starts.find_map(|index| match module_line::parse(&tokens[index..])? {
        (ModuleLine::Declaration(declaration), _) => Some(declaration),
        _ => None,
    })
}

fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let listing = Path::new(".")
        .join(folder)
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let mut paths: Vec<_> = listing
        .map(|entry| folder.join(entry.file_name()))
        .collect();
    paths.retain(|path| is_source_file(path) && path.is_file());
    paths.sort();
    paths
}

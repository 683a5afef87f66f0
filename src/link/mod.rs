//! Links objects with the embedded runtime, in this process, by way of `libwild`.
//!
//! Only glibc and libgcc_s are needed on the machine: the runtime brings its own `_start`, so there are no crt files.

mod errors;
mod memory;
mod mixing;
mod module_names;
mod search;
mod survey;
mod trim;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use errors::demangle;
pub use mixing::mark_of;
pub use search::default_folders;

use crate::diagnostic::Diagnostic;
use crate::ir::Module;
use crate::source::Span;
use survey::Survey;

static RUNTIME: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/runtime.a"));
const RUNTIME_NAME: &str = "the minicpp runtime";

const LOADER: &str = "/lib64/ld-linux-x86-64.so.2";
const SYSTEM_LIBRARIES: [&str; 3] = ["libm.so.6", "libgcc_s.so.1", "libc.so.6"];

/// These are part of the C library, or are linked anyway.
const IMPLIED_LIBRARIES: [&str; 8] = ["c", "m", "pthread", "dl", "rt", "gcc", "gcc_s", "stdc++fs"];

const FLAGS: &[&str] = &[
    "--as-needed",
    "--eh-frame-hdr",
    "--hash-style=gnu",
    // The code uses SSE4.2. With this note, the loader says so on a processor that lacks it.
    "-zx86-64-v2",
    // This reports every undefined symbol and not just the first. `errors` then puts them in our words.
    "--warn-unresolved-symbols",
    "--no-demangle",
];

/// Undoes what the user's flags may have asked for the files that follow them.
const DEFAULT_STATE: &[&str] = &["--as-needed", "--no-whole-archive"];

/// One thing to link, in the order of the command line.
pub enum Input<'a> {
    /// What `codegen` made of the source file `name`. The module tells where a missing symbol is used.
    Compiled {
        name: &'a str,
        object: &'a [u8],
        module: &'a Module,
    },
    /// An object file, an archive, a shared library or a linker script.
    File(&'a Path),
    /// `-lNAME`
    Library(&'a str),
    /// One word of `-Wl,`.
    Flag(&'a str),
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub kind: OutputKind,
    /// The folders of `-L`.
    pub folders: Vec<PathBuf>,
    /// `-rdynamic`
    pub exports_everything: bool,
    /// `-s`
    pub strips_symbols: bool,
    pub has_static_libgcc: bool,
    pub has_static_libstdcxx: bool,
    /// Whether to print the linker's command line.
    pub is_verbose: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OutputKind {
    #[default]
    Executable,
    /// `-no-pie`
    ExecutableAtFixedAddress,
    /// `-shared`
    SharedLibrary,
}

#[derive(Debug)]
pub struct Failure {
    pub errors: Vec<Diagnostic>,
    /// The cause is that some input was built on libstdc++, and another on the built-in library.
    pub needs_libstdcxx: bool,
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Failure {
        Failure {
            errors: vec![error],
            needs_libstdcxx: false,
        }
    }
}

/// Whether `-lNAME` adds nothing to a link.
pub fn is_implied_library(name: &str) -> bool {
    IMPLIED_LIBRARIES.contains(&name)
}

/// Gives the bytes of the output, or none if the linker was only asked for its version.
pub fn link(inputs: &[Input], options: &Options) -> Result<Option<Vec<u8>>, Failure> {
    let mut command = Command::new(options);
    command.add_inputs(inputs)?;
    let files = std::mem::take(&mut command.files_on_disk);
    let mut survey = survey(inputs, &files);
    let outdated = mixing::outdated(&survey.parts);
    if !outdated.is_empty() {
        return Err(Failure {
            errors: outdated,
            needs_libstdcxx: false,
        });
    }
    let crossings = errors::without_repeated_hints(mixing::crossings(&survey.parts));
    if !crossings.is_empty() {
        return Err(Failure {
            errors: crossings,
            needs_libstdcxx: true,
        });
    }
    let has_flags = inputs.iter().any(|input| matches!(input, Input::Flag(_)));
    command.add_libraries(&survey, has_flags)?;
    if options.is_verbose {
        eprintln!(" ld {}", command.arguments.join(" "));
    }
    let outcome = memory::run_linker(&command.arguments, command.files_in_memory);
    survey.add_all_members();
    let failure = errors::describe(inputs, &survey.parts, &outcome);
    if failure.errors.is_empty() {
        Ok(outcome.output)
    } else {
        Err(failure)
    }
}

fn survey<'a>(inputs: &[Input<'a>], files: &'a [FileOnDisk]) -> Survey<'a> {
    let mut survey = Survey::default();
    for input in inputs {
        if let Input::Compiled { name, object, .. } = *input {
            survey.add_compiled(name, object);
        }
    }
    for file in files {
        survey.add_file(&file.path, file.is_whole_archive);
    }
    survey.add_required_members();
    survey
}

struct Command<'o> {
    options: &'o Options,
    arguments: Vec<String>,
    files_in_memory: memory::Files,
    files_on_disk: Vec<FileOnDisk>,
}

struct FileOnDisk {
    path: PathBuf,
    is_whole_archive: bool,
}

impl<'o> Command<'o> {
    fn new(options: &'o Options) -> Self {
        let mut command = Command {
            options,
            arguments: Vec::new(),
            files_in_memory: memory::Files::default(),
            files_on_disk: Vec::new(),
        };
        command.add_flags(FLAGS);
        command.add_flags(match options.kind {
            OutputKind::Executable => &["-pie", "--dynamic-linker", LOADER],
            OutputKind::ExecutableAtFixedAddress => &["-no-pie", "--dynamic-linker", LOADER],
            OutputKind::SharedLibrary => &["-shared"],
        });
        command.add_flags(&["--entry", command.start_up_symbol()]);
        if options.exports_everything {
            command.add_flags(&["--export-dynamic"]);
        }
        if options.strips_symbols {
            command.add_flags(&["--strip-all"]);
        }
        command
    }

    /// A symbol of the runtime's stand-in for the crt files.
    fn start_up_symbol(&self) -> &'static str {
        match self.options.kind {
            OutputKind::SharedLibrary => "__minicpp_unload",
            _ => "_start",
        }
    }

    fn add_flags(&mut self, flags: &[&str]) {
        self.arguments.extend(flags.iter().map(ToString::to_string));
    }

    fn add_path(&mut self, path: &Path) {
        // The dot keeps a name such as `-x.o` or `@x.o` from being taken for an option.
        let needs_dot = matches!(path.as_os_str().as_encoded_bytes(), [b'-' | b'@', ..]);
        self.arguments.push(format!(
            "{}{}",
            if needs_dot { "./" } else { "" },
            path.display()
        ));
    }

    fn add_bytes(&mut self, name: &str, bytes: Cow<'static, [u8]>) {
        let path = errors::path_in_memory(self.files_in_memory.len(), name);
        self.files_in_memory
            .insert(path.clone().into(), Arc::new(bytes));
        self.arguments.push(path);
    }

    fn folders(&self) -> Vec<PathBuf> {
        [self.options.folders.clone(), default_folders()].concat()
    }

    fn find_library(&self, name: &str, is_static: bool) -> Result<PathBuf, Diagnostic> {
        search::find_library(name, &self.folders(), is_static).ok_or_else(|| {
            let kind = if is_static {
                "static library"
            } else {
                "library"
            };
            let message = format!("cannot find the {kind} of '-l{name}'; name its folder with -L");
            Diagnostic::error(Span::NOWHERE, message)
        })
    }

    fn add_inputs(&mut self, inputs: &[Input]) -> Result<(), Diagnostic> {
        let (mut is_static, mut is_whole_archive) = (false, false);
        for input in inputs {
            let path = match *input {
                Input::File(path) => path.to_path_buf(),
                Input::Library(name) if is_implied_library(name) => continue,
                Input::Library(name) => self.find_library(name, is_static)?,
                Input::Compiled { name, object, .. } => {
                    self.add_bytes(name, object.to_vec().into());
                    continue;
                }
                Input::Flag(flag) => {
                    match flag.trim_start_matches('-') {
                        word @ ("Bstatic" | "Bdynamic") => is_static = word == "Bstatic",
                        "whole-archive" => is_whole_archive = true,
                        "no-whole-archive" => is_whole_archive = false,
                        _ => {}
                    }
                    self.add_flags(&[flag]);
                    continue;
                }
            };
            self.add_path(&path);
            self.files_on_disk.push(FileOnDisk {
                path,
                is_whole_archive,
            });
        }
        Ok(())
    }

    fn add_libraries(&mut self, survey: &Survey, has_flags: bool) -> Result<(), Diagnostic> {
        let options = self.options;
        self.add_flags(DEFAULT_STATE);
        let shares_runtime = self.shares_runtime(survey);
        let is_plain = !(shares_runtime
            || has_flags
            || survey.has_libraries
            || options.has_static_libgcc
            || options.is_verbose);
        if is_plain && let Some(files) = trim::libraries_for(&survey.parts) {
            files
                .into_iter()
                .for_each(|(name, bytes)| self.add_bytes(name, bytes.into()));
            return Ok(());
        }
        // A linker script may name more libraries.
        for folder in self.folders() {
            self.arguments.push(format!("-L{}", folder.display()));
        }
        self.add_runtime(survey, shares_runtime)?;
        if options.has_static_libgcc {
            self.add_path(&self.find_library("gcc", true)?);
            self.add_path(&self.find_library("gcc_eh", true)?);
        }
        for name in SYSTEM_LIBRARIES {
            let missing =
                || Diagnostic::error(Span::NOWHERE, format!("cannot find the system's {name}"));
            self.add_path(&search::find_installed(name).ok_or_else(missing)?);
        }
        self.add_path(Path::new(LOADER));
        Ok(())
    }

    /// A shared library of ours holds the parts of the runtime that it uses. Those change when it is rebuilt, so the
    /// runtime comes before any such library, and the program gets copies of its own.
    fn add_runtime(&mut self, survey: &Survey, is_shared: bool) -> Result<(), Diagnostic> {
        let library = survey
            .parts
            .iter()
            .find(|part| part.is_shared && part.mark.is_some());
        let position = library
            .and_then(|library| self.arguments.iter().position(|word| *word == library.name));
        let later = self
            .arguments
            .split_off(position.unwrap_or(self.arguments.len()));
        self.add_flags(&["--push-state"]);
        self.add_flags(DEFAULT_STATE);
        if is_shared {
            self.share_runtime()?;
        }
        self.add_bytes(RUNTIME_NAME, RUNTIME.into());
        self.add_flags(&["--pop-state"]);
        self.arguments.extend(later);
        Ok(())
    }

    /// Whether the process may hold C++ that is not in this link, or that another compiler built.
    fn shares_runtime(&self, survey: &Survey) -> bool {
        let loads_plug_ins = |part: &survey::Part| {
            !part.is_shared
                && part
                    .required()
                    .any(|name| name == b"dlopen" || name == b"dlmopen")
        };
        self.options.kind == OutputKind::SharedLibrary
            || self.options.exports_everything
            || survey.parts.iter().any(|part| {
                mixing::is_on_libstdcxx(part)
                    || (part.is_shared && part.mark.is_some())
                    || loads_plug_ins(part)
            })
    }

    /// Casts and exceptions work across modules only if all use one copy of the ABI's runtime. g++'s modules use
    /// libstdc++'s, so where that is installed it comes before ours. What is ours alone, such as `cout`, is exported,
    /// and so is the same for every module.
    fn share_runtime(&mut self) -> Result<(), Diagnostic> {
        self.add_flags(&["--export-dynamic-symbol=__minicpp_*"]);
        if self.options.has_static_libstdcxx {
            self.add_path(&self.find_library("stdc++", true)?);
        } else if let Ok(library) = self.find_library("stdc++", false) {
            self.add_path(&library);
        } else {
            self.add_flags(&["--export-dynamic"]);
        }
        Ok(())
    }
}

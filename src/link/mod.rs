//! Links objects with the embedded runtime into an executable, in this process, by way of `libwild`.
//!
//! Only glibc and libgcc_s are needed on the machine: the runtime brings its own `_start`, so there are no crt files.

mod errors;
mod trim;

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::path::Path;
use std::sync::mpsc;

use crate::diagnostic::Diagnostic;
use crate::ir::Module;
use crate::output::Destination;
use crate::source::{Span, describe_io_error};
pub use errors::demangle;

static RUNTIME: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/runtime.a"));
const RUNTIME_NAME: &str = "the minicpp runtime";

const SYSTEM_FOLDERS: &[&str] = &[
    "/usr/lib/x86_64-linux-gnu",
    "/lib/x86_64-linux-gnu",
    "/usr/lib64",
    "/lib64",
    "/usr/local/lib",
    "/usr/lib",
];

const SYSTEM_LIBRARIES: [&str; 3] = ["libm.so.6", "libgcc_s.so.1", "libc.so.6"];

/// These are part of the C library, or are linked anyway.
const IMPLIED_LIBRARIES: [&str; 8] = ["c", "m", "pthread", "dl", "rt", "gcc", "gcc_s", "stdc++fs"];

const FLAGS: &[&str] = &[
    "--threads=1",
    "-pie",
    "--dynamic-linker=/lib64/ld-linux-x86-64.so.2",
    "--as-needed",
    "--eh-frame-hdr",
    "--hash-style=gnu",
    "--undefined=_start",
    "--no-mmap-output-file",
    // This reports every undefined symbol and not just the first. `errors` then puts them in our words.
    "--warn-unresolved-symbols",
    "--no-demangle",
];

/// One thing to link, in the order of the command line.
pub enum Input<'a> {
    /// What `codegen` made of the source file `name`. The module tells where a missing symbol is used.
    Compiled {
        name: &'a str,
        object: &'a [u8],
        module: &'a Module,
    },
    /// An object file, an archive or a shared library.
    File(&'a Path),
    /// `-lNAME`
    Library(&'a str),
    /// `-LFOLDER`
    SearchFolder(&'a Path),
    /// Where the program looks for shared libraries when it starts.
    RunPath(&'a str),
}

/// Writes the executable `output`. On failure, an earlier file of that name is left as it was.
pub fn link(inputs: &[Input], output: &Path) -> Result<(), Vec<Diagnostic>> {
    let cannot_write = |error: io::Error| {
        vec![Diagnostic::error(
            Span::NOWHERE,
            format!(
                "cannot write '{}': {}",
                output.display(),
                describe_io_error(&error)
            ),
        )]
    };
    let destination = Destination::new(output, 0o777).map_err(cannot_write)?;
    let mut command = Command::default();
    command.add_inputs(inputs).map_err(cannot_write)?;
    command.arguments.extend([
        "-o".to_string(),
        destination.temporary.display().to_string(),
    ]);
    let (warnings, failure) = command.run();
    let errors = errors::describe(inputs, &command.open_files, &warnings, failure);
    if errors.is_empty() {
        destination.commit().map_err(cannot_write)
    } else {
        Err(errors)
    }
}

#[derive(Default)]
struct Command {
    arguments: Vec<String>,
    open_files: Vec<OpenFile>,
}

/// An input that the linker reaches through its descriptor.
struct OpenFile {
    /// What the user calls it.
    name: String,
    file: File,
}

impl OpenFile {
    fn path(&self) -> String {
        format!("/proc/self/fd/{}", self.file.as_raw_fd())
    }
}

impl Command {
    fn add_inputs(&mut self, inputs: &[Input]) -> io::Result<()> {
        for input in inputs {
            match *input {
                Input::Compiled { name, object, .. } => self.add_bytes(name, object)?,
                // The dot keeps a name such as `-x.o` or `@x.o` from being taken for an option.
                Input::File(path) => self
                    .arguments
                    .push(Path::new(".").join(path).display().to_string()),
                Input::Library(name) if IMPLIED_LIBRARIES.contains(&name) => {}
                // Only gcc's own folder has `libstdc++.so`.
                Input::Library("stdc++") => self.arguments.push("-l:libstdc++.so.6".to_string()),
                Input::Library(name) => self.arguments.push(format!("-l{name}")),
                Input::SearchFolder(folder) => {
                    self.arguments.push(format!("-L{}", folder.display()))
                }
                Input::RunPath(folder) => self.arguments.push(format!("--rpath={folder}")),
            }
        }
        if let Some(files) = trimmed_libraries(inputs) {
            return files
                .iter()
                .try_for_each(|(name, bytes)| self.add_bytes(name, bytes));
        }
        self.add_bytes(RUNTIME_NAME, RUNTIME)?;
        self.arguments
            .extend(SYSTEM_FOLDERS.iter().map(|folder| format!("-L{folder}")));
        self.arguments
            .extend(SYSTEM_LIBRARIES.map(|name| format!("-l:{name}")));
        Ok(())
    }

    fn add_bytes(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        // SAFETY: the name is a C string.
        let descriptor = unsafe { libc::memfd_create(c"input".as_ptr(), libc::MFD_CLOEXEC) };
        if descriptor < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the descriptor is open, and nothing else owns it.
        let mut input = OpenFile {
            name: name.to_string(),
            file: unsafe { File::from_raw_fd(descriptor) },
        };
        input.file.write_all(bytes)?;
        self.arguments.push(input.path());
        self.open_files.push(input);
        Ok(())
    }

    /// Gives the linker's warnings, and its error if it failed.
    fn run(&self) -> (Vec<String>, Option<String>) {
        let words = || {
            ["ld"]
                .iter()
                .chain(FLAGS)
                .copied()
                .chain(self.arguments.iter().map(String::as_str))
        };
        let (sender, warnings) = mpsc::channel();
        let result = libwild::Args::new(words).and_then(|mut arguments| {
            arguments.on_warning(Box::new(move |warning| {
                drop(sender.send(warning.warning().to_string()))
            }));
            arguments.parse(words)?;
            libwild::run(arguments)
        });
        (
            warnings.try_iter().collect(),
            result.err().map(|error| error.to_string()),
        )
    }
}

/// What the program uses of the runtime and the system's libraries, if it is all of our own compiling.
fn trimmed_libraries(inputs: &[Input]) -> Option<Vec<(&'static str, Vec<u8>)>> {
    let mut objects = Vec::new();
    for input in inputs {
        match *input {
            Input::Compiled { object, .. } => objects.push(object),
            Input::Library(name) if IMPLIED_LIBRARIES.contains(&name) => {}
            _ => return None,
        }
    }
    let selection = trim::select_members(RUNTIME, "_start", &objects)?;
    let mut files = vec![(RUNTIME_NAME, selection.archive)];
    for name in SYSTEM_LIBRARIES {
        let outline_in =
            |folder| trim::outline_library(&Path::new(folder).join(name), &selection.c_names);
        let outline = SYSTEM_FOLDERS.iter().find_map(outline_in)?;
        files.extend((outline.symbol_count > 0).then_some((name, outline.bytes)));
    }
    Some(files)
}

//! Makes objects and executables, and runs them.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::compile::Compiled;
use super::files::InputKind;
use super::{Driver, Failed, LinkFlag, Product, Result, all};
use crate::link::{self, OutputKind};
use crate::output::write_program;
use crate::source::describe_io_error;

impl Driver<'_> {
    /// Makes what the options ask for. `executable` is the program's name unless `-o` gives one.
    pub fn build(&mut self, inputs: &[PathBuf], executable: &Path) -> Result<()> {
        let options = self.options;
        self.protect_inputs(options.output.as_deref(), inputs)?;
        match options.product {
            Product::MakeRules => {
                let rules = all(inputs
                    .iter()
                    .map(|path| Ok(self.make_rule(path, &self.preprocess(path)?.dependencies))))?;
                match &options.dependencies.file {
                    Some(file) => self
                        .protect_inputs(Some(file), inputs)
                        .and_then(|()| self.write(file, rules.concat().as_bytes())),
                    None => self.print(rules.concat().as_bytes()),
                }
            }
            Product::PreprocessedText => self
                .print(&all(inputs.iter().map(|path| Ok(self.preprocess(path)?.text())))?.concat()),
            Product::Nothing => self.with_suitable_library(inputs, |driver| {
                let paths: Vec<_> = inputs.iter().map(PathBuf::as_path).collect();
                let check = |driver: &mut Driver, path: &Path| driver.analyse(path, |_, _| Ok(()));
                driver.for_each_file(&paths, check).map(drop)
            }),
            Product::Assembly | Product::Objects => self.build_objects(inputs),
            Product::Executable => {
                let output = options.output.as_deref().unwrap_or(executable);
                self.protect_inputs(Some(output), inputs)?;
                let Some(program) = self.build_program(inputs)? else {
                    return Ok(());
                };
                write_program(output, &program).map_err(|error| self.unwritable(output, &error))
            }
        }
    }

    /// Builds a program and becomes it, so that its input, signals and exit status are its own.
    pub fn run(&mut self, inputs: &[PathBuf], name: &Path, arguments: &[OsString]) -> Result<()> {
        let Some(program) = self.build_program(inputs)? else {
            return Ok(());
        };
        self.finish_report();
        let error = match file_in_memory(&program) {
            Ok(file) => Command::new(format!("/proc/self/fd/{}", file.as_raw_fd()))
                .arg0(Path::new(".").join(name))
                .args(arguments)
                .exec(),
            Err(error) => error,
        };
        Err(self.fail(format!(
            "cannot run the program: {}",
            describe_io_error(&error)
        )))
    }

    fn build_objects(&mut self, inputs: &[PathBuf]) -> Result<()> {
        let sources = self.inputs_of_kind(inputs, InputKind::Source)?;
        if sources.is_empty() {
            return match self.inputs_of_kind(inputs, InputKind::Header)?[..] {
                [header] => self.precompile(header),
                _ => Err(self.fail("there is no source file to compile")),
            };
        } else if sources.len() > 1 && self.options.output.is_some() {
            return Err(self.fail("with -c or -S, -o can name the output of only one source file"));
        }
        let build_object = |driver: &mut Driver, source: &Path| {
            if driver.options.product == Product::Assembly {
                return driver.write_assembly(source);
            }
            let file = driver.lower_file(source, false)?;
            let compiled = driver.compile(vec![file])?;
            let written = driver.write(&driver.object_path(source), &compiled[0].object);
            leak_if(sources.len() == 1, compiled);
            written
        };
        self.for_each_file(&sources, build_object).map(drop)
    }

    fn precompile(&mut self, header: &Path) -> Result<()> {
        self.analyse(header, |_, _| Ok(()))?;
        let output = self.options.output.clone();
        // Reading a header is quick, so its precompiled form only leads to it.
        let path = std::path::absolute(header).unwrap_or(header.into());
        let text = format!("#include \"{}\"\n", path.display());
        self.write(
            &output.unwrap_or(header.with_added_extension("gch")),
            text.as_bytes(),
        )
    }

    /// Builds with the built-in library, unless it turns out that only libstdc++ will do.
    fn build_program(&mut self, inputs: &[PathBuf]) -> Result<Option<Vec<u8>>> {
        self.with_suitable_library(inputs, |driver| driver.compile_and_link(inputs))
    }

    /// Compiles the sources among `inputs`, and links everything in the order of the command line.
    fn compile_and_link(&mut self, inputs: &[PathBuf]) -> Result<Option<Vec<u8>>> {
        let options = self.options;
        let kinds = all(inputs.iter().map(|path| self.input_kind(path)))?;
        let sources = self.inputs_of_kind(inputs, InputKind::Source)?;
        let has_binaries = kinds.contains(&InputKind::Binary);
        let sees_everything = !has_binaries && self.links_nothing_else();
        let is_alone = sees_everything && sources.len() == 1;
        let mut files =
            self.for_each_file(&sources, |driver, path| driver.lower_file(path, is_alone))?;
        // Whoever gives objects has compiled the modules too.
        if !has_binaries {
            self.add_found_modules(&mut files)?;
        }
        if sees_everything {
            files = self.merge(files)?;
        }
        let compiled = self.compile(files)?;

        let mut objects = compiled.iter().map(Compiled::as_input);
        let files = inputs.iter().zip(&kinds).map(|(path, kind)| match kind {
            InputKind::Source => objects.next(),
            InputKind::Binary => Some(link::Input::File(path)),
            InputKind::Header => None,
        });
        let mut linked = with_flags_in_place(files, &options.link_flags);
        linked.extend(objects);
        let program = link::link(&linked, &options.linker);
        leak_if(true, compiled);
        program.or_else(|mut failure| {
            self.give_up_if(failure.needs_libstdcxx)?;
            self.report(&mut failure.errors, &self.sources)
                .and(Err(Failed))
        })
    }

    /// Whether the flags leave the source files to be the whole program, with nothing else to use their symbols.
    pub(super) fn links_nothing_else(&self) -> bool {
        let linker = &self.options.linker;
        let adds_nothing = |(_, flag): &(usize, LinkFlag)| matches!(flag, LinkFlag::Library(name) if link::is_implied_library(name));
        linker.kind != OutputKind::SharedLibrary
            && !linker.exports_everything
            && !self.options.preprocessor.uses_libstdcxx()
            && self.options.link_flags.iter().all(adds_nothing)
    }

    fn inputs_of_kind<'p>(
        &self,
        inputs: &'p [PathBuf],
        wanted: InputKind,
    ) -> Result<Vec<&'p Path>> {
        let kinds = all(inputs.iter().map(|path| self.input_kind(path)))?;
        Ok(inputs
            .iter()
            .zip(kinds)
            .filter(|&(_, kind)| kind == wanted)
            .map(|(path, _)| path.as_path())
            .collect())
    }
}

/// Merges what each input file gives to the linker with the flags that stood between them.
fn with_flags_in_place<'a>(
    files: impl Iterator<Item = Option<link::Input<'a>>>,
    flags: &'a [(usize, LinkFlag)],
) -> Vec<link::Input<'a>> {
    let flags = flags.iter().map(|(files_before, flag)| match flag {
        LinkFlag::Library(name) => (*files_before, link::Input::Library(name)),
        LinkFlag::Word(word) => (*files_before, link::Input::Flag(word)),
    });
    let files = files
        .enumerate()
        .filter_map(|(position, file)| Some((position, file?)));
    let mut all: Vec<_> = flags.chain(files).collect();
    // The sort is stable, so a flag stays before the file that has its number.
    all.sort_by_key(|&(position, _)| position);
    all.into_iter().map(|(_, input)| input).collect()
}

/// It has no name, so nothing is left behind, and it runs even where the temporary folder forbids that.
fn file_in_memory(bytes: &[u8]) -> io::Result<File> {
    // SAFETY: the name is a C string.
    let descriptor = unsafe { libc::memfd_create(c"program".as_ptr(), libc::MFD_CLOEXEC) };
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is open, and nothing else owns it.
    let mut file = unsafe { File::from_raw_fd(descriptor) };
    file.write_all(bytes)?;
    Ok(file)
}

/// Freeing a large module takes time, which is wasted just before the process ends.
fn leak_if<T>(is_last_use: bool, value: T) {
    if is_last_use {
        std::mem::forget(value);
    }
}

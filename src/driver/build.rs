//! Makes objects and executables, and runs them.

use std::ffi::OsString;
use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::files::InputKind;
use super::{Driver, Failed, LinkFlag, Product, Result};
use crate::codegen::{self, TooLarge};
use crate::diagnostic::Diagnostic;
use crate::source::describe_io_error;
use crate::{interrupt, ir, link, lower, opt};

struct Compiled {
    name: String,
    module: ir::Module,
    object: Vec<u8>,
}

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
            Product::Nothing => {
                all(inputs.iter().map(|path| self.analyse(path, |_, _| Ok(())))).map(drop)
            }
            Product::Objects => self.build_objects(inputs),
            Product::Executable => {
                let output = options.output.as_deref().unwrap_or(executable);
                self.protect_inputs(Some(output), inputs)?;
                self.compile_program(inputs, |driver, objects| {
                    interrupt::deferred(|| driver.link(objects, output))
                })
            }
        }
    }

    /// Builds a program and becomes it, so that its input, signals and exit status are its own.
    pub fn run(&mut self, inputs: &[PathBuf], name: &Path, arguments: &[OsString]) -> Result<()> {
        let program = self.compile_program(inputs, |driver, objects| {
            // Once the file is open it needs no name, so nothing is left behind however the program ends.
            interrupt::deferred(|| {
                let cannot = |error| {
                    driver.fail(format!(
                        "cannot use the temporary folder: {}",
                        describe_io_error(&error)
                    ))
                };
                let folder = tempfile::tempdir().map_err(cannot)?;
                driver.link(objects, &folder.path().join("program"))?;
                File::open(folder.path().join("program")).map_err(cannot)
            })
        })?;
        let error = Command::new(format!("/proc/self/fd/{}", program.as_raw_fd()))
            .arg0(Path::new(".").join(name))
            .args(arguments)
            .exec();
        Err(self.fail(format!(
            "cannot run the program: {}",
            describe_io_error(&error)
        )))
    }

    fn build_objects(&mut self, inputs: &[PathBuf]) -> Result<()> {
        let sources = self.inputs_of_kind(inputs, InputKind::Source)?;
        if sources.is_empty() {
            return Err(self.fail("there is no source file to compile"));
        } else if sources.len() > 1 && self.options.output.is_some() {
            return Err(self.fail("with -c, -o can name the object of only one source file"));
        }
        let build_object = |source: &Path| {
            let compiled = self.compile(source, false)?;
            let written = self.write(&self.object_path(source), &compiled.object);
            leak_if(sources.len() == 1, compiled);
            written
        };
        all(sources.iter().copied().map(build_object)).map(drop)
    }

    /// Compiles the sources among `inputs`, and passes all that must be linked to `then`.
    fn compile_program<T>(
        &mut self,
        inputs: &[PathBuf],
        then: impl FnOnce(&Self, &[link::Input]) -> Result<T>,
    ) -> Result<T> {
        let options = self.options;
        let sources = self.inputs_of_kind(inputs, InputKind::Source)?;
        let binaries = self.inputs_of_kind(inputs, InputKind::Binary)?;
        let has_libraries = options
            .link_flags
            .iter()
            .any(|flag| matches!(flag, LinkFlag::Library(name) if name != "m"));
        let is_whole_program = sources.len() == 1 && binaries.is_empty() && !has_libraries;
        let units = all(sources
            .iter()
            .map(|source| self.compile(source, is_whole_program)))?;

        let objects = units.iter().map(
            |Compiled {
                 name,
                 module,
                 object,
             }| link::Input::Compiled {
                name,
                object,
                module,
            },
        );
        let flags = options.link_flags.iter().map(|flag| match flag {
            LinkFlag::Library(name) => link::Input::Library(name),
            LinkFlag::SearchFolder(folder) => link::Input::SearchFolder(folder),
            LinkFlag::RunPath(folder) => link::Input::RunPath(folder),
        });
        let result = then(
            self,
            &objects
                .chain(binaries.into_iter().map(link::Input::File))
                .chain(flags)
                .collect::<Vec<_>>(),
        );
        leak_if(true, units);
        result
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

    fn compile(&mut self, source: &Path, is_whole_program: bool) -> Result<Compiled> {
        let lowering = lower::Options {
            whole_program: is_whole_program,
            ..self.lowering_options()
        };
        let mut module = self
            .analyse(source, |driver, unit| driver.lower(unit, lowering))?
            .module;
        self.optimize(&mut module, is_whole_program);
        let object = codegen::emit_object(&module, self.codegen_options())
            .map_err(|error| self.too_large(error))?;
        Ok(Compiled {
            name: source.display().to_string(),
            module,
            object,
        })
    }

    pub(super) fn optimize(&self, module: &mut ir::Module, is_whole_program: bool) {
        opt::optimize(
            module,
            opt::Options {
                level: self.options.level,
                is_whole_program,
            },
        );
    }

    pub(super) fn codegen_options(&self) -> codegen::Options {
        codegen::Options {
            level: self.options.level,
        }
    }

    pub(super) fn too_large(&self, error: TooLarge) -> Failed {
        self.fail_with(Diagnostic::error(
            error.function,
            "this function or its local variables are too large",
        ))
    }

    fn link(&self, objects: &[link::Input], output: &Path) -> Result<()> {
        link::link(objects, output)
            .or_else(|mut errors| self.report(&mut errors, &self.sources).and(Err(Failed)))
    }
}

/// Like `collect`, but it goes on after a failure, so that one run reports on every file.
fn all<T>(results: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    results.collect::<Vec<_>>().into_iter().collect()
}

/// Freeing a large module takes time, which is wasted just before the process ends.
fn leak_if<T>(is_last_use: bool, value: T) {
    if is_last_use {
        std::mem::forget(value);
    }
}

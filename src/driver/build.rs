//! Makes objects and executables, and runs them.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustc_hash::FxHashSet;

use super::files::InputKind;
use super::{Driver, Failed, LinkFlag, Product, Result};
use crate::codegen::{self, TooLarge};
use crate::diagnostic::Diagnostic;
use crate::link::OutputKind;
use crate::output::write_program;
use crate::preprocess::ModuleUnit;
use crate::source::describe_io_error;
use crate::{ir, link, lower, opt};

/// What stands for a precompiled header, for build tools that expect the file.
const PRECOMPILED_HEADER: &[u8] = b"minicpp reads the header itself.\n";

struct Compiled {
    name: String,
    module: ir::Module,
    object: Vec<u8>,
    module_units: Vec<ModuleUnit>,
}

impl Compiled {
    fn as_input(&self) -> link::Input<'_> {
        link::Input::Compiled {
            name: &self.name,
            object: &self.object,
            module: &self.module,
        }
    }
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
            Product::Nothing => self.with_suitable_library(inputs, |driver| {
                all(inputs
                    .iter()
                    .map(|path| driver.analyse(path, |_, _| Ok(()))))
                .map(drop)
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
        let build_object = |source: &Path| {
            if self.options.product == Product::Assembly {
                return self.write_assembly(source);
            }
            let compiled = self.compile(source, false)?;
            let written = self.write(&self.object_path(source), &compiled.object);
            leak_if(sources.len() == 1, compiled);
            written
        };
        all(sources.iter().copied().map(build_object)).map(drop)
    }

    fn precompile(&mut self, header: &Path) -> Result<()> {
        self.analyse(header, |_, _| Ok(()))?;
        let output = self.options.output.clone();
        self.write(
            &output.unwrap_or(header.with_added_extension("gch")),
            PRECOMPILED_HEADER,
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
        let code = kinds.iter().filter(|&&kind| kind != InputKind::Header);
        let is_alone = code.eq([&InputKind::Source]) && self.links_nothing_else();
        let compile = |(path, &kind): (&PathBuf, _)| match kind {
            InputKind::Source => self.compile(path, is_alone).map(Some),
            _ => Ok(None),
        };
        let units = all(inputs.iter().zip(&kinds).map(compile))?;
        // Whoever gives objects has compiled the modules too.
        let found = match kinds.contains(&InputKind::Binary) {
            true => Vec::new(),
            false => self.compile_found_modules(units.iter().flatten())?,
        };

        let files = inputs.iter().zip(&kinds).zip(&units);
        let files = files.map(|((path, &kind), unit)| match unit {
            Some(unit) => Some(unit.as_input()),
            None => (kind == InputKind::Binary).then_some(link::Input::File(path)),
        });
        let mut linked = with_flags_in_place(files, &options.link_flags);
        linked.extend(found.iter().map(Compiled::as_input));
        let program = link::link(&linked, &options.linker);
        leak_if(true, (units, found));
        program.or_else(|mut failure| {
            self.give_up_if(failure.needs_libstdcxx)?;
            self.report(&mut failure.errors, &self.sources)
                .and(Err(Failed))
        })
    }

    /// Whether the flags leave a lone source file to be the whole program, with nothing else to use its symbols.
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

    /// Builds the module units that were found by their names, as `minicpp run main.cpp` needs.
    fn compile_found_modules<'c>(
        &mut self,
        given: impl Iterator<Item = &'c Compiled>,
    ) -> Result<Vec<Compiled>> {
        let mut pending: Vec<_> = given
            .flat_map(|compiled| compiled.module_units.clone())
            .collect();
        if pending.is_empty() {
            return Ok(Vec::new());
        }
        let module_files = &self.options.preprocessor.module_files;
        let mut built: FxHashSet<_> = module_files
            .inputs
            .iter()
            .map(|path| path.canonicalize().ok())
            .collect();
        let mut found = Vec::new();
        while let Some(unit) = pending.pop() {
            let Some(module) = unit.name.filter(|_| unit.is_importable) else {
                continue;
            };
            if built.contains(&unit.path.canonicalize().ok()) {
                continue;
            }
            for path in [
                vec![unit.path.clone()],
                module_files.units_beside(&unit.path, module),
            ]
            .concat()
            {
                if built.insert(path.canonicalize().ok()) {
                    let compiled = self.compile(&path, false)?;
                    pending.extend(compiled.module_units.iter().cloned());
                    found.push(compiled);
                }
            }
        }
        Ok(found)
    }

    /// `is_alone` says that nothing else is linked, unless the file imports a module.
    fn compile(&mut self, source: &Path, is_alone: bool) -> Result<Compiled> {
        let (mut module, module_units) = self.analyse(source, |driver, unit| {
            let module_units = unit.parser.tokens.modules().to_vec();
            let lowering = lower::Options {
                whole_program: is_alone && module_units.is_empty(),
                ..driver.lowering_options()
            };
            Ok((driver.lower(unit, lowering)?.module, module_units))
        })?;
        let is_whole_program = is_alone && module_units.is_empty();
        self.optimize(&mut module, is_whole_program);
        let uses_libstdcxx = self.options.preprocessor.uses_libstdcxx();
        module.mark = (!is_whole_program).then(|| link::mark_of(&module, uses_libstdcxx));
        if let Some(info) = &mut module.debug_info {
            let prefixes = &self.options.debug_prefixes;
            let directory = std::env::current_dir().unwrap_or_else(|_| ".".into());
            info.directory = prefixes.apply(&directory.display().to_string());
            for file in &mut info.files {
                file.name = prefixes.apply(&file.name);
            }
        }
        let object = codegen::emit_object(&module, self.codegen_options())
            .map_err(|error| self.too_large(error))?;
        Ok(Compiled {
            name: source.display().to_string(),
            module,
            object,
            module_units,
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

//! Takes source files to objects in memory: as one whole program if nothing else is linked, or else one by one.

use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Driver, Failed, Result, all};
use crate::codegen::{self, TooLarge};
use crate::diagnostic::Diagnostic;
use crate::preprocess::ModuleUnit;
use crate::source::{SourceMap, Span};
use crate::{ir, link, lower, opt};

/// A source file that the front end is done with.
pub(super) struct LoweredFile {
    name: String,
    module: ir::Module,
    sources: SourceMap,
    /// Those that it is, or imports.
    module_units: Vec<ModuleUnit>,
    is_whole_program: bool,
}

pub(super) struct Compiled {
    name: String,
    module: ir::Module,
    pub object: Vec<u8>,
}

impl Compiled {
    pub fn as_input(&self) -> link::Input<'_> {
        link::Input::Compiled {
            name: &self.name,
            object: &self.object,
            module: &self.module,
        }
    }
}

impl Driver<'_> {
    /// `is_alone` says that nothing else is linked, unless the file imports a module.
    pub(super) fn lower_file(&mut self, source: &Path, is_alone: bool) -> Result<LoweredFile> {
        let (module, module_units) = self.analyse(source, |driver, unit| {
            let module_units = unit.parser.tokens.modules().to_vec();
            let lowering = lower::Options {
                whole_program: is_alone && module_units.is_empty(),
                ..driver.lowering_options()
            };
            Ok((driver.lower(unit, lowering)?.module, module_units))
        })?;
        Ok(LoweredFile {
            name: source.display().to_string(),
            module,
            sources: std::mem::take(&mut self.sources),
            is_whole_program: is_alone && module_units.is_empty(),
            module_units,
        })
    }

    /// Adds the module units that were found by their names, as `minicpp run main.cpp` needs.
    pub(super) fn add_found_modules(&self, files: &mut Vec<LoweredFile>) -> Result<()> {
        let mut pending: Vec<_> = files
            .iter()
            .flat_map(|file| file.module_units.clone())
            .collect();
        if pending.is_empty() {
            return Ok(());
        }
        let module_files = &self.options.preprocessor.module_files;
        let given = module_files.inputs.iter();
        let mut built: FxHashSet<_> = given.map(|path| path.canonicalize().ok()).collect();
        while let Some(unit) = pending.pop() {
            let Some(module) = unit.name.filter(|_| unit.is_importable) else {
                continue;
            };
            if built.contains(&unit.path.canonicalize().ok()) {
                continue;
            }
            let others = module_files.units_beside(&unit.path, module);
            let paths = [&unit.path].into_iter().chain(&others);
            let paths: Vec<_> = paths
                .filter(|path| built.insert(path.canonicalize().ok()))
                .map(|path| path.as_path())
                .collect();
            for file in self.for_each_file(&paths, |driver, path| driver.lower_file(path, false))? {
                pending.extend(file.module_units.iter().cloned());
                files.push(file);
            }
        }
        Ok(())
    }

    /// Makes one file of all that the program has, if it can.
    pub(super) fn merge(&self, files: Vec<LoweredFile>) -> Result<Vec<LoweredFile>> {
        let options = self.options;
        // Each file has its own tables for the debugger and the instruments.
        let has_own_tables = options.has_debug_info || options.is_checked || options.is_traced;
        let modules = files.iter().map(|file| &file.module);
        if files.len() < 2 || has_own_tables || !ir::can_merge(modules) {
            return Ok(files);
        }
        let name = files[0].name.clone();
        let mut sources = SourceMap::default();
        let mut modules = Vec::new();
        for mut file in files {
            let distance = sources.append(file.sources);
            file.module
                .move_spans(distance.ok_or_else(|| self.too_much_source())?);
            modules.push(file.module);
        }
        let mut module = ir::merge(modules);
        module.mark_patchable_vtables(false);
        Ok(vec![LoweredFile {
            name,
            module,
            sources,
            module_units: Vec::new(),
            is_whole_program: true,
        }])
    }

    /// Makes an object of each file, and keeps their sources for the linker's errors.
    pub(super) fn compile(&mut self, mut files: Vec<LoweredFile>) -> Result<Vec<Compiled>> {
        let objects: Vec<_> = match &mut files[..] {
            [only] => vec![self.make_object(only)],
            several => (several.par_iter_mut())
                .map(|file| self.make_object(file))
                .collect(),
        };
        all(files.into_iter().zip(objects).map(|(mut file, object)| {
            let distance = self.sources.append(file.sources);
            let distance = distance.ok_or_else(|| self.too_much_source())?;
            file.module.move_spans(distance);
            let object = object.map_err(|error| {
                self.too_large(TooLarge {
                    function: error.function.moved(distance),
                })
            })?;
            Ok(Compiled {
                name: file.name,
                module: file.module,
                object,
            })
        }))
    }

    fn make_object(&self, file: &mut LoweredFile) -> std::result::Result<Vec<u8>, TooLarge> {
        let module = &mut file.module;
        self.optimize(module, file.is_whole_program);
        let uses_libstdcxx = self.options.preprocessor.uses_libstdcxx();
        module.mark = (!file.is_whole_program).then(|| link::mark_of(module, uses_libstdcxx));
        if let Some(info) = &mut module.debug_info {
            let prefixes = &self.options.debug_prefixes;
            let directory = std::env::current_dir().unwrap_or_else(|_| ".".into());
            info.directory = prefixes.apply(&directory.display().to_string());
            for file in &mut info.files {
                file.name = prefixes.apply(&file.name);
            }
        }
        codegen::emit_object(module, self.codegen_options())
    }

    pub(super) fn optimize(&self, module: &mut ir::Module, is_whole_program: bool) {
        let options = opt::Options {
            level: self.options.level,
            is_whole_program,
            is_recorded: crate::lower::is_recorded(module),
        };
        opt::optimize(module, options);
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

    fn too_much_source(&self) -> Failed {
        self.fail(format!(
            "the files and their headers are larger than the limit of {} bytes for one command",
            Span::LIBRARY_START
        ))
    }
}

//! The pipeline: preprocess, check, lower, optimise, generate code and link, and the files that go in and out.

mod build;
mod emit;
mod files;
mod options;
mod report;
mod views;

use std::path::Path;

use bumpalo::Bump;

pub use emit::Stage;
pub use options::{Dependencies, DiagnosticFormat, LinkFlag, Options, Product, Warnings};

use crate::diagnostic::Diagnostic;
use crate::lower::{self, Lowered, Lowering};
use crate::model::Definition;
use crate::preprocess::{self, Preprocessed};
use crate::sema::{self, Sema};
use crate::source::{SourceMap, Span};
use crate::syntax::{Parser, ast};

/// The command has failed, and the user has been told why.
#[derive(Clone, Copy, Debug)]
pub struct Failed;

pub type Result<T> = std::result::Result<T, Failed>;

pub struct Driver<'o> {
    pub options: &'o Options,
    /// The files of all units so far, for the linker's errors.
    sources: SourceMap,
}

/// A translation unit that sema has found no error in.
pub struct Unit<'a> {
    pub sema: Sema<'a>,
    pub sources: &'a SourceMap,
    pub parser: Parser<'a>,
    pub syntax: &'a ast::Declarations<'a>,
}

impl<'o> Driver<'o> {
    pub fn new(options: &'o Options) -> Self {
        Driver {
            options,
            sources: SourceMap::default(),
        }
    }

    pub fn preprocess(&self, path: &Path) -> Result<Preprocessed> {
        self.protect_inputs(self.options.output.as_deref(), &[path.into()])?;
        let (name, text) = self.read_source(path)?;
        let options = preprocess::Options {
            spans_after: self.sources.end(),
            ..self.options.preprocessor.clone()
        };
        let mut preprocessed = preprocess::preprocess(name, text, &options);
        self.report(&mut preprocessed.diagnostics, &preprocessed.sources)?;
        self.protect_inputs(self.options.output.as_deref(), &preprocessed.dependencies)?;
        Ok(preprocessed)
    }

    /// Checks a source file and, if it has no errors, passes it to `then`. Its trees are freed afterwards.
    pub fn analyse<T>(
        &mut self,
        path: &Path,
        then: impl FnOnce(&Self, &mut Unit) -> Result<T>,
    ) -> Result<T> {
        let preprocessed = self.preprocess(path)?;
        let standard = self.options.preprocessor.standard.year();
        let Options {
            is_checked,
            copies_returned_locals,
            ..
        } = *self.options;
        let result = {
            let arena = Bump::new();
            let mut sema = Sema::new(
                &preprocessed.tokens,
                &arena,
                sema::Options {
                    standard,
                    is_checked,
                    copies_returned_locals,
                },
            );
            let syntax = sema.check_translation_unit();
            self.report(&mut sema.diagnostics, &preprocessed.sources)?;
            let parser = Parser {
                tokens: &preprocessed.tokens,
                arena: &arena,
            };
            then(
                self,
                &mut Unit {
                    sema,
                    parser,
                    sources: &preprocessed.sources,
                    syntax,
                },
            )?
        };
        self.write_dependencies(path, &preprocessed.dependencies)?;
        self.sources.append(preprocessed.sources);
        Ok(result)
    }

    /// What the command line asks of lowering.
    pub fn lowering_options(&self) -> lower::Options {
        let Options {
            is_traced,
            is_checked,
            has_debug_info,
            ..
        } = *self.options;
        lower::Options {
            trace: is_traced,
            checked: is_checked,
            debug_info: has_debug_info,
            ..lower::Options::default()
        }
    }

    /// The worklist. Lowering names what it has reached, and sema checks that only then, so unused library code
    /// costs nothing.
    pub fn lower(&self, unit: &mut Unit, options: lower::Options) -> Result<Lowered> {
        let Unit { sema, sources, .. } = unit;
        let mut lowering = Lowering::new(options, &sema.model, &sema.abi, sources);
        while let Some(item) = lowering.next_item() {
            match item.definition() {
                Some(Definition::Function(function)) => sema.require_function(function),
                Some(Definition::Variable(variable)) => sema.require_variable(variable),
                None => {}
            }
            self.report(&mut sema.diagnostics, sources)?;
            lowering.lower(item, &sema.model, &sema.abi, sources);
        }
        Ok(lowering.finish())
    }

    /// Reports an error that has no place in the source.
    pub fn fail(&self, message: impl Into<String>) -> Failed {
        self.fail_with(Diagnostic::error(Span::NOWHERE, message))
    }

    fn fail_with(&self, error: Diagnostic) -> Failed {
        _ = self.report(&mut vec![error], &self.sources);
        Failed
    }
}

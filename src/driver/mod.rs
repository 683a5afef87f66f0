//! The pipeline: preprocess, check, lower, optimise, generate code and link, and the files that go in and out.

mod build;
mod compile;
mod emit;
mod files;
mod layout;
mod library_choice;
mod options;
mod parallel;
mod recording;
mod report;
mod views;
mod warnings;

use std::path::Path;
use std::sync::{Arc, Once};

use bumpalo::Bump;

pub use emit::Stage;
pub use layout::{AbiChoice, LayoutRequest};
pub use options::{DiagnosticFormat, LinkFlag, Options, Product};
pub use warnings::Warnings;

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
    /// The files of the unit that was analysed last, or of all that have been compiled, for the linker's errors.
    sources: SourceMap,
    reports: Arc<report::Reports>,
    /// Those that other threads are working on, whose diagnostics come first.
    earlier_files: &'o [Once],
    library_choice: library_choice::LibraryChoice,
}

/// A translation unit that sema has found no error in.
pub struct Unit<'a> {
    pub sema: Sema<'a>,
    pub sources: &'a SourceMap,
    pub parser: Parser<'a>,
    pub syntax: &'a ast::Declarations<'a>,
    /// Where there were errors after all, which only `skips_errors` goes past.
    pub skipped_errors: Vec<Span>,
}

impl<'o> Driver<'o> {
    pub fn new(options: &'o Options) -> Self {
        Driver {
            options,
            sources: SourceMap::default(),
            reports: Arc::default(),
            earlier_files: &[],
            library_choice: Default::default(),
        }
    }

    pub fn preprocess(&self, path: &Path) -> Result<Preprocessed> {
        self.protect_inputs(self.options.output.as_deref(), [path])?;
        let (name, text) = self.read_source(path)?;
        let options = &self.options.preprocessor;
        self.accept(preprocess::preprocess(name, text, options))
    }

    fn accept(&self, mut preprocessed: Preprocessed) -> Result<Preprocessed> {
        self.give_up_if(preprocessed.needs_libstdcxx)?;
        self.report(&mut preprocessed.diagnostics, &preprocessed.sources)?;
        let headers = preprocessed.dependencies.iter().map(|header| &header.path);
        self.protect_inputs(self.options.output.as_deref(), headers)?;
        Ok(preprocessed)
    }

    /// Checks a source file and, if it has no errors, passes it to `then`. Its trees are freed afterwards.
    pub fn analyse<T>(
        &mut self,
        path: &Path,
        then: impl FnOnce(&Self, &mut Unit) -> Result<T>,
    ) -> Result<T> {
        let mut preprocessed = self.preprocess(path)?;
        let standard = self.options.preprocessor.standard.year();
        // No sanitizer names the library's own checks.
        let is_checked = self.options.is_checked && !self.options.unchecked.values;
        let Options {
            copies_returned_locals,
            declarations_only,
            defines_imports,
            is_microsoft,
            ..
        } = *self.options;
        let mut first_attempt: Option<(Vec<Diagnostic>, SourceMap)> = None;
        let result = loop {
            let arena = Bump::new();
            let mut sema = Sema::new(
                &preprocessed.tokens,
                &preprocessed.sources,
                &arena,
                sema::Options {
                    standard,
                    is_standard_chosen: self.options.preprocessor.is_standard_chosen,
                    is_checked,
                    copies_returned_locals,
                    declarations_only,
                    defines_imports,
                    audits_library: false,
                    is_microsoft,
                    notes_typedefs: self.options.has_debug_info,
                    restrictions: self.options.restrictions,
                },
            );
            let syntax = sema.check_translation_unit();
            if let Some(again) = preprocessed
                .with_rarer_c_names(sema.reporter.diagnostics(), &self.options.preprocessor)
            {
                let diagnostics = std::mem::take(sema.reporter.diagnostics());
                drop(sema);
                first_attempt = Some((
                    diagnostics,
                    std::mem::replace(&mut preprocessed, again).sources,
                ));
                continue;
            }
            let skipped_errors = if self.options.skips_errors {
                layout::skip_errors(sema.reporter.diagnostics())
            } else {
                Vec::new()
            };
            if let Some((diagnostics, sources)) = &mut first_attempt
                && !self.options.skips_errors
                && error_count(sema.reporter.diagnostics()) >= error_count(diagnostics)
            {
                self.report(diagnostics, sources)?;
            }
            self.report(sema.reporter.diagnostics(), &preprocessed.sources)?;
            let parser = Parser {
                tokens: &preprocessed.tokens,
                arena: &arena,
            };
            break then(
                self,
                &mut Unit {
                    sema,
                    parser,
                    sources: &preprocessed.sources,
                    syntax,
                    skipped_errors,
                },
            )?;
        };
        self.write_dependencies(path, &preprocessed.dependencies)?;
        self.sources = preprocessed.sources;
        Ok(result)
    }

    /// What the command line asks of lowering.
    pub fn lowering_options(&self) -> lower::Options {
        let Options {
            is_traced,
            is_checked,
            unchecked,
            has_debug_info,
            ..
        } = *self.options;
        lower::Options {
            trace: is_traced,
            checked: is_checked,
            hides_symbols: self.options.hides_symbols,
            omits_rtti: !self.options.restrictions.has_rtti,
            unchecked,
            is_before_2020: self.options.preprocessor.standard.year() < 2020,
            fails_on_leak: self.options.fails_on_leak,
            debug_info: has_debug_info,
            ..lower::Options::default()
        }
    }

    /// The worklist. Lowering names what it has reached, and sema checks that only then, so unused library code
    /// costs nothing.
    pub fn lower(&self, unit: &mut Unit, options: lower::Options) -> Result<Lowered> {
        let Unit { sema, sources, .. } = unit;
        let mut lowering = Lowering::new(options, &sema.model, &sema.abi, sources);
        while let Some(item) = next_item(&mut lowering, sema, sources) {
            match item.definition() {
                Some(Definition::Function(function)) => sema.require_function(function),
                Some(Definition::Variable(variable)) => sema.require_variable(variable),
                None => {}
            }
            self.report(sema.reporter.diagnostics(), sources)?;
            lowering.lower(item, &sema.model, &sema.abi, sources);
        }
        let mut lowered = lowering.finish();
        if !self.options.defines_imports {
            lower::add_module_initializers(&mut lowered.module, unit.parser.tokens.modules());
        }
        Ok(lowered)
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

/// Like `collect`, but it goes on after a failure, so that one run reports on every file.
fn all<T>(results: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    results.collect::<Vec<_>>().into_iter().collect()
}

fn error_count(diagnostics: &[Diagnostic]) -> usize {
    diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.is_error())
        .count()
}

/// What the program has reached, and then with `-g` what a debugger may want to call.
fn next_item<'a>(
    lowering: &mut Lowering<'a>,
    sema: &mut Sema<'a>,
    sources: &SourceMap,
) -> Option<lower::Item> {
    loop {
        if let Some(item) = lowering.next_item() {
            return Some(item);
        }
        let (class, name) = lowering.next_wanted_member()?;
        let overloads = sema.member_functions(class, name);
        lowering.offer_to_debugger(class, &overloads, &sema.model, &sema.abi, sources);
    }
}

//! Warnings about code that is valid but likely wrong, read off the finished typed tree and the tokens.
//!
//! Every warning is found in every build. The driver then shows those that the flags and pragmas ask for.

mod advice;
mod allocation;
mod arithmetic;
mod attributes;
mod bounds;
mod checker;
mod comments;
mod comparison;
mod condition;
mod conversions;
mod copies;
mod dangling;
mod declarations;
mod deprecation;
mod dialect;
mod discarded;
mod emitted;
mod exceptions;
mod flow;
mod format;
mod graph;
mod hierarchy;
mod indentation;
mod literals;
mod locals;
mod loops;
mod order;
mod precedence;
mod printed;
mod raw_writes;
mod spelling;
mod switches;
mod trigraphs;
mod undefined;
mod unset;
mod unused;
mod usage;
mod values;
mod volatile;

pub(super) use advice::AdviceTable;
pub(super) use deprecation::Deprecations;

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashSet;

use crate::abi::Abi;
use crate::diagnostic::Diagnostic;
use crate::model::{Definition, FunctionId, Model};
use crate::sema::{Options, Sema};
use allocation::Allocations;
use checker::Checker;
use copies::CopyOperations;
use dialect::Dialect;
use hierarchy::Descendants;
use raw_writes::RawWrite;
use spelling::Spelling;

/// What is known of the whole translation unit.
struct Unit<'u, 'a> {
    model: &'u Model<'a>,
    abi: &'u Abi,
    spelling: Spelling<'u>,
    advice: &'u AdviceTable,
    descendants: Descendants,
    copy_operations: CopyOperations,
    options: Options,
    /// The functions that g++ would make code for.
    emitted: OnceCell<FxHashSet<FunctionId>>,
    raw_writes: RefCell<Vec<RawWrite>>,
    /// After an error, some declarations, statements and uses are missing.
    is_whole: bool,
}

impl Sema<'_> {
    /// Some warnings look for derived classes or for any use, so this waits until the whole unit is known.
    pub(super) fn give_warnings(&mut self) {
        let mut held_back = std::mem::take(&mut self.reporter.held_back);
        let unit = Unit {
            model: &self.model,
            abi: &self.abi,
            spelling: Spelling::new(self.tokens, self.sources),
            advice: &self.reporter.advice,
            descendants: Descendants::new(&self.model),
            copy_operations: CopyOperations::new(&self.model),
            options: self.options,
            emitted: OnceCell::new(),
            raw_writes: RefCell::default(),
            is_whole: self.reporter.error_count() == 0,
        };
        let functions = self.worklist.user_functions();
        let mut warnings = unit.check_code(functions);
        if unit.is_whole {
            warnings.extend(unit.check_declarations(functions));
            warnings.extend(self.check_undefined_functions());
        }
        warnings.extend(unit.spelling.check_source_text());
        let mut dialect = Dialect::of(&unit.spelling, self.options);
        held_back.extend(self.deprecations.take_warnings(&dialect.deprecated_code));
        warnings.extend(
            held_back
                .into_iter()
                .filter(|warning| unit.spelling.is_written(warning.span)),
        );
        warnings.append(&mut dialect.warnings);
        for write in unit.raw_writes.into_inner() {
            warnings.extend(self.check_triviality(write));
        }
        warnings.into_iter().for_each(|warning| self.emit(warning));
        self.reporter
            .diagnostics()
            .retain(|diagnostic| !dialect.excuses(diagnostic));
    }
}

impl Unit<'_, '_> {
    fn check_code(&self, functions: &[FunctionId]) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        let mut allocations = Allocations::default();
        for &id in functions {
            let function = &self.model[id];
            if let Some(body) = function.body
                && self.spelling.is_users(function.span)
            {
                warnings.extend(Checker::check_function(self, id, body, &mut allocations));
            }
        }
        for &definition in &self.model.definitions {
            if let Definition::Variable(variable) = definition
                && self.spelling.is_users(self.model[variable].span)
            {
                warnings.extend(Checker::check_global(self, variable, &mut allocations));
            }
        }
        warnings.extend(allocations.mismatches());
        warnings
    }
}

//! Warnings about code that is valid but likely wrong, read off the finished typed tree and the tokens.
//!
//! Every warning is found in every build. The driver then shows those that the flags and pragmas ask for.

mod advice;
mod allocation;
mod arithmetic;
mod bounds;
mod checker;
mod comparison;
mod condition;
mod copies;
mod dangling;
mod declarations;
mod discarded;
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
mod spelling;
mod switches;
mod unset;
mod unused;
mod usage;
mod values;

pub(super) use advice::AdviceTable;

use crate::abi::Abi;
use crate::diagnostic::Diagnostic;
use crate::model::{Definition, FunctionId, Model};
use crate::sema::Sema;
use allocation::Allocations;
use checker::Checker;
use copies::CopyOperations;
use hierarchy::Descendants;
use spelling::Spelling;

/// What is known of the whole translation unit.
struct Unit<'u, 'a> {
    model: &'u Model<'a>,
    abi: &'u Abi,
    spelling: Spelling<'u>,
    advice: &'u AdviceTable,
    descendants: Descendants,
    copy_operations: CopyOperations,
    /// After an error, some declarations, statements and uses are missing.
    is_whole: bool,
}

impl Sema<'_> {
    /// Some warnings look for derived classes or for any use, so this waits until the whole unit is known.
    pub(super) fn give_warnings(&mut self) {
        let unit = Unit {
            model: &self.model,
            abi: &self.abi,
            spelling: Spelling::new(self.tokens, self.sources),
            advice: &self.reporter.advice,
            descendants: Descendants::new(&self.model),
            copy_operations: CopyOperations::new(&self.model),
            is_whole: self.reporter.error_count() == 0,
        };
        let functions = self.worklist.user_functions();
        let mut warnings = unit.check_code(functions);
        if unit.is_whole {
            warnings.extend(unit.check_declarations(functions));
        }
        warnings.extend(unit.spelling.check_comments());
        warnings.into_iter().for_each(|warning| self.emit(warning));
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

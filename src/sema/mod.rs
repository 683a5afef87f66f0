//! Semantic analysis: from syntax to the typed tree.

pub mod constant;
pub mod jumps;
pub mod literal;
pub mod warnings;

use crate::model::{FunctionId, Model, VariableId};
use crate::syntax::{Parser, ast};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub standard: u32,
    pub is_checked: bool,
}

/// The interface that the driver calls. It checks nothing yet, and so refuses every declaration.
pub struct Sema<'a> {
    pub model: Model<'a>,
    pub abi: crate::abi::Abi,
    pub diagnostics: Vec<crate::diagnostic::Diagnostic>,
    parser: Parser<'a>,
}

impl<'a> Sema<'a> {
    pub fn new(tokens: &'a crate::preprocess::Tokens, arena: &'a bumpalo::Bump, _: Options) -> Self {
        let parser = Parser { tokens, arena };
        Sema { model: Model::new(arena), abi: Default::default(), diagnostics: Vec::new(), parser }
    }

    pub fn check_translation_unit(&mut self) -> &'a ast::Declarations<'a> {
        let range = self.parser.tokens.user_range();
        let span = self.parser.tokens[range.start].span;
        self.diagnostics
            .extend((!range.is_empty()).then(|| crate::diagnostic::Diagnostic::unsupported(span, "declarations")));
        self.parser.defer(ast::TokenRange { start: range.start, end: range.end })
    }

    pub fn require_function(&mut self, _: FunctionId) {}

    pub fn require_variable(&mut self, _: VariableId) {}
}

//! Concepts, requires-clauses and requires-expressions.

use super::name::Context;
use super::*;
use crate::syntax::operator::binary_operator;
use crate::syntax::split::boundary_of_statement;

impl Annotator<'_, '_> {
    pub(super) fn concept_definition(&mut self) -> Result<()> {
        self.copy();
        self.copy_required(TokenKind::Identifier)?;
        self.skip_attributes()?;
        self.copy_required(TokenKind::Equal)?;
        self.defer(
            Terminal::Deferred,
            boundary_of_statement(self.parser.tokens, self.at),
        );
        self.copy_required(TokenKind::Semicolon)
    }

    /// Defers the requires-clause that comes next, if one does.
    pub(super) fn requires_clause(&mut self) -> Result<()> {
        if self.peek() != TokenKind::Requires {
            return Ok(());
        }
        let end = boundary::requires_clause_end(self.parser.tokens, self.at);
        let lacks_operand = matches!(
            self.kind(end - 1),
            TokenKind::Requires | TokenKind::AmpAmp | TokenKind::PipePipe
        );
        let goes_on = !matches!(self.kind(end), TokenKind::Equal | TokenKind::Comma)
            && binary_operator(self.parser.tokens, end).is_some();
        if lacks_operand || goes_on {
            return Err(self.error(
                end,
                "in a requires-clause, this expression needs parentheses around it",
            ));
        }
        self.emit(
            Terminal::RequiresClause(TokenRange {
                start: self.at + 1,
                end,
            }),
            end,
        );
        Ok(())
    }

    pub(super) fn requires_expression(&mut self) {
        self.copy();
        self.optional_parameters();
        self.defer_group(TokenKind::LeftBrace, Terminal::Block);
    }

    pub(super) fn requirement(&mut self) -> Result<()> {
        match self.peek() {
            TokenKind::LeftBrace => {
                self.bracketed(Self::expression)?;
                self.copy_if(TokenKind::Noexcept);
                if self.copy_if(TokenKind::Arrow) {
                    self.name(Context::Declaration)?;
                }
            }
            TokenKind::Typename
                if self.fold_name(self.at, Context::Declaration)?.end + 1 == self.end =>
            {
                self.type_operand(Form::Abstract)?
            }
            TokenKind::Requires => {
                self.emit(Terminal::NestedRequirement, self.at + 1);
                self.expression()?;
            }
            _ => self.expression()?,
        }
        self.copy_if(TokenKind::Semicolon);
        Ok(())
    }

    /// Whether `auto` or `decltype(auto)` stands at `at`.
    pub(super) fn is_placeholder(&self, at: u32) -> bool {
        self.kind(at) == TokenKind::Auto
            || self.kind(at) == TokenKind::Decltype
                && self.kind(at + 2) == TokenKind::Auto
                && self.skip(at + 1) == at + 4
    }

    /// Emits the concept that a template parameter starts with, if it stands for `typename`.
    pub(super) fn type_constraint(&mut self) -> Result<bool> {
        if !matches!(self.peek(), TokenKind::Identifier | TokenKind::ColonColon) {
            return Ok(false);
        }
        let folded = self.fold_name(self.at, Context::Declaration)?;
        let is_constraint =
            !self.is_placeholder(folded.end) && self.classify(&folded.name) == NameKind::Concept;
        if is_constraint {
            self.emit(
                Terminal::TypeConstraint(self.parser.keep(folded.name)),
                folded.end,
            );
        }
        Ok(is_constraint)
    }
}

//! Locals, parameters and local type names that nothing uses.
//!
//! The tree lacks some uses: a folded constant, the operand of `sizeof`, a discarded branch. So what the tree does not
//! use is reported only if no token mentions it either.

use rustc_hash::{FxHashMap, FxHashSet};

use super::checker::Checker;
use super::spelling::Spelling;
use super::values::as_written;
use crate::diagnostic::Diagnostic;
use crate::lex::{Token, TokenKind};
use crate::model::{Body, ExprKind, Variable, VariableId};
use crate::source::Symbol;

impl<'a> Checker<'_, 'a> {
    pub fn check_unused_locals(&self, body: &Body<'a>) -> Vec<Diagnostic> {
        // A coroutine's statements name copies of its parameters.
        let skipped = if body.coroutine.is_some() {
            body.parameters.len()
        } else {
            0
        };
        let declared = self.usage.declared[skipped..].iter().copied();
        let mut suspects: Vec<_> = declared
            .filter_map(|variable| Some((variable, self.unused_name(variable)?)))
            .collect();
        let mut warnings = self.check_local_types(body).unwrap_or_default();
        let first = suspects.iter().map(|&(_, token)| token).min();
        if let Some((first, last)) =
            first.and_then(|first| Some((first, self.spelling.written_token(body.end)?)))
        {
            let mentions = self.other_mentions(first, last);
            let is_unmentioned = |token: u32| {
                mentions
                    .get(&self.spelling.tokens[token].symbol)
                    .is_none_or(|&last| last < token)
            };
            suspects.retain(|&(_, token)| is_unmentioned(token));
            let report = |&(variable, token): &_| match self.is_binding(variable, token) {
                true => self.report_unused_bindings(token, &suspects),
                false => self.report_unused(variable, token),
            };
            warnings.extend(suspects.iter().filter_map(report));
        }
        warnings
    }

    /// The token that declares a variable, if the tree never reads it and making it does no work of its own.
    fn unused_name(&self, id: VariableId) -> Option<u32> {
        let (variable, counts) = (&self.model[id], self.usage.counts(id));
        if counts.mentions > counts.stores
            || variable.name?.as_bytes() == b"_"
            || variable.ty.is_volatile()
        {
            return None;
        }
        let is_inert = variable.flags.is_parameter && counts.stores == 0 || self.is_inert(variable);
        self.spelling
            .written_token(variable.span)
            .filter(|_| is_inert)
    }

    /// Whether the end of a variable, or of the temporary that it refers to, runs code.
    fn runs_destructor(&self, variable: &Variable) -> bool {
        let owned = match variable.initializer.map(as_written) {
            Some(value) if !value.is_glvalue() => value.ty,
            _ => variable.ty,
        };
        self.model.destructor_of(owned).is_some()
    }

    fn is_inert(&self, variable: &Variable) -> bool {
        let value = variable.initializer.map(as_written);
        let is_constructed = |kind: &ExprKind| match *kind {
            ExprKind::Array {
                filler: Some(filler),
                ..
            } => matches!(filler.kind, ExprKind::Construct { .. }),
            ExprKind::Array { elements, .. } => elements
                .iter()
                .any(|element| matches!(element.kind, ExprKind::Construct { .. })),
            _ => matches!(kind, ExprKind::Construct { .. }),
        };
        !self.runs_destructor(variable) && !value.is_some_and(|value| is_constructed(&value.kind))
    }

    /// For each name, its last token in a range that the tree does not account for.
    fn other_mentions(&self, first: u32, last: u32) -> FxHashMap<Symbol, u32> {
        let declarations = self
            .usage
            .declared
            .iter()
            .map(|&variable| self.model[variable].span.start);
        let known: FxHashSet<_> = declarations
            .chain(self.usage.name_offsets.iter().copied())
            .collect();
        let is_mention = |&index: &u32| {
            self.spelling.kind(index) == TokenKind::Identifier
                && !matches!(
                    self.spelling.kind(index - 1),
                    TokenKind::Dot | TokenKind::Arrow
                )
                && (self.spelling.is_from_macro(index)
                    || !known.contains(&self.spelling.span(index).start))
        };
        (first..last)
            .filter(is_mention)
            .map(|index| (self.spelling.tokens[index].symbol, index))
            .collect()
    }

    fn is_binding(&self, id: VariableId, token: u32) -> bool {
        let variable = &self.model[id];
        !variable.flags.is_parameter
            && self.model.is_reference(variable.ty)
            && matches!(
                self.spelling.kind(token + 1),
                TokenKind::Comma | TokenKind::RightBracket
            )
    }

    /// A structured binding has to name every part, so it is reported once, and only if no part is used.
    fn report_unused_bindings(
        &self,
        first: u32,
        unused: &[(VariableId, u32)],
    ) -> Option<Diagnostic> {
        let (spelling, open) = (self.spelling, first - 1);
        if spelling.kind(open) != TokenKind::LeftBracket || spelling.may_be_unused(first, false) {
            return None;
        }
        let close = spelling.tokens.mate(open);
        let mut names = (first..close).step_by(2);
        let are_unused = names.all(|name| unused.iter().any(|&(_, token)| token == name));
        // The hidden variable starts at the first name too, and is declared before it.
        let mut declared = self.usage.declared.iter().map(|&id| &self.model[id]);
        let whole = declared.find(|variable| variable.span.start == spelling.span(first).start)?;
        (are_unused && !self.runs_destructor(whole)).then(|| {
            let span = spelling.span(open).to(spelling.span(close));
            Diagnostic::warning(span, "unused-variable", "none of these names is ever used")
                .with_hint("use one where it was meant to count, or remove the declaration")
        })
    }

    fn report_unused(&self, id: VariableId, token: u32) -> Option<Diagnostic> {
        let variable = &self.model[id];
        let may_be_unused = self
            .spelling
            .may_be_unused(token, variable.flags.is_parameter);
        let name = variable.name.filter(|_| !may_be_unused)?;
        let (flag, message, hint) =
            match (variable.flags.is_parameter, self.usage.counts(id).stores) {
                (true, 0) => (
                    "unused-parameter",
                    format!("the parameter '{name}' is never used"),
                    "leave its name out if it is not needed",
                ),
                (true, _) => (
                    "unused-but-set-parameter",
                    format!("the parameter '{name}' is set, but never read"),
                    "it is a copy; take it by reference to change the caller's",
                ),
                (false, 0) => (
                    "unused-variable",
                    format!("'{name}' is never used"),
                    "use it where it was meant to count, or remove it",
                ),
                (false, _) => (
                    "unused-but-set-variable",
                    format!("'{name}' is set, but never read"),
                    "use it where it was meant to count, or remove it",
                ),
            };
        Some(Diagnostic::warning(variable.span, flag, message).with_hint(hint))
    }

    /// `using Name = ...;` and `typedef ... Name;` leave nothing in the tree.
    fn check_local_types(&self, body: &Body) -> Option<Vec<Diagnostic>> {
        use TokenKind::{Class, Equal, Identifier, Semicolon, Struct, Typedef, Using};
        let spelling = self.spelling;
        let (first, last) = (
            spelling.written_token(self.function?.span)?,
            spelling.written_token(body.end)?,
        );
        let tokens = spelling.tokens.slice(first.min(last)..last);
        // A local class may declare such names for others to find.
        let starts = tokens
            .iter()
            .zip(first..)
            .take_while(|(token, _)| !matches!(token.kind, Class | Struct));
        let names = starts.filter_map(|(token, index)| match token.kind {
            Using if spelling.kind(index + 2) == Equal => Some(index + 1),
            Typedef => (index..last)
                .find(|&end| spelling.kind(end) == Semicolon)
                .map(|end| end - 1),
            _ => None,
        });
        let is_unused = |&name: &u32| {
            spelling.kind(name) == Identifier
                && (name + 1..last)
                    .all(|index| spelling.tokens[index].symbol != spelling.tokens[name].symbol)
                && !spelling.may_be_unused(name, false)
        };
        let warn = |name| {
            let message = format!(
                "the type name '{}' is never used",
                spelling.tokens[name].symbol
            );
            Diagnostic::warning(spelling.span(name), "unused-local-typedefs", message)
                .with_hint("remove it")
        };
        Some(names.filter(is_unused).map(warn).collect())
    }
}

impl Spelling<'_> {
    /// Whether the declaration of the name at this token has `[[maybe_unused]]` or one of GNU's forms of it.
    pub fn may_be_unused(&self, name: u32, is_parameter: bool) -> bool {
        use TokenKind::{Comma, Equal, Greater, LeftBrace, Less, Semicolon};
        let allows_it = |token: &Token| {
            matches!(
                token.symbol.as_str().trim_matches('_'),
                "maybe_unused" | "unused" | "used"
            )
        };
        let mut angles = 0;
        let mut leading = self.leading_tokens(name).take_while(|token| {
            angles += i32::from(token.kind == Greater) - i32::from(token.kind == Less);
            !(is_parameter && token.kind == Comma && angles == 0)
        });
        let after = (name + 1..self.tokens.user_range().end).map(|index| &self.tokens[index]);
        let mut trailing =
            after.take_while(|token| !matches!(token.kind, Comma | Equal | LeftBrace | Semicolon));
        leading.any(allows_it) || trailing.any(allows_it)
    }
}

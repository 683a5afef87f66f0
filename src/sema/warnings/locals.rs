//! Declarations of locals, and captures of them, that do not do what they seem to.

use super::checker::Checker;
use super::values::{contains, library_class, named_variable};
use crate::diagnostic::{Diagnostic, InGxx};
use crate::lex::TokenKind;
use crate::model::{Callee, Expr, ExprKind, Initializer, Node, Storage, VariableId};

impl<'a> Checker<'_, 'a> {
    /// `std::string text = text + "!";`. The flow analysis finds the same for a scalar.
    pub fn check_own_initializer(&self, id: VariableId) -> Option<Diagnostic> {
        let variable = &self.model[id];
        if library_class(self.model, variable.ty) != Some("basic_string") {
            return None;
        }
        let is_itself = |operand: &Expr| named_variable(operand) == Some(id);
        let reads_itself = |node: Node<'a>| match node {
            Node::Expression(expression) => match expression.kind {
                ExprKind::Call(call) => {
                    matches!(call.callee, Callee::Direct(_, Some(object)) if is_itself(&object))
                        || call.arguments.iter().any(is_itself)
                }
                ExprKind::Construct { arguments, .. } => arguments.iter().any(is_itself),
                _ => false,
            },
            Node::Statement(_) => false,
        };
        let (name, value) = (variable.name?, variable.initializer?);
        contains(self.model, Node::Expression(value), reads_itself).then(|| {
            let message = format!("'{name}' is used in its own initialiser");
            Diagnostic::warning(variable.span, "uninitialized", message)
                .with_hint("to change an earlier variable of that name, leave out the type")
                .in_gxx(InGxx::FoundIfOptimizing)
        })
    }

    /// `std::unique_lock<std::mutex>(mutex);`
    pub fn check_parenthesized_name(&self, id: VariableId) -> Option<Diagnostic> {
        use TokenKind::{LeftParen, RightParen, Semicolon};
        let variable = &self.model[id];
        self.model.class_of(variable.ty)?;
        let (name, token) = (variable.name?, self.spelling.written_token(variable.span)?);
        let around = [token - 1, token + 1, token + 2].map(|index| self.spelling.kind(index));
        (around == [LeftParen, RightParen, Semicolon]).then(|| {
            let message = format!("this declares a new variable '{name}', and passes no argument");
            Diagnostic::warning(variable.span, "parentheses", message)
                .with_hint("put a name for the object before the parentheses")
        })
    }

    /// `[limit](int n) { return n > 0; }`
    pub fn check_unused_capture(
        &self,
        lambda: Expr,
        captures: &[Initializer<'a>],
    ) -> Option<Diagnostic> {
        use TokenKind::{Comma, LeftBracket, RightBracket};
        let spelling = self.spelling;
        self.model[self.model.class_of(lambda.ty)?].closure_signature?;
        let open = spelling.written_token(lambda.span)?;
        if spelling.kind(open) != LeftBracket || self.is_instantiated {
            return None;
        }
        let body_start = spelling.after(open);
        let is_in_body = |&index: &u32| lambda.span.to(spelling.span(index)) == lambda.span;
        captures.iter().find_map(|capture| {
            let variable = &self.model[named_variable(capture.value)?];
            // The copy of an object may be there to keep something alive.
            let is_inert = variable.storage == Storage::Automatic
                && (capture.value.is_glvalue() || self.model.is_scalar(capture.value.ty));
            let name = variable.name.filter(|_| is_inert)?;
            let is_name = |index: u32| spelling.tokens[index].symbol == name;
            let listed = (open..body_start).find(|&index| {
                is_name(index)
                    && spelling.kind(index - 1) != TokenKind::Equal
                    && matches!(spelling.kind(index + 1), Comma | RightBracket)
            })?;
            let mut body = (body_start..spelling.tokens.user_range().end).take_while(is_in_body);
            let is_unused = !body.any(|index| is_name(index) || spelling.is_from_macro(index));
            let message = format!("'{name}' is captured, but never used");
            is_unused.then(|| {
                Diagnostic::warning(spelling.span(listed), "unused-lambda-capture", message)
                    .with_hint("use it where it was meant to count, or remove it")
            })
        })
    }
}

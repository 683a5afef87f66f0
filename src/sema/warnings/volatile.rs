//! The uses of `volatile` that C++20 deprecates: [depr.volatile.type]. C++23 took back that of `+=` and its kin.

use super::checker::Checker;
use crate::diagnostic::Diagnostic;
use crate::model::{Expr, ExprKind};
use crate::sema::{Options, Sema};
use crate::source::Span;

fn warning(options: Options, span: Span, what: &str, hint: &str) -> Option<Diagnostic> {
    options.has_reached(2020).then(|| {
        Diagnostic::warning(span, "volatile", format!("C++20 deprecates {what}")).with_hint(hint)
    })
}

impl Sema<'_> {
    /// For a parameter, a return type or a structured binding that is volatile.
    pub(in crate::sema) fn warn_of_volatile(&mut self, span: Span, what: &str) {
        let what = format!("a volatile {what}");
        if !self.is_instantiated()
            && let Some(warning) = warning(self.options, span, &what, "leave 'volatile' out")
        {
            self.warn_unless_from_macro(warning);
        }
    }
}

impl Checker<'_, '_> {
    pub fn check_volatile_increment(&self, node: Expr, target: Expr) -> Option<Diagnostic> {
        if !target.ty.is_volatile() {
            return None;
        }
        let text = self.spelling.bytes(node.span);
        let is_prefix = node.span.start < target.span.start
            && (text.starts_with(b"++") || text.starts_with(b"--"));
        let is_postfix = !node.is_glvalue();
        let what = "'++' and '--' on a volatile object";
        let hint =
            "this is a read and then a write; spell both out, or use std::atomic between threads";
        (is_prefix || is_postfix).then(|| warning(self.unit.options, node.span, what, hint))?
    }

    /// `read` is the operand of a load, as in `copy = port = 1`.
    pub fn check_volatile_assignment(&self, read: Expr) -> Option<Diagnostic> {
        let is_assignment = read.ty.is_volatile() && matches!(read.kind, ExprKind::Assign { .. });
        let what = "using the value of an assignment to a volatile object";
        let hint = "assign in a statement of its own";
        is_assignment.then(|| warning(self.unit.options, read.span, what, hint))?
    }
}

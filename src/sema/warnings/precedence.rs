//! Operators that group in another way than they read.

use super::checker::Checker;
use super::values::{as_written, library_name};
use crate::diagnostic::{Diagnostic, InGxx};
use crate::lex::TokenKind;
use crate::model::{
    ArithmeticOperator, Call, Callee, ComparisonOperator, Expr, ExprKind, Type, UnaryOperator,
};

impl<'a> Checker<'_, 'a> {
    /// Whether `operand` is a binary operation, with no parentheses between it and the operator of `left` and `right`.
    fn is_bare(&self, operand: Expr, left: Expr, right: Expr) -> bool {
        let (ExprKind::Arithmetic(_, first, second)
        | ExprKind::Compare(_, first, second)
        | ExprKind::LogicalAnd(first, second)) = operand.kind
        else {
            return false;
        };
        let operators = self
            .spelling
            .operator(first, second)
            .zip(self.spelling.operator(left, right));
        operators.is_some_and(|(inner, outer)| self.spelling.are_on_one_level(inner, outer))
    }

    /// The operand of `left` if that is a `!` which has no parentheses around it.
    fn bare_negation(&self, left: Expr<'a>, right: Expr<'a>) -> Option<Expr<'a>> {
        let negation = as_written(left);
        let ExprKind::Unary(UnaryOperator::Not, operand) = negation.kind else {
            return None;
        };
        let is_of_truths = as_written(right).ty.unqualified() == Type::BOOL
            || matches!(operand.kind, ExprKind::Unary(UnaryOperator::Not, _));
        let bang = self
            .spelling
            .written_token(negation.span)
            .filter(|_| !is_of_truths)?;
        let is_bare = self.spelling.kind(bang) == TokenKind::Bang
            && self
                .spelling
                .are_on_one_level(bang, self.spelling.operator(left, right)?);
        is_bare.then_some(operand)
    }

    fn check_negated_left(
        &self,
        node: Expr,
        operator: &str,
        left: Expr<'a>,
        right: Expr<'a>,
    ) -> Option<Diagnostic> {
        let operand = self.bare_negation(left, right)?;
        let is_truth_value = as_written(operand).ty.unqualified() == Type::BOOL;
        let (operand, right) = (self.spelling.quote(operand), self.spelling.quote(right));
        let message = format!("'!' applies only to '{operand}', before '{operator}' does");
        let warning = Diagnostic::warning(node.span, "logical-not-parentheses", message)
            .missed_by_gxx_if(is_truth_value);
        Some(warning.with_hint(format!("write '!({operand} {operator} {right})'")))
    }

    pub fn check_comparison_precedence(
        &self,
        node: Expr,
        operator: ComparisonOperator,
        left: Expr<'a>,
        right: Expr<'a>,
    ) -> Option<Diagnostic> {
        let first = as_written(left);
        let ExprKind::Compare(inner, low, middle) = first.kind else {
            return self.check_negated_left(node, operator.spelling(), left, right);
        };
        if !self.is_bare(first, left, right) {
            return None;
        }
        let compares_truths =
            operator.is_equality() && as_written(right).ty.unqualified() == Type::BOOL;
        let [low, middle, high] = [low, middle, right].map(|operand| self.spelling.quote(operand));
        let (inner, outer) = (inner.spelling(), operator.spelling());
        let message = format!(
            "this compares the result of '{low} {inner} {middle}', which is 0 or 1, with '{high}'"
        );
        let hint = match compares_truths {
            true => format!("write '({low} {inner} {middle}) {outer} {high}' if that is meant"),
            false => format!("write '{low} {inner} {middle} && {middle} {outer} {high}'"),
        };
        Some(
            Diagnostic::warning(node.span, "parentheses", message)
                .with_hint(hint)
                .style_if(compares_truths),
        )
    }

    pub fn check_arithmetic_precedence(
        &self,
        node: Expr,
        operator: ArithmeticOperator,
        left: Expr<'a>,
        right: Expr<'a>,
    ) -> Option<Diagnostic> {
        use ArithmeticOperator::{Add, And, Or, ShiftLeft, ShiftRight, Subtract, Xor};
        let (flag, surprising): (_, &[_]) = match operator {
            ShiftLeft | ShiftRight => ("shift-op-parentheses", &[Add, Subtract]),
            And => ("bitwise-op-parentheses", &[Add, Subtract]),
            Xor => ("bitwise-op-parentheses", &[Add, Subtract, And]),
            Or => ("bitwise-op-parentheses", &[Add, Subtract, And, Xor]),
            _ => return None,
        };
        let operands = [left, right].map(as_written);
        let check = |operand: Expr| {
            let (flag, inner) = match operand.kind {
                ExprKind::Compare(inner, ..) => ("parentheses", inner.spelling()),
                ExprKind::Arithmetic(inner, ..) if surprising.contains(&inner) => {
                    (flag, inner.spelling())
                }
                _ => return None,
            };
            self.is_bare(operand, left, right)
                .then(|| self.misgrouped(node, flag, operand, inner, operator.spelling()))
        };
        let joins_truths = operands
            .iter()
            .all(|operand| operand.ty.unqualified() == Type::BOOL);
        let warning = operands
            .into_iter()
            .find_map(check)
            .map(|warning| warning.style_if(joins_truths));
        warning.or_else(|| {
            self.check_negated_left(node, "&", left, right)
                .filter(|_| operator == And)
        })
    }

    fn misgrouped(
        &self,
        node: Expr,
        flag: &'static str,
        operand: Expr,
        inner: &str,
        outer: &str,
    ) -> Diagnostic {
        let text = self.spelling.quote(operand);
        let message =
            format!("'{inner}' binds more tightly than '{outer}', so '{text}' is worked out first");
        Diagnostic::warning(node.span, flag, message)
            .with_hint("add parentheses to say which comes first")
    }

    pub fn check_logical_precedence(
        &self,
        node: Expr,
        left: Expr<'a>,
        right: Expr<'a>,
    ) -> Option<Diagnostic> {
        let is_surprising = |operand: &Expr| match (&node.kind, &operand.kind) {
            // `a || b && "why"` means the same in either grouping.
            (ExprKind::LogicalOr(..), ExprKind::LogicalAnd(_, second)) => {
                !matches!(as_written(second).kind, ExprKind::String(_))
                    && self.is_bare(operand, left, right)
            }
            _ => false,
        };
        let operand = [left, right].into_iter().find(is_surprising)?;
        Some(self.misgrouped(operand, "logical-op-parentheses", operand, "&&", "||"))
    }

    /// `out << ok ? "yes" : "no"` and `base + ok ? 1 : 2`
    pub fn check_conditional_precedence(
        &self,
        node: Expr,
        condition: Expr<'a>,
    ) -> Option<Diagnostic> {
        let mut tested = as_written(condition);
        if let ExprKind::Call(&Call {
            callee: Callee::Direct(_, Some(stream)),
            arguments: [],
            ..
        }) = tested.kind
        {
            tested = as_written(stream);
        }
        let (operator, last) = match tested.kind {
            ExprKind::Arithmetic(
                operator @ (ArithmeticOperator::Add | ArithmeticOperator::Subtract),
                _,
                last,
            ) => (operator.spelling(), last),
            ExprKind::Call(&Call {
                callee: Callee::Direct(function, _),
                arguments: &[.., last],
                ..
            }) if library_name(self.model, function) == Some("operator<<") => ("<<", last),
            _ => return None,
        };
        let is_misread =
            as_written(last).ty.unqualified() == Type::BOOL && tested.span.start == node.span.start;
        let warning =
            is_misread.then(|| self.misgrouped(node, "parentheses", tested, operator, "?:"))?;
        Some(
            warning
                .with_hint("put parentheses around the whole of 'condition ? a : b'")
                .in_gxx(InGxx::Missed),
        )
    }
}

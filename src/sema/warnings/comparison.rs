//! Comparisons that cannot give what was meant.

use super::checker::Checker;
use super::values::{
    Bound, are_same, as_written, called_function, constant, is_null, library_name,
};
use crate::diagnostic::Diagnostic;
use crate::model::{
    ArithmeticOperator, ComparisonOperator, Conversion, Expr, ExprKind, IntegerKind, Node,
    Statement, StatementKind,
};

impl<'a> Checker<'_, 'a> {
    pub fn check_comparison(
        &self,
        node: Expr<'a>,
        operator: ComparisonOperator,
        left: Expr<'a>,
        right: Expr<'a>,
    ) -> Option<Diagnostic> {
        if self.model.pointee_of(left.ty).is_some() {
            return self
                .check_addresses(node, left, right)
                .or_else(|| self.check_self_comparison(node, operator, left, right));
        }
        self.check_self_comparison(node, operator, left, right)
            .or_else(|| self.check_bound(node, operator))
            .or_else(|| self.check_signs(node, left, right))
            .or_else(|| self.check_null_beside_number(node, left, right))
    }

    fn check_addresses(&self, node: Expr, left: Expr<'a>, right: Expr<'a>) -> Option<Diagnostic> {
        let operands = [left, right].map(as_written);
        if is_null(left) || is_null(right) {
            let pointer = if is_null(left) { right } else { left };
            return self
                .check_address_is_tested(node, pointer)
                .filter(|_| !self.is_instantiated);
        } else if operands
            .iter()
            .any(|operand| matches!(operand.kind, ExprKind::String(_)))
        {
            let warning = Diagnostic::warning(
                node.span,
                "address",
                "this compares the addresses of the strings, not their text",
            );
            return Some(warning.with_hint("use 'std::strcmp', or make one side a 'std::string'"));
        }
        let are_arrays = operands
            .iter()
            .all(|operand| self.model.element_of(operand.ty).is_some());
        are_arrays.then(|| {
            Diagnostic::warning(
                node.span,
                "array-compare",
                "this compares the addresses of the arrays, not their elements",
            )
            .with_hint("use 'std::equal', or 'std::strcmp' for text")
        })
    }

    /// `letter == NULL`
    fn check_null_beside_number(&self, node: Expr, left: Expr, right: Expr) -> Option<Diagnostic> {
        let is_null_macro = |operand: Expr| self.spelling.bytes(operand.span) == b"NULL";
        let number = match (is_null_macro(left), is_null_macro(right)) {
            (false, true) => left,
            (true, false) => right,
            _ => return None,
        };
        (self.model.is_arithmetic(number.ty) && !is_null(number) && !self.is_instantiated).then(
            || {
                let message = format!(
                    "NULL is a pointer, but '{}' is a number",
                    self.spelling.quote(number)
                );
                Diagnostic::warning(node.span, "null-arithmetic", message)
                    .with_hint("write 0, or '\\0' for a character")
            },
        )
    }

    fn check_self_comparison(
        &self,
        node: Expr,
        operator: ComparisonOperator,
        left: Expr,
        right: Expr,
    ) -> Option<Diagnostic> {
        // `x != x` is the test for a NaN.
        let is_suspect = are_same(self.model, left, right)
            && self.model.float_kind(left.ty).is_none()
            && constant(self.model, left).is_none()
            && self.spelling.bytes(left.span) == self.spelling.bytes(right.span);
        is_suspect.then(|| {
            let (text, result) = (
                self.spelling.quote(left),
                super::values::holds(operator, 0, 0),
            );
            let message = format!("'{text}' is compared with itself, which is always {result}");
            Diagnostic::warning(node.span, "tautological-compare", message)
                .with_hint("one side was probably meant to be something else")
        })
    }

    /// A comparison with a literal that the other side can never get past.
    fn check_bound(&self, node: Expr<'a>, operator: ComparisonOperator) -> Option<Diagnostic> {
        let bound = Bound::of(self.model, node).filter(|_| !self.is_instantiated)?;
        let subject = as_written(bound.subject);
        if operator.is_equality()
            && let Some(warning) = self.check_mask(node, bound)
        {
            return Some(warning);
        }
        let kind = self
            .model
            .integer_kind(subject.ty)
            .filter(|_| self.model.is_integral(subject.ty))?;
        let (least, most) = range_of(kind)?;
        let keeps_values =
            !kind.is_signed() || self.model.integer_kind(bound.subject.ty)?.is_signed();
        let result = bound.holds_for(least);
        let is_fixed = [most, bound.value.clamp(least, most)]
            .iter()
            .all(|&value| bound.holds_for(value) == result);
        if !keeps_values || !is_fixed || !self.spelling.is_literal(bound.limit) {
            return None;
        }
        let (text, ty) = (
            self.spelling.quote(subject),
            self.model.type_name(subject.ty.unqualified()),
        );
        let is_outside = !(least..=most).contains(&bound.value);
        let (flag, reason, hint) = match kind {
            IntegerKind::Bool => (
                "bool-compare",
                "is 0 or 1".into(),
                "test it as it is, with no comparison",
            ),
            _ if bound.value == 0 => (
                "type-limits",
                "is unsigned, and so never negative".into(),
                "use a signed type, or test before subtracting",
            ),
            _ if kind.bits() >= 32 && !is_outside => return None,
            _ => (
                "type-limits",
                format!("has the type '{ty}', which goes from {least} to {most}"),
                "use a wider type",
            ),
        };
        // A needless `index >= 0` beside a real test does no harm.
        let is_search = matches!(subject.kind, ExprKind::Call(call)
            if called_function(call).and_then(|id| library_name(self.model, id)) == Some("find"));
        let is_harmless = !is_outside && !is_search && !self.decides_alone(node);
        let hint = match is_search {
            true => "compare the result with 'std::string::npos'",
            false => hint,
        };
        let warning = Diagnostic::warning(
            node.span,
            flag,
            format!("this is always {result}: '{text}' {reason}"),
        );
        Some(warning.with_hint(hint).style_if(is_harmless))
    }

    /// Whether the current node is all of a loop's condition, or of what is returned.
    fn decides_alone(&self, node: Expr) -> bool {
        match self.ancestors.last() {
            Some(Node::Statement(Statement {
                kind: StatementKind::Loop(cycle),
                ..
            })) => cycle
                .condition
                .is_some_and(|condition| std::ptr::eq(condition, node)),
            Some(Node::Statement(Statement {
                kind: StatementKind::Return(_),
                ..
            })) => true,
            _ => false,
        }
    }

    /// `(flags & 4) == 1`
    fn check_mask(&self, node: Expr, bound: Bound) -> Option<Diagnostic> {
        let ExprKind::Arithmetic(operator, left, right) = bound.subject.kind else {
            return None;
        };
        let mask = constant(self.model, right).or_else(|| constant(self.model, left))?;
        let can_be_equal = match operator {
            ArithmeticOperator::And => bound.value & mask == bound.value,
            ArithmeticOperator::Or => bound.value | mask == bound.value,
            _ => true,
        };
        (!can_be_equal && mask != 0).then(|| {
            let message = format!(
                "'{}' can never be {}",
                self.spelling.quote(bound.subject),
                bound.value
            );
            Diagnostic::warning(node.span, "tautological-compare", message)
                .with_hint("to test a bit, compare with 0")
        })
    }

    fn check_signs(&self, node: Expr, left: Expr<'a>, right: Expr<'a>) -> Option<Diagnostic> {
        let common = self
            .model
            .integer_kind(left.ty)
            .filter(|kind| !kind.is_signed())?;
        let is_converted = |operand: &Expr<'a>| {
            let written = as_written(operand);
            self.model.is_integral(written.ty) && self.may_be_negative(written)
        };
        let signed = [left, right].into_iter().find(is_converted)?;
        let unsigned = if std::ptr::eq(signed, left) {
            right
        } else {
            left
        };
        // A small unsigned constant equals only the same signed number.
        let is_small =
            constant(self.model, unsigned).is_some_and(|value| value >> (common.bits() - 1) == 0);
        if is_small
            && matches!(node.kind, ExprKind::Compare(operator, ..) if operator.is_equality())
        {
            return None;
        }
        let [signed_type, unsigned_type] = [signed, unsigned]
            .map(|operand| self.model.type_name(as_written(operand).ty.unqualified()));
        let name = self.spelling.quote(signed);
        let message = format!(
            "this compares '{signed_type}' with '{unsigned_type}', so a negative '{name}' counts as a huge number"
        );
        Some(
            Diagnostic::warning(node.span, "sign-compare", message)
                .with_hint("give both sides one type, such as 'std::size_t' for an index"),
        )
    }

    fn may_be_negative(&self, value: Expr<'a>) -> bool {
        let is_signed = self
            .model
            .integer_kind(value.ty)
            .is_some_and(IntegerKind::is_signed);
        let may_be = |operand| self.may_be_negative(operand);
        is_signed
            && match value.kind {
                _ if let Some(value) = constant(self.model, value) => value < 0,
                ExprKind::Convert(Conversion::Arithmetic, operand) => {
                    let bits = |ty| self.model.integer_kind(ty).map(IntegerKind::bits);
                    bits(operand.ty).is_none_or(|from| Some(from) >= bits(value.ty))
                        || may_be(operand)
                }
                ExprKind::Arithmetic(ArithmeticOperator::And, left, right) => {
                    may_be(right) && may_be(left)
                }
                ExprKind::Arithmetic(
                    ArithmeticOperator::Remainder | ArithmeticOperator::ShiftRight,
                    left,
                    _,
                ) => may_be(left),
                ExprKind::Arithmetic(
                    ArithmeticOperator::Or | ArithmeticOperator::Xor | ArithmeticOperator::Divide,
                    left,
                    right,
                )
                | ExprKind::Conditional(_, left, right) => may_be(right) || may_be(left),
                _ => true,
            }
    }
}

/// The least and the greatest value of a type.
pub(super) fn range_of(kind: IntegerKind) -> Option<(i128, i128)> {
    match kind.bits() {
        _ if kind == IntegerKind::Bool => Some((0, 1)),
        128 => None,
        bits if kind.is_signed() => Some((-1 << (bits - 1), (1 << (bits - 1)) - 1)),
        bits => Some((0, (1 << bits) - 1)),
    }
}

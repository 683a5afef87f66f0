//! GNU's `_Complex` numbers. Each operator is a call of a function in `bits/complex_builtins.h`.

use ArithmeticOperator::{Add, Divide, Multiply, Subtract};
use ast::{BinaryOperator as Binary, UnaryOperator as Unary};

use crate::model::{ArithmeticOperator, ComparisonOperator, Expr, ExprKind, Type};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::literal::gnu_number;
use crate::source::{Span, Symbol};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    /// The value of `1.5Q`, `2i` or `1.5iF`, if the suffix is one of GNU's.
    pub(super) fn gnu_literal(
        &mut self,
        digits: Symbol,
        suffix: Symbol,
        span: Span,
    ) -> Option<Expr<'a>> {
        if let Some(real) = gnu_number(&mut self.model, digits, suffix.as_str(), span) {
            return Some(real);
        }
        let (suffix, marks) = (suffix.as_str(), ['i', 'I', 'j', 'J']);
        let rest = suffix.strip_prefix(marks).or(suffix.strip_suffix(marks))?;
        let imaginary = gnu_number(&mut self.model, digits, rest, span)?;
        let real = self.prvalue(ExprKind::Zero, imaginary.ty, span);
        let ty = self.model.complex_of(imaginary.ty);
        Some(self.row_of_lanes(&[real, imaginary], ty, span))
    }

    /// `__real__` has the index 0, and `__imag__` has 1. Both take real numbers too.
    pub(super) fn complex_part(
        &mut self,
        value: Expr<'a>,
        index: u8,
        span: Span,
    ) -> Result<Expr<'a>> {
        let whole = match value.ty {
            ty if self.model.is_complex(ty) => value,
            ty if self.model.is_arithmetic(ty) && index == 0 => return Ok(value),
            ty if self.model.is_arithmetic(ty) => {
                let zero = self.prvalue(ExprKind::Zero, ty.unqualified(), span);
                return self.binary(Binary::Comma, value, zero, span);
            }
            ty => bail!(
                value.span,
                "a number is needed here, not '{}'",
                self.show(ty)
            ),
        };
        self.lane(whole, self.integer(index.into(), Type::LONG, span), span)
    }

    /// From a number or a complex number to another complex type, or from a complex number to `bool`.
    pub(super) fn convert_complex(&mut self, value: Expr<'a>, target: Type) -> Result<Expr<'a>> {
        let span = value.span;
        let Some(parts) = self.model.lanes_of(target) else {
            let is_not = Binary::Comparison(ComparisonOperator::NotEqual);
            return self.binary(is_not, value, self.integer(0, Type::INT, span), span);
        };
        if self.model.is_complex(value.ty) {
            let result = self.prvalue(ExprKind::Zero, target, span);
            return self.call_helper("__minicpp_complex_convert", &[value, result], span);
        }
        let real = self.arithmetic_cast(value, parts.ty);
        let imaginary = self.prvalue(ExprKind::Zero, real.ty, span);
        Ok(self.row_of_lanes(&[real, imaginary], target, span))
    }

    pub(super) fn complex_unary(
        &mut self,
        operator: Unary,
        operand: Expr<'a>,
        span: Span,
    ) -> Result<Option<Expr<'a>>> {
        let helper = match operator {
            Unary::Minus => "__minicpp_complex_negate",
            Unary::Complement => "__minicpp_complex_conjugate",
            _ => return Ok(None),
        };
        self.call_helper(helper, &[operand], span).map(Some)
    }

    /// The usual arithmetic conversions apply to the parts.
    pub(super) fn common_complex_type(&mut self, left: Expr<'a>, right: Expr<'a>) -> Option<Type> {
        let [left, right] = [left, right].map(|value| match self.model.lanes_of(value.ty) {
            Some(parts) if self.model.is_complex(value.ty) => {
                self.value_of_type(parts.ty, value.span)
            }
            _ => value,
        });
        let part = match (left.ty.unqualified(), right.ty.unqualified()) {
            (one, other) if !self.is_number(one) || !self.is_number(other) => return None,
            (one, other) if one == other => one,
            _ => self.common_arithmetic_type(left, right),
        };
        Some(self.model.complex_of(part))
    }

    pub(super) fn complex_binary(
        &mut self,
        operator: Binary,
        left: Expr<'a>,
        right: Expr<'a>,
        span: Span,
    ) -> Result<Option<Expr<'a>>> {
        let Some(ty) = self.common_complex_type(left, right) else {
            return Ok(None);
        };
        let result = match operator {
            Binary::Arithmetic(operator @ (Add | Subtract | Multiply | Divide)) => {
                self.complex_arithmetic(operator, left, right, ty, span)
            }
            Binary::Comparison(comparison) if comparison.is_equality() => {
                let operands = [self.convert(left, ty)?, self.convert(right, ty)?];
                match self.call_helper("__minicpp_complex_equal", &operands, span)? {
                    is_equal if comparison == ComparisonOperator::Equal => Ok(is_equal),
                    is_equal => self.unary(Unary::Not, is_equal, span),
                }
            }
            _ => return Ok(None),
        };
        result.map(Some)
    }

    /// A real operand stays real, so that it cannot turn an infinity into a NaN, or change the sign of a zero.
    fn complex_arithmetic(
        &mut self,
        operator: ArithmeticOperator,
        left: Expr<'a>,
        right: Expr<'a>,
        ty: Type,
        span: Span,
    ) -> Result<Expr<'a>> {
        match (self.model.is_complex(left.ty), operator) {
            (false, Add | Multiply) => {
                return self.complex_arithmetic(operator, right, left, ty, span);
            }
            (false, Subtract) => {
                let negated = self.unary(Unary::Minus, right, span)?;
                return self.complex_arithmetic(Add, negated, left, ty, span);
            }
            _ => {}
        }
        let (suffix, right_type) = match self.model.lanes_of(ty) {
            Some(parts) if !self.model.is_complex(right.ty) => ("_real", parts.ty),
            _ => ("", ty),
        };
        let operands = [self.convert(left, ty)?, self.convert(right, right_type)?];
        let helper = format!("__minicpp_complex_{}{suffix}", operator.word());
        self.call_helper(&helper, &operands, span)
    }
}

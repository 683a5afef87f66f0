//! Integer and floating arithmetic, exactly as the target does it, less what is undefined.

use std::cmp::Ordering;

use rustc_apfloat::ieee::{Double, Single, X87DoubleExtended};
use rustc_apfloat::{Float as Ieee, FloatConvert, Status};

use super::{Outcome, Reason};
use crate::model::{
    ArithmeticOperator, Builtin, ComparisonOperator, Constant, Float, FloatKind, IntegerKind,
    Model, Type, UnaryOperator,
};

const OVERFLOW: Reason = Reason::Undefined("a signed integer overflows");
const DIVISION_BY_ZERO: Reason = Reason::Undefined("a number is divided by zero");
const NOT_A_NUMBER: Reason = Reason::Undefined("the result is not a number");

/// Carries a value of any format in the model's own, which is exact.
pub fn widen_float(value: impl FloatConvert<Float>) -> Float {
    value.convert(&mut false).value
}

/// The nearest value that the format holds.
pub fn round_float(kind: FloatKind, value: Float) -> Float {
    match kind {
        FloatKind::Float => widen_float(narrow::<Single>(value)),
        FloatKind::Double => widen_float(narrow::<Double>(value)),
        FloatKind::LongDouble => widen_float(narrow::<X87DoubleExtended>(value)),
        FloatKind::Quad => value,
    }
}

/// The bits of a value, as an object of this floating type holds them.
pub fn float_bits(model: &Model, ty: Type, value: Float) -> u128 {
    match model.float_kind(ty) {
        Some(FloatKind::Float) => narrow::<Single>(value).to_bits(),
        Some(FloatKind::Double) => narrow::<Double>(value).to_bits(),
        Some(FloatKind::LongDouble) => narrow::<X87DoubleExtended>(value).to_bits(),
        _ => value.to_bits(),
    }
}

pub(super) fn narrow<F: Ieee>(value: Float) -> F
where
    Float: FloatConvert<F>,
{
    value.convert(&mut false).value
}

/// Applies an operator whose result, and left operand, have type `ty`.
pub(super) fn binary<'a>(
    model: &Model,
    operator: ArithmeticOperator,
    ty: Type,
    left: &Constant,
    right: &Constant,
) -> Outcome<Constant<'a>> {
    match (left, right, model.integer_kind(ty), model.float_kind(ty)) {
        (&Constant::Integer(left), &Constant::Integer(right), Some(kind), _) => {
            integer_binary(operator, kind, left, right).map(Constant::Integer)
        }
        (&Constant::Float(left), &Constant::Float(right), _, Some(kind)) => match kind {
            FloatKind::Float => float_binary::<Single>(operator, narrow(left), narrow(right)),
            FloatKind::Double => float_binary::<Double>(operator, narrow(left), narrow(right)),
            FloatKind::LongDouble => {
                float_binary::<X87DoubleExtended>(operator, narrow(left), narrow(right))
            }
            FloatKind::Quad => float_binary(operator, left, right),
        }
        .map(Constant::Float),
        _ => Err(Reason::Uninitialized),
    }
}

fn integer_binary(
    operator: ArithmeticOperator,
    kind: IntegerKind,
    left: i128,
    right: i128,
) -> Outcome<i128> {
    use ArithmeticOperator::*;
    let (unsigned_left, unsigned_right) = (left as u128, right as u128);
    match operator {
        Add | Subtract | Multiply => match overflowing(operator, kind, left, right) {
            (_, true) if kind.is_signed() => Err(OVERFLOW),
            (result, _) => Ok(result),
        },
        Divide | Remainder if right == 0 => Err(DIVISION_BY_ZERO),
        Divide | Remainder if kind.is_signed() => match left.checked_div(right) {
            Some(quotient) if kind.wrap(quotient) == quotient => Ok(if operator == Divide {
                quotient
            } else {
                left % right
            }),
            _ => Err(OVERFLOW),
        },
        Divide => Ok((unsigned_left / unsigned_right) as i128),
        Remainder => Ok((unsigned_left % unsigned_right) as i128),
        And => Ok(left & right),
        Or => Ok(left | right),
        Xor => Ok(left ^ right),
        ShiftLeft | ShiftRight if unsigned_right >= kind.bits().into() => Err(Reason::Undefined(
            "a shift count is negative, or not less than the width of the type",
        )),
        // A left shift wraps, as it does from C++20 on and as old code expects of `~0 << 4`.
        ShiftLeft => Ok(kind.wrap(left << right)),
        ShiftRight if kind.is_signed() => Ok(left >> right),
        ShiftRight => Ok((unsigned_left >> right) as i128),
    }
}

/// The wrapped sum, difference or product, and whether it differs from the true one.
pub(super) fn overflowing(
    operator: ArithmeticOperator,
    kind: IntegerKind,
    left: i128,
    right: i128,
) -> (i128, bool) {
    macro_rules! compute {
        ($left:expr, $right:expr) => {
            match operator {
                ArithmeticOperator::Add => $left.overflowing_add($right),
                ArithmeticOperator::Subtract => $left.overflowing_sub($right),
                _ => $left.overflowing_mul($right),
            }
        };
    }
    let (result, overflowed) = if kind.is_signed() {
        compute!(left, right)
    } else {
        let (result, overflowed) = compute!(left as u128, right as u128);
        (result as i128, overflowed)
    };
    (kind.wrap(result), overflowed || kind.wrap(result) != result)
}

fn float_binary<F: FloatConvert<Float>>(
    operator: ArithmeticOperator,
    left: F,
    right: F,
) -> Outcome<Float> {
    let result = match operator {
        ArithmeticOperator::Add => left + right,
        ArithmeticOperator::Subtract => left - right,
        ArithmeticOperator::Multiply => left * right,
        _ if right.is_zero() => return Err(DIVISION_BY_ZERO),
        _ => left / right,
    };
    if result.status.contains(Status::INVALID_OP) {
        Err(NOT_A_NUMBER)
    } else if result.status.contains(Status::OVERFLOW) {
        Err(Reason::Undefined("the result is too large for its type"))
    } else {
        Ok(widen_float(result.value))
    }
}

pub(super) fn unary<'a>(
    model: &Model,
    operator: UnaryOperator,
    ty: Type,
    operand: &Constant,
) -> Outcome<Constant<'a>> {
    let integer = match (operator, operand, model.integer_kind(ty)) {
        (UnaryOperator::Negate, &Constant::Float(value), _) => return Ok(Constant::Float(-value)),
        (UnaryOperator::Negate, &Constant::Integer(value), Some(kind)) => {
            integer_binary(ArithmeticOperator::Subtract, kind, 0, value)?
        }
        (UnaryOperator::Complement, &Constant::Integer(value), Some(kind)) => kind.wrap(!value),
        (UnaryOperator::Not, &Constant::Integer(value), _) => (value == 0).into(),
        _ => return Err(Reason::Uninitialized),
    };
    Ok(Constant::Integer(integer))
}

/// Whether a comparison holds; `None` is unordered, as a NaN is.
pub(super) fn holds(operator: ComparisonOperator, ordering: Option<Ordering>) -> bool {
    match operator {
        ComparisonOperator::Equal => ordering.is_some_and(Ordering::is_eq),
        ComparisonOperator::NotEqual => ordering.is_none_or(Ordering::is_ne),
        ComparisonOperator::Less => ordering.is_some_and(Ordering::is_lt),
        ComparisonOperator::LessOrEqual => ordering.is_some_and(Ordering::is_le),
        ComparisonOperator::Greater => ordering.is_some_and(Ordering::is_gt),
        ComparisonOperator::GreaterOrEqual => ordering.is_some_and(Ordering::is_ge),
    }
}

/// Converts between arithmetic and enumeration types.
pub(super) fn convert<'a>(
    model: &Model,
    value: &Constant,
    from: Type,
    to: Type,
) -> Outcome<Constant<'a>> {
    match (value, model.integer_kind(to), model.float_kind(to)) {
        (&Constant::Integer(value), Some(kind), _) => Ok(Constant::Integer(kind.wrap(value))),
        (&Constant::Integer(value), _, Some(kind)) => {
            let is_signed = model.integer_kind(from).is_some_and(IntegerKind::is_signed);
            Ok(Constant::Float(match kind {
                FloatKind::Float => from_integer::<Single>(value, is_signed),
                FloatKind::Double => from_integer::<Double>(value, is_signed),
                FloatKind::LongDouble => from_integer::<X87DoubleExtended>(value, is_signed),
                FloatKind::Quad => from_integer::<Float>(value, is_signed),
            }))
        }
        (&Constant::Float(value), Some(kind), _) => to_integer(value, kind).map(Constant::Integer),
        (&Constant::Float(value), _, Some(kind)) => Ok(Constant::Float(round_float(kind, value))),
        _ => Err(Reason::Uninitialized),
    }
}

fn from_integer<F: FloatConvert<Float>>(value: i128, is_signed: bool) -> Float {
    widen_float(if is_signed {
        F::from_i128(value).value
    } else {
        F::from_u128(value as u128).value
    })
}

fn to_integer(value: Float, kind: IntegerKind) -> Outcome<i128> {
    let width = kind.bits() as usize;
    let result = match kind {
        IntegerKind::Bool => return Ok((!value.is_zero()).into()),
        _ if kind.is_signed() => value.to_i128(width),
        _ => value.to_u128(width).map(|integer| integer as i128),
    };
    match result.status.contains(Status::INVALID_OP) {
        true => Err(Reason::Undefined(
            "a floating value is out of the range of the integer type",
        )),
        false => Ok(result.value),
    }
}

/// A built-in function of one number, which has type `ty`.
pub(super) fn builtin<'a>(
    model: &Model,
    builtin: Builtin,
    ty: Type,
    operand: &Constant,
) -> Outcome<Constant<'a>> {
    match (builtin, operand, model.integer_kind(ty)) {
        (Builtin::AbsoluteValue, &Constant::Float(value), _) => Ok(Constant::Float(value.abs())),
        (Builtin::SquareRoot, &Constant::Float(value), _) => {
            square_root(model.float_kind(ty), value).map(Constant::Float)
        }
        (_, &Constant::Integer(value), Some(kind)) => {
            integer_builtin(builtin, kind, value).map(Constant::Integer)
        }
        _ => Err(Reason::Uninitialized),
    }
}

fn integer_builtin(builtin: Builtin, kind: IntegerKind, value: i128) -> Outcome<i128> {
    let unused = 128 - kind.bits();
    let left_aligned = value << unused;
    match builtin {
        Builtin::AbsoluteValue if value < 0 => {
            integer_binary(ArithmeticOperator::Subtract, kind, 0, value)
        }
        Builtin::AbsoluteValue => Ok(value),
        Builtin::PopulationCount => Ok(left_aligned.count_ones().into()),
        Builtin::ByteSwap => Ok(kind.wrap(left_aligned.swap_bytes())),
        _ if value == 0 => Err(Reason::Undefined(
            "the leading or trailing zeros of 0 are counted",
        )),
        Builtin::CountLeadingZeros => Ok(left_aligned.leading_zeros().into()),
        _ => Ok(value.trailing_zeros().into()),
    }
}

/// IEEE 754 rounds a square root exactly, so the host's is the target's.
fn square_root(kind: Option<FloatKind>, value: Float) -> Outcome<Float> {
    let root = f64::from_bits(narrow::<Double>(value).to_bits() as u64).sqrt();
    match kind {
        _ if root.is_nan() => Err(NOT_A_NUMBER),
        Some(kind @ (FloatKind::Float | FloatKind::Double)) => Ok(round_float(
            kind,
            widen_float(Double::from_bits(root.to_bits().into())),
        )),
        _ => Err(Reason::Forbidden("the square root of a 'long double'")),
    }
}

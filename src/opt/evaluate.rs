//! Computes an operation whose operands are all constants.
//!
//! The rule: the result is bit for bit the processor's. So a division that traps, a NaN and a conversion out of range
//! are not computed.

use crate::ir::{
    BinaryOperator, Comparison, Conversion, Function, Operation, Type, UnaryOperator, Value,
};

/// Gives an `Integer` or a `Float`, or nothing if an operand is not one or the result is better left to run time.
pub fn evaluate(
    function: &Function,
    operation: Operation,
    ty: Type,
    operand: impl Fn(Value) -> Operation,
) -> Option<Operation> {
    use Operation::{Float, Integer};
    let result = match operation {
        Operation::Binary(operator, left, right) => match (operand(left), operand(right)) {
            (Integer(left), Integer(right)) if ty != Type::I128 => {
                Integer(integer_binary(operator, ty, left, right)?)
            }
            (Float(left), Float(right)) => {
                float_binary(operator, ty, as_float(ty, left), as_float(ty, right))?
            }
            _ => return None,
        },
        Operation::Compare(comparison, left, right) => {
            Integer(i64::from(match (operand(left), operand(right)) {
                (Integer(left), Integer(right)) => compare_integers(comparison, left, right),
                (Float(first), Float(second)) => {
                    let [first, second] =
                        [first, second].map(|bits| as_float(function[left].ty, bits));
                    compare_integers(comparison, first.partial_cmp(&second)? as i64, 0)
                }
                _ => return None,
            }))
        }
        Operation::Unary(operator, value) => match (operator, operand(value)) {
            (UnaryOperator::Negate, Integer(value)) if ty != Type::I128 => {
                Integer(value.wrapping_neg())
            }
            (UnaryOperator::Not, Integer(value)) => Integer(!value),
            (UnaryOperator::Negate, Float(bits)) => Float(bits ^ 1 << (ty.bits() - 1)),
            (UnaryOperator::SquareRoot, Float(bits)) => from_float(ty, as_float(ty, bits).sqrt())?,
            _ => return None,
        },
        Operation::Convert(conversion, value) => {
            convert(conversion, operand(value), function[value].ty, ty)?
        }
        _ => return None,
    };
    Some(if let Integer(value) = result {
        Integer(ty.wrap(value))
    } else {
        result
    })
}

fn integer_binary(operator: BinaryOperator, ty: Type, left: i64, right: i64) -> Option<i64> {
    let (unsigned_left, unsigned_right) = (ty.unsigned(left), ty.unsigned(right));
    let count = right as u32 % ty.bits();
    Some(match operator {
        BinaryOperator::Add => left.wrapping_add(right),
        BinaryOperator::Subtract => left.wrapping_sub(right),
        BinaryOperator::Multiply => left.wrapping_mul(right),
        BinaryOperator::SignedDivide => left.checked_div(right)?,
        BinaryOperator::SignedRemainder => left.checked_rem(right)?,
        BinaryOperator::UnsignedDivide => unsigned_left.checked_div(unsigned_right)? as i64,
        BinaryOperator::UnsignedRemainder => unsigned_left.checked_rem(unsigned_right)? as i64,
        BinaryOperator::And => left & right,
        BinaryOperator::Or => left | right,
        BinaryOperator::Xor => left ^ right,
        BinaryOperator::ShiftLeft => left << count,
        BinaryOperator::SignedShiftRight => left >> count,
        BinaryOperator::UnsignedShiftRight => (unsigned_left >> count) as i64,
        BinaryOperator::RotateLeft => {
            (unsigned_left << count | unsigned_left.unbounded_shr(ty.bits() - count)) as i64
        }
        BinaryOperator::FloatDivide => return None,
    })
}

/// A `double` is so much more precise than a `float` that rounding twice gives the right `float`.
fn float_binary(operator: BinaryOperator, ty: Type, left: f64, right: f64) -> Option<Operation> {
    let result = match operator {
        BinaryOperator::Add => left + right,
        BinaryOperator::Subtract => left - right,
        BinaryOperator::Multiply => left * right,
        BinaryOperator::FloatDivide => left / right,
        _ => return None,
    };
    from_float(ty, result)
}

/// Sign extension keeps the unsigned order too, so the type does not matter.
pub fn compare_integers(comparison: Comparison, left: i64, right: i64) -> bool {
    match comparison {
        Comparison::Equal => left == right,
        Comparison::NotEqual => left != right,
        Comparison::Less => left < right,
        Comparison::LessOrEqual => left <= right,
        Comparison::Greater => left > right,
        Comparison::GreaterOrEqual => left >= right,
        Comparison::UnsignedLess => (left as u64) < right as u64,
        Comparison::UnsignedLessOrEqual => left as u64 <= right as u64,
        Comparison::UnsignedGreater => left as u64 > right as u64,
        Comparison::UnsignedGreaterOrEqual => left as u64 >= right as u64,
    }
}

fn convert(conversion: Conversion, operand: Operation, from: Type, to: Type) -> Option<Operation> {
    use Operation::{Float, Integer};
    let is_exact_as_double = |value: i64| value.unsigned_abs() < 1 << 53;
    match (conversion, operand) {
        (Conversion::Truncate | Conversion::SignExtend, Integer(value)) => Some(Integer(value)),
        (Conversion::ZeroExtend, Integer(value)) if from != Type::I64 || value >= 0 => {
            Some(Integer(from.unsigned(value) as i64))
        }
        (Conversion::SignedToFloat, Integer(value)) if is_exact_as_double(value) => {
            from_float(to, value as f64)
        }
        (Conversion::UnsignedToFloat, Integer(value))
            if value >= 0 && is_exact_as_double(value) =>
        {
            from_float(to, value as f64)
        }
        (Conversion::FloatToSigned, Float(bits)) => {
            let value = as_float(from, bits);
            (value.abs() < f64::from(i32::MAX)).then_some(Integer(value as i64))
        }
        (Conversion::FloatResize, Float(bits)) => from_float(to, as_float(from, bits)),
        (Conversion::Bitcast, Float(bits)) => Some(Integer(bits as i64)),
        (Conversion::Bitcast, Integer(value)) => Some(Float(from.unsigned(value))),
        _ => None,
    }
}

pub fn as_float(ty: Type, bits: u64) -> f64 {
    if ty == Type::F32 {
        f32::from_bits(bits as u32).into()
    } else {
        f64::from_bits(bits)
    }
}

/// The sign of a NaN is left to the processor.
pub fn from_float(ty: Type, value: f64) -> Option<Operation> {
    let bits = if ty == Type::F32 {
        (value as f32).to_bits().into()
    } else {
        value.to_bits()
    };
    (!value.is_nan()).then_some(Operation::Float(bits))
}

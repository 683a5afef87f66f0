//! The least and greatest value of an integer. C++ promotes bytes to `int`, but a sum of a few fits in 16 bits, and
//! twice as many of those fit in a vector.
//!
//! The rule: a range holds every signed value that the instruction can give. If it may wrap, that is all of its type's.

use crate::ir::{
    BinaryOperator, Comparison, Conversion, Extreme, Function, Operation, Type, UnaryOperator,
    Value,
};

#[derive(Clone, Copy)]
pub(super) struct Range {
    pub least: i128,
    pub greatest: i128,
}

impl Range {
    pub fn new(least: i128, greatest: i128) -> Range {
        Range { least, greatest }
    }

    /// All the values of a type of up to 64 bits.
    pub fn of_type(ty: Type) -> Range {
        let half = 1 << (ty.bits().min(64) - 1);
        Range::new(-half, half - 1)
    }

    pub fn is_within(self, other: Range) -> bool {
        other.least <= self.least && self.greatest <= other.greatest
    }

    pub fn magnitude(self) -> i128 {
        self.greatest.max(-self.least)
    }

    /// The narrowest type that holds all of it, or else `I64`.
    pub fn narrowest_type(self) -> Type {
        let fits = |ty: &Type| self.is_within(Range::of_type(*ty));
        [Type::I8, Type::I16, Type::I32]
            .into_iter()
            .find(fits)
            .unwrap_or(Type::I64)
    }

    fn around(values: [i128; 4]) -> Range {
        let (least, greatest) = values
            .into_iter()
            .fold((i128::MAX, i128::MIN), |(least, greatest), value| {
                (least.min(value), greatest.max(value))
            });
        Range::new(least, greatest)
    }
}

/// The range of an integer, given those of its operands.
pub(super) fn range_of(
    function: &Function,
    value: Value,
    mut of: impl FnMut(Value) -> Range,
) -> Range {
    let whole = Range::of_type(function[value].ty);
    let range = match function[value].operation {
        Operation::Integer(integer) => Range::new(integer.into(), integer.into()),
        Operation::Compare(..) => Range::new(0, 1),
        Operation::Convert(Conversion::SignExtend | Conversion::Truncate, operand)
            if function[operand].ty != Type::I128 =>
        {
            of(operand)
        }
        Operation::Convert(Conversion::ZeroExtend, operand) => match of(operand) {
            range if range.least >= 0 => range,
            _ => Range::new(0, (1 << function[operand].ty.bits()) - 1),
        },
        Operation::Unary(UnaryOperator::Negate, operand) => {
            let range = of(operand);
            Range::new(-range.greatest, -range.least)
        }
        Operation::Binary(operator, left, right) => {
            binary_range(operator, of(left), of(right), function[value].ty).unwrap_or(whole)
        }
        Operation::Select { .. } if let Some(operand) = as_absolute(function, value) => {
            Range::new(0, of(operand).magnitude())
        }
        Operation::Select {
            if_true, if_false, ..
        } => {
            let (first, second) = (of(if_true), of(if_false));
            let (least, greatest) = (
                first.least.min(second.least),
                first.greatest.max(second.greatest),
            );
            match as_extreme(function, value) {
                Some((Extreme::Minimum, ..)) => {
                    Range::new(least, first.greatest.min(second.greatest))
                }
                Some((Extreme::Maximum, ..)) => Range::new(first.least.max(second.least), greatest),
                _ => Range::new(least, greatest),
            }
        }
        _ => whole,
    };
    if range.is_within(whole) { range } else { whole }
}

fn binary_range(operator: BinaryOperator, left: Range, right: Range, ty: Type) -> Option<Range> {
    use BinaryOperator::*;
    let constant = (right.least == right.greatest).then_some(right.least);
    let count = constant.filter(|count| (0..ty.bits().into()).contains(count));
    let divisor = constant.filter(|&divisor| divisor > 0);
    let are_natural = left.least >= 0 && right.least >= 0;
    Some(match operator {
        Add => Range::new(left.least + right.least, left.greatest + right.greatest),
        Subtract => Range::new(left.least - right.greatest, left.greatest - right.least),
        Multiply => Range::around([
            left.least * right.least,
            left.least * right.greatest,
            left.greatest * right.least,
            left.greatest * right.greatest,
        ]),
        And if are_natural => Range::new(0, left.greatest.min(right.greatest)),
        And if left.least >= 0 => Range::new(0, left.greatest),
        And if right.least >= 0 => Range::new(0, right.greatest),
        Or | Xor if are_natural => Range::new(
            0,
            ((left.greatest | right.greatest) as u128 + 1).next_power_of_two() as i128 - 1,
        ),
        ShiftLeft => Range::new(left.least << count?, left.greatest << count?),
        UnsignedShiftRight if left.least < 0 => Range::new(0, ((1 << ty.bits()) - 1) >> count?),
        SignedShiftRight | UnsignedShiftRight => {
            Range::new(left.least >> count?, left.greatest >> count?)
        }
        UnsignedDivide if left.least < 0 => return None,
        SignedDivide | UnsignedDivide => {
            Range::new(left.least / divisor?, left.greatest / divisor?)
        }
        SignedRemainder if left.least < 0 => Range::new(1 - divisor?, divisor? - 1),
        SignedRemainder | UnsignedRemainder => Range::new(0, divisor? - 1),
        _ => return None,
    })
}

/// Matches a select of the lesser or greater of the two values that it compares.
pub(super) fn as_extreme(function: &Function, value: Value) -> Option<(Extreme, Value, Value)> {
    use Comparison::*;
    let Operation::Select {
        condition,
        if_true,
        if_false,
    } = function[value].operation
    else {
        return None;
    };
    let Operation::Compare(comparison, left, right) = function[condition].operation else {
        return None;
    };
    let takes_left = match (if_true, if_false) {
        arms if arms == (left, right) => true,
        arms if arms == (right, left) => false,
        _ => return None,
    };
    let extreme = match (comparison, takes_left) {
        // With a NaN or two zeros, the other forms give other results.
        _ if function[left].ty.is_float() && comparison != Less => return None,
        (Less | LessOrEqual, true) | (Greater | GreaterOrEqual, false) => Extreme::Minimum,
        (Less | LessOrEqual, false) | (Greater | GreaterOrEqual, true) => Extreme::Maximum,
        (UnsignedLess | UnsignedLessOrEqual, true)
        | (UnsignedGreater | UnsignedGreaterOrEqual, false) => Extreme::UnsignedMinimum,
        (UnsignedLess | UnsignedLessOrEqual, false)
        | (UnsignedGreater | UnsignedGreaterOrEqual, true) => Extreme::UnsignedMaximum,
        (Equal | NotEqual, _) => return None,
    };
    Some((extreme, left, right))
}

/// Matches `x < 0 ? -x : x` for an integer, and gives `x`.
pub(super) fn as_absolute(function: &Function, value: Value) -> Option<Value> {
    let Operation::Select {
        condition,
        if_true,
        if_false: operand,
    } = function[value].operation
    else {
        return None;
    };
    let tests_sign = matches!(function[condition].operation,
        Operation::Compare(Comparison::Less, tested, zero) if tested == operand && function.as_integer(zero) == Some(0));
    (tests_sign && function[if_true].operation == Operation::Unary(UnaryOperator::Negate, operand))
        .then_some(operand)
}

//! Divides lanes by a constant, with shifts and multiplications.

use super::{Lanes, Parts};

use crate::ir::{
    BinaryOperator, Operation, Signedness, Type, UnaryOperator, Value, VectorOperation,
};

impl Lanes<'_, '_> {
    /// Vectors cannot divide integers. This gives scalar instructions that need not, for a constant divisor that is a
    /// power of two, or for a dividend small enough to be multiplied by the divisor's scaled inverse.
    pub(super) fn without_division(
        &mut self,
        operator: BinaryOperator,
        dividend: Value,
        divisor: Value,
    ) -> Option<Value> {
        use BinaryOperator::*;
        let (ty, range) = (self.type_of(dividend), self.range(dividend));
        let divisor = self
            .fast
            .builder
            .function
            .as_integer(divisor)
            .filter(|&divisor| divisor > 1)?;
        (matches!(operator, SignedDivide | SignedRemainder) || range.least >= 0).then_some(())?;
        let sign = self.new_binary_immediate(SignedShiftRight, dividend, i64::from(ty.bits()) - 1);
        let quotient = if divisor.count_ones() == 1 {
            let bias = self.new_binary_immediate(And, sign, divisor - 1);
            let biased = self.new_binary(Add, dividend, bias);
            self.new_binary_immediate(SignedShiftRight, biased, divisor.ilog2().into())
        } else {
            let fits = |&(inverse, _): &(i128, i64)| {
                inverse * range.magnitude() < 1 << 31 && ty.size() >= 4
            };
            let (inverse, shift) =
                scaled_inverse(divisor, range.magnitude(), 0..31).filter(fits)?;
            let product = self.new_binary_immediate(Multiply, dividend, inverse as i64);
            let floor = self.new_binary_immediate(SignedShiftRight, product, shift);
            if range.least >= 0 {
                floor
            } else {
                self.new_binary(Subtract, floor, sign)
            }
        };
        if matches!(operator, SignedDivide | UnsignedDivide) {
            return Some(quotient);
        }
        let multiple = match divisor.count_ones() {
            1 => self.new_binary_immediate(ShiftLeft, quotient, divisor.ilog2().into()),
            _ => self.new_binary_immediate(Multiply, quotient, divisor),
        };
        Some(self.new_binary(Subtract, dividend, multiple))
    }

    /// The same for any 32-bit dividend, whose product with the inverse needs 64 bits. A signed one loses its sign first.
    pub(super) fn divide_words(
        &mut self,
        operator: BinaryOperator,
        dividend: Value,
        divisor: Value,
    ) -> Option<Parts> {
        use BinaryOperator::*;
        use VectorOperation::{Binary, MultiplyHigh, Unary};
        let divisor = self
            .fast
            .builder
            .function
            .as_integer(divisor)
            .filter(|&divisor| divisor > 2 && self.type_of(dividend) == Type::I32)?;
        let is_signed = matches!(operator, SignedDivide | SignedRemainder);
        let greatest = if is_signed {
            1 << 31
        } else {
            i128::from(u32::MAX)
        };
        let (inverse, shift) = scaled_inverse(divisor, greatest, 32..65)?;
        // An inverse may have a 33rd bit. That adds the dividend itself to the product, halved so as not to overflow.
        let has_extra_bit = inverse >= 1 << 32;
        let [inverse, divisor] =
            [inverse as i64, divisor].map(|factor| self.constant(factor, Type::I32));
        let [shift, one, all_but_sign] = [shift - 32 - i64::from(has_extra_bit), 1, 31]
            .map(|count| self.fast.builder.integer(Type::I32, count));
        let parts = self.vectors(dividend, Type::I32)?.into_iter().map(|part| {
            self.cost += 4;
            let mut emit = |operation| self.emit(operation, Type::I32);
            let magnitude = if is_signed {
                emit(Unary(UnaryOperator::Absolute, part))
            } else {
                part
            };
            let mut high = emit(MultiplyHigh(Signedness::Unsigned, magnitude, inverse));
            if has_extra_bit {
                let excess = emit(Binary(Subtract, magnitude, high));
                let half = emit(Binary(UnsignedShiftRight, excess, one));
                high = emit(Binary(Add, high, half));
            }
            let mut quotient = emit(Binary(UnsignedShiftRight, high, shift));
            if is_signed {
                let sign = emit(Binary(SignedShiftRight, part, all_but_sign));
                let flipped = emit(Binary(Xor, quotient, sign));
                quotient = emit(Binary(Subtract, flipped, sign));
            }
            if matches!(operator, SignedDivide | UnsignedDivide) {
                return quotient;
            }
            let multiple = emit(Binary(Multiply, quotient, divisor));
            emit(Binary(Subtract, part, multiple))
        });
        Some(parts.collect())
    }

    fn new_binary(&mut self, operator: BinaryOperator, left: Value, right: Value) -> Value {
        let function = &mut self.fast.builder.function;
        function.add_value(
            Operation::Binary(operator, left, right),
            function[left].ty,
            function.span,
        )
    }

    fn new_binary_immediate(&mut self, operator: BinaryOperator, left: Value, right: i64) -> Value {
        let right = self.fast.builder.integer(self.type_of(left), right);
        self.new_binary(operator, left, right)
    }
}

/// The least `shift`, with its `inverse`, for which `x * inverse >> shift` is `x / divisor` for all `x` up to `greatest`.
fn scaled_inverse(
    divisor: i64,
    greatest: i128,
    shifts: std::ops::Range<i64>,
) -> Option<(i128, i64)> {
    let mut candidates = shifts.map(|shift| ((1 << shift) / i128::from(divisor) + 1, shift));
    candidates.find(|&(inverse, shift)| {
        (inverse * i128::from(divisor) - (1 << shift)) * greatest < 1 << shift
    })
}

//! Division by a constant, as multiplication by its scaled inverse (Granlund and Montgomery, "Division by Invariant
//! Integers using Multiplication").

use cranelift_codegen::ir::{self as clif, InstBuilder, types};

use super::translate::Translator;
use crate::ir::{BinaryOperator, Type, Value};

impl Translator<'_> {
    /// Gives nothing unless this is a division or remainder of a word by a constant above 1.
    pub fn divide_by_constant(
        &mut self,
        operator: BinaryOperator,
        left: Value,
        right: Value,
    ) -> Option<clif::Value> {
        use BinaryOperator::{SignedDivide, SignedRemainder, UnsignedDivide, UnsignedRemainder};
        let ty = Some(self.function[left].ty).filter(|ty| matches!(ty, Type::I32 | Type::I64))?;
        let divisor = self
            .function
            .as_integer(right)
            .filter(|&divisor| divisor > 1)?;
        if !matches!(
            operator,
            SignedDivide | SignedRemainder | UnsignedDivide | UnsignedRemainder
        ) {
            return None;
        }
        let dividend = self.value(left);
        let quotient = match operator {
            SignedDivide | SignedRemainder => self.signed_quotient(dividend, divisor as u64, ty),
            _ => self.unsigned_quotient(dividend, divisor as u64, ty),
        };
        if matches!(operator, SignedDivide | UnsignedDivide) {
            return Some(quotient);
        }
        let multiple = match divisor.count_ones() {
            1 => self
                .cursor
                .ins()
                .ishl_imm_u(quotient, i64::from(divisor.ilog2())),
            _ => self.cursor.ins().imul_imm_u(quotient, divisor),
        };
        Some(self.cursor.ins().isub(dividend, multiple))
    }

    fn unsigned_quotient(&mut self, dividend: clif::Value, divisor: u64, ty: Type) -> clif::Value {
        let logarithm = divisor.ilog2();
        if divisor.is_power_of_two() {
            return self.cursor.ins().ushr_imm_u(dividend, i64::from(logarithm));
        }
        if ty == Type::I32 {
            // A 64-bit inverse is precise enough for every 32-bit dividend.
            let wide = self.cursor.ins().uextend(types::I64, dividend);
            let inverse = self.integer(Type::I64, scaled_inverse(divisor, 64) as i64);
            let quotient = self.cursor.ins().umulhi(wide, inverse);
            return self.cursor.ins().ireduce(types::I32, quotient);
        }
        let inverse = scaled_inverse(divisor, 64 + logarithm);
        let is_precise = inverse * u128::from(divisor) - (1 << (64 + logarithm)) <= 1 << logarithm;
        // Otherwise the inverse needs 65 bits. Its top bit adds the dividend, in halves so as not to overflow.
        let inverse = if is_precise {
            inverse
        } else {
            scaled_inverse(divisor, 65 + logarithm)
        };
        let inverse = self.integer(ty, inverse as i64);
        let mut product = self.cursor.ins().umulhi(dividend, inverse);
        if !is_precise {
            let difference = self.cursor.ins().isub(dividend, product);
            let half = self.cursor.ins().ushr_imm_u(difference, 1);
            product = self.cursor.ins().iadd(half, product);
        }
        self.cursor.ins().ushr_imm_u(product, i64::from(logarithm))
    }

    /// Shifting rounds down, so a negative dividend needs a correction to round towards zero.
    fn signed_quotient(&mut self, dividend: clif::Value, divisor: u64, ty: Type) -> clif::Value {
        let logarithm = divisor.ilog2();
        let sign = self
            .cursor
            .ins()
            .sshr_imm_u(dividend, i64::from(ty.bits() - 1));
        if divisor.is_power_of_two() {
            let bias = self
                .cursor
                .ins()
                .ushr_imm_u(sign, i64::from(ty.bits() - logarithm));
            let biased = self.cursor.ins().iadd(dividend, bias);
            return self.cursor.ins().sshr_imm_u(biased, i64::from(logarithm));
        }
        let inverse = self.integer(
            Type::I64,
            scaled_inverse(divisor, ty.bits() + logarithm) as i64,
        );
        let rounded_down = if ty == Type::I32 {
            let wide = self.cursor.ins().sextend(types::I64, dividend);
            let product = self.cursor.ins().imul(wide, inverse);
            let shifted = self
                .cursor
                .ins()
                .sshr_imm_u(product, i64::from(32 + logarithm));
            self.cursor.ins().ireduce(types::I32, shifted)
        } else {
            // The inverse has its top bit set, which a signed multiplication takes for minus 2^64.
            let product = self.cursor.ins().smulhi(dividend, inverse);
            let product = self.cursor.ins().iadd(product, dividend);
            self.cursor.ins().sshr_imm_u(product, i64::from(logarithm))
        };
        self.cursor.ins().isub(rounded_down, sign)
    }
}

/// 2^`scale` / `divisor`, rounded up.
fn scaled_inverse(divisor: u64, scale: u32) -> u128 {
    (1u128 << scale).div_ceil(divisor.into())
}

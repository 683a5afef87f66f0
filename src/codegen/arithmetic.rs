//! Translates arithmetic, comparisons and conversions. What Cranelift cannot do with 128 bits goes to libgcc.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData, types};

use super::translate::{Translator, clif_type};
use crate::ir::{
    BinaryOperator, Comparison, Conversion, OverflowCheck, Type, UnaryOperator, Value,
};

impl Translator<'_> {
    pub fn unary(&mut self, operator: UnaryOperator, operand: Value) -> clif::Value {
        let is_constant = self.function[operand].operation.is_constant();
        let (ty, operand) = (self.function[operand].ty, self.value(operand));
        if operator == UnaryOperator::Identity && is_constant {
            return operand;
        }
        self.apply_unary(operator, ty, operand)
    }

    /// `ty` is the operand's type, or that of its lanes. So it is for the other two `apply` functions.
    pub fn apply_unary(
        &mut self,
        operator: UnaryOperator,
        ty: Type,
        operand: clif::Value,
    ) -> clif::Value {
        let build = self.cursor.ins();
        match operator {
            // Cranelift has no copy. Unlike adding 0, this is not folded back into the addresses that use it.
            UnaryOperator::Identity => build.bor(operand, operand),
            UnaryOperator::Negate if ty.is_float() => build.fneg(operand),
            UnaryOperator::Negate => build.ineg(operand),
            UnaryOperator::Not => build.bnot(operand),
            UnaryOperator::PopulationCount => build.popcnt(operand),
            UnaryOperator::LeadingZeros => build.clz(operand),
            UnaryOperator::TrailingZeros => build.ctz(operand),
            UnaryOperator::ByteSwap => build.bswap(operand),
            UnaryOperator::SquareRoot => build.sqrt(operand),
            UnaryOperator::Absolute => build.fabs(operand),
            UnaryOperator::Floor => build.floor(operand),
            UnaryOperator::Nearest => build.nearest(operand),
            UnaryOperator::Ceiling => build.ceil(operand),
        }
    }

    pub fn binary(&mut self, operator: BinaryOperator, left: Value, right: Value) -> clif::Value {
        use BinaryOperator::*;
        if let Some(result) = self.divide_by_constant(operator, left, right) {
            return result;
        }
        if operator == Multiply
            && let Some(product) = self.multiply_by_shifting(left, right)
        {
            return product;
        }
        let may_be_zero = self
            .function
            .as_integer(right)
            .is_none_or(|known| known == 0);
        let (ty, left, right) = (self.function[left].ty, self.value(left), self.value(right));
        let library_function = match operator {
            _ if ty != Type::I128 => None,
            SignedDivide => Some("__divti3"),
            UnsignedDivide => Some("__udivti3"),
            SignedRemainder => Some("__modti3"),
            UnsignedRemainder => Some("__umodti3"),
            _ => None,
        };
        if let Some(name) = library_function {
            return self.compute_in_library(name, &[left, right], ty);
        }
        if operator == SignedDivide && may_be_zero {
            self.fault_if_zero(right);
        }
        self.apply_binary(operator, ty, left, right)
    }

    /// These become one shift or `lea`, or part of an address, which is quicker than a multiplication.
    fn multiply_by_shifting(&mut self, left: Value, right: Value) -> Option<clif::Value> {
        let is_word = matches!(self.function[left].ty, Type::I32 | Type::I64);
        let factor = self
            .function
            .as_integer(right)
            .filter(|factor| is_word && matches!(factor, 2 | 3 | 4 | 5 | 8 | 9))?;
        let left = self.value(left);
        let count = self.integer(Type::I32, factor.ilog2().into());
        let scaled = self.cursor.ins().ishl(left, count);
        Some(if factor % 2 == 0 {
            scaled
        } else {
            self.cursor.ins().iadd(left, scaled)
        })
    }

    pub fn apply_binary(
        &mut self,
        operator: BinaryOperator,
        ty: Type,
        left: clif::Value,
        right: clif::Value,
    ) -> clif::Value {
        use BinaryOperator::*;
        let build = self.cursor.ins();
        match operator {
            Add if ty.is_float() => build.fadd(left, right),
            Subtract if ty.is_float() => build.fsub(left, right),
            Multiply if ty.is_float() => build.fmul(left, right),
            FloatDivide => build.fdiv(left, right),
            Add => build.iadd(left, right),
            Subtract => build.isub(left, right),
            Multiply => build.imul(left, right),
            SignedDivide => build.sdiv(left, right),
            UnsignedDivide => build.udiv(left, right),
            SignedRemainder => build.srem(left, right),
            UnsignedRemainder => build.urem(left, right),
            And => build.band(left, right),
            Or => build.bor(left, right),
            Xor => build.bxor(left, right),
            ShiftLeft => build.ishl(left, right),
            SignedShiftRight => build.sshr(left, right),
            UnsignedShiftRight => build.ushr(left, right),
            RotateLeft => build.rotl(left, right),
        }
    }

    /// A division by zero raises SIGFPE. Cranelift's signed one would test for it and raise SIGILL, but its unsigned
    /// one leaves the fault to the processor.
    fn fault_if_zero(&mut self, divisor: clif::Value) {
        let [fault, proceed] = [(); 2].map(|()| self.cursor.func.dfg.make_block());
        self.cursor.ins().brif(divisor, proceed, &[], fault, &[]);
        self.enter(fault);
        self.cursor.func.layout.set_cold(fault);
        self.cursor.ins().udiv(divisor, divisor);
        self.trap();
        self.enter(proceed);
    }

    pub fn compare(&mut self, comparison: Comparison, left: Value, right: Value) -> clif::Value {
        let (ty, left, right) = (self.function[left].ty, self.value(left), self.value(right));
        self.apply_comparison(comparison, ty, left, right)
    }

    pub fn apply_comparison(
        &mut self,
        comparison: Comparison,
        ty: Type,
        left: clif::Value,
        right: clif::Value,
    ) -> clif::Value {
        let (for_integers, for_floats) = match comparison {
            Comparison::Equal => (IntCC::Equal, FloatCC::Equal),
            Comparison::NotEqual => (IntCC::NotEqual, FloatCC::NotEqual),
            Comparison::Less => (IntCC::SignedLessThan, FloatCC::LessThan),
            Comparison::LessOrEqual => (IntCC::SignedLessThanOrEqual, FloatCC::LessThanOrEqual),
            Comparison::Greater => (IntCC::SignedGreaterThan, FloatCC::GreaterThan),
            Comparison::GreaterOrEqual => {
                (IntCC::SignedGreaterThanOrEqual, FloatCC::GreaterThanOrEqual)
            }
            Comparison::UnsignedLess => (IntCC::UnsignedLessThan, FloatCC::LessThan),
            Comparison::UnsignedLessOrEqual => {
                (IntCC::UnsignedLessThanOrEqual, FloatCC::LessThanOrEqual)
            }
            Comparison::UnsignedGreater => (IntCC::UnsignedGreaterThan, FloatCC::GreaterThan),
            Comparison::UnsignedGreaterOrEqual => (
                IntCC::UnsignedGreaterThanOrEqual,
                FloatCC::GreaterThanOrEqual,
            ),
        };
        let build = self.cursor.ins();
        if ty.is_float() {
            build.fcmp(for_floats, left, right)
        } else {
            build.icmp(for_integers, left, right)
        }
    }

    pub fn overflows(&mut self, check: OverflowCheck, left: Value, right: Value) -> clif::Value {
        let (left, right) = (self.value(left), self.value(right));
        let build = self.cursor.ins();
        let (_, overflowed) = match check {
            OverflowCheck::SignedAdd => build.sadd_overflow(left, right),
            OverflowCheck::SignedSubtract => build.ssub_overflow(left, right),
            OverflowCheck::SignedMultiply => build.smul_overflow(left, right),
            OverflowCheck::UnsignedAdd => build.uadd_overflow(left, right),
            OverflowCheck::UnsignedSubtract => build.usub_overflow(left, right),
            OverflowCheck::UnsignedMultiply => build.umul_overflow(left, right),
        };
        overflowed
    }

    pub fn convert(&mut self, conversion: Conversion, operand: Value, to: Type) -> clif::Value {
        let (from, operand) = (self.function[operand].ty, self.value(operand));
        if let Some(name) = library_conversion(conversion, from, to) {
            return self.compute_in_library(name, &[operand], to);
        }
        let (build, target) = (self.cursor.ins(), clif_type(to));
        match conversion {
            Conversion::Truncate => build.ireduce(target, operand),
            Conversion::SignExtend => build.sextend(target, operand),
            Conversion::ZeroExtend => build.uextend(target, operand),
            Conversion::SignedToFloat => build.fcvt_from_sint(target, operand),
            Conversion::UnsignedToFloat => build.fcvt_from_uint(target, operand),
            Conversion::FloatToSigned | Conversion::FloatToUnsigned => {
                self.float_to_integer(operand, to, conversion == Conversion::FloatToSigned)
            }
            Conversion::FloatResize if to == Type::F64 => build.fpromote(target, operand),
            Conversion::FloatResize => build.fdemote(target, operand),
            Conversion::Bitcast => build.bitcast(target, MemFlagsData::new(), operand),
        }
    }

    /// Like g++, converts to a wider signed type where there is one, so that a value just out of range wraps.
    fn float_to_integer(&mut self, operand: clif::Value, to: Type, is_signed: bool) -> clif::Value {
        match (to, is_signed) {
            (Type::I64, false) => self.float_to_unsigned_long(operand),
            (Type::I64, true) => self.float_to_long(operand),
            (Type::I32, true) => self.float_to_int(operand),
            (Type::I32, false) => {
                let wide = self.float_to_long(operand);
                self.cursor.ins().ireduce(types::I32, wide)
            }
            _ => {
                let wide = self.float_to_int(operand);
                self.cursor.ins().ireduce(clif_type(to), wide)
            }
        }
    }

    /// The processor gives the least integer for a NaN or a value out of range. Cranelift's scalar conversions trap or
    /// saturate instead, but it has the plain instruction for vectors.
    fn float_to_int(&mut self, operand: clif::Value) -> clif::Value {
        let lanes = if self.cursor.func.dfg.value_type(operand) == types::F32 {
            let floats = self.cursor.ins().splat(types::F32X4, operand);
            self.cursor.ins().x86_cvtt2dq(types::I32X4, floats)
        } else {
            let doubles = self.cursor.ins().splat(types::F64X2, operand);
            let wide = self.cursor.ins().x86_cvtt2dq(types::I64X2, doubles);
            let zeros = self.zero_vector(types::I64X2);
            self.cursor.ins().snarrow(wide, zeros)
        };
        self.cursor.ins().extractlane(lanes, 0)
    }

    /// No vector instruction has 64-bit results, so this corrects the saturating conversion.
    fn float_to_long(&mut self, operand: clif::Value) -> clif::Value {
        let limit = self.two_to_the_63(operand);
        let saturated = self.cursor.ins().fcvt_to_sint_sat(types::I64, operand);
        let least = self.integer(Type::I64, i64::MIN);
        let is_below = self.cursor.ins().fcmp(FloatCC::LessThan, operand, limit);
        self.cursor.ins().select(is_below, saturated, least)
    }

    /// Converts the upper half of the range by moving it down into the signed one.
    fn float_to_unsigned_long(&mut self, operand: clif::Value) -> clif::Value {
        let limit = self.two_to_the_63(operand);
        let small = self.float_to_long(operand);
        let lowered = self.cursor.ins().fsub(operand, limit);
        let lowered = self.float_to_long(lowered);
        let large = self.cursor.ins().bxor_imm_s(lowered, i64::MIN);
        let is_large = self
            .cursor
            .ins()
            .fcmp(FloatCC::GreaterThanOrEqual, operand, limit);
        self.cursor.ins().select(is_large, large, small)
    }

    /// The constant has the type of `float`.
    fn two_to_the_63(&mut self, float: clif::Value) -> clif::Value {
        match self.cursor.func.dfg.value_type(float) {
            types::F32 => self.cursor.ins().f32const((1u64 << 63) as f32),
            _ => self.cursor.ins().f64const((1u64 << 63) as f64),
        }
    }

    fn compute_in_library(
        &mut self,
        name: &'static str,
        arguments: &[clif::Value],
        result: Type,
    ) -> clif::Value {
        let call = self.call_library(name, arguments, Some(result));
        self.cursor.func.dfg.first_result(call)
    }
}

fn library_conversion(conversion: Conversion, from: Type, to: Type) -> Option<&'static str> {
    Some(match (conversion, from, to) {
        (Conversion::SignedToFloat, Type::I128, Type::F32) => "__floattisf",
        (Conversion::SignedToFloat, Type::I128, Type::F64) => "__floattidf",
        (Conversion::UnsignedToFloat, Type::I128, Type::F32) => "__floatuntisf",
        (Conversion::UnsignedToFloat, Type::I128, Type::F64) => "__floatuntidf",
        (Conversion::FloatToSigned, Type::F32, Type::I128) => "__fixsfti",
        (Conversion::FloatToSigned, Type::F64, Type::I128) => "__fixdfti",
        (Conversion::FloatToUnsigned, Type::F32, Type::I128) => "__fixunssfti",
        (Conversion::FloatToUnsigned, Type::F64, Type::I128) => "__fixunsdfti",
        _ => return None,
    })
}

//! Operators and conversions on numbers and pointers.

use super::emitter::Emitter;
use super::wide_float::is_wide_float;
use crate::ir::{self, BinaryOperator, Comparison, Conversion, Operation, Value};
use crate::model::{
    ArithmeticOperator, ComparisonOperator, Expr, IntegerKind, Type, TypeKind, UnaryOperator,
};
use crate::source::Span;

impl<'a> Emitter<'_, 'a> {
    pub(super) fn unary(
        &mut self,
        operator: UnaryOperator,
        operand: Expr<'a>,
        span: Span,
    ) -> Value {
        let value = self.scalar(operand);
        self.builder.span = span;
        match operator {
            UnaryOperator::Not => self.builder.compare_immediate(Comparison::Equal, value, 0),
            UnaryOperator::Complement => self.builder.unary(ir::UnaryOperator::Not, value),
            UnaryOperator::Negate => {
                if !is_wide_float(operand.ty) {
                    self.check_negation(value, operand.ty);
                }
                self.negate_number(value, operand.ty)
            }
        }
    }

    pub(super) fn negate_number(&mut self, value: Value, ty: Type) -> Value {
        match is_wide_float(ty) {
            true => self.wide_float_operation("negate", &[value], ty),
            false => self.negate(value),
        }
    }

    /// A negative literal is a negation, so that is folded here.
    fn negate(&mut self, value: Value) -> Value {
        let ir::Instruction {
            operation,
            ty,
            span,
        } = self.builder.function[value];
        match operation {
            Operation::Integer(integer) if ty != ir::Type::I128 => {
                self.builder.integer(ty, integer.wrapping_neg())
            }
            Operation::Float(bits) => self.builder.function.add_value(
                Operation::Float(bits ^ 1 << (ty.bits() - 1)),
                ty,
                span,
            ),
            _ => self.builder.unary(ir::UnaryOperator::Negate, value),
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: ArithmeticOperator,
        left: Value,
        right: Value,
        ty: Type,
    ) -> Value {
        if !is_wide_float(ty) {
            self.check_arithmetic(operator, left, right, ty);
        }
        self.unchecked_arithmetic(operator, left, right, ty)
    }

    pub(super) fn unchecked_arithmetic(
        &mut self,
        operator: ArithmeticOperator,
        left: Value,
        right: Value,
        ty: Type,
    ) -> Value {
        if is_wide_float(ty) {
            return self.wide_float_operation(operator.word(), &[left, right], ty);
        }
        self.builder
            .binary(self.binary_operator_of(operator, ty), left, right)
    }

    pub(super) fn binary_operator_of(
        &self,
        operator: ArithmeticOperator,
        ty: Type,
    ) -> BinaryOperator {
        use ArithmeticOperator::*;
        let is_signed = self.is_signed(ty);
        match operator {
            Add => BinaryOperator::Add,
            Subtract => BinaryOperator::Subtract,
            Multiply => BinaryOperator::Multiply,
            Divide if self.value_type(ty).is_float() => BinaryOperator::FloatDivide,
            Divide if is_signed => BinaryOperator::SignedDivide,
            Divide => BinaryOperator::UnsignedDivide,
            Remainder if is_signed => BinaryOperator::SignedRemainder,
            Remainder => BinaryOperator::UnsignedRemainder,
            And => BinaryOperator::And,
            Or => BinaryOperator::Or,
            Xor => BinaryOperator::Xor,
            ShiftLeft => BinaryOperator::ShiftLeft,
            ShiftRight if is_signed => BinaryOperator::SignedShiftRight,
            ShiftRight => BinaryOperator::UnsignedShiftRight,
        }
    }

    /// `pointer + count` or `pointer - count`
    pub(super) fn move_pointer(
        &mut self,
        operator: ArithmeticOperator,
        pointer: Value,
        count: Value,
        ty: Type,
    ) -> Value {
        let count = if operator == ArithmeticOperator::Subtract {
            self.negate(count)
        } else {
            count
        };
        self.element_address(
            pointer,
            count,
            self.model.pointee_of(ty).expect("a pointer has a pointee"),
        )
    }

    pub(super) fn pointer_difference(&mut self, left: Expr<'a>, right: Expr<'a>) -> Value {
        let (end, start) = (self.scalar(left), self.scalar(right));
        let bytes = self.builder.binary(BinaryOperator::Subtract, end, start);
        let size = self.size_value(
            self.model
                .pointee_of(left.ty)
                .expect("a pointer has a pointee"),
        );
        match self.constant_of(size) {
            // The division is exact, so a shift needs no rounding.
            Some(size) if size.count_ones() <= 1 => {
                self.shift(BinaryOperator::SignedShiftRight, bytes, size.max(1).ilog2())
            }
            _ => self
                .builder
                .binary(BinaryOperator::SignedDivide, bytes, size),
        }
    }

    /// Compares two values of type `ty`.
    pub(super) fn compare(
        &mut self,
        operator: ComparisonOperator,
        left: Value,
        right: Value,
        ty: Type,
    ) -> Value {
        if is_wide_float(ty) {
            return self.compare_wide_floats(operator, left, right, ty);
        }
        if matches!(self.model.kind(ty), TypeKind::MemberPointer { .. })
            && self.value_type(ty) == ir::Type::I128
        {
            return self.compare_member_functions(operator, left, right);
        }
        self.builder
            .compare(self.comparison_of(operator, ty), left, right)
    }

    pub(super) fn comparison_of(&self, operator: ComparisonOperator, ty: Type) -> Comparison {
        use ComparisonOperator::*;
        let is_signed = self.is_signed(ty) || self.value_type(ty).is_float();
        match (operator, is_signed) {
            (Equal, _) => Comparison::Equal,
            (NotEqual, _) => Comparison::NotEqual,
            (Less, true) => Comparison::Less,
            (LessOrEqual, true) => Comparison::LessOrEqual,
            (Greater, true) => Comparison::Greater,
            (GreaterOrEqual, true) => Comparison::GreaterOrEqual,
            (Less, false) => Comparison::UnsignedLess,
            (LessOrEqual, false) => Comparison::UnsignedLessOrEqual,
            (Greater, false) => Comparison::UnsignedGreater,
            (GreaterOrEqual, false) => Comparison::UnsignedGreaterOrEqual,
        }
    }

    /// Two null pointers to member functions are equal whatever their adjustments.
    fn compare_member_functions(
        &mut self,
        operator: ComparisonOperator,
        left: Value,
        right: Value,
    ) -> Value {
        let [left, right] = [left, right].map(|pointer| {
            let [function, _] = self.split(pointer);
            let null = self.zero_value(ir::Type::I128);
            self.builder.select(function, pointer, null)
        });
        self.compare(operator, left, right, IntegerKind::Int128.ty())
    }

    /// Converts between arithmetic and enumeration types, or from any scalar to `bool`.
    pub(super) fn convert_arithmetic(&mut self, value: Value, from: Type, to: Type) -> Value {
        let (source, target) = (self.value_type(from), self.value_type(to));
        if from.unqualified() == to.unqualified() {
            value
        } else if to.unqualified() == Type::BOOL {
            let null = self.null_value(from);
            match (self.constant_of(value), self.constant_of(null)) {
                (Some(value), Some(null)) if source != ir::Type::I128 => {
                    self.builder.integer(target, (value != null).into())
                }
                _ => self.compare(ComparisonOperator::NotEqual, value, null, from),
            }
        } else if is_wide_float(to) {
            self.convert_to_wide_float(value, from, to)
        } else if is_wide_float(from) {
            self.convert_from_wide_float(value, from, to)
        } else {
            match (source.is_float(), target.is_float()) {
                (false, false) => self.resize_integer(value, self.is_signed(from), target),
                (false, true) => self.integer_to_float(value, self.is_signed(from), target),
                (true, false) => self.float_to_integer(value, self.is_signed(to), target),
                (true, true) => self.builder.convert(Conversion::FloatResize, value, target),
            }
        }
    }

    pub(super) fn resize_integer(&mut self, value: Value, is_signed: bool, to: ir::Type) -> Value {
        let from = self.builder.type_of(value);
        match self.constant_of(value) {
            Some(constant) if is_signed || constant >= 0 => self.builder.integer(to, constant),
            Some(constant) if from.size() < 8 => {
                self.builder.integer(to, from.unsigned(constant) as i64)
            }
            _ => self.builder.resize(value, is_signed, to),
        }
    }

    /// A value out of range is undefined. Like g++, this takes the nearest integer if the value is a constant.
    fn float_to_integer(&mut self, value: Value, is_signed: bool, to: ir::Type) -> Value {
        let ir::Instruction { operation, ty, .. } = self.builder.function[value];
        match operation {
            Operation::Float(bits) if to != ir::Type::I128 => {
                let constant = if ty == ir::Type::F32 {
                    f32::from_bits(bits as u32).into()
                } else {
                    f64::from_bits(bits)
                };
                let greatest = (1i128 << (to.bits() - u32::from(is_signed))) - 1;
                let least = if is_signed { !greatest } else { 0 };
                self.builder
                    .integer(to, (constant as i128).clamp(least, greatest) as i64)
            }
            _ if is_signed => self.builder.convert(Conversion::FloatToSigned, value, to),
            _ => self.builder.convert(Conversion::FloatToUnsigned, value, to),
        }
    }

    fn integer_to_float(&mut self, value: Value, is_signed: bool, to: ir::Type) -> Value {
        match self
            .constant_of(value)
            .and_then(|constant| i32::try_from(constant).ok())
        {
            Some(constant) if is_signed || constant >= 0 => self.builder.float(to, constant.into()),
            _ if is_signed => self.builder.convert(Conversion::SignedToFloat, value, to),
            _ => self.builder.convert(Conversion::UnsignedToFloat, value, to),
        }
    }
}

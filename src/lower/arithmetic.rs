//! Operators and conversions on numbers and pointers. The runtime computes with `long double`.

use super::emitter::Emitter;
use crate::ir::{self, Access, BinaryOperator, Comparison, Conversion, Operation, Value};
use crate::model::{
    ArithmeticOperator, ComparisonOperator, Expr, IntegerKind, Type, TypeKind, UnaryOperator,
};
use crate::source::Span;

fn is_long_double(ty: Type) -> bool {
    ty.unqualified() == Type::LONG_DOUBLE
}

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
            UnaryOperator::Negate if is_long_double(operand.ty) => {
                self.long_double_operation("negate", &[value])
            }
            UnaryOperator::Negate => {
                self.check_negation(value, operand.ty);
                self.negate(value)
            }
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
        use ArithmeticOperator::*;
        if is_long_double(ty) {
            let name = match operator {
                Add => "add",
                Subtract => "subtract",
                Multiply => "multiply",
                _ => "divide",
            };
            return self.long_double_operation(name, &[left, right]);
        }
        self.check_arithmetic(operator, left, right, ty);
        let is_signed = self.is_signed(ty);
        let operator = match operator {
            Add => BinaryOperator::Add,
            Subtract => BinaryOperator::Subtract,
            Multiply => BinaryOperator::Multiply,
            Divide if self.builder.type_of(left).is_float() => BinaryOperator::FloatDivide,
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
        };
        self.builder.binary(operator, left, right)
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
        use ComparisonOperator::*;
        if is_long_double(ty) {
            return self.compare_long_doubles(operator, left, right);
        }
        if matches!(self.model.kind(ty), TypeKind::MemberPointer { .. })
            && self.value_type(ty) == ir::Type::I128
        {
            return self.compare_member_functions(operator, left, right);
        }
        let is_signed = self.is_signed(ty) || self.builder.type_of(left).is_float();
        let comparison = match (operator, is_signed) {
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
        };
        self.builder.compare(comparison, left, right)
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
        } else if is_long_double(from) {
            self.narrow_long_double(value, to)
        } else if is_long_double(to) {
            self.widen_to_long_double(value, from)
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

    // `long double`

    fn long_double_operation(&mut self, name: &str, operands: &[Value]) -> Value {
        let operands: Vec<_> = operands
            .iter()
            .map(|&operand| self.spill(operand))
            .collect();
        self.long_double_result(name, &operands)
    }

    fn long_double_result(&mut self, name: &str, arguments: &[Value]) -> Value {
        let result = self.slot_for(Type::LONG_DOUBLE);
        self.runtime(
            &format!("__minicpp_long_double_{name}"),
            &[&[result], arguments].concat(),
            ir::Type::Void,
        );
        self.builder.load(ir::Type::I128, result, 0, Access::ANY)
    }

    fn compare_long_doubles(
        &mut self,
        operator: ComparisonOperator,
        left: Value,
        right: Value,
    ) -> Value {
        let operands = [self.spill(left), self.spill(right)];
        // The order is -1, 0 or 1, or 2 with a NaN.
        let order = self.runtime("__minicpp_long_double_compare", &operands, ir::Type::I32);
        let (comparison, bound) = match operator {
            ComparisonOperator::Equal => (Comparison::Equal, 0),
            ComparisonOperator::NotEqual => (Comparison::NotEqual, 0),
            ComparisonOperator::Less => (Comparison::Less, 0),
            ComparisonOperator::LessOrEqual => (Comparison::LessOrEqual, 0),
            ComparisonOperator::Greater => (Comparison::Equal, 1),
            ComparisonOperator::GreaterOrEqual => (Comparison::UnsignedLessOrEqual, 1),
        };
        self.builder.compare_immediate(comparison, order, bound)
    }

    /// How the runtime's conversions name an arithmetic type, and the type that they use for it.
    fn runtime_form(&self, ty: Type) -> (&'static str, ir::Type) {
        match (self.value_type(ty), self.is_signed(ty)) {
            (ir::Type::F32, _) => ("float", ir::Type::F32),
            (ir::Type::F64, _) => ("double", ir::Type::F64),
            (ir::Type::I128, true) => ("signed128", ir::Type::I128),
            (ir::Type::I128, false) => ("unsigned128", ir::Type::I128),
            (_, true) => ("signed", ir::Type::I64),
            (_, false) => ("unsigned", ir::Type::I64),
        }
    }

    fn widen_to_long_double(&mut self, value: Value, from: Type) -> Value {
        let (name, passed_as) = self.runtime_form(from);
        let arguments = match passed_as {
            ir::Type::I128 => self.split(value).to_vec(),
            _ => vec![self.builder.resize(value, self.is_signed(from), passed_as)],
        };
        self.long_double_result(&format!("from_{name}"), &arguments)
    }

    fn narrow_long_double(&mut self, value: Value, to: Type) -> Value {
        let ((name, returned_as), address) = (self.runtime_form(to), self.spill(value));
        let result = self.runtime(
            &format!("__minicpp_long_double_to_{name}"),
            &[address],
            returned_as,
        );
        self.builder.resize(result, false, self.value_type(to))
    }
}

//! Calls of the C library that an instruction or two can replace.
//!
//! The rule: the function is not defined here, has the C library's types, and does nothing else, such as set `errno`.

use super::simplify::Simplifier;
use crate::builtins::Meaning;
use crate::ir::{Comparison, Conversion, Operation, Type, UnaryOperator, Value};

impl Simplifier<'_> {
    /// Gives the result of the call, unless it must stay. A program may have declared the function with other types.
    pub fn replace_builtin(
        &mut self,
        meaning: Meaning,
        arguments: &[Value],
        ty: Type,
    ) -> Option<Value> {
        let type_of = |value: Value| self.function[value].ty;
        match (meaning, arguments) {
            (Meaning::FloatAbsolute | Meaning::Floor | Meaning::Ceiling, &[operand])
                if ty.is_float() && type_of(operand) == ty =>
            {
                let operator = match meaning {
                    Meaning::Floor => UnaryOperator::Floor,
                    Meaning::Ceiling => UnaryOperator::Ceiling,
                    _ => UnaryOperator::Absolute,
                };
                Some(self.compute(Operation::Unary(operator, operand), ty))
            }
            (Meaning::IntegerAbsolute, &[operand]) if !ty.is_float() && type_of(operand) == ty => {
                let zero = self.integer(ty, 0);
                let condition = self.compute(
                    Operation::Compare(Comparison::Less, operand, zero),
                    Type::BOOL,
                );
                let negated = self.compute(Operation::Unary(UnaryOperator::Negate, operand), ty);
                Some(self.compute(
                    Operation::Select {
                        condition,
                        if_true: negated,
                        if_false: operand,
                    },
                    ty,
                ))
            }
            (Meaning::StringLength, &[string]) if ty == Type::I64 => {
                let Operation::SymbolAddress(symbol, offset) = self.function[string].operation
                else {
                    return None;
                };
                let data = self.context.constant_data(symbol)?;
                let length = data
                    .bytes
                    .get(usize::try_from(offset).ok()?..)?
                    .iter()
                    .position(|&byte| byte == 0)?;
                Some(self.integer(ty, length as i64))
            }
            (Meaning::Copy, &[destination, source, size])
                if [destination, source, size].map(type_of) == [ty; 3] =>
            {
                self.perform(Operation::Copy {
                    destination,
                    source,
                    size,
                });
                Some(destination)
            }
            (Meaning::Fill, &[destination, byte, size])
                if [destination, size].map(type_of) == [ty; 2] && type_of(byte) == Type::I32 =>
            {
                let byte = self.compute(Operation::Convert(Conversion::Truncate, byte), Type::I8);
                self.perform(Operation::Fill {
                    destination,
                    byte,
                    size,
                });
                Some(destination)
            }
            _ => None,
        }
    }
}

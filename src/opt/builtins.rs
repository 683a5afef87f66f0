//! Calls of the C library that an instruction or two can replace.

use super::simplify::Simplifier;
use crate::ir::{Comparison, Conversion, Operation, Type, UnaryOperator, Value};

#[derive(Clone, Copy)]
pub enum Builtin {
    OfFloat(UnaryOperator),
    IntegerAbsolute,
    StringLength,
    Copy,
    Fill,
}

impl Builtin {
    pub fn named(name: &str, reads_errno: bool) -> Option<Builtin> {
        Some(match name {
            "sqrt" | "sqrtf" if !reads_errno => Builtin::OfFloat(UnaryOperator::SquareRoot),
            "fabs" | "fabsf" => Builtin::OfFloat(UnaryOperator::Absolute),
            "floor" | "floorf" => Builtin::OfFloat(UnaryOperator::Floor),
            "ceil" | "ceilf" => Builtin::OfFloat(UnaryOperator::Ceiling),
            "abs" | "labs" | "llabs" => Builtin::IntegerAbsolute,
            "strlen" => Builtin::StringLength,
            "memcpy" => Builtin::Copy,
            "memset" => Builtin::Fill,
            _ => return None,
        })
    }
}

impl Simplifier<'_> {
    /// Gives the result of the call, unless it must stay. A program may have declared the function with other types.
    pub fn replace_builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[Value],
        ty: Type,
    ) -> Option<Value> {
        let type_of = |value: Value| self.function[value].ty;
        match (builtin, arguments) {
            (Builtin::OfFloat(operator), &[operand]) if ty.is_float() && type_of(operand) == ty => {
                Some(self.compute(Operation::Unary(operator, operand), ty))
            }
            (Builtin::IntegerAbsolute, &[operand]) if !ty.is_float() && type_of(operand) == ty => {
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
            (Builtin::StringLength, &[string]) if ty == Type::I64 => {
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
            (Builtin::Copy, &[destination, source, size])
                if [destination, source, size].map(type_of) == [ty; 3] =>
            {
                self.perform(Operation::Copy {
                    destination,
                    source,
                    size,
                });
                Some(destination)
            }
            (Builtin::Fill, &[destination, byte, size])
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

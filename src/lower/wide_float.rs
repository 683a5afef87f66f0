//! `long double` and `__float128`, which Cranelift lacks. A value is the `I128` of its bits, and the runtime computes.

use super::emitter::Emitter;
use crate::ir::{self, Access, Comparison, Value};
use crate::model::{ComparisonOperator, Type};

/// How the runtime's functions name a type, if it is one of the two.
fn runtime_name(ty: Type) -> Option<&'static str> {
    match ty.unqualified() {
        Type::LONG_DOUBLE => Some("long_double"),
        Type::QUAD => Some("float128"),
        _ => None,
    }
}

pub(super) fn is_wide_float(ty: Type) -> bool {
    runtime_name(ty).is_some()
}

fn runtime_function(ty: Type, operation: &str) -> String {
    format!(
        "__minicpp_{}_{operation}",
        runtime_name(ty).expect("the type is wide")
    )
}

impl Emitter<'_, '_> {
    pub(super) fn wide_float_operation(
        &mut self,
        name: &str,
        operands: &[Value],
        ty: Type,
    ) -> Value {
        let operands: Vec<_> = operands
            .iter()
            .map(|&operand| self.spill(operand))
            .collect();
        self.wide_float_result(name, &operands, ty)
    }

    fn wide_float_result(&mut self, name: &str, arguments: &[Value], ty: Type) -> Value {
        let result = self.slot_for(ty);
        self.runtime(
            &runtime_function(ty, name),
            &[&[result], arguments].concat(),
            ir::Type::Void,
        );
        self.builder.load(ir::Type::I128, result, 0, Access::ANY)
    }

    pub(super) fn compare_wide_floats(
        &mut self,
        operator: ComparisonOperator,
        left: Value,
        right: Value,
        ty: Type,
    ) -> Value {
        let operands = [self.spill(left), self.spill(right)];
        // The order is -1, 0 or 1, or 2 with a NaN.
        let order = self.runtime(&runtime_function(ty, "compare"), &operands, ir::Type::I32);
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

    /// How the runtime's conversions name any other arithmetic type, and the type that they use for it.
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

    pub(super) fn convert_to_wide_float(&mut self, value: Value, from: Type, to: Type) -> Value {
        if let Some(name) = runtime_name(from) {
            return self.wide_float_operation(&format!("from_{name}"), &[value], to);
        }
        let (name, passed_as) = self.runtime_form(from);
        let arguments = match passed_as {
            ir::Type::I128 => self.split(value).to_vec(),
            _ => vec![self.builder.resize(value, self.is_signed(from), passed_as)],
        };
        self.wide_float_result(&format!("from_{name}"), &arguments, to)
    }

    pub(super) fn convert_from_wide_float(&mut self, value: Value, from: Type, to: Type) -> Value {
        let ((name, returned_as), address) = (self.runtime_form(to), self.spill(value));
        let result = self.runtime(
            &runtime_function(from, &format!("to_{name}")),
            &[address],
            returned_as,
        );
        self.builder.resize(result, false, self.value_type(to))
    }
}

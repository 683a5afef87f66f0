//! Checks the rules of the IR. Debug builds of the compiler do so after lowering and after every pass.

use super::{
    BinaryOperator, Block, ControlFlow, Conversion, Dominators, Function, Module, Operation,
    Terminator, Type, Value,
};

/// Describes the first broken rule.
pub fn verify(module: &Module, function: &Function) -> Result<(), String> {
    let flow = ControlFlow::new(function);
    let dominators = Dominators::new(&flow);
    let mut homes = vec![None; function.values.len()];
    for &block in &flow.order {
        let is_defined = |homes: &[Option<Block>], operand: Value| match function[operand].operation
        {
            Operation::ThrownException | Operation::ThrownSelector => true,
            operation if operation.is_constant() => true,
            _ => homes[operand.index()].is_some_and(|home| dominators.dominates(home, block)),
        };
        function[block]
            .parameters
            .iter()
            .for_each(|parameter| homes[parameter.index()] = Some(block));
        for &value in &function[block].instructions {
            let mut operands_are_defined = true;
            function.for_each_operand(value, |operand| {
                operands_are_defined &= is_defined(&homes, operand)
            });
            if !operands_are_defined {
                return Err(format!(
                    "an operand of {:?} does not dominate it in block{}",
                    function[value], block.0
                ));
            }
            if !is_well_typed(module, function, value) {
                return Err(format!(
                    "wrong types in v{} = {:?} in block{}",
                    value.0, function[value], block.0
                ));
            }
            homes[value.index()] = Some(block);
        }
        let mut uses_are_defined = true;
        function[block]
            .terminator
            .for_each_use(|operand| uses_are_defined &= is_defined(&homes, operand));
        if !uses_are_defined || !has_sound_terminator(function, block) {
            return Err(format!(
                "the terminator of block{} uses undefined or wrongly typed values",
                block.0
            ));
        }
    }
    Ok(())
}

fn is_well_typed(module: &Module, function: &Function, value: Value) -> bool {
    use BinaryOperator::*;
    let ty = function[value].ty;
    let type_of = |operand: Value| function[operand].ty;
    match function[value].operation {
        Operation::Unary(_, operand) => type_of(operand) == ty,
        Operation::Binary(
            ShiftLeft | SignedShiftRight | UnsignedShiftRight | RotateLeft,
            left,
            _,
        ) => type_of(left) == ty,
        Operation::Binary(_, left, right) => type_of(left) == ty && type_of(right) == ty,
        Operation::Compare(_, left, right) | Operation::Overflows(_, left, right) => {
            type_of(left) == type_of(right)
        }
        Operation::Convert(conversion, operand) => {
            is_sound_conversion(conversion, type_of(operand), ty)
        }
        Operation::Select {
            if_true, if_false, ..
        } => type_of(if_true) == ty && type_of(if_false) == ty,
        Operation::Load { address, .. } | Operation::Store { address, .. } => {
            type_of(address) == Type::POINTER
        }
        Operation::Call(call) => {
            let expected = module
                .parameters(function[call].signature)
                .iter()
                .map(|parameter| parameter.ty());
            expected.eq(function[call].arguments.iter().copied().map(type_of))
        }
        operation => !operation.is_constant() && operation != Operation::Parameter,
    }
}

fn is_sound_conversion(conversion: Conversion, from: Type, to: Type) -> bool {
    let kinds = (from.is_float(), to.is_float());
    match conversion {
        Conversion::Truncate => kinds == (false, false) && to.size() < from.size(),
        Conversion::SignExtend | Conversion::ZeroExtend => {
            kinds == (false, false) && to.size() > from.size()
        }
        Conversion::SignedToFloat | Conversion::UnsignedToFloat => kinds == (false, true),
        Conversion::FloatToSigned | Conversion::FloatToUnsigned => kinds == (true, false),
        Conversion::FloatResize => kinds == (true, true) && from != to,
        Conversion::Bitcast => from != to && from.size() == to.size(),
    }
}

fn has_sound_terminator(function: &Function, block: Block) -> bool {
    let type_of = |value: &Value| function[*value].ty;
    let terminator = &function[block].terminator;
    let edges_match = terminator.edges().iter().all(|edge| {
        let parameters = &function[edge.block].parameters;
        edge.block != Block::ENTRY
            && edge
                .arguments
                .iter()
                .map(type_of)
                .eq(parameters.iter().map(type_of))
    });
    edges_match
        && match terminator {
            Terminator::Return(values) => values
                .iter()
                .map(type_of)
                .eq(function.signature.returns.types()),
            Terminator::Invoke { .. } => function[block]
                .instructions
                .last()
                .is_some_and(|&last| function.as_call(last).is_some()),
            _ => true,
        }
}

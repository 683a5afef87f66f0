//! Gives each innermost loop its own copy of the values that it uses from outside, constants included.
//!
//! The register allocator weighs a value over its whole life. One that also lives across calls elsewhere is spilled,
//! or is shuffled between registers on every iteration. A copy that lives only in the loop gets a register to itself.
//!
//! The rule: a copy equals its original, and the preheader dominates the loop.

use super::loops::{Loop, Loops};
use crate::ir::{Block, Function, Operation, Type, UnaryOperator, Value, VectorOperation};

/// How many registers of each kind a loop may fill with copies and with its own variables.
const INTEGER_BUDGET: usize = 10;
const FLOAT_BUDGET: usize = 10;

/// This must be the last pass, since `simplify` would undo it.
pub fn pin_invariants(function: &mut Function) {
    let loops = Loops::find(function);
    let (homes, cold) = (loops.homes(function), loops.flow.cold_blocks(function));
    for current in &loops.loops {
        let warm: Vec<_> = current
            .blocks
            .iter()
            .copied()
            .filter(|block| !cold[block.index()])
            .collect();
        let is_innermost = warm
            .iter()
            .all(|&block| block == current.header || !loops.flow.is_back_edge_target(block));
        let mut instructions = warm.iter().flat_map(|&block| &function[block].instructions);
        if is_innermost && instructions.all(|&value| function.as_call(value).is_none()) {
            let is_outside = |value: Value| {
                homes
                    .get(value.index())
                    .is_some_and(|&home| !loops.contains(current, home))
            };
            pin_in(function, current, &warm, is_outside);
        }
    }
}

fn pin_in(
    function: &mut Function,
    current: &Loop,
    blocks: &[Block],
    is_outside: impl Fn(Value) -> bool,
) {
    let parameters = &function[current.header].parameters;
    let floats = parameters
        .iter()
        .filter(|&&parameter| function[parameter].ty.is_sse())
        .count();
    let mut room = [
        INTEGER_BUDGET.saturating_sub(parameters.len() - floats),
        FLOAT_BUDGET.saturating_sub(floats),
    ];
    let mut all = current
        .blocks
        .iter()
        .flat_map(|&block| &function[block].instructions);
    let has_cold_call = all.any(|&value| function.as_call(value).is_some());
    let mut copies: Vec<(Value, Value)> = Vec::new();
    for instruction in blocks
        .iter()
        .flat_map(|&block| function[block].instructions.clone())
        .collect::<Vec<_>>()
    {
        let mut operation = function[instruction].operation;
        if matches!(
            operation,
            Operation::Vector(VectorOperation::Shuffle { .. }, _)
        ) {
            continue; // Its bytes become part of the instruction.
        }
        let is_access = matches!(operation, Operation::Load { .. } | Operation::Store { .. });
        operation.for_each_operand_mut(|operand| {
            let (original, ty) = (*operand, function[*operand].ty);
            let room = &mut room[usize::from(ty.is_sse())];
            if let Some(&(_, copy)) = copies.iter().find(|&&(other, _)| other == original) {
                *operand = copy;
            } else if *room > 0
                && is_outside(original)
                && gains_from_copy(function, original, is_access, has_cold_call)
            {
                *operand = function.add_value(
                    Operation::Unary(UnaryOperator::Identity, original),
                    ty,
                    function.span,
                );
                function[current.preheader].instructions.push(*operand);
                copies.push((original, *operand));
                *room -= 1;
            }
        });
        function[instruction].operation = operation;
    }
}

fn gains_from_copy(
    function: &Function,
    value: Value,
    is_access: bool,
    has_cold_call: bool,
) -> bool {
    match function[value].operation {
        // These become part of the instruction that uses them.
        Operation::Integer(_) | Operation::SelectorFor(_) | Operation::Compare(..) => false,
        // A copy would be spilled, and these are quicker to make afresh.
        Operation::SymbolAddress(..) | Operation::SlotAddress(..) if has_cold_call => false,
        Operation::SlotAddress(..) => !is_access,
        Operation::Float(_) | Operation::Bytes(_) => true,
        _ if function[value].ty.is_float() => !has_cold_call,
        _ => matches!(function[value].ty, Type::I32 | Type::I64),
    }
}

//! Copies blocks within a function.
//!
//! A value that is used beyond the copied blocks would then have several definitions. So it is first handed on through
//! a stack slot, which the next round of promotion turns back into SSA values.

use rustc_hash::FxHashMap;

use crate::ir::{Block, Function, Value};

/// Appends a copy of a block that has no calls to another, and gives that its terminator too. `values` maps the
/// originals to their copies.
pub fn append_copy(
    function: &mut Function,
    from: Block,
    to: Block,
    values: &mut FxHashMap<Value, Value>,
) {
    let original = function[from].clone();
    for value in original.instructions {
        let mut instruction = function[value];
        instruction
            .operation
            .for_each_operand_mut(|operand| *operand = *values.get(operand).unwrap_or(operand));
        let copy = function.add_value(instruction.operation, instruction.ty, instruction.span);
        function[to].instructions.push(copy);
        values.insert(value, copy);
    }
    (function[to].terminator, function[to].span) = (original.terminator, original.span);
    function[to]
        .terminator
        .for_each_use_mut(|operand| *operand = *values.get(operand).unwrap_or(operand));
}

/// Passes through a slot each value that one of the disjoint `regions` defines and a block outside it uses.
pub fn demote_results(function: &mut Function, order: &[Block], regions: &[&[Block]]) {
    if regions.is_empty() {
        return;
    }
    let mut region_of = vec![None; function.blocks.len()];
    for (index, blocks) in regions.iter().enumerate() {
        blocks
            .iter()
            .for_each(|block| region_of[block.index()] = Some(index));
    }
    function.demote(order, |home, user| {
        region_of[home.index()].is_some_and(|region| region_of[user.index()] != Some(region))
    });
}

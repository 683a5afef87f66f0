//! Copies blocks within a function.
//!
//! A value that is used beyond the copied blocks would then have several definitions. So it is first handed on through
//! a stack slot, which the next round of promotion turns back into SSA values.

use rustc_hash::FxHashMap;

use crate::ir::{Access, Block, Builder, Function, Value};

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
    let mut homes = vec![None; function.values.len()];
    for (index, block) in regions
        .iter()
        .enumerate()
        .flat_map(|(index, &blocks)| blocks.iter().map(move |&it| (index, it)))
    {
        region_of[block.index()] = Some(index);
        let body = &function[block];
        body.parameters
            .iter()
            .chain(&body.instructions)
            .for_each(|value| homes[value.index()] = Some(block));
    }
    Builder::editing(function, |builder| {
        let mut slots = FxHashMap::default();
        for &block in order {
            let home_of = |value: Value| homes.get(value.index()).copied().flatten();
            let is_foreign = |value| {
                home_of(value)
                    .is_some_and(|home| region_of[home.index()] != region_of[block.index()])
            };
            reload_in(builder, block, is_foreign, |builder, value| {
                *slots.entry(value).or_insert_with(|| {
                    let slot = builder.stack_slot(builder.type_of(value).size().into(), 8);
                    builder.restore(home_of(value));
                    builder.store(slot, 0, value, Access::ANY);
                    slot
                })
            });
        }
    });
}

/// The loads go at the top of the block, since no slot changes within a block that reads it.
fn reload_in(
    builder: &mut Builder,
    block: Block,
    is_foreign: impl Fn(Value) -> bool,
    mut slot_for: impl FnMut(&mut Builder, Value) -> Value,
) {
    let mut used = Vec::new();
    let mut note = |value: Value| used.extend(is_foreign(value).then_some(value));
    builder.function[block]
        .instructions
        .iter()
        .for_each(|&value| builder.function.for_each_operand(value, &mut note));
    builder.function[block].terminator.for_each_use(note);
    if used.is_empty() {
        return;
    }
    used.sort_unstable();
    used.dedup();

    let instructions = std::mem::take(&mut builder.function[block].instructions);
    let reloads = used.iter().map(|&value| {
        let slot = slot_for(builder, value);
        builder.switch_to(block);
        builder.load(builder.type_of(value), slot, 0, Access::ANY)
    });
    let reloads: Vec<_> = reloads.collect();
    let mut replace = |value: &mut Value| {
        *value = used
            .binary_search(value)
            .map_or(*value, |index| reloads[index])
    };
    instructions
        .iter()
        .for_each(|&value| builder.function.for_each_operand_mut(value, &mut replace));
    builder.function[block].terminator.for_each_use_mut(replace);
    builder.function[block].instructions.extend(instructions);
}

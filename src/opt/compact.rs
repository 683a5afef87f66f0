//! Renumbers a function without the values, blocks, calls and slots that the passes have left behind, so that it takes
//! little memory and whatever reads it later finds it in order.

use crate::ir::{BasicBlock, Block, Function, Lifetime, Operation, Value};

pub fn compact(function: &mut Function) {
    let order = function.reverse_postorder();
    let mut new_blocks = vec![Block::ENTRY; function.blocks.len()];
    order
        .iter()
        .enumerate()
        .for_each(|(position, block)| new_blocks[block.index()] = Block::new(position));
    let mut blocks: Vec<BasicBlock> = order.iter().map(|&block| function[block].take()).collect();

    let mut kept = Vec::with_capacity(function.values.len());
    let mut new_values = vec![None; function.values.len()];
    let mut renumber = |value: &mut Value| {
        *value = *new_values[value.index()].get_or_insert_with(|| {
            kept.push(*value);
            Value::new(kept.len() - 1)
        });
    };
    for block in &mut blocks {
        block.parameters.iter_mut().for_each(&mut renumber);
        for instruction in &mut block.instructions {
            function.for_each_operand_mut(*instruction, &mut renumber);
            renumber(instruction);
        }
        block.terminator.for_each_use_mut(&mut renumber);
        block
            .terminator
            .edges_mut()
            .iter_mut()
            .for_each(|edge| edge.block = new_blocks[edge.block.index()]);
    }

    function.values = kept.iter().map(|&value| function[value]).collect();
    let calls = std::mem::take(&mut function.calls);
    for index in 0..function.values.len() {
        if let Operation::Call(call) = function.values[index].operation {
            function.values[index].operation =
                Operation::Call(function.add_call(calls[call.index()].clone()));
        }
    }
    function.blocks = blocks;
    drop_unused_slots(function);
}

fn drop_unused_slots(function: &mut Function) {
    let slots = std::mem::take(&mut function.slots);
    let mut is_used = vec![false; slots.len()];
    for instruction in &function.values {
        if let Operation::SlotAddress(slot, _) = instruction.operation {
            is_used[slot.index()] = true;
        }
    }
    // For each old slot: its new number or, if it goes, that of the nearest ancestor that stays.
    let mut nearest = Vec::with_capacity(slots.len());
    let renumber = |nearest: &[Option<_>], lifetime| match lifetime {
        Lifetime::Scoped(Some(outer)) => Lifetime::Scoped(nearest[outer.index()]),
        other => other,
    };
    for (slot, is_used) in slots.into_iter().zip(is_used) {
        nearest.push(match renumber(&nearest, slot.lifetime) {
            lifetime if is_used => Some(function.add_scoped_slot(slot.size, slot.align, lifetime)),
            Lifetime::Scoped(outer) => outer,
            Lifetime::WholeCall => None,
        });
    }
    for instruction in &mut function.values {
        if let Operation::SlotAddress(slot, _) = &mut instruction.operation {
            *slot = nearest[slot.index()].expect("it is used");
        }
    }
    for call in &mut function.calls {
        call.lifetime = renumber(&nearest, call.lifetime);
    }
}

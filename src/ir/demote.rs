//! Hands values on through stack slots, where a change to the control flow leaves them unable to reach their uses.

use rustc_hash::FxHashMap;

use super::{Access, Block, Builder, Function, Operation, Type, Value};

impl Function {
    /// The block of each value that has one among `blocks`.
    fn homes(&self, blocks: &[Block]) -> Vec<Option<Block>> {
        let mut homes = vec![None; self.values.len()];
        for &block in blocks {
            let body = &self[block];
            for value in body.parameters.iter().chain(&body.instructions) {
                homes[value.index()] = Some(block);
            }
        }
        homes
    }

    /// Goes through a slot for each use in `order` that `is_cut_off`, given the block of the value and that of the use.
    pub fn demote(&mut self, order: &[Block], is_cut_off: impl Fn(Block, Block) -> bool) {
        let homes = self.homes(order);
        let home_of = |value: Value| homes.get(value.index()).copied().flatten();
        Builder::editing(self, |builder| {
            let mut slots = FxHashMap::default();
            for &block in order {
                let is_foreign = |value| home_of(value).is_some_and(|home| is_cut_off(home, block));
                reload_in(builder, block, is_foreign, |builder, value| {
                    let home = home_of(value).expect("it is foreign");
                    *slots
                        .entry(value)
                        .or_insert_with(|| store_in_new_slot(builder, value, home))
                });
            }
        });
    }
}

fn store_in_new_slot(builder: &mut Builder, value: Value, home: Block) -> Value {
    let size = builder.type_of(value).size().into();
    let slot = builder.stack_slot(size, size);
    let function = &mut builder.function;
    let store = Operation::Store {
        address: slot,
        offset: 0,
        value,
        access: Access::ANY,
    };
    let store = function.add_value(store, Type::Void, function[value].span);
    // A call that has a landing pad must stay last in its block.
    let body = &function[home];
    let (block, index) = match body.terminator.is_invoke() {
        true if body.instructions.last() == Some(&value) => (body.terminator.edges()[0].block, 0),
        true => (home, body.instructions.len() - 1),
        false => (home, body.instructions.len()),
    };
    function[block].instructions.insert(index, store);
    slot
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

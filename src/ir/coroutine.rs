//! Moves what a coroutine keeps across its suspensions from the stack to its frame.
//!
//! The function has been written as if it ran from start to end, but each suspension returns, and the entry block has
//! an edge to wherever it may go on. Its one parameter is the frame.
//!
//! The rule: a value survives if it is used where it may not have been computed in this call, and a slot survives if it
//! is in use at a suspension. All else stays on the stack, where it is safe even after another thread has the frame.

use super::{
    BinaryOperator, Block, Builder, ControlFlow, Dominators, Function, Lifetime, Operation,
    STACK_ALIGN, StackSlot, Type, Value, place_slots,
};

pub struct CoroutineFrame {
    pub size: u64,
    /// Where in the frame each slot has gone, if it has.
    pub offsets: Vec<Option<u64>>,
}

impl Function {
    /// The first `header_size` bytes of the frame are taken. The first `entry_slots` slots are set up by every call.
    /// `suspensions` has the lifetime that a new slot would have had at each.
    pub fn move_to_coroutine_frame(
        &mut self,
        header_size: u64,
        entry_slots: usize,
        suspensions: &[Lifetime],
    ) -> CoroutineFrame {
        let flow = ControlFlow::new(self);
        let dominators = Dominators::new(&flow);
        self.demote(&flow.order, |home, user| !dominators.dominates(home, user));

        let mut survives = slots_in_use(&self.slots, suspensions);
        survives[..entry_slots].fill(false);
        let mut moved = self.slots.clone();
        for ((in_frame, on_stack), &survives) in
            moved.iter_mut().zip(&mut self.slots).zip(&survives)
        {
            let emptied = if survives { on_stack } else { in_frame };
            (emptied.size, emptied.align) = (0, 1);
        }
        let start = header_size.next_multiple_of(STACK_ALIGN);
        let size = start + place_slots(&mut moved, 0);
        let offsets: Vec<_> = moved
            .iter()
            .zip(survives)
            .map(|(slot, survives)| survives.then_some(start + slot.offset))
            .collect();
        Builder::editing(self, |builder| {
            find_slots_from_frame(builder, &moved, &offsets)
        });
        CoroutineFrame { size, offsets }
    }
}

fn slots_in_use(slots: &[StackSlot], suspensions: &[Lifetime]) -> Vec<bool> {
    let mut in_use: Vec<_> = slots
        .iter()
        .map(|slot| slot.lifetime == Lifetime::WholeCall)
        .collect();
    for &(mut lifetime) in suspensions {
        while let Lifetime::Scoped(Some(slot)) = lifetime
            && !std::mem::replace(&mut in_use[slot.index()], true)
        {
            lifetime = slots[slot.index()].lifetime;
        }
    }
    in_use
}

/// Turns each address in a slot that has moved into an addition, in the entry block.
fn find_slots_from_frame(builder: &mut Builder, slots: &[StackSlot], offsets: &[Option<u64>]) {
    let frame = builder.parameter(0);
    builder.switch_to(Block::ENTRY);
    for index in 0..builder.function.values.len() {
        let Operation::SlotAddress(slot, inside) = builder.function.values[index].operation else {
            continue;
        };
        let Some(offset) = offsets[slot.index()] else {
            continue;
        };
        let align = slots[slot.index()].align as i64;
        let (base, distance) = if align > STACK_ALIGN as i64 {
            let beyond = builder.offset(frame, offset as i64 + align - 1);
            (
                builder.binary_immediate(BinaryOperator::And, beyond, -align),
                inside.into(),
            )
        } else {
            (frame, offset as i64 + i64::from(inside))
        };
        let distance = builder.integer(Type::I64, distance);
        builder.function.values[index].operation =
            Operation::Binary(BinaryOperator::Add, base, distance);
        builder.append(Value::new(index));
    }
}

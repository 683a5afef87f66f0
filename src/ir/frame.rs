//! Lays out a function's stack slots, so that locals of different scopes share their space.
//!
//! The rule: two slots may overlap unless one is among the other's [`Lifetime::Scoped`] ancestors, or lasts for the
//! whole call. Passes keep that true because none moves an access past another slot's store, or drops a store for
//! what a slot held before.

use super::{Function, Lifetime, STACK_ALIGN, Slot, StackSlot};

impl Function {
    /// Takes the chosen slots out of their scopes. What lay within one now lies within its ancestors.
    pub fn extend_to_whole_call(&mut self, is_chosen: impl Fn(Slot) -> bool) {
        let outside_chosen = |slots: &[StackSlot], lifetime| match lifetime {
            Lifetime::Scoped(Some(outer)) if is_chosen(outer) => slots[outer.index()].lifetime,
            _ => lifetime,
        };
        // An ancestor comes first, so it has already been moved out.
        for index in 0..self.slots.len() {
            self.slots[index].lifetime = outside_chosen(&self.slots, self.slots[index].lifetime);
        }
        for call in &mut self.calls {
            call.lifetime = outside_chosen(&self.slots, call.lifetime);
        }
        for (index, slot) in self.slots.iter_mut().enumerate() {
            if is_chosen(Slot::new(index)) {
                slot.lifetime = Lifetime::WholeCall;
            }
        }
    }
}

/// Gives each slot its offset, and tells how many bytes they take. Those below `smallest_shared` share with no other.
pub fn place_slots(slots: &mut [StackSlot], smallest_shared: u64) -> u64 {
    let mut lasting_size = 0;
    for slot in slots.iter_mut() {
        if slot.lifetime == Lifetime::WholeCall || slot.size < smallest_shared {
            slot.offset = reserve(&mut lasting_size, slot.size, slot.align);
        }
    }

    // Each slot comes after its ancestors, and lies just above them.
    let mut ends: Vec<u64> = Vec::with_capacity(slots.len());
    for slot in slots.iter_mut() {
        let mut end = match slot.lifetime {
            Lifetime::Scoped(Some(outer)) => ends[outer.index()],
            _ => lasting_size,
        };
        if slot.lifetime != Lifetime::WholeCall && slot.size >= smallest_shared {
            slot.offset = reserve(&mut end, slot.size, slot.align);
        }
        ends.push(end);
    }
    ends.into_iter().max().unwrap_or(0)
}

/// Gives the offset of `size` more bytes. An over-aligned slot gets room to be rounded up in at run time.
fn reserve(end: &mut u64, size: u64, align: u64) -> u64 {
    let start = end.next_multiple_of(align.clamp(1, STACK_ALIGN));
    let slack = align.saturating_sub(STACK_ALIGN);
    // Cranelift refuses a frame long before this.
    *end = start
        .saturating_add(size)
        .saturating_add(slack)
        .min(1 << 62);
    start
}

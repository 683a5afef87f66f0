//! Moves out of each loop what gives the same value on every iteration: computations, and loads from places that the
//! loop leaves alone. A place that the loop does store to is read once too, and then shadowed in a register.
//!
//! The rule: a computation moves only if it cannot trap. A load moves only if nothing in the loop may change what it
//! reads, and it cannot fault in the preheader: either the first iteration is sure to reach it, or `readable` says so.
//! Stores never move.

use super::Context;
use super::alias::{Aliases, Base, Place};
use super::loops::{Loop, Loops};
use super::readable::is_readable_after;
use crate::builtins::Writes;
use crate::ir::{Access, Block, Function, OnThrow, Operation, Returns, Type, Value};

/// Each load is checked against every store of its loop, so a loop with more stores than this keeps its loads.
const STORE_LIMIT: usize = 64;

/// Tells whether anything moved.
pub(super) fn hoist_invariants(
    context: Context,
    function: &mut Function,
    may_recurse: bool,
) -> bool {
    let loops = Loops::find(function);
    let homes = loops.homes(function);
    let aliases = Aliases::new(context, function, &loops.flow.order);
    let (cold, own_slots) = (loops.flow.cold_blocks(function), function.slots.len());
    let mut hoister = Hoister {
        context,
        function,
        loops: &loops,
        aliases,
        homes,
        own_slots,
        changed: false,
    };
    for current in &loops.loops {
        let mut effects = hoister.effects_of(current);
        // What is hoisted past a call needs a place in the frame, at every level of a recursion.
        if may_recurse && effects.calls > Writes::Errno {
            continue;
        }
        for &block in current
            .blocks
            .iter()
            .filter(|block| !cold[block.index()] || cold[current.header.index()])
        {
            hoister.hoist_from(current, block, &mut effects);
        }
        hoister.update_shadows(current, &effects.shadows);
    }
    hoister.changed
}

struct Hoister<'a> {
    context: Context<'a>,
    function: &'a mut Function,
    loops: &'a Loops,
    aliases: Aliases<'a>,
    /// The block of each value. Constants and the values that this pass adds count as the entry's.
    homes: Vec<Block>,
    /// The slots from this one on are shadows.
    own_slots: usize,
    changed: bool,
}

struct Effects {
    stores: Vec<(Place, Value)>,
    calls: Writes,
    may_throw: bool,
    has_volatile_access: bool,
    /// The blocks that end an iteration, one way or another.
    ends: Vec<Block>,
    shadows: Vec<Shadow>,
}

/// A slot that holds what a place does, throughout one loop. Promotion then turns it into a register.
struct Shadow {
    place: Place,
    slot: Value,
}

impl Hoister<'_> {
    fn effects_of(&self, current: &Loop) -> Effects {
        let (stores, shadows) = (Vec::new(), Vec::new());
        let ends = self.loops.latches(current).collect();
        let mut effects = Effects {
            stores,
            calls: Writes::Nothing,
            may_throw: false,
            has_volatile_access: false,
            ends,
            shadows,
        };
        for &block in &current.blocks {
            effects.ends.extend(
                self.loops
                    .exits_from(self.function, current, block)
                    .then_some(block),
            );
            for &value in &self.function[block].instructions {
                if let Some(call) = self.function.as_call(value) {
                    effects.may_throw |= call.on_throw != OnThrow::Impossible;
                    effects.calls = effects.calls.and(self.context.callee_summary(call).writes);
                } else if let Operation::Atomic(_) = self.function[value].operation {
                    effects.calls = Writes::Anything;
                } else if let Some(place) = self.aliases.place_of(self.function, value) {
                    effects.has_volatile_access |= place.access.is_volatile;
                    effects
                        .stores
                        .extend((self.function[value].ty == Type::Void).then_some((place, value)));
                }
            }
        }
        effects
    }

    fn hoist_from(&mut self, current: &Loop, block: Block, effects: &mut Effects) {
        // Whether the first iteration is sure to get this far. C++ lets us assume that a call returns, if it
        // neither writes nor throws.
        let is_certain = effects.calls <= Writes::Errno
            && !effects.may_throw
            && effects
                .ends
                .iter()
                .all(|&end| self.loops.dominators.dominates(block, end));
        // The block stays whole meanwhile, for `is_readable_after` may look into it.
        let mut instructions = self.function[block].instructions.clone();
        instructions.retain(|&value| {
            let mut is_invariant = true;
            self.function.for_each_operand(value, |operand| {
                is_invariant &= self
                    .homes
                    .get(operand.index())
                    .is_none_or(|&home| !self.loops.contains(current, home));
            });
            let moves = match self.function[value].operation {
                _ if !is_invariant => false,
                Operation::Load { .. } => self.hoist_load(current, value, is_certain, effects),
                Operation::Call(_) => is_certain && self.is_unchanging_call(value, block, effects),
                _ => self.function.can_hoist(value),
            };
            if moves {
                self.place_in(current.preheader, value);
            }
            !moves
        });
        self.function[block].instructions = instructions;
    }

    /// Whether a call only reads memory, as `strlen` does, in a loop that writes none that it could read.
    fn is_unchanging_call(&self, value: Value, block: Block, effects: &Effects) -> bool {
        let call = self.function.as_call(value).expect("it is a call");
        let is_unseen =
            |(place, _): &(Place, Value)| !self.aliases.call_may_change(Writes::Anything, place);
        self.context.callee_summary(call).is_removable
            && !self.function[block].terminator.is_invoke()
            && !matches!(call.signature.returns, Returns::Two(..))
            && effects.calls == Writes::Nothing
            && !effects.has_volatile_access
            && effects.stores.iter().all(is_unseen)
    }

    /// Tells whether the load can move. If it can read a shadow instead, it is changed to do so.
    fn hoist_load(
        &mut self,
        current: &Loop,
        load: Value,
        is_certain: bool,
        effects: &mut Effects,
    ) -> bool {
        let place = self
            .aliases
            .place_of(self.function, load)
            .expect("it is a load");
        if matches!(place.base, Base::Slot(slot) if slot.index() >= self.own_slots)
            || effects.has_volatile_access
            || effects.stores.len() > STORE_LIMIT
            || self.aliases.call_may_change(effects.calls, &place)
        {
            return false;
        }
        let mut stores = effects
            .stores
            .iter()
            .filter(|(other, _)| self.aliases.may_overlap(&place, other))
            .peekable();
        let is_stored = stores.peek().is_some();
        let is_plain_store =
            |store: Value| matches!(self.function[store].operation, Operation::Store { .. });
        if !stores.all(|&(other, store)| other.is(&place) && is_plain_store(store)) {
            return false;
        }
        let shadow = effects
            .shadows
            .iter()
            .find(|shadow| shadow.place.is(&place))
            .map(|shadow| shadow.slot);
        if shadow.is_none() && !is_certain {
            if !is_readable_after(
                current.preheader,
                &place,
                self.function,
                &self.loops.flow,
                &self.aliases,
            ) {
                return false;
            }
            // Where the program would not have loaded it, the place may hold something else.
            if let Operation::Load { access, .. } = &mut self.function[load].operation {
                *access = access.speculated();
            }
        }
        if is_stored {
            let slot = shadow.unwrap_or_else(|| self.add_shadow(current, load, place, effects));
            self.function[load].operation = Operation::Load {
                address: slot,
                offset: 0,
                access: Access::ANY,
            };
        }
        !is_stored
    }

    fn add_shadow(
        &mut self,
        current: &Loop,
        load: Value,
        place: Place,
        effects: &mut Effects,
    ) -> Value {
        let original = self.function[load];
        let slot = self.function.add_slot(place.size as u64, 8);
        let slot = self.function.add_value(
            Operation::SlotAddress(slot, 0),
            Type::POINTER,
            original.span,
        );
        let first = self
            .function
            .add_value(original.operation, original.ty, original.span);
        let store = self.store_to_shadow(slot, first);
        [first, store]
            .into_iter()
            .for_each(|value| self.place_in(current.preheader, value));
        effects.shadows.push(Shadow { place, slot });
        slot
    }

    /// Follows each store to a shadowed place with one to its shadow. The place itself stays up to date, so nothing
    /// need be done on the way out of the loop, not even by an exception.
    fn update_shadows(&mut self, current: &Loop, shadows: &[Shadow]) {
        for &block in current.blocks.iter().filter(|_| !shadows.is_empty()) {
            for instruction in std::mem::take(&mut self.function[block].instructions) {
                self.function[block].instructions.push(instruction);
                if let Operation::Store { value, .. } = self.function[instruction].operation
                    && let Some(place) = self.aliases.place_of(self.function, instruction)
                    && let Some(shadow) = shadows.iter().find(|shadow| shadow.place.is(&place))
                {
                    let store = self.store_to_shadow(shadow.slot, value);
                    self.place_in(block, store);
                }
            }
        }
    }

    fn store_to_shadow(&mut self, slot: Value, value: Value) -> Value {
        let store = Operation::Store {
            address: slot,
            offset: 0,
            value,
            access: Access::ANY,
        };
        self.function
            .add_value(store, Type::Void, self.function[value].span)
    }

    fn place_in(&mut self, block: Block, value: Value) {
        self.homes.resize(self.function.values.len(), Block::ENTRY);
        self.homes[value.index()] = block;
        self.changed = true;
        self.function[block].instructions.push(value);
    }
}

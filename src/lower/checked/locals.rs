//! Moves each local whose address is taken to memory that the runtime tracks. Its slot then holds only its address.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lifetime, Marker, Piece};
use crate::ir::{
    self, Access, Block, Function, Linkage, Operation, Slot, SymbolId, Terminator, Value,
};
use crate::lower::emitter::Emitter;

/// The size of the runtime's `Queue`.
const QUEUE_SIZE: u64 = 24;

/// How a function uses a slot, from the simplest way to the most general.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SlotUse {
    /// It is only loaded and stored as a whole.
    AsScalar,
    /// Its parts are accessed, each at a fixed offset.
    InParts,
    /// Its address goes where it cannot be followed.
    Escapes,
}

#[derive(Clone, Copy)]
struct Moved {
    site: SymbolId,
    queue: SymbolId,
    lifetime: Lifetime,
    size: u64,
    alignment: u64,
    is_iterator: bool,
}

/// The slot that `size` bytes at a fixed distance from `address` are within, and whether they are all of it.
fn slot_around(
    function: &Function,
    address: Value,
    offset: i32,
    size: u64,
) -> Option<(Slot, bool)> {
    let Operation::SlotAddress(slot, start) = function[address].operation else {
        return None;
    };
    let start = u64::try_from(i64::from(start) + i64::from(offset)).ok()?;
    (start.checked_add(size)? <= function[slot].size).then_some((slot, size == function[slot].size))
}

impl Emitter<'_, '_> {
    pub(super) fn slot_uses(&self) -> Vec<SlotUse> {
        let function = &self.builder.function;
        let mut uses = vec![SlotUse::AsScalar; function.slots.len()];
        // `access` is the offset and size, unless the address is used as a value.
        let mut note = |address: Value, access: Option<(i32, u64)>, least: SlotUse| {
            let Operation::SlotAddress(slot, _) = function[address].operation else {
                return;
            };
            let this_use = match access
                .and_then(|(offset, size)| slot_around(function, address, offset, size))
            {
                Some((_, true)) => least,
                Some((_, false)) => SlotUse::InParts,
                None => SlotUse::Escapes,
            };
            uses[slot.index()] = uses[slot.index()].max(this_use);
        };
        let range = |size: Value| function.as_integer(size).map(|size| (0, size as u64));
        for block in &function.blocks {
            for &value in &block.instructions {
                match function[value].operation {
                    _ if self.checks.markers.contains_key(&value) => {}
                    Operation::Load {
                        address, offset, ..
                    } => {
                        note(
                            address,
                            Some((offset, function[value].ty.size().into())),
                            SlotUse::AsScalar,
                        );
                    }
                    Operation::Store {
                        address,
                        offset,
                        value,
                        ..
                    } => {
                        note(
                            address,
                            Some((offset, function[value].ty.size().into())),
                            SlotUse::AsScalar,
                        );
                        note(value, None, SlotUse::Escapes);
                    }
                    Operation::Copy {
                        destination,
                        source,
                        size,
                    } => {
                        note(destination, range(size), SlotUse::InParts);
                        note(source, range(size), SlotUse::InParts);
                    }
                    Operation::Fill {
                        destination, size, ..
                    } => note(destination, range(size), SlotUse::InParts),
                    _ => function
                        .for_each_operand(value, |operand| note(operand, None, SlotUse::Escapes)),
                }
            }
            block
                .terminator
                .for_each_use(|operand| note(operand, None, SlotUse::Escapes));
        }
        uses
    }

    /// Gives the slots that now hold an address.
    pub(super) fn move_locals_off_the_stack(&mut self) -> FxHashSet<Slot> {
        if self.checks.markers.is_empty() && self.checks.locals.is_empty() {
            return FxHashSet::default();
        }
        let moved = self.choose_moved_locals();
        let mut for_whole_call: Vec<_> = moved
            .iter()
            .filter(|(_, local)| local.lifetime == Lifetime::WholeCall)
            .collect();
        for_whole_call.sort_by_key(|(slot, _)| **slot);
        self.rewrite(|this, piece| match piece {
            Piece::Start(Block::ENTRY) => for_whole_call
                .iter()
                .for_each(|&(&slot, &local)| this.begin_local(slot, local)),
            Piece::Start(_) => {}
            Piece::Instruction(value) => this.redirect_instruction(value, &moved),
            Piece::End(terminator) => {
                terminator.for_each_use_mut(|operand| *operand = this.redirected(*operand, &moved));
                if matches!(
                    terminator,
                    Terminator::Return(_) | Terminator::Resume { .. }
                ) {
                    for_whole_call
                        .iter()
                        .for_each(|&(&slot, &local)| this.end_local(slot, local));
                }
            }
        });
        for &slot in moved.keys() {
            let holder = &mut self.builder.function[slot];
            (holder.size, holder.align) = (8, 8);
        }
        self.builder
            .function
            .extend_to_whole_call(|slot| moved.contains_key(&slot));
        let address_slots = moved.into_keys().collect();
        self.describe_as_indirect(&address_slots);
        address_slots
    }

    /// A recording shows every variable, so all of them move.
    fn choose_moved_locals(&mut self) -> FxHashMap<Slot, Moved> {
        let (uses, mut moved) = (self.slot_uses(), FxHashMap::default());
        for (slot, description, mut lifetime) in self.checks.locals.clone() {
            // A container must find an iterator to invalidate it, even one that is only copied.
            let is_listed = description.may_be_iterator && self.checks_values();
            let must_move =
                uses[slot.index()] == SlotUse::Escapes || is_listed || self.options.record;
            if !must_move || moved.contains_key(&slot) || self.checks.twins.contains(&slot) {
                continue;
            }
            // `longjmp` may come back into a scope that has been left.
            if self.builder.function.calls_setjmp {
                lifetime = Lifetime::WholeCall;
            }
            let site = self.unit.site(&description);
            let module = &mut self.unit.lowering.module;
            let queue = module.declare(
                &format!("dead_locals.{}", site.0),
                ir::SymbolKind::ThreadLocal,
            );
            module.define_data(queue, Linkage::Internal, ir::Data::zeroed(QUEUE_SIZE, 8));
            moved.insert(
                slot,
                Moved {
                    site,
                    queue,
                    lifetime,
                    size: description.size,
                    alignment: description.alignment,
                    is_iterator: is_listed,
                },
            );
        }
        moved
    }

    fn redirect_instruction(&mut self, value: Value, moved: &FxHashMap<Slot, Moved>) {
        let mut operands = Vec::new();
        self.builder
            .function
            .for_each_operand(value, |operand| operands.push(operand));
        if let Some(&marker) = self.checks.markers.get(&value) {
            let slot = self.slot_at(operands[0]);
            let local = slot.and_then(|slot| Some((slot, *moved.get(&slot)?)));
            match (
                marker,
                local.filter(|(_, local)| local.lifetime == Lifetime::Marked),
            ) {
                (Marker::BeginLifetime, Some((slot, local))) => {
                    return self.begin_local(slot, local);
                }
                (Marker::EndLifetime, Some((slot, local))) => return self.end_local(slot, local),
                (Marker::BeginLifetime | Marker::EndLifetime, None) => return,
                (Marker::UseObject, _) if slot.is_some() => return,
                // A coroutine's local may have gone to its frame, and have no slot.
                (Marker::Unset(size), _) if local.is_some() || slot.is_none() => {
                    let size = self.long(size as i64);
                    let address = self.redirected(operands[0], moved);
                    self.runtime("__minicpp_mark_unset", &[address, size], ir::Type::Void);
                    return;
                }
                (Marker::Unset(_) | Marker::UseObject, _) => {}
            }
        }
        operands
            .iter_mut()
            .for_each(|operand| *operand = self.redirected(*operand, moved));
        let mut operands = operands.into_iter();
        self.builder
            .function
            .for_each_operand_mut(value, |operand| {
                *operand = operands.next().unwrap_or(*operand)
            });
        self.builder.append(value);
    }

    /// Turns an address in a moved local's slot into one in its object.
    fn redirected(&mut self, value: Value, moved: &FxHashMap<Slot, Moved>) -> Value {
        match self.builder.function[value].operation {
            Operation::SlotAddress(slot, offset) if moved.contains_key(&slot) => {
                let holder = self.slot_address(slot);
                let object = self.load_pointer(holder, 0);
                self.builder.offset(object, offset.into())
            }
            _ => value,
        }
    }

    pub(super) fn slot_address(&mut self, slot: Slot) -> Value {
        let span = self.builder.span;
        self.builder
            .function
            .add_value(Operation::SlotAddress(slot, 0), ir::Type::POINTER, span)
    }

    fn begin_local(&mut self, slot: Slot, local: Moved) {
        let [site, queue] =
            [local.site, local.queue].map(|symbol| self.builder.symbol_address(symbol));
        let frame = self.frame.unwrap_or_else(|| self.long(0));
        let [size, alignment] = [local.size, local.alignment].map(|bytes| self.long(bytes as i64));
        let is_iterator = self.flag(local.is_iterator);
        let object = self.runtime(
            "__minicpp_begin_local",
            &[site, queue, frame, size, alignment, is_iterator],
            ir::Type::POINTER,
        );
        let holder = self.slot_address(slot);
        self.builder.store(holder, 0, object, Access::ANY);
    }

    fn end_local(&mut self, slot: Slot, local: Moved) {
        let holder = self.slot_address(slot);
        let arguments = [
            self.load_pointer(holder, 0),
            self.builder.symbol_address(local.queue),
            self.place_or_null(),
        ];
        self.runtime("__minicpp_end_local", &arguments, ir::Type::Void);
    }
}

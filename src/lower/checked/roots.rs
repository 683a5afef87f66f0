//! Copies the pointers that a function holds to the end of its `Frame`, for the search for leaks after a call of `exit`.
//!
//! The machine's stack would not do. The optimiser drops a variable after its last use, so that its block would seem
//! lost, and it leaves stale copies of others, so that a lost block would seem held.
//!
//! The copies, or *roots*, of the slots that are in use come first. A call at which they are all that the function
//! holds says so after its place, with their number and the callee's name. During any other, the search falls back on
//! the whole stack, which then has the roots too. See `runtime/instruments/leaks.c`.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::locals::SlotUse;
use super::{Lifetime, Marker, Piece};
use crate::ir::{self, Access, Block, Operation, Slot, Terminator, Value};
use crate::lower::emitter::Emitter;
use crate::lower::frame::{FRAME_SIZE, PLACE, PlaceKind};
use crate::lower::{Subject, Unit};
use crate::model::{FunctionId, Type, TypeKind};

const WORD: u64 = 8;

/// A larger local is listed by its address.
const LARGEST_COPIED: u64 = 8 * WORD;

/// A larger local counts as a root unseen, which bounds the search through its members.
const LARGEST_SEARCHED: u64 = 4096;

/// How the search learns what a slot holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Listing {
    Needless,
    /// Every write to it can be seen, and is repeated in the frame.
    Copied,
    /// It will be an object that the runtime tracks.
    ByAddress(Lifetime),
    /// Only a search through the machine's stack finds it.
    Unlisted,
}

/// The roots of some slots that are in use together.
#[derive(Clone, Copy, Default)]
struct Held {
    count: u64,
    is_partial: bool,
}

struct Roots {
    listings: Vec<Listing>,
    /// The number of each slot's first root.
    firsts: Vec<u64>,
    /// By slot: it, and all that are in use while it is the innermost.
    within: Vec<Held>,
    for_whole_call: Held,
}

impl Roots {
    /// The first `parameters` roots are not those of a slot.
    fn number(slots: &[ir::StackSlot], listings: Vec<Listing>, parameters: u64) -> Self {
        let mut roots = Roots {
            firsts: vec![0; slots.len()],
            within: vec![Held::default(); slots.len()],
            for_whole_call: Held {
                count: parameters,
                is_partial: false,
            },
            listings,
        };
        let lasts = |&index: &usize| slots[index].lifetime == ir::Lifetime::WholeCall;
        let (lasting, scoped): (Vec<_>, Vec<_>) = (0..slots.len()).partition(lasts);
        for index in lasting {
            roots.for_whole_call = roots.add(index, &slots[index]);
        }
        for index in scoped {
            roots.within[index] = roots.add(index, &slots[index]);
        }
        roots
    }

    fn add(&mut self, index: usize, slot: &ir::StackSlot) -> Held {
        let outer = self.held_during(slot.lifetime);
        self.firsts[index] = outer.count;
        let own_count = match self.listings[index] {
            Listing::Copied => slot.size / WORD,
            Listing::ByAddress(_) => 1,
            Listing::Needless | Listing::Unlisted => 0,
        };
        Held {
            count: outer.count + own_count,
            is_partial: outer.is_partial || self.listings[index] == Listing::Unlisted,
        }
    }

    fn held_during(&self, lifetime: ir::Lifetime) -> Held {
        match lifetime {
            ir::Lifetime::Scoped(Some(innermost)) => self.within[innermost.index()],
            _ => self.for_whole_call,
        }
    }

    fn most_held(&self) -> u64 {
        let counts = self.within.iter().map(|held| held.count);
        counts.fold(self.for_whole_call.count, u64::max)
    }
}

/// A pointer may also be kept as an integer, or within an object that has been built in an array of bytes.
fn may_hold_pointer(unit: &Unit, whole: Type) -> bool {
    let (model, ty) = (unit.model, unit.model.innermost_element(whole));
    let Some(class) = model.class_of(ty) else {
        return match unit.storage_size(ty) {
            1 => unit.storage_size(whole) >= WORD,
            size => size >= WORD && !matches!(model.kind(ty), TypeKind::Float(_)),
        };
    };
    let bases = model[class].bases.iter().map(|base| model[base.class].ty);
    let fields = model[class].fields.iter().map(|&field| model[field].ty);
    bases.chain(fields).any(|part| may_hold_pointer(unit, part))
}

impl Emitter<'_, '_> {
    /// A reference has no slot of its own, so it gets one.
    pub(super) fn note_reference_as_root(&mut self, referent: Value) {
        let holder = self.builder.scoped_slot(WORD, WORD);
        self.builder.store(holder, 0, referent, Access::ANY);
        self.checks.referents.insert(referent);
    }

    pub(super) fn list_roots(&mut self) {
        let searches_for_leaks = self.unit.tracks_objects();
        let frame = self.frame.and_then(|frame| self.slot_at(frame));
        let Some(frame) = frame.filter(|_| searches_for_leaks && !self.checks.calls.is_empty())
        else {
            return;
        };
        let (parameters, listings) = (self.parameters_without_slots(), self.listings(frame));
        let slots = &self.builder.function.slots;
        let roots = Roots::number(slots, listings, parameters.len() as u64);
        let in_flight = self.pointers_in_flight();
        let spare = roots.most_held();
        self.builder.function[frame].size += WORD * (spare + in_flight.fresh_count());
        let bring_up_to_date = |this: &mut Self, instruction: Option<Value>| {
            let Some(instruction) = instruction else {
                return;
            };
            this.list_after(instruction, &roots);
            for (number, pointer) in in_flight.changes_after(instruction) {
                let pointer = pointer.unwrap_or_else(|| this.long(0));
                this.set_root(spare + number, pointer);
            }
        };
        // A call that ends its block is followed by the block in which it returns.
        let (mut previous, mut calls_before) = (None, FxHashMap::default());
        self.rewrite(|this, piece| match piece {
            Piece::Start(Block::ENTRY) => this.list_on_entry(&parameters, &roots),
            Piece::Start(block) => previous = calls_before.remove(&block),
            Piece::Instruction(value) => {
                bring_up_to_date(this, previous.replace(value));
                if this.checks.calls.contains_key(&value) && !in_flight.crosses(value) {
                    this.vouch_for_roots(value, &roots);
                }
                this.builder.append(value);
            }
            Piece::End(Terminator::Invoke { edges, .. }) => {
                calls_before.extend(previous.take().map(|call| (edges[0].block, call)));
            }
            Piece::End(_) => bring_up_to_date(this, previous.take()),
        });
    }

    /// `this` and the references may be all that leads to their objects. That matters only to a call that vouches.
    fn parameters_without_slots(&self) -> Vec<Value> {
        let mut callees = self.checks.calls.values().filter_map(|facts| facts.callee);
        if !callees.any(|callee| self.is_exit(callee) || self.is_users(callee)) {
            return Vec::new();
        }
        let parameters = self.builder.function[Block::ENTRY].parameters.iter();
        parameters
            .copied()
            .filter(|parameter| !self.checks.scalars.contains(parameter))
            .filter(|&parameter| self.builder.type_of(parameter) == ir::Type::POINTER)
            .collect()
    }

    fn listings(&self, frame: Slot) -> Vec<Listing> {
        let (slots, uses) = (&self.builder.function.slots, self.slot_uses());
        let listing_of = |(slot, &slot_use): (&ir::StackSlot, &SlotUse)| match slot.size {
            ..WORD => Listing::Needless,
            WORD..=LARGEST_COPIED if slot_use != SlotUse::Escapes => Listing::Copied,
            _ => Listing::Unlisted,
        };
        let mut listings: Vec<_> = slots.iter().zip(&uses).map(listing_of).collect();
        listings[frame.index()] = Listing::Needless;
        for &(slot, ref description, lifetime) in &self.checks.locals {
            let ty = match description.subject {
                Subject::Variable { id, .. } => self.model[id].ty,
                Subject::Temporary(ty) => ty,
                _ => continue,
            };
            if slots[slot.index()].size <= LARGEST_SEARCHED && !may_hold_pointer(&self.unit, ty) {
                listings[slot.index()] = Listing::Needless;
            } else if listings[slot.index()] == Listing::Unlisted {
                listings[slot.index()] = Listing::ByAddress(lifetime);
            }
        }
        listings
    }

    fn set_root(&mut self, number: u64, pointer: Value) {
        let frame = self.frame.expect("only a function with a frame has roots");
        let offset = (FRAME_SIZE + WORD * number) as i32;
        self.builder
            .store(frame, offset, pointer, Access::BOOKKEEPING);
    }

    fn list_on_entry(&mut self, parameters: &[Value], roots: &Roots) {
        for (number, &parameter) in (0..).zip(parameters) {
            self.set_root(number, parameter);
        }
        for (slot, &listing) in (0..).map(Slot).zip(&roots.listings) {
            if listing == Listing::ByAddress(Lifetime::WholeCall) {
                let address = self.slot_address(slot);
                self.set_root(roots.firsts[slot.index()], address);
            }
        }
    }

    /// Brings the roots up to date after an instruction.
    fn list_after(&mut self, instruction: Value, roots: &Roots) {
        let Some((slot, bytes)) = self.bytes_given_a_value(instruction) else {
            return;
        };
        let (first, address) = (roots.firsts[slot.index()], self.slot_address(slot));
        let is_beginning = self.checks.markers.contains_key(&instruction);
        match roots.listings[slot.index()] {
            Listing::ByAddress(Lifetime::Marked) if is_beginning => self.set_root(first, address),
            Listing::Copied if !is_beginning => {
                for word in bytes.start.div_ceil(WORD)..bytes.end / WORD {
                    let pointer = self.load_pointer(address, (word * WORD) as i32);
                    self.set_root(first + word, pointer);
                }
            }
            _ => {}
        }
    }

    /// The part of a slot that an instruction writes, or whose lifetime it begins.
    fn bytes_given_a_value(&self, instruction: Value) -> Option<(Slot, Range<u64>)> {
        let function = &self.builder.function;
        let (address, offset, size) = match function[instruction].operation {
            Operation::Store {
                address,
                offset,
                value,
                ..
            } => (address, offset, function[value].ty.size().into()),
            Operation::Copy {
                destination, size, ..
            }
            | Operation::Fill {
                destination, size, ..
            } => (destination, 0, function.as_integer(size)?),
            Operation::Object(_, address, _)
                if self.checks.markers.get(&instruction) == Some(&Marker::BeginLifetime) =>
            {
                (address, 0, 0)
            }
            _ => return None,
        };
        let Operation::SlotAddress(slot, start) = function[address].operation else {
            return None;
        };
        let start = u64::try_from(i64::from(start) + i64::from(offset)).ok()?;
        Some((slot, start..start.saturating_add(size as u64)))
    }

    fn is_exit(&self, function: FunctionId) -> bool {
        self.model[function].flags.is_extern_c && self.model.function_name(function) == "exit"
    }

    fn is_users(&self, function: FunctionId) -> bool {
        let function = &self.model[function];
        !function.span.is_library() && (function.flags.is_defined || !function.flags.is_extern_c)
    }

    /// Changes the place that has just been recorded for a call, to say that the roots are all that is held meanwhile.
    fn vouch_for_roots(&mut self, call: Value, roots: &Roots) -> Option<()> {
        let function = &self.builder.function;
        let held = roots.held_during(function.as_call(call)?.lifetime);
        let is_system = self.unit.sources.is_system(function.span);
        if held.is_partial || function.signature.is_variadic || is_system {
            return None;
        }
        let callee = match self.checks.calls[&call].callee? {
            callee if self.is_exit(callee) => "exit".into(),
            callee if self.is_users(callee) => self.model.function_signature(callee),
            _ => return None,
        };
        let records_place = |&&value: &&Value| {
            matches!(function[value].operation,
                Operation::Store { address, offset: PLACE, .. } if Some(address) == self.frame)
        };
        let instructions = &function[self.builder.current_block()?].instructions;
        let store = *instructions.iter().rfind(records_place)?;
        let place = self.unit.place_name(function[store].span)?;
        let text = self.place_of_kind(
            PlaceKind::WithRoots,
            &format!("{place}\0{} {callee}", held.count),
        );
        if let Operation::Store { value, .. } = &mut self.builder.function[store].operation {
            *value = text;
        }
        Some(())
    }
}

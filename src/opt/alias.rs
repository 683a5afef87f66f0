//! Tells whether two accesses to memory may overlap.
//!
//! The rule: places are apart if their offsets from one base are, or if they derive from different objects, since
//! pointer arithmetic cannot leave an object. A slot whose address is never stored or passed on is reached by no other
//! pointer. Types tell only that a load does not read what a store wrote; they never show two stores to be apart.

use super::{Context, Level};
use crate::builtins::{Heap, Writes};
use crate::ir::{
    Access, AliasClass, BinaryOperator, Block, Function, Linkage, Operation, Slot, SymbolId, Value,
};

/// How many additions deep to look for the pointer that an address derives from.
const SEARCH_DEPTH: u32 = 4;

/// A range of memory.
#[derive(Clone, Copy)]
pub struct Place {
    pub base: Base,
    pub offset: i64,
    pub size: i64,
    pub origin: Origin,
    pub access: Access,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Base {
    Slot(Slot),
    Symbol(SymbolId),
    Value(Value),
}

/// The object that an address points into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Slot(Slot),
    Symbol(SymbolId),
    /// What this call allocated.
    Allocation(Value),
    /// An object that is older than this call of the function.
    Argument,
    /// Any object whose address has been stored or passed on.
    Published,
    Unknown,
}

impl Place {
    /// Whether the two are exactly the same bytes.
    pub fn is(&self, other: &Place) -> bool {
        self.base == other.base && self.offset == other.offset && self.size == other.size
    }
}

pub(super) fn origin_of(context: Context, function: &Function, address: Value) -> Origin {
    match function[address].operation {
        Operation::Parameter if function[Block::ENTRY].parameters.contains(&address) => {
            Origin::Argument
        }
        _ => search(context, function, address, SEARCH_DEPTH),
    }
}

fn search(context: Context, function: &Function, address: Value, depth: u32) -> Origin {
    match function[address].operation {
        Operation::SlotAddress(slot, _) => Origin::Slot(slot),
        Operation::SymbolAddress(symbol, _) => Origin::Symbol(context.module.resolve_alias(symbol)),
        Operation::Call(call)
            if matches!(
                context.callee_summary(&function[call]).heap,
                Some(Heap::Allocates | Heap::TriesToAllocate)
            ) =>
        {
            Origin::Allocation(address)
        }
        Operation::Binary(BinaryOperator::Add, ..) if depth == 0 => Origin::Unknown,
        Operation::Binary(BinaryOperator::Add, left, right) => {
            match [left, right].map(|operand| search(context, function, operand, depth - 1)) {
                [origin, Origin::Published] | [Origin::Published, origin] => origin,
                _ => Origin::Unknown,
            }
        }
        _ => Origin::Published,
    }
}

pub(super) struct Aliases<'a> {
    context: Context<'a>,
    /// The slots whose addresses are used for more than loads and stores.
    published: Vec<bool>,
}

impl<'a> Aliases<'a> {
    pub fn new(context: Context<'a>, function: &Function, order: &[Block]) -> Self {
        let has_slots = function.slots.iter().any(|slot| slot.size > 0);
        Aliases {
            context,
            published: if has_slots {
                published_slots(function, order)
            } else {
                Vec::new()
            },
        }
    }

    /// What a load or store touches, or what a copy or fill writes.
    pub fn place_of(&self, function: &Function, instruction: Value) -> Option<Place> {
        const UNBOUNDED: i64 = i64::MAX / 4;
        let (address, offset, size, access) = match function[instruction].operation {
            Operation::Load {
                address,
                offset,
                access,
            } => (
                address,
                offset,
                function[instruction].ty.size().into(),
                access,
            ),
            Operation::Store {
                address,
                offset,
                value,
                access,
            } => (address, offset, function[value].ty.size().into(), access),
            Operation::Copy {
                destination, size, ..
            }
            | Operation::Fill {
                destination, size, ..
            } => {
                let size = function
                    .as_integer(size)
                    .filter(|size| (0..UNBOUNDED).contains(size));
                (destination, 0, size.unwrap_or(UNBOUNDED), Access::ANY)
            }
            Operation::VaStart(list) => (list, 0, UNBOUNDED, Access::ANY),
            _ => return None,
        };
        let origin = origin_of(self.context, function, address);
        let (base, displacement) = match (function[address].operation, origin) {
            (Operation::SlotAddress(slot, displacement), _) => (Base::Slot(slot), displacement),
            (Operation::SymbolAddress(_, displacement), Origin::Symbol(symbol)) => {
                (Base::Symbol(symbol), displacement)
            }
            _ => (Base::Value(address), 0),
        };
        Some(Place {
            base,
            offset: i64::from(offset) + i64::from(displacement),
            size,
            origin,
            access,
        })
    }

    /// Whether a load from one place may read what a store to the other wrote.
    pub fn may_overlap(&self, first: &Place, second: &Place) -> bool {
        self.may_share_bytes(first, second) && !self.differ_in_type(first, second)
    }

    /// Only `-O2` trusts types, and never against the evidence of the addresses.
    pub fn differ_in_type(&self, first: &Place, second: &Place) -> bool {
        self.context.level == Level::Best
            && first.base != second.base
            && differ_in_type(first.access, second.access)
    }

    /// Whether the addresses alone allow the places to overlap.
    pub fn may_share_bytes(&self, first: &Place, second: &Place) -> bool {
        if first.base == second.base {
            return first.offset < second.offset + second.size
                && second.offset < first.offset + first.size;
        }
        let is_bookkeeping = |place: &Place| place.access.class == AliasClass::Bookkeeping;
        is_bookkeeping(first) == is_bookkeeping(second)
            && !self.are_apart(first.origin, second.origin)
    }

    /// Whether two origins are different objects.
    pub fn are_apart(&self, first: Origin, second: Origin) -> bool {
        let are_apart = |first: Origin, second: Origin| match (first, second) {
            (Origin::Slot(_) | Origin::Allocation(_), Origin::Argument) => true,
            (Origin::Slot(_), Origin::Published) => self.is_private(first),
            (Origin::Argument | Origin::Published | Origin::Unknown, _) => false,
            (_, Origin::Argument | Origin::Published | Origin::Unknown) => false,
            _ => first != second,
        };
        are_apart(first, second) || are_apart(second, first)
    }

    /// Whether the place is known to lie within a slot or a global, so that reading it cannot fault.
    pub fn is_within_variable(&self, function: &Function, place: &Place) -> bool {
        let size = match place.base {
            Base::Slot(slot) => function[slot].size,
            Base::Symbol(symbol) => self.context.module[symbol]
                .data()
                .filter(|_| self.context.module[symbol].linkage != Linkage::Weak)
                .map_or(0, |data| data.size),
            Base::Value(_) => 0,
        };
        place.offset >= 0 && (place.offset + place.size) as u64 <= size
    }

    pub fn call_may_change(&self, writes: Writes, place: &Place) -> bool {
        match writes {
            Writes::Nothing | Writes::Shadow => false,
            Writes::Errno => {
                place.size == 4
                    && matches!(
                        place.origin,
                        Origin::Argument | Origin::Published | Origin::Unknown
                    )
            }
            Writes::Anything => !self.is_private(place.origin),
        }
    }

    /// A slot that was made after the analysis is private too.
    fn is_private(&self, origin: Origin) -> bool {
        matches!(origin, Origin::Slot(slot) if self.published.get(slot.index()) != Some(&true))
    }
}

fn differ_in_type(first: Access, second: Access) -> bool {
    match (first.class, second.class) {
        (AliasClass::Piece, other) | (other, AliasClass::Piece) => other == AliasClass::Vptr,
        (AliasClass::Any, _) | (_, AliasClass::Any) => false,
        // Programs that explore the object model read and write vptrs and slots as pointers or integers.
        (AliasClass::Vtable, AliasClass::Pointer | AliasClass::Long)
        | (AliasClass::Pointer | AliasClass::Long, AliasClass::Vtable) => false,
        (AliasClass::Vptr, AliasClass::Pointer | AliasClass::Long) => second.bytes_before != 0,
        (AliasClass::Pointer | AliasClass::Long, AliasClass::Vptr) => first.bytes_before != 0,
        _ => first.class != second.class || first.differs_in_field(second),
    }
}

fn published_slots(function: &Function, order: &[Block]) -> Vec<bool> {
    let mut published = vec![false; function.slots.len()];
    let mut derived: Vec<Option<Slot>> = vec![None; function.values.len()];
    let slot_of = |derived: &[Option<Slot>], value: Value| match function[value].operation {
        Operation::SlotAddress(slot, _) => Some(slot),
        _ => derived[value.index()],
    };
    let mut publish = |slot: Option<Slot>| {
        slot.into_iter()
            .for_each(|slot| published[slot.index()] = true)
    };
    for &block in order {
        for &value in &function[block].instructions {
            match function[value].operation {
                Operation::Load { .. } => {}
                Operation::Store { value: other, .. }
                | Operation::Copy { size: other, .. }
                | Operation::Fill { size: other, .. } => publish(slot_of(&derived, other)),
                Operation::Binary(BinaryOperator::Add, left, right) => {
                    match [left, right].map(|v| slot_of(&derived, v)) {
                        [slot, None] | [None, slot] => derived[value.index()] = slot,
                        both => both.into_iter().for_each(&mut publish),
                    }
                }
                _ => {
                    function.for_each_operand(value, |operand| publish(slot_of(&derived, operand)))
                }
            }
        }
        function[block]
            .terminator
            .for_each_use(|operand| publish(slot_of(&derived, operand)));
    }
    published
}

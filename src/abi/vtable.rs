//! Vtable groups (ABI 2.5): one vtable for each vptr of an object, laid end to end under one symbol.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::slot::{OffsetShape, SlotShape};
use super::{Abi, POINTER_SIZE, Position, RecordLayout, Thunk, Variant};
use crate::model::{ClassId, FunctionId, FunctionName, Model};

#[derive(Debug)]
pub struct VtableGroup {
    /// The dynamic type of an object whose vptrs point here.
    pub class: ClassId,
    pub entries: Vec<Entry>,
    /// The primary one first.
    pub vtables: Vec<Vtable>,
    by_offset: FxHashMap<u64, usize>,
}

/// `start`, `address_point` and `end` index the group's entries.
#[derive(Clone, Copy, Debug)]
pub struct Vtable {
    /// The most derived of the subobjects that share the vptr.
    pub class: ClassId,
    /// Where the vptr lies in the complete object.
    pub offset: u64,
    pub start: usize,
    /// Where the vptr points: at the first slot.
    pub address_point: usize,
    pub end: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Entry {
    /// From this vptr to the `this` of a function's final overrider; virtual thunks read it.
    VirtualCallOffset {
        function: FunctionId,
        offset: i64,
    },
    /// From this vptr to a virtual base.
    VirtualBaseOffset {
        base: ClassId,
        offset: i64,
    },
    /// From this vptr to the start of the object.
    OffsetToTop(i64),
    TypeInfo(ClassId),
    Function(Slot),
}

#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// The function that the slot was made for.
    pub declaration: FunctionId,
    pub overrider: FunctionId,
    pub variant: Variant,
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The overrider itself.
    Function,
    Thunk(Thunk),
    /// `__cxa_pure_virtual`
    Pure,
    /// `__cxa_deleted_virtual`
    Deleted,
    /// Null: a destructor in a construction vtable, or a slot of a primary virtual base that lies elsewhere.
    Unused,
}

/// The vtables of a base while it is built or destroyed: its own overriders, but the offsets of the complete object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConstructionVtable {
    pub complete: ClassId,
    pub base: ClassId,
    pub offset: u64,
}

impl VtableGroup {
    /// The vtable for the vptr at this offset in the complete object.
    pub fn vtable_at(&self, offset: u64) -> &Vtable {
        &self.vtables[self.by_offset[&offset]]
    }

    pub fn slots(&self, vtable: &Vtable) -> impl Iterator<Item = &Slot> {
        self.entries[vtable.address_point..vtable.end]
            .iter()
            .filter_map(|entry| match entry {
                Entry::Function(slot) => Some(slot),
                _ => None,
            })
    }
}

impl Vtable {
    /// What to add to the group's symbol to get the vptr.
    pub fn address_point_offset(&self) -> u64 {
        self.address_point as u64 * POINTER_SIZE
    }
}

impl Abi {
    pub fn vtable_group(&self, model: &Model, class: ClassId) -> Rc<VtableGroup> {
        self.construction_vtable_group(
            model,
            ConstructionVtable {
                complete: class,
                base: class,
                offset: 0,
            },
        )
    }

    pub fn construction_vtable_group(
        &self,
        model: &Model,
        place: ConstructionVtable,
    ) -> Rc<VtableGroup> {
        self.vtable_groups.get(place, || {
            Rc::new(
                Builder {
                    abi: self,
                    model,
                    place,
                    complete: self.layout(model, place.complete),
                }
                .build(),
            )
        })
    }

    /// The first virtual function that is neither pure nor inline. The vtable is emitted where it is defined.
    pub fn key_function(&self, model: &Model, class: ClassId) -> Option<FunctionId> {
        let is_key = |&function: &FunctionId| {
            let flags = model[function].flags;
            !(flags.is_pure || flags.is_inline || flags.is_implicit || flags.is_deleted)
        };
        model[class]
            .virtual_functions
            .iter()
            .copied()
            .find(is_key)
            .filter(|_| !model[class].is_instantiated)
    }
}

/// Positions here are within `place.base`, and offsets within `place.complete`.
struct Builder<'m, 'a> {
    abi: &'m Abi,
    model: &'m Model<'a>,
    place: ConstructionVtable,
    complete: Rc<RecordLayout>,
}

impl Builder<'_, '_> {
    fn build(&self) -> VtableGroup {
        let (entries, vtables, by_offset) = Default::default();
        let mut group = VtableGroup {
            class: self.place.base,
            entries,
            vtables,
            by_offset,
        };
        for (class, position) in self.vptrs() {
            let (offset, start) = (self.offset_of(position), group.entries.len());
            self.add_offsets(&mut group.entries, class, position);
            group
                .entries
                .push(Entry::OffsetToTop(self.place.offset as i64 - offset as i64));
            group.entries.push(Entry::TypeInfo(self.place.base));
            let address_point = group.entries.len();
            self.add_slots(&mut group.entries, class, position);
            group.by_offset.insert(offset, group.vtables.len());
            group.vtables.push(Vtable {
                class,
                offset,
                start,
                address_point,
                end: group.entries.len(),
            });
        }
        group
    }

    fn offset_of(&self, position: Position) -> u64 {
        self.complete
            .offset_of(position.within(Position::fixed(self.place.offset)))
    }

    /// The subobjects that have a vtable in the group: those of the non-virtual part, then each virtual base's.
    fn vptrs(&self) -> Vec<(ClassId, Position)> {
        let Self {
            abi, model, place, ..
        } = *self;
        let mut vptrs = Vec::new();
        for chain in abi.chains(model, place.base).iter() {
            // Any other base is content with its ordinary vtable during construction.
            if place.base == place.complete || abi.has_virtual_bases(model, chain.class) {
                vptrs.push((chain.class, Position::fixed(chain.offset)));
            }
        }
        for base in &abi.layout(model, place.base).virtual_bases {
            let position = |offset| Position {
                virtual_base: Some(base.class),
                offset,
            };
            vptrs.extend(
                abi.chains(model, base.class)
                    .iter()
                    .map(|chain| (chain.class, position(chain.offset))),
            );
        }
        // A primary virtual base uses the vtable of the class that derives from it.
        let mut owners = FxHashMap::default();
        for &(class, position) in &vptrs {
            let owner = owners.entry(self.offset_of(position)).or_insert(class);
            if abi.layout(model, class).has_virtual_base(*owner) {
                *owner = class;
            }
        }
        vptrs.retain(|&(class, position)| owners[&self.offset_of(position)] == class);
        vptrs
    }

    fn add_offsets(&self, entries: &mut Vec<Entry>, class: ClassId, position: Position) {
        let Self {
            abi, model, place, ..
        } = *self;
        let distance = |target| self.offset_of(target) as i64 - self.offset_of(position) as i64;
        let table = abi.offset_table(model, class, position.virtual_base == Some(class));
        entries.extend(table.offsets.iter().rev().map(|&shape| match shape {
            OffsetShape::VirtualBase(base) => Entry::VirtualBaseOffset {
                base,
                offset: distance(Position::of_virtual_base(base)),
            },
            OffsetShape::VirtualCall(function, declared_at) => {
                let overrider =
                    abi.overrider(model, place.base, declared_at, abi.key(model, function));
                Entry::VirtualCallOffset {
                    function,
                    offset: distance(overrider.position),
                }
            }
        }));
    }

    fn add_slots(&self, entries: &mut Vec<Entry>, class: ClassId, position: Position) {
        let table = self.abi.slot_table(self.model, class);
        let lost = self
            .lost_primary_base(class, position)
            .map(|base| self.abi.slot_table(self.model, base));
        for (index, shape) in table.slots.iter().enumerate() {
            let mut slot = self.fill_slot(
                shape,
                shape
                    .virtual_base
                    .map_or(position, Position::of_virtual_base),
            );
            if let Some(lost) = &lost
                && index < lost.slots.len()
                && lost.latest_declaration(shape.key) == table.latest_declaration(shape.key)
            {
                slot.target = Target::Unused;
            }
            entries.push(Entry::Function(slot));
        }
    }

    /// The first virtual base on a class's chain of primary bases that does not share its address in this object.
    fn lost_primary_base(&self, class: ClassId, position: Position) -> Option<ClassId> {
        let next = |&class: &ClassId| self.abi.layout(self.model, class).virtual_primary;
        std::iter::successors(next(&class), next)
            .find(|&base| self.complete.virtual_base_offset(base) != self.offset_of(position))
    }

    fn fill_slot(&self, shape: &SlotShape, position: Position) -> Slot {
        let overrider = self
            .abi
            .overrider(self.model, self.place.base, position, shape.key);
        let thunk = self.abi.thunk(self.model, shape, position, overrider);
        let flags = self.model[overrider.function].flags;
        // Nothing may destroy an object through a base that is still being built, or is already being destroyed.
        let is_destructor = self.model[overrider.function].name == FunctionName::Destructor;
        let target = if is_destructor && self.place.base != self.place.complete {
            Target::Unused
        } else if flags.is_pure {
            Target::Pure
        } else if flags.is_deleted {
            Target::Deleted
        } else if thunk.result.is_none()
            && self.offset_of(position) == self.offset_of(overrider.position)
        {
            Target::Function
        } else {
            Target::Thunk(thunk)
        };
        Slot {
            declaration: shape.introducer,
            overrider: overrider.function,
            variant: shape.variant,
            target,
        }
    }
}

//! The shape of a class's vtable (ABI 2.5.2), which every derived class keeps: which function has which slot after
//! the address point, and which offsets lie before it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::overrider::Key;
use super::{Abi, POINTER_SIZE, Position, Variant};
use crate::model::{ClassId, FunctionId, FunctionName, Model};

#[derive(Clone, Default)]
pub(super) struct SlotTable {
    pub slots: Vec<SlotShape>,
    /// The newest slot of each function. An overrider whose result needs adjusting takes a new one.
    newest: FxHashMap<Key, usize>,
}

#[derive(Clone, Copy)]
pub(super) struct SlotShape {
    pub key: Key,
    pub variant: Variant,
    /// The function that the slot was made for, whose result type callers expect.
    pub introducer: FunctionId,
    /// The most derived function that has this slot as its own.
    pub declaration: FunctionId,
    /// The primary virtual base that `declaration` lies in, if any.
    pub virtual_base: Option<ClassId>,
}

impl SlotTable {
    /// The most derived declaration of a function on the chain of primary bases.
    pub(super) fn latest_declaration(&self, key: Key) -> FunctionId {
        self.slots[self.newest[&key]].declaration
    }
}

/// The virtual base and vcall offsets, starting from the one nearest to the address point.
#[derive(Clone, Default)]
pub(super) struct OffsetTable {
    pub offsets: Vec<OffsetShape>,
    virtual_bases: FxHashMap<ClassId, usize>,
    virtual_calls: FxHashMap<Key, usize>,
}

#[derive(Clone, Copy)]
pub(super) enum OffsetShape {
    VirtualBase(ClassId),
    /// For the function of the subobject at this position.
    VirtualCall(FunctionId, Position),
}

/// The offsets lie before two other entries: the offset to top and the `type_info` pointer.
fn offset_from_address_point(index: usize) -> i64 {
    -(index as i64 + 3) * POINTER_SIZE as i64
}

impl Abi {
    /// The slot of a virtual function in its own class's vtable. A destructor has this one and, to delete, the next.
    pub fn slot_index(&self, model: &Model, function: FunctionId) -> u64 {
        let class = model[function]
            .class()
            .expect("a virtual function is a member");
        self.slot_table(model, class).newest[&self.key(model, function)] as u64
    }

    /// Where, from the address point of a class's vtable, the offset of one of its virtual bases is kept.
    pub fn vbase_offset_offset(&self, model: &Model, class: ClassId, virtual_base: ClassId) -> i64 {
        offset_from_address_point(
            self.offset_table(model, class, false).virtual_bases[&virtual_base],
        )
    }

    /// Where, from the address point of a virtual base's vtable, the distance to a function's overrider is kept.
    pub(super) fn vcall_offset_offset(
        &self,
        model: &Model,
        virtual_base: ClassId,
        key: Key,
    ) -> i64 {
        offset_from_address_point(self.offset_table(model, virtual_base, true).virtual_calls[&key])
    }

    pub(super) fn slot_table(&self, model: &Model, class: ClassId) -> Rc<SlotTable> {
        self.slot_tables.get(class, || {
            let mut table = SlotTable::default();
            if let Some(primary) = self.layout(model, class).primary_base {
                table = SlotTable::clone(&self.slot_table(model, primary.class));
                if primary.is_virtual {
                    table.slots.iter_mut().for_each(|slot| {
                        slot.virtual_base = slot.virtual_base.or(Some(primary.class))
                    });
                }
            }
            for &function in &model[class].virtual_functions {
                self.assign_slot(model, &mut table, function);
            }
            Rc::new(table)
        })
    }

    fn assign_slot(&self, model: &Model, table: &mut SlotTable, function: FunctionId) {
        let key = self.key(model, function);
        let variants = match model[function].name {
            FunctionName::Destructor => &[Variant::Complete, Variant::Deleting][..],
            _ => &[Variant::Complete],
        };
        let can_share = |&index: &usize| {
            self.result_adjustment(model, function, table.slots[index].declaration)
                .is_none()
        };
        if let Some(index) = table.newest.get(&key).copied().filter(can_share) {
            for slot in &mut table.slots[index..][..variants.len()] {
                (slot.declaration, slot.virtual_base) = (function, None);
            }
        } else {
            table.newest.insert(key, table.slots.len());
            for &variant in variants {
                table.slots.push(SlotShape {
                    key,
                    variant,
                    introducer: function,
                    declaration: function,
                    virtual_base: None,
                });
            }
        }
    }

    /// Only as a virtual base does a class have vcall offsets of its own.
    pub(super) fn offset_table(
        &self,
        model: &Model,
        class: ClassId,
        is_virtual: bool,
    ) -> Rc<OffsetTable> {
        self.offset_tables.get((class, is_virtual), || {
            let layout = self.layout(model, class);
            let inherited = layout
                .primary_base
                .map(|primary| self.offset_table(model, primary.class, primary.is_virtual));
            let mut table = inherited.as_deref().cloned().unwrap_or_default();
            for base in &layout.virtual_bases {
                table.virtual_bases.entry(base.class).or_insert_with(|| {
                    table.offsets.push(OffsetShape::VirtualBase(base.class));
                    table.offsets.len() - 1
                });
            }
            if is_virtual {
                self.add_vcall_offsets(model, &mut table, class, Position::of_virtual_base(class));
            }
            Rc::new(table)
        })
    }

    /// One for each distinct function in the non-virtual part: the primary base's, the class's own, then the rest.
    fn add_vcall_offsets(
        &self,
        model: &Model,
        table: &mut OffsetTable,
        class: ClassId,
        position: Position,
    ) {
        let layout = self.layout(model, class);
        if let Some(primary) = layout.primary_base.filter(|primary| !primary.is_virtual) {
            self.add_vcall_offsets(model, table, primary.class, position);
        }
        for &function in &model[class].virtual_functions {
            table
                .virtual_calls
                .entry(self.key(model, function))
                .or_insert_with(|| {
                    table
                        .offsets
                        .push(OffsetShape::VirtualCall(function, position));
                    table.offsets.len() - 1
                });
        }
        for base in &layout.bases {
            if model[base.class].is_polymorphic && !layout.is_nonvirtual_primary(base.class) {
                self.add_vcall_offsets(
                    model,
                    table,
                    base.class,
                    Position::fixed(base.offset).within(position),
                );
            }
        }
    }
}

//! Vptrs during construction and destruction (ABI 2.6).
//!
//! A base's constructor cannot know where its virtual bases lie in the complete object. So the complete object's
//! constructor hands it a slice of the VTT: a table of the vptrs to store.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Abi, ConstructionVtable, PlacedBase, Position, Variant};
use crate::model::{ClassId, Model};

#[derive(Clone, Copy, Debug)]
pub struct VttEntry {
    /// None for the class's own vtable group.
    pub group: Option<ConstructionVtable>,
    /// In bytes from the start of the group.
    pub address_point: u64,
}

/// One of the vptrs that a constructor sets before its body runs, and a destructor sets back.
#[derive(Clone, Copy, Debug)]
pub struct VptrStore {
    /// The subobject that holds it.
    pub class: ClassId,
    /// Never in a virtual base for a complete object, whose offsets are all known.
    pub position: Position,
    /// In bytes from the start of the class's own vtable group.
    pub address_point: u64,
    /// The entry of the VTT parameter to store instead.
    pub vtt_index: Option<u64>,
}

impl Abi {
    /// The primary vptr comes first, since the others may be found through it.
    pub fn vptr_stores(&self, model: &Model, class: ClassId, variant: Variant) -> Vec<VptrStore> {
        let (group, layout) = (self.vtable_group(model, class), self.layout(model, class));
        let store = |class, position, vtt_index| {
            let address_point = group
                .vtable_at(layout.offset_of(position))
                .address_point_offset();
            VptrStore {
                class,
                position,
                address_point,
                vtt_index,
            }
        };
        if variant != Variant::Base || layout.virtual_bases.is_empty() {
            return group
                .vtables
                .iter()
                .map(|vtable| store(vtable.class, Position::fixed(vtable.offset), None))
                .collect();
        }
        let in_vtt = self
            .vptrs_in_vtt(model, class)
            .into_iter()
            .map(|(_, position)| position);
        let indices: FxHashMap<Position, u64> =
            in_vtt.zip(self.nested_vtt_length(model, class)..).collect();
        let secondaries = self.secondary_vptrs(model, class);
        let secondaries = secondaries
            .iter()
            .map(|&(class, at)| store(class, at, indices.get(&at).copied()));
        [store(class, Position::default(), Some(0))]
            .into_iter()
            .chain(secondaries)
            .collect()
    }

    /// Empty unless the class has virtual bases.
    pub fn vtt(&self, model: &Model, class: ClassId) -> Vec<VttEntry> {
        let mut entries = Vec::new();
        self.add_sub_vtt(model, &mut entries, class, PlacedBase { class, offset: 0 });
        for &base in &self.layout(model, class).virtual_bases {
            self.add_sub_vtt(model, &mut entries, class, base);
        }
        entries
    }

    /// Where, in a class's VTT, the slice for a virtual base or a direct non-virtual base starts.
    pub fn sub_vtt_index(
        &self,
        model: &Model,
        class: ClassId,
        base: ClassId,
        is_virtual: bool,
    ) -> u64 {
        let layout = self.layout(model, class);
        let (start, bases) = match is_virtual {
            true => (self.sub_vtt_length(model, class), &layout.virtual_bases),
            false => (1, &layout.bases),
        };
        let earlier = bases.iter().take_while(|earlier| earlier.class != base);
        start
            + earlier
                .map(|earlier| self.sub_vtt_length(model, earlier.class))
                .sum::<u64>()
    }

    /// The primary vptr, the slices of the non-virtual bases, then the secondary vptrs.
    fn add_sub_vtt(
        &self,
        model: &Model,
        entries: &mut Vec<VttEntry>,
        complete: ClassId,
        base: PlacedBase,
    ) {
        let layout = self.layout(model, base.class);
        if layout.virtual_bases.is_empty() {
            return;
        }
        let place = ConstructionVtable {
            complete,
            base: base.class,
            offset: base.offset,
        };
        let (group, complete_layout) = (
            self.construction_vtable_group(model, place),
            self.layout(model, complete),
        );
        let entry = |position: Position| {
            let vtable = group.vtable_at(
                complete_layout.offset_of(position.within(Position::fixed(base.offset))),
            );
            VttEntry {
                group: (base.class != complete).then_some(place),
                address_point: vtable.address_point_offset(),
            }
        };
        entries.push(entry(Position::default()));
        for inner in &layout.bases {
            self.add_sub_vtt(
                model,
                entries,
                complete,
                PlacedBase {
                    offset: base.offset + inner.offset,
                    ..*inner
                },
            );
        }
        entries.extend(
            self.vptrs_in_vtt(model, base.class)
                .into_iter()
                .map(|(_, position)| entry(position)),
        );
    }

    fn sub_vtt_length(&self, model: &Model, class: ClassId) -> u64 {
        self.sub_vtt_lengths
            .get(class, || match self.has_virtual_bases(model, class) {
                true => {
                    self.nested_vtt_length(model, class)
                        + self.vptrs_in_vtt(model, class).len() as u64
                }
                false => 0,
            })
    }

    /// The entries before the secondary vptrs.
    fn nested_vtt_length(&self, model: &Model, class: ClassId) -> u64 {
        1 + self
            .layout(model, class)
            .bases
            .iter()
            .map(|base| self.sub_vtt_length(model, base.class))
            .sum::<u64>()
    }

    /// The secondary vptrs whose vtables depend on the complete object.
    fn vptrs_in_vtt(&self, model: &Model, class: ClassId) -> Vec<(ClassId, Position)> {
        let mut vptrs = self.secondary_vptrs(model, class).to_vec();
        vptrs.retain(|&(base, position)| {
            position.virtual_base.is_some() || self.has_virtual_bases(model, base)
        });
        vptrs
    }

    /// The dynamic bases in inheritance graph order, but for non-virtual primary bases, which never have a vptr of
    /// their own.
    fn secondary_vptrs(&self, model: &Model, class: ClassId) -> Rc<[(ClassId, Position)]> {
        self.secondary_vptrs.get(class, || {
            let layout = self.layout(model, class);
            let mut vptrs = Vec::new();
            for base in model[class]
                .bases
                .iter()
                .filter(|base| self.is_dynamic(model, base.class))
            {
                let position = layout.position_of(base);
                if base.is_virtual || !layout.is_nonvirtual_primary(base.class) {
                    vptrs.push((base.class, position));
                }
                let inherited = self.secondary_vptrs(model, base.class);
                vptrs.extend(
                    inherited
                        .iter()
                        .map(|&(class, inner)| (class, inner.within(position))),
                );
            }
            let mut seen = FxHashSet::default();
            vptrs
                .into_iter()
                .filter(|&(_, position)| seen.insert(position))
                .collect()
        })
    }
}

//! Record layout: the bases that have a vfptr, the other bases, the fields, and last the virtual bases. A new vfptr and
//! a new vbptr are put in afterwards, and push what follows them.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Microsoft;
use super::size::Extent;
use crate::abi::{POINTER_SIZE, PlacedBase};
use crate::model::{ClassId, ClassKey, Field, FunctionId, FunctionName};

pub const VTORDISP_SIZE: u64 = 4;

#[derive(Default)]
pub struct MicrosoftLayout {
    pub size: u64,
    pub alignment: u64,
    /// What the class takes as a base. No tail padding is reused.
    pub nonvirtual_size: u64,
    /// The direct non-virtual bases.
    pub bases: Vec<PlacedBase>,
    /// All virtual bases, in offset order.
    pub virtual_bases: Vec<PlacedBase>,
    /// The virtual bases that a vtordisp precedes: a correction of `this` for calls made while an object is being built.
    pub vtordisps: FxHashSet<ClassId>,
    pub field_bit_offsets: Vec<u64>,
    /// The base whose vfptr the class shares.
    pub primary_base: Option<ClassId>,
    pub has_own_vfptr: bool,
    /// The offset of its vbptr, which is its own unless a base has one to share.
    pub vbptr: Option<u64>,
    pub has_own_vbptr: bool,
    /// The virtual bases as its vbtable lists them, from the second entry on.
    pub vbtable_order: Vec<ClassId>,
    /// A class of the standard library's within it, which is laid out as minicpp's for want of better.
    pub unknown_library_part: Option<ClassId>,
    /// From `alignas`, which unlike natural alignment is stronger than `#pragma pack`.
    required_alignment: u64,
    /// Two objects of size 0 must not meet at one address.
    starts_with_empty: bool,
    ends_with_empty: bool,
}

impl MicrosoftLayout {
    pub fn base_offset(&self, class: ClassId) -> u64 {
        offset_among(&self.bases, class)
    }

    pub fn virtual_base_offset(&self, class: ClassId) -> u64 {
        offset_among(&self.virtual_bases, class)
    }

    /// Which entry of the class's vbtable leads to a virtual base.
    pub fn vbtable_index(&self, class: ClassId) -> u64 {
        let position = self.vbtable_order.iter().position(|&base| base == class);
        1 + position.expect("it is a virtual base") as u64
    }

    fn has_vfptr(&self) -> bool {
        self.has_own_vfptr || self.primary_base.is_some()
    }
}

fn offset_among(bases: &[PlacedBase], class: ClassId) -> u64 {
    bases
        .iter()
        .find(|base| base.class == class)
        .expect("it is a base")
        .offset
}

impl Microsoft<'_, '_> {
    pub fn layout(self, class: ClassId) -> Rc<MicrosoftLayout> {
        self.caches.layouts.get(class, || {
            let declared = &self.model[class];
            let packing = declared.packing.filter(|&packing| packing <= POINTER_SIZE);
            let mut builder = Builder {
                rules: self,
                class,
                packing: if declared.is_packed {
                    1
                } else {
                    packing.unwrap_or(u64::MAX)
                },
                layout: MicrosoftLayout {
                    alignment: 1,
                    required_alignment: 1,
                    ..MicrosoftLayout::default()
                },
                open_unit: None,
            };
            let vbptr_place = builder.place_bases();
            declared
                .fields
                .iter()
                .for_each(|&field| builder.place_field(&self.model[field]));
            builder.insert_pointers(vbptr_place);
            builder.place_virtual_bases();
            Rc::new(builder.finish())
        })
    }
}

struct Builder<'m, 'a> {
    rules: Microsoft<'m, 'a>,
    class: ClassId,
    /// The cap on natural alignments.
    packing: u64,
    layout: MicrosoftLayout,
    /// The size of the unit that holds the latest field, if that is a bit-field, and how many of its bits are free.
    open_unit: Option<(u64, u64)>,
}

impl Builder<'_, '_> {
    fn direct_bases(&self, is_virtual: bool) -> impl Iterator<Item = ClassId> + Clone {
        let bases = self.rules.model[self.class].bases.iter();
        bases
            .filter(move |base| base.is_virtual == is_virtual)
            .map(|base| base.class)
    }

    /// `__declspec(empty_bases)`
    fn overlaps_empty_bases(&self) -> bool {
        self.rules.model[self.class].has_empty_bases
    }

    fn would_meet(&self, previous: Option<ClassId>, next: ClassId) -> bool {
        let follows_empty = previous.is_some_and(|base| self.rules.layout(base).ends_with_empty);
        follows_empty && self.rules.layout(next).starts_with_empty && !self.overlaps_empty_bases()
    }

    /// Gives the base's offset.
    fn append_base(&mut self, class: ClassId) -> u64 {
        let (base, layout) = (self.rules.layout(class), &mut self.layout);
        let alignment = base.alignment.min(self.packing);
        layout.alignment = layout.alignment.max(alignment);
        layout.required_alignment = layout.required_alignment.max(base.required_alignment);
        layout.ends_with_empty = base.ends_with_empty;
        let offset = layout
            .size
            .next_multiple_of(alignment.max(base.required_alignment));
        layout.size = offset + base.nonvirtual_size;
        offset
    }

    /// Gives the end of the base that was declared last, which is where a new vbptr goes.
    fn place_bases(&mut self) -> u64 {
        let rules = self.rules;
        let declared: Vec<_> = self.direct_bases(false).collect();
        let (with_vfptr, others): (Vec<_>, Vec<_>) = declared
            .iter()
            .partition(|&&base| rules.layout(base).has_vfptr());
        self.layout.primary_base = with_vfptr.first().copied();
        let mut previous = None;
        for class in with_vfptr.into_iter().chain(others) {
            let base = rules.layout(class);
            if previous.is_none() {
                self.layout.starts_with_empty = base.starts_with_empty;
            }
            let size_before = self.layout.size;
            self.layout.size += u64::from(self.would_meet(previous, class));
            let mut offset = self.append_base(class);
            if self.overlaps_empty_bases() && base.nonvirtual_size == 0 {
                (offset, self.layout.size) = (0, size_before);
            }
            self.layout.bases.push(PlacedBase { class, offset });
            previous = Some(class);
        }
        if let Some(&sharer) = declared
            .iter()
            .find(|&&base| rules.layout(base).vbptr.is_some())
        {
            let base = rules.layout(sharer);
            self.layout.vbptr = base
                .vbptr
                .map(|vbptr| self.layout.base_offset(sharer) + vbptr);
            self.layout.vbtable_order = base.vbtable_order.clone();
        }
        declared.last().map_or(0, |&last| {
            self.layout.base_offset(last) + rules.layout(last).nonvirtual_size
        })
    }

    fn field_extent(&mut self, field: &Field) -> Extent {
        let model = self.rules.model;
        let Extent { size, alignment } = self.rules.extent(field.ty);
        let mut required = field.alignment.unwrap_or(1);
        if let Some(class) = model.class_of(model.innermost_element(field.ty)) {
            let inner = self.rules.layout(class);
            self.layout.ends_with_empty = inner.ends_with_empty && !model[class].span.is_library();
            required = required.max(if model[class].alignment.is_some() {
                alignment
            } else {
                inner.required_alignment
            });
        }
        if field.bit_width.is_none() {
            self.layout.required_alignment = self.layout.required_alignment.max(required);
        }
        let packing = if field.is_packed { 1 } else { self.packing };
        Extent {
            size,
            alignment: alignment.min(packing).max(required),
        }
    }

    fn place_field(&mut self, field: &Field) {
        let Extent { size, alignment } = self.field_extent(field);
        let width = field.bit_width.map(|width| u64::from(width).min(8 * size));
        let (open_unit, layout) = (self.open_unit.take(), &mut self.layout);
        let is_union = self.rules.model[self.class].key == ClassKey::Union;
        let bit_offset = match (width, open_unit) {
            // A width of 0 only ends the unit of a bit-field before it.
            (Some(0), None) => 8 * if is_union { 0 } else { layout.size },
            (Some(width), _) if is_union => {
                self.open_unit = (width > 0).then_some((size, 0));
                layout.size = layout.size.max(size);
                0
            }
            // Bit-fields share a unit only if their types have one size.
            (Some(width @ 1..), Some((unit, free))) if unit == size && width <= free => {
                self.open_unit = Some((unit, free - width));
                8 * layout.size - free
            }
            _ => {
                let offset = if is_union {
                    0
                } else {
                    layout.size.next_multiple_of(alignment)
                };
                layout.size =
                    layout
                        .size
                        .max(offset.saturating_add(if width == Some(0) { 0 } else { size }));
                layout.alignment = layout.alignment.max(alignment);
                self.open_unit = width
                    .filter(|&width| width > 0)
                    .map(|width| (size, 8 * size - width));
                offset.saturating_mul(8)
            }
        };
        layout.field_bit_offsets.push(bit_offset);
    }

    /// Moves all fields, and the bases from `start` on, by at least `bytes` in a way that keeps them aligned.
    fn make_room(&mut self, start: u64, bytes: u64) -> u64 {
        let layout = &mut self.layout;
        let distance = bytes.next_multiple_of(layout.alignment.max(layout.required_alignment));
        layout.size += distance;
        layout
            .field_bit_offsets
            .iter_mut()
            .for_each(|offset| *offset += 8 * distance);
        layout
            .bases
            .iter_mut()
            .filter(|base| base.offset >= start)
            .for_each(|base| base.offset += distance);
        distance
    }

    fn insert_pointers(&mut self, vbptr_place: u64) {
        let (model, pointer_alignment) = (self.rules.model, POINTER_SIZE.min(self.packing));
        if self.layout.vbptr.is_none() && self.direct_bases(true).next().is_some() {
            let vbptr = vbptr_place.next_multiple_of(pointer_alignment);
            self.make_room(vbptr_place, vbptr + POINTER_SIZE - vbptr_place);
            (self.layout.vbptr, self.layout.has_own_vbptr) = (Some(vbptr), true);
        }
        // A function that overrides another needs no slot but that one's, even if it is in a virtual base.
        let adds_function = model[self.class]
            .virtual_functions
            .iter()
            .any(|&id| model[id].overrides.is_empty());
        if adds_function && self.layout.primary_base.is_none() {
            let distance = self.make_room(0, POINTER_SIZE);
            self.layout.vbptr = self.layout.vbptr.map(|vbptr| vbptr + distance);
            self.layout.has_own_vfptr = true;
        }
        let layout = &mut self.layout;
        if layout.has_own_vbptr || layout.has_own_vfptr {
            layout.alignment = layout.alignment.max(pointer_alignment);
        }
        layout.size = layout
            .size
            .next_multiple_of(layout.alignment.min(self.packing));
        layout.nonvirtual_size = layout.size;
        layout.required_alignment = layout
            .required_alignment
            .max(model[self.class].alignment.unwrap_or(1));
    }

    fn place_virtual_bases(&mut self) {
        let rules = self.rules;
        let classes = rules
            .abi
            .virtual_bases_in_construction_order(rules.model, self.class);
        for &class in &classes {
            self.layout.required_alignment = self
                .layout
                .required_alignment
                .max(rules.layout(class).required_alignment);
        }
        let gap_alignment = VTORDISP_SIZE
            .min(self.packing)
            .max(self.layout.required_alignment);
        self.layout.vtordisps = self.bases_with_vtordisps(&classes);
        let mut previous = None;
        for class in classes {
            if self.would_meet(previous, class) || self.layout.vtordisps.contains(&class) {
                self.layout.size = self.layout.size.next_multiple_of(gap_alignment) + VTORDISP_SIZE;
                self.layout.alignment = self.layout.alignment.max(gap_alignment);
            }
            let offset = self.append_base(class);
            self.layout.virtual_bases.push(PlacedBase { class, offset });
            if !self.layout.vbtable_order.contains(&class) {
                self.layout.vbtable_order.push(class);
            }
            previous = Some(class);
        }
    }

    /// Those that have one in a base, and those whose functions this class overrides if it declares a constructor or a
    /// destructor, which might call them.
    fn bases_with_vtordisps(&self, virtual_bases: &[ClassId]) -> FxHashSet<ClassId> {
        let (rules, model) = (self.rules, self.rules.model);
        let bases = model[self.class].bases.iter();
        let mut found: FxHashSet<_> = bases
            .flat_map(|base| rules.layout(base.class).vtordisps.clone())
            .collect();
        let is_written_structor = |&id: &FunctionId| {
            let function = &model[id];
            matches!(
                function.name,
                FunctionName::Constructor | FunctionName::Destructor
            ) && !function.flags.is_implicit
        };
        if virtual_bases.is_empty()
            || !rules
                .member_functions(self.class)
                .iter()
                .any(is_written_structor)
        {
            return found;
        }
        let functions = model[self.class].virtual_functions.iter().copied();
        let callable = functions
            .filter(|&id| model[id].name != FunctionName::Destructor && !model[id].flags.is_pure);
        let declarers: FxHashSet<_> = callable.flat_map(|id| rules.first_declarers(id)).collect();
        found.extend(
            virtual_bases
                .iter()
                .filter(|&&base| self.holds_any(base, &declarers)),
        );
        found
    }

    /// Whether a class is one of these, or has one as a non-virtual base.
    fn holds_any(&self, class: ClassId, wanted: &FxHashSet<ClassId>) -> bool {
        wanted.contains(&class)
            || self
                .rules
                .layout(class)
                .bases
                .iter()
                .any(|base| self.holds_any(base.class, wanted))
    }

    fn finish(self) -> MicrosoftLayout {
        let is_hidden_empty =
            self.overlaps_empty_bases() && self.rules.abi.is_empty(self.rules.model, self.class);
        let mut layout = self.layout;
        layout.alignment = layout.alignment.max(layout.required_alignment);
        layout.size = layout.size.next_multiple_of(
            layout
                .alignment
                .min(self.packing)
                .max(layout.required_alignment),
        );
        if layout.size == 0 {
            layout.size = layout.alignment;
            if !is_hidden_empty {
                (layout.starts_with_empty, layout.ends_with_empty) = (true, true);
            }
        }
        layout.unknown_library_part = self.rules.unknown_library_part(self.class);
        layout
    }
}

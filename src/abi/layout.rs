//! Record layout (ABI 2.4): the vptr or primary base first, then the other non-virtual bases, the fields, and last
//! the virtual bases.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::empty::{Piece, Placed};
use super::{Abi, POINTER_SIZE, Position};
use crate::model::{Base, BasePath, Class, ClassId, ClassKey, Field, FieldId, Model};

#[derive(Debug, Default)]
pub struct RecordLayout {
    pub size: u64,
    pub alignment: u64,
    /// The size without the tail padding that others may reuse.
    pub data_size: u64,
    /// What the class takes as a base, where its virtual bases lie elsewhere.
    pub nonvirtual_size: u64,
    pub nonvirtual_alignment: u64,
    /// The base whose vptr the class shares.
    pub primary_base: Option<PrimaryBase>,
    /// The direct non-virtual bases, in declaration order.
    pub bases: Vec<PlacedBase>,
    /// All virtual bases, direct or not, in inheritance graph order, as they lie in a complete object.
    pub virtual_bases: Vec<PlacedBase>,
    pub field_bit_offsets: Vec<u128>,
    pub is_empty: bool,
    /// Has a vptr, for its virtual functions or its virtual bases.
    pub is_dynamic: bool,
    /// Is or contains an empty class.
    pub(super) has_empty_subobject: bool,
    /// Has the attribute `packed`, and no field that the attribute must leave alone.
    is_packed: bool,
    /// The nearest virtual base on the chain of primary bases.
    pub(super) virtual_primary: Option<ClassId>,
    /// The virtual bases that are primary, each with the first subobject that chose it and so shares its address.
    claims: Vec<(ClassId, Position)>,
    base_offsets: FxHashMap<ClassId, u64>,
    virtual_base_offsets: FxHashMap<ClassId, u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PrimaryBase {
    pub class: ClassId,
    pub is_virtual: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedBase {
    pub class: ClassId,
    pub offset: u64,
}

impl RecordLayout {
    pub fn virtual_base_offset(&self, base: ClassId) -> u64 {
        self.virtual_base_offsets[&base]
    }

    pub fn has_virtual_base(&self, base: ClassId) -> bool {
        self.virtual_base_offsets.contains_key(&base)
    }

    /// The offset of a position in a complete object of this class.
    pub fn offset_of(&self, position: Position) -> u64 {
        position
            .virtual_base
            .map_or(0, |base| self.virtual_base_offset(base))
            + position.offset
    }

    /// Where one of this class's direct bases lies.
    pub fn position_of(&self, base: &Base) -> Position {
        if base.is_virtual {
            Position::of_virtual_base(base.class)
        } else {
            Position::fixed(self.base_offsets[&base.class])
        }
    }

    pub fn is_nonvirtual_primary(&self, base: ClassId) -> bool {
        self.primary_base
            == Some(PrimaryBase {
                class: base,
                is_virtual: false,
            })
    }

    /// Holds nothing but a vptr, virtual bases aside.
    fn is_nearly_empty(&self) -> bool {
        self.is_dynamic && self.nonvirtual_size == POINTER_SIZE
    }
}

impl Abi {
    pub fn layout(&self, model: &Model, class: ClassId) -> Rc<RecordLayout> {
        if !model[class].is_complete {
            // Asked for only after an error, or for a type that is merely named. It must not be remembered.
            return Rc::new(RecordLayout {
                alignment: 1,
                nonvirtual_alignment: 1,
                ..RecordLayout::default()
            });
        }
        self.layouts
            .get(class, || Rc::new(Builder::new(self, model, class).build()))
    }

    pub fn is_empty(&self, model: &Model, class: ClassId) -> bool {
        self.layout(model, class).is_empty
    }

    pub fn is_dynamic(&self, model: &Model, class: ClassId) -> bool {
        self.layout(model, class).is_dynamic
    }

    pub fn has_virtual_bases(&self, model: &Model, class: ClassId) -> bool {
        !self.layout(model, class).virtual_bases.is_empty()
    }

    pub fn field_offset(&self, model: &Model, field: FieldId) -> u64 {
        saturate(
            self.layout(model, model[field].class).field_bit_offsets[model[field].index as usize]
                / 8,
        )
    }

    pub fn field_bit_offset(&self, model: &Model, field: FieldId) -> u64 {
        saturate(
            self.layout(model, model[field].class).field_bit_offsets[model[field].index as usize],
        )
    }

    /// The offset of a direct non-virtual base.
    pub fn base_offset(&self, model: &Model, derived: ClassId, base: ClassId) -> u64 {
        self.layout(model, derived).base_offsets[&base]
    }

    /// Where a path of derivations leads. Only its last virtual step matters at run time.
    pub fn path_position(&self, model: &Model, path: BasePath) -> Position {
        path.iter().fold(Position::default(), |position, step| {
            match step.is_virtual {
                true => Position::of_virtual_base(step.base),
                false => Position::fixed(self.base_offset(model, step.derived, step.base))
                    .within(position),
            }
        })
    }

    /// Where the first subobject of class `base` lies in `derived`, which may be that class itself.
    pub fn base_position(
        &self,
        model: &Model,
        derived: ClassId,
        base: ClassId,
    ) -> Option<Position> {
        let (mut pending, mut seen) = (vec![(derived, Position::default())], FxHashSet::default());
        while let Some((class, position)) = pending.pop() {
            if class == base {
                return Some(position);
            }
            if seen.insert(class) {
                let layout = self.layout(model, class);
                let bases = model[class].bases.iter().rev();
                pending.extend(
                    bases.map(|base| (base.class, layout.position_of(base).within(position))),
                );
            }
        }
        None
    }

    /// Depth first and left to right, each after its own virtual bases.
    pub fn virtual_bases_in_construction_order(
        &self,
        model: &Model,
        class: ClassId,
    ) -> Vec<ClassId> {
        type Seen = FxHashSet<(ClassId, bool)>;
        fn visit(
            abi: &Abi,
            model: &Model,
            class: ClassId,
            seen: &mut Seen,
            order: &mut Vec<ClassId>,
        ) {
            for base in &model[class].bases {
                if seen.insert((base.class, base.is_virtual)) {
                    if abi.has_virtual_bases(model, base.class) {
                        visit(abi, model, base.class, seen, order);
                    }
                    order.extend(base.is_virtual.then_some(base.class));
                }
            }
        }
        let mut order = Vec::new();
        visit(self, model, class, &mut FxHashSet::default(), &mut order);
        order
    }
}

fn saturate(value: u128) -> u64 {
    u64::try_from(value).unwrap_or(u64::MAX)
}

fn align_up(offset: u64, alignment: u64) -> u64 {
    offset
        .checked_next_multiple_of(alignment)
        .unwrap_or(u64::MAX)
}

/// A part of the class that is placed on its own, and that primary virtual bases may be attached to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Anchor {
    Start,
    Base(ClassId),
    VirtualBase(ClassId),
}

struct Builder<'m, 'a> {
    abi: &'m Abi,
    model: &'m Model<'a>,
    class: &'m Class<'a>,
    layout: RecordLayout,
    /// The bits of the last byte of data that a following bit-field may still use.
    spare_bits: u128,
    /// The primary virtual bases inside each anchor, with their offsets from it.
    attached: FxHashMap<Anchor, Vec<PlacedBase>>,
    claimed: FxHashSet<ClassId>,
    placed: Placed,
}

impl<'m, 'a> Builder<'m, 'a> {
    fn new(abi: &'m Abi, model: &'m Model<'a>, class: ClassId) -> Self {
        let layout = RecordLayout {
            alignment: 1,
            is_empty: true,
            ..RecordLayout::default()
        };
        let (attached, claimed, placed) = Default::default();
        Self {
            abi,
            model,
            class: &model[class],
            layout,
            spare_bits: 0,
            attached,
            claimed,
            placed,
        }
    }

    fn build(mut self) -> RecordLayout {
        let virtual_bases = self.virtual_bases();
        let mut fields = self.class.fields.iter().map(|&field| &self.model[field]);
        self.layout.is_packed =
            self.class.is_packed && fields.all(|field| self.can_be_packed(field));
        self.layout.is_dynamic = self.class.is_polymorphic || !virtual_bases.is_empty();
        self.layout.primary_base = self.choose_primary_base(&virtual_bases);
        self.attach_primary_virtual_bases();
        self.place_nonvirtual_bases();
        for &field in &self.class.fields {
            let field = &self.model[field];
            let offset = match field.bit_width {
                Some(width) => self.place_bit_field(field, width.into()),
                None => u128::from(self.place_field(field)) * 8,
            };
            self.layout.field_bit_offsets.push(offset);
        }
        self.require_alignment(self.class.alignment.unwrap_or(1));
        self.layout.nonvirtual_size = self.layout.size;
        self.layout.nonvirtual_alignment = self.layout.alignment;
        for &class in &virtual_bases {
            if !self.claimed.contains(&class) {
                self.place_base(class, Anchor::VirtualBase(class));
            }
        }
        self.finish(&virtual_bases)
    }

    /// In inheritance graph order: depth first, each class before its bases.
    fn virtual_bases(&self) -> Vec<ClassId> {
        let (mut all, mut seen) = (Vec::new(), FxHashSet::default());
        for base in &self.class.bases {
            let layout = self.abi.layout(self.model, base.class);
            let inherited = layout.virtual_bases.iter().map(|base| base.class);
            let direct = base.is_virtual.then_some(base.class);
            all.extend(
                direct
                    .into_iter()
                    .chain(inherited)
                    .filter(|&class| seen.insert(class)),
            );
        }
        all
    }

    /// The first dynamic non-virtual base; else a nearly empty virtual base, if possible one that is still free.
    fn choose_primary_base(&self, virtual_bases: &[ClassId]) -> Option<PrimaryBase> {
        let layout = |class| self.abi.layout(self.model, class);
        if let Some(base) = self
            .class
            .bases
            .iter()
            .find(|base| !base.is_virtual && layout(base.class).is_dynamic)
        {
            return Some(PrimaryBase {
                class: base.class,
                is_virtual: false,
            });
        }
        let mut taken = FxHashSet::default();
        for base in &self.class.bases {
            taken.extend(layout(base.class).claims.iter().map(|&(class, _)| class));
        }
        let candidates = virtual_bases
            .iter()
            .filter(|&&class| layout(class).is_nearly_empty());
        candidates
            .min_by_key(|class| taken.contains(class))
            .map(|&class| PrimaryBase {
                class,
                is_virtual: true,
            })
    }

    /// Several subobjects may choose the same virtual base as their primary. The first gets it; the others lose it.
    fn attach_primary_virtual_bases(&mut self) {
        if let Some(PrimaryBase {
            class,
            is_virtual: true,
        }) = self.layout.primary_base
        {
            self.attach(class, Anchor::Start, 0);
        }
        for base in &self.class.bases {
            let direct = if base.is_virtual {
                Anchor::VirtualBase(base.class)
            } else {
                Anchor::Base(base.class)
            };
            for &(class, position) in &self.abi.layout(self.model, base.class).claims {
                self.attach(
                    class,
                    position.virtual_base.map_or(direct, Anchor::VirtualBase),
                    position.offset,
                );
            }
        }
    }

    fn attach(&mut self, class: ClassId, anchor: Anchor, offset: u64) {
        if self.claimed.insert(class) {
            self.attached
                .entry(anchor)
                .or_default()
                .push(PlacedBase { class, offset });
        }
    }

    fn place_nonvirtual_bases(&mut self) {
        match self.layout.primary_base {
            Some(PrimaryBase { class, is_virtual }) => {
                self.place_base(
                    class,
                    if is_virtual {
                        Anchor::VirtualBase(class)
                    } else {
                        Anchor::Base(class)
                    },
                );
                self.layout.virtual_primary = if is_virtual {
                    Some(class)
                } else {
                    self.abi.layout(self.model, class).virtual_primary
                };
            }
            None if self.layout.is_dynamic => {
                self.require_alignment(if self.layout.is_packed {
                    1
                } else {
                    self.packed(POINTER_SIZE)
                });
                self.add_data(POINTER_SIZE);
            }
            None => {}
        }
        for base in &self.class.bases {
            if !base.is_virtual && !self.layout.is_nonvirtual_primary(base.class) {
                self.place_base(base.class, Anchor::Base(base.class));
            }
        }
    }

    fn place_base(&mut self, class: ClassId, anchor: Anchor) {
        // The base moves together with the primary virtual bases inside it.
        let mut group = vec![(anchor, PlacedBase { class, offset: 0 })];
        let mut next = 0;
        while let Some(&(anchor, outer)) = group.get(next) {
            group.extend(
                self.attached
                    .get(&anchor)
                    .into_iter()
                    .flatten()
                    .map(|inner| {
                        (
                            Anchor::VirtualBase(inner.class),
                            PlacedBase {
                                offset: outer.offset + inner.offset,
                                ..*inner
                            },
                        )
                    }),
            );
            next += 1;
        }
        let pieces = group
            .iter()
            .filter_map(|(_, base)| Piece::base(self.abi, self.model, base.class, base.offset));
        let pieces: Vec<Piece> = pieces.collect();

        let layout = self.abi.layout(self.model, class);
        let alignment = self.packed(layout.nonvirtual_alignment);
        let offset = self.find_room(&pieces, alignment, layout.is_empty);
        match layout.is_empty {
            true => self.add_empty(offset.saturating_add(layout.size)),
            false => self.add_data(offset.saturating_add(layout.nonvirtual_size)),
        }
        for (anchor, base) in group {
            let offsets = match anchor {
                Anchor::VirtualBase(_) => &mut self.layout.virtual_base_offsets,
                _ => &mut self.layout.base_offsets,
            };
            offsets.insert(base.class, offset.saturating_add(base.offset));
        }
    }

    fn place_field(&mut self, field: &Field) -> u64 {
        let alignment = self.field_alignment(field, self.abi.align_of(self.model, field.ty));
        let overlapping = self.model.class_of(field.ty).filter(|_| field.may_overlap);
        let overlapping = overlapping.map(|class| self.abi.layout(self.model, class));
        let is_empty = overlapping.as_ref().is_some_and(|layout| layout.is_empty);
        let piece = Piece::field(self.abi, self.model, field.ty);
        let offset = self.find_room(piece.as_slice(), alignment, is_empty);

        let end = offset.saturating_add(self.abi.size_of(self.model, field.ty));
        match overlapping {
            Some(_) if is_empty => self.add_empty(end),
            Some(layout) => {
                self.add_data(offset.saturating_add(layout.data_size.max(layout.nonvirtual_size)))
            }
            None => self.add_data(end),
        }
        offset
    }

    /// Returns the offset in bits.
    fn place_bit_field(&mut self, field: &Field, width: u128) -> u128 {
        let mut unit = self.abi.size_of(self.model, field.ty);
        if width > u128::from(unit) * 8 {
            // A bit-field wider than its type is aligned as the largest integer that fits in it.
            unit = 1 << (width / 8).min(16).ilog2();
        }
        let unit_bits = u128::from(unit) * 8;
        let mut offset = if self.is_union() {
            0
        } else {
            u128::from(self.layout.data_size) * 8 - self.spare_bits
        };
        if let Some(alignment) = field.alignment {
            offset = offset.next_multiple_of(u128::from(self.packed(alignment)) * 8);
        }
        let is_packed = self.is_packed(field) || self.class.packing.is_some();
        if width == 0 || !is_packed && offset % unit_bits + width > unit_bits {
            offset = offset.next_multiple_of(unit_bits);
        }
        if field.name.is_some() {
            // For a bit-field, g++ lets `#pragma pack` overrule the attribute `packed`.
            let overruled = self.class.packing.map_or(1, |_| self.packed(unit));
            self.require_alignment(self.field_alignment(field, unit).max(overruled));
        }
        let (end, was_empty) = (offset + width, self.layout.is_empty);
        self.add_data(saturate(end.div_ceil(8)));
        self.layout.is_empty = was_empty && width == 0;
        self.spare_bits = end.next_multiple_of(8) - end;
        offset
    }

    /// The first aligned offset at which no two objects of the same class would share an address.
    fn find_room(&mut self, pieces: &[Piece], alignment: u64, is_empty: bool) -> u64 {
        self.require_alignment(alignment);
        let conflicts = |offset| self.placed.conflicts(self.abi, self.model, pieces, offset);
        let mut offset = 0;
        if !self.is_union() && (!is_empty || conflicts(0)) {
            offset = align_up(self.layout.data_size, alignment);
            while offset != u64::MAX && conflicts(offset) {
                offset = offset.saturating_add(alignment);
            }
        }
        self.placed.add(pieces, offset);
        offset
    }

    fn add_data(&mut self, end: u64) {
        self.layout.data_size = self.layout.data_size.max(end);
        self.layout.size = self.layout.size.max(end);
        self.layout.is_empty = false;
        self.spare_bits = 0;
    }

    fn add_empty(&mut self, end: u64) {
        self.layout.size = self.layout.size.max(end);
    }

    fn require_alignment(&mut self, alignment: u64) {
        self.layout.alignment = self.layout.alignment.max(alignment);
    }

    fn field_alignment(&self, field: &Field, natural: u64) -> u64 {
        self.packed(field.alignment.unwrap_or(1).max(if self.is_packed(field) {
            1
        } else {
            natural
        }))
    }

    fn is_packed(&self, field: &Field) -> bool {
        field.is_packed || self.class.is_packed && self.can_be_packed(field)
    }

    /// As in g++, a packed class leaves alone a field that is neither a POD nor packed itself.
    fn can_be_packed(&self, field: &Field) -> bool {
        let class = self.model.class_of(self.model.innermost_element(field.ty));
        class.is_none_or(|class| {
            self.model[class].is_pod_for_layout || self.abi.layout(self.model, class).is_packed
        })
    }

    fn packed(&self, alignment: u64) -> u64 {
        self.class
            .packing
            .map_or(alignment, |cap| alignment.min(cap))
    }

    fn is_union(&self) -> bool {
        self.class.key == ClassKey::Union
    }

    fn finish(mut self, virtual_bases: &[ClassId]) -> RecordLayout {
        let layout = &mut self.layout;
        layout.size = align_up(layout.size.max(layout.is_empty.into()), layout.alignment);
        if self.class.is_pod_for_layout {
            (layout.data_size, layout.nonvirtual_size) = (layout.size, layout.size);
        }
        layout.has_empty_subobject = layout.is_empty || !self.placed.is_empty();
        let direct = self
            .class
            .bases
            .iter()
            .filter(|base| !base.is_virtual)
            .map(|base| base.class);
        layout.bases = direct
            .map(|class| PlacedBase {
                class,
                offset: layout.base_offsets[&class],
            })
            .collect();
        layout.virtual_bases = virtual_bases
            .iter()
            .map(|&class| PlacedBase {
                class,
                offset: layout.virtual_base_offset(class),
            })
            .collect();
        for (anchor, attached) in self.attached {
            let anchor = match anchor {
                Anchor::Start => Position::default(),
                Anchor::Base(class) => Position::fixed(layout.base_offsets[&class]),
                Anchor::VirtualBase(class) => Position::of_virtual_base(class),
            };
            layout.claims.extend(
                attached
                    .iter()
                    .map(|base| (base.class, Position::fixed(base.offset).within(anchor))),
            );
        }
        self.layout
    }
}

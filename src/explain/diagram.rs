//! An object as rows in offset order, with its vtables: what every format of `layout` draws.

use super::vtable::VtableDiagram;
use super::{Unit, bytes};
use crate::abi::{POINTER_SIZE, PlacedBase};
use crate::model::{ClassId, ClassKey, FieldId};

/// Repeated bases can double the subobjects at each level of a hierarchy.
const ROW_LIMIT: usize = 100_000;
/// Deeper bases get no frame of their own, so that a picture stays narrow.
const DEEPEST_FRAME: usize = 6;

#[derive(Clone)]
pub struct Diagram {
    pub class: ClassId,
    pub name: String,
    /// `class Centaur : Human, Horse`
    pub heading: String,
    /// `40 bytes, aligned to 8`
    pub summary: String,
    pub rows: Vec<Row>,
    /// Every base subobject, direct or not, in offset order.
    pub bases: Vec<BaseSubobject>,
    /// In offset order. A vptr that has not been set has none.
    pub vtables: Vec<VtableDiagram>,
}

#[derive(Clone)]
pub struct Row {
    pub kind: RowKind,
    pub offset: u64,
    pub size: u64,
    /// How many frames surround it.
    pub depth: usize,
    pub label: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    /// The top of the frame around the object, a base, or an anonymous union or struct.
    Open(ClassId),
    Close,
    Vptr,
    Field(FieldId),
    EmptyBase,
    Padding,
}

#[derive(Clone, Copy)]
pub struct BaseSubobject {
    pub class: ClassId,
    pub offset: u64,
    pub is_virtual: bool,
    /// Shares the vptr of a class that derives from it.
    pub is_primary: bool,
    pub is_direct: bool,
}

impl Diagram {
    pub fn new(unit: Unit, class: ClassId) -> Result<Self, String> {
        let Unit { model, abi, .. } = unit;
        let (name, layout) = (model.class_name(class), abi.layout(model, class));
        let mut builder = Builder {
            unit,
            complete: class,
            rows: Vec::new(),
            bases: Vec::new(),
            depth: 0,
            end: 0,
        };
        builder.frame(class, 0, name.clone(), |builder| {
            builder.members(class, 0);
            builder.pad_to(layout.size);
        });
        if builder.is_full() {
            return Err(format!(
                "'{name}' is too large to draw: it has more than {ROW_LIMIT} parts"
            ));
        }
        builder.bases.sort_by_key(|base| base.offset);
        let group = abi.vtable_group(model, class);
        let mut vtables: Vec<_> = group
            .vtables
            .iter()
            .map(|vtable| VtableDiagram::new(unit, &group, vtable))
            .collect();
        vtables.sort_by_key(|vtable| vtable.offset);
        let abstractness = if abi.pure_final_overriders(model, class).is_empty() {
            ""
        } else {
            ", abstract"
        };
        let summary = format!(
            "{}, aligned to {}{abstractness}",
            bytes(layout.size),
            layout.alignment
        );
        Ok(Self {
            class,
            name,
            heading: heading(unit, class),
            summary,
            rows: builder.rows,
            bases: builder.bases,
            vtables,
        })
    }

    pub fn vtable_at(&self, offset: u64) -> Option<&VtableDiagram> {
        self.vtables
            .binary_search_by_key(&offset, |vtable| vtable.offset)
            .ok()
            .map(|index| &self.vtables[index])
    }
}

fn heading(Unit { model, .. }: Unit, class: ClassId) -> String {
    let mut heading = format!("{} {}", keyword(model[class].key), model.class_name(class));
    for (index, base) in model[class].bases.iter().enumerate() {
        heading += if index == 0 { " : " } else { ", " };
        heading += if base.is_virtual { "virtual " } else { "" };
        heading += &model.class_name(base.class);
    }
    heading
}

fn keyword(key: ClassKey) -> &'static str {
    match key {
        ClassKey::Class => "class",
        ClassKey::Struct => "struct",
        ClassKey::Union => "union",
    }
}

struct Builder<'u, 'a> {
    unit: Unit<'u, 'a>,
    complete: ClassId,
    rows: Vec<Row>,
    bases: Vec<BaseSubobject>,
    depth: usize,
    /// Where the data so far ends.
    end: u64,
}

enum Member {
    Vptr,
    Base(BaseSubobject),
    Field(FieldId),
}

impl Builder<'_, '_> {
    fn is_full(&self) -> bool {
        self.rows.len() + self.bases.len() > ROW_LIMIT
    }

    fn members(&mut self, class: ClassId, offset: u64) {
        let Unit { model, abi, .. } = self.unit;
        let bases = self.bases_within(class, offset);
        let has_own_vptr =
            abi.is_dynamic(model, class) && !bases.iter().any(|base| base.is_primary);
        let mut members = Vec::from_iter(has_own_vptr.then_some((offset, Member::Vptr)));
        members.extend(
            bases
                .into_iter()
                .map(|base| (base.offset, Member::Base(base))),
        );
        members.extend(
            model[class]
                .fields
                .iter()
                .map(|&id| (offset + abi.field_offset(model, id), Member::Field(id))),
        );
        let is_empty = |member: &Member| matches!(member, Member::Base(base) if abi.is_empty(model, base.class));
        members.sort_by_key(|(offset, member)| (*offset, !is_empty(member)));
        for (offset, member) in members {
            match member {
                _ if self.is_full() => return,
                Member::Vptr => self.data(RowKind::Vptr, offset, POINTER_SIZE, "vptr".into()),
                Member::Base(base) => self.base(base),
                Member::Field(field) => self.field(field, offset),
            }
        }
    }

    /// A virtual base is drawn inside the subobject whose vptr it shares, or else in the complete object.
    fn bases_within(&self, class: ClassId, offset: u64) -> Vec<BaseSubobject> {
        let Unit { model, abi, .. } = self.unit;
        let (layout, complete) = (abi.layout(model, class), abi.layout(model, self.complete));
        let mut bases = Vec::new();
        for base in &layout.bases {
            let (is_primary, is_direct) = (
                layout.is_nonvirtual_primary(base.class),
                class == self.complete,
            );
            bases.push(BaseSubobject {
                class: base.class,
                offset: offset + base.offset,
                is_virtual: false,
                is_primary,
                is_direct,
            });
        }
        let virtual_base = |PlacedBase { class, offset }, is_primary| {
            let is_direct = model[self.complete]
                .bases
                .iter()
                .any(|base| base.is_virtual && base.class == class);
            BaseSubobject {
                class,
                offset,
                is_virtual: true,
                is_primary,
                is_direct,
            }
        };
        if let Some(primary) = layout.primary_base
            && primary.is_virtual
            && complete.virtual_base_offset(primary.class) == offset
        {
            bases.push(virtual_base(
                PlacedBase {
                    class: primary.class,
                    offset,
                },
                true,
            ));
        }
        if class == self.complete {
            let group = abi.vtable_group(model, class);
            let shares_vptr = |base: &PlacedBase| {
                abi.is_dynamic(model, base.class)
                    && group.vtable_at(base.offset).class != base.class
            };
            bases.extend(
                complete
                    .virtual_bases
                    .iter()
                    .filter(|base| !shares_vptr(base))
                    .map(|&base| virtual_base(base, false)),
            );
        }
        bases
    }

    fn base(&mut self, base: BaseSubobject) {
        let Unit { model, abi, .. } = self.unit;
        self.bases.push(base);
        let label = format!(
            "{}{}",
            if base.is_virtual { "virtual " } else { "" },
            model.class_name(base.class)
        );
        if abi.is_empty(model, base.class) {
            self.data(
                RowKind::EmptyBase,
                base.offset,
                0,
                format!("{label} (empty base)"),
            );
            self.members(base.class, base.offset);
        } else {
            self.frame(base.class, base.offset, label, |builder| {
                builder.members(base.class, base.offset)
            });
        }
    }

    fn field(&mut self, id: FieldId, offset: u64) {
        let Unit { model, abi, .. } = self.unit;
        let field = &model[id];
        if let Some(class) = model.class_of(field.ty).filter(|_| field.name.is_none()) {
            let label = format!("anonymous {}", keyword(model[class].key));
            return self.frame(class, offset, label, |builder| {
                builder.members(class, offset)
            });
        }
        let mut name = field.name.map_or("", |name| name.as_str()).to_string();
        if self.depth > DEEPEST_FRAME {
            name = format!("{}::{name}", model.class_name(field.class));
        }
        let declaration = model.declaration_of(field.ty, &name);
        let (label, size) = match field.bit_width.map(u64::from) {
            Some(0) => return,
            Some(width) => {
                let first = abi.field_bit_offset(model, id) % 8;
                (
                    format!("{declaration} : {width} (from bit {first})"),
                    (first + width).div_ceil(8),
                )
            }
            None if field.may_overlap => (declaration, abi.data_size_of(model, field.ty)),
            None => (declaration, abi.size_of(model, field.ty)),
        };
        self.data(RowKind::Field(id), offset, size, label);
    }

    fn frame(&mut self, class: ClassId, offset: u64, label: String, fill: impl FnOnce(&mut Self)) {
        self.pad_to(offset);
        let is_drawn = self.depth < DEEPEST_FRAME;
        if is_drawn {
            self.push(RowKind::Open(class), offset, 0, label);
        }
        self.depth += 1;
        fill(self);
        self.depth -= 1;
        if is_drawn {
            self.push(RowKind::Close, self.end, 0, String::new());
        }
    }

    fn data(&mut self, kind: RowKind, offset: u64, size: u64, label: String) {
        self.pad_to(offset);
        self.push(kind, offset, size, label);
        self.end = self.end.max(offset + size);
    }

    fn pad_to(&mut self, offset: u64) {
        if offset > self.end {
            self.push(
                RowKind::Padding,
                self.end,
                offset - self.end,
                format!("padding, {}", bytes(offset - self.end)),
            );
            self.end = offset;
        }
    }

    fn push(&mut self, kind: RowKind, offset: u64, size: u64, label: String) {
        self.rows.push(Row {
            kind,
            offset,
            size,
            depth: self.depth.min(DEEPEST_FRAME),
            label,
        });
    }
}

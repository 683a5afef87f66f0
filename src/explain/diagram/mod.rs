//! An object as rows in offset order, with its vtables: what every format of `layout` draws.

mod itanium;
mod microsoft;

pub use itanium::describe_vtable;

use super::vtable::VtableDiagram;
use super::{Unit, bytes};
use crate::abi::microsoft::VTORDISP_SIZE;
use crate::abi::{POINTER_SIZE, PlacedBase};
use crate::model::{ClassId, ClassKey, FieldId, Model};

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
    pub sizes: Sizes,
    pub rows: Vec<Row>,
    /// Every base subobject, direct or not, in offset order.
    pub bases: Vec<BaseSubobject>,
    /// One for each vptr, in offset order.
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
    /// Or one of Microsoft's vfptrs and vbptrs.
    Vptr,
    /// It precedes this virtual base.
    Vtordisp(ClassId),
    Field {
        id: FieldId,
        first_bit: u64,
    },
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

impl BaseSubobject {
    fn nonvirtual(class: ClassId, offset: u64, is_direct: bool) -> Self {
        Self {
            class,
            offset,
            is_virtual: false,
            is_primary: false,
            is_direct,
        }
    }

    fn virtual_base(
        model: &Model,
        complete: ClassId,
        PlacedBase { class, offset }: PlacedBase,
    ) -> Self {
        let is_direct = model[complete]
            .bases
            .iter()
            .any(|base| base.is_virtual && base.class == class);
        Self {
            is_virtual: true,
            ..Self::nonvirtual(class, offset, is_direct)
        }
    }
}

#[derive(Clone, Copy)]
pub struct Sizes {
    pub size: u64,
    pub alignment: u64,
    pub data_size: u64,
    pub nonvirtual_size: u64,
}

/// A member that the compiler adds.
enum Hidden {
    /// By its name.
    Pointer(&'static str),
    Vtordisp(ClassId),
}

/// What a diagram needs to know of an ABI. `class` is the class of a subobject of an object of class `complete`.
trait Rules {
    fn sizes(&self, class: ClassId) -> Sizes;
    /// The bases to draw in the frame of the subobject at `offset`.
    fn bases_within(&self, complete: ClassId, class: ClassId, offset: u64) -> Vec<BaseSubobject>;
    /// With their offsets in the subobject, whose frame holds `bases`.
    fn hidden_members(
        &self,
        complete: ClassId,
        class: ClassId,
        bases: &[BaseSubobject],
    ) -> Vec<(u64, Hidden)>;
    fn field_bit_offset(&self, field: FieldId) -> u64;
    fn field_size(&self, field: FieldId) -> u64;
    fn tables(&self, complete: ClassId) -> Vec<VtableDiagram>;
}

impl Diagram {
    pub fn new(unit: Unit, class: ClassId) -> Result<Self, String> {
        match unit.abi.microsoft(unit.model) {
            Some(rules) => Self::by_rules(
                unit,
                &microsoft::MicrosoftRules(unit.model, rules),
                class,
                ", on Windows",
            ),
            None => Self::by_rules(unit, &itanium::Itanium(unit), class, ""),
        }
    }

    fn by_rules(
        unit: Unit,
        rules: &dyn Rules,
        class: ClassId,
        platform: &str,
    ) -> Result<Self, String> {
        let Unit { model, abi, .. } = unit;
        let (name, sizes) = (model.class_name(class), rules.sizes(class));
        let mut builder = Builder {
            unit,
            rules,
            complete: class,
            rows: Vec::new(),
            bases: Vec::new(),
            depth: 0,
            end: 0,
        };
        builder.frame(class, 0, name.clone(), |builder| {
            builder.members(class, 0);
            builder.pad_to(sizes.size);
        });
        if builder.is_full() {
            return Err(format!(
                "'{name}' is too large to draw: it has more than {ROW_LIMIT} parts"
            ));
        }
        builder.bases.sort_by_key(|base| base.offset);
        let mut vtables = rules.tables(class);
        vtables.sort_by_key(|vtable| vtable.offset);
        let abstractness = if abi.pure_final_overriders(model, class).is_empty() {
            ""
        } else {
            ", abstract"
        };
        Ok(Self {
            class,
            name,
            heading: heading(unit, class),
            summary: format!(
                "{}, aligned to {}{abstractness}{platform}",
                bytes(sizes.size),
                sizes.alignment
            ),
            sizes,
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
    rules: &'u dyn Rules,
    complete: ClassId,
    rows: Vec<Row>,
    bases: Vec<BaseSubobject>,
    depth: usize,
    /// Where the data so far ends.
    end: u64,
}

enum Member {
    Hidden(Hidden),
    Base(BaseSubobject),
    Field(FieldId),
}

impl Builder<'_, '_> {
    fn is_full(&self) -> bool {
        self.rows.len() + self.bases.len() > ROW_LIMIT
    }

    fn members(&mut self, class: ClassId, offset: u64) {
        let (Unit { model, abi, .. }, rules) = (self.unit, self.rules);
        let bases = rules.bases_within(self.complete, class, offset);
        let hidden = rules
            .hidden_members(self.complete, class, &bases)
            .into_iter();
        let mut members: Vec<_> = hidden
            .map(|(at, hidden)| (offset + at, Member::Hidden(hidden)))
            .collect();
        members.extend(
            bases
                .into_iter()
                .map(|base| (base.offset, Member::Base(base))),
        );
        members.extend(
            model[class]
                .fields
                .iter()
                .map(|&id| (offset + rules.field_bit_offset(id) / 8, Member::Field(id))),
        );
        let is_empty = |member: &Member| matches!(member, Member::Base(base) if abi.is_empty(model, base.class));
        members.sort_by_key(|(offset, member)| (*offset, !is_empty(member)));
        for (offset, member) in members {
            match member {
                _ if self.is_full() => return,
                Member::Hidden(Hidden::Pointer(name)) => {
                    self.data(RowKind::Vptr, offset, POINTER_SIZE, name.into())
                }
                Member::Hidden(Hidden::Vtordisp(base)) => {
                    let label = format!("vtordisp for {}", model.class_name(base));
                    self.data(RowKind::Vtordisp(base), offset, VTORDISP_SIZE, label);
                }
                Member::Base(base) => self.base(base),
                Member::Field(field) => self.field(field, offset),
            }
        }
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
        let model = self.unit.model;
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
        let first_bit = self.rules.field_bit_offset(id) % 8;
        let (label, size) = match field.bit_width.map(u64::from) {
            Some(0) => return,
            Some(width) => (
                format!("{declaration} : {width} (from bit {first_bit})"),
                (first_bit + width).div_ceil(8),
            ),
            None => (declaration, self.rules.field_size(id)),
        };
        self.data(RowKind::Field { id, first_bit }, offset, size, label);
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

//! Describes the library's classes to a debugger by what they hold, in place of their fields.
//!
//! DWARF can say that a member is an array which lies elsewhere and whose length is computed, so gdb needs no script
//! for most of them. Linked nodes are beyond it: those get plain pointers, which `runtime/gdb/printers.py` follows.

use crate::ir::Linkage;
use gimli::constants::*;
use gimli::leb128::write::Leb128;

use super::contents::{Contents, Count, Part, contents_of};
use super::{Lowering, Unit};
use crate::abi::{Abi, Mangled, POINTER_SIZE, Variant};
use crate::ir::debug::{Attribute, EntryId, Extent};
use crate::model::{
    ClassId, Definition, FunctionId, Model, Qualifiers, RefQualifier, TemplateArgument, Type,
};
use crate::source::{SourceMap, Span};

/// A variable that is not yet initialised may seem to have any length, and gdb would try to read it all.
const MOST_BYTES_SHOWN: u64 = 60_000;

/// gdb works out computed members only for an object in memory that is no element of an array, and aborts on meeting
/// others. So a class that has any is described twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Varying,
    Fixed,
}

/// A DWARF expression about the object whose member is being described.
#[derive(Default)]
struct Program(Vec<u8>);

impl Program {
    fn then(mut self, operation: DwOp) -> Self {
        self.0.push(operation.0);
        self
    }

    fn constant(self, value: u64) -> Self {
        let mut program = self.then(DW_OP_constu);
        program.0.extend(Leb128::unsigned(value).bytes());
        program
    }

    fn address(self, offset: u64) -> Self {
        self.then(DW_OP_push_object_address)
            .constant(offset)
            .then(DW_OP_plus)
    }

    fn load(self, offset: u64, size: u64) -> Self {
        let mut program = self.address(offset).then(DW_OP_deref_size);
        program.0.push(size as u8);
        program
    }

    /// Replaces a value by 1 if it compares with `other` in this way, and else by 0.
    fn test(self, comparison: DwOp, other: u64) -> Self {
        self.constant(other).then(comparison)
    }

    /// Replaces a value by 0 if it is negative, and by `most` if it is greater.
    fn clamp(self, most: u64) -> Self {
        let natural = self.then(DW_OP_dup).test(DW_OP_gt, 0).then(DW_OP_mul);
        let excess = natural.constant(most).then(DW_OP_minus);
        excess
            .then(DW_OP_dup)
            .test(DW_OP_lt, 0)
            .then(DW_OP_mul)
            .constant(most)
            .then(DW_OP_plus)
    }
}

fn word(offset: u64) -> Program {
    Program::default().load(offset, POINTER_SIZE)
}

/// The member functions that a debugger may call on such a class. Each is valid whatever the class holds.
fn callable_names(model: &Model, class: ClassId, contents: &Contents) -> &'static [&'static str] {
    match contents {
        Contents::Text { .. } => &["size", "length", "empty", "operator[]"],
        Contents::Elements { .. } | Contents::Blocks { .. } | Contents::Bits { .. } => {
            &["size", "empty", "operator[]", "front", "back"]
        }
        Contents::Member(part) if model.element_of(part.ty).is_some() => {
            &["size", "operator[]", "front", "back"]
        }
        Contents::Nodes { .. } | Contents::Member(_) => &["size", "empty"],
        Contents::Optional { .. } => &["has_value", "operator*", "operator->"],
        Contents::Pointer { .. } if owns_array(model, class) => &["get", "operator[]"],
        Contents::Pointer { target, .. } if !target.is_void() => {
            &["get", "operator*", "operator->"]
        }
        Contents::Pointer { .. } | Contents::Tuple(_) | Contents::Variant { .. } => &[],
    }
}

/// Whether a smart pointer is to an array, of elements whose size is known.
fn owns_array(model: &Model, pointer: ClassId) -> bool {
    let arguments = model[pointer].instance.map(|instance| instance.arguments);
    let Some(&[TemplateArgument::Type(target), ..]) = arguments else {
        return false;
    };
    let class = model.class_of(model.innermost_element(target));
    model.element_of(target).is_some() && class.is_none_or(|class| model[class].is_complete)
}

impl<'a> Lowering<'a> {
    /// A member function that a debugger should be able to call, by its class and name. The driver has sema find it.
    pub fn next_wanted_member(&mut self) -> Option<(ClassId, &'static str)> {
        self.descriptions.wanted_members.pop()
    }

    /// Gives one of these overloads code, even if the program never calls it.
    pub fn offer_to_debugger(
        &mut self,
        class: ClassId,
        overloads: &[FunctionId],
        model: &Model<'a>,
        abi: &Abi,
        sources: &SourceMap,
    ) {
        // gdb cannot choose among overloads that differ only in their qualifiers.
        let suits_any_object = |&function: &FunctionId| {
            let signature = model[function].signature;
            signature.qualifiers == Qualifiers::CONST && signature.reference != RefQualifier::RValue
        };
        let Some(function) = overloads.iter().copied().find(suits_any_object) else {
            return;
        };
        self.exported.insert(Definition::Function(function));
        let mut unit = Unit {
            lowering: self,
            model,
            abi,
            sources,
        };
        let Some(parent) = unit.describe_type(model[class].ty) else {
            return;
        };
        let entry = if model[function].class() == Some(class) {
            unit.declare_member(function, parent)
        } else {
            unit.declare_inherited(function, class, parent)
        };
        let symbol = unit.symbol(Mangled::Function(function, Variant::Complete));
        // The program may have called it already, and an ordinary inline function goes once it is inlined.
        let linkage = &mut unit.lowering.module[symbol].linkage;
        if *linkage == Linkage::Inline {
            *linkage = Linkage::InlineKept;
        }
        let name = unit.lowering.module[symbol].name.to_string();
        unit.set(entry, DW_AT_linkage_name, Attribute::Text(name));
        unit.entry(entry).extent = Some(Extent::Callable(symbol));
    }
}

fn has_computed_members(contents: &Contents) -> bool {
    matches!(
        contents,
        Contents::Elements { .. }
            | Contents::Optional { .. }
            | Contents::Variant { .. }
            | Contents::Pointer { .. }
    )
}

impl Unit<'_, '_> {
    /// Whether the two shapes of a type differ.
    pub(super) fn varies(&self, ty: Type) -> bool {
        let model = self.model;
        let Some(class) = model.class_of(ty).filter(|&class| model[class].is_complete) else {
            return false;
        };
        match contents_of(model, self.abi, class) {
            Some(Contents::Member(part)) => self.varies(part.ty),
            Some(Contents::Tuple(parts)) => parts.iter().any(|part| self.varies(part.ty)),
            Some(contents) => has_computed_members(&contents),
            // gdb cannot find a virtual base of an object that has computed members.
            None if self.abi.has_virtual_bases(model, class) => false,
            None => {
                let bases = model[class].bases.iter().map(|base| model[base.class].ty);
                let fields = model[class].fields.iter().map(|&field| model[field].ty);
                bases.chain(fields).any(|part| self.varies(part))
            }
        }
    }

    /// Unless its size is computed too, gdb stretches an object to the length of a computed member.
    pub(super) fn set_class_size(&mut self, entry: EntryId, class: ClassId, shape: Shape) {
        let size = self.abi.layout(self.model, class).size;
        let contents = contents_of(self.model, self.abi, class);
        let size = if shape == Shape::Varying && contents.as_ref().is_some_and(has_computed_members)
        {
            Attribute::Expression(Program::default().constant(size).0)
        } else {
            Attribute::Unsigned(size)
        };
        self.set(entry, DW_AT_byte_size, size);
    }

    pub(super) fn describe_contents(
        &mut self,
        entry: EntryId,
        class: ClassId,
        contents: &Contents,
        shape: Shape,
    ) {
        if shape == Shape::Varying {
            let names = callable_names(self.model, class, contents).iter();
            self.lowering
                .descriptions
                .wanted_members
                .extend(names.map(|&name| (class, name)));
        }
        if shape == Shape::Varying && has_computed_members(contents) {
            self.add_computed_members(entry, class, contents);
        } else {
            self.add_stored_members(entry, contents, shape);
        }
    }

    fn add_stored_members(&mut self, entry: EntryId, contents: &Contents, shape: Shape) {
        let size = |offset| Part {
            offset,
            ty: Type::SIZE,
        };
        match *contents {
            Contents::Text {
                data,
                length,
                character,
            } => {
                self.add_pointer(entry, "data_", data, character);
                self.add_member(entry, "size_", size(length));
            }
            Contents::Elements {
                first,
                count,
                element,
                ..
            } => {
                self.add_pointer(entry, "first_element", first, element);
                match count {
                    Count::Stored(length) => self.add_member(entry, "element_count", size(length)),
                    Count::UpTo(end) => self.add_pointer(entry, "end_of_elements", end, element),
                }
            }
            Contents::Bits { words, length } => {
                self.add_pointer(entry, "words", words, Type::SIZE);
                self.add_member(entry, "bit_count", size(length));
            }
            Contents::Blocks {
                table,
                start,
                finish,
                element,
                block_length,
            } => {
                let block = self.add_array_type(element, Attribute::Unsigned(block_length));
                let table_type = [(); 2]
                    .iter()
                    .fold(block, |target, ()| self.add_pointer_type(target));
                self.add_member_of(entry, "blocks", table, table_type);
                self.add_member(entry, "start", size(start));
                self.add_member(entry, "finish", size(finish));
            }
            Contents::Nodes {
                head,
                length,
                element,
                mapped,
            } => {
                let node = self.add_node_type(entry, element, mapped);
                self.add_member_of(entry, "first_node", head, node);
                length
                    .into_iter()
                    .for_each(|length| self.add_member(entry, "node_count", size(length)));
            }
            Contents::Member(part) => self.add_member_in(shape, entry, "contents", part),
            Contents::Tuple(ref parts) => self.add_numbered_members(entry, parts, shape),
            Contents::Optional { is_engaged, value } => {
                self.add_member(
                    entry,
                    "is_engaged",
                    Part {
                        offset: is_engaged,
                        ty: Type::BOOL,
                    },
                );
                self.add_member(entry, "held", value);
            }
            Contents::Variant {
                index,
                ref alternatives,
            } => {
                self.add_member(entry, "index", index);
                self.add_numbered_members(entry, alternatives, shape);
            }
            Contents::Pointer {
                address,
                target,
                distance: 0,
                ..
            } => self.add_pointer(entry, "object", address, target),
            Contents::Pointer { address, .. } => {
                self.add_pointer(entry, "block", address, Type::VOID)
            }
        }
    }

    fn add_numbered_members(&mut self, entry: EntryId, parts: &[Part], shape: Shape) {
        for (index, &part) in parts.iter().enumerate() {
            self.add_member_in(shape, entry, &format!("_{index}"), part);
        }
    }

    fn add_computed_members(&mut self, entry: EntryId, class: ClassId, contents: &Contents) {
        match *contents {
            Contents::Elements {
                first,
                count,
                element,
                ..
            } => {
                let count = match count {
                    Count::Stored(length) => word(length),
                    Count::UpTo(end) => {
                        let bytes = word(end).load(first, POINTER_SIZE).then(DW_OP_minus);
                        bytes.constant(self.size_if_known(element)).then(DW_OP_div)
                    }
                };
                self.add_array(entry, "elements", element, word(first), count);
            }
            Contents::Optional { is_engaged, value } => {
                let count = Program::default().load(is_engaged, 1).test(DW_OP_eq, 1);
                self.add_array(
                    entry,
                    "held",
                    value.ty,
                    Program::default().address(value.offset),
                    count,
                );
            }
            Contents::Variant {
                index,
                ref alternatives,
            } => {
                for (position, alternative) in (0..).zip(alternatives) {
                    let count = Program::default()
                        .load(index.offset, self.size_if_known(index.ty))
                        .test(DW_OP_eq, position);
                    let address = Program::default().address(alternative.offset);
                    self.add_array(
                        entry,
                        &format!("_{position}"),
                        alternative.ty,
                        address,
                        count,
                    );
                }
            }
            Contents::Pointer {
                address,
                target,
                distance,
                ..
            } => {
                self.add_stored_members(entry, contents, Shape::Fixed);
                if self.shows_target(class, target) {
                    let location = word(address).constant(distance).then(DW_OP_plus);
                    self.add_array(
                        entry,
                        "target",
                        target,
                        location,
                        word(address).test(DW_OP_ne, 0),
                    );
                }
            }
            _ => unreachable!("these contents have no computed members"),
        }
    }

    fn size_if_known(&self, ty: Type) -> u64 {
        let class = self.model.class_of(self.model.innermost_element(ty));
        if class.is_some_and(|class| !self.model[class].is_complete) {
            1
        } else {
            self.storage_size(ty).max(1)
        }
    }

    /// A weak pointer's target may be gone, and shared pointers that lead on to others may form cycles.
    fn shows_target(&self, pointer: ClassId, target: Type) -> bool {
        let model = self.model;
        let is_named = |name| model[pointer].name.is_some_and(|own| own.as_str() == name);
        let is_shared = |&field: &_| {
            model
                .type_name(model.fields[field].ty)
                .contains("shared_ptr")
        };
        let is_showable = |class: ClassId| {
            model[class].is_complete
                && !(is_named("shared_ptr") && model[class].fields.iter().any(is_shared))
        };
        !target.is_void() && !is_named("weak_ptr") && model.class_of(target).is_none_or(is_showable)
    }

    fn add_member_of(&mut self, parent: EntryId, name: &str, offset: u64, ty: EntryId) {
        let member = self.add_entry(DW_TAG_member, Some(parent), Span::NOWHERE);
        self.set_name(member, Some(name));
        self.set(member, DW_AT_type, Attribute::Entry(ty));
        self.set(
            member,
            DW_AT_data_member_location,
            Attribute::Unsigned(offset),
        );
        self.set(
            member,
            DW_AT_accessibility,
            Attribute::Unsigned(DW_ACCESS_public.0.into()),
        );
    }

    fn add_member(&mut self, parent: EntryId, name: &str, part: Part) {
        self.add_member_in(Shape::Fixed, parent, name, part);
    }

    fn add_member_in(&mut self, shape: Shape, parent: EntryId, name: &str, part: Part) {
        if let Some(ty) = self.describe_type_in(shape, part.ty) {
            self.add_member_of(parent, name, part.offset, ty);
        }
    }

    fn add_pointer(&mut self, parent: EntryId, name: &str, offset: u64, target: Type) {
        let pointer = match self.describe_type_in(Shape::Fixed, target) {
            Some(target) => self.add_pointer_type(target),
            None => self.describe_pointer_to(target),
        };
        self.add_member_of(parent, name, offset, pointer);
    }

    fn add_pointer_type(&mut self, target: EntryId) -> EntryId {
        let pointer = self.add_entry(DW_TAG_pointer_type, None, Span::NOWHERE);
        self.set(pointer, DW_AT_byte_size, Attribute::Unsigned(POINTER_SIZE));
        self.set(pointer, DW_AT_type, Attribute::Entry(target));
        pointer
    }

    fn add_array_type(&mut self, element: Type, count: Attribute) -> EntryId {
        let array = self.add_entry(DW_TAG_array_type, None, Span::NOWHERE);
        self.set_type_in(Shape::Fixed, array, element);
        let range = self.add_entry(DW_TAG_subrange_type, Some(array), Span::NOWHERE);
        self.set_type(range, Type::LONG);
        self.set(range, DW_AT_count, count);
        array
    }

    /// A member that is an array at a computed address, of a computed length.
    fn add_array(
        &mut self,
        parent: EntryId,
        name: &str,
        element: Type,
        address: Program,
        count: Program,
    ) {
        let count = count.clamp((MOST_BYTES_SHOWN / self.size_if_known(element)).max(1));
        let array = self.add_array_type(element, Attribute::Expression(count.0.clone()));
        self.set(array, DW_AT_allocated, Attribute::Expression(count.0));
        self.set(array, DW_AT_data_location, Attribute::Expression(address.0));
        self.add_member_of(parent, name, 0, array);
    }

    /// Gives a pointer to it.
    fn add_node_type(
        &mut self,
        container: EntryId,
        element: Part,
        mapped: Option<Part>,
    ) -> EntryId {
        let node = self.add_entry(DW_TAG_structure_type, Some(container), Span::NOWHERE);
        let (pointer, last) = (self.add_pointer_type(node), mapped.unwrap_or(element));
        self.set_name(node, Some("node"));
        self.set(
            node,
            DW_AT_byte_size,
            Attribute::Unsigned(last.offset + self.size_if_known(last.ty)),
        );
        self.add_member_of(node, "next", 0, pointer);
        self.add_member(
            node,
            if mapped.is_some() { "key" } else { "value" },
            element,
        );
        mapped
            .into_iter()
            .for_each(|mapped| self.add_member(node, "value", mapped));
        pointer
    }
}

//! Describes types for a debugger, with the names and shapes by which gdb recognises vptrs and virtual bases.

use crate::model::TemplateArgument;
use gimli::constants::*;
use gimli::leb128::write::Leb128;

use super::Unit;
use super::contents::contents_of;
use super::debug_library::Shape;
use crate::abi::Mangled;
use crate::ir::debug::{Attribute, DebugEntry, EntryId};
use crate::model::{
    Access, Base, Class, ClassId, ClassKey, EnumId, FieldId, IntegerKind, Qualifiers, Signature,
    Type, TypeKind,
};
use crate::source::Span;

impl Unit<'_, '_> {
    pub(super) fn set_type(&mut self, entry: EntryId, ty: Type) {
        if let Some(ty) = self.describe_type(ty) {
            self.set(entry, DW_AT_type, Attribute::Entry(ty));
        }
    }

    pub(super) fn set_type_in(&mut self, shape: Shape, entry: EntryId, ty: Type) {
        if let Some(ty) = self.describe_type_in(shape, ty) {
            self.set(entry, DW_AT_type, Attribute::Entry(ty));
        }
    }

    pub(super) fn describe_type_in(&mut self, shape: Shape, ty: Type) -> Option<EntryId> {
        let Some(class) = self
            .model
            .class_of(ty)
            .filter(|_| shape == Shape::Fixed && self.varies(ty))
        else {
            return self.describe_type(ty);
        };
        let varying = self.describe_type(ty.unqualified())?;
        if let Some(&known) = self.lowering.descriptions.fixed_twins.get(&varying) {
            return Some(known);
        }
        let &mut DebugEntry { tag, parent, .. } = self.entry(varying);
        let twin = self.add_entry(tag, parent, Span::NOWHERE);
        self.lowering.descriptions.fixed_twins.insert(varying, twin);
        self.fill_class(twin, class, shape);
        Some(twin)
    }

    /// As [`Self::set_type`], but through the typedef that the declaration of the name at `span` spells, if any.
    pub(super) fn set_written_type(&mut self, entry: EntryId, ty: Type, span: Span) {
        let typedef = self.model.typedef_uses.get(&span.start);
        match typedef.and_then(|&(name, named)| self.describe_through(ty, name, named)) {
            Some(described) => self.set(entry, DW_AT_type, Attribute::Entry(described)),
            None => self.set_type(entry, ty),
        }
    }

    /// Describes a type that is made from a typedef by qualifiers, pointers, references and arrays.
    fn describe_through(&mut self, ty: Type, name: Span, named: Type) -> Option<EntryId> {
        if ty == named {
            return Some(self.describe_typedef(self.sources.text(name).into_owned(), ty));
        }
        let (inner, length) = match self.model.kind(ty) {
            TypeKind::Array(element, _) if self.varies(element) => return None,
            TypeKind::Array(element, length) => (element.with(ty.qualifiers()), Some(length)),
            _ if ty != ty.unqualified() => (ty.unqualified(), None),
            TypeKind::Pointer(inner)
            | TypeKind::LValueReference(inner)
            | TypeKind::RValueReference(inner) => (inner, None),
            _ => return None,
        };
        let inner = self.describe_through(inner, name, named)?;
        let entry = self.add_entry(self.tag_of(ty), None, Span::NOWHERE);
        self.set(entry, DW_AT_type, Attribute::Entry(inner));
        length
            .into_iter()
            .for_each(|length| self.add_range(entry, length));
        Some(entry)
    }

    fn describe_typedef(&mut self, name: String, ty: Type) -> EntryId {
        let key = (name, ty);
        if let Some(&known) = self.lowering.descriptions.typedefs.get(&key) {
            return known;
        }
        let entry = self.add_entry(DW_TAG_typedef, None, Span::NOWHERE);
        self.set_name(entry, Some(&key.0));
        self.lowering.descriptions.typedefs.insert(key, entry);
        self.set_type(entry, ty);
        entry
    }

    /// None for `void`.
    pub(super) fn describe_type(&mut self, ty: Type) -> Option<EntryId> {
        if ty == Type::VOID {
            return None;
        }
        let parent = match self.model.kind(ty) {
            _ if ty != ty.unqualified() => None,
            TypeKind::Class(class) => self.describe_parent(self.model[class].parent),
            TypeKind::Enum(id) => self.describe_parent(self.model[id].parent),
            _ => None,
        };
        if let Some(&known) = self.lowering.descriptions.types.get(&ty) {
            return Some(known);
        }
        // The entry is known before it is filled in, since a class may refer to itself.
        let entry = self.add_entry(self.tag_of(ty), parent, Span::NOWHERE);
        self.lowering.descriptions.types.insert(ty, entry);
        self.fill_type(entry, ty);
        Some(entry)
    }

    fn tag_of(&self, ty: Type) -> DwTag {
        match self.model.kind(ty) {
            TypeKind::Array(..) | TypeKind::VariableArray(..) => DW_TAG_array_type,
            _ if ty.is_const() => DW_TAG_const_type,
            _ if ty.is_volatile() => DW_TAG_volatile_type,
            TypeKind::Integer(_) | TypeKind::Float(_) | TypeKind::Complex(_) => DW_TAG_base_type,
            TypeKind::Vector(..) => DW_TAG_array_type,
            TypeKind::Pointer(_) | TypeKind::Nullptr => DW_TAG_pointer_type,
            TypeKind::LValueReference(_) => DW_TAG_reference_type,
            TypeKind::RValueReference(_) => DW_TAG_rvalue_reference_type,
            TypeKind::Function(_) => DW_TAG_subroutine_type,
            TypeKind::MemberPointer { .. } => DW_TAG_ptr_to_member_type,
            TypeKind::Enum(_) => DW_TAG_enumeration_type,
            TypeKind::Class(class) => match self.model[class].key {
                ClassKey::Class => DW_TAG_class_type,
                ClassKey::Struct => DW_TAG_structure_type,
                ClassKey::Union => DW_TAG_union_type,
            },
            TypeKind::Void | TypeKind::Dependent(_) => DW_TAG_unspecified_type,
        }
    }

    fn fill_type(&mut self, entry: EntryId, ty: Type) {
        match self.model.kind(ty) {
            TypeKind::Array(element, length) => {
                self.fill_array(entry, element.with(ty.qualifiers()), length)
            }
            TypeKind::VariableArray(element, _) => self.fill_array(entry, element, None),
            _ if ty != ty.unqualified() => self.set_type(entry, ty.unqualified()),
            TypeKind::Integer(_) | TypeKind::Float(_) | TypeKind::Complex(_) => {
                self.fill_arithmetic(entry, ty)
            }
            TypeKind::Vector(lane, count) => {
                self.set(entry, DW_AT_GNU_vector, Attribute::Flag);
                self.fill_array(entry, lane, Some(count.into()));
            }
            TypeKind::Pointer(inner)
            | TypeKind::LValueReference(inner)
            | TypeKind::RValueReference(inner) => {
                self.set(entry, DW_AT_byte_size, Attribute::Unsigned(8));
                self.set_type(entry, inner);
            }
            TypeKind::Function(signature) => {
                self.set_type_in(Shape::Fixed, entry, signature.result);
                self.describe_parameter_types(entry, signature);
            }
            TypeKind::MemberPointer { class, member } => {
                self.set_type(entry, member);
                if let Some(class) = self.describe_type(class) {
                    self.set(entry, DW_AT_containing_type, Attribute::Entry(class));
                }
            }
            TypeKind::Enum(id) => self.fill_enum(entry, id),
            TypeKind::Class(class) => self.fill_class(entry, class, Shape::Varying),
            TypeKind::Nullptr | TypeKind::Void | TypeKind::Dependent(_) => {}
        }
    }

    /// The model may hold no such pointer type.
    pub(super) fn describe_pointer_to(&mut self, pointee: Type) -> EntryId {
        if let Some(&known) = self.lowering.descriptions.this_types.get(&pointee) {
            return known;
        }
        let pointer = self.add_entry(DW_TAG_pointer_type, None, Span::NOWHERE);
        self.lowering
            .descriptions
            .this_types
            .insert(pointee, pointer);
        self.set(pointer, DW_AT_byte_size, Attribute::Unsigned(8));
        self.set_type(pointer, pointee);
        pointer
    }

    pub(super) fn describe_parameter_types(&mut self, function: EntryId, signature: &Signature) {
        for &ty in signature.parameters {
            let parameter = self.add_entry(DW_TAG_formal_parameter, Some(function), Span::NOWHERE);
            self.set_type(parameter, ty);
        }
        if signature.is_variadic {
            self.add_entry(DW_TAG_unspecified_parameters, Some(function), Span::NOWHERE);
        }
    }

    fn fill_arithmetic(&mut self, entry: EntryId, ty: Type) {
        let encoding = match self.model.integer_kind(ty) {
            None if self.model.is_complex(ty) => DW_ATE_complex_float,
            None => DW_ATE_float,
            Some(IntegerKind::Bool) => DW_ATE_boolean,
            Some(IntegerKind::Char | IntegerKind::SignedChar) => DW_ATE_signed_char,
            Some(IntegerKind::UnsignedChar) => DW_ATE_unsigned_char,
            Some(IntegerKind::Char8 | IntegerKind::Char16 | IntegerKind::Char32) => DW_ATE_UTF,
            Some(kind) if kind.is_signed() => DW_ATE_signed,
            Some(_) => DW_ATE_unsigned,
        };
        self.set_name(entry, Some(self.model.type_name(ty)));
        self.set(
            entry,
            DW_AT_encoding,
            Attribute::Unsigned(encoding.0.into()),
        );
        self.set(
            entry,
            DW_AT_byte_size,
            Attribute::Unsigned(self.storage_size(ty)),
        );
    }

    fn fill_array(&mut self, entry: EntryId, element: Type, length: Option<u64>) {
        self.set_type_in(Shape::Fixed, entry, element);
        self.add_range(entry, length);
    }

    fn add_range(&mut self, entry: EntryId, length: Option<u64>) {
        let range = self.add_entry(DW_TAG_subrange_type, Some(entry), Span::NOWHERE);
        self.set_type(range, Type::SIZE);
        if let Some(length) = length {
            self.set(range, DW_AT_count, Attribute::Unsigned(length));
        }
    }

    fn fill_enum(&mut self, entry: EntryId, id: EnumId) {
        let enumeration = &self.model[id];
        self.set_name(entry, enumeration.name.map(|name| name.as_str()));
        self.set_type(entry, enumeration.underlying.ty());
        self.set(
            entry,
            DW_AT_byte_size,
            Attribute::Unsigned(self.storage_size(enumeration.ty)),
        );
        if enumeration.is_scoped {
            self.set(entry, DW_AT_enum_class, Attribute::Flag);
        }
        for &(name, value) in &enumeration.enumerators {
            let enumerator = self.add_entry(DW_TAG_enumerator, Some(entry), Span::NOWHERE);
            self.set_name(enumerator, Some(name.as_str()));
            self.set(
                enumerator,
                DW_AT_const_value,
                Attribute::Signed(value as i64),
            );
        }
    }

    /// gdb finds an object's dynamic type by the demangled name of its vtable, which spells template arguments in full.
    /// libstdc++'s printers find a node's type by putting the name of its element's into it, so those must agree too.
    fn demangled_specialization(&self, id: ClassId) -> Option<String> {
        let class = &self.model[id];
        class.instance?;
        if !class.is_polymorphic && !self.is_made_from_system_class(class.ty) {
            return None;
        }
        let mangled = self.abi.mangle(self.model, Mangled::TypeInfo(class.ty));
        let full_name = cpp_demangle::Symbol::new(&mangled).ok()?.demangle().ok()?;
        // The demangler has short names for a few, such as `std::ostream`.
        full_name.strip_suffix('>')?;
        let mut depth = 0;
        let arguments = full_name.rfind(|character| {
            depth += i32::from(character == '>') - i32::from(character == '<');
            depth == 0
        })?;
        Some(format!("{}{}", class.name?, &full_name[arguments..]))
    }

    fn is_made_from_system_class(&self, ty: Type) -> bool {
        let model = self.model;
        let Some(class) = model.class_of(model.pointee_of(ty).unwrap_or(ty)) else {
            return false;
        };
        let arguments = model[class]
            .instance
            .map_or(&[][..], |instance| instance.arguments);
        let is_made_from_one = |argument: &TemplateArgument| matches!(*argument, TemplateArgument::Type(ty) if self.is_made_from_system_class(ty));
        self.sources.is_system(model[class].span) || arguments.iter().any(is_made_from_one)
    }

    /// libstdc++'s printers ask a map for its `value_type`, which is a `pair<const Key, T>`.
    fn describe_value_type_of_map(&mut self, entry: EntryId, class: ClassId) {
        let model = self.model;
        let is_named = |class: &Class, names: &[&str]| {
            class
                .name
                .is_some_and(|name| names.contains(&name.as_str()))
        };
        let first_two = |class: &Class| match *class.instance?.arguments {
            [
                TemplateArgument::Type(first),
                TemplateArgument::Type(second),
                ..,
            ] => Some((first, second)),
            _ => None,
        };
        let Some((key, mapped)) =
            first_two(&model[class]).filter(|_| is_named(&model[class], &["map", "multimap"]))
        else {
            return;
        };
        let wanted = Some((key.with(Qualifiers::CONST), mapped));
        let mut classes = model.classes.iter().map(|(_, class)| class);
        if let Some(pair) =
            classes.find(|class| first_two(class) == wanted && is_named(class, &["pair"]))
        {
            let typedef = self.add_entry(DW_TAG_typedef, Some(entry), Span::NOWHERE);
            self.set_name(typedef, Some("value_type"));
            self.set_type(typedef, pair.ty);
        }
    }

    fn fill_class(&mut self, entry: EntryId, id: ClassId, shape: Shape) {
        let (model, class) = (self.model, &self.model[id]);
        let written = || class.name.map(|_| model.unqualified_class_name(id));
        self.set_name(entry, self.demangled_specialization(id).or_else(written));
        if !class.is_complete {
            return self.set(entry, DW_AT_declaration, Attribute::Flag);
        }
        let layout = self.abi.layout(model, id);
        let passing = if class.is_trivial_for_calls {
            DW_CC_pass_by_value
        } else {
            DW_CC_pass_by_reference
        };
        self.set_class_size(entry, id, shape);
        self.set(
            entry,
            DW_AT_calling_convention,
            Attribute::Unsigned(passing.0.into()),
        );
        if let Some(contents) = contents_of(model, self.abi, id) {
            return self.describe_contents(entry, id, &contents, shape);
        }
        if let Some(instance) = class
            .instance
            .filter(|_| self.sources.is_system(class.span))
        {
            self.describe_template_arguments(entry, instance.arguments);
            self.describe_value_type_of_map(entry, id);
            // libstdc++'s stand-ins for `size()` and `[]` look this up.
            self.describe_typedef("std::size_t".into(), Type::SIZE);
        }
        let inner = if self.abi.has_virtual_bases(model, id) {
            Shape::Fixed
        } else {
            shape
        };
        for base in &class.bases {
            self.describe_base(entry, id, base, inner);
        }
        if layout.is_dynamic {
            self.describe_vptr(entry, id);
        }
        for &field in &class.fields {
            self.describe_field(entry, field, inner);
        }
        if shape == Shape::Varying {
            for &function in &class.virtual_functions {
                self.declare_member(function, entry);
            }
        }
    }

    /// The printers that come with libstdc++ ask for these.
    fn describe_template_arguments(&mut self, class: EntryId, arguments: &[TemplateArgument]) {
        for argument in arguments {
            let (tag, ty, value) = match *argument {
                TemplateArgument::Type(ty) => (DW_TAG_template_type_parameter, ty, None),
                TemplateArgument::Integer(ty, value) => {
                    (DW_TAG_template_value_parameter, ty, Some(value as i64))
                }
                TemplateArgument::Pack(elements) => {
                    return self.describe_template_arguments(class, elements);
                }
                // They are found by position, so none may follow one that is left out.
                _ => return,
            };
            let entry = self.add_entry(tag, Some(class), Span::NOWHERE);
            self.set_name(entry, Some("T"));
            self.set_type(entry, ty);
            if let Some(value) = value {
                self.set(entry, DW_AT_const_value, Attribute::Signed(value));
            }
        }
    }

    fn set_access(&mut self, entry: EntryId, access: Access) {
        let access = match access {
            Access::Public => DW_ACCESS_public,
            Access::Protected => DW_ACCESS_protected,
            Access::Private => DW_ACCESS_private,
        };
        self.set(
            entry,
            DW_AT_accessibility,
            Attribute::Unsigned(access.0.into()),
        );
    }

    fn describe_base(&mut self, parent: EntryId, derived: ClassId, base: &Base, shape: Shape) {
        let entry = self.add_entry(DW_TAG_inheritance, Some(parent), Span::NOWHERE);
        self.set_type_in(shape, entry, self.model[base.class].ty);
        self.set_access(entry, base.access);
        let location = if base.is_virtual {
            self.set(
                entry,
                DW_AT_virtuality,
                Attribute::Unsigned(DW_VIRTUALITY_virtual.0.into()),
            );
            // object + *(vptr - distance)
            let distance = self
                .abi
                .vbase_offset_offset(self.model, derived, base.class)
                .unsigned_abs();
            let mut program = vec![DW_OP_dup.0, DW_OP_deref.0, DW_OP_constu.0];
            program.extend(Leb128::unsigned(distance).bytes());
            program.extend([DW_OP_minus.0, DW_OP_deref.0, DW_OP_plus.0]);
            Attribute::Expression(program)
        } else {
            Attribute::Unsigned(self.abi.base_offset(self.model, derived, base.class))
        };
        self.set(entry, DW_AT_data_member_location, location);
    }

    /// A vptr is a member of the innermost class that shares it.
    fn describe_vptr(&mut self, entry: EntryId, class: ClassId) {
        let mut owner = class;
        while let Some(primary) = self
            .abi
            .layout(self.model, owner)
            .primary_base
            .filter(|base| !base.is_virtual)
        {
            owner = primary.class;
        }
        if let Some(owner) = self.describe_type(self.model[owner].ty) {
            self.set(entry, DW_AT_containing_type, Attribute::Entry(owner));
        }
        if owner == class {
            let (vptr, pointer) = (
                self.add_entry(DW_TAG_member, Some(entry), Span::NOWHERE),
                self.describe_pointer_to(Type::VOID),
            );
            let name = self.model[class].name.map_or("", |name| name.as_str());
            self.set_name(vptr, Some(format!("_vptr.{name}")));
            self.set(vptr, DW_AT_type, Attribute::Entry(pointer));
            self.set(vptr, DW_AT_data_member_location, Attribute::Unsigned(0));
            self.set(vptr, DW_AT_artificial, Attribute::Flag);
        }
    }

    fn describe_field(&mut self, parent: EntryId, id: FieldId, shape: Shape) {
        let field = &self.model[id];
        if field.name.is_none() && field.bit_width.is_some() {
            return;
        }
        let entry = self.add_entry(DW_TAG_member, Some(parent), field.span);
        self.set_name(entry, field.name.map(|name| name.as_str()));
        if shape == Shape::Fixed && self.varies(field.ty) {
            self.set_type_in(shape, entry, field.ty);
        } else {
            self.set_written_type(entry, field.ty, field.span);
        }
        self.set_access(entry, field.access);
        match field.bit_width {
            Some(width) => {
                self.set(entry, DW_AT_bit_size, Attribute::Unsigned(width.into()));
                self.set(
                    entry,
                    DW_AT_data_bit_offset,
                    Attribute::Unsigned(self.abi.field_bit_offset(self.model, id)),
                );
            }
            None => self.set(
                entry,
                DW_AT_data_member_location,
                Attribute::Unsigned(self.abi.field_offset(self.model, id)),
            ),
        }
    }
}

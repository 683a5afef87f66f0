//! How types are represented: sizes, alignments, member pointers and array cookies.

use super::{Abi, POINTER_SIZE};
use crate::model::{FloatKind, FunctionId, Member, Model, Type, TypeKind};

/// A null pointer to data member, since 0 is a valid offset.
pub const NULL_DATA_MEMBER: i64 = -1;

/// The first word of a pointer to member. A function's second word is its `this` adjustment, at first 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberPointer {
    /// The field's offset.
    Data(u64),
    /// The function's address, which is even.
    Function(FunctionId),
    /// One more than the slot's offset from the address point, so that it is odd.
    Virtual(u64),
}

impl Abi {
    /// Saturates rather than overflows. A reference measures as the pointer that stores it.
    pub fn size_of(&self, model: &Model, ty: Type) -> u64 {
        if let Some(microsoft) = self.microsoft(model) {
            return microsoft.extent(ty).size;
        }
        match model.kind(ty) {
            TypeKind::Integer(kind) => u64::from(kind.bits() / 8),
            TypeKind::Enum(id) => u64::from(model[id].underlying.bits() / 8),
            TypeKind::Float(FloatKind::Float) => 4,
            TypeKind::Float(FloatKind::Double) => 8,
            TypeKind::Float(FloatKind::LongDouble | FloatKind::Quad) => 16,
            TypeKind::Vector(lane, count) => self.size_of(model, lane) * u64::from(count),
            TypeKind::Complex(part) => 2 * self.size_of(model, part),
            TypeKind::MemberPointer { member, .. } if model.signature_of(member).is_some() => {
                2 * POINTER_SIZE
            }
            TypeKind::Nullptr
            | TypeKind::Pointer(_)
            | TypeKind::LValueReference(_)
            | TypeKind::RValueReference(_)
            | TypeKind::MemberPointer { .. } => POINTER_SIZE,
            TypeKind::Array(element, Some(length)) => {
                self.size_of(model, element).saturating_mul(length)
            }
            TypeKind::Array(_, None) | TypeKind::VariableArray(..) => 0,
            TypeKind::Class(class) => self.layout(model, class).size,
            // GNU's pointer arithmetic steps over these a byte at a time.
            TypeKind::Void | TypeKind::Function(_) | TypeKind::Dependent(_) => 1,
        }
    }

    pub fn align_of(&self, model: &Model, ty: Type) -> u64 {
        if let Some(microsoft) = self.microsoft(model) {
            return microsoft.extent(ty).alignment;
        }
        let element = model.innermost_element(ty);
        match model.kind(element) {
            TypeKind::Class(class) => self.layout(model, class).alignment,
            TypeKind::MemberPointer { .. } => POINTER_SIZE,
            TypeKind::Complex(part) => self.size_of(model, part),
            _ => self.size_of(model, element),
        }
    }

    /// How many bytes may be written to an object that could be a base: its tail padding may hold a neighbour.
    pub fn data_size_of(&self, model: &Model, ty: Type) -> u64 {
        match model.class_of(ty).map(|class| self.layout(model, class)) {
            Some(layout) if layout.is_empty => 0,
            Some(layout) => layout.data_size,
            None => self.size_of(model, ty),
        }
    }

    pub fn member_pointer(&self, model: &Model, member: Member) -> MemberPointer {
        match member {
            Member::Field(field) => MemberPointer::Data(self.field_offset(model, field)),
            Member::Function(function) if model[function].flags.is_virtual => {
                MemberPointer::Virtual(1 + self.slot_index(model, function) * POINTER_SIZE)
            }
            Member::Function(function) => MemberPointer::Function(function),
        }
    }

    /// Whether zero-initialising is clearing the bytes, which it is unless there is a pointer to data member.
    pub fn is_zero_all_zero_bytes(&self, model: &Model, ty: Type) -> bool {
        let element = model.innermost_element(ty);
        match model.kind(element) {
            TypeKind::MemberPointer { member, .. } => model.signature_of(member).is_some(),
            TypeKind::Class(class) => !self.nonzero_types.get(element, || {
                let bases = model[class].bases.iter().map(|base| model[base.class].ty);
                let fields = model[class].fields.iter().map(|&field| model[field].ty);
                bases
                    .chain(fields)
                    .any(|part| !self.is_zero_all_zero_bytes(model, part))
            }),
            _ => true,
        }
    }

    /// The bytes that `new[]` puts before the elements; the last eight hold their count. The library's placement
    /// `new[](size_t, void*)` never has a cookie.
    pub fn array_cookie(&self, model: &Model, element: Type, has_sized_array_delete: bool) -> u64 {
        if has_sized_array_delete || model.destructor_of(element).is_some() {
            self.align_of(model, element).max(POINTER_SIZE)
        } else {
            0
        }
    }
}

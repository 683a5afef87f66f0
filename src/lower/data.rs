//! Writes constants as bytes and relocations.

use rustc_apfloat::{Float as _, FloatConvert, ieee};

use super::Unit;
use crate::abi::{self, Mangled, MemberPointer, Variant};
use crate::ir::{Data, Relocation, SymbolId};
use crate::model::{
    Address, ClassId, ClassKey, Constant, ExprKind, FieldId, Float, FloatKind, Member, Root, Step,
    Type, TypeKind,
};

/// The bits of a floating-point value in the format of `kind`.
pub(super) fn float_bits(value: Float, kind: FloatKind) -> u128 {
    match kind {
        FloatKind::Float => narrow_bits::<ieee::Single>(value),
        FloatKind::Double => narrow_bits::<ieee::Double>(value),
        FloatKind::LongDouble => narrow_bits::<ieee::X87DoubleExtended>(value),
        FloatKind::Quad => value.to_bits(),
    }
}

/// The constant has the narrow type already, so a signalling NaN must not come out quiet, as from a conversion.
fn narrow_bits<Narrow: rustc_apfloat::Float>(value: Float) -> u128
where
    Float: FloatConvert<Narrow>,
{
    let quiet_bit = u128::from(value.is_signaling()) << (Narrow::PRECISION - 2);
    value.convert(&mut false).value.to_bits() & !quiet_bit
}

/// Data that starts as zeros and takes memory only as far as something else is written.
pub(super) struct Image {
    pub data: Data,
    /// How many writes have changed it.
    changes: usize,
}

impl Image {
    pub fn new(size: u64, align: u64) -> Image {
        Image {
            data: Data {
                size,
                align,
                ..Data::default()
            },
            changes: 0,
        }
    }

    /// Sets the bits of `bytes` at `offset`, leaving those of neighbouring bit-fields.
    pub fn write(&mut self, offset: u64, bytes: &[u8]) {
        if bytes.iter().any(|&byte| byte != 0) {
            self.bytes_at(offset, bytes.len())
                .iter_mut()
                .zip(bytes)
                .for_each(|(old, new)| *old |= new);
        }
    }

    pub fn write_integer(&mut self, offset: u64, size: u64, value: i128) {
        self.write(offset, &value.to_le_bytes()[..size as usize]);
    }

    pub fn write_address(&mut self, offset: u64, symbol: SymbolId, addend: i64) {
        self.bytes_at(offset, 8);
        self.data.relocations.push(Relocation {
            offset,
            symbol,
            addend,
        });
    }

    fn bytes_at(&mut self, offset: u64, length: usize) -> &mut [u8] {
        let (start, bytes) = (offset as usize, &mut self.data.bytes);
        self.changes += 1;
        bytes.resize(bytes.len().max(start + length), 0);
        &mut bytes[start..start + length]
    }
}

impl<'a> Unit<'_, 'a> {
    /// The read-only bytes of a complete object, or of a reference.
    pub(super) fn constant_data(&mut self, ty: Type, constant: &Constant<'a>) -> Data {
        let mut image = Image::new(self.storage_size(ty), self.storage_alignment(ty));
        self.write_constant(&mut image, 0, ty, constant);
        image.data
    }

    /// The size of a variable or field, which for a reference is that of a pointer.
    pub(super) fn storage_size(&self, ty: Type) -> u64 {
        if self.model.is_reference(ty) {
            8
        } else {
            self.abi.size_of(self.model, ty)
        }
    }

    pub(super) fn storage_alignment(&self, ty: Type) -> u64 {
        if self.model.is_reference(ty) {
            8
        } else {
            self.abi.align_of(self.model, ty)
        }
    }

    fn write_constant(
        &mut self,
        image: &mut Image,
        offset: u64,
        ty: Type,
        constant: &Constant<'a>,
    ) {
        match constant {
            Constant::Indeterminate | Constant::Null => self.write_zero(image, offset, ty),
            &Constant::Integer(value) => image.write_integer(offset, self.storage_size(ty), value),
            &Constant::Float(value) => {
                let kind = self
                    .model
                    .float_kind(ty)
                    .expect("a floating constant has a floating type");
                image.write_integer(
                    offset,
                    self.storage_size(ty),
                    float_bits(value, kind) as i128,
                );
            }
            Constant::Address(address) => {
                let (symbol, addend) = self.resolve_address(address);
                image.write_address(offset, symbol, addend);
            }
            &Constant::Member(member, added) => {
                self.write_member_pointer(image, offset, member, added)
            }
            Constant::Class { .. } | Constant::Union(_) => {
                let class = self
                    .model
                    .class_of(ty)
                    .expect("a class constant has a class type");
                self.write_subobjects(image, offset, class, constant);
                self.write_vptrs(image, offset, class);
            }
            Constant::Array { elements, filler } => {
                self.write_array(image, offset, ty, elements, filler)
            }
        }
    }

    fn write_member_pointer(&mut self, image: &mut Image, offset: u64, member: Member, added: i64) {
        match self.abi.member_pointer(self.model, member) {
            MemberPointer::Data(field) => {
                return image.write_integer(offset, 8, i128::from(field as i64 + added));
            }
            MemberPointer::Virtual(slot) => image.write_integer(offset, 8, slot.into()),
            MemberPointer::Function(id) => {
                image.write_address(offset, self.function_symbol(id, Variant::Complete), 0)
            }
        }
        image.write_integer(offset + 8, 8, added.into());
    }

    fn write_subobjects(
        &mut self,
        image: &mut Image,
        offset: u64,
        class: ClassId,
        constant: &Constant<'a>,
    ) {
        let model = self.model;
        match constant {
            Constant::Class { bases, fields } => {
                for (base, value) in model[class]
                    .bases
                    .iter()
                    .zip(bases)
                    .filter(|(base, _)| !base.is_virtual)
                {
                    let offset = offset + self.abi.base_offset(model, class, base.class);
                    self.write_subobjects(image, offset, base.class, value);
                }
                for (&field, value) in model[class].fields.iter().zip(fields) {
                    self.write_field(image, offset, field, value);
                }
            }
            Constant::Union(Some((field, value))) => self.write_field(image, offset, *field, value),
            _ => self.write_null_members(image, offset, class),
        }
    }

    fn write_field(
        &mut self,
        image: &mut Image,
        object: u64,
        id: FieldId,
        constant: &Constant<'a>,
    ) {
        let field = &self.model[id];
        match (field.bit_width, constant) {
            (None, _) => self.write_constant(
                image,
                object + self.abi.field_offset(self.model, id),
                field.ty,
                constant,
            ),
            (Some(width), &Constant::Integer(value)) => {
                let first = self.abi.field_bit_offset(self.model, id);
                for bit in (0..u64::from(width.min(128))).filter(|bit| value >> bit & 1 != 0) {
                    image.write(object + (first + bit) / 8, &[1 << ((first + bit) % 8)]);
                }
            }
            (Some(_), _) => {}
        }
    }

    fn write_vptrs(&mut self, image: &mut Image, offset: u64, class: ClassId) {
        if self.abi.is_dynamic(self.model, class) {
            let vtable = self.symbol(Mangled::Vtable(class));
            for store in self.abi.vptr_stores(self.model, class, Variant::Complete) {
                image.write_address(
                    offset + store.position.offset,
                    vtable,
                    store.address_point as i64,
                );
            }
        }
    }

    fn write_array(
        &mut self,
        image: &mut Image,
        offset: u64,
        ty: Type,
        listed: &[Constant<'a>],
        filler: &Constant<'a>,
    ) {
        let (element, length) = match (self.model.kind(ty), self.model.lanes_of(ty)) {
            (TypeKind::Array(element, length), _) => (element, length.unwrap_or(0)),
            (_, Some(lanes)) => (lanes.ty, lanes.count),
            _ => unreachable!("not an array"),
        };
        let size = self.abi.size_of(self.model, element);
        for index in 0..length {
            let (changes, value) = (image.changes, listed.get(index as usize));
            self.write_constant(
                image,
                offset + index * size,
                element,
                value.unwrap_or(filler),
            );
            if value.is_none() && image.changes == changes {
                break;
            }
        }
    }

    /// Zero-initialises: every byte is zero, except that a null pointer to a data member is -1.
    fn write_zero(&mut self, image: &mut Image, offset: u64, ty: Type) {
        if self.abi.is_zero_all_zero_bytes(self.model, ty) {
            return;
        }
        match self.model.kind(ty) {
            TypeKind::Array(..) => self.write_array(image, offset, ty, &[], &Constant::Null),
            TypeKind::Class(class) => {
                self.write_null_members(image, offset, class);
                for base in &self.abi.layout(self.model, class).virtual_bases {
                    self.write_null_members(image, offset + base.offset, base.class);
                }
            }
            _ => image.write_integer(offset, 8, abi::NULL_DATA_MEMBER.into()),
        }
    }

    /// Zero-initialises a class without its virtual bases.
    fn write_null_members(&mut self, image: &mut Image, offset: u64, class: ClassId) {
        let model = self.model;
        for base in &self.abi.layout(model, class).bases {
            self.write_null_members(image, offset + base.offset, base.class);
        }
        let is_union = model[class].key == ClassKey::Union;
        for &field in model[class]
            .fields
            .iter()
            .take(if is_union { 1 } else { usize::MAX })
        {
            self.write_field(image, offset, field, &Constant::Null);
        }
    }

    fn resolve_address(&mut self, address: &Address<'a>) -> (SymbolId, i64) {
        let (model, abi) = (self.model, self.abi);
        let symbol = match address.root {
            Root::Variable(variable) => self.variable_symbol(variable),
            Root::Function(function) => self.function_symbol(function, Variant::Complete),
            Root::TypeInfo(ty) => self.type_info_symbol(ty),
            Root::String(literal) => match literal.kind {
                ExprKind::String(bytes) => self.string_symbol(bytes, literal.ty),
                _ => unreachable!("not a string literal"),
            },
            Root::Transient(_) => unreachable!("a constant outlives the objects of its evaluation"),
        };
        // A virtual base is placed by the complete object, which is where a run of base steps starts.
        let (mut offset, mut complete) = (0, None);
        for &step in &address.path {
            let Step::Base(derived, index) = step else {
                complete = None;
                offset += match step {
                    Step::Field(field) => abi.field_offset(model, field),
                    Step::Element(ty, index) if index > 0 => index * abi.size_of(model, ty),
                    _ => 0,
                };
                continue;
            };
            let (base, (class, start)) = (
                model[derived].bases[index as usize],
                *complete.get_or_insert((derived, offset)),
            );
            offset = if base.is_virtual {
                start + abi.layout(model, class).virtual_base_offset(base.class)
            } else {
                offset + abi.base_offset(model, derived, base.class)
            };
        }
        (symbol, offset as i64)
    }
}

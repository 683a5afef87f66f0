//! Glvalues: where an object is, and how to load and store it.

use super::Role;
use super::cleanup::Extent;
use super::emitter::Emitter;
use super::initialize::Object;
use crate::abi::{Mangled, Variant};
use crate::ir::{self, Access, AliasClass, BinaryOperator, Value};
use crate::model::{
    ClassKey, Expr, ExprKind, FieldId, FloatKind, Storage, Type, TypeKind, VariableId,
};

/// The object at `base + offset`.
#[derive(Clone, Copy)]
pub(super) struct Place {
    base: Value,
    /// Kept apart so that it folds into loads and stores.
    offset: i32,
    /// The data member that it is, for alias analysis.
    field: Option<FieldId>,
    /// Inside a union, it shares its bytes with objects of any type.
    is_in_union: bool,
    bit_field: Option<BitField>,
}

/// `width` bits that start `shift` bits into the `size` bytes at a place.
#[derive(Clone, Copy)]
struct BitField {
    shift: u32,
    width: u32,
    size: u32,
}

impl Place {
    pub fn at(address: Value) -> Place {
        Place {
            base: address,
            offset: 0,
            field: None,
            is_in_union: false,
            bit_field: None,
        }
    }

    /// A place whose accesses claim no type.
    pub fn untyped_at(address: Value) -> Place {
        Place {
            is_in_union: true,
            ..Place::at(address)
        }
    }
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn address(&mut self, expr: Expr<'a>) -> Value {
        let place = self.place(expr);
        assert!(place.bit_field.is_none(), "a bit-field has no address");
        self.address_of(place)
    }

    pub(super) fn address_of(&mut self, place: Place) -> Value {
        self.builder.offset(place.base, place.offset.into())
    }

    pub(super) fn place(&mut self, expr: Expr<'a>) -> Place {
        Place::at(match expr.kind {
            ExprKind::Variable(variable) => self.variable_address(variable),
            ExprKind::Function(function) => self.function_address(function, Variant::Complete),
            ExprKind::String(bytes) => {
                let symbol = self.unit.string_symbol(bytes, expr.ty);
                self.builder.symbol_address(symbol)
            }
            ExprKind::Field(object, field) => return self.member(object, field),
            ExprKind::PointedMember { object, pointer } => {
                let (object, offset) = (self.address(object), self.scalar(pointer));
                self.add_bytes(object, offset)
            }
            ExprKind::Dereference(pointer) => return self.dereference(pointer, expr),
            ExprKind::Materialize(value, ref extended) => self.materialize(value, extended.get()),
            ExprKind::Convert(conversion, operand) => {
                return self.convert_place(conversion, operand, expr);
            }
            ExprKind::Conditional(condition, then, otherwise) => self.conditional(
                condition,
                [then, otherwise],
                ir::Type::POINTER,
                &mut Self::address,
            ),
            ExprKind::Comma(discarded, operand) => {
                self.discard(discarded);
                return self.place(operand);
            }
            ExprKind::Assign { target, value } if !self.model.is_scalar(target.ty) => {
                self.assign_object(target, value)
            }
            ExprKind::Assign { target, .. } | ExprKind::Modify { target, .. } => {
                let operand = self.assigned_operand(expr);
                let place = self.accessed_place(target);
                self.update(expr, place, operand);
                return place;
            }
            ExprKind::Call(call) => self.call(call, expr.span, None),
            ExprKind::Await(operation) if expr.is_glvalue() => {
                let resumed = self.suspend_for(operation);
                return self.place(resumed);
            }
            ExprKind::WithThis(inner) => {
                return self.with_aggregate_as_this(|this| this.place(inner));
            }
            ExprKind::CaughtException => self
                .caught
                .expect("only a handler's variable names the exception"),
            ExprKind::TypeInfo(ty) => self.type_info_address(ty),
            ExprKind::DynamicTypeInfo(object) => self.dynamic_type_info(object, expr.span),
            ExprKind::Statements(statements, Some(value)) => {
                self.statement_expression(statements, expr.span, |this| this.address(value))
            }
            _ if !expr.is_glvalue() => self.materialize(expr, None),
            _ => unreachable!("not a glvalue: {expr:?}"),
        })
    }

    fn variable_address(&mut self, id: VariableId) -> Value {
        if let Some(&address) = self.locals.get(&id) {
            return address;
        }
        let variable = &self.model[id];
        if variable.storage == Storage::Thread {
            self.initialize_for_this_thread(id);
        }
        let address = self.address_of_entity(Mangled::Variable(id));
        if self.model.is_reference(variable.ty) {
            self.load_pointer(address, 0)
        } else {
            address
        }
    }

    fn member(&mut self, object: Expr<'a>, field: FieldId) -> Place {
        let whole = self.place(object);
        if self.may_be_miscast(object) {
            let address = self.address_of(whole);
            self.locate_access(object);
            self.check_dynamic_type(address, object.ty);
        }
        let (place, ty) = (self.field(whole, field), self.model[field].ty);
        if !self.model.is_reference(ty) {
            return place;
        }
        self.locate_access(object);
        Place::at(self.load(place, ty))
    }

    /// The storage of a data member; for a reference, that of its hidden pointer.
    pub(super) fn field(&mut self, object: Place, id: FieldId) -> Place {
        let is_in_union =
            object.is_in_union || self.model[self.model[id].class].key == ClassKey::Union;
        let (offset, bit_field) = match self.model[id].bit_width {
            Some(width) => self.locate_bit_field(id, width),
            None => (self.abi.field_offset(self.model, id), None),
        };
        Place {
            field: Some(id),
            is_in_union,
            bit_field,
            ..self.displace(object, offset as i64)
        }
    }

    /// Picks the bytes to access: a whole unit of the field's type, unless packing or a neighbour rules that out.
    fn locate_bit_field(&self, id: FieldId, width: u32) -> (u64, Option<BitField>) {
        let field = &self.model[id];
        let (first, unit) = (
            self.abi.field_bit_offset(self.model, id),
            self.size_of(field.ty),
        );
        let width = width.min(8 * unit as u32);
        let (mut start, mut end) = (first / 8, (first + u64::from(width)).div_ceil(8));
        let unit_end = start / unit * unit + unit;
        let run = self.bytes_of_adjacent_bit_fields(id);
        if end <= unit_end && run.start <= unit_end - unit && unit_end <= run.end {
            (start, end) = (unit_end - unit, unit_end);
        }
        (
            start,
            Some(BitField {
                shift: (first - 8 * start) as u32,
                width,
                size: (end - start).min(16) as u32,
            }),
        )
    }

    /// The bytes that a store to a bit-field may rewrite. Another thread may be using those of any other member.
    fn bytes_of_adjacent_bit_fields(&self, id: FieldId) -> std::ops::Range<u64> {
        // A longer run is cut short, which keeps each access quick to lower.
        const NEIGHBOUR_LIMIT: usize = 64;
        let (model, class) = (self.model, &self.model[self.model[id].class]);
        let whole = self.abi.data_size_of(model, class.ty);
        if class.key == ClassKey::Union {
            return 0..whole;
        }
        let is_bit_field = |field: FieldId| model[field].bit_width.is_some_and(|width| width > 0);
        let first_byte = |field: FieldId| self.abi.field_bit_offset(model, field) / 8;
        let index = class
            .fields
            .iter()
            .position(|&field| field == id)
            .unwrap_or(0);
        let (before, after) = class.fields.split_at(index);
        let first = before
            .iter()
            .rev()
            .take(NEIGHBOUR_LIMIT)
            .take_while(|&&field| is_bit_field(field))
            .last()
            .unwrap_or(&id);
        let next = after
            .iter()
            .enumerate()
            .find(|&(count, &field)| count == NEIGHBOUR_LIMIT || !is_bit_field(field));
        let end = next.map_or_else(
            || {
                self.abi
                    .layout(model, model[id].class)
                    .nonvirtual_size
                    .min(whole)
            },
            |(_, &field)| first_byte(field),
        );
        first_byte(*first)..end
    }

    /// The place `bytes` further on, within the same complete object.
    pub(super) fn displace(&mut self, place: Place, bytes: i64) -> Place {
        let offset = bytes.wrapping_add(place.offset.into());
        let place = Place {
            field: None,
            ..place
        };
        // The margin leaves room for the pieces of a wide access.
        if offset.unsigned_abs() < 1 << 30 {
            Place {
                offset: offset as i32,
                ..place
            }
        } else {
            Place {
                base: self.builder.offset(place.base, offset),
                offset: 0,
                ..place
            }
        }
    }

    /// The place at `address`, which was derived from that of `whole`.
    pub(super) fn part_of(whole: Place, address: Value) -> Place {
        Place {
            is_in_union: whole.is_in_union,
            ..Place::at(address)
        }
    }

    /// `*pointer`, which for an element of an array remembers what the array is part of.
    fn dereference(&mut self, pointer: Expr<'a>, whole: Expr<'a>) -> Place {
        match pointer.kind {
            ExprKind::AddressOf(operand) => self.place(operand),
            ExprKind::PointerAdd(start, index) => {
                let element = self
                    .model
                    .pointee_of(pointer.ty)
                    .expect("a pointer has a pointee");
                let (first, index) = (self.dereference(start, whole), self.scalar(index));
                if matches!(whole.kind, ExprKind::Dereference(operand) if std::ptr::eq(operand, pointer))
                {
                    self.check_index(whole, start, index);
                }
                let bytes = self.scale(index, element);
                match self.constant_of(bytes) {
                    Some(bytes) => self.displace(first, bytes),
                    None => Place {
                        base: self.add_bytes(first.base, bytes),
                        field: None,
                        ..first
                    },
                }
            }
            _ => Place::at(self.scalar(pointer)),
        }
    }

    /// Gives a prvalue an object: a temporary, or the variable that stands for one whose lifetime is extended.
    pub(super) fn materialize(&mut self, value: Expr<'a>, extended: Option<VariableId>) -> Value {
        let in_static_storage = extended.filter(|&id| self.model[id].storage != Storage::Automatic);
        let address = match in_static_storage {
            Some(id) => self.address_of_entity(Mangled::Variable(id)),
            None => self.slot_for(value.ty),
        };
        self.extended_temporaries += usize::from(extended.is_some());
        if in_static_storage.is_none() {
            self.track_temporary(
                address,
                value.ty,
                if extended.is_some() {
                    Extent::Scope
                } else {
                    Extent::Temporary
                },
            );
            self.mark_unset(address, value.ty, Some(value));
        }
        let object = Object::complete(address, Role::Temporary);
        self.initialize(object, value);
        match in_static_storage {
            Some(id) => self.destroy_at_exit(id),
            None if extended.is_some() => self.destroy_later(object, value.ty, Extent::Scope),
            None => self.destroy_later(object, value.ty, Extent::Temporary),
        }
        address
    }

    // Loads and stores of scalars.

    pub(super) fn load(&mut self, place: Place, ty: Type) -> Value {
        let (value_type, access) = (self.value_type(ty), self.access(place, ty));
        let Some(bits) = place.bit_field else {
            let value = self
                .builder
                .load(value_type, place.base, place.offset, access);
            self.note_scalar(value);
            self.check_loaded_value(value, ty);
            return value;
        };
        let unit = self.load_bytes(place.base, place.offset, bits.size, access);
        let field = self.extract_bits(unit, bits.shift, bits.width, self.is_signed(ty));
        self.builder.resize(field, self.is_signed(ty), value_type)
    }

    /// Stores a value, and gives what the object then holds, which a bit-field may have cut short.
    pub(super) fn store(&mut self, place: Place, ty: Type, value: Value) -> Value {
        let access = self.access(place, ty);
        let Some(bits) = place.bit_field else {
            if !self.record_in_array_image(place.base, place.offset, value) {
                let (address, offset) = (place.base, place.offset);
                let store = self.builder.push(
                    ir::Operation::Store {
                        address,
                        offset,
                        value,
                        access,
                    },
                    ir::Type::Void,
                );
                self.note_scalar(store);
            }
            return value;
        };
        let unit = self.load_bytes(place.base, place.offset, bits.size, access);
        let unit_type = self.builder.type_of(unit);
        let mask = (u128::MAX >> (128 - bits.width) << bits.shift) as i128;
        let (inside, outside) = (
            self.builder.wide_integer(unit_type, mask),
            self.builder.wide_integer(unit_type, !mask),
        );
        let field = self.builder.resize(value, false, unit_type);
        let field = self.shift(BinaryOperator::ShiftLeft, field, bits.shift);
        let field = self.builder.binary(BinaryOperator::And, field, inside);
        let neighbours = self.builder.binary(BinaryOperator::And, unit, outside);
        let unit = self.builder.binary(BinaryOperator::Or, neighbours, field);
        self.store_bytes(place.base, place.offset, bits.size, unit, access);
        self.extract_bits(value, 0, bits.width, self.is_signed(ty))
    }

    fn extract_bits(&mut self, value: Value, shift: u32, width: u32, is_signed: bool) -> Value {
        let unused = self.builder.type_of(value).bits() - width;
        let right = if is_signed {
            BinaryOperator::SignedShiftRight
        } else {
            BinaryOperator::UnsignedShiftRight
        };
        let at_top = self.shift(BinaryOperator::ShiftLeft, value, unused - shift);
        self.shift(right, at_top, unused)
    }

    pub(super) fn shift(&mut self, operator: BinaryOperator, value: Value, count: u32) -> Value {
        if count == 0 {
            value
        } else {
            self.builder.binary_immediate(operator, value, count.into())
        }
    }

    /// Loads exactly `size` bytes, at most 16, into the smallest integer that holds them.
    pub(super) fn load_bytes(
        &mut self,
        base: Value,
        offset: i32,
        size: u32,
        access: Access,
    ) -> Value {
        let low_size = 1 << size.ilog2();
        let low = self
            .builder
            .load(integer_holding(low_size), base, offset, access);
        if low_size == size {
            return low;
        }
        let high = self.load_bytes(base, offset + low_size as i32, size - low_size, access);
        self.concatenate(low, high)
    }

    pub(super) fn store_bytes(
        &mut self,
        base: Value,
        offset: i32,
        size: u32,
        value: Value,
        access: Access,
    ) {
        let low_size = 1 << size.ilog2();
        let low = self.builder.resize(value, false, integer_holding(low_size));
        self.builder.store(base, offset, low, access);
        if low_size != size {
            let high = self.shift(BinaryOperator::UnsignedShiftRight, value, 8 * low_size);
            self.store_bytes(
                base,
                offset + low_size as i32,
                size - low_size,
                high,
                access,
            );
        }
    }

    /// The integer, twice as wide as `low`, that has these halves.
    pub(super) fn concatenate(&mut self, low: Value, high: Value) -> Value {
        let half = self.builder.type_of(low);
        let [low, high] = [low, high].map(|value| {
            self.builder
                .resize(value, false, integer_holding(2 * half.size()))
        });
        let high = self.shift(BinaryOperator::ShiftLeft, high, half.bits());
        self.builder.binary(BinaryOperator::Or, low, high)
    }

    /// The low and high words of an `I128`.
    pub(super) fn split(&mut self, value: Value) -> [Value; 2] {
        let high = self.shift(BinaryOperator::UnsignedShiftRight, value, 64);
        [value, high].map(|half| self.builder.resize(half, false, ir::Type::I64))
    }

    pub(super) fn access(&self, place: Place, ty: Type) -> Access {
        let is_volatile = ty.is_volatile();
        if place.is_in_union
            || place.bit_field.is_some()
            || self.model.may_alias.contains(&ty.unqualified())
        {
            return Access {
                is_volatile,
                ..Access::ANY
            };
        }
        let class = match self.model.kind(ty) {
            TypeKind::Pointer(_) | TypeKind::LValueReference(_) | TypeKind::RValueReference(_) => {
                AliasClass::Pointer
            }
            TypeKind::Float(FloatKind::Float) => AliasClass::Float,
            TypeKind::Float(FloatKind::Double) => AliasClass::Double,
            _ if ty.unqualified() == Type::BOOL => AliasClass::Bool,
            _ => match self.model.integer_kind(ty).map(|kind| kind.bits()) {
                Some(16) => AliasClass::Short,
                Some(32) => AliasClass::Int,
                Some(64) => AliasClass::Long,
                _ => AliasClass::Any,
            },
        };
        let offset_in_class = place
            .field
            .map_or(0, |field| self.abi.field_offset(self.model, field));
        Access {
            class,
            is_volatile,
            field: place.field.map_or(0, |field| field.0 + 1),
            bytes_before: u16::try_from(offset_in_class).unwrap_or(u16::MAX),
        }
    }
}

pub(super) fn integer_holding(size: u32) -> ir::Type {
    ir::Type::integer(size.next_power_of_two().into()).expect("no scalar is wider than 16 bytes")
}

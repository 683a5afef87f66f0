//! How arguments and results travel (System V x86-64 ABI 3.2.3, and Itanium ABI 3.1.2 for classes).

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::Abi;
use crate::model::{ClassId, ClassKey, FloatKind, Model, Type, TypeKind};

const INTEGER_REGISTERS: usize = 6;
const SSE_REGISTERS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Passing {
    /// `void`, or a class with no data.
    Ignored,
    Registers(SmallVec<[Eightbyte; 2]>),
    /// An argument is copied to the stack; a result is written through a hidden first argument.
    Memory,
    /// A `long double`, alone or as a class's only data: a result is in `st0`, an argument in memory. A complex one
    /// takes `st1` too.
    X87,
    /// A class that may not be copied bit by bit: the caller makes the object and passes its address.
    Reference,
}

/// The part of a value that one register holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Eightbyte {
    pub offset: u64,
    /// From 1 to 8, or 16 for a whole SSE register.
    pub size: u64,
    pub class: RegisterClass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegisterClass {
    Integer,
    Sse,
}

#[derive(Clone, Debug)]
pub struct CallPassing {
    pub result: Passing,
    /// Never `X87`. A scalar or class for which too few registers are left is `Memory`.
    pub arguments: Vec<Passing>,
}

/// What has been found in an eightbyte of a class.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Nothing,
    Register(RegisterClass),
    /// The upper half of a vector or a `__float128`.
    SseUpper,
    X87,
    Memory,
}

impl Content {
    fn merge(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, content) | (content, Self::Nothing) => content,
            _ if self == other => self,
            (Self::Memory, _) | (_, Self::Memory) => Self::Memory,
            (Self::Register(RegisterClass::Integer), _)
            | (_, Self::Register(RegisterClass::Integer)) => Self::Register(RegisterClass::Integer),
            (Self::X87, _) | (_, Self::X87) => Self::Memory,
            _ => Self::Register(RegisterClass::Sse),
        }
    }
}

impl Abi {
    /// How a value travels while there are registers to spare.
    pub fn classify(&self, model: &Model, ty: Type) -> Passing {
        let whole = |offset, class| Eightbyte {
            offset,
            size: self.size_of(model, ty).min(8),
            class,
        };
        match model.kind(ty) {
            TypeKind::Void => Passing::Ignored,
            TypeKind::Class(class) if !model[class].is_complete => Passing::Reference,
            TypeKind::Class(class) => self
                .passings
                .get(class, || self.classify_class(model, class)),
            TypeKind::Float(FloatKind::LongDouble) => Passing::X87,
            TypeKind::Complex(Type::LONG_DOUBLE) => Passing::X87,
            TypeKind::Vector(..) | TypeKind::Complex(_) | TypeKind::Float(FloatKind::Quad) => {
                self.classify_contents(model, ty)
            }
            TypeKind::Float(_) => Passing::Registers(smallvec![whole(0, RegisterClass::Sse)]),
            _ => {
                let offsets = (0..self.size_of(model, ty)).step_by(8);
                Passing::Registers(
                    offsets
                        .map(|offset| whole(offset, RegisterClass::Integer))
                        .collect(),
                )
            }
        }
    }

    /// `leading_pointers` counts `this` and the VTT, which come after the result's address and before `arguments`.
    pub fn classify_call(
        &self,
        model: &Model,
        result: Type,
        leading_pointers: usize,
        arguments: &[Type],
    ) -> CallPassing {
        let result = self.classify(model, result);
        let mut integer_registers =
            leading_pointers + usize::from(matches!(result, Passing::Memory | Passing::Reference));
        let mut sse_registers = 0;
        let place = |&ty: &Type| match self.classify(model, ty) {
            Passing::Registers(parts) => {
                let sse = parts
                    .iter()
                    .filter(|part| part.class == RegisterClass::Sse)
                    .count();
                let integer = parts.len() - sse;
                if integer_registers + integer > INTEGER_REGISTERS
                    || sse_registers + sse > SSE_REGISTERS
                {
                    return Passing::Memory;
                }
                integer_registers += integer;
                sse_registers += sse;
                Passing::Registers(parts)
            }
            Passing::Reference => {
                integer_registers = INTEGER_REGISTERS.min(integer_registers + 1);
                Passing::Reference
            }
            Passing::X87 => Passing::Memory,
            other => other,
        };
        let arguments = arguments.iter().map(place).collect();
        CallPassing { result, arguments }
    }

    fn classify_class(&self, model: &Model, class: ClassId) -> Passing {
        let layout = self.layout(model, class);
        if !model[class].is_trivial_for_calls {
            return Passing::Reference;
        }
        if layout.size > 16 && layout.is_empty {
            return Passing::Ignored;
        }
        self.classify_contents(model, model[class].ty)
    }

    fn classify_contents(&self, model: &Model, ty: Type) -> Passing {
        let size = self.size_of(model, ty);
        if size > 16 {
            return Passing::Memory;
        }
        let mut contents = [Content::Nothing; 2];
        self.merge_contents(model, &mut contents, ty, 0);
        if contents == [Content::X87; 2] {
            return Passing::X87;
        } else if contents == [Content::Register(RegisterClass::Sse), Content::SseUpper] {
            let class = RegisterClass::Sse;
            return Passing::Registers(smallvec![Eightbyte {
                offset: 0,
                size,
                class
            }]);
        }
        let mut parts = SmallVec::new();
        for (content, offset) in contents.into_iter().zip([0, 8]) {
            let class = match content {
                Content::Nothing => continue,
                Content::Register(class) => class,
                Content::SseUpper => RegisterClass::Sse,
                Content::X87 | Content::Memory => return Passing::Memory,
            };
            let size = (size - offset).min(8);
            parts.push(Eightbyte {
                offset,
                size,
                class,
            });
        }
        if parts.is_empty() {
            Passing::Ignored
        } else {
            Passing::Registers(parts)
        }
    }

    fn merge_contents(&self, model: &Model, contents: &mut [Content; 2], ty: Type, offset: u64) {
        let size = self.size_of(model, ty);
        let content = match model.kind(ty) {
            TypeKind::Class(class) => return self.merge_members(model, contents, class, offset),
            TypeKind::Array(element, _) | TypeKind::Complex(element) => {
                return self.merge_elements(model, contents, element, offset..offset + size);
            }
            _ if !offset.is_multiple_of(self.align_of(model, ty)) => Content::Memory,
            TypeKind::Float(FloatKind::LongDouble) => Content::X87,
            // g++ has no register for a vector of one floating number.
            TypeKind::Vector(lane, 1) if model.float_kind(lane).is_some() => Content::Memory,
            TypeKind::Vector(..) | TypeKind::Float(FloatKind::Quad) if size == 16 => {
                merge_bits(contents, 0, 64, Content::Register(RegisterClass::Sse));
                return merge_bits(contents, 64, 64, Content::SseUpper);
            }
            TypeKind::Vector(..) if size == 8 => Content::Register(RegisterClass::Sse),
            TypeKind::Float(_) => Content::Register(RegisterClass::Sse),
            _ => Content::Register(RegisterClass::Integer),
        };
        merge_bits(contents, offset * 8, size * 8, content);
    }

    /// Like g++, this classifies only the first element, and repeats that over the eightbytes of the array.
    fn merge_elements(
        &self,
        model: &Model,
        contents: &mut [Content; 2],
        element: Type,
        bytes: Range<u64>,
    ) {
        if bytes.is_empty() {
            return;
        }
        let mut first = [Content::Nothing; 2];
        self.merge_contents(model, &mut first, element, bytes.start);
        let (start, element_size) = ((bytes.start / 8) as usize, self.size_of(model, element));
        let first = &first[start..(bytes.start + element_size).div_ceil(8) as usize];
        let covered = &mut contents[start..bytes.end.div_ceil(8) as usize];
        for (old, &content) in covered.iter_mut().zip(first.iter().cycle()) {
            // Where the first element has only padding, the next ones may have data. g++ loses it.
            let is_padding = content == Content::Nothing && bytes.end - bytes.start > element_size;
            *old = old.merge(if is_padding { first[0] } else { content });
        }
    }

    fn merge_members(
        &self,
        model: &Model,
        contents: &mut [Content; 2],
        class: ClassId,
        offset: u64,
    ) {
        for base in &self.layout(model, class).bases {
            self.merge_contents(model, contents, model[base.class].ty, offset + base.offset);
        }
        for &field in &model[class].fields {
            let start = offset * 8 + self.field_bit_offset(model, field);
            match model[field].bit_width {
                Some(width) if model[class].key == ClassKey::Union => {
                    merge_union_bit_field(contents, start, width.into())
                }
                Some(0) => {}
                Some(width) => merge_bits(
                    contents,
                    start,
                    width.into(),
                    Content::Register(RegisterClass::Integer),
                ),
                None => self.merge_contents(model, contents, model[field].ty, start / 8),
            }
        }
    }
}

/// In a union, g++ takes a bit-field for the smallest integer that holds it, even if it has no bits.
fn merge_union_bit_field(contents: &mut [Content; 2], start: u64, width: u64) {
    let bits = width.next_power_of_two().max(8);
    match start.is_multiple_of(bits) {
        true => merge_bits(
            contents,
            start,
            bits,
            Content::Register(RegisterClass::Integer),
        ),
        false => merge_bits(contents, start, 8, Content::Memory),
    }
}

fn merge_bits(contents: &mut [Content; 2], start: u64, width: u64, content: Content) {
    for old in &mut contents[(start / 64) as usize..(start + width).div_ceil(64) as usize] {
        *old = old.merge(content);
    }
}

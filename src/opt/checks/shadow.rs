//! Code that looks at the shadow in line. `runtime/instruments/shadow.h` has its layout.
//!
//! A look gives a *doubt*, which is zero only if the check is sure to pass.

use std::collections::BTreeMap;

use super::{Check, GRANULE, Kind, object_and_offset};
use crate::ir::BinaryOperator::{Add, And, Or, ShiftLeft, UnsignedShiftRight, Xor};
use crate::ir::{self, Access, Builder, Function, SymbolId, Value};

const SHADOWED_BYTES: i64 = 1 << 20;
const SHADOW_BUCKETS: i64 = 1024;
const SHADES_PAST_PAGE: i64 = 16;
const PAGE_START: i32 = 0;
const FIRST_SHADE: i32 = 16;
const SHADE_SIZE: i64 = 4;
const TAG_IN_SHADE: i32 = 2;

/// A check at a fixed distance from the start of an object.
#[derive(Clone, Copy)]
pub(super) struct Member {
    offset: i64,
    pub size: i64,
    bits: i64,
}

impl Check {
    /// The bits of a shade that must be clear, if the access starts a granule. A shade has a bit for each byte that is
    /// forbidden, and then one for each that is unset.
    fn bits(self) -> i64 {
        let bytes = (1 << self.size) - 1;
        match self.kind {
            Kind::Object => bytes,
            _ => bytes | bytes << GRANULE,
        }
    }
}

impl Member {
    pub fn of(function: &Function, object: Value, check: Check) -> Option<Member> {
        let (own_object, offset) = object_and_offset(function, check.address);
        let is_near = (0..SHADES_PAST_PAGE * GRANULE).contains(&offset);
        let is_member =
            own_object == object && check.base.is_none() && is_near && offset % check.size == 0;
        is_member.then(|| Member {
            offset,
            size: check.size,
            bits: check.bits() << (offset % GRANULE),
        })
    }
}

/// Whether the doubt about one check serves another too.
pub(super) fn covers(check: Check, other: Check) -> bool {
    check.address == other.address
        && other.base.is_none_or(|base| check.base == Some(base))
        && other.bits() & !check.bits() == 0
}

/// The tag of the object that a pointer is in, or else a number that is no tag.
pub(super) fn tag_of(builder: &mut Builder, buckets: SymbolId, pointer: Value) -> Value {
    let (other_page, shade) = look_up(builder, buckets, pointer, 1);
    let tag = load_from_shade(builder, shade, TAG_IN_SHADE, ir::Type::I8);
    builder.binary(Or, tag, other_page)
}

/// Zero if the access is aligned, in the object with its base's tag, and to bytes that are allowed and set.
pub(super) fn doubt_about(
    builder: &mut Builder,
    buckets: SymbolId,
    check: Check,
    tag_of_base: Option<Value>,
) -> Value {
    let (wrong_place, shade) = look_up(builder, buckets, check.address, check.size);
    let mut bits = load_from_shade(builder, shade, 0, ir::Type::I16);
    if check.size < GRANULE {
        let first_byte = builder.binary_immediate(And, check.address, GRANULE - 1);
        bits = builder.binary(UnsignedShiftRight, bits, first_byte);
        bits = builder.binary_immediate(And, bits, check.bits());
    }
    let doubt = builder.binary(Or, wrong_place, bits);
    tag_of_base.map_or(doubt, |tag_of_base| {
        let tag = load_from_shade(builder, shade, TAG_IN_SHADE, ir::Type::I8);
        let other_object = builder.binary(Xor, tag, tag_of_base);
        builder.binary(Or, doubt, other_object)
    })
}

/// Zero if the object starts a granule, and all of these members are allowed and set. The shades just past a page
/// forbid everything, for an object that goes on into the next one.
pub(super) fn doubt_about_members(
    builder: &mut Builder,
    buckets: SymbolId,
    object: Value,
    members: &[Member],
) -> Value {
    let mut bits_by_granule = BTreeMap::<i64, i64>::new();
    for member in members {
        *bits_by_granule.entry(member.offset / GRANULE).or_default() |= member.bits;
    }
    let (mut doubt, shade) = look_up(builder, buckets, object, GRANULE);
    for (granule, wanted) in bits_by_granule {
        let mut bits =
            load_from_shade(builder, shade, (granule * SHADE_SIZE) as i32, ir::Type::I16);
        if wanted != i64::from(u16::MAX) {
            bits = builder.binary_immediate(And, bits, wanted);
        }
        doubt = builder.binary(Or, doubt, bits);
    }
    doubt
}

/// Looks only at the first page of a bucket. Gives zero if that is the right one and the address is a multiple of
/// `alignment`; and the page, moved on by the offset of the address's shade.
fn look_up(
    builder: &mut Builder,
    buckets: SymbolId,
    address: Value,
    alignment: i64,
) -> (Value, Value) {
    let number =
        builder.binary_immediate(UnsignedShiftRight, address, SHADOWED_BYTES.ilog2().into());
    let index = builder.binary_immediate(And, number, SHADOW_BUCKETS - 1);
    let buckets = builder.symbol_address(buckets);
    let offset = builder.binary_immediate(ShiftLeft, index, 3);
    let bucket = builder.binary(Add, buckets, offset);
    let page = builder.load(ir::Type::POINTER, bucket, 0, Access::ANY);
    let start = builder.load(ir::Type::POINTER, page, PAGE_START, Access::ANY);
    let wanted_start = builder.binary_immediate(And, address, -SHADOWED_BYTES | (alignment - 1));
    let granule = builder.binary_immediate(And, address, SHADOWED_BYTES - GRANULE);
    let shade_offset = builder.binary_immediate(
        UnsignedShiftRight,
        granule,
        (GRANULE / SHADE_SIZE).ilog2().into(),
    );
    (
        builder.binary(Xor, wanted_start, start),
        builder.binary(Add, page, shade_offset),
    )
}

fn load_from_shade(builder: &mut Builder, shade: Value, offset: i32, ty: ir::Type) -> Value {
    let bits = builder.load(ty, shade, FIRST_SHADE + offset, Access::ANY);
    builder.resize(bits, false, ir::Type::I64)
}

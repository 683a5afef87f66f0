//! Identities of vectors. A program writes a vector lane by lane, and its minimum as `a < b ? a : b`.
//!
//! The rule: each identity holds bit for bit in every lane.

use super::simplify::Simplifier;
use crate::ir::VectorOperation::{self, Blend, Compare, Insert, Lane, Splat};
use crate::ir::{Comparison, Extreme, Operation, Type, Value};

impl Simplifier<'_> {
    pub fn fold_vector(&mut self, operation: VectorOperation, lane: Type) -> Option<Value> {
        match operation {
            Splat(scalar) => self.with_lanes([0; 16], 0..lane_count(lane), scalar),
            Insert {
                vector,
                scalar,
                index,
            } => match self.operation(vector) {
                Operation::Bytes(bytes) => self.with_lanes(bytes, index..index + 1, scalar),
                _ => self.fold_last_insertion(vector, scalar, index, lane),
            },
            Lane(vector, index) => self.known_lane(vector, index, lane),
            Blend {
                mask,
                if_true,
                if_false,
            } => self.fold_extreme(mask, if_true, if_false),
            _ => None,
        }
    }

    /// The constant `bytes`, with `scalar` in some lanes, if that is a constant too.
    fn with_lanes(
        &mut self,
        mut bytes: [u8; 16],
        lanes: std::ops::Range<u8>,
        scalar: Value,
    ) -> Option<Value> {
        let bits = match self.operation(scalar) {
            Operation::Integer(integer) => integer.to_le_bytes(),
            Operation::Float(bits) => bits.to_le_bytes(),
            _ => return None,
        };
        let size = self.function[scalar].ty.size() as usize;
        for index in lanes {
            bytes[usize::from(index) * size..][..size].copy_from_slice(&bits[..size]);
        }
        Some(self.constant(Operation::Bytes(bytes), Type::Vector))
    }

    /// `{x, x, x, x}` is a splat.
    fn fold_last_insertion(
        &mut self,
        vector: Value,
        scalar: Value,
        index: u8,
        lane: Type,
    ) -> Option<Value> {
        let is_splat = index + 1 == lane_count(lane)
            && (0..index).all(|other| self.known_lane(vector, other, lane) == Some(scalar));
        is_splat.then(|| self.compute(Operation::Vector(Splat(scalar), lane), Type::Vector))
    }

    /// The scalar in one lane, if the vector was put together from such lanes.
    fn known_lane(&mut self, mut vector: Value, wanted: u8, lane: Type) -> Option<Value> {
        for _ in 0..lane_count(lane) {
            match self.operation(vector) {
                Operation::Bytes(bytes) => {
                    let bits =
                        (u128::from_le_bytes(bytes) >> (u32::from(wanted) * lane.bits())) as i64;
                    return Some(match lane.is_float() {
                        true => self.constant(Operation::Float(lane.unsigned(bits)), lane),
                        false => self.integer(lane, bits),
                    });
                }
                Operation::Vector(Splat(scalar), ty) if ty == lane => return Some(scalar),
                Operation::Vector(
                    Insert {
                        vector: earlier,
                        scalar,
                        index,
                    },
                    ty,
                ) if ty == lane => {
                    if index == wanted {
                        return Some(scalar);
                    }
                    vector = earlier;
                }
                _ => break,
            }
        }
        None
    }

    fn fold_extreme(&mut self, mask: Value, if_true: Value, if_false: Value) -> Option<Value> {
        use Extreme::{Maximum, Minimum, UnsignedMaximum, UnsignedMinimum};
        let Operation::Vector(Compare(comparison, left, right), lane) = self.operation(mask) else {
            return None;
        };
        let (lesser, greater, [minimum, maximum]) = match comparison {
            Comparison::Less => (left, right, [Minimum, Maximum]),
            Comparison::Greater => (right, left, [Minimum, Maximum]),
            Comparison::UnsignedLess => (left, right, [UnsignedMinimum, UnsignedMaximum]),
            Comparison::UnsignedGreater => (right, left, [UnsignedMinimum, UnsignedMaximum]),
            _ => return None,
        };
        let extreme = match (if_true, if_false) {
            choices if choices == (lesser, greater) => minimum,
            choices if choices == (greater, lesser) => maximum,
            _ => return None,
        };
        let operation = VectorOperation::Extreme(extreme, lesser, greater);
        Some(self.compute(Operation::Vector(operation, lane), Type::Vector))
    }
}

fn lane_count(lane: Type) -> u8 {
    (16 / lane.size()) as u8
}

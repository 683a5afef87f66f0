//! Copies a small object that has just been filled in piece by piece, in those same pieces.
//!
//! A wide load of what narrower stores have only just written must wait for them to reach the cache, which takes longer
//! than the whole copy. The pieces are usually still in registers, too.
//!
//! The rule: the pieces cover each byte once, and claim no type. All are read before any is written.

use smallvec::SmallVec;

use super::simplify::Simplifier;
use crate::ir::{Access, Operation, Type, Value};

const SIZE_LIMIT: i64 = 64;
const PIECE_LIMIT: usize = 8;

/// Each has its offset in the object.
type Pieces = SmallVec<[(i64, Type); PIECE_LIMIT]>;

impl Simplifier<'_> {
    /// Tells whether loads and stores have taken the copy's place.
    pub(super) fn split_copy(&mut self, destination: Value, source: Value, size: Value) -> bool {
        let size = self.integer_of(size);
        let small_size = size.filter(|size| (1..=SIZE_LIMIT).contains(size));
        let Some(pieces) = small_size.and_then(|size| self.pieces_of(source, size)) else {
            return false;
        };
        let values: SmallVec<[Value; PIECE_LIMIT]> = pieces
            .iter()
            .map(|&(offset, ty)| {
                let load = self.untyped_load(source, offset as i32, ty);
                self.simplify_load(load).unwrap_or(load)
            })
            .collect();
        for ((offset, _), value) in pieces.into_iter().zip(values) {
            self.perform(Operation::Store {
                address: destination,
                offset: offset as i32,
                value,
                access: Access::ANY,
            });
        }
        true
    }

    /// The stores that are known to have gone to the object, if there are any, and integers for the bytes between them.
    fn pieces_of(&mut self, object: Value, size: i64) -> Option<Pieces> {
        let first_byte = self.untyped_load(object, 0, Type::I8);
        let start = self.place_of_access(first_byte);
        let stored: Pieces = (self.memory.stores_from(start.base))
            .map(|(offset, value)| (offset - start.offset, self.function[value].ty))
            .filter(|&(offset, ty)| offset >= 0 && offset + i64::from(ty.size()) <= size)
            .collect();
        if stored.is_empty() {
            return None;
        }
        let (mut pieces, mut offset) = (Pieces::new(), 0);
        while offset < size {
            let next = stored.iter().filter(|&&(at, _)| at >= offset);
            let ty = match next.min_by_key(|&&(at, _)| at) {
                Some(&(at, ty)) if at == offset => ty,
                Some(&(at, _)) => widest_integer_in(at - offset),
                None => widest_integer_in(size - offset),
            };
            pieces.push((offset, ty));
            offset += i64::from(ty.size());
        }
        (pieces.len() <= PIECE_LIMIT).then_some(pieces)
    }
}

fn widest_integer_in(bytes: i64) -> Type {
    match bytes {
        1 => Type::I8,
        2..4 => Type::I16,
        4..8 => Type::I32,
        _ => Type::I64,
    }
}

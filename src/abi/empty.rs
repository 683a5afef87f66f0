//! Keeps two objects of the same empty class from sharing an address, though empty classes take no room.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Abi;
use crate::model::{ClassId, Model, Type};

/// A base or field that is or contains an empty class.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// For an array, the class of its elements.
    class: ClassId,
    /// A field is a complete object, with virtual bases of its own.
    is_field: bool,
    offset: u64,
    size: u64,
}

/// The pieces of a class that have their offsets.
#[derive(Default)]
pub(super) struct Placed {
    pieces: Vec<Piece>,
    end: u64,
}

impl Placed {
    pub(super) fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub(super) fn add(&mut self, pieces: &[Piece], offset: u64) {
        for piece in pieces.iter().map(|piece| piece.moved(offset)) {
            self.end = self.end.max(piece.end());
            self.pieces.push(piece);
        }
    }

    /// Looks only at the bytes where pieces overlap, so long arrays and deep hierarchies cost nothing.
    pub(super) fn conflicts(
        &self,
        abi: &Abi,
        model: &Model,
        pieces: &[Piece],
        offset: u64,
    ) -> bool {
        let overlap = |new: Piece, old: &Piece| {
            let window = new.offset.max(old.offset)..new.end().min(old.end());
            let (mut first, mut second) = Default::default();
            new.collect_empty_classes(abi, model, &window, &mut first);
            old.collect_empty_classes(abi, model, &window, &mut second);
            !first.is_disjoint(&second)
        };
        offset < self.end
            && pieces.iter().any(|new| {
                self.pieces
                    .iter()
                    .any(|old| overlap(new.moved(offset), old))
            })
    }
}

impl Piece {
    pub(super) fn base(abi: &Abi, model: &Model, class: ClassId, offset: u64) -> Option<Self> {
        let layout = abi.layout(model, class);
        let size = if layout.is_empty {
            layout.size
        } else {
            layout.nonvirtual_size
        };
        layout.has_empty_subobject.then_some(Self {
            class,
            is_field: false,
            offset,
            size,
        })
    }

    pub(super) fn field(abi: &Abi, model: &Model, ty: Type) -> Option<Self> {
        let class = model.class_of(model.innermost_element(ty))?;
        let piece = Self {
            class,
            is_field: true,
            offset: 0,
            size: abi.size_of(model, ty),
        };
        abi.layout(model, class)
            .has_empty_subobject
            .then_some(piece)
    }

    fn moved(self, distance: u64) -> Self {
        Self {
            offset: self.offset.saturating_add(distance),
            ..self
        }
    }

    fn end(&self) -> u64 {
        self.offset.saturating_add(self.size)
    }

    fn collect_empty_classes(
        &self,
        abi: &Abi,
        model: &Model,
        window: &Range<u64>,
        found: &mut FxHashSet<(ClassId, u64)>,
    ) {
        let (start, end) = (window.start.max(self.offset), window.end.min(self.end()));
        if start >= end {
            return;
        }
        let layout = abi.layout(model, self.class);
        let first_element = start - (start - self.offset) % layout.size;
        for offset in (first_element..end).step_by(layout.size as usize) {
            if layout.is_empty {
                found.insert((self.class, offset));
            }
            let virtual_bases = if self.is_field {
                &layout.virtual_bases[..]
            } else {
                &[]
            };
            let bases = layout.bases.iter().chain(virtual_bases);
            let bases = bases.filter_map(|base| Self::base(abi, model, base.class, base.offset));
            let fields = model[self.class].fields.iter().filter_map(|&field| {
                Some(
                    Self::field(abi, model, model[field].ty)?.moved(abi.field_offset(model, field)),
                )
            });
            for part in bases.chain(fields) {
                part.moved(offset)
                    .collect_empty_classes(abi, model, window, found);
            }
        }
    }
}

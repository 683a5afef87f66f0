//! The rows of the library's index. `build.rs` writes them, and the compiler reads them in place.

use std::ops::Range;

use bytemuck::{NoUninit, Pod, Zeroable};

use crate::source::{Span, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct HeaderId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct ItemId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct NamespaceId(pub u32);

impl NamespaceId {
    pub const GLOBAL: NamespaceId = NamespaceId(0);
}

/// A run of rows in another table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Rows {
    pub start: u32,
    pub end: u32,
}

impl Rows {
    pub fn of<T>(self, table: &[T]) -> &[T] {
        &table[self.start as usize..self.end as usize]
    }

    pub fn range(self) -> Range<u32> {
        self.start..self.end
    }
}

#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
pub struct Header {
    /// The name between the angle brackets of `#include`.
    pub name: Symbol,
    pub span: Span,
    /// The headers that it always includes.
    pub includes: Rows,
    /// The directives that must really be run at each inclusion, such as `#ifdef NDEBUG`, followed by `Eof`.
    pub directives: Rows,
    /// Whether it has `#pragma once`.
    pub is_guarded: bool,
    pub padding: [u8; 3],
}

/// One declaration at namespace level.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
pub struct Item {
    pub header: HeaderId,
    pub namespace: NamespaceId,
    /// Its tokens, as indices into `Tokens`.
    pub tokens: Rows,
    /// Whether it stands in an `extern "C" { }` block. An `extern "C"` without braces is part of its tokens.
    pub is_extern_c: bool,
    /// A deduction guide is filed under its class template, but lookup has no use for it.
    pub is_guide: bool,
    pub editions: Editions,
    pub padding: [u8; 1],
}

/// A set of editions of the standard: those in which a declaration exists.
///
/// A build without `-std` counts as one more edition, in which nothing is too new or too old.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Editions(u8);

impl Editions {
    /// The value of `__cplusplus` in each edition. Each has the bit of its index.
    pub const VERSIONS: [u32; 7] = [199711, 201103, 201402, 201703, 202002, 202302, 202400];
    pub const UNCHOSEN: Editions = Editions(1 << Editions::VERSIONS.len());
    pub const ALL: Editions = Editions(u8::MAX);

    /// The editions whose value of `__cplusplus` passes a test.
    pub fn matching(test: impl Fn(u32) -> bool) -> Editions {
        let bits = Editions::VERSIONS.into_iter().enumerate();
        Editions(
            bits.map(|(bit, version)| u8::from(test(version)) << bit)
                .sum(),
        )
    }

    pub fn union(self, other: Editions) -> Editions {
        Editions(self.0 | other.0)
    }

    pub fn intersection(self, other: Editions) -> Editions {
        Editions(self.0 & other.0)
    }

    pub fn complement(self) -> Editions {
        Editions(!self.0)
    }

    pub fn intersects(self, other: Editions) -> bool {
        self.0 & other.0 != 0
    }
}

/// A namespace. Its parent has a lower id, and the global namespace is its own parent.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
pub struct Namespace {
    pub name: Symbol,
    pub parent: NamespaceId,
    /// The headers that open it.
    pub headers: HeaderSet,
    pub is_inline: bool,
    pub padding: [u8; 3],
}

/// A `#define` that holds in some editions once its header is included.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
pub struct MacroDefinition {
    pub header: HeaderId,
    /// The directive's tokens, from the macro's name on.
    pub tokens: Rows,
    pub editions: Editions,
    pub padding: [u8; 3],
}

/// Everything that the library files under one symbol.
#[derive(Clone, Copy, Debug, Default, NoUninit)]
#[repr(C)]
pub struct Entry {
    pub items: Rows,
    pub macros: Rows,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct HeaderSet([u32; 16]);

impl HeaderSet {
    /// Adds a header, and tells whether it is new.
    pub fn insert(&mut self, header: HeaderId) -> bool {
        let is_new = !self.contains(header);
        self.0[header.0 as usize / 32] |= 1 << (header.0 % 32);
        is_new
    }

    pub fn contains(&self, header: HeaderId) -> bool {
        self.0[header.0 as usize / 32] >> (header.0 % 32) & 1 == 1
    }

    pub fn intersects(&self, other: &HeaderSet) -> bool {
        self.0
            .iter()
            .zip(other.0)
            .any(|(ours, theirs)| ours & theirs != 0)
    }
}

//! The result of preprocessing.

use std::ops::{Index, Range};

use super::ModuleUnit;
use crate::lex::{Token, TokenKind};
use crate::library::Library;
use crate::source::{Span, Symbol};

/// The tokens of a translation unit, with brackets matched. The library's tokens come first and are shared by all
/// units; the user's follow and end with `Eof`.
pub struct Tokens {
    pub(super) library: &'static [Token],
    pub(super) included: Library,
    pub(super) user: Vec<Token>,
    /// Each change made by `#pragma pack`, with the index from which it holds.
    pub(super) packing: Vec<(u32, Option<u32>)>,
    /// The same for `#pragma GCC visibility`.
    pub(super) visibility: Vec<(u32, Option<Symbol>)>,
    pub(super) modules: Vec<ModuleUnit>,
    /// The text of the system headers, in order.
    pub(super) system_spans: Vec<Span>,
}

impl Tokens {
    /// Which library headers the unit includes.
    pub fn library(&self) -> &Library {
        &self.included
    }

    /// The module units in token order, with the file being compiled last. It is empty if that file declares no module
    /// and imports none but the library's.
    pub fn modules(&self) -> &[ModuleUnit] {
        &self.modules
    }

    /// The token at `index`. Looking past the end finds `Eof`.
    #[inline]
    pub fn get(&self, index: u32) -> &Token {
        match (index as usize).checked_sub(self.library.len()) {
            Some(offset) => &self.user[offset.min(self.user.len() - 1)],
            None => &self.library[index as usize],
        }
    }

    /// The index of the bracket that matches the one at `index`.
    #[inline]
    pub fn mate(&self, index: u32) -> u32 {
        self.get(index).mate
    }

    /// The user's tokens. The `Eof` is at the range's end, just outside it.
    pub fn user_range(&self) -> Range<u32> {
        self.library.len() as u32..(self.library.len() + self.user.len() - 1) as u32
    }

    pub fn is_library(&self, index: u32) -> bool {
        (index as usize) < self.library.len()
    }

    /// Whether a span lies in a system header. The built-in library is not one.
    pub fn is_system(&self, span: Span) -> bool {
        let after = self
            .system_spans
            .partition_point(|file| file.start <= span.start);
        self.system_spans[..after]
            .last()
            .is_some_and(|file| span.start <= file.end)
    }

    pub(super) fn identifier_ending_at(&self, end: u32) -> Option<Symbol> {
        let mut identifiers = self
            .user
            .iter()
            .filter(|token| token.kind == TokenKind::Identifier);
        identifiers
            .find(|token| token.span.end == end)
            .map(|token| token.symbol)
    }

    /// The tokens of a range that lies wholly in the library or wholly in the user's code.
    pub fn slice(&self, range: Range<u32>) -> &[Token] {
        let (start, end) = (range.start as usize, range.end as usize);
        match start.checked_sub(self.library.len()) {
            Some(offset) => &self.user[offset..end - self.library.len()],
            None => &self.library[start..end],
        }
    }

    /// The word of the `#pragma GCC visibility` that holds at `index`, if one does.
    pub fn visibility_at(&self, index: u32) -> Option<Symbol> {
        let after = self
            .visibility
            .partition_point(|&(start, _)| start <= index);
        self.visibility[..after].last()?.1
    }

    /// The largest member alignment that `#pragma pack` allows at `index`, if it sets one.
    pub fn packing_at(&self, index: u32) -> Option<u32> {
        self.packing[..self.packing.partition_point(|&(start, _)| start <= index)]
            .last()?
            .1
    }
}

impl Index<u32> for Tokens {
    type Output = Token;

    #[inline]
    fn index(&self, index: u32) -> &Token {
        self.get(index)
    }
}

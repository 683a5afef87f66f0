//! Ranges of source text.

use bytemuck::{Pod, Zeroable};

/// A range of bytes in one space of offsets that covers every file. The default span is nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const NOWHERE: Span = Span { start: 0, end: 0 };
    /// The embedded headers have the offsets from here up. The user's files start at 1.
    pub const LIBRARY_START: u32 = 0xF000_0000;

    pub const fn new(start: u32, end: u32) -> Span {
        Span { start, end }
    }

    pub fn is_nowhere(self) -> bool {
        self.start == 0
    }

    pub fn is_library(self) -> bool {
        self.start >= Span::LIBRARY_START
    }

    /// The smallest span that covers both.
    pub fn to(self, other: Span) -> Span {
        if self.is_nowhere() {
            other
        } else if other.is_nowhere() || self.is_library() != other.is_library() {
            self
        } else {
            Span::new(self.start.min(other.start), self.end.max(other.end))
        }
    }

    /// The same text, once the user's files lie `distance` further on.
    pub fn moved(self, distance: u32) -> Span {
        match self.is_nowhere() || self.is_library() {
            true => self,
            false => Span::new(self.start + distance, self.end + distance),
        }
    }

    /// The empty span just after this one, where a missing `;` belongs.
    pub fn end_point(self) -> Span {
        Span::new(self.end, self.end)
    }
}

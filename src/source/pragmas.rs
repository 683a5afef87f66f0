//! What `#pragma GCC diagnostic` says of each place in a translation unit.

use super::{SourceFile, Span, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Treatment {
    Ignored,
    Warning,
    Error,
}

/// A moment in the reading of a unit. An offset alone is none: a header's offsets follow all of its includer's.
pub struct Place {
    /// How far each open file was read.
    pub in_open_files: Vec<u32>,
    /// The last offset of the files that were opened so far.
    pub last_offset: u32,
}

impl Place {
    fn precedes(&self, span: Span, file: &SourceFile) -> bool {
        let extent = file.span();
        let mut offsets = self.in_open_files.iter();
        match offsets.find(|offset| (extent.start..=extent.end).contains(offset)) {
            Some(&offset) => offset <= span.start,
            None => self.last_offset < file.start,
        }
    }
}

struct Setting {
    name: Symbol,
    treatment: Treatment,
    /// The index of the setting that was the latest in force before this one.
    earlier: Option<usize>,
}

#[derive(Default)]
pub struct WarningPragmas {
    settings: Vec<Setting>,
    /// From each place on, the index of the latest setting in force.
    changes: Vec<(Place, Option<usize>)>,
    pushed: Vec<Option<usize>>,
}

impl WarningPragmas {
    fn latest(&self) -> Option<usize> {
        self.changes.last()?.1
    }

    pub fn push(&mut self) {
        self.pushed.push(self.latest());
    }

    /// With nothing pushed, it goes back to what the command line says.
    pub fn pop(&mut self, place: Place) {
        self.changes.push((place, self.pushed.pop().flatten()));
    }

    pub fn set(&mut self, place: Place, name: Symbol, treatment: Treatment) {
        let earlier = self.latest();
        self.changes.push((place, Some(self.settings.len())));
        self.settings.push(Setting {
            name,
            treatment,
            earlier,
        });
    }

    /// The settings in force at a span of `file`, the latest first.
    pub fn in_force(
        &self,
        span: Span,
        file: &SourceFile,
    ) -> impl Iterator<Item = (Symbol, Treatment)> {
        let count = self
            .changes
            .partition_point(|(place, _)| place.precedes(span, file));
        let latest = self.changes[..count].last().and_then(|change| change.1);
        std::iter::successors(latest, |&index| self.settings[index].earlier)
            .map(|index| (self.settings[index].name, self.settings[index].treatment))
    }
}

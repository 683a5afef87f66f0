//! The user's source with, under each line, the code that the compiler adds to it.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::notation::{Notation, Note};
use super::{Unit, width};
use crate::abi::{Thunk, Variant};
use crate::lower::{Annotation, Event, Role};
use crate::model::FunctionId;
use crate::source::{SourceFile, Span};

/// Comments are lined up only as far right as this column.
const FARTHEST_COMMENT: usize = 56;

pub struct Listing<'u> {
    pub file: &'u SourceFile,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub text: String,
    /// Their code is indented and padded for display.
    pub notes: Vec<Note>,
}

/// The main file, and each of the user's headers to which something is added.
pub fn build<'u>(unit: Unit<'u, '_>, annotations: &[Annotation], all: bool) -> Vec<Listing<'u>> {
    let mut builder = Builder {
        unit,
        notation: Notation::new(unit, all),
        notes: BTreeMap::new(),
    };
    for class in unit.classes(false) {
        let notes = builder.notation.class(class);
        builder.add(unit.model[class].span, notes);
    }
    let is_same_function =
        |_: &Annotation, next: &Annotation| next.function.is_none() || !starts_function(next);
    let mut functions: Vec<_> = annotations
        .chunk_by(|a, b| a.function == b.function && is_same_function(a, b))
        .collect();
    functions.sort_by_key(|code| order(&code[0]));
    // A function may have been lowered twice.
    functions.dedup_by(|a, b| starts_function(&a[0]) && a[0] == b[0]);
    functions
        .into_iter()
        .for_each(|code| builder.function(code));

    let files = unit.sources.files().iter().enumerate();
    let listings = files.map(|(index, file)| (index, builder.listing(file)));
    let has_notes = |listing: &Listing| listing.lines.iter().any(|line| !line.notes.is_empty());
    listings
        .filter(|(index, listing)| *index == 0 || has_notes(listing))
        .map(|entry| entry.1)
        .collect()
}

pub fn render(listings: &[Listing]) -> String {
    let mut text = String::new();
    for listing in listings {
        text += &format!(
            "{}{}\n",
            if text.is_empty() { "" } else { "\n" },
            listing.file.name
        );
        let margin = listing.lines.len().to_string().len().max(3);
        for (number, line) in (1..).zip(&listing.lines) {
            text += format!("{number:>margin$} │ {}", line.text).trim_end();
            text.push('\n');
            for note in &line.notes {
                text += &format!("{:margin$} + {}{}\n", "", note.code, note.comment);
            }
        }
    }
    text
}

/// Source text as a listing shows it.
pub fn displayed(source: &[u8]) -> String {
    String::from_utf8_lossy(source).replace('\t', "    ")
}

fn starts_function(annotation: &Annotation) -> bool {
    matches!(
        annotation.event,
        Event::Enter | Event::Resume | Event::Thunk(_)
    )
}

/// A function's own code, then a coroutine's body, then its other variants, then its thunks.
fn order(first: &Annotation) -> Option<(FunctionId, Option<i64>, u8, bool)> {
    let thunk = if let Event::Thunk(Thunk { this, .. }) = first.event {
        Some(-this.fixed)
    } else {
        None
    };
    first
        .function
        .map(|(function, variant)| (function, thunk, variant as u8, first.event == Event::Resume))
}

struct Builder<'u, 'a> {
    unit: Unit<'u, 'a>,
    notation: Notation<'u, 'a>,
    /// By the offset of the file's start, and the line.
    notes: BTreeMap<(u32, u32), Vec<Note>>,
}

impl<'u> Builder<'u, '_> {
    fn function(&mut self, code: &[Annotation]) {
        let model = self.unit.model;
        let mut seen = FxHashSet::default();
        let steps = code
            .iter()
            .filter(|step| !step.is_unwinding && !starts_function(step) && seen.insert(**step));
        let Some((id, variant)) = code[0].function else {
            return steps.for_each(|step| self.step(step, step.span, 0));
        };
        let function = &model[id];
        let start = match function.class() {
            Some(class) if function.flags.is_implicit => model[class].end,
            _ => function.span,
        };
        let end = function
            .body
            .map(|body| body.end)
            .filter(|end| !function.flags.is_implicit && !end.is_nowhere());
        let end = end.unwrap_or(start);
        if start.is_library() {
            return;
        }
        if let Event::Thunk(thunk) = code[0].event {
            let notes = self.notation.thunk(thunk);
            return self.add(end, notes);
        }
        // The code of other variants, and of functions that the user did not write, is shown in one piece.
        let is_block = variant != Variant::Complete || function.flags.is_implicit;
        let heading = match code[0].event {
            Event::Resume => self.notation.resume_heading(id),
            _ => self.notation.heading(id, variant),
        };
        self.add(if is_block { end } else { start }, heading);
        for step in steps.filter(|step| variant != Variant::Base || is_structural(step.event)) {
            let is_own = start.start <= step.span.start && step.span.start <= end.start;
            let place = if is_block {
                end
            } else if is_own {
                step.span
            } else {
                start
            };
            let is_inner = [start, end]
                .iter()
                .any(|&edge| self.line_of(edge) == self.line_of(place));
            self.step(step, place, usize::from(is_inner));
        }
    }

    fn step(&mut self, step: &Annotation, place: Span, depth: usize) {
        let mut notes = self.notation.step(step);
        notes.iter_mut().for_each(|note| note.depth += depth);
        self.add(place, notes);
    }

    fn line_of(&self, span: Span) -> Option<(u32, u32)> {
        let file = self
            .unit
            .sources
            .file(span)
            .filter(|_| !span.is_library())?;
        Some((file.start, file.line_of(span.start)))
    }

    fn add(&mut self, place: Span, notes: Vec<Note>) {
        if let Some(line) = self.line_of(place) {
            self.notes.entry(line).or_default().extend(notes);
        }
    }

    fn listing(&mut self, file: &'u SourceFile) -> Listing<'u> {
        let line = |number| {
            let text = displayed(file.slice(file.line_span(number)));
            let mut notes = self.notes.remove(&(file.start, number)).unwrap_or_default();
            notes.dedup();
            align(&mut notes, text.len() - text.trim_start_matches(' ').len());
            Line { text, notes }
        };
        let mut lines: Vec<_> = (1..=file.line_count()).map(line).collect();
        lines.pop_if(|line| line.text.is_empty());
        Listing { file, lines }
    }
}

/// Whether a base-object variant may do this differently from the complete-object one.
fn is_structural(event: Event) -> bool {
    match event {
        Event::StoreVptr { .. } => true,
        Event::Construct { role, .. } | Event::Destroy { role, .. } => {
            matches!(role, Role::Base(_) | Role::Whole)
        }
        _ => false,
    }
}

/// Indents the notes like their source line, and lines up their comments.
fn align(notes: &mut [Note], indentation: usize) {
    let code_width = |note: &Note| 4 * note.depth + width(&note.code);
    let column = notes
        .iter()
        .map(code_width)
        .filter(|&column| column <= FARTHEST_COMMENT)
        .max()
        .unwrap_or(0);
    for note in notes {
        let is_bare = note.code.is_empty() || note.comment.is_empty();
        let gap = if is_bare {
            0
        } else {
            column.saturating_sub(code_width(note)) + 2
        };
        note.code = format!(
            "{}{}{}",
            " ".repeat(indentation + 4 * note.depth),
            note.code,
            " ".repeat(gap)
        );
        if !note.comment.is_empty() {
            note.comment.insert_str(0, "// ");
        }
    }
}

//! The call stack in source terms that `--trace` and `--checked` report from. `runtime/instruments/frames.h` has its layout.

use super::cleanup::{Action, Extent};
use super::emitter::Emitter;
use super::{Subject, Unit};
use crate::ir::{self, Access, SymbolKind, Value};
use crate::source::Span;

const CALLER: i32 = 0;
const FUNCTION: i32 = 8;
pub(super) const PLACE: i32 = 16;
const OBJECT: i32 = 24;
const SUBJECT: i32 = 32;
pub(super) const FRAME_SIZE: u64 = 40;

/// The character that precedes the text of a place.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum PlaceKind {
    Ordinary = b' ',
    InSystemHeader = b'<',
    WithRoots = b'*',
}

impl Unit<'_, '_> {
    /// `FILE:LINE`, if the span is in the user's code.
    pub(super) fn place_name(&self, span: Span) -> Option<String> {
        let file = self.sources.file(span).filter(|_| !span.is_library())?;
        Some(format!("{}:{}", file.name, file.line_of(span.start)))
    }
}

impl Emitter<'_, '_> {
    /// Links a frame for the current function until the current scope ends, if the function is the user's.
    pub(super) fn enter_frame(&mut self, subject: Subject, name: impl FnOnce() -> String) {
        if !(self.options.trace || self.options.checked) || self.builder.span.is_library() {
            return;
        }
        let (frame, innermost) = (
            self.builder.stack_slot(FRAME_SIZE, 8),
            self.innermost_frame(),
        );
        let (caller, function, null) = (
            self.load_bookkeeping(innermost, 0),
            self.text(&name()),
            self.long(0),
        );
        let place = self.place_text().unwrap_or(null);
        for (offset, value) in [
            (CALLER, caller),
            (FUNCTION, function),
            (PLACE, place),
            (OBJECT, null),
        ] {
            self.builder
                .store(frame, offset, value, Access::BOOKKEEPING);
        }
        if self.options.record {
            // The upper half is the call's serial number, which starts as 0.
            let subject = self.unit.subject_number(subject);
            let subject = self.long(subject.into());
            self.builder
                .store(frame, SUBJECT, subject, Access::BOOKKEEPING);
        }
        self.builder.store(innermost, 0, frame, Access::BOOKKEEPING);
        self.frame = Some(frame);
        self.push_cleanup(Action::SetInnermostFrame(caller), Extent::Scope);
    }

    pub(super) fn load_bookkeeping(&mut self, address: Value, offset: i32) -> Value {
        self.builder
            .load(ir::Type::POINTER, address, offset, Access::BOOKKEEPING)
    }

    pub(super) fn set_innermost_frame(&mut self, frame: Value) {
        let innermost = self.innermost_frame();
        self.builder.store(innermost, 0, frame, Access::BOOKKEEPING);
    }

    fn innermost_frame(&mut self) -> Value {
        let symbol = self
            .unit
            .lowering
            .module
            .declare("__minicpp_innermost_frame", SymbolKind::ThreadLocal);
        self.builder.symbol_address(symbol)
    }

    /// Notes the current line in the frame, before a call.
    pub(super) fn record_place(&mut self) {
        if let Some(frame) = self.frame
            && let Some(place) = self.place_text()
        {
            self.builder.store(frame, PLACE, place, Access::BOOKKEEPING);
        }
    }

    pub(super) fn place_text(&mut self) -> Option<Value> {
        let span = self.builder.span;
        let place = self.unit.place_name(span)?;
        let is_system = self.unit.sources.is_system(span);
        let kind = if is_system {
            PlaceKind::InSystemHeader
        } else {
            PlaceKind::Ordinary
        };
        Some(self.place_of_kind(kind, &place))
    }

    pub(super) fn place_of_kind(&mut self, kind: PlaceKind, text: &str) -> Value {
        let symbol = self
            .unit
            .text_symbol(&format!("{}{text}", kind as u8 as char));
        let start = self.builder.symbol_address(symbol);
        self.builder.offset(start, 1)
    }

    /// Calls a function of the runtime that may report the current line.
    pub(super) fn observe(&mut self, name: &str, arguments: &[Value]) {
        self.record_place();
        self.runtime(name, arguments, ir::Type::Void);
    }

    pub(super) fn flag(&mut self, is_set: bool) -> Value {
        self.builder.integer(ir::Type::I32, is_set.into())
    }
}

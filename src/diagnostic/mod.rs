//! Errors and warnings as data. Each is worded where it is found, and `render` shows it.

mod render;

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    /// A warning's name, as in `-Wno-NAME`.
    pub flag: Option<&'static str>,
    pub notes: Vec<Note>,
    /// What to do about it.
    pub hint: Option<String>,
}

/// One line about a related place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    pub span: Span,
    pub message: String,
}

impl Diagnostic {
    /// How the message starts when the program may be valid C++ but uses something that minicpp lacks.
    pub const UNSUPPORTED: &str = "not supported by minicpp: ";

    pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            span,
            message: message.into(),
            flag: None,
            notes: Vec::new(),
            hint: None,
        }
    }

    pub fn warning(span: Span, flag: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Warning,
            flag: Some(flag),
            ..Diagnostic::error(span, message)
        }
    }

    pub fn unsupported(span: Span, what: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(span, format!("{}{what}", Diagnostic::UNSUPPORTED))
    }

    #[must_use]
    pub fn with_note(mut self, span: Span, message: impl Into<String>) -> Diagnostic {
        self.notes.push(Note {
            span,
            message: message.into(),
        });
        self
    }

    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Diagnostic {
        self.hint = Some(hint.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn is_unsupported(&self) -> bool {
        self.message.starts_with(Diagnostic::UNSUPPORTED)
    }
}

//! Errors and warnings as data. Each is worded where it is found, and `render` shows it.

mod render;

use crate::source::{Span, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Warning,
    Error,
}

/// What a diagnostic is about. Code tells diagnostics apart by this, never by their wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The program breaks a rule of the language.
    Invalid,
    /// Nothing declares this name.
    Undeclared { name: Symbol, remedy: Remedy },
    /// The program may be valid C++, but it uses something that minicpp lacks.
    Unsupported,
    /// The program passes one of the stated limits.
    Limit,
    /// A likely mistake, under its name as in `-Wno-NAME`.
    Warning(&'static str),
}

/// How far one change would mend the uses of an undeclared name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Remedy {
    Here,
    /// It is most likely a local.
    InFunction,
    /// It is a type, or the library's.
    InFile,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub kind: Kind,
    /// `-Werror` makes an error of a [`Kind::Warning`].
    pub severity: Severity,
    pub span: Span,
    pub message: String,

    pub notes: Vec<Note>,
    /// What to do about it.
    pub hint: Option<String>,
    /// A warning whose name is on by default, about a case that is often meant. It waits for `-Wall` or `-Wextra`.
    pub is_style: bool,
    pub in_gxx: InGxx,
}

/// Whether g++ finds this very case of a warning, once it is asked for warnings of that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InGxx {
    Found,
    FoundIfOptimizing,
    Missed,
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
            kind: Kind::Invalid,
            notes: Vec::new(),
            hint: None,
            is_style: false,
            in_gxx: InGxx::Found,
        }
    }

    pub fn warning(span: Span, flag: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Warning,
            kind: Kind::Warning(flag),
            ..Diagnostic::error(span, message)
        }
    }

    pub fn unsupported(span: Span, what: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(span, format!("{}{what}", Diagnostic::UNSUPPORTED))
            .with_kind(Kind::Unsupported)
    }

    #[must_use]
    pub fn with_kind(self, kind: Kind) -> Diagnostic {
        Diagnostic { kind, ..self }
    }

    /// A warning's name.
    pub fn flag(&self) -> Option<&'static str> {
        match self.kind {
            Kind::Warning(flag) => Some(flag),
            _ => None,
        }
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

    #[must_use]
    pub fn style_if(self, is_style: bool) -> Diagnostic {
        Diagnostic { is_style, ..self }
    }

    #[must_use]
    pub fn in_gxx(self, in_gxx: InGxx) -> Diagnostic {
        Diagnostic { in_gxx, ..self }
    }

    #[must_use]
    pub fn missed_by_gxx_if(self, is_missed: bool) -> Diagnostic {
        match is_missed {
            true => self.in_gxx(InGxx::Missed),
            false => self,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn is_unsupported(&self) -> bool {
        self.kind == Kind::Unsupported
    }
}

//! How a failure travels up to the statement or declaration that reports it.

use crate::diagnostic::Diagnostic;
use crate::sema::constraint::FailureId;
use crate::source::Span;

#[derive(Debug)]
pub(super) enum Error {
    Diagnostic(Box<Diagnostic>),
    /// The cause was reported already, so saying more would be a cascade.
    Reported,
    /// A constraint does not hold for the code at this place. Most such failures are never worded.
    Unsatisfied(FailureId, Span),
    /// The answer depends on a template parameter that has no argument yet.
    Dependent,
}

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Diagnostic(Box::new(diagnostic))
    }
}

impl From<Box<Diagnostic>> for Error {
    fn from(diagnostic: Box<Diagnostic>) -> Self {
        Self::Diagnostic(diagnostic)
    }
}

/// An error diagnostic with a formatted message.
macro_rules! error {
    ($span:expr, $($message:tt)*) => { $crate::diagnostic::Diagnostic::error($span, format!($($message)*)) };
}

/// Returns an error with a formatted message.
macro_rules! bail {
    ($($arguments:tt)*) => { return Err(error!($($arguments)*).into()) };
}

pub(super) fn unsupported<T>(span: Span, what: &str) -> Result<T> {
    Err(Diagnostic::unsupported(span, what).into())
}

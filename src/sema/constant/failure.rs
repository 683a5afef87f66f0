//! Why an expression is not constant. Most failures are never shown, so they are worded only on demand.

use std::fmt;

use crate::model::FunctionName;
use crate::source::{Span, Symbol};

#[derive(Clone, Copy, Debug)]
pub struct NotConstant {
    /// The innermost place in the user's code, which may be within a function that the expression calls.
    pub span: Span,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The construct that is never constant, as the subject of a sentence.
    Forbidden(&'static str),
    /// What the expression does that has undefined behaviour.
    Undefined(&'static str),
    /// What g++ folds and minicpp does not.
    Unsupported(&'static str),
    /// What the library would have thrown or reported.
    Refused(Symbol),
    Parameter(Option<Symbol>),
    NotConst(Option<Symbol>),
    NotConstexpr(Option<Symbol>),
    NoConstantInitializer(Option<Symbol>),
    Modifies(Option<Symbol>),
    AddressOfLocal(Option<Symbol>),
    NotFreed,
    Uninitialized,
    OutOfBounds {
        index: i64,
        length: u64,
    },
    FunctionNotConstexpr(FunctionName),
    FunctionNotDefined(FunctionName),
    TooManySteps(u64),
    TooDeep(u32),
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Forbidden(what) => write!(out, "{what} is not allowed in a constant expression"),
            Self::Refused(why) => write!(out, "{why}"),
            Self::Undefined(what) | Self::Unsupported(what) => out.write_str(what),
            Self::Parameter(name) => {
                write!(
                    out,
                    "{} is a parameter, whose value is known only at run time",
                    object(name)
                )
            }
            Self::NotConst(name) => {
                write!(
                    out,
                    "{} is not const, so its value is known only at run time",
                    object(name)
                )
            }
            Self::NotConstexpr(name) => write!(out, "{} is const, but not constexpr", object(name)),
            Self::NoConstantInitializer(name) => {
                write!(out, "{} is not initialised with a constant", object(name))
            }
            Self::Modifies(name) => write!(
                out,
                "{} is modified, and lives outside the expression",
                object(name)
            ),
            Self::AddressOfLocal(None) => out.write_str("it points to a temporary or a local"),
            Self::AddressOfLocal(name) => {
                write!(
                    out,
                    "the address of {} differs from run to run, since it is not static",
                    object(name)
                )
            }
            Self::NotFreed => out.write_str("memory that it allocates is not freed before it ends"),
            Self::Uninitialized => out.write_str("an uninitialised value is read"),
            Self::OutOfBounds { index, length } => {
                write!(out, "index {index} is outside an array of length {length}")
            }
            Self::FunctionNotConstexpr(name) => write!(out, "{} is not constexpr", function(name)),
            Self::FunctionNotDefined(name) => {
                write!(out, "{} is used before its definition", function(name))
            }
            Self::TooManySteps(limit) => {
                write!(out, "the evaluation passes the limit of {limit} steps")
            }
            Self::TooDeep(limit) => write!(
                out,
                "the evaluation passes the limit of {limit} nested calls"
            ),
        }
    }
}

fn object(name: Option<Symbol>) -> String {
    name.map_or("an object".into(), |name| format!("'{name}'"))
}

fn function(name: FunctionName) -> String {
    match name {
        FunctionName::Identifier(name) | FunctionName::Operator(name) => format!("'{name}'"),
        FunctionName::Conversion => "the conversion function".into(),
        FunctionName::Constructor => "the constructor".into(),
        FunctionName::Destructor => "the destructor".into(),
    }
}

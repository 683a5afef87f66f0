//! Names: scopes, lookup, access, and the library's declarations on demand.

mod access;
mod argument_dependent;
mod library;
mod lookup;
mod resolve;
mod scope;
mod undeclared;

pub(super) use undeclared::{is_near, is_repeated_name};

pub(super) use library::LoadedLibrary;
pub(super) use lookup::{Filter, Found};
pub(super) use resolve::Qualifier;
pub(super) use scope::{Declared, Entity, Pack, Scope, ScopeId, ScopeKind};

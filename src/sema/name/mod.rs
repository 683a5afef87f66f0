//! Names: scopes, lookup and access.

mod access;
mod argument_dependent;

mod classify;
mod directives;
mod large_sets;
mod lookup;
mod resolve;
mod scope;
mod scopes;
mod undeclared;

pub(super) use undeclared::is_near;

pub(super) use lookup::{Filter, Found};

pub(super) use scope::{Declared, Entity, Pack, Scope, ScopeKind, Templating};
pub(super) use scopes::{ScopeId, Scopes};

//! Names: scopes, lookup and access.

mod access;
mod argument_dependent;

mod classify;
mod lookup;
mod resolve;
mod scope;
mod undeclared;

pub(super) use undeclared::is_near;

pub(super) use lookup::{Filter, Found};

pub(super) use scope::{Declared, Entity, Pack, Scope, ScopeId, ScopeKind, Templating};

//! Code that is checked only as far as the program uses it: the built-in library, and system headers.
//!
//! It is the same language as the user's, and the same routines check it. Only *when* differs:
//!
//! - A member, and any declaration of the library, is read when its name is first looked up. A body or an initialiser
//!   is checked when it is first needed.
//! - It is trusted, so the rules that can only refuse a program are skipped. Among them is the check of a template
//!   where it is written.
//! - Like a module, it keeps some of its names to itself.

mod audit;
mod constant_branches;
mod library;
mod members;

pub(super) use library::LoadedLibrary;

use crate::model::{Access, NamespaceId, Parent};
use crate::sema::Sema;
use crate::sema::name::{Declared, ScopeId, ScopeKind};
use crate::source::{Span, Symbol, known};

impl<'a> Sema<'a> {
    #[inline]
    pub(super) fn is_on_demand(&self, span: Span) -> bool {
        (span.is_library() || self.tokens.is_system(span)) && !self.options.audits_library
    }

    /// Whether a definition that the program may need without naming it, such as an external function or a variable that
    /// runs code at the start, can wait too. The built-in library has none.
    pub(super) fn defers_any_definition(&self, span: Span) -> bool {
        self.is_instantiated() || span.is_library()
    }

    /// Whether a definition written here waits until something uses it.
    pub(super) fn defers_definition(&self, span: Span) -> bool {
        self.is_instantiated() || self.is_on_demand(span)
    }

    /// Afterwards the scope holds all its declarations of `name`.
    #[inline]
    pub(super) fn load_declarations(&mut self, scope: ScopeId, name: Symbol) {
        match self.scope(scope).kind {
            ScopeKind::Namespace(_) => self.load_library(scope, name),
            ScopeKind::Class(class) => self.load_members(class, name),
            ScopeKind::Guide(class) => self.load_for_guide(scope, class, name),
            _ => {}
        }
    }

    /// The namespaces of the library's helpers are its own, since programs use such plain names too.
    pub(super) fn is_hidden_namespace(&self, namespace: NamespaceId, from: Span) -> bool {
        !from.is_library() && self.library.is_internal(&self.model, namespace)
    }

    /// Nor may a class that derives from a container inherit its workings, which would hide the program's own names.
    pub(super) fn is_hidden_member(&self, member: &Declared, from: Span) -> bool {
        let Some(class) = member
            .class
            .filter(|&class| self.model[class].span.is_library() && !from.is_library())
        else {
            return false;
        };
        match (member.access, self.model[class].parent) {
            (Access::Private, _) => true,
            (Access::Protected, Parent::Namespace(namespace)) => {
                self.model[namespace].name == Some(known::DETAIL)
            }
            _ => false,
        }
    }
}

//! Generic classes, and the current instantiation: [temp.dep.type].
//!
//! A class template's definition is declared once as it is written. That gives a *generic class*: it has members, but
//! a dependent type, so it has no layout and no objects. Inside it, its own name means the *current instantiation*,
//! whose members are known. Any other dependent class may yet be specialised, so nothing is known of it.

use crate::model::{Class, ClassId, Dependent, EnumId, Parent, Type, TypeKind};
use crate::sema::Sema;
use crate::sema::declaration::ClassState;
use crate::sema::error::{Error, Result};
use crate::sema::name::{Filter, Found, Scope, ScopeId, ScopeKind};
use crate::sema::template::Expansion;
use crate::source::known;
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn is_generic_class(&self, class: ClassId) -> bool {
        self.model.is_dependent(self.model[class].ty)
    }

    /// The class that a tag names, generic or not.
    pub(in crate::sema) fn declared_class(&self, ty: Type) -> Option<ClassId> {
        match self.model.kind(ty) {
            TypeKind::Class(class) | TypeKind::Dependent(Dependent::Class(class)) => Some(class),
            _ => None,
        }
    }

    pub(in crate::sema) fn declared_enum(&self, ty: Type) -> Option<EnumId> {
        match self.model.kind(ty) {
            TypeKind::Enum(id) | TypeKind::Dependent(Dependent::Enum(id)) => Some(id),
            _ => None,
        }
    }

    /// The class of this type, if its members can be looked up here.
    pub(in crate::sema) fn class_with_members(&self, ty: Type) -> Option<ClassId> {
        self.model
            .class_of(ty)
            .or_else(|| self.enclosing_instantiation(ty))
    }

    /// The generic class of this type, if we are inside it. A local class cannot be specialised, so it always counts.
    pub(in crate::sema) fn enclosing_instantiation(&self, ty: Type) -> Option<ClassId> {
        if !self.model.is_dependent(ty) {
            return None;
        }
        let is_local = |&class: &ClassId| {
            self.model
                .ancestors(Parent::Class(class))
                .any(|parent| matches!(parent, Parent::Function(_)))
                && self.model[class].closure_signature.is_none()
        };
        self.declared_class(ty)
            .filter(is_local)
            .or_else(|| self.class_around(self.context.scope, ty))
    }

    fn class_around(&self, scope: ScopeId, ty: Type) -> Option<ClassId> {
        self.scope_chain(scope)
            .find_map(|scope| match self.scope(scope).kind {
                ScopeKind::Class(class) if self.model[class].ty == ty.unqualified() => Some(class),
                _ => None,
            })
    }

    /// As [`enclosing_instantiation`](Self::enclosing_instantiation), or a class whose member is being defined.
    pub(in crate::sema) fn current_instantiation(&mut self, ty: Type) -> Option<ClassId> {
        if !self.is_generic() {
            return None;
        } else if self.context.enters_classes {
            return self
                .declared_class(ty)
                .or_else(|| self.generic_class_of(ty));
        }
        let mut entered = self
            .scope_chain(self.context.scope)
            .filter_map(|scope| self.scope(scope).entered);
        self.enclosing_instantiation(ty)
            .or_else(|| entered.find_map(|class| self.class_around(self.classes[class].scope, ty)))
    }

    /// What the class does not declare, a dependent base may.
    pub(in crate::sema) fn lookup_in_current_instantiation(
        &mut self,
        class: ClassId,
        name: ast::Binding,
        filter: Filter,
    ) -> Result<Found<'a>> {
        let found = self.lookup_in_class(class, name, filter)?;
        let info = &self.classes[class];
        let is_open = !info.unknown_bases.is_empty() || info.state == ClassState::Declared;
        // Implicit members are declared only in instantiations.
        let may_be_implicit = name.symbol == known::ASSIGN;
        if found.list.is_empty() && is_open || may_be_implicit {
            Err(Error::Dependent)
        } else {
            Ok(found)
        }
    }

    pub(in crate::sema) fn note_generic_class(&mut self, class: ClassId, body: &ast::Declarations) {
        if !self
            .scope(self.classes[class].scope)
            .templating
            .is_instantiated
        {
            self.definitions.classes.insert(body.tokens.start, class);
        }
    }

    pub(in crate::sema) fn note_base(&mut self, base: &ast::BaseSpecifier, is_dependent: bool) {
        if self.is_generic() && !self.is_instantiated() {
            self.definitions
                .bases
                .insert(base.name.position, is_dependent);
        }
    }

    /// Whether the template of an instantiated class names this base in a way that depends on its parameters.
    pub(in crate::sema) fn is_dependent_base(&mut self, class: ClassId, base: ClassId) -> bool {
        let mut written = self.classes[class].written_bases.iter();
        let Some(&(_, name)) = written.find(|&&(own, _)| own == base) else {
            return false;
        };
        if let Some(&is_dependent) = self.definitions.bases.get(&name.position) {
            return is_dependent;
        }
        // A template that is checked on demand was not checked where it is written, so that is done for this name.
        self.definitions.bases.insert(name.position, true);
        let outer = self
            .scope(self.classes[class].scope)
            .parent
            .unwrap_or_default();
        let scope = self.generic_counterpart(outer);
        let ty = self.elsewhere(scope, |sema| {
            sema.expansion = Some(Expansion::default());
            sema.without_access_checks(|sema| sema.resolve_type_name(name, Filter::TypesAndScopes))
        });
        let is_dependent = !ty.is_ok_and(|ty| !self.model.is_dependent(ty));
        self.definitions.bases.insert(name.position, is_dependent);
        is_dependent
    }

    /// The scope that stands to a template as `scope` stands to its instantiation.
    fn generic_counterpart(&mut self, scope: ScopeId) -> ScopeId {
        let Scope {
            kind,
            parent,
            templating,
            parameters,
            ..
        } = *self.scope(scope);
        let Some(parent) = parent.filter(|_| templating.is_instantiated) else {
            return scope;
        };
        let outer = self.generic_counterpart(parent);
        match kind {
            ScopeKind::Template => self.bind_placeholders(self.head_in(outer, parameters)),
            ScopeKind::Class(class) if let Some(generic) = self.generic_twin(class, outer) => {
                self.classes[generic].scope
            }
            _ => outer,
        }
    }

    /// The generic class that has the same definition as an instantiated one.
    fn generic_twin(&mut self, class: ClassId, outer: ScopeId) -> Option<ClassId> {
        let syntax = self.classes[class].syntax?;
        if let Some(&generic) = self.definitions.classes.get(&syntax.body?.tokens.start) {
            return Some(generic);
        } else if let Some((pattern, _)) = self.classes[class].origin
            && !self
                .scope(self.templates[pattern].head.scope)
                .templating
                .is_instantiated
        {
            return self.generic_class(pattern);
        }
        let Class {
            name, key, span, ..
        } = self.model[class];
        let generic = self.create_class(name, key, outer, span);
        self.define_class(generic, syntax, outer);
        Some(generic)
    }
}

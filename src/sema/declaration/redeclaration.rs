//! When a name may be declared again, and what the new declaration must agree with.

use super::Declarator;
use crate::model::{Class, ClassId, ClassKey, Function, FunctionId, Parent};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::name::{Declared, Entity, ScopeId, ScopeKind, Templating};
use crate::source::{Span, known};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    /// What another declaration of a function must repeat, and must not add.
    pub(in crate::sema) fn check_function_again(
        &self,
        function: FunctionId,
        specifiers: &ast::Specifiers,
        at: Span,
    ) -> Result<()> {
        let Function {
            flags,
            span,
            instance,
            parent,
            ..
        } = self.model[function];
        let is_instance = instance.is_some() && flags.is_instantiated;
        let fault = if self.is_on_demand(span) || span.is_nowhere() || is_instance {
            return Ok(());
        } else if specifiers.is_static
            && !flags.is_internal
            && matches!(parent, Parent::Namespace(_))
        {
            "was not static when it was first declared"
        } else if self.context.is_extern_c
            && !flags.is_extern_c
            && !flags.is_internal
            && matches!(parent, Parent::Namespace(_))
            && instance.is_none()
        {
            "was not extern \"C\" when it was first declared"
        } else if specifiers.is_consteval != flags.is_consteval {
            "must be consteval in all its declarations or in none"
        } else if specifiers.is_constexpr != flags.is_constexpr {
            "must be constexpr in all its declarations or in none"
        } else {
            return Ok(());
        };
        let refusal = error!(at, "'{}' {fault}", self.model.function_signature(function));
        Err(refusal
            .with_note(span, "the earlier declaration is here")
            .into())
    }

    /// A function whose symbol is just its name cannot be overloaded by another such.
    pub(super) fn check_unmangled_overload(
        &mut self,
        function: FunctionId,
        declarator: &Declarator<'a>,
    ) -> Result<()> {
        let Declarator { name, target, .. } = *declarator;
        let is_main = name.symbol == known::MAIN && target == ScopeId::GLOBAL;
        if self.is_on_demand(name.span) || !is_main && !self.model[function].flags.is_extern_c {
            return Ok(());
        }
        for declared in self.declared_in(target, name.symbol) {
            if let Entity::Function(other) = declared.entity
                && let Function { flags, span, .. } = self.model[other]
                && !self.is_on_demand(span)
                && (is_main || flags.is_extern_c && !flags.is_internal)
            {
                let what = if is_main {
                    "'main'"
                } else {
                    "an extern \"C\" function"
                };
                return Err(error!(name.span, "{what} cannot be overloaded")
                    .with_note(span, "the other is here")
                    .into());
            }
        }
        Ok(())
    }

    pub(super) fn check_class_key(
        &self,
        class: ClassId,
        syntax: &ast::ClassSpecifier,
    ) -> Result<()> {
        let Class {
            key,
            span,
            instance,
            ..
        } = self.model[class];
        if instance.is_some() || (key == ClassKey::Union) == (syntax.key == ast::ClassKey::Union) {
            return Ok(());
        }
        let what = if key == ClassKey::Union {
            "is a union"
        } else {
            "is not a union"
        };
        Err(
            error!(syntax.span, "'{}' {what}", self.model.class_name(class))
                .with_note(span, "it is declared here")
                .into(),
        )
    }

    /// A using-declaration and a declaration of the same scope cannot give two functions with the same parameters.
    pub(in crate::sema) fn check_using_conflict(
        &mut self,
        scope: ScopeId,
        name: ast::Binding,
        new: Entity<'a>,
    ) -> Result<()> {
        let here = self.scope(self.enclosing_namespace()).owner;
        let parent_of = |sema: &Self, entity| match entity {
            Entity::Function(function) if !sema.model[function].flags.is_extern_c => {
                Some(sema.model[function].parent)
            }
            Entity::Template(template) if sema.is_function(entity) => {
                Some(sema.model[template].parent)
            }
            _ => None,
        };
        let Some(parent) = parent_of(self, new).filter(|_| !self.is_on_demand(name.span)) else {
            return Ok(());
        };
        self.load_declarations(scope, name.symbol);
        if !self.scopes.borrowed_names.contains(&name.symbol) {
            return Ok(());
        }
        for Declared { entity: old, .. } in self.declared_in(scope, name.symbol) {
            let is_rival = parent_of(self, old)
                .is_some_and(|other| other != parent && (other == here || parent == here));
            if is_rival && self.have_same_parameters(old, new, name.span) {
                let conflict = error!(
                    name.span,
                    "a using-declaration gives '{}' another function with these parameters",
                    name.symbol
                );
                return Err(self
                    .with_declaration_note(conflict, old, "the other is declared here")
                    .into());
            }
        }
        Ok(())
    }

    /// Whether two functions, or two function templates, could not be overloads in one scope.
    pub(in crate::sema) fn have_same_parameters(
        &mut self,
        one: Entity<'a>,
        other: Entity<'a>,
        span: Span,
    ) -> bool {
        match (one, other) {
            (Entity::Function(one), Entity::Function(other)) => {
                self.is_same_overload(one, self.model[other].signature)
            }
            (Entity::Template(left), Entity::Template(right))
                if self.is_function(one) && self.is_function(other) =>
            {
                self.are_equivalent_templates(left, right, span)
                    .unwrap_or(false)
            }
            _ => false,
        }
    }

    /// No declaration inside a template may reuse the name of one of its parameters.
    pub(in crate::sema) fn check_template_shadowing(
        &self,
        scope: ScopeId,
        name: ast::Binding,
    ) -> Result<()> {
        let Templating {
            is_generic,
            is_instantiated,
            ..
        } = self.scope(scope).templating;
        if !is_generic || is_instantiated || self.is_on_demand(name.span) {
            return Ok(());
        }
        let mut scopes = self.visible_scopes(scope).map(|scope| self.scope(scope));
        if scopes.any(|scope| scope.kind == ScopeKind::Template && scope.has(name.symbol)) {
            bail!(
                name.span,
                "'{}' is already the name of a template parameter",
                name.symbol
            );
        }
        Ok(())
    }
}

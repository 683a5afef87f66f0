//! When a name may be declared again, and what the new declaration must agree with.

use super::Declarator;
use crate::sema::*;

impl<'a> Sema<'a> {
    /// What another declaration of a function must repeat, and must not add.
    pub(super) fn check_function_again(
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
        let fault = if span.is_library() || span.is_nowhere() || instance.is_some() {
            return Ok(());
        } else if specifiers.is_static
            && !flags.is_internal
            && matches!(parent, Parent::Namespace(_))
        {
            "was not static when it was first declared"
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
        if name.span.is_library() || !is_main && !self.model[function].flags.is_extern_c {
            return Ok(());
        }
        for declared in self.declared_in(target, name.symbol) {
            if let Entity::Function(other) = declared.entity
                && let Function { flags, span, .. } = self.model[other]
                && !span.is_library()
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

    /// No declaration inside a template may reuse the name of one of its parameters.
    pub(in crate::sema) fn check_template_shadowing(
        &self,
        scope: ScopeId,
        name: ast::Binding,
    ) -> Result<()> {
        if !self.scope(scope).is_templated || name.span.is_library() {
            return Ok(());
        }
        // A member that is defined outside its class does not see what the class calls its parameters.
        let is_visible = |&outer: &ScopeId| {
            outer == scope || !matches!(self.scope(outer).kind, ScopeKind::Class(_))
        };
        let mut scopes = self
            .scope_chain(scope)
            .take_while(is_visible)
            .map(|scope| self.scope(scope));
        if scopes.any(|scope| {
            scope.kind == ScopeKind::Template && scope.names.contains_key(&name.symbol)
        }) {
            bail!(
                name.span,
                "'{}' is already the name of a template parameter",
                name.symbol
            );
        }
        Ok(())
    }
}

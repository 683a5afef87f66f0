//! Friend classes and functions.

use crate::model::Type;
use smallvec::SmallVec;

use super::Declarator;
use crate::diagnostic::Diagnostic;
use crate::model::{Attached, Function, FunctionId, Parent, Qualifier};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::name::{Declared, Entity, Filter, ScopeId, ScopeKind};
use crate::source::{Symbol, known};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn befriend(
        &mut self,
        name: ast::Binding,
        friend: Entity<'a>,
    ) -> Result<()> {
        let Some(class) = self.declaring_class() else {
            bail!(name.span, "only a class can declare a friend")
        };
        self.classes[class].friends.push((name.symbol, friend));
        Ok(())
    }

    pub(super) fn declare_friend_type(
        &mut self,
        specifiers: &'a ast::Specifiers<'a>,
    ) -> Result<()> {
        let ty = match specifiers.ty {
            _ if specifiers.defines_type() => bail!(
                specifiers.span,
                "a friend declaration cannot define a class"
            ),
            Some(ast::TypeSpecifier::Class(
                class @ ast::ClassSpecifier {
                    name: Some(name), ..
                },
            )) if self.declares_new_friend(name)? => {
                let (scope, name) = (self.home_of_friends(), self.binding_of(name));
                let ty = self.find_or_create_class(class, name, scope);
                self.hide(scope, name.symbol, Entity::Tag(ty));
                ty
            }
            _ => self.without_access_checks(|sema| sema.resolve_specifiers(specifiers))?,
        };
        let name = ast::Binding {
            symbol: known::EMPTY,
            position: 0,
            span: specifiers.span,
        };
        self.befriend(name, Entity::Tag(ty.unqualified()))
    }

    /// The innermost scope around here that is no class. A friend that is declared first in a class belongs to it.
    pub(in crate::sema) fn home_of_friends(&self) -> ScopeId {
        let mut scopes = self.scope_chain(self.context.scope);
        scopes
            .find(|&scope| {
                matches!(
                    self.scope(scope).kind,
                    ScopeKind::Namespace(_) | ScopeKind::Block
                )
            })
            .unwrap_or_default()
    }

    /// Whether a friend class with this name is one that lookup does not find: [namespace.memdef].
    /// The search ends at the innermost namespace.
    pub(in crate::sema) fn declares_new_friend(&mut self, name: &ast::Name<'a>) -> Result<bool> {
        if name.is_qualified() || name.last.arguments.is_some() {
            return Ok(false);
        }
        let (binding, namespace) = (self.binding_of(name), self.enclosing_namespace());
        let found = self.lookup_unqualified(binding, Filter::TypesAndScopes)?;
        let Some(outer) = self
            .scope(namespace)
            .parent
            .filter(|_| !found.list.is_empty())
        else {
            return Ok(found.list.is_empty());
        };
        let is_own = self
            .declared_in(namespace, binding.symbol)
            .iter()
            .any(|declared| Some(declared.entity) == found.entity());
        let outside = self
            .in_scope(outer, |sema| {
                sema.lookup_unqualified(binding, Filter::TypesAndScopes)
            })
            .unwrap_or_default();
        Ok(!is_own
            && outside.entity() == found.entity()
            && !matches!(self.scope(namespace).kind, ScopeKind::Namespace(id) if self.model[id].is_inline))
    }

    /// Declares an entity that no ordinary lookup finds until its scope declares it too.
    pub(in crate::sema) fn hide(&mut self, scope: ScopeId, name: Symbol, entity: Entity<'a>) {
        self.attach_to_module(entity, scope, self.context.position);
        self.scopes.hide(scope, name, entity);
    }

    pub(super) fn declare_friend_function(&mut self, declarator: &Declarator<'a>) -> Result<()> {
        let Declarator {
            name,
            syntax,
            qualifier,
            ty,
            ..
        } = *declarator;
        let has_arguments = syntax
            .declarator
            .name
            .is_some_and(|name| name.last.arguments.is_some());
        let has_body = matches!(syntax.initializer, ast::Initializer::Body(_));
        let parameters = super::suffix_of(syntax.declarator.operators)
            .map(|suffix| self.parse(suffix.parameters))
            .transpose()?;
        if !has_body
            && parameters.is_some_and(|parameters| {
                parameters
                    .list
                    .iter()
                    .any(|parameter| parameter.default.is_some())
            })
        {
            bail!(
                name.span,
                "a friend can have default arguments only where it is defined"
            );
        } else if !has_arguments && qualifier == Qualifier::None {
            let function = self.declare_unqualified_friend(declarator, has_body)?;
            return self.befriend(name, Entity::Function(function));
        } else if has_body {
            bail!(
                name.span,
                "only a friend with a plain name can be defined in the class"
            );
        } else if self.waits_for_arguments(ty) || has_arguments && self.is_generic() {
            return self.check_dependent_friend(declarator);
        }
        let function = self.find_declared_function(declarator)?;
        if let Function {
            parent: Parent::Class(class),
            access,
            ..
        } = self.model[function]
        {
            let member = Declared {
                access,
                class: Some(class),
                ..Declared::public(Entity::Function(function))
            };
            self.check_access(Some(class), member, None, name)?;
        }
        self.befriend(name, Entity::Function(function))
    }

    /// Whichever function it turns out to be, some function of that name must be declared by now.
    fn check_dependent_friend(&mut self, declarator: &Declarator<'a>) -> Result<()> {
        let Declarator {
            name,
            syntax,
            qualifier,
            specifiers,
            ..
        } = *declarator;
        if let Some(arguments) = syntax.declarator.name.and_then(|name| name.last.arguments) {
            self.written_arguments(arguments)?;
        }
        if specifiers.ty.is_some() && self.lookup(qualifier, name, Filter::All)?.list.is_empty() {
            return Err(self.undeclared(qualifier, name, "function"));
        }
        Ok(())
    }

    fn declare_unqualified_friend(
        &mut self,
        declarator: &Declarator<'a>,
        has_body: bool,
    ) -> Result<FunctionId> {
        let (name, namespace) = (declarator.name, self.enclosing_namespace());
        let declarator = Declarator {
            target: namespace,
            ..*declarator
        };
        // A generic class adds nothing to its namespace; its instantiations do. The library defines nothing twice.
        let is_member_like = has_body && declarator.syntax.constraint.is_some();
        let is_private = self.is_generic()
            || is_member_like
            || has_body && self.is_instantiated() && name.span.is_library();
        let earlier = if is_private {
            None
        } else {
            self.earlier_function(&declarator)?
        };
        let function = match earlier {
            Some(function) => function,
            None => self.new_function(&declarator)?,
        };
        if let Some(class) = self.declaring_class().filter(|_| is_member_like) {
            self.model
                .member_like_friends
                .insert(Attached::Function(function), class);
        }
        if earlier.is_none() && !is_private {
            if !has_body {
                self.warn_of_undefined_friend(function);
            }
            self.hide(namespace, name.symbol, Entity::Function(function));
        }
        self.merge_declaration(function, &declarator)
            .map(|()| function)
    }

    /// In `Box<T>`, `friend void show(Box<T>);` declares one plain function for each `T`, which a template of the
    /// same name outside the class does not define.
    fn warn_of_undefined_friend(&mut self, friend: FunctionId) {
        let Function {
            name,
            signature,
            span,
            ..
        } = self.model[friend];
        let Some(class) = self
            .declaring_class()
            .filter(|&class| self.model[class].instance.is_some() && !self.is_on_demand(span))
        else {
            return;
        };
        let takes_class = signature
            .parameters
            .iter()
            .any(|&ty| self.model.without_reference(ty).unqualified() == self.model[class].ty);
        let namesakes = self.declared_in(self.enclosing_namespace(), self.key_of(name));
        let is_users_template = |declared: &Declared| matches!(declared.entity, Entity::Template(id) if !self.is_on_demand(self.model[id].span));
        if takes_class && self.is_instantiated() && namesakes.iter().any(is_users_template) {
            let message = format!(
                "the friend '{}' is not a template, so the template of that name does not define it",
                self.model.function_signature(friend)
            );
            let hint = "define it inside the class, or declare the friend with a 'template <class U>' of its own";
            self.emit(Diagnostic::warning(span, "non-template-friend", message).with_hint(hint));
        }
    }

    /// What a scope declares under a name, with the friends that lookup cannot see yet.
    pub(in crate::sema) fn redeclarable(
        &mut self,
        scope: ScopeId,
        name: Symbol,
    ) -> SmallVec<[Entity<'a>; 4]> {
        self.redeclarable_with(scope, name, None)
    }

    /// The same, but if `parameters` are given, functions that take others may be left out.
    pub(super) fn redeclarable_with(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        parameters: Option<&'a [Type]>,
    ) -> SmallVec<[Entity<'a>; 4]> {
        let mut entities: SmallVec<_> = self
            .declared_like(scope, name, parameters)
            .iter()
            .map(|declared| declared.entity)
            .collect();
        entities.extend(self.scopes.hidden(scope, name).iter().copied());
        entities
    }
}

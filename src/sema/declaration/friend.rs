//! Friend classes and functions.

use super::Declarator;
use crate::sema::*;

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
        let ty = self.without_access_checks(|sema| sema.resolve_specifiers(specifiers))?;
        let name = ast::Binding {
            symbol: known::EMPTY,
            position: 0,
            span: specifiers.span,
        };
        self.befriend(name, Entity::Tag(ty.unqualified()))
    }

    pub(super) fn declare_friend_function(&mut self, declarator: &Declarator<'a>) -> Result<()> {
        let Declarator {
            name,
            syntax,
            qualifier,
            ..
        } = *declarator;
        let has_arguments = syntax
            .declarator
            .name
            .is_some_and(|name| name.last.arguments.is_some());
        let function = if has_arguments || qualifier != Qualifier::None {
            self.find_declared_function(declarator)?
        } else {
            let namespace = self.enclosing_namespace();
            let declarator = Declarator {
                target: namespace,
                ..*declarator
            };
            // Every instance defines a friend of its own, which nothing else declares.
            let is_private_to_instance =
                self.is_templated() && matches!(syntax.initializer, ast::Initializer::Body(_));
            let is_surely_new = is_private_to_instance && name.span.is_library();
            let earlier = if is_surely_new {
                None
            } else {
                self.earlier_function(&declarator)?
            };
            let function = match earlier {
                Some(function) => function,
                None => self.new_function(&declarator)?,
            };
            if earlier.is_none() && !is_private_to_instance {
                self.warn_of_undefined_friend(function);
                self.hidden_friends
                    .entry((namespace, name.symbol))
                    .or_default()
                    .push(Entity::Function(function));
            }
            self.merge_declaration(function, &declarator)?;
            function
        };
        self.befriend(name, Entity::Function(function))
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
            .filter(|&class| self.model[class].instance.is_some() && !span.is_library())
        else {
            return;
        };
        let takes_class = signature
            .parameters
            .iter()
            .any(|&ty| self.model.without_reference(ty).unqualified() == self.model[class].ty);
        let namesakes = self.declared_in(self.enclosing_namespace(), self.key_of(name));
        let is_users_template = |declared: &Declared| matches!(declared.entity, Entity::Template(id) if !self.model[id].span.is_library());
        if takes_class && self.is_templated() && namesakes.iter().any(is_users_template) {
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
        let mut entities: SmallVec<_> = self
            .declared_in(scope, name)
            .iter()
            .map(|declared| declared.entity)
            .collect();
        entities.extend(
            self.hidden_friends
                .get(&(scope, name))
                .into_iter()
                .flatten()
                .copied(),
        );
        entities
    }
}

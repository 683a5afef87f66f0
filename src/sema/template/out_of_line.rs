//! Members of class templates that are defined outside their class.
//!
//! Such a definition is matched to its declaration in the generic class, and checked there. Then it waits with the
//! template until an instance needs a member of that name.

use crate::model::{ClassId, Parent, Qualifier, TemplateArgument, TemplateId};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::name::Entity;
use crate::sema::template::{Head, OutOfLine, PatternId};
use crate::source::{Symbol, known};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    /// Files the definition of a member with the class template that it belongs to. False if it belongs to none.
    pub(super) fn declare_out_of_line(
        &mut self,
        head: Head<'a>,
        declaration: &'a ast::Declaration<'a>,
        name: &ast::Name<'a>,
    ) -> Result<bool> {
        let scope = self.bind_placeholders(head);
        let owner = self.in_scope(scope, |sema| {
            sema.without_access_checks(|sema| sema.template_in_qualifier(head, name))
        })?;
        let Some((template, arguments)) = owner else {
            return Ok(false);
        };
        if self.declaring_class().is_some() {
            return self
                .befriend_member_of_template(template, declaration, name)
                .map(|()| true);
        }
        let Some(pattern) = self.in_scope(scope, |sema| {
            sema.pattern_with_arguments(template, arguments)
        }) else {
            bail!(
                name.span,
                "these template arguments match neither '{}' nor a specialisation of it",
                self.model[template].name
            );
        };
        if !self.defers_definition(name.span) {
            self.check_out_of_line(pattern, head, declaration, name)?;
        }
        let key = self.out_of_line_key(name);
        self.templates[pattern]
            .out_of_line
            .entry(key)
            .or_default()
            .push(OutOfLine { head, declaration });
        Ok(true)
    }

    /// The class template in a declarator's qualifier that `head` gives the parameters of.
    fn template_in_qualifier(
        &mut self,
        head: Head<'a>,
        name: &ast::Name<'a>,
    ) -> Result<Option<(TemplateId, &'a [TemplateArgument<'a>])>> {
        let is_friend = self.declaring_class().is_some();
        let mut qualifier = Self::first_qualifier(name);
        for part in name.qualifiers {
            qualifier =
                self.entering_classes(|sema| sema.resolve_part(qualifier, name, part, true))?;
            let Qualifier::Type(ty) = qualifier else {
                continue;
            };
            if let Some(TemplateArgument::Template(template)) = self.bare_template(ty) {
                return Err(self.missing_arguments(template, name.span));
            }
            let is_its_own = |&(template, _): &(TemplateId, _)| {
                is_friend || self.templates[template].head.depth == head.depth
            };
            if let Some(found) = self.specialization_parts(ty).filter(is_its_own) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// A friend that is a member of every instance: the whole template is trusted.
    fn befriend_member_of_template(
        &mut self,
        template: TemplateId,
        declaration: &'a ast::Declaration<'a>,
        name: &ast::Name<'a>,
    ) -> Result<()> {
        if !is_friend(declaration) {
            bail!(
                name.span,
                "inside its class, a member is declared without the class's name"
            );
        }
        self.befriend(self.binding_of(name), Entity::Template(template))
    }

    fn check_out_of_line(
        &mut self,
        pattern: PatternId,
        head: Head<'a>,
        declaration: &'a ast::Declaration<'a>,
        name: &ast::Name<'a>,
    ) -> Result<()> {
        let Some(class) = self.generic_class(pattern) else {
            bail!(
                name.span,
                "this class template is not defined yet, so it has no members"
            );
        };
        let declared = self.templates[pattern].head;
        if !super::head::have_same_shape(declared.parameters, head.parameters)
            || !self.have_same_value_types(declared, head)
        {
            bail!(
                name.span,
                "these template parameters are not those of '{}'",
                self.model.class_name(class)
            );
        } else if let Some(parameter) = head
            .parameters
            .iter()
            .find(|parameter| parameter.default.is_some())
        {
            bail!(
                parameter.span,
                "a member's definition cannot give its class a default template argument"
            );
        }
        let (of_class, of_member) = (
            self.constraints_of_head(declared),
            self.constraints_of_head(head),
        );
        if !self.are_constrained_alike(of_class, of_member) {
            bail!(
                name.span,
                "these template parameters must be constrained as those of '{}' are",
                self.model.class_name(class)
            );
        }
        let scope = self.bind_placeholders(head);
        self.in_scope(scope, |sema| {
            // The return type comes before the qualifier, but it may name the class's members too.
            sema.scope_mut(scope).entered = sema.innermost_class_named(name).or(Some(class));
            sema.declare(declaration)
        })
    }

    fn innermost_class_named(&mut self, name: &ast::Name<'a>) -> Option<ClassId> {
        self.without_access_checks(|sema| {
            sema.entering_classes(|sema| match sema.resolve_qualifier(name).ok()? {
                Qualifier::Type(ty) => sema.current_instantiation(ty),
                _ => None,
            })
        })
    }

    fn out_of_line_key(&self, name: &ast::Name) -> Symbol {
        let symbol = self.binding_of(name).symbol;
        match name.qualifiers.last().map(|part| part.identifier) {
            Some(ast::Identifier::Simple(class)) if class == symbol => known::CONSTRUCTOR_KEY,
            _ => symbol,
        }
    }

    /// Applies to `class` the out-of-line definitions of members of this name.
    pub(in crate::sema) fn replay_out_of_line(&mut self, class: ClassId, key: Symbol) {
        if let Parent::Class(outer) = self.model[class].parent {
            self.replay_out_of_line(outer, key);
        }
        let Some((pattern, arguments)) = self.classes[class].origin else {
            return;
        };
        while let Some(definitions) = self.templates[pattern].out_of_line.get(&key) {
            let replayed = self.classes[class].replayed.entry(key).or_default();
            let Some(&OutOfLine { head, declaration }) = definitions.get(*replayed) else {
                break;
            };
            *replayed += 1;
            let scope = self.bind_arguments(head, arguments);

            let result = self.elsewhere(scope, |sema| sema.declare(declaration));
            self.recover(result, declaration.span);
        }
    }
}

fn is_friend(declaration: &ast::Declaration) -> bool {
    match declaration.kind {
        ast::DeclarationKind::Template(.., inner) => {
            inner.parsed.get().is_some_and(|inner| is_friend(inner))
        }
        ast::DeclarationKind::Simple(specifiers, _) => specifiers.is_friend,
        _ => false,
    }
}

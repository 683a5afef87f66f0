//! Records `visibility`, `abi_tag`, `init_priority`, `alias`, `weakref`, `section`, and the attributes that ask for warnings.

use crate::diagnostic::Diagnostic;
use crate::model::{Definition, Linked, NamespaceId, Parent, Storage, Visibility};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::name::ScopeKind;
use crate::source::{Span, Symbol};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn note_link_attributes(
        &mut self,
        entity: Linked,
        lists: &[&[ast::Attribute<'a>]],
        span: Span,
    ) {
        let attributes = || lists.iter().copied().flatten();
        let is_weak =
            attributes().any(|attribute| matches!(attribute, ast::Attribute::WeakReference));
        for attribute in attributes() {
            let table = &mut self.model.link_attributes;
            match *attribute {
                ast::Attribute::Visibility(visibility) => {
                    _ = table.visibility.insert(entity, visibility)
                }
                ast::Attribute::AbiTags(tags) => _ = table.abi_tags.insert(entity, tags.to_vec()),
                ast::Attribute::Priority(priority) => {
                    let noted = self.note_priority(entity, priority);
                    self.recover(noted, span);
                }
                ast::Attribute::Alias(target) => self.note_alias(entity, target, is_weak),
                ast::Attribute::Section(name) => self.note_section(entity, name, span),
                ast::Attribute::Advice(advice) => self.reporter.advice.add(entity, advice),
                _ => {}
            }
        }
        // A member has its class's visibility.
        if matches!(self.scope(self.context.scope).kind, ScopeKind::Namespace(_))
            && let Some(visibility) = self.visibility_in_force()
        {
            self.model
                .link_attributes
                .visibility
                .entry(entity)
                .or_insert(visibility);
        }
    }

    fn note_priority(&mut self, entity: Linked, syntax: &'a ast::Expression<'a>) -> Result<()> {
        let Ok(priority) = self.constant_integer(syntax)?.0.try_into() else {
            bail!(syntax.span, "a priority must be from 0 to 65535");
        };
        self.model.link_attributes.priority.insert(entity, priority);
        Ok(())
    }

    fn note_alias(&mut self, entity: Linked, target: Symbol, is_weak: bool) {
        let alias = match entity {
            Linked::Scope(Parent::Function(function)) => {
                self.model[function].flags.is_weak |= is_weak;
                Definition::Function(function)
            }
            Linked::Variable(variable) => {
                self.model[variable].flags.is_weak |= is_weak;
                Definition::Variable(variable)
            }
            Linked::Scope(_) => return,
        };
        match is_weak {
            true => {
                _ = self
                    .model
                    .link_attributes
                    .weak_references
                    .insert(alias, target)
            }
            false => self.model.link_attributes.aliases.push((alias, target)),
        }
    }

    /// Nothing can tell whether a function is in a part of `.text`, such as `.text.hot`.
    fn note_section(&mut self, entity: Linked, name: Symbol, span: Span) {
        let refusal =
            |what| Diagnostic::unsupported(span, format_args!("the attribute 'section' on {what}"));
        match entity {
            _ if self.is_generic() => {}
            Linked::Variable(variable) => match self.model[variable].storage {
                Storage::Static => _ = self.model.link_attributes.sections.insert(variable, name),
                Storage::Thread | Storage::Automatic => {
                    self.emit(refusal("a variable that is not static"))
                }
            },
            Linked::Scope(Parent::Function(function)) if !name.as_str().starts_with(".text") => {
                self.worklist
                    .refuse_if_reached(function, refusal("a function"))
            }
            Linked::Scope(_) => {}
        }
    }

    pub(super) fn note_namespace_attributes(
        &mut self,
        namespace: NamespaceId,
        attributes: &[ast::Attribute<'a>],
        body: ast::TokenRange,
    ) {
        for attribute in attributes {
            if let ast::Attribute::AbiTags(tags) = *attribute {
                // With no tag given, the namespace's name is its tag.
                let tags = if tags.is_empty() {
                    self.model[namespace].name.as_slice()
                } else {
                    tags
                }
                .to_vec();
                self.model
                    .link_attributes
                    .abi_tags
                    .insert(Linked::Scope(Parent::Namespace(namespace)), tags);
            }
            // What a system header declares is exported anyway.
            if let ast::Attribute::Visibility(visibility) = *attribute
                && !self.tokens.is_system(self.tokens[body.start].span)
            {
                self.model
                    .link_attributes
                    .visibility_regions
                    .push((body.start..body.end, visibility));
            }
        }
    }

    /// That of the enclosing namespace body, or else of `#pragma GCC visibility`.
    fn visibility_in_force(&self) -> Option<Visibility> {
        let last_token = self.context.position.saturating_sub(1);
        let regions = &self.model.link_attributes.visibility_regions;
        let region = regions
            .iter()
            .rfind(|(tokens, _)| tokens.contains(&last_token));
        let pragma = || Visibility::named(self.tokens.visibility_at(last_token)?.as_str());
        region.map(|&(_, visibility)| visibility).or_else(pragma)
    }
}

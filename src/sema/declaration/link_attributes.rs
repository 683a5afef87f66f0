//! Records `visibility`, `init_priority` and `alias`.

use crate::diagnostic::Diagnostic;
use crate::model::{Linked, NamespaceId, Parent, Visibility};
use crate::sema::Sema;
use crate::sema::name::ScopeKind;
use crate::source::Span;
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn note_link_attributes(
        &mut self,
        entity: Linked,
        lists: &[&[ast::Attribute<'a>]],
        span: Span,
    ) {
        let table = &mut self.model.link_attributes;
        for attribute in lists.iter().copied().flatten() {
            match (*attribute, entity) {
                (ast::Attribute::Visibility(visibility), _) => {
                    _ = table.visibility.insert(entity, visibility)
                }
                (ast::Attribute::AbiTags(tags), _) => {
                    _ = table.abi_tags.insert(entity, tags.to_vec())
                }
                (ast::Attribute::Priority(priority), _) => {
                    _ = table.priority.insert(entity, priority)
                }
                (ast::Attribute::Alias(target), Linked::Scope(Parent::Function(function))) => {
                    table.aliases.push((function, target));
                }
                _ => {}
            }
        }
        let is_alias = |attribute: &ast::Attribute| matches!(attribute, ast::Attribute::Alias(_));
        if !matches!(entity, Linked::Scope(Parent::Function(_)))
            && lists.iter().copied().flatten().any(is_alias)
        {
            self.emit(Diagnostic::unsupported(
                span,
                "the attribute 'alias' on what is not a function",
            ));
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

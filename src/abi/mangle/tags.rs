//! ABI tags (ABI 5.1.2), with which libstdc++ keeps its two kinds of `std::string` apart.

use super::Mangler;
use super::name::Entity;
use crate::model::{FunctionName, Linked, Parent};
use crate::source::Symbol;

impl<'a> Mangler<'_, 'a> {
    pub(super) fn abi_tags(&mut self, entity: Entity<'a>) {
        let tags = self.tags_of(entity);
        // A namespace's tags are not written, but its members pass them on.
        if !matches!(entity, Entity::Namespace(_)) {
            tags.iter()
                .for_each(|tag| self.write("B").source_name(tag.as_str()));
        }
        self.tags.extend(tags);
    }

    pub(super) fn tags_of(&self, entity: Entity<'a>) -> Vec<Symbol> {
        let written = &self.model.link_attributes.abi_tags;
        let linked = match entity {
            _ if written.is_empty() => return Vec::new(),
            Entity::Namespace(id) => Linked::Scope(Parent::Namespace(id)),
            Entity::Class(id) => Linked::Scope(Parent::Class(id)),
            Entity::Function(id, _) => Linked::Scope(Parent::Function(id)),
            Entity::Variable(id) => Linked::Variable(id),
            _ => return Vec::new(),
        };
        let mut tags = self.implicit_tags(entity);
        tags.extend(written.get(&linked).into_iter().flatten());
        tags.sort_by_key(|tag| tag.as_str());
        tags.dedup();
        tags
    }

    /// A result's or a variable's type is not in the symbol, so its tags are, unless the rest has them already.
    fn implicit_tags(&self, entity: Entity<'a>) -> Vec<Symbol> {
        let model = self.model;
        let (ty, signature) = match entity {
            Entity::Function(id, _)
                if model[id].instance.is_some()
                    || model[id].name == FunctionName::Conversion
                    || super::has_c_name(&model[id]) =>
            {
                return Vec::new();
            }
            Entity::Function(id, _) => (model[id].signature.result, Some(model[id].signature)),
            Entity::Variable(id) if !model[id].flags.is_extern_c => (model[id].ty, None),
            _ => return Vec::new(),
        };
        // A function may return its own local class, whose name would lead back here.
        if self.is_seeking_tags {
            return Vec::new();
        }
        let mut tags = self.tags_met(|scratch| scratch.ty(ty));
        if !tags.is_empty() {
            let present = self.tags_met(|scratch| {
                scratch.scope_of(entity);
                signature
                    .into_iter()
                    .for_each(|signature| scratch.parameters(signature));
            });
            tags.retain(|tag| !present.contains(tag));
        }
        tags
    }

    fn tags_met(&self, spell: impl FnOnce(&mut Self)) -> Vec<Symbol> {
        let mut scratch = Self {
            is_seeking_tags: true,
            ..Self::new(self.model)
        };
        spell(&mut scratch);
        scratch.tags
    }

    fn scope_of(&mut self, entity: Entity<'a>) {
        match self.parent(entity) {
            Parent::Function(function) => self.encoding(function, None),
            Parent::Class(class) => self.ty(self.model[class].ty),
            namespace => self.prefix(namespace),
        }
    }
}

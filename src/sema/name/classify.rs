//! Answers the parser, which must know whether a name is a type, a template or a value.

use crate::model::Qualifier;
use crate::sema::Sema;
use crate::sema::error::Error;
use crate::sema::name::{Declared, Entity, Filter};
use crate::sema::template::Expansion;
use crate::source::Symbol;
use crate::syntax::{NameKind, Names, ast};

impl<'a> Names<'a> for Sema<'a> {
    fn classify(&mut self, name: &ast::Name<'a>) -> NameKind {
        self.asking(|sema| match sema.resolve_qualifier(name) {
            Ok(qualifier) => sema.classify_in(qualifier, name),
            Err(Error::Dependent) => NameKind::Dependent,
            Err(_) => sema.kind_of_missing_member(),
        })
    }

    fn classify_member(
        &mut self,
        object: &'a ast::Expression<'a>,
        is_arrow: bool,
        name: &ast::Name<'a>,
    ) -> NameKind {
        let in_object = self.asking(|sema| {
            let object = sema.unevaluated(|sema| sema.member_access_object(object, is_arrow));
            let qualifier = match object {
                Ok(object) if name.is_qualified() => sema.member_qualifier(object.ty, name),
                object => object.map(|object| Qualifier::Type(object.ty)),
            };
            match qualifier {
                Ok(qualifier) => sema.classify_in(qualifier, name),
                Err(Error::Dependent) => NameKind::Dependent,
                Err(_) => sema.kind_of_missing_member(),
            }
        });
        // In `object.Base<T>::f`, the template may be found around the expression too.
        let is_found = !matches!(in_object, NameKind::Dependent | NameKind::Undeclared);
        if !is_found && !name.is_qualified() && self.classify(name) == NameKind::TypeTemplate {
            return NameKind::TypeTemplate;
        }
        in_object
    }

    fn current_class(&self) -> Option<Symbol> {
        self.model[self.declaring_class()?].name
    }
}

impl<'a> Sema<'a> {
    /// The tree must not depend on who may use a name, nor on which element of a pack is being expanded.
    fn asking(&mut self, question: impl FnOnce(&mut Self) -> NameKind) -> NameKind {
        let outer = self.expansion.replace(Expansion::default());
        let kind = self.without_access_checks(question);
        self.expansion = outer;
        kind
    }

    fn classify_in(&mut self, qualifier: Qualifier, name: &ast::Name<'a>) -> NameKind {
        let found = match self.lookup(qualifier, self.binding_of(name), Filter::Callees) {
            Err(Error::Dependent) => return NameKind::Dependent,
            found => found.unwrap_or_default(),
        };
        let is_template = |declared: &Declared| matches!(declared.entity, Entity::Template(_));
        match found.entity().map(|entity| self.name_kind(entity)) {
            Some(NameKind::Function) if found.list.iter().any(is_template) => {
                NameKind::FunctionTemplate
            }
            Some(kind) => kind,
            None if matches!(qualifier, Qualifier::Type(_)) => self.kind_of_missing_member(),
            None => NameKind::Undeclared,
        }
    }

    /// A template that is checked on demand is parsed in its first instantiation. A member that these arguments
    /// lack, others may have.
    fn kind_of_missing_member(&self) -> NameKind {
        if self.is_instantiated() {
            NameKind::Dependent
        } else {
            NameKind::Undeclared
        }
    }
}

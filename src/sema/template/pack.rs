//! Pack expansion.
//!
//! A pattern is simply checked once for each element. Nothing searches it for packs beforehand: lookup tells the
//! expansion in progress about each pack that it meets, and the first one sets the number of turns.

use crate::model::{Dependent, TemplateArgument, Type, TypeKind};
use crate::sema::error::{Error, Result};
use crate::sema::name::Entity;
use crate::sema::{Sema, name};
use crate::source::Span;
use crate::syntax::ast;

#[derive(Clone, Copy, Default)]
pub(in crate::sema) struct Expansion {
    index: usize,
    length: Option<usize>,
    has_pack: bool,
    /// This turn used an element that itself stands for a pack of unknown length.
    is_open: bool,
}

pub(in crate::sema) struct Expanded<T> {
    /// Each result, and whether it still stands for any number of elements.
    pub elements: Vec<(T, bool)>,
    /// If the pattern names no pack, its one result is the only element.
    pub has_pack: bool,
}

impl<'a> Sema<'a> {
    /// The current element if the entity is a pack, or else the entity itself.
    pub(in crate::sema) fn pick_from_pack(
        &mut self,
        entity: Entity<'a>,
        name: ast::Binding,
    ) -> Result<Entity<'a>> {
        let Entity::Pack(pack) = entity else {
            return Ok(entity);
        };
        let Some(mut expansion) = self.expansion else {
            bail!(
                name.span,
                "'{}' is a parameter pack, so it must be expanded with '...'",
                name.symbol
            );
        };
        expansion.has_pack = true;
        let is_wholly_open = matches!(*pack.elements, [only] if self.is_open_element(only));
        if !is_wholly_open
            && *expansion.length.get_or_insert(pack.elements.len()) != pack.elements.len()
        {
            if pack
                .elements
                .iter()
                .any(|&element| self.is_open_element(element))
            {
                return Err(Error::Dependent);
            }
            bail!(
                name.span,
                "packs of different lengths are expanded together"
            );
        }
        self.expansion = Some(expansion);
        let element = *pack
            .elements
            .get(if is_wholly_open { 0 } else { expansion.index })
            .ok_or(Error::Reported)?;
        expansion.is_open |= self.is_open_element(element);
        self.expansion = Some(expansion);
        Ok(match element {
            Entity::Argument(argument) => self
                .expanded_pattern(argument)
                .map_or(element, |inner| Entity::Argument(self.arena.alloc(inner))),
            _ => element,
        })
    }

    /// The pattern being checked has turned out to name an empty pack, so it is dropped with all its errors.
    pub(in crate::sema) fn is_expanding_nothing(&self) -> bool {
        self.expansion
            .is_some_and(|expansion| expansion.length == Some(0))
    }

    pub(in crate::sema) fn is_open_element(&self, element: Entity<'a>) -> bool {
        match element {
            Entity::Argument(argument) => self.expanded_pattern(argument).is_some(),
            Entity::Variable(variable) => {
                self.model.expanded_type(self.model[variable].ty).is_some()
            }
            _ => false,
        }
    }

    pub(super) fn expanded_pattern(
        &self,
        argument: &TemplateArgument<'a>,
    ) -> Option<TemplateArgument<'a>> {
        match *argument {
            TemplateArgument::Type(ty) => self.model.expanded_type(ty).map(TemplateArgument::Type),
            TemplateArgument::Expansion(pattern) => Some(*pattern),
            _ => None,
        }
    }

    pub(super) fn expansion_of(&mut self, pattern: TemplateArgument<'a>) -> TemplateArgument<'a> {
        match pattern {
            TemplateArgument::Type(ty) => TemplateArgument::Type(
                self.model
                    .intern(TypeKind::Dependent(Dependent::Expansion(ty))),
            ),
            _ => TemplateArgument::Expansion(self.arena.alloc(pattern)),
        }
    }

    pub(in crate::sema) fn expand<T>(
        &mut self,
        mut each: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Expanded<T>> {
        let outer = self.expansion.take();
        let (mut elements, mut turn) = (Vec::new(), Expansion::default());
        let outcome = loop {
            self.expansion = Some(Expansion {
                index: elements.len(),
                is_open: false,
                ..turn
            });
            let result = each(self);
            turn = self.expansion.unwrap_or_default();
            match result {
                _ if turn.length == Some(0) => break Ok(()),
                Ok(value) => elements.push((value, turn.is_open)),
                Err(error) => break Err(error),
            }
            if elements.len() >= turn.length.unwrap_or(0) {
                break Ok(());
            }
        };
        self.expansion = outer;
        outcome.map(|()| Expanded {
            elements,
            has_pack: turn.has_pack,
        })
    }

    /// Expands a pattern that must name a pack.
    pub(in crate::sema) fn expand_pack<T>(
        &mut self,
        span: Span,
        each: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<(T, bool)>> {
        let Expanded { elements, has_pack } = self.expand(each)?;
        if !has_pack {
            bail!(span, "there is no parameter pack for this '...' to expand");
        }
        Ok(elements)
    }

    pub(in crate::sema) fn expand_types(
        &mut self,
        span: Span,
        each: impl FnMut(&mut Self) -> Result<Type>,
    ) -> Result<Vec<Type>> {
        let elements = self.expand_pack(span, each)?;
        Ok(elements
            .into_iter()
            .map(|element| self.type_or_expansion(element))
            .collect())
    }

    pub(in crate::sema) fn type_or_expansion(&mut self, (ty, is_open): (Type, bool)) -> Type {
        if is_open {
            self.model.dependent(Dependent::Expansion(ty))
        } else {
            ty
        }
    }

    /// The pack that `sizeof...` names.
    pub(in crate::sema) fn named_pack(
        &mut self,
        name: &ast::Name<'a>,
    ) -> Result<&'a name::Pack<'a>> {
        match self.lookup_name(name)?.1.entity() {
            Some(Entity::Pack(pack)) => Ok(pack),
            _ => bail!(name.span, "'sizeof...' needs the name of a parameter pack"),
        }
    }

    /// Runs `each` once, or for every element if `...` follows the construct.
    pub(in crate::sema) fn for_each_element(
        &mut self,
        is_pack: bool,
        span: Span,
        mut each: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if is_pack {
            self.expand_pack(span, each).map(drop)
        } else {
            each(self)
        }
    }
}

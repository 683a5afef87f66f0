//! Pack expansion.
//!
//! A pattern is simply checked once for each element. Nothing searches it for packs beforehand: lookup tells the
//! expansion in progress about each pack that it meets, and the first one sets the number of turns.

use crate::lex::TokenKind;
use crate::sema::*;

#[derive(Clone, Copy, Default)]
pub(in crate::sema) struct Expansion {
    index: usize,
    length: Option<usize>,
    /// This turn used an element that itself stands for a pack of unknown length.
    is_open: bool,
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

    /// The positions of the identifiers from `start` to `end` that no `...` there applies to. This is for code that
    /// cannot be parsed yet, so every `<` is taken to open template arguments.
    pub(in crate::sema) fn unexpanded_names(&self, start: u32, end: u32) -> Vec<u32> {
        use TokenKind::*;
        let (mut names, mut pattern_start, mut angles, mut at) = (Vec::new(), 0, 0_u32, start);
        while at < end {
            let previous = self.tokens.get(at - 1).kind;
            match self.tokens.get(at).kind {
                Identifier if !matches!(previous, Dot | Arrow) => names.push(at),
                LeftParen | LeftBracket | LeftBrace => {
                    names.extend(self.unexpanded_names(at + 1, self.tokens.mate(at)));
                    at = self.tokens.mate(at);
                }
                Less => angles += 1,
                Greater => angles = angles.saturating_sub(1),
                Comma if angles == 0 => pattern_start = names.len(),
                Semicolon => (pattern_start, angles) = (names.len(), 0),
                Ellipsis if previous == Sizeof && self.tokens.get(at + 1).kind == LeftParen => {
                    at = self.tokens.mate(at + 1);
                }
                Ellipsis
                    if matches!(
                        previous,
                        Identifier | RightParen | RightBracket | RightBrace | Greater
                    ) =>
                {
                    names.truncate(pattern_start);
                }
                // A fold, which takes everything in its parentheses.
                Ellipsis if self.tokens.get(end).kind == RightParen => return Vec::new(),
                Ellipsis => names.truncate(pattern_start),
                _ => {}
            }
            at += 1;
        }
        names
    }

    /// The pattern being checked has turned out to name an empty pack, so it is dropped with all its errors.
    pub(in crate::sema) fn is_expanding_nothing(&self) -> bool {
        self.expansion
            .is_some_and(|expansion| expansion.length == Some(0))
    }

    pub(in crate::sema) fn is_open_element(&self, element: Entity<'a>) -> bool {
        match element {
            Entity::Argument(argument) => self.expanded_pattern(argument).is_some(),
            Entity::Variable(variable) => self.expanded_type(self.model[variable].ty).is_some(),
            _ => false,
        }
    }

    /// `T` of `T...`
    pub(in crate::sema) fn expanded_type(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Dependent(Dependent::Expansion(pattern)) = self.model.kind(ty) {
            Some(pattern)
        } else {
            None
        }
    }

    pub(super) fn expanded_pattern(
        &self,
        argument: &TemplateArgument<'a>,
    ) -> Option<TemplateArgument<'a>> {
        match *argument {
            TemplateArgument::Type(ty) => self.expanded_type(ty).map(TemplateArgument::Type),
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

    /// Each result, and whether it still stands for any number of elements. A pattern with no pack gives one such.
    pub(in crate::sema) fn expand<T>(
        &mut self,
        mut each: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<(T, bool)>> {
        let outer = self.expansion.take();
        let (mut results, mut length) = (Vec::new(), None);
        let outcome = loop {
            self.expansion = Some(Expansion {
                index: results.len(),
                length,
                is_open: false,
            });
            let result = each(self);
            let turn = self.expansion.unwrap_or_default();
            length = turn.length;
            match result {
                _ if length == Some(0) => break Ok(results),
                Ok(value) => results.push((value, turn.is_open || length.is_none())),
                Err(error) => break Err(error),
            }
            if results.len() >= length.unwrap_or(0) {
                break Ok(results);
            }
        };
        self.expansion = outer;
        outcome
    }

    /// Expands a pattern whose packs must all be known by now.
    pub(in crate::sema) fn expand_known<T>(
        &mut self,
        span: Span,
        each: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let results = self.expand(each)?;
        if results.iter().any(|&(_, is_open)| is_open) {
            bail!(span, "there is no parameter pack for this '...' to expand");
        }
        Ok(results.into_iter().map(|(value, _)| value).collect())
    }

    pub(in crate::sema) fn expand_types(
        &mut self,
        span: Span,
        each: impl FnMut(&mut Self) -> Result<Type>,
    ) -> Result<Vec<Type>> {
        let results = self
            .expand(each)?
            .into_iter()
            .map(|(ty, is_open)| match is_open {
                true if !self.is_templated() => {
                    bail!(span, "there is no parameter pack for this '...' to expand")
                }
                true => Ok(self
                    .model
                    .intern(TypeKind::Dependent(Dependent::Expansion(ty)))),
                false => Ok(ty),
            });
        results.collect()
    }

    /// Runs `each` once, or for every element if `...` follows the construct.
    pub(in crate::sema) fn for_each_element(
        &mut self,
        is_pack: bool,
        span: Span,
        mut each: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if is_pack {
            self.expand_known(span, each).map(drop)
        } else {
            each(self)
        }
    }
}

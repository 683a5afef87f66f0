//! Looks ahead to tell a declaration or type from an expression. What can be a declaration is one ([stmt.ambig]).

use super::name::{Context, FoldedName};
use super::*;
use crate::lex::TokenKind::*;
use crate::syntax::ast::Identifier as NameIdentifier;
use crate::syntax::specifiers::{is_modifier_keyword, is_type_keyword};
use crate::syntax::split::{attributes_end, initializer_end};
use TokenKind::{Attribute, Identifier};

/// A place where both a type and an expression could start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// `T(x);` declares `x`.
    Statement,
    /// `if (T(x) = 1)` declares `x`, but `if (T(x))` does not.
    Condition,
    /// `U u(T(x));` declares a function.
    Parameter,
    /// `A<T()>` names a function type.
    TemplateArgument,
    /// The parentheses of `sizeof`, `typeid` and the like.
    Operand,
    /// `(T(*)())f` is a cast, but `(T())` is not.
    Cast,
}

/// What a probe saw of a declarator.
struct Shape {
    end: u32,
    has_name: bool,
    has_pointer: bool,
}

impl<'a> Annotator<'a, '_> {
    /// Whether a declaration or type starts at `at`, rather than an expression.
    pub(super) fn starts_type(&mut self, at: u32, place: Place) -> Result<bool> {
        let Some(end) = self.first_specifier_end(at, place)? else {
            return Ok(false);
        };
        let is_simple_type = end > at;
        Ok(match self.kind(end) {
            LeftBrace if is_simple_type => false,
            LeftParen if is_simple_type => self.declarator_end(end, place)?.is_some(),
            _ => true,
        })
    }

    /// The index past the type at `at` if it could start a functional cast, or `at` itself for another specifier.
    pub(super) fn first_specifier_end(&mut self, at: u32, place: Place) -> Result<Option<u32>> {
        Ok(match self.kind(at) {
            kind if is_type_keyword(kind) => Some(at + 1),
            kind if is_modifier_keyword(kind) => Some(at),
            This if place == Place::Parameter && self.kind(at + 1).is_word() => Some(at),
            Class | Struct | Union | Enum | Attribute | Alignas | Typeof => Some(at),
            LeftBracket if self.kind(at + 1) == LeftBracket => Some(at),
            Identifier if self.is_type_transform(at) => Some(self.skip(at + 1)),
            _ if self.starts_name(at) => {
                let folded = self.fold_name(at, Context::Expression)?;
                self.names_type(&folded, place).then_some(folded.end)
            }
            _ => None,
        })
    }

    fn names_type(&mut self, folded: &FoldedName<'a>, place: Place) -> bool {
        if folded.is_marked_as_type
            || !matches!(folded.name.last.identifier, NameIdentifier::Simple(_))
        {
            return folded.is_marked_as_type;
        }
        let is_statement = matches!(place, Place::Statement | Place::Condition);
        let needs_lookup = match self.kind(folded.end) {
            // No expression goes on like this. If the name is no type, sema says so.
            Identifier if is_statement || place == Place::Parameter => return true,
            Const | Volatile | Attribute | Auto | Decltype => return true,
            LeftBracket if self.kind(folded.end + 1) == LeftBracket => return true,
            LeftParen | Star | Amp | AmpAmp | ColonColon | Identifier => true,
            LeftBracket | RightParen | Comma | Greater | Ellipsis | Equal | Eof => !is_statement,
            LeftBrace => place == Place::Operand,
            Semicolon => place == Place::Statement,
            kind => kind.is_keyword(),
        };
        needs_lookup
            && match self.classify(&folded.name) {
                NameKind::Type | NameKind::TypeTemplate => true,
                NameKind::Undeclared => self.is_used_as_type(folded.end, place),
                _ => false,
            }
    }

    /// Whether the undeclared name that ends at `end` was surely meant as a type, so that sema can call it one.
    fn is_used_as_type(&self, end: u32, place: Place) -> bool {
        let mut at = end;
        while matches!(self.kind(at), Star | Amp | AmpAmp | Const) {
            at += 1;
        }
        let is_pointer = at > end;
        // The `;` or `:` after a condition lies outside the tokens being parsed.
        let next = self.parser.kind(at + 1);
        match (place, self.kind(at)) {
            (Place::Statement | Place::Condition, Identifier) => {
                matches!(next, Semicolon | Equal | Comma | Colon)
            }
            (Place::TemplateArgument, Comma | Greater | Eof) => true,
            (Place::Cast, RightParen) => is_pointer || matches!(next, Identifier | Number | This),
            (Place::Parameter | Place::Operand, RightParen | Comma) => is_pointer,
            _ => false,
        }
    }

    /// The index past the declarator that starts with the `(` at `open`, if one that suits `place` does.
    fn declarator_end(&mut self, open: u32, place: Place) -> Result<Option<u32>> {
        let Some(Shape {
            end,
            has_name,
            has_pointer,
        }) = self.declarator_shape(open, place)?
        else {
            return Ok(None);
        };
        let next = self.kind(attributes_end(self.parser.tokens, end));
        let suits = match place {
            Place::Statement if next == LeftParen => {
                has_name && matches!(self.kind(self.skip(end)), Semicolon | Comma)
            }
            Place::Statement => {
                has_name && matches!(next, Semicolon | Comma | Equal | LeftBrace | Arrow)
            }
            Place::Condition => {
                has_name && (matches!(next, Equal | LeftBrace) || self.parser.kind(end) == Colon)
            }
            Place::Parameter => matches!(next, RightParen | Comma | Equal | Ellipsis),
            Place::TemplateArgument => {
                !has_name && matches!(next, Greater | Comma | Ellipsis | Eof)
            }
            Place::Operand => !has_name && matches!(next, RightParen | Ellipsis),
            // No cast is to a function type.
            Place::Cast => !has_name && has_pointer && next == RightParen,
        };
        // Only `auto` has a trailing return type, so after any other type an arrow reaches a member.
        let has_trailing_return = next == Arrow && self.parser.kind(open - 1) == Auto;
        Ok((has_trailing_return || (suits && next != Arrow)).then_some(end))
    }

    fn declarator_shape(&mut self, mut at: u32, place: Place) -> Result<Option<Shape>> {
        let (mut has_name, mut has_pointer) = (false, false);
        loop {
            match self.kind(at) {
                Star | Amp | AmpAmp | Const | Volatile | Restrict | Ellipsis => {
                    (at, has_pointer) = (at + 1, true)
                }
                Identifier | ColonColon if self.starts_name(at) => {
                    let folded = self.fold_name(at, Context::Expression)?;
                    if self.is_member_pointer(folded.end) {
                        (at, has_pointer) = (folded.end + 2, true);
                        continue;
                    }
                    if folded.end > at + 1 {
                        return Ok(None);
                    }
                    (at, has_name) = (at + 1, true);
                    break;
                }
                LeftParen if place == Place::Statement || !self.could_open_parameters(at)? => {
                    let inner = self.descend(|this| this.declarator_shape(at + 1, place))?;
                    let Some(inner) = inner
                        .filter(|inner| inner.end > at + 1 && inner.end == self.inside(at).end)
                    else {
                        return Ok(None);
                    };
                    (at, has_name, has_pointer) = (
                        inner.end + 1,
                        inner.has_name,
                        has_pointer || inner.has_pointer,
                    );
                    break;
                }
                _ => break,
            }
        }
        Ok(Some(Shape {
            end: self.suffixes_end(at)?,
            has_name,
            has_pointer,
        }))
    }

    /// The index past the array bounds and parameter lists that start at `at`.
    fn suffixes_end(&mut self, mut at: u32) -> Result<u32> {
        loop {
            match self.kind(at) {
                LeftBracket => at = self.skip(at),
                LeftParen if self.descend(|this| this.holds_parameters(at))? => {
                    at = self.skip(at);
                    while matches!(
                        self.kind(at),
                        Const | Volatile | Amp | AmpAmp | Noexcept | Throw
                    ) {
                        let has_operand = matches!(self.kind(at), Noexcept | Throw)
                            && self.kind(at + 1) == LeftParen;
                        at = if has_operand {
                            self.skip(at + 1)
                        } else {
                            at + 1
                        };
                    }
                }
                _ => return Ok(at),
            }
        }
    }

    /// Whether the `(` at `open` starts like a parameter list, rather than like a declarator in parentheses.
    pub(super) fn could_open_parameters(&mut self, open: u32) -> Result<bool> {
        Ok(match self.kind(open + 1) {
            RightParen => true,
            Ellipsis => self.kind(open + 2) == RightParen,
            Attribute => !matches!(
                self.kind(attributes_end(self.parser.tokens, open + 1)),
                Star | Amp
            ),
            _ => self
                .first_specifier_end(open + 1, Place::Parameter)?
                .is_some_and(|end| !self.is_member_pointer(end)),
        })
    }

    /// Whether all that the parentheses at `open` hold can be parameters, as in `T f(A, B)` but not `T x(a, b)`.
    pub(super) fn holds_parameters(&mut self, open: u32) -> Result<bool> {
        let mut at = open + 1;
        loop {
            if self.kind(at) == RightParen
                || (self.kind(at) == Ellipsis && self.kind(at + 1) == RightParen)
            {
                return Ok(true);
            }
            let Some(end) = self.first_specifier_end(at, Place::Parameter)? else {
                return Ok(false);
            };
            if end == at || self.kind(end) != LeftParen {
                return Ok(end == at || self.kind(end) != LeftBrace);
            }
            // `T(x)` could be either, so the next item decides.
            let Some(end) = self.declarator_end(end, Place::Parameter)? else {
                return Ok(false);
            };
            at = initializer_end(self.parser.tokens, end);
            if self.kind(at) != Comma {
                return Ok(true);
            }
            at += 1;
        }
    }
}

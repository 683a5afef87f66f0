//! Gathers the specifiers of a declaration, which may come in any order: `long static unsigned const int`.

use super::ast::{Attribute, DeferredExpression, Fundamental, Name, Specifiers, TypeSpecifier};
use super::{Parser, Result};
use crate::diagnostic::Diagnostic;
use crate::lex::{Token, TokenKind};
use crate::source::Span;

pub enum Specifier<'a> {
    Keyword,
    Type(TypeSpecifier<'a>),
    Attributes(&'a [Attribute<'a>]),
    Constraint(&'a Name<'a>),
    ExplicitCondition(DeferredExpression<'a>),
}

#[derive(Default)]
pub struct SpecifierList<'a> {
    specifiers: Specifiers<'a>,
    /// `int`, `char`, `double` or another keyword that names a type alone and takes no second of its kind.
    base: Option<TokenKind>,
    /// `signed` or `unsigned`
    sign: Option<TokenKind>,
    is_short: bool,
    long_count: u8,
}

/// Whether the keyword is part of a type's name, like `unsigned`.
pub fn is_type_keyword(kind: TokenKind) -> bool {
    use TokenKind::*;
    matches!(
        kind,
        Void | Bool | Char | Wchar | Char8 | Char16 | Char32 | Int | Int128 | Float | Double | Auto
    ) || matches!(kind, Short | Long | Signed | Unsigned | Float128)
}

/// Whether the keyword is a specifier that is no part of a type's name, like `const` or `static`.
pub fn is_modifier_keyword(kind: TokenKind) -> bool {
    use TokenKind::*;
    matches!(
        kind,
        Const | Volatile | Restrict | Typedef | Static | Extern | ThreadLocal | Register | Mutable
    ) || matches!(
        kind,
        Inline | Virtual | Explicit | Friend | Constexpr | Consteval | Constinit | Complex
    )
}

impl<'a> SpecifierList<'a> {
    pub fn new(parser: Parser<'a>) -> &'a mut SpecifierList<'a> {
        parser.arena.alloc(SpecifierList::default())
    }

    /// Adds the specifier that starts at token `at`.
    pub fn add(
        &'a mut self,
        parser: Parser<'a>,
        at: u32,
        specifier: Specifier<'a>,
    ) -> Result<&'a mut Self> {
        let token = &parser.tokens[at];
        match specifier {
            Specifier::Keyword | Specifier::Type(_)
                if self.specifiers.ty.is_some()
                    && token.has(Token::LINE_START)
                    && !is_modifier_keyword(token.kind) =>
            {
                return Err(parser.missing_semicolon("this declaration", at));
            }
            Specifier::Keyword => self.add_keyword(token.kind, token.span)?,
            Specifier::Type(_) if self.specifiers.ty.is_some() => {
                return Err(two_types(token.span));
            }
            Specifier::Type(ty) => self.specifiers.ty = Some(ty),
            Specifier::Constraint(concept) => self.specifiers.constraint = Some(concept),
            Specifier::ExplicitCondition(condition) => {
                self.specifiers.explicit_condition = Some(condition)
            }
            Specifier::Attributes(more) => {
                self.specifiers.attributes =
                    parser.slice(&[self.specifiers.attributes, more].concat());
            }
        }
        Ok(self)
    }

    fn add_keyword(&mut self, kind: TokenKind, span: Span) -> Result<()> {
        let specifiers = &mut self.specifiers;
        let flag = match kind {
            TokenKind::Const => &mut specifiers.qualifiers.is_const,
            TokenKind::Volatile => &mut specifiers.qualifiers.is_volatile,
            TokenKind::Typedef => &mut specifiers.is_typedef,
            TokenKind::Static => &mut specifiers.is_static,
            TokenKind::Extern => &mut specifiers.is_extern,
            TokenKind::ThreadLocal => &mut specifiers.is_thread_local,
            TokenKind::Mutable => &mut specifiers.is_mutable,
            TokenKind::Inline => &mut specifiers.is_inline,
            TokenKind::Virtual => &mut specifiers.is_virtual,
            TokenKind::Explicit => &mut specifiers.is_explicit,
            TokenKind::Friend => &mut specifiers.is_friend,
            TokenKind::Constexpr => &mut specifiers.is_constexpr,
            TokenKind::Consteval => &mut specifiers.is_consteval,
            TokenKind::Constinit => &mut specifiers.is_constinit,
            TokenKind::Complex => &mut specifiers.is_complex,
            TokenKind::Short => &mut self.is_short,
            TokenKind::Register | TokenKind::Restrict => return Ok(()),
            TokenKind::Long => {
                self.long_count = self.long_count.saturating_add(1);
                return Ok(());
            }
            _ => {
                let is_sign = matches!(kind, TokenKind::Signed | TokenKind::Unsigned);
                let slot = if is_sign {
                    &mut self.sign
                } else {
                    &mut self.base
                };
                return slot.replace(kind).map_or(Ok(()), |_| Err(two_types(span)));
            }
        };
        if std::mem::replace(flag, true) {
            return Err(
                Diagnostic::error(span, format!("'{}' is written twice", kind.spelling())).into(),
            );
        }
        Ok(())
    }

    pub fn finish(&'a mut self, span: Span) -> Result<&'a Specifiers<'a>> {
        if self.base.is_some() || self.sign.is_some() || self.is_short || self.long_count > 0 {
            let invalid = || Diagnostic::error(span, "these keywords do not name a type together");
            let ty = self.keyword_type().ok_or_else(invalid)?;
            if self.specifiers.ty.replace(ty).is_some() {
                return Err(two_types(span));
            }
        }
        let Specifiers {
            is_typedef,
            is_static,
            is_extern,
            is_mutable,
            ..
        } = self.specifiers;
        if [is_typedef, is_static, is_extern, is_mutable]
            .into_iter()
            .filter(|&is_written| is_written)
            .count()
            > 1
        {
            let message =
                "a declaration can have only one of 'typedef', 'static', 'extern' and 'mutable'";
            return Err(Diagnostic::error(span, message).into());
        }
        let Specifiers {
            is_constexpr,
            is_consteval,
            is_constinit,
            ..
        } = self.specifiers;
        if u8::from(is_constexpr) + u8::from(is_consteval) + u8::from(is_constinit) > 1 {
            let message =
                "a declaration can have only one of 'constexpr', 'consteval' and 'constinit'";
            return Err(Diagnostic::error(span, message).into());
        }
        self.specifiers.is_constexpr |= is_consteval;
        self.specifiers.span = span;
        Ok(&self.specifiers)
    }

    fn keyword_type(&self) -> Option<TypeSpecifier<'a>> {
        use Fundamental::*;
        let by_sign = |signed, unsigned| {
            if self.sign == Some(TokenKind::Unsigned) {
                unsigned
            } else {
                signed
            }
        };
        let ty = match (
            self.base.unwrap_or(TokenKind::Int),
            self.sign,
            self.is_short,
            self.long_count,
        ) {
            (TokenKind::Int, _, true, 0) => by_sign(Short, UnsignedShort),
            (TokenKind::Int, _, false, 0) => by_sign(Int, UnsignedInt),
            (TokenKind::Int, _, false, 1) => by_sign(Long, UnsignedLong),
            (TokenKind::Int, _, false, 2) => by_sign(LongLong, UnsignedLongLong),
            (TokenKind::Int128, _, false, 0) => by_sign(Int128, UnsignedInt128),
            (TokenKind::Char, Some(_), false, 0) => by_sign(SignedChar, UnsignedChar),
            (TokenKind::Double, None, false, 1) => LongDouble,
            (base, None, false, 0) => match base {
                TokenKind::Void => Void,
                TokenKind::Bool => Bool,
                TokenKind::Char => Char,
                TokenKind::Wchar => WChar,
                TokenKind::Char8 => Char8,
                TokenKind::Char16 => Char16,
                TokenKind::Char32 => Char32,
                TokenKind::Float => Float,
                TokenKind::Double => Double,
                TokenKind::Float128 => Float128,
                _ => return Some(TypeSpecifier::Auto),
            },
            _ => return None,
        };
        Some(TypeSpecifier::Fundamental(ty))
    }
}

fn two_types(span: Span) -> Box<Diagnostic> {
    Diagnostic::error(span, "a declaration can have only one type").into()
}

//! Attributes, and words that standard C++ lacks or has dropped. The typed tree has neither, so tokens are searched.

use std::ops::Range;

use super::spelling::Spelling;
use crate::diagnostic::Diagnostic;
use crate::lex::{TokenKind, boundary};
use crate::sema::Options;
use crate::sema::edition::later_syntax_warning;
use crate::sema::extension::Extension;
use crate::source::Span;

#[derive(Default)]
pub(super) struct Dialect {
    pub warnings: Vec<Diagnostic>,
    /// The offsets of the code after each `__extension__`, which says that GNU C++ is meant there.
    excused: Vec<Range<u32>>,
    /// The declarations that are `[[deprecated]]`.
    pub deprecated_code: Vec<Span>,
}

impl Dialect {
    pub fn of(spelling: &Spelling, options: Options) -> Self {
        use TokenKind::{Attribute, Goto, Int128, LeftBracket, Long, Register, RightBrace};
        let mut dialect = Self::default();
        let range = spelling.tokens.user_range();
        for (token, index) in spelling.tokens.slice(range.clone()).iter().zip(range) {
            match token.kind {
                TokenKind::Extension if spelling.is_users(token.span) => {
                    dialect.excused.push(spelling.excused_by(index));
                }
                Goto | Int128 | Long | Register | RightBrace if spelling.is_users(token.span) => {
                    dialect.warnings.extend(spelling.check_word(index, options));
                }
                LeftBracket if spelling.tokens.get(index + 1).kind != LeftBracket => {}
                Attribute | LeftBracket if spelling.is_users(token.span) => {
                    dialect.read_attributes(spelling, index);
                }
                _ => {}
            }
        }
        dialect
    }

    fn read_attributes(&mut self, spelling: &Spelling, start: u32) {
        for attribute in spelling.attributes_at(start) {
            self.warnings
                .extend(spelling.check_attribute(&attribute, start));
            if attribute.name == "deprecated" {
                self.deprecated_code
                    .push(spelling.declaration_around(start));
            }
        }
    }

    pub fn excuses(&self, diagnostic: &Diagnostic) -> bool {
        let is_within = |range: &Range<u32>| range.contains(&diagnostic.span.start);
        Extension::is_subject_of(diagnostic) && self.excused.iter().any(is_within)
    }
}

impl Spelling<'_> {
    fn check_word(&self, index: u32, options: Options) -> Option<Diagnostic> {
        let span = self.span(index);
        let next = || self.tokens.get(index + 1).kind;
        match self.kind(index) {
            TokenKind::Register if options.standard >= 2017 && !self.names_register(index) => {
                let warning = Diagnostic::warning(span, "register", "C++17 removed 'register'");
                Some(
                    warning
                        .with_hint("leave it out; the compiler chooses what to keep in registers"),
                )
            }
            TokenKind::Goto if next() == TokenKind::Star => {
                Some(Extension::ComputedGoto.warning(span))
            }
            TokenKind::Int128 if self.bytes(span) == b"__int128" => {
                Some(Extension::Int128.warning(span))
            }
            TokenKind::Long
                if options.is_before(2011)
                    && next() == TokenKind::Long
                    && !self.is_from_macro(index) =>
            {
                Some(later_syntax_warning(span, "pedantic", "'long long'", 2011))
            }
            TokenKind::RightBrace if options.is_before(2023) && self.follows_label(index) => {
                let warning =
                    later_syntax_warning(span, "pedantic", "a label at the end of a block", 2023);
                Some(warning.with_hint("put 'break;' or ';' after the label"))
            }
            _ => None,
        }
    }

    /// GNU's `register long count asm("r12");` still has a meaning.
    fn names_register(&self, keyword: u32) -> bool {
        let kinds = (keyword..self.tokens.user_range().end).map(|index| self.kind(index));
        kinds
            .take_while(|&kind| kind != TokenKind::Semicolon && !kind.is_opening_bracket())
            .any(|kind| kind == TokenKind::Asm)
    }

    fn follows_label(&self, brace: u32) -> bool {
        use TokenKind::{Colon, Private, Protected, Public};
        self.kind(brace - 1) == Colon
            && !matches!(self.kind(brace - 2), Private | Protected | Public)
    }

    /// `__extension__` covers the expression in parentheses after it, or else the declaration that it starts.
    fn excused_by(&self, keyword: u32) -> Range<u32> {
        let end = match self.tokens.get(keyword + 1).kind {
            TokenKind::LeftParen => self.after(keyword + 1),
            _ => boundary::declaration_end(self.tokens, keyword),
        };
        self.span(keyword).start..self.tokens.get(end - 1).span.end
    }
}

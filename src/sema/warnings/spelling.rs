//! How the code is written. The typed tree has no parentheses, macros or indentation, but the tokens have.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::values::as_written;
use crate::lex::{Token, TokenKind};
use crate::model::{Expr, ExprKind, UnaryOperator};
use crate::preprocess::Tokens;
use crate::source::{SourceMap, Span};

const TAB_WIDTH: usize = 8;

/// A message quotes an expression up to this many bytes.
const LONGEST_QUOTE: usize = 48;

pub(super) struct Spelling<'u> {
    pub tokens: &'u Tokens,
    pub sources: &'u SourceMap,
    /// The offset and index of each token outside the system headers, in the order of the offsets.
    by_offset: OnceCell<Vec<(u32, u32)>>,
}

impl<'u> Spelling<'u> {
    pub fn new(tokens: &'u Tokens, sources: &'u SourceMap) -> Self {
        Self {
            tokens,
            sources,
            by_offset: OnceCell::new(),
        }
    }

    /// Whether a span is neither the library's nor a system header's.
    pub fn is_users(&self, span: Span) -> bool {
        !span.is_nowhere() && !span.is_library() && !self.tokens.is_system(span)
    }

    fn by_offset(&self) -> &[(u32, u32)] {
        self.by_offset.get_or_init(|| {
            let range = self.tokens.user_range();
            let tokens = self.tokens.slice(range.clone()).iter().zip(range);
            let mut pairs: Vec<_> = tokens
                .filter(|(token, _)| self.is_users(token.span))
                .map(|(token, index)| (token.span.start, index))
                .collect();
            pairs.sort();
            pairs
        })
    }

    /// The index of each token outside the system headers.
    pub fn users_tokens(&self) -> impl Iterator<Item = u32> {
        self.by_offset().iter().map(|&(_, index)| index)
    }

    /// The index of the token that a span starts with.
    pub fn first_token(&self, span: Span) -> Option<u32> {
        let pairs = self.by_offset();
        let &(offset, index) =
            pairs.get(pairs.partition_point(|&(offset, _)| offset < span.start))?;
        (offset == span.start).then_some(index)
    }

    /// The same, unless a macro made that token.
    pub fn written_token(&self, span: Span) -> Option<u32> {
        self.first_token(span)
            .filter(|&index| !self.is_from_macro(index))
    }

    pub fn is_from_macro(&self, index: u32) -> bool {
        self.tokens[index].has(Token::FROM_MACRO)
    }

    pub fn kind(&self, index: u32) -> TokenKind {
        self.tokens[index].kind
    }

    pub fn span(&self, index: u32) -> Span {
        self.tokens[index].span
    }

    /// Whether the code stands there as one piece. It may use macros, but no macro has put it together.
    pub fn is_written(&self, span: Span) -> bool {
        let Some(first) = self.first_token(span) else {
            return false;
        };
        let is_within = |index: &u32| {
            span.start <= self.span(*index).start && self.span(*index).end <= span.end
        };
        let is_whole_macro = self.is_from_macro(first) && self.span(first).end >= span.end;
        let mut inside = (first..self.tokens.user_range().end).take_while(is_within);
        !is_whole_macro && inside.any(|index| self.span(index).end == span.end)
    }

    /// The token that an expression consists of, if it is written as a single one.
    pub fn only_token(&self, expression: Expr) -> Option<&'u Token> {
        let token = &self.tokens[self.written_token(expression.span)?];
        (token.span == expression.span).then_some(token)
    }

    /// Whether an expression is a number or character in so many words, and not a named constant.
    pub fn is_literal(&self, expression: Expr) -> bool {
        let token = match as_written(expression).kind {
            ExprKind::Unary(UnaryOperator::Negate, operand) => self.only_token(operand),
            _ => self.only_token(expression),
        };
        token.is_some_and(|token| matches!(token.kind, TokenKind::Number | TokenKind::Character))
    }

    /// The last token of the operator between two operands, unless a macro made it.
    pub fn operator(&self, left: Expr, right: Expr) -> Option<u32> {
        if right.span.start < left.span.end {
            return None;
        }
        let before = 0..self.first_token(right.span)?;
        let operator = before
            .rev()
            .find(|&index| self.kind(index) != TokenKind::LeftParen)?;
        (!self.is_from_macro(operator)).then_some(operator)
    }

    /// Whether no bracket encloses one of two tokens but not the other.
    pub fn are_on_one_level(&self, one: u32, other: u32) -> bool {
        let (mut index, last) = (one.min(other), one.max(other));
        while index < last && !self.kind(index).is_closing_bracket() {
            index = self.after(index);
        }
        index == last
    }

    /// The index after a token, or after the whole group that it opens.
    pub fn after(&self, index: u32) -> u32 {
        match self.kind(index).is_opening_bracket() {
            true => self.tokens.mate(index) + 1,
            false => index + 1,
        }
    }

    /// The tokens of a declaration that come before the one at `name`, the nearest first.
    pub fn leading_tokens(&self, name: u32) -> impl Iterator<Item = &'u Token> {
        use TokenKind::{LeftBrace, RightBrace, Semicolon};
        const MOST_TOKENS: usize = 256;
        let before = self
            .tokens
            .slice(self.tokens.user_range().start..name)
            .iter()
            .rev();
        before
            .take(MOST_TOKENS)
            .take_while(|token| !matches!(token.kind, Semicolon | LeftBrace | RightBrace))
    }

    pub fn bytes(&self, span: Span) -> &'u [u8] {
        self.sources.bytes(span)
    }

    /// The text from the end of one span to the start of a later one.
    pub fn between(&self, first: Span, second: Span) -> &'u [u8] {
        self.bytes(Span::new(first.end, second.start))
    }

    pub fn are_on_one_line(&self, first: Span, second: Span) -> bool {
        !self
            .between(first, second)
            .iter()
            .any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    /// The text of an expression for a message, or `...` if it is long.
    pub fn quote(&self, expression: Expr) -> Cow<'u, str> {
        let text = self.sources.text(expression.span);
        match text.len() > LONGEST_QUOTE || text.contains(['\n', '\r']) {
            true => "...".into(),
            false => text,
        }
    }

    pub fn starts_line(&self, index: u32) -> bool {
        self.tokens[index].has(Token::LINE_START)
    }

    /// The width of the white space that starts the line of a token.
    pub fn indentation(&self, index: u32) -> usize {
        let span = self.span(index);
        let Some(file) = self.sources.file(span) else {
            return 0;
        };
        let line = file.slice(file.line_span(file.line_of(span.start)));
        let blanks = line.iter().take_while(|byte| matches!(byte, b' ' | b'\t'));
        blanks.fold(0, |width, &byte| match byte {
            b'\t' => (width / TAB_WIDTH + 1) * TAB_WIDTH,
            _ => width + 1,
        })
    }
}

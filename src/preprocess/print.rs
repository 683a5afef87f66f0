//! Turns tokens back into text.

use super::Preprocessed;
use crate::lex::{Token, TokenKind, tokenize};

/// The spellings of `tokens`, with one space wherever the source had white space between them.
pub fn spell(tokens: &[Token]) -> Vec<u8> {
    spell_with(tokens, |token, text| {
        text.extend_from_slice(token.symbol.as_bytes())
    })
}

/// The string literal that the `#` operator makes of `tokens`.
pub fn stringize(tokens: &[Token]) -> Vec<u8> {
    let content = spell_with(tokens, |token, text| {
        for &byte in token.symbol.as_bytes() {
            match (token.kind, byte) {
                (_, b'\n') => text.extend_from_slice(b"\\n"),
                (TokenKind::String | TokenKind::Character, b'\\') | (_, b'"') => {
                    text.extend([b'\\', byte])
                }
                _ => text.push(byte),
            }
        }
    });
    [b"\"", &content[..], b"\""].concat()
}

fn spell_with(tokens: &[Token], write: impl Fn(&Token, &mut Vec<u8>)) -> Vec<u8> {
    let mut text = Vec::new();
    for token in tokens {
        if token.is_spaced() && !text.is_empty() {
            text.push(b' ');
        }
        write(token, &mut text);
    }
    text
}

impl Preprocessed {
    /// What `-E` prints. Library headers stay as `#include` lines, so the text compiles to the same program.
    pub fn text(&self) -> Vec<u8> {
        let tokens = self.tokens.slice(self.tokens.user_range());
        let mut directives = self.kept_directives.iter().peekable();
        let mut text = Vec::new();
        let start_line = |text: &mut Vec<u8>| {
            text.extend(text.last().filter(|&&last| last != b'\n').map(|_| b'\n'))
        };
        for position in 0..=tokens.len() {
            while let Some((_, directive)) = directives.next_if(|&&(before, _)| before == position)
            {
                start_line(&mut text);
                text.extend(directive.bytes().chain([b'\n']));
            }
            let Some(token) = tokens.get(position) else {
                break;
            };
            if token.has(Token::LINE_START) {
                start_line(&mut text);
                let column = self
                    .sources
                    .location(token.span)
                    .map_or(1, |location| location.column);
                text.resize(text.len() + column as usize - 1, b' ');
            } else if token.is_spaced()
                || (position > 0 && would_merge(&tokens[position - 1], token))
            {
                text.push(b' ');
            }
            text.extend_from_slice(token.symbol.as_bytes());
        }
        start_line(&mut text);
        text
    }
}

/// Whether two tokens that a macro put side by side would be read differently without a space between them.
fn would_merge(left: &Token, right: &Token) -> bool {
    let were_adjacent = left.is_joined()
        || left.span.end == right.span.start
            && !(left.has(Token::FROM_MACRO) || right.has(Token::FROM_MACRO));
    if were_adjacent {
        return false;
    }
    let first = tokenize(
        &[left.symbol.as_bytes(), right.symbol.as_bytes()].concat(),
        0,
    )[0];
    first.symbol != left.symbol || first.is_joined()
}

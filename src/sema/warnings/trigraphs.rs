//! Text such as `??!`, which a compiler for C++14 or earlier may read as another character.

use crate::diagnostic::Diagnostic;
use crate::lex::{self, Token, TokenKind};
use crate::source::{SourceFile, Span};

pub(super) fn check_trigraphs(file: &SourceFile) -> Vec<Diagnostic> {
    let marks = memchr::memchr_iter(b'?', &file.text);
    let trigraphs: Vec<_> = marks
        .filter_map(|index| Some((index, replacement(&file.text[index..])?)))
        .collect();
    if trigraphs.is_empty() {
        return Vec::new();
    }
    let tokens = lex::tokenize(&file.text, file.start);
    let warn = |(index, meaning): (usize, char)| {
        let start = file.start + index as u32;
        // Even in a comment, a backslash joins two lines.
        let joins_lines = matches!(file.text[index + 2..], [b'/', b'\r' | b'\n', ..]);
        (joins_lines || is_translated(&tokens, start)).then(|| {
            let message = format!("this is a trigraph, which meant '{meaning}' before C++17");
            Diagnostic::warning(Span::new(start, start + 3), "trigraphs", message)
                .with_hint("in a string, write '?\\?' to keep both question marks")
        })
    };
    trigraphs.into_iter().filter_map(warn).collect()
}

/// What the trigraph at the start of a text stands for.
fn replacement(text: &[u8]) -> Option<char> {
    let last = text.strip_prefix(b"??")?.first()?;
    let index = b"=/'()!<>-".iter().position(|known| known == last)?;
    Some(char::from(b"#\\^[]|{}~"[index]))
}

/// Whether an offset lies outside comments and raw strings.
fn is_translated(tokens: &[Token], offset: u32) -> bool {
    let is_raw = |token: &Token| {
        let mut prefix = token.symbol.as_bytes().split(|&byte| byte == b'"');
        token.kind == TokenKind::String && prefix.next().is_some_and(|text| text.ends_with(b"R"))
    };
    tokens
        .get(tokens.partition_point(|token| token.span.end <= offset))
        .is_some_and(|token| token.span.start <= offset && !is_raw(token))
}

//! Splits source bytes into preprocessing tokens. Lexing never fails: what is no token becomes `Invalid`.

use std::borrow::Cow;
use std::ops::Range;

use logos::{FilterResult, Lexer, Logos};

use super::{Token, TokenKind};
use crate::source::{Interner, Span};

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(utf8 = false)]
#[logos(skip br"[ \t\x0B\x0C\x1A]+")]
#[logos(skip(br"//[^\r\n]*", allow_greedy = true))]
enum Lexeme {
    #[regex(br"[\r\n]")]
    LineEnd,
    /// A comment that ends is skipped, so only one that does not is ever seen.
    #[token(b"/*", block_comment)]
    OpenComment,
    #[regex(br"[A-Za-z_$][A-Za-z0-9_$]*")]
    Word,
    /// White space, a letter or a stray symbol, which `beyond_ascii` tells apart.
    #[regex(br"[\x80-\xFF\\]")]
    BeyondAscii,
    #[regex(br"\.?[0-9]([0-9A-Za-z_.]|'[0-9A-Za-z_]|[eEpP][+-])*")]
    Number,
    #[regex(br"(u8|u|U|L)?'", quoted)]
    Character,
    #[regex(br#"(u8|u|U|L)?""#, quoted)]
    String,
    #[regex(br#"(u8|u|U|L)?R""#, raw_string)]
    RawString,
    #[regex(
        br"[(){}\[\];,?~]|::?|\.|\.\*|\.\.\.|->\*?|\+\+|--|&&|\|\||[-+*/%^&|=!<]=?|<<=?|<=>|##?"
    )]
    #[regex(br"<%|%>|<:|:>|%:|%:%:")]
    Punctuator,
    /// In `vector<::T>`, the `<:` is not the digraph for `[`.
    #[token(b"<::")]
    LessColonColon,
    #[regex(br">>?=?")]
    Greater,
}

/// The tokens of a file whose first byte has the offset `start`. They end with `Eof`.
pub fn tokenize(source: &[u8], start: u32) -> Vec<Token> {
    let spliced = Spliced::new(source);
    let text = &spliced.text[..];
    let mut interner = Interner::lock();
    let mut tokens = Vec::with_capacity(text.len() / 3 + 1);
    let mut lexer = Lexeme::lexer(text);
    let mut flags = Token::LINE_START;
    let mut previous_end = 0;
    let mut push = |kind: TokenKind, range: Range<usize>, spelling: &[u8], flags: u16| {
        let symbol = interner.intern(spelling);
        let kind = if kind == TokenKind::Identifier {
            TokenKind::of_spelling(symbol)
        } else {
            kind
        };
        let space = if range.start > previous_end {
            Token::SPACE_BEFORE
        } else {
            0
        };
        previous_end = range.end;
        let range = spliced.original(range);
        let span = Span::new(start + range.start as u32, start + range.end as u32);
        tokens.push(Token {
            flags: flags | space,
            ..Token::new(kind, symbol, span)
        });
    };
    while let Some(lexeme) = lexer.next() {
        let mut from = lexer.span().start;
        let mut spelling = None;
        // Keywords and punctuators pass as `Identifier` until their spelling is interned.
        let kind = match lexeme {
            Ok(Lexeme::LineEnd) => {
                flags = Token::LINE_START;
                continue;
            }
            Ok(Lexeme::Word)
                if lexer
                    .remainder()
                    .first()
                    .is_some_and(|&next| next >= 0x80 || next == b'\\') =>
            {
                rest_of_word(&mut lexer);
                spelling = Some(in_utf8(lexer.slice()));
                TokenKind::Identifier
            }
            Ok(Lexeme::BeyondAscii) => match beyond_ascii(&mut lexer) {
                Some(TokenKind::Identifier) => {
                    spelling = Some(in_utf8(lexer.slice()));
                    TokenKind::Identifier
                }
                Some(kind) => kind,
                None => continue,
            },
            Ok(Lexeme::Number) => TokenKind::Number,
            Ok(Lexeme::Character) => TokenKind::Character,
            Ok(Lexeme::String) => TokenKind::String,
            Ok(Lexeme::RawString) => {
                spelling = Some(with_unix_line_ends(&source[spliced.original(lexer.span())]));
                if spliced.breaks_raw_string(source, lexer.span()) {
                    TokenKind::Invalid
                } else {
                    TokenKind::String
                }
            }
            Ok(Lexeme::Word | Lexeme::Punctuator) => TokenKind::Identifier,
            Ok(Lexeme::LessColonColon) => {
                push(
                    TokenKind::Less,
                    from..from + 1,
                    b"<",
                    std::mem::take(&mut flags),
                );
                from += 1;
                TokenKind::ColonColon
            }
            Ok(Lexeme::Greater) => {
                while from + 1 < lexer.span().end {
                    push(
                        TokenKind::Greater,
                        from..from + 1,
                        b">",
                        std::mem::take(&mut flags) | Token::JOINED,
                    );
                    from += 1;
                }
                TokenKind::Identifier
            }
            Ok(Lexeme::OpenComment) | Err(()) => TokenKind::Invalid,
        };
        let range = from..lexer.span().end;
        push(
            kind,
            range.clone(),
            spelling.as_deref().unwrap_or(&text[range]),
            std::mem::take(&mut flags),
        );
    }
    let end = text.trim_ascii_end().len();
    push(TokenKind::Eof, end..end, b"", Token::LINE_START);
    tokens
}

fn block_comment(lexer: &mut Lexer<Lexeme>) -> FilterResult<(), ()> {
    let rest = lexer.remainder();
    let end = find(rest, b"*/");
    lexer.bump(end.map_or(rest.len(), |end| end + 2));
    if end.is_some() {
        FilterResult::Skip
    } else {
        FilterResult::Emit(())
    }
}

/// Reads on from an opening quote. A literal that does not close takes the rest of its line, and is invalid.
fn quoted(lexer: &mut Lexer<Lexeme>) -> bool {
    let quote = lexer.slice().last().copied();
    let mut is_escaped = false;
    let rest = lexer.remainder();
    let stop = rest.iter().position(|&byte| {
        let stops = matches!(byte, b'\r' | b'\n') || (Some(byte) == quote && !is_escaped);
        is_escaped = byte == b'\\' && !is_escaped;
        stops
    });
    let length = stop.unwrap_or(rest.len());
    lexer.bump(length);
    rest.get(length).copied() == quote && close_literal(lexer, 1)
}

fn raw_string(lexer: &mut Lexer<Lexeme>) -> bool {
    const LONGEST_DELIMITER: usize = 16;
    let rest = lexer.remainder();
    let head = rest
        .iter()
        .take(LONGEST_DELIMITER + 1)
        .take_while(|byte| byte.is_ascii_graphic() && !b")\\".contains(byte));
    let Some(open) = head.into_iter().position(|&byte| byte == b'(') else {
        return false;
    };
    let closer = [b")", &rest[..open], b"\""].concat();
    let length = find(rest, &closer);
    lexer.bump(length.unwrap_or(rest.len()));
    length.is_some() && close_literal(lexer, closer.len())
}

/// Takes a literal's closing quote and the user-defined suffix after it, if there is one.
fn close_literal(lexer: &mut Lexer<Lexeme>, closer_length: usize) -> bool {
    lexer.bump(closer_length);
    if lexer
        .remainder()
        .first()
        .is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == b'_')
    {
        lexer.bump(
            lexer
                .remainder()
                .iter()
                .take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_')
                .count(),
        );
    }
    true
}

fn rest_of_word(lexer: &mut Lexer<Lexeme>) {
    while let Some((_, length)) =
        next_character(lexer.remainder()).filter(|&(next, _)| continues_word(next))
    {
        lexer.bump(length);
    }
}

/// A letter and its universal character name spell the same identifier.
fn in_utf8(mut word: &[u8]) -> Vec<u8> {
    let mut spelling = String::new();
    while let Some((character, length)) = next_character(word) {
        spelling.push(character);
        word = &word[length..];
    }
    spelling.into_bytes()
}

/// Reads the token that starts with a byte beyond ASCII or a backslash. White space gives `None`.
fn beyond_ascii(lexer: &mut Lexer<Lexeme>) -> Option<TokenKind> {
    const LATIN_1_NO_BREAK_SPACE: &[u8] = b"\xA0";
    let Some((character, length)) = next_character(&lexer.source()[lexer.span().start..]) else {
        return (lexer.slice() != LATIN_1_NO_BREAK_SPACE).then_some(TokenKind::Invalid);
    };
    lexer.bump(length - 1);
    match character {
        _ if character.is_whitespace() || is_invisible(character) => None,
        // Curly quotes make one mistake with all the text between them.
        '“' | '”' | '„' | '‘' | '’' => {
            let closers: &[char] = if matches!(character, '‘' | '’') {
                &['‘', '’', '\'']
            } else {
                &['“', '”', '"']
            };
            let mut length = 0;
            while let Some((next, size)) = next_character(&lexer.remainder()[length..])
                .filter(|&(next, _)| next != '\n' && next != '\r')
            {
                length += size;
                if closers.contains(&next) {
                    break;
                }
            }
            lexer.bump(length);
            Some(TokenKind::Invalid)
        }
        _ if unicode_ident::is_xid_start(character) || is_emoji(character) => {
            rest_of_word(lexer);
            Some(TokenKind::Identifier)
        }
        _ => Some(TokenKind::Invalid),
    }
}

/// The character that `bytes` start with, as UTF-8 or as a universal character name, and its length.
fn next_character(bytes: &[u8]) -> Option<(char, usize)> {
    let name_length = match bytes {
        [b'\\', b'u', ..] => 6,
        [b'\\', b'U', ..] => 10,
        _ => {
            let character = bytes[..bytes.len().min(4)]
                .utf8_chunks()
                .next()?
                .valid()
                .chars()
                .next()?;
            return Some((character, character.len_utf8()));
        }
    };
    let code = u32::from_str_radix(str::from_utf8(bytes.get(2..name_length)?).ok()?, 16).ok()?;
    Some((
        char::from_u32(code).filter(|character| !character.is_ascii())?,
        name_length,
    ))
}

fn continues_word(character: char) -> bool {
    (unicode_ident::is_xid_continue(character) && !is_invisible(character))
        || is_emoji(character)
        || character == '$'
}

/// Zero-width characters that come along with text copied from the web.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

/// g++ allows these in names.
fn is_emoji(character: char) -> bool {
    matches!(character, '\u{1F000}'..='\u{1FAFF}')
}

fn find(text: &[u8], wanted: &[u8]) -> Option<usize> {
    (0..text.len()).find(|&index| text[index] == wanted[0] && text[index..].starts_with(wanted))
}

fn with_unix_line_ends(text: &[u8]) -> Vec<u8> {
    let kept = (0..text.len()).filter(|&index| !text[index..].starts_with(b"\r\n"));
    kept.map(|index| {
        if text[index] == b'\r' {
            b'\n'
        } else {
            text[index]
        }
    })
    .collect()
}

/// A file's text with each backslash that ends a line removed, along with that line end.
struct Spliced<'a> {
    text: Cow<'a, [u8]>,
    /// For each splice, its position in `text` and the number of bytes removed up to and including it.
    splices: Vec<(usize, usize)>,
}

impl<'a> Spliced<'a> {
    fn new(source: &'a [u8]) -> Spliced<'a> {
        let (mut text, mut splices, mut copied) = (Vec::new(), Vec::new(), 0);
        for backslash in (0..source.len()).filter(|&index| source[index] == b'\\') {
            // Like g++, allow blanks after the backslash.
            let blanks = source[backslash + 1..]
                .iter()
                .take_while(|byte| matches!(byte, b' ' | b'\t'))
                .count();
            let line_end = match source[backslash + 1 + blanks..] {
                [b'\r', b'\n', ..] => 2,
                [b'\r' | b'\n', ..] => 1,
                _ => continue,
            };
            text.extend_from_slice(&source[copied..backslash]);
            copied = backslash + 1 + blanks + line_end;
            splices.push((text.len(), copied - text.len()));
        }
        if splices.is_empty() {
            return Spliced {
                text: source.into(),
                splices,
            };
        }
        text.extend_from_slice(&source[copied..]);
        Spliced {
            text: text.into(),
            splices,
        }
    }

    /// Where a range of the spliced text lies in the file.
    fn original(&self, range: Range<usize>) -> Range<usize> {
        if self.splices.is_empty() {
            return range;
        }
        let removed_before = |offset: usize| {
            let passed = &self.splices[..self
                .splices
                .partition_point(|&(position, _)| position < offset)];
            passed.last().map_or(0, |&(_, removed)| removed)
        };
        let start = range.start + removed_before(range.start + 1);
        start..start.max(range.end + removed_before(range.end))
    }

    /// A raw string keeps its splices, so none may fall in its prefix or delimiters.
    fn breaks_raw_string(&self, source: &[u8], range: Range<usize>) -> bool {
        let (spliced, original) = (&self.text[range.clone()], &source[self.original(range)]);
        let body_start = spliced
            .iter()
            .position(|&byte| byte == b'(')
            .map_or(0, |open| open + 1);
        let body_end = spliced.iter().rposition(|&byte| byte == b')').unwrap_or(0);
        !original.starts_with(&spliced[..body_start]) || !original.ends_with(&spliced[body_end..])
    }
}

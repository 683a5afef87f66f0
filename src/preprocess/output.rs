//! The last step: refuses what is no token of C++, and matches brackets.

use std::path::Path;

use super::print::Kept;
use super::{NESTING_LIMIT, Options, Preprocessed, Preprocessor, Standard, Tokens};
use crate::diagnostic::Diagnostic;
use crate::lex::{Token, TokenKind};
use crate::library::Library;
use crate::source::{SourceMap, Span, Symbol, known};

#[derive(Default)]
pub struct Output {
    pub tokens: Vec<Token>,
    packing: Vec<(u32, Option<u32>)>,
    /// What `#pragma pack(push)` has saved.
    saved_packing: Vec<Option<u32>>,
    visibility: Vec<(u32, Option<Symbol>)>,
    pushed_visibility: Vec<Symbol>,
    kept: Vec<(usize, Kept)>,
}

/// The lengths of an output's lists.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    tokens: usize,
    packing: usize,
    visibility: usize,
    kept: usize,
}

impl Output {
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            tokens: self.tokens.len(),
            packing: self.packing.len(),
            visibility: self.visibility.len(),
            kept: self.kept.len(),
        }
    }

    pub fn go_back(&mut self, checkpoint: Checkpoint) {
        self.tokens.truncate(checkpoint.tokens);
        self.packing.truncate(checkpoint.packing);
        self.visibility.truncate(checkpoint.visibility);
        self.kept.truncate(checkpoint.kept);
    }

    /// Obeys `#pragma GCC visibility push(WORD)`, or `pop` if there is no word.
    pub fn change_visibility(&mut self, word: Option<Symbol>) {
        match word {
            Some(word) => self.pushed_visibility.push(word),
            None => _ = self.pushed_visibility.pop(),
        }
        let position = (Library::tokens().len() + self.tokens.len()) as u32;
        self.visibility
            .push((position, self.pushed_visibility.last().copied()));
    }

    /// Ends the effect of any `#pragma pack`.
    pub fn reset_packing(&mut self) {
        self.saved_packing.clear();
        _ = self.pack(&[], Span::NOWHERE);
    }

    /// Records a directive that `-E` must print for its output to mean the same.
    pub fn keep_directive(&mut self, text: String) {
        self.keep(Kept::Directive(text));
    }

    pub fn keep(&mut self, kept: Kept) {
        self.kept.push((self.tokens.len(), kept));
    }

    /// Obeys `#pragma pack(ARGUMENTS)`.
    pub fn pack(&mut self, arguments: &[&str], span: Span) -> Result<(), Diagnostic> {
        let current = self.packing.last().and_then(|&(_, packing)| packing);
        let alignment = |text: &str| match text.parse::<u32>() {
            Ok(alignment @ (1 | 2 | 4 | 8 | 16)) => Ok(Some(alignment)),
            Ok(0) => Ok(None),
            _ => Err(Diagnostic::warning(
                span,
                "pragmas",
                "#pragma pack is ignored: it takes 1, 2, 4, 8 or 16",
            )),
        };
        let packing = match *arguments {
            [] => None,
            ["pop", ..] => self.saved_packing.pop().flatten(),
            ["push", .., last] if last.starts_with(|first: char| first.is_ascii_digit()) => {
                alignment(last)?
            }
            ["push", ..] => current,
            [first, ..] => alignment(first)?,
        };
        if arguments.first() == Some(&"push") {
            self.saved_packing.push(current);
        }
        self.packing.push((
            (Library::tokens().len() + self.tokens.len()) as u32,
            packing,
        ));
        Ok(())
    }
}

impl Preprocessor<'_> {
    pub(super) fn run(&mut self, path: &Path, text: Vec<u8>) {
        let tokens = self.lex_file(path, text);
        self.output.tokens.reserve(tokens.len() + tokens.len() / 8);
        let end = self.read_unit(path, &tokens);
        self.output.tokens.push(end);
    }

    /// Reads the open files into the output, and gives their `Eof`.
    pub(super) fn read_to_end(&mut self) -> Token {
        loop {
            let mut token = self.next_expanded();
            match token.kind {
                TokenKind::Eof => return token,
                TokenKind::Identifier if token.symbol == known::PRAGMA_OPERATOR => {
                    self.pragma_operator(&token)
                        .unwrap_or_else(|error| self.report(error));
                    continue;
                }
                TokenKind::Invalid | TokenKind::Hash | TokenKind::HashHash => {
                    self.report(invalid_token(&token))
                }
                kind if kind.is_keyword() && !is_reserved(&token, self.options) => {
                    token.kind = TokenKind::Identifier
                }
                _ => {}
            }
            self.output.tokens.push(token);
        }
    }

    pub(super) fn finish(mut self) -> Preprocessed {
        let macro_listing = self.options.lists_macros.then(|| self.list_macros());
        let library = self.library_of_all_units();
        let Preprocessor {
            needs_libstdcxx,
            c_headers,
            sources,
            mut diagnostics,
            modules,
            files,
            output,
            ..
        } = self;
        let Output {
            tokens: mut user,
            packing,
            visibility,
            kept,
            ..
        } = output;
        let mut bracket_error = None;
        if !diagnostics.iter().any(Diagnostic::is_error) {
            bracket_error = match_brackets(&mut user, &sources).err();
        }
        diagnostics.extend(bracket_error);
        let tokens = Tokens {
            library: Library::tokens(),
            included: library,
            user,
            packing,
            visibility,
            modules: modules.units,
            system_spans: sources.system_spans().collect(),
        };
        Preprocessed {
            has_float_n: self.options.has_float_n,
            tokens,
            sources,
            diagnostics,
            dependencies: files.dependencies,
            needs_libstdcxx,
            c_headers,
            kept,
            macro_listing,
        }
    }
}

/// Whether a keyword is one in the chosen standard. Older programs use the newer ones as names.
fn is_reserved(token: &Token, options: &Options) -> bool {
    use TokenKind::*;
    let since = match token.kind {
        Alignas | Alignof | Char16 | Char32 | Constexpr | Decltype | Noexcept | Nullptr
        | StaticAssert | ThreadLocal => Standard::Cpp11,
        Char8 | Concept | Consteval | Constinit | CoAwait | CoReturn | CoYield | Requires => {
            Standard::Cpp20
        }
        Typeof => return !options.is_strict || token.symbol.as_bytes() != b"typeof",
        _ => return true,
    };
    options.standard >= since || token.symbol != token.kind.symbol()
}

/// Explains text that is no token.
pub fn invalid_token(token: &Token) -> Diagnostic {
    let text = token.symbol.as_str();
    let first = text.chars().next().unwrap_or_default();
    let first_span = Span::new(
        token.span.start,
        token
            .span
            .end
            .min(token.span.start + first.len_utf8() as u32),
    );
    let error = |message: String| Diagnostic::error(first_span, message);
    let pasted = |what: &str, plain: char| {
        let hint = format!("type {plain} instead; word processors and web pages often change it");
        error(format!("'{first}' is {what}, which C++ does not know")).with_hint(hint)
    };
    let unprefixed = text.trim_start_matches(['u', '8', 'U', 'L']);
    match first {
        '/' => error("this comment has no closing '*/'".into()),
        _ if unprefixed.starts_with('R') => {
            error("this raw string does not have the form R\"(...)\"".into())
        }
        _ if unprefixed.starts_with('"') => {
            error("this string has no closing \" on its line".into())
        }
        _ if unprefixed.starts_with('\'') => {
            error("this character literal has no closing '".into())
        }
        '“' | '”' | '„' | '″' => pasted("a curly quote", '"'),
        '‘' | '’' | '′' | '´' => pasted("a curly quote", '\''),
        '\u{2010}'..='\u{2015}' | '−' => pasted("a typographic dash", '-'),
        '×' | '∗' => pasted("a multiplication sign", '*'),
        '\u{37E}' => pasted("a Greek question mark", ';'),
        '\u{FF01}'..='\u{FF5E}' => pasted(
            "a full-width character",
            (first as u32 - 0xFEE0) as u8 as char,
        ),
        '\u{1B}' => error(
            "stray escape character; this text was copied with a terminal's colour codes".into(),
        ),
        '#' | '%' => error(format!("stray '{text}'; a directive must start its line")),
        char::REPLACEMENT_CHARACTER => {
            let message = format!(
                "stray byte 0x{:02X} outside a string or comment",
                token.symbol.as_bytes()[0]
            );
            error(message)
                .with_hint("save the file as UTF-8; a curly quote or dash must then be retyped")
        }
        _ if first.is_ascii_graphic() => error(format!("stray '{first}' in the program")),
        _ => error(format!(
            "stray character U+{:04X} in the program",
            first as u32
        )),
    }
}

fn match_brackets(tokens: &mut [Token], sources: &SourceMap) -> Result<(), Diagnostic> {
    let base = Library::tokens().len();
    let mut open: Vec<usize> = Vec::new();
    for index in 0..tokens.len() {
        let kind = tokens[index].kind;
        if kind.is_opening_bracket() {
            open.push(index);
            if open.len() > NESTING_LIMIT {
                return Err(Diagnostic::error(
                    tokens[index].span,
                    format!("brackets nest deeper than the limit of {NESTING_LIMIT}"),
                ));
            }
        } else if kind.is_closing_bracket() || (kind == TokenKind::Eof && !open.is_empty()) {
            match open.pop() {
                Some(mate) if tokens[mate].kind.closer() == Some(kind) => {
                    tokens[mate].mate = (base + index) as u32;
                    tokens[index].mate = (base + mate) as u32;
                }
                opener => return Err(bracket_error(&tokens[..=index], opener, sources)),
            }
        }
    }
    Ok(())
}

/// Explains why the last of `tokens` does not close the innermost open bracket.
fn bracket_error(tokens: &[Token], opener: Option<usize>, sources: &SourceMap) -> Diagnostic {
    use TokenKind::*;
    let closer = &tokens[tokens.len() - 1];
    let never_closed = |open: &Token| {
        let wanted = open.kind.closer().map_or("", TokenKind::spelling);
        Diagnostic::error(
            open.span,
            format!("this '{}' has no matching '{wanted}'", open.symbol),
        )
    };
    let closes_nothing = Diagnostic::error(
        closer.span,
        format!("this '{}' closes nothing", closer.symbol),
    );
    match (opener.map(|index| &tokens[index]), closer.kind) {
        (Some(open), Eof) if open.kind == LeftBrace => {
            match misindented_pair(tokens, sources, |open, close| close < open) {
                Some((open, close)) => never_closed(open).with_note(
                    close.span,
                    "by its indentation, this '}' belongs to an outer block",
                ),
                None => never_closed(open),
            }
        }
        (Some(open), RightParen | RightBracket)
            if open.kind == LeftBrace && sources.line(open.span) != sources.line(closer.span) =>
        {
            closes_nothing
        }
        (Some(open), Eof | RightBrace) => never_closed(open),
        (Some(open), _) => {
            never_closed(open).with_note(closer.span, format!("'{}' comes first", closer.symbol))
        }
        (None, RightBrace) => match misindented_pair(tokens, sources, |open, close| close > open) {
            Some((_, close)) => closes_nothing.with_note(
                close.span,
                "by its indentation, this '}' is one too many or lacks its '{'",
            ),
            None => closes_nothing,
        },
        (None, _) => closes_nothing,
    }
}

/// The first pair of braces to close whose lines' indentations are `suspect`, which is where the mistake usually is.
fn misindented_pair<'a>(
    tokens: &'a [Token],
    sources: &SourceMap,
    suspect: fn(u32, u32) -> bool,
) -> Option<(&'a Token, &'a Token)> {
    let base = Library::tokens().len();
    let indentation = |token: &Token| {
        sources
            .location(token.span)
            .map_or(0, |location| location.column)
    };
    // A statement's indentation is that of its first line, whatever continues in parentheses on later ones.
    let line_start = |mut index: usize| {
        while index > 0 && !tokens[index].has(Token::LINE_START) {
            index = if tokens[index].kind == TokenKind::RightParen {
                tokens[index].mate as usize - base
            } else {
                index - 1
            };
        }
        &tokens[index]
    };
    let closers = tokens[..tokens.len() - 1]
        .iter()
        .filter(|token| token.kind == TokenKind::RightBrace && token.has(Token::LINE_START));
    let pairs = closers.map(|close| (close.mate as usize - base, close));
    let mut suspects =
        pairs.filter(|&(open, close)| suspect(indentation(line_start(open)), indentation(close)));
    suspects.next().map(|(open, close)| (&tokens[open], close))
}

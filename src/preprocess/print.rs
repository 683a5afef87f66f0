//! Turns tokens back into text.

use super::include::FileTokens;
use super::{CHeaders, Preprocessed, Preprocessor};
use crate::lex::{Token, TokenKind, tokenize};
use crate::source::{Interner, Symbol, known};

/// Across a longer gap than this, a line marker is printed instead of empty lines.
const MOST_EMPTY_LINES: i64 = 8;

/// What `-E` prints between tokens.
pub enum Kept {
    Directive(String),
    Marker(LineMarker),
}

/// `# LINE "FILE" FLAGS`, from which tools such as ccache learn which files were read.
#[derive(Clone)]
pub struct LineMarker {
    line: i64,
    /// What `#line` adds to the file's own line numbers.
    line_shift: i64,
    quoted_name: String,
    transition: Transition,
    is_system: bool,
}

#[derive(Clone, Copy)]
pub enum Transition {
    /// To the start of an included file.
    Enter,
    /// Back to the file that included it.
    Return,
    Jump,
}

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

/// A string literal that holds `text`.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

impl Preprocessor<'_> {
    /// Records that the output goes on from where the innermost file has got to.
    pub(super) fn keep_line_marker(&mut self, transition: Transition) {
        let mut files = self
            .files
            .open
            .iter()
            .filter(|file| matches!(file.tokens, FileTokens::User(_)));
        let Some(file) = files
            .next_back()
            .filter(|_| self.options.keeps_line_markers)
        else {
            return;
        };
        let last_read = file.tokens[..file.position].last();
        let last_line = last_read.map_or(0, |token| self.sources.line(token.span));
        let own_name = || quote(&file.path.display().to_string());
        self.output.keep(Kept::Marker(LineMarker {
            line: i64::from(last_line) + 1 + file.line_shift,
            line_shift: file.line_shift,
            quoted_name: file
                .presumed_name
                .map_or_else(own_name, |name| name.to_string()),
            transition,
            is_system: file.is_system,
        }));
    }

    /// What `-dM` prints: a `#define` for each macro in force.
    pub(super) fn list_macros(&mut self) -> Vec<u8> {
        let symbol_count = Interner::lock().count();
        let names = (0..symbol_count).map(Symbol::from_index);
        let mut lines = Vec::new();
        for definition in names.filter_map(|name| self.macros.find(name, &self.library)) {
            let mut head = format!("#define {}", definition.name);
            if let Some(parameters) = &definition.parameters {
                let named = |&name: &Symbol| {
                    if name == known::VA_ARGS {
                        ""
                    } else {
                        name.as_str()
                    }
                };
                let parameters: Vec<_> = parameters.iter().map(named).collect();
                let dots = if definition.is_variadic { "..." } else { "" };
                head += &format!("({}{dots})", parameters.join(","));
            }
            lines.push([head.as_bytes(), b" ", &spell(&definition.body), b"\n"].concat());
        }
        lines.sort();
        lines.concat()
    }
}

impl Preprocessed {
    /// What `-E` prints. Library headers stay as `#include` lines, so the text compiles to the same program.
    pub fn text(&self) -> Vec<u8> {
        if let Some(listing) = &self.macro_listing {
            return listing.clone();
        }
        let tokens = self.tokens.slice(self.tokens.user_range());
        let mut kept = self.kept.iter().peekable();
        let mut printer = Printer::default();
        if self.c_headers != CHeaders::BuiltIn {
            printer.write_line("#pragma minicpp c_headers_follow");
        }
        for position in 0..=tokens.len() {
            while let Some((_, kept)) = kept.next_if(|&&(before, _)| before == position) {
                match kept {
                    Kept::Directive(directive) => printer.write_line(directive),
                    Kept::Marker(marker) => printer.write_marker(marker.clone()),
                }
            }
            let Some(token) = tokens.get(position) else {
                break;
            };
            if token.has(Token::LINE_START) {
                let location = self.sources.location(token.span);
                let (line, column) =
                    location.map_or((1, 1), |location| (location.line, location.column));
                printer.go_to_line(line);
                printer.write(&vec![b' '; column as usize - 1]);
            } else if token.is_spaced()
                || (position > 0 && would_merge(&tokens[position - 1], token))
            {
                printer.write(b" ");
            }
            printer.write(token.symbol.as_bytes());
        }
        printer.end_line();
        printer.text
    }
}

#[derive(Default)]
struct Printer {
    text: Vec<u8>,
    /// The latest marker, with its line moved on to the one that is being written.
    place: Option<LineMarker>,
}

impl Printer {
    fn write(&mut self, bytes: &[u8]) {
        self.text.extend_from_slice(bytes);
        if let Some(place) = &mut self.place {
            place.line += bytes.iter().filter(|&&byte| byte == b'\n').count() as i64;
        }
    }

    fn end_line(&mut self) {
        if self.text.last().is_some_and(|&last| last != b'\n') {
            self.write(b"\n");
        }
    }

    fn write_line(&mut self, line: &str) {
        self.end_line();
        self.write(line.as_bytes());
        self.write(b"\n");
    }

    fn write_marker(&mut self, marker: LineMarker) {
        let transition = match marker.transition {
            Transition::Enter => " 1",
            Transition::Return => " 2",
            Transition::Jump => "",
        };
        let system = if marker.is_system { " 3" } else { "" };
        self.write_line(&format!(
            "# {} {}{transition}{system}",
            marker.line, marker.quoted_name
        ));
        self.place = Some(marker);
    }

    /// Starts a new line, which counts as this one of the current file.
    fn go_to_line(&mut self, line: u32) {
        self.end_line();
        let Some(place) = &self.place else { return };
        let line = i64::from(line) + place.line_shift;
        match line - place.line {
            gap @ 0..=MOST_EMPTY_LINES => self.write(&vec![b'\n'; gap as usize]),
            _ => self.write_marker(LineMarker {
                line,
                transition: Transition::Jump,
                ..place.clone()
            }),
        }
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

//! Comments that swallow more than they seem to.

use super::spelling::Spelling;
use super::trigraphs::check_trigraphs;
use crate::diagnostic::Diagnostic;
use crate::lex;
use crate::source::{SourceFile, Span};

impl Spelling<'_> {
    /// What only the characters of a file show.
    pub fn check_source_text(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        let files = self.sources.files().iter();
        for file in files.filter(|file| self.is_users(file.span())) {
            warnings.extend(self.check_spliced_lines(file));
            if may_nest_comments(&file.text) {
                warnings.extend(check_nested_comments(file));
            }
            warnings.extend(check_trigraphs(file));
        }
        warnings
    }

    /// A `//` comment that ends in a backslash goes on in the next line.
    fn check_spliced_lines(&self, file: &SourceFile) -> impl Iterator<Item = Diagnostic> {
        let ends_line = |&at: &usize| matches!(file.text[at + 1..], [b'\r' | b'\n', ..]);
        let swallows_code = |&line: &u32| {
            let next = file.slice(file.line_span(line + 1)).trim_ascii_start();
            !next.is_empty() && !next.starts_with(b"//")
        };
        memchr::memchr_iter(b'\\', &file.text)
            .filter(ends_line)
            .map(|at| file.line_of(file.start + at as u32))
            .filter(|&line| line < file.line_count())
            .filter(swallows_code)
            .filter_map(|line| self.check_spliced_line(file.line_span(line)))
    }

    fn check_spliced_line(&self, line: Span) -> Option<Diagnostic> {
        let text = self.bytes(line);
        let slashes = text.windows(2).position(|pair| pair == b"//")?;
        let is_in_string = text[..slashes].iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        let is_in_link = text[..slashes].ends_with(b":");
        (!is_in_string && !is_in_link && !text[slashes..].windows(2).any(|pair| pair == b"*/"))
            .then(|| {
                let span = Span::new(line.start + slashes as u32, line.end);
                Diagnostic::warning(
                    span,
                    "comment",
                    "this comment ends in a backslash, so the next line is part of it",
                )
                .with_hint("remove the backslash")
            })
    }
}

/// Whether one `/*` follows another with no `*/` between them. It is quick, since it knows nothing of strings.
fn may_nest_comments(text: &[u8]) -> bool {
    let mut is_open = false;
    for star in memchr::memchr_iter(b'*', text).filter(|&index| index > 0) {
        let opens = text[star - 1] == b'/';
        if opens && is_open {
            return true;
        }
        is_open = opens || is_open && text.get(star + 1) != Some(&b'/');
    }
    false
}

/// Only white space and comments lie between two tokens.
fn check_nested_comments(file: &SourceFile) -> Vec<Diagnostic> {
    let tokens = lex::tokenize(&file.text, file.start);
    let starts = [file.start]
        .into_iter()
        .chain(tokens.iter().map(|token| token.span.end));
    let ends = tokens
        .iter()
        .map(|token| token.span.start)
        .chain([file.span().end]);
    let gaps = starts.zip(ends).filter(|(start, end)| start < end);
    let nested = gaps.filter_map(|(start, end)| {
        Some(start + nested_opening(file.slice(Span::new(start, end)))? as u32)
    });
    let warn = |offset| {
        Diagnostic::warning(
            Span::new(offset, offset + 2),
            "comment",
            "this '/*' is inside a comment, and comments do not nest",
        )
        .with_hint("the comment before it may lack its '*/'")
        .style_if(true)
    };
    nested.map(warn).collect()
}

/// Where the first `/*` inside a block comment is, in a run of comments.
fn nested_opening(gap: &[u8]) -> Option<usize> {
    let find = |wanted: &[u8], from: usize| {
        let mut places = gap.get(from..)?.windows(wanted.len());
        Some(from + places.position(|place| place == wanted)?)
    };
    let mut position = 0;
    loop {
        let start = find(b"/", position)?;
        if gap.get(start + 1) != Some(&b'*') {
            position = find(b"\n", start)?;
            continue;
        }
        let end = find(b"*/", start + 2)?;
        // The star of `/*/` closes the comment.
        if let Some(inner) = gap[start + 2..end]
            .windows(2)
            .position(|pair| pair == b"/*")
        {
            return Some(start + 2 + inner);
        }
        position = end + 2;
    }
}

//! Shows diagnostics as text or as JSON.

use std::fmt::Write;

use annotate_snippets::renderer::{AnsiColor, Style};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde_json::{Value, json};

use super::{Diagnostic, Severity};
use crate::source::{SourceMap, Span};

impl Diagnostic {
    /// The lines that a user reads: `FILE:LINE:COL: error: ...`, an excerpt, then a line for each note and the hint.
    pub fn render(&self, sources: &SourceMap, has_colour: bool) -> String {
        let paint = |style: Style, text: &str| match has_colour {
            true => format!("{0}{text}{0:#}", style.bold()),
            false => text.to_string(),
        };
        let heading = |span: Span, colour: AnsiColor, label: &str| {
            let place = sources
                .location(span)
                .map_or("minicpp".into(), |location| location.to_string());
            format!(
                "{} {}",
                paint(Style::new(), &format!("{}:", printable(&place))),
                paint(colour.on_default(), label)
            )
        };
        let (level, colour) = match self.severity {
            Severity::Error => (Level::ERROR, AnsiColor::BrightRed),
            Severity::Warning => (Level::WARNING, AnsiColor::Yellow),
        };
        let heading_line = heading(self.span, colour, &format!("{}:", self.severity.name()));
        let flag = self
            .flag()
            .map_or(String::new(), |flag| format!(" [-W{flag}]"));
        let mut text = format!(
            "{heading_line} {}{flag}\n",
            paint(Style::new(), &printable(&self.message))
        );
        text += &excerpt(sources, self.span, level, has_colour).unwrap_or_default();
        for note in &self.notes {
            _ = writeln!(
                text,
                "{} {}",
                heading(note.span, AnsiColor::BrightCyan, "note:"),
                printable(&note.message)
            );
        }
        if let Some(hint) = &self.hint {
            _ = writeln!(
                text,
                "  {} {}",
                paint(AnsiColor::BrightGreen.on_default(), "hint:"),
                printable(hint)
            );
        }
        text
    }

    pub fn to_json(&self, sources: &SourceMap) -> Value {
        let placed = |span: Span, message: &str| {
            let mut object = json!({ "message": message });
            if let (Some(start), Some(end)) =
                (sources.location(span), sources.location(span.end_point()))
            {
                object["file"] = start.file.into();
                object["line"] = start.line.into();
                object["column"] = start.column.into();
                object["end_line"] = end.line.into();
                object["end_column"] = end.column.into();
            }
            object
        };
        let mut object = placed(self.span, &self.message);
        object["severity"] = self.severity.name().into();
        object["unsupported"] = self.is_unsupported().into();
        object["flag"] = self.flag().into();
        object["hint"] = self.hint.as_deref().into();
        object["notes"] = self
            .notes
            .iter()
            .map(|note| placed(note.span, &note.message))
            .collect();
        object
    }
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

/// The first line of `span`, underlined.
fn excerpt(sources: &SourceMap, span: Span, level: Level, has_colour: bool) -> Option<String> {
    /// How many bytes of a very long line to keep on each side of the place.
    const CONTEXT: u32 = 400;
    let file = sources.file(span)?;
    let number = file.line_of(span.start);
    let line = file.line_span(number);
    let start = span.start.min(line.end);
    let line = Span::new(
        line.start.max(start.saturating_sub(CONTEXT)),
        line.end.min(start.saturating_add(CONTEXT)),
    );
    let end = span.end.clamp(start, line.end);
    let [before, marked, after] = [(line.start, start), (start, end), (end, line.end)]
        .map(|(from, to)| String::from_utf8_lossy(file.slice(Span::new(from, to))));
    let annotation = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let snippet = Snippet::source(format!("{before}{marked}{after} "))
        .line_start(number as usize)
        .annotation(annotation);
    let renderer = if has_colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    let rendered = renderer.render(&[Group::with_level(level).element(snippet)]);
    // The first line is an empty margin.
    Some(
        rendered
            .lines()
            .skip(1)
            .flat_map(|line| [" ", line.trim_end(), "\n"])
            .collect(),
    )
}

/// Keeps the user's text from steering the terminal or starting a new line.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

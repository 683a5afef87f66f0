//! One self-contained HTML page: the annotated source, the diagrams and, for a run, the player.

use super::diagram::Diagram;
use super::listing::{Line, Listing};
use super::notation::Note;
use super::{Unit, escape, svg};
use crate::source::Span;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
const PLAYER: &str = include_str!("player.html");

pub fn render(
    unit: Unit,
    listings: &[Listing],
    diagrams: &[Diagram],
    run: Option<serde_json::Value>,
) -> String {
    let title = escape(&listings[0].file.name);
    let sources: String = (0..)
        .zip(listings)
        .map(|(index, listing)| source(index, listing))
        .collect();
    let links: String = diagrams
        .iter()
        .map(|diagram| {
            format!(
                "<a href=\"#class-{}\">{}</a>\n",
                diagram.class.0,
                escape(&diagram.name)
            )
        })
        .collect();
    let figures: String = diagrams
        .iter()
        .map(|diagram| figure(unit, listings, diagram))
        .collect();
    // With no `<` left in it, the data cannot end its element.
    let player = run.map(|run| {
        format!(
            "{PLAYER}<script id=\"run\" type=\"application/json\">{}</script>\n",
            run.to_string().replace('<', "\\u003c")
        )
    });
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}: the object model</title>\n<style>\n{STYLE}{diagram_style}</style>\n</head>\n<body>\n\
         <header><h1>{title}</h1>\n\
         <label><input id=\"show-notes\" type=\"checkbox\" checked> Show what the compiler adds</label></header>\n\
         <main>\n<div id=\"sources\">\n{sources}</div>\n<div id=\"views\">\n{player}\
         <h2>Classes</h2>\n<nav>\n{links}</nav>\n{figures}</div>\n</main>\n<script>\n{SCRIPT}</script>\n</body>\n</html>\n",
        diagram_style = svg::STYLE,
        player = player.unwrap_or_default(),
    )
}

/// The id of the element that shows the line where `span` starts, if the page has it.
fn line_id(listings: &[Listing], span: Span) -> Option<String> {
    let holds_span =
        |listing: &Listing| (listing.file.start..listing.file.span().end).contains(&span.start);
    let index = listings.iter().position(holds_span)?;
    Some(format!(
        "line-{index}-{}",
        listings[index].file.line_of(span.start)
    ))
}

fn source(index: usize, listing: &Listing) -> String {
    let line = |(number, line): (usize, &Line)| {
        let notes: String = line.notes.iter().map(note).collect();
        let text = escape(&line.text);
        format!(
            "<div class=\"line\" id=\"line-{index}-{number}\"><div class=\"text\" data-number=\"{number}\">{text}</div>{notes}</div>\n"
        )
    };
    let heading = if index == 0 {
        String::new()
    } else {
        format!("<h2>{}</h2>\n", escape(&listing.file.name))
    };
    heading + &(1..).zip(&listing.lines).map(line).collect::<String>()
}

fn note(note: &Note) -> String {
    let (code, comment) = (note.code.trim(), &note.comment);
    let indentation = note.code.len() - note.code.trim_start().len();
    let attributes = match note.link {
        Some((class, Some((offset, slot)))) => format!(
            " href=\"#class-{}\" data-target=\"{offset}:{slot}\"",
            class.0
        ),
        Some((class, None)) => format!(" href=\"#class-{}\"", class.0),
        None => String::new(),
    };
    format!(
        "<a class=\"note\" style=\"--indent:{indentation}ch\"{attributes}><code>{}</code><i>{}</i></a>",
        escape(code),
        escape(comment)
    )
}

/// A diagram, with the lines on which its class and its functions are defined.
fn figure(unit: Unit, listings: &[Listing], diagram: &Diagram) -> String {
    let mut lines = serde_json::Map::new();
    for slot in diagram.vtables.iter().flat_map(|vtable| &vtable.slots) {
        lines.insert(
            slot.slot.overrider.0.to_string(),
            line_id(listings, unit.model[slot.slot.overrider].span).into(),
        );
    }
    lines.insert(
        "class".into(),
        line_id(listings, unit.model[diagram.class].span).into(),
    );
    let lines = escape(&serde_json::Value::Object(lines).to_string());
    format!(
        "<figure id=\"class-{}\" data-lines=\"{lines}\">\n{}</figure>\n",
        diagram.class.0,
        svg::element(diagram)
    )
}

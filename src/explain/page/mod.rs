//! One self-contained HTML page: the annotated source, the diagrams and, for a run, a picture of memory at each step.
//!
//! The page holds the recorder's log as it was written, with tables that say what its numbers stand for. Its script
//! does the rest, in the browser: start at `script/main.js`.

mod subjects;
mod types;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;

use super::diagram::Diagram;
use super::listing::{Line, Listing};
use super::notation::{Link, Note};
use super::{Unit, escape, svg};
use crate::lower::Subject;
use crate::source::Span;

/// The script's modules, each after those that it needs as it loads.
const MODULES: &[&str] = &[
    include_str!("script/dom.js"),
    include_str!("script/log.js"),
    include_str!("script/memory.js"),
    include_str!("script/leaks.js"),
    include_str!("script/scalars.js"),
    include_str!("script/values.js"),
    include_str!("script/containers.js"),
    include_str!("script/vtables.js"),
    include_str!("script/stack.js"),
    include_str!("script/heap.js"),
    include_str!("script/picture.js"),
    include_str!("script/arrows.js"),
    include_str!("script/narration.js"),
    include_str!("script/terminal.js"),
    include_str!("script/source.js"),
    include_str!("script/moves.js"),
    include_str!("script/player.js"),
    include_str!("script/classes.js"),
    include_str!("script/main.js"),
];

/// A recorded run of the program.
pub struct Run {
    /// What `runtime/instruments/recorder.c` wrote.
    pub log: Vec<u8>,
    pub input: Vec<u8>,
    /// Its standard output and standard error, in order.
    pub output: Vec<u8>,
    /// How it ended, as a sentence.
    pub ending: String,
}

/// The parts of the page that can be made while the program runs.
pub struct Page {
    title: String,
    sources: String,
    links: String,
    figures: String,
    /// What the numbers in the log stand for, in JSON.
    subjects: String,
    types: String,
}

impl Page {
    pub(super) fn new(
        unit: Unit,
        listings: &[Listing],
        diagrams: &[Diagram],
        subjects: &[Subject],
    ) -> Page {
        let mut types = types::Types::new(unit);
        let describe = |&subject| subjects::describe(unit, listings, &mut types, subject);
        Page {
            subjects: script_data(subjects.iter().map(describe).collect()),
            types: script_data(json!(types.finish())),
            title: escape(&listings[0].file.name),
            sources: (0..)
                .zip(listings)
                .map(|(index, listing)| source(index, listing))
                .collect(),
            links: diagrams.iter().map(class_link).collect(),
            figures: diagrams
                .iter()
                .map(|diagram| figure(unit, listings, diagram))
                .collect(),
        }
    }

    pub fn render(&self, run: Option<&Run>) -> String {
        // Room that is not used costs nothing, whereas growing would copy a long run's page.
        let large_parts = self.sources.len() + self.figures.len() + self.subjects.len();
        let room = 2 * (large_parts + run.map_or(0, |run| run.log.len() + run.output.len()));
        fill(include_str!("page.html"), room, |name, page| {
            match (name, run) {
                ("title", _) => *page += &self.title,
                ("style", _) => page.extend([
                    include_str!("page.css"),
                    include_str!("memory.css"),
                    svg::STYLE,
                ]),
                ("mode", Some(_)) => *page += "with-run",
                ("mode", None) => *page += "without-run",
                ("sources", _) => *page += &self.sources,
                ("links", _) => *page += &self.links,
                ("figures", _) => *page += &self.figures,
                ("run", Some(run)) => self.add_run_data(run, page),
                ("run", None) => *page += "null",
                ("script", _) => *page += &script(),
                _ => unreachable!("the page has no part called {name}"),
            }
        })
    }

    /// `script/run.d.ts` describes it.
    fn add_run_data(&self, run: &Run, page: &mut String) {
        let ending = script_data(json!(run.ending));
        page.extend([
            r#"{"subjects":"#,
            &self.subjects,
            r#","types":"#,
            &self.types,
            r#","ending":"#,
            &ending,
        ]);
        for (name, bytes) in [
            ("log", &run.log),
            ("input", &run.input),
            ("output", &run.output),
        ] {
            *page += &format!(r#","{name}":""#);
            BASE64_STANDARD.encode_string(bytes, page);
            page.push('"');
        }
        page.push('}');
    }
}

/// With no `<` left in it, the data cannot end its element.
fn script_data(value: serde_json::Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

/// Replaces each `{{name}}` of a template. What is put in is not searched again.
fn fill(template: &str, room: usize, add_part: impl Fn(&str, &mut String)) -> String {
    let mut page = String::with_capacity(room);
    for piece in template.split("{{") {
        let (name, text) = piece.split_once("}}").unwrap_or(("", piece));
        if !name.is_empty() {
            add_part(name, &mut page);
        }
        page += text;
    }
    page
}

/// All the modules as one, which then has nothing to import.
fn script() -> String {
    let without_imports = |module: &'static str| {
        let code = module.rsplit_once(".js\";\n").map(|(_, code)| code);
        code.unwrap_or(module)
    };
    MODULES.iter().copied().map(without_imports).collect()
}

fn class_link(diagram: &Diagram) -> String {
    format!(
        "<a href=\"#class-{}\">{}</a>\n",
        diagram.class.0,
        escape(&diagram.name)
    )
}

/// The index of the listing in which `span` starts, if the page has it.
fn listing_of(listings: &[Listing], span: Span) -> Option<usize> {
    let holds_span =
        |listing: &Listing| (listing.file.start..listing.file.span().end).contains(&span.start);
    listings.iter().position(holds_span)
}

/// The id of the element that shows the line where `span` starts, if the page has it.
fn line_id(listings: &[Listing], span: Span) -> Option<String> {
    let index = listing_of(listings, span)?;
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
            "<div class=\"line\" id=\"line-{index}-{number}\"><span class=\"number\">{number}</span>\
             <span class=\"text\">{text}</span>{notes}</div>\n"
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
        Some(Link {
            class,
            entry: Some((vptr, index)),
        }) => {
            format!(
                " href=\"#class-{}\" data-target=\"{vptr}:{index}\"",
                class.0
            )
        }
        Some(Link { class, entry: None }) => format!(" href=\"#class-{}\"", class.0),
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
            slot.overrider.0.to_string(),
            line_id(listings, unit.model[slot.overrider].span).into(),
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

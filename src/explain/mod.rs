//! Views of the object model: `minicpp layout` and `minicpp explain`.
//!
//! They only present what `abi` and `lower` worked out for code generation, so what they show is what runs.

mod diagram;
mod json;
mod listing;
mod notation;
mod page;
mod selection;
pub mod slots;

mod svg;
mod text;
mod vtable;

pub use page::{Page, Run};

use crate::abi::Abi;
use crate::lower::Annotation;
use crate::lower::Subject;
use crate::model::{ClassId, Model};
use crate::source::SourceMap;
use diagram::Diagram;

/// A translation unit that has been checked.
#[derive(Clone, Copy)]
pub struct Unit<'u, 'a> {
    pub model: &'u Model<'a>,
    pub abi: &'u Abi,
    pub sources: &'u SourceMap,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum LayoutFormat {
    /// A diagram for the terminal
    #[default]
    Text,
    /// Data for tools
    Json,
    /// A picture with arrows
    Svg,
    /// One line for each slot, for grep and diff
    Slots,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ExplainFormat {
    /// The source, with what the compiler adds under each line
    #[default]
    Text,
    /// One offline page with the annotated source and the diagrams
    #[value(alias = "htm")]
    Html,
}

/// The classes that `layout` shows, under one ABI.
pub struct Layouts {
    diagrams: Vec<Diagram>,
    /// The JSON form, if it was asked for.
    pub document: serde_json::Value,
    /// What the user should know before relying on them.
    pub caveats: Vec<String>,
}

impl Layouts {
    /// Of the named classes, or else of all the user's, and with `all` the library's too. An error has touched those
    /// that are `damaged`.
    pub fn new(
        unit: Unit,
        names: &[String],
        all: bool,
        damaged: &[ClassId],
    ) -> Result<Self, String> {
        let classes = if names.is_empty() {
            unit.classes(all)
        } else {
            unit.classes_named(names)?
        };
        let mut damage = selection::Damage::new(unit.model, damaged);
        let (left_out, classes): (Vec<_>, Vec<_>) = classes
            .into_iter()
            .partition(|&class| damage.touches(class));
        let mut caveats = Vec::new();
        if !left_out.is_empty() {
            let list = unit.list_of(&left_out);
            if !names.is_empty() || classes.is_empty() {
                return Err(format!(
                    "the layout of {list} is not known, because of an error in a member or a base"
                ));
            }
            caveats.push(format!(
                "the layout of {list} is left out, because of an error in a member or a base"
            ));
        }
        caveats.extend(unit.caveat_on_windows(&classes));
        Ok(Self {
            diagrams: unit.diagrams(classes)?,
            document: serde_json::Value::Null,
            caveats,
        })
    }

    pub fn keep_those_with_slots(&mut self) {
        self.diagrams.retain(|diagram| !diagram.vtables.is_empty());
    }

    pub fn with_document(self, unit: Unit) -> Self {
        Self {
            document: json::document(unit, &self.diagrams),
            ..self
        }
    }

    pub fn text(&self) -> String {
        text::render(&self.diagrams)
    }

    pub fn svg(all: Vec<Layouts>) -> String {
        svg::render(
            &all.into_iter()
                .flat_map(|layouts| layouts.diagrams)
                .collect::<Vec<_>>(),
        )
    }
}

/// The source with what the compiler adds. With `all`, that includes the calls and casts of the library's classes.
pub fn listing(unit: Unit, annotations: &[Annotation], all: bool) -> String {
    listing::render(&listing::build(unit, annotations, all))
}

/// One page with the listing and the diagrams, ready for a run whose log speaks of `subjects`.
pub fn page(
    unit: Unit,
    annotations: &[Annotation],
    all: bool,
    subjects: &[Subject],
) -> Result<Page, String> {
    let listings = listing::build(unit, annotations, all);
    let diagrams = unit.diagrams(unit.classes(all))?;
    Ok(Page::new(unit, &listings, &diagrams, subjects))
}

impl Unit<'_, '_> {
    fn diagrams(self, classes: Vec<ClassId>) -> Result<Vec<Diagram>, String> {
        classes
            .into_iter()
            .map(|class| Diagram::new(self, class))
            .collect()
    }

    /// `'A', 'B', 'C' and 4 more`
    fn list_of(self, classes: &[ClassId]) -> String {
        const MOST_NAMED: usize = 5;
        let names: Vec<_> = classes
            .iter()
            .take(MOST_NAMED)
            .map(|&class| format!("'{}'", self.model.class_name(class)))
            .collect();
        match classes.len().saturating_sub(MOST_NAMED) {
            0 => names.join(", "),
            more => format!("{} and {more} more", names.join(", ")),
        }
    }

    fn caveat_on_windows(self, classes: &[ClassId]) -> Option<String> {
        let microsoft = self.abi.microsoft(self.model)?;
        let unknown = classes
            .iter()
            .filter_map(|&class| Some((class, microsoft.layout(class).unknown_library_part?)));
        let (classes, parts): (Vec<_>, Vec<_>) = unknown.unzip();
        let example = self.model.class_name(*parts.first()?);
        Some(format!(
            "the layout of {} may differ on Windows, since that of Microsoft's '{example}' is not known",
            self.list_of(&classes)
        ))
    }

    /// As `--abi` names it.
    fn abi_name(self) -> &'static str {
        if self.abi.microsoft(self.model).is_some() {
            "msvc"
        } else {
            "itanium"
        }
    }
}

/// The columns that text takes in a fixed-width font.
fn width(text: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(text)
}

/// Keeps text from being read as markup, in XML and HTML alike.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// `1 byte`, `2 bytes`
fn bytes(count: u64) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}

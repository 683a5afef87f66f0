//! Views of the object model: `minicpp layout` and `minicpp explain`.
//!
//! They only present what `abi` and `lower` worked out for code generation, so what they show is what runs.

mod diagram;
mod json;
mod listing;
mod notation;
mod page;

mod svg;
mod text;
mod vtable;

pub use page::Run;

use crate::abi::Abi;
use crate::lower::Annotation;
use crate::model::{Class, ClassId, Model};
use crate::source::SourceMap;
use diagram::Diagram;

/// A translation unit that has been checked without errors.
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

/// Draws the named classes, or else all of the user's, and with `all` the library's too.
pub fn layout(
    unit: Unit,
    names: &[String],
    all: bool,
    format: LayoutFormat,
) -> Result<String, String> {
    let classes = if names.is_empty() {
        unit.classes(all)
    } else {
        unit.classes_named(names)?
    };
    let diagrams = unit.diagrams(classes)?;
    Ok(match format {
        LayoutFormat::Text => text::render(&diagrams),
        LayoutFormat::Json => json::render(unit, &diagrams),
        LayoutFormat::Svg => svg::render(&diagrams),
    })
}

/// The source with what the compiler adds. With `all`, that includes the calls and casts of the library's classes.
pub fn listing(unit: Unit, annotations: &[Annotation], all: bool) -> String {
    listing::render(&listing::build(unit, annotations, all))
}

/// One page with the listing and the diagrams, and a player if there is a run.
pub fn page(
    unit: Unit,
    annotations: &[Annotation],
    all: bool,
    run: Option<&Run>,
) -> Result<String, String> {
    let listings = listing::build(unit, annotations, all);
    let diagrams = unit.diagrams(unit.classes(all))?;
    Ok(page::render(unit, &listings, &diagrams, run))
}

impl Unit<'_, '_> {
    fn diagrams(self, classes: Vec<ClassId>) -> Result<Vec<Diagram>, String> {
        classes
            .into_iter()
            .map(|class| Diagram::new(self, class))
            .collect()
    }

    /// The complete classes that have names, in source order.
    fn classes(self, with_library: bool) -> Vec<ClassId> {
        let is_users = |class: &Class| !class.span.is_library() && !class.span.is_nowhere();
        let is_shown = |class: &Class| {
            class.is_complete
                && !self.model.is_dependent(class.ty)
                && class.name.is_some()
                && (with_library || is_users(class))
        };
        let mut classes: Vec<_> = self
            .model
            .classes
            .iter()
            .filter(|entry| is_shown(entry.1))
            .map(|entry| entry.0)
            .collect();
        classes.sort_by_key(|&class| self.model[class].span.start);
        classes
    }

    /// A name may leave out the namespace, and a template's name stands for all its specialisations.
    fn classes_named(self, names: &[String]) -> Result<Vec<ClassId>, String> {
        let candidates: Vec<_> = self
            .classes(true)
            .into_iter()
            .map(|class| (class, self.model.class_name(class)))
            .collect();
        let mut classes = Vec::new();
        for name in names {
            let wanted = name.trim_start_matches("::").replace(' ', "");
            let matching = |matches: &dyn Fn(&str) -> bool| -> Vec<ClassId> {
                candidates
                    .iter()
                    .filter(|entry| matches(&entry.1.replace(' ', "")))
                    .map(|entry| entry.0)
                    .collect()
            };
            let ends_with_wanted = |full: &str| {
                full.strip_suffix(&wanted)
                    .is_some_and(|scope| scope.is_empty() || scope.ends_with("::"))
            };
            let mut found = matching(&|full| full == wanted);
            if found.is_empty() {
                found = matching(&|full| {
                    ends_with_wanted(full)
                        || full.ends_with('>')
                            && full.split('<').next().is_some_and(ends_with_wanted)
                });
            }
            if found.is_empty() {
                let stem = wanted
                    .split('<')
                    .next()
                    .and_then(|name| name.rsplit("::").next());
                if self
                    .model
                    .templates
                    .iter()
                    .any(|(_, template)| Some(template.name.as_str()) == stem)
                {
                    let example = if name.contains('<') {
                        name.clone()
                    } else {
                        format!("{name}<int>")
                    };
                    return Err(format!(
                        "'{name}' has no layout until it is instantiated; add a line such as 'template class {example};'"
                    ));
                }
                let distances = candidates
                    .iter()
                    .map(|(_, known)| (strsim::damerau_levenshtein(known, name), known));
                let nearest = distances
                    .min()
                    .filter(|&(distance, _)| distance <= name.len().div_ceil(3));
                let hint = nearest
                    .map(|(_, known)| format!("; did you mean '{known}'?"))
                    .unwrap_or_default();
                return Err(format!(
                    "no class named '{name}' is defined or instantiated{hint}"
                ));
            }
            classes.extend(found);
        }
        Ok(classes)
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

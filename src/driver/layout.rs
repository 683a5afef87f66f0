//! `minicpp layout`, which needs only declarations, and goes on after an error in one.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::views::view_of;
use super::{Driver, Failed, Options, Result, Unit};
use crate::diagnostic::{Diagnostic, Kind, Severity};
use crate::explain::slots::{self, Interface};
use crate::explain::{LayoutFormat, Layouts};
use crate::model::ClassId;
use crate::source::{Span, describe_io_error, is_header, read_text};

/// The name of the warnings that errors become.
const SKIPPED: &str = "skipped-declaration";
/// The rest are only counted.
const MOST_SKIPPED_SHOWN: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum AbiChoice {
    /// That of g++ and clang on Linux
    #[default]
    Itanium,
    /// That of Microsoft's compiler on 64-bit Windows
    Msvc,
    /// Each function's slot on Linux beside its slot on Windows
    Both,
}

impl AbiChoice {
    /// Each ABI that it stands for, with its name.
    fn each(self) -> &'static [(AbiChoice, &'static str)] {
        const BOTH: [(AbiChoice, &str); 2] =
            [(AbiChoice::Itanium, "itanium"), (AbiChoice::Msvc, "msvc")];
        match self {
            Self::Itanium => &BOTH[..1],
            Self::Msvc => &BOTH[1..],
            Self::Both => &BOTH,
        }
    }
}

pub struct LayoutRequest {
    pub classes: Vec<String>,
    pub all: bool,
    pub format: LayoutFormat,
    pub abi: AbiChoice,
    pub against: Option<PathBuf>,
}

impl Driver<'_> {
    pub fn layout(&mut self, path: &Path, request: &LayoutRequest) -> Result<()> {
        if let Some(old) = &request.against {
            return self.compare_layouts(old, path, request);
        }
        let each = request
            .abi
            .each()
            .iter()
            .map(|&(abi, _)| self.layouts(path, abi, &request.classes, request));
        let layouts = each.collect::<Result<Vec<_>>>()?;
        let interfaces = |index: usize| {
            self.interfaces(path, &layouts[index].document, request.abi.each()[index].1)
        };
        let text = match (request.format, &layouts[..]) {
            (LayoutFormat::Text, [only]) => only.text(),
            (LayoutFormat::Text, _) => slots::tabulate_both([&interfaces(0)?, &interfaces(1)?]),
            (LayoutFormat::Slots, [_]) => slots::list(&interfaces(0)?),
            (LayoutFormat::Slots, _) => slots::list_both([&interfaces(0)?, &interfaces(1)?]),
            (LayoutFormat::Json, [only]) => format!("{:#}\n", only.document),
            (LayoutFormat::Json, _) => {
                let documents = request.abi.each().iter().zip(layouts);
                format!(
                    "{:#}\n",
                    Value::from_iter(documents.map(|(&(_, name), each)| (name, each.document)))
                )
            }
            (LayoutFormat::Svg, _) => Layouts::svg(layouts),
        };
        self.print(text.as_bytes())
    }

    /// Fails, after its report, if code that was built against the old version would go wrong with the new.
    fn compare_layouts(
        &mut self,
        old_path: &Path,
        new_path: &Path,
        request: &LayoutRequest,
    ) -> Result<()> {
        self.protect_inputs(self.options.output.as_deref(), [old_path])?;
        let saved = self.saved_layouts(old_path)?;
        let (mut report, mut has_broken) = (String::new(), false);
        for &(abi, name) in request.abi.each() {
            let old = match &saved {
                Some(document) => self.interfaces(old_path, document, name)?,
                None => self.interfaces(
                    old_path,
                    &self.layouts(old_path, abi, &[], request)?.document,
                    name,
                )?,
            };
            let new = self.interfaces(
                new_path,
                &self
                    .layouts(new_path, abi, &request.classes, request)?
                    .document,
                name,
            )?;
            let changes = slots::compare(&old, &new, !request.classes.is_empty());
            if request.abi == AbiChoice::Both {
                report += if abi == AbiChoice::Itanium {
                    "On Linux:\n"
                } else {
                    "\nOn Windows:\n"
                };
            }
            report += &changes.report;
            has_broken |= changes.break_old_code;
        }
        self.print(report.as_bytes())?;
        if has_broken { Err(Failed) } else { Ok(()) }
    }

    /// The JSON in a file, unless it is a header. No C++ starts with a brace.
    fn saved_layouts(&self, path: &Path) -> Result<Option<Value>> {
        let cannot =
            |reason: String| self.fail(format!("cannot read '{}': {reason}", path.display()));
        let text = read_text(path).map_err(|error| cannot(describe_io_error(&error)))?;
        let is_json = text.trim_ascii_start().starts_with(b"{")
            || path.extension().is_some_and(|end| end == "json");
        is_json
            .then(|| serde_json::from_slice(&text).map_err(|error| cannot(error.to_string())))
            .transpose()
    }

    fn interfaces(&self, path: &Path, document: &Value, abi: &str) -> Result<Vec<Interface>> {
        slots::read(document, abi).map_err(|reason| {
            self.fail(format!(
                "cannot compare with '{}': {reason}",
                path.display()
            ))
        })
    }

    fn layouts(
        &self,
        path: &Path,
        abi: AbiChoice,
        classes: &[String],
        request: &LayoutRequest,
    ) -> Result<Layouts> {
        let mut options = Options {
            skips_errors: true,
            is_microsoft: abi == AbiChoice::Msvc,
            ..self.options.clone()
        };
        options.preprocessor.skips_missing_headers = true;
        // The user's own `-D` and `-U` come afterwards.
        let prelude = &mut options.preprocessor.prelude;
        if options.is_microsoft {
            prelude.insert_str(0, include_str!("windows_macros.h"));
        }
        if request.abi != AbiChoice::Itanium {
            prelude.insert_str(0, include_str!("microsoft_keywords.h"));
        }
        let is_drawn = request.format == LayoutFormat::Svg
            || request.format == LayoutFormat::Text && request.abi != AbiChoice::Both;
        let lay_out = |unit: &Unit| {
            let view = view_of(unit);
            let mut layouts = Layouts::new(view, classes, request.all, &damaged_classes(unit))
                .map_err(|reason| self.fail(reason))?;
            let caveats = layouts
                .caveats
                .iter()
                .map(|caveat| Diagnostic::warning(Span::NOWHERE, SKIPPED, caveat));
            self.report(&mut caveats.collect(), unit.sources)?;
            if request.format == LayoutFormat::Slots && request.against.is_none() {
                layouts.keep_those_with_slots();
            }
            Ok(if is_drawn && request.against.is_none() {
                layouts
            } else {
                layouts.with_document(view)
            })
        };
        // The bodies of a valid program may hold local classes, and instantiate templates.
        if !is_header(path) {
            let mut quiet = options.clone();
            quiet.warnings.are_silenced = true;
            let if_valid = |_: &Driver, unit: &mut Unit| {
                unit.skipped_errors
                    .is_empty()
                    .then(|| lay_out(unit))
                    .transpose()
            };
            if let Some(layouts) = Driver::new(&quiet).analyse(path, if_valid)? {
                return Ok(layouts);
            }
        }
        options.declarations_only = true;
        Driver::new(&options).analyse(path, |_, unit| lay_out(unit))
    }
}

/// Makes warnings of the first few errors and drops the others, but for one that ended the analysis. Gives their places.
pub(super) fn skip_errors(diagnostics: &mut Vec<Diagnostic>) -> Vec<Span> {
    let mut places = Vec::new();
    diagnostics.retain_mut(|diagnostic| {
        // Portable headers define Microsoft's keywords away, which the prelude has defined already.
        if diagnostic.kind == Kind::Warning("macro-redefined") {
            return false;
        }
        let is_skipped = diagnostic.is_error() || diagnostic.kind == Kind::Warning(SKIPPED);
        if !is_skipped || diagnostic.kind == Kind::Limit {
            return true;
        }
        places.push(diagnostic.span);
        (diagnostic.severity, diagnostic.kind) = (Severity::Warning, Kind::Warning(SKIPPED));
        places.len() <= MOST_SKIPPED_SHOWN
    });
    if let more @ 1.. = places.len().saturating_sub(MOST_SKIPPED_SHOWN) {
        let message = format!("{more} more declarations or headers were skipped");
        diagnostics.push(Diagnostic::warning(Span::NOWHERE, SKIPPED, message));
    }
    places
}

/// Those that lack a member, and those that have an error between their braces.
fn damaged_classes(unit: &Unit) -> Vec<ClassId> {
    let mut starts: Vec<_> = unit
        .skipped_errors
        .iter()
        .map(|error| error.start)
        .collect();
    starts.sort_unstable();
    let holds_error = |start: u32, end: u32| {
        starts
            .get(starts.partition_point(|&error| error < start))
            .is_some_and(|&error| error < end)
    };
    let classes = unit
        .sema
        .model
        .classes
        .iter()
        .filter(|(_, class)| holds_error(class.span.start, class.end.start));
    classes
        .map(|(id, _)| id)
        .chain(unit.sema.reporter.damaged_classes().iter().copied())
        .collect()
}

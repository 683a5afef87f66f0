//! Prints diagnostics on standard error, as the warning flags ask.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, Once};

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::{DiagnosticFormat, Driver, Failed, Result};
use crate::diagnostic::Diagnostic;
use crate::source::SourceMap;

/// How many errors are shown for a file, unless `-fmax-errors` says otherwise.
const MOST_ERRORS: usize = 20;

/// What all the files of a command have reported.
#[derive(Default)]
pub(super) struct Reports {
    /// The place and text of each diagnostic so far. Each use of a template, a header or a module finds its faults again.
    seen: Mutex<FxHashSet<(String, String)>>,
    /// The diagnostics that wait for the end of the command, under `-fdiagnostics-format=json`.
    gxx_json: Mutex<Vec<Value>>,
}

impl Driver<'_> {
    /// Prints and removes `diagnostics`, and fails if one of them is an error.
    pub fn report(&self, diagnostics: &mut Vec<Diagnostic>, sources: &SourceMap) -> Result<()> {
        if diagnostics.is_empty() {
            return Ok(());
        }
        let options = self.options;
        let wants_colour = || std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let has_colour = options
            .has_colour
            .unwrap_or_else(|| io::stderr().is_terminal() && wants_colour());
        let most_errors = match options.most_errors.unwrap_or(MOST_ERRORS) {
            0 => usize::MAX,
            count => count,
        };
        let mut has_error = false;
        let (mut text, mut error_count) = (String::new(), 0);
        for mut diagnostic in diagnostics.drain(..) {
            self.excuse_libstdcxx(&mut diagnostic, sources);
            match options.warnings.severity_of(&diagnostic, sources) {
                Some(severity) => diagnostic.severity = severity,
                None => continue,
            }
            has_error |= diagnostic.is_error();
            self.earlier_files.iter().for_each(Once::wait);
            let place = sources
                .location(diagnostic.span)
                .map(|place| place.to_string());
            let identity = (place.unwrap_or_default(), diagnostic.message.clone());
            if !lock(&self.reports.seen).insert(identity) {
                continue;
            }
            error_count += usize::from(diagnostic.is_error());
            match options.diagnostic_format {
                DiagnosticFormat::Json => text += &format!("{}\n", diagnostic.to_json(sources)),
                DiagnosticFormat::GxxJson => {
                    let mut waiting = lock(&self.reports.gxx_json);
                    waiting.push(in_gxx_schema(&diagnostic.to_json(sources)));
                }
                DiagnosticFormat::Text if error_count <= most_errors => {
                    text += &diagnostic.render(sources, has_colour)
                }
                DiagnosticFormat::Text => {}
            }
        }
        if error_count > most_errors && options.diagnostic_format == DiagnosticFormat::Text {
            text += &format!(
                "minicpp: note: {} more not shown\n",
                error_count - most_errors
            );
        }
        // If standard error is closed, there is nowhere left to complain.
        _ = io::stderr().write_all(text.as_bytes());
        if has_error { Err(Failed) } else { Ok(()) }
    }

    /// Prints the diagnostics that wait for the end of the command.
    pub fn finish_report(&self) {
        if self.options.diagnostic_format == DiagnosticFormat::GxxJson {
            let mut waiting = lock(&self.reports.gxx_json);
            _ = writeln!(
                io::stderr(),
                "{}",
                Value::Array(std::mem::take(&mut waiting))
            );
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread has panicked")
}

/// Turns our JSON for a diagnostic or a note into g++'s.
fn in_gxx_schema(ours: &Value) -> Value {
    let point =
        |line: &Value, column: u64| json!({ "file": ours["file"], "line": line, "column": column });
    let location = ours["column"].as_u64().zip(ours["end_column"].as_u64()).map(|(start, end)| {
        // g++ gives the last column, and not the one after it.
        json!({ "caret": point(&ours["line"], start), "finish": point(&ours["end_line"], (end - 1).max(1)) })
    });
    let hint = ours["hint"].as_str().map(|hint| json!({ "message": hint }));
    let notes = ours["notes"].as_array().into_iter().flatten().chain(&hint);
    let mut theirs = json!({
        "kind": ours["severity"].as_str().unwrap_or("note"),
        "message": ours["message"],
        "locations": location.as_slice(),
        "children": notes.map(in_gxx_schema).collect::<Vec<_>>(),
        "column-origin": 1,
    });
    if let Some(flag) = ours["flag"].as_str() {
        theirs["option"] = format!("-W{flag}").into();
    }
    theirs
}

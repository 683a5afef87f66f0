//! Refuses to link code that was built on different standard libraries, where their types would meet.
//!
//! A parameter's type is in a function's symbol, but a result's, a variable's and a member's are not. So each object
//! carries a mark, which is text. Its first line tells which minicpp built it, and each of the others is a symbol and
//! the type of the built-in library that goes with it.

use std::fmt::Write;
use std::hash::Hasher;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHasher};

use super::errors::source_name;
use super::survey::Part;
use crate::diagnostic::Diagnostic;
use crate::ir::Module;
use crate::library::Library;
use crate::source::Span;

/// The mark of an object that minicpp built with `-stdlib=libstdc++`.
const LIBSTDCXX_LINE: &str = "minicpp library libstdc++";
const VERSION_PREFIX: &str = "minicpp version ";

/// The headers decide how the library's types are laid out and how the runtime is called.
static VERSION_LINE: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = FxHasher::default();
    Library::files()
        .iter()
        .for_each(|file| hasher.write(&file.text));
    format!(
        "{VERSION_PREFIX}{} {:016x}",
        env!("CARGO_PKG_VERSION"),
        hasher.finish()
    )
});

pub fn mark_of(module: &Module, uses_libstdcxx: bool) -> String {
    let mut mark = format!("{}\n", *VERSION_LINE);
    if uses_libstdcxx {
        _ = writeln!(mark, "{LIBSTDCXX_LINE}");
    }
    for (symbol, type_name) in &module.library_types {
        _ = writeln!(mark, "{} {type_name}", module[*symbol].name);
    }
    mark
}

pub fn outdated(parts: &[Part]) -> Vec<Diagnostic> {
    let outdated = parts.iter().filter(|part| is_from_another_minicpp(part));
    let message = |part: &Part| {
        format!(
            "{} was built by another version of minicpp; rebuild it",
            part.name
        )
    };
    outdated
        .map(|part| Diagnostic::error(Span::NOWHERE, message(part)))
        .collect()
}

fn lines<'a>(part: &Part<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    str::from_utf8(part.mark.unwrap_or_default())
        .unwrap_or_default()
        .lines()
}

/// Whether it is C++ that was built on libstdc++, as is taken for whatever another compiler built.
pub fn is_on_libstdcxx(part: &Part) -> bool {
    match part.mark {
        Some(_) => lines(part).any(|line| line == LIBSTDCXX_LINE),
        None => part.is_cpp(),
    }
}

fn is_from_another_minicpp(part: &Part) -> bool {
    match part.mark {
        // A shared library holds the marks of all its objects.
        Some(_) => {
            lines(part).any(|line| line.starts_with(VERSION_PREFIX) && line != *VERSION_LINE)
        }
        None => part.required().any(|name| name.starts_with(b"__minicpp_")),
    }
}

/// C cannot look inside a library type, so only C++ counts.
pub fn crossings(parts: &[Part]) -> Vec<Diagnostic> {
    let mut foreign = FxHashMap::default();
    for part in parts.iter().filter(|part| is_on_libstdcxx(part)) {
        for symbol in &part.symbols {
            foreign.entry(symbol.name).or_insert(part);
        }
    }
    let mut errors = Vec::new();
    for ours in parts
        .iter()
        .filter(|part| !foreign.is_empty() && !is_on_libstdcxx(part))
    {
        let types: FxHashMap<_, _> = lines(ours)
            .filter_map(|line| line.split_once(' '))
            .collect();
        for symbol in &ours.symbols {
            let name = str::from_utf8(symbol.name).unwrap_or_default();
            if let (Some(type_name), Some(theirs)) = (types.get(name), foreign.get(symbol.name)) {
                let message = format!(
                    "'{}' would pass a '{type_name}' between {} and {}, which were built on different standard libraries",
                    source_name(name),
                    ours.name,
                    theirs.name
                );
                // What is not inline is what the user meant to share.
                errors.push((
                    symbol.is_weak,
                    Diagnostic::error(Span::NOWHERE, message).with_hint(rebuild_hint(theirs)),
                ));
            }
        }
    }
    let are_all_inline = errors.iter().all(|&(is_inline, _)| is_inline);
    let errors = errors
        .into_iter()
        .filter(|&(is_inline, _)| are_all_inline || !is_inline);
    errors.map(|(_, error)| error).collect()
}

pub fn rebuild_hint(foreign: &Part) -> String {
    format!(
        "minicpp's strings, containers and streams are not g++'s: build every file with -stdlib=libstdc++, or {} with minicpp's library",
        foreign.name
    )
}

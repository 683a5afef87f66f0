//! Puts the linker's complaints in the user's terms: source names, and places in the source where we know them.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::memory::Outcome;
use super::survey::Part;
use super::{Failure, Input, mixing, module_names};
use crate::diagnostic::Diagnostic;
use crate::ir::{Callee, Function, Module, Operation, SymbolId, Value};
use crate::source::Span;

const MEMORY_FOLDER: &str = "/dev/null/";

/// The C++ name of a symbol. A name that is not mangled stays as it is.
pub fn demangle(name: &str) -> String {
    if let Some(module) = name.strip_prefix("_ZGI").and_then(module_names::spelling) {
        return format!("initializer for module {module}");
    }
    let special = [("_ZTV", "vtable for "), ("_ZTT", "VTT for ")];
    if let Some((class, what)) = special
        .iter()
        .find_map(|&(prefix, what)| Some((name.strip_prefix(prefix)?, what)))
    {
        return demangle(&format!("_ZTI{class}")).replacen("typeinfo for ", what, 1);
    }
    let read = |mangled: &str| cpp_demangle::Symbol::new(mangled).ok()?.demangle().ok();
    let demangled = || read(name).or_else(|| module_names::demangle(name, read));
    name.starts_with("_Z")
        .then(demangled)
        .flatten()
        .unwrap_or_else(|| name.to_string())
}

/// A symbol's name as a program writes it: without the library's inline namespace and default template arguments.
pub fn source_name(symbol: &str) -> String {
    let mut name = demangle(symbol)
        .replace("std::__minicpp::", "std::")
        .replace(" >", ">");
    for default in [
        "allocator",
        "char_traits",
        "less",
        "default_delete",
        "hash",
        "equal_to",
    ] {
        while let Some(start) = name.find(&format!(", std::{default}<")) {
            let mut depth = 0;
            let length = name[start..].find(|character| {
                depth += i32::from(character == '<') - i32::from(character == '>');
                character == '>' && depth == 0
            });
            name.replace_range(
                start..length.map_or(name.len(), |length| start + length + 1),
                "",
            );
        }
    }
    ["string", "istream", "ostream"]
        .iter()
        .fold(name, |name, alias| {
            name.replace(&format!("basic_{alias}<char>"), alias)
        })
}

/// The usual reason why nothing defines a symbol. An object file tells no more than its name.
fn likely_cause(symbol: &str, name: &str) -> &'static str {
    let entity = name.split('(').next().unwrap_or(name);
    if symbol.starts_with("_ZTV") {
        "the first virtual function of the class that is not inline or pure has no body"
    } else if entity.contains('>') && !entity.contains("operator") {
        "a template's definition must be in the header, where the files that use it can see it"
    } else if entity.contains("::~") {
        "a destructor that is declared needs a body, even if it is pure"
    } else if entity == name && name.contains("::") {
        "a static member or an 'extern' variable also needs a definition, outside any class, in one source file"
    } else {
        "it is declared, but none of the files given defines it"
    }
}

/// What the linker is to call an input that is in memory. No file has such a path, and `file_name` reads it back.
pub fn path_in_memory(number: usize, name: &str) -> String {
    format!("{MEMORY_FOLDER}{number}/{name}")
}

pub fn describe(inputs: &[Input], parts: &[Part], outcome: &Outcome) -> Failure {
    let modules = inputs.iter().filter_map(|input| match input {
        Input::Compiled { module, .. } => Some(*module),
        _ => None,
    });
    let context = Context {
        modules: modules.collect(),
        parts,
        needs_libstdcxx: Cell::new(false),
    };
    Failure {
        errors: errors_of(outcome, &context),
        needs_libstdcxx: context.needs_libstdcxx.get(),
    }
}

fn errors_of(outcome: &Outcome, context: &Context) -> Vec<Diagnostic> {
    if let Some(failure) = &outcome.failure {
        return match failure.split_once("Duplicate symbols detected: ") {
            Some((_, list)) => without_repeated_hints(
                list.lines()
                    .filter_map(|line| context.duplicate(line))
                    .collect(),
            ),
            None => vec![other_failure(failure)],
        };
    }
    let warnings = || outcome.warnings.iter();
    if let Some(flag) = warnings().find_map(|warning| warning.strip_suffix(" is not yet supported"))
    {
        return vec![unsupported_flag(flag)];
    }
    let mut undefined: Vec<_> = warnings()
        .filter_map(|warning| read_undefined(warning))
        .collect();
    undefined.sort_unstable();
    undefined.dedup_by_key(|&mut (name, _)| name);
    // A class whose vtable is missing lacks its `type_info` for the same reason.
    let lacks_vtable = |class: &str| {
        undefined
            .iter()
            .any(|(name, _)| name.strip_prefix("_ZTV") == Some(class))
    };
    let causes = undefined
        .iter()
        .filter(|(name, _)| !name.strip_prefix("_ZTI").is_some_and(lacks_vtable));
    let mut errors: Vec<_> = causes
        .map(|(name, user)| context.undefined(name, user))
        .collect();
    errors.sort_by_key(|error| error.span.start);
    without_repeated_hints(errors)
}

/// Gives the symbol and the file that needs it. The linker has one wording for objects and one for shared libraries.
fn read_undefined(warning: &str) -> Option<(&str, &str)> {
    match warning.strip_prefix("Undefined symbol ") {
        Some(rest) => rest.split_once(", referenced by "),
        None => warning
            .strip_prefix("undefined reference to `")?
            .split_once("` from "),
    }
}

fn unsupported_flag(flag: &str) -> Diagnostic {
    Diagnostic::unsupported(Span::NOWHERE, format!("the linker's flag '{flag}'"))
}

fn other_failure(failure: &str) -> Diagnostic {
    if let Some((_, flag)) = failure.split_once("unrecognized option(s): ") {
        return unsupported_flag(flag.trim());
    }
    let words: Vec<_> = failure.split_whitespace().map(file_name).collect();
    Diagnostic::error(Span::NOWHERE, format!("cannot link: {}", words.join(" ")))
}

/// The linker writes a file as its path, perhaps followed by " (" and numbers of its own.
fn file_name(text: &str) -> &str {
    let text = text.trim();
    let path = text.rsplit_once(" (").map_or(text, |(path, _)| path);
    match path
        .strip_prefix(MEMORY_FOLDER)
        .and_then(|rest| rest.split_once('/'))
    {
        Some((_, name)) => name.trim_end_matches(" @ member.o"),
        None => path.trim_start_matches("./"),
    }
}

/// Whether a symbol names something in `std`.
fn mentions_library(symbol: &str) -> bool {
    symbol.contains("B5cxx11") || demangle(symbol).contains("std::")
}

pub fn without_repeated_hints(mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut given = FxHashSet::default();
    for error in &mut errors {
        error.hint.take_if(|hint| !given.insert(hint.clone()));
    }
    errors
}

struct Context<'a> {
    modules: Vec<&'a Module>,
    parts: &'a [Part<'a>],
    needs_libstdcxx: Cell<bool>,
}

impl Context<'_> {
    fn symbols<'a>(&'a self, name: &'a str) -> impl Iterator<Item = (&'a Module, SymbolId)> {
        self.modules
            .iter()
            .filter_map(move |&module| Some((module, module.lookup(name)?)))
    }

    fn undefined(&self, name: &str, user: &str) -> Diagnostic {
        if name == "main" {
            return Diagnostic::error(Span::NOWHERE, "the program has no 'main' function")
                .with_hint("to compile a file without linking it, pass -c");
        }
        let written = source_name(name);
        let message = format!("undefined reference to '{written}'");
        let error = match self
            .symbols(name)
            .find_map(|(module, symbol)| first_use(module, symbol))
        {
            Some(span) => Diagnostic::error(span, message),
            None => {
                let file = file_name(user.lines().last().unwrap_or_default());
                Diagnostic::error(Span::NOWHERE, format!("{message} in {file}"))
            }
        };
        if let Some(foreign) = self.foreign_counterpart(name) {
            self.needs_libstdcxx.set(true);
            return error.with_hint(mixing::rebuild_hint(foreign));
        }
        let known_cause = self
            .symbols(name)
            .find_map(|(module, symbol)| module.import_hints.get(&symbol));
        error.with_hint(known_cause.map_or(likely_cause(name, &written), String::as_str))
    }

    /// Reads "NAME, defined in FILE and FILE".
    fn duplicate(&self, line: &str) -> Option<Diagnostic> {
        let (name, files) = line.split_once(", defined in ")?;
        let (first, second) = files.split_once(" and ")?;
        let (first, second) = (file_name(first), file_name(second));
        let definitions = self
            .symbols(name)
            .filter_map(|(module, id)| module[module.resolve_alias(id)].function());
        let span = definitions
            .last()
            .map_or(Span::NOWHERE, |function| function.span);
        let hint = match name {
            _ if first == second => "that file is given twice",
            "main" => "build each program by itself",
            _ => {
                "if it is defined in a header, mark it 'inline', or move the definition to one source file"
            }
        };
        let message = format!(
            "'{}' is defined in both {first} and {second}",
            source_name(name)
        );
        Some(Diagnostic::error(span, message).with_hint(hint))
    }

    /// The C++ from another compiler that spells a missing symbol differently, as it does any with a library type.
    fn foreign_counterpart(&self, symbol: &str) -> Option<&Part<'_>> {
        let entity = |symbol: &str| {
            let name = demangle(symbol);
            name.split(['(', '['])
                .next()
                .unwrap_or_default()
                .to_string()
        };
        let wanted = entity(symbol);
        let is_counterpart = |other: &str| {
            other != symbol
                && (mentions_library(symbol) || mentions_library(other))
                && entity(other) == wanted
        };
        let has_counterpart = |part: &&Part| {
            let defined = part.symbols.iter().filter(|other| other.is_defined);
            defined
                .flat_map(|other| str::from_utf8(other.name))
                .any(is_counterpart)
        };
        let mut foreign = self
            .parts
            .iter()
            .filter(|part| mixing::is_on_libstdcxx(part));
        let user = foreign
            .clone()
            .find(|part| part.required().any(|name| name == symbol.as_bytes()));
        match user {
            Some(user) => self
                .parts
                .iter()
                .filter(|part| !mixing::is_on_libstdcxx(part))
                .find(has_counterpart)
                .and(Some(user)),
            None => foreign.find(has_counterpart),
        }
    }
}

/// The earliest place in the user's code that refers to `symbol`.
fn first_use(module: &Module, symbol: SymbolId) -> Option<Span> {
    let functions = module.symbols.iter().filter_map(|symbol| symbol.function());
    let uses = functions.flat_map(|function| {
        let instructions = function.blocks.iter().flat_map(|block| &block.instructions);
        instructions
            .filter(|&&value| refers_to(function, value, symbol))
            .map(|&value| function[value].span)
    });
    uses.filter(|span| !span.is_nowhere() && !span.is_library())
        .min_by_key(|span| span.start)
}

fn refers_to(function: &Function, value: Value, symbol: SymbolId) -> bool {
    let mut found = function
        .as_call(value)
        .is_some_and(|call| call.callee == Callee::Direct(symbol));
    function.for_each_operand(value, |operand| {
        found |= matches!(function[operand].operation, Operation::SymbolAddress(other, _) if other == symbol);
    });
    found
}

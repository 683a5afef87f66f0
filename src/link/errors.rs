//! Puts the linker's complaints in the user's terms: source names, and places in the source where we know them.

use super::{Input, OpenFile};
use crate::diagnostic::Diagnostic;
use crate::ir::{Callee, Function, Module, Operation, SymbolId, Value};
use crate::source::Span;

/// The C++ name of a symbol. A name that is not mangled stays as it is.
pub fn demangle(name: &str) -> String {
    let special = [("_ZTV", "vtable for "), ("_ZTT", "VTT for ")];
    if let Some((class, what)) = special.iter().find_map(|&(prefix, what)| Some((name.strip_prefix(prefix)?, what))) {
        return demangle(&format!("_ZTI{class}")).replacen("typeinfo for ", what, 1);
    }
    let symbol = name.starts_with("_Z").then(|| cpp_demangle::Symbol::new(name).ok()).flatten();
    symbol.and_then(|symbol| symbol.demangle().ok()).unwrap_or_else(|| name.to_string())
}

pub(super) fn describe(
    inputs: &[Input],
    open_files: &[OpenFile],
    warnings: &[String],
    failure: Option<String>,
) -> Vec<Diagnostic> {
    let modules = inputs.iter().filter_map(|input| match input {
        Input::Compiled { module, .. } => Some(*module),
        _ => None,
    });
    let context = Context { modules: modules.collect(), open_files };
    if let Some(failure) = failure {
        return match failure.split_once("Duplicate symbols detected: ") {
            Some((_, list)) => list.lines().filter_map(|line| context.duplicate(line)).collect(),
            None => vec![Diagnostic::error(Span::NOWHERE, context.other_failure(&failure))],
        };
    }
    let undefined = warnings.iter().filter_map(|warning| warning.strip_prefix("Undefined symbol "));
    let mut undefined: Vec<_> = undefined.filter_map(|text| text.split_once(", referenced by ")).collect();
    undefined.sort_unstable();
    undefined.dedup_by_key(|&mut (name, _)| name);
    // A class whose vtable is missing lacks its `type_info` for the same reason.
    let lacks_vtable = |class: &str| undefined.iter().any(|(name, _)| name.strip_prefix("_ZTV") == Some(class));
    let causes = undefined.iter().filter(|(name, _)| !name.strip_prefix("_ZTI").is_some_and(lacks_vtable));
    let mut errors: Vec<_> = causes.map(|(name, user)| context.undefined(name, user)).collect();
    errors.sort_by_key(|error| error.span.start);
    errors
}

struct Context<'a> {
    modules: Vec<&'a Module>,
    open_files: &'a [OpenFile],
}

impl Context<'_> {
    fn symbols<'a>(&'a self, name: &'a str) -> impl Iterator<Item = (&'a Module, SymbolId)> {
        self.modules.iter().filter_map(move |&module| Some((module, module.lookup(name)?)))
    }

    fn undefined(&self, name: &str, user: &str) -> Diagnostic {
        if name == "main" {
            return Diagnostic::error(Span::NOWHERE, "the program has no `main` function")
                .with_hint("to compile a file without linking it, pass `-c`");
        }
        let message = format!("undefined reference to `{}`", demangle(name));
        let error = match self.symbols(name).find_map(|(module, symbol)| first_use(module, symbol)) {
            Some(span) => Diagnostic::error(span, message),
            None => {
                let file = self.file_name(user.lines().last().unwrap_or_default());
                Diagnostic::error(Span::NOWHERE, format!("{message} in {file}"))
            }
        };
        match self.symbols(name).find_map(|(module, symbol)| module.import_hints.get(&symbol)) {
            Some(hint) => error.with_hint(hint.clone()),
            None if name.starts_with("_ZTV") => {
                error.with_hint("the first virtual function of the class that is not inline or pure has no body")
            }
            None => error,
        }
    }

    /// Reads "NAME, defined in FILE and FILE".
    fn duplicate(&self, line: &str) -> Option<Diagnostic> {
        let (name, files) = line.split_once(", defined in ")?;
        let (first, second) = files.split_once(" and ")?;
        let (first, second) = (self.file_name(first), self.file_name(second));
        let definitions = self.symbols(name).filter_map(|(module, id)| module[module.resolve_alias(id)].function());
        let span = definitions.last().map_or(Span::NOWHERE, |function| function.span);
        Some(Diagnostic::error(span, format!("`{}` is defined in both {first} and {second}", demangle(name))))
    }

    fn other_failure(&self, failure: &str) -> String {
        let words: Vec<_> = failure.split_whitespace().collect();
        format!("cannot link: {}", words.join(" "))
    }

    /// The linker writes a file as its path, perhaps followed by " (" and numbers of its own.
    fn file_name<'a>(&'a self, text: &'a str) -> &'a str {
        let path = text.trim().rsplit_once(" (").map_or(text.trim(), |(path, _)| path);
        let open = self.open_files.iter().find(|file| path.split(' ').next() == Some(&file.path()));
        open.map_or(path.trim_start_matches("./"), |file| &file.name)
    }
}

/// The earliest place in the user's code that refers to `symbol`.
fn first_use(module: &Module, symbol: SymbolId) -> Option<Span> {
    let functions = module.symbols.iter().filter_map(|symbol| symbol.function());
    let uses = functions.flat_map(|function| {
        let instructions = function.blocks.iter().flat_map(|block| &block.instructions);
        instructions.filter(|&&value| refers_to(function, value, symbol)).map(|&value| function[value].span)
    });
    uses.filter(|span| !span.is_nowhere() && !span.is_library()).min_by_key(|span| span.start)
}

fn refers_to(function: &Function, value: Value, symbol: SymbolId) -> bool {
    let mut found = function.as_call(value).is_some_and(|call| call.callee == Callee::Direct(symbol));
    function.for_each_operand(value, |operand| {
        found |= matches!(function[operand].operation, Operation::SymbolAddress(other, _) if other == symbol);
    });
    found
}

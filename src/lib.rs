//! minicpp compiles C++ to native x86-64 Linux programs. `docs/architecture.md` is the map.

#[macro_use]
mod ids;

mod abi;
mod builtins;
pub mod cli;
pub mod codegen;
mod diagnostic;
mod driver;
mod explain;
mod gcc;
mod golden;
mod interrupt;
pub mod ir;
pub mod lex;
mod library;
pub mod link;
mod lower;
mod model;
pub mod opt;
pub mod output;
pub mod preprocess;
mod process;
mod sema;
pub mod source;
mod syntax;

/// The passes recurse over the user's code. With this much stack, their own limits on nesting always come first.
/// Only the pages that are touched cost anything.
pub const STACK_SIZE: usize = 256 << 20;

/// Whether the front end accepts a text as one file. The fuzzer comes in here.
pub fn is_accepted(text: &[u8]) -> bool {
    let options = preprocess::Options::default();
    let file = preprocess::preprocess("input.cpp".as_ref(), text.to_vec(), &options);
    if file
        .diagnostics
        .iter()
        .any(diagnostic::Diagnostic::is_error)
    {
        return false;
    }
    let arena = bumpalo::Bump::new();
    let mut sema = sema::Sema::new(&file.tokens, &file.sources, &arena, Default::default());
    sema.check_translation_unit();
    !sema
        .reporter
        .diagnostics()
        .iter()
        .any(diagnostic::Diagnostic::is_error)
}

/// Checks all of the built-in headers that `text` includes, as closely as a program's own code, and instantiates whole
/// each class in the lists of `text`. Yields the errors, and the public class templates that no list covered.
pub fn audit_library(text: &[u8], standard: Option<preprocess::Standard>) -> (String, Vec<String>) {
    let options = preprocess::Options {
        standard: standard.unwrap_or_default(),
        is_standard_chosen: standard.is_some(),
        ..Default::default()
    };
    let file = preprocess::preprocess("input.cpp".as_ref(), text.to_vec(), &options);
    let options = sema::Options {
        standard: options.standard.version() / 100,
        audits_library: true,
        ..Default::default()
    };
    let arena = bumpalo::Bump::new();
    let mut sema = sema::Sema::new(&file.tokens, &file.sources, &arena, options);
    sema.read_whole_library();
    sema.check_translation_unit();
    let covered = sema.instantiate_arguments_whole();
    let missed = sema.class_templates_besides(&covered);
    let diagnostics = file.diagnostics.iter().chain(&*sema.reporter.diagnostics());
    let errors = diagnostics.filter(|diagnostic| diagnostic.is_error());
    (
        errors
            .map(|error| error.render(&file.sources, false))
            .collect(),
        missed,
    )
}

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

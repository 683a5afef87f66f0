//! Prepares what the compiler embeds: the parser's tables, the C runtime, and the library's tokens and index.
//!
//! It lexes with the compiler's own modules, so it gives them the same paths that they have in the crate.

#[path = "build/conditionals.rs"]
mod conditionals;
#[path = "build/headers.rs"]
mod headers;
#[path = "build/names.rs"]
mod names;
#[path = "src/library/records.rs"]
pub mod records;
#[path = "build/runtime.rs"]
mod runtime;
#[path = "build/symbols.rs"]
mod symbols;

#[path = "src/source"]
pub mod source {
    pub mod known;
    mod span;
    mod symbol;
    pub use span::Span;
    pub use symbol::{Interner, Symbol};

    /// Nothing is interned before this script runs.
    mod prebuilt {
        pub static TEXT: &[u8] = &[];
        pub static OFFSETS: &[u32] = &[0];
        pub static SLOTS: &[u32] = &[0];
    }
}

#[path = "src/lex"]
pub mod lex {
    pub mod boundary;
    mod lexer;
    mod token;
    pub use lexer::tokenize;
    pub use token::{FIXED_SPELLINGS, Token, TokenKind};
}

use std::path::{Path, PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Relocating a position-independent compiler at each start would take a good part of a small build's time.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    if watch("grammar") {
        lalrpop::Configuration::new()
            .set_out_dir(output_path(""))
            .process_dir("grammar")
            .expect("the grammar is sound");
    }
    watch("runtime");
    runtime::compile();
    symbols::intern_fixed();
    headers::index();
    symbols::write_table();
}

/// Has Cargo run this script again when anything in `folder` changes, and tells whether it exists.
fn watch(folder: &str) -> bool {
    let exists = Path::new(folder).exists();
    println!(
        "cargo::rerun-if-changed={}",
        if exists { folder } else { "src/lib.rs" }
    );
    exists
}

fn output_path(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join(name)
}

/// Writes a table for `source::embedded!`.
fn write_table<T: bytemuck::NoUninit>(name: &str, rows: &[T]) {
    std::fs::write(output_path(name), bytemuck::cast_slice::<T, u8>(rows))
        .expect("OUT_DIR is writable");
}

/// Every file under `folder`, sorted so that builds are reproducible.
fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(|entry| entry.expect("a readable folder").path());
    let mut files: Vec<_> = entries
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                vec![path]
            }
        })
        .collect();
    files.sort();
    files
}

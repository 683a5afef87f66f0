//! What the command line asks of the pipeline.

use std::path::PathBuf;

use super::Warnings;
use crate::source::PrefixMap;
use crate::{link, lower, opt, preprocess, sema};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub product: Product,
    pub output: Option<PathBuf>,
    pub preprocessor: preprocess::Options,
    /// `-x c++`: an input is a source file whatever its name.
    pub all_inputs_are_sources: bool,
    /// `-x c++-header`: with `-c`, the inputs are headers to precompile.
    pub all_inputs_are_headers: bool,
    pub level: opt::Level,
    pub has_debug_info: bool,
    /// `-fdebug-prefix-map`
    pub debug_prefixes: PrefixMap,
    pub is_traced: bool,
    pub is_checked: bool,
    /// `-fsanitize=address` or `-fsanitize=leak`
    pub fails_on_leak: bool,
    pub unchecked: lower::Unchecked,
    /// `-fno-elide-constructors`
    pub copies_returned_locals: bool,
    /// For `layout`: an error is only a warning.
    pub skips_errors: bool,
    /// For `layout`: no function's body is checked.
    pub declarations_only: bool,
    /// For `explain --run`, which records the modules of a program together with its main file.
    pub defines_imports: bool,
    /// For `layout --abi msvc`
    pub is_microsoft: bool,
    pub restrictions: sema::Restrictions,
    /// `-fvisibility=hidden`
    pub hides_symbols: bool,
    pub linker: link::Options,
    /// Each with the number of input files before it, since their order counts.
    pub link_flags: Vec<(usize, LinkFlag)>,
    /// `-v`
    pub is_verbose: bool,
    pub dependencies: Dependencies,
    pub warnings: Warnings,
    pub diagnostic_format: DiagnosticFormat,
    /// `None` colours diagnostics only on a terminal.
    pub has_colour: Option<bool>,
    /// `-fmax-errors`; 0 is no limit.
    pub most_errors: Option<usize>,
}

/// Where the pipeline stops. Of several that are asked for, the earliest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Product {
    /// `-MM`
    MakeRules,
    /// `-E`
    PreprocessedText,
    /// `-fsyntax-only`
    Nothing,
    /// `-S`
    Assembly,
    /// `-c`
    Objects,
    #[default]
    Executable,
}

#[derive(Clone, Debug)]
pub enum LinkFlag {
    /// `-lNAME`
    Library(String),
    /// One word of `-Wl,`.
    Word(String),
}

/// The flags that write rules for `make`.
#[derive(Clone, Debug, Default)]
pub struct Dependencies {
    /// `-MMD`
    pub are_written: bool,
    /// `-M` or `-MD`, rather than `-MM` or `-MMD`.
    pub has_system_headers: bool,
    /// `-MP`
    pub has_phony_targets: bool,
    /// `-MF`
    pub file: Option<PathBuf>,
    /// `-MT`
    pub targets: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DiagnosticFormat {
    #[default]
    Text,
    /// One object on each line.
    Json,
    /// One array for the whole command, as g++ 12 writes it.
    GxxJson,
}

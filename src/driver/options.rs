//! What the command line asks of the pipeline.

use std::path::PathBuf;

use crate::{opt, preprocess};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub product: Product,
    pub output: Option<PathBuf>,
    pub preprocessor: preprocess::Options,
    /// `-x c++`: an input is a source file whatever its name.
    pub all_inputs_are_sources: bool,
    pub level: opt::Level,
    pub has_debug_info: bool,
    pub is_traced: bool,
    pub is_checked: bool,
    /// `-fno-elide-constructors`
    pub copies_returned_locals: bool,
    pub link_flags: Vec<LinkFlag>,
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
    /// `-c`
    Objects,
    #[default]
    Executable,
}

#[derive(Clone, Debug)]
pub enum LinkFlag {
    Library(String),
    SearchFolder(PathBuf),
    RunPath(String),
}

/// The flags that write rules for `make`.
#[derive(Clone, Debug, Default)]
pub struct Dependencies {
    /// `-MMD`
    pub are_written: bool,
    /// `-MP`
    pub has_phony_targets: bool,
    /// `-MF`
    pub file: Option<PathBuf>,
    /// `-MT`
    pub targets: Vec<String>,
}

/// Every warning is on until a flag turns it off.
#[derive(Clone, Debug, Default)]
pub struct Warnings {
    /// `-w`
    pub are_silenced: bool,
    /// `-Werror`
    pub are_errors: bool,
    /// Each `-WNAME` and `-Wno-NAME`, in order.
    pub enabled: Vec<(String, bool)>,
    /// Each `-Werror=NAME` and `-Wno-error=NAME`, in order.
    pub promoted: Vec<(String, bool)>,
}

impl Warnings {
    pub fn is_enabled(&self, flag: &str) -> bool {
        !self.are_silenced && last_setting(&self.enabled, flag).unwrap_or(true)
    }

    pub fn is_error(&self, flag: &str) -> bool {
        last_setting(&self.promoted, flag).unwrap_or(self.are_errors)
    }
}

fn last_setting(settings: &[(String, bool)], flag: &str) -> Option<bool> {
    settings
        .iter()
        .rfind(|(name, _)| name == flag)
        .map(|&(_, setting)| setting)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DiagnosticFormat {
    #[default]
    Text,
    /// One object on each line.
    Json,
}

//! The preprocessor: includes, macros and conditionals. It knows nothing of the grammar.
//!
//! Tokens are pulled through three layers. `directive` reads the stack of open files and obeys the `#` lines in them,
//! `expand` replaces macros, and `output` checks what is left and matches its brackets. `module` runs them once for
//! each module unit that a file imports.

mod builtin;
mod condition;
mod directive;
mod expand;
mod include;
mod macros;
mod module;
mod module_files;
mod module_line;
mod output;
mod print;
mod search;
#[cfg(test)]
mod tests;
mod tokens;

use std::path::{Path, PathBuf};

pub use module::ModuleUnit;
pub use module_files::ModuleFiles;
pub use print::spell;
pub use search::{Folders, Place, SearchPath};
pub use tokens::Tokens;

use crate::diagnostic::Diagnostic;
use crate::lex::{Token, TokenKind};
use crate::library::Library;
use crate::source::{PrefixMap, SourceMap, Span, Symbol, known};

/// How deeply `#include` may nest, and `import`.
const INCLUDE_DEPTH_LIMIT: usize = 200;
/// How deeply brackets may nest, macro calls in each other's arguments, and operators in an `#if`.
const NESTING_LIMIT: usize = 1000;
/// How many tokens macros and repeated includes may make, besides `TOKENS_PER_SOURCE_TOKEN`.
const TOKEN_LIMIT: usize = 8_000_000;
const TOKENS_PER_SOURCE_TOKEN: usize = 16;

/// An edition of the C++ standard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standard {
    Cpp98,
    Cpp11,
    Cpp14,
    Cpp17,
    #[default]
    Cpp20,
    Cpp23,
    Cpp26,
}

impl Standard {
    /// The value of `__cplusplus`: a year and a month.
    pub fn version(self) -> u32 {
        match self {
            Standard::Cpp98 => 199711,
            Standard::Cpp11 => 201103,
            Standard::Cpp14 => 201402,
            Standard::Cpp17 => 201703,
            Standard::Cpp20 => 202002,
            Standard::Cpp23 => 202302,
            Standard::Cpp26 => 202400,
        }
    }

    pub fn year(self) -> u32 {
        (self.version() / 100).max(1998)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// See [`Preprocessed::with_rarer_c_names`].
    pub has_float_n: bool,
    pub standard: Standard,
    /// Whether `-std` chose it. If not, the library has the names of every edition.
    pub is_standard_chosen: bool,
    /// Whether `-std=c++NN` was given rather than `gnu++NN`, which leaves the name `typeof` to the user.
    pub is_strict: bool,
    pub folders: Folders,
    pub module_files: ModuleFiles,
    /// Directives to run before the file: what `-D` and `-U` stand for.
    pub prelude: String,
    /// The headers of `-include`.
    pub forced_includes: Vec<String>,
    /// `-fmacro-prefix-map`
    pub file_prefixes: PrefixMap,
    /// Whether [`Preprocessed::text`] has line markers.
    pub keeps_line_markers: bool,
    /// `-dM`: [`Preprocessed::text`] lists the macros instead.
    pub lists_macros: bool,
    /// A header that cannot be found is only a warning, for `layout`.
    pub skips_missing_headers: bool,
}

impl Options {
    pub fn uses_libstdcxx(&self) -> bool {
        self.folders.libstdcxx.is_some()
    }

    /// The library of the chosen edition, with nothing included.
    fn library(&self) -> Library {
        let mut library = Library::new(self.is_standard_chosen.then(|| self.standard.version()));
        library.is_replaced = self.uses_libstdcxx();
        library
    }
}

pub struct Preprocessed {
    /// Fit to parse only if there is no error.
    pub tokens: Tokens,
    pub sources: SourceMap,
    pub diagnostics: Vec<Diagnostic>,
    /// The headers that were read from files.
    pub dependencies: Vec<Dependency>,
    /// A header was not found, but libstdc++ has it.
    pub needs_libstdcxx: bool,
    c_headers: CHeaders,
    has_float_n: bool,
    /// What `-E` prints besides tokens, each with the number of user tokens before it.
    kept: Vec<(usize, print::Kept)>,
    macro_listing: Option<Vec<u8>>,
}

pub struct Dependency {
    pub path: PathBuf,
    pub is_system: bool,
}

/// Who declares the names of C. One owner must declare them all, or a struct such as `timespec` would be defined twice.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CHeaders {
    /// The built-in library's `libc/` headers, which cost nothing to include.
    BuiltIn,
    /// glibc's headers. They take over in a file that reaches any one of them.
    System,
    /// glibc's headers as `-E` printed them, in the text itself.
    InText,
}

/// Preprocesses `text`, the contents of the file at `path`.
pub fn preprocess(path: &Path, text: Vec<u8>, options: &Options) -> Preprocessed {
    let c_headers = if options.uses_libstdcxx() {
        CHeaders::System
    } else {
        CHeaders::BuiltIn
    };
    let mut preprocessor = Preprocessor::new(options, c_headers);
    preprocessor.run(path, text);
    if preprocessor.needs_system_c_headers {
        let text = preprocessor.sources.files()[0].text.to_vec();
        preprocessor = Preprocessor::new(options, CHeaders::System);
        preprocessor.run(path, text);
    }
    preprocessor.finish()
}

impl Preprocessed {
    /// The built-in C headers have only the everyday names, and glibc's are first read without their many functions of
    /// `_Float32` to `_Float128`. This preprocesses the file again with the whole of glibc's, if those have a name
    /// that one of `errors` is about.
    pub fn with_rarer_c_names(
        &self,
        errors: &[Diagnostic],
        options: &Options,
    ) -> Option<Preprocessed> {
        const MOST_ERRORS: usize = 20;
        let is_foreign =
            |&name: &Symbol| Library::items_named(name).is_empty() && !Library::has_macro(name);
        let errors = errors
            .iter()
            .filter(|error| error.is_error())
            .take(MOST_ERRORS);
        let names: Vec<_> = errors
            .filter_map(|error| self.tokens.identifier_ending_at(error.span.end))
            .filter(is_foreign)
            .collect();
        let may_be_missing = |name: &Symbol| match self.c_headers {
            CHeaders::BuiltIn => true,
            CHeaders::System => !self.has_float_n && is_about_float_n(name.as_str()),
            CHeaders::InText => false,
        };
        if !names.iter().any(may_be_missing) {
            return None;
        }
        let options = Options {
            has_float_n: true,
            ..options.clone()
        };
        let mut preprocessor = Preprocessor::new(&options, CHeaders::System);
        let main_file = &self.sources.files()[0];
        preprocessor.run(Path::new(&*main_file.name), main_file.text.to_vec());
        // glibc pastes the names of those functions together.
        let helps = names
            .iter()
            .any(|&name| preprocessor.system_spells(name) || is_about_float_n(name.as_str()));
        let again = preprocessor.finish();
        (helps && !again.diagnostics.iter().any(Diagnostic::is_error)).then_some(again)
    }
}

/// Whether a name is like `_Float64`, `sqrtf128` or `FLT128_MAX`.
fn is_about_float_n(name: &str) -> bool {
    let name = name.to_lowercase();
    let widths = ["32", "64", "128"].into_iter();
    let mut parts =
        widths.flat_map(|width| ["f", "flt", "float"].map(|stem| format!("{stem}{width}")));
    parts.any(|part| name.contains(&part))
}

struct Preprocessor<'a> {
    options: &'a Options,
    sources: SourceMap,
    diagnostics: Vec<Diagnostic>,
    library: Library,
    search_path: SearchPath,
    c_headers: CHeaders,
    /// The file has reached one of glibc's headers, and must be read again from its start.
    needs_system_c_headers: bool,
    needs_libstdcxx: bool,
    files: include::Files,
    modules: module::Modules,
    /// The open `#if` groups, innermost last.
    conditionals: Vec<directive::Conditional>,
    macros: macros::Table,
    /// The replacements being read, innermost last.
    contexts: Vec<expand::Context>,
    /// How many macro arguments are being expanded inside one another.
    nesting: usize,
    /// The next value of `__COUNTER__`.
    counter: u32,
    token_budget: usize,
    /// Set by an error that makes reading on pointless. Every source of tokens then gives `Eof`.
    is_aborted: bool,
    output: output::Output,
}

impl<'a> Preprocessor<'a> {
    fn new(options: &'a Options, c_headers: CHeaders) -> Self {
        Preprocessor {
            options,
            sources: SourceMap::new(Library::files),
            diagnostics: Vec::new(),
            library: options.library(),
            search_path: SearchPath::new(&options.folders),
            c_headers,
            needs_system_c_headers: false,
            needs_libstdcxx: false,
            files: include::Files::default(),
            modules: module::Modules::default(),
            conditionals: Vec::new(),
            macros: macros::Table::default(),
            contexts: Vec::new(),
            nesting: 0,
            counter: 0,
            token_budget: TOKEN_LIMIT,
            is_aborted: false,
            output: output::Output::default(),
        }
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        const MOST_DIAGNOSTICS: usize = 1000;
        let has_room = self.diagnostics.len() < MOST_DIAGNOSTICS;
        if !self.is_aborted && (has_room || diagnostic.is_error()) {
            self.diagnostics.push(diagnostic);
            self.is_aborted = !has_room;
        }
    }

    fn abort(&mut self, diagnostic: Diagnostic) {
        self.report(diagnostic);
        self.is_aborted = true;
    }

    /// Accounts for `count` tokens that were not read from a new file, so that runaway expansion stops quickly.
    fn spend_tokens(&mut self, count: usize, span: Span) {
        match self.token_budget.checked_sub(count) {
            Some(left) => self.token_budget = left,
            None => {
                let message = format!(
                    "macros and repeated includes make more than the limit of {TOKEN_LIMIT} tokens"
                );
                self.abort(Diagnostic::error(span, message));
            }
        }
    }
}

fn end_of_input(span: Span) -> Token {
    Token::new(TokenKind::Eof, known::EMPTY, span)
}

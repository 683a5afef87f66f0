//! Finds, reads and stacks the files that `#include` names.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::print::Transition;
use super::search::{self, Found, FoundFile, Identity};
use super::{
    CHeaders, Dependency, INCLUDE_DEPTH_LIMIT, Preprocessor, TOKENS_PER_SOURCE_TOKEN, builtin,
    directive, print,
};
use crate::diagnostic::Diagnostic;
use crate::gcc;
use crate::lex::{Token, TokenKind, tokenize};
use crate::library::{HeaderId, Library};
use crate::source::{Span, Symbol, describe_io_error, read_text};

/// Headers that come with g++. Whichever of them the library lacks is refused as not supported, not as not found.
const COMPILER_HEADERS: &str = "ccomplex codecvt ctgmath cuchar stacktrace stdfloat strstream \
    omp.h quadmath.h stdatomic.h unwind.h";
const COMPILER_FOLDERS: &[&str] = &["bits/", "experimental/", "ext/", "tr1/"];
/// The folders of glibc's and the kernel's headers.
const SYSTEM_FOLDERS: &[&str] = &["arpa/", "linux/", "net/", "netinet/", "sys/"];

/// The built-in `libc/NAME.h` stands in for the system's `<NAME.h>`.
const STAND_IN_FOLDER: &str = "libc/";

#[derive(Default)]
pub struct Files {
    /// The files being read, innermost last.
    pub open: Vec<OpenFile>,
    lexed: FxHashMap<Identity, LexedFile>,
    /// The files that said `#pragma once`.
    once: FxHashSet<Identity>,
    pub dependencies: Vec<Dependency>,
}

impl Files {
    pub fn forget_pragma_once(&mut self) {
        self.once.clear();
    }
}

#[derive(Clone)]
pub struct LexedFile {
    pub tokens: FileTokens,
    /// The macro of an `#ifndef` that all of the file stands under.
    pub guard: Option<Symbol>,
}

pub struct OpenFile {
    pub tokens: FileTokens,
    pub position: usize,
    pub path: PathBuf,
    pub is_system: bool,
    /// An earlier module unit has included it too.
    pub is_shared: bool,
    /// The text at hand, up to the next directive, is in that unit already.
    pub gives_only_macros: bool,
    /// How many braces such text has left open.
    pub skipped_braces: i32,
    /// What `#line` changed: the name for `__FILE__`, and the amount to add to `__LINE__`.
    pub presumed_name: Option<Symbol>,
    pub line_shift: i64,
    /// How many conditionals were open when the file began.
    pub outer_conditionals: usize,
    /// Where `#include_next` starts its search.
    next_place: usize,
}

#[derive(Clone)]
pub enum FileTokens {
    User(Rc<Vec<Token>>),
    Library(&'static [Token]),
}

impl Deref for FileTokens {
    type Target = [Token];

    fn deref(&self) -> &[Token] {
        match self {
            FileTokens::User(tokens) => tokens,
            FileTokens::Library(tokens) => tokens,
        }
    }
}

pub struct HeaderName {
    bytes: Vec<u8>,
    is_angled: bool,
    span: Span,
}

impl Preprocessor<'_> {
    pub(super) fn open_unit(&mut self, path: &Path, tokens: FileTokens) {
        self.push_file(tokens, path, false, 0);
        self.open_prelude();
    }

    /// Stacks what is read before a file: the edition's macros, the predefined ones, and then the command line's.
    pub(super) fn open_prelude(&mut self) {
        let includes = self.options.forced_includes.iter();
        self.open_text(
            "<command line>",
            includes
                .map(|header| format!("#include \"{header}\"\n"))
                .collect(),
        );
        if self.c_headers == CHeaders::System {
            self.open_embedded("bits/before_glibc.h");
        }
        self.open_text("<command line>", self.options.prelude.clone());
        self.open_embedded("bits/predefined.h");
        self.open_text("<built-in>", builtin::edition(self.options));
    }

    fn open_embedded(&mut self, name: &str) {
        let header = Library::header_named(Symbol::intern(name)).expect("it is embedded");
        _ = self.include_library(header, Span::NOWHERE);
    }

    pub(super) fn open_text(&mut self, name: &str, text: String) {
        if !text.is_empty() {
            let tokens = self.lex_file(Path::new(name), text.into_bytes());
            self.push_file(tokens, Path::new(name), false, 0);
        }
    }

    /// Obeys `#include`, or `#include_next` if `is_next`.
    pub(super) fn include(
        &mut self,
        operand: &[Token],
        span: Span,
        is_next: bool,
    ) -> Result<(), Diagnostic> {
        let name = self.header_name(operand, span)?;
        if self.files.open.len() > INCLUDE_DEPTH_LIMIT {
            let message = format!("#include nests deeper than the limit of {INCLUDE_DEPTH_LIMIT}");
            let hint =
                "if a header includes itself, even through others, start it with '#pragma once'";
            return Err(Diagnostic::error(name.span, message).with_hint(hint));
        }
        // A build tool may put only the precompiled form of a header on the search path.
        let precompiled = || HeaderName {
            bytes: [&name.bytes[..], b".gch"].concat(),
            ..name
        };
        let found = self.find_header(&name, is_next);
        let Some(found) = found.or_else(|| self.find_header(&precompiled(), is_next)) else {
            let error = self.missing_header(&name);
            if !self.options.skips_missing_headers {
                return Err(error);
            }
            self.diagnostics.push(Diagnostic::warning(
                error.span,
                "skipped-declaration",
                error.message,
            ));
            return Ok(());
        };
        match found {
            Found::File(file) => self.include_file(file, name.span)?,
            Found::Library(header) => {
                self.output
                    .keep_directive(format!("#include <{}>", Library::header(header).name));
                self.include_library(header, name.span)?;
                self.macros.yield_to_library(&self.library);
                // One of glibc's headers may need another that is stacked beneath it, and so is not yet read.
                if self.c_headers == CHeaders::System {
                    let stand_in = [STAND_IN_FOLDER.as_bytes(), &name.bytes].concat();
                    if let Some(stand_in) = Library::header_named(Symbol::intern_bytes(&stand_in)) {
                        self.include_library(stand_in, name.span)?;
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn header_name(
        &mut self,
        operand: &[Token],
        span: Span,
    ) -> Result<HeaderName, Diagnostic> {
        let is_direct = operand
            .first()
            .is_some_and(|first| first.kind == TokenKind::Less);
        let operand = if is_direct {
            operand.to_vec()
        } else {
            self.expand_all(operand, span)
        };
        let close = operand
            .iter()
            .position(|token| token.kind == TokenKind::Greater);
        match (operand.first(), close) {
            (Some(open), Some(close)) if open.kind == TokenKind::Less => {
                let bytes = print::spell(&operand[1..close]);
                Ok(HeaderName {
                    bytes,
                    is_angled: true,
                    span: open.span.to(operand[close].span),
                })
            }
            (Some(first), _) if let [b'"', name @ .., b'"'] = first.symbol.as_bytes() => {
                Ok(HeaderName {
                    bytes: name.to_vec(),
                    is_angled: false,
                    span: first.span,
                })
            }
            (Some(first), _) if first.kind == TokenKind::Invalid => {
                Err(super::output::invalid_token(first))
            }
            (first, _) => Err(Diagnostic::error(
                first.map_or(span, |first| first.span),
                "expected \"FILE\" or <FILE>",
            )),
        }
    }

    pub(super) fn find_header(&self, name: &HeaderName, is_next: bool) -> Option<Found> {
        let includer = self.files.open.last()?;
        let (search_path, is_system) = (&self.search_path, includer.is_system);
        let first_choice = if name.bytes.starts_with(b"/") {
            search::find_in(Path::new(""), &name.bytes, is_system, 0)
        } else if is_system
            && name.is_angled
            && name.bytes.starts_with(b"bits/")
            && !self.options.uses_libstdcxx()
        {
            // glibc has a folder `bits` too.
            search_path.find_after_library(&name.bytes)
        } else if !name.is_angled && !is_next {
            let own_folder = includer.path.parent();
            own_folder.and_then(|folder| search::find_in(folder, &name.bytes, is_system, 0))
        } else {
            None
        };
        let start = if name.is_angled {
            search_path.first_angled
        } else {
            0
        };
        let start = if is_next {
            start.max(includer.next_place)
        } else {
            start
        };
        first_choice
            .map(Found::File)
            .or_else(|| search_path.find(&name.bytes, start))
    }

    fn missing_header(&mut self, name: &HeaderName) -> Diagnostic {
        let text = String::from_utf8_lossy(&name.bytes);
        let folders = gcc::header_folders().unwrap_or_default();
        // The last folder is gcc's own, whose headers need gcc itself.
        let mut library_folders = folders.iter().rev().skip(1);
        self.needs_libstdcxx = library_folders.any(|folder| folder.join(&*text).is_file());
        if self.needs_libstdcxx {
            return Diagnostic::unsupported(name.span, format!("the header <{text}>")).with_hint(
                "g++'s library has it: pass -stdlib=libstdc++ for every file of the program",
            );
        }
        missing_header(name)
    }

    pub(super) fn mark_once(&mut self) {
        let identity = self
            .files
            .open
            .last()
            .and_then(|file| search::identity(&file.path));
        self.files.once.extend(identity);
        self.modules
            .current
            .shared_headers
            .extend(identity.map(|identity| (identity, true)));
    }

    /// Obeys `#pragma GCC system_header`, which stands at `span`.
    pub(super) fn mark_system_header(&mut self, span: Span) {
        if let [_main_file, .., file] = &mut self.files.open[..] {
            file.is_system = true;
            self.sources.mark_system(span, true);
        }
    }

    fn include_file(&mut self, file: FoundFile, span: Span) -> Result<(), Diagnostic> {
        // Each of glibc's headers starts by including this one.
        if self.c_headers == CHeaders::BuiltIn && file.is_system && self.is_glibc_features(&file) {
            self.needs_system_c_headers = true;
            self.is_aborted = true;
            return Ok(());
        }
        if self.files.once.contains(&file.identity) {
            return Ok(());
        }
        let lexed = match self.files.lexed.get(&file.identity).cloned() {
            Some(lexed) if lexed.guard.is_some_and(|guard| self.is_defined(guard)) => return Ok(()),
            Some(lexed) => {
                // Finding a file costs as much as reading many tokens.
                self.spend_tokens(lexed.tokens.len() + 100, span);
                lexed
            }
            None => self.read_file(&file, span)?,
        };
        let is_shared = self.share_header(file.identity, &lexed);
        if let [first, .., last] = &lexed.tokens[..] {
            self.modules.current.headers.push(first.span.to(last.span));
        }
        self.push_file(lexed.tokens, &file.path, file.is_system, file.next_place);
        let opened = self.files.open.last_mut().expect("it has just been opened");
        opened.is_shared |= is_shared;
        opened.gives_only_macros = opened.is_shared;
        Ok(())
    }

    fn is_glibc_features(&self, file: &FoundFile) -> bool {
        let features = || self.search_path.find_after_library(b"features.h");
        file.path.ends_with("features.h")
            && features().is_some_and(|found| found.identity == file.identity)
    }

    pub(super) fn read_file(
        &mut self,
        file: &FoundFile,
        span: Span,
    ) -> Result<LexedFile, Diagnostic> {
        let text = read_text(&file.path).map_err(|error| {
            let reason = describe_io_error(&error);
            Diagnostic::error(
                span,
                format!("cannot read '{}': {reason}", file.path.display()),
            )
        })?;
        let tokens = self.lex_file(&file.path, text);
        if file.is_system {
            self.sources.mark_system(tokens[0].span, true);
        }
        let lexed = LexedFile {
            guard: directive::include_guard(&tokens),
            tokens,
        };
        self.files.lexed.insert(file.identity, lexed.clone());
        self.files.dependencies.push(Dependency {
            path: file.path.clone(),
            is_system: file.is_system,
        });
        Ok(lexed)
    }

    /// Marks a header and those it includes. Only the few that have conditionals are really read.
    pub(super) fn include_library(
        &mut self,
        header: HeaderId,
        span: Span,
    ) -> Result<(), Diagnostic> {
        if self.c_headers != CHeaders::BuiltIn
            && let Some(name) = Library::header(header)
                .name
                .as_str()
                .strip_prefix(STAND_IN_FOLDER)
        {
            let file = self.search_path.find_after_library(name.as_bytes());
            let file = file.filter(|_| self.c_headers == CHeaders::System);
            return file.map_or(Ok(()), |file| self.include_file(file, span));
        }
        if !self.library.mark_included(header) && Library::header(header).is_guarded {
            return Ok(());
        }
        let directives = Library::directives(header);
        if !directives.is_empty() {
            self.push_file(FileTokens::Library(directives), Path::new(""), false, 0);
        }
        let mut included = Library::includes_of(header).iter();
        included.try_for_each(|&header| self.include_library(header, span))
    }

    /// Whether a system header that has been read spells `name`.
    pub(super) fn system_spells(&self, name: Symbol) -> bool {
        let files = self.files.lexed.values().map(|file| &file.tokens);
        files
            .filter(|tokens| self.sources.is_system(tokens[0].span))
            .any(|tokens| tokens.iter().any(|token| token.symbol == name))
    }

    pub(super) fn lex_file(&mut self, path: &Path, text: Vec<u8>) -> FileTokens {
        let tokens = match self.sources.add(path.display().to_string(), text) {
            Some(file) => tokenize(&file.text, file.start),
            None => {
                self.abort(Diagnostic::error(
                    Span::NOWHERE,
                    "the source files are too large together",
                ));
                tokenize(b"", 0)
            }
        };
        self.token_budget += TOKENS_PER_SOURCE_TOKEN * tokens.len();
        FileTokens::User(Rc::new(tokens))
    }

    fn push_file(&mut self, tokens: FileTokens, path: &Path, is_system: bool, next_place: usize) {
        let is_text = matches!(tokens, FileTokens::User(_));
        let transition = match self.files.open.is_empty() {
            true => Transition::Jump,
            false => Transition::Enter,
        };
        // Files that the library stacks together do not include one another.
        let includer = self
            .files
            .open
            .last()
            .filter(|includer| includer.position > 0);
        self.files.open.push(OpenFile {
            is_shared: includer.is_some_and(|includer| includer.gives_only_macros),
            gives_only_macros: false,
            skipped_braces: 0,
            tokens,
            position: 0,
            path: path.to_path_buf(),
            is_system,
            presumed_name: None,
            line_shift: 0,
            outer_conditionals: self.conditionals.len(),
            next_place,
        });
        if is_text {
            self.keep_line_marker(transition);
        }
    }
}

fn missing_header(name: &HeaderName) -> Diagnostic {
    let text = String::from_utf8_lossy(&name.bytes);
    let is_in = |folders: &[&str]| folders.iter().any(|folder| text.starts_with(folder));
    if COMPILER_HEADERS.split(' ').any(|header| header == text)
        || text.ends_with("intrin.h")
        || is_in(COMPILER_FOLDERS)
    {
        return Diagnostic::unsupported(name.span, format!("the header <{text}>"));
    }
    let error = Diagnostic::error(name.span, format!("cannot find the header '{text}'"));
    let wanted = text.trim().to_lowercase();
    let headers = Library::headers().map(|header| Library::header(header).name.as_str());
    let distance = |header: &str| {
        strsim::osa_distance(header, &wanted)
            .min(strsim::osa_distance(header, wanted.trim_end_matches(".h")))
    };
    match headers.map(|header| (distance(header), header)).min() {
        _ if matches!(&*wanted, "conio.h" | "windows.h" | "tchar.h" | "dos.h") => {
            error.with_hint("it exists only on Windows")
        }
        _ if is_in(SYSTEM_FOLDERS) && !Path::new("/usr/include/features.h").exists() => {
            error.with_hint("it comes with glibc's headers, which are not installed; on Debian they are libc6-dev")
        }
        _ if text.contains('\\') => error.with_hint("separate folders with '/', not '\\'"),
        Some((0, header)) if header == text => {
            error.with_hint("the installed libstdc++ is too old to have it, but minicpp's own library does")
        }
        Some((distance, header)) if name.is_angled && distance <= wanted.len() / 4 => {
            error.with_hint(format!("did you mean <{header}>?"))
        }
        _ if name.is_angled => error
            .with_hint("write \"...\" for a header beside this file, or name its folder with -I"),
        _ => error.with_hint("if it is in another folder, name that folder with -I"),
    }
}

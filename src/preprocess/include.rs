//! Finds, reads and stacks the files that `#include` names.

use std::ops::Deref;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{INCLUDE_DEPTH_LIMIT, Preprocessor, TOKENS_PER_SOURCE_TOKEN, builtin, print};
use crate::diagnostic::Diagnostic;
use crate::lex::{Token, TokenKind, tokenize};
use crate::library::{HeaderId, Library};
use crate::source::{Span, Symbol, describe_io_error, read_text};

/// Headers that g++ has. Whichever of them the library lacks is refused as not supported, rather than as not found.
const SYSTEM_HEADERS: &str = "any atomic barrier bit cfenv charconv ciso646 clocale codecvt compare complex concepts \
    condition_variable coroutine cstdalign cstdbool ctgmath cuchar cwchar cwctype execution expected filesystem format \
    future generator latch locale memory_resource mutex ranges ratio regex scoped_allocator semaphore shared_mutex \
    source_location span spanstream stacktrace stop_token strstream syncstream system_error thread valarray version \
    alloca.h complex.h dirent.h dlfcn.h endian.h err.h execinfo.h fcntl.h fenv.h getopt.h glob.h grp.h iconv.h \
    immintrin.h iso646.h libgen.h locale.h malloc.h memory.h netdb.h omp.h poll.h pthread.h pwd.h regex.h sched.h \
    semaphore.h stdalign.h stdatomic.h stdbool.h strings.h syslog.h termios.h tgmath.h threads.h uchar.h ucontext.h \
    unwind.h wchar.h wctype.h x86intrin.h emmintrin.h xmmintrin.h";
const SYSTEM_FOLDERS: &[&str] = &[
    "arpa/",
    "bits/",
    "experimental/",
    "ext/",
    "linux/",
    "net/",
    "netinet/",
    "sys/",
    "tr1/",
];

/// A file's device and inode, which are the same by whatever path it is reached.
type Identity = (u64, u64);

#[derive(Default)]
pub struct Files {
    /// The files being read, innermost last.
    pub open: Vec<OpenFile>,
    lexed: FxHashMap<Identity, FileTokens>,
    /// The files that said `#pragma once`.
    once: FxHashSet<Identity>,
    pub dependencies: Vec<PathBuf>,
}

pub struct OpenFile {
    pub tokens: FileTokens,
    pub position: usize,
    pub path: PathBuf,
    /// What `#line` changed: the name for `__FILE__`, and the amount to add to `__LINE__`.
    pub presumed_name: Option<Symbol>,
    pub line_shift: i64,
    /// How many conditionals were open when the file began.
    pub outer_conditionals: usize,
    /// How many of the `-I` folders `#include_next` passes over.
    folders_searched: usize,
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

pub enum Found {
    User {
        path: PathBuf,
        folders_searched: usize,
    },
    Library(HeaderId),
}

impl Preprocessor<'_> {
    pub(super) fn open_main_file(&mut self, path: &Path, text: Vec<u8>) {
        let tokens = self.lex_file(path, text);
        self.output.tokens.reserve(tokens.len() + tokens.len() / 8);
        self.push_file(tokens, path, 0);
        let prelude = builtin::prelude(self.options);
        let tokens = self.lex_file(Path::new("<command line>"), prelude.into_bytes());
        self.push_file(tokens, Path::new("<command line>"), 0);
        self.include_library(
            Library::header_named(Symbol::intern("bits/predefined.h")).expect("it is embedded"),
        );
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
        match self
            .find_header(&name, is_next)
            .ok_or_else(|| missing_header(&name))?
        {
            Found::User {
                path,
                folders_searched,
            } => self.include_user_file(path, folders_searched, name.span)?,
            Found::Library(header) => {
                self.output
                    .keep_directive(format!("#include <{}>", Library::header(header).name));
                self.include_library(header);
                self.macros.yield_to_library(&self.library);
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
        let relative = Path::new(std::ffi::OsStr::from_bytes(&name.bytes));
        let includer = self.files.open.last()?;
        let own_folder = includer
            .path
            .parent()
            .filter(|_| relative.is_absolute() || !(name.is_angled || is_next));
        let folders = self
            .options
            .include_folders
            .iter()
            .map(PathBuf::as_path)
            .zip(1..);
        let folders = folders.skip(if is_next {
            includer.folders_searched
        } else {
            0
        });
        let candidates = own_folder
            .map(|folder| (folder, 0))
            .into_iter()
            .chain(folders);
        let user = candidates
            .map(|(folder, count)| (folder.join(relative), count))
            .find(|(path, _)| path.is_file());
        match user {
            Some((path, folders_searched)) => Some(Found::User {
                path,
                folders_searched,
            }),
            None => Library::header_named(Symbol::intern_bytes(&name.bytes)).map(Found::Library),
        }
    }

    pub(super) fn mark_once(&mut self) {
        self.files.once.extend(
            self.files
                .open
                .last()
                .and_then(|file| identity(&file.path).ok()),
        );
    }

    fn include_user_file(
        &mut self,
        path: PathBuf,
        folders_searched: usize,
        span: Span,
    ) -> Result<(), Diagnostic> {
        let unreadable = |error| {
            Diagnostic::error(
                span,
                format!(
                    "cannot read '{}': {}",
                    path.display(),
                    describe_io_error(&error)
                ),
            )
        };
        let identity = identity(&path).map_err(unreadable)?;
        if self.files.once.contains(&identity) {
            return Ok(());
        }
        let tokens = match self.files.lexed.get(&identity).cloned() {
            Some(tokens) if self.is_guarded_off(&tokens) => return Ok(()),
            Some(tokens) => {
                // Finding a file costs as much as reading many tokens.
                self.spend_tokens(tokens.len() + 100, span);
                tokens
            }
            None => {
                let tokens = self.lex_file(&path, read_text(&path).map_err(unreadable)?);
                self.files.lexed.insert(identity, tokens.clone());
                self.files.dependencies.push(path.clone());
                tokens
            }
        };
        self.push_file(tokens, &path, folders_searched);
        Ok(())
    }

    /// Marks a header and those it includes. Only the few that have conditionals are really read.
    fn include_library(&mut self, header: HeaderId) {
        if !self.library.mark_included(header) && Library::header(header).is_guarded {
            return;
        }
        let directives = Library::directives(header);
        if !directives.is_empty() {
            self.push_file(FileTokens::Library(directives), Path::new(""), 0);
        }
        for &included in Library::includes_of(header) {
            self.include_library(included);
        }
    }

    fn lex_file(&mut self, path: &Path, text: Vec<u8>) -> FileTokens {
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

    fn push_file(&mut self, tokens: FileTokens, path: &Path, folders_searched: usize) {
        self.files.open.push(OpenFile {
            tokens,
            position: 0,
            path: path.to_path_buf(),
            presumed_name: None,
            line_shift: 0,
            outer_conditionals: self.conditionals.len(),
            folders_searched,
        });
    }
}

fn identity(path: &Path) -> std::io::Result<Identity> {
    path.metadata()
        .map(|metadata| (metadata.dev(), metadata.ino()))
}

fn missing_header(name: &HeaderName) -> Diagnostic {
    let text = String::from_utf8_lossy(&name.bytes);
    if SYSTEM_HEADERS.split(' ').any(|header| header == text)
        || SYSTEM_FOLDERS.iter().any(|folder| text.starts_with(folder))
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
        _ if text.contains('\\') => error.with_hint("separate folders with '/', not '\\'"),
        Some((distance, header)) if name.is_angled && distance <= wanted.len() / 4 => {
            error.with_hint(format!("did you mean <{header}>?"))
        }
        _ if name.is_angled => error
            .with_hint("write \"...\" for a header beside this file, or name its folder with -I"),
        _ => error.with_hint("if it is in another folder, name that folder with -I"),
    }
}

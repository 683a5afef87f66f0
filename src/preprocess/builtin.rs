//! The macros that the preprocessor computes. The constant ones are in `bits/predefined.h`.

use super::{Options, Preprocessor, print};
use crate::builtins;
use crate::diagnostic::Diagnostic;
use crate::lex::{Token, TokenKind, literal, tokenize};

use crate::source::{Symbol, known};

/// What `__has_cpp_attribute` gives for each standard attribute.
const ATTRIBUTES: &[(&str, u32)] = &[
    ("deprecated", 201309),
    ("fallthrough", 201603),
    ("likely", 201803),
    ("maybe_unused", 201603),
    ("nodiscard", 201907),
    ("noreturn", 200809),
    ("unlikely", 201803),
];
const GNU_ATTRIBUTES: &[&str] = &[
    "alias",
    "aligned",
    "always_inline",
    "constructor",
    "destructor",
    "gnu_inline",
    "init_priority",
    "mode",
    "noinline",
    "noreturn",
    "packed",
    "section",
    "unused",
    "used",
    "vector_size",
    "weak",
    "weakref",
];

/// The directives that run before `bits/predefined.h`.
pub fn edition(options: &Options) -> String {
    let dialect = if options.is_strict {
        "#define __STRICT_ANSI__ 1\n"
    } else {
        // g++'s library takes `__int128` for an integer type only if it is told so.
        "#define __GLIBCXX_TYPE_INT_N_0 __int128\n#define __GLIBCXX_BITSIZE_INT_N_0 128\n"
    };
    // This is the guard of the header with which glibc declares `_Float128` and its kin.
    let float_n = if options.has_float_n {
        ""
    } else {
        "#define _BITS_FLOATN_H\n"
    };
    // Programs ask for g++'s library to learn whether they have its extras, such as <cxxabi.h>. The built-in one does.
    let library = if options.uses_libstdcxx() {
        ""
    } else {
        "#define __GLIBCXX__ 20250425\n"
    };
    format!(
        "#define __cplusplus {}L\n{dialect}{float_n}{library}",
        options.standard.version()
    )
}

pub fn is_builtin(name: Symbol) -> bool {
    use known::*;
    matches!(
        name,
        FILE_MACRO
            | FILE_NAME_MACRO
            | BASE_FILE_MACRO
            | INCLUDE_LEVEL_MACRO
            | HAS_INCLUDE_NEXT
            | LINE_MACRO
            | DATE_MACRO
            | TIME_MACRO
            | COUNTER_MACRO
            | HAS_INCLUDE
            | HAS_CPP_ATTRIBUTE
            | HAS_ATTRIBUTE
            | HAS_BUILTIN
    )
}

impl Preprocessor<'_> {
    /// The token that a built-in macro stands for.
    pub(super) fn builtin(&mut self, name: Token) -> Token {
        let file = self.files.open.last();
        let path = || self.sources.file(name.span).map_or("", |file| &file.name);
        let mapped = |path| print::quote(&self.options.file_prefixes.apply(path));
        let spelling = match name.symbol {
            known::FILE_MACRO => match file.and_then(|file| file.presumed_name) {
                Some(presumed) => presumed.to_string(),
                None => mapped(path()),
            },
            known::FILE_NAME_MACRO => print::quote(path().rsplit('/').next().unwrap_or_default()),
            known::BASE_FILE_MACRO => mapped(&self.sources.files()[0].name),
            known::INCLUDE_LEVEL_MACRO => self.files.open.len().saturating_sub(1).to_string(),
            known::LINE_MACRO => (i64::from(self.sources.line(name.span))
                + file.map_or(0, |file| file.line_shift))
            .to_string(),
            known::DATE_MACRO => build_time(c"\"%b %e %Y\""),
            known::TIME_MACRO => build_time(c"\"%T\""),
            known::COUNTER_MACRO => {
                self.counter += 1;
                (self.counter - 1).to_string()
            }
            _ => self
                .feature_test(&name)
                .unwrap_or_else(|error| {
                    self.report(error);
                    0
                })
                .to_string(),
        };
        let kind = if spelling.starts_with('"') {
            TokenKind::String
        } else {
            TokenKind::Number
        };
        Token {
            kind,
            symbol: Symbol::intern(&spelling),
            ..name
        }
    }

    /// Obeys `_Pragma("...")`.
    pub(super) fn pragma_operator(&mut self, name: &Token) -> Result<(), Diagnostic> {
        let operand = self.operand_of(name)?;
        let text = match self.expand_all(&operand, name.span)[..] {
            [text] if text.kind == TokenKind::String => literal::string([text.symbol]),
            _ => Err("_Pragma takes one string literal".into()),
        };
        let mut tokens = tokenize(
            &text
                .map_err(|message| Diagnostic::error(name.span, message))?
                .bytes,
            0,
        );
        tokens.pop();
        tokens.iter_mut().for_each(|token| token.span = name.span);
        self.pragma(&tokens)
    }

    /// Answers `__has_include(...)` and its kin.
    fn feature_test(&mut self, name: &Token) -> Result<u32, Diagnostic> {
        let operand = self.operand_of(name)?;
        if matches!(name.symbol, known::HAS_INCLUDE | known::HAS_INCLUDE_NEXT) {
            let header = self.header_name(&operand, name.span)?;
            let is_next = name.symbol == known::HAS_INCLUDE_NEXT;
            return Ok(self.find_header(&header, is_next).is_some().into());
        }
        let spelling = String::from_utf8_lossy(&print::spell(&operand)).into_owned();
        if name.symbol == known::HAS_BUILTIN {
            return Ok(builtins::has_builtin(&spelling).into());
        }
        let attribute = spelling.trim_start_matches("gnu::").trim_matches('_');
        let standard = ATTRIBUTES
            .iter()
            .find(|(known, _)| *known == attribute)
            .map(|&(_, version)| version);
        Ok(standard.unwrap_or(GNU_ATTRIBUTES.contains(&attribute).into()))
    }

    fn operand_of(&mut self, name: &Token) -> Result<Vec<Token>, Diagnostic> {
        let missing =
            || Diagnostic::error(name.span, format!("expected '(' after '{}'", name.symbol));
        self.parenthesized(name)
            .map(|(tokens, _)| tokens)
            .ok_or_else(missing)
    }
}

/// Formats the local time, or the UTC time that `SOURCE_DATE_EPOCH` fixes for reproducible builds.
fn build_time(format: &std::ffi::CStr) -> String {
    let fixed: Option<libc::time_t> = std::env::var("SOURCE_DATE_EPOCH")
        .ok()
        .and_then(|seconds| seconds.parse().ok());
    let mut text = [0u8; 64];
    // SAFETY: each pointer is to a live local of the type that the function asks for, and the length is the buffer's.
    let length = unsafe {
        let mut time: libc::tm = std::mem::zeroed();
        match fixed {
            Some(seconds) => libc::gmtime_r(&seconds, &mut time),
            None => libc::localtime_r(&libc::time(std::ptr::null_mut()), &mut time),
        };
        libc::strftime(text.as_mut_ptr().cast(), text.len(), format.as_ptr(), &time)
    };
    String::from_utf8_lossy(&text[..length]).into_owned()
}

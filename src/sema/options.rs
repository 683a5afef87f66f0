//! What the command line says about the language.

use crate::model::IntegerKind;
use crate::sema::Sema;
use crate::sema::error::{Error, Result};
use crate::sema::name::Filter;
use crate::source::Span;
use crate::syntax::ast;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The year of the standard, such as 1998 or 2017. It decides wherever two standards give one program two meanings.
    pub standard: u32,
    /// Whether `-std` chose it. If not, nothing is refused for being too new or too old.
    pub is_standard_chosen: bool,
    /// The program is built with `--checked`.
    pub is_checked: bool,
    /// A returned local is never built in the place of the result.
    pub copies_returned_locals: bool,

    /// For `layout`. No body, initialiser of a field or `static_assert` is checked unless a constant or a type needs it,
    /// and there is no limit on errors.
    pub declarations_only: bool,
    /// The imported module units are not compiled on their own, so this file has their definitions.
    pub defines_imports: bool,
    /// For the test of the library, which is then checked as closely as a program.
    pub audits_library: bool,
    /// For `layout --abi msvc`: `long` has 32 bits outside the library, and `sizeof` follows Microsoft's rules.
    pub is_microsoft: bool,
    /// For `-g`: fill [`Model::typedef_uses`].
    pub notes_typedefs: bool,
    pub restrictions: Restrictions,
}

/// What flags such as `-fno-rtti` take away, and the limits that others set.
#[derive(Clone, Copy, Debug)]
pub struct Restrictions {
    pub has_exceptions: bool,
    pub has_rtti: bool,
    /// How deeply instantiations may nest.
    pub template_depth: u32,
    /// How deeply calls may nest in a constant expression.
    pub constexpr_depth: u32,
    /// How many operations one evaluation may take.
    pub constexpr_steps: u64,
}

/// These are g++'s.
impl Default for Restrictions {
    fn default() -> Self {
        Self {
            has_exceptions: true,
            has_rtti: true,
            template_depth: 900,
            constexpr_depth: 512,
            constexpr_steps: 1 << 25,
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            standard: 2020,
            is_standard_chosen: false,
            is_checked: false,
            copies_returned_locals: false,
            declarations_only: false,
            defines_imports: false,
            audits_library: false,
            is_microsoft: false,
            notes_typedefs: false,
            restrictions: Restrictions::default(),
        }
    }
}

impl Options {
    /// Whether the program must do without what the standard of this year added.
    pub(super) fn is_before(self, year: u32) -> bool {
        self.is_standard_chosen && self.standard < year
    }

    /// What a `u8` literal is made of.
    pub(super) fn utf8_unit(self) -> IntegerKind {
        if self.standard >= 2020 {
            IntegerKind::Char8
        } else {
            IntegerKind::Char
        }
    }

    /// Whether the program must do without what the standard of this year removed.
    pub(super) fn has_reached(self, year: u32) -> bool {
        self.is_standard_chosen && self.standard >= year
    }
}

impl Sema<'_> {
    /// Refuses a feature that came after the chosen standard. The library may use any.
    pub(super) fn require_standard(&self, year: u32, span: Span, feature: &str) -> Result<()> {
        if self.options.is_before(year) && !span.is_library() {
            bail!(span, "{feature} needs -std=c++{}", year % 100);
        }
        Ok(())
    }

    pub(super) fn require_exceptions(&self, span: Span, what: &str) -> Result<()> {
        self.require_enabled(
            self.options.restrictions.has_exceptions,
            span,
            what,
            "-fno-exceptions",
        )
    }

    pub(super) fn require_rtti(&self, span: Span, what: &str) -> Result<()> {
        self.require_enabled(self.options.restrictions.has_rtti, span, what, "-fno-rtti")
    }

    /// The library may use anything, and so may a template that is not instantiated.
    fn require_enabled(&self, is_enabled: bool, span: Span, what: &str, flag: &str) -> Result<()> {
        if !is_enabled && !span.is_library() && !self.is_generic() {
            bail!(span, "{what} cannot be used with {flag}");
        }
        Ok(())
    }

    /// Under an older standard, C++20's keywords are plain names, and the errors that follow would only mislead.
    pub(super) fn blame_later_keyword(&mut self, error: Error, tokens: ast::TokenRange) -> Error {
        use crate::lex::TokenKind::{
            self, Char8, CoAwait, CoReturn, CoYield, Concept, Consteval, Constinit, Requires,
        };
        let keywords = [
            Char8, CoAwait, CoReturn, CoYield, Concept, Consteval, Constinit, Requires,
        ]
        .map(TokenKind::symbol);
        if !self.options.is_before(2020) || !matches!(error, Error::Diagnostic(_)) {
            return error;
        }
        for position in tokens.start..tokens.end {
            let token = self.tokens[position];
            let name = ast::Binding {
                symbol: token.symbol,
                position,
                span: token.span,
            };
            if token.kind == TokenKind::Identifier
                && keywords.contains(&token.symbol)
                && self
                    .lookup_unqualified(name, Filter::All)
                    .is_ok_and(|found| found.list.is_empty())
                && let Err(later) =
                    self.require_standard(2020, token.span, &format!("'{}'", token.symbol))
            {
                return later;
            }
        }
        error
    }
}

//! Macro definitions, and the table of them.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::directive::macro_name;
use crate::diagnostic::Diagnostic;
use crate::lex::{Token, TokenKind};
use crate::library::Library;
use crate::source::{Span, Symbol, known};

pub struct Macro {
    pub name: Symbol,
    pub span: Span,
    /// `None` for an object-like macro. A `...` is the parameter `__VA_ARGS__`.
    pub parameters: Option<Vec<Symbol>>,
    pub is_variadic: bool,
    pub body: Vec<Token>,
    /// Set while its replacement is being read, when it must not be replaced again.
    pub is_active: Cell<bool>,
}

impl Macro {
    /// Parses what follows `#define`.
    pub fn parse(tokens: &[Token], directive: Span) -> Result<Macro, Diagnostic> {
        let (name, span) = (macro_name(tokens, directive)?, tokens[0].span);
        let mut definition = Macro {
            name,
            span,
            parameters: None,
            is_variadic: false,
            body: Vec::new(),
            is_active: Cell::new(false),
        };
        let body = match &tokens[1..] {
            [open, rest @ ..] if open.kind == TokenKind::LeftParen && !open.is_spaced() => {
                let close = rest
                    .iter()
                    .position(|token| token.kind == TokenKind::RightParen);
                let close = close.ok_or_else(|| {
                    Diagnostic::error(open.span, "this parameter list has no ')'")
                })?;
                definition.parse_parameters(&rest[..close], open.span)?;
                &rest[close + 1..]
            }
            body => body,
        };
        definition.body = body.to_vec();
        definition.check_operators()?;
        Ok(definition)
    }

    /// The position of the parameter that a token of the body names.
    pub fn parameter(&self, token: &Token) -> Option<usize> {
        self.parameters
            .as_ref()?
            .iter()
            .position(|&parameter| parameter == token.symbol)
    }

    pub fn is_same_as(&self, other: &Macro) -> bool {
        let text = |definition: &Macro| super::print::spell(&definition.body);
        self.parameters == other.parameters && text(self) == text(other)
    }

    fn parse_parameters(&mut self, list: &[Token], open: Span) -> Result<(), Diagnostic> {
        let mut parameters = Vec::new();
        for tokens in list
            .split(|token| token.kind == TokenKind::Comma)
            .filter(|_| !list.is_empty())
        {
            let span = tokens.first().map_or(open, |token| token.span);
            let name = match tokens {
                _ if self.is_variadic => {
                    return Err(Diagnostic::error(span, "no parameter can follow '...'"));
                }
                [dots] if dots.kind == TokenKind::Ellipsis => known::VA_ARGS,
                [name, dots] if name.kind.is_word() && dots.kind == TokenKind::Ellipsis => {
                    name.symbol
                }
                [name] if name.kind.is_word() => name.symbol,
                _ => {
                    return Err(Diagnostic::error(
                        span,
                        "a macro's parameter must be one name",
                    ));
                }
            };
            if parameters.contains(&name) {
                return Err(Diagnostic::error(
                    span,
                    format!("the macro already has a parameter '{name}'"),
                ));
            }
            self.is_variadic = tokens[tokens.len() - 1].kind == TokenKind::Ellipsis;
            parameters.push(name);
        }
        self.parameters = Some(parameters);
        Ok(())
    }

    fn check_operators(&self) -> Result<(), Diagnostic> {
        for (position, token) in self.body.iter().enumerate() {
            let next = self.body.get(position + 1);
            if token.kind == TokenKind::HashHash && (position == 0 || next.is_none()) {
                return Err(Diagnostic::error(
                    token.span,
                    "'##' needs a token on each side",
                ));
            }
            let has_operand = || {
                next.is_some_and(|next| {
                    self.parameter(next).is_some() || next.symbol == known::VA_OPT
                })
            };
            if token.kind == TokenKind::Hash && self.parameters.is_some() && !has_operand() {
                return Err(Diagnostic::error(
                    token.span,
                    "'#' must be followed by a parameter of the macro",
                ));
            }
        }
        Ok(())
    }
}

/// The macros in force. Those of the library enter it when they are first looked up.
#[derive(Default)]
pub struct Table {
    /// `None` hides a library macro that the user has undefined.
    definitions: FxHashMap<Symbol, Option<Rc<Macro>>>,
    /// The user's macros that a library header would redefine, were it included.
    contested: Vec<Symbol>,
    /// What `#pragma push_macro` has saved.
    saved: Vec<(Symbol, Option<Rc<Macro>>)>,
}

impl Table {
    #[inline]
    pub fn find(&mut self, name: Symbol, library: &Library) -> Option<Rc<Macro>> {
        if let Some(definition) = self.definitions.get(&name) {
            return definition.clone();
        }
        let definition =
            Rc::new(Macro::parse(library.macro_definition(name)?, Span::NOWHERE).ok()?);
        self.definitions.insert(name, Some(definition.clone()));
        Some(definition)
    }

    pub fn contains(&self, name: Symbol, library: &Library) -> bool {
        self.definitions
            .get(&name)
            .map_or_else(|| library.macro_definition(name).is_some(), Option::is_some)
    }

    pub fn define(&mut self, definition: Macro, library: &Library) {
        if Library::has_macro(definition.name)
            && library.macro_definition(definition.name).is_none()
        {
            self.contested.push(definition.name);
        }
        self.definitions
            .insert(definition.name, Some(Rc::new(definition)));
    }

    pub fn undefine(&mut self, name: Symbol, library: &Library) {
        match library.macro_definition(name) {
            Some(_) => self.definitions.insert(name, None),
            None => self.definitions.remove(&name),
        };
    }

    /// Lets the headers just included replace the user's macros of the same names.
    pub fn yield_to_library(&mut self, library: &Library) {
        for name in self
            .contested
            .extract_if(.., |name| library.macro_definition(*name).is_some())
        {
            self.definitions.remove(&name);
        }
    }

    pub fn save(&mut self, name: Symbol, library: &Library) {
        let definition = self.find(name, library);
        self.saved.push((name, definition));
    }

    pub fn restore(&mut self, name: Symbol) {
        if let Some(position) = self.saved.iter().rposition(|(saved, _)| *saved == name) {
            self.definitions.insert(name, self.saved.remove(position).1);
        }
    }
}

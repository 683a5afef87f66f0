//! Declarators: the pointers, bounds and parameter lists around a declared name.

use super::declaration::Scope;
use super::name::Context;
use super::*;
use crate::source::known;
use crate::syntax::specifiers::is_type_keyword;
use crate::syntax::split::{attributes_end, initializer_end, trailing_return_end};

/// Which declarators can stand in a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Named(Scope),
    /// The name is optional.
    Parameter,
    TemplateParameter,
    /// There is no name.
    Abstract,
    /// The type after `new`: pointers, then bounds.
    New,
    /// The type after `operator`: pointers only.
    Conversion,
}

/// What a declarator has shown so far.
#[derive(Default)]
struct Progress<'a> {
    name: Option<&'a Name<'a>>,
    /// Whether the operator that binds the name most tightly is a parameter list, once there is an operator.
    is_function: Option<bool>,
    attributes: Vec<Attribute<'a>>,
    is_nested: bool,
}

impl<'a> Annotator<'a, '_> {
    /// Specifiers and one declarator: a type or a parameter.
    pub(super) fn typed_declarator(&mut self, form: Form) -> Result<()> {
        self.specifiers(form)?;
        let (specifiers_end, index) = (self.at, self.terminals.len());
        let mut progress = Progress::default();
        self.declarator(form, &mut progress)?;
        // These two change the specifiers' type, wherever they stand.
        progress
            .attributes
            .retain(|attribute| matches!(attribute, Attribute::VectorSize(_) | Attribute::Mode(_)));
        if !progress.attributes.is_empty() {
            let terminal = Terminal::Attributes(self.parser.slice(&progress.attributes));
            self.terminals
                .insert(index, (specifiers_end, terminal, specifiers_end));
        }
        Ok(())
    }

    /// That of an alias may start with the alias's attributes and its `=`.
    pub(super) fn deferred_type(&mut self) -> Result<()> {
        let equal = attributes_end(self.parser.tokens, self.at);
        if equal > self.at && self.kind(equal) == TokenKind::Equal {
            self.attributes()?;
            self.at += 1;
        }
        self.typed_declarator(Form::Abstract)
    }

    /// A declarator with what may follow it before its initialiser. Gives whether it declares a function.
    pub(super) fn named_declarator(&mut self, scope: Scope) -> Result<bool> {
        let mut progress = Progress::default();
        self.declarator(Form::Named(scope), &mut progress)?;
        while progress.name.is_some() {
            self.at = self.read_attributes(self.at, &mut progress.attributes)?;
            match (self.peek(), self.symbol(self.at)) {
                (TokenKind::Identifier, known::OVERRIDE) => {
                    self.emit(Terminal::Override, self.at + 1)
                }
                (TokenKind::Identifier, known::FINAL) => self.emit(Terminal::Final, self.at + 1),
                (TokenKind::Asm, _) => progress.attributes.push(self.asm_label()?),
                _ => break,
            }
        }
        self.emit_attributes(&progress.attributes);
        self.requires_clause()?;
        Ok(progress.is_function == Some(true))
    }

    fn declarator(&mut self, form: Form, progress: &mut Progress<'a>) -> Result<()> {
        let has_pointer = self.pointer_operators(progress)?;
        if form == Form::Conversion {
            return Ok(());
        }
        let may_have_name = matches!(
            form,
            Form::Named(_) | Form::Parameter | Form::TemplateParameter
        );
        if may_have_name
            && self.peek() == TokenKind::Ellipsis
            && !(form == Form::Parameter && self.is_variadic_ellipsis())
        {
            self.copy();
        }
        if may_have_name && (self.starts_name(self.at) || self.peek() == TokenKind::Tilde) {
            progress.name = Some(self.name(Context::Declaration)?);
        } else if self.peek() == TokenKind::LeftParen && self.opens_inner_declarator(form)? {
            let was_nested = std::mem::replace(&mut progress.is_nested, true);
            self.bracketed(|this| this.declarator(form, progress))?;
            progress.is_nested = was_nested;
        }
        self.suffixes(form, progress)?;
        if has_pointer {
            progress.is_function.get_or_insert(false);
        }
        Ok(())
    }

    pub(super) fn starts_pointer_operator(&mut self, at: u32) -> Result<bool> {
        Ok(match (self.kind(at), self.kind(at + 1)) {
            (TokenKind::Star | TokenKind::Amp | TokenKind::AmpAmp, _) => true,
            (TokenKind::Identifier, TokenKind::ColonColon | TokenKind::Less)
            | (TokenKind::ColonColon, TokenKind::Identifier)
            | (TokenKind::Decltype, _) => {
                let end = self.fold_name(at, Context::Declaration)?.end;
                self.is_member_pointer(end)
            }
            _ => false,
        })
    }

    fn pointer_operators(&mut self, progress: &mut Progress<'a>) -> Result<bool> {
        let mut has_pointer = false;
        loop {
            self.at = self.read_attributes(self.at, &mut progress.attributes)?;
            match self.peek() {
                TokenKind::Star | TokenKind::Amp | TokenKind::AmpAmp => self.copy(),
                TokenKind::Const | TokenKind::Volatile if has_pointer => self.copy(),
                TokenKind::Restrict if has_pointer => self.at += 1,
                _ if self.starts_pointer_operator(self.at)? => {
                    let class = self.fold_name(self.at, Context::Declaration)?;
                    self.emit(
                        Terminal::MemberPointer(self.parser.keep(class.name)),
                        class.end + 2,
                    );
                }
                _ => return Ok(has_pointer),
            }
            has_pointer = true;
        }
    }

    /// Whether the `...` after a parameter's type is C's, as in `f(const char*...)`, and marks no pack.
    fn is_variadic_ellipsis(&self) -> bool {
        let is_pointer_or_cv =
            |kind| matches!(kind, TokenKind::Star | TokenKind::Amp | TokenKind::Const);
        let last_specifier = (0..self.at)
            .rev()
            .map(|at| self.parser.kind(at))
            .find(|&kind| !is_pointer_or_cv(kind));
        self.at + 1 == self.end
            && last_specifier.is_some_and(|kind| is_type_keyword(kind) && kind != TokenKind::Auto)
    }

    /// Whether the `(` that comes next, before any name, holds a declarator rather than parameters.
    fn opens_inner_declarator(&mut self, form: Form) -> Result<bool> {
        let first = attributes_end(self.parser.tokens, self.at + 1);
        Ok(match form {
            Form::Named(_) => true,
            Form::New | Form::Conversion => false,
            _ if matches!(
                self.kind(first),
                TokenKind::LeftParen | TokenKind::LeftBracket
            ) =>
            {
                true
            }
            _ if self.starts_pointer_operator(first)? => true,
            Form::Abstract => false,
            Form::Parameter | Form::TemplateParameter => !self.could_open_parameters(self.at)?,
        })
    }

    fn suffixes(&mut self, form: Form, progress: &mut Progress<'a>) -> Result<()> {
        loop {
            self.at = self.read_attributes(self.at, &mut progress.attributes)?;
            let is_function = self.peek() == TokenKind::LeftParen;
            if is_function && self.opens_parameters(form, progress)? {
                self.defer_group(TokenKind::LeftParen, Terminal::Parameters);
                self.function_qualifiers(&mut progress.attributes)?;
            } else if !self.defer_group(TokenKind::LeftBracket, Terminal::Bound) {
                return Ok(());
            }
            progress.is_function.get_or_insert(is_function);
        }
    }

    /// Whether the `(` that comes next holds parameters rather than an initialiser.
    fn opens_parameters(&mut self, form: Form, progress: &Progress<'a>) -> Result<bool> {
        let Form::Named(scope) = form else {
            return Ok(form != Form::New);
        };
        let next = self.kind(self.skip(self.at));
        let is_cut_short = scope == Scope::Block
            && !matches!(
                next,
                TokenKind::LeftBrace | TokenKind::Noexcept | TokenKind::Throw | TokenKind::Arrow
            );
        let could_initialise = matches!(
            next,
            TokenKind::Semicolon | TokenKind::Comma | TokenKind::Eof
        ) || is_cut_short;
        if progress.is_nested
            || !could_initialise
            || self.kind(self.at + 1) == TokenKind::RightParen
        {
            return Ok(true);
        }
        // A member takes no initialiser in parentheses, but saying so is kinder than asking for a parameter.
        if scope == Scope::Class {
            if matches!(
                self.kind(self.at + 1),
                TokenKind::Number | TokenKind::String | TokenKind::Character
            ) {
                return Err(self.error(
                    self.at,
                    "a data member is initialised with '=' or braces, not parentheses",
                ));
            }
            return Ok(true);
        }
        match progress.name {
            Some(name) if !matches!(name.last.identifier, Identifier::Simple(_)) => Ok(true),
            // The names in the parentheses are those of another scope, but the declared name is already known there.
            Some(name) if !name.qualifiers.is_empty() && progress.is_function.is_none() => {
                match self.classify(name) {
                    NameKind::Value | NameKind::VariableTemplate => Ok(false),
                    NameKind::Undeclared | NameKind::Dependent => self.holds_parameters(self.at),
                    _ => Ok(true),
                }
            }
            _ => self.holds_parameters(self.at),
        }
    }

    /// What may follow a parameter list.
    pub(super) fn function_qualifiers(
        &mut self,
        attributes: &mut Vec<Attribute<'a>>,
    ) -> Result<()> {
        loop {
            self.at = self.read_attributes(self.at, attributes)?;
            match self.peek() {
                TokenKind::Const
                | TokenKind::Volatile
                | TokenKind::Amp
                | TokenKind::AmpAmp
                | TokenKind::Mutable => self.copy(),
                TokenKind::Restrict => self.at += 1,
                TokenKind::Noexcept => {
                    self.copy();
                    self.defer_group(TokenKind::LeftParen, Terminal::Condition);
                }
                TokenKind::Throw => {
                    self.copy();
                    self.parenthesized(|this| {
                        if this.peek() == TokenKind::RightParen {
                            Ok(())
                        } else {
                            this.type_list()
                        }
                    })?;
                }
                TokenKind::Arrow => {
                    self.copy();
                    self.defer(
                        Terminal::Deferred,
                        trailing_return_end(self.parser.tokens, self.at),
                    );
                    return Ok(());
                }
                _ => return Ok(()),
            }
        }
    }

    pub(super) fn parameters(&mut self) -> Result<()> {
        self.list(|this| {
            if this.peek() != TokenKind::Ellipsis {
                if this.kind(attributes_end(this.parser.tokens, this.at)) == TokenKind::This {
                    this.skip_attributes()?;
                    this.copy();
                }
                this.typed_declarator(Form::Parameter)?;
                if this.copy_if(TokenKind::Equal) {
                    this.defer(
                        Terminal::Deferred,
                        initializer_end(this.parser.tokens, this.at),
                    );
                }
            }
            if this.peek() == TokenKind::Ellipsis {
                this.emit(Terminal::Variadic, this.at + 1);
            }
            Ok(())
        })
    }

    /// A lambda and a requires-expression may leave out empty parentheses.
    pub(super) fn optional_parameters(&mut self) {
        if !self.defer_group(TokenKind::LeftParen, Terminal::Parameters) {
            self.defer(Terminal::Parameters, self.at);
        }
    }
}

//! Template heads, parameters and arguments.

use smallvec::SmallVec;

use super::name::Context;
use super::probe::Place;
use super::*;
use crate::syntax::operator::is_closing_angle;
use crate::syntax::split::ends_statement;

impl<'a> Annotator<'a, '_> {
    pub(super) fn template_declaration(&mut self) -> Result<()> {
        self.template_head()?;
        self.requires_clause()?;
        self.defer(Terminal::Deferred, self.end);
        Ok(())
    }

    fn template_head(&mut self) -> Result<()> {
        self.copy();
        self.template_parameters()
    }

    /// `<parameters>`
    pub(super) fn template_parameters(&mut self) -> Result<()> {
        self.copy_required(TokenKind::Less)?;
        let mut declared = SmallVec::new();
        if self.peek() != TokenKind::Greater {
            self.list(|this| {
                let end = this.template_parameter_end(this.at, &mut declared);
                this.defer(Terminal::Deferred, end);
                Ok(())
            })?;
        }
        self.copy_required(TokenKind::Greater)
    }

    /// Where the template parameter at `start` ends. Sema has not yet seen the parameters before it, so `declared`
    /// gathers those that are no templates: a `<` after one of them, or after a member of one, is a comparison.
    fn template_parameter_end(&mut self, start: u32, declared: &mut SmallVec<[Symbol; 8]>) -> u32 {
        let mut open_angles = SmallVec::<[u32; 8]>::new();
        let mut closed_angles = 0..0;
        let mut has_default = false;
        let mut at = start;
        loop {
            let kind = self.kind(at);
            let ends_head = matches!(
                kind,
                TokenKind::Comma | TokenKind::Greater | TokenKind::Equal
            );
            if ends_head && open_angles.is_empty() {
                let is_named = at > start + 1 && self.kind(at - 1) == TokenKind::Identifier;
                if !has_default && is_named && self.kind(start) != TokenKind::Template {
                    declared.push(self.symbol(at - 1));
                }
                if kind == TokenKind::Comma || is_closing_angle(self.parser.tokens, at) {
                    return at;
                }
                has_default = true;
            }
            match kind {
                TokenKind::Less if self.opens_in_head(at, declared, closed_angles.clone()) => {
                    open_angles.push(at)
                }
                TokenKind::Greater if is_closing_angle(self.parser.tokens, at) => {
                    closed_angles = open_angles.pop().unwrap_or(at)..at;
                }
                _ if ends_statement(kind) => return at,
                _ => {}
            }
            at = self.skip(at);
        }
    }

    /// Whether the `<` at `open` in a template head opens a list. `last_list` is the list that was closed last.
    fn opens_in_head(
        &mut self,
        open: u32,
        declared: &[Symbol],
        last_list: std::ops::Range<u32>,
    ) -> bool {
        let name = open - 1;
        if self.kind(name) != TokenKind::Identifier {
            return self.kind(name).is_keyword()
                && !matches!(
                    self.kind(name),
                    TokenKind::Operator | TokenKind::True | TokenKind::False
                );
        }
        let is_parameter = |at| declared.contains(&self.symbol(at));
        match self.kind(name - 1) {
            TokenKind::Template => true,
            TokenKind::Dot | TokenKind::Arrow => false,
            TokenKind::ColonColon if last_list.end == name - 2 => {
                !last_list.into_iter().any(is_parameter)
            }
            _ => {
                let mut first = name;
                while self.kind(first - 1) == TokenKind::ColonColon
                    && self.kind(first - 2) == TokenKind::Identifier
                {
                    first -= 2;
                }
                !is_parameter(first) && !self.is_value(first, open)
            }
        }
    }

    /// Whether the name without template arguments in `start..end` is known to be a value.
    fn is_value(&mut self, start: u32, end: u32) -> bool {
        let outer_end = std::mem::replace(&mut self.end, end);
        let folded = self.fold_name(start, Context::Declaration);
        self.end = outer_end;
        folded.is_ok_and(|folded| self.classify(&folded.name) == NameKind::Value)
    }

    pub(super) fn template_parameter(&mut self) -> Result<()> {
        if self.peek() == TokenKind::Template {
            self.template_head()?;
            if !self.is_type_parameter() {
                return Err(self.parser.expected("'class'", self.at));
            }
        }
        let has_key = self.is_type_parameter();
        if has_key {
            self.emit(Terminal::Token(TokenKind::Typename), self.at + 1);
        }
        if has_key || self.type_constraint()? {
            self.copy_if(TokenKind::Ellipsis);
            self.copy_if(TokenKind::Identifier);
        } else {
            self.typed_declarator(Form::TemplateParameter)?;
        }
        if self.copy_if(TokenKind::Equal) {
            self.defer(Terminal::Deferred, self.end);
        }
        Ok(())
    }

    /// Tells `typename T` from `typename T::type N` and `class X* P`.
    fn is_type_parameter(&self) -> bool {
        let mut at = self.at + 1;
        at += u32::from(self.kind(at) == TokenKind::Ellipsis);
        at += u32::from(self.kind(at) == TokenKind::Identifier);
        matches!(self.peek(), TokenKind::Class | TokenKind::Typename)
            && matches!(self.kind(at), TokenKind::Equal | TokenKind::Eof)
    }

    pub fn default_template_argument(&mut self) -> Result<TemplateArgument<'a>> {
        let (argument, end) = self.template_argument(self.at)?;
        if end < self.end {
            Err(self.parser.expected("',' or '>'", end))
        } else {
            Ok(argument)
        }
    }

    /// The arguments that the `<` at `open` starts, and the index past their `>`.
    pub(super) fn template_argument_list(
        &mut self,
        open: u32,
    ) -> Result<(&'a [TemplateArgument<'a>], u32)> {
        if let Some(&known) = self.template_arguments.get(&open) {
            return Ok(known);
        }
        let mut arguments = SmallVec::<[TemplateArgument; 4]>::new();
        let mut at = open + 1;
        while self.kind(at) != TokenKind::Greater {
            if !arguments.is_empty() {
                if self.kind(at) != TokenKind::Comma {
                    return Err(self.parser.expected("',' or '>'", at));
                }
                at += 1;
            }
            let (argument, end) = self.template_argument(at)?;
            arguments.push(argument);
            at = end;
        }
        let list = (self.parser.slice(&arguments), at + 1);
        self.template_arguments.insert(open, list);
        Ok(list)
    }

    fn template_argument(&mut self, start: u32) -> Result<(TemplateArgument<'a>, u32)> {
        if self.descend(|this| this.starts_type(start, Place::TemplateArgument))? {
            let (ty, end) = self.type_or_expansion(start)?;
            return Ok((TemplateArgument::Type(ty), end));
        }
        let is_alone = matches!(self.kind(start + 1), TokenKind::Comma | TokenKind::Eof)
            || is_closing_angle(self.parser.tokens, start + 1);
        let (mut expression, mut end) = match is_alone.then(|| self.lone_operand(start)).flatten() {
            Some(operand) => (operand, start + 1),
            None => self.inner_expression(start, Self::template_argument_expression)?,
        };
        if self.kind(end) == TokenKind::Ellipsis {
            end += 1;
            expression = self
                .parser
                .expression(start, ExpressionKind::Expansion(expression), end);
        }
        Ok((TemplateArgument::Expression(expression), end))
    }

    /// A type in a list, where `...` may follow it.
    pub(super) fn type_or_expansion(&mut self, start: u32) -> Result<(&'a TypeId<'a>, u32)> {
        let (ty, end) = self.inner_type(start, Form::Abstract)?;
        if self.kind(end) != TokenKind::Ellipsis {
            return Ok((ty, end));
        }
        Ok((
            self.parser.keep(TypeId {
                declarator: Declarator {
                    is_pack: true,
                    ..ty.declarator
                },
                ..*ty
            }),
            end + 1,
        ))
    }

    /// Emits the types of a list such as that of `__is_same(A, B)`.
    pub(super) fn type_list(&mut self) -> Result<()> {
        self.list(|this| {
            let (ty, end) = this.type_or_expansion(this.at)?;
            this.emit(Terminal::Type(ty), end);
            Ok(())
        })
    }
}

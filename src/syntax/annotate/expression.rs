//! Expressions. All that the annotator must know is whether an operand or an operator comes next; precedence is the
//! grammar's business.

use super::name::Context;
use super::probe::Place;
use super::*;
use crate::source::known;
use crate::syntax::OPERATOR_LIMIT;
use crate::syntax::operator::{binary_operator, is_closing_angle};
use crate::syntax::specifiers::{Specifier, SpecifierList, is_type_keyword};
use crate::syntax::split::initializer_end;

/// What comes next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Operand,
    Operator,
    /// A token that is no part of the expression.
    End,
}

/// What a comma outside brackets means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Commas {
    AreOperators,
    Separate,
    /// In a template argument a comma ends the expression, and so does a `>` or `...`.
    EndTemplateArgument,
}

impl<'a> Annotator<'a, '_> {
    pub(super) fn expression(&mut self) -> Result<()> {
        self.operands_and_operators(Commas::AreOperators)
    }

    pub(super) fn expression_list(&mut self) -> Result<()> {
        self.operands_and_operators(Commas::Separate)
    }

    pub(super) fn template_argument_expression(&mut self) -> Result<()> {
        self.operands_and_operators(Commas::EndTemplateArgument)
    }

    fn operands_and_operators(&mut self, commas: Commas) -> Result<()> {
        let outer_operators = self.operators;
        let mut next = Next::Operand;
        let mut operand_start = self.at;
        while next != Next::End {
            let kind = self.peek();
            let ends_argument = matches!(kind, TokenKind::Comma | TokenKind::Ellipsis)
                || (kind == TokenKind::Greater && is_closing_angle(self.parser.tokens, self.at));
            if commas == Commas::EndTemplateArgument && ends_argument {
                break;
            }
            let was_operator = next == Next::Operator;
            // The parentheses of `typeid`, and the braces of a compound literal, go on with the operand before them.
            let goes_on = self.parser.kind(self.at.saturating_sub(1)) == TokenKind::Typeid
                || kind == TokenKind::LeftBrace
                    && matches!(
                        self.terminals.last(),
                        Some((_, Terminal::ParenthesizedType(_), _))
                    );
            if !was_operator && !goes_on {
                operand_start = self.at;
            }
            next = if was_operator {
                self.operator(operand_start)?
            } else {
                self.operand()?
            };
            self.operators += u32::from(was_operator || next == Next::Operand);
            if commas == Commas::Separate && kind == TokenKind::Comma {
                self.operators = outer_operators;
            } else if self.operators > OPERATOR_LIMIT {
                return Err(self.error(
                    self.at,
                    &format!(
                        "this expression is too long: the limit is {OPERATOR_LIMIT} operators"
                    ),
                ));
            }
        }
        self.operators = outer_operators;
        Ok(())
    }

    /// The expression that is the one token at `at`, if it is a literal or a name.
    pub(super) fn lone_operand(&self, at: u32) -> Option<&'a Expression<'a>> {
        let kind = match self.kind(at) {
            TokenKind::Identifier => ExpressionKind::Name(self.parser.keep(self.simple_name(at))),
            kind if is_literal(kind) => self.parser.literal(at, at + 1),
            _ => return None,
        };
        Some(self.parser.expression(at, kind, at + 1))
    }

    /// Annotates an operand, or a prefix of one.
    fn operand(&mut self) -> Result<Next> {
        use TokenKind::*;
        let at = self.at;
        match self.peek() {
            _ if self.starts_name(at) => self.named_operand()?,
            String => {
                let end = (at..self.end)
                    .find(|&at| self.kind(at) != String)
                    .unwrap_or(self.end);
                self.emit(Terminal::Literal, end);
            }
            kind if is_literal(kind) => self.emit(Terminal::Literal, at + 1),
            This => self.copy(),
            LeftParen => return self.parenthesized_operand(),
            LeftBrace => self.bracketed(Self::expression_list)?,
            LeftBracket => self.lambda()?,
            Requires => self.requires_expression(),
            Sizeof | Alignof | Typeid => return self.type_operator(),
            Noexcept => {
                self.copy();
                self.parenthesized(Self::expression)?;
            }
            StaticCast | DynamicCast | ConstCast | ReinterpretCast => self.named_cast()?,
            New => self.new_expression()?,
            kind if is_type_keyword(kind) && matches!(self.kind(at + 1), LeftParen | LeftBrace) => {
                self.cast_type(Specifier::Keyword, at + 1)?;
            }
            Typeof => self.intrinsic_cast_type()?,
            _ => return self.prefix(),
        }
        Ok(Next::Operator)
    }

    fn prefix(&mut self) -> Result<Next> {
        use TokenKind::*;
        match self.peek() {
            // The colon is that of GNU's `a ?: b`.
            Plus | Minus | Bang | Tilde | Star | Amp | PlusPlus | MinusMinus | Throw | CoAwait
            | CoYield | ColonColon | Colon | Real | Imaginary => self.copy(),
            Comma if self.parser.kind(self.at - 1) == Throw => self.copy(),
            Extension => self.at += 1,
            Delete => {
                self.copy();
                if self.kind(self.at + 1) == RightBracket && self.copy_if(LeftBracket) {
                    self.copy();
                }
            }
            // A designator.
            Dot => {
                self.copy();
                self.copy_if(Identifier);
                self.copy_if(Equal);
            }
            Ellipsis => match binary_operator(self.parser.tokens, self.at + 1) {
                Some((operator, end)) => self.emit(Terminal::Fold(operator), end),
                None => return Ok(Next::End),
            },
            AmpAmp if self.kind(self.at + 1) == Identifier => {
                self.copy();
                self.copy();
                return Ok(Next::Operator);
            }
            _ => return Ok(Next::End),
        }
        Ok(Next::Operand)
    }

    /// Annotates what follows the operand that starts at `start`.
    fn operator(&mut self, start: u32) -> Result<Next> {
        match self.peek() {
            TokenKind::LeftParen | TokenKind::LeftBracket => {
                self.bracketed(Self::expression_list)?
            }
            TokenKind::Dot | TokenKind::Arrow => {
                let object = TokenRange {
                    start,
                    end: self.at,
                };
                self.copy();
                self.name(Context::Member(object))?;
            }
            TokenKind::PlusPlus | TokenKind::MinusMinus => self.copy(),
            TokenKind::Ellipsis => {
                self.copy();
                // An operand follows only in GNU's `case 1 ... 9:`.
                return Ok(if self.peek() == TokenKind::Comma {
                    Next::Operator
                } else {
                    Next::Operand
                });
            }
            TokenKind::Question | TokenKind::Colon => {
                self.copy();
                return Ok(Next::Operand);
            }
            TokenKind::Eof => return Ok(Next::End),
            _ => return Ok(self.binary_operator()),
        }
        Ok(Next::Operator)
    }

    fn binary_operator(&mut self) -> Next {
        let tokens = self.parser.tokens;
        let Some((operator, end)) = binary_operator(tokens, self.at) else {
            return Next::End;
        };
        if self.kind(end) == TokenKind::Ellipsis {
            let second = binary_operator(tokens, end + 1).filter(|&(second, _)| second == operator);
            self.emit(
                Terminal::Fold(operator),
                second.map_or(end + 1, |(_, end)| end),
            );
            return Next::Operand;
        }
        let terminal = match (end - self.at, operator) {
            (1, _) => Terminal::Token(self.peek()),
            (2, BinaryOperator::Comparison(_)) => Terminal::GreaterEqual,
            (2, _) => Terminal::GreaterGreater,
            _ => Terminal::GreaterGreaterEqual,
        };
        self.emit(terminal, end);
        Next::Operand
    }

    fn named_operand(&mut self) -> Result<()> {
        if self.kind(self.at + 1) == TokenKind::LeftParen
            && self.symbol(self.at).as_bytes().starts_with(b"__")
            && self.intrinsic()?
        {
            return Ok(());
        }
        let folded = self.fold_name(self.at, Context::Expression)?;
        let next = self.kind(folded.end);
        let is_cast = matches!(next, TokenKind::LeftParen | TokenKind::LeftBrace)
            && (folded.is_marked_as_type
                || matches!(folded.name.last.identifier, Identifier::Simple(_))
                    && match self.classify(&folded.name) {
                        NameKind::Type | NameKind::TypeTemplate => true,
                        NameKind::Undeclared | NameKind::Dependent => next == TokenKind::LeftBrace,
                        _ => false,
                    });
        if is_cast {
            let ty = TypeSpecifier::Named(self.parser.keep(folded.name));
            return self.cast_type(Specifier::Type(ty), folded.end);
        }
        self.emit_name(folded);
        Ok(())
    }

    /// A functional cast whose type ends at `end`.
    fn cast_type(&mut self, ty: Specifier<'a>, end: u32) -> Result<()> {
        let parser = self.parser;
        let specifiers = SpecifierList::new(parser)
            .add(parser, self.at, ty)?
            .finish(parser.span(self.at, end))?;
        self.emit(Terminal::CastType(specifiers), end);
        self.optional_arguments()
    }

    fn intrinsic_cast_type(&mut self) -> Result<()> {
        let (ty, end) = self
            .type_specifier(Form::Abstract)?
            .expect("the caller saw a type");
        self.cast_type(Specifier::Type(ty), end)
    }

    fn optional_arguments(&mut self) -> Result<()> {
        if matches!(self.peek(), TokenKind::LeftParen | TokenKind::LeftBrace) {
            self.bracketed(Self::expression_list)?;
        }
        Ok(())
    }

    /// Annotates the call that comes next if it is of an intrinsic that takes a type.
    fn intrinsic(&mut self) -> Result<bool> {
        let (at, symbol) = (self.at, self.symbol(self.at));
        let is_trait = boundary::is_trait(&self.parser.tokens[at]);
        if matches!(symbol, known::BUILTIN_OFFSETOF | known::BUILTIN_BIT_CAST) {
            let is_cast = symbol == known::BUILTIN_BIT_CAST;
            self.emit(
                if is_cast {
                    Terminal::BitCast
                } else {
                    Terminal::Offsetof
                },
                at + 1,
            );
            self.bracketed(|this| {
                this.type_operand(Form::Abstract)?;
                this.copy_required(TokenKind::Comma)?;
                this.expression()
            })?;
        } else if matches!(symbol, known::BUILTIN_VA_ARG | known::BUILTIN_CONVERTVECTOR) {
            let terminal = match symbol {
                known::BUILTIN_VA_ARG => Terminal::VaArg,
                _ => Terminal::ConvertVector,
            };
            self.emit(terminal, at + 1);
            self.bracketed(|this| {
                let end =
                    std::mem::replace(&mut this.end, initializer_end(this.parser.tokens, this.at));
                let list = this.expression();
                this.end = end;
                list?;
                this.copy_required(TokenKind::Comma)?;
                this.type_operand(Form::Abstract)
            })?;
        } else if self.is_type_transform(at) {
            self.intrinsic_cast_type()?;
        } else if is_trait && self.classify(&self.simple_name(at)) == NameKind::Undeclared {
            self.emit(Terminal::Trait(symbol), at + 1);
            self.bracketed(Self::type_list)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    pub(super) fn type_operand(&mut self, form: Form) -> Result<()> {
        let (ty, end) = self.inner_type(self.at, form)?;
        self.emit(Terminal::Type(ty), end);
        Ok(())
    }

    pub(super) fn type_in_parentheses(&mut self, open: u32) -> Result<&'a TypeId<'a>> {
        let (ty, end) = self.type_or_expansion(open + 1)?;
        self.require(TokenKind::RightParen, end)?;
        Ok(ty)
    }

    /// What the parentheses at `open` hold.
    pub(super) fn type_or_expression(&mut self, open: u32) -> Result<TypeOrExpression<'a>> {
        self.require(TokenKind::LeftParen, open)?;
        if self.starts_type(open + 1, Place::Operand)? {
            return Ok(TypeOrExpression::Type(self.type_in_parentheses(open)?));
        }
        let (expression, end) = self.inner_expression(open + 1, Self::expression)?;
        self.require(TokenKind::RightParen, end)?;
        Ok(TypeOrExpression::Expression(expression))
    }

    /// Emits the `(type)` that comes next, if one does, with the braces that make it a compound literal.
    fn parenthesized_type(&mut self, place: Place) -> Result<bool> {
        let is_type =
            self.peek() == TokenKind::LeftParen && self.starts_type(self.at + 1, place)?;
        if is_type {
            let ty = self.type_in_parentheses(self.at)?;
            self.emit(Terminal::ParenthesizedType(ty), self.skip(self.at));
        }
        Ok(is_type)
    }

    fn parenthesized_operand(&mut self) -> Result<Next> {
        if self.parenthesized_type(Place::Cast)? {
            return Ok(Next::Operand);
        }
        self.bracketed(|this| {
            if this.defer_group(TokenKind::LeftBrace, Terminal::Block) {
                Ok(())
            } else {
                this.expression()
            }
        })?;
        Ok(Next::Operator)
    }

    /// `sizeof`, `alignof` or `typeid`
    fn type_operator(&mut self) -> Result<Next> {
        self.copy();
        if self.copy_if(TokenKind::Ellipsis) {
            self.parenthesized(|this| this.name(Context::Declaration).map(drop))?;
            return Ok(Next::Operator);
        }
        let is_whole =
            self.parenthesized_type(Place::Operand)? && self.peek() != TokenKind::LeftBrace;
        Ok(if is_whole {
            Next::Operator
        } else {
            Next::Operand
        })
    }

    fn named_cast(&mut self) -> Result<()> {
        self.copy();
        self.copy_required(TokenKind::Less)?;
        self.type_operand(Form::Abstract)?;
        self.copy_required(TokenKind::Greater)?;
        self.parenthesized(Self::expression)
    }

    fn new_expression(&mut self) -> Result<()> {
        self.copy();
        if self.peek() == TokenKind::LeftParen && !self.starts_type(self.at + 1, Place::Cast)? {
            self.bracketed(Self::expression_list)?;
        }
        if self.peek() == TokenKind::LeftParen {
            let ty = self.type_in_parentheses(self.at)?;
            self.emit(Terminal::Type(ty), self.skip(self.at));
        } else {
            self.type_operand(Form::New)?;
        }
        self.optional_arguments()
    }

    fn lambda(&mut self) -> Result<()> {
        let close = self.parser.tokens.mate(self.at);
        if self.kind(close + 1) == TokenKind::Equal {
            return Err(self.unsupported(self.at, "array designators"));
        }
        self.emit(Terminal::LambdaStart, self.at + 1);
        self.list(Self::capture)?;
        if self.at != close {
            return Err(self.give_up());
        }
        self.copy();
        if self.peek() == TokenKind::Less {
            self.template_parameters()?;
            self.requires_clause()?;
        }
        self.skip_attributes()?;
        self.optional_parameters();
        self.skip_attributes()?;
        self.lambda_specifiers()?;
        self.function_qualifiers(&mut Vec::new())?;
        self.requires_clause()?;
        if self.peek() == TokenKind::LeftBrace {
            self.defer(Terminal::Body, self.skip(self.at));
        }
        Ok(())
    }

    fn lambda_specifiers(&mut self) -> Result<()> {
        use TokenKind::{Consteval, Constexpr, Mutable, Static};
        let (parser, mut end) = (self.parser, self.at);
        let mut list = SpecifierList::new(parser);
        while matches!(self.kind(end), Constexpr | Consteval | Mutable | Static) {
            list = list.add(parser, end, Specifier::Keyword)?;
            end += 1;
        }
        self.emit(
            Terminal::LambdaSpecifiers(list.finish(parser.span(self.at, end))?),
            end,
        );
        Ok(())
    }

    fn capture(&mut self) -> Result<()> {
        if matches!(
            self.peek(),
            TokenKind::Equal | TokenKind::Amp | TokenKind::Star
        ) {
            self.copy();
        }
        self.copy_if(TokenKind::Ellipsis);
        if !self.copy_if(TokenKind::This) && self.copy_if(TokenKind::Identifier) {
            self.copy_if(TokenKind::Ellipsis);
            self.initializer();
        }
        Ok(())
    }
}

fn is_literal(kind: TokenKind) -> bool {
    use TokenKind::*;
    matches!(
        kind,
        Number | Character | String | True | False | Nullptr | GnuNull
    )
}

//! Evaluates the condition of `#if` and `#elif`, in 64-bit arithmetic.

use super::directive::macro_name;
use super::{NESTING_LIMIT, Preprocessor, end_of_input, output};
use crate::diagnostic::Diagnostic;
use crate::lex::literal::{self, Number};
use crate::lex::{Token, TokenKind};
use crate::source::{Span, known};

impl Preprocessor<'_> {
    pub(super) fn condition(
        &mut self,
        operand: &[Token],
        directive: Span,
    ) -> Result<bool, Diagnostic> {
        let mut tokens = self.isolated(operand, directive, Self::expand_condition)?;
        tokens.push(end_of_input(
            operand
                .last()
                .map_or(directive, |last| last.span)
                .end_point(),
        ));
        let mut evaluator = Evaluator {
            tokens: &tokens,
            depth: 0,
        };
        let value = evaluator.binary(0, true)?;
        evaluator.expect(TokenKind::Eof, "an operator")?;
        Ok(value.is_true())
    }

    /// Replaces macros, and turns each `defined NAME` into `true` or `false`.
    fn expand_condition(&mut self) -> Result<Vec<Token>, Diagnostic> {
        let mut tokens = Vec::new();
        loop {
            let mut token = self.next_expanded();
            if token.kind == TokenKind::Eof {
                return Ok(tokens);
            }
            if token.symbol == known::DEFINED {
                let mut operand = self
                    .parenthesized(&token)
                    .map_or_else(|| vec![self.next_unexpanded()], |(inside, _)| inside);
                operand.retain(|name| name.kind != TokenKind::Eof);
                let is_defined = self.is_defined(macro_name(&operand, token.span)?);
                token.kind = if is_defined {
                    TokenKind::True
                } else {
                    TokenKind::False
                };
            }
            tokens.push(token);
        }
    }
}

/// An `intmax_t` or `uintmax_t`, held in a type wide enough for both.
#[derive(Clone, Copy)]
struct Value {
    number: i128,
    is_unsigned: bool,
}

impl Value {
    fn new(number: i128, is_unsigned: bool) -> Value {
        Value {
            number: if is_unsigned {
                (number as u64).into()
            } else {
                (number as i64).into()
            },
            is_unsigned,
        }
    }

    fn truth(is_true: bool) -> Value {
        Value::new(is_true.into(), false)
    }

    fn is_true(self) -> bool {
        self.number != 0
    }
}

struct Evaluator<'a> {
    /// What is left to read. It ends with `Eof`.
    tokens: &'a [Token],
    depth: usize,
}

impl Evaluator<'_> {
    /// Evaluates operators that bind at least as tightly as `lowest`. An operand that a `&&`, `||` or `?:` passes over
    /// is not `live`, and may divide by zero.
    fn binary(&mut self, lowest: u8, live: bool) -> Result<Value, Diagnostic> {
        self.depth += 1;
        let mut left = self.unary(live)?;
        while let Some((operator, precedence)) = self
            .peek_operator()
            .filter(|&(_, precedence)| precedence >= lowest)
        {
            let span = self.tokens[0].span;
            self.tokens = &self.tokens[if self.tokens[0].is_joined() { 2 } else { 1 }..];
            left = if operator == "?" {
                let if_true = self.binary(0, live && left.is_true())?;
                self.expect(TokenKind::Colon, "':'")?;
                let if_false = self.binary(precedence, live && !left.is_true())?;
                let chosen = if left.is_true() { if_true } else { if_false };
                Value::new(chosen.number, if_true.is_unsigned || if_false.is_unsigned)
            } else {
                let is_skipped = operator == if left.is_true() { "||" } else { "&&" };
                match apply(
                    operator,
                    left,
                    self.binary(precedence + 1, live && !is_skipped)?,
                ) {
                    None if live => return Err(Diagnostic::error(span, "division by zero in #if")),
                    result => result.unwrap_or(left),
                }
            };
        }
        self.depth -= 1;
        Ok(left)
    }

    fn peek_operator(&self) -> Option<(&'static str, u8)> {
        let operator = match self.tokens {
            [first, second, ..] if first.is_joined() && second.kind == TokenKind::Equal => ">=",
            [first, second, ..] if first.is_joined() => {
                (second.kind == TokenKind::Greater).then_some(">>")?
            }
            _ => self.tokens[0].kind.spelling(),
        };
        let precedence = match operator {
            "," => 0,
            "?" => 1,
            "||" => 2,
            "&&" => 3,
            "|" => 4,
            "^" => 5,
            "&" => 6,
            "==" | "!=" => 7,
            "<" | ">" | "<=" | ">=" => 8,
            "<<" | ">>" => 9,
            "+" | "-" => 10,
            "*" | "/" | "%" => 11,
            _ => return None,
        };
        Some((operator, precedence))
    }

    fn unary(&mut self, live: bool) -> Result<Value, Diagnostic> {
        const ABOVE_ALL_BINARY: u8 = 12;
        let token = self.tokens[0];
        let error = |message: String| Diagnostic::error(token.span, message);
        if self.depth > NESTING_LIMIT {
            return Err(error(format!(
                "this condition nests deeper than the limit of {NESTING_LIMIT}"
            )));
        }
        self.tokens = &self.tokens[1..];
        match token.kind {
            TokenKind::Plus => self.binary(ABOVE_ALL_BINARY, live),
            TokenKind::Minus => self
                .binary(ABOVE_ALL_BINARY, live)
                .map(|value| Value::new(-value.number, value.is_unsigned)),
            TokenKind::Tilde => self
                .binary(ABOVE_ALL_BINARY, live)
                .map(|value| Value::new(!value.number, value.is_unsigned)),
            TokenKind::Bang => self
                .binary(ABOVE_ALL_BINARY, live)
                .map(|value| Value::truth(!value.is_true())),
            TokenKind::LeftParen => {
                let value = self.binary(0, live)?;
                self.expect(TokenKind::RightParen, "')'").map(|()| value)
            }
            TokenKind::Number => match literal::number(token.symbol).map_err(error)? {
                Number::Integer(integer) => Ok(Value::new(
                    integer.value.into(),
                    integer.is_unsigned || integer.value > i64::MAX as u64,
                )),
                _ => Err(error(format!(
                    "#if works on integers, and '{}' is not one",
                    token.symbol
                ))),
            },
            TokenKind::Character => Ok(Value::new(
                literal::character(token.symbol)
                    .map_err(error)?
                    .value
                    .into(),
                false,
            )),
            kind if kind.is_word() && self.tokens[0].kind == TokenKind::LeftParen => Err(error(
                format!("'{}' is not a macro, so #if cannot call it", token.symbol),
            )),
            // A name that is no macro counts as 0.
            kind if kind.is_word() => Ok(Value::truth(kind == TokenKind::True)),
            TokenKind::Invalid => Err(output::invalid_token(&token)),
            _ => Err(error("expected a value in this condition".into())),
        }
    }

    fn expect(&mut self, kind: TokenKind, description: &str) -> Result<(), Diagnostic> {
        if self.tokens[0].kind != kind {
            return Err(Diagnostic::error(
                self.tokens[0].span,
                format!("expected {description} in this condition"),
            ));
        }
        self.tokens = &self.tokens[1..];
        Ok(())
    }
}

/// Returns `None` for a division by zero.
fn apply(operator: &str, left: Value, right: Value) -> Option<Value> {
    let is_unsigned = left.is_unsigned || right.is_unsigned;
    let (a, b) = (
        Value::new(left.number, is_unsigned).number,
        Value::new(right.number, is_unsigned).number,
    );
    let number = |number: i128| Value::new(number, is_unsigned);
    let shift = right.number.clamp(0, 64) as u32;
    Some(match operator {
        "," => right,
        "||" => Value::truth(a != 0 || b != 0),
        "&&" => Value::truth(a != 0 && b != 0),
        "==" => Value::truth(a == b),
        "!=" => Value::truth(a != b),
        "<" => Value::truth(a < b),
        ">" => Value::truth(a > b),
        "<=" => Value::truth(a <= b),
        ">=" => Value::truth(a >= b),
        "<<" => Value::new(left.number << shift, left.is_unsigned),
        ">>" => Value::new(left.number >> shift, left.is_unsigned),
        "|" => number(a | b),
        "^" => number(a ^ b),
        "&" => number(a & b),
        "+" => number(a + b),
        "-" => number(a - b),
        "*" => number(a.wrapping_mul(b)),
        "/" => number(a.checked_div(b)?),
        _ => number(a.checked_rem(b)?),
    })
}

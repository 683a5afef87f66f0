//! Literals that do not hold what they seem to.

use rustc_apfloat::{Float as _, Round};

use super::checker::Checker;
use super::comparison::range_of;
use super::values::{as_written, constant};
use crate::diagnostic::Diagnostic;
use crate::lex::TokenKind;
use crate::lex::literal::{self, Number};
use crate::model::{Expr, ExprKind, IntegerKind, Type, UnaryOperator};
use crate::sema::extension::Extension;
use crate::source::Span;

impl<'a> Checker<'_, 'a> {
    /// Sema converts a constant at once, so only its text tells what it was before.
    pub fn check_integer(&self, node: Expr) -> Option<Diagnostic> {
        let text = self.spelling.bytes(node.span);
        match text {
            [b'\'', _, _, _, ..] => self.check_character(node),
            [b'0'..=b'9', _, _, ..] => self.check_number_fits(node, text.len()),
            [b's', b'i', b'z', b'e', b'o', b'f', ..] => self.check_size_of_parameter(node),
            _ => None,
        }
    }

    fn check_character(&self, node: Expr) -> Option<Diagnostic> {
        let token = self.spelling.only_token(node)?;
        if !literal::character(token.symbol).ok()?.is_multicharacter {
            return check_escapes(node.span, token.symbol.as_bytes());
        }
        let message = format!(
            "{} has several characters, so it is a number and not text",
            token.symbol
        );
        let hint = match token.symbol.as_str() {
            "'/n'" | "'/t'" | "'/0'" => "an escape sequence starts with a backslash, as in '\\n'",
            _ => "put text between double quotes",
        };
        Some(Diagnostic::warning(node.span, "multichar", message).with_hint(hint))
    }

    fn check_number_fits(&self, node: Expr, length: usize) -> Option<Diagnostic> {
        let kind = self.model.integer_kind(node.ty)?;
        // Nine digits fit in any type of 32 bits.
        if kind.bits() > 32 || kind.bits() == 32 && length < 10 {
            return None;
        }
        let Ok(Number::Integer(number)) = literal::number(self.spelling.only_token(node)?.symbol)
        else {
            return None;
        };
        let only_changes_sign = number.value >> kind.bits() == 0;
        if only_changes_sign && !number.is_decimal {
            return None;
        }
        let warning = self.check_fits(node, kind, number.value.into())?;
        Some(
            warning
                .missed_by_gxx_if(only_changes_sign)
                .style_if(only_changes_sign && kind.bits() == 8),
        )
    }

    fn check_fits(&self, node: Expr, kind: IntegerKind, value: i128) -> Option<Diagnostic> {
        let kept = kind.wrap(value);
        (kept != value && kind != IntegerKind::Bool).then(|| {
            let message = format!(
                "{value} does not fit in '{}', and becomes {kept}",
                self.model.type_name(node.ty)
            );
            Diagnostic::warning(node.span, "overflow", message).with_hint("use a wider type")
        })
    }

    /// An implicit conversion of a constant to an integer type.
    pub fn check_converted_literal(&self, node: Expr, operand: Expr) -> Option<Diagnostic> {
        let kind = self
            .model
            .integer_kind(node.ty)
            .filter(|_| node.span == operand.span && node.ty != Type::BOOL)?;
        let (number, is_negated) = match operand.kind {
            ExprKind::Unary(UnaryOperator::Negate, number) => (number, true),
            _ => (operand, false),
        };
        let ExprKind::Float(magnitude) = number.kind else {
            let is_narrowed = self.model.integer_kind(operand.ty)?.bits() > kind.bits();
            let value = is_narrowed.then(|| constant(self.model, operand))??;
            // Like g++, accept what fits the signed or the unsigned twin.
            let fits_twin = (-1 << (kind.bits() - 1)..1 << kind.bits()).contains(&value);
            return self
                .check_fits(node, kind, value)
                .filter(|_| !fits_twin && !self.may_not_run());
        };
        let mut is_exact = true;
        let value = if is_negated { -magnitude } else { magnitude };
        let whole = value.to_i128_r(128, Round::TowardZero, &mut is_exact).value;
        let (least, most) = range_of(kind)?;
        let (text, ty) = (self.spelling.quote(operand), self.model.type_name(node.ty));
        if !(least..=most).contains(&whole) {
            let warning = Diagnostic::warning(
                node.span,
                "overflow",
                format!("{text} does not fit in '{ty}'"),
            );
            return Some(warning.with_hint("use a wider type"));
        }
        (!is_exact && !value.is_zero() && self.spelling.is_literal(number) && !self.is_instantiated)
            .then(|| {
                Diagnostic::warning(
                    node.span,
                    "literal-conversion",
                    format!("{text} becomes {whole} as an '{ty}'"),
                )
                .with_hint("use 'double' to keep the fraction")
            })
    }

    /// `char* name = "text"`
    pub fn check_writable_string(&self, node: Expr, operand: Expr) -> Option<Diagnostic> {
        let is_writable = !self.model.pointee_of(node.ty)?.is_const() && node.span == operand.span;
        (is_writable && matches!(as_written(operand).kind, ExprKind::String(_))).then(|| {
            let message = format!(
                "a string literal is constant, but a '{}' could change it",
                self.model.type_name(node.ty.unqualified())
            );
            Diagnostic::warning(node.span, "write-strings", message)
                .with_hint("use 'const char*' or 'std::string'")
        })
    }

    pub fn check_string(&self, node: Expr) -> Option<Diagnostic> {
        let has_escape = self.spelling.bytes(node.span).contains(&b'\\');
        let first = has_escape.then(|| self.spelling.written_token(node.span))??;
        let tokens = (first..).map(|index| &self.spelling.tokens[index]);
        let mut plain = tokens
            .take_while(|token| token.kind == TokenKind::String)
            .filter(|token| token.symbol.as_bytes().starts_with(b"\""));
        plain.find_map(|token| check_escapes(token.span, token.symbol.as_bytes()))
    }

    /// `{"a", "b" "c", "d"}`
    pub fn check_missing_comma(&self, elements: &[Expr<'a>]) -> Option<Diagnostic> {
        let is_string = |index| {
            self.spelling.kind(index) == TokenKind::String && !self.spelling.is_from_macro(index)
        };
        let starts_with_quote =
            |element: &Expr| self.spelling.bytes(element.span).starts_with(b"\"");
        if elements.len() < 3 || !elements.iter().all(starts_with_quote) {
            return None;
        }
        let firsts = elements
            .iter()
            .filter_map(|element| self.spelling.written_token(element.span));
        let joined: Vec<_> = firsts.filter(|&first| is_string(first + 1)).collect();
        let &[first] = &joined[..] else {
            return None;
        };
        let span = self.spelling.span(first).to(self.spelling.span(first + 1));
        (!is_string(first + 2) && self.spelling.kind(first - 1) != TokenKind::LeftParen).then(
            || {
                Diagnostic::warning(
                    span,
                    "string-concatenation",
                    "these two literals are joined into one element",
                )
                .with_hint("a comma is probably missing between them")
            },
        )
    }

    /// `int count = NULL`
    pub fn check_null_as_number(&self, node: Expr) -> Option<Diagnostic> {
        let is_number =
            self.model.is_arithmetic(node.ty) && node.ty != Type::BOOL && node.ty != Type::LONG;
        let index = (is_number && self.spelling.bytes(node.span) == b"NULL")
            .then(|| self.spelling.first_token(node.span))??;
        // The macro itself would hide the warning.
        let span = self.spelling.span(index - 1).to(node.span);
        let message = format!(
            "NULL is a pointer, but it is used as an '{}' here",
            self.model.type_name(node.ty)
        );
        Some(
            Diagnostic::warning(span, "conversion-null", message)
                .with_hint("write 0, or '\\0' for a character"),
        )
    }
}

fn check_escapes(span: Span, mut text: &[u8]) -> Option<Diagnostic> {
    let mut first_extension = None;
    while let Some(backslash) = text.iter().position(|&byte| byte == b'\\') {
        let letter = char::from(*text.get(backslash + 1)?);
        if matches!(letter, 'e' | 'E') {
            first_extension.get_or_insert_with(|| Extension::EscapeCharacter.warning(span));
        } else if !"abfnortuvxU01234567\\'\"?([{%\r\n".contains(letter) && letter.is_ascii() {
            let message =
                format!("'\\{letter}' is no escape sequence, so the backslash is dropped");
            return Some(
                Diagnostic::warning(span, "unknown-escape-sequence", message)
                    .with_hint("write '\\\\' for a backslash"),
            );
        }
        text = &text[backslash + 2..];
    }
    first_extension
}

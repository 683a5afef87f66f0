//! Gives each literal its type ([lex.literal]).

use rustc_apfloat::ieee::{Double, Single, X87DoubleExtended};

use super::constant::widen_float;
use crate::diagnostic::Diagnostic;
use crate::lex::literal::{self, Encoding, Floating, Integer, Number, Precision};
use crate::model::{Category, Expr, ExprKind, Expression, IntegerKind, Model, Qualifiers, Type};
use crate::source::{Span, Symbol};

pub struct Literal<'a> {
    /// Before a user-defined suffix, a number is an `unsigned long long` or a `long double`.
    pub value: Expr<'a>,
    /// A user-defined suffix.
    pub suffix: Option<Symbol>,
    /// A number's spelling without that suffix, which a raw literal operator takes.
    pub digits: Symbol,
    /// The number has no value, so only a raw literal operator can take it.
    pub overflow: Option<Box<Diagnostic>>,
}

type Decoded<'a> = Result<Literal<'a>, Box<Diagnostic>>;

pub fn number<'a>(model: &mut Model<'a>, spelling: Symbol, span: Span) -> Decoded<'a> {
    let decode = |spelling| literal::number(spelling).map_err(|message| error(span, message));
    let plain = |(kind, ty)| Literal {
        value: prvalue(model, kind, ty, span),
        suffix: None,
        digits: spelling,
        overflow: None,
    };
    if let Some(value) = small_decimal(spelling.as_bytes()) {
        return Ok(plain((ExprKind::Integer(value), Type::INT)));
    }
    match decode(spelling)? {
        Number::Integer(integer) => Ok(plain((
            ExprKind::Integer(integer.value.into()),
            integer_kind(integer).ty(),
        ))),
        Number::Floating(number) => Ok(plain(floating(&number, number.precision))),
        Number::UserDefined { digits, suffix } => {
            let whole = |value: u64| {
                (
                    ExprKind::Integer(value.into()),
                    IntegerKind::UnsignedLongLong.ty(),
                )
            };
            let (value, overflow) = match decode(digits) {
                Ok(Number::Integer(integer)) => (whole(integer.value), None),
                Ok(Number::Floating(number)) => (floating(&number, Precision::LongDouble), None),
                Ok(Number::UserDefined { .. }) => unreachable!("the suffix was removed"),
                Err(error) => (whole(0), Some(error)),
            };
            Ok(Literal {
                suffix: Some(suffix),
                digits,
                overflow,
                ..plain(value)
            })
        }
    }
}

/// The value of `digits` with a standard suffix, or with GNU's for `__float128` or `long double`.
pub fn gnu_number<'a>(
    model: &mut Model<'a>,
    digits: Symbol,
    suffix: &str,
    span: Span,
) -> Option<Expr<'a>> {
    let (kind, ty) = match (literal::number(digits).ok()?, suffix) {
        (Number::Floating(number), "q" | "Q") => (ExprKind::Float(number.value()), Type::QUAD),
        (Number::Floating(number), "w" | "W") => floating(&number, Precision::LongDouble),
        _ => {
            let literal = number(model, Symbol::intern(&format!("{digits}{suffix}")), span).ok()?;
            return literal.suffix.is_none().then_some(literal.value);
        }
    };
    Some(prvalue(model, kind, ty, span))
}

pub fn character<'a>(
    model: &mut Model<'a>,
    spelling: Symbol,
    utf8_unit: IntegerKind,
    span: Span,
) -> Decoded<'a> {
    let character = literal::character(spelling).map_err(|message| error(span, message))?;
    let kind = if character.is_multicharacter {
        IntegerKind::Int
    } else {
        code_unit(character.encoding, utf8_unit)
    };
    let value = prvalue(
        model,
        ExprKind::Integer(kind.wrap(character.value.into())),
        kind.ty(),
        span,
    );
    Ok(Literal {
        value,
        suffix: character.suffix,
        digits: spelling,
        overflow: None,
    })
}

/// Joins adjacent string literals into one array.
pub fn strings<'a>(
    model: &mut Model<'a>,
    spellings: &[Symbol],
    utf8_unit: IntegerKind,
    span: Span,
) -> Decoded<'a> {
    let mut string =
        literal::string(spellings.iter().copied()).map_err(|message| error(span, message))?;
    string
        .bytes
        .resize(string.bytes.len() + string.encoding.unit_size(), 0);
    let ty = model.array_of(
        code_unit(string.encoding, utf8_unit)
            .ty()
            .with(Qualifiers::CONST),
        Some(string.length() as u64),
    );
    let kind = ExprKind::String(model.arena.alloc_slice_copy(&string.bytes));
    let value = model.arena.alloc(Expression {
        kind,
        ty,
        category: Category::LValue,
        span,
    });
    Ok(Literal {
        value,
        suffix: string.suffix,
        digits: Symbol::default(),
        overflow: None,
    })
}

/// Nearly every number in a program is a decimal that fits an `int`.
fn small_decimal(spelling: &[u8]) -> Option<i128> {
    if spelling.len() > 9 || matches!(spelling, [b'0', _, ..]) {
        return None;
    }
    spelling
        .iter()
        .try_fold(0, |value, &byte| {
            Some(value * 10 + char::from(byte).to_digit(10)?)
        })
        .map(i128::from)
}

/// The first type that the suffix allows and the value fits.
fn integer_kind(integer: Integer) -> IntegerKind {
    use IntegerKind::*;
    let ranks = [
        Int,
        UnsignedInt,
        Long,
        UnsignedLong,
        LongLong,
        UnsignedLongLong,
    ];
    let is_allowed = |kind: &IntegerKind| match kind.is_signed() {
        true => !integer.is_unsigned,
        false => integer.is_unsigned || !integer.is_decimal,
    };
    let value = i128::from(integer.value);
    let mut candidates = ranks
        .into_iter()
        .skip(2 * usize::from(integer.long_count))
        .filter(is_allowed);
    // Like g++, give a decimal that no signed type holds the next wider one.
    candidates
        .find(|kind| kind.wrap(value) == value)
        .unwrap_or(Int128)
}

fn floating<'a>(number: &Floating, precision: Precision) -> (ExprKind<'a>, Type) {
    match precision {
        Precision::Float => (
            ExprKind::Float(widen_float(number.value::<Single>())),
            Type::FLOAT,
        ),
        Precision::Double => (
            ExprKind::Float(widen_float(number.value::<Double>())),
            Type::DOUBLE,
        ),
        Precision::LongDouble => (
            ExprKind::Float(widen_float(number.value::<X87DoubleExtended>())),
            Type::LONG_DOUBLE,
        ),
    }
}

fn code_unit(encoding: Encoding, utf8_unit: IntegerKind) -> IntegerKind {
    match encoding {
        Encoding::Ordinary => IntegerKind::Char,
        Encoding::Utf8 => utf8_unit,
        Encoding::Utf16 => IntegerKind::Char16,
        Encoding::Utf32 => IntegerKind::Char32,
        Encoding::Wide => IntegerKind::WChar,
    }
}

fn prvalue<'a>(model: &Model<'a>, kind: ExprKind<'a>, ty: Type, span: Span) -> Expr<'a> {
    model.arena.alloc(Expression {
        kind,
        ty,
        category: Category::PRValue,
        span,
    })
}

fn error(span: Span, message: String) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(span, message))
}

//! The formats of `printf` and `scanf`, and the arguments that they are given.

use super::checker::Checker;
use super::values::{
    as_written, called_function, library_callee, library_class, named_variable, string_literal,
};
use crate::diagnostic::Diagnostic;
use crate::model::{Call, Expr, ExprKind, IntegerKind, Model, Parent, Type, TypeKind};
use crate::syntax::ast::Advice;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Printf,
    Scanf,
}

/// What a conversion takes. For `scanf`, the argument points to it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Number(Type),
    Text,
    Pointer,
    /// One that is too rare to check, such as `%ls`.
    Anything,
}

/// One argument that a format asks for.
struct Request {
    /// Such as `%5.2f`.
    conversion: String,
    wanted: Wanted,
}

enum Unreadable {
    /// It has numbered arguments, as in `%1$d`.
    Numbered,
    Unknown(String),
}

impl<'a> Checker<'_, 'a> {
    pub fn check_format_call(&self, node: Expr, call: &Call<'a>) -> Option<Diagnostic> {
        let function = called_function(call)?;
        let signature =
            Some(self.model[function].signature).filter(|signature| signature.is_variadic)?;
        let name = library_callee(self.model, call);
        let family = match name {
            Some("printf" | "fprintf" | "sprintf" | "snprintf" | "dprintf") => Family::Printf,
            Some("scanf" | "fscanf" | "sscanf") => Family::Scanf,
            _ if self
                .unit
                .advice
                .has(Parent::Function(function), Advice::Printf) =>
            {
                Family::Printf
            }
            _ => return None,
        };
        let (fixed, arguments) = call
            .arguments
            .split_at_checked(signature.parameters.len())?;
        let format = *fixed.last()?;
        let Some(text) = string_literal(self.model, format) else {
            return self
                .check_unknown_format(format)
                .filter(|_| arguments.is_empty() && family == Family::Printf);
        };
        self.check_arguments(family, format, text, arguments)
            .or_else(|| match name {
                Some("sprintf") => self
                    .check_room(node, "format-overflow", fixed[0], least_printed(text) + 1)
                    .or_else(|| self.check_printed_target(fixed[0], arguments)),
                Some("snprintf") => self.check_printed_target(fixed[0], arguments),
                _ => None,
            })
    }

    /// `sprintf(line, "%s!", line)`
    fn check_printed_target(&self, target: Expr, arguments: &[Expr]) -> Option<Diagnostic> {
        let buffer = named_variable(target)?;
        let is_buffer = |argument: &&Expr| named_variable(argument) == Some(buffer);
        let argument = arguments.iter().find(is_buffer)?;
        let message = format!(
            "'{}' is overwritten while it is read",
            self.spelling.quote(argument)
        );
        Some(
            Diagnostic::warning(argument.span, "restrict", message)
                .with_hint("print into another array, or append to a 'std::string'"),
        )
    }

    fn check_unknown_format(&self, format: Expr) -> Option<Diagnostic> {
        let is_constant =
            named_variable(format).is_some_and(|variable| self.model[variable].ty.is_const());
        (!is_constant && !matches!(as_written(format).kind, ExprKind::Conditional(..))).then(|| {
            Diagnostic::warning(
                format.span,
                "format-security",
                "any '%' in this text is taken for a conversion",
            )
            .with_hint(format!("pass '\"%s\", {}'", self.spelling.quote(format)))
        })
    }

    fn check_arguments(
        &self,
        family: Family,
        format: Expr,
        text: &[u8],
        arguments: &[Expr<'a>],
    ) -> Option<Diagnostic> {
        let requests = match requests(family, text) {
            Ok(requests) => requests,
            Err(Unreadable::Numbered) => return None,
            Err(Unreadable::Unknown(conversion)) => {
                let warning = Diagnostic::warning(
                    format.span,
                    "format",
                    format!("'{conversion}' is no conversion"),
                );
                return Some(warning.with_hint("write '%%' for a percent sign"));
            }
        };
        let mut pairs = requests.iter().zip(arguments);
        if let Some(warning) =
            pairs.find_map(|(request, argument)| self.check_argument(family, request, argument))
        {
            return Some(warning);
        } else if let Some(unmet) = requests.get(arguments.len()) {
            let warning = Diagnostic::warning(
                format.span,
                "format",
                format!("there is no argument for '{}'", unmet.conversion),
            );
            return Some(
                warning
                    .with_hint("each conversion takes one argument; write '%%' for a percent sign"),
            );
        }
        let extra = arguments.get(requests.len())?;
        let warning = Diagnostic::warning(
            extra.span,
            "format-extra-args",
            "the format has no conversion for this argument",
        );
        Some(warning.with_hint(format!(
            "add '{}' to the format",
            conversion_for(self.model, family, extra.ty).unwrap_or("%d")
        )))
    }

    fn check_argument(
        &self,
        family: Family,
        request: &Request,
        argument: Expr<'a>,
    ) -> Option<Diagnostic> {
        let model = self.model;
        let is_stored = family == Family::Scanf && request.wanted != Wanted::Text;
        let given = if is_stored {
            model.pointee_of(argument.ty)
        } else {
            Some(argument.ty)
        };
        if given.is_some_and(|given| fits(model, request.wanted, given)) {
            return None;
        }
        let wanted = match request.wanted {
            Wanted::Number(ty) => model.type_name(ty),
            Wanted::Text => "char*".into(),
            Wanted::Pointer | Wanted::Anything => "void*".into(),
        };
        let (star, text) = (
            if is_stored { "*" } else { "" },
            self.spelling.quote(argument),
        );
        let pointee = model.pointee_of(argument.ty);
        let is_whole_array = request.wanted == Wanted::Text
            && pointee.is_some_and(|array| model.element_of(array) == Some(Type::CHAR));
        let is_string =
            library_class(model, pointee.unwrap_or(argument.ty)) == Some("basic_string");
        let hint = match family {
            Family::Printf if is_string => format!("write '{text}.c_str()'"),
            Family::Scanf if is_string => "read a 'std::string' with 'std::cin >>'".into(),
            Family::Scanf if pointee.is_none() => {
                format!("write '&{text}', so that it knows where to store the value")
            }
            _ if is_whole_array => "an array needs no '&'".into(),
            Family::Printf
                if pointee.is_some_and(|pointee| pointee.unqualified() != Type::CHAR) =>
            {
                "pass the value and not its address, or use '%p'".into()
            }
            _ => conversion_for(model, family, argument.ty)
                .map_or("pass a value of that type".into(), |right| {
                    format!("use '{right}'")
                }),
        };
        // `long` and `long long` differ only in name here.
        let bits = |ty| model.integer_kind(ty).map(IntegerKind::bits);
        let is_harmless = is_whole_array
            || matches!(request.wanted, Wanted::Number(ty) if bits(ty).is_some() && bits(ty) == given.and_then(bits));
        let shown = model.type_name(argument.ty);
        let message = format!(
            "'{}' takes '{wanted}{star}', but this is '{shown}'",
            request.conversion
        );
        Some(
            Diagnostic::warning(argument.span, "format", message)
                .with_hint(hint)
                .style_if(is_harmless),
        )
    }
}

fn fits(model: &Model, wanted: Wanted, given: Type) -> bool {
    let rank = |ty| model.integer_kind(ty).map(signed_twin);
    match wanted {
        Wanted::Anything => true,
        Wanted::Pointer => matches!(model.kind(given), TypeKind::Pointer(_) | TypeKind::Nullptr),
        Wanted::Text => model
            .pointee_of(given)
            .is_some_and(|unit| rank(unit) == Some(IntegerKind::Char)),
        Wanted::Number(ty) if rank(ty).is_some() => rank(ty) == rank(given),
        Wanted::Number(ty) => ty == given.unqualified(),
    }
}

/// A format need not agree with its argument about the sign.
fn signed_twin(kind: IntegerKind) -> IntegerKind {
    use IntegerKind::*;
    match kind {
        SignedChar | UnsignedChar | Char8 => Char,
        UnsignedShort => Short,
        UnsignedInt => Int,
        UnsignedLong => Long,
        UnsignedLongLong => LongLong,
        _ => kind,
    }
}

/// The conversion that suits an argument.
fn conversion_for(model: &Model, family: Family, argument: Type) -> Option<&'static str> {
    let ty = if family == Family::Scanf {
        model.pointee_of(argument)?
    } else {
        argument
    };
    Some(match model.kind(ty) {
        TypeKind::Pointer(pointee) if pointee.unqualified() == Type::CHAR => "%s",
        TypeKind::Pointer(_) => "%p",
        _ if ty == Type::LONG_DOUBLE => "%Lf",
        _ if ty == Type::DOUBLE && family == Family::Scanf => "%lf",
        TypeKind::Float(_) => "%f",
        _ => match model.integer_kind(ty)? {
            IntegerKind::Char => "%c",
            IntegerKind::Short => "%hd",
            IntegerKind::Int => "%d",
            IntegerKind::UnsignedInt => "%u",
            IntegerKind::Long => "%ld",
            IntegerKind::UnsignedLong => "%zu",
            IntegerKind::LongLong => "%lld",
            IntegerKind::UnsignedLongLong => "%llu",
            _ => return None,
        },
    })
}

/// The arguments that a format asks for, in order.
fn requests(family: Family, mut text: &[u8]) -> Result<Vec<Request>, Unreadable> {
    let mut requests = Vec::new();
    while let Some(percent) = text.iter().position(|&byte| byte == b'%') {
        let start = &text[percent..];
        let option_bytes: &[u8] = if family == Family::Printf {
            b"0123456789.*-+ #'$"
        } else {
            b"0123456789*'$m"
        };
        let (options, rest) = split_while(&start[1..], option_bytes);
        let (length, rest) = split_while(rest, b"hlLqjzt");
        let letter = rest.first().copied().unwrap_or_default();
        text = after_conversion(rest);
        let conversion = String::from_utf8_lossy(&start[..start.len() - text.len()])
            .escape_debug()
            .to_string();
        let stars = options.iter().filter(|&&byte| byte == b'*').count();
        if options.contains(&b'$') {
            return Err(Unreadable::Numbered);
        } else if letter == b'%' || letter == b'm' || family == Family::Scanf && stars > 0 {
            continue;
        }
        let Some(wanted) = wanted_by(family, length, letter) else {
            return Err(Unreadable::Unknown(conversion));
        };
        let wanted = if options.contains(&b'm') {
            Wanted::Anything
        } else {
            wanted
        };
        let widths = std::iter::repeat_n(Wanted::Number(Type::INT), stars);
        requests.extend(widths.chain([wanted]).map(|wanted| Request {
            conversion: conversion.clone(),
            wanted,
        }));
    }
    Ok(requests)
}

/// The fewest characters that a format of `printf` can give.
fn least_printed(mut text: &[u8]) -> i128 {
    let mut count = 0;
    while let [first, rest @ ..] = text {
        text = rest;
        count += 1;
        if *first == b'%' {
            let (_, conversion) = split_while(rest, b"0123456789.*-+ #'$hlLqjzt");
            count -= i128::from(matches!(conversion.first(), Some(b's' | b'n')));
            text = after_conversion(conversion);
        }
    }
    count
}

fn split_while<'t>(text: &'t [u8], allowed: &[u8]) -> (&'t [u8], &'t [u8]) {
    text.split_at(
        text.iter()
            .take_while(|byte| allowed.contains(byte))
            .count(),
    )
}

/// Skips a conversion's letter, or a whole set such as `[^]\n]`.
fn after_conversion(text: &[u8]) -> &[u8] {
    match text {
        [b'[', b'^', _, set @ ..] | [b'[', _, set @ ..] => set
            .splitn(2, |&byte| byte == b']')
            .nth(1)
            .unwrap_or_default(),
        _ => text.get(1..).unwrap_or_default(),
    }
}

fn wanted_by(family: Family, length: &[u8], letter: u8) -> Option<Wanted> {
    let is_scanf = family == Family::Scanf;
    Some(match (letter, length) {
        (b'u' | b'o' | b'x' | b'X', b"") => Wanted::Number(Type::UNSIGNED),
        (b'd' | b'i' | b'u' | b'o' | b'x' | b'X' | b'b', _) => Wanted::Number(match length {
            b"hh" if is_scanf => Type::CHAR,
            b"h" if is_scanf => IntegerKind::Short.ty(),
            b"" | b"h" | b"hh" => Type::INT,
            b"ll" | b"q" | b"L" => IntegerKind::LongLong.ty(),
            b"z" => Type::SIZE,
            _ => Type::LONG,
        }),
        (b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A', _) => {
            Wanted::Number(match length {
                b"" if is_scanf => Type::FLOAT,
                b"" | b"l" => Type::DOUBLE,
                _ => Type::LONG_DOUBLE,
            })
        }
        (b'c', b"") => Wanted::Number(if is_scanf { Type::CHAR } else { Type::INT }),
        (b's', b"") => Wanted::Text,
        (b'[', b"") if is_scanf => Wanted::Text,
        (b'p', _) => Wanted::Pointer,
        (b'c' | b's' | b'[' | b'n' | b'C' | b'S', _) => Wanted::Anything,
        _ => return None,
    })
}

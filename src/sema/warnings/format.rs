//! The formats of `printf` and `scanf`, and the arguments that they are given.

use super::checker::Checker;
use super::conversions::{Family, Format, Request, Unreadable, Wanted};
use super::values::{
    as_written, called_function, library_callee, library_class, named_variable, string_literal,
};
use crate::diagnostic::Diagnostic;
use crate::model::{Call, Expr, ExprKind, IntegerKind, Model, Parent, Type, TypeKind};
use crate::syntax::ast::Advice;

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
        let conversions = match Format::read(family, text) {
            Ok(conversions) => conversions,
            Err(Unreadable::Numbered) => return None,
            Err(Unreadable::Unknown(conversion)) => {
                let message = format!("'{conversion}' is no conversion");
                let warning = Diagnostic::warning(format.span, "format", message);
                return Some(warning.with_hint("write '%%' for a percent sign"));
            }
        };
        self.check_arguments(family, format, &conversions.requests, arguments)
            .or_else(|| match name {
                Some("sprintf") => self
                    .check_printed_length(node, fixed[0], &conversions, arguments)
                    .or_else(|| self.check_printed_target(fixed[0], arguments)),
                Some("snprintf") => self
                    .check_printed_target(fixed[0], arguments)
                    .or_else(|| self.check_truncation(node, fixed[1], &conversions, arguments)),
                _ => None,
            })
            .or_else(|| check_idle_parts(family, format, text, &conversions))
    }

    /// `sprintf(line, "%s!", line)`
    pub fn check_printed_target(&self, target: Expr, arguments: &[Expr]) -> Option<Diagnostic> {
        let buffer = named_variable(target)?;
        let is_buffer = |argument: &&Expr| named_variable(argument) == Some(buffer);
        let argument = arguments.iter().find(is_buffer)?;
        let message = format!(
            "'{}' is overwritten while it is read",
            self.spelling.quote(argument)
        );
        Some(
            Diagnostic::warning(argument.span, "restrict", message)
                .with_hint("write into another array, or append to a 'std::string'"),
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
        requests: &[Request],
        arguments: &[Expr<'a>],
    ) -> Option<Diagnostic> {
        let mut pairs = requests.iter().zip(arguments);
        if let Some(warning) =
            pairs.find_map(|(request, argument)| self.check_argument(family, request, argument))
        {
            return Some(warning);
        } else if let Some(unmet) = requests.get(arguments.len()) {
            let warning = Diagnostic::warning(
                format.span,
                "format",
                format!("there is no argument for '{}'", unmet.conversion()),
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
            request.conversion()
        );
        Some(
            Diagnostic::warning(argument.span, "format", message)
                .with_hint(hint)
                .style_if(is_harmless),
        )
    }
}

/// A format, or an option in it, that does nothing.
fn check_idle_parts(
    family: Family,
    format: Expr,
    text: &[u8],
    conversions: &Format,
) -> Option<Diagnostic> {
    if family == Family::Scanf {
        return None;
    } else if text.is_empty() {
        let warning =
            Diagnostic::warning(format.span, "format-zero-length", "this format is empty");
        return Some(
            warning
                .with_hint("to end a line, print \"\\n\"")
                .style_if(true),
        );
    }
    conversions.requests.iter().find_map(|request| {
        let (option, hint) = match request.letter {
            b's' | b'c' | b'p' if request.has_flag(b'0') => {
                ("'0'", "only numbers are padded with zeros")
            }
            b'c' | b'p' if request.precision().is_some() => {
                ("a precision", "a width comes before the '.'")
            }
            _ => return None,
        };
        let message = format!("{option} means nothing in '{}'", request.conversion());
        Some(
            Diagnostic::warning(format.span, "format", message)
                .with_hint(hint)
                .style_if(true),
        )
    })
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

//! Warns of an enumeration that meets a value of another type.
//!
//! A converted enumerator is a plain number in the typed tree, so this cannot wait for the other warnings.

use crate::diagnostic::Diagnostic;
use crate::model::{EnumId, Expr, ExprKind};
use crate::sema::Sema;
use crate::source::Span;

/// Where the usual arithmetic conversions bring two operands to one type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meeting {
    Arithmetic,
    Comparison,
    /// Those of `?:`.
    Branches,
}

impl<'a> Sema<'a> {
    #[inline]
    pub(super) fn check_enumerations(
        &mut self,
        meeting: Meeting,
        [left, right]: [Expr<'a>; 2],
        span: Span,
    ) {
        let warning = match [left, right].map(|operand| self.model.enum_of(operand.ty)) {
            [None, None] => return,
            [Some(one), Some(other)] => self.check_two_enumerations(meeting, one, other, span),
            [Some(id), None] => self.check_enumeration_and_number(meeting, id, right, span),
            [None, Some(id)] => self.check_enumeration_and_number(meeting, id, left, span),
        };
        if let Some(warning) = warning {
            self.warn_unless_from_macro(warning);
        }
    }

    /// `if (sunday)`, and the second half of `day == saturday || sunday`.
    pub(super) fn check_enumerator_as_condition(&mut self, condition: Expr<'a>) {
        if let ExprKind::Integer(value @ (..0 | 2..)) = condition.kind
            && self.model.enum_of(condition.ty).is_some()
            && !self.is_instantiated()
        {
            let message = format!("this enumerator is {value}, but is used as a truth value");
            let warning = Diagnostic::warning(condition.span, "int-in-bool-context", message);
            self.warn_unless_from_macro(warning.with_hint("compare something with it"));
        }
    }

    fn check_two_enumerations(
        &self,
        meeting: Meeting,
        one: EnumId,
        other: EnumId,
        span: Span,
    ) -> Option<Diagnostic> {
        if one == other || self.model[one].span.is_library() || self.model[other].span.is_library()
        {
            return None;
        }
        let (flag, action) = match meeting {
            Meeting::Comparison => ("enum-compare", "this compares"),
            Meeting::Branches => ("enum-compare", "this chooses between"),
            Meeting::Arithmetic if self.options.has_reached(2020) => (
                "deprecated-enum-enum-conversion",
                "C++20 deprecates arithmetic on",
            ),
            Meeting::Arithmetic => return None,
        };
        // An enumeration with no name is an old way to write constants.
        let are_constants = self.model[one].name.and(self.model[other].name).is_none();
        let hint = match are_constants || meeting == Meeting::Arithmetic {
            true => "cast one of them to 'int', or make it a 'constexpr int'",
            false => "an 'enum class' makes this mistake an error",
        };
        let [one, other] = [one, other].map(|id| self.show(self.model[id].ty));
        let message = format!("{action} values of two enumerations, '{one}' and '{other}'");
        Some(
            Diagnostic::warning(span, flag, message)
                .with_hint(hint)
                .style_if(are_constants),
        )
    }

    fn check_enumeration_and_number(
        &self,
        meeting: Meeting,
        id: EnumId,
        number: Expr<'a>,
        span: Span,
    ) -> Option<Diagnostic> {
        let (enumeration, number) = (self.model[id].ty, number.ty.unqualified());
        let (flag, action) = if self.model[id].span.is_library() {
            return None;
        } else if self.model.float_kind(number).is_some() && self.options.has_reached(2020) {
            (
                "deprecated-enum-float-conversion",
                "C++20 deprecates mixing",
            )
        } else if meeting == Meeting::Branches && number != self.promoted(enumeration) {
            ("extra", "this chooses between")
        } else {
            return None;
        };
        let [enumeration, number] = [enumeration, number].map(|ty| self.show(ty));
        let message =
            format!("{action} the enumeration '{enumeration}' and the number type '{number}'");
        Some(
            Diagnostic::warning(span, flag, message)
                .with_hint(format!("cast the enumeration to '{number}'")),
        )
    }
}

//! Text that does not fit where `sprintf`, `snprintf` or `strncpy` puts it.

use super::checker::Checker;
use super::comparison::range_of;
use super::conversions::{Format, Request, Wanted};
use super::values::{are_same, as_written, constant, string_literal, without_casts};
use crate::diagnostic::Diagnostic;
use crate::model::{
    ArithmeticOperator, Conversion, Expr, ExprKind, IntegerKind, Node, Statement, StatementKind,
};
use rustc_apfloat::{Float as _, Round};

/// What `%f` and `%e` show with no precision.
const USUAL_DECIMALS: u64 = 6;
/// As in `-1.23457e+308`.
const LONGEST_GENERAL: u64 = 13;

/// A number of characters.
#[derive(Clone, Copy)]
struct Length {
    least: u64,
    /// The most that the arguments' types and operators allow. As in g++, a value of which nothing is known is short.
    likely: u64,
}

impl Length {
    fn exactly(count: u64) -> Self {
        Self {
            least: count,
            likely: count,
        }
    }

    fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self {
            least: change(self.least),
            likely: change(self.likely),
        }
    }
}

impl<'a> Checker<'_, 'a> {
    pub fn check_printed_length(
        &self,
        node: Expr,
        target: Expr,
        format: &Format,
        arguments: &[Expr<'a>],
    ) -> Option<Diagnostic> {
        let size = self.printed_size(format, arguments);
        if let Some(warning) = self.check_room(node, "format-overflow", target, size.least.into()) {
            return Some(warning);
        }
        let (array, room) = self.room_in(target)?;
        (size.likely > room && !self.may_not_run()).then(|| {
            let message = format!(
                "this may need room for {} bytes, but '{}' has only {room}",
                size.likely,
                self.spelling.quote(array)
            );
            Diagnostic::warning(node.span, "format-overflow", message)
                .with_hint("make the array longer, or use a 'std::string'")
                .style_if(true)
        })
    }

    /// A program that looks at the result of `snprintf` is ready for a text that may be cut.
    pub fn check_truncation(
        &self,
        node: Expr,
        limit: Expr,
        format: &Format,
        arguments: &[Expr<'a>],
    ) -> Option<Diagnostic> {
        let limit = u64::try_from(constant(self.model, limit)?)
            .ok()
            .filter(|&limit| limit > 0)?;
        let size = self.printed_size(format, arguments);
        let message = if size.least > limit {
            format!(
                "this needs {} bytes, so it is cut off at {limit}",
                size.least
            )
        } else if size.likely > limit && self.is_result_dropped() {
            format!(
                "this may need {} bytes, and is then cut off at {limit}",
                size.likely
            )
        } else {
            return None;
        };
        (!self.may_not_run()).then(|| {
            Diagnostic::warning(node.span, "format-truncation", message)
                .with_hint("make the array longer; a string needs one more for its '\\0'")
                .style_if(true)
        })
    }

    fn is_result_dropped(&self) -> bool {
        self.parent()
            .map_or(self.own_statement().is_some(), |parent| {
                matches!(parent.kind, ExprKind::Convert(Conversion::ToVoid, _))
            })
    }

    /// The statement that consists of the current node.
    fn own_statement(&self) -> Option<&'a Statement<'a>> {
        match *self.ancestors.last()? {
            Node::Statement(statement)
                if matches!(statement.kind, StatementKind::Expression(_)) =>
            {
                Some(statement)
            }
            _ => None,
        }
    }

    /// With the terminator.
    fn printed_size(&self, format: &Format, arguments: &[Expr<'a>]) -> Length {
        let mut size = Length::exactly(format.plain_length as u64 + 1);
        for (request, &argument) in format.requests.iter().zip(arguments) {
            let length = self.converted_length(request, argument);
            size.least += length.least;
            size.likely += length.likely;
        }
        size
    }

    fn converted_length(&self, request: &Request, argument: Expr<'a>) -> Length {
        let length = match (request.letter, request.wanted) {
            (b'*', _) => return Length::exactly(0),
            (_, Wanted::Text) => {
                let most = request.precision().unwrap_or(u64::MAX);
                self.text_length(argument).map(|length| length.min(most))
            }
            (b'd' | b'i' | b'u' | b'o' | b'x' | b'X', _) => self.integer_length(request, argument),
            (b'f' | b'F' | b'e' | b'E' | b'g' | b'G', _) => floating_length(request, argument),
            (b'c', _) => Length::exactly(1),
            _ => Length::exactly(0),
        };
        length.map(|length| length.max(request.width()))
    }

    fn text_length(&self, text: Expr<'a>) -> Length {
        if let Some(literal) = string_literal(self.model, text) {
            return Length::exactly(literal.len() as u64);
        }
        let variable = self
            .room_in(text)
            .filter(|(array, _)| matches!(array.kind, ExprKind::Field(..)) || !array.ty.is_const());
        Length {
            least: 0,
            likely: variable.map_or(0, |(_, room)| room.saturating_sub(1)),
        }
    }

    fn integer_length(&self, request: &Request, number: Expr<'a>) -> Length {
        let is_signed = matches!(request.letter, b'd' | b'i');
        let base = match request.letter {
            b'o' => 8,
            b'x' | b'X' => 16,
            _ => 10,
        };
        let length_of = |value: i128| {
            let has_sign =
                value < 0 || is_signed && (request.has_flag(b'+') || request.has_flag(b' '));
            let digits = value
                .unsigned_abs()
                .checked_ilog(base)
                .map_or(0, |power| power + 1);
            u64::from(digits).max(request.precision().unwrap_or(1)) + u64::from(has_sign)
        };
        // A negative number under `%u`, or any under `%hhd`, is printed as another.
        let range = self
            .known_range(number)
            .filter(|&(least, _)| (is_signed || least >= 0) && !request.conversion().contains('h'));
        let (least, most) = range.unwrap_or((0, 0));
        Length {
            least: length_of(0.clamp(least, most)),
            likely: length_of(least).max(length_of(most)),
        }
    }

    /// The least and the greatest value of a constant, a remainder, a masked value or one of a narrow type.
    fn known_range(&self, number: Expr<'a>) -> Option<(i128, i128)> {
        if let Some(value) = constant(self.model, number) {
            return Some((value, value));
        }
        let kind = self.model.integer_kind(as_written(number).ty)?;
        match number.kind {
            ExprKind::Arithmetic(ArithmeticOperator::Remainder, _, divisor) => {
                let most = constant(self.model, divisor).filter(|&divisor| divisor > 0)? - 1;
                Some((if kind.is_signed() { -most } else { 0 }, most))
            }
            ExprKind::Arithmetic(ArithmeticOperator::And, _, mask) => {
                Some((0, constant(self.model, mask).filter(|&mask| mask >= 0)?))
            }
            _ => range_of(kind).filter(|_| kind < IntegerKind::Int),
        }
    }

    /// `strncpy(name, "Alice", 5)` copies no terminator.
    pub fn check_unterminated_copy(
        &self,
        node: Expr,
        target: Expr<'a>,
        source: Expr<'a>,
        limit: Expr,
    ) -> Option<Diagnostic> {
        let length = string_literal(self.model, source)?.len() as i128;
        let limit = constant(self.model, limit)?;
        (limit <= length && !self.is_terminated_next(target) && !self.may_not_run()).then(|| {
            let message =
                format!("this copies {limit} characters of {length}, and no '\\0' to end them");
            Diagnostic::warning(node.span, "stringop-truncation", message)
                .with_hint("make room for the whole text, or store the '\\0' in the next statement")
                .style_if(true)
        })
    }

    /// Whether the next statement assigns to an element of `target`.
    fn is_terminated_next(&self, target: Expr<'a>) -> bool {
        let Some(StatementKind::Expression(next)) = self.next_statement().map(|next| next.kind)
        else {
            return false;
        };
        let ExprKind::Assign {
            target: element, ..
        } = next.kind
        else {
            return false;
        };
        let ExprKind::Dereference(pointer) = element.kind else {
            return false;
        };
        are_same(self.model, start_of(pointer), start_of(target))
    }

    fn next_statement(&self) -> Option<&'a Statement<'a>> {
        let own = self.own_statement()?;
        let mut siblings = Vec::new();
        match self.ancestors[..] {
            [.., outer, _] => self
                .model
                .for_each_child(outer, &mut |child| siblings.push(child)),
            _ => siblings.extend(self.function?.body?.nodes()),
        }
        let statements = siblings.into_iter().filter_map(|sibling| match sibling {
            Node::Statement(statement) => Some(statement),
            Node::Expression(_) => None,
        });
        statements
            .skip_while(|&statement| !std::ptr::eq(statement, own))
            .nth(1)
    }
}

/// The `text` of `text + index`.
fn start_of(pointer: Expr<'_>) -> Expr<'_> {
    match without_casts(pointer).kind {
        ExprKind::PointerAdd(start, _) => start_of(start),
        _ => without_casts(pointer),
    }
}

fn floating_length(request: &Request, number: Expr) -> Length {
    let decimals = request.precision().unwrap_or(USUAL_DECIMALS);
    let fraction = decimals + u64::from(decimals > 0);
    let likely = match (request.letter.to_ascii_lowercase(), &number.kind) {
        (b'f', ExprKind::Float(value)) if value.is_finite() => {
            let whole = value.to_u128_r(128, Round::TowardZero, &mut true).value;
            return Length::exactly(u64::from(whole.max(1).ilog10()) + 1 + fraction);
        }
        (b'f', _) => "0".len() as u64 + fraction,
        (b'e', _) => "0e+00".len() as u64 + fraction,
        (_, ExprKind::Float(_)) => 1,
        _ => (LONGEST_GENERAL - USUAL_DECIMALS + decimals).min(LONGEST_GENERAL),
    };
    Length { least: 1, likely }
}

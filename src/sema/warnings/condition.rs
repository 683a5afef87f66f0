//! Conditions that test something else than was meant.

use super::checker::Checker;
use super::values::{Bound, are_same, as_written, plain_name};
use crate::diagnostic::Diagnostic;
use crate::lex::TokenKind;
use crate::model::{ArithmeticOperator, Expr, ExprKind, Type};
use crate::source::Symbol;

impl<'a> Checker<'_, 'a> {
    /// `if (x = 5)`. A second pair of parentheses says that the assignment is meant.
    pub fn check_condition(&self, condition: Expr<'a>) -> Option<Diagnostic> {
        let assignment = as_written(condition);
        let ExprKind::Assign { target, value } = assignment.kind else {
            return None;
        };
        let first = self.spelling.first_token(assignment.span)?;
        let ((TokenKind::If | TokenKind::While, TokenKind::LeftParen) | (_, TokenKind::Semicolon)) =
            (self.spelling.kind(first - 2), self.spelling.kind(first - 1))
        else {
            return None;
        };
        let (name, text) = (self.spelling.quote(target), self.spelling.quote(value));
        let hint = match as_written(value).kind {
            ExprKind::Compare(..) => {
                "the comparison comes first; put parentheses around the assignment".into()
            }
            _ => format!(
                "write '{name} == {text}' to compare, or add parentheses if the assignment is meant"
            ),
        };
        // Fetching the next thing and testing it in one step is an old idiom.
        let is_idiom = match as_written(value).kind {
            ExprKind::Call(_) | ExprKind::Convert(..) => self.model.pointee_of(value.ty).is_some(),
            ExprKind::Dereference(pointer) => matches!(pointer.kind, ExprKind::Modify { .. }),
            ExprKind::Field(..) => {
                self.model.pointee_of(value.ty).is_some()
                    && self.spelling.kind(first - 2) != TokenKind::If
            }
            _ => false,
        };
        let warning = Diagnostic::warning(
            assignment.span,
            "parentheses",
            format!("this condition assigns to '{name}'"),
        );
        Some(warning.with_hint(hint).style_if(is_idiom))
    }

    /// An implicit conversion to `bool`.
    pub fn check_truth_value(&self, node: Expr, operand: Expr<'a>) -> Option<Diagnostic> {
        if node.ty != Type::BOOL || node.span != operand.span || self.is_instantiated {
            return None;
        }
        let (operator, meant) = match operand.kind {
            ExprKind::Arithmetic(ArithmeticOperator::Multiply, ..) => ("*", "&&"),
            ExprKind::Arithmetic(ArithmeticOperator::ShiftLeft, ..) if operand.ty == Type::INT => {
                ("<<", "<")
            }
            _ => return self.check_address_is_tested(node, operand),
        };
        let message = format!("the result of '{operator}' is used as a truth value");
        let warning = Diagnostic::warning(node.span, "int-in-bool-context", message);
        Some(warning.with_hint(format!(
            "write '{meant}' if that is meant, or compare the result with 0"
        )))
    }

    /// `node` asks whether `pointer` is null.
    pub fn check_address_is_tested(&self, node: Expr, pointer: Expr<'a>) -> Option<Diagnostic> {
        if matches!(as_written(pointer).kind, ExprKind::This) {
            let warning = Diagnostic::warning(node.span, "nonnull-compare", "'this' is never null");
            let hint = "test the pointer before calling a member through it";
            return Some(warning.with_hint(hint).style_if(true));
        }
        let ExprKind::AddressOf(object) = pointer.kind else {
            return None;
        };
        let name = self.spelling.quote(object);
        let (message, hint) = match object.kind {
            ExprKind::Function(function) if !self.model[function].flags.is_weak => (
                format!(
                    "'{}' is not called here, and its address is always true",
                    plain_name(&self.model[function])?
                ),
                format!("write '{name}(...)' to call it"),
            ),
            ExprKind::Variable(variable) if self.model[variable].flags.is_weak => return None,
            ExprKind::Variable(_) | ExprKind::Field(..)
                if self.model.element_of(object.ty).is_some() =>
            {
                (
                    format!("the array '{name}' is never null"),
                    format!("to test its first element, write '{name}[0]'"),
                )
            }
            ExprKind::Variable(_) => (
                format!("the address of '{name}' is never null"),
                "test its value instead".into(),
            ),
            _ => return None,
        };
        let is_harmless = !matches!(object.kind, ExprKind::Function(_));
        Some(
            Diagnostic::warning(node.span, "address", message)
                .with_hint(hint)
                .style_if(is_harmless),
        )
    }

    pub fn check_logical_operands(
        &self,
        node: Expr,
        left: Expr<'a>,
        right: Expr<'a>,
    ) -> Option<Diagnostic> {
        let is_or = matches!(node.kind, ExprKind::LogicalOr(..));
        self.check_constant_operand(is_or, left, right)
            .or_else(|| self.check_overlap(node, is_or, left, right))
    }

    /// `answer == 'y' || 'Y'`
    fn check_constant_operand(
        &self,
        is_or: bool,
        left: Expr<'a>,
        right: Expr<'a>,
    ) -> Option<Diagnostic> {
        let operand = as_written(right);
        let is_constant = match operand.kind {
            ExprKind::Integer(value) => value != 0 && value != 1 || is_comparison(left),
            ExprKind::String(_) => is_or,
            _ => false,
        };
        let token = is_constant.then(|| self.spelling.only_token(operand))??;
        let is_enumerator =
            token.kind == TokenKind::Identifier && is_comparison(left) && !self.is_instantiated;
        let is_literal = matches!(
            token.kind,
            TokenKind::Number | TokenKind::Character | TokenKind::String
        );
        if !(is_literal || is_enumerator && self.is_enumerator_like(left, token.symbol)) {
            return None;
        }
        let text = self.spelling.quote(operand);
        let hint = match left.kind {
            ExprKind::Compare(operator, subject, _) => {
                format!(
                    "write '{} {} {text}' in full",
                    self.spelling.quote(subject),
                    operator.spelling()
                )
            }
            _ => "each side of '&&' or '||' must be a whole condition".into(),
        };
        let message = format!("{text} is a condition of its own here, and is always true");
        Some(Diagnostic::warning(operand.span, "constant-logical-operand", message).with_hint(hint))
    }

    /// Whether `name` is an enumerator of the type that `comparison` is about.
    fn is_enumerator_like(&self, comparison: Expr, name: Symbol) -> bool {
        let ExprKind::Compare(_, subject, _) = comparison.kind else {
            return false;
        };
        let enumeration = self.model.enum_of(as_written(subject).ty);
        enumeration.is_some_and(|id| {
            self.model[id]
                .enumerators
                .iter()
                .any(|&(own, _)| own == name)
        })
    }

    /// `x != 1 || x != 2` and `x < 0 && x > 100`
    fn check_overlap(
        &self,
        node: Expr,
        is_or: bool,
        left: Expr<'a>,
        right: Expr<'a>,
    ) -> Option<Diagnostic> {
        let model = self.model;
        let neighbour = match (&left.kind, is_or) {
            (&ExprKind::LogicalOr(_, last), true) | (&ExprKind::LogicalAnd(_, last), false) => last,
            _ => left,
        };
        let (second, first) = (Bound::of(model, right)?, Bound::of(model, neighbour)?);
        if self.is_instantiated || !are_same(model, first.subject, second.subject) {
            return None;
        }
        // A comparison changes its answer only beside its limit.
        let mut samples = [first.value, second.value]
            .into_iter()
            .flat_map(|value| [value - 1, value, value + 1]);
        let is_fixed = samples
            .all(|value| first.holds_for(value) == is_or || second.holds_for(value) == is_or);
        // Two names for one number may stand for two numbers elsewhere.
        let are_spelled_out =
            || first.value != second.value || self.spelling.is_literal(first.limit);
        let (written, meant) = if is_or { ("||", "&&") } else { ("&&", "||") };
        (is_fixed && are_spelled_out()).then(|| {
            let message = format!(
                "this is {is_or} for every value of '{}'",
                self.spelling.quote(first.subject)
            );
            Diagnostic::warning(node.span, "tautological-overlap-compare", message).with_hint(
                format!("'{meant}' was probably meant in place of '{written}'"),
            )
        })
    }
}

fn is_comparison(expression: Expr) -> bool {
    matches!(expression.kind, ExprKind::Compare(..))
}

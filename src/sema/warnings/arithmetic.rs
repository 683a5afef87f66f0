//! Arithmetic that is undefined, or that does something else than it seems to.

use super::checker::Checker;
use super::comparison::range_of;
use super::values::{as_written, constant, contains, exact_result, library_callee, named_variable};
use crate::diagnostic::Diagnostic;
use crate::model::{
    ArithmeticOperator, Call, Expr, ExprKind, Node, Order, Type, UnaryOperator, VariableId,
};

/// Operands are searched for a second use of a variable only in an expression of at most this many bytes.
const LONGEST_SEQUENCED: u32 = 512;

impl<'a> Checker<'_, 'a> {
    pub fn check_unary(
        &self,
        node: Expr,
        operator: UnaryOperator,
        operand: Expr,
    ) -> Option<Diagnostic> {
        let is_suspect = operator == UnaryOperator::Complement
            && as_written(operand).ty.unqualified() == Type::BOOL;
        (is_suspect && !self.is_instantiated).then(|| {
            Diagnostic::warning(
                node.span,
                "bool-operation",
                "'~' makes -1 or -2 of a 'bool', and both are true",
            )
            .with_hint("write '!' to negate it")
        })
    }

    pub fn check_arithmetic(
        &self,
        node: Expr,
        operator: ArithmeticOperator,
        left: Expr<'a>,
        right: Expr<'a>,
    ) -> Option<Diagnostic> {
        if operator == ArithmeticOperator::Divide
            && let Some(warning) = self
                .check_length_by_sizeof(node, left, right)
                .or_else(|| self.check_element_size(node, left, right))
        {
            return Some(warning);
        }
        self.check_right_operand(node, operator, node.ty, right)
            .or_else(|| match operator {
                ArithmeticOperator::Xor => self.check_power(node, left, right),
                _ => self.check_overflow(node, operator, left, right),
            })
    }

    /// Whether constants alone cannot show that the current node is ever worked out with these values.
    pub fn may_not_run(&self) -> bool {
        self.is_instantiated || self.is_under_constant_condition()
    }

    /// A divisor or a shift count that is undefined for an operation in the type `ty`.
    pub fn check_right_operand(
        &self,
        node: Expr,
        operator: ArithmeticOperator,
        ty: Type,
        right: Expr,
    ) -> Option<Diagnostic> {
        use ArithmeticOperator::{Divide, Remainder, ShiftLeft, ShiftRight};
        if !matches!(operator, Divide | Remainder | ShiftLeft | ShiftRight) {
            return None;
        }
        let Some(kind) = self.model.integer_kind(ty) else {
            return self.check_floating_divisor(node, right);
        };
        let bits = kind.bits();
        let (flag, message, hint) = match (operator, constant(self.model, right)?) {
            (Divide | Remainder, 0) if matches!(right.kind, ExprKind::Arithmetic(Divide, ..)) => (
                "div-by-zero",
                "this divides by zero".into(),
                "a division of integers drops the fraction",
            ),
            (Divide | Remainder, 0) => (
                "div-by-zero",
                "this divides by zero".into(),
                "that stops the program",
            ),
            (ShiftLeft | ShiftRight, count @ ..0) => (
                "shift-count-negative",
                format!("a shift by {count} is undefined"),
                "shift in the other direction",
            ),
            (ShiftLeft | ShiftRight, count) if count >= bits.into() => (
                "shift-count-overflow",
                format!(
                    "a shift by {count} is undefined: '{}' has only {bits} bits",
                    self.model.type_name(ty)
                ),
                "shift a wider value, as in '1LL << 40'",
            ),
            _ => return None,
        };
        (!self.may_not_run()).then(|| Diagnostic::warning(node.span, flag, message).with_hint(hint))
    }

    /// Dividing by `0.0` is a way to ask for infinity, and is left alone.
    fn check_floating_divisor(&self, node: Expr, divisor: Expr) -> Option<Diagnostic> {
        (constant(self.model, as_written(divisor))? == 0 && !self.may_not_run()).then(|| {
            Diagnostic::warning(node.span, "div-by-zero", "this divides by zero")
                .with_hint("that gives infinity, or no number at all")
                .style_if(self.spelling.is_literal(divisor))
        })
    }

    fn check_overflow(
        &self,
        node: Expr,
        operator: ArithmeticOperator,
        left: Expr,
        right: Expr,
    ) -> Option<Diagnostic> {
        let kind = self
            .model
            .integer_kind(node.ty)
            .filter(|kind| kind.is_signed())?;
        let right = constant(self.model, right)?;
        let exact = exact_result(operator, constant(self.model, left)?, right)?;
        let (least, most) = range_of(kind)?;
        // A shift may reach the sign bit.
        let most = if operator.is_shift() {
            2 * most + 1
        } else {
            most
        };
        (!(least..=most).contains(&exact) && !self.may_not_run()).then(|| {
            let message = format!("this overflows: {exact} does not fit in '{}'", self.model.type_name(node.ty));
            Diagnostic::warning(node.span, "overflow", message)
                .with_hint("the operands' type counts, not the variable's; make the first a 'long long', as in '1LL * ...'")
                .missed_by_gxx_if(operator.is_shift() && self.unit.options.standard >= 2020)
        })
    }

    /// `flags.level = 9`, for a bit-field of three bits.
    pub fn check_bit_field_value(
        &self,
        node: Expr,
        target: Expr,
        value: Expr,
    ) -> Option<Diagnostic> {
        let ExprKind::Field(_, field) = target.kind else {
            return None;
        };
        let is_bool = target.ty.unqualified() == Type::BOOL;
        let bits = self.model[field]
            .bit_width
            .filter(|&bits| bits < 64 && !is_bool)?;
        let value = constant(self.model, as_written(value))?;
        // -1 is a way to set every bit, and 1 to set the only one.
        let fits = (-1 << (bits - 1)..1 << bits).contains(&value);
        (!fits && !self.may_not_run()).then(|| {
            let message = format!(
                "{value} does not fit in the {bits} bits of '{}'",
                self.spelling.quote(target)
            );
            Diagnostic::warning(node.span, "overflow", message)
                .with_hint("give the bit-field more bits")
        })
    }

    /// `total =+ price`
    pub fn check_reversed_operator(&self, node: Expr, target: Expr) -> Option<Diagnostic> {
        let text = self.spelling.bytes(node.span);
        let rest = text.strip_prefix(self.spelling.bytes(target.span))?;
        let &[b' ', b'=', sign @ (b'+' | b'-'), b' ', ..] = rest else {
            return None;
        };
        let sign = char::from(sign);
        let message = format!("'={sign}' assigns, and the '{sign}' is only the sign of the value");
        Some(
            Diagnostic::warning(node.span, "reversed-operator", message)
                .with_hint(format!("'{sign}=' was probably meant")),
        )
    }

    /// `abs(distance)`, where only C's function for integers is in sight.
    pub fn check_absolute_value(&self, node: Expr, call: &Call<'a>) -> Option<Diagnostic> {
        let &[argument] = call.arguments else {
            return None;
        };
        self.model.float_kind(as_written(argument).ty)?;
        self.model.integer_kind(argument.ty)?;
        let name = library_callee(self.model, call)
            .filter(|name| matches!(*name, "abs" | "labs" | "llabs"))?;
        let message = format!("this '{name}' is for integers, so the fraction is lost");
        Some(
            Diagnostic::warning(node.span, "absolute-value", message)
                .with_hint("write 'std::abs', from <cmath>"),
        )
    }

    /// `2 ^ 8` and `10 ^ 3`
    fn check_power(&self, node: Expr, left: Expr, right: Expr) -> Option<Diagnostic> {
        let is_decimal = |operand: Expr| {
            self.spelling
                .bytes(operand.span)
                .iter()
                .all(u8::is_ascii_digit)
        };
        let base = constant(self.model, left).filter(|base| [2, 10].contains(base))?;
        let exponent =
            constant(self.model, right).filter(|_| is_decimal(left) && is_decimal(right))?;
        let message = format!(
            "'^' is exclusive or, not a power, so this is {}",
            base ^ exponent
        );
        let hint = if base == 2 {
            format!("write '1 << {exponent}'")
        } else {
            format!("write '1e{exponent}', or the number in full")
        };
        Some(Diagnostic::warning(node.span, "xor-used-as-pow", message).with_hint(hint))
    }

    /// `"seat " + number`
    pub fn check_string_plus(&self, node: Expr, pointer: Expr, count: Expr) -> Option<Diagnostic> {
        let ExprKind::String(bytes) = as_written(pointer).kind else {
            return None;
        };
        let is_subscript = self
            .parent()
            .is_some_and(|parent| matches!(parent.kind, ExprKind::Dereference(_)));
        let count_type = as_written(count).ty.unqualified();
        let is_within = constant(self.model, count)
            .is_some_and(|count| count == 0 || count == 1 && bytes.len() > 2);
        if is_subscript || is_within || count_type == Type::BOOL {
            return None;
        }
        let hint =
            match count_type == Type::CHAR || self.spelling.bytes(count.span).starts_with(b"'") {
                true => format!(
                    "write 'std::string({})' to append to it",
                    self.spelling.quote(pointer)
                ),
                false => format!(
                    "write 'std::to_string({})' to append the number",
                    self.spelling.quote(count)
                ),
            };
        let message = "adding to a string literal moves a pointer along it, and appends nothing";
        Some(Diagnostic::warning(node.span, "string-plus-int", message).with_hint(hint))
    }

    /// `i = i++` and `f(i, i++)`, seen from the `i++`.
    pub fn check_sequencing(&self, node: Expr<'a>, target: Expr<'a>) -> Option<Diagnostic> {
        let variable = named_variable(target)?;
        let mut operand = node;
        for &ancestor in self.ancestors.iter().rev() {
            let Node::Expression(outer) = ancestor else {
                break;
            };
            if outer.span.end.wrapping_sub(outer.span.start) > LONGEST_SEQUENCED {
                break;
            } else if let Some(warning) = self.check_other_operands(outer, operand, variable) {
                return Some(warning.with_hint("change it in a statement of its own"));
            }
            operand = outer;
        }
        None
    }

    fn check_other_operands(
        &self,
        outer: Expr<'a>,
        changing: Expr<'a>,
        variable: VariableId,
    ) -> Option<Diagnostic> {
        let name = self.model[variable].name?;
        let uses_it = |operand: &Expr<'a>| {
            let is_use = |node| matches!(node, Node::Expression(used) if matches!(used.kind, ExprKind::Variable(own) if own == variable));
            !std::ptr::eq(*operand, changing)
                && contains(self.model, Node::Expression(operand), is_use)
        };
        let warn = |message: String| Diagnostic::warning(outer.span, "sequence-point", message);
        let is_unordered = match outer.kind {
            ExprKind::Assign { target, value } if named_variable(target) == Some(variable) => {
                let is_undone =
                    matches!(value.kind, ExprKind::Modify { .. }) && std::ptr::eq(value, changing);
                return is_undone.then(|| {
                    warn(format!(
                        "this changes '{name}', and then gives it its old value back"
                    ))
                });
            }
            ExprKind::Assign { target, value } if [target, value].iter().any(uses_it) => {
                let message = format!(
                    "'{name}' is changed on one side of '=' and used on the other, in an order that only C++17 fixed"
                );
                return Some(warn(message).style_if(true));
            }
            ExprKind::Arithmetic(operator, left, right) if !operator.is_shift() => {
                [left, right].iter().any(uses_it)
            }
            ExprKind::Compare(_, left, right) => [left, right].iter().any(uses_it),
            ExprKind::Call(call) if call.order == Order::Usual => {
                call.arguments
                    .iter()
                    .any(|&argument| std::ptr::eq(argument, changing))
                    && call
                        .arguments
                        .iter()
                        .filter(|argument| !argument.is_glvalue())
                        .any(uses_it)
            }
            _ => false,
        };
        is_unordered.then(|| {
            warn(format!(
                "'{name}' is changed and also used here, in no fixed order"
            ))
        })
    }
}

//! Small questions about expressions, which many checks ask.

use crate::model::{
    ArithmeticOperator, Call, Callee, ComparisonOperator, Conversion, Expr, ExprKind, Function,
    FunctionId, FunctionName, Model, Node, Parent, Type, UnaryOperator, VariableId,
};

/// Each check may ask about each node, so a long chain of operators is not followed to its end.
const DEEPEST: u32 = 24;

/// An expression without the steps that the compiler added around it, which share its span.
pub(super) fn as_written(expression: Expr<'_>) -> Expr<'_> {
    match expression.kind {
        ExprKind::Convert(_, operand)
        | ExprKind::Load(operand)
        | ExprKind::AddressOf(operand)
        | ExprKind::Materialize(operand, _)
            if operand.span == expression.span =>
        {
            as_written(operand)
        }
        _ => expression,
    }
}

/// An expression without its conversions, whether implicit or written.
pub(super) fn without_casts(expression: Expr<'_>) -> Expr<'_> {
    match expression.kind {
        ExprKind::Convert(_, operand) => without_casts(operand),
        _ => expression,
    }
}

pub(super) fn named_variable(expression: Expr) -> Option<VariableId> {
    match as_written(expression).kind {
        ExprKind::Variable(variable) => Some(variable),
        _ => None,
    }
}

/// The text of a narrow string literal, up to its terminator.
pub(super) fn string_literal<'a>(model: &Model, expression: Expr<'a>) -> Option<&'a [u8]> {
    let literal = as_written(expression);
    let ExprKind::String(bytes) = literal.kind else {
        return None;
    };
    let is_narrow = model.element_of(literal.ty)?.unqualified() == Type::CHAR;
    bytes.split(|&byte| byte == 0).next().filter(|_| is_narrow)
}

/// The array and the index of `array[index]`, given the pointer that it dereferences.
pub(super) fn array_and_index<'a>(
    model: &Model,
    pointer: Expr<'a>,
) -> Option<(Expr<'a>, Expr<'a>)> {
    let ExprKind::PointerAdd(first, index) = pointer.kind else {
        return None;
    };
    let ExprKind::AddressOf(array) = first.kind else {
        return None;
    };
    (model.element_of(array.ty) == model.pointee_of(first.ty)).then_some((array, index))
}

pub(super) fn is_null(expression: Expr) -> bool {
    matches!(
        without_casts(expression).kind,
        ExprKind::Zero | ExprKind::Integer(0)
    )
}

/// The value of an integer expression that is made of constants alone.
pub(super) fn constant(model: &Model, expression: Expr) -> Option<i128> {
    fold(model, expression, DEEPEST)
}

fn fold(model: &Model, expression: Expr, depth: u32) -> Option<i128> {
    let kind = model
        .integer_kind(expression.ty)
        .filter(|kind| kind.bits() <= 64)?;
    let depth = depth.checked_sub(1)?;
    let value_of = |operand| fold(model, operand, depth);
    Some(kind.wrap(match expression.kind {
        ExprKind::Integer(value) => value,
        ExprKind::Convert(Conversion::Arithmetic | Conversion::Identity, operand) => {
            value_of(operand)?
        }
        ExprKind::Unary(UnaryOperator::Negate, operand) => -value_of(operand)?,
        ExprKind::Unary(UnaryOperator::Complement, operand) => !value_of(operand)?,
        ExprKind::Unary(UnaryOperator::Not, operand) => (value_of(operand)? == 0).into(),
        ExprKind::Arithmetic(operator, left, right) => {
            let right = value_of(right)?;
            exact_result(operator, value_of(left)?, right)?
        }
        ExprKind::Compare(operator, left, right) => {
            let right = value_of(right)?;
            holds(operator, value_of(left)?, right).into()
        }
        _ => return None,
    }))
}

/// What an operator gives in a type that is wide enough.
pub(super) fn exact_result(operator: ArithmeticOperator, left: i128, right: i128) -> Option<i128> {
    let count = || u32::try_from(right).ok().filter(|&count| count < 64);
    match operator {
        ArithmeticOperator::Add => left.checked_add(right),
        ArithmeticOperator::Subtract => left.checked_sub(right),
        ArithmeticOperator::Multiply => left.checked_mul(right),
        ArithmeticOperator::Divide => left.checked_div(right),
        ArithmeticOperator::Remainder => left.checked_rem(right),
        ArithmeticOperator::And => Some(left & right),
        ArithmeticOperator::Or => Some(left | right),
        ArithmeticOperator::Xor => Some(left ^ right),
        ArithmeticOperator::ShiftLeft => left.checked_shl(count()?),
        ArithmeticOperator::ShiftRight => left.checked_shr(count()?),
    }
}

pub(super) fn holds(operator: ComparisonOperator, left: i128, right: i128) -> bool {
    match operator {
        ComparisonOperator::Equal => left == right,
        ComparisonOperator::NotEqual => left != right,
        ComparisonOperator::Less => left < right,
        ComparisonOperator::LessOrEqual => left <= right,
        ComparisonOperator::Greater => left > right,
        ComparisonOperator::GreaterOrEqual => left >= right,
    }
}

/// A comparison of something that varies with a constant, in either order.
#[derive(Clone, Copy)]
pub(super) struct Bound<'a> {
    pub subject: Expr<'a>,
    pub limit: Expr<'a>,
    pub value: i128,
    operator: ComparisonOperator,
    is_limit_first: bool,
}

impl<'a> Bound<'a> {
    pub fn of(model: &Model, comparison: Expr<'a>) -> Option<Self> {
        let ExprKind::Compare(operator, left, right) = comparison.kind else {
            return None;
        };
        let (subject, limit, value, is_limit_first) =
            match (constant(model, left), constant(model, right)) {
                (None, Some(value)) => (left, right, value, false),
                (Some(value), None) => (right, left, value, true),
                _ => return None,
            };
        Some(Self {
            subject,
            limit,
            value,
            operator,
            is_limit_first,
        })
    }

    pub fn holds_for(&self, subject: i128) -> bool {
        match self.is_limit_first {
            true => holds(self.operator, self.value, subject),
            false => holds(self.operator, subject, self.value),
        }
    }
}

/// The value of a condition that plainly has one, as in `while (1)` and `assert(false && "why")`.
pub(super) fn truth(model: &Model, condition: Expr) -> Option<bool> {
    truth_within(model, condition, DEEPEST)
}

fn truth_within(model: &Model, condition: Expr, depth: u32) -> Option<bool> {
    let depth = depth.checked_sub(1)?;
    let truth_of = |operand| truth_within(model, operand, depth);
    match condition.kind {
        ExprKind::AddressOf(object) => matches!(object.kind, ExprKind::String(_)).then_some(true),
        ExprKind::Convert(Conversion::Arithmetic, operand) if condition.ty == Type::BOOL => {
            truth_of(operand)
        }
        ExprKind::Unary(UnaryOperator::Not, operand) => truth_of(operand).map(|truth| !truth),
        ExprKind::LogicalAnd(left, right) | ExprKind::LogicalOr(left, right) => {
            let deciding = Some(matches!(condition.kind, ExprKind::LogicalOr(..)));
            match (truth_of(left), truth_of(right)) {
                (left, right) if left == deciding || right == deciding => deciding,
                (left, right) => left.and(right),
            }
        }
        _ => constant(model, condition).map(|value| value != 0),
    }
}

/// Whether two expressions plainly have one value or name one object, and change nothing.
pub(super) fn are_same(model: &Model, one: Expr, other: Expr) -> bool {
    use ExprKind::*;
    let same = |one, other| are_same(model, one, other);
    let is_alike = one.ty.unqualified() == other.ty.unqualified() && !one.ty.is_volatile();
    is_alike
        && match (&one.kind, &other.kind) {
            (This, This) => true,
            (Integer(a), Integer(b)) => a == b,
            (Variable(a), Variable(b)) => a == b,
            (Field(a, field), Field(b, other_field)) => field == other_field && same(a, b),
            (Load(a), Load(b))
            | (AddressOf(a), AddressOf(b))
            | (Dereference(a), Dereference(b))
            | (Convert(_, a), Convert(_, b)) => same(a, b),
            (PointerAdd(a, i), PointerAdd(b, j)) => same(i, j) && same(a, b),
            (Arithmetic(operator, a, i), Arithmetic(other, b, j)) => {
                operator == other && same(i, j) && same(a, b)
            }
            (Call(a), Call(b)) => match (subscripted(model, a), subscripted(model, b)) {
                (Some((a, i)), Some((b, j))) => same(i, j) && same(a, b),
                _ => false,
            },
            _ => false,
        }
}

/// The container and the index of `container[index]`, for a container of the library.
pub(super) fn subscripted<'a>(model: &Model, call: &Call<'a>) -> Option<(Expr<'a>, Expr<'a>)> {
    match (call.callee, call.arguments) {
        (Callee::Direct(function, Some(object)), &[index])
            if library_name(model, function) == Some("operator[]") =>
        {
            Some((object, index))
        }
        _ => None,
    }
}

/// Whether a node, or anything within it, is as wanted.
pub(super) fn contains<'a>(
    model: &Model<'a>,
    node: Node<'a>,
    is_wanted: impl Fn(Node<'a>) -> bool,
) -> bool {
    let mut is_found = false;
    model.walk(node, &mut |node| is_found = is_found || is_wanted(node));
    is_found
}

pub(super) fn has_effects<'a>(model: &Model<'a>, expression: Expr<'a>) -> bool {
    use ExprKind::*;
    contains(model, Node::Expression(expression), |node| match node {
        Node::Statement(_) => true,
        Node::Expression(expression) => {
            expression.ty.is_volatile()
                || matches!(
                    expression.kind,
                    Assign { .. }
                        | Modify { .. }
                        | Call(_)
                        | Construct { .. }
                        | Destroy { .. }
                        | New(_)
                        | Delete(_)
                        | Throw(_)
                        | Builtin(..)
                        | Await(_)
                        | DynamicTypeInfo(_)
                        | Convert(Conversion::Dynamic, _)
                )
        }
    })
}

pub(super) fn called_function(call: &Call) -> Option<FunctionId> {
    match call.callee {
        Callee::Direct(function, _) | Callee::Virtual(function, _) => Some(function),
        Callee::Pointer(_) | Callee::MemberPointer { .. } => None,
    }
}

pub(super) fn plain_name(function: &Function) -> Option<&'static str> {
    match function.name {
        FunctionName::Identifier(name) | FunctionName::Operator(name) => Some(name.as_str()),
        _ => None,
    }
}

pub(super) fn is_in_std(model: &Model, parent: Parent) -> bool {
    model
        .ancestors(parent)
        .any(|parent| matches!(parent, Parent::Namespace(namespace) if model.is_std(namespace)))
}

/// The name of a function of `std`, or of one of its classes, or of the C library.
pub(super) fn library_name(model: &Model, function: FunctionId) -> Option<&'static str> {
    let function = &model[function];
    let is_from_c = function.flags.is_extern_c && !function.flags.is_defined;
    plain_name(function)
        .filter(|_| is_from_c || function.span.is_library() || is_in_std(model, function.parent))
}

/// The name of the free function of the library that a call names.
pub(super) fn library_callee(model: &Model, call: &Call) -> Option<&'static str> {
    match call.callee {
        Callee::Direct(function, None) => library_name(model, function),
        _ => None,
    }
}

/// The name of a class of `std`, without its template arguments.
pub(super) fn library_class(model: &Model, ty: Type) -> Option<&'static str> {
    let class = &model[model.class_of(ty)?];
    Some(class.name?.as_str()).filter(|_| is_in_std(model, class.parent))
}

/// The operand of `std::move(operand)`.
pub(super) fn moved<'a>(model: &Model, expression: Expr<'a>) -> Option<Expr<'a>> {
    match as_written(expression).kind {
        ExprKind::Call(
            call @ &Call {
                arguments: &[operand],
                ..
            },
        ) if library_callee(model, call) == Some("move") => Some(operand),
        _ => None,
    }
}

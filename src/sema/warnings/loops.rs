//! Loops that never end, or that go one step too far.

use super::checker::Checker;
use super::values::{
    are_same, array_and_index, as_written, constant, contains, library_class, library_name,
    named_variable, subscripted,
};
use crate::diagnostic::{Diagnostic, InGxx};
use crate::model::{
    ArithmeticOperator, Block, Call, Callee, ComparisonOperator, Expr, ExprKind, Loop, Node,
    Statement, StatementKind, Storage, VariableId,
};

impl<'a> Checker<'_, 'a> {
    /// `for (int j = 0; j < n; ++i)`
    pub fn check_progress(&self, cycle: &Loop<'a>) -> Option<Diagnostic> {
        let condition = cycle
            .condition
            .filter(|_| cycle.prelude.is_empty() && !self.is_instantiated)?;
        let mut variables = Vec::new();
        if !matches!(condition.kind, ExprKind::Compare(..))
            || !self.collect_plain_locals(condition, &mut variables)
        {
            return None;
        }
        let mut parts = cycle
            .step
            .map(Node::Expression)
            .into_iter()
            .chain(cycle.body.statements.iter().map(Node::Statement));
        let may_end = parts.any(|part| {
            contains(self.model, part, |node| {
                self.leaves_early(node) || changes_any(node, &variables)
            })
        });
        let name = self.model[*variables.first().filter(|_| !may_end)?].name?;
        let warning = Diagnostic::warning(
            condition.span,
            "for-loop-analysis",
            "nothing in the loop changes this condition",
        );
        Some(warning.with_hint(format!("the loop was probably meant to change '{name}'")))
    }

    /// Tells whether an expression is made only of constants and of locals that nothing else can change.
    fn collect_plain_locals(&self, expression: Expr<'a>, variables: &mut Vec<VariableId>) -> bool {
        match expression.kind {
            ExprKind::Integer(_) | ExprKind::Float(_) | ExprKind::Zero => true,
            ExprKind::Variable(variable) => {
                variables.push(variable);
                self.is_plain_local(variable)
            }
            ExprKind::Load(operand)
            | ExprKind::Convert(_, operand)
            | ExprKind::Unary(_, operand) => self.collect_plain_locals(operand, variables),
            ExprKind::Arithmetic(_, left, right) | ExprKind::Compare(_, left, right) => {
                self.collect_plain_locals(left, variables)
                    && self.collect_plain_locals(right, variables)
            }
            _ => false,
        }
    }

    fn is_plain_local(&self, id: VariableId) -> bool {
        let variable = &self.model[id];
        variable.storage == Storage::Automatic
            && self.model.is_scalar(variable.ty)
            && !variable.ty.is_volatile()
            && !self.usage.escapes(id)
    }

    /// Whether a node can end a turn of a loop before its end.
    fn leaves_early(&self, node: Node) -> bool {
        use StatementKind::{Break, ComputedGoto, Continue, Goto, Return};
        match node {
            Node::Statement(statement) => {
                matches!(
                    statement.kind,
                    Break | Continue | ComputedGoto(_) | Goto(_) | Return(_)
                )
            }
            Node::Expression(expression) => match expression.kind {
                ExprKind::Call(&Call {
                    callee: Callee::Direct(function, _),
                    ..
                }) => self.model[function].flags.is_noreturn,
                ExprKind::Throw(_) | ExprKind::Await(_) => true,
                _ => false,
            },
        }
    }

    /// `for (int i = 0; i <= 10; ++i) array[i] = 0;`, which is a block of a declaration and a loop.
    pub fn check_counted_loop(&self, block: Block<'a>) -> Option<Diagnostic> {
        let &[
            Statement {
                kind: StatementKind::Declare(counter),
                ..
            },
            Statement {
                kind: StatementKind::Loop(cycle),
                ..
            },
        ] = block.statements
        else {
            return None;
        };
        let (
            ExprKind::Compare(operator, tested, limit),
            ExprKind::Modify {
                target,
                operator: ArithmeticOperator::Add,
                operand,
                ..
            },
        ) = (&cycle.condition?.kind, &cycle.step?.kind)
        else {
            return None;
        };
        let counts_up = [tested, target]
            .iter()
            .all(|used| named_variable(used) == Some(counter))
            && constant(self.model, operand) == Some(1);
        let first = constant(self.model, self.model[counter].initializer?)
            .filter(|_| counts_up && self.is_plain_local(counter))?;
        let last = match (operator, constant(self.model, limit)) {
            (ComparisonOperator::Less, Some(limit)) if first < limit => Last::Number(limit - 1),
            (ComparisonOperator::LessOrEqual, Some(limit)) if first <= limit => Last::Number(limit),
            (ComparisonOperator::LessOrEqual, None) => {
                Last::SizeOf(self.measured_container(limit)?)
            }
            _ => return None,
        };
        let mut parts = cycle.body.statements.iter().map(Node::Statement);
        let warning = parts
            .clone()
            .find_map(|part| self.check_last_turn(part, counter, last))?;
        let may_stop = parts.any(|part| {
            contains(self.model, part, |node| {
                self.leaves_early(node) || changes_any(node, &[counter])
            })
        });
        (!may_stop && !self.may_not_run()).then_some(warning)
    }

    /// The vector or array of `container.size()`.
    fn measured_container(&self, size: Expr<'a>) -> Option<Expr<'a>> {
        let ExprKind::Call(&Call {
            callee: Callee::Direct(function, Some(container)),
            ..
        }) = as_written(size).kind
        else {
            return None;
        };
        let is_size = library_name(self.model, function) == Some("size")
            && matches!(
                library_class(self.model, container.ty),
                Some("vector" | "array" | "deque")
            );
        is_size.then(|| as_written(container))
    }

    /// Looks for a subscript among the parts of a node that always run.
    fn check_last_turn(
        &self,
        node: Node<'a>,
        counter: VariableId,
        last: Last<'a>,
    ) -> Option<Diagnostic> {
        let check = |part| self.check_last_turn(Node::Expression(part), counter, last);
        match node {
            Node::Statement(statement) => match statement.kind {
                StatementKind::Expression(value) | StatementKind::If(value, ..) => check(value),
                StatementKind::Declare(variable) => check(self.model[variable].initializer?),
                _ => None,
            },
            Node::Expression(expression) => match expression.kind {
                ExprKind::Conditional(first, ..)
                | ExprKind::LogicalAnd(first, _)
                | ExprKind::LogicalOr(first, _) => check(first),
                ExprKind::AddressOf(object) if object.span != expression.span => None,
                _ => {
                    let mut found = self.check_last_subscript(expression, counter, last);
                    self.model.for_each_child(node, &mut |child| {
                        found = found
                            .take()
                            .or_else(|| self.check_last_turn(child, counter, last));
                    });
                    found
                }
            },
        }
    }

    fn check_last_subscript(
        &self,
        node: Expr<'a>,
        counter: VariableId,
        last: Last<'a>,
    ) -> Option<Diagnostic> {
        let offset_of = |index: Expr<'a>| match as_written(index).kind {
            ExprKind::Arithmetic(ArithmeticOperator::Add, base, offset)
                if named_variable(base) == Some(counter) =>
            {
                constant(self.model, offset)
            }
            _ => (named_variable(index) == Some(counter)).then_some(0),
        };
        match (&node.kind, last) {
            (ExprKind::Dereference(pointer), Last::Number(last)) => {
                let (array, index) = array_and_index(self.model, pointer)?;
                let (length, reached) = (self.length_of(array)?, last + offset_of(index)?);
                (reached >= length).then(|| {
                    self.outside_array(
                        node,
                        array,
                        format!("the loop takes this index to {reached},"),
                        length,
                    )
                })
            }
            (ExprKind::Call(call), Last::SizeOf(measured)) => {
                let (container, index) = subscripted(self.model, call)?;
                (offset_of(index)? >= 0 && are_same(self.model, as_written(container), measured))
                    .then(|| {
                        let message = format!(
                            "the loop takes this index past the last element of '{}'",
                            self.spelling.quote(container)
                        );
                        Diagnostic::warning(node.span, "array-bounds", message)
                            .with_hint("write '<' in the condition, not '<='")
                            .in_gxx(InGxx::Missed)
                    })
            }
            _ => None,
        }
    }
}

/// The value of a loop's counter in its last turn.
#[derive(Clone, Copy)]
enum Last<'a> {
    Number(i128),
    SizeOf(Expr<'a>),
}

fn changes_any(node: Node, variables: &[VariableId]) -> bool {
    let Node::Expression(expression) = node else {
        return false;
    };
    let (ExprKind::Assign { target, .. } | ExprKind::Modify { target, .. }) = expression.kind
    else {
        return false;
    };
    named_variable(target).is_some_and(|variable| variables.contains(&variable))
}

//! A function that can reach its closing brace without returning its value.

use rustc_hash::FxHashSet;

use crate::diagnostic::Diagnostic;
use crate::model::{
    Body, Builtin, Call, Callee, Conversion, Expr, ExprKind, Function, FunctionName, Handler, Loop,
    Model, NamespaceId, Parent, Statement, StatementKind, Switch, Type, UnaryOperator,
};
use crate::source::known;

pub(super) fn check_missing_return(
    model: &Model,
    function: &Function,
    body: &Body,
) -> Option<Diagnostic> {
    let is_main = function.name == FunctionName::Identifier(known::MAIN)
        && function.parent == Parent::Namespace(NamespaceId::GLOBAL);
    if function.signature.result.is_void() || is_main {
        return None;
    }
    let mut flow = Flow {
        model,
        breaks: false,
        continues: false,
    };
    let reaches_end = flow.run(body.statements, true) || flow.handle(body.handlers);
    let subject = match function.name {
        _ if !reaches_end => return None,
        FunctionName::Identifier(name) | FunctionName::Operator(name) => format!("'{name}'"),
        _ => "this function".into(),
    };
    Some(Diagnostic::warning(
        body.end,
        "return-type",
        format!("{subject} can reach its end without returning a value"),
    ))
}

/// Each method returns whether control can come out at the end of what it is given.
struct Flow<'m, 'a> {
    model: &'m Model<'a>,
    /// Whether the innermost loop or switch has a reachable `break`.
    breaks: bool,
    continues: bool,
}

impl Flow<'_, '_> {
    fn run(&mut self, statements: &[Statement], is_reached: bool) -> bool {
        statements.iter().fold(is_reached, |is_reached, statement| {
            self.statement(statement, is_reached)
        })
    }

    fn handle(&mut self, handlers: &[Handler]) -> bool {
        handlers.iter().fold(false, |ends, handler| {
            self.run(handler.block.statements, true) | ends
        })
    }

    fn statement(&mut self, statement: &Statement, is_reached: bool) -> bool {
        match statement.kind {
            StatementKind::Expression(expression) => is_reached && self.completes(expression),
            StatementKind::Declare(_) => is_reached,
            StatementKind::Block(block) => self.run(block.statements, is_reached),
            StatementKind::If(condition, then, otherwise) => {
                let (truth, otherwise) = (
                    truth(condition),
                    otherwise.map_or(&[][..], |block| block.statements),
                );
                self.run(then.statements, is_reached && truth != Some(false))
                    | self.run(otherwise, is_reached && truth != Some(true))
            }
            StatementKind::Loop(cycle) => self.repeat(cycle, is_reached),
            StatementKind::Switch(switch) => self.switch(switch, is_reached),
            StatementKind::Label(..) => true,
            StatementKind::Break => {
                self.breaks |= is_reached;
                false
            }
            StatementKind::Continue => {
                self.continues |= is_reached;
                false
            }
            StatementKind::Goto(_) | StatementKind::ComputedGoto(_) | StatementKind::Return(_) => {
                false
            }
            StatementKind::Try(block, handlers) => {
                self.run(block.statements, is_reached) | (is_reached && self.handle(handlers))
            }
        }
    }

    fn repeat(&mut self, cycle: &Loop, is_reached: bool) -> bool {
        let mut inner = Flow {
            breaks: false,
            continues: false,
            ..*self
        };
        let tests = inner.run(cycle.body.statements, is_reached)
            || inner.continues
            || cycle.tests_first && is_reached;
        inner.breaks
            || tests
                && cycle
                    .condition
                    .is_some_and(|condition| truth(condition) != Some(true))
    }

    fn switch(&mut self, switch: &Switch, is_reached: bool) -> bool {
        let mut inner = Flow {
            breaks: false,
            ..*self
        };
        let ends = inner.run(switch.body.statements, false);
        self.continues = inner.continues;
        is_reached && (ends || inner.breaks || !self.is_exhaustive(switch))
    }

    /// A switch with a case for each enumerator is trusted to need no default.
    fn is_exhaustive(&self, switch: &Switch) -> bool {
        let mut value = switch.value;
        while let (ExprKind::Convert(_, operand), None) =
            (&value.kind, self.model.enum_of(value.ty))
        {
            value = operand;
        }
        switch.default.is_some()
            || value.ty.unqualified() == Type::BOOL && switch.cases.len() == 2
            || self.model.enum_of(value.ty).is_some_and(|enumeration| {
                let cases: FxHashSet<_> = switch.cases.iter().map(|&(value, _)| value).collect();
                self.model[enumeration]
                    .enumerators
                    .iter()
                    .all(|(_, value)| cases.contains(value))
            })
    }

    fn completes(&self, expression: Expr) -> bool {
        match expression.kind {
            ExprKind::Throw(_) | ExprKind::Builtin(Builtin::Unreachable | Builtin::Trap, _) => {
                false
            }
            ExprKind::Call(&Call {
                callee: Callee::Direct(function, _),
                ..
            }) => !self.model[function].flags.is_noreturn,
            ExprKind::Convert(_, operand) => self.completes(operand),
            ExprKind::Comma(first, second) => self.completes(first) && self.completes(second),
            ExprKind::Conditional(condition, then, otherwise) => {
                let truth = truth(condition);
                truth != Some(false) && self.completes(then)
                    || truth != Some(true) && self.completes(otherwise)
            }
            _ => true,
        }
    }
}

/// The value of a condition that plainly has one, as in `while (1)` and `assert(false && "why")`.
fn truth(condition: Expr) -> Option<bool> {
    match condition.kind {
        ExprKind::Integer(value) => Some(value != 0),
        ExprKind::AddressOf(_) => Some(true),
        ExprKind::Convert(Conversion::Arithmetic, operand) => truth(operand),
        ExprKind::Unary(UnaryOperator::Not, operand) => truth(operand).map(|truth| !truth),
        ExprKind::LogicalAnd(left, right) => match (truth(left), truth(right)) {
            (Some(false), _) | (_, Some(false)) => Some(false),
            (left, right) => left.and(right),
        },
        _ => None,
    }
}

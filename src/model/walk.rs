//! A walk over the typed tree, for analyses that care about few kinds of node.

use super::*;

#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    Expression(Expr<'a>),
    Statement(&'a Statement<'a>),
}

impl<'a> Body<'a> {
    /// Its member initialisers, its statements, then those of its handlers.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let handlers = self
            .handlers
            .iter()
            .flat_map(|handler| handler.block.statements);
        let initializers = self
            .initializers
            .iter()
            .map(|initializer| Node::Expression(initializer.value));
        initializers.chain(self.statements.iter().chain(handlers).map(Node::Statement))
    }
}

impl<'a> Model<'a> {
    /// Visits a node, then all that is within it.
    pub fn walk(&self, node: Node<'a>, visit: &mut impl FnMut(Node<'a>)) {
        visit(node);
        self.for_each_child(node, &mut |child| self.walk(child, visit));
    }

    /// Visits what is directly within a node, in source order. A declaration holds its variable's initialiser.
    pub fn for_each_child(&self, node: Node<'a>, visit: &mut impl FnMut(Node<'a>)) {
        match node {
            Node::Expression(&Expression {
                kind: ExprKind::Statements(statements, value),
                ..
            }) => {
                statements
                    .iter()
                    .map(Node::Statement)
                    .chain(value.map(Node::Expression))
                    .for_each(visit);
            }
            Node::Expression(expression) => {
                for_each_operand(expression, |operand| visit(Node::Expression(operand)))
            }
            Node::Statement(statement) => self.for_each_part(statement, visit),
        }
    }

    fn for_each_part(&self, statement: &Statement<'a>, visit: &mut impl FnMut(Node<'a>)) {
        let mut parts = |expression: Option<Expr<'a>>, statements: &'a [Statement<'a>]| {
            expression
                .map(Node::Expression)
                .into_iter()
                .chain(statements.iter().map(Node::Statement))
                .for_each(&mut *visit);
        };
        match statement.kind {
            StatementKind::Expression(expression) => parts(Some(expression), &[]),
            StatementKind::Declare(variable) => parts(self[variable].initializer, &[]),
            StatementKind::Return(value) => parts(value, &[]),
            StatementKind::Block(block) => parts(None, block.statements),
            StatementKind::If(condition, then, otherwise) => {
                parts(Some(condition), then.statements);
                parts(None, otherwise.map_or(&[], |block| block.statements));
            }
            StatementKind::Loop(cycle) => {
                parts(None, cycle.prelude);
                parts(cycle.condition, cycle.body.statements);
                parts(cycle.step, &[]);
            }
            StatementKind::ComputedGoto(address) => parts(Some(address), &[]),
            StatementKind::Switch(switch) => parts(Some(switch.value), switch.body.statements),
            StatementKind::Try(block, handlers) => {
                parts(None, block.statements);
                handlers
                    .iter()
                    .for_each(|handler| parts(None, handler.block.statements));
            }
            StatementKind::Label(..)
            | StatementKind::Goto(_)
            | StatementKind::Break
            | StatementKind::Continue => {}
        }
    }
}

fn for_each_operand<'a>(expression: Expr<'a>, mut visit: impl FnMut(Expr<'a>)) {
    use ExprKind::*;
    match expression.kind {
        Integer(_) | Float(_) | String(_) | Zero | Uninitialized | MemberPointer(_)
        | Variable(_) | Function(_) => {}
        This
        | ElementIndex(_)
        | CaughtException
        | TypeInfo(_)
        | SizeOfVariableArray(_)
        | Pending(_)
        | ExprKind::Dependent => {}
        Field(operand, _)
        | Load(operand)
        | AddressOf(operand)
        | Dereference(operand)
        | Materialize(operand, _) => visit(operand),
        Convert(_, operand) | Unary(_, operand) | WithThis(operand) | DynamicTypeInfo(operand) => {
            visit(operand)
        }
        Destroy { object, .. } => visit(object),
        Delete(delete) => visit(delete.pointer),
        Await(wait) => [wait.operand, wait.ready, wait.suspend, wait.resume]
            .into_iter()
            .for_each(visit),
        Throw(operand) | Statements(_, operand) => operand.into_iter().for_each(visit),
        PointedMember {
            object: left,
            pointer: right,
        }
        | Arithmetic(_, left, right)
        | Compare(_, left, right)
        | PointerAdd(left, right)
        | PointerDifference(left, right)
        | LogicalAnd(left, right)
        | LogicalOr(left, right)
        | Comma(left, right)
        | Assign {
            target: left,
            value: right,
        }
        | Modify {
            target: left,
            operand: right,
            ..
        } => [left, right].into_iter().for_each(visit),
        Conditional(condition, then, otherwise) => {
            [condition, then, otherwise].into_iter().for_each(visit)
        }
        Call(call) => {
            match call.callee {
                Callee::Direct(_, None) => {}
                Callee::Direct(_, Some(operand))
                | Callee::Virtual(_, operand)
                | Callee::Pointer(operand) => visit(operand),
                Callee::MemberPointer { object, pointer } => {
                    [object, pointer].into_iter().for_each(&mut visit)
                }
            }
            call.arguments.iter().copied().for_each(visit);
        }
        Construct { arguments, .. } | Builtin(_, arguments) => {
            arguments.iter().copied().for_each(visit)
        }
        Aggregate(initializers) => initializers
            .iter()
            .map(|initializer| initializer.value)
            .for_each(visit),
        Array { elements, filler } => elements.iter().copied().chain(filler).for_each(visit),
        New(new) => new
            .placement
            .iter()
            .copied()
            .chain(new.length)
            .chain([new.initializer])
            .for_each(visit),
    }
}

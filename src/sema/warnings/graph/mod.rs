//! The control-flow graph of a function, with what each block does to the variables that are followed.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::switches::missing_enumerators;
use super::values::{as_written, truth, without_casts};
use crate::model::{
    Block, Body, Builtin, Callee, Conversion, Expr, ExprKind, FunctionId, Handler, LabelId, Loop,
    Model, Node, Statement, StatementKind, Switch, Type, UnaryOperator, VariableId,
};
use crate::source::Span;

mod events;

pub(super) use events::{Action, Event, Root};

pub(super) type BlockId = usize;

/// The kind of choice that ends a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    If,
    ElseIf,
    /// A `for` with a step.
    CountedLoop,
    Switch,
    Other,
}

#[derive(Default)]
pub(super) struct BasicBlock {
    /// After a condition, the way for true comes first.
    pub successors: SmallVec<[BlockId; 2]>,
    pub predecessors: SmallVec<[BlockId; 2]>,
    /// Inside a `try`, where an exception goes.
    pub handlers: Option<BlockId>,
    pub choice: Option<(Choice, Span)>,
    /// It returns, throws, or ends the program.
    pub exits: bool,
    /// It calls the function itself.
    pub recurses: bool,
    /// It calls one of the user's functions for its effect, which may be to end the program.
    pub calls_procedure: bool,
}

/// Statements that run into the next `case`, if the end of `block` can be reached.
pub(super) struct Fallthrough<'a> {
    pub block: BlockId,
    pub last: &'a Statement<'a>,
    pub label: Span,
}

pub(super) struct Graph<'a> {
    /// The function starts with the first.
    pub blocks: Vec<BasicBlock>,
    /// The block at the closing brace.
    pub end: BlockId,
    pub fallthroughs: Vec<Fallthrough<'a>>,
    /// For each followed variable, in the order in which they happen within a block.
    pub events: FxHashMap<Root, Vec<Event>>,
    /// The end of each local's scope.
    pub scope_ends: FxHashMap<VariableId, Span>,
    /// Each local with no value that a call gets as a constant, and the argument.
    pub lent_unset: Vec<(VariableId, Span)>,
    pub is_reached: Vec<bool>,
    /// From the test of each switch that has a case for every enumerator, to where any other value would go.
    pub unnamed_values: Vec<(BlockId, BlockId)>,
}

impl<'a> Graph<'a> {
    pub fn new(model: &Model<'a>, function: FunctionId, body: &'a Body<'a>) -> Self {
        let mut builder = Builder {
            model,
            function,
            graph: Graph {
                blocks: vec![BasicBlock::default()],
                end: 0,
                fallthroughs: Vec::new(),
                events: FxHashMap::default(),
                scope_ends: FxHashMap::default(),
                lent_unset: Vec::new(),
                is_reached: Vec::new(),
                unnamed_values: Vec::new(),
            },
            current: 0,
            labels: FxHashMap::default(),
            on_break: 0,
            on_continue: 0,
            handlers: None,
            computed_gotos: 0,
            scope_end: body.end,
        };
        builder.computed_gotos = builder.new_block();
        for &label in body.addressed_labels {
            let block = builder.label(label);
            builder.link(builder.computed_gotos, block);
        }
        builder.enter_function(body);
        builder.try_block(
            Block {
                statements: body.statements,
                end: body.end,
            },
            body.handlers,
        );
        let mut graph = builder.graph;
        graph.end = builder.current;
        graph.blocks[graph.end].exits = true;
        graph.is_reached = graph.reach(|_| true);
        graph
    }

    /// Which blocks can be reached by going on only from those that `can_pass`.
    pub fn reach(&self, can_pass: impl Fn(&BasicBlock) -> bool) -> Vec<bool> {
        self.reach_from(vec![0], can_pass)
    }

    pub fn reach_from(
        &self,
        mut pending: Vec<BlockId>,
        can_pass: impl Fn(&BasicBlock) -> bool,
    ) -> Vec<bool> {
        let mut is_reached = vec![false; self.blocks.len()];
        while let Some(id) = pending.pop() {
            let block = &self.blocks[id];
            if !std::mem::replace(&mut is_reached[id], true) && can_pass(block) {
                pending.extend(block.successors.iter().chain(&block.handlers));
            }
        }
        is_reached
    }
}

struct Builder<'m, 'a> {
    model: &'m Model<'a>,
    function: FunctionId,
    graph: Graph<'a>,
    current: BlockId,
    labels: FxHashMap<LabelId, BlockId>,
    on_break: BlockId,
    on_continue: BlockId,
    handlers: Option<BlockId>,
    /// Leads to each label whose address is taken.
    computed_gotos: BlockId,
    scope_end: Span,
}

impl<'a> Builder<'_, 'a> {
    fn new_block(&mut self) -> BlockId {
        self.graph.blocks.push(BasicBlock {
            handlers: self.handlers,
            ..BasicBlock::default()
        });
        self.graph.blocks.len() - 1
    }

    fn link(&mut self, from: BlockId, to: BlockId) {
        self.graph.blocks[from].successors.push(to);
        self.graph.blocks[to].predecessors.push(from);
    }

    /// Ends the current block with a jump to `target`, and goes on with `next`.
    fn jump(&mut self, target: BlockId, next: BlockId) {
        self.link(self.current, target);
        self.current = next;
    }

    /// A jump that no statement follows.
    fn jump_away(&mut self, target: BlockId) {
        let unreached = self.new_block();
        self.jump(target, unreached);
    }

    fn exit(&mut self) {
        self.graph.blocks[self.current].exits = true;
        self.current = self.new_block();
    }

    fn label(&mut self, label: LabelId) -> BlockId {
        let block = self
            .labels
            .get(&label)
            .copied()
            .unwrap_or_else(|| self.new_block());
        self.labels.insert(label, block);
        block
    }

    fn block(&mut self, block: Block<'a>) {
        let outer = std::mem::replace(&mut self.scope_end, block.end);
        block
            .statements
            .iter()
            .for_each(|statement| self.statement(statement, Choice::If));
        self.scope_end = outer;
    }

    /// `as_if` says what the statement counts as if it is an `if`.
    fn statement(&mut self, statement: &'a Statement<'a>, as_if: Choice) {
        match statement.kind {
            StatementKind::Expression(value) => self.discard(value),
            StatementKind::Declare(variable) => self.declare(variable),
            StatementKind::Block(block) => self.block(block),
            StatementKind::If(condition, then, otherwise) => self.choose(
                condition,
                as_if,
                |builder| builder.block(then),
                |builder| match otherwise {
                    Some(Block {
                        statements:
                            [
                                only @ Statement {
                                    kind: StatementKind::If(..),
                                    ..
                                },
                            ],
                        ..
                    }) => builder.statement(only, Choice::ElseIf),
                    _ => otherwise.into_iter().for_each(|block| builder.block(block)),
                },
            ),
            StatementKind::Loop(cycle) => self.repeat(cycle),
            StatementKind::Switch(switch) => self.switch(switch),
            StatementKind::Label(label) => {
                let block = self.label(label);
                self.jump(block, block);
            }
            StatementKind::Goto(label) => {
                let block = self.label(label);
                self.jump_away(block);
            }
            StatementKind::ComputedGoto(address) => {
                self.evaluate(address);
                self.jump_away(self.computed_gotos);
            }
            StatementKind::Break => self.jump_away(self.on_break),
            StatementKind::Continue => self.jump_away(self.on_continue),
            StatementKind::Return(value) => {
                value.into_iter().for_each(|value| self.evaluate(value));
                self.exit();
            }
            StatementKind::Try(block, handlers) => self.try_block(block, handlers),
        }
    }

    fn choose(
        &mut self,
        condition: Expr<'a>,
        choice: Choice,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let (if_true, if_false, after) = (self.new_block(), self.new_block(), self.new_block());
        self.branch(condition, choice, if_true, if_false);
        self.current = if_true;
        then(self);
        self.jump(after, if_false);
        otherwise(self);
        self.jump(after, after);
    }

    /// Ends the current block with a test.
    fn branch(&mut self, condition: Expr<'a>, choice: Choice, if_true: BlockId, if_false: BlockId) {
        match condition.kind {
            ExprKind::Unary(UnaryOperator::Not, operand)
                if matches!(
                    operand.kind,
                    ExprKind::LogicalAnd(..) | ExprKind::LogicalOr(..)
                ) =>
            {
                self.branch(operand, choice, if_false, if_true)
            }
            ExprKind::LogicalAnd(left, right) | ExprKind::LogicalOr(left, right) => {
                let second = self.new_block();
                match condition.kind {
                    ExprKind::LogicalAnd(..) => self.branch(left, choice, second, if_false),
                    _ => self.branch(left, choice, if_true, second),
                }
                self.current = second;
                self.branch(right, choice, if_true, if_false);
            }
            _ => {
                self.evaluate(condition);
                let truth = truth(self.model, condition);
                for (target, answer) in [(if_true, true), (if_false, false)] {
                    if truth != Some(!answer) {
                        self.link(self.current, target);
                    }
                }
                self.graph.blocks[self.current].choice = Some((choice, condition.span));
            }
        }
    }

    fn repeat(&mut self, cycle: &'a Loop<'a>) {
        let (test, body, step, after) = (
            self.new_block(),
            self.new_block(),
            self.new_block(),
            self.new_block(),
        );
        let choice = if cycle.step.is_some() {
            Choice::CountedLoop
        } else {
            Choice::Other
        };
        self.jump(if cycle.tests_first { test } else { body }, test);
        cycle
            .prelude
            .iter()
            .for_each(|statement| self.statement(statement, Choice::If));
        match cycle.condition {
            Some(condition) => self.branch(condition, choice, body, after),
            None => self.link(self.current, body),
        }
        let outer = (self.on_break, self.on_continue);
        (self.current, self.on_break, self.on_continue) = (body, after, step);
        self.block(cycle.body);
        (self.on_break, self.on_continue) = outer;
        self.jump(step, step);
        cycle.step.into_iter().for_each(|step| self.discard(step));
        self.jump(test, after);
    }

    fn switch(&mut self, switch: &'a Switch<'a>) {
        self.evaluate(switch.value);
        let (test, after) = (self.current, self.new_block());
        let mut labels: Vec<_> = switch
            .cases
            .iter()
            .map(|&(_, label)| label)
            .chain(switch.default)
            .collect();
        labels.dedup();
        for label in labels {
            let block = self.label(label);
            self.link(test, block);
        }
        if !self.is_exhaustive(switch) {
            self.link(test, after);
        } else if switch.default.is_none() {
            self.graph.unnamed_values.push((test, after));
        }
        self.graph.blocks[test].choice = Some((Choice::Switch, switch.value.span));
        self.current = self.new_block();
        let outer = std::mem::replace(&mut self.on_break, after);
        let statements = switch.body.statements;
        for (index, statement) in statements.iter().enumerate() {
            if index > 0 && starts_new_work(&statements[index - 1..]) {
                let last = &statements[index - 1];
                self.graph.fallthroughs.push(Fallthrough {
                    block: self.current,
                    last,
                    label: statement.span,
                });
            }
            self.statement(statement, Choice::If);
        }
        self.on_break = outer;
        self.jump(after, after);
    }

    /// A switch with a case for each enumerator is trusted to need no default.
    fn is_exhaustive(&self, switch: &Switch) -> bool {
        let types = [as_written(switch.value).ty, without_casts(switch.value).ty];
        let enumeration = types.into_iter().find_map(|ty| self.model.enum_of(ty));
        switch.default.is_some()
            || types[0].unqualified() == Type::BOOL && switch.cases.len() == 2
            || enumeration.is_some_and(|id| missing_enumerators(self.model, id, switch).is_empty())
    }

    fn try_block(&mut self, block: Block<'a>, handlers: &'a [Handler<'a>]) {
        if handlers.is_empty() {
            return self.block(block);
        }
        let (dispatch, after) = (self.new_block(), self.new_block());
        let outer = self.handlers.replace(dispatch);
        // The empty block stands for an exception that comes before anything is done.
        for _ in 0..2 {
            let next = self.new_block();
            self.jump(next, next);
        }
        self.block(block);
        self.handlers = outer;
        for handler in handlers {
            let start = self.new_block();
            self.link(dispatch, start);
            self.jump(after, start);
            self.block(handler.block);
        }
        self.jump(after, after);
    }

    /// Follows an expression in the order of its evaluation.
    fn evaluate(&mut self, expression: Expr<'a>) {
        match expression.kind {
            ExprKind::LogicalAnd(..) | ExprKind::LogicalOr(..) => {
                self.choose(expression, Choice::Other, |_| {}, |_| {})
            }
            ExprKind::Conditional(condition, then, otherwise) => self.choose(
                condition,
                Choice::Other,
                |builder| builder.evaluate(then),
                |builder| builder.evaluate(otherwise),
            ),
            ExprKind::Convert(Conversion::ToVoid, operand) => self.discard(operand),
            _ if self.access_by(expression) => {}
            _ => {
                let model = self.model;
                model.for_each_child(Node::Expression(expression), &mut |child| match child {
                    Node::Expression(operand) => self.evaluate(operand),
                    Node::Statement(statement) => self.statement(statement, Choice::If),
                });
            }
        }
        match expression.kind {
            ExprKind::Throw(_) | ExprKind::Builtin(Builtin::Unreachable | Builtin::Trap, _) => {
                self.exit()
            }
            ExprKind::Call(call) if let Callee::Direct(id, _) = call.callee => {
                let (function, block) = (&self.model[id], &mut self.graph.blocks[self.current]);
                block.recurses |= id == self.function;
                block.calls_procedure |= expression.ty.is_void() && !function.span.is_library();
                if function.flags.is_noreturn {
                    self.exit();
                }
            }
            _ => {}
        }
    }

    /// Naming a variable, as in `(void)x`, does nothing to it.
    fn discard(&mut self, expression: Expr<'a>) {
        if !matches!(expression.kind, ExprKind::Variable(_)) {
            self.evaluate(expression);
        }
    }
}

/// Whether a statement is followed by labels, and then by something other than the end of the switch.
fn starts_new_work(statements: &[Statement]) -> bool {
    let is_label = |statement: &Statement| matches!(statement.kind, StatementKind::Label(_));
    let ends = |statement: &Statement| {
        matches!(
            statement.kind,
            StatementKind::Break
                | StatementKind::Continue
                | StatementKind::Return(None)
                | StatementKind::Goto(_)
        )
    };
    !is_label(&statements[0])
        && is_label(&statements[1])
        && statements[1..]
            .iter()
            .find(|statement| !is_label(statement))
            .is_some_and(|next| !ends(next))
}

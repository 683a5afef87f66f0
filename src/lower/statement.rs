//! Statements, and the declarations of locals.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cleanup::{Action, Extent};
use super::emitter::Emitter;
use super::initialize::Object;
use super::{Role, Step};
use crate::ir::{self, Comparison, Value};
use crate::model::{
    Block, Expr, ExprKind, LabelId, Loop, Statement, StatementKind, Storage, Switch, VariableId,
};

/// Where jumps can go from the current statement.
#[derive(Default)]
pub(super) struct Jumps {
    break_target: JumpTarget,
    continue_target: JumpTarget,
    labels: FxHashMap<LabelId, JumpTarget>,
    /// The blocks of the labels that have been seen.
    placed: FxHashSet<ir::Block>,
    /// The block that switches on the address of a label, which all computed `goto`s share.
    dispatcher: Option<ir::Block>,
}

#[derive(Clone, Copy, Default)]
struct JumpTarget {
    /// Made when the first jump needs it.
    block: Option<ir::Block>,
    /// The depth of the cleanup stack there.
    depth: usize,
}

impl Jumps {
    pub fn is_placed(&self, label: ir::Block) -> bool {
        self.placed.contains(&label)
    }
}

impl JumpTarget {
    fn at(depth: usize) -> JumpTarget {
        JumpTarget { block: None, depth }
    }

    fn block(&mut self, builder: &mut ir::Builder) -> ir::Block {
        *self.block.get_or_insert_with(|| builder.new_block())
    }
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn block(&mut self, block: Block<'a>) {
        let outer = self.builder.lifetime;
        self.scope(block.end, |this| this.statements(block.statements));
        self.builder.lifetime = outer;
    }

    pub(super) fn statements(&mut self, statements: &[Statement<'a>]) {
        for statement in statements {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &Statement<'a>) {
        self.builder.span = statement.span;
        self.record_statement(statement);
        match statement.kind {
            // Even where control cannot arrive, these may hold a label, or declare what follows one.
            StatementKind::Declare(variable) => self.declare(variable),
            StatementKind::Block(block) => self.block(block),
            StatementKind::If(condition, then, otherwise) => {
                self.if_statement(condition, then, otherwise)
            }
            StatementKind::Loop(repeated) => self.loop_statement(repeated),
            StatementKind::Switch(switch) => self.switch_statement(switch),
            StatementKind::Label(label) => self.place_label(label),
            StatementKind::Try(block, handlers) => {
                self.try_block(handlers, false, |this| this.block(block))
            }
            _ if !self.is_reachable() => {}
            StatementKind::Expression(expr) => self.expression_statement(expr),
            StatementKind::Goto(label) => self.goto(label),
            StatementKind::ComputedGoto(address) => self.computed_goto(address),
            StatementKind::Break => {
                let block = self.jumps.break_target.block(&mut self.builder);
                self.jump_out(block, self.jumps.break_target.depth);
            }
            StatementKind::Continue => {
                let block = self.jumps.continue_target.block(&mut self.builder);
                self.jump_out(block, self.jumps.continue_target.depth);
            }
            StatementKind::Return(value) => self.return_statement(value),
        }
    }

    fn expression_statement(&mut self, expr: Expr<'a>) {
        self.full_expression(expr.span, |this| this.discard(expr));
    }

    fn declare(&mut self, id: VariableId) {
        let variable = &self.model[id];
        if variable.storage != Storage::Automatic {
            return self.declare_static_local(id);
        }
        if self.model.is_reference(variable.ty) {
            // A reference is never rebound and no jump may pass its declaration, so it needs no slot.
            let referent = variable.initializer.expect("a reference is initialised");
            let address =
                self.full_expression(variable.span, |this| this.referent_address(referent));
            return self.bind(id, address);
        }
        let is_result = self.exit.named_value == Some(id);
        let address = if is_result {
            self.result_address()
        } else {
            self.allocate_local(id)
        };
        self.bind(id, address);
        self.mark_unset(address, variable.ty, variable.initializer);
        self.full_expression(variable.span, |this| {
            let object = Object::complete(address, Role::Variable(id));
            if let Some(initializer) = variable.initializer {
                this.initialize(object, initializer);
            }
            this.destroy_later(
                object,
                variable.ty,
                if is_result {
                    Extent::UnlessReturned
                } else {
                    Extent::Scope
                },
            );
        });
    }

    /// Says where a local's object is, or a reference's referent.
    pub(super) fn bind(&mut self, id: VariableId, address: Value) {
        let address = self.track_variable(id, address);
        self.locals.insert(id, address);
        self.describe_local(id, address);
    }

    pub(super) fn allocate_local(&mut self, id: VariableId) -> Value {
        let variable = &self.model[id];
        let alignment = self
            .unit
            .storage_alignment(variable.ty)
            .max(variable.alignment.unwrap_or(1));
        if self.has_variable_size(variable.ty) {
            let size = self.size_value(variable.ty);

            let address = self.allocate_variable_array(Some(id), size, alignment);
            self.push_cleanup(
                Action::Runtime(self.variable_array_releaser(), Some(address)),
                Extent::Scope,
            );
            return address;
        }
        self.builder
            .scoped_slot(self.size_of(variable.ty), alignment)
    }

    /// Memory for a variable-length array, or with no variable for `alloca`.
    pub(super) fn allocate_variable_array(
        &mut self,
        variable: Option<VariableId>,
        size: Value,
        alignment: u64,
    ) -> Value {
        if variable.is_some() {
            self.check_array_size(size);
        }
        if self.unit.tracks_objects() {
            return self.begin_variable_array(variable, size, alignment);
        }
        let alignment = self.long(alignment as i64);
        self.runtime(
            "__minicpp_allocate_variable_array",
            &[size, alignment],
            ir::Type::POINTER,
        )
    }

    pub(super) fn variable_array_releaser(&self) -> &'static str {
        if self.unit.tracks_objects() {
            "__minicpp_end_variable_array"
        } else {
            "__minicpp_free_variable_array"
        }
    }

    /// Evaluates a condition as a full-expression, and gives the blocks for true and for false.
    fn condition(&mut self, condition: Expr<'a>) -> (ir::Block, ir::Block) {
        self.record_step(Step::Condition, condition.span);
        let (if_true, if_false) = (self.builder.new_block(), self.builder.new_block());
        let outcome = self.full_expression(condition.span, |this| {
            this.branch_on(condition, if_true, if_false);
            this.has_temporaries()
                .then(|| this.merge_outcomes(if_true, if_false))
        });
        let Some(outcome) = outcome else {
            return (if_true, if_false);
        };
        let (if_true, if_false) = (self.builder.new_block(), self.builder.new_block());
        self.builder.branch(outcome, if_true, if_false);
        (if_true, if_false)
    }

    fn if_statement(&mut self, condition: Expr<'a>, then: Block<'a>, otherwise: Option<Block<'a>>) {
        let (if_true, if_false) = self.condition(condition);
        self.builder.switch_to(if_true);
        self.block(then);
        let Some(otherwise) = otherwise else {
            return self.enter(if_false);
        };
        let mut join = None;
        self.jump_to_join(&mut join);
        self.builder.switch_to(if_false);
        self.block(otherwise);
        self.jump_to_join(&mut join);
        self.builder.restore(join);
    }

    fn loop_statement(&mut self, repeated: &Loop<'a>) {
        let outer = (self.jumps.break_target, self.jumps.continue_target);
        self.jumps.break_target = JumpTarget::at(self.cleanups.depth());
        let start = self.builder.new_block();
        self.enter(start);
        self.scope(repeated.body.end, |this| {
            this.statements(repeated.prelude);
            if repeated.tests_first {
                this.break_unless(repeated.condition);
            }
            this.jumps.continue_target = JumpTarget::at(this.cleanups.depth());
            this.block(repeated.body);
            this.arrive_at(this.jumps.continue_target);
            if let Some(step) = repeated.step {
                this.record_step(Step::Statement, step.span);
                this.expression_statement(step);
            }
            if !repeated.tests_first {
                this.break_unless(repeated.condition);
            }
        });
        self.builder.jump(start, &[]);
        self.arrive_at(self.jumps.break_target);
        (self.jumps.break_target, self.jumps.continue_target) = outer;
    }

    fn break_unless(&mut self, condition: Option<Expr<'a>>) {
        let Some(condition) =
            condition.filter(|condition| !matches!(condition.kind, ExprKind::Integer(1)))
        else {
            return;
        };
        let (if_true, if_false) = self.condition(condition);
        let target = &mut self.jumps.break_target;
        if target.block.is_none() && target.depth == self.cleanups.depth() {
            target.block = Some(if_false);
        } else {
            let (block, depth) = (target.block(&mut self.builder), target.depth);
            self.builder.switch_to(if_false);
            self.jump_out(block, depth);
        }
        self.builder.switch_to(if_true);
    }

    fn arrive_at(&mut self, target: JumpTarget) {
        if let Some(block) = target.block {
            self.enter(block);
        }
    }

    fn switch_statement(&mut self, switch: &Switch<'a>) {
        self.record_step(Step::Condition, switch.value.span);
        let value = self.full_expression(switch.value.span, |this| this.scalar(switch.value));
        let outer = std::mem::replace(
            &mut self.jumps.break_target,
            JumpTarget::at(self.cleanups.depth()),
        );
        let default = match switch.default {
            Some(label) => self.label_block(label),
            None => self.jumps.break_target.block(&mut self.builder),
        };
        if self.builder.type_of(value) == ir::Type::I128 {
            for &(case, label) in switch.cases {
                let case = self.builder.wide_integer(ir::Type::I128, case);
                let (matches, block) = (
                    self.builder.compare(Comparison::Equal, value, case),
                    self.label_block(label),
                );
                self.when(matches, |this| this.builder.jump(block, &[]));
            }
            self.builder.jump(default, &[]);
        } else {
            let cases: Vec<_> = switch
                .cases
                .iter()
                .map(|&(case, label)| (case as i64, self.label_block(label)))
                .collect();
            self.builder.switch(value, &cases, default);
        }
        self.block(switch.body);
        self.arrive_at(self.jumps.break_target);
        self.jumps.break_target = outer;
    }

    fn label_block(&mut self, label: LabelId) -> ir::Block {
        self.jumps
            .labels
            .entry(label)
            .or_default()
            .block(&mut self.builder)
    }

    fn place_label(&mut self, label: LabelId) {
        let block = self.label_block(label);
        self.jumps.labels.insert(
            label,
            JumpTarget {
                block: Some(block),
                depth: self.cleanups.depth(),
            },
        );
        self.jumps.placed.insert(block);
        self.enter(block);
    }

    fn computed_goto(&mut self, address: Expr<'a>) {
        let address = self.full_expression(address.span, |this| this.scalar(address));
        if let Some(dispatcher) = self.jumps.dispatcher {
            return self.builder.jump(dispatcher, &[address]);
        }
        let [dispatcher, nowhere] = [(); 2].map(|()| self.builder.new_block());
        self.jumps.dispatcher = Some(dispatcher);
        self.builder.jump(dispatcher, &[address]);
        self.builder.switch_to(dispatcher);
        let address = self.builder.block_parameter(dispatcher, ir::Type::POINTER);
        let body = self
            .function
            .and_then(|(function, _)| self.model[function].body);
        let labels = body.map_or(&[][..], |body| body.addressed_labels);
        let cases: Vec<_> = labels
            .iter()
            .map(|&label| (label.address(), self.label_block(label)))
            .collect();
        self.builder.switch(address, &cases, nowhere);
        self.builder.switch_to(nowhere);
        self.stop_with("abort", &[]);
    }

    /// No jump may enter the scope of a cleanup, so the label's cleanups are always the lowest of the current ones.
    fn goto(&mut self, label: LabelId) {
        let block = self.label_block(label);
        if self.jumps.is_placed(block) {
            self.jump_out(block, self.jumps.labels[&label].depth);
        } else {
            self.jump_forward(block);
        }
    }
}

//! `throw`, `try` and `catch`, on the Itanium ABI's `__cxa_*` functions.

use super::cleanup::{Action, Extent};
use super::emitter::Emitter;
use super::initialize::Object;
use super::{Role, Step};
use crate::abi::Variant;
use crate::ir::{self, Comparison, Value};
use crate::model::{Expr, ExprKind, Handler, VariableId};

impl<'a> Emitter<'_, 'a> {
    pub(super) fn throw(&mut self, operand: Option<Expr<'a>>) {
        let Some(operand) = operand else {
            return self.throw_with("__cxa_rethrow", &[]);
        };
        let (span, size) = (self.builder.span, self.size_value(operand.ty));
        let exception = self.runtime("__cxa_allocate_exception", &[size], ir::Type::POINTER);
        let depth = self.cleanups.depth();
        self.push_cleanup(
            Action::Runtime("__cxa_free_exception", Some(exception)),
            Extent::OnlyOnThrow,
        );
        self.record_exception(exception, operand.ty);
        self.initialize(Object::complete(exception, Role::Exception), operand);
        self.cleanups.commit(depth);
        let type_info = self.type_info_address(operand.ty);
        let destructor = match self.model.destructor_of(operand.ty) {
            Some(destructor) => self.function_address(destructor, Variant::Complete),
            None => self.long(0),
        };
        self.builder.span = span;
        self.throw_with("__cxa_throw", &[exception, type_info, destructor]);
    }

    /// Emits `body` and its handlers. Those of a constructor or destructor rethrow when they reach their end.
    pub(super) fn try_block(
        &mut self,
        handlers: &[Handler<'a>],
        rethrows: bool,
        body: impl FnOnce(&mut Self),
    ) {
        let caught_type =
            |handler: &Handler| Some(self.unit.type_info_symbol(self.model[handler.variable?].ty));
        let catches: Vec<_> = handlers.iter().map(caught_type).collect();
        let Some(pad) = self.catching(&catches, body) else {
            return;
        };
        let mut join = None;
        self.jump_to_join(&mut join);
        self.builder.switch_to(pad.block);
        for (handler, &caught) in handlers.iter().zip(&catches) {
            self.builder.span = handler.span;
            let mut next = None;
            if caught.is_some() {
                let selector = self.builder.selector_for(caught);
                let matches = self
                    .builder
                    .compare(Comparison::Equal, pad.selector, selector);
                let block = self.builder.new_block();
                let otherwise = *next.insert(self.builder.new_block());
                self.builder.branch(matches, block, otherwise);
                self.builder.switch_to(block);
            }
            self.handler(handler, pad.exception, rethrows);
            self.jump_to_join(&mut join);
            self.builder.restore(next);
        }
        if self.is_reachable() {
            self.keep_unwinding(pad);
        }
        self.builder.restore(join);
    }

    fn handler(&mut self, handler: &Handler<'a>, exception: Value, rethrows: bool) {
        self.scope(handler.block.end, |this| {
            match handler.variable {
                Some(variable) => this.catch_as(variable, exception),
                None => drop(this.begin_catch(exception)),
            }
            this.record_step(Step::Catch, handler.span);
            this.block(handler.block);
            if rethrows && this.is_reachable() {
                this.throw(None);
            }
        });
    }

    pub(super) fn begin_catch(&mut self, exception: Value) -> Value {
        let caught = self.runtime("__cxa_begin_catch", &[exception], ir::Type::POINTER);
        self.push_cleanup(Action::Runtime("__cxa_end_catch", None), Extent::Scope);
        self.record_handler(caught);
        caught
    }

    fn catch_as(&mut self, id: VariableId, exception: Value) {
        let variable = &self.model[id];
        let Some(initializer) = variable.initializer else {
            self.begin_catch(exception);
            return;
        };
        // The exception counts as caught only once a copy constructor has finished.
        let is_constructed = matches!(initializer.kind, ExprKind::Construct { .. });
        let mut caught = if is_constructed {
            self.runtime("__cxa_get_exception_ptr", &[exception], ir::Type::POINTER)
        } else {
            self.begin_catch(exception)
        };
        if self
            .model
            .pointee_of(self.model.without_reference(variable.ty))
            .is_some()
        {
            caught = self.spill(caught);
        }
        if self.model.is_reference(variable.ty) {
            self.record_exception(caught, self.model.without_reference(variable.ty));
            return self.bind(id, caught);
        }
        let object = Object::complete(self.allocate_local(id), Role::Variable(id));
        self.bind(id, object.address);
        (self.caught, self.cleanups.forbids_throwing) = (Some(caught), true);
        self.full_expression(variable.span, |this| this.initialize(object, initializer));
        (self.caught, self.cleanups.forbids_throwing) = (None, false);
        if is_constructed {
            self.begin_catch(exception);
        }
        self.destroy_later(object, variable.ty, Extent::Scope);
    }
}

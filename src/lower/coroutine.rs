//! Coroutines ([dcl.fct.def.coroutine]). Each becomes three functions:
//!
//! - The *ramp* has the coroutine's own name. It allocates the frame, builds the copies of the parameters and the
//!   promise in it, makes the result, and calls the next.
//! - `NAME.resume` has the body. It starts by going to wherever the frame's state says, and returns to suspend.
//! - `NAME.destroy` makes the state odd and calls `NAME.resume`, which then runs only the cleanups.

use super::cleanup::{Action, Extent};
use super::emitter::Emitter;
use super::initialize::Object;
use super::{Event, Role, Subject, Unit};
use crate::abi::Variant;
use crate::ir::{
    self, Access, BinaryOperator, Block, ControlFlow, Edge, Lifetime, Linkage, SymbolId,
    SymbolKind, Unwind, Value,
};
use crate::lower::{CoroutineStep, FramePart};
use crate::model::{self, Await, Body, Coroutine, Expr, FunctionId, Type, VariableId};

/// Every frame starts with these two pointers and then the promise, as g++'s and clang's do. `<coroutine>` knows that.
const RESUME: i32 = 0;
const DESTROY: i32 = 8;
const PROMISE: u64 = 16;

/// The state is twice the number of the suspension, plus one to destroy the coroutine there.
const NOT_STARTED: i64 = 0;
/// An exception has left the body, so nothing but the promise and the copies is alive.
const ABANDONED: i64 = 2;
const FIRST_SUSPENSION: i64 = 4;

/// The part of a frame that the ramp fills in.
#[derive(Clone)]
pub(super) struct Header {
    /// The copies of the parameters and then the promise, which is the order that they are built in.
    variables: Vec<(VariableId, u64)>,
    this: i32,
    state: i32,
    size: u64,
}

/// The coroutine whose ramp or body is being written.
pub(super) struct OpenCoroutine<'a> {
    parts: &'a Coroutine<'a>,
    header: Header,
    pub frame: Value,
    /// A constant, which gets its value when the body has been written.
    pub size: Value,
    body: Option<OpenBody>,
}

struct OpenBody {
    /// Where `co_return` goes, where a destroyed coroutine goes, and the depth of the cleanup stack at both.
    finish: Block,
    destroy: Block,
    depth: usize,
    /// Takes the frame to transfer to, or null.
    suspended: Block,
    /// A slot that says whether the initial suspension is over.
    has_started: Value,
    phase: Phase,
    suspensions: Vec<Suspension>,
}

struct Suspension {
    state: i64,
    resumed: Block,
    destroyed: Block,
    /// That of a new slot there, which tells what others are in use.
    lifetime: Lifetime,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Initial,
    Statements,
    Final,
}

/// What the ramp needs of the other two functions.
pub(super) struct Outline {
    header: Header,
    frame_size: u64,
    resume: SymbolId,
    /// For `explain`: the offset of each local that lives through a suspension.
    locals: Vec<(u64, VariableId)>,
    destroy: SymbolId,
}

impl<'a> Unit<'_, 'a> {
    /// Defines `NAME.resume` and `NAME.destroy`.
    pub(super) fn outline_coroutine(
        &mut self,
        ramp: SymbolId,
        id: FunctionId,
        body: &Body<'a>,
        parts: &'a Coroutine<'a>,
    ) -> Outline {
        let (header, module) = (self.coroutine_header(id, parts), &mut self.lowering.module);
        let [resume, destroy] = ["resume", "destroy"].map(|job| {
            module.declare(
                &format!("{}.{job}", module[ramp].name),
                SymbolKind::Function,
            )
        });
        let signature = resume_signature(module);
        let span = self.model[id].span;
        let mut emitter = Emitter::new(self.reborrow(), signature, span);
        emitter.function = Some((id, Variant::Complete));
        emitter.note(Event::Resume);
        emitter.describe_function(resume, id, body.end);
        let (frame_size, locals) = emitter.resume_function(id, body, parts, header.clone());
        let function = emitter.finish();
        self.lowering
            .module
            .define_function(resume, Linkage::Internal, function);

        self.define_helper(destroy, 1, |emitter| {
            let frame = emitter.builder.parameter(0);
            let state = emitter
                .builder
                .load(ir::Type::I32, frame, header.state, Access::ANY);
            let state = emitter
                .builder
                .binary_immediate(BinaryOperator::Or, state, 1);
            emitter
                .builder
                .store(frame, header.state, state, Access::ANY);
            emitter.builder.call(
                ir::Callee::Direct(resume),
                signature,
                &[frame],
                Unwind::ToCaller,
            );
        });
        Outline {
            header,
            frame_size,
            resume,
            locals,
            destroy,
        }
    }

    fn coroutine_header(&self, id: FunctionId, parts: &Coroutine) -> Header {
        let mut size = PROMISE;
        let mut reserve = |ty: Type| {
            let offset = size.next_multiple_of(self.storage_alignment(ty));
            size = offset + self.storage_size(ty);
            offset
        };
        let promise = (parts.promise, reserve(self.model[parts.promise].ty));
        let state = reserve(Type::INT) as i32;
        let this = if self.model[id].flags.has_this {
            reserve(Type::SIZE) as i32
        } else {
            0
        };
        let copies = parts
            .copies
            .iter()
            .map(|&copy| (copy, reserve(self.model[copy].ty)));
        let variables = copies.chain([promise]).collect();
        Header {
            variables,
            this,
            state,
            size,
        }
    }
}

fn resume_signature(module: &mut ir::Module) -> ir::Signature {
    module.signature(
        &[ir::Parameter::Value(ir::Type::POINTER)],
        ir::Returns::Nothing,
        false,
    )
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn open_coroutine(&self) -> &OpenCoroutine<'a> {
        self.coroutine.as_ref().expect("this is a coroutine")
    }

    fn open_body(&mut self) -> &mut OpenBody {
        self.coroutine
            .as_mut()
            .and_then(|open| open.body.as_mut())
            .expect("this is a coroutine's body")
    }

    // The ramp.

    pub(super) fn ramp(&mut self, parts: &'a Coroutine<'a>, outline: Outline) {
        self.note_frame(parts, &outline);
        let (size, span, header) = (
            self.long(outline.frame_size as i64),
            self.builder.span,
            outline.header,
        );
        self.coroutine = Some(OpenCoroutine {
            parts,
            header: header.clone(),
            frame: self.long(0),
            size,
            body: None,
        });
        let frame = self.full_expression(span, |this| this.scalar(parts.allocation));
        if let Some(failure) = parts.allocation_failure {
            self.unless(frame, |this| this.return_statement(Some(failure)));
        }
        self.coroutine
            .iter_mut()
            .for_each(|open| open.frame = frame);

        let depth = self.cleanups.depth();
        self.push_cleanup(Action::FreeCoroutine, Extent::OnlyOnThrow);
        for (offset, function) in [(RESUME, outline.resume), (DESTROY, outline.destroy)] {
            let function = self.builder.symbol_address(function);
            self.builder.store(frame, offset, function, Access::ANY);
        }
        self.set_state(NOT_STARTED);
        if let Some(this) = self.this {
            self.builder.store(frame, header.this, this, Access::ANY);
        }
        for &(id, offset) in &header.variables {
            self.build_in_frame(id, offset);
        }
        self.statements(parts.return_object);
        let early_result = parts
            .return_object
            .is_empty()
            .then(|| self.evaluate_result(parts.result));

        // From here on the body owns the frame, and may have destroyed it by the time that it returns.
        self.cleanups.commit(depth);
        if early_result.is_some() {
            self.guard_result();
        }
        let (signature, unwind) = (
            resume_signature(&mut self.unit.lowering.module),
            self.unwind(),
        );
        self.builder.span = span;
        self.note(Event::Coroutine(CoroutineStep::Start));
        self.record_place();
        self.builder.call(
            ir::Callee::Direct(outline.resume),
            signature,
            &[frame],
            unwind,
        );
        self.cleanups.commit(depth);
        match early_result {
            Some(value) => self.leave(value),
            None => self.return_statement(Some(parts.result)),
        }
    }

    fn note_frame(&mut self, parts: &Coroutine, outline: &Outline) {
        let header = &outline.header;
        let mut contents = vec![
            (RESUME as u64, FramePart::Resume),
            (DESTROY as u64, FramePart::Destroy),
            (header.state as u64, FramePart::State),
        ];
        contents.extend(self.this.map(|_| (header.this as u64, FramePart::This)));
        contents.extend(
            header
                .variables
                .iter()
                .map(|&(id, offset)| match id == parts.promise {
                    true => (offset, FramePart::Promise(self.model[id].ty)),
                    false => (offset, FramePart::Variable(id)),
                }),
        );
        contents.extend(
            outline
                .locals
                .iter()
                .map(|&(offset, id)| (offset, FramePart::Variable(id))),
        );
        contents.sort_by_key(|&(offset, _)| offset);
        self.note(Event::Coroutine(CoroutineStep::Allocate(
            outline.frame_size,
        )));
        for (offset, part) in contents {
            self.note(Event::Coroutine(CoroutineStep::Holds(offset, part)));
        }
    }

    fn build_in_frame(&mut self, id: VariableId, offset: u64) {
        let (variable, frame) = (&self.model[id], self.open_coroutine().frame);
        let object = Object::complete(
            self.builder.offset(frame, offset as i64),
            Role::Variable(id),
        );
        self.full_expression(variable.span, |this| {
            if let Some(initializer) = variable.initializer {
                this.initialize(object, initializer);
            }
            this.destroy_later(object, variable.ty, Extent::OnlyOnThrow);
        });
        let address = self.address_in_frame(id, offset);
        self.locals.insert(id, address);
    }

    /// The address of a variable of the header or, if it is a reference, of its referent.
    fn address_in_frame(&mut self, id: VariableId, offset: u64) -> Value {
        let address = self
            .builder
            .offset(self.open_coroutine().frame, offset as i64);
        if self.model.is_reference(self.model[id].ty) {
            self.load_pointer(address, 0)
        } else {
            address
        }
    }

    // The body.

    /// Gives the size of the frame, and the offsets of the locals in it.
    fn resume_function(
        &mut self,
        id: FunctionId,
        body: &Body<'a>,
        parts: &'a Coroutine<'a>,
        header: Header,
    ) -> (u64, Vec<(u64, VariableId)>) {
        let (frame, size, model) = (self.builder.parameter(0), self.long(0), self.model);
        self.coroutine = Some(OpenCoroutine {
            parts,
            header: header.clone(),
            frame,
            size,
            body: None,
        });
        let frame_holder = self.open_scopes.is_some().then(|| self.spill(frame));

        let (entry_slots, next) = self.scope(body.end, |this| {
            this.find_header_variables(id, &header);
            this.enter_frame(Subject::Function(id, Variant::Complete), || {
                model.function_signature(id)
            });
            (
                this.builder.function.slots.len(),
                this.dispatch_and_run(body, header.state),
            )
        });
        self.transfer_to(next);

        let suspensions: Vec<_> = self
            .open_body()
            .suspensions
            .iter()
            .map(|suspension| suspension.lifetime)
            .collect();
        let slots = self.slots_of_named_locals();
        let moved =
            self.builder
                .function
                .move_to_coroutine_frame(header.size, entry_slots, &suspensions);
        self.builder.function[size].operation = ir::Operation::Integer(moved.size as i64);
        self.forget_moved_locals(&moved.offsets);
        if let Some(holder) = frame_holder {
            self.describe_moved_locals(holder, &moved.offsets);
        }
        let locals = slots
            .into_iter()
            .filter_map(|(id, slot)| Some((moved.offsets[slot]?, id)));
        (moved.size, locals.collect())
    }

    fn slots_of_named_locals(&self) -> Vec<(VariableId, usize)> {
        let slot_of = |(&id, &address): (&VariableId, &Value)| match self.builder.function[address]
            .operation
        {
            ir::Operation::SlotAddress(slot, _) => Some((id, slot.index())),
            _ => None,
        };
        let is_object = |&(id, _): &(VariableId, _)| {
            self.model[id].name.is_some() && !self.model.is_reference(self.model[id].ty)
        };
        let mut slots: Vec<_> = self
            .locals
            .iter()
            .filter_map(slot_of)
            .filter(is_object)
            .collect();
        slots.sort();
        slots
    }

    fn find_header_variables(&mut self, id: FunctionId, header: &Header) {
        let frame = self.open_coroutine().frame;
        self.this = self.model[id]
            .flags
            .has_this
            .then(|| self.load_pointer(frame, header.this));
        self.describe_own_this();
        for &(variable, offset) in &header.variables {
            let address = self.address_in_frame(variable, offset);
            self.locals.insert(variable, address);
            self.describe_local(variable, address);
        }
    }

    /// Gives the frame to transfer to once the coroutine has suspended or ended, or null.
    fn dispatch_and_run(&mut self, body: &Body<'a>, state_offset: i32) -> Value {
        let (frame, parts) = (self.open_coroutine().frame, self.open_coroutine().parts);
        let state = self
            .builder
            .load(ir::Type::I32, frame, state_offset, Access::ANY);
        let dispatch = self.builder.current_block();
        let [start, finish, destroy, suspended] = [(); 4].map(|()| self.builder.new_block());
        let (has_started, depth) = (self.builder.stack_slot(1, 1), self.cleanups.depth());

        let open = OpenBody {
            finish,
            destroy,
            depth,
            suspended,
            has_started,
            phase: Phase::Initial,
            suspensions: Vec::new(),
        };
        self.coroutine.as_mut().expect("this is a coroutine").body = Some(open);

        self.builder.switch_to(start);
        self.set_has_started(false);
        self.push_cleanup(Action::AbandonCoroutine, Extent::OnlyOnThrow);
        self.statements_with_handler(body);
        self.cleanups.commit(depth);

        self.enter(finish);
        self.open_body().phase = Phase::Final;
        self.full_expression(body.end, |this| this.discard(parts.finish));
        self.enter(destroy);
        self.destroy_coroutine();
        let nowhere = self.long(0);
        self.builder.jump(suspended, &[nowhere]);

        self.dispatch(dispatch, state, start);
        self.builder.switch_to(suspended);
        self.builder.block_parameter(suspended, ir::Type::POINTER)
    }

    /// Ends the block `from` by going to where `state` says.
    fn dispatch(&mut self, from: Option<Block>, state: Value, start: Block) {
        // Dead code stays dead, since the values that it would go on with are never computed.
        self.builder.restore(from);
        self.builder.jump(start, &[]);
        let flow = ControlFlow::new(&self.builder.function);
        let body = self.open_body();
        body.suspensions
            .retain(|suspension| flow.is_reachable(suspension.resumed));
        let mut cases = vec![(ABANDONED + 1, body.destroy)];
        for suspension in &body.suspensions {
            cases.extend([
                (suspension.state, suspension.resumed),
                (suspension.state + 1, suspension.destroyed),
            ]);
        }
        self.builder.restore(from);
        self.builder.switch(state, &cases, start);
    }

    /// `try { co_await initial_suspend(); BODY } catch (...) { if (!has_started) throw; unhandled_exception(); }`
    fn statements_with_handler(&mut self, body: &Body<'a>) {
        let parts = self.open_coroutine().parts;
        let statements = |this: &mut Self| {
            this.block(model::Block {
                statements: body.statements,
                end: body.end,
            })
        };
        let pad = self.catching(&[None], |this| {
            this.full_expression(this.builder.span, |this| this.discard(parts.start));
            this.open_body().phase = Phase::Statements;
            this.scope(body.end, |this| {
                if body.calls_alloca {
                    this.start_alloca_list();
                }
                match body.handlers {
                    [] => statements(this),
                    handlers => this.try_block(handlers, false, statements),
                }
            });
        });
        let (Some(pad), finish) = (pad, self.open_body().finish) else {
            return;
        };
        self.builder.jump(finish, &[]);
        self.builder.switch_to(pad.block);
        self.scope(body.end, |this| {
            this.begin_catch(pad.exception);
            let has_started = this.has_started();
            this.unless(has_started, |this| this.throw(None));
            this.full_expression(body.end, |this| this.discard(parts.on_exception));
        });
    }

    /// A tail call, so that coroutines can hand over to each other for ever.
    fn transfer_to(&mut self, next: Value) {
        self.when(next, |this| {
            let (resume, signature) = (
                this.load_pointer(next, RESUME),
                resume_signature(&mut this.unit.lowering.module),
            );
            this.builder.call(
                ir::Callee::Indirect(resume),
                signature,
                &[next],
                Unwind::ToCaller,
            );
            this.builder
                .function
                .calls
                .last_mut()
                .expect("it has just been made")
                .is_tail_call = true;
            this.builder.return_values(&[]);
        });
        self.builder.return_values(&[]);
    }

    /// Does what `co_await` does before `await_resume`, which it gives to be evaluated.
    pub(super) fn suspend_for(&mut self, operation: &Await<'a>) -> Expr<'a> {
        let (awaiter, span) = (self.address(operation.operand), operation.operand.span);
        self.locals.insert(operation.awaiter, awaiter);
        let [suspend, destroyed, resumed] = [(); 3].map(|()| self.builder.new_block());
        let body = self.open_body();
        let (state, is_final) = (
            FIRST_SUSPENSION + 2 * body.suspensions.len() as i64,
            body.phase == Phase::Final,
        );
        self.builder.span = span;
        self.note(Event::Coroutine(CoroutineStep::Await {
            awaiter: operation.awaiter,
            state,
            is_final,
        }));
        let is_ready = self.full_expression(span, |this| this.scalar(operation.ready));
        self.builder.branch(is_ready, resumed, suspend);

        let lifetime = self.builder.lifetime;
        let body = self.open_body();
        body.suspensions.push(Suspension {
            state,
            resumed,
            destroyed,
            lifetime,
        });
        let OpenBody {
            destroy,
            depth,
            phase,
            ..
        } = *body;

        self.builder.switch_to(suspend);
        self.set_state(state);
        if is_final {
            self.mark_done();
        }
        self.call_await_suspend(operation, resumed);
        self.builder.switch_to(destroyed);
        self.jump_out(destroy, depth);
        self.builder.switch_to(resumed);

        if phase == Phase::Initial {
            self.set_has_started(true);
        }
        operation.resume
    }

    /// Once `await_suspend` has been called, the frame may be another thread's, or gone.
    fn call_await_suspend(&mut self, operation: &Await<'a>, resumed: Block) {
        let result = self.full_expression(operation.operand.span, |this| {
            this.scalar(operation.suspend)
        });
        let (suspended, nowhere) = (self.open_body().suspended, self.long(0));
        match self.value_type(operation.suspend.ty) {
            ir::Type::Void => self.builder.jump(suspended, &[nowhere]),
            ir::Type::POINTER => self.builder.jump(suspended, &[result]),
            _ => self
                .builder
                .branch(result, Edge::new(suspended, &[nowhere]), resumed),
        }
    }

    /// Leaves the body's scopes for `co_return`, if this is a coroutine's body. Tells whether it is.
    pub(super) fn leave_coroutine(&mut self) -> bool {
        let Some(&OpenBody { finish, depth, .. }) =
            self.coroutine.as_ref().and_then(|open| open.body.as_ref())
        else {
            return false;
        };
        self.jump_out(finish, depth);
        true
    }

    /// Whether a jump to `target` destroys a suspended coroutine, and so must undo whatever is half built too.
    pub(super) fn destroys_coroutine(&self, target: Block) -> bool {
        self.coroutine
            .as_ref()
            .and_then(|open| open.body.as_ref())
            .is_some_and(|body| body.destroy == target)
    }

    // The end of a frame.

    /// An exception leaves the body. If `unhandled_exception` threw it, the coroutine counts as finally suspended.
    pub(super) fn abandon_coroutine(&mut self) {
        self.set_state(ABANDONED);
        self.mark_done();
        let has_started = self.has_started();
        self.unless(has_started, Self::destroy_coroutine);
    }

    fn destroy_coroutine(&mut self) {
        let frame = self.open_coroutine().frame;
        for (id, offset) in self
            .open_coroutine()
            .header
            .variables
            .clone()
            .into_iter()
            .rev()
        {
            let object = Object::complete(
                self.builder.offset(frame, offset as i64),
                Role::Variable(id),
            );
            self.destroy(object, self.model[id].ty);
        }
        self.free_coroutine();
    }

    pub(super) fn free_coroutine(&mut self) {
        self.discard(self.open_coroutine().parts.deallocation);
    }

    fn set_state(&mut self, state: i64) {
        let state = self.builder.integer(ir::Type::I32, state);
        let OpenCoroutine {
            frame,
            header: Header { state: offset, .. },
            ..
        } = *self.open_coroutine();
        self.builder.store(frame, offset, state, Access::ANY);
    }

    /// `done()` tests for this.
    fn mark_done(&mut self) {
        let null = self.long(0);
        self.builder
            .store(self.open_coroutine().frame, RESUME, null, Access::ANY);
    }

    fn has_started(&mut self) -> Value {
        let slot = self.open_body().has_started;
        self.builder.load(ir::Type::BOOL, slot, 0, Access::ANY)
    }

    fn set_has_started(&mut self, has_started: bool) {
        let (slot, flag) = (
            self.open_body().has_started,
            self.builder.integer(ir::Type::BOOL, has_started.into()),
        );
        self.builder.store(slot, 0, flag, Access::ANY);
    }
}

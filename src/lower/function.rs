//! Function definitions: receiving the parameters, returning the result, and thunks.

use std::rc::Rc;

use smallvec::SmallVec;

use super::cleanup::Extent;
use super::convention::{Convention, Passed};
use super::coroutine::Outline;
use super::emitter::Emitter;
use super::initialize::Object;
use super::place::Place;
use super::{Event, Role, Subject, Unit};
use crate::abi::{Adjustment, Mangled, Thunk, Variant};
use crate::ir::{self, Access, Block, Inlining, Linkage, Note, SymbolId, Unwind, Value};
use crate::model::{Body, Definition, Expr, FunctionId, FunctionName, Type, VariableId};
use crate::source::Span;

/// How the current function returns.
#[derive(Default)]
pub(super) struct Exit {
    convention: Option<Rc<Convention>>,
    /// Where the result waits while cleanups run; made on first use, unless the caller passed it.
    pub result: Option<Value>,
    /// Where the returns that have cleanups end up.
    pub block: Option<Block>,
    pub named_value: Option<VariableId>,
}

impl<'a> Unit<'_, 'a> {
    pub(super) fn define_function(&mut self, symbol: SymbolId, id: FunctionId, variant: Variant) {
        let (Some(body), Some(linkage)) = (
            self.model[id].body,
            self.linkage_of(Definition::Function(id)),
        ) else {
            if self.model[id].flags.is_weak {
                self.lowering.module[symbol].linkage = Linkage::Weak;
            }
            return;
        };
        if self.shares_complete_body(id, variant) {
            let complete = self.symbol(Mangled::Function(id, Variant::Complete));
            // An `asm` label names every variant at once.
            if complete != symbol {
                self.lowering.module.define_alias(symbol, linkage, complete);
            }
        } else {
            let function = self.lower_body(symbol, id, variant, body, None);
            self.lowering
                .module
                .define_function(symbol, linkage, function);
            self.name_in_trace(symbol, id, variant, None);
            if !self.model[id].span.is_library() || self.model[id].flags.is_virtual {
                self.record_symbol(symbol, Subject::Function(id, variant));
            }
        }
    }

    /// Lowers a definition, which for a variadic function's thunk starts by adjusting `this`.
    fn lower_body(
        &mut self,
        symbol: SymbolId,
        id: FunctionId,
        variant: Variant,
        body: &Body<'a>,
        thunk: Option<Thunk>,
    ) -> ir::Function {
        let outline = body
            .coroutine
            .map(|parts| self.outline_coroutine(symbol, id, body, parts));
        let mut emitter = Emitter::for_function(self.reborrow(), id, variant);
        emitter.note(Event::Enter);
        emitter.describe_function(symbol, id, body.end);
        emitter.receive_parameters(body.parameters, thunk);
        emitter.function_body(id, variant, body, outline);
        emitter.finish()
    }

    pub(super) fn define_thunk(&mut self, symbol: SymbolId, thunk: Thunk) {
        let function = &self.model[thunk.function];
        let linkage = self.linkage_of(Definition::Function(thunk.function));
        let code = match function.body {
            _ if !function.signature.is_variadic => {
                Emitter::for_function(self.reborrow(), thunk.function, thunk.variant).thunk(thunk)
            }
            // The arguments for a `...` cannot be passed on, so the thunk is a second copy of the function.
            Some(body) => self.lower_body(symbol, thunk.function, thunk.variant, body, Some(thunk)),
            None => return,
        };
        self.lowering
            .module
            .define_function(symbol, linkage.unwrap_or(Linkage::Inline), code);
        self.name_in_trace(symbol, thunk.function, thunk.variant, Some(thunk.this));
        self.record_symbol(symbol, Subject::Thunk(thunk));
    }

    /// Defines an internal function that takes `parameters` pointers and returns nothing.
    pub(super) fn define_helper(
        &mut self,
        symbol: SymbolId,
        parameters: usize,
        emit: impl FnOnce(&mut Emitter<'_, 'a>),
    ) {
        let parameters = vec![ir::Parameter::Value(ir::Type::POINTER); parameters];
        let signature = self
            .lowering
            .module
            .signature(&parameters, ir::Returns::Nothing, false);
        let mut emitter = Emitter::new(self.reborrow(), signature, Span::NOWHERE);
        emitter.scope(Span::NOWHERE, emit);
        emitter.builder.return_values(&[]);
        let function = emitter.finish();
        self.lowering
            .module
            .define_function(symbol, Linkage::Internal, function);
    }
}

impl<'l, 'a> Emitter<'l, 'a> {
    fn for_function(mut unit: Unit<'l, 'a>, id: FunctionId, variant: Variant) -> Self {
        let (function, convention) = (&unit.model[id], unit.convention_of(id, variant));
        let mut emitter = Emitter::new(unit, convention.signature, function.span);
        emitter.function = Some((id, variant));
        emitter.builder.is_noexcept = function.signature.is_noexcept;
        if function.flags.is_noinline {
            emitter.builder.function.inlining = Inlining::Never;
        }
        emitter.exit.result =
            matches!(convention.result, Passed::ByAddress).then(|| emitter.builder.parameter(0));
        emitter.note_result_type(&convention);
        emitter.exit.convention = Some(convention);
        emitter
    }

    fn own_convention(&self) -> Rc<Convention> {
        self.exit
            .convention
            .clone()
            .expect("only a declared function has parameters and a result")
    }

    fn receive_parameters(&mut self, parameters: &[VariableId], thunk: Option<Thunk>) {
        let (id, variant) = self
            .function
            .expect("only a declared function has parameters");
        let all = self.builder.function[Block::ENTRY].parameters.clone();
        let mut values = all
            .into_iter()
            .skip(usize::from(self.exit.result.is_some()));
        let mut next = || {
            values
                .next()
                .expect("the convention has a value for each parameter")
        };
        self.this = self.model[id].flags.has_this.then(&mut next);
        self.vtt = self.unit.takes_vtt(id, variant).then(&mut next);
        if let (Some(thunk), Some(this)) = (thunk, self.this) {
            self.this = Some(self.adjust_this(this, thunk.this, Note::NONE));
        }
        self.describe_own_this();
        for (&parameter, passed) in parameters.iter().zip(&self.own_convention().arguments) {
            let ty = self.model[parameter].ty;
            let address = match passed {
                Passed::ByAddress => next(),
                Passed::Direct if self.model.is_reference(ty) => next(),
                Passed::Direct => {
                    let slot = self.allocate_local(parameter);
                    let value = next();
                    self.note_scalar(value);
                    self.store(Place::at(slot), ty, value);
                    slot
                }
                Passed::InPieces(pieces) => {
                    let slot = self.allocate_local(parameter);
                    pieces
                        .iter()
                        .for_each(|piece| self.store_piece(slot, piece, next()));
                    slot
                }
            };
            if parameter == parameters[0] {
                self.invalidate_iterators_on_entry(id, address);
            }
            self.bind(parameter, address);
        }
    }

    fn function_body(
        &mut self,
        id: FunctionId,
        variant: Variant,
        body: &Body<'a>,
        outline: Option<Outline>,
    ) {
        let name = self.model[id].name;
        let is_structor = matches!(name, FunctionName::Constructor | FunctionName::Destructor);
        self.exit.named_value = body.named_return_value;
        let emit = |this: &mut Self| {
            this.scope(body.end, |this| {
                match name {
                    FunctionName::Constructor => this.initialize_subobjects(body.initializers),
                    FunctionName::Destructor => this.prepare_destruction(),
                    _ => {}
                }
                this.statements(body.statements);
                this.reach_closing_brace(id, body.end);
            });
        };
        let model = self.model;
        self.scope(body.end, |this| {
            // `--checked` reports what a deleting destructor does at the `delete` that called it.
            if variant != Variant::Deleting || this.options.trace {
                this.enter_frame(Subject::Function(id, variant), || {
                    model.function_signature(id)
                });
            }
            this.publish_place_of_main(id);
            this.trace_lifetime(id, variant);
            this.record_entry(id);
            if let (Some(parts), Some(outline)) = (body.coroutine, outline) {
                return this.ramp(parts, outline);
            }
            if body.calls_alloca {
                this.start_alloca_list();
            }
            match body.handlers {
                _ if variant == Variant::Deleting => this.destroy_and_deallocate(id, body),
                [] => emit(this),
                handlers => this.try_block(handlers, is_structor, emit),
            }
            this.reach_closing_brace(id, body.end);
        });
        if let Some(block) = self.exit.block {
            self.builder.switch_to(block);
            self.builder.span = body.end;
            self.return_stored_result();
        }
    }

    fn reach_closing_brace(&mut self, id: FunctionId, end: Span) {
        if !self.is_reachable() {
            return;
        }
        self.builder.span = end;
        if self.model[id].signature.result.is_void() {
            self.leave(None);
        } else if self.unit.is_main(id) {
            let success = self.builder.integer(ir::Type::I32, 0);
            self.leave(Some(success));
        } else {
            let place = self
                .unit
                .sources
                .location(end)
                .map_or(String::new(), |place| place.to_string());
            let arguments = [self.text(&place), self.text(&self.model.function_name(id))];
            self.stop_with("__minicpp_missing_return", &arguments);
        }
    }

    /// Where the result is built, if it is an object, or kept while cleanups run.
    pub(super) fn result_address(&mut self) -> Value {
        let address = self.exit.result.unwrap_or_else(|| {
            let ty = self.own_convention().result_type;
            self.builder
                .stack_slot(self.size_of(ty), self.unit.storage_alignment(ty))
        });
        *self.exit.result.insert(address)
    }

    pub(super) fn return_statement(&mut self, operand: Option<Expr<'a>>) {
        if self.leave_coroutine() {
            return;
        }
        let (span, depth) = (self.builder.span, self.cleanups.depth());
        let operand = operand.filter(|_| self.exit.named_value.is_none());
        let value = operand.and_then(|operand| self.evaluate_result(operand));
        self.cleanups.commit(depth);
        self.builder.span = span;
        self.leave(value);
    }

    /// Gives a result that is a scalar or a reference. An object is built in its place instead.
    pub(super) fn evaluate_result(&mut self, operand: Expr<'a>) -> Option<Value> {
        let convention = self.own_convention();
        self.full_expression(self.builder.span, |this| match convention.result {
            Passed::Direct if operand.is_glvalue() => Some(this.address(operand)),
            Passed::Direct => Some(this.scalar(operand)),
            _ => {
                this.build_result(operand, convention.result_type);
                None
            }
        })
    }

    fn build_result(&mut self, operand: Expr<'a>, ty: Type) {
        if ty.is_void() {
            self.discard(operand);
        } else {
            let result = Object::complete(self.result_address(), Role::Result);
            self.mark_unset(result.address, ty, Some(operand));
            self.initialize(result, operand);
            self.guard_result();
        }
    }

    /// Destroys the result if something throws after it was built, as a temporary's or a local's destructor may.
    pub(super) fn guard_result(&mut self) {
        if let Some(address) = self.exit.result {
            let ty = self.own_convention().result_type;
            self.destroy_later(
                Object::complete(address, Role::Result),
                ty,
                Extent::OnlyOnThrow,
            );
        }
    }

    /// Returns `value`, or else what is at the result's address, after running every cleanup.
    pub(super) fn leave(&mut self, value: Option<Value>) {
        self.record_return(self.own_convention().result_type, value);
        match value {
            Some(value) if !self.cleanups.has_work_above(0) => self.builder.return_values(&[value]),
            None if !self.cleanups.has_work_above(0) => self.return_stored_result(),
            _ => {
                if let Some(value) = value {
                    let result = self.result_address();
                    self.builder.store(result, 0, value, Access::ANY);
                }
                let block = *self
                    .exit
                    .block
                    .get_or_insert_with(|| self.builder.new_block());
                self.jump_out(block, 0);
            }
        }
    }

    fn return_stored_result(&mut self) {
        let convention = self.own_convention();
        let mut values = SmallVec::<[Value; 2]>::new();
        match &convention.result {
            Passed::Direct => {
                let result = self.result_address();
                values.push(self.builder.load(
                    self.value_type(convention.result_type),
                    result,
                    0,
                    Access::ANY,
                ));
            }
            Passed::InPieces(pieces) => {
                for piece in pieces {
                    let result = self.result_address();
                    values.push(self.load_piece(result, piece));
                }
            }
            Passed::ByAddress => {}
        }
        self.builder.return_values(&values);
    }

    /// Adjusts `this`, calls the overrider with the same arguments, and adjusts a covariant result.
    fn thunk(mut self, thunk: Thunk) -> ir::Function {
        let note = self.note(Event::Thunk(thunk));
        let mut arguments = self.builder.function[Block::ENTRY].parameters.clone();
        let this = usize::from(self.exit.result.is_some());
        arguments[this] = self.adjust_this(arguments[this], thunk.this, note);
        let callee = ir::Callee::Direct(self.unit.function_symbol(thunk.function, thunk.variant));
        let unwind = if self.builder.is_noexcept {
            Unwind::Never
        } else {
            Unwind::ToCaller
        };
        let mut results =
            self.builder
                .call(callee, self.builder.function.signature, &arguments, unwind);
        let Adjustment {
            fixed,
            virtual_offset,
        } = thunk.result;
        if fixed != 0 || virtual_offset.is_some() {
            let may_be_null = !self
                .model
                .is_reference(self.model[thunk.function].signature.result);
            results[0] = self.builder.adjust(
                results[0],
                virtual_offset.map(|offset| offset as i32),
                fixed as i32,
                may_be_null,
                note,
            );
        }
        self.builder.return_values(&results);
        self.builder.finish()
    }

    /// The fixed step leads to the virtual base whose vtable holds the vcall offset for the rest of the way.
    fn adjust_this(&mut self, mut this: Value, adjustment: Adjustment, note: Note) -> Value {
        if adjustment.fixed != 0 {
            this = self
                .builder
                .adjust(this, None, adjustment.fixed as i32, false, note);
        }
        if let Some(vcall_offset) = adjustment.virtual_offset {
            this = self
                .builder
                .adjust(this, Some(vcall_offset as i32), 0, false, note);
        }
        this
    }
}

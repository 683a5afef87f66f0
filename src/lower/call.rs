//! Calls: evaluating the operands in order, binding the function statically or through the vtable, and passing values.

use std::rc::Rc;

use smallvec::SmallVec;

use super::convention::{Convention, Passed};
use super::emitter::{Emitter, VPTR, VTABLE};
use super::initialize::Object;
use super::{Binding, Event, Operand};
use crate::abi::{Position, Variant};
use crate::builtins::{self, Found, Meaning};
use crate::ir::{self, BinaryOperator, Edge, Marker, Note, Unwind, Value};
use crate::model::{
    Call, Callee, Conversion, Expr, ExprKind, FunctionId, FunctionName, Order, Signature, Type,
    TypeKind,
};
use crate::source::Span;

/// Evaluated arguments: each is a value if it is [`Passed::Direct`], and else the address of an object.
pub(super) type Arguments = SmallVec<[Value; 4]>;

/// A call whose operands have been evaluated.
struct Invocation<'c> {
    callee: ir::Callee,
    /// The function that it names.
    function: Option<FunctionId>,
    convention: &'c Convention,
    /// `this` and the VTT.
    leading: &'c [Value],
    arguments: &'c [Value],
    /// Where a result that is an object goes.
    result: Option<Value>,
    is_noexcept: bool,
}

impl<'a> Emitter<'_, 'a> {
    /// Gives the scalar that a call returns, or the address that it returns as a reference; an object is built at
    /// `result` instead.
    pub(super) fn call(&mut self, call: &Call<'a>, span: Span, result: Option<Value>) -> Value {
        let has_operand = !matches!(call.callee, Callee::Direct(_, object) if object.is_none_or(is_free_of_effects));
        let early_arguments = (call.order == Order::RightToLeft)
            .then(|| self.arguments(call.arguments, call.order, has_operand));
        let (object, pointer) = match call.callee {
            Callee::Direct(_, object) => (object.map(|object| self.object_address(object)), None),
            Callee::Virtual(_, object) => (Some(self.object_address(object)), None),
            Callee::Pointer(pointer) => (None, Some(self.scalar(pointer))),
            Callee::MemberPointer { object, pointer } => (
                Some(self.object_address(object)),
                Some(self.scalar(pointer)),
            ),
        };
        let arguments =
            early_arguments.unwrap_or_else(|| self.arguments(call.arguments, call.order, false));
        self.builder.span = span;
        let signature = self.callee_signature(call.callee);
        let (mut callee, object) = self.bind_callee(call, object, pointer);
        let known = self.known_function(call.callee, callee);

        if known.is_some_and(|known| known.function.meaning == Some(Meaning::SquareRoot))
            && let &[operand] = &arguments[..]
            && self.builder.type_of(operand).is_float()
            && signature.parameters == [signature.result]
        {
            return self.square_root(operand);
        }
        let foreign = self.before_foreign_call(call, &mut callee, object, &arguments);
        let convention =
            self.convention_for(signature, usize::from(object.is_some()), call.arguments);
        let (leading, is_noexcept) = (object.as_slice(), signature.is_noexcept);
        let function = match call.callee {
            Callee::Direct(function, _) | Callee::Virtual(function, _) => Some(function),
            _ => None,
        };
        let value = self.invoke(Invocation {
            callee,
            function,
            convention: &convention,
            leading,
            arguments: &arguments,
            result,
            is_noexcept,
        });
        if let Some(foreign) = &foreign {
            self.after_foreign_call(foreign, value);
        } else if pointer.is_some() && self.frame.is_some() {
            self.record_unchecked_code();
        }
        if let Callee::Direct(function, _) = call.callee {
            self.after_calling(function, known);
        }
        value
    }

    fn callee_signature(&self, callee: Callee<'a>) -> &'a Signature<'a> {
        let ty = match callee {
            Callee::Direct(function, _) | Callee::Virtual(function, _) => {
                return self.model[function].signature;
            }
            Callee::Pointer(pointer) | Callee::MemberPointer { pointer, .. } => {
                match self.model.kind(pointer.ty) {
                    TypeKind::Pointer(function)
                    | TypeKind::MemberPointer {
                        member: function, ..
                    } => function,
                    _ => pointer.ty,
                }
            }
        };
        self.model
            .signature_of(ty)
            .expect("only functions are called")
    }

    /// Finds the function to call, and the `this` to pass it.
    fn bind_callee(
        &mut self,
        call: &Call<'a>,
        object: Option<Value>,
        pointer: Option<Value>,
    ) -> (ir::Callee, Option<Value>) {
        let whole = self.builder.span;
        let written = call
            .arguments
            .iter()
            .map(|argument| argument.span)
            .filter(|&span| whole.to(span) == whole && span != whole);
        let arguments = written.fold(Span::NOWHERE, Span::to);
        match (call.callee, object, pointer) {
            (Callee::Direct(function, operand), ..) => {
                let is_known = |object| {
                    self.is_final(function) || self.is_final_overrider_for(function, object)
                };
                let is_overrider = self.options.annotate
                    && self.model[function].flags.is_virtual
                    && operand.is_some_and(is_known);
                let binding = if is_overrider {
                    Binding::KnownOverrider
                } else {
                    Binding::Static
                };
                self.note(Event::Call {
                    function,
                    object: operand.map(Operand::of),
                    arguments,
                    binding,
                });
                let callee =
                    ir::Callee::Direct(self.unit.function_symbol(function, Variant::Complete));
                (
                    callee,
                    object.filter(|_| self.model[function].flags.has_this),
                )
            }
            (Callee::Virtual(function, operand), Some(address), _) => {
                let is_known =
                    self.is_final(function) || self.is_final_overrider_for(function, operand);
                let binding = self.virtual_binding(function, Variant::Complete, is_known);
                let note = self.note(Event::Call {
                    function,
                    object: Some(Operand::of(operand)),
                    arguments,
                    binding,
                });
                (
                    self.bound_callee(function, Variant::Complete, address, binding, note),
                    object,
                )
            }
            (
                Callee::MemberPointer {
                    object: operand,
                    pointer: member,
                },
                Some(object),
                Some(pointer),
            ) => {
                self.note(Event::MemberPointerCall {
                    object: Operand::of(operand),
                    pointer: member.span,
                });
                let (function, object) = self.resolve_member_pointer(object, pointer, operand.ty);
                (ir::Callee::Indirect(function), Some(object))
            }
            (_, _, pointer) => (
                ir::Callee::Indirect(pointer.expect("an indirect call has a pointer")),
                None,
            ),
        }
    }

    fn is_final(&self, function: FunctionId) -> bool {
        let function = &self.model[function];
        let is_final = function.flags.is_final
            || function
                .class()
                .is_some_and(|class| self.model[class].is_final);
        is_final && !function.flags.is_pure
    }

    /// Whether `object` is part of an object whose dynamic type is evident, and there `function` is not overridden.
    fn is_final_overrider_for(&self, function: FunctionId, object: Expr<'a>) -> bool {
        let (mut whole, mut path) = (object, Vec::new());
        while let ExprKind::Convert(
            conversion @ (Conversion::Identity | Conversion::ToBase(_)),
            operand,
        ) = whole.kind
        {
            if let Conversion::ToBase(steps) = conversion {
                path.splice(0..0, steps.iter().copied());
            }
            whole = operand;
        }
        let is_complete = match whole.kind {
            ExprKind::Variable(variable) => !self.model.is_reference(self.model[variable].ty),
            ExprKind::Field(_, field) => !self.model.is_reference(self.model[field].ty),
            ExprKind::Materialize(..) => true,
            _ => false,
        };
        let Some(class) = self.model.class_of(whole.ty).filter(|_| is_complete) else {
            return false;
        };
        let position: Position = self.abi.path_position(self.model, &path);
        path.is_empty()
            || self
                .abi
                .final_overrider(self.model, class, position, function)
                .0
                == function
    }

    fn virtual_binding(&self, function: FunctionId, variant: Variant, is_known: bool) -> Binding {
        if is_known {
            return Binding::KnownOverrider;
        }
        Binding::Virtual(
            self.abi.slot_index(self.model, function) + u64::from(variant == Variant::Deleting),
        )
    }

    fn bound_callee(
        &mut self,
        function: FunctionId,
        variant: Variant,
        object: Value,
        binding: Binding,
        note: Note,
    ) -> ir::Callee {
        let Binding::Virtual(slot) = binding else {
            return ir::Callee::Direct(self.unit.function_symbol(function, variant));
        };
        let index = self.long(slot as i64);
        self.trace_virtual_call(object, index, function, variant);
        ir::Callee::Virtual {
            object,
            slot: slot as u32,
            method: self.unit.method(function, variant),
            note,
        }
    }

    /// A pointer to member function holds the function's address, or 1 plus the offset of its vtable slot, and then
    /// the bytes to add to `this` (ABI 2.3).
    fn resolve_member_pointer(
        &mut self,
        object: Value,
        pointer: Value,
        ty: Type,
    ) -> (Value, Value) {
        let [function, adjustment] = self.split(pointer);
        let object = self.add_bytes(object, adjustment);
        let (through_vtable, done) = (self.builder.new_block(), self.builder.new_block());
        let is_virtual = self
            .builder
            .binary_immediate(BinaryOperator::And, function, 1);
        self.builder
            .branch(is_virtual, through_vtable, Edge::new(done, &[function]));
        self.builder.switch_to(through_vtable);
        if let Some(class) = self.model.class_of(ty) {
            self.trace_member_pointer_call(object, function, class);
        }
        let vtable = self.builder.load(ir::Type::POINTER, object, 0, VPTR);
        let slot = self.add_bytes(vtable, function);
        let overrider = self.builder.load(ir::Type::POINTER, slot, -1, VTABLE);
        self.builder.jump(done, &[overrider]);
        self.builder.switch_to(done);
        (
            self.builder.block_parameter(done, ir::Type::POINTER),
            object,
        )
    }

    /// What the table of built-ins says about a C function that the program calls, and does not define.
    fn known_function(&self, callee: Callee<'a>, bound: ir::Callee) -> Option<Found> {
        let (Callee::Direct(function, _), ir::Callee::Direct(symbol)) = (callee, bound) else {
            return None;
        };
        let function = &self.model[function];
        let has_c_name = function.flags.is_extern_c || function.asm_label.is_some();
        if !has_c_name || function.flags.is_defined {
            return None;
        }
        builtins::by_symbol(&self.unit.lowering.module[symbol].name)
    }

    fn after_calling(&mut self, function: FunctionId, known: Option<Found>) {
        if self.model[function].flags.is_noreturn {
            self.builder.unreachable();
        }
        if known.is_some_and(|known| known.function.returns_twice) {
            self.builder.function.calls_setjmp = true;
            // `longjmp` passes the frames in between without unlinking them.
            if let Some(frame) = self.frame {
                self.set_innermost_frame(frame);
                if self.options.checked {
                    self.runtime("__minicpp_forget_stack_use", &[], ir::Type::Void);
                }
            }
        }
    }

    /// Evaluates arguments; `more_follows` says that another operand is evaluated before the call.
    pub(super) fn arguments(
        &mut self,
        arguments: &[Expr<'a>],
        order: Order,
        more_follows: bool,
    ) -> Arguments {
        let mut in_order: SmallVec<[Expr<'a>; 4]> = SmallVec::from_slice(arguments);
        in_order[order.reversed(arguments.len())].reverse();
        let last_effect = in_order
            .iter()
            .rposition(|argument| !is_free_of_effects(argument));
        let mut values = Arguments::new();
        for (index, argument) in in_order.into_iter().enumerate() {
            let is_trivial = self
                .model
                .class_of(argument.ty)
                .is_some_and(|class| self.model[class].is_trivial_for_calls);
            values.push(if argument.is_glvalue() {
                self.referent_address(argument)
            } else if self.unit.is_passed_directly(argument.ty) {
                self.scalar(argument)
            } else if is_trivial && !more_follows && last_effect <= Some(index) {
                // The call itself copies it, and nothing can change it before that.
                self.readable_object(argument)
            } else {
                self.materialize(argument, None)
            });
        }
        values[order.reversed(arguments.len())].reverse();
        values
    }

    fn convention_for(
        &mut self,
        signature: &Signature,
        leading: usize,
        arguments: &[Expr<'a>],
    ) -> Rc<Convention> {
        let extra = arguments.get(signature.parameters.len()..).unwrap_or(&[]);
        if extra.is_empty() {
            return self.unit.convention(signature, leading);
        }
        let types: Vec<_> = signature
            .parameters
            .iter()
            .copied()
            .chain(extra.iter().map(|extra| extra.ty))
            .collect();
        Rc::new(self.unit.classify(signature, leading, &types))
    }

    fn invoke(
        &mut self,
        Invocation {
            callee,
            function,
            convention,
            leading,
            arguments,
            result,
            is_noexcept,
        }: Invocation,
    ) -> Value {
        let is_wide_scalar = self.model.is_scalar(convention.result_type)
            && !matches!(convention.result, Passed::Direct);
        let result = if is_wide_scalar {
            Some(self.slot_for(convention.result_type))
        } else {
            result
        };
        let mut values = SmallVec::<[Value; 8]>::new();
        if let Passed::ByAddress = convention.result {
            values.push(result.expect("an object that is returned has a place"));
        }
        values.extend_from_slice(leading);
        for (&argument, passed) in arguments.iter().zip(&convention.arguments) {
            match passed {
                Passed::InPieces(pieces) => {
                    values.extend(pieces.iter().map(|piece| self.load_piece(argument, piece)))
                }
                Passed::Direct | Passed::ByAddress => values.push(argument),
            }
        }
        self.record_place();
        let foreign = self.take_foreign_callee();

        let unwind = if is_noexcept {
            Unwind::Never
        } else {
            self.unwind()
        };
        let returned = self
            .builder
            .call(callee, convention.signature, &values, unwind);
        self.note_call(
            function,
            convention,
            usize::from(matches!(convention.result, Passed::ByAddress)) + leading.len(),
            foreign,
        );
        match (&convention.result, result) {
            (Passed::Direct, _) => return returned[0],
            (Passed::InPieces(pieces), Some(result)) => {
                pieces
                    .iter()
                    .zip(returned)
                    .for_each(|(piece, value)| self.store_piece(result, piece, value));
            }
            _ => {}
        }
        match result {
            Some(result) if is_wide_scalar => {
                self.builder
                    .load(ir::Type::I128, result, 0, ir::Access::ANY)
            }
            _ => self.no_value(),
        }
    }

    /// Calls an allocation or deallocation function; `placement` gives the types of the arguments for a `...`.
    pub(super) fn call_operator(
        &mut self,
        function: FunctionId,
        arguments: &[Value],
        variadic: &[Expr<'a>],
    ) -> Value {
        let signature = self.model[function].signature;
        let types: SmallVec<[_; 4]> = signature
            .parameters
            .iter()
            .copied()
            .chain(variadic.iter().map(|extra| extra.ty))
            .collect();
        let convention = match variadic {
            [] => self.unit.convention(signature, 0),
            _ => Rc::new(self.unit.classify(signature, 0, &types)),
        };
        let callee = ir::Callee::Direct(self.unit.function_symbol(function, Variant::Complete));
        let is_noexcept = signature.is_noexcept;
        self.invoke(Invocation {
            callee,
            function: Some(function),
            convention: &convention,
            leading: &[],
            arguments,
            result: None,
            is_noexcept,
        })
    }

    pub(super) fn construct(
        &mut self,
        object: Object,
        constructor: FunctionId,
        operands: &[Expr<'a>],
        order: Order,
        span: Span,
    ) {
        let outer_span = self.builder.span;
        let arguments = self.arguments(operands, order, false);
        self.builder.span = if span.is_nowhere() { outer_span } else { span };
        let note = self.note(Event::Construct {
            constructor,
            variant: object.variant,
            role: object.role,
        });
        self.mark(Marker::Construct, object.address, note);
        let signature = self.model[constructor].signature;
        let leading: Arguments = std::iter::once(object.address).chain(object.vtt).collect();
        let convention = self.convention_for(signature, leading.len(), operands);
        let callee = ir::Callee::Direct(self.unit.function_symbol(constructor, object.variant));
        let (leading, is_noexcept) = (&leading, signature.is_noexcept);
        self.invoke(Invocation {
            callee,
            function: Some(constructor),
            convention: &convention,
            leading,
            arguments: &arguments,
            result: None,
            is_noexcept,
        });
    }

    pub(super) fn call_destructor(
        &mut self,
        destructor: FunctionId,
        object: Object,
        is_virtual: bool,
    ) {
        debug_assert!(self.model[destructor].name == FunctionName::Destructor);
        let Object {
            address,
            role,
            variant,
            vtt,
        } = object;
        let binding = match is_virtual {
            true => self.virtual_binding(destructor, variant, self.is_final(destructor)),
            false => Binding::Static,
        };
        let note = self.note(Event::Destroy {
            destructor,
            variant,
            role,
            binding,
        });
        self.mark(Marker::Destroy, address, note);
        let callee = self.bound_callee(destructor, variant, address, binding, note);
        let convention = self.unit.convention_of(destructor, variant);
        let leading: Arguments = std::iter::once(address).chain(vtt).collect();
        let (leading, is_noexcept) = (&leading, self.model[destructor].signature.is_noexcept);
        self.invoke(Invocation {
            callee,
            function: Some(destructor),
            convention: &convention,
            leading,
            arguments: &[],
            result: None,
            is_noexcept,
        });
    }

    /// Shows an event in the IR, if events are being recorded.
    pub(super) fn mark(&mut self, marker: Marker, object: Value, note: Note) {
        if note != Note::NONE {
            self.builder.mark(marker, object, note);
        }
    }
}

/// A quick test that errs towards false.
fn is_free_of_effects(mut expr: Expr) -> bool {
    loop {
        expr = match expr.kind {
            ExprKind::Integer(_) | ExprKind::Float(_) | ExprKind::String(_) | ExprKind::Zero => {
                return true;
            }
            ExprKind::Variable(_) | ExprKind::Function(_) | ExprKind::This => return true,
            ExprKind::Field(operand, _) | ExprKind::Convert(_, operand) => operand,
            ExprKind::Load(operand)
            | ExprKind::AddressOf(operand)
            | ExprKind::Dereference(operand) => operand,
            _ => return false,
        };
    }
}

//! Calls of constexpr functions and constructors.

use crate::source::Symbol;
use smallvec::SmallVec;

use super::pointer::pointee;
use super::statement::Flow;
use super::{Evaluator, Outcome, Reason, heap, library};
use crate::model::{
    Address, Body, Call, Callee, Constant, Expr, Function, FunctionId, Member, Model, Order, Root,
    Type, VariableId,
};

/// A cheaper call is not worth remembering.
const REMEMBERED_STEPS: u64 = 128;

/// The call in progress.
#[derive(Default)]
pub(super) struct Frame<'a> {
    pub this: Option<Address<'a>>,
    /// Where a result of class type is built.
    pub result: Option<Address<'a>>,
    /// The local that lives in `result`.
    pub named_result: Option<VariableId>,
    /// The position in `objects` from which its parameters and locals lie.
    pub base: usize,
    pub depth: u32,
}

/// The positions in `objects` of a call's arguments.
type Arguments = SmallVec<[usize; 8]>;

impl<'a> Evaluator<'_, 'a> {
    /// A parameter or local of the call in progress.
    pub(super) fn local(&self, variable: VariableId) -> Option<Address<'a>> {
        if self.frame.named_result == Some(variable) {
            return self.frame.result.clone();
        }
        let object = self.objects[self.frame.base..]
            .iter()
            .rfind(|object| object.variable == Some(variable))?;
        Some(object.address())
    }

    /// Checks that a function may be called, and finds its body.
    pub(super) fn prepare_call(&mut self, id: FunctionId) -> Outcome<&'a Body<'a>> {
        let model = self.model();
        let Function {
            name, body, span, ..
        } = model[id];
        if !is_constexpr(model, id) {
            return Err(Reason::FunctionNotConstexpr(name));
        }
        if body.is_none() {
            self.program.require_function(id);
        }
        if span.is_library() && self.program.lacks_constant_branches(id) {
            // They allocate, so they seldom give a global a constant value.
            if self.is_optional {
                return Err(Reason::Forbidden("allocation"));
            }
            self.program.require_constant_branches(id);
        }
        self.model()[id]
            .body
            .ok_or(Reason::FunctionNotDefined(name))
    }

    /// Returns a scalar or a reference, or else builds the result in `result`.
    pub(super) fn call(
        &mut self,
        call: &Call<'a>,
        result: Option<&Address<'a>>,
    ) -> Outcome<Constant<'a>> {
        if let Callee::Direct(function, _) = call.callee {
            if let Some(folded) = library::recognize(self.model(), &self.model()[function]) {
                return self.fold(folded, call.arguments);
            }
            if let Some(request) = heap::allocator_request(self.model(), function) {
                return self.call_allocator(request, call.arguments);
            }
            if let Err(reason) = self.prepare_call(function) {
                return Err(self
                    .refusal_by_library(function, call.arguments)
                    .unwrap_or(reason));
            }
        }
        let (arguments, (function, this)) = if call.order == Order::RightToLeft {
            (
                self.arguments(call.arguments, call.order)?,
                self.callee(call.callee)?,
            )
        } else {
            let callee = self.callee(call.callee)?;
            (self.arguments(call.arguments, call.order)?, callee)
        };
        let key = if this.is_none() && result.is_none() {
            self.integer_arguments(&arguments)
        } else {
            None
        };
        let key = key.map(|integers| (function, integers));
        if let Some(&remembered) = key.as_ref().and_then(|key| self.results.get(key)) {
            return Ok(Constant::Integer(remembered));
        }
        let (steps, context_uses) = (self.steps, self.context_uses);
        let value = self.invoke(function, this, result.cloned(), &arguments)?;
        if let (Some(key), &Constant::Integer(value)) = (key, &value)
            && self.steps - steps >= REMEMBERED_STEPS
            && self.context_uses == context_uses
        {
            self.results.insert(key, value);
        }
        match call.callee {
            Callee::Virtual(declared, _) if declared != function => {
                self.covariant_result(value, declared)
            }
            _ => Ok(value),
        }
    }

    /// The library gives up by passing its reason to a function that does not return.
    fn refusal_by_library(
        &mut self,
        function: FunctionId,
        arguments: &[Expr<'a>],
    ) -> Option<Reason> {
        let Function { span, flags, .. } = self.model()[function];
        let &[reason] = arguments else { return None };
        let is_text = self
            .model()
            .pointee_of(reason.ty)
            .is_some_and(|pointee| pointee.unqualified() == Type::CHAR);
        let text =
            (span.is_library() && flags.is_noreturn && is_text).then(|| self.text(reason))?;
        Some(Reason::Refused(Symbol::intern_bytes(&text.ok()?)))
    }

    pub(super) fn construct(
        &mut self,
        object: &Address<'a>,
        constructor: FunctionId,
        arguments: &[Expr<'a>],
        order: Order,
    ) -> Outcome<()> {
        let arguments = self.arguments(arguments, order)?;
        self.with_own_type(object, constructor, |this| {
            this.invoke(constructor, Some(object.clone()), None, &arguments)
                .map(drop)
        })
    }

    /// The function to call, and its `this`.
    fn callee(&mut self, callee: Callee<'a>) -> Outcome<(FunctionId, Option<Address<'a>>)> {
        match callee {
            Callee::Direct(function, object) => Ok((
                function,
                object.map(|object| self.address(object)).transpose()?,
            )),
            Callee::Virtual(function, object) => {
                let object = self.address(object)?;
                self.final_overrider(function, object)
            }
            Callee::Pointer(pointer) => match pointee(self.value(pointer)?)?.root {
                Root::Function(function) => Ok((function, None)),
                _ => Err(Reason::Undefined(
                    "the pointer that is called does not point to a function",
                )),
            },
            Callee::MemberPointer { object, pointer } => {
                let (object, pointer) = (self.address(object)?, self.value(pointer)?);
                match self.bind_member(object, &pointer)? {
                    (this, Member::Function(function))
                        if self.model()[function].flags.is_virtual =>
                    {
                        self.final_overrider(function, this)
                    }
                    (this, Member::Function(function)) => Ok((function, Some(this))),
                    (_, Member::Field(_)) => unreachable!("only a function is called"),
                }
            }
        }
    }

    fn arguments(&mut self, arguments: &[Expr<'a>], order: Order) -> Outcome<Arguments> {
        let mut objects = Arguments::from_elem(0, arguments.len());
        let reversed = order.reversed(arguments.len());
        for index in (0..reversed.start).chain(reversed.rev()) {
            let argument = arguments[index];
            objects[index] = self.create(if argument.is_glvalue() {
                Type::VOID
            } else {
                argument.ty
            })?;
            self.initialize(&self.objects[objects[index]].address(), argument)?;
        }
        Ok(objects)
    }

    fn integer_arguments(&self, arguments: &[usize]) -> Option<Vec<i128>> {
        let integer = |&object: &usize| match self.objects[object].value {
            Constant::Integer(value) => Some(value),
            _ => None,
        };
        arguments.iter().map(integer).collect()
    }

    pub(super) fn invoke(
        &mut self,
        function: FunctionId,
        this: Option<Address<'a>>,
        result: Option<Address<'a>>,
        arguments: &[usize],
    ) -> Outcome<Constant<'a>> {
        let body = self.prepare_call(function)?;
        if body.coroutine.is_some() {
            return Err(Reason::Forbidden("a coroutine"));
        } else if self.frame.depth >= self.program.restrictions().constexpr_depth {
            return Err(Reason::TooDeep(self.frame.depth));
        }
        // The arguments get their names only now: in a recursive call they would have hidden the caller's.
        for (&object, &parameter) in arguments.iter().zip(body.parameters) {
            self.objects[object].variable = Some(parameter);
            // An inherited constructor hands on its own parameter.
            let ty = self.model()[parameter].ty;
            if let (Some(_), Constant::Address(address)) =
                (self.model().class_of(ty), &self.objects[object].value)
            {
                let address = (**address).clone();
                self.objects[object].value = self.read(&address, ty)?;
                self.objects[object].ty = ty;
            }
        }
        let end = self.objects.len();
        let base = arguments.iter().copied().min().unwrap_or(end);
        let frame = Frame {
            this,
            result,
            named_result: body.named_return_value,
            base,
            depth: self.frame.depth + 1,
        };
        let caller = std::mem::replace(&mut self.frame, frame);
        let value = self.run_body(function, body)?;
        self.frame = caller;
        self.unwind(end)?;
        arguments
            .iter()
            .for_each(|&object| self.objects[object].variable = None);
        Ok(value)
    }

    fn run_body(&mut self, function: FunctionId, body: &Body<'a>) -> Outcome<Constant<'a>> {
        if !body.initializers.is_empty()
            && let (Some(class), Some(object)) =
                (self.model()[function].class(), self.frame.this.clone())
        {
            for initializer in body.initializers {
                self.full_expression(|this| {
                    this.initialize_subobject(&object, class, initializer)
                })?;
            }
        }
        match self.execute(body.statements, &mut None)? {
            Flow::Return(value) => Ok(value),
            _ if self.model()[function].signature.result.is_void() => Ok(Constant::Indeterminate),
            _ => self.at(body.end, |_| {
                Err(Reason::Undefined(
                    "the function ends without returning a value",
                ))
            }),
        }
    }
}

/// Implicit members and lambdas are constexpr whenever they can be, which running them shows.
fn is_constexpr(model: &Model, id: FunctionId) -> bool {
    let function = &model[id];
    let is_lambda = function
        .class()
        .is_some_and(|class| model[class].closure_signature.is_some());
    function.flags.is_constexpr
        || function.flags.is_implicit
        || function.flags.is_defaulted && function.flags.is_inline
        || is_lambda
}

/// Whether a constant expression could call the function.
pub fn may_be_called(model: &Model, function: FunctionId) -> bool {
    is_constexpr(model, function) || library::recognize(model, &model[function]).is_some()
}

//! Coroutines: the calls on the promise and the awaiters that `co_await`, `co_yield` and `co_return` stand for
//! ([dcl.fct.def.coroutine], [expr.await]). Splitting the function at each suspension is the back end's part.

use super::bodies::Mark;
use crate::model::{
    Await, Block, Body, Builtin, Coroutine, Expr, ExprKind, Function, FunctionId, FunctionName,
    NamespaceId, Parent, Qualifier, RefQualifier, Statement, StatementKind, TemplateArgument, Type,
    Variable, VariableId,
};
use crate::sema::error::{Error, Result};
use crate::sema::expression::Overloads;
use crate::sema::initialize::Init;
use crate::sema::name::{Entity, Filter};
use crate::sema::template::Written;
use crate::sema::{Sema, error};
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;

#[derive(Clone, Copy)]
pub(super) struct Promise {
    variable: VariableId,
    /// `std::coroutine_handle<P>`
    handle: Type,
    /// The keyword that made the function a coroutine.
    keyword: Span,
}

impl<'a> Sema<'a> {
    pub(super) fn await_expression(
        &mut self,
        operand: &'a ast::Expression<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let mut value = self.operand(operand)?;
        let promise = self.promise(span)?;
        if self.has_member(self.model[promise.variable].ty, "await_transform", span)? {
            value = self.call_promise(promise, "await_transform", &[value], span)?;
        }
        self.wait_for(promise, value, span)
    }

    pub(super) fn yield_expression(
        &mut self,
        operand: &'a ast::Expression<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let value = self.expression(operand)?;
        let promise = self.promise(span)?;
        let awaitable = self.call_promise(promise, "yield_value", &[value], span)?;
        self.wait_for(promise, awaitable, span)
    }

    pub(super) fn check_co_return(
        &mut self,
        operand: Option<&'a ast::Expression<'a>>,
        span: Span,
    ) -> Result<StatementKind<'a>> {
        let value = operand
            .map(|operand| self.expression(operand))
            .transpose()?;
        let promise = self.promise(span);
        let Some(promise) = self.unless_dependent(promise)? else {
            return Ok(StatementKind::Return(None));
        };
        let call = match value {
            Some(value) if self.pending_of(value).is_some() || !value.ty.is_void() => {
                let moved = self.movable_local(value).map(|_| {
                    self.call_promise(promise, "return_value", &[self.as_xvalue(value)], span)
                });
                moved.and_then(Result::ok).map_or_else(
                    || self.call_promise(promise, "return_value", &[value], span),
                    Ok,
                )?
            }
            _ => {
                value.into_iter().for_each(|effect| {
                    self.push_statement(StatementKind::Expression(effect), span)
                });
                self.call_promise(promise, "return_void", &[], span)?
            }
        };
        self.push_statement(StatementKind::Expression(call), span);
        Ok(StatementKind::Return(None))
    }

    /// The promise of the function around `span`, which is a coroutine from now on.
    fn promise(&mut self, span: Span) -> Result<Promise> {
        let Some(function) = self
            .context
            .function
            .filter(|_| !self.context.is_unevaluated)
        else {
            bail!(
                span,
                "a coroutine can suspend or return only in an evaluated part of a function's body"
            );
        };
        if self.is_generic() {
            return Err(Error::Dependent);
        } else if let Some(promise) = self.body().coroutine {
            return Ok(promise);
        }
        self.check_can_be_coroutine(function, span)?;
        let ty = self.promise_type(function, span)?;
        let handle = self.standard_instance("coroutine_handle", &[ty], span)?;
        let promise = Promise {
            variable: self.new_local(None, ty, span),
            handle,
            keyword: span,
        };
        Ok(*self.body().coroutine.insert(promise))
    }

    fn check_can_be_coroutine(&self, function: FunctionId, span: Span) -> Result<()> {
        let Function {
            name,
            parent,
            signature,
            flags,
            ..
        } = self.model[function];
        let is_lambda = self.model[function]
            .class()
            .is_some_and(|class| self.model[class].closure_signature.is_some());
        let what = match name {
            FunctionName::Identifier(known::MAIN)
                if parent == Parent::Namespace(NamespaceId::GLOBAL) =>
            {
                "'main'"
            }
            FunctionName::Constructor | FunctionName::Destructor => "a constructor or destructor",
            _ if flags.is_constexpr && !is_lambda => "a constexpr function",
            _ if signature.is_variadic => "a function with a C-style '...'",
            _ if self.holds_placeholder(signature.result) => {
                "a function whose return type is not written out"
            }
            _ => return Ok(()),
        };
        bail!(span, "{what} cannot be a coroutine")
    }

    /// `std::coroutine_traits<Result, Object, Parameters...>::promise_type`
    fn promise_type(&mut self, function: FunctionId, span: Span) -> Result<Type> {
        let signature = self.model[function].signature;
        let object = self
            .own_object(function, span)
            .map(|object| match signature.reference {
                RefQualifier::RValue => self.model.rvalue_reference_to(object.ty),
                _ => self.model.lvalue_reference_to(object.ty),
            });
        let types = [&[signature.result], object.as_slice(), signature.parameters].concat();
        let traits = self.standard_instance("coroutine_traits", &types, span)?;
        let name = ast::Binding {
            symbol: Symbol::intern("promise_type"),
            position: 0,
            span,
        };
        let Some(Entity::Typedef(ty) | Entity::Tag(ty)) = self
            .lookup(Qualifier::Type(traits), name, Filter::All)?
            .entity()
        else {
            bail!(
                span,
                "a coroutine cannot return '{}', which has no 'promise_type'",
                self.show(signature.result)
            );
        };
        self.require_complete(ty, span).map(|()| ty)
    }

    fn standard_instance(&mut self, name: &str, types: &[Type], span: Span) -> Result<Type> {
        let Some(Entity::Template(template)) = self.lookup_standard(Symbol::intern(name)) else {
            return Err(error!(span, "a coroutine needs 'std::{name}'")
                .with_hint("add #include <coroutine>")
                .into());
        };
        let written: Vec<_> = types.iter().map(|&ty| Written::Type(ty)).collect();
        self.specialize_type(TemplateArgument::Template(template), &written, span)
    }

    /// `*this`, which for a lambda is its closure.
    fn own_object(&mut self, function: FunctionId, span: Span) -> Option<Expr<'a>> {
        let Function {
            flags, signature, ..
        } = self.model[function];
        let ty = self.model[self.model[function].class().filter(|_| flags.has_this)?]
            .ty
            .with(signature.qualifiers);
        let pointer = self.model.pointer_to(ty);
        Some(self.lvalue(
            ExprKind::Dereference(self.prvalue(ExprKind::This, pointer, span)),
            ty,
            span,
        ))
    }

    fn has_member(&mut self, ty: Type, name: &str, span: Span) -> Result<bool> {
        let name = ast::Binding {
            symbol: Symbol::intern(name),
            position: 0,
            span,
        };
        Ok(!self
            .lookup(Qualifier::Type(ty), name, Filter::All)?
            .list
            .is_empty())
    }

    /// Calls a member that the language expects, on an object or else as a static one of `ty`.
    fn call_expected(
        &mut self,
        ty: Type,
        object: Option<Expr<'a>>,
        name: &str,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let name = ast::Binding {
            symbol: Symbol::intern(name),
            position: 0,
            span,
        };
        let found = self.lookup(Qualifier::Type(ty), name, Filter::All)?;
        if found.list.is_empty() {
            bail!(
                span,
                "a coroutine needs '{}' to have a member '{}' here",
                self.show(ty),
                name.symbol
            );
        }
        self.call_overloads(
            Overloads {
                object,
                ..Overloads::new(found, name)
            },
            arguments,
            span,
        )
    }

    fn call_on(
        &mut self,
        variable: VariableId,
        name: &str,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let object = self.plain_variable(variable, span);
        self.call_expected(object.ty, Some(object), name, arguments, span)
    }

    fn call_promise(
        &mut self,
        promise: Promise,
        name: &str,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        self.call_on(promise.variable, name, arguments, span)
    }

    fn plain_variable(&self, variable: VariableId, span: Span) -> Expr<'a> {
        self.lvalue(
            ExprKind::Variable(variable),
            self.model.without_reference(self.model[variable].ty),
            span,
        )
    }

    fn frame_address(&mut self, span: Span) -> Expr<'a> {
        let address = self.model.pointer_to(Type::VOID);
        self.prvalue(
            ExprKind::Builtin(Builtin::CoroutineFrame, &[]),
            address,
            span,
        )
    }

    fn wait_for(&mut self, promise: Promise, awaitable: Expr<'a>, span: Span) -> Result<Expr<'a>> {
        if self.body().handler_depth > 0 {
            bail!(span, "a coroutine cannot suspend inside a handler");
        }
        let operand = self.unary(ast::UnaryOperator::Await, awaitable, span)?;
        if self.model.class_of(operand.ty).is_none() {
            bail!(
                span,
                "a coroutine cannot wait for a value of type '{}'",
                self.show(operand.ty)
            );
        }
        let operand = self.materialize(operand)?;
        let reference = self.model.lvalue_reference_to(operand.ty);
        let awaiter = self.new_local(None, reference, span);
        let ready = self.call_on(awaiter, "await_ready", &[], span)?;
        let ready = self.contextual_bool(ready)?;
        let suspend = self.suspension(promise, awaiter, span)?;
        let resume = self.call_on(awaiter, "await_resume", &[], span)?;
        let wait = self.arena.alloc(Await {
            awaiter,
            operand,
            ready,
            suspend,
            resume,
        });
        Ok(self.node(ExprKind::Await(wait), resume.ty, resume.category, span))
    }

    fn suspension(
        &mut self,
        promise: Promise,
        awaiter: VariableId,
        span: Span,
    ) -> Result<Expr<'a>> {
        let frame = self.frame_address(span);
        let handle = self.call_expected(promise.handle, None, "from_address", &[frame], span)?;
        let next = self.call_on(awaiter, "await_suspend", &[handle], span)?;
        match next.ty.unqualified() {
            Type::VOID => Ok(next),
            Type::BOOL => Ok(self.load(next)),
            ty if self.model.class_of(ty).is_some() => {
                self.call_expected(ty, Some(next), "address", &[], span)
            }
            ty => bail!(
                span,
                "'await_suspend' must return 'void', 'bool' or a coroutine's handle, not '{}'",
                self.show(ty)
            ),
        }
    }

    /// If the function has turned out to be a coroutine, adds what surrounds its statements.
    pub(super) fn finish_coroutine(
        &mut self,
        body: &mut Body<'a>,
        first_statement: Mark,
    ) -> Result<()> {
        let (Some(promise), Some(function)) = (self.body().coroutine, self.context.function) else {
            return Ok(());
        };
        let Function {
            span, signature, ..
        } = self.model[function];
        if let Some(plain) = self.body().first_return {
            return Err(error!(plain, "a coroutine returns with 'co_return'")
                .with_note(promise.keyword, "this makes the function a coroutine")
                .into());
        }
        self.enclose_in_handlers(body, first_statement, span);
        let ty = self.model[promise.variable].ty;
        if self.has_member(ty, "return_void", span)? {
            if self.has_member(ty, "return_value", span)? {
                bail!(
                    span,
                    "'{}' cannot have both 'return_void' and 'return_value'",
                    self.show(ty)
                );
            }
            // The locals are gone by then.
            let statements = self.bodies.take(first_statement, self.arena);
            self.push_statement(
                StatementKind::Block(Block {
                    statements,
                    end: body.end,
                }),
                span,
            );
            let call = self.call_promise(promise, "return_void", &[], body.end)?;
            self.push_statement(StatementKind::Expression(call), body.end);
        }
        let copies = body.parameters;
        body.parameters = self.copy_parameters(copies)?;
        let arguments = self.promise_arguments(function, copies, span);
        if self
            .initialize_variable(promise.variable, Init::Direct(arguments))
            .is_err()
            || arguments.is_empty()
            || self
                .model
                .class_of(ty)
                .is_some_and(|class| self.classes[class].is_aggregate)
        {
            self.initialize_variable(promise.variable, Init::Default)?;
        }
        let on_failure = "get_return_object_on_allocation_failure";
        let failure = self
            .has_member(ty, on_failure, span)?
            .then(|| self.call_expected(ty, None, on_failure, &[], span))
            .transpose()?;
        let result = self.call_promise(promise, "get_return_object", &[], span)?;
        let (return_object, result) = self.keep_return_object(result, signature.result)?;
        let arguments = self.promise_arguments(function, body.parameters, span);
        let coroutine = Coroutine {
            allocation: self.allocate_frame(ty, arguments, failure.is_some(), span)?,
            allocation_failure: failure
                .map(|value| self.convert(value, signature.result))
                .transpose()?,
            deallocation: self.deallocate_frame(ty, span)?,
            copies,
            promise: promise.variable,
            return_object,
            result: if signature.result.is_void() {
                self.discard(result)?
            } else {
                self.convert(result, signature.result)?
            },
            start: self.wait_for_promise(promise, "initial_suspend", span)?,
            on_exception: self
                .call_promise(promise, "unhandled_exception", &[], span)
                .and_then(|call| self.discard(call))?,
            finish: self.wait_for_promise(promise, "final_suspend", body.end)?,
        };
        body.coroutine = Some(self.arena.alloc(coroutine));

        Ok(())
    }

    /// Like g++ and clang, convert a return object of another type only when the body has first suspended or ended.
    fn keep_return_object(
        &mut self,
        object: Expr<'a>,
        result: Type,
    ) -> Result<(&'a [Statement<'a>], Expr<'a>)> {
        let (ty, span) = (object.ty.unqualified(), object.span);
        if result.is_void() || self.model.is_reference(result) || ty == result.unqualified() {
            return Ok((&[], object));
        }
        let variable = self.new_local(None, ty, span);
        self.initialize_variable(variable, Init::Copy(object))?;
        let declaration = Statement {
            kind: StatementKind::Declare(variable),
            span,
        };
        Ok((self.slice(&[declaration]), self.forward(variable, span)))
    }

    fn wait_for_promise(&mut self, promise: Promise, name: &str, span: Span) -> Result<Expr<'a>> {
        let awaitable = self.call_promise(promise, name, &[], span)?;
        let wait = self.wait_for(promise, awaitable, span)?;
        if name == "final_suspend" && self.may_throw(wait) {
            bail!(
                span,
                "the 'final_suspend' of '{}' must be noexcept, and so must its awaiter's members",
                self.show(self.model[promise.variable].ty)
            );
        }
        self.discard(wait)
    }

    /// The statements have named the parameters all along, so those become the copies, and new ones are made.
    fn copy_parameters(&mut self, copies: &[VariableId]) -> Result<&'a [VariableId]> {
        let mut parameters = Vec::new();
        for &copy in copies {
            let Variable { ty, span, .. } = self.model[copy];
            let parameter = self.new_parameter(None, ty, span);
            let value = self.forward(parameter, span);
            self.model[copy].flags.is_parameter = false;
            self.initialize_variable(copy, Init::Direct(self.slice(&[value])))?;
            parameters.push(parameter);
        }
        Ok(self.slice(&parameters))
    }

    /// What the promise's constructor and its `operator new` are offered.
    fn promise_arguments(
        &mut self,
        function: FunctionId,
        variables: &[VariableId],
        span: Span,
    ) -> &'a [Expr<'a>] {
        let object = self.own_object(function, span);
        let values = variables
            .iter()
            .map(|&variable| self.plain_variable(variable, span));
        self.slice(&object.into_iter().chain(values).collect::<Vec<_>>())
    }

    fn allocate_frame(
        &mut self,
        promise: Type,
        arguments: &[Expr<'a>],
        may_fail: bool,
        span: Span,
    ) -> Result<Expr<'a>> {
        let (found, name) = self.allocation_functions(promise, known::NEW, false, span)?;
        let is_own = found.naming_class.is_some();
        let overloads = Overloads::new(found, name);
        let mut plain = vec![self.prvalue(
            ExprKind::Builtin(Builtin::CoroutineSize, &[]),
            Type::SIZE,
            span,
        )];
        if is_own
            && let Ok(call) =
                self.call_overloads(overloads.clone(), &[&plain, arguments].concat(), span)
        {
            return Ok(call);
        } else if !is_own
            && may_fail
            && let Some(nothrow) = self.lookup_standard(Symbol::intern("nothrow"))
        {
            plain.push(self.entity_value(nothrow, name)?);
        }
        self.call_overloads(overloads, &plain, span)
    }

    fn deallocate_frame(&mut self, promise: Type, span: Span) -> Result<Expr<'a>> {
        let deallocator = self.usual_deallocator(promise, false, false, span)?;
        let size = self.prvalue(
            ExprKind::Builtin(Builtin::CoroutineSize, &[]),
            Type::SIZE,
            span,
        );
        let arguments = [self.frame_address(span), size];
        match *self.model[deallocator].signature.parameters {
            [_] => self.call_function(deallocator, None, &arguments[..1], span),
            [_, Type::SIZE] => self.call_function(deallocator, None, &arguments, span),
            _ => error::unsupported(
                span,
                "a promise with a stricter alignment than 'operator new' gives",
            ),
        }
    }
}

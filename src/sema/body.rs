//! Function bodies: written ones, and those that the compiler writes.

use super::bodies::Mark;
use super::declaration::{Progress, Special};
use crate::model::{
    Block, Body, Callee, ClassId, ClassKey, Deleter, Expr, ExprKind, Function, FunctionId,
    FunctionName, Handler, Order, Parent, Signature, Statement, StatementKind, Type, TypeKind,
    VariableId,
};
use crate::sema::bodies::BodyState;
use crate::sema::context::Context;
use crate::sema::declaration::Source;
use crate::sema::error::{Error, Result};
use crate::sema::instantiation::Subject;
use crate::sema::name::ScopeId;
use crate::sema::{Sema, error, jumps};
use crate::source::{Span, Symbol};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    /// Checks a function that is not a template where it is defined, whether or not anything uses it.
    pub(super) fn check_user_function(&mut self, function: FunctionId) {
        self.define_function(function, self.model[function].span);
    }

    /// Defines a function that a constant or a deduced type needs. A member's body counts as written after its class.
    pub(super) fn define_if_due(&mut self, function: FunctionId, span: Span) {
        if !self.worklist.is_late(function) {
            self.define_function(function, span);
        }
    }

    /// Gives a function its body, if this translation unit has one for it. `span` is what needs it.
    pub(super) fn define_function(&mut self, function: FunctionId, span: Span) {
        if matches!(
            self.functions[function].progress,
            Progress::Started | Progress::Done
        ) || self.reporter.has_stopped()
        {
            return;
        }
        let Some(source) = self.find_source(function) else {
            return;
        };
        self.is_noexcept(function);
        let Function {
            flags,
            span: defined_at,
            ..
        } = self.model[function];
        if flags.is_deleted {
            return;
        }
        let is_on_demand = match source {
            Source::Written { scope, .. } => {
                self.scope(scope).templating.is_instantiated || self.is_on_demand(defined_at)
            }
            _ => true,
        };
        if is_on_demand {
            let define = |sema: &mut Self| {
                sema.define_from(function, source);
                Ok(())
            };
            let result =
                self.instantiating(Subject::Function(function), span, ScopeId::GLOBAL, define);
            self.recover(result, span);
        } else {
            let context = Context::new(ScopeId::GLOBAL, None);
            self.within(context, |sema| {
                sema.elsewhere(ScopeId::GLOBAL, |sema| sema.define_from(function, source))
            });
        }
    }

    pub(super) fn find_source(&mut self, function: FunctionId) -> Option<Source<'a>> {
        if let (None, Some(class)) = (
            self.functions[function].source,
            self.model[function].class(),
        ) && (!self.classes[class].is_instantiated_elsewhere
            || self.model[function].instance.is_some()
            || self.model[function].flags.is_inline
            || self.holds_placeholder(self.model[function].signature.result))
        {
            self.replay_out_of_line(class, self.key_of(self.model[function].name));
        }
        if self.functions[function].source.is_none() && self.model[function].flags.is_instantiated {
            self.functions[function].source = self.template_source(function);
        }
        self.functions[function].source
    }

    /// Tells whether the body is free of errors.
    pub(super) fn define_from(&mut self, function: FunctionId, source: Source<'a>) -> bool {
        self.functions[function].progress = Progress::Started;
        let (errors, span) = (self.reporter.error_count(), self.model[function].span);
        let (body, scope) = match source {
            Source::Written {
                suffix,
                body,
                scope,
            } => (
                self.in_body(function, scope, |sema| {
                    sema.check_written_body(function, suffix, body)
                }),
                scope,
            ),
            _ => (self.synthesize_body(function, source), ScopeId::GLOBAL),
        };
        self.functions[function].progress = Progress::Done;
        let Some(body) = self
            .in_scope(scope, |sema| sema.recover(body, span))
            .filter(|_| self.reporter.error_count() == errors)
        else {
            return self.reporter.error_count() == errors
                && self.scope(scope).templating.is_generic;
        };
        let body = &*self.arena.alloc(body);
        let is_checked = !self.is_on_demand(span) && matches!(source, Source::Written { .. });
        if is_checked {
            jumps::check(&self.model, body)
                .into_iter()
                .for_each(|error| self.emit(error));
        }
        let is_constexpr = self.model[function].flags.is_constexpr
            && !self.scope(scope).templating.is_instantiated;
        if is_checked && is_constexpr {
            let checked = self.check_constexpr_function(function, body);
            self.recover(checked, span);
        }
        // The tree of a template as it is written was only for finding errors.
        if !self.scope(scope).templating.is_generic {
            self.model[function].body = Some(body);
            self.model[function].flags.is_defined = true;
            if is_checked {
                self.worklist.add_user_function(function);
            }
        }
        true
    }

    /// Runs `work` in the outermost block of a function.
    fn in_body(
        &mut self,
        function: FunctionId,
        outer: ScopeId,
        work: impl FnOnce(&mut Self) -> Result<Body<'a>>,
    ) -> Result<Body<'a>> {
        let Function {
            flags, signature, ..
        } = self.model[function];
        let class = self.model[function].class();
        let this_type = match class {
            Some(class) if self.closures.contains(class) && !flags.is_implicit => {
                self.closures.this_type(class)
            }
            _ => class
                .filter(|_| flags.has_this)
                .map(|class| self.model[class].ty.with(signature.qualifiers)),
        };
        let is_unevaluated = self.context.is_unevaluated && flags.is_defaulted;
        let context = Context {
            function: Some(function),
            this_type,
            is_unevaluated,
            is_immediate: flags.is_consteval,
            argument_lookup_end: self.argument_lookup_end_of(function, outer),
            ..Context::new(outer, self.context.frame)
        };
        if let Some(turn) = self.turn_of_closure(self.model[function].parent) {
            self.expansion = Some(turn);
        }
        self.within(context, |sema| {
            sema.in_block(|sema| {
                let scope = sema.context.scope;
                sema.scope_mut(scope).owner = Parent::Function(function);
                let first_statement = sema.bodies.enter(BodyState {
                    scope,
                    earlier_errors: sema.reporter.error_count(),
                    ..BodyState::default()
                });
                let body =
                    work(sema).and_then(|body| sema.finish_body(function, body, first_statement));
                sema.bodies.leave(first_statement);
                body
            })
        })
    }

    /// A system header's body is checked late, but must not find what was declared since. A template's may.
    fn argument_lookup_end_of(&self, function: FunctionId, scope: ScopeId) -> u32 {
        let is_plain = !self.scope(scope).templating.is_templated()
            && self.tokens.is_system(self.model[function].span);
        match self.functions[function].source {
            Some(Source::Written { body, .. }) if is_plain => body.tokens.end,
            _ => u32::MAX,
        }
    }

    fn check_written_body(
        &mut self,
        function: FunctionId,
        suffix: &'a ast::FunctionSuffix<'a>,
        syntax: &'a ast::Deferred<'a, ast::FunctionBody<'a>>,
    ) -> Result<Body<'a>> {
        let Function {
            name,
            signature,
            span,
            ..
        } = self.model[function];
        let again = Context {
            checks_access: false,
            repeats_parameters: true,
            ..self.context
        };
        let (resolved, _) = self.within(again, |sema| sema.resolve_parameters(suffix))?;
        self.within(
            Context {
                function: None,
                ..self.context
            },
            |sema| {
                resolved.iter().try_for_each(|parameter| {
                    sema.require_object_type(parameter.ty, parameter.syntax.span)
                })?;
                let has_result =
                    !signature.result.is_void() && !sema.model.is_dependent(signature.result);
                if has_result {
                    sema.require_object_type(signature.result, span)
                } else {
                    Ok(())
                }
            },
        )?;
        let mut body = empty_body(
            self.declare_parameters(suffix, &resolved)?,
            self.tokens.get(syntax.tokens.end - 1).span,
        );

        self.context.position = syntax.tokens.end - 1;

        self.functions[function].object = body
            .parameters
            .first()
            .copied()
            .filter(|_| self.model[function].flags.has_explicit_object);
        let syntax = self.parse(syntax)?;
        body.end = self.tokens.get(syntax.block.tokens.end).span;
        match (
            self.model[function]
                .class()
                .filter(|_| name == FunctionName::Constructor),
            syntax.initializers,
        ) {
            (Some(class), written) => {
                let initializers = self.check_member_initializers(class, written, span);
                body.initializers = self.recover(initializers, span).unwrap_or_default();
            }
            (None, [first, ..]) => bail!(
                first.name.span,
                "only a constructor can have member initialisers"
            ),
            (None, []) => {}
        }
        let first_statement = self.bodies.mark();
        if syntax.handlers.is_empty() {
            self.check_statements(syntax.block);
        } else {
            let block = self.check_block(syntax.block);
            self.bodies.add(block.statements);
            body.handlers = self.check_handlers(syntax.handlers)?;
        }
        self.finish_coroutine(&mut body, first_statement)?;
        if let ast::ExceptionSpecification::Dynamic(allowed, span) = suffix.exceptions
            && !self.is_generic()
        {
            let enforcer = self.specification_handler(allowed, span)?;
            if body.handlers.is_empty() {
                body.handlers = enforcer;
            } else if matches!(name, FunctionName::Constructor | FunctionName::Destructor) {
                return error::unsupported(
                    span,
                    "'throw(...)' on a constructor or destructor with a function try block",
                );
            } else {
                self.enclose_in_handlers(&mut body, first_statement, span);
                body.handlers = enforcer;
            }
        }
        Ok(body)
    }

    /// Turns a function try block into a plain one.
    pub(super) fn enclose_in_handlers(
        &mut self,
        body: &mut Body<'a>,
        first_statement: Mark,
        span: Span,
    ) {
        if !body.handlers.is_empty() {
            let block = Block {
                statements: self.bodies.take(first_statement, self.arena),
                end: body.end,
            };
            self.push_statement(
                StatementKind::Try(block, std::mem::take(&mut body.handlers)),
                span,
            );
        }
    }

    /// `throw(A, B)` acts as `catch (...) { enforce(2, &typeid(A), &typeid(B)); }` around the whole function.
    fn specification_handler(
        &mut self,
        allowed: &[&ast::TypeId<'a>],
        span: Span,
    ) -> Result<&'a [Handler<'a>]> {
        let mut arguments = vec![self.integer(allowed.len() as i128, Type::INT, span)];
        for syntax in allowed {
            let ty = self.concrete_type(syntax)?;
            let ty = self.model.decay(self.model.without_reference(ty));
            self.require_complete(ty, syntax.span)?;
            let type_info = self.lvalue(ExprKind::TypeInfo(ty), Type::CHAR, span);
            let address = self.model.pointer_to(Type::CHAR);
            arguments.push(self.prvalue(ExprKind::AddressOf(type_info), address, span));
        }
        let symbol = Symbol::intern("__minicpp_enforce_specification");
        let call = self.call_library_builtin(
            ast::Binding {
                symbol,
                position: 0,
                span,
            },
            symbol,
            &arguments,
            span,
        )?;
        let statements = self.slice(&[Statement {
            kind: StatementKind::Expression(call),
            span,
        }]);
        Ok(self.slice(&[Handler {
            variable: None,
            block: Block {
                statements,
                end: span,
            },
            span,
        }]))
    }

    fn finish_body(
        &mut self,
        function: FunctionId,
        mut body: Body<'a>,
        first_statement: Mark,
    ) -> Result<Body<'a>> {
        body.statements = self.bodies.take(first_statement, self.arena);
        let state = std::mem::take(self.body());
        body.addressed_labels = self.slice(&state.labels.finish()?);
        body.calls_alloca = state.calls_alloca;
        body.label_count = state.label_count;
        body.named_return_value = state
            .returned
            .flatten()
            .filter(|_| !self.options.copies_returned_locals);
        let Function {
            name,
            signature,
            flags,
            span,
            ..
        } = self.model[function];
        if self.is_generic() {
            return Ok(body);
        } else if self.holds_placeholder(signature.result) {
            if state.returned.is_some() || self.reporter.error_count() > state.earlier_errors {
                return Err(Error::Reported);
            }
            self.deduce_from_return(function, signature.result, None, span)?;
        }
        if let (Some(class), FunctionName::Constructor | FunctionName::Destructor) =
            (self.model[function].class(), name)
        {
            // Both store the vptr, and both may have to destroy the bases and fields.
            for virtual_function in self.model[class].virtual_functions.clone() {
                self.enqueue_function(virtual_function, span);
            }
            if self.model[class].key != ClassKey::Union {
                self.subobject_classes(class)
                    .into_iter()
                    .try_for_each(|part| self.use_destructor(self.model[part].ty, span))?;
            }
            if name == FunctionName::Destructor && flags.is_virtual {
                body.deleter = Some(self.deleter_of(class, span)?);
            }
        }
        Ok(body)
    }

    fn deleter_of(&mut self, class: ClassId, span: Span) -> Result<Deleter<'a>> {
        let ty = self.model[class].ty;
        let Some(function) = self.destroying_deallocator(ty, span)? else {
            return self
                .usual_deallocator(ty, false, false, span)
                .map(Deleter::Deallocate);
        };
        let this = self.this_pointer(span)?;
        self.call_destroying_delete(function, this, span)
            .map(Deleter::Destroying)
    }

    pub(super) fn body(&mut self) -> &mut BodyState {
        self.bodies
            .innermost()
            .expect("statements are checked only inside a body")
    }

    pub(super) fn synthesize_body(
        &mut self,
        function: FunctionId,
        source: Source<'a>,
    ) -> Result<Body<'a>> {
        let Function {
            signature, span, ..
        } = self.model[function];
        let class = self.class_of_defaulted(function).ok_or(Error::Reported)?;
        self.in_body(function, self.classes[class].scope, |sema| {
            let parameters: Vec<_> = signature
                .parameters
                .iter()
                .map(|&ty| sema.new_parameter(None, ty, span))
                .collect();
            let arguments: Vec<_> = parameters
                .iter()
                .map(|&parameter| sema.forward(parameter, span))
                .collect();
            let mut body = empty_body(sema.slice(&parameters), span);
            match (source, sema.special_kind(function)) {
                (Source::Inherited(base), _) => {
                    body.initializers =
                        sema.inherited_initializers(class, base, &arguments, span)?
                }
                (Source::Invoker(operator), _) => {
                    let closure =
                        sema.prvalue(ExprKind::Aggregate(&[]), sema.model[class].ty, span);
                    let object = Some(sema.materialize(closure)?)
                        .filter(|_| sema.model[operator].flags.has_this);
                    let arguments = sema.hand_on(&arguments, signature)?;
                    sema.use_function(operator, span)?;
                    let call = sema.finish_call(
                        Callee::Direct(operator, object),
                        signature,
                        arguments,
                        Order::Usual,
                        span,
                    )?;
                    sema.push_statement(StatementKind::Return(Some(call)), span);
                }
                (Source::PointerTo(invoker), _) => {
                    let invoker = sema.function_value(invoker, span)?;
                    let address = sema.load(invoker);
                    sema.push_statement(StatementKind::Return(Some(address)), span);
                }
                (_, Some(Special::DefaultConstructor)) => {
                    body.initializers =
                        sema.complete_initializers(class, &Default::default(), span)?
                }
                (_, Some(Special::CopyConstructor | Special::MoveConstructor)) => {
                    body.initializers = sema.copy_subobjects(class, arguments[0])?
                }
                (_, Some(Special::CopyAssignment | Special::MoveAssignment)) => {
                    let (object, source) = match arguments[..] {
                        [object, source] => (object, source),
                        _ => (sema.implicit_object(span)?, arguments[0]),
                    };
                    sema.assign_subobjects(class, object, source)?
                }
                (_, Some(Special::Destructor)) => {}
                (_, None) => sema.compare_operands(function, class, &arguments)?,
            }
            Ok(body)
        })
    }

    /// A parameter as `std::forward` would pass it on.
    pub(super) fn forward(&mut self, parameter: VariableId, span: Span) -> Expr<'a> {
        let ty = self.model[parameter].ty;
        let value = self.lvalue(
            ExprKind::Variable(parameter),
            self.model.without_reference(ty),
            span,
        );
        if matches!(self.model.kind(ty), TypeKind::LValueReference(_)) {
            value
        } else {
            self.as_xvalue(value)
        }
    }

    /// A function that returns `auto` must be checked before anything can use it.
    pub(super) fn deduce_return_type(&mut self, function: FunctionId, span: Span) -> Result<()> {
        if self.model.is_dependent_scope(self.model[function].parent) {
            return Err(Error::Dependent);
        }
        self.define_if_due(function, span);
        if !self.holds_placeholder(self.model[function].signature.result) {
            return Ok(());
        } else if self.is_generic() {
            return Err(Error::Dependent);
        } else if self.functions[function].progress == Progress::Done {
            return Err(Error::Reported);
        }
        let early = error!(
            span,
            "'{}' is used before its return type is deduced",
            self.model.function_name(function)
        );
        Err(early.with_hint("write its return type out").into())
    }

    pub(super) fn settle_return_type(&mut self, function: FunctionId, result: Type) {
        self.model[function].signature = self.arena.alloc(Signature {
            result,
            ..*self.model[function].signature
        });
    }
}

fn empty_body(parameters: &[VariableId], end: Span) -> Body<'_> {
    Body {
        parameters,
        initializers: &[],
        statements: &[],
        handlers: &[],
        named_return_value: None,
        deleter: None,
        coroutine: None,
        label_count: 0,
        addressed_labels: &[],
        calls_alloca: false,
        end,
    }
}

//! Function calls, and the choice between static and virtual binding.

use smallvec::SmallVec;

use super::Named;
use crate::model::{
    Access, Call, Callee, ClosureContext, Conversion, Expr, ExprKind, Expression, FloatKind,
    Function, FunctionFlags, FunctionId, FunctionName, Order, Qualifier, Signature, Type, TypeKind,
};
use crate::sema::Sema;
use crate::sema::context::Context;
use crate::sema::error::{Error, Result};
use crate::sema::expression::Overloads;
use crate::sema::instantiation::Subject;
use crate::sema::name::{Declared, Entity, Filter, Found};
use crate::sema::overload::{Candidate, Candidates, Chosen, Request, Rewriting};
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(super) fn call_expression(
        &mut self,
        syntax: &'a ast::Expression<'a>,
        callee: &'a ast::Expression<'a>,
        list: &'a [&'a ast::Expression<'a>],
    ) -> Result<Expr<'a>> {
        let (callee, span) = (self.named(callee, Filter::Callees)?, syntax.span);
        let arguments = self.arguments(list)?;
        if self.any_is_type_dependent(&arguments) {
            return Err(match callee {
                Named::Functions(overloads) => {
                    self.postpone_call(&overloads.found, overloads.object, span)
                }
                _ => Error::Dependent,
            });
        }
        match callee {
            Named::Functions(overloads)
                if overloads.found.list.is_empty()
                    && super::builtin::is_builtin_name(overloads.name.symbol) =>
            {
                self.call_builtin(overloads.name, &arguments, span)
            }

            Named::Functions(overloads) => self.resolve_operation(syntax, &arguments, |sema| {
                sema.call_overloads(overloads, &arguments, span)
            }),
            Named::Value(callee) => self
                .require_known_types(&[callee])
                .and_then(|()| self.call_value(callee, &arguments, span)),
            Named::Destructor { .. } if !arguments.is_empty() => {
                bail!(span, "a destructor takes no arguments")
            }
            Named::Destructor {
                object,
                is_qualified,
            } => self.call_destructor(object, is_qualified, span),
            Named::Bound { object, pointer } => {
                self.call_member_pointer(object, pointer, &arguments, span)
            }
        }
    }

    /// Leaves a call to the instantiations. It may reach a member of `*this`, which a lambda must then have captured.
    pub(super) fn postpone_call(
        &mut self,
        found: &Found<'a>,
        object: Option<Expr<'a>>,
        span: Span,
    ) -> Error {
        let takes_this = |declared: &Declared| match declared.entity {
            Entity::Function(function) => self.model[function].flags.has_this,
            Entity::Template(template) if self.is_function(declared.entity) => {
                !self.function_template(template).syntax.specifiers.is_static
            }
            _ => false,
        };
        if object.is_none()
            && found
                .naming_class
                .is_some_and(|class| self.has_implicit_object(class))
            && found.list.iter().any(takes_this)
        {
            drop(self.this_pointer(span));
        }
        Error::Dependent
    }

    pub(in crate::sema) fn call_overloads(
        &mut self,
        mut overloads: Overloads<'a>,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let name = overloads.name;
        self.add_filed_functions(name, arguments, &mut overloads.found);
        if overloads.uses_arguments {
            self.lookup_by_arguments(name, arguments, &mut overloads.found);
        }
        let Found {
            ref list,
            naming_class,
            ..
        } = overloads.found;
        if list.is_empty() {
            return Err(self.undeclared(Qualifier::None, name, "function"));
        }
        // `this` is captured only if the chosen function needs it.
        let has_implicit_object = overloads.object.is_none()
            && naming_class.is_some_and(|class| self.has_implicit_object(class));
        let stand_in = self
            .context
            .this_type
            .filter(|_| has_implicit_object)
            .map(|ty| self.lvalue(ExprKind::Uninitialized, ty, span));
        let request = Request {
            object: overloads.object.or(stand_in),
            template_arguments: overloads.template_arguments,
            ..Request::new(arguments, span)
        };
        let chosen = self.choose(list, &request).map_err(|failure| {
            self.overload_error(
                failure,
                &format!("function '{}'", name.symbol),
                list,
                &request,
            )
        })?;
        let FunctionFlags {
            has_this,
            has_explicit_object,
            ..
        } = self.model[chosen.function].flags;
        if (has_this || has_explicit_object) && overloads.object.is_none() {
            if !has_implicit_object && self.may_be_base_member() {
                return Err(Error::Dependent);
            } else if !has_implicit_object {
                bail!(
                    name.span,
                    "'{}' is a non-static member function, so it needs an object",
                    self.model.function_name(chosen.function)
                );
            }
            overloads.object = Some(self.implicit_object(name.span)?);
        }
        self.call_chosen(chosen, &overloads, arguments, Order::Usual, span)
    }

    /// `object.name(arguments)` where the language itself writes the call.
    pub(in crate::sema) fn call_member(
        &mut self,
        object: Expr<'a>,
        symbol: Symbol,
        arguments: &[Expr<'a>],
        is_qualified: bool,
        span: Span,
    ) -> Result<Expr<'a>> {
        let name = ast::Binding {
            symbol,
            position: 0,
            span,
        };
        let found = self.lookup(Qualifier::Type(object.ty), name, Filter::All)?;
        // A base's protected members are named through the derived object that the base is part of.
        let context = Context {
            checks_access: !is_qualified
                || found
                    .list
                    .iter()
                    .all(|declared| declared.access != Access::Protected),
            ..self.context
        };
        self.within(context, |sema| {
            sema.call_overloads(
                Overloads {
                    object: Some(object),
                    is_qualified,
                    ..Overloads::new(found, name)
                },
                arguments,
                span,
            )
        })
    }

    pub(super) fn call_chosen(
        &mut self,
        chosen: Chosen<'a>,
        overloads: &Overloads<'a>,
        arguments: &[Expr<'a>],
        order: Order,
        span: Span,
    ) -> Result<Expr<'a>> {
        let Chosen { function, declared } = chosen;
        let Function { flags, name, .. } = self.model[function];
        let (naming_class, object) = (
            overloads.found.naming_class,
            overloads.object.filter(|_| flags.has_this),
        );
        let object_class = object.and_then(|object| self.model.class_of(object.ty));
        self.check_access(
            naming_class,
            Declared {
                entity: Entity::Function(function),
                ..declared
            },
            object_class,
            overloads.name,
        )?;
        self.use_function(function, span)?;
        let signature = self.model[function].signature;
        let explicit_object = overloads.object.filter(|_| flags.has_explicit_object);
        let arguments = explicit_object.map_or(arguments, |object| {
            self.slice(&[&[object], arguments].concat())
        });
        let order = match order {
            Order::Usual if explicit_object.is_some() => Order::ObjectFirst,
            _ => order,
        };
        let arguments = self.convert_call_arguments(Some(function), signature, arguments, span)?;
        if self.model.is_dependent_scope(self.model[function].parent) {
            return Ok(self.dependent_value(signature.result, span));
        }
        let Some(object) = object else {
            let call = self.finish_call(
                Callee::Direct(function, None),
                signature,
                arguments,
                order,
                span,
            )?;
            return self.after_object(
                overloads.object.filter(|_| !flags.has_explicit_object),
                call,
            );
        };
        let object = self.materialize(object)?;
        let is_overrider_known =
            declared.class == self.model[function].class() && self.has_exact_type(object);
        let is_virtual =
            flags.is_virtual && !overloads.is_qualified && !flags.is_final && !is_overrider_known;
        self.check_naming_class(object, naming_class, span)?;
        let object = self.member_object(
            object,
            [naming_class, declared.class, self.model[function].class()],
        )?;
        if self.model[function].is_trivial && name == FunctionName::Operator(known::ASSIGN) {
            return Ok(self.trivial_assignment(object, arguments[0]));
        }
        let callee = if is_virtual {
            Callee::Virtual(function, object)
        } else {
            Callee::Direct(function, Some(object))
        };
        self.finish_call(callee, signature, arguments, order, span)
    }

    /// Whether the object can only be of its static type, so that even g++ -O0 binds its calls statically.
    fn has_exact_type(&self, object: Expr<'a>) -> bool {
        match object.kind {
            ExprKind::Variable(variable) if !self.model.is_reference(self.model[variable].ty) => {
                true
            }
            ExprKind::Field(_, field) if !self.model.is_reference(self.model[field].ty) => true,
            ExprKind::Materialize(..) => true,
            _ => self
                .model
                .class_of(object.ty)
                .is_some_and(|class| self.model[class].is_final),
        }
    }

    /// Calls one known function, with no lookup and no access check.
    pub(in crate::sema) fn call_function(
        &mut self,
        function: FunctionId,
        object: Option<Expr<'a>>,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let overloads = Overloads {
            object,
            ..Overloads::new(
                Found::default(),
                ast::Binding {
                    symbol: known::EMPTY,
                    position: 0,
                    span,
                },
            )
        };
        self.call_chosen(
            Chosen {
                function,
                declared: Declared::public(Entity::Function(function)),
            },
            &overloads,
            arguments,
            Order::Usual,
            span,
        )
    }

    pub(in crate::sema) fn call_conversion(
        &mut self,
        chosen: Chosen<'a>,
        object: Expr<'a>,
    ) -> Result<Expr<'a>> {
        let found = Found {
            naming_class: self.model.class_of(object.ty),
            ..Found::default()
        };
        let name = ast::Binding {
            symbol: known::CONVERSION_KEY,
            position: 0,
            span: object.span,
        };
        self.call_chosen(
            chosen,
            &Overloads {
                object: Some(object),
                ..Overloads::new(found, name)
            },
            &[],
            Order::Usual,
            object.span,
        )
    }

    /// The pointer or reference to a function that an object converts to in order to be called, if that suits the
    /// arguments better than any `operator()`: [over.call.object].
    fn surrogate(
        &mut self,
        object: Expr<'a>,
        operators: &Found<'a>,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Option<Type> {
        // A lambda converts too, but its own operator always wins.
        if self
            .model
            .class_of(object.ty)
            .is_some_and(|class| self.closures.contains(class))
        {
            return None;
        }
        let mut candidates = Candidates::new();
        for ty in self.scalar_forms(object) {
            let pointer = self.model.decay(self.model.without_reference(ty));
            let Some(signature) = self
                .model
                .pointee_of(pointer)
                .and_then(|ty| self.model.signature_of(ty))
            else {
                continue;
            };
            let count = signature.parameters.len();
            let pairs = [(&object, &ty)]
                .into_iter()
                .chain(arguments.iter().zip(signature.parameters));
            if (arguments.len() == count || arguments.len() > count && signature.is_variadic)
                && let Some(sequences) = pairs
                    .map(|(value, &ty)| self.implicit_sequence(value, ty, true))
                    .collect()
            {
                candidates.push(Candidate {
                    function: None,
                    sequences,
                    afterwards: None,
                    rewriting: Rewriting::None,
                    operands: [ty, Type::VOID],
                });
            }
        }
        if !candidates.is_empty() {
            let request = Request {
                object: Some(object),
                ..Request::new(arguments, span)
            };
            candidates.extend(self.viable_candidates(&operators.list, &request));
        }
        let best = self.best_candidate(&candidates, arguments.len()).ok()?;
        best.function.is_none().then_some(best.operands[0])
    }

    pub(super) fn call_value(
        &mut self,
        callee: Expr<'a>,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        if let Some(class) = self.model.class_of(callee.ty) {
            self.require_complete(callee.ty, span)?;
            let operators = self.lookup_member(class, known::CALL, span)?;
            if let Some(ty) = self.surrogate(callee, &operators, arguments, span) {
                let function = self.convert(callee, ty)?;
                return self.call_value(function, arguments, span);
            } else if !operators.list.is_empty() {
                return self.call_member(callee, known::CALL, arguments, false, span);
            } else if self.is_damaged(callee.ty) {
                return Err(Error::Reported);
            }
        }
        let signature_of = |sema: &Self, ty| sema.model.signature_of(sema.model.pointee_of(ty)?);
        let pointer =
            self.contextual_scalar(callee, |sema, ty| signature_of(sema, ty).is_some())?;
        let Some(signature) = signature_of(self, pointer.ty) else {
            bail!(
                callee.span,
                "a value of type '{}' cannot be called",
                self.show(callee.ty)
            );
        };
        let arguments = self.convert_call_arguments(None, signature, arguments, span)?;
        let callee = match pointer.kind {
            ExprKind::AddressOf(&Expression {
                kind: ExprKind::Function(function),
                ..
            }) => Callee::Direct(function, None),
            _ => Callee::Pointer(pointer),
        };
        self.finish_call(callee, signature, arguments, Order::Usual, span)
    }

    fn call_member_pointer(
        &mut self,
        object: Expr<'a>,
        pointer: Expr<'a>,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let TypeKind::MemberPointer { member, .. } = self.model.kind(pointer.ty) else {
            return Err(Error::Reported);
        };
        let signature = self.model.signature_of(member).ok_or(Error::Reported)?;
        if self.object_sequence(object, None, signature).is_none() {
            bail!(
                span,
                "a member function of type '{}' cannot be called on this '{}'",
                self.show(member),
                self.show(object.ty)
            );
        }
        let arguments = self.convert_call_arguments(None, signature, arguments, span)?;
        self.finish_call(
            Callee::MemberPointer { object, pointer },
            signature,
            arguments,
            Order::Usual,
            span,
        )
    }

    fn call_destructor(
        &mut self,
        object: Expr<'a>,
        is_qualified: bool,
        span: Span,
    ) -> Result<Expr<'a>> {
        self.use_destructor(object.ty, span)?;
        let kind = match self
            .model
            .destructor_of(object.ty)
            .filter(|_| self.model.class_of(object.ty).is_some())
        {
            Some(destructor) => ExprKind::Destroy {
                object,
                destructor,
                is_virtual: self.model[destructor].flags.is_virtual && !is_qualified,
            },
            None => ExprKind::Convert(Conversion::ToVoid, object),
        };
        Ok(self.prvalue(kind, Type::VOID, span))
    }

    pub(in crate::sema) fn finish_call(
        &mut self,
        callee: Callee<'a>,
        signature: &Signature<'a>,
        arguments: &'a [Expr<'a>],
        order: Order,
        span: Span,
    ) -> Result<Expr<'a>> {
        if self.model.class_of(signature.result).is_some() && !self.context.is_unevaluated {
            self.require_complete(signature.result, span)?;
        }
        let call = self.typed(
            ExprKind::Call(self.arena.alloc(Call {
                callee,
                arguments,
                order,
            })),
            signature.result,
            span,
        );
        match callee {
            Callee::Direct(function, _) | Callee::Virtual(function, _) => {
                self.evaluate_if_immediate(function, call)
            }
            _ => Ok(call),
        }
    }

    /// Initialises each parameter, from a default argument where the call gives none.
    pub(in crate::sema) fn convert_call_arguments(
        &mut self,
        function: Option<FunctionId>,
        signature: &Signature<'a>,
        given: &[Expr<'a>],
        span: Span,
    ) -> Result<&'a [Expr<'a>]> {
        let count = signature.parameters.len();
        if given.len() > count && !signature.is_variadic
            || given.len() < count && function.is_none()
        {
            bail!(
                span,
                "this function takes {count} argument(s), but {} are given",
                given.len()
            );
        }
        let mut arguments = SmallVec::<[Expr; 4]>::new();
        for (index, &parameter) in signature.parameters.iter().enumerate() {
            arguments.push(match (given.get(index), function) {
                (Some(argument), _) => self.convert(argument, parameter)?,
                (None, Some(function)) => self.default_call_argument(function, index, span)?,
                (None, None) => break,
            });
            if self.model.class_of(parameter).is_some() {
                self.require_object_type(parameter, span)?;
                self.use_destructor(parameter, span)?;
            }
        }
        if self.worklist.has_consteval
            && !function.is_some_and(|function| self.model[function].flags.is_constexpr)
        {
            arguments
                .iter()
                .try_for_each(|argument| self.refuse_immediate_address(argument))?;
        }
        for extra in given.iter().skip(count) {
            arguments.push(self.promote_variadic(extra)?);
        }
        Ok(self.slice(&arguments))
    }

    pub(in crate::sema) fn default_call_argument(
        &mut self,
        function: FunctionId,
        index: usize,
        span: Span,
    ) -> Result<Expr<'a>> {
        let Some((default, scope)) = self.functions[function]
            .defaults
            .get(index)
            .copied()
            .flatten()
        else {
            bail!(span, "an argument is missing")
        };
        let parameter = self.model[function].signature.parameters[index];
        let is_discarded = !self.is_odr_use();
        let is_immediate = self.context.is_immediate || self.model[function].flags.is_consteval;
        let call_site = self
            .context
            .call_site
            .or(Some((span, self.context.function)));
        self.instantiating(Subject::Function(function), span, scope, |sema| {
            sema.context.is_discarded = is_discarded;
            sema.context.is_immediate = is_immediate;
            sema.context.call_site = call_site;
            sema.context.closure_context = Some(ClosureContext::Parameter(function, index as u32));
            sema.context.accessor = Some(function);
            let value = sema
                .parse(default)
                .and_then(|syntax| sema.expression(syntax))?;
            sema.convert(value, parameter)
        })
    }

    /// The default argument promotions, for a `...`.
    fn promote_variadic(&mut self, argument: Expr<'a>) -> Result<Expr<'a>> {
        let value = self.settle(argument)?;
        match self.model.kind(value.ty) {
            TypeKind::Void => bail!(value.span, "an argument cannot have the type 'void'"),
            TypeKind::Class(_) if self.context.is_unevaluated => Ok(value),
            TypeKind::Class(_) => self
                .use_destructor(value.ty, value.span)
                .and_then(|()| self.convert(value, value.ty.unqualified())),
            TypeKind::Float(FloatKind::Float) => Ok(self.arithmetic_cast(value, Type::DOUBLE)),
            TypeKind::Enum(id) => Ok(self.arithmetic_cast(value, self.enums[id].promoted)),
            TypeKind::Integer(_) => Ok(self.promote(value)),
            _ => Ok(self.load(value)),
        }
    }
}

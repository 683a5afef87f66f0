//! The one initialisation routine: [dcl.init]. Arguments, results, members and conversions all come through here.

use super::overload::{Candidates, Chosen, Failure, Request};
use crate::diagnostic::Diagnostic;
use crate::model::{
    BasePath, Category, ClassId, Conversion, Expr, ExprKind, FunctionId, FunctionName, IntegerKind,
    Order, Type, TypeKind,
};
use crate::sema::Sema;
use crate::sema::context::Context;
use crate::sema::error::{Error, Result};
use crate::sema::expression::Pending;
use crate::sema::name::{Declared, Entity};
use crate::source::{Span, known};
use crate::syntax::ast;

/// Constructors that take each other's classes by value can make one copy need another without end.
const CONSTRUCTION_LIMIT: u16 = 1000;

#[derive(Clone, Copy, Debug)]
pub(super) enum Init<'a> {
    /// `T x;`
    Default,
    /// `T x = value;`, where the value may be a braced list.
    Copy(Expr<'a>),
    /// `T x(arguments);` With none, this is value-initialisation.
    Direct(&'a [Expr<'a>]),
    /// `T x{elements};`
    DirectList(Expr<'a>),
}

impl<'a> Init<'a> {
    pub fn values(&self) -> &[Expr<'a>] {
        match self {
            Self::Default => &[],
            Self::Direct(values) => values,
            Self::Copy(value) | Self::DirectList(value) => std::slice::from_ref(value),
        }
    }
}

impl<'a> Sema<'a> {
    pub(super) fn written_init(&mut self, syntax: ast::Initializer<'a>) -> Result<Init<'a>> {
        match syntax {
            ast::Initializer::None => Ok(Init::Default),
            ast::Initializer::Copy(value) => self
                .parse(value)
                .and_then(|value| self.expression(value))
                .map(Init::Copy),
            ast::Initializer::Braced(list) => self
                .parse(list)
                .and_then(|list| self.init_from_arguments(ast::Arguments::Braced(list))),
            ast::Initializer::Parenthesized(list) => self
                .parse(list)
                .and_then(|list| self.init_from_arguments(ast::Arguments::Parenthesized(list))),
            ast::Initializer::Body(body) => {
                bail!(self.span_of(body.tokens), "only a function can have a body")
            }
            ast::Initializer::Defaulted | ast::Initializer::Deleted => Err(Error::Reported),
        }
    }

    pub(super) fn init_from_arguments(&mut self, syntax: ast::Arguments<'a>) -> Result<Init<'a>> {
        match syntax {
            ast::Arguments::Braced(list) => self.expression(list).map(Init::DirectList),
            ast::Arguments::Parenthesized(list) => self
                .arguments(list)
                .map(|arguments| Init::Direct(self.slice(&arguments))),
        }
    }

    /// An implicit conversion.
    pub(super) fn convert(&mut self, value: Expr<'a>, target: Type) -> Result<Expr<'a>> {
        self.initialize(target, Init::Copy(value), value.span)
    }

    /// A prvalue of type `target` or, for a reference, the glvalue that it binds to.
    pub(super) fn initialize(
        &mut self,
        target: Type,
        init: Init<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        if !self.is_generic() {
            return self.initialize_known(target, init, span);
        } else if self.model.is_dependent(target) || self.any_is_type_dependent(init.values()) {
            return Ok(self.dependent_value(target, span));
        }
        let value = self.initialize_known(target, init, span);
        self.or_dependent(value, target, span)
    }

    fn initialize_known(&mut self, target: Type, init: Init<'a>, span: Span) -> Result<Expr<'a>> {
        let (value, is_direct) = match init {
            Init::Default => return self.default_initialize(target, false, span),
            Init::Direct([]) => return self.default_initialize(target, true, span),
            Init::DirectList(list) => return self.list_initialize(target, list, true),
            Init::Copy(list) if self.braced(list).is_some() => {
                return self.list_initialize(target, list, false);
            }
            Init::Direct(arguments) if let Some(class) = self.model.class_of(target) => {
                return self.direct_initialize(class, arguments, span);
            }
            Init::Direct(&[list]) if self.braced(list).is_some() => {
                return self.list_initialize(target, list, true);
            }
            Init::Direct(values)
                if self.model.element_of(target).is_some()
                    && !self.options.is_before(2020)
                    && self.model.element_of(values[0].ty).is_none() =>
            {
                // Parentheses imply no braces, and let a value narrow.
                let element = self.model.element_of(target).unwrap_or(target);
                let values = values
                    .iter()
                    .map(|value| self.convert(value, element))
                    .collect::<Result<Vec<_>>>()?;
                let list = self.pending_value(Pending::Braced(self.slice(&values)), span);
                return self.list_initialize(target, list, true);
            }
            Init::Direct(&[value]) => (value, true),
            Init::Direct(_) => bail!(
                span,
                "'{}' is initialised from one value, not several",
                self.show(target)
            ),
            Init::Copy(value) => (value, false),
        };
        match self.model.kind(target) {
            TypeKind::LValueReference(_) | TypeKind::RValueReference(_) => {
                self.bind_reference(target, value, is_direct)
            }
            TypeKind::Class(class) => self.copy_initialize(class, value),
            TypeKind::Array(..) | TypeKind::VariableArray(..) => {
                match self.string_initializer(target, value)? {
                    Some(string) => Ok(string),
                    None => bail!(
                        value.span,
                        "an array is initialised from a braced list, not from {}",
                        self.describe_value(value)
                    ),
                }
            }
            _ => self.convert_scalar(value, target.unqualified(), is_direct),
        }
    }

    /// A base is never built by copy elision, since its virtual bases and its tail belong to the derived class.
    pub(super) fn initialize_base(
        &mut self,
        base: ClassId,
        init: Init<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let init = match init {
            Init::Direct(&[value]) if self.model.class_of(value.ty).is_some() => {
                Init::Direct(self.arena.alloc([self.materialize(value)?]))
            }
            _ => init,
        };
        let outer = self.context.base_being_built.replace(base);
        let value = self.initialize(self.model[base].ty, init, span);
        self.context.base_being_built = outer;
        value
    }

    /// Copies or moves an object, element by element if it is an array.
    pub(super) fn copy_object(&mut self, ty: Type, source: Expr<'a>) -> Result<Expr<'a>> {
        if self.waits_for_arguments(ty) {
            return Ok(self.dependent_value(ty, source.span));
        }
        let (mut element, mut dimensions) = (source, Vec::new());
        while self.model.element_of(element.ty).is_some() && !self.model.is_reference(ty) {
            dimensions.push(element.ty.unqualified());
            let levels_out = std::iter::successors(self.model.element_of(element.ty), |&inner| {
                self.model.element_of(inner)
            })
            .count()
                - 1;
            let index = self.prvalue(
                ExprKind::ElementIndex(levels_out as u32),
                Type::LONG,
                source.span,
            );
            element = self.element(element, index, source.span);
        }
        let copy = self.initialize(
            self.model.innermost_element(ty),
            Init::Direct(self.slice(&[element])),
            source.span,
        )?;
        if !dimensions.is_empty() && matches!(copy.kind, ExprKind::Load(_)) {
            return Ok(self.prvalue(ExprKind::Load(source), ty, source.span));
        }
        Ok(dimensions.into_iter().rfold(copy, |filler, array| {
            self.prvalue(
                ExprKind::Array {
                    elements: &[],
                    filler: Some(filler),
                },
                array,
                source.span,
            )
        }))
    }

    fn default_initialize(&mut self, target: Type, is_value: bool, span: Span) -> Result<Expr<'a>> {
        if let Some(element) = self.model.element_of(target) {
            let filler = self.default_initialize(element, is_value, span)?;
            let kind = match filler.kind {
                ExprKind::Zero | ExprKind::Uninitialized => filler.kind.clone(),
                _ => ExprKind::Array {
                    elements: &[],
                    filler: Some(filler),
                },
            };
            return Ok(self.prvalue(kind, target, span));
        } else if self.model.is_reference(target) {
            bail!(
                span,
                "a reference of type '{}' must be bound to something",
                self.show(target)
            );
        }
        let Some(class) = self.model.class_of(target) else {
            return Ok(self.prvalue(
                if is_value {
                    ExprKind::Zero
                } else {
                    ExprKind::Uninitialized
                },
                target.unqualified(),
                span,
            ));
        };
        let chosen = self.choose_constructor(class, &Request::new(&[], span))?;
        self.construct_chosen(class, chosen, &[], Order::Usual, is_value, span)
    }

    pub(super) fn choose_constructor(
        &mut self,
        class: ClassId,
        request: &Request<'_, 'a>,
    ) -> Result<Chosen<'a>> {
        self.require_complete(self.model[class].ty, request.span)?;
        let constructors = self.constructors(class);
        self.choose(&constructors, request)
            .map_err(|failure| self.constructor_error(class, failure, request))
    }

    pub(super) fn constructor_error(
        &mut self,
        class: ClassId,
        failure: Failure,
        request: &Request<'_, 'a>,
    ) -> Error {
        if self.is_damaged(self.model[class].ty) {
            return Error::Reported;
        }
        let (constructors, name) = (self.constructors(class), self.model.class_name(class));
        if request.arguments.is_empty() && matches!(failure, Failure::NoneViable) {
            return self
                .with_candidate_notes(
                    error!(request.span, "'{name}' has no default constructor"),
                    &constructors,
                    request,
                )
                .into();
        }
        self.overload_error(
            failure,
            &format!("constructor of '{name}'"),
            &constructors,
            request,
        )
    }

    pub(super) fn direct_initialize(
        &mut self,
        class: ClassId,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        match *arguments {
            [only] if !only.is_glvalue() && self.model.class_of(only.ty) == Some(class) => Ok(only),
            _ => {
                let chosen = self.choose_constructor(class, &Request::new(arguments, span));
                // An explicit conversion function may supply the copy constructor's argument.
                if let (Err(_), &[only]) = (&chosen, arguments)
                    && let Ok(converted) =
                        self.convert_by_function(only, self.model[class].ty, true)
                {
                    return self.direct_initialize(class, &[converted], span);
                }
                let is_copy =
                    matches!(*arguments, [only] if self.model.class_of(only.ty) == Some(class));
                if chosen.is_err()
                    && !is_copy
                    && !self.options.is_before(2020)
                    && self.classes[class].is_aggregate
                {
                    return self.aggregate_from_arguments(class, arguments, span);
                }
                let chosen = chosen?;
                match *arguments {
                    [only] if let Some(elided) = self.elide_conversion(class, chosen, only) => {
                        Ok(elided)
                    }
                    _ => self.construct_chosen(class, chosen, arguments, Order::Usual, false, span),
                }
            }
        }
    }

    /// g++ builds the result of a conversion function in place, rather than moving from it.
    pub(super) fn elide_conversion(
        &mut self,
        class: ClassId,
        chosen: Chosen<'a>,
        argument: Expr<'a>,
    ) -> Option<Expr<'a>> {
        let ty = self.model[class].ty;
        let copies = self.model[chosen.function]
            .signature
            .parameters
            .first()
            .is_some_and(|&first| self.model.without_reference(first).unqualified() == ty);
        let is_converted = copies
            && self.model.class_of(argument.ty).is_some()
            && !self.is_same_or_derived(argument.ty, ty, argument.span);
        is_converted
            .then(|| self.convert_by_function(argument, ty, false).ok())?
            .filter(|result| !result.is_glvalue() && result.ty.unqualified() == ty)
    }

    fn copy_initialize(&mut self, class: ClassId, value: Expr<'a>) -> Result<Expr<'a>> {
        let (ty, span) = (self.model[class].ty, value.span);
        if !value.is_glvalue() && value.ty.unqualified() == ty {
            return Ok(value);
        } else if self.is_same_or_derived(value.ty, ty, span) {
            let chosen = self.choose_constructor(
                class,
                &Request {
                    allows_explicit: false,
                    ..Request::new(&[value], span)
                },
            )?;
            return self.construct_chosen(class, chosen, &[value], Order::Usual, false, span);
        }
        self.require_complete(ty, span)?;
        let converted = self.convert_by_function(value, ty, false)?;
        self.direct_initialize(class, &[converted], span)
    }

    /// Applies the user-defined conversion alone; a standard conversion to `target` may still have to follow.
    pub(super) fn convert_by_function(
        &mut self,
        value: Expr<'a>,
        target: Type,
        is_direct: bool,
    ) -> Result<Expr<'a>> {
        let candidates = self.conversion_candidates(value, target, is_direct);
        self.apply_best_conversion(&candidates, value, target)
    }

    fn apply_best_conversion(
        &mut self,
        candidates: &Candidates<'a>,
        value: Expr<'a>,
        target: Type,
    ) -> Result<Expr<'a>> {
        let chosen = match self.best_candidate(candidates, 1).map(|best| best.function) {
            Ok(Some(chosen)) => chosen,
            Err(failure @ Failure::Ambiguous(_)) => {
                return Err(self.overload_error(
                    failure,
                    &format!("conversion to '{}'", self.show(target)),
                    &[],
                    &Request::new(&[value], value.span),
                ));
            }
            _ => return Err(self.conversion_error(value, target)),
        };
        match self
            .model
            .class_of(target)
            .filter(|_| self.model[chosen.function].name == FunctionName::Constructor)
        {
            Some(class) => {
                self.construct_chosen(class, chosen, &[value], Order::Usual, false, value.span)
            }
            None => self.call_conversion(chosen, value),
        }
    }

    pub(super) fn conversion_error(&mut self, value: Expr<'a>, target: Type) -> Error {
        if let Err(error) = self.settle(value).map(drop).or_else(|error| {
            if self.braced(value).is_some() {
                Ok(())
            } else {
                Err(error)
            }
        }) {
            return error;
        }
        if self.is_damaged(value.ty) || self.is_damaged(self.model.without_reference(target)) {
            return Error::Reported;
        }
        let refusal = error!(
            value.span,
            "cannot convert {} to '{}'",
            self.describe_value(value),
            self.show(target)
        );
        Diagnostic {
            hint: self.conversion_hint(value, target),
            ..refusal
        }
        .into()
    }

    pub(super) fn construct_chosen(
        &mut self,
        class: ClassId,
        chosen: Chosen<'a>,
        arguments: &[Expr<'a>],
        order: Order,
        is_value: bool,
        span: Span,
    ) -> Result<Expr<'a>> {
        let declared = Declared {
            entity: Entity::Function(chosen.function),
            ..chosen.declared
        };
        // A derived class may use a protected constructor for its own base, and for no other object.
        let object = (self.context.base_being_built.take() != Some(class)).then_some(class);
        self.check_access(
            Some(class),
            declared,
            object,
            ast::Binding {
                symbol: known::CONSTRUCTOR_KEY,
                position: 0,
                span,
            },
        )?;
        let was_defaulted_at_once = self.model[chosen.function].flags.is_defaulted
            && self.model[chosen.function].flags.is_inline;
        let object = self.construct(class, chosen.function, arguments, order, span)?;
        // Value-initialisation zeroes the object first, unless the programmer wrote its constructor.
        Ok(match object.kind {
            ExprKind::Uninitialized if is_value => self.prvalue(ExprKind::Zero, object.ty, span),
            ExprKind::Construct {
                constructor,
                arguments,
                order,
                ..
            } if is_value && was_defaulted_at_once => self.prvalue(
                ExprKind::Construct {
                    constructor,
                    arguments,
                    order,
                    zero_first: true,
                },
                object.ty,
                span,
            ),
            _ => object,
        })
    }

    pub(super) fn construct(
        &mut self,
        class: ClassId,
        function: FunctionId,
        arguments: &[Expr<'a>],
        order: Order,
        span: Span,
    ) -> Result<Expr<'a>> {
        self.use_function(function, span)?;
        let context = Context {
            constructions: self.context.constructions + 1,
            ..self.context
        };
        if context.constructions > CONSTRUCTION_LIMIT {
            bail!(
                span,
                "making a '{}' takes more than the limit of {CONSTRUCTION_LIMIT} nested copies",
                self.model.class_name(class)
            );
        }
        let signature = self.model[function].signature;
        let arguments = self.within(context, |sema| {
            sema.convert_call_arguments(Some(function), signature, arguments, span)
        })?;
        let object = self.construction(class, function, arguments, order, span);
        self.evaluate_if_immediate(function, object)
    }

    /// Builds an object from arguments that are converted already.
    pub(super) fn construction(
        &mut self,
        class: ClassId,
        function: FunctionId,
        arguments: &'a [Expr<'a>],
        order: Order,
        span: Span,
    ) -> Expr<'a> {
        let constructor = if self.model[function].class() == Some(class) {
            function
        } else {
            self.inheriting_constructor(class, function)
        };
        self.enqueue_function(constructor, span);
        let kind = match *arguments {
            [] if self.model[constructor].is_trivial => ExprKind::Uninitialized,
            [source] if self.model[constructor].is_trivial => ExprKind::Load(source),
            _ => ExprKind::Construct {
                constructor,
                arguments,
                order,
                zero_first: false,
            },
        };
        self.prvalue(kind, self.model[class].ty, span)
    }

    fn convert_scalar(
        &mut self,
        value: Expr<'a>,
        target: Type,
        is_direct: bool,
    ) -> Result<Expr<'a>> {
        if value.ty.unqualified() == target && self.model.is_scalar(target) {
            return Ok(self.load(value));
        }
        let value = match self.resolve_for_target(value, target)? {
            value if self.model.class_of(value.ty).is_some() => {
                self.convert_by_function(value, target, is_direct)?
            }
            value => value,
        };
        let is_null_to_bool =
            is_direct && target == Type::BOOL && value.ty.unqualified() == Type::NULLPTR;
        if !is_null_to_bool && self.standard_rank(value, target).is_none() {
            return Err(self.conversion_error(value, target));
        } else if self
            .model
            .lanes_of(target)
            .or(self.model.lanes_of(value.ty))
            .is_some()
        {
            return self.convert_lanes(value, target);
        } else if self.model.is_arithmetic(target) {
            return Ok(self.arithmetic_cast(value, target));
        }
        let (is_null, value) = (self.is_null_constant(value), self.load(value));
        let conversion = match (self.model.kind(value.ty), self.model.kind(target)) {
            _ if value.ty == target => return Ok(value),
            _ if is_null => return Ok(self.null_after(value, target)),
            (TypeKind::Pointer(from), TypeKind::Pointer(to)) => self
                .path_between(from, to, value.span)?
                .map(Conversion::ToBase),
            (
                TypeKind::MemberPointer { class: base, .. },
                TypeKind::MemberPointer { class: derived, .. },
            ) => self
                .static_path(derived, base, true, value.span)?
                .map(Conversion::MemberToDerived),
            _ => None,
        };
        Ok(self.prvalue(
            ExprKind::Convert(conversion.unwrap_or(Conversion::Identity), value),
            target,
            value.span,
        ))
    }

    /// A null pointer, after any side effects of the value that it was converted from.
    fn null_after(&mut self, value: Expr<'a>, target: Type) -> Expr<'a> {
        let null = self.prvalue(ExprKind::Zero, target, value.span);
        if matches!(value.kind, ExprKind::Zero | ExprKind::Integer(_)) {
            null
        } else {
            self.prvalue(ExprKind::Comma(value, null), target, value.span)
        }
    }

    /// The accessible path from one class to its base; none if they are not two different classes.
    fn path_between(
        &mut self,
        derived: Type,
        base: Type,
        span: Span,
    ) -> Result<Option<BasePath<'a>>> {
        match (self.model.class_of(derived), self.model.class_of(base)) {
            (Some(derived), Some(base)) if derived != base => {
                self.accessible_base_path(derived, base, span).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// As [`path_between`](Self::path_between), for the conversions that need a fixed offset.
    pub(super) fn static_path(
        &mut self,
        derived: Type,
        base: Type,
        checks_access: bool,
        span: Span,
    ) -> Result<Option<BasePath<'a>>> {
        let context = Context {
            checks_access: checks_access && self.context.checks_access,
            ..self.context
        };
        let path = self.within(context, |sema| sema.path_between(derived, base, span))?;
        if path.is_some_and(|path| path.iter().any(|step| step.is_virtual)) {
            let refusal = error!(
                span,
                "'{}' is a virtual base of '{}', so its offset is not fixed",
                self.show(base),
                self.show(derived)
            );
            return Err(refusal
                .with_hint("dynamic_cast can find the derived object at run time")
                .into());
        }
        Ok(path)
    }

    fn bind_reference(
        &mut self,
        target: Type,
        value: Expr<'a>,
        is_direct: bool,
    ) -> Result<Expr<'a>> {
        let (referent, span) = (self.model.without_reference(target), value.span);
        let value = self.resolve_for_target(value, referent)?;
        let is_related = self.is_reference_related(referent, value.ty, span);
        if !is_related {
            let candidates = self.reference_conversion_candidates(value, target, is_direct);
            if !candidates.is_empty() {
                let converted = self.apply_best_conversion(&candidates, value, target)?;
                return self.bind_reference(target, converted, false);
            }
        }
        let needs_temporary = !is_related || self.bit_field_of(value).is_some();
        self.check_binding(target, value, is_related, needs_temporary)?;
        let object = match self.model.class_of(referent) {
            _ if !needs_temporary => value,
            Some(_) => self
                .require_complete(referent, span)
                .and_then(|()| self.convert_by_function(value, referent.unqualified(), false))?,
            None => self.convert(value, referent)?,
        };
        let object = self.materialize(object)?;
        let conversion = self
            .path_between(object.ty, referent, span)?
            .map(Conversion::ToBase);
        Ok(match conversion {
            None if object.ty == referent => object,
            _ => self.node(
                ExprKind::Convert(conversion.unwrap_or(Conversion::Identity), object),
                referent,
                object.category,
                span,
            ),
        })
    }

    /// Whether this kind of reference may bind to this kind of value.
    fn check_binding(
        &self,
        target: Type,
        value: Expr<'a>,
        is_related: bool,
        needs_temporary: bool,
    ) -> Result<()> {
        let (referent, span) = (self.model.without_reference(target), value.span);
        let is_lvalue = is_related && value.category == Category::LValue;
        let wants_rvalue = matches!(self.model.kind(target), TypeKind::RValueReference(_));
        let refusal = |what: &str| error!(span, "'{}' cannot bind to {what}", self.show(target));
        if is_related && !referent.qualifiers().contains(value.ty.qualifiers()) {
            Err(refusal(&format!(
                "'{}', which would drop its 'const'",
                self.show(value.ty)
            ))
            .into())
        } else if is_lvalue && wants_rvalue && self.model.signature_of(referent).is_none() {
            Err(refusal("an lvalue")
                .with_hint("std::move makes an rvalue of it")
                .into())
        } else if self.binds_rvalues(target) || is_lvalue && !needs_temporary {
            Ok(())
        } else if is_related {
            Err(refusal("a temporary or a bit-field").into())
        } else {
            Err(refusal(&format!("a value of type {}", self.describe_value(value))).into())
        }
    }

    /// A string literal as the initialiser of an array of its kind of character.
    pub(super) fn string_initializer(
        &mut self,
        target: Type,
        value: Expr<'a>,
    ) -> Result<Option<Expr<'a>>> {
        use IntegerKind::{Char, SignedChar, UnsignedChar};
        let (
            ExprKind::String(bytes),
            TypeKind::Array(character, Some(needed)),
            TypeKind::Array(element, length),
        ) = (
            &value.kind,
            self.model.kind(value.ty),
            self.model.kind(target),
        )
        else {
            return Ok(None);
        };
        let is_narrow = |ty| {
            matches!(
                self.model.kind(ty),
                TypeKind::Integer(Char | SignedChar | UnsignedChar)
            )
        };
        if element != character
            && !(is_narrow(element)
                && (is_narrow(character) || character == IntegerKind::Char8.ty()))
        {
            return Ok(None);
        } else if length.is_some_and(|length| length < needed) {
            bail!(
                value.span,
                "this string needs {needed} characters with its terminator, more than '{}' holds",
                self.show(target)
            );
        }
        let ty = self.model.array_of(element, length.or(Some(needed)));
        Ok(Some(self.prvalue(ExprKind::String(bytes), ty, value.span)))
    }
}

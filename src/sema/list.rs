//! Initialisation from a braced list: aggregates, `initializer_list`, constructors, and narrowing.

use rustc_apfloat::Float as _;
use smallvec::SmallVec;

use super::overload::{Chosen, Failure, Request, UserConversions};
use crate::diagnostic::Diagnostic;
use crate::model::{
    ClassId, ClassKey, Constant, Dependent, Expr, ExprKind, Field, FieldId, Function, Initializer,
    Instance, IntegerKind, Order, Parent, Qualifiers, Subobject, Template, TemplateArgument,
    TemplateId, Type, TypeKind,
};
use crate::sema::error::{Error, Result};
use crate::sema::expression::Pending;
use crate::sema::extension::Extension;
use crate::sema::initialize::Init;
use crate::sema::name::Entity;
use crate::sema::template::Written;
use crate::sema::{Sema, constant};
use crate::source::{Span, Symbol, known};

/// The elements of a list that are not used yet. Without inner braces, a subaggregate takes as many as it needs.
type Cursor<'c, 'a> = &'c mut &'a [Expr<'a>];

impl<'a> Sema<'a> {
    pub(super) fn list_initialize(
        &mut self,
        target: Type,
        list: Expr<'a>,
        is_direct: bool,
    ) -> Result<Expr<'a>> {
        let (mut elements, span) = (self.braced(list).unwrap_or_default(), list.span);
        let referent = self.model.without_reference(target);
        if let [only] = *elements {
            if referent != target && self.is_reference_related(referent, only.ty, span) {
                return self.convert(only, target);
            } else if let Some(string) = self.string_initializer(target, only)? {
                return Ok(string);
            }
        }
        if referent != target {
            let temporary = self.list_initialize(referent, list, is_direct)?;
            return self.convert(temporary, target);
        } else if let Some(element) = self.initializer_list_element(target) {
            return self.make_initializer_list(target, element, elements, span);
        }
        self.try_complete(target, span);
        let is_one_value = matches!(*elements, [only] if self.is_whole_row(only, target));
        if !self.is_aggregate(target) && (self.model.lanes_of(target).is_none() || is_one_value) {
            return match self.model.class_of(target) {
                Some(class) => self.construct_from_list(class, list, elements, is_direct),
                None => self.scalar_from_list(target, elements, is_direct, span),
            };
        } else if let [only] = *elements
            && self.model.class_of(target).is_some()
            && self.is_same_or_derived(only.ty, target, span)
        {
            return self.initialize(
                target,
                if is_direct {
                    Init::Direct(elements)
                } else {
                    Init::Copy(only)
                },
                span,
            );
        }
        if let Some(odd) = elements.iter().find(|element| {
            self.designated(element).is_some() != self.designated(elements[0]).is_some()
        }) && !self.is_on_demand(span)
        {
            bail!(
                odd.span,
                "either all the initialisers in a list name their members, or none does"
            );
        }
        let value = self.fill_aggregate(target, &mut elements, span)?;
        match elements.first() {
            Some(_) if self.is_damaged(target) => Err(Error::Reported),
            Some(extra) => bail!(
                extra.span,
                "there are too many initialisers for '{}'",
                self.show(target)
            ),
            None => Ok(value),
        }
    }

    fn is_aggregate(&self, ty: Type) -> bool {
        self.model.element_of(ty).is_some()
            || self
                .model
                .class_of(ty)
                .is_some_and(|class| self.classes[class].is_aggregate)
    }

    fn scalar_from_list(
        &mut self,
        target: Type,
        elements: &'a [Expr<'a>],
        is_direct: bool,
        span: Span,
    ) -> Result<Expr<'a>> {
        match (elements, self.model.enum_of(target)) {
            ([], _) => self.initialize(target, Init::Direct(&[]), span),
            (&[only], Some(id))
                if is_direct
                    && self.model[id].has_fixed_underlying
                    && self.model.is_integral(only.ty) =>
            {
                self.check_narrowing(only, self.model[id].underlying.ty())?;
                Ok(self.arithmetic_cast(only, target))
            }
            (&[only], _) => {
                self.check_narrowing(only, target)?;
                self.initialize(
                    target,
                    if is_direct {
                        Init::Direct(elements)
                    } else {
                        Init::Copy(only)
                    },
                    span,
                )
            }
            _ => bail!(
                elements[1].span,
                "'{}' is initialised from one value, not several",
                self.show(target)
            ),
        }
    }

    /// The constructor, and whether it takes the whole list as an `initializer_list`.
    pub(super) fn choose_list_constructor(
        &mut self,
        class: ClassId,
        list: Expr<'a>,
        elements: &[Expr<'a>],
    ) -> (Result<Chosen<'a>, Failure>, bool) {
        let (constructors, span) = (self.constructors(class), list.span);
        if elements.is_empty()
            && let Ok(default) = self.choose(&constructors, &Request::new(&[], span))
        {
            return (Ok(default), false);
        }
        let for_lists: SmallVec<[_; 4]> = constructors
            .iter()
            .copied()
            .filter(|declared| self.takes_initializer_list(declared.entity, span))
            .collect();
        match self.choose(&for_lists, &Request::new(&[list], span)) {
            Err(Failure::NoneViable) => {}
            chosen => return (chosen, true),
        }
        let is_nested = matches!(*elements, [only] if self.braced(only).is_some());
        let user_conversions = if is_nested {
            UserConversions::NotForCopies
        } else {
            UserConversions::All
        };
        (
            self.choose(
                &constructors,
                &Request {
                    user_conversions,
                    ..Request::new(elements, span)
                },
            ),
            false,
        )
    }

    pub(super) fn takes_initializer_list(&mut self, entity: Entity<'a>, span: Span) -> bool {
        let signature = match entity {
            Entity::Function(function) => Some(self.model[function].signature),
            Entity::Template(template) => self.function_pattern(template, span).ok(),
            _ => None,
        };
        let Some(&first) = signature.and_then(|signature| signature.parameters.first()) else {
            return false;
        };
        match self.model.kind(self.model.without_reference(first)) {
            TypeKind::Dependent(Dependent::Specialization(
                &TemplateArgument::Template(template),
                _,
            )) => self.is_initializer_list(template),
            _ => self
                .initializer_list_element(self.model.without_reference(first))
                .is_some(),
        }
    }

    fn construct_from_list(
        &mut self,
        class: ClassId,
        list: Expr<'a>,
        elements: &'a [Expr<'a>],
        is_direct: bool,
    ) -> Result<Expr<'a>> {
        let span = list.span;
        self.require_complete(self.model[class].ty, span)?;
        let (chosen, takes_list) = self.choose_list_constructor(class, list, elements);
        // An explicit conversion function may supply the copy constructor's argument.
        if let (Err(Failure::NoneViable), &[only], true) = (&chosen, elements, is_direct)
            && self.braced(only).is_none()
            && let Ok(converted) = self.convert_by_function(only, self.model[class].ty, true)
        {
            return self.direct_initialize(class, &[converted], span);
        }
        let chosen = chosen.map_err(|failure| {
            self.constructor_error(class, failure, &Request::new(elements, span))
        })?;
        let Function {
            flags,
            signature,
            span: declared_at,
            ..
        } = self.model[chosen.function];
        if flags.is_explicit && !is_direct {
            let refusal = error!(
                span,
                "a braced list does not convert to '{}', since the constructor is explicit",
                self.model.class_name(class)
            );
            return Err(refusal.with_note(declared_at, "it is declared here").into());
        } else if takes_list {
            return self.construct_chosen(class, chosen, &[list], Order::LeftToRight, false, span);
        } else if let [only] = *elements
            && !only.is_glvalue()
            && self.model.class_of(only.ty) == Some(class)
        {
            return Ok(only);
        } else if let [only] = *elements
            && let Some(elided) = self.elide_conversion(class, chosen, only)
        {
            return Ok(elided);
        }
        for (element, &parameter) in elements.iter().zip(signature.parameters) {
            self.check_narrowing(element, self.model.without_reference(parameter))?;
        }
        self.construct_chosen(
            class,
            chosen,
            elements,
            Order::LeftToRight,
            elements.is_empty(),
            span,
        )
    }

    /// C++20's `Aggregate(a, b)`: like a braced list, but each argument simply converts to its member.
    pub(super) fn aggregate_from_arguments(
        &mut self,
        class: ClassId,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let bases = self.model[class]
            .bases
            .iter()
            .map(|base| self.model[base.class].ty);
        let types: Vec<_> = bases
            .chain(
                self.value_fields(class)
                    .iter()
                    .map(|&field| self.model[field].ty),
            )
            .collect();
        let mut elements = arguments.to_vec();
        for (element, ty) in elements.iter_mut().zip(types) {
            match self.model.element_of(ty) {
                // No braces are implied, so an array needs its own.
                Some(_) => _ = self.unevaluated(|sema| sema.convert(element, ty))?,
                None => *element = self.convert(element, ty)?,
            }
            if self.model.is_reference(ty) {
                // Behind a pointer, a temporary's life is not extended as it would be by braces.
                let address =
                    self.address_of(self.lvalue(element.kind.clone(), element.ty, span), span)?;
                *element = self.node(
                    ExprKind::Dereference(address),
                    element.ty,
                    element.category,
                    span,
                );
            }
        }
        let list = self.pending_value(Pending::Braced(self.slice(&elements)), span);
        self.list_initialize(self.model[class].ty, list, true)
    }

    pub(super) fn can_fill_aggregate(&mut self, target: Type, list: Expr<'a>) -> bool {
        self.unevaluated(|sema| sema.list_initialize(target, list, false).is_ok())
    }

    fn fill_aggregate(
        &mut self,
        target: Type,
        cursor: Cursor<'_, 'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        match self.model.class_of(target) {
            Some(class) => self.fill_class(class, cursor, span),
            None if let Some(lanes) = self.model.lanes_of(target) => {
                self.fill_lanes(target, lanes, cursor, span)
            }
            None => self.fill_array(target, cursor, span),
        }
    }

    fn fill_array(&mut self, target: Type, cursor: Cursor<'_, 'a>, span: Span) -> Result<Expr<'a>> {
        let element = self.model.element_of(target).unwrap_or(target);
        let length = if let TypeKind::Array(_, length) = self.model.kind(target) {
            length
        } else {
            None
        };
        let mut elements = Vec::new();
        while !cursor.is_empty() && length.is_none_or(|length| (elements.len() as u64) < length) {
            let before = cursor.len();
            elements.push(self.take_element(element, cursor)?);
            if cursor.len() == before && length.is_none() {
                bail!(
                    cursor[0].span,
                    "this cannot initialise an element of type '{}'",
                    self.show(element)
                );
            }
        }
        let is_open = matches!(self.model.kind(target), TypeKind::Array(_, None));
        if is_open && elements.is_empty() && !self.is_instantiated() && !self.is_generic() {
            self.note_extension(Extension::EmptyArray, span);
        }
        let is_full = is_open || length == Some(elements.len() as u64);
        let filler = if is_full {
            None
        } else {
            Some(self.empty_initialize(element, span)?)
        };
        let ty = if is_open {
            self.model.array_of(element, Some(elements.len() as u64))
        } else {
            target
        };
        self.use_destructor(element, span)?;
        Ok(self.prvalue(
            ExprKind::Array {
                elements: self.slice(&elements),
                filler,
            },
            ty.unqualified(),
            span,
        ))
    }

    fn fill_class(
        &mut self,
        class: ClassId,
        cursor: Cursor<'_, 'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let mut parts = Vec::new();
        for base in self.model[class].bases.clone() {
            let ty = self.model[base.class].ty;
            let value = if cursor
                .first()
                .is_none_or(|first| self.designated(first).is_some())
            {
                self.empty_initialize(ty, span)?
            } else {
                self.take_element(ty, cursor)?
            };
            let is_elided = !matches!(
                value.kind,
                ExprKind::Aggregate(_)
                    | ExprKind::Construct { .. }
                    | ExprKind::Zero
                    | ExprKind::Load(_)
            );
            let value = if is_elided {
                self.initialize_base(base.class, Init::Direct(self.slice(&[value])), span)?
            } else {
                value
            };
            parts.push(Initializer {
                target: Subobject::Base(base.class),
                value,
            });
        }
        let mut fields = self.value_fields(class);
        if self.model[class].key == ClassKey::Union {
            let designated = cursor
                .first()
                .and_then(|first| self.designated(first))
                .map(|(name, _)| name);
            let is_chosen = |field: &FieldId| match designated {
                Some(name) => {
                    self.model[*field].name == Some(name) || self.holds_anonymously(*field, name)
                }
                None => {
                    cursor.is_empty() && self.classes[class].field_initializers.contains_key(field)
                }
            };
            fields = fields
                .iter()
                .copied()
                .find(is_chosen)
                .or(fields.first().copied())
                .into_iter()
                .collect();
        }
        for field in fields {
            let Field { ty, name, .. } = self.model[field];
            let value = match cursor.first().map(|first| self.designated(first)) {
                Some(Some((designator, value))) if Some(designator) == name => {
                    let is_direct = matches!(
                        self.pending_of(cursor[0]),
                        Some(Pending::Designated {
                            is_direct: true,
                            ..
                        })
                    );
                    *cursor = &cursor[1..];
                    if is_direct {
                        self.list_initialize(ty, value, true)?
                    } else {
                        self.take_element(ty, &mut self.slice(&[value]))?
                    }
                }
                Some(Some((designator, _))) if self.holds_anonymously(field, designator) => {
                    self.fill_aggregate(ty, cursor, span)?
                }
                Some(None) => self.take_element(ty, cursor)?,
                _ => match self.use_field_initializer(field, span)? {
                    Some(value) => {
                        self.node(ExprKind::WithThis(value), value.ty, value.category, span)
                    }
                    None => self.empty_initialize(ty, span)?,
                },
            };
            self.use_destructor(ty, span)?;
            parts.push(Initializer {
                target: Subobject::Field(self.slice(&[field])),
                value,
            });
        }
        Ok(self.prvalue(
            ExprKind::Aggregate(self.slice(&parts)),
            self.model[class].ty,
            span,
        ))
    }

    /// Whether the field is an anonymous union or struct with a member of this name.
    fn holds_anonymously(&self, field: FieldId, name: Symbol) -> bool {
        self.anonymous_class_of(field)
            .is_some_and(|class| self.scope(self.classes[class].scope).has(name))
    }

    /// What a member or element gets when the list has run out: `{}`.
    pub(super) fn empty_initialize(&mut self, ty: Type, span: Span) -> Result<Expr<'a>> {
        if self.model.is_reference(ty) {
            bail!(span, "a reference member is left without an initialiser");
        }
        let list = self.pending_value(Pending::Braced(&[]), span);
        // Like g++, let an explicit default constructor serve.
        self.list_initialize(ty, list, true)
    }

    pub(super) fn take_element(&mut self, ty: Type, cursor: Cursor<'_, 'a>) -> Result<Expr<'a>> {
        let first = cursor[0];
        if self.designated(first).is_some() {
            bail!(
                first.span,
                "designated initialisers must name members of the class, in their order"
            );
        }
        self.try_complete(ty, first.span);
        let is_whole = !self.is_aggregate(ty)
            && (!self.model.is_vector(ty) || self.is_whole_row(first, ty))
            || self.braced(first).is_some()
            || self.string_initializer(ty, first)?.is_some()
            || self.model.class_of(ty).is_some()
                && self.implicit_sequence(first, ty, true).is_some();
        if !is_whole {
            return self.fill_aggregate(ty, cursor, first.span);
        }
        *cursor = &cursor[1..];
        self.check_narrowing(first, ty)?;
        self.convert(first, ty)
    }

    /// As in g++, narrowing a constant is an error and narrowing anything else is a warning, or fails a substitution.
    pub(super) fn check_narrowing(&mut self, value: Expr<'a>, target: Type) -> Result<()> {
        let (from, to) = (value.ty.unqualified(), target.unqualified());
        let is_address = || {
            matches!(
                self.model.kind(from),
                TypeKind::Pointer(_) | TypeKind::Array(..) | TypeKind::MemberPointer { .. }
            )
        };
        if to == Type::BOOL && is_address() {
            return self.report_narrowing(value, to, false);
        }
        if from == to
            || !self.is_number(from)
            || !self.model.is_arithmetic(to)
            || self.options.standard < 2011
            || self.is_value_dependent(value)
        {
            return Ok(());
        }
        let loaded = self.promote(value);
        let constant = constant::evaluate(self, loaded).ok();
        let is_safe = match (
            &constant,
            self.model.integer_kind(from),
            self.model.integer_kind(to),
        ) {
            (Some(Constant::Integer(value)), _, Some(kind)) => kind.wrap(*value) == *value,
            (Some(Constant::Integer(value)), _, None) => {
                let precision = self
                    .model
                    .float_kind(to)
                    .map_or(0, |kind| [24, 53, 64, 113][kind as usize]);
                value.unsigned_abs().leading_zeros() + value.trailing_zeros() + precision >= 128
            }
            (_, Some(source), Some(kind)) => {
                self.holds_every_value(kind, source, value)
                    || self.holds_bit_field(kind, source, value)
            }
            (Some(Constant::Float(value)), None, None) => {
                to != Type::FLOAT || !value.is_finite() || value.ilogb() < 128
            }
            (_, None, None) => self.model.float_kind(to) > self.model.float_kind(from),
            _ => false,
        };
        if is_safe {
            Ok(())
        } else {
            self.report_narrowing(value, to, constant.is_some())
        }
    }

    fn report_narrowing(&mut self, value: Expr<'a>, to: Type, is_constant: bool) -> Result<()> {
        let message = format!(
            "braces do not allow narrowing from '{}' to '{}'",
            self.show(value.ty.unqualified()),
            self.show(to)
        );
        if is_constant || self.context.is_substituting {
            return Err(Diagnostic::error(value.span, message)
                .with_hint("use a cast if the loss is intended")
                .into());
        } else if !self.context.is_unevaluated {
            self.emit(Diagnostic::warning(value.span, "narrowing", message));
        }
        Ok(())
    }

    /// A bit-field has only the values that its width allows.
    fn holds_bit_field(&self, target: IntegerKind, source: IntegerKind, value: Expr<'a>) -> bool {
        let width = match value.kind {
            ExprKind::Field(_, field) => self.model[field].bit_width,
            ExprKind::Load(field) => return self.holds_bit_field(target, source, field),
            _ => None,
        };
        width.is_some_and(|width| match (source.is_signed(), target.is_signed()) {
            (true, false) => false,
            (false, true) => width < target.bits(),
            _ => width <= target.bits(),
        })
    }

    pub(super) fn holds_every_value(
        &self,
        target: IntegerKind,
        source: IntegerKind,
        value: Expr<'a>,
    ) -> bool {
        match self
            .model
            .enum_of(value.ty)
            .filter(|&id| !self.model[id].has_fixed_underlying)
        {
            Some(id) => self.model[id]
                .enumerators
                .iter()
                .all(|&(_, value)| target.wrap(value) == value),
            None if source == IntegerKind::Bool || target == IntegerKind::Bool => {
                source == IntegerKind::Bool
            }
            None if source.is_signed() == target.is_signed() => target.bits() >= source.bits(),
            None => target.is_signed() && target.bits() > source.bits(),
        }
    }

    pub(super) fn is_initializer_list(&self, template: TemplateId) -> bool {
        let Template { name, parent, .. } = self.model[template];
        name == known::INITIALIZER_LIST
            && matches!(parent, Parent::Namespace(namespace) if self.model[namespace].name == Some(known::STD))
    }

    pub(super) fn initializer_list_element(&self, ty: Type) -> Option<Type> {
        match self.model[self.model.class_of(ty)?].instance? {
            Instance {
                template,
                arguments: &[TemplateArgument::Type(element)],
            } if self.is_initializer_list(template) => Some(element),
            _ => None,
        }
    }

    pub(super) fn initializer_list_of(&mut self, element: Type, span: Span) -> Result<Type> {
        match self.lookup_standard(known::INITIALIZER_LIST) {
            Some(Entity::Template(template)) => self.specialize_type(
                TemplateArgument::Template(template),
                &[Written::Type(element)],
                span,
            ),
            _ => Err(
                error!(span, "this braced list needs 'std::initializer_list'")
                    .with_hint("add #include <initializer_list>")
                    .into(),
            ),
        }
    }

    /// An `initializer_list` is a pointer to a temporary array, and its length.
    fn make_initializer_list(
        &mut self,
        target: Type,
        element: Type,
        elements: &'a [Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        match *elements {
            [] => return self.initialize(target, Init::Direct(&[]), span),
            [only] if only.ty.unqualified() == target.unqualified() => {
                return self.convert(only, target);
            }
            _ => self.require_complete(target, span)?,
        }
        let Some(&[first, length]) = self
            .model
            .class_of(target)
            .map(|class| &self.model[class].fields[..])
        else {
            bail!(
                span,
                "'std::initializer_list' must hold a pointer and a length"
            );
        };
        let count = elements.len() as u64;
        let array_type = self
            .model
            .array_of(element.with(Qualifiers::CONST), Some(count));
        let convert = |&value: &Expr<'a>| {
            self.check_narrowing(value, element)?;
            self.convert(value, element.with(Qualifiers::CONST))
        };
        let elements = elements.iter().map(convert).collect::<Result<Vec<_>>>()?;
        let array = self.prvalue(
            ExprKind::Array {
                elements: self.slice(&elements),
                filler: None,
            },
            array_type.unqualified(),
            span,
        );
        let array = self.materialize(array)?;
        let values = [
            (
                first,
                self.prvalue(ExprKind::AddressOf(array), self.model[first].ty, span),
            ),
            (length, self.integer(count.into(), Type::SIZE, span)),
        ];
        let parts = values.map(|(field, value)| Initializer {
            target: Subobject::Field(self.slice(&[field])),
            value,
        });
        Ok(self.prvalue(
            ExprKind::Aggregate(self.slice(&parts)),
            target.unqualified(),
            span,
        ))
    }
}

//! Template arguments: from what is written to one canonical argument for each parameter.

use crate::model::Qualifiers;
use smallvec::SmallVec;

use crate::model::{
    Constant, Conversion, Dependent, Expr, ExprKind, Template, TemplateArgument, TemplateId, Term,
    Type, TypeKind,
};
use crate::sema::Sema;
use crate::sema::context::Context;
use crate::sema::dependence::Known;
use crate::sema::error::{Error, Result};
use crate::sema::initialize::Init;
use crate::sema::instantiation::Subject;
use crate::sema::template::{Head, TemplateInfo};
use crate::source::Span;
use crate::syntax::ast;

/// An argument before it meets its parameter.
#[derive(Clone, Copy, Debug)]
pub(in crate::sema) enum Written<'a> {
    Type(Type),
    /// A class template's own name inside it, which is a type or a template as the parameter wants.
    OwnName(Type, TemplateId),
    Value(Expr<'a>),
    /// Needs no conversion: it is dependent, or was deduced.
    Canonical(TemplateArgument<'a>),
}

impl Written<'_> {
    pub fn as_type(self) -> Option<Type> {
        match self {
            Self::Type(ty) | Self::OwnName(ty, _) => Some(ty),
            _ => None,
        }
    }
}

pub(in crate::sema) type Arguments<'a> = SmallVec<[TemplateArgument<'a>; 4]>;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn written_arguments(
        &mut self,
        list: &'a [ast::TemplateArgument<'a>],
    ) -> Result<SmallVec<[Written<'a>; 4]>> {
        if self.context.enters_classes {
            // Only the declarator's own qualifier leads into a template, and not those in its arguments.
            return self.within(
                Context {
                    enters_classes: false,
                    ..self.context
                },
                |sema| sema.written_arguments(list),
            );
        }
        let mut written = SmallVec::new();
        for &argument in list {
            match argument {
                ast::TemplateArgument::Type(syntax) if syntax.declarator.is_pack => {
                    let types =
                        self.expand_types(syntax.span, |sema| sema.type_argument(syntax))?;
                    written.extend(types.into_iter().map(Written::Type));
                }
                ast::TemplateArgument::Expression(&ast::Expression {
                    kind: ast::ExpressionKind::Expansion(pattern),
                    span,
                }) => {
                    for (value, is_open) in
                        self.expand_pack(span, |sema| sema.value_argument(pattern))?
                    {
                        written.push(match value {
                            Written::Canonical(pattern) if is_open => {
                                Written::Canonical(self.expansion_of(pattern))
                            }
                            _ => value,
                        });
                    }
                }
                ast::TemplateArgument::Type(syntax) => {
                    let ty = self.type_argument(syntax)?;
                    written.push(
                        self.own_template(syntax, ty)
                            .map_or(Written::Type(ty), |template| Written::OwnName(ty, template)),
                    );
                }
                ast::TemplateArgument::Expression(syntax) => {
                    written.push(self.value_argument(syntax)?)
                }
            }
        }
        Ok(written)
    }

    /// The template, if the type is an instance of it and is written as the template's bare name.
    fn own_template(&self, syntax: &ast::TypeId<'a>, ty: Type) -> Option<TemplateId> {
        let Some(ast::TypeSpecifier::Named(
            name @ ast::Name {
                last: ast::NamePart {
                    arguments: None, ..
                },
                ..
            },
        )) = syntax.specifiers.ty
        else {
            return None;
        };
        let template = match self.model.class_of(ty) {
            Some(class) => self.model[class].instance?.template,
            None => self.specialization_parts(ty)?.0,
        };
        (self.model[template].name == self.binding_of(name).symbol).then_some(template)
    }

    fn type_argument(&mut self, syntax: &'a ast::TypeId<'a>) -> Result<Type> {
        self.within(
            Context {
                allows_variable_arrays: false,
                ..self.context
            },
            |sema| sema.resolve_type_or_template(syntax),
        )
    }

    fn value_argument(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Written<'a>> {
        let value = self.within(
            Context {
                is_unevaluated: false,
                is_immediate: true,
                ..self.context
            },
            |sema| {
                sema.now_or_later(syntax, |sema| {
                    let value = sema.expression(syntax)?;
                    sema.require_known_value(value).map(|()| value)
                })
            },
        )?;
        Ok(match value {
            Known::Now(value) => Written::Value(value),
            Known::Later(term) => Written::Canonical(self.term_as_argument(term)),
        })
    }

    /// The arguments of a template that is itself not known yet.
    pub(in crate::sema) fn dependent_arguments(
        &mut self,
        list: &'a [ast::TemplateArgument<'a>],
    ) -> Result<&'a [TemplateArgument<'a>]> {
        let written = self.written_arguments(list)?;
        Ok(self.unconverted(&written))
    }

    pub(super) fn unconverted(&mut self, written: &[Written<'a>]) -> &'a [TemplateArgument<'a>] {
        let arena = self.arena;
        arena.alloc_slice_fill_iter(written.iter().map(|&argument| match argument {
            Written::Type(ty) | Written::OwnName(ty, _) => TemplateArgument::Type(ty),
            Written::Canonical(argument) => argument,
            Written::Value(value) => self.unconverted_value(value),
        }))
    }

    /// A value whose parameter is not known yet.
    fn unconverted_value(&mut self, value: Expr<'a>) -> TemplateArgument<'a> {
        let auto = self.model.dependent(Dependent::Auto);
        let constant = self.substituting(|sema| sema.constant_argument(value, auto));
        constant.unwrap_or_else(|_| {
            TemplateArgument::Expression(self.model.intern_term(Term::Unique(value.span.start)))
        })
    }

    /// Matches the written arguments to the first parameters. A pack takes all that are left, if any are.
    pub(super) fn convert_arguments(
        &mut self,
        template: TemplateId,
        written: &[Written<'a>],
        span: Span,
    ) -> Result<Arguments<'a>> {
        let head = self.templates[template].head;
        let mut arguments = Arguments::new();
        for (index, &argument) in written.iter().enumerate() {
            let Some(parameter) = head.parameters.get(index) else {
                if matches!(argument, Written::Type(ty) if self.model.expanded_type(ty).is_some())
                    || matches!(argument, Written::Canonical(TemplateArgument::Expansion(_)))
                {
                    // The pack may turn out to be empty.
                    return Err(Error::Dependent);
                }
                let (name, count) = (self.model[template].name, head.parameters.len());
                bail!(
                    span,
                    "'{name}' takes at most {count} template arguments, but {} are given",
                    written.len()
                );
            };
            if parameter.is_pack {
                let pack =
                    self.convert_pack(head, &arguments, written[index..].iter().copied(), span)?;
                arguments.push(pack);
                break;
            }
            let converted = self.convert_argument(head, &arguments, argument, span)?;
            if self.expanded_pattern(&converted).is_some() {
                return Err(Error::Dependent);
            }
            arguments.push(converted);
        }
        Ok(arguments)
    }

    /// One argument for every parameter, with the defaults.
    pub(in crate::sema) fn complete_arguments(
        &mut self,
        template: TemplateId,
        written: &[Written<'a>],
        span: Span,
    ) -> Result<Arguments<'a>> {
        let mut arguments = self.convert_arguments(template, written, span)?;
        while arguments.len() < self.templates[template].head.parameters.len() {
            let Some(default) = self.default_argument(template, &arguments, span)? else {
                bail!(
                    span,
                    "'{}' needs more template arguments",
                    self.model[template].name
                );
            };
            arguments.push(default);
        }
        Ok(arguments)
    }

    /// What the parameter after `earlier` is when nothing gives it an argument.
    pub(super) fn default_argument(
        &mut self,
        template: TemplateId,
        earlier: &[TemplateArgument<'a>],
        span: Span,
    ) -> Result<Option<TemplateArgument<'a>>> {
        let TemplateInfo {
            head, ref defaults, ..
        } = self.templates[template];
        let Some((default, default_head)) = defaults[earlier.len()] else {
            return Ok(head.parameters[earlier.len()]
                .is_pack
                .then_some(TemplateArgument::Pack(&[])));
        };
        let scope = self.template_scope(template, default_head, Some(self.slice(earlier)));
        let is_substituting = self.context.is_substituting;
        let written = self.instantiating(Subject::Template(template), span, scope, |sema| {
            sema.context.position = default.tokens.end;
            sema.context.is_substituting = is_substituting;
            let syntax = sema.parse_default(head.parameters[earlier.len()], default)?;
            sema.written_arguments(std::slice::from_ref(syntax))
        })?;
        written
            .first()
            .map(|&argument| self.convert_argument(head, earlier, argument, span))
            .transpose()
    }

    /// Converts an argument for the parameter after `earlier`.
    pub(super) fn convert_argument(
        &mut self,
        head: Head<'a>,
        earlier: &[TemplateArgument<'a>],
        argument: Written<'a>,
        span: Span,
    ) -> Result<TemplateArgument<'a>> {
        use ast::TemplateParameterKind as Kind;
        let position = earlier.len() + 1;
        match (&head.parameters[earlier.len()].kind, argument) {
            (Kind::Value(..), Written::Canonical(TemplateArgument::Integer(ty, value)))
                if self.model.integer_kind(ty).is_some() =>
            {
                self.convert_argument(
                    head,
                    earlier,
                    Written::Value(self.integer(value, ty, span)),
                    span,
                )
            }
            (Kind::Value(specifiers, declarator), Written::Canonical(deduced))
                if let Some(actual) = deduced.value_type() =>
            {
                let ty = self.value_parameter_type(head, earlier, specifiers, declarator)?;
                if ty != actual
                    && matches!(deduced, TemplateArgument::Constant(..))
                    && !self.waits_for_arguments(ty)
                {
                    let value = self.argument_value(deduced, span)?;
                    return self.constant_argument(value, ty);
                } else if ty != actual && !self.model.is_dependent(ty) {
                    bail!(
                        span,
                        "template argument {position} must have the type '{}', not '{}'",
                        self.show(ty),
                        self.show(actual)
                    );
                }
                Ok(deduced)
            }
            (
                &Kind::Template(wanted),
                Written::Canonical(TemplateArgument::Template(template))
                | Written::OwnName(_, template),
            ) => self.template_argument(head, earlier, wanted, template, span),
            (
                Kind::Type | Kind::Template(_),
                Written::Canonical(
                    TemplateArgument::Parameter(_)
                    | TemplateArgument::Expression(_)
                    | TemplateArgument::Expansion(_),
                ),
            ) => {
                bail!(
                    span,
                    "template argument {position} must be a type, not a value; is 'typename' missing?"
                )
            }
            (Kind::Type, Written::Canonical(TemplateArgument::Type(ty)))
                if !self.model.is_dependent(ty) =>
            {
                self.checked_type_argument(ty, span)
            }
            (_, Written::Canonical(argument)) => Ok(argument),
            (Kind::Type, Written::Type(ty) | Written::OwnName(ty, _)) => {
                self.checked_type_argument(ty, span)
            }
            (&Kind::Template(wanted), Written::Type(ty)) => {
                let element = self.model.expanded_type(ty).unwrap_or(ty);
                match (self.bare_template(ty), self.model.kind(element)) {
                    (Some(TemplateArgument::Template(template)), _) => {
                        self.template_argument(head, earlier, wanted, template, span)
                    }
                    (
                        _,
                        TypeKind::Dependent(
                            Dependent::TemplateName(_) | Dependent::Member(_, _, None),
                        ),
                    ) => Ok(TemplateArgument::Type(ty)),
                    _ => bail!(
                        span,
                        "template argument {position} must be a template, not '{}'",
                        self.show(ty)
                    ),
                }
            }
            (Kind::Value(specifiers, declarator), Written::Value(value)) => {
                let ty = self.value_parameter_type(head, earlier, specifiers, declarator)?;
                let argument = self.constant_argument(value, ty)?;
                if let (Some(concept), Some(deduced)) =
                    (specifiers.constraint, argument.value_type())
                {
                    let scope = self.bind_arguments(head, self.slice(earlier));
                    self.in_scope(scope, |sema| {
                        sema.check_deduced_type(Some(concept), ty, deduced, span)
                    })?;
                }
                Ok(argument)
            }
            (Kind::Value(..), Written::Type(ty) | Written::OwnName(ty, _)) => {
                bail!(
                    span,
                    "template argument {position} must be a value, not the type '{}'",
                    self.show(ty)
                )
            }
            (_, Written::Value(value)) => bail!(
                value.span,
                "template argument {position} must be a type, not a value"
            ),
        }
    }

    fn checked_type_argument(&self, ty: Type, span: Span) -> Result<TemplateArgument<'a>> {
        match self.bare_template(self.model.expanded_type(ty).unwrap_or(ty)) {
            Some(TemplateArgument::Template(template)) => {
                Err(self.missing_arguments(template, span))
            }
            Some(_) => bail!(
                span,
                "this is a template, so it needs arguments to be a type"
            ),
            None if self.holds_placeholder(ty) => {
                bail!(span, "a template argument's type must be written out")
            }
            None if self.is_variable_array(
                self.model
                    .pointee_of(ty)
                    .unwrap_or(self.model.without_reference(ty)),
            ) =>
            {
                bail!(
                    span,
                    "a variable-length array cannot be a template argument"
                )
            }
            None => Ok(TemplateArgument::Type(ty)),
        }
    }

    fn template_argument(
        &mut self,
        head: Head<'a>,
        earlier: &[TemplateArgument<'a>],
        wanted: &'a [ast::Deferred<'a, ast::TemplateParameter<'a>>],
        template: TemplateId,
        span: Span,
    ) -> Result<TemplateArgument<'a>> {
        let scope = self.bind_arguments(head, self.slice(earlier));
        let wanted = Head {
            depth: head.depth + 1,
            ..self.head_in(scope, self.parsed_parameters(wanted))
        };
        if !self.fits_template_parameter(wanted, template) {
            let Template {
                name,
                span: declared_at,
                ..
            } = self.model[template];
            let mismatch = error!(
                span,
                "the parameters of '{name}' are not those that template argument {} must have",
                earlier.len() + 1
            );
            return Err(mismatch
                .with_note(declared_at, "it is declared here")
                .into());
        }
        Ok(TemplateArgument::Template(template))
    }

    /// The type of the value parameter after `earlier`.
    pub(super) fn value_parameter_type(
        &mut self,
        head: Head<'a>,
        earlier: &[TemplateArgument<'a>],
        specifiers: &'a ast::Specifiers<'a>,
        declarator: &ast::Declarator<'a>,
    ) -> Result<Type> {
        let element = self.context.pack_element;
        let syntax = ast::TypeId {
            specifiers,
            declarator: *declarator,
            span: specifiers.span,
        };
        let scope = if earlier.is_empty() {
            head.scope
        } else {
            self.bind_arguments(head, self.slice(earlier))
        };
        let is_substituting = self.context.is_substituting;
        let ty = self.elsewhere(scope, |sema| {
            sema.context.is_substituting = is_substituting;
            sema.context.checks_access = is_substituting;
            if declarator.is_pack {
                sema.type_of_pack_element(&syntax, element)
            } else {
                sema.resolve_type_or_template(&syntax)
            }
        })?;
        Ok(self.model.decay(ty))
    }

    /// In `template <Ts... values>`, each element has a type of its own.
    fn type_of_pack_element(&mut self, syntax: &ast::TypeId<'a>, element: u32) -> Result<Type> {
        let expanded = self.expand(|sema| sema.resolve_type_or_template(syntax))?;
        match expanded.elements[..] {
            [(ty, is_open)] if is_open || !expanded.has_pack => Ok(ty),
            ref types if let Some(&(ty, _)) = types.get(element as usize) => Ok(ty),
            _ => bail!(
                syntax.span,
                "there are more template arguments than types in this pack"
            ),
        }
    }

    /// Converts the arguments of the pack after `earlier`.
    pub(super) fn convert_pack(
        &mut self,
        head: Head<'a>,
        earlier: &[TemplateArgument<'a>],
        elements: impl Iterator<Item = Written<'a>>,
        span: Span,
    ) -> Result<TemplateArgument<'a>> {
        let convert = |(element, pack_element)| {
            self.within(
                Context {
                    pack_element,
                    ..self.context
                },
                |sema| sema.convert_argument(head, earlier, element, span),
            )
        };
        let elements = elements
            .zip(0..)
            .map(convert)
            .collect::<Result<Arguments>>()?;
        Ok(TemplateArgument::Pack(self.slice(&elements)))
    }

    fn constant_argument(&mut self, value: Expr<'a>, mut ty: Type) -> Result<TemplateArgument<'a>> {
        let span = value.span;
        if self.needs_deduction(ty) {
            ty = self.deduce_placeholder(ty, Init::Copy(value), span)?;
        } else if self.model.is_dependent(ty) {
            return Ok(self.unconverted_value(value));
        }
        if self.model.float_kind(ty).is_some() || self.model.class_of(ty).is_some() {
            return self.structural_argument(value, ty.unqualified());
        }
        let is_narrowed = self.model.float_kind(value.ty).is_some() && !self.model.is_reference(ty);
        if is_narrowed {
            bail!(
                span,
                "a template argument must be an integer, an enumerator or an address, not '{}'",
                self.show(value.ty)
            );
        }
        if self.model.is_integral(value.ty)
            && self.model.is_scalar(ty)
            && self.model.integer_kind(ty).is_none()
        {
            bail!(
                span,
                "a template argument of type '{}' cannot be written as an integer",
                self.show(ty)
            );
        }
        let converted = self.convert(value, ty)?;
        Ok(match self.evaluate(converted)? {
            Constant::Integer(integer) => {
                let original = if self.model.integer_kind(value.ty).is_some() {
                    self.load(value)
                } else {
                    converted
                };
                if ty != Type::BOOL
                    && self
                        .known_integer(original)
                        .is_some_and(|original| original != integer)
                {
                    bail!(
                        span,
                        "this template argument does not fit in '{}'",
                        self.show(ty)
                    );
                }
                TemplateArgument::Integer(ty, integer)
            }
            Constant::Null => TemplateArgument::Integer(ty, 0),
            // A pointer to a base's member does not convert.
            Constant::Member(member, 0)
                if !matches!(
                    converted.kind,
                    ExprKind::Convert(Conversion::MemberToDerived(_), _)
                ) =>
            {
                TemplateArgument::Member(ty, member)
            }
            Constant::Address(address) => self.address_argument(*address, ty, span)?,
            _ => bail!(span, "this value cannot be a template argument"),
        })
    }

    /// A value parameter, where an expression names it.
    pub(in crate::sema) fn argument_value(
        &mut self,
        argument: TemplateArgument<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let (ty, object) = match argument {
            TemplateArgument::Parameter(position)
                if let Some(ty) = self.type_of_parameter(position) =>
            {
                // A parameter of class type names an object.
                let is_object = self.model.class_of(ty).is_some();
                let ty = if is_object {
                    self.model.lvalue_reference_to(ty.with(Qualifiers::CONST))
                } else {
                    ty
                };
                return Ok(self.dependent_value(ty, span));
            }
            TemplateArgument::Type(_) => bail!(span, "expected a value here, but this is a type"),
            _ if self.model.is_dependent_argument(&argument) => return Err(Error::Dependent),
            TemplateArgument::Integer(ty, value) if self.model.integer_kind(ty).is_some() => {
                return Ok(self.integer(value, ty, span));
            }
            TemplateArgument::Integer(ty, _) => return Ok(self.prvalue(ExprKind::Zero, ty, span)),
            TemplateArgument::Constant(ty, value) => {
                return Ok(self.parameter_object(ty, value, span));
            }
            TemplateArgument::Member(ty, member) => {
                return Ok(self.prvalue(ExprKind::MemberPointer(member), ty, span));
            }
            TemplateArgument::Variable(ty, variable) => (ty, self.variable_value(variable, span)?),
            TemplateArgument::Function(ty, function) => (ty, self.function_value(function, span)?),
            _ => bail!(span, "expected a value here, but this is a type"),
        };
        Ok(if self.model.is_reference(ty) {
            self.convert(object, ty)?
        } else {
            self.prvalue(ExprKind::AddressOf(object), ty, span)
        })
    }
}

/// The arguments with every pack's elements in its place.
pub(super) fn flatten<'a>(arguments: &[TemplateArgument<'a>]) -> Arguments<'a> {
    let mut flat = Arguments::new();
    for argument in arguments {
        match argument {
            TemplateArgument::Pack(elements) => flat.extend_from_slice(elements),
            single => flat.push(*single),
        }
    }
    flat
}

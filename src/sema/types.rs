//! From specifiers and declarators to types.

use smallvec::SmallVec;

use super::error::unsupported;
use super::name::Pack;
use crate::model::{
    Category, Dependent, Expr, ExprKind, FunctionId, IntegerKind, Parent, Qualifiers, RefQualifier,
    Signature, TemplateArgument, Type, TypeKind, VariableId,
};
use crate::sema::Sema;
use crate::sema::context::Context;
use crate::sema::dependence::Known;
use crate::sema::error::{Error, Result};
use crate::sema::extension::Extension;
use crate::sema::name::{Entity, Filter};
use crate::sema::template::Expanded;
use crate::source::{Span, known};
use crate::syntax::{NameKind, ast};

/// No object may be larger than the offsets in x86-64 instructions can reach.
pub(super) const OBJECT_SIZE_LIMIT: u64 = i32::MAX as u64;

/// A parameter, or one element of a parameter pack.
#[derive(Clone, Copy)]
pub(super) struct ResolvedParameter<'a> {
    pub ty: Type,
    pub syntax: &'a ast::Parameter<'a>,
}

pub(super) fn qualifiers_of(written: ast::CvQualifiers) -> Qualifiers {
    Qualifiers::new(written.is_const, written.is_volatile)
}

impl<'a> Sema<'a> {
    pub(super) fn resolve_type(&mut self, syntax: &ast::TypeId<'a>) -> Result<Type> {
        let base = self.resolve_specifiers(syntax.specifiers)?;
        self.apply_operators(base, syntax.declarator.operators, syntax.span)
    }

    /// Also accepts a template's name without arguments.
    pub(super) fn resolve_type_or_template(&mut self, syntax: &ast::TypeId<'a>) -> Result<Type> {
        match syntax.declarator.operators {
            [] => self.resolve_specifiers_or_template(syntax.specifiers),
            _ => self.resolve_type(syntax),
        }
    }

    /// A type that is written out, as in a cast, where nothing could deduce an `auto`.
    pub(super) fn concrete_type(&mut self, syntax: &ast::TypeId<'a>) -> Result<Type> {
        let ty = self.resolve_type(syntax)?;
        if self.needs_deduction(self.model.innermost_element(ty)) {
            bail!(
                syntax.span,
                "this type must be written out, since nothing here deduces it"
            );
        }
        Ok(ty)
    }

    pub(super) fn resolve_specifiers(&mut self, specifiers: &ast::Specifiers<'a>) -> Result<Type> {
        let ty = self.resolve_specifiers_or_template(specifiers)?;
        match self.bare_template(ty) {
            Some(TemplateArgument::Template(template)) => {
                Err(self.missing_arguments(template, specifiers.span))
            }
            _ => Ok(ty),
        }
    }

    /// The alignment that a GNU attribute gave the typedef that these specifiers name.
    pub(super) fn typedef_alignment(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
        operators: &[ast::DeclaratorOperator],
    ) -> Option<u64> {
        let Some(ast::TypeSpecifier::Named(name)) =
            specifiers.ty.filter(|_| self.scopes.has_aligned_typedefs())
        else {
            return None;
        };
        let (_, found) = self
            .without_access_checks(|sema| sema.lookup_name(name))
            .ok()?;
        let declared = found.list.first().filter(|_| {
            operators
                .iter()
                .all(|operator| matches!(operator, ast::DeclaratorOperator::Array(_)))
        })?;
        self.scopes
            .typedef_alignment(self.binding_of(name).symbol, declared)
    }

    /// Lets a debugger show the type of what a declarator declares by the typedef that the source spells.
    pub(super) fn note_typedef(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
        declarator: &ast::Declarator,
    ) {
        if self.options.notes_typedefs
            && !specifiers.span.is_library()
            && let (Some(ast::TypeSpecifier::Named(name)), Some(declared)) =
                (specifiers.ty, declarator.name)
            && let Ok((_, found)) = self.without_access_checks(|sema| sema.lookup_name(name))
            && let Some(Entity::Typedef(ty)) = found.entity()
        {
            self.model
                .typedef_uses
                .insert(self.binding_of(declared).span.start, (name.span, ty));
        }
    }

    /// Also accepts a template's name without arguments.
    pub(super) fn resolve_specifiers_or_template(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
    ) -> Result<Type> {
        use ast::TypeSpecifier::*;
        let ty = match specifiers.ty {
            None => bail!(specifiers.span, "a type is missing here"),
            Some(Fundamental(fundamental)) => {
                let has_short_long = self.options.is_microsoft && !specifiers.span.is_library();
                fundamental_type(fundamental, has_short_long)
            }
            Some(Auto) => self.model.intern(TypeKind::Dependent(Dependent::Auto)),
            Some(DecltypeAuto) => self
                .model
                .intern(TypeKind::Dependent(Dependent::DecltypeAuto)),
            Some(Named(name)) => {
                let ty = self.resolve_type_name(name, Filter::All)?;
                if self.options.is_before(2020) && self.bare_template(ty).is_none() {
                    self.check_typename(name)?;
                }
                ty
            }
            Some(Class(class)) => self.declare_class(class, None)?,
            Some(Enum(enumeration)) => {
                let ty = self.declare_enum(enumeration)?;
                self.apply_enum_attributes(ty, enumeration)?;
                ty
            }
            Some(Typeof(ast::TypeOrExpression::Type(ty))) => self.resolve_type(ty)?,
            Some(Typeof(ast::TypeOrExpression::Expression(operand))) => {
                let ty = self.type_of_expression(operand)?;
                self.model.without_reference(ty)
            }
            Some(Transform(name, operand)) => self.transform_type(name, operand)?,
        };
        let ty = if specifiers.is_complex {
            self.complex_type(ty, specifiers.span)?
        } else {
            ty
        };
        let ty = self.with_type_attributes(ty, specifiers.attributes, specifiers.span)?;
        Ok(self.model.qualify(ty, qualifiers_of(specifiers.qualifiers)))
    }

    pub(super) fn resolve_decltype(
        &mut self,
        operand: ast::DeferredExpression<'a>,
    ) -> Result<Type> {
        let syntax = self.parse(operand)?;
        self.type_of_expression(syntax)
    }

    fn type_of_expression(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Type> {
        let value = self.unevaluated(|sema| {
            sema.now_or_later(syntax, |sema| {
                let value = sema.operand(syntax)?;
                sema.require_known_types(&[value]).map(|()| value)
            })
        })?;
        Ok(match value {
            Known::Now(value) => self.declared_type(syntax, value),
            Known::Later(operand) => self.model.dependent(Dependent::Decltype {
                operand,
                is_name: is_name(syntax),
            }),
        })
    }

    /// The value of a constant such as an array's length, or its term if it is dependent.
    fn constant_or_term<T>(
        &mut self,
        syntax: &'a ast::Expression<'a>,
        check: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Result<T, &'a TemplateArgument<'a>>> {
        Ok(match self.now_or_later(syntax, check)? {
            Known::Now(value) => Ok(value),
            Known::Later(term) => Err(self.arena.alloc(self.term_as_argument(term))),
        })
    }

    /// What `decltype` says: a name's declared type, or else the expression's type and category.
    pub(super) fn declared_type(&mut self, syntax: &ast::Expression, value: Expr<'a>) -> Type {
        let is_name = is_name(syntax);
        match value.kind {
            // A template parameter is declared without the `const` of its object.
            ExprKind::Variable(variable)
                if is_name && self.model[variable].name == Some(known::EMPTY) =>
            {
                value.ty.unqualified()
            }
            ExprKind::Variable(variable) if is_name => self
                .bindings
                .get(&variable)
                .map_or(self.model[variable].ty, |binding| binding.ty),
            // A structured binding to a bit-field stands for the field, but is as const as the whole.
            ExprKind::Field(_, field)
                if is_name
                    && matches!(syntax.kind, ast::ExpressionKind::Name(_))
                    && self.bindings.values().any(|binding| {
                        binding.bit_field.is_some_and(|(_, bound)| bound == field)
                    }) =>
            {
                value.ty
            }
            ExprKind::Field(_, field) if is_name => self.model[field].ty,
            _ if is_name => value.ty,
            _ => self.type_with_category(value),
        }
    }

    pub(super) fn type_with_category(&mut self, value: Expr<'a>) -> Type {
        match value.category {
            Category::LValue => self.model.lvalue_reference_to(value.ty),
            Category::XValue => self.model.rvalue_reference_to(value.ty),
            Category::PRValue => value.ty,
        }
    }

    pub(super) fn apply_operators(
        &mut self,
        base: Type,
        operators: &'a [ast::DeclaratorOperator<'a>],
        span: Span,
    ) -> Result<Type> {
        operators
            .iter()
            .try_fold(base, |ty, operator| self.apply_operator(ty, operator, span))
    }

    /// As [`apply_operators`](Self::apply_operators), but a function's own `noexcept(condition)` waits until
    /// [someone asks](Self::is_noexcept).
    pub(super) fn apply_declarator(
        &mut self,
        base: Type,
        operators: &'a [ast::DeclaratorOperator<'a>],
        span: Span,
    ) -> Result<Type> {
        let [inner @ .., ast::DeclaratorOperator::Function(suffix)] = operators else {
            return self.apply_operators(base, operators, span);
        };
        let result = self.apply_operators(base, inner, span)?;
        let signature = self.resolve_signature(result, suffix, span)?;
        Ok(self.model.function_type(signature))
    }

    /// Adds what `noexcept(condition)` says to a signature. The condition has the access rights of `function`.
    pub(super) fn with_noexcept_condition(
        &mut self,
        signature: Signature<'a>,
        suffix: &'a ast::FunctionSuffix<'a>,
        function: Option<FunctionId>,
    ) -> Result<Signature<'a>> {
        let ast::ExceptionSpecification::Conditional(condition) = suffix.exceptions else {
            return Ok(signature);
        };
        let (parameters, _) = self.without_access_checks(|sema| sema.resolve_parameters(suffix))?;
        let value = self.with_parameters(suffix, &parameters, |sema| {
            sema.scope_mut(sema.context.scope).owner =
                function.map_or(sema.owner(), Parent::Function);
            let syntax = sema.parse(condition)?;
            sema.constant_or_term(syntax, |sema| sema.constant_bool(syntax))
        })?;
        Ok(Signature {
            is_noexcept: value == Ok(true),
            noexcept_condition: value.err(),
            ..signature
        })
    }

    fn apply_operator(
        &mut self,
        ty: Type,
        operator: &'a ast::DeclaratorOperator<'a>,
        span: Span,
    ) -> Result<Type> {
        use ast::DeclaratorOperator::*;
        let is_member_signature = self.model.signature_of(ty).is_some_and(|signature| {
            signature.qualifiers != Qualifiers::NONE || signature.reference != RefQualifier::None
        });
        Ok(match *operator {
            Pointer(_) | MemberPointer(..) if self.model.is_reference(ty) => {
                bail!(
                    span,
                    "there are no pointers to references, such as '{}'",
                    self.show(ty)
                )
            }
            Pointer(_) | LValueReference | RValueReference if is_member_signature => {
                bail!(
                    span,
                    "only a member function can have the type '{}'",
                    self.show(ty)
                )
            }
            LValueReference | RValueReference if ty.is_void() => {
                bail!(span, "there are no references to 'void'")
            }
            Pointer(qualifiers) => self.model.pointer_to(ty).with(qualifiers_of(qualifiers)),
            LValueReference => self.model.lvalue_reference_to(ty),
            RValueReference => self.model.rvalue_reference_to(ty),
            MemberPointer(name, qualifiers) => {
                self.deprecations.note_missed_by_gxx(name.span);
                let class = self
                    .resolve_type_name(name, Filter::TypesAndScopes)?
                    .unqualified();
                if self.model.class_of(class).is_none() && !self.model.is_dependent(class)
                    || ty.is_void()
                {
                    bail!(
                        name.span,
                        "'{}' cannot have a member of type '{}'",
                        self.show(class),
                        self.show(ty)
                    );
                }
                self.model
                    .intern(TypeKind::MemberPointer { class, member: ty })
                    .with(qualifiers_of(qualifiers))
            }
            Array(length) => self.array_type(ty, length, span)?,
            Function(suffix) => {
                let signature = self.resolve_signature(ty, suffix, span)?;
                let signature = self.with_noexcept_condition(signature, suffix, None)?;
                self.model.function_type(signature)
            }
        })
    }

    fn array_type(
        &mut self,
        element: Type,
        length: Option<ast::DeferredExpression<'a>>,
        span: Span,
    ) -> Result<Type> {
        if element.is_void()
            || self.model.is_reference(element)
            || self.model.signature_of(element).is_some()
        {
            bail!(span, "there are no arrays of '{}'", self.show(element));
        } else if let TypeKind::Array(_, None) = self.model.kind(element) {
            bail!(span, "only the first length of an array may be left out");
        }
        let Some(length) = length else {
            return Ok(self.model.array_of(element, None));
        };
        let syntax = self.parse(length)?;
        let check = |sema: &mut Self| {
            let value = sema
                .operand(syntax)
                .and_then(|value| sema.contextual_integer(value))?;
            sema.require_known_value(value).map(|()| value)
        };
        let value = match self.constant_or_term(syntax, check)? {
            Ok(value) => value,
            Err(length) => {
                return Ok(self
                    .model
                    .dependent(Dependent::Array(element.unqualified(), length))
                    .with(element.qualifiers()));
            }
        };
        self.require_unscoped(value.ty, value.span)?;
        let is_variable = self.is_variable_array(element);
        let length = match self.integer_value(value) {
            Ok(length) if !is_variable => length,
            _ if self.context.allows_variable_arrays => {
                self.note_extension(Extension::VariableArray, value.span);
                return self.variable_array_type(element, value);
            }
            Ok(_) => {
                return unsupported(span, "a variable-length array that is not a local variable");
            }
            Err(error) => return Err(error),
        };
        // GNU C++ has arrays of no elements, but templates rely on them failing.
        if length < 0 || length == 0 && self.context.is_substituting {
            bail!(
                value.span,
                "an array's length must be positive, but this is {length}"
            );
        }
        if length == 0 {
            self.note_extension(Extension::EmptyArray, value.span);
        }
        let is_sized = !self.model.is_dependent(element) && self.is_complete(element);
        let element_size = if is_sized {
            self.abi.size_of(&self.model, element)
        } else {
            1
        };
        if length.saturating_mul(element_size.into()) > i64::MAX.into() {
            bail!(value.span, "an array of {length} elements is too large");
        }
        Ok(self.model.array_of(element, Some(length as u64)))
    }

    pub(super) fn is_variable_array(&self, ty: Type) -> bool {
        matches!(self.model.kind(ty), TypeKind::VariableArray(..))
    }

    fn variable_array_type(&mut self, element: Type, length: Expr<'a>) -> Result<Type> {
        let length = self.arithmetic_cast(length, Type::SIZE);
        let variable = self.hidden_local(Type::SIZE, length);
        Ok(self
            .model
            .intern(TypeKind::VariableArray(element.unqualified(), variable))
            .with(element.qualifiers()))
    }

    /// Leaves a `noexcept(condition)` unevaluated.
    pub(super) fn resolve_signature(
        &mut self,
        written_result: Type,
        suffix: &'a ast::FunctionSuffix<'a>,
        span: Span,
    ) -> Result<Signature<'a>> {
        let (parameters, is_variadic) = self.resolve_parameters(suffix)?;
        let result = match suffix.trailing_return {
            Some(_)
                if !written_result.is_void()
                    && self.model.kind(written_result) != TypeKind::Dependent(Dependent::Auto) =>
            {
                bail!(
                    span,
                    "a function with '->' and a return type must start with a plain 'auto'"
                )
            }
            Some(trailing) => self.in_result_of(suffix, |sema| {
                sema.with_parameters(suffix, &parameters, |sema| {
                    let syntax = sema.parse(trailing)?;
                    sema.resolve_type(syntax)
                })
            })?,
            None => written_result,
        };
        if self.model.element_of(result).is_some() || self.model.signature_of(result).is_some() {
            bail!(span, "a function cannot return '{}'", self.show(result));
        }
        if result.is_volatile() {
            self.warn_of_volatile(span, "return type");
        }
        let is_noexcept = match suffix.exceptions {
            ast::ExceptionSpecification::Noexcept => true,
            ast::ExceptionSpecification::Dynamic(_, span) if self.options.has_reached(2017) => {
                let removed = error!(span, "C++17 has no 'throw(...)' specifications");
                return Err(removed
                    .with_hint("remove it, or build with -std=c++14")
                    .into());
            }
            _ => false,
        };
        Ok(Signature {
            result,
            parameters: self.arena.alloc_slice_fill_iter(
                parameters
                    .iter()
                    .map(|parameter| parameter.ty.unqualified()),
            ),
            is_variadic,
            qualifiers: qualifiers_of(suffix.qualifiers),
            reference: match suffix.reference {
                None => RefQualifier::None,
                Some(ast::ReferenceKind::LValue) => RefQualifier::LValue,
                Some(ast::ReferenceKind::RValue) => RefQualifier::RValue,
            },
            is_noexcept,
            noexcept_condition: None,
        })
    }

    /// The parameters with their packs expanded, and whether a C-style `...` follows them.
    pub(super) fn resolve_parameters(
        &mut self,
        suffix: &'a ast::FunctionSuffix<'a>,
    ) -> Result<(SmallVec<[ResolvedParameter<'a>; 4]>, bool)> {
        let written = self.parse(suffix.parameters)?;
        let mut parameters = SmallVec::<[ResolvedParameter; 4]>::new();
        let mut is_variadic = written.is_variadic;
        let outer = std::mem::replace(&mut self.context.allows_variable_arrays, false);
        let resolved = written
            .list
            .iter()
            .enumerate()
            .try_for_each(|(index, syntax)| {
                let resolve =
                    |sema: &mut Self| sema.parameter_type_after(suffix, &parameters, syntax, index);
                if syntax.is_object && index > 0 {
                    bail!(syntax.span, "only the first parameter can be marked 'this'");
                }
                if !syntax.declarator.is_pack {
                    let ty = resolve(self)?;
                    parameters.push(ResolvedParameter { ty, syntax });
                    return Ok(());
                }
                let Expanded { elements, has_pack } = self.expand(resolve)?;
                // With no pack to expand, `f(T...)` is the old spelling of `f(T, ...)`.
                if !has_pack && (syntax.declarator.name.is_some() || index + 1 < written.list.len())
                {
                    bail!(
                        syntax.span,
                        "there is no parameter pack for this '...' to expand"
                    );
                }
                is_variadic |= !has_pack;
                parameters.extend(elements.into_iter().map(|element| ResolvedParameter {
                    ty: self.type_or_expansion(element),
                    syntax,
                }));
                Ok::<_, Error>(())
            });
        self.context.allows_variable_arrays = outer;
        resolved?;
        if let Some(void) = parameters.iter().find(|parameter| parameter.ty.is_void()) {
            let is_written = matches!(
                void.syntax.specifiers.ty,
                Some(ast::TypeSpecifier::Fundamental(_))
            );
            if parameters.len() > 1
                || void.syntax.default.is_some()
                || void.syntax.declarator.name.is_some()
                || !is_written && self.is_instantiated()
            {
                bail!(void.syntax.span, "a parameter cannot have the type 'void'");
            }
            parameters.clear();
        }
        Ok((parameters, is_variadic))
    }

    /// The type of a parameter, which may name the earlier ones in an unevaluated operand.
    fn parameter_type_after(
        &mut self,
        suffix: &'a ast::FunctionSuffix<'a>,
        earlier: &[ResolvedParameter<'a>],
        syntax: &'a ast::Parameter<'a>,
        index: usize,
    ) -> Result<Type> {
        let resolve = |sema: &mut Self| {
            let parameter_lists = sema.context.parameter_lists + 1;
            sema.within(
                Context {
                    parameter_lists,
                    ..sema.context
                },
                |sema| sema.parameter_type(syntax, index),
            )
        };
        let written = ast::TypeId {
            specifiers: syntax.specifiers,
            declarator: syntax.declarator,
            span: syntax.span,
        };
        if index == 0 || !written.may_hold_expression() {
            return resolve(self);
        }
        self.in_block(|sema| {
            sema.declare_first_parameters(suffix, earlier, index)
                .and_then(|_| resolve(sema))
        })
    }

    fn parameter_type(&mut self, syntax: &'a ast::Parameter<'a>, index: usize) -> Result<Type> {
        let base = match syntax.specifiers.ty {
            _ if syntax.has_placeholder() => self.invented_parameter(syntax, index)?,
            _ => self.resolve_specifiers(syntax.specifiers)?,
        };
        self.note_typedef(syntax.specifiers, &syntax.declarator);
        let ty = match syntax.declarator.operators {
            // The first length of an array parameter means nothing, and may even name another parameter.
            [inner @ .., ast::DeclaratorOperator::Array(_)] => {
                let element = self.apply_operators(base, inner, syntax.span)?;
                self.array_type(element, None, syntax.span)?
            }
            operators => self.apply_operators(base, operators, syntax.span)?,
        };
        let decays = self.model.element_of(ty).is_some() || self.model.signature_of(ty).is_some();
        if ty.is_volatile() && !decays {
            self.warn_of_volatile(syntax.span, "parameter");
        }
        Ok(if decays { self.model.decay(ty) } else { ty })
    }

    /// Runs `work` where the parameters, and a member's `this`, can be named but not used.
    pub(super) fn with_parameters<T>(
        &mut self,
        suffix: &'a ast::FunctionSuffix<'a>,
        parameters: &[ResolvedParameter<'a>],
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.in_block(|sema| {
            if let (Parent::Class(class), None) = (sema.owner(), sema.context.this_type) {
                sema.context.this_type =
                    Some(sema.model[class].ty.with(qualifiers_of(suffix.qualifiers)));
            }
            sema.declare_parameters(suffix, parameters)?;
            work(sema)
        })
    }

    pub(super) fn declare_parameters(
        &mut self,
        suffix: &'a ast::FunctionSuffix<'a>,
        parameters: &[ResolvedParameter<'a>],
    ) -> Result<&'a [VariableId]> {
        self.declare_first_parameters(suffix, parameters, usize::MAX)
    }

    fn declare_first_parameters(
        &mut self,
        suffix: &'a ast::FunctionSuffix<'a>,
        parameters: &[ResolvedParameter<'a>],
        count: usize,
    ) -> Result<&'a [VariableId]> {
        let mut variables = SmallVec::<[VariableId; 4]>::new();
        for syntax in self.parse(suffix.parameters)?.list.iter().take(count) {
            let name = syntax.declarator.name.map(|name| self.binding_of(name));
            let first = variables.len();
            for parameter in parameters[first..]
                .iter()
                .take_while(|parameter| std::ptr::eq(parameter.syntax, syntax))
            {
                let span = name.map_or(syntax.span, |name| name.span);
                let variable = self.new_parameter(name.map(|name| name.symbol), parameter.ty, span);
                self.note_parameter(variable, variables.len());
                variables.push(variable);
            }
            let entity = match variables[first..] {
                ref pack if syntax.declarator.is_pack && name.is_some() => {
                    let elements = self
                        .arena
                        .alloc_slice_fill_iter(pack.iter().map(|&id| Entity::Variable(id)));
                    Entity::Pack(self.arena.alloc(Pack {
                        kind: NameKind::Value,
                        elements,
                    }))
                }
                [variable] => Entity::Variable(variable),
                _ => continue,
            };
            if let Some(name) = name {
                self.introduce(self.context.scope, name, entity)?;
            }
        }
        Ok(self.slice(&variables))
    }

    /// The strictest alignment that the attributes ask for.
    pub(super) fn requested_alignment(
        &mut self,
        lists: &[&'a [ast::Attribute<'a>]],
        span: Span,
    ) -> Result<Option<u64>> {
        let mut strictest = None;
        for attribute in lists.iter().copied().flatten() {
            let ast::Attribute::Aligned(operand) = *attribute else {
                continue;
            };
            let alignment = self.alignment_of_operand(operand, span);
            let Some(alignment) = self.unless_dependent(alignment)? else {
                continue;
            };
            if alignment.count_ones() > 1 || alignment > 1 << 20 {
                bail!(
                    span,
                    "an alignment must be a power of two up to 1048576, but this is {alignment}"
                );
            }
            strictest = strictest.max(Some(alignment as u64).filter(|&alignment| alignment > 0));
        }
        Ok(strictest)
    }

    fn alignment_of_operand(
        &mut self,
        operand: Option<ast::TypeOrExpression<'a>>,
        span: Span,
    ) -> Result<i128> {
        let ty = match operand {
            None => return Ok(16),
            Some(ast::TypeOrExpression::Expression(value)) => {
                return Ok(self.constant_integer(value)?.0);
            }
            Some(ast::TypeOrExpression::Type(ty)) => ty,
        };
        let mut largest = 0;
        self.for_each_element(ty.declarator.is_pack, span, |sema| {
            let ty = sema.concrete_type(ty)?;
            let ty = sema
                .model
                .innermost_element(sema.model.without_reference(ty));
            sema.require_complete(ty, span)?;
            largest = sema.abi.align_of(&sema.model, ty).max(largest);
            Ok(())
        })?;
        Ok(largest.into())
    }
}

pub(super) fn fundamental_type(fundamental: ast::Fundamental, has_short_long: bool) -> Type {
    match fundamental {
        ast::Fundamental::Void => Type::VOID,
        ast::Fundamental::Float => Type::FLOAT,
        ast::Fundamental::Double => Type::DOUBLE,
        ast::Fundamental::LongDouble => Type::LONG_DOUBLE,
        ast::Fundamental::Float128 => Type::QUAD,
        // Both enumerations list the integers in the same order, but only one has two kinds of `long`.
        integer => {
            let index = integer as usize - ast::Fundamental::Bool as usize;
            let first_moved = if has_short_long {
                IntegerKind::Long
            } else {
                IntegerKind::Long32
            };
            IntegerKind::ALL[if index < first_moved as usize {
                index
            } else {
                index + 2
            }]
            .ty()
        }
    }
}

/// Whether `decltype` gives the declared type of what the expression names.
pub(super) fn is_name(syntax: &ast::Expression) -> bool {
    matches!(
        syntax.kind,
        ast::ExpressionKind::Name(_) | ast::ExpressionKind::Member { .. }
    )
}

//! From specifiers and declarators to types.

use super::error::unsupported;
use super::name::Pack;
use super::*;
use crate::syntax::NameKind;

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

    /// A type that must be known now, as in an expression.
    pub(super) fn concrete_type(&mut self, syntax: &ast::TypeId<'a>) -> Result<Type> {
        let ty = self.resolve_type(syntax)?;
        if self.model.is_dependent(ty) {
            Err(Error::Dependent)
        } else {
            Ok(ty)
        }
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

    /// Also accepts a template's name without arguments.
    pub(super) fn resolve_specifiers_or_template(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
    ) -> Result<Type> {
        use ast::TypeSpecifier::*;
        let ty = match specifiers.ty {
            None => bail!(specifiers.span, "a type is missing here"),
            Some(Fundamental(fundamental)) => fundamental_type(fundamental),
            Some(Auto) => self.model.intern(TypeKind::Dependent(Dependent::Auto)),
            Some(DecltypeAuto) => self
                .model
                .intern(TypeKind::Dependent(Dependent::DecltypeAuto)),
            Some(Named(name)) => {
                let ty = self.resolve_type_name(name, Filter::All)?;
                if self.bare_template(ty).is_none() {
                    self.check_typename(name)?;
                }
                ty
            }
            Some(Class(class)) => self.declare_class(class, None)?,
            Some(Enum(enumeration)) => self.declare_enum(enumeration)?,
            Some(Typeof(ast::TypeOrExpression::Type(ty))) => self.resolve_type(ty)?,
            Some(Typeof(ast::TypeOrExpression::Expression(operand))) => {
                self.unevaluated(|sema| sema.operand(operand))?.ty
            }
            Some(Transform(name, operand)) => self.transform_type(name, operand)?,
        };
        Ok(self.model.qualify(ty, qualifiers_of(specifiers.qualifiers)))
    }

    pub(super) fn resolve_decltype(
        &mut self,
        operand: ast::DeferredExpression<'a>,
    ) -> Result<Type> {
        let syntax = self.parse(operand)?;
        match self.unevaluated(|sema| sema.operand(syntax)) {
            Ok(value) => Ok(self.declared_type(syntax, value)),
            Err(Error::Dependent) => Ok(self.opaque_type(operand.tokens)),
            Err(error) => Err(error),
        }
    }

    /// What `decltype` says: a name's declared type, or else the expression's type and category.
    pub(super) fn declared_type(&mut self, syntax: &ast::Expression, value: Expr<'a>) -> Type {
        let is_name = matches!(
            syntax.kind,
            ast::ExpressionKind::Name(_) | ast::ExpressionKind::Member { .. }
        );
        match value.kind {
            ExprKind::Variable(variable) if is_name => self
                .bindings
                .get(&variable)
                .map_or(self.model[variable].ty, |binding| binding.ty),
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

    /// The value of `noexcept(condition)`, which has the access rights of `function`. False if there is none.
    pub(super) fn noexcept_condition(
        &mut self,
        suffix: &'a ast::FunctionSuffix<'a>,
        function: Option<FunctionId>,
    ) -> Result<bool> {
        let ast::ExceptionSpecification::Conditional(condition) = suffix.exceptions else {
            return Ok(false);
        };
        let (parameters, _) = self.resolve_parameters(suffix)?;
        self.with_parameters(suffix, &parameters, |sema| {
            sema.scope_mut(sema.context.scope).owner =
                function.map_or(sema.owner(), Parent::Function);
            let syntax = sema.parse(condition)?;
            sema.constant_bool(syntax)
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
                let mut signature = self.resolve_signature(ty, suffix, span)?;
                signature.is_noexcept |= match self.noexcept_condition(suffix, None) {
                    Err(Error::Dependent) => {
                        return unsupported(
                            span,
                            "a function type whose 'noexcept' must be deduced",
                        );
                    }
                    holds => holds?,
                };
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
        let value = match self.operand(syntax) {
            Err(Error::Dependent) => {
                let length = self
                    .arena
                    .alloc(self.dependent_value(syntax, length.tokens)?);
                let array = Dependent::Array(element.unqualified(), length);
                return Ok(self
                    .model
                    .intern(TypeKind::Dependent(array))
                    .with(element.qualifiers()));
            }
            value => self.contextual_integer(value?)?,
        };
        self.require_unscoped(value.ty, value.span)?;
        let is_variable = self.is_variable_array(element);
        let length = match self.integer_value(value) {
            Ok(length) if !is_variable => length,
            _ if self.context.allows_variable_arrays => {
                return self.variable_array_type(element, value);
            }
            Ok(_) => {
                return unsupported(span, "a variable-length array that is not a local variable");
            }
            Err(error) => return Err(error),
        };
        // GNU C++ has arrays of no elements, but templates rely on them failing.
        if length < 0 || length == 0 && self.context.is_unevaluated {
            bail!(
                value.span,
                "an array's length must be positive, but this is {length}"
            );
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
            Some(trailing) => self.with_parameters(suffix, &parameters, |sema| {
                let syntax = sema.parse(trailing)?;
                sema.resolve_type(syntax)
            })?,
            None => written_result,
        };
        if self.model.element_of(result).is_some() || self.model.signature_of(result).is_some() {
            bail!(span, "a function cannot return '{}'", self.show(result));
        }
        let is_noexcept = match suffix.exceptions {
            ast::ExceptionSpecification::Noexcept => true,
            ast::ExceptionSpecification::Dynamic(_, span) if self.options.standard >= 2017 => {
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
        })
    }

    /// The parameters with their packs expanded, and whether a C-style `...` follows them.
    pub(super) fn resolve_parameters(
        &mut self,
        suffix: &'a ast::FunctionSuffix<'a>,
    ) -> Result<(SmallVec<[ResolvedParameter<'a>; 4]>, bool)> {
        let written = self.parse(suffix.parameters)?;
        let (mut parameters, mut is_variadic) = (SmallVec::new(), written.is_variadic);
        let outer = std::mem::replace(&mut self.context.allows_variable_arrays, false);
        let resolved = written
            .list
            .iter()
            .enumerate()
            .try_for_each(|(index, syntax)| {
                let resolve = |sema: &mut Self| sema.parameter_type(syntax, index);
                // With no pack to expand, `f(T...)` is the old spelling of `f(T, ...)`.
                if syntax.declarator.is_pack
                    && syntax.declarator.name.is_none()
                    && !self.is_templated()
                {
                    parameters.push(ResolvedParameter {
                        ty: resolve(self)?,
                        syntax,
                    });
                    is_variadic = true;
                } else if syntax.declarator.is_pack {
                    let types = self.expand_types(syntax.span, resolve)?;
                    parameters.extend(types.into_iter().map(|ty| ResolvedParameter { ty, syntax }));
                } else {
                    let names_earlier =
                        index > 0 && self.may_name_parameters(syntax.specifiers, suffix);
                    let ty = if names_earlier {
                        self.with_parameters(suffix, &parameters, resolve)
                    } else {
                        resolve(self)
                    };
                    parameters.push(ResolvedParameter { ty: ty?, syntax });
                }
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
                || !is_written && self.is_templated()
            {
                bail!(void.syntax.span, "a parameter cannot have the type 'void'");
            }
            parameters.clear();
        }
        Ok((parameters, is_variadic))
    }

    /// Only in an unevaluated operand can a parameter's type name an earlier parameter.
    fn may_name_parameters(
        &self,
        specifiers: &ast::Specifiers,
        suffix: &ast::FunctionSuffix,
    ) -> bool {
        use crate::lex::TokenKind::{Decltype, Noexcept, Sizeof};
        let Some(ast::TypeSpecifier::Named(name)) = specifiers.ty else {
            return false;
        };
        let rest = self
            .tokens
            .slice(name.position..suffix.parameters.tokens.end)
            .iter();
        rest.take_while(|token| token.span.start < name.span.end)
            .any(|token| matches!(token.kind, Decltype | Sizeof | Noexcept))
    }

    fn parameter_type(&mut self, syntax: &'a ast::Parameter<'a>, index: usize) -> Result<Type> {
        let base = match syntax.specifiers.ty {
            Some(ast::TypeSpecifier::Auto) => self.invented_parameter(syntax, index)?,
            _ => self.resolve_specifiers(syntax.specifiers)?,
        };
        let ty = match syntax.declarator.operators {
            // The first length of an array parameter means nothing, and may even name another parameter.
            [inner @ .., ast::DeclaratorOperator::Array(_)] => {
                let element = self.apply_operators(base, inner, syntax.span)?;
                self.array_type(element, None, syntax.span)?
            }
            operators => self.apply_operators(base, operators, syntax.span)?,
        };
        let decays = self.model.element_of(ty).is_some() || self.model.signature_of(ty).is_some();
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
        let mut variables = SmallVec::<[VariableId; 4]>::new();
        for syntax in self.parse(suffix.parameters)?.list {
            let name = syntax.declarator.name.map(|name| self.binding_of(name));
            let first = variables.len();
            for parameter in parameters[first..]
                .iter()
                .take_while(|parameter| std::ptr::eq(parameter.syntax, syntax))
            {
                let span = name.map_or(syntax.span, |name| name.span);
                variables.push(self.new_parameter(
                    name.map(|name| name.symbol),
                    parameter.ty,
                    span,
                ));
            }
            let entity = match variables[first..] {
                ref pack if syntax.declarator.is_pack => {
                    let elements = self
                        .arena
                        .alloc_slice_fill_iter(pack.iter().map(|&id| Entity::Variable(id)));
                    Entity::Pack(self.arena.alloc(Pack {
                        kind: NameKind::Value,
                        elements,
                    }))
                }
                [variable] => Entity::Variable(variable),
                _ => break,
            };
            if let Some(name) = name {
                self.introduce(self.context.scope, name, entity)?;
            }
        }
        Ok(self.slice(&variables))
    }

    pub(super) fn is_complete(&self, ty: Type) -> bool {
        match self.model.kind(ty) {
            TypeKind::Void | TypeKind::Array(_, None) | TypeKind::Dependent(_) => false,
            TypeKind::Array(element, _) | TypeKind::VariableArray(element, _) => {
                self.is_complete(element)
            }
            TypeKind::Class(class) => self.model[class].is_complete,
            _ => true,
        }
    }

    /// Instantiates the type if that makes it complete.
    pub(super) fn try_complete(&mut self, ty: Type, span: Span) -> bool {
        if let Some(class) = self.model.class_of(self.model.innermost_element(ty))
            && self.classes[class].state == ClassState::Declared
        {
            self.complete_class(class, span);
        }
        self.is_complete(ty)
    }

    pub(super) fn require_complete(&mut self, ty: Type, span: Span) -> Result<()> {
        if self.try_complete(ty, span) {
            return Ok(());
        } else if self.model.is_dependent(ty) {
            return Err(Error::Dependent);
        }
        if ty.is_void() {
            bail!(span, "there are no objects of type 'void'");
        }
        let incomplete = error!(span, "the type '{}' is incomplete here", self.show(ty));
        Err(
            match self.model.class_of(self.model.innermost_element(ty)) {
                Some(class) => match self.classes[class].state {
                    ClassState::Invalid => Error::Reported,
                    ClassState::BeingDefined => incomplete
                        .with_note(
                            self.model[class].span,
                            "it is not complete until its closing brace",
                        )
                        .into(),
                    _ if let Some(header) = self.defining_header(class) => incomplete
                        .with_hint(format!("add #include <{header}>"))
                        .into(),
                    _ => incomplete
                        .with_note(
                            self.model[class].span,
                            "it is declared here, but not yet defined",
                        )
                        .into(),
                },
                None => incomplete.into(),
            },
        )
    }

    /// Checks that there can be an object of this type.
    pub(super) fn require_object_type(&mut self, ty: Type, span: Span) -> Result<()> {
        if self.model.is_scalar(ty) || self.model.is_reference(ty) {
            return Ok(());
        }
        self.require_complete(ty, span)?;
        if !self.is_variable_array(ty) && self.abi.size_of(&self.model, ty) > OBJECT_SIZE_LIMIT {
            bail!(
                span,
                "'{}' is larger than the limit of {OBJECT_SIZE_LIMIT} bytes for one object",
                self.show(ty)
            );
        }
        match self.model.class_of(self.model.innermost_element(ty)) {
            Some(class) => self.require_concrete(class, span),
            None => Ok(()),
        }
    }

    /// The strictest alignment that the attributes ask for.
    pub(super) fn requested_alignment(
        &mut self,
        lists: &[&'a [ast::Attribute<'a>]],
        span: Span,
    ) -> Result<Option<u64>> {
        let mut strictest = None;
        for attribute in lists.iter().copied().flatten() {
            let alignment = match *attribute {
                ast::Attribute::Aligned(None) => 16,
                ast::Attribute::Aligned(Some(ast::TypeOrExpression::Expression(value))) => {
                    self.constant_integer(value)?.0
                }
                ast::Attribute::Aligned(Some(ast::TypeOrExpression::Type(ty))) => {
                    let mut largest = 0;
                    self.for_each_element(ty.declarator.is_pack, span, |sema| {
                        let ty = sema.concrete_type(ty)?;
                        sema.require_complete(ty, span)?;
                        largest = sema.abi.align_of(&sema.model, ty).max(largest);
                        Ok(())
                    })?;
                    largest.into()
                }
                _ => continue,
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
}

fn fundamental_type(fundamental: ast::Fundamental) -> Type {
    match fundamental {
        ast::Fundamental::Void => Type::VOID,
        ast::Fundamental::Float => Type::FLOAT,
        ast::Fundamental::Double => Type::DOUBLE,
        ast::Fundamental::LongDouble => Type::LONG_DOUBLE,
        // Both enumerations list the integers in the same order.
        integer => IntegerKind::ALL[integer as usize - ast::Fundamental::Bool as usize].ty(),
    }
}

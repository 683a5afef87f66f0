//! Names as expressions.

use crate::sema::name::Filter;
use smallvec::SmallVec;

use crate::model::{
    ClassId, Expr, ExprKind, Field, Function, FunctionId, FunctionName, Member, Parent, Qualifier,
    Qualifiers, Storage, TemplateArgument, TypeKind, Variable, VariableId,
};
use crate::sema::error::{Error, Result};
use crate::sema::expression::Pending;
use crate::sema::name::{Declared, Entity, Found};
use crate::sema::template::Written;
use crate::sema::{Sema, error};
use crate::source::{Span, known};
use crate::syntax::{NameKind, ast};

/// A name that stands for functions, before a call or a target type picks one.
#[derive(Clone)]
pub(in crate::sema) struct Overloads<'a> {
    pub found: Found<'a>,
    pub name: ast::Binding,
    pub template_arguments: Option<&'a [Written<'a>]>,
    pub object: Option<Expr<'a>>,
    /// A qualified call is never virtual.
    pub is_qualified: bool,
    /// Argument-dependent lookup may add more.
    pub uses_arguments: bool,
    /// It is the operand of `&`.
    pub is_address: bool,
}

impl<'a> Overloads<'a> {
    pub fn new(found: Found<'a>, name: ast::Binding) -> Self {
        Self {
            found,
            name,
            template_arguments: None,
            object: None,
            is_qualified: false,
            uses_arguments: false,
            is_address: false,
        }
    }
}

pub(super) enum Named<'a> {
    Value(Expr<'a>),
    Functions(Overloads<'a>),
    /// `object.~T`
    Destructor {
        object: Expr<'a>,
        is_qualified: bool,
    },
    /// `object.*pointer` for a member function.
    Bound {
        object: Expr<'a>,
        pointer: Expr<'a>,
    },
}

impl<'a> Sema<'a> {
    /// What a callee stands for. Only a call can use all of these.
    pub(super) fn named(
        &mut self,
        syntax: &'a ast::Expression<'a>,
        filter: Filter,
    ) -> Result<Named<'a>> {
        let named = self.known_name(syntax, filter);
        Ok(self
            .unless_dependent(named)?
            .unwrap_or_else(|| Named::Value(self.unknown_value(syntax.span))))
    }

    fn known_name(&mut self, syntax: &'a ast::Expression<'a>, filter: Filter) -> Result<Named<'a>> {
        use ast::BinaryOperator::{ArrowStar, DotStar};
        match syntax.kind {
            ast::ExpressionKind::Name(name) => {
                let found = self.lookup_name_with(name, filter);
                let Some((qualifier, found)) = self.unless_dependent(found)? else {
                    return Err(self.postpone_member(name));
                };
                self.named_entity(name, qualifier, found, None, syntax.span)
            }
            ast::ExpressionKind::Member {
                object,
                is_arrow,
                name,
            } => {
                let object = self.member_access_object(object, is_arrow)?;
                self.member_access(object, name, syntax.span)
            }
            ast::ExpressionKind::Parenthesized(inner) => Ok(match self.named(inner, filter)? {
                Named::Functions(overloads) => Named::Functions(Overloads {
                    uses_arguments: false,
                    ..overloads
                }),
                named => named,
            }),
            ast::ExpressionKind::Binary(operator @ (DotStar | ArrowStar), object, pointer) => {
                let (object, pointer) = (self.operand(object)?, self.operand(pointer)?);
                if operator == ArrowStar && self.model.class_of(object.ty).is_some() {
                    return self
                        .binary(operator, object, pointer, syntax.span)
                        .map(Named::Value);
                }
                self.apply_member_pointer(operator == ArrowStar, object, pointer, syntax.span)
            }
            _ => {
                // `(&f)(x)` calls through the address of an overloaded name.
                let value = self.expression(syntax)?;
                match self.pending_of(value) {
                    Some(Pending::Overloads(overloads))
                        if overloads.found.naming_class.is_none() =>
                    {
                        Ok(Named::Functions((**overloads).clone()))
                    }
                    _ => self.settle(value).map(Named::Value),
                }
            }
        }
    }

    pub(super) fn named_value(&mut self, named: Named<'a>, span: Span) -> Result<Expr<'a>> {
        match named {
            Named::Value(value) => Ok(value),
            Named::Functions(overloads) => match overloads.found.list[..] {
                [] => self.predefined_name(overloads.name),
                [
                    Declared {
                        entity: Entity::Function(function),
                        ..
                    },
                ] if overloads.template_arguments.is_none() => {
                    self.overload_value(&overloads, function)
                }
                _ => Ok(self.pending_value(Pending::Overloads(Box::new(overloads)), span)),
            },
            Named::Destructor { .. } | Named::Bound { .. } => {
                bail!(
                    span,
                    "this member function can only be called; is '()' missing?"
                )
            }
        }
    }

    fn predefined_name(&mut self, name: ast::Binding) -> Result<Expr<'a>> {
        let text = match (name.symbol, self.context.function) {
            (known::FUNC | known::FUNCTION | known::PRETTY_FUNCTION, _) if self.is_generic() => {
                return Err(Error::Dependent);
            }
            (known::FUNC | known::FUNCTION | known::PRETTY_FUNCTION, None) => String::new(),
            (known::PRETTY_FUNCTION, Some(function)) => self.pretty_function_name(function),
            (known::FUNC | known::FUNCTION, Some(function)) => {
                let class = self.model[function]
                    .class()
                    .and_then(|class| self.model[class].name)
                    .unwrap_or_default();
                match self.model[function].name {
                    _ if self.model[function].instance.is_some()
                        && !self.model[function].flags.is_instantiated =>
                    {
                        self.model.unqualified_function_name(function)
                    }
                    FunctionName::Identifier(symbol) | FunctionName::Operator(symbol) => {
                        symbol.to_string()
                    }
                    FunctionName::Conversion => {
                        format!(
                            "operator {}",
                            self.show(self.model[function].signature.result)
                        )
                    }
                    FunctionName::Constructor => class.to_string(),
                    FunctionName::Destructor => format!("~{class}"),
                }
            }
            _ => return Err(self.undeclared(Qualifier::None, name, "name")),
        };
        Ok(self.string_value(&text, name.span))
    }

    pub(super) fn named_entity(
        &mut self,
        name: &ast::Name<'a>,
        qualifier: Qualifier,
        mut found: Found<'a>,
        object: Option<Expr<'a>>,
        span: Span,
    ) -> Result<Named<'a>> {
        let (binding, is_qualified) = (self.binding_of(name), qualifier != Qualifier::None);
        match (name.last.identifier, found.naming_class) {
            (ast::Identifier::Conversion(_), Some(class)) if self.is_generic_class(class) => {
                return Err(self.postpone_member(name));
            }
            (ast::Identifier::Conversion(ty), Some(class)) => {
                found.list = self.conversions_to(class, ty)?
            }
            (ast::Identifier::Destructor(_), _) => {
                return Ok(Named::Destructor {
                    object: self.implicit_object(span)?,
                    is_qualified: true,
                });
            }
            _ => {}
        }
        // An unqualified name that is not found may still be a built-in, or be found through a call's arguments.
        let is_builtin = name.is_global && super::builtin::is_builtin_name(binding.symbol);
        match object {
            _ if !found.list.is_empty() || is_builtin => {}
            _ if is_qualified => return Err(self.undeclared(qualifier, binding, "member")),
            Some(object) => {
                return Err(self.undeclared(Qualifier::Type(object.ty), binding, "member"));
            }
            None => {}
        }
        if let Some(Entity::Template(template)) = found.entity() {
            self.check_concept_arity(template, name)?;
        }
        let template_arguments = name
            .last
            .arguments
            .map(|list| self.known_arguments(list))
            .transpose();
        let template_arguments = match self.unless_dependent(template_arguments)? {
            Some(arguments)
                if !self.is_generic()
                    || !found
                        .list
                        .iter()
                        .any(|declared| self.is_open_function(declared.entity)) =>
            {
                arguments
            }
            _ => return Err(self.postpone_call(&found, object, span)),
        };
        match found
            .list
            .first()
            .copied()
            .filter(|declared| !self.is_function(declared.entity))
        {
            Some(declared)
                if template_arguments.is_some()
                    && self.name_kind(declared.entity) == NameKind::Value =>
            {
                bail!(name.span, "'{}' is not a template", binding.symbol)
            }
            Some(
                declared @ Declared {
                    entity: Entity::Field(field),
                    ..
                },
            ) => {
                self.check_deprecated_name(&declared, binding);
                let name = ast::Binding { span, ..binding };
                self.field_value(field, declared, found.naming_class, object, name)
                    .map(Named::Value)
            }
            Some(declared) => {
                self.check_access(found.naming_class, declared, None, binding)?;
                self.check_deprecated_name(&declared, binding);
                if let (Entity::Template(concept), NameKind::Concept, Some(written)) = (
                    declared.entity,
                    self.name_kind(declared.entity),
                    template_arguments,
                ) {
                    return self.concept_value(concept, written, span).map(Named::Value);
                }
                let entity =
                    self.variable_with_arguments(declared.entity, template_arguments, span)?;
                let value = self.entity_value(entity, binding)?;
                self.after_object(object, value).map(Named::Value)
            }
            None => {
                let uses_arguments = !is_qualified && found.naming_class.is_none();
                let overloads = Overloads::new(found, binding);
                Ok(Named::Functions(Overloads {
                    template_arguments,
                    object,
                    is_qualified,
                    uses_arguments,
                    ..overloads
                }))
            }
        }
    }

    /// Template arguments in an expression, which cannot wait for a placeholder to be bound.
    fn known_arguments(
        &mut self,
        list: &'a [ast::TemplateArgument<'a>],
    ) -> Result<&'a [Written<'a>]> {
        let written = self.written_arguments(list)?;
        let is_dependent = |argument: &Written| match *argument {
            Written::Type(ty) | Written::OwnName(ty, _) => {
                self.is_open_argument(&TemplateArgument::Type(ty))
            }
            Written::Canonical(_) => true,
            Written::Value(_) => false,
        };
        if written.iter().any(is_dependent) {
            Err(Error::Dependent)
        } else {
            Ok(self.slice(&written))
        }
    }

    /// Whether overload resolution cannot try this function without some template's arguments.
    fn is_open_function(&self, entity: Entity<'a>) -> bool {
        match entity {
            Entity::Dependent(_) => true,
            Entity::Template(template) => {
                self.model.is_dependent_scope(self.model[template].parent)
            }
            Entity::Function(function) => {
                let Function {
                    signature, parent, ..
                } = self.model[function];
                let is_local = matches!(parent, Parent::Namespace(_))
                    && self.waits_for_arguments(signature.result);
                is_local
                    || signature
                        .parameters
                        .iter()
                        .any(|&ty| self.model.is_dependent(ty))
            }
            _ => false,
        }
    }

    /// A variable template's specialisation; any other entity stays as it is.
    fn variable_with_arguments(
        &mut self,
        entity: Entity<'a>,
        arguments: Option<&[Written<'a>]>,
        span: Span,
    ) -> Result<Entity<'a>> {
        match (entity, arguments) {
            (Entity::Template(template), Some(arguments))
                if self.name_kind(entity) == NameKind::VariableTemplate =>
            {
                self.specialize_variable(template, arguments, span)
                    .map(Entity::Variable)
            }
            _ => Ok(entity),
        }
    }

    pub(in crate::sema) fn conversions_to(
        &mut self,
        class: ClassId,
        ty: &ast::TypeId<'a>,
    ) -> Result<SmallVec<[Declared<'a>; 4]>> {
        let in_class = self.in_scope(self.classes[class].scope, |sema| sema.concrete_type(ty));
        let (target, span) = (
            self.concrete_type(ty)
                .or_else(|error| in_class.map_err(|_| error))?,
            ty.span,
        );
        if self.waits_for_arguments(target) {
            return Err(Error::Dependent);
        }
        let exact = self
            .conversion_functions(class)
            .into_iter()
            .filter_map(|declared| {
                let function = match declared.entity {
                    Entity::Template(template) => {
                        self.deduce_conversion(template, None, target, span)?
                    }
                    Entity::Function(function) => function,
                    _ => return None,
                };
                (self.model[function].signature.result == target).then_some(Declared {
                    entity: Entity::Function(function),
                    ..declared
                })
            });
        Ok(exact.collect())
    }

    /// The object in front of a static member is evaluated all the same.
    pub(super) fn after_object(
        &mut self,
        object: Option<Expr<'a>>,
        value: Expr<'a>,
    ) -> Result<Expr<'a>> {
        let Some(object) =
            object.filter(|object| !self.context.is_unevaluated && has_effects(object))
        else {
            return Ok(value);
        };
        let object = self.discard(object)?;
        Ok(self.node(
            ExprKind::Comma(object, value),
            value.ty,
            value.category,
            value.span,
        ))
    }

    pub(in crate::sema) fn entity_value(
        &mut self,
        entity: Entity<'a>,
        name: ast::Binding,
    ) -> Result<Expr<'a>> {
        match self.pick_from_pack(entity, name)? {
            Entity::Variable(variable) => self.variable_value(variable, name.span),
            Entity::Enumerator(id, index) => Ok(self.enumerator(id, index, name.span)),
            Entity::Argument(&argument) => self.argument_value(argument, name.span),
            Entity::Invalid => Err(Error::Reported),
            Entity::Dependent(_) => Err(Error::Dependent),
            Entity::Template(template) => Err(self.missing_arguments(template, name.span)),
            Entity::Namespace(_) => bail!(
                name.span,
                "'{}' is a namespace, but a value is needed here",
                name.symbol
            ),
            _ => bail!(
                name.span,
                "'{}' is a type, but a value is needed here",
                name.symbol
            ),
        }
    }

    pub(in crate::sema) fn variable_value(
        &mut self,
        variable: VariableId,
        span: Span,
    ) -> Result<Expr<'a>> {
        if let Some((whole, field)) = self
            .bindings
            .get(&variable)
            .and_then(|binding| binding.bit_field)
            && !self.is_captured_by_name(variable)
        {
            let object = self.variable_value(whole, span)?;
            return self
                .convert_to_base(object, self.model[field].class)
                .map(|object| self.field(object, field, span));
        }
        let Variable {
            ty,
            storage,
            parent,
            ..
        } = self.model[variable];
        if storage != Storage::Automatic {
            // Its value or its type may be needed at once.
            if ty.is_const() || !self.is_complete(ty) || self.model.is_dependent(ty) {
                self.define_variable(variable, span);
            }
            self.use_variable(variable, span);
        }
        let Variable {
            ty, flags, name, ..
        } = self.model[variable];
        if self.needs_deduction(ty) {
            bail!(
                span,
                "'{}' is used before its type is deduced",
                name.unwrap_or_default()
            );
        }
        let ty = self.model.expanded_type(ty).unwrap_or(ty);
        let is_foreign = storage == Storage::Automatic
            && Some(parent) != self.context.function.map(Parent::Function);
        let value = match self.context.function {
            _ if storage == Storage::Automatic && self.is_const_in_result(variable) => {
                let ty = self.model.without_reference(ty);
                let ty = self.model.qualify(ty, Qualifiers::CONST);
                self.lvalue(ExprKind::Variable(variable), ty, span)
            }
            Some(function) if is_foreign && self.context.is_unevaluated => {
                let qualifiers = self.qualifiers_of_capture(variable, function);
                self.lvalue(
                    ExprKind::Variable(variable),
                    self.model
                        .qualify(self.model.without_reference(ty), qualifiers),
                    span,
                )
            }
            Some(function) if is_foreign => self.captured_variable(variable, function, span)?,
            None if is_foreign
                && !self.context.is_unevaluated
                && self.context.closure_context.is_some()
                && self.constant_value(variable, span).is_none() =>
            {
                bail!(
                    span,
                    "a default argument or member initialiser cannot use the local '{}'",
                    name.unwrap_or_default()
                )
            }
            _ => self.lvalue(
                ExprKind::Variable(variable),
                self.model.without_reference(ty),
                span,
            ),
        };
        Ok(if flags.is_value_dependent {
            self.lvalue(ExprKind::Dependent, value.ty, span)
        } else {
            value
        })
    }

    pub(in crate::sema) fn function_value(
        &mut self,
        function: FunctionId,
        span: Span,
    ) -> Result<Expr<'a>> {
        if self.model.is_dependent_scope(self.model[function].parent) {
            return Err(Error::Dependent);
        }
        self.use_function(function, span)?;
        let ty = self.type_of_function(function);
        Ok(self.lvalue(ExprKind::Function(function), ty, span))
    }

    /// `&operand`, where `&C::m` makes a pointer to member.
    pub(super) fn address_expression(
        &mut self,
        operand: &'a ast::Expression<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        if let ast::ExpressionKind::Name(name) = operand.kind
            && let Ok((Qualifier::Type(_), found)) = self.lookup_name(name)
            && let [
                declared @ Declared {
                    entity: Entity::Field(field),
                    ..
                },
            ] = found.list[..]
        {
            self.check_access(
                found.naming_class,
                declared,
                found.naming_class,
                self.binding_of(name),
            )?;
            let Field {
                class,
                ty: member,
                bit_width,
                ..
            } = self.model[field];
            if bit_width.is_some() || self.model.is_reference(member) {
                bail!(
                    span,
                    "there are no pointers to bit-fields or reference members"
                );
            } else if self.classes[class].holder.is_some() {
                return error::unsupported(span, "a pointer to a member of an anonymous union");
            }
            let ty = self.model.intern(TypeKind::MemberPointer {
                class: self.model[class].ty,
                member,
            });
            return Ok(self.prvalue(ExprKind::MemberPointer(Member::Field(field)), ty, span));
        }
        match self.named(operand, Filter::All)? {
            Named::Functions(overloads) if !overloads.found.list.is_empty() => self.named_value(
                Named::Functions(Overloads {
                    is_address: true,
                    ..overloads
                }),
                span,
            ),
            named => self
                .named_value(named, span)
                .and_then(|value| self.unary(ast::UnaryOperator::AddressOf, value, span)),
        }
    }
}

fn has_effects(value: Expr) -> bool {
    match value.kind {
        ExprKind::Variable(_) | ExprKind::This => false,
        ExprKind::Dereference(inner) | ExprKind::Load(inner) | ExprKind::Field(inner, _) => {
            has_effects(inner)
        }
        _ => true,
    }
}

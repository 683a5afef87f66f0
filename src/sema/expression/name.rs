//! Names and member accesses as expressions.

use crate::sema::declaration::Holder;
use crate::sema::*;
use crate::syntax::NameKind;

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
    pub(super) fn named(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Named<'a>> {
        use ast::BinaryOperator::{ArrowStar, DotStar};
        match syntax.kind {
            ast::ExpressionKind::Name(name) => {
                let (qualifier, found) = self.lookup_name(name)?;
                self.named_entity(name, qualifier, found, None, syntax.span)
            }
            ast::ExpressionKind::Member { object, is_arrow, name } => {
                let object = self.operand(object)?;
                let object = if is_arrow { self.follow_arrow(object)? } else { object };
                self.member_access(object, name, syntax.span)
            }
            ast::ExpressionKind::Parenthesized(inner) => Ok(match self.named(inner)? {
                Named::Functions(overloads) => Named::Functions(Overloads { uses_arguments: false, ..overloads }),
                named => named,
            }),
            ast::ExpressionKind::Binary(operator @ (DotStar | ArrowStar), object, pointer) => {
                let (object, pointer) = (self.operand(object)?, self.operand(pointer)?);
                if operator == ArrowStar && self.model.class_of(object.ty).is_some() {
                    return self.binary(operator, object, pointer, syntax.span).map(Named::Value);
                }
                self.apply_member_pointer(operator == ArrowStar, object, pointer, syntax.span)
            }
            _ => self.operand(syntax).map(Named::Value),
        }
    }

    pub(super) fn named_value(&mut self, named: Named<'a>, span: Span) -> Result<Expr<'a>> {
        match named {
            Named::Value(value) => Ok(value),
            Named::Functions(overloads) => match overloads.found.list[..] {
                [] => self.predefined_name(overloads.name),
                [Declared { entity: Entity::Function(function), .. }] if overloads.template_arguments.is_none() => {
                    self.overload_value(&overloads, function)
                }
                _ => Ok(self.pending_value(Pending::Overloads(Box::new(overloads)), span)),
            },
            Named::Destructor { .. } | Named::Bound { .. } => {
                bail!(span, "this member function can only be called; is '()' missing?")
            }
        }
    }

    fn predefined_name(&mut self, name: ast::Binding) -> Result<Expr<'a>> {
        let text = match (name.symbol, self.context.function) {
            (known::FUNC | known::FUNCTION | known::PRETTY_FUNCTION, None) => String::new(),
            (known::PRETTY_FUNCTION, Some(function)) => self.pretty_function_name(function),
            (known::FUNC | known::FUNCTION, Some(function)) => {
                let class = self.model[function].class().and_then(|class| self.model[class].name).unwrap_or_default();
                match self.model[function].name {
                    _ if self.model[function].instance.is_some() && !self.model[function].flags.is_instantiated => {
                        self.model.unqualified_function_name(function)
                    }
                    FunctionName::Identifier(symbol) | FunctionName::Operator(symbol) => symbol.to_string(),
                    FunctionName::Conversion => {
                        format!("operator {}", self.show(self.model[function].signature.result))
                    }
                    FunctionName::Constructor => class.to_string(),
                    FunctionName::Destructor => format!("~{class}"),
                }
            }
            _ => return Err(self.undeclared(Qualifier::None, name, "name")),
        };
        Ok(self.string_value(&text, name.span))
    }

    fn named_entity(
        &mut self,
        name: &ast::Name<'a>,
        qualifier: Qualifier,
        mut found: Found<'a>,
        object: Option<Expr<'a>>,
        span: Span,
    ) -> Result<Named<'a>> {
        let binding = self.binding_of(name);
        match (name.last.identifier, found.naming_class) {
            (ast::Identifier::Conversion(ty), Some(class)) => found.list = self.conversions_to(class, ty)?,
            (ast::Identifier::Destructor(_), _) => {
                return Ok(Named::Destructor { object: self.implicit_object(span)?, is_qualified: true });
            }
            _ => {}
        }
        let first = found.list.first().copied();
        let is_builtin = qualifier == Qualifier::Namespace(NamespaceId::GLOBAL)
            && binding.symbol.as_bytes().starts_with(b"__builtin_");
        if first.is_none() && !is_builtin && (qualifier != Qualifier::None || object.is_some()) {
            let scope =
                object.filter(|_| qualifier == Qualifier::None).map_or(qualifier, |object| Qualifier::Type(object.ty));
            return Err(self.undeclared(scope, binding, "member"));
        }
        let written = name.last.arguments.map(|arguments| self.written_arguments(arguments)).transpose()?;
        let Some(declared) = first.filter(|declared| !self.is_function(declared.entity)) else {
            let is_dependent = |argument: &Written| match *argument {
                Written::Type(ty) => {
                    self.model.is_dependent(ty)
                        && !matches!(self.bare_template(ty), Some(TemplateArgument::Template(_)))
                }
                Written::Canonical(_) => true,
                Written::Value(_) => false,
            };
            if written.iter().flatten().any(is_dependent) {
                return Err(Error::Dependent);
            }
            let (is_qualified, template_arguments) =
                (qualifier != Qualifier::None, written.map(|written| self.slice(&written)));
            let uses_arguments = !is_qualified && found.naming_class.is_none();
            return Ok(Named::Functions(Overloads {
                template_arguments,
                object,
                is_qualified,
                uses_arguments,
                ..Overloads::new(found, binding)
            }));
        };
        if let Entity::Field(field) = declared.entity {
            return self
                .field_value(field, declared, found.naming_class, object, ast::Binding { span, ..binding })
                .map(Named::Value);
        }
        self.check_access(found.naming_class, declared, None, binding)?;
        let value = match (declared.entity, written) {
            (Entity::Template(template), Some(written))
                if self.name_kind(declared.entity) == NameKind::VariableTemplate =>
            {
                let variable = self.specialize_variable(template, &written, span)?;
                self.variable_value(variable, span)?
            }
            (entity, _) => self.entity_value(entity, binding)?,
        };
        Ok(Named::Value(self.after_object(object, value)?))
    }

    fn conversions_to(&mut self, class: ClassId, ty: &ast::TypeId<'a>) -> Result<SmallVec<[Declared<'a>; 4]>> {
        let in_class = self.in_scope(self.classes[class].scope, |sema| sema.concrete_type(ty));
        let (target, span) = (self.concrete_type(ty).or_else(|error| in_class.map_err(|_| error))?, ty.span);
        let exact = self.conversion_functions(class).into_iter().filter_map(|declared| {
            let function = match declared.entity {
                Entity::Template(template) => self.deduce_conversion(template, target, span)?,
                Entity::Function(function) => function,
                _ => return None,
            };
            (self.model[function].signature.result == target)
                .then_some(Declared { entity: Entity::Function(function), ..declared })
        });
        Ok(exact.collect())
    }

    /// The object in front of a static member is evaluated all the same.
    pub(super) fn after_object(&mut self, object: Option<Expr<'a>>, value: Expr<'a>) -> Result<Expr<'a>> {
        let Some(object) = object.filter(|object| !self.context.is_unevaluated && has_effects(object)) else {
            return Ok(value);
        };
        let object = self.discard(object)?;
        Ok(self.node(ExprKind::Comma(object, value), value.ty, value.category, value.span))
    }

    pub(in crate::sema) fn entity_value(&mut self, entity: Entity<'a>, name: ast::Binding) -> Result<Expr<'a>> {
        match self.pick_from_pack(entity, name)? {
            Entity::Variable(variable) => self.variable_value(variable, name.span),
            Entity::Enumerator(id, index) => Ok(self.enumerator(id, index, name.span)),
            Entity::Argument(&argument) => self.argument_value(argument, name.span),
            Entity::Invalid => Err(Error::Reported),
            Entity::Outline(_) => Err(Error::Dependent),
            Entity::Template(template) => Err(self.missing_arguments(template, name.span)),
            Entity::Namespace(_) => bail!(name.span, "'{}' is a namespace, but a value is needed here", name.symbol),
            _ => bail!(name.span, "'{}' is a type, but a value is needed here", name.symbol),
        }
    }

    pub(in crate::sema) fn variable_value(&mut self, variable: VariableId, span: Span) -> Result<Expr<'a>> {
        if let Some((whole, field)) = self.bindings.get(&variable).and_then(|binding| binding.bit_field) {
            let object = self.variable_value(whole, span)?;
            return self.convert_to_base(object, self.model[field].class).map(|object| self.field(object, field, span));
        }
        let Variable { ty, storage, parent, .. } = self.model[variable];
        if storage != Storage::Automatic {
            // Its value or its type may be needed at once.
            if ty.is_const() || !self.is_complete(ty) || self.model.is_dependent(ty) {
                self.define_variable(variable, span);
            }
            self.use_variable(variable, span);
        }
        let ty = self.model[variable].ty;
        if self.model.is_dependent(ty) {
            return Err(Error::Dependent);
        }
        match self.context.function {
            Some(function)
                if storage == Storage::Automatic
                    && parent != Parent::Function(function)
                    && !self.context.is_unevaluated =>
            {
                self.captured_variable(variable, function, span)
            }
            _ => Ok(self.lvalue(ExprKind::Variable(variable), self.model.without_reference(ty), span)),
        }
    }

    pub(in crate::sema) fn function_value(&mut self, function: FunctionId, span: Span) -> Result<Expr<'a>> {
        self.use_function(function, span)?;
        let ty = self.type_of_function(function);
        Ok(self.lvalue(ExprKind::Function(function), ty, span))
    }

    pub(super) fn this_pointer(&mut self, span: Span) -> Result<Expr<'a>> {
        let Some(ty) = self.context.this_type else {
            bail!(span, "'this' exists only in a non-static member function")
        };
        if self.context.is_unevaluated {
            let pointer = self.model.pointer_to(ty);
            return Ok(self.prvalue(ExprKind::This, pointer, span));
        }
        self.captured_this(self.context.function, ty, span)
    }

    pub(in crate::sema) fn implicit_object(&mut self, span: Span) -> Result<Expr<'a>> {
        let this = self.this_pointer(span)?;
        Ok(self.lvalue(ExprKind::Dereference(this), self.model.pointee_of(this.ty).unwrap_or(this.ty), span))
    }

    /// Whether a member of this class, named without an object, means a member of `*this`.
    pub(super) fn has_implicit_object(&self, class: ClassId) -> bool {
        let own = self.context.this_type.and_then(|ty| self.model.class_of(ty));
        own.is_some_and(|own| own == class || self.model.derives_from(own, class))
    }

    fn field_value(
        &mut self,
        field: FieldId,
        declared: Declared<'a>,
        naming_class: Option<ClassId>,
        object: Option<Expr<'a>>,
        name: ast::Binding,
    ) -> Result<Expr<'a>> {
        let (path, span) = (self.field_path(field), name.span);
        let class = self.model[path[0]].class;
        let object = match (object, self.classes[class].holder) {
            (Some(object), _) => object,
            (None, Some(Holder::Variable(variable))) => self.variable_value(variable, span)?,
            _ if self.has_implicit_object(class) => self.implicit_object(span)?,
            _ if self.context.is_unevaluated => self.lvalue(ExprKind::Uninitialized, self.model[class].ty, span),
            _ => bail!(
                span,
                "'{}' is a non-static member of '{}', so it needs an object",
                name.symbol,
                self.model.class_name(class)
            ),
        };
        self.check_access(naming_class, declared, self.model.class_of(object.ty), name)?;
        let object = self.member_object(object, [naming_class, declared.class, Some(class)])?;
        Ok(path.iter().fold(object, |object, &step| self.field(object, step, span)))
    }

    /// Goes through the class that a qualifier or using-declaration names, which may choose among repeated bases.
    pub(super) fn member_object(&mut self, object: Expr<'a>, classes: [Option<ClassId>; 3]) -> Result<Expr<'a>> {
        classes.into_iter().flatten().try_fold(object, |object, class| match self.model.class_of(object.ty) {
            Some(own)
                if self.classes[class].holder.is_none() && (own == class || self.model.derives_from(own, class)) =>
            {
                self.convert_to_base(object, class)
            }
            _ => self.materialize(object),
        })
    }

    /// `object->`, through as many `operator->` as it takes.
    fn follow_arrow(&mut self, mut object: Expr<'a>) -> Result<Expr<'a>> {
        let (span, mut seen) = (object.span, Vec::new());
        while let Some(class) = self.model.class_of(object.ty) {
            self.require_complete(object.ty, span)?;
            if self.lookup_member(class, known::ARROW, span)?.list.is_empty() {
                return Err(error!(span, "'{}' is not a pointer", self.show(object.ty))
                    .with_hint("use '.' rather than '->'")
                    .into());
            } else if seen.contains(&class) || seen.len() > 256 {
                bail!(span, "the 'operator->' of '{}' never leads to a pointer", self.show(object.ty));
            }
            seen.push(class);
            object = self.call_member(object, known::ARROW, &[], false, span)?;
        }
        let pointer = self.load(object);
        match self.model.pointee_of(pointer.ty) {
            Some(pointee) => Ok(self.lvalue(ExprKind::Dereference(pointer), pointee, span)),
            None => bail!(span, "'->' needs a pointer, not '{}'", self.show(pointer.ty)),
        }
    }

    fn member_access(&mut self, object: Expr<'a>, name: &ast::Name<'a>, span: Span) -> Result<Named<'a>> {
        let is_qualified = name.is_global || !name.qualifiers.is_empty();
        if matches!(name.last.identifier, ast::Identifier::Destructor(_)) {
            return self.named_destructor(object, name, is_qualified);
        }
        let Some(class) = self.model.class_of(object.ty) else {
            let refusal = error!(
                name.span,
                "'{}' is not a class, so it has no member '{}'",
                self.show(object.ty),
                self.binding_of(name).symbol
            );
            let is_pointer =
                self.model.pointee_of(object.ty).is_some_and(|pointee| self.model.class_of(pointee).is_some());
            let hint = match object.kind {
                ExprKind::Function(_) => {
                    Some("'T name();' declares a function; for an object, leave out the parentheses")
                }
                _ => is_pointer.then_some("use '->' on a pointer"),
            };
            return Err(Diagnostic { hint: hint.map(String::from), ..refusal }.into());
        };
        let within = if is_qualified { self.member_qualifier(object.ty, name)? } else { Qualifier::Type(object.ty) };
        let found = self.lookup(within, self.binding_of(name), Filter::All)?;
        if let Some(named) = found.naming_class.filter(|&named| named != class) {
            self.accessible_base_path(class, named, name.span)?;
        }
        self.named_entity(name, if is_qualified { within } else { Qualifier::None }, found, Some(object), span)
    }

    /// In `object.A::f`, `A` is looked for in the object's class first.
    fn member_qualifier(&mut self, object: Type, name: &ast::Name<'a>) -> Result<Qualifier> {
        let is_simple = !name.is_global && name.qualifiers[0].arguments.is_none();
        let inside = is_simple.then(|| {
            name.qualifiers
                .iter()
                .try_fold(Qualifier::Type(object), |within, part| self.resolve_part(within, name, part, true))
        });
        inside.and_then(Result::ok).map_or_else(|| self.resolve_qualifier(name), Ok)
    }

    fn named_destructor(&mut self, object: Expr<'a>, name: &ast::Name<'a>, is_qualified: bool) -> Result<Named<'a>> {
        let ast::Identifier::Destructor(symbol) = name.last.identifier else { return Err(Error::Reported) };
        self.require_complete(object.ty, object.span)?;
        let part = ast::NamePart { identifier: ast::Identifier::Simple(symbol), ..name.last };
        let inside = if is_qualified { self.member_qualifier(object.ty, name)? } else { Qualifier::Type(object.ty) };
        for within in [inside, Qualifier::None] {
            if let Ok(Qualifier::Type(ty)) =
                self.without_access_checks(|sema| sema.resolve_part(within, name, &part, true))
                && self.is_same_or_derived(object.ty, ty, name.span)
            {
                let object = self.model.class_of(ty).map_or(Ok(object), |class| self.convert_to_base(object, class))?;
                return Ok(Named::Destructor { object, is_qualified });
            }
        }
        bail!(name.span, "'~{symbol}' is not the destructor of '{}'", self.show(object.ty))
    }

    pub(super) fn apply_member_pointer(
        &mut self,
        is_arrow: bool,
        object: Expr<'a>,
        pointer: Expr<'a>,
        span: Span,
    ) -> Result<Named<'a>> {
        let object = if is_arrow { self.follow_arrow(object)? } else { object };
        let pointer =
            self.contextual_scalar(pointer, |sema, ty| matches!(sema.model.kind(ty), TypeKind::MemberPointer { .. }))?;
        let TypeKind::MemberPointer { class, member } = self.model.kind(pointer.ty) else {
            bail!(pointer.span, "a pointer to member is needed here, not '{}'", self.show(pointer.ty));
        };
        if !self.is_same_or_derived(object.ty, class, span) {
            bail!(span, "a pointer to a member of '{}' does not apply to '{}'", self.show(class), self.show(object.ty));
        }
        let object = self.materialize(object)?;
        let reference = self.type_with_category(self.node(
            ExprKind::Uninitialized,
            class.with(object.ty.qualifiers()),
            object.category,
            span,
        ));
        let object = self.convert(object, reference)?;
        Ok(match self.model.signature_of(member) {
            Some(_) => Named::Bound { object, pointer },
            None => Named::Value(self.node(
                ExprKind::PointedMember { object, pointer },
                member.with(object.ty.qualifiers()),
                object.category,
                span,
            )),
        })
    }

    /// `&operand`, where `&C::m` makes a pointer to member.
    pub(super) fn address_expression(&mut self, operand: &'a ast::Expression<'a>, span: Span) -> Result<Expr<'a>> {
        if let ast::ExpressionKind::Name(name) = operand.kind
            && let (Qualifier::Type(_), found) = self.lookup_name(name)?
            && let [declared @ Declared { entity: Entity::Field(field), .. }] = found.list[..]
        {
            self.check_access(found.naming_class, declared, found.naming_class, self.binding_of(name))?;
            let Field { class, ty: member, bit_width, .. } = self.model[field];
            if bit_width.is_some() || self.model.is_reference(member) {
                bail!(span, "there are no pointers to bit-fields or reference members");
            } else if self.classes[class].holder.is_some() {
                return error::unsupported(span, "a pointer to a member of an anonymous union");
            }
            let ty = self.model.intern(TypeKind::MemberPointer { class: self.model[class].ty, member });
            return Ok(self.prvalue(ExprKind::MemberPointer(Member::Field(field)), ty, span));
        }
        match self.named(operand)? {
            Named::Functions(overloads) if !overloads.found.list.is_empty() => {
                self.named_value(Named::Functions(Overloads { is_address: true, ..overloads }), span)
            }
            named => {
                self.named_value(named, span).and_then(|value| self.unary(ast::UnaryOperator::AddressOf, value, span))
            }
        }
    }

    /// One function of the set, as the value that the name or its address has.
    fn overload_value(&mut self, overloads: &Overloads<'a>, function: FunctionId) -> Result<Expr<'a>> {
        let (span, naming_class) = (overloads.name.span, overloads.found.naming_class);
        let template = self.model[function].instance.map(|instance| Entity::Template(instance.template));
        let is_it = |declared: &&Declared<'a>| {
            declared.entity == Entity::Function(function) || Some(declared.entity) == template
        };
        if let Some(&declared) = overloads.found.list.iter().find(is_it) {
            self.check_access(
                naming_class,
                declared,
                naming_class.filter(|_| self.model[function].flags.has_this),
                overloads.name,
            )?;
        }
        let value = self.function_value(function, span)?;
        match self.model[function].class().filter(|_| self.model[function].flags.has_this) {
            None if overloads.is_address => Ok(self.load(value)),
            None => self.after_object(overloads.object, value),
            Some(class) if overloads.is_address && overloads.is_qualified && overloads.object.is_none() => {
                let ty = self.model.intern(TypeKind::MemberPointer { class: self.model[class].ty, member: value.ty });
                Ok(self.prvalue(ExprKind::MemberPointer(Member::Function(function)), ty, span))
            }
            Some(_) => {
                let name = self.model.function_name(function);
                let refusal = error!(span, "the member function '{name}' is named but not called");
                Err(refusal.with_hint(format!("add '()' to call it, or write '&{name}' for a pointer to it")).into())
            }
        }
    }

    /// The functions of the set that need no deduction; none at all if a template of it does.
    fn plain_overloads(&mut self, overloads: &Overloads<'a>) -> Vec<FunctionId> {
        let functions =
            overloads.found.list.iter().filter_map(|declared| match (declared.entity, overloads.template_arguments) {
                (Entity::Function(function), None) => Some(Some(function)),
                (Entity::Template(template), Some(explicit)) => {
                    self.deduce_for_signature(template, explicit, None, overloads.name.span).map(Some)
                }
                (Entity::Template(_), None) => Some(None),
                _ => None,
            });
        functions.collect::<Option<_>>().unwrap_or_default()
    }

    pub(in crate::sema) fn overloads_as_values(&mut self, overloads: &Overloads<'a>) -> Vec<Expr<'a>> {
        let functions = self.plain_overloads(overloads);
        self.unevaluated(|sema| {
            functions.into_iter().filter_map(|function| sema.overload_value(overloads, function).ok()).collect()
        })
    }

    /// Makes a value of an expression that has no target to decide its meaning.
    pub(in crate::sema) fn settle(&mut self, value: Expr<'a>) -> Result<Expr<'a>> {
        match self.pending_of(value).cloned() {
            None => Ok(value),
            Some(Pending::Overloads(overloads)) => match self.plain_overloads(&overloads)[..] {
                [only] => self.overload_value(&overloads, only),
                _ if overloads.object.is_some() => bail!(
                    value.span,
                    "the member function '{}' is named but not called; is '()' missing?",
                    overloads.name.symbol
                ),
                _ => bail!(
                    value.span,
                    "'{}' names more than one function, and nothing here picks one",
                    overloads.name.symbol
                ),
            },
            Some(_) => bail!(value.span, "a braced list has no type of its own, so it cannot be used here"),
        }
    }

    /// The function of an overloaded name that a pointer, reference or member pointer of this type picks.
    fn function_for_target(&mut self, overloads: &Overloads<'a>, target: Type) -> Option<FunctionId> {
        let (function_type, wants_member) = match self.model.kind(target) {
            TypeKind::Pointer(pointee) => (pointee, false),
            TypeKind::MemberPointer { member, .. } => (member, true),
            _ => (target, false),
        };
        let Some(signature) = self.model.signature_of(function_type) else {
            return if let [only] = self.plain_overloads(overloads)[..] { Some(only) } else { None };
        };
        let mut matches = Vec::new();
        for declared in &overloads.found.list {
            let function = match (declared.entity, overloads.template_arguments) {
                (Entity::Function(function), None) => Some(function),
                (Entity::Template(template), explicit) => self.deduce_for_signature(
                    template,
                    explicit.unwrap_or_default(),
                    Some(signature),
                    overloads.name.span,
                ),
                _ => None,
            };
            let Some(function) = function.filter(|&function| self.model[function].flags.has_this == wants_member)
            else {
                continue;
            };
            if self.is_same_overload(function, signature) {
                if self.model[function].instance.is_none() {
                    return Some(function);
                }
                matches.push(function);
            }
        }
        self.most_specialized(&matches)
    }

    /// As [`resolve_for_target`](Self::resolve_for_target), but only asking. None unless the value is an overloaded name.
    pub(in crate::sema) fn overload_for_target(&mut self, value: Expr<'a>, target: Type) -> Option<Expr<'a>> {
        let Pending::Overloads(overloads) = self.pending_of(value)?.clone() else { return None };
        let function = self.function_for_target(&overloads, target)?;
        self.unevaluated(|sema| sema.without_access_checks(|sema| sema.overload_value(&overloads, function).ok()))
    }

    /// Picks a function if the value is an overloaded name, and leaves any other value alone.
    pub(in crate::sema) fn resolve_for_target(&mut self, value: Expr<'a>, target: Type) -> Result<Expr<'a>> {
        let Some(Pending::Overloads(overloads)) = self.pending_of(value).cloned() else { return Ok(value) };
        self.function_for_target(&overloads, target)
            .map_or(Ok(value), |function| self.overload_value(&overloads, function))
    }
}

fn has_effects(value: Expr) -> bool {
    match value.kind {
        ExprKind::Variable(_) | ExprKind::This => false,
        ExprKind::Dereference(inner) | ExprKind::Load(inner) | ExprKind::Field(inner, _) => has_effects(inner),
        _ => true,
    }
}

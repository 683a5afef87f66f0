//! Template arguments: from what is written to one canonical argument for each parameter.

use std::hash::{Hash, Hasher};

use crate::lex::TokenKind;
use crate::sema::*;

/// An argument before it meets its parameter.
#[derive(Clone, Copy, Debug)]
pub(in crate::sema) enum Written<'a> {
    Type(Type),
    Value(Expr<'a>),
    /// Needs no conversion: it is dependent, or was deduced.
    Canonical(TemplateArgument<'a>),
}

pub(in crate::sema) type Arguments<'a> = SmallVec<[TemplateArgument<'a>; 4]>;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn written_arguments(
        &mut self,
        list: &'a [ast::TemplateArgument<'a>],
    ) -> Result<SmallVec<[Written<'a>; 4]>> {
        let mut written = SmallVec::new();
        for &argument in list {
            match argument {
                ast::TemplateArgument::Type(syntax) if syntax.declarator.is_pack => {
                    let types =
                        self.expand_types(syntax.span, |sema| sema.type_argument(syntax))?;
                    written.extend(types.into_iter().map(Written::Type));
                }
                ast::TemplateArgument::Expression(
                    &ast::Expression {
                        kind: ast::ExpressionKind::Expansion(pattern),
                        ..
                    },
                    tokens,
                ) => {
                    for (value, is_open) in
                        self.expand(|sema| sema.value_argument(pattern, tokens))?
                    {
                        let pattern = match value {
                            Written::Canonical(pattern) => pattern,
                            _ => TemplateArgument::Opaque(0),
                        };
                        written.push(if is_open {
                            Written::Canonical(self.expansion_of(pattern))
                        } else {
                            value
                        });
                    }
                }
                ast::TemplateArgument::Type(syntax) => {
                    written.push(Written::Type(self.type_argument(syntax)?))
                }
                ast::TemplateArgument::Expression(syntax, tokens) => {
                    written.push(self.value_argument(syntax, tokens)?)
                }
            }
        }
        Ok(written)
    }

    fn type_argument(&mut self, syntax: &'a ast::TypeId<'a>) -> Result<Type> {
        if syntax.declarator.operators.is_empty() {
            return self.resolve_specifiers_or_template(syntax.specifiers);
        }
        self.within(
            Context {
                allows_variable_arrays: false,
                ..self.context
            },
            |sema| sema.resolve_type(syntax),
        )
    }

    fn value_argument(
        &mut self,
        syntax: &'a ast::Expression<'a>,
        tokens: ast::TokenRange,
    ) -> Result<Written<'a>> {
        match self.within(
            Context {
                is_unevaluated: false,
                ..self.context
            },
            |sema| sema.expression(syntax),
        ) {
            Err(Error::Dependent) => Ok(Written::Canonical(self.dependent_value(syntax, tokens)?)),
            value => Ok(Written::Value(value?)),
        }
    }

    /// A value that depends on placeholders: the parameter, if it is just that, and otherwise opaque.
    pub(in crate::sema) fn dependent_value(
        &mut self,
        syntax: &ast::Expression<'a>,
        tokens: ast::TokenRange,
    ) -> Result<TemplateArgument<'a>> {
        if let ast::ExpressionKind::Name(name @ ast::Name { qualifiers: [], .. }) = syntax.kind {
            let binding = self.binding_of(name);
            if let Some(entity) = self.lookup_unqualified(binding, Filter::All)?.entity()
                && let Entity::Argument(argument) = self.pick_from_pack(entity, binding)?
            {
                return Ok(*argument);
            }
        }
        Ok(TemplateArgument::Opaque(self.fingerprint(tokens)))
    }

    pub(in crate::sema) fn opaque_type(&mut self, tokens: ast::TokenRange) -> Type {
        self.model.intern(TypeKind::Dependent(Dependent::Opaque(
            self.fingerprint(tokens),
        )))
    }

    /// Two dependent expressions are the same if their tokens are, whatever the parameters are called.
    fn fingerprint(&self, tokens: ast::TokenRange) -> u64 {
        let mut hasher = rustc_hash::FxHasher::default();
        for token in self.tokens.slice(tokens.start..tokens.end) {
            let scopes = self
                .scope_chain(self.context.scope)
                .map(|scope| self.scope(scope));
            let mut bindings = scopes.filter(|scope| {
                token.kind == TokenKind::Identifier
                    && matches!(scope.kind, ScopeKind::Template | ScopeKind::Block)
            });
            match bindings.find_map(|scope| Some(scope.names.get(&token.symbol)?[0].entity)) {
                Some(Entity::Argument(argument)) => {
                    self.model.argument_name(argument).hash(&mut hasher)
                }
                Some(Entity::Variable(parameter)) => {
                    self.show(self.model[parameter].ty).hash(&mut hasher)
                }
                Some(_) => "...".hash(&mut hasher),
                None => token.symbol.as_bytes().hash(&mut hasher),
            }
        }
        hasher.finish()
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
            Written::Type(ty) => TemplateArgument::Type(ty),
            Written::Canonical(argument) => argument,
            Written::Value(value) => {
                let value = self.load(value);
                self.known_integer(value)
                    .map_or(TemplateArgument::Opaque(0), |integer| {
                        TemplateArgument::Integer(value.ty, integer)
                    })
            }
        }))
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
                let (name, count) = (self.model[template].name, head.parameters.len());
                bail!(
                    span,
                    "'{name}' takes at most {count} template arguments, but {} are given",
                    written.len()
                );
            };
            if parameter.is_pack {
                let convert = |&element| self.convert_argument(head, &arguments, element, span);
                let elements = written[index..]
                    .iter()
                    .map(convert)
                    .collect::<Result<Arguments>>()?;
                arguments.push(TemplateArgument::Pack(self.slice(&elements)));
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
    pub(super) fn complete_arguments(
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
        let scope = self.template_scope(template, default_head, self.slice(earlier));
        let written = self.instantiating(Subject::Template(template), span, scope, |sema| {
            let syntax = sema.parse(default)?;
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
            (Kind::Value(..), Written::Canonical(TemplateArgument::Integer(ty, value))) => self
                .convert_argument(
                    head,
                    earlier,
                    Written::Value(self.integer(value, ty, span)),
                    span,
                ),
            (_, Written::Canonical(argument)) => Ok(argument),
            (Kind::Type, Written::Type(ty)) => match self.bare_template(ty) {
                Some(TemplateArgument::Template(template)) => {
                    Err(self.missing_arguments(template, span))
                }
                _ if self.is_variable_array(ty) => bail!(
                    span,
                    "a variable-length array cannot be a template argument"
                ),
                _ => Ok(TemplateArgument::Type(ty)),
            },
            (Kind::Template, Written::Type(ty)) => {
                let injected = self
                    .model
                    .class_of(ty)
                    .and_then(|class| self.model[class].instance);
                match (self.bare_template(ty), injected) {
                    (Some(template @ TemplateArgument::Template(_)), _) => Ok(template),
                    (_, Some(instance)) => Ok(TemplateArgument::Template(instance.template)),
                    _ if self.model.is_dependent(ty) => Ok(TemplateArgument::Type(ty)),
                    _ => bail!(
                        span,
                        "template argument {position} must be a template, not '{}'",
                        self.show(ty)
                    ),
                }
            }
            (Kind::Value(specifiers, declarator), Written::Value(value)) => {
                let ty = self.value_parameter_type(head, earlier, specifiers, declarator)?;
                self.constant_argument(value, ty)
            }
            (Kind::Value(..), Written::Type(ty)) => {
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

    pub(super) fn value_parameter_type(
        &mut self,
        head: Head<'a>,
        earlier: &[TemplateArgument<'a>],
        specifiers: &'a ast::Specifiers<'a>,
        declarator: &ast::Declarator<'a>,
    ) -> Result<Type> {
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
        let ty = self.elsewhere(scope, |sema| sema.resolve_type(&syntax))?;
        Ok(self.model.decay(ty))
    }

    fn constant_argument(&mut self, value: Expr<'a>, mut ty: Type) -> Result<TemplateArgument<'a>> {
        let span = value.span;
        if self.holds_placeholder(ty) {
            ty = self.deduce_placeholder(ty, Init::Copy(value), span)?;
        } else if self.model.is_dependent(ty) {
            return Ok(self.unconverted(&[Written::Value(value)])[0]);
        }
        if self.options.standard >= 2020
            && (self.model.float_kind(ty).is_some() || self.model.class_of(ty).is_some())
        {
            return error::unsupported(
                span,
                "a template argument of class or floating type (C++20)",
            );
        }
        let is_narrowed = self.model.float_kind(value.ty).is_some();
        if self.model.float_kind(ty).is_some() || self.model.class_of(ty).is_some() || is_narrowed {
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
            Constant::Member(member, 0) => TemplateArgument::Member(ty, member),
            Constant::Address(address) => match (address.root, &address.path[..]) {
                (Root::Variable(variable), [] | [Step::Element(_, 0)]) => {
                    TemplateArgument::Variable(ty, variable)
                }
                (Root::Function(function), []) => TemplateArgument::Function(ty, function),
                _ => bail!(
                    span,
                    "a template argument can point only to a whole variable or a function"
                ),
            },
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
            _ if self.model.is_dependent_argument(&argument) => return Err(Error::Dependent),
            TemplateArgument::Integer(ty, value) if self.model.integer_kind(ty).is_some() => {
                return Ok(self.integer(value, ty, span));
            }
            TemplateArgument::Integer(ty, _) => return Ok(self.prvalue(ExprKind::Zero, ty, span)),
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

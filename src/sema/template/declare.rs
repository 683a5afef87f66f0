//! Declaring templates and their partial specialisations.

use super::PatternDefinition;
use crate::sema::*;

/// As deep as `template <...> template <...>` may go.
const HEAD_LIMIT: usize = 64;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn declare_template(
        &mut self,
        parameters: &'a [ast::Deferred<'a, ast::TemplateParameter<'a>>],
        inner: &'a ast::Deferred<'a, ast::Declaration<'a>>,
        span: Span,
    ) -> Result<()> {
        if matches!(self.owner(), Parent::Function(_)) || self.is_in_local_class() {
            bail!(span, "a template cannot be declared inside a function");
        }
        let head = self
            .parse_head(parameters, inner, 0)
            .inspect_err(|_| self.invalidate_names(inner.tokens))?;
        let declaration = self.parse(inner)?;
        if let Some(name) = declared_name(declaration)
            .filter(|name| name.qualifiers.iter().any(|part| part.arguments.is_some()))
            && self.defer_out_of_line(head, declaration, name)?
        {
            return Ok(());
        }
        match declaration.kind {
            ast::DeclarationKind::Alias(name, ty) => {
                let template = self.new_template(name, self.owner(), head, TemplateKind::Alias(ty));
                self.introduce(self.declaration_scope(), name, Entity::Template(template))
            }
            ast::DeclarationKind::Simple(
                specifiers @ &ast::Specifiers {
                    ty: Some(ast::TypeSpecifier::Class(class)),
                    ..
                },
                [],
            ) => {
                let Some(name) = class.name else {
                    bail!(span, "a class template needs a name")
                };
                let definition = class.body.map(|_| PatternDefinition::Class(class));
                if specifiers.is_friend {
                    self.declare_friend_template(head, name)
                } else {
                    self.declare_pattern(head, name, definition, true)
                }
            }
            ast::DeclarationKind::Simple(
                specifiers,
                [
                    declarator @ ast::InitDeclarator {
                        declarator:
                            ast::Declarator {
                                name: Some(name), ..
                            },
                        ..
                    },
                ],
            ) => {
                if matches!(
                    declarator.declarator.operators.last(),
                    Some(ast::DeclaratorOperator::Function(_))
                ) {
                    return self.declare_function_template(head, specifiers, declarator);
                }
                if specifiers.ty.is_none()
                    || !matches!(name.last.identifier, ast::Identifier::Simple(_))
                {
                    bail!(
                        name.span,
                        "a variable template needs a type and a plain name; is a parameter list missing?"
                    );
                }
                self.declare_pattern(
                    head,
                    name,
                    Some(PatternDefinition::Variable(specifiers, declarator)),
                    false,
                )
            }
            _ => bail!(
                span,
                "only one class, function, variable or alias can follow 'template <...>'"
            ),
        }
    }

    /// Parses the parameters and what follows them, each with the parameters before it in scope.
    pub(super) fn parse_head(
        &mut self,
        deferred: &'a [ast::Deferred<'a, ast::TemplateParameter<'a>>],
        inner: &'a ast::Deferred<'a, ast::Declaration<'a>>,
        depth: usize,
    ) -> Result<Head<'a>> {
        if depth > HEAD_LIMIT {
            bail!(
                self.span_of(inner.tokens),
                "more than {HEAD_LIMIT} template parameter lists stand in a row"
            );
        } else if inner.parsed.get().is_none() {
            let scope = self.new_scope(ScopeKind::Template, self.context.scope);
            self.in_scope(scope, |sema| {
                for (index, parameter) in deferred.iter().enumerate() {
                    let parameter = sema.parse(parameter)?;
                    if let Some(name) = parameter
                        .name
                        .filter(|name| sema.scope(scope).names.contains_key(&name.symbol))
                    {
                        bail!(
                            name.span,
                            "two template parameters are called '{}'",
                            name.symbol
                        );
                    }
                    let is_outer_parameter = |name: &ast::Binding| {
                        let outer = sema.scope_chain(scope).map(|outer| sema.scope(outer));
                        outer
                            .filter(|outer| outer.kind == ScopeKind::Template)
                            .any(|outer| outer.names.contains_key(&name.symbol))
                    };
                    if let Some(name) = parameter
                        .name
                        .filter(|name| !name.span.is_library())
                        .filter(is_outer_parameter)
                    {
                        let hides = error!(
                            name.span,
                            "'{}' is already a parameter of the enclosing template", name.symbol
                        );
                        return Err(hides.with_hint("give this one another name").into());
                    }
                    let placeholder = sema.arena.alloc(sema.placeholder(parameter, index));
                    sema.bind_argument(scope, parameter, placeholder);
                }
                match sema.parse(inner)?.kind {
                    ast::DeclarationKind::Template(parameters, inner) => {
                        sema.parse_head(parameters, inner, depth + 1).map(drop)
                    }
                    _ => Ok(()),
                }
            })?;
        }
        let parameters = deferred
            .iter()
            .map(|parameter| self.parse(parameter))
            .collect::<Result<SmallVec<[_; 4]>>>()?;
        Ok(Head {
            parameters: self.slice(&parameters),
            scope: self.context.scope,
        })
    }

    /// Declares a class or variable template, or a partial specialisation of one.
    fn declare_pattern(
        &mut self,
        head: Head<'a>,
        name: &'a ast::Name<'a>,
        definition: Option<PatternDefinition<'a>>,
        is_class: bool,
    ) -> Result<()> {
        let (qualifier, target, scope) = self.declarator_scopes(Some(name))?;
        let (binding, head, written) = (
            self.binding_of(name),
            Head { scope, ..head },
            name.last.arguments,
        );
        let out_of_line = FxHashMap::default();
        let new = self.patterns.push(Pattern {
            head,
            written,
            arguments: None,
            definition: None,
            out_of_line,
            span: name.span,
        });
        let pattern = if written.is_some() {
            let template = self.specialized_template(qualifier, binding)?;
            self.declare_partial_specialization(template, new, definition.is_some())?
        } else {
            self.declare_primary(qualifier, target, binding, new, is_class)?
        };
        // `template <> template <class U> struct A<int>::B` replaces what the instance got from its template.
        let is_specialization = !self.is_templated() && self.scope(target).is_templated;
        let entry = &mut self.patterns[pattern];
        if definition.is_some() {
            if matches!(entry.definition, Some(PatternDefinition::Class(_))) && !is_specialization {
                let twice = error!(name.span, "'{}' is defined twice", binding.symbol);
                return Err(twice
                    .with_note(entry.span, "the first definition is here")
                    .into());
            }
            (entry.head, entry.written, entry.definition, entry.span) =
                (head, written, definition, name.span);
        }
        Ok(())
    }

    /// The template's primary pattern: `new`, unless the template was declared before.
    fn declare_primary(
        &mut self,
        qualifier: Qualifier,
        target: ScopeId,
        name: ast::Binding,
        new: PatternId,
        is_class: bool,
    ) -> Result<PatternId> {
        let head = self.patterns[new].head;
        let earlier = self
            .redeclarable(target, name.symbol)
            .into_iter()
            .find_map(|entity| self.primary_pattern(entity));
        let (template, pattern) = match earlier {
            Some((template, pattern)) => self
                .merge_head(template, head, name.span)
                .map(|()| (template, pattern))?,
            None if qualifier != Qualifier::None => {
                return Err(self.undeclared(qualifier, name, "template"));
            }
            None => {
                let kind = if is_class {
                    TemplateKind::Class(new)
                } else {
                    TemplateKind::Variable(new)
                };
                (
                    self.new_template(name, self.scope(target).owner, head, kind),
                    new,
                )
            }
        };
        if qualifier == Qualifier::None {
            self.introduce(target, name, Entity::Template(template))?;
        }
        self.check_parameter_order(template).map(|()| pattern)
    }

    fn declare_partial_specialization(
        &mut self,
        template: TemplateId,
        new: PatternId,
        is_definition: bool,
    ) -> Result<PatternId> {
        if !self.patterns[new].span.is_library()
            && let Some(earlier) = self.same_partial_specialization(template, new, is_definition)?
        {
            return Ok(earlier);
        }
        self.templates[template].partial_specializations.push(new);
        Ok(new)
    }

    pub(super) fn primary_pattern(&self, entity: Entity) -> Option<(TemplateId, PatternId)> {
        let template = match entity {
            Entity::Template(template) => template,
            _ => return None,
        };
        match self.templates[template].kind {
            TemplateKind::Class(pattern) | TemplateKind::Variable(pattern) => {
                Some((template, pattern))
            }
            _ => None,
        }
    }

    /// The class or variable template that a specialisation names.
    pub(super) fn specialized_template(
        &mut self,
        qualifier: Qualifier,
        name: ast::Binding,
    ) -> Result<TemplateId> {
        match self.lookup(qualifier, name, Filter::All)?.entity() {
            Some(Entity::Invalid) => Err(Error::Reported),
            Some(entity) => match self.primary_pattern(entity) {
                Some((template, _)) => Ok(template),
                None => bail!(
                    name.span,
                    "'{}' is not a class or variable template",
                    name.symbol
                ),
            },
            None => Err(self.undeclared(qualifier, name, "template")),
        }
    }

    /// Adds the default arguments of one more declaration of a template.
    pub(super) fn merge_head(
        &mut self,
        template: TemplateId,
        head: Head<'a>,
        span: Span,
    ) -> Result<()> {
        if !have_same_shape(self.templates[template].head, head) {
            let mismatch = error!(
                span,
                "'{}' was declared with other template parameters", self.model[template].name
            );
            return Err(mismatch
                .with_note(self.model[template].span, "that declaration is here")
                .into());
        }
        for (default, parameter) in self.templates[template]
            .defaults
            .iter_mut()
            .zip(head.parameters)
        {
            *default = default.or(parameter.default.map(|written| (written, head)));
        }
        Ok(())
    }

    /// An earlier declaration of a partial specialisation. Two definitions are never taken for one, since patterns
    /// that differ only in what can fail to substitute, as with `void_t`, have equal arguments.
    fn same_partial_specialization(
        &mut self,
        template: TemplateId,
        new: PatternId,
        is_definition: bool,
    ) -> Result<Option<PatternId>> {
        let arguments = self.pattern_arguments(template, new)?;
        let mut earlier = self.templates[template].partial_specializations.clone();
        earlier.retain(|&pattern| !is_definition || self.patterns[pattern].definition.is_none());
        Ok(self.pattern_with_arguments(template, earlier, arguments))
    }

    fn pattern_with_arguments(
        &mut self,
        template: TemplateId,
        patterns: Vec<PatternId>,
        arguments: &[TemplateArgument<'a>],
    ) -> Option<PatternId> {
        patterns.into_iter().find(|&pattern| {
            self.pattern_arguments(template, pattern)
                .is_ok_and(|own| own == arguments)
        })
    }

    fn declare_friend_template(&mut self, head: Head<'a>, name: &'a ast::Name<'a>) -> Result<()> {
        let binding = self.binding_of(name);
        // In an instance of a class template, the friend may have been declared further down by now.
        let template = match self
            .lookup_name(&ast::Name {
                position: u32::MAX,
                ..*name
            })?
            .1
            .entity()
        {
            Some(Entity::InjectedClassName(class)) => {
                self.model[class].instance.map(|instance| instance.template)
            }
            Some(entity) => self.primary_pattern(entity).map(|(template, _)| template),
            None => {
                let scope = self.enclosing_namespace();
                self.in_scope(scope, |sema| {
                    sema.declare_pattern(Head { scope, ..head }, name, None, true)
                })?;
                return self.declare_friend_template(head, name);
            }
        };
        let Some(template) = template else {
            bail!(name.span, "'{}' is not a class template", binding.symbol)
        };
        self.befriend(binding, Entity::Template(template))
    }

    /// Files the definition of a member with the class template that it belongs to. False if it belongs to none.
    fn defer_out_of_line(
        &mut self,
        head: Head<'a>,
        declaration: &'a ast::Declaration<'a>,
        name: &ast::Name<'a>,
    ) -> Result<bool> {
        let placeholders = self.placeholders(head);
        let scope = self.bind_arguments(head, placeholders);
        let owner = self.in_scope(scope, |sema| {
            sema.without_access_checks(|sema| sema.first_dependent_qualifier(name))
        })?;
        let Some((template, arguments)) = owner else {
            return Ok(false);
        };
        let key = self.out_of_line_key(name);
        if self.declaring_class().is_some() {
            // A friend that is a member of every instance: trust the whole template.
            return self
                .befriend(self.binding_of(name), Entity::Template(template))
                .map(|()| true);
        }
        let pattern = match self.primary_pattern(Entity::Template(template)) {
            Some((_, primary)) if arguments == placeholders => Some(primary),
            _ => {
                let partial = self.templates[template].partial_specializations.clone();
                self.pattern_with_arguments(template, partial, arguments)
            }
        };
        let Some(pattern) = pattern else {
            bail!(
                name.span,
                "these template arguments match neither '{}' nor a specialisation of it",
                self.model[template].name
            );
        };
        self.patterns[pattern]
            .out_of_line
            .entry(key)
            .or_default()
            .push(OutOfLine { head, declaration });
        Ok(true)
    }

    fn first_dependent_qualifier(
        &mut self,
        name: &ast::Name<'a>,
    ) -> Result<Option<(TemplateId, &'a [TemplateArgument<'a>])>> {
        let mut qualifier = if name.is_global {
            Qualifier::Namespace(NamespaceId::GLOBAL)
        } else {
            Qualifier::None
        };
        for part in name.qualifiers {
            qualifier = self.resolve_part(qualifier, name, part, true)?;
            if let Qualifier::Type(ty) = qualifier
                && let TypeKind::Dependent(Dependent::Specialization(
                    &TemplateArgument::Template(template),
                    arguments,
                )) = self.model.kind(ty)
            {
                return if arguments.is_empty() {
                    Err(self.missing_arguments(template, name.span))
                } else {
                    Ok(Some((template, arguments)))
                };
            }
        }
        Ok(None)
    }

    fn out_of_line_key(&self, name: &ast::Name) -> Symbol {
        let symbol = self.binding_of(name).symbol;
        match name.qualifiers.last().map(|part| part.identifier) {
            Some(ast::Identifier::Simple(class)) if class == symbol => known::CONSTRUCTOR_KEY,
            _ => symbol,
        }
    }

    /// Applies to `class` the out-of-line definitions of members of this name.
    pub(in crate::sema) fn replay_out_of_line(&mut self, class: ClassId, key: Symbol) {
        if let Parent::Class(outer) = self.model[class].parent {
            self.replay_out_of_line(outer, key);
        }
        let Some((pattern, arguments)) = self.classes[class].origin else {
            return;
        };
        while let Some(definitions) = self.patterns[pattern].out_of_line.get(&key) {
            let replayed = self.classes[class].replayed.entry(key).or_default();
            let Some(&OutOfLine { head, declaration }) = definitions.get(*replayed) else {
                break;
            };
            *replayed += 1;
            let scope = self.bind_arguments(head, arguments);
            let result = self.elsewhere(scope, |sema| sema.declare(declaration));
            self.recover(result, declaration.span);
        }
    }
}

/// The name that a declaration declares, under any further template heads.
fn declared_name<'a>(declaration: &ast::Declaration<'a>) -> Option<&'a ast::Name<'a>> {
    match declaration.kind {
        ast::DeclarationKind::Template(_, inner) => declared_name(inner.parsed.get()?),
        ast::DeclarationKind::Simple(_, [first, ..]) => first.declarator.name,
        ast::DeclarationKind::Simple(specifiers, []) => match specifiers.ty? {
            ast::TypeSpecifier::Class(class) => class.name,
            ast::TypeSpecifier::Enum(enumeration) => enumeration.name,
            _ => None,
        },
        _ => None,
    }
}

pub(super) fn have_same_shape<'a>(one: Head<'a>, other: Head<'a>) -> bool {
    let shape = |parameter: &&ast::TemplateParameter<'a>| {
        (parameter.is_pack, std::mem::discriminant(&parameter.kind))
    };
    one.parameters
        .iter()
        .map(shape)
        .eq(other.parameters.iter().map(shape))
}

//! Declaring templates and their partial specialisations.

use rustc_hash::FxHashMap;

use super::PatternDefinition;
use super::deduce::Deduction;
use crate::model::{Parent, Qualifier, TemplateArgument, TemplateId};
use crate::sema::Sema;
use crate::sema::context::Context;
use crate::sema::error::{Error, Result};
use crate::sema::name::{Entity, Filter, ScopeId, ScopeKind};
use crate::sema::template::{Head, Pattern, PatternId, TemplateKind};
use crate::source::Span;
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn declare_template(
        &mut self,
        parameters: &'a [ast::Deferred<'a, ast::TemplateParameter<'a>>],
        clause: Option<ast::DeferredExpression<'a>>,
        inner: &'a ast::Deferred<'a, ast::Declaration<'a>>,
        span: Span,
    ) -> Result<()> {
        if matches!(self.owner(), Parent::Function(_)) || self.is_in_local_class() {
            bail!(span, "a template cannot be declared inside a function");
        } else if self.context.is_extern_c && self.declaring_class().is_none() {
            bail!(span, "a template cannot have C linkage");
        }
        self.parse_head(parameters, inner, 0)
            .inspect_err(|_| self.invalidate_names(inner.tokens))?;
        let head = self.written_head(self.context.scope, parameters, clause);
        let declaration = self.parse(inner)?;
        let is_checked = !self.defers_definition(span);
        if is_checked {
            // The head of a member's definition may name what only the member can.
            let is_member = declared_name(declaration).is_some_and(ast::Name::is_qualified);
            let context = Context {
                checks_access: self.context.checks_access && !is_member,
                ..self.context
            };
            self.within(context, |sema| sema.check_head(head))
                .inspect_err(|_| self.invalidate_names(inner.tokens))?;
        }
        if let Some(name) = declared_name(declaration)
            .filter(|name| name.qualifiers.iter().any(|part| part.arguments.is_some()))
            && self.declare_out_of_line(head, declaration, name)?
        {
            return Ok(());
        }
        match declaration.kind {
            ast::DeclarationKind::Concept(name, definition) => {
                self.declare_concept(head, name, definition)
            }
            ast::DeclarationKind::Alias(name, ty) => {
                if is_checked {
                    self.check_alias_template(head, ty)
                        .inspect_err(|_| self.invalidate(name))?;
                }
                let template = self.new_template(name, self.owner(), head, TemplateKind::Alias(ty));
                self.check_parameter_order(template)?;
                if let Some(ty) = ty.parsed.get() {
                    self.note_deprecation(
                        name.symbol,
                        Entity::Template(template),
                        &[ty.specifiers.attributes],
                    );
                }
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
                if specifiers.is_friend && (definition.is_some() || name.last.arguments.is_some()) {
                    bail!(
                        name.span,
                        "a friend declaration can neither define a class template nor specialise one"
                    )
                } else if specifiers.is_friend {
                    self.declare_friend_template(head, name)
                } else {
                    self.declare_pattern(head, name, definition, Some(class))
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
                    None,
                )?;
                if is_checked {
                    self.check_variable_template(head, specifiers, declarator)
                } else {
                    Ok(())
                }
            }
            _ => bail!(
                span,
                "only one class, function, variable or alias can follow 'template <...>'"
            ),
        }
    }

    /// Declares a class or variable template, or a partial specialisation of one.
    fn declare_pattern(
        &mut self,
        head: Head<'a>,
        name: &'a ast::Name<'a>,
        definition: Option<PatternDefinition<'a>>,
        class: Option<&ast::ClassSpecifier<'a>>,
    ) -> Result<()> {
        let is_class = class.is_some();
        let (qualifier, target, scope) = self.declarator_scopes(Some(name))?;
        let (binding, written) = (self.binding_of(name), name.last.arguments);
        let head = Head { scope, ..head };
        let is_checked = !self.defers_definition(name.span);
        if is_checked
            && head.parameters.iter().any(|parameter| {
                parameter
                    .name
                    .is_some_and(|own| own.symbol == binding.symbol)
            })
        {
            bail!(
                name.span,
                "'{}' is already the name of a template parameter",
                binding.symbol
            );
        }
        let new = self.new_pattern(head, written, binding);
        let (template, pattern) = if written.is_some() {
            let template = self.specialized_template(qualifier, binding)?;
            (
                template,
                self.declare_partial_specialization(template, new, definition.is_some())?,
            )
        } else {
            self.declare_primary(qualifier, target, binding, new, is_class)?
        };
        if is_class != matches!(self.templates[template].kind, TemplateKind::Class(_)) {
            bail!(
                name.span,
                "'{}' was declared as another kind of template",
                binding.symbol
            );
        }
        self.templates[pattern].template = Some(template);
        if let (Some(class), None) = (class, written) {
            self.note_deprecation(
                binding.symbol,
                Entity::Template(template),
                &[class.attributes],
            );
        }
        let Some(definition) = definition else {
            return Ok(());
        };
        self.check_first_definition(pattern, definition, binding, target)?;
        if !definition.defines() && self.templates[pattern].definition.is_some() {
            return Ok(());
        }
        let entry = &mut self.templates[pattern];
        (entry.head, entry.written) = (head, written);
        (entry.definition, entry.generic) = (Some(definition), None);
        (entry.position, entry.span) = (name.position, name.span);
        if is_checked && is_class {
            self.generic_class(pattern);
        }
        Ok(())
    }

    fn check_first_definition(
        &self,
        pattern: PatternId,
        new: PatternDefinition<'a>,
        name: ast::Binding,
        target: ScopeId,
    ) -> Result<()> {
        // `template <> template <class U> struct A<int>::B` replaces what the instance got from its template.
        let is_specialization =
            !self.is_instantiated() && self.scope(target).templating.is_instantiated;
        let Pattern {
            definition, span, ..
        } = self.templates[pattern];
        if is_specialization
            || !definition.is_some_and(PatternDefinition::defines)
            || !new.defines()
        {
            return Ok(());
        }
        Err(error!(name.span, "'{}' is defined twice", name.symbol)
            .with_note(span, "the first definition is here")
            .into())
    }

    /// The template's primary pattern: `new`, unless the template was declared before.
    fn declare_primary(
        &mut self,
        qualifier: Qualifier,
        target: ScopeId,
        name: ast::Binding,
        new: PatternId,
        is_class: bool,
    ) -> Result<(TemplateId, PatternId)> {
        let head = self.templates[new].head;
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
        self.check_parameter_order(template)
            .map(|()| (template, pattern))
    }

    fn declare_partial_specialization(
        &mut self,
        template: TemplateId,
        new: PatternId,
        is_definition: bool,
    ) -> Result<PatternId> {
        let span = self.templates[new].span;
        if !self.defers_definition(span) {
            self.check_partial_specialization(template, new)?;
        }
        if !span.is_library()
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
        earlier.retain(|&pattern| !is_definition || self.templates[pattern].definition.is_none());
        Ok(self.find_pattern(template, earlier, arguments, Some(self.templates[new].head)))
    }

    /// The primary template or the partial specialisation that has exactly these arguments. If several have, the
    /// template head that is open here tells them apart by its constraints.
    pub(super) fn pattern_with_arguments(
        &mut self,
        template: TemplateId,
        arguments: &[TemplateArgument<'a>],
    ) -> Option<PatternId> {
        let (_, primary) = self.primary_pattern(Entity::Template(template))?;
        let is_primary = arguments == self.placeholders(self.templates[primary].head);
        let partial = self.templates[template].partial_specializations.clone();
        let open = self
            .open_head(self.templates[primary].head.depth)
            .filter(|head| !is_primary || !head.constraints.is_empty());
        if is_primary && open.is_none() {
            return Some(primary);
        }
        let alike = self.find_pattern(template, partial.clone(), arguments, open);
        alike
            .or(is_primary.then_some(primary))
            .or_else(|| self.find_pattern(template, partial, arguments, None))
    }

    /// The head around here that lies at this depth.
    fn open_head(&self, depth: u16) -> Option<Head<'a>> {
        let mut scopes = self
            .scope_chain(self.context.scope)
            .map(|scope| self.scope(scope));
        let own = scopes.find(|scope| {
            scope.kind == ScopeKind::Template && scope.templating.depth == depth + 1
        })?;
        Some(Head {
            parameters: own.parameters,
            constraints: own.constraints,
            scope: own.parent?,
            depth,
        })
    }

    /// The rules of [temp.class.spec].
    fn check_partial_specialization(
        &mut self,
        template: TemplateId,
        pattern: PatternId,
    ) -> Result<()> {
        let Pattern {
            head,
            span,
            written,
            ..
        } = self.templates[pattern];
        let arguments = self.pattern_arguments(template, pattern)?;
        if let Some(parameter) = head
            .parameters
            .iter()
            .find(|parameter| parameter.default.is_some())
        {
            bail!(
                parameter.span,
                "a partial specialisation cannot have default template arguments"
            );
        } else if written
            .unwrap_or_default()
            .iter()
            .rev()
            .skip(1)
            .any(ast::TemplateArgument::is_expansion)
        {
            bail!(
                span,
                "a pack expansion must be the last argument of a partial specialisation"
            );
        } else if let Some(parameter) = self.undeducible_parameter(head, arguments) {
            bail!(
                parameter.span,
                "nothing in the specialisation's arguments deduces this parameter"
            );
        }
        let primary = self.templates[template].head;
        if arguments == self.placeholders(primary) && self.have_same_value_types(primary, head) && {
            let [own, general] = [head, primary].map(|head| self.constraints_of_head(head));
            !self.is_more_constrained(own, general)
        } {
            bail!(
                span,
                "this specialises nothing; to define the template itself, leave out the arguments"
            );
        }
        let general = self.placeholders(primary);
        if primary.depth == 0
            && !self.deduce_arguments(general, arguments, &mut Deduction::for_ordering(primary))
        {
            bail!(
                span,
                "this is not more specialised than the template itself"
            );
        }
        self.check_specialization_place(self.model[template].parent, span)
    }

    /// With a head, the pattern must have its constraints too.
    fn find_pattern(
        &mut self,
        template: TemplateId,
        patterns: Vec<PatternId>,
        arguments: &[TemplateArgument<'a>],
        head: Option<Head<'a>>,
    ) -> Option<PatternId> {
        patterns.into_iter().find(|&pattern| {
            self.pattern_arguments(template, pattern)
                .is_ok_and(|own| own == arguments)
                && head.is_none_or(|head| {
                    let (own, other) = (
                        self.constraints_of_head(self.templates[pattern].head),
                        self.constraints_of_head(head),
                    );
                    self.are_constrained_alike(own, other)
                })
        })
    }

    fn declare_friend_template(&mut self, head: Head<'a>, name: &'a ast::Name<'a>) -> Result<()> {
        let binding = self.binding_of(name);
        if let Some(parameter) = head
            .parameters
            .iter()
            .find(|parameter| parameter.default.is_some())
        {
            bail!(
                parameter.span,
                "a friend class template cannot have default template arguments"
            );
        }
        // In an instance of a class template, the friend may have been declared further down by now.
        let name = self.arena.alloc(ast::Name {
            position: u32::MAX,
            ..*name
        });
        if self.declares_new_friend(name)? {
            // Only an instantiation declares it.
            return if self.is_generic() {
                Ok(())
            } else {
                self.declare_hidden_template(head, binding)
            };
        }
        let found = self.lookup_name(name);
        let Some((qualifier, found)) = self.unless_dependent(found)? else {
            return Ok(());
        };
        let template = match found.entity() {
            Some(Entity::InjectedClassName(class)) => {
                self.model[class].instance.map(|instance| instance.template)
            }
            Some(entity) => self.primary_pattern(entity).map(|(template, _)| template),
            None => return Err(self.undeclared(qualifier, binding, "template")),
        };
        let Some(template) = template else {
            bail!(name.span, "'{}' is not a class template", binding.symbol)
        };
        if !super::head::have_same_shape(self.templates[template].head.parameters, head.parameters)
        {
            bail!(
                name.span,
                "'{}' was declared with other template parameters",
                binding.symbol
            );
        }
        self.befriend(binding, Entity::Template(template))
    }

    /// A class template that is declared first as a friend.
    fn declare_hidden_template(&mut self, head: Head<'a>, name: ast::Binding) -> Result<()> {
        let namespace = self.enclosing_namespace();
        let earlier = self
            .redeclarable(namespace, name.symbol)
            .into_iter()
            .find_map(|entity| self.primary_pattern(entity));
        let template = match earlier {
            Some((template, _)) => self
                .merge_head(template, head, name.span)
                .map(|()| template)?,
            None => {
                let pattern = self.new_pattern(head, None, name);
                let template = self.new_template(
                    name,
                    self.scope(namespace).owner,
                    head,
                    TemplateKind::Class(pattern),
                );
                self.templates[pattern].template = Some(template);
                self.hide(namespace, name.symbol, Entity::Template(template));
                template
            }
        };
        self.befriend(name, Entity::Template(template))
    }

    fn new_pattern(
        &mut self,
        head: Head<'a>,
        written: Option<&'a [ast::TemplateArgument<'a>]>,
        name: ast::Binding,
    ) -> PatternId {
        self.templates.patterns.push(Pattern {
            template: None,
            generic: None,
            position: name.position,
            head,
            written,
            arguments: None,
            definition: None,
            out_of_line: FxHashMap::default(),
            span: name.span,
        })
    }
}

/// The name that a declaration declares, under any further template heads.
fn declared_name<'a>(declaration: &ast::Declaration<'a>) -> Option<&'a ast::Name<'a>> {
    match declaration.kind {
        ast::DeclarationKind::Template(.., inner) => declared_name(inner.parsed.get()?),
        ast::DeclarationKind::Simple(_, [first, ..]) => first.declarator.name,
        ast::DeclarationKind::Simple(specifiers, []) => match specifiers.ty? {
            ast::TypeSpecifier::Class(class) => class.name,
            ast::TypeSpecifier::Enum(enumeration) => enumeration.name,
            _ => None,
        },
        _ => None,
    }
}

//! Class template argument deduction: each constructor and each written guide acts as a function template.

use crate::model::{Expr, Function, Instance};
use smallvec::SmallVec;

use super::FunctionTemplate;
use crate::model::{
    Access, Class, ClassId, FunctionId, FunctionName, NamespaceId, Parent, Qualifier,
    TemplateArgument, TemplateId, Type,
};
use crate::sema::declaration::FunctionSyntax;
use crate::sema::error::{Error, Result};
use crate::sema::initialize::Init;
use crate::sema::name::{Declared, Entity, Filter, Found, ScopeId, ScopeKind};
use crate::sema::overload::Request;
use crate::sema::template::{Head, TemplateKind};
use crate::sema::{Sema, declaration};
use crate::source::{Span, Symbol};
use crate::syntax::ast;

#[derive(Clone, Copy)]
pub(in crate::sema) enum Guide {
    /// Its trailing return type says what it deduces.
    Written,
    /// Its head is the class's parameters, then the constructor's own.
    Constructor {
        template: TemplateId,
        class_parameters: usize,
        generic: ClassId,
    },
}

/// Decides between guides that are otherwise as good, from worst to best: [over.match.best].
#[derive(PartialEq, PartialOrd)]
pub(in crate::sema) enum GuideRank {
    Other,
    PlainConstructor,
    Written,
}

impl Guide {
    pub fn class_parameter_count(self) -> usize {
        if let Self::Constructor {
            class_parameters, ..
        } = self
        {
            class_parameters
        } else {
            0
        }
    }
}

impl<'a> Sema<'a> {
    /// The class template, if this declares a deduction guide for one.
    pub(in crate::sema) fn guided_template(
        &mut self,
        specifiers: &ast::Specifiers,
        declarator: &ast::InitDeclarator<'a>,
    ) -> Result<Option<TemplateId>> {
        match (
            specifiers.ty,
            declarator.declarator.name,
            declarator.declarator.operators,
        ) {
            (None, Some(name), [ast::DeclaratorOperator::Function(suffix)])
                if suffix.trailing_return.is_some() =>
            {
                self.specialized_template(Qualifier::None, self.binding_of(name))
                    .map(Some)
            }
            _ => Ok(None),
        }
    }

    pub(in crate::sema) fn declare_guide(
        &mut self,
        template: TemplateId,
        head: Head<'a>,
        specifiers: &'a ast::Specifiers<'a>,
        declarator: &'a ast::InitDeclarator<'a>,
    ) -> Result<()> {
        let guide = self.add_guide(template, head, specifiers, declarator, Guide::Written);
        let span = declarator.declarator.span;
        if self.defers_definition(span) {
            return Ok(());
        }
        let result = self.function_pattern(guide, span)?.result;
        let deduced = self
            .specialization_parts(result)
            .map(|(template, _)| template);
        if deduced.or(self
            .model
            .class_of(result)
            .and_then(|class| Some(self.model[class].instance?.template)))
            != Some(template)
        {
            bail!(
                span,
                "a deduction guide must give a specialisation of '{}'",
                self.model[template].name
            );
        }
        Ok(())
    }

    fn add_guide(
        &mut self,
        template: TemplateId,
        head: Head<'a>,
        specifiers: &'a ast::Specifiers<'a>,
        declarator: &'a ast::InitDeclarator<'a>,
        guide: Guide,
    ) -> TemplateId {
        let (symbol, span) = (self.model[template].name, declarator.declarator.span);
        let syntax = FunctionSyntax {
            name: FunctionName::Identifier(symbol),
            specifiers,
            declarator,
            span,
        };
        let kind = TemplateKind::Function(FunctionTemplate {
            guide: Some(guide),
            ..FunctionTemplate::new(syntax, Access::Public)
        });
        let guide = self.new_template(
            ast::Binding {
                symbol,
                position: 0,
                span,
            },
            Parent::Namespace(NamespaceId::GLOBAL),
            head,
            kind,
        );
        self.templates[template].guides.push(guide);
        guide
    }

    /// Binds a template's parameters to these arguments, or else to placeholders.
    pub(in crate::sema) fn template_scope(
        &mut self,
        template: TemplateId,
        head: Head<'a>,
        arguments: Option<&'a [TemplateArgument<'a>]>,
    ) -> ScopeId {
        let scope = match arguments {
            Some(arguments) => self.bind_arguments(head, arguments),
            None => self.bind_placeholders(head),
        };
        match self.templates[template].kind {
            TemplateKind::Function(FunctionTemplate {
                guide:
                    Some(Guide::Constructor {
                        class_parameters,
                        generic,
                        ..
                    }),
                ..
            }) if arguments.is_none_or(|arguments| arguments.len() >= class_parameters) => {
                self.new_scope(ScopeKind::Guide(generic), scope)
            }
            _ => scope,
        }
    }

    /// Gives a constructor's guide one member of its class. While arguments are only being tried, the class is not
    /// instantiated for the sake of a type alias.
    pub(in crate::sema) fn load_for_guide(
        &mut self,
        scope: ScopeId,
        generic: ClassId,
        name: Symbol,
    ) {
        if self.scope(scope).has(name) {
            return;
        }
        self.scope_mut(scope).declarations_mut(name);
        let span = self.model[generic].span;
        let mut found = self.lookup_member(generic, name, span).unwrap_or_default();
        if !found.list.is_empty() && !self.scope(scope).templating.is_generic {
            let mut members = self.classes[generic].written_members.iter().copied();
            if let Some(alias) = members.find(|member| declares_alias(member, name)) {
                // One that fails only makes the constructors that use it fail.
                return drop(
                    self.elsewhere(scope, |sema| sema.substituting(|sema| sema.declare(alias))),
                );
            }
            found = self
                .member_of_guided_class(scope, generic, name, &found)
                .unwrap_or_default();
        }
        found
            .list
            .iter()
            .for_each(|declared| self.bind(scope, name, declared.entity, 0));
    }

    fn member_of_guided_class(
        &mut self,
        scope: ScopeId,
        generic: ClassId,
        name: Symbol,
        written: &Found<'a>,
    ) -> Option<Found<'a>> {
        let Class { instance, span, .. } = self.model[generic];
        let (template, count) = (instance?.template, instance?.arguments.len());
        let arguments = self.scope(self.scope(scope).parent?).arguments;
        let ty = self
            .type_instance(template, &arguments[..count], span)
            .ok()?;
        if written.entity() == Some(Entity::InjectedClassName(generic)) {
            let own_name = Declared::public(Entity::InjectedClassName(self.model.class_of(ty)?));
            return Some(Found {
                list: SmallVec::from_slice(&[own_name]),
                ..Found::default()
            });
        }
        self.lookup(
            Qualifier::Type(ty),
            ast::Binding {
                symbol: name,
                position: 0,
                span,
            },
            Filter::All,
        )
        .ok()
    }

    pub(super) fn guided_type(
        &mut self,
        guide: Guide,
        arguments: Option<&[TemplateArgument<'a>]>,
        span: Span,
    ) -> Result<Type> {
        match (guide, arguments) {
            (Guide::Written, _) => Ok(Type::VOID),
            (Guide::Constructor { generic, .. }, None) => Ok(self.model[generic].ty),
            (
                Guide::Constructor {
                    template,
                    class_parameters,
                    ..
                },
                Some(arguments),
            ) => self.type_instance(template, &arguments[..class_parameters], span),
        }
    }

    fn declare_constructor_guides(&mut self, template: TemplateId) {
        let TemplateKind::Class(primary) = self.templates[template].kind else {
            return;
        };
        let Some(generic) = self.elsewhere(ScopeId::GLOBAL, |sema| sema.generic_class(primary))
        else {
            return;
        };
        if std::mem::replace(&mut self.templates[template].has_implicit_guides, true) {
            return;
        }
        self.constructors(generic);
        let head = self.templates[primary].head;
        for member in self.classes[generic].written_members.clone() {
            let Some((whole, specifiers, declarator)) = self.constructor_parts(head, member) else {
                continue;
            };
            let guide = Guide::Constructor {
                template,
                class_parameters: head.parameters.len(),
                generic,
            };
            let guide = self.add_guide(template, whole, specifiers, declarator, guide);
            let class_defaults = self.templates[template].defaults.clone();
            self.templates[guide].defaults[..class_defaults.len()].copy_from_slice(&class_defaults);
        }
    }

    /// If a member is a constructor: the class's head with its own parameters added, and its declarator.
    fn constructor_parts(
        &mut self,
        class: Head<'a>,
        member: &'a ast::Declaration<'a>,
    ) -> Option<ConstructorParts<'a>> {
        let (head, declaration) = match member.kind {
            ast::DeclarationKind::Template(parameters, clause, inner) => (
                self.extend_head(class, self.parsed_parameters(parameters), clause),
                *inner.parsed.get()?,
            ),
            _ => (class, member),
        };
        let ast::DeclarationKind::Simple(
            specifiers @ ast::Specifiers { ty: None, .. },
            [declarator],
        ) = declaration.kind
        else {
            return None;
        };
        let suffix = declaration::suffix_of(declarator.declarator.operators)?;
        let is_guide = suffix.trailing_return.is_some();
        let is_constructor = matches!(
            declarator.declarator.name?.last.identifier,
            ast::Identifier::Simple(_)
        ) && !is_guide;
        is_constructor.then_some(())?;
        Some((
            self.with_invented_parameters(head, Some(suffix)).ok()?,
            specifiers,
            declarator,
        ))
    }

    pub(super) fn deduce_class_arguments(
        &mut self,
        template: TemplateId,
        init: Init<'a>,
        span: Span,
    ) -> Result<Type> {
        if let TemplateKind::Alias(_) = self.templates[template].kind {
            return self.deduce_alias_arguments(template, init, span);
        }
        let (list, arguments) = match init {
            Init::Default => (None, &[][..]),
            Init::Direct(arguments) => (None, arguments),
            Init::Copy(value) | Init::DirectList(value) => self
                .braced(value)
                .map_or((None, self.slice(&[value])), |elements| {
                    (Some(value), elements)
                }),
        };
        let is_copy = matches!(init, Init::Copy(_)) && list.is_none();
        let implied = self.implied_by_any_class(template, arguments, span);
        self.load_library_guides(template);
        let written = self.templates[template]
            .guides
            .iter()
            .any(|&guide| matches!(self.function_template(guide).guide, Some(Guide::Written)));
        if let Some(ty) = implied.filter(|_| !written) {
            return Ok(ty);
        }
        let guides = self.own_guides(template, is_copy);
        if implied.is_none()
            && let Some(ty) = self.deduce_from_inherited(
                template,
                &guides,
                init,
                is_copy,
                &Request::new(arguments, span),
            )
        {
            return Ok(ty);
        }
        if let Some(list) = list.filter(|_| implied.is_none()) {
            let list_guides: Vec<_> = guides
                .iter()
                .copied()
                .filter(|guide| self.takes_initializer_list(guide.entity, span))
                .collect();
            if let Ok(best) = self.choose(&list_guides, &Request::new(&[list], span)) {
                return Ok(self.model[best.function].signature.result);
            }
        }
        let request = Request::new(arguments, span);
        match self.choose(&guides, &request) {
            best if let Some(ty) = implied
                && !best
                    .as_ref()
                    .is_ok_and(|best| self.beats_implied_guide(best.function, template)) =>
            {
                Ok(ty)
            }
            Ok(best) => Ok(self.model[best.function].signature.result),
            Err(_)
                if guides.is_empty()
                    && let Some(generic) = self.generic_aggregate(template) =>
            {
                self.deduce_from_elements(template, generic, arguments, span)
            }
            Err(_)
                if let [only] = arguments
                    && let Some(base) = self
                        .model
                        .class_of(only.ty)
                        .and_then(|class| self.base_from(class, template)) =>
            {
                Ok(self.model[base].ty)
            }
            Err(failure) => Err(self.overload_error(
                failure,
                &format!("deduction guide of '{}'", self.model[template].name),
                &guides,
                &request,
            )),
        }
    }

    fn own_guides(&mut self, template: TemplateId, is_copy: bool) -> Vec<Declared<'a>> {
        self.load_library_guides(template);
        self.declare_constructor_guides(template);
        let is_usable = |&&guide: &&TemplateId| {
            !is_copy || !self.function_template(guide).syntax.specifiers.is_explicit
        };
        let usable = self.templates[template].guides.iter().filter(is_usable);
        usable
            .map(|&guide| Declared::public(Entity::Template(guide)))
            .collect()
    }

    /// Each base whose constructors a class template inherits, as it is written, and that base's template.
    fn inherited_bases(&mut self, template: TemplateId) -> Vec<(Type, TemplateId)> {
        let primary = self
            .primary_pattern(Entity::Template(template))
            .filter(|_| !self.options.is_before(2023));
        let generic = primary.and_then(|(_, primary)| {
            self.elsewhere(ScopeId::GLOBAL, |sema| sema.generic_class(primary))
        });
        let bases = generic.map_or(&[][..], |generic| {
            &self.classes[generic].inherits_constructors_of_unknown
        });
        bases
            .iter()
            .filter_map(|&base| Some((base, self.specialization_parts(base)?.0)))
            .filter(|&(_, base)| base != template)
            .collect()
    }

    /// A class template's own guides, and those that it inherits.
    fn all_guides(
        &mut self,
        template: TemplateId,
        is_copy: bool,
        seen: &mut Vec<TemplateId>,
    ) -> Vec<Declared<'a>> {
        seen.push(template);
        let mut guides = self.own_guides(template, is_copy);
        for (_, base) in self.inherited_bases(template) {
            if !seen.contains(&base) {
                guides.extend(self.all_guides(base, is_copy, seen));
            }
        }
        guides
    }

    /// What a base's guide deduces, if it is better than any of the class's own: [over.match.class.deduct].
    fn deduce_from_inherited(
        &mut self,
        template: TemplateId,
        own: &[Declared<'a>],
        init: Init<'a>,
        is_copy: bool,
        request: &Request<'_, 'a>,
    ) -> Option<Type> {
        self.inherited_bases(template)
            .into_iter()
            .find_map(|(pattern, base)| {
                let inherited = self.all_guides(base, is_copy, &mut vec![template]);
                let is_own_best = match self.choose(&[own, &inherited].concat(), request) {
                    Ok(best) => own.iter().any(|guide| guide.entity == best.declared.entity),
                    Err(_) => self.choose(own, request).is_ok(),
                };
                (!is_own_best).then(|| {
                    self.substituting(|sema| {
                        sema.deduce_through(template, pattern, init, request.span)
                    })
                    .ok()
                })?
            })
    }

    /// What the guides `C()` and `C(C<T>)` deduce, which every class template has.
    fn implied_by_any_class(
        &mut self,
        template: TemplateId,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Option<Type> {
        match arguments {
            [] => self
                .specialize_type(TemplateArgument::Template(template), &[], span)
                .ok(),
            [only] => self
                .model
                .class_of(only.ty)
                .filter(|&class| self.is_instance_of(class, template))
                .map(|class| self.model[class].ty),
            _ => None,
        }
    }

    fn is_instance_of(&self, class: ClassId, template: TemplateId) -> bool {
        self.model[class]
            .instance
            .is_some_and(|instance| instance.template == template)
    }

    /// The copy deduction candidate also takes a class that derives from a specialisation.
    fn base_from(&self, derived: ClassId, template: TemplateId) -> Option<ClassId> {
        if self.is_instance_of(derived, template) {
            return Some(derived);
        }
        let mut found = self.model[derived]
            .bases
            .iter()
            .filter_map(|base| self.base_from(base.class, template));
        found
            .next()
            .filter(|&first| found.all(|other| other == first))
    }

    /// A written guide wins only if it is as specialised: it takes nothing, or a specialisation of the class.
    fn beats_implied_guide(&mut self, guide: FunctionId, template: TemplateId) -> bool {
        let Function {
            pattern, signature, ..
        } = self.model[guide];
        self.rank_of_guide(guide) == GuideRank::Written
            && match *pattern.unwrap_or(signature).parameters {
                [] => true,
                [only] => self
                    .specialization_parts(self.model.without_reference(only).unqualified())
                    .is_some_and(|(named, _)| named == template),
                _ => false,
            }
    }

    /// Deduces the class that an alias names, and from that the alias's own arguments. Where the alias fixes one of
    /// the class's arguments, what was deduced for it does not count.
    fn deduce_alias_arguments(
        &mut self,
        alias: TemplateId,
        init: Init<'a>,
        span: Span,
    ) -> Result<Type> {
        self.require_standard(2020, span, "deducing the arguments of an alias template")?;
        let head = self.templates[alias].head;
        let placeholders = self.placeholders(head);
        let pattern = self.type_instance(alias, placeholders, span)?;
        self.deduce_through(alias, pattern, init, span)
    }

    /// Deduces the class that `pattern` writes with the parameters of `alias`, and from that their arguments.
    fn deduce_through(
        &mut self,
        alias: TemplateId,
        pattern: Type,
        init: Init<'a>,
        span: Span,
    ) -> Result<Type> {
        let head = self.templates[alias].head;
        let Some((template, patterns)) = self.specialization_parts(pattern) else {
            return Err(self.missing_arguments(alias, span));
        };
        let class = self.deduce_class_arguments(template, init, span)?;
        let instance = self
            .model
            .class_of(class)
            .and_then(|class| self.model[class].instance);
        let mut deduction = super::deduce::Deduction::new(head);
        for (pattern, argument) in patterns
            .iter()
            .zip(instance.ok_or(Error::Reported)?.arguments)
        {
            if !self.deduce_arguments(&[*pattern], &[*argument], &mut deduction)
                && self.deduce_arguments(
                    &[*pattern],
                    &[*argument],
                    &mut super::deduce::Deduction::new(head),
                )
            {
                bail!(
                    span,
                    "the arguments give a parameter of '{}' two meanings",
                    self.model[alias].name
                );
            }
        }
        let arguments = self.finish_deduction(Some(alias), head, &deduction, span)?;
        self.type_instance(alias, arguments, span)
    }

    pub(in crate::sema) fn rank_of_guide(&self, function: FunctionId) -> GuideRank {
        let Some(Instance { template, .. }) = self.model[function].instance else {
            return GuideRank::Other;
        };
        let own_parameters = self.templates[template].head.parameters.len();
        match self.function_template(template).guide {
            Some(Guide::Written) => GuideRank::Written,
            Some(Guide::Constructor {
                class_parameters, ..
            }) if class_parameters == own_parameters => GuideRank::PlainConstructor,
            _ => GuideRank::Other,
        }
    }
}

type ConstructorParts<'a> = (
    Head<'a>,
    &'a ast::Specifiers<'a>,
    &'a ast::InitDeclarator<'a>,
);

fn declares_alias(member: &ast::Declaration, name: Symbol) -> bool {
    let is_named = |syntax: &ast::InitDeclarator| {
        syntax.declarator.name.is_some_and(
            |own| matches!(own.last.identifier, ast::Identifier::Simple(symbol) if symbol == name),
        )
    };
    match member.kind {
        ast::DeclarationKind::Alias(own, _) => own.symbol == name,
        ast::DeclarationKind::Simple(specifiers, declarators) => {
            specifiers.is_typedef && declarators.iter().any(is_named)
        }
        ast::DeclarationKind::Template(.., inner) => inner
            .parsed
            .get()
            .is_some_and(|inner| declares_alias(inner, name)),
        _ => false,
    }
}

//! Template heads: `template <parameters>`, and the rules for the parameters.

use crate::model::{TemplateId, TemplateParameter, Type, TypeKind};
use crate::sema::Sema;
use crate::sema::edition::Construct;
use crate::sema::error::Result;
use crate::sema::name::{Scope, ScopeId, ScopeKind};
use crate::sema::template::{Head, TemplateInfo, TemplateKind};
use crate::source::Span;
use crate::syntax::ast;
use ast::TemplateParameterKind as Kind;

/// As deep as `template <...> template <...>` may go.
const HEAD_LIMIT: usize = 64;

type Parameters<'a> = &'a [ast::Deferred<'a, ast::TemplateParameter<'a>>];

impl<'a> Sema<'a> {
    /// Parses the parameters and what follows them, each with the parameters before it in scope.
    pub(super) fn parse_head(
        &mut self,
        parameters: Parameters<'a>,
        inner: &'a ast::Deferred<'a, ast::Declaration<'a>>,
        count: usize,
    ) -> Result<()> {
        if count > HEAD_LIMIT {
            bail!(
                self.span_of(inner.tokens),
                "more than {HEAD_LIMIT} template parameter lists stand in a row"
            );
        } else if inner.parsed.get().is_none() {
            let scope = self.declare_template_parameters(parameters)?;
            self.in_scope(scope, |sema| match sema.parse(inner)?.kind {
                ast::DeclarationKind::Template([], ..) => Ok(()),
                ast::DeclarationKind::Template(parameters, _, inner) => {
                    sema.parse_head(parameters, inner, count + 1)
                }
                _ => Ok(()),
            })?;
        }
        Ok(())
    }

    /// Parses the parameters, and gives the scope in which they stand for themselves.
    pub(in crate::sema) fn declare_template_parameters(
        &mut self,
        parameters: Parameters<'a>,
    ) -> Result<ScopeId> {
        let head = self.head_in(self.context.scope, &[]);
        let scope = self.bind_placeholders(head);
        self.in_scope(scope, |sema| {
            for (index, deferred) in parameters.iter().enumerate() {
                let parameter = sema.parse(deferred)?;

                if let Kind::Template(inner) = parameter.kind {
                    sema.declare_template_parameters(inner)?;
                }
                parameter
                    .name
                    .map_or(Ok(()), |name| sema.check_template_shadowing(scope, name))?;
                let placeholder = sema
                    .arena
                    .alloc(sema.placeholder(parameter, head.depth, index));
                sema.bind_argument(scope, parameter, placeholder);
            }
            Ok(scope)
        })
    }

    pub(in crate::sema) fn parsed_parameters(
        &self,
        parameters: Parameters<'a>,
    ) -> &'a [&'a ast::TemplateParameter<'a>] {
        self.arena.alloc_slice_fill_iter(
            parameters
                .iter()
                .map(|parameter| *parameter.parsed.get().expect("the head was parsed")),
        )
    }

    /// The head of a template template parameter, if it gives default arguments.
    pub(super) fn head_with_defaults(
        &self,
        parameter: &ast::TemplateParameter<'a>,
        scope: ScopeId,
    ) -> Option<Head<'a>> {
        let Kind::Template(inner) = parameter.kind else {
            return None;
        };
        let has_default = |inner: &ast::Deferred<'a, ast::TemplateParameter<'a>>| {
            inner.parsed.get().is_some_and(|one| one.default.is_some())
        };
        inner
            .iter()
            .any(has_default)
            .then(|| self.head_in(scope, self.parsed_parameters(inner)))
    }

    /// Checks each parameter's type and default argument where they are written.
    pub(super) fn check_head(&mut self, head: Head<'a>) -> Result<()> {
        let placeholders = self.placeholders(head);
        for (index, parameter) in head.parameters.iter().enumerate() {
            self.check_edition(Construct::TemplateParameter(parameter), parameter.span)?;
            if parameter.is_pack && parameter.default.is_some() {
                bail!(
                    parameter.span,
                    "a parameter pack cannot have a default argument"
                );
            } else if matches!(parameter.kind, Kind::Type) && parameter.default.is_none() {
                continue;
            }
            let earlier = self.bind_placeholders(Head {
                parameters: &head.parameters[..index],
                ..head
            });
            self.in_scope(earlier, |sema| {
                sema.check_parameter_kind(parameter)?;
                let Some(default) = parameter.default else {
                    return Ok(());
                };
                let syntax = sema.parse_default(parameter, default)?;
                if syntax.is_expansion() {
                    bail!(
                        parameter.span,
                        "a default argument cannot be a pack expansion"
                    );
                }
                let written = sema.written_arguments(std::slice::from_ref(syntax))?;
                let converted =
                    sema.convert_argument(head, &placeholders[..index], written[0], parameter.span);
                sema.unless_dependent(converted).map(drop)
            })?;
        }
        self.constraints_of_head(head)
            .map_or(Ok(()), |(constraints, scope)| {
                self.check_constraints(constraints, scope)
            })
    }

    /// The default argument of a type parameter can only be a type, so it needs no `typename`: [temp.res.general].
    pub(super) fn parse_default(
        &mut self,
        parameter: &ast::TemplateParameter<'a>,
        default: &'a ast::Deferred<'a, ast::TemplateArgument<'a>>,
    ) -> Result<&'a ast::TemplateArgument<'a>> {
        if default.parsed.get().is_none()
            && matches!(parameter.kind, Kind::Type)
            && let Ok(ty) = self.parse(self.parser.defer::<ast::TypeId>(default.tokens))
        {
            return Ok(default
                .parsed
                .get_or_init(|| self.arena.alloc(ast::TemplateArgument::Type(ty))));
        }
        self.parse(default)
    }

    fn check_parameter_kind(&mut self, parameter: &'a ast::TemplateParameter<'a>) -> Result<()> {
        let check = |sema: &mut Self| match parameter.kind {
            Kind::Type => Ok(()),
            Kind::Template(inner) => {
                sema.check_head(sema.head_in(sema.context.scope, sema.parsed_parameters(inner)))
            }
            Kind::Value(specifiers, declarator) => {
                let ty = sema.resolve_type_or_template(&ast::TypeId {
                    specifiers,
                    declarator,
                    span: parameter.span,
                })?;
                let ty = sema.model.decay(ty);
                sema.check_value_parameter_type(ty, parameter.span)
            }
        };
        // In `template <Ts... values>`, the `...` also expands the packs in the type.
        if parameter.is_pack {
            self.expand(check).map(drop)
        } else {
            check(self)
        }
    }

    fn check_value_parameter_type(&mut self, ty: Type, span: Span) -> Result<()> {
        match self.model.kind(ty) {
            TypeKind::Float(_) | TypeKind::Class(_) => {
                self.require_standard(
                    2020,
                    span,
                    &format!("a template parameter of type '{}'", self.show(ty)),
                )?;
                let class = self
                    .model
                    .class_of(ty)
                    .filter(|_| self.try_complete(ty, span));
                class.map_or(Ok(()), |class| self.require_structural(class, span))
            }
            TypeKind::Void | TypeKind::RValueReference(_) => {
                bail!(
                    span,
                    "a template parameter cannot have the type '{}'",
                    self.show(ty)
                )
            }
            _ => Ok(()),
        }
    }

    /// Adds the default arguments of one more declaration of a template.
    pub(super) fn merge_head(
        &mut self,
        template: TemplateId,
        head: Head<'a>,
        span: Span,
    ) -> Result<()> {
        let (name, earlier) = (self.model[template].name, self.templates[template].head);
        let is_checked = !self.defers_definition(span);
        if !have_same_shape(earlier.parameters, head.parameters)
            || is_checked
                && !(self.have_same_value_types(earlier, head)
                    && earlier.constraints.is_empty() == head.constraints.is_empty())
        {
            let mismatch = error!(span, "'{name}' was declared with other template parameters");
            return Err(mismatch
                .with_note(self.model[template].span, "that declaration is here")
                .into());
        }
        for (default, parameter) in self.templates[template]
            .defaults
            .iter_mut()
            .zip(head.parameters)
        {
            if is_checked && default.is_some() && parameter.default.is_some() {
                bail!(
                    parameter.span,
                    "a default template argument is given only once"
                );
            }
            *default = default.or(parameter.default.map(|written| (written, head)));
        }
        Ok(())
    }

    /// Of two heads of the same shape.
    pub(super) fn have_same_value_types(&mut self, one: Head<'a>, other: Head<'a>) -> bool {
        // A friend's head lies deeper than that of the template that it names.
        self.value_parameter_types(one)
            == self.value_parameter_types(Head {
                depth: one.depth,
                ..other
            })
    }

    pub(in crate::sema) fn value_parameter_types(&mut self, head: Head<'a>) -> Vec<Option<Type>> {
        let placeholders = self.placeholders(head);
        let types = head
            .parameters
            .iter()
            .enumerate()
            .map(|(index, parameter)| match &parameter.kind {
                Kind::Value(specifiers, declarator) => self
                    .value_parameter_type(head, &placeholders[..index], specifiers, declarator)
                    .ok(),
                _ => None,
            });
        types.collect()
    }

    /// Whether `template` takes all the argument lists that a template template parameter does: [temp.arg.template].
    pub(super) fn fits_template_parameter(
        &mut self,
        wanted: Head<'a>,
        template: TemplateId,
    ) -> bool {
        let given = self.templates[template].head;
        if matches!(
            self.templates[template].kind,
            TemplateKind::MakeIntegerSequence | TemplateKind::TypePackElement
        ) {
            return true;
        }
        let element = |head: Head<'a>, index: usize| {
            let last = head
                .parameters
                .len()
                .checked_sub(1)
                .filter(|&last| head.parameters[last].is_pack);
            if index < head.parameters.len() {
                Some(index)
            } else {
                last
            }
        };
        let has_values = wanted
            .parameters
            .iter()
            .any(|parameter| matches!(parameter.kind, Kind::Value(..)));
        let types = has_values.then(|| {
            (
                self.value_parameter_types(wanted),
                self.value_parameter_types(given),
            )
        });
        (0..wanted.parameters.len().max(given.parameters.len())).all(|index| {
            match (element(wanted, index), element(given, index)) {
                (Some(one), Some(other)) => {
                    let known = |ty: Option<Type>| ty.filter(|&ty| !self.model.is_dependent(ty));
                    let pair = types
                        .as_ref()
                        .and_then(|(wanted, given)| known(wanted[one]).zip(known(given[other])));
                    let is_optional = index >= wanted.parameters.len()
                        && self.templates[template].defaults[other].is_some();
                    is_optional
                        || are_same_kind(wanted.parameters[one], given.parameters[other])
                            && pair.is_none_or(|(one, other)| one == other)
                }
                (Some(one), None) => wanted.parameters[one].is_pack,
                (None, Some(other)) => {
                    given.parameters[other].is_pack
                        || self.templates[template].defaults[other].is_some()
                }
                (None, None) => true,
            }
        })
    }

    /// Nothing deduces the arguments of a class, variable or alias template, so they must be given in order.
    pub(super) fn check_parameter_order(&self, template: TemplateId) -> Result<()> {
        let TemplateInfo {
            head, ref defaults, ..
        } = self.templates[template];
        for (index, pair) in head.parameters.windows(2).enumerate() {
            if pair[0].is_pack {
                bail!(
                    pair[1].span,
                    "no parameter of this template can follow its pack"
                );
            } else if defaults[index].is_some() && defaults[index + 1].is_none() && !pair[1].is_pack
            {
                bail!(
                    pair[1].span,
                    "every parameter after one with a default argument needs one too"
                );
            }
        }
        Ok(())
    }

    /// The type of a value parameter, where a template is checked as it is written.
    pub(super) fn type_of_parameter(&mut self, position: TemplateParameter) -> Option<Type> {
        let is_its_scope = |&scope: &ScopeId| {
            let Scope {
                kind,
                templating,
                parameters,
                ..
            } = *self.scope(scope);
            kind == ScopeKind::Template
                && templating.depth == position.depth + 1
                && !parameters.is_empty()
        };
        let scope = self
            .scope_chain(self.context.scope)
            .find(is_its_scope)
            .filter(|_| !self.is_instantiated())?;
        let Kind::Value(specifiers, declarator) = self
            .scope(scope)
            .parameters
            .get(usize::from(position.index))?
            .kind
        else {
            return None;
        };
        let ty = self
            .elsewhere(scope, |sema| {
                sema.resolve_type(&ast::TypeId {
                    specifiers,
                    declarator,
                    span: specifiers.span,
                })
            })
            .ok()?;
        Some(self.model.decay(ty)).filter(|&ty| !self.model.is_dependent(ty))
    }
}

fn are_same_kind<'a>(one: &ast::TemplateParameter<'a>, other: &ast::TemplateParameter<'a>) -> bool {
    std::mem::discriminant(&one.kind) == std::mem::discriminant(&other.kind)
}

pub(super) fn have_same_shape<'a>(
    one: &[&ast::TemplateParameter<'a>],
    other: &[&ast::TemplateParameter<'a>],
) -> bool {
    let parsed = |list: Parameters<'a>| {
        list.iter()
            .filter_map(|parameter| parameter.parsed.get().copied())
            .collect::<Vec<_>>()
    };
    let are_alike = |(one, other): (&&ast::TemplateParameter<'a>, &&ast::TemplateParameter<'a>)| {
        one.is_pack == other.is_pack
            && match (&one.kind, &other.kind) {
                (Kind::Template(one), Kind::Template(other)) => {
                    have_same_shape(&parsed(one), &parsed(other))
                }
                _ => are_same_kind(one, other),
            }
    };
    one.len() == other.len() && one.iter().zip(other).all(are_alike)
}

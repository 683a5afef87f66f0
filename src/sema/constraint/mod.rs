//! Concepts and constraints: [temp.constr].
//!
//! Like any other part of a template, a constraint stays syntax. To see whether it is satisfied, it is walked with
//! the template's parameters bound to the arguments. Only the choice between two constrained declarations needs more:
//! a normal form, whose atoms are terms.

mod explain;
mod requirement;
mod satisfaction;
mod subsumption;

use self::subsumption::Normal;
use super::declaration::FunctionSyntax;
use crate::model::{
    Expr, FunctionId, Instance, Parent, Table, TemplateArgument, TemplateConstraints, TemplateId,
    TermId, Type,
};
use crate::sema::Sema;
use crate::sema::context::Context;
use crate::sema::dependence::Operands;
use crate::sema::error::{Error, Result};
use crate::sema::name::{Entity, ScopeId};
use crate::sema::template::{Head, TemplateKind, Written};
use crate::source::Span;
use crate::syntax;
use crate::syntax::ast;
use rustc_hash::FxHashMap;

ids!(FailureId);

/// The associated constraints of one declaration, in the order in which they are tested.
#[derive(Clone, Copy, Default)]
pub(super) struct Constraints<'a> {
    head: &'a [ast::DeferredExpression<'a>],
    /// A function's own requires-clause, which can name its parameters.
    trailing: Option<(ast::DeferredExpression<'a>, &'a ast::FunctionSuffix<'a>)>,
}

impl<'a> Constraints<'a> {
    pub fn of_head(head: Head<'a>) -> Self {
        Self {
            head: head.constraints,
            trailing: None,
        }
    }

    pub fn with_function(self, syntax: &FunctionSyntax<'a>) -> Self {
        Self {
            trailing: syntax.declarator.constraint.zip(syntax.suffix()),
            ..self
        }
    }

    pub fn is_empty(self) -> bool {
        self.head.is_empty() && self.trailing.is_none()
    }
}

/// Why a constraint is not satisfied.
#[derive(Clone, Copy)]
struct Failure<'a> {
    /// The one requirement that failed. If that is the library's, the user's constraint that leads to it.
    span: Span,
    /// What is wrong with the requirement, unless it is simply false.
    cause: Option<&'a str>,
    /// The concept that the declaration itself names.
    concept: Option<Instance<'a>>,
    /// The library's concept that stands at `span`.
    library_concept: Option<Instance<'a>>,
    /// The scope that binds the declaration's template parameters.
    scope: Option<ScopeId>,
}

type ConceptUse<'a> = (TemplateId, &'a [TemplateArgument<'a>]);

/// What is known of each concept for the arguments that it was given.
#[derive(Default)]
pub(super) struct Satisfactions<'a> {
    outcomes: FxHashMap<ConceptUse<'a>, Option<FailureId>>,
    /// Those of the member functions that are constrained, but no templates.
    functions: FxHashMap<FunctionId, Option<FailureId>>,
    failures: Table<FailureId, Failure<'a>>,
    normal_forms: FxHashMap<ConceptUse<'a>, Normal<'a>>,
}

impl<'a> Sema<'a> {
    pub(super) fn declare_concept(
        &mut self,
        head: Head<'a>,
        name: ast::Binding,
        definition: ast::DeferredExpression<'a>,
    ) -> Result<()> {
        if !matches!(self.owner(), Parent::Namespace(_)) {
            bail!(name.span, "a concept can be defined only in a namespace");
        } else if !head.constraints.is_empty() {
            bail!(
                name.span,
                "a concept cannot be constrained; add the constraint to its definition"
            );
        }
        if !self.defers_definition(name.span) {
            let scope = self.bind_placeholders(head);
            let whole = Constraints {
                head: self.slice(&[definition]),
                trailing: None,
            };
            self.check_constraints(whole, scope)
                .inspect_err(|_| self.invalidate(name))?;
        }
        let template =
            self.new_template(name, self.owner(), head, TemplateKind::Concept(definition));
        self.introduce(self.declaration_scope(), name, Entity::Template(template))
    }

    /// Checks constraints where they are written.
    pub(super) fn check_constraints(
        &mut self,
        constraints: Constraints<'a>,
        scope: ScopeId,
    ) -> Result<()> {
        let context = Context {
            scope,
            is_unevaluated: true,
            checks_access: false,
            ..self.context
        };
        self.within(context, |sema| {
            sema.for_each_constraint(constraints, |sema, syntax| {
                let value = sema.operand(syntax)?;
                if sema.is_type_dependent(value) {
                    Ok(())
                } else {
                    sema.require_bool_constraint(value)
                }
            })
        })
    }

    /// The number of a concept's arguments can be wrong before they are known.
    pub(super) fn check_concept_arity(
        &mut self,
        template: TemplateId,
        name: &ast::Name<'a>,
    ) -> Result<()> {
        let is_concept = matches!(self.templates[template].kind, TemplateKind::Concept(_));
        let Some(list) = name
            .last
            .arguments
            .filter(|_| is_concept && self.is_at_definition(name.span))
        else {
            return Ok(());
        };
        let parameters = self.templates[template].head.parameters;
        let is_required = |parameter: &&&ast::TemplateParameter| {
            !parameter.is_pack && parameter.default.is_none()
        };
        let fault = if list.iter().any(ast::TemplateArgument::is_expansion) {
            return Ok(());
        } else if list.len() < parameters.iter().filter(is_required).count() {
            "needs more"
        } else if list.len() > parameters.len()
            && !parameters.iter().any(|parameter| parameter.is_pack)
        {
            "takes fewer"
        } else {
            return Ok(());
        };
        bail!(
            name.span,
            "'{}' {fault} template arguments",
            self.model[template].name
        )
    }

    fn require_bool_constraint(&self, value: Expr<'a>) -> Result<()> {
        if value.ty.unqualified() != Type::BOOL {
            bail!(
                value.span,
                "a constraint must be a 'bool', not '{}'",
                self.show(value.ty)
            );
        }
        Ok(())
    }

    fn for_each_constraint(
        &mut self,
        constraints: Constraints<'a>,
        mut each: impl FnMut(&mut Self, &'a ast::Expression<'a>) -> Result<()>,
    ) -> Result<()> {
        let mut visit = |sema: &mut Self, constraint| {
            sema.parse_constraint(constraint)
                .and_then(|syntax| each(sema, syntax))
        };
        constraints
            .head
            .iter()
            .try_for_each(|&constraint| visit(self, constraint))?;
        let Some((constraint, suffix)) = constraints.trailing else {
            return Ok(());
        };
        let (parameters, _) = self.resolve_parameters(suffix)?;
        self.with_parameters(suffix, &parameters, |sema| visit(sema, constraint))
    }

    /// A syntax error is no substitution failure, so it is reported at once.
    fn parse_constraint<T: syntax::Parse<'a> + ?Sized>(
        &mut self,
        part: &ast::Deferred<'a, T>,
    ) -> Result<&'a T> {
        let tree = self.parse(part);
        tree.map_err(|error| {
            self.report(error, self.span_of(part.tokens));
            Error::Reported
        })
    }

    /// The constraints of a function, and the scope in which their parameters stand for themselves.
    pub(super) fn constraints_of(
        &mut self,
        function: FunctionId,
    ) -> Option<(Constraints<'a>, ScopeId)> {
        match self.model[function].instance {
            Some(instance) => self.constraints_of_template(instance.template),
            None => self.functions[function].constraints,
        }
    }

    pub(super) fn constraints_of_template(
        &mut self,
        template: TemplateId,
    ) -> Option<(Constraints<'a>, ScopeId)> {
        let constraints = self.function_constraints(template);
        (!constraints.is_empty()).then(|| {
            (
                constraints,
                self.template_scope(template, self.templates[template].head, None),
            )
        })
    }

    pub(super) fn constraints_of_head(
        &mut self,
        head: Head<'a>,
    ) -> Option<(Constraints<'a>, ScopeId)> {
        (!head.constraints.is_empty())
            .then(|| (Constraints::of_head(head), self.bind_placeholders(head)))
    }

    pub(super) fn function_constraints(&self, template: TemplateId) -> Constraints<'a> {
        Constraints::of_head(self.templates[template].head)
            .with_function(&self.function_template(template).syntax)
    }

    /// Whether two declarations write equivalent constraints: [temp.over.link].
    pub(super) fn are_constrained_alike(
        &mut self,
        one: Option<(Constraints<'a>, ScopeId)>,
        other: Option<(Constraints<'a>, ScopeId)>,
    ) -> bool {
        match (one, other) {
            (Some(one), Some(other)) => self.constraint_terms(one) == self.constraint_terms(other),
            _ => one.is_none() && other.is_none(),
        }
    }

    /// Spells a function template's constraints for the symbols of its specialisations. The library's need none: a
    /// program sees all of an overload set or nothing, so equal arguments always pick the same template.
    pub(super) fn record_constraints(&mut self, template: TemplateId) {
        if self.function_constraints(template).is_empty()
            || self.model[template].span.is_library()
            || self.model.constraints.contains_key(&template)
        {
            return;
        }
        let Some(constrained @ (constraints, _)) = self.constraints_of_template(template) else {
            return;
        };
        let parameters = self.templates[template].head.parameters;
        let mut spelled = TemplateConstraints {
            parameters: vec![None; parameters.len()],
            ..TemplateConstraints::default()
        };
        let mut terms = self.constraint_terms(constrained).into_iter();
        for (&syntax, term) in constraints.head.iter().zip(&mut terms) {
            let is_its_own = |parameter: &&ast::TemplateParameter<'a>| {
                parameter
                    .constraint
                    .is_some_and(|own| std::ptr::eq(own, syntax))
            };
            match parameters.iter().position(is_its_own) {
                Some(index) => spelled.parameters[index] = Some(term),
                None => spelled.clause = Some(term),
            }
        }
        spelled.trailing = terms.next();
        self.model.constraints.insert(template, spelled);
    }

    /// They end before the first that cannot be substituted.
    fn constraint_terms(
        &mut self,
        (constraints, scope): (Constraints<'a>, ScopeId),
    ) -> Vec<TermId> {
        let mut terms = Vec::new();
        drop(self.spelling_in(scope, |sema| {
            sema.for_each_constraint(constraints, |sema, syntax| {
                sema.spell(syntax).map(|term| terms.push(term))
            })
        }));
        terms
    }

    fn spelling_in<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        self.elsewhere(scope, |sema| {
            sema.context.operands = Operands::BeingSpelled;
            sema.without_access_checks(|sema| sema.substituting(work))
        })
    }

    fn concept_named(&mut self, name: &ast::Name<'a>) -> Option<TemplateId> {
        match self.lookup_name(name).ok()?.1.entity()? {
            Entity::Template(template) => {
                matches!(self.templates[template].kind, TemplateKind::Concept(_))
                    .then_some(template)
            }
            _ => None,
        }
    }

    /// The concept, if the expression is a concept-id.
    fn concept_of(
        &mut self,
        syntax: &'a ast::Expression<'a>,
    ) -> Option<(TemplateId, &'a [ast::TemplateArgument<'a>])> {
        let ast::ExpressionKind::Name(name) = syntax.kind else {
            return None;
        };
        let arguments = name.last.arguments?;
        Some((self.concept_named(name)?, arguments))
    }

    fn concept_use(
        &mut self,
        concept: TemplateId,
        written: &[Written<'a>],
        span: Span,
    ) -> Result<ConceptUse<'a>> {
        let arguments = self.complete_arguments(concept, written, span)?;
        Ok((concept, self.slice(&arguments)))
    }

    fn definition_of_concept(&self, concept: TemplateId) -> ast::DeferredExpression<'a> {
        let TemplateKind::Concept(definition) = self.templates[concept].kind else {
            unreachable!("not a concept")
        };
        definition
    }
}

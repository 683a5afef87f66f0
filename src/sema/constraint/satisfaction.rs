//! Whether constraints hold for given arguments: [temp.constr.constr].

use crate::model::Parent;
use ast::BinaryOperator::{LogicalAnd, LogicalOr};
use ast::ExpressionKind as Syntax;

use super::{ConceptUse, Failure};
use crate::model::{Expr, FunctionId, Instance, TemplateArgument, TemplateId, Type};
use crate::sema::Sema;
use crate::sema::constraint::{Constraints, FailureId};
use crate::sema::error::{Error, Result};
use crate::sema::instantiation::Subject;
use crate::sema::name::ScopeId;
use crate::sema::template::{Head, Written};
use crate::source::Span;
use crate::syntax::ast;

impl<'a> Sema<'a> {
    /// Tests the constraints of a template or partial specialisation, on behalf of the code at `span`.
    pub(in crate::sema) fn require_satisfied(
        &mut self,
        template: TemplateId,
        head: Head<'a>,
        constraints: Constraints<'a>,
        arguments: &'a [TemplateArgument<'a>],
        span: Span,
    ) -> Result<()> {
        if constraints.is_empty() {
            return Ok(());
        }
        let scope = self.template_scope(template, head, Some(arguments));
        self.satisfy_all(Subject::Template(template), constraints, scope, span)
    }

    /// Tests the requires-clause of a function that is no template.
    #[inline]
    pub(in crate::sema) fn require_function_satisfied(
        &mut self,
        function: FunctionId,
        span: Span,
    ) -> Result<()> {
        let Some((constraints, scope)) = self.functions[function].constraints else {
            return Ok(());
        };
        let failure = match self.satisfactions.functions.get(&function) {
            Some(&failure) => failure,
            None => match self.satisfy_all(Subject::Function(function), constraints, scope, span) {
                Err(Error::Unsatisfied(failure, _)) => Some(failure),
                outcome => outcome.map(|()| None)?,
            },
        };
        self.satisfactions.functions.insert(function, failure);
        failure.map_or(Ok(()), |failure| Err(Error::Unsatisfied(failure, span)))
    }

    pub(in crate::sema) fn is_satisfied(&mut self, function: FunctionId) -> bool {
        self.require_function_satisfied(function, self.model[function].span)
            .is_ok()
    }

    fn satisfy_all(
        &mut self,
        subject: Subject,
        constraints: Constraints<'a>,
        scope: ScopeId,
        span: Span,
    ) -> Result<()> {
        if self.scope(scope).templating.is_generic {
            return Ok(());
        }
        let outcome = self.instantiating(subject, span, scope, |sema| {
            if let Subject::Template(template) = subject {
                sema.context.substituted = Some(template);
                sema.expansion = sema.turn_of_closure(sema.model[template].parent);
            }
            sema.substituting(|sema| sema.for_each_constraint(constraints, Self::satisfy))
        });
        outcome.map_err(|error| match error {
            Error::Unsatisfied(failure, _) => self.fail(
                Failure {
                    scope: Some(scope),
                    ..self.satisfactions.failures[failure]
                },
                span,
            ),
            other => other,
        })
    }

    /// Tests `Concept<T, A>`, where `Concept<A>` constrains something whose type is `T`.
    pub(in crate::sema) fn require_type_satisfied(
        &mut self,
        name: &ast::Name<'a>,
        ty: Type,
        span: Span,
    ) -> Result<()> {
        let Some(concept) = self.concept_named(name) else {
            let (qualifier, found) = self.lookup_name(name)?;
            if found.list.is_empty() {
                return Err(self.undeclared(qualifier, self.binding_of(name), "concept"));
            }
            bail!(
                name.span,
                "'{}' is not a concept",
                self.binding_of(name).symbol
            );
        };
        let mut written = self.written_arguments(name.last.arguments.unwrap_or_default())?;
        written.insert(0, Written::Type(ty));
        let concept_use = self.concept_use(concept, &written, name.span);
        match self.unless_dependent(concept_use)? {
            Some(concept_use) if !self.is_open_use(concept_use) => self
                .satisfy_concept(concept_use, name.span)
                .map_err(|error| match error {
                    Error::Unsatisfied(failure, _) => Error::Unsatisfied(failure, span),
                    other => other,
                }),
            _ => Ok(()),
        }
    }

    fn is_open_use(&self, (_, arguments): ConceptUse<'a>) -> bool {
        arguments
            .iter()
            .any(|argument| self.is_open_argument(argument))
    }

    /// A concept-id as an expression.
    pub(in crate::sema) fn concept_value(
        &mut self,
        concept: TemplateId,
        written: &[Written<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let concept_use = self.concept_use(concept, written, span)?;
        let outcome = self.satisfy_concept(concept_use, span);
        self.truth_of(outcome, span)
    }

    pub(super) fn truth_of(&mut self, outcome: Result<()>, span: Span) -> Result<Expr<'a>> {
        let holds = match outcome {
            Err(Error::Unsatisfied(..)) => false,
            outcome => outcome.map(|()| true)?,
        };
        Ok(self.integer(holds.into(), Type::BOOL, span))
    }

    /// A substitution failure anywhere makes only its own atom false.
    pub(super) fn satisfy(&mut self, syntax: &'a ast::Expression<'a>) -> Result<()> {
        let span = syntax.span;
        let outcome = match syntax.kind {
            Syntax::Parenthesized(inner) => self.satisfy(inner),
            Syntax::Binary(LogicalAnd, left, right) => {
                self.satisfy(left).and_then(|()| self.satisfy(right))
            }
            Syntax::Binary(LogicalOr, left, right) => {
                match self.satisfy(left).or_else(|_| self.satisfy(right)) {
                    Err(Error::Unsatisfied(..)) => {
                        Err(self.fail_at(span, Some("none of these alternatives holds")))
                    }
                    outcome => outcome,
                }
            }
            Syntax::Fold {
                operator: LogicalAnd,
                left: Some(pattern),
                right: None,
            }
            | Syntax::Fold {
                operator: LogicalAnd,
                left: None,
                right: Some(pattern),
            } => self.expand(|sema| sema.satisfy(pattern)).map(drop),
            Syntax::Requires(suffix, requirements) => {
                self.satisfy_requirements(suffix, requirements)
            }
            _ if let Some((concept, arguments)) = self.concept_of(syntax) => {
                let written = self.written_arguments(arguments);
                let concept_use =
                    written.and_then(|written| self.concept_use(concept, &written, span));
                concept_use.and_then(|concept_use| self.satisfy_concept(concept_use, span))
            }
            _ => self.satisfy_atom(syntax),
        };
        outcome.map_err(|error| self.as_failure(error, span))
    }

    fn satisfy_atom(&mut self, syntax: &'a ast::Expression<'a>) -> Result<()> {
        let value = self.immediately(|sema| sema.operand(syntax))?;
        let value = self.load(value);
        let holds = self
            .require_bool_constraint(value)
            .and_then(|()| self.integer_value(value));
        match self.recover(holds, syntax.span) {
            Some(1..) => Ok(()),
            _ => Err(self.fail_at(syntax.span, None)),
        }
    }

    fn satisfy_concept(&mut self, concept_use: ConceptUse<'a>, span: Span) -> Result<()> {
        let (template, arguments) = concept_use;
        let outcome = match self.satisfactions.outcomes.get(&concept_use) {
            Some(&outcome) => outcome,
            None => self.evaluate_concept(concept_use, span)?,
        };
        let Some(inner) = outcome.map(|failure| self.satisfactions.failures[failure]) else {
            return Ok(());
        };
        let concept = Some(Instance {
            template,
            arguments,
        });
        let is_public = !matches!(self.model[template].parent, Parent::Namespace(namespace) if self.is_hidden_namespace(namespace, Span::NOWHERE));
        let failure = match self.is_on_demand(inner.span) {
            true => Failure {
                span,
                concept,
                // The innermost that a program can name says best what is missing.
                library_concept: inner.library_concept.or(concept.filter(|_| is_public)),
                ..inner
            },
            false => Failure { concept, ..inner },
        };
        Err(self.fail(failure, span))
    }

    fn evaluate_concept(
        &mut self,
        concept_use: ConceptUse<'a>,
        span: Span,
    ) -> Result<Option<FailureId>> {
        let (concept, arguments) = concept_use;
        let definition = self.definition_of_concept(concept);
        let scope = self.bind_arguments(self.templates[concept].head, arguments);
        // While it is being tested, it does not hold.
        let circular = self.new_failure(
            self.model[concept].span,
            Some("whether it is satisfied depends on itself"),
        );
        self.satisfactions
            .outcomes
            .insert(concept_use, Some(circular));
        let outcome = self.instantiating(Subject::Template(concept), span, scope, |sema| {
            sema.context.position = definition.tokens.end;
            let syntax = sema.parse_constraint(definition)?;
            sema.substituting(|sema| sema.satisfy(syntax))
        });
        let failure = match outcome {
            Err(Error::Unsatisfied(failure, _)) => Some(failure),
            outcome => outcome.map(|()| None)?,
        };
        self.satisfactions.outcomes.insert(concept_use, failure);
        Ok(failure)
    }

    /// Any error while substituting means that the constraint at `span` does not hold.
    pub(super) fn as_failure(&mut self, error: Error, span: Span) -> Error {
        match error {
            Error::Unsatisfied(..) => error,
            Error::Diagnostic(cause) => {
                self.fail_at(span, Some(self.arena.alloc_str(&cause.message)))
            }
            Error::Reported | Error::Dependent => self.fail_at(span, Some("this is not valid")),
        }
    }

    pub(super) fn fail_at(&mut self, span: Span, cause: Option<&'a str>) -> Error {
        Error::Unsatisfied(self.new_failure(span, cause), span)
    }

    fn new_failure(&mut self, span: Span, cause: Option<&'a str>) -> FailureId {
        self.satisfactions.failures.push(Failure {
            span,
            cause,
            concept: None,
            library_concept: None,
            scope: None,
        })
    }

    fn fail(&mut self, failure: Failure<'a>, span: Span) -> Error {
        Error::Unsatisfied(self.satisfactions.failures.push(failure), span)
    }
}

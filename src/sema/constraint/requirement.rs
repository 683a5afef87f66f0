//! Requires-expressions: [expr.prim.req].

use ast::Requirement;

use crate::model::{Expr, Type};
use crate::sema::Sema;
use crate::sema::error::{Error, Result};
use crate::source::Span;
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn requires_expression(
        &mut self,
        suffix: &'a ast::FunctionSuffix<'a>,
        requirements: &'a ast::Requirements<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        if !self.templating().is_templated() {
            // With no arguments that could be at fault, what is invalid is an error.
            let check = |sema: &mut Self, requirement, _| sema.check_requirement(requirement);
            self.unevaluated(|sema| sema.for_each_requirement(suffix, requirements, check))?;
        }
        if !self.is_generic() {
            let outcome = self.substituting(|sema| sema.satisfy_requirements(suffix, requirements));
            let outcome = outcome.map_err(|error| self.as_failure(error, span));
            return self.truth_of(outcome, span);
        }
        // What fails for the arguments that some template has already is only false.
        let check = |sema: &mut Self, requirement, _| {
            sema.check_requirement(requirement).or_else(|error| {
                if sema.is_instantiated() {
                    Ok(())
                } else {
                    Err(error)
                }
            })
        };
        self.unevaluated(|sema| sema.for_each_requirement(suffix, requirements, check))?;
        Ok(self.dependent_value(Type::BOOL, span))
    }

    /// Visits the requirements in order, with the parameters in scope.
    pub(in crate::sema) fn for_each_requirement(
        &mut self,
        suffix: &'a ast::FunctionSuffix<'a>,
        requirements: &'a ast::Requirements<'a>,
        mut each: impl FnMut(&mut Self, Requirement<'a>, Span) -> Result<()>,
    ) -> Result<()> {
        let (parameters, _) = self.resolve_parameters(suffix)?;
        self.with_parameters(suffix, &parameters, |sema| {
            sema.parse_constraint(requirements)?
                .iter()
                .try_for_each(|deferred| {
                    let requirement = *sema.parse_constraint(deferred)?;
                    each(sema, requirement, sema.span_of(deferred.tokens))
                })
        })
    }

    /// Checks a requirement where it is written.
    fn check_requirement(&mut self, requirement: Requirement<'a>) -> Result<()> {
        match requirement {
            Requirement::Type(ty) => self.resolve_type(ty).map(drop),
            Requirement::Simple(expression) | Requirement::Nested(expression) => {
                self.operand(expression).map(drop)
            }
            Requirement::Compound {
                expression,
                constraint,
                ..
            } => {
                let value = self.operand(expression)?;
                let unknown = self.unknown_value(value.span).ty;
                constraint.map_or(Ok(()), |concept| {
                    self.require_type_satisfied(concept, unknown, value.span)
                })
            }
        }
    }

    pub(super) fn satisfy_requirements(
        &mut self,
        suffix: &'a ast::FunctionSuffix<'a>,
        requirements: &'a ast::Requirements<'a>,
    ) -> Result<()> {
        self.for_each_requirement(suffix, requirements, |sema, requirement, span| {
            sema.satisfy_requirement(requirement, span)
                .map_err(|error| match (error, requirement) {
                    // A constraint that fails inside an expression is only the reason why that is not valid.
                    (
                        Error::Unsatisfied(failure, _),
                        Requirement::Simple(_) | Requirement::Type(_),
                    ) => {
                        let cause = sema.unsatisfied_error(failure, span);
                        sema.as_failure(cause.into(), span)
                    }
                    (error, _) => sema.as_failure(error, span),
                })
        })
    }

    fn satisfy_requirement(&mut self, requirement: Requirement<'a>, span: Span) -> Result<()> {
        match requirement {
            Requirement::Simple(expression) => self
                .operand(expression)
                .and_then(|value| self.discard(value))
                .map(drop),
            Requirement::Type(ty) => self.resolve_type(ty).map(drop),
            Requirement::Nested(constraint) => self.satisfy(constraint),
            Requirement::Compound {
                expression,
                is_noexcept,
                constraint,
            } => {
                let value = self.operand(expression)?;
                if is_noexcept && self.discard(value).is_ok_and(|whole| self.may_throw(whole)) {
                    return Err(self.fail_at(span, Some("this may throw")));
                }
                let ty = self.type_with_category(value);
                constraint.map_or(Ok(()), |concept| {
                    self.require_type_satisfied(concept, ty, span)
                })
            }
        }
    }
}

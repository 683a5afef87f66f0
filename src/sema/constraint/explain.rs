//! Words an unsatisfied constraint: the concept with its arguments, and the one requirement that failed.

use crate::diagnostic::Diagnostic;
use crate::sema::Sema;
use crate::sema::constraint::FailureId;
use crate::sema::error::Error;
use crate::sema::name::ScopeId;
use crate::source::Span;
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn unsatisfied_error(&self, id: FailureId, span: Span) -> Diagnostic {
        let failure = self.satisfactions.failures[id];
        let message = match failure.concept {
            Some(concept) => format!("'{}' is not satisfied", self.model.instance_name(concept)),
            None => format!(
                "its constraint is not satisfied{}",
                failure
                    .scope
                    .map_or(String::new(), |scope| self.describe_scope(scope))
            ),
        };
        let cause = match (failure.cause, failure.library_concept) {
            (Some(cause), _) => cause.to_string(),
            (None, Some(concept)) => format!("'{}' is false", self.model.instance_name(concept)),
            (None, None) => "this is false".to_string(),
        };
        Diagnostic::error(span, message).with_note(failure.span, cause)
    }

    /// ` with T = int`, for the innermost template around a scope.
    fn describe_scope(&self, scope: ScopeId) -> String {
        let mut scopes = self.scope_chain(scope).map(|scope| self.scope(scope));
        scopes
            .find(|scope| !scope.arguments.is_empty())
            .map_or(String::new(), |scope| {
                format!(
                    " with {}",
                    self.describe_bindings(scope.parameters, scope.arguments)
                        .join(", ")
                )
            })
    }

    /// Why the condition of a failed `static_assert` is false, if it is a concept-id.
    pub(in crate::sema) fn failed_concept(
        &mut self,
        condition: &'a ast::Expression<'a>,
    ) -> Option<Diagnostic> {
        self.concept_of(condition)?;
        match self.substituting(|sema| sema.satisfy(condition)) {
            Err(Error::Unsatisfied(failure, span)) => Some(self.unsatisfied_error(failure, span)),
            _ => None,
        }
    }
}

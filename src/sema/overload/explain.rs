//! Says why overload resolution failed, with one line for each candidate that came near.

use super::{Failure, Mismatch, Request};
use crate::sema::*;

const CANDIDATE_NOTES: usize = 5;

impl<'a> Sema<'a> {
    /// `what` completes "no ... takes": `function 'f'`, `constructor of 'S'`.
    pub(in crate::sema) fn overload_error(
        &mut self,
        failure: Failure,
        what: &str,
        set: &[Declared<'a>],
        request: &Request<'_, 'a>,
    ) -> Error {
        let span = request.span;
        if set.iter().any(|declared| declared.entity == Entity::Invalid) {
            return Error::Reported;
        }
        let arguments = self.describe_arguments(request.arguments);
        let diagnostic = match failure {
            Failure::NoneViable => error!(span, "no {what} takes {arguments}"),
            Failure::Ambiguous(functions) => {
                let note = |on: Diagnostic, &function: &FunctionId| {
                    on.with_note(
                        self.model[function].span,
                        format!("it could be '{}'", self.model.function_signature(function)),
                    )
                };
                let ambiguity = error!(span, "more than one {what} takes {arguments} equally well");
                return functions.iter().take(CANDIDATE_NOTES).fold(ambiguity, note).into();
            }
        };
        self.with_candidate_notes(diagnostic, set, request).into()
    }

    pub(in crate::sema) fn with_candidate_notes(
        &mut self,
        mut diagnostic: Diagnostic,
        set: &[Declared<'a>],
        request: &Request<'_, 'a>,
    ) -> Diagnostic {
        // Substitution fails often and in silence; nobody would read these.
        if self.context.is_unevaluated && self.context.frame.is_some() {
            return diagnostic;
        }
        let mut notes: Vec<_> = set.iter().filter_map(|&declared| self.candidate_note(declared, request)).collect();
        notes.sort_by_key(|&(distance, span, _)| (span.is_library(), distance));
        let is_crowded = notes.len() > CANDIDATE_NOTES;
        for (_, span, note) in notes
            .into_iter()
            .filter(|&(_, span, _)| !is_crowded || !request.is_operator || !span.is_library())
            .take(CANDIDATE_NOTES)
        {
            diagnostic = diagnostic.with_note(span, note);
        }
        diagnostic
    }

    /// How far off a candidate is, where it is, and why it fails.
    fn candidate_note(&mut self, declared: Declared<'a>, request: &Request<'_, 'a>) -> Option<(u32, Span, String)> {
        let (name, span) = match declared.entity {
            Entity::Function(function) if self.model[function].flags.is_implicit => return None,
            Entity::Function(function) => (self.model.function_signature(function), self.model[function].span),
            Entity::Template(template) => {
                (format!("template {}", self.model[template].name), self.model[template].span)
            }
            _ => return None,
        };
        let skipped = usize::from(request.is_operator && declared.class.is_some());
        let (distance, reason) = match self.try_candidate(declared, request, true).err()? {
            Mismatch::Object => (0, "cannot be called on a const object, or on this kind of value".to_string()),
            Mismatch::Explicit => (0, "is explicit".to_string()),
            Mismatch::Argument(index, parameter) => {
                let argument = self.describe_value(request.arguments[index + skipped]);
                (1, format!("needs '{}' as argument {}, not {argument}", self.show(parameter), index + 1))
            }
            Mismatch::Template(Some(Error::Diagnostic(cause))) => (2, format!("does not fit: {}", cause.message)),
            Mismatch::Template(_) => (2, "does not fit".to_string()),
            Mismatch::Count => (3, format!("does not take {} argument(s)", request.arguments.len() - skipped)),
            Mismatch::Ignored => return None,
        };
        Some((distance, span, format!("'{name}' {reason}")))
    }

    fn describe_arguments(&self, arguments: &[Expr<'a>]) -> String {
        let types: Vec<_> = arguments.iter().map(|argument| self.describe_value(argument).replace('\'', "")).collect();
        if types.is_empty() { "no arguments".to_string() } else { format!("({})", types.join(", ")) }
    }

    pub(in crate::sema) fn describe_value(&self, value: Expr<'a>) -> String {
        match value.kind {
            ExprKind::Pending(_) if self.braced(value).is_some() => "a braced list".to_string(),
            ExprKind::Pending(_) => "an overloaded function".to_string(),
            _ => format!("'{}'", self.show(value.ty)),
        }
    }
}

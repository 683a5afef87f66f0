//! Says why overload resolution failed, with one line for each candidate that came near.

use super::{Failure, Mismatch, Request};
use crate::diagnostic::Diagnostic;
use crate::model::{Category, Expr, ExprKind, FunctionId, FunctionName};
use crate::sema::Sema;
use crate::sema::error::Error;
use crate::sema::name::{Declared, Entity};
use crate::source::Span;

const CANDIDATE_NOTES: usize = 5;
/// The distance of a candidate that takes another number of arguments.
const WRONG_COUNT: u32 = 3;

/// Why one candidate fails.
struct Miss {
    /// 0 for a candidate that only just fails.
    distance: u32,
    declared_at: Span,
    text: String,
    /// For a constraint, the requirement that failed.
    cause: Option<crate::diagnostic::Note>,
    /// The argument at fault.
    argument: Option<Span>,
    hint: Option<String>,
}

impl<'a> Sema<'a> {
    /// `what` completes "no ... takes": `function 'f'`, `constructor of 'S'`.
    pub(in crate::sema) fn overload_error(
        &mut self,
        failure: Failure,
        what: &str,
        set: &[Declared<'a>],
        request: &Request<'_, 'a>,
    ) -> Error {
        let takes_damaged = |declared: &Declared| {
            matches!(declared.entity, Entity::Function(function)
                if self.model[function].signature.parameters.iter().any(|&ty| self.is_damaged(self.model.without_reference(ty))))
        };
        if set
            .iter()
            .any(|declared| declared.entity == Entity::Invalid || takes_damaged(declared))
            || request
                .arguments
                .iter()
                .any(|argument| self.is_damaged(argument.ty))
        {
            return Error::Reported;
        }
        if matches!(failure, Failure::NoneViable)
            && self.context.is_substituting
            && self.reporter.may_trace_cause()
            && let Some(unsatisfied) = self.unsatisfied_candidate(set, request)
        {
            return unsatisfied;
        }
        let (span, arguments) = (request.span, self.describe_arguments(request.arguments));
        if let Failure::Ambiguous(functions) = failure {
            let note = |on: Diagnostic, &function: &FunctionId| {
                on.with_note(
                    self.model[function].span,
                    format!("it could be '{}'", self.model.function_signature(function)),
                )
            };
            let ambiguity = error!(span, "more than one {what} takes {arguments} equally well");
            return functions
                .iter()
                .take(CANDIDATE_NOTES)
                .fold(ambiguity, note)
                .into();
        }
        let mut misses = self.misses(set, request);
        let hidden = self.hidden_overload_hint(set, request);
        // When one candidate is plainly the one that was meant, its fault is the error.
        let fails_constraint = |miss: &Miss| miss.cause.is_some();
        if misses.iter().any(fails_constraint) {
            misses.retain(|miss| miss.distance < WRONG_COUNT);
        }
        if misses.len() == 1 || misses.first().is_some_and(|nearest| nearest.distance == 0) {
            let Miss {
                declared_at,
                text,
                cause,
                argument,
                hint,
                ..
            } = misses.swap_remove(0);
            let place = argument
                .filter(|argument| argument.is_library() == span.is_library())
                .unwrap_or(span);
            let diagnostic = match cause {
                Some(cause) => Diagnostic::error(place, text).with_note(cause.span, cause.message),
                None => {
                    Diagnostic::error(place, text).with_note(declared_at, "it is declared here")
                }
            };
            return Diagnostic {
                hint: hidden.or(hint),
                ..diagnostic
            }
            .into();
        }
        let diagnostic = match request.arguments {
            [] => error!(span, "no {what} can be called without arguments"),
            _ => error!(span, "no {what} takes {arguments}"),
        };
        with_notes(
            Diagnostic {
                hint: hidden,
                ..diagnostic
            },
            misses,
        )
        .into()
    }

    /// The constraint that fails, if every candidate that could take the arguments fails by one.
    /// The first is taken, since the library's deduction guides come before those that constructors imply.
    fn unsatisfied_candidate(
        &mut self,
        set: &[Declared<'a>],
        request: &Request<'_, 'a>,
    ) -> Option<Error> {
        let mut first = None;
        for &declared in set {
            match self.try_candidate(declared, request, true).err()? {
                Mismatch::Template(Some(error @ Error::Unsatisfied(..))) => {
                    _ = first.get_or_insert(error)
                }
                Mismatch::Count | Mismatch::Object | Mismatch::Ignored => {}
                _ => return None,
            }
        }
        first
    }

    pub(in crate::sema) fn with_candidate_notes(
        &mut self,
        diagnostic: Diagnostic,
        set: &[Declared<'a>],
        request: &Request<'_, 'a>,
    ) -> Diagnostic {
        let is_related = |declared: &Declared| {
            !request.is_operator || self.concerns_operands(*declared, request.arguments)
        };
        let mut misses = self.misses(
            &set.iter().copied().filter(is_related).collect::<Vec<_>>(),
            request,
        );
        // The library has dozens of each operator, nearly all for other types.
        misses.retain(|miss| {
            !request.is_operator || !miss.declared_at.is_library() || miss.distance == 0
        });
        let nearest = misses
            .first()
            .filter(|miss| miss.distance == 0)
            .and_then(|miss| miss.hint.clone());
        with_notes(
            Diagnostic {
                hint: nearest.or(diagnostic.hint),
                ..diagnostic
            },
            misses,
        )
    }

    /// Whether an operator could have been meant for these operands, unlike `operator<<` for some other class.
    fn concerns_operands(&self, candidate: Declared, operands: &[Expr]) -> bool {
        let (Entity::Function(function), None) = (candidate.entity, candidate.class) else {
            return true;
        };
        let types = self.model[function]
            .signature
            .parameters
            .iter()
            .map(|&ty| self.model.without_reference(ty).unqualified());
        types.filter(|&ty| self.is_users_type(ty)).any(|ty| {
            operands
                .iter()
                .any(|operand| operand.ty.unqualified() == ty)
        })
    }

    /// The user's candidates first, and the nearest first among them.
    fn misses(&mut self, set: &[Declared<'a>], request: &Request<'_, 'a>) -> Vec<Miss> {
        if self.context.is_substituting {
            return Vec::new();
        }
        let mut misses: Vec<_> = set
            .iter()
            .filter_map(|&declared| self.miss(declared, request))
            .collect();
        misses.sort_by_key(|miss| {
            (
                miss.distance > 0,
                miss.declared_at.is_library(),
                miss.distance,
            )
        });
        misses
    }

    fn miss(&mut self, declared: Declared<'a>, request: &Request<'_, 'a>) -> Option<Miss> {
        let (name, declared_at) = match declared.entity {
            Entity::Function(function) if self.model[function].flags.is_implicit => return None,
            Entity::Function(function) => (
                self.model.function_signature(function),
                self.model[function].span,
            ),
            Entity::Template(template) if self.is_function(declared.entity) => {
                (self.template_signature(template), self.model[template].span)
            }
            _ => return None,
        };
        let is_member_operator = request.is_operator && declared.class.is_some();
        let arguments = &request.arguments[usize::from(is_member_operator)..];
        let (mut argument, mut hint, mut cause) = (None, None, None);
        let tried = self.tracing_cause(|sema| sema.try_candidate(declared, request, true));
        let (distance, reason) = match tried.err()? {
            Mismatch::Object => {
                let object = if is_member_operator {
                    request.arguments[0]
                } else {
                    request.object?
                };
                let is_only_fault = self
                    .try_candidate(
                        declared,
                        &Request {
                            object: None,
                            is_operator: false,
                            arguments,
                            ..*request
                        },
                        false,
                    )
                    .is_ok();
                let reason = match object.category {
                    _ if object.ty.is_const() => {
                        "is not const, so it cannot be called on a const object"
                    }
                    _ if object.ty.is_volatile() => "cannot be called on a volatile object",
                    Category::LValue => "cannot be called on an lvalue",
                    _ => "cannot be called on an rvalue",
                };
                hint = (object.ty.is_const() && !declared_at.is_library())
                    .then(|| "if it changes nothing, declare it 'const'".into());
                (u32::from(!is_only_fault), reason.to_string())
            }
            Mismatch::Explicit => (2, "is explicit".to_string()),
            Mismatch::Argument(index, parameter) => {
                let value = arguments[index];
                let is_temporary = value.ty == self.model.without_reference(parameter)
                    && value.category != Category::LValue;
                let given = if is_temporary {
                    "a temporary".to_string()
                } else {
                    self.describe_value(value)
                };
                (argument, hint) = (Some(value.span), self.conversion_hint(value, parameter));
                (
                    1,
                    format!(
                        "needs '{}' as argument {}, not {given}",
                        self.show(parameter),
                        index + 1
                    ),
                )
            }
            Mismatch::Template(Some(Error::Diagnostic(cause))) => {
                (2, format!("does not fit: {}", cause.message))
            }
            Mismatch::Template(Some(Error::Unsatisfied(failure, span))) => {
                let mut unsatisfied = self.unsatisfied_error(failure, span);
                cause = unsatisfied.notes.pop();
                (1, format!("does not fit: {}", unsatisfied.message))
            }
            Mismatch::Template(_) => (2, "does not fit".to_string()),
            Mismatch::Count => (
                WRONG_COUNT,
                self.describe_count(declared.entity, arguments.len()),
            ),
            Mismatch::Ignored => return None,
        };
        Some(Miss {
            distance,
            declared_at,
            text: format!("'{name}' {reason}"),
            cause,
            argument,
            hint,
        })
    }

    fn describe_count(&self, candidate: Entity, given: usize) -> String {
        let arguments = |count| {
            if count == 1 {
                "1 argument".to_string()
            } else {
                format!("{count} arguments")
            }
        };
        let Entity::Function(function) = candidate else {
            return format!("does not take {}", arguments(given));
        };
        let (least, most) = (
            self.required_arguments(function),
            self.model[function].signature.parameters.len(),
        );
        let (bound, count) = if given < least {
            ("at least ", least)
        } else {
            ("at most ", most)
        };
        let is_exact = least == most && !self.model[function].signature.is_variadic;
        format!(
            "takes {}{}, not {given}",
            if is_exact { "" } else { bound },
            arguments(count)
        )
    }

    /// A base's function would have fitted, but one of the same name in the derived class hides it.
    fn hidden_overload_hint(
        &mut self,
        set: &[Declared<'a>],
        request: &Request<'_, 'a>,
    ) -> Option<String> {
        let Declared {
            entity: Entity::Function(function),
            class: Some(class),
            ..
        } = *set.first()?
        else {
            return None;
        };
        let FunctionName::Identifier(name) = self.model[function].name else {
            return None;
        };
        let fitting = self.model[class]
            .bases
            .clone()
            .into_iter()
            .find_map(|base| {
                let inherited = self.lookup_member(base.class, name, request.span).ok()?;
                self.choose(&inherited.list, request).ok()
            })?;
        let (hidden, class) = (
            self.model.function_signature(fitting.function),
            self.model.class_name(class),
        );
        Some(format!(
            "'{class}::{name}' hides '{hidden}'; add 'using {};' to '{class}'",
            self.model.function_name(fitting.function)
        ))
    }

    fn describe_arguments(&self, arguments: &[Expr<'a>]) -> String {
        let types: Vec<_> = arguments
            .iter()
            .map(|argument| self.describe_value(argument).replace('\'', ""))
            .collect();
        if types.is_empty() {
            "no arguments".to_string()
        } else {
            format!("({})", types.join(", "))
        }
    }

    pub(in crate::sema) fn describe_value(&self, value: Expr<'a>) -> String {
        match value.kind {
            ExprKind::Pending(_) if self.braced(value).is_some() => "a braced list".to_string(),
            ExprKind::Pending(_) => "an overloaded function".to_string(),
            _ => format!("'{}'", self.show(value.ty)),
        }
    }
}

fn with_notes(diagnostic: Diagnostic, misses: Vec<Miss>) -> Diagnostic {
    misses
        .into_iter()
        .take(CANDIDATE_NOTES)
        .fold(diagnostic, |on, miss| {
            on.with_note(miss.declared_at, miss.text)
        })
}

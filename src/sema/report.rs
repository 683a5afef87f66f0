//! Collects the diagnostics, so that each fault is told once, on the user's own line.

use crate::diagnostic::{Diagnostic, Kind, Remedy};
use crate::model::{ClassId, Type};
use crate::sema::Sema;
use crate::sema::error::{Error, Result};
use crate::sema::instantiation::Subject;
use crate::sema::warnings::AdviceTable;
use crate::source::Span;

#[derive(Default)]
pub struct Reporter {
    diagnostics: Vec<Diagnostic>,
    error_count: u32,
    /// A limit was passed, and nothing more is checked.
    has_stopped: bool,
    /// The classes of which some member could not be declared.
    damaged_classes: Vec<ClassId>,
    /// Warnings that are given at the end, unless they turn out to lie in the text of a macro.
    pub(super) held_back: Vec<Diagnostic>,
    /// How many more calls may be resolved again, to find the constraint behind an error.
    traces_left: u32,
    pub(super) advice: AdviceTable,
}

impl Reporter {
    pub fn diagnostics(&mut self) -> &mut Vec<Diagnostic> {
        &mut self.diagnostics
    }

    pub fn damaged_classes(&self) -> &[ClassId] {
        &self.damaged_classes
    }

    pub(super) fn error_count(&self) -> u32 {
        self.error_count
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    pub(super) fn note_damage(&mut self, class: ClassId) {
        self.damaged_classes.push(class);
    }

    pub(super) fn may_trace_cause(&mut self) -> bool {
        let may_trace = self.traces_left > 0;
        self.traces_left -= u32::from(may_trace);
        may_trace
    }

    /// Errors first, as they were found; then warnings, in source order.
    pub(super) fn sort(&mut self) {
        self.diagnostics
            .sort_by_key(|diagnostic| (!diagnostic.is_error()).then_some(diagnostic.span));
    }
}

impl Sema<'_> {
    /// Reports a failure, so that the analysis can go on with what follows.
    pub(super) fn recover<T>(&mut self, result: Result<T>, span: Span) -> Option<T> {
        result.map_err(|error| self.report(error, span)).ok()
    }

    pub(super) fn report(&mut self, error: Error, span: Span) {
        let diagnostic = match error {
            _ if self.is_expanding_nothing() => return,
            Error::Diagnostic(diagnostic) => self.with_cause(*diagnostic, span),
            Error::Unsatisfied(failure, span) => self.unsatisfied_error(failure, span),
            // Each instantiation checks it again.
            Error::Dependent if self.is_generic() => return,
            Error::Dependent => error!(span, "a type here is used before it can be deduced"),
            Error::Reported if self.reporter.error_count > 0 => return,
            Error::Reported => error!(span, "this uses a declaration that is not valid"),
        };
        self.emit(diagnostic);
    }

    /// An error in the pattern of a header's template has left its instantiation behind, so it needs the code at `span`.
    fn with_cause(&self, diagnostic: Diagnostic, span: Span) -> Diagnostic {
        let is_elsewhere = !(span.start..=span.end).contains(&diagnostic.span.start);
        if is_elsewhere
            && self.is_on_demand(diagnostic.span)
            && !span.is_library()
            && self.context.frame.is_none()
        {
            diagnostic.with_note(span, "it is required here")
        } else {
            diagnostic
        }
    }

    /// While `work` runs, a call in a signature that only a constraint keeps from its function fails with that constraint.
    pub(super) fn tracing_cause<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        // Each level of such calls multiplies the work.
        const MOST_TRACES: u32 = 256;
        let outer = std::mem::replace(&mut self.reporter.traces_left, MOST_TRACES);
        let result = work(self);
        self.reporter.traces_left = outer;
        result
    }

    pub(super) fn warn_unless_from_macro(&mut self, warning: Diagnostic) {
        if !self.is_on_demand(warning.span) && !self.context.is_substituting {
            self.reporter.held_back.push(warning);
        }
    }

    pub(super) fn emit(&mut self, diagnostic: Diagnostic) {
        let is_on_demand = self.is_on_demand(diagnostic.span);
        if self.reporter.has_stopped
            || (!diagnostic.is_error() && (is_on_demand || self.context.is_substituting))
        {
            return;
        }
        if is_on_demand && self.repeats_library_failure() && self.reporter.error_count > 0 {
            return;
        }
        let diagnostic = if diagnostic.is_error() {
            self.with_instantiations(diagnostic)
        } else {
            diagnostic
        };
        // Each instantiation of a template would repeat its faults, and one misuse of the library causes many.

        let function = self
            .context
            .function
            .map(|function| self.model[function].span);
        let repeats = |old: &Diagnostic| {
            old.span == diagnostic.span && old.flag() == diagnostic.flag()
                || has_one_remedy(old, &diagnostic, function)
        };
        if self.reporter.diagnostics.iter().rev().take(64).any(repeats) {
            return;
        }
        self.reporter.error_count += u32::from(diagnostic.is_error());
        self.reporter.has_stopped = self.reporter.error_count >= ERROR_LIMIT
            && !self.options.declarations_only
            && !self.options.audits_library;
        self.reporter.diagnostics.push(diagnostic);
    }

    /// Whether one of the class's members, or of a base's, could not be declared. Whatever then seems to be missing
    /// from the class is most likely that member, and not worth another error.
    pub(super) fn is_damaged(&self, ty: Type) -> bool {
        let class = self.model.class_of(self.model.pointee_of(ty).unwrap_or(ty));
        let includes = |class, damaged| class == damaged || self.model.derives_from(class, damaged);
        class.is_some_and(|class| {
            self.reporter
                .damaged_classes
                .iter()
                .any(|&damaged| includes(class, damaged))
        })
    }

    /// A library class that could not be instantiated fails again in each member that is used.
    fn repeats_library_failure(&mut self) -> bool {
        let subjects: Vec<_> = self
            .instantiations
            .chain(self.context.frame)
            .map(|frame| frame.subject)
            .collect();
        let is_repeat = subjects.iter().any(|&subject| {
            matches!(subject, Subject::Function(function)
                if self.model[function].class().is_some_and(|class| self.is_damaged(self.model[class].ty)))
        });
        self.reporter
            .damaged_classes
            .extend(subjects.iter().filter_map(|&subject| match subject {
                Subject::Class(class) => Some(class),
                _ => None,
            }));
        is_repeat
    }

    /// Reports that a limit was passed, and ends the analysis.
    pub(super) fn stop(&mut self, diagnostic: Diagnostic) -> Error {
        self.emit(diagnostic.with_kind(Kind::Limit));
        self.reporter.has_stopped = true;
        Error::Reported
    }

    /// Says which instantiation the error is in. One inside the library moves to the user's line that led there.
    fn with_instantiations(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let chain = || self.instantiations.chain(self.context.frame);
        // A system header may need an instantiation for itself.
        let has_user = chain().any(|frame| !self.is_on_demand(frame.span));
        let mut uses = chain().filter(|frame| {
            if has_user {
                !self.is_on_demand(frame.span)
            } else {
                !frame.span.is_library()
            }
        });
        if self.is_on_demand(diagnostic.span)
            && let Some(frame) = uses.next()
        {
            let note = format!(
                "this happens here, inside '{}'",
                self.describe_subject(frame.subject)
            );
            let span = std::mem::replace(&mut diagnostic.span, frame.span);
            diagnostic
                .notes
                .retain(|note| !self.is_on_demand(note.span));
            diagnostic.notes.truncate(3);
            diagnostic.notes.insert(
                0,
                crate::diagnostic::Note {
                    span,
                    message: note,
                },
            );
        }
        let mut last = diagnostic.span;
        for frame in uses
            .filter(|frame| std::mem::replace(&mut last, frame.span) != frame.span)
            .take(3)
        {
            let subject = self.describe_subject(frame.subject);
            diagnostic = diagnostic.with_note(frame.span, format!("in '{subject}', required here"));
        }
        diagnostic
    }

    fn describe_subject(&self, subject: Subject) -> String {
        match subject {
            Subject::Class(class) => self.model.class_name(class),
            Subject::Function(function) => self.model.function_name(function),
            Subject::Variable(variable) => self.model.variable_name(variable),
            Subject::Template(template) => self.model[template].name.to_string(),
        }
    }
}

/// More than this many errors help nobody.
const ERROR_LIMIT: u32 = 20;

/// Whether `new` says again that a name is unknown, where one change would mend both places.
/// `function` is where the function around `new` starts.
fn has_one_remedy(old: &Diagnostic, new: &Diagnostic, function: Option<Span>) -> bool {
    let Kind::Undeclared { remedy, .. } = new.kind else {
        return false;
    };
    old.kind == new.kind
        && match remedy {
            Remedy::Here => false,
            Remedy::InFunction => function.is_some_and(|function| old.span >= function),
            Remedy::InFile => true,
        }
}

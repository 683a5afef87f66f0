//! What is being instantiated and why, for the notes that say "required here", and for the limits on recursion.

use crate::model::{ClassId, FunctionId, Table, TemplateId, VariableId};
use crate::sema::Sema;
use crate::sema::error::{Error, Result};
use crate::sema::name::ScopeId;
use crate::source::Span;

/// A file may have one more for each of its tokens.
const COUNT_LIMIT: u32 = 250_000;

ids!(FrameId);

/// One step of "required from here".
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub subject: Subject,
    pub span: Span,
    parent: Option<FrameId>,
    depth: u32,
}

#[derive(Default)]
pub(super) struct Instantiations {
    frames: Table<FrameId, Frame>,
}

impl Instantiations {
    /// The frame, then those that led to it.
    pub fn chain(&self, frame: Option<FrameId>) -> impl Iterator<Item = Frame> {
        let first = frame.map(|frame| self.frames[frame]);
        std::iter::successors(first, |frame| Some(self.frames[frame.parent?]))
    }
}

impl Sema<'_> {
    /// As [`elsewhere`](Self::elsewhere), on behalf of the code at `span`.
    pub(super) fn instantiating<T>(
        &mut self,
        subject: Subject,
        span: Span,
        scope: ScopeId,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let parent = self.context.frame;
        // Implicit members nest only as deeply as their classes, which are complete already.
        let may_recur = !matches!(subject, Subject::Function(function) if self.model[function].flags.is_implicit);
        let depth = parent.map_or(0, |parent| self.instantiations.frames[parent].depth)
            + u32::from(may_recur);
        if self.reporter.has_stopped() {
            return Err(Error::Reported);
        } else if depth > self.options.restrictions.template_depth {
            let limit = error!(
                span,
                "templates are instantiated more than {} deep",
                self.options.restrictions.template_depth
            );
            return Err(self.stop(
                limit.with_hint("a recursive template needs a case that ends the recursion"),
            ));
        } else if self.instantiations.frames.next_id().0
            > COUNT_LIMIT + self.tokens.user_range().len() as u32
        {
            return Err(self.stop(error!(
                span,
                "more than {COUNT_LIMIT} templates are instantiated"
            )));
        }
        let frame = self.instantiations.frames.push(Frame {
            subject,
            span,
            parent,
            depth,
        });
        self.elsewhere(scope, |sema| {
            sema.context.frame = Some(frame);
            work(sema)
        })
    }
}

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Class(ClassId),
    Function(FunctionId),
    Variable(VariableId),
    Template(TemplateId),
}

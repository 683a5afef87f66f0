//! Where the analysis stands, and how it moves elsewhere and back.

use super::*;

/// As in g++.
const INSTANTIATION_DEPTH_LIMIT: u32 = 900;
/// A file may have one more for each of its tokens.
const INSTANTIATION_COUNT_LIMIT: u32 = 250_000;

crate::ids!(FrameId);

#[derive(Clone, Copy)]
pub(super) struct Context {
    pub scope: ScopeId,
    /// The function whose body is being checked.
    pub function: Option<FunctionId>,
    /// The type of `*this` as the program sees it, which in a lambda is not the closure.
    pub this_type: Option<Type>,
    /// In the operand of `sizeof`, `decltype` or `noexcept`, where nothing is really used.
    pub is_unevaluated: bool,
    pub is_extern_c: bool,
    /// Off in the parts of a declaration that come before we know whose member or friend it is.
    pub checks_access: bool,
    /// An array's length may be left to run time.
    pub allows_variable_arrays: bool,
    /// The access that a member declared now would get.
    pub access: Access,
    /// How many constructors' parameters are being initialised, one for the sake of another.
    pub constructions: u16,
    pub frame: Option<FrameId>,
    /// The last token of the body being checked. An operator has no name to carry a position, so it uses this one.
    pub body_end: u32,
    /// The last token whose declarations argument-dependent lookup sees.
    pub argument_lookup_end: u32,
}

impl Context {
    pub fn new(scope: ScopeId, frame: Option<FrameId>) -> Self {
        Self {
            scope,
            function: None,
            this_type: None,
            is_unevaluated: false,
            is_extern_c: false,
            checks_access: true,
            allows_variable_arrays: false,
            access: Access::Public,
            constructions: 0,
            frame,
            body_end: u32::MAX,
            argument_lookup_end: u32::MAX,
        }
    }
}

/// One step of "required from here".
pub(super) struct Frame {
    pub subject: Subject,
    pub span: Span,
    pub parent: Option<FrameId>,
    depth: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Class(ClassId),
    Function(FunctionId),
    Variable(VariableId),
    Template(TemplateId),
}

impl Sema<'_> {
    pub(super) fn within<T>(&mut self, context: Context, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = work(self);
        self.context = outer;
        result
    }

    pub(super) fn in_scope<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        self.within(
            Context {
                scope,
                ..self.context
            },
            work,
        )
    }

    pub(super) fn unevaluated<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.within(
            Context {
                is_unevaluated: true,
                ..self.context
            },
            work,
        )
    }

    pub(super) fn without_access_checks<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.within(
            Context {
                checks_access: false,
                ..self.context
            },
            work,
        )
    }

    /// Resolves a call or operator whose operands were checked since `dependent_lookups` had the value `before`.
    /// If none of them can depend on a template's arguments, it must not see what is declared after the template.
    pub(super) fn after_operands<T>(
        &mut self,
        before: u32,
        resolve: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let is_bound_now =
            self.dependent_lookups == before && !self.tokens.is_library(self.context.body_end);
        let argument_lookup_end = if is_bound_now {
            self.context.body_end
        } else {
            u32::MAX
        };
        self.within(
            Context {
                argument_lookup_end,
                ..self.context
            },
            resolve,
        )
    }

    /// Works on code that was written in `scope`, with nothing carried over from here.
    pub(super) fn elsewhere<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.expansion.take(), self.dependent_lookups);
        let result = self.within(Context::new(scope, self.context.frame), work);
        (self.expansion, self.dependent_lookups) = outer;
        result
    }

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
        let depth = parent.map_or(0, |parent| self.frames[parent].depth) + u32::from(may_recur);
        if self.has_stopped {
            return Err(Error::Reported);
        } else if depth > INSTANTIATION_DEPTH_LIMIT {
            let limit = error!(
                span,
                "templates are instantiated more than {INSTANTIATION_DEPTH_LIMIT} deep"
            );
            return Err(self.stop(
                limit.with_hint("a recursive template needs a case that ends the recursion"),
            ));
        } else if self.frames.next_id().0
            > INSTANTIATION_COUNT_LIMIT + self.tokens.user_range().len() as u32
        {
            return Err(self.stop(error!(
                span,
                "more than {INSTANTIATION_COUNT_LIMIT} templates are instantiated"
            )));
        }
        let frame = self.frames.push(Frame {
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

    /// Whether template arguments are being put into an unevaluated operand, where an error only drops a candidate.
    pub(super) fn is_substituting(&self) -> bool {
        let is_template =
            |frame: FrameId| matches!(self.frames[frame].subject, Subject::Template(_));
        self.context.is_unevaluated && self.context.frame.is_some_and(is_template)
    }

    /// What a declaration made here belongs to.
    pub(super) fn owner(&self) -> Parent {
        self.scope(self.context.scope).owner
    }

    /// Whether declarations here are made by instantiating a template.
    pub(super) fn is_templated(&self) -> bool {
        self.scope(self.context.scope).is_templated
    }
}

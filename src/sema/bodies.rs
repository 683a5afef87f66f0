//! The function bodies that are being checked. One can interrupt another, when a constant or a deduced type needs it.

use bumpalo::Bump;

use crate::model::{Statement, VariableId};
use crate::sema::labels::Labels;
use crate::sema::name::ScopeId;
use crate::sema::{coroutine, statement};
use crate::source::Span;

#[derive(Default)]
pub(super) struct Bodies<'a> {
    states: Vec<BodyState>,
    /// The statements of all open blocks; each block takes its own from the end.
    statements: Vec<Statement<'a>>,
}

/// Where the statements of one block start.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

impl<'a> Bodies<'a> {
    pub fn enter(&mut self, state: BodyState) -> Mark {
        self.states.push(state);
        self.mark()
    }

    pub fn leave(&mut self, start: Mark) {
        self.states.pop();
        self.discard(start);
    }

    pub fn innermost(&mut self) -> Option<&mut BodyState> {
        self.states.last_mut()
    }

    pub fn mark(&self) -> Mark {
        Mark(self.statements.len())
    }

    pub fn add(&mut self, statements: &[Statement<'a>]) {
        self.statements.extend_from_slice(statements);
    }

    pub fn last_statement(&self) -> Option<&Statement<'a>> {
        self.statements.last()
    }

    /// Removes the statements since `start`, and keeps them in the arena.
    pub fn take(&mut self, start: Mark, arena: &'a Bump) -> &'a [Statement<'a>] {
        arena.alloc_slice_fill_iter(self.statements.drain(start.0..))
    }

    pub fn discard(&mut self, start: Mark) {
        self.statements.truncate(start.0);
    }
}

/// What the statements of one body share.
#[derive(Default)]
pub(super) struct BodyState {
    pub labels: Labels,
    pub label_count: u32,
    /// How many errors came before this body.
    pub earlier_errors: u32,
    pub loop_depth: u32,
    pub calls_alloca: bool,
    /// The first variable that was declared inside the innermost try block.
    pub first_in_try: Option<VariableId>,
    pub switches: Vec<statement::Cases>,
    /// The function's outermost block, and the one variable of it that every `return` so far has named.
    pub scope: ScopeId,
    pub returned: Option<Option<VariableId>>,
    /// The first plain `return`, which a coroutine cannot have.
    pub first_return: Option<Span>,
    pub handler_depth: u32,
    pub coroutine: Option<coroutine::Promise>,
}

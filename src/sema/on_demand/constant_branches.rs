//! Branches of the library under `if (__builtin_is_constant_evaluated())`.
//!
//! They hold the C++ twins of what the runtime does in C, and few programs need them. So a body is first checked
//! without them, and checked again with them if a constant expression calls it.

use rustc_hash::FxHashMap;

use crate::model::{Builtin, Expr, ExprKind, FunctionId};
use crate::sema::Sema;
use crate::sema::declaration::Progress;

/// The functions that have such branches.
#[derive(Default)]
pub(super) struct ConstantBranches(FxHashMap<FunctionId, State>);

#[derive(Clone, Copy, PartialEq)]
enum State {
    Skipped,
    Wanted,
}

impl Sema<'_> {
    /// Whether the branch that `condition` guards is left out of the body that is being checked.
    pub(in crate::sema) fn skips_constant_branch(&mut self, condition: Expr) -> bool {
        let is_such = condition.span.is_library()
            && matches!(
                condition.kind,
                ExprKind::Builtin(Builtin::IsConstantEvaluated, _)
            );
        let Some(function) = self.context.function.filter(|_| is_such) else {
            return false;
        };
        let states = &mut self.library.constant_branches.0;
        *states.entry(function).or_insert(State::Skipped) == State::Skipped
    }

    pub(in crate::sema) fn has_skipped_constant_branch(&self, function: FunctionId) -> bool {
        self.library.constant_branches.0.get(&function) == Some(&State::Skipped)
    }

    pub(in crate::sema) fn define_with_constant_branches(&mut self, function: FunctionId) {
        let states = &mut self.library.constant_branches.0;
        states.insert(function, State::Wanted);
        self.functions[function].progress = Progress::Queued;
        self.model[function].body = None;
        self.define_function(function, self.model[function].span);
    }
}

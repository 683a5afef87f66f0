//! The cleanup stack: what must happen when control leaves a scope, whether by a jump or by an exception.
//!
//! Each entry remembers the blocks already written for it: one landing pad, and one block for each jump target.
//! Such a block runs the entry's action and goes on to that of the entry below, so exits share their code.

use smallvec::SmallVec;

use super::Role;
use super::emitter::Emitter;
use super::initialize::Object;
use crate::ir::{self, Access, Block, LandingPad, Lifetime, SymbolId, Unwind, Value};
use crate::model::{FunctionId, Type};
use crate::source::Span;

#[derive(Clone)]
pub(super) enum Action {
    Destroy(Object, Type),
    /// Destroys the elements from `first` up to the address that the slot `end` holds.
    DestroyElements {
        first: Value,
        end: Value,
        element: Type,
    },
    Deallocate {
        deallocator: FunctionId,
        arguments: SmallVec<[Value; 4]>,
        role: Role,
    },
    /// Calls a function of the runtime.
    Runtime(&'static str, Option<Value>),
    FreeAllocas(Value),
    SetInnermostFrame(Value),
    /// For `--checked`: the object in this slot may no longer be used.
    EndLifetime(Value),
    /// Frees the frame of a coroutine that has not started.
    FreeCoroutine,
    /// An exception leaves the body of a coroutine.
    AbandonCoroutine,
    /// Marks a `try` block. Its landing pad is where the handlers are chosen.
    Catch,
}

/// When an action runs, besides during unwinding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// At the end of the full-expression.
    Temporary,
    /// Wherever the enclosing scope is left.
    Scope,
    /// As `Scope`, except on `return`: for the named return value.
    UnlessReturned,
    /// Never: it undoes part of something that has not been finished.
    OnlyOnThrow,
}

struct Cleanup {
    action: Action,
    extent: Extent,
    /// Where the lifetime ends.
    span: Span,
    /// A slot that says whether the object was built, if that happened in one branch of an expression.
    flag: Option<Value>,
    /// How many of [`CleanupStack::catches`] enclose it.
    catch_count: usize,
    landing_pad: Option<LandingPad>,
    /// For each jump target, the block that starts the way there.
    exits: SmallVec<[(Block, Block); 1]>,
}

#[derive(Default)]
pub(super) struct CleanupStack {
    entries: Vec<Cleanup>,
    /// The catch clauses of the enclosing `try` blocks, with the one that is tried first at the end.
    catches: Vec<Option<SymbolId>>,
    /// Sorted by depth.
    forward_jumps: Vec<ForwardJump>,
    expression: FullExpression,
    /// The closing brace of the innermost scope.
    pub scope_end: Span,
    pub is_unwinding: bool,
    /// A throw calls `std::terminate`.
    pub forbids_throwing: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct FullExpression {
    /// The block and instruction index where it starts.
    start: Option<(Block, usize)>,
    depth: usize,
    span: Span,
    is_conditional: bool,
}

/// A `goto` to a label that has not been seen, so that it is not yet known which scopes it leaves. It waits in
/// `block`, where each cleanup is added that ends before the label appears.
struct ForwardJump {
    label: Block,
    block: Block,
    depth: usize,
}

impl CleanupStack {
    pub fn depth(&self) -> usize {
        self.entries.len()
    }

    /// Whether any entry from `depth` up has code to run on a normal exit.
    pub fn has_work_above(&self, depth: usize) -> bool {
        self.entries[depth..]
            .iter()
            .rev()
            .any(|cleanup| cleanup.extent != Extent::OnlyOnThrow)
    }

    fn catch_count(&self) -> usize {
        self.entries.last().map_or(0, |cleanup| cleanup.catch_count)
    }

    /// Drops the `OnlyOnThrow` entries from `depth` up, because what they guarded is complete.
    pub fn commit(&mut self, depth: usize) {
        let unfinished = |cleanup: &Cleanup| cleanup.extent == Extent::OnlyOnThrow;
        if let Some(first) = self.entries[depth..].iter().position(unfinished) {
            self.entries
                .extract_if(depth + first.., |cleanup| unfinished(cleanup))
                .for_each(drop);
            self.forget_blocks(depth + first);
        }
    }

    /// The entries from `depth` up now have others below them, so their blocks lead the wrong way.
    fn forget_blocks(&mut self, depth: usize) {
        for cleanup in &mut self.entries[depth..] {
            cleanup.landing_pad = None;
            cleanup.exits.clear();
        }
    }
}

impl Emitter<'_, '_> {
    pub(super) fn push_cleanup(&mut self, action: Action, extent: Extent) {
        let needs_flag = self.cleanups.expression.is_conditional && extent != Extent::OnlyOnThrow;
        let flag = needs_flag.then(|| self.raise_flag());
        let stack = &mut self.cleanups;
        let span = match extent {
            Extent::Temporary => stack.expression.span,
            Extent::Scope | Extent::UnlessReturned => stack.scope_end,
            Extent::OnlyOnThrow => self.builder.span,
        };
        let (catch_count, exits) = (stack.catch_count(), SmallVec::new());
        stack.entries.push(Cleanup {
            action,
            extent,
            span,
            flag,
            catch_count,
            landing_pad: None,
            exits,
        });
    }

    /// Makes a flag that is cleared where the full-expression starts, and set here.
    fn raise_flag(&mut self) -> Value {
        let (cleared, set) = (
            self.builder.integer(ir::Type::BOOL, 0),
            self.builder.integer(ir::Type::BOOL, 1),
        );
        let flag = self.spill(set);
        if let Some((block, index)) = self.cleanups.expression.start {
            let clear = ir::Operation::Store {
                address: flag,
                offset: 0,
                value: cleared,
                access: Access::ANY,
            };
            let clear = self.builder.function.add_value(
                clear,
                ir::Type::Void,
                self.cleanups.expression.span,
            );
            self.builder.function[block]
                .instructions
                .insert(index, clear);
        }
        flag
    }

    /// Emits a scope that ends at `end`, and then its cleanups.
    pub(super) fn scope<T>(&mut self, end: Span, emit: impl FnOnce(&mut Self) -> T) -> T {
        let (depth, outer_end) = (
            self.cleanups.depth(),
            std::mem::replace(&mut self.cleanups.scope_end, end),
        );
        let outer_expression = std::mem::take(&mut self.cleanups.expression);
        let result = emit(self);
        self.pop_cleanups(depth);
        (self.cleanups.scope_end, self.cleanups.expression) = (outer_end, outer_expression);
        result
    }

    /// Emits a full-expression, and then destroys its temporaries.
    pub(super) fn full_expression<T>(
        &mut self,
        span: Span,
        emit: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.builder.span = span;
        let start = self
            .builder
            .current_block()
            .map(|block| (block, self.builder.function[block].instructions.len()));
        let depth = self.cleanups.depth();
        let expression = FullExpression {
            start,
            depth,
            span,
            is_conditional: false,
        };
        let outer = std::mem::replace(&mut self.cleanups.expression, expression);
        let (outer_lifetime, extended) = (self.builder.lifetime, self.extended_temporaries);
        let result = emit(self);
        self.cleanups.expression = outer;

        // Whatever outlives the expression, such as the variable that it initialises, moves below the temporaries.
        let is_temporary = |cleanup: &Cleanup| cleanup.extent == Extent::Temporary;
        let entries = &mut self.cleanups.entries[depth..];
        if !entries.is_sorted_by_key(is_temporary) {
            entries.sort_by_key(is_temporary);
            self.cleanups.forget_blocks(depth);
        }
        let survivors =
            self.cleanups.entries[depth..].partition_point(|cleanup| !is_temporary(cleanup));
        self.pop_cleanups(depth + survivors);
        if self.extended_temporaries == extended {
            self.builder.lifetime = outer_lifetime;
        }
        result
    }

    pub(super) fn has_temporaries(&self) -> bool {
        self.cleanups.has_work_above(self.cleanups.expression.depth)
    }

    /// Emits part of an expression that may be skipped.
    pub(super) fn conditionally<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let was_conditional = std::mem::replace(&mut self.cleanups.expression.is_conditional, true);
        let image = self.array_image.take();
        let result = emit(self);
        (self.cleanups.expression.is_conditional, self.array_image) = (was_conditional, image);
        result
    }

    /// Emits `body` inside the given catch clauses, and gives the landing pad for them if anything can throw.
    pub(super) fn catching(
        &mut self,
        catches: &[Option<SymbolId>],
        body: impl FnOnce(&mut Self),
    ) -> Option<LandingPad> {
        let (depth, outer_count) = (self.cleanups.depth(), self.cleanups.catch_count());
        self.push_cleanup(Action::Catch, Extent::OnlyOnThrow);
        self.cleanups.catches.extend(catches.iter().rev());
        self.cleanups.entries[depth].catch_count += catches.len();
        body(self);
        let landing_pad = self.cleanups.entries[depth].landing_pad;
        self.pop_cleanups(depth);
        self.cleanups.catches.truncate(outer_count);
        landing_pad
    }

    fn pop_cleanups(&mut self, depth: usize) {
        while self.cleanups.depth() > depth {
            let cleanup = self
                .cleanups
                .entries
                .pop()
                .expect("the stack is deeper than `depth`");
            self.run_on_exit(&cleanup);
            self.extend_forward_jumps(&cleanup);
        }
    }

    /// Jumps to `target`, running the cleanups from the top down to `depth`.
    pub(super) fn jump_out(&mut self, target: Block, depth: usize) {
        let (mut passed, mut next) = (Vec::new(), target);
        let is_return = Some(target) == self.exit.block;
        // A named return value has an entry of its own, which guards it until it is passed.
        let mut must_guard_result = is_return && self.exit.named_value.is_none();
        // A cleanup is off the stack while it runs, so that it does not run again if it throws.
        while self.cleanups.depth() > depth && next == target && self.is_reachable() {
            let mut cleanup = self
                .cleanups
                .entries
                .pop()
                .expect("the stack is deeper than `depth`");
            let is_result = is_return && cleanup.extent == Extent::UnlessReturned;
            let is_undone = self.destroys_coroutine(target)
                && !matches!(cleanup.action, Action::AbandonCoroutine);
            let is_skipped = is_result || (cleanup.extent == Extent::OnlyOnThrow && !is_undone);
            must_guard_result |= is_result;
            if let Some(&(_, block)) = cleanup.exits.iter().find(|exit| exit.0 == target) {
                next = block;
            } else if !is_skipped {
                let block = self.builder.new_block();
                cleanup.exits.push((target, block));
                self.enter(block);
                let remaining = self.cleanups.depth();
                if must_guard_result {
                    self.guard_result();
                }
                self.run_in_shared_block(&cleanup);
                self.cleanups.commit(remaining);
            }
            passed.push(cleanup);
        }
        self.builder.jump(next, &[]);
        self.cleanups.entries.extend(passed.into_iter().rev());
    }

    /// Jumps to a label that comes later.
    pub(super) fn jump_forward(&mut self, label: Block) {
        let depth = self.cleanups.depth();
        match self.builder.current_block() {
            Some(block) if depth > 0 && !self.jumps.is_placed(label) => {
                self.cleanups.forward_jumps.push(ForwardJump {
                    label,
                    block,
                    depth,
                });
                self.builder.restore(None);
            }
            _ => self.builder.jump(label, &[]),
        }
    }

    /// A jump that began within the lifetime of `cleanup` leaves it, unless its label has appeared by now.
    fn extend_forward_jumps(&mut self, cleanup: &Cleanup) {
        let depth = self.cleanups.depth();
        let first = self
            .cleanups
            .forward_jumps
            .partition_point(|jump| jump.depth <= depth);
        let mut jumps = self.cleanups.forward_jumps.split_off(first);
        jumps.sort_by_key(|jump| jump.label);
        let position = self.builder.current_block();
        for same_label in jumps.chunk_by(|left, right| left.label == right.label) {
            let (label, merged) = (same_label[0].label, self.builder.new_block());
            for jump in same_label {
                self.builder.switch_to(jump.block);
                self.enter(merged);
            }
            if !self.jumps.is_placed(label) {
                self.run_on_exit(cleanup);
            }
            self.jump_forward(label);
        }
        self.builder.restore(position);
    }

    /// Where an exception from a call at this point goes.
    pub(super) fn unwind(&mut self) -> Unwind {
        // The standard lets an exception that nothing can catch skip the destructors.
        if self.cleanups.forbids_throwing
            || self.builder.is_noexcept && self.cleanups.catch_count() == 0
        {
            return Unwind::Terminate;
        }
        self.landing_pad().map_or(Unwind::ToCaller, Unwind::To)
    }

    /// Passes on an exception that no handler of a `try` block took.
    pub(super) fn keep_unwinding(&mut self, from: LandingPad) {
        let to = self.landing_pad();
        self.pass_exception(from, to);
    }

    fn pass_exception(&mut self, from: LandingPad, to: Option<LandingPad>) {
        match to {
            Some(to) => self
                .builder
                .jump(to.block, &[from.exception, from.selector]),
            None => self.builder.resume(from.exception, from.selector),
        }
    }

    /// The landing pad of the top entry, after writing those that are missing.
    fn landing_pad(&mut self) -> Option<LandingPad> {
        let written = self
            .cleanups
            .entries
            .iter()
            .rposition(|cleanup| cleanup.landing_pad.is_some());
        let mut below = written.and_then(|index| self.cleanups.entries[index].landing_pad);
        let mut missing = self
            .cleanups
            .entries
            .split_off(written.map_or(0, |index| index + 1));
        let position = self.builder.current_block();
        (self.cleanups.is_unwinding, self.cleanups.forbids_throwing) = (true, true);
        for cleanup in &mut missing {
            let catches: SmallVec<[_; 4]> = self.cleanups.catches[..cleanup.catch_count]
                .iter()
                .rev()
                .copied()
                .collect();
            let pad = self.builder.landing_pad(&catches);
            if !matches!(cleanup.action, Action::Catch) {
                self.builder.switch_to(pad.block);
                self.run_in_shared_block(cleanup);
                self.pass_exception(pad, below);
            }
            (cleanup.landing_pad, below) = (Some(pad), Some(pad));
        }
        (self.cleanups.is_unwinding, self.cleanups.forbids_throwing) = (false, false);
        self.builder.restore(position);
        self.cleanups.entries.append(&mut missing);
        below
    }

    fn run_on_exit(&mut self, cleanup: &Cleanup) {
        if cleanup.extent != Extent::OnlyOnThrow && self.is_reachable() {
            self.run(cleanup);
        }
    }

    /// Later exits use the block too, when more locals are in scope, and a destructor may still look at those.
    fn run_in_shared_block(&mut self, cleanup: &Cleanup) {
        let lifetime = std::mem::replace(&mut self.builder.lifetime, Lifetime::WholeCall);
        self.run(cleanup);
        self.builder.lifetime = lifetime;
    }

    fn run(&mut self, cleanup: &Cleanup) {
        let span = std::mem::replace(&mut self.builder.span, cleanup.span);
        match cleanup.flag {
            Some(flag) => {
                let was_built = self.builder.load(ir::Type::BOOL, flag, 0, Access::ANY);
                self.when(was_built, |this| this.perform(&cleanup.action));
            }
            None => self.perform(&cleanup.action),
        }
        self.builder.span = span;
    }

    fn perform(&mut self, action: &Action) {
        match *action {
            Action::Destroy(object, ty) => self.destroy(object, ty),
            Action::DestroyElements {
                first,
                end,
                element,
            } => {
                let end = self.load_pointer(end, 0);
                self.destroy_elements(first, end, element, Role::Element);
            }
            Action::Deallocate {
                deallocator,
                ref arguments,
                role,
            } => self.deallocate(deallocator, arguments, role),
            Action::Runtime(name, argument) => {
                self.runtime(name, argument.as_slice(), ir::Type::Void);
            }
            Action::FreeAllocas(list) => self.free_allocas(list),
            Action::SetInnermostFrame(frame) => self.set_innermost_frame(frame),
            Action::EndLifetime(address) => self.end_lifetime(address),
            Action::FreeCoroutine => self.free_coroutine(),
            Action::AbandonCoroutine => self.abandon_coroutine(),
            Action::Catch => {}
        }
    }
}

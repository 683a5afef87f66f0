//! Reads of what has no value, and uses of what is gone, found by following each variable through the graph.
//!
//! A path ends at its first fault, so a use is sure to be wrong if no path brings it a good value. In a loop that adds
//! to a total which was never set, the later turns then do not hide the first.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::checker::Checker;
use super::graph::{Action, BlockId, Choice, Event, Graph, Root};
use crate::diagnostic::{Diagnostic, InGxx};
use crate::model::{FieldId, VariableId};
use crate::source::Span;

/// Time stays linear, since in all a function's variables may visit each block only this often.
const VISITS_PER_BLOCK: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    Good,
    Unset(Span),
    Released(Span),
    PointsTo(VariableId),
}

/// One variable or member on its way through a function.
struct Trace<'g, 'a> {
    graph: &'g Graph<'a>,
    /// Sorted by block.
    events: Vec<Event>,
    /// For each event, a state in which it is a fault, and whether it is also reached in another.
    faults: Vec<(Option<State>, bool)>,
    /// The states in which each block is left.
    exits: FxHashMap<BlockId, SmallVec<[State; 2]>>,
}

impl<'g, 'a> Trace<'g, 'a> {
    /// Gives up when `visits` runs out.
    fn new(graph: &'g Graph<'a>, mut events: Vec<Event>, visits: &mut usize) -> Option<Self> {
        let start = events
            .first()
            .filter(|first| first.action == Action::Unset)
            .map_or(0, |first| first.block);
        events.sort_by_key(|event| event.block);
        let faults = vec![(None, false); events.len()];
        let mut trace = Self {
            graph,
            events,
            faults,
            exits: FxHashMap::default(),
        };
        let mut seen = FxHashSet::default();
        let mut pending = vec![(start, State::Good)];
        while let Some((id, state)) = pending.pop().filter(|_| graph.is_reached[start]) {
            *visits = visits.checked_sub(1)?;
            if seen.insert((id, state))
                && let Some(state) = trace.run(id, state)
            {
                trace.exits.entry(id).or_default().push(state);
                let block = &graph.blocks[id];
                pending.extend(
                    block
                        .successors
                        .iter()
                        .chain(&block.handlers)
                        .map(|&next| (next, state)),
                );
            }
        }
        Some(trace)
    }

    fn indices_in(&self, block: BlockId) -> std::ops::Range<usize> {
        let first_of = |block| self.events.partition_point(|event| event.block < block);
        first_of(block)..first_of(block + 1)
    }

    /// The state after a block, unless there is a fault in it.
    fn run(&mut self, block: BlockId, mut state: State) -> Option<State> {
        for index in self.indices_in(block) {
            let event = self.events[index];
            if self.is_fault(event, state) {
                self.faults[index].0 = Some(state);
                return None;
            }
            self.faults[index].1 = true;
            state = match event.action {
                Action::Unset => State::Unset(event.span),
                Action::Write | Action::Escape => State::Good,
                Action::PointTo(local) => State::PointsTo(local),
                Action::Release => State::Released(event.span),
                Action::Read | Action::Dereference => state,
            };
        }
        Some(state)
    }

    fn is_fault(&self, event: Event, state: State) -> bool {
        match (state, event.action) {
            (State::Unset(_), Action::Read)
            | (State::Released(_), Action::Dereference | Action::Release) => true,
            (State::PointsTo(local), Action::Dereference) => self
                .graph
                .scope_ends
                .get(&local)
                .is_some_and(|end| end.end <= event.span.start),
            _ => false,
        }
    }

    fn sets_it(&self, block: BlockId) -> bool {
        self.events[self.indices_in(block)].iter().any(|event| {
            matches!(
                event.action,
                Action::Write | Action::PointTo(_) | Action::Escape
            )
        })
    }

    fn may_leave_unset(&self, block: BlockId) -> bool {
        self.exits
            .get(&block)
            .is_some_and(|states| states.iter().any(|state| matches!(state, State::Unset(_))))
    }

    fn always_leaves_unset(&self, block: BlockId) -> bool {
        self.exits
            .get(&block)
            .is_some_and(|states| states.iter().all(|state| matches!(state, State::Unset(_))))
    }

    /// A choice, and the way out of it, after which nothing can set the variable or keep `read` from being reached.
    fn culprit(&self, read: BlockId) -> Option<(BlockId, BlockId)> {
        let blocks = &self.graph.blocks;
        let mut doomed = FxHashSet::from_iter([read]);
        let mut open_ways = FxHashMap::<BlockId, usize>::default();
        let mut pending = vec![read];
        let mut forks = Vec::new();
        while let Some(next) = pending.pop() {
            for &id in &blocks[next].predecessors {
                let open = open_ways.entry(id).or_insert(blocks[id].successors.len());
                *open -= 1;
                if *open > 0 {
                    forks.push((id, next));
                } else if !self.sets_it(id) && doomed.insert(id) {
                    pending.push(id);
                }
            }
        }
        forks.into_iter().find(|&(id, _)| {
            !doomed.contains(&id) && (self.always_leaves_unset(id) || self.may_run_out_unset(id))
        })
    }

    /// Whether a block tests a `for` loop whose turns need not set the variable, as in a search that may fail.
    fn may_run_out_unset(&self, id: BlockId) -> bool {
        let block = &self.graph.blocks[id];
        matches!(block.choice, Some((Choice::CountedLoop, _)))
            && block
                .predecessors
                .iter()
                .all(|&before| self.may_leave_unset(before))
    }
}

impl<'a> Checker<'_, 'a> {
    pub fn check_values(&self, graph: &Graph<'a>) -> Vec<Diagnostic> {
        let mut visits = VISITS_PER_BLOCK * graph.blocks.len();
        let mut warnings = Vec::new();
        for (&root, events) in &graph.events {
            if !events.iter().any(|event| {
                matches!(
                    event.action,
                    Action::Unset | Action::Release | Action::PointTo(_)
                )
            }) {
                continue;
            }
            let is_use = |event: &&Event| {
                matches!(
                    event.action,
                    Action::Read | Action::Dereference | Action::Release
                )
            };
            let fields: FxHashSet<_> = events
                .iter()
                .filter(is_use)
                .map(|event| event.field)
                .collect();
            for field in fields {
                let Some(left) = visits.checked_sub(events.len() / 16) else {
                    break;
                };
                visits = left;
                let concerns_it = |event: &&Event| {
                    field.is_none() || event.field.is_none() || event.field == field
                };
                let own: Vec<_> = events.iter().filter(concerns_it).copied().collect();
                let trace = can_go_wrong(&own)
                    .then(|| Trace::new(graph, own, &mut visits))
                    .flatten();
                warnings.extend(trace.and_then(|trace| self.first_fault(&trace, root, field)));
            }
        }
        warnings.extend(
            graph
                .lent_unset
                .iter()
                .map(|&(variable, span)| self.lent_unset(variable, span)),
        );
        warnings
    }

    fn lent_unset(&self, variable: VariableId, argument: Span) -> Diagnostic {
        let name = self.model[variable].name.unwrap_or_default();
        let message = format!("'{name}' has no value yet, and this call can only read it");
        Diagnostic::warning(argument, "maybe-uninitialized", message)
            .with_note(self.model[variable].span, "it is declared here")
            .with_hint("give it a value first; '{}' after a variable's name sets all of it to zero")
    }

    fn first_fault(&self, trace: &Trace, root: Root, field: Option<FieldId>) -> Option<Diagnostic> {
        let faults = trace.events.iter().zip(&trace.faults);
        let mut faults: Vec<_> = faults
            .filter_map(|(&event, &(state, is_also_fine))| Some((is_also_fine, event, state?)))
            .collect();
        faults.sort_by_key(|&(is_also_fine, event, _)| (is_also_fine, event.span));
        let &(is_also_fine, event, state) = faults.first()?;
        let (name, ty) = match (root, field) {
            (_, Some(field)) => (self.model[field].name?, self.model[field].ty),
            (Root::Variable(variable), None) => {
                (self.model[variable].name?, self.model[variable].ty)
            }
            (Root::This, None) => return None,
        };
        // Through another name, a pointer can be given a new value at any time.
        let has_other_name = trace
            .events
            .iter()
            .any(|event| event.action == Action::Escape && event.field == field);
        let is_whole = self.model.is_scalar(ty);
        match state {
            State::Unset(declaration) if !is_also_fine => Some(
                self.sure_unset_read(trace, event, root, is_whole)
                    .with_note(
                        declaration,
                        format!("'{name}' is declared here, with no value"),
                    ),
            ),
            State::Unset(_) if is_whole => self.possible_unset_read(trace, event),
            _ if is_also_fine || has_other_name || !is_whole => None,
            State::Released(release) => {
                let (message, hint) = match event.action {
                    Action::Release => (
                        format!("what '{name}' points to is deleted twice"),
                        "remove one of the two",
                    ),
                    _ => (
                        format!("what '{name}' points to is used after it was deleted"),
                        "take what is needed from it before it is deleted",
                    ),
                };
                let warning = Diagnostic::warning(event.span, "use-after-free", message)
                    .with_note(release, "it is deleted here");
                Some(warning.with_hint(hint).in_gxx(InGxx::FoundIfOptimizing))
            }
            State::PointsTo(local) => {
                let message = format!(
                    "'{name}' points to '{}', whose scope has ended",
                    self.model[local].name?
                );
                let warning = Diagnostic::warning(event.span, "dangling-pointer", message)
                    .with_note(trace.graph.scope_ends[&local], "it ends here");
                Some(warning.with_hint("declare it in the outer block"))
            }
            State::Good | State::Unset(_) => None,
        }
    }

    fn sure_unset_read(
        &self,
        trace: &Trace,
        read: Event,
        root: Root,
        is_whole: bool,
    ) -> Diagnostic {
        let hint = match root {
            Root::This => {
                "give it a value first; members are initialised in the order of their declarations"
            }
            Root::Variable(_) if is_whole && read.field.is_none() => {
                "give it a value where it is declared"
            }
            Root::Variable(_) => {
                "give it a value first; '{}' after a variable's name sets all of it to zero"
            }
        };
        let is_beside_declaration = trace
            .events
            .iter()
            .any(|event| event.action == Action::Unset && event.block == read.block);
        let is_never_set = !trace
            .events
            .iter()
            .any(|event| matches!(event.action, Action::Write | Action::Escape));
        let in_gxx = if is_never_set || is_whole && is_beside_declaration {
            InGxx::Found
        } else {
            InGxx::FoundIfOptimizing
        };
        let message = format!(
            "'{}' is read before it is initialised",
            self.spelling.sources.text(read.span)
        );
        Diagnostic::warning(read.span, "uninitialized", message)
            .with_hint(hint)
            .in_gxx(in_gxx)
    }

    fn possible_unset_read(&self, trace: &Trace, read: Event) -> Option<Diagnostic> {
        let (fork, way) = trace.culprit(read.block)?;
        let blocks = &trace.graph.blocks;
        let (choice, condition) = blocks[fork].choice?;
        let note = match choice {
            Choice::Switch if blocks[way].predecessors.len() > 1 || way == read.block => {
                "it gets no value if no case matches".into()
            }
            Choice::Switch => "it gets no value in one of these cases".into(),
            _ => format!(
                "it gets no value if this is {}",
                blocks[fork].successors[0] == way
            ),
        };
        // A chain of tests may cover every value, and a search may be sure to succeed.
        let is_plain = choice == Choice::If && !blocks[way].calls_procedure;
        let flag = if is_plain {
            "sometimes-uninitialized"
        } else {
            "maybe-uninitialized"
        };
        let message = format!(
            "'{}' may be read before it is initialised",
            self.spelling.sources.text(read.span)
        );
        let warning = Diagnostic::warning(read.span, flag, message).with_note(condition, note);
        Some(
            warning
                .with_hint("give it a value where it is declared")
                .in_gxx(InGxx::FoundIfOptimizing),
        )
    }
}

/// Most variables get their value at once, and need no tracing.
fn can_go_wrong(events: &[Event]) -> bool {
    let is_set_at_once = |unset: &Event, next: Option<&Event>| {
        next.is_some_and(|next| {
            next.block == unset.block && matches!(next.action, Action::Write | Action::Escape)
        })
    };
    events
        .iter()
        .enumerate()
        .any(|(index, event)| match event.action {
            Action::Unset => !is_set_at_once(event, events.get(index + 1)),
            Action::Release | Action::PointTo(_) => true,
            _ => false,
        })
}

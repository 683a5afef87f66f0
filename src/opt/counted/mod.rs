//! Speeds up innermost loops whose number of iterations is known when they start.
//!
//! The loop itself is left as it is. In front of it goes a *fast loop*, which takes several iterations at a time, in
//! vectors if it can, and in front of that go tests of all that the fast loop assumes:
//!
//! ```text
//! tests ──pass──► fast loop ──► the loop, for the iterations that remain
//!   └────fail─────────────────► the loop, from its start
//! ```
//!
//! The rule: the fast loop takes only iterations that are sure to go round again, and leaves memory and the loop's
//! variables as those would have. So the original always runs last, and alone provides what is used after the loop.

mod bulk;
mod fast_loop;
mod induction;
mod lanes;
mod overlap;
mod paths;
mod ranges;
mod reduction;
mod retry;
mod scalar;
mod vectorize;

use super::alias::Aliases;
use super::loops::{Loop, Loops};
use super::{Context, Level};
use crate::ir::{Builder, Function, SymbolId, Type};
use induction::CountedLoop;

/// A function gets no more fast loops than this, for each makes it dearer to compile.
const LOOP_LIMIT: usize = 100;

/// Tells whether any loop got a fast loop. The loops must have been rotated.
pub(super) fn add_fast_loops(context: Context, symbol: SymbolId, function: &mut Function) -> bool {
    let loops = Loops::find(function);
    let aliases = Aliases::new(context, function, &loops.flow.order);
    let cold = loops.flow.cold_blocks(function);
    let is_best = context.level == Level::Best;
    let is_in_loop: Vec<_> = loops.flow.looping_blocks().collect();
    // Below `-O2`, only the user's own loops that may start many times are worth the longer build.
    let is_hot = |current: &Loop| {
        let is_repeated =
            context.graph.is_repeated(symbol) || is_in_loop[loops.flow.position(current.preheader)];
        is_repeated && !function[current.header].span.is_library()
    };
    let candidates = loops.loops.iter().filter(|current| {
        !cold[current.header.index()] && (is_best || is_hot(current)) && loops.is_innermost(current)
    });
    let candidates = candidates.filter(|current| !has_vectors(function, current));
    // Unrolling takes more registers, which a recursion would save at every level.
    let unrolls = is_best && !context.graph.may_recurse(symbol);
    let counted: Vec<_> = candidates
        .filter_map(|current| CountedLoop::analyze(function, &loops, current, &aliases))
        .take(LOOP_LIMIT)
        .collect();
    Builder::editing(function, |builder| {
        let mut changed = false;
        for counted in &counted {
            builder.span = builder.function[counted.header].span;
            changed |= bulk::replace_with_call(builder, counted).is_some()
                || vectorize::vectorize(builder, counted).is_some()
                || (unrolls && scalar::unroll(builder, counted));
        }
        changed
    })
}

/// Whether the program has vectorised the loop itself.
fn has_vectors(function: &Function, current: &Loop) -> bool {
    current.blocks.iter().any(|&block| {
        let mut found = false;
        for &value in function[block]
            .parameters
            .iter()
            .chain(&function[block].instructions)
        {
            found |= function[value].ty == Type::Vector;
            function.for_each_operand(value, |operand| {
                found |= function[operand].ty == Type::Vector
            });
        }
        found
    })
}

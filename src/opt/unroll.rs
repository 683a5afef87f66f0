//! Writes out a small loop that runs a few times, such as one over the neighbours of a cell or an initializer list.
//!
//! The iterations are copied in front of the loop with their tests, so the count need only be a good guess: `simplify`
//! decides the tests, and the loop itself goes if that leaves it unreachable.
//!
//! The rule: each copy keeps all of the loop's tests and exits, so the same instructions run in the same order.

use rustc_hash::FxHashMap;

use super::evaluate::compare_integers;
use super::loops::{Loop, Loops};
use super::{Level, copy};
use crate::ir::{BinaryOperator, Block, Function, Operation, Slot, Terminator, Value};

const ITERATION_LIMIT: usize = 8;

/// Tells whether any loop was unrolled. The loops must have been rotated.
pub fn unroll_loops(function: &mut Function, level: Level) -> bool {
    let size_limit = if level == Level::Best { 200 } else { 40 };
    let loops = Loops::find(function);
    let chosen = loops.loops.iter().filter_map(|current| {
        let mut instructions = current
            .blocks
            .iter()
            .flat_map(|&block| &function[block].instructions);
        let size = instructions.clone().count() + current.blocks.len();
        let is_plain = loops.is_innermost(current)
            && instructions.all(|&value| function.as_call(value).is_none());
        let count = is_plain.then(|| count_iterations(function, &loops, current))??;
        (count * size <= size_limit).then_some((current, count))
    });
    let chosen: Vec<_> = chosen.collect();
    let regions: Vec<_> = chosen
        .iter()
        .map(|(current, _)| &current.blocks[..])
        .collect();
    copy::demote_results(function, &loops.flow.order, &regions);
    for &(current, count) in &chosen {
        // Going from the last iteration to the first, each copy goes on to the one made before it.
        let first = (0..count).fold(current.header, |next, _| {
            copy_iteration(function, current, next)
        });
        function[current.preheader].terminator.edges_mut()[0].block = first;
    }
    !chosen.is_empty()
}

fn count_iterations(function: &Function, loops: &Loops, current: &Loop) -> Option<usize> {
    let latch = loops.latches(current).next()?;
    let Terminator::Branch { condition, edges } = &function[latch].terminator else {
        return None;
    };
    let Operation::Compare(comparison, tested, bound) = function[*condition].operation else {
        return None;
    };
    let repeats_if = edges[0].block == current.header;

    let (counter, lead) = split_offset(function, tested);
    let (next, step) = split_offset(
        function,
        function.passed_by(&edges[usize::from(!repeats_if)], counter),
    );
    let (base, start) = constant(
        function,
        function.passed_by(&function[current.preheader].terminator.edges()[0], counter),
    )?;
    let (_, bound) =
        constant(function, bound).filter(|&(other, _)| other == base && next == counter)?;
    (1..=ITERATION_LIMIT).find(|&count| {
        let tested = start
            .wrapping_add(step.wrapping_mul(count as i64 - 1))
            .wrapping_add(lead);
        compare_integers(comparison, tested, bound) != repeats_if
    })
}

/// Reads a value as another plus a constant.
fn split_offset(function: &Function, value: Value) -> (Value, i64) {
    match function[value].operation {
        Operation::Binary(BinaryOperator::Add, base, added)
            if let Some(offset) = function.as_integer(added) =>
        {
            (base, offset)
        }
        _ => (value, 0),
    }
}

/// An integer, or an offset into a slot.
fn constant(function: &Function, value: Value) -> Option<(Option<Slot>, i64)> {
    match function[value].operation {
        Operation::Integer(integer) => Some((None, integer)),
        Operation::SlotAddress(slot, offset) => Some((Some(slot), offset.into())),
        _ => None,
    }
}

/// Copies a loop's blocks, with the back edges leading to `next`, and gives the copy of the header.
fn copy_iteration(function: &mut Function, current: &Loop, next: Block) -> Block {
    let blocks: FxHashMap<_, _> = current
        .blocks
        .iter()
        .map(|&block| (block, function.add_block(function.span)))
        .collect();
    let mut values = FxHashMap::default();
    for &block in &current.blocks {
        let copied = blocks[&block];
        for parameter in function[block].parameters.clone() {
            values.insert(
                parameter,
                function.add_parameter(copied, function[parameter].ty),
            );
        }
        copy::append_copy(function, block, copied, &mut values);
        function[copied].is_cold = function[block].is_cold;
        for edge in function[copied].terminator.edges_mut() {
            edge.block = if edge.block == current.header {
                next
            } else {
                *blocks.get(&edge.block).unwrap_or(&edge.block)
            };
        }
    }
    blocks[&current.header]
}

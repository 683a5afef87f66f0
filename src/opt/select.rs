//! Turns a branch that only chooses between cheap values into a `select`, which cannot be mispredicted.
//!
//! The rule: both arms only compute, and cannot trap, so running the wrong one does no harm.

use crate::ir::{Block, Comparison, ControlFlow, Edge, Function, Operation, Terminator, Value};

/// The most instructions that may run needlessly, and the most selects that one branch may become.
const SPECULATION_LIMIT: usize = 4;
const SELECT_LIMIT: usize = 2;

/// Tells whether any branch was converted.
pub fn convert_branches(function: &mut Function) -> bool {
    if !function
        .blocks
        .iter()
        .any(|block| matches!(block.terminator, Terminator::Branch { .. }))
    {
        return false;
    }
    let flow = ControlFlow::new(function);
    let mut changed = false;
    for &block in flow.order.iter().rev() {
        changed |= convert(function, &flow, block).is_some();
    }
    changed
}

fn convert(function: &mut Function, flow: &ControlFlow, block: Block) -> Option<()> {
    let Terminator::Branch {
        condition,
        ref edges,
    } = function[block].terminator
    else {
        return None;
    };
    let [(yes_arm, yes), (no_arm, no)] = edges
        .each_ref()
        .map(|edge| follow_arm(function, flow, edge));
    let arms = [yes_arm, no_arm].into_iter().flatten();
    let speculated: usize = arms
        .clone()
        .map(|arm| function[arm].instructions.len())
        .sum();
    let choices = || {
        yes.arguments
            .iter()
            .zip(&no.arguments)
            .filter(|(first, second)| first != second)
    };
    // x86 has no conditional move for floats, but it has their minimum and maximum.
    let is_branchless = |first: Value, second: Value| match function[condition].operation {
        _ if !function[first].ty.is_float() => function[first].ty.size() <= 8,
        Operation::Compare(Comparison::Less, left, right) => {
            [(left, right), (right, left)].contains(&(first, second))
        }
        _ => false,
    };
    if yes.block != no.block
        || speculated > SPECULATION_LIMIT
        || choices().count() > SELECT_LIMIT
        || !choices().all(|(&first, &second)| is_branchless(first, second))
    {
        return None;
    }

    let (mut joined, no) = (yes.clone(), no.clone());
    for arm in arms {
        let mut instructions = function[arm].take().instructions;
        function[block].instructions.append(&mut instructions);
    }
    for (argument, if_false) in joined
        .arguments
        .iter_mut()
        .zip(no.arguments)
        .filter(|(yes, no)| **yes != *no)
    {
        let select = Operation::Select {
            condition,
            if_true: *argument,
            if_false,
        };
        *argument = function.add_value(select, function[if_false].ty, function[block].span);
        function[block].instructions.push(*argument);
    }
    function[block].terminator = Terminator::Jump(joined);
    Some(())
}

/// Looks past a block that only this edge enters and that only computes: gives the block, and the edge out of it.
fn follow_arm<'a>(
    function: &'a Function,
    flow: &ControlFlow,
    edge: &'a Edge,
) -> (Option<Block>, &'a Edge) {
    let arm = &function[edge.block];
    let is_plain =
        flow.predecessors(edge.block).len() == 1 && arm.parameters.is_empty() && !arm.is_cold;
    match &arm.terminator {
        Terminator::Jump(out)
            if is_plain
                && arm
                    .instructions
                    .iter()
                    .all(|&value| function.can_speculate(value)) =>
        {
            (Some(edge.block), out)
        }
        _ => (None, edge),
    }
}

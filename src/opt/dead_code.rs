//! Removes instructions and block parameters that nothing needs, and parameters that can have only one value.
//!
//! The rule: an instruction stays if it writes memory, is volatile or atomic, may throw, or calls what may do any of
//! those. An unused load or division goes even if it would have faulted, for that is undefined.

use super::Context;
use super::replacements::Replacements;
use crate::ir::{Block, ControlFlow, Function, OnThrow, Operation, Value};

pub(super) fn remove_dead_code(context: Context, function: &mut Function) {
    let flow = ControlFlow::new(function);
    if flow.has_cycle() {
        replace_invariant_parameters(function, &flow);
    }
    let live = find_live_values(context, function, &flow);
    // Arguments go first, while the parameters still tell which they are.
    for &block in &flow.order {
        function[block]
            .instructions
            .retain(|value| live[value.index()]);
        let mut terminator = std::mem::take(&mut function[block].terminator);
        for edge in terminator.edges_mut() {
            let mut parameters = function[edge.block].parameters.iter();
            edge.arguments.retain(|_| {
                parameters
                    .next()
                    .is_some_and(|parameter| live[parameter.index()])
            });
        }
        function[block].terminator = terminator;
    }
    for block in function.block_ids().skip(1) {
        match flow.is_reachable(block) {
            true => function[block]
                .parameters
                .retain(|parameter| live[parameter.index()]),
            false => function[block].clear(),
        }
    }
}

/// Replaces each parameter that receives just one value besides itself, as one does that a loop leaves alone.
fn replace_invariant_parameters(function: &mut Function, flow: &ControlFlow) {
    let mut replacements = Replacements::default();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &block in &flow.order[1..] {
            for (index, &parameter) in function[block].parameters.iter().enumerate() {
                let mut others = arguments_for(function, flow, block, index)
                    .map(|argument| replacements.resolve(argument))
                    .filter(|&argument| argument != parameter);
                let is_same = |first: Value, other: Value| {
                    let operation = function[first].operation;
                    first == other
                        || (operation.is_constant() && operation == function[other].operation)
                };
                if replacements.resolve(parameter) == parameter
                    && let Some(first) = others.next()
                    && others.all(|other| is_same(first, other))
                    && !function[first].operation.is_thrown()
                {
                    replacements.insert(parameter, first);
                    changed = true;
                }
            }
        }
    }
    replacements.apply(function);
}

fn arguments_for(
    function: &Function,
    flow: &ControlFlow,
    block: Block,
    index: usize,
) -> impl Iterator<Item = Value> {
    let edges = flow.predecessors(block).iter();
    edges.map(move |&(source, edge)| {
        function[source].terminator.edges()[edge as usize].arguments[index]
    })
}

fn find_live_values(context: Context, function: &Function, flow: &ControlFlow) -> Vec<bool> {
    let mut live = vec![false; function.values.len()];
    let mut pending = Vec::with_capacity(32);
    let mut homes = vec![Block::ENTRY; function.values.len()];
    for &block in &flow.order {
        function[block]
            .parameters
            .iter()
            .for_each(|parameter| homes[parameter.index()] = block);
        pending.extend(
            function[block]
                .instructions
                .iter()
                .filter(|&&value| has_effect(context, function, value)),
        );
        function[block]
            .terminator
            .for_each_operand(|operand| pending.push(operand));
    }
    while let Some(value) = pending.pop() {
        if std::mem::replace(&mut live[value.index()], true) {
            continue;
        }
        match homes[value.index()] {
            Block::ENTRY => function.for_each_operand(value, |operand| pending.push(operand)),
            block => {
                let index = function[block]
                    .parameters
                    .iter()
                    .position(|&parameter| parameter == value);
                pending.extend(arguments_for(
                    function,
                    flow,
                    block,
                    index.expect("it is this block's"),
                ));
            }
        }
    }
    live
}

fn has_effect(context: Context, function: &Function, value: Value) -> bool {
    match function[value].operation {
        Operation::Load { access, .. } => access.is_volatile,
        Operation::Call(call) => {
            function[call].on_throw != OnThrow::Impossible
                || !context.callee_summary(&function[call]).is_removable
        }
        Operation::Store { .. }
        | Operation::Copy { .. }
        | Operation::Fill { .. }
        | Operation::Atomic(_)
        | Operation::VaStart(_) => true,
        _ => false,
    }
}

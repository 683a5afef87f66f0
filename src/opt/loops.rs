//! Finds loops, and rotates them so that each iteration takes one branch and the body is known to run.
//!
//! The rule: rotation runs the same instructions in the same order. An idle loop has no effects, and none of its values
//! is used after it.

use super::copy;
use crate::ir::{Block, ControlFlow, Dominators, Edge, Function, Operation, Terminator, Value};

/// The largest test that is copied in front of its loop.
const HEADER_SIZE_LIMIT: usize = 16;

pub struct Loop {
    /// The block through which the loop is entered.
    pub header: Block,
    /// The only block outside the loop that leads to the header, which it does by a plain jump.
    pub preheader: Block,
    /// In reverse postorder, with those of inner loops.
    pub blocks: Vec<Block>,
}

pub struct Loops {
    /// Inner loops come before the loops around them.
    pub loops: Vec<Loop>,
    pub flow: ControlFlow,
    pub dominators: Dominators,
}

impl Loops {
    /// Gives each loop a preheader. One that a `goto` enters from the side is not counted as a loop.
    pub fn find(function: &mut Function) -> Loops {
        add_preheaders(function);
        let flow = ControlFlow::new(function);
        let dominators = Dominators::new(&flow);
        let mut marks = vec![Block::ENTRY; function.blocks.len()];
        let headers = flow
            .order
            .iter()
            .rev()
            .copied()
            .filter(|&block| flow.is_back_edge_target(block));
        let loops = headers.filter_map(|header| {
            let (&(preheader, _), latches) = flow.predecessors(header).split_first()?;
            let mut pending: Vec<_> = latches.iter().map(|&(latch, _)| latch).collect();
            let mut blocks = pending
                .iter()
                .all(|&latch| dominators.dominates(header, latch))
                .then(|| vec![header])?;
            marks[header.index()] = header;
            while let Some(block) = pending.pop() {
                if std::mem::replace(&mut marks[block.index()], header) != header {
                    blocks.push(block);
                    pending.extend(flow.predecessors(block).iter().map(|&(source, _)| source));
                }
            }
            blocks.sort_unstable_by_key(|&block| flow.position(block));
            Some(Loop {
                header,
                preheader,
                blocks,
            })
        });
        Loops {
            loops: loops.collect(),
            flow,
            dominators,
        }
    }

    /// The block of each value. Constants count as the entry's.
    pub fn homes(&self, function: &Function) -> Vec<Block> {
        let mut homes = vec![Block::ENTRY; function.values.len()];
        for &block in &self.flow.order {
            let body = &function[block];
            body.parameters
                .iter()
                .chain(&body.instructions)
                .for_each(|value| homes[value.index()] = block);
        }
        homes
    }

    pub fn contains(&self, of: &Loop, block: Block) -> bool {
        of.blocks
            .binary_search_by_key(&self.flow.position(block), |&member| {
                self.flow.position(member)
            })
            .is_ok()
    }

    pub fn is_innermost(&self, of: &Loop) -> bool {
        of.blocks[1..]
            .iter()
            .all(|&block| !self.flow.is_back_edge_target(block))
    }

    pub fn exits_from(&self, function: &Function, of: &Loop, block: Block) -> bool {
        function[block]
            .terminator
            .edges()
            .iter()
            .any(|edge| !self.contains(of, edge.block))
    }

    /// The blocks that jump back to the header.
    pub fn latches(&self, of: &Loop) -> impl Iterator<Item = Block> {
        self.flow.predecessors(of.header)[1..]
            .iter()
            .map(|&(latch, _)| latch)
    }
}

fn add_preheaders(function: &mut Function) {
    let flow = ControlFlow::new(function);
    for &header in flow
        .order
        .iter()
        .filter(|&&block| flow.is_back_edge_target(block))
    {
        let predecessors = flow.predecessors(header);
        let entries = &predecessors[..predecessors
            .partition_point(|&(from, _)| flow.position(from) < flow.position(header))];
        if matches!(entries, &[(source, _)] if matches!(function[source].terminator, Terminator::Jump(_)))
        {
            continue;
        }
        let preheader = function.add_block(function[header].span);
        for parameter in function[header].parameters.clone() {
            function.add_parameter(preheader, function[parameter].ty);
        }
        function[preheader].terminator =
            Terminator::Jump(Edge::new(header, &function[preheader].parameters));
        for &(source, edge) in entries {
            function[source].terminator.edges_mut()[edge as usize].block = preheader;
        }
    }
}

/// Skips each loop that has one way out and leaves nothing behind. C++ lets us assume that such a loop ends.
pub fn remove_idle_loops(function: &mut Function) -> bool {
    let loops = Loops::find(function);
    let homes = loops.homes(function);
    let mut users = vec![Vec::new(); function.blocks.len()];
    for &block in &loops.flow.order {
        let mut note = |value: Value| users[homes[value.index()].index()].push(block);
        function[block]
            .instructions
            .iter()
            .for_each(|&value| function.for_each_operand(value, &mut note));
        function[block].terminator.for_each_use(note);
    }
    let mut changed = false;
    for current in &loops.loops {
        let is_idle = |block: &Block| {
            let only_computes = |&value: &Value| match function[value].operation {
                Operation::Load { access, .. } => !access.is_volatile,
                operation => {
                    matches!(operation, Operation::Binary(..)) || function.can_speculate(value)
                }
            };
            function[*block].instructions.iter().all(only_computes)
                && users[block.index()]
                    .iter()
                    .all(|&user| loops.contains(current, user))
        };
        let edges = current
            .blocks
            .iter()
            .flat_map(|&block| function[block].terminator.edges());
        let mut exits = edges.filter(|edge| !loops.contains(current, edge.block));
        if current.blocks.iter().all(is_idle)
            && let Some(exit) = exits.next()
            && exits.all(|other| other == exit)
            && exit
                .arguments
                .iter()
                .all(|argument| !loops.contains(current, homes[argument.index()]))
        {
            function[current.preheader].terminator = Terminator::Jump(exit.clone());
            changed = true;
        }
    }
    changed
}

/// Turns `while (test) body` into `if (test) do body while (test)`, by copying the header into the preheader.
pub fn rotate(function: &mut Function) -> bool {
    let loops = Loops::find(function);
    let chosen: Vec<_> = loops
        .loops
        .iter()
        .filter(|candidate| should_rotate(function, &loops, candidate))
        .collect();
    let headers: Vec<_> = chosen
        .iter()
        .map(|rotated| std::slice::from_ref(&rotated.header))
        .collect();
    copy::demote_results(function, &loops.flow.order, &headers);
    for &&Loop {
        header, preheader, ..
    } in &chosen
    {
        let arguments = function[preheader].terminator.edges()[0]
            .arguments
            .iter()
            .copied();
        let mut values = function[header]
            .parameters
            .iter()
            .copied()
            .zip(arguments)
            .collect();
        copy::append_copy(function, header, preheader, &mut values);
    }
    !chosen.is_empty()
}

fn should_rotate(function: &Function, loops: &Loops, candidate: &Loop) -> bool {
    let header = &function[candidate.header];
    let tests_at_bottom = |latch: Block| {
        matches!(function[latch].terminator, Terminator::Branch { .. })
            && loops.exits_from(function, candidate, latch)
    };
    matches!(header.terminator, Terminator::Branch { .. })
        && loops.exits_from(function, candidate, candidate.header)
        && !loops.latches(candidate).any(tests_at_bottom)
        && header.instructions.len() <= HEADER_SIZE_LIMIT
        && header
            .instructions
            .iter()
            .all(|&value| function.as_call(value).is_none())
}

//! Tidies the control-flow graph: sends edges straight to where they are bound to end up, drops landing pads that do
//! nothing, and joins each block to a predecessor that leads nowhere else.
//!
//! The rule: an edge skips a block only if all of the block's instructions are constants on that edge, and no other
//! block uses them. A landing pad goes only if it does nothing but resume.

use smallvec::SmallVec;

use super::evaluate::evaluate;
use super::replacements::Replacements;
use crate::ir::{Block, Edge, Function, OnThrow, Operation, Terminator, Value};

/// The most instructions that an edge may skip by working out their values.
const EVALUATION_LIMIT: usize = 3;
/// The most blocks that an edge may skip at once. It also ends the search in an empty endless loop.
const SKIP_LIMIT: usize = 8;

/// Tells whether a change was made that may give the other passes more to do.
pub fn shorten_jumps(function: &mut Function) -> bool {
    let order = function.reverse_postorder();
    if order.len() == 1 {
        return false;
    }
    let mut threader = Threader {
        is_skippable: skippable_blocks(function, &order),
        function,
        changed: false,
    };
    for &block in order.iter().rev() {
        threader.thread_edges(block);
    }
    let changed = threader.changed;
    join_blocks(function);
    changed
}

/// Finds the small blocks whose values no other block uses.
fn skippable_blocks(function: &Function, order: &[Block]) -> Vec<bool> {
    let mut is_skippable = vec![false; function.blocks.len()];
    let mut homes = vec![Block::ENTRY; function.values.len()];
    for &block in order {
        let body = &function[block];
        if body.instructions.len() <= EVALUATION_LIMIT && !body.terminator.is_invoke() {
            is_skippable[block.index()] = true;
            body.parameters
                .iter()
                .chain(&body.instructions)
                .for_each(|value| homes[value.index()] = block);
        }
        let mut note_use = |value: Value| {
            let home = homes[value.index()];
            is_skippable[home.index()] &= home == block;
        };
        body.instructions
            .iter()
            .for_each(|&value| function.for_each_operand(value, &mut note_use));
        body.terminator.for_each_use(note_use);
    }
    is_skippable
}

struct Threader<'a> {
    function: &'a mut Function,
    is_skippable: Vec<bool>,
    changed: bool,
}

impl Threader<'_> {
    fn thread_edges(&mut self, block: Block) {
        let mut terminator = std::mem::take(&mut self.function[block].terminator);
        for edge in terminator.edges_mut() {
            for _ in 0..SKIP_LIMIT {
                let Some(further) = self.skip(block, edge) else {
                    break;
                };
                *edge = further;
            }
        }
        self.function[block].terminator = match terminator {
            Terminator::Jump(edge) => self
                .copy_of_terminator(block, &edge)
                .unwrap_or(Terminator::Jump(edge)),
            Terminator::Invoke {
                edges: [normal, unwind],
                ..
            } if let Some(on_throw) = self.bare_resume(&unwind) => {
                let last = *self.function[block]
                    .instructions
                    .last()
                    .expect("an invoke follows a call");
                if let Operation::Call(call) = self.function[last].operation {
                    self.function[call].on_throw = on_throw;
                }
                self.changed = true;
                Terminator::Jump(normal)
            }
            other => other,
        };
    }

    /// The edge on which control must leave the target of `edge`, if nothing happens there.
    fn skip(&mut self, source: Block, edge: &Edge) -> Option<Edge> {
        let target = &self.function[edge.block];
        if !self.is_skippable[edge.block.index()] || edge.block == source || target.is_cold {
            return None;
        }
        let mut results = SmallVec::<[(Value, Operation); EVALUATION_LIMIT]>::new();
        let known = |results: &[(Value, Operation)], value: Value| match results
            .iter()
            .find(|(of, _)| *of == value)
        {
            Some(&(_, result)) => result,
            None => self.function[self.function.passed_by(edge, value)].operation,
        };
        for &value in &target.instructions {
            let instruction = &self.function[value];
            let result = evaluate(self.function, instruction.operation, instruction.ty, |v| {
                known(&results, v)
            })?;
            results.push((value, result));
        }
        let mut further = match target.terminator {
            Terminator::Jump(ref further) => further.clone(),
            Terminator::Branch {
                condition: value, ..
            }
            | Terminator::Switch { value, .. } => {
                let Operation::Integer(outcome) = known(&results, value) else {
                    return None;
                };
                self.changed = true;
                target.terminator.edge_for(outcome).clone()
            }
            _ => return None,
        };
        for argument in &mut further.arguments {
            *argument = match results.iter().find(|(of, _)| of == argument) {
                Some(&(_, result)) => {
                    self.function
                        .add_value(result, self.function[*argument].ty, self.function.span)
                }
                None => self.function.passed_by(edge, *argument),
            };
        }
        Some(further)
    }

    /// A jump to a bare branch on a parameter becomes that branch, which then tests the argument where it is made.
    fn copy_of_terminator(&mut self, source: Block, edge: &Edge) -> Option<Terminator> {
        let target = &self.function[edge.block];
        let Terminator::Branch { condition, .. } = target.terminator else {
            return None;
        };
        let is_bare = self.is_skippable[edge.block.index()]
            && target.instructions.is_empty()
            && edge.block != source;
        let mut terminator = (is_bare && target.parameters.contains(&condition))
            .then(|| target.terminator.clone())?;
        terminator.for_each_use_mut(|value| *value = self.function.passed_by(edge, *value));
        self.changed = true;
        Some(terminator)
    }

    /// What a call can do without its landing pad, if that only passes the exception on.
    fn bare_resume(&self, unwind: &Edge) -> Option<OnThrow> {
        let pad = &self.function[unwind.block];
        let Terminator::Resume {
            exception,
            terminates,
            ..
        } = pad.terminator
        else {
            return None;
        };
        let is_bare = pad.instructions.is_empty()
            && self.function[self.function.passed_by(unwind, exception)]
                .operation
                .is_thrown();
        is_bare.then_some(if terminates {
            OnThrow::Terminate
        } else {
            OnThrow::Unwind
        })
    }
}

fn join_blocks(function: &mut Function) {
    let order = function.reverse_postorder();
    let mut arrivals = vec![0u32; function.blocks.len()];
    for &block in &order {
        function[block]
            .terminator
            .edges()
            .iter()
            .for_each(|edge| arrivals[edge.block.index()] += 1);
    }
    let mut replacements = Replacements::default();
    for block in order {
        while let Terminator::Jump(edge) = &function[block].terminator
            && arrivals[edge.block.index()] == 1
        {
            let (next, arguments) = (edge.block, edge.arguments.clone());
            let mut absorbed = function[next].take();
            for (&parameter, argument) in absorbed.parameters.iter().zip(arguments) {
                replacements.insert(parameter, argument);
            }
            let body = &mut function[block];
            body.instructions.append(&mut absorbed.instructions);
            body.is_cold |= absorbed.is_cold && block != Block::ENTRY;
            (body.terminator, body.span) = (absorbed.terminator, absorbed.span);
        }
    }
    replacements.apply(function);
}

//! Finds the pointers that an expression has in hand while it makes a call, as `f(new T, g())` has during that of `g`.
//!
//! Values are numbered in the order of the source, and only slots carry them back to the start of a loop. So a value
//! is in hand from its own number to that of its last use.

use rustc_hash::FxHashMap;

use crate::ir::{self, Access, Block, Function, Operation, Value};
use crate::lower::emitter::Emitter;

/// How a value may lead to a block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    /// It does not, or a root does so too.
    None,
    Possible,
    /// It comes from a pointer that a call has returned, which no memory may hold yet.
    Fresh,
}

#[derive(Default)]
pub(super) struct InFlight {
    is_crossed: Vec<bool>,
    /// The fresh pointers that are in hand during a call are numbered. Each is taken up at one instruction, and put
    /// down, as `None`, at another.
    changes: FxHashMap<Value, Vec<(u64, Option<Value>)>>,
    fresh_count: u64,
}

impl InFlight {
    pub fn crosses(&self, instruction: Value) -> bool {
        self.is_crossed[instruction.index()]
    }

    pub fn fresh_count(&self) -> u64 {
        self.fresh_count
    }

    pub fn changes_after(&self, instruction: Value) -> impl Iterator<Item = (u64, Option<Value>)> {
        self.changes
            .get(&instruction)
            .into_iter()
            .flatten()
            .copied()
    }

    fn add_fresh(&mut self, pointer: Value, last_use: Value) {
        for (instruction, held) in [(pointer, Some(pointer)), (last_use, None)] {
            let changes = self.changes.entry(instruction).or_default();
            changes.push((self.fresh_count, held));
        }
        self.fresh_count += 1;
    }
}

/// By value, the number of its last use. A terminator comes just after the instructions of its block.
fn last_uses(function: &Function) -> Vec<usize> {
    let mut last_uses = vec![0; function.values.len()];
    for block in &function.blocks {
        let mut note = |used: Value, user: usize| {
            last_uses[used.index()] = user.max(last_uses[used.index()]);
        };
        for &user in &block.instructions {
            function.for_each_operand(user, |used| note(used, user.index()));
        }
        let last = block.instructions.last();
        let end = last.map_or(function.values.len(), |last| last.index() + 1);
        block.terminator.for_each_use(|used| note(used, end));
    }
    last_uses
}

impl Emitter<'_, '_> {
    pub(super) fn pointers_in_flight(&self) -> InFlight {
        let mut calls: Vec<_> = self.checks.calls.keys().copied().collect();
        calls.sort();
        let (mut in_flight, mut leads) = (InFlight::default(), Vec::new());
        let mut furthest_use = 0;
        for (index, last_use) in last_uses(&self.builder.function).into_iter().enumerate() {
            let value = Value::new(index);
            let lead = self.lead_of(value, &leads);
            leads.push(lead);
            in_flight.is_crossed.push(furthest_use > index);
            if lead == Lead::None {
                continue;
            }
            furthest_use = furthest_use.max(last_use);
            let next_call = calls.get(calls.partition_point(|&call| call <= value));
            if lead == Lead::Fresh && next_call.is_some_and(|call| call.index() < last_use) {
                in_flight.add_fresh(value, Value::new(last_use));
            }
        }
        in_flight
    }

    /// `leads` has those of the earlier values.
    fn lead_of(&self, value: Value, leads: &[Lead]) -> Lead {
        let function = &self.builder.function;
        let is_wide_enough = matches!(function[value].ty, ir::Type::I64 | ir::Type::I128);
        if !is_wide_enough || self.checks.referents.contains(&value) {
            return Lead::None;
        }
        let facts = self.checks.calls.get(&value);
        // In a coroutine, later values have taken the place of some operands.
        let lead_of = |operand: Value| *leads.get(operand.index()).unwrap_or(&Lead::Possible);
        match function[value].operation {
            Operation::Load { access, .. } if access == Access::BOOKKEEPING => Lead::None,
            Operation::Parameter if function[Block::ENTRY].parameters.contains(&value) => {
                Lead::None
            }
            Operation::Call(_) if facts.is_some_and(|facts| facts.returns_pointer) => Lead::Fresh,
            Operation::Load { .. }
            | Operation::Parameter
            | Operation::Call(_)
            | Operation::SecondResult(_)
            | Operation::Atomic(_) => Lead::Possible,
            _ => {
                let mut lead = Lead::None;
                function.for_each_operand(value, |operand| lead = lead.max(lead_of(operand)));
                lead
            }
        }
    }
}

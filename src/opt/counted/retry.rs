//! Lets a fast loop step over one element that it needs as an invariant, as in `row[j] -= row[k] * pivot[j]`.
//!
//! The fast loop stops short of that element. The original loop then takes only a few iterations, the one that stores
//! there among them, and goes back to the tests, which now find the element behind them.
//!
//! The rule: the tests may be run at the start of any iteration, since they assume nothing of those before it.

use super::fast_loop::FastLoop;
use super::induction::{CountedLoop, MemoryAccess};
use crate::ir::{
    BinaryOperator, Block, Builder, Comparison, Edge, Function, Operation, Type, Value,
};

/// Each invariant load that seems to be from the same array as a store that moves, with that store.
pub(super) fn obstacles(
    function: &Function,
    counted: &CountedLoop,
) -> Vec<(MemoryAccess, MemoryAccess)> {
    let array_of = |access: &MemoryAccess| {
        let array = match function[access.address].operation {
            Operation::Binary(BinaryOperator::Add, array, _) => array,
            _ => access.address,
        };
        counted
            .evolution(function, array)
            .map(|evolution| evolution.estimate)
    };
    let loads = counted
        .accesses
        .iter()
        .filter(|load| counted.is_invariant_load(load));
    let pairs = loads.flat_map(|load| {
        counted
            .stores_reaching(load)
            .map(move |store| (*load, *store))
    });
    pairs
        .filter(|(load, store)| {
            counted.step(store.address) != Some(0) && array_of(load) == array_of(store)
        })
        .collect()
}

impl FastLoop<'_> {
    /// How many iterations a store can take with another to spare, before it comes to a load. If it has passed the
    /// load, the distance wraps round to a huge one.
    pub fn iterations_before(&mut self, load: &MemoryAccess, store: &MemoryAccess) -> Value {
        let step = self.counted.step(store.address).expect("the store moves");
        let (loaded, stored) = (self.first_address(load), self.first_address(store));
        let (from, to) = if step > 0 {
            (stored, loaded)
        } else {
            (loaded, stored)
        };
        let distance = self.builder.binary(BinaryOperator::Subtract, to, from);
        let steps =
            self.builder
                .binary_immediate(BinaryOperator::UnsignedDivide, distance, step.abs());
        let is_there = self.builder.compare_immediate(Comparison::Equal, steps, 0);
        let fewer = self.builder.offset(steps, -1);
        self.builder.select(is_there, steps, fewer)
    }
}

/// Makes the original loop go to `tests` after as many iterations as a new last parameter of its header says.
pub(super) fn count_down_to(tests: Block, builder: &mut Builder, counted: &CountedLoop) {
    let allowed = builder.block_parameter(counted.header, Type::I64);
    let (latch, count_down) = (
        counted.blocks[counted.blocks.len() - 1],
        builder.new_block(),
    );
    let mut edges = builder.function[latch].terminator.edges_mut().iter_mut();
    let back = edges
        .find(|edge| edge.block == counted.header)
        .expect("it jumps back");
    let mut again = std::mem::replace(back, count_down.into());

    builder.switch_to(count_down);
    let retry = Edge::new(tests, &again.arguments);
    let left = builder.offset(allowed, -1);
    again.arguments.push(left);
    builder.branch(left, again, retry);
}

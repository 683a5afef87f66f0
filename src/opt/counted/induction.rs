//! Induction analysis: finds the values of a loop that grow by a constant step, and the tests that count iterations.
//!
//! The rule: a value with step `s` is `first + k * s` in iteration `k`, in its own wrapping arithmetic. Three things are
//! assumed here, which `fast_loop` tests at run time: that an index does not wrap before it is extended, that no store
//! reaches a load from a fixed address, and that a variable which follows another value starts in step with it.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::paths::Paths;
use crate::ir::{
    BinaryOperator, Block, Comparison, Conversion, Edge, Function, Operation, Terminator, Type,
    UnaryOperator, Value,
};
use crate::opt::alias::{Aliases, Place};
use crate::opt::loops::{Loop, Loops};
use crate::opt::readable::is_readable_after;

const INSTRUCTION_LIMIT: usize = 160;
const BLOCK_LIMIT: usize = 16;
/// With steps below this, no product of a step and a count overflows.
const STEP_LIMIT: i64 = 1 << 20;
/// How many instructions deep to look into what is computed before the loop.
const ESTIMATE_DEPTH: u32 = 4;

pub(super) struct CountedLoop<'a> {
    pub preheader: Block,
    pub header: Block,
    /// In reverse postorder, so the one that jumps back is last.
    pub blocks: &'a [Block],
    pub paths: Paths,
    pub aliases: &'a Aliases<'a>,
    pub variables: Vec<Variable>,
    /// In the order of the blocks.
    pub accesses: Vec<MemoryAccess>,
    pub exits: Vec<Exit>,
    /// How many instructions it has.
    pub size: usize,
    /// Values from this one on were made after the analysis.
    pub first_new: Value,
    /// Every value of the loop, with its evolution if it has one.
    values: FxHashMap<Value, Option<Evolution>>,
}

/// A parameter of the header.
#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub parameter: Value,
    pub initial: Value,
    pub next: Value,
}

#[derive(Clone, Copy)]
pub(super) struct Evolution {
    pub step: i64,
    /// The first value, with arbitrary numbers standing in for whatever is unknown. If two estimates are close, the
    /// values are very likely just as close. Nothing relies on that without a test.
    pub estimate: i64,
}

#[derive(Clone, Copy)]
pub(super) struct MemoryAccess {
    pub instruction: Value,
    pub block: Block,
    pub address: Value,
    pub offset: i32,
    pub ty: Type,
    pub stored: Option<Value>,
    pub place: Place,
}

/// A branch out of the loop, which every iteration comes to.
pub(super) struct Exit {
    pub block: Block,
    pub condition: Value,
    /// The loop goes on if the condition is this.
    pub stays_if: bool,
    /// None if the condition never changes.
    pub count: Option<Count>,
}

/// The loop goes on while `tested` has not reached `bound`, or with `is_inclusive`, has not passed it.
#[derive(Clone, Copy)]
pub(super) struct Count {
    pub tested: Value,
    /// None for zero.
    pub bound: Option<Value>,
    /// How much nearer they come in each iteration, with the sign of the step of `tested`.
    pub step: i64,
    pub is_inclusive: bool,
}

impl<'a> CountedLoop<'a> {
    pub fn analyze(
        function: &Function,
        loops: &Loops,
        current: &'a Loop,
        aliases: &'a Aliases<'a>,
    ) -> Option<Self> {
        let size = current
            .blocks
            .iter()
            .map(|&block| function[block].instructions.len())
            .sum();
        let mut latches = loops.latches(current);
        let latch = latches.next().filter(|_| latches.next().is_none())?;
        if size > INSTRUCTION_LIMIT || current.blocks.len() > BLOCK_LIMIT {
            return None;
        }
        let entry = &function[current.preheader].terminator.edges()[0];
        let back = function[latch]
            .terminator
            .edges()
            .iter()
            .find(|edge| edge.block == current.header)?;
        let variables = function[current.header]
            .parameters
            .iter()
            .zip(entry.arguments.iter().zip(&back.arguments));
        let mut counted = CountedLoop {
            preheader: current.preheader,
            header: current.header,
            blocks: &current.blocks,
            paths: Paths::new(function, &current.blocks),
            aliases,
            variables: variables
                .map(|(&parameter, (&initial, &next))| Variable {
                    parameter,
                    initial,
                    next,
                })
                .collect(),
            accesses: find_accesses(function, &current.blocks, aliases)?,
            exits: Vec::new(),
            size,
            first_new: Value::new(function.values.len()),
            values: FxHashMap::default(),
        };
        counted.find_evolutions(function, loops);
        counted.exits = counted.find_exits(function)?;
        let is_counted = counted.exits.iter().any(|exit| exit.count.is_some());
        (is_counted && !counted.accesses.is_empty()).then_some(counted)
    }

    pub fn contains(&self, value: Value) -> bool {
        self.values.contains_key(&value)
    }

    /// The step of a value that has one. It is 0 for whatever is computed before the loop.
    pub fn step(&self, value: Value) -> Option<i64> {
        match self.values.get(&value) {
            Some(evolution) => evolution.map(|evolution| evolution.step),
            None => Some(0),
        }
    }

    pub fn evolution(&self, function: &Function, value: Value) -> Option<Evolution> {
        match self.values.get(&value) {
            Some(&evolution) => evolution,
            None => Some(evolution_before_loop(function, value, ESTIMATE_DEPTH)),
        }
    }

    /// Whether an access is a load that gives the same value in every iteration.
    pub fn is_invariant_load(&self, access: &MemoryAccess) -> bool {
        access.stored.is_none() && self.step(access.instruction) == Some(0)
    }

    /// The stores that may change what a load reads.
    pub fn stores_reaching(&self, load: &MemoryAccess) -> impl Iterator<Item = &MemoryAccess> {
        self.accesses.iter().filter(|store| {
            store.stored.is_some() && self.aliases.may_overlap(&load.place, &store.place)
        })
    }

    /// The edge that a block takes if the loop goes on, if its other one leaves the loop.
    pub fn staying_edge<'f>(&self, function: &'f Function, block: Block) -> Option<&'f Edge> {
        let exit = self.exits.iter().find(|exit| exit.block == block)?;
        Some(&function[block].terminator.edges()[usize::from(!exit.stays_if)])
    }

    /// Starts by hoping that every load from a fixed address is invariant, and gives up on them one by one.
    fn find_evolutions(&mut self, function: &Function, loops: &Loops) {
        let mut invariant_loads: FxHashSet<Value> = self
            .accesses
            .iter()
            .filter(|access| access.stored.is_none())
            .map(|load| load.instruction)
            .collect();
        loop {
            self.find_inductions(function);
            self.propagate(function, &invariant_loads);
            while self.find_followers(function) {
                self.propagate(function, &invariant_loads);
            }
            let refuted = self.accesses.iter().filter(|load| {
                self.is_invariant_load(load) && !self.may_load_early(function, loops, load)
            });
            let count = invariant_loads.len();
            refuted.for_each(|load| _ = invariant_loads.remove(&load.instruction));
            if invariant_loads.len() == count {
                return;
            }
        }
    }

    /// Starts afresh, from the variables that each iteration adds a constant to.
    fn find_inductions(&mut self, function: &Function) {
        for &block in self.blocks {
            let body = &function[block];
            self.values.extend(
                body.parameters
                    .iter()
                    .chain(&body.instructions)
                    .map(|&value| (value, None)),
            );
        }
        for &Variable {
            parameter,
            initial,
            next,
        } in &self.variables
        {
            if let Operation::Binary(BinaryOperator::Add, left, right) = function[next].operation
                && left == parameter
                && is_word(function[parameter].ty)
                && let Some(step) = function.as_integer(right).filter(|&step| is_small(step))
            {
                let estimate = evolution_before_loop(function, initial, ESTIMATE_DEPTH).estimate;
                self.values
                    .insert(parameter, Some(Evolution { step, estimate }));
            }
        }
    }

    /// Finds variables that get a value with a step, such as a vector's `begin` that was reloaded to test for the end.
    fn find_followers(&mut self, function: &Function) -> bool {
        let mut found = false;
        for &Variable {
            parameter, next, ..
        } in &self.variables
        {
            if self.step(parameter).is_none()
                && is_word(function[parameter].ty)
                && self.contains(next)
                && let Some(Evolution { step, estimate }) = self.evolution(function, next)
            {
                let estimate = estimate.wrapping_sub(step);
                self.values
                    .insert(parameter, Some(Evolution { step, estimate }));
                found = true;
            }
        }
        found
    }

    fn propagate(&mut self, function: &Function, invariant_loads: &FxHashSet<Value>) {
        for &value in self
            .blocks
            .iter()
            .flat_map(|&block| &function[block].instructions)
        {
            let of = |operand| self.evolution(function, operand);
            let evolution = match function[value].operation {
                Operation::Load {
                    address, offset, ..
                } => of(address)
                    .filter(|address| address.step == 0 && invariant_loads.contains(&value))
                    .map(|address| unknown(address.estimate.wrapping_add(offset.into()))),
                _ => linear(function, value, of).or_else(|| {
                    let mut is_invariant = function.can_hoist(value);
                    function.for_each_operand(value, |operand| {
                        is_invariant &= self.step(operand) == Some(0)
                    });
                    is_invariant.then(|| unknown(value))
                }),
            };
            self.values.insert(value, evolution);
        }
    }

    /// Whether a load from a fixed address can be made before the loop, given a test that no store reaches it.
    fn may_load_early(&self, function: &Function, loops: &Loops, load: &MemoryAccess) -> bool {
        let start = |access: &MemoryAccess| {
            let address = self.evolution(function, access.address)?;
            Some((
                address.step,
                address.estimate.wrapping_add(access.offset.into()),
            ))
        };
        let can_be_tested =
            self.stores_reaching(load)
                .all(|store| match (start(store), start(load)) {
                    (Some((_, stored)), Some((_, loaded))) => !(1 - load.place.size
                        ..store.place.size)
                        .contains(&loaded.wrapping_sub(stored)),
                    _ => false,
                });
        // With no way out before the end, it is enough that each arm of a branch makes the same load.
        let is_same = |other: &&MemoryAccess| {
            other.place.is(&load.place) && (other.block == load.block || !self.paths.has_early_exit)
        };
        let blocks = self
            .accesses
            .iter()
            .filter(is_same)
            .map(|other| other.block);
        let is_readable = || {
            !self.contains(load.address)
                && is_readable_after(
                    self.preheader,
                    &load.place,
                    function,
                    &loops.flow,
                    self.aliases,
                )
        };
        can_be_tested && (self.paths.all_pass_one_of(blocks) || is_readable())
    }

    fn find_exits(&self, function: &Function) -> Option<Vec<Exit>> {
        let stays = |edge: &Edge| self.blocks.contains(&edge.block);
        let leaving = self
            .blocks
            .iter()
            .filter(|&&block| !function[block].terminator.edges().iter().all(stays));
        leaving
            .map(|&block| {
                let Terminator::Branch {
                    condition,
                    ref edges,
                } = function[block].terminator
                else {
                    return None;
                };
                let stays_if = stays(&edges[0]);
                let count = match self.step(condition) {
                    Some(0) => None,
                    _ => Some(self.count_of(function, condition, stays_if)?),
                };
                self.paths.all_pass_one_of([block]).then_some(Exit {
                    block,
                    condition,
                    stays_if,
                    count,
                })
            })
            .collect()
    }

    fn count_of(&self, function: &Function, condition: Value, stays_if: bool) -> Option<Count> {
        use Comparison::*;
        let (comparison, tested, bound) = match function[condition].operation {
            Operation::Compare(comparison, left, right) if self.step(left) == Some(0) => {
                (comparison.swapped(), right, Some(left))
            }
            Operation::Compare(comparison, left, right) => (comparison, left, Some(right)),
            _ => (NotEqual, condition, None),
        };
        // The bound may come to meet it, as when an array is reversed.
        let (own_step, bound_step) = (
            self.step(tested)?,
            bound.map_or(Some(0), |bound| self.step(bound))?,
        );
        let step =
            Some(own_step - bound_step).filter(|_| own_step != 0 && own_step * bound_step <= 0)?;
        let is_inclusive = match (
            if stays_if {
                comparison
            } else {
                comparison.negated()
            },
            step > 0,
        ) {
            (NotEqual, _) | (Less | UnsignedLess, true) | (Greater | UnsignedGreater, false) => {
                false
            }
            (LessOrEqual | UnsignedLessOrEqual, true)
            | (GreaterOrEqual | UnsignedGreaterOrEqual, false) => true,
            _ => return None,
        };
        Some(Count {
            tested,
            bound,
            step,
            is_inclusive,
        })
    }
}

/// Gives nothing if the loop does more than compute, load and store.
fn find_accesses(
    function: &Function,
    blocks: &[Block],
    aliases: &Aliases,
) -> Option<Vec<MemoryAccess>> {
    let mut accesses = Vec::new();
    for &block in blocks {
        for &instruction in &function[block].instructions {
            let (address, offset, stored) = match function[instruction].operation {
                Operation::Load {
                    address, offset, ..
                } => (address, offset, None),
                Operation::Store {
                    address,
                    offset,
                    value,
                    ..
                } => (address, offset, Some(value)),
                Operation::Binary(..) => continue,
                _ if function.can_hoist(instruction) => continue,
                _ => return None,
            };
            let place = aliases
                .place_of(function, instruction)
                .filter(|place| !place.access.is_volatile && offset.unsigned_abs() < 1 << 28)?;
            let ty = function[stored.unwrap_or(instruction)].ty;
            accesses.push(MemoryAccess {
                instruction,
                block,
                address,
                offset,
                ty,
                stored,
                place,
            });
        }
    }
    Some(accesses)
}

/// The evolution of a sum, of a multiple, or of a change of width.
fn linear(
    function: &Function,
    value: Value,
    of: impl Fn(Value) -> Option<Evolution>,
) -> Option<Evolution> {
    let ty = Some(function[value].ty).filter(|&ty| is_word(ty))?;
    let times = |operand: Value, factor: i64| {
        let Evolution { step, estimate } = of(operand)?;
        Some((step.wrapping_mul(factor), estimate.wrapping_mul(factor)))
    };
    let sum = |left: (i64, i64), right: (i64, i64)| {
        (left.0.wrapping_add(right.0), left.1.wrapping_add(right.1))
    };
    let (step, estimate) = match function[value].operation {
        Operation::Binary(BinaryOperator::Add, left, right) => {
            sum(times(left, 1)?, times(right, 1)?)
        }
        Operation::Binary(BinaryOperator::Subtract, left, right) => {
            sum(times(left, 1)?, times(right, -1)?)
        }
        Operation::Binary(BinaryOperator::Multiply, left, right) => {
            match function.as_integer(right) {
                Some(factor) => times(left, factor)?,
                None => times(left, of(right).filter(|right| right.step == 0)?.estimate)
                    .filter(|_| of(left).is_some_and(|left| left.step == 0))?,
            }
        }
        Operation::Binary(BinaryOperator::ShiftLeft, left, count) => {
            times(left, 1 << (function.as_integer(count)? as u32 % ty.bits()))?
        }
        Operation::Unary(UnaryOperator::Negate, operand) => times(operand, -1)?,
        Operation::Convert(Conversion::Truncate, operand) => times(operand, 1)?,
        // Narrower integers are too likely to wrap.
        Operation::Convert(Conversion::SignExtend | Conversion::ZeroExtend, operand)
            if function[operand].ty == Type::I32 =>
        {
            times(operand, 1)?
        }
        _ => return None,
    };
    let step = ty.wrap(step);
    is_small(step).then_some(Evolution { step, estimate })
}

fn evolution_before_loop(function: &Function, value: Value, depth: u32) -> Evolution {
    let moved = |start: Evolution, offset: i32| start.estimate.wrapping_add(offset.into());
    let estimate = match function[value].operation {
        Operation::Integer(integer) => integer,
        Operation::SlotAddress(slot, offset) => moved(unknown(("slot", slot)), offset),
        Operation::SymbolAddress(symbol, offset) => moved(unknown(("symbol", symbol)), offset),
        _ => {
            let of =
                |operand| (depth > 0).then(|| evolution_before_loop(function, operand, depth - 1));
            return linear(function, value, of).unwrap_or_else(|| unknown(value));
        }
    };
    Evolution { step: 0, estimate }
}

/// An invariant of which nothing is known but that it is the same wherever `identity` is.
fn unknown(identity: impl std::hash::Hash) -> Evolution {
    // The hash alone is nearly linear, which would make sums of unknowns collide.
    let hash = FxBuildHasher.hash_one(identity);
    Evolution {
        step: 0,
        estimate: FxBuildHasher.hash_one(hash.wrapping_mul(hash | 1) ^ 0x5bd1) as i64,
    }
}

fn is_word(ty: Type) -> bool {
    matches!(ty, Type::I8 | Type::I16 | Type::I32 | Type::I64)
}

fn is_small(step: i64) -> bool {
    (-STEP_LIMIT..STEP_LIMIT).contains(&step)
}

//! Writes what every fast loop has: the tests in front of it, its counters, and the way on to the original loop.
//!
//! Addresses are strength-reduced here. Whatever the program did to an index, an access with a step becomes its first
//! address plus a counter of bytes, and accesses at a fixed distance from each other share that address.
//!
//! Nothing leads to the new blocks until [`FastLoop::resume`], so an attempt can be given up at any point before that.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::induction::{Count, CountedLoop, MemoryAccess, Variable};
use super::retry;
use crate::ir::{
    BinaryOperator, Block, Builder, Comparison, Conversion, Edge, Operation, Terminator, Type,
    Value,
};

/// Longer loops are left to the original, which keeps the arithmetic of the tests far from overflow.
const ITERATION_LIMIT: i64 = 1 << 31;
/// Accesses that start this close together belong to one stream. Fixed addresses must be closer, since an array may
/// lie between two members.
const MOVING_DISTANCE_LIMIT: u64 = 4096;
const FIXED_DISTANCE_LIMIT: u64 = 32;

pub(super) struct FastLoop<'a> {
    pub builder: &'a mut Builder,
    pub counted: &'a CountedLoop<'a>,
    /// How many of the original's iterations it takes at a time. It is a power of two.
    pub width: i64,
    /// How many it takes in all.
    pub iterations: Value,
    pub streams: Vec<Stream>,
    /// For each load or store whose address has a step.
    positions: FxHashMap<Value, Position>,
    /// What each value with a step is in the first iteration.
    firsts: FxHashMap<Value, Value>,
    /// The first of the tests. Its parameters are the loop's variables.
    start: Block,
    /// Loads that the fast loop must stop short of, each with the store that would reach it.
    obstacles: Vec<(MemoryAccess, MemoryAccess)>,
    /// Where a test that fails goes, and where one went up to the test that there are enough iterations.
    fallback: Block,
    too_few: Block,
    /// The block after the last test.
    setup: Block,
    body: Block,
    /// Each is its step times the number of iterations that have been taken.
    counters: SmallVec<[(i64, Value); 4]>,
    initial_arguments: Vec<Value>,
}

/// Accesses that move through memory together.
#[derive(Clone, Copy)]
pub(super) struct Stream {
    pub base: Value,
    pub step: i64,
    estimate: i64,
    /// The bytes that the first iteration touches, from `base`.
    pub extent: (i64, i64),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub stream: usize,
    pub offset: i64,
}

impl<'a> FastLoop<'a> {
    /// Writes the tests that induction analysis asks for. More may follow.
    pub fn begin(builder: &'a mut Builder, counted: &'a CountedLoop<'a>, width: i64) -> Self {
        let [start, fallback, body] = [(); 3].map(|()| builder.new_block());
        let firsts = counted
            .variables
            .iter()
            .map(|variable| {
                (
                    variable.parameter,
                    builder.block_parameter(start, builder.type_of(variable.parameter)),
                )
            })
            .collect();
        let obstacles = retry::obstacles(&builder.function, counted);
        builder.switch_to(start);
        let mut fast = FastLoop {
            iterations: builder.integer(Type::I64, 0),
            builder,
            counted,
            width,
            streams: Vec::new(),
            positions: FxHashMap::default(),
            firsts,
            obstacles,
            start,
            fallback,
            too_few: fallback,
            setup: start,
            body,
            counters: SmallVec::new(),
            initial_arguments: Vec::new(),
        };
        fast.rehearse_first_iteration();
        fast.count_iterations();
        fast.fallback = fast.builder.new_block();
        fast.require_variables_in_step();
        fast.require_no_wrapping();
        counted
            .accesses
            .iter()
            .for_each(|access| fast.find_stream(access));
        fast.require_invariant_loads_untouched();
        fast
    }

    pub fn first(&self, value: Value) -> Value {
        *self.firsts.get(&value).unwrap_or(&value)
    }

    pub fn position(&self, access: Value) -> Option<Position> {
        self.positions.get(&access).copied()
    }

    /// Leaves the loop to the original unless `left` and `right` compare so.
    pub fn require(&mut self, comparison: Comparison, left: Value, right: Value) {
        let holds = self.builder.compare(comparison, left, right);
        self.setup = self.builder.new_block();
        self.builder.branch(holds, self.setup, self.fallback);
        self.builder.switch_to(self.setup);
    }

    pub fn require_immediate(&mut self, comparison: Comparison, left: Value, right: i64) {
        let right = self.builder.integer(self.builder.type_of(left), right);
        self.require(comparison, left, right);
    }

    /// Computes the values that have steps, in the loop's order, and so makes no load that the loop would not make.
    fn rehearse_first_iteration(&mut self) {
        let counted = self.counted;
        // Loads that came after stores which have not been made here, so that their values may be stale.
        let mut doubtful: Vec<usize> = Vec::new();
        let mut has_passed_exit = false;
        for &block in counted.blocks {
            for value in self.builder.function[block].instructions.clone() {
                if counted.step(value).is_none() {
                    continue;
                }
                if let Some(index) = counted
                    .accesses
                    .iter()
                    .position(|load| load.instruction == value)
                {
                    if has_passed_exit || counted.contains(counted.accesses[index].address) {
                        std::mem::take(&mut doubtful)
                            .into_iter()
                            .for_each(|load| self.require_fresh_at_first(load));
                    }
                    doubtful.push(index);
                }
                self.copy_for_first_iteration(value);
            }
            if let Some(exit) = counted.exits.iter().find(|exit| exit.block == block) {
                if counted.step(exit.condition).is_none() {
                    self.copy_for_first_iteration(exit.condition);
                }
                let stays = if exit.stays_if {
                    Comparison::NotEqual
                } else {
                    Comparison::Equal
                };
                self.require_immediate(stays, self.first(exit.condition), 0);
                has_passed_exit = true;
            }
        }
    }

    fn copy_for_first_iteration(&mut self, value: Value) {
        let mut instruction = self.builder.function[value];
        instruction
            .operation
            .for_each_operand_mut(|operand| *operand = self.first(*operand));
        if let Operation::Load { access, .. } = &mut instruction.operation {
            *access = access.speculated();
        }
        let copy = self.builder.push(instruction.operation, instruction.ty);
        self.firsts.insert(value, copy);
    }

    pub fn first_address(&mut self, access: &MemoryAccess) -> Value {
        self.builder
            .offset(self.first(access.address), access.offset.into())
    }

    /// The first iteration is known to pass every test, so each distance to a bound is positive.
    fn count_iterations(&mut self) {
        let counts = self.counted.exits.iter().filter_map(|exit| exit.count);
        let mut counts: Vec<_> = counts.map(|count| self.passes_of(count)).collect();
        for (load, store) in self.obstacles.clone() {
            counts.push(self.iterations_before(&load, &store));
        }
        let least = counts.into_iter().reduce(|least, count| {
            let is_less = self.builder.compare(Comparison::UnsignedLess, count, least);
            self.builder.select(is_less, count, least)
        });
        let least = least.expect("the loop is counted");
        let excess = self.builder.offset(least, -self.width);
        self.require_immediate(Comparison::UnsignedLess, excess, ITERATION_LIMIT);
        self.iterations = self
            .builder
            .binary_immediate(BinaryOperator::And, least, -self.width);
    }

    /// How many times in a row a test is sure to pass.
    fn passes_of(
        &mut self,
        Count {
            tested,
            bound,
            step,
            is_inclusive,
        }: Count,
    ) -> Value {
        let tested = self.first(tested);
        let bound = match bound {
            Some(bound) => self.first(bound),
            None => self.builder.integer(self.builder.type_of(tested), 0),
        };
        let (from, to) = if step > 0 {
            (tested, bound)
        } else {
            (bound, tested)
        };
        let distance = self.builder.binary(BinaryOperator::Subtract, to, from);
        let distance = self.builder.resize(distance, false, Type::I64);
        let room = self
            .builder
            .offset(distance, if is_inclusive { 0 } else { -1 });
        let steps = self
            .builder
            .binary_immediate(BinaryOperator::UnsignedDivide, room, step.abs());
        self.builder.offset(steps, 1)
    }

    fn require_variables_in_step(&mut self) {
        for &Variable {
            parameter, next, ..
        } in &self.counted.variables
        {
            if let Some(step) = self.counted.step(parameter) {
                let second =
                    self.builder
                        .binary_immediate(BinaryOperator::Add, self.first(parameter), step);
                self.require(Comparison::Equal, self.first(next), second);
            }
        }
    }

    /// Signed arithmetic wraps too, so an extended index has a step only if its last value still fits the narrow type.
    fn require_no_wrapping(&mut self) {
        // The iteration after the fast loop counts too, if it is sure to run to its end.
        let count = self.builder.offset(
            self.iterations,
            -i64::from(self.counted.paths.has_early_exit),
        );
        for &block in self.counted.blocks {
            for value in self.builder.function[block].instructions.clone() {
                let operation = self.builder.function[value].operation;
                if let Operation::Convert(
                    extension @ (Conversion::SignExtend | Conversion::ZeroExtend),
                    narrow,
                ) = operation
                    && self.counted.step(value).is_some_and(|step| step != 0)
                {
                    let last = self.after_iterations(value, count);
                    let narrowed = self
                        .builder
                        .resize(last, false, self.builder.type_of(narrow));
                    let extended =
                        self.builder
                            .convert(extension, narrowed, self.builder.type_of(value));
                    self.require(Comparison::Equal, extended, last);
                }
            }
        }
    }

    /// What a value with a step is after `count` iterations.
    pub fn after_iterations(&mut self, value: Value, count: Value) -> Value {
        let step = self.counted.step(value).expect("it has a step");
        let count = self
            .builder
            .resize(count, false, self.builder.type_of(value));
        let growth = self
            .builder
            .binary_immediate(BinaryOperator::Multiply, count, step);
        self.builder
            .binary(BinaryOperator::Add, self.first(value), growth)
    }

    fn find_stream(&mut self, access: &MemoryAccess) {
        let Some(evolution) = self
            .counted
            .evolution(&self.builder.function, access.address)
        else {
            return;
        };
        let (step, address) = (evolution.step, self.first_address(access));
        let estimate = evolution.estimate.wrapping_add(access.offset.into());
        let limit = if step == 0 {
            FIXED_DISTANCE_LIMIT
        } else {
            MOVING_DISTANCE_LIMIT
        };
        let is_near = |stream: &Stream| {
            stream.step == step && estimate.wrapping_sub(stream.estimate).unsigned_abs() <= limit
        };
        let stream = self.streams.iter().position(is_near).unwrap_or_else(|| {
            self.streams.push(Stream {
                base: address,
                step,
                estimate,
                extent: (0, 0),
            });
            self.streams.len() - 1
        });
        let Stream {
            base,
            extent,
            estimate: start,
            ..
        } = &mut self.streams[stream];
        let offset = estimate.wrapping_sub(*start);
        *extent = (
            extent.0.min(offset),
            extent.1.max(offset + access.place.size),
        );
        let expected = self.builder.offset(*base, offset);
        self.require(Comparison::Equal, address, expected);
        self.positions
            .insert(access.instruction, Position { stream, offset });
    }

    // The loop itself.

    /// Ends the tests, and goes on in the body.
    pub fn enter_body(&mut self) {
        let steps = self
            .streams
            .iter()
            .map(|stream| stream.step)
            .filter(|&step| step != 0);
        for step in steps.chain([1]).collect::<Vec<_>>() {
            if self.counters.iter().all(|&(other, _)| other != step) {
                let zero = self.builder.integer(Type::I64, 0);
                let counter = self.carry(zero);
                self.counters.push((step, counter));
            }
        }
        self.builder.switch_to(self.body);
    }

    /// Adds a variable, which [`FastLoop::repeat`] gives its next value.
    pub fn carry(&mut self, initial: Value) -> Value {
        self.initial_arguments.push(initial);
        self.builder
            .block_parameter(self.body, self.builder.type_of(initial))
    }

    /// Emits something that runs once, between the tests and the body.
    pub fn in_setup<T>(&mut self, emit: impl FnOnce(&mut Builder) -> T) -> T {
        let position = self.builder.current_block();
        self.builder.switch_to(self.setup);
        let result = emit(self.builder);
        self.builder.restore(position);
        result
    }

    /// `step` times the number of iterations that have been taken.
    pub fn counter(&self, step: i64) -> Value {
        self.counters
            .iter()
            .find(|&&(other, _)| other == step)
            .expect("each step has a counter")
            .1
    }

    /// The address and offset of an access, in the `iteration`th of those that are being taken together.
    pub fn address(&mut self, position: Position, iteration: i64) -> (Value, i32) {
        let Stream { base, step, .. } = self.streams[position.stream];
        let address = match step {
            0 => base,
            _ => self
                .builder
                .binary(BinaryOperator::Add, base, self.counter(step)),
        };
        (address, (position.offset + iteration * step) as i32)
    }

    /// Ends the body, and goes on after the fast loop.
    pub fn repeat(&mut self, next_values: &[Value]) {
        let (tested_step, iterations) = (self.counters[0].0, self.iterations);
        let end = self.in_setup(|builder| {
            builder.binary_immediate(BinaryOperator::Multiply, iterations, tested_step)
        });
        self.builder.function[self.setup].terminator =
            Terminator::Jump(Edge::new(self.body, &self.initial_arguments));
        let counters = self
            .counters
            .iter()
            .map(|&(step, counter)| self.builder.offset(counter, step * self.width));
        let arguments: Vec<_> = counters.chain(next_values.iter().copied()).collect();
        let has_more = self
            .builder
            .compare(Comparison::NotEqual, arguments[0], end);
        let after = self.builder.new_block();
        self.builder
            .branch(has_more, Edge::new(self.body, &arguments), after);
        self.builder.switch_to(after);
    }

    /// Goes on to the original loop, and puts all of this in front of it. `results` are those of the variables that
    /// have no step.
    pub fn resume(mut self, results: &[Value]) {
        let (counted, mut results) = (self.counted, results.iter().copied());
        let arguments =
            counted
                .variables
                .iter()
                .map(|variable| match counted.step(variable.parameter) {
                    Some(_) => self.after_iterations(variable.parameter, self.iterations),
                    None => results.next().expect("each has a result"),
                });
        let arguments: Vec<_> = arguments.collect();
        // A few iterations are enough to finish the loop or pass an obstacle. Any other test would only fail again.
        let (a_few, all) = (self.width + 3, -1);
        self.enter_original(arguments, a_few);
        for (block, allowed) in [(self.too_few, a_few), (self.fallback, all)] {
            self.builder.switch_to(block);
            self.enter_original(
                self.builder.function[self.start].parameters.to_vec(),
                allowed,
            );
        }
        if !self.obstacles.is_empty() {
            retry::count_down_to(self.start, self.builder, counted);
        }
        self.builder.function[counted.preheader]
            .terminator
            .edges_mut()[0]
            .block = self.start;
    }

    fn enter_original(&mut self, mut arguments: Vec<Value>, allowed_iterations: i64) {
        if !self.obstacles.is_empty() {
            arguments.push(self.builder.integer(Type::I64, allowed_iterations));
        }
        self.builder.jump(self.counted.header, &arguments);
    }
}

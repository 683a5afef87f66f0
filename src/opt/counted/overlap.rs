//! The run-time tests that a fast loop's accesses do not overlap in a way that would make their order matter.

use rustc_hash::FxHashSet;

use super::fast_loop::{FastLoop, Position, Stream};
use super::induction::MemoryAccess;
use crate::ir::{BinaryOperator, Comparison, Type, Value};

/// A loop that needs more tests than this between its vectors is not worth them.
const TEST_LIMIT: usize = 32;

/// Some bytes of memory.
struct Bytes {
    start: Value,
    length: Value,
}

impl FastLoop<'_> {
    /// Tests that no store which comes before an invariant load changes it in the first iteration.
    pub fn require_fresh_at_first(&mut self, index: usize) {
        let counted = self.counted;
        let load = &counted.accesses[index];
        let is_earlier = |store: &&MemoryAccess| {
            counted.accesses[..index]
                .iter()
                .any(|other| other.instruction == store.instruction)
        };
        for store in counted.stores_reaching(load).filter(is_earlier) {
            let [loaded, stored] = [load, store].map(|access| Bytes {
                start: self.first_address(access),
                length: self.builder.integer(Type::I64, access.place.size),
            });
            self.require_apart(loaded, stored);
        }
    }

    /// Tests that no store changes an invariant load in any iteration.
    pub fn require_invariant_loads_untouched(&mut self) {
        let (counted, mut tested) = (self.counted, FxHashSet::default());
        for load in counted
            .accesses
            .iter()
            .filter(|load| counted.is_invariant_load(load))
        {
            for store in counted.stores_reaching(load) {
                let [loaded, stored] = [load, store].map(|access| {
                    self.position(access.instruction)
                        .expect("its address has a step")
                        .stream
                });
                // Within one stream the distance is known, and the analysis has found it large enough.
                if loaded != stored && tested.insert((loaded, stored)) {
                    self.require_streams_apart(loaded, stored);
                }
            }
        }
    }

    /// Vectors make each access for `width` iterations before they make the next. So an access must not touch what a
    /// later one touched in the iterations just before, unless both only load. Gives nothing if that is sure to happen.
    ///
    /// Types are no help here, since a store may reuse storage. No access that moves may be larger than its step.
    pub fn require_independent_lanes(&mut self, accesses: &[MemoryAccess]) -> Option<()> {
        let mut tested = FxHashSet::default();
        for (index, later) in accesses.iter().enumerate() {
            for earlier in accesses[..index]
                .iter()
                .filter(|earlier| earlier.stored.or(later.stored).is_some())
            {
                let [first, second] = [
                    self.position(earlier.instruction)?,
                    self.position(later.instruction)?,
                ];
                let (step, other_step) = (
                    self.streams[first.stream].step,
                    self.streams[second.stream].step,
                );
                let distance = second.offset - first.offset;
                if (step == 0 || other_step == 0) && earlier.stored.and(later.stored).is_some() {
                    // The original loop repeats a store to a fixed address in any case.
                } else if first.stream == second.stream {
                    if (1..self.width * step.abs()).contains(&(distance * step.signum())) {
                        return None;
                    }
                } else if self
                    .counted
                    .aliases
                    .are_apart(earlier.place.origin, later.place.origin)
                {
                    // They are in different objects.
                } else if step == other_step {
                    if tested.insert((first.stream, second.stream, distance)) {
                        self.require_distance(first, second, step);
                    }
                } else if tested.insert((
                    first.stream.min(second.stream),
                    first.stream.max(second.stream),
                    0,
                )) {
                    self.require_streams_apart(first.stream, second.stream);
                }
            }
        }
        (tested.len() <= TEST_LIMIT).then_some(())
    }

    /// Tests that the later access is not ahead of the earlier one by less than a whole trip.
    fn require_distance(&mut self, earlier: Position, later: Position, step: i64) {
        let [earlier, later] = [earlier, later].map(|position| {
            self.builder
                .offset(self.streams[position.stream].base, position.offset)
        });
        let (from, to) = if step > 0 {
            (earlier, later)
        } else {
            (later, earlier)
        };
        let lead = self.builder.binary(BinaryOperator::Subtract, to, from);
        let excess = self.builder.offset(lead, -1);
        self.require_immediate(
            Comparison::UnsignedGreaterOrEqual,
            excess,
            self.width * step.abs() - 1,
        );
    }

    pub fn require_streams_apart(&mut self, first: usize, second: usize) {
        let [first, second] = [first, second].map(|stream| self.bytes_of(self.streams[stream]));
        self.require_apart(first, second);
    }

    /// All that a stream touches in the fast loop, and in the iteration after it.
    fn bytes_of(
        &mut self,
        Stream {
            base, step, extent, ..
        }: Stream,
    ) -> Bytes {
        let travelled =
            self.builder
                .binary_immediate(BinaryOperator::Multiply, self.iterations, step.abs());
        let mut start = self.builder.offset(base, extent.0);
        if step < 0 {
            start = self
                .builder
                .binary(BinaryOperator::Subtract, start, travelled);
        }
        Bytes {
            start,
            length: self.builder.offset(travelled, extent.1 - extent.0),
        }
    }

    /// They overlap just if the first one's last byte is less than both lengths, less one, into the second.
    fn require_apart(&mut self, first: Bytes, second: Bytes) {
        let last = self.builder.offset(first.length, -1);
        let distance = self
            .builder
            .binary(BinaryOperator::Subtract, first.start, second.start);
        let reach = self.builder.binary(BinaryOperator::Add, distance, last);
        let lengths = self
            .builder
            .binary(BinaryOperator::Add, second.length, last);
        self.require(Comparison::UnsignedGreaterOrEqual, reach, lengths);
    }
}

//! Computes a scalar of the loop for all lanes at once.
//!
//! A value takes as many vectors as its lanes fill, or else the low part of one. An integer can be asked for in lanes of
//! any width, whatever its type, and is computed in the narrowest that give the right answer.
//!
//! The rule: a lane holds the scalar's signed value, sign-extended or truncated. The low bits of a sum, a product or a
//! select depend only on the low bits of the operands. All else is computed in lanes that hold its operands' ranges.

mod conditions;
mod division;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::fast_loop::FastLoop;
use super::ranges::{Range, as_absolute, as_extreme, range_of};
use crate::ir::{
    BinaryOperator, Conversion, Half, Narrowing, Operation, Type, UnaryOperator, Value,
    VectorOperation,
};

/// The vectors that hold one value, from the first lanes to the last.
pub(super) type Parts = SmallVec<[Value; 4]>;

/// How many instructions deep to look for the range of what is computed before the loop.
const RANGE_DEPTH: u32 = 3;

pub(super) struct Lanes<'a, 'l> {
    pub fast: &'a mut FastLoop<'l>,
    /// The first lane takes the last of the iterations, so that accesses which move down need no shuffle.
    pub is_descending: bool,
    /// About how many instructions the body has so far.
    pub cost: usize,
    /// What stands for each parameter of a block within the loop.
    selects: &'a FxHashMap<Value, Value>,
    /// The size of the smallest access. Lanes smaller than that gain nothing.
    narrowest: u32,
    vectors: FxHashMap<(Value, Type), Parts>,
    masks: FxHashMap<(Value, Type), Parts>,
    ranges: FxHashMap<Value, Range>,
}

impl<'a, 'l> Lanes<'a, 'l> {
    pub fn new(
        fast: &'a mut FastLoop<'l>,
        selects: &'a FxHashMap<Value, Value>,
        narrowest: u32,
        is_descending: bool,
    ) -> Self {
        Lanes {
            fast,
            is_descending,
            cost: 0,
            selects,
            narrowest,
            vectors: FxHashMap::default(),
            masks: FxHashMap::default(),
            ranges: FxHashMap::default(),
        }
    }

    /// Says what a load has given.
    pub fn define(&mut self, load: Value, parts: Parts) {
        self.vectors.insert((load, self.type_of(load)), parts);
    }

    /// The value in lanes of the given type, which for a float is its own. Gives nothing if vectors cannot compute it.
    pub fn vectors(&mut self, value: Value, lane: Type) -> Option<Parts> {
        let value = self.resolve(value);
        if let Some(parts) = self.vectors.get(&(value, lane)) {
            return Some(parts.clone());
        }
        let ty = Some(self.type_of(value)).filter(|ty| ty.size() <= 8)?;
        let parts = match self.step(value) {
            Some(0) => self.invariant(value, lane),
            Some(step) if lane.size() <= ty.size() => self.induction(value, step, lane),
            _ if ty.is_float() => self.float(value, ty)?,
            _ => self.integer(value, lane)?,
        };
        self.vectors.insert((value, lane), parts.clone());
        Some(parts)
    }

    fn invariant(&mut self, value: Value, lane: Type) -> Parts {
        let scalar = self.fast.first(value);
        let vector = self.fast.in_setup(|builder| {
            let scalar = builder.resize(scalar, true, lane);
            builder.push(
                Operation::Vector(VectorOperation::Splat(scalar), lane),
                Type::Vector,
            )
        });
        smallvec![vector; self.part_count(lane)]
    }

    fn induction(&mut self, value: Value, step: i64, lane: Type) -> Parts {
        let current = self.fast.after_iterations(value, self.fast.counter(1));
        let current = self.fast.builder.resize(current, true, lane);
        let current = self.emit(VectorOperation::Splat(current), lane);
        let (first, step) = if self.is_descending {
            ((self.fast.width - 1) * step, -step)
        } else {
            (0, step)
        };
        let parts = (0..self.part_count(lane) as i64).map(|part| {
            let start = first + part * i64::from(16 / lane.size()) * step;
            let series = Operation::Vector(
                VectorOperation::Series {
                    start: start as i32,
                    step: step as i32,
                },
                lane,
            );
            let series = self
                .fast
                .in_setup(|builder| builder.push(series, Type::Vector));
            self.emit(
                VectorOperation::Binary(BinaryOperator::Add, current, series),
                lane,
            )
        });
        parts.collect()
    }

    // Floats.

    fn float(&mut self, value: Value, ty: Type) -> Option<Parts> {
        match self.operation(value) {
            Operation::Unary(operator, operand) => self.unary(operator, operand, ty),
            Operation::Binary(operator, left, right) => self.binary(operator, left, right, ty),
            Operation::Select { .. }
                if let Some((extreme, left, right)) =
                    as_extreme(&self.fast.builder.function, value) =>
            {
                self.pairwise(left, right, ty, |left, right| {
                    VectorOperation::Extreme(extreme, left, right)
                })
            }
            Operation::Select {
                condition,
                if_true,
                if_false,
            } => self.blend(condition, if_true, if_false, ty),
            Operation::Convert(conversion, operand) => {
                self.convert_to_float(conversion, operand, ty)
            }
            _ => None,
        }
    }

    fn convert_to_float(
        &mut self,
        conversion: Conversion,
        operand: Value,
        to: Type,
    ) -> Option<Parts> {
        let from = Some(self.type_of(operand)).filter(|from| from.size() <= 8)?;
        match conversion {
            Conversion::Bitcast => return self.vectors(operand, from),
            Conversion::FloatResize => {
                let parts = self.vectors(operand, from)?;
                return Some(match to {
                    Type::F64 => self.widen(&parts, conversion, from),
                    _ => self.narrow(&parts, Narrowing::DoubleToFloat, from),
                });
            }
            _ => {}
        }
        let range = self.range(operand);
        let is_signed = conversion == Conversion::SignedToFloat || range.least >= 0;
        (is_signed && range.is_within(Range::of_type(Type::I32))).then_some(())?;
        let parts = self.vectors(operand, Type::I32)?;
        Some(match to {
            Type::F64 => self.widen(&parts, Conversion::SignedToFloat, Type::I32),
            _ => self.each(parts, Type::I32, |part| {
                VectorOperation::Convert(Conversion::SignedToFloat, part)
            }),
        })
    }

    // Integers.

    fn integer(&mut self, value: Value, lane: Type) -> Option<Parts> {
        if self.is_flag(value) {
            let masks = self.masks(value, lane)?;
            return Some(self.each(masks, lane, |mask| {
                VectorOperation::Unary(UnaryOperator::Negate, mask)
            }));
        }
        match self.operation(value) {
            Operation::Convert(Conversion::SignExtend, operand) => self.vectors(operand, lane),
            Operation::Convert(Conversion::ZeroExtend, operand)
                if lane.size() <= self.type_of(operand).size()
                    || self.range(operand).least >= 0 =>
            {
                self.vectors(operand, lane)
            }
            Operation::Convert(Conversion::ZeroExtend, operand) => {
                let narrow = half_of(lane);
                let parts = self.vectors(
                    if narrow == self.type_of(operand) {
                        operand
                    } else {
                        value
                    },
                    narrow,
                )?;
                Some(self.widen(&parts, Conversion::ZeroExtend, narrow))
            }
            _ if lane.size() > self.lane_holding(&[value]).size() => {
                let parts = self.vectors(value, half_of(lane))?;
                Some(self.widen(&parts, Conversion::SignExtend, half_of(lane)))
            }
            _ => {
                let (parts, computed_in) = self.compute(value, lane)?;
                Some(self.truncate(parts, value, computed_in, lane))
            }
        }
    }

    /// Computes an integer in lanes at least as wide as `lane`, and tells which.
    fn compute(&mut self, value: Value, lane: Type) -> Option<(Parts, Type)> {
        use BinaryOperator::*;
        let (function, ty) = (&self.fast.builder.function, self.type_of(value));
        let (extreme, absolute) = (as_extreme(function, value), as_absolute(function, value));
        Some(match self.operation(value) {
            Operation::Load { .. } => (self.vectors.get(&(value, ty))?.clone(), ty),
            Operation::Unary(operator @ (UnaryOperator::Negate | UnaryOperator::Not), operand) => {
                (self.unary(operator, operand, lane)?, lane)
            }
            Operation::Binary(operator @ (Add | Subtract | And | Or | Xor), left, right) => {
                (self.binary(operator, left, right, lane)?, lane)
            }
            Operation::Binary(Multiply, left, right) => {
                // The processor cannot multiply bytes, and takes many steps for 64 bits.
                let lane = wider_of(lane, Type::I16);
                self.cost += if lane == Type::I64 {
                    6 * self.part_count(lane)
                } else {
                    0
                };
                (self.binary(Multiply, left, right, lane)?, lane)
            }
            Operation::Binary(
                operator @ (ShiftLeft | SignedShiftRight | UnsignedShiftRight),
                left,
                count,
            ) => self.shift(operator, left, count, lane)?,
            Operation::Binary(
                operator @ (SignedDivide | UnsignedDivide | SignedRemainder | UnsignedRemainder),
                left,
                right,
            ) => match self.without_division(operator, left, right) {
                Some(equivalent) => (self.vectors(equivalent, lane)?, lane),
                None => (self.divide_words(operator, left, right)?, Type::I32),
            },
            Operation::Select { .. } if let Some((extreme, left, right)) = extreme => {
                let lane = wider_of(lane, self.lane_holding(&[left, right]));
                (
                    self.pairwise(left, right, lane, |left, right| {
                        VectorOperation::Extreme(extreme, left, right)
                    })?,
                    lane,
                )
            }
            Operation::Select { .. } if let Some(operand) = absolute => {
                let lane = self.lane_holding(&[operand, value]);
                (self.unary(UnaryOperator::Absolute, operand, lane)?, lane)
            }
            Operation::Select {
                condition,
                if_true,
                if_false,
            } => (self.blend(condition, if_true, if_false, lane)?, lane),
            Operation::Convert(Conversion::Truncate, operand) => {
                (self.vectors(operand, lane)?, lane)
            }
            Operation::Convert(Conversion::Bitcast, operand) => {
                (self.vectors(operand, self.type_of(operand))?, ty)
            }
            Operation::Convert(Conversion::FloatToSigned, operand) if ty.size() <= 4 => {
                (self.float_to_integer(operand)?, Type::I32)
            }
            Operation::Convert(Conversion::FloatToUnsigned, operand) if ty.size() < 4 => {
                (self.float_to_integer(operand)?, Type::I32)
            }
            _ => return None,
        })
    }

    fn float_to_integer(&mut self, operand: Value) -> Option<Parts> {
        let from = self.type_of(operand);
        let parts = self.vectors(operand, from)?;
        Some(match from {
            Type::F64 => self.narrow(&parts, Narrowing::DoubleToSigned, from),
            _ => self.each(parts, from, |part| {
                VectorOperation::Convert(Conversion::FloatToSigned, part)
            }),
        })
    }

    /// All lanes must shift by one count. A count is taken modulo the width of a lane, so that must be above it.
    fn shift(
        &mut self,
        operator: BinaryOperator,
        left: Value,
        count: Value,
        lane: Type,
    ) -> Option<(Parts, Type)> {
        let ty = self.type_of(left);
        (self.step(count) == Some(0) && self.type_of(count).size() <= 8).then_some(())?;
        let mut lane = match operator {
            BinaryOperator::ShiftLeft => lane,
            BinaryOperator::UnsignedShiftRight if self.range(left).least < 0 => ty,
            _ => wider_of(lane, self.lane_holding(&[left])),
        };
        if !self
            .range(count)
            .is_within(Range::new(0, i128::from(lane.bits()) - 1))
        {
            lane = ty;
        }
        let (parts, count) = (self.vectors(left, lane)?, self.fast.first(count));
        Some((
            self.each(parts, lane, |part| {
                VectorOperation::Binary(operator, part, count)
            }),
            lane,
        ))
    }

    /// Narrows the lanes that hold `value`. The processor only saturates, so bits that would not fit are cleared first.
    fn truncate(&mut self, mut parts: Parts, value: Value, mut from: Type, to: Type) -> Parts {
        if from == Type::I64 && to != from {
            (parts, from) = (self.narrow(&parts, Narrowing::Truncate, from), Type::I32);
        }
        if from == to {
            return parts;
        }
        // A conversion from a float may have left more in the lanes than its type holds.
        let range = if from.size() > self.type_of(value).size() {
            Range::of_type(from)
        } else {
            self.range(value)
        };
        let (fits_signed, all_ones) = (range.is_within(Range::of_type(to)), (1 << to.bits()) - 1);
        if !fits_signed && !range.is_within(Range::new(0, all_ones.into())) {
            let mask = self.constant(all_ones, from);
            parts = self.each(parts, from, |part| {
                VectorOperation::Binary(BinaryOperator::And, part, mask)
            });
        }
        let narrowing = if fits_signed {
            Narrowing::SaturateSigned
        } else {
            Narrowing::SaturateUnsigned
        };
        while from != to {
            (parts, from) = (self.narrow(&parts, narrowing, from), half_of(from));
        }
        parts
    }

    // What is known about scalars.

    fn resolve(&self, value: Value) -> Value {
        *self.selects.get(&value).unwrap_or(&value)
    }

    fn operation(&self, value: Value) -> Operation {
        self.fast.builder.function[value].operation
    }

    fn type_of(&self, value: Value) -> Type {
        self.fast.builder.type_of(value)
    }

    fn step(&self, value: Value) -> Option<i64> {
        let is_new = value >= self.fast.counted.first_new && !self.operation(value).is_constant();
        self.fast.counted.step(value).filter(|_| !is_new)
    }

    fn range(&mut self, value: Value) -> Range {
        self.search_range(value, RANGE_DEPTH)
    }

    fn search_range(&mut self, value: Value, mut depth: u32) -> Range {
        let value = self.resolve(value);
        if let Some(&range) = self.ranges.get(&value) {
            return range;
        }
        let ty = self.type_of(value);
        let is_before_loop =
            value < self.fast.counted.first_new && !self.fast.counted.contains(value);
        if ty.is_float() || ty.size() > 8 || (depth == 0 && !self.operation(value).is_constant()) {
            return Range::of_type(ty);
        }
        depth = depth.saturating_sub(is_before_loop.into());
        let mut operands = SmallVec::<[Value; 3]>::new();
        self.operation(value)
            .for_each_operand_mut(|operand| operands.push(*operand));
        let ranges: SmallVec<[_; 3]> = operands
            .iter()
            .map(|&operand| self.search_range(operand, depth))
            .collect();
        let of = |operand| {
            ranges[operands
                .iter()
                .position(|&other| other == operand)
                .expect("it is an operand")]
        };
        let range = range_of(&self.fast.builder.function, value, of);
        self.ranges.insert(value, range);
        range
    }

    /// The narrowest lanes that are worth using and that hold every one of these integers, which have one type.
    fn lane_holding(&mut self, values: &[Value]) -> Type {
        let narrowest = self.narrowest;
        let needed = values
            .iter()
            .map(|&value| self.range(value).narrowest_type().size())
            .fold(narrowest, u32::max);
        Type::integer(needed.min(self.type_of(values[0]).size()).into())
            .expect("it is an integer's size")
    }

    /// Lanes in which the sum of a value over all lanes cannot overflow, or else those of its own type.
    pub fn lane_for_sum(&mut self, value: Value) -> Type {
        let (range, width) = (self.range(value), i128::from(self.fast.width));
        let needed = Range::new(range.least * width, range.greatest * width).narrowest_type();
        let lane = wider_of(needed, self.lane_holding(&[value]));
        if lane.size() < self.type_of(value).size() {
            lane
        } else {
            self.type_of(value)
        }
    }

    // Instructions.

    pub fn part_count(&self, lane: Type) -> usize {
        (self.fast.width as usize * lane.size() as usize).div_ceil(16)
    }

    pub fn emit(&mut self, operation: VectorOperation, lane: Type) -> Value {
        self.emit_scalar(operation, lane, Type::Vector)
    }

    pub fn emit_scalar(&mut self, operation: VectorOperation, lane: Type, result: Type) -> Value {
        self.cost += 1;
        self.fast
            .builder
            .push(Operation::Vector(operation, lane), result)
    }

    pub fn constant(&mut self, integer: i64, lane: Type) -> Value {
        let scalar = self.fast.builder.integer(lane, integer);
        self.invariant(scalar, lane)[0]
    }

    fn each(
        &mut self,
        parts: Parts,
        lane: Type,
        operation: impl Fn(Value) -> VectorOperation,
    ) -> Parts {
        parts
            .into_iter()
            .map(|part| self.emit(operation(part), lane))
            .collect()
    }

    fn unary(&mut self, operator: UnaryOperator, operand: Value, lane: Type) -> Option<Parts> {
        let parts = self.vectors(operand, lane)?;
        Some(self.each(parts, lane, |part| VectorOperation::Unary(operator, part)))
    }

    fn binary(
        &mut self,
        operator: BinaryOperator,
        left: Value,
        right: Value,
        lane: Type,
    ) -> Option<Parts> {
        self.pairwise(left, right, lane, |left, right| {
            VectorOperation::Binary(operator, left, right)
        })
    }

    fn pairwise(
        &mut self,
        left: Value,
        right: Value,
        lane: Type,
        operation: impl Fn(Value, Value) -> VectorOperation,
    ) -> Option<Parts> {
        let pairs = self
            .vectors(left, lane)?
            .into_iter()
            .zip(self.vectors(right, lane)?);
        Some(
            pairs
                .map(|(left, right)| self.emit(operation(left, right), lane))
                .collect(),
        )
    }

    fn widen(&mut self, parts: &[Value], conversion: Conversion, from: Type) -> Parts {
        let count = (self.fast.width as usize * from.size() as usize).div_ceil(8);
        let halves = parts
            .iter()
            .flat_map(|&part| [(part, Half::Low), (part, Half::High)])
            .take(count);
        halves
            .map(|(part, half)| self.emit(VectorOperation::Widen(conversion, half, part), from))
            .collect()
    }

    pub fn sign_extend_halves(&mut self, vector: Value, from: Type) -> Parts {
        self.widen(&[vector], Conversion::SignExtend, from)
    }

    fn narrow(&mut self, parts: &[Value], narrowing: Narrowing, from: Type) -> Parts {
        parts
            .chunks(2)
            .map(|pair| {
                self.emit(
                    VectorOperation::Narrow(narrowing, pair[0], pair[pair.len() - 1]),
                    from,
                )
            })
            .collect()
    }
}

fn half_of(ty: Type) -> Type {
    Type::integer(u64::from(ty.size()) / 2).expect("it is wider than a byte")
}

fn wider_of(first: Type, second: Type) -> Type {
    if first.size() >= second.size() {
        first
    } else {
        second
    }
}

//! Computes a scalar of the loop for all lanes at once.
//!
//! A value takes as many vectors as its lanes fill, or else the low part of one. An integer can be asked for in lanes of
//! any width, whatever its type, and is computed in the narrowest that give the right answer.
//!
//! The rule: a lane holds the scalar's signed value, sign-extended or truncated. The low bits of a sum, a product or a
//! select depend only on the low bits of the operands. All else is computed in lanes that hold its operands' ranges.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::fast_loop::FastLoop;
use super::ranges::{Range, as_absolute, as_extreme, range_of};
use crate::ir::{
    BinaryOperator, Comparison, Conversion, Half, Narrowing, Operation, Signedness, Type,
    UnaryOperator, Value, VectorOperation,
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

    /// Vectors cannot divide integers. This gives scalar instructions that need not, for a constant divisor that is a
    /// power of two, or for a dividend small enough to be multiplied by the divisor's scaled inverse.
    fn without_division(
        &mut self,
        operator: BinaryOperator,
        dividend: Value,
        divisor: Value,
    ) -> Option<Value> {
        use BinaryOperator::*;
        let (ty, range) = (self.type_of(dividend), self.range(dividend));
        let divisor = self
            .fast
            .builder
            .function
            .as_integer(divisor)
            .filter(|&divisor| divisor > 1)?;
        (matches!(operator, SignedDivide | SignedRemainder) || range.least >= 0).then_some(())?;
        let sign = self.new_binary_immediate(SignedShiftRight, dividend, i64::from(ty.bits()) - 1);
        let quotient = if divisor.count_ones() == 1 {
            let bias = self.new_binary_immediate(And, sign, divisor - 1);
            let biased = self.new_binary(Add, dividend, bias);
            self.new_binary_immediate(SignedShiftRight, biased, divisor.ilog2().into())
        } else {
            let fits = |&(inverse, _): &(i128, i64)| {
                inverse * range.magnitude() < 1 << 31 && ty.size() >= 4
            };
            let (inverse, shift) =
                scaled_inverse(divisor, range.magnitude(), 0..31).filter(fits)?;
            let product = self.new_binary_immediate(Multiply, dividend, inverse as i64);
            let floor = self.new_binary_immediate(SignedShiftRight, product, shift);
            if range.least >= 0 {
                floor
            } else {
                self.new_binary(Subtract, floor, sign)
            }
        };
        if matches!(operator, SignedDivide | UnsignedDivide) {
            return Some(quotient);
        }
        let multiple = match divisor.count_ones() {
            1 => self.new_binary_immediate(ShiftLeft, quotient, divisor.ilog2().into()),
            _ => self.new_binary_immediate(Multiply, quotient, divisor),
        };
        Some(self.new_binary(Subtract, dividend, multiple))
    }

    /// The same for any 32-bit dividend, whose product with the inverse needs 64 bits. A signed one loses its sign first.
    fn divide_words(
        &mut self,
        operator: BinaryOperator,
        dividend: Value,
        divisor: Value,
    ) -> Option<Parts> {
        use BinaryOperator::*;
        use VectorOperation::{Binary, MultiplyHigh, Unary};
        let divisor = self
            .fast
            .builder
            .function
            .as_integer(divisor)
            .filter(|&divisor| divisor > 2 && self.type_of(dividend) == Type::I32)?;
        let is_signed = matches!(operator, SignedDivide | SignedRemainder);
        let greatest = if is_signed {
            1 << 31
        } else {
            i128::from(u32::MAX)
        };
        let (inverse, shift) = scaled_inverse(divisor, greatest, 32..65)?;
        // An inverse may have a 33rd bit. That adds the dividend itself to the product, halved so as not to overflow.
        let has_extra_bit = inverse >= 1 << 32;
        let [inverse, divisor] =
            [inverse as i64, divisor].map(|factor| self.constant(factor, Type::I32));
        let [shift, one, all_but_sign] = [shift - 32 - i64::from(has_extra_bit), 1, 31]
            .map(|count| self.fast.builder.integer(Type::I32, count));
        let parts = self.vectors(dividend, Type::I32)?.into_iter().map(|part| {
            self.cost += 4;
            let mut emit = |operation| self.emit(operation, Type::I32);
            let magnitude = if is_signed {
                emit(Unary(UnaryOperator::Absolute, part))
            } else {
                part
            };
            let mut high = emit(MultiplyHigh(Signedness::Unsigned, magnitude, inverse));
            if has_extra_bit {
                let excess = emit(Binary(Subtract, magnitude, high));
                let half = emit(Binary(UnsignedShiftRight, excess, one));
                high = emit(Binary(Add, high, half));
            }
            let mut quotient = emit(Binary(UnsignedShiftRight, high, shift));
            if is_signed {
                let sign = emit(Binary(SignedShiftRight, part, all_but_sign));
                let flipped = emit(Binary(Xor, quotient, sign));
                quotient = emit(Binary(Subtract, flipped, sign));
            }
            if matches!(operator, SignedDivide | UnsignedDivide) {
                return quotient;
            }
            let multiple = emit(Binary(Multiply, quotient, divisor));
            emit(Binary(Subtract, part, multiple))
        });
        Some(parts.collect())
    }

    fn new_binary(&mut self, operator: BinaryOperator, left: Value, right: Value) -> Value {
        let function = &mut self.fast.builder.function;
        function.add_value(
            Operation::Binary(operator, left, right),
            function[left].ty,
            function.span,
        )
    }

    fn new_binary_immediate(&mut self, operator: BinaryOperator, left: Value, right: i64) -> Value {
        let right = self.fast.builder.integer(self.type_of(left), right);
        self.new_binary(operator, left, right)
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

    // Conditions.

    /// Whether the value is a comparison, or is made of them, so that a mask is the quickest way to it.
    fn is_flag(&mut self, value: Value) -> bool {
        match self.operation(value) {
            Operation::Compare(..) => true,
            Operation::Select { .. }
            | Operation::Binary(
                BinaryOperator::And | BinaryOperator::Or | BinaryOperator::Xor,
                ..,
            ) => self.flag_operands(value).is_some(),
            _ => false,
        }
    }

    /// The two operands that a select chooses from or a bitwise operator joins, if both are 0 or 1.
    fn flag_operands(&mut self, value: Value) -> Option<[Value; 2]> {
        let operands = match self.operation(value) {
            Operation::Select {
                if_true, if_false, ..
            } => [if_true, if_false],
            Operation::Binary(
                BinaryOperator::And | BinaryOperator::Or | BinaryOperator::Xor,
                left,
                right,
            ) => [left, right],
            _ => return None,
        };
        operands
            .iter()
            .all(|&operand| self.range(operand).is_within(Range::new(0, 1)))
            .then_some(operands)
    }

    /// Masks, in integer lanes of the given type, of whether the value is not zero.
    pub fn masks(&mut self, value: Value, lane: Type) -> Option<Parts> {
        let value = self.resolve(value);
        if let Some(parts) = self.masks.get(&(value, lane)) {
            return Some(parts.clone());
        }
        (self.type_of(value).size() <= 8).then_some(())?;
        let parts = match (self.operation(value), self.flag_operands(value)) {
            (Operation::Integer(constant), _) => {
                smallvec![self.constant(-i64::from(constant != 0), lane); self.part_count(lane)]
            }
            (Operation::Compare(comparison, left, right), _) if self.step(value).is_none() => {
                self.compare(comparison, left, right, lane)?
            }
            (Operation::Convert(Conversion::ZeroExtend, narrow), _)
                if self.step(value).is_none() =>
            {
                self.masks(narrow, lane)?
            }
            (operation, Some(operands)) if self.step(value).is_none() => {
                self.join_masks(operation, operands, lane)?
            }
            _ => {
                let zero = self.fast.builder.integer(self.type_of(value), 0);
                self.compare(Comparison::NotEqual, value, zero, lane)?
            }
        };
        self.masks.insert((value, lane), parts.clone());
        Some(parts)
    }

    fn join_masks(
        &mut self,
        operation: Operation,
        [first, second]: [Value; 2],
        lane: Type,
    ) -> Option<Parts> {
        let constants =
            [first, second].map(|operand| self.fast.builder.function.as_integer(operand));
        let (operator, left, right) = match (operation, constants) {
            (Operation::Select { condition, .. }, [Some(1), Some(0)]) => {
                return self.masks(condition, lane);
            }
            (Operation::Select { condition, .. }, [_, Some(0)]) => {
                (BinaryOperator::And, condition, first)
            }
            (Operation::Select { condition, .. }, [Some(1), _]) => {
                (BinaryOperator::Or, condition, second)
            }
            (Operation::Select { condition, .. }, _) => {
                let arms = [self.masks(first, lane)?, self.masks(second, lane)?];
                return self.blend_parts(condition, arms, lane);
            }
            (Operation::Binary(operator, ..), _) => (operator, first, second),
            _ => return None,
        };
        let pairs = self
            .masks(left, lane)?
            .into_iter()
            .zip(self.masks(right, lane)?);
        Some(
            pairs
                .map(|(left, right)| {
                    self.emit(VectorOperation::Binary(operator, left, right), lane)
                })
                .collect(),
        )
    }

    /// Sign extension keeps the unsigned order too, so integers are compared in any lanes that hold both.
    fn compare(
        &mut self,
        comparison: Comparison,
        left: Value,
        right: Value,
        to: Type,
    ) -> Option<Parts> {
        let ty = Some(self.type_of(left)).filter(|ty| ty.size() <= 8)?;
        let lane = if ty.is_float() {
            ty
        } else {
            self.lane_holding(&[left, right])
        };
        let mut parts = self.pairwise(left, right, lane, |left, right| {
            VectorOperation::Compare(comparison, left, right)
        })?;
        let mut from = Type::integer(lane.size().into())?;
        while from.size() < to.size() {
            (parts, from) = (
                self.widen(&parts, Conversion::SignExtend, from),
                Type::integer(2 * u64::from(from.size()))?,
            );
        }
        while from.size() > to.size() {
            let narrowing = if from == Type::I64 {
                Narrowing::Truncate
            } else {
                Narrowing::SaturateSigned
            };
            (parts, from) = (self.narrow(&parts, narrowing, from), half_of(from));
        }
        Some(parts)
    }

    fn blend(
        &mut self,
        condition: Value,
        if_true: Value,
        if_false: Value,
        lane: Type,
    ) -> Option<Parts> {
        let arms = [self.vectors(if_true, lane)?, self.vectors(if_false, lane)?];
        self.blend_parts(condition, arms, lane)
    }

    fn blend_parts(
        &mut self,
        condition: Value,
        [if_true, if_false]: [Parts; 2],
        lane: Type,
    ) -> Option<Parts> {
        let masks = self.masks(condition, Type::integer(lane.size().into())?)?;
        let parts = masks.into_iter().zip(if_true.into_iter().zip(if_false));
        Some(
            parts
                .map(|(mask, (if_true, if_false))| {
                    self.emit(
                        VectorOperation::Blend {
                            mask,
                            if_true,
                            if_false,
                        },
                        lane,
                    )
                })
                .collect(),
        )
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

/// The least `shift`, with its `inverse`, for which `x * inverse >> shift` is `x / divisor` for all `x` up to `greatest`.
fn scaled_inverse(
    divisor: i64,
    greatest: i128,
    shifts: std::ops::Range<i64>,
) -> Option<(i128, i64)> {
    let mut candidates = shifts.map(|shift| ((1 << shift) / i128::from(divisor) + 1, shift));
    candidates.find(|&(inverse, shift)| {
        (inverse * i128::from(divisor) - (1 << shift)) * greatest < 1 << shift
    })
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

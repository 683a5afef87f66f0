//! Algebraic identities. Each rule gives a value that is cheaper, or in the one form that other rules look for: a
//! constant on the right, an addition for the subtraction of a constant, a shift for a multiplication.
//!
//! The rule: each identity holds for every value of its operands, with integers that wrap and floats that round, have
//! signed zeros and may be NaN.

use super::evaluate::{as_float, compare_integers, evaluate, from_float};
use super::simplify::Simplifier;
use crate::ir::BinaryOperator::{self, *};
use crate::ir::Operation::{self, Binary, Compare, Convert, Select, SlotAddress, SymbolAddress};
use crate::ir::{
    AliasClass, Comparison, Conversion, Linkage, SymbolKind, Type, UnaryOperator, Value,
};

impl Simplifier<'_> {
    pub fn fold(&mut self, operation: Operation, ty: Type) -> Option<Value> {
        if let Some(constant) = evaluate(self.function, operation, ty, |operand| {
            self.operation(operand)
        }) {
            return Some(self.constant(constant, ty));
        }
        match operation {
            Binary(operator, left, right) if ty.is_float() => {
                self.fold_float(operator, left, right, ty)
            }
            Binary(..) if ty == Type::I128 => None,
            Binary(operator, left, right) => match self.integer_of(right) {
                Some(constant) => self.fold_with_constant(operator, left, constant, ty),
                None => self.fold_binary(operator, left, right, ty),
            },
            // Cranelift finds a minimum or a maximum only in this form.
            Compare(Comparison::Greater, left, right) if self.function[left].ty.is_float() => {
                Some(self.compute(Compare(Comparison::Less, right, left), ty))
            }
            Compare(Comparison::Less, left, zero)
                if self.operation(zero) == Operation::Float(0)
                    && self.is_never_negative(left, 6) =>
            {
                Some(self.integer(ty, 0))
            }
            Compare(_, left, _) if self.function[left].ty.is_float() => None,
            Compare(comparison, left, right) => self.fold_comparison(comparison, left, right),
            Convert(conversion, operand) => self.fold_conversion(conversion, operand, ty),
            Select {
                condition,
                if_true,
                if_false,
            } => self.fold_select(condition, if_true, if_false, ty),
            Operation::Vector(operation, lane) => self.fold_vector(operation, lane),
            _ => None,
        }
    }

    pub fn operation(&self, value: Value) -> Operation {
        self.function[value].operation
    }

    fn with_constant(&mut self, operator: BinaryOperator, left: Value, right: i64) -> Value {
        let ty = self.function[left].ty;
        let right = self.integer(ty, right);
        self.compute(Binary(operator, left, right), ty)
    }

    /// Matches `operand OPERATOR constant`.
    fn as_constant_operation(&self, value: Value, wanted: BinaryOperator) -> Option<(Value, i64)> {
        match self.operation(value) {
            Binary(operator, left, right) if operator == wanted => {
                Some((left, self.integer_of(right)?))
            }
            _ => None,
        }
    }

    /// Matches a shift by less than the width.
    fn as_shift(&self, value: Value, wanted: BinaryOperator) -> Option<(Value, u32)> {
        let (shifted, count) = self.as_constant_operation(value, wanted)?;
        Some((
            shifted,
            u32::try_from(count)
                .ok()
                .filter(|&count| count < self.function[value].ty.bits())?,
        ))
    }

    /// Dividing by a power of two is multiplying by its inverse, exactly.
    fn fold_float(
        &mut self,
        operator: BinaryOperator,
        left: Value,
        right: Value,
        ty: Type,
    ) -> Option<Value> {
        let (FloatDivide, Operation::Float(bits)) = (operator, self.operation(right)) else {
            return None;
        };
        let divisor = Some(as_float(ty, bits)).filter(|divisor| (1.0..1e30).contains(divisor))?;
        let inverse =
            from_float(ty, 1.0 / divisor).filter(|_| divisor.to_bits().trailing_zeros() >= 52)?;
        let inverse = self.constant(inverse, ty);
        Some(self.compute(Binary(Multiply, left, inverse), ty))
    }

    fn fold_binary(
        &mut self,
        operator: BinaryOperator,
        left: Value,
        right: Value,
        ty: Type,
    ) -> Option<Value> {
        if matches!(operator, Add | Multiply | And | Or | Xor) && self.integer_of(left).is_some() {
            return Some(self.compute(Binary(operator, right, left), ty));
        }
        match (operator, self.operation(left), self.operation(right)) {
            (Subtract | Xor, ..) if left == right => Some(self.integer(ty, 0)),
            (And | Or, ..) if left == right => Some(left),
            (Subtract, Binary(Add, first, second), _) if first == right => Some(second),
            (Subtract, Binary(Add, first, second), _) if second == right => Some(first),
            (Subtract, ..) => self
                .distance(left, right)
                .map(|distance| self.integer(ty, distance)),
            (Or, ..) => self
                .fold_rotation(left, right)
                .or_else(|| self.fold_halves(left, right)),
            // Constants move outwards, where they can merge or become the offset of a load.
            (Add, _, Binary(Add, ..)) if ty == Type::POINTER => {
                let (index, constant) = self.as_constant_operation(right, Add)?;
                let sum = self.compute(Binary(Add, left, index), ty);
                Some(self.with_constant(Add, sum, constant))
            }
            _ => None,
        }
    }

    /// How far apart two constant addresses within one object are.
    fn distance(&self, left: Value, right: Value) -> Option<i64> {
        match (self.operation(left), self.operation(right)) {
            (SlotAddress(first, to), SlotAddress(second, from)) if first == second => {
                Some(i64::from(to) - i64::from(from))
            }
            (SymbolAddress(first, to), SymbolAddress(second, from)) if first == second => {
                Some(i64::from(to) - i64::from(from))
            }
            _ => None,
        }
    }

    fn fold_with_constant(
        &mut self,
        operator: BinaryOperator,
        left: Value,
        right: i64,
        ty: Type,
    ) -> Option<Value> {
        let unsigned = ty.unsigned(right);
        let logarithm = unsigned
            .is_power_of_two()
            .then(|| i64::from(unsigned.ilog2()));
        Some(match (operator, right) {
            (
                Add | Subtract | Or | Xor | ShiftLeft | SignedShiftRight | UnsignedShiftRight
                | RotateLeft,
                0,
            ) => left,
            (Multiply | SignedDivide | UnsignedDivide, 1) | (And, -1) => left,
            (Multiply | And, 0) | (SignedRemainder | UnsignedRemainder, 1) => self.integer(ty, 0),
            (Subtract, _) => self.with_constant(Add, left, right.wrapping_neg()),
            (Multiply, _) if let Some(count) = logarithm => {
                self.with_constant(ShiftLeft, left, count)
            }
            (UnsignedDivide, _) => self.with_constant(UnsignedShiftRight, left, logarithm?),
            (UnsignedRemainder, _) if logarithm.is_some() => {
                self.with_constant(And, left, right.wrapping_sub(1))
            }
            (SignedDivide, 1..) if self.is_non_negative(left) => {
                self.with_constant(UnsignedDivide, left, right)
            }
            (SignedDivide, 1..)
                if let Some(count) = logarithm
                    && self.is_known_multiple(left, right) =>
            {
                self.with_constant(SignedShiftRight, left, count)
            }
            (SignedRemainder, 1..) if self.is_non_negative(left) => {
                self.with_constant(UnsignedRemainder, left, right)
            }
            (And, _) if unsigned.trailing_ones() >= self.significant_bits(left) => left,
            (Add | Multiply | And | Or | Xor, _)
                if let Some((inner, first)) = self.as_constant_operation(left, operator) =>
            {
                let first = self.integer(ty, first);
                let combined = self.with_constant(operator, first, right);
                self.compute(Binary(operator, inner, combined), ty)
            }
            (Add, _) => {
                let moved = |offset: i32| i32::try_from(right).ok()?.checked_add(offset);
                match self.operation(left) {
                    SlotAddress(slot, offset) => {
                        self.constant(SlotAddress(slot, moved(offset)?), ty)
                    }
                    SymbolAddress(symbol, offset) => {
                        self.constant(SymbolAddress(symbol, moved(offset)?), ty)
                    }
                    _ => return None,
                }
            }
            (Xor, 1) => self.negate_comparison(left)?,
            (ShiftLeft | SignedShiftRight | UnsignedShiftRight, 1..)
                if right < ty.bits().into() =>
            {
                self.fold_shift(operator, left, right as u32, ty)?
            }
            _ => return None,
        })
    }

    fn fold_shift(
        &mut self,
        operator: BinaryOperator,
        left: Value,
        count: u32,
        ty: Type,
    ) -> Option<Value> {
        if let Some((inner, first)) = self
            .as_shift(left, operator)
            .filter(|&(_, first)| first + count < ty.bits())
        {
            return Some(self.with_constant(operator, inner, (first + count).into()));
        }
        Some(match (operator, self.operation(left)) {
            (ShiftLeft, Binary(Add, ..)) if ty == Type::POINTER => {
                let (index, constant) = self.as_constant_operation(left, Add)?;
                let scaled = self.with_constant(ShiftLeft, index, count.into());
                self.with_constant(Add, scaled, constant << count)
            }
            (SignedShiftRight, _) if self.is_non_negative(left) => {
                self.with_constant(UnsignedShiftRight, left, count.into())
            }
            // The rest take apart what slot promotion packed into one register.
            (UnsignedShiftRight, _) if self.significant_bits(left) <= count => self.integer(ty, 0),
            (UnsignedShiftRight, Binary(Or, low, high) | Binary(Or, high, low))
                if self.significant_bits(low) <= count =>
            {
                self.with_constant(operator, high, count.into())
            }
            (UnsignedShiftRight, _) => {
                let (inner, _) = self
                    .as_shift(left, ShiftLeft)
                    .filter(|&(_, first)| first == count)?;
                (self.significant_bits(inner) + count <= ty.bits()).then_some(inner)?
            }
            _ => return None,
        })
    }

    /// `x << n | x >> (width - n)`
    fn fold_rotation(&mut self, first: Value, second: Value) -> Option<Value> {
        let (rotated, count) =
            [(first, second), (second, first)]
                .into_iter()
                .find_map(|(left, right)| {
                    let (shifted, count) = self.as_shift(left, ShiftLeft)?;
                    let rest = self.function[shifted].ty.bits() - count;
                    (self.as_shift(right, UnsignedShiftRight)? == (shifted, rest))
                        .then_some((shifted, count))
                })?;
        Some(self.with_constant(RotateLeft, rotated, count.into()))
    }

    /// The two halves of a value, put together again.
    fn fold_halves(&self, low: Value, high: Value) -> Option<Value> {
        let (high, half) = self
            .as_shift(high, ShiftLeft)
            .filter(|&(_, half)| half * 2 == self.function[low].ty.bits())?;
        let half_of = |value: Value| match self.operation(value) {
            Convert(Conversion::ZeroExtend, narrow) if self.function[narrow].ty.bits() == half => {
                match self.operation(narrow) {
                    Convert(Conversion::Truncate, whole)
                        if self.function[whole].ty == self.function[value].ty =>
                    {
                        Some(whole)
                    }
                    _ => None,
                }
            }
            _ => None,
        };
        let whole = half_of(low)?;
        (self.as_shift(half_of(high).unwrap_or(high), UnsignedShiftRight)? == (whole, half))
            .then_some(whole)
    }

    fn negate_comparison(&mut self, value: Value) -> Option<Value> {
        match self.operation(value) {
            Compare(comparison, left, right) if !self.function[left].ty.is_float() => {
                Some(self.compute(Compare(comparison.negated(), left, right), Type::BOOL))
            }
            _ => None,
        }
    }

    fn fold_comparison(
        &mut self,
        comparison: Comparison,
        left: Value,
        right: Value,
    ) -> Option<Value> {
        if let Some(distance) = if left == right {
            Some(0)
        } else {
            self.distance(left, right)
        } {
            return Some(self.integer(
                Type::BOOL,
                compare_integers(comparison, distance.signum() + 1, 1).into(),
            ));
        }
        if self.integer_of(left).is_some() {
            return Some(self.compute(Compare(comparison.swapped(), right, left), Type::BOOL));
        }
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let if_different = i64::from(comparison == Comparison::NotEqual);
        match (self.operation(left), self.operation(right)) {
            (_, Operation::Integer(0)) if is_equality => self.fold_zero_test(comparison, left),
            (SlotAddress(_, 0), SlotAddress(_, 0)) if is_equality => {
                Some(self.integer(Type::BOOL, if_different))
            }
            (SymbolAddress(first, 0), SymbolAddress(second, 0)) if is_equality => {
                let module = self.context.module;
                let is_own_function =
                    |symbol| module[symbol].function().is_some() || module[symbol].data().is_some();
                let is_final = |symbol| {
                    module[symbol].linkage != Linkage::Weak
                        && module[symbol].kind != SymbolKind::ThreadLocal
                };
                let are_distinct = [first, second]
                    .into_iter()
                    .all(|symbol| is_own_function(symbol) && is_final(symbol));
                are_distinct.then(|| self.integer(Type::BOOL, if_different))
            }
            // Characters and the like are compared as they are, without their promotion.
            (Convert(Conversion::SignExtend, narrow), Operation::Integer(constant)) => {
                let ty = self.function[narrow].ty;
                let constant =
                    (ty.wrap(constant) == constant).then(|| self.integer(ty, constant))?;
                Some(self.compute(Compare(comparison, narrow, constant), Type::BOOL))
            }
            (Convert(Conversion::SignExtend, first), Convert(Conversion::SignExtend, second))
                if self.function[first].ty == self.function[second].ty =>
            {
                Some(self.compute(Compare(comparison, first, second), Type::BOOL))
            }
            _ => None,
        }
    }

    fn fold_zero_test(&mut self, comparison: Comparison, tested: Value) -> Option<Value> {
        let is_negated = comparison == Comparison::Equal;
        if let Some(is_non_zero) = self.truth(tested) {
            return Some(self.integer(Type::BOOL, (is_non_zero != is_negated).into()));
        }
        match self.operation(tested) {
            Convert(Conversion::ZeroExtend | Conversion::SignExtend, narrow) => {
                let zero = self.integer(self.function[narrow].ty, 0);
                Some(self.compute(Compare(comparison, narrow, zero), Type::BOOL))
            }
            Binary(Subtract | Xor, left, right) if self.integer_of(right).is_none() => {
                Some(self.compute(Compare(comparison, left, right), Type::BOOL))
            }
            // The low bits of a remainder by a power of two are those of the dividend.
            Binary(SignedRemainder, dividend, divisor) => {
                let divisor = self
                    .integer_of(divisor)
                    .filter(|&divisor| divisor > 0 && divisor.count_ones() == 1)?;
                let low_bits = self.with_constant(And, dividend, divisor - 1);
                let zero = self.integer(self.function[tested].ty, 0);
                Some(self.compute(Compare(comparison, low_bits, zero), Type::BOOL))
            }
            _ if is_negated => self.negate_comparison(tested),
            _ => (self.function[tested].ty == Type::BOOL && self.significant_bits(tested) <= 1)
                .then_some(tested),
        }
    }

    fn fold_conversion(
        &mut self,
        conversion: Conversion,
        operand: Value,
        to: Type,
    ) -> Option<Value> {
        use Conversion::{Bitcast, SignExtend, Truncate, UnsignedToFloat, ZeroExtend};
        let (conversion, operand) = match (conversion, self.operation(operand)) {
            (Bitcast, Convert(Bitcast, original)) => return Some(original),
            (Truncate, Convert(inner @ (Truncate | SignExtend | ZeroExtend), original)) => {
                match self.function[original].ty.size().cmp(&to.size()) {
                    std::cmp::Ordering::Less => (inner, original),
                    std::cmp::Ordering::Equal => return Some(original),
                    std::cmp::Ordering::Greater => (Truncate, original),
                }
            }
            (Truncate, Binary(Or, low, high) | Binary(Or, high, low))
                if self.has_low_zeros(high, to.bits()) =>
            {
                (Truncate, low)
            }
            (Truncate, _) if self.has_low_zeros(operand, to.bits()) => {
                return Some(self.integer(to, 0));
            }
            (SignExtend | ZeroExtend, Convert(ZeroExtend, original)) => (ZeroExtend, original),
            (SignExtend, Convert(SignExtend, original)) => (SignExtend, original),
            (SignExtend, _) if self.is_non_negative(operand) => (ZeroExtend, operand),
            (UnsignedToFloat, _) if self.is_non_negative(operand) => {
                (Conversion::SignedToFloat, operand)
            }
            _ => return None,
        };
        Some(self.compute(Convert(conversion, operand), to))
    }

    fn fold_select(
        &mut self,
        condition: Value,
        if_true: Value,
        if_false: Value,
        ty: Type,
    ) -> Option<Value> {
        let (bare, is_negated) = self.bare_condition(condition);
        let (if_true, if_false) = if is_negated {
            (if_false, if_true)
        } else {
            (if_true, if_false)
        };
        match (
            self.truth(bare),
            self.integer_of(if_true),
            self.integer_of(if_false),
        ) {
            (Some(holds), ..) => Some(if holds { if_true } else { if_false }),
            _ if if_true == if_false => Some(if_true),
            (_, _, Some(0)) if if_true == bare => Some(bare),
            (_, Some(one @ (0 | 1)), Some(other)) if other == 1 - one => {
                let zero = self.integer(self.function[bare].ty, 0);
                let comparison = if one == 1 {
                    Comparison::NotEqual
                } else {
                    Comparison::Equal
                };
                let flag = self.compute(Compare(comparison, bare, zero), Type::BOOL);
                Some(if ty == Type::BOOL {
                    flag
                } else {
                    self.compute(Convert(Conversion::ZeroExtend, flag), ty)
                })
            }
            _ => (bare != condition).then(|| {
                self.compute(
                    Select {
                        condition: bare,
                        if_true,
                        if_false,
                    },
                    ty,
                )
            }),
        }
    }

    /// Whether a float is sure not to be less than zero, as a sum of squares is. It may be a NaN.
    fn is_never_negative(&self, value: Value, depth: u32) -> bool {
        match self.operation(value) {
            Operation::Float(bits) => as_float(self.function[value].ty, bits) >= 0.0,
            Operation::Unary(UnaryOperator::Absolute | UnaryOperator::SquareRoot, _) => true,
            Binary(Multiply, left, right) if left == right => true,
            Convert(Conversion::UnsignedToFloat, _) => true,
            _ if depth == 0 => false,
            Binary(Add | Multiply, left, right) => {
                self.is_never_negative(left, depth - 1) && self.is_never_negative(right, depth - 1)
            }
            Convert(Conversion::FloatResize, operand) => self.is_never_negative(operand, depth - 1),
            _ => false,
        }
    }

    /// Whether a branch has found a value to be a multiple of a power of two.
    fn is_known_multiple(&mut self, value: Value, power: i64) -> bool {
        let ty = self.function[value].ty;
        let low_bits = Binary(And, value, self.integer(ty, power - 1));
        self.find_computed(low_bits, ty)
            .is_some_and(|low_bits| self.truth(low_bits) == Some(false))
    }

    fn has_low_zeros(&self, value: Value, bits: u32) -> bool {
        let by_shift = self.as_shift(value, ShiftLeft).map(|(_, count)| count);
        by_shift
            .or(self.integer_of(value).map(i64::trailing_zeros))
            .is_some_and(|zeros| zeros >= bits)
    }

    fn is_non_negative(&self, value: Value) -> bool {
        self.significant_bits(value) < self.function[value].ty.bits()
    }

    /// All the bits from this one up are known to be zero.
    pub fn significant_bits(&self, value: Value) -> u32 {
        self.search_significant_bits(value, 4)
    }

    fn search_significant_bits(&self, value: Value, depth: u32) -> u32 {
        let ty = self.function[value].ty;
        let of = |operand: Value| self.search_significant_bits(operand, depth - 1);
        let bits = match self.operation(value) {
            Operation::Integer(integer) if integer >= 0 => 64 - integer.leading_zeros(),
            Compare(..) | Operation::Overflows(..) => 1,
            Operation::Load { access, .. } if access.class == AliasClass::Bool => 1,
            _ if depth == 0 => ty.bits(),
            Convert(Conversion::ZeroExtend | Conversion::Truncate, operand) => of(operand),
            Binary(And, left, right) => of(left).min(of(right)),
            Binary(Or | Xor, left, right)
            | Select {
                if_true: left,
                if_false: right,
                ..
            } => of(left).max(of(right)),
            Binary(Add, left, right) => of(left).max(of(right)) + 1,
            Binary(UnsignedRemainder, _, divisor) => of(divisor),
            _ if let Some((shifted, count)) = self.as_shift(value, ShiftLeft) => {
                of(shifted) + count
            }
            _ if let Some((shifted, count)) = self.as_shift(value, UnsignedShiftRight) => {
                of(shifted).saturating_sub(count)
            }
            _ => ty.bits(),
        };
        bits.min(ty.bits())
    }
}

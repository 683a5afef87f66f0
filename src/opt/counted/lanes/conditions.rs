//! Computes a condition as a mask for each lane, and chooses between values by it.

use smallvec::smallvec;

use super::{Lanes, Parts, half_of};
use crate::ir::{
    BinaryOperator, Comparison, Conversion, Narrowing, Operation, Type, Value, VectorOperation,
};
use crate::opt::counted::ranges::Range;

impl Lanes<'_, '_> {
    /// Whether the value is a comparison, or is made of them, so that a mask is the quickest way to it.
    pub(super) fn is_flag(&mut self, value: Value) -> bool {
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

    pub(super) fn blend(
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
}

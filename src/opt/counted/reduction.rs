//! Reductions: variables that gather a sum, an extreme or some bits over all iterations.
//!
//! The rule: the operator is associative and commutative, which holds for wrapping integers and for no float, and the
//! variable is used for nothing else. Then each lane may gather its own share.

use super::induction::Variable;
use super::ranges::{Range, as_extreme};
use crate::ir::{
    BinaryOperator, Builder, Comparison, Extreme, Function, Operation, Type, Value, VectorOperation,
};

/// How many instructions may lie between a variable and its next value.
const DEPTH_LIMIT: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gather {
    Binary(BinaryOperator),
    Extreme(Extreme),
}

const GATHERS: [Gather; 8] = [
    Gather::Binary(BinaryOperator::Add),
    Gather::Binary(BinaryOperator::And),
    Gather::Binary(BinaryOperator::Or),
    Gather::Binary(BinaryOperator::Xor),
    Gather::Extreme(Extreme::Minimum),
    Gather::Extreme(Extreme::Maximum),
    Gather::Extreme(Extreme::UnsignedMinimum),
    Gather::Extreme(Extreme::UnsignedMaximum),
];

/// Each iteration sets the variable to `gather(variable, share)`.
pub(super) struct Reduction {
    pub variable: Variable,
    pub gather: Gather,
    /// It is in no block. If it uses the variable after all, making vectors of it will fail.
    pub share: Value,
}

impl Gather {
    /// The operand that changes nothing.
    pub fn identity(self, ty: Type) -> i64 {
        match self {
            Gather::Binary(BinaryOperator::And) | Gather::Extreme(Extreme::UnsignedMinimum) => -1,
            Gather::Extreme(Extreme::Minimum) => Range::of_type(ty).greatest as i64,
            Gather::Extreme(Extreme::Maximum) => Range::of_type(ty).least as i64,
            _ => 0,
        }
    }

    pub fn on_vectors(self, left: Value, right: Value) -> VectorOperation {
        match self {
            Gather::Binary(operator) => VectorOperation::Binary(operator, left, right),
            Gather::Extreme(extreme) => VectorOperation::Extreme(extreme, left, right),
        }
    }

    /// Builds the operation on scalars, with `add` making each instruction.
    pub fn on_scalars(
        self,
        left: Value,
        right: Value,
        ty: Type,
        mut add: impl FnMut(Operation, Type) -> Value,
    ) -> Value {
        let comparison = match self {
            Gather::Binary(operator) => return add(Operation::Binary(operator, left, right), ty),
            Gather::Extreme(Extreme::Minimum) => Comparison::Less,
            Gather::Extreme(Extreme::Maximum) => Comparison::Greater,
            Gather::Extreme(Extreme::UnsignedMinimum) => Comparison::UnsignedLess,
            Gather::Extreme(Extreme::UnsignedMaximum) => Comparison::UnsignedGreater,
        };
        let condition = add(Operation::Compare(comparison, left, right), Type::BOOL);
        add(
            Operation::Select {
                condition,
                if_true: left,
                if_false: right,
            },
            ty,
        )
    }
}

impl Reduction {
    /// `resolve` gives the select that stands for a parameter of a block within the loop.
    pub fn find(
        builder: &mut Builder,
        variable: Variable,
        resolve: &impl Fn(Value) -> Value,
    ) -> Option<Reduction> {
        let ty = Some(builder.type_of(variable.parameter))
            .filter(|ty| !ty.is_float() && ty.size() <= 8)?;
        GATHERS.into_iter().find_map(|gather| {
            let identity = builder.integer(ty, gather.identity(ty));
            let mut search = Search {
                function: &mut builder.function,
                parameter: variable.parameter,
                gather,
                identity,
                resolve,
            };
            let share = search.share_in(variable.next, DEPTH_LIMIT)?;
            Some(Reduction {
                variable,
                gather,
                share,
            })
        })
    }
}

struct Search<'a, Resolve> {
    function: &'a mut Function,
    parameter: Value,
    gather: Gather,
    identity: Value,
    resolve: &'a Resolve,
}

impl<Resolve: Fn(Value) -> Value> Search<'_, Resolve> {
    /// Writes `value` as `gather(parameter, share)`, and gives the share.
    fn share_in(&mut self, value: Value, depth: u32) -> Option<Value> {
        let (value, depth) = ((self.resolve)(value), depth.checked_sub(1)?);
        if value == self.parameter {
            return Some(self.identity);
        }
        let (left, right) = match (
            self.function[value].operation,
            as_extreme(self.function, value),
        ) {
            (_, Some((extreme, left, right))) if self.gather == Gather::Extreme(extreme) => {
                (left, right)
            }
            (Operation::Binary(operator, left, right), _)
                if self.gather == Gather::Binary(operator) =>
            {
                (left, right)
            }
            (Operation::Binary(BinaryOperator::Subtract, left, right), _)
                if self.gather == Gather::Binary(BinaryOperator::Add) =>
            {
                let share = self.share_in(left, depth)?;
                return Some(self.add(Operation::Binary(BinaryOperator::Subtract, share, right)));
            }
            (
                Operation::Select {
                    condition,
                    if_true,
                    if_false,
                },
                _,
            ) => {
                let (if_true, if_false) = (
                    self.share_in(if_true, depth)?,
                    self.share_in(if_false, depth)?,
                );
                return Some(self.add(Operation::Select {
                    condition,
                    if_true,
                    if_false,
                }));
            }
            _ => return None,
        };
        let (share, added) = [(left, right), (right, left)]
            .into_iter()
            .find_map(|(carried, added)| Some((self.share_in(carried, depth)?, added)))?;
        if share == self.identity {
            return Some(added);
        }
        let (ty, span) = (self.function[value].ty, self.function.span);
        Some(self.gather.on_scalars(share, added, ty, |operation, ty| {
            self.function.add_value(operation, ty, span)
        }))
    }

    fn add(&mut self, operation: Operation) -> Value {
        self.function.add_value(
            operation,
            self.function[self.parameter].ty,
            self.function.span,
        )
    }
}

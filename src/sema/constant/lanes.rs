//! GNU's vectors and complex numbers, whose values are arrays of their lanes.

use super::{Evaluator, Outcome, Reason, arithmetic};
use crate::builtins::VectorBuiltin;
use crate::model::{Builtin, Constant, Conversion, Expr, ExprKind, Lanes};

type Row<'a> = Vec<Constant<'a>>;

impl<'a> Evaluator<'_, 'a> {
    /// Computes a prvalue that has lanes, if it is one that works lane by lane.
    pub(super) fn compute_lanes(
        &mut self,
        expression: Expr<'a>,
        lanes: Lanes,
    ) -> Outcome<Option<Constant<'a>>> {
        let elements: Outcome<Row> = match expression.kind {
            ExprKind::Array { elements, .. } => {
                elements.iter().map(|element| self.value(element)).collect()
            }
            ExprKind::Unary(operator, operand) => {
                let row = self.row(operand)?;
                row.iter()
                    .map(|lane| arithmetic::unary(self.model(), operator, lanes.ty, lane))
                    .collect()
            }
            ExprKind::Arithmetic(operator, left, right) => {
                let pairs = self.row(left)?.into_iter().zip(self.row(right)?);
                pairs
                    .map(|(left, right)| {
                        arithmetic::binary(self.model(), operator, lanes.ty, &left, &right)
                    })
                    .collect()
            }
            ExprKind::Compare(operator, left, right) => {
                let pairs = self.row(left)?.into_iter().zip(self.row(right)?);
                let mask = |pair| {
                    let ordering = match pair {
                        (Constant::Integer(left), Constant::Integer(right)) => {
                            left.partial_cmp(&right)
                        }
                        (Constant::Float(left), Constant::Float(right)) => left.partial_cmp(&right),
                        _ => return Err(Reason::Uninitialized),
                    };
                    Ok(Constant::Integer(-i128::from(arithmetic::holds(
                        operator, ordering,
                    ))))
                };
                pairs.map(mask).collect()
            }
            ExprKind::Convert(Conversion::Arithmetic, operand) => {
                let (row, from) = (self.row(operand)?, self.lanes_of(operand).ty);
                row.iter()
                    .map(|lane| arithmetic::convert(self.model(), lane, from, lanes.ty))
                    .collect()
            }
            ExprKind::Builtin(Builtin::Vector(builtin), operands) => {
                self.vector_builtin(builtin, operands, lanes)
            }
            _ => return Ok(None),
        };
        let (elements, filler) = (elements?, Constant::Indeterminate.into());
        Ok(Some(Constant::Array { elements, filler }))
    }

    fn vector_builtin(
        &mut self,
        builtin: VectorBuiltin,
        operands: &[Expr<'a>],
        lanes: Lanes,
    ) -> Outcome<Row<'a>> {
        match (builtin, operands) {
            (VectorBuiltin::Splat, &[scalar]) => {
                Ok(vec![self.value(scalar)?; lanes.count as usize])
            }
            (VectorBuiltin::Select, &[mask, first, second]) => {
                let choices = self
                    .row(mask)?
                    .into_iter()
                    .zip(self.row(first)?)
                    .zip(self.row(second)?);
                let choose = |((mask, first), second)| {
                    if matches!(mask, Constant::Integer(0)) {
                        second
                    } else {
                        first
                    }
                };
                Ok(choices.map(choose).collect())
            }
            (VectorBuiltin::Shuffle, [sources @ .., indices]) => {
                let all = sources
                    .iter()
                    .map(|source| self.row(source))
                    .collect::<Outcome<Vec<_>>>()?
                    .concat();
                let pick = |index| match index {
                    Constant::Integer(index) => {
                        Ok(all[index.rem_euclid(all.len() as i128) as usize].clone())
                    }
                    _ => Err(Reason::Uninitialized),
                };
                self.row(indices)?.into_iter().map(pick).collect()
            }
            _ => Err(Reason::Forbidden("this built-in function")),
        }
    }

    fn lanes_of(&self, vector: Expr<'a>) -> Lanes {
        self.model()
            .lanes_of(vector.ty)
            .expect("the operand is a vector")
    }

    fn row(&mut self, vector: Expr<'a>) -> Outcome<Row<'a>> {
        let Constant::Array {
            mut elements,
            filler,
        } = self.value(vector)?
        else {
            return Err(Reason::Uninitialized);
        };
        elements.resize(self.lanes_of(vector).count as usize, *filler);
        Ok(elements)
    }
}

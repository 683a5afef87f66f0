//! GNU's vectors. Like a class, a vector is lowered as an object in memory, which `opt` then keeps in a register.
//!
//! An operation takes sixteen bytes at a time where the processor has an instruction for it, and else one lane.

use super::emitter::Emitter;
use super::place::Place;
use crate::builtins::VectorBuiltin;
use crate::ir::{self, Access, BinaryOperator, Narrowing, Signedness, Value, VectorOperation};
use crate::model::{ArithmeticOperator, Builtin, Expr, ExprKind, Lanes, Type, UnaryOperator};

/// The bytes in one of the processor's vectors.
const REGISTER_SIZE: u64 = 16;

/// A vector that lies in memory.
#[derive(Clone, Copy)]
pub(super) struct Row {
    address: Value,
    lanes: Lanes,
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn row_at(&self, address: Value, ty: Type) -> Row {
        let lanes = self.model.lanes_of(ty.unqualified()).expect("it has lanes");
        Row { address, lanes }
    }

    fn row(&mut self, vector: Expr<'a>) -> Row {
        let address = self.readable_object(vector);
        self.row_at(address, vector.ty)
    }

    /// Initialises a vector or a complex number from an expression that works lane by lane.
    pub(super) fn compute_lanes(&mut self, result: Row, value: Expr<'a>) {
        match value.kind {
            ExprKind::Array { elements, .. } => {
                self.fill_lanes(result, |this, index| this.scalar(elements[index as usize]))
            }
            ExprKind::Unary(operator, operand) => self.vector_unary(result, operator, operand),
            ExprKind::Arithmetic(operator, left, right) => {
                self.vector_arithmetic(result, operator, left, right)
            }
            ExprKind::Compare(operator, left, right) => {
                let operands = [self.row(left), self.row(right)];
                let lane = operands[0].lanes.ty;
                let comparison = self.comparison_of(operator, lane);
                if self.fits_registers(operands[0]) {
                    return self.map_registers(result, operands, |[left, right]| {
                        VectorOperation::Compare(comparison, left, right)
                    });
                }
                self.map_lanes(result, operands, |this, [left, right]| {
                    let holds = this.compare(operator, left, right, lane);
                    let holds = this
                        .builder
                        .resize(holds, false, this.value_type(result.lanes.ty));
                    this.builder.unary(ir::UnaryOperator::Negate, holds)
                });
            }
            ExprKind::Convert(_, operand) => self.convert_vector(result, operand),
            ExprKind::Builtin(Builtin::Vector(builtin), operands) => {
                self.vector_builtin(result, builtin, operands)
            }
            _ => unreachable!("does not work lane by lane: {value:?}"),
        }
    }

    fn vector_unary(&mut self, result: Row, operator: UnaryOperator, operand: Expr<'a>) {
        let operand = self.row(operand);
        let instruction = match operator {
            UnaryOperator::Negate => ir::UnaryOperator::Negate,
            _ => ir::UnaryOperator::Not,
        };
        if self.fits_registers(result) {
            return self.map_registers(result, [operand], |[value]| {
                VectorOperation::Unary(instruction, value)
            });
        }
        self.map_lanes(result, [operand], |this, [value]| match operator {
            UnaryOperator::Negate => this.negate_number(value, result.lanes.ty),
            _ => this.builder.unary(instruction, value),
        });
    }

    fn vector_arithmetic(
        &mut self,
        result: Row,
        operator: ArithmeticOperator,
        left: Expr<'a>,
        right: Expr<'a>,
    ) {
        let (lane, left) = (result.lanes.ty, self.row(left));
        let instruction = self.binary_operator_of(operator, lane);
        if let ExprKind::Builtin(Builtin::Vector(VectorBuiltin::Splat), &[count]) = right.kind
            && operator.is_shift()
            && self.fits_registers(result)
        {
            let count = self.scalar(count);
            return self.map_registers(result, [left], |[value]| {
                VectorOperation::Binary(instruction, value, count)
            });
        }
        let operands = [left, self.row(right)];
        let has_instruction = match instruction {
            BinaryOperator::Add | BinaryOperator::Subtract | BinaryOperator::FloatDivide => true,
            BinaryOperator::And | BinaryOperator::Or | BinaryOperator::Xor => true,
            BinaryOperator::Multiply => self.size_of(lane) > 1,
            _ => false,
        };
        if has_instruction && self.fits_registers(result) {
            return self.map_registers(result, operands, |[left, right]| {
                VectorOperation::Binary(instruction, left, right)
            });
        }
        self.map_lanes(result, operands, |this, [left, right]| {
            this.unchecked_arithmetic(operator, left, right, lane)
        });
    }

    fn convert_vector(&mut self, result: Row, operand: Expr<'a>) {
        let source = self.row(operand);
        let (from, to) = (source.lanes.ty, result.lanes.ty);
        let conversion = match (from, to) {
            _ if self.value_type(from) == self.value_type(to)
                && self.model.is_integral(from)
                && self.model.is_integral(to) =>
            {
                return self
                    .builder
                    .copy(result.address, source.address, self.size_of(operand.ty));
            }
            (Type::INT, Type::FLOAT) => Some(ir::Conversion::SignedToFloat),
            (Type::FLOAT, Type::INT) => Some(ir::Conversion::FloatToSigned),
            _ => None,
        };
        match conversion.filter(|_| self.fits_registers(result)) {
            Some(conversion) => self.map_registers(result, [source], |[value]| {
                VectorOperation::Convert(conversion, value)
            }),
            None => self.map_lanes(result, [source], |this, [value]| {
                this.convert_arithmetic(value, from, to)
            }),
        }
    }

    fn vector_builtin(&mut self, result: Row, builtin: VectorBuiltin, operands: &[Expr<'a>]) {
        match (builtin, operands) {
            (VectorBuiltin::Splat, &[scalar]) => {
                let scalar = self.scalar(scalar);
                match self.fits_registers(result) {
                    true => self.map_registers(result, [], |[]| VectorOperation::Splat(scalar)),
                    false => self.fill_lanes(result, |_, _| scalar),
                }
            }
            (VectorBuiltin::Select, &[mask, first, second]) => {
                let operands = [self.row(mask), self.row(first), self.row(second)];
                if self.fits_registers(result) {
                    return self.map_registers(result, operands, |[mask, if_true, if_false]| {
                        VectorOperation::Blend {
                            mask,
                            if_true,
                            if_false,
                        }
                    });
                }
                self.map_lanes(result, operands, |this, [mask, first, second]| {
                    this.builder.select(mask, first, second)
                });
            }
            (VectorBuiltin::Shuffle, [sources @ .., indices]) => {
                self.shuffle(result, sources, indices)
            }
            _ => {
                let first = self.row(operands[0]);
                let last = operands.get(1).map_or(first, |second| self.row(second));
                let is_signed = self.is_signed(first.lanes.ty);
                self.map_registers(result, [first, last], |values| {
                    instruction_for(builtin, is_signed, values)
                });
            }
        }
    }

    /// An `int` with the top bit of each lane.
    pub(super) fn sign_bits(&mut self, vector: Expr<'a>) -> Value {
        let row = self.row(vector);
        let (value, lane) = (self.load_register(row, 0), self.value_type(row.lanes.ty));
        self.builder.push(
            ir::Operation::Vector(VectorOperation::MaskBits(value), lane),
            ir::Type::I32,
        )
    }

    /// An index counts through all the sources, and wraps around.
    fn shuffle(&mut self, result: Row, sources: &[Expr<'a>], indices: Expr<'a>) {
        let rows: Vec<_> = sources.iter().map(|source| self.row(source)).collect();
        let count: u64 = rows.iter().map(|row| row.lanes.count).sum();
        let is_one_register =
            |row: &Row| self.fits_registers(*row) && self.size_of_row(*row) == REGISTER_SIZE;
        if rows.iter().chain([&result]).all(is_one_register)
            && let Some(bytes) = self.shuffled_bytes(indices, self.size_of(result.lanes.ty), count)
        {
            let operands = [rows[0], rows[rows.len() - 1]];
            return self.map_registers(result, operands, |[first, second]| {
                VectorOperation::Shuffle {
                    first,
                    second,
                    bytes,
                }
            });
        }
        let size = rows.iter().map(|&row| self.size_of_row(row)).sum();
        let (all, mut offset) = (self.builder.scoped_slot(size, REGISTER_SIZE), 0);
        for row in rows {
            let destination = self.builder.offset(all, offset as i64);
            self.builder
                .copy(destination, row.address, self.size_of_row(row));
            offset += self.size_of_row(row);
        }
        let indices = self.row(indices);
        self.map_lanes(result, [indices], |this, [index]| {
            let index = this.builder.resize(index, false, ir::Type::I64);
            let index = this.builder.binary_immediate(
                BinaryOperator::UnsignedRemainder,
                index,
                count as i64,
            );
            let address = this.element_address(all, index, result.lanes.ty);
            this.builder
                .load(this.value_type(result.lanes.ty), address, 0, Access::ANY)
        });
    }

    /// The indices as those of bytes, if they are constant or are such already.
    fn shuffled_bytes(&mut self, indices: Expr<'a>, lane_size: u64, count: u64) -> Option<Value> {
        if let Some(known) = constant_lanes(indices) {
            let source_of = |byte: u64| {
                known[(byte / lane_size) as usize] % count * lane_size + byte % lane_size
            };
            return Some(
                self.builder
                    .bytes(std::array::from_fn(|byte| source_of(byte as u64) as u8)),
            );
        } else if lane_size > 1 {
            return None;
        }
        let row = self.row(indices);
        let (indices, last) = (
            self.load_register(row, 0),
            self.builder.bytes([count as u8 - 1; 16]),
        );
        Some(self.builder.vector(
            VectorOperation::Binary(BinaryOperator::And, indices, last),
            ir::Type::I8,
        ))
    }

    fn size_of_row(&self, row: Row) -> u64 {
        self.size_of(row.lanes.ty) * row.lanes.count
    }

    fn fits_registers(&self, row: Row) -> bool {
        self.size_of_row(row) >= REGISTER_SIZE && self.size_of(row.lanes.ty) < REGISTER_SIZE
    }

    fn load_register(&mut self, row: Row, offset: u64) -> Value {
        self.builder
            .load(ir::Type::Vector, row.address, offset as i32, Access::ANY)
    }

    /// Computes `result` sixteen bytes at a time, in the lanes of the first operand.
    fn map_registers<const N: usize>(
        &mut self,
        result: Row,
        operands: [Row; N],
        operation: impl Fn([Value; N]) -> VectorOperation,
    ) {
        let lane = self.value_type(operands.first().unwrap_or(&result).lanes.ty);
        for offset in (0..self.size_of_row(result)).step_by(REGISTER_SIZE as usize) {
            let values = operands.map(|operand| self.load_register(operand, offset));
            let value = self.builder.vector(operation(values), lane);
            self.builder
                .store(result.address, offset as i32, value, Access::ANY);
        }
    }

    fn map_lanes<const N: usize>(
        &mut self,
        result: Row,
        operands: [Row; N],
        compute: impl Fn(&mut Self, [Value; N]) -> Value,
    ) {
        self.fill_lanes(result, |this, index| {
            let values = operands.map(|operand| {
                let place = this.lane_place(operand, index);
                this.load(place, operand.lanes.ty)
            });
            compute(this, values)
        });
    }

    fn fill_lanes(&mut self, result: Row, compute: impl Fn(&mut Self, u64) -> Value) {
        for index in 0..result.lanes.count {
            let (value, place) = (compute(self, index), self.lane_place(result, index));
            self.store(place, result.lanes.ty, value);
        }
    }

    /// A vector's bytes may have been stored as anything.
    fn lane_place(&mut self, row: Row, index: u64) -> Place {
        self.displace(
            Place::untyped_at(row.address),
            (index * self.size_of(row.lanes.ty)) as i64,
        )
    }
}

fn constant_lanes(vector: Expr) -> Option<Vec<u64>> {
    let ExprKind::Array { elements, .. } = vector.kind else {
        return None;
    };
    let value = |element: &Expr| match element.kind {
        ExprKind::Integer(value) => Some(value as u64),
        _ => None,
    };
    elements.iter().map(value).collect()
}

/// A built-in of one operand gets it twice.
fn instruction_for(
    builtin: VectorBuiltin,
    is_signed: bool,
    [left, right]: [Value; 2],
) -> VectorOperation {
    use VectorBuiltin::*;
    let sign = if is_signed {
        Signedness::Signed
    } else {
        Signedness::Unsigned
    };
    match builtin {
        SquareRoot => VectorOperation::Unary(ir::UnaryOperator::SquareRoot, left),
        Floor => VectorOperation::Unary(ir::UnaryOperator::Floor, left),
        Ceiling => VectorOperation::Unary(ir::UnaryOperator::Ceiling, left),
        Nearest => VectorOperation::Unary(ir::UnaryOperator::Nearest, left),
        AddSaturating => VectorOperation::Saturating(BinaryOperator::Add, sign, left, right),
        SubtractSaturating => {
            VectorOperation::Saturating(BinaryOperator::Subtract, sign, left, right)
        }
        Average => VectorOperation::Average(left, right),
        MultiplyHigh => VectorOperation::MultiplyHigh(sign, left, right),
        MultiplyPairs => VectorOperation::MultiplyPairs(left, right),
        PackSigned => VectorOperation::Narrow(Narrowing::SaturateSigned, left, right),
        PackUnsigned => VectorOperation::Narrow(Narrowing::SaturateUnsigned, left, right),
        Splat | Select | Shuffle | SignBits => unreachable!("{builtin:?} is lowered by itself"),
    }
}

//! Translates vector operations. The IR has one vector type and Cranelift has one for each type of lane, so an operand
//! is cast as need be, which costs no instruction.

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::{self as clif, Endianness, InstBuilder, MemFlagsData, types};

use super::translate::{Translator, clif_type};
use crate::ir::{
    BinaryOperator, Conversion, Extreme, Half, Narrowing, Operation, Signedness, Type,
    UnaryOperator, Value, VectorOperation,
};

fn vector_of(lane: Type) -> clif::Type {
    clif_type(lane)
        .by(16 / lane.size())
        .expect("a lane is a scalar")
}

impl Translator<'_> {
    pub fn vector(&mut self, operation: VectorOperation, lane: Type) -> clif::Value {
        let ty = vector_of(lane);
        match operation {
            VectorOperation::Splat(scalar) => {
                let scalar = self.value(scalar);
                self.cursor.ins().splat(ty, scalar)
            }
            VectorOperation::Series { start, step } => {
                let lanes = (0..ty.lane_count())
                    .map(|index| i64::from(start) + i64::from(step) * i64::from(index));
                let bytes = lanes
                    .flat_map(|value| value.to_le_bytes().into_iter().take(lane.size() as usize));
                self.vector_constant(ty, bytes.collect())
            }
            VectorOperation::Unary(operator, operand) => {
                let operand = self.lanes(operand, ty);
                match operator {
                    UnaryOperator::Absolute if !lane.is_float() => self.cursor.ins().iabs(operand),
                    _ => self.apply_unary(operator, lane, operand),
                }
            }
            VectorOperation::Binary(operator, left, right) => {
                use BinaryOperator::{ShiftLeft, SignedShiftRight, UnsignedShiftRight};
                let left = self.lanes(left, ty);
                let right = match operator {
                    ShiftLeft | SignedShiftRight | UnsignedShiftRight => self.value(right),
                    _ => self.lanes(right, ty),
                };
                self.apply_binary(operator, lane, left, right)
            }
            VectorOperation::Extreme(extreme, left, right) => {
                let operands = [left, right].map(|operand| self.lanes(operand, ty));
                self.extreme(extreme, ty, operands)
            }
            VectorOperation::Compare(comparison, left, right) => {
                let [left, right] = [left, right].map(|operand| self.lanes(operand, ty));
                self.apply_comparison(comparison, lane, left, right)
            }
            VectorOperation::Blend {
                mask,
                if_true,
                if_false,
            } => {
                let [mask, if_true, if_false] =
                    [mask, if_true, if_false].map(|operand| self.lanes(operand, types::I8X16));
                self.cursor.ins().blendv(mask, if_true, if_false)
            }
            VectorOperation::Convert(conversion, operand) => {
                let operand = self.lanes(operand, ty);
                match conversion {
                    Conversion::SignedToFloat => {
                        self.cursor.ins().fcvt_from_sint(types::F32X4, operand)
                    }
                    _ => self.cursor.ins().x86_cvtt2dq(types::I32X4, operand),
                }
            }
            VectorOperation::Widen(conversion, half, operand) => {
                let operand = self.lanes(operand, ty);
                self.widen(conversion, half, operand)
            }
            VectorOperation::Narrow(narrowing, low, high) => {
                let operands = [low, high].map(|operand| self.lanes(operand, ty));
                self.narrow(narrowing, operands)
            }
            VectorOperation::Reverse(operand) => {
                let (operand, size) = (self.value(operand), lane.size() as u8);
                self.shuffle(
                    [operand; 2],
                    std::array::from_fn(|byte| byte as u8 ^ (16 - size)),
                )
            }
            VectorOperation::MultiplyHigh(sign, left, right) => {
                let operands = [left, right].map(|operand| self.lanes(operand, ty));
                let (products, size) = (self.wide_products(sign, operands), lane.size() as u8);
                let upper_half = |byte: u8| byte / size * size * 2 + size + byte % size;
                self.shuffle(products, std::array::from_fn(|byte| upper_half(byte as u8)))
            }
            VectorOperation::MultiplyPairs(left, right) => {
                let operands = [left, right].map(|operand| self.lanes(operand, ty));
                let [low, high] = self.wide_products(Signedness::Signed, operands);
                self.cursor.ins().iadd_pairwise(low, high)
            }
            VectorOperation::Saturating(operator, sign, left, right) => {
                let [left, right] = [left, right].map(|operand| self.lanes(operand, ty));
                let build = self.cursor.ins();
                match (operator, sign) {
                    (BinaryOperator::Add, Signedness::Signed) => build.sadd_sat(left, right),
                    (BinaryOperator::Add, Signedness::Unsigned) => build.uadd_sat(left, right),
                    (_, Signedness::Signed) => build.ssub_sat(left, right),
                    (_, Signedness::Unsigned) => build.usub_sat(left, right),
                }
            }
            VectorOperation::Average(left, right) => {
                let [left, right] = [left, right].map(|operand| self.lanes(operand, ty));
                self.cursor.ins().avg_round(left, right)
            }
            VectorOperation::Insert {
                vector,
                scalar,
                index,
            } => {
                let (vector, scalar) = (self.lanes(vector, ty), self.value(scalar));
                self.cursor.ins().insertlane(vector, scalar, index)
            }
            VectorOperation::Shuffle {
                first,
                second,
                bytes,
            } => {
                let sources = [first, second].map(|operand| self.value(operand));
                match self.function[bytes].operation {
                    Operation::Bytes(bytes) => self.shuffle(sources, bytes),
                    _ => self.shuffle_at_run_time(sources, bytes),
                }
            }
            VectorOperation::Gather {
                gathered,
                source,
                stride,
                index,
            } => {
                let sources = [gathered, source].map(|operand| self.value(operand));
                let is_first = index == 1;
                self.shuffle(
                    sources,
                    std::array::from_fn(|byte| {
                        let (size, byte) = (lane.size() as u8, byte as u8);
                        let wanted = byte / size * size * stride + byte % size;
                        match wanted / 16 {
                            vector if vector == index => 16 + wanted % 16,
                            0 if is_first => wanted,
                            _ => byte,
                        }
                    }),
                )
            }
            VectorOperation::Lane(operand, index) => {
                let operand = self.lanes(operand, ty);
                self.cursor.ins().extractlane(operand, index)
            }
            VectorOperation::MaskBits(mask) => {
                let mask = self.lanes(mask, ty);
                self.cursor.ins().vhigh_bits(types::I32, mask)
            }
        }
    }

    /// A vector, as lanes of the given type.
    pub fn lanes(&mut self, value: Value, ty: clif::Type) -> clif::Value {
        let value = self.value_as_made(value);
        self.cast(value, ty)
    }

    fn cast(&mut self, value: clif::Value, ty: clif::Type) -> clif::Value {
        if self.cursor.func.dfg.value_type(value) == ty {
            return value;
        }
        let flags = MemFlagsData::new().with_endianness(Endianness::Little);
        self.cursor.ins().bitcast(ty, flags, value)
    }

    pub fn vector_constant(&mut self, ty: clif::Type, bytes: Vec<u8>) -> clif::Value {
        let constant = self.cursor.func.dfg.constants.insert(bytes.into());
        self.cursor.ins().vconst(ty, constant)
    }

    /// Picks bytes by number from two vectors, of which the second's start at 16.
    fn shuffle(&mut self, sources: [clif::Value; 2], bytes: [u8; 16]) -> clif::Value {
        let [first, second] = sources.map(|source| self.cast(source, types::I8X16));
        let mask = self
            .cursor
            .func
            .dfg
            .immediates
            .push(bytes.as_slice().into());
        self.cursor.ins().shuffle(first, second, mask)
    }

    /// Cranelift's `swizzle` picks from one vector, and gives zero for a number above 15.
    fn shuffle_at_run_time(
        &mut self,
        [first, second]: [clif::Value; 2],
        bytes: Value,
    ) -> clif::Value {
        let bytes = self.value(bytes);
        let sixteen = self.vector_constant(types::I8X16, vec![16; 16]);
        let other_bytes = self.cursor.ins().bxor(bytes, sixteen);
        let from_first = self.cursor.ins().swizzle(first, bytes);
        let from_second = self.cursor.ins().swizzle(second, other_bytes);
        self.cursor.ins().bor(from_first, from_second)
    }

    fn extreme(
        &mut self,
        extreme: Extreme,
        ty: clif::Type,
        [left, right]: [clif::Value; 2],
    ) -> clif::Value {
        if ty.lane_type().is_float() {
            // Cranelift makes one instruction of this.
            let is_less = self.cursor.ins().fcmp(FloatCC::LessThan, left, right);
            let is_less = self.cast(is_less, ty);
            return match extreme {
                Extreme::Minimum => self.cursor.ins().bitselect(is_less, left, right),
                _ => self.cursor.ins().bitselect(is_less, right, left),
            };
        }
        let build = self.cursor.ins();
        match extreme {
            Extreme::Minimum => build.smin(left, right),
            Extreme::Maximum => build.smax(left, right),
            Extreme::UnsignedMinimum => build.umin(left, right),
            Extreme::UnsignedMaximum => build.umax(left, right),
        }
    }

    /// The products of the low lanes and of the high ones, in lanes of twice the size.
    fn wide_products(&mut self, sign: Signedness, operands: [clif::Value; 2]) -> [clif::Value; 2] {
        let extension = match sign {
            Signedness::Signed => Conversion::SignExtend,
            Signedness::Unsigned => Conversion::ZeroExtend,
        };
        [Half::Low, Half::High].map(|half| {
            let [left, right] = operands.map(|operand| self.widen(extension, half, operand));
            self.cursor.ins().imul(left, right)
        })
    }

    fn widen(&mut self, conversion: Conversion, half: Half, operand: clif::Value) -> clif::Value {
        let build = self.cursor.ins();
        match (conversion, half) {
            (Conversion::SignExtend, Half::Low) => build.swiden_low(operand),
            (Conversion::SignExtend, Half::High) => build.swiden_high(operand),
            (Conversion::ZeroExtend, Half::Low) => build.uwiden_low(operand),
            (Conversion::ZeroExtend, Half::High) => build.uwiden_high(operand),
            (Conversion::FloatResize, Half::Low) => build.fvpromote_low(operand),
            (_, Half::Low) => {
                let wide = build.swiden_low(operand);
                self.cursor.ins().fcvt_from_sint(types::F64X2, wide)
            }
            (_, Half::High) => {
                let ty = self.cursor.func.dfg.value_type(operand);
                let swapped =
                    self.shuffle([operand; 2], std::array::from_fn(|byte| byte as u8 ^ 8));
                let swapped = self.cast(swapped, ty);
                self.widen(conversion, Half::Low, swapped)
            }
        }
    }

    fn narrow(&mut self, narrowing: Narrowing, [low, high]: [clif::Value; 2]) -> clif::Value {
        const EVEN_WORDS: [u8; 16] = [0, 1, 2, 3, 8, 9, 10, 11, 16, 17, 18, 19, 24, 25, 26, 27];
        const LOW_HALVES: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23];
        let halves = match narrowing {
            Narrowing::SaturateSigned => return self.cursor.ins().snarrow(low, high),
            Narrowing::SaturateUnsigned => return self.cursor.ins().unarrow(low, high),
            Narrowing::Truncate => return self.shuffle([low, high], EVEN_WORDS),
            Narrowing::DoubleToFloat => {
                [low, high].map(|doubles| self.cursor.ins().fvdemote(doubles))
            }
            // Cranelift has `cvttpd2dq` only in this form.
            Narrowing::DoubleToSigned => [low, high].map(|doubles| {
                let wide = self.cursor.ins().x86_cvtt2dq(types::I64X2, doubles);
                let zeros = self.vector_constant(types::I64X2, vec![0; 16]);
                self.cursor.ins().snarrow(wide, zeros)
            }),
        };
        self.shuffle(halves, LOW_HALVES)
    }
}

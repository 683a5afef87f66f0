//! Operations on the lanes of a [`Type::Vector`](super::Type::Vector). The instruction names the type of a lane of the
//! operands.

use super::{BinaryOperator, Comparison, Conversion, UnaryOperator, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VectorOperation {
    /// A scalar in every lane.
    Splat(Value),
    /// The integers `start`, `start + step`, and so on.
    Series {
        start: i32,
        step: i32,
    },
    /// `Absolute` serves integers too.
    Unary(UnaryOperator, Value),
    /// The count of a shift is a scalar.
    Binary(BinaryOperator, Value, Value),
    Extreme(Extreme, Value, Value),
    /// The upper halves of the products of `I16`s or `I32`s.
    MultiplyHigh(Signedness, Value, Value),
    /// Multiplies signed `I16`s, and adds each pair of neighbouring products into an `I32`.
    MultiplyPairs(Value, Value),
    /// Adds or subtracts `I8`s or `I16`s, and gives the nearest value that a lane holds.
    Saturating(BinaryOperator, Signedness, Value, Value),
    /// Of unsigned `I8`s or `I16`s, rounded up.
    Average(Value, Value),
    /// Gives a mask: all ones in each lane where the comparison holds, and zeros in the others.
    Compare(Comparison, Value, Value),
    Blend {
        mask: Value,
        if_true: Value,
        if_false: Value,
    },
    /// Between `I32` and `F32`.
    Convert(Conversion, Value),
    /// Converts half of the lanes to a type of twice the size.
    Widen(Conversion, Half, Value),
    /// Converts the lanes of two vectors to a type of half the size.
    Narrow(Narrowing, Value, Value),
    Reverse(Value),
    /// One step of taking every `stride`th lane from a run of vectors: `gathered`, with those lanes put in that come
    /// from `source`, which is the `index`th of the run. For index 1, `gathered` is the run's first vector.
    Gather {
        gathered: Value,
        source: Value,
        stride: u8,
        index: u8,
    },
    /// One lane, as a scalar.
    Lane(Value, u8),
    /// The vector, with a scalar in place of one lane.
    Insert {
        vector: Value,
        scalar: Value,
        index: u8,
    },
    /// Picks bytes by number from two vectors, of which the second's start at 16.
    Shuffle {
        first: Value,
        second: Value,
        bytes: Value,
    },
    /// An `I32` with a bit for each lane of a mask.
    MaskBits(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    Signed,
    Unsigned,
}

/// For floats, `Minimum` is `a < b ? a : b`, and `Maximum` is `a < b ? b : a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extreme {
    Minimum,
    Maximum,
    UnsignedMinimum,
    UnsignedMaximum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Half {
    Low,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Narrowing {
    /// From a signed `I16` or `I32` to the nearest signed value.
    SaturateSigned,
    /// From a signed `I16` or `I32` to the nearest unsigned value.
    SaturateUnsigned,
    /// From `I64`.
    Truncate,
    DoubleToFloat,
    DoubleToSigned,
}

impl VectorOperation {
    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        use VectorOperation::*;
        match self {
            Series { .. } => {}
            Splat(only)
            | Unary(_, only)
            | Convert(_, only)
            | Widen(_, _, only)
            | Reverse(only)
            | Lane(only, _)
            | MaskBits(only) => visit(only),
            Binary(_, first, second)
            | Extreme(_, first, second)
            | MultiplyHigh(_, first, second)
            | MultiplyPairs(first, second)
            | Saturating(_, _, first, second)
            | Average(first, second)
            | Insert {
                vector: first,
                scalar: second,
                ..
            }
            | Gather {
                gathered: first,
                source: second,
                ..
            }
            | Compare(_, first, second)
            | Narrow(_, first, second) => {
                visit(first);
                visit(second);
            }
            Blend {
                mask,
                if_true,
                if_false,
            } => [mask, if_true, if_false].into_iter().for_each(visit),
            Shuffle {
                first,
                second,
                bytes,
            } => [first, second, bytes].into_iter().for_each(visit),
        }
    }
}

//! GNU's vector and complex types. Each is a short row of numbers that is copied, passed and computed with as a whole.

use super::{ArithmeticOperator, IntegerKind, Model, Type, TypeKind};

/// The elements of a vector, or the real and imaginary parts of a complex number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes {
    /// It has the qualifiers of the whole.
    pub ty: Type,
    pub count: u64,
}

impl Model<'_> {
    pub fn lanes_of(&self, ty: Type) -> Option<Lanes> {
        let (lane, count) = match self.kind(ty) {
            TypeKind::Vector(lane, count) => (lane, count.into()),
            TypeKind::Complex(part) => (part, 2),
            _ => return None,
        };
        Some(Lanes {
            ty: lane.with(ty.qualifiers()),
            count,
        })
    }

    pub fn is_vector(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Vector(..))
    }

    pub fn is_complex(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Complex(_))
    }

    /// Whether the built-in `=` assigns it.
    pub fn is_scalar_or_lanes(&self, ty: Type) -> bool {
        self.is_scalar(ty) || self.lanes_of(ty).is_some()
    }

    pub fn vector_of(&mut self, lane: Type, count: u64) -> Type {
        self.intern(TypeKind::Vector(lane.unqualified(), count as u32))
            .with(lane.qualifiers())
    }

    pub fn complex_of(&mut self, part: Type) -> Type {
        self.intern(TypeKind::Complex(part.unqualified()))
            .with(part.qualifiers())
    }
}

impl IntegerKind {
    /// The first standard type of a width, which is a power of two from 8 to 128.
    pub fn of_width(bits: u64, is_signed: bool) -> Self {
        use IntegerKind::{Int, Int128, Long, Short, SignedChar};
        let signed = [SignedChar, Short, Int, Long, Int128][bits.ilog2() as usize - 3];
        // Each unsigned type is listed after its signed twin.
        Self::ALL[signed as usize + usize::from(!is_signed)]
    }
}

impl ArithmeticOperator {
    /// How the names of helpers spell it, such as those that compute with lanes.
    pub fn word(self) -> &'static str {
        use ArithmeticOperator::*;
        match self {
            Add => "add",
            Subtract => "subtract",
            Multiply => "multiply",
            Divide => "divide",
            Remainder => "remainder",
            And => "and",
            Or => "or",
            Xor => "xor",
            ShiftLeft => "shift_left",
            ShiftRight => "shift_right",
        }
    }
}

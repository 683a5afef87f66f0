//! The intermediate representation: machine-level SSA that knows no C++ types.
//!
//! A [`Module`] is a table of [`Symbol`]s, each a [`Function`], some [`Data`], an alias or an import. `lower` writes
//! functions with a [`Builder`] and keeps every local in a stack [`Slot`]; `opt` turns the slots into SSA values.
//!
//! The object model stays visible as [`ObjectOperation`]s and [`Callee::Virtual`] calls until `opt` expands them.
//! Each carries a [`Note`], by which `lower` can find the classes and functions concerned.

mod builder;
mod coroutine;
pub mod debug;
mod demote;
mod frame;
mod function;
mod graph;
mod instruction;
mod merge;
mod module;
mod print;
mod reach;
mod signature;
mod vector;
mod verify;

pub use builder::{Builder, LandingPad, Unwind};
pub use frame::place_slots;
pub use function::{
    BasicBlock, Edge, Function, Inlining, Lifetime, STACK_ALIGN, StackSlot, Terminator,
};
pub use graph::{ControlFlow, Dominators};
pub use instruction::{
    Access, AliasClass, AtomicOperation, BinaryOperator, Call, Callee, Comparison, Conversion,
    Instruction, Marker, ORDER_RELEASE, ORDER_SEQUENTIAL, ObjectOperation, OnThrow, Operation,
    OverflowCheck, UnaryOperator,
};
pub use merge::{can_merge, merge};
pub use module::{
    AddressPoint, Data, Definition, Linkage, Module, Overriders, Relocation, Symbol, SymbolKind,
};
pub use print::{print_function, print_module};
pub use signature::{Parameter, Returns, Signature};
pub use vector::{Extreme, Half, Narrowing, Signedness, VectorOperation};
pub use verify::verify;

/// The type of a value. Signedness belongs to operations, and a `long double` lives in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// The type of an instruction that has no result.
    Void,
    I8,
    I16,
    I32,
    I64,
    I128,
    F32,
    F64,
    /// Sixteen bytes, which each operation divides into lanes as it likes.
    Vector,
}

impl Type {
    pub const POINTER: Type = Type::I64;
    /// Comparisons give 0 or 1 in this type.
    pub const BOOL: Type = Type::I8;

    /// The integer type of `size` bytes, if there is one.
    pub fn integer(size: u64) -> Option<Type> {
        [Type::I8, Type::I16, Type::I32, Type::I64, Type::I128]
            .into_iter()
            .find(|ty| u64::from(ty.size()) == size)
    }

    pub fn size(self) -> u32 {
        match self {
            Type::Void => 0,
            Type::I8 => 1,
            Type::I16 => 2,
            Type::I32 | Type::F32 => 4,
            Type::I64 | Type::F64 => 8,
            Type::I128 | Type::Vector => 16,
        }
    }

    pub fn bits(self) -> u32 {
        self.size() * 8
    }

    pub fn is_float(self) -> bool {
        matches!(self, Type::F32 | Type::F64)
    }

    /// Whether a value of this type lives in one of the `xmm` registers.
    pub fn is_sse(self) -> bool {
        self.is_float() || self == Type::Vector
    }

    /// Sign-extends the bits of `value` that this type holds: the form in which integer constants are kept.
    pub fn wrap(self, value: i64) -> i64 {
        let unused = 64u32.saturating_sub(self.bits());
        value.wrapping_shl(unused).wrapping_shr(unused)
    }

    /// Zero-extends the bits of `value` that this type holds.
    pub fn unsigned(self, value: i64) -> u64 {
        let unused = 64u32.saturating_sub(self.bits());
        (value as u64).wrapping_shl(unused).wrapping_shr(unused)
    }
}

ids! {
    /// An instruction of a function, and also its result.
    Value,
    /// A basic block of a function.
    Block,
    /// A piece of a function's stack frame.
    Slot,
    /// An entry of [`Function::calls`].
    CallId,
    /// A function or object of a module.
    SymbolId,
    /// An index into a side table that `lower` keeps. The back end never looks inside.
    Note,
    /// Names a family of virtual functions that override one another. See [`Module::overriders`].
    Method,
}

impl Note {
    pub const NONE: Note = Note(u32::MAX);
}

impl Block {
    /// Its parameters are the function's. Nothing jumps to it.
    pub const ENTRY: Block = Block(0);
}

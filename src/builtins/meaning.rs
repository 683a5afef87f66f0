//! What known functions compute.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    // The language.
    AddressOf,
    Launder,
    Expect,
    Prefetch,
    ConstantP,
    IsConstantEvaluated,
    Unreachable,
    Trap,
    Alloca,
    VaStart,
    VaCopy,
    VaEnd,
    /// It takes a type, so the grammar knows it: a trait, `offsetof` or `va_arg`.
    Syntax,
    // Where a call is written, or the call whose default argument it is.
    Line,
    Column,
    File,
    Function,
    SourceLocation,
    // What the built-in library asks about the build.
    IsChecked,
    StandardYear,
    // Integers.
    PopulationCount,
    Parity,
    FirstSet,
    CountLeadingZeros,
    CountTrailingZeros,
    ByteSwap,
    IntegerAbsolute,
    AddOverflow,
    SubtractOverflow,
    MultiplyOverflow,
    // Floating point.
    Infinity,
    QuietNan,
    SignalingNan,
    IsInfinite,
    IsNan,
    /// It is written in `bits/builtins.h`.
    InLibrary,
    IsFinite,
    SquareRoot,
    FloatAbsolute,
    Floor,
    Ceiling,
    // Complex numbers and vectors.
    RealPart,
    ImaginaryPart,
    Shuffle,
    ShuffleByList,
    Vector(VectorBuiltin),
    // Memory.
    StringLength,
    StringCompare,
    Copy,
    Fill,
    Atomic(Atomic, AtomicForm),
    IsLockFree,
}

/// An operation on GNU's vectors that no operator stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VectorBuiltin {
    /// A scalar in every lane.
    Splat,
    /// Takes a mask, the lanes for where that is set, and those for where it is not.
    Select,
    /// Takes one or two vectors, and last the index of each lane of the result.
    Shuffle,
    SquareRoot,
    Floor,
    Ceiling,
    /// Rounds to a whole number, and a tie to an even one.
    Nearest,
    AddSaturating,
    SubtractSaturating,
    /// Of unsigned lanes, rounded up.
    Average,
    MultiplyHigh,
    /// Adds each pair of neighbouring products.
    MultiplyPairs,
    /// Saturates the signed lanes of two vectors to half their size.
    PackSigned,
    PackUnsigned,
    /// An `int` with the top bit of each lane.
    SignBits,
}

/// A mathematical function, as `double` computes it.
#[derive(Clone, Copy)]
pub enum Fold {
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atomic {
    Load,
    Store,
    Exchange,
    /// Tells whether the object held what was expected. If not, it stores what it found over the expected value.
    CompareExchange,
    /// `__sync_bool_compare_and_swap`, which takes the expected value itself.
    SwapIfEqual,
    /// `__sync_val_compare_and_swap`, which gives what the object held.
    FetchAndSwapIfEqual,
    /// Gives the old value.
    FetchAndUpdate(AtomicOperator),
    /// Gives the new value.
    UpdateAndFetch(AtomicOperator),
    /// Sets a byte to 1, and tells whether it was set before.
    TestAndSet,
    /// Stores zero.
    Clear,
    ThreadFence,
    SignalFence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtomicOperator {
    Add,
    Subtract,
    And,
    Or,
    Xor,
    Nand,
}

/// How an atomic built-in takes its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicForm {
    /// Integers or pointers, and then the memory order.
    Values,
    /// Pointers to objects of any type, one of them for the result, and then the memory order.
    Addresses,
    /// Integers or pointers, with no memory order: the older `__sync` functions.
    Sync,
}

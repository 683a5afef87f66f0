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
    // Memory.
    StringLength,
    StringCompare,
    Copy,
    Fill,
    Atomic(Atomic, AtomicForm),
    IsLockFree,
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

//! The instruction set.

use smallvec::SmallVec;

use super::{
    CallId, Lifetime, Method, Note, Signature, Slot, SymbolId, Type, Value, VectorOperation,
};
use crate::builtins::AtomicOperator;
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub operation: Operation,
    /// The type of the result.
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    // Constants belong to no block and may be used anywhere.
    /// Kept sign-extended: see [`Type::wrap`].
    Integer(i64),
    /// The bits of an `F32` or `F64`.
    Float(u64),
    /// Those of a `Vector`.
    Bytes([u8; 16]),
    SymbolAddress(SymbolId, i32),
    SlotAddress(Slot, i32),
    /// The selector with which a landing pad is entered when this `type_info` matches, or `catch (...)` for `None`.
    SelectorFor(Option<SymbolId>),

    /// A parameter of a block.
    Parameter,
    /// The exception that is being thrown. It stands only as an argument of an unwind edge.
    ThrownException,
    /// Which catch clause matched, or 0 for none. It stands only as an argument of an unwind edge.
    ThrownSelector,

    Unary(UnaryOperator, Value),
    /// Both operands have the result's type, except that a shift count may be any integer.
    Binary(BinaryOperator, Value, Value),
    Compare(Comparison, Value, Value),
    /// Whether the arithmetic would overflow. The operands are at most 64 bits wide.
    Overflows(OverflowCheck, Value, Value),
    Convert(Conversion, Value),
    /// `condition != 0 ? if_true : if_false`
    Select {
        condition: Value,
        if_true: Value,
        if_false: Value,
    },
    /// With the type of a lane.
    Vector(VectorOperation, Type),

    Load {
        address: Value,
        offset: i32,
        access: Access,
    },
    Store {
        address: Value,
        offset: i32,
        value: Value,
        access: Access,
    },
    /// `memcpy`, except that the two ranges may also be the same. The size is an `I64`.
    Copy {
        destination: Value,
        source: Value,
        size: Value,
    },
    /// `memset`, with an `I8` and an `I64`.
    Fill {
        destination: Value,
        byte: Value,
        size: Value,
    },

    Atomic(AtomicOperation),

    /// Its value is the call's first result.
    Call(CallId),
    /// The second result of a call.
    SecondResult(Value),
    /// Initialises the `va_list` at this address.
    VaStart(Value),

    Object(ObjectOperation, Value, Note),
}

/// The memory orders that matter on x86, as `std::memory_order` numbers them.
pub const ORDER_RELEASE: i64 = 3;
pub const ORDER_SEQUENTIAL: i64 = 5;

/// One indivisible step on an aligned integer. Those that have no `order` are sequentially consistent.
///
/// The optimiser treats each like a call of an unknown function: it stays, and any memory that other code can reach
/// may be read and changed there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtomicOperation {
    Load(Value),
    Store {
        address: Value,
        value: Value,
        order: Value,
    },
    /// Takes an address and a value. It gives what the object held before, as do the next two.
    Exchange(Value, Value),
    Update(AtomicOperator, Value, Value),
    CompareExchange {
        address: Value,
        expected: Value,
        desired: Value,
    },
    Fence {
        order: Value,
    },
}

/// Something done to the object whose address is the instruction's operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectOperation {
    /// Points the object's vptr at a vtable's address point.
    StoreVptr { address_point: Value },
    /// Moves a pointer by the offset that the vtable holds `vtable_offset` bytes from its address point (a virtual
    /// base or vcall offset), if that is given, and then by `offset`. With `keeps_null`, null stays null.
    Adjust {
        vtable_offset: Option<i32>,
        offset: i32,
        keeps_null: bool,
    },
    /// `__dynamic_cast` between two `type_info`s, with the ABI's `src2dst_offset` hint. Null stays null.
    DynamicCast {
        source: SymbolId,
        target: SymbolId,
        hint: i32,
    },
    /// `dynamic_cast<void*>`. Null stays null.
    MostDerived,
    /// The address of the dynamic `type_info` of an object that is not null.
    TypeId,
    /// Generates no code.
    Mark(Marker),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marker {
    Construct,
    Destroy,
    New,
    Delete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOperator {
    /// The same value, in a register of its own.
    Identity,
    /// Of an integer or a float.
    Negate,
    /// Flips every bit.
    Not,
    PopulationCount,
    LeadingZeros,
    TrailingZeros,
    ByteSwap,
    SquareRoot,
    /// Of a float, as are the next three.
    Absolute,
    Floor,
    Ceiling,
    /// A tie goes to the even whole number.
    Nearest,
}

/// Integer arithmetic wraps. `Add`, `Subtract` and `Multiply` serve floats too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    FloatDivide,
    SignedDivide,
    UnsignedDivide,
    SignedRemainder,
    UnsignedRemainder,
    And,
    Or,
    Xor,
    /// Shift counts are taken modulo the width.
    ShiftLeft,
    SignedShiftRight,
    UnsignedShiftRight,
    RotateLeft,
}

/// The first six compare signed integers, or floats; with a NaN, only `NotEqual` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    UnsignedLess,
    UnsignedLessOrEqual,
    UnsignedGreater,
    UnsignedGreaterOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OverflowCheck {
    SignedAdd,
    SignedSubtract,
    SignedMultiply,
    UnsignedAdd,
    UnsignedSubtract,
    UnsignedMultiply,
}

/// Integers of every width may take part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Conversion {
    Truncate,
    SignExtend,
    ZeroExtend,
    SignedToFloat,
    UnsignedToFloat,
    FloatToSigned,
    FloatToUnsigned,
    /// Between `F32` and `F64`.
    FloatResize,
    /// Between an integer and a float of the same size.
    Bitcast,
}

/// What is known about a load or store. The default claims nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Access {
    pub class: AliasClass,
    pub is_volatile: bool,
    /// A number for the data member accessed, or 0. Different members count as different classes, so this is 0 for
    /// anything reached through a union, and for bit-fields.
    pub field: u32,
    /// At least this many bytes before it belong to the same object.
    pub bytes_before: u16,
}

/// A load does not read what a store of another class wrote, unless one of them is `Any`. A store may overwrite
/// anything, since storage can be reused for another type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AliasClass {
    /// Character types, union members, and whatever is in doubt.
    #[default]
    Any,
    Bool,
    Short,
    Int,
    Long,
    Float,
    Double,
    Pointer,
    Vptr,
    /// The contents of a vtable or VTT.
    Vtable,
    /// A part of a class that travels in registers. It may be anything but a vptr, which no such class has.
    Piece,
    /// What `--checked` and `--trace` note for themselves, where no pointer of the program's leads.
    Bookkeeping,
}

impl Access {
    pub const ANY: Access = Access::of(AliasClass::Any);
    pub const BOOKKEEPING: Access = Access::of(AliasClass::Bookkeeping);

    /// What still holds if a load runs where the program would not have run it: nothing about the bytes that it finds.
    pub fn speculated(self) -> Access {
        match self.class {
            AliasClass::Bool => Access::ANY,
            _ => Access {
                bytes_before: 0,
                ..self
            },
        }
    }

    /// Each file numbers its data members itself. When files are merged, the bits above these tell the file.
    const FIELD_BITS: u32 = 20;

    /// The same access, once its file is the one at `index` among several.
    pub fn in_file(self, index: usize) -> Access {
        let file = u32::try_from(index << Self::FIELD_BITS).ok();
        let is_numbered = (1..1 << Self::FIELD_BITS).contains(&self.field);
        Access {
            field: file
                .filter(|_| is_numbered)
                .map_or(0, |file| file | self.field),
            ..self
        }
    }

    /// Whether the two are known to be of different data members.
    pub fn differs_in_field(self, other: Access) -> bool {
        let is_same_file = self.field >> Self::FIELD_BITS == other.field >> Self::FIELD_BITS;
        self.field != other.field && self.field != 0 && other.field != 0 && is_same_file
    }

    pub const fn of(class: AliasClass) -> Access {
        Access {
            class,
            is_volatile: false,
            field: 0,
            bytes_before: 0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Callee,
    pub signature: Signature,
    pub arguments: SmallVec<[Value; 4]>,
    pub on_throw: OnThrow,
    /// That of a slot which is in use just for this call, as the callee's are if it is inlined.
    pub lifetime: Lifetime,
    /// The callee uses nothing of the caller's stack, and must take its place there at every level.
    pub is_tail_call: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Direct(SymbolId),
    Indirect(Value),
    /// Through entry number `slot` of the vtable of `object`, which must be among the arguments too.
    Virtual {
        object: Value,
        slot: u32,
        method: Method,
        note: Note,
    },
    /// What `Virtual` expands to: a call of the function that was loaded from the slot.
    Dispatched {
        function: Value,
        slot: u32,
        method: Method,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnThrow {
    /// The callee does not throw.
    Impossible,
    /// The exception takes the unwind edge if the call ends a block with an `Invoke`, and else leaves the function.
    Unwind,
    /// `std::terminate` is called.
    Terminate,
}

impl Operation {
    pub fn is_constant(self) -> bool {
        use Operation::*;
        matches!(
            self,
            Integer(_) | Float(_) | Bytes(_) | SymbolAddress(..) | SlotAddress(..) | SelectorFor(_)
        )
    }

    pub fn is_thrown(self) -> bool {
        matches!(self, Operation::ThrownException | Operation::ThrownSelector)
    }

    /// Visits the operands. Those of a call are in its [`Call`].
    #[inline]
    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        use Operation::*;
        match self {
            Integer(_) | Float(_) | Bytes(_) | SymbolAddress(..) | SlotAddress(..)
            | SelectorFor(_) => {}
            Parameter | ThrownException | ThrownSelector | Call(_) => {}
            Vector(operation, _) => operation.for_each_operand_mut(visit),
            Binary(_, first, second)
            | Compare(_, first, second)
            | Overflows(_, first, second)
            | Atomic(
                AtomicOperation::Exchange(first, second)
                | AtomicOperation::Update(_, first, second),
            )
            | Store {
                address: first,
                value: second,
                ..
            }
            | Object(
                ObjectOperation::StoreVptr {
                    address_point: second,
                },
                first,
                _,
            ) => {
                visit(first);
                visit(second);
            }
            Unary(_, only)
            | Convert(_, only)
            | Load { address: only, .. }
            | SecondResult(only)
            | VaStart(only)
            | Atomic(AtomicOperation::Load(only) | AtomicOperation::Fence { order: only })
            | Object(_, only, _) => visit(only),
            Select {
                condition: first,
                if_true: second,
                if_false: third,
            }
            | Copy {
                destination: first,
                source: second,
                size: third,
            }
            | Atomic(
                AtomicOperation::Store {
                    address: first,
                    value: second,
                    order: third,
                }
                | AtomicOperation::CompareExchange {
                    address: first,
                    expected: second,
                    desired: third,
                },
            )
            | Fill {
                destination: first,
                byte: second,
                size: third,
            } => {
                visit(first);
                visit(second);
                visit(third);
            }
        }
    }
}

impl Comparison {
    /// The comparison of integers that holds whenever this one does not.
    pub fn negated(self) -> Comparison {
        use Comparison::*;
        match self {
            Equal => NotEqual,
            NotEqual => Equal,
            Less => GreaterOrEqual,
            LessOrEqual => Greater,
            Greater => LessOrEqual,
            GreaterOrEqual => Less,
            UnsignedLess => UnsignedGreaterOrEqual,
            UnsignedLessOrEqual => UnsignedGreater,
            UnsignedGreater => UnsignedLessOrEqual,
            UnsignedGreaterOrEqual => UnsignedLess,
        }
    }

    /// The comparison that means the same with its operands exchanged.
    pub fn swapped(self) -> Comparison {
        use Comparison::*;
        match self {
            Equal | NotEqual => self,
            Less => Greater,
            LessOrEqual => GreaterOrEqual,
            Greater => Less,
            GreaterOrEqual => LessOrEqual,
            UnsignedLess => UnsignedGreater,
            UnsignedLessOrEqual => UnsignedGreaterOrEqual,
            UnsignedGreater => UnsignedLess,
            UnsignedGreaterOrEqual => UnsignedLessOrEqual,
        }
    }

    /// This holds for just one of a comparison and its negation.
    pub fn is_strict_or_equal(self) -> bool {
        use Comparison::*;
        matches!(
            self,
            Equal | Less | Greater | UnsignedLess | UnsignedGreater
        )
    }
}

impl Callee {
    /// The value from which the function to call is found.
    pub fn operand_mut(&mut self) -> Option<&mut Value> {
        match self {
            Callee::Direct(_) => None,
            Callee::Indirect(value) | Callee::Virtual { object: value, .. } => Some(value),
            Callee::Dispatched { function, .. } => Some(function),
        }
    }

    pub fn operand(mut self) -> Option<Value> {
        self.operand_mut().copied()
    }
}

//! The typed tree: function bodies with every name resolved and every implicit step written out.
//!
//! A glvalue designates an object. A prvalue computes a scalar, or initialises whichever class or array object its
//! consumer names, which is what guarantees copy elision. Whatever has reference type (a variable, field, parameter
//! or result) is initialised by a plain glvalue, and using it designates the referent. No node has reference type.

use std::cell::Cell;

use super::*;
use crate::source::Span;

/// Holds every value of every floating type exactly.
pub type Float = rustc_apfloat::ieee::Quad;

pub type Expr<'a> = &'a Expression<'a>;

#[derive(Clone, Debug)]
pub struct Expression<'a> {
    pub kind: ExprKind<'a>,
    pub ty: Type,
    pub category: Category,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::enum_variant_names, reason = "these are the standard's names")]
pub enum Category {
    LValue,
    XValue,
    PRValue,
}

impl Expression<'_> {
    pub fn is_glvalue(&self) -> bool {
        self.category != Category::PRValue
    }
}

#[derive(Clone, Debug)]
pub enum ExprKind<'a> {
    /// Of integer or enumeration type, already in its range; or the [address of a label](LabelId::address).
    Integer(i128),
    Float(Float),
    /// A literal's array: its bytes, with the terminator. As a prvalue it initialises an array, padded with zeros.
    String(&'a [u8]),
    /// Zero-initialises any type; so also a null pointer or null member pointer.
    Zero,
    /// Default-initialises by doing nothing.
    Uninitialized,
    /// `&C::member`
    MemberPointer(Member),

    Variable(VariableId),
    Function(FunctionId),
    This,
    /// A field of exactly the glvalue's class.
    Field(Expr<'a>, FieldId),
    /// `object.*pointer`, for a data member of exactly the glvalue's class.
    PointedMember {
        object: Expr<'a>,
        pointer: Expr<'a>,
    },
    /// The lvalue-to-rvalue conversion. For a class or array, a trivial copy.
    Load(Expr<'a>),
    /// Also decays a function, and an array (then its type points to the element).
    AddressOf(Expr<'a>),
    Dereference(Expr<'a>),
    /// Gives a prvalue an object, which lives to the end of the full-expression. If a reference extends its
    /// lifetime, the object is the given hidden variable and lives as long as that reference.
    Materialize(Expr<'a>, Cell<Option<VariableId>>),
    Convert(Conversion<'a>, Expr<'a>),

    /// `-a`, `~a`, and `!a` on a `bool`.
    Unary(UnaryOperator, Expr<'a>),
    /// Both operands have the result's type, except the right one of a shift.
    Arithmetic(ArithmeticOperator, Expr<'a>, Expr<'a>),
    /// Both operands have the same scalar type.
    Compare(ComparisonOperator, Expr<'a>, Expr<'a>),
    /// `pointer + count`, in elements; the count is a `long`.
    PointerAdd(Expr<'a>, Expr<'a>),
    PointerDifference(Expr<'a>, Expr<'a>),
    LogicalAnd(Expr<'a>, Expr<'a>),
    LogicalOr(Expr<'a>, Expr<'a>),
    /// Each branch has the node's type and category, or is a `Throw`.
    Conditional(Expr<'a>, Expr<'a>, Expr<'a>),
    /// Discards the first operand.
    Comma(Expr<'a>, Expr<'a>),
    /// Evaluates the value, then the target. For a class or array, a trivial assignment from a `Load`.
    Assign {
        target: Expr<'a>,
        value: Expr<'a>,
    },
    /// `+=`, `++` and their kin: evaluates the operand, converts the target's value to `computed_as`, applies the
    /// operator, converts back and stores. A pointer moves by a `long`. As a prvalue it gives the old value.
    Modify {
        target: Expr<'a>,
        operator: ArithmeticOperator,
        operand: Expr<'a>,
        computed_as: Type,
    },

    Call(&'a Call<'a>),
    /// Runs a constructor, after zeroing the object if it is being value-initialised.
    Construct {
        constructor: FunctionId,
        arguments: &'a [Expr<'a>],
        order: Order,
        zero_first: bool,
    },
    /// `object.~T()` for a non-trivial destructor.
    Destroy {
        object: Expr<'a>,
        destructor: FunctionId,
        is_virtual: bool,
    },
    /// Initialises a class piece by piece: an aggregate, a closure or an `initializer_list`. A union has at most one.
    Aggregate(&'a [Initializer<'a>]),
    /// Initialises an array; `filler` is evaluated anew for each element after the listed ones. For a vector or a
    /// complex number, every lane is listed.
    Array {
        elements: &'a [Expr<'a>],
        filler: Option<Expr<'a>>,
    },
    /// In a filler, the index of the element (a `long`) in the enclosing `Array` that is this many levels out.
    ElementIndex(u32),
    /// A default member initialiser within an `Aggregate`: in it, `This` is the object being initialised.
    WithThis(Expr<'a>),
    New(&'a New<'a>),
    Delete(&'a Delete<'a>),
    /// The operand initialises the exception object; with none, rethrows.
    Throw(Option<Expr<'a>>),
    /// In the initialiser of a handler's variable: the exception object, as an lvalue of the caught type.
    CaughtException,
    /// The `type_info` of a type known at compile time.
    TypeInfo(Type),
    /// `typeid` of a polymorphic glvalue; a `Dereference` of null throws.
    DynamicTypeInfo(Expr<'a>),
    /// `sizeof` a type that holds a variable-length array.
    SizeOfVariableArray(Type),
    Builtin(Builtin, &'a [Expr<'a>]),
    /// GNU's `({ statements; value; })`, a scope of its own.
    Statements(&'a [Statement<'a>], Option<Expr<'a>>),

    /// `co_await`; it has the type and category of [`Await::resume`].
    Await(&'a Await<'a>),
    /// Sema's own, gone from a finished body: a braced list or an overloaded name that awaits its target type.
    Pending(u32),
    /// Sema's own: in a template as it is written, a value that waits for the template's arguments.
    Dependent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Member {
    Field(FieldId),
    Function(FunctionId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Negate,
    Complement,
    Not,
}

#[derive(Clone, Copy, Debug)]
pub enum Conversion<'a> {
    /// Between arithmetic and enumeration types, and from any scalar to `bool`.
    Arithmetic,
    /// The same value or object under other qualifiers or as an xvalue, or a pointer to or from `void*`.
    /// A class prvalue passes through.
    Identity,
    /// Between unrelated pointers, glvalues or member pointers, or between a pointer and an integer.
    Reinterpret,
    /// Evaluates the operand and discards it.
    ToVoid,
    /// On a pointer (which may be null) or a glvalue.
    ToBase(BasePath<'a>),
    /// The reverse of `ToBase`; the path still leads from derived to base, and has no virtual step.
    ToDerived(BasePath<'a>),
    /// `T Base::*` to `T Derived::*`
    MemberToDerived(BasePath<'a>),
    MemberToBase(BasePath<'a>),
    /// A `dynamic_cast` that needs a run-time check, on a pointer (perhaps to `void*`) or a glvalue.
    Dynamic,
}

/// Direct derivations, from the most derived class to the base.
pub type BasePath<'a> = &'a [BaseStep];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BaseStep {
    pub derived: ClassId,
    pub base: ClassId,
    pub is_virtual: bool,
}

#[derive(Debug)]
pub struct Call<'a> {
    pub callee: Callee<'a>,
    /// Each initialises its parameter, defaults included. Those for a `...` are promoted prvalues.
    pub arguments: &'a [Expr<'a>],
    pub order: Order,
}

/// An object is a glvalue of exactly the function's class.
#[derive(Clone, Copy, Debug)]
pub enum Callee<'a> {
    Direct(FunctionId, Option<Expr<'a>>),
    Virtual(FunctionId, Expr<'a>),
    Pointer(Expr<'a>),
    MemberPointer { object: Expr<'a>, pointer: Expr<'a> },
}

/// The order in which a call evaluates its operands. Where the standard leaves it open, it is g++'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The callee or object, then the arguments from the right.
    Usual,
    /// Braced lists, and operators such as `<<`.
    LeftToRight,
    /// The arguments from the right, then the object: assignments, and operators with no set order.
    RightToLeft,
    /// An explicit object, which is the first argument, then the others from the right.
    ObjectFirst,
}

impl Order {
    /// The arguments that are evaluated from the right, once those before them have been.
    pub fn reversed(self, count: usize) -> std::ops::Range<usize> {
        match self {
            Self::Usual | Self::RightToLeft => 0..count,
            Self::ObjectFirst => 1..count,
            Self::LeftToRight => count..count,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Initializer<'a> {
    pub target: Subobject<'a>,
    pub value: Expr<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Subobject<'a> {
    /// A delegating constructor's target.
    Whole,
    /// Direct or not; only the most derived class's constructor initialises it.
    VirtualBase(ClassId),
    /// A direct non-virtual base.
    Base(ClassId),
    /// A field, after the anonymous unions and structs that lead to it.
    Field(&'a [FieldId]),
}

#[derive(Debug)]
pub struct New<'a> {
    /// Takes the size, then the alignment if `passes_alignment`, then the placement arguments.
    pub allocator: FunctionId,
    pub passes_alignment: bool,
    pub placement: &'a [Expr<'a>],
    /// For an array, the element type.
    pub allocated: Type,
    /// For an array, the number of elements, a `long`.
    pub length: Option<Expr<'a>>,
    /// For an array, its type has no bound.
    pub initializer: Expr<'a>,
    /// Frees the memory if the initialiser throws; it takes the placement arguments, if there are any.
    pub deallocator: Option<FunctionId>,
    /// The element's usual `operator delete[]` takes a size, so the array needs a cookie.
    pub has_sized_array_delete: bool,
}

#[derive(Debug)]
pub struct Delete<'a> {
    pub pointer: Expr<'a>,
    pub is_array: bool,
    /// `::delete`, which must not use a virtual destructor's deallocator.
    pub is_global: bool,
    /// After the pointer it may take a size, an alignment, or both.
    pub deallocator: FunctionId,
    /// As [`New::has_sized_array_delete`].
    pub has_sized_array_delete: bool,
}

/// A `va_list` operand is a pointer to the System V register save record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    VaStart,
    /// Gives a prvalue of the node's type.
    VaArg,
    VaCopy,
    Unreachable,
    Trap,
    IsConstantEvaluated,
    PopulationCount,
    CountLeadingZeros,
    CountTrailingZeros,
    ByteSwap,
    SquareRoot,
    AbsoluteValue,
    /// `(a, b, &result)`, all of one integer type; true if the operation overflowed.
    Overflows(ArithmeticOperator),
    /// Reads the bytes that its operand points to as a prvalue of the node's type.
    BitCast,
    /// In a coroutine, the address of its frame, a `void*`.
    CoroutineFrame,
    /// In a coroutine, the size of its frame.
    CoroutineSize,
    /// A `size_t` of bytes that live until the function returns.
    Alloca,
    /// The operands are GCC's: a pointer to the object, unless it is a fence, and last the memory order, if any.
    Atomic(crate::builtins::Atomic, crate::builtins::AtomicForm),
    Vector(crate::builtins::VectorBuiltin),
}

#[derive(Debug)]
pub struct Body<'a> {
    pub parameters: &'a [VariableId],
    /// A constructor's, in the order that they run; subobjects that need nothing may be missing.
    /// A destructor's calls for its fields and bases follow from the class, and are not written out.
    pub initializers: &'a [Initializer<'a>],
    pub statements: &'a [Statement<'a>],
    /// Those of a function try block.
    pub handlers: &'a [Handler<'a>],
    /// The local that every `return` names, which is built in the result's place. The returns then copy nothing.
    pub named_return_value: Option<VariableId>,
    /// Only a virtual destructor has one.
    pub deleter: Option<Deleter<'a>>,
    pub coroutine: Option<&'a Coroutine<'a>>,
    pub label_count: u32,
    /// Where a computed `goto` may lead.
    pub addressed_labels: &'a [LabelId],
    pub calls_alloca: bool,
    /// The closing brace.
    pub end: Span,
}

/// What a deleting destructor does.
#[derive(Clone, Copy, Debug)]
pub enum Deleter<'a> {
    /// It destroys the object, and then calls this `operator delete`.
    Deallocate(FunctionId),
    /// It leaves everything to this call of a destroying `operator delete`.
    Destroying(Expr<'a>),
}

/// What surrounds the statements of a coroutine: [dcl.fct.def.coroutine].
///
/// Among them, `Return(None)` leaves all scopes and goes on with `finish`.
#[derive(Debug)]
pub struct Coroutine<'a> {
    /// Gives the frame's memory.
    pub allocation: Expr<'a>,
    /// If this is present and the allocation gives null, it initialises the function's result.
    pub allocation_failure: Option<Expr<'a>>,
    pub deallocation: Expr<'a>,
    /// A local for each parameter, with its initialiser. The statements name only these.
    pub copies: &'a [VariableId],
    pub promise: VariableId,
    /// Declares what `get_return_object` gives, if that is not yet the result.
    pub return_object: &'a [Statement<'a>],
    /// Initialises the function's result: before `start`, or else from `return_object` when the body has first run.
    pub result: Expr<'a>,
    /// `co_await promise.initial_suspend()`
    pub start: Expr<'a>,
    /// `promise.unhandled_exception()`, in a handler around the statements.
    pub on_exception: Expr<'a>,
    /// `co_await promise.final_suspend()`
    pub finish: Expr<'a>,
}

#[derive(Debug)]
pub struct Await<'a> {
    /// A hidden reference, which is bound to `operand`.
    pub awaiter: VariableId,
    pub operand: Expr<'a>,
    pub ready: Expr<'a>,
    /// Runs once the coroutine is suspended. It gives nothing; or a `bool`, which resumes at once if it is false;
    /// or the address of the frame to go on with.
    pub suspend: Expr<'a>,
    pub resume: Expr<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Statement<'a> {
    pub kind: StatementKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LabelId(pub u32);

impl LabelId {
    /// What `&&label` gives. It is only a number, on which a computed `goto` switches.
    pub fn address(self) -> i64 {
        i64::from(self.0) + 1
    }
}

/// A scope: its variables are destroyed where it is left.
#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    pub statements: &'a [Statement<'a>],
    /// The closing brace, or the last token.
    pub end: Span,
}

/// Each expression here, and each initialiser of a variable or subobject, is a full-expression.
#[derive(Clone, Copy, Debug)]
pub enum StatementKind<'a> {
    /// Evaluated and discarded.
    Expression(Expr<'a>),
    /// Initialises a local; a static one only the first time.
    Declare(VariableId),
    Block(Block<'a>),
    If(Expr<'a>, Block<'a>, Option<Block<'a>>),
    Loop(&'a Loop<'a>),
    Switch(&'a Switch<'a>),
    Label(LabelId),
    Goto(LabelId),
    /// As with g++, it destroys nothing in the scopes that it leaves.
    ComputedGoto(Expr<'a>),
    Break,
    Continue,
    /// The operand initialises the result, or has type `void`.
    Return(Option<Expr<'a>>),
    Try(Block<'a>, &'a [Handler<'a>]),
}

#[derive(Debug)]
pub struct Loop<'a> {
    /// Declares the condition's variable, which lives for one turn, its step included.
    pub prelude: &'a [Statement<'a>],
    pub condition: Option<Expr<'a>>,
    /// False for `do ... while`.
    pub tests_first: bool,
    pub body: Block<'a>,
    pub step: Option<Expr<'a>>,
}

#[derive(Debug)]
pub struct Switch<'a> {
    /// A promoted integer, or an enumeration.
    pub value: Expr<'a>,
    pub cases: &'a [(i128, LabelId)],
    pub default: Option<LabelId>,
    pub body: Block<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Handler<'a> {
    /// Its type is the handler's, and it may have no name. None for `catch (...)`.
    pub variable: Option<VariableId>,
    pub block: Block<'a>,
    pub span: Span,
}

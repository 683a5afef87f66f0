//! A record of what lowering adds to the source, made as the code is emitted, so that `explain` shows what runs.

use super::emitter::Emitter;
use crate::abi::{Position, Thunk, Variant};
use crate::ir::Note;
use crate::model::{ClassId, Conversion, Expr, ExprKind, FieldId, FunctionId, Type, VariableId};
use crate::source::Span;

/// One step of generated code. They are listed in the order of emission, so those of one function are adjacent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Annotation {
    /// The expression; for an implicit destructor call, the place where the lifetime ends.
    pub span: Span,
    /// The function that holds the code; none in the initialiser of a namespace-level variable.
    pub function: Option<(FunctionId, Variant)>,
    /// The code runs only while an exception passes.
    pub is_unwinding: bool,
    pub event: Event,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// The start of a function's code.
    Enter,
    /// The start of the function that holds a coroutine's body.
    Resume,
    Coroutine(CoroutineStep),
    /// The whole code of a thunk.
    Thunk(Thunk),
    /// A constructor or destructor of `class` points the vptr of its `subobject` at `address_point` bytes into the
    /// class's vtable group, or else at what entry `vtt_index` of its VTT parameter holds.
    StoreVptr {
        class: ClassId,
        subobject: ClassId,
        position: Position,
        address_point: u64,
        vtt_index: Option<u64>,
    },
    /// A call of a named function; `arguments` covers those that were written.
    Call {
        function: FunctionId,
        object: Option<Operand>,
        arguments: Span,
        binding: Binding,
    },
    MemberPointerCall {
        object: Operand,
        pointer: Span,
    },
    Construct {
        constructor: FunctionId,
        variant: Variant,
        role: Role,
    },
    Destroy {
        destructor: FunctionId,
        variant: Variant,
        role: Role,
        binding: Binding,
    },
    /// A conversion to the base at `position`, or with `is_downcast` from it.
    Adjust {
        derived: ClassId,
        base: ClassId,
        position: Position,
        operand: Operand,
        is_downcast: bool,
        keeps_null: bool,
    },
    /// With no `target`, a cast to `void*`.
    DynamicCast {
        source: ClassId,
        target: Option<ClassId>,
        operand: Operand,
        is_reference: bool,
    },
    TypeId {
        class: ClassId,
        operand: Operand,
    },
    /// The call of an `operator new`, for an object or for an array that `cookie` bytes precede.
    Allocate {
        allocator: FunctionId,
        ty: Type,
        is_array: bool,
        cookie: u64,
    },
    /// The call of an `operator delete`.
    Deallocate {
        deallocator: FunctionId,
        role: Role,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CoroutineStep {
    /// The frame is allocated with this size.
    Allocate(u64),
    /// The frame holds this at this offset.
    Holds(u64, FramePart),
    /// The body is entered for the first time.
    Start,
    /// A `co_await` begins, which suspends with this state unless the awaiter is ready.
    Await {
        awaiter: VariableId,
        state: i64,
        is_final: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FramePart {
    Resume,
    Destroy,
    Promise(Type),
    State,
    This,
    Variable(VariableId),
}

/// How the source names the object of an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    /// Nowhere for `this`, which is often not written.
    pub span: Span,
    /// The text at `span` is a pointer to the object, rather than the object.
    pub is_pointer: bool,
    /// The base that it is then converted to.
    pub base: Option<ClassId>,
    /// The variable that it is, if it is just that. One that the compiler adds has no text of its own.
    pub variable: Option<VariableId>,
}

impl Operand {
    /// Takes a pointer, or a glvalue of class type.
    pub(super) fn of(mut expr: Expr) -> Self {
        let (mut is_pointer, mut base) = (!expr.is_glvalue(), None);
        loop {
            expr = match expr.kind {
                ExprKind::Dereference(pointer) if !is_pointer && !is_subscript(pointer) => {
                    is_pointer = true;
                    pointer
                }
                ExprKind::Convert(Conversion::ToBase(path), operand) => {
                    base = base.or(path.last().map(|step| step.base));
                    operand
                }
                ExprKind::Convert(Conversion::Identity, operand) if operand.span == expr.span => {
                    operand
                }
                ExprKind::This => {
                    return Self {
                        span: Span::NOWHERE,
                        is_pointer,
                        base,
                        variable: None,
                    };
                }
                ref kind => {
                    let variable = match *kind {
                        ExprKind::Variable(variable) => Some(variable),
                        _ => None,
                    };
                    return Self {
                        span: expr.span,
                        is_pointer,
                        base,
                        variable,
                    };
                }
            };
        }
    }

    pub fn is_this(self) -> bool {
        self.span.is_nowhere()
    }
}

/// Whether an address is that of `array[index]`, whose text ends after both operands, and names the element.
fn is_subscript(address: Expr) -> bool {
    matches!(address.kind, ExprKind::PointerAdd(start, index) if start.span.end.max(index.span.end) < address.span.end)
}

/// How a call finds its function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binding {
    Static,
    /// Through this slot of the object's vtable.
    Virtual(u64),
    /// Statically, although the function is virtual: the object's type is known, or the function is final.
    KnownOverrider,
}

/// What an object is to the code that constructs or destroys it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Variable(VariableId),
    /// A temporary or a by-value argument.
    Temporary,
    /// The value that the function returns.
    Result,
    Exception,
    /// What a `new` expression makes.
    Allocated,
    /// What this pointer expression points to.
    Pointee(Span),
    /// What this glvalue designates.
    Expression(Span),
    /// `*this`
    Whole,
    Base(ClassId),
    VirtualBase(ClassId),
    Field(FieldId),
    /// One or more elements of an array.
    Element,
}

impl Emitter<'_, '_> {
    /// Records an event at the current span.
    pub(super) fn note(&mut self, event: Event) -> Note {
        if !self.options.annotate {
            return Note::NONE;
        }
        let (span, function, is_unwinding) =
            (self.builder.span, self.function, self.cleanups.is_unwinding);
        let annotations = &mut self.unit.lowering.annotations;
        annotations.push(Annotation {
            span,
            function,
            is_unwinding,
            event,
        });
        Note::new(annotations.len() - 1)
    }
}

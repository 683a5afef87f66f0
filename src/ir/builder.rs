//! Writes a function one instruction at a time.
//!
//! A value may be used wherever its instruction dominates the use; anything else goes through a slot or a block
//! parameter. Code that follows a terminator lands in a fresh block that nothing reaches, so dead code needs no care.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    Access, AtomicOperation, BinaryOperator, Block, Call, Callee, Comparison, Conversion, Edge,
    Function, Lifetime, Marker, Module, Note, ObjectOperation, OnThrow, Operation, OverflowCheck,
    Returns, Signature, Slot, SymbolId, Terminator, Type, UnaryOperator, Value, VectorOperation,
};
use crate::source::Span;

pub struct Builder {
    pub function: Function,
    /// The place given to the instructions that follow.
    pub span: Span,
    /// While this is set, an exception that would leave the function calls `std::terminate` instead.
    pub is_noexcept: bool,
    /// That of the next scoped slot. Whoever ends a scope puts back what this was when it began.
    pub lifetime: Lifetime,
    current: Option<Block>,
    landing_pads: Vec<Arc<[Option<SymbolId>]>>,
}

/// Where calls go when they throw. Its block is entered for every exception, whether or not a catch clause matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LandingPad {
    /// An ordinary block whose parameters are `exception` and `selector`, so other pads may jump to it.
    pub block: Block,
    /// The pointer for `__cxa_begin_catch` and [`Builder::resume`].
    pub exception: Value,
    /// An `I32` to compare with [`Builder::selector_for`].
    pub selector: Value,
    catches: u32,
}

/// What happens if a call throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unwind {
    /// It cannot.
    Never,
    ToCaller,
    To(LandingPad),
    Terminate,
}

impl Builder {
    /// Starts a function, positioned in its entry block.
    pub fn new(module: &Module, signature: Signature, span: Span) -> Builder {
        let mut function = Function::new(signature, span);
        function.values.reserve(32);
        let entry = function.add_block(span);
        for parameter in module.parameters(signature) {
            function.add_parameter(entry, parameter.ty());
        }
        Builder {
            current: Some(entry),
            lifetime: Lifetime::Scoped(None),
            ..Builder::edit(function)
        }
    }

    /// Takes up a finished function, to add to it.
    pub fn edit(function: Function) -> Builder {
        Builder {
            span: function.span,
            function,
            is_noexcept: false,
            lifetime: Lifetime::WholeCall,
            current: None,
            landing_pads: Vec::new(),
        }
    }

    /// Lends a builder for changing a function in place.
    pub fn editing<T>(function: &mut Function, change: impl FnOnce(&mut Builder) -> T) -> T {
        let mut builder = Builder::edit(std::mem::replace(
            function,
            Function::new(function.signature, function.span),
        ));
        let result = change(&mut builder);
        *function = builder.finish();
        result
    }

    /// A block that was given no terminator ends in [`Terminator::Unreachable`].
    pub fn finish(self) -> Function {
        self.function
    }

    pub fn parameter(&self, index: usize) -> Value {
        self.function[Block::ENTRY].parameters[index]
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.function[value].ty
    }

    // Blocks.

    pub fn new_block(&mut self) -> Block {
        self.function.add_block(self.span)
    }

    pub fn block_parameter(&mut self, block: Block, ty: Type) -> Value {
        self.function.add_parameter(block, ty)
    }

    /// Goes on at the end of `block`, which has no terminator yet. The block that is left may be taken up again.
    pub fn switch_to(&mut self, block: Block) {
        self.current = Some(block);
    }

    /// The block that is being filled, or `None` just after a terminator.
    pub fn current_block(&self) -> Option<Block> {
        self.current
    }

    /// Takes up a position that [`Builder::current_block`] gave.
    pub fn restore(&mut self, position: Option<Block>) {
        self.current = position;
    }

    /// Makes a pad for calls inside the given catch clauses: those of every enclosing `try`, innermost first, each a
    /// `type_info` or `None` for `catch (...)`. A pad that only runs cleanups has none.
    pub fn landing_pad(&mut self, catches: &[Option<SymbolId>]) -> LandingPad {
        let block = self.new_block();
        let exception = self.block_parameter(block, Type::POINTER);
        let selector = self.block_parameter(block, Type::I32);
        self.landing_pads.push(catches.into());
        LandingPad {
            block,
            exception,
            selector,
            catches: self.landing_pads.len() as u32 - 1,
        }
    }

    // Constants.

    pub fn integer(&mut self, ty: Type, value: i64) -> Value {
        self.function.add_integer(ty, value)
    }

    /// An integer of any type, including an `I128` that needs more than 64 bits.
    pub fn wide_integer(&mut self, ty: Type, value: i128) -> Value {
        let low = self.integer(ty, value as i64);
        if ty != Type::I128 || i64::try_from(value).is_ok() {
            return low;
        }
        let high = self.integer(
            ty,
            (value.wrapping_sub(i128::from(value as i64)) >> 64) as i64,
        );
        let high = self.binary_immediate(BinaryOperator::ShiftLeft, high, 64);
        self.binary(BinaryOperator::Add, high, low)
    }

    pub fn float(&mut self, ty: Type, value: f64) -> Value {
        let bits = if ty == Type::F32 {
            u64::from((value as f32).to_bits())
        } else {
            value.to_bits()
        };
        self.constant(Operation::Float(bits), ty)
    }

    pub fn bytes(&mut self, bytes: [u8; 16]) -> Value {
        self.constant(Operation::Bytes(bytes), Type::Vector)
    }

    /// The address of a function or object; for a thread-local object, of this thread's.
    pub fn symbol_address(&mut self, symbol: SymbolId) -> Value {
        self.constant(Operation::SymbolAddress(symbol, 0), Type::POINTER)
    }

    /// Reserves stack space for the whole call and gives its address, which is valid in every block.
    pub fn stack_slot(&mut self, size: u64, align: u64) -> Value {
        let slot = self.function.add_slot(size, align);
        self.constant(Operation::SlotAddress(slot, 0), Type::POINTER)
    }

    /// The same, but only until the current scope ends: see [`Builder::lifetime`].
    pub fn scoped_slot(&mut self, size: u64, align: u64) -> Value {
        let slot = self.open_slot(size, align);
        self.constant(Operation::SlotAddress(slot, 0), Type::POINTER)
    }

    pub fn open_slot(&mut self, size: u64, align: u64) -> Slot {
        let slot = self.function.add_scoped_slot(size, align, self.lifetime);
        if self.lifetime != Lifetime::WholeCall {
            self.lifetime = Lifetime::Scoped(Some(slot));
        }
        slot
    }

    pub fn selector_for(&mut self, catch: Option<SymbolId>) -> Value {
        self.constant(Operation::SelectorFor(catch), Type::I32)
    }

    // Arithmetic.

    pub fn unary(&mut self, operator: UnaryOperator, operand: Value) -> Value {
        self.push(Operation::Unary(operator, operand), self.type_of(operand))
    }

    pub fn binary(&mut self, operator: BinaryOperator, left: Value, right: Value) -> Value {
        self.push(Operation::Binary(operator, left, right), self.type_of(left))
    }

    pub fn binary_immediate(&mut self, operator: BinaryOperator, left: Value, right: i64) -> Value {
        let right = self.integer(self.type_of(left), right);
        self.binary(operator, left, right)
    }

    pub fn compare(&mut self, comparison: Comparison, left: Value, right: Value) -> Value {
        self.push(Operation::Compare(comparison, left, right), Type::BOOL)
    }

    pub fn compare_immediate(&mut self, comparison: Comparison, left: Value, right: i64) -> Value {
        let right = self.integer(self.type_of(left), right);
        self.compare(comparison, left, right)
    }

    pub fn overflows(&mut self, check: OverflowCheck, left: Value, right: Value) -> Value {
        self.push(Operation::Overflows(check, left, right), Type::BOOL)
    }

    /// A conversion to the type that the value has already is no instruction.
    pub fn convert(&mut self, conversion: Conversion, value: Value, to: Type) -> Value {
        if self.type_of(value) == to {
            value
        } else {
            self.push(Operation::Convert(conversion, value), to)
        }
    }

    /// Truncates or extends an integer, as the two widths require.
    pub fn resize(&mut self, value: Value, is_signed: bool, to: Type) -> Value {
        let conversion = match is_signed {
            _ if to.size() < self.type_of(value).size() => Conversion::Truncate,
            true => Conversion::SignExtend,
            false => Conversion::ZeroExtend,
        };
        self.convert(conversion, value, to)
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.push(
            Operation::Select {
                condition,
                if_true,
                if_false,
            },
            self.type_of(if_true),
        )
    }

    /// An operation on lanes of type `lane` that gives a vector.
    pub fn vector(&mut self, operation: VectorOperation, lane: Type) -> Value {
        self.push(Operation::Vector(operation, lane), Type::Vector)
    }

    /// `address + offset`. It costs nothing for the address of a slot or symbol.
    pub fn offset(&mut self, address: Value, offset: i64) -> Value {
        let moved = |base: i32| i32::try_from(offset.checked_add(base.into())?).ok();
        let constant = match self.function[address].operation {
            _ if offset == 0 => return address,
            Operation::SlotAddress(slot, base) => {
                moved(base).map(|sum| Operation::SlotAddress(slot, sum))
            }
            Operation::SymbolAddress(symbol, base) => {
                moved(base).map(|sum| Operation::SymbolAddress(symbol, sum))
            }
            _ => None,
        };
        match constant {
            Some(constant) => self.constant(constant, Type::POINTER),
            None => self.binary_immediate(BinaryOperator::Add, address, offset),
        }
    }

    // Memory. No access needs to be aligned.

    pub fn load(&mut self, ty: Type, address: Value, offset: i32, access: Access) -> Value {
        self.push(
            Operation::Load {
                address,
                offset,
                access,
            },
            ty,
        )
    }

    pub fn store(&mut self, address: Value, offset: i32, value: Value, access: Access) {
        self.push(
            Operation::Store {
                address,
                offset,
                value,
                access,
            },
            Type::Void,
        );
    }

    /// Copies `size` bytes between ranges that are disjoint or the same.
    pub fn copy(&mut self, destination: Value, source: Value, size: u64) {
        let size = self.integer(Type::I64, size as i64);
        self.push(
            Operation::Copy {
                destination,
                source,
                size,
            },
            Type::Void,
        );
    }

    pub fn zero(&mut self, destination: Value, size: u64) {
        let (byte, size) = (
            self.integer(Type::I8, 0),
            self.integer(Type::I64, size as i64),
        );
        self.push(
            Operation::Fill {
                destination,
                byte,
                size,
            },
            Type::Void,
        );
    }

    pub fn atomic(&mut self, operation: AtomicOperation, ty: Type) -> Value {
        self.push(Operation::Atomic(operation), ty)
    }

    pub fn va_start(&mut self, list: Value) {
        self.push(Operation::VaStart(list), Type::Void);
    }

    // Calls.

    /// Calls a function and gives its results. With [`Unwind::To`], what follows goes in a new block.
    pub fn call(
        &mut self,
        callee: Callee,
        signature: Signature,
        arguments: &[Value],
        unwind: Unwind,
    ) -> SmallVec<[Value; 2]> {
        let on_throw = match unwind {
            Unwind::Never => OnThrow::Impossible,
            Unwind::ToCaller if self.is_noexcept => OnThrow::Terminate,
            Unwind::ToCaller | Unwind::To(_) => OnThrow::Unwind,
            Unwind::Terminate => OnThrow::Terminate,
        };
        let call = Call {
            callee,
            signature,
            arguments: SmallVec::from_slice(arguments),
            on_throw,
            lifetime: self.lifetime,
            is_tail_call: false,
        };
        let call = self.function.add_call(call);
        let first = self.push(
            Operation::Call(call),
            signature.returns.types().next().unwrap_or(Type::Void),
        );
        if let Unwind::To(pad) = unwind {
            let normal = self.new_block();
            let exception = self.constant(Operation::ThrownException, Type::POINTER);
            let selector = self.constant(Operation::ThrownSelector, Type::I32);
            let edges = [normal.into(), Edge::new(pad.block, &[exception, selector])];
            self.terminate(Terminator::Invoke {
                edges,
                catches: self.landing_pads[pad.catches as usize].clone(),
            });
            self.switch_to(normal);
        }
        match signature.returns {
            Returns::Nothing => SmallVec::new(),
            Returns::One(_) => SmallVec::from_slice(&[first]),
            Returns::Two(_, second) => {
                SmallVec::from_buf([first, self.push(Operation::SecondResult(first), second)])
            }
        }
    }

    // The object model. A virtual call is a `call` of `Callee::Virtual`.

    pub fn store_vptr(&mut self, object: Value, address_point: Value, note: Note) {
        self.push(
            Operation::Object(ObjectOperation::StoreVptr { address_point }, object, note),
            Type::Void,
        );
    }

    /// See [`ObjectOperation::Adjust`].
    pub fn adjust(
        &mut self,
        object: Value,
        vtable_offset: Option<i32>,
        offset: i32,
        keeps_null: bool,
        note: Note,
    ) -> Value {
        let adjust = ObjectOperation::Adjust {
            vtable_offset,
            offset,
            keeps_null,
        };
        self.push(Operation::Object(adjust, object, note), Type::POINTER)
    }

    pub fn dynamic_cast(
        &mut self,
        object: Value,
        source: SymbolId,
        target: SymbolId,
        hint: i32,
        note: Note,
    ) -> Value {
        self.push(
            Operation::Object(
                ObjectOperation::DynamicCast {
                    source,
                    target,
                    hint,
                },
                object,
                note,
            ),
            Type::POINTER,
        )
    }

    pub fn most_derived(&mut self, object: Value, note: Note) -> Value {
        self.push(
            Operation::Object(ObjectOperation::MostDerived, object, note),
            Type::POINTER,
        )
    }

    pub fn type_id(&mut self, object: Value, note: Note) -> Value {
        self.push(
            Operation::Object(ObjectOperation::TypeId, object, note),
            Type::POINTER,
        )
    }

    pub fn mark(&mut self, marker: Marker, object: Value, note: Note) {
        self.push(
            Operation::Object(ObjectOperation::Mark(marker), object, note),
            Type::Void,
        );
    }

    // Terminators. Each does nothing if the block has just been ended.

    pub fn jump(&mut self, block: Block, arguments: &[Value]) {
        self.terminate(Terminator::Jump(Edge::new(block, arguments)));
    }

    /// Each target is a [`Block`] or an [`Edge`].
    pub fn branch(
        &mut self,
        condition: Value,
        if_not_zero: impl Into<Edge>,
        if_zero: impl Into<Edge>,
    ) {
        self.terminate(Terminator::Branch {
            condition,
            edges: [if_not_zero.into(), if_zero.into()],
        });
    }

    /// The cases are distinct, in any order.
    pub fn switch(&mut self, value: Value, cases: &[(i64, Block)], default: Block) {
        let ty = self.type_of(value);
        let edges = cases
            .iter()
            .map(|&(_, block)| block)
            .chain([default])
            .map(Edge::from)
            .collect();
        let cases = cases.iter().map(|&(case, _)| ty.wrap(case)).collect();
        self.terminate(Terminator::Switch {
            value,
            cases,
            edges,
        });
    }

    pub fn return_values(&mut self, values: &[Value]) {
        self.terminate(Terminator::Return(SmallVec::from_slice(values)));
    }

    /// Ends the outermost cleanup, passing on what a landing pad received.
    pub fn resume(&mut self, exception: Value, selector: Value) {
        self.terminate(Terminator::Resume {
            exception,
            selector,
            terminates: self.is_noexcept,
        });
    }

    pub fn unreachable(&mut self) {
        self.terminate(Terminator::Unreachable);
    }

    pub fn terminate(&mut self, terminator: Terminator) {
        if let Some(block) = self.current.take() {
            self.function[block].terminator = terminator;
            self.function[block].span = self.span;
        }
    }

    /// Appends any instruction.
    pub fn push(&mut self, operation: Operation, ty: Type) -> Value {
        let value = self.function.add_value(operation, ty, self.span);
        self.append(value);
        value
    }

    /// Appends an instruction that exists already, but is in no block.
    pub fn append(&mut self, value: Value) {
        let block = *self
            .current
            .get_or_insert_with(|| self.function.add_block(self.span));
        self.function[block].instructions.push(value);
    }

    fn constant(&mut self, operation: Operation, ty: Type) -> Value {
        self.function.add_value(operation, ty, self.span)
    }
}

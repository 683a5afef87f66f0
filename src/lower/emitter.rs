//! The state of the function that is being written, and the helpers that every part of lowering uses.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::array::ArrayImage;
use super::checked::Checks;
use super::cleanup::CleanupStack;
use super::coroutine::OpenCoroutine;
use super::debug::OpenScopes;
use super::function::Exit;
use super::statement::Jumps;
use super::{Options, Unit};
use crate::abi::{Abi, Mangled, Variant};
use crate::ir::{
    self, Access, AliasClass, BinaryOperator, Block, Builder, SymbolKind, Unwind, Value,
};
use crate::model::{ClassId, Expr, FloatKind, FunctionId, Model, Type, TypeKind, VariableId};
use crate::source::Span;

pub(super) const VPTR: Access = Access::of(AliasClass::Vptr);
pub(super) const VTABLE: Access = Access::of(AliasClass::Vtable);

pub(super) struct Emitter<'l, 'a> {
    pub unit: Unit<'l, 'a>,
    pub model: &'l Model<'a>,
    pub abi: &'l Abi,
    pub options: Options,
    pub builder: Builder,
    /// None in a function that the program did not declare.
    pub function: Option<(FunctionId, Variant)>,
    /// The address of each local's object; for a reference, of its referent.
    pub locals: FxHashMap<VariableId, Value>,
    pub this: Option<Value>,
    /// The VTT parameter of a base-object constructor or destructor.
    pub vtt: Option<Value>,
    /// `this`, while a constructor initialises its bases and so has not yet stored its vptrs.
    pub unbuilt_this: Option<Value>,
    /// How many temporaries have outlived their full-expressions.
    pub extended_temporaries: usize,
    pub cleanups: CleanupStack,
    pub jumps: Jumps,
    pub exit: Exit,
    pub coroutine: Option<OpenCoroutine<'a>>,
    /// The object that the innermost `Aggregate` initialises.
    pub aggregate: Option<Value>,
    /// The index of each array that a filler is filling, outermost first.
    pub element_indices: Vec<Value>,
    pub array_image: Option<ArrayImage>,
    /// The address of the exception, while a handler's variable is initialised.
    pub caught: Option<Value>,
    /// A slot that heads the list of blocks from `alloca`.
    pub allocas: Option<Value>,
    /// The function's entry in the call stack that `--trace` and `--checked` keep.
    pub frame: Option<Value>,
    /// Present while the function is being described for a debugger.
    pub open_scopes: Option<OpenScopes>,
    /// The operand of the innermost `&`, which `--checked` lets be one past the end of an array.
    pub address_only: Option<Expr<'a>>,
    pub checks: Checks,
}

impl<'l, 'a> Emitter<'l, 'a> {
    pub fn new(unit: Unit<'l, 'a>, signature: ir::Signature, span: Span) -> Self {
        Emitter {
            model: unit.model,
            abi: unit.abi,
            options: unit.lowering.options,
            builder: Builder::new(&unit.lowering.module, signature, span),
            unit,
            function: None,
            locals: FxHashMap::default(),
            this: None,
            vtt: None,
            unbuilt_this: None,

            extended_temporaries: 0,
            cleanups: CleanupStack::default(),
            jumps: Jumps::default(),
            exit: Exit::default(),
            coroutine: None,
            aggregate: None,
            element_indices: Vec::new(),
            array_image: None,
            caught: None,
            allocas: None,
            frame: None,
            open_scopes: None,
            address_only: None,
            checks: Checks::default(),
        }
    }

    // Types.

    pub fn value_type(&self, ty: Type) -> ir::Type {
        self.unit.value_type(ty)
    }

    pub fn size_of(&self, ty: Type) -> u64 {
        match self.model.kind(ty) {
            // GNU C++ steps through `void` and functions in bytes.
            TypeKind::Void | TypeKind::Function(_) => 1,
            _ => self.unit.storage_size(ty),
        }
    }

    pub fn is_signed(&self, ty: Type) -> bool {
        self.model
            .integer_kind(ty)
            .is_some_and(|kind| kind.is_signed())
    }

    /// The class that a type is, or points to.
    pub fn class_behind(&self, ty: Type) -> Option<ClassId> {
        self.model.class_of(self.model.pointee_of(ty).unwrap_or(ty))
    }

    pub fn has_variable_size(&self, ty: Type) -> bool {
        match self.model.kind(ty) {
            TypeKind::VariableArray(..) => true,
            TypeKind::Array(element, _) => self.has_variable_size(element),
            _ => false,
        }
    }

    /// `sizeof`, also of a variable-length array.
    pub fn size_value(&mut self, ty: Type) -> Value {
        match self.model.element_of(ty) {
            Some(element) if self.has_variable_size(ty) => {
                let length = self.array_length(ty);
                self.scale(length, element)
            }
            _ => self.long(self.size_of(ty) as i64),
        }
    }

    pub fn array_length(&mut self, ty: Type) -> Value {
        match self.model.kind(ty) {
            TypeKind::VariableArray(_, length) => {
                self.builder
                    .load(ir::Type::I64, self.locals[&length], 0, Access::ANY)
            }
            TypeKind::Array(_, length) => self.long(length.unwrap_or(0) as i64),
            _ => unreachable!("not an array"),
        }
    }

    /// The bytes in `count` elements.
    pub fn scale(&mut self, count: Value, element: Type) -> Value {
        let size = self.size_value(element);
        match (self.constant_of(count), self.constant_of(size)) {
            (Some(count), Some(size)) => self.long(count.wrapping_mul(size)),
            (_, Some(1)) => count,
            _ => self.builder.binary(BinaryOperator::Multiply, count, size),
        }
    }

    /// `&array[index]`
    pub fn element_address(&mut self, array: Value, index: Value, element: Type) -> Value {
        let bytes = self.scale(index, element);
        self.add_bytes(array, bytes)
    }

    pub fn add_bytes(&mut self, address: Value, bytes: Value) -> Value {
        match self.constant_of(bytes) {
            Some(bytes) => self.builder.offset(address, bytes),
            None => self.builder.binary(BinaryOperator::Add, address, bytes),
        }
    }

    // Values.

    pub fn long(&mut self, value: i64) -> Value {
        self.builder.integer(ir::Type::I64, value)
    }

    pub fn constant_of(&self, value: Value) -> Option<i64> {
        self.builder.function.as_integer(value)
    }

    /// A zero of any type. It also stands for the value of what has none, such as `void` or a `throw`.
    pub fn zero_value(&mut self, ty: ir::Type) -> Value {
        if ty.is_float() {
            self.builder.float(ty, 0.0)
        } else {
            self.builder.integer(ty, 0)
        }
    }

    pub fn no_value(&mut self) -> Value {
        self.zero_value(ir::Type::Void)
    }

    pub fn address_of_entity(&mut self, entity: Mangled) -> Value {
        let symbol = self.unit.symbol(entity);
        self.builder.symbol_address(symbol)
    }

    pub fn function_address(&mut self, function: FunctionId, variant: Variant) -> Value {
        let symbol = self.unit.function_symbol(function, variant);
        self.builder.symbol_address(symbol)
    }

    pub fn type_info_address(&mut self, ty: Type) -> Value {
        let symbol = self.unit.type_info_symbol(ty);
        self.builder.symbol_address(symbol)
    }

    pub fn text(&mut self, text: &str) -> Value {
        let symbol = self.unit.text_symbol(text);
        self.builder.symbol_address(symbol)
    }

    /// Stack space for an object, which nothing destroys. It lasts until the end of the full-expression.
    pub fn slot_for(&mut self, ty: Type) -> Value {
        self.builder
            .scoped_slot(self.size_of(ty), self.unit.storage_alignment(ty))
    }

    /// The address of a fresh slot that holds `value`.
    pub fn spill(&mut self, value: Value) -> Value {
        let size = self.builder.type_of(value).size().into();
        let slot = self.builder.stack_slot(size, size);
        self.builder.store(slot, 0, value, Access::ANY);
        slot
    }

    pub fn load_pointer(&mut self, address: Value, offset: i32) -> Value {
        self.builder
            .load(ir::Type::POINTER, address, offset, Access::ANY)
    }

    // Control flow.

    pub fn is_reachable(&self) -> bool {
        self.builder.current_block().is_some()
    }

    /// Falls into `block` and goes on there.
    pub fn enter(&mut self, block: Block) {
        self.builder.jump(block, &[]);
        self.builder.switch_to(block);
    }

    /// Jumps to a block that is made only if something reaches it, so that [`Self::is_reachable`] stays exact.
    pub fn jump_to_join(&mut self, join: &mut Option<Block>) {
        if self.is_reachable() {
            let block = *join.get_or_insert_with(|| self.builder.new_block());
            self.builder.jump(block, &[]);
        }
    }

    /// Emits code that runs if the integer `condition` is not zero.
    pub fn when(&mut self, condition: Value, emit: impl FnOnce(&mut Self)) {
        let (then, done) = (self.builder.new_block(), self.builder.new_block());
        self.builder.branch(condition, then, done);
        self.builder.switch_to(then);
        emit(self);
        self.enter(done);
    }

    /// Emits code that runs if the integer `condition` is zero.
    pub fn unless(&mut self, condition: Value, emit: impl FnOnce(&mut Self)) {
        let is_zero = self
            .builder
            .compare_immediate(ir::Comparison::Equal, condition, 0);
        self.when(is_zero, emit);
    }

    // The runtime, as `runtime/abi/abi.h` declares it.

    /// Calls a function that does not throw.
    pub fn runtime(&mut self, name: &str, arguments: &[Value], result: ir::Type) -> Value {
        self.call_runtime(name, arguments, result, Unwind::Never)
    }

    /// Calls a function that stops the program.
    pub fn stop_with(&mut self, name: &str, arguments: &[Value]) {
        self.mark_cold();
        self.runtime(name, arguments, ir::Type::Void);
        self.builder.unreachable();
    }

    pub fn mark_cold(&mut self) {
        if let Some(block) = self
            .builder
            .current_block()
            .filter(|&block| block != Block::ENTRY)
        {
            self.builder.function[block].is_cold = true;
        }
    }

    /// Calls a function that always throws.
    pub fn throw_with(&mut self, name: &str, arguments: &[Value]) {
        self.mark_cold();
        self.record_place();
        let unwind = self.unwind();
        self.call_runtime(name, arguments, ir::Type::Void, unwind);
        self.builder.unreachable();
    }

    pub fn call_runtime(
        &mut self,
        name: &str,
        arguments: &[Value],
        result: ir::Type,
        unwind: Unwind,
    ) -> Value {
        let parameters: SmallVec<[_; 4]> = arguments
            .iter()
            .map(|&argument| ir::Parameter::Value(self.builder.type_of(argument)))
            .collect();
        let returns = match result {
            ir::Type::Void => ir::Returns::Nothing,
            ir::Type::I128 => ir::Returns::Two(ir::Type::I64, ir::Type::I64),
            _ => ir::Returns::One(result),
        };
        let module = &mut self.unit.lowering.module;
        let (symbol, signature) = (
            module.declare(name, SymbolKind::Function),
            module.signature(&parameters, returns, false),
        );
        match self
            .builder
            .call(ir::Callee::Direct(symbol), signature, arguments, unwind)[..]
        {
            [low, high] => self.concatenate(low, high),
            [value] => value,
            _ => self.no_value(),
        }
    }
}

impl Unit<'_, '_> {
    /// The type of the one IR value that holds a scalar, or the address that a reference holds. The bits of a
    /// `long double` or `__float128`, and the two words of a pointer to member function, make an `I128`.
    pub(super) fn value_type(&self, ty: Type) -> ir::Type {
        match self.model.kind(ty) {
            TypeKind::Void => ir::Type::Void,
            TypeKind::Float(FloatKind::Float) => ir::Type::F32,
            TypeKind::Float(FloatKind::Double) => ir::Type::F64,
            TypeKind::Float(FloatKind::LongDouble | FloatKind::Quad) => ir::Type::I128,
            TypeKind::MemberPointer { member, .. } if self.model.signature_of(member).is_some() => {
                ir::Type::I128
            }
            _ => {
                let integer = self
                    .model
                    .integer_kind(ty)
                    .and_then(|kind| ir::Type::integer((kind.bits() / 8).into()));
                integer.unwrap_or(ir::Type::POINTER)
            }
        }
    }
}

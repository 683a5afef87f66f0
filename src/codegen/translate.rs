//! Translates a function to Cranelift's IR, block by block. Both are SSA with block parameters, so values map one to
//! one, except that a constant is made afresh at each use, where Cranelift can fold it into the instruction.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::entity::packed_option::ReservedValue;
use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::call::Frame;
use super::huge::Huge;

use crate::ir::{
    Block, ControlFlow, Edge, Function, Module, Operation, Signature, SymbolId, SymbolKind,
    Terminator, Type, Value,
};
use crate::opt::Level;
use crate::source::Span;

/// What the compiled code refers to by number.
#[derive(Default)]
pub struct Translation {
    /// Indexed by Cranelift's external names.
    pub targets: Vec<Target>,
    /// Indexed by Cranelift's source locations.
    pub places: Vec<Place>,
    /// Indexed by exception tags: the selectors that a landing pad tests for, in order.
    pub actions: Vec<Vec<u32>>,
    /// The `type_info` of selector 1, of selector 2, and so on. `None` catches everything.
    pub catch_types: Vec<Option<SymbolId>>,
    /// What holds the IR's slots.
    pub(super) frame: Option<clif::StackSlot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Symbol(SymbolId),
    /// A function of the C library, libgcc or the runtime.
    Library(&'static str),
    /// Cranelift cannot set `%al`, as a variadic call must, so such a call goes through a shim that does.
    VariadicShim(SymbolId),
}

#[derive(Clone, Copy)]
pub struct Place {
    /// An exception that leaves the call here calls `std::terminate`.
    pub terminates: bool,
    pub span: Span,
}

pub(super) struct Translator<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub cursor: FuncCursor<'a>,
    pub output: Translation,
    pub flow: &'a ControlFlow,
    pub huge: Option<Huge>,
    pub blocks: Vec<clif::Block>,
    pub values: Vec<clif::Value>,
    pub second_results: FxHashMap<Value, clif::Value>,

    pub frame: Frame,
    pub signatures: FxHashMap<Signature, clif::SigRef>,
    pub callees: FxHashMap<(Target, clif::SigRef), clif::FuncRef>,
    names: FxHashMap<Target, clif::UserExternalNameRef>,
    selectors: FxHashMap<Option<SymbolId>, u32>,
    /// The exception tag of each list of catch clauses.
    tags: FxHashMap<&'a [Option<SymbolId>], clif::ExceptionTag>,
    last_tag: Option<(&'a [Option<SymbolId>], clif::ExceptionTag)>,
    pub is_cold: bool,
    pub makes_tail_calls: bool,
}

pub fn translate(
    module: &Module,
    function: &Function,
    level: Level,
    output: &mut clif::Function,
) -> Translation {
    // Cranelift counts locations from the first one that is set, and loses them all if that is the default.
    output.params.ensure_base_srcloc(clif::SourceLoc::new(0));
    let flow = ControlFlow::new(function);
    let mut translator = Translator {
        module,
        function,
        cursor: FuncCursor::new(output),
        output: Translation::default(),
        flow: &flow,
        huge: Huge::of(&flow),
        blocks: vec![clif::Block::reserved_value(); function.blocks.len()],
        values: vec![clif::Value::reserved_value(); function.values.len()],
        second_results: FxHashMap::default(),

        frame: Frame::default(),
        signatures: FxHashMap::default(),
        callees: FxHashMap::default(),
        names: FxHashMap::default(),
        selectors: FxHashMap::default(),
        tags: FxHashMap::default(),
        last_tag: None,
        is_cold: false,
        // A callee could be using a slot. Below `-O2`, endless recursion should overflow the stack, as people expect.
        makes_tail_calls: level == Level::Best
            && function.frame_size == 0
            && !function.calls_setjmp,
    };
    translator.create_blocks();
    let cold = flow.cold_blocks(function);
    for &block in &flow.order {
        translator.is_cold = cold[block.index()];
        translator.enter(translator.blocks[block.index()]);
        if block == Block::ENTRY {
            translator.receive_parameters();
        }
        translator.translate_block(block);
    }
    translator.output
}

pub(super) fn clif_type(ty: Type) -> clif::Type {
    match ty {
        Type::Void => types::INVALID,
        Type::I8 => types::I8,
        Type::I16 => types::I16,
        Type::I32 => types::I32,
        Type::I64 => types::I64,
        Type::I128 => types::I128,
        Type::F32 => types::F32,
        Type::F64 => types::F64,
        Type::Vector => types::I8X16,
    }
}

impl<'a> Translator<'a> {
    fn create_blocks(&mut self) {
        for &block in &self.flow.order {
            let created = self.cursor.func.dfg.make_block();
            self.blocks[block.index()] = created;
            for &parameter in self.function[block]
                .parameters
                .iter()
                .filter(|_| block != Block::ENTRY)
            {
                let ty = clif_type(self.function[parameter].ty);
                self.values[parameter.index()] =
                    self.cursor.func.dfg.append_block_param(created, ty);
            }
        }
    }

    /// Goes on in a block that is not yet laid out.
    pub fn enter(&mut self, block: clif::Block) {
        self.cursor.func.layout.append_block(block);
        if self.is_cold {
            self.cursor.func.layout.set_cold(block);
        }
        self.cursor.goto_bottom(block);
    }

    fn translate_block(&mut self, block: Block) {
        let body = &self.function[block];
        let tail_call = self.tail_call_of(block);
        let ends_in_call = body.terminator.is_invoke() || tail_call.is_some();
        for &value in &body.instructions[..body.instructions.len() - usize::from(ends_in_call)] {
            self.set_place(self.function[value].span, false);
            if let Some(result) = self.translate_instruction(value) {
                self.values[value.index()] = result;
            }
        }
        self.set_place(body.span, false);
        match tail_call {
            Some(call) => self.tail_call(call),
            None => self.translate_terminator(block),
        }
    }

    /// Labels the instructions that follow.
    pub fn set_place(&mut self, span: Span, terminates: bool) {
        let mut location = clif::SourceLoc::default();
        if terminates || self.module.debug_info.is_some() {
            location = clif::SourceLoc::new(self.output.places.len() as u32);
            self.output.places.push(Place { terminates, span });
        }
        self.cursor.set_srcloc(location);
    }

    fn translate_instruction(&mut self, value: Value) -> Option<clif::Value> {
        let ty = self.function[value].ty;
        Some(match self.function[value].operation {
            Operation::Unary(operator, operand) => self.unary(operator, operand),
            Operation::Binary(operator, left, right) => self.binary(operator, left, right),
            Operation::Compare(comparison, left, right) => self.compare(comparison, left, right),
            Operation::Overflows(check, left, right) => self.overflows(check, left, right),
            Operation::Convert(conversion, operand) => self.convert(conversion, operand, ty),
            Operation::Select {
                condition,
                if_true,
                if_false,
            } => {
                let [condition, if_true, if_false] =
                    [condition, if_true, if_false].map(|value| self.value(value));
                self.cursor.ins().select(condition, if_true, if_false)
            }
            Operation::Load {
                address,
                offset,
                access,
            } => self.load(ty, address, offset, access),
            Operation::Vector(operation, lane) => self.vector(operation, lane),
            Operation::Atomic(operation) => return self.atomic(operation, ty),
            Operation::Call(_) => return self.call(value),
            Operation::SecondResult(call) => self.second_results[&call],
            operation => {
                self.translate_effect(operation);
                return None;
            }
        })
    }

    fn translate_effect(&mut self, operation: Operation) {
        match operation {
            Operation::Store {
                address,
                offset,
                value,
                access,
            } => self.store(address, offset, value, access),
            Operation::Copy {
                destination,
                source,
                size,
            } => self.copy(destination, source, size),
            Operation::Fill {
                destination,
                byte,
                size,
            } => self.fill(destination, byte, size),
            Operation::VaStart(list) => self.va_start(list),
            _ => unreachable!("no block holds {operation:?} after expansion"),
        }
    }

    fn translate_terminator(&mut self, block: Block) {
        match &self.function[block].terminator {
            Terminator::Unreachable => self.trap(),
            Terminator::Jump(edge) => self.jump(edge),
            Terminator::Branch { condition, edges } => {
                let condition = self.value(*condition);
                let (condition, edges) = self.order_targets(block, condition, edges);
                let [(yes, yes_arguments), (no, no_arguments)] = edges.map(|edge| self.edge(edge));
                self.cursor
                    .ins()
                    .brif(condition, yes, &yes_arguments, no, &no_arguments);
            }
            Terminator::Switch {
                value,
                cases,
                edges,
            } => self.switch(*value, cases, edges),
            Terminator::Invoke { edges, catches } => {
                let call = *self.function[block]
                    .instructions
                    .last()
                    .expect("an invoke follows a call");
                self.invoke(call, edges, catches);
            }
            Terminator::Return(values) => self.return_values(values),
            Terminator::Resume {
                exception,
                terminates,
                ..
            } => {
                let name = if *terminates {
                    "__minicpp_terminate_with"
                } else {
                    "_Unwind_Resume"
                };
                let exception = self.value(*exception);
                self.call_library(name, &[exception], None);
                self.trap();
            }
        }
    }

    pub fn trap(&mut self) {
        self.cursor.ins().trap(clif::TrapCode::unwrap_user(1));
    }

    pub fn jump(&mut self, edge: &Edge) {
        let (target, arguments) = self.edge(edge);
        self.cursor.ins().jump(target, &arguments);
    }

    pub fn edge(&mut self, edge: &Edge) -> (clif::Block, SmallVec<[clif::BlockArg; 4]>) {
        (
            self.blocks[edge.block.index()],
            edge.arguments
                .iter()
                .map(|&value| self.value_in_register(value).into())
                .collect(),
        )
    }

    /// Cranelift would build a float in an integer register and move it over, which is slower than loading it.
    fn value_in_register(&mut self, value: Value) -> clif::Value {
        let ty = self.function[value].ty;
        match self.function[value].operation {
            Operation::Float(bits) if bits != 0 => {
                let lanes = clif_type(ty)
                    .by(16 / ty.size())
                    .expect("a vector has 16 bytes");
                let vector = self.vector_constant(lanes, u128::from(bits).to_le_bytes().to_vec());
                self.cursor.ins().extractlane(vector, 0)
            }
            _ => self.value(value),
        }
    }

    pub fn value(&mut self, value: Value) -> clif::Value {
        match self.function[value].ty {
            Type::Vector => self.lanes(value, types::I8X16),
            _ => self.value_as_made(value),
        }
    }

    /// A vector has the lanes of the operation that made it.
    pub fn value_as_made(&mut self, value: Value) -> clif::Value {
        let ty = self.function[value].ty;
        match self.function[value].operation {
            Operation::Integer(integer) => self.integer(ty, integer),
            Operation::Float(bits) if ty == Type::F32 => {
                self.cursor.ins().f32const(Ieee32::with_bits(bits as u32))
            }
            Operation::Float(bits) => self.cursor.ins().f64const(Ieee64::with_bits(bits)),
            Operation::Bytes(bytes) => self.vector_constant(types::I8X16, bytes.to_vec()),
            Operation::SymbolAddress(symbol, offset) => self.symbol_address(symbol, offset),
            Operation::SlotAddress(slot, offset) => self.slot_address(slot, offset),
            Operation::SelectorFor(catch) => {
                let selector = self.selector_for(catch);
                self.integer(ty, selector.into())
            }
            _ => self.recompute(value).unwrap_or(self.values[value.index()]),
        }
    }

    pub fn integer(&mut self, ty: Type, integer: i64) -> clif::Value {
        if ty == Type::I128 {
            let [low, high] = [integer, integer >> 63].map(|half| self.integer(Type::I64, half));
            return self.cursor.ins().iconcat(low, high);
        }
        self.cursor
            .ins()
            .iconst(clif_type(ty), ty.unsigned(integer) as i64)
    }

    pub fn symbol_address(&mut self, symbol: SymbolId, offset: i32) -> clif::Value {
        let is_thread_local = self.module[symbol].kind == SymbolKind::ThreadLocal;
        let name = self.name(Target::Symbol(symbol));
        let data = clif::GlobalValueData::Symbol {
            name,
            offset: 0.into(),
            colocated: true,
            tls: is_thread_local,
        };
        let global = self.cursor.func.create_global_value(data);
        let address = match is_thread_local {
            true => self.cursor.ins().tls_value(types::I64, global),
            false => self.cursor.ins().symbol_value(types::I64, global),
        };
        self.displace(address, offset)
    }

    pub fn displace(&mut self, address: clif::Value, offset: i32) -> clif::Value {
        if offset == 0 {
            address
        } else {
            self.cursor.ins().iadd_imm_s(address, i64::from(offset))
        }
    }

    pub fn name(&mut self, target: Target) -> clif::ExternalName {
        clif::ExternalName::user(*self.names.entry(target).or_insert_with(|| {
            self.output.targets.push(target);
            let name = clif::UserExternalName::new(0, self.output.targets.len() as u32 - 1);
            self.cursor.func.declare_imported_user_function(name)
        }))
    }

    fn selector_for(&mut self, catch: Option<SymbolId>) -> u32 {
        *self.selectors.entry(catch).or_insert_with(|| {
            self.output.catch_types.push(catch);
            self.output.catch_types.len() as u32
        })
    }

    pub fn exception_tag(&mut self, catches: &'a [Option<SymbolId>]) -> clif::ExceptionTag {
        // The calls of one `try` block share their list, which need not be hashed for each.
        if let Some((last, tag)) = self.last_tag
            && std::ptr::eq(last, catches)
        {
            return tag;
        }
        if let Some(&tag) = self.tags.get(catches) {
            self.last_tag = Some((catches, tag));
            return tag;
        }
        let tag = clif::ExceptionTag::from_u32(self.output.actions.len() as u32);
        let selectors = catches.iter().map(|&catch| self.selector_for(catch));
        let selectors = selectors.collect();
        self.output.actions.push(selectors);
        self.tags.insert(catches, tag);
        tag
    }
}

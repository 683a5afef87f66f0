//! Functions: basic blocks with parameters, over one arena of instructions.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    BinaryOperator, Block, Call, CallId, Instruction, Operation, Signature, Slot, SymbolId, Type,
    UnaryOperator, Value,
};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Function {
    pub signature: Signature,
    pub span: Span,
    pub inlining: Inlining,
    /// Set for a function that calls `setjmp`. It is left unoptimised, so that its locals stay in memory.
    pub calls_setjmp: bool,
    /// Set by `opt` if the function should be compiled quickly rather than well: it runs briefly, or is huge. Each
    /// value that is spilled then has a place of its own, which makes the frame large but lets it survive `longjmp`.
    pub is_cold: bool,
    pub blocks: Vec<BasicBlock>,
    /// Every value, including constants, block parameters, and instructions that no block holds any more.
    pub values: Vec<Instruction>,
    pub calls: Vec<Call>,
    pub slots: Vec<StackSlot>,
    /// The bytes that the slots take together. Set by `opt`.
    pub frame_size: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inlining {
    #[default]
    Allowed,
    Always,
    Never,
}

/// The stack pointer is a multiple of this at every call.
pub const STACK_ALIGN: u64 = 16;

#[derive(Clone, Copy, Debug)]
pub struct StackSlot {
    pub size: u64,
    pub align: u64,
    pub lifetime: Lifetime,
    /// Its place in the frame. Set by `opt`. If `align` is above [`STACK_ALIGN`], the address is then rounded up.
    pub offset: u64,
}

/// When a slot is in use. Scopes nest, so the slots of a function form a tree, with those in use on one path of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    WholeCall,
    /// For part of the call. Of the earlier scoped slots, only this one and its ancestors are in use meanwhile.
    Scoped(Option<Slot>),
}

#[derive(Clone, Debug)]
pub struct BasicBlock {
    pub parameters: SmallVec<[Value; 4]>,
    pub instructions: Vec<Value>,
    pub terminator: Terminator,
    /// The place of the terminator.
    pub span: Span,
    /// A hint that the block seldom runs.
    pub is_cold: bool,
}

/// A jump to `block` that gives a value to each of its parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub block: Block,
    pub arguments: SmallVec<[Value; 4]>,
}

#[derive(Clone, Debug, Default)]
pub enum Terminator {
    /// Control never gets here. If it does, the program traps.
    #[default]
    Unreachable,
    Jump(Edge),
    /// Takes the first edge if the integer `condition` is not zero, and else the second.
    Branch {
        condition: Value,
        edges: [Edge; 2],
    },
    /// Takes `edges[i]` if `value` equals `cases[i]`, and else the last edge, of which there is one more.
    Switch {
        value: Value,
        cases: Vec<i64>,
        edges: Vec<Edge>,
    },
    /// The block's last instruction is a call. If it returns, control takes the first edge; if it throws, the second,
    /// with the selector of the first of `catches` that matches (`None` is `catch (...)`).
    Invoke {
        edges: [Edge; 2],
        catches: Arc<[Option<SymbolId>]>,
    },
    Return(SmallVec<[Value; 2]>),
    /// Lets an exception go on to the caller, or with `terminates`, calls `std::terminate` for it.
    Resume {
        exception: Value,
        selector: Value,
        terminates: bool,
    },
}

impl Function {
    /// A function that has no blocks yet.
    pub fn new(signature: Signature, span: Span) -> Function {
        let (inlining, blocks, values, calls, slots) = Default::default();
        Function {
            signature,
            span,
            inlining,
            calls_setjmp: false,
            is_cold: false,
            blocks,
            values,
            calls,
            slots,
            frame_size: 0,
        }
    }

    pub fn block_ids(&self) -> impl DoubleEndedIterator<Item = Block> + use<> {
        (0..self.blocks.len()).map(Block::new)
    }

    pub fn add_block(&mut self, span: Span) -> Block {
        let (parameters, instructions) = Default::default();
        let terminator = Terminator::Unreachable;
        self.blocks.push(BasicBlock {
            parameters,
            instructions,
            terminator,
            span,
            is_cold: false,
        });
        Block::new(self.blocks.len() - 1)
    }

    pub fn add_parameter(&mut self, block: Block, ty: Type) -> Value {
        let parameter = self.add_value(Operation::Parameter, ty, self[block].span);
        self[block].parameters.push(parameter);
        parameter
    }

    /// Makes a value without putting it in a block.
    pub fn add_value(&mut self, operation: Operation, ty: Type, span: Span) -> Value {
        self.values.push(Instruction {
            operation,
            ty,
            span,
        });
        Value::new(self.values.len() - 1)
    }

    pub fn add_integer(&mut self, ty: Type, value: i64) -> Value {
        self.add_value(Operation::Integer(ty.wrap(value)), ty, self.span)
    }

    pub fn add_zero(&mut self, ty: Type) -> Value {
        self.add_value(
            match ty {
                Type::F32 | Type::F64 => Operation::Float(0),
                Type::Vector => Operation::Bytes([0; 16]),
                _ => Operation::Integer(0),
            },
            ty,
            self.span,
        )
    }

    pub fn add_call(&mut self, call: Call) -> CallId {
        self.calls.push(call);
        CallId::new(self.calls.len() - 1)
    }

    pub fn add_slot(&mut self, size: u64, align: u64) -> Slot {
        self.add_scoped_slot(size, align, Lifetime::WholeCall)
    }

    pub fn add_scoped_slot(&mut self, size: u64, align: u64, lifetime: Lifetime) -> Slot {
        self.slots.push(StackSlot {
            size,
            align,
            lifetime,
            offset: 0,
        });
        Slot::new(self.slots.len() - 1)
    }

    pub fn as_integer(&self, value: Value) -> Option<i64> {
        match self[value].operation {
            Operation::Integer(integer) => Some(integer),
            _ => None,
        }
    }

    pub fn as_call(&self, value: Value) -> Option<&Call> {
        match self[value].operation {
            Operation::Call(call) => Some(&self[call]),
            _ => None,
        }
    }

    /// The argument that `edge` gives for `value`, if that is a parameter of its target, or else `value`.
    pub fn passed_by(&self, edge: &Edge, value: Value) -> Value {
        let index = self[edge.block]
            .parameters
            .iter()
            .position(|&parameter| parameter == value);
        index.map_or(value, |index| edge.arguments[index])
    }

    /// What the function returns, if it does nothing else after the instructions of `block`.
    pub fn results_after(&self, block: Block) -> Option<SmallVec<[Value; 2]>> {
        match &self[block].terminator {
            Terminator::Return(results) => Some(results.clone()),
            Terminator::Jump(edge) if self[edge.block].instructions.is_empty() => {
                let Terminator::Return(results) = &self[edge.block].terminator else {
                    return None;
                };
                Some(
                    results
                        .iter()
                        .map(|&result| self.passed_by(edge, result))
                        .collect(),
                )
            }
            _ => None,
        }
    }

    /// Whether an instruction is quick and harmless, so that it may run where the program would not have run it.
    pub fn can_speculate(&self, value: Value) -> bool {
        use BinaryOperator::{
            FloatDivide, SignedDivide, SignedRemainder, UnsignedDivide, UnsignedRemainder,
        };
        match self[value].operation {
            Operation::Binary(
                SignedDivide | SignedRemainder | UnsignedDivide | UnsignedRemainder,
                _,
                divisor,
            ) => self.as_integer(divisor).is_some_and(|divisor| divisor > 0),
            Operation::Binary(FloatDivide, ..) | Operation::Unary(UnaryOperator::SquareRoot, _) => {
                false
            }
            Operation::Unary(..)
            | Operation::Binary(..)
            | Operation::Compare(..)
            | Operation::Convert(..) => true,
            Operation::Overflows(..) | Operation::Select { .. } => true,
            _ => false,
        }
    }

    /// Whether an instruction only computes and cannot trap, though it may be slow.
    pub fn can_hoist(&self, value: Value) -> bool {
        self.can_speculate(value)
            || matches!(
                self[value].operation,
                Operation::Binary(BinaryOperator::FloatDivide, ..) | Operation::Unary(..)
            )
    }

    #[inline]
    pub fn for_each_operand(&self, value: Value, mut visit: impl FnMut(Value)) {
        match self[value].operation {
            Operation::Call(call) => {
                self[call]
                    .callee
                    .operand()
                    .into_iter()
                    .chain(self[call].arguments.iter().copied())
                    .for_each(visit);
            }
            mut operation => operation.for_each_operand_mut(|operand| visit(*operand)),
        }
    }

    #[inline]
    pub fn for_each_operand_mut(&mut self, value: Value, visit: impl FnMut(&mut Value)) {
        match &mut self.values[value.index()].operation {
            Operation::Call(call) => {
                let call = &mut self.calls[call.index()];
                call.callee
                    .operand_mut()
                    .into_iter()
                    .chain(&mut call.arguments)
                    .for_each(visit);
            }
            operation => operation.for_each_operand_mut(visit),
        }
    }

    /// Lets `replace` change every use of a value in every block.
    pub fn replace_uses(&mut self, mut replace: impl FnMut(&mut Value)) {
        for block in self.block_ids() {
            for index in 0..self[block].instructions.len() {
                self.for_each_operand_mut(self[block].instructions[index], &mut replace);
            }
            self[block].terminator.for_each_use_mut(&mut replace);
        }
    }
}

impl BasicBlock {
    /// Gives the block's contents, and leaves it empty.
    pub fn take(&mut self) -> BasicBlock {
        let (parameters, instructions, terminator) = Default::default();
        std::mem::replace(
            self,
            BasicBlock {
                parameters,
                instructions,
                terminator,
                span: self.span,
                is_cold: false,
            },
        )
    }

    /// Empties a block that cannot be reached, but keeps the parameters, for other such blocks may still jump to it.
    pub fn clear(&mut self) {
        self.instructions.clear();
        self.terminator = Terminator::Unreachable;
    }
}

impl Edge {
    pub fn new(block: Block, arguments: &[Value]) -> Edge {
        Edge {
            block,
            arguments: SmallVec::from_slice(arguments),
        }
    }
}

impl From<Block> for Edge {
    fn from(block: Block) -> Edge {
        Edge::new(block, &[])
    }
}

impl Terminator {
    pub fn is_invoke(&self) -> bool {
        matches!(self, Terminator::Invoke { .. })
    }

    /// The edge that a branch or switch takes when its operand is `value`.
    pub fn edge_for(&self, value: i64) -> &Edge {
        match self {
            Terminator::Switch { cases, edges, .. } => {
                &edges[cases
                    .iter()
                    .position(|&case| case == value)
                    .unwrap_or(cases.len())]
            }
            _ => &self.edges()[usize::from(value == 0)],
        }
    }

    pub fn edges(&self) -> &[Edge] {
        match self {
            Terminator::Jump(edge) => std::slice::from_ref(edge),
            Terminator::Branch { edges, .. } | Terminator::Invoke { edges, .. } => edges,
            Terminator::Switch { edges, .. } => edges,
            Terminator::Unreachable | Terminator::Return(_) | Terminator::Resume { .. } => &[],
        }
    }

    pub fn edges_mut(&mut self) -> &mut [Edge] {
        match self {
            Terminator::Jump(edge) => std::slice::from_mut(edge),
            Terminator::Branch { edges, .. } | Terminator::Invoke { edges, .. } => edges,
            Terminator::Switch { edges, .. } => edges,
            Terminator::Unreachable | Terminator::Return(_) | Terminator::Resume { .. } => &mut [],
        }
    }

    /// Visits the values that the terminator itself uses, which are not those that its edges pass on.
    pub fn for_each_operand(&self, mut visit: impl FnMut(Value)) {
        match self {
            Terminator::Branch {
                condition: value, ..
            }
            | Terminator::Switch { value, .. } => visit(*value),
            Terminator::Return(values) => values.iter().copied().for_each(visit),
            Terminator::Resume {
                exception,
                selector,
                ..
            } => [*exception, *selector].into_iter().for_each(visit),
            Terminator::Unreachable | Terminator::Jump(_) | Terminator::Invoke { .. } => {}
        }
    }

    /// Visits the operands and the arguments of every edge.
    pub fn for_each_use(&self, mut visit: impl FnMut(Value)) {
        self.for_each_operand(&mut visit);
        self.edges()
            .iter()
            .flat_map(|edge| &edge.arguments)
            .copied()
            .for_each(visit);
    }

    pub fn for_each_use_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        match self {
            Terminator::Branch {
                condition: value, ..
            }
            | Terminator::Switch { value, .. } => visit(value),
            Terminator::Return(values) => values.iter_mut().for_each(&mut visit),
            Terminator::Resume {
                exception,
                selector,
                ..
            } => [exception, selector].into_iter().for_each(&mut visit),
            Terminator::Unreachable | Terminator::Jump(_) | Terminator::Invoke { .. } => {}
        }
        self.edges_mut()
            .iter_mut()
            .flat_map(|edge| &mut edge.arguments)
            .for_each(visit);
    }
}

macro_rules! index_by {
    ($($id:ty => $field:ident: $item:ty;)*) => {$(
        impl Index<$id> for Function {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.index()]
            }
        }

        impl IndexMut<$id> for Function {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.index()]
            }
        }
    )*};
}

index_by! {
    Value => values: Instruction;
    Block => blocks: BasicBlock;
    CallId => calls: Call;
    Slot => slots: StackSlot;
}

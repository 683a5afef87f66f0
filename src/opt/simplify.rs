//! One walk down the dominator tree that folds constants and identities, reuses values that have been computed or
//! loaded already, drops stores that are overwritten, and decides branches whose outcome is known.
//!
//! The rule: what is learnt in a block is used only in those that it dominates. What memory holds is kept only where
//! all the ways into a block agree, and is forgotten at the head of a loop. A store stays even if the place holds its
//! value already, since it may give the storage a new type, or start a scope in a shared slot. Neither
//! can happen to the globals of `--checked`.

use rustc_hash::FxHashMap;

use super::Context;
use super::alias::{Aliases, Base, Place};
use super::known_memory::KnownMemory;
use super::replacements::Replacements;
use crate::builtins::{Heap, Writes};
use crate::ir::{
    Access, BinaryOperator, Block, CallId, Callee, Comparison, ControlFlow, Conversion, Dominators,
    Edge, Function, Instruction, Linkage, OnThrow, Operation, SymbolKind, Terminator, Type, Value,
};
use crate::source::Span;

/// Marks the place of an instruction that has been dropped from `Simplifier::output`.
const DROPPED: Value = Value(u32::MAX);

/// How many selects deep to look for the addresses that a load chooses among. `std::clamp` has two.
const CHOICE_DEPTH: u32 = 3;

pub(super) struct Simplifier<'a> {
    pub context: Context<'a>,
    pub function: &'a mut Function,
    dominators: &'a Dominators,
    aliases: Aliases<'a>,
    replacements: Replacements,
    /// Each computation, with its value and the block that has it.
    computed: FxHashMap<(Operation, Type), (Value, Block)>,
    /// Values that are known to be non-zero, or zero, in all that a block dominates.
    truths: FxHashMap<Value, (Block, bool)>,
    arrivals: Vec<Option<Arrival>>,
    pub memory: KnownMemory,
    block: Block,
    span: Span,
    output: Vec<Value>,
}

/// What all the edges seen so far bring to a block.
struct Arrival {
    memory: KnownMemory,
    /// The first edge's arguments, with the parameter itself wherever a later edge disagrees.
    arguments: smallvec::SmallVec<[Value; 4]>,
    /// The branch condition and its outcome, if only one edge arrives.
    condition: Option<(Value, bool)>,
}

pub(super) fn simplify(context: Context, function: &mut Function) {
    let flow = ControlFlow::new(function);
    let dominators = Dominators::new(&flow);
    let mut simplifier = Simplifier {
        context,
        aliases: Aliases::new(context, function, &flow.order),
        dominators: &dominators,
        replacements: Replacements::default(),
        computed: FxHashMap::with_capacity_and_hasher(
            function.values.len().min(4096) / 2,
            Default::default(),
        ),
        truths: FxHashMap::default(),
        arrivals: function.blocks.iter().map(|_| None).collect(),
        memory: KnownMemory::default(),
        block: Block::ENTRY,
        span: function.span,
        output: Vec::new(),
        function,
    };
    let mut visited = vec![false; simplifier.function.blocks.len()];
    for block in dominators.preorder(&flow) {
        // A `goto` can enter a loop from the side, so that a block is reached only from blocks that come later.
        let is_side_entry = |&(source, _): &(Block, u32)| {
            flow.position(source) > flow.position(block) && !dominators.dominates(block, source)
        };
        let has_side_entry =
            flow.is_back_edge_target(block) && flow.predecessors(block).iter().any(is_side_entry);
        let arrival = simplifier.arrivals[block.index()].take();
        if block == Block::ENTRY
            || arrival.is_some()
            || (has_side_entry && visited[dominators.parent(block).index()])
        {
            visited[block.index()] = true;
            simplifier.enter(
                block,
                arrival.filter(|_| !has_side_entry),
                flow.is_back_edge_target(block),
            );
            simplifier.simplify_block();
        } else {
            simplifier.function[block].clear();
        }
    }
}

impl Simplifier<'_> {
    fn enter(&mut self, block: Block, arrival: Option<Arrival>, is_loop_header: bool) {
        self.block = block;
        self.memory = KnownMemory::default();
        let Some(arrival) = arrival else { return };
        self.truths.extend(
            arrival
                .condition
                .map(|(condition, holds)| (condition, (block, holds))),
        );
        if is_loop_header {
            return;
        }
        self.memory = arrival.memory;
        if let Some((condition, true)) = arrival.condition
            && let Operation::Compare(Comparison::Equal, tested, constant) =
                self.function[condition].operation
            && let Operation::SymbolAddress(..) = self.function[constant].operation
        {
            self.memory.note_class(tested, constant);
        }
        for (&parameter, argument) in self.function[block]
            .parameters
            .iter()
            .zip(arrival.arguments)
        {
            if argument != parameter && !self.function[argument].operation.is_thrown() {
                self.replacements.insert(parameter, argument);
            }
        }
    }

    fn simplify_block(&mut self) {
        let mut instructions = std::mem::take(&mut self.function[self.block].instructions);
        for &value in &instructions {
            self.span = self.function[value].span;
            self.resolve_operands(value);
            if let Some(replacement) = self.simplify_instruction(value) {
                self.replacements.insert(value, replacement);
            }
        }
        self.span = self.function[self.block].span;
        let mut terminator = std::mem::take(&mut self.function[self.block].terminator);
        terminator.for_each_use_mut(|value| *value = self.resolve(*value));
        let terminator = self.simplify_terminator(terminator, instructions.last().copied());
        self.leave(&terminator);

        instructions.clear();
        instructions.extend(self.output.drain(..).filter(|&value| value != DROPPED));
        self.function[self.block].instructions = instructions;
        self.function[self.block].terminator = terminator;
    }

    fn resolve_operands(&mut self, value: Value) {
        let mut operation = self.function[value].operation;
        if let Operation::Call(call) = operation {
            let mut arguments = std::mem::take(&mut self.function[call].arguments);
            let mut callee = self.function[call].callee;
            arguments
                .iter_mut()
                .chain(callee.operand_mut())
                .for_each(|operand| *operand = self.resolve(*operand));
            (self.function[call].arguments, self.function[call].callee) = (arguments, callee);
        }
        operation.for_each_operand_mut(|operand| *operand = self.resolve(*operand));
        self.function[value].operation = operation;
    }

    /// Equal constants resolve to one value, so that operands can be compared by number.
    fn resolve(&mut self, value: Value) -> Value {
        let value = self.replacements.resolve(value);
        let instruction = &self.function[value];
        if !instruction.operation.is_constant() {
            return value;
        }
        self.computed
            .entry((instruction.operation, instruction.ty))
            .or_insert((value, Block::ENTRY))
            .0
    }

    /// Gives a value to use instead, or else keeps the instruction if it is needed.
    fn simplify_instruction(&mut self, value: Value) -> Option<Value> {
        let (operation, ty) = (self.function[value].operation, self.function[value].ty);
        match operation {
            Operation::Load { .. } => return self.simplify_load(value),
            Operation::Store { value: stored, .. } => self.simplify_store(value, stored),
            Operation::Call(call) => return self.simplify_call(value, call),
            Operation::Atomic(_) => {
                self.memory.note_call(&self.aliases, Writes::Anything);
                self.output.push(value);
            }
            Operation::Copy { size, .. } | Operation::Fill { size, .. }
                if self.integer_of(size) == Some(0) => {}
            Operation::Copy {
                destination,
                source,
                size,
            } if self.split_copy(destination, source, size) => {}
            Operation::Copy { .. } | Operation::Fill { .. } | Operation::VaStart(_) => {
                let place = self
                    .aliases
                    .place_of(self.function, value)
                    .expect("it writes to memory");
                self.memory.note_unknown_read();
                self.memory.forget(&self.aliases, &place);
                self.output.push(value);
            }
            _ => {
                let known = self
                    .fold(operation, ty)
                    .or_else(|| self.find_computed(operation, ty));
                if known.is_none() {
                    self.keep_computed(value);
                }
                return known;
            }
        }
        None
    }

    // Computations.

    /// Gives the value of a computation, adding an instruction only if need be.
    pub fn compute(&mut self, operation: Operation, ty: Type) -> Value {
        self.fold(operation, ty)
            .or_else(|| self.find_computed(operation, ty))
            .unwrap_or_else(|| {
                let value = self.function.add_value(operation, ty, self.span);
                self.keep_computed(value);
                value
            })
    }

    /// Adds an instruction that has no result.
    pub fn perform(&mut self, operation: Operation) {
        let instruction = self.function.add_value(operation, Type::Void, self.span);
        self.simplify_instruction(instruction);
    }

    pub fn constant(&mut self, operation: Operation, ty: Type) -> Value {
        let add = || {
            (
                self.function.add_value(operation, ty, self.span),
                Block::ENTRY,
            )
        };
        self.computed.entry((operation, ty)).or_insert_with(add).0
    }

    pub fn integer(&mut self, ty: Type, value: i64) -> Value {
        self.constant(Operation::Integer(ty.wrap(value)), ty)
    }

    pub fn integer_of(&self, value: Value) -> Option<i64> {
        self.function.as_integer(value)
    }

    pub fn find_computed(&mut self, operation: Operation, ty: Type) -> Option<Value> {
        let &(value, home) = self.computed.get(&(operation, ty))?;
        let value = self
            .dominators
            .dominates(home, self.block)
            .then_some(value)?;
        match operation {
            Operation::Compare(..) => Some(
                self.truth(value)
                    .map_or(value, |holds| self.integer(ty, holds.into())),
            ),
            _ => Some(value),
        }
    }

    fn keep_computed(&mut self, value: Value) {
        self.computed.insert(
            (self.function[value].operation, self.function[value].ty),
            (value, self.block),
        );
        self.output.push(value);
    }

    /// Whether a value is non-zero, if that is known here.
    pub fn truth(&self, value: Value) -> Option<bool> {
        match self.function[value].operation {
            Operation::Integer(integer) => Some(integer != 0),
            Operation::SlotAddress(..) => Some(true),
            Operation::Call(call)
                if self.context.callee_summary(&self.function[call]).heap
                    == Some(Heap::Allocates) =>
            {
                Some(true)
            }
            Operation::SymbolAddress(symbol, _)
                if self.context.module[symbol].linkage != Linkage::Weak =>
            {
                Some(true)
            }
            _ => {
                let &(block, holds) = self.truths.get(&value)?;
                self.dominators
                    .dominates(block, self.block)
                    .then_some(holds)
            }
        }
    }

    /// Looks through tests against zero and the like. Also tells whether the result is the condition's opposite.
    pub fn bare_condition(&mut self, mut condition: Value) -> (Value, bool) {
        let mut is_negated = false;
        loop {
            condition = match self.function[condition].operation {
                Operation::Compare(
                    comparison @ (Comparison::Equal | Comparison::NotEqual),
                    tested,
                    zero,
                ) if self.integer_of(zero) == Some(0) => {
                    is_negated ^= comparison == Comparison::Equal;
                    tested
                }
                Operation::Binary(BinaryOperator::Xor, tested, one)
                    if self.integer_of(one) == Some(1) && self.significant_bits(tested) <= 1 =>
                {
                    is_negated ^= true;
                    tested
                }
                Operation::Convert(Conversion::ZeroExtend | Conversion::SignExtend, narrow) => {
                    narrow
                }
                // A test and its opposite are both written one way, so that knowing either decides the other.
                Operation::Compare(comparison, left, right)
                    if !comparison.is_strict_or_equal() && !self.function[left].ty.is_float() =>
                {
                    is_negated ^= true;
                    self.compute(
                        Operation::Compare(comparison.negated(), left, right),
                        Type::BOOL,
                    )
                }
                _ => return (condition, is_negated),
            };
        }
    }

    // Memory.

    /// Moves a constant that is added to the address into the instruction's offset, and gives the place accessed.
    pub fn place_of_access(&mut self, value: Value) -> Place {
        let mut operation = self.function[value].operation;
        if let Operation::Load {
            address, offset, ..
        }
        | Operation::Store {
            address, offset, ..
        } = &mut operation
            && let Operation::Binary(BinaryOperator::Add, base, added) =
                self.function[*address].operation
            && let Some(sum) = self
                .integer_of(added)
                .and_then(|added| i32::try_from(added).ok()?.checked_add(*offset))
        {
            (*address, *offset) = (base, sum);
        }
        self.function[value].operation = operation;
        self.aliases
            .place_of(self.function, value)
            .expect("it is a load or a store")
    }

    /// No access near address 0 succeeds.
    fn note_access(&mut self, place: &Place) {
        if let (Base::Value(address), 0..4096) = (place.base, place.offset)
            && self.truth(address).is_none()
        {
            self.truths.insert(address, (self.block, true));
        }
    }

    pub fn simplify_load(&mut self, load: Value) -> Option<Value> {
        let (place, ty) = (self.place_of_access(load), self.function[load].ty);
        self.note_access(&place);
        if place.access.is_volatile {
            self.memory.note_unknown_read();
            self.output.push(load);
            return None;
        }
        if let Some(known) = self
            .load_constant(&place, ty)
            .or_else(|| self.memory.value_at(&place))
            .filter(|&known| (self.function[known].ty == Type::Vector) == (ty == Type::Vector))
        {
            let is_same_type = self.function[known].ty == ty;
            return Some(if is_same_type {
                known
            } else {
                self.compute(Operation::Convert(Conversion::Bitcast, known), ty)
            });
        }
        let chosen = self.load_both_choices(load);
        self.memory
            .note_load(&self.aliases, place, chosen.unwrap_or(load));
        self.output.extend(chosen.is_none().then_some(load));
        chosen
    }

    /// Turns `*(condition ? a : b)` into `condition ? *a : *b`, if both are safe to read. This is what lets the
    /// arguments of `std::max`, which returns a reference to one of them, stay in registers.
    fn load_both_choices(&mut self, load: Value) -> Option<Value> {
        let Instruction {
            operation: Operation::Load {
                address, offset, ..
            },
            ty,
            ..
        } = self.function[load]
        else {
            return None;
        };
        let Operation::Select {
            condition,
            if_true,
            if_false,
        } = self.function[address].operation
        else {
            return None;
        };
        if ty == Type::Vector || !self.is_safe_to_load(address, offset, ty, CHOICE_DEPTH) {
            return None;
        }
        let [if_true, if_false] = [if_true, if_false].map(|address| {
            let load = self.untyped_load(address, offset, ty);
            self.simplify_load(load).unwrap_or(load)
        });
        Some(self.compute(
            Operation::Select {
                condition,
                if_true,
                if_false,
            },
            ty,
        ))
    }

    fn is_safe_to_load(&mut self, address: Value, offset: i32, ty: Type, depth: u32) -> bool {
        if let Operation::Select {
            if_true, if_false, ..
        } = self.function[address].operation
            && depth > 0
        {
            return [if_true, if_false]
                .into_iter()
                .all(|choice| self.is_safe_to_load(choice, offset, ty, depth - 1));
        }
        let load = self.untyped_load(address, offset, ty);
        let place = self.place_of_access(load);
        self.memory.value_at(&place).is_some()
            || self.aliases.is_within_variable(self.function, &place)
    }

    /// A load that is in no block yet. What is not chosen may have another type, so it claims none.
    pub fn untyped_load(&mut self, address: Value, offset: i32, ty: Type) -> Value {
        let access = Access::ANY;
        self.function.add_value(
            Operation::Load {
                address,
                offset,
                access,
            },
            ty,
            self.span,
        )
    }

    /// Reads read-only data. For a vtable, this is what turns a virtual call into a direct one.
    fn load_constant(&mut self, place: &Place, ty: Type) -> Option<Value> {
        let Base::Symbol(symbol) = place.base else {
            return None;
        };
        let data = self.context.constant_data(symbol)?;
        let start = u64::try_from(place.offset)
            .ok()
            .filter(|_| ty != Type::I128)?;
        let end = Some(start + place.size as u64)
            .filter(|&end| end <= data.size && data.relocations.len() <= 256)?;
        if let Some(found) = data
            .relocations
            .iter()
            .find(|found| found.offset < end && start < found.offset + 8)
        {
            // The linker may keep another file's copy of the data, which points to that file's own temporary.
            let (module, target) = (self.context.module, found.symbol);
            if module[symbol].linkage != Linkage::Internal
                && module[target].linkage == Linkage::Internal
                && module[target].data().is_some()
                && !module[target].name.is_empty()
            {
                return None;
            }
            let addend = i32::try_from(found.addend)
                .ok()
                .filter(|_| found.offset == start && ty == Type::POINTER && !data.may_be_patched)?;
            return Some(self.constant(Operation::SymbolAddress(found.symbol, addend), ty));
        }
        let byte = |index: u64| u128::from(data.bytes.get(index as usize).copied().unwrap_or(0));
        let bits = (start..end)
            .rev()
            .fold(0, |bits, index| bits << 8 | byte(index));
        Some(match ty {
            Type::Vector => self.constant(Operation::Bytes(bits.to_le_bytes()), ty),
            Type::F32 | Type::F64 => self.constant(Operation::Float(bits as u64), ty),
            _ => self.integer(ty, bits as i64),
        })
    }

    fn simplify_store(&mut self, store: Value, stored: Value) {
        let place = self.place_of_access(store);
        self.note_access(&place);
        let is_lasting_note =
            place.access == Access::BOOKKEEPING && matches!(place.base, Base::Symbol(_));
        if is_lasting_note && self.memory.value_at(&place) == Some(stored) {
            return;
        }
        if place.access.is_volatile {
            self.memory.note_unknown_read();
            self.memory.forget(&self.aliases, &place);
        } else if let Some(overwritten) =
            self.memory
                .note_store(&self.aliases, place, stored, self.output.len())
        {
            self.output[overwritten] = DROPPED;
        }
        self.output.push(store);
    }

    fn simplify_call(&mut self, value: Value, call: CallId) -> Option<Value> {
        if let Some(callee) = self.function[call].callee.operand()
            && let Operation::SymbolAddress(symbol, 0) = self.function[callee].operation
            && self.context.module[symbol].kind == SymbolKind::Function
        {
            self.function[call].callee = Callee::Direct(symbol);
        }
        let summary = *self.context.callee_summary(&self.function[call]);
        if !summary.can_throw {
            self.function[call].on_throw = OnThrow::Impossible;
        }
        if let Some(meaning) = summary.meaning
            && let arguments = self.function[call].arguments.clone()
            && let Some(result) = self.replace_builtin(meaning, &arguments, self.function[value].ty)
        {
            return Some(result);
        }
        self.memory.note_call(&self.aliases, summary.writes);
        self.output.push(value);
        None
    }

    // Control flow.

    fn simplify_terminator(&mut self, terminator: Terminator, last: Option<Value>) -> Terminator {
        match terminator {
            Terminator::Branch {
                edges: [yes, no], ..
            } if yes == no => Terminator::Jump(yes),
            Terminator::Branch {
                condition,
                edges: [yes, no],
            } => {
                let (condition, is_negated) = self.bare_condition(condition);
                let [yes, no] = if is_negated { [no, yes] } else { [yes, no] };
                match self.truth(condition) {
                    Some(holds) => Terminator::Jump(if holds { yes } else { no }),
                    None => Terminator::Branch {
                        condition,
                        edges: [yes, no],
                    },
                }
            }
            Terminator::Switch { value, .. } if let Some(known) = self.integer_of(value) => {
                Terminator::Jump(terminator.edge_for(known).clone())
            }
            Terminator::Invoke {
                edges: [normal, _], ..
            } if last
                .and_then(|last| self.function.as_call(last))
                .is_none_or(|call| call.on_throw != OnThrow::Unwind) =>
            {
                Terminator::Jump(normal)
            }
            other => other,
        }
    }

    fn leave(&mut self, terminator: &Terminator) {
        self.memory.note_unknown_read();
        for (index, Edge { block, arguments }) in terminator.edges().iter().enumerate() {
            let Some(arrival) = &mut self.arrivals[block.index()] else {
                let is_last = index + 1 == terminator.edges().len();
                let memory = if is_last {
                    std::mem::take(&mut self.memory)
                } else {
                    self.memory.clone()
                };
                let condition = match terminator {
                    Terminator::Branch { condition, .. } => Some((*condition, index == 0)),
                    _ => None,
                };
                self.arrivals[block.index()] = Some(Arrival {
                    memory,
                    arguments: arguments.clone(),
                    condition,
                });
                continue;
            };
            arrival.condition = None;
            arrival.memory.intersect(&self.memory);
            let parameters = &self.function[*block].parameters;
            for ((agreed, argument), parameter) in
                arrival.arguments.iter_mut().zip(arguments).zip(parameters)
            {
                *agreed = if agreed == argument {
                    *argument
                } else {
                    *parameter
                };
            }
        }
    }
}

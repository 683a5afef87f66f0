//! Replaces calls with the bodies of their callees.
//!
//! A body that is no larger than its call is always inlined, which is what makes thin templates vanish. A larger one
//! costs build time at every copy, so it must be likely to run often, or have no other caller.
//!
//! The rule: the body is the one that the call would run, so it is not weak and has the call's signature. Its
//! exceptions go where the call's went, it gets its own copy of arguments on the stack, and its slots overlap none that
//! is in use at the call.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::replacements::Replacements;
use super::{Context, Level, stays_as_written};
use crate::ir::{
    Block, Builder, Call, Callee, ControlFlow, Edge, Function, Inlining, Lifetime, Linkage,
    OnThrow, Operation, Parameter, Slot, SymbolId, Terminator, Value,
};

/// A function stops growing at this size, for register allocation takes more than linear time.
const CALLER_SIZE_LIMIT: u32 = 2000;
/// For small callees in its loops, it may grow to twice that.
const SMALL_CALLEE_SIZE: u32 = 40;
/// A larger function stays where it is even if it has one caller, or a chain of them would be copied at every link.
const SOLE_CALL_SIZE_LIMIT: u32 = 300;
/// A caller holds an inlined function's slots even while it calls others, so it must not take on many bytes of them.
const FRAME_LIMIT: u64 = 256;
/// With `--checked`, each function has a slot for the call stack of a report, and the machine's stack is larger.
const CHECKS_FRAME_LIMIT: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    First,
    /// Callees are in their final form but for loops, and some calls have only now become direct.
    Second,
}

/// How often a call is thought to run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heat {
    Cold,
    Once,
    Repeated,
    InLoop,
}

impl Context<'_> {
    /// The largest callee that is worth a copy.
    pub fn size_limit(self, call: &Call, heat: Heat) -> u32 {
        let growth = match (self.level, heat) {
            (_, Heat::Cold) => 0,
            (_, Heat::Once) => 4,
            (Level::Best, Heat::Repeated) => 60,
            (Level::Best, Heat::InLoop) => 160,
            (_, Heat::Repeated) => 12,
            (_, Heat::InLoop) => 36,
        };
        // Checks make a callee larger, and the gain too: it shares them with its caller.
        let is_checked = self.checks.is_some_and(|checks| !checks.keeps_all);
        let has_more_room = is_checked && heat >= Heat::Repeated && self.level != Level::Best;
        3 + call.arguments.len() as u32 + if has_more_room { 3 * growth } else { growth }
    }

    /// The body and size of `callee`, if it can take the place of `call`.
    pub fn inlinable_body(&self, callee: SymbolId, call: &Call) -> Option<(&Function, u32)> {
        let target = self.module.resolve_alias(callee);
        let (body, size) = (
            self.module[target].function()?,
            self.summaries[target.index()].size?,
        );
        let is_replaceable = [callee, target]
            .iter()
            .any(|&symbol| self.module[symbol].linkage == Linkage::Weak);
        let fits = body.signature == call.signature && !body.signature.is_variadic;
        (fits && !is_replaceable && body.inlining != Inlining::Never).then_some((body, size))
    }
}

/// Tells whether anything was inlined.
pub(super) fn inline_calls(
    context: Context,
    caller: SymbolId,
    function: &mut Function,
    phase: Phase,
) -> bool {
    let is_candidate = |call: &Call| matches!(call.callee, Callee::Direct(id) if context.inlinable_body(id, call).is_some());
    if !function.calls.iter().any(is_candidate) {
        return false;
    }
    let flow = ControlFlow::new(function);
    let (cold, looping) = (flow.cold_blocks(function), flow.looping_blocks());
    let size = flow
        .order
        .iter()
        .map(|&block| function[block].instructions.len() as u32)
        .sum();
    Builder::editing(function, |builder| {
        let (replacements, second_results) = Default::default();
        let mut inliner = Inliner {
            context,
            caller,
            phase,
            builder,
            size,
            replacements,
            second_results,
            changed: false,
        };
        for (&block, is_in_loop) in flow.order.iter().zip(looping) {
            let heat = match () {
                () if cold[block.index()] => Heat::Cold,
                () if is_in_loop => Heat::InLoop,
                () if context.graph.is_repeated(caller) => Heat::Repeated,
                () => Heat::Once,
            };
            inliner.inline_in_block(block, heat);
        }
        inliner.replacements.apply(&mut inliner.builder.function);
        inliner.changed
    })
}

struct Inliner<'a> {
    context: Context<'a>,
    caller: SymbolId,
    phase: Phase,
    builder: &'a mut Builder,
    size: u32,
    replacements: Replacements,
    second_results: FxHashMap<Value, Value>,
    changed: bool,
}

/// Where the exceptions of an inlined call went.
struct Handler {
    unwind: Edge,
    catches: Arc<[Option<SymbolId>]>,
}

impl Inliner<'_> {
    fn inline_in_block(&mut self, block: Block, heat: Heat) {
        let context = self.context;
        let body = &mut self.builder.function[block];
        let instructions = std::mem::take(&mut body.instructions);
        let (mut terminator, end) = (std::mem::take(&mut body.terminator), body.span);
        self.builder.switch_to(block);
        for (index, &value) in instructions.iter().enumerate() {
            self.builder.span = self.builder.function[value].span;
            if let Operation::SecondResult(call) = self.builder.function[value].operation
                && let Some(&result) = self.second_results.get(&call)
            {
                self.replacements.insert(value, result);
                continue;
            }
            let call = self.builder.function.as_call(value);
            let Some((call, (callee, size))) =
                call.and_then(|call| Some((call, self.choose(&context, call, heat)?)))
            else {
                self.builder.append(value);
                continue;
            };
            let call = call.clone();
            let mut handler = None;
            if index + 1 == instructions.len() {
                terminator = match terminator {
                    Terminator::Invoke {
                        edges: [normal, unwind],
                        catches,
                    } => {
                        handler = Some(Handler { unwind, catches });
                        Terminator::Jump(normal)
                    }
                    other => other,
                };
            }
            let results =
                Copier::new(self.builder, callee, call.on_throw, handler).copy(context, &call);
            results
                .first()
                .into_iter()
                .for_each(|&first| self.replacements.insert(value, first));
            self.second_results
                .extend(results.get(1).map(|&second| (value, second)));
            (self.size, self.changed) = (self.size + size, true);
        }
        self.builder.span = end;
        self.builder.terminate(terminator);
    }

    fn choose<'a>(
        &self,
        context: &'a Context,
        call: &Call,
        heat: Heat,
    ) -> Option<(&'a Function, u32)> {
        let Callee::Direct(callee) = call.callee else {
            return None;
        };
        let (body, size) = context.inlinable_body(callee, call)?;
        if context.module.resolve_alias(callee) == self.caller {
            return self
                .unrolls_recursion(call, body, size)
                .then_some((body, size));
        }
        if stays_as_written(&self.builder.function, context.level) {
            let is_thin = size <= context.size_limit(call, heat.min(Heat::Repeated));
            let is_leaf = context.summaries[context.module.resolve_alias(callee).index()].is_leaf;
            return (is_thin && is_leaf && self.fits_frame(callee, body, heat))
                .then_some((body, size));
        }
        let is_free = size <= context.size_limit(call, Heat::Cold);
        let is_wanted = size <= context.size_limit(call, heat)
            || (size <= SOLE_CALL_SIZE_LIMIT && self.is_sole_call(callee, heat));
        let is_urgent =
            context.level == Level::Best && heat == Heat::InLoop && size <= SMALL_CALLEE_SIZE;
        let has_room = self.size + size <= CALLER_SIZE_LIMIT << u32::from(is_urgent);
        let pays = (is_free || (is_wanted && has_room)) && self.fits_frame(callee, body, heat);
        (pays || body.inlining == Inlining::Always).then_some((body, size))
    }

    /// A function's copy of itself makes its frame larger. So all of its calls of itself get one or none does, and each
    /// frame then serves several levels, whichever way the recursion goes.
    fn unrolls_recursion(&self, call: &Call, body: &Function, size: u32) -> bool {
        let sites = body
            .calls
            .iter()
            .filter(|other| other.callee == call.callee)
            .count();
        sites <= 2
            && size <= self.context.size_limit(call, Heat::Repeated)
            && slot_bytes(body) <= FRAME_LIMIT
    }

    /// A recursion pays for its frame at every level. So it takes on no slots, and a loop, whose values
    /// would need registers to be saved or spilled, only where that runs within a loop.
    fn fits_frame(&self, callee: SymbolId, body: &Function, heat: Heat) -> bool {
        let callee = self.context.module.resolve_alias(callee);
        let bytes = slot_bytes(body);
        let is_only_checks_frame = self.context.checks.is_some() && bytes <= CHECKS_FRAME_LIMIT;
        if !self.context.graph.may_recurse(self.caller) || is_only_checks_frame {
            return bytes <= FRAME_LIMIT;
        }
        bytes == 0 && (heat == Heat::InLoop || !self.context.summaries[callee.index()].has_loop)
    }

    /// Whether inlining just moves the callee, and does not spoil a small caller that has many callers of its own.
    fn is_sole_call(&self, callee: SymbolId, heat: Heat) -> bool {
        let (graph, module) = (self.context.graph, self.context.module);
        let callee = module.resolve_alias(callee);
        let is_only_use = graph.call_sites(callee) == 1
            && !graph.is_address_taken(callee)
            && module[callee].is_discardable();
        let is_only_copy =
            graph.call_sites(self.caller) <= 1 && !self.builder.function.span.is_library();
        // A loop seldom gains from moving, and makes its caller dearer to compile.
        let is_worthwhile = match self.context.summaries[callee.index()].has_loop {
            true => {
                self.context.level == Level::Best && matches!(heat, Heat::Repeated | Heat::InLoop)
            }
            false => heat != Heat::Cold,
        };
        self.phase == Phase::First && is_worthwhile && is_only_use && is_only_copy
    }
}

fn slot_bytes(function: &Function) -> u64 {
    function
        .slots
        .iter()
        .fold(0, |sum, slot| sum.saturating_add(slot.size))
}

/// Copies one callee to where the builder is.
struct Copier<'a> {
    builder: &'a mut Builder,
    callee: &'a Function,
    on_throw: OnThrow,
    handler: Option<Handler>,
    /// A debugger is to take the copy for part of the call's line.
    keeps_line: bool,
    values: Vec<Option<Value>>,
    blocks: Vec<Block>,
    slots: SmallVec<[Slot; 8]>,
}

impl<'a> Copier<'a> {
    fn new(
        builder: &'a mut Builder,
        callee: &'a Function,
        on_throw: OnThrow,
        handler: Option<Handler>,
    ) -> Self {
        Copier {
            builder,
            callee,
            on_throw,
            handler,
            keeps_line: false,
            values: vec![None; callee.values.len()],
            blocks: Vec::new(),
            slots: SmallVec::new(),
        }
    }

    /// Gives the results, and leaves the builder where the callee returns.
    fn copy(mut self, context: Context, call: &Call) -> SmallVec<[Value; 2]> {
        let callee = self.callee;
        self.keeps_line = stays_as_written(&self.builder.function, context.level);
        self.builder.lifetime = call.lifetime;
        self.bind_parameters(context, call);
        self.copy_slots();
        if let Terminator::Return(results) = &callee[Block::ENTRY].terminator {
            self.copy_instructions(Block::ENTRY);
            return results.iter().map(|&result| self.value(result)).collect();
        }

        let order = callee.reverse_postorder();
        self.blocks = vec![
            self.builder
                .current_block()
                .expect("the call is in a block");
            callee.blocks.len()
        ];
        for &block in &order[1..] {
            let copy = self.builder.new_block();
            self.builder.function[copy].is_cold = callee[block].is_cold;
            self.blocks[block.index()] = copy;
            for &parameter in &callee[block].parameters {
                self.values[parameter.index()] =
                    Some(self.builder.block_parameter(copy, callee[parameter].ty));
            }
        }
        let after = self.builder.new_block();
        for block in order {
            self.builder.switch_to(self.blocks[block.index()]);
            self.copy_instructions(block);
            let terminator = self.copy_terminator(block, after);
            self.builder.terminate(terminator);
        }
        self.builder.switch_to(after);
        callee
            .signature
            .returns
            .types()
            .map(|ty| self.builder.block_parameter(after, ty))
            .collect()
    }

    fn bind_parameters(&mut self, context: Context, call: &Call) {
        let parameters = context
            .module
            .parameters(call.signature)
            .iter()
            .zip(&self.callee[Block::ENTRY].parameters);
        for ((&passing, parameter), &argument) in parameters.zip(&call.arguments) {
            self.values[parameter.index()] = Some(match passing {
                Parameter::Stack { size, align } => {
                    let copy = self.builder.scoped_slot(size.into(), align.into());
                    self.builder.copy(copy, argument, size.into());
                    copy
                }
                _ => argument,
            });
        }
    }

    /// The callee's tree of slots goes on top of those that are in use at the call.
    fn copy_slots(&mut self) {
        let slots = &self.callee.slots;
        self.slots = SmallVec::from_elem(Slot(0), slots.len());
        for (index, slot) in slots.iter().enumerate() {
            if slot.lifetime == Lifetime::WholeCall {
                self.slots[index] = self.builder.open_slot(slot.size, slot.align);
            }
        }
        for (index, slot) in slots.iter().enumerate() {
            if slot.lifetime != Lifetime::WholeCall {
                let lifetime = self.lifetime(slot.lifetime);
                self.slots[index] = self
                    .builder
                    .function
                    .add_scoped_slot(slot.size, slot.align, lifetime);
            }
        }
    }

    /// The caller's counterpart of a lifetime.
    fn lifetime(&self, lifetime: Lifetime) -> Lifetime {
        match (self.builder.lifetime, lifetime) {
            (Lifetime::WholeCall, _) | (_, Lifetime::WholeCall) => Lifetime::WholeCall,
            (at_call, Lifetime::Scoped(None)) => at_call,
            (_, Lifetime::Scoped(Some(outer))) => Lifetime::Scoped(Some(self.slots[outer.index()])),
        }
    }

    fn copy_instructions(&mut self, block: Block) {
        let body = &self.callee[block];
        for (index, &value) in body.instructions.iter().enumerate() {
            let has_own_pad = index + 1 == body.instructions.len() && body.terminator.is_invoke();
            let mut operation = self.callee[value].operation;
            let mut leaves_callee = false;
            if let Operation::Call(id) = &mut operation {
                let mut call = self.callee[*id].clone();
                call.arguments
                    .iter_mut()
                    .chain(call.callee.operand_mut())
                    .for_each(|used| *used = self.value(*used));
                call.lifetime = self.lifetime(call.lifetime);
                call.is_tail_call = false;
                leaves_callee = call.on_throw == OnThrow::Unwind && !has_own_pad;
                call.on_throw = if leaves_callee {
                    self.on_throw
                } else {
                    call.on_throw
                };
                *id = self.builder.function.add_call(call);
            }
            operation.for_each_operand_mut(|operand| *operand = self.value(*operand));
            if !self.keeps_line {
                self.builder.span = self.callee[value].span;
            }
            self.values[value.index()] = Some(self.builder.push(operation, self.callee[value].ty));
            if let Some(Handler { unwind, catches }) =
                self.handler.as_ref().filter(|_| leaves_callee)
            {
                let next = self.builder.new_block();
                self.builder.terminate(Terminator::Invoke {
                    edges: [next.into(), unwind.clone()],
                    catches: catches.clone(),
                });
                self.builder.switch_to(next);
            }
        }
    }

    fn copy_terminator(&mut self, block: Block, after: Block) -> Terminator {
        let mut terminator = self.callee[block].terminator.clone();
        terminator.for_each_use_mut(|value| *value = self.value(*value));
        terminator
            .edges_mut()
            .iter_mut()
            .for_each(|edge| edge.block = self.blocks[edge.block.index()]);
        match (terminator, &self.handler) {
            (Terminator::Return(results), _) => Terminator::Jump(Edge::new(after, &results)),
            // What the callee's own clauses let through is now caught in the same frame.
            (Terminator::Invoke { edges, catches }, Some(handler)) if !catches.contains(&None) => {
                let outer = handler
                    .catches
                    .iter()
                    .filter(|catch| !catches.contains(catch));
                Terminator::Invoke {
                    edges,
                    catches: catches.iter().chain(outer).copied().collect(),
                }
            }
            (
                Terminator::Resume {
                    exception,
                    selector,
                    terminates: false,
                },
                Some(handler),
            ) => {
                let mut edge = handler.unwind.clone();
                for argument in &mut edge.arguments {
                    match self.builder.function[*argument].operation {
                        Operation::ThrownException => *argument = exception,
                        Operation::ThrownSelector => *argument = selector,
                        _ => {}
                    }
                }
                Terminator::Jump(edge)
            }
            (
                Terminator::Resume {
                    exception,
                    selector,
                    terminates,
                },
                _,
            ) => Terminator::Resume {
                exception,
                selector,
                terminates: terminates || self.on_throw == OnThrow::Terminate,
            },
            (other, _) => other,
        }
    }

    /// The caller's counterpart of a value. Only those that belong to no block have none yet.
    fn value(&mut self, value: Value) -> Value {
        *self.values[value.index()].get_or_insert_with(|| {
            let (mut instruction, function) = (self.callee[value], &mut self.builder.function);
            if let Operation::SlotAddress(slot, _) = &mut instruction.operation {
                *slot = self.slots[slot.index()];
            }
            function.add_value(instruction.operation, instruction.ty, instruction.span)
        })
    }
}

//! Guarded devirtualisation: `p->f()` becomes `slot == &A::f ? A::f(p) : slot(p)`, so that `A::f` can be inlined.
//!
//! The rule: the test is on the function that the slot holds. So a wrong guess is only slower, and a program that
//! patches a vtable, or links in a class that this module has never seen, still reaches the right function. A call on an
//! object whose class is known needs no guess: `simplify` reads its slot, unless the vtable may be patched.

use smallvec::SmallVec;

use super::inline::Heat;
use super::replacements::Replacements;
use super::{Context, Level};
use crate::ir::{
    Block, Builder, Call, Callee, Comparison, ControlFlow, Edge, Function, Operation, Returns,
    SymbolId, Terminator, Value,
};

/// Processors predict a chain of this many comparisons at least as well as one indirect call.
const GUESS_LIMIT: usize = 6;

pub(super) fn has_virtual_call(function: &Function) -> bool {
    let is_virtual = |call: &Call| matches!(call.callee, Callee::Dispatched { .. });
    function.calls.iter().any(is_virtual)
}

/// Tells whether any call was changed.
pub(super) fn guess_callees(context: Context, symbol: SymbolId, function: &mut Function) -> bool {
    if !has_virtual_call(function) {
        return false;
    }
    let guesses_everywhere = context.level == Level::Best || context.graph.may_recurse(symbol);
    let flow = ControlFlow::new(function);
    let cold = flow.cold_blocks(function);
    let (mut replacements, mut changed) = (Replacements::default(), false);
    Builder::editing(function, |builder| {
        for (&block, is_in_loop) in flow.order.iter().zip(flow.looping_blocks()) {
            if !cold[block.index()] && (is_in_loop || guesses_everywhere) {
                let heat = if is_in_loop {
                    Heat::InLoop
                } else {
                    Heat::Repeated
                };
                changed |= guess_in_block(context, builder, block, heat, &mut replacements);
            }
        }
    });
    replacements.apply(function);
    changed
}

#[derive(Default)]
struct Guesses {
    callees: SmallVec<[SymbolId; GUESS_LIMIT]>,
    /// The module has no other overrider.
    are_all: bool,
}

/// The overriders, if there are few. Below `-O2`, only those that will be inlined: the only one, or else those that
/// call nothing, and so would spend much of their time on the frame that Cranelift gives every function.
fn guesses(context: Context, call: &Call, heat: Heat) -> Guesses {
    let Callee::Dispatched { method, slot, .. } = call.callee else {
        return Guesses::default();
    };
    let overriders = context.module.overriders(method, slot);
    let size_of = |callee: SymbolId| context.inlinable_body(callee, call).map(|(_, size)| size);
    if overriders.len() > GUESS_LIMIT
        || overriders.iter().any(|&callee| size_of(callee).is_none())
        || matches!(call.signature.returns, Returns::Two(..))
    {
        return Guesses::default();
    }
    let is_worthwhile = |&callee: &SymbolId| {
        let is_small = size_of(callee) <= Some(context.size_limit(call, heat));
        let is_leaf = context.summaries[context.module.resolve_alias(callee).index()].is_leaf;
        context.level == Level::Best || is_small && (is_leaf || overriders.len() == 1)
    };
    let callees: SmallVec<_> = overriders.iter().copied().filter(is_worthwhile).collect();
    Guesses {
        are_all: callees.len() == overriders.len(),
        callees,
    }
}

fn guess_in_block(
    context: Context,
    builder: &mut Builder,
    block: Block,
    heat: Heat,
    replacements: &mut Replacements,
) -> bool {
    let body = &mut builder.function[block];
    let instructions = std::mem::take(&mut body.instructions);
    let (mut terminator, mut changed) = (std::mem::take(&mut body.terminator), false);
    builder.switch_to(block);
    for (index, &value) in instructions.iter().enumerate() {
        let guesses = builder
            .function
            .as_call(value)
            .map(|call| guesses(context, call, heat))
            .unwrap_or_default();
        if guesses.callees.is_empty() {
            builder.append(value);
            continue;
        }
        let invoke =
            (index + 1 == instructions.len() && terminator.is_invoke()).then(|| terminator.clone());
        if let Some(invoke) = &invoke {
            terminator = Terminator::Jump(invoke.edges()[0].clone());
        }
        if let Some(result) = call_guesses(builder, value, &guesses, invoke) {
            replacements.insert(value, result);
        }
        changed = true;
    }
    builder.terminate(terminator);
    changed
}

/// Tries each guess and then the original callee, each with a copy of `invoke` if there is one.
fn call_guesses(
    builder: &mut Builder,
    original: Value,
    guesses: &Guesses,
    invoke: Option<Terminator>,
) -> Option<Value> {
    let call = builder
        .function
        .as_call(original)
        .expect("it is a call")
        .clone();
    let slot = call.callee.operand().expect("it is a virtual call");
    builder.span = builder.function[original].span;
    let done = builder.new_block();
    let finish_with = |builder: &mut Builder, callee: Callee| {
        let id = builder.function.add_call(Call {
            callee,
            ..call.clone()
        });
        let result = builder.push(Operation::Call(id), builder.type_of(original));
        let results: SmallVec<[Value; 1]> =
            call.signature.returns.types().map(|_| result).collect();
        let mut terminator = invoke.clone().unwrap_or(Terminator::Jump(done.into()));
        terminator.edges_mut()[0] = Edge::new(done, &results);
        builder.terminate(terminator);
    };
    for &guess in &guesses.callees {
        let (right, wrong) = (builder.new_block(), builder.new_block());
        let address = builder.symbol_address(guess);
        let is_right = builder.compare(Comparison::Equal, slot, address);
        builder.branch(is_right, right, wrong);
        builder.switch_to(right);
        finish_with(builder, Callee::Direct(guess));
        builder.switch_to(wrong);
    }
    let fallback = builder.current_block().expect("there has been a guess");
    builder.function[fallback].is_cold = guesses.are_all;
    finish_with(builder, Callee::Indirect(slot));
    builder.switch_to(done);
    call.signature
        .returns
        .types()
        .next()
        .map(|ty| builder.block_parameter(done, ty))
}

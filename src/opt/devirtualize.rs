//! Guarded devirtualisation: `p->f()` becomes `vptr == A's ? A::f(p) : slot(p)`, so that `A::f` can be inlined and its
//! own virtual calls on `p` become direct. Where classes share an overrider, the test is `slot == &A::f`.
//!
//! The rule: the test is on the function that the slot holds, or on a vptr whose vtable is constant, cannot be patched
//! and holds that function. So a wrong guess is only slower, and a program that swaps a vptr, patches a vtable, or loads
//! a class that this module has never seen, still reaches the right function. A call on an object whose class is known
//! needs no guess: `simplify` reads its slot, unless the vtable may be patched.

use smallvec::SmallVec;

use super::inline::Heat;
use super::replacements::Replacements;
use super::{Context, Level};
use crate::ir::{
    AddressPoint, AliasClass, Block, Builder, Call, Callee, Comparison, ControlFlow, Edge,
    Function, Operation, Returns, SymbolId, Terminator, Value,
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

struct Guess {
    callee: SymbolId,
    /// What the vptr must be, if that is tested and not the slot.
    class: Option<AddressPoint>,
}

type GuessList = SmallVec<[Guess; GUESS_LIMIT]>;

struct Guesses {
    list: GuessList,
    /// The module has no other overrider.
    are_all: bool,
}

/// The overriders, if there are few. Below `-O2`, only those that will be inlined: the only one, or else those that
/// call nothing, and so would spend much of their time on the frame that Cranelift gives every function.
fn guesses(context: Context, function: &Function, call: &Call, heat: Heat) -> Option<Guesses> {
    let Callee::Dispatched { method, slot, .. } = call.callee else {
        return None;
    };
    let overriders = context.module.overriders(method, slot)?;
    let callees = overriders.functions.iter().copied();
    let size_of = |callee: SymbolId| context.inlinable_body(callee, call).map(|(_, size)| size);
    let count = overriders.functions.len();
    if count > GUESS_LIMIT
        || callees.clone().any(|callee| size_of(callee).is_none())
        || matches!(call.signature.returns, Returns::Two(..))
    {
        return None;
    }
    // A test for each class takes more code, unless each has its own overrider.
    let gains_from_class = |callee: SymbolId| {
        let body = context.inlinable_body(callee, call);
        context.level == Level::Best && body.is_some_and(|(body, _)| calls_own_object(body))
    };
    let tests_classes =
        overriders.address_points.len() == count || callees.clone().any(gains_from_class);
    let by_slot = || {
        callees.map(|callee| Guess {
            callee,
            class: None,
        })
    };
    let mut list = guesses_by_class(context, function, call, &overriders.address_points)
        .filter(|_| tests_classes)
        .unwrap_or_else(|| by_slot().collect());

    let all = list.len();
    list.retain(|&mut Guess { callee, .. }| {
        let is_small = size_of(callee) <= Some(context.size_limit(call, heat));
        let is_leaf = context.summaries[context.module.resolve_alias(callee).index()].is_leaf;
        context.level == Level::Best || is_small && (is_leaf || count == 1)
    });
    let are_all = list.len() == all;
    (!list.is_empty()).then_some(Guesses { list, are_all })
}

/// Whether a member function makes a virtual call on `this`.
fn calls_own_object(body: &Function) -> bool {
    let this = body[Block::ENTRY].parameters.first();
    let is_on_this = |call: &Call| call.arguments.first() == this;
    let mut calls = body.calls.iter();
    calls.any(|call| matches!(call.callee, Callee::Dispatched { .. }) && is_on_this(call))
}

/// A guess for each address point, if they are few and the slot that the call reads cannot change in any.
fn guesses_by_class(
    context: Context,
    function: &Function,
    call: &Call,
    points: &[AddressPoint],
) -> Option<GuessList> {
    let (_, slot_offset) = slot_of(function, call).filter(|_| points.len() <= GUESS_LIMIT)?;
    let guess = |&point: &AddressPoint| {
        let vtable = context.constant_data(point.vtable)?;
        let at = i64::from(point.offset) + i64::from(slot_offset);
        let mut entries = vtable.relocations.iter();
        let entry = entries.find(|entry| entry.offset as i64 == at && entry.addend == 0)?;
        let is_sure =
            !vtable.may_be_patched && context.inlinable_body(entry.symbol, call).is_some();
        is_sure.then_some(Guess {
            callee: entry.symbol,
            class: Some(point),
        })
    };
    points.iter().map(guess).collect()
}

/// The vptr from which a call's function was loaded, and the offset.
fn slot_of(function: &Function, call: &Call) -> Option<(Value, i32)> {
    match function[call.callee.operand()?].operation {
        Operation::Load {
            address,
            offset,
            access,
        } if access.class == AliasClass::Vtable => Some((address, offset)),
        _ => None,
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
        let function = &builder.function;
        let call = function.as_call(value);
        let Some(guesses) = call.and_then(|call| guesses(context, function, call, heat)) else {
            builder.append(value);
            continue;
        };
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
    let loaded_from = slot_of(&builder.function, &call);
    for guess in &guesses.list {
        let (right, wrong) = (builder.new_block(), builder.new_block());
        let (tested, expected) = match guess.class.zip(loaded_from) {
            Some((point, (vptr, _))) => {
                let vtable = builder.symbol_address(point.vtable);
                (vptr, builder.offset(vtable, point.offset.into()))
            }
            None => (slot, builder.symbol_address(guess.callee)),
        };
        let is_right = builder.compare(Comparison::Equal, tested, expected);
        builder.branch(is_right, right, wrong);
        builder.switch_to(right);
        finish_with(builder, Callee::Direct(guess.callee));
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

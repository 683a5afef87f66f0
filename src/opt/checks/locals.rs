//! Gives a tracked local a slot again, once inlining has shown all that is done with its address.
//!
//! The rule: each use is an access within its bounds and its lifetime, so no check of it can fail. The parts that are
//! accessed do not overlap, and each gets a second slot for its origin, in place of the shadow.

use rustc_hash::FxHashMap;

use super::{Check, Checks, Effect, Kind, object_and_offset};
use crate::ir::{Access, ControlFlow, Function, Operation, Type, Value};
use crate::opt::replacements::Replacements;

const LARGEST_LOCAL: i64 = 120;

/// A bit for each candidate.
type Set = u128;

struct Local {
    number: usize,
    size: i64,
    alignment: i64,
    /// Any call may invalidate it, without having its address.
    is_iterator: bool,
    /// The offset and size of each part that is checked.
    parts: Vec<(i64, i64)>,
    must_stay: bool,
}

type Locals = FxHashMap<Value, Local>;

/// Tells whether any local moved.
pub fn return_locals_to_stack(checks: &Checks, function: &mut Function) -> bool {
    let flow = ControlFlow::new(function);
    let mut locals = candidates(checks, function, &flow);
    if locals.is_empty() {
        return false;
    }
    for &block in &flow.order {
        for &value in &function[block].instructions {
            note_uses(checks, function, value, &mut locals);
        }
        let terminator = &function[block].terminator;
        terminator.for_each_use(|used| note_escape(function, used, &mut locals));
    }
    let dangling = used_after_their_end(checks, function, &flow, &locals);
    locals.retain(|_, local| !local.must_stay && dangling >> local.number & 1 == 0);
    if !locals.is_empty() {
        move_to_slots(checks, function, &flow, &locals);
    }
    !locals.is_empty()
}

impl Local {
    /// `object` is the call that begins it.
    fn new(function: &Function, object: Value, number: usize) -> Option<Local> {
        let &[.., size, alignment, is_iterator] = &function.as_call(object)?.arguments[..] else {
            return None;
        };
        Some(Local {
            number,
            size: function
                .as_integer(size)
                .filter(|&size| size <= LARGEST_LOCAL)?,
            alignment: function.as_integer(alignment)?,
            is_iterator: function.as_integer(is_iterator)? != 0,
            parts: Vec::new(),
            must_stay: false,
        })
    }
}

fn candidates(checks: &Checks, function: &Function, flow: &ControlFlow) -> Locals {
    let instructions = flow
        .order
        .iter()
        .flat_map(|&block| &function[block].instructions);
    instructions
        .filter(|&&value| checks.effect_of(function, value) == Effect::BeginLocal)
        .zip(0..Set::BITS as usize)
        .filter_map(|(&object, number)| Some((object, Local::new(function, object, number)?)))
        .collect()
}

fn note_escape(function: &Function, address: Value, locals: &mut Locals) {
    if let Some(local) = locals.get_mut(&object_and_offset(function, address).0) {
        local.must_stay = true;
    }
}

fn note_uses(checks: &Checks, function: &Function, instruction: Value, locals: &mut Locals) {
    match (
        checks.effect_of(function, instruction),
        function[instruction].operation,
    ) {
        (Effect::Check(check), _) if check.kind != Kind::Vptr => {
            note_check(function, check, locals)
        }
        (
            Effect::Stored {
                is_piece: false, ..
            }
            | Effect::EndLocal(_),
            _,
        ) => {}
        // A check of its own precedes each load and store.
        (_, Operation::Load { .. }) => {}
        (_, Operation::Store { value, .. }) => note_escape(function, value, locals),
        _ if locals.contains_key(&object_and_offset(function, instruction).0) => {}
        _ => function.for_each_operand(instruction, |used| note_escape(function, used, locals)),
    }
}

fn note_check(function: &Function, check: Check, locals: &mut Locals) {
    let (object, offset) = object_and_offset(function, check.address);
    if let Some(base) = check
        .base
        .filter(|&base| object_and_offset(function, base).0 != object)
    {
        note_escape(function, base, locals);
        note_escape(function, object, locals);
    }
    let Some(local) = locals.get_mut(&object) else {
        return;
    };
    let is_within = (0..=local.size - check.size).contains(&offset);
    local.must_stay |= !is_within || offset % check.size != 0;
    if is_within && check.kind != Kind::Object && !local.parts.contains(&(offset, check.size)) {
        let overlaps =
            |&(start, size): &(i64, i64)| start < offset + check.size && offset < start + size;
        local.must_stay |= local.parts.iter().any(overlaps);
        local.parts.push((offset, check.size));
    }
}

/// The locals that some path checks between an end of their lifetime, or of their validity, and the next beginning.
fn used_after_their_end(
    checks: &Checks,
    function: &Function,
    flow: &ControlFlow,
    locals: &Locals,
) -> Set {
    let set_of = |address: Value| -> Set {
        let local = locals.get(&object_and_offset(function, address).0);
        local.map_or(0, |local| 1 << local.number)
    };
    let iterators = locals.values().filter(|local| local.is_iterator);
    let iterators: Set = iterators.map(|local| 1 << local.number).sum();
    let mut ended_before: Vec<Set> = vec![0; function.blocks.len()];
    let (mut dangling, mut is_stale) = (0, true);
    while std::mem::take(&mut is_stale) {
        for &block in &flow.order {
            let mut ended = ended_before[block.index()];
            for &value in &function[block].instructions {
                match checks.effect_of(function, value) {
                    Effect::BeginLocal => ended &= !set_of(value),
                    Effect::EndLocal(object) => ended |= set_of(object),
                    Effect::Unknown => ended |= iterators,
                    Effect::Check(check) => dangling |= ended & set_of(check.address),
                    _ => {}
                }
            }
            for edge in function[block].terminator.edges() {
                let target = &mut ended_before[edge.block.index()];
                is_stale |=
                    ended & !*target != 0 && flow.position(edge.block) <= flow.position(block);
                *target |= ended;
            }
        }
    }
    dangling
}

fn move_to_slots(checks: &Checks, function: &mut Function, flow: &ControlFlow, locals: &Locals) {
    let mut replacements = Replacements::default();
    // By object and offset.
    let mut holders = FxHashMap::<(Value, i64), Value>::default();
    let is_set = function.add_integer(Type::POINTER, 0);
    for &block in &flow.order {
        let mut output = Vec::new();
        for value in std::mem::take(&mut function[block].instructions) {
            let effect = checks.effect_of(function, value);
            let address = match effect {
                Effect::Check(Check { address, .. }) | Effect::Stored { address, .. } => address,
                Effect::EndLocal(object) => object,
                _ => value,
            };
            let part = object_and_offset(function, address);
            let Some(local) = locals.get(&part.0).filter(|_| effect != Effect::None) else {
                output.push(value);
                continue;
            };
            let mut keep = |function: &mut Function, holder: Value, origin: Value| {
                let store = Operation::Store {
                    address: holder,
                    offset: 0,
                    value: origin,
                    access: Access::ANY,
                };
                output.push(function.add_value(store, Type::Void, function[value].span));
            };
            match (effect, holders.get(&part).copied()) {
                (Effect::BeginLocal, _) => {
                    replacements.insert(value, new_slot(function, local.size, local.alignment));
                    for &(offset, _) in &local.parts {
                        let holder = new_slot(function, 8, 8);
                        holders.insert((value, offset), holder);
                        keep(function, holder, is_set);
                    }
                }
                (Effect::Stored { origin, .. }, Some(holder)) => keep(function, holder, origin),
                (Effect::Check(check), Some(holder)) if check.kind == Kind::Write => {
                    keep(function, holder, is_set)
                }
                (Effect::Check(check), Some(holder)) if check.kind == Kind::Read => {
                    function[value].operation = Operation::Load {
                        address: holder,
                        offset: 0,
                        access: Access::ANY,
                    };
                    output.push(value);
                }
                _ => {}
            }
        }
        function[block].instructions = output;
    }
    replacements.apply(function);
}

fn new_slot(function: &mut Function, size: i64, alignment: i64) -> Value {
    let slot = function.add_slot(size as u64, alignment as u64);
    function.add_value(
        Operation::SlotAddress(slot, 0),
        Type::POINTER,
        function.span,
    )
}

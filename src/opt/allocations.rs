//! Puts an object on the stack if the function that creates it with `new` only reads it, writes it and deletes it.
//! The standard allows such an allocation to be left out.
//!
//! The rule: the pointer is never stored, passed on or given to a block, so only one such object is alive at a time,
//! and the allocation functions are the runtime's own, so nothing can tell.

use rustc_hash::FxHashMap;

use super::Context;
use super::replacements::Replacements;
use crate::builtins::Heap;
use crate::ir::{Function, Operation, Terminator, Type, Value};

const SIZE_LIMIT: i64 = 120;

/// Tells whether there was any.
pub(super) fn elide_allocations(context: Context, function: &mut Function) -> bool {
    let role_of = |function: &Function, value: Value| {
        let call = function.as_call(value)?;
        Some((context.callee_summary(call).heap?, *call.arguments.first()?))
    };
    if !function
        .calls
        .iter()
        .any(|call| context.callee_summary(call).heap == Some(Heap::Frees))
    {
        return false;
    }
    let order = function.reverse_postorder();
    let mut sizes = FxHashMap::default();
    for &block in &order {
        for &value in &function[block].instructions {
            match (role_of(function, value), function[value].operation) {
                (Some((Heap::Allocates, size)), _) => {
                    sizes.extend(
                        function
                            .as_integer(size)
                            .filter(|size| (1..=SIZE_LIMIT).contains(size))
                            .map(|size| (value, size)),
                    );
                }
                (Some((Heap::Frees, _)), _) | (_, Operation::Load { .. }) => {}
                (_, Operation::Store { value: stored, .. }) => _ = sizes.remove(&stored),
                _ => function.for_each_operand(value, |operand| _ = sizes.remove(&operand)),
            }
        }
        function[block]
            .terminator
            .for_each_use(|operand| _ = sizes.remove(&operand));
    }

    let mut replacements = Replacements::default();
    for &block in order.iter().filter(|_| !sizes.is_empty()) {
        let mut instructions = std::mem::take(&mut function[block].instructions);
        let last = instructions.last().copied();
        instructions.retain(|&value| {
            let Some(&size) = sizes.get(&value) else {
                return !matches!(role_of(function, value), Some((Heap::Frees, freed)) if sizes.contains_key(&freed));
            };
            let slot = function.add_slot(size as u64, 16);
            replacements
                .insert(value, function.add_value(Operation::SlotAddress(slot, 0), Type::POINTER, function.span));
            false
        });
        let body = &mut function[block];
        if body.terminator.is_invoke() && instructions.last().copied() != last {
            body.terminator = Terminator::Jump(body.terminator.edges()[0].clone());
        }
        body.instructions = instructions;
    }
    replacements.apply(function);
    !sizes.is_empty()
}

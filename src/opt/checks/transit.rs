//! Origins pass between functions in a thread-local array, which an inlined call does not need.
//!
//! The rule: the cell of an argument is 0 except between its store, just before a call, and the callee's first
//! instructions, which read and clear it. The result's cell is read only just after a call.

use rustc_hash::FxHashMap;

use super::Checks;
use crate::ir::{Block, ControlFlow, Function, Operation, Returns, Terminator, Type, Value};
use crate::opt::replacements::Replacements;

const RESULT_CELL: i32 = 0;

/// The offset of the cell that an instruction accesses, and the value if it stores one.
fn cell_of(checks: &Checks, function: &Function, access: Value) -> Option<(i32, Option<Value>)> {
    let (address, offset, stored) = match function[access].operation {
        Operation::Load {
            address, offset, ..
        } => (address, offset, None),
        Operation::Store {
            address,
            offset,
            value,
            ..
        } => (address, offset, Some(value)),
        _ => return None,
    };
    let Operation::SymbolAddress(symbol, start) = function[address].operation else {
        return None;
    };
    (Some(symbol) == checks.origins_in_transit).then_some((start + offset, stored))
}

/// Gives inlined callees the origins of their arguments. Their values are numbered from `first_inlined`.
pub fn pass_origins_directly(checks: &Checks, function: &mut Function, first_inlined: usize) {
    let is_set = function.add_integer(Type::POINTER, 0);
    let mut replacements = Replacements::default();
    for block in function.block_ids() {
        // By cell: the position of the store that the coming call is to find, and what that holds.
        let mut sent = FxHashMap::<i32, (usize, Value)>::default();
        let mut kept: Vec<Option<Value>> = Vec::new();
        for &value in &function[block].instructions {
            let is_inlined = value.index() >= first_inlined;
            let mut stays = true;
            match cell_of(checks, function, value) {
                Some((RESULT_CELL, _)) => {}
                Some((cell, None)) if is_inlined => {
                    let origin = sent.get(&cell).map_or(is_set, |&(_, origin)| origin);
                    replacements.insert(value, origin);
                    stays = false;
                }
                Some((cell, Some(origin))) => {
                    if let Some((position, _)) = sent.remove(&cell) {
                        kept[position] = None;
                    }
                    if function.as_integer(origin) == Some(0) {
                        stays = !is_inlined;
                    } else {
                        sent.insert(cell, (kept.len(), origin));
                    }
                }
                None if function.as_call(value).is_some() => sent.clear(),
                _ => {}
            }
            kept.push(stays.then_some(value));
        }
        function[block].instructions = kept.into_iter().flatten().collect();
    }
    replacements.apply(function);
}

/// Drops the stores to the result's cell that neither this function nor its caller will read.
pub fn drop_unread_results(checks: &Checks, function: &mut Function) {
    let flow = ControlFlow::new(function);
    let has_result = function.signature.returns != Returns::Nothing;
    let mut is_read_from = vec![false; function.blocks.len()];
    for &block in flow.order.iter().rev() {
        let mut instructions = std::mem::take(&mut function[block].instructions);
        let terminator = &function[block].terminator;
        // The head of a loop has not been seen yet.
        let may_read = |target: Block| {
            is_read_from[target.index()] || flow.position(target) <= flow.position(block)
        };
        let mut is_read = matches!(terminator, Terminator::Return(_)) && has_result
            || terminator.edges().iter().any(|edge| may_read(edge.block));
        instructions.reverse();
        instructions.retain(|&value| match cell_of(checks, function, value) {
            Some((RESULT_CELL, stored)) => {
                std::mem::replace(&mut is_read, stored.is_none()) || stored.is_none()
            }
            _ => true,
        });
        instructions.reverse();
        function[block].instructions = instructions;
        is_read_from[block.index()] = is_read;
    }
}

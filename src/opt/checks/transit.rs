//! Origins pass between functions in a thread-local array, which an inlined call does not need.
//!
//! The rule: the cell of an argument is 0 except between its store, just before a call, and the callee's first
//! instructions, which read and clear it. The result's cell is read only just after a call.

use rustc_hash::FxHashMap;

use super::Checks;
use crate::ir::{Block, Function, Operation, Terminator, Type, Value};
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
    let order = function.reverse_postorder();
    let is_read_from = blocks_that_read_result(checks, function, &order);
    for block in order {
        let mut is_read = is_read_after(function, block, &is_read_from);
        let mut instructions = std::mem::take(&mut function[block].instructions);
        instructions.reverse();
        instructions.retain(|&value| match reads_result(checks, function, value) {
            Some(reads) => std::mem::replace(&mut is_read, reads) || reads,
            None => true,
        });
        instructions.reverse();
        function[block].instructions = instructions;
    }
}

/// For an access to the result's cell: whether it is a load.
fn reads_result(checks: &Checks, function: &Function, instruction: Value) -> Option<bool> {
    let (cell, stored) = cell_of(checks, function, instruction)?;
    (cell == RESULT_CELL).then_some(stored.is_none())
}

/// By block: whether some path from its start reads the cell before it stores to it.
fn blocks_that_read_result(checks: &Checks, function: &Function, order: &[Block]) -> Vec<bool> {
    let mut is_read_from = vec![false; function.blocks.len()];
    let mut is_stale = true;
    while std::mem::take(&mut is_stale) {
        for &block in order.iter().rev() {
            let mut instructions = function[block].instructions.iter();
            let is_read = instructions
                .find_map(|&value| reads_result(checks, function, value))
                .unwrap_or_else(|| is_read_after(function, block, &is_read_from));
            is_stale |= std::mem::replace(&mut is_read_from[block.index()], is_read) != is_read;
        }
    }
    is_read_from
}

fn is_read_after(function: &Function, block: Block, is_read_from: &[bool]) -> bool {
    match &function[block].terminator {
        Terminator::Return(results) => !results.is_empty(),
        other => other
            .edges()
            .iter()
            .any(|edge| is_read_from[edge.block.index()]),
    }
}

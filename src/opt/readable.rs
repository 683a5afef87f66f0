//! Tells whether a load cannot fault, so that it may run where the program would not have run it.
//!
//! The rule: bytes are readable if they lie within a variable, or if every path to here accesses them and then does
//! nothing that could free them. An access to a data member also vouches for its object's earlier bytes.

use super::alias::{Aliases, Place};
use crate::ir::{Block, ControlFlow, Function, Operation};

/// How many instructions and blocks to look back through.
const SEARCH_LIMIT: usize = 256;

pub(super) fn is_readable_after(
    block: Block,
    place: &Place,
    function: &Function,
    flow: &ControlFlow,
    aliases: &Aliases,
) -> bool {
    if aliases.is_within_variable(function, place) {
        return true;
    }
    let (mut blocks, mut next, mut steps) = (vec![block], 0, 0);
    'paths: while let Some(&block) = blocks.get(next) {
        next += 1;
        for &value in function[block].instructions.iter().rev() {
            steps += 1;
            match function[value].operation {
                _ if steps > SEARCH_LIMIT => return false,
                // After an atomic operation, another thread may own the object.
                Operation::Call(_) | Operation::Atomic(_) => return false,
                Operation::Load { .. } | Operation::Store { .. }
                    if aliases
                        .place_of(function, value)
                        .is_some_and(|accessed| vouches_for(&accessed, place)) =>
                {
                    continue 'paths;
                }
                _ => {}
            }
        }
        steps += flow.predecessors(block).len();
        if block == Block::ENTRY || steps > SEARCH_LIMIT {
            return false;
        }
        for &(source, _) in flow.predecessors(block) {
            if !blocks.contains(&source) {
                blocks.push(source);
            }
        }
    }
    true
}

fn vouches_for(accessed: &Place, place: &Place) -> bool {
    let start = accessed.offset - i64::from(accessed.access.bytes_before);
    accessed.base == place.base
        && start <= place.offset
        && place.offset + place.size <= accessed.offset + accessed.size
}

//! A fast loop of scalars: a few copies of the body, without the tests for the end and the loads that never change.
//!
//! The rule: the copies make the same stores in the same order, since the tests that are left out are known to pass. A
//! load of what the iteration before has stored takes that from a register, if no other store can have come between.

use rustc_hash::FxHashMap;

use super::fast_loop::{FastLoop, Position};
use super::induction::{CountedLoop, MemoryAccess};
use crate::ir::{Access, Block, Builder, Operation, Terminator, Value};

/// A load of what the iteration before has stored, as in `sums[i + 1] = sums[i] + x`.
struct Recurrence {
    load: Value,
    stored_at: Position,
    /// Holds the latest value. Promotion turns it into a register.
    slot: Value,
}

/// Tells whether it was worth doing.
pub(super) fn unroll(builder: &mut Builder, counted: &CountedLoop) -> bool {
    let Some(width) = choose_width(builder, counted) else {
        return false;
    };
    let mut fast = FastLoop::begin(builder, counted, width);
    let recurrences = find_recurrences(&mut fast);
    fast.enter_body();
    let variables = counted.variables.iter();
    let mut values: Vec<_> = variables
        .map(|variable| fast.carry(fast.first(variable.parameter)))
        .collect();
    for iteration in 0..width {
        values = copy_iteration(&mut fast, &values, &recurrences, iteration);
    }
    fast.repeat(&values);
    let results = counted
        .variables
        .iter()
        .zip(values)
        .filter(|(variable, _)| counted.step(variable.parameter).is_none());
    fast.resume(&results.map(|(_, value)| value).collect::<Vec<_>>());
    true
}

/// The work on values with steps nearly all goes. It must be a good part of the loop, and what is left must be short
/// to be repeated.
fn choose_width(builder: &Builder, counted: &CountedLoop) -> Option<i64> {
    let instructions = counted
        .blocks
        .iter()
        .flat_map(|&block| &builder.function[block].instructions);
    let saved = instructions
        .filter(|&&value| counted.step(value).is_some())
        .count()
        + counted.exits.len();
    let kept = counted.size + counted.blocks.len() - saved.min(counted.size);
    match kept {
        _ if saved * 4 < kept => None,
        0..=8 => Some(4),
        9..=24 => Some(2),
        _ => Some(1),
    }
}

fn find_recurrences(fast: &mut FastLoop) -> Vec<Recurrence> {
    let counted = fast.counted;
    let loads = counted
        .accesses
        .iter()
        .enumerate()
        .filter(|(_, load)| load.stored.is_none());
    let loads: Vec<_> = loads
        .filter_map(|(index, load)| Some((load, recurring_position(fast, index)?)))
        .collect();
    let recurrences = loads.into_iter().map(|(load, stored_at)| {
        let (address, slot) = (
            fast.first_address(load),
            fast.builder.stack_slot(load.place.size as u64, 8),
        );
        let first = fast.builder.load(load.ty, address, 0, Access::ANY);
        fast.builder.store(slot, 0, first, Access::ANY);
        Recurrence {
            load: load.instruction,
            stored_at,
            slot,
        }
    });
    recurrences.collect()
}

/// Where each iteration stores what the `index`th access loads in the next, if that is all that can change it. The load
/// must come before the stores, and be made on every path, so that the first can be made before the loop.
fn recurring_position(fast: &FastLoop, index: usize) -> Option<Position> {
    let (counted, load) = (fast.counted, &fast.counted.accesses[index]);
    let Position { stream, offset } = fast.position(load.instruction)?;
    let step = Some(fast.streams[stream].step).filter(|step| step.abs() >= load.place.size)?;
    let next = Position {
        stream,
        offset: offset + step,
    };
    let is_store = |access: &&MemoryAccess| access.stored.is_some();
    let is_source = |store: &MemoryAccess| {
        fast.position(store.instruction) == Some(next) && store.ty == load.ty
    };
    let is_harmless = |store: &MemoryAccess| {
        counted
            .aliases
            .are_apart(load.place.origin, store.place.origin)
    };
    let (earlier, later) = counted.accesses.split_at(index);
    let sources = later
        .iter()
        .filter(is_store)
        .filter(|store| is_source(store));
    let is_recurrence = earlier.iter().filter(is_store).all(is_harmless)
        && later
            .iter()
            .filter(is_store)
            .all(|store| is_source(store) || is_harmless(store))
        && counted.paths.all_pass_one_of([load.block])
        && counted
            .paths
            .all_pass_one_of(sources.map(|store| store.block));
    is_recurrence.then_some(next)
}

/// Takes the values of the loop's variables, and gives their next ones.
fn copy_iteration(
    fast: &mut FastLoop,
    arguments: &[Value],
    recurrences: &[Recurrence],
    iteration: i64,
) -> Vec<Value> {
    let counted = fast.counted;
    let mut blocks: FxHashMap<Block, Block> = counted
        .blocks
        .iter()
        .map(|&block| (block, fast.builder.new_block()))
        .collect();
    fast.builder.jump(blocks[&counted.header], arguments);
    let after = fast.builder.new_block();
    let mut values = FxHashMap::default();
    for &block in counted.blocks {
        let copy = blocks[&block];
        fast.builder.switch_to(copy);
        for parameter in fast.builder.function[block].parameters.clone() {
            let ty = fast.builder.type_of(parameter);
            values.insert(parameter, fast.builder.block_parameter(copy, ty));
        }
        // From here on, an edge to the header starts the next iteration.
        blocks.insert(counted.header, after);
        for value in fast.builder.function[block].instructions.clone() {
            let copy = match recurrences
                .iter()
                .find(|recurrence| recurrence.load == value)
            {
                Some(recurrence) => {
                    fast.builder
                        .load(fast.builder.type_of(value), recurrence.slot, 0, Access::ANY)
                }
                None => copy_instruction(fast, value, &values, iteration),
            };
            if let Operation::Store { value: stored, .. } = fast.builder.function[copy].operation {
                for recurrence in recurrences
                    .iter()
                    .filter(|recurrence| fast.position(value) == Some(recurrence.stored_at))
                    .collect::<Vec<_>>()
                {
                    fast.builder.store(recurrence.slot, 0, stored, Access::ANY);
                }
            }
            values.insert(value, copy);
        }
        let mut terminator = match counted.staying_edge(&fast.builder.function, block) {
            Some(edge) => Terminator::Jump(edge.clone()),
            None => fast.builder.function[block].terminator.clone(),
        };
        terminator.for_each_use_mut(|operand| *operand = *values.get(operand).unwrap_or(operand));
        terminator
            .edges_mut()
            .iter_mut()
            .for_each(|edge| edge.block = blocks[&edge.block]);
        fast.builder.terminate(terminator);
    }
    fast.builder.switch_to(after);
    arguments
        .iter()
        .map(|&argument| {
            fast.builder
                .block_parameter(after, fast.builder.type_of(argument))
        })
        .collect()
}

fn copy_instruction(
    fast: &mut FastLoop,
    value: Value,
    values: &FxHashMap<Value, Value>,
    iteration: i64,
) -> Value {
    if fast.counted.step(value) == Some(0) {
        return fast.first(value);
    }
    let mut instruction = fast.builder.function[value];
    instruction
        .operation
        .for_each_operand_mut(|operand| *operand = *values.get(operand).unwrap_or(operand));
    if let Some(position) = fast.position(value)
        && let Operation::Load {
            address, offset, ..
        }
        | Operation::Store {
            address, offset, ..
        } = &mut instruction.operation
    {
        (*address, *offset) = fast.address(position, iteration);
    }
    fast.builder.span = instruction.span;
    fast.builder.push(instruction.operation, instruction.ty)
}

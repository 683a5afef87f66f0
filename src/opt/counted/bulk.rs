//! A loop that only fills or copies an array becomes one call of `memset` or `memcpy`, which use the widest vectors
//! that the processor has.
//!
//! The rule: every iteration stores to the next element, and stores either the same byte throughout, or the next
//! element of an array that is tested to lie apart.

use super::fast_loop::FastLoop;
use super::induction::{CountedLoop, MemoryAccess};
use crate::ir::{BinaryOperator, Builder, Function, Operation, Type, Value};

/// For fewer elements than this, a call is not worth it.
const FEWEST_ELEMENTS: i64 = 8;

pub(super) fn replace_with_call(builder: &mut Builder, counted: &CountedLoop) -> Option<()> {
    let accesses: Vec<_> = counted
        .accesses
        .iter()
        .filter(|access| !counted.is_invariant_load(access))
        .collect();
    let step = counted.step(accesses.last()?.address)?;
    let is_plain = |access: &&MemoryAccess| {
        counted.step(access.address) == Some(step)
            && step.abs() == access.place.size
            && counted.paths.all_pass_one_of([access.block])
    };
    let only_counts = counted
        .variables
        .iter()
        .all(|variable| counted.step(variable.parameter).is_some());
    (only_counts && accesses.iter().all(is_plain)).then_some(())?;
    let (source, store) = match accesses[..] {
        [store]
            if has_equal_bytes(&builder.function, store.stored?)
                && counted.step(store.stored?) == Some(0) =>
        {
            (None, store)
        }
        [load, store] if store.stored == Some(load.instruction) => (Some(load), store),
        _ => return None,
    };

    let mut fast = FastLoop::begin(builder, counted, FEWEST_ELEMENTS);
    let size = fast
        .builder
        .binary_immediate(BinaryOperator::Multiply, fast.iterations, step.abs());
    let destination = lowest_address(&mut fast, store, size, step);
    let operation = match source {
        Some(load) => {
            let [from, to] = [
                fast.position(load.instruction)?.stream,
                fast.position(store.instruction)?.stream,
            ];
            (from != to).then(|| fast.require_streams_apart(from, to))?;
            Operation::Copy {
                destination,
                source: lowest_address(&mut fast, load, size, step),
                size,
            }
        }
        None => {
            let stored = fast.first(store.stored?);
            let byte = match fast.builder.type_of(stored).is_float() {
                true => fast.builder.integer(Type::I8, 0),
                false => fast.builder.resize(stored, false, Type::I8),
            };
            Operation::Fill {
                destination,
                byte,
                size,
            }
        }
    };
    fast.builder.push(operation, Type::Void);
    fast.resume(&[]);
    Some(())
}

fn has_equal_bytes(function: &Function, value: Value) -> bool {
    function[value].ty == Type::I8
        || matches!(
            function[value].operation,
            Operation::Integer(0 | -1) | Operation::Float(0)
        )
}

/// Where the `size` bytes start that an access goes through.
fn lowest_address(fast: &mut FastLoop, access: &MemoryAccess, size: Value, step: i64) -> Value {
    let first = fast.first_address(access);
    if step > 0 {
        return first;
    }
    let end = fast.builder.offset(first, -step);
    fast.builder.binary(BinaryOperator::Subtract, end, size)
}

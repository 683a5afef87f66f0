//! Turns a function's call of itself into a jump to its start, if all that remains is to return the result, or to add
//! it to something or multiply it by something. Those somethings gather in an accumulator.
//!
//! The rule: the function has nothing on the stack that the call could point to, and no handler or cleanup around the
//! call. Sums and products of wrapping integers may be regrouped; those of floats may not.

use crate::ir::{
    BinaryOperator, Block, Callee, Edge, Function, Module, OnThrow, Operation, Parameter, Returns,
    SymbolId, Terminator, Value,
};

/// A block that ends by returning `call`, or else `call OPERATOR operand` as computed by its last instruction.
struct TailRecursion {
    block: Block,
    call: Value,
    pending: Option<(BinaryOperator, Value)>,
}

/// Tells whether there was any.
pub fn remove_tail_recursion(module: &Module, symbol: SymbolId, function: &mut Function) -> bool {
    // Each call must have its own copy of whatever lives on the stack.
    let takes_objects = module
        .parameters(function.signature)
        .iter()
        .any(|it| matches!(it, Parameter::Stack { .. }));
    let uses_stack = takes_objects
        || function.signature.is_variadic
        || function.slots.iter().any(|slot| slot.size > 0);
    if uses_stack
        || !function
            .calls
            .iter()
            .any(|call| call.callee == Callee::Direct(symbol))
    {
        return false;
    }
    let order = function.reverse_postorder();
    let mut sites: Vec<_> = order[1..]
        .iter()
        .filter_map(|&block| find_site(function, symbol, block))
        .collect();
    let operator = sites.iter().find_map(|site| Some(site.pending?.0));
    sites.retain(|site| site.pending.is_none_or(|(own, _)| Some(own) == operator));
    if sites.is_empty() {
        return false;
    }

    let start = move_entry(function);
    let accumulator = operator.map(|operator| {
        let Returns::One(ty) = function.signature.returns else {
            unreachable!("a result is accumulated")
        };
        let identity = function.add_integer(ty, (operator == BinaryOperator::Multiply).into());
        function[Block::ENTRY].terminator.edges_mut()[0]
            .arguments
            .push(identity);
        (operator, function.add_parameter(start, ty))
    });
    for TailRecursion {
        block,
        call,
        pending,
    } in sites
    {
        let mut edge = Edge::new(
            start,
            &function.as_call(call).expect("it is a call").arguments,
        );
        let instructions = &mut function[block].instructions;
        instructions.truncate(instructions.len() - usize::from(pending.is_some()));
        instructions.retain(|&value| value != call);
        edge.arguments
            .extend(accumulator.map(|accumulator| match pending {
                Some((_, operand)) => accumulate(function, block, accumulator, operand),
                None => accumulator.1,
            }));
        function[block].terminator = Terminator::Jump(edge);
    }
    for block in function.block_ids() {
        if let (Some(accumulator), Terminator::Return(results)) =
            (accumulator, &function[block].terminator)
        {
            let result = accumulate(function, block, accumulator, results[0]);
            function[block].terminator = Terminator::Return([result].into_iter().collect());
        }
    }
    true
}

fn find_site(function: &Function, symbol: SymbolId, block: Block) -> Option<TailRecursion> {
    let instructions = &function[block].instructions;
    let index = instructions
        .iter()
        .rposition(|&value| !function.can_speculate(value))?;
    let (call, last) = (instructions[index], *instructions.last()?);
    let is_own = function.as_call(call).is_some_and(|call| {
        call.callee == Callee::Direct(symbol)
            && call.signature == function.signature
            && call.on_throw != OnThrow::Terminate
    });
    let results = function
        .results_after(block)
        .filter(|results| is_own && results.iter().all(|&it| it == last))?;
    let pending = match function[last].operation {
        _ if last == call => None,
        Operation::Binary(
            operator @ (BinaryOperator::Add | BinaryOperator::Multiply),
            left,
            right,
        ) if results.len() == 1
            && !function[last].ty.is_float()
            && (left == call) != (right == call) =>
        {
            Some((operator, if left == call { right } else { left }))
        }
        _ => return None,
    };
    let mut is_used_between = false;
    for &between in instructions[index..].iter().filter(|&&value| value != last) {
        function.for_each_operand(between, |operand| is_used_between |= operand == call);
    }
    (!is_used_between && results.len() < 2).then_some(TailRecursion {
        block,
        call,
        pending,
    })
}

/// Moves the entry's contents to a block that can be jumped to.
fn move_entry(function: &mut Function) -> Block {
    let start = function.add_block(function.span);
    function.blocks.swap(Block::ENTRY.index(), start.index());
    for parameter in function[start].parameters.clone() {
        function.add_parameter(Block::ENTRY, function[parameter].ty);
    }
    function[Block::ENTRY].terminator =
        Terminator::Jump(Edge::new(start, &function[Block::ENTRY].parameters));
    start
}

fn accumulate(
    function: &mut Function,
    block: Block,
    (operator, so_far): (BinaryOperator, Value),
    next: Value,
) -> Value {
    let value = function.add_value(
        Operation::Binary(operator, so_far, next),
        function[so_far].ty,
        function[block].span,
    );
    function[block].instructions.push(value);
    value
}

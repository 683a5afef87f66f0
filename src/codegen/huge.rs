//! Keeps the time to compile a huge function linear.
//!
//! At each block, the quick register allocator visits every value that is live there in Cranelift's order of blocks.
//! Each of these two steps removes a common way for their number to grow with the function.

use cranelift_codegen::ir::{self as clif, InstBuilder, condcodes::IntCC};

use super::translate::Translator;
use crate::ir::{BinaryOperator, Block, ControlFlow, Dominators, Edge, Operation, Value};

/// A function with fewer blocks than this is translated as it stands.
const BLOCK_COUNT: usize = 500;

/// In blocks.
const LONGEST_TEST: usize = 16;

pub(super) struct Huge {
    dominators: Dominators,
}

impl Huge {
    pub fn of(flow: &ControlFlow) -> Option<Huge> {
        (flow.order.len() >= BLOCK_COUNT).then(|| Huge {
            dominators: Dominators::new(flow),
        })
    }
}

impl Translator<'_> {
    /// Cranelift puts a branch's first target after all that the second leads to. So the body of a loop must be the
    /// second, or the bodies of all loops would gather at the function's end. So must a dead end, such as the report of a
    /// fault, or what it uses would be live all the way there.
    pub fn order_targets<'e>(
        &mut self,
        block: Block,
        condition: clif::Value,
        [yes, no]: &'e [Edge; 2],
    ) -> (clif::Value, [&'e Edge; 2]) {
        let mut sources = self.flow.predecessors(self.start_of_test(block)).iter();
        let mut enters_loop = |huge: &Huge| {
            yes.block != block
                && !huge.dominators.dominates(yes.block, block)
                && sources.any(|&(source, _)| huge.dominators.dominates(yes.block, source))
        };
        let is_dead_end = self.function[yes.block].terminator.edges().is_empty();
        if self
            .huge
            .as_ref()
            .is_some_and(|huge| is_dead_end || enters_loop(huge))
        {
            (
                self.cursor.ins().icmp_imm_u(IntCC::Equal, condition, 0),
                [no, yes],
            )
        } else {
            (condition, [yes, no])
        }
    }

    /// Checks may come between the head of a loop and its branch.
    fn start_of_test(&self, branch: Block) -> Block {
        let sole_source = |&block: &Block| match self.flow.predecessors(block) {
            &[(source, _)] => Some(source),
            _ => None,
        };
        let chain = std::iter::successors(Some(branch), sole_source);
        chain.take(LONGEST_TEST).last().unwrap_or(branch)
    }

    /// Computes the address of a parameter's member afresh. Otherwise a constructor keeps each for its cleanups.
    pub fn recompute(&mut self, value: Value) -> Option<clif::Value> {
        let Operation::Binary(BinaryOperator::Add, base, offset) = self.function[value].operation
        else {
            return None;
        };
        let is_parameter =
            self.huge.is_some() && self.function[Block::ENTRY].parameters.contains(&base);
        (is_parameter && self.function.as_integer(offset).is_some())
            .then(|| self.binary(BinaryOperator::Add, base, offset))
    }
}

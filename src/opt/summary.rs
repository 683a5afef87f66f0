//! What callers may assume about a function: inferred for those we compile, and listed for some of the C library's.
//!
//! The rule: a summary covers every path, and every definition that the linker may choose. So a weak function has none,
//! and the allocation functions have one only in a whole program that neither replaces nor hooks them.

use super::Context;
use super::alias::{Origin, origin_of};
use crate::builtins::{self, Found, Heap, Meaning, Operand, Writes};
use crate::ir::{Access, Value};
use crate::ir::{
    BasicBlock, Call, Callee, ControlFlow, Function, Linkage, Module, OnThrow, Operation, Symbol,
    SymbolId, Terminator,
};

#[derive(Clone, Copy)]
pub struct Summary {
    pub can_throw: bool,
    pub writes: Writes,
    /// A call whose result is unused may go.
    pub is_removable: bool,
    pub heap: Option<Heap>,
    pub meaning: Option<Meaning>,
    pub has_loop: bool,
    /// It calls no function.
    pub is_leaf: bool,
    /// The size in instructions, once the function has been optimised.
    pub size: Option<u32>,
}

impl Summary {
    pub const UNKNOWN: Summary = Summary {
        can_throw: true,
        writes: Writes::Anything,
        is_removable: false,
        heap: None,
        meaning: None,
        has_loop: false,
        is_leaf: false,
        size: None,
    };

    pub(super) fn of(context: Context, symbol: SymbolId, function: &Function) -> Summary {
        let flow = ControlFlow::new(function);
        let (mut can_throw, mut writes, mut size) = (false, Writes::Nothing, 0);
        let mut is_leaf = true;
        // The report of a fault takes no time, and little of the compiler's.
        let is_report = |body: &BasicBlock| {
            context.checks.is_some() && body.is_cold && body.terminator.edges().is_empty()
        };
        for &block in &flow.order {
            let body = &function[block];
            for (index, &value) in body.instructions.iter().enumerate() {
                let written = match function[value].operation {
                    // Calling itself lets a function do nothing that it could not do otherwise.
                    Operation::Call(call) if function[call].callee == Callee::Direct(symbol) => {
                        Writes::Nothing
                    }
                    Operation::Call(call) => {
                        let lands =
                            index + 1 == body.instructions.len() && body.terminator.is_invoke();
                        can_throw |= function[call].on_throw == OnThrow::Unwind && !lands;
                        context.callee_summary(&function[call]).writes
                    }
                    operation => writes_of(context, function, operation),
                };
                writes = writes.and(written);
                is_leaf &= function.as_call(value).is_none();
                if !is_report(body) {
                    size += size_of(context, function, value);
                }
            }
            can_throw |= matches!(
                body.terminator,
                Terminator::Resume {
                    terminates: false,
                    ..
                }
            );
            size += body.terminator.edges().len();
        }
        let own = Summary {
            has_loop: flow.has_cycle(),
            is_leaf,
            size: Some(size as u32),
            ..Summary::UNKNOWN
        };
        if context.module[symbol].linkage == Linkage::Weak {
            own
        } else {
            Summary {
                can_throw,
                writes,
                ..own
            }
        }
    }

    pub fn is_optimized(&self) -> bool {
        self.size.is_some()
    }
}

/// Checks count for little, since inlining is what lets most of them go.
fn size_of(context: Context, function: &Function, instruction: Value) -> usize {
    match function[instruction].operation {
        Operation::Load { access, .. } | Operation::Store { access, .. } => {
            usize::from(access != Access::BOOKKEEPING)
        }
        Operation::Call(call) => match context.callee_summary(&function[call]).writes {
            Writes::Shadow => 1,
            _ => 2 + function[call].arguments.len(),
        },
        _ => 1,
    }
}

fn writes_of(context: Context, function: &Function, operation: Operation) -> Writes {
    match operation {
        Operation::Load { access, .. } | Operation::Store { access, .. } if access.is_volatile => {
            Writes::Anything
        }
        Operation::Atomic(_) => Writes::Anything,
        Operation::Store { address, .. }
        | Operation::Copy {
            destination: address,
            ..
        }
        | Operation::Fill {
            destination: address,
            ..
        }
        | Operation::VaStart(address) => match origin_of(context, function, address) {
            Origin::Slot(_) => Writes::Nothing,
            _ => Writes::Anything,
        },
        _ => Writes::Nothing,
    }
}

impl Context<'_> {
    pub fn callee_summary(&self, call: &Call) -> &Summary {
        match call.callee {
            Callee::Direct(callee) => &self.summaries[self.module.resolve_alias(callee).index()],
            _ => &Summary::UNKNOWN,
        }
    }
}

/// The summaries before anything is optimised, when only imports have any.
pub fn initial_summaries(module: &Module, is_whole_program: bool) -> Vec<Summary> {
    let known: Vec<_> = module
        .symbols
        .iter()
        .map(|symbol| builtins::by_symbol(&symbol.name))
        .collect();
    let symbols = || module.symbols.iter().zip(known.iter().copied());
    let has_plain_heap =
        is_whole_program && !symbols().any(|(symbol, found)| changes_the_heap(symbol, found));
    symbols()
        .map(|(symbol, found)| match found {
            Some(found) if !symbol.is_defined() => library_summary(found, has_plain_heap),
            _ => Summary::UNKNOWN,
        })
        .collect()
}

/// A program can run its own code within `new` by replacing an allocation function, or by setting a handler.
fn changes_the_heap(symbol: &Symbol, found: Option<Found>) -> bool {
    let heap = found.and_then(|found| found.function.heap);
    heap.is_some_and(|heap| symbol.is_defined() || heap == Heap::InstallsHandler)
}

fn library_summary(Found { function, operand }: Found, has_plain_heap: bool) -> Summary {
    // A `long double` result comes back through memory, and the optimiser knows nothing of `__float128`.
    if matches!(operand, Some(Operand::LongDouble | Operand::Quad))
        || (function.heap.is_some() && !has_plain_heap)
    {
        return Summary::UNKNOWN;
    }
    Summary {
        can_throw: function.can_throw,
        writes: function.writes,
        is_removable: function.writes == Writes::Nothing && function.heap.is_none(),
        heap: function.heap,
        meaning: function.meaning,
        ..Summary::UNKNOWN
    }
}

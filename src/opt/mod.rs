//! The optimiser.
//!
//! At every level it expands the object model's operations, which `codegen` does not know. Above `-O0` it then works
//! in two phases. The first goes up the call graph, so that each function is small and simple before its callers
//! consider inlining it. The second polishes what is left: virtual calls and loops.
//!
//! Every pass takes about linear time, and an instruction costs the passes much less than it costs Cranelift, so
//! removing instructions here makes builds quicker too.

mod alias;
mod allocations;
mod builtins;
mod call_graph;
mod checks;
mod compact;
mod copy;
mod counted;
mod cycles;
mod dead_code;
mod devirtualize;
mod evaluate;
mod expand;
mod fold;
mod fold_vector;
mod hoist;
mod inline;
mod jumps;
mod known_memory;
mod loops;
mod pack;
mod pin;
mod promote;
mod readable;
mod recursion;
mod replacements;
mod select;
mod simplify;
mod split_copy;
mod ssa;
mod summary;
mod unroll;

use rayon::prelude::*;

use crate::ir::{self, ControlFlow, Data, Definition, Function, Linkage, Module, SymbolId};
use call_graph::CallGraph;
use checks::Checks;
use summary::Summary;

/// With fewer values than this to work on, starting threads would take longer than it saves.
const PARALLEL_THRESHOLD: usize = 4000;
/// Promoting one slot can free another, whose address it held. This many rounds find nearly all of them.
const MAXIMUM_ROUNDS: usize = 5;
/// At `-O2`, virtual calls are guessed within this many others.
const DEEPEST_ROUND: usize = 4;
/// Allocating registers well takes more than linear time, so a function with more blocks is treated as if it were cold.
const BLOCK_LIMIT: usize = 3000;
/// Smaller slots share space only where frames pile up. A dangling reference to a small temporary then goes on seeming
/// to work, as it does with `g++ -O0`.
const SMALLEST_SHARED_SLOT: u64 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// `-O0` builds quickest.
    Quick,
    /// `-O1`
    #[default]
    Default,
    /// `-O2` makes the best code. It alone trusts the rule that objects are accessed only through their own types.
    Best,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub level: Level,
    /// The module is linked with nothing but the runtime, so most of its external symbols can go if it leaves them
    /// unused.
    pub is_whole_program: bool,
    /// The program calls a recorder at every step, so fine code would not make it quicker.
    pub is_recorded: bool,
}

/// What a pass knows of the world outside its function.
#[derive(Clone, Copy)]
struct Context<'a> {
    module: &'a Module,
    level: Level,
    graph: &'a CallGraph,
    summaries: &'a [Summary],
    checks: Option<&'a Checks>,
}

/// Makes a module ready for `codegen`.
pub fn optimize(module: &mut Module, options: Options) {
    let mut expander = expand::Expander::default();
    let mut graph = CallGraph::default();
    for symbol in module.symbol_ids() {
        let Some(lowered) = take_function(module, symbol) else {
            continue;
        };
        check(module, symbol, &lowered, "lowering");
        let expanded = expander.expand(module, lowered);
        graph.add_function(module, symbol, &expanded);
        module[symbol].definition = Definition::Function(Box::new(expanded));
    }
    // The linker must get to report a missing definition, even if optimising would remove the last use.
    let optimizes = (options.level != Level::Quick || module.debug_info.is_some())
        && !(options.is_whole_program && call_graph::lacks_definition(module));
    if optimizes && options.is_whole_program && options.level != Level::Quick {
        call_graph::make_discardable(module);
    }
    graph.finish(module, options);
    let checks = Checks::of(module, options.is_recorded);
    if optimizes {
        run_phases(module, &graph, checks.as_ref(), options);
    }
    for symbol in module.symbol_ids() {
        if let Definition::Function(function) = &mut module[symbol].definition {
            let may_recurse = graph.may_recurse(symbol);
            // The quick register allocator makes large frames, which a deep recursion cannot afford.
            let is_optimized = optimizes && !stays_as_written(function, options.level);
            function.is_cold |= (!is_optimized || options.is_recorded) && !may_recurse;
            function.is_cold |= function.calls_setjmp || function.blocks.len() > BLOCK_LIMIT;
            let smallest_shared = match () {
                // After `longjmp`, control may be in a scope that it had left.
                () if function.calls_setjmp => u64::MAX,
                () if may_recurse => 0,
                () => SMALLEST_SHARED_SLOT,
            };
            function.frame_size = ir::place_slots(&mut function.slots, smallest_shared);
        }
    }
    if let Some(checks) = checks.filter(|checks| !checks.keeps_all) {
        checks::add_looks_at_shadow(&checks, module);
    }
}

/// For a debugger, `-O0` keeps the user's code as it is. The library has no lines to step through, so it is optimised.
fn stays_as_written(function: &Function, level: Level) -> bool {
    level == Level::Quick && !function.span.is_library()
}

fn run_phases(module: &mut Module, graph: &CallGraph, checks: Option<&Checks>, options: Options) {
    let mut summaries = summary::initial_summaries(module, options.is_whole_program);

    for layer in &graph.layers {
        let work: Vec<_> = layer
            .iter()
            .filter_map(|&symbol| Some((symbol, take_function(module, symbol)?)))
            .collect();
        let context = Context {
            module,
            level: options.level,
            graph,
            summaries: &summaries,
            checks,
        };
        let size = work.iter().map(|(_, function)| function.values.len()).sum();
        for (symbol, (function, summary)) in map(work, size, |(symbol, body)| {
            (symbol, context.shrink(symbol, body))
        }) {
            module[symbol].definition = Definition::Function(Box::new(function));
            summaries[symbol.index()] = summary;
        }
    }

    if options.is_recorded {
        return;
    }

    // This phase works on copies, so that the originals can still be inlined.
    let needed = module.needed_symbols();
    let context = Context {
        module,
        level: options.level,
        graph,
        summaries: &summaries,
        checks,
    };
    let work = module
        .symbol_ids()
        .filter(|&symbol| needed[symbol.index()] && context.is_worth_polishing(symbol));
    let work: Vec<_> = work
        .filter_map(|symbol| Some((symbol, module[symbol].function()?)))
        .collect();
    let size = work.iter().map(|(_, function)| function.values.len()).sum();
    for (symbol, function) in map(work, size, |(symbol, body)| {
        (symbol, context.polish(symbol, body.clone()))
    }) {
        module[symbol].definition = Definition::Function(Box::new(function));
    }
}

impl Context<'_> {
    /// The first phase.
    fn shrink(self, symbol: SymbolId, mut function: Function) -> (Function, Summary) {
        // Its locals must stay in memory, where `longjmp` finds them.
        if function.calls_setjmp {
            return (function, Summary::UNKNOWN);
        }
        let first_inlined = function.values.len();
        if inline::inline_calls(self, symbol, &mut function, inline::Phase::First)
            && let Some(checks) = self.checks
        {
            checks::pass_origins_directly(checks, &mut function, first_inlined);
        }
        self.check(symbol, &function, "inlining");
        if stays_as_written(&function, self.level) {
            return (function, Summary::UNKNOWN);
        }
        self.clean_up(symbol, &mut function);
        self.remove_checks(symbol, &mut function);
        // With checks, a function must take up the origins of its arguments in its first block.
        if self.level == Level::Best && self.checks.is_none() {
            self.run(symbol, &mut function, "tail recursion", |function| {
                recursion::remove_tail_recursion(self.module, symbol, function)
            });
        }
        if self.graph.is_repeated(symbol) {
            self.run(
                symbol,
                &mut function,
                "branch conversion",
                select::convert_branches,
            );
        }
        compact::compact(&mut function);
        let summary = Summary::of(self, symbol, &function);
        let runs_briefly = !summary.has_loop && !self.graph.is_repeated(symbol);
        function.is_cold = runs_briefly || function.blocks.len() > BLOCK_LIMIT;
        (function, summary)
    }

    fn remove_checks(self, symbol: SymbolId, function: &mut Function) {
        let Some(checks) = self.checks else { return };
        if !checks.keeps_all {
            self.run(symbol, function, "redundant checks", |function| {
                checks::remove_redundant_checks(checks, function)
            });
            self.run(symbol, function, "tracked locals", |function| {
                checks::return_locals_to_stack(checks, function)
            });
        }
        checks::drop_unread_results(checks, function);
    }

    fn is_worth_polishing(self, symbol: SymbolId) -> bool {
        let summary = &self.summaries[symbol.index()];
        let Some(function) = self.module[symbol].function() else {
            return false;
        };
        // A recursion through virtual calls, such as a walk over a tree, repeats as a loop does.
        let may_run_often = self.level == Level::Best
            || self.graph.may_recurse(symbol) && devirtualize::has_virtual_call(function);
        !function.is_cold && (summary.has_loop || summary.is_optimized() && may_run_often)
    }

    /// The second phase.
    fn polish(self, symbol: SymbolId, mut polished: Function) -> Function {
        let (function, is_best) = (&mut polished, self.level == Level::Best);
        // What is inlined brings virtual calls of its own, or tells the class of an object. A second round also unrolls a
        // small recursion once more.
        let rounds = if is_best { 2 } else { 1 };
        let goes_deeper = is_best && !self.graph.may_recurse(symbol);
        for round in 0..if goes_deeper { DEEPEST_ROUND } else { rounds } {
            if round >= rounds && !devirtualize::has_virtual_call(function) {
                break;
            }
            self.run(symbol, function, "devirtualisation", |function| {
                devirtualize::guess_callees(self, symbol, function)
                    | inline::inline_calls(self, symbol, function, inline::Phase::Second)
            });
        }
        self.remove_checks(symbol, function);
        if is_best && !self.graph.may_recurse(symbol) {
            self.run(symbol, function, "allocations", |function| {
                allocations::elide_allocations(self, function)
            });
        }
        self.run(
            symbol,
            function,
            "branch conversion",
            select::convert_branches,
        );
        let has_loop = ControlFlow::new(function).has_cycle();
        if has_loop {
            self.run(symbol, function, "loop rotation", |function| {
                (is_best && loops::remove_idle_loops(function)) | loops::rotate(function)
            });
            // An outer loop may be ready for each of these once the inner one has had its turn.
            for _ in 0..rounds + usize::from(is_best) {
                self.run(symbol, function, "unrolling", |function| {
                    unroll::unroll_loops(function, self.level)
                });
                self.run(symbol, function, "hoisting", |function| {
                    hoist::hoist_invariants(self, function, self.graph.may_recurse(symbol))
                });
            }
            self.run(symbol, function, "fast loops", |function| {
                counted::add_fast_loops(self, symbol, function)
            });
        }
        if is_best {
            self.run(symbol, function, "packing", |function| {
                pack::pack_like_operations(self, function)
            });
        }
        if has_loop {
            pin::pin_invariants(function);
            self.check(symbol, function, "pinning");
        }
        compact::compact(function);
        polished
    }

    /// Runs a pass, and cleans up if it tells of a change.
    fn run(
        self,
        symbol: SymbolId,
        function: &mut Function,
        name: &str,
        pass: impl FnOnce(&mut Function) -> bool,
    ) {
        if pass(function) {
            self.check(symbol, function, name);
            self.clean_up(symbol, function);
        }
    }

    /// Runs the scalar passes until they have little left to do.
    fn clean_up(self, symbol: SymbolId, function: &mut Function) {
        let mut jumps_changed = true;
        for _ in 0..MAXIMUM_ROUNDS {
            if !promote::promote_slots(function) && !jumps_changed {
                break;
            }
            self.check(symbol, function, "slot promotion");
            simplify::simplify(self, function);
            self.check(symbol, function, "simplification");
            dead_code::remove_dead_code(self, function);
            self.check(symbol, function, "dead code removal");
            jumps_changed = jumps::shorten_jumps(function);
            self.check(symbol, function, "jump threading");
        }
    }

    /// The contents of `symbol`, if they cannot change.
    fn constant_data(&self, symbol: SymbolId) -> Option<&Data> {
        let symbol = &self.module[symbol];
        symbol
            .data()
            .filter(|data| !data.is_writable && symbol.linkage != Linkage::Weak)
    }

    fn check(self, symbol: SymbolId, function: &Function, pass: &str) {
        check(self.module, symbol, function, pass);
    }
}

/// Transforms functions that have `size` values in all.
fn map<T: Send, U: Send>(
    work: Vec<T>,
    size: usize,
    transform: impl Fn(T) -> U + Send + Sync,
) -> Vec<U> {
    if work.len() < 2 || size < PARALLEL_THRESHOLD {
        work.into_iter().map(transform).collect()
    } else {
        work.into_par_iter().map(transform).collect()
    }
}

fn take_function(module: &mut Module, symbol: SymbolId) -> Option<Function> {
    match std::mem::take(&mut module[symbol].definition) {
        Definition::Function(function) => Some(*function),
        other => {
            module[symbol].definition = other;
            None
        }
    }
}

fn check(module: &Module, symbol: SymbolId, function: &Function, pass: &str) {
    if cfg!(debug_assertions)
        && let Err(fault) = ir::verify(module, function)
    {
        panic!(
            "after {pass}, {fault}\n{}{}",
            module[symbol].name,
            ir::print_function(module, function)
        );
    }
}

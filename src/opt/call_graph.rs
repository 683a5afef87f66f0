//! Who calls whom: the order in which to optimise functions, which may recurse, and a guess at which run often.

use super::cycles::nodes_on_cycles;
use super::{Level, Options};
use crate::ir::{ControlFlow, Function, Linkage, Module, Symbol, SymbolId};

#[derive(Default)]
pub struct CallGraph {
    /// The needed functions. Each calls only those of earlier layers, recursion aside.
    pub layers: Vec<Vec<SymbolId>>,
    nodes: Vec<Node>,
    is_on_cycle: Vec<bool>,
}

#[derive(Clone, Default)]
struct Node {
    /// Each direct call, and whether it is in a loop.
    calls: Vec<(SymbolId, bool)>,
    /// The symbols whose addresses it takes.
    mentions: Vec<SymbolId>,
    calls_indirectly: bool,
    call_sites: u32,
    is_needed: bool,
    is_address_taken: bool,
    is_repeated: bool,
}

impl CallGraph {
    pub fn add_function(&mut self, module: &Module, symbol: SymbolId, function: &Function) {
        self.nodes.resize(module.symbols.len(), Node::default());
        let node = &mut self.nodes[symbol.index()];
        node.calls_indirectly = function
            .calls
            .iter()
            .any(|call| call.callee.operand().is_some());
        let flow = ControlFlow::new(function);
        for (&block, is_in_loop) in flow.order.iter().zip(flow.looping_blocks()) {
            function.for_each_reference_in(block, |other, is_call| match is_call {
                true => node.calls.push((module.resolve_alias(other), is_in_loop)),
                false => node.mentions.push(other),
            });
        }
    }

    /// Works out the rest, once every function has been added.
    pub fn finish(&mut self, module: &Module, options: Options) {
        self.nodes.resize(module.symbols.len(), Node::default());
        self.count_uses(module);
        self.find_recursion(module, options);
        let order = self.order_bottom_up(module);
        // What runs often is a loop's callee, a recursive function, or one with callers that we cannot see.
        let mut pending = Vec::new();
        for symbol in order {
            let node = &self.nodes[symbol.index()];
            let is_exported = !module[symbol].is_discardable() && &*module[symbol].name != "main";
            pending.extend(
                (node.is_address_taken || node.is_repeated || is_exported).then_some(symbol),
            );
            pending.extend(
                node.calls
                    .iter()
                    .filter(|&&(_, is_in_loop)| is_in_loop)
                    .map(|&(callee, _)| callee),
            );
            self.nodes[symbol.index()].is_repeated = false;
        }
        while let Some(symbol) = pending.pop() {
            let node = &mut self.nodes[symbol.index()];
            if !std::mem::replace(&mut node.is_repeated, true) {
                pending.extend(node.calls.iter().map(|&(callee, _)| callee));
            }
        }
    }

    /// Whether the function may run many times.
    pub fn is_repeated(&self, function: SymbolId) -> bool {
        self.nodes[function.index()].is_repeated
    }

    /// Whether many calls of the function may be on the stack at once.
    pub fn may_recurse(&self, function: SymbolId) -> bool {
        self.is_on_cycle[function.index()]
    }

    pub fn call_sites(&self, function: SymbolId) -> u32 {
        self.nodes[function.index()].call_sites
    }

    pub fn is_address_taken(&self, function: SymbolId) -> bool {
        self.nodes[function.index()].is_address_taken
    }

    fn count_uses(&mut self, module: &Module) {
        let mut pending: Vec<_> = module.roots().collect();
        while let Some(symbol) = pending.pop() {
            let symbol = module.resolve_alias(symbol);
            let node = &mut self.nodes[symbol.index()];
            if std::mem::replace(&mut node.is_needed, true) {
                continue;
            }
            let first_callee = pending.len();
            pending.extend(node.calls.iter().map(|&(callee, _)| callee));
            let first_mention = pending.len();
            pending.extend(&node.mentions);
            pending.extend(
                module[symbol]
                    .data()
                    .iter()
                    .flat_map(|data| &data.relocations)
                    .map(|found| found.symbol),
            );
            for (index, &used) in pending.iter().enumerate().skip(first_callee) {
                let node = &mut self.nodes[module.resolve_alias(used).index()];
                node.call_sites += u32::from(index < first_mention);
                node.is_address_taken |= index >= first_mention;
            }
        }
    }

    /// A call through a pointer may reach any function whose address is taken, and one into another of the program's
    /// files any that is exported. `-O0` leaves the latter out, since nearly every function would take longer to compile.
    fn find_recursion(&mut self, module: &Module, options: Options) {
        let (through_pointer, other_file) = (self.nodes.len(), self.nodes.len() + 1);
        let has_other_files = !options.is_whole_program && options.level != Level::Quick;
        let mut successors = vec![Vec::new(); self.nodes.len() + 2];
        for (index, (node, symbol)) in self.nodes.iter().zip(&module.symbols).enumerate() {
            successors[index].extend(node.calls.iter().map(|(callee, _)| callee.index()));
            if node.calls_indirectly {
                successors[index].push(through_pointer);
            }
            if node.is_address_taken && symbol.function().is_some() {
                successors[through_pointer].push(index);
            }
            if has_other_files && symbol.is_programs_own {
                if !symbol.is_defined() {
                    successors[index].push(other_file);
                } else if !symbol.is_discardable() {
                    successors[other_file].push(index);
                }
            }
        }
        self.is_on_cycle = nodes_on_cycles(&successors);
    }

    /// Fills in the layers by a depth-first search, and marks the functions at which it finds recursion.
    fn order_bottom_up(&mut self, module: &Module) -> Vec<SymbolId> {
        #[derive(Clone, Copy)]
        enum State {
            New,
            Open,
            InLayer(usize),
        }
        let mut states = vec![State::New; self.nodes.len()];
        let (mut order, mut stack) = (Vec::new(), Vec::new());
        for root in module.symbol_ids() {
            if self.nodes[root.index()].is_needed && module[root].function().is_some() {
                stack.extend(matches!(states[root.index()], State::New).then_some((root, 0, 0)));
            }
            while let Some((symbol, next_call, layer)) = stack.last_mut() {
                states[symbol.index()] = State::Open;
                let Some(&(callee, _)) = self.nodes[symbol.index()].calls.get(*next_call) else {
                    states[symbol.index()] = State::InLayer(*layer);
                    self.layers
                        .resize(self.layers.len().max(*layer + 1), Vec::new());
                    self.layers[*layer].push(*symbol);
                    order.push(*symbol);
                    stack.pop();
                    continue;
                };
                match states[callee.index()] {
                    State::New if module[callee].function().is_some() => {
                        stack.push((callee, 0, 0));
                        continue;
                    }
                    State::New => {}
                    State::Open => self.nodes[callee.index()].is_repeated = true,
                    State::InLayer(below) => *layer = (*layer).max(below + 1),
                }
                *next_call += 1;
            }
        }
        order
    }
}

/// Whether a whole program uses one of its own functions or vtables that it does not define.
pub fn lacks_definition(module: &Module) -> bool {
    let is_missing = |symbol: &Symbol| {
        !symbol.is_defined() && symbol.linkage != Linkage::Weak && symbol.is_programs_own
    };
    module.symbols.iter().any(is_missing)
        && module
            .symbols
            .iter()
            .zip(module.needed_symbols())
            .any(|(symbol, is_needed)| is_needed && is_missing(symbol))
}

/// Lets a whole program's own functions and vtables go if nothing uses them, or once they have been inlined.
pub fn make_discardable(module: &mut Module) {
    for symbol in &mut module.symbols {
        let is_exported = matches!(symbol.linkage, Linkage::External | Linkage::InlineKept);
        if symbol.is_defined() && symbol.is_programs_own && is_exported {
            symbol.linkage = Linkage::Inline;
        }
    }
}

//! The optimiser. At every level it expands the object model's operations, which `codegen` does not know.

mod expand;

use crate::ir::{self, Definition, Function, Module, SymbolId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// `-O0` builds quickest.
    Quick,
    /// `-O1`
    #[default]
    Default,
    /// `-O2` makes the best code.
    Best,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub level: Level,
    /// The module is linked with nothing but the runtime, so most of its external symbols can go if it leaves them
    /// unused.
    pub is_whole_program: bool,
}

/// Makes a module ready for `codegen`.
pub fn optimize(module: &mut Module, _options: Options) {
    let mut expander = expand::Expander::default();
    for symbol in module.symbol_ids() {
        if let Some(mut function) = take_function(module, symbol) {
            check(module, symbol, &function, "lowering");
            *function = expander.expand(module, *function);
            module[symbol].definition = Definition::Function(function);
        }
    }
}

fn take_function(module: &mut Module, symbol: SymbolId) -> Option<Box<Function>> {
    match std::mem::take(&mut module[symbol].definition) {
        Definition::Function(function) => Some(function),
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
        panic!("after {pass}, {fault}\n{}{}", module[symbol].name, ir::print_function(module, function));
    }
}

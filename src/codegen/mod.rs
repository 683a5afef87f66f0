//! Turns a module that `opt` has expanded into an ELF object file.
//!
//! Each function is translated to Cranelift's IR and compiled by itself, so many can be done at once. `object_file`
//! then gives the code and data to cranelift-object, and `unwind` adds the tables that exceptions need.

mod arithmetic;
mod atomic;
mod call;
mod division;
mod dwarf;
mod huge;
mod machine;
mod memory;
mod object_file;
mod sections;
mod switch;
mod tail_call;
mod text;
mod translate;
mod unwind;
mod vector;

use rayon::prelude::*;

use crate::ir::{Function, Module, SymbolId};
use crate::opt::Level;
use crate::source::Span;
use machine::{CompiledFunction, Compiler, Machines};
pub use text::{print_assembly, print_clif};

/// The section that holds [`Module::mark`].
pub const MARK_SECTION: &str = ".minicpp";

/// With fewer instructions than this, starting threads would take longer than it saves.
const PARALLEL_THRESHOLD: usize = 1500;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub level: Level,
}

/// A function that passes one of Cranelift's limits, such as that on the size of a stack frame.
#[derive(Clone, Copy, Debug)]
pub struct TooLarge {
    pub function: Span,
}

/// Compiles what the module needs, and gives the bytes of the object file.
pub fn emit_object(module: &Module, options: Options) -> Result<Vec<u8>, TooLarge> {
    let needed = module.needed_symbols();
    let machines = Machines::default();
    let functions = needed_functions(module, &needed);
    let functions = compile_functions(module, &machines, &functions, options)?;
    let machine = machines.usual(options.level).clone();
    Ok(object_file::write(machine, module, &needed, &functions))
}

fn needed_functions<'a>(module: &'a Module, needed: &[bool]) -> Vec<(SymbolId, &'a Function)> {
    module
        .symbol_ids()
        .filter(|id| needed[id.index()])
        .filter_map(|id| Some((id, module[id].function()?)))
        .collect()
}

fn compile_functions(
    module: &Module,
    machines: &Machines,
    functions: &[(SymbolId, &Function)],
    options: Options,
) -> Result<Vec<CompiledFunction>, TooLarge> {
    let new_compiler = || Compiler::new(module, machines, options);
    let blocks = functions.iter().flat_map(|(_, function)| &function.blocks);
    if blocks
        .map(|block| block.instructions.len() + 1)
        .sum::<usize>()
        < PARALLEL_THRESHOLD
    {
        let mut compiler = new_compiler();
        return functions
            .iter()
            .map(|&(symbol, function)| compiler.compile(symbol, function))
            .collect();
    }
    functions
        .par_iter()
        .map_init(new_compiler, |compiler, &(symbol, body)| {
            compiler.compile(symbol, body)
        })
        .collect()
}

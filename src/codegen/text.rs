//! Cranelift's IR and the machine code as text, for `minicpp emit clif` and `minicpp emit asm`.

use super::machine::{Compiler, Machines};
use super::translate::{Target, Translation};
use super::{Options, TooLarge, needed_functions};
use crate::ir::{Function, Module, Symbol, SymbolId};

/// Prints what Cranelift is given for each function that `is_wanted` accepts.
pub fn print_clif(
    module: &Module,
    options: Options,
    is_wanted: impl Fn(&Symbol) -> bool,
) -> String {
    let machines = Machines::default();
    let mut compiler = Compiler::new(module, &machines, options);
    let listings = wanted_functions(module, is_wanted).map(|(symbol, function)| {
        let translation = compiler.translate(function);
        compiler.context.func.srclocs.clear();
        let text = compiler.context.func.display().to_string();
        let text = text.replacen(
            "function u0:0",
            &format!("function %{}", module[symbol].name),
            1,
        );
        let text = name_targets(module, &translation, &text, "u0:");
        format!(
            "; {}\n{}\n",
            title(&module[symbol]),
            name_targets(module, &translation, &text, "userextname")
        )
    });
    listings.collect()
}

/// Prints Cranelift's listing of the machine code of each function that `is_wanted` accepts.
pub fn print_assembly(
    module: &Module,
    options: Options,
    is_wanted: impl Fn(&Symbol) -> bool,
) -> Result<String, TooLarge> {
    let machines = Machines::default();
    let mut compiler = Compiler::new(module, &machines, options);
    let listings = wanted_functions(module, is_wanted).map(|(symbol, function)| {
        let translation = compiler.translate(function);
        compiler.context.set_disasm(true);
        compiler.generate_code(symbol, function)?;
        let listing = compiler
            .context
            .take_compiled_code()
            .and_then(|code| code.vcode)
            .unwrap_or_default();
        let lines: String = listing.lines().filter_map(tidy_line).collect();
        let lines = name_targets(module, &translation, &lines, "userextname");
        Ok(format!(
            "# {}\n{}:\n{lines}\n",
            title(&module[symbol]),
            module[symbol].name
        ))
    });
    listings.collect()
}

fn wanted_functions(
    module: &Module,
    is_wanted: impl Fn(&Symbol) -> bool,
) -> impl Iterator<Item = (SymbolId, &Function)> {
    needed_functions(module, &module.needed_symbols())
        .into_iter()
        .filter(move |&(id, _)| is_wanted(&module[id]))
}

fn title(symbol: &Symbol) -> String {
    crate::link::demangle(&symbol.name)
}

/// Drops the lines that are not instructions, and respells callees and the part of the frame that holds locals.
fn tidy_line(line: &str) -> Option<String> {
    let line = match line.split_once("User(") {
        Some((before, after)) => before.to_string() + &after.replacen(')', "", 1),
        None => line.to_string(),
    };
    let line = line
        .replace("<offset:1>+(", "locals(")
        .replace("<offset:1>", "locals");
    (!["unwind ", "uninit "]
        .iter()
        .any(|word| line.trim_start().starts_with(word)))
    .then(|| line + "\n")
}

/// Replaces each number that follows `prefix`, and the prefix, with the name of that target.
fn name_targets(module: &Module, translation: &Translation, text: &str, prefix: &str) -> String {
    let mut pieces = text.split(prefix);
    let mut named = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let rest = piece.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let index = piece[..piece.len() - rest.len()].parse::<usize>().ok();
        named += &match index.and_then(|index| translation.targets.get(index)) {
            Some(Target::Symbol(symbol)) if module[*symbol].name.is_empty() => {
                format!("data{}", symbol.0)
            }
            Some(Target::Symbol(symbol) | Target::VariadicShim(symbol)) => {
                module[*symbol].name.to_string()
            }
            Some(Target::Library(name)) => name.to_string(),
            None => prefix.to_string(),
        };
        named += rest;
    }
    named
}

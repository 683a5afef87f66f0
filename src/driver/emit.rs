//! `minicpp emit`: one stage of the pipeline as text.

use std::path::Path;

use super::{Driver, Product, Result};
use crate::preprocess::Preprocessed;
use crate::{codegen, ir, lower, syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Stage {
    /// The tokens after preprocessing
    Tokens,
    /// The syntax tree
    Ast,
    /// minicpp's IR as lowering makes it, with the object model's operations
    Ir,
    /// minicpp's IR after optimisation
    Opt,
    /// Cranelift's IR
    Clif,
    /// x86-64 instructions
    Asm,
}

impl Driver<'_> {
    /// Prints the user's code at `stage`, and with `all` the library's too.
    pub fn emit(&mut self, stage: Stage, path: &Path, all: bool) -> Result<()> {
        let is_wanted = |symbol: &ir::Symbol| {
            all || symbol
                .function()
                .is_some_and(|function| !function.span.is_library())
        };
        let module = match stage {
            Stage::Tokens => {
                return self.print(print_tokens(&self.preprocess(path)?, all).as_bytes());
            }
            Stage::Ast => {
                return self.analyse(path, |driver, unit| {
                    driver.print(syntax::print_declarations(unit.parser, unit.syntax).as_bytes())
                });
            }
            Stage::Ir => {
                // Annotating also lowers the inline functions that nothing calls.
                let lowering = lower::Options {
                    annotate: true,
                    ..self.lowering_options()
                };
                self.analyse(path, |driver, unit| driver.lower(unit, lowering))?
                    .module
            }
            Stage::Opt | Stage::Clif | Stage::Asm => self.optimized_module(path)?,
        };
        let text = match stage {
            Stage::Clif => codegen::print_clif(&module, self.codegen_options(), is_wanted),
            Stage::Asm => codegen::print_assembly(&module, self.codegen_options(), is_wanted)
                .map_err(|error| self.too_large(error))?,
            _ => ir::print_module(&module, is_wanted),
        };
        self.print(text.as_bytes())
    }

    /// Obeys `-S`.
    pub(super) fn write_assembly(&mut self, source: &Path) -> Result<()> {
        let module = self.optimized_module(source)?;
        let text = codegen::print_assembly(&module, self.codegen_options(), |_| true)
            .map_err(|error| self.too_large(error))?;
        match self.options.output {
            Some(_) => self.print(text.as_bytes()),
            None => self.write(
                &self.object_path(source).with_extension("s"),
                text.as_bytes(),
            ),
        }
    }

    /// What `build` makes of a file with `main`, and what `-c` makes of any other.
    fn optimized_module(&mut self, path: &Path) -> Result<ir::Module> {
        self.analyse(path, |driver, unit| {
            let has_no_modules = unit.parser.tokens.modules().is_empty();
            let mut module_for = |whole_program| {
                let lowering = lower::Options {
                    whole_program,
                    ..driver.lowering_options()
                };
                let mut module = driver.lower(unit, lowering)?.module;
                driver.optimize(&mut module, whole_program);
                let needed = module.needed_symbols();
                for (symbol, _) in module
                    .symbols
                    .iter_mut()
                    .zip(needed)
                    .filter(|(_, is_needed)| !is_needed)
                {
                    symbol.definition = ir::Definition::Imported;
                }
                Ok(module)
            };
            if driver.options.product == Product::Executable
                && driver.links_nothing_else()
                && has_no_modules
            {
                let program = module_for(true)?;
                if program
                    .lookup("main")
                    .is_some_and(|main| program[main].is_defined())
                {
                    return Ok(program);
                }
            }
            module_for(false)
        })
    }
}

/// A line for each token: its place, kind and spelling.
fn print_tokens(
    Preprocessed {
        tokens, sources, ..
    }: &Preprocessed,
    all: bool,
) -> String {
    let library = tokens
        .library()
        .included_items()
        .filter(|_| all)
        .flat_map(|item| item.tokens.range());
    let line = |index: u32| {
        let token = &tokens[index];
        let place = sources
            .location(token.span)
            .map(|location| location.to_string())
            .unwrap_or_default();
        format!(
            "{place:<24} {:<16} {}\n",
            format!("{:?}", token.kind),
            token.symbol
        )
    };
    library.chain(tokens.user_range()).map(line).collect()
}

//! The inline assembly of everyday code: barriers, breakpoints, `pause`, `rdtsc` and `cpuid`.
//!
//! minicpp has no assembler, so each known instruction becomes a call of the runtime (see `bits/builtins.h`). Operands
//! pass through the runtime's copies of the registers `a`, `b`, `c` and `d`.

use crate::diagnostic::Diagnostic;
use crate::model::{Expr, StatementKind, Type};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::source::{Span, Symbol};
use crate::syntax::ast;

/// Each instruction, without its spaces, and the function that performs it.
const INSTRUCTIONS: &[(&str, &str)] = &[
    ("int3", "__minicpp_breakpoint"),
    ("int$3", "__minicpp_breakpoint"),
    ("int$0x03", "__minicpp_breakpoint"),
    ("pause", "__minicpp_pause"),
    ("mfence", "__minicpp_fence"),
    ("lfence", "__minicpp_fence"),
    ("sfence", "__minicpp_fence"),
    ("rdtsc", "__minicpp_rdtsc"),
    ("rdtscp", "__minicpp_rdtscp"),
    ("cpuid", "__minicpp_cpuid"),
];

/// What an `asm` statement that we know does.
struct Plan {
    functions: Vec<&'static str>,
    /// The register of each operand, if it is tied to one.
    registers: Vec<Option<u8>>,
}

fn plan(assembly: &ast::Assembly) -> Option<Plan> {
    let text = assembly.text.as_str().replace([' ', '\t'], "");
    let without_comments = text
        .lines()
        .map(|line| line.split_once('#').map_or(line, |(code, _)| code));
    let mut instructions: Vec<_> = without_comments
        .flat_map(|line| line.split(';'))
        .filter(|&line| !matches!(line, "" | "nop" | "rep"))
        .collect();
    let register = |letter: u8| (b'a'..=b'd').contains(&letter).then(|| letter - b'a');
    let mut registers: Vec<_> = assembly
        .operands
        .iter()
        .map(|operand| register(*operand.letters().first()?))
        .collect();
    // Position-independent code used to save %rbx by swapping it with the second operand.
    if let [before, "cpuid", after] = instructions[..]
        && before == after
        && before.starts_with("xchg")
        && before.contains("bx,")
        && before.ends_with('1')
    {
        *registers.get_mut(1)? = register(b'b');
        instructions = vec!["cpuid"];
    }
    for (index, operand) in assembly.operands.iter().enumerate() {
        if let Some(output) = operand.matched_output() {
            registers[index] = *registers.get(output)?;
        }
    }
    let function = |instruction| {
        Some(
            INSTRUCTIONS
                .iter()
                .find(|(known, _)| known == instruction)?
                .1,
        )
    };
    let functions = instructions
        .iter()
        .map(function)
        .collect::<Option<Vec<_>>>()?;
    Some(Plan {
        functions,
        registers,
    })
}

impl<'a> Sema<'a> {
    pub(super) fn check_assembly(
        &mut self,
        assembly: &'a ast::Assembly<'a>,
        span: Span,
    ) -> Result<()> {
        let Some(plan) = plan(assembly).filter(|_| !assembly.has_labels) else {
            // It is refused only if the program reaches it.
            if let Some(function) = self.context.function {
                self.worklist.refuse_if_reached(
                    function,
                    Diagnostic::unsupported(span, "this inline assembly"),
                );
            }
            return Ok(());
        };
        let mut values = Vec::new();
        for operand in assembly.operands {
            values.push(
                self.parse(operand.value)
                    .and_then(|syntax| self.operand(syntax))?,
            );
        }
        let steps = self
            .require_known_types(&values)
            .and_then(|()| self.assembly_steps(assembly, &plan, &values, span));
        for step in self.unless_dependent(steps)?.unwrap_or_default() {
            self.push_statement(StatementKind::Expression(step), span);
        }
        Ok(())
    }

    fn assembly_steps(
        &mut self,
        assembly: &ast::Assembly,
        plan: &Plan,
        values: &[Expr<'a>],
        span: Span,
    ) -> Result<Vec<Expr<'a>>> {
        let (mut before, mut after) = (vec![self.compiler_barrier(span)], Vec::new());
        for ((operand, &register), &value) in
            assembly.operands.iter().zip(&plan.registers).zip(values)
        {
            let Some(register) = register.filter(|_| !plan.functions.is_empty()) else {
                // No instruction touches it, but the optimiser must believe that one does.
                before.push(
                    match operand
                        .matched_output()
                        .and_then(|output| values.get(output))
                    {
                        Some(&output) => {
                            self.call_for_assembly("__minicpp_assign", &[output, value], span)?
                        }
                        None => self.call_for_assembly("__minicpp_use", &[value], span)?,
                    },
                );
                continue;
            };
            let register = self.integer(register.into(), Type::INT, span);
            if !operand.constraint.as_str().starts_with('=') {
                before.push(self.call_for_assembly(
                    "__minicpp_to_register",
                    &[register, value],
                    span,
                )?);
            }
            if operand.constraint.as_str().starts_with(['=', '+']) {
                after.push(self.call_for_assembly(
                    "__minicpp_from_register",
                    &[register, value],
                    span,
                )?);
            }
        }
        for function in &plan.functions {
            before.push(self.call_for_assembly(function, &[], span)?);
        }
        Ok([before, after].concat())
    }

    fn call_for_assembly(
        &mut self,
        function: &str,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let symbol = Symbol::intern(function);
        self.call_library_builtin(
            ast::Binding {
                symbol,
                position: 0,
                span,
            },
            symbol,
            arguments,
            span,
        )
    }
}

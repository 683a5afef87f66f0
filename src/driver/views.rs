//! `minicpp layout` and `minicpp explain`.

use std::io::{self, IsTerminal};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::{Driver, Options, Product, Result, Unit, Warnings};
use crate::explain::{self, ExplainFormat, LayoutFormat, Run};
use crate::process::{self, Finished, Limits};
use crate::source::describe_io_error;
use crate::{interrupt, lower};

/// For the run that `explain --run` records.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory_bytes: 4 << 30,
    output_bytes: 16 << 20,
};

impl Driver<'_> {
    pub fn layout(
        &mut self,
        path: &Path,
        classes: &[String],
        all: bool,
        format: LayoutFormat,
    ) -> Result<()> {
        self.analyse(path, |driver, unit| {
            let text = explain::layout(view_of(unit), classes, all, format)
                .map_err(|reason| driver.fail(reason))?;
            driver.print(text.as_bytes())
        })
    }

    pub fn explain(
        &mut self,
        path: &Path,
        all: bool,
        format: ExplainFormat,
        runs: bool,
    ) -> Result<()> {
        self.analyse(path, |driver, unit| {
            let lowered = driver.lower(
                unit,
                lower::Options {
                    annotate: true,
                    ..lower::Options::default()
                },
            )?;
            let run = runs.then(|| driver.record_run(path)).transpose()?;
            let text = match format {
                ExplainFormat::Text => explain::listing(view_of(unit), &lowered.annotations, all),
                ExplainFormat::Html => {
                    explain::page(view_of(unit), &lowered.annotations, all, run.as_ref())
                        .map_err(|reason| driver.fail(reason))?
                }
            };
            driver.print(text.as_bytes())
        })
    }

    /// Builds the program with `--trace` in a temporary folder, and runs it.
    fn record_run(&self, path: &Path) -> Result<Run> {
        let cannot = |error| {
            self.fail(format!(
                "cannot run the program: {}",
                describe_io_error(&error)
            ))
        };
        // The warnings have been reported already.
        let warnings = Warnings {
            are_silenced: true,
            ..Warnings::default()
        };
        let options = Options {
            product: Product::Executable,
            output: None,
            is_traced: true,
            warnings,
            ..self.options.clone()
        };
        interrupt::deferred(|| {
            let folder = tempfile::tempdir().map_err(cannot)?;
            let program = folder.path().join("program");
            Driver::new(&options).build(&[path.into()], &program)?;
            let mut command = Command::new(program);
            // The user could not see a prompt, so only redirected input is passed on.
            command.stdin(if io::stdin().is_terminal() {
                Stdio::null()
            } else {
                Stdio::inherit()
            });
            // SAFETY: `dup2` is safe between fork and exec. With one file, the trace stays in order with the output.
            unsafe {
                command.pre_exec(|| {
                    if libc::dup2(1, 2) < 0 {
                        Err(io::Error::last_os_error())
                    } else {
                        Ok(())
                    }
                })
            };
            let finished = process::leaving_no_orphans(|| process::run(&mut command, LIMITS))
                .map_err(cannot)?;
            Ok(Run {
                log: String::from_utf8_lossy(&finished.stdout).into_owned(),
                ending: ending(&finished),
            })
        })
    }
}

fn view_of<'u, 'a>(unit: &'u Unit<'a>) -> explain::Unit<'u, 'a> {
    explain::Unit {
        model: &unit.sema.model,
        abi: &unit.sema.abi,
        sources: unit.sources,
    }
}

fn ending(finished: &Finished) -> String {
    match finished.status.signal() {
        _ if finished.timed_out => format!(
            "The program was stopped after {} seconds.",
            LIMITS.time.as_secs()
        ),
        Some(libc::SIGXFSZ) => format!(
            "The program was stopped after writing {} MiB.",
            LIMITS.output_bytes >> 20
        ),
        Some(_) => format!("The program was ended by {}.", finished.status_text()),
        None => format!("The program exited with status {}.", finished.status_text()),
    }
}

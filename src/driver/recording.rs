//! Builds a program that records itself, and runs it, for `minicpp explain --run`.

use crate::diagnostic::Diagnostic;
use crate::source::Span;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::{Driver, Options, Product, Result, Unit};
use crate::explain::Run;
use crate::process::{self, Finished, Limits};
use crate::source::describe_io_error;
use crate::{codegen, interrupt, link, lower};

/// The recorder ends a busy program after 10 seconds. This stops one that is only waiting.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(12),
    memory_bytes: 4 << 30,
    output_bytes: 16 << 20,
};

/// The recorder stops logging steps at 12 MiB, and keeps the rest for the end.
const LOG_BYTES: u64 = 16 << 20;
const MOST_INPUT_BYTES: u64 = 16 << 20;
/// A pipe that is silent for this long may stay open for ever, so it is not read in advance.
const SILENCE_MILLISECONDS: i32 = 500;

impl Driver<'_> {
    /// A recording is of one translation unit, with the module units that it imports.
    fn refuse_implementation_units(&self, unit: &Unit) -> Result<()> {
        let read = unit.parser.tokens.modules();
        let is_read = |path: &PathBuf| {
            read.iter()
                .any(|unit| unit.path.canonicalize().ok() == path.canonicalize().ok())
        };
        let files = &self.options.preprocessor.module_files;
        let beside = read
            .iter()
            .filter_map(|unit| Some(files.units_beside(&unit.path, unit.name?)));
        let Some(path) = beside.flatten().find(|path| !is_read(path)) else {
            return Ok(());
        };
        let what = format!(
            "recording the module implementation unit '{}'",
            path.display()
        );
        Err(self.fail_with(
            Diagnostic::unsupported(Span::NOWHERE, what)
                .with_hint("move its definitions into the module's interface"),
        ))
    }

    /// `meanwhile` works while the program runs. It is told what the numbers in the log will stand for.
    pub(super) fn record_run<T>(
        &self,
        unit: &mut Unit,
        meanwhile: impl FnOnce(&mut Unit, &[lower::Subject]) -> Result<T>,
    ) -> Result<(Run, T)> {
        self.refuse_implementation_units(unit)?;
        let recording = lower::Options {
            whole_program: true,
            checked: true,
            record: true,
            ..lower::Options::default()
        };
        let lower::Lowered {
            mut module,
            subjects,
            ..
        } = self.lower(unit, recording)?;
        self.optimize(&mut module, true);
        module.mark = Some(link::mark_of(
            &module,
            self.options.preprocessor.uses_libstdcxx(),
        ));
        let object = codegen::emit_object(&module, self.codegen_options())
            .map_err(|error| self.too_large(error))?;
        let cannot = |error| {
            self.fail(format!(
                "cannot run the program: {}",
                describe_io_error(&error)
            ))
        };
        let input = read_input().map_err(cannot)?;
        interrupt::deferred(|| {
            let folder = tempfile::tempdir().map_err(cannot)?;
            let [object_file, program, log] =
                ["program.o", "program", "log"].map(|name| folder.path().join(name));
            fs::write(&object_file, object).map_err(cannot)?;
            let linking = Options {
                product: Product::Executable,
                output: None,
                all_inputs_are_sources: false,
                ..self.options.clone()
            };
            Driver::new(&linking).build(&[object_file], &program)?;
            let (finished, done) = std::thread::scope(|scope| {
                let running = scope.spawn(|| run(&program, &log, input.as_deref()));
                // What comes next can then use its memory.
                drop(module);
                let done = meanwhile(unit, &subjects);
                (running.join().expect("running does not panic"), done)
            });
            let finished = finished.map_err(cannot)?;
            let run = Run {
                log: read_log(&log).map_err(cannot)?,
                input: input.unwrap_or_default(),
                ending: ending(&finished),
                output: finished.stdout,
            };
            Ok((run, done?))
        })
    }
}

/// All of standard input, for the page to show. None if the program must read it for itself.
fn read_input() -> io::Result<Option<Vec<u8>>> {
    let mut input = Vec::new();
    // The user could not see a prompt, so only redirected input is passed on.
    if io::stdin().is_terminal() {
        return Ok(Some(input));
    }
    let mut request = libc::pollfd {
        fd: libc::STDIN_FILENO,
        events: libc::POLLIN,
        revents: 0,
    };
    // SAFETY: the pointer is to one live local.
    if unsafe { libc::poll(&mut request, 1, SILENCE_MILLISECONDS) } == 0 {
        return Ok(None);
    }
    io::stdin().take(MOST_INPUT_BYTES).read_to_end(&mut input)?;
    Ok(Some(input))
}

fn run(program: &Path, log: &Path, input: Option<&[u8]>) -> io::Result<Finished> {
    File::create(log)?.set_len(LOG_BYTES)?;
    let mut command = Command::new(program);
    command
        .env("MINICPP_RECORDING", log)
        .stdin(Stdio::inherit());
    if let Some(input) = input {
        // In a file, the recorder can tell how far the program has read.
        let path = log.with_file_name("input");
        fs::write(&path, input)?;
        command.stdin(File::open(path)?);
    }
    let share_one_file = || {
        // SAFETY: it takes no pointer.
        let result = unsafe { libc::dup2(libc::STDOUT_FILENO, libc::STDERR_FILENO) };
        if result < 0 {
            Err(io::Error::last_os_error())
        } else {
            Ok(())
        }
    };
    // SAFETY: `dup2` is safe between fork and exec. With one file, a report stays in order with the output.
    unsafe { command.pre_exec(share_one_file) };
    process::leaving_no_orphans(|| process::run(&mut command, LIMITS))
}

/// The entries of a log, which follow its length.
fn read_log(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut length, mut entries) = (File::open(path)?, [0; 8], Vec::new());
    file.read_exact(&mut length)?;
    file.take(u64::from_le_bytes(length).saturating_sub(8))
        .read_to_end(&mut entries)?;
    Ok(entries)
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

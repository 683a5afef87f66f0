//! `minicpp test`: builds and runs programs, and compares what they do with files of expected results.
//!
//! The compiler is always a child process, so that a compiler that crashes or hangs fails only one test.

mod discover;
mod findings;
mod judge;
mod marks;
mod numbers;
mod report;
mod score;

use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::source::describe_io_error;
use crate::{interrupt, process};

#[derive(clap::Args, Debug)]
pub struct Options {
    /// Programs, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run each program on every NAME.in/NAME.out pair of this folder; each file or folder in PATH is one program
    #[arg(long, value_name = "FOLDER")]
    cases: Option<PathBuf>,
    /// Build with this shell command instead, as in 'g++ {src} -o {out}'
    #[arg(long, value_name = "COMMAND")]
    compiler: Option<String>,
    /// More flags for every build, as in --flags '-O2 --checked'
    #[arg(long, allow_hyphen_values = true, conflicts_with = "compiler")]
    flags: Option<String>,
    /// Let outputs differ in the spaces that end a line, and in the line breaks that end the output
    #[arg(long)]
    ignore_trailing_space: bool,
    /// Let numbers with a fraction differ by this much, absolutely or relatively, as in 1e-6
    #[arg(long, value_name = "ERROR", value_parser = parse_amount)]
    tolerance: Option<f64>,
    /// Save what each program does as its expected result
    #[arg(long)]
    bless: bool,
    /// How many tests to run at once [default: one for each processor]
    #[arg(short, long, value_name = "COUNT")]
    jobs: Option<NonZero<usize>>,
    /// How long a program may run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    /// How much memory a program may take
    #[arg(long, value_name = "MIB", default_value = "1024")]
    memory_limit: NonZero<u32>,
    /// How much a program may write to one stream or file
    #[arg(long, value_name = "MIB", default_value = "16")]
    output_limit: NonZero<u32>,
    /// Write a JSON report
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write Gradescope's results.json. With --cases, all of PATH is then one submission
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Passed,
    Blessed,
    WrongOutput,
    WrongStatus,
    Crashed,
    /// `--checked` or a sanitizer stopped it.
    Fault,
    /// It did all else right.
    Leak,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    DoesNotCompile,
    NotSupported,
    WrongDiagnostics,
    CompilerCrashed,
    /// The test itself is at fault: it has nothing to compare with, or its files cannot be read.
    BadTest,
}

/// The result of one program on one case.
struct Outcome {
    program: String,
    /// The name of the case, under `--cases`.
    case: Option<String>,
    verdict: Verdict,
    /// A diff or the compiler's messages.
    detail: String,
    time: Duration,
    grading: score::Grading,
}

/// Runs the tests and reports on standard output. Returns whether all passed, or why none could be run.
pub fn run(options: &Options) -> Result<bool, String> {
    if options
        .compiler
        .as_ref()
        .is_some_and(|command| !command.contains("{src}") || !command.contains("{out}"))
    {
        return Err("--compiler needs both {src} and {out}, as in 'g++ {src} -o {out}'".into());
    }
    let programs = discover::programs(options)?;
    if options.bless && options.cases.is_some() && programs.len() > 1 {
        return Err("--bless with --cases takes one program, or each would overwrite the same expected results".into());
    }
    if options.gradescope.is_some() && options.cases.is_some() && programs.len() > 1 {
        return Err(
            "--gradescope with --cases takes one submission: a file, or the folder of its files"
                .into(),
        );
    }
    // `--json a.cpp b.cpp` is an easy slip.
    let mut reports = options
        .json
        .iter()
        .chain(&options.junit)
        .chain(&options.gradescope);
    if let Some(report) = reports.find(|path| path.exists() && discover::is_part_of_a_test(path)) {
        return Err(format!(
            "the report '{}' would replace a program or its expected results",
            report.display()
        ));
    }
    let outcomes =
        interrupt::deferred(|| process::leaving_no_orphans(|| run_all(&programs, options)))?;
    for (path, text) in [
        (&options.json, report::json as fn(&[Outcome]) -> String),
        (&options.junit, report::junit),
        (&options.gradescope, score::gradescope),
    ] {
        if let Some(path) = path {
            crate::output::write_file(path, text(&outcomes).as_bytes())
                .map_err(|error| failure("write", path, &error))?;
        }
    }
    let written = io::Write::write_all(&mut io::stdout(), report::text(&outcomes).as_bytes());
    written.map_err(|error| failure("write", Path::new("standard output"), &error))?;
    Ok(outcomes.iter().all(|outcome| outcome.verdict.is_success()))
}

fn run_all(programs: &[discover::Program], options: &Options) -> Result<Vec<Outcome>, String> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(options.jobs.map_or(0, NonZero::get))
        .build();
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {elapsed}")
        .expect("the template is valid");
    let progress = ProgressBar::new(
        programs
            .iter()
            .map(|program| program.cases.len() as u64)
            .sum(),
    )
    .with_style(style);
    let test = |program| judge::test_program(program, options, &progress);
    let remaining = programs
        .par_iter()
        .with_max_len(1)
        .filter(|_| !interrupt::is_pending());
    let outcomes = pool
        .map_err(|error| error.to_string())?
        .install(|| remaining.flat_map_iter(test).collect());
    progress.finish_and_clear();
    Ok(outcomes)
}

fn failure(action: &str, path: &Path, error: &io::Error) -> String {
    format!(
        "cannot {action} '{}': {}",
        path.display(),
        describe_io_error(error)
    )
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|seconds| (0.001..1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a positive number of seconds")
}

fn parse_amount(text: &str) -> Result<f64, &'static str> {
    let amount = text
        .parse::<f64>()
        .ok()
        .filter(|amount| amount.is_sign_positive() && *amount < 1e9);
    amount.ok_or("expected a number that is not negative")
}

impl Verdict {
    /// Whether the verdict says something of the program, and not of minicpp or of the test.
    fn is_judged(self) -> bool {
        !matches!(
            self,
            Verdict::NotSupported | Verdict::CompilerCrashed | Verdict::BadTest
        )
    }

    fn is_success(self) -> bool {
        matches!(self, Verdict::Passed | Verdict::Blessed)
    }

    fn name(self) -> &'static str {
        match self {
            Verdict::Passed => "passed",
            Verdict::Blessed => "blessed",
            Verdict::WrongOutput => "wrong output",
            Verdict::WrongStatus => "wrong exit status",
            Verdict::Crashed => "crashed",
            Verdict::Fault => "fault",
            Verdict::Leak => "leak",
            Verdict::TimeLimit => "time limit",
            Verdict::MemoryLimit => "memory limit",
            Verdict::OutputLimit => "output limit",
            Verdict::DoesNotCompile => "does not compile",
            Verdict::NotSupported => "not supported by minicpp",
            Verdict::WrongDiagnostics => "wrong diagnostics",
            Verdict::CompilerCrashed => "compiler crashed",
            Verdict::BadTest => "bad test",
        }
    }
}

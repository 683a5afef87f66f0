//! Builds one program, runs its cases, and gives each a verdict.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use indicatif::ProgressBar;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::discover::{
    self, ARGUMENTS, Case, DATA_FOLDER, DIAGNOSTICS, Program, STATUS, STDERR, STDIN, STDOUT,
    VISIBILITY, WEIGHT,
};
use super::marks::Marks;
use super::score::{Grading, VISIBILITIES};
use super::{Options, Outcome, Verdict, failure, findings, numbers, parse_amount};
use crate::diagnostic::Diagnostic;
use crate::interrupt;
use crate::process::{self, Finished, Limits};
use crate::source::decoded;

const COMPILER_LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    memory_bytes: 8 << 30,
    output_bytes: 1 << 30,
};

/// The verdict of a test that has ended early, and its explanation.
#[derive(Clone)]
struct Stop(Verdict, String);

impl From<String> for Stop {
    fn from(reason: String) -> Stop {
        Stop(Verdict::BadTest, reason)
    }
}

impl From<std::io::Error> for Stop {
    fn from(error: std::io::Error) -> Stop {
        crate::source::describe_io_error(&error).into()
    }
}

pub fn test_program(program: &Program, options: &Options, progress: &ProgressBar) -> Vec<Outcome> {
    let scratch = tempfile::tempdir().map_err(Stop::from);
    let executable = scratch
        .as_ref()
        .map_err(Stop::clone)
        .and_then(|scratch| build(program, scratch.path(), options));
    let test_case = |case: &Case| {
        let mut time = Duration::ZERO;
        let grading = grading_of(case);
        let result = grading
            .as_ref()
            .and(executable.as_ref())
            .map_err(Stop::clone)
            .and_then(|(executable, verdict)| {
                let finished = execute(executable, case, options)?;
                time = finished.time;
                Ok(judge_run(&finished, case, options)?.max(*verdict))
            });
        let Stop(verdict, detail) =
            result.map_or_else(|stop| stop, |verdict| Stop(verdict, String::new()));
        let case = options.cases.as_ref().map(|_| {
            case.stem
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string()
        });
        progress.inc(1);
        Outcome {
            program: program.path.display().to_string(),
            case,
            verdict,
            detail,
            time,
            grading: grading.unwrap_or_default(),
        }
    };
    program
        .cases
        .par_iter()
        .filter(|_| !interrupt::is_pending())
        .map(test_case)
        .collect()
}

fn grading_of(case: &Case) -> Result<Grading, Stop> {
    let visibility = |word: &str| VISIBILITIES.contains(&word).then(|| word.to_string());
    let weight = read_setting(case, WEIGHT, "a number that is not negative", |text| {
        parse_amount(text).ok()
    })?;
    Ok(Grading {
        weight: weight.unwrap_or(Grading::default().weight),
        visibility: read_setting(case, VISIBILITY, &VISIBILITIES.join(" or "), visibility)?,
    })
}

/// What one of a case's small files says, if it exists.
fn read_setting<T>(
    case: &Case,
    extensions: &[&str],
    wanted: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, Stop> {
    let Some(path) = case.existing(extensions) else {
        return Ok(None);
    };
    let text = String::from_utf8_lossy(&read(&path)?).replace("\r\n", "\n");
    let setting =
        parse(text.trim()).ok_or_else(|| format!("'{}' must hold {wanted}", path.display()))?;
    Ok(Some(setting))
}

/// Returns the executable and the verdict so far. A program that is rightly refused stops here, having passed.
fn build(program: &Program, scratch: &Path, options: &Options) -> Result<(PathBuf, Verdict), Stop> {
    if program.sources.is_empty() {
        return Err(Stop(
            Verdict::DoesNotCompile,
            "there is no C++ source file".into(),
        ));
    }
    // A submission's comments are a student's, and must not steer its grading.
    let marks = if options.cases.is_some() {
        Marks::default()
    } else {
        Marks::read(&program.sources)?
    };
    let executable = scratch.join("program");
    let mut command = compiler_command(program, &executable, &marks, options)?;
    let finished = process::run(command.stdin(Stdio::null()), COMPILER_LIMITS)?;
    let messages =
        String::from_utf8_lossy(&[&finished.stdout[..], &finished.stderr].concat()).into_owned();
    let is_own = options.compiler.is_none();
    let stop = |verdict, reason: &str| Err(Stop(verdict, format!("{reason}{messages}")));

    // A shell reports a missing command, or one that a signal ended, as 126 or more. A Rust panic is 101.
    if finished.status.code().is_none_or(|code| code > 100) {
        let ending = if finished.timed_out {
            "ran out of time".into()
        } else {
            format!("ended with {}", finished.status_text())
        };
        return stop(
            Verdict::CompilerCrashed,
            &format!("the compiler {ending}\n"),
        );
    }
    // Bad usage comes from the test's flags, and is no fault of the program.
    if is_own && finished.status.code() == Some(2) {
        return stop(Verdict::BadTest, "");
    }
    let golden_messages = program.cases[0]
        .existing(DIAGNOSTICS)
        .filter(|_| options.cases.is_none());
    let golden_text = golden_messages
        .as_deref()
        .map(read)
        .transpose()?
        .unwrap_or_default();
    let must_refuse =
        marks.expects("error") || String::from_utf8_lossy(&golden_text).contains(": error: ");
    let is_refused = !finished.status.success();
    let may_bless = options.bless && is_own && golden_messages.is_some();
    let mismatches = if is_own {
        marks.mismatches(&messages)
    } else {
        String::new()
    };
    let is_unsupported =
        is_own && messages.contains(&format!("error: {}", Diagnostic::UNSUPPORTED));
    if is_refused && is_unsupported && !((must_refuse || may_bless) && mismatches.is_empty()) {
        return stop(Verdict::NotSupported, "");
    } else if is_refused && !must_refuse && !may_bless {
        return stop(Verdict::DoesNotCompile, "");
    } else if !is_refused && must_refuse && !may_bless {
        return stop(
            Verdict::WrongDiagnostics,
            "the program must be refused, but it was built\n",
        );
    } else if !mismatches.is_empty() {
        return stop(Verdict::WrongDiagnostics, &mismatches);
    }
    let verdict = match golden_messages.filter(|_| is_own) {
        Some(path) => compare(
            &path,
            messages.as_bytes(),
            Verdict::WrongDiagnostics,
            options,
        )?,
        None => Verdict::Passed,
    };
    let tests_only_messages = marks.expects("warning") || !golden_text.is_empty();
    if is_refused || (tests_only_messages && program.cases[0].existing(STDOUT).is_none()) {
        return Err(Stop(verdict, String::new()));
    }
    if !executable.is_file() {
        return stop(
            Verdict::DoesNotCompile,
            "the compiler wrote no executable\n",
        );
    }
    Ok((executable, verdict))
}

fn compiler_command(
    program: &Program,
    executable: &Path,
    marks: &Marks,
    options: &Options,
) -> Result<Command, Stop> {
    if let Some(template) = &options.compiler {
        // The paths are passed as arguments of the script, so nothing in them is read as shell syntax.
        let mut script = template.clone();
        for (name, parameter) in [("{src}", "\"$@\""), ("{out}", "\"$MINICPP_OUTPUT\"")] {
            script = script
                .replace(&format!("\"{name}\""), name)
                .replace(&format!("'{name}'"), name)
                .replace(name, parameter);
        }
        let mut command = Command::new("/bin/sh");
        command
            .args(["-c", &script, "sh"])
            .args(program.sources.iter().map(|source| as_argument(source)));
        command.env("MINICPP_OUTPUT", executable);
        return Ok(command);
    }
    // Building in the test's folder keeps the folder's name out of diagnostics, traces and `__FILE__`.
    let folder = if program.path.is_dir() {
        &program.path
    } else {
        program.path.parent().unwrap_or(Path::new(""))
    };
    let sources = program
        .sources
        .iter()
        .map(|source| as_argument(source.strip_prefix(folder).unwrap_or(source)));
    let mut command = Command::new(std::env::current_exe()?);
    command
        .current_dir(Path::new(".").join(folder))
        .arg("build")
        .args(sources);
    command.args(
        options
            .flags
            .iter()
            .flat_map(|flags| flags.split_whitespace())
            .map(with_absolute_path),
    );
    command
        .args(&marks.flags)
        .args(program.path.join("include").is_dir().then_some("-Iinclude"));
    command.arg("-o").arg(executable);
    Ok(command)
}

/// A word of `--flags` that names a file or folder where the user is must still name it in the test's folder.
fn with_absolute_path(word: &str) -> OsString {
    let (flag, path) = word.split_at(if word.starts_with("-I") || word.starts_with("-L") {
        2
    } else {
        0
    });
    let absolute = std::path::absolute(path).ok().filter(|path| path.exists());
    absolute.map_or(word.into(), |path| {
        [flag.as_ref(), path.as_os_str()].join(OsStr::new(""))
    })
}

/// Keeps a file's name from being taken for a flag.
fn as_argument(path: &Path) -> PathBuf {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        Path::new(".").join(path)
    } else {
        path.into()
    }
}

/// Runs the program in a folder of its own, which holds a copy of the case's data files.
fn execute(executable: &Path, case: &Case, options: &Options) -> Result<Finished, Stop> {
    let scratch = executable.parent().expect("it is in the scratch folder");
    let folder = tempfile::tempdir_in(scratch)?;
    if let Some(data) = case.existing(DATA_FOLDER) {
        copy_contents(&data, folder.path())?;
    }
    let stdin = match case.existing(STDIN) {
        Some(path) => {
            let mut copy = tempfile::tempfile_in(scratch)?;
            copy.write_all(&read(&path)?).and_then(|()| copy.rewind())?;
            copy.into()
        }
        None => Stdio::null(),
    };
    let arguments = read_setting(
        case,
        ARGUMENTS,
        "words whose quotes are closed",
        shlex::split,
    )?;
    let mut command = Command::new(executable);
    Ok(process::run(
        command
            .arg0("./program")
            .args(arguments.unwrap_or_default())
            .current_dir(folder.path())
            .stdin(stdin),
        limits(options),
    )?)
}

fn copy_contents(folder: &Path, target: &Path) -> Result<(), Stop> {
    for path in discover::entries(folder)? {
        let copy = target.join(path.file_name().unwrap_or_default());
        if path.is_dir() {
            std::fs::create_dir(&copy)?;
            copy_contents(&path, &copy)?;
        } else {
            std::fs::copy(&path, copy).map_err(|error| failure("copy", &path, &error))?;
        }
    }
    Ok(())
}

fn limits(options: &Options) -> Limits {
    let bytes = |mebibytes: std::num::NonZero<u32>| u64::from(mebibytes.get()) << 20;
    Limits {
        time: options.time_limit,
        memory_bytes: bytes(options.memory_limit),
        output_bytes: bytes(options.output_limit),
    }
}

fn judge_run(finished: &Finished, case: &Case, options: &Options) -> Result<Verdict, Stop> {
    let limits = limits(options);
    let longest_output = finished.stdout.len().max(finished.stderr.len()) as u64;
    if longest_output > limits.output_bytes || finished.status.signal() == Some(libc::SIGXFSZ) {
        return Err(Stop(
            Verdict::OutputLimit,
            format!("wrote more than {} MiB", options.output_limit),
        ));
    }
    if finished.timed_out {
        return Err(Stop(
            Verdict::TimeLimit,
            format!("still running after {:?}", limits.time),
        ));
    }
    // A test that has an expected standard error may expect a report in it.
    let stderr = String::from_utf8_lossy(&finished.stderr);
    let leaks = findings::leaks(&stderr).filter(|_| case.existing(STDERR).is_none());
    let status_verdict = match &leaks {
        // Under a sanitizer, the leak has taken the place of the program's own status.
        Some(report) if report.contains(": error: ") => Verdict::Passed,
        _ => judge_status(finished, case, options)?,
    };
    let stdout_verdict = compare(
        &case.file(STDOUT),
        &finished.stdout,
        Verdict::WrongOutput,
        options,
    )
    .map_err(|Stop(verdict, diff)| Stop(verdict, format!("{}{diff}", note_on_line_ends(case))))?;
    let stderr_verdict = match case.existing(STDERR).filter(|_| options.compiler.is_none()) {
        Some(path) => compare(&path, &finished.stderr, Verdict::WrongOutput, options)?,
        None => Verdict::Passed,
    };
    match leaks {
        Some(report) => Err(Stop(Verdict::Leak, report)),
        None => Ok(status_verdict.max(stdout_verdict).max(stderr_verdict)),
    }
}

/// A carriage return ends up in what `getline` reads, where a diff hardly shows it.
fn note_on_line_ends(case: &Case) -> &'static str {
    let input = case
        .existing(STDIN)
        .and_then(|path| read(&path).ok())
        .unwrap_or_default();
    if input.contains(&b'\r') {
        "note: the input has carriage returns, and the program reads them too\n"
    } else {
        ""
    }
}

fn judge_status(finished: &Finished, case: &Case, options: &Options) -> Result<Verdict, Stop> {
    let (status, file) = (finished.status_text(), case.existing(STATUS));
    let expected = file
        .as_deref()
        .map(read)
        .transpose()?
        .unwrap_or(b"0".into());
    let expected = String::from_utf8_lossy(expected.trim_ascii());
    let has_crashed = finished.status.signal().is_some();
    if status == expected {
        return Ok(Verdict::Passed);
    }
    // A crash is blessed only where a status file shows that one may be meant.
    if options.bless && (file.is_some() || !has_crashed) {
        return compare(
            &case.file(STATUS),
            format!("{status}\n").as_bytes(),
            Verdict::WrongStatus,
            options,
        );
    }
    let stderr = String::from_utf8_lossy(&finished.stderr);
    let lacked_memory = stderr.contains("std::bad_alloc")
        || finished.peak_memory_bytes > limits(options).memory_bytes / 10 * 9;
    let verdict = match has_crashed {
        true if lacked_memory => Verdict::MemoryLimit,
        true if let Some(report) = findings::fault(&stderr) => {
            return Err(Stop(Verdict::Fault, report));
        }
        true => Verdict::Crashed,
        false => Verdict::WrongStatus,
    };
    Err(Stop(
        verdict,
        format!("ended with {status}, not {expected}\n{stderr}"),
    ))
}

/// Compares `actual` with a golden file, or saves it there under `--bless`.
fn compare(
    golden: &Path,
    actual: &[u8],
    fault: Verdict,
    options: &Options,
) -> Result<Verdict, Stop> {
    let expected = if golden.exists() {
        Some(normalise(&read(golden)?))
    } else {
        None
    };
    let actual = normalise(actual);
    match expected {
        Some(expected) if expected == actual => Ok(Verdict::Passed),
        Some(expected) if is_close_enough(&expected, &actual, options) => Ok(Verdict::Passed),
        _ if options.bless && !interrupt::is_pending() => {
            std::fs::write(golden, actual).map_err(|error| failure("write", golden, &error))?;
            Ok(Verdict::Blessed)
        }
        Some(expected) => {
            let (expected, actual) = (
                String::from_utf8_lossy(&expected),
                String::from_utf8_lossy(&actual),
            );
            let diff = similar::TextDiff::configure()
                .timeout(Duration::from_secs(1))
                .diff_lines(&*expected, &*actual);
            Err(Stop(
                fault,
                diff.unified_diff()
                    .context_radius(2)
                    .header(&golden.display().to_string(), "actual")
                    .to_string(),
            ))
        }
        None => Err(format!("there is no '{}'; --bless writes it", golden.display()).into()),
    }
}

fn is_close_enough(expected: &[u8], actual: &[u8], options: &Options) -> bool {
    let [expected, actual] = [expected, actual].map(|text| match options.ignore_trailing_space {
        true => without_trailing_space(text),
        false => text.to_vec(),
    });
    match options.tolerance {
        Some(tolerance) => numbers::are_close(&expected, &actual, tolerance),
        None => expected == actual,
    }
}

fn without_trailing_space(text: &[u8]) -> Vec<u8> {
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    lines
        .map(<[u8]>::trim_ascii_end)
        .collect::<Vec<_>>()
        .join(&b'\n')
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let result = File::open(path).and_then(|file| decoded(file).read_to_end(&mut bytes));
    result
        .map(|_| bytes)
        .map_err(|error| failure("read", path, &error))
}

/// Turns CRLF into LF, and addresses into `ADDR1`, `ADDR2`, ... so that only their equalities count.
fn normalise(mut text: &[u8]) -> Vec<u8> {
    const FEWEST_ADDRESS_DIGITS: usize = 6;
    let mut numbers: FxHashMap<&[u8], usize> = FxHashMap::default();
    let mut result = Vec::with_capacity(text.len());
    while let [first, rest @ ..] = text {
        let digits = text.strip_prefix(b"0x").unwrap_or_default();
        let length = digits
            .iter()
            .take_while(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
            .count();
        if length >= FEWEST_ADDRESS_DIGITS {
            let next = numbers.len() + 1;
            result.extend(
                format!("ADDR{}", numbers.entry(&digits[..length]).or_insert(next)).bytes(),
            );
            text = &digits[length..];
        } else {
            result.extend((!text.starts_with(b"\r\n")).then_some(first));
            text = rest;
        }
    }
    result
}

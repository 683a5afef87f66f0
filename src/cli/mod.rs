//! The command line. Exit status 0 means done, 1 that the input was refused or a test failed, and 2 bad usage.

mod flags;
mod other_flags;
mod query;
mod response_file;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Parser, Subcommand};

use crate::diagnostic::Diagnostic;
use crate::driver::{AbiChoice, Driver, Failed, LayoutRequest, Options, Product, Stage};
use crate::explain::{ExplainFormat, LayoutFormat};
use crate::golden;
use crate::link::OutputKind;
use crate::source::{SourceMap, Span};

const FAILURE: u8 = 1;
const BAD_USAGE: u8 = 2;

/// A quick C++ compiler that shows what `virtual` really does
#[derive(Parser)]
#[command(
    name = "minicpp",
    version,
    after_help = "With no command, minicpp takes g++'s command line, so `make CXX=minicpp` works."
)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Build an executable, named after the first file
    #[command(after_help = flags::HELP)]
    Build {
        /// Source files, objects and archives
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Build a program and run it
    #[command(after_help = flags::HELP)]
    Run {
        /// Source files, objects and archives
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// The program's own arguments
        #[arg(last = true)]
        arguments: Vec<OsString>,
    },
    /// Report errors and warnings, and build nothing
    #[command(after_help = flags::HELP)]
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Print one stage of the compiler
    #[command(after_help = flags::HELP)]
    Emit {
        stage: Stage,
        file: PathBuf,
        /// Show the library's code too
        #[arg(long)]
        all: bool,
    },
    /// Draw each class: its vptrs, bases, fields and padding, and its vtables
    #[command(after_help = flags::HELP)]
    Layout {
        /// A source file or a header
        file: PathBuf,
        /// The classes to draw; by default, all that the file and its own headers define
        #[arg(value_name = "CLASS")]
        classes: Vec<String>,
        /// By default, what the name after -o ends in, or else text
        #[arg(long)]
        format: Option<LayoutFormat>,
        /// Whose rules to lay the classes out by
        #[arg(long, default_value = "itanium")]
        abi: AbiChoice,
        /// List what has moved since this older header or saved JSON, and exit with 1 if anything has
        #[arg(long, value_name = "OLD", conflicts_with = "format")]
        against: Option<PathBuf>,
        /// Draw the library's classes too
        #[arg(long)]
        all: bool,
    },
    /// Show the source with the code that the compiler adds to each line
    #[command(after_help = flags::HELP)]
    Explain {
        file: PathBuf,
        /// By default, what the name after -o ends in, or else text
        #[arg(long)]
        format: Option<ExplainFormat>,
        /// Run the program too, and show its memory at each step in the HTML page
        #[arg(long)]
        run: bool,
        /// Cover the library's classes too
        #[arg(long)]
        all: bool,
    },
    /// Print the Python script with which gdb shows maps, sets and lists
    GdbScript,
    /// Compare programs with their expected output
    Test(golden::Options),
    /// What a command line that names no command stands for.
    #[command(name = GXX, hide = true, override_usage = "minicpp [FLAGS] <FILE>...", after_help = flags::HELP)]
    Gxx { files: Vec<PathBuf> },
}

const GXX: &str = "g++";

/// Runs the command that `arguments` give, without the program's name, and returns the exit status.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let mut arguments = match response_file::expand(arguments, 0) {
        Ok(arguments) => arguments,
        Err(reason) => return bad_usage(&Diagnostic::error(Span::NOWHERE, reason)),
    };
    if arguments == ["-v"] {
        arguments[0] = "--version".into();
    }
    let mut own_arguments = arguments.iter().take_while(|&argument| argument != "--");
    if let Some(answer) = own_arguments.find_map(|argument| query::answer(argument.to_str()?)) {
        return writeln!(std::io::stdout(), "{answer}").map_or(FAILURE, |()| 0);
    }
    let is_command = |word: &str| {
        Command::has_subcommand(word)
            || matches!(word, "help" | "-h" | "--help" | "-V" | "--version")
    };
    if arguments
        .first()
        .is_some_and(|first| !first.to_str().is_some_and(is_command))
    {
        arguments.insert(0, GXX.into());
    }
    let is_test = arguments.first().is_some_and(|first| first == "test");
    let (mut options, rest) = match if is_test {
        Ok((Options::default(), arguments))
    } else {
        flags::extract(arguments)
    } {
        Ok(extracted) => extracted,
        Err(error) => return bad_usage(&error),
    };
    let command =
        CommandLine::parse_from([OsString::from("minicpp")].into_iter().chain(rest)).command;
    if matches!(command, Command::Check { .. }) {
        options.product = Product::Nothing;
    }
    if let Command::Build { files }
    | Command::Run { files, .. }
    | Command::Check { files }
    | Command::Gxx { files } = &command
    {
        options.preprocessor.module_files.inputs.clone_from(files);
    }
    let mut driver = Driver::new(&options);
    if let Some(fault) = misuse(&command, &options) {
        driver.fail(fault);
        driver.finish_report();
        return BAD_USAGE;
    }
    if options.is_verbose {
        _ = std::io::stderr().write_all(query::description(&options).as_bytes());
    }
    let result = execute(command, &mut driver);
    driver.finish_report();
    result.map_or(FAILURE, |()| 0)
}

fn bad_usage(error: &Diagnostic) -> u8 {
    _ = std::io::stderr().write_all(error.render(&SourceMap::default(), false).as_bytes());
    BAD_USAGE
}

fn execute(command: Command, driver: &mut Driver) -> Result<(), Failed> {
    match command {
        Command::Build { files } | Command::Check { files } => {
            driver.build(&files, program_name(&files[0]))
        }
        Command::Gxx { files } => driver.build(&files, Path::new("a.out")),
        Command::Run { files, arguments } => {
            driver.run(&files, program_name(&files[0]), &arguments)
        }
        Command::Emit { stage, file, all } => driver.emit(stage, &file, all),
        Command::Layout {
            file,
            classes,
            format,
            abi,
            against,
            all,
        } => {
            let format = chosen_format(format, driver.options);
            driver.layout(
                &file,
                &LayoutRequest {
                    classes,
                    all,
                    format,
                    abi,
                    against,
                },
            )
        }
        Command::Explain {
            file,
            format,
            run,
            all,
        } => driver.explain(&file, all, chosen_format(format, driver.options), run),
        Command::GdbScript => driver.print(include_bytes!("../../runtime/gdb/printers.py")),
        Command::Test(options) => golden::run(&options)
            .map_err(|reason| driver.fail(reason))?
            .then_some(())
            .ok_or(Failed),
    }
}

/// The format that `--format` names, or else the one that the output's name ends in.
fn chosen_format<Format: clap::ValueEnum + Default>(
    named: Option<Format>,
    options: &Options,
) -> Format {
    let implied = || Format::from_str(options.output.as_ref()?.extension()?.to_str()?, true).ok();
    named.or_else(implied).unwrap_or_default()
}

/// What is wrong with a command line that clap has accepted.
fn misuse(command: &Command, options: &Options) -> Option<String> {
    match command {
        Command::Gxx { files } if files.is_empty() => options
            .link_flags
            .is_empty()
            .then(|| "no input files".into()),
        Command::Gxx { files }
            if files[0].extension().is_none()
                && !files[0].exists()
                && files[0] != Path::new("-") =>
        {
            Some(format!(
                "'{}' is neither a command nor a file; 'minicpp --help' lists the commands",
                files[0].display()
            ))
        }
        Command::Run { .. }
            if options.output.is_some()
                || options.product != Product::Executable
                || options.linker.kind == OutputKind::SharedLibrary =>
        {
            Some("'run' keeps no output; use 'build' with -o, -c, -E or -shared".into())
        }
        Command::Run { files, .. }
            if let Some(word) = files[1..]
                .iter()
                .find(|file| file.extension().is_none() && !file.exists()) =>
        {
            Some(format!(
                "there is no file '{}'; put the program's own arguments after '--'",
                word.display()
            ))
        }
        Command::Layout { classes, .. } if classes.iter().any(|class| class.contains('.')) => {
            Some("'layout' takes one file; add another with '-include FILE'".into())
        }
        Command::Explain {
            format, run: true, ..
        } if chosen_format(*format, options) == ExplainFormat::Text => Some(
            "'--run' needs '--format html'; for a trace as text, use 'minicpp run --trace'".into(),
        ),
        _ => None,
    }
}

/// `src/human.cpp` makes `human`, in the current folder.
fn program_name(first_file: &Path) -> &Path {
    Path::new(
        first_file
            .file_stem()
            .filter(|&stem| stem != "-")
            .unwrap_or("a.out".as_ref()),
    )
}

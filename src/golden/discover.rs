//! Finds the programs to test and the cases to run them on.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{Options, failure};
use crate::source::{is_header, is_source_file};

/// The extensions that each of a case's files may have, the usual one first.
pub const STDIN: &[&str] = &["stdin", "in"];
pub const STDOUT: &[&str] = &["stdout", "out"];
pub const STDERR: &[&str] = &["stderr"];
pub const STATUS: &[&str] = &["status"];
pub const DIAGNOSTICS: &[&str] = &["diagnostics"];
pub const ARGUMENTS: &[&str] = &["args"];
pub const WEIGHT: &[&str] = &["weight"];
pub const VISIBILITY: &[&str] = &["visibility"];
pub const DATA_FOLDER: &[&str] = &["files"];

pub struct Program {
    /// The source file, or the folder of sources.
    pub path: PathBuf,
    pub sources: Vec<PathBuf>,
    pub cases: Vec<Case>,
}

/// The files that say what one run is given and what it must do. They share a path, but for the extension.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Case {
    pub stem: PathBuf,
}

impl Case {
    fn beside(path: &Path) -> Case {
        let stem = match path.file_name() {
            // `.` and `..` are no names to add an extension to.
            None => path.canonicalize().unwrap_or_default(),
            Some(_) if path.is_dir() => path.components().collect(),
            Some(_) => path.with_extension(""),
        };
        Case { stem }
    }

    pub fn existing(&self, extensions: &[&str]) -> Option<PathBuf> {
        extensions
            .iter()
            .map(|extension| self.stem.with_added_extension(extension))
            .find(|path| path.exists())
    }

    fn has_results(&self) -> bool {
        self.existing(STDOUT)
            .or(self.existing(DIAGNOSTICS))
            .is_some()
    }

    /// The file that exists, or else the one to create. `NAME.in` goes with `NAME.out`.
    pub fn file(&self, extensions: &[&str]) -> PathBuf {
        let is_short = extensions == STDOUT && self.existing(&STDIN[1..]).is_some();
        self.existing(extensions).unwrap_or_else(|| {
            self.stem
                .with_added_extension(extensions[usize::from(is_short)])
        })
    }
}

pub fn is_part_of_a_test(path: &Path) -> bool {
    let extensions = [
        STDIN,
        STDOUT,
        STDERR,
        STATUS,
        DIAGNOSTICS,
        ARGUMENTS,
        WEIGHT,
        VISIBILITY,
    ]
    .concat();
    is_source_file(path)
        || is_header(path)
        || extensions
            .iter()
            .any(|wanted| path.extension() == Some(wanted.as_ref()))
}

pub fn programs(options: &Options) -> Result<Vec<Program>, String> {
    let mut programs = Vec::new();
    for path in &options.paths {
        path.metadata()
            .map_err(|error| failure("read", path, &error))?;
        let count = programs.len();
        match &options.cases {
            Some(folder) if options.gradescope.is_some() => programs.push(Program {
                path: path.clone(),
                sources: sources_under(path)?,
                cases: cases_in(folder)?,
            }),
            Some(folder) => add_submissions(path, &cases_in(folder)?, &mut programs)?,
            None => add_self_contained(path, &mut programs)?,
        }
        if programs.len() == count {
            return Err(format!("there is no C++ program in '{}'", path.display()));
        }
    }
    Ok(programs)
}

/// Adds the programs that have their expected results beside them. A folder with such results is one program.
fn add_self_contained(path: &Path, programs: &mut Vec<Program>) -> Result<(), String> {
    let case = Case::beside(path);
    if path.extension() == Some(DATA_FOLDER[0].as_ref()) {
        return Ok(());
    } else if path.is_dir() && !is_one_program(path, &case)? {
        return entries(path)?
            .iter()
            .try_for_each(|entry| add_self_contained(entry, programs));
    }
    let sources = sources_under(path)?;
    if !sources.is_empty() {
        programs.push(Program {
            path: path.into(),
            sources,
            cases: vec![case],
        });
    }
    Ok(())
}

/// `minicpp test tests > tests.out` puts a file beside a folder of tests, but each of those has results of its own.
fn is_one_program(folder: &Path, case: &Case) -> Result<bool, String> {
    Ok(case.has_results() && !holds_a_test(folder)?)
}

fn holds_a_test(folder: &Path) -> Result<bool, String> {
    for entry in entries(folder)? {
        let is_test =
            (entry.is_dir() || is_source_file(&entry)) && Case::beside(&entry).has_results();
        if is_test || (entry.is_dir() && holds_a_test(&entry)?) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Adds one program, or each file and folder of a folder. A folder without sources is a submission that fails.
fn add_submissions(path: &Path, cases: &[Case], programs: &mut Vec<Program>) -> Result<(), String> {
    for path in if path.is_dir() {
        entries(path)?
    } else {
        vec![path.into()]
    } {
        let holds_cases = cases[0]
            .stem
            .parent()
            .and_then(|folder| folder.canonicalize().ok())
            == path.canonicalize().ok();
        if (path.is_dir() && !holds_cases) || is_source_file(&path) {
            programs.push(Program {
                sources: sources_under(&path).unwrap_or_default(),
                path,
                cases: cases.to_vec(),
            });
        }
    }
    Ok(())
}

fn cases_in(folder: &Path) -> Result<Vec<Case>, String> {
    let is_case_file = |path: &&PathBuf| {
        STDIN
            .iter()
            .chain(STDOUT)
            .chain(ARGUMENTS)
            .any(|wanted| path.extension() == Some(wanted.as_ref()))
    };
    let mut cases: Vec<Case> = entries(folder)?
        .iter()
        .filter(is_case_file)
        .map(|path| Case::beside(path))
        .collect();
    cases.sort();
    cases.dedup();
    if cases.is_empty() {
        return Err(format!(
            "there is no NAME.in or NAME.out in '{}'",
            folder.display()
        ));
    }
    Ok(cases)
}

fn sources_under(path: &Path) -> Result<Vec<PathBuf>, String> {
    if !path.is_dir() {
        return Ok(if is_source_file(path) {
            vec![path.into()]
        } else {
            Vec::new()
        });
    }
    Ok(entries(path)?
        .iter()
        .map(|entry| sources_under(entry))
        .collect::<Result<Vec<_>, _>>()?
        .concat())
}

/// What a folder holds, in order, less hidden files, what macOS adds to archives, and links to folders, which could
/// lead in a circle.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let listing = folder
        .read_dir()
        .map_err(|error| failure("read", folder, &error))?;
    let is_hidden =
        |name: OsString| name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX";
    let visible = listing
        .flatten()
        .filter(|entry| !is_hidden(entry.file_name()));
    let mut paths: Vec<PathBuf> = visible
        .map(|entry| entry.path())
        .filter(|path| !(path.is_symlink() && path.is_dir()))
        .collect();
    paths.sort();
    Ok(paths)
}

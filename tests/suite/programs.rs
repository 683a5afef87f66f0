//! The golden programs, through the project's own runner.

use crate::support::{Folder, ROOT};

fn test_all(flags: &str) {
    test("examples tests/programs", flags);
}

fn test(paths: &str, flags: &str) {
    let folder = Folder::with(&[]);
    std::os::unix::fs::symlink(ROOT, folder.path("root")).unwrap();
    folder
        .run(&format!(
            "cd root && minicpp test {paths} --time-limit 60 --flags '{flags}'"
        ))
        .succeeds();
}

#[test]
fn at_the_default_level() {
    test_all("");
}

#[test]
fn unoptimised() {
    test_all("-O0");
}

#[test]
fn fully_optimised() {
    test_all("-O2");
}

/// The other folders have programs that leak or fault on purpose.
#[test]
fn correct_programs_get_no_report_when_checked() {
    let folders = "comparisons concepts containers coroutines extensions filesystem lambdas locale modules ranges regex threads";
    let paths: Vec<_> = folders
        .split(' ')
        .map(|name| format!("tests/programs/{name}"))
        .collect();
    test(&paths.join(" "), "--checked");
}

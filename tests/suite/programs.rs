//! The golden programs, through the project's own runner.

use crate::support::{Folder, ROOT};

fn test_all(flags: &str) {
    let folder = Folder::with(&[]);
    std::os::unix::fs::symlink(ROOT, folder.path("root")).unwrap();
    folder
        .run(&format!(
            "cd root && minicpp test examples tests/programs --time-limit 60 --flags '{flags}'"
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

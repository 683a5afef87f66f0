//! Compares what the optimiser makes with what g++ does.

use crate::support::{Folder, MINICPP, ROOT, has_tool};

/// A slice of the random programs of one kind, at every level.
fn random_programs_agree(kind: &str, count: u32) {
    if has_tool("g++") && has_tool("python3") {
        let tool = format!("{ROOT}/tests/tools/compare_programs.py");
        Folder::with(&[])
            .run(&format!(
                "XDG_CACHE_HOME=. python3 -B '{tool}' '{MINICPP}' 1 {count} --kinds {kind}"
            ))
            .prints(&format!("{count} programs, 0 differences\n"));
    }
}

#[test]
fn random_general_programs() {
    random_programs_agree("general", 8);
}

#[test]
fn random_hazards() {
    random_programs_agree("hazards", 20);
}

#[test]
fn random_loops() {
    random_programs_agree("loops", 20);
}

#[test]
fn a_recursion_takes_no_more_stack_than_unoptimised_with_gxx() {
    if !has_tool("g++") {
        return;
    }
    let folder = Folder::with(&[("main.cpp", include_str!("stack/recursions.cpp"))]);
    let bytes_per_level = |compiler: &str| -> Vec<(String, u32)> {
        let output = folder
            .run(&format!("{compiler} main.cpp -o main && ./main"))
            .succeeds();
        let rows = output.lines().map(|line| line.split_once(' ').unwrap());
        rows.map(|(name, bytes)| (name.to_string(), bytes.parse().unwrap()))
            .collect()
    };
    let limits = bytes_per_level("g++ -O0");
    // Cranelift rounds the locals and the saved registers up to 16 bytes separately.
    for (level, slack) in [("-O0", 16), ("-O0 -g", 16), ("-O1", 0), ("-O2", 0)] {
        let measured = bytes_per_level(&format!("minicpp build {level}"));
        assert_eq!(measured.len(), limits.len());
        for ((name, bytes), (_, limit)) in measured.iter().zip(&limits) {
            assert!(
                *bytes <= limit + slack,
                "{name} takes {bytes} bytes at {level}, and {limit} with g++"
            );
        }
    }
}

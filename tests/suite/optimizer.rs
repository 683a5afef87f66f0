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
fn random_coroutines() {
    random_programs_agree("coroutines", 8);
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

#[test]
fn an_index_that_wraps_round_is_not_taken_for_the_next_element() {
    let source = r#"#include <cstdio>
        #include <cstdlib>
        __attribute__((noinline)) int sum(const char* bytes, unsigned start, int count) {
            int total = 0;
            for (int i = 0; i < count; ++i) total += bytes[start + i];
            return total;
        }
        int main() {
            char* bytes = (char*)std::calloc((1ul << 32) + 100, 1);
            for (int i = 0; i < 100; ++i) bytes[i] = 1;
            std::printf("%d\n", sum(bytes, -20u, 70));
        }"#;
    Folder::with(&[("a.cpp", source)])
        .run("minicpp run -O2 a.cpp")
        .prints("50\n");
}

#[test]
fn everyday_loops_use_vectors() {
    for (body, instruction) in [
        (
            "for (int j = 0; j < n; ++j) d[i][j] = std::min(d[i][j], d[i][k] + d[k][j]);",
            "minimum.i32x4",
        ),
        (
            "for (int j = n; j >= k; --j) v[j] = std::max(v[j], v[j - k] + i);",
            "maximum.i32x4",
        ),
        ("for (int x : v) k += x > n;", "greater.i32x4"),
        (
            "for (int j = 0; j < n; ++j) v.at(j) *= 3;",
            "multiply.i32x4",
        ),
        (
            "for (int j = 0; j < n; ++j) if (v[j] < k) v[j] = i;",
            "mask_bits",
        ),
        (
            "for (size_t j = 1; j < s.size(); ++j) s[j - 1] = (s[j - 1] + s[j]) / 2;",
            "add.i16x8",
        ),
        (
            "for (int j = 0; j < n; ++j) f[j] = f[j] * 0.5f + v[j];",
            "signed_to_float.i32x4",
        ),
    ] {
        let source = format!(
            "#include <algorithm>\n#include <string>\n#include <vector>\nusing namespace std;
            extern \"C\" int run(vector<vector<int>>& d, vector<int>& v, string& s, float* f, int n, int i, int k) {{
                {body}
                return k;
            }}"
        );
        let text = Folder::with(&[("a.cpp", &source)])
            .run("minicpp emit opt -O2 a.cpp")
            .succeeds();
        assert!(text.contains(instruction), "{body}\n{text}");
    }
}

#[test]
fn a_debugger_sees_the_locals_in_a_coroutines_frame() {
    if has_tool("gdb") {
        let source = include_str!("../programs/coroutines/lifetimes.cpp");
        let line = 1 + source
            .lines()
            .position(|line| line.contains("co_return total"))
            .unwrap();
        let script = format!(
            "minicpp build -g a.cpp && gdb -q -batch -ex 'break {line}' -ex run -ex 'info locals' a"
        );
        let output = Folder::with(&[("a.cpp", source)]).run(&script).succeeds();
        for expected in ["copied = {id = 201}", "cells = {2, 2, 3}", "total = 40"] {
            assert!(output.contains(expected), "{output}");
        }
    }
}

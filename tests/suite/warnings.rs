//! Which warnings the flags and the pragmas show, and which of them fail a build.

use crate::support::Folder;

const MISTAKES: &str = "
int sum(int count, int spare) {
    int total, unused;
    if (count = 5) return 0;
    for (int i = 0; i < count; ++i) total += i;
    return total + (count == 1 || 2);
}
";

/// The names of the warnings in the order of the source, with `!` before each that is an error.
fn warnings(files: &[(&str, &str)], flags: &str) -> String {
    let ran = Folder::with(files).run(&format!("minicpp check a.cpp {flags}"));
    let name = |line: &str| {
        let (_, flag) = line.strip_suffix(']')?.rsplit_once("[-W")?;
        let mark = if line.contains(": error: ") { "!" } else { "" };
        Some(format!("{mark}{}", flag.trim_start_matches("error=")))
    };
    let names = ran
        .stderr
        .lines()
        .filter_map(name)
        .collect::<Vec<_>>()
        .join(" ");
    assert_eq!(
        ran.status,
        Some(names.contains('!').into()),
        "{}",
        ran.stderr
    );
    names
}

#[test]
fn bugs_are_shown_by_default_and_style_on_request() {
    let shown = |flags| warnings(&[("a.cpp", MISTAKES)], flags);
    let bugs = "parentheses uninitialized constant-logical-operand";
    assert_eq!(shown(""), bugs);
    assert_eq!(shown("-O0"), bugs);
    assert_eq!(shown("-Wall"), format!("unused-variable {bugs}"));
    assert_eq!(
        shown("-Wall -Wextra"),
        format!("unused-parameter unused-variable {bugs}")
    );
    assert_eq!(
        shown("-Wunused-parameter"),
        format!("unused-parameter {bugs}")
    );
    assert_eq!(shown("-Wno-unused -Wall"), bugs);
    assert_eq!(
        shown("-Wno-parentheses -Wno-uninitialized"),
        "constant-logical-operand"
    );
    assert_eq!(shown("-Wall -w"), "");
}

#[test]
fn werror_fails_only_where_gxx_would() {
    let shown = |flags| warnings(&[("a.cpp", MISTAKES)], flags);
    assert_eq!(
        shown("-Werror"),
        "parentheses uninitialized constant-logical-operand"
    );
    assert_eq!(
        shown("-Wall -Werror"),
        "!unused-variable !parentheses uninitialized constant-logical-operand"
    );
    assert_eq!(
        shown("-Wall -Werror -O2 -Wno-error=unused-variable"),
        "unused-variable !parentheses !uninitialized constant-logical-operand"
    );
    assert_eq!(
        shown("-Werror=constant-logical-operand -Werror=unused"),
        "!unused-variable parentheses uninitialized !constant-logical-operand"
    );
}

#[test]
fn werror_spares_an_inline_function_for_which_gxx_makes_no_code() {
    let unused = "struct Box { int get() { int n; return n; } int twice() { return 2 * get(); } };";
    let used = format!("{unused} int open(Box box) {{ return box.twice(); }}");
    let shown = |source| warnings(&[("a.cpp", source)], "-Wall -Werror");
    assert_eq!(shown(unused), "uninitialized");
    assert_eq!(shown(&used), "!uninitialized");
}

#[test]
fn what_cpp20_deprecates_is_shown_only_when_it_is_asked_for() {
    let source = "enum Size { small };
        struct Box { int n; double get() { return [=] { return n; }() + small * 1.5; } };
        void tick(volatile int& clock) { ++clock; }";
    let shown = |flags| warnings(&[("a.cpp", source)], flags);
    assert_eq!(
        shown("-std=c++20"),
        "deprecated deprecated-enum-float-conversion volatile"
    );
    assert_eq!(shown("-std=c++17"), "");
    assert_eq!(shown(""), "");
}

#[test]
fn the_library_deprecates_a_name_from_the_standard_that_does() {
    let source =
        "#include <iterator>\nstruct Cursor : std::iterator<std::input_iterator_tag, int> {};";
    let shown = |flags| warnings(&[("a.cpp", source)], flags);
    assert_eq!(shown("-std=c++14 -Wall"), "");
    assert_eq!(shown("-std=c++17"), "deprecated-declarations");
    assert_eq!(shown(""), "");
    assert_eq!(shown("-Wall -Werror"), "!deprecated-declarations");
}

#[test]
fn werror_spares_a_deprecated_base_or_friend_as_gxx_does() {
    let shown = |usage| {
        let source = format!("struct [[deprecated]] Old {{}};\n{usage}");
        warnings(&[("a.cpp", &source)], "-Werror")
    };
    assert_eq!(shown("Old old;"), "!deprecated-declarations");
    assert_eq!(shown("struct New : Old {};"), "deprecated-declarations");
    assert_eq!(
        shown("struct New { friend Old; };"),
        "deprecated-declarations"
    );
}

#[test]
fn werror_refuses_old_habits_as_gxx_does() {
    let source = r#"#include <cstdio>
        static int helper(int);
        struct Box { int n; int get(); };
        int Box::get() { return this == nullptr ? 0 : [=] { return n; }(); }
        int print(char* line, register int n) { std::snprintf(line, 2, "long"); return helper(n); }"#;
    let shown = |flags| warnings(&[("a.cpp", source)], &format!("-std=c++20 {flags}"));
    assert_eq!(
        shown("-Werror"),
        "!undefined-internal !deprecated !register"
    );
    assert_eq!(
        shown("-Wall -Werror"),
        "!undefined-internal !nonnull-compare !deprecated !register !format-truncation"
    );
    assert_eq!(
        shown("-pedantic-errors"),
        "undefined-internal deprecated !register"
    );
}

#[test]
fn pragmas_hold_from_their_place_on_and_reach_into_headers() {
    let source = r#"
void before() { int a; }
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-variable"
#include "quiet.h"
void inside(int n) { int b; n / 0; }
#pragma GCC diagnostic pop
#include "strict.h"
void after(int n) { if (n = 1) {} }
_Pragma("GCC diagnostic ignored \"-Wparentheses\"")
void last(int n) { if (n = 1) {} }
"#;
    let files = [
        ("a.cpp", source),
        (
            "quiet.h",
            "inline void quiet() { int c; }\n#pragma GCC diagnostic ignored \"-Wunused-value\"\n",
        ),
        (
            "strict.h",
            "#pragma GCC diagnostic error \"-Wparentheses\"\n",
        ),
    ];
    assert_eq!(
        warnings(&files, "-Wall"),
        "unused-variable div-by-zero !parentheses"
    );
}

#[test]
fn system_headers_and_their_macros_are_quiet() {
    let header = format!("{MISTAKES}\n#define IS_NATURAL(n) ((n) >= 0)\n");
    let source = "#include <old.h>\nbool f(unsigned n) { return IS_NATURAL(n); }";
    let files = [("a.cpp", source), ("system/old.h", &header)];
    assert_eq!(warnings(&files, "-Wall -Wextra -isystem system"), "");
}

//! Faults in hot loops and inlined calls, where the optimiser removes most checks and must keep just these.

use crate::support::Folder;

const PRELUDE: &str = r#"
#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <span>
#include <vector>
struct Vector { double x, y, z; };
struct Counter { int count, unset; };
volatile int rounds = 9;
Vector scaled(const Vector& v, double by) { return {v.x * by, v.y * by, v.z * by}; }
double first_of(const Vector& v) { return v.x; }
double last_of(const Vector& v) { return v.z; }
const int& same(const int& number) { return number; }
int after(const int& number) { return (&number)[1]; }
int twice(int number) { return 2 * number; }
int clamped(int number, int limit) { if (limit > 100) return 0; return number; }
void ignore(int, ...) {}
void unnamed(int) {}
[[gnu::noinline]] int is_odd(int, int number) { if (number % 2) return 1; return 0; }
[[gnu::noinline]] int is_even(int number) { if (number % 2) return 0; return 1; }
struct Triple { int a, b, c; };
void assign(int& target, int value) { target = value; }
"#;

/// What comes before the loop, its body, and what the report says. With nothing to say, the loop must run to its end.
const CASES: &[(&str, &str, &str)] = &[
    (
        "",
        "const int& kept = same(i + 1); sum += kept;",
        "after its lifetime ended",
    ),
    ("", "sum += after(i + 1);", "at byte 4 of a temporary"),
    (
        "const int* last = nullptr;",
        "int now = i; if (last) sum += *last; last = &now;",
        "use of 'now' after",
    ),
    (
        "int unset;",
        "if (std::max(i, unset + 1) > 3) ++sum;",
        "uninitialised",
    ),
    (
        "int unset;",
        "if (twice(twice(unset)) > i) ++sum;",
        "it comes from 'unset'",
    ),
    ("int unset;", "twice(unset); if (twice(i) > 3) ++sum;", ""),
    ("int unset;", "if (clamped(unset, 200 + i)) ++sum;", ""),
    (
        "int unset;",
        "if (clamped(unset, 200 - 50 * i)) ++sum;",
        "it comes from 'unset'",
    ),
    (
        "int unset;",
        "int copy = 0; assign(copy, unset); if (copy) ++sum;",
        "uninitialised",
    ),
    (
        "int unset;",
        "int copy = unset; assign(copy, i); if (copy) ++sum;",
        "",
    ),
    (
        "Vector v; v.x = 1;",
        "if (first_of(scaled(v, i)) > 2) ++sum;",
        "",
    ),
    (
        "Vector v; v.x = 1;",
        "if (last_of(scaled(v, i)) > 2) ++sum;",
        "uninitialised",
    ),
    (
        "auto* c = new Counter; c->count = 0;",
        "if (c->count > 99) ++sum; if (i == 4) c->count = c->unset;",
        "uninitialised",
    ),
    (
        "static auto* c = new Counter;",
        "if (i > 0 && c->count > 2) ++sum; c->count = i;",
        "",
    ),
    (
        "auto* c = new Counter{};",
        "sum += c->count; if (i == 4) delete c;",
        "use after delete",
    ),
    (
        "int* none = rounds ? nullptr : &sum;",
        "if (i > 99) sum += *none;",
        "",
    ),
    (
        "int* none = rounds ? nullptr : &sum;",
        "if (i > 4) sum += *none;",
        "null pointer",
    ),
    (
        "int* a = new int[9]{}; new int[999]{};",
        "sum += a[i * 100];",
        "access out of range",
    ),
    (
        "std::vector<int> v(3); int& first = v[0];",
        "first += i; if (i == 4) v.resize(99);",
        "use after delete",
    ),
    ("int unset;", "ignore(0, unset); sum += is_odd(0, 1);", ""),
    ("int unset;", "unnamed(unset); sum += is_even(1);", ""),
    (
        "static auto* t = new Triple[1];",
        "int old = t->a; t[i / rounds] = {1, 2, 3}; if (t->a && i) sum += old;",
        "",
    ),
    (
        "static auto* t = new Triple;",
        "int old = t->a; new (t) Triple(); if (t->a) sum += old;",
        "",
    ),
    (
        "long unset; std::pair<long, int> a(unset, 1), b(2, 2);",
        "sum += a < b;",
        "uninitialised",
    ),
    (
        "std::vector<std::pair<int, int>> v(2); v.reserve(9999);",
        "for (int key : std::span(v).first(2) | std::views::keys) v.push_back({key, 0});",
        "",
    ),
];

#[test]
fn each_is_found_at_every_level() {
    let mut source = PRELUDE.to_owned();
    let mut names = String::new();
    for (number, (before, body, _)) in CASES.iter().enumerate() {
        let body = format!("for (int i = 0; i < rounds; ++i) {{ {body} }}");
        source += &format!("int case{number}() {{ int sum = 0; {before} {body} return sum; }}\n");
        names += &format!("case{number}, ");
    }
    source += &format!("int (*cases[])() = {{{names}}};\n");
    source += "int main(int, char** words) { std::_Exit(cases[std::atoi(words[1])]() < 0); }";
    let folder = Folder::with(&[("a.cpp", &source)]);
    for level in ["-O0", "-O1", "-O2"] {
        let build = format!("minicpp build --checked -w {level} a.cpp -o a");
        folder.run(&build).prints("");
        for (number, (_, body, report)) in CASES.iter().enumerate() {
            let ran = folder.run(&format!("./a {number}"));
            let is_right =
                ran.stderr.contains(report) && (ran.status == Some(0)) == report.is_empty();
            assert!(is_right, "{level} {body}\n{}", ran.stderr);
        }
    }
}

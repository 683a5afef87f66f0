//! Faults that `--checked` reports, each in a few words of one program, and correct code that looks like them.

use crate::support::{Folder, has_tool};

const PRELUDE: &str = r#"
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cwchar>
#include <format>
#include <generator>
#include <iostream>
#include <list>
#include <map>
#include <numeric>
#include <thread>
struct Pet { virtual ~Pet() {} };
struct Cat : Pet { int lives = 9; };
struct Dog : Pet { int tricks = 2; };
struct Point { int x, y; };
int one = 1;
int depth(int n) { return depth(n + one) + 1; }
void ignore(int&) {}
std::generator<int> forgetful() { int unset; co_yield 1; if (unset) co_yield 2; }
Point half_set() { Point point; point.x = 1; return point; }
"#;

/// Some statements, and what the report says. With nothing to say, they must run to their end.
const CASES: &[(&str, &str)] = &[
    (
        "std::map<int, int> a{{1, 2}}, b = a; return a.find(1) == b.end();",
        "different containers",
    ),
    (
        "std::list<int> a{1}, b{2}; for (auto i = a.begin(); i != b.end(); ++i) {}",
        "different containers",
    ),
    (
        "std::list<int> a(50), b{2}; auto i = b.begin(); a.splice(a.end(), b); return i == a.end();",
        "",
    ),
    ("std::thread([] { depth(0); }).join();", "stack overflow"),
    (
        "Dog dog; void* pet = &dog; return static_cast<Cat*>(pet)->lives;",
        "use as 'Cat' of an object whose dynamic type is 'Dog'",
    ),
    (
        "Cat cat; void* pet = &cat; return static_cast<Cat*>(pet)->lives - 9;",
        "",
    ),
    (
        "Pet* pets = new Cat[2]; delete[] pets;",
        "an array of 'Cat' through a pointer to 'Pet'",
    ),
    (
        "struct Nothing { int none[0]; } nothing; (void)&nothing;",
        "",
    ),
    (
        "int* kept; { int cells[2]; kept = cells; } *kept = 1;",
        "use of 'cells' after its lifetime ended",
    ),
    (
        "switch (one) { case 0: int cells[2]; break; case 1: ignore(cells[one] = 1); }",
        "",
    ),
    ("delete[] new Cat[one - 1]; delete[] new Cat[one];", ""),
    (
        "int* nothing = nullptr; ignore(*nothing);",
        "null pointer dereference",
    ),
    (
        "return std::abs(-2147483647 - one);",
        "the absolute value of -2147483648",
    ),
    (
        "wchar_t word[3]; std::wcscpy(word, L\"cat\");",
        "at byte 12 of 'word'",
    ),
    (
        "char* word = strndup(\"cats\", 3); return word[4];",
        "at byte 4 of a block",
    ),
    (
        "void* block; posix_memalign(&block, 64, 8); std::free(block); std::free(block);",
        "double free",
    ),
    (
        "char bytes[8] = {}; return *(int*)(bytes + one);",
        "misaligned access",
    ),
    (
        "char text[8] = \"cats\"; std::memcpy(text + one, text, 4);",
        "overlap",
    ),
    (
        "std::string name; Point point; std::cout << point.x;",
        "an uninitialised value is printed",
    ),
    (
        "int unset; std::cout << std::format(\"{}\", unset);",
        "an uninitialised value is printed",
    ),
    (
        "std::string_view view; { std::string text(50, 'a'); view = text; } std::cout << view;",
        "use after delete",
    ),
    (
        "std::list<int> a{1}, b{2}; a.erase(b.begin());",
        "different containers",
    ),
    (
        "std::map<int, int> a{{1, 1}}, b = a; a.erase(b.begin());",
        "different containers",
    ),
    (
        "int marks[3]; marks[0] = 1; std::cout << std::accumulate(marks, marks + 3, 0);",
        "it comes from byte 4 of 'marks'",
    ),
    (
        "int marks[3]; marks[0] = 1; return std::accumulate(marks, marks + one, -1);",
        "",
    ),
    (
        "for (int value : forgetful()) std::cout << value;",
        "an uninitialised value decides a branch",
    ),
    (
        "Point point = half_set(); if (point.y) return 1;",
        "an uninitialised value decides a branch",
    ),
];

#[test]
fn each_kind_of_fault_is_named() {
    expect_reports(PRELUDE, CASES);
}

/// Builds one program of all the cases, and runs each of them.
pub fn expect_reports(prelude: &str, cases: &[(&str, &str)]) {
    let arms: String = cases
        .iter()
        .enumerate()
        .map(|(number, (code, _))| format!("case {number}: {{ {code} }} break;\n"))
        .collect();
    let source = format!(
        "{prelude}int main(int, char** words) {{ switch (std::atoi(words[1])) {{\n{arms}}} }}"
    );
    let folder = Folder::with(&[("a.cpp", &source)]);
    folder
        .run("minicpp build --checked -std=c++23 -w a.cpp -o a")
        .prints("");
    for (number, (code, report)) in cases.iter().enumerate() {
        let ran = folder.run(&format!("./a {number}"));
        assert!(ran.stderr.contains(report), "{code}\n{}", ran.stderr);
        assert_eq!(
            ran.status == Some(0),
            report.is_empty(),
            "{code}\n{}",
            ran.stderr
        );
    }
}

#[test]
fn an_unset_result_is_followed_from_another_file() {
    let class = "struct Account { int balance; Account(); int get() const; };\n";
    Folder::with(&[
        (
            "account.cpp",
            &format!(
                "{class}Account::Account() {{}}\nint Account::get() const {{ return balance; }}"
            ),
        ),
        (
            "main.cpp",
            &format!("{class}int main() {{ if (Account().get()) return 2; }}"),
        ),
    ])
    .run("minicpp run -w --checked main.cpp account.cpp 2>&1 | head -1")
    .prints("main.cpp:2: error: an uninitialised value decides a branch\n");
}

#[test]
fn the_vector_of_libstdcxx_is_checked_too() {
    if !has_tool("g++") {
        return;
    }
    let source = "#include <vector>\nint main(int count, char**) {\nstd::vector<int> v{1, 2, 3};\n\
        auto first = v.begin(), second = first + 1, third = v.erase(second);\n\
        if (count == 2) return *second;\nif (count == 3) return v[2];\nreturn *first + *third - 4;\n}";
    let folder = Folder::with(&[("a.cpp", source)]);
    folder
        .run("minicpp -stdlib=libstdc++ --checked a.cpp -o a && ./a")
        .prints("");
    assert!(folder.run("./a 1").stderr.contains("invalid iterator"));
    assert!(folder.run("./a 1 2").stderr.contains("__n < this->size()"));
}

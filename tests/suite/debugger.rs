//! Drives gdb over a program built with `-g`.

use crate::support::{Folder, has_tool};

const PROGRAM: &str = r#"#include <string>
namespace zoo {
enum class Mood { calm, wild };
struct Animal {
    virtual ~Animal() {}
    virtual int legs(int lost) const = 0;
    int age = 3;
};
}
struct Pet { virtual void play() {} unsigned tricks : 4; };
struct Dog : Pet, virtual zoo::Animal {
    zoo::Mood mood = zoo::Mood::wild;
    static int count;
    int legs(int lost) const override {
        int left = 4 - lost;
        return left;
    }
};
int Dog::count = 7;
thread_local double weights[2] = {1.5, 2.5};
int total(const zoo::Animal& animal, std::string name) {
    int sum = 0;
    for (int turn = 0; turn < 2; turn++) {
        long sum_of_turn = animal.legs(turn);
        sum += sum_of_turn;
    }
    return sum;
}
int main() {
    Dog dog;
    dog.tricks = 9;
    return total(dog, "Rex") - 7;
}
"#;

#[track_caller]
fn check(flags: &str, commands: &str, expected: &[&str]) {
    check_program(PROGRAM, flags, commands, expected);
}

/// Runs gdb's `commands`, and asserts that `expected` appear in its output in this order.
#[track_caller]
fn check_program(program: &str, flags: &str, commands: &str, expected: &[&str]) {
    if !has_tool("gdb") {
        return;
    }
    let folder = Folder::with(&[
        ("dog.cpp", program),
        ("commands", &commands.replace("; ", "\n")),
    ]);
    let output = folder
        .run(&format!(
            "minicpp build {flags} dog.cpp && gdb -nx -batch -x commands dog 2>&1"
        ))
        .succeeds();
    let mut rest = output.as_str();
    for text in expected {
        rest = rest
            .split_once(text)
            .unwrap_or_else(|| panic!("expected {text:?} in:\n{output}"))
            .1;
    }
}

#[test]
fn breaks_on_a_method_and_shows_the_stack_and_object() {
    check(
        "-g",
        "break Dog::legs; run; continue; backtrace; next; print left; print *this; print weights; print Dog::count",
        &[
            "lost=1) at dog.cpp:15",
            "in total (animal=..., name=...) at dog.cpp:24",
            "in main () at dog.cpp:32",
            "$1 = 3",
            "tricks = 9",
            "age = 3",
            "mood = zoo::Mood::wild",
            "$3 = {1.5, 2.5}",
            "$4 = 7",
        ],
    );
}

#[test]
fn steps_by_lines_and_knows_the_locals_in_scope() {
    check(
        "-g",
        "break dog.cpp:32; run; step; next; next; next; info locals; tbreak 27; continue; info locals; finish",
        &[
            "total (",
            "22\t",
            "23\t",
            "24\t",
            "25\t",
            "sum_of_turn = 4\nturn = 0\nsum = 0\n",
            "return sum;\nsum = 7\n",
            "= 7",
        ],
    );
}

#[test]
fn shows_vtables_and_dynamic_types() {
    check(
        "-g",
        "break total; run; set print object on; print &animal; print animal.legs(2); up; info vtbl dog",
        &[
            "$1 = (const Dog *)",
            "$2 = 2",
            "vtable for 'Dog'",
            "<Pet::play()>",
            "<Dog::legs(int) const>",
            "vtable for 'zoo::Animal'",
        ],
    );
}

#[test]
fn keeps_lines_when_optimised() {
    check(
        "-g -O2",
        "break main; run; backtrace",
        &["main () at dog.cpp:"],
    );
}

#[test]
fn finds_the_dynamic_type_of_a_specialisation() {
    if !has_tool("gdb") {
        return;
    }
    let source = "#include <string>\nstruct Base { virtual ~Base() {} };\n\
                  template <class T> struct Box : Base { int count = 7; };\n\
                  void look(Base*) {}\nint main() { Box<std::string> box; Base* base = &box;\nlook(base); }";
    let commands = "-ex 'break look' -ex run -ex up -ex 'set print object on' -ex 'print *base'";
    let folder = Folder::with(&[("box.cpp", source)]);
    let output = folder
        .run(&format!(
            "minicpp build -g box.cpp && gdb -nx -batch {commands} box 2>&1"
        ))
        .succeeds();
    assert!(
        output.contains("count = 7") && !output.contains("RTTI symbol not found"),
        "{output}"
    );
}

const CONTAINERS: &str = r#"#include <array>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>
using Score = int;
struct Node { Score value; std::unique_ptr<Node> next; };
struct Team { virtual ~Team() {} std::string name = "Rovers"; std::vector<Score> scores = {7, 8}; };
struct Youth : Team { std::optional<int> age = 12; };
struct Club : virtual Team { std::optional<int> founded = 1900; };
void stop() {}
int main() {
    std::vector<int> v = {1, 2, 3}, none, big(100000, 7);
    std::vector<std::vector<int>> grid = {{1, 2}, {3}};
    auto owner = std::make_unique<Node>(Node{1, std::make_unique<Node>(Node{2, nullptr})});
    Team teams[2];
    Youth youth;
    Club club;
    Team* team = &youth;
    const Score* best = &youth.scores[1];
    std::map<std::string, int> ages = {{"Ann", 31}, {"Bo", 4}};
    std::list<int> ring = {7, 8};
    std::deque<int> queue = {5, 6};
    std::array<int, 2> pair = {40, 41};
    stop();
}
"#;

#[test]
fn shows_what_containers_hold_with_no_set_up() {
    check_program(
        CONTAINERS,
        "-g",
        "break stop; run; up; print v; print v[1]; print v.size(); print big[99999]; print *owner; print youth; \
         print ages.size(); whatis best",
        &[
            "{elements = {1, 2, 3}}",
            ": 2\n",
            "= 3\n",
            ": 7\n",
            "{value = 1,",
            "{value = 2,",
            "\"Rovers\"",
            "{7, 8}",
            "{held = {12}}",
            "= 2\n",
            "type = const Score *",
        ],
    );
}

/// gdb aborts if it meets a computed member in an array's element or in a virtual base.
#[test]
fn shows_containers_in_arrays_and_virtual_bases() {
    check_program(
        CONTAINERS,
        "-g",
        "break stop; run; up; info locals; set print object on; info locals; print *team; print grid[1]; \
         print teams[1].scores[1]; print club; print pair[1]",
        &[
            "$1 = (Youth)",
            "{held = {12}}",
            "{elements = {3}}",
            ": 8\n",
            "\"Rovers\"",
            "held = 1900",
            ": 41\n",
        ],
    );
}

#[test]
fn shows_linked_containers_with_the_documented_line() {
    let line = include_str!("../../docs/tracing.md")
        .lines()
        .find(|line| line.contains("gdb-script"))
        .unwrap();
    check_program(
        CONTAINERS,
        "-g",
        &format!(
            "{line}; break stop; run; up; print ages; print ring; print queue; print grid; print none; print big"
        ),
        &[
            r#"std::map of length 2 = {["Ann"] = 31, ["Bo"] = 4}"#,
            "std::list of length 2 = {7, 8}",
            "std::deque of length 2 = {5, 6}",
            "{std::vector of length 2 = {1, 2}, std::vector of length 1 = {3}}",
            "std::vector of length 0\n",
            "std::vector = {7, 7,",
        ],
    );
}

#[test]
fn the_printers_of_libstdcxx_work_on_its_containers() {
    if has_tool("g++") {
        let program = "#include <vector>\nvoid stop() {}\nint main() { std::vector<int> v = {4, 5}; stop(); }";
        check_program(
            program,
            "-g -stdlib=libstdc++",
            "break stop; run; up; print v; print v[1]",
            &["capacity 2 = {4, 5}", "= 5\n"],
        );
    }
}

#[test]
fn indexes_a_vector_of_bool_and_an_owned_array() {
    let program = "#include <memory>\n#include <vector>\nvoid stop() {}\nint main() {
        std::vector<bool> bits = {false, true};
        std::unique_ptr<int[]> owned(new int[2]{6, 7});
        std::shared_ptr<int[]> shared(new int[2]{8, 9});
        stop(); }";
    check_program(
        program,
        "-g",
        "break stop; run; up; print bits[0]; print bits[1]; print owned[1]; print shared[1]",
        &["= false\n", "= true\n", ": 7\n", ": 9\n"],
    );
}

#[test]
fn the_printers_of_libstdcxx_list_nodes_that_hold_strings() {
    let program = r#"#include <list>
        #include <map>
        #include <set>
        #include <string>
        template <class T> struct Box { T held; };
        void stop() {}
        int main() {
            std::map<std::string, int> ages = {{"Ann", 31}};
            std::multimap<int, std::string> names = {{4, "Bo"}};
            std::set<std::string> seen = {"Cy"};
            std::list<Box<std::string>> boxes = {{"Di"}};
            stop();
        }"#;
    if has_tool("g++") {
        check_program(
            program,
            "-g -stdlib=libstdc++",
            "break stop; run; up; print ages; print names; print seen; print boxes",
            &[
                r#"["Ann"] = 31"#,
                r#"[4] = "Bo""#,
                r#"= "Cy""#,
                r#"held = "Di""#,
            ],
        );
    }
}

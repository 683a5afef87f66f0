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

/// Runs gdb's `commands`, and asserts that `expected` appear in its output in this order.
#[track_caller]
fn check(flags: &str, commands: &str, expected: &[&str]) {
    if !has_tool("gdb") {
        return;
    }
    let folder = Folder::with(&[
        ("dog.cpp", PROGRAM),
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

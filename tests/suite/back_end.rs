//! What the optimiser must remove, what it must leave, and what must not depend on it.

use crate::support::Folder;

fn optimized(source: &str, level: &str) -> String {
    Folder::with(&[("a.cpp", source)])
        .run(&format!("minicpp emit opt {level} a.cpp"))
        .succeeds()
}

#[test]
fn thin_templates_vanish() {
    let source = "#include <algorithm>\n#include <vector>
        int largest(const std::vector<int>& values) {
            int best = 0;
            for (int value : values) best = std::max(best, value);
            return best;
        }";
    let text = optimized(source, "-O1");
    assert!(
        text.contains("select") && !text.contains("call") && !text.contains("slot"),
        "{text}"
    );
}

#[test]
fn a_call_that_cannot_throw_loses_its_landing_pad() {
    let source = "struct Guard { ~Guard(); };
        __attribute__((noinline)) int quiet(int x) { return x + 1; }
        int guarded(int x) { Guard guard; return quiet(x); }";
    assert!(optimized(source, "-O0").contains("unwind"));
    assert!(!optimized(source, "-O1").contains("unwind"));
}

#[test]
fn a_short_lived_object_of_a_known_class_costs_nothing() {
    let source = "struct Shape { virtual int sides() { return 0; } virtual ~Shape() {} };
        struct Square : Shape { int sides() override { return 4; } };
        int main(int count, char**) {
            int sides = 0;
            while (count--) { Shape* shape = new Square; sides += shape->sides(); delete shape; }
            return sides - 4;
        }";
    let folder = Folder::with(&[("a.cpp", source)]);
    let program = folder
        .run("minicpp build -O2 a.cpp && ./a && cat a")
        .succeeds();
    assert!(!program.contains("_ZN6Square5sidesEv") && !program.contains("_Znwm"));
}

#[test]
fn a_missing_vtable_is_reported_even_if_the_object_could_be_optimised_away() {
    let source = "struct Stack { virtual void push(); };\nint main() { Stack stack; }";
    Folder::with(&[("a.cpp", source)])
        .run("minicpp build -O2 a.cpp")
        .fails(1, "vtable for Stack");
}

#[test]
fn the_number_of_threads_does_not_change_the_output() {
    let functions: String = (0..300)
        .map(|n| {
            format!("int f{n}(int x) {{ for (int i = 0; i < x; ++i) x ^= i * {n}; return x; }}\n")
        })
        .collect();
    let script = "RAYON_NUM_THREADS=1 minicpp -c a.cpp -o one.o && RAYON_NUM_THREADS=4 minicpp -c a.cpp -o four.o";
    Folder::with(&[("a.cpp", &functions)])
        .run(&format!("{script} && cmp one.o four.o"))
        .prints("");
}

#[test]
fn the_late_stages_show_what_build_makes() {
    let folder = Folder::with(&[(
        "a.cpp",
        "int twice(int n) { return 2 * n; }\nint main() { return twice(0); }",
    )]);
    for stage in ["opt", "asm"] {
        let program = folder
            .run(&format!("minicpp emit {stage} a.cpp"))
            .succeeds();
        assert!(
            program.contains("main") && !program.contains("twice"),
            "{program}"
        );
        let object = folder
            .run(&format!("minicpp emit {stage} -c a.cpp"))
            .succeeds();
        assert!(object.contains("twice"), "{object}");
    }
    folder
        .run("minicpp -S a.cpp && grep -c '^_Z5twicei:' a.s")
        .prints("1\n");
}

//! `layout` and `explain`, in each format. `cargo insta review` renews the snapshots.

use serde_json::{Value, json};

use crate::support::{Folder, ROOT};

fn examples() -> Folder {
    Folder::with(&[
        ("centaur.cpp", include_str!("../../examples/centaur.cpp")),
        ("diamond.cpp", include_str!("../../examples/diamond.cpp")),
        ("hidden_code.cpp", include_str!("../views/hidden_code.cpp")),
        (
            "hidden_state.cpp",
            include_str!("../views/hidden_state.cpp"),
        ),
        ("shapes.h", include_str!("../views/shapes.h")),
        ("markup.cpp", include_str!("../views/page/markup.cpp")),
    ])
}

#[test]
fn layout_draws_each_vtable_beside_its_vptr() {
    let folder = examples();
    insta::assert_snapshot!(
        "layout_centaur",
        folder.run("minicpp layout centaur.cpp").succeeds()
    );
    insta::assert_snapshot!(
        "layout_diamond",
        folder.run("minicpp layout diamond.cpp Copier").succeeds()
    );
    insta::assert_snapshot!(
        "layout_header",
        folder.run("minicpp layout shapes.h").succeeds()
    );
}

#[test]
fn explain_shows_the_hidden_code() {
    let folder = examples();
    for name in ["centaur", "diamond", "hidden_code", "hidden_state"] {
        insta::assert_snapshot!(
            format!("explain_{name}"),
            folder
                .run(&format!("minicpp explain {name}.cpp"))
                .succeeds()
        );
    }
}

#[test]
fn json_gives_the_adjustment_of_each_slot() {
    let text = examples()
        .run("minicpp layout centaur.cpp Centaur --format json")
        .succeeds();
    let centaur = &serde_json::from_str::<Value>(&text).unwrap()["classes"][0];
    assert_eq!(
        (&centaur["size"], &centaur["bases"][1]["offset"]),
        (&json!(32), &json!(16))
    );
    let deleting = &centaur["vtables"][1]["slots"][1];
    assert_eq!(deleting["function"], "Centaur::~Centaur()");
    assert_eq!(deleting["this_adjustment"], -16);
    assert_eq!(deleting["symbol"], "_ZThn16_N7CentaurD0Ev");
}

#[test]
fn classes_are_chosen_by_name() {
    let folder = examples();
    assert!(
        folder
            .run("minicpp layout shapes.h Circle")
            .succeeds()
            .starts_with("struct shapes::Circle")
    );
    assert!(
        folder
            .run("minicpp layout markup.cpp Box")
            .succeeds()
            .starts_with("struct Box<A>")
    );
    folder
        .run("minicpp layout centaur.cpp Centuar")
        .fails(1, "did you mean 'Centaur'?");
    folder
        .run("minicpp explain centaur.cpp --run")
        .fails(2, "'--run' needs '--format html'");
}

#[test]
fn the_name_of_the_output_chooses_its_format() {
    let folder = examples();
    folder
        .run("minicpp explain centaur.cpp -o page.html && minicpp layout centaur.cpp -o a.svg")
        .succeeds();
    folder.run("minicpp layout centaur.cpp -o a.json && minicpp layout centaur.cpp --format text -o b.json").succeeds();
    for (name, start) in [
        ("page.html", "<!DOCTYPE"),
        ("a.svg", "<svg"),
        ("a.json", "{"),
        ("b.json", "struct"),
    ] {
        assert!(folder.read(name).starts_with(start), "{name}");
    }
}

#[test]
fn a_conversion_evaluates_its_operand_once_and_whole() {
    let source = "struct A { int a; }; struct B { int b; }; struct C : A, B {};\n\
                  void use(C* p) {\nB* made = new C;\nB* next = p + 1;\nB* same = p;\n}";
    let listing = Folder::with(&[("a.cpp", source)])
        .run("minicpp explain -w a.cpp")
        .succeeds();
    for note in [
        "operand = new C, (B*)(operand ? (char*)operand + 4 : 0)",
        "operand = p + 1, (B*)(operand ? (char*)operand + 4 : 0)",
        "(B*)(p ? (char*)p + 4 : 0)",
    ] {
        assert!(listing.contains(note), "{note} is not in:\n{listing}");
    }
}

#[test]
fn a_trace_says_when_only_a_base_is_destroyed() {
    let source = "struct Base { virtual void f() {} ~Base() {} }; struct Derived : Base { ~Derived() {} };\n\
                  int main() { Base* object = new Derived; delete object; }";
    let trace = Folder::with(&[("a.cpp", source)])
        .run("minicpp run -w --trace a.cpp 2>&1")
        .succeeds();
    assert!(
        trace.contains("destroy Derived#1 as base Base\n")
            && !trace.contains("destroy Derived#1\n"),
        "{trace}"
    );
}

#[test]
fn the_pictures_in_the_docs_are_current() {
    let picture = std::fs::read_to_string(format!("{ROOT}/docs/images/centaur.svg")).unwrap();
    examples()
        .run("minicpp layout centaur.cpp Centaur --format svg")
        .prints(&picture);
}

#[test]
fn source_text_stays_text_in_svg() {
    let svg = examples()
        .run("minicpp layout markup.cpp --format svg")
        .succeeds();
    assert!(
        svg.contains("Box&lt;A&gt;::operator&lt;(const A&amp;) const") && !svg.contains("Box<A>")
    );
}

#[test]
fn a_hierarchy_a_thousand_deep_is_built_and_drawn() {
    let derived: String = (1..1000)
        .map(|n| {
            format!(
                "struct C{n} : C{} {{ int f() override {{ return {n}; }} }};\n",
                n - 1
            )
        })
        .collect();
    let root = "struct Root { virtual ~Root() {} virtual int f() = 0; int x = 0; }; struct C0 : virtual Root {};";
    let source = format!(
        "{root}\n{derived}int main() {{ Root* p = new C999; int n = p->f(); delete p; return n != 999; }}"
    );
    let folder = Folder::with(&[("deep.cpp", &source)]);
    folder.run("minicpp run deep.cpp").succeeds();
    let drawing = folder.run("minicpp layout deep.cpp C999").succeeds();
    assert!(
        drawing.contains("vtable for Root in C999")
            && drawing.lines().all(|line| line.chars().count() < 120)
    );
}

#[test]
fn notes_take_the_address_of_an_element_and_quote_nothing_from_defaulted_members() {
    let source = "struct A { virtual void f() {} }; struct B { virtual void g() {} }; struct C : A, B {};\n\
                  void use(C* all) { C copy = all[0]; all[1].f(); }";
    let listing = Folder::with(&[("a.cpp", source)])
        .run("minicpp explain a.cpp")
        .succeeds();
    assert!(
        listing.contains("((A*)&all[1])->vptr[0]") && !listing.contains("&C"),
        "{listing}"
    );
}

#[test]
fn layout_says_how_to_instantiate_a_template() {
    let folder = Folder::with(&[("box.h", "template <class T> struct Box { T item; };")]);
    folder
        .run("minicpp layout box.h Box")
        .fails(1, "'template class Box<int>;'");
}

#[test]
fn the_tour_quotes_what_its_commands_print() {
    let (mut output, mut is_excerpt, mut quoted) = (String::new(), false, 0);
    let folder = Folder::with(&[]);
    folder
        .run(&format!("cp '{ROOT}'/examples/*.cpp ."))
        .succeeds();
    for line in include_str!("../../docs/tour.md").lines() {
        if line.starts_with("```") {
            is_excerpt = !is_excerpt;
        } else if is_excerpt && line != "..." {
            assert!(
                output.lines().any(|printed| printed == line),
                "{line:?} is not in:\n{output}"
            );
            quoted += 1;
        } else if line.starts_with("    minicpp ") {
            output = folder.run(&format!("({line}) 2>&1")).succeeds();
        }
    }
    assert!(quoted > 50);
}

#[test]
fn a_run_is_recorded_with_the_modules_that_it_imports() {
    let folder = Folder::with(&[
        (
            "twice.cppm",
            "export module twice;\nexport int twice(int n) { return 2 * n; }\n",
        ),
        (
            "main.cpp",
            "import std;\nimport twice;\nint main() { std::println(\"got {}\", twice(21)); }\n",
        ),
    ]);
    folder
        .run("minicpp explain --run main.cpp -o page.html </dev/null")
        .prints("");
    assert!(folder.read("page.html").contains("twice.cppm"));
    folder
        .run("echo 'module twice;' > more.cpp && minicpp explain --run main.cpp -o page.html </dev/null")
        .fails(1, "not supported by minicpp: recording the module implementation unit");
}

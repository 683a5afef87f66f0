//! `layout` and `explain`, in each format. `cargo insta review` renews the snapshots.

use serde_json::{Value, json};

use crate::support::{Folder, ROOT, has_tool};

const MARKUP: &str = r#"#include <cstdio>
template <class T> struct Box { virtual bool operator<(const T&) const { return true; } };
struct A {};
int main() {
    const char* text = "</script><script>document.title = 'taken'</script><!--";
    Box<A>* box = new Box<A>;
    std::printf("%s", text);
    return *box < A();
}
"#;

fn examples() -> Folder {
    Folder::with(&[
        ("centaur.cpp", include_str!("../../examples/centaur.cpp")),
        ("diamond.cpp", include_str!("../../examples/diamond.cpp")),
        ("hidden_code.cpp", include_str!("../views/hidden_code.cpp")),
        ("shapes.h", include_str!("../views/shapes.h")),
        ("markup.cpp", MARKUP),
    ])
}

/// Opens `page.html` in Chromium, runs `script` there, and returns what that gave to `report`.
fn in_browser(folder: &Folder, script: &str) -> Value {
    let harness = "const text = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent.trim());
        const click = (selector) => document.querySelector(selector).dispatchEvent(new MouseEvent('click', {bubbles: true}));
        const report = (value) => document.documentElement.replaceChildren('REPORT' + encodeURIComponent(JSON.stringify(value)));";
    folder.write(
        "test.html",
        format!(
            "{}<script>{harness}\n{script}</script>",
            folder.read("page.html")
        ),
    );
    let browser = "chromium --headless --no-sandbox --disable-gpu --disable-background-networking --user-data-dir=profile";
    let decode =
        "python3 -c 'import sys, urllib.parse; print(urllib.parse.unquote(sys.stdin.read()))'";
    let dump = folder
        .run(&format!(
            "{browser} --dump-dom \"file://$PWD/test.html\" | {decode}"
        ))
        .succeeds();
    let report = dump
        .split_once("REPORT")
        .unwrap()
        .1
        .trim_end()
        .trim_end_matches("</html>");
    serde_json::from_str(report).unwrap_or_else(|_| panic!("the script did not finish:\n{dump}"))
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
    for name in ["centaur", "diamond", "hidden_code"] {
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
fn a_long_trace_is_capped_and_says_so() {
    let source = "struct A { virtual void f() {} }; int main() { A* a = new A; for (;;) a->f(); }";
    let page = Folder::with(&[("loop.cpp", source)])
        .run("minicpp explain loop.cpp --format html --run")
        .succeeds();
    assert!(page.contains(
        "The trace is capped: the page holds only its first 2000 events. The program was stopped"
    ));
}

#[test]
fn the_player_steps_through_a_trace() {
    if !has_tool("chromium") || !has_tool("python3") {
        return;
    }
    let folder = examples();
    folder
        .run("minicpp explain centaur.cpp --format html --run -o page.html")
        .succeeds();
    let script = "const state = () => ({
            line: text('.line.lit .text'),
            vtables: text('#object .table + .title'),
            vptr: [...document.querySelectorAll('#object .pointer.lit')].map((e) => e.dataset.vptr),
            slot: text('#object [data-slot].lit text'),
        });
        for (let step = 0; step < 4; step++) click('#forward');
        const building = state();
        for (let call = 0; call < 3; call++) click('#next-call');
        const deleting = state();
        click('#back');
        const before = text('#event');
        click('.note[data-target=\"16:2\"]');
        const linked = text('[data-slot].lit .function + text');
        click('figure[data-lines] [data-slot=\"16:1\"]');
        report({ building, deleting, before, linked, definition: state().line });";
    let expected = json!({
        "building": {
            "line": ["struct Horse {"],
            "vtables": ["vtable for Human", "vtable for Horse"],
            "vptr": ["16", "16"],
            "slot": [],
        },
        "deleting": {
            "line": ["delete horse;"],
            "vtables": ["vtable for Centaur", "vtable for Horse in Centaur"],
            "vptr": ["16", "16"],
            "slot": ["[1]", "+8", "deleting destructor", "overridden", "thunk: this -= 16", "Centaur::~Centaur()"],
        },
        "before": ["centaur.cpp:35: delete Centaur#1+16"],
        "linked": ["Centaur::gallop() const"],
        "definition": ["~Centaur() override { std::cout << \"~Centaur\\n\"; }"],
    });
    assert_eq!(in_browser(&folder, script), expected);
}

#[test]
fn source_and_output_stay_text_in_the_page() {
    if !has_tool("chromium") || !has_tool("python3") {
        return;
    }
    let folder = examples();
    folder
        .run("minicpp explain markup.cpp --format html --run -o page.html")
        .succeeds();
    let seen = in_browser(
        &folder,
        "click('#next-call'); report([document.title, text('#output'), text('#object .heading')]);",
    );
    let printed = "</script><script>document.title = 'taken'</script><!--";
    assert_eq!(
        seen,
        json!(["markup.cpp: the object model", [printed], ["struct Box<A>"]])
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

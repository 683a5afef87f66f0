//! What `layout` does for those who hook or extend another program: `--abi`, `--format slots` and `--against`.

use serde_json::{Value, json};

use crate::support::{Folder, ROOT, has_tool};

const SERVER: &str = include_str!("../views/saved/server.h");

const DIAMOND: &str = "struct A { virtual void f(); long a; };
    struct B : virtual A { B(); void f() override; virtual ~B(); wchar_t b; };
    struct C { virtual void f(); };
    struct D : C, B { void f() override; };";

fn slots(source: &str, flags: &str) -> String {
    let folder = Folder::with(&[("sdk.h", source)]);
    folder
        .run(&format!("minicpp layout sdk.h --format slots {flags}"))
        .succeeds()
        .replace('\t', " | ")
}

#[test]
fn each_slot_has_a_line() {
    let expected = "Server | 0 | Server::~Server() [complete]\n\
                    Server | 1 | Server::~Server() [deleting]\n\
                    Server | 2 | Server::kick(int)\n\
                    Server | 3 | IServer::say(const char*)\n\
                    Server | 4 | IServer::count() const\n\
                    Server | 5 | Server::log(const char*)\n\
                    Server | 16:0 | Server::log(const char*)\n";
    assert_eq!(slots(SERVER, "Server"), expected);
}

#[test]
fn windows_groups_overloads_in_reverse_where_their_name_first_appears() {
    let source = "struct I { void g(char); virtual ~I(); virtual void f(int); virtual void g(); virtual void f(long); };";
    let expected = "I | 0 | - | I::~I() [complete]\n\
                    I | 1 | 1 | I::~I() [deleting]\n\
                    I | 2 | 3 | I::f(int)\n\
                    I | 3 | 0 | I::g()\n\
                    I | 4 | 2 | I::f(long)\n";
    assert_eq!(slots(source, "--abi both"), expected);
}

#[test]
fn windows_has_vbtables_vtordisps_and_adjustor_thunks() {
    let folder = Folder::with(&[("sdk.h", DIAMOND)]);
    insta::assert_snapshot!(
        "layout_msvc",
        folder.run("minicpp layout sdk.h D --abi msvc").succeeds()
    );
    let svg = folder
        .run("minicpp layout sdk.h D --abi both --format svg")
        .succeeds();
    assert!(
        svg.contains("vtable for A in D") && svg.contains("vbtable for D"),
        "{svg}"
    );
}

#[test]
fn a_header_for_windows_sees_its_keywords_macros_and_sizes() {
    let source = "#include <windows.h>\n#include <cstdint>\n#include <string>
        __interface IBase { int __stdcall count(); };
        struct __declspec(dllexport) __declspec(align(32)) Record {
            long narrow; std::int64_t wide; __int64 spelled; std::string text;
            char padding[sizeof(long) + sizeof(wchar_t)];
        #ifdef _WIN32
            bool on_windows;
        #endif
        };";
    let text = Folder::with(&[("sdk.h", source)])
        .run("minicpp layout sdk.h --abi msvc --format json")
        .succeeds();
    let classes = &serde_json::from_str::<Value>(&text).unwrap()["classes"];
    assert_eq!(classes[0]["vtables"][0]["slots"][0]["status"], "pure");
    let fields = classes[1]["fields"].as_array().unwrap();
    let sizes: Value = fields.iter().map(|field| field["size"].clone()).collect();
    assert_eq!(
        (sizes, &classes[1]["align"]),
        (json!([4, 8, 8, 32, 6, 1]), &json!(32))
    );
}

#[test]
fn a_library_class_of_unknown_size_on_windows_is_named() {
    let folder = Folder::with(&[(
        "sdk.h",
        "#include <fstream>\nstruct Log { std::ofstream file; };",
    )]);
    folder
        .run("minicpp layout sdk.h --abi msvc")
        .fails(0, "the layout of 'Log' may differ on Windows");
}

#[test]
fn random_hierarchies_are_laid_out_for_windows_as_clang_does() {
    if has_tool("clang++") && has_tool("python3") {
        let script = format!(
            "python3 -B '{ROOT}/tests/tools/compare_hierarchies.py' minicpp 1 12 --abi msvc"
        );
        Folder::with(&[]).run(&script).succeeds();
    }
}

#[test]
fn an_error_leaves_the_classes_that_it_does_not_touch() {
    let source =
        "struct Fine { virtual void f() { nonsense(); } static_assert(sizeof(int) == 3); };
        Unknown global;
        struct Broken { virtual Missing g(); virtual void h(); };
        struct Derived : Broken {};
        struct Holder { Broken part[2]; };
        struct Pointing { virtual void use(Broken*); };";
    let folder = Folder::with(&[("sdk.h", source)]);
    let ran = folder.run("minicpp layout sdk.h --format slots");
    assert!(
        ran.stderr
            .contains("'Broken', 'Derived', 'Holder' is left out")
            && !ran.stderr.contains("nonsense"),
        "{}",
        ran.stderr
    );
    ran.prints("Fine\t0\tFine::f()\nPointing\t0\tPointing::use(Broken*)\n");
    folder
        .run("minicpp layout sdk.h Derived")
        .fails(1, "the layout of 'Derived' is not known");
}

#[test]
fn json_of_version_1_can_be_compared_with() {
    let saved = include_str!("../views/saved/server_version_1.json");
    let folder = Folder::with(&[
        ("server.h", SERVER),
        ("old.json", saved),
        ("notepad.json", &format!("\u{feff}{saved}")),
    ]);
    for old in ["old.json", "notepad.json", "server.h"] {
        folder
            .run(&format!("minicpp layout server.h --against {old}"))
            .prints("No slot, offset or size has moved.\n");
    }
    // Every key of that version still has its meaning.
    let now: Value = serde_json::from_str(
        &folder
            .run("minicpp layout server.h --format json")
            .succeeds(),
    )
    .unwrap();
    assert_eq!(
        now["classes"],
        serde_json::from_str::<Value>(saved).unwrap()["classes"]
    );
    folder
        .run("minicpp layout server.h --against old.json --abi msvc")
        .fails(1, "it was written with '--abi itanium'");
    folder.write("other.json", "{\"classes\": [1]}");
    folder
        .run("minicpp layout server.h --against other.json")
        .fails(1, "it is not what 'minicpp layout");
}

#[test]
fn a_comparison_says_what_moved_and_what_moved_it() {
    let changed = SERVER
        .replace(
            "    virtual void say",
            "    virtual void ban(int player) = 0;\n    virtual void say",
        )
        .replace("int health;", "int health, armour;")
        .replace("team : 2", "team : 3");
    let saved = include_str!("../views/saved/server_version_1.json");
    let folder = Folder::with(&[("new.h", &changed), ("old.json", saved)]);
    let ran = folder.run("minicpp layout new.h --against old.json");
    assert_eq!(ran.status, Some(1));
    insta::assert_snapshot!("layout_against", ran.stdout);
}

#[test]
fn an_overload_at_the_end_moves_slots_only_on_windows() {
    let old = "struct I { virtual void say(int); virtual void stop(); };";
    let new = old.replace("};", "virtual void say(char); };");
    let folder = Folder::with(&[("old.h", old), ("new.h", &new)]);
    folder
        .run("minicpp layout new.h --against old.h")
        .succeeds();
    folder
        .run("minicpp layout old.h --abi both -o both.json")
        .succeeds();
    let ran = folder.run("minicpp layout new.h --against both.json --abi both");
    assert!(
        ran.stdout
            .contains("slot 1 -> 2: stop(), by adding say(char)"),
        "{}",
        ran.stdout
    );
    assert_eq!(ran.status, Some(1));
}

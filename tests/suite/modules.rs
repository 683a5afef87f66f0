//! How the files of modules are found, preprocessed and ordered.

use std::path::Path;

use minicpp::preprocess::{Options, preprocess};

use crate::support::{Folder, has_file};

/// Each unit of `main.cpp` as "NAME [IMPORTS] GLOBAL FRAGMENT | PURVIEW". A `+` marks an exported import.
fn units(folder: &Folder) -> Vec<String> {
    let result = preprocess(
        &folder.path("main.cpp"),
        folder.read("main.cpp").into(),
        &Options::default(),
    );
    assert_eq!(result.diagnostics, []);
    let tokens = &result.tokens;
    let spell = |range| {
        tokens
            .slice(range)
            .iter()
            .map(|token| token.symbol.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let units = tokens.modules().iter().map(|unit| {
        let imports = unit
            .imports
            .iter()
            .map(|&(index, is_exported)| format!("{}{index}", if is_exported { "+" } else { "" }));
        format!(
            "{} [{}] {} | {}",
            Path::new(unit.path.file_name().unwrap()).display(),
            imports.collect::<Vec<_>>().join(" "),
            spell(unit.tokens.start..unit.purview),
            spell(unit.purview..unit.tokens.end)
        )
    });
    units.collect()
}

#[test]
fn each_unit_has_its_own_macros_and_comes_before_its_importers() {
    let folder = Folder::with(&[
        ("shared.h", "#pragma once\n#define SHARED 1\nshared\n"),
        (
            "odd name.ixx",
            "module;\n#include \"shared.h\"\n#define OWN 2\nexport module a.b:part;\nOWN MAIN\n",
        ),
        (
            "a.b.cppm",
            "export module a.b;\nexport import :part;\nexport OWN\nmodule :private;\nhidden\n",
        ),
        (
            "main.cpp",
            "#define MAIN 3\n#include \"shared.h\"\nimport std;\nimport a.b;\nSHARED OWN MAIN EOF\n",
        ),
    ]);
    assert_eq!(
        units(&folder),
        [
            "odd name.ixx [] shared | 2 MAIN",
            "a.b.cppm [+0]  | export OWN",
            "main.cpp [1] 1 OWN 3 EOF | "
        ]
    );
    folder.write("main.cpp", "module a.b;\nbody\n");
    assert_eq!(units(&folder)[2], "main.cpp [1]  | body");
}

/// A unit that prints its name as its variables are initialised.
fn announcing(head: &str, name: &str) -> String {
    format!("{head}\nimport std;\nstatic int announced_{name} = std::printf(\"{name} \");\n")
}

#[test]
fn a_program_is_built_from_main_alone_or_from_its_objects_in_any_order() {
    let folder = Folder::with(&[
        ("lib/first.cppm", "export module base;\n"),
        ("lib/body.cpp", &announcing("module base;", "body")),
        (
            "main.cpp",
            &(announcing("import base;", "main") + "int main() {}"),
        ),
    ]);
    folder
        .run("minicpp run -Ilib main.cpp")
        .prints("main body ");
    folder
        .run("minicpp run lib/body.cpp main.cpp lib/first.cppm")
        .prints("body main ");
    folder
        .run("minicpp -MMD -c -Ilib main.cpp lib/* && minicpp run main.o first.o && cat main.d")
        .prints("main main.o: main.cpp \\\n  lib/first.cppm\n");
    folder
        .run("minicpp main.o")
        .fails(1, "undefined reference to 'initializer for module base'");
    folder
        .run("minicpp -E -Ilib main.cpp -o main.ii && minicpp run -Ilib main.ii")
        .prints("main body ");
}

#[test]
fn a_link_error_spells_names_with_their_module() {
    let interface = "export module geo.flat;
        export struct Point { Point(int); bool operator<(Point) const; };
        export template <class T, int N> struct Box { void put(T, Box<Point, N>); };
        export namespace plane { struct Line {}; void join(Line, Point, Line*, const Point&); }
        export extern int count;";
    let main = "import geo.flat;
        int main() {
            Point point(count);
            Box<char, 2>().put(point < point, {});
            plane::join({}, point, nullptr, point);
        }";
    let ran = Folder::with(&[("geo.cppm", interface), ("main.cpp", main)])
        .run("minicpp -c geo.cppm main.cpp && minicpp main.o geo.o");
    for name in [
        "count@geo.flat",
        "Point@geo.flat::Point(int)",
        "Point@geo.flat::operator<(Point@geo.flat) const",
        "Box@geo.flat<char, 2>::put(char, Box@geo.flat<Point@geo.flat, 2>)",
        "plane::join@geo.flat(plane::Line@geo.flat, Point@geo.flat, plane::Line@geo.flat*, Point@geo.flat const&)",
    ] {
        let message = format!("undefined reference to '{name}'");
        assert!(ran.stderr.contains(&message), "{}", ran.stderr);
    }
}

#[test]
fn the_library_is_imported_beside_glibcs_headers() {
    if has_file("/usr/include/pthread.h") {
        let source = "#include <pthread.h>\nimport std.compat;\nint EOF;\nint main() { std::printf(\"%g\", sqrt(4.0f) + !pthread_self()); }";
        Folder::with(&[("a.cpp", source)])
            .run("minicpp run a.cpp")
            .prints("2");
    }
}

#[test]
fn mistakes_are_named() {
    let folder = Folder::with(&[
        ("a.cppm", "export module a;\nimport b;"),
        ("b.cppm", "export module b;\nimport a;"),
    ]);
    for (source, message) in [
        (
            "import a;",
            "b.cppm:2:1: error: a module cannot import itself: a imports b imports a",
        ),
        (
            "import c;",
            "main.cpp:1:1: error: cannot find the module 'c'",
        ),
        ("module c;", "cannot find the module 'c'"),
        (
            "import :part;",
            "a partition is imported only by its own module",
        ),
        ("import std\nint x;", "main.cpp:1:11: error: expected ';'"),
        ("int x;\nexport module c;", "must come first"),
    ] {
        folder.write("main.cpp", source);
        folder.run("minicpp check main.cpp").fails(1, message);
    }
    folder
        .run("minicpp check -std=c++17 a.cppm")
        .fails(1, "modules need -std=c++20");
}

#[test]
fn older_programs_keep_the_words_as_names() {
    let source = "struct module {};\nmodule first;\nint import;\nint main() {\nimport = 0;\nreturn import;\n}";
    Folder::with(&[("a.cpp", source)])
        .run("minicpp run a.cpp")
        .prints("");
}

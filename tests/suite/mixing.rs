//! Programs, shared libraries and plug-ins that minicpp and g++ built between them.

use crate::support::{Folder, ROOT, has_file, has_tool};

const PAIRS: [(&str, &str); 3] = [
    ("minicpp", "minicpp"),
    ("minicpp", "g++"),
    ("g++", "minicpp"),
];

#[test]
fn casts_and_exceptions_cross_to_a_shared_library() {
    if !has_tool("g++") {
        return;
    }
    let sources = format!("{ROOT}/tests/interop");
    for (program, library) in PAIRS {
        Folder::with(&[])
            .run(&format!(
                "{library} -shared -fPIC '{sources}/library.cpp' -o libshapes.so && \
                 {program} '{sources}/client.cpp' -L. -lshapes -Wl,-rpath,. && ./a.out"
            ))
            .prints(include_str!("../interop/expected.stdout"));
    }
}

#[test]
fn casts_exceptions_and_hooks_cross_to_a_plug_in() {
    if !has_tool("g++") || !has_file("/usr/include/dlfcn.h") {
        return;
    }
    let sources = format!("{ROOT}/tests/interop");
    for (host, plug_in) in PAIRS {
        for (flags, exported) in [("-O2", 0), ("-O2 -rdynamic", 1)] {
            Folder::with(&[])
                .run(&format!(
                    "{plug_in} -shared -fPIC '{sources}/plug_in.cpp' -o plug_in.so && \
                     {host} {flags} '{sources}/host.cpp' && ./a.out"
                ))
                .prints(&format!(
                    "loaded\nexported {exported}\nacross 1, down 0\nhost caught: jammed\nplug-in caught: empty\n\
                     hooked 0 7\nunloaded\nend\n"
                ));
        }
    }
}

#[test]
fn a_library_type_never_crosses_to_gxx() {
    if !has_tool("g++") {
        return;
    }
    // The shared declaration, its definition, and its use.
    let cases = [
        (
            "std::map<int, int> f();",
            "std::map<int, int> f() { return {}; }",
            "f();",
        ),
        ("std::string f();", "std::string f() { return {}; }", "f();"),
        ("void f(std::string);", "void f(std::string) {}", "f({});"),
        (
            "extern std::shared_ptr<int> p;",
            "std::shared_ptr<int> p;",
            "p.reset();",
        ),
        (
            "struct S { S* next; std::map<int, int> m; }; void f(S*);",
            "void f(S*) {}",
            "f(nullptr);",
        ),
        (
            "struct S { virtual std::map<int, int> m() = 0; }; extern \"C\" S* f();",
            "S* f() { delete new volatile int; return nullptr; }",
            "f();",
        ),
    ];
    let folder = Folder::with(&[]);
    for (declaration, definition, statement) in cases {
        let shared =
            format!("#include <map>\n#include <memory>\n#include <string>\n{declaration}\n");
        folder.write("library.cpp", format!("{shared}{definition}"));
        folder.write("main.cpp", format!("{shared}int main() {{ {statement} }}"));
        folder
            .run("g++ -c library.cpp && minicpp -c main.cpp && minicpp main.o library.o")
            .fails(
                1,
                "build every file with -stdlib=libstdc++, or library.o with minicpp's library",
            );
    }
    folder
        .run("ar rcs libshapes.a library.o && minicpp -c main.cpp && minicpp main.o -L. -lshapes")
        .fails(1, "between main.o and ./libshapes.a(library.o)");
}

#[test]
fn libstdcxx_is_used_if_asked_for_or_needed() {
    if !has_tool("g++") {
        return;
    }
    let shared = "#include <string>\n#include <vector>\nstd::vector<std::string> twice(const std::string& word)";
    let main =
        "#include <iostream>\nint main() { for (auto& word : twice(\"ho\")) std::cout << word; }";
    let folder = Folder::with(&[
        (
            "library.cpp",
            &format!("{shared} {{ return {{word, word}}; }}"),
        ),
        ("main.cpp", &format!("{shared};\n{main}")),
        (
            "extension.cpp",
            "#include <ext/numeric_traits.h>\nint main() { return __gnu_cxx::__numeric_traits<int>::__digits - 31; }",
        ),
    ]);
    folder
        .run("g++ -c library.cpp && minicpp run main.cpp library.o")
        .prints("hoho");
    folder
        .run("ar rc libtwice.a library.o && minicpp run main.cpp -L. -ltwice")
        .prints("hoho");
    folder
        .run("minicpp -stdlib=libstdc++ -c main.cpp && minicpp run main.o library.o")
        .prints("hoho");
    folder
        .run("minicpp -c library.cpp && minicpp main.o library.o")
        .fails(1, "-stdlib=libstdc++");
    folder.run("minicpp run extension.cpp").prints("");
    folder
        .run("minicpp -c extension.cpp")
        .fails(1, "pass -stdlib=libstdc++");
}

#[test]
fn units_share_a_header_whose_guard_is_not_its_first_line() {
    if !has_tool("g++") {
        return;
    }
    let roots = "module;\n#include <cmath>\n#include <cstdlib>\n#include <stddef.h>\nexport module roots;\n\
        import std;\nexport double root(double x) { return std::sqrt(std::abs(x)); }";
    let main = "#include <cmath>\nimport std;\nimport roots;\n\
        int main() { std::cout << root(-4) << std::cbrt(27.0f); }";
    Folder::with(&[("roots.cppm", roots), ("main.cpp", main)])
        .run("minicpp run -stdlib=libstdc++ main.cpp roots.cppm")
        .prints("23");
}

#[test]
fn gxx_may_use_its_own_library_and_c_may_hold_a_pointer_to_ours() {
    if !has_tool("g++") {
        return;
    }
    let main = r#"#include <string>
        struct Named { std::string name; };
        extern "C" Named* same(Named*);
        int digits(int);
        int main() { Named one{"one"}; return same(&one)->name.size() != digits(123); }"#;
    Folder::with(&[
        ("main.cpp", main),
        (
            "same.c",
            "struct Named; struct Named* same(struct Named* named) { return named; }",
        ),
        (
            "digits.cpp",
            "#include <string>\nint digits(int number) { return std::to_string(number).size(); }",
        ),
    ])
    .run("cc -c same.c && g++ -c digits.cpp && minicpp run main.cpp same.o digits.o")
    .prints("");
}

#[test]
fn an_object_of_another_minicpp_must_be_rebuilt() {
    let folder = Folder::with(&[("a.cpp", "int main() {}")]);
    folder.run("minicpp -c a.cpp && minicpp a.o").prints("");
    folder
        .run("LC_ALL=C sed -i 's/minicpp version ./minicpp version x/' a.o && minicpp a.o")
        .fails(1, "a.o was built by another version of minicpp; rebuild it");
}

//! Programs of several files, with and without `make`.

use crate::support::{Folder, has_tool};

const MAKEFILE: &str = "\
CXXFLAGS = -std=c++17 -Wall -Wextra -O2 -MMD -MP -Iinclude
OBJECTS = main.o square.o
shapes: $(OBJECTS)
\t$(CXX) $(LDFLAGS) $^ -o $@
-include $(OBJECTS:.o=.d)
";

fn project() -> Folder {
    Folder::with(&[
        ("Makefile", MAKEFILE),
        (
            "include/shape.h",
            "#pragma once\nconst int side = 3;\nstruct Shape { virtual int area() const; };\nShape* square();\n",
        ),
        (
            "main.cpp",
            "#include <cstdio>\n#include \"shape.h\"\nint main() {\n  std::printf(\"%d\", square()->area());\n}\n",
        ),
        (
            "square.cpp",
            "#include \"shape.h\"\nint Shape::area() const { return 0; }\n\
             struct Square : Shape { int area() const override { return side * side; } } one;\nShape* square() { return &one; }\n",
        ),
    ])
}

#[test]
fn make_builds_in_parallel_and_follows_headers() {
    if !has_tool("make") {
        return;
    }
    let folder = project();
    folder
        .run("make -s -j2 CXX=minicpp && ./shapes && make -q")
        .prints("9");
    assert_eq!(
        folder.read("main.d"),
        "main.o: main.cpp \\\n  include/shape.h\ninclude/shape.h:\n"
    );
    folder.write(
        "include/shape.h",
        folder.read("include/shape.h").replace('3', "4"),
    );
    folder
        .run("make -s -W include/shape.h CXX=minicpp && ./shapes")
        .prints("16");
}

#[test]
fn sources_objects_and_archives_mix() {
    let folder = project();
    folder
        .run("minicpp run -Iinclude main.cpp square.cpp include/shape.h")
        .prints("9");
    folder
        .run("minicpp -Iinclude -c square.cpp && minicpp run -Iinclude main.cpp square.o")
        .prints("9");
    if has_tool("ar") {
        folder
            .run("ar rcs libshapes.a square.o && minicpp run -Iinclude main.cpp -L. -lshapes")
            .prints("9");
    }
}

#[test]
fn link_errors_name_the_function_and_its_place() {
    let folder = project();
    folder.write("empty.cpp", "\n");
    folder
        .run("minicpp -Iinclude empty.cpp main.cpp")
        .fails(1, "main.cpp:4:");
    folder
        .run("minicpp -Iinclude main.cpp")
        .fails(1, "square()");
    folder
        .run("cp square.cpp copy.cpp; minicpp -Iinclude main.cpp square.cpp copy.cpp")
        .fails(1, "in both square.cpp and copy.cpp");
}

#[test]
fn one_run_reports_on_every_file() {
    let folder = Folder::with(&[("a.cpp", "int a = b;"), ("b.cpp", "int b = a;")]);
    let errors = folder.run("minicpp a.cpp b.cpp").stderr;
    assert!(
        errors.contains("a.cpp:1:9: error") && errors.contains("b.cpp:1:9: error"),
        "{errors}"
    );
}

#[test]
fn link_errors_give_the_usual_cause() {
    let cases = [
        (
            "struct S { static int count; }; int main() { return S::count; }",
            "'S::count'",
            "a static member",
        ),
        (
            "struct S { virtual ~S() = 0; }; struct T : S {} t; int main() {}",
            "'S::~S()'",
            "even if it is pure",
        ),
        (
            "template <class T> struct S { void f(T); }; int main() { S<int>().f(1); }",
            "'S<int>::f(int)'",
            "the header",
        ),
        (
            "#include <map>\n#include <string>\nvoid f(std::map<int, std::string>&);\nauto p = f; int main() { return !p; }",
            "'f(std::map<int, std::string>&)'",
            "none of the files",
        ),
    ];
    for (source, name, cause) in cases {
        let errors = Folder::with(&[("a.cpp", source)])
            .run("minicpp -O0 -c a.cpp && minicpp a.o")
            .stderr;
        assert!(errors.contains(name) && errors.contains(cause), "{errors}");
    }
    let folder = Folder::with(&[
        ("a.cpp", "int count;\nint main() {}"),
        ("b.cpp", "int count;"),
    ]);
    folder
        .run("minicpp a.cpp b.cpp")
        .fails(1, "mark it 'inline'");
    folder
        .run("minicpp a.cpp -lmissing")
        .fails(1, "cannot find the library of '-lmissing'");
}

#[test]
fn a_run_path_finds_a_shared_library() {
    let folder = Folder::with(&[
        ("answer.c", "int answer(void) { return 42; }"),
        (
            "main.cpp",
            "extern \"C\" int answer();\nint main() { return answer() - 42; }",
        ),
    ]);
    folder
        .run("cc -shared -fPIC answer.c -o libanswer.so && minicpp run main.cpp -L. -lanswer -Wl,-rpath,.")
        .prints("");
}

#[test]
fn diagnostics_come_in_the_order_of_the_files() {
    let slow = "#include <regex>\nbool found = std::regex_match(\"a\", std::regex(\"a\"));\nint a = first;";
    let folder = Folder::with(&[("slow.cpp", slow), ("quick.cpp", "int b = second;")]);
    let errors = folder.run("minicpp slow.cpp quick.cpp").stderr;
    let places = ["slow.cpp:3:", "quick.cpp:1:"].map(|place| errors.find(place).unwrap());
    assert!(places.is_sorted(), "{errors}");
}

#[test]
fn one_command_inlines_across_files() {
    let folder = project();
    folder
        .run("minicpp -O2 -Iinclude main.cpp square.cpp && ./a.out && ! grep -q _Z6squarev a.out")
        .prints("9");
}

#[test]
fn merged_files_keep_their_own_statics_and_share_inline_ones() {
    let header = "#include <cstdio>\ninline int& shared() { static int count; return count; }\n\
                  static int own; static int next() { return ++own + 10 * ++shared(); }\n";
    let folder = Folder::with(&[
        ("count.h", header),
        (
            "a.cpp",
            "#include \"count.h\"\nint a = next(); __attribute__((weak)) int pick() { return 1; }",
        ),
        (
            "b.cpp",
            "#include \"count.h\"\nint b = next(), pick(); extern int a;\n\
             int main() { std::printf(\"%d %d %d\", a, b, pick()); }",
        ),
        ("strong.cpp", "int pick() { return 2; }"),
    ]);
    folder.run("minicpp run -O2 a.cpp b.cpp").prints("11 21 1");
    folder
        .run("minicpp run -O2 b.cpp a.cpp strong.cpp")
        .prints("21 11 2");
}

#[test]
fn one_file_may_patch_the_vtable_of_another() {
    let folder = project();
    folder.write(
        "hook.cpp",
        "#include <cstdio>\n#include <sys/mman.h>\n#include \"shape.h\"\n\
         int seven(const Shape*) { return 7; }\n\
         int main() {\n  Shape plain; Shape* shape = &plain;\n  void** slots = *(void***)shape;\n\
         mprotect((void*)((long)slots & -4096), 4096, PROT_READ | PROT_WRITE);\n\
         slots[0] = (void*)seven;\n  std::printf(\"%d %d\", shape->area(), square()->area());\n}\n",
    );
    folder
        .run("minicpp run -O2 -Iinclude square.cpp hook.cpp")
        .prints("7 9");
}

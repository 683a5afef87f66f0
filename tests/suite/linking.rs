//! The order of inputs, the linker's flags, and shared libraries.

use crate::support::{Folder, has_tool};

/// A file that prints its name as its objects are initialised.
fn announcing(name: &str) -> String {
    format!("#include <cstdio>\nstatic int announced = std::printf(\"{name} \");\n")
}

#[test]
fn files_are_initialised_in_the_order_of_the_command_line() {
    let main = announcing("main") + "int main() {}";
    let folder = Folder::with(&[("main.cpp", &main), ("data.cpp", &announcing("data"))]);
    folder
        .run("minicpp -c data.cpp && minicpp run data.o main.cpp")
        .prints("data main ");
    folder
        .run("minicpp run main.cpp data.o")
        .prints("main data ");
    if has_tool("ar") {
        folder
            .run("ar rcs libdata.a data.o && minicpp run main.cpp -L. -ldata")
            .prints("main ");
        folder
            .run("LIBRARY_PATH=. minicpp run -Wl,--whole-archive -ldata -Wl,--no-whole-archive main.cpp")
            .prints("data main ");
    }
}

#[test]
fn an_unused_shared_library_is_kept_only_if_asked() {
    let folder = Folder::with(&[
        ("main.cpp", "int main() {}"),
        ("data.cpp", &announcing("data")),
    ]);
    folder
        .run("minicpp -shared data.cpp -o libdata.so && minicpp run main.cpp -L. -ldata")
        .prints("");
    folder
        .run("minicpp run main.cpp -Wl,--no-as-needed -L. -ldata -Wl,-rpath -Wl,.")
        .prints("data ");
}

#[test]
fn what_a_shared_library_lacks_fails_the_programs_link() {
    let folder = Folder::with(&[
        (
            "shapes.cpp",
            "int missing(); int area() { return missing(); }",
        ),
        ("main.cpp", "int area(); int main() { return area(); }"),
        ("missing.cpp", "int missing() { return 0; }"),
    ]);
    folder
        .run("minicpp -shared -Wl,--no-undefined shapes.cpp")
        .fails(1, "undefined reference to 'missing()'");
    folder
        .run("minicpp -shared shapes.cpp -o libshapes.so && minicpp main.cpp ./libshapes.so")
        .fails(1, "undefined reference to 'missing()' in libshapes.so");
    folder
        .run("minicpp run main.cpp missing.cpp ./libshapes.so")
        .prints("");
}

#[test]
fn a_shared_library_has_the_programs_streams_and_passes_library_types() {
    let library = r#"#include <iostream>
        #include <map>
        #include <string>
        thread_local int calls;
        std::map<std::string, int> count(const std::string& word) { std::cout << 255 << ' '; return {{word, ++calls}}; }"#;
    let main = r#"#include <iostream>
        #include <map>
        #include <string>
        extern thread_local int calls;
        std::map<std::string, int> count(const std::string&);
        int main() { calls = 9; std::cout << std::hex << count("word").at("word"); }"#;
    Folder::with(&[("count.cpp", library), ("main.cpp", main)])
        .run("minicpp -fPIC -c count.cpp && minicpp -shared count.o -o libcount.so && minicpp run main.cpp ./libcount.so")
        .prints("ff a");
}

#[test]
fn linker_flags_are_obeyed() {
    let source = r#"#include <cstdio>
        extern "C" int __wrap_rand() { return 4; }
        extern "C" int rand();
        int main() { std::printf("%d %d", rand(), (long)&__wrap_rand < 1L << 32); }"#;
    let folder = Folder::with(&[("a.cpp", source)]);
    folder
        .run("minicpp run a.cpp -Xlinker --wrap=rand")
        .prints("4 0");
    folder
        .run("minicpp run a.cpp -Wl,--wrap,rand -no-pie -z now -latomic")
        .prints("4 1");
    folder
        .run("minicpp -s a.cpp && ! grep -q symtab a.out")
        .prints("");
}

#[test]
fn gccs_libraries_can_be_linked_statically() {
    if has_tool("g++") {
        Folder::with(&[("a.cpp", "int main() { try { throw 1; } catch (int) {} }")])
            .run("minicpp -static-libgcc -static-libstdc++ -rdynamic a.cpp && ./a.out && ! ldd a.out | grep 'gcc_s\\|stdc++'")
            .prints("");
    }
}

#[test]
fn a_program_may_have_more_files_than_can_be_open() {
    let folder = Folder::with(&[("main.cpp", "int main() {}")]);
    (0..60).for_each(|number| folder.write(&format!("{number}.cpp"), format!("int v{number};")));
    folder
        .run("ulimit -n 32 && minicpp -c 1*.cpp && rm 1*.cpp && minicpp run *.cpp *.o")
        .prints("");
}

#[test]
fn run_needs_no_temporary_folder() {
    Folder::with(&[("a.cpp", &(announcing("ran") + "int main() {}"))])
        .run("TMPDIR=missing minicpp run a.cpp")
        .prints("ran ");
}

#[test]
fn a_shared_library_exports_only_what_is_visible() {
    let library = r#"#define SHOWN __attribute__((visibility("default")))
        int plain() { return 0; }
        SHOWN int shown();
        int shown() { return plain(); }
        struct SHOWN Open { virtual void member(); static int count; __attribute__((visibility("hidden"))) void secret(); };
        void Open::member() {} void Open::secret() {} int Open::count;
        namespace api SHOWN { int inside; }
        namespace api { int outside; }
        #pragma GCC visibility push(default)
        int pushed;
        #pragma GCC visibility pop
        int popped;"#;
    let folder = Folder::with(&[("a.cpp", library)]);
    let exported = |flags: &str| {
        folder
            .run(&format!("minicpp {flags} -c a.cpp && minicpp -shared a.o"))
            .prints("");
        let bytes = std::fs::read(folder.path("a.out")).unwrap();
        let exports = object::Object::exports(&object::File::parse(&*bytes).unwrap()).unwrap();
        let names = exports
            .iter()
            .map(|symbol| minicpp::link::demangle(str::from_utf8(symbol.name()).unwrap()));
        let mut names: Vec<_> = names.filter(|name| !name.contains(' ')).collect();
        names.sort();
        names.join(" ")
    };
    assert_eq!(
        exported("-fvisibility=hidden"),
        "Open::count Open::member() api::inside pushed shown()"
    );
    assert_eq!(
        exported(""),
        "Open::count Open::member() api::inside api::outside plain() popped pushed shown()"
    );
}

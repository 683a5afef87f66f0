//! CMake, Meson, ccache and editors, which ask a compiler about itself.

use crate::support::{Folder, MINICPP, has_file, has_tool};

/// A shared library, a static one that uses threads, and a program.
fn project(build_file: &str, text: &str) -> Folder {
    Folder::with(&[
        (build_file, text),
        ("headers/early.h", "#include <vector>\n"),
        ("common.h", "#include <iostream>\n#include <string>\n"),
        (
            "shape.h",
            "#include <string>\nstruct Shape { virtual std::string name() const; };\nint sides();\n",
        ),
        (
            "shape.cpp",
            "#include \"shape.h\"\nstd::string Shape::name() const { return \"square\"; }\n",
        ),
        (
            "sides.cpp",
            "#include <pthread.h>\nint sides() {\n  pthread_t thread; void* result;\n\
             pthread_create(&thread, nullptr, [](void*) { return (void*)4; }, nullptr);\n\
             pthread_join(thread, &result);\n  return (long)result;\n}\n",
        ),
        (
            "main.cpp",
            "#include <iostream>\n#include \"shape.h\"\nint main() { std::cout << Shape().name() << sides(); }\n",
        ),
    ])
}

#[test]
fn cmake_probes_finds_and_builds() {
    if !has_tool("cmake") || !has_tool("make") || !has_file("/usr/include/zlib.h") {
        return;
    }
    let lists = r#"cmake_minimum_required(VERSION 3.16)
        project(shapes CXX)
        if(NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
          message(FATAL_ERROR "the probe of the ABI failed")
        endif()
        find_library(MATH m REQUIRED)
        find_package(Threads REQUIRED)
        find_package(ZLIB REQUIRED)
        add_library(shape SHARED shape.cpp)
        add_library(sides STATIC sides.cpp)
        add_executable(main main.cpp)
        target_compile_features(main PRIVATE cxx_std_17)
        target_precompile_headers(main PRIVATE common.h)
        target_link_libraries(main shape sides Threads::Threads ZLIB::ZLIB ${MATH})"#;
    project("CMakeLists.txt", lists)
        .run("(CXX=minicpp cmake -B out -DCMAKE_BUILD_TYPE=Release && cmake --build out) >&2 && out/main")
        .prints("square4");
}

#[test]
fn meson_probes_finds_and_builds() {
    if !has_tool("meson") || !has_file("/usr/include/pthread.h") {
        return;
    }
    let build = "project('shapes', 'cpp', default_options: ['cpp_std=c++17', 'warning_level=3'])
compiler = meson.get_compiler('cpp')
assert(compiler.sizeof('long') == 8 and compiler.has_header('vector'))
libraries = [shared_library('shape', 'shape.cpp'), static_library('sides', 'sides.cpp')]
executable('main', 'main.cpp', cpp_pch: 'headers/early.h', link_with: libraries, dependencies: [dependency('threads'), compiler.find_library('m')])
";
    project("meson.build", build)
        .run("(CXX=minicpp meson setup out && meson compile -C out) >&2 && out/main")
        .prints("square4");
}

#[test]
fn ccache_notices_an_edited_header() {
    if !has_tool("ccache") {
        return;
    }
    let folder = Folder::with(&[("a.cpp", "#include \"a.h\"\nint main() { return STATUS; }")]);
    // ccache distrusts a file that has only just been written.
    let script = "export CCACHE_DIR=$PWD/cache; touch -d yesterday a.cpp
        for status in 1 2 1; do
            echo \"#define STATUS $status\" >a.h; touch -d yesterday a.h
            CCACHE_SLOPPINESS=include_file_ctime ccache minicpp -c a.cpp && minicpp a.o && ./a.out; echo $?
        done
        ccache --print-stats | grep ^direct_cache_hit";
    folder.run(script).prints("1\n2\n1\ndirect_cache_hit\t1\n");
}

#[test]
fn clangd_finds_every_header_by_asking_minicpp() {
    if !has_tool("clangd") || !has_tool("g++") {
        return;
    }
    let folder = Folder::with(&[(
        "a.cpp",
        "#include <cstdlib>\n#include <vector>\nstd::vector<int> numbers(std::rand());\n",
    )]);
    let commands = serde_json::json!([{"directory": folder.path(""), "file": "a.cpp", "arguments": [MINICPP, "-c", "a.cpp"]}]);
    folder.write("compile_commands.json", commands.to_string());
    let log = folder
        .run("clangd --query-driver='**/minicpp' --check=a.cpp 2>&1")
        .succeeds();
    assert!(log.contains("successfully executed"), "{log}");
}

#[test]
fn editors_questions_are_answered() {
    let folder = Folder::with(&[("include/a.h", "")]);
    folder
        .run("minicpp -dumpversion && minicpp -dumpmachine")
        .prints("12\nx86_64-linux-gnu\n");
    let macros = folder
        .run("minicpp -std=c++17 '-DF(a,...)=a' -E -dM -x c++ /dev/null")
        .succeeds();
    for line in [
        "#define __cplusplus 201703L\n",
        "#define __x86_64__ 1\n",
        "#define F(a,...) a\n",
    ] {
        assert!(macros.contains(line), "{macros}");
    }
    folder
        .run("minicpp -Iinclude -E -v -x c++ -")
        .fails(0, "#include <...> search starts here:\n include\n");
    assert!(
        folder
            .run("minicpp -print-search-dirs")
            .succeeds()
            .contains("\nlibraries: =/")
    );
}

//! What the C runtime does when a program goes wrong, and how it shares symbols with a program.

use crate::support::{Folder, has_tool};

/// The shell's status for a program that called `abort`.
const ABORTED: i32 = 134;

fn with_main(body: &str) -> Folder {
    Folder::with(&[("a.cpp", &format!("#include <bits/stdc++.h>\n{body}\n"))])
}

#[test]
fn an_uncaught_exception_is_described_after_the_output() {
    let folder = with_main(
        r#"template <class T> struct Jam : std::runtime_error { Jam() : runtime_error("tray 2") {} };
           int main() { std::cout << "printing\n"; throw Jam<const char*>(); }"#,
    );
    folder
        .run("minicpp a.cpp && (exec ./a.out >log 2>&1); cat log")
        .prints("printing\nterminate called after throwing an instance of 'Jam<char const*>'\n  what():  tray 2\n");
}

#[test]
fn a_pure_virtual_call_stops() {
    with_main(
        "struct Base { Base() { start(); } void start() { run(); } virtual void run() = 0; };
         struct Job : Base { void run() override {} };
         int main() { Job job; }",
    )
    .run("minicpp a.cpp && ./a.out")
    .fails(ABORTED, "pure virtual method called");
}

#[test]
fn a_second_delete_stops() {
    with_main("int main() { int* volatile number = new int; delete number; delete number; }")
        .run("minicpp a.cpp && ./a.out")
        .fails(ABORTED, "double free");
}

#[test]
fn file_streams_survive_globals_named_like_system_calls() {
    let source = r#"#include <fstream>
        int open = 1, close = 2, read = 3, write = 4;
        int main() { std::ofstream("sum") << open + close + read + write; std::ifstream("sum") >> open; return open; }"#;
    Folder::with(&[("a.cpp", source)])
        .run("minicpp -c a.cpp && minicpp a.o && ./a.out; echo $?")
        .prints("10\n");
}

#[test]
fn valgrind_sees_every_block_freed() {
    if has_tool("valgrind") {
        let library = format!("{}/tests/programs/library", crate::support::ROOT);
        for name in [
            "string_random_operations",
            "stream_random_reading",
            "../exceptions/exceptions_as_values",
        ] {
            let check = "valgrind -q --leak-check=full --error-exitcode=9 ./a.out >/dev/null";
            Folder::with(&[])
                .run(&format!(
                    "minicpp '{library}/{name}.cpp' && {check} && echo clean"
                ))
                .prints("clean\n");
        }
    }
}

#[test]
fn a_preloaded_allocator_gets_every_block_back() {
    // Like tcmalloc, it defines glibc's own names too. What lies before its blocks looks like a header of another size.
    let allocator = r#"#include <stddef.h>
        #include <string.h>
        static _Alignas(16) char heap[1 << 20], *next = heap;
        int frees;
        void* malloc(size_t size) { next += 16; ((size_t*)next)[-1] = 64; char* block = next; next += (size + 15) & -16; return block; }
        void* __libc_malloc(size_t) __attribute__((alias("malloc")));
        void* calloc(size_t count, size_t size) { return malloc(count * size); }
        void* realloc(void* old, size_t size) { return old ? memmove(malloc(size), old, size) : malloc(size); }
        void free(void* block) { frees += block != NULL; }"#;
    let source = r#"extern "C" __attribute__((weak)) int frees_so_far();
        int main() { int before = frees_so_far(); for (int i = 0; i < 5; i++) { char* volatile block = new char; delete block; }
                     return frees_so_far() - before; }"#;
    let allocator = format!("{allocator}\nint frees_so_far(void) {{ return frees; }}");
    Folder::with(&[("allocator.c", &allocator), ("a.cpp", source)])
        .run("cc -shared -fPIC allocator.c -o allocator.so && minicpp a.cpp && LD_PRELOAD=./allocator.so ./a.out; echo $?")
        .prints("5\n");
}

//! Where headers are found, and how the system's mix with the built-in ones.

use minicpp::preprocess::Standard;

use crate::support::{Folder, ROOT, has_file};

const GLIBC: &str = "/usr/include/features.h";

#[test]
fn folders_are_searched_in_the_order_of_their_kinds() {
    let folder = Folder::with(&[
        ("angled.cpp", "#include <x.h>"),
        ("quoted.cpp", "#include \"x.h\""),
    ]);
    for name in ["quote", "user", "path", "system", "after"] {
        let next = "#if __has_include_next(<x.h>)\n#include_next <x.h>\n#endif";
        folder.write(&format!("{name}/x.h"), format!("{name}\n{next}\n"));
    }
    let command =
        "CPATH=path minicpp -E -P -idirafter after -isystem system -I system -I user -iquote quote";
    folder
        .run(&format!("{command} angled.cpp"))
        .prints("user\npath\nsystem\nafter\n");
    folder
        .run(&format!("{command} quoted.cpp"))
        .prints("quote\nuser\npath\nsystem\nafter\n");
}

#[test]
fn a_forced_include_sees_every_macro_of_the_command_line() {
    Folder::with(&[("config.h", "LEVEL __cplusplus __GNUC__\n"), ("a.cpp", "")])
        .run("minicpp -E -P -std=c++17 -include config.h -DLEVEL=3 a.cpp")
        .prints("3 201703L 12\n");
}

#[test]
fn system_headers_get_no_warnings_and_only_some_rules_for_make() {
    let warned = "inline int f(int x) { if (x) return 1; }\n";
    let folder = Folder::with(&[
        ("lib/x.h", warned),
        ("marked.h", &format!("#pragma GCC system_header\n{warned}")),
        ("a.cpp", "#include <x.h>\nint main() { return f(1); }"),
        (
            "b.cpp",
            "#include \"marked.h\"\nint main() { return f(1); }",
        ),
    ]);
    folder
        .run("minicpp -Werror -I lib a.cpp")
        .fails(1, "x.h:1:");
    folder
        .run("minicpp -Werror -isystem lib a.cpp 2>&1 && minicpp -Werror b.cpp 2>&1")
        .prints("");
    folder
        .run("minicpp -MM -isystem lib a.cpp && minicpp -M -isystem lib a.cpp")
        .prints("a.o: a.cpp\na.o: a.cpp \\\n  lib/x.h\n");
}

#[test]
fn line_markers_name_every_file_and_keep_the_lines() {
    let source = format!(
        "#include \"macros.h\"\n#include <x.h>\n\nfour{}fourteen\n#line 70\nseventy\n",
        "\n".repeat(10)
    );
    Folder::with(&[("a.cpp", &source), ("macros.h", "#define M\n"), ("lib/x.h", "\ntwo\n")])
        .run("minicpp -E -isystem lib a.cpp | sed '/^# . \"</d'")
        .prints(
            "# 1 \"a.cpp\"\n# 1 \"a.cpp\" 2\n# 1 \"macros.h\" 1\n# 2 \"a.cpp\" 2\n# 1 \"lib/x.h\" 1 3\n\ntwo\n\
             # 3 \"a.cpp\" 2\n\nfour\n# 14 \"a.cpp\"\nfourteen\n# 70 \"a.cpp\"\nseventy\n",
        );
}

#[test]
fn built_in_and_system_headers_mix_in_any_order() {
    if !has_file(GLIBC) {
        return;
    }
    let mut headers = [
        "ctime",
        "sys/stat.h",
        "csignal",
        "pthread.h",
        "bits/stdc++.h",
        "sys/select.h",
        "stdio.h",
        "unistd.h",
        "math.h",
        "dirent.h",
    ];
    let body = r#"int main() {
        struct stat status;
        std::timespec changed = (stat(".", &status), status.st_mtim);
        sigset_t signals;
        sigemptyset(&signals);
        std::cout << S_ISDIR(status.st_mode) << (changed.tv_sec <= std::time(nullptr)) << pthread_sigmask(SIG_BLOCK, &signals, nullptr);
        std::printf(" %g %d %d\n", std::sqrt(4), std::isnan(NAN), PATH_MAX < INT_MAX);
    }"#;
    for _ in 0..headers.len() {
        headers.rotate_left(1);
        let includes = headers
            .map(|header| format!("#include <{header}>\n"))
            .concat();
        let folder = Folder::with(&[("a.cpp", &(includes + body))]);
        folder
            .run("minicpp run -O2 -D_FORTIFY_SOURCE=2 -I/usr/include a.cpp")
            .prints("110 2 1 1\n");
        if headers[0] == "ctime" {
            folder
                .run("minicpp -E a.cpp -o a.ii && minicpp run a.ii")
                .prints("110 2 1 1\n");
        }
    }
}

#[test]
fn a_file_with_glibcs_headers_links_with_one_that_has_the_built_in_ones() {
    let shared = "#include <csignal>\n#include <cstdio>\n#include <cwchar>\nint f(sigset_t*, FILE*, fpos_t*, mbstate_t*, siginfo_t*)";
    if has_file(GLIBC) {
        Folder::with(&[
            (
                "a.cpp",
                &format!(
                    "#include <sys/stat.h>\n{shared};\nint main() {{ return f(0, 0, 0, 0, 0); }}"
                ),
            ),
            (
                "b.cpp",
                &format!("{shared} {{ return std::puts(\"linked\") < 0; }}"),
            ),
        ])
        .run("minicpp run a.cpp b.cpp")
        .prints("linked\n");
    }
}

#[test]
fn a_rare_c_name_brings_in_glibcs_headers() {
    let folder = Folder::with(&[
        (
            "plain.cpp",
            "#include <cstdio>\n#include <unistd.h>\nint main() { return getpid() < 0; }",
        ),
        (
            "rare.cpp",
            "#include <cstdio>\nint main() { char text[] = \"7\"; std::putchar(std::fgetc(fmemopen(text, 1, \"r\"))); }",
        ),
    ]);
    folder
        .run("minicpp -MD -c plain.cpp && cat plain.d")
        .prints("plain.o: plain.cpp\n");
    if has_file(GLIBC) {
        folder.run("minicpp run rare.cpp").prints("7");
    }
}

/// Audits every C++ header of the built-in library, followed by `text`.
fn audit(text: &str, standard: Option<Standard>) -> (String, Vec<String>) {
    let folder = std::fs::read_dir(format!("{ROOT}/runtime/include")).unwrap();
    let mut names: Vec<_> = folder
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file() && path.extension().is_none())
        .map(|path| format!("#include <{}>\n", path.file_name().unwrap().display()))
        .collect();
    names.sort();
    let source = names.concat() + text;
    let on_large_stack = std::thread::Builder::new().stack_size(256 << 20);
    let audit = on_large_stack.spawn(move || minicpp::audit_library(source.as_bytes(), standard));
    audit.unwrap().join().unwrap()
}

#[test]
fn every_declaration_of_the_library_is_valid_in_each_standard() {
    for standard in [Standard::Cpp11, Standard::Cpp17, Standard::Cpp23] {
        let (errors, _) = audit("", Some(standard));
        assert!(errors.is_empty(), "{standard:?}\n{errors}");
    }
}

#[test]
fn every_class_template_of_the_library_can_be_instantiated_whole() {
    let (errors, missed) = audit(include_str!("library/instances.cpp"), None);
    assert!(errors.is_empty(), "{errors}");
    assert!(missed.is_empty(), "instances.cpp lacks {missed:?}");
}

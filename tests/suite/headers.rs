//! Where headers are found, and how the system's mix with the built-in ones.

use crate::support::Folder;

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

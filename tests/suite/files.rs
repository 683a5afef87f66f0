//! Source files as people save them give the same program, and the same places in messages.

use crate::support::Folder;

const SOURCE: &str = r#"#include <cstdio>
#define GREETING \
    "grüß"
// größer
int main() {
	int zähler = __LINE__;
	std::printf("%s %d %s", GREETING, zähler, R"(a
b)");
#ifdef BROKEN
	zähler += missing;
#endif
}
"#;

fn utf16(bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{}", SOURCE.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(bytes_of)
        .collect()
}

#[test]
fn line_ends_marks_and_spaces_make_no_difference() {
    let variants: [(&str, Vec<u8>); 8] = [
        ("clean.cpp", SOURCE.into()),
        ("windows.cc", SOURCE.replace('\n', "\r\n").into()),
        ("old mac.cxx", SOURCE.replace('\n', "\r").into()),
        ("marked é.C", format!("\u{FEFF}{SOURCE}").into()),
        ("little.cpp", utf16(u16::to_le_bytes)),
        ("big.cpp", utf16(u16::to_be_bytes)),
        ("unfinished.cpp", SOURCE.trim_end().into()),
        (
            "pasted.cpp",
            SOURCE
                .replace('\t', "\u{A0}")
                .replace("int ", "int\u{A0}")
                .into(),
        ),
    ];
    let folder = Folder::with(&[]);
    for (name, bytes) in variants {
        folder.write(name, bytes);
        folder
            .run(&format!("minicpp run '{name}'"))
            .prints("grüß 6 a\nb");
        folder
            .run(&format!("minicpp check -DBROKEN '{name}'"))
            .fails(1, &format!("{name}:10:12: error: "));
    }
}

#[test]
fn bytes_of_other_encodings_pass_through_comments_and_strings() {
    let folder = Folder::with(&[]);
    folder.write("a.cpp", b"#include <cstdio>\n// caf\xE9\nint main() { /* \xC4\xE3 */ std::puts(\"\xE9\xC4\xE3\"); }");
    folder.run("minicpp run a.cpp >output").prints("");
    assert_eq!(
        std::fs::read(folder.path("output")).unwrap(),
        b"\xE9\xC4\xE3\n"
    );
}

#[test]
fn a_header_is_found_beside_its_includer_and_read_once_by_any_path() {
    let folder = Folder::with(&[
        (
            "a.cpp",
            "#include \"lib/b.h\"\n#include \"lib/../lib/c.h\"\n#include \"lib/b.h\"\n#include <vector>\n",
        ),
        (
            "lib/b.h",
            "#ifndef B\n#define B\n#include \"c.h\"\nb\n#endif\n",
        ),
        ("lib/c.h", "#pragma once\nc\n"),
        ("mine/vector", "my vector\n"),
    ]);
    folder
        .run("minicpp -E -P -Imine a.cpp")
        .prints("c\nb\nmy vector\n");
}

#[test]
fn library_macros_behave_as_if_their_headers_were_read() {
    let source = "#undef EOF\n#define INT_MAX 1\nINT_MAX EOF\n#include <climits>\n#include <cstdio>\n\
                  #if INT_MAX > 1 && EOF < 0\nyes\n#endif\n#undef EOF\n#include <cstdio>\nEOF\n";
    Folder::with(&[("a.cpp", source)])
        .run("minicpp -E -P a.cpp | grep -v include")
        .prints("1 EOF\nyes\nEOF\n");
}

//! The commands and flags, and what becomes of inputs and outputs.

use crate::support::Folder;

const HELLO: &str = "#include <cstdio>\nint main() { std::puts(\"hello\"); }\n";
const WARNED: &str = "int f(int x) { if (x) return 1; }\nint main() {}\n";

fn hello() -> Folder {
    Folder::with(&[("src/hello.cpp", HELLO)])
}

#[test]
fn the_executable_is_named_after_the_first_file_or_as_gxx_names_it() {
    let folder = hello();
    folder
        .run("minicpp build src/hello.cpp && ./hello")
        .prints("hello\n");
    folder
        .run("minicpp src/hello.cpp && ./a.out")
        .prints("hello\n");
    folder
        .run("minicpp -Wall -pedantic -std=c++11 -O2 -march=native src/hello.cpp -oother -lm && ./other")
        .prints("hello\n");
    assert_eq!(folder.names(), ["a.out", "hello", "other", "src"]);
}

#[test]
fn a_build_needs_no_other_tool_and_gives_the_same_bytes_each_time() {
    hello()
        .run("m=$(command -v minicpp); PATH= $m src/hello.cpp -o a && PATH= $m src/hello.cpp -o b && cmp a b")
        .prints("");
}

#[test]
fn run_passes_on_arguments_input_and_status_and_leaves_nothing() {
    let source = "#include <cstdio>\nint main(int, char** words) { std::printf(\"%s %c\", words[1], std::getchar()); return 7; }";
    let folder = Folder::with(&[("a.cpp", source)]);
    let ran = folder.run("echo x | TMPDIR=. minicpp run a.cpp -- -O2");
    assert_eq!((ran.status, &*ran.stdout), (Some(7), "-O2 x"));
    assert_eq!(folder.names(), ["a.cpp"]);
}

#[test]
fn macros_and_standards_come_from_flags() {
    let folder = Folder::with(&[
        ("a.cpp", "#include <b.h>\nA B(2) C __cplusplus\n"),
        ("inc/b.h", "found\n"),
    ]);
    folder
        .run("minicpp -E -P -I inc -DA '-DB(x)=x+x' -D C=3 -UC -std=c++14 a.cpp")
        .prints("found\n1 2+2 C 201402L\n");
}

#[test]
fn preprocessed_text_builds_the_same_program() {
    let source =
        "#include <cstdio>\n#define MINUS -\nint main() { std::printf(\"%d\", 1 MINUS-1); }";
    Folder::with(&[("a.cpp", source)])
        .run("minicpp -E a.cpp | minicpp -x c++ - && ./a.out")
        .prints("2");
}

#[test]
fn each_stage_can_be_printed() {
    let folder = Folder::with(&[("a.cpp", "int twice(int n) { return n * 2; }\n")]);
    for stage in ["tokens", "ast", "ir", "opt", "clif", "asm"] {
        assert!(
            folder
                .run(&format!("minicpp emit {stage} a.cpp"))
                .succeeds()
                .contains("twice"),
            "{stage}"
        );
    }
}

#[test]
fn bad_usage_ends_with_status_2() {
    let folder = hello();
    folder
        .run("minicpp biuld src/hello.cpp")
        .fails(2, "'biuld' is neither a command nor a file");
    folder.run("minicpp -O2").fails(2, "no input files");
    folder
        .run("minicpp build src/hello.cpp -o")
        .fails(2, "'-o' needs a value");
    folder
        .run("minicpp build src/hello.cpp -std=c++16")
        .fails(2, "unknown standard");
    folder
        .run("minicpp build src/hello.cpp -funsigned-char")
        .fails(2, "not supported by minicpp: the flag '-funsigned-char'");
}

#[test]
fn warnings_can_be_hidden_or_made_errors() {
    let folder = Folder::with(&[("a.cpp", WARNED)]);
    folder
        .run("minicpp check a.cpp")
        .fails(0, "[-Wreturn-type]");
    folder.run("minicpp check a.cpp -w 2>&1 && minicpp check a.cpp -Wall -Werror -Wno-return-type 2>&1").prints("");
    folder
        .run("minicpp build a.cpp -Werror")
        .fails(1, ": error: ");
    folder
        .run("minicpp build a.cpp -Werror=return-type")
        .fails(1, ": error: ");
    assert_eq!(folder.names(), ["a.cpp"]);
}

#[test]
fn a_diagnostic_has_its_place_an_excerpt_and_a_json_form() {
    let folder = Folder::with(&[("a.cpp", "int a = 2 – 1;\n")]);
    let expected = "\
a.cpp:1:11: error: '–' is a typographic dash, which C++ does not know
 1 | int a = 2 – 1;
   |           ^
  hint: type - instead; word processors and web pages often change it
";
    assert_eq!(folder.run("minicpp check a.cpp").stderr, expected);
    let json: serde_json::Value =
        serde_json::from_str(&folder.run("minicpp check a.cpp --diagnostics json").stderr).unwrap();
    assert_eq!(
        (&json["file"], &json["column"], &json["severity"]),
        (&"a.cpp".into(), &11.into(), &"error".into())
    );
}

#[test]
fn an_input_that_cannot_be_compiled_gets_a_plain_message() {
    let folder = Folder::with(&[
        ("folder.cpp/a", ""),
        ("binary.cpp", "\0\x01"),
        ("notes.txt", "notes"),
    ]);
    folder
        .run("minicpp build missing.cpp")
        .fails(1, "cannot read 'missing.cpp': no such file or directory\n");
    folder
        .run("minicpp build folder.cpp -o out")
        .fails(1, "cannot read 'folder.cpp': is a directory\n");
    folder
        .run("minicpp build binary.cpp")
        .fails(1, "it is a binary file");
    folder
        .run("minicpp build notes.txt")
        .fails(1, "is not a C++ source file");
}

#[test]
fn an_output_that_cannot_be_written_gets_a_plain_message() {
    let folder = hello();
    folder
        .run("minicpp src/hello.cpp -o missing/a")
        .fails(1, "cannot write 'missing/a': no such file or directory\n");
    folder
        .run("minicpp src/hello.cpp -o src")
        .fails(1, "cannot write 'src': is a directory\n");
    folder
        .run("minicpp -c src/hello.cpp -o /dev/full")
        .fails(1, "no space left on device\n");
    folder
        .run("minicpp emit tokens --all src/hello.cpp >/dev/full")
        .fails(1, "cannot write to standard output");
    folder
        .run("trap '' XFSZ; ulimit -f 1; minicpp src/hello.cpp")
        .fails(1, "cannot write 'a.out': file too large\n");
    folder.write("long.cpp", "int a;\n".repeat(10_000));
    folder
        .run("minicpp emit tokens long.cpp | true")
        .fails(0, "cannot write to standard output: broken pipe\n");
    assert_eq!(folder.names(), ["long.cpp", "src"]);
}

#[test]
fn no_source_is_ever_overwritten() {
    let folder = Folder::with(&[
        ("a.cpp", "#include \"a.inc\"\n"),
        ("a.inc", HELLO),
        ("b.cpp", HELLO),
    ]);
    folder
        .run("minicpp build a.cpp -o ./a.cpp")
        .fails(1, "is also an input");
    folder
        .run("minicpp -E a.cpp -o a.inc")
        .fails(1, "is also an input");
    folder
        .run("minicpp -o b.cpp a.cpp")
        .fails(1, "is a source file");
    assert_eq!(
        (&*folder.read("a.inc"), &*folder.read("b.cpp")),
        (HELLO, HELLO)
    );
}

#[test]
fn an_earlier_output_survives_a_failed_build() {
    let folder = Folder::with(&[
        ("good.cpp", HELLO),
        ("bad.cpp", "int main() { ? }"),
        ("unlinked.cpp", "int f(); int main() { f(); }"),
    ]);
    folder
        .run("minicpp good.cpp && ! minicpp bad.cpp && ! minicpp unlinked.cpp && ./a.out")
        .prints("hello\n");
    assert_eq!(
        folder.names(),
        ["a.out", "bad.cpp", "good.cpp", "unlinked.cpp"]
    );
}

#[test]
fn a_running_program_can_be_rebuilt() {
    let source = "#include <cstdlib>\nint main() { return std::system(\"minicpp hello.cpp\"); }";
    Folder::with(&[("a.cpp", source), ("hello.cpp", HELLO)])
        .run("minicpp a.cpp && ./a.out && ./a.out")
        .prints("hello\n");
}

#[test]
fn rules_for_make_never_replace_a_source() {
    let folder = Folder::with(&[("a.cpp", "int a;"), ("b.cpp", "int b;")]);
    folder
        .run("minicpp -MM -o a.cpp b.cpp")
        .fails(1, "would be lost");
    folder
        .run("minicpp -MM -MF a.cpp b.cpp")
        .fails(1, "would be lost");
    assert_eq!(folder.read("a.cpp"), "int a;");
}

#[test]
fn a_misplaced_word_gets_the_right_form() {
    let folder = Folder::with(&[("a.cpp", "int main() {}"), ("b.h", "")]);
    folder
        .run("minicpp run a.cpp first")
        .fails(2, "arguments after '--'");
    folder
        .run("minicpp layout a.cpp b.h")
        .fails(2, "-include FILE");
    assert!(folder.run("minicpp -v").succeeds().starts_with("minicpp "));
}

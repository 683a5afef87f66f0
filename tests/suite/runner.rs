//! `minicpp test`.

use crate::support::Folder;

fn program(body: &str) -> String {
    format!("#include <cstdio>\n#include <cstdlib>\nint main() {{ {body} }}\n")
}

/// Runs the tests, and returns each as "PROGRAM [CASE]: VERDICT".
fn verdicts(folder: &Folder, arguments: &str) -> Vec<String> {
    let ran = folder.run(&format!("minicpp test {arguments} --json report.json"));
    let report: serde_json::Value = serde_json::from_str(&folder.read("report.json")).unwrap();
    assert_eq!(ran.status, Some(i32::from(report["failed"] != 0)));
    let line = |test: &serde_json::Value| {
        let case = test["case"]
            .as_str()
            .map_or(String::new(), |case| format!(" {case}"));
        format!(
            "{}{case}: {}",
            test["program"].as_str().unwrap(),
            test["verdict"].as_str().unwrap()
        )
    };
    report["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}

#[test]
fn each_way_to_fail_has_its_own_verdict() {
    let tests = [
        ("a", program("std::puts(\"hi\");"), "passed"),
        ("b", program("std::puts(\"<ho>\");"), "wrong output"),
        (
            "c",
            program("std::puts(\"hi\"); return 3;"),
            "wrong exit status",
        ),
        ("d", program("std::abort();"), "crashed"),
        (
            "e",
            program("for (volatile int i = 0;;) i = i + 0;"),
            "time limit",
        ),
        (
            "f",
            program("for (;;) std::printf(\"%9999d\", 0);"),
            "output limit",
        ),
        (
            "g",
            program("for (;;) std::printf(\"%p\", new char[1 << 24]);"),
            "memory limit",
        ),
        ("h", program("missing();"), "does not compile"),
        ("i", "#include <omp.h>".into(), "not supported by minicpp"),
        ("j", program("missing(); // error: missing\n"), "passed"),
        (
            "k",
            program("missing(); // error: other words\n"),
            "wrong diagnostics",
        ),
        ("l", program("return 0; // error\n"), "wrong diagnostics"),
    ];
    let folder = Folder::with(&[]);
    for (name, source, _) in &tests {
        folder.write(&format!("t/{name}.cpp"), source);
        folder.write(&format!("t/{name}.out"), "hi\r\n");
    }
    let found = verdicts(
        &folder,
        "t --time-limit 2 --output-limit 1 --memory-limit 100 --junit report.xml",
    );
    assert_eq!(
        found,
        tests.map(|(name, _, verdict)| format!("t/{name}.cpp: {verdict}"))
    );
    assert!(
        folder
            .read("report.xml")
            .contains("-hi\n+&lt;ho&gt;\n</failure>")
    );
    assert!(
        folder
            .read("report.xml")
            .contains("<error type=\"not supported by minicpp\"")
    );
}

#[test]
fn blessing_saves_output_and_status_with_addresses_numbered() {
    let source =
        program("int a, b; std::printf(\"%p %p %p\", &a, &b, &a); return std::getchar() - '0';");
    let folder = Folder::with(&[("a.cpp", &source), ("a.stdin", "4")]);
    assert_eq!(verdicts(&folder, "a.cpp --bless"), ["a.cpp: blessed"]);
    assert_eq!(
        (&*folder.read("a.stdout"), &*folder.read("a.status")),
        ("ADDR1 ADDR2 ADDR1", "4\n")
    );
    assert_eq!(verdicts(&folder, "a.cpp"), ["a.cpp: passed"]);
    std::fs::remove_file(folder.path("a.stdout")).unwrap();
    assert_eq!(verdicts(&folder, "a.cpp"), ["a.cpp: bad test"]);
}

#[test]
fn submissions_are_graded_on_a_folder_of_cases() {
    let folder = Folder::with(&[
        (
            "class/ada/main.cpp",
            "int twice(int);\n#include <cstdio>\nint main() { std::printf(\"%d\", twice(std::getchar() - '0')); }",
        ),
        ("class/ada/twice.cpp", "int twice(int n) { return 2 * n; }"),
        ("class/bo.cpp", &program("std::printf(\"2\"); // error\n")),
        ("class/cy/essay.txt", ""),
        ("cases/1.in", "1"),
        ("cases/1.out", "2"),
        ("cases/2.in", "2"),
        ("cases/2.out", "4"),
    ]);
    let expected = [
        "ada 1: passed",
        "ada 2: passed",
        "bo.cpp 1: passed",
        "bo.cpp 2: wrong output",
        "cy 1: does not compile",
        "cy 2: does not compile",
    ];
    assert_eq!(
        verdicts(&folder, "class --cases cases"),
        expected.map(|line| format!("class/{line}"))
    );
}

#[test]
fn another_compiler_gets_paths_as_text() {
    // This compiler's language is the shell's.
    let folder = Folder::with(&[
        ("t/it's $(a) b.cpp", "#!/bin/sh\necho hi\n"),
        ("t/it's $(a) b.stdout", "hi\n"),
    ]);
    assert_eq!(
        verdicts(&folder, "t --compiler 'install {src} {out}'"),
        ["t/it's $(a) b.cpp: passed"]
    );
    assert_eq!(
        verdicts(&folder, "t --compiler 'kill -SEGV $$; {src} {out}'"),
        ["t/it's $(a) b.cpp: compiler crashed"]
    );
}

#[test]
fn no_process_is_left_behind() {
    let folder = Folder::with(&[("a.stdout", "")]);
    let list = folder.path("processes");
    folder.write(
        "a.cpp",
        format!(
            "#!/bin/sh\nsleep 100 & echo $! >{0}\nsetsid sleep 100 & echo $! >>{0}\nwait\n",
            list.display()
        ),
    );
    assert_eq!(
        verdicts(
            &folder,
            "a.cpp --compiler 'install {src} {out}' --time-limit 1"
        ),
        ["a.cpp: time limit"]
    );
    let survivors = folder
        .read("processes")
        .lines()
        .map(|id| std::path::Path::new("/proc").join(id).exists())
        .collect::<Vec<_>>();
    assert_eq!(survivors, [false, false]);
}

#[test]
fn an_interrupted_run_clears_up_and_reports_nothing() {
    // The program interrupts the runner, which is its parent, and would then go on for long.
    let folder = Folder::with(&[
        ("a.cpp", "#!/bin/sh\nkill -TERM $PPID\nsleep 100\n"),
        ("a.stdout", ""),
    ]);
    let ran = folder.run(
        "TMPDIR=$PWD exec minicpp test a.cpp --compiler 'install {src} {out}' --json report.json",
    );
    assert_eq!((ran.status, &*ran.stdout), (None, ""));
    assert_eq!(folder.names(), ["a.cpp", "a.stdout"]);
}

#[test]
fn a_report_never_replaces_a_test() {
    let folder = Folder::with(&[
        ("a.cpp", "int main() {}"),
        ("b.cpp", "int main() {}"),
        ("b.stdout", ""),
    ]);
    folder
        .run("minicpp test --json a.cpp b.cpp")
        .fails(1, "would replace");
    folder
        .run("minicpp test b.cpp --junit b.stdout")
        .fails(1, "would replace");
    assert_eq!(
        (folder.read("a.cpp"), folder.read("b.stdout")),
        ("int main() {}".into(), "".into())
    );
}

#[test]
fn submissions_find_their_own_headers_and_the_course_files() {
    let folder = Folder::with(&[
        ("course/given.h", "int given();"),
        ("course/given.cpp", "int given() { return 4; }"),
        ("cases/1.out", "4\n"),
        ("all/__MACOSX/._ann", ""),
        (
            "all/ann/include/own.h",
            "#include <cstdio>\n#include \"given.h\"\n",
        ),
        (
            "all/ann/src/main.cpp",
            "#include \"own.h\"\nint main() { std::printf(\"%d \", given()); }",
        ),
    ]);
    let arguments = "all --cases cases --flags '-Icourse course/given.cpp'";
    assert_eq!(verdicts(&folder, arguments), ["all/ann 1: wrong output"]);
    assert_eq!(
        verdicts(&folder, &format!("{arguments} --ignore-trailing-space")),
        ["all/ann 1: passed"]
    );
}

#[test]
fn a_folder_may_be_named_by_dots() {
    let folder = Folder::with(&[
        ("all/a.cpp", "int main() {}"),
        ("all/a.stdout", ""),
        ("all/more/notes.txt", ""),
    ]);
    folder
        .run("cd all && minicpp test . && minicpp test ./ && cd more && minicpp test ..")
        .prints(&"1 passed\n".repeat(3));
}

#[test]
fn only_one_program_can_bless_shared_cases() {
    let folder = Folder::with(&[
        ("all/a.cpp", "int main() {}"),
        ("all/b.cpp", "int main() {}"),
        ("cases/1.out", "4"),
    ]);
    folder
        .run("minicpp test all --cases cases --bless")
        .fails(1, "takes one program");
    assert_eq!(folder.read("cases/1.out"), "4");
}

#[test]
fn cases_may_be_saved_with_a_byte_order_mark_and_hold_folders_of_data() {
    let source = "#include <fstream>\n#include <iostream>\n\
                  int main() { int a = 0, b = 0; std::cin >> a; std::ifstream(\"in/b.cpp\") >> b; std::cout << a + b; }";
    let folder = Folder::with(&[
        ("t/sum.cpp", source),
        ("t/sum.in", "\u{FEFF}1\r\n"),
        ("t/sum.files/in/b.cpp", "2"),
    ]);
    folder.write("t/sum.out", b"\xFF\xFE3\0");
    assert_eq!(verdicts(&folder, "t"), ["t/sum.cpp: passed"]);
    assert_eq!(
        verdicts(&folder, "t --flags -bogus"),
        ["t/sum.cpp: bad test"]
    );
    folder.write("t/sum.out", "4");
    assert!(
        folder
            .run("minicpp test t")
            .stdout
            .contains("the input has carriage returns")
    );
}

#[test]
fn a_report_saved_beside_a_folder_does_not_make_it_one_program() {
    let program = "int main() {}";
    Folder::with(&[
        ("tests/a.cpp", program),
        ("tests/a.stdout", ""),
        ("tests/more/b.cpp", program),
        ("tests/more/b.stdout", ""),
    ])
    .run("minicpp test tests > tests.out; cat tests.out")
    .prints("2 passed\n");
}

#[test]
fn a_fault_and_a_leak_have_verdicts_with_their_reports() {
    let folder = Folder::with(&[
        (
            "class/clean.cpp",
            &program("delete new int; std::puts(\"hi\");"),
        ),
        (
            "class/exits.cpp",
            &program("new int[3]; std::puts(\"hi\"); std::exit(0);"),
        ),
        (
            "class/faulty.cpp",
            &program("int* p = new int[2]; std::puts(\"hi\"); p[2] = 1;"),
        ),
        (
            "class/leaky.cpp",
            &program("new int[3]; std::puts(\"hi\");"),
        ),
        (
            "class/throws.cpp",
            &program("std::fputs(\"error: no\\n\", stderr); throw 1;"),
        ),
        ("class/wrong.cpp", &program("new int; std::puts(\"ho\");")),
        ("cases/1.out", "hi\n"),
    ]);
    let expected = [
        "clean.cpp 1: passed",
        "exits.cpp 1: leak",
        "faulty.cpp 1: fault",
        "leaky.cpp 1: leak",
        "throws.cpp 1: crashed",
        "wrong.cpp 1: wrong output",
    ];
    for flag in ["--checked", "-fsanitize=address"] {
        let found = verdicts(
            &folder,
            &format!("class --cases cases --memory-limit 64 --flags {flag}"),
        );
        assert_eq!(found, expected.map(|line| format!("class/{line}")));
        let report = folder.read("report.json");
        assert!(
            report.contains("\"faulty.cpp:3: error: access out of range"),
            "{report}"
        );
        assert!(
            report.contains("leak: 12 bytes in 1 block allocated here"),
            "{report}"
        );
    }
}

const DIVIDER: &str = "#include <cstdio>\n#include <cstdlib>\n\
    int main(int, char** words) { std::printf(\"%s: %.4f\", words[1], 1 / std::atof(words[2])); }";

fn weighted_cases() -> Folder {
    Folder::with(&[
        ("class/ada/main.cpp", DIVIDER),
        ("class/bo.cpp", "#include <omp.h>"),
        ("class/cy.cpp", "int main() {}"),
        ("cases/1.args", "'a third' 3\r\n"),
        ("cases/1.out", "a third: 0.33333"),
        ("cases/1.weight", "2.5\n"),
        ("cases/2.args", "1000001 4"),
        ("cases/2.out", "1000000: 0.25"),
        ("cases/2.visibility", "after_due_date\n"),
    ])
}

#[test]
fn a_score_counts_weights_and_is_null_for_what_was_not_judged() {
    let folder = weighted_cases();
    let scores = |arguments: &str| {
        verdicts(&folder, &format!("class --cases cases {arguments}"));
        let report: serde_json::Value = serde_json::from_str(&folder.read("report.json")).unwrap();
        let submissions = report["submissions"].as_array().unwrap().iter();
        submissions
            .map(|each| format!("{} of {}", each["score"], each["max_score"]))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        scores("--tolerance 1e-4"),
        ["2.5 of 3.5", "null of 3.5", "0.0 of 3.5"]
    );
    assert_eq!(scores("--tolerance 1e-6")[0], "0.0 of 3.5");
    let text = folder
        .run("minicpp test class --cases cases --tolerance 1e-4")
        .stdout;
    assert!(
        text.contains(" 2.5/3.5  class/ada\n   ?/3.5  class/bo.cpp  (not graded)\n   0/3.5"),
        "{text}"
    );
    folder.write("cases/1.weight", "heavy");
    assert_eq!(
        verdicts(&folder, "class/cy.cpp --cases cases")[0],
        "class/cy.cpp 1: bad test"
    );
}

#[test]
fn gradescope_gets_its_results() {
    let folder = weighted_cases();
    let results = |submission: &str| {
        let ran = folder.run(&format!(
            "minicpp test {submission} --cases cases --tolerance 1e-4 --gradescope results.json"
        ));
        assert_eq!(ran.status, Some(1), "each of them fails a case");
        serde_json::from_str::<serde_json::Value>(&folder.read("results.json")).unwrap()
    };
    let graded = results("class/ada");
    assert_eq!(graded["score"], 2.5);
    assert_eq!(
        graded["tests"][0],
        serde_json::json!({"name": "1", "score": 2.5, "max_score": 2.5, "status": "passed"})
    );
    assert_eq!(graded["tests"][1]["status"], "failed");
    assert_eq!(graded["tests"][1]["visibility"], "after_due_date");
    let ungraded = results("class/bo.cpp");
    assert!(
        ungraded["output"]
            .as_str()
            .unwrap()
            .starts_with("NOT GRADED (not supported by minicpp)")
    );
    assert_eq!(ungraded["tests"][0]["name"], "1 (not graded)");
}

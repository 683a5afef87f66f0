//! The page of `explain --run`, in real Chromium. `tests/views/page/harness.js` has the functions that the scripts use.

use serde_json::{Value, json};

use crate::support::{Folder, ROOT, has_tool};

/// Records a program of the repository, or else one given as text, and checks what `script` returns from its page.
#[track_caller]
fn check(program: &str, script: &str, expected: Value) {
    if !has_tool("chromium") {
        return;
    }
    let source = std::fs::read_to_string(format!("{ROOT}/{program}")).unwrap_or(program.into());
    let harness = include_str!("../views/page/harness.js");
    let folder = Folder::with(&[
        ("main.cpp", &source),
        ("input", "50 30 70\n20 40\n"),
        (
            "test.html",
            &format!(
                "<meta charset=utf-8><body><script>{harness}\nrun(async () => {{ {script} }});</script>"
            ),
        ),
    ]);
    folder
        .run("minicpp explain -w main.cpp --run -o page.html < input")
        .succeeds();
    let browser = "chromium --headless --disable-gpu --disable-background-networking --disable-component-update \
                   --user-data-dir=profile --allow-file-access-from-files --virtual-time-budget=20000 \
                   $([ $(id -u) = 0 ] && echo --no-sandbox)";
    let dump = folder
        .run(&format!("{browser} --dump-dom \"file://$PWD/test.html\""))
        .succeeds();
    let (_, report) = dump
        .split_once(">REPORT ")
        .unwrap_or_else(|| panic!("the script did not finish:\n{dump}"));
    let seen: Value = serde_json::from_str(report.trim_end().trim_end_matches("</html>")).unwrap();
    assert!(
        seen == expected,
        "expected {expected:#}\nbut the page gave {seen:#}"
    );
}

#[test]
fn a_list_shows_its_arrows_and_what_is_unset_dangling_or_leaked() {
    check(
        "tests/views/page/list.cpp",
        "goToLine(19);
         const built = [arrows(), valueOf('sum'), cards('.leaked')];
         goToLine(23);
         const broken = [arrows('.dangling'), valueOf('sum'), cards('.leaked')];
         return [built, broken, await faultsOfLayout('.current', '.gone', '.leaked', '#transcript span')];",
        json!([
            [
                [
                    "head -> Node value 10 next",
                    "last -> Node value 30 next null",
                    "next -> Node value 20 next",
                    "next -> Node value 30 next null",
                ],
                "?",
                [],
            ],
            [
                ["last -> Node deleted at line 22", "next -> Node deleted at line 22", "next -> Node deleted at line 22"],
                "40",
                ["Node leaked value 20 next dangling"],
            ],
            [],
        ]),
    );
}

#[test]
fn a_tree_is_built_from_input_that_shows_as_it_is_read() {
    check(
        "tests/views/page/tree.cpp",
        "goToLine(22);
         const first = [text('#transcript .input'), text('#transcript .unread')];
         goToLine(24);
         const whole = [arrows(), text('#transcript')];
         const faults = await faultsOfLayout('.current', '#transcript span');
         await open();
         for (let time = 0; time < 8; time++) goToLine(13);
         return [first, whole, faults, arrows('.reference').length, cards('.leaked')];",
        json!([
            ["50", "30 70"],
            [
                [
                    "root -> Tree key 50 left right",
                    "left -> Tree key 30 left right",
                    "right -> Tree key 70 left null right null",
                    "left -> Tree key 20 left null right null",
                    "right -> Tree key 40 left null right null",
                ],
                "50 30 70\nadded 50\nadded 30\nadded 70\n20 40\nadded 20\nadded 40",
            ],
            [],
            3,
            [],
        ]),
    );
}

#[test]
fn a_virtual_call_lights_its_way_from_a_vector_of_unique_pointers() {
    check(
        "tests/views/page/zoo.cpp",
        "goToLine(37);
         press('v');
         return [arrows(), cards('.entry.lit'), all('.cell.vptr.lit').map((cell) => cell.closest('.base').dataset.name),
                 text('#narration'), await faultsOfLayout('.entry.lit', '#transcript span')];",
        json!([
            [
                "0 -> Animal vptr name \"Rex\"",
                "1 -> Animal vptr name \"Dot\"",
                "flyer -> Flyer vptr height 30",
                "vptr -> [0] Dog::~Dog()",
                "vptr -> [0] Duck::~Duck()",
                "vptr -> [0] thunk: this -= 40 Duck::land()",
            ],
            ["[0] thunk: this -= 40 Duck::land()"],
            ["Flyer"],
            "Virtual call of Flyer::land(). The vptr leads to the vtable for Flyer in Duck, whose slot 0 holds a thunk \
             that moves this by -40 bytes and calls Duck::land().",
            [],
        ]),
    );
}

#[test]
fn a_recursion_is_stepped_into_over_and_out_of() {
    check(
        "tests/views/page/recursion.cpp",
        "for (let time = 0; time < 4; time++) goToLine(7);
         const deepest = cards('#stack .card');
         const faults = await faultsOfLayout('.current');
         await open(1366, 768, `#step-${page.getElementById('step').value}`);
         press('o');
         const out = text('#narration');
         press('Home', 'n', 'n');
         const over = [text('.line.lit mark'), valueOf('result')];
         press('p');
         await pause();
         return [deepest, faults, out, over, page.location.hash];",
        json!([
            [
                "calls 4",
                "main() line 12 result ?",
                "factorial(int) line 8 n 4",
                "factorial(int) line 8 n 3",
                "factorial(int) line 8 n 2",
                "factorial(int) line 7 n 1",
            ],
            [],
            "factorial(int) returns 2.",
            [
                "std::printf(\"%ld after %d calls\\n\", result, calls);",
                "24"
            ],
            "#step-2",
        ]),
    );
}

#[test]
fn a_crash_ends_on_its_line_with_its_report_and_all_output() {
    check(
        "tests/views/page/crash.cpp",
        "press('End');
         return [text('.line.faulty .number'), text('#narration strong'), valueOf('amount'), arrows(),
                 texts('#transcript span').slice(0, 2), text('.report').split('\\n')[0],
                 await faultsOfLayout('.current', '.gone', '#transcript .fresh, #transcript span:first-child')];",
        json!([
            "8",
            "The program stopped at line 8: use after delete",
            "5",
            ["savings -> Account deleted at line 14", "account -> Account deleted at line 14"],
            ["left: 70\nonce more", "main.cpp:8: error: use after delete\n  the block of 4 bytes was allocated at \
              main.cpp:12 and deleted at main.cpp:14\n  in withdraw(Account*, int) at main.cpp:8\n  in main() at main.cpp:16"],
            "main.cpp:8: error: use after delete",
            [],
        ]),
    );
}

/// This fails if a field that `src/lower/contents.rs` reads is renamed.
#[test]
fn the_classes_of_the_library_show_what_they_hold() {
    check(
        "tests/views/page/library.cpp",
        "goToLine(46);
         return [cards('.current > .rows > .row'), cards('.temporary'), arrows().slice(0, 4)];",
        json!([
            [
                "title \"a title that is too long for a small buffer\"",
                "word \"title\"",
                "squares size 3, capacity 3 0 1 1 4 2 9",
                "second",
                "flags size 2 0 true 1 false",
                "point 0 0.5 1 2.0",
                "letters size 2 0 'a' 1 'b'",
                "ring size 2 7 8",
                "chain size 2 5 6",
                "primes size 2 2 3",
                "ages size 2 \"Ann\" 31 \"Bo\" 4",
                "found",
                "suits size 1 's' spades",
                "waiting size 1 0 11",
                "weight 0.1",
                "none nullopt",
                "choice holds string \"two\"",
                "both 0 -1 1 true",
                "shared 2 owners",
                "copy 2 owners",
                "unnamed low 5 high -2",
                "literal \"text\"",
                "error",
            ],
            ["out_of_range thrown logic_error exception vptr in the library message_ \"too far\""],
            [
                "second -> 4",
                "found -> \"Bo\" 4",
                "shared -> 42",
                "copy -> 42"
            ],
        ]),
    );
}

#[test]
fn a_vptr_leads_to_the_table_that_it_really_holds() {
    check(
        "examples/patch_vtable.cpp",
        "press('v', 'v', 'v');
         return [arrows('.vptr'), cards('#memory .lit:not(.vptr)')];",
        json!([
            [
                "vptr -> [0] Door::opens_with(int) const",
                "vptr -> hooked(const Door*, int)"
            ],
            ["hooked(const Door*, int)"],
        ]),
    );
}

#[test]
fn notes_light_their_entries_and_stepping_brings_the_player_back() {
    check(
        "struct Device { int serial = 1; virtual ~Device() {} };
         struct Printer : virtual Device {};
         int serial_of(Printer* printer) { return printer->serial; }
         int main() { Printer printer; return serial_of(&printer); }",
        "click('#line-0-3 .note[data-target]');
         const lit = [texts('[data-entry].lit text').slice(0, 3), page.getElementById('memory').hidden];
         click('figure [data-function]');
         const definition = text('.line.lit .number');
         press('ArrowRight');
         return [lit, definition, page.getElementById('memory').hidden];",
        json!([[["[-3]", "-24", "offset to virtual Device = 8"], true], "1", false]),
    );
}

#[test]
fn local_classes_of_one_name_keep_their_own_members() {
    check(
        "int main() {
             { struct Local { int first = 1; } a;
               a.first++; }
             { struct Local { char second = 'x'; } b;
               b.second++; }
         }",
        "goToLine(3);
         const first = cards('.current .row.large');
         goToLine(5);
         return [first, cards('.current .row.large')];",
        json!([["a first 1"], ["b second 'x'"]]),
    );
}

#[test]
fn source_and_output_stay_text() {
    let printed = "</script><script>document.title = 'taken'</script><!-- {{script}}";
    check(
        "tests/views/page/markup.cpp",
        "press('v');
         return [page.title, text('#transcript'), valueOf('text'), text('.vtable h3')];",
        json!([
            "main.cpp: the object model",
            format!("{printed}\nmarkup.cpp:3: construct A#1"),
            format!("\"{printed}\""),
            "vtable for Box<A>",
        ]),
    );
}

#[test]
fn past_the_cap_the_output_and_the_ending_are_still_shown() {
    check(
        "#include <cstdio>
         int main() {
             int total = 0;
             for (int index = 0; index < 100000; index++) total += index % 7;
             std::printf(\"total %d\", total);
             int* nothing = nullptr;
             return *nothing;
         }",
        "await open(1366, 768, '#step-150000');
         const middle = valueOf('index');
         press('End');
         return [middle, texts('#narration > *'), valueOf('total'), texts('#transcript span')[0]];",
        json!([
            "49998",
            [
                "The program stopped at line 7: null pointer dereference",
                "Only the first 200,000 steps and this ending were recorded.",
            ],
            "299995",
            "total 299995",
        ]),
    );
}

//! A flag of g++ is obeyed, or refused by name.

use crate::support::Folder;

#[test]
fn what_cannot_be_obeyed_is_refused() {
    let folder = Folder::with(&[("a.cpp", "int main() {}")]);
    for flag in [
        "-static",
        "-fsanitize=thread",
        "-Werror=conversion",
        "-stdlib=libc++",
        "-pg",
        "-ftrapv",
    ] {
        folder
            .run(&format!("minicpp {flag} a.cpp"))
            .fails(2, &format!("not supported by minicpp: the flag '{flag}'"));
    }
    folder.run("minicpp -Wl,--no-such-flag a.cpp").fails(
        1,
        "not supported by minicpp: the linker's flag '--no-such-flag'",
    );
}

#[test]
fn sanitizers_check_only_what_they_name() {
    let source = "int main(int count, char**) { int hash = 1 << 30; hash = hash * 31 + count; return hash == 0; }";
    let folder = Folder::with(&[("a.cpp", source)]);
    for flags in [
        "-fsanitize=address",
        "-fsanitize=undefined -fwrapv",
        "--checked -fwrapv",
        "-fsanitize=undefined -fno-sanitize=signed-integer-overflow",
    ] {
        folder.run(&format!("minicpp run {flags} a.cpp")).prints("");
    }
    for flags in [
        "--checked",
        "-fsanitize=address,undefined",
        "-fsanitize=signed-integer-overflow",
    ] {
        folder
            .run(&format!("minicpp {flags} a.cpp && ./a.out"))
            .fails(134, "signed overflow");
    }
}

#[test]
fn werror_spares_the_warnings_that_gxx_would_not_give() {
    let source = "struct A { int x, y; A() : y(0), x(0) {} virtual void f() {} };
                  struct B : A { void f() override {} };
                  int main() { B b; A a = b; }";
    let folder = Folder::with(&[("a.cpp", source)]);
    folder
        .run("minicpp check -Werror a.cpp")
        .fails(0, "[-Wslicing]");
    folder
        .run("minicpp check -Wall -Werror a.cpp")
        .fails(1, "a.cpp:1:");
    folder
        .run("minicpp check -Wall -Werror -Wno-reorder a.cpp")
        .fails(0, "[-Wslicing]");
    folder
        .run("minicpp check -Werror -Wslicing a.cpp")
        .fails(1, "a.cpp:3:");
}

#[test]
fn werror_fails_on_what_gxx_gives_unasked() {
    let source = "void* as_pointer(int number) { return (void*)number; }";
    let folder = Folder::with(&[("a.cpp", source)]);
    folder.run("minicpp check a.cpp 2>&1").prints("");
    folder
        .run("minicpp check -Werror a.cpp")
        .fails(1, "[-Wint-to-pointer-cast]");
}

#[test]
fn prefixes_of_paths_can_be_mapped() {
    let folder = Folder::with(&[(
        "src/a.cpp",
        "#include <cstdio>\nint main() { std::puts(__FILE__ \" \" __FILE_NAME__); }",
    )]);
    folder
        .run("minicpp -g -ffile-prefix-map=\"$PWD\"=project \"$PWD/src/a.cpp\" && ./a.out && ! grep -q \"$PWD\" a.out")
        .prints("project/src/a.cpp a.cpp\n");
}

#[test]
fn feature_macros_follow_the_standard() {
    let folder = Folder::with(&[("a.cpp", "__cpp_constexpr __cpp_if_constexpr\n")]);
    folder
        .run("minicpp -E -P -std=c++11 a.cpp")
        .prints("200704L __cpp_if_constexpr\n");
    folder
        .run("minicpp -E -P -std=c++17 a.cpp")
        .prints("201603L 201606L\n");
}

#[test]
fn gxxs_json_is_one_array() {
    let folder = Folder::with(&[
        ("a.cpp", "int f(int x) { if (x) return 1; }\n"),
        ("b.cpp", "int b = name;\n"),
    ]);
    let errors = folder
        .run("minicpp -fdiagnostics-format=json a.cpp b.cpp")
        .stderr;
    let json: serde_json::Value = serde_json::from_str(&errors).unwrap();
    assert_eq!(json[0]["option"], "-Wreturn-type");
    assert_eq!(json[1]["kind"], "error");
    let location = &json[1]["locations"][0];
    assert_eq!(
        location["caret"],
        serde_json::json!({"file": "b.cpp", "line": 1, "column": 9})
    );
    assert_eq!(location["finish"]["column"], 12);
}

#[test]
fn a_response_file_stands_for_its_words() {
    let folder = Folder::with(&[
        ("a b.cpp", "TEXT\n"),
        ("outer", "-E -P\r\n@inner"),
        ("inner", "'-DTEXT=1 2' \"a b.cpp\""),
        ("loop", "@loop"),
    ]);
    folder.run("minicpp @outer").prints("1 2\n");
    folder
        .run("minicpp @loop")
        .fails(2, "nests deeper than the limit");
}

#[test]
fn parts_of_the_language_can_be_turned_off() {
    let recursive = "template <int N> constexpr int depth = depth<N - 1> + 1; template <> constexpr int depth<0> = 0;";
    let counting = "constexpr int count(int n) { return n ? count(n - 1) + 1 : 0; }";
    for (flag, source, message) in [
        (
            "-fno-exceptions",
            "void f() { throw 1; }",
            "'throw' cannot be used with -fno-exceptions",
        ),
        (
            "-fno-exceptions",
            "void f() { try {} catch (...) {} }",
            "'catch' cannot be used",
        ),
        (
            "-fno-rtti",
            "#include <typeinfo>\nauto& type = typeid(int);",
            "'typeid' cannot be used with -fno-rtti",
        ),
        (
            "-fno-rtti",
            "struct A { virtual ~A(); }* a; struct B : A {}* b = dynamic_cast<B*>(a);",
            "'dynamic_cast' cannot",
        ),
        (
            "-ftemplate-depth=20",
            &format!("{recursive} int n = depth<30>;"),
            "more than 20 deep",
        ),
        (
            "-fconstexpr-depth=20",
            &format!("{counting} constexpr int n = count(30);"),
            "limit of 20 nested calls",
        ),
        (
            "-fconstexpr-ops-limit=20",
            &format!("{counting} constexpr int n = count(30);"),
            "limit of 20 steps",
        ),
        (
            "-pedantic-errors",
            "void f(int n) { int numbers[n]; }",
            "an array whose length is not constant is GNU C++",
        ),
        (
            "-Werror=vla",
            "void f(int n) { int numbers[n]; }",
            "[-Wvla]",
        ),
        (
            "-pedantic -Werror",
            "int f() { return ({ 1; }); }",
            "a statement expression",
        ),
        (
            "-pedantic-errors",
            "void f(int n) { switch (n) { case 1 ... 3:; } }",
            "a range of cases",
        ),
    ] {
        let folder = Folder::with(&[("a.cpp", source)]);
        folder.run("minicpp check a.cpp 2>&1").prints("");
        folder
            .run(&format!("minicpp check {flag} a.cpp"))
            .fails(1, message);
    }
    Folder::with(&[(
        "a.cpp",
        &format!("{recursive} {counting} static_assert(depth<4000> == count(4000));"),
    )])
    .run("minicpp check -ftemplate-depth=100000 -fconstexpr-depth=100000 a.cpp")
    .prints("");
}

#[test]
fn without_rtti_a_vtable_has_no_type_info_and_the_library_still_works() {
    let source = "#include <bits/stdc++.h>\nstruct A { virtual ~A() {} };
        int main() { auto a = std::make_shared<A>(); std::cout << !(*reinterpret_cast<void***>(a.get()))[-1]; }";
    Folder::with(&[("a.cpp", source)])
        .run("minicpp run -fno-rtti -fno-exceptions -pedantic-errors a.cpp")
        .prints("1");
}

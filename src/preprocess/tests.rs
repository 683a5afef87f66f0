use std::path::Path;

use super::*;
use crate::lex::boundary::declaration_end;

fn run(source: &str) -> Preprocessed {
    preprocess(Path::new("test.cpp"), source.into(), &Options::default())
}

#[track_caller]
fn check(source: &str, expected: &str) {
    let result = run(source);
    let is_fault =
        |found: &&Diagnostic| !matches!(found.flag(), Some("pedantic" | "literal-suffix"));
    assert_eq!(result.diagnostics.iter().find(is_fault), None);
    let spellings: Vec<&str> = result
        .tokens
        .user_range()
        .map(|index| result.tokens[index].symbol.as_str())
        .collect();
    assert_eq!(spellings.join(" "), expected);
}

#[track_caller]
fn check_error(source: &str, expected: &str) {
    let result = run(source);
    let errors = result.diagnostics.iter().map(|error| {
        format!(
            "{}: {}",
            result.sources.location(error.span).unwrap(),
            error.message
        )
    });
    assert_eq!(errors.collect::<Vec<_>>(), [format!("test.cpp:{expected}")]);
}

#[test]
fn lexes_the_longest_token() {
    check(
        "a+++b<=>c->*d...e.*f<<=1.e+3f-.5",
        "a ++ + b <=> c ->* d ... e .* f <<= 1.e+3f - .5",
    );
    check(
        "a>>=b v<::t> 1'000 u8\"x\"_s L'\\''",
        "a > > = b v < :: t > 1'000 u8\"x\"_s L'\\''",
    );
    check("R\"x(a)\"\r\n)x\" /* ' */ b // \"", "R\"x(a)\"\n)x\" b");
    check("größe\u{A0}变量\u{200B}=1", "größe 变量 = 1");
}

#[test]
fn splices_lines_except_in_raw_strings() {
    check(
        "in\\\nt a; // b \\\r\n c\n\"d\\ \ne\" R\"(f\\\ng)\"",
        "int a ; \"de\" R\"(f\\\ng)\"",
    );
    check_error("a \\\n @", "2:2: stray '@' in the program");
}

#[test]
fn a_macro_is_not_replaced_inside_itself() {
    check("#define a b a\n#define b a\na", "a a");
    check("#define f(x) x f\nf(1)(2)", "1 f ( 2 )");
    check("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g");
    check("#define id(x) x\n#define n id(n\nn)", "n");
}

#[test]
fn arguments_are_expanded_unless_pasted_or_stringized() {
    let macros = "#define N 4\n#define S(x) #x\n#define X(x) S(x)\n#define P(a,b,c) a##b##c\n";
    check(
        &format!("{macros}S(N) X(N) S( a  \"\\n\"+b ) S() X(a>>N)"),
        r#""N" "4" "a \"\\n\"+b" "" "a>>4""#,
    );
    check(&format!("{macros}X(a P(,,)b)"), r#""a b""#);
    check(
        &format!("{macros}P(N,1,2) P(,N,) P(,,) P(x y,,z) P(<,<,=)"),
        "N12 4 x yz <<=",
    );
}

#[test]
fn variadic_macros_drop_their_comma() {
    check(
        "#define f(a,...) g(a,##__VA_ARGS__)\nf(1) f(1,2,(3,4))",
        "g ( 1 ) g ( 1 , 2 , ( 3 , 4 ) )",
    );
    check(
        "#define f(...) 0 __VA_OPT__(,(__VA_ARGS__))\nf() f(1)",
        "0 0 , ( 1 )",
    );
    check("#define f(a,...) g(a,##__VA_ARGS__)\nf(1,)", "g ( 1 , )");
    check("#define f(rest...) rest\nf(1,2)", "1 , 2");
}

#[test]
fn conditions_use_64_bit_arithmetic() {
    let holds = [
        "-1 > 0u",
        "1 << 40 >> 39 == 2",
        "2 >= 2 and not 0",
        "1 || 1/0",
        "0 ? 1/0 : 'a' == 97",
        "!defined X && defined(__GNUC__)",
        "X == 0",
        "__cplusplus == 202002",
        "!__has_include(<no/such.h>)",
    ];
    for condition in holds {
        check(&format!("#if {condition}\nyes\n#else\nno\n#endif"), "yes");
    }
    check(
        "#if 0\n#if 1\ndon't\n#else\n#endif\n#elif 1\na\n#elif 1/0\nb\n#endif",
        "a",
    );
}

#[test]
fn builtin_macros_follow_the_place_of_use() {
    check(
        "#define HERE __LINE__\n\nHERE __FILE__ __COUNTER__ __COUNTER__\n#line 50\nHERE",
        "3 \"test.cpp\" 0 1 50",
    );
    check("#define WIDTH \"5\"\n\"%\"WIDTH", "\"%\" \"5\"");
}

#[test]
fn pragma_pack_holds_from_where_it_stands() {
    let tokens =
        run("a\n#pragma pack(push, 2)\nb _Pragma(\"pack(1)\") c\n#pragma pack(pop)\nd").tokens;
    assert_eq!(
        tokens
            .user_range()
            .map(|index| tokens.packing_at(index))
            .collect::<Vec<_>>(),
        [None, Some(2), Some(1), None]
    );
}

#[test]
fn mistakes_are_explained_once() {
    check_error(
        "s = “it's”;",
        "1:5: '“' is a curly quote, which C++ does not know",
    );
    check_error(
        "é = a – b;",
        "1:7: '–' is a typographic dash, which C++ does not know",
    );
    check_error(
        "f(\"abc);",
        "1:3: this string has no closing \" on its line",
    );
    check_error("a /* b", "1:3: this comment has no closing '*/'");
    check_error("#if 1\n", "1:2: this conditional has no #endif");
    check_error(
        "#define f(a) a\nf(1,2)",
        "2:1: the macro 'f' takes 1 argument, not 2",
    );
    check_error(
        "#include <stacktrace>\n@",
        "1:10: not supported by minicpp: the header <stacktrace>",
    );
}

#[test]
fn an_unclosed_bracket_is_found_by_its_indentation() {
    check_error(
        "void f() {\n  if (a) {\n    g();\n}\nint b;",
        "2:10: this '{' has no matching '}'",
    );
    check_error("void f() {\n  g(1;\n}", "2:4: this '(' has no matching ')'");
    check_error("void f() {\n  g(1));\n}", "2:7: this ')' closes nothing");
}

#[test]
fn declarations_end_where_the_parser_would_stop() {
    let declarations = [
        "int a{1}, b = [] { return 1; }();",
        "struct X : B<(1 > 2)>, decltype(c) { int a; } x{};",
        "struct alignas(8) X final {};",
        "X::X() : a{1}, B<int>{2}, c(3) {}",
        "void f() try {} catch (int) {} catch (...) {}",
        "template <class T = int, bool = N < 3> auto f(T) -> A<T, B<T>> {}",
        "X& operator=(X) {}",
        "bool operator<(X) const {}",
        "bool operator>=(X) = delete;",
        "void operator()() {}",
        "struct X* f() {}",
        "void (*p)(int){};",
        "void (*f(int))(int) {}",
        "decltype(a) b{};",
        "namespace a::b {}",
        "extern \"C\" {}",
    ];
    for declaration in declarations {
        let tokens = run(&format!("{declaration} int next;")).tokens;
        assert_eq!(
            declaration_end(&tokens, tokens.user_range().start),
            tokens.user_range().end - 3,
            "{declaration}"
        );
    }
}

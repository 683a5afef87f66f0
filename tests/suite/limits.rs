//! Past a limit, the refusal is clear and needs less than 1 GiB.

use crate::support::Folder;

#[track_caller]
fn refuses(source: &str, message: &str) {
    Folder::with(&[("a.cpp", source)])
        .run("ulimit -d 1048576; minicpp build a.cpp")
        .fails(1, message);
}

fn nested(open: &str, inside: &str, close: &str) -> String {
    format!("{}{inside}{}", open.repeat(50_000), close.repeat(50_000))
}

#[test]
fn a_file_that_includes_itself() {
    refuses(
        "#include __FILE__\n",
        "#include nests deeper than the limit",
    );
}

#[test]
fn a_file_without_end() {
    Folder::with(&[])
        .run("minicpp check /dev/zero")
        .fails(1, "larger than the limit");
}

#[test]
fn macros_that_double_at_each_step() {
    let steps: String = (0..40)
        .map(|step| format!("#define M{} M{step} M{step}\n", step + 1))
        .collect();
    refuses(&format!("{steps}M40"), "more than the limit");
    let calls = format!("{}x{}", "D(".repeat(40), ")".repeat(40));
    refuses(
        &format!("#define P(a) a##a\n#define D(a) P(a)\n{calls}"),
        "a token longer than the limit",
    );
}

#[test]
fn deep_nesting_in_the_preprocessor() {
    refuses(
        &format!("#define F(a) a\n{}", nested("F(", "1", ")")),
        "the limit",
    );
    refuses(
        &format!("#if {}\n#endif", nested("(", "1", ")")),
        "nests deeper than the limit",
    );
}

#[test]
fn deep_nesting_in_the_program() {
    refuses(&format!("int a = {};", nested("(", "1", ")")), "limit");
    refuses(&format!("int a = {};", nested("!", "1", "")), "limit");
    refuses(&format!("void f() {}", nested("{", "", "}")), "limit");
    refuses(
        &format!("void f() {{ {} }}", nested("if (true) ", ";", "")),
        "limit",
    );
    refuses(&nested("struct A { struct B {", "", "};};"), "limit");
    refuses(
        &format!("void f() {{ {} }}", nested("if (true) {} else ", ";", "")),
        "limit",
    );
    refuses(&nested("namespace a {", "", "}"), "limit");
    refuses(
        &format!(
            "template <class> struct A {{}}; {} a;",
            nested("A<", "int", ">")
        ),
        "limit",
    );
}

#[test]
fn classes_that_are_too_deep_or_double_at_each_step() {
    let stack = |count, level: fn(u32, u32) -> String| {
        (0..count)
            .map(|below| level(below + 1, below))
            .collect::<String>()
    };
    let members = stack(5000, |this, below| {
        format!("struct C{this} {{ C{below} member; }};")
    });
    refuses(
        &format!("struct C0 {{}}; {members}"),
        "levels of bases and members",
    );
    let diamonds = stack(30, |this, below| {
        format!(
            "struct L{this} : KIND C{below} {{}}; struct R{this} : KIND C{below} {{}}; struct C{this} : L{this}, R{this} {{}};"
        )
    });
    let source = format!(
        "struct C0 {{ operator int() {{ return 0; }} }}; {diamonds} int main() {{ return C30(); }}"
    );
    refuses(&source.replace("KIND", ""), "base subobjects");
    Folder::with(&[("a.cpp", &source.replace("KIND", "virtual"))])
        .run("minicpp run a.cpp")
        .prints("");
}

#[test]
fn runaway_templates_and_constants() {
    refuses(
        "template <class T> void f(T) { f(static_cast<void (*)(T, T)>(0)); } int main() { f(1); }",
        "900 deep",
    );
    refuses(
        "template <int N> struct A : A<N + 1> {}; A<0> a;",
        "900 deep",
    );
    refuses(
        "template <int N> void f() { f<N + 1>(); } int main() { f<0>(); }",
        "900 deep",
    );
    refuses(
        "constexpr int f(int n) { return f(n + 1); } static_assert(f(0));",
        "512",
    );
}

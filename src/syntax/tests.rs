//! Parses small texts with a fixed table of names, and compares the printed trees.

use std::path::Path;

use super::print::Printer;
use super::*;
use crate::preprocess::{Options, Standard, preprocess};

/// `T`, `U`, `type` and `It` are types; `V`, `I` and `Fn` class templates; `id`, `get` and `at` function templates;
/// `flag` and `v` variable templates; `n` a namespace. Members of `X` are dependent, and names that start with
/// `Unknown` or `__` are not found. All others are values.
struct FixedNames {
    class: Option<&'static str>,
    lookups: usize,
}

impl<'a> Names<'a> for FixedNames {
    fn classify(&mut self, name: &Name<'a>) -> NameKind {
        self.lookups += 1;
        let text = |part: &NamePart| match part.identifier {
            Identifier::Simple(symbol) | Identifier::Operator(symbol) => symbol.as_str(),
            _ => "",
        };
        match text(&name.last) {
            _ if name
                .qualifiers
                .iter()
                .any(|qualifier| text(qualifier) == "X") =>
            {
                NameKind::Dependent
            }
            "T" | "U" | "X" | "type" | "It" => NameKind::Type,
            "V" | "I" | "Fn" => NameKind::TypeTemplate,
            "id" | "get" | "at" | "operator()" => NameKind::FunctionTemplate,
            "flag" | "v" => NameKind::VariableTemplate,
            "f" => NameKind::Function,
            "n" => NameKind::Namespace,
            text if text.starts_with("Unknown") || text.starts_with("__") || text == "import" => {
                NameKind::Undeclared
            }
            _ => NameKind::Value,
        }
    }

    fn classify_member(&mut self, _: &'a Expression<'a>, _: bool, name: &Name<'a>) -> NameKind {
        self.classify(name)
    }

    fn current_class(&self) -> Option<Symbol> {
        self.class.map(Symbol::intern)
    }
}

struct Outcome {
    /// The printed tree, with ` | ` between its lines.
    tree: String,
    /// Each as `LINE:COLUMN: MESSAGE`.
    errors: Vec<String>,
    lookups: usize,
}

fn parse(source: &str, class: Option<&'static str>) -> Outcome {
    let options = Options {
        standard: Standard::Cpp20,
        ..Options::default()
    };
    let unit = preprocess(Path::new("test.cpp"), source.into(), &options);
    assert_eq!(unit.diagnostics, [], "{source}");
    let arena = Bump::new();
    let parser = Parser {
        tokens: &unit.tokens,
        arena: &arena,
    };
    let range = unit.tokens.user_range();
    let mut names = FixedNames { class, lookups: 0 };
    let mut printer = Printer {
        parser,
        names: Some(&mut names),
        errors: Vec::new(),
        text: String::new(),
        indentation: 0,
    };
    printer.declarations(parser.defer(TokenRange {
        start: range.start,
        end: range.end,
    }));
    let locate = |error: &Diagnostic| {
        let place = unit
            .sources
            .location(error.span)
            .expect("an error has a place");
        format!("{}:{}: {}", place.line, place.column, error.message)
    };
    let tree = printer
        .text
        .trim()
        .lines()
        .map(str::trim)
        .collect::<Vec<_>>()
        .join(" | ");
    let errors = printer.errors.iter().map(locate).collect();
    Outcome {
        tree,
        errors,
        lookups: names.lookups,
    }
}

fn in_function(statements: &str) -> String {
    format!("void t() {{ {statements} }}")
}

/// Renders each line of `sources` beside its tree or its errors.
fn table(sources: &str, parse: impl Fn(&str) -> Outcome) -> String {
    let row = |source: &str| {
        let outcome = parse(&source.replace("\\n", "\n"));
        let tree = outcome
            .tree
            .trim_start_matches("define t: function() returning void | ");
        format!(
            "{source}\n    {}\n",
            if outcome.errors.is_empty() {
                tree.into()
            } else {
                outcome.errors.join("; ")
            }
        )
    };
    sources
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(row)
        .collect()
}

fn statements(sources: &str) -> String {
    table(sources, |source| parse(&in_function(source), None))
}

fn declarations(sources: &str) -> String {
    table(sources, |source| parse(source, None))
}

#[test]
fn declarations_win_over_expressions() {
    insta::assert_snapshot!(statements(
        "T(x); T x(a, b); T x(); T(a).f(); T(a, b); T{1}.f(); T();
        T * x; a * b; T (*q)(int); int (&r)[1] = *new int[1][1];
        int(x) = 3; int(a) + 1; T(a)->m = 1; T(*this); T(a)(b).f();
        U u(T(a)); U u(T()); U u((T())); U w(T(1)); U w(T(a), 5); U w(T{});
        V<int>::It * i; V<int>::npos * a; typename X::y * z; X::w * a;
        int a = 1, b(a * c), *d{}, e[2] = {1, 2};
        bool p = a < b, q = c > d, r = id<1, 2>(3), s = a < b;
        int a = b ? c, d : e, g;
        decltype(a) x = 1; decltype(T())(1).f(); decltype(a)::type k; decltype(auto) y = x;
        auto& [u, v] = s; auto [w](s);
        Unknown s; Unknown* p = 0; Unknown<int> v; n::Unknown<T> w; Unknown(a); Unknown x(Unknown y);"
    ));
}

#[test]
fn expressions() {
    insta::assert_snapshot!(statements(
        r#"a = b + c * -d << 1 < e == g & h ^ i | j && k || l ? m : o = p, q;
        a >>= b >> 2 >= c > d; a ?: b; a ? throw : throw 1;
        a = (int)b + (int(b)) - (a) - b; (T)a; (T(a)); (T()); (void (*)(T*))0; (T){1, 2}.x;
        a = sizeof(T) * sizeof a * sizeof(a) + sizeof(T*) + sizeof(T(1)) + sizeof...(p) + alignof(T[2]);
        typeid(T).name(); typeid(*p); noexcept(T()); static_cast<V<int>*>(0);
        new T*[a]; new T[a][2]; new T(1); new int{1}; new (T); (U*)new T; ::new (p) T(1); new (p) (int*[2]);
        delete[] p; ::delete p; new const char*[2]{}; new auto(1);
        p->~T(); p->n::T::~T(); o.operator()<T>(); o.operator int*(); operator+(a, b); &T::operator>>=;
        (o.*f)(); p->*m; a[{1}]++; --*p; "a" "b"; __null; o = {.x = 1, .y{2}};
        (x + ...); (... && x); (0 >> ... >> x); (id<A>(x), ...); f(x..., {y...});
        [&, T = a < b, c(1)](int x) mutable noexcept -> V<int> { return 1; }(1); []{}(); [*this, &r, p...]{};
        a = __is_same(T, V<int>...) + __builtin_offsetof(T, a.b[1]) + __builtin_va_arg(list, int*) + ({ 1; });"#
    ));
}

#[test]
fn angle_brackets() {
    insta::assert_snapshot!(statements(
        "V<V<int>> v; I<(8>>1)> i; V<V<V<int>>>w=1; I<a >= 2> j; V<> k;
        a < b > c; id<int>(a); z = I<1>::v < 2; flag<T> && a; id < a; f<0>(a);
        Fn<int(int)> f; Fn<T()> g; Fn<void(T*, const U&) const> h; I<int(3)> i; Fn<int(T())> k; Fn<T(U)...> l;
        q->get<int>(); o.at<1>(); o.template get<T>(); q->V<T>::f(); o.v<T> + 1;
        if (o.count < 0 || o.x > (a - 1)) {} o.count < a; f(o.x < 1, a > (b)); o.x < a >> (1);
        X::template k<int>(); typename X::template r<int>::o q; I<X::size < 3>::type t; V<X::template r> u;"
    ));
}

#[test]
fn statement_forms() {
    insta::assert_snapshot!(statements(
        "if (a) if (b) c; else d; e;
        if constexpr (int k = 1; k) {} else if (T x{}) l: ; else do a++; while (0);
        for (;;) break; for (int i = 0; T* p = a; ++i) continue; for (a; auto& [k, v] : b ? c : d) ; while (T(a)) {}
        switch (a) { case I<1>::v: case b ? 1 : 2: [[fallthrough]]; case 1 ... 3: default: goto l; }
        try { return {}; } catch (const T& e) { throw; } catch (...) {}
        using namespace n; namespace m = n; using F = void (*)(T*); static_assert(1, \"x\"); __extension__ int z;"
    ));
}

#[test]
fn declaration_forms() {
    insta::assert_snapshot!(declarations(
        r#"int (*(*g(int))[3])(char); void h(int (*cb)(int), int (&r)[2], T(*)(), int[], int(T), int(x) = 1);
        long static unsigned const int long a; int T::* const m; int (T::*k)() const& = 0; T (x); T (max)(T);
        int p(const char*...), q(int, ...), r(void); auto s() noexcept(a) -> V<T>, t;
        typedef struct N { int : 3, b : 2; } M, *P; enum class E : unsigned char { A, B = a < 2, }; enum F : T;
        struct G final : T, virtual private V<U>... {} __attribute__((packed)) g; union H; struct H* h;
        T::T(int) try : a(1), V<T>{} {} catch (...) {} T::~T() {} T::operator U*() const { } int T::x(It); void T::f(a);
        namespace a::b { inline namespace c {} } extern "C" int puts() asm("p" "uts"); extern "C++" { ; }
        void* operator new[](T); T operator""_km(T); T operator "" _m(T); bool operator and(T, T) = delete;
        [[nodiscard, gnu::noinline]] int f [[noreturn]] (int* __restrict p [[maybe_unused]]); alignas(T) alignas(8) int z;
        template<template<class> class C = V, int N = (1>2), class = V<I<int>>, typename X::It* q = nullptr, auto... R> struct W;
        template<int N, class X, V<N < 3, X::size < 2> = 0, bool = I<X>::v < 1> auto g(X&&...) -> V<N < 3> {}
        template<> void id<int>(int); template<class X> bool flag<X*> = 1; extern template class V<T>; V(int) -> V<T>;"#
    ));
}

#[test]
fn members() {
    let sources = "T(); T(U); explicit T(Unknown); virtual ~T() = 0; T (*make)(); T(T&&) = default;
        public: operator bool() const; U f(Unknown) override final; friend bool operator== <>(T, T); friend U;
        using V<U>::V, U::operator=; int m = id<1, 2>(), k{1}; static constexpr __underlying_type(U) e = 1;";
    insta::assert_snapshot!(table(sources, |source| parse(source, Some("T"))));
}

#[test]
fn errors_name_what_is_missing() {
    let in_functions = statements(
        r"int a = 5\nint b;
        int a\nint b;
        f(a)\nreturn 0;
        return 0\n
        return\n
        a b c;
        f(a b);
        f(a, );
        a = ;
        int a = ;
        a = b +\n;
        a = {1 2};
        a ? b;
        a.;
        if a > 1 { }
        if () { }
        if (a) b else c;
        if (a); { } else { }
        for (int i = 0, i < 3, ++i) { }
        for (int i = 0; i < 3 ++i) { }
        do { } while (a)\nf();
        switch (a) { case 1; }
        try { } f();
        int g() { }
        int class = 1;
        long char c;
        V<int x;
        static_cast<int>a;
        [] -> int;
        int;\n*;",
    );
    let at_top_level = declarations(
        r"class A {\n}\nint main() { }
        struct A {\n}\nT f() { }
        struct A {\n}\nA::A() { }
        enum E { A }\n
        enum E { A B };
        struct A { int x\n};
        struct A { public int x; };
        struct A : public { };
        void f(int a int b);
        void f(int a, );
        void f()\nvoid g() { }
        using namespace n\nint x;
        template<class A struct B;
        namespace n;
        return 0;
        { }
        A::A() : a { }
        int 2x;",
    );
    insta::assert_snapshot!(in_functions + &at_top_level);
}

#[test]
fn missing_features_are_named() {
    let sources = r#"int v __attribute__((cleanup(f)));
        int a[] = {[1] = 2};"#;
    for source in sources.lines() {
        let errors = parse(source, None).errors;
        assert!(
            errors.len() == 1 && errors[0].contains(Diagnostic::UNSUPPORTED),
            "{source}: {errors:?}"
        );
    }
}

fn nested(open: &str, middle: &str, close: &str, depth: usize) -> String {
    format!("{}{middle}{}", open.repeat(depth), close.repeat(depth))
}

/// Runs a test that recurses, on a stack as large as the compiler's own.
fn with_large_stack(test: fn()) {
    std::thread::Builder::new()
        .stack_size(1 << 28)
        .spawn(test)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn nested_ambiguities_take_few_lookups() {
    with_large_stack(|| {
        for (open, middle, close, end) in [
            ("T(", "1", ")", ";"),
            ("V<", "int", ">", " v;"),
            ("Fn<T(", "", ")>", " f;"),
        ] {
            let outcome = parse(&in_function(&(nested(open, middle, close, 60) + end)), None);
            assert_eq!(outcome.errors, [""; 0]);
            assert!(
                outcome.lookups < 10_000,
                "{open}: {} lookups",
                outcome.lookups
            );
        }
    });
}

#[test]
fn limits_are_stated() {
    with_large_stack(|| {
        for source in [
            nested("V<", "int", ">", 5000),
            nested("while (a) ", "", "", 5000),
            nested("a + ", "a", "", 20_000),
        ] {
            let errors = parse(&in_function(&(source + ";")), None).errors;
            assert!(
                errors.len() == 1 && errors[0].contains("the limit is"),
                "{errors:?}"
            );
        }
    });
}

#[test]
fn long_lists_and_chains_are_no_nesting() {
    with_large_stack(|| {
        let list = format!("int a[] = {{ {} }};", "-1, ".repeat(20_000));
        for source in [
            list,
            "if (a) b; else ".repeat(1000) + ";",
            "case 1: ".repeat(1000) + ";",
        ] {
            assert_eq!(parse(&in_function(&source), None).errors, [""; 0]);
        }
    });
}

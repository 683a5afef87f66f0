//! Seeded random signatures, called across the boundary between g++'s code and ours, in both directions.

use std::fmt::Write;

use crate::support::{Folder, Random, has_tool};

const SCALARS: [&str; 21] = [
    "bool",
    "signed char",
    "unsigned short",
    "int",
    "long",
    "float",
    "float",
    "double",
    "double",
    "long double",
    "__int128",
    "unsigned char",
    "__float128",
    "_Complex float",
    "_Complex double",
    "_Complex long double",
    "Vector<short, 4>",
    "Vector<float, 8>",
    "Vector<double, 8>",
    "Vector<int, 16>",
    "Vector<double, 32>",
];

/// Declares record types, each with a `fill` and a `sum` of its members, and gives the names of all types.
fn declare_types(random: &mut Random, header: &mut String) -> Vec<String> {
    header.push_str(
        "template <class T, int size> using Vector [[gnu::vector_size(size)]] = T;
         template <class T> constexpr bool is_complex =
             __is_same(T, _Complex float) || __is_same(T, _Complex double) || __is_same(T, _Complex long double);
         template <class T> void fill(T& value, unsigned& seed) {
             if constexpr (requires { value[0]; }) for (int i = 0; i < sizeof value / sizeof value[0]; ++i) value[i] = seed++ % 50;
             else value = T(int(seed = seed * 77 + 5) % 100);
             if constexpr (is_complex<T>) __imag__ value = seed % 7;
         }
         template <class T> unsigned long sum(const T& value) {
             if constexpr (requires { value[0]; }) return long(value[0]) + 3 * long(value[sizeof value / sizeof value[0] - 1]);
             else return long(__real__ value) + 3 * long(__imag__ value);
         }
         template <class T> T make(unsigned seed) { T value{}; fill(value, seed); return value; }\n",
    );
    let mut types: Vec<String> = SCALARS.map(String::from).into();
    for index in 0..40 {
        let (mut members, mut fills, mut sums) = (String::new(), String::new(), String::new());
        let is_union = random.below(8) == 0;
        for member in 0..random.below(4) {
            let limit = if random.below(4) == 0 {
                types.len()
            } else {
                SCALARS.len()
            };
            let length = [1, 1, 1, 2, 3][random.below(5)];
            write!(
                members,
                "{} m{member}[{length}]; ",
                types[random.below(limit)]
            )
            .unwrap();
            if !is_union || member == 0 {
                write!(
                    fills,
                    "for (auto& part : value.m{member}) fill(part, seed); "
                )
                .unwrap();
                write!(
                    sums,
                    "for (auto& part : value.m{member}) total = total * 31 + sum(part); "
                )
                .unwrap();
            }
        }
        let (name, key) = (
            format!("Record{index}"),
            if is_union { "union" } else { "struct" },
        );
        let destructor = if random.below(12) == 0 && !is_union {
            format!("~{name}() {{}}")
        } else {
            String::new()
        };
        // A union could not hold it.
        let is_listed = destructor.is_empty();
        writeln!(header, "{key} {name} {{ {members}{destructor} }};").unwrap();
        writeln!(
            header,
            "inline void fill({name}& value, unsigned& seed) {{ {fills}}}"
        )
        .unwrap();
        writeln!(
            header,
            "inline unsigned long sum(const {name}& value) {{ unsigned long total = 1; {sums}return total; }}"
        )
        .unwrap();
        if is_listed {
            types.push(name);
        } else {
            writeln!(
                header,
                "using Last{} = {name};",
                header.matches("using Last").count()
            )
            .unwrap();
        }
    }
    types.extend((0..header.matches("using Last").count()).map(|index| format!("Last{index}")));
    types
}

fn program(seed: u64) -> Folder {
    let (mut random, mut header) = (Random(seed), String::new());
    let types = declare_types(&mut random, &mut header);
    let mut callee = String::from("#include \"shared.h\"\n");
    let mut caller = callee.clone() + "extern \"C\" int printf(const char*, ...);\nint main() {\n";
    for function in 0..60 {
        let result = &types[random.below(types.len())];
        let parameters: Vec<_> = (0..random.below(14))
            .map(|_| &types[random.below(types.len())])
            .enumerate()
            .collect();
        let list = |show: &dyn Fn(usize, &str) -> String| {
            parameters
                .iter()
                .map(|&(index, ty)| show(index, ty))
                .collect::<Vec<_>>()
        };
        let head = format!(
            "{result} f{function}({})",
            list(&|index, ty| format!("{ty} p{index}")).join(", ")
        );
        let total = list(&|index, _| format!("total = total * 31 + sum(p{index}); ")).concat();
        let arguments = list(&|index, ty| format!("make<{ty}>({index})")).join(", ");
        writeln!(header, "{head};").unwrap();
        writeln!(
            callee,
            "{head} {{ unsigned long total = 1; {total}return make<{result}>(total); }}"
        )
        .unwrap();
        writeln!(
            caller,
            "printf(\"f{function} %lu\\n\", sum(f{function}({arguments})));"
        )
        .unwrap();
    }
    Folder::with(&[
        ("shared.h", &header),
        ("callee.cpp", &callee),
        ("caller.cpp", &(caller + "}\n")),
    ])
}

#[test]
fn arguments_and_results_cross_to_and_from_gxx() {
    if !has_tool("g++") {
        return;
    }
    let seeds = std::env::var("MINICPP_SEEDS").map_or(2, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let folder = program(seed);
        let expected = folder
            .run("g++ -std=gnu++20 -w -Wno-psabi -c caller.cpp callee.cpp && g++ caller.o callee.o && ./a.out")
            .succeeds();
        folder
            .run("minicpp -w -O0 caller.cpp callee.o && ./a.out")
            .prints(&expected);
        folder
            .run("minicpp -w -O2 caller.o callee.cpp && ./a.out")
            .prints(&expected);
    }
}

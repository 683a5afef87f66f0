//! Seeded random classes with packing, bit-fields, unions and overlapping members, beside g++'s. Each is measured, and
//! is passed to and returned from code that g++ compiled.

use std::fmt::Write;

use crate::support::{Folder, Random, has_tool};

const INTEGERS: [(&str, usize); 4] = [("char", 8), ("short", 16), ("int", 32), ("long", 64)];
const SCALARS: [&str; 7] = ["char", "short", "int", "long", "float", "float", "double"];
const CLASS_COUNT: usize = 150;

/// `probe` fills an object with a pattern, and prints what its members then hold, which depends on where they lie.
const PRELUDE: &str = r#"extern "C" int printf(const char*, ...);
template <class T> struct Filled {
    alignas(T) unsigned char bytes[sizeof(T)];
    Filled() { for (unsigned i = 0; i < sizeof(T); i++) bytes[i] = 1 + (i * 37 + 11) % 59; }
    T& operator*() { return *reinterpret_cast<T*>(bytes); }
};
"#;

struct Class {
    /// How to reach each scalar from an object.
    scalars: Vec<String>,
    is_union: bool,
}

fn one_in(random: &mut Random, count: usize, text: &str) -> String {
    if random.below(count) == 0 {
        text.into()
    } else {
        String::new()
    }
}

/// Gives a member's declaration, and adds its scalars.
fn member(random: &mut Random, name: &str, earlier: &[Class], scalars: &mut Vec<String>) -> String {
    let attribute = one_in(random, 14, " __attribute__((packed))")
        + &one_in(random, 20, " __attribute__((aligned(4)))");
    if random.below(4) == 0 {
        let (ty, bits) = INTEGERS[random.below(INTEGERS.len())];
        return match random.below(5) {
            0 => format!("{ty} : 0;"),
            1 => format!("{ty} : {};", 1 + random.below(bits)),
            _ => {
                scalars.push(format!(".{name}"));
                format!("{ty} {name} : {}{attribute};", 1 + random.below(bits))
            }
        };
    }
    let (ty, inner) = match random.below(2 * earlier.len() + 1) {
        index if index < earlier.len() => (format!("C{index}"), earlier[index].scalars.clone()),
        _ => (
            SCALARS[random.below(SCALARS.len())].to_string(),
            vec![String::new()],
        ),
    };
    let is_array = random.below(6) == 0;
    for element in if is_array { &["[0]", "[1]"][..] } else { &[""] } {
        scalars.extend(inner.iter().map(|path| format!(".{name}{element}{path}")));
    }
    let overlap = one_in(random, 5, "[[no_unique_address]] ");
    format!(
        "{overlap}{ty} {name}{}{attribute};",
        if is_array { "[2]" } else { "" }
    )
}

fn declare_class(random: &mut Random, earlier: &[Class], header: &mut String) -> Class {
    let (index, is_union) = (earlier.len(), random.below(5) == 0);
    let (mut scalars, mut base) = (Vec::new(), String::new());
    let candidate = random.below(5 * index + 1);
    if !is_union && earlier.get(candidate).is_some_and(|class| !class.is_union) {
        base = format!(" : C{candidate}");
        scalars.clone_from(&earlier[candidate].scalars);
    }
    let count = if index < 3 { 0 } else { 1 + random.below(3) };
    let members = (0..count)
        .map(|number| member(random, &format!("m{index}_{number}"), earlier, &mut scalars));
    let members = members.collect::<Vec<_>>().join(" ");
    let key = if is_union { "union" } else { "struct" };
    let packed = one_in(random, 3, " __attribute__((packed))");
    let constructor = one_in(random, 5, &format!(" C{index}(int);"));
    let pack = one_in(random, 8, ["1", "2", "4"][index % 3]);
    writeln!(header, "#pragma pack({pack})\n{key}{packed} C{index}{base} {{ {members}{constructor} }};\n#pragma pack()").unwrap();
    scalars.truncate(12);
    Class { scalars, is_union }
}

fn program(seed: u64) -> Folder {
    let (mut random, mut header, mut classes) = (Random(seed), PRELUDE.to_string(), Vec::new());
    let mut callee = String::from("#include \"shared.h\"\n");
    let mut caller = callee.clone() + "int main() {\n";
    for index in 0..CLASS_COUNT {
        let class = declare_class(&mut random, &classes, &mut header);
        let show = class
            .scalars
            .iter()
            .map(|path| format!("printf(\" %a\", double(value{path})); "));
        let show = show.collect::<String>() + "printf(\"\\n\");";
        let head = format!("C{index} pass{index}(C{index} value, long integer, double real)");
        writeln!(header, "{head};").unwrap();
        writeln!(
            callee,
            "{head} {{ printf(\"passed C{index} %ld %g\", integer, real); {show} return value; }}"
        )
        .unwrap();
        writeln!(
            caller,
            "{{ Filled<C{index}> filled; printf(\"laid out C{index} %zu %zu\", sizeof(C{index}), alignof(C{index}));
               {{ auto& value = *filled; {show} }}
               auto value = pass{index}(*filled, 7, 8); printf(\"returned C{index}\"); {show} }}"
        )
        .unwrap();
        classes.push(class);
    }
    Folder::with(&[
        ("shared.h", &header),
        ("callee.cpp", &callee),
        ("caller.cpp", &(caller + "}\n")),
    ])
}

#[test]
fn they_are_laid_out_and_passed_as_with_gxx() {
    if !has_tool("g++") {
        return;
    }
    let seeds = std::env::var("MINICPP_SEEDS").map_or(2, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let folder = program(seed);
        let expected = folder
            .run("g++ -w -c caller.cpp callee.cpp && g++ caller.o callee.o && ./a.out")
            .succeeds();
        let found = folder
            .run("minicpp -w -O0 caller.cpp callee.o && (stdbuf -oL ./a.out; true)")
            .succeeds();
        let mut lines = expected.lines().zip(found.lines().chain([""]));
        if let Some((expected, found)) = lines.find(|(expected, found)| expected != found) {
            panic!("seed {seed}:\ng++:     {expected}\nminicpp: {found}");
        }
    }
}

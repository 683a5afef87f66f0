//! Seeded random nests of scopes, jumps, temporaries and throws. Each program checks for itself that its objects die
//! exactly once and in reverse order, so no other compiler is needed.

use crate::support::{Folder, Random};

const PRELUDE: &str = r#"#include <cstdio>
#include <cstdlib>
unsigned state, steps;
int depth, live[4096], serial;
bool coin() { return steps++ < 300 && (state = state * 1103515245 + 12345) >> 16 & 1; }
bool may_throw() { return coin() && coin() && coin() ? throw int(state >> 20) : coin(); }
struct Object {
    int id = ++serial;
    Object() { may_throw(), live[depth++] = id; }
    Object(const Object&) = delete;
    ~Object() { if (depth == 0 || live[--depth] != id) std::abort(); }
    explicit operator bool() const { return coin(); }
};
struct Pair { Object first, rest[2]; };
void expect_depth(int wanted) { if (depth != wanted) std::abort(); }
"#;

struct Generator {
    random: Random,
    /// The labels that a `goto` may name from here without passing a declaration.
    labels: Vec<usize>,
    label_count: usize,
    loop_depth: usize,
}

impl Generator {
    fn condition(&mut self, depth: usize) -> String {
        let choice = self.random.below(if depth == 0 { 3 } else { 7 });
        let mut operand = || self.condition(depth.saturating_sub(1));
        match choice {
            0 => "coin()".into(),
            1 => "bool(Object())".into(),
            2 => "may_throw()".into(),
            3 => format!("({} && {})", operand(), operand()),
            4 => format!("({} || {})", operand(), operand()),
            5 => format!("({} ? {} : {})", operand(), operand(), operand()),
            _ => format!("(Pair{{}}, {})", operand()),
        }
    }

    /// A block that is entered with `live` objects, and asserts how many there are after each statement.
    fn block(&mut self, mut live: usize, depth: usize) -> String {
        let mut text = String::from("{\n");
        for index in 0..1 + self.random.below(4) {
            let (statement, objects) = match self.random.below(8) {
                0 | 1 => (format!("Object object{index};\n"), 1),
                2 => (format!("const Pair& pair{index} = {{}};\n"), 3),
                _ => (self.statement(live, depth), 0),
            };
            live += objects;
            text += &statement;
            text += &format!("expect_depth({live});\n");
        }
        text + "}\n"
    }

    fn statement(&mut self, live: usize, depth: usize) -> String {
        let condition = self.condition(2);
        match self.random.below(if depth == 0 { 4 } else { 10 }) {
            0 if self.loop_depth > 0 => format!(
                "if ({condition}) {};\n",
                ["break", "continue"][self.random.below(2)]
            ),
            1 | 2 if !self.labels.is_empty() => {
                format!(
                    "if (coin() && {condition}) goto label{};\n",
                    self.labels[self.random.below(self.labels.len())]
                )
            }
            3 => format!("if (coin() && {condition}) return {};\n", self.condition(1)),
            4 => format!(
                "if ({condition}) {} else {}",
                self.block(live, depth - 1),
                self.block(live, depth - 1)
            ),
            5 => format!(
                "while (coin() && {condition}) {}",
                self.loop_body(live, depth)
            ),
            6 => format!(
                "for (Object turn; Object again{{}}; {condition}) {}",
                self.loop_body(live + 2, depth)
            ),
            7 => {
                let caught = ["int", "int&", "...", "char"][self.random.below(4)];
                format!(
                    "try {} catch ({caught}) {}",
                    self.block(live, depth - 1),
                    self.block(live, depth - 1)
                )
            }
            8 | 9 => {
                let (before, after) = (self.label_count, self.label_count + 1);
                self.label_count += 2;
                self.labels.extend([before, after]);
                let block = self.block(live, depth - 1);
                self.labels.truncate(self.labels.len() - 2);
                format!("label{before}: expect_depth({live}); {block} label{after}:;\n")
            }
            _ => format!("(void){condition};\n"),
        }
    }

    fn loop_body(&mut self, live: usize, depth: usize) -> String {
        self.loop_depth += 1;
        let body = self.block(live, depth - 1);
        self.loop_depth -= 1;
        body
    }
}

fn program(seed: u64) -> String {
    let mut generator = Generator {
        random: Random(seed),
        labels: Vec::new(),
        label_count: 0,
        loop_depth: 0,
    };
    let (mut text, mut calls) = (PRELUDE.to_string(), String::new());
    for function in 0..20 {
        text += &format!(
            "bool f{function}() {{ {} return true; }}\n",
            generator.block(0, 4)
        );
        calls +=
            &format!("steps = 0; try {{ f{function}(); }} catch (int) {{}} expect_depth(0);\n");
    }
    text + &format!(
        "int main() {{ for (int run = 0; run < 200; run++) {{ {calls} }} std::printf(\"%d %u\", serial, state); }}\n"
    )
}

#[test]
fn every_exit_destroys_what_it_leaves() {
    let seeds = std::env::var("MINICPP_SEEDS").map_or(2, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let folder = Folder::with(&[("nest.cpp", &program(seed))]);
        let unoptimised = folder.run("minicpp run -w -O0 nest.cpp").succeeds();
        assert!(
            !unoptimised.starts_with("0 "),
            "seed {seed} builds no object"
        );
        folder
            .run("minicpp run -w -O2 nest.cpp")
            .prints(&unoptimised);
    }
}

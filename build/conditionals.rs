//! Follows the `#if` groups of a library header.
//!
//! A group that tests `__cplusplus` and holds only declarations and macros is settled here, so it costs a build
//! nothing. A group that holds other directives is left for the preprocessor to run.

use crate::lex::Token;
use crate::records::Editions;

#[derive(Default)]
pub struct Conditionals {
    open: Vec<Group>,
    /// The directives that the preprocessor must run at each inclusion.
    pub replayed: Vec<Token>,
}

struct Group {
    /// The editions that take the current branch, if the condition is a test of `__cplusplus`.
    editions: Option<Editions>,
    /// Where the group starts in `replayed`.
    start: usize,
    holds_directives: bool,
}

impl Conditionals {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// The editions that reach the current line, unless that depends on some other condition.
    pub fn editions(&self) -> Option<Editions> {
        let narrow = |outer: Editions, group: &Group| Some(outer.intersection(group.editions?));
        self.open.iter().try_fold(Editions::ALL, narrow)
    }

    /// Reads a line with the directive `name`.
    pub fn read(&mut self, name: &str, line: &[Token]) {
        let start = self.replayed.len();
        self.replayed.extend_from_slice(line);
        match (name, self.open.last_mut()) {
            ("if" | "ifdef" | "ifndef", _) => self.open.push(Group {
                editions: tested_editions(line),
                start,
                holds_directives: false,
            }),
            ("else", Some(group)) => group.editions = group.editions.map(Editions::complement),
            ("elif", Some(group)) => group.editions = None,
            ("endif", Some(group)) => {
                if !group.holds_directives {
                    self.replayed.truncate(group.start);
                }
                self.open.pop();
            }
            _ => {
                for group in &mut self.open {
                    group.holds_directives = true;
                }
            }
        }
    }
}

/// The editions that pass `#if __cplusplus >= N` or `< N`. A build without `-std` passes both.
fn tested_editions(line: &[Token]) -> Option<Editions> {
    let words: Vec<_> = line.iter().map(|token| token.symbol.as_str()).collect();
    let ["#", "if", "__cplusplus", ref relation @ .., bound] = words[..] else {
        return None;
    };
    let bound: u32 = bound.trim_end_matches('L').parse().ok()?;
    let passing = match relation.concat().as_str() {
        ">=" => Editions::matching(|version| version >= bound),
        "<" => Editions::matching(|version| version < bound),
        _ => return None,
    };
    Some(passing.union(Editions::UNCHOSEN))
}

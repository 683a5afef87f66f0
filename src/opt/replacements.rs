//! The IR keeps no lists of uses. A pass notes which values stand for which, and applies the notes in one sweep.

use std::cell::Cell;

use crate::ir::{Function, Value};

const NONE: Value = Value(u32::MAX);

#[derive(Default)]
pub struct Replacements(Vec<Cell<Value>>);

impl Replacements {
    pub fn insert(&mut self, old: Value, new: Value) {
        debug_assert_ne!(old, self.resolve(new));
        if self.0.len() <= old.index() {
            self.0.resize(
                (old.index() + 1).next_power_of_two().max(64),
                Cell::new(NONE),
            );
        }
        self.0[old.index()].set(new);
    }

    /// Follows a chain of replacements, and halves it on the way.
    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Some(next) = self.get(value) {
            let after = self.get(next).unwrap_or(next);
            self.0[value.index()].set(after);
            value = after;
        }
        value
    }

    fn get(&self, value: Value) -> Option<Value> {
        self.0
            .get(value.index())
            .map(Cell::get)
            .filter(|&replacement| replacement != NONE)
    }

    pub fn apply(&self, function: &mut Function) {
        if !self.0.is_empty() {
            function.replace_uses(|value| *value = self.resolve(*value));
        }
    }
}

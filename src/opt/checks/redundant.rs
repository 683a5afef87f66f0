//! Removes the checks that repeat one which has passed on every way to them.

use rustc_hash::FxHashMap;

use super::{Check, Checks, Effect, Kind, is_from};
use crate::ir::{Block, ControlFlow, Function, Operation, Type, Value};
use crate::opt::replacements::Replacements;

/// How many earlier checks are remembered.
const MOST_PASSED: usize = 48;

/// Bytes that a check has found allowed, with nothing since that could forbid them.
#[derive(Clone, Copy, PartialEq)]
struct Passed {
    address: Value,
    size: i64,
    /// What a read there gives as its origin, if that is known.
    origin: Option<Value>,
}

/// Tells whether any check went.
pub fn remove_redundant_checks(checks: &Checks, function: &mut Function) -> bool {
    let flow = ControlFlow::new(function);
    let mut passed_at_end = FxHashMap::<Block, Vec<Passed>>::default();
    let mut remover = Remover {
        is_set: function.add_integer(Type::POINTER, 0),
        function,
        passed: Vec::new(),
        origins: Replacements::default(),
        output: Vec::new(),
        changed: false,
    };
    for &block in &flow.order {
        let sources = flow.predecessors(block).iter();
        remover.passed = passed_on_all(sources.map(|(source, _)| passed_at_end.get(source)));
        for value in std::mem::take(&mut remover.function[block].instructions) {
            if remover.is_needed(value, checks.effect_of(remover.function, value)) {
                remover.output.push(value);
            } else {
                remover.changed = true;
            }
        }
        remover.function[block].instructions = std::mem::take(&mut remover.output);
        passed_at_end.insert(block, std::mem::take(&mut remover.passed));
    }
    remover.origins.apply(remover.function);
    remover.changed
}

/// What holds on every way into a block. Nothing is known of a way that has not been seen yet.
fn passed_on_all<'p>(mut ways: impl Iterator<Item = Option<&'p Vec<Passed>>>) -> Vec<Passed> {
    let mut passed = ways.next().flatten().cloned().unwrap_or_default();
    for way in ways {
        passed.retain(|each| way.is_some_and(|way| way.contains(each)));
    }
    passed
}

struct Remover<'r> {
    function: &'r mut Function,
    /// The origin of a value that is set.
    is_set: Value,
    passed: Vec<Passed>,
    /// What takes the place of each check of a read that has gone.
    origins: Replacements,
    output: Vec<Value>,
    changed: bool,
}

impl Remover<'_> {
    fn is_needed(&mut self, instruction: Value, effect: Effect) -> bool {
        match effect {
            Effect::None | Effect::BeginLocal => {}
            Effect::Check(check) => return self.is_check_needed(instruction, check),
            Effect::Stored {
                address,
                size,
                origin,
                is_piece,
            } => {
                let origin = self.origins.resolve(origin);
                if self.is_zero(origin) || self.is_on_stack(address) {
                    return false;
                }
                self.forget_origins(|_, earlier| earlier.address == address);
                self.remember(address, size, (!is_piece).then_some(origin));
            }
            Effect::WritesRange(start) => {
                self.forget_origins(|this, earlier| is_from(this.function, start, earlier.address));
                self.forget_doubtful_origins();
            }
            Effect::EndLocal(_) | Effect::Unknown => self.passed.clear(),
        }
        true
    }

    fn is_check_needed(&mut self, call: Value, check: Check) -> bool {
        let known = self.known_origin(check);
        let origin = match check.kind {
            Kind::Read => {
                if let Some(origin) = known {
                    self.origins.insert(call, origin);
                }
                known.or(Some(call))
            }
            Kind::Write => {
                self.forget_doubtful_origins();
                Some(self.is_set)
            }
            Kind::Vptr => Some(self.is_set),
            Kind::Object => None,
        };
        self.remember(check.address, check.size, origin);
        known.is_none()
    }

    /// What a check would give, if it is sure to pass and has nothing to mark.
    fn known_origin(&mut self, check: Check) -> Option<Value> {
        if let Some(origin) = self.origin_at(check.address, check) {
            return Some(origin);
        }
        // As `std::max` does, the program has chosen between two objects that it has read.
        let Operation::Select {
            condition,
            if_true,
            if_false,
        } = self.function[check.address].operation
        else {
            return None;
        };
        let choice = Operation::Select {
            condition,
            if_true: self.origin_at(if_true, check)?,
            if_false: self.origin_at(if_false, check)?,
        };
        let span = self.function[check.address].span;
        let origin = self.function.add_value(choice, Type::POINTER, span);
        self.output.push(origin);
        Some(origin)
    }

    fn origin_at(&self, address: Value, check: Check) -> Option<Value> {
        if self.is_on_stack(address) {
            return Some(self.is_set);
        }
        let covers_it =
            |earlier: &&Passed| earlier.address == address && earlier.size >= check.size;
        let mut covering = self.passed.iter().rev().filter(covers_it);
        covering.find_map(|earlier| match (check.kind, earlier.origin) {
            (Kind::Object, _) => Some(self.is_set),
            (_, Some(origin)) if self.is_zero(origin) => Some(self.is_set),
            (Kind::Read, origin) if earlier.size == check.size => origin,
            _ => None,
        })
    }

    /// Inlining may show that an object is a local of the library's, of which the shadow knows nothing.
    fn is_on_stack(&self, address: Value) -> bool {
        matches!(self.function[address].operation, Operation::SlotAddress(..))
    }

    fn is_zero(&self, origin: Value) -> bool {
        self.function.as_integer(origin) == Some(0)
    }

    /// A write through any pointer may give a value to bytes that an earlier read found without one.
    fn forget_doubtful_origins(&mut self) {
        self.forget_origins(|this, earlier| {
            earlier.origin.is_some_and(|origin| !this.is_zero(origin))
        });
    }

    fn forget_origins(&mut self, may_have_changed: impl Fn(&Self, &Passed) -> bool) {
        for index in 0..self.passed.len() {
            if may_have_changed(self, &self.passed[index]) {
                self.passed[index].origin = None;
            }
        }
    }

    fn remember(&mut self, address: Value, size: i64, origin: Option<Value>) {
        if self.passed.len() == MOST_PASSED {
            self.passed.remove(0);
        }
        self.passed.push(Passed {
            address,
            size,
            origin,
        });
    }
}

//! Makes the checks of `--checked` cheap.
//!
//! Lowering makes each check one call, which keeps functions small enough to inline. After inlining, `transit`,
//! `redundant` and `locals` remove what has become needless. Last of all, `in_line` gives each remaining check a look
//! at the shadow, so that it is called only if that shows something.
//!
//! The rule: a check goes, or is skipped, only where it would have passed. One thing is let slip: bytes that were found
//! set still count as set after an unset value is stored to them through *another* pointer, until the next call.

mod in_line;
mod locals;
mod redundant;
mod shadow;
mod transit;

use rustc_hash::FxHashMap;

pub(super) use in_line::add_looks_at_shadow;
pub(super) use locals::return_locals_to_stack;
pub(super) use redundant::remove_redundant_checks;
pub(super) use transit::{drop_unread_results, pass_origins_directly};

use crate::builtins::{self, Writes};
use crate::ir::{BinaryOperator, Callee, Function, Module, Operation, SymbolId, Value};

const GRANULE: i64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Read,
    Write,
    Object,
    Vptr,
}

/// A check of at most one granule.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Check {
    kind: Kind,
    address: Value,
    size: i64,
    /// The pointer to which an index was added.
    base: Option<Value>,
}

/// What a function of the runtime does with the shadow.
#[derive(Clone, Copy)]
enum Role {
    Checks(Kind),
    PassesOnOrigin,
    MarksPiece,
    WritesRange,
    BeginsLocal,
    EndsLocal,
    /// Any other function that `builtins` lists as changing nothing of the program's.
    Harmless,
}

const ROLES: [(&str, Role); 13] = [
    ("__minicpp_check_read", Role::Checks(Kind::Read)),
    ("__minicpp_check_aligned_read", Role::Checks(Kind::Read)),
    ("__minicpp_check_write", Role::Checks(Kind::Write)),
    ("__minicpp_check_aligned_write", Role::Checks(Kind::Write)),
    ("__minicpp_check_object", Role::Checks(Kind::Object)),
    ("__minicpp_check_vptr", Role::Checks(Kind::Vptr)),
    ("__minicpp_pass_on_origin", Role::PassesOnOrigin),
    ("__minicpp_mark_piece", Role::MarksPiece),
    ("__minicpp_mark_unset", Role::WritesRange),
    ("__minicpp_mark_members_unset", Role::WritesRange),
    ("__minicpp_check_copy", Role::WritesRange),
    ("__minicpp_begin_local", Role::BeginsLocal),
    ("__minicpp_end_local", Role::EndsLocal),
];

/// What an instruction means for the shadow.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    /// Nothing that it changes makes a check fail.
    None,
    Check(Check),
    /// It follows a store, and does nothing if `origin` is 0. Unless it stored a piece, that is the value's own origin.
    Stored {
        address: Value,
        size: i64,
        origin: Value,
        is_piece: bool,
    },
    /// From this address on, bytes may gain or lose their values.
    WritesRange(Value),
    BeginLocal,
    EndLocal(Value),
    /// After a call or an atomic operation, anything may have died.
    Unknown,
}

/// The symbols of a checked module that these passes know.
pub(super) struct Checks {
    roles: FxHashMap<SymbolId, Role>,
    origins_in_transit: Option<SymbolId>,
    /// A recording must hear of every local and every write.
    pub keeps_all: bool,
}

impl Checks {
    pub fn of(module: &Module, is_recorded: bool) -> Option<Checks> {
        let declared = |&(name, role): &(&str, Role)| Some((module.lookup(name)?, role));
        let mut roles: FxHashMap<_, _> = ROLES.iter().filter_map(declared).collect();
        if roles.is_empty() {
            return None;
        }
        for symbol in module.symbol_ids() {
            let known = builtins::by_symbol(&module[symbol].name).map(|found| found.function);
            if known.is_some_and(|known| known.writes <= Writes::Shadow && known.heap.is_none())
                && !module[symbol].is_defined()
            {
                roles.entry(symbol).or_insert(Role::Harmless);
            }
        }
        Some(Checks {
            roles,
            origins_in_transit: module.lookup("__minicpp_origins_in_transit"),
            keeps_all: is_recorded,
        })
    }

    fn effect_of(&self, function: &Function, instruction: Value) -> Effect {
        let call = match function[instruction].operation {
            Operation::Call(call) => &function[call],
            Operation::Atomic(_) => return Effect::Unknown,
            _ => return Effect::None,
        };
        let role = match call.callee {
            Callee::Direct(symbol) => self.roles.get(&symbol),
            _ => None,
        };
        let arguments = &call.arguments;
        match role {
            Some(&Role::Checks(kind)) => match as_check(function, kind, arguments) {
                Some(check) => Effect::Check(check),
                None if kind == Kind::Write => Effect::WritesRange(arguments[0]),
                None => Effect::None,
            },
            Some(role @ (Role::PassesOnOrigin | Role::MarksPiece)) => Effect::Stored {
                address: arguments[0],
                size: function.as_integer(arguments[1]).unwrap_or(0),
                origin: arguments[2],
                is_piece: matches!(role, Role::MarksPiece),
            },
            Some(Role::WritesRange) => Effect::WritesRange(arguments[0]),
            Some(Role::BeginsLocal) => Effect::BeginLocal,
            Some(Role::EndsLocal) => Effect::EndLocal(arguments[0]),
            Some(Role::Harmless) => Effect::None,
            None => Effect::Unknown,
        }
    }
}

fn as_check(function: &Function, kind: Kind, arguments: &[Value]) -> Option<Check> {
    let (size, base) = match kind {
        Kind::Read | Kind::Write => (function.as_integer(arguments[1])?, Some(arguments[2])),
        Kind::Object => (1, Some(arguments[1])),
        Kind::Vptr => (GRANULE, None),
    };
    let base = base.filter(|&base| function.as_integer(base) != Some(0));
    matches!(size, 1 | 2 | 4 | 8).then_some(Check {
        kind,
        address: arguments[0],
        size,
        base,
    })
}

fn object_and_offset(function: &Function, address: Value) -> (Value, i64) {
    match function[address].operation {
        Operation::Binary(BinaryOperator::Add, object, offset)
            if let Some(offset) = function.as_integer(offset) =>
        {
            (object, offset)
        }
        _ => (address, 0),
    }
}

/// Whether `address` is in the part of an object that begins at `start`.
fn is_from(function: &Function, start: Value, address: Value) -> bool {
    let [(object, first), (own_object, offset)] =
        [start, address].map(|address| object_and_offset(function, address));
    object == own_object && offset >= first
}

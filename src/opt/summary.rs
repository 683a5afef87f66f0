//! What callers may assume about a function: inferred for those we compile, and listed for some of the C library's.

use super::Context;
use super::alias::{Origin, origin_of};
use super::builtins::Builtin;
use crate::ir::{
    Call, Callee, ControlFlow, Function, Linkage, Module, OnThrow, Operation, SymbolId, Terminator,
};

#[derive(Clone, Copy)]
pub struct Summary {
    pub can_throw: bool,
    pub writes: Writes,
    /// A call whose result is unused may go.
    pub is_removable: bool,
    pub heap: Option<Heap>,
    pub builtin: Option<Builtin>,
    pub has_loop: bool,
    /// The size in instructions, once the function has been optimised.
    pub size: Option<u32>,
}

/// The memory that a call may change, of that which its caller can see.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Writes {
    Nothing,
    Errno,
    Anything,
}

/// The part that a function plays, if it is one of the runtime's own `operator new` and `operator delete`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heap {
    /// The result is not null, and points to storage that nothing else does.
    Allocates,
    Frees,
}

impl Summary {
    pub const UNKNOWN: Summary = Summary {
        can_throw: true,
        writes: Writes::Anything,
        is_removable: false,
        heap: None,
        builtin: None,
        has_loop: false,
        size: None,
    };

    pub(super) fn of(context: Context, symbol: SymbolId, function: &Function) -> Summary {
        let flow = ControlFlow::new(function);
        let (mut can_throw, mut writes, mut size) = (false, Writes::Nothing, 0);
        for &block in &flow.order {
            let body = &function[block];
            for (index, &value) in body.instructions.iter().enumerate() {
                let written = match function[value].operation {
                    // Calling itself lets a function do nothing that it could not do otherwise.
                    Operation::Call(call) if function[call].callee == Callee::Direct(symbol) => {
                        Writes::Nothing
                    }
                    Operation::Call(call) => {
                        let lands =
                            index + 1 == body.instructions.len() && body.terminator.is_invoke();
                        can_throw |= function[call].on_throw == OnThrow::Unwind && !lands;
                        context.callee_summary(&function[call]).writes
                    }
                    operation => writes_of(context, function, operation),
                };
                writes = writes.max(written);
                size += 1 + function
                    .as_call(value)
                    .map_or(0, |call| 1 + call.arguments.len());
            }
            can_throw |= matches!(
                body.terminator,
                Terminator::Resume {
                    terminates: false,
                    ..
                }
            );
            size += body.terminator.edges().len();
        }
        let own = Summary {
            has_loop: flow.has_cycle(),
            size: Some(size as u32),
            ..Summary::UNKNOWN
        };
        if context.module[symbol].linkage == Linkage::Weak {
            own
        } else {
            Summary {
                can_throw,
                writes,
                ..own
            }
        }
    }

    pub fn is_optimized(&self) -> bool {
        self.size.is_some()
    }
}

fn writes_of(context: Context, function: &Function, operation: Operation) -> Writes {
    match operation {
        Operation::Load { access, .. } | Operation::Store { access, .. } if access.is_volatile => {
            Writes::Anything
        }
        Operation::Store { address, .. }
        | Operation::Copy {
            destination: address,
            ..
        }
        | Operation::Fill {
            destination: address,
            ..
        }
        | Operation::VaStart(address) => match origin_of(context, function, address) {
            Origin::Slot(_) => Writes::Nothing,
            _ => Writes::Anything,
        },
        _ => Writes::Nothing,
    }
}

impl Context<'_> {
    pub fn callee_summary(&self, call: &Call) -> &Summary {
        match call.callee {
            Callee::Direct(callee) => &self.summaries[self.module.resolve_alias(callee).index()],
            _ => &Summary::UNKNOWN,
        }
    }
}

pub fn initial_summaries(module: &Module, is_whole_program: bool) -> Vec<Summary> {
    // A program can run its own code within `new` by replacing one of the operators or by setting a handler.
    let is_replacement = |name: &str| {
        ["_Znw", "_Zna", "_Zdl", "_Zda"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
    };
    let has_plain_heap = is_whole_program
        && module
            .symbols
            .iter()
            .all(|symbol| match symbol.is_defined() {
                true => {
                    symbol.linkage == Linkage::Inline
                        || !(is_replacement(&symbol.name) || &*symbol.name == "malloc")
                }
                false => !symbol.name.starts_with("_ZSt15set_new_handler"),
            });
    let reads_errno = ["__errno_location", "perror"]
        .iter()
        .any(|name| module.lookup(name).is_some());
    let summaries = module
        .symbols
        .iter()
        .map(|symbol| match symbol.is_defined() {
            true => Summary::UNKNOWN,
            false => {
                let summary = library_summary(&symbol.name, has_plain_heap);
                let builtin = Builtin::named(&symbol.name, reads_errno);
                Summary {
                    builtin,
                    can_throw: summary.can_throw && builtin.is_none(),
                    ..summary
                }
            }
        });
    summaries.collect()
}

fn library_summary(name: &str, has_plain_heap: bool) -> Summary {
    let quiet = Summary {
        can_throw: false,
        writes: Writes::Nothing,
        ..Summary::UNKNOWN
    };
    match name {
        "_Znwm" | "_Znam" if has_plain_heap => Summary {
            can_throw: true,
            heap: Some(Heap::Allocates),
            ..quiet
        },
        "_ZdlPv" | "_ZdlPvm" | "_ZdaPv" | "_ZdaPvm" if has_plain_heap => Summary {
            heap: Some(Heap::Frees),
            ..quiet
        },
        "malloc" | "calloc" if has_plain_heap => Summary {
            writes: Writes::Errno,
            ..quiet
        },
        "strlen"
        | "strcmp"
        | "strncmp"
        | "strchr"
        | "memcmp"
        | "memchr"
        | "toupper"
        | "tolower"
        | "isalpha"
        | "isdigit"
        | "isalnum"
        | "isspace"
        | "isupper"
        | "islower"
        | "round"
        | "trunc"
        | "fmin"
        | "fmax"
        | "__minicpp_dynamic_cast"
        | "__minicpp_hash_bytes" => Summary {
            is_removable: true,
            ..quiet
        },
        _ => match name.strip_suffix('f').unwrap_or(name) {
            "sqrt" | "cbrt" | "pow" | "exp" | "exp2" | "log" | "log2" | "log10" | "sin" | "cos"
            | "tan" | "asin" | "acos" | "atan" | "atan2" | "sinh" | "cosh" | "tanh" | "fmod"
            | "hypot" => Summary {
                writes: Writes::Errno,
                ..quiet
            },
            _ => Summary::UNKNOWN,
        },
    }
}

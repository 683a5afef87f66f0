//! The GNU attributes that only the linker and the loader care about. Few declarations have any, so they are kept apart.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Definition, Parent, VariableId};
use crate::source::Symbol;

/// Whether a shared library exports a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Default,
    Hidden,
}

/// What may have such attributes: a class or a function, or a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Linked {
    Scope(Parent),
    Variable(VariableId),
}

#[derive(Default)]
pub struct LinkAttributes {
    pub visibility: FxHashMap<Linked, Visibility>,
    /// The tokens of each namespace body that has a visibility, outer ones first.
    pub visibility_regions: Vec<(Range<u32>, Visibility)>,
    /// From `init_priority(N)`, `constructor(N)` or `destructor(N)`. The lowest starts first and ends last.
    pub priority: FxHashMap<Linked, u16>,
    /// From `abi_tag`. They are part of the symbols that mention the entity.
    pub abi_tags: FxHashMap<Linked, Vec<Symbol>>,
    /// What is another name for a symbol, from `alias("SYMBOL")`.
    pub aliases: Vec<(Definition, Symbol)>,
    /// What stands for a symbol that may be missing, from `weakref("SYMBOL")`.
    pub weak_references: FxHashMap<Definition, Symbol>,
    /// From `section("NAME")`, in the order of the declarations.
    pub sections: BTreeMap<VariableId, Symbol>,
}

impl Visibility {
    /// Reads the word of the attribute or of `#pragma GCC visibility`.
    pub fn named(word: &str) -> Option<Visibility> {
        match word {
            "default" | "protected" => Some(Visibility::Default),
            "hidden" | "internal" => Some(Visibility::Hidden),
            _ => None,
        }
    }
}

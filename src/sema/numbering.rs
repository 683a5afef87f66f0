//! Numbers the entities that mangling could not otherwise tell apart.

use rustc_hash::FxHashMap;

use crate::model::{ClosureContext, Parent, VariableId};
use crate::source::Symbol;

/// The entities that are counted together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Series {
    /// Those of one name in one parent.
    Namesakes(Parent, Symbol),
    /// The closures in one initialiser.
    Closures(ClosureContext),
    /// The temporaries that one variable keeps alive.
    Temporaries(VariableId),
}

#[derive(Default)]
pub(super) struct Numbering {
    counts: FxHashMap<Series, u32>,
}

impl Numbering {
    /// How many came before in the series.
    pub fn next(&mut self, series: Series) -> u32 {
        let count = self.counts.entry(series).or_default();
        std::mem::replace(count, *count + 1)
    }
}

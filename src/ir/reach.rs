//! Finds the symbols that a module needs.

use rustc_hash::FxHashSet;

use super::{Block, Callee, Definition, Function, Module, Operation, SymbolId, Terminator, Value};

impl Module {
    /// The symbols that other modules may use, and the initialisers.
    pub fn roots(&self) -> impl Iterator<Item = SymbolId> {
        let is_root = |&id: &SymbolId| self[id].is_defined() && !self[id].is_discardable();
        self.symbol_ids()
            .filter(is_root)
            .chain(self.initializers.iter().copied())
            .chain(self.early_initializers.iter().map(|&(_, symbol)| symbol))
    }

    /// Marks the roots and all that they refer to.
    pub fn needed_symbols(&self) -> Vec<bool> {
        let mut pending: Vec<_> = self.roots().collect();
        let mut needed = vec![false; self.symbols.len()];
        while let Some(symbol) = pending.pop() {
            if !std::mem::replace(&mut needed[symbol.index()], true) {
                self[symbol]
                    .definition
                    .for_each_reference(|reference| pending.push(reference));
            }
        }
        needed
    }
}

impl Definition {
    pub fn for_each_reference(&self, mut visit: impl FnMut(SymbolId)) {
        match self {
            Definition::Imported => {}
            Definition::Function(function) => {
                // The calls of one `try` block share a list of its clauses, which may be long.
                let mut lists = FxHashSet::default();
                for block in function.reverse_postorder() {
                    function.for_each_reference_in(block, |symbol, _| visit(symbol));
                    if let Terminator::Invoke { catches, .. } = &function[block].terminator
                        && !catches.is_empty()
                        && lists.insert(catches.as_ptr())
                    {
                        catches.iter().flatten().copied().for_each(&mut visit);
                    }
                }
            }
            Definition::Data(data) => data
                .relocations
                .iter()
                .for_each(|relocation| visit(relocation.symbol)),
            Definition::Alias(target) => visit(*target),
        }
    }
}

impl Function {
    /// Visits each use of a symbol in a block, other than in a catch clause, telling whether it is a direct call.
    pub fn for_each_reference_in(&self, block: Block, mut visit: impl FnMut(SymbolId, bool)) {
        let named_by = |value: Value| match self[value].operation {
            Operation::SymbolAddress(symbol, _) | Operation::SelectorFor(Some(symbol)) => {
                Some(symbol)
            }
            _ => None,
        };
        for &value in &self[block].instructions {
            if let Some(Callee::Direct(callee)) = self.as_call(value).map(|call| call.callee) {
                visit(callee, true);
            }
            self.for_each_operand(value, |operand| {
                named_by(operand)
                    .into_iter()
                    .for_each(|id| visit(id, false))
            });
        }
        let terminator = &self[block].terminator;
        terminator.for_each_use(|operand| {
            named_by(operand)
                .into_iter()
                .for_each(|id| visit(id, false))
        });
    }
}

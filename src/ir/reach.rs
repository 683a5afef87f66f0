//! Finds the symbols that a module needs.

use super::{Callee, Definition, Function, Linkage, Module, Operation, SymbolId, Terminator, Value};

impl Module {
    /// Marks the symbols that other modules may use, the initialisers, and all that these refer to.
    pub fn needed_symbols(&self) -> Vec<bool> {
        let is_root =
            |&id: &SymbolId| self[id].is_defined() && !matches!(self[id].linkage, Linkage::Internal | Linkage::Inline);
        let mut pending: Vec<_> = self.symbol_ids().filter(is_root).chain(self.initializers.iter().copied()).collect();
        let mut needed = vec![false; self.symbols.len()];
        while let Some(symbol) = pending.pop() {
            if !std::mem::replace(&mut needed[symbol.index()], true) {
                self[symbol].definition.for_each_reference(|reference| pending.push(reference));
            }
        }
        needed
    }
}

impl Definition {
    pub fn for_each_reference(&self, mut visit: impl FnMut(SymbolId)) {
        match self {
            Definition::Imported => {}
            Definition::Function(function) => function.for_each_reference(|symbol, _| visit(symbol)),
            Definition::Data(data) => data.relocations.iter().for_each(|relocation| visit(relocation.symbol)),
            Definition::Alias(target) => visit(*target),
        }
    }
}

impl Function {
    /// Visits each use of a symbol in reachable code, telling whether it is a direct call.
    pub fn for_each_reference(&self, mut visit: impl FnMut(SymbolId, bool)) {
        let named_by = |value: Value| match self[value].operation {
            Operation::SymbolAddress(symbol, _) | Operation::SelectorFor(Some(symbol)) => Some(symbol),
            _ => None,
        };
        for block in self.reverse_postorder() {
            for &value in &self[block].instructions {
                if let Some(Callee::Direct(callee)) = self.as_call(value).map(|call| call.callee) {
                    visit(callee, true);
                }
                self.for_each_operand(value, |operand| named_by(operand).into_iter().for_each(|id| visit(id, false)));
            }
            let terminator = &self[block].terminator;
            terminator.for_each_use(|operand| named_by(operand).into_iter().for_each(|id| visit(id, false)));
            if let Terminator::Invoke { catches, .. } = terminator {
                catches.iter().flatten().for_each(|&type_info| visit(type_info, false));
            }
        }
    }
}

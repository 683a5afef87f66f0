//! Joins the modules of a program's files into one, choosing among definitions as a linker would.
//!
//! The optimiser then sees across files, and an inline function that several files use is compiled only once.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Access, AddressPoint, AliasClass, Callee, Definition, Function, Linkage, Method, Module,
    ObjectOperation, Operation, Signature, Symbol, SymbolId, Terminator,
};

/// Whether the modules agree about each symbol. If not, or if a weak definition has a rival, the linker must decide.
pub fn can_merge<'a>(modules: impl Iterator<Item = &'a Module>) -> bool {
    let mut seen = FxHashMap::default();
    let symbols = modules.flat_map(|module| &module.symbols);
    let mut shared = symbols.filter(|symbol| symbol.linkage != Linkage::Internal);
    shared.all(|symbol| {
        let (kind, defined_as) = seen.entry(&*symbol.name).or_insert((symbol.kind, None));
        let linkage = symbol.is_defined().then_some(symbol.linkage);
        let clashes = matches!(
            (*defined_as, linkage),
            (Some(Linkage::External), Some(Linkage::External))
                | (Some(Linkage::Weak), Some(_))
                | (Some(_), Some(Linkage::Weak))
        );
        if defined_as.is_none() || linkage == Some(Linkage::External) {
            *defined_as = linkage;
        }
        *kind == symbol.kind && !clashes
    })
}

/// The modules must be ones that [`can_merge`].
pub fn merge(modules: Vec<Module>) -> Module {
    let mut punning_files: FxHashMap<AliasClass, usize> = FxHashMap::default();
    for &class in modules.iter().flat_map(|module| &module.punned) {
        *punning_files.entry(class).or_default() += 1;
    }
    let mut merger = Merger::default();
    for (file, module) in modules.into_iter().enumerate() {
        let punned_elsewhere = punning_files
            .iter()
            .filter(|&(class, &count)| count > usize::from(module.punned.contains(class)))
            .map(|(&class, _)| class)
            .collect();
        merger.add(module, file, punned_elsewhere);
    }
    merger.merged
}

impl Module {
    /// Follows its source files to their place among those of other modules.
    pub fn move_spans(&mut self, distance: u32) {
        if distance == 0 {
            return;
        }
        for symbol in &mut self.symbols {
            if let Definition::Function(function) = &mut symbol.definition {
                let values = function.values.iter_mut().map(|value| &mut value.span);
                let blocks = function.blocks.iter_mut().map(|block| &mut block.span);
                for span in values.chain(blocks).chain([&mut function.span]) {
                    *span = span.moved(distance);
                }
            }
        }
    }
}

#[derive(Default)]
struct Merger {
    merged: Module,
    methods: FxHashMap<String, Method>,
}

/// What one module's numbers become.
struct Renumbering {
    file: usize,
    symbols: Vec<SymbolId>,
    parameter_lists: Vec<u32>,
    methods: FxHashMap<Method, Method>,
    /// Once a function is inlined, another file's pointer of one of these types may reach its objects.
    punned_elsewhere: FxHashSet<AliasClass>,
}

impl Merger {
    fn add(&mut self, module: Module, file: usize, punned_elsewhere: FxHashSet<AliasClass>) {
        let new = Renumbering {
            file,
            symbols: module
                .symbols
                .iter()
                .map(|symbol| self.declare(symbol, file))
                .collect(),
            parameter_lists: module
                .parameter_lists
                .iter()
                .map(|list| self.merged.parameter_list(list))
                .collect(),
            methods: module
                .method_names
                .into_iter()
                .map(|(method, name)| (method, self.method(name)))
                .collect(),
            punned_elsewhere,
        };
        for (symbol, &id) in module.symbols.into_iter().zip(&new.symbols) {
            self.define(id, symbol, &new);
        }
        let merged = &mut self.merged;
        for ((method, slot), overriders) in module.overriders {
            let all = merged.overriders_mut(new.methods[&method], slot);
            for function in overriders.functions {
                all.add_function(new.symbol(function));
            }
            for point in overriders.address_points {
                let vtable = new.symbol(point.vtable);
                all.add_address_point(AddressPoint { vtable, ..point });
            }
        }
        merged
            .initializers
            .extend(module.initializers.into_iter().map(|id| new.symbol(id)));
        merged.early_initializers.extend(
            module
                .early_initializers
                .into_iter()
                .map(|(priority, id)| (priority, new.symbol(id))),
        );
        let hints = module.import_hints.into_iter();
        merged
            .import_hints
            .extend(hints.map(|(id, hint)| (new.symbol(id), hint)));
        merged.vtables.extend(
            module
                .vtables
                .into_iter()
                .map(|(id, is_library)| (new.symbol(id), is_library)),
        );
    }

    fn method(&mut self, name: String) -> Method {
        let next = Method::new(self.methods.len());
        *self.methods.entry(name).or_insert(next)
    }

    fn declare(&mut self, symbol: &Symbol, file: usize) -> SymbolId {
        let merged = &mut self.merged;
        let count = merged.symbols.len();
        let id = match symbol.linkage {
            _ if symbol.name.is_empty() => merged.add("", symbol.kind),
            // Any other file may have a symbol of this name.
            Linkage::Internal => merged.declare(&format!("{}.{file}", symbol.name), symbol.kind),
            _ => merged.declare(&symbol.name, symbol.kind),
        };
        if id.index() == count {
            merged[id].linkage = Linkage::Weak;
            merged[id].is_programs_own = true;
        }
        merged[id].is_programs_own &= symbol.is_programs_own;
        merged[id].is_hidden |= symbol.is_hidden;
        id
    }

    /// A strong definition beats the others, of which the first counts. An import is weak if it is so in every file.
    fn define(&mut self, id: SymbolId, mut symbol: Symbol, new: &Renumbering) {
        let old = &mut self.merged[id];
        match (old.is_defined().then_some(old.linkage), symbol.linkage) {
            (None, Linkage::External) if !symbol.is_defined() => old.linkage = Linkage::External,
            _ if !symbol.is_defined() => {}
            (None, _) | (_, Linkage::External) => {
                new.definition(&mut symbol.definition);
                (old.linkage, old.definition) = (symbol.linkage, symbol.definition);
            }
            (Some(Linkage::Inline), Linkage::InlineKept) => old.linkage = Linkage::InlineKept,
            _ => {}
        }
    }
}

impl Renumbering {
    fn symbol(&self, old: SymbolId) -> SymbolId {
        self.symbols[old.index()]
    }

    fn definition(&self, definition: &mut Definition) {
        match definition {
            Definition::Imported => {}
            Definition::Function(function) => self.function(function),
            Definition::Data(data) => {
                for relocation in &mut data.relocations {
                    relocation.symbol = self.symbol(relocation.symbol);
                }
            }
            Definition::Alias(target) => *target = self.symbol(*target),
        }
    }

    fn function(&self, function: &mut Function) {
        self.signature(&mut function.signature);
        for instruction in &mut function.values {
            self.operation(&mut instruction.operation);
        }
        for call in &mut function.calls {
            self.signature(&mut call.signature);
            match &mut call.callee {
                Callee::Direct(symbol) => *symbol = self.symbol(*symbol),
                Callee::Virtual { method, .. } | Callee::Dispatched { method, .. } => {
                    *method = self.methods[method]
                }
                Callee::Indirect(_) => {}
            }
        }
        // The calls of one `try` block share a list of its clauses, which may be long.
        let mut lists = FxHashMap::default();
        for block in &mut function.blocks {
            if let Terminator::Invoke { catches, .. } = &mut block.terminator {
                let renumber = || {
                    catches
                        .iter()
                        .map(|catch| catch.map(|id| self.symbol(id)))
                        .collect::<Arc<[_]>>()
                };
                let (_, renumbered) = lists
                    .entry(catches.as_ptr())
                    .or_insert_with(|| (catches.clone(), renumber()));
                *catches = renumbered.clone();
            }
        }
    }

    fn signature(&self, signature: &mut Signature) {
        signature.parameter_list = self.parameter_lists[signature.parameter_list as usize];
    }

    fn operation(&self, operation: &mut Operation) {
        match operation {
            Operation::SymbolAddress(symbol, _) | Operation::SelectorFor(Some(symbol)) => {
                *symbol = self.symbol(*symbol)
            }
            Operation::Object(ObjectOperation::DynamicCast { source, target, .. }, ..) => {
                (*source, *target) = (self.symbol(*source), self.symbol(*target));
            }
            Operation::Load { access, .. } | Operation::Store { access, .. } => {
                *access = match self.punned_elsewhere.contains(&access.class) {
                    true => Access {
                        is_volatile: access.is_volatile,
                        ..Access::ANY
                    },
                    false => access.in_file(self.file),
                };
            }
            _ => {}
        }
    }
}

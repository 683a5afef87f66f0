//! A translation unit: symbols and their definitions.

use std::ops::{Index, IndexMut};

use rustc_hash::{FxHashMap, FxHashSet};

use super::debug::DebugInfo;
use super::{AliasClass, Function, Method, Parameter, Returns, Signature, SymbolId};
use crate::builtins;

#[derive(Debug, Default)]
pub struct Module {
    pub symbols: Vec<Symbol>,
    /// Functions without parameters that run before `main`, in this order.
    pub initializers: Vec<SymbolId>,
    /// Those with a priority, which run before any module's `initializers`, the lowest first.
    pub early_initializers: Vec<(u16, SymbolId)>,
    /// What to tell the user if the linker finds no definition of an import, such as which function a vtable awaits.
    pub import_hints: FxHashMap<SymbolId, String>,
    /// The symbols that pass a type of the built-in library without naming it, each with that type's name.
    pub library_types: Vec<(SymbolId, String)>,
    /// What the object tells the linker about itself, if it may meet others.
    pub mark: Option<String>,
    /// Present with `-g`.
    pub debug_info: Option<DebugInfo>,
    /// Each vtable, and whether its class is the library's.
    pub vtables: Vec<(SymbolId, bool)>,
    /// What each method is called in every module, if there may be others.
    pub method_names: FxHashMap<Method, String>,
    /// The types that this module may use on objects of other types.
    pub punned: FxHashSet<AliasClass>,
    by_name: FxHashMap<Box<str>, SymbolId>,
    pub(super) parameter_lists: Vec<Box<[Parameter]>>,
    parameter_list_ids: FxHashMap<Box<[Parameter]>, u32>,
    pub(super) overriders: FxHashMap<(Method, u32), Overriders>,
}

/// What a virtual call is likely to reach. These are only hints: the optimiser tests each before it relies on it.
#[derive(Debug, Default)]
pub struct Overriders {
    /// Some may be thunks.
    pub functions: Vec<SymbolId>,
    /// The vptrs of the objects that have them.
    pub address_points: Vec<AddressPoint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AddressPoint {
    pub vtable: SymbolId,
    pub offset: i32,
}

impl Overriders {
    pub fn add_function(&mut self, function: SymbolId) {
        add_hint(&mut self.functions, function);
    }

    pub fn add_address_point(&mut self, point: AddressPoint) {
        add_hint(&mut self.address_points, point);
    }
}

/// Guessing is pointless among many, so there is no need to keep them all.
fn add_hint<T: PartialEq>(hints: &mut Vec<T>, hint: T) {
    if hints.len() < 16 && !hints.contains(&hint) {
        hints.push(hint);
    }
}

#[derive(Debug)]
pub struct Symbol {
    /// The mangled name. It is empty for anonymous data.
    pub name: Box<str>,
    pub kind: SymbolKind,
    pub linkage: Linkage,
    pub definition: Definition,
    /// Only the program's own C++ files can define it or use it, not the runtime or the C library.
    pub is_programs_own: bool,
    /// A shared library that defines it does not export it.
    pub is_hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Function,
    Data,
    ThreadLocal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// Seen by this module alone, and dropped if unused.
    Internal,
    /// Every module that uses it has an equivalent copy (inline functions, template instances, most vtables). It is
    /// weak to the linker, and dropped if unused.
    Inline,
    /// Like `Inline`, but kept even if unused: an explicit instantiation.
    InlineKept,
    /// `__attribute__((weak))`: a different definition may replace it, and if there is none its address is null.
    Weak,
    External,
}

#[derive(Debug, Default)]
pub enum Definition {
    /// Defined by another module or a library.
    #[default]
    Imported,
    Function(Box<Function>),
    Data(Data),
    /// Another name for a symbol that this module defines, as a complete constructor often is for the base one.
    Alias(SymbolId),
}

#[derive(Clone, Debug, Default)]
pub struct Data {
    pub size: u64,
    pub align: u64,
    /// The first bytes. The rest, up to `size`, are zero.
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
    /// Unless this is set, the data goes in read-only memory and loads from it may be folded.
    pub is_writable: bool,
    /// It is a vtable that the program may unprotect, to put other functions in its slots.
    pub may_be_patched: bool,
    /// From `section("NAME")`. The program finds such data by the section's bounds, so it is kept even if unused.
    pub section: Option<Box<str>>,
}

/// The eight bytes at `offset` hold the address of `symbol`, plus `addend`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relocation {
    pub offset: u64,
    pub symbol: SymbolId,
    pub addend: i64,
}

impl Module {
    /// Finds or adds the symbol called `name`. It is an import until it is defined.
    pub fn declare(&mut self, name: &str, kind: SymbolKind) -> SymbolId {
        self.lookup(name).unwrap_or_else(|| {
            let id = self.add(name, kind);
            self.by_name.insert(name.into(), id);
            id
        })
    }

    pub fn lookup(&self, name: &str) -> Option<SymbolId> {
        self.by_name.get(name).copied()
    }

    pub fn define_function(&mut self, symbol: SymbolId, linkage: Linkage, function: Function) {
        self.define(symbol, linkage, Definition::Function(Box::new(function)));
    }

    pub fn define_data(&mut self, symbol: SymbolId, linkage: Linkage, data: Data) {
        self.define(symbol, linkage, Definition::Data(data));
    }

    pub fn define_alias(&mut self, symbol: SymbolId, linkage: Linkage, target: SymbolId) {
        self.define(symbol, linkage, Definition::Alias(target));
    }

    /// Adds internal data that needs no name, such as a string literal.
    pub fn anonymous_data(&mut self, data: Data) -> SymbolId {
        let symbol = self.add("", SymbolKind::Data);
        self.define_data(symbol, Linkage::Internal, data);
        symbol
    }

    pub fn signature(
        &mut self,
        parameters: &[Parameter],
        returns: Returns,
        is_variadic: bool,
    ) -> Signature {
        Signature {
            parameter_list: self.parameter_list(parameters),
            returns,
            is_variadic,
        }
    }

    pub(super) fn parameter_list(&mut self, parameters: &[Parameter]) -> u32 {
        self.parameter_list_ids
            .get(parameters)
            .copied()
            .unwrap_or_else(|| {
                let id = self.parameter_lists.len() as u32;
                self.parameter_lists.push(parameters.into());
                self.parameter_list_ids.insert(parameters.into(), id);
                id
            })
    }

    pub fn parameters(&self, signature: Signature) -> &[Parameter] {
        &self.parameter_lists[signature.parameter_list as usize]
    }

    /// What vtables hold for `method` in their entry number `slot`.
    pub fn overriders(&self, method: Method, slot: u32) -> Option<&Overriders> {
        self.overriders.get(&(method, slot))
    }

    pub fn overriders_mut(&mut self, method: Method, slot: u32) -> &mut Overriders {
        self.overriders.entry((method, slot)).or_default()
    }

    /// A vtable is in read-only memory, so to patch it a program must call a function that unprotects that. Another
    /// file may do so unseen, but is taken to leave the library's classes alone.
    pub fn mark_patchable_vtables(&mut self, has_other_files: bool) {
        let unprotects = |name| {
            builtins::by_symbol(name).is_some_and(|known| known.function.may_unprotect_memory)
        };
        let is_seen = !self.vtables.is_empty()
            && self
                .symbols
                .iter()
                .any(|symbol| !symbol.is_defined() && unprotects(&symbol.name));
        for &(vtable, is_library) in &self.vtables {
            if let Definition::Data(data) = &mut self.symbols[vtable.index()].definition {
                data.may_be_patched = is_seen || (has_other_files && !is_library);
            }
        }
    }

    pub fn symbol_ids(&self) -> impl Iterator<Item = SymbolId> + use<> {
        (0..self.symbols.len()).map(SymbolId::new)
    }

    /// The symbol that `symbol` is an alias of, or else `symbol` itself.
    pub fn resolve_alias(&self, mut symbol: SymbolId) -> SymbolId {
        while let Definition::Alias(target) = self[symbol].definition {
            symbol = target;
        }
        symbol
    }

    pub(super) fn add(&mut self, name: &str, kind: SymbolKind) -> SymbolId {
        let (linkage, definition) = (Linkage::External, Definition::Imported);
        self.symbols.push(Symbol {
            name: name.into(),
            kind,
            linkage,
            definition,
            is_programs_own: false,
            is_hidden: false,
        });
        SymbolId::new(self.symbols.len() - 1)
    }

    fn define(&mut self, symbol: SymbolId, linkage: Linkage, definition: Definition) {
        self[symbol].linkage = linkage;
        self[symbol].definition = definition;
    }
}

impl Symbol {
    pub fn is_defined(&self) -> bool {
        !matches!(self.definition, Definition::Imported)
    }

    /// Whether the definition may go if this module does not use it.
    pub fn is_discardable(&self) -> bool {
        matches!(self.linkage, Linkage::Internal | Linkage::Inline)
            && self.data().is_none_or(|data| data.section.is_none())
    }

    pub fn function(&self) -> Option<&Function> {
        match &self.definition {
            Definition::Function(function) => Some(function),
            _ => None,
        }
    }

    pub fn data(&self) -> Option<&Data> {
        match &self.definition {
            Definition::Data(data) => Some(data),
            _ => None,
        }
    }
}

impl Data {
    /// Read-only data that holds just `bytes`.
    pub fn constant(bytes: Vec<u8>, align: u64) -> Data {
        Data {
            size: bytes.len() as u64,
            align,
            bytes,
            ..Data::default()
        }
    }

    /// Writable data that starts as zeros.
    pub fn zeroed(size: u64, align: u64) -> Data {
        Data {
            size,
            align,
            is_writable: true,
            ..Data::default()
        }
    }
}

impl Index<SymbolId> for Module {
    type Output = Symbol;

    fn index(&self, symbol: SymbolId) -> &Symbol {
        &self.symbols[symbol.index()]
    }
}

impl IndexMut<SymbolId> for Module {
    fn index_mut(&mut self, symbol: SymbolId) -> &mut Symbol {
        &mut self.symbols[symbol.index()]
    }
}

//! Makes a module's ELF object with cranelift-module and cranelift-object.
//!
//! They lay out the code and data and write the relocations. What they have no notion of, such as aliases, weak
//! imports and `.init_array`, is added to their product.

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::ir::Signature;
use cranelift_codegen::isa::{CallConv, OwnedTargetIsa};
use cranelift_module::{
    DataDescription, FuncId, FuncOrDataId, Linkage as ObjectLinkage, Module as _, ModuleReloc,
    ModuleRelocTarget, default_libcall_names,
};
use cranelift_object::{ObjectBuilder, ObjectModule, ObjectProduct};
use object::write::{SymbolId as ElfSymbolId, SymbolSection};
use object::{SectionFlags, SectionKind, SymbolScope, elf};
use rustc_hash::FxHashMap;

use super::machine::CompiledFunction;
use super::sections::{Address, Location, Sections};
use super::translate::Target;
use super::{MARK_SECTION, dwarf, unwind};
use crate::ir::{Data, Definition, Linkage, Module, SymbolId, SymbolKind};

pub fn write(
    machine: OwnedTargetIsa,
    module: &Module,
    needed: &[bool],
    functions: &[CompiledFunction],
) -> Vec<u8> {
    let needed_symbols = || module.symbol_ids().filter(|symbol| needed[symbol.index()]);
    let mut definitions = Definitions::new(machine, module);
    needed_symbols().for_each(|symbol| definitions.declare(symbol));
    for function in functions {
        definitions.define_function(function);
    }
    for symbol in needed_symbols() {
        if let Some(data) = module[symbol].data() {
            definitions.define_data(symbol, data);
        }
    }

    let mut file = definitions.finish();
    needed_symbols().for_each(|symbol| file.complete_symbol(symbol));
    file.list_initializers();
    if let Some(mark) = &module.mark {
        let section = file.sections.add(MARK_SECTION, SectionKind::Other);
        file.sections.retain(section);
        file.sections.append(section, mark.as_bytes(), 1);
    }
    unwind::write_tables(&mut file, functions);
    dwarf::write_sections(&mut file, module, functions);
    let bytes = file.sections.object.write();
    bytes.expect("the object is well formed")
}

/// The code and data, as they are given to cranelift-object.
struct Definitions<'a> {
    module: &'a Module,
    object: ObjectModule,
    /// Indexed by the module's symbols.
    declared: Vec<Option<FuncOrDataId>>,
    variadic_shims: FxHashMap<SymbolId, FuncId>,
}

impl<'a> Definitions<'a> {
    fn new(machine: OwnedTargetIsa, module: &'a Module) -> Self {
        let builder = ObjectBuilder::new(machine, "minicpp", default_libcall_names());
        Definitions {
            module,
            object: ObjectModule::new(builder.expect("cranelift-object writes x86-64 ELF")),
            declared: vec![None; module.symbols.len()],
            variadic_shims: FxHashMap::default(),
        }
    }

    fn declare(&mut self, id: SymbolId) {
        let symbol = &self.module[id];
        let linkage = match (&symbol.definition, symbol.linkage) {
            // An alias stays an import until its target has a place.
            (Definition::Imported | Definition::Alias(_), _) => ObjectLinkage::Import,
            (_, Linkage::Internal) => ObjectLinkage::Local,
            (_, Linkage::External) => ObjectLinkage::Export,
            (_, Linkage::Inline | Linkage::InlineKept | Linkage::Weak) => {
                ObjectLinkage::Preemptible
            }
        };
        let is_writable = symbol.data().is_some_and(|data| data.is_writable);
        let is_thread_local = symbol.kind == SymbolKind::ThreadLocal;
        let declared = if symbol.kind == SymbolKind::Function {
            self.object
                .declare_function(&symbol.name, linkage, &any_signature())
                .map(FuncOrDataId::Func)
        } else if symbol.name.is_empty() {
            self.object
                .declare_anonymous_data(is_writable, is_thread_local)
                .map(FuncOrDataId::Data)
        } else {
            self.object
                .declare_data(&symbol.name, linkage, is_writable, is_thread_local)
                .map(FuncOrDataId::Data)
        };
        self.declared[id.index()] = Some(declared.expect("each name is declared once"));
    }

    fn declaration(&self, symbol: SymbolId) -> FuncOrDataId {
        self.declared[symbol.index()].expect("what is referred to is needed")
    }

    fn define_function(&mut self, function: &CompiledFunction) {
        let FuncOrDataId::Func(id) = self.declaration(function.symbol) else {
            unreachable!("only a function has code")
        };
        let relocations: Vec<_> = function
            .references
            .iter()
            .map(|reference| ModuleReloc {
                offset: reference.offset,
                kind: reference.kind,
                name: self.target(reference.target),
                addend: reference.addend,
            })
            .collect();
        self.object
            .define_function_bytes(id, function.align, &function.code, &relocations)
            .expect("each function is defined once");
    }

    fn define_data(&mut self, symbol: SymbolId, data: &Data) {
        let FuncOrDataId::Data(id) = self.declaration(symbol) else {
            unreachable!("a function has no data")
        };
        let mut description = DataDescription::new();
        description.set_align(data.align.max(1));
        if let Some(section) = &data.section {
            description.set_custom_section(section);
            description.set_used(true);
        }
        // Even an empty object has an address of its own.
        let size = data.size.max(1) as usize;
        let is_zero = data.relocations.is_empty() && data.bytes.iter().all(|&byte| byte == 0);
        if is_zero && data.is_writable && data.section.is_none() {
            description.define_zeroinit(size);
        } else {
            let mut bytes = data.bytes.clone();
            bytes.resize(size, 0);
            description.define(bytes.into());
        }
        for relocation in &data.relocations {
            let target = self.declaration(relocation.symbol).into();
            let target = description.import_global_value(target);
            description.write_data_addr(relocation.offset as u32, target, relocation.addend);
        }
        self.object
            .define_data(id, &description)
            .expect("each object is defined once");
    }

    fn target(&mut self, target: Target) -> ModuleRelocTarget {
        match target {
            Target::Symbol(symbol) => self.declaration(symbol).into(),
            Target::VariadicShim(symbol) => self.variadic_shim(symbol).into(),
            Target::Library(name) => self.library_function(name).into(),
        }
    }

    fn library_function(&mut self, name: &str) -> FuncOrDataId {
        self.object.get_name(name).unwrap_or_else(|| {
            let declared =
                self.object
                    .declare_function(name, ObjectLinkage::Import, &any_signature());
            FuncOrDataId::Func(declared.expect("the name is new"))
        })
    }

    /// Makes `mov $8, %al; jmp FUNCTION`, where `%al` is an upper bound on the float registers that hold arguments.
    fn variadic_shim(&mut self, function: SymbolId) -> FuncId {
        const CODE: [u8; 7] = [0xb0, 8, 0xe9, 0, 0, 0, 0];
        let jump = ModuleReloc {
            offset: 3,
            kind: Reloc::X86CallPLTRel4,
            name: self.declaration(function).into(),
            addend: -4,
        };
        *self.variadic_shims.entry(function).or_insert_with(|| {
            let shim = self.object.declare_anonymous_function(&any_signature());
            let shim = shim.expect("it has no name to clash");
            self.object
                .define_function_bytes(shim, 8, &CODE, &[jump])
                .expect("it is new");
            shim
        })
    }

    fn finish(self) -> ObjectFile<'a> {
        let product = self.object.finish();
        let symbols = self
            .declared
            .iter()
            .map(|declared| declared.map(|id| elf_symbol(&product, id)))
            .collect();
        ObjectFile {
            module: self.module,
            sections: Sections {
                object: product.object,
            },
            symbols,
        }
    }
}

/// The code is compiled already, so a declaration's signature serves nothing, but it must not differ from another's.
fn any_signature() -> Signature {
    Signature::new(CallConv::SystemV)
}

fn elf_symbol(product: &ObjectProduct, id: FuncOrDataId) -> ElfSymbolId {
    match id {
        FuncOrDataId::Func(id) => product.function_symbol(id),
        FuncOrDataId::Data(id) => product.data_symbol(id),
    }
}

/// An object whose code and data have their places.
pub(super) struct ObjectFile<'a> {
    module: &'a Module,
    pub sections: Sections,
    /// Indexed by the module's symbols. One that is not needed has none.
    symbols: Vec<Option<ElfSymbolId>>,
}

impl ObjectFile<'_> {
    pub fn address(&self, symbol: SymbolId) -> Address {
        Address {
            symbol: self.symbols[symbol.index()].expect("it is needed"),
            addend: 0,
        }
    }

    pub fn is_placed(&self, symbol: SymbolId) -> bool {
        self.symbols[symbol.index()].is_some() && self.module[symbol].is_defined()
    }

    pub fn location(&self, symbol: SymbolId) -> Location {
        let entry = self.sections.object.symbol(self.address(symbol).symbol);
        Location {
            section: entry.section.id().expect("it has been placed"),
            offset: entry.value,
        }
    }

    /// Gives a weak import its binding, an alias its place, and a hidden symbol its scope.
    fn complete_symbol(&mut self, id: SymbolId) {
        let (symbol, entry) = (&self.module[id], self.address(id).symbol);
        match symbol.definition {
            Definition::Imported => {
                self.sections.object.symbol_mut(entry).weak = symbol.linkage == Linkage::Weak;
            }
            Definition::Alias(_) => {
                let target = self.module.resolve_alias(id);
                let location = self.location(target);
                let size = self
                    .sections
                    .object
                    .symbol(self.address(target).symbol)
                    .size;
                let entry = self.sections.object.symbol_mut(entry);
                entry.section = SymbolSection::Section(location.section);
                entry.value = location.offset;
                entry.size = size;
                entry.weak = !matches!(symbol.linkage, Linkage::Internal | Linkage::External);
                entry.scope = match symbol.linkage {
                    Linkage::Internal => SymbolScope::Compilation,
                    _ => SymbolScope::Dynamic,
                };
            }
            Definition::Function(_) | Definition::Data(_) => {}
        }
        if symbol.is_hidden && symbol.is_defined() && symbol.linkage != Linkage::Internal {
            self.sections.object.symbol_mut(entry).scope = SymbolScope::Linkage;
        }
    }

    fn list_initializers(&mut self) {
        // The linker sorts these sections by their numbers.
        for &(priority, initializer) in &self.module.early_initializers {
            self.add_initializer_array(&format!(".init_array.{priority:05}"), &[initializer]);
        }
        if !self.module.initializers.is_empty() {
            self.add_initializer_array(".init_array", &self.module.initializers);
        }
    }

    fn add_initializer_array(&mut self, name: &str, initializers: &[SymbolId]) {
        let section = self
            .sections
            .add(name, SectionKind::Elf(elf::SHT_INIT_ARRAY));
        self.sections.object.section_mut(section).flags = SectionFlags::Elf {
            sh_flags: (elf::SHF_ALLOC | elf::SHF_WRITE).into(),
        };
        for &initializer in initializers {
            let entry = self.sections.append(section, &[0; 8], 8);
            self.sections
                .relocate(entry, elf::R_X86_64_64, self.address(initializer));
        }
    }
}

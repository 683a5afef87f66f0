//! Lays out a module's code and data as a position-independent ELF object.
//!
//! All the code shares one section, and calls within it are resolved here: both leave the linker less to do.

use object::write::{StandardSection, SymbolSection};
use object::{SectionFlags, SectionKind, SymbolKind as ElfSymbolKind, SymbolScope, elf};
use rustc_hash::FxHashMap;

use super::machine::{CompiledFunction, Reference, ReferenceKind};
use super::sections::{Address, Location, Sections};
use super::translate::Target;
use super::{dwarf, unwind};
use crate::ir::{Data, Linkage, Module, SymbolId, SymbolKind};

const MOV_OPCODE: u8 = 0x8b;

pub(super) struct ObjectFile<'a> {
    module: &'a Module,
    pub sections: Sections,
    /// Where each definition lies, and its size.
    extents: Vec<Option<(Location, u64)>>,
    addresses: Vec<Option<Address>>,
    shims: FxHashMap<Target, Location>,
}

pub fn write(module: &Module, needed: &[bool], functions: &[CompiledFunction]) -> Vec<u8> {
    let mut file = ObjectFile {
        module,
        sections: Sections::new(),
        extents: vec![None; module.symbols.len()],
        addresses: vec![None; module.symbols.len()],
        shims: FxHashMap::default(),
    };
    let needed_symbols = || module.symbol_ids().filter(|symbol| needed[symbol.index()]);
    let needed_data =
        || needed_symbols().filter_map(|symbol| Some((symbol, module[symbol].data()?)));

    functions
        .iter()
        .for_each(|function| file.place_code(function));
    needed_data().for_each(|(symbol, data)| file.place_data(symbol, data));
    needed_symbols().for_each(|symbol| file.name_definition(symbol));
    for function in functions {
        function
            .references
            .iter()
            .for_each(|reference| file.resolve(file.location(function.symbol), reference));
    }
    for (symbol, data) in needed_data() {
        for relocation in &data.relocations {
            let target = file.address(relocation.symbol).plus(relocation.addend);
            file.sections.relocate(
                file.location(symbol).plus(relocation.offset),
                elf::R_X86_64_64,
                target,
            );
        }
    }
    file.list_initializers();
    unwind::write_tables(&mut file, functions);
    dwarf::write_sections(&mut file, module, functions);
    file.sections
        .object
        .write()
        .expect("the object is well formed")
}

impl ObjectFile<'_> {
    pub fn location(&self, symbol: SymbolId) -> Location {
        self.extents[symbol.index()].expect("it has been placed").0
    }

    pub fn is_placed(&self, symbol: SymbolId) -> bool {
        self.extents[symbol.index()].is_some()
    }

    fn place_code(&mut self, function: &CompiledFunction) {
        let text = self.sections.object.section_id(StandardSection::Text);
        let location = self.sections.append(text, &function.code, function.align);
        self.extents[function.symbol.index()] = Some((location, function.code.len() as u64));
    }

    fn place_data(&mut self, symbol: SymbolId, data: &Data) {
        let is_zero = data.relocations.is_empty() && data.bytes.iter().all(|&byte| byte == 0);
        let section =
            self.sections
                .object
                .section_id(match (self.module[symbol].kind, data.is_writable) {
                    (SymbolKind::ThreadLocal, _) if is_zero => StandardSection::UninitializedTls,
                    (SymbolKind::ThreadLocal, _) => StandardSection::Tls,
                    (_, true) if is_zero => StandardSection::UninitializedData,
                    (_, true) => StandardSection::Data,
                    (_, false) if data.relocations.is_empty() => StandardSection::ReadOnlyData,
                    (_, false) => StandardSection::ReadOnlyDataWithRel,
                });
        let (size, align) = (data.size.max(1), data.align.max(1));
        let location = if self.sections.object.section(section).is_bss() {
            Location {
                section,
                offset: self
                    .sections
                    .object
                    .append_section_bss(section, size, align),
            }
        } else {
            let location = self.sections.append(section, &data.bytes, align);
            self.sections
                .append(section, &vec![0; size as usize - data.bytes.len()], 1);
            location
        };
        self.extents[symbol.index()] = Some((location, data.size));
    }

    fn name_definition(&mut self, id: SymbolId) {
        let symbol = &self.module[id];
        let Some((location, size)) = self.extents[self.module.resolve_alias(id).index()] else {
            return;
        };
        self.extents[id.index()] = Some((location, size));
        if symbol.name.is_empty() {
            self.addresses[id.index()] = Some(self.sections.address_of(location));
            return;
        }
        let entry = self.address(id).symbol;
        let entry = self.sections.object.symbol_mut(entry);
        (entry.section, entry.value, entry.size) = (
            SymbolSection::Section(location.section),
            location.offset,
            size,
        );
        entry.weak = matches!(
            symbol.linkage,
            Linkage::Inline | Linkage::InlineKept | Linkage::Weak
        );
        if symbol.linkage == Linkage::Internal {
            entry.scope = SymbolScope::Compilation;
        }
    }

    pub fn address(&mut self, id: SymbolId) -> Address {
        *self.addresses[id.index()].get_or_insert_with(|| {
            let kind = match self.module[id].kind {
                SymbolKind::Function => ElfSymbolKind::Text,
                SymbolKind::Data => ElfSymbolKind::Data,
                SymbolKind::ThreadLocal => ElfSymbolKind::Tls,
            };
            let symbol = self.sections.symbol(&self.module[id].name, kind);
            self.sections.object.symbol_mut(symbol).weak = self.module[id].linkage == Linkage::Weak;
            Address { symbol, addend: 0 }
        })
    }

    pub fn library_function(&mut self, name: &str) -> Address {
        match self.module.lookup(name) {
            Some(symbol) => self.address(symbol),
            None => Address {
                symbol: self.sections.symbol(name, ElfSymbolKind::Text),
                addend: 0,
            },
        }
    }

    /// Fills in a reference from the code at `start`, or leaves a relocation for the linker to.
    fn resolve(&mut self, start: Location, reference: &Reference) {
        let at = start.plus(reference.offset);
        let (r_type, target) = match (reference.target, reference.kind) {
            (Target::Library(name), ReferenceKind::Absolute) => {
                return self.load_from_offset_table(start.plus(reference.offset - 2), name);
            }
            (Target::Library(name), _) => (elf::R_X86_64_PLT32, self.library_function(name)),
            (Target::Symbol(symbol), ReferenceKind::Call) => match self.extents[symbol.index()] {
                Some((callee, _))
                    if self.module[symbol].linkage != Linkage::Weak
                        && callee.section == at.section =>
                {
                    return self.patch_call(at, callee);
                }
                _ => (elf::R_X86_64_PLT32, self.address(symbol)),
            },
            (Target::Symbol(symbol), ReferenceKind::ThreadLocal) => {
                (elf::R_X86_64_TLSGD, self.address(symbol))
            }
            (Target::Symbol(symbol), ReferenceKind::Address)
                if self.module[symbol].is_defined() =>
            {
                (elf::R_X86_64_PC32, self.address(symbol))
            }
            (Target::Symbol(symbol), ReferenceKind::Address) => {
                // An import may be in a shared library, so the `lea` becomes a load from the global offset table.
                self.sections.bytes_from(start)[reference.offset as usize - 2] = MOV_OPCODE;
                (elf::R_X86_64_REX_GOTPCRELX, self.address(symbol))
            }
            (shim, _) => {
                let shim = self.variadic_shim(shim);
                return self.patch_call(at, shim);
            }
        };
        self.sections
            .relocate(at, r_type, target.plus(reference.addend));
    }

    /// Turns a `movabs` of a function's address, which a position-independent program cannot have, into a load.
    fn load_from_offset_table(&mut self, instruction: Location, name: &str) {
        let code = &mut self.sections.bytes_from(instruction)[..10];
        let (high_bit, register) = (code[0] & 1, code[1] & 7);
        // mov distance(%rip), %register; a three-byte nop
        code.copy_from_slice(&[
            0x48 | high_bit << 2,
            MOV_OPCODE,
            register << 3 | 0b101,
            0,
            0,
            0,
            0,
            0x0f,
            0x1f,
            0,
        ]);
        let target = self.library_function(name).plus(-4);
        self.sections
            .relocate(instruction.plus(3u32), elf::R_X86_64_REX_GOTPCRELX, target);
    }

    fn patch_call(&mut self, operand: Location, callee: Location) {
        let distance = callee.offset.wrapping_sub(operand.offset + 4) as u32;
        self.sections.bytes_from(operand)[..4].copy_from_slice(&distance.to_le_bytes());
    }

    /// Makes `mov $8, %al; jmp ...`, where `%al` is an upper bound on the float registers that hold arguments.
    fn variadic_shim(&mut self, target: Target) -> Location {
        if let Some(&shim) = self.shims.get(&target) {
            return shim;
        }
        let text = self.sections.object.section_id(StandardSection::Text);
        let shim = self.sections.append(text, &[0xb0, 8], 8);
        match target {
            Target::VariadicShim(symbol) => {
                self.sections.append(text, &[0xe9, 0, 0, 0, 0], 1);
                let (kind, target) = (ReferenceKind::Call, Target::Symbol(symbol));
                self.resolve(
                    shim,
                    &Reference {
                        offset: 3,
                        kind,
                        target,
                        addend: -4,
                    },
                );
            }
            Target::IndirectVariadicShim(argument_bytes) => {
                // jmp *offset(%rsp), past the return address and the arguments
                self.sections.append(text, &[0xff, 0xa4, 0x24], 1);
                self.sections
                    .append(text, &(8 + argument_bytes).to_le_bytes(), 1);
            }
            Target::Symbol(_) | Target::Library(_) => unreachable!("{target:?} needs no shim"),
        }
        self.shims.insert(target, shim);
        shim
    }

    fn list_initializers(&mut self) {
        if self.module.initializers.is_empty() {
            return;
        }
        let section =
            self.sections
                .object
                .add_section(Vec::new(), b".init_array".into(), SectionKind::Data);
        self.sections.object.section_mut(section).flags = SectionFlags::Elf {
            sh_type: elf::SHT_INIT_ARRAY,
            sh_flags: elf::SHF_ALLOC | elf::SHF_WRITE,
        };
        for &initializer in &self.module.initializers {
            let (entry, target) = (
                self.sections.append(section, &[0; 8], 8),
                self.address(initializer),
            );
            self.sections.relocate(entry, elf::R_X86_64_64, target);
        }
    }
}

//! An ELF file under construction, and the glue that lets gimli write tables with relocations into it.

use gimli::write::{self as dwarf, EndianVec, RelocateWriter};
use object::write::{Object, Relocation, SectionId, Symbol, SymbolId, SymbolSection};
use object::{
    RelocationFlags, SectionFlags, SectionKind, SymbolFlags, SymbolKind, SymbolScope, elf,
};

pub struct Sections {
    pub object: Object<'static>,
}

/// A place in the file.
#[derive(Clone, Copy)]
pub struct Location {
    pub section: SectionId,
    pub offset: u64,
}

/// What a relocation points to.
#[derive(Clone, Copy)]
pub struct Address {
    pub symbol: SymbolId,
    pub addend: i64,
}

impl Location {
    pub fn plus(self, offset: impl Into<u64>) -> Location {
        Location {
            offset: self.offset + offset.into(),
            ..self
        }
    }
}

impl Address {
    pub fn plus(self, addend: i64) -> Address {
        Address {
            addend: self.addend + addend,
            ..self
        }
    }
}

impl Sections {
    pub fn add(&mut self, name: &str, kind: SectionKind) -> SectionId {
        self.object.add_section(Vec::new(), name.into(), kind)
    }

    /// Keeps the linker from dropping a section that nothing refers to.
    pub fn retain(&mut self, section: SectionId) {
        if let SectionFlags::Elf { sh_flags } = self.object.section_flags_mut(section) {
            *sh_flags |= u64::from(elf::SHF_GNU_RETAIN);
        }
    }

    pub fn append(&mut self, section: SectionId, bytes: &[u8], align: u64) -> Location {
        Location {
            section,
            offset: self.object.append_section_data(section, bytes, align),
        }
    }

    pub fn relocate(&mut self, at: Location, r_type: u32, Address { symbol, addend }: Address) {
        let relocation = Relocation {
            offset: at.offset,
            symbol,
            addend,
            flags: RelocationFlags::Elf { r_type },
        };
        self.object
            .add_relocation(at.section, relocation)
            .expect("ELF takes any relocation");
    }

    /// The address of this very place, whichever definition of a weak symbol there the linker chooses.
    pub fn address_of(&mut self, location: Location) -> Address {
        Address {
            symbol: self.object.section_symbol(location.section),
            addend: location.offset as i64,
        }
    }

    /// The address of a function of the runtime, which the object itself may define.
    pub fn library_function(&mut self, name: &str) -> Address {
        let symbol = self.object.symbol_id(name.as_bytes()).unwrap_or_else(|| {
            self.object.add_symbol(Symbol {
                name: name.into(),
                value: 0,
                size: 0,
                kind: SymbolKind::Text,
                scope: SymbolScope::Dynamic,
                weak: false,
                section: SymbolSection::Undefined,
                flags: SymbolFlags::None,
            })
        });
        Address { symbol, addend: 0 }
    }
}

/// Collects what gimli writes for one section.
#[derive(Clone)]
pub struct TableWriter {
    pub bytes: EndianVec<gimli::LittleEndian>,
    pub relocations: Vec<dwarf::Relocation>,
}

impl TableWriter {
    pub fn new() -> TableWriter {
        TableWriter {
            bytes: EndianVec::new(gimli::LittleEndian),
            relocations: Vec::new(),
        }
    }
}

impl RelocateWriter for TableWriter {
    type Writer = EndianVec<gimli::LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: dwarf::Relocation) {
        self.relocations.push(relocation);
    }
}

/// The addresses that a table refers to, which gimli knows by their indices.
#[derive(Default)]
pub struct AddressList(pub Vec<Address>);

impl AddressList {
    pub fn add(&mut self, address: Address) -> dwarf::Address {
        self.0.push(address);
        dwarf::Address::Symbol {
            symbol: self.0.len() - 1,
            addend: 0,
        }
    }
}

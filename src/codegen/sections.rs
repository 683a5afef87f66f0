//! An ELF file under construction, and the glue that lets gimli write tables with relocations into it.

use gimli::write::{self as dwarf, EndianVec, RelocateWriter};
use object::elf;
use object::write::{Object, Relocation, SectionId, Symbol, SymbolId, SymbolSection};
use object::{
    Architecture, BinaryFormat, Endianness, RelocationFlags, SymbolFlags, SymbolKind, SymbolScope,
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
    pub fn new() -> Sections {
        let mut object = Object::new(BinaryFormat::Elf, Architecture::X86_64, Endianness::Little);
        // Without this empty section, other linkers would make the stack executable.
        object.add_section(
            Vec::new(),
            b".note.GNU-stack".into(),
            object::SectionKind::Other,
        );
        Sections { object }
    }

    pub fn append(&mut self, section: SectionId, bytes: &[u8], align: u64) -> Location {
        Location {
            section,
            offset: self.object.append_section_data(section, bytes, align),
        }
    }

    pub fn bytes_from(&mut self, location: Location) -> &mut [u8] {
        &mut self.object.section_mut(location.section).data_mut()[location.offset as usize..]
    }

    pub fn relocate(
        &mut self,
        at: Location,
        r_type: elf::RelocationType,
        Address { symbol, addend }: Address,
    ) {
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

    /// Finds or adds a symbol, which is undefined until it is given a section.
    pub fn symbol(&mut self, name: &str, kind: SymbolKind) -> SymbolId {
        self.object.symbol_id(name.as_bytes()).unwrap_or_else(|| {
            self.object.add_symbol(Symbol {
                name: name.into(),
                value: 0,
                size: 0,
                kind,
                scope: SymbolScope::Dynamic,
                weak: false,
                section: SymbolSection::Undefined,
                flags: SymbolFlags::None,
            })
        })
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

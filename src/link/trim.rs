//! Cuts the runtime and the system's libraries down to what a program uses.
//!
//! The linker spends most of a small build on indexing thousands of symbols, of which a few dozen matter. The inputs
//! have indices of their own, which find those few much sooner.

use std::fs::File;
use std::path::Path;

use object::elf::{self, FileHeader64};
use object::read::archive::ArchiveFile;
use object::read::elf::{FileHeader, SectionHeader, Sym};
use object::{LittleEndian, archive, bytes_of, bytes_of_slice};
use rustc_hash::{FxHashMap, FxHashSet};

type Header = FileHeader64<LittleEndian>;

/// The part of an archive that some objects need.
pub struct Selection<'a> {
    pub archive: Vec<u8>,
    /// The global names in the objects and the chosen members that a C library may have too.
    pub c_names: Vec<&'a [u8]>,
}

/// Chooses the members that define `entry_point` and what `objects` require, and what those require in turn.
pub fn select_members<'a>(
    archive: &'a [u8],
    entry_point: &'a str,
    objects: &[&'a [u8]],
) -> Option<Selection<'a>> {
    let members = ArchiveFile::parse(archive).ok()?;
    let index = members
        .symbols()
        .ok()??
        .flatten()
        .map(|symbol| (symbol.name(), symbol.offset()));
    let index: FxHashMap<_, _> = index.collect();
    let mut selection = Selection {
        archive: archive::MAGIC.to_vec(),
        c_names: Vec::new(),
    };
    let (mut required, mut chosen) = (vec![entry_point.as_bytes()], FxHashSet::default());
    for object in objects {
        read_names(object, &mut required, &mut selection.c_names)?;
    }
    while let Some(name) = required.pop() {
        if let Some(&offset) = index.get(name).filter(|offset| chosen.insert(offset.0)) {
            let member = members.member(offset).ok()?;
            let contents = member.data(archive).ok()?;
            append_member(&mut selection.archive, *member.header()?, contents);
            read_names(contents, &mut required, &mut selection.c_names)?;
        }
    }
    Some(selection)
}

/// Definitions count among the C names, since a program's own `malloc` must be exported to the C library.
fn read_names<'a>(
    object: &'a [u8],
    required: &mut Vec<&'a [u8]>,
    c_names: &mut Vec<&'a [u8]>,
) -> Option<()> {
    let sections = Header::parse(object)
        .ok()?
        .sections(LittleEndian, object)
        .ok()?;
    let symbols = sections
        .symbols(LittleEndian, object, elf::SHT_SYMTAB)
        .ok()?;
    for symbol in symbols.iter().filter(|symbol| !symbol.is_local()) {
        let name = symbols.symbol_name(LittleEndian, symbol).ok()?;
        required.extend((symbol.is_undefined(LittleEndian) && !symbol.is_weak()).then_some(name));
        c_names
            .extend((!name.starts_with(b"_Z") && !name.starts_with(b"__minicpp")).then_some(name));
    }
    Some(())
}

fn append_member(archive: &mut Vec<u8>, header: archive::Header, contents: &[u8]) {
    // A long name would refer to a table that is not copied.
    archive.extend(bytes_of(&archive::Header {
        name: *b"member.o/       ",
        ..header
    }));
    archive.extend(contents);
    archive.resize(archive.len().next_multiple_of(2), b'\n');
}

/// A shared library with its name, its versions and some of its symbols, but no code or data.
pub struct Outline {
    pub bytes: Vec<u8>,
    pub symbol_count: usize,
}

/// Outlines a library, keeping those of `names` that it defines.
pub fn outline_library(path: &Path, names: &[&[u8]]) -> Option<Outline> {
    // SAFETY: an installed library is replaced, never rewritten.
    let library = &*unsafe { memmap2::Mmap::map(&File::open(path).ok()?) }.ok()?;
    let mut header = *Header::parse(library).ok()?;
    let sections = header.sections(LittleEndian, library).ok()?;
    let symbols = sections
        .symbols(LittleEndian, library, elf::SHT_DYNSYM)
        .ok()?;
    let (hashes, _) = sections.gnu_hash(LittleEndian, library).ok()??;
    let (symbol_versions, _) = sections.gnu_versym(LittleEndian, library).ok()??;
    let versions = sections.versions(LittleEndian, library).ok()??;

    let find = |name: &&[u8]| {
        hashes.find(
            LittleEndian,
            name,
            elf::gnu_hash(name),
            None,
            &symbols,
            &versions,
        )
    };
    let mut kept: Vec<_> = names
        .iter()
        .filter_map(find)
        .map(|(index, _)| index.0)
        .chain([0])
        .collect();
    kept.sort_unstable();
    kept.dedup();
    let kept_symbols: Vec<_> = kept.iter().map(|&index| symbols.symbols()[index]).collect();
    let kept_versions: Vec<_> = kept.iter().map(|&index| symbol_versions[index]).collect();

    // Every section keeps its header, so that the numbers by which symbols and sections refer to it stay right.
    let mut bytes = vec![0; size_of::<Header>()];
    let mut section_headers = sections.iter().as_slice().to_vec();
    for section in &mut section_headers[1..] {
        let contents = match section.sh_type(LittleEndian) {
            elf::SHT_DYNSYM => bytes_of_slice(&kept_symbols),
            elf::SHT_GNU_VERSYM => bytes_of_slice(&kept_versions),
            elf::SHT_STRTAB | elf::SHT_DYNAMIC | elf::SHT_GNU_VERDEF => {
                section.data(LittleEndian, library).ok()?
            }
            _ => {
                section.sh_type.set(LittleEndian, elf::SHT_NOBITS);
                continue;
            }
        };
        section.sh_offset.set(LittleEndian, bytes.len() as u64);
        section.sh_size.set(LittleEndian, contents.len() as u64);
        bytes.extend(contents);
        bytes.resize(bytes.len().next_multiple_of(8), 0);
    }
    header.e_phnum.set(LittleEndian, 0);
    header.e_shoff.set(LittleEndian, bytes.len() as u64);
    bytes.extend(bytes_of_slice(&section_headers));
    bytes[..size_of::<Header>()].copy_from_slice(bytes_of(&header));
    Some(Outline {
        bytes,
        symbol_count: kept.len() - 1,
    })
}

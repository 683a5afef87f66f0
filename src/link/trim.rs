//! Cuts the runtime and the system's libraries down to what a program uses.
//!
//! The linker spends most of a small build on indexing thousands of symbols, of which a few dozen matter. The inputs
//! have indices of their own, which find those few much sooner.

use std::path::Path;

use object::elf::{self, FileHeader64};
use object::read::archive::ArchiveFile;
use object::read::elf::{FileHeader, SectionHeader};
use object::{LittleEndian, archive, bytes_of, bytes_of_slice};
use rustc_hash::{FxHashMap, FxHashSet};

use super::survey::{self, Part};
use super::{RUNTIME, RUNTIME_NAME, SYSTEM_LIBRARIES, search};

type Header = FileHeader64<LittleEndian>;

/// What an executable that is made of `objects` uses of the runtime and the system's libraries.
pub fn libraries_for(objects: &[Part]) -> Option<Vec<(&'static str, Vec<u8>)>> {
    let selection = select_runtime(objects)?;
    let mut files = vec![(RUNTIME_NAME, selection.archive)];
    for name in SYSTEM_LIBRARIES {
        let outline = outline_library(&search::find_installed(name)?, &selection.c_names)?;
        files.extend((outline.symbol_count > 0).then_some((name, outline.bytes)));
    }
    Some(files)
}

/// The part of the runtime that some objects need.
struct Selection<'a> {
    archive: Vec<u8>,
    /// The global names in the objects and the chosen members that a C library may have too.
    c_names: Vec<&'a [u8]>,
    required: Vec<&'a [u8]>,
}

/// Chooses the members that define `_start` and what `objects` require, and what those require in turn.
fn select_runtime<'a>(objects: &[Part<'a>]) -> Option<Selection<'a>> {
    let members = ArchiveFile::parse(RUNTIME).ok()?;
    let index = members.symbols().ok()??.flatten();
    let index: FxHashMap<_, _> = index
        .map(|symbol| (symbol.name(), symbol.offset()))
        .collect();
    let mut selection = Selection {
        archive: archive::MAGIC.to_vec(),
        c_names: Vec::new(),
        required: vec![b"_start"],
    };
    objects
        .iter()
        .for_each(|object| selection.add_names(object));
    let mut chosen = FxHashSet::default();
    while let Some(name) = selection.required.pop() {
        if let Some(&offset) = index.get(name).filter(|offset| chosen.insert(offset.0)) {
            let member = members.member(offset).ok()?;
            let contents = member.data(RUNTIME).ok()?;
            append_member(&mut selection.archive, *member.header()?, contents);
            selection.add_names(&Part::read(String::new(), contents)?);
        }
    }
    Some(selection)
}

impl<'a> Selection<'a> {
    /// Definitions count among the C names, since a program's own `malloc` must be exported to the C library.
    fn add_names(&mut self, object: &Part<'a>) {
        self.required.extend(object.required());
        let names = object.symbols.iter().map(|symbol| symbol.name);
        self.c_names.extend(
            names.filter(|name| !name.starts_with(b"_Z") && !name.starts_with(b"__minicpp")),
        );
    }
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
struct Outline {
    bytes: Vec<u8>,
    symbol_count: usize,
}

/// Outlines a library, keeping those of `names` that it defines.
fn outline_library(path: &Path, names: &[&[u8]]) -> Option<Outline> {
    let library = survey::map(path)?;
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

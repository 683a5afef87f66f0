//! Reads the symbols of a link's inputs, to learn what built each of them and what they ask of one another.

use std::fs::File;
use std::path::Path;

use object::LittleEndian;
use object::elf::{self, FileHeader64};
use object::read::archive::{ArchiveFile, ArchiveMember, ArchiveOffset};
use object::read::elf::{FileHeader, SectionHeader, Sym};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::codegen::MARK_SECTION;

/// An object, a member of an archive, or a shared library.
pub struct Part<'a> {
    pub name: String,
    pub is_shared: bool,
    pub symbols: Vec<GlobalSymbol<'a>>,
    /// What minicpp has written in it: see `mixing`.
    pub mark: Option<&'a [u8]>,
}

pub struct GlobalSymbol<'a> {
    pub name: &'a [u8],
    pub is_defined: bool,
    pub is_weak: bool,
}

impl<'a> Part<'a> {
    /// Gives nothing for what is not x86-64 ELF, such as a linker script.
    pub fn read(name: String, bytes: &'a [u8]) -> Option<Part<'a>> {
        let header = FileHeader64::<LittleEndian>::parse(bytes).ok()?;
        let sections = header.sections(LittleEndian, bytes).ok()?;
        let is_shared = header.e_type(LittleEndian) == elf::ET_DYN;
        let kind = if is_shared {
            elf::SHT_DYNSYM
        } else {
            elf::SHT_SYMTAB
        };
        let table = sections.symbols(LittleEndian, bytes, kind).ok()?;
        let symbols = table.iter().filter(|symbol| !symbol.is_local());
        let symbols = symbols.filter_map(|symbol| {
            Some(GlobalSymbol {
                name: table.symbol_name(LittleEndian, symbol).ok()?,
                is_defined: !symbol.is_undefined(LittleEndian),
                is_weak: symbol.is_weak(),
            })
        });
        let mark = sections.section_by_name(LittleEndian, MARK_SECTION.as_bytes());
        Some(Part {
            name,
            is_shared,
            symbols: symbols.collect(),
            mark: mark.and_then(|(_, section)| section.data(LittleEndian, bytes).ok()),
        })
    }

    /// The symbols that something else must define.
    pub fn required(&self) -> impl Iterator<Item = &'a [u8]> {
        let required = self
            .symbols
            .iter()
            .filter(|symbol| !symbol.is_defined && !symbol.is_weak);
        required.map(|symbol| symbol.name)
    }

    pub fn is_cpp(&self) -> bool {
        let is_cpp = |name: &[u8]| name.starts_with(b"_Z") || name.starts_with(b"__gxx_");
        self.symbols.iter().any(|symbol| is_cpp(symbol.name))
    }
}

#[derive(Default)]
pub struct Survey<'a> {
    pub parts: Vec<Part<'a>>,
    /// Some input is more than a plain object: a library, or something that only the linker can read.
    pub has_libraries: bool,
    archives: Vec<Archive<'a>>,
}

struct Archive<'a> {
    path: &'a Path,
    bytes: &'a [u8],
    file: ArchiveFile<'a>,
}

impl<'a> Survey<'a> {
    /// A whole program's object has no mark, but it is ours all the same.
    pub fn add_compiled(&mut self, name: &str, bytes: &'a [u8]) {
        let part = Part::read(name.to_string(), bytes).expect("codegen writes ELF");
        let mark = Some(part.mark.unwrap_or_default());
        self.parts.push(Part { mark, ..part });
    }

    /// What cannot be read is left for the linker to report.
    pub fn add_file(&mut self, path: &'a Path, is_whole_archive: bool) {
        let bytes = map(path).unwrap_or_default();
        let part = Part::read(path.display().to_string(), bytes);
        self.has_libraries |= part.as_ref().is_none_or(|part| part.is_shared);
        self.parts.extend(part);
        let Ok(file) = ArchiveFile::parse(bytes) else {
            return;
        };
        let archive = Archive { path, bytes, file };
        if is_whole_archive {
            let members = archive.file.members().flatten();
            self.parts
                .extend(members.filter_map(|member| archive.read(&member)));
        } else {
            self.archives.push(archive);
        }
    }

    /// A member that the linker passed over may have a missing function under another spelling.
    pub fn add_all_members(&mut self) {
        for archive in &self.archives {
            let members = archive.file.members().flatten();
            self.parts
                .extend(members.filter_map(|member| archive.read(&member)));
        }
    }

    /// Adds the members of archives that define what the other parts require, as the linker will.
    pub fn add_required_members(&mut self) {
        if self.archives.is_empty() {
            return;
        }
        let mut index = FxHashMap::default();
        for (number, archive) in self.archives.iter().enumerate() {
            for symbol in archive
                .file
                .symbols()
                .into_iter()
                .flatten()
                .flatten()
                .flatten()
            {
                index
                    .entry(symbol.name())
                    .or_insert((number, symbol.offset().0));
            }
        }
        let mut required = vec![&b"main"[..]];
        let (mut surveyed, mut added) = (0, FxHashSet::default());
        loop {
            for part in &self.parts[surveyed..] {
                required.extend(part.required());
                for symbol in part.symbols.iter().filter(|symbol| symbol.is_defined) {
                    index.remove(symbol.name);
                }
            }
            surveyed = self.parts.len();
            let Some(name) = required.pop() else { return };
            if let Some(&(number, offset)) = index.get(name)
                && added.insert((number, offset))
            {
                let archive = &self.archives[number];
                let member = archive.file.member(ArchiveOffset(offset));
                self.parts
                    .extend(member.ok().and_then(|member| archive.read(&member)));
            }
        }
    }
}

impl<'a> Archive<'a> {
    fn read(&self, member: &ArchiveMember<'a>) -> Option<Part<'a>> {
        let name = String::from_utf8_lossy(member.name());
        let bytes = match member.is_thin() {
            true => map(&self.path.with_file_name(&*name))?,
            false => member.data(self.bytes).ok()?,
        };
        Part::read(format!("{}({name})", self.path.display()), bytes)
    }
}

/// A file's contents, of which only the pages that are looked at are read. They last until the process ends.
pub fn map(path: &Path) -> Option<&'static [u8]> {
    // SAFETY: as with any linker, an input must not be rewritten during the link.
    let mapping = unsafe { memmap2::Mmap::map(&File::open(path).ok()?) }.ok()?;
    Some(Box::leak(Box::new(mapping)))
}

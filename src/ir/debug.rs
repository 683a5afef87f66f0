//! What a debugger is told about a module: a tree of DWARF entries, which refers to symbols and slots where DWARF
//! needs addresses. `lower` writes it, and `codegen` fills in the addresses.

use gimli::{DwAt, DwTag};

use super::{Slot, SymbolId};
use crate::source::Span;

#[derive(Debug, Default)]
pub struct DebugInfo {
    /// The folder that the names of `files` are relative to.
    pub directory: String,
    /// The user's files, in the order of their spans. The library has no lines, so a debugger steps over it.
    pub files: Vec<SourceLines>,
    /// Each comes after its parent.
    pub entries: Vec<DebugEntry>,
}

#[derive(Debug)]
pub struct SourceLines {
    pub name: String,
    /// Where each line starts, in the space of spans.
    pub line_starts: Vec<u32>,
}

/// An index into [`DebugInfo::entries`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntryId(pub u32);

#[derive(Clone, Debug)]
pub struct DebugEntry {
    pub tag: DwTag,
    /// None at the top of the compilation unit.
    pub parent: Option<EntryId>,
    pub attributes: Vec<(DwAt, Attribute)>,
    /// Where the source declares it.
    pub span: Span,
    pub extent: Option<Extent>,
}

#[derive(Clone, Debug)]
pub enum Attribute {
    Text(String),
    Unsigned(u64),
    Signed(i64),
    Flag,
    Entry(EntryId),
    /// A DWARF expression that needs no relocation.
    Expression(Vec<u8>),
}

/// What an entry occupies in the running program.
#[derive(Clone, Copy, Debug)]
pub enum Extent {
    Function(SymbolId),
    /// The code of a function that comes from this part of its source.
    Scope(SymbolId, Span),
    Global(SymbolId),
    /// A function that only a debugger may call, which the linker must keep all the same.
    Callable(SymbolId),
    /// A slot of a function that holds the variable or, if `is_indirect`, its address.
    Local {
        function: SymbolId,
        slot: Slot,
        is_indirect: bool,
    },
    /// The same, at an offset in a coroutine's frame, whose address is in `holder`.
    InCoroutineFrame {
        function: SymbolId,
        holder: Slot,
        offset: u64,
        is_indirect: bool,
    },
}

impl DebugInfo {
    /// The index of the file in which a span starts, and the line.
    pub fn line_of(&self, span: Span) -> Option<(usize, u64)> {
        let files = self
            .files
            .partition_point(|file| file.line_starts[0] <= span.start);
        let file = files.checked_sub(1).filter(|_| !span.is_library())?;
        Some((
            file,
            self.files[file]
                .line_starts
                .partition_point(|&start| start <= span.start) as u64,
        ))
    }
}

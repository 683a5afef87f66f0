//! Interned spellings. One table serves the whole process, and any thread may use it.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use bytemuck::{Pod, Zeroable};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::prebuilt;

/// An interned name or literal spelling. Symbols are ordered by when they were interned, not by their text.
/// The default symbol is the empty string.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Symbol(u32);

type Table = FxHashMap<&'static [u8], Symbol>;
type Segment = Box<[OnceLock<&'static [u8]>]>;

/// The symbols interned at run time, by spelling.
static TABLE: Mutex<Table> = Mutex::new(FxHashMap::with_hasher(FxBuildHasher));
/// Their spellings. Each segment is twice as long as the last and never moves, so reading takes no lock.
static SPELLINGS: [OnceLock<Segment>; 32] = [const { OnceLock::new() }; 32];
const FIRST_SEGMENT_LENGTH: usize = 256;

impl Symbol {
    pub fn intern(text: &str) -> Symbol {
        Symbol::intern_bytes(text.as_bytes())
    }

    pub fn intern_bytes(bytes: &[u8]) -> Symbol {
        find_prebuilt(bytes).unwrap_or_else(|| Interner::lock().intern_at_run_time(bytes))
    }

    /// The spelling. Bytes that are not UTF-8, which only a literal can hold, are replaced.
    pub fn as_str(self) -> &'static str {
        let bytes = self.as_bytes();
        str::from_utf8(bytes)
            .unwrap_or_else(|_| Symbol::intern(&String::from_utf8_lossy(bytes)).as_str())
    }

    pub fn as_bytes(self) -> &'static [u8] {
        match self.index().checked_sub(prebuilt_count()) {
            None => prebuilt_spelling(self.index()),
            Some(index) => spelling_cell(index).get().expect("a symbol has a spelling"),
        }
    }

    /// A small dense number, for tables indexed by symbol.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn from_index(index: usize) -> Symbol {
        Symbol(index as u32)
    }

    /// Where the search for a spelling starts in a prebuilt table of `slot_count` slots, a power of two.
    pub fn first_slot(bytes: &[u8], slot_count: usize) -> usize {
        FxBuildHasher.hash_one(bytes) as usize & (slot_count - 1)
    }
}

/// The table, locked once for a long run of interning such as lexing a file.
/// Its holder must not call `Symbol::intern`.
pub struct Interner(MutexGuard<'static, Table>);

impl Interner {
    pub fn lock() -> Interner {
        Interner(TABLE.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn intern(&mut self, bytes: &[u8]) -> Symbol {
        find_prebuilt(bytes).unwrap_or_else(|| self.intern_at_run_time(bytes))
    }

    /// How many symbols there are so far.
    pub fn count(&self) -> usize {
        prebuilt_count() + self.0.len()
    }

    fn intern_at_run_time(&mut self, bytes: &[u8]) -> Symbol {
        if let Some(&symbol) = self.0.get(bytes) {
            return symbol;
        }
        let symbol = Symbol::from_index(self.count());
        let spelling = *spelling_cell(self.0.len()).get_or_init(|| bytes.to_vec().leak());
        self.0.insert(spelling, symbol);
        symbol
    }
}

fn spelling_cell(index: usize) -> &'static OnceLock<&'static [u8]> {
    let position = index + FIRST_SEGMENT_LENGTH;
    let length = 1 << position.ilog2();
    let segment =
        SPELLINGS[position.ilog2() as usize].get_or_init(|| vec![OnceLock::new(); length].into());
    &segment[position - length]
}

fn prebuilt_count() -> usize {
    prebuilt::OFFSETS.len() - 1
}

fn prebuilt_spelling(index: usize) -> &'static [u8] {
    &prebuilt::TEXT[prebuilt::OFFSETS[index] as usize..prebuilt::OFFSETS[index + 1] as usize]
}

fn find_prebuilt(bytes: &[u8]) -> Option<Symbol> {
    let mut slot = Symbol::first_slot(bytes, prebuilt::SLOTS.len());
    loop {
        let index = prebuilt::SLOTS[slot].checked_sub(1)?;
        if prebuilt_spelling(index as usize) == bytes {
            return Some(Symbol(index));
        }
        slot = (slot + 1) & (prebuilt::SLOTS.len() - 1);
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), formatter)
    }
}

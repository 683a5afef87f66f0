//! The symbols that `build.rs` interned: keywords, well-known names and every spelling in the library.

use super::embedded;

/// All the spellings, end to end.
pub static TEXT: &[u8] = embedded!(u8, "symbol_text.bin");
/// Symbol `n` is `TEXT[OFFSETS[n]..OFFSETS[n + 1]]`.
pub static OFFSETS: &[u32] = embedded!(u32, "symbol_offsets.bin");
/// A hash table with linear probing. A slot holds a symbol's index plus one, or zero if it is free.
pub static SLOTS: &[u32] = embedded!(u32, "symbol_slots.bin");

//! Writes the table of symbols that the compiler starts with (see `source::prebuilt`).

use crate::lex::FIXED_SPELLINGS;
use crate::source::{Interner, Symbol, known};

/// Interns the spellings whose numbers the compiler has as constants. This must come first.
pub fn intern_fixed() {
    let spellings = known::SPELLINGS
        .iter()
        .chain(FIXED_SPELLINGS.iter().map(|(spelling, _)| spelling));
    for (index, spelling) in spellings.enumerate() {
        assert_eq!(
            Symbol::intern(spelling).index(),
            index,
            "'{spelling}' is listed twice as a known name or token"
        );
    }
}

pub fn write_table() {
    let count = Interner::lock().count();
    let (mut text, mut offsets) = (Vec::new(), vec![0]);
    let mut slots = vec![0u32; (2 * count).next_power_of_two()];
    for index in 0..count {
        let spelling = Symbol::from_index(index).as_bytes();
        text.extend_from_slice(spelling);
        offsets.push(text.len() as u32);
        let mut slot = Symbol::first_slot(spelling, slots.len());
        while slots[slot] != 0 {
            slot = (slot + 1) % slots.len();
        }
        slots[slot] = index as u32 + 1;
    }
    crate::write_table("symbol_text.bin", &text);
    crate::write_table("symbol_offsets.bin", &offsets);
    crate::write_table("symbol_slots.bin", &slots);
}

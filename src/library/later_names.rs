//! The names of `std` that came with C++11, 14 and 17.
//!
//! The library is written with them whatever the `-std`, so `#if` cannot leave them out, as it does with later ones.
//! Instead lookup hides them from an older program, which may have a `byte` or a `make_unique` of its own.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::source::Symbol;

static YEARS: LazyLock<FxHashMap<&str, u32>> = LazyLock::new(|| {
    let sections = include_str!("later_names.txt").split("C++").skip(1);
    let names_of = |(section, year): (&'static str, u32)| {
        section
            .split_whitespace()
            .skip(1)
            .map(move |name| (name, year))
    };
    sections
        .zip([2011, 2014, 2017])
        .flat_map(names_of)
        .collect()
});

/// The year of the standard that brought `std::NAME`, if that is later than `standard`.
pub fn year_if_later(name: Symbol, standard: u32) -> Option<u32> {
    if standard >= 2017 {
        return None;
    }
    YEARS
        .get(name.as_str())
        .copied()
        .filter(|&year| year > standard)
}

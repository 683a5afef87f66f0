//! Tells which standard header a name needs, for hints about a missing `#include`.

use super::{HeaderId, HeaderSet, Library};
use crate::source::Symbol;

/// Several standard headers may include one private header. This says which of them is its home, by a word in its name.
const HOMES: &[(&str, &[&str])] = &[
    ("algorithm", &["algorithm", "heap"]),
    ("regex", &["regex", "match_results"]),
    ("ranges", &["ranges/"]),
    ("chrono", &["chrono", "calendar"]),
    ("format", &["format"]),
    ("atomic", &["/atomic", "memory_order"]),
    ("mutex", &["mutexes", "locks"]),
    ("iterator", &["iterator", "range_access"]),
    (
        "memory",
        &["allocator", "_ptr", "smart_pointer", "uninitialized"],
    ),
    (
        "functional",
        &["function", "bind", "invoke", "reference_wrapper", "/hash.h"],
    ),
    ("string", &["string", "char_traits"]),
    ("utility", &["move", "pair", "tuple_protocol"]),
    ("cmath", &["math"]),
    ("cstdint", &["integer_types"]),
    ("cstddef", &["size_types"]),
    ("random", &["random"]),
    ("type_traits", &["type_"]),
    ("vector", &["vector"]),
    ("exception", &["exception"]),
];

impl Library {
    /// The standard header that a user should include for `name`, which `header` declares.
    pub fn header_to_suggest(header: HeaderId, name: Symbol) -> &'static str {
        // `ifstream` is only an alias, which is of no use without the definition of `basic_ifstream`.
        let templates = Library::items_named(Symbol::intern(&format!("basic_{name}")))
            .iter()
            .map(|&id| Library::item(id));
        let header = templates
            .max_by_key(|item| item.tokens.range().len())
            .map_or(header, |item| item.header);
        let text = |header| {
            Library::header(header)
                .name
                .as_str()
                .trim_start_matches("libc/")
        };
        let is_private = |header| text(header).starts_with("bits/");
        let namesakes = [
            name,
            Symbol::intern(&format!("c{}", text(header).trim_end_matches(".h"))),
        ];
        if let Some(namesake) = namesakes.into_iter().find_map(Library::header_named) {
            return text(namesake);
        }
        if let Some((home, _)) = HOMES.iter().find(|(_, words)| {
            is_private(header) && words.iter().any(|word| text(header).contains(word))
        }) {
            return home;
        }
        let distance = |candidate| {
            Some(
                Library::reached_from(candidate)
                    .iter()
                    .find(|&&(found, _)| found == header)?
                    .1,
            )
        };
        let public = Library::headers().filter(|&candidate| !is_private(candidate));
        public
            .filter_map(|candidate| Some((distance(candidate)?, text(candidate))))
            .min()
            .map_or("", |(_, text)| text)
    }

    /// The standard header that defines the macro `name`, if one does.
    pub fn header_of_macro(name: Symbol) -> Option<&'static str> {
        let mentions = |&header: &HeaderId| {
            Library::directives(header)
                .windows(2)
                .any(|pair| pair[0].symbol.as_str() == "define" && pair[1].symbol == name)
        };
        let header = Library::macros_named(name)
            .first()
            .map(|definition| definition.header);
        Some(Library::header_to_suggest(
            header.or_else(|| Library::headers().find(mentions))?,
            name,
        ))
    }

    /// Each header that `start` brings in, with the number of `#include` steps to it.
    fn reached_from(start: HeaderId) -> Vec<(HeaderId, u32)> {
        let mut seen = HeaderSet::default();
        seen.insert(start);
        let mut reached = vec![(start, 0)];
        let mut next = 0;
        while let Some(&(header, distance)) = reached.get(next) {
            let new = Library::includes_of(header)
                .iter()
                .filter(|&&included| seen.insert(included));
            reached.extend(new.map(|&included| (included, distance + 1)));
            next += 1;
        }
        reached
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_leads_to_the_header_that_users_know() {
        let names = [
            ("cout", "iostream"),
            ("string", "string"),
            ("printf", "cstdio"),
            ("setw", "iomanip"),
            ("runtime_error", "stdexcept"),
            ("vector", "vector"),
            ("sort", "algorithm"),
            ("unique_ptr", "memory"),
            ("sqrt", "cmath"),
            ("map", "map"),
            ("function", "functional"),
            ("stringstream", "sstream"),
            ("ifstream", "fstream"),
            ("accumulate", "numeric"),
            ("strlen", "cstring"),
            ("max", "algorithm"),
            ("pair", "utility"),
            ("endl", "ostream"),
            ("uint8_t", "cstdint"),
            ("is_same", "type_traits"),
            ("mt19937", "random"),
            ("time", "ctime"),
            ("sleep", "unistd.h"),
            ("shared_ptr", "memory"),
            ("rand", "cstdlib"),
        ];
        let header = |name| {
            let symbol = Symbol::intern(name);
            Library::header_to_suggest(
                Library::item(*Library::items_named(symbol).first().unwrap()).header,
                symbol,
            )
        };
        assert_eq!(names.map(|(name, _)| (name, header(name))), names);
        assert_eq!(
            Library::header_of_macro(Symbol::intern("assert")),
            Some("cassert")
        );
        assert_eq!(
            Library::header_of_macro(Symbol::intern("INT_MAX")),
            Some("climits")
        );
    }
}

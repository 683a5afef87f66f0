//! The index of the embedded standard headers, which makes unused library text free.
//!
//! `build.rs` lexes `runtime/include`, cuts it into namespace-level declarations ("items") and files each under the
//! names that it declares. `#include <vector>` then only marks headers as included. Sema parses an item when its name
//! is first looked up, and the preprocessor reads a `#define` when its name is first met.

mod records;

use std::sync::OnceLock;

use records::{Entry, HeaderSet, MacroDefinition};
pub use records::{Header, HeaderId, Item, ItemId, Namespace, NamespaceId, Rows};

use crate::lex::Token;
use crate::source::{SourceFile, Span, Symbol, embedded};

static TEXT: &[u8] = embedded!(u8, "library_text.bin");
static TOKENS: &[Token] = embedded!(Token, "library_tokens.bin");
static DIRECTIVE_TOKENS: &[Token] = embedded!(Token, "library_directive_tokens.bin");
static HEADERS: &[Header] = embedded!(Header, "library_headers.bin");
static INCLUDES: &[HeaderId] = embedded!(HeaderId, "library_includes.bin");
static NAMESPACES: &[Namespace] = embedded!(Namespace, "library_namespaces.bin");
static ITEMS: &[Item] = embedded!(Item, "library_items.bin");
/// Indexed by symbol. Its rows lead into `ITEMS_BY_NAME` and `MACROS_BY_NAME`.
static ENTRIES: &[Entry] = embedded!(Entry, "library_entries.bin");
static ITEMS_BY_NAME: &[ItemId] = embedded!(ItemId, "library_items_by_name.bin");
static MACROS_BY_NAME: &[MacroDefinition] = embedded!(MacroDefinition, "library_macros_by_name.bin");

/// The library as one translation unit sees it.
#[derive(Clone, Debug, Default)]
pub struct Library {
    included: HeaderSet,
}

impl Library {
    /// The items that declare `name` in any namespace, in the order of their headers, included or not.
    ///
    /// A specialisation is filed under its template, a member defined outside its class under the class, and an
    /// operator under its spelling without spaces: `operator<<`, `operatornew[]`, `operator""s`.
    #[inline]
    pub fn items_named(name: Symbol) -> &'static [ItemId] {
        ENTRIES.get(name.index()).map_or(&[], |entry| entry.items.of(ITEMS_BY_NAME))
    }

    pub fn item(id: ItemId) -> &'static Item {
        &ITEMS[id.0 as usize]
    }

    pub fn item_count() -> usize {
        ITEMS.len()
    }

    /// Every name that has an item.
    pub fn names() -> impl Iterator<Item = Symbol> {
        (0..ENTRIES.len()).map(Symbol::from_index).filter(|&name| !Library::items_named(name).is_empty())
    }

    /// Every namespace, indexed by `NamespaceId`.
    pub fn namespaces() -> &'static [Namespace] {
        NAMESPACES
    }

    pub fn namespace(id: NamespaceId) -> &'static Namespace {
        &NAMESPACES[id.0 as usize]
    }

    pub fn header(id: HeaderId) -> &'static Header {
        &HEADERS[id.0 as usize]
    }

    pub fn headers() -> impl Iterator<Item = HeaderId> {
        (0..HEADERS.len() as u32).map(HeaderId)
    }

    pub fn header_named(name: Symbol) -> Option<HeaderId> {
        Library::headers().find(|&header| Library::header(header).name == name)
    }

    /// The headers that `header` always includes directly.
    pub fn includes_of(header: HeaderId) -> &'static [HeaderId] {
        Library::header(header).includes.of(INCLUDES)
    }

    /// The standard header that a user should include for `name`, which `header` declares.
    pub fn header_to_suggest(header: HeaderId, name: Symbol) -> &'static str {
        let rank = |candidate: HeaderId| {
            let text = Library::header(candidate).name.as_str();
            let reached = Library::reached_from(candidate);
            let (_, distance) = reached.iter().find(|&&(found, _)| found == header)?;
            let is_own = Library::header(header).name.as_str().trim_end_matches(".h").ends_with(&format!("/{text}"));
            let distance = distance + if text.ends_with(".h") { 2 } else { 0 };
            Some((text.starts_with("bits/"), text != name.as_str(), !is_own, distance, reached.len(), text))
        };
        Library::headers().filter_map(rank).min().map_or("", |(.., text)| text)
    }

    /// The standard header that defines the macro `name`, if one does.
    pub fn header_of_macro(name: Symbol) -> Option<&'static str> {
        let mentions = |&header: &HeaderId| {
            Library::directives(header)
                .windows(2)
                .any(|pair| pair[0].symbol.as_str() == "define" && pair[1].symbol == name)
        };
        let header = Library::macros_named(name).first().map(|definition| definition.header);
        Some(Library::header_to_suggest(header.or_else(|| Library::headers().find(mentions))?, name))
    }

    /// Whether any header, included or not, always defines the macro `name`.
    pub fn has_macro(name: Symbol) -> bool {
        !Library::macros_named(name).is_empty()
    }

    /// The tokens of all items.
    pub fn tokens() -> &'static [Token] {
        TOKENS
    }

    /// The directives to run each time `header` is included. They end with `Eof` unless there are none.
    pub fn directives(header: HeaderId) -> &'static [Token] {
        Library::header(header).directives.of(DIRECTIVE_TOKENS)
    }

    /// The headers as source files, for `SourceMap`.
    pub fn files() -> &'static [SourceFile] {
        static FILES: OnceLock<Vec<SourceFile>> = OnceLock::new();
        let file = |&Header { name, span, .. }: &Header| {
            let range = (span.start - Span::LIBRARY_START) as usize..(span.end - Span::LIBRARY_START) as usize;
            SourceFile::new(format!("<{name}>"), &TEXT[range], span.start)
        };
        FILES.get_or_init(|| HEADERS.iter().map(file).collect())
    }

    #[inline]
    pub fn is_included(&self, header: HeaderId) -> bool {
        self.included.contains(header)
    }

    pub fn included_items(&self) -> impl Iterator<Item = &'static Item> {
        ITEMS.iter().filter(|item| self.is_included(item.header))
    }

    /// Whether an included header opens the namespace.
    pub fn is_namespace_included(&self, namespace: NamespaceId) -> bool {
        namespace == NamespaceId::GLOBAL || self.included.intersects(&Library::namespace(namespace).headers)
    }

    /// Marks one header as included, and tells whether it was not before.
    pub fn mark_included(&mut self, header: HeaderId) -> bool {
        self.included.insert(header)
    }

    /// The tokens of the macro `name`, from its name on, if an included header defines it.
    #[inline]
    pub fn macro_definition(&self, name: Symbol) -> Option<&'static [Token]> {
        let definition = Library::macros_named(name).iter().find(|definition| self.is_included(definition.header))?;
        Some(definition.tokens.of(DIRECTIVE_TOKENS))
    }

    #[inline]
    fn macros_named(name: Symbol) -> &'static [MacroDefinition] {
        ENTRIES.get(name.index()).map_or(&[], |entry| entry.macros.of(MACROS_BY_NAME))
    }

    /// Each header that `start` brings in, with the number of `#include` steps to it.
    fn reached_from(start: HeaderId) -> Vec<(HeaderId, u32)> {
        let mut seen = HeaderSet::default();
        seen.insert(start);
        let mut reached = vec![(start, 0)];
        let mut next = 0;
        while let Some(&(header, distance)) = reached.get(next) {
            let new = Library::includes_of(header).iter().filter(|&&included| seen.insert(included));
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
        ];
        let header = |name| {
            let symbol = Symbol::intern(name);
            Library::header_to_suggest(Library::item(*Library::items_named(symbol).last().unwrap()).header, symbol)
        };
        assert_eq!(names.map(|(name, _)| (name, header(name))), names);
        assert_eq!(Library::header_of_macro(Symbol::intern("assert")), Some("cassert"));
        assert_eq!(Library::header_of_macro(Symbol::intern("INT_MAX")), Some("climits"));
    }
}

//! The index of the embedded standard headers, which makes unused library text free.
//!
//! `build.rs` lexes `runtime/include`, cuts it into namespace-level declarations ("items") and files each under the
//! names that it declares. `#include <vector>` then only marks headers as included. Sema parses an item when its name
//! is first looked up, and the preprocessor reads a `#define` when its name is first met.

mod later_names;
mod records;
mod suggest;

use std::sync::OnceLock;

pub use later_names::year_if_later;
use records::{Editions, Entry, HeaderSet, MacroDefinition};
pub use records::{Header, HeaderId, Item, ItemId, Namespace, NamespaceId};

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
static MACROS_BY_NAME: &[MacroDefinition] =
    embedded!(MacroDefinition, "library_macros_by_name.bin");

/// The library as one translation unit sees it.
#[derive(Clone, Debug)]
pub struct Library {
    included: HeaderSet,
    edition: Editions,
    /// g++'s library takes its place.
    pub is_replaced: bool,
}

impl Library {
    /// `version` is the value of `__cplusplus`, if `-std` chose it.
    pub fn new(version: Option<u32>) -> Library {
        let chosen = |version| Editions::matching(|other| other == version);
        Library {
            included: HeaderSet::default(),
            edition: version.map_or(Editions::UNCHOSEN, chosen),
            is_replaced: false,
        }
    }

    /// The items that declare `name` in any namespace, in the order of their headers, included or not.
    ///
    /// A specialisation is filed under its template, a member defined outside its class under the class, and an
    /// operator under its spelling without spaces: `operator<<`, `operatornew[]`, `operator""s`.
    #[inline]
    pub fn items_named(name: Symbol) -> &'static [ItemId] {
        ENTRIES
            .get(name.index())
            .map_or(&[], |entry| entry.items.of(ITEMS_BY_NAME))
    }

    pub fn item(id: ItemId) -> &'static Item {
        &ITEMS[id.0 as usize]
    }

    pub fn item_count() -> usize {
        ITEMS.len()
    }

    /// Every name that has an item.
    pub fn names() -> impl Iterator<Item = Symbol> {
        (0..ENTRIES.len())
            .map(Symbol::from_index)
            .filter(|&name| !Library::items_named(name).is_empty())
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
            let range = (span.start - Span::LIBRARY_START) as usize
                ..(span.end - Span::LIBRARY_START) as usize;
            SourceFile::new(format!("<{name}>"), &TEXT[range], span.start)
        };
        FILES.get_or_init(|| HEADERS.iter().map(file).collect())
    }

    #[inline]
    pub fn is_included(&self, header: HeaderId) -> bool {
        self.included.contains(header)
    }

    /// Whether the translation unit has this declaration: its header is included, and its edition has it.
    #[inline]
    pub fn has_item(&self, item: &Item) -> bool {
        self.is_included(item.header) && item.editions.intersects(self.edition)
    }

    /// Why the edition that `-std` chose lacks a declaration, if it does.
    pub fn edition_hint(&self, item: &Item) -> Option<String> {
        let has = |version| {
            item.editions
                .intersects(Library::new(Some(version)).edition)
        };
        let having = Editions::VERSIONS
            .into_iter()
            .filter(|&version| has(version));
        let is_later =
            |&version: &u32| Editions::matching(|other| other < version).intersects(self.edition);
        let year = |version: u32| version / 100 % 100;
        if item.editions.intersects(self.edition) {
            None
        } else if let Some(first) = having.clone().find(is_later) {
            Some(format!("needs -std=c++{} or later", year(first)))
        } else {
            Some(format!("was removed after -std=c++{}", year(having.max()?)))
        }
    }

    pub fn included_items(&self) -> impl Iterator<Item = &'static Item> {
        ITEMS.iter().filter(|item| self.has_item(item))
    }

    /// Whether an included header opens the namespace.
    pub fn is_namespace_included(&self, namespace: NamespaceId) -> bool {
        namespace == NamespaceId::GLOBAL
            || self
                .included
                .intersects(&Library::namespace(namespace).headers)
    }

    /// Marks one header as included, and tells whether it was not before.
    pub fn mark_included(&mut self, header: HeaderId) -> bool {
        self.included.insert(header)
    }

    /// The tokens of the macro `name`, from its name on, if an included header defines it.
    #[inline]
    pub fn macro_definition(&self, name: Symbol) -> Option<&'static [Token]> {
        let definition = Library::macros_named(name).iter().find(|definition| {
            self.is_included(definition.header)
                && definition.editions.intersects(self.edition_of_macro(name))
        })?;
        Some(definition.tokens.of(DIRECTIVE_TOKENS))
    }

    /// Programs expect the feature-test macros to agree with `__cplusplus`, which without `-std` is C++20's.
    fn edition_of_macro(&self, name: Symbol) -> Editions {
        match self.edition == Editions::UNCHOSEN && name.as_bytes().starts_with(b"__cpp_lib_") {
            true => Library::new(Some(202002)).edition,
            false => self.edition,
        }
    }

    #[inline]
    fn macros_named(name: Symbol) -> &'static [MacroDefinition] {
        ENTRIES
            .get(name.index())
            .map_or(&[], |entry| entry.macros.of(MACROS_BY_NAME))
    }
}

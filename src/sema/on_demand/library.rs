//! Declares the library's names when lookup first asks for them.

use rustc_hash::FxHashMap;

use super::constant_branches::ConstantBranches;
use crate::lex::{Token, TokenKind};

use crate::library::{self, ItemId, Library};
use crate::model::{FunctionName, Model, NamespaceId, Parent, Signature, TemplateId, Type};
use crate::sema::Sema;
use crate::sema::name::{Declared, Entity, ScopeId};
use crate::sema::template::{Head, TemplateKind};
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;

#[derive(Default)]
pub(in crate::sema) struct LoadedLibrary<'a> {
    /// The names that were asked for; true while their items are being declared.
    names: FxHashMap<Symbol, bool>,
    items: FxHashMap<ItemId, &'a ast::Deferred<'a, ast::Declaration<'a>>>,
    /// Our id for each of the library's namespaces that was needed.
    namespaces: FxHashMap<library::NamespaceId, NamespaceId>,
    /// The language itself needs a declaration, whether or not its header is included.
    is_forced: bool,
    /// A system header is declaring names of C, which the library's `using ::name` must wait for.
    is_declaring_c: bool,
    pub(super) constant_branches: ConstantBranches,
}

impl LoadedLibrary<'_> {
    pub(super) fn is_internal(&self, model: &Model, namespace: NamespaceId) -> bool {
        matches!(model[namespace].name, Some(known::DETAIL | known::MINICPP))
            && self.namespaces.values().any(|&own| own == namespace)
    }
}

impl<'a> Sema<'a> {
    /// Declares the namespaces of the included headers.
    pub(in crate::sema) fn open_library(&mut self) {
        for id in (1..Library::namespaces().len() as u32).map(library::NamespaceId) {
            if self.tokens.library().is_namespace_included(id) {
                self.library_namespace(id);
            }
        }
    }

    /// Like g++, let `using namespace std;` come before any header.
    pub(in crate::sema) fn open_std(&mut self) {
        let is_std = |namespace: &library::Namespace| {
            namespace.name == known::STD && namespace.parent == library::NamespaceId::GLOBAL
        };
        if let Some(index) = Library::namespaces().iter().position(is_std) {
            self.library_namespace(library::NamespaceId(index as u32));
        }
    }

    /// The inline namespace in which the library declares a class of this name, whether or not its header is included.
    pub(in crate::sema) fn library_scope_of_class(&mut self, name: Symbol) -> Option<ScopeId> {
        let is_its_head = |pair: &[Token]| {
            matches!(pair[0].kind, TokenKind::Class | TokenKind::Struct) && pair[1].symbol == name
        };
        let item = Library::items_named(name)
            .iter()
            .map(|&id| Library::item(id))
            .find(|item| {
                Library::namespace(item.namespace).name == known::MINICPP
                    && self
                        .tokens
                        .slice(item.tokens.start..item.tokens.end)
                        .windows(2)
                        .any(is_its_head)
            })?;
        let namespace = self.library_namespace(item.namespace);
        Some(self.scopes.of_namespace(namespace))
    }

    fn library_namespace(&mut self, id: library::NamespaceId) -> NamespaceId {
        if id == library::NamespaceId::GLOBAL {
            return NamespaceId::GLOBAL;
        } else if let Some(&namespace) = self.library.namespaces.get(&id) {
            return namespace;
        }
        let &library::Namespace {
            name,
            parent,
            is_inline,
            ..
        } = Library::namespace(id);
        let parent = self.library_namespace(parent);
        // With no header included, the program may have opened it first.
        let namespace = match self
            .scope(self.scopes.of_namespace(parent))
            .declarations(name)
            .first()
        {
            Some(&Declared {
                entity: Entity::Namespace(namespace),
                ..
            }) => namespace,
            _ => {
                let namespace = self.new_namespace(parent, name, is_inline);
                self.bind(
                    self.scopes.of_namespace(parent),
                    name,
                    Entity::Namespace(namespace),
                    0,
                );
                namespace
            }
        };
        self.library.namespaces.insert(id, namespace);
        namespace
    }

    /// Runs `declare` for the declaration that starts at the token `start`.
    pub(in crate::sema) fn noting_c_declarations(
        &mut self,
        start: u32,
        declare: impl FnOnce(&mut Self),
    ) {
        use TokenKind::{Enum, Extern, Struct, Typedef, Union};
        let first = self.tokens[start];
        let is_c = self.context.scope == ScopeId::GLOBAL
            && self.tokens.is_system(first.span)
            && self.tokens[start + 1].symbol.as_bytes() != b"\"C++\""
            && (matches!(first.kind, Enum | Extern | Struct | Typedef | Union)
                || first.symbol.as_bytes() == b"__extension__");
        let outer = self.library.is_declaring_c;
        self.library.is_declaring_c |= is_c;
        declare(self);
        self.library.is_declaring_c = outer;
    }

    /// Declares just what the library itself has in the global namespace, such as `size_t`.
    fn load_global_items(&mut self, name: Symbol, is_forced: bool) {
        for &id in Library::items_named(name) {
            let item = Library::item(id);
            let is_there =
                is_forced || self.tokens.library().has_item(item) || name == known::BUILTIN_VA_LIST;
            let is_using = self.tokens[item.tokens.start].kind == TokenKind::Using;
            if is_there && item.namespace == library::NamespaceId::GLOBAL && !is_using {
                self.load_item(id, name);
            }
        }
    }

    #[inline]
    pub(super) fn load_library(&mut self, scope: ScopeId, name: Symbol) {
        if self.library.is_declaring_c && scope == ScopeId::GLOBAL {
            self.load_global_items(name, false);
        } else if name.index() < known::SPELLINGS.len() || !Library::items_named(name).is_empty() {
            self.load_items(name);
        }
    }

    /// Declares a function of C although its header may not be included, but none of its overloads in `std`.
    pub(in crate::sema) fn force_c_function(&mut self, name: Symbol) {
        let outer = std::mem::replace(&mut self.library.is_forced, true);
        let state = self.library.names.insert(name, true);
        self.load_global_items(name, true);
        match state {
            Some(is_loading) => self.library.names.insert(name, is_loading),
            None => self.library.names.remove(&name),
        };
        self.library.is_forced = outer;
    }

    /// Makes a name of the library available although its header may not be included.
    pub(in crate::sema) fn force_library(&mut self, name: Symbol) {
        let outer = std::mem::replace(&mut self.library.is_forced, true);
        self.load_items(name);
        self.library.is_forced = outer;
    }

    fn load_items(&mut self, name: Symbol) {
        match self.library.names.get(&name) {
            Some(&is_loading) if is_loading || !self.library.is_forced => return,
            state => {
                let is_first = state.is_none();
                self.library.names.insert(name, true);
                if is_first {
                    self.declare_predefined(name);
                }
            }
        }
        let mut is_complete = true;
        for &id in Library::items_named(name) {
            let is_forced = self.library.is_forced || name == known::BUILTIN_VA_LIST;
            let item = Library::item(id);
            if !item.is_guide && (is_forced || self.tokens.library().has_item(item)) {
                is_complete &= self.load_item(id, name);
            }
        }
        if is_complete {
            self.library.names.insert(name, false);
        } else {
            self.library.names.remove(&name);
        }
    }

    /// Declares the deduction guides that the library has for a class template.
    pub(in crate::sema) fn load_library_guides(&mut self, template: TemplateId) {
        let name = self.model[template].name;
        if !self.model[template].span.is_library() {
            return;
        }
        for &id in Library::items_named(name) {
            let item = Library::item(id);
            if item.is_guide && self.tokens.library().has_item(item) {
                self.load_item(id, name);
            }
        }
    }

    /// Afterwards, looking `name` up declares none of its items.
    pub(super) fn count_as_loaded(&mut self, name: Symbol) {
        if self.library.names.insert(name, false).is_none() {
            self.declare_predefined(name);
        }
    }

    /// False if it is a `using ::name` that must wait for a system header further down.
    pub(super) fn load_item(&mut self, id: ItemId, name: Symbol) -> bool {
        let item = Library::item(id);
        let namespace = self.library_namespace(item.namespace);
        let is_new = !self.library.items.contains_key(&id);
        let tokens = ast::TokenRange {
            start: item.tokens.start,
            end: item.tokens.end,
        };
        let deferred = *self
            .library
            .items
            .entry(id)
            .or_insert_with(|| self.parser.defer(tokens));
        self.elsewhere(self.scopes.of_namespace(namespace), |sema| {
            sema.context.is_extern_c = item.is_extern_c;
            let is_using = sema.tokens.get(tokens.start).kind == TokenKind::Using;
            // Of a long `using ::a, ::b, ...;` only the name at hand is wanted.
            if is_using
                && let Ok(&ast::Declaration {
                    kind: ast::DeclarationKind::Using(names),
                    span,
                }) = sema.parse(deferred)
            {
                let wanted = names
                    .iter()
                    .find(|(written, _)| sema.binding_of(written).symbol == name);
                let is_of_c = wanted
                    .is_some_and(|(written, _)| written.is_global && written.qualifiers.is_empty());
                if is_of_c && sema.declared_in(ScopeId::GLOBAL, name).is_empty() {
                    return false;
                }
                let declared = wanted.map_or(Ok(()), |(written, _)| sema.declare_using(written));
                sema.recover(declared, span);
            } else if is_new {
                sema.declare_and_report(deferred);
            }
            true
        })
    }

    /// What every translation unit has without any header.
    fn declare_predefined(&mut self, symbol: Symbol) {
        let name = ast::Binding {
            symbol,
            position: 0,
            span: Span::NOWHERE,
        };
        let (global, head) = (
            Parent::Namespace(NamespaceId::GLOBAL),
            Head::empty(ScopeId::GLOBAL),
        );
        let kind = match symbol {
            known::MAKE_INTEGER_SEQ => TemplateKind::MakeIntegerSequence,
            known::TYPE_PACK_ELEMENT => TemplateKind::TypePackElement,
            known::NEW | known::NEW_ARRAY | known::DELETE | known::DELETE_ARRAY => {
                return self.declare_allocation_functions(symbol);
            }
            _ => return,
        };
        let template = self.new_template(name, global, head, kind);
        self.bind(ScopeId::GLOBAL, symbol, Entity::Template(template), 0);
    }

    fn declare_allocation_functions(&mut self, symbol: Symbol) {
        let address = self.model.pointer_to(Type::VOID);
        let deallocation = |parameters| Signature {
            is_noexcept: true,
            ..Signature::new(Type::VOID, parameters)
        };
        let signatures = match symbol {
            known::NEW | known::NEW_ARRAY => vec![Signature::new(address, &[Type::SIZE])],
            _ => vec![
                deallocation(self.slice(&[address])),
                deallocation(self.slice(&[address, Type::SIZE])),
            ],
        };
        for signature in signatures {
            let (name, global) = (
                FunctionName::Operator(symbol),
                Parent::Namespace(NamespaceId::GLOBAL),
            );
            let function =
                self.create_function(name, global, self.arena.alloc(signature), Span::NOWHERE);
            self.bind(ScopeId::GLOBAL, symbol, Entity::Function(function), 0);
        }
    }
}

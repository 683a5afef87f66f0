//! Declares the library's names, and the members of its classes, when lookup first asks for them.

use crate::lex::TokenKind;
use crate::lex::boundary::{angle_end, operator_name_end, skip, takes_operand};
use crate::library::{self, ItemId, Library};
use crate::sema::*;

#[derive(Default)]
pub(in crate::sema) struct LoadedLibrary<'a> {
    /// The names that were asked for; true while their items are being declared.
    names: FxHashMap<Symbol, bool>,
    items: FxHashMap<ItemId, &'a ast::Deferred<'a, ast::Declaration<'a>>>,
    /// Our id for each of the library's namespaces that was needed.
    namespaces: FxHashMap<library::NamespaceId, NamespaceId>,
    /// The language itself needs a declaration, whether or not its header is included.
    is_forced: bool,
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
        let namespace = self.new_namespace(parent, name, is_inline);
        self.bind(
            self.namespaces[parent],
            name,
            Entity::Namespace(namespace),
            0,
        );
        self.library.namespaces.insert(id, namespace);
        namespace
    }

    /// `using namespace std;` must not show the library's own helpers, whose names programs use too.
    pub(super) fn is_library_internal(&self, entity: Entity) -> bool {
        matches!(entity, Entity::Namespace(namespace)
            if matches!(self.model[namespace].name, Some(known::DETAIL | known::MINICPP))
                && self.library.namespaces.values().any(|&own| own == namespace))
    }

    /// Nor may a class that derives from a container inherit its workings, which would hide the program's own names.
    pub(super) fn is_internal_member(&self, member: &Declared) -> bool {
        let Some(class) = member
            .class
            .filter(|&class| self.model[class].span.is_library())
        else {
            return false;
        };
        match (member.access, self.model[class].parent) {
            (Access::Private, _) => true,
            (Access::Protected, Parent::Namespace(namespace)) => {
                self.model[namespace].name == Some(known::DETAIL)
            }
            _ => false,
        }
    }

    #[inline]
    pub(in crate::sema) fn load_declarations(&mut self, scope: ScopeId, name: Symbol) {
        match self.scope(scope).kind {
            ScopeKind::Namespace(_)
                if name.index() < known::SPELLINGS.len()
                    || !Library::items_named(name).is_empty() =>
            {
                self.load_items(name)
            }
            ScopeKind::Class(class) => self.load_members(class, name),
            _ => {}
        }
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
        for &id in Library::items_named(name) {
            let is_forced = self.library.is_forced || name == known::BUILTIN_VA_LIST;
            if is_forced || self.tokens.library().has_item(Library::item(id)) {
                self.load_item(id, name);
            }
        }
        self.library.names.insert(name, false);
    }

    fn load_item(&mut self, id: ItemId, name: Symbol) {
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
        self.elsewhere(self.namespaces[namespace], |sema| {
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
                let declared = wanted.map_or(Ok(()), |(written, _)| sema.declare_using(written));
                sema.recover(declared, span);
            } else if is_new {
                sema.declare_and_report(deferred);
            }
        });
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
            Head {
                parameters: &[],
                scope: ScopeId::GLOBAL,
            },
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

    pub(in crate::sema) fn declare_members(
        &mut self,
        class: ClassId,
        body: &'a ast::Declarations<'a>,
    ) {
        if !self.tokens.is_library(body.tokens.start) {
            return self.declare_all(body);
        }
        let split = self.parse(body);
        for member in self
            .recover(split, self.model[class].span)
            .unwrap_or_default()
        {
            let lazy = (member, self.context.access);
            match self.lazy_member_key(class, member.tokens) {
                Some((key, true)) => self.classes[class].lazy_friends.push((key, lazy)),
                Some((key, false)) => {
                    if key == known::CONSTRUCTOR_KEY {
                        self.note_member_name(class, FunctionName::Constructor, true);
                    }
                    self.classes[class]
                        .lazy_members
                        .entry(key)
                        .or_default()
                        .push(lazy);
                }
                None => self.declare_and_report(member),
            }
        }
    }

    /// The name of a member that has no bearing on its class's layout or special members, and whether it is a friend.
    fn lazy_member_key(&self, class: ClassId, range: ast::TokenRange) -> Option<(Symbol, bool)> {
        use TokenKind::*;
        let (tokens, mut at) = (self.tokens, range.start);
        let (mut name, mut is_friend, mut is_data_lazy) = (None, false, false);
        loop {
            let token = tokens.get(at);
            match token.kind {
                _ if takes_operand(token) && tokens.get(at + 1).kind == LeftParen => at += 1,
                Identifier => name = Some(token.symbol),
                Operator => {
                    let end = operator_name_end(tokens, at);
                    let spelling: SmallVec<[u8; 24]> = tokens
                        .slice(at..end)
                        .iter()
                        .flat_map(|part| part.symbol.as_bytes())
                        .copied()
                        .collect();
                    (name, at) = (
                        Some(Symbol::intern_bytes(&spelling))
                            .filter(|_| end > at + 1 && tokens.get(end).kind == LeftParen),
                        end,
                    );
                    break;
                }
                Friend => is_friend = true,
                Static | Using => is_data_lazy = true,
                Less => at = angle_end(tokens, at)? - 1,
                LeftParen => break,
                Equal if is_data_lazy => {
                    return Some((name?, false)).filter(|_| self.is_last_declarator(at, range.end));
                }
                Virtual | Class | Struct | Union | Enum | Tilde | StaticAssert | Typedef
                | Equal | LeftBrace | Semicolon | Colon | Comma => return None,
                _ => {}
            }
            at = skip(tokens, at);
        }
        let (name, has_body) = (name?, tokens.get(range.end - 1).kind == RightBrace);
        let is_own_name = |symbol| self.model[class].name == Some(symbol);
        let may_be_special = (is_own_name(name) || name == known::ASSIGN)
            && (!has_body
                || tokens
                    .slice(at..tokens.mate(at))
                    .iter()
                    .any(|token| is_own_name(token.symbol)));
        let mut overridden = Vec::new();
        self.find_virtual_functions(
            class,
            &|function| self.key_of(self.model[function].name) == name,
            &mut Vec::new(),
            &mut overridden,
        );
        let is_lazy = !may_be_special
            && overridden.is_empty()
            && (has_body || !is_friend)
            && tokens.get(at + 1).kind != Star;
        is_lazy.then_some((
            if is_own_name(name) {
                known::CONSTRUCTOR_KEY
            } else {
                name
            },
            is_friend,
        ))
    }

    fn is_last_declarator(&self, from: u32, end: u32) -> bool {
        let is_alias = self.tokens.get(from - 2).kind == TokenKind::Using;
        let mut positions = std::iter::successors(Some(from), |&at| {
            Some(skip(self.tokens, at)).filter(|&next| next < end)
        });
        is_alias || positions.all(|at| self.tokens.get(at).kind != TokenKind::Comma)
    }

    fn load_members(&mut self, class: ClassId, name: Symbol) {
        if !self.classes[class].lazy_members.is_empty()
            && let Some(members) = self.classes[class].lazy_members.remove(&name)
        {
            self.declare_lazy(class, &members);
        }
        if matches!(name, known::CONSTRUCTOR_KEY | known::ASSIGN) {
            self.declare_implicit_members(class, name);
        }
    }

    pub(super) fn load_friends(&mut self, class: ClassId, name: Symbol) {
        let wanted: Vec<_> = self.classes[class]
            .lazy_friends
            .extract_if(.., |(key, _)| *key == name)
            .map(|(_, friend)| friend)
            .collect();
        if !wanted.is_empty() {
            self.declare_lazy(class, &wanted);
        }
    }

    fn declare_lazy(
        &mut self,
        class: ClassId,
        members: &[(&'a ast::Deferred<'a, ast::Declaration<'a>>, Access)],
    ) {
        self.elsewhere(self.classes[class].scope, |sema| {
            for &(member, access) in members {
                sema.context.access = access;
                sema.declare_and_report(member);
            }
        });
    }
}

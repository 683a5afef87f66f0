//! All the scopes of a translation unit, and how they nest.

use super::directives::DirectiveIndex;
use super::large_sets::LargeSet;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{ClassId, NamespaceId, Parent, Table};
use crate::sema::name::{Declared, Entity, Scope, ScopeKind};
use crate::source::Symbol;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::sema) struct ScopeId(u32);

impl ScopeId {
    pub const GLOBAL: Self = Self(0);
}

/// A typedef, by its name, its class and its position.
type TypedefKey = (Symbol, Option<ClassId>, u32);

pub(in crate::sema) struct Scopes<'a> {
    scopes: Vec<Scope<'a>>,
    namespaces: Table<NamespaceId, ScopeId>,
    /// The names that any class declares. For all others, a lookup need not search bases.
    member_names: FxHashSet<Symbol>,
    /// The names that any using-declaration has brought. No other can have functions of two namespaces in one scope.
    pub borrowed_names: FxHashSet<Symbol>,
    /// Friends and the like, which no ordinary lookup can see until their namespace declares them too.
    hidden: FxHashMap<(ScopeId, Symbol), Vec<Entity<'a>>>,
    pub(super) directives: DirectiveIndex,
    pub(super) large_sets: FxHashMap<(ScopeId, Symbol), LargeSet<'a>>,
    /// What attributes give typedefs, which a type cannot carry.
    typedef_alignments: FxHashMap<TypedefKey, u64>,
}

impl Default for Scopes<'_> {
    fn default() -> Self {
        let mut namespaces = Table::default();
        namespaces.push(ScopeId::GLOBAL);
        Self {
            scopes: vec![Scope::global()],
            namespaces,
            member_names: FxHashSet::default(),
            borrowed_names: FxHashSet::default(),
            hidden: FxHashMap::default(),
            directives: DirectiveIndex::default(),
            large_sets: FxHashMap::default(),
            typedef_alignments: FxHashMap::default(),
        }
    }
}

impl<'a> Scopes<'a> {
    pub fn get(&self, scope: ScopeId) -> &Scope<'a> {
        &self.scopes[scope.0 as usize]
    }

    pub fn get_mut(&mut self, scope: ScopeId) -> &mut Scope<'a> {
        &mut self.scopes[scope.0 as usize]
    }

    pub fn of_namespace(&self, namespace: NamespaceId) -> ScopeId {
        self.namespaces[namespace]
    }

    pub fn open(&mut self, kind: ScopeKind, parent: ScopeId) -> ScopeId {
        let scope = ScopeId(self.scopes.len() as u32);
        let Scope {
            mut owner,
            templating,
            ..
        } = *self.get(parent);
        match kind {
            ScopeKind::Namespace(_) => owner = Parent::Namespace(self.namespaces.push(scope)),
            ScopeKind::Class(class) => owner = Parent::Class(class),
            _ => {}
        }
        self.scopes.push(Scope {
            kind,
            parent: Some(parent),
            owner,
            templating,
            ..Scope::global()
        });
        scope
    }

    /// Whatever can return to a block later, such as a lambda, has opened a scope of its own inside it.
    pub fn close_if_unused(&mut self, block: ScopeId) {
        if self.scopes.len() == block.0 as usize + 1 {
            self.scopes.pop();
        }
    }

    pub fn add(&mut self, scope: ScopeId, name: Symbol, declared: Declared<'a>) {
        if declared.class.is_some() {
            self.member_names.insert(name);
        }
        let declarations = self.get_mut(scope).declarations_mut(name);
        declarations.push(declared);
        if declarations.len() == 1 {
            self.directives.add_name(scope, name);
        }
    }

    pub fn is_member_name(&self, name: Symbol) -> bool {
        self.member_names.contains(&name)
    }

    pub fn copy_names(&mut self, source: ScopeId, target: ScopeId) {
        self.get_mut(target).names = self.get(source).names.clone();
    }

    pub fn hide(&mut self, scope: ScopeId, name: Symbol, entity: Entity<'a>) {
        let hidden = self.hidden.entry((scope, name)).or_default();
        if hidden.last() != Some(&entity) {
            hidden.push(entity);
        }
    }

    pub fn hidden(&self, scope: ScopeId, name: Symbol) -> &[Entity<'a>] {
        self.hidden.get(&(scope, name)).map_or(&[], Vec::as_slice)
    }

    pub fn align_typedef(&mut self, name: Symbol, typedef: &Declared, alignment: u64) {
        let known = self
            .typedef_alignments
            .entry((name, typedef.class, typedef.position))
            .or_default();
        *known = alignment.max(*known);
    }

    pub fn has_aligned_typedefs(&self) -> bool {
        !self.typedef_alignments.is_empty()
    }

    pub fn typedef_alignment(&self, name: Symbol, typedef: &Declared) -> Option<u64> {
        self.typedef_alignments
            .get(&(name, typedef.class, typedef.position))
            .copied()
    }
}

//! Using-directives: which namespaces a lookup of a name must look into.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::scope::Nomination;
use crate::model::NamespaceId;
use crate::sema::Sema;
use crate::sema::name::{ScopeId, ScopeKind};
use crate::source::Symbol;
use crate::syntax::ast;

/// Every lookup goes through this many directives of a namespace. Further ones are found by the names that they bring.
const MOST_LISTED: usize = 8;

/// The namespaces that using-directives have named, in order.
#[derive(Default)]
pub(super) struct Nominated {
    pub list: SmallVec<[ScopeId; 4]>,
    /// Those after the first few, so that a short list needs no table and a long one no search.
    later: FxHashSet<ScopeId>,
}

impl Nominated {
    /// Tells whether the namespace is new.
    fn insert(&mut self, scope: ScopeId) -> bool {
        let is_new = !self.list.iter().take(MOST_LISTED).any(|&old| old == scope)
            && (self.list.len() < MOST_LISTED || self.later.insert(scope));
        self.list.extend(is_new.then_some(scope));
        is_new
    }
}

/// The directives that are not in their scope's list. Each names a namespace that leads to no other.
#[derive(Default)]
pub(super) struct DirectiveIndex {
    /// By the scope that has the directive, and a name that it brings.
    by_name: FxHashMap<(ScopeId, Symbol), SmallVec<[Nomination; 1]>>,
    /// By the namespace that is named, each with the scope that has it.
    by_target: FxHashMap<ScopeId, Vec<(ScopeId, Nomination)>>,
}

impl DirectiveIndex {
    /// A namespace has got a name that it did not have.
    pub fn add_name(&mut self, namespace: ScopeId, name: Symbol) {
        for &(holder, directive) in self.by_target.get(&namespace).into_iter().flatten() {
            self.by_name
                .entry((holder, name))
                .or_default()
                .push(directive);
        }
    }
}

impl Sema<'_> {
    pub(in crate::sema) fn nominate(
        &mut self,
        scope: ScopeId,
        namespace: NamespaceId,
        is_inline: bool,
        position: u32,
    ) {
        let target = self.scopes.of_namespace(namespace);
        let nomination = Nomination {
            scope: target,
            is_inline,
            position,
        };
        // Each header of a program may repeat the same directive.
        let repeats = |old: &Nomination| {
            old.scope == target && self.modules.are_in_one_unit(old.position, position)
        };
        let mut indexed = self
            .scopes
            .directives
            .by_target
            .get(&target)
            .into_iter()
            .flatten();
        if self.scope(scope).nominated.iter().any(repeats)
            || indexed.any(|(holder, old)| *holder == scope && repeats(old))
        {
            return;
        }
        // This scope now leads to another, so lookups must pass through it whatever the name.
        for (holder, directive) in self
            .scopes
            .directives
            .by_target
            .remove(&scope)
            .into_iter()
            .flatten()
        {
            self.scope_mut(holder).nominated.push(directive);
        }
        if is_inline || !self.has_index(scope) || !self.scope(target).nominated.is_empty() {
            return self.scope_mut(scope).nominated.push(nomination);
        }
        let names: Vec<_> = self.scope(target).names.keys().copied().collect();
        let index = &mut self.scopes.directives;
        index
            .by_target
            .entry(target)
            .or_default()
            .push((scope, nomination));
        for name in names {
            index
                .by_name
                .entry((scope, name))
                .or_default()
                .push(nomination);
        }
    }

    fn has_index(&self, scope: ScopeId) -> bool {
        let scope = self.scope(scope);
        scope.nominated.len() >= MOST_LISTED && matches!(scope.kind, ScopeKind::Namespace(_))
    }

    /// The inline namespaces and directives of a scope, or at least those that may lead to `name`.
    pub(super) fn nominations_for(
        &mut self,
        scope: ScopeId,
        name: Symbol,
    ) -> SmallVec<[Nomination; 4]> {
        let mut nominations = SmallVec::from_slice(&self.scope(scope).nominated);
        if self.has_index(scope) {
            self.load_declarations(scope, name);
            nominations.extend(
                self.scopes
                    .directives
                    .by_name
                    .get(&(scope, name))
                    .into_iter()
                    .flatten()
                    .copied(),
            );
        }
        nominations
    }

    /// Adds the namespaces that the using-directives of `scope` name, directly or through others.
    pub(super) fn collect_nominated(
        &mut self,
        scope: ScopeId,
        name: ast::Binding,
        nominated: &mut Nominated,
    ) {
        if self.scope(scope).nominated.is_empty() {
            return;
        }
        for nomination in self.nominations_for(scope, name.symbol) {
            let is_in_effect = nomination.position <= name.position
                && self
                    .modules
                    .is_visible(nomination.position, false, name.position);
            if nomination.is_inline || (is_in_effect && nominated.insert(nomination.scope)) {
                self.collect_nominated(nomination.scope, name, nominated);
            }
        }
    }

    /// Whether `using namespace std;` is in effect.
    pub(super) fn is_std_nominated(&self) -> bool {
        let is_std = |nomination: &Nomination| match self.scope(nomination.scope).kind {
            ScopeKind::Namespace(namespace) => self.model.is_std(namespace),
            _ => false,
        };
        self.scope_chain(self.context.scope)
            .any(|scope| self.scope(scope).nominated.iter().any(is_std))
    }
}

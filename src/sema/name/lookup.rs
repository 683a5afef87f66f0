//! Unqualified, namespace and member lookup.

use crate::library;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::directives::Nominated;
use super::large_sets::LARGE;
use crate::model::{ClassId, Expr, NamespaceId};
use crate::sema::Sema;
use crate::sema::error::{Error, Result};
use crate::sema::name::{Declared, Entity, Scope, ScopeId, ScopeKind};
use crate::source::{Span, Symbol};
use crate::syntax::ast;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sema) enum Filter {
    All,
    /// Before `::`, after a class-key and in a base clause, values are passed over.
    TypesAndScopes,
    /// All, but a large set of functions is [abridged](Found::abridged).
    Callees,
    /// The same for an operator in an expression, whose members are found through its left operand.
    NonMembers,
}

#[derive(Clone, Debug, Default)]
pub(in crate::sema) struct Found<'a> {
    /// One entity, or a set of overloaded functions.
    pub list: SmallVec<[Declared<'a>; 4]>,
    /// The class in which the lookup started, which decides access.
    pub naming_class: Option<ClassId>,
    /// The namespaces of whose overloads only some are listed, until `add_filed_functions` sees the arguments.
    pub abridged: Vec<ScopeId>,
}

impl<'a> Found<'a> {
    pub fn entity(&self) -> Option<Entity<'a>> {
        self.list.first().map(|declared| declared.entity)
    }

    pub fn add(&mut self, declared: Declared<'a>) {
        if self.list.iter().all(|old| old.entity != declared.entity) {
            self.list.push(declared);
        }
    }

    /// Nearly always all are kept, which is quicker to find out than to carry out.
    fn keep(&mut self, is_kept: impl Fn(&Declared<'a>) -> bool) {
        if !self.list.iter().all(&is_kept) {
            self.list.retain(|declared| is_kept(declared));
        }
    }

    /// Adds a set of functions. A long one is compared by hashing, or each call would take quadratic time.
    fn add_functions(&mut self, functions: &[Declared<'a>]) {
        const LONG: usize = 32;
        // The usual case is a namespace that the ordinary lookup has searched already.
        let is_same = |(old, new): &(&Declared, &Declared)| {
            old.function()
                .is_some_and(|old| Some(old) == new.function())
        };
        let shared = self.list.iter().zip(functions).take_while(is_same).count();
        let functions = &functions[shared..];
        if functions.len() < LONG {
            return functions.iter().for_each(|&declared| self.add(declared));
        }
        let mut known: FxHashSet<_> = self.list.iter().filter_map(Declared::function).collect();
        for declared in functions {
            match declared.function() {
                Some(function) => self
                    .list
                    .extend(known.insert(function).then_some(*declared)),
                None => self.add(*declared),
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Query {
    name: ast::Binding,
    filter: Filter,
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn lookup_unqualified(
        &mut self,
        name: ast::Binding,
        filter: Filter,
    ) -> Result<Found<'a>> {
        let query = Query { name, filter };
        let mut found = Found::default();
        let mut nominated = Nominated::default();
        let mut next = Some(self.context.scope);
        let mut is_out_of_line = false;
        while let Some(scope) = next {
            self.collect_nominated(scope, name, &mut nominated);
            let Scope { kind, parent, .. } = *self.scope(scope);
            match kind {
                ScopeKind::OutOfLine => is_out_of_line = true,
                ScopeKind::Template if is_out_of_line => {}
                ScopeKind::Class(_) if filter == Filter::NonMembers => {}
                ScopeKind::Class(class) => {
                    found = self.search_class(
                        class,
                        query,
                        self.templating().is_templated(),
                        &mut Vec::new(),
                    )?;
                    found.naming_class = found.entity().map(|_| class);
                }
                ScopeKind::Namespace(_) => {
                    self.search_with_inline(scope, query, &mut found);
                    // A using-directive's names appear in the nearest namespace that encloses both sides.
                    for &other in &nominated.list {
                        if self.scope_chain(other).any(|ancestor| ancestor == scope) {
                            self.search_with_inline(other, query, &mut found);
                            found.list.retain(|declared| !matches!(declared.entity, Entity::Namespace(inner) if self.is_hidden_namespace(inner, name.span)));
                        }
                    }
                }
                _ => self.search_scope(scope, query, &mut found),
            }
            if !found.list.is_empty() {
                return self.disambiguate(found, name);
            }
            next = parent;
        }
        Ok(found)
    }

    pub(in crate::sema) fn lookup_in_namespace(
        &mut self,
        namespace: NamespaceId,
        name: ast::Binding,
        filter: Filter,
    ) -> Result<Found<'a>> {
        let (query, scope) = (Query { name, filter }, self.scopes.of_namespace(namespace));
        let mut found = Found::default();
        self.search_through_directives(scope, query, &mut found, &mut SmallVec::new());
        self.disambiguate(found, name)
    }

    /// A namespace's using-directives are followed only if it does not declare the name itself: [namespace.qual].
    fn search_through_directives(
        &mut self,
        scope: ScopeId,
        query: Query,
        found: &mut Found<'a>,
        seen: &mut SmallVec<[ScopeId; 4]>,
    ) {
        let mut own = Found::default();
        self.search_with_inline(scope, query, &mut own);
        if found.list.is_empty() && !own.list.is_empty() {
            *found = own;
            return;
        } else if !own.list.is_empty() {
            found.abridged.append(&mut own.abridged);
            return own
                .list
                .into_iter()
                .for_each(|declared| found.add(declared));
        }
        seen.push(scope);
        let mut pending = SmallVec::<[ScopeId; 4]>::from_slice(&[scope]);
        while let Some(member) = pending.pop() {
            for nomination in self.nominations_for(member, query.name.symbol) {
                if nomination.is_inline {
                    pending.push(nomination.scope);
                } else if nomination.position <= query.name.position
                    && !seen.contains(&nomination.scope)
                {
                    self.search_through_directives(nomination.scope, query, found, seen);
                }
            }
        }
    }

    /// Looks in a class and its bases. The class must be complete, or being defined.
    pub(in crate::sema) fn lookup_member(
        &mut self,
        class: ClassId,
        symbol: Symbol,
        span: Span,
    ) -> Result<Found<'a>> {
        self.lookup_in_class(
            class,
            ast::Binding {
                symbol,
                position: 0,
                span,
            },
            Filter::All,
        )
    }

    pub(in crate::sema) fn lookup_in_class(
        &mut self,
        class: ClassId,
        name: ast::Binding,
        filter: Filter,
    ) -> Result<Found<'a>> {
        let found = self.search_class(class, Query { name, filter }, false, &mut Vec::new())?;
        self.disambiguate(
            Found {
                naming_class: Some(class),
                ..found
            },
            name,
        )
    }

    /// The functions of a namespace, for argument-dependent lookup.
    pub(super) fn search_functions(
        &mut self,
        scope: ScopeId,
        name: ast::Binding,
        arguments: &[Expr<'a>],
        found: &mut Found<'a>,
    ) {
        let name = ast::Binding {
            position: self.context.argument_lookup_end,
            ..name
        };
        let mut own = Found::default();
        self.search_with_inline(
            scope,
            Query {
                name,
                filter: Filter::Callees,
            },
            &mut own,
        );
        self.add_filed_functions(name, arguments, &mut own);
        // A template's instantiation also finds what its module does not export.
        let is_found = |declared: &Declared| {
            declared.is_exported
                || self.is_instantiated()
                || self.modules.can_see(declared, self.context.position)
        };
        own.keep(|declared| self.is_function(declared.entity) && is_found(declared));
        found.keep(|declared| self.is_function(declared.entity));
        if found.list.is_empty() {
            found.list = own.list;
        } else {
            found.add_functions(&own.list);
        }
    }

    fn search_scope(&mut self, scope: ScopeId, query: Query, found: &mut Found<'a>) {
        self.load_declarations(scope, query.name.symbol);
        let declarations = self.scope(scope).declarations(query.name.symbol);
        if declarations.len() < LARGE
            || !matches!(query.filter, Filter::Callees | Filter::NonMembers)
        {
            return self.add_visible(scope, query, declarations, found);
        }
        match self.unfiled_declarations(scope, query.name.symbol) {
            Some(unfiled) => {
                found.abridged.push(scope);
                self.add_visible(scope, query, &unfiled, found);
            }
            None => self.search_scope(
                scope,
                Query {
                    filter: Filter::All,
                    ..query
                },
                found,
            ),
        }
    }

    pub(super) fn add_visible_functions(
        &self,
        scope: ScopeId,
        name: ast::Binding,
        functions: &[Declared<'a>],
        found: &mut Found<'a>,
    ) {
        let (mut own, filter) = (Found::default(), Filter::All);
        self.add_visible(scope, Query { name, filter }, functions, &mut own);
        found.add_functions(&own.list);
    }

    fn add_visible(
        &self,
        scope: ScopeId,
        query: Query,
        declarations: &[Declared<'a>],
        found: &mut Found<'a>,
    ) {
        if declarations.is_empty() {
            return;
        }
        let is_first = found.list.is_empty();
        let hides_library = matches!(self.scope(scope).kind, ScopeKind::Namespace(id) if id != NamespaceId::GLOBAL)
            && self.modules.hides_library(query.name)
            || self.is_too_new(scope, query.name.symbol, query.name.span);
        let is_earlier = |declared: &Declared| declared.position <= query.name.position;
        let sees_all =
            query.filter != Filter::TypesAndScopes && self.modules.is_absent() && !hides_library;
        if is_first && sees_all && declarations.iter().all(is_earlier) {
            return found.list.extend_from_slice(declarations);
        }
        for &declared in declarations {
            let is_wanted = query.filter != Filter::TypesAndScopes
                || self.names_type_or_scope(declared.entity)
                || declared.entity == Entity::Invalid;
            if is_wanted
                && !(hides_library && declared.position == 0)
                && self.comes_before(declared.position, query.name.position)
                && self.modules.can_see(&declared, query.name.position)
            {
                if is_first {
                    found.list.push(declared)
                } else {
                    found.add(declared)
                }
            }
        }
    }

    /// Whether the library's declarations of this name in `scope` are hidden from the program's text at `from`.
    pub(super) fn is_too_new(&self, scope: ScopeId, name: Symbol, from: Span) -> bool {
        let is_std = |scope: ScopeId| matches!(self.scope(scope).kind, ScopeKind::Namespace(id) if self.model.is_std(id));
        let is_inline =
            matches!(self.scope(scope).kind, ScopeKind::Namespace(id) if self.model[id].is_inline);
        library::year_if_later(name, self.options.standard).is_some()
            && !from.is_nowhere()
            && !from.is_library()
            && (is_std(scope) || is_inline && self.scope(scope).parent.is_some_and(is_std))
    }

    /// The library may be read at any time, and its C names may be glibc's, so it sees all of the system's headers.
    #[inline]
    fn comes_before(&self, declared_at: u32, used_at: u32) -> bool {
        declared_at <= used_at
            || self.tokens.is_library(used_at)
                && self.tokens.is_system(self.tokens[declared_at].span)
    }

    fn search_with_inline(&mut self, scope: ScopeId, query: Query, found: &mut Found<'a>) {
        self.search_scope(scope, query, found);
        let mut index = 0;
        while let Some(&nomination) = self.scope(scope).nominated.get(index) {
            if nomination.is_inline {
                self.search_with_inline(nomination.scope, query, found);
            }
            index += 1;
        }
    }

    /// An unqualified name is never looked for in a base that depends on a template parameter.
    fn search_class(
        &mut self,
        class: ClassId,
        query: Query,
        skips_dependent_bases: bool,
        seen_virtual_bases: &mut Vec<ClassId>,
    ) -> Result<Found<'a>> {
        let mut found = Found::default();
        self.search_scope(self.classes[class].scope, query, &mut found);
        let may_inherit = self.classes[class].inherits_lazy_members
            || self.scopes.is_member_name(query.name.symbol);
        if !found.list.is_empty() || !may_inherit {
            return Ok(found);
        }
        for index in 0..self.model[class].bases.len() {
            let base = self.model[class].bases[index];
            if skips_dependent_bases && self.is_dependent_base(class, base.class)
                || base.is_virtual && seen_virtual_bases.contains(&base.class)
            {
                continue;
            }
            seen_virtual_bases.extend(base.is_virtual.then_some(base.class));
            let mut other = self.search_class(base.class, query, false, seen_virtual_bases)?;
            other
                .list
                .retain(|declared| !self.is_hidden_member(declared, query.name.span));
            found = self.merge_members(found, other, query.name)?;
        }
        Ok(found)
    }

    /// Of what two bases declare, one must be the same as the other or hide it through a shared virtual base.
    fn merge_members(
        &self,
        first: Found<'a>,
        second: Found<'a>,
        name: ast::Binding,
    ) -> Result<Found<'a>> {
        let class_of = |found: &Found| found.list.first().and_then(|declared| declared.class);
        let (Some(one), Some(other)) = (class_of(&first), class_of(&second)) else {
            return Ok(if first.list.is_empty() { second } else { first });
        };
        let template_of = |found: &Found| match found.entity()? {
            Entity::InjectedClassName(class) => Some(self.model[class].instance?.template),
            _ => None,
        };
        // The names of two instances of one template are that template's name.
        if let Some(template) = template_of(&first)
            .filter(|&template| one != other && Some(template) == template_of(&second))
        {
            let list = SmallVec::from_slice(&[Declared {
                entity: Entity::Template(template),
                ..first.list[0]
            }]);
            return Ok(Found { list, ..first });
        }
        if one == other
            || self.is_same_entity(first.list[0].entity, second.list[0].entity)
            || self.is_shared_base(one, other)
        {
            Ok(first)
        } else if self.is_shared_base(other, one) {
            Ok(second)
        } else {
            let (one, other, symbol) = (
                self.model.class_name(one),
                self.model.class_name(other),
                name.symbol,
            );
            let ambiguity = error!(
                name.span,
                "'{symbol}' is ambiguous: both '{one}' and '{other}' have one"
            );
            Err(ambiguity
                .with_hint(format!("write '{one}::{symbol}' or '{other}::{symbol}'"))
                .into())
        }
    }

    pub(in crate::sema) fn is_shared_base(&self, derived: ClassId, base: ClassId) -> bool {
        let virtual_bases = &self.classes[derived].virtual_bases;
        virtual_bases
            .iter()
            .any(|&shared| shared == base || self.model.derives_from(shared, base))
    }

    fn is_same_entity(&self, one: Entity<'a>, other: Entity<'a>) -> bool {
        let type_of = |entity| match entity {
            Entity::Typedef(ty) | Entity::Tag(ty) => Some(ty),
            Entity::InjectedClassName(class) => Some(self.model[class].ty),
            _ => None,
        };
        match (one, other) {
            (Entity::Template(template), Entity::InjectedClassName(class)) => self.model[class]
                .instance
                .is_some_and(|instance| instance.template == template),
            (Entity::Variable(one), Entity::Variable(other))
                if self.model[one].flags.is_extern_c =>
            {
                self.model[other].flags.is_extern_c
            }
            _ => one == other || type_of(one).is_some() && type_of(one) == type_of(other),
        }
    }

    /// Leaves one entity, or only functions.
    fn disambiguate(&self, mut found: Found<'a>, name: ast::Binding) -> Result<Found<'a>> {
        if found.list.len() < 2
            || found
                .list
                .iter()
                .all(|declared| self.is_function(declared.entity))
        {
            return Ok(found);
        }
        if found
            .list
            .iter()
            .any(|declared| !self.names_type_or_scope(declared.entity))
        {
            found.list.retain(|declared| {
                !matches!(
                    declared.entity,
                    Entity::Tag(_) | Entity::InjectedClassName(_)
                )
            });
        }
        if found
            .list
            .iter()
            .any(|declared| declared.entity == Entity::Invalid)
        {
            return Err(Error::Reported);
        }
        let first = found.list[0].entity;
        if found
            .list
            .iter()
            .all(|declared| self.is_function(declared.entity))
        {
            return Ok(found);
        } else if found
            .list
            .iter()
            .all(|declared| self.is_same_entity(first, declared.entity))
        {
            found.list.truncate(1);
            return Ok(found);
        }
        let mut ambiguity = error!(name.span, "'{}' is ambiguous", name.symbol);
        for declared in found.list.iter().take(3) {
            ambiguity = self.with_declaration_note(ambiguity, declared.entity, "it could be this");
        }
        let is_library = |note: &crate::diagnostic::Note| note.span.is_library();
        if ambiguity.notes.iter().any(is_library) && !ambiguity.notes.iter().all(is_library) {
            ambiguity.hint = Some(format!(
                "'using namespace std' brings in 'std::{0}' too; rename yours, or write '::{0}'",
                name.symbol
            ));
        }
        Err(ambiguity.into())
    }
}

//! Modules: which declarations an importer sees ([module.import]), and which belong to a module ([module.unit]).
//!
//! The preprocessor puts the tokens of each imported unit before its importer's, so the position of a declaration
//! tells which unit it is in.

use crate::diagnostic::Diagnostic;
use crate::library::Library;
use crate::model::{Attached, Parent, Qualifier};
use crate::preprocess::{ModuleUnit, Tokens};
use crate::sema::Sema;
use crate::sema::context::Context;
use crate::sema::error::Result;
use crate::sema::name::{Declared, Entity, Filter, ScopeId, ScopeKind};
use crate::source::{Span, Symbol};
use crate::syntax::ast;

/// How much of one unit another sees.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    Nothing,
    Exports,
    Everything,
}

pub(super) struct Modules<'a> {
    tokens: &'a Tokens,
    units: &'a [ModuleUnit],
    /// For each unit, what it sees of each.
    sights: Vec<Vec<Sight>>,
    defines_imports: bool,
}

impl<'a> Modules<'a> {
    pub fn new(tokens: &'a Tokens, defines_imports: bool) -> Self {
        let units = tokens.modules();
        let sights = (0..units.len()).map(|viewer| {
            let mut sights = vec![Sight::Nothing; units.len()];
            look_into(units, viewer, viewer, &mut sights);
            sights
        });
        Self {
            tokens,
            units,
            sights: sights.collect(),
            defines_imports,
        }
    }

    fn unit_at(&self, position: u32) -> Option<usize> {
        let unit = self
            .units
            .partition_point(|unit| unit.tokens.end <= position);
        self.units
            .get(unit)?
            .tokens
            .contains(&position)
            .then_some(unit)
    }

    /// The unit, if the position is in the purview of its module.
    fn purview_at(&self, position: u32) -> Option<usize> {
        self.unit_at(position)
            .filter(|&unit| position >= self.units[unit].purview)
    }

    pub fn is_in_purview(&self, position: u32) -> bool {
        self.purview_at(position).is_some()
    }

    /// Whether the token is in a unit that is compiled on its own, which then holds its definitions.
    pub fn is_imported(&self, position: u32) -> bool {
        !self.defines_imports
            && self
                .unit_at(position)
                .is_some_and(|unit| unit + 1 < self.units.len())
    }

    pub fn are_in_one_unit(&self, one: u32, other: u32) -> bool {
        self.unit_at(one) == self.unit_at(other)
    }

    /// The units whose headers `viewer` may use.
    fn header_sources(&self, viewer: usize) -> impl Iterator<Item = &ModuleUnit> {
        let is_source = |&(unit, &sight): &(&ModuleUnit, &Sight)| {
            sight == Sight::Everything || sight == Sight::Exports && unit.passes_on_headers
        };
        self.units
            .iter()
            .zip(&self.sights[viewer])
            .filter(is_source)
            .map(|(unit, _)| unit)
    }

    /// The file neither is nor imports a module, so nothing is hidden from it.
    pub fn is_absent(&self) -> bool {
        self.units.is_empty()
    }

    /// Members have no position, and nor has the library.
    #[inline]
    pub fn is_visible(&self, declared_at: u32, is_exported: bool, from: u32) -> bool {
        self.is_absent()
            || declared_at == 0
            || self
                .unit_at(from)
                .is_none_or(|viewer| self.sees(viewer, declared_at, is_exported))
    }

    fn sees(&self, viewer: usize, declared_at: u32, is_exported: bool) -> bool {
        let Some(unit) = self.unit_at(declared_at) else {
            return true;
        };
        let needed = if is_exported {
            Sight::Exports
        } else {
            Sight::Everything
        };
        // A header's tokens stand only in the first unit that includes it.
        let place = self.tokens[declared_at].span.start;
        let holds_it = |header: &Span| (header.start..header.end).contains(&place);
        self.sights[viewer][unit] >= needed
            || self.tokens.is_system(self.tokens[declared_at].span)
            || self
                .header_sources(viewer)
                .any(|unit| unit.headers.iter().any(holds_it))
    }

    /// Whether only other units have included or imported the library's declarations of this name.
    #[inline]
    pub fn hides_library(&self, name: ast::Binding) -> bool {
        self.unit_at(name.position).is_some_and(|viewer| {
            let items = Library::items_named(name.symbol);
            let has_it = |unit: &ModuleUnit| {
                items
                    .iter()
                    .any(|&item| unit.library.has_item(Library::item(item)))
            };
            !items.is_empty() && !self.header_sources(viewer).any(has_it)
        })
    }

    #[inline]
    pub fn can_see(&self, declared: &Declared, from: u32) -> bool {
        self.is_visible(declared.position, declared.is_exported, from)
            || matches!(declared.entity, Entity::Namespace(_))
    }

    /// Within one module, a declaration is of the same entity as any other, seen or not.
    fn can_redeclare(&self, declared: &Declared, from: u32) -> bool {
        let module_at = |position| self.units[self.purview_at(position)?].name;
        !self.is_in_purview(declared.position) || module_at(declared.position) == module_at(from)
    }
}

/// Notes that `viewer` sees `unit`, and so whatever that passes on: within one module, all its imports.
fn look_into(units: &[ModuleUnit], viewer: usize, unit: usize, sights: &mut [Sight]) {
    let is_own = units[unit].name == units[viewer].name;
    sights[unit] = if is_own {
        Sight::Everything
    } else {
        Sight::Exports
    };
    for &(imported, is_exported) in &units[unit].imports {
        if (is_own || is_exported) && sights[imported] == Sight::Nothing {
            look_into(units, viewer, imported, sights);
        }
    }
}

impl<'a> Sema<'a> {
    pub(super) fn declare_exported(
        &mut self,
        body: &'a ast::Declarations<'a>,
        span: Span,
    ) -> Result<()> {
        let unit = self.modules.purview_at(body.tokens.start - 1);
        if !unit.is_some_and(|unit| self.modules.units[unit].is_importable) {
            bail!(
                span,
                "'export' can stand only in a module's interface, after 'export module NAME;'"
            );
        } else if !matches!(self.scope(self.context.scope).kind, ScopeKind::Namespace(_)) {
            bail!(span, "only a member of a namespace can be exported");
        }
        self.within(
            Context {
                is_exporting: true,
                ..self.context
            },
            |sema| sema.declare_all(body),
        );
        Ok(())
    }

    /// `export using geometry::area;` exports what was declared before.
    pub(super) fn export_if_asked(&mut self, scope: ScopeId, name: Symbol, entity: Entity<'a>) {
        let is_exporting = self.context.is_exporting;
        for declared in self.scope_mut(scope).declarations_mut(name) {
            declared.is_exported |= is_exporting && declared.entity == entity;
        }
    }

    /// Whether a declaration made here can be of the same entity. What is `static` in another unit is that unit's own.
    pub(super) fn can_redeclare(&self, declared: &Declared) -> bool {
        let is_internal = || match declared.entity {
            Entity::Function(function) => self.model[function].flags.is_internal,
            Entity::Variable(variable) => self.model[variable].flags.is_internal,
            _ => false,
        };
        let position = self.context.position;
        self.modules.can_see(declared, position)
            || self.modules.can_redeclare(declared, position) && !is_internal()
    }

    /// Attaches an entity that is declared in a namespace at this position to the module there, if there is one.
    pub(super) fn attach_to_module(&mut self, entity: Entity<'a>, scope: ScopeId, position: u32) {
        let Some(unit) = self
            .modules
            .purview_at(position)
            .filter(|_| !self.context.is_detached)
        else {
            return;
        };
        let (attached, parent) = match entity {
            Entity::Function(id) => (Attached::Function(id), self.model[id].parent),
            Entity::Variable(id) => (Attached::Variable(id), self.model[id].parent),
            Entity::Template(id) => (Attached::Template(id), self.model[id].parent),
            Entity::Tag(ty) if let Some(id) = self.model.class_of(ty) => {
                (Attached::Class(id), self.model[id].parent)
            }
            Entity::Tag(ty) if let Some(id) = self.model.enum_of(ty) => {
                (Attached::Enum(id), self.model[id].parent)
            }
            _ => return,
        };
        // A using-declaration attaches nothing.
        if let (Some(module), Parent::Namespace(_), true) = (
            self.modules.units[unit].name,
            parent,
            parent == self.scope(scope).owner,
        ) {
            self.model.modules.insert(attached, module);
        }
    }

    /// Says so if a module declares the name, but keeps it from the code at its position.
    pub(super) fn hidden_by_module(
        &mut self,
        qualifier: Qualifier,
        name: ast::Binding,
    ) -> Option<Diagnostic> {
        self.modules.unit_at(name.position)?;
        let anywhere = ast::Binding {
            position: u32::MAX,
            ..name
        };
        let declared = *self
            .lookup(qualifier, anywhere, Filter::All)
            .ok()?
            .list
            .first()?;
        if declared.position == 0 && self.modules.hides_library(name) {
            let refusal = error!(name.span, "'{}' is not imported here", name.symbol);
            return Some(refusal.with_hint("add 'import std;', or include its header"));
        } else if !self.modules.is_in_purview(declared.position)
            && !self.modules.can_see(&declared, name.position)
        {
            let refusal = error!(
                name.span,
                "'{}' is declared only in another file's global module fragment", name.symbol
            );
            return Some(self.with_declaration_note(
                refusal.with_hint("include its header here too"),
                declared.entity,
                "it is declared here",
            ));
        }
        let unit = self
            .modules
            .purview_at(declared.position)
            .filter(|_| !self.modules.can_see(&declared, name.position))?;
        let (symbol, module) = (name.symbol, self.modules.units[unit].name?);
        let refusal = match declared.is_exported {
            true => error!(name.span, "'{symbol}' is not imported here")
                .with_hint(format!("add 'import {module};'")),
            false => error!(
                name.span,
                "the module '{module}' does not export '{symbol}'"
            ),
        };
        Some(self.with_declaration_note(refusal, declared.entity, "it is declared here"))
    }
}

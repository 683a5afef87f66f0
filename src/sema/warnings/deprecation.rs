//! Uses of deprecated types, templates, namespaces, enumerators and data members.
//!
//! The typed tree keeps no trace of such names, so they are noted where they are looked up.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::advice::{deprecation_warning, library_deprecation};
use crate::diagnostic::Diagnostic;
use crate::model::Parent;
use crate::sema::Sema;
use crate::sema::name::{Declared, Entity};
use crate::source::{Span, Symbol};
use crate::syntax::ast;

#[derive(Default)]
pub struct Deprecations<'a> {
    /// The declarations of each name that are deprecated, with their reasons.
    declared: FxHashMap<Symbol, Vec<(Declared<'a>, Option<Symbol>)>>,
    /// By their tokens, since one name may be looked up many times.
    uses: BTreeMap<u32, Diagnostic>,
    /// Qualified names that are being declared. To define `Old::run` is not to use `Old`.
    declarator_names: Vec<Span>,
    /// Where only clang looks: friends, pointers to members, and bases without template arguments.
    missed_by_gxx: Vec<Span>,
}

impl Deprecations<'_> {
    pub fn note_declarator_name(&mut self, name: &ast::Name) {
        if !self.declared.is_empty() && !name.qualifiers.is_empty() {
            self.declarator_names.push(name.span);
        }
    }

    pub fn note_missed_by_gxx(&mut self, code: Span) {
        if !self.declared.is_empty() {
            self.missed_by_gxx.push(code);
        }
    }

    /// One deprecated declaration may freely use another.
    pub(super) fn take_warnings(&mut self, deprecated_code: &[Span]) -> Vec<Diagnostic> {
        let uses = std::mem::take(&mut self.uses).into_values();
        uses.filter(|warning| !is_in(warning, deprecated_code))
            .filter(|warning| !is_in(warning, &self.declarator_names))
            .map(|warning| {
                let is_missed = is_in(&warning, &self.missed_by_gxx);
                warning.missed_by_gxx_if(is_missed)
            })
            .collect()
    }
}

fn is_in(warning: &Diagnostic, code: &[Span]) -> bool {
    code.iter()
        .any(|span| (span.start..span.end).contains(&warning.span.start))
}

/// `Some` if the attributes deprecate something, with the reason if they give one.
fn reason_in(lists: &[&[ast::Attribute]]) -> Option<Option<Symbol>> {
    let mut attributes = lists.iter().copied().flatten();
    attributes.find_map(|attribute| match *attribute {
        ast::Attribute::Advice(ast::Advice::Deprecated(reason)) => Some(reason),
        _ => None,
    })
}

/// A typedef is no entity of its own, so only its place tells it from another for the same type.
fn is_same_declaration<'a>(one: &Declared<'a>, other: &Declared<'a>) -> bool {
    let is_same_place = (one.class, one.position) == (other.class, other.position);
    one.entity == other.entity && (is_same_place || !matches!(one.entity, Entity::Typedef(_)))
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn note_deprecation(
        &mut self,
        name: Symbol,
        entity: Entity<'a>,
        attributes: &[&[ast::Attribute]],
    ) {
        if let Some(reason) = reason_in(attributes) {
            let known = self.deprecations.declared.entry(name).or_default();
            known.push((Declared::public(entity), reason));
        }
    }

    /// Follows the declaration of a typedef or an alias.
    pub(in crate::sema) fn note_typedef_deprecation(
        &mut self,
        name: Symbol,
        attributes: &[&[ast::Attribute]],
    ) {
        if let Some(reason) = reason_in(attributes)
            && let Some(declared) = self.declared_in(self.declaration_scope(), name).pop()
            && matches!(declared.entity, Entity::Typedef(_))
        {
            let known = self.deprecations.declared.entry(name).or_default();
            known.push((declared, reason));
        }
    }

    /// `name` may be one part of a qualified name, and has the position and the span of the whole.
    #[inline]
    pub(in crate::sema) fn check_deprecated_name(
        &mut self,
        declared: &Declared<'a>,
        name: ast::Binding,
    ) {
        if name.span.is_library() || self.context.is_substituting {
            return;
        }
        let warning = self
            .check_deprecated_by_attribute(declared, name)
            .or_else(|| self.check_deprecated_by_standard(declared.entity, name));
        if let Some(warning) = warning
            && let Some(token) = self.token_of_part(name)
        {
            let span = self.tokens[token].span;
            let warning = Diagnostic { span, ..warning };
            self.deprecations.uses.insert(token, warning);
        }
    }

    fn check_deprecated_by_attribute(
        &self,
        declared: &Declared<'a>,
        name: ast::Binding,
    ) -> Option<Diagnostic> {
        let mut known = self.deprecations.declared.get(&name.symbol)?.iter();
        let &(_, reason) = known.find(|(old, _)| is_same_declaration(old, declared))?;
        let is_itself = |parent| match (parent, declared.entity) {
            (Parent::Namespace(around), Entity::Namespace(named)) => around == named,
            (Parent::Class(around), Entity::Tag(named)) => self.model[around].ty == named,
            (Parent::Class(around), Entity::Template(named)) => self.model[around]
                .instance
                .is_some_and(|instance| instance.template == named),
            _ => false,
        };
        let is_inside = self.model.ancestors(self.owner()).any(is_itself);
        (!is_inside).then(|| deprecation_warning(name.span, name.symbol.as_str(), reason))
    }

    fn check_deprecated_by_standard(
        &self,
        entity: Entity<'a>,
        name: ast::Binding,
    ) -> Option<Diagnostic> {
        let Entity::Template(template) = entity else {
            return None;
        };
        let template = &self.model[template];
        let is_standard =
            template.span.is_library() && matches!(template.parent, Parent::Namespace(_));
        is_standard.then(|| library_deprecation(name.span, template.name.as_str(), self.options))?
    }

    fn token_of_part(&self, name: ast::Binding) -> Option<u32> {
        let rest = name.position..self.tokens.user_range().end;
        rest.take_while(|&index| self.tokens[index].span.end <= name.span.end)
            .find(|&index| self.tokens[index].symbol == name.symbol)
    }
}

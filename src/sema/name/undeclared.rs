//! The error for a name that lookup does not find, with the likeliest reason.

use crate::library::{self, Library};
use crate::sema::*;

impl<'a> Sema<'a> {
    /// `what` is the kind of thing that was wanted: a type, a member, a name.
    pub(in crate::sema) fn undeclared(&mut self, qualifier: Qualifier, name: ast::Binding, what: &str) -> Error {
        let symbol = name.symbol;
        let diagnostic = match qualifier {
            Qualifier::None if what == "type" => error!(name.span, "unknown type name '{symbol}'"),
            Qualifier::None | Qualifier::Namespace(NamespaceId::GLOBAL) => {
                error!(name.span, "'{symbol}' is not declared")
            }
            Qualifier::Namespace(namespace) => {
                error!(
                    name.span,
                    "there is no '{symbol}' in namespace '{}'",
                    self.model[namespace].name.unwrap_or_default()
                )
            }
            Qualifier::Type(ty) => {
                error!(name.span, "'{}' has no {what} named '{symbol}'", self.show(ty.unqualified()))
            }
        };
        // The parser's questions and failed substitutions come here too, and nobody reads their errors.
        if name.span.is_library() || !self.context.checks_access && self.context.function.is_some() {
            return diagnostic.into();
        }
        let hint = self.dependent_base_hint(qualifier, name).or_else(|| self.library_hint(qualifier, name));
        match hint.or_else(|| self.near_name(qualifier, name).map(|near| format!("did you mean '{near}'?"))) {
            Some(hint) => diagnostic.with_hint(hint).into(),
            None => diagnostic.into(),
        }
    }

    fn dependent_base_hint(&mut self, qualifier: Qualifier, name: ast::Binding) -> Option<String> {
        let class = self.model.class_of(self.context.this_type.filter(|_| qualifier == Qualifier::None)?)?;
        self.lookup_member(class, name.symbol, name.span).ok()?.entity()?;
        Some(format!("it is in a base that depends on a template parameter; write 'this->{}'", name.symbol))
    }

    fn library_hint(&mut self, qualifier: Qualifier, name: ast::Binding) -> Option<String> {
        let symbol = name.symbol;
        if matches!(qualifier, Qualifier::Type(_)) {
            return None;
        } else if let Some(header) =
            Library::header_of_macro(symbol).filter(|_| Library::has_macro(symbol) || symbol.as_str() == "assert")
        {
            return Some(format!("add #include <{header}>"));
        }
        let is_public = |item: &&library::Item| Library::namespace(item.namespace).name != known::DETAIL;
        let item = Library::items_named(symbol).iter().map(|&id| Library::item(id)).find(is_public)?;
        let is_in_std = item.namespace != library::NamespaceId::GLOBAL;
        if self.lookup_standard(symbol).is_some() {
            return Some(format!("did you mean 'std::{symbol}'?"));
        } else if self.tokens.library().is_included(item.header) {
            return None;
        }
        let header = Library::header_to_suggest(item.header, symbol);
        Some(if is_in_std {
            format!("'std::{symbol}' needs #include <{header}>")
        } else {
            format!("add #include <{header}>")
        })
    }

    fn near_name(&self, qualifier: Qualifier, name: ast::Binding) -> Option<Symbol> {
        let mut scopes: Vec<ScopeId> = match qualifier {
            Qualifier::None => self.scope_chain(self.context.scope).collect(),
            Qualifier::Namespace(namespace) => vec![self.namespaces[namespace]],
            Qualifier::Type(ty) => vec![self.classes[self.model.class_of(ty)?].scope],
        };
        let (mut names, mut next) = (Vec::new(), 0);
        while let Some(&scope) = scopes.get(next).filter(|_| next < 256) {
            names.extend(self.scope(scope).names.keys());
            if let ScopeKind::Class(class) = self.scope(scope).kind {
                names.extend(self.classes[class].lazy_members.keys());
                scopes.extend(self.model[class].bases.iter().map(|base| self.classes[base.class].scope));
            }
            next += 1;
        }
        let text = name.symbol.as_str();
        let distance = |other: Symbol| strsim::osa_distance(&text.to_lowercase(), &other.as_str().to_lowercase());
        let near = names
            .into_iter()
            .filter(|&other| other != name.symbol)
            .map(|other| (distance(other), other.as_str(), other));
        near.min().filter(|&(distance, ..)| distance <= text.len() / 3).map(|(.., other)| other)
    }
}

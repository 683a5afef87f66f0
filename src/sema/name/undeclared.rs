//! The error for a name that lookup does not find, with the likeliest reason.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Kind, Remedy};
use crate::lex::boundary::skip;
use crate::lex::{FIXED_SPELLINGS, Token, TokenKind};
use crate::library::{self, Library};
use crate::model::{ClassId, NamespaceId, Parent, Qualifier};
use crate::sema::Sema;
use crate::sema::error::Error;
use crate::sema::name::{Declared, Entity, Filter, ScopeId, ScopeKind};
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;

/// What people bring along from Java, Python and other containers, and what it is called here.
const FOREIGN_NAMES: [(&str, &str); 10] = [
    ("null", "nullptr"),
    ("None", "nullptr"),
    ("boolean", "bool"),
    ("self", "this"),
    ("length", "size"),
    ("isEmpty", "empty"),
    ("add", "push_back"),
    ("append", "push_back"),
    ("push_back", "push"),
    ("push_back", "insert"),
];

/// Names that g++ predefines and minicpp does not.
const GNU_EXTENSIONS: [&str; 2] = ["_Float16", "__auto_type"];

/// How the names of Intel's intrinsics and their types start. Those of AVX are missing, and some of MMX and SSE4.2.
const LATER_INTRINSICS: [&str; 6] = [
    "_mm256_",
    "_mm512_",
    "__m256",
    "__m512",
    "_mm_fm",
    "_mm_cmpistr",
];

/// Standard names that the library lacks, although it has the headers that would declare them.
const MISSING_FROM_STD: &str = "wstring_convert wbuffer_convert \
    start_lifetime_as start_lifetime_as_array stacktrace is_corresponding_member is_pointer_interconvertible_with_class \
    assoc_laguerre assoc_legendre beta comp_ellint_1 comp_ellint_2 comp_ellint_3 cyl_bessel_i cyl_bessel_j \
    cyl_bessel_k cyl_neumann ellint_1 ellint_2 ellint_3 expint hermite laguerre legendre riemann_zeta sph_bessel \
    sph_legendre sph_neumann \
    current_zone locate_zone get_tzdb get_tzdb_list time_zone zoned_time zoned_seconds sys_info local_info \
    utc_clock utc_time utc_seconds tai_clock tai_time gps_clock gps_time clock_cast leap_second parse from_stream";

impl<'a> Sema<'a> {
    /// `what` is the kind of thing that was wanted: a type, a member, a name.
    pub(in crate::sema) fn undeclared(
        &mut self,
        qualifier: Qualifier,
        name: ast::Binding,
        what: &str,
    ) -> Error {
        if matches!(qualifier, Qualifier::Type(ty) if self.is_damaged(ty)) {
            return Error::Reported;
        } else if let Some(refusal) = self.hidden_by_module(qualifier, name) {
            return refusal.into();
        }
        let symbol = name.symbol;
        let diagnostic = match qualifier {
            Qualifier::None if what == "type" && symbol != known::STD => {
                error!(name.span, "unknown type name '{symbol}'")
            }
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
                error!(
                    name.span,
                    "'{}' has no {what} named '{symbol}'",
                    self.show(ty.unqualified())
                )
            }
        };
        // The parser's questions and failed substitutions come here too, and nobody reads their errors.
        if self.is_on_demand(name.span)
            || self.context.is_substituting
            || !self.context.checks_access && self.context.function.is_some()
        {
            return diagnostic.into();
        } else if GNU_EXTENSIONS.contains(&symbol.as_str())
            || LATER_INTRINSICS
                .iter()
                .any(|prefix| symbol.as_str().starts_with(prefix))
        {
            return Diagnostic::unsupported(name.span, format_args!("'{symbol}'")).into();
        } else if self.is_missing_from_std(qualifier, name, what) {
            return Diagnostic::unsupported(name.span, format_args!("the library's '{symbol}'"))
                .with_hint("-stdlib=libstdc++ uses g++'s library, which may have it")
                .into();
        }
        let remedy = match qualifier {
            Qualifier::None if what == "type" => Remedy::InFile,
            Qualifier::None | Qualifier::Namespace(NamespaceId::GLOBAL) => Remedy::InFunction,
            _ => Remedy::Here,
        };
        let undeclared = |remedy| Kind::Undeclared {
            name: symbol,
            remedy,
        };
        let diagnostic = diagnostic.with_kind(undeclared(remedy));
        if let Some((place, note)) = self.unreachable_declaration(qualifier, name, what) {
            return diagnostic.with_note(place, note).into();
        }
        let suggest = |meant| format!("did you mean '{meant}'?");
        let hint = self
            .dependent_base_hint(qualifier, name)
            .or_else(|| self.member_hint(qualifier, name, what))
            .or_else(|| self.qualified_name(qualifier, symbol).map(suggest));
        if hint.is_none()
            && let Some(hint) = self.library_hint(qualifier, name)
        {
            return diagnostic
                .with_kind(undeclared(Remedy::InFile))
                .with_hint(hint)
                .into();
        }
        let hint = hint.or_else(|| self.near_name(qualifier, symbol).map(suggest));
        Diagnostic { hint, ..diagnostic }.into()
    }

    /// Such a name as `beta` or `parse` is likelier to be the program's own, unless it is qualified or is no word.
    fn is_missing_from_std(&self, qualifier: Qualifier, name: ast::Binding, what: &str) -> bool {
        let name = name.symbol.as_str();
        let is_std =
            |parent| matches!(parent, Parent::Namespace(namespace) if self.model.is_std(namespace));
        let is_meant = match qualifier {
            Qualifier::Namespace(namespace) => self
                .model
                .ancestors(Parent::Namespace(namespace))
                .any(is_std),
            Qualifier::None => (what == "type" || name.contains('_')) && self.is_std_nominated(),
            Qualifier::Type(_) => false,
        };
        is_meant
            && !self.tokens.library().is_replaced
            && MISSING_FROM_STD.split(' ').any(|missing| missing == name)
    }

    /// A statement that starts with `retrun`, or a declarator that ends in `overide`, fails only for that word.
    pub(in crate::sema) fn blame_misspelled_keyword(
        &mut self,
        error: Error,
        tokens: ast::TokenRange,
    ) -> Error {
        let Error::Diagnostic(diagnostic) = &error else {
            return error;
        };
        let unexpected = (tokens.start..tokens.end)
            .find(|&at| self.tokens.get(at).span.start >= diagnostic.span.start);
        let starts_line = |at| self.tokens.get(at).has(Token::LINE_START);
        for position in [
            Some(tokens.start),
            unexpected.filter(|&at| !starts_line(at)),
        ]
        .into_iter()
        .flatten()
        {
            let Token {
                kind, symbol, span, ..
            } = *self.tokens.get(position);
            let name = ast::Binding {
                symbol,
                position,
                span,
            };
            if kind == TokenKind::Identifier
                && symbol.as_bytes().len() > 3
                && self
                    .lookup_unqualified(name, Filter::All)
                    .is_ok_and(|found| found.list.is_empty())
                && let Some(keyword) =
                    nearest(symbol, keywords().chain([known::OVERRIDE, known::FINAL]))
            {
                return error!(span, "'{symbol}' is not declared")
                    .with_hint(format!("did you mean '{keyword}'?"))
                    .into();
            }
        }
        error
    }

    /// A declaration of the very name that cannot be seen from here, and why.
    fn unreachable_declaration(
        &self,
        qualifier: Qualifier,
        name: ast::Binding,
        what: &str,
    ) -> Option<(Span, String)> {
        match qualifier {
            Qualifier::None => self
                .ended_local(name)
                .or_else(|| self.later_definition(name)),
            Qualifier::Type(ty) if what == "member" => {
                self.member_of_derived(self.model.class_of(ty)?, name.symbol)
            }
            _ => None,
        }
    }

    fn ended_local(&self, name: ast::Binding) -> Option<(Span, String)> {
        let function = Parent::Function(self.context.function?);
        let variables = self.model.variables.iter().map(|(_, variable)| variable);
        let local = variables
            .filter(|variable| variable.parent == function && variable.name == Some(name.symbol))
            .last()?;
        Some((
            local.span,
            format!(
                "this '{}' exists only until the end of its block or loop",
                name.symbol
            ),
        ))
    }

    /// A function or class at the top level of the file, further down.
    fn later_definition(&self, name: ast::Binding) -> Option<(Span, String)> {
        let Range { start, end } = self.tokens.user_range();
        let mut positions = std::iter::successors(Some(start), |&at| Some(skip(self.tokens, at)))
            .take_while(|&at| at + 1 < end);
        let found = positions.find(|&at| {
            let kind = |at| self.tokens.get(at).kind;
            self.tokens.get(at).symbol == name.symbol
                && at > name.position.max(start)
                && (matches!(
                    kind(at - 1),
                    TokenKind::Class | TokenKind::Struct | TokenKind::Enum
                ) || kind(at + 1) == TokenKind::LeftParen
                    && kind(self.tokens.mate(at + 1) + 1) == TokenKind::LeftBrace)
        })?;
        Some((
            self.tokens.get(found).span,
            format!(
                "'{}' is defined later, here; declare it before its first use",
                name.symbol
            ),
        ))
    }

    fn member_of_derived(&self, base: ClassId, symbol: Symbol) -> Option<(Span, String)> {
        let declares = |id| {
            self.scope(self.classes[id].scope)
                .names
                .contains_key(&symbol)
        };
        let mut classes = self.model.classes.iter();
        let (id, derived) = classes.find(|&(id, class)| {
            !class.span.is_library() && declares(id) && self.model.derives_from(id, base)
        })?;
        let (derived_name, base) = (self.model.class_name(id), self.model.class_name(base));
        Some((
            derived.span,
            format!(
                "'{derived_name}' has one, but only what '{base}' declares can be named through it"
            ),
        ))
    }

    /// The name as a member of one of the user's namespaces or scoped enumerations.
    fn qualified_name(&self, qualifier: Qualifier, symbol: Symbol) -> Option<String> {
        let enums = self
            .model
            .enums
            .iter()
            .map(|(id, entry)| (self.enums[id].scope, entry.name));
        let namespaces = self
            .model
            .namespaces
            .iter()
            .map(|(id, entry)| (self.scopes.of_namespace(id), entry.name));
        let is_users = |declared: &Declared| declared.position != 0;
        let (_, owner) = enums
            .chain(namespaces)
            .filter(|_| qualifier == Qualifier::None)
            .find(|&(scope, name)| {
                name.is_some()
                    && self
                        .scope(scope)
                        .names
                        .get(&symbol)
                        .is_some_and(|found| found.iter().any(is_users))
            })?;
        Some(format!("{}::{symbol}", owner?))
    }

    fn dependent_base_hint(&mut self, qualifier: Qualifier, name: ast::Binding) -> Option<String> {
        let class = self.class_with_members(
            self.context
                .this_type
                .filter(|_| qualifier == Qualifier::None)?,
        )?;
        let hint = format!(
            "it is in a base that depends on a template parameter; write 'this->{}'",
            name.symbol
        );
        self.may_inherit(class, name, 0).then_some(hint)
    }

    /// Whether the class has such a member, if its dependent bases turn out as their templates are written.
    fn may_inherit(&mut self, class: ClassId, name: ast::Binding, depth: u32) -> bool {
        if self
            .lookup_member(class, name.symbol, name.span)
            .is_ok_and(|found| !found.list.is_empty())
        {
            return true;
        }
        // A template may derive from itself.
        let bases = if depth < 8 {
            self.classes[class].unknown_bases.clone()
        } else {
            Vec::new()
        };
        bases.into_iter().any(|base| {
            self.primary_class_of(base)
                .is_some_and(|base| self.may_inherit(base, name, depth + 1))
        })
    }

    fn library_hint(&mut self, qualifier: Qualifier, name: ast::Binding) -> Option<String> {
        let symbol = name.symbol;
        if matches!(qualifier, Qualifier::Type(_)) {
            return None;
        } else if symbol == known::STD && qualifier == Qualifier::None {
            // With no header included there is no `std`, and the name after it tells which one is wanted.
            let member = self.tokens.get(name.position + 2).symbol;
            let hint = Some(member)
                .filter(|&member| member != known::STD)
                .map(|symbol| ast::Binding { symbol, ..name });
            return hint.and_then(|member| self.library_hint(qualifier, member));
        } else if let Some(header) = Library::header_of_macro(symbol)
            .filter(|_| Library::has_macro(symbol) || symbol.as_str() == "assert")
        {
            return Some(format!("add #include <{header}>"));
        }
        let is_public =
            |item: &&library::Item| Library::namespace(item.namespace).name != known::DETAIL;
        let item = Library::items_named(symbol)
            .iter()
            .map(|&id| Library::item(id))
            .find(is_public)?;

        let is_nested = |&id: &library::NamespaceId| id != library::NamespaceId::GLOBAL;
        let path = std::iter::successors(Some(item.namespace), |&id| {
            Some(Library::namespace(id).parent)
        })
        .take_while(is_nested);
        let prefix = path
            .map(Library::namespace)
            .filter(|namespace| !namespace.is_inline);
        let prefix = prefix.fold(String::new(), |inner, namespace| {
            format!("{}::{inner}", namespace.name)
        });
        let header = Library::header_to_suggest(item.header, symbol);
        if let Some(year) =
            library::year_if_later(symbol, self.options.standard).filter(|_| !prefix.is_empty())
        {
            Some(format!(
                "'{prefix}{symbol}' needs -std=c++{} or later",
                year % 100
            ))
        } else if self.lookup_standard(symbol).is_some() {
            Some(format!("did you mean 'std::{symbol}'?"))
        } else if let Some(reason) = self.tokens.library().edition_hint(item) {
            Some(format!("'{prefix}{symbol}' {reason}"))
        } else if self.tokens.library().is_included(item.header) {
            (!prefix.is_empty()).then(|| format!("did you mean '{prefix}{symbol}'?"))
        } else if prefix.is_empty() {
            Some(format!("add #include <{header}>"))
        } else {
            Some(format!("'{prefix}{symbol}' needs #include <{header}>"))
        }
    }

    /// The header to include for a library class that is only declared so far.
    pub(in crate::sema) fn defining_header(
        &self,
        class: ClassId,
    ) -> Option<impl std::fmt::Display> {
        let name = self.model[class]
            .name
            .filter(|_| self.model[class].span.is_library())?;
        let mut headers = Library::items_named(name)
            .iter()
            .map(|&id| Library::item(id).header);
        headers
            .find(|&header| !self.tokens.library().is_included(header))
            .map(|header| Library::header_to_suggest(header, name))
    }

    /// A member that is reached in the wrong way.
    fn member_hint(
        &mut self,
        qualifier: Qualifier,
        name: ast::Binding,
        what: &str,
    ) -> Option<String> {
        let symbol = name.symbol;
        if let Qualifier::Type(ty) = qualifier {
            let class = self.model.class_of(ty)?;
            if self.classes[class]
                .friends
                .iter()
                .any(|&(friend, _)| friend == symbol)
            {
                return Some(format!(
                    "a friend is not a member, so write it without '{}::'",
                    self.model.class_name(class)
                ));
            }
            let arrow = self
                .lookup_member(class, known::ARROW, name.span)
                .ok()?
                .entity()
                .filter(|_| what == "member")?;
            let Entity::Function(arrow) = arrow else {
                return None;
            };
            let pointee = self
                .model
                .class_of(self.model.pointee_of(self.model[arrow].signature.result)?)?;
            self.lookup_member(pointee, symbol, name.span)
                .ok()?
                .entity()?;
            return Some("use '->' to reach what it points to".into());
        }
        // The function may be a member whose definition forgot its class.
        let function = &self.model[self.context.function?];
        let own = self.key_of(function.name);
        let declares = |id, symbol| {
            self.scope(self.classes[id].scope)
                .names
                .contains_key(&symbol)
        };
        let mut classes = self
            .model
            .classes
            .iter()
            .filter(|(_, class)| !class.span.is_library() && function.class().is_none());
        let (class, _) = classes.find(|&(id, _)| declares(id, own) && declares(id, symbol))?;
        let class = self.model.class_name(class);
        Some(format!(
            "to define the member of '{class}', name this function '{class}::{own}'"
        ))
    }

    fn near_name(&self, qualifier: Qualifier, symbol: Symbol) -> Option<String> {
        let mut scopes: Vec<ScopeId> = match qualifier {
            Qualifier::None => self.scope_chain(self.context.scope).collect(),
            Qualifier::Namespace(namespace) => vec![self.scopes.of_namespace(namespace)],
            Qualifier::Type(ty) => vec![
                self.classes[self
                    .model
                    .class_of(ty)
                    .or(self.enclosing_instantiation(ty))?]
                .scope,
            ],
        };
        let (mut names, mut next) = (Vec::new(), 0);
        while let Some(&scope) = scopes.get(next).filter(|_| next < 256) {
            names.extend(self.scope(scope).names.keys());
            if let ScopeKind::Class(class) = self.scope(scope).kind {
                names.extend(self.classes[class].lazy_members.keys());
                scopes.extend(
                    self.model[class]
                        .bases
                        .iter()
                        .map(|base| self.classes[base.class].scope),
                );
            }
            next += 1;
        }
        let is_visible = |name: &Symbol| {
            Library::items_named(*name)
                .iter()
                .any(|&id| self.tokens.library().has_item(Library::item(id)))
        };
        let others = match qualifier {
            Qualifier::None => keywords().collect(),
            Qualifier::Namespace(namespace) if self.model.is_std(namespace) => {
                Library::names().filter(is_visible).collect()
            }
            _ => Vec::new(),
        };
        let is_known = |name: &&str| {
            names
                .iter()
                .chain(&others)
                .any(|known| known.as_str() == *name)
        };
        let habit = FOREIGN_NAMES
            .iter()
            .filter(|(foreign, _)| *foreign == symbol.as_str())
            .map(|&(_, ours)| ours)
            .find(is_known);
        let near = || {
            nearest(symbol, names.iter().copied())
                .or_else(|| nearest(symbol, others.iter().copied()))
        };
        habit.or_else(near).map(String::from)
    }
}

fn keywords() -> impl Iterator<Item = Symbol> {
    FIXED_SPELLINGS
        .iter()
        .filter(|(_, kind)| kind.is_keyword())
        .map(|&(_, kind)| kind.symbol())
}

fn distance(one: &str, other: &str) -> usize {
    strsim::osa_distance(&one.to_lowercase(), &other.to_lowercase())
}

/// Whether `written` could be a slip for `meant`.
pub(in crate::sema) fn is_near(written: &str, meant: &str) -> bool {
    written != meant && distance(written, meant) <= written.len() / 3
}

fn nearest(written: Symbol, names: impl Iterator<Item = Symbol>) -> Option<&'static str> {
    let near = names
        .map(Symbol::as_str)
        .filter(|name| is_near(written.as_str(), name));
    near.min_by_key(|&name| {
        (
            distance(written.as_str(), name),
            name.len().abs_diff(written.as_bytes().len()),
            name,
        )
    })
}

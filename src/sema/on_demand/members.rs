//! Declares the members of a class that is checked on demand when lookup first asks for their names.

use smallvec::SmallVec;

use crate::lex::TokenKind;
use crate::lex::boundary::{
    angle_end, operator_name_end, requires_clause_end, skip, takes_operand,
};
use crate::model::{Access, ClassId, FunctionName};
use crate::sema::Sema;
use crate::source::{Symbol, known};
use crate::syntax::{ast, is_type_keyword};

impl<'a> Sema<'a> {
    pub(in crate::sema) fn declare_members(
        &mut self,
        class: ClassId,
        body: &'a ast::Declarations<'a>,
    ) {
        if !self.is_on_demand(self.model[class].span) {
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
                Requires => {
                    at = requires_clause_end(tokens, at);
                    continue;
                }
                Using => is_data_lazy = true,
                // An inline variable may have to be initialised although nothing names it.
                Static => is_data_lazy = token.span.is_library() || !self.is_inline_variable(range),
                Less => at = angle_end(tokens, at)? - 1,
                LeftParen if self.opens_parameters(class, range.start, at) => break,
                Equal if is_data_lazy => {
                    return Some((name?, false)).filter(|_| self.is_last_declarator(at, range.end));
                }
                Virtual | Class | Struct | Union | Enum | Tilde | StaticAssert | Typedef
                | Equal | LeftParen | LeftBrace | Semicolon | Colon | Comma => return None,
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
        // A defaulted `<=>` declares `==` too.
        let is_lazy = !may_be_special
            && tokens.get(range.end - 2).kind != Default
            && overridden.is_empty()
            // A friend of a plain class may be declared outside it too, and then be called without that class.
            && (!is_friend || self.defers_any_definition(self.model[class].span))
            && (has_body || !is_friend && self.is_last_declarator(at, range.end));
        is_lazy.then_some((
            if is_own_name(name) {
                known::CONSTRUCTOR_KEY
            } else {
                name
            },
            is_friend,
        ))
    }

    /// Whether the `(` at `open` follows the name of a function. In `Count (total);` it follows the type of a field.
    fn opens_parameters(&self, class: ClassId, start: u32, open: u32) -> bool {
        use TokenKind::*;
        if open == start || self.tokens[open - 1].kind != Identifier {
            return false;
        }
        let before = self.tokens[open - 2];
        let follows_type = match before.kind {
            Identifier => before.symbol.as_bytes() != b"__extension__",
            RightParen => self.tokens[self.tokens.mate(open - 2) - 1].kind == Decltype,
            Greater | Star | Amp | AmpAmp => true,
            kind => is_type_keyword(kind),
        };
        follows_type || self.model[class].name == Some(self.tokens[open - 1].symbol)
    }

    fn is_last_declarator(&self, from: u32, end: u32) -> bool {
        let is_alias = self.tokens.get(from - 2).kind == TokenKind::Using;
        let mut positions = std::iter::successors(Some(from), |&at| {
            Some(skip(self.tokens, at)).filter(|&next| next < end)
        });
        is_alias || positions.all(|at| self.tokens.get(at).kind != TokenKind::Comma)
    }

    fn is_inline_variable(&self, member: ast::TokenRange) -> bool {
        let has = |kind| {
            self.tokens
                .slice(member.start..member.end)
                .iter()
                .any(|token| token.kind == kind)
        };
        has(TokenKind::Inline) && !has(TokenKind::Constexpr)
    }

    pub(in crate::sema) fn load_all_members(&mut self, class: ClassId) {
        let mut names: Vec<_> = self.classes[class].lazy_members.keys().copied().collect();
        names.sort_by_key(|name| name.as_str());
        names
            .into_iter()
            .for_each(|name| self.load_members(class, name));
    }

    pub(super) fn load_members(&mut self, class: ClassId, name: Symbol) {
        if !self.classes[class].lazy_members.is_empty()
            && let Some(members) = self.classes[class].lazy_members.remove(&name)
        {
            self.declare_lazy(class, &members);
        }
        if matches!(name, known::CONSTRUCTOR_KEY | known::ASSIGN) {
            self.declare_implicit_members(class, name);
        }
    }

    pub(in crate::sema) fn load_friends(&mut self, class: ClassId, name: Symbol) {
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

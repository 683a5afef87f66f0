//! Folds a name such as `typename a::b<c>::d` into one node, and decides where a `<` opens template arguments.

use smallvec::SmallVec;

use super::declarator::Form;
use super::probe::Place;
use super::*;
use crate::syntax::operator::binary_operator;
use crate::syntax::specifiers::is_type_keyword;
use crate::syntax::split::ends_statement;

/// How far to look for the `>` that would match a `<`. The limit keeps a long list of comparisons linear.
const ANGLE_SEARCH_LIMIT: u32 = 512;

/// Where a name stands, which decides what a `<` after it means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    /// No comparison can stand here.
    Declaration,
    Expression,
    /// After the `.` or `->` of the object in these tokens.
    Member(TokenRange),
}

#[derive(Clone, Copy)]
pub struct FoldedName<'a> {
    pub name: Name<'a>,
    pub end: u32,
    /// Whether `typename`, `decltype` or a bare `template` says that this is no value.
    pub is_marked_as_type: bool,
}

impl<'a> Annotator<'a, '_> {
    pub(super) fn starts_name(&self, at: u32) -> bool {
        match self.kind(at) {
            TokenKind::Identifier
            | TokenKind::Operator
            | TokenKind::Decltype
            | TokenKind::Typename => true,
            TokenKind::ColonColon => {
                !matches!(self.kind(at + 1), TokenKind::New | TokenKind::Delete)
            }
            _ => false,
        }
    }

    /// Whether `::*` stands at `at`, which makes the name before it the class of a pointer to member.
    pub(super) fn is_member_pointer(&self, at: u32) -> bool {
        self.kind(at) == TokenKind::ColonColon && self.kind(at + 1) == TokenKind::Star
    }

    fn is_pack_index(&self, at: u32) -> bool {
        self.kind(at) == TokenKind::Ellipsis
            && self.kind(at + 1) == TokenKind::LeftBracket
            && !matches!(
                self.kind(at + 2),
                TokenKind::LeftBracket | TokenKind::RightBracket
            )
    }

    /// Emits the name that comes next.
    pub(super) fn name(&mut self, context: Context) -> Result<&'a Name<'a>> {
        let folded = self.fold_name(self.at, context)?;
        Ok(self.emit_name(folded))
    }

    pub(super) fn emit_name(&mut self, folded: FoldedName<'a>) -> &'a Name<'a> {
        let name = self.parser.keep(folded.name);
        self.emit(Terminal::Name(name), folded.end);
        name
    }

    pub(super) fn classify(&mut self, name: &Name<'a>) -> NameKind {
        let key = (name.position, name.qualifiers.len());
        let known = self.classified.filter(|&(last, _)| last == key);
        let kind = known.map_or_else(|| self.names.classify(name), |(_, kind)| kind);
        self.classified = Some((key, kind));
        kind
    }

    pub(super) fn simple_name(&self, at: u32) -> Name<'a> {
        Name::plain(self.parser.binding(at))
    }

    pub(super) fn fold_name(&mut self, start: u32, context: Context) -> Result<FoldedName<'a>> {
        let has_typename = self.kind(start) == TokenKind::Typename;
        let context = if has_typename {
            Context::Declaration
        } else {
            context
        };
        let position = start + u32::from(has_typename);
        let is_global = self.kind(position) == TokenKind::ColonColon;
        let mut at = position + u32::from(is_global);
        let mut qualifiers = SmallVec::<[NamePart; 4]>::new();
        loop {
            let has_template = self.kind(at) == TokenKind::Template;
            let (identifier, mut end) = self.identifier(at + u32::from(has_template))?;
            if self.is_pack_index(end) {
                return Err(self.unsupported(end, "C++26's pack indexing"));
            }
            let mut last = NamePart {
                identifier,
                arguments: None,
            };
            let parser = self.parser;
            let name = |last, end| Name {
                has_typename,
                has_template,
                is_global,
                qualifiers: parser.slice(&qualifiers),
                last,
                position,
                span: parser.span(position, end),
            };
            if self.kind(end) == TokenKind::Less
                && (has_template
                    || context == Context::Declaration
                    || self.opens_arguments(&name(last, end), end, context)?)
            {
                let (arguments, after) = self.template_argument_list(end)?;
                (last.arguments, end) = (Some(arguments), after);
            }
            let is_scope = matches!(identifier, Identifier::Simple(_) | Identifier::Decltype(_));
            if !is_scope || self.kind(end) != TokenKind::ColonColon || self.is_member_pointer(end) {
                let is_marked_as_type = has_typename
                    || matches!(identifier, Identifier::Decltype(_))
                    || (has_template
                        && last.arguments.is_none()
                        && self.kind(end) != TokenKind::LeftParen);
                return Ok(FoldedName {
                    name: name(last, end),
                    end,
                    is_marked_as_type,
                });
            }
            if qualifiers.len() >= NESTING_LIMIT as usize {
                return Err(error::too_deep(parser.span(position, end)));
            }
            qualifiers.push(last);
            at = end + 1;
        }
    }

    fn identifier(&mut self, at: u32) -> Result<(Identifier<'a>, u32)> {
        Ok(match (self.kind(at), self.kind(at + 1)) {
            (TokenKind::Identifier, _) => (Identifier::Simple(self.symbol(at)), at + 1),
            (TokenKind::Tilde, TokenKind::Identifier) => {
                (Identifier::Destructor(self.symbol(at + 1)), at + 2)
            }
            (TokenKind::Tilde, TokenKind::Decltype) => {
                return Err(self.unsupported(at, "'~decltype'"));
            }
            (TokenKind::Decltype, _) => {
                self.require(TokenKind::LeftParen, at + 1)?;
                (
                    Identifier::Decltype(self.parser.defer(self.inside(at + 1))),
                    self.skip(at + 1),
                )
            }
            (TokenKind::Operator, _) => self.operator_name(at + 1)?,
            _ => return Err(self.parser.expected("a name", at)),
        })
    }

    /// The name of an operator function, from the token after `operator`.
    fn operator_name(&mut self, at: u32) -> Result<(Identifier<'a>, u32)> {
        use TokenKind::*;
        let tokens = self.parser.tokens;
        let end = match (self.kind(at), self.kind(at + 1), self.kind(at + 2)) {
            (New | Delete, LeftBracket, RightBracket) => at + 3,
            (LeftParen, RightParen, _) | (LeftBracket, RightBracket, _) => at + 2,
            (String, String, _) if self.symbol(at).as_bytes() == b"\"\"" => {
                return self.operator_name(at + 1);
            }
            (String, String, _) if self.symbol(at + 1).as_bytes() == b"\"\"" => {
                let suffix = self.symbol(at);
                return Ok((
                    super::Identifier::Operator(Symbol::intern(&format!("operator{suffix}"))),
                    at + 2,
                ));
            }
            (String, Identifier, _) if self.symbol(at).as_bytes() == b"\"\"" => at + 2,
            (String, ..) if self.symbol(at).as_bytes().starts_with(b"\"\"") => at + 1,
            (New | Delete | CoAwait | Tilde | Bang | PlusPlus | MinusMinus | Arrow, ..) => at + 1,
            (kind, ..) if kind == ColonColon || kind.is_word() => {
                let (ty, end) = self.inner_type(at, Form::Conversion)?;
                return Ok((super::Identifier::Conversion(ty), end));
            }
            (kind, ..) => match binary_operator(tokens, at) {
                Some((_, end)) if kind != DotStar && end <= self.end => end,
                _ => {
                    return Err(self
                        .parser
                        .expected("an operator that can be overloaded", at));
                }
            },
        };
        let mut spelling = SmallVec::<[u8; 32]>::from_slice(b"operator");
        for token in tokens.slice(at..end) {
            // An alternative token such as `and` names the same function as `&&`.
            let symbol = if matches!(token.kind, String | Identifier) {
                token.symbol
            } else {
                token.kind.symbol()
            };
            spelling.extend_from_slice(symbol.as_bytes());
        }
        Ok((
            super::Identifier::Operator(Symbol::intern_bytes(&spelling)),
            end,
        ))
    }

    /// Whether the `<` at `open`, which follows `name` in an expression, opens template arguments: [temp.names].
    fn opens_arguments(&mut self, name: &Name<'a>, open: u32, context: Context) -> Result<bool> {
        if matches!(name.last.identifier, Identifier::Destructor(_)) {
            return Ok(true);
        }
        // Most comparisons have no `>` after them, which saves the lookup.
        if !is_type_keyword(self.kind(open + 1)) && !self.has_greater_than(open) {
            return Ok(false);
        } else if let Some(&opens) = self.angles.get(&open) {
            return Ok(opens);
        }
        let kind = match context {
            Context::Member(object) => self.classify_member(object, name),
            _ => self.classify(name),
        };
        let opens = match kind {
            NameKind::Type
            | NameKind::TypeTemplate
            | NameKind::FunctionTemplate
            | NameKind::VariableTemplate
            | NameKind::Concept => true,
            NameKind::Namespace | NameKind::Value => false,
            NameKind::Dependent => self.refuse_unmarked_template(open).map(|()| false)?,
            // Argument-dependent lookup may yet find a template, as for `get<0>(pair)`.
            NameKind::Function => self.token_after_arguments(open) == Some(TokenKind::LeftParen),
            // Sema will report the name, whichever way it is read.
            NameKind::Undeclared => self
                .token_after_arguments(open)
                .is_some_and(|next| next != TokenKind::Number),
        };
        self.angles.insert(open, opens);
        Ok(opens)
    }

    fn classify_member(&mut self, object: TokenRange, name: &Name<'a>) -> NameKind {
        let is_arrow = self.kind(object.end) == TokenKind::Arrow;
        let outer_end = std::mem::replace(&mut self.end, object.end);
        let parsed = self.inner_expression(object.start, Self::expression);
        self.end = outer_end;
        parsed.map_or(NameKind::Undeclared, |(object, _)| {
            self.names.classify_member(object, is_arrow, name)
        })
    }

    /// What would follow the template arguments, if the tokens from `open` on can be read as such.
    fn token_after_arguments(&mut self, open: u32) -> Option<TokenKind> {
        let (_, end) = self.template_argument_list(open).ok()?;
        Some(self.kind(end))
    }

    /// After a dependent name, `<` is a comparison. If no operand follows it, the writer forgot `template`.
    fn refuse_unmarked_template(&mut self, open: u32) -> Result<()> {
        let is_type = self.kind(open + 1) == TokenKind::Greater
            || self.descend(|this| this.starts_type(open + 1, Place::TemplateArgument))?;
        if !is_type && !self.is_called_with_nothing(open) {
            return Ok(());
        }
        let name = self.symbol(open - 1);
        let message = format!(
            "'template' is needed before '{name}', since it depends on a template parameter"
        );
        Err(self
            .error(open - 1, &message)
            .with_hint("without it, the '<' is a comparison")
            .into())
    }

    fn is_called_with_nothing(&mut self, open: u32) -> bool {
        self.template_argument_list(open).is_ok_and(|(_, end)| {
            self.kind(end) == TokenKind::LeftParen && self.kind(end + 1) == TokenKind::RightParen
        })
    }

    fn has_greater_than(&self, open: u32) -> bool {
        let mut at = open + 1;
        for _ in 0..ANGLE_SEARCH_LIMIT {
            match self.kind(at) {
                TokenKind::Greater => return true,
                kind if ends_statement(kind) => return false,
                _ => at = self.skip(at),
            }
        }
        true
    }
}

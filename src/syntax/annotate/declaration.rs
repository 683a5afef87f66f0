//! Declarations, and the specifiers that they start with.

use super::name::{Context, FoldedName};
use super::probe::Place;
use super::*;
use crate::lex::Token;
use crate::source::known;
use crate::syntax::specifiers::{is_modifier_keyword, is_type_keyword};
use crate::syntax::split::{alias_end, attributes_end, initializer_end};

/// The scope that a declaration stands in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Namespace,
    Class,
    Block,
}

impl<'a> Annotator<'a, '_> {
    /// A declaration in a namespace or class.
    pub(super) fn declaration(&mut self) -> Result<()> {
        use TokenKind::*;
        let first = attributes_end(self.parser.tokens, self.at);
        let kinds = (self.kind(first), self.kind(first + 1));
        if matches!(
            kinds.0,
            Template | Namespace | Using | StaticAssert | Semicolon
        ) || kinds == (Extern, String)
        {
            self.at = first;
        }
        match kinds {
            (Template, Less) => self.template_declaration(),
            (Template, _) | (Extern, Template) => {
                self.copy_if(Extern);
                self.copy();
                self.descend(Self::declaration)
            }
            (Asm, LeftParen) => self.assembly_declaration(first + 1),
            (Concept, _) => self.concept_definition(),
            (Export, _) => {
                self.copy();
                self.one_or_more_declarations();
                Ok(())
            }
            (Inline, Namespace) => {
                self.copy();
                self.namespace()
            }
            (Extern, String) => {
                self.copy();
                self.copy();
                self.one_or_more_declarations();
                Ok(())
            }
            (Public | Protected | Private, _) => {
                self.copy();
                self.copy_required(Colon)
            }
            (Identifier, Identifier | Less | String | Semicolon) if self.starts_module_line() => {
                Err(self.error(
                    self.at,
                    "a module or import declaration needs -std=c++20, and must start its line",
                ))
            }
            _ if self.names.current_class().is_some() => self.block_declaration(Scope::Class),
            _ => self.block_declaration(Scope::Namespace),
        }
    }

    /// libstdc++ names a symbol with `asm(".globl NAME")`, to link a part that its shared library has anyway.
    fn assembly_declaration(&mut self, open: u32) -> Result<()> {
        let (text, _) = self.joined_strings(open + 1)?;
        let words: Vec<_> = text.as_str().split_whitespace().collect();
        if !matches!(words[..], [] | [".globl" | ".global", _]) {
            return Err(self.unsupported(open - 1, "this inline assembly"));
        }
        self.at = self.skip(open);
        self.copy_required(TokenKind::Semicolon)
    }

    fn one_or_more_declarations(&mut self) {
        if !self.defer_group(TokenKind::LeftBrace, Terminal::Declarations) {
            self.defer(Terminal::Deferred, self.end);
        }
    }

    fn starts_module_line(&mut self) -> bool {
        matches!(self.symbol(self.at).as_bytes(), b"import" | b"module")
            && self.classify(&self.simple_name(self.at)) == NameKind::Undeclared
    }

    /// The kinds of declaration that can stand in any scope.
    pub(super) fn block_declaration(&mut self, scope: Scope) -> Result<()> {
        match self.peek() {
            TokenKind::Namespace => self.namespace(),
            TokenKind::Using => self.using(),
            TokenKind::StaticAssert => {
                self.copy();
                self.parenthesized(Self::expression_list)
            }
            _ => self.simple_declaration(scope),
        }?;
        self.copy_if(TokenKind::Semicolon);
        Ok(())
    }

    fn namespace(&mut self) -> Result<()> {
        self.copy();
        let mut attributes = Vec::new();
        self.at = self.read_attributes(self.at, &mut attributes)?;
        while self.copy_if(TokenKind::Identifier) && self.copy_if(TokenKind::ColonColon) {
            self.copy_if(TokenKind::Inline);
        }
        self.at = self.read_attributes(self.at, &mut attributes)?;
        self.emit_attributes(&attributes);
        if self.copy_if(TokenKind::Equal) {
            self.name(Context::Declaration)?;
        } else {
            self.defer_group(TokenKind::LeftBrace, Terminal::Declarations);
        }
        Ok(())
    }

    fn using(&mut self) -> Result<()> {
        self.copy();

        let is_alias =
            self.kind(attributes_end(self.parser.tokens, self.at + 1)) == TokenKind::Equal;
        if is_alias && self.copy_if(TokenKind::Identifier) {
            // The attributes before the `=` belong to the type, so they wait with it.
            let equal = attributes_end(self.parser.tokens, self.at);
            self.emit(
                Terminal::Token(TokenKind::Equal),
                self.at + u32::from(equal == self.at),
            );
            self.defer(Terminal::Deferred, alias_end(self.parser.tokens, equal + 1));
            return Ok(());
        }
        let _ = self.copy_if(TokenKind::Namespace) || self.copy_if(TokenKind::Enum);
        self.list(|this| {
            this.name(Context::Declaration)?;
            this.copy_if(TokenKind::Ellipsis);
            Ok(())
        })
    }

    fn simple_declaration(&mut self, scope: Scope) -> Result<()> {
        let form = Form::Named(scope);
        self.specifiers(form)?;
        self.list(|this| this.init_declarator(scope))
    }

    pub(super) fn init_declarator(&mut self, scope: Scope) -> Result<()> {
        let is_function = if self.starts_structured_binding() {
            let _ = self.copy_if(TokenKind::Amp) || self.copy_if(TokenKind::AmpAmp);
            self.bracketed(|this| this.list(|this| this.copy_required(TokenKind::Identifier)))?;
            false
        } else {
            self.named_declarator(scope)?
        };
        if is_function
            && matches!(
                self.peek(),
                TokenKind::LeftBrace | TokenKind::Colon | TokenKind::Try
            )
        {
            if scope == Scope::Block {
                let error = self.error(
                    self.at,
                    "a function cannot be defined inside another function",
                );
                return Err(error
                    .with_hint("check that the function before it ends with '}'")
                    .into());
            }
            self.defer(Terminal::Body, self.end);
            return Ok(());
        }
        if self.peek() == TokenKind::Colon {
            self.bit_width()?;
        }
        self.initializer();
        Ok(())
    }

    fn starts_structured_binding(&self) -> bool {
        let open = self.at + u32::from(matches!(self.peek(), TokenKind::Amp | TokenKind::AmpAmp));
        self.kind(open) == TokenKind::LeftBracket && self.kind(open + 1) == TokenKind::Identifier
    }

    fn bit_width(&mut self) -> Result<()> {
        let limit = initializer_end(self.parser.tokens, self.at + 1);
        let mut end = self.at + 1;
        while end < limit
            && !matches!(
                self.kind(end),
                TokenKind::Equal | TokenKind::Attribute | TokenKind::LeftBrace
            )
        {
            // Braces after a type are a cast, and any others are the initialiser.
            let cast = self
                .first_specifier_end(end, Place::Operand)?
                .filter(|&after| self.kind(after) == TokenKind::LeftBrace);
            end = self.skip(cast.unwrap_or(end));
        }
        // The grammar takes the attributes that follow the width for the declarator's.
        let mut attributes = Vec::new();
        let attributes_end = self.read_attributes(end, &mut attributes)?;
        self.emit_attributes(&attributes);
        self.copy();
        self.defer(Terminal::Deferred, end);
        self.at = attributes_end;
        Ok(())
    }

    pub(super) fn initializer(&mut self) {
        if self.copy_if(TokenKind::Equal) {
            let is_keyword = matches!(self.peek(), TokenKind::Default | TokenKind::Delete);
            if is_keyword
                && !matches!(
                    self.kind(self.at + 1),
                    TokenKind::LeftParen | TokenKind::LeftBracket
                )
            {
                self.copy();
            } else {
                self.defer(
                    Terminal::Deferred,
                    initializer_end(self.parser.tokens, self.at),
                );
            }
        } else if self.peek() == TokenKind::LeftBrace {
            self.defer(Terminal::Initializer, self.skip(self.at));
        } else {
            self.defer_group(TokenKind::LeftParen, Terminal::Arguments);
        }
    }

    /// Annotates specifiers. The first name among them is the type, unless it is what the declaration declares.
    pub(super) fn specifiers(&mut self, form: Form) -> Result<()> {
        use TokenKind::*;
        let mut has_type = false;
        loop {
            self.attributes()?;
            match self.peek() {
                Explicit if self.kind(self.at + 1) == LeftParen => {
                    self.emit(
                        Terminal::ExplicitCondition(self.inside(self.at + 1)),
                        self.skip(self.at + 1),
                    );
                }
                Extern | Inline => self.copy(),
                kind if is_modifier_keyword(kind) || is_type_keyword(kind) => {
                    has_type |= is_type_keyword(kind);
                    self.emit(Terminal::SpecifierKeyword, self.at + 1);
                }
                Class | Struct | Union => {
                    has_type = true;
                    self.class(form)?;
                }
                Enum => {
                    has_type = true;
                    self.enumeration(form)?;
                }
                _ if has_type => return Ok(()),
                _ => {
                    let Some((ty, end)) = self.type_specifier(form)? else {
                        return Ok(());
                    };
                    let terminal = match ty {
                        TypeSpecifier::Named(concept) if self.is_placeholder(end) => {
                            Terminal::PlaceholderConstraint(concept)
                        }
                        _ => Terminal::TypeSpecifier(ty),
                    };
                    has_type = matches!(terminal, Terminal::TypeSpecifier(_));
                    self.emit(terminal, end);
                }
            }
        }
    }

    /// The type that comes next, if it is written with a name or an operator such as `decltype`.
    pub(super) fn type_specifier(
        &mut self,
        form: Form,
    ) -> Result<Option<(TypeSpecifier<'a>, u32)>> {
        let at = self.at;
        Ok(Some(match self.peek() {
            TokenKind::Decltype if self.is_placeholder(at) => (TypeSpecifier::DecltypeAuto, at + 4),
            TokenKind::Typeof => (
                TypeSpecifier::Typeof(self.type_or_expression(at + 1)?),
                self.skip(at + 1),
            ),
            TokenKind::Identifier if self.is_type_transform(at) => (
                TypeSpecifier::Transform(self.symbol(at), self.type_in_parentheses(at + 1)?),
                self.skip(at + 1),
            ),
            _ if self.starts_name(at) => {
                let folded = self.fold_name(at, Context::Declaration)?;
                if self.is_declared_name(&folded, form)? {
                    return Ok(None);
                }
                (
                    TypeSpecifier::Named(self.parser.keep(folded.name)),
                    folded.end,
                )
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn is_type_transform(&self, at: u32) -> bool {
        self.kind(at + 1) == TokenKind::LeftParen
            && crate::lex::boundary::is_type_transform(self.parser.tokens.get(at))
    }

    /// Whether a name with no type before it is being declared, as a constructor's is, rather than being the type.
    fn is_declared_name(&mut self, folded: &FoldedName<'a>, form: Form) -> Result<bool> {
        use TokenKind::*;
        let (name, open) = (&folded.name, attributes_end(self.parser.tokens, folded.end));
        let symbol = match name.last.identifier {
            super::Identifier::Simple(symbol) if !folded.is_marked_as_type => symbol,
            super::Identifier::Simple(_) | super::Identifier::Decltype(_) => return Ok(false),
            _ => return Ok(true),
        };
        if !matches!(form, Form::Named(Scope::Namespace | Scope::Class))
            || self.kind(open) != LeftParen
        {
            return Ok(matches!(form, Form::Named(_)) && self.kind(open) == Equal);
        }
        if self.starts_pointer_operator(open + 1)? {
            return Ok(false);
        }
        let class = match name.qualifiers.last().map(|qualifier| qualifier.identifier) {
            Some(super::Identifier::Simple(class)) => Some(class),
            _ => self.names.current_class(),
        };
        let holds_declarator = match self.kind(self.skip(open)) {
            LeftParen | LeftBracket => {
                attributes_end(self.parser.tokens, self.skip(open)) == self.skip(open)
            }
            Semicolon | Comma | Equal => {
                class != Some(symbol) && !self.could_open_parameters(open)?
            }
            _ => false,
        };
        Ok(!holds_declarator)
    }

    fn class(&mut self, form: Form) -> Result<()> {
        self.copy();
        let mut attributes = Vec::new();
        self.at = self.read_attributes(self.at, &mut attributes)?;
        let name = self
            .starts_name(self.at)
            .then(|| self.fold_name(self.at, Context::Declaration))
            .transpose()?;
        let name_end = name.map_or(self.at, |name| name.end);
        let is_final = self.symbol(name_end) == known::FINAL
            && matches!(
                self.kind(name_end + 1),
                TokenKind::Colon | TokenKind::LeftBrace
            );
        let head_end = name_end + u32::from(is_final);
        let body = if form == Form::New {
            None
        } else {
            self.class_body(head_end)?
        };
        // Attributes just after the body belong to the class too.
        let end = body
            .map(|body| self.read_attributes(self.skip(body), &mut attributes))
            .transpose()?;
        self.emit_attributes(&attributes);
        if let Some(name) = name {
            self.emit_name(name);
        }
        let (Some(body), Some(end)) = (body, end) else {
            return Ok(());
        };
        // Of the places for a type without a name, only the whole of an alias may define one.
        if !matches!(form, Form::Named(_)) && (form != Form::Abstract || self.depth > 1) {
            return Err(self.error(body, "a class cannot be defined here"));
        }
        if is_final {
            self.emit(Terminal::Final, head_end);
        }
        if body > head_end {
            self.emit(
                Terminal::Bases(TokenRange {
                    start: head_end + 1,
                    end: body,
                }),
                body,
            );
        }
        self.emit(Terminal::Declarations(self.inside(body)), end);
        self.check_end_of_definition(form, "the class definition")
    }

    /// The `{` of the class whose name ends at `at`, if it has a body.
    fn class_body(&mut self, mut at: u32) -> Result<Option<u32>> {
        if self.kind(at) != TokenKind::Colon {
            return Ok((self.kind(at) == TokenKind::LeftBrace).then_some(at));
        }
        loop {
            match self.kind(at) {
                // Braces inside a template argument, as in `Base<Flag{}>`, are followed by more of it.
                TokenKind::LeftBrace if self.is_in_template_argument(at) => {}
                TokenKind::LeftBrace => return Ok(Some(at)),
                TokenKind::Semicolon | TokenKind::Eof => {
                    return Err(self.parser.expected("'{'", at));
                }
                _ => {}
            }
            at = self.skip(at);
        }
    }

    fn is_in_template_argument(&self, open: u32) -> bool {
        use TokenKind::*;
        matches!(
            self.kind(self.skip(open)),
            Greater | Comma | PipePipe | AmpAmp | Dot | Ellipsis | Question | EqualEqual
        )
    }

    pub(super) fn bases(&mut self) -> Result<()> {
        self.list(|this| {
            this.skip_attributes()?;
            while matches!(
                this.peek(),
                TokenKind::Virtual | TokenKind::Public | TokenKind::Protected | TokenKind::Private
            ) {
                this.copy();
            }
            this.class_name()?;
            this.copy_if(TokenKind::Ellipsis);
            Ok(())
        })
    }

    /// The name of a base, which can only be a type.
    pub(super) fn class_name(&mut self) -> Result<()> {
        if self.peek() == TokenKind::Typename {
            return Err(self.error(self.at, "a base is named without 'typename'"));
        }
        self.name(Context::Declaration).map(drop)
    }

    fn enumeration(&mut self, form: Form) -> Result<()> {
        self.copy();
        let is_scoped = self.copy_if(TokenKind::Class) || self.copy_if(TokenKind::Struct);
        let (key_end, attributes_index) = (self.at, self.terminals.len());
        let mut attributes = Vec::new();
        self.at = self.read_attributes(self.at, &mut attributes)?;
        if self.starts_name(self.at) {
            self.name(Context::Declaration)?;
        } else if is_scoped {
            return Err(self.parser.expected("a name", self.at));
        }
        // In `enum E : 3;` the colon starts the width of a bit-field.
        if self.peek() == TokenKind::Colon && self.kind(self.at + 1) != TokenKind::Number {
            let (ty, end) = self.inner_type(self.at + 1, Form::Conversion)?;
            self.emit(Terminal::UnderlyingType(ty.specifiers), end);
        }
        if self.peek() != TokenKind::LeftBrace || form == Form::New {
            return Ok(());
        }
        self.bracketed(|this| this.list(Self::enumerator))?;
        // Attributes just after the body belong to the enumeration too.
        self.at = self.read_attributes(self.at, &mut attributes)?;
        if !attributes.is_empty() {
            let terminal = Terminal::Attributes(self.parser.slice(&attributes));
            self.terminals
                .insert(attributes_index, (key_end, terminal, key_end));
        }
        self.check_end_of_definition(form, "the enumeration")
    }

    fn enumerator(&mut self) -> Result<()> {
        if self.copy_if(TokenKind::Identifier) {
            self.attributes()?;
            if self.copy_if(TokenKind::Equal) {
                self.defer(
                    Terminal::Deferred,
                    initializer_end(self.parser.tokens, self.at),
                );
            }
        }
        Ok(())
    }

    /// After a class or enumeration that lacks its `;`, the next declaration would be misread as more of this one.
    fn check_end_of_definition(&mut self, form: Form, what: &str) -> Result<()> {
        use TokenKind::*;
        let (at, next) = (self.at, self.kind(self.at + 1));
        let starts_line = self.parser.tokens[at].has(Token::LINE_START);
        let is_missing = match self.peek() {
            Semicolon | Star | Amp | AmpAmp | LeftParen | Colon => false,
            Identifier
                if matches!(
                    next,
                    Identifier | Star | Amp | Less | Dot | Arrow | LessLess
                ) =>
            {
                true
            }
            Identifier | ColonColon => starts_line && self.parser.kind(self.end - 1) != Semicolon,
            kind if is_modifier_keyword(kind) => starts_line && next != Semicolon,
            _ => true,
        };
        if is_missing && matches!(form, Form::Named(_)) {
            Err(self.parser.missing_semicolon(what, at))
        } else {
            Ok(())
        }
    }

    pub(super) fn condition(&mut self) -> Result<()> {
        if self.starts_type(self.at, Place::Condition)? {
            self.specifiers(Form::Named(Scope::Block))?;
            self.init_declarator(Scope::Block)?;
        } else {
            return self.expression();
        }
        let is_initialized = matches!(
            self.terminals.last(),
            Some((_, Terminal::Deferred(_) | Terminal::Initializer(_), _))
        );
        match (self.parser.kind(self.at), is_initialized) {
            (TokenKind::Colon, true) => Err(self.error(
                self.at,
                "the variable of a range-based 'for' takes no initialiser",
            )),
            (TokenKind::RightParen | TokenKind::Semicolon, false) => {
                Err(self.parser.expected("'=' or '{'", self.at))
            }
            _ => Ok(()),
        }
    }
}

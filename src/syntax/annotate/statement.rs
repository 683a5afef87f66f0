//! Statements and function bodies. Each part of a statement that could declare a name is deferred.

use super::declaration::Scope;

use super::probe::Place;
use super::*;
use crate::syntax::split::{self, attributes_end, boundary_of_statement};

impl Annotator<'_, '_> {
    pub(super) fn function_body(&mut self) -> Result<()> {
        self.copy_if(TokenKind::Try);
        if self.copy_if(TokenKind::Colon) {
            self.list(|this| {
                this.class_name()?;
                if matches!(this.peek(), TokenKind::LeftParen | TokenKind::LeftBrace) {
                    this.bracketed(Self::expression_list)?;
                }
                this.copy_if(TokenKind::Ellipsis);
                Ok(())
            })?;
        }
        self.block_and_handlers();
        Ok(())
    }

    fn block_and_handlers(&mut self) {
        while self.defer_group(TokenKind::LeftBrace, Terminal::Block)
            && self.copy_if(TokenKind::Catch)
        {
            self.defer_group(TokenKind::LeftParen, Terminal::Parameters);
        }
    }

    pub(super) fn statement(&mut self) -> Result<()> {
        use TokenKind::*;
        let first = attributes_end(self.parser.tokens, self.at);
        let is_label = self.kind(first) == Identifier && self.kind(first + 1) == Colon;
        if !is_label && self.starts_type(first, Place::Statement)? {
            return self.block_declaration(Scope::Block);
        }
        self.skip_attributes()?;
        match self.peek() {
            Namespace | Using | StaticAssert => return self.block_declaration(Scope::Block),
            If | Switch | While => self.conditional_statement()?,
            For => self.for_statement()?,
            Do => self.do_statement()?,
            LeftBrace | Try => {
                self.copy_if(Try);
                self.block_and_handlers();
            }
            Goto if self.kind(self.at + 1) == Star => {
                self.copy();
                self.expression()?;
            }
            Label => {
                self.copy();
                while self.copy_if(Identifier) && self.copy_if(Comma) {}
            }
            Goto => {
                self.copy();
                self.copy_if(Identifier);
            }
            Identifier | Default if is_label || self.peek() == Default => {
                self.copy();
                self.copy_if(Colon);
            }
            Break | Continue => self.copy(),
            Asm => self.assembly()?,
            Return | CoReturn | Case => {
                self.copy();
                self.expression()?;
            }
            Else => return Err(self.error(self.at, "this 'else' belongs to no 'if'")),
            Catch => return Err(self.error(self.at, "this 'catch' belongs to no 'try'")),
            Template => {
                return Err(self.error(self.at, "a template cannot be declared inside a function"));
            }
            _ => self.expression()?,
        }
        self.copy_if(Semicolon);
        Ok(())
    }

    /// `if`, `switch` or `while`
    fn conditional_statement(&mut self) -> Result<()> {
        let keyword = self.peek();
        self.copy();
        self.copy_if(TokenKind::Constexpr);
        self.copy_if(TokenKind::Bang);
        if self.copy_if(TokenKind::Consteval) {
            self.require(TokenKind::LeftBrace, self.at)?;
        } else {
            self.parenthesized(|this| {
                if keyword != TokenKind::While {
                    this.init_statement();
                }
                this.defer_clause();
                Ok(())
            })?;
        }
        if keyword == TokenKind::If {
            self.substatement(split::statement_end(self.parser.tokens, self.at, 0)?)?;
            if !self.copy_if(TokenKind::Else) {
                return Ok(());
            }
        }
        self.substatement(self.end)
    }

    fn for_statement(&mut self) -> Result<()> {
        self.copy();
        self.parenthesized(|this| {
            let tokens = this.parser.tokens;
            let has_init = this.init_statement();
            let end = boundary_of_statement(tokens, this.at);
            if has_init && this.kind(end) == TokenKind::Semicolon {
                if end > this.at {
                    this.defer_clause();
                }
                this.copy();
                if boundary_of_statement(tokens, this.at) > this.at {
                    this.defer_clause();
                }
                return Ok(());
            }
            let colon = split::colon(tokens, this.at)
                .ok_or_else(|| this.parser.expected("';' in this 'for'", end))?;
            this.defer(Terminal::Deferred, colon);
            this.copy();
            this.defer_clause();
            Ok(())
        })?;
        self.substatement(self.end)
    }

    fn do_statement(&mut self) -> Result<()> {
        self.copy();
        self.substatement(split::statement_end(self.parser.tokens, self.at, 0)?)?;
        self.copy_required(TokenKind::While)?;
        self.parenthesized(|this| {
            this.defer_clause();
            Ok(())
        })
    }

    fn assembly(&mut self) -> Result<()> {
        let mut open = self.at + 1;
        while matches!(
            self.kind(open),
            TokenKind::Volatile | TokenKind::Inline | TokenKind::Goto
        ) {
            open += 1;
        }
        self.require(TokenKind::LeftParen, open)?;
        let TokenRange { start, end } = self.inside(open);
        let (text, mut at) = self.joined_strings(start)?;
        // Only an operand has a string followed by parentheses. The rest is colons, commas, names and clobbers.
        let mut operands = Vec::new();
        while at < end {
            if self.kind(at) == TokenKind::String {
                let (constraint, after) = self.joined_strings(at)?;
                at = after;
                if self.kind(at) == TokenKind::LeftParen {
                    let value = self.parser.defer(self.inside(at));
                    operands.push(AssemblyOperand { constraint, value });
                }
            } else {
                at = self.skip(at);
            }
        }
        let assembly = self.parser.keep(Assembly {
            text,
            operands: self.parser.slice(&operands),
            has_labels: (self.at..open).any(|at| self.kind(at) == TokenKind::Goto),
        });
        self.emit(Terminal::Assembly(assembly), end + 1);
        Ok(())
    }

    /// Defers the statement that starts a header, if the header has a `;`.
    fn init_statement(&mut self) -> bool {
        let end = boundary_of_statement(self.parser.tokens, self.at);
        let is_present = self.kind(end) == TokenKind::Semicolon;
        if is_present {
            self.defer(Terminal::InitStatement, end + 1);
        }
        is_present
    }

    /// Defers the tokens up to the next `;` or `)` of a header.
    fn defer_clause(&mut self) {
        self.defer(
            Terminal::Deferred,
            boundary_of_statement(self.parser.tokens, self.at),
        );
    }

    fn substatement(&mut self, end: u32) -> Result<()> {
        if self.at >= end.min(self.end) {
            return Err(self.parser.expected("a statement", self.at));
        }
        self.defer(Terminal::SubStatement, end);
        Ok(())
    }
}

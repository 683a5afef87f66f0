//! Tells which names a library declaration declares, from its tokens alone.

use std::ops::Range;

use crate::headers::Tokens;
use crate::lex::TokenKind::*;
use crate::lex::boundary::{
    angle_end, operator_name_end, requires_clause_end, skip, takes_operand,
};
use crate::source::Symbol;

/// The names to file a declaration under. For a qualified name, that is its first part that is no namespace.
pub fn declared_names(
    tokens: &Tokens,
    range: Range<u32>,
    is_namespace: &dyn Fn(Symbol) -> bool,
) -> Vec<Symbol> {
    let mut scanner = Scanner {
        tokens,
        at: range.start,
        end: range.end,
        is_namespace,
        names: Vec::new(),
    };
    while scanner.at < scanner.end {
        scanner.declarator();
        scanner.skip_to_next_declarator();
    }
    scanner.names
}

/// Only a deduction guide has a trailing return type without an `auto` before it.
pub fn is_deduction_guide(tokens: &Tokens, range: Range<u32>) -> bool {
    let mut at = range.start;
    while at < range.end && !matches!(tokens[at].kind, Auto | Equal | Arrow) {
        at = past(tokens, at);
    }
    at < range.end && tokens[at].kind == Arrow
}

/// The place after one token, or after all that is in the brackets that it opens, angle brackets included.
fn past(tokens: &Tokens, at: u32) -> u32 {
    let angle_end = match tokens[at].kind {
        Less => angle_end(tokens, at),
        _ => None,
    };
    angle_end.unwrap_or(skip(tokens, at))
}

struct Scanner<'a> {
    tokens: &'a Tokens,
    at: u32,
    end: u32,
    is_namespace: &'a dyn Fn(Symbol) -> bool,
    names: Vec<Symbol>,
}

impl Scanner<'_> {
    /// Reads specifiers and one declarator. The last name before its parameters, bounds or initialiser is declared.
    fn declarator(&mut self) {
        let mut last_name = None;
        while self.at < self.end {
            let next = self.tokens[self.at + 1].kind;
            match self.tokens[self.at].kind {
                _ if takes_operand(&self.tokens[self.at]) && next == LeftParen => {
                    self.at = skip(self.tokens, self.at + 1)
                }
                Identifier | Operator => last_name = Some(self.qualified_name()),
                Requires => self.at = requires_clause_end(self.tokens, self.at),
                Class | Struct | Union | Enum => self.class_specifier(),
                LeftBracket if next == LeftBracket => self.advance(),
                LeftParen if matches!(next, Star | Amp) && self.is_nested_declarator() => {
                    self.at += 1
                }
                LeftParen | RightParen | LeftBracket | LeftBrace | Equal | Comma | Semicolon => {
                    break;
                }
                _ => self.advance(),
            }
        }
        self.names.extend(last_name);
    }

    fn is_nested_declarator(&self) -> bool {
        matches!(
            self.tokens[skip(self.tokens, self.at)].kind,
            LeftParen | LeftBracket
        )
    }

    fn skip_to_next_declarator(&mut self) {
        let mut in_initialiser = false;
        while self.at < self.end {
            let kind = self.tokens[self.at].kind;
            self.advance();
            in_initialiser |= kind == Equal;
            match kind {
                Comma => return,
                Colon if !in_initialiser => self.at = self.end,
                _ => {}
            }
        }
    }

    /// Reads `struct X`, with its bases and body if it has them.
    fn class_specifier(&mut self) {
        let is_scoped = matches!(self.tokens[self.at + 1].kind, Class | Struct);
        let has_enumerators = self.tokens[self.at].kind == Enum && !is_scoped;
        while !matches!(
            self.tokens[self.at].kind,
            Identifier | Colon | LeftBrace | Eof
        ) {
            self.advance();
        }
        let name = (self.tokens[self.at].kind == Identifier).then(|| self.qualified_name());
        if self.tokens[self.at].symbol.as_str() == "final" {
            self.advance();
        }
        if self.tokens[self.at].kind == Colon {
            while !matches!(self.tokens[self.at].kind, LeftBrace | Semicolon | Eof) {
                self.advance();
            }
        }
        if matches!(self.tokens[self.at].kind, LeftBrace | Semicolon) {
            self.names.extend(name);
        }
        if self.tokens[self.at].kind == LeftBrace {
            if has_enumerators {
                self.enumerators();
            }
            self.advance();
        }
    }

    fn enumerators(&mut self) {
        let mut at = self.at + 1;
        while at < self.tokens[self.at].mate {
            if at == self.at + 1 || self.tokens[at - 1].kind == Comma {
                self.names.push(self.tokens[at].symbol);
            }
            at = skip(self.tokens, at);
        }
    }

    fn qualified_name(&mut self) -> Symbol {
        let mut name = self.name_part();
        while self.tokens[self.at].kind == ColonColon {
            self.at += 1;
            if matches!(self.tokens[self.at].kind, Template | Tilde) {
                self.at += 1;
            }
            if !matches!(self.tokens[self.at].kind, Identifier | Operator) {
                break;
            }
            let part = self.name_part();
            if (self.is_namespace)(name) {
                name = part;
            }
        }
        name
    }

    /// Reads an identifier or an operator's name, and any template arguments after it.
    fn name_part(&mut self) -> Symbol {
        let start = self.at;
        let is_operator = self.tokens[start].kind == Operator;
        self.at = if is_operator {
            operator_name_end(self.tokens, start)
        } else {
            start + 1
        };
        let spelling: Vec<u8> = (start..self.at)
            .flat_map(|index| self.tokens[index].symbol.as_bytes())
            .copied()
            .collect();
        if self.tokens[self.at].kind == Less {
            self.advance();
        }
        // The type of a conversion function is part of its name.
        while is_operator
            && !matches!(
                self.tokens[self.at].kind,
                LeftParen | Comma | Semicolon | Eof
            )
        {
            self.advance();
        }
        Symbol::intern_bytes(&spelling)
    }

    fn advance(&mut self) {
        self.at = past(self.tokens, self.at);
    }
}

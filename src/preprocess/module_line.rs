//! Recognises the `module` and `import` lines, which are directives ([cpp.pre]).

use std::fmt;

use crate::lex::{Token, TokenKind};
use crate::source::{Symbol, known};

/// `geometry.shapes` or `geometry.shapes:circle`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnitName {
    pub module: Symbol,
    pub partition: Option<Symbol>,
}

#[derive(Clone, Copy, Debug)]
pub struct ModuleDeclaration {
    pub name: UnitName,
    pub is_exported: bool,
}

pub enum ModuleLine<'t> {
    /// `module;`
    GlobalFragment,
    /// `module :private;`
    PrivateFragment,
    Declaration(ModuleDeclaration),
    /// The module is empty in `import :partition;`.
    Import {
        name: UnitName,
        is_exported: bool,
    },
    /// `import <header>;` or `import "header";`
    HeaderImport(&'t [Token]),
    MissingSemicolon,
}

impl ModuleDeclaration {
    /// Every unit but a plain implementation unit is.
    pub fn is_importable(self) -> bool {
        self.is_exported || self.name.partition.is_some()
    }
}

impl fmt::Display for UnitName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.module)?;
        self.partition
            .map_or(Ok(()), |partition| write!(formatter, ":{partition}"))
    }
}

/// A quick test, which every token of a file takes.
#[inline]
pub fn may_start(token: &Token) -> bool {
    token.has(Token::LINE_START)
        && (token.kind == TokenKind::Export
            || matches!(token.symbol, known::MODULE | known::IMPORT))
}

/// Reads the directive at the start of `tokens`, if there is one, and gives its length too.
pub fn parse(tokens: &[Token]) -> Option<(ModuleLine<'_>, usize)> {
    use TokenKind::{Colon, LeftBracket, Less, Private, Semicolon, String};
    let is_exported = tokens[0].kind == TokenKind::Export;
    let keyword = tokens[usize::from(is_exported)].symbol;
    if !matches!(keyword, known::MODULE | known::IMPORT) {
        return None;
    }
    let start = usize::from(is_exported) + 1;
    let rest = &tokens[start..];
    let length = rest
        .iter()
        .position(|token| token.kind == Semicolon || token.has(Token::LINE_START))?;
    let (operand, has_semicolon) = (&rest[..length], rest[length].kind == Semicolon);
    let kinds: Vec<_> = operand.iter().map(|token| token.kind).collect();
    let line = match (keyword, &kinds[..]) {
        (known::MODULE, []) if has_semicolon => ModuleLine::GlobalFragment,
        (known::MODULE, [Colon, Private]) => ModuleLine::PrivateFragment,
        (known::IMPORT, [Less, ..] | [String]) => ModuleLine::HeaderImport(operand),
        _ => {
            // No attribute of a module means anything.
            let attributes = kinds.windows(2).position(|pair| pair == [LeftBracket; 2]);
            let name = unit_name(&operand[..attributes.unwrap_or(length)])?;
            match keyword {
                known::IMPORT => ModuleLine::Import { name, is_exported },
                _ if name.module == known::EMPTY => return None,
                _ => ModuleLine::Declaration(ModuleDeclaration { name, is_exported }),
            }
        }
    };
    Some(match has_semicolon {
        true => (line, start + length + 1),
        false => (ModuleLine::MissingSemicolon, start + length),
    })
}

fn unit_name(tokens: &[Token]) -> Option<UnitName> {
    let Some(colon) = tokens
        .iter()
        .position(|token| token.kind == TokenKind::Colon)
    else {
        return Some(UnitName {
            module: dotted_name(tokens)?,
            partition: None,
        });
    };
    Some(UnitName {
        module: if colon == 0 {
            known::EMPTY
        } else {
            dotted_name(&tokens[..colon])?
        },
        partition: Some(dotted_name(&tokens[colon + 1..])?),
    })
}

fn dotted_name(tokens: &[Token]) -> Option<Symbol> {
    let words = tokens
        .split(|token| token.kind == TokenKind::Dot)
        .map(|word| match word {
            [word] if word.kind == TokenKind::Identifier => Some(word.symbol.as_str()),
            _ => None,
        });
    Some(Symbol::intern(
        &words.collect::<Option<Vec<_>>>()?.join("."),
    ))
}

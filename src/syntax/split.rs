//! Finds where statements, declarations and list items end, from the tokens alone.

use super::ast::TokenRange;
use super::operator::is_closing_angle;
use super::specifiers::is_type_keyword;
use super::{NESTING_LIMIT, OPERATOR_LIMIT, Result, error};
use crate::diagnostic::Diagnostic;
use crate::lex::Token;
use crate::lex::TokenKind::{self, *};
use crate::lex::boundary::{self, skip};
use crate::preprocess::Tokens;
use crate::source::known;

pub fn declarations(tokens: &Tokens, range: TokenRange) -> Result<Vec<TokenRange>> {
    split(range, |at| {
        Ok(match tokens[at].kind {
            Public | Protected | Private => at + 1 + u32::from(tokens[at + 1].kind == Colon),
            _ => boundary::declaration_end(tokens, at),
        })
    })
}

/// Each label is a statement of its own.
pub fn statements(tokens: &Tokens, range: TokenRange) -> Result<Vec<TokenRange>> {
    split(range, |at| {
        label_end(tokens, at).map_or_else(|| statement_end(tokens, at, 0), Ok)
    })
}

pub fn requirements(tokens: &Tokens, range: TokenRange) -> Result<Vec<TokenRange>> {
    split(range, |at| Ok(boundary::statement_end(tokens, at)))
}

fn split(range: TokenRange, end_of: impl Fn(u32) -> Result<u32>) -> Result<Vec<TokenRange>> {
    let mut parts = Vec::new();
    let mut start = range.start;
    while start < range.end {
        let end = end_of(start)?.clamp(start + 1, range.end);
        parts.push(TokenRange { start, end });
        start = end;
    }
    Ok(parts)
}

/// The index past the statement that starts at `at`, with any labels before it.
pub fn statement_end(tokens: &Tokens, mut at: u32, depth: u32) -> Result<u32> {
    if depth > NESTING_LIMIT {
        return Err(error::too_deep(tokens[at].span));
    }
    let skip_if = |kind: TokenKind, at: u32| {
        if tokens[at].kind == kind {
            skip(tokens, at)
        } else {
            at
        }
    };
    let mut branches = 0;
    loop {
        if let Some(end) = label_end(tokens, at) {
            at = end;
            continue;
        }
        at = attributes_end(tokens, at);
        match tokens[at].kind {
            LeftBrace => return Ok(skip(tokens, at)),
            If => {
                let header = [Bang, Consteval, Constexpr, LeftParen];
                let then = header
                    .into_iter()
                    .fold(at + 1, |at, kind| skip_if(kind, at));
                at = statement_end(tokens, then, depth + 1)?;
                if tokens[at].kind != Else {
                    return Ok(at);
                }
                branches += 1;
                if branches > OPERATOR_LIMIT {
                    let message = format!(
                        "this chain of 'else if' is too long: the limit is {OPERATOR_LIMIT} branches"
                    );
                    return Err(Diagnostic::error(tokens[at].span, message).into());
                }
                at += 1;
            }
            While | For | Switch => {
                return statement_end(tokens, skip_if(LeftParen, at + 1), depth + 1);
            }
            Do => {
                return Ok(boundary::statement_end(
                    tokens,
                    statement_end(tokens, at + 1, depth + 1)?,
                ));
            }
            Try => {
                at = skip_if(LeftBrace, at + 1);
                while tokens[at].kind == Catch {
                    at = skip_if(LeftBrace, skip_if(LeftParen, at + 1));
                }
                return Ok(at);
            }
            _ => return Ok(boundary::statement_end(tokens, at)),
        }
    }
}

/// The index past the label that starts at `at`, if one does.
pub fn label_end(tokens: &Tokens, at: u32) -> Option<u32> {
    let at = attributes_end(tokens, at);
    match tokens[at].kind {
        Identifier | Default if tokens[at + 1].kind == Colon => Some(at + 2),
        Case => colon(tokens, at).map(|colon| colon + 1),
        _ => None,
    }
}

/// The next `:` of this statement that belongs to no `?`.
pub fn colon(tokens: &Tokens, mut at: u32) -> Option<u32> {
    let mut open_conditionals = 0;
    loop {
        match tokens[at].kind {
            Question => open_conditionals += 1,
            Colon if open_conditionals == 0 => return Some(at),
            Colon => open_conditionals -= 1,
            kind if ends_statement(kind) => return None,
            _ => {}
        }
        at = skip(tokens, at);
    }
}

pub fn ends_statement(kind: TokenKind) -> bool {
    matches!(kind, Semicolon | Eof) || kind.is_closing_bracket()
}

/// The index past the attributes that start at `at`, if any do.
pub fn attributes_end(tokens: &Tokens, mut at: u32) -> u32 {
    loop {
        at = match tokens[at].kind {
            LeftBracket if tokens[at + 1].kind == LeftBracket => skip(tokens, at),
            Attribute | Alignas if tokens[at + 1].kind == LeftParen => skip(tokens, at + 1),
            Extension => at + 1,
            _ => return at,
        }
    }
}

/// Where the initialiser, default argument or enumerator value that starts at `at` ends.
///
/// Its names may not be declared yet, so a comma after `a < b` could end it or separate template arguments. It does
/// the latter only if a `>` follows before the next `=`, since no `>` can stand there in a list of declarators.
pub fn initializer_end(tokens: &Tokens, start: u32) -> u32 {
    let mut at = start;
    let mut open_angles = 0;
    // The first comma that may be the end, and how many `<` were open there.
    let mut doubtful: Option<(u32, u32)> = None;
    loop {
        match tokens[at].kind {
            Operator => {
                at = boundary::operator_name_end(tokens, at);
                if tokens[at].kind == Less {
                    open_angles += 1;
                    at += 1;
                }
                continue;
            }
            Less if follows_lambda_introducer(tokens, at) => {
                at = boundary::angle_end(tokens, at).unwrap_or(at + 1);
                continue;
            }
            Less if tokens[at - 1].kind.is_word() => open_angles += 1,
            Greater if open_angles > 0 => {
                open_angles -= 1;
                doubtful = doubtful.filter(|&(_, angles)| angles <= open_angles);
            }
            Question => {
                // The middle of a conditional may hold commas and assignments.
                let Some(colon) = colon(tokens, at + 1) else {
                    return boundary_of_statement(tokens, at);
                };
                at = colon;
            }
            Comma if open_angles == 0 => return at,
            Comma => doubtful = doubtful.or(Some((at, open_angles))),
            Equal if doubtful.is_some() && !tokens[at - 1].is_joined() => break,
            _ if at > start && follows_missing_semicolon(tokens, at) => break,
            kind if ends_statement(kind) => break,
            _ => {}
        }
        at = skip(tokens, at);
    }
    doubtful.map_or(at, |(comma, _)| comma)
}

/// Brackets that follow no operand are no subscript.
fn follows_lambda_introducer(tokens: &Tokens, at: u32) -> bool {
    let close = &tokens[at - 1];
    close.kind == RightBracket
        && !matches!(
            tokens[close.mate - 1].kind,
            Identifier | This | String | Greater | RightParen | RightBracket | RightBrace
        )
}

/// Whether the token at `at` is a word that starts a line just after a whole operand, which no expression allows.
/// Ending a deferred part there has the error reported at once, before the names after it are missed.
fn follows_missing_semicolon(tokens: &Tokens, at: u32) -> bool {
    let (token, previous) = (&tokens[at], &tokens[at - 1]);
    token.has(Token::LINE_START)
        && token.kind.is_word()
        && !matches!(
            token.kind,
            Const | Volatile | Restrict | Attribute | Noexcept | Requires
        )
        && match previous.kind {
            Identifier | Number | Character | String | True | False | Nullptr | This
            | RightBrace => true,
            // The brackets of a call or subscript, and not those of a cast, lambda or attribute.
            RightParen | RightBracket => {
                let before = tokens[previous.mate - 1].kind;
                (before == Identifier
                    || before == RightBracket && previous.kind == RightBracket
                    || is_type_keyword(before))
                    && tokens[previous.mate + 1].kind != LeftBracket
            }
            _ => false,
        }
}

/// Where the type of the alias that starts at `start` ends.
pub fn alias_end(tokens: &Tokens, start: u32) -> u32 {
    let mut at = start;
    while !ends_statement(tokens[at].kind) && !follows_missing_semicolon(tokens, at) {
        at = skip(tokens, at);
    }
    at
}

/// The index of the next `;`, or of the enclosing bracket if there is none.
pub fn boundary_of_statement(tokens: &Tokens, at: u32) -> u32 {
    let end = boundary::statement_end(tokens, at);
    if end > at && tokens[end - 1].kind == Semicolon {
        end - 1
    } else {
        end
    }
}

/// Where the trailing return type that starts at `at` ends.
pub fn trailing_return_end(tokens: &Tokens, start: u32) -> u32 {
    let mut open_angles = 0;
    let mut at = start;
    loop {
        let token = &tokens[at];
        match token.kind {
            Less if tokens[at - 1].kind.is_word() => open_angles += 1,
            Greater if open_angles == 0 => return at,
            Greater if is_closing_angle(tokens, at) => open_angles -= 1,
            Ellipsis if tokens[at + 1].kind == LeftBracket => {}
            Comma | Colon | Ellipsis if open_angles == 0 => return at,
            Equal if !tokens[at - 1].is_joined() => return at,
            // A `<` that is still open may be a comparison, so what follows the braces decides.
            LeftBrace
                if open_angles == 0
                    || !continues_template_argument(tokens[token.mate + 1].kind) =>
            {
                return at;
            }
            Identifier if at > start && matches!(token.symbol, known::OVERRIDE | known::FINAL) => {
                return at;
            }
            Try | Requires => return at,
            kind if ends_statement(kind) => return at,
            _ => {}
        }
        at = skip(tokens, at);
    }
}

fn continues_template_argument(next: TokenKind) -> bool {
    matches!(
        next,
        Greater | Comma | AmpAmp | PipePipe | Dot | Ellipsis | Question | EqualEqual | BangEqual
    )
}

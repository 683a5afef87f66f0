//! Finds where a declaration ends without parsing it, from its tokens and matched brackets alone.
//! The parser and the library's index share this.

use std::ops::Index;

use super::{Token, TokenKind};

/// The index just past the declaration that starts at `start`, in a namespace or a class.
///
/// A declaration ends with its `;`, or with the `}` of a function body, namespace or linkage block. One that is cut
/// short ends before the enclosing bracket or the end of the file, so the result is `start` only if that is there.
pub fn declaration_end<T: Index<u32, Output = Token> + ?Sized>(tokens: &T, start: u32) -> u32 {
    // Whether the next `{` opens a body that ends the declaration, rather than a class or an initialiser.
    let mut body_follows = false;
    let mut in_class_head = false;
    let mut in_return_type = false;
    let mut in_member_initialisers = false;
    let mut at = start;
    loop {
        let kind = tokens[at].kind;
        match kind {
            TokenKind::Semicolon => return at + 1,
            _ if kind == TokenKind::Eof || kind.is_closing_bracket() => return at,
            TokenKind::Equal | TokenKind::Using | TokenKind::Typedef => {
                return statement_end(tokens, at);
            }
            TokenKind::Namespace => body_follows = true,
            TokenKind::Export => body_follows = tokens[at + 1].kind == TokenKind::LeftBrace,
            TokenKind::Requires => {
                at = requires_clause_end(tokens, at);
                continue;
            }
            TokenKind::Extern if tokens[at + 1].kind == TokenKind::String => {
                body_follows = tokens[at + 2].kind == TokenKind::LeftBrace;
            }
            TokenKind::Class | TokenKind::Struct | TokenKind::Union | TokenKind::Enum => {
                in_class_head = !body_follows
            }
            TokenKind::Operator => {
                at = operator_name_end(tokens, at);
                continue;
            }
            TokenKind::Less => {
                at = angle_end(tokens, at).unwrap_or(at + 1);
                continue;
            }
            TokenKind::Colon => in_member_initialisers = body_follows,
            TokenKind::Comma if !in_member_initialisers => {
                (body_follows, in_return_type) = (false, false)
            }
            TokenKind::LeftParen if at > start && takes_operand(&tokens[at - 1]) => {}
            TokenKind::Arrow if body_follows => in_return_type = true,
            TokenKind::LeftParen if !in_member_initialisers && !in_return_type => {
                body_follows = !is_pointer_variable(tokens, at);
                in_class_head = false;
            }
            TokenKind::LeftBrace if in_class_head => in_class_head = false,
            TokenKind::LeftBrace
                if in_member_initialisers && !follows_initialiser(tokens[at - 1].kind) => {}
            TokenKind::LeftBrace if body_follows => {
                return handlers_end(tokens, tokens[at].mate + 1);
            }
            _ => {}
        }
        at = skip(tokens, at);
    }
}

/// The index after the token at `at`, or after the whole bracketed group that it opens.
pub fn skip<T: Index<u32, Output = Token> + ?Sized>(tokens: &T, at: u32) -> u32 {
    if tokens[at].kind.is_opening_bracket() {
        tokens[at].mate + 1
    } else {
        at + 1
    }
}

/// The index just past the next `;` that is in no bracket, or that of the enclosing bracket if there is none.
pub fn statement_end<T: Index<u32, Output = Token> + ?Sized>(tokens: &T, mut at: u32) -> u32 {
    loop {
        match tokens[at].kind {
            TokenKind::Semicolon => return at + 1,
            kind if kind == TokenKind::Eof || kind.is_closing_bracket() => return at,
            _ => at = skip(tokens, at),
        }
    }
}

/// The index just past the `>` that closes the `<` at `open`.
///
/// Without lookup, a `<` after a name could also be a comparison, as in `enable_if<N < 3>`. It is taken for one when
/// the brackets do not balance otherwise.
pub fn angle_end<T: Index<u32, Output = Token> + ?Sized>(tokens: &T, open: u32) -> Option<u32> {
    let mut depth = 1;
    let mut last_close = None;
    // A `>` in a trailing return type or a member initialiser closes nothing that was opened before the declared name.
    let mut is_past_name = false;
    let mut at = open + 1;
    loop {
        let previous = tokens[at - 1].kind;
        match tokens[at].kind {
            TokenKind::Less if previous.is_word() && previous != TokenKind::Operator => depth += 1,
            TokenKind::Greater if is_comparison(tokens, at) => {}
            TokenKind::Greater if depth == 1 => return Some(at + 1),
            TokenKind::Greater => {
                depth -= 1;
                last_close = Some(at + 1).filter(|_| !is_past_name).or(last_close);
            }
            TokenKind::Arrow | TokenKind::Colon => is_past_name = last_close.is_some(),
            TokenKind::LeftBrace if !ends_template_argument(tokens[tokens[at].mate + 1].kind) => {
                return last_close;
            }
            TokenKind::Semicolon | TokenKind::Eof => return last_close,
            kind if kind.is_closing_bracket() => return last_close,
            _ => {}
        }
        at = skip(tokens, at);
    }
}

/// The index just past the requires-clause at `at`: primary expressions that are joined by `&&` and `||`.
pub fn requires_clause_end<T: Index<u32, Output = Token> + ?Sized>(tokens: &T, mut at: u32) -> u32 {
    loop {
        at = primary_end(tokens, at + 1);
        if !matches!(tokens[at].kind, TokenKind::AmpAmp | TokenKind::PipePipe) {
            return at;
        }
    }
}

fn primary_end<T: Index<u32, Output = Token> + ?Sized>(tokens: &T, at: u32) -> u32 {
    let skip_if = |kind, at| {
        if tokens[at].kind == kind {
            skip(tokens, at)
        } else {
            at
        }
    };
    match tokens[at].kind {
        TokenKind::LeftParen | TokenKind::True | TokenKind::False => skip(tokens, at),
        TokenKind::Requires => skip_if(TokenKind::LeftBrace, skip_if(TokenKind::LeftParen, at + 1)),
        TokenKind::ColonColon | TokenKind::Template => primary_end(tokens, at + 1),
        TokenKind::Identifier | TokenKind::Decltype => {
            let has_operands = tokens[at].kind == TokenKind::Decltype || is_trait(&tokens[at]);
            let end = match tokens[at + 1].kind {
                TokenKind::LeftParen if has_operands => skip(tokens, at + 1),
                TokenKind::Less => angle_end(tokens, at + 1).unwrap_or(at + 1),
                _ => at + 1,
            };
            if tokens[end].kind == TokenKind::ColonColon {
                primary_end(tokens, end)
            } else {
                end
            }
        }
        _ => at,
    }
}

/// Whether this is spelled like an intrinsic that asks about types, such as `__is_same`.
pub fn is_trait(token: &Token) -> bool {
    let prefixes: [&[u8]; 3] = [b"__is_", b"__has_", b"__reference_"];
    prefixes
        .iter()
        .any(|prefix| token.symbol.as_bytes().starts_with(prefix))
}

/// The index just past the name that starts with the `operator` at `at`. A conversion's type is not included.
pub fn operator_name_end<T: Index<u32, Output = Token> + ?Sized>(tokens: &T, at: u32) -> u32 {
    let mut at = at + 1;
    match tokens[at].kind {
        TokenKind::LeftParen | TokenKind::LeftBracket => skip(tokens, at),
        TokenKind::New | TokenKind::Delete if tokens[at + 1].kind == TokenKind::LeftBracket => {
            skip(tokens, at + 1)
        }
        TokenKind::New | TokenKind::Delete | TokenKind::CoAwait => at + 1,
        TokenKind::String if tokens[at + 1].kind == TokenKind::Identifier => at + 2,
        TokenKind::Eof | TokenKind::Semicolon | TokenKind::LeftBrace | TokenKind::ColonColon => at,
        kind if kind.is_word() || kind.is_closing_bracket() => at,
        _ => {
            while tokens[at].is_joined() {
                at += 1;
            }
            at + 1
        }
    }
}

/// Whether a `(` after this word holds its operand, and so is no parameter list.
pub fn takes_operand(token: &Token) -> bool {
    use TokenKind::*;
    matches!(
        token.kind,
        Decltype | Typeof | Alignas | Attribute | Asm | Explicit | Noexcept | Throw
    ) || is_type_transform(token)
}

/// Whether this is an intrinsic that makes a type from another, such as `__decay`.
pub fn is_type_transform(token: &Token) -> bool {
    use crate::source::known::{DECAY, REMOVE_CV, REMOVE_CVREF, REMOVE_REFERENCE, UNDERLYING_TYPE};
    matches!(
        token.symbol,
        UNDERLYING_TYPE | REMOVE_REFERENCE | REMOVE_CV | REMOVE_CVREF | DECAY
    )
}

/// Whether the `>` at `at` is a `>=` between two operands.
fn is_comparison<T: Index<u32, Output = Token> + ?Sized>(tokens: &T, at: u32) -> bool {
    tokens[at].is_joined() && tokens[at + 1].kind == TokenKind::Equal
}

fn ends_template_argument(next: TokenKind) -> bool {
    !next.is_word()
        && !matches!(
            next,
            TokenKind::Semicolon | TokenKind::RightBrace | TokenKind::Tilde | TokenKind::Eof
        )
}

/// In `X() : a{1}, b(2) {}`, the body is the brace that follows a whole initialiser.
fn follows_initialiser(previous: TokenKind) -> bool {
    matches!(
        previous,
        TokenKind::RightParen | TokenKind::RightBrace | TokenKind::Ellipsis
    )
}

/// Whether the `(` at `open` belongs to a declarator like `(*name)(int)`, whose braces would be an initialiser.
fn is_pointer_variable<T: Index<u32, Output = Token> + ?Sized>(tokens: &T, open: u32) -> bool {
    let is_pointer = |open: u32| {
        let inside = || (open + 1..tokens[open].mate).map(|at| tokens[at].kind);
        let member = inside()
            .zip(inside().skip(1))
            .any(|pair| pair == (TokenKind::ColonColon, TokenKind::Star));
        let follows = matches!(
            tokens[tokens[open].mate + 1].kind,
            TokenKind::LeftParen | TokenKind::LeftBracket
        );
        let pointer = member || matches!(tokens[open + 1].kind, TokenKind::Star | TokenKind::Amp);
        follows && pointer && !inside().any(|kind| kind == TokenKind::LeftParen)
    };
    is_pointer(open)
        || (open > 0
            && tokens[open - 1].kind == TokenKind::RightParen
            && is_pointer(tokens[open - 1].mate))
}

/// Skips the handlers of a function try block.
fn handlers_end<T: Index<u32, Output = Token> + ?Sized>(tokens: &T, mut at: u32) -> u32 {
    while tokens[at].kind == TokenKind::Catch && tokens[at + 1].kind == TokenKind::LeftParen {
        at = skip(tokens, at + 1);
        if tokens[at].kind == TokenKind::LeftBrace {
            at = skip(tokens, at);
        }
    }
    at
}

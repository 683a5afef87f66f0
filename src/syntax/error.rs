//! Words syntax errors. The grammar lists every terminal that could have come next; a person wants the likeliest.

use super::terminal::Goal;
use super::{NESTING_LIMIT, Parser};
use crate::diagnostic::Diagnostic;
use crate::lex::{Token, TokenKind};
use crate::source::Span;

pub fn too_deep(span: Span) -> Box<Diagnostic> {
    Diagnostic::error(
        span,
        format!("nested too deeply: the limit is {NESTING_LIMIT} levels"),
    )
    .into()
}

impl Parser<'_> {
    /// The error for meeting the token at `at` in place of `what`.
    pub(super) fn expected(self, what: &str, at: u32) -> Box<Diagnostic> {
        self.misplaced_keyword(at).unwrap_or_else(|| {
            let token = &self.tokens[at];
            // What is missing at the end of a line is reported on that line.
            let is_next_line =
                at > 0 && (token.has(Token::LINE_START) || token.kind == TokenKind::Eof);
            let is_new_unit = at == self.tokens.user_range().start;
            let span = if is_next_line && !is_new_unit && what.starts_with('\'') {
                self.tokens[at - 1].span.end_point()
            } else {
                token.span
            };
            Diagnostic::error(span, format!("expected {what} before {}", describe(token))).into()
        })
    }

    pub(super) fn missing_semicolon(self, what: &str, at: u32) -> Box<Diagnostic> {
        Diagnostic::error(
            self.tokens[at - 1].span.end_point(),
            format!("expected ';' after {what}"),
        )
        .into()
    }

    /// The error for a token at `at` that the grammar refused, in a run for `goal` whose tokens stop at `end`.
    pub(super) fn syntax_error(
        self,
        goal: Goal,
        at: u32,
        end: u32,
        expected: &[String],
    ) -> Box<Diagnostic> {
        let accepts = |terminal: &str| {
            expected
                .iter()
                .any(|name| name.trim_matches('"') == terminal)
        };
        let starts_line = self.tokens[at].has(Token::LINE_START);
        let follower = accepts("END").then(|| self.kind(end));

        let wants_semicolon = accepts(";") || follower == Some(TokenKind::Semicolon);
        let ends_here = starts_line || self.kind(at) == TokenKind::RightBrace;
        let what = match () {
            () if accepts("return") => "a statement",
            () if accepts("static_assert") => "a declaration",
            () if accepts("LITERAL") && !(wants_semicolon && ends_here) => "an expression",
            () if accepts("TYPE_SPECIFIER") && !accepts("NAME") => "a type",
            () if (accepts("NAME") || accepts("IDENTIFIER"))
                && follower.is_none()
                && !accepts("LITERAL") =>
            {
                "a name"
            }
            () if wants_semicolon => {
                let what = match goal {
                    Goal::Statement => "this statement",
                    Goal::Condition => "this condition",
                    _ => "this declaration",
                };
                return self
                    .misplaced_keyword(at)
                    .filter(|error| error.is_unsupported())
                    .unwrap_or_else(|| {
                        if ends_here || self.kind(at) == TokenKind::Eof {
                            self.missing_semicolon(what, at)
                        } else {
                            let message =
                                format!("expected ';' before {}", describe(&self.tokens[at]));
                            Diagnostic::error(self.tokens[at - 1].span.end_point(), message).into()
                        }
                    });
            }
            () if accepts("catch") => "'catch'",
            () if accepts("{block}") || accepts("{declarations}") || accepts("BODY") => "'{'",
            () if accepts("(parameters)") && follower.is_none() => "'('",
            () if accepts(":") => "':'",
            () => return self.expected(&punctuation(goal, follower, accepts), at),
        };
        self.expected(what, at)
    }

    /// The error for a keyword that says more than what was expected in its place.
    fn misplaced_keyword(self, at: u32) -> Option<Box<Diagnostic>> {
        let token = &self.tokens[at];
        let is_assembly = token.kind == TokenKind::Asm;
        is_assembly.then(|| Diagnostic::unsupported(token.span, "inline assembly").into())
    }
}

/// The bracket or separator that was most likely meant. `follower` is the token after the run, if it could have ended.
fn punctuation(goal: Goal, follower: Option<TokenKind>, accepts: impl Fn(&str) -> bool) -> String {
    match (goal, follower) {
        (Goal::Parameters | Goal::Arguments, Some(_)) => "',' or ')'".into(),
        (Goal::TemplateParameter, Some(_)) => "',' or '>'".into(),
        (Goal::Bases, Some(_)) => "',' or '{'".into(),
        (Goal::Type, Some(follower)) if !follower.is_closing_bracket() => "'{' or ';'".into(),
        (_, Some(follower)) => format!("'{}'", follower.spelling()),
        (_, None) => match [")", "]", "}", "(", "=", "while", ",", "<", ">"]
            .into_iter()
            .find(|text| accepts(text))
        {
            Some("}") if accepts(",") => "',' or '}'".into(),
            Some(text) => format!("'{text}'"),
            None => "something else".into(),
        },
    }
}

fn describe(token: &Token) -> String {
    match token.kind {
        TokenKind::Eof => "the end of the file".into(),
        TokenKind::String | TokenKind::Character => format!("this {}", token.kind.spelling()),
        _ => format!("'{}'", token.symbol),
    }
}

//! Statements whose layout shows another structure than they have.

use super::checker::Checker;
use crate::diagnostic::Diagnostic;
use crate::lex::TokenKind;
use crate::model::{Block, Loop, Statement, StatementKind};

/// The tokens of a body without braces, such as the `x = 1;` of `if (c) x = 1;`.
#[derive(Clone, Copy)]
struct BareBody {
    /// The `if`, `else`, `for` or `while`.
    keyword: u32,
    first: u32,
    semicolon: u32,
}

impl<'a> Checker<'_, 'a> {
    fn bare_body(&self, keyword: u32, block: Block) -> Option<BareBody> {
        let spelling = self.spelling;
        let first = match spelling.kind(keyword) {
            TokenKind::Else => keyword + 1,
            TokenKind::If | TokenKind::For | TokenKind::While => spelling.after(keyword + 1),
            _ => return None,
        };
        let semicolon = spelling.written_token(block.end)?;
        (spelling.kind(semicolon) == TokenKind::Semicolon && !spelling.is_from_macro(keyword))
            .then_some(BareBody {
                keyword,
                first,
                semicolon,
            })
    }

    fn ends_in_semicolon(&self, block: Block) -> bool {
        self.spelling.bytes(block.end) == b";"
    }

    pub fn check_layout_of_if(
        &self,
        statement: &Statement,
        then: Block<'a>,
        otherwise: Option<Block<'a>>,
    ) -> Option<Diagnostic> {
        let Some(otherwise) = otherwise else {
            return self.check_dangling_else(statement, then).or_else(|| {
                let keyword = self
                    .ends_in_semicolon(then)
                    .then(|| self.spelling.first_token(statement.span))??;
                self.check_body(self.bare_body(keyword, then)?)
            });
        };
        let keyword = self
            .ends_in_semicolon(otherwise)
            .then(|| self.spelling.written_token(then.end))??
            + 1;
        // In `else if`, the inner `if` speaks for both.
        self.check_body(
            self.bare_body(keyword, otherwise)
                .filter(|body| self.spelling.kind(body.first) != TokenKind::If)?,
        )
    }

    pub fn check_layout_of_loop(&self, statement: &Statement, cycle: &Loop) -> Option<Diagnostic> {
        let keyword = self
            .ends_in_semicolon(cycle.body)
            .then(|| self.spelling.first_token(statement.span))??;
        self.check_body(self.bare_body(keyword, cycle.body)?)
    }

    fn check_body(&self, body: BareBody) -> Option<Diagnostic> {
        match body.first == body.semicolon {
            true => self.check_empty_body(body),
            false => self.check_next_statement(body),
        }
    }

    /// `if (x);`, and `while (x);` before what looks like its body.
    fn check_empty_body(
        &self,
        BareBody {
            keyword, semicolon, ..
        }: BareBody,
    ) -> Option<Diagnostic> {
        let spelling = self.spelling;
        let (before, span, next) = (
            spelling.span(semicolon - 1),
            spelling.span(semicolon),
            semicolon + 1,
        );
        let is_loop = matches!(spelling.kind(keyword), TokenKind::For | TokenKind::While);
        let is_on_own_line = !spelling.are_on_one_line(before, span);
        let seems_to_have_body = spelling.kind(next) == TokenKind::LeftBrace
            || spelling.starts_line(next)
                && spelling.indentation(next) > spelling.indentation(keyword);
        // Anything between them is a macro that stands for nothing, or a comment that explains.
        if !spelling.between(before, span).trim_ascii().is_empty()
            || is_loop && (is_on_own_line || !seems_to_have_body)
        {
            return None;
        }
        let message = format!(
            "this ';' is the whole body of the '{}'",
            spelling.tokens[keyword].symbol
        );
        let warning = Diagnostic::warning(span, "empty-body", message)
            .with_hint("remove it, or write '{}' if nothing is to be done");
        Some(
            warning
                .style_if(
                    is_on_own_line
                        || !seems_to_have_body && spelling.kind(keyword) == TokenKind::Else,
                )
                .missed_by_gxx_if(is_loop),
        )
    }

    fn check_next_statement(
        &self,
        BareBody {
            keyword,
            first,
            semicolon,
        }: BareBody,
    ) -> Option<Diagnostic> {
        use TokenKind::{Case, Default, Else, RightBrace, Semicolon};
        let (spelling, next) = (self.spelling, semicolon + 1);
        if matches!(
            spelling.kind(next),
            RightBrace | Else | Semicolon | Case | Default
        ) || spelling.is_from_macro(next)
        {
            return None;
        }
        let seems_guarded = match spelling.starts_line(next) {
            true => {
                let indentation = spelling.indentation(next);
                spelling.starts_line(first)
                    && indentation == spelling.indentation(first)
                    && indentation > spelling.indentation(keyword)
            }
            false => spelling.starts_line(first) || spelling.starts_line(keyword),
        };
        // A directive between them may have taken a part away.
        let has_directive = || {
            spelling
                .between(spelling.span(keyword), spelling.span(next))
                .split(|&byte| byte == b'\n')
                .any(|line| line.trim_ascii().starts_with(b"#"))
        };
        (seems_guarded && !has_directive()).then(|| {
            let word = spelling.tokens[keyword].symbol;
            let message =
                format!("this statement looks like a part of the '{word}', but it is not");
            Diagnostic::warning(spelling.span(next), "misleading-indentation", message)
                .with_note(
                    spelling.span(keyword),
                    format!("without braces, this '{word}' has only one statement"),
                )
                .with_hint("put braces around both statements")
        })
    }

    /// `if (a) if (b) x; else y;`
    fn check_dangling_else(&self, outer: &Statement, then: Block<'a>) -> Option<Diagnostic> {
        let [
            inner @ Statement {
                kind: StatementKind::If(_, inner_then, Some(_)),
                ..
            },
        ] = then.statements
        else {
            return None;
        };
        let spelling = self.spelling;
        let (outer, inner) = (
            spelling.written_token(outer.span)?,
            spelling.written_token(inner.span)?,
        );
        let keyword = spelling.written_token(inner_then.end)? + 1;
        let seems_outer = spelling.starts_line(keyword)
            && spelling.starts_line(inner)
            && spelling.indentation(keyword) == spelling.indentation(outer)
            && spelling.indentation(keyword) != spelling.indentation(inner);
        (spelling.after(outer + 1) == inner).then(|| {
            Diagnostic::warning(
                spelling.span(keyword),
                "dangling-else",
                "this 'else' belongs to the nearest 'if', not to the outer one",
            )
            .with_hint("put braces around the body of the outer 'if'")
            .style_if(!seems_outer)
        })
    }
}

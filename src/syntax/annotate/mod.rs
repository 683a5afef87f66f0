//! The annotator stands between the tokens and the grammar, and settles all that one token of lookahead cannot.
//!
//! It folds each name into one terminal, tells types from values, and wraps up the parts that must wait for sema.
//! It checks little: at a token that it cannot place it stops, and the grammar says what should have come.

mod attribute;
mod constraint;
mod declaration;
mod declarator;
mod expression;
mod name;
mod probe;
mod statement;
mod template;

use lalrpop_util::ParseError;
use rustc_hash::FxHashMap;

use super::ast::*;
use super::terminal::{Goal, Terminal, Tree};
use super::{NESTING_LIMIT, NameKind, Names, Parser, Result, error, grammar};
use crate::diagnostic::Diagnostic;
use crate::lex::{TokenKind, boundary};
use crate::source::Symbol;
use declarator::Form;

pub struct Annotator<'a, 'n> {
    parser: Parser<'a>,
    names: &'n mut dyn Names<'a>,
    /// The next token to annotate.
    at: u32,
    end: u32,
    /// The terminals so far, each between its first token and the one after its last. An inner run uses the tail.
    terminals: Vec<(u32, Terminal<'a>, u32)>,
    depth: u32,
    /// How many operators lie between here and the root of the expression, at most.
    operators: u32,
    /// Template arguments and the index past them, by the index of their `<`. A name is often read once to see whether
    /// it is a type and then again, which would take exponential time in `A<A<A<...>>>`.
    template_arguments: FxHashMap<u32, (&'a [TemplateArgument<'a>], u32)>,
    /// Whether each `<` that was costly to decide opens template arguments.
    angles: FxHashMap<u32, bool>,
    /// The last answer from `names`, for the name with this position and this many qualifiers.
    classified: Option<((u32, usize), NameKind)>,
}

impl<'a, 'n> Annotator<'a, 'n> {
    pub fn new(parser: Parser<'a>, tokens: TokenRange, names: &'n mut dyn Names<'a>) -> Self {
        Annotator {
            parser,
            names,
            at: tokens.start,
            end: tokens.end,
            terminals: Vec::new(),
            depth: 0,
            operators: 0,
            template_arguments: FxHashMap::default(),
            angles: FxHashMap::default(),
            classified: None,
        }
    }

    /// Parses all the tokens as a `goal`.
    pub fn parse(&mut self, goal: Goal) -> Result<Tree<'a>> {
        if let Some(tree) = self.trivial_tree(goal) {
            return Ok(tree);
        }
        self.terminals
            .reserve((self.end.saturating_sub(self.at) as usize + 2).min(32));
        self.run_grammar(goal, |this| {
            match goal {
                Goal::Declaration => this.declaration(),
                Goal::TemplateParameter => this.template_parameter(),
                Goal::Bases => this.bases(),
                Goal::Parameters => this.parameters(),
                Goal::Type => this.deferred_type(),
                Goal::FunctionBody => this.function_body(),
                Goal::Statement => this.statement(),
                Goal::Condition => this.condition(),
                Goal::Expression => this.expression(),
                Goal::Arguments => this.expression_list(),
                Goal::Requirement => this.requirement(),
            }?;
            if this.at < this.end {
                Err(this.give_up())
            } else {
                Ok(())
            }
        })
    }

    /// The commonest parts are too small to be worth a run of the grammar.
    fn trivial_tree(&self, goal: Goal) -> Option<Tree<'a>> {
        let (parser, at, length) = (self.parser, self.at, self.end.saturating_sub(self.at));
        Some(match goal {
            Goal::Expression if length == 1 => Tree::Expression(self.lone_operand(at)?),
            Goal::Parameters if length == 0 || (length == 1 && self.peek() == TokenKind::Void) => {
                Tree::Parameters(parser.parameters(&[], false))
            }
            Goal::FunctionBody
                if self.peek() == TokenKind::LeftBrace && self.skip(at) == self.end =>
            {
                let block = parser.defer(self.inside(at));
                Tree::FunctionBody(parser.keep(FunctionBody {
                    initializers: &[],
                    block,
                    handlers: &[],
                }))
            }
            _ => return None,
        })
    }

    /// Gives the grammar the terminals that `annotate` makes.
    fn run_grammar(
        &mut self,
        goal: Goal,
        annotate: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Tree<'a>> {
        let first = self.terminals.len();
        self.emit(Terminal::Start(goal), self.at);
        // The annotator's own error goes last, so that an earlier one of the grammar's is reported first.
        let last = self
            .descend(annotate)
            .map(|()| (self.at, Terminal::End, self.at));
        let terminals = self
            .terminals
            .drain(first..)
            .map(Ok)
            .chain(std::iter::once(last));
        let terminals: &mut dyn Iterator<Item = _> = &mut { terminals };
        grammar::StartParser::new()
            .parse(self.parser, terminals)
            .map_err(|error| match error {
                ParseError::User { error } => error,
                ParseError::UnrecognizedToken {
                    token: (at, ..),
                    expected,
                } => self.parser.syntax_error(goal, at, self.end, &expected),
                _ => unreachable!("the terminals end with `End` or an error"),
            })
    }

    /// Parses a part of what is being annotated, starting at `at`. Gives its tree and the index past it.
    fn parse_inner(
        &mut self,
        goal: Goal,
        at: u32,
        annotate: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<(Tree<'a>, u32)> {
        let resume = std::mem::replace(&mut self.at, at);
        let tree = self.run_grammar(goal, annotate);
        let end = std::mem::replace(&mut self.at, resume);
        Ok((tree?, end))
    }

    fn inner_type(&mut self, at: u32, form: Form) -> Result<(&'a TypeId<'a>, u32)> {
        match self.parse_inner(Goal::Type, at, |this| this.typed_declarator(form))? {
            (Tree::Type(ty), end) => Ok((ty, end)),
            _ => unreachable!("each goal has its own kind of tree"),
        }
    }

    fn inner_expression(
        &mut self,
        at: u32,
        annotate: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<(&'a Expression<'a>, u32)> {
        match self.parse_inner(Goal::Expression, at, annotate)? {
            (Tree::Expression(expression), end) => Ok((expression, end)),
            _ => unreachable!("each goal has its own kind of tree"),
        }
    }

    fn descend<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth > NESTING_LIMIT {
            return Err(error::too_deep(self.parser.tokens[self.at].span));
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    // ---------- Reading tokens ----------

    fn kind(&self, at: u32) -> TokenKind {
        if at < self.end {
            self.parser.kind(at)
        } else {
            TokenKind::Eof
        }
    }

    fn peek(&self) -> TokenKind {
        self.kind(self.at)
    }

    fn symbol(&self, at: u32) -> Symbol {
        self.parser.tokens[at].symbol
    }

    /// The index past the token or bracketed group at `at`.
    fn skip(&self, at: u32) -> u32 {
        boundary::skip(self.parser.tokens, at)
    }

    fn inside(&self, open: u32) -> TokenRange {
        TokenRange {
            start: open + 1,
            end: self.parser.tokens.mate(open),
        }
    }

    fn require(&self, kind: TokenKind, at: u32) -> Result<()> {
        if self.kind(at) == kind {
            Ok(())
        } else {
            Err(self.parser.expected(&format!("'{}'", kind.spelling()), at))
        }
    }

    fn error(&self, at: u32, message: &str) -> Box<Diagnostic> {
        Diagnostic::error(self.parser.tokens[at].span, message).into()
    }

    fn unsupported(&self, at: u32, what: impl std::fmt::Display) -> Box<Diagnostic> {
        Diagnostic::unsupported(self.parser.tokens[at].span, what).into()
    }

    // ---------- Making terminals ----------

    /// Makes one terminal of the tokens up to `end`.
    fn emit(&mut self, terminal: Terminal<'a>, end: u32) {
        self.terminals.push((self.at, terminal, end));
        self.at = end;
    }

    fn copy(&mut self) {
        self.emit(Terminal::Token(self.peek()), self.at + 1);
    }

    fn copy_if(&mut self, kind: TokenKind) -> bool {
        let is_next = self.peek() == kind;
        if is_next {
            self.copy();
        }
        is_next
    }

    fn copy_required(&mut self, kind: TokenKind) -> Result<()> {
        self.require(kind, self.at)?;
        self.copy();
        Ok(())
    }

    /// Makes one terminal of the tokens up to `end`, which are parsed later.
    fn defer(&mut self, terminal: fn(TokenRange) -> Terminal<'a>, end: u32) {
        let end = end.min(self.end);
        self.emit(
            terminal(TokenRange {
                start: self.at,
                end,
            }),
            end,
        );
    }

    /// Makes one terminal of the bracketed group that comes next, if `open` starts it.
    fn defer_group(&mut self, open: TokenKind, terminal: fn(TokenRange) -> Terminal<'a>) -> bool {
        let is_next = self.peek() == open;
        if is_next {
            self.emit(terminal(self.inside(self.at)), self.skip(self.at));
        }
        is_next
    }

    /// Copies the brackets that come next, and has `contents` annotate all that is between them.
    fn bracketed<T>(&mut self, contents: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let close = self.parser.tokens.mate(self.at);
        self.copy();
        let result = self.descend(contents)?;
        if self.at != close {
            return Err(self.give_up());
        }
        self.copy();
        Ok(result)
    }

    fn parenthesized(&mut self, contents: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.require(TokenKind::LeftParen, self.at)?;
        self.bracketed(contents)
    }

    /// Annotates items for as long as commas follow them.
    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        item(self)?;
        while self.copy_if(TokenKind::Comma) {
            item(self)?;
        }
        Ok(())
    }

    /// Ends the annotation at the next token. The grammar refuses that token, so its error replaces this one.
    fn give_up(&mut self) -> Box<Diagnostic> {
        self.emit(Terminal::Unexpected, self.at);
        self.error(self.at, "syntax error")
    }
}

//! Macro replacement. A replacement is pushed as a context and read again, with its macro disabled until it runs out.

use std::rc::Rc;

use super::macros::Macro;
use super::{NESTING_LIMIT, Preprocessor, builtin, end_of_input, print};
use crate::diagnostic::Diagnostic;
use crate::lex::{Token, TokenKind, tokenize};
use crate::source::{Span, Symbol, known};

const SPACING: u16 = Token::SPACE_BEFORE | Token::LINE_START;
/// The length in bytes of the longest token that `#` or `##` may make.
const TOKEN_LENGTH_LIMIT: usize = 1 << 20;

/// Tokens to read before going on with the files.
pub struct Context {
    tokens: std::vec::IntoIter<Token>,
    source: Source,
}

enum Source {
    Macro(Rc<Macro>),
    /// Tokens that were read too early.
    PutBack,
    /// An argument or a directive's operand, which is expanded as if nothing followed it.
    Isolated,
}

/// One use of a macro.
struct Call<'a> {
    definition: &'a Macro,
    span: Span,
    arguments: Vec<Vec<Token>>,
    /// Whether not even a comma stands for the arguments of the macro's `...`.
    omits_variable_arguments: bool,
    /// Each argument with its own macros replaced, once it has been needed.
    expanded: Vec<Option<Vec<Token>>>,
}

impl Preprocessor<'_> {
    /// The next token, with macros replaced.
    #[inline]
    pub(super) fn next_expanded(&mut self) -> Token {
        // What replaces a macro, or follows one that is replaced by nothing, takes over the space before its name.
        let mut spacing = 0;
        loop {
            let mut token = self.next_unexpanded();
            token.flags |= spacing;
            spacing = token.flags & SPACING;
            if token.kind == TokenKind::String && !token.symbol.as_bytes().ends_with(b"\"") {
                self.split_macro_suffix(&mut token);
            }
            if !token.kind.is_word() || token.has(Token::NO_EXPAND) {
                return token;
            }
            match self.macros.find(token.symbol, &self.library) {
                Some(definition) if definition.is_active.get() => token.flags |= Token::NO_EXPAND,
                Some(definition) if self.replace(&token, &definition) => continue,
                None if builtin::is_builtin(token.symbol) => return self.builtin(token),
                _ => {}
            }
            return token;
        }
    }

    #[inline]
    pub(super) fn next_unexpanded(&mut self) -> Token {
        while let Some(context) = self.contexts.last_mut().filter(|_| !self.is_aborted) {
            match (context.tokens.next(), &context.source) {
                (Some(token), _) => return token,
                (None, Source::Isolated) => return end_of_input(Span::NOWHERE),
                (None, Source::Macro(definition)) => definition.is_active.set(false),
                (None, Source::PutBack) => {}
            }
            self.contexts.pop();
        }
        self.next_from_files()
    }

    /// Runs `read` with `tokens` as the whole input.
    pub(super) fn isolated<T>(
        &mut self,
        tokens: &[Token],
        span: Span,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if self.nesting == NESTING_LIMIT {
            self.abort(Diagnostic::error(
                span,
                format!("macro calls nest deeper than the limit of {NESTING_LIMIT}"),
            ));
        }
        self.spend_tokens(tokens.len(), span);
        let depth = self.contexts.len();
        self.contexts.push(Context {
            tokens: Vec::from(tokens).into_iter(),
            source: Source::Isolated,
        });
        self.nesting += 1;
        let result = read(self);
        self.nesting -= 1;
        for context in self.contexts.drain(depth..) {
            if let Source::Macro(definition) = context.source {
                definition.is_active.set(false);
            }
        }
        result
    }

    pub(super) fn expand_all(&mut self, tokens: &[Token], span: Span) -> Vec<Token> {
        self.isolated(tokens, span, |this| {
            std::iter::repeat_with(|| this.next_expanded())
                .take_while(|token| token.kind != TokenKind::Eof)
                .collect()
        })
    }

    pub(super) fn is_defined(&self, name: Symbol) -> bool {
        self.macros.contains(name, &self.library) || builtin::is_builtin(name)
    }

    /// Reads the tokens between a pair of parentheses, if those come next. `name` is what they belong to.
    pub(super) fn parenthesized(&mut self, name: &Token) -> Option<(Vec<Token>, Span)> {
        let open = self.next_unexpanded();
        if open.kind != TokenKind::LeftParen {
            self.put_back(open);
            return None;
        }
        let mut tokens = Vec::new();
        let mut depth = 0;
        loop {
            let mut token = self.next_unexpanded();
            match token.kind {
                TokenKind::Eof => {
                    self.abort(Diagnostic::error(
                        name.span,
                        format!("the arguments of '{}' have no closing ')'", name.symbol),
                    ));
                    return None;
                }
                TokenKind::RightParen if depth == 0 => {
                    return Some((tokens, name.span.to(token.span)));
                }
                TokenKind::RightParen => depth -= 1,
                TokenKind::LeftParen => depth += 1,
                kind if kind.is_word() && self.is_active(token.symbol) => {
                    token.flags |= Token::NO_EXPAND
                }
                _ => {}
            }
            let spacing = if token.is_spaced() {
                Token::SPACE_BEFORE
            } else {
                0
            };
            set_spacing(&mut token, spacing);
            tokens.push(token);
        }
    }

    fn is_active(&mut self, name: Symbol) -> bool {
        self.macros
            .find(name, &self.library)
            .is_some_and(|definition| definition.is_active.get())
    }

    fn put_back(&mut self, token: Token) {
        self.contexts.push(Context {
            tokens: vec![token].into_iter(),
            source: Source::PutBack,
        });
    }

    /// In `"%"PRId64`, g++ takes the suffix for the macro that it was before C++11.
    fn split_macro_suffix(&mut self, token: &mut Token) {
        let spelling = token.symbol.as_bytes();
        let (text, suffix) = spelling.split_at(
            spelling
                .iter()
                .rposition(|&byte| byte == b'"')
                .map_or(0, |quote| quote + 1),
        );
        let suffix = Symbol::intern_bytes(suffix);
        if self.is_defined(suffix) {
            if self.options.standard >= super::Standard::Cpp11 && !token.has(Token::FROM_MACRO) {
                let message = format!("since C++11, '{suffix}' here is a suffix and not the macro");
                let warning = Diagnostic::warning(token.span, "literal-suffix", message);
                self.report(warning.with_hint("put a space before it"));
            }
            token.symbol = Symbol::intern_bytes(text);
            self.put_back(Token::new(TokenKind::Identifier, suffix, token.span));
        }
    }

    /// Pushes the replacement of the macro that `name` names, unless it needs arguments and has none.
    fn replace(&mut self, name: &Token, definition: &Rc<Macro>) -> bool {
        let mut call = Call {
            definition,
            span: name.span,
            arguments: Vec::new(),
            omits_variable_arguments: false,
            expanded: Vec::new(),
        };
        if let Some(parameters) = &definition.parameters {
            let Some((tokens, span)) = self.parenthesized(name) else {
                return false;
            };
            call.span = span;
            match split_arguments(&tokens, parameters.len(), definition.is_variadic) {
                Ok(arguments) => call.arguments = arguments,
                Err(given) => {
                    self.report(wrong_argument_count(
                        definition,
                        parameters.len(),
                        given,
                        span,
                    ));
                    return true;
                }
            }
            call.omits_variable_arguments =
                tokens.is_empty() || call.arguments.len() < parameters.len();
            call.arguments.resize(parameters.len(), Vec::new());
            call.expanded.resize(parameters.len(), None);
        }
        let mut tokens = self.substitute(&definition.body, &mut call);
        if let Some(first) = tokens.first_mut() {
            set_spacing(first, 0);
        }
        definition.is_active.set(true);
        self.contexts.push(Context {
            tokens: tokens.into_iter(),
            source: Source::Macro(definition.clone()),
        });
        true
    }

    /// Puts the arguments into `body` and applies `#` and `##`.
    fn substitute(&mut self, mut body: &[Token], call: &mut Call) -> Vec<Token> {
        let mut result: Vec<Token> = Vec::with_capacity(body.len());
        // Where the left operand of a `##` would start. It is empty if nothing follows that position.
        let mut operand_start = 0;
        let mut spacing = 0;
        while !body.is_empty() && !self.is_aborted {
            let is_pasted = body[0].kind == TokenKind::HashHash && body.len() > 1;
            body = &body[usize::from(is_pasted)..];
            let (first, start) = (body[0], result.len());
            body = self.append_operand(body, is_pasted, call, &mut result);
            self.spend_tokens(result.len() - start + 1, call.span);
            spacing |= if is_pasted { 0 } else { first.flags };
            if let Some(token) = result.get_mut(start) {
                set_spacing(token, std::mem::take(&mut spacing));
            }
            let is_variadic = call.definition.is_variadic
                && call.definition.parameter(&first) == Some(call.arguments.len() - 1);
            if !is_pasted {
                operand_start = start;
            } else if is_variadic
                && operand_start < start
                && result[start - 1].kind == TokenKind::Comma
            {
                // In g++, `, ## __VA_ARGS__` pastes nothing, but drops the comma if there are no arguments.
                result.truncate(result.len() - usize::from(call.omits_variable_arguments));
            } else if operand_start < start && start < result.len() {
                let pasted = self.paste(result[start - 1], result[start], call.span);
                result.splice(start - 1..=start, pasted);
            }
        }
        result
    }

    /// Appends what the start of `body` stands for, and returns the rest of it.
    fn append_operand<'b>(
        &mut self,
        body: &'b [Token],
        is_pasted: bool,
        call: &mut Call,
        result: &mut Vec<Token>,
    ) -> &'b [Token] {
        let (token, rest) = (body[0], &body[1..]);
        if token.kind == TokenKind::Hash && call.definition.parameters.is_some() && !rest.is_empty()
        {
            let mut operand = Vec::new();
            let rest = self.append_operand(rest, true, call, &mut operand);
            let literal = self.made_spelling(print::stringize(&operand), call.span);
            result.push(Token::new(
                TokenKind::String,
                Symbol::intern_bytes(&literal),
                call.span,
            ));
            return rest;
        }
        if let Some((content, rest)) =
            optional_content(body).filter(|_| call.definition.is_variadic)
        {
            if !self
                .expanded_argument(call.arguments.len() - 1, call)
                .is_empty()
            {
                result.extend(self.substitute(content, call));
            }
            return rest;
        }
        match call.definition.parameter(&token) {
            Some(position)
                if is_pasted
                    || rest
                        .first()
                        .is_some_and(|next| next.kind == TokenKind::HashHash) =>
            {
                result.extend_from_slice(&call.arguments[position]);
            }
            Some(position) => result.extend_from_slice(self.expanded_argument(position, call)),
            None => result.push(Token {
                span: call.span,
                flags: token.flags | Token::FROM_MACRO,
                ..token
            }),
        }
        rest
    }

    fn expanded_argument<'c>(&mut self, position: usize, call: &'c mut Call) -> &'c [Token] {
        call.expanded[position]
            .get_or_insert_with(|| self.expand_all(&call.arguments[position], call.span))
    }

    /// Joins two tokens into one. It may take several here, since `>>` is two.
    fn paste(&mut self, left: Token, right: Token, span: Span) -> Vec<Token> {
        let text = self.made_spelling(
            [left.symbol.as_bytes(), right.symbol.as_bytes()].concat(),
            span,
        );
        let mut tokens = tokenize(&text, 0);
        tokens.pop();
        if !tokens
            .split_last()
            .is_some_and(|(_, others)| others.iter().all(Token::is_joined))
        {
            let message = format!(
                "pasting '{}' and '{}' does not make one token",
                left.symbol, right.symbol
            );
            self.report(Diagnostic::error(span, message));
            return vec![left, right];
        }
        tokens.iter_mut().for_each(|token| token.span = span);
        set_spacing(&mut tokens[0], left.flags);
        tokens.last_mut().expect("there is a token").flags |= right.flags & Token::JOINED;
        tokens
    }

    /// Accounts for a spelling that `#` or `##` made, since each use can double its length.
    fn made_spelling(&mut self, text: Vec<u8>, span: Span) -> Vec<u8> {
        if text.len() > TOKEN_LENGTH_LIMIT {
            self.abort(Diagnostic::error(
                span,
                format!(
                    "this macro makes a token longer than the limit of {TOKEN_LENGTH_LIMIT} bytes"
                ),
            ));
        }
        self.spend_tokens(text.len() / 8, span);
        text
    }
}

fn set_spacing(token: &mut Token, flags: u16) {
    token.flags = token.flags & !SPACING | flags & SPACING;
}

/// Splits `__VA_OPT__(content) rest` into its content and the rest. The content holds no other `__VA_OPT__`.
fn optional_content(body: &[Token]) -> Option<(&[Token], &[Token])> {
    if body[0].symbol != known::VA_OPT || body.get(1)?.kind != TokenKind::LeftParen {
        return None;
    }
    let mut depth = 0;
    let length = body[1..]
        .iter()
        .take_while(|token| token.symbol != known::VA_OPT)
        .position(|token| {
            depth += parenthesis_step(token);
            depth == 0
        })?;
    Some((&body[2..=length], &body[length + 2..]))
}

fn parenthesis_step(token: &Token) -> i32 {
    i32::from(token.kind == TokenKind::LeftParen) - i32::from(token.kind == TokenKind::RightParen)
}

/// Splits the tokens of a call at its commas. The error is the number of arguments, if that is wrong.
fn split_arguments(
    tokens: &[Token],
    wanted: usize,
    is_variadic: bool,
) -> Result<Vec<Vec<Token>>, usize> {
    let mut depth = 0;
    let pieces = tokens.splitn(if is_variadic { wanted } else { usize::MAX }, |token| {
        depth += parenthesis_step(token);
        depth == 0 && token.kind == TokenKind::Comma
    });
    let arguments: Vec<Vec<Token>> = pieces.map(Vec::from).collect();
    let may_differ =
        (is_variadic && arguments.len() + 1 == wanted) || (wanted == 0 && tokens.is_empty());
    if arguments.len() == wanted || may_differ {
        Ok(arguments)
    } else {
        Err(arguments.len())
    }
}

fn wrong_argument_count(
    definition: &Macro,
    parameter_count: usize,
    given: usize,
    span: Span,
) -> Diagnostic {
    let wanted = parameter_count - usize::from(definition.is_variadic);
    let (least, plural) = (
        if definition.is_variadic {
            "at least "
        } else {
            ""
        },
        if wanted == 1 { "" } else { "s" },
    );
    let message = format!(
        "the macro '{}' takes {least}{wanted} argument{plural}, not {given}",
        definition.name
    );
    let error = Diagnostic::error(span, message).with_note(definition.span, "it is defined here");
    if given > wanted && wanted > 0 {
        error.with_hint("only parentheses keep a comma inside one argument, not <> or {}")
    } else {
        error
    }
}

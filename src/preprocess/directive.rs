//! Reads tokens from the open files, obeying the directives among them.

use super::include::FileTokens;
use super::macros::Macro;
use super::print::Transition;
use super::{CHeaders, Preprocessor, end_of_input, module_line, output, print};
use crate::diagnostic::Diagnostic;
use crate::lex::{Token, TokenKind};
use crate::source::{LineDirective, Place, Span, Symbol, Treatment, known};

/// An `#if` that has not met its `#endif`.
pub struct Conditional {
    span: Span,
    /// Whether one of its groups has been kept, so that all later ones are skipped.
    is_decided: bool,
    has_else: bool,
}

impl Preprocessor<'_> {
    /// The next token of the files that is part of no directive and of no skipped group.
    #[inline]
    pub(super) fn next_from_files(&mut self) -> Token {
        while let Some(file) = self.files.open.last_mut().filter(|_| !self.is_aborted) {
            let token = file.tokens[file.position];
            match token.kind {
                TokenKind::Hash if token.has(Token::LINE_START) => {
                    self.directive();
                    self.start_passage();
                }
                TokenKind::Eof => {
                    self.close_file();
                    if self.files.open.is_empty() {
                        return token;
                    }
                    self.start_passage();
                }
                _ if file.gives_only_macros => {
                    file.position += 1;
                    file.skipped_braces += i32::from(token.kind == TokenKind::LeftBrace)
                        - i32::from(token.kind == TokenKind::RightBrace);
                }
                _ if !module_line::may_start(&token) => {
                    file.position += 1;
                    return token;
                }
                _ if self.module_directive() => {}
                _ => {
                    self.files
                        .open
                        .last_mut()
                        .expect("a file is being read")
                        .position += 1;
                    return token;
                }
            }
        }
        end_of_input(Span::NOWHERE)
    }

    fn close_file(&mut self) {
        let file = self.files.open.pop().expect("a file is being read");
        if matches!(file.tokens, FileTokens::User(_)) {
            self.keep_line_marker(Transition::Return);
        }
        let outer = file.outer_conditionals;
        if let Some(conditional) = self.conditionals.get(outer) {
            self.abort(Diagnostic::error(
                conditional.span,
                "this conditional has no #endif",
            ));
        }
    }

    fn directive(&mut self) {
        let file = self.files.open.last_mut().expect("a file is being read");
        let (tokens, start) = (file.tokens.clone(), file.position);
        file.position = line_end(&tokens, start);
        let [_, name, operand @ ..] = &tokens[start..file.position] else {
            return;
        };
        let span = name.span;
        if matches!(tokens, FileTokens::User(_)) && !file.is_system {
            check_spelling(name, operand)
                .into_iter()
                .for_each(|warning| self.report(warning));
        }
        let result = match name.symbol.as_str() {
            "define" => Macro::parse(operand, span).map(|definition| self.define(definition)),
            "undef" => {
                macro_name(operand, span).map(|name| self.macros.undefine(name, &self.library))
            }
            directive @ ("include" | "include_next") => {
                // Without a header's declarations, every later error would be noise.
                let result = self.include(operand, span, directive == "include_next");
                return result.unwrap_or_else(|error| self.abort(error));
            }
            "if" | "ifdef" | "ifndef" => {
                self.conditionals.push(Conditional {
                    span,
                    is_decided: false,
                    has_else: false,
                });
                self.group(name, operand)
            }
            "elif" | "elifdef" | "elifndef" | "else" => self.group(name, operand),
            "endif" => self.end_conditional(name),
            "line" => self.line(operand, span),
            _ if name.kind == TokenKind::Number => {
                // A line marker of `-E`, whose flag 3 stands for a system header.
                let is_system = operand.iter().any(|flag| flag.symbol.as_bytes() == b"3");
                self.sources.mark_system(span, is_system);
                self.line(&tokens[start + 1..start + 2 + operand.len()], span)
            }
            "error" => Err(Diagnostic::error(span, message("#error", operand))),
            "warning" => Err(Diagnostic::warning(
                span,
                "cpp",
                message("#warning", operand),
            )),
            "pragma" => self.pragma(operand),
            "ident" | "sccs" => Ok(()),
            "!" if start == 0 => Ok(()),
            _ => Err(unknown_directive(name)),
        };
        result.unwrap_or_else(|diagnostic| self.report(diagnostic));
    }

    /// Starts a group of the innermost conditional, and skips it unless it is the one to keep.
    fn group(&mut self, directive: &Token, operand: &[Token]) -> Result<(), Diagnostic> {
        let conditional = self.innermost_conditional(directive)?;
        let (name, was_decided) = (directive.symbol.as_str(), conditional.is_decided);
        let follows_else = std::mem::replace(&mut conditional.has_else, name == "else");
        let is_kept = match name {
            _ if follows_else => Err(Diagnostic::error(
                directive.span,
                format!("#{name} after #else"),
            )),
            _ if was_decided => Ok(false),
            "else" => Ok(true),
            "if" | "elif" => self.condition(operand, directive.span),
            _ => macro_name(operand, directive.span)
                .map(|macro_| self.is_defined(macro_) != name.ends_with("ndef")),
        };
        self.innermost_conditional(directive)?.is_decided |= is_kept != Ok(false);
        if is_kept != Ok(true) {
            let file = self.files.open.last_mut().expect("a file is being read");
            file.position = group_end(&file.tokens, file.position);
        }
        is_kept.map(drop)
    }

    fn end_conditional(&mut self, directive: &Token) -> Result<(), Diagnostic> {
        self.innermost_conditional(directive)?;
        self.conditionals.pop();
        Ok(())
    }

    fn innermost_conditional(&mut self, directive: &Token) -> Result<&mut Conditional, Diagnostic> {
        let outer = self
            .files
            .open
            .last()
            .map_or(0, |file| file.outer_conditionals);
        let error =
            || Diagnostic::error(directive.span, format!("#{} without #if", directive.symbol));
        self.conditionals[outer..].last_mut().ok_or_else(error)
    }

    fn define(&mut self, definition: Macro) {
        let earlier = self.macros.find(definition.name, &self.library);
        if let Some(earlier) =
            earlier.filter(|earlier| !earlier.span.is_library() && !earlier.is_same_as(&definition))
        {
            let warning = Diagnostic::warning(
                definition.span,
                "macro-redefined",
                format!("'{}' is redefined", definition.name),
            );
            self.report(warning.with_note(earlier.span, "the earlier definition is here"));
        }
        self.macros.define(definition, &self.library);
    }

    /// `#line` changes `__LINE__` and `__FILE__`. Diagnostics keep the true place, beside the true excerpt.
    fn line(&mut self, operand: &[Token], span: Span) -> Result<(), Diagnostic> {
        let operand = self.expand_all(operand, span);
        let number = operand
            .first()
            .and_then(|number| number.symbol.as_str().parse::<u32>().ok());
        let number = number.ok_or_else(|| Diagnostic::error(span, "#line needs a line number"))?;
        let file = self.files.open.last_mut().expect("a file is being read");
        file.line_shift = i64::from(number) - i64::from(self.sources.line(span)) - 1;
        if let Some(name) = operand.get(1).filter(|name| name.kind == TokenKind::String) {
            file.presumed_name = Some(name.symbol);
        }
        self.sources.line_directives.push(LineDirective {
            span,
            shift: file.line_shift,
            name: file
                .presumed_name
                .map(|name| name.as_str().trim_matches('"').to_string()),
        });
        self.keep_line_marker(Transition::Jump);
        Ok(())
    }

    /// Obeys a pragma. Like g++, it ignores those that it does not know.
    pub(super) fn pragma(&mut self, operand: &[Token]) -> Result<(), Diagnostic> {
        let words: Vec<&str> = operand.iter().map(|token| token.symbol.as_str()).collect();
        let quoted_name = |text: &str| Symbol::intern(text.trim_matches('"'));
        match words[..] {
            ["once"] => {
                self.mark_once();
                return self.require_header(operand[0].span);
            }
            ["GCC" | "clang", "system_header"] => self.mark_system_header(operand[0].span),
            ["minicpp", "c_headers_follow"] => self.c_headers = CHeaders::InText,
            ["GCC", "visibility", "push", "(", _, ")"] | ["GCC", "visibility", "pop"] => {
                self.output.keep_directive(message("#pragma", operand));
                self.output
                    .change_visibility(operand.get(4).map(|word| word.symbol));
            }
            ["pack", "(", ref arguments @ .., ")"] => {
                self.output.keep_directive(message("#pragma", operand));
                return self.output.pack(arguments, operand[0].span);
            }
            ["GCC" | "clang", "diagnostic", ref words @ ..] => {
                self.output.keep_directive(message("#pragma", operand));
                self.diagnostic_pragma(words, operand[0].span);
            }
            ["push_macro", "(", name, ")"] => self.macros.save(quoted_name(name), &self.library),
            ["pop_macro", "(", name, ")"] => self.macros.restore(quoted_name(name)),
            ["GCC", "error", text] => {
                return Err(Diagnostic::error(operand[1].span, text.trim_matches('"')));
            }
            ["GCC", "warning", text] => {
                return Err(Diagnostic::warning(
                    operand[1].span,
                    "cpp",
                    text.trim_matches('"'),
                ));
            }
            [first, ..] if !KNOWN_PRAGMAS.contains(&first) => {
                let message = format!("'#pragma {first}' is ignored");
                return Err(Diagnostic::warning(
                    operand[0].span,
                    "unknown-pragmas",
                    message,
                ));
            }
            _ => {}
        }
        Ok(())
    }

    /// Warns of a `#pragma once` in the source file that is being compiled.
    fn require_header(&self, pragma: Span) -> Result<(), Diagnostic> {
        let is_source = |extension: &std::ffi::OsStr| {
            ["cc", "cpp", "cxx"].iter().any(|&known| extension == known)
        };
        match &self.files.open[..] {
            [only] if only.path.extension().is_some_and(is_source) => {
                let warning = Diagnostic::warning(
                    pragma,
                    "pragma-once-outside-header",
                    "'#pragma once' does nothing in a source file",
                );
                Err(warning.with_hint("it belongs in the header"))
            }
            _ => Ok(()),
        }
    }

    /// Obeys `#pragma GCC diagnostic WORDS`.
    fn diagnostic_pragma(&mut self, words: &[&str], span: Span) {
        let including = self.files.open.iter().rev().skip(1);
        let includes = including.filter_map(|file| file.tokens.get(file.position.checked_sub(1)?));
        let place = Place {
            in_open_files: includes
                .map(|token| token.span.start)
                .chain([span.start])
                .collect(),
            last_offset: self.sources.end(),
        };
        let pragmas = &mut self.sources.warning_pragmas;
        let (treatment, flag) = match *words {
            ["push"] => return pragmas.push(),
            ["pop"] => return pragmas.pop(place),
            ["ignored", flag] => (Treatment::Ignored, flag),
            ["warning", flag] => (Treatment::Warning, flag),
            ["error", flag] => (Treatment::Error, flag),
            _ => return,
        };
        let name = flag.trim_matches(['"', '=']).trim_start_matches("-W");
        pragmas.set(place, Symbol::intern(name), treatment);
    }
}

/// The first words of the pragmas that g++ or clang knows.
const KNOWN_PRAGMAS: [&str; 7] = [
    "GCC",
    "STDC",
    "clang",
    "endregion",
    "message",
    "region",
    "weak",
];

/// The name that a directive such as `#define` or `#ifdef` is about.
pub fn macro_name(operand: &[Token], directive: Span) -> Result<Symbol, Diagnostic> {
    match operand.first() {
        Some(name) if name.kind.is_word() && name.symbol != known::DEFINED => Ok(name.symbol),
        Some(name) if name.kind == TokenKind::Invalid => Err(output::invalid_token(name)),
        Some(name) => Err(Diagnostic::error(
            name.span,
            format!("'{}' cannot be the name of a macro", name.symbol),
        )),
        None => Err(Diagnostic::error(
            directive.end_point(),
            "expected the name of a macro",
        )),
    }
}

/// The macro of an `#ifndef` that all of a file stands under.
pub fn include_guard(tokens: &[Token]) -> Option<Symbol> {
    let name = required_to_be_undefined(tokens)?;
    let end = group_end(tokens, 1);
    let is_endif = tokens
        .get(end + 1)
        .is_some_and(|token| token.symbol.as_bytes() == b"endif");
    (is_endif && tokens[line_end(tokens, end)].kind == TokenKind::Eof).then_some(name)
}

/// Whether `#ifndef NAME` and `#define NAME` guard some of a file's code. In g++'s `<cmath>`, directives precede them.
pub fn has_inner_guard(tokens: &[Token]) -> bool {
    let starts_code = |token: &Token| token.has(Token::LINE_START) && !is_directive(token);
    (0..tokens.len()).any(|start| {
        let rest = &tokens[start..];
        required_to_be_undefined(rest).is_some_and(|name| {
            let group = rest.get(line_end(rest, 0)..group_end(rest, 1)).unwrap_or_default();
            matches!(group, [hash, word, defined, ..]
                if is_directive(hash) && word.symbol.as_bytes() == b"define" && defined.symbol == name)
                && group.iter().any(starts_code)
        })
    })
}

/// The macro of the `#ifndef`, or of the `#if` to that effect, that the tokens start with.
fn required_to_be_undefined(tokens: &[Token]) -> Option<Symbol> {
    if !is_directive(&tokens[0]) {
        return None;
    }
    let line = tokens.get(1..line_end(tokens, 0))?;
    let words: Vec<_> = line.iter().map(|token| token.symbol.as_str()).collect();
    match words[..] {
        ["ifndef", name]
        | ["if", "!", "defined", name]
        | ["if", "!", "defined", "(", name, ")"] => Some(Symbol::intern(name)),
        _ => None,
    }
}

fn is_directive(token: &Token) -> bool {
    token.kind == TokenKind::Hash && token.has(Token::LINE_START)
}

/// The position of the first token of the line after the one that holds `position`, or that of `Eof`.
fn line_end(tokens: &[Token], position: usize) -> usize {
    (position + 1..tokens.len())
        .find(|&next| tokens[next].has(Token::LINE_START))
        .unwrap_or(position)
}

/// The position of the `#elif`, `#else` or `#endif` that ends the group holding `start`, or that of `Eof`.
fn group_end(tokens: &[Token], start: usize) -> usize {
    let mut depth = 0;
    for position in (start..tokens.len()).filter(|&position| is_directive(&tokens[position])) {
        match tokens[position + 1].symbol.as_bytes() {
            _ if tokens[position + 1].has(Token::LINE_START) => {}
            b"if" | b"ifdef" | b"ifndef" => depth += 1,
            b"elif" | b"elifdef" | b"elifndef" | b"else" | b"endif" if depth == 0 => {
                return position;
            }
            b"endif" => depth -= 1,
            _ => {}
        }
    }
    tokens.len() - 1
}

fn message(directive: &str, operand: &[Token]) -> String {
    format!(
        "{directive} {}",
        String::from_utf8_lossy(&print::spell(operand))
    )
}

fn unknown_directive(name: &Token) -> Diagnostic {
    let error = Diagnostic::error(name.span, format!("unknown directive '#{}'", name.symbol));
    let written = name.symbol.as_str().to_lowercase();
    let directives = [
        "include", "define", "undef", "ifdef", "ifndef", "elif", "else", "endif", "pragma", "error",
    ];
    match directives
        .iter()
        .map(|directive| (strsim::osa_distance(directive, &written), directive))
        .min()
    {
        Some((0..=2, directive)) => error.with_hint(format!("did you mean '#{directive}'?")),
        _ => error,
    }
}

/// What g++ takes in a directive, and the standard does not.
fn check_spelling(name: &Token, operand: &[Token]) -> Option<Diagnostic> {
    let extension = |what| {
        Diagnostic::warning(
            name.span,
            "pedantic",
            format!("{what} is GNU C++, and not standard"),
        )
    };
    match (name.symbol.as_str(), operand) {
        ("else" | "endif", [extra, ..]) => Some(ignored_tokens("endif-labels", name, extra)),
        ("ifdef" | "ifndef" | "undef", [_, extra, ..]) => {
            Some(ignored_tokens("extra-tokens", name, extra))
        }
        ("include", [.., last, extra])
            if extra.kind == TokenKind::Semicolon && !last.kind.is_word() =>
        {
            Some(ignored_tokens("extra-tokens", name, extra))
        }
        ("define", [defined, first, ..])
            if first.kind != TokenKind::LeftParen && !first.is_spaced() =>
        {
            let message = format!(
                "this is not part of the name '{}', but of its text",
                defined.symbol
            );
            let hint = "a macro's name is one word, with a space after it, and no '='";
            Some(Diagnostic::warning(first.span, "c99-extensions", message).with_hint(hint))
        }
        ("include_next", _) => Some(extension("'#include_next'")),
        ("define", [_, open, rest @ ..])
            if open.kind == TokenKind::LeftParen && !open.is_spaced() =>
        {
            let parameters = rest
                .split(|token| token.kind == TokenKind::RightParen)
                .next()?;
            matches!(parameters, [.., last, dots] if last.kind.is_word() && dots.kind == TokenKind::Ellipsis)
                .then(|| extension("a name before a macro's '...'").with_hint("write '...' and '__VA_ARGS__'"))
        }
        _ => None,
    }
}

fn ignored_tokens(flag: &'static str, directive: &Token, first: &Token) -> Diagnostic {
    let hint = match first.kind {
        TokenKind::If => "'#elif' was probably meant",
        TokenKind::Semicolon => "a directive ends with its line, and needs no ';'",
        TokenKind::Dot => "a macro's name cannot have a '.'; use '_'",
        _ => "remove it, or put '//' before it",
    };
    let message = format!("'#{}' ignores the rest of its line", directive.symbol);
    Diagnostic::warning(first.span, flag, message).with_hint(hint)
}

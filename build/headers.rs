//! Lexes `runtime/include` and writes the index that `library` reads.
//!
//! A fault in a header is a Cargo warning, and the faulty part is left out of the index.

use std::ops::{Index, Range};
use std::path::Path;

use rustc_hash::FxHashMap;

use crate::conditionals::Conditionals;
use crate::lex::boundary::declaration_end;
use crate::lex::{Token, TokenKind, tokenize};
use crate::names::{declared_names, is_deduction_guide};
use crate::records::*;
use crate::source::{Interner, Span, Symbol, known};
use crate::{files_under, write_table};

const FOLDER: &str = "runtime/include";

/// The tokens of all declarations, indexed as the compiler indexes them.
#[derive(Default)]
pub struct Tokens(Vec<Token>);

impl Index<u32> for Tokens {
    type Output = Token;

    fn index(&self, index: u32) -> &Token {
        &self.0[(index as usize).min(self.0.len() - 1)]
    }
}

#[derive(Default)]
struct Indexer {
    header_names: Vec<String>,
    text: Vec<u8>,
    tokens: Tokens,
    /// For each of `tokens`, the editions in which it is not skipped.
    editions: Vec<Editions>,
    directive_tokens: Vec<Token>,
    headers: Vec<Header>,
    includes: Vec<HeaderId>,
    namespaces: Vec<Namespace>,
    items: Vec<Item>,
    items_by_name: FxHashMap<Symbol, Vec<ItemId>>,
    macros_by_name: FxHashMap<Symbol, Vec<MacroDefinition>>,
    /// Where the header being indexed starts in `text`.
    header_start: usize,
}

pub fn index() {
    let files = files_under(Path::new(FOLDER));
    let name_of = |file: &Path| {
        file.strip_prefix(FOLDER)
            .expect("the file is in that folder")
            .display()
            .to_string()
    };
    let mut indexer = Indexer {
        header_names: files.iter().map(|file| name_of(file)).collect(),
        ..Indexer::default()
    };
    indexer
        .namespaces
        .push(new_namespace(known::EMPTY, NamespaceId::GLOBAL));
    for file in &files {
        indexer.add_header(&std::fs::read(file).expect("a readable header"));
    }
    indexer.sort_items();
    indexer.write();
}

impl Indexer {
    fn current_header(&self) -> HeaderId {
        HeaderId(self.headers.len() as u32)
    }

    fn add_header(&mut self, text: &[u8]) {
        self.header_start = self.text.len();
        let start = Span::LIBRARY_START + self.header_start as u32;
        self.text.extend_from_slice(text);
        self.text.push(b'\n');
        let mut tokens = tokenize(text, start);
        let eof = tokens.pop().expect("tokens end with Eof");
        let mut lines: Vec<&[Token]> = tokens
            .chunk_by(|_, next| !next.has(Token::LINE_START))
            .collect();
        let is_guarded = remove_guard(&mut lines);

        let (first_token, first_include) = (self.tokens.0.len(), self.includes.len());
        let replayed = self.sort_lines(&lines);
        let directives = match replayed.is_empty() {
            true => Rows::default(),
            false => append(
                &mut self.directive_tokens,
                &[&replayed[..], &[eof]].concat(),
            ),
        };
        if !self.match_brackets(first_token) {
            self.tokens.0.truncate(first_token);
        }
        let declarations = first_token as u32..self.tokens.0.len() as u32;
        self.tokens.0.push(eof);
        self.editions.resize(self.tokens.0.len(), Editions::ALL);
        self.add_items(declarations, NamespaceId::GLOBAL, false);
        self.headers.push(Header {
            name: Symbol::intern(&self.header_names[self.headers.len()]),
            span: Span::new(start, start + text.len() as u32),
            includes: Rows {
                start: first_include as u32,
                end: self.includes.len() as u32,
            },
            directives,
            is_guarded,
            padding: [0; 3],
        });
    }

    /// Records a header's declaration tokens, includes and macros, and returns the directives that must be replayed.
    fn sort_lines(&mut self, lines: &[&[Token]]) -> Vec<Token> {
        let is_undefined = |name| {
            lines
                .iter()
                .any(|line| directive(line) == Some("undef") && line[2].symbol == name)
        };
        let mut conditionals = Conditionals::default();
        for &line in lines {
            let is_plain = !conditionals.is_open();
            match directive(line) {
                None => self.add_tokens(line, conditionals.editions()),
                Some("include") if is_plain => self.add_include(line),
                Some("define")
                    if let Some(editions) = conditionals.editions()
                        && !is_undefined(line[2].symbol) =>
                {
                    self.add_macro(line, editions)
                }
                Some(name) => conditionals.read(name, line),
            }
        }
        conditionals.replayed
    }

    fn add_tokens(&mut self, line: &[Token], editions: Option<Editions>) {
        let Some(editions) = editions else {
            let message = "a library declaration can stand only under #if __cplusplus >= N, or < N";
            return self.complain(line[0].span, message);
        };
        self.tokens.0.extend_from_slice(line);
        self.editions.resize(self.tokens.0.len(), editions);
    }

    fn add_macro(&mut self, line: &[Token], editions: Editions) {
        let definition = MacroDefinition {
            header: self.current_header(),
            tokens: append(&mut self.directive_tokens, &line[2..]),
            editions,
            padding: [0; 3],
        };
        self.macros_by_name
            .entry(line[2].symbol)
            .or_default()
            .push(definition);
    }

    fn add_include(&mut self, line: &[Token]) {
        let written: String = line[2..]
            .iter()
            .map(|token| token.symbol.as_str())
            .collect();
        match self
            .header_names
            .iter()
            .position(|name| name == written.trim_matches(['<', '>', '"']))
        {
            Some(position) => self.includes.push(HeaderId(position as u32)),
            None => self.complain(line[0].span, &format!("there is no header {written}")),
        }
    }

    fn match_brackets(&mut self, first: usize) -> bool {
        let mut open = Vec::new();
        for index in first..self.tokens.0.len() {
            let token = self.tokens.0[index];
            if token.kind.is_opening_bracket() {
                open.push(index);
            } else if token.kind.is_closing_bracket() || token.kind == TokenKind::Invalid {
                let Some(mate) = open
                    .pop()
                    .filter(|&mate| self.tokens.0[mate].kind.closer() == Some(token.kind))
                else {
                    self.complain(token.span, &format!("unexpected '{}'", token.symbol));
                    return false;
                };
                self.tokens.0[mate].mate = index as u32;
                self.tokens.0[index].mate = mate as u32;
            }
        }
        open.iter().for_each(|&index| {
            self.complain(self.tokens.0[index].span, "this bracket is never closed")
        });
        open.is_empty()
    }

    fn add_items(&mut self, range: Range<u32>, namespace: NamespaceId, is_extern_c: bool) {
        use TokenKind::*;
        let mut start = range.start;
        while start < range.end {
            let end = declaration_end(&self.tokens, start);
            let last = self.tokens[end - 1];
            match (
                self.tokens[start].kind,
                self.tokens[start + 1].kind,
                self.tokens[start + 2].kind,
            ) {
                (Namespace, ..) | (Inline, Namespace, _) if last.kind == RightBrace => {
                    let inner = self.open_namespaces(start..last.mate, namespace);
                    self.add_items(last.mate + 1..end - 1, inner, is_extern_c);
                }
                (Extern, String, LeftBrace) => {
                    let is_extern_c = self.tokens[start + 1].symbol.as_str() == "\"C\"";
                    self.add_items(last.mate + 1..end - 1, namespace, is_extern_c);
                }
                (Using, Namespace, _) => {
                    self.complain(last.span, "the library cannot have a using-directive here")
                }
                (Semicolon | StaticAssert, ..) => {}
                _ => self.add_item(Rows { start, end }, namespace, is_extern_c),
            }
            start = end;
        }
    }

    fn add_item(&mut self, tokens: Rows, namespace: NamespaceId, is_extern_c: bool) {
        let is_namespace = |name| {
            self.namespaces
                .iter()
                .any(|namespace| namespace.name == name)
        };
        let mut names = declared_names(&self.tokens, tokens.range(), &is_namespace);
        if names.is_empty() {
            self.complain(
                self.tokens[tokens.start].span,
                "cannot tell what this declares",
            );
        }
        let editions = self.editions[tokens.start as usize];
        if tokens
            .of(&self.editions)
            .iter()
            .any(|&other| other != editions)
        {
            let message = "#if cannot stand inside a library declaration";
            self.complain(self.tokens[tokens.start].span, message);
        }
        names.dedup();
        for name in names {
            self.items_by_name
                .entry(name)
                .or_default()
                .push(ItemId(self.items.len() as u32));
        }
        self.items.push(Item {
            header: self.current_header(),
            namespace,
            tokens,
            is_extern_c,
            is_guide: is_deduction_guide(&self.tokens, tokens.range()),
            editions,
            padding: [0; 1],
        });
    }

    /// Finds or adds the namespaces that a head such as `namespace a::b` names, and returns the innermost.
    fn open_namespaces(&mut self, head: Range<u32>, mut parent: NamespaceId) -> NamespaceId {
        let header = self.current_header();
        let mut is_inline = false;
        for index in head {
            let Token {
                kind, symbol: name, ..
            } = self.tokens[index];
            is_inline |= kind == TokenKind::Inline;
            if kind == TokenKind::Identifier {
                let existing = self
                    .namespaces
                    .iter()
                    .position(|other| other.name == name && other.parent == parent);
                let position = existing.unwrap_or(self.namespaces.len());
                if existing.is_none() {
                    self.namespaces.push(new_namespace(name, parent));
                }
                self.namespaces[position].is_inline |= std::mem::take(&mut is_inline);
                self.namespaces[position].headers.insert(header);
                parent = NamespaceId(position as u32);
            }
        }
        parent
    }

    fn complain(&self, span: Span, message: &str) {
        let before = &self.text[self.header_start..(span.start - Span::LIBRARY_START) as usize];
        let line = before.split(|&byte| byte == b'\n').count();
        println!(
            "cargo::warning={FOLDER}/{}:{line}: {message}",
            self.header_names[self.headers.len()]
        );
    }

    /// Puts the items of each name after those of the headers that their own header includes.
    fn sort_items(&mut self) {
        let (mut seen, mut order) = (vec![false; self.headers.len()], Vec::new());
        (0..self.headers.len())
            .for_each(|header| self.visit_includes(header, &mut seen, &mut order));
        for items in self.items_by_name.values_mut() {
            items.sort_by_key(|item| {
                order
                    .iter()
                    .position(|&header| header == self.items[item.0 as usize].header)
            });
        }
    }

    fn visit_includes(&self, header: usize, seen: &mut [bool], order: &mut Vec<HeaderId>) {
        if !std::mem::replace(&mut seen[header], true) {
            for included in self.headers[header].includes.of(&self.includes) {
                self.visit_includes(included.0 as usize, seen, order);
            }
            order.push(HeaderId(header as u32));
        }
    }

    fn write(&self) {
        let (mut items, mut macros) = (Vec::new(), Vec::new());
        let entry = |name| Entry {
            items: append(
                &mut items,
                self.items_by_name.get(&name).map_or(&[], Vec::as_slice),
            ),
            macros: append(
                &mut macros,
                self.macros_by_name.get(&name).map_or(&[], Vec::as_slice),
            ),
        };
        let symbol_count = Interner::lock().count();
        let entries: Vec<Entry> = (0..symbol_count)
            .map(Symbol::from_index)
            .map(entry)
            .collect();
        write_table("library_text.bin", &self.text);
        write_table("library_tokens.bin", &self.tokens.0);
        write_table("library_directive_tokens.bin", &self.directive_tokens);
        write_table("library_headers.bin", &self.headers);
        write_table("library_includes.bin", &self.includes);
        write_table("library_namespaces.bin", &self.namespaces);
        write_table("library_items.bin", &self.items);
        write_table("library_entries.bin", &entries);
        write_table("library_items_by_name.bin", &items);
        write_table("library_macros_by_name.bin", &macros);
    }
}

fn new_namespace(name: Symbol, parent: NamespaceId) -> Namespace {
    Namespace {
        name,
        parent,
        headers: HeaderSet::default(),
        is_inline: false,
        padding: [0; 3],
    }
}

/// The name of the directive on a line, if it holds one.
fn directive(line: &[Token]) -> Option<&'static str> {
    (line[0].kind == TokenKind::Hash).then(|| line.get(1).map_or("", |name| name.symbol.as_str()))
}

/// Removes `#pragma once`, which is how a library header guards itself, and tells whether it was there.
fn remove_guard(lines: &mut Vec<&[Token]>) -> bool {
    let count = lines.len();
    lines.retain(|line| directive(line) != Some("pragma") || line[2].symbol.as_str() != "once");
    lines.len() < count
}

fn append<T: Copy>(table: &mut Vec<T>, rows: &[T]) -> Rows {
    table.extend_from_slice(rows);
    Rows {
        start: (table.len() - rows.len()) as u32,
        end: table.len() as u32,
    }
}

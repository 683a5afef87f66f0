//! Prints a syntax tree for `minicpp emit ast`.
//!
//! Each declaration and statement has a line, with its parts indented below it. Types are in words, and expressions
//! in prefix form: `(+ a (* b c))`. A part that nothing has needed yet is shown as its tokens, between backquotes.

mod declaration;
mod expression;
mod statement;

use std::fmt::Write;

use super::ast::*;
use super::{Names, Parse, Parser};
use crate::diagnostic::Diagnostic;
use crate::lex::Token;

/// The text of the declarations, as far as they have been parsed.
pub fn print_declarations<'a>(parser: Parser<'a>, declarations: &Declarations<'a>) -> String {
    let mut printer = Printer {
        parser,
        names: None,
        errors: Vec::new(),
        text: String::new(),
        indentation: 0,
    };
    printer.declarations(declarations);
    format!("{}\n", printer.text.trim_start())
}

pub(super) struct Printer<'a, 'n> {
    pub parser: Parser<'a>,
    /// With these, what is still deferred is parsed on the way.
    pub names: Option<&'n mut dyn Names<'a>>,
    pub errors: Vec<Diagnostic>,
    pub text: String,
    pub indentation: usize,
}

impl<'a> Printer<'a, '_> {
    fn put(&mut self, text: impl std::fmt::Display) {
        write!(self.text, "{text}").expect("a string takes any text");
    }

    fn put_if(&mut self, condition: bool, text: &str) {
        if condition {
            self.put(text);
        }
    }

    fn line(&mut self, text: impl std::fmt::Display) {
        let width = self.indentation * 2;
        self.put(format_args!("\n{:width$}{text}", ""));
    }

    fn indented(&mut self, parts: impl FnOnce(&mut Self)) {
        self.indentation += 1;
        parts(self);
        self.indentation -= 1;
    }

    fn separated<T>(&mut self, items: &[T], separator: &str, mut print: impl FnMut(&mut Self, &T)) {
        for (index, item) in items.iter().enumerate() {
            self.put_if(index > 0, separator);
            print(self, item);
        }
    }

    fn tree<T: Parse<'a> + ?Sized>(&mut self, part: &Deferred<'a, T>) -> Option<&'a T> {
        match self.names.as_deref_mut() {
            Some(names) => self
                .parser
                .parse(part, names)
                .map_err(|error| self.errors.push(*error))
                .ok(),
            None => part.parsed.get().copied(),
        }
    }

    fn deferred<T: Parse<'a> + ?Sized>(
        &mut self,
        part: &Deferred<'a, T>,
        print: impl FnOnce(&mut Self, &'a T),
    ) {
        match self.tree(part) {
            Some(tree) => print(self, tree),
            None => self.tokens(part.tokens),
        }
    }

    /// Like `deferred`, for a part that starts a line of its own.
    fn deferred_lines<T: Parse<'a> + ?Sized>(
        &mut self,
        part: &Deferred<'a, T>,
        print: impl FnOnce(&mut Self, &'a T),
    ) {
        match self.tree(part) {
            Some(tree) => print(self, tree),
            None => {
                self.line("unparsed ");
                self.tokens(part.tokens);
            }
        }
    }

    fn tokens(&mut self, range: TokenRange) {
        self.put('`');
        for at in range.start..range.end {
            let token = self.parser.tokens[at];
            self.put_if(
                at > range.start && token.has(Token::SPACE_BEFORE | Token::LINE_START),
                " ",
            );
            self.put(token.symbol);
        }
        self.put('`');
    }

    fn name(&mut self, name: &Name<'a>) {
        self.put_if(name.is_global, "::");
        for qualifier in name.qualifiers {
            self.name_part(qualifier);
            self.put("::");
        }
        self.name_part(&name.last);
    }

    fn name_part(&mut self, part: &NamePart<'a>) {
        match part.identifier {
            Identifier::Simple(symbol) | Identifier::Operator(symbol) => self.put(symbol),
            Identifier::Destructor(class) => self.put(format_args!("~{class}")),
            Identifier::Conversion(ty) => {
                self.put("operator ");
                self.bracketed_type(ty);
            }
            Identifier::Decltype(operand) => {
                self.put("decltype(");
                self.deferred(operand, Self::expression);
                self.put(')');
            }
        }
        if let Some(arguments) = part.arguments {
            self.put('<');
            self.separated(arguments, ", ", Self::template_argument);
            self.put('>');
        }
    }

    fn template_argument(&mut self, argument: &TemplateArgument<'a>) {
        match *argument {
            TemplateArgument::Type(ty) => self.bracketed_type(ty),
            TemplateArgument::Expression(expression) => self.expression(expression),
        }
    }

    /// Brackets tell a type from an expression where either could stand.
    fn bracketed_type(&mut self, ty: &TypeId<'a>) {
        self.put('[');
        self.type_id(ty);
        self.put(']');
    }

    fn type_or_expression(&mut self, operand: TypeOrExpression<'a>) {
        match operand {
            TypeOrExpression::Type(ty) => self.bracketed_type(ty),
            TypeOrExpression::Expression(expression) => self.expression(expression),
        }
    }
}

/// The name of an enumeration's variant in lower-case words: `UnsignedLong` is "unsigned long".
fn words(variant: impl std::fmt::Debug) -> String {
    let mut text = String::new();
    for letter in format!("{variant:?}").chars() {
        if letter.is_uppercase() && text.ends_with(char::is_alphanumeric) {
            text.push(' ');
        }
        text.push(letter.to_ascii_lowercase());
    }
    text
}

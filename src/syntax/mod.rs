//! Turns tokens into a syntax tree. It knows no types: it asks what a name is through [`Names`].
//!
//! Sema asks for one [`Deferred`] part at a time. `split` cuts a block or class into such parts by its tokens alone.
//! For each, `annotate` folds the tokens into terminals that leave nothing ambiguous, and the LR(1) grammar in
//! `grammar/cpp.lalrpop` builds the tree from those.

mod abbreviation;
mod actions;
mod annotate;
pub mod ast;
mod error;
mod operator;
mod print;
mod specifiers;
mod split;
mod terminal;
#[cfg(test)]
mod tests;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, clippy::pedantic, unused_imports)]
    grammar,
    "/cpp.rs"
);

use std::cell::OnceCell;

use bumpalo::Bump;

use crate::diagnostic::Diagnostic;
use crate::lex::TokenKind;
use crate::preprocess::Tokens;
use crate::source::Symbol;
pub use abbreviation::invented_name;
use annotate::Annotator;
use ast::*;
pub use print::print_declarations;
pub use specifiers::is_type_keyword;
use terminal::{Goal, Tree};

/// How deep brackets, template arguments and statements may nest.
pub const NESTING_LIMIT: u32 = 256;
/// How many operators one expression may chain, and how many branches one `if`. Later passes recurse once for each.
pub const OPERATOR_LIMIT: u32 = 10_000;

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// What lookup finds for a name, as far as parsing depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Type,
    TypeTemplate,
    /// An overload set with at least one template.
    FunctionTemplate,
    VariableTemplate,
    Concept,
    Namespace,
    Function,
    Value,
    /// A member of a type that depends on a template parameter. It is a value unless a keyword says otherwise.
    Dependent,
    Undeclared,
}

/// The parser's questions to sema.
pub trait Names<'a> {
    /// What `name` is in the current scope; the arguments of `name.last` are ignored.
    fn classify(&mut self, name: &Name<'a>) -> NameKind;
    /// What `name` is after `object.` or `object->`.
    fn classify_member(
        &mut self,
        object: &'a Expression<'a>,
        is_arrow: bool,
        name: &Name<'a>,
    ) -> NameKind;
    /// The name of the class whose members are being declared, for recognising constructors.
    fn current_class(&self) -> Option<Symbol>;
}

#[derive(Clone, Copy)]
pub struct Parser<'a> {
    pub tokens: &'a Tokens,
    pub arena: &'a Bump,
}

impl<'a> Parser<'a> {
    /// The tree of a deferred part, which is parsed on the first call. `names` may call this again for other parts.
    pub fn parse<T: Parse<'a> + ?Sized>(
        self,
        deferred: &Deferred<'a, T>,
        names: &mut dyn Names<'a>,
    ) -> Result<&'a T> {
        if let Some(tree) = deferred.parsed.get() {
            return Ok(tree);
        }
        let tree = T::parse(self, deferred.tokens, names)?;
        Ok(deferred.parsed.get_or_init(|| tree))
    }

    pub fn defer<T: ?Sized>(self, tokens: TokenRange) -> &'a Deferred<'a, T> {
        self.keep(Deferred {
            tokens,
            parsed: OnceCell::new(),
        })
    }

    fn defer_each<T>(self, ranges: &[TokenRange]) -> &'a [Deferred<'a, T>] {
        self.arena
            .alloc_slice_fill_iter(ranges.iter().map(|&tokens| Deferred {
                tokens,
                parsed: OnceCell::new(),
            }))
    }

    fn kind(self, at: u32) -> TokenKind {
        self.tokens[at].kind
    }
}

/// A part of the tree that can be [`Deferred`].
pub trait Parse<'a> {
    fn parse(parser: Parser<'a>, tokens: TokenRange, names: &mut dyn Names<'a>)
    -> Result<&'a Self>;
}

macro_rules! parse_with_grammar {
    ($($goal:ident => $tree:ty,)*) => {$(
        impl<'a> Parse<'a> for $tree {
            fn parse(parser: Parser<'a>, tokens: TokenRange, names: &mut dyn Names<'a>) -> Result<&'a Self> {
                match Annotator::new(parser, tokens, names).parse(Goal::$goal)? {
                    Tree::$goal(tree) => Ok(tree),
                    _ => unreachable!("each goal has its own kind of tree"),
                }
            }
        }
    )*};
}

parse_with_grammar! {
    Declaration => Declaration<'a>,
    TemplateParameter => TemplateParameter<'a>,
    Bases => [BaseSpecifier<'a>],
    Parameters => Parameters<'a>,
    Type => TypeId<'a>,
    FunctionBody => FunctionBody<'a>,
    Statement => Statement<'a>,
    Condition => Condition<'a>,
    Expression => Expression<'a>,
    Arguments => [&'a Expression<'a>], Requirement => Requirement<'a>,
}

impl<'a> Parse<'a> for TemplateArgument<'a> {
    fn parse(
        parser: Parser<'a>,
        tokens: TokenRange,
        names: &mut dyn Names<'a>,
    ) -> Result<&'a Self> {
        Ok(parser.keep(Annotator::new(parser, tokens, names).default_template_argument()?))
    }
}

impl<'a> Parse<'a> for [Deferred<'a, Statement<'a>>] {
    fn parse(parser: Parser<'a>, tokens: TokenRange, _: &mut dyn Names<'a>) -> Result<&'a Self> {
        Ok(parser.defer_each(&split::statements(parser.tokens, tokens)?))
    }
}

impl<'a> Parse<'a> for [Deferred<'a, Declaration<'a>>] {
    fn parse(parser: Parser<'a>, tokens: TokenRange, _: &mut dyn Names<'a>) -> Result<&'a Self> {
        Ok(parser.defer_each(&split::declarations(parser.tokens, tokens)?))
    }
}

impl<'a> Parse<'a> for [Deferred<'a, Requirement<'a>>] {
    fn parse(parser: Parser<'a>, tokens: TokenRange, _: &mut dyn Names<'a>) -> Result<&'a Self> {
        Ok(parser.defer_each(&split::requirements(parser.tokens, tokens)?))
    }
}

//! Semantic analysis: turns declarations into the [`Model`], and checks every rule of the language on the way.
//!
//! Sema drives the parser. It asks for one declaration or statement at a time, answers the parser's questions about
//! names with its one real lookup, and checks the tree before it asks for the next.
//!
//! A template is instantiated by walking its syntax again in a scope that binds its parameters, so there is no
//! substitution routine: a substitution failure is just an [`Error`] that the caller drops.

#[macro_use]
mod error;

mod assembly;
mod bodies;
mod body;
mod completeness;
pub mod constant;
mod constraint;
mod context;
mod coroutine;
mod declaration;
mod dependence;
mod edition;
mod expression;
mod extension;
mod hints;
mod initialize;
mod instantiation;
mod jumps;
mod labels;
mod list;
mod literal;
mod module;
mod name;
mod numbering;
mod on_demand;
mod options;
mod overload;
mod range_for;
mod report;
mod statement;
mod template;
mod type_attributes;
mod types;
mod warnings;
mod worklist;

use bumpalo::Bump;
use rustc_hash::FxHashMap;

use self::bodies::Bodies;
use self::constraint::Satisfactions;
use self::context::Context;
use self::declaration::{ClassInfo, EnumInfo, FunctionInfo, StructuredBinding};
use self::dependence::Definitions;
use self::error::Result;
use self::expression::{Closures, PendingValues};
use self::instantiation::Instantiations;
use self::module::Modules;
use self::name::{ScopeId, Scopes};
use self::numbering::Numbering;
use self::on_demand::LoadedLibrary;
pub use self::options::{Options, Restrictions};
use self::report::Reporter;
use self::template::{Expansion, Templates};
use self::worklist::Worklist;
use crate::abi::Abi;
use crate::model::{ClassId, EnumId, FunctionId, Model, Table, Type, VariableId};
use crate::preprocess::Tokens;
use crate::source::{SourceMap, Span};
use crate::syntax::{self, Parser, ast};

/// The checker of one translation unit. Its methods hold the language's rules; each of its parts guards one kind of state.
pub struct Sema<'a> {
    pub model: Model<'a>,
    pub abi: Abi,
    pub reporter: Reporter,
    options: Options,
    parser: Parser<'a>,
    tokens: &'a Tokens,
    sources: &'a SourceMap,
    arena: &'a Bump,

    // What is declared, beyond what the model holds.
    scopes: Scopes<'a>,
    modules: Modules<'a>,
    library: LoadedLibrary<'a>,
    classes: Table<ClassId, ClassInfo<'a>>,
    enums: Table<EnumId, EnumInfo>,
    functions: Table<FunctionId, FunctionInfo<'a>>,
    deprecations: warnings::Deprecations<'a>,
    bindings: FxHashMap<VariableId, StructuredBinding>,
    closures: Closures<'a>,
    templates: Templates<'a>,
    definitions: Definitions<'a>,
    satisfactions: Satisfactions<'a>,
    numbering: Numbering,

    // Where the analysis stands.
    context: Context,
    expansion: Option<Expansion>,
    instantiations: Instantiations,
    bodies: Bodies<'a>,
    pending: PendingValues<'a>,
    worklist: Worklist<'a>,
}

impl<'a> Sema<'a> {
    pub fn new(
        tokens: &'a Tokens,
        sources: &'a SourceMap,
        arena: &'a Bump,
        options: Options,
    ) -> Self {
        Self {
            model: Model::new(arena),
            abi: if options.is_microsoft {
                Abi::for_microsoft()
            } else {
                Abi::default()
            },
            reporter: Reporter::default(),
            options,
            parser: Parser { tokens, arena },
            tokens,
            sources,
            arena,
            scopes: Scopes::default(),
            modules: Modules::new(tokens, options.defines_imports),
            library: LoadedLibrary::default(),
            classes: Table::default(),
            enums: Table::default(),
            functions: Table::default(),
            deprecations: warnings::Deprecations::default(),
            bindings: FxHashMap::default(),
            closures: Closures::default(),
            templates: Templates::default(),
            definitions: Definitions::default(),
            satisfactions: Satisfactions::default(),
            numbering: Numbering::default(),
            context: Context::new(ScopeId::GLOBAL, None),
            expansion: None,
            instantiations: Instantiations::default(),
            bodies: Bodies::default(),
            pending: PendingValues::default(),
            worklist: Worklist::default(),
        }
    }

    /// Checks all of the user's code, and then whatever it uses of templates and the library.
    /// Returns the file's syntax, as far as it was parsed.
    pub fn check_translation_unit(&mut self) -> &'a ast::Declarations<'a> {
        let range = self.tokens.user_range();
        let file = self.parser.defer(ast::TokenRange {
            start: range.start,
            end: range.end,
        });
        self.open_library();
        self.declare_all(file);
        if self.options.declarations_only {
            return file;
        }
        self.drain_queue();

        self.give_warnings();
        self.reporter.sort();
        file
    }

    fn parse<T: syntax::Parse<'a> + ?Sized>(
        &mut self,
        deferred: &ast::Deferred<'a, T>,
    ) -> Result<&'a T> {
        match deferred.parsed.get() {
            Some(parsed) => Ok(parsed),
            None => Ok(self.parser.parse(deferred, self)?),
        }
    }

    fn span_of(&self, tokens: ast::TokenRange) -> Span {
        let last = tokens.end.saturating_sub(1).max(tokens.start);
        self.tokens
            .get(tokens.start)
            .span
            .to(self.tokens.get(last).span)
    }

    fn slice<T: Copy>(&self, items: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(items)
    }

    fn show(&self, ty: Type) -> String {
        self.model.type_name(ty)
    }
}

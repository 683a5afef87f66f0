//! Semantic analysis: turns declarations into the [`Model`], and checks every rule of the language on the way.
//!
//! Sema drives the parser. It asks for one declaration or statement at a time, answers the parser's questions about
//! names with its one real lookup, and checks the tree before it asks for the next.
//!
//! A template is instantiated by walking its syntax again in a scope that binds its parameters, so there is no
//! substitution routine: a substitution failure is just an [`Error`] that the caller drops.

#[macro_use]
mod error;

mod body;
pub mod constant;
mod constraint;
mod context;
mod coroutine;
mod declaration;
mod dependence;
mod expression;
mod hints;
mod initialize;
mod jumps;
mod list;
mod literal;
mod module;
mod name;
mod on_demand;
mod options;
mod overload;
mod range_for;
mod statement;
mod template;
mod types;
mod warnings;
mod worklist;

use std::collections::VecDeque;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use self::body::BodyState;
use self::constraint::{Constraints, FailureId, Satisfactions};
use self::context::{Context, Frame, FrameId, Subject};
use self::declaration::{ClassInfo, ClassState, Deferral, EnumInfo, FunctionInfo, Late, Source};
use self::dependence::{Definitions, Known, Operands};
use self::error::{Error, Result};
use self::expression::{Closure, Overloads, Pending};
use self::initialize::Init;
use self::module::Modules;
use self::name::{Declared, Entity, Filter, Found, Scope, ScopeId, ScopeKind, Templating};
use self::on_demand::LoadedLibrary;
pub use self::options::Options;
use self::template::{
    Expanded, Expansion, Head, OutOfLine, Pattern, PatternId, TemplateInfo, TemplateKind, Written,
};
use crate::abi::Abi;
use crate::diagnostic::Diagnostic;
use crate::model::*;
use crate::preprocess::Tokens;
use crate::source::{SourceMap, Span, Symbol, known};
use crate::syntax::{self, Parser, ast};

pub struct Sema<'a> {
    pub model: Model<'a>,
    pub abi: Abi,
    pub diagnostics: Vec<Diagnostic>,
    options: Options,
    parser: Parser<'a>,
    tokens: &'a Tokens,
    sources: &'a SourceMap,
    arena: &'a Bump,

    // What sema knows of each entity beyond the model, under the same ids.
    scopes: Vec<Scope<'a>>,
    namespaces: Table<NamespaceId, ScopeId>,
    classes: Table<ClassId, ClassInfo<'a>>,
    enums: Table<EnumId, EnumInfo>,
    functions: Table<FunctionId, FunctionInfo<'a>>,
    templates: Table<TemplateId, TemplateInfo<'a>>,
    patterns: Table<PatternId, Pattern<'a>>,
    closures: FxHashMap<ClassId, Closure<'a>>,
    /// The initialisers of static members and library variables, until they are needed.
    deferred_variables: FxHashMap<VariableId, Deferral<'a>>,
    bindings: FxHashMap<VariableId, declaration::StructuredBinding>,
    /// Friends that no ordinary lookup can see until their namespace declares them too.
    hidden_friends: FxHashMap<(ScopeId, Symbol), Vec<Entity<'a>>>,
    discriminators: FxHashMap<(Parent, Symbol), u32>,
    /// How many temporaries each variable with static storage keeps alive.
    extended_temporaries: FxHashMap<VariableId, u32>,
    /// The lambdas outside functions, which are one closure however often their default argument is used.
    lambdas: FxHashMap<(*const ast::Lambda<'a>, ScopeId), Expr<'a>>,
    closure_counts: FxHashMap<ClosureContext, u32>,
    /// The alignments that attributes give typedefs, each by its name, class and position.
    aligned_typedefs: FxHashMap<(Symbol, Option<ClassId>, u32), u64>,
    /// What a function holds that minicpp lacks. It is refused only if the program reaches the function.
    unsupported_parts: FxHashMap<FunctionId, Diagnostic>,
    library: LoadedLibrary<'a>,
    modules: Modules<'a>,
    satisfactions: Satisfactions<'a>,
    /// The object that holds each template argument of class or floating type.
    parameter_objects: FxHashMap<TermId, VariableId>,

    // Where the analysis stands.
    context: Context,
    expansion: Option<Expansion>,
    definitions: Definitions<'a>,
    /// The names that any class declares. For all others, a lookup need not search bases.
    member_names: FxHashSet<Symbol>,
    frames: Table<FrameId, Frame>,
    bodies: Vec<BodyState>,
    /// The statements of all open blocks; each block takes its own from the end.
    statements: Vec<Statement<'a>>,
    pending: Vec<Pending<'a>>,
    /// What is used but not yet checked.
    queue: VecDeque<(Definition, Option<FrameId>, Span)>,
    used_variables: FxHashSet<VariableId>,
    /// Member bodies and initialisers that wait for their outermost class to be complete.
    late_members: Vec<Late>,
    /// The user's finished functions. Their warnings wait for the end, when every derived class is known.
    user_functions: Vec<FunctionId>,
    damaged_classes: Vec<ClassId>,
    error_count: u32,
    /// A limit was passed, and nothing more is checked.
    has_stopped: bool,
}

impl<'a> Sema<'a> {
    pub fn new(
        tokens: &'a Tokens,
        sources: &'a SourceMap,
        arena: &'a Bump,
        options: Options,
    ) -> Self {
        let mut namespaces = Table::default();
        namespaces.push(ScopeId::GLOBAL);
        Self {
            model: Model::new(arena),
            abi: Abi::default(),
            diagnostics: Vec::new(),
            options,
            parser: Parser { tokens, arena },
            sources,
            satisfactions: Satisfactions::default(),
            parameter_objects: FxHashMap::default(),
            tokens,
            arena,
            scopes: vec![Scope::global()],
            namespaces,
            classes: Table::default(),
            enums: Table::default(),
            functions: Table::default(),
            templates: Table::default(),
            patterns: Table::default(),
            closures: FxHashMap::default(),
            deferred_variables: FxHashMap::default(),
            bindings: FxHashMap::default(),
            hidden_friends: FxHashMap::default(),
            discriminators: FxHashMap::default(),
            extended_temporaries: FxHashMap::default(),
            lambdas: FxHashMap::default(),
            closure_counts: FxHashMap::default(),
            aligned_typedefs: FxHashMap::default(),
            unsupported_parts: FxHashMap::default(),
            library: LoadedLibrary::default(),
            modules: Modules::new(tokens.modules()),
            context: Context::new(ScopeId::GLOBAL, None),
            expansion: None,
            definitions: Definitions::default(),
            member_names: FxHashSet::default(),
            frames: Table::default(),
            bodies: Vec::new(),
            statements: Vec::new(),
            pending: Vec::new(),
            queue: VecDeque::new(),
            used_variables: FxHashSet::default(),
            late_members: Vec::new(),
            user_functions: Vec::new(),
            damaged_classes: Vec::new(),
            error_count: 0,
            has_stopped: false,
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

        self.drain_queue();

        warnings::check_functions(&self.model, &self.user_functions)
            .into_iter()
            .for_each(|warning| self.emit(warning));
        self.diagnostics
            .sort_by_key(|diagnostic| (!diagnostic.is_error()).then_some(diagnostic.span));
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

    /// Counts the entities of one name in one parent, which mangling must tell apart.
    fn next_discriminator(&mut self, parent: Parent, name: Symbol) -> u32 {
        let count = self.discriminators.entry((parent, name)).or_default();
        std::mem::replace(count, *count + 1)
    }
}

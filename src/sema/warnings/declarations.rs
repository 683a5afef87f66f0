//! Declarations outside functions that nothing uses, and declarations that do not say what they seem to.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Unit;
use crate::diagnostic::Diagnostic;
use crate::lex::TokenKind;
use crate::model::{
    Access, ClassId, Definition, Field, Function, FunctionId, FunctionName, Model, Parent, Variable,
};
use crate::source::{Span, Symbol};

/// Something that only this translation unit can use.
struct Private {
    name: Symbol,
    span: Span,
    flag: &'static str,
}

impl Unit<'_, '_> {
    pub(super) fn check_declarations(&self, functions: &[FunctionId]) -> Vec<Diagnostic> {
        let mut warnings = self.check_unused_privates();
        for (id, function) in self.model.functions.iter() {
            if !function.span.is_library() {
                warnings.extend(self.check_result_type(id));
                warnings.extend(self.check_vexing_parse(function, functions));
            }
        }
        warnings.extend(
            self.model
                .classes
                .iter()
                .filter_map(|(id, _)| self.check_hidden_base(id)),
        );
        warnings
    }

    /// A direct base that another base has too.
    fn check_hidden_base(&self, id: ClassId) -> Option<Diagnostic> {
        let (model, class) = (self.model, &self.model[id]);
        if class.bases.len() < 2 || class.is_instantiated || class.span.is_library() {
            return None;
        }
        let has_too = |base: ClassId| {
            class
                .bases
                .iter()
                .find(|other| other.class != base && model.derives_from(other.class, base))
        };
        let mut own = class.bases.iter().filter(|base| !base.is_virtual);
        let (base, other) = own.find_map(|base| Some((base.class, has_too(base.class)?.class)))?;
        let [base, other] = [base, other].map(|class| model.class_name(class));
        let message = format!(
            "the direct base '{base}' cannot be reached, since '{other}' has a '{base}' too"
        );
        Some(
            Diagnostic::warning(class.span, "inaccessible-base", message)
                .with_hint("leave it out, or make both bases virtual"),
        )
    }

    fn check_result_type(&self, id: FunctionId) -> Option<Diagnostic> {
        let function = &self.model[id];
        let result = function.signature.result;
        let is_pointless = result.is_const()
            && (self.model.is_scalar(result) || result.is_void())
            && function.instance.is_none()
            && !self.is_instantiated(id);
        is_pointless.then(|| {
            Diagnostic::warning(
                function.span,
                "ignored-qualifiers",
                "'const' on a returned number or pointer means nothing",
            )
            .with_hint("for a const member function, it goes after the parameters")
        })
    }

    /// `Timer timer();` inside a function.
    fn check_vexing_parse(
        &self,
        declared: &Function,
        functions: &[FunctionId],
    ) -> Option<Diagnostic> {
        let is_suspect = !declared.flags.is_defined
            && declared.class().is_none()
            && declared.signature.parameters.is_empty()
            && self.model.class_of(declared.signature.result).is_some()
            && self.spelling.is_users(declared.span);
        let token = is_suspect.then(|| self.spelling.written_token(declared.span))??;
        let is_around = |&id: &FunctionId| {
            let function = &self.model[id];
            function.body.is_some_and(|body| {
                (function.span.end..body.end.start).contains(&declared.span.start)
            })
        };
        let is_meant = self.spelling.kind(token + 2) != TokenKind::RightParen
            || self
                .spelling
                .leading_tokens(token)
                .any(|token| token.kind == TokenKind::Extern);
        (!is_meant && functions.iter().any(is_around)).then(|| {
            let message = format!(
                "this declares a function '{}', and makes no object",
                self.spelling.tokens[token].symbol
            );
            Diagnostic::warning(declared.span, "vexing-parse", message)
                .with_hint("remove the parentheses")
        })
    }

    /// A use may lie in a template that is never instantiated, so it is the tokens that are searched.
    fn check_unused_privates(&self) -> Vec<Diagnostic> {
        let privates = self.privates();
        let mut declarations = FxHashMap::<Symbol, Vec<u32>>::default();
        for private in &privates {
            declarations
                .entry(private.name)
                .or_default()
                .push(private.span.start);
        }
        if !privates.is_empty() {
            for index in self.spelling.users_tokens() {
                let token = self.spelling.tokens[index];
                let is_use = |places: &Vec<u32>| {
                    !places.contains(&token.span.start) && !self.is_prototype(index)
                };
                if token.kind == TokenKind::Identifier
                    && declarations.get(&token.symbol).is_some_and(is_use)
                {
                    declarations.remove(&token.symbol);
                }
            }
        }
        let unused = privates
            .iter()
            .filter(|private| declarations.contains_key(&private.name));
        let warn = |&Private { name, span, flag }: &Private| {
            let token = self.spelling.written_token(span)?;
            let warning = Diagnostic::warning(span, flag, format!("'{name}' is never used"));
            (!self.spelling.may_be_unused(token, false))
                .then(|| warning.with_hint("use it where it was meant to count, or remove it"))
        };
        unused.filter_map(warn).collect()
    }

    /// Whether the token is the name in `static void name(...)`.
    fn is_prototype(&self, name: u32) -> bool {
        use TokenKind::{Equal, LeftBracket, LeftParen, Less, Static};
        let leading = self.spelling.leading_tokens(name).map(|token| token.kind);
        self.spelling.kind(name + 1) == LeftParen
            && leading
                .take_while(|kind| !matches!(kind, Equal | LeftBracket | LeftParen | Less))
                .any(|kind| kind == Static)
    }

    fn privates(&self) -> Vec<Private> {
        let definitions =
            self.model
                .definitions
                .iter()
                .filter_map(|&definition| match definition {
                    Definition::Function(function) => self.private_function(&self.model[function]),
                    Definition::Variable(variable) => self.private_variable(&self.model[variable]),
                });
        let mut privates: Vec<_> = definitions.collect();
        let fields: Vec<_> = self
            .model
            .fields
            .iter()
            .map(|(_, field)| field)
            .filter(|field| self.is_private_field(field))
            .collect();
        if !fields.is_empty() {
            let open = self.classes_with_unseen_code();
            let closed = fields.iter().filter(|field| !open.contains(&field.class));
            privates.extend(closed.filter_map(|field| {
                Some(Private {
                    name: field.name?,
                    span: field.span,
                    flag: "unused-private-field",
                })
            }));
        }
        privates.retain(|private| self.spelling.is_users(private.span));
        privates
    }

    fn private_function(&self, function: &Function) -> Option<Private> {
        let FunctionName::Identifier(name) = function.name else {
            return None;
        };
        let flags = function.flags;
        // A range-for and a structured binding call these without naming them.
        let runs_unnamed = flags.runs_at_start
            || flags.runs_at_exit
            || matches!(name.as_str(), "begin" | "end" | "get" | "swap");
        (is_private_function(self.model, function) && !runs_unnamed && function.instance.is_none())
            .then_some(Private {
                name,
                span: function.span,
                flag: "unused-function",
            })
    }

    fn private_variable(&self, variable: &Variable) -> Option<Private> {
        let is_internal =
            variable.flags.is_internal || is_unnamed_namespace(self.model, variable.parent);
        let is_plain = self
            .model
            .is_scalar(self.model.innermost_element(variable.ty))
            && !variable.ty.is_const()
            && !variable.ty.is_volatile()
            && matches!(variable.parent, Parent::Namespace(_));
        let is_inert = variable.value.is_some() || variable.initializer.is_none();
        (is_internal && is_plain && is_inert).then_some(Private {
            name: variable.name?,
            span: variable.span,
            flag: "unused-variable",
        })
    }

    fn is_private_field(&self, field: &Field) -> bool {
        let class = &self.model[field.class];
        !field.span.is_library()
            && field.access == Access::Private
            && self.model.is_scalar(field.ty)
            && !class.is_instantiated
            && class.closure_signature.is_none()
            && !self.model.is_dependent(class.ty)
    }

    /// Those with a member function that is defined elsewhere, or whose comparison the compiler writes.
    fn classes_with_unseen_code(&self) -> FxHashSet<ClassId> {
        let is_unseen = |function: &&Function| {
            let flags = function.flags;
            let is_comparison =
                flags.is_defaulted && matches!(function.name, FunctionName::Operator(_));
            !flags.is_implicit
                && (is_comparison
                    || !(flags.is_defined
                        || flags.is_defaulted
                        || flags.is_deleted
                        || flags.is_pure))
        };
        let functions = self.model.functions.iter().map(|(_, function)| function);
        functions
            .filter(is_unseen)
            .filter_map(Function::class)
            .collect()
    }
}

/// A function outside any class that no other file can name.
pub(super) fn is_private_function(model: &Model, function: &Function) -> bool {
    let flags = function.flags;
    flags.is_internal && function.class().is_none()
        || is_unnamed_namespace(model, function.parent) && !flags.is_extern_c
}

fn is_unnamed_namespace(model: &Model, parent: Parent) -> bool {
    matches!(parent, Parent::Namespace(id) if model[id].name.is_none() && model[id].parent.is_some())
}

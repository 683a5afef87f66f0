//! Copies and moves that are needless or incomplete.

use rustc_hash::FxHashMap;

use super::checker::Checker;
use super::values::{as_written, moved, named_variable, plain_name};
use crate::diagnostic::Diagnostic;
use crate::lex::TokenKind;
use crate::model::{
    Body, Call, Callee, ClassId, ClassKey, Expr, ExprKind, Function, FunctionId, FunctionName,
    Initializer, Model, Storage, Subobject, TypeKind, VariableId,
};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Copying {
    Construction,
    Assignment,
}

/// Where the user has written a class's copy constructor or copy assignment. `= default` has no place.
pub(super) struct CopyOperations(FxHashMap<(ClassId, Copying), Option<Span>>);

impl CopyOperations {
    pub fn new(model: &Model) -> Self {
        let functions = model.functions.iter().map(|(_, function)| function);
        let written =
            functions.filter(|function| !function.span.is_library() && !function.flags.is_implicit);
        let entries = written.filter_map(|function| {
            let is_provided = !function.flags.is_defaulted && !function.flags.is_deleted;
            Some((
                copying_by(model, function)?,
                is_provided.then_some(function.span),
            ))
        });
        Self(entries.collect())
    }
}

fn copying_by(model: &Model, function: &Function) -> Option<(ClassId, Copying)> {
    let (class, &[source]) = (function.class()?, function.signature.parameters) else {
        return None;
    };
    let copying = match function.name {
        FunctionName::Constructor => Copying::Construction,
        _ if plain_name(function) == Some("operator=") => Copying::Assignment,
        _ => return None,
    };
    let is_copy = model.class_of(model.without_reference(source)) == Some(class)
        && !matches!(model.kind(source), TypeKind::RValueReference(_))
        && function.instance.is_none();
    is_copy.then_some((class, copying))
}

impl<'a> Checker<'_, 'a> {
    /// A class that needs one copy operation of its own most likely needs the other too.
    pub fn check_implicit_copy(&self, node: Expr<'a>) -> Option<Diagnostic> {
        let class = self.model.class_of(node.ty)?;
        let is_assigned = || {
            self.parent()
                .is_some_and(|parent| matches!(parent.kind, ExprKind::Assign { .. }))
        };
        let copying = match node.kind {
            ExprKind::Load(_) if !is_assigned() => Copying::Construction,
            ExprKind::Assign { .. } => Copying::Assignment,
            ExprKind::Construct {
                constructor: function,
                ..
            }
            | ExprKind::Call(&Call {
                callee: Callee::Direct(function, _),
                ..
            }) => copying_by(self.model, &self.model[function])?.1,
            _ => return None,
        };
        let (other, missing, written) = match copying {
            Copying::Construction => (Copying::Assignment, "copy constructor", "'operator='"),
            Copying::Assignment => (Copying::Construction, "'operator='", "copy constructor"),
        };
        let operations = &self.unit.copy_operations.0;
        let place = (*operations.get(&(class, other))?)
            .filter(|_| !operations.contains_key(&(class, copying)))?;
        let message = format!(
            "this uses the implicit {missing} of '{}', which copies member by member",
            self.model.class_name(class)
        );
        let warning = Diagnostic::warning(node.span, "deprecated-copy", message)
            .with_note(place, format!("the class has its own {written}"));
        Some(warning.with_hint(format!(
            "write the {missing} too, or declare it '= default'"
        )))
    }

    pub fn check_copy_constructor(&self, id: FunctionId, body: &Body) -> Option<Diagnostic> {
        let function = &self.model[id];
        copying_by(self.model, function)?;
        let base = body.initializers.iter().find_map(|initializer| {
            match (initializer.target, &initializer.value.kind) {
                (
                    Subobject::Base(base),
                    &ExprKind::Construct {
                        constructor,
                        arguments: [],
                        ..
                    },
                ) => {
                    let is_written =
                        (function.span.end..body.end.start).contains(&initializer.value.span.start);
                    (!is_written
                        && !self.model[constructor].flags.is_implicit
                        && !self.model[constructor].flags.is_defaulted)
                        .then_some(base)
                }
                _ => None,
            }
        })?;
        let name = self.model.unqualified_class_name(base);
        let warning = Diagnostic::warning(
            function.span,
            "extra",
            format!("this copy constructor does not copy its base '{name}'"),
        );
        Some(warning.with_hint(format!("start its initialisers with '{name}(other)'")))
    }

    /// `return std::move(local);`
    pub fn check_returned_move(&self, value: Expr<'a>) -> Option<Diagnostic> {
        let (ExprKind::Construct {
            arguments: &[source],
            ..
        }
        | ExprKind::Load(source)) = value.kind
        else {
            return None;
        };
        let variable = &self.model[named_variable(moved(self.model, source)?)?];
        self.model.class_of(value.ty).filter(|_| {
            variable.storage == Storage::Automatic
                && variable.ty == value.ty
                && !self.is_instantiated
        })?;
        let warning = match variable.flags.is_parameter {
            true => Diagnostic::warning(
                source.span,
                "redundant-move",
                "a returned parameter is moved anyway",
            ),
            false => Diagnostic::warning(
                source.span,
                "pessimizing-move",
                "'std::move' keeps this local from being built in the result's place",
            ),
        };
        Some(warning.with_hint(format!("write 'return {};'", variable.name?)))
    }

    /// `for (const std::string name : names)`
    pub fn check_loop_variable(&self, id: VariableId) -> Option<Diagnostic> {
        let variable = &self.model[id];
        let ExprKind::Construct {
            arguments: &[element],
            ..
        } = as_written(variable.initializer?).kind
        else {
            return None;
        };
        // A variable of another type asks for the conversion, but a reference looks as if it made nothing.
        let is_needless = self.model.is_reference(variable.ty)
            || as_written(element).ty.unqualified() == variable.ty.unqualified();
        let is_copy = is_needless
            && self.model.without_reference(variable.ty).is_const()
            && as_written(element).is_glvalue();
        let name = is_copy.then(|| self.spelling.written_token(variable.span))??;
        (self.spelling.kind(name + 1) == TokenKind::Colon && !self.is_instantiated).then(|| {
            let message = format!(
                "'{}' is a copy of each element, though it is never changed",
                self.spelling.tokens[name].symbol
            );
            Diagnostic::warning(variable.span, "range-loop-construct", message)
                .with_hint("declare it 'const auto&'")
        })
    }

    /// `Point point = {1};`. A value that the list leaves out has the span of the whole list.
    pub fn check_missing_fields(
        &self,
        node: Expr,
        parts: &[Initializer<'a>],
    ) -> Option<Diagnostic> {
        let class = &self.model[self.model.class_of(node.ty)?];
        let first = parts.first()?.value;
        let is_left_out = |part: &&Initializer| {
            part.value.span.start < first.span.start
                && first.span.end < part.value.span.end
                && !matches!(part.value.kind, ExprKind::WithThis(_))
        };
        let Subobject::Field(&[.., field]) = parts.iter().find(is_left_out)?.target else {
            return None;
        };
        // `{0}` is the old way to clear everything.
        let clears_all = self.spelling.bytes(first.span) == b"0"
            && parts.iter().filter(is_left_out).count() == parts.len() - 1;
        let name = self.model[field].name.filter(|_| {
            !clears_all && class.closure_signature.is_none() && class.key != ClassKey::Union
        })?;
        let list = parts.iter().find(is_left_out)?.value.span;
        let warning = Diagnostic::warning(
            list,
            "missing-field-initializers",
            format!("this list gives no value for '{name}'"),
        );
        Some(warning.with_hint("add one, or give the member a default value"))
    }
}

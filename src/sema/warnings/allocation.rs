//! Memory that is given back in another way than it was got.
//!
//! The order of statements does not count: a pointer is judged only if all that the unit stores in it is of one kind.

use rustc_hash::FxHashMap;

use super::values::{is_null, library_callee, library_class, without_casts};
use crate::diagnostic::{Diagnostic, InGxx};
use crate::model::{
    Call, Expr, ExprKind, FieldId, Initializer, Model, Node, Statement, StatementKind, Storage,
    Subobject, TemplateArgument, VariableId,
};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Variable(VariableId),
    Field(FieldId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    New,
    NewArray,
    Malloc,
    /// The address of a variable, or a string literal.
    NotHeap,
    /// Something else, or more than one of these.
    Unknown,
}

impl Origin {
    /// What gives such memory, and what takes it back.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Origin::New => ("new", "delete"),
            Origin::NewArray => ("new[]", "delete[]"),
            _ => ("malloc", "free"),
        }
    }
}

struct Release {
    holder: Holder,
    expected: Origin,
    span: Span,
}

#[derive(Default)]
pub(super) struct Allocations {
    origins: FxHashMap<Holder, (Origin, Span)>,
    releases: Vec<Release>,
    /// The warnings about a release of something that no variable holds.
    direct: Vec<Diagnostic>,
}

impl Allocations {
    pub fn note<'a>(&mut self, model: &Model<'a>, node: Node<'a>) {
        let expression = match node {
            Node::Statement(&Statement {
                kind: StatementKind::Declare(variable),
                ..
            }) => return self.note_declaration(model, variable),
            Node::Statement(_) => return,
            Node::Expression(expression) => expression,
        };
        match expression.kind {
            ExprKind::Assign { target, value } if let Some(holder) = holder_of(model, target) => {
                self.store(model, holder, value)
            }
            ExprKind::Aggregate(parts) => self.note_initializers(model, parts),
            ExprKind::Delete(delete) => {
                let expected = if delete.is_array {
                    Origin::NewArray
                } else {
                    Origin::New
                };
                self.release(model, delete.pointer, expected, expression.span)
            }
            ExprKind::Call(
                call @ &Call {
                    arguments: &[pointer],
                    ..
                },
            ) if library_callee(model, call) == Some("free") => {
                self.release(model, pointer, Origin::Malloc, expression.span)
            }
            // Whoever gets a pointer by reference, or gets its address, may store anything in it.
            ExprKind::Call(&Call { arguments, .. }) => {
                let shared = arguments
                    .iter()
                    .filter_map(|argument| holder_of(model, argument));
                shared.for_each(|holder| self.forget(holder, expression.span));
            }
            ExprKind::AddressOf(object) if let Some(holder) = holder_of(model, object) => {
                self.forget(holder, expression.span)
            }
            _ => {}
        }
    }

    pub fn note_declaration(&mut self, model: &Model, variable: VariableId) {
        if let Some(value) = model[variable].initializer {
            self.store(model, Holder::Variable(variable), value);
        }
    }

    pub fn note_initializers(&mut self, model: &Model, initializers: &[Initializer]) {
        for initializer in initializers {
            if let Subobject::Field(&[.., field]) = initializer.target {
                self.store(model, Holder::Field(field), initializer.value);
            }
        }
    }

    /// A member that is swapped with that of another object still holds the same kind of memory.
    fn forget(&mut self, holder: Holder, span: Span) {
        if matches!(holder, Holder::Variable(_)) {
            self.origins.insert(holder, (Origin::Unknown, span));
        }
    }

    fn store(&mut self, model: &Model, holder: Holder, value: Expr) {
        if model.pointee_of(value.ty).is_none()
            || is_null(value)
            || loaded_holder(model, value) == Some(holder)
            || matches!(value.kind, ExprKind::Uninitialized)
        {
            return;
        }
        let origin = origin_of(model, value);
        let (known, _) = self.origins.entry(holder).or_insert((origin, value.span));
        if *known != origin {
            *known = Origin::Unknown;
        }
    }

    fn release(&mut self, model: &Model, pointer: Expr, expected: Origin, span: Span) {
        match loaded_holder(model, pointer) {
            Some(holder) => self.releases.push(Release {
                holder,
                expected,
                span,
            }),
            None => self
                .direct
                .extend(mismatch(origin_of(model, pointer), expected, span)),
        }
    }

    pub fn mismatches(mut self) -> Vec<Diagnostic> {
        self.direct
            .extend(self.releases.iter().filter_map(|release| {
                let &(origin, source) = self.origins.get(&release.holder)?;
                let is_member = matches!(release.holder, Holder::Field(_));
                let warning = mismatch(origin, release.expected, release.span)
                    .filter(|_| !is_member || origin != Origin::NotHeap)?;
                Some(
                    warning
                        .with_note(source, "the pointer comes from here")
                        .missed_by_gxx_if(is_member),
                )
            }));
        self.direct
    }
}

fn mismatch(origin: Origin, expected: Origin, span: Span) -> Option<Diagnostic> {
    let ((giver, right), (expected_giver, used)) = (origin.words(), expected.words());
    match origin {
        _ if origin == expected => None,
        Origin::Unknown => None,
        Origin::NotHeap => {
            let message =
                format!("'{used}' is given memory that did not come from '{expected_giver}'");
            Some(
                Diagnostic::warning(span, "free-nonheap-object", message)
                    .with_hint("a variable or a literal goes away by itself"),
            )
        }
        _ => {
            let message = format!("'{used}' is given memory that came from '{giver}'");
            Some(
                Diagnostic::warning(span, "mismatched-new-delete", message)
                    .with_hint(format!("write '{right}'")),
            )
        }
    }
}

/// Other code can store in a parameter, in a global that is not `static`, and through a reference.
fn holder_of(model: &Model, object: Expr) -> Option<Holder> {
    match object.kind {
        ExprKind::Variable(id) => {
            let variable = &model[id];
            let is_own = variable.storage == Storage::Automatic && !variable.flags.is_parameter
                || variable.flags.is_internal;
            model
                .pointee_of(variable.ty)
                .filter(|_| is_own)
                .map(|_| Holder::Variable(id))
        }
        ExprKind::Field(_, field) => model
            .pointee_of(model[field].ty)
            .map(|_| Holder::Field(field)),
        _ => None,
    }
}

fn loaded_holder(model: &Model, pointer: Expr) -> Option<Holder> {
    match without_casts(pointer).kind {
        ExprKind::Load(object) => holder_of(model, object),
        _ => None,
    }
}

fn origin_of(model: &Model, pointer: Expr) -> Origin {
    match without_casts(pointer).kind {
        ExprKind::New(new) if !new.placement.is_empty() => Origin::Unknown,
        ExprKind::New(new) if new.length.is_some() => Origin::NewArray,
        ExprKind::New(_) => Origin::New,
        ExprKind::Call(call)
            if matches!(
                library_callee(model, call),
                Some("malloc" | "calloc" | "realloc" | "strdup")
            ) =>
        {
            Origin::Malloc
        }
        ExprKind::AddressOf(object) => match object.kind {
            ExprKind::String(_) => Origin::NotHeap,
            ExprKind::Variable(variable) if !model.is_reference(model[variable].ty) => {
                Origin::NotHeap
            }
            _ => Origin::Unknown,
        },
        _ => Origin::Unknown,
    }
}

/// `owner` is a smart pointer that is made from `new T[count]`.
pub(super) fn check_owned_array(model: &Model, owner: Expr) -> Option<Diagnostic> {
    let (&TemplateArgument::Type(owned), rest) = model[model.class_of(owner.ty)?]
        .instance?
        .arguments
        .split_first()?
    else {
        return None;
    };
    let has_own_deleter = matches!(rest, &[TemplateArgument::Type(deleter)] if library_class(model, deleter) != Some("default_delete"));
    (model.element_of(owned).is_none() && !has_own_deleter).then(|| {
        Diagnostic::warning(
            owner.span,
            "mismatched-new-delete",
            "this will use 'delete' on memory that came from 'new[]'",
        )
        .with_hint(format!(
            "write '<{}[]>', or use a 'std::vector'",
            model.type_name(owned)
        ))
        .in_gxx(InGxx::FoundIfOptimizing)
    })
}

//! A reference, pointer or view that outlives what it leads to.

use super::values::{library_callee, library_class, library_name, without_casts};
use crate::diagnostic::Diagnostic;
use crate::model::{
    Call, Callee, Expr, ExprKind, FunctionName, Initializer, Model, Storage, Subobject, VariableId,
};

/// The library's classes whose elements die with them.
const OWNERS: [&str; 7] = [
    "array",
    "basic_string",
    "deque",
    "list",
    "map",
    "unordered_map",
    "vector",
];

/// Their members that give a reference or a pointer to an element.
const ACCESSORS: [&str; 6] = ["at", "back", "c_str", "data", "front", "operator[]"];

/// The functions that return a reference to one of their arguments.
const CHOOSERS: [&str; 2] = ["max", "min"];

/// `const char* name = make_name().c_str();`
pub(super) fn check_declaration(model: &Model, id: VariableId) -> Option<Diagnostic> {
    let (variable, value) = (&model[id], model[id].initializer?);
    let owner = match value.is_glvalue() {
        true => local_object(model, value)?,
        false => pointed_local(model, value)?,
    };
    let is_temporary =
        matches!(&owner.kind, ExprKind::Materialize(_, keeper) if keeper.get().is_none());
    let name = variable
        .name
        .filter(|_| is_temporary && is_owner(model, owner))?;
    let message =
        format!("'{name}' leads into a temporary, which dies at the end of this statement");
    Some(
        Diagnostic::warning(value.span, "dangling-gsl", message)
            .with_hint("keep the temporary in a variable of its own"),
    )
}

/// `const int& larger = std::max(count, 1);`
pub(super) fn check_chosen_temporary(model: &Model, id: VariableId) -> Option<Diagnostic> {
    let value = model[id].initializer.filter(|value| value.is_glvalue())?;
    let ExprKind::Call(call) = without_casts(value).kind else {
        return None;
    };
    let chooser = library_callee(model, call).filter(|name| CHOOSERS.contains(name))?;
    let is_temporary =
        |argument: &&Expr| matches!(without_casts(argument).kind, ExprKind::Materialize(..));
    let temporary = call.arguments.iter().take(2).find(is_temporary)?;
    let message = format!(
        "'{}' may refer to this temporary, which dies at the end of the statement",
        model[id].name?
    );
    Some(
        Diagnostic::warning(temporary.span, "dangling-reference", message)
            .with_hint(format!("'{chooser}' returns a reference; keep a copy")),
    )
}

/// `Counter(int start) : count(start) {}`, where `count` is a reference.
pub(super) fn check_member(model: &Model, initializer: &Initializer) -> Option<Diagnostic> {
    let (Subobject::Field(&[field]), value) = (initializer.target, initializer.value) else {
        return None;
    };
    let local = match model.is_reference(model[field].ty) {
        true => local_object(model, value)?,
        false if value.is_glvalue() => return None,
        false => pointed_local(model, value)?,
    };
    let ExprKind::Variable(parameter) = local.kind else {
        return None;
    };
    let message = format!(
        "'{}' leads to the parameter '{}', which dies when the constructor returns",
        model[field].name?, model[parameter].name?
    );
    Some(
        Diagnostic::warning(value.span, "dangling-field", message)
            .with_hint("keep a copy in the member, or take the parameter by reference"),
    )
}

pub(super) fn check_return(model: &Model, value: Expr) -> Option<Diagnostic> {
    let (what, local) = match value.is_glvalue() {
        true => ("a reference to", local_object(model, value)?),
        false if model.pointee_of(value.ty).is_some() => {
            ("the address of", pointed_local(model, value)?)
        }
        false => match captured_local(model, value) {
            Some(local) => ("a lambda that refers to", local),
            None => ("a view of", pointed_local(model, value)?),
        },
    };
    let whom = match local.kind {
        ExprKind::Variable(variable) => {
            let role = if model[variable].flags.is_parameter {
                "the parameter"
            } else {
                "the local variable"
            };
            model[variable]
                .name
                .map_or("a local".into(), |name| format!("{role} '{name}'"))
        }
        _ => "a temporary".into(),
    };
    let message = format!("this returns {what} {whom}, which dies when the function returns");
    let is_indirect = !value.is_glvalue() && model.class_of(value.ty).is_some()
        || is_owner(model, local) && local.ty.unqualified() != value.ty.unqualified();
    let hint = if what.starts_with("a lambda") {
        "capture it by value"
    } else {
        "return by value"
    };
    Some(
        Diagnostic::warning(value.span, "return-local-addr", message)
            .with_hint(hint)
            .missed_by_gxx_if(is_indirect),
    )
}

fn is_owner(model: &Model, object: Expr) -> bool {
    library_class(model, object.ty).is_some_and(|name| OWNERS.contains(&name))
}

/// A local that a closure captures by reference. The closure may be on its way into a `std::function`.
fn captured_local<'a>(model: &Model, value: Expr<'a>) -> Option<Expr<'a>> {
    let is_reference = |part: &&Initializer| matches!(part.target, Subobject::Field(&[field]) if model.is_reference(model[field].ty));
    match without_casts(value).kind {
        ExprKind::Aggregate(captures) => {
            model[model.class_of(value.ty)?].closure_signature?;
            captures
                .iter()
                .filter(is_reference)
                .find_map(|capture| local_object(model, capture.value))
        }
        ExprKind::Materialize(closure, _) => captured_local(model, closure),
        ExprKind::Construct {
            arguments: &[closure],
            ..
        } if library_class(model, value.ty) == Some("function") => captured_local(model, closure),
        _ => None,
    }
}

/// The local container whose element a call gives, or makes a view of.
fn accessed_local<'a>(model: &Model, call: &Call<'a>) -> Option<Expr<'a>> {
    let Callee::Direct(function, Some(object)) = call.callee else {
        return None;
    };
    let is_accessor = model[function].name == FunctionName::Conversion
        || library_name(model, function).is_some_and(|name| ACCESSORS.contains(&name));
    local_object(model, object).filter(|_| is_accessor && is_owner(model, object))
}

/// The local variable or the temporary that a glvalue is, or is a part of.
fn local_object<'a>(model: &Model, object: Expr<'a>) -> Option<Expr<'a>> {
    match object.kind {
        ExprKind::Variable(variable) => {
            let variable = &model[variable];
            (variable.storage == Storage::Automatic && !model.is_reference(variable.ty))
                .then_some(object)
        }
        ExprKind::Materialize(..) => Some(object),
        ExprKind::Field(whole, field) if !model.is_reference(model[field].ty) => {
            local_object(model, whole)
        }
        ExprKind::Convert(_, inner) | ExprKind::Comma(_, inner) => local_object(model, inner),
        ExprKind::Assign { target, .. } | ExprKind::Modify { target, .. } => {
            local_object(model, target)
        }
        ExprKind::Conditional(_, then, otherwise) => {
            local_object(model, then).or_else(|| local_object(model, otherwise))
        }
        ExprKind::Dereference(pointer) => pointed_local(model, pointer),
        ExprKind::Call(call) => accessed_local(model, call),
        _ => None,
    }
}

fn pointed_local<'a>(model: &Model, pointer: Expr<'a>) -> Option<Expr<'a>> {
    if model.pointee_of(pointer.ty).is_none()
        && library_class(model, pointer.ty) != Some("basic_string_view")
    {
        return None;
    }
    match pointer.kind {
        ExprKind::Call(call) => accessed_local(model, call),
        ExprKind::AddressOf(object) => local_object(model, object),
        ExprKind::Convert(_, inner)
        | ExprKind::Comma(_, inner)
        | ExprKind::PointerAdd(inner, _) => pointed_local(model, inner),
        ExprKind::Conditional(_, then, otherwise) => {
            pointed_local(model, then).or_else(|| pointed_local(model, otherwise))
        }
        _ => None,
    }
}

//! A returned reference or pointer to something that dies with the call.

use crate::diagnostic::Diagnostic;
use crate::model::{Expr, ExprKind, Model, Storage};

pub(super) fn check_return(model: &Model, value: Expr) -> Option<Diagnostic> {
    let (what, local) = match value.is_glvalue() {
        true => ("a reference to", local_object(model, value)?),
        false => ("the address of", pointed_local(model, value)?),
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
    Some(Diagnostic::warning(value.span, "return-local-addr", message).with_hint("return by value"))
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
        _ => None,
    }
}

fn pointed_local<'a>(model: &Model, pointer: Expr<'a>) -> Option<Expr<'a>> {
    model.pointee_of(pointer.ty)?;
    match pointer.kind {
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

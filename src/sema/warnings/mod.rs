//! Warnings about code that is valid but almost surely wrong, read off the finished typed tree.
//!
//! All are on by default, so each stays silent unless the program itself shows that there is a fault.

mod dangling;
mod flow;
mod hierarchy;
mod order;

use crate::diagnostic::Diagnostic;
use crate::model::{FunctionId, Model, Node, Statement, StatementKind};

/// Some warnings look for derived classes, so this is called once the whole translation unit is known.
pub fn check_functions(model: &Model, functions: &[FunctionId]) -> Vec<Diagnostic> {
    let descendants = hierarchy::Descendants::new(model);
    functions
        .iter()
        .flat_map(|&function| check_function(model, &descendants, function))
        .collect()
}

fn check_function(
    model: &Model,
    descendants: &hierarchy::Descendants,
    function: FunctionId,
) -> Vec<Diagnostic> {
    let Some(body) = model[function].body else {
        return Vec::new();
    };
    let mut warnings = Vec::new();
    let mut hierarchy = hierarchy::Checker::new(model, descendants, function, body);
    for node in body.nodes() {
        model.walk(node, &mut |node| {
            warnings.extend(match node {
                Node::Statement(&Statement {
                    kind: StatementKind::Return(Some(value)),
                    ..
                }) => dangling::check_return(model, value),
                _ => hierarchy.check(node),
            });
        });
    }
    warnings.extend(order::check_initializers(model, &model[function], body));
    if body.coroutine.is_none() {
        warnings.extend(flow::check_missing_return(model, &model[function], body));
    }
    warnings
}

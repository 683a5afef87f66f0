//! g++ finds some warnings only while it makes code, and it makes none for an inline function that nothing uses.
//! There `-Werror` must not fail the build.

use rustc_hash::FxHashSet;

use super::Unit;
use super::values::called_function;
use crate::diagnostic::{Diagnostic, InGxx};
use crate::model::{Definition, ExprKind, Function, FunctionId, FunctionName, Member, Model, Node};

const FOUND_IN_CODE: &[&str] = &[
    "array-bounds",
    "dangling-pointer",
    "format-overflow",
    "format-truncation",
    "infinite-recursion",
    "maybe-uninitialized",
    "nonnull-compare",
    "sometimes-uninitialized",
    "stringop-overflow",
    "stringop-truncation",
    "uninitialized",
    "use-after-free",
];

impl Unit<'_, '_> {
    pub(super) fn spare_if_not_emitted(&self, id: FunctionId, warnings: &mut [Diagnostic]) {
        let function = &self.model[id];
        for warning in warnings {
            if is_found_in_code(warning, function)
                && !is_always_emitted(function)
                && !self
                    .emitted
                    .get_or_init(|| emitted_functions(self.model))
                    .contains(&id)
            {
                warning.in_gxx = InGxx::Missed;
            }
        }
    }
}

fn is_found_in_code(warning: &Diagnostic, function: &Function) -> bool {
    match warning.flag() {
        // g++ checks member initialisers as it reads them.
        Some("uninitialized") if function.name == FunctionName::Constructor => false,
        flag => flag.is_some_and(|flag| FOUND_IN_CODE.contains(&flag)),
    }
}

fn is_always_emitted(function: &Function) -> bool {
    !function.flags.is_inline && !function.flags.is_instantiated
}

fn emitted_functions(model: &Model) -> FxHashSet<FunctionId> {
    let mut pending = Vec::new();
    for &definition in &model.definitions {
        match definition {
            Definition::Function(id) if is_always_emitted(&model[id]) => pending.push(id),
            Definition::Function(_) => {}
            Definition::Variable(id) => {
                let initializer = model[id].initializer.map(Node::Expression);
                add_used_functions(model, initializer, &mut pending);
            }
        }
    }
    let mut emitted = FxHashSet::default();
    while let Some(id) = pending.pop() {
        let function = &model[id];
        if !emitted.insert(id) {
            continue;
        } else if let (FunctionName::Constructor, Some(class)) = (function.name, function.class()) {
            pending.extend(&model[class].virtual_functions);
            pending.extend(model[class].destructor);
        }
        if let Some(body) = function.body {
            add_used_functions(model, body.nodes(), &mut pending);
        }
    }
    emitted
}

fn add_used_functions<'a>(
    model: &Model<'a>,
    nodes: impl IntoIterator<Item = Node<'a>>,
    used: &mut Vec<FunctionId>,
) {
    for node in nodes {
        model.walk(node, &mut |node| used.extend(used_function(model, node)));
    }
}

fn used_function(model: &Model, node: Node) -> Option<FunctionId> {
    let Node::Expression(expression) = node else {
        return None;
    };
    match expression.kind {
        ExprKind::Call(call) => called_function(call),
        ExprKind::Function(id)
        | ExprKind::MemberPointer(Member::Function(id))
        | ExprKind::Construct {
            constructor: id, ..
        } => Some(id),
        _ => model
            .destructor_of(expression.ty)
            .filter(|_| !expression.is_glvalue()),
    }
}

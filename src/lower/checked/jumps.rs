//! Finds the locals whose declaration a jump may pass. Nothing marks the start of their lifetimes.

use rustc_hash::FxHashSet;

use crate::lower::emitter::Emitter;
use crate::model::{Model, Node, Statement, StatementKind, VariableId};

/// Adds the variables that a label follows among `siblings`, or within one of them. Tells whether there is any label.
fn add_passable<'a>(
    model: &Model<'a>,
    siblings: &[Node<'a>],
    passable: &mut FxHashSet<VariableId>,
) -> bool {
    let mut label_follows = false;
    for &node in siblings.iter().rev() {
        let mut children = Vec::new();
        model.for_each_child(node, &mut |child| children.push(child));
        label_follows |= add_passable(model, &children, passable);
        if let Node::Statement(Statement { kind, .. }) = node {
            match *kind {
                StatementKind::Label(_) => label_follows = true,
                StatementKind::Declare(variable) if label_follows => _ = passable.insert(variable),
                _ => {}
            }
        }
    }
    label_follows
}

impl Emitter<'_, '_> {
    pub(super) fn may_jump_past(&mut self, variable: VariableId) -> bool {
        let body = self.function.and_then(|(id, _)| self.model[id].body);
        let Some(body) = body.filter(|body| body.label_count > 0) else {
            return false;
        };
        let passable = self.checks.passable.get_or_insert_with(|| {
            let mut passable = FxHashSet::default();
            add_passable(self.model, &body.nodes().collect::<Vec<_>>(), &mut passable);
            passable
        });
        passable.contains(&variable)
    }
}

//! How a function uses each of its variables.

use rustc_hash::{FxHashMap, FxHashSet};

use super::values::array_and_index;
use crate::model::{Body, Expr, ExprKind, LabelId, Model, Node, StatementKind, VariableId};

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub mentions: u32,
    /// Those that read, assign or modify the whole variable, and so keep no pointer or reference to it.
    pub direct: u32,
    /// Those in a statement that only assigns to the variable, or to a part of it.
    pub stores: u32,
}

#[derive(Default)]
pub(super) struct Usage {
    /// The parameters, then the locals in the order of their declarations.
    pub declared: Vec<VariableId>,
    /// Where each name of a variable starts.
    pub name_offsets: Vec<u32>,
    pub jump_targets: FxHashSet<LabelId>,
    counts: FxHashMap<VariableId, Counts>,
}

impl Usage {
    pub fn new(body: &Body) -> Self {
        Self {
            declared: body.parameters.to_vec(),
            jump_targets: body.addressed_labels.iter().copied().collect(),
            ..Self::default()
        }
    }

    pub fn note<'a>(&mut self, model: &Model<'a>, node: Node<'a>) {
        match node {
            Node::Statement(statement) => match statement.kind {
                StatementKind::Declare(variable) => self.declared.push(variable),
                StatementKind::Goto(label) => _ = self.jump_targets.insert(label),
                StatementKind::Expression(expression) => {
                    if let ExprKind::Assign { target, .. } = expression.kind
                        && let Some(variable) = enclosing_variable(model, target)
                    {
                        self.counts.entry(variable).or_default().stores += 1;
                    }
                }
                _ => {}
            },
            Node::Expression(expression) => match expression.kind {
                ExprKind::Variable(variable) => {
                    self.counts.entry(variable).or_default().mentions += 1;
                    self.name_offsets.push(expression.span.start);
                }
                ExprKind::Load(target)
                | ExprKind::Assign { target, .. }
                | ExprKind::Modify { target, .. } => {
                    if let ExprKind::Variable(variable) = target.kind {
                        self.counts.entry(variable).or_default().direct += 1;
                    }
                }
                _ => {}
            },
        }
    }

    pub fn counts(&self, variable: VariableId) -> Counts {
        self.counts.get(&variable).copied().unwrap_or_default()
    }

    /// Whether a pointer or a reference may lead to the variable.
    pub fn escapes(&self, variable: VariableId) -> bool {
        let counts = self.counts(variable);
        counts.mentions > counts.direct
    }
}

/// The variable that an object is, or is a part of.
fn enclosing_variable(model: &Model, object: Expr) -> Option<VariableId> {
    match object.kind {
        ExprKind::Variable(variable) => {
            (!model.is_reference(model[variable].ty)).then_some(variable)
        }
        ExprKind::Field(whole, field) if !model.is_reference(model[field].ty) => {
            enclosing_variable(model, whole)
        }
        ExprKind::Dereference(pointer) => {
            enclosing_variable(model, array_and_index(model, pointer)?.0)
        }
        _ => None,
    }
}

//! Refuses a `goto` or a `case` that enters a region other than by its start ([stmt.dcl], [except.pre]).
//!
//! An initialised variable's scope, a try block and a handler are such regions. They nest, and are numbered in the
//! order that they open, so those within one region are a range of numbers and each jump takes one comparison.

use crate::diagnostic::Diagnostic;
use crate::model::{
    Body, ExprKind, Expression, Handler, LabelId, Model, Node, Statement, StatementKind, Storage,
    TypeKind, Variable,
};
use crate::source::{Span, Symbol};

pub fn check<'a>(model: &Model<'a>, body: &Body<'a>) -> Vec<Diagnostic> {
    if body.label_count == 0 {
        return Vec::new();
    }
    let labels = vec![None; body.label_count as usize];
    let mut survey = Survey {
        model,
        regions: Vec::new(),
        open: Vec::new(),
        labels,
        jumps: Vec::new(),
        computed_gotos: Vec::new(),
    };
    survey.guarded(Guard::Function, body.end, |survey| {
        survey.block(body.statements);
        survey.handlers(body.handlers);
    });
    let mut errors: Vec<_> = survey
        .jumps
        .iter()
        .filter_map(|jump| survey.judge(jump))
        .collect();
    errors.extend(
        body.addressed_labels
            .iter()
            .find_map(|&label| survey.judge_computed(label)),
    );
    // Each later `case` skips the same declaration.
    errors.dedup_by(|later, earlier| later.notes == earlier.notes);
    errors
}

#[derive(Clone, Copy)]
enum Guard {
    Function,
    Variable(Option<Symbol>),
    TryBlock,
    Handler,
    StatementExpression,
}

struct Region {
    guard: Guard,
    span: Span,
    /// The number after that of the last region within it.
    end: usize,
    /// The innermost region, of this and those around it, that even a computed `goto` cannot enter.
    sealed: usize,
}

struct Jump {
    label: LabelId,
    region: usize,
    /// None for a `switch`.
    goto: Option<Span>,
}

struct Survey<'m, 'a> {
    model: &'m Model<'a>,
    regions: Vec<Region>,
    open: Vec<usize>,
    /// The innermost region of each label, and its place.
    labels: Vec<Option<(usize, Span)>>,
    jumps: Vec<Jump>,
    computed_gotos: Vec<(usize, Span)>,
}

impl<'a> Survey<'_, 'a> {
    fn open(&mut self, guard: Guard, span: Span) {
        let sealed = self.regions.len();
        self.open.push(sealed);
        self.regions.push(Region {
            guard,
            span,
            end: 0,
            sealed,
        });
    }

    /// Closes the regions that `visit` opens.
    fn scope(&mut self, visit: impl FnOnce(&mut Self)) {
        let depth = self.open.len();
        visit(self);
        for region in self.open.drain(depth..) {
            self.regions[region].end = self.regions.len();
        }
    }

    fn guarded(&mut self, guard: Guard, span: Span, visit: impl FnOnce(&mut Self)) {
        self.scope(|survey| {
            survey.open(guard, span);
            visit(survey);
        });
    }

    fn block(&mut self, statements: &'a [Statement<'a>]) {
        self.scope(|survey| {
            statements
                .iter()
                .for_each(|statement| survey.visit(Node::Statement(statement)))
        });
    }

    fn handlers(&mut self, handlers: &[Handler<'a>]) {
        for handler in handlers {
            self.guarded(Guard::Handler, handler.span, |survey| {
                survey.block(handler.block.statements)
            });
        }
    }

    fn children(&mut self, node: Node<'a>) {
        self.model
            .for_each_child(node, &mut |child| self.visit(child));
    }

    fn visit(&mut self, node: Node<'a>) {
        match node {
            Node::Expression(&Expression {
                kind: ExprKind::Statements(..),
                span,
                ..
            }) => {
                self.guarded(Guard::StatementExpression, span, |survey| {
                    survey.children(node)
                });
            }
            Node::Expression(_) => self.children(node),
            Node::Statement(statement) => self.statement(statement),
        }
    }

    fn statement(&mut self, statement: &'a Statement<'a>) {
        let (node, region) = (
            Node::Statement(statement),
            *self.open.last().expect("the function is open"),
        );
        match statement.kind {
            StatementKind::Label(label) => {
                self.labels[label.0 as usize] = Some((region, statement.span))
            }
            StatementKind::Goto(label) => self.jumps.push(Jump {
                label,
                region,
                goto: Some(statement.span),
            }),
            StatementKind::ComputedGoto(_) => {
                self.children(node);
                self.computed_gotos.push((region, statement.span));
            }
            StatementKind::Declare(variable) => {
                self.children(node);
                let variable = &self.model[variable];
                if must_be_initialized(self.model, variable) {
                    self.open(Guard::Variable(variable.name), variable.span);
                    if is_plain(self.model, variable) {
                        let own = self.regions.len() - 1;
                        self.regions[own].sealed = self.regions[region].sealed;
                    }
                }
            }
            StatementKind::Switch(switch) => {
                let labels = switch
                    .cases
                    .iter()
                    .map(|&(_, label)| label)
                    .chain(switch.default);
                let first = self.jumps.len();
                self.jumps.extend(labels.map(|label| Jump {
                    label,
                    region,
                    goto: None,
                }));
                self.jumps[first..].sort_by_key(|jump| jump.label.0);
                self.scope(|survey| survey.children(node));
            }
            StatementKind::If(condition, then, otherwise) => {
                self.visit(Node::Expression(condition));
                [then]
                    .iter()
                    .chain(&otherwise)
                    .for_each(|block| self.block(block.statements));
            }
            StatementKind::Try(block, handlers) => {
                self.guarded(Guard::TryBlock, statement.span, |survey| {
                    survey.block(block.statements)
                });
                self.handlers(handlers);
            }
            _ => self.scope(|survey| survey.children(node)),
        }
    }

    fn judge(&self, jump: &Jump) -> Option<Diagnostic> {
        let (target, label) = self.labels[jump.label.0 as usize]?;
        self.judge_entry(jump, target, label)
    }

    /// Any computed `goto` may lead to any label whose address is taken. Like g++, let it skip a plain variable.
    fn judge_computed(&self, label: LabelId) -> Option<Diagnostic> {
        let (target, place) = self.labels[label.0 as usize]?;
        self.computed_gotos.iter().find_map(|&(region, span)| {
            let goto = Some(span);
            self.judge_entry(
                &Jump {
                    label,
                    region,
                    goto,
                },
                self.regions[target].sealed,
                place,
            )
        })
    }

    fn judge_entry(&self, jump: &Jump, target: usize, label: Span) -> Option<Diagnostic> {
        let Region {
            guard, span, end, ..
        } = self.regions[target];
        if (target..end).contains(&jump.region) {
            return None;
        }
        let (fault, note) = match guard {
            Guard::Variable(Some(name)) => (
                format!("skips the initialisation of '{name}'"),
                "it is declared here",
            ),
            Guard::Variable(None) => ("skips an initialisation".into(), "it is here"),
            Guard::TryBlock => ("enters a try block".into(), "the block is here"),
            Guard::Handler => ("enters a handler".into(), "the handler is here"),
            Guard::StatementExpression => (
                "enters a statement expression".into(),
                "the expression is here",
            ),
            Guard::Function => unreachable!("every jump starts in the function"),
        };
        let error = match jump.goto {
            Some(goto) => Diagnostic::error(goto, format!("this jump {fault}")),
            None => Diagnostic::error(label, format!("the jump to this case {fault}")),
        };
        Some(match (guard, jump.goto) {
            (Guard::Variable(_), None) => error
                .with_note(span, note)
                .with_hint("put braces around the earlier case's statements"),
            _ => error.with_note(span, note),
        })
    }
}

fn must_be_initialized(model: &Model, variable: &Variable) -> bool {
    variable.storage == Storage::Automatic
        && (variable
            .initializer
            .is_some_and(|initializer| !matches!(initializer.kind, ExprKind::Uninitialized))
            || model.destructor_of(variable.ty).is_some()
            || matches!(model.kind(variable.ty), TypeKind::VariableArray(..)))
}

/// Whether a local is no more than its bytes.
fn is_plain(model: &Model, variable: &Variable) -> bool {
    !model.is_reference(variable.ty)
        && model.destructor_of(variable.ty).is_none()
        && !matches!(model.kind(variable.ty), TypeKind::VariableArray(..))
}

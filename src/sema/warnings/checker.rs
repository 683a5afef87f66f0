//! The walk over one function, which hands each node to the checks for its kind.

use super::Unit;
use super::allocation::Allocations;
use super::graph::Graph;
use super::spelling::Spelling;
use super::usage::Usage;
use super::{dangling, hierarchy, order};
use crate::diagnostic::Diagnostic;
use crate::lex::TokenKind;
use crate::model::{
    Body, Conversion, Expr, ExprKind, Function, FunctionId, Model, Node, Statement, StatementKind,
    VariableId,
};

pub(super) struct Checker<'u, 'a> {
    pub unit: &'u Unit<'u, 'a>,
    pub model: &'u Model<'a>,
    pub spelling: &'u Spelling<'u>,
    /// None in the initialiser of a global.
    pub function: Option<&'u Function<'a>>,
    /// What is plainly so for these template arguments may be quite different for others.
    pub is_instantiated: bool,
    pub usage: Usage,
    /// The nodes around the current one, the outermost first.
    pub ancestors: Vec<Node<'a>>,
    warnings: Vec<Diagnostic>,
}

impl<'u, 'a> Checker<'u, 'a> {
    fn new(
        unit: &'u Unit<'u, 'a>,
        function: Option<&'u Function<'a>>,
        is_instantiated: bool,
    ) -> Self {
        Self {
            unit,
            model: unit.model,
            spelling: &unit.spelling,
            function,
            is_instantiated,
            usage: Usage::default(),
            ancestors: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn check_function(
        unit: &'u Unit<'u, 'a>,
        id: FunctionId,
        body: &'a Body<'a>,
        allocations: &mut Allocations,
    ) -> Vec<Diagnostic> {
        let (model, function) = (unit.model, &unit.model[id]);
        let mut checker = Self::new(unit, Some(function), unit.is_instantiated(id));
        let mut hierarchy = hierarchy::Checker::new(model, &unit.descendants, id, body);
        let mut warnings = Vec::new();
        checker.usage = Usage::new(body);
        allocations.note_initializers(model, body.initializers);
        for node in body.nodes() {
            model.walk(node, &mut |node| {
                checker.usage.note(model, node);
                allocations.note(model, node);
                warnings.extend(hierarchy.check(node));
            });
        }
        body.nodes().for_each(|node| checker.visit(node));
        for initializer in body.initializers {
            checker.add(dangling::check_member(model, initializer));
        }
        checker.add(checker.check_handlers(body.handlers));
        checker.add(checker.check_copy_constructor(id, body));
        checker.add(checker.check_unused_locals(body));
        if unit.is_whole {
            let graph = Graph::new(model, id, body);
            checker.add(checker.check_fallthroughs(&graph));
            checker.add(checker.check_values(&graph));
            warnings.extend(graph.check_recursion(model, id));
            warnings.extend(graph.check_missing_return(function, body));
        }
        warnings.extend(order::check_initializers(model, function, body));
        warnings.append(&mut checker.warnings);
        unit.spare_if_not_emitted(id, &mut warnings);
        warnings
    }

    pub fn check_global(
        unit: &'u Unit<'u, 'a>,
        variable: VariableId,
        allocations: &mut Allocations,
    ) -> Vec<Diagnostic> {
        let mut checker = Self::new(unit, None, unit.model[variable].flags.is_instantiated);
        allocations.note_declaration(unit.model, variable);
        if let Some(value) = unit.model[variable].initializer {
            checker.visit(Node::Expression(value));
        }
        checker.warnings
    }

    /// What a macro's own text does is meant for all of its uses, so it gets no warning at one of them.
    fn add(&mut self, warnings: impl IntoIterator<Item = Diagnostic>) {
        let written = warnings
            .into_iter()
            .filter(|warning| self.spelling.is_written(warning.span));
        self.warnings.extend(written);
    }

    fn visit(&mut self, node: Node<'a>) {
        match node {
            Node::Expression(expression) => self.add(self.check_expression(expression)),
            Node::Statement(statement) => self.check_statement(statement),
        }
        self.ancestors.push(node);
        let model = self.model;
        model.for_each_child(node, &mut |child| self.visit(child));
        self.ancestors.pop();
    }

    fn check_statement(&mut self, statement: &'a Statement<'a>) {
        match statement.kind {
            StatementKind::Expression(value) => self.add(self.check_discarded(value, false)),
            StatementKind::Declare(variable) => {
                self.add(dangling::check_declaration(self.model, variable));
                self.add(dangling::check_chosen_temporary(self.model, variable));
                self.add(self.check_own_initializer(variable));
                self.add(self.check_parenthesized_name(variable));
                self.add(self.check_loop_variable(variable));
            }
            StatementKind::Block(block) => self.add(self.check_counted_loop(block)),
            StatementKind::If(condition, then, otherwise) => {
                self.add(self.check_condition(condition));
                self.add(self.check_layout_of_if(statement, then, otherwise));
            }
            StatementKind::Loop(cycle) => {
                self.add(
                    cycle
                        .condition
                        .and_then(|condition| self.check_condition(condition)),
                );
                self.add(
                    cycle
                        .step
                        .and_then(|step| self.check_discarded(step, false)),
                );
                self.add(self.check_layout_of_loop(statement, cycle));
                self.add(self.check_progress(cycle));
            }
            StatementKind::Switch(switch) => self.add(self.check_switch(switch)),
            StatementKind::Label(label) => self.add(self.check_label(statement, label)),
            StatementKind::Return(Some(value)) => {
                self.warnings
                    .extend(dangling::check_return(self.model, value));
                self.add(self.check_returned_move(value));
            }
            StatementKind::Try(_, handlers) => self.add(self.check_handlers(handlers)),
            _ => {}
        }
    }

    /// At most one warning for a node: the first is the likeliest cause of the others.
    fn check_expression(&self, node: Expr<'a>) -> Option<Diagnostic> {
        match node.kind {
            ExprKind::Integer(_) => self.check_integer(node),
            ExprKind::String(_) => self.check_string(node),
            ExprKind::Variable(variable) => self.check_deprecated_variable(node, variable),
            ExprKind::Load(read) => self
                .check_implicit_copy(node)
                .or_else(|| self.check_volatile_assignment(read)),
            ExprKind::Dereference(pointer) => self.check_subscript(node, pointer),
            ExprKind::Convert(Conversion::Arithmetic, operand) => self
                .check_truth_value(node, operand)
                .or_else(|| self.check_converted_literal(node, operand))
                .or_else(|| self.check_null_as_number(node)),
            ExprKind::Convert(Conversion::Identity, operand) => {
                self.check_writable_string(node, operand)
            }
            ExprKind::Unary(operator, operand) => self.check_unary(node, operator, operand),
            ExprKind::Arithmetic(operator, left, right) => self
                .check_arithmetic_precedence(node, operator, left, right)
                .or_else(|| self.check_arithmetic(node, operator, left, right)),
            ExprKind::Compare(operator, left, right) => self
                .check_comparison_precedence(node, operator, left, right)
                .or_else(|| self.check_comparison(node, operator, left, right)),
            ExprKind::PointerAdd(pointer, count) => self.check_string_plus(node, pointer, count),
            ExprKind::LogicalAnd(left, right) | ExprKind::LogicalOr(left, right) => self
                .check_logical_operands(node, left, right)
                .or_else(|| self.check_logical_precedence(node, left, right)),
            ExprKind::Conditional(condition, ..) => {
                self.check_conditional_precedence(node, condition)
            }
            // The compiler makes commas too, as for a static member that is named through an object.
            ExprKind::Comma(first, second) => {
                let comma = self.spelling.operator(first, second)?;
                (self.spelling.kind(comma) == TokenKind::Comma)
                    .then(|| self.check_discarded(first, true))?
            }
            ExprKind::Assign { target, value } => self
                .check_self_assignment(node, target, value)
                .or_else(|| self.check_reversed_operator(node, target))
                .or_else(|| self.check_bit_field_value(node, target, value))
                .or_else(|| self.check_implicit_copy(node)),
            ExprKind::Modify {
                target,
                operator,
                operand,
                computed_as,
            } => self
                .check_right_operand(node, operator, computed_as, operand)
                .or_else(|| self.check_sequencing(node, target))
                .or_else(|| self.check_volatile_increment(node, target)),
            ExprKind::Call(call) => self
                .check_format_call(node, call)
                .or_else(|| self.check_memory_call(node, call))
                .or_else(|| self.check_absolute_value(node, call))
                .or_else(|| self.check_assignment_call(node, call))
                .or_else(|| self.check_deprecated_call(node, call))
                .or_else(|| self.check_call_of_main(node, call)),
            ExprKind::Construct {
                constructor,
                arguments,
                ..
            } => self
                .check_library_construction(node, arguments)
                .or_else(|| self.check_implicit_copy(node))
                .or_else(|| self.check_deprecated_function(node, constructor)),
            ExprKind::Aggregate(parts) => self
                .check_missing_fields(node, parts)
                .or_else(|| self.check_unused_capture(node, parts)),
            ExprKind::Array { elements, .. } => self.check_missing_comma(elements),
            ExprKind::Throw(_) => self.check_throw(node),
            _ => None,
        }
    }

    /// The expression of which the current node is an operand.
    pub fn parent(&self) -> Option<Expr<'a>> {
        match *self.ancestors.last()? {
            Node::Expression(parent) => Some(parent),
            Node::Statement(_) => None,
        }
    }

    /// Whether a constant condition around the current node may keep it from running, as in `N == 0 ? 0 : 1 / N`.
    pub fn is_under_constant_condition(&self) -> bool {
        self.ancestors.iter().any(|&ancestor| {
            let condition = match ancestor {
                Node::Statement(&Statement {
                    kind: StatementKind::If(condition, ..),
                    ..
                }) => condition,
                Node::Expression(expression) => match expression.kind {
                    ExprKind::Conditional(condition, ..)
                    | ExprKind::LogicalAnd(condition, _)
                    | ExprKind::LogicalOr(condition, _) => condition,
                    _ => return false,
                },
                Node::Statement(_) => return false,
            };
            super::values::truth(self.model, condition).is_some()
        })
    }
}

impl Unit<'_, '_> {
    /// Also true of a lambda or a local class's member inside an instantiation.
    pub(super) fn is_instantiated(&self, function: FunctionId) -> bool {
        use crate::model::Parent;
        self.model
            .ancestors(Parent::Function(function))
            .any(|parent| match parent {
                Parent::Function(function) => self.model[function].flags.is_instantiated,
                Parent::Class(class) => self.model[class].is_instantiated,
                Parent::Namespace(_) => false,
            })
    }
}

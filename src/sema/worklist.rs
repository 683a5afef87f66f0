//! Work on demand: a library or template definition is checked only once something uses it.

use crate::model::FieldId;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

use super::constant::{self, Program};
use super::declaration::Progress;
use crate::abi::Abi;
use crate::diagnostic::Diagnostic;
use crate::model::{
    ClassId, Constant, Definition, Expr, FunctionId, Model, Type, Variable, VariableId,
};
use crate::sema::context::Context;
use crate::sema::declaration::{Deferral, Late};
use crate::sema::error::{Error, Result};
use crate::sema::instantiation::FrameId;
use crate::sema::name::Entity;
use crate::sema::name::ScopeId;
use crate::sema::{Restrictions, Sema};
use crate::source::{Span, Symbol};
use crate::syntax::ast;

#[derive(Default)]
pub(super) struct Worklist<'a> {
    /// What is used but not yet checked, with the instantiation and the place that used it.
    queue: VecDeque<(Definition, Option<FrameId>, Span)>,
    used_variables: FxHashSet<VariableId>,
    /// The initialisers of static members and library variables, until they are needed.
    deferred_variables: FxHashMap<VariableId, Deferral<'a>>,
    /// Member bodies and initialisers that wait for their outermost class to be complete.
    late_members: Vec<Late>,
    /// The user's finished functions. Their warnings wait for the end, when every derived class is known.
    user_functions: Vec<FunctionId>,
    /// What a function holds that minicpp lacks. It is refused only if the program reaches the function.
    refusals: FxHashMap<FunctionId, Diagnostic>,
    /// The program declares a `consteval` function of its own, so its `constexpr` templates cannot wait.
    pub has_consteval: bool,
    /// The fields whose default initialisers hold a `consteval` call that needs the object.
    pub immediate_fields: FxHashSet<FieldId>,
    /// The `consteval` calls that are not constants, unless they turn out to be inside another.
    pub open_invocations: Vec<(Span, Error)>,
}

impl<'a> Worklist<'a> {
    pub fn enqueue(&mut self, definition: Definition, frame: Option<FrameId>, span: Span) {
        self.queue.push_back((definition, frame, span));
    }

    pub fn defer_variable(&mut self, variable: VariableId, deferral: Deferral<'a>) {
        self.deferred_variables.insert(variable, deferral);
    }

    pub fn take_deferred(&mut self, variable: VariableId) -> Option<Deferral<'a>> {
        self.deferred_variables.remove(&variable)
    }

    pub fn add_late(&mut self, part: Late) {
        self.late_members.push(part);
    }

    pub fn is_late(&self, function: FunctionId) -> bool {
        self.late_members.contains(&Late::Body(function))
    }

    pub fn late_count(&self) -> usize {
        self.late_members.len()
    }

    /// The parts that were added after the first `count`.
    pub fn take_late(&mut self, count: usize) -> Vec<Late> {
        self.late_members.split_off(count)
    }

    pub fn add_user_function(&mut self, function: FunctionId) {
        self.user_functions.push(function);
    }

    pub fn user_functions(&self) -> &[FunctionId] {
        &self.user_functions
    }

    pub fn refuse_if_reached(&mut self, function: FunctionId, refusal: Diagnostic) {
        self.refusals.entry(function).or_insert(refusal);
    }
}

impl<'a> Sema<'a> {
    /// Notes that `function` may be called from `span`.
    pub(super) fn use_function(&mut self, function: FunctionId, span: Span) -> Result<()> {
        self.settle_defaulted(function);
        if self.model[function].flags.is_deleted {
            return Err(self.deleted_function_error(function, span));
        }
        if self.holds_placeholder(self.model[function].signature.result) {
            self.deduce_return_type(function, span)?;
        }
        self.enqueue_function(function, span);
        Ok(())
    }

    pub(super) fn enqueue_function(&mut self, function: FunctionId, span: Span) {
        let is_odr_use = self.is_odr_use();
        let info = &mut self.functions[function];
        if is_odr_use && info.progress == Progress::Unused && !self.model[function].is_trivial {
            info.progress = Progress::Queued;
            self.worklist
                .enqueue(Definition::Function(function), self.context.frame, span);
        }
    }

    pub(super) fn use_variable(&mut self, variable: VariableId, span: Span) {
        let Variable {
            flags,
            span: declared_at,
            ..
        } = self.model[variable];
        let is_on_demand =
            declared_at.is_library() || flags.is_constexpr && self.is_on_demand(declared_at);
        if self.is_odr_use()
            && (flags.is_instantiated || is_on_demand)
            && self.worklist.used_variables.insert(variable)
        {
            // g++ initialises a template's variable where the program first uses it.
            if !is_on_demand && self.model[variable].value.is_none() {
                self.model.definitions.push(Definition::Variable(variable));
            }
            self.worklist
                .enqueue(Definition::Variable(variable), self.context.frame, span);
        }
    }

    pub(super) fn drain_queue(&mut self) {
        while let Some((definition, frame, span)) = self.worklist.queue.pop_front() {
            self.within(
                Context::new(ScopeId::GLOBAL, frame),
                |sema| match definition {
                    Definition::Function(function) => sema.define_function(function, span),
                    Definition::Variable(variable) => sema.define_variable(variable, span),
                },
            );
        }
        for (span, refusal) in std::mem::take(&mut self.worklist.open_invocations) {
            self.recover::<()>(Err(refusal), span);
        }
    }

    /// Afterwards the function has its body, if this translation unit defines it.
    pub fn require_function(&mut self, function: FunctionId) {
        self.define_function(function, self.model[function].span);
        self.drain_queue();
        if let Some(refusal) = self.worklist.refusals.remove(&function) {
            self.reporter.diagnostics().push(refusal);
        }
    }

    /// A class's member functions of one name, own or inherited, but for templates.
    pub fn member_functions(&mut self, class: ClassId, name: &str) -> Vec<FunctionId> {
        let found = self
            .lookup_member(class, Symbol::intern(name), self.model[class].span)
            .unwrap_or_default();
        let functions = found
            .list
            .iter()
            .filter_map(|declared| match declared.entity {
                Entity::Function(function) => Some(function),
                _ => None,
            });
        functions.collect()
    }

    /// Afterwards the variable has its initialiser, if this translation unit defines it.
    pub fn require_variable(&mut self, variable: VariableId) {
        self.define_variable(variable, self.model[variable].span);
        self.drain_queue();
    }

    pub(super) fn evaluate(&mut self, expression: Expr<'a>) -> Result<Constant<'a>> {
        self.require_known_value(expression)?;
        constant::evaluate(self, expression)
            .map_err(|failure| self.not_constant(expression.span, "this", &failure))
    }

    pub(super) fn not_constant(
        &self,
        span: Span,
        what: &str,
        failure: &constant::NotConstant,
    ) -> Error {
        match failure.reason {
            // A body with an error is dropped.
            constant::Reason::FunctionNotDefined(_) if self.reporter.error_count() > 0 => {
                return Error::Reported;
            }
            constant::Reason::Unsupported(what) => {
                return Diagnostic::unsupported(span, what).into();
            }
            _ => {}
        }
        let diagnostic = error!(span, "{what} is not a constant: {}", failure.reason);
        let is_elsewhere = failure.span.start < span.start || failure.span.start > span.end;
        if is_elsewhere {
            diagnostic.with_note(failure.span, "evaluation stopped here")
        } else {
            diagnostic
        }
        .into()
    }

    /// The value of an integer prvalue, if it is constant.
    pub(super) fn known_integer(&mut self, expression: Expr<'a>) -> Option<i128> {
        self.require_known_value(expression).ok()?;
        match constant::evaluate(self, expression) {
            Ok(Constant::Integer(value)) => Some(value),
            _ => None,
        }
    }

    /// The value of an integral constant expression, and its type.
    pub(super) fn constant_integer(
        &mut self,
        syntax: &'a ast::Expression<'a>,
    ) -> Result<(i128, Type)> {
        let value = self.immediately(|sema| sema.operand(syntax))?;
        let value = self.contextual_integer(value)?;
        Ok((self.integer_value(value)?, value.ty))
    }

    pub(super) fn constant_bool(&mut self, syntax: &'a ast::Expression<'a>) -> Result<bool> {
        let value = self.immediately(|sema| sema.operand(syntax))?;
        let value = self.contextual_bool(value)?;
        Ok(self.integer_value(value)? != 0)
    }

    pub(super) fn integer_value(&mut self, value: Expr<'a>) -> Result<i128> {
        match self.evaluate(value)? {
            Constant::Integer(integer) => Ok(integer),
            _ => bail!(value.span, "this must be an integer constant"),
        }
    }
}

impl<'a> Program<'a> for Sema<'a> {
    fn captured_constexpr(&self, field: FieldId) -> Option<VariableId> {
        self.variable_captured_by(field)
            .filter(|&variable| self.model[variable].flags.is_constexpr)
    }
    fn model(&self) -> &Model<'a> {
        &self.model
    }

    fn model_mut(&mut self) -> &mut Model<'a> {
        &mut self.model
    }

    fn restrictions(&self) -> Restrictions {
        self.options.restrictions
    }

    fn may_allocate(&self) -> bool {
        !self.options.is_before(2020)
    }

    fn abi(&self) -> &Abi {
        &self.abi
    }

    fn require_function(&mut self, function: FunctionId) {
        self.define_if_due(function, self.model[function].span);
    }

    fn lacks_constant_branches(&self, function: FunctionId) -> bool {
        self.has_skipped_constant_branch(function)
    }

    fn require_constant_branches(&mut self, function: FunctionId) {
        self.define_with_constant_branches(function);
    }

    fn require_variable(&mut self, variable: VariableId) {
        self.define_variable(variable, self.model[variable].span);
    }
}

//! Work on demand: a library or template definition is checked only once something uses it.

use super::constant::{self, Program};
use super::declaration::Progress;
use super::*;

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
            self.queue
                .push_back((Definition::Function(function), self.context.frame, span));
        }
    }

    pub(super) fn use_variable(&mut self, variable: VariableId, span: Span) {
        let Variable {
            flags,
            span: declared_at,
            ..
        } = self.model[variable];
        let is_on_demand = self.is_on_demand(declared_at);
        if self.is_odr_use()
            && (flags.is_instantiated || is_on_demand)
            && self.used_variables.insert(variable)
        {
            // g++ initialises a template's variable where the program first uses it.
            if !is_on_demand && self.model[variable].value.is_none() {
                self.model.definitions.push(Definition::Variable(variable));
            }
            self.queue
                .push_back((Definition::Variable(variable), self.context.frame, span));
        }
    }

    pub(super) fn drain_queue(&mut self) {
        while let Some((definition, frame, span)) = self.queue.pop_front() {
            self.within(
                Context::new(ScopeId::GLOBAL, frame),
                |sema| match definition {
                    Definition::Function(function) => sema.define_function(function, span),
                    Definition::Variable(variable) => sema.define_variable(variable, span),
                },
            );
        }
    }

    /// Afterwards the function has its body, if this translation unit defines it.
    pub fn require_function(&mut self, function: FunctionId) {
        self.define_function(function, self.model[function].span);
        self.drain_queue();
        if let Some(refusal) = self.unsupported_parts.remove(&function) {
            self.diagnostics.push(refusal);
        }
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
            constant::Reason::FunctionNotDefined(_) if self.error_count > 0 => {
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
    fn model(&self) -> &Model<'a> {
        &self.model
    }

    fn model_mut(&mut self) -> &mut Model<'a> {
        &mut self.model
    }

    fn abi(&self) -> &Abi {
        &self.abi
    }

    fn require_function(&mut self, function: FunctionId) {
        self.define_if_due(function, self.model[function].span);
    }

    fn require_variable(&mut self, variable: VariableId) {
        self.define_variable(variable, self.model[variable].span);
    }
}

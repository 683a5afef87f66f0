//! Calls of `consteval` functions, which the compiler replaces by their values: [expr.const].

use crate::model::{
    Category, ClosureContext, Constant, Expr, ExprKind, Expression, FieldId, FunctionId, Node,
};
use crate::sema::Sema;
use crate::sema::constant::{self, Reason};
use crate::sema::error::Result;
use crate::source::Span;

impl<'a> Sema<'a> {
    #[inline]
    pub(in crate::sema) fn evaluate_if_immediate(
        &mut self,
        function: FunctionId,
        call: Expr<'a>,
    ) -> Result<Expr<'a>> {
        if self.context.is_immediate
            || !self.is_immediate_function(function, call.span)
            || !self.is_odr_use()
        {
            return Ok(call);
        }
        self.immediate_invocation(function, call)
    }

    /// Only its body tells whether a template's `constexpr` function turns `consteval`. Most programs need not ask.
    #[inline]
    fn is_immediate_function(&mut self, function: FunctionId, span: Span) -> bool {
        if self.worklist.has_consteval
            && self.is_odr_use()
            && self.is_escalating(function)
            && !self.is_on_demand(self.model[function].span)
        {
            self.define_if_due(function, span);
        }
        self.model[function].flags.is_consteval
    }

    fn immediate_invocation(&mut self, function: FunctionId, call: Expr<'a>) -> Result<Expr<'a>> {
        let failure = match constant::evaluate(self, call) {
            Ok(value) => {
                self.absorb_inner_invocations(call);
                return Ok(self.constant_expression(value, call));
            }
            Err(failure) => failure,
        };
        // What needs the parameters or locals of such a function makes that function `consteval` too.
        let needs_caller = matches!(
            failure.reason,
            Reason::Parameter(_)
                | Reason::NotConst(_)
                | Reason::NotConstexpr(_)
                | Reason::NoConstantInitializer(_)
                | Reason::Modifies(_)
                | Reason::Forbidden("'this'")
        );
        if let Some(caller) = self
            .context
            .function
            .filter(|&caller| needs_caller && self.is_escalating(caller))
        {
            self.model[caller].flags.is_consteval = true;
            self.absorb_inner_invocations(call);
            return Ok(call);
        }
        // In a default member initialiser, it is for each use to decide.
        if let (None, Some(ClosureContext::Field(field)), true) = (
            self.context.function,
            self.context.closure_context,
            needs_caller,
        ) {
            self.worklist.immediate_fields.insert(field);
            self.absorb_inner_invocations(call);
            return Ok(call);
        }
        let what = format!(
            "this call of the consteval function '{}'",
            self.model.function_name(function)
        );
        let refusal = self.not_constant(call.span, &what, &failure);
        if !matches!(failure.reason, Reason::AddressOfLocal(_) | Reason::NotFreed) {
            return Err(refusal);
        }
        // A result that cannot outlive the evaluation may still be the operand of another such call.
        self.worklist.open_invocations.push((call.span, refusal));
        Ok(call)
    }

    /// The default initialiser of a field, for a constructor or an aggregate that leaves the field out.
    pub(in crate::sema) fn use_field_initializer(
        &mut self,
        field: FieldId,
        span: Span,
    ) -> Result<Option<Expr<'a>>> {
        let value = self.field_initializer(field, span)?;
        if !self.worklist.immediate_fields.contains(&field) || self.context.is_immediate {
            return Ok(value);
        }
        match self.context.function {
            Some(caller) if self.is_escalating(caller) => {
                self.model[caller].flags.is_consteval = true;
            }
            _ if self.is_odr_use() => bail!(
                span,
                "the initialiser of '{}' passes the object to a consteval function, so the object must be a constant",
                self.model[field].name.unwrap_or_default()
            ),
            _ => {}
        }
        Ok(value)
    }

    /// A `consteval` call inside another is a part of that one, and need not be a constant by itself.
    fn absorb_inner_invocations(&mut self, call: Expr<'a>) {
        let open = &mut self.worklist.open_invocations;
        if !open.is_empty() {
            self.model.walk(Node::Expression(call), &mut |node| {
                open.retain(
                    |(span, _)| !matches!(node, Node::Expression(part) if part.span == *span),
                );
            });
        }
    }

    /// A `consteval` function does not exist when the program runs.
    pub(in crate::sema) fn refuse_immediate_address(&self, value: Expr<'a>) -> Result<()> {
        if let ExprKind::AddressOf(&Expression {
            kind: ExprKind::Function(function),
            ..
        }) = value.kind
            && self.model[function].flags.is_consteval
            && !self.context.is_immediate
            && self.is_odr_use()
        {
            bail!(
                value.span,
                "nothing can point to the consteval function '{}'",
                self.model.function_name(function)
            );
        }
        Ok(())
    }

    fn is_escalating(&self, function: FunctionId) -> bool {
        let flags = self.model[function].flags;
        flags.is_constexpr && flags.is_instantiated
            || flags.is_defaulted
            || self.closure_of(function).is_some()
    }

    /// An expression that has this value, with the type and category of `like`.
    pub(in crate::sema) fn constant_expression(
        &mut self,
        value: Constant<'a>,
        like: Expr<'a>,
    ) -> Expr<'a> {
        if like.ty.is_void() {
            return self.void_value(like.span);
        }
        let constant = self.new_constant(value, like);
        let object = self.lvalue(ExprKind::Variable(constant), like.ty, like.span);
        match like.category {
            Category::LValue => object,
            Category::XValue => self.as_xvalue(object),
            Category::PRValue => self
                .constant_value(constant, like.span)
                .unwrap_or_else(|| self.prvalue(ExprKind::Load(object), like.ty, like.span)),
        }
    }
}

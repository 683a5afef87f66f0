//! Statements. Each is checked on its own, so one error does not hide the next.

use rustc_hash::FxHashSet;

use crate::model::{
    Block, Builtin, Dependent, Expr, ExprKind, FunctionId, Handler, LabelId, Loop, Statement,
    StatementKind, Storage, Switch, Type, TypeKind, UnaryOperator, Variable, VariableId,
};
use crate::sema::context::Context;
use crate::sema::edition::Construct;
use crate::sema::error::{Error, Result};
use crate::sema::extension::Extension;
use crate::sema::initialize::Init;
use crate::sema::name::Entity;
use crate::sema::{Sema, error};
use crate::source::Span;
use crate::syntax::ast;

/// GNU's `case low ... high` becomes one case for each value.
const CASE_RANGE_LIMIT: i128 = 1 << 16;

/// The labels of a `switch` so far.
pub(super) struct Cases {
    ty: Type,
    values: Vec<(i128, LabelId)>,
    seen: FxHashSet<i128>,
    default: Option<LabelId>,
}

impl<'a> Sema<'a> {
    pub(super) fn push_statement(&mut self, kind: StatementKind<'a>, span: Span) {
        self.bodies.add(&[Statement { kind, span }]);
    }

    /// Collects the statements that `work` makes in a new scope.
    pub(super) fn block(
        &mut self,
        end: Span,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Block<'a>> {
        let first = self.bodies.mark();
        let result = self.in_block(work);
        let statements = self.bodies.take(first, self.arena);
        result.map(|()| Block { statements, end })
    }

    pub(super) fn check_block(&mut self, syntax: &'a ast::Block<'a>) -> Block<'a> {
        let end = self.end_of(syntax);
        let block = self.block(end, |sema| {
            sema.check_statements(syntax);

            Ok(())
        });
        block.unwrap_or(Block {
            statements: &[],
            end,
        })
    }

    /// The body of an `if`, loop, `switch` or handler, which may not declare again what its header declares.
    fn check_controlled_block(&mut self, syntax: &'a ast::Block<'a>) -> Block<'a> {
        let (header, end) = (self.context.scope, self.end_of(syntax));
        let block = self.block(end, |sema| {
            if !sema.defers_definition(end) {
                sema.scopes.copy_names(header, sema.context.scope);
            }
            sema.check_statements(syntax);
            Ok(())
        });
        block.unwrap_or(Block {
            statements: &[],
            end,
        })
    }

    pub(super) fn end_of(&self, block: &ast::Block) -> Span {
        let ast::TokenRange { start, end } = block.tokens;
        let is_braced = self.tokens.get(start - 1).kind.is_opening_bracket();
        self.tokens.get(if is_braced { end } else { end - 1 }).span
    }

    pub(super) fn check_statements(&mut self, block: &'a ast::Block<'a>) {
        let split = self.parse(block);
        for statement in self
            .recover(split, self.span_of(block.tokens))
            .unwrap_or_default()
        {
            self.check_and_report(statement);
        }
    }

    pub(super) fn check_and_report(&mut self, deferred: &ast::Deferred<'a, ast::Statement<'a>>) {
        if self.reporter.has_stopped() {
            return;
        }
        match self.parse(deferred) {
            Ok(statement) => {
                let result = self
                    .check_statement(statement)
                    .map_err(|error| self.blame_later_keyword(error, deferred.tokens));
                self.recover(result, statement.span);
            }
            Err(error) => self.report_syntax_error(error, deferred.tokens),
        }
    }

    fn check_statement(&mut self, syntax: &'a ast::Statement<'a>) -> Result<()> {
        use ast::StatementKind as Syntax;
        let span = syntax.span;
        self.check_edition(Construct::Statement(syntax), span)?;
        let kind = match syntax.kind {
            Syntax::Empty => return Ok(()),
            Syntax::Assembly(assembly) => return self.check_assembly(assembly, span),
            Syntax::Declaration(declaration) => return self.declare(declaration),
            Syntax::Expression(expression) => {
                StatementKind::Expression(self.discarded(expression)?)
            }
            Syntax::Block(block) => StatementKind::Block(self.check_block(block)),
            Syntax::If {
                is_constexpr,
                header,
                then,
                otherwise,
            } => {
                return self.scoped(span, |sema| {
                    sema.check_if(is_constexpr, header, then, otherwise, span)
                });
            }
            Syntax::IfConsteval {
                is_negated,
                then,
                otherwise,
            } => self.check_if_consteval(is_negated, then, otherwise, span),
            Syntax::CoReturn(value) => self.check_co_return(value, span)?,
            Syntax::Switch(header, body) => {
                return self.scoped(span, |sema| sema.check_switch(header, body, span));
            }
            Syntax::While(condition, body) => {
                return self.in_block(|sema| sema.check_loop(Some(condition), None, body, span));
            }
            Syntax::DoWhile(body, condition) => {
                let body = self.in_block(|sema| sema.check_loop_body(body));
                let condition = self
                    .parse(condition)
                    .and_then(|syntax| self.operand(syntax))?;
                let condition = Some(self.contextual_bool(condition)?);
                StatementKind::Loop(self.arena.alloc(Loop {
                    prelude: &[],
                    condition,
                    tests_first: false,
                    body,
                    step: None,
                }))
            }
            Syntax::For {
                init,
                condition,
                step,
                body,
            } => {
                return self.scoped(span, |sema| {
                    sema.check_and_report(init);
                    sema.check_loop(condition, step, body, span)
                });
            }
            Syntax::RangeFor {
                init,
                variable,
                range,
                body,
            } => {
                return self.scoped(span, |sema| {
                    init.into_iter()
                        .for_each(|init| sema.check_and_report(init));
                    sema.check_range_for(variable, range, body, span)
                });
            }
            Syntax::Case(low, high) => self.check_case(low, high)?,
            Syntax::Default => self.check_default(span)?,
            Syntax::Label(name) => self.define_label(name, span)?,
            Syntax::ComputedGoto(address) => self.computed_goto(address)?,
            Syntax::LocalLabels(names) => {
                self.declare_local_labels(names);
                return Ok(());
            }
            Syntax::Goto(name) => StatementKind::Goto(self.named_label(name, span).0),
            Syntax::Break if self.body().loop_depth == 0 && self.body().switches.is_empty() => {
                bail!(span, "'break' is not inside a loop or a switch")
            }
            Syntax::Continue if self.body().loop_depth == 0 => {
                bail!(span, "'continue' is not inside a loop")
            }
            Syntax::Break => StatementKind::Break,
            Syntax::Continue => StatementKind::Continue,
            Syntax::Return(value) => self.check_return(value, span)?,
            Syntax::Try(block, handlers) => {
                let first = self.model.variables.next_id();
                let outer = self.body().first_in_try.replace(first);
                let block = self.check_block(block);
                self.body().first_in_try = outer;
                StatementKind::Try(block, self.check_handlers(handlers)?)
            }
        };
        self.push_statement(kind, span);
        Ok(())
    }

    /// Checks a statement whose header can declare variables, and wraps it in a block only if it does.
    fn scoped(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let block = self.block(span.end_point(), work)?;
        match *block.statements {
            [
                only @ Statement {
                    kind: StatementKind::If(..) | StatementKind::Loop(_) | StatementKind::Switch(_),
                    ..
                },
            ] => {
                self.bodies.add(&[only]);
            }
            _ => self.push_statement(StatementKind::Block(block), span),
        }
        Ok(())
    }

    pub(super) fn discarded(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Expr<'a>> {
        let value = self.operand(syntax)?;
        self.discard(value)
    }

    /// The value that a condition tests, after declaring its variable if it has one.
    fn condition_value(
        &mut self,
        condition: &ast::Deferred<'a, ast::Condition<'a>>,
    ) -> Result<Expr<'a>> {
        match *self.parse(condition)? {
            ast::Condition::Expression(syntax) => self.operand(syntax),
            ast::Condition::Declaration(specifiers, declarator) => {
                if specifiers.is_static
                    || specifiers.is_extern
                    || specifiers.is_thread_local
                    || specifiers.is_typedef
                    || specifiers.defines_type()
                {
                    bail!(
                        specifiers.span,
                        "a condition can declare only a plain variable"
                    );
                }
                let span = declarator.declarator.span;
                let kind =
                    ast::DeclarationKind::Simple(specifiers, std::slice::from_ref(declarator));
                self.declare(self.arena.alloc(ast::Declaration { kind, span }))?;
                match self.bodies.last_statement().map(|statement| statement.kind) {
                    Some(StatementKind::Declare(variable)) => self.variable_value(variable, span),
                    _ => bail!(span, "a condition can declare only a variable"),
                }
            }
        }
    }

    /// A condition with an error counts as false, so that the statements under it are still checked.
    fn check_condition(&mut self, condition: &ast::Deferred<'a, ast::Condition<'a>>) -> Expr<'a> {
        let span = self.span_of(condition.tokens);
        let value = self
            .condition_value(condition)
            .and_then(|value| self.contextual_bool(value));
        self.recover(value, span)
            .unwrap_or_else(|| self.integer(0, Type::BOOL, span))
    }

    fn check_if(
        &mut self,
        is_constexpr: bool,
        header: ast::Header<'a>,
        then: &'a ast::Block<'a>,
        otherwise: Option<&'a ast::Block<'a>>,
        span: Span,
    ) -> Result<()> {
        header
            .init
            .into_iter()
            .for_each(|init| self.check_and_report(init));
        if !is_constexpr {
            let condition = self.check_condition(header.condition);
            if self.skips_constant_branch(condition) {
                if let Some(block) = otherwise {
                    let block = self.check_controlled_block(block);
                    self.push_statement(StatementKind::Block(block), span);
                }
                return Ok(());
            }
            let kind = StatementKind::If(
                condition,
                self.check_controlled_block(then),
                otherwise.map(|block| self.check_controlled_block(block)),
            );
            self.push_statement(kind, span);
            return Ok(());
        }
        let condition = self.immediately(|sema| sema.condition_value(header.condition))?;
        let condition = self.contextual_bool(condition)?;
        let holds = self.integer_value(condition);
        let holds = self.unless_dependent(holds)?.map(|value| value != 0);
        for (branch, is_taken) in [
            (Some(then), holds != Some(false)),
            (otherwise, holds != Some(true)),
        ] {
            match branch {
                Some(branch) if is_taken => {
                    let block = self.check_controlled_block(branch);
                    self.push_statement(StatementKind::Block(block), span);
                }
                // Outside an instantiation, the other branch must be valid too.
                Some(branch) if !self.defers_definition(span) => {
                    self.within(
                        Context {
                            is_discarded: true,
                            ..self.context
                        },
                        |sema| sema.check_controlled_block(branch),
                    );
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn check_if_consteval(
        &mut self,
        is_negated: bool,
        then: &'a ast::Block<'a>,
        otherwise: Option<&'a ast::Block<'a>>,
        span: Span,
    ) -> StatementKind<'a> {
        let mut condition = self.prvalue(
            ExprKind::Builtin(Builtin::IsConstantEvaluated, &[]),
            Type::BOOL,
            span,
        );
        if is_negated {
            condition = self.prvalue(
                ExprKind::Unary(UnaryOperator::Not, condition),
                Type::BOOL,
                span,
            );
        }
        let mut check = |block, is_constant| {
            let is_immediate = is_constant || self.context.is_immediate;
            self.within(
                Context {
                    is_immediate,
                    ..self.context
                },
                |sema| sema.check_block(block),
            )
        };
        StatementKind::If(
            condition,
            check(then, !is_negated),
            otherwise.map(|block| check(block, is_negated)),
        )
    }

    fn check_loop(
        &mut self,
        condition: Option<&ast::Deferred<'a, ast::Condition<'a>>>,
        step: Option<ast::DeferredExpression<'a>>,
        body: &'a ast::Block<'a>,
        span: Span,
    ) -> Result<()> {
        let first = self.bodies.mark();
        let condition = condition.map(|condition| self.check_condition(condition));
        let prelude = self.bodies.take(first, self.arena);
        let step = step.map(|step| self.parse(step).and_then(|syntax| self.discarded(syntax)));
        let step = self.recover(step.transpose(), span).flatten();
        let body = self.check_loop_body(body);
        self.push_statement(
            StatementKind::Loop(self.arena.alloc(Loop {
                prelude,
                condition,
                tests_first: true,
                body,
                step,
            })),
            span,
        );
        Ok(())
    }

    pub(super) fn check_loop_body(&mut self, body: &'a ast::Block<'a>) -> Block<'a> {
        self.body().loop_depth += 1;
        let block = self.check_controlled_block(body);
        self.body().loop_depth -= 1;
        block
    }

    fn check_switch(
        &mut self,
        header: ast::Header<'a>,
        body: &'a ast::Block<'a>,
        span: Span,
    ) -> Result<()> {
        header
            .init
            .into_iter()
            .for_each(|init| self.check_and_report(init));
        let mut value = self.condition_value(header.condition)?;
        if !self.waits_for_arguments(value.ty)
            && self
                .model
                .enum_of(value.ty)
                .is_none_or(|id| !self.model[id].is_scoped)
        {
            value = self.contextual_integer(value)?;
            value = self.promote(value);
        }
        let value = self.load(value);
        self.body().switches.push(Cases {
            ty: value.ty,
            values: Vec::new(),
            seen: FxHashSet::default(),
            default: None,
        });
        let body = self.check_controlled_block(body);
        if let Some(Cases {
            values, default, ..
        }) = self.body().switches.pop()
        {
            let switch = self.arena.alloc(Switch {
                value,
                cases: self.slice(&values),
                default,
                body,
            });
            self.push_statement(StatementKind::Switch(switch), span);
        }
        Ok(())
    }

    fn new_label(&mut self) -> LabelId {
        self.body().label_count += 1;
        LabelId(self.body().label_count - 1)
    }

    fn cases(&mut self, span: Span) -> Result<&mut Cases> {
        self.body()
            .switches
            .last_mut()
            .ok_or_else(|| error!(span, "this label is not inside a switch").into())
    }

    fn check_case(
        &mut self,
        low: &'a ast::Expression<'a>,
        high: Option<&'a ast::Expression<'a>>,
    ) -> Result<StatementKind<'a>> {
        let (span, ty) = (low.span, self.cases(low.span)?.ty);
        if high.is_some() {
            self.note_extension(Extension::CaseRange, span);
        }
        let mut value_of = |syntax| {
            let value = self.operand(syntax)?;
            let value = if self.model.enum_of(ty).is_some() || self.model.is_dependent(ty) {
                value
            } else {
                self.contextual_integer(value)?
            };
            let value = self.convert(value, ty)?;
            self.integer_value(value)
        };
        let low = value_of(low);
        let high = high.map(value_of).transpose();
        let (Some(low), Some(high)) = (self.unless_dependent(low)?, self.unless_dependent(high)?)
        else {
            return Ok(StatementKind::Label(self.new_label()));
        };
        let high = high.unwrap_or(low);
        if high.saturating_sub(low) > CASE_RANGE_LIMIT {
            return error::unsupported(span, "a case range of more than 65536 values");
        }
        let label = self.new_label();
        let cases = self.cases(span)?;
        for value in low..=high {
            if !cases.seen.insert(value) {
                bail!(span, "the case {value} appears twice in this switch");
            }
            cases.values.push((value, label));
        }
        Ok(StatementKind::Label(label))
    }

    fn check_default(&mut self, span: Span) -> Result<StatementKind<'a>> {
        let label = self.new_label();
        if self.cases(span)?.default.replace(label).is_some() {
            bail!(span, "this switch already has a 'default'");
        }
        Ok(StatementKind::Label(label))
    }

    fn check_return(
        &mut self,
        syntax: Option<&'a ast::Expression<'a>>,
        span: Span,
    ) -> Result<StatementKind<'a>> {
        let Some(function) = self.context.function else {
            bail!(span, "'return' is not inside a function")
        };
        let earlier = self.body().returned;
        self.body().first_return.get_or_insert(span);
        if !self.context.is_discarded {
            self.body().returned = Some(None);
        }
        let value = syntax.map(|syntax| self.expression(syntax)).transpose()?;
        if let Some(pattern) = self.model[function]
            .pattern
            .filter(|pattern| self.holds_placeholder(pattern.result))
        {
            if self.is_generic() || self.context.is_discarded {
                return Ok(StatementKind::Return(value));
            }
            self.deduce_from_return(function, pattern.result, syntax.zip(value), span)?;
        }
        let result = self.model[function].signature.result;
        let may_be_void = matches!(self.model.kind(result), TypeKind::Dependent(_));
        if may_be_void || result.is_void() && self.any_is_type_dependent(value.as_slice()) {
            return Ok(StatementKind::Return(value));
        }
        let Some(value) = value else {
            if !result.is_void() {
                bail!(
                    span,
                    "this function must return a value of type '{}'",
                    self.show(result)
                );
            }
            return Ok(StatementKind::Return(None));
        };
        if result.is_void() {
            let value = self.settle(value)?;
            if !value.ty.is_void() {
                bail!(
                    value.span,
                    "this function returns nothing, but this is a value of type '{}'",
                    self.show(value.ty)
                );
            }
            return Ok(StatementKind::Return(Some(value)));
        }
        let may_bind_xvalue = matches!(self.model.kind(result), TypeKind::RValueReference(_))
            && self.is_dying(value)
            && !self.options.is_before(2023);
        if may_bind_xvalue || self.model.is_reference(result) && self.returns_as_xvalue(value) {
            return Ok(StatementKind::Return(Some(
                self.convert(self.as_xvalue(value), result)?,
            )));
        }
        let local = self
            .movable_local(value)
            .filter(|_| !self.model.is_reference(result));
        let is_named_result = local.is_some_and(|local| self.can_be_named_result(local, result));
        if !self.context.is_discarded {
            self.body().returned = Some(
                local.filter(|_| is_named_result && earlier.is_none_or(|earlier| earlier == local)),
            );
        }
        let value = if self.returns_as_xvalue(value) && self.model.class_of(result).is_none() {
            self.as_xvalue(value)
        } else {
            value
        };
        Ok(StatementKind::Return(Some(
            self.move_or_copy(value, result)?,
        )))
    }

    pub(super) fn deduce_from_return(
        &mut self,
        function: FunctionId,
        pattern: Type,
        value: Option<(&'a ast::Expression<'a>, Expr<'a>)>,
        span: Span,
    ) -> Result<()> {
        let is_decltype = self.model.kind(pattern) == TypeKind::Dependent(Dependent::DecltypeAuto);
        let (syntax, value) = match value {
            Some((syntax, value))
                if self.returns_as_xvalue(value)
                    && !(is_decltype && super::types::is_name(syntax)) =>
            {
                (Some(syntax), self.as_xvalue(value))
            }
            Some((syntax, value)) => (Some(syntax), self.settle(value)?),
            None => (None, self.prvalue(ExprKind::Zero, Type::VOID, span)),
        };
        let deduced = match syntax {
            _ if value.ty.is_void()
                && !matches!(self.model.kind(pattern), TypeKind::Dependent(_)) =>
            {
                bail!(
                    span,
                    "'{}' cannot be deduced from a function that returns nothing",
                    self.show(pattern)
                )
            }
            _ if value.ty.is_void() => Type::VOID,
            Some(syntax) if is_decltype => self.declared_type(syntax, value),
            _ => self.deduce_placeholder(pattern, Init::Copy(value), span)?,
        };
        self.check_deduced_type(
            self.functions[function].result_constraint,
            pattern,
            deduced,
            span,
        )?;
        let earlier = self.model[function].signature.result;
        if self.model.is_dependent(earlier) {
            self.settle_return_type(function, deduced);
        } else if earlier != deduced {
            let conflict = error!(
                span,
                "this returns '{}', but an earlier 'return' gave '{}'",
                self.show(deduced),
                self.show(earlier)
            );
            return Err(conflict.with_hint("write the return type out").into());
        }
        Ok(())
    }

    /// A local class object that is about to die, so that a `return` or `throw` may move from it.
    pub(super) fn movable_local(&self, value: Expr<'a>) -> Option<VariableId> {
        let ExprKind::Variable(variable) = value.kind else {
            return None;
        };
        (self.is_dying(value) && self.model.class_of(value.ty).is_some()).then_some(variable)
    }

    /// Whether the expression names a local object or, since C++20, a local rvalue reference.
    fn is_dying(&self, value: Expr<'a>) -> bool {
        let ExprKind::Variable(variable) = value.kind else {
            return false;
        };
        let Variable {
            ty, storage, name, ..
        } = self.model[variable];
        let is_owned = match self.model.kind(ty) {
            TypeKind::RValueReference(_) => {
                self.options.standard >= 2020 && !self.bindings.contains_key(&variable)
            }
            _ => !self.model.is_reference(ty),
        };
        storage == Storage::Automatic && is_owned && name.is_some() && !value.ty.is_volatile()
    }

    /// Since C++23, a `return` takes what is about to die as an xvalue, whatever it becomes. Arrays still decay.
    fn returns_as_xvalue(&self, value: Expr<'a>) -> bool {
        self.options.standard >= 2023
            && self.is_dying(value)
            && !matches!(
                self.model.kind(value.ty),
                TypeKind::Array(..) | TypeKind::Function(_)
            )
    }

    /// g++ builds a local in the result's place only if it is declared in the outermost block.
    fn can_be_named_result(&mut self, local: VariableId, result: Type) -> bool {
        let scope = self.body().scope;
        let Variable {
            name,
            ty,
            flags,
            alignment,
            ..
        } = self.model[local];
        let namesakes = self.scope(scope).declarations(name.unwrap_or_default());
        let is_outermost = namesakes
            .iter()
            .any(|declared| declared.entity == Entity::Variable(local));
        is_outermost
            && !flags.is_parameter
            && alignment.is_none()
            && ty.unqualified() == result.unqualified()
    }

    pub(super) fn move_or_copy(&mut self, value: Expr<'a>, target: Type) -> Result<Expr<'a>> {
        if self.movable_local(value).is_some() && self.model.class_of(target).is_some() {
            let moved = self.as_xvalue(value);
            if let Ok(moved) = self.convert(moved, target) {
                return Ok(moved);
            }
        }
        self.convert(value, target)
    }

    pub(super) fn check_handlers(
        &mut self,
        handlers: &'a [ast::Handler<'a>],
    ) -> Result<&'a [Handler<'a>]> {
        let mut checked = Vec::<Handler>::new();
        for syntax in handlers {
            self.require_exceptions(syntax.span, "'catch'")?;
            if checked.last().is_some_and(|last| last.variable.is_none()) {
                bail!(syntax.span, "'catch (...)' must be the last handler");
            }
            checked.push(self.in_block(|sema| {
                let variable = sema
                    .parse(syntax.parameter)?
                    .list
                    .first()
                    .map(|parameter| sema.declare_caught(parameter));
                Ok::<_, Error>(Handler {
                    variable: variable.transpose()?,
                    block: sema.check_handler_block(syntax.block),
                    span: syntax.span,
                })
            })?);
        }
        Ok(self.slice(&checked))
    }

    fn check_handler_block(&mut self, syntax: &'a ast::Block<'a>) -> Block<'a> {
        self.body().handler_depth += 1;
        let block = self.check_controlled_block(syntax);
        self.body().handler_depth -= 1;
        block
    }

    fn declare_caught(&mut self, syntax: &'a ast::Parameter<'a>) -> Result<VariableId> {
        let mut ty = self.concrete_type(&ast::TypeId {
            specifiers: syntax.specifiers,
            declarator: syntax.declarator,
            span: syntax.span,
        })?;
        if self.model.element_of(ty).is_some() || self.model.signature_of(ty).is_some() {
            ty = self.model.decay(ty);
        } else if matches!(self.model.kind(ty), TypeKind::RValueReference(_)) {
            bail!(
                syntax.span,
                "an exception cannot be caught by rvalue reference"
            );
        }
        let caught = self.model.without_reference(ty).unqualified();
        self.require_object_type(caught, syntax.span)
            .or_else(|error| {
                if self.is_complete(caught) {
                    Ok(())
                } else {
                    Err(error)
                }
            })?;
        if let Some(pointee) = self.model.pointee_of(caught) {
            self.try_complete(pointee, syntax.span);
        }
        let name = syntax.declarator.name.map(|name| self.binding_of(name));
        let variable = self.new_local(
            name.map(|name| name.symbol),
            ty,
            name.map_or(syntax.span, |name| name.span),
        );
        self.initialize_variable(
            variable,
            Init::Copy(self.lvalue(ExprKind::CaughtException, caught, syntax.span)),
        )?;
        name.map_or(Ok(()), |name| {
            self.introduce(self.context.scope, name, Entity::Variable(variable))
        })?;
        Ok(variable)
    }
}

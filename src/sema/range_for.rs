//! `for (x : range)`, written out as the standard defines it.

use crate::model::{
    ArithmeticOperator, Block, ComparisonOperator, Dependent, Expr, ExprKind, Loop, StatementKind,
    Type, TypeKind,
};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::expression::Overloads;
use crate::sema::initialize::Init;
use crate::sema::name::{Entity, Found};
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(super) fn check_range_for(
        &mut self,
        variable: &'a ast::Deferred<'a, ast::Condition<'a>>,
        range: ast::DeferredExpression<'a>,
        body: &'a ast::Block<'a>,
        span: Span,
    ) -> Result<()> {
        let range = self
            .parse(range)
            .and_then(|syntax| self.expression(syntax))?;
        let header = range.span;
        let is_complete = self.braced(range).is_some() || self.try_complete(range.ty, header);
        if self.any_is_type_dependent(&[range]) || self.is_generic() && !is_complete {
            let element = self.unknown_value(header);
            let body = self.loop_body_over(variable, element, body)?;
            self.push_statement(StatementKind::Block(body), span);
            return Ok(());
        }
        let auto = self.model.intern(TypeKind::Dependent(Dependent::Auto));
        let forwarding = self.model.rvalue_reference_to(auto);
        let range = self.hidden_variable(forwarding, range)?;
        if let (ExprKind::Variable(variable), 2023..) = (&range.kind, self.options.standard) {
            self.extend_all_temporaries(*variable);
        }
        let (begin, end) = self.range_bounds(range)?;
        let (position, end) = (
            self.hidden_variable(auto, begin)?,
            self.hidden_variable(auto, end)?,
        );

        let differ = self.binary(
            ast::BinaryOperator::Comparison(ComparisonOperator::NotEqual),
            position,
            end,
            header,
        )?;
        let condition = Some(self.contextual_bool(differ)?);
        let step = self.unary(ast::UnaryOperator::PreIncrement, position, header)?;
        let step = Some(self.discard(step)?);
        let element = self.unary(ast::UnaryOperator::Dereference, position, header)?;
        let body = self.loop_body_over(variable, element, body)?;
        self.push_statement(
            StatementKind::Loop(self.arena.alloc(Loop {
                prelude: &[],
                condition,
                tests_first: true,
                body,
                step,
            })),
            span,
        );
        Ok(())
    }

    fn loop_body_over(
        &mut self,
        variable: &'a ast::Deferred<'a, ast::Condition<'a>>,
        element: Expr<'a>,
        body: &'a ast::Block<'a>,
    ) -> Result<Block<'a>> {
        self.block(self.end_of(body), |sema| {
            sema.declare_loop_variable(variable, element)?;
            let block = sema.check_loop_body(body);
            sema.bodies.add(block.statements);
            Ok(())
        })
    }

    fn hidden_variable(&mut self, ty: Type, value: Expr<'a>) -> Result<Expr<'a>> {
        let variable = self.new_local(None, ty, value.span);
        self.initialize_variable(variable, Init::Copy(value))?;
        self.push_statement(StatementKind::Declare(variable), value.span);
        self.variable_value(variable, value.span)
    }

    fn range_bounds(&mut self, range: Expr<'a>) -> Result<(Expr<'a>, Expr<'a>)> {
        let span = range.span;
        self.require_complete(range.ty, span)?;
        let length = match self.model.kind(range.ty) {
            TypeKind::Array(_, Some(length)) => self.integer(length.into(), Type::LONG, span),
            TypeKind::VariableArray(_, length) => self.variable_value(length, span)?,
            _ => {
                return Ok((
                    self.range_bound(range, known::BEGIN)?,
                    self.range_bound(range, known::END)?,
                ));
            }
        };
        let add = ast::BinaryOperator::Arithmetic(ArithmeticOperator::Add);
        Ok((range, self.binary(add, range, length, span)?))
    }

    fn range_bound(&mut self, range: Expr<'a>, symbol: Symbol) -> Result<Expr<'a>> {
        let span = range.span;
        if let Some(class) = self.model.class_of(range.ty)
            && !self
                .lookup_member(class, known::BEGIN, span)?
                .list
                .is_empty()
            && !self.lookup_member(class, known::END, span)?.list.is_empty()
        {
            return self.call_member(range, symbol, &[], false, span);
        }
        let mut found = Found::default();
        let name = ast::Binding {
            symbol,
            position: 0,
            span,
        };
        self.lookup_by_arguments(name, &[range], &mut found);
        if found.list.is_empty() {
            bail!(
                span,
                "a range-for cannot go through '{}', which has no 'begin' and 'end'",
                self.show(range.ty)
            );
        }
        self.call_overloads(Overloads::new(found, name), &[range], span)
    }

    fn declare_loop_variable(
        &mut self,
        syntax: &'a ast::Deferred<'a, ast::Condition<'a>>,
        element: Expr<'a>,
    ) -> Result<()> {
        let ast::Condition::Declaration(specifiers, syntax) = *self.parse(syntax)? else {
            bail!(
                self.span_of(syntax.tokens),
                "a range-for must declare its variable, as in 'auto x'"
            );
        };
        if specifiers.is_constexpr
            || specifiers.is_static
            || specifiers.is_extern
            || specifiers.is_thread_local
        {
            bail!(
                specifiers.span,
                "the variable of a range-for is made anew for each element, so it cannot be constexpr or static"
            );
        }
        let base = self.resolve_specifiers_or_template(specifiers)?;
        if !syntax.bindings.is_empty() {
            return self.declare_bindings(specifiers, base, syntax, Some(Init::Copy(element)));
        }
        let declarator = self.resolve_declarator(specifiers, base, syntax)?;
        let variable = self.new_local(
            Some(declarator.name.symbol),
            declarator.ty,
            declarator.name.span,
        );
        self.initialize_variable(variable, Init::Copy(element))?;
        self.check_deduced_type(
            specifiers.constraint,
            declarator.ty,
            self.model[variable].ty,
            declarator.name.span,
        )?;
        self.push_statement(StatementKind::Declare(variable), declarator.name.span);
        self.introduce(
            self.context.scope,
            declarator.name,
            Entity::Variable(variable),
        )
    }
}

//! Defaulted comparison operators, which compare the bases and members in order: [class.compare].

use ast::BinaryOperator as Binary;

use crate::model::{
    Block, Body, ClassId, ClassKey, ComparisonOperator, Expr, ExprKind, Field, Function,
    FunctionFlags, FunctionId, FunctionName, Parent, Qualifiers, Signature, Statement,
    StatementKind, Type, TypeKind,
};
use crate::sema::Sema;
use crate::sema::context::Context;
use crate::sema::declaration::{FunctionInfo, Source};
use crate::sema::error::{Error, Result};
use crate::sema::expression::{Operator, Ordering};
use crate::sema::name::Entity;
use crate::source::{Span, known};
use crate::syntax::ast;

const EQUAL: Binary = Binary::Comparison(ComparisonOperator::Equal);
const NOT_EQUAL: Binary = Binary::Comparison(ComparisonOperator::NotEqual);

pub(super) fn comparison_of(name: FunctionName) -> Option<Binary> {
    use ComparisonOperator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
    let two_way =
        [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual].map(Binary::Comparison);
    two_way
        .into_iter()
        .chain([Binary::ThreeWay])
        .find(|&operator| {
            name == FunctionName::Operator(Operator::Binary(operator).function_name())
        })
}

impl<'a> Sema<'a> {
    /// The class that a defaulted member, or a defaulted friend, works on.
    pub(in crate::sema) fn class_of_defaulted(&self, function: FunctionId) -> Option<ClassId> {
        let entry = &self.model[function];
        entry.class().or_else(|| {
            self.declared_class(
                self.model
                    .without_reference(*entry.signature.parameters.first()?),
            )
        })
    }

    pub(super) fn default_comparison(&mut self, function: FunctionId, span: Span) -> Result<()> {
        self.require_standard(2020, span, "a defaulted comparison")?;
        let Function {
            name,
            signature,
            flags,
            ..
        } = self.model[function];
        let Some(class) = self.declaring_class().or(self.class_of_defaulted(function)) else {
            bail!(
                span,
                "a defaulted comparison must take two objects of a class"
            );
        };
        let ty = self.model[class].ty;
        let reference = self.model.lvalue_reference_to(ty.with(Qualifiers::CONST));
        let fits = match *signature.parameters {
            [other] => {
                other == reference && signature.qualifiers == Qualifiers::CONST && flags.has_this
            }
            [one, other] => one == other && (one == reference || one == ty),
            _ => false,
        };
        let is_friend = || {
            self.classes[class]
                .friends
                .iter()
                .any(|&(_, friend)| friend == Entity::Function(function))
        };
        if self.model[function].class().is_none()
            && self.declaring_class().is_none()
            && !is_friend()
        {
            bail!(
                span,
                "a defaulted comparison must be a member or a friend of '{}'",
                self.show(ty)
            );
        } else if !fits {
            bail!(
                span,
                "a defaulted comparison must take both operands as 'const {}&'",
                self.show(ty)
            );
        } else if name != FunctionName::Operator(known::THREE_WAY) && signature.result != Type::BOOL
        {
            bail!(
                span,
                "a defaulted comparison other than '<=>' must return 'bool'"
            );
        } else if name == FunctionName::Operator(known::THREE_WAY)
            && self.declaring_class().is_some()
        {
            self.classes[class].defaulted_orderings.push(function);
        }
        Ok(())
    }

    /// A class that declares no `==` gets one beside each `<=>` that it defaults.
    pub(super) fn declare_implicit_equalities(&mut self, class: ClassId) {
        let orderings = std::mem::take(&mut self.classes[class].defaulted_orderings);
        if orderings.is_empty() {
            return;
        }
        self.load_friends(class, known::EQUAL);
        let has_friend = self.classes[class]
            .friends
            .iter()
            .any(|&(name, _)| name == known::EQUAL);
        if has_friend
            || !self
                .declared_in(self.classes[class].scope, known::EQUAL)
                .is_empty()
        {
            return;
        }
        for ordering in orderings {
            self.declare_equality_like(class, ordering);
        }
    }

    fn declare_equality_like(&mut self, class: ClassId, ordering: FunctionId) {
        let Function {
            parent,
            signature,
            access,
            flags,
            span,
            ..
        } = self.model[ordering];
        let signature = self.arena.alloc(Signature {
            result: Type::BOOL,
            ..*signature
        });
        let context = Context {
            access,
            ..self.context
        };
        let equality = self.within(context, |sema| {
            sema.create_function(
                FunctionName::Operator(known::EQUAL),
                parent,
                signature,
                span,
            )
        });
        self.model[equality].flags = FunctionFlags {
            is_implicit: true,
            ..flags
        };
        self.functions[equality] = FunctionInfo {
            source: Some(Source::Defaulted),
            is_unsettled: true,
            constraints: self.functions[ordering].constraints,
            ..FunctionInfo::default()
        };
        if parent == Parent::Class(class) {
            self.within(context, |sema| {
                sema.bind(
                    sema.classes[class].scope,
                    known::EQUAL,
                    Entity::Function(equality),
                    0,
                )
            });
            self.register_overrider(class, equality);
        } else {
            self.classes[class]
                .friends
                .push((known::EQUAL, Entity::Function(equality)));
        }
    }

    pub(super) fn settle_comparison(&mut self, function: FunctionId, body: &Body<'a>) {
        let whole = self.prvalue(
            ExprKind::Statements(body.statements, None),
            Type::VOID,
            body.end,
        );
        if self.functions[function].exceptions.is_none() && !self.may_throw(whole) {
            self.set_noexcept(function, true);
        }
    }

    /// The statements of a defaulted comparison.
    pub(in crate::sema) fn compare_operands(
        &mut self,
        function: FunctionId,
        class: ClassId,
        arguments: &[Expr<'a>],
    ) -> Result<()> {
        let Function { name, span, .. } = self.model[function];
        let operands = match *arguments {
            [left, right] => [left, right],
            _ => [self.implicit_object(span)?, arguments[0]],
        };
        let result = match comparison_of(name).ok_or(Error::Reported)? {
            EQUAL => self.compare_for_equality(class, operands, span)?,
            Binary::ThreeWay => self.compare_for_order(function, class, operands, span)?,
            NOT_EQUAL => {
                let are_equal = self.binary(EQUAL, operands[0], operands[1], span)?;
                self.unary(ast::UnaryOperator::Not, are_equal, span)?
            }
            relation => {
                let order = self.binary(Binary::ThreeWay, operands[0], operands[1], span)?;
                self.binary(relation, order, self.integer(0, Type::INT, span), span)?
            }
        };
        let result = self.convert(result, self.model[function].signature.result)?;
        self.push_statement(StatementKind::Return(Some(result)), span);
        Ok(())
    }

    /// Gives the result for when no part differs.
    fn compare_for_equality(
        &mut self,
        class: ClassId,
        operands: [Expr<'a>; 2],
        span: Span,
    ) -> Result<Expr<'a>> {
        for parts in self.compared_parts(class, operands)? {
            self.for_each_innermost(parts, &mut |sema, [left, right]| {
                let are_equal = sema.binary(EQUAL, left, right, left.span)?;
                let differ = sema.unary(ast::UnaryOperator::Not, are_equal, span)?;
                sema.return_if(differ, sema.integer(0, Type::BOOL, span))
            })?;
        }
        Ok(self.integer(1, Type::BOOL, span))
    }

    fn compare_for_order(
        &mut self,
        function: FunctionId,
        class: ClassId,
        operands: [Expr<'a>; 2],
        span: Span,
    ) -> Result<Expr<'a>> {
        let all = self.compared_parts(class, operands)?;
        let is_deduced = self.model[function].pattern.is_some();
        if self.holds_placeholder(self.model[function].signature.result) {
            let weakest = self.weakest_ordering(&all)?;
            let result = self.ordering_type(weakest, span)?;
            self.settle_return_type(function, result);
        }
        let result = self.model[function].signature.result;
        let declared = self.ordering_of(result, span).filter(|_| !is_deduced);
        for parts in all {
            self.for_each_innermost(parts, &mut |sema, [left, right]| {
                let order = match (
                    sema.binary(Binary::ThreeWay, left, right, left.span),
                    declared,
                ) {
                    (Err(_), Some(ordering)) => {
                        sema.order_by_comparing(ordering, left, right, left.span)?
                    }
                    (order, _) => sema.cast(ast::CastKind::Static, result, order?, left.span)?,
                };
                let order = sema.hidden_local(result, order);
                let order = sema.lvalue(ExprKind::Variable(order), result, span);
                let differ =
                    sema.binary(NOT_EQUAL, order, sema.integer(0, Type::INT, span), span)?;
                let order = sema.convert(order, result)?;
                sema.return_if(differ, order)
            })?;
        }
        self.ordering_value(Ordering::Strong, "equal", span)
    }

    /// The common comparison category of all the parts.
    fn weakest_ordering(&mut self, all: &[[Expr<'a>; 2]]) -> Result<Ordering> {
        all.iter().try_fold(Ordering::Strong, |weakest, [part, _]| {
            let element = self.lvalue(
                ExprKind::Uninitialized,
                self.model.innermost_element(part.ty),
                part.span,
            );
            let order = self.binary(Binary::ThreeWay, element, element, part.span)?;
            match self.ordering_of(order.ty, part.span) {
                Some(ordering) => Ok(weakest.min(ordering)),
                None => bail!(
                    part.span,
                    "'<=>' gives '{}' here, which is no comparison category",
                    self.show(order.ty)
                ),
            }
        })
    }

    /// The bases, then the members, of both operands.
    fn compared_parts(
        &mut self,
        class: ClassId,
        operands: [Expr<'a>; 2],
    ) -> Result<Vec<[Expr<'a>; 2]>> {
        let bases = self.model[class].bases.iter();
        let mut parts: Vec<_> = bases
            .map(|&base| operands.map(|operand| self.direct_base(operand, base)))
            .collect();
        for field in self.value_fields(class) {
            let Field { ty, span, .. } = self.model[field];
            let is_variant = self.model[class].key == ClassKey::Union
                || self.anonymous_class_of(field).is_some();
            if self.model.is_reference(ty) || is_variant {
                bail!(
                    span,
                    "a defaulted comparison cannot compare a reference, or a member of a union"
                );
            }
            parts.push(operands.map(|operand| self.field(operand, field, span)));
        }
        Ok(parts)
    }

    /// Arrays are compared element by element.
    fn for_each_innermost(
        &mut self,
        parts: [Expr<'a>; 2],
        each: &mut dyn FnMut(&mut Self, [Expr<'a>; 2]) -> Result<()>,
    ) -> Result<()> {
        match self.model.kind(parts[0].ty) {
            TypeKind::Array(_, Some(length)) => self
                .loop_over_elements(parts, length, |sema, elements| {
                    sema.for_each_innermost(elements, each)
                })
                .map(drop),
            _ => each(self, parts),
        }
    }

    fn return_if(&mut self, condition: Expr<'a>, value: Expr<'a>) -> Result<()> {
        let (condition, span) = (self.contextual_bool(condition)?, value.span);
        let statements = self.slice(&[Statement {
            kind: StatementKind::Return(Some(value)),
            span,
        }]);
        self.push_statement(
            StatementKind::If(
                condition,
                Block {
                    statements,
                    end: span,
                },
                None,
            ),
            span,
        );
        Ok(())
    }
}

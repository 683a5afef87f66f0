//! What GNU's vectors and complex numbers share: lists, conversions, lanes as objects, and compound assignment.
//!
//! `vector.rs` and `complex.rs` have the operators. What is simplest to say in C++ is in `bits/builtins.h`.

use ast::{BinaryOperator as Binary, UnaryOperator as Unary};

use crate::model::{ArithmeticOperator, Category, Expr, ExprKind, Lanes, Type};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::source::Span;
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(super) fn has_lanes(&self, value: Expr<'a>) -> bool {
        self.model.lanes_of(value.ty).is_some()
    }

    /// Whether an element of a list is the value of all of `target`, and not of its first lane.
    pub(in crate::sema) fn is_whole_row(&mut self, element: Expr<'a>, target: Type) -> bool {
        self.model.lanes_of(target).is_some()
            && self.braced(element).is_none()
            && self.implicit_sequence(element, target, true).is_some()
    }

    /// Takes as many of `elements` as there are lanes. The lanes that are left over are zero.
    pub(in crate::sema) fn fill_lanes(
        &mut self,
        target: Type,
        lanes: Lanes,
        elements: &mut &'a [Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let (lane, mut values) = (lanes.ty.unqualified(), Vec::new());
        for _ in 0..lanes.count {
            values.push(match elements {
                [] => self.prvalue(ExprKind::Zero, lane, span),
                _ => self.take_element(lane, elements)?,
            });
        }
        Ok(self.row_of_lanes(&values, target, span))
    }

    pub(super) fn row_of_lanes(&mut self, lanes: &[Expr<'a>], ty: Type, span: Span) -> Expr<'a> {
        let (elements, filler) = (self.slice(lanes), None);
        self.prvalue(ExprKind::Array { elements, filler }, ty.unqualified(), span)
    }

    /// Whether there is an implicit conversion between two different types that have lanes, or from one to `bool`.
    pub(in crate::sema) fn lanes_convert(&self, from: Type, to: Type) -> bool {
        match (self.model.is_complex(from), self.model.is_complex(to)) {
            (true, true) => true,
            (true, false) => to == Type::BOOL,
            (false, true) => false,
            (false, false) => self.are_like_integer_vectors(from, to),
        }
    }

    /// Performs an implicit conversion to or from a type that has lanes.
    pub(in crate::sema) fn convert_lanes(
        &mut self,
        value: Expr<'a>,
        target: Type,
    ) -> Result<Expr<'a>> {
        match value.ty.unqualified() {
            from if from == target => Ok(self.load(value)),
            from if self.model.is_vector(from) => Ok(self.arithmetic_cast(value, target)),
            _ => self.convert_complex(value, target),
        }
    }

    /// One lane, which is an lvalue if the whole is.
    pub(super) fn lane(
        &mut self,
        whole: Expr<'a>,
        index: Expr<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let lane = self.model.lanes_of(whole.ty).expect("it has lanes").ty;
        let (object, pointer) = (self.materialize(whole)?, self.model.pointer_to(lane));
        let first = self.prvalue(ExprKind::AddressOf(object), pointer, span);
        let index = self.arithmetic_cast(index, Type::LONG);
        let address = self.prvalue(ExprKind::PointerAdd(first, index), pointer, span);
        let lane = self.lvalue(ExprKind::Dereference(address), lane, span);
        Ok(match whole.category {
            Category::LValue => lane,
            _ => self.load(lane),
        })
    }

    pub(super) fn lanes_unary(
        &mut self,
        operator: Unary,
        operand: Expr<'a>,
        span: Span,
    ) -> Result<Option<Expr<'a>>> {
        let (helper, step) = match operator {
            Unary::Plus => return Ok(Some(self.load(operand))),
            Unary::PreIncrement => ("__minicpp_assign_add", 1),
            Unary::PreDecrement => ("__minicpp_assign_subtract", 1),
            Unary::PostIncrement => ("__minicpp_add_afterwards", 1),
            Unary::PostDecrement => ("__minicpp_add_afterwards", -1),
            _ if self.model.is_vector(operand.ty) => {
                return self.vector_unary(operator, operand, span);
            }
            _ => return self.complex_unary(operator, operand, span),
        };
        self.require_modifiable(operand)?;
        let step = self.integer(step, Type::INT, span);
        self.call_helper(helper, &[operand, step], span).map(Some)
    }

    pub(super) fn lanes_binary(
        &mut self,
        operator: Binary,
        left: Expr<'a>,
        right: Expr<'a>,
        span: Span,
    ) -> Result<Option<Expr<'a>>> {
        match operator {
            Binary::CompoundAssign(operator) => self.modify_lanes(operator, left, right, span),
            _ if self.model.is_vector(left.ty) || self.model.is_vector(right.ty) => {
                self.vector_binary(operator, left, right, span)
            }
            _ => self.complex_binary(operator, left, right, span),
        }
    }

    fn modify_lanes(
        &mut self,
        operator: ArithmeticOperator,
        target: Expr<'a>,
        operand: Expr<'a>,
        span: Span,
    ) -> Result<Option<Expr<'a>>> {
        // A mistake is found here, so that its message does not point into the helper.
        let result = self.unevaluated(|sema| {
            sema.lanes_binary(Binary::Arithmetic(operator), target, operand, span)
        })?;
        if result.is_none_or(|result| self.standard_rank(result, target.ty).is_none()) {
            return Ok(None);
        }
        self.require_modifiable(target)?;
        let helper = format!("__minicpp_assign_{}", operator.word());
        self.call_helper(&helper, &[target, operand], span)
            .map(Some)
    }
}

//! GNU's vectors. An operator applies to each lane, without promotion, and a scalar operand stands in every lane.

use ArithmeticOperator::{Add, And, Divide, Multiply, Or, Subtract};
use ast::{BinaryOperator as Binary, UnaryOperator as Unary};

use crate::builtins::VectorBuiltin;
use crate::model::{
    ArithmeticOperator, Builtin, ComparisonOperator, Constant, Conversion, Expr, ExprKind,
    IntegerKind, Lanes, Type, UnaryOperator,
};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::source::Span;
use crate::syntax::ast;

impl<'a> Sema<'a> {
    fn vector_lanes(&self, ty: Type) -> Option<Lanes> {
        self.model
            .lanes_of(ty.unqualified())
            .filter(|_| self.model.is_vector(ty))
    }

    fn require_vector(&self, value: Expr<'a>) -> Result<Lanes> {
        match self.vector_lanes(value.ty) {
            Some(lanes) => Ok(lanes),
            None => bail!(
                value.span,
                "a vector is needed here, not '{}'",
                self.show(value.ty)
            ),
        }
    }

    fn is_integer_vector(&self, ty: Type) -> bool {
        self.vector_lanes(ty)
            .is_some_and(|lanes| self.model.is_integral(lanes.ty))
    }

    /// The type of a comparison's result: a signed integer for each lane, with all bits set or none.
    fn mask_type(&mut self, lanes: Lanes) -> Type {
        let bits = 8 * self.abi.size_of(&self.model, lanes.ty);
        self.model
            .vector_of(IntegerKind::of_width(bits, true).ty(), lanes.count)
    }

    fn have_one_shape(&self, one: Type, other: Type) -> bool {
        let shape = |ty| {
            Some((
                self.vector_lanes(ty)?.count,
                self.abi.size_of(&self.model, ty),
            ))
        };
        shape(one).is_some() && shape(one) == shape(other)
    }

    /// Whether two vectors differ in no more than the sign, or the name, of their integers.
    pub(super) fn are_like_integer_vectors(&self, one: Type, other: Type) -> bool {
        self.have_one_shape(one, other)
            && self.is_integer_vector(one)
            && self.is_integer_vector(other)
    }

    /// Whether a cast keeps the bits: it is between a vector and a vector or integer of the same size.
    pub(super) fn is_vector_cast(&self, from: Type, to: Type) -> bool {
        let takes_part = |ty| self.model.is_vector(ty) || self.model.is_integral(ty);
        (self.model.is_vector(from) || self.model.is_vector(to))
            && takes_part(from)
            && takes_part(to)
    }

    fn vector_node(
        &self,
        builtin: VectorBuiltin,
        operands: &[Expr<'a>],
        ty: Type,
        span: Span,
    ) -> Expr<'a> {
        self.prvalue(
            ExprKind::Builtin(Builtin::Vector(builtin), self.slice(operands)),
            ty,
            span,
        )
    }

    /// The vector type that both operands can take. Of two signs, the unsigned one wins.
    fn common_vector_type(&self, left: Expr<'a>, right: Expr<'a>) -> Option<Type> {
        let (one, other) = (left.ty.unqualified(), right.ty.unqualified());
        let takes = |vector: Type, scalar: Type| match self.is_integer_vector(vector) {
            true => self.is_whole_number(scalar),
            false => self.is_number(scalar),
        };
        match (self.vector_lanes(one), self.vector_lanes(other)) {
            (Some(_), Some(_)) if one == other => Some(one),
            (Some(lanes), Some(_)) if self.are_like_integer_vectors(one, other) => {
                let is_signed = self.model.integer_kind(lanes.ty)?.is_signed();
                Some(if is_signed { other } else { one })
            }
            (Some(_), None) if takes(one, other) => Some(one),
            (None, Some(_)) if takes(other, one) => Some(other),
            _ => None,
        }
    }

    fn as_vector(&mut self, value: Expr<'a>, ty: Type) -> Expr<'a> {
        match self.vector_lanes(ty) {
            Some(lanes) if !self.model.is_vector(value.ty) => {
                let scalar = self.arithmetic_cast(value, lanes.ty);
                self.vector_node(VectorBuiltin::Splat, &[scalar], ty, value.span)
            }
            _ => self.arithmetic_cast(value, ty),
        }
    }

    pub(super) fn vector_unary(
        &mut self,
        operator: Unary,
        operand: Expr<'a>,
        span: Span,
    ) -> Result<Option<Expr<'a>>> {
        let operator = match operator {
            Unary::Minus => UnaryOperator::Negate,
            Unary::Complement if self.is_integer_vector(operand.ty) => UnaryOperator::Complement,
            Unary::Not => {
                return self
                    .compare_with_zero(ComparisonOperator::Equal, operand)
                    .map(Some);
            }
            _ => return Ok(None),
        };
        let operand = self.load(operand);
        Ok(Some(self.prvalue(
            ExprKind::Unary(operator, operand),
            operand.ty,
            span,
        )))
    }

    fn compare_with_zero(
        &mut self,
        comparison: ComparisonOperator,
        value: Expr<'a>,
    ) -> Result<Expr<'a>> {
        let zero = self.integer(0, Type::INT, value.span);
        self.binary(Binary::Comparison(comparison), value, zero, value.span)
    }

    /// All ones in each lane that is not zero.
    fn as_mask(&mut self, vector: Expr<'a>) -> Result<Expr<'a>> {
        match vector.kind {
            ExprKind::Compare(..) => Ok(vector),
            _ => self.compare_with_zero(ComparisonOperator::NotEqual, vector),
        }
    }

    pub(super) fn vector_binary(
        &mut self,
        operator: Binary,
        left: Expr<'a>,
        right: Expr<'a>,
        span: Span,
    ) -> Result<Option<Expr<'a>>> {
        let Some(ty) = self.common_vector_type(left, right) else {
            return Ok(None);
        };
        let (kind, ty) = match operator {
            Binary::Arithmetic(operator) if operator.is_shift() && self.is_integer_vector(ty) => {
                let ty = if self.model.is_vector(left.ty) {
                    left.ty.unqualified()
                } else {
                    ty
                };
                let (left, right) = (self.as_vector(left, ty), self.as_vector(right, ty));
                (ExprKind::Arithmetic(operator, left, right), ty)
            }
            Binary::Arithmetic(operator)
                if matches!(operator, Add | Subtract | Multiply | Divide)
                    || self.is_integer_vector(ty) =>
            {
                let (left, right) = (self.as_vector(left, ty), self.as_vector(right, ty));
                (ExprKind::Arithmetic(operator, left, right), ty)
            }
            Binary::Comparison(comparison) => {
                let (left, right) = (self.as_vector(left, ty), self.as_vector(right, ty));
                let lanes = self.require_vector(left)?;
                (
                    ExprKind::Compare(comparison, left, right),
                    self.mask_type(lanes),
                )
            }
            // Both operands are evaluated.
            Binary::LogicalAnd | Binary::LogicalOr if self.have_one_shape(left.ty, right.ty) => {
                let bitwise = if operator == Binary::LogicalAnd {
                    And
                } else {
                    Or
                };
                let (left, right) = (self.as_mask(left)?, self.as_mask(right)?);
                (ExprKind::Arithmetic(bitwise, left, right), left.ty)
            }
            _ => return Ok(None),
        };
        Ok(Some(self.prvalue(kind, ty, span)))
    }

    /// `condition ? first : second` in each lane. All three are evaluated.
    pub(super) fn vector_conditional(
        &mut self,
        [condition, first, second]: [Expr<'a>; 3],
        span: Span,
    ) -> Result<Expr<'a>> {
        let count = self.require_vector(condition)?.count;
        let ty = match self.is_number(first.ty) && self.is_number(second.ty) {
            true => Some(
                self.model
                    .vector_of(self.common_arithmetic_type(first, second), count),
            ),
            false => self.common_vector_type(first, second),
        };
        let Some(ty) = ty.filter(|&ty| self.have_one_shape(ty, condition.ty)) else {
            bail!(
                span,
                "both branches must have as many lanes as '{}', of the same size",
                self.show(condition.ty)
            );
        };
        let operands = [
            self.as_mask(condition)?,
            self.as_vector(first, ty),
            self.as_vector(second, ty),
        ];
        Ok(self.vector_node(VectorBuiltin::Select, &operands, ty, span))
    }

    /// `__builtin_convertvector`, which converts the value of each lane.
    pub(super) fn convert_vector(
        &mut self,
        target: Type,
        value: Expr<'a>,
        span: Span,
    ) -> Option<Expr<'a>> {
        let is_as_long = self.vector_lanes(target)?.count == self.vector_lanes(value.ty)?.count;
        let kind = ExprKind::Convert(Conversion::Arithmetic, self.load(value));
        is_as_long.then(|| self.prvalue(kind, target.unqualified(), span))
    }

    /// `__builtin_shuffle(vector, indices)` or `__builtin_shuffle(first, second, indices)`
    pub(super) fn shuffle(
        &mut self,
        sources: &[Expr<'a>],
        indices: Expr<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let ty = sources[0].ty.unqualified();
        let (lanes, indices) = (self.require_vector(indices)?, self.load(indices));
        if !self.is_integer_vector(indices.ty) || !self.have_one_shape(ty, indices.ty) {
            bail!(
                indices.span,
                "the indices must be integers, as many and as wide as the lanes of '{}'",
                self.show(ty)
            );
        }
        let mut operands = sources
            .iter()
            .map(|source| self.convert(source, ty))
            .collect::<Result<Vec<_>>>()?;
        // Lowering knows constant indices by their form.
        operands.push(match self.known_lanes(indices, lanes) {
            Some(known) => self.row_of_lanes(&known, indices.ty, indices.span),
            None => indices,
        });
        Ok(self.vector_node(VectorBuiltin::Shuffle, &operands, ty, span))
    }

    fn known_lanes(&mut self, vector: Expr<'a>, lanes: Lanes) -> Option<Vec<Expr<'a>>> {
        let Ok(Constant::Array { elements, filler }) = self.evaluate(vector) else {
            return None;
        };
        let values = elements
            .iter()
            .chain(std::iter::repeat(&*filler))
            .take(lanes.count as usize);
        let literal = |value: &Constant| match *value {
            Constant::Integer(value) => Some(self.integer(value, lanes.ty, vector.span)),
            _ => None,
        };
        values.map(literal).collect()
    }

    /// `__builtin_shufflevector(first, second, indices...)`, where an index of -1 stands for any lane.
    pub(super) fn shuffle_by_list(
        &mut self,
        sources: [Expr<'a>; 2],
        list: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let (first, second) = (
            self.require_vector(sources[0])?,
            self.require_vector(sources[1])?,
        );
        if first.ty != second.ty || !list.len().is_power_of_two() {
            bail!(
                span,
                "this needs two vectors of one type of lane, and a power of two of indices"
            );
        }
        let mut indices = Vec::new();
        for index in list {
            let value = self
                .contextual_integer(index)
                .and_then(|value| self.integer_value(value))?;
            if !(-1..i128::from(first.count + second.count)).contains(&value) {
                bail!(index.span, "the two vectors have no lane {value}");
            }
            indices.push(self.integer(value.max(0), Type::INT, index.span));
        }
        let [ty, indices_type] =
            [first.ty, Type::INT].map(|lane| self.model.vector_of(lane, list.len() as u64));
        let operands = [
            self.load(sources[0]),
            self.load(sources[1]),
            self.row_of_lanes(&indices, indices_type, span),
        ];
        Ok(self.vector_node(VectorBuiltin::Shuffle, &operands, ty, span))
    }

    /// The built-ins that `<xmmintrin.h>` and its relatives are written with. Each is one instruction, and so takes
    /// just the 16-byte vectors that the instruction does.
    pub(super) fn vector_instruction(
        &mut self,
        builtin: VectorBuiltin,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Option<Expr<'a>>> {
        use VectorBuiltin::*;
        let Some(first) = arguments.first() else {
            return Ok(None);
        };
        let (ty, lanes) = (first.ty.unqualified(), self.require_vector(first)?);
        let bits = self.model.integer_kind(lanes.ty).map(IntegerKind::bits);
        let mut integers = |bits: u32, is_signed| {
            let lane = IntegerKind::of_width(bits.into(), is_signed).ty();
            self.model.vector_of(lane, u64::from(128 / bits))
        };
        let result = match (builtin, bits, arguments.len()) {
            (SquareRoot | Floor | Ceiling | Nearest, None, 1) => ty,
            (AddSaturating | SubtractSaturating | Average, Some(8 | 16), 2)
            | (MultiplyHigh, Some(16), 2) => ty,
            (MultiplyPairs, Some(16), 2) => integers(32, true),
            (PackSigned | PackUnsigned, Some(bits @ (16 | 32)), 2) => {
                integers(bits / 2, builtin == PackSigned)
            }
            (SignBits, _, 1) => Type::INT,
            _ => return Ok(None),
        };
        if self.abi.size_of(&self.model, ty) != 16 || lanes.count == 1 {
            return Ok(None);
        }
        let operands = arguments
            .iter()
            .map(|argument| self.convert(argument, ty))
            .collect::<Result<Vec<_>>>()?;
        Ok(Some(self.vector_node(builtin, &operands, result, span)))
    }
}

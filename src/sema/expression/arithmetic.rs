//! The built-in operators. Each gives `None` if it does not apply to its operands' types.

use ArithmeticOperator::{Add, Divide, Multiply, Subtract};
use ast::{BinaryOperator as Binary, UnaryOperator as Unary};

use super::enumerations::Meeting;
use crate::diagnostic::Diagnostic;
use crate::model::{
    ArithmeticOperator, Category, ComparisonOperator, Expr, ExprKind, Expression, Field,
    IntegerKind, Qualifiers, Type, TypeKind, UnaryOperator, Variable,
};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::source::Span;
use crate::syntax::ast;

type Applied<'a> = Result<Option<Expr<'a>>>;

impl<'a> Sema<'a> {
    pub(super) fn builtin_unary(
        &mut self,
        operator: Unary,
        operand: Expr<'a>,
        span: Span,
    ) -> Applied<'a> {
        let one = self.integer(1, Type::INT, span);
        let (operator, operand) = match operator {
            Unary::AddressOf => return self.address_of(operand, span).map(Some),
            Unary::Dereference => return self.dereference(operand, span),
            Unary::Await => return Ok(Some(operand)),
            Unary::Not if self.model.is_complex(operand.ty) => {
                (UnaryOperator::Not, self.contextual_bool(operand)?)
            }
            _ if self.has_lanes(operand) => return self.lanes_unary(operator, operand, span),
            Unary::PreDecrement | Unary::PostDecrement if operand.ty == Type::BOOL => {
                return Ok(None);
            }
            Unary::PreIncrement | Unary::PostIncrement
                if operand.ty == Type::BOOL && self.options.has_reached(2017) =>
            {
                return Ok(None);
            }
            Unary::PreIncrement => return self.modify(Add, operand, one, Category::LValue, span),
            Unary::PreDecrement => {
                return self.modify(Subtract, operand, one, Category::LValue, span);
            }
            Unary::PostIncrement => return self.modify(Add, operand, one, Category::PRValue, span),
            Unary::PostDecrement => {
                return self.modify(Subtract, operand, one, Category::PRValue, span);
            }
            Unary::Plus if self.is_number(operand.ty) => return Ok(Some(self.promote(operand))),
            Unary::Plus => {
                return Ok(Some(self.load(operand))
                    .filter(|value| self.model.pointee_of(value.ty).is_some()));
            }
            Unary::Not => (UnaryOperator::Not, self.contextual_bool(operand)?),
            Unary::Minus if self.is_number(operand.ty) => {
                (UnaryOperator::Negate, self.promote(operand))
            }
            Unary::Complement if self.is_whole_number(operand.ty) => {
                (UnaryOperator::Complement, self.promote(operand))
            }
            Unary::Minus | Unary::Complement => return Ok(None),
        };
        Ok(Some(self.prvalue(
            ExprKind::Unary(operator, operand),
            operand.ty,
            span,
        )))
    }

    pub(in crate::sema) fn address_of(&mut self, object: Expr<'a>, span: Span) -> Result<Expr<'a>> {
        if object.category != Category::LValue {
            bail!(
                span,
                "'&' needs an lvalue; a temporary value has no address"
            );
        } else if self.bit_field_of(object).is_some() {
            bail!(span, "a bit-field has no address");
        }
        let pointer = self.model.pointer_to(object.ty);
        Ok(self.prvalue(ExprKind::AddressOf(object), pointer, span))
    }

    fn dereference(&mut self, operand: Expr<'a>, span: Span) -> Applied<'a> {
        let pointer = self.load(operand);
        match self.model.pointee_of(pointer.ty) {
            Some(pointee) if pointee.is_void() => {
                bail!(span, "a 'void*' must be cast before it is dereferenced")
            }
            pointee => {
                Ok(pointee
                    .map(|pointee| self.lvalue(ExprKind::Dereference(pointer), pointee, span)))
            }
        }
    }

    pub(super) fn builtin_subscript(
        &mut self,
        first: Expr<'a>,
        second: Expr<'a>,
        span: Span,
    ) -> Applied<'a> {
        if self.model.element_of(first.ty).is_some() && self.is_whole_number(second.ty) {
            self.require_complete(self.model.innermost_element(first.ty), span)?;
            let (array, index) = (
                self.materialize(first)?,
                self.arithmetic_cast(second, Type::LONG),
            );
            return Ok(Some(self.element(array, index, span)));
        } else if self.model.is_vector(first.ty) && self.is_whole_number(second.ty) {
            return self.lane(first, second, span).map(Some);
        } else if self.is_number(first.ty) && self.is_number(second.ty) {
            return Ok(None);
        }
        self.arithmetic(Add, first, second, span)?
            .map_or(Ok(None), |address| self.dereference(address, span))
    }

    pub(super) fn builtin_binary(
        &mut self,
        operator: Binary,
        left: Expr<'a>,
        right: Expr<'a>,
        span: Span,
    ) -> Applied<'a> {
        match operator {
            Binary::Arithmetic(_) | Binary::Comparison(_) | Binary::CompoundAssign(_)
                if self.has_lanes(left) || self.has_lanes(right) =>
            {
                self.lanes_binary(operator, left, right, span)
            }
            Binary::LogicalAnd | Binary::LogicalOr if self.model.is_vector(left.ty) => {
                self.vector_binary(operator, left, right, span)
            }
            Binary::Arithmetic(operator) => self.arithmetic(operator, left, right, span),
            Binary::Comparison(operator) => self.compare(operator, left, right, span),
            Binary::ThreeWay => self.builtin_three_way(left, right, span),
            Binary::Assign => self.builtin_assignment(left, right, span).map(Some),
            Binary::CompoundAssign(operator) => {
                self.modify(operator, left, right, Category::LValue, span)
            }
            Binary::LogicalAnd | Binary::LogicalOr => {
                let (left, right) = (self.contextual_bool(left)?, self.contextual_bool(right)?);
                let kind = if operator == Binary::LogicalAnd {
                    ExprKind::LogicalAnd(left, right)
                } else {
                    ExprKind::LogicalOr(left, right)
                };
                Ok(Some(self.prvalue(kind, Type::BOOL, span)))
            }
            Binary::Comma => self.discard(left).map(|left| {
                Some(self.node(ExprKind::Comma(left, right), right.ty, right.category, span))
            }),
            Binary::DotStar | Binary::ArrowStar => {
                let member =
                    self.apply_member_pointer(operator == Binary::ArrowStar, left, right, span)?;
                self.named_value(member, span).map(Some)
            }
        }
    }

    /// The usual arithmetic conversions.
    pub(super) fn common_arithmetic_type(&self, left: Expr<'a>, right: Expr<'a>) -> Type {
        if let Some(kind) = self
            .model
            .float_kind(left.ty)
            .max(self.model.float_kind(right.ty))
        {
            return kind.ty();
        }
        let kinds = [left, right].map(|value| {
            self.model
                .integer_kind(self.promoted_type_of(value))
                .unwrap_or(IntegerKind::Int)
        });
        let (lower, higher) = (kinds[0].min(kinds[1]), kinds[0].max(kinds[1]));
        // A signed type wins only if it can hold every value of the unsigned one; its unsigned twin is listed next.
        let needs_unsigned =
            higher.is_signed() && !lower.is_signed() && higher.bits() == lower.bits();
        IntegerKind::ALL[higher as usize + usize::from(needs_unsigned)].ty()
    }

    /// The types that the operands of an operator on numbers convert to.
    fn operand_types(
        &mut self,
        operator: ArithmeticOperator,
        left: Expr<'a>,
        right: Expr<'a>,
        span: Span,
    ) -> Option<(Type, Type)> {
        let accepts = |ty| {
            if matches!(operator, Add | Subtract | Multiply | Divide) {
                self.is_number(ty)
            } else {
                self.is_whole_number(ty)
            }
        };
        if !accepts(left.ty) || !accepts(right.ty) {
            return None;
        } else if operator.is_shift() {
            return Some((self.promoted_type_of(left), self.promoted_type_of(right)));
        }
        self.check_enumerations(Meeting::Arithmetic, [left, right], span);
        let common = self.common_arithmetic_type(left, right);
        Some((common, common))
    }

    fn arithmetic(
        &mut self,
        operator: ArithmeticOperator,
        left: Expr<'a>,
        right: Expr<'a>,
        span: Span,
    ) -> Applied<'a> {
        if let Some((ty, right_type)) = self.operand_types(operator, left, right, span) {
            let kind = ExprKind::Arithmetic(
                operator,
                self.arithmetic_cast(left, ty),
                self.arithmetic_cast(right, right_type),
            );
            return Ok(Some(self.prvalue(kind, ty, span)));
        }
        let (pointer, other) = if operator == Add && self.is_whole_number(left.ty) {
            (right, left)
        } else {
            (left, right)
        };
        let (pointer, other) = (self.load(pointer), self.load(other));
        let Some(pointee) = self
            .model
            .pointee_of(pointer.ty)
            .filter(|_| matches!(operator, Add | Subtract))
        else {
            return Ok(None);
        };
        if self.is_whole_number(other.ty) {
            self.require_stride(pointee, span)?;
            let count = self.arithmetic_cast(other, Type::LONG);
            let count = if operator == Add {
                count
            } else {
                self.prvalue(
                    ExprKind::Unary(UnaryOperator::Negate, count),
                    Type::LONG,
                    other.span,
                )
            };
            return Ok(Some(self.prvalue(
                ExprKind::PointerAdd(pointer, count),
                pointer.ty,
                span,
            )));
        } else if operator == Add
            || self.model.pointee_of(other.ty).map(Type::unqualified) != Some(pointee.unqualified())
        {
            return Ok(None);
        }
        self.require_stride(pointee, span)?;
        Ok(Some(self.prvalue(
            ExprKind::PointerDifference(pointer, other),
            Type::LONG,
            span,
        )))
    }

    fn compare(
        &mut self,
        operator: ComparisonOperator,
        left: Expr<'a>,
        right: Expr<'a>,
        span: Span,
    ) -> Applied<'a> {
        let ty = if self.is_number(left.ty) && self.is_number(right.ty) {
            self.check_enumerations(Meeting::Comparison, [left, right], span);
            self.common_arithmetic_type(left, right)
        } else {
            let Some(ty) = self.composite_type(left, right) else {
                return Ok(None);
            };
            ty
        };
        let is_ordered = !matches!(
            self.model.kind(ty),
            TypeKind::MemberPointer { .. } | TypeKind::Nullptr
        );
        let has_null = self.model.pointee_of(ty).is_some()
            && (self.is_null_constant(left) || self.is_null_constant(right));
        if (!is_ordered || has_null) && !operator.is_equality() {
            return Ok(None);
        }
        let kind = ExprKind::Compare(operator, self.convert(left, ty)?, self.convert(right, ty)?);
        Ok(Some(self.prvalue(kind, Type::BOOL, span)))
    }

    /// The scalar type that two pointers, member pointers, null pointers or scoped enumerators both convert to.
    pub(super) fn composite_type(&mut self, left: Expr<'a>, right: Expr<'a>) -> Option<Type> {
        let (one, other) = (self.model.decay(left.ty), self.model.decay(right.ty));
        if !self.model.is_scalar(one) || !self.model.is_scalar(other) {
            return None;
        }
        let merged =
            [(one, other), (other, one)].map(|(ty, rival)| self.with_qualifiers_of(ty, rival));
        merged.into_iter().find(|&ty| {
            (!self.is_number(ty) || one == other)
                && self.standard_rank(left, ty).is_some()
                && self.standard_rank(right, ty).is_some()
        })
    }

    /// `ty`, with the qualifiers that `rival` has at each level of pointer.
    fn with_qualifiers_of(&mut self, ty: Type, rival: Type) -> Type {
        let (TypeKind::Pointer(inner), TypeKind::Pointer(other)) =
            (self.model.kind(ty), self.model.kind(rival))
        else {
            return match (self.model.kind(ty), self.model.kind(rival)) {
                (
                    TypeKind::MemberPointer { class, member },
                    TypeKind::MemberPointer { member: other, .. },
                ) => self.model.intern(TypeKind::MemberPointer {
                    class,
                    member: self.model.qualify(member, other.qualifiers()),
                }),
                _ => ty.unqualified(),
            };
        };
        let merged = self.with_qualifiers_of(inner, other);
        let has_changed = merged != inner.unqualified()
            || self.model.pointee_of(other).is_some()
                && merged != other.unqualified()
                && !inner.is_void();
        let qualifiers = inner
            .qualifiers()
            .union(other.qualifiers())
            .union(Qualifiers::new(has_changed, false));
        self.model
            .pointer_to(self.model.qualify(merged, qualifiers))
    }

    pub(super) fn builtin_assignment(
        &mut self,
        target: Expr<'a>,
        value: Expr<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        self.require_modifiable(target)?;
        let value = self.convert(value, target.ty.unqualified())?;
        Ok(self.lvalue(ExprKind::Assign { target, value }, target.ty, span))
    }

    fn modify(
        &mut self,
        operator: ArithmeticOperator,
        target: Expr<'a>,
        operand: Expr<'a>,
        category: Category,
        span: Span,
    ) -> Applied<'a> {
        let (computed_as, operand_type) = match self.model.pointee_of(target.ty) {
            Some(pointee)
                if matches!(operator, Add | Subtract) && self.is_whole_number(operand.ty) =>
            {
                self.require_stride(pointee, span)?;
                (target.ty.unqualified(), Type::LONG)
            }
            _ => match self
                .operand_types(operator, target, operand, span)
                .filter(|_| self.model.is_arithmetic(target.ty))
            {
                Some(types) => types,
                None => return Ok(None),
            },
        };
        self.require_modifiable(target)?;
        let kind = ExprKind::Modify {
            target,
            operator,
            operand: self.arithmetic_cast(operand, operand_type),
            computed_as,
        };
        Ok(Some(self.node(
            kind,
            if category == Category::LValue {
                target.ty
            } else {
                target.ty.unqualified()
            },
            category,
            span,
        )))
    }

    /// GNU C++ moves a `void*` by bytes, but a template can still test whether a pointer has arithmetic.
    pub(super) fn require_stride(&mut self, pointee: Type, span: Span) -> Result<()> {
        if pointee.is_void() && !self.context.is_substituting && !self.is_instantiated() {
            let warning = Diagnostic::warning(
                span,
                "pointer-arith",
                "'void' has no size, and only GNU C++ takes it for 1",
            );
            self.warn_unless_from_macro(warning.with_hint("to count in bytes, use a 'char*'"));
            Ok(())
        } else if self.model.signature_of(pointee).is_some() && self.context.is_substituting {
            bail!(span, "a pointer to a function has no arithmetic")
        } else {
            self.require_complete(pointee, span)
        }
    }

    pub(super) fn require_modifiable(&self, target: Expr<'a>) -> Result<()> {
        if target.category != Category::LValue {
            bail!(
                target.span,
                "this is a value, not an object, so it cannot be changed"
            );
        } else if !self.model.is_scalar_or_lanes(target.ty) {
            bail!(
                target.span,
                "a whole '{}' cannot be assigned",
                self.show(target.ty)
            );
        } else if !target.ty.is_const() {
            return Ok(());
        }
        Err(match target.kind {
            ExprKind::Field(
                &Expression {
                    kind:
                        ExprKind::Dereference(&Expression {
                            kind: ExprKind::This,
                            ..
                        }),
                    ..
                },
                field,
            ) if !self.model[field].ty.is_const() => {
                let name = self.model[field].name.unwrap_or_default();
                match self.closures.contains(self.model[field].class) {
                    true => error!(target.span, "the lambda's copy of '{name}' is const")
                        .with_hint("capture it by reference, or make the lambda 'mutable'"),
                    false => error!(
                        target.span,
                        "'{name}' cannot be changed in a const member function"
                    ),
                }
            }
            ExprKind::Variable(variable)
                if let Variable {
                    name: Some(name),
                    span,
                    ..
                } = self.model[variable] =>
            {
                error!(target.span, "'{name}' is const, so it cannot be changed")
                    .with_note(span, "it is declared here")
            }
            ExprKind::Field(_, field)
                if let Field {
                    name: Some(name),
                    ty,
                    ..
                } = self.model[field] =>
            {
                let role = if ty.is_const() {
                    "const"
                } else {
                    "a member of a const object"
                };
                error!(target.span, "'{name}' is {role}, so it cannot be changed")
            }
            _ => error!(
                target.span,
                "this '{}' cannot be changed",
                self.show(target.ty)
            ),
        }
        .into())
    }
}

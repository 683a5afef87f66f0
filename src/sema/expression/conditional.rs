//! The conditional operator: [expr.cond].

use super::enumerations::Meeting;
use crate::model::{Conversion, Expr, ExprKind, Qualifiers, Type};
use crate::sema::error::Result;
use crate::sema::extension::Extension;
use crate::sema::{Sema, error};
use crate::source::Span;
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(super) fn conditional_expression(
        &mut self,
        condition: &'a ast::Expression<'a>,
        first: Option<&'a ast::Expression<'a>>,
        second: &'a ast::Expression<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let condition = self.operand(condition)?;
        let Some(first) = first else {
            return self.shortened_conditional(condition, second, span);
        };
        let (first, second) = (self.operand(first)?, self.operand(second)?);
        self.conditional(condition, first, second, span)
    }

    /// GNU's `value ?: fallback`, which evaluates `value` once.
    fn shortened_conditional(
        &mut self,
        value: Expr<'a>,
        fallback: &'a ast::Expression<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        self.note_extension(Extension::ShortConditional, span);
        let (value, fallback) = (self.load(value), self.operand(fallback)?);
        self.require_known_types(&[value, fallback])?;
        self.require_known_value(value)?;
        if self.evaluate(value).is_ok() {
            return self.conditional(value, value, fallback, span);
        } else if !self.model.is_scalar(value.ty) {
            return error::unsupported(span, "'?:' without a middle operand, on a class");
        }
        self.with_saved([value], |sema, [saved]| {
            sema.conditional(saved, saved, fallback, span)
        })
    }

    pub(in crate::sema) fn conditional(
        &mut self,
        condition: Expr<'a>,
        first: Expr<'a>,
        second: Expr<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        self.require_known_types(&[condition, first, second])?;
        if self.model.is_vector(condition.ty) {
            return self.vector_conditional([condition, first, second], span);
        }
        let condition = self.contextual_bool(condition)?;
        let (first, second) = self.match_branches(first, second, span)?;
        let result = if matches!(first.kind, ExprKind::Throw(_)) {
            second
        } else {
            first
        };
        Ok(self.node(
            ExprKind::Conditional(condition, first, second),
            result.ty,
            result.category,
            span,
        ))
    }

    /// Brings both branches to one type and category.
    fn match_branches(
        &mut self,
        mut first: Expr<'a>,
        mut second: Expr<'a>,
        span: Span,
    ) -> Result<(Expr<'a>, Expr<'a>)> {
        if [first, second]
            .iter()
            .any(|branch| matches!(branch.kind, ExprKind::Throw(_)))
            || first.ty.is_void() && second.ty.is_void()
        {
            return Ok((first, second));
        }
        let qualifiers = [first, second]
            .iter()
            .filter(|branch| self.model.class_of(branch.ty).is_some())
            .fold(Qualifiers::NONE, |all, branch| {
                all.union(branch.ty.qualifiers())
            });
        let has_class =
            self.model.class_of(first.ty).is_some() || self.model.class_of(second.ty).is_some();
        if first.ty != second.ty && (has_class || first.ty.unqualified() == second.ty.unqualified())
        {
            match (
                self.branch_target(first, second),
                self.branch_target(second, first),
            ) {
                (Some(_), Some(_)) if has_class => {
                    bail!(
                        span,
                        "each branch converts to the other's type, so the result is ambiguous"
                    )
                }
                (Some(target), _) => first = self.convert(first, target)?,
                (_, Some(target)) => second = self.convert(second, target)?,
                (None, None) => {}
            }
        }

        if first.ty == second.ty && first.category == second.category && first.is_glvalue() {
            return Ok((first, second));
        } else if first.ty.unqualified() != second.ty.unqualified() {
            (first, second) = (
                self.convert_if_class(first)?,
                self.convert_if_class(second)?,
            );
        }
        let ty = match self.model.decay(first.ty) {
            ty if ty == self.model.decay(second.ty) => Some(ty),
            _ if self.is_number(first.ty) && self.is_number(second.ty) => {
                self.check_enumerations(Meeting::Branches, [first, second], span);
                Some(self.common_arithmetic_type(first, second))
            }
            _ if self.has_lanes(first) || self.has_lanes(second) => {
                self.common_complex_type(first, second)
            }
            _ => self.composite_type(first, second),
        };
        let Some(ty) = ty else {
            bail!(
                span,
                "the branches have no common type: '{}' and '{}'",
                self.show(first.ty),
                self.show(second.ty)
            )
        };
        // Unlike a scalar, a class prvalue keeps its qualifiers.
        let ty = if self.model.class_of(ty).is_some() {
            ty.with(qualifiers)
        } else {
            ty
        };
        let [first, second] = [self.convert(first, ty)?, self.convert(second, ty)?].map(|branch| {
            match branch.ty == ty {
                true => branch,
                false => self.prvalue(
                    ExprKind::Convert(Conversion::Identity, branch),
                    ty,
                    branch.span,
                ),
            }
        });
        Ok((first, second))
    }

    fn convert_if_class(&mut self, value: Expr<'a>) -> Result<Expr<'a>> {
        if self.model.class_of(value.ty).is_some() {
            self.contextual_scalar(value, |_, _| true)
        } else {
            Ok(value)
        }
    }

    /// The type that one branch converts to in order to match the other, if it can.
    fn branch_target(&mut self, branch: Expr<'a>, other: Expr<'a>) -> Option<Type> {
        let span = branch.span;
        if other.is_glvalue() {
            let reference = self.type_with_category(other);
            let binds_directly = match self.is_reference_related(other.ty, branch.ty, span) {
                true => {
                    branch.category == other.category
                        && other.ty.qualifiers().contains(branch.ty.qualifiers())
                }
                false => !self
                    .reference_conversion_candidates(branch, reference, false)
                    .is_empty(),
            };
            if binds_directly {
                return Some(reference);
            }
        }
        if self.is_same_or_derived(branch.ty, other.ty, span) {
            let is_class = self.model.class_of(other.ty).is_some();
            return (is_class && other.ty.qualifiers().contains(branch.ty.qualifiers()))
                .then_some(other.ty);
        } else if self.is_derived(other.ty, branch.ty, span) {
            return None;
        }
        let target = self.model.decay(other.ty);
        self.implicit_sequence(branch, target, true).map(|_| target)
    }
}

//! Standard conversions: which ones exist, and their ranks.

use crate::model::{Expr, ExprKind, IntegerKind, Qualifiers, Signature, Type, TypeKind};
use crate::sema::Sema;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sema) enum Rank {
    Identity,
    /// Adds qualifiers below a pointer, or drops `noexcept`. It ranks as an exact match too.
    Qualification,
    /// An enumeration to the type that it is declared to be stored as.
    UnderlyingType,
    Promotion,
    Conversion,
    /// A pointer to `bool`, a real number to a `_Complex` one, and g++'s string literal to `char*`.
    LastResort,
}

impl<'a> Sema<'a> {
    /// The rank of converting a value to a type that is neither a reference nor a class.
    pub(in crate::sema) fn standard_rank(&mut self, value: Expr<'a>, to: Type) -> Option<Rank> {
        use TypeKind::*;
        let (from, to) = (self.model.decay(value.ty), to.unqualified());
        let is_number = self.is_number(from);
        match (self.model.kind(from), self.model.kind(to)) {
            (Void, _) => None,
            _ if from == to => Some(Rank::Identity),
            (_, Complex(_)) if is_number => Some(Rank::LastResort),
            (Vector(..) | Complex(_), _) | (_, Vector(..) | Complex(_)) => {
                self.lanes_convert(from, to).then_some(Rank::Conversion)
            }
            (Enum(id), Integer(kind))
                if is_number
                    && self.model[id].has_fixed_underlying
                    && self.model[id].underlying == kind =>
            {
                Some(Rank::UnderlyingType)
            }
            (_, Integer(_) | Float(_)) if is_number => {
                let is_promotion = to
                    == if from == Type::FLOAT {
                        Type::DOUBLE
                    } else {
                        self.promoted_type_of(value)
                    };
                Some(if is_promotion {
                    Rank::Promotion
                } else {
                    Rank::Conversion
                })
            }
            (Pointer(_) | MemberPointer { .. }, Integer(IntegerKind::Bool)) => {
                Some(Rank::LastResort)
            }
            (_, Pointer(_) | MemberPointer { .. } | Nullptr) if self.is_null_constant(value) => {
                Some(Rank::Conversion)
            }
            (Pointer(source), Pointer(target)) => {
                // Until C++20, a `u8` literal was made of plain characters.
                let is_old_text = source.unqualified() == IntegerKind::Char8.ty()
                    && target == Type::CHAR.with(Qualifiers::CONST)
                    && !self.options.has_reached(2020);
                let loses_const = matches!(value.kind, ExprKind::String(_))
                    && (source.unqualified() == target || is_old_text);
                self.pointer_rank(source, target, value.span)
                    .or(loses_const.then_some(Rank::LastResort))
            }
            (
                MemberPointer {
                    class: base,
                    member: source,
                },
                MemberPointer {
                    class: derived,
                    member: target,
                },
            ) => {
                let rank = if base == derived {
                    Rank::Qualification
                } else {
                    Rank::Conversion
                };
                (self.adds_qualifiers(source, target)
                    && (base == derived || self.is_derived(derived, base, value.span)))
                .then_some(rank)
            }
            _ => None,
        }
    }

    fn pointer_rank(&mut self, source: Type, target: Type, span: Span) -> Option<Rank> {
        if self.adds_qualifiers(source, target) {
            return Some(Rank::Qualification);
        }
        let is_to_void = target.is_void() && self.model.signature_of(source).is_none();
        (target.qualifiers().contains(source.qualifiers())
            && (is_to_void || self.is_derived(source, target, span)))
        .then_some(Rank::Conversion)
    }

    /// Whether a pointer to `source` becomes one to `target` by gaining qualifiers or losing `noexcept`.
    pub(in crate::sema) fn adds_qualifiers(&self, source: Type, target: Type) -> bool {
        if !target.qualifiers().contains(source.qualifiers()) {
            return false;
        }
        match (self.model.kind(source), self.model.kind(target)) {
            _ if source.unqualified() == target.unqualified() => true,
            (TypeKind::Function(source), TypeKind::Function(target)) => {
                source.is_noexcept
                    && Signature {
                        is_noexcept: false,
                        ..*source
                    } == *target
            }
            (TypeKind::Array(element, Some(_)), TypeKind::Array(same, None)) => {
                element == same && self.options.standard >= 2020
            }
            // Below a level that is not const, new qualifiers would let a write break them.
            (TypeKind::Pointer(inner), TypeKind::Pointer(other)) => {
                target.is_const()
                    && self.model.signature_of(inner).is_none()
                    && self.adds_qualifiers(inner, other)
            }
            (
                TypeKind::MemberPointer { class, member },
                TypeKind::MemberPointer {
                    class: same,
                    member: other,
                },
            ) => class == same && target.is_const() && self.adds_qualifiers(member, other),
            _ => false,
        }
    }

    /// Whether both are classes, and the first derives from the second.
    pub(in crate::sema) fn is_derived(&mut self, derived: Type, base: Type, span: Span) -> bool {
        let (Some(derived_class), Some(base_class)) =
            (self.model.class_of(derived), self.model.class_of(base))
        else {
            return false;
        };
        derived_class != base_class && {
            self.try_complete(derived, span);
            self.model.derives_from(derived_class, base_class)
        }
    }

    pub(in crate::sema) fn is_same_or_derived(
        &mut self,
        derived: Type,
        base: Type,
        span: Span,
    ) -> bool {
        derived.unqualified() == base.unqualified() || self.is_derived(derived, base, span)
    }

    /// Arithmetic, or an enumeration that converts to it.
    pub(in crate::sema) fn is_number(&self, ty: Type) -> bool {
        self.model.is_arithmetic(ty)
            || self
                .model
                .enum_of(ty)
                .is_some_and(|id| !self.model[id].is_scoped)
    }

    pub(in crate::sema) fn is_whole_number(&self, ty: Type) -> bool {
        self.is_number(ty) && self.model.float_kind(ty).is_none()
    }

    /// `nullptr`, or the literal 0. Before C++11, any integer constant that is zero.
    pub(in crate::sema) fn is_null_constant(&mut self, value: Expr<'a>) -> bool {
        if self.options.standard < 2011
            && self.model.is_integral(value.ty)
            && !value.span.is_library()
        {
            let value = self.load(value);
            return self.known_integer(value) == Some(0);
        }
        value.ty.unqualified() == Type::NULLPTR
            || matches!(value.kind, ExprKind::Integer(0))
                && self.model.integer_kind(value.ty) >= Some(IntegerKind::Int)
                && self.model.is_integral(value.ty)
    }

    /// The type after the integral promotions.
    pub(in crate::sema) fn promoted(&self, ty: Type) -> Type {
        match self.model.kind(ty) {
            TypeKind::Integer(IntegerKind::Char32) => Type::UNSIGNED,
            TypeKind::Integer(kind) if kind < IntegerKind::Int => Type::INT,
            TypeKind::Enum(id) if !self.model[id].is_scoped => self.enums[id].promoted,
            _ => ty.unqualified(),
        }
    }

    /// A bit-field promotes by its width rather than its type.
    pub(in crate::sema) fn promoted_type_of(&self, value: Expr<'a>) -> Type {
        match self
            .bit_field_of(value)
            .and_then(|field| self.model[field].bit_width)
        {
            Some(..32) if self.model.is_integral(value.ty) => Type::INT,
            _ => self.promoted(value.ty),
        }
    }
}

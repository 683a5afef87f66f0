//! Explicit conversions. Each named cast gives `None` if it does not apply, so that a C-style cast can try the next.

use ast::CastKind;

use crate::diagnostic::Diagnostic;
use crate::model::{Builtin, Category, Conversion, Expr, ExprKind, Type, TypeKind};
use crate::sema::error::Result;
use crate::sema::initialize::Init;
use crate::sema::{Sema, error};
use crate::source::Span;
use crate::syntax::ast;

type Cast<'a> = Result<Option<Expr<'a>>>;

impl<'a> Sema<'a> {
    pub(super) fn functional_cast(
        &mut self,
        specifiers: &'a ast::Specifiers<'a>,
        arguments: ast::Arguments<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let mut target = self.resolve_specifiers_or_template(specifiers)?;
        let init = self.init_from_arguments(arguments)?;
        if self.needs_deduction(target) {
            target = self.deduce_placeholder(target, init, span)?;
        }
        if self.waits_for_arguments(target) || self.any_is_type_dependent(init.values()) {
            return Ok(self.dependent_value(target, span));
        }
        match init {
            Init::Direct(&[value]) if self.braced(value).is_none() => {
                self.cast(CastKind::CStyle, target, value, span)
            }
            Init::Direct([]) | Init::DirectList(_) if target.is_void() => Ok(self.void_value(span)),
            Init::Direct([]) if self.model.element_of(target).is_some() => {
                bail!(span, "an array cannot be made with '()'")
            }
            _ => self.make_object(target, init, span),
        }
    }

    fn make_object(&mut self, target: Type, init: Init<'a>, span: Span) -> Result<Expr<'a>> {
        self.require_object_type(self.model.innermost_element(target), span)?;
        if self.model.signature_of(target).is_some() {
            bail!(
                span,
                "there are no objects of the function type '{}'",
                self.show(target)
            );
        }
        self.use_destructor(target, span)?;
        let value = self.initialize(target, init, span)?;
        Ok(match value.kind {
            ExprKind::Variable(_)
            | ExprKind::Field(..)
            | ExprKind::Materialize(..)
            | ExprKind::Integer(0) => {
                self.typed(ExprKind::Convert(Conversion::Identity, value), target, span)
            }
            _ if self.model.is_reference(target) => {
                self.typed(ExprKind::Convert(Conversion::Identity, value), target, span)
            }
            _ if self.model.class_of(target).is_some() => {
                self.prvalue(value.kind.clone(), target, span)
            }
            _ => self.prvalue(value.kind.clone(), value.ty, span),
        })
    }

    pub(in crate::sema) fn cast(
        &mut self,
        kind: CastKind,
        target: Type,
        operand: Expr<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        if self.waits_for_arguments(target) || self.any_is_type_dependent(&[operand]) {
            return Ok(self.dependent_value(target, span));
        } else if self.braced(operand).is_some() {
            return self.make_object(target, Init::DirectList(operand), span);
        }
        let value = self.resolve_for_target(operand, self.model.without_reference(target))?;
        let value = if self.model.class_of(target).is_some() {
            value
        } else {
            self.settle(value)?
        };
        let (name, result) = match kind {
            CastKind::Static => ("static_cast", self.static_cast(target, value, false, span)?),
            CastKind::Const => ("const_cast", self.const_cast(target, value, span)?),
            CastKind::Reinterpret => (
                "reinterpret_cast",
                self.reinterpret_cast(target, value, false, span)?,
            ),
            CastKind::Dynamic => ("dynamic_cast", self.dynamic_cast(target, value, span)?),
            CastKind::Bits => ("bit_cast", self.bit_cast(target, value, span)?),
            CastKind::Lanes => (
                "__builtin_convertvector",
                self.convert_vector(target, value, span),
            ),
            CastKind::CStyle => ("a cast", self.c_style_cast(target, value, span)?),
        };
        let signature = |ty| self.model.signature_of(ty);
        if matches!(kind, CastKind::CStyle | CastKind::Reinterpret)
            && result.is_none()
            && matches!(self.model.kind(value.ty), TypeKind::MemberPointer { member, .. } if signature(member).is_some())
            && self.model.pointee_of(target).is_some()
        {
            return error::unsupported(
                span,
                "a cast from a pointer to a member function to a plain pointer",
            );
        }
        result.ok_or_else(|| {
            error!(
                span,
                "{name} cannot convert '{}' to '{}'",
                self.show(value.ty),
                self.show(target)
            )
            .into()
        })
    }

    fn c_style_cast(&mut self, target: Type, value: Expr<'a>, span: Span) -> Cast<'a> {
        if let Some(result) = self.static_cast(target, value, true, span)? {
            return Ok(Some(result));
        }
        self.const_cast(target, value, span)?.map_or_else(
            || self.reinterpret_cast(target, value, true, span),
            |result| Ok(Some(result)),
        )
    }

    fn bit_cast(&mut self, target: Type, value: Expr<'a>, span: Span) -> Cast<'a> {
        self.require_complete(target, span)?;
        let object = self.materialize(value)?;
        let is_plain = [target, value.ty]
            .into_iter()
            .all(|ty| self.is_trivially_copyable(self.model.innermost_element(ty)));
        let is_same_size =
            self.abi.size_of(&self.model, target) == self.abi.size_of(&self.model, value.ty);
        let pointer = self.model.pointer_to(value.ty);
        let address = self.prvalue(ExprKind::AddressOf(object), pointer, span);
        Ok((is_plain && is_same_size).then(|| {
            self.typed(
                ExprKind::Builtin(Builtin::BitCast, self.slice(&[address])),
                target,
                span,
            )
        }))
    }

    /// The operand, the type that it points to or is, and the type that the target points or refers to.
    fn indirect_cast(&mut self, target: Type, value: Expr<'a>) -> Option<(Expr<'a>, Type, Type)> {
        if self.model.is_reference(target) {
            return Some((value, value.ty, self.model.without_reference(target)));
        }
        let to = self.model.pointee_of(target)?;
        let pointer = self.load(value);
        Some((pointer, self.model.pointee_of(pointer.ty)?, to))
    }

    fn converted(
        &mut self,
        conversion: Conversion<'a>,
        operand: Expr<'a>,
        target: Type,
        span: Span,
    ) -> Cast<'a> {
        let operand = if self.model.is_reference(target) {
            self.materialize(operand)?
        } else {
            operand
        };
        Ok(Some(self.typed(
            ExprKind::Convert(conversion, operand),
            target,
            span,
        )))
    }

    /// In a C-style cast it may also drop `const` and ignore access.
    fn static_cast(
        &mut self,
        target: Type,
        value: Expr<'a>,
        is_c_style: bool,
        span: Span,
    ) -> Cast<'a> {
        if target.is_void() {
            return self
                .discard(value)
                .and_then(|value| self.converted(Conversion::ToVoid, value, target, span));
        } else if self.model.class_of(target).is_some() {
            return self
                .make_object(target, Init::Direct(self.slice(&[value])), span)
                .map(Some);
        } else if let Some(conversion) =
            self.hierarchy_conversion(target, value, is_c_style, span)?
        {
            let operand = if self.model.is_reference(target) {
                value
            } else {
                self.load(value)
            };
            return self.converted(conversion, operand, target, span);
        }
        // No reference binds to a bit-field, so its value is copied first.
        let is_copied = self.bit_field_of(value).is_some()
            && matches!(self.model.kind(target), TypeKind::RValueReference(_));
        let value = if is_copied { self.load(value) } else { value };
        let is_convertible = self.implicit_sequence(value, target, true).is_some()
            || value.ty.unqualified() == Type::NULLPTR && target.unqualified() == Type::BOOL
            || self.model.class_of(value.ty).is_some()
                && !self.conversion_candidates(value, target, true).is_empty();
        let is_numeric = |ty| self.model.integer_kind(ty).is_some() || self.model.is_arithmetic(ty);
        if is_convertible {
            self.make_object(target, Init::Direct(self.slice(&[value])), span)
                .map(Some)
        } else if is_numeric(value.ty) && is_numeric(target) {
            let value = self.load(value);
            self.converted(Conversion::Arithmetic, value, target, span)
        } else {
            Ok(None)
        }
    }

    /// The casts of pointers, references and member pointers up and down a hierarchy, and from `void*`.
    fn hierarchy_conversion(
        &mut self,
        target: Type,
        value: Expr<'a>,
        is_c_style: bool,
        span: Span,
    ) -> Result<Option<Conversion<'a>>> {
        if let (
            TypeKind::MemberPointer {
                class: from,
                member,
            },
            TypeKind::MemberPointer {
                class: to,
                member: other,
            },
        ) = (self.model.kind(value.ty), self.model.kind(target))
        {
            return Ok(
                match is_c_style && member.unqualified() == other.unqualified()
                    || self.adds_qualifiers(member, other)
                {
                    true if self.is_derived(from, to, span) => self
                        .static_path(from, to, !is_c_style, span)?
                        .map(Conversion::MemberToBase),
                    true if self.is_derived(to, from, span) => self
                        .static_path(to, from, !is_c_style, span)?
                        .map(Conversion::MemberToDerived),
                    _ => None,
                },
            );
        }
        let Some((_, from, to)) = self.indirect_cast(target, value) else {
            return Ok(None);
        };
        let is_lvalue_wanted = matches!(self.model.kind(target), TypeKind::LValueReference(_));
        let is_bindable = !self.model.is_reference(target)
            || self.bit_field_of(value).is_none()
                && (value.category == Category::LValue || !is_lvalue_wanted);
        if !is_bindable || !is_c_style && !to.qualifiers().contains(from.qualifiers()) {
            return Ok(None);
        }
        let is_from_void = from.is_void()
            && !self.model.is_reference(target)
            && self.model.signature_of(to).is_none();
        Ok(match (self.model.class_of(from), self.model.class_of(to)) {
            _ if is_from_void || from.unqualified() == to.unqualified() => {
                Some(Conversion::Identity)
            }
            (Some(derived), Some(base)) if self.is_derived(from, to, span) => {
                Some(Conversion::ToBase(if is_c_style {
                    self.base_path(derived, base, span)?
                } else {
                    self.accessible_base_path(derived, base, span)?
                }))
            }
            _ if self.is_derived(to, from, span) => self
                .static_path(to, from, !is_c_style, span)?
                .map(Conversion::ToDerived),
            _ => None,
        })
    }

    fn const_cast(&mut self, target: Type, value: Expr<'a>, span: Span) -> Cast<'a> {
        let operand = if self.model.is_reference(target) {
            value
        } else {
            self.load(value)
        };
        let is_allowed = match self.model.kind(target) {
            _ if operand.is_glvalue() && self.bit_field_of(operand).is_some() => false,
            TypeKind::LValueReference(_) => value.category == Category::LValue,
            TypeKind::RValueReference(_)
            | TypeKind::Pointer(_)
            | TypeKind::MemberPointer { .. } => true,
            _ => false,
        };
        let is_similar = self.is_similar(operand.ty, self.model.without_reference(target));
        if is_allowed && is_similar {
            self.converted(Conversion::Identity, operand, target, span)
        } else {
            Ok(None)
        }
    }

    /// The same type, but for qualifiers at any level.
    fn is_similar(&self, one: Type, other: Type) -> bool {
        match (self.model.kind(one), self.model.kind(other)) {
            (TypeKind::Pointer(one), TypeKind::Pointer(other)) => self.is_similar(one, other),
            (
                TypeKind::MemberPointer { class, member },
                TypeKind::MemberPointer {
                    class: same,
                    member: other,
                },
            ) => class == same && self.is_similar(member, other),
            _ => one.unqualified() == other.unqualified(),
        }
    }

    fn reinterpret_cast(
        &mut self,
        target: Type,
        value: Expr<'a>,
        is_c_style: bool,
        span: Span,
    ) -> Cast<'a> {
        use TypeKind::*;
        if let Some((operand, from, to)) = self.indirect_cast(target, value) {
            let keeps_qualifiers = is_c_style || to.qualifiers().contains(from.qualifiers());
            let is_object = !self.model.is_reference(target)
                || value.is_glvalue() && self.bit_field_of(value).is_none();
            return if keeps_qualifiers && is_object {
                self.converted(Conversion::Reinterpret, operand, target, span)
            } else {
                Ok(None)
            };
        }
        let operand = self.load(value);
        match (self.model.kind(operand.ty), self.model.kind(target)) {
            _ if self.is_vector_cast(operand.ty, target) => self.bit_cast(target, value, span),
            (Pointer(_) | Nullptr, Integer(kind)) if kind.bits() < 64 => {
                bail!(
                    span,
                    "'{}' is too small to hold a pointer",
                    self.show(target)
                )
            }
            (Pointer(_) | Nullptr, Integer(_)) => {
                self.converted(Conversion::Reinterpret, operand, target, span)
            }
            (Integer(_) | Enum(_), Pointer(_)) => {
                if is_c_style {
                    self.check_integer_as_pointer(operand, span);
                }
                let address = self.arithmetic_cast(operand, Type::LONG);
                self.converted(Conversion::Reinterpret, address, target, span)
            }
            (MemberPointer { member, .. }, MemberPointer { member: other, .. })
                if self.model.signature_of(member).is_some()
                    == self.model.signature_of(other).is_some() =>
            {
                self.converted(Conversion::Reinterpret, operand, target, span)
            }
            (Integer(_) | Enum(_), _) if operand.ty == target.unqualified() => Ok(Some(operand)),
            _ => Ok(None),
        }
    }

    /// A constant, or the operand of a `reinterpret_cast`, is taken to be meant.
    fn check_integer_as_pointer(&mut self, number: Expr<'a>, span: Span) {
        let TypeKind::Integer(kind) = self.model.kind(number.ty) else {
            return;
        };
        let is_suspect = kind.bits() != 64 && number.ty.unqualified() != Type::BOOL;
        if is_suspect && !self.is_generic() && self.integer_value(number).is_err() {
            let message = format!(
                "this makes a pointer of '{}', which has another size",
                self.show(number.ty)
            );
            let hint =
                "write '&' to take an address, or cast through std::intptr_t to carry a number";
            self.warn_unless_from_macro(
                Diagnostic::warning(span, "int-to-pointer-cast", message).with_hint(hint),
            );
        }
    }

    fn dynamic_cast(&mut self, target: Type, value: Expr<'a>, span: Span) -> Cast<'a> {
        let Some((operand, from, to)) = self.indirect_cast(target, value) else {
            return Ok(None);
        };
        let Some(class) = self
            .model
            .class_of(from)
            .filter(|_| to.qualifiers().contains(from.qualifiers()))
        else {
            return Ok(None);
        };
        if self.model.class_of(to).is_none() && !to.is_void() {
            return Ok(None);
        } else if self.is_same_or_derived(from, to, span) {
            return self.static_cast(target, value, false, span);
        }
        self.require_complete(from, span)?;
        if !to.is_void() {
            self.require_rtti(span, "this 'dynamic_cast'")?;
            self.require_complete(to, span)?;
        }
        if !self.model[class].is_polymorphic && !self.is_damaged(from) {
            let refusal = error!(
                span,
                "dynamic_cast needs a polymorphic class, but '{}' has no virtual function",
                self.show(from.unqualified())
            );
            return Err(refusal
                .with_hint("without a vtable there is no type to check at run time; add a virtual destructor")
                .into());
        }
        self.converted(Conversion::Dynamic, operand, target, span)
    }
}

//! `auto`, which is deduced as a template parameter would be.

use super::deduce::Deduction;
use crate::model::{Dependent, Signature, TemplateArgument, Type, TypeKind};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::initialize::Init;
use crate::sema::name::ScopeId;
use crate::sema::template::Head;
use crate::source::Span;
use crate::syntax::ast;

impl<'a> Sema<'a> {
    /// Whether `auto` or `decltype(auto)` is part of the type.
    pub(in crate::sema) fn holds_placeholder(&self, ty: Type) -> bool {
        match self.model.kind(ty) {
            TypeKind::Dependent(dependent) => {
                matches!(dependent, Dependent::Auto | Dependent::DecltypeAuto)
            }
            TypeKind::Pointer(inner)
            | TypeKind::LValueReference(inner)
            | TypeKind::RValueReference(inner)
            | TypeKind::Array(inner, _)
            | TypeKind::MemberPointer { member: inner, .. } => self.holds_placeholder(inner),
            TypeKind::Function(signature) => self.holds_placeholder(signature.result),
            _ => false,
        }
    }

    /// Whether only an initialiser can complete the type.
    pub(in crate::sema) fn needs_deduction(&self, ty: Type) -> bool {
        self.model.is_dependent(ty)
            && (self.holds_placeholder(ty) || self.bare_template(ty).is_some())
    }

    /// The type of something declared with `auto`, `decltype(auto)` or a class template's bare name.
    pub(in crate::sema) fn deduce_placeholder(
        &mut self,
        pattern: Type,
        init: Init<'a>,
        span: Span,
    ) -> Result<Type> {
        let template = self.bare_template(pattern);
        if self.any_is_type_dependent(init.values())
            || template.is_some_and(|template| self.model.is_dependent_argument(&template))
        {
            return Ok(self.model.dependent(Dependent::Unknown));
        } else if let Some(TemplateArgument::Template(template)) = template {
            if !self.is_on_demand(span) {
                self.require_standard(2017, span, "deducing a class template's arguments")?;
            }
            return Ok(self
                .deduce_class_arguments(template, init, span)?
                .with(pattern.qualifiers()));
        }
        let value = match init {
            Init::Copy(value) | Init::Direct(&[value]) => value,
            Init::DirectList(list) if let Some(&[value]) = self.braced(list) => value,
            _ => bail!(
                span,
                "'auto' needs exactly one value to deduce its type from"
            ),
        };
        let mut deduction = Deduction::new(Head::empty(ScopeId::GLOBAL));
        let deduced = if let Some(elements) = self.braced(value) {
            let auto = self.model.intern(TypeKind::Dependent(Dependent::Auto));
            let agree = elements
                .iter()
                .all(|element| self.deduce_from_argument(auto, element, true, &mut deduction));
            let Some(element) = deduction.auto.filter(|_| agree) else {
                bail!(
                    span,
                    "the elements of this list must all have one type for 'auto'"
                )
            };
            self.initializer_list_of(element, span)?
        } else {
            let value = if self.model.pointee_of(pattern).is_some() {
                value
            } else {
                self.settle(value)?
            };
            if self.model.kind(pattern) == TypeKind::Dependent(Dependent::DecltypeAuto) {
                return Ok(self.type_with_category(value));
            }
            let fits = self.deduce_from_argument(pattern, value, true, &mut deduction);
            let Some(deduced) = deduction.auto.filter(|_| fits) else {
                bail!(
                    value.span,
                    "'{}' cannot be deduced from a value of type '{}'",
                    self.show(pattern),
                    self.show(value.ty)
                );
            };
            deduced
        };
        Ok(self.replace_placeholder(pattern, deduced))
    }

    /// Tests the concept before an `auto` that has made `pattern` into `ty`.
    pub(in crate::sema) fn check_deduced_type(
        &mut self,
        concept: Option<&ast::Name<'a>>,
        pattern: Type,
        ty: Type,
        span: Span,
    ) -> Result<()> {
        concept.map_or(Ok(()), |concept| {
            self.require_type_satisfied(concept, self.deduced_part(pattern, ty), span)
        })
    }

    fn deduced_part(&self, pattern: Type, ty: Type) -> Type {
        use TypeKind::{LValueReference, Pointer, RValueReference};
        match (self.model.kind(pattern), self.model.kind(ty)) {
            (Pointer(pattern), Pointer(ty))
            | (LValueReference(pattern), LValueReference(ty))
            | (RValueReference(pattern), RValueReference(ty)) => self.deduced_part(pattern, ty),
            _ => ty
                .unqualified()
                .with(ty.qualifiers().without(pattern.qualifiers())),
        }
    }

    fn replace_placeholder(&mut self, pattern: Type, deduced: Type) -> Type {
        let ty = match self.model.kind(pattern) {
            TypeKind::Pointer(inner) => TypeKind::Pointer(self.replace_placeholder(inner, deduced)),
            TypeKind::Array(inner, length) => {
                let element = self.replace_placeholder(inner.with(pattern.qualifiers()), deduced);
                return self.model.array_of(element, length);
            }
            TypeKind::MemberPointer { class, member } => TypeKind::MemberPointer {
                class,
                member: self.replace_placeholder(member, deduced),
            },
            TypeKind::Function(signature) => TypeKind::Function(self.arena.alloc(Signature {
                result: self.replace_placeholder(signature.result, deduced),
                ..*signature
            })),
            TypeKind::LValueReference(inner) => {
                let inner = self.replace_placeholder(inner, deduced);
                return self.model.lvalue_reference_to(inner);
            }
            TypeKind::RValueReference(inner) => {
                let inner = self.replace_placeholder(inner, deduced);
                return self.model.rvalue_reference_to(inner);
            }
            _ => return self.model.qualify(deduced, pattern.qualifiers()),
        };
        self.model.intern(ty).with(pattern.qualifiers())
    }
}

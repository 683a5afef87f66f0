//! Whether a type is complete, which may take an instantiation to find out.

use crate::model::{Type, TypeKind};
use crate::sema::Sema;
use crate::sema::declaration::ClassState;
use crate::sema::error::{Error, Result};
use crate::sema::types::OBJECT_SIZE_LIMIT;
use crate::source::Span;

impl<'a> Sema<'a> {
    pub(super) fn is_complete(&self, ty: Type) -> bool {
        match self.model.kind(ty) {
            TypeKind::Void | TypeKind::Array(_, None) | TypeKind::Dependent(_) => false,
            TypeKind::Array(element, _) | TypeKind::VariableArray(element, _) => {
                self.is_complete(element)
            }
            TypeKind::Class(class) => self.model[class].is_complete,
            _ => true,
        }
    }

    /// Instantiates the type if that makes it complete.
    pub(super) fn try_complete(&mut self, ty: Type, span: Span) -> bool {
        if let Some(class) = self.model.class_of(self.model.innermost_element(ty))
            && self.classes[class].state == ClassState::Declared
        {
            self.complete_class(class, span);
        }
        self.is_complete(ty)
    }

    /// Like g++, let a template use a class that is defined by the time that it is instantiated.
    fn may_be_completed(&self, ty: Type) -> bool {
        let class = self
            .model
            .class_of(self.model.innermost_element(ty))
            .filter(|_| self.is_generic());
        class.is_some_and(|class| {
            self.context.function.is_some() || self.classes[class].state == ClassState::BeingDefined
        })
    }

    pub(super) fn require_complete(&mut self, ty: Type, span: Span) -> Result<()> {
        if self.try_complete(ty, span) {
            return Ok(());
        } else if self.model.is_dependent(ty) || self.may_be_completed(ty) {
            return Err(Error::Dependent);
        }
        if ty.is_void() {
            bail!(span, "there are no objects of type 'void'");
        }
        let incomplete = error!(span, "the type '{}' is incomplete here", self.show(ty));
        Err(
            match self.model.class_of(self.model.innermost_element(ty)) {
                Some(class) => match self.classes[class].state {
                    ClassState::Invalid => Error::Reported,
                    ClassState::BeingDefined => incomplete
                        .with_note(
                            self.model[class].span,
                            "it is not complete until its closing brace",
                        )
                        .into(),
                    _ if let Some(header) = self.defining_header(class) => incomplete
                        .with_hint(format!("add #include <{header}>"))
                        .into(),
                    _ => incomplete
                        .with_note(
                            self.model[class].span,
                            "it is declared here, but not yet defined",
                        )
                        .into(),
                },
                None => incomplete.into(),
            },
        )
    }

    /// Checks that there can be an object of this type.
    pub(super) fn require_object_type(&mut self, ty: Type, span: Span) -> Result<()> {
        if self.model.is_scalar(ty) || self.model.is_reference(ty) {
            return Ok(());
        }
        let is_complete = self.require_complete(ty, span);
        if self.unless_dependent(is_complete)?.is_none() {
            return Ok(());
        } else if !self.is_variable_array(ty)
            && self.abi.size_of(&self.model, ty) > OBJECT_SIZE_LIMIT
        {
            bail!(
                span,
                "'{}' is larger than the limit of {OBJECT_SIZE_LIMIT} bytes for one object",
                self.show(ty)
            );
        }
        match self.model.class_of(self.model.innermost_element(ty)) {
            Some(class) => self.require_concrete(class, span),
            None => Ok(()),
        }
    }
}

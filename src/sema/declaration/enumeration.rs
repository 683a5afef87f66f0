//! Enumerations and their enumerators.

use crate::model::{Dependent, Enum, EnumId, Expr, IntegerKind, Qualifier, Type, TypeKind};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::name::{Entity, Filter, ScopeId, ScopeKind};
use crate::source::Span;
use crate::syntax::ast;

pub(in crate::sema) struct EnumInfo {
    pub scope: ScopeId,
    pub is_defined: bool,
    /// The integer types that its enumerators have until its closing brace.
    open_types: Vec<Type>,
    /// The type that its values promote to.
    pub promoted: Type,
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn declare_enum(
        &mut self,
        syntax: &'a ast::EnumSpecifier<'a>,
    ) -> Result<Type> {
        if let (Some(name), None, None, false) = (
            syntax.name,
            syntax.enumerators,
            syntax.underlying,
            syntax.is_scoped,
        ) {
            self.refuse_elaborated_alias(name)?;
            let ty = self.resolve_type_name(name, Filter::TypesAndScopes)?;
            if self.model.enum_of(ty).is_none() && !self.model.is_dependent(ty) {
                bail!(name.span, "'{}' is not an enumeration", self.show(ty));
            }
            return Ok(ty);
        }
        let (qualifier, target, outer) = self.declarator_scopes(syntax.name)?;
        let name = syntax.name.map(|name| self.binding_of(name));
        let earlier = name
            .and_then(|name| self.tag_in(target, name.symbol))
            .and_then(|ty| self.declared_enum(ty));
        let id = match earlier {
            Some(id) => self.check_enum_again(id, syntax).map(|()| id)?,
            None if qualifier != Qualifier::None
                && let Some(name) = name =>
            {
                return Err(self.undeclared(qualifier, name, "enumeration"));
            }
            None => self.new_enum(syntax, name, target)?,
        };
        if let Some(name) = name {
            self.note_deprecation(
                name.symbol,
                Entity::Tag(self.model[id].ty),
                &[syntax.attributes],
            );
        }
        if let Some(enumerators) = syntax.enumerators {
            if std::mem::replace(&mut self.enums[id].is_defined, true) {
                let twice = error!(
                    syntax.span,
                    "'{}' is defined twice",
                    self.show(self.model[id].ty)
                );
                return Err(twice
                    .with_note(self.model[id].span, "the first definition is here")
                    .into());
            }
            let scope = self.enums[id].scope;
            self.scope_mut(scope).parent = Some(outer);
            self.define_enum(id, enumerators, target);
        }
        Ok(self.model[id].ty)
    }

    fn check_enum_again(&mut self, id: EnumId, syntax: &ast::EnumSpecifier<'a>) -> Result<()> {
        let written = syntax
            .underlying
            .map(|specifiers| self.resolve_specifiers(specifiers))
            .transpose()?;
        let written = written
            .map(Type::unqualified)
            .or(syntax.is_scoped.then_some(Type::INT));
        let Enum {
            is_scoped,
            has_fixed_underlying,
            underlying,
            span,
            ty,
            ..
        } = self.model[id];
        let is_unknown = has_fixed_underlying && written.is_some() && self.model.is_dependent(ty);
        if is_scoped == syntax.is_scoped
            && (is_unknown || written == has_fixed_underlying.then(|| underlying.ty()))
        {
            return Ok(());
        }
        let mismatch = error!(
            syntax.span,
            "'{}' was declared with another underlying type or scope",
            self.show(ty)
        );
        Err(mismatch.with_note(span, "that declaration is here").into())
    }

    fn new_enum(
        &mut self,
        syntax: &ast::EnumSpecifier<'a>,
        name: Option<ast::Binding>,
        target: ScopeId,
    ) -> Result<EnumId> {
        let underlying = syntax
            .underlying
            .map(|specifiers| self.resolve_specifiers(specifiers))
            .transpose()?;
        let ty = underlying
            .filter(|&ty| !self.waits_for_arguments(ty))
            .unwrap_or(Type::INT);
        let is_generic = self.scope(target).templating.is_generic;
        let TypeKind::Integer(kind) = self.model.kind(ty) else {
            bail!(
                syntax.span,
                "an enumeration is stored as an integer, not as '{}'",
                self.show(ty)
            );
        };
        let (id, parent, symbol) = (
            self.model.enums.next_id(),
            self.scope(target).owner,
            name.map(|name| name.symbol),
        );
        let enumeration = Enum {
            name: symbol,
            parent,
            ty: self.model.intern(if is_generic {
                TypeKind::Dependent(Dependent::Enum(id))
            } else {
                TypeKind::Enum(id)
            }),
            discriminator: self.type_discriminator(parent, symbol),
            is_scoped: syntax.is_scoped,
            has_fixed_underlying: syntax.is_scoped || underlying.is_some(),
            underlying: kind,
            enumerators: Vec::new(),
            span: name.map_or(syntax.span, |name| name.span),
        };
        self.model.enums.push(enumeration);
        let (scope, promoted) = (
            self.new_scope(ScopeKind::Enum, target),
            self.promoted(kind.ty()),
        );
        self.enums.push(EnumInfo {
            scope,
            is_defined: false,
            open_types: Vec::new(),
            promoted,
        });
        if let Some(name) = name {
            self.introduce(target, name, Entity::Tag(self.model[id].ty))?;
        }
        Ok(id)
    }

    fn define_enum(&mut self, id: EnumId, enumerators: &'a [ast::Enumerator<'a>], target: ScopeId) {
        let scope = self.enums[id].scope;
        let mut next = 0;
        for (index, enumerator) in enumerators.iter().enumerate() {
            let value = self.in_scope(scope, |sema| {
                let value = sema.enumerator_value(id, enumerator, next);
                sema.recover(value, enumerator.name.span)
            });
            let (value, ty) = value.unwrap_or((0, Type::INT));
            self.enums[id].open_types.push(ty);
            next = value.wrapping_add(1);
            self.model[id]
                .enumerators
                .push((enumerator.name.symbol, value));
            let entity = Entity::Enumerator(id, index as u32);
            self.note_deprecation(enumerator.name.symbol, entity, &[enumerator.attributes]);
            let mut declared = self.introduce(scope, enumerator.name, entity);
            if !self.model[id].is_scoped {
                declared = declared.and_then(|()| self.introduce(target, enumerator.name, entity));
            }
            self.recover(declared, enumerator.name.span);
            if let Some(value) = enumerator.value.filter(|_| !self.model[id].is_scoped) {
                self.note_parameter_alias(enumerator.name.symbol, value);
            }
        }
        self.enums[id].open_types = Vec::new();
        if !self.model[id].has_fixed_underlying {
            use IntegerKind::*;
            let values = &self.model[id].enumerators;
            let first_that_fits = |kinds: [IntegerKind; 4]| {
                kinds
                    .into_iter()
                    .find(|kind| values.iter().all(|&(_, value)| kind.wrap(value) == value))
                    .unwrap_or(Int128)
            };
            self.enums[id].promoted = first_that_fits([Int, UnsignedInt, Long, UnsignedLong]).ty();
            self.model[id].underlying = first_that_fits([UnsignedInt, Int, UnsignedLong, Long]);
        }
    }

    fn enumerator_value(
        &mut self,
        id: EnumId,
        enumerator: &ast::Enumerator<'a>,
        next: i128,
    ) -> Result<(i128, Type)> {
        use IntegerKind::*;
        let (value, kind) = match enumerator.value {
            Some(value) => {
                let syntax = self.parse(value)?;
                let (value, ty) = self.constant_integer(syntax)?;
                self.require_unscoped(ty, syntax.span)?;
                (
                    value,
                    self.model.integer_kind(if self.model.is_integral(ty) {
                        ty
                    } else {
                        self.promoted(ty)
                    }),
                )
            }
            None => {
                let previous = self.enums[id]
                    .open_types
                    .last()
                    .and_then(|&ty| self.model.integer_kind(ty));
                (
                    next,
                    previous
                        .into_iter()
                        .chain([Int, UnsignedInt, Long, UnsignedLong])
                        .find(|kind| kind.wrap(next) == next),
                )
            }
        };
        let Enum {
            has_fixed_underlying,
            underlying,
            ..
        } = self.model[id];
        if has_fixed_underlying && underlying.wrap(value) != value && !self.is_generic() {
            bail!(
                enumerator.name.span,
                "the value {value} does not fit in '{}'",
                self.show(underlying.ty())
            );
        }
        Ok((
            value,
            kind.filter(|_| !has_fixed_underlying)
                .unwrap_or(underlying)
                .ty(),
        ))
    }

    /// Where a number is needed, a scoped enumerator is not one.
    pub(in crate::sema) fn require_unscoped(&self, ty: Type, span: Span) -> Result<()> {
        if self.is_number(ty) {
            return Ok(());
        }
        let refusal = error!(
            span,
            "the scoped enumeration '{}' does not convert to an integer",
            self.show(ty)
        );
        Err(refusal.with_hint("use static_cast").into())
    }

    pub(in crate::sema) fn enumerator(&mut self, id: EnumId, index: u32, span: Span) -> Expr<'a> {
        if self.model.is_dependent(self.model[id].ty) {
            return self.dependent_value(self.model[id].ty, span);
        }
        let ty = self.enums[id]
            .open_types
            .get(index as usize)
            .copied()
            .unwrap_or(self.model[id].ty);
        self.integer(self.model[id].enumerators[index as usize].1, ty, span)
    }
}

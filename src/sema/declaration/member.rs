//! Data members, their default initialisers, and anonymous unions.

use smallvec::SmallVec;

use super::{Declarator, Holder};
use crate::model::{
    Access, ClassId, ClosureContext, Expr, Field, FieldId, IntegerKind, NamespaceId, Parent, Type,
    TypeKind,
};
use crate::sema::declaration::Late;
use crate::sema::error::{Error, Result};
use crate::sema::extension::Extension;
use crate::sema::initialize::Init;
use crate::sema::name::{Declared, Entity};
use crate::sema::{Sema, error};
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;

#[derive(Clone, Copy)]
pub(in crate::sema) enum FieldInitializer<'a> {
    Written(ast::Initializer<'a>),
    InProgress,
    Checked(Expr<'a>),
    Invalid,
}

pub(super) fn access_of(access: ast::Access) -> Access {
    match access {
        ast::Access::Public => Access::Public,
        ast::Access::Protected => Access::Protected,
        ast::Access::Private => Access::Private,
    }
}

impl<'a> Sema<'a> {
    pub(super) fn declare_field(&mut self, declarator: &Declarator<'a>) -> Result<()> {
        let Declarator {
            specifiers,
            syntax,
            name,
            mut ty,
            ..
        } = *declarator;
        let Some(class) = self.declaring_class() else {
            return Ok(());
        };
        if specifiers.is_virtual
            || specifiers.is_friend
            || specifiers.is_constexpr
            || specifiers.is_extern
        {
            bail!(
                specifiers.span,
                "a non-static data member cannot be virtual, friend, extern or constexpr"
            );
        } else if self.needs_deduction(self.model.innermost_element(ty)) {
            bail!(
                name.span,
                "a non-static data member's type must be written out"
            );
        } else if specifiers.is_mutable && (ty.is_const() || self.model.is_reference(ty)) {
            bail!(name.span, "a const or reference member cannot be mutable");
        }
        let is_allowed = self.check_field(class, declarator);
        self.recover(is_allowed, name.span);
        // A flexible array member, as in C, takes no room.
        if let TypeKind::Array(element, None) = self.model.kind(ty) {
            self.note_extension(Extension::FlexibleArray, name.span);
            self.classes[class].flexible_array = Some(name.span);
            ty = self.model.array_of(element.with(ty.qualifiers()), Some(0));
        }
        if self.model.innermost_element(ty).unqualified() == self.model[class].ty {
            let incomplete = error!(
                name.span,
                "the type '{}' is incomplete here",
                self.show(self.model[class].ty)
            );
            return Err(incomplete
                .with_note(
                    self.model[class].span,
                    "it is not complete until its closing brace",
                )
                .into());
        }
        self.require_object_type(ty, name.span)?;
        let bit_width = syntax
            .bit_width
            .map(|width| self.bit_width(width, ty, name))
            .transpose();
        let bit_width = self.unless_dependent(bit_width)?.unwrap_or(Some(1));
        let alignment = self.declared_alignment(declarator)?;
        let symbol = syntax.declarator.name.map(|_| name.symbol);
        let field = self.add_field(class, symbol, ty, name.span);
        let lists = [specifiers.attributes, syntax.attributes];
        self.note_deprecation(name.symbol, Entity::Field(field), &lists);
        // A typedef may also lower an alignment, which is what `packed` does beside `aligned`.
        let has_aligned_type = self
            .typedef_alignment(specifiers, syntax.declarator.operators)
            .is_some();
        let attributes = || specifiers.attributes.iter().chain(syntax.attributes);
        let entry = &mut self.model[field];
        (entry.bit_width, entry.alignment, entry.is_mutable) =
            (bit_width, alignment, specifiers.is_mutable);
        entry.is_packed = has_aligned_type
            || attributes().any(|attribute| matches!(attribute, ast::Attribute::Packed));
        entry.may_overlap =
            attributes().any(|attribute| matches!(attribute, ast::Attribute::NoUniqueAddress));
        if !matches!(syntax.initializer, ast::Initializer::None) {
            self.classes[class]
                .field_initializers
                .insert(field, FieldInitializer::Written(syntax.initializer));
            if !self.defers_definition(name.span) {
                self.check_when_complete(Late::Initializer(field));
            }
        }
        symbol.map_or(Ok(()), |_| {
            self.introduce(declarator.target, name, Entity::Field(field))
        })
    }

    fn bit_width(
        &mut self,
        width: ast::DeferredExpression<'a>,
        ty: Type,
        name: ast::Binding,
    ) -> Result<u32> {
        let widest = self.waits_for_arguments(ty).then_some(IntegerKind::Int128);
        let Some(kind) = self.model.integer_kind(ty).or(widest) else {
            bail!(
                name.span,
                "a bit-field must be an integer or an enumeration, not '{}'",
                self.show(ty)
            );
        };
        let syntax = self.parse(width)?;
        match self.constant_integer(syntax)?.0 {
            width if width > kind.bits().into() => {
                error::unsupported(syntax.span, "a bit-field wider than its type")
            }
            width if width > 0 || width == 0 && name.symbol == known::EMPTY => Ok(width as u32),
            _ => bail!(syntax.span, "a named bit-field's width must be positive"),
        }
    }

    pub(in crate::sema) fn add_field(
        &mut self,
        class: ClassId,
        name: Option<Symbol>,
        ty: Type,
        span: Span,
    ) -> FieldId {
        let field = self.model.fields.push(Field {
            name,
            ty,
            class,
            index: self.model[class].fields.len() as u32,
            access: self.context.access,
            is_mutable: false,
            is_packed: false,
            may_overlap: false,
            bit_width: None,
            alignment: None,
            span,
        });
        self.model[class].fields.push(field);
        field
    }

    /// The fields that hold values: all but the unnamed bit-fields.
    pub(in crate::sema) fn value_fields(&self, class: ClassId) -> SmallVec<[FieldId; 8]> {
        let holds_value = |&field: &FieldId| {
            self.model[field].name.is_some() || self.model[field].bit_width.is_none()
        };
        self.model[class]
            .fields
            .iter()
            .copied()
            .filter(holds_value)
            .collect()
    }

    /// The members of `union { ... };` are named as if they were declared around it.
    pub(super) fn declare_anonymous_class(
        &mut self,
        specifiers: &'a ast::Specifiers<'a>,
        syntax: &'a ast::ClassSpecifier<'a>,
    ) -> Result<()> {
        if syntax.key != ast::ClassKey::Union {
            self.note_extension(Extension::AnonymousStruct, syntax.span);
        }
        let (scope, class) = (
            self.declaration_scope(),
            self.new_class(None, syntax, self.declaration_scope()),
        );
        self.attach_definition(class, syntax)?;
        let ty = self.model[class].ty;
        self.require_object_type(ty, syntax.span)?;
        let holder = match self.declaring_class() {
            Some(outer) => Holder::Field(self.add_field(outer, None, ty, syntax.span)),
            None if !specifiers.is_static
                && self.context.function.is_none()
                && !matches!(self.owner(), Parent::Namespace(id) if id != NamespaceId::GLOBAL && self.model[id].name.is_none()) =>
            {
                bail!(
                    syntax.span,
                    "an anonymous union outside a class or function must be static"
                )
            }
            None => Holder::Variable(
                self.define_unnamed_variable(
                    specifiers,
                    self.model[class]
                        .fields
                        .iter()
                        .find_map(|&field| self.model[field].name),
                    ty,
                    Init::Default,
                    syntax.span,
                )?,
            ),
        };
        self.classes[class].holder = Some(holder);
        let position = syntax.body.map_or(0, |body| body.tokens.start);
        let members: Vec<_> = self
            .scope(self.classes[class].scope)
            .overload_sets()
            .map(|(symbol, set)| (symbol, set.first().copied()))
            .collect();
        for (symbol, first) in members {
            if let Some(Declared {
                entity: entity @ Entity::Field(field),
                ..
            }) = first
            {
                self.introduce(
                    scope,
                    ast::Binding {
                        symbol,
                        position,
                        span: self.model[field].span,
                    },
                    entity,
                )?;
            }
        }
        Ok(())
    }

    pub(in crate::sema) fn anonymous_class_of(&self, field: FieldId) -> Option<ClassId> {
        self.declared_class(self.model[field].ty)
            .filter(|&class| self.classes[class].holder.is_some())
    }

    /// A field, after the anonymous members that lead to it.
    pub(in crate::sema) fn field_path(&self, field: FieldId) -> SmallVec<[FieldId; 2]> {
        let outer = |&field: &FieldId| match self.classes[self.model[field].class].holder {
            Some(Holder::Field(outer)) => Some(outer),
            _ => None,
        };
        let mut path: SmallVec<_> = std::iter::successors(Some(field), outer).collect();
        path.reverse();
        path
    }

    /// A field's default member initialiser, checked on first use.
    pub(in crate::sema) fn field_initializer(
        &mut self,
        field: FieldId,
        span: Span,
    ) -> Result<Option<Expr<'a>>> {
        let Field {
            class,
            ty,
            span: declared_at,
            ..
        } = self.model[field];
        let Some(state) = self.classes[class].field_initializers.get_mut(&field) else {
            return Ok(None);
        };
        let written = match *state {
            FieldInitializer::Written(written) => written,
            FieldInitializer::Checked(value) => return Ok(Some(value)),
            FieldInitializer::InProgress => {
                bail!(span, "this needs a member initialiser that depends on it")
            }
            FieldInitializer::Invalid => return Err(Error::Reported),
        };
        *state = FieldInitializer::InProgress;
        let this_type = self.model[self.model[self.field_path(field)[0]].class].ty;
        let value = self.elsewhere(self.classes[class].scope, |sema| {
            sema.context.this_type = Some(this_type);
            sema.context.closure_context = Some(ClosureContext::Field(field));
            let value = sema
                .written_init(written)
                .and_then(|init| sema.initialize(ty, init, declared_at));
            sema.recover(value, declared_at)
        });
        let state = value.map_or(FieldInitializer::Invalid, FieldInitializer::Checked);
        self.classes[class].field_initializers.insert(field, state);
        value.map(Some).ok_or(Error::Reported)
    }
}

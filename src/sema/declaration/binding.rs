//! Structured bindings: `auto [a, b] = e;` is a hidden variable and one reference for each name.

use crate::model::{
    Category, ClassId, ClassKey, Dependent, Expr, ExprKind, Field, FieldId, Qualifier,
    TemplateArgument, TemplateId, Type, TypeKind, VariableId,
};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::expression::Overloads;
use crate::sema::initialize::Init;
use crate::sema::name::{Declared, Entity, Filter, Found};
use crate::sema::template::Written;
use crate::source::{Span, known};
use crate::syntax::ast;

#[derive(Clone, Copy)]
pub(in crate::sema) struct StructuredBinding {
    /// What `decltype` says of it.
    pub ty: Type,
    /// No reference can bind to a bit-field, so such a name stands for the field of the hidden variable.
    pub bit_field: Option<(VariableId, FieldId)>,
}

impl<'a> Sema<'a> {
    /// A range-for passes the element as `init`.
    pub(in crate::sema) fn declare_bindings(
        &mut self,
        specifiers: &'a ast::Specifiers<'a>,
        base: Type,
        syntax: &'a ast::InitDeclarator<'a>,
        init: Option<Init<'a>>,
    ) -> Result<()> {
        let span = syntax.bindings[0]
            .span
            .to(syntax.bindings[syntax.bindings.len() - 1].span);
        if specifiers.qualifiers.is_volatile {
            self.warn_of_volatile(span, "structured binding");
        }
        let ty = self.apply_operators(base, syntax.declarator.operators, span)?;
        let init = init.map_or_else(|| self.written_init(syntax.initializer), Ok)?;
        if self.any_is_type_dependent(init.values()) {
            return self.declare_unknown_bindings(syntax.bindings);
        }
        let source = match init {
            Init::DirectList(list) => self.braced(list).unwrap_or_default(),
            _ => init.values(),
        };
        let whole = match *source {
            // An array is copied, not decayed.
            [array]
                if self.model.element_of(array.ty).is_some() && !self.model.is_reference(ty) =>
            {
                let copy = self.copy_object(array.ty, array)?;
                let whole = self.unnamed_variable(
                    specifiers,
                    Some(syntax.bindings[0].symbol),
                    array.ty.with(ty.qualifiers()),
                    span,
                );
                self.give_initializer(whole, copy)?;
                self.place_definition(whole);
                whole
            }
            _ => self.define_unnamed_variable(
                specifiers,
                Some(syntax.bindings[0].symbol),
                ty,
                init,
                span,
            )?,
        };
        let declared = self.model[whole].ty;
        let object = self.lvalue(
            ExprKind::Variable(whole),
            self.model.without_reference(declared),
            span,
        );
        let is_complete = self.require_complete(object.ty, span);
        if self.unless_dependent(is_complete)?.is_none() {
            return self.declare_unknown_bindings(syntax.bindings);
        }
        let is_owned = !matches!(self.model.kind(declared), TypeKind::LValueReference(_));
        let parts = self.decompose(object, is_owned, syntax.bindings[0])?;
        if parts.len() != syntax.bindings.len() {
            bail!(
                span,
                "'{}' has {} parts, but there are {} names",
                self.show(object.ty),
                parts.len(),
                syntax.bindings.len()
            );
        }
        for (&name, (part, ty)) in syntax.bindings.iter().zip(parts) {
            let reference = match part.category {
                Category::LValue => self.model.lvalue_reference_to(ty),
                _ => self.model.rvalue_reference_to(ty),
            };
            let variable = self.variable_from_specifiers(
                specifiers,
                Some(name.symbol),
                reference,
                self.declaration_scope(),
                name.span,
            );
            self.model[variable].flags.is_defined = true;
            let bit_field = self.bit_field_of(part).map(|field| (whole, field));
            if bit_field.is_none() {
                self.initialize_variable(variable, Init::Copy(part))?;
                self.place_definition(variable);
            }
            self.bindings
                .insert(variable, StructuredBinding { ty, bit_field });
            self.introduce(self.declaration_scope(), name, Entity::Variable(variable))?;
        }
        Ok(())
    }

    fn declare_unknown_bindings(&mut self, names: &[ast::Binding]) -> Result<()> {
        let ty = self.model.dependent(Dependent::Unknown);
        names.iter().try_for_each(|&name| {
            let variable = self.new_local(Some(name.symbol), ty, name.span);
            self.introduce(self.declaration_scope(), name, Entity::Variable(variable))
        })
    }

    /// Each part of an array, tuple or plain class, with the type that `decltype` gives its name.
    fn decompose(
        &mut self,
        object: Expr<'a>,
        is_owned: bool,
        first: ast::Binding,
    ) -> Result<Vec<(Expr<'a>, Type)>> {
        let span = object.span;
        if let TypeKind::Array(_, Some(length @ ..=4096)) = self.model.kind(object.ty) {
            let elements = (0..length).map(|index| {
                self.element(object, self.integer(index.into(), Type::LONG, span), span)
            });
            return Ok(elements.map(|element| (element, element.ty)).collect());
        }
        let Some(class) = self.model.class_of(object.ty) else {
            bail!(
                span,
                "a structured binding cannot take '{}' apart",
                self.show(object.ty)
            );
        };
        if let Some(count) = self.tuple_size(object.ty.unqualified(), span)? {
            let tuple = if is_owned {
                self.as_xvalue(object)
            } else {
                object
            };
            return (0..count)
                .map(|index| self.tuple_part(tuple, class, index, first))
                .collect();
        }
        let mut holders = Vec::new();
        self.find_classes_with_fields(class, &mut holders);
        let class = match holders[..] {
            [] => class,
            [only] if self.model[only].key != ClassKey::Union => only,
            _ => bail!(
                span,
                "a structured binding cannot take '{}' apart, since its members are not those of one plain class",
                self.show(object.ty)
            ),
        };
        let object = self.convert_to_base(object, class)?;
        let parts = self.value_fields(class).into_iter().map(|field| {
            let Field {
                access, name, ty, ..
            } = self.model[field];
            let declared = Declared {
                access,
                class: Some(class),
                ..Declared::public(Entity::Field(field))
            };
            self.check_access(
                Some(class),
                declared,
                Some(class),
                ast::Binding {
                    symbol: name.unwrap_or_default(),
                    ..first
                },
            )?;
            let part = self.field(object, field, span);
            Ok((
                part,
                if self.model.is_reference(ty) {
                    ty
                } else {
                    part.ty
                },
            ))
        });
        parts.collect()
    }

    fn find_classes_with_fields(&self, class: ClassId, found: &mut Vec<ClassId>) {
        if !self.model[class].fields.is_empty() && !found.contains(&class) {
            found.push(class);
        }
        for base in &self.model[class].bases {
            self.find_classes_with_fields(base.class, found);
        }
    }

    fn tuple_size(&mut self, ty: Type, span: Span) -> Result<Option<i128>> {
        let Some(Entity::Template(template)) = self.lookup_standard(known::TUPLE_SIZE) else {
            return Ok(None);
        };
        let size = self.specialize_type(
            TemplateArgument::Template(template),
            &[Written::Type(ty)],
            span,
        )?;
        let Some(class) = self
            .model
            .class_of(size)
            .filter(|_| self.try_complete(size, span))
        else {
            return Ok(None);
        };
        let found = self.lookup_member(class, known::VALUE, span)?;
        let Some(entity) = found.entity() else {
            return Ok(None);
        };
        let value = self.entity_value(
            entity,
            ast::Binding {
                symbol: known::VALUE,
                position: 0,
                span,
            },
        )?;
        let value = self.contextual_integer(value)?;
        self.integer_value(value).map(Some)
    }

    fn takes_value_first(&self, template: TemplateId) -> bool {
        let first = self.templates[template].head.parameters.first();
        first.is_some_and(|first| matches!(first.kind, ast::TemplateParameterKind::Value(..)))
    }

    fn tuple_part(
        &mut self,
        tuple: Expr<'a>,
        class: ClassId,
        index: i128,
        first: ast::Binding,
    ) -> Result<(Expr<'a>, Type)> {
        let span = tuple.span;
        let index = Written::Value(self.integer(index, Type::SIZE, span));
        let Some(Entity::Template(template)) = self.lookup_standard(known::TUPLE_ELEMENT) else {
            bail!(
                span,
                "a structured binding of a tuple needs 'std::tuple_element'"
            );
        };
        let arguments = [index, Written::Type(tuple.ty)];
        let element =
            self.specialize_type(TemplateArgument::Template(template), &arguments, span)?;
        let name = ast::Binding {
            symbol: known::TYPE,
            ..first
        };
        let Some(Entity::Typedef(ty)) = self
            .lookup(Qualifier::Type(element), name, Filter::All)?
            .entity()
        else {
            return Err(self.undeclared(Qualifier::Type(element), name, "type"));
        };
        let members = self.lookup_member(class, known::GET, span)?;
        let is_member = members
            .list
            .iter()
            .any(|declared| matches!(declared.entity, Entity::Template(get) if self.takes_value_first(get)));
        let mut get = Overloads::new(
            if is_member { members } else { Found::default() },
            ast::Binding {
                symbol: known::GET,
                ..first
            },
        );
        get.template_arguments = Some(self.slice(&[index]));
        (get.object, get.uses_arguments) = (is_member.then_some(tuple), !is_member);
        let part = self.call_overloads(
            get,
            if is_member {
                &[]
            } else {
                std::slice::from_ref(&tuple)
            },
            span,
        )?;
        Ok((part, ty))
    }
}

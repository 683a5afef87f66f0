//! What a constructor initialises, and in which order.

use smallvec::SmallVec;

use super::Special;
use crate::model::{
    Access, Base, Category, ClassId, ClassKey, Expr, ExprKind, Field, FieldId, Function,
    FunctionId, FunctionName, Initializer, Order, Parent, Qualifier, Signature, Subobject,
    TemplateArgument, Type, TypeKind,
};
use crate::sema::declaration::Source;
use crate::sema::error::Result;
use crate::sema::initialize::Init;
use crate::sema::name::{Declared, Entity, Filter};
use crate::sema::{Sema, error};
use crate::source::{Span, known};
use crate::syntax::ast;

/// The initialisers that a constructor names.
#[derive(Default)]
pub(in crate::sema) struct WrittenInitializers<'a> {
    pub bases: SmallVec<[(ClassId, Expr<'a>); 2]>,
    /// Each field has the path that leads to it.
    fields: SmallVec<[(&'a [FieldId], Expr<'a>); 4]>,
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn check_member_initializers(
        &mut self,
        class: ClassId,
        list: &'a [ast::MemberInitializer<'a>],
        span: Span,
    ) -> Result<&'a [Initializer<'a>]> {
        let mut written = WrittenInitializers::default();
        for syntax in list {
            let add = |sema: &mut Self| sema.add_member_initializer(class, syntax, &mut written);
            self.for_each_element(syntax.is_pack, syntax.name.span, add)?;
        }
        if let Some(&(_, value)) = written.bases.iter().find(|&&(base, _)| base == class) {
            if list.len() > 1 {
                bail!(
                    value.span,
                    "a constructor that delegates to another cannot initialise anything else"
                );
            } else if matches!(value.kind, ExprKind::Construct { constructor, .. } if Some(constructor) == self.context.function)
            {
                bail!(value.span, "a constructor cannot delegate to itself");
            }
            return Ok(self.slice(&[Initializer {
                target: Subobject::Whole,
                value,
            }]));
        }
        if self.is_generic() {
            Ok(&[])
        } else {
            self.complete_initializers(class, &written, span)
        }
    }

    fn add_member_initializer(
        &mut self,
        class: ClassId,
        syntax: &ast::MemberInitializer<'a>,
        written: &mut WrittenInitializers<'a>,
    ) -> Result<()> {
        let (name, span) = (self.binding_of(syntax.name), syntax.name.span);
        let is_plain = syntax.name.qualifiers.is_empty()
            && syntax.name.last.arguments.is_none()
            && name.symbol != known::EMPTY;
        let member = if is_plain {
            self.lookup_member(class, name.symbol, span)?.entity()
        } else {
            None
        };
        if let Some(Entity::Field(field)) = member {
            let path = self.slice(&self.field_path(field));
            if self.model[path[0]].class != class {
                bail!(
                    span,
                    "'{}' is a member of a base, so that base's constructor must initialise it",
                    name.symbol
                );
            } else if written.fields.iter().any(|&(other, _)| other == path) {
                bail!(span, "'{}' is initialised twice", name.symbol);
            } else if written
                .fields
                .iter()
                .any(|&(other, _)| self.are_rival_variants(other, path))
            {
                bail!(span, "only one member of a union can be initialised");
            }
            let init = self.init_from_arguments(syntax.arguments)?;
            written
                .fields
                .push((path, self.initialize(self.model[field].ty, init, span)?));
            return Ok(());
        }
        let ty = match member {
            Some(Entity::InjectedClassName(base)) if !self.templating().is_templated() => {
                self.model[base].ty
            }
            Some(Entity::Variable(_) | Entity::Function(_)) => {
                bail!(span, "'{}' is not a non-static data member", name.symbol)
            }
            None if is_plain
                && self
                    .lookup_unqualified(name, Filter::TypesAndScopes)?
                    .list
                    .is_empty() =>
            {
                return Err(self.undeclared(Qualifier::Type(self.model[class].ty), name, "member"));
            }
            _ => self.resolve_type_name(syntax.name, Filter::TypesAndScopes)?,
        };
        if let Some(TemplateArgument::Template(template)) = self.bare_template(ty) {
            return Err(self.missing_arguments(template, span));
        }
        let may_be_base =
            self.waits_for_arguments(ty) || !self.classes[class].unknown_bases.is_empty();
        if ty.unqualified() == self.model[class].ty && self.is_generic() {
            self.init_from_arguments(syntax.arguments)?;
            written.bases.push((class, self.dependent_value(ty, span)));
            return Ok(());
        } else if may_be_base {
            return self.init_from_arguments(syntax.arguments).map(drop);
        }
        let is_initializable = |&base: &ClassId| {
            base == class
                || self.model[class]
                    .bases
                    .iter()
                    .any(|direct| direct.class == base)
                || self.classes[class].virtual_bases.contains(&base)
        };
        let Some(base) = self.model.class_of(ty).filter(is_initializable) else {
            bail!(
                span,
                "'{}' is not a direct or virtual base of '{}'",
                self.show(ty),
                self.model.class_name(class)
            );
        };
        if written.bases.iter().any(|&(other, _)| other == base) {
            bail!(span, "'{}' is initialised twice", self.show(ty));
        }
        let init = self.init_from_arguments(syntax.arguments)?;
        written
            .bases
            .push((base, self.initialize_base(base, init, span)?));
        Ok(())
    }

    /// Whether the paths to two fields part in a union.
    fn are_rival_variants(&self, one: &[FieldId], other: &[FieldId]) -> bool {
        let parting = one.iter().zip(other).find(|(one, other)| one != other);
        parting
            .is_some_and(|(&field, _)| self.model[self.model[field].class].key == ClassKey::Union)
    }

    /// The bases that a constructor of `class` initialises, in order.
    fn bases_in_order(&self, class: ClassId) -> SmallVec<[(Subobject<'a>, ClassId); 4]> {
        let shared = self.classes[class]
            .virtual_bases
            .iter()
            .map(|&base| (Subobject::VirtualBase(base), base));
        let direct = self.model[class]
            .bases
            .iter()
            .filter(|base| !base.is_virtual);
        // An abstract class is never the most derived one.
        let shared = shared.filter(|_| !self.classes[class].is_abstract);
        shared
            .chain(direct.map(|base| (Subobject::Base(base.class), base.class)))
            .collect()
    }

    /// Adds the default initialisation of everything that is not named.
    pub(in crate::sema) fn complete_initializers(
        &mut self,
        class: ClassId,
        written: &WrittenInitializers<'a>,
        span: Span,
    ) -> Result<&'a [Initializer<'a>]> {
        let mut initializers = Vec::new();
        for (target, base) in self.bases_in_order(class) {
            let value = match written.bases.iter().find(|&&(other, _)| other == base) {
                Some(&(_, value)) => value,
                None => self.initialize_base(base, Init::Default, span)?,
            };
            initializers.push(Initializer { target, value });
        }
        self.initialize_fields(class, &mut Vec::new(), written, &mut initializers, span)?;
        Ok(self.slice(&initializers))
    }

    fn initialize_fields(
        &mut self,
        class: ClassId,
        path: &mut Vec<FieldId>,
        written: &WrittenInitializers<'a>,
        initializers: &mut Vec<Initializer<'a>>,
        span: Span,
    ) -> Result<()> {
        let is_named = |path: &[FieldId]| {
            written
                .fields
                .iter()
                .any(|(other, _)| other.starts_with(path))
        };
        let is_union = self.model[class].key == ClassKey::Union;
        let has_chosen_variant = is_union && is_named(path);
        for field in self.value_fields(class) {
            path.push(field);
            let value = match written.fields.iter().find(|(other, _)| other == path) {
                Some(&(_, value)) => Some(value),
                None if has_chosen_variant && !is_named(path) => None,
                None => match self.anonymous_class_of(field) {
                    Some(inner) => self
                        .initialize_fields(inner, path, written, initializers, span)
                        .map(|()| None)?,
                    None => self.default_field_value(field, is_union, span)?,
                },
            };
            initializers.extend(value.map(|value| Initializer {
                target: Subobject::Field(self.slice(path)),
                value,
            }));
            path.pop();
        }
        Ok(())
    }

    fn default_field_value(
        &mut self,
        field: FieldId,
        is_variant: bool,
        span: Span,
    ) -> Result<Option<Expr<'a>>> {
        let value = self.use_field_initializer(field, span)?;
        let Field {
            ty,
            name,
            span: declared_at,
            ..
        } = self.model[field];
        if value.is_none() && is_variant {
            return self.check_idle_variant(field, span).map(|()| None);
        } else if value.is_some() {
            return Ok(value);
        } else if self.model.is_reference(ty) || self.needs_initializer(ty) {
            let missing = error!(
                span,
                "the const or reference member '{}' is not initialised",
                name.unwrap_or_default()
            );
            return Err(missing.with_note(declared_at, "it is declared here").into());
        }
        Ok(Some(self.initialize(ty, Init::Default, span)?)
            .filter(|value| !matches!(value.kind, ExprKind::Uninitialized)))
    }

    /// A defaulted constructor does not know which member of a union is meant, so none may need building.
    fn check_idle_variant(&mut self, field: FieldId, span: Span) -> Result<()> {
        let Field { ty, class, .. } = self.model[field];
        let is_defaulted = self
            .context
            .function
            .is_some_and(|function| self.model[function].flags.is_defaulted);
        if !is_defaulted || !self.classes[class].field_initializers.is_empty() {
            return Ok(());
        } else if !matches!(
            self.initialize(ty, Init::Default, span)?.kind,
            ExprKind::Uninitialized
        ) {
            bail!(
                self.model[field].span,
                "a union cannot build a member of type '{}' unasked",
                self.show(ty)
            );
        }
        Ok(())
    }

    /// The initialisers of a defaulted copy or move constructor.
    pub(in crate::sema) fn copy_subobjects(
        &mut self,
        class: ClassId,
        source: Expr<'a>,
    ) -> Result<&'a [Initializer<'a>]> {
        let span = source.span;
        if self.model[class].key == ClassKey::Union {
            self.require_trivial_variants(class, source, false)?;
            let value = self.prvalue(ExprKind::Load(source), self.model[class].ty, span);
            return Ok(self.slice(&[Initializer {
                target: Subobject::Whole,
                value,
            }]));
        }
        let mut initializers = Vec::new();
        for (target, base) in self.bases_in_order(class) {
            let part = match target {
                Subobject::Base(_) => self.direct_base(
                    source,
                    Base {
                        class: base,
                        is_virtual: false,
                        access: Access::Public,
                    },
                ),
                _ => self.virtual_base(source, class, base),
            };
            initializers.push(Initializer {
                target,
                value: self.initialize_base(base, Init::Direct(self.slice(&[part])), span)?,
            });
        }
        for field in self.value_fields(class) {
            let Field { ty, span, .. } = self.model[field];
            let mut part = self.field(source, field, span);
            if matches!(self.model.kind(ty), TypeKind::RValueReference(_))
                && source.category == Category::XValue
            {
                part = self.as_xvalue(part);
            }
            initializers.push(Initializer {
                target: Subobject::Field(self.slice(&[field])),
                value: self.copy_object(ty, part)?,
            });
        }
        Ok(self.slice(&initializers))
    }

    fn virtual_base(&mut self, object: Expr<'a>, class: ClassId, shared: ClassId) -> Expr<'a> {
        let leads_there = |base: &&Base| {
            base.is_virtual && base.class == shared
                || self.classes[base.class].virtual_bases.contains(&shared)
        };
        let Some(&base) = self.model[class].bases.iter().find(leads_there) else {
            return object;
        };
        let object = self.direct_base(object, base);
        self.virtual_base(object, base.class, shared)
    }

    /// `using Base::Base;` offers the base's constructors, other than its copy and move.
    pub(super) fn inherit_constructors(&mut self, class: ClassId) {
        let scope = self.classes[class].scope;
        for base in self.classes[class].inherits_constructors_of.clone() {
            for declared in self.declared_in(self.classes[base].scope, known::CONSTRUCTOR_KEY) {
                let is_copy = matches!(declared.entity, Entity::Function(function)
                    if matches!(self.special_kind(function), Some(Special::CopyConstructor | Special::MoveConstructor)));
                if !is_copy {
                    let names = self
                        .scope_mut(scope)
                        .declarations_mut(known::CONSTRUCTOR_KEY);
                    names.push(Declared {
                        class: Some(class),
                        ..declared
                    });
                }
            }
        }
    }

    /// The constructor of `class` that stands for an inherited one.
    pub(in crate::sema) fn inheriting_constructor(
        &mut self,
        class: ClassId,
        inherited: FunctionId,
    ) -> FunctionId {
        if let Some(&(_, own)) = self.classes[class]
            .inherited_constructors
            .iter()
            .find(|&&(base, _)| base == inherited)
        {
            return own;
        }
        let Function {
            signature,
            instance,
            pattern,
            ..
        } = self.model[inherited];
        let own = self.create_function(
            FunctionName::Constructor,
            Parent::Class(class),
            signature,
            self.model[class].span,
        );
        (self.model[own].instance, self.model[own].pattern) = (instance, pattern);
        let flags = &mut self.model[own].flags;
        (
            flags.has_this,
            flags.is_inline,
            flags.is_defined,
            flags.is_implicit,
            flags.is_constexpr,
        ) = (true, true, true, true, true);
        self.functions[own].source = Some(Source::Inherited(inherited));
        self.set_noexcept(own, false);
        self.classes[class]
            .inherited_constructors
            .push((inherited, own));
        own
    }

    pub(in crate::sema) fn inherited_initializers(
        &mut self,
        class: ClassId,
        inherited: FunctionId,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<&'a [Initializer<'a>]> {
        let origin = self.model[inherited].class();
        let (mut written, mut heir) = (WrittenInitializers::default(), class);
        while let Some(&base) = self.classes[heir]
            .inherits_constructors_of
            .iter()
            .find(|&&base| {
                origin.is_some_and(|origin| base == origin || self.model.derives_from(base, origin))
            })
        {
            // A virtual base on the way is the most derived class's to initialise.
            if heir == class || self.classes[class].virtual_bases.contains(&base) {
                written
                    .bases
                    .push((base, self.call_inherited(base, inherited, arguments, span)?));
            }
            heir = base;
        }
        self.complete_initializers(class, &written, span)
    }

    /// Passes parameters to the function that they are really those of, so that objects are not moved again.
    pub(in crate::sema) fn hand_on(
        &mut self,
        forwarded: &[Expr<'a>],
        signature: &Signature,
    ) -> Result<&'a [Expr<'a>]> {
        let pass = |(&argument, &ty): (&Expr<'a>, &Type)| match self.model.class_of(ty) {
            Some(class) if !self.model[class].is_trivial_for_calls => Ok(argument),
            _ => self.convert(argument, ty),
        };
        let arguments = forwarded
            .iter()
            .zip(signature.parameters)
            .map(pass)
            .collect::<Result<Vec<_>>>()?;
        Ok(self.slice(&arguments))
    }
    fn call_inherited(
        &mut self,
        base: ClassId,
        inherited: FunctionId,
        forwarded: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let signature = self.model[inherited].signature;
        if signature.is_variadic {
            return error::unsupported(span, "an inherited constructor with a C-style '...'");
        }
        let arguments = self.hand_on(forwarded, signature)?;
        self.use_function(inherited, span)?;
        Ok(self.construction(base, inherited, arguments, Order::LeftToRight, span))
    }
}

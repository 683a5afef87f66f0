//! Members of an object: `.`, `->`, `.*`, and the `this` that a member's plain name implies.

use super::Named;
use crate::diagnostic::Diagnostic;
use crate::model::{ClassId, Expr, ExprKind, FieldId, Parent, Qualifier, Type, TypeKind};
use crate::sema::Sema;
use crate::sema::declaration::Holder;
use crate::sema::error::{Error, Result};
use crate::sema::name::{Declared, Filter};
use crate::source::{Span, known};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn this_pointer(&mut self, span: Span) -> Result<Expr<'a>> {
        let Some(ty) = self.context.this_type else {
            bail!(span, "'this' exists only in a non-static member function")
        };

        if self.context.is_unevaluated {
            let pointer = self.model.pointer_to(ty);
            return Ok(self.prvalue(ExprKind::This, pointer, span));
        }
        self.captured_this(self.context.function, ty, span)
    }

    pub(in crate::sema) fn implicit_object(&mut self, span: Span) -> Result<Expr<'a>> {
        let this = self.this_pointer(span)?;
        Ok(self.lvalue(
            ExprKind::Dereference(this),
            self.model.pointee_of(this.ty).unwrap_or(this.ty),
            span,
        ))
    }

    /// Whether a member of this class, named without an object, means a member of `*this`.
    pub(super) fn has_implicit_object(&self, class: ClassId) -> bool {
        let own = self
            .context
            .this_type
            .and_then(|ty| self.class_with_members(ty));
        own.is_some_and(|own| own == class || self.model.derives_from(own, class))
    }

    /// Whether a member of some other class may yet turn out to be inherited by `*this`.
    pub(super) fn may_be_base_member(&self) -> bool {
        let own = self
            .context
            .this_type
            .and_then(|ty| self.enclosing_instantiation(ty));
        own.is_some_and(|own| !self.classes[own].unknown_bases.is_empty())
    }

    pub(super) fn field_value(
        &mut self,
        field: FieldId,
        declared: Declared<'a>,
        naming_class: Option<ClassId>,
        object: Option<Expr<'a>>,
        name: ast::Binding,
    ) -> Result<Expr<'a>> {
        let (path, span) = (self.field_path(field), name.span);
        let class = self.model[path[0]].class;
        let object = match (object, self.classes[class].holder) {
            (Some(object), _) => object,
            (None, Some(Holder::Variable(variable))) => self.variable_value(variable, span)?,
            _ if self.has_implicit_object(class) => self.implicit_object(span)?,
            _ if self.may_be_base_member() => return Err(Error::Dependent),
            _ if self.context.is_unevaluated => {
                self.lvalue(ExprKind::Uninitialized, self.model[class].ty, span)
            }
            _ => bail!(
                span,
                "'{}' is a non-static member of '{}', so it needs an object",
                name.symbol,
                self.model.class_name(class)
            ),
        };
        self.check_access(naming_class, declared, self.model.class_of(object.ty), name)?;
        self.check_naming_class(object, naming_class, span)?;
        let object = self.member_object(object, [naming_class, declared.class, Some(class)])?;
        Ok(path
            .iter()
            .fold(object, |object, &step| self.field(object, step, span)))
    }

    /// Goes through the class that a qualifier or using-declaration names, which may choose among repeated bases.
    pub(super) fn member_object(
        &mut self,
        object: Expr<'a>,
        classes: [Option<ClassId>; 3],
    ) -> Result<Expr<'a>> {
        classes
            .into_iter()
            .flatten()
            .try_fold(object, |object, class| {
                match self.model.class_of(object.ty) {
                    Some(own)
                        if self.classes[class].holder.is_none()
                            && (own == class || self.model.derives_from(own, class)) =>
                    {
                        self.convert_to_base(object, class)
                    }
                    _ => self.materialize(object),
                }
            })
    }

    /// The object must convert to the class that a member's qualifier names.
    pub(super) fn check_naming_class(
        &mut self,
        object: Expr<'a>,
        naming_class: Option<ClassId>,
        span: Span,
    ) -> Result<()> {
        match self.model.class_of(object.ty).zip(naming_class) {
            Some((own, named)) if own != named && self.model.derives_from(own, named) => {
                self.accessible_base_path(own, named, span).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// `object->`, through as many `operator->` as it takes.
    pub(super) fn follow_arrow(&mut self, mut object: Expr<'a>) -> Result<Expr<'a>> {
        let (span, mut seen) = (object.span, Vec::new());
        while let Some(class) = self.model.class_of(object.ty) {
            self.require_complete(object.ty, span)?;
            if self
                .lookup_member(class, known::ARROW, span)?
                .list
                .is_empty()
            {
                return Err(error!(span, "'{}' is not a pointer", self.show(object.ty))
                    .with_hint("use '.' rather than '->'")
                    .into());
            } else if seen.contains(&class) || seen.len() > 256 {
                bail!(
                    span,
                    "the 'operator->' of '{}' never leads to a pointer",
                    self.show(object.ty)
                );
            }
            seen.push(class);
            object = self.call_member(object, known::ARROW, &[], false, span)?;
        }
        let pointer = self.load(object);
        match self.model.pointee_of(pointer.ty) {
            Some(pointee) => Ok(self.lvalue(ExprKind::Dereference(pointer), pointee, span)),
            None if self.waits_for_arguments(pointer.ty) => Err(Error::Dependent),
            None => bail!(
                span,
                "'->' needs a pointer, not '{}'",
                self.show(pointer.ty)
            ),
        }
    }

    /// What stands before a `.`, or what the `->` after it leads to.
    pub(in crate::sema) fn member_access_object(
        &mut self,
        syntax: &'a ast::Expression<'a>,
        is_arrow: bool,
    ) -> Result<Expr<'a>> {
        let object = self.operand(syntax)?;
        let target = if is_arrow {
            self.follow_arrow(object)
        } else {
            Ok(object)
        };
        Ok(self
            .unless_dependent(target)?
            .unwrap_or_else(|| self.unknown_value(object.span)))
    }

    pub(super) fn member_access(
        &mut self,
        object: Expr<'a>,
        name: &ast::Name<'a>,
        span: Span,
    ) -> Result<Named<'a>> {
        let is_qualified = name.is_qualified();
        let is_destructor = matches!(name.last.identifier, ast::Identifier::Destructor(_));
        let class = self.class_with_members(object.ty);
        if matches!(self.model.kind(object.ty), TypeKind::Dependent(_))
            && (class.is_none() || is_qualified || is_destructor)
        {
            return Err(self.postpone_member(name));
        } else if is_destructor {
            return self.named_destructor(object, name, is_qualified);
        }
        let Some(class) = class else {
            let refusal = error!(
                name.span,
                "'{}' is not a class, so it has no member '{}'",
                self.show(object.ty),
                self.binding_of(name).symbol
            );
            let is_pointer = self
                .model
                .pointee_of(object.ty)
                .is_some_and(|pointee| self.model.class_of(pointee).is_some());
            let hint = match object.kind {
                ExprKind::Function(_) => Some(
                    "'T name();' declares a function; for an object, leave out the parentheses",
                ),
                _ => is_pointer.then_some("use '->' on a pointer"),
            };
            return Err(Diagnostic {
                hint: hint.map(String::from),
                ..refusal
            }
            .into());
        };
        let within = if is_qualified {
            self.member_qualifier(object.ty, name)?
        } else {
            Qualifier::Type(object.ty)
        };
        if matches!(within, Qualifier::Namespace(_))
            || matches!(within, Qualifier::Type(ty) if self.model.enum_of(ty).is_some_and(|id| !matches!(self.model[id].parent, Parent::Class(_))))
        {
            bail!(
                name.span,
                "this does not name a member of '{}'",
                self.show(object.ty)
            );
        }
        let found = self.lookup(within, self.binding_of(name), Filter::All);
        let Some(found) = self.unless_dependent(found)? else {
            return Err(self.postpone_member(name));
        };
        if let Some(named) = found.naming_class.filter(|&named| named != class) {
            self.accessible_base_path(class, named, name.span)?;
        }
        self.named_entity(
            name,
            if is_qualified {
                within
            } else {
                Qualifier::None
            },
            found,
            Some(object),
            span,
        )
    }

    /// In `object.A::f`, `A` is looked for in the object's class first.
    pub(in crate::sema) fn member_qualifier(
        &mut self,
        object: Type,
        name: &ast::Name<'a>,
    ) -> Result<Qualifier> {
        let is_simple = !name.is_global && name.qualifiers[0].arguments.is_none();
        let inside = is_simple.then(|| {
            name.qualifiers
                .iter()
                .try_fold(Qualifier::Type(object), |within, part| {
                    self.resolve_part(within, name, part, true)
                })
        });
        inside
            .and_then(Result::ok)
            .map_or_else(|| self.resolve_qualifier(name), Ok)
    }

    fn named_destructor(
        &mut self,
        object: Expr<'a>,
        name: &ast::Name<'a>,
        is_qualified: bool,
    ) -> Result<Named<'a>> {
        self.require_complete(object.ty, object.span)?;
        let inside = if is_qualified {
            self.member_qualifier(object.ty, name)?
        } else {
            Qualifier::Type(object.ty)
        };
        for within in [inside, Qualifier::None] {
            let Ok(ty) = self.destructor_type(within, name) else {
                continue;
            };
            if self.waits_for_arguments(ty) {
                return Err(Error::Dependent);
            } else if self.is_same_or_derived(object.ty, ty, name.span) {
                let object = self
                    .model
                    .class_of(ty)
                    .map_or(Ok(object), |class| self.convert_to_base(object, class))?;
                return Ok(Named::Destructor {
                    object,
                    is_qualified,
                });
            }
        }
        bail!(
            name.span,
            "this is not the name of the destructor of '{}'",
            self.show(object.ty)
        )
    }

    /// The type that the `~T` at the end of a name stands for.
    pub(in crate::sema) fn destructor_type(
        &mut self,
        within: Qualifier,
        name: &ast::Name<'a>,
    ) -> Result<Type> {
        let ast::Identifier::Destructor(symbol) = name.last.identifier else {
            return Err(Error::Reported);
        };
        let part = ast::NamePart {
            identifier: ast::Identifier::Simple(symbol),
            ..name.last
        };
        match self.without_access_checks(|sema| sema.resolve_part(within, name, &part, true))? {
            Qualifier::Type(ty) => Ok(ty),
            _ => Err(Error::Reported),
        }
    }

    /// Leaves a member's name to the instantiations. The packs in it count all the same, and so do its errors.
    pub(super) fn postpone_member(&mut self, name: &ast::Name<'a>) -> Error {
        // The qualifier may be found only in the object's class.
        drop(self.resolve_qualifier(name));
        match name.last.identifier {
            ast::Identifier::Conversion(ty) => drop(self.resolve_type(ty)),
            ast::Identifier::Destructor(_) => drop(self.destructor_type(Qualifier::None, name)),
            _ => {}
        }
        self.written_arguments(name.last.arguments.unwrap_or_default())
            .err()
            .unwrap_or(Error::Dependent)
    }

    pub(super) fn apply_member_pointer(
        &mut self,
        is_arrow: bool,
        object: Expr<'a>,
        pointer: Expr<'a>,
        span: Span,
    ) -> Result<Named<'a>> {
        self.require_known_types(&[object, pointer])?;
        let object = if is_arrow {
            self.follow_arrow(object)?
        } else {
            object
        };
        let pointer = self.contextual_scalar(pointer, |sema, ty| {
            matches!(sema.model.kind(ty), TypeKind::MemberPointer { .. })
        })?;
        let TypeKind::MemberPointer { class, member } = self.model.kind(pointer.ty) else {
            bail!(
                pointer.span,
                "a pointer to member is needed here, not '{}'",
                self.show(pointer.ty)
            );
        };
        if !self.is_same_or_derived(object.ty, class, span) {
            bail!(
                span,
                "a pointer to a member of '{}' does not apply to '{}'",
                self.show(class),
                self.show(object.ty)
            );
        }
        let object = self.materialize(object)?;
        let reference = self.type_with_category(self.node(
            ExprKind::Uninitialized,
            class.with(object.ty.qualifiers()),
            object.category,
            span,
        ));
        let object = self.convert(object, reference)?;
        Ok(match self.model.signature_of(member) {
            Some(_) => Named::Bound { object, pointer },
            None => Named::Value(self.node(
                ExprKind::PointedMember { object, pointer },
                member.with(object.ty.qualifiers()),
                object.category,
                span,
            )),
        })
    }
}

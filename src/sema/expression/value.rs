//! Building nodes, and the conversions between value categories.

use smallvec::SmallVec;
use std::cell::Cell;

use crate::model::{
    Base, BasePath, BaseStep, Category, ClassId, Constant, Conversion, Expr, ExprKind, Expression,
    Field, FieldId, Qualifiers, Type, TypeKind, Variable, VariableId,
};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::expression::Pending;
use crate::sema::initialize::Init;
use crate::sema::name::Entity;
use crate::source::{Span, Symbol};

impl<'a> Sema<'a> {
    pub(in crate::sema) fn node(
        &self,
        kind: ExprKind<'a>,
        ty: Type,
        category: Category,
        span: Span,
    ) -> Expr<'a> {
        self.arena.alloc(Expression {
            kind,
            ty,
            category,
            span,
        })
    }

    pub(in crate::sema) fn prvalue(&self, kind: ExprKind<'a>, ty: Type, span: Span) -> Expr<'a> {
        self.node(kind, ty, Category::PRValue, span)
    }

    pub(in crate::sema) fn lvalue(&self, kind: ExprKind<'a>, ty: Type, span: Span) -> Expr<'a> {
        self.node(kind, ty, Category::LValue, span)
    }

    pub(in crate::sema) fn integer(&self, value: i128, ty: Type, span: Span) -> Expr<'a> {
        self.prvalue(ExprKind::Integer(value), ty.unqualified(), span)
    }

    pub(in crate::sema) fn void_value(&self, span: Span) -> Expr<'a> {
        self.prvalue(
            ExprKind::Convert(Conversion::ToVoid, self.integer(0, Type::INT, span)),
            Type::VOID,
            span,
        )
    }

    pub(super) fn string_value(&mut self, text: &str, span: Span) -> Expr<'a> {
        let ty = self.model.array_of(
            Type::CHAR.with(Qualifiers::CONST),
            Some(text.len() as u64 + 1),
        );
        self.lvalue(
            ExprKind::String(self.slice(&[text.as_bytes(), &[0]].concat())),
            ty,
            span,
        )
    }

    /// A node with the category that a function returning `ty` would give it.
    pub(in crate::sema) fn typed(&self, kind: ExprKind<'a>, ty: Type, span: Span) -> Expr<'a> {
        match self.model.kind(ty) {
            TypeKind::RValueReference(referent) if self.model.signature_of(referent).is_none() => {
                self.node(kind, referent, Category::XValue, span)
            }
            TypeKind::LValueReference(referent) | TypeKind::RValueReference(referent) => {
                self.lvalue(kind, referent, span)
            }
            TypeKind::Class(_) => self.prvalue(kind, ty, span),
            _ => self.prvalue(kind, ty.unqualified(), span),
        }
    }

    /// Some value of a type, for asking what could be done with one.
    pub(in crate::sema) fn value_of_type(&self, ty: Type, span: Span) -> Expr<'a> {
        self.typed(ExprKind::Uninitialized, ty, span)
    }

    pub(in crate::sema) fn pending_value(&mut self, pending: Pending<'a>, span: Span) -> Expr<'a> {
        self.pending.0.push(pending);
        self.prvalue(
            ExprKind::Pending(self.pending.0.len() as u32 - 1),
            Type::VOID,
            span,
        )
    }

    pub(in crate::sema) fn pending_of(&self, value: Expr<'a>) -> Option<&Pending<'a>> {
        if let ExprKind::Pending(index) = value.kind {
            Some(&self.pending.0[index as usize])
        } else {
            None
        }
    }

    pub(in crate::sema) fn braced(&self, value: Expr<'a>) -> Option<&'a [Expr<'a>]> {
        if let Some(&Pending::Braced(elements)) = self.pending_of(value) {
            Some(elements)
        } else {
            None
        }
    }

    pub(in crate::sema) fn designated(&self, value: Expr<'a>) -> Option<(Symbol, Expr<'a>)> {
        if let Some(&Pending::Designated { name, value, .. }) = self.pending_of(value) {
            Some((name, value))
        } else {
            None
        }
    }

    /// Reads a scalar, or decays an array or function. A class object stays as it is.
    pub(in crate::sema) fn load(&mut self, value: Expr<'a>) -> Expr<'a> {
        let (ty, span) = (value.ty.unqualified(), value.span);
        if self.model.element_of(ty).is_some() || self.model.signature_of(ty).is_some() {
            let object = if value.is_glvalue() {
                value
            } else {
                self.temporary(value)
            };
            let pointer = self.model.decay(value.ty);
            return self.prvalue(ExprKind::AddressOf(object), pointer, span);
        } else if !value.is_glvalue() || self.model.class_of(ty).is_some() {
            return value;
        }
        match value.kind {
            // A constant needs no storage, and a static member may well have none.
            ExprKind::Variable(variable)
                if let Some(constant) = self.constant_value(variable, span) =>
            {
                constant
            }
            ExprKind::Field(_, field)
                if value.ty.is_const()
                    && let Some(constant) = self.captured_constant(field, span) =>
            {
                constant
            }
            ExprKind::Conditional(condition, first, second)
                if first.is_glvalue() && second.is_glvalue() =>
            {
                let kind = ExprKind::Conditional(condition, self.load(first), self.load(second));
                self.prvalue(kind, ty, span)
            }
            _ => {
                let source = self.without_closure(value).unwrap_or(value);
                self.prvalue(ExprKind::Load(source), ty, span)
            }
        }
    }

    /// The value of a const arithmetic variable whose initialiser is constant.
    pub(in crate::sema) fn constant_value(
        &self,
        variable: VariableId,
        span: Span,
    ) -> Option<Expr<'a>> {
        let Variable { ty, value, .. } = self.model[variable];
        let kind = match *value.filter(|_| ty.qualifiers() == Qualifiers::CONST)? {
            // Wrapped, so that it does not pass for the literal 0, which is a null pointer.
            Constant::Integer(0) => {
                ExprKind::Convert(Conversion::Identity, self.integer(0, ty, span))
            }
            Constant::Integer(integer) => ExprKind::Integer(integer),
            Constant::Float(float) if self.model[variable].flags.is_constexpr => {
                ExprKind::Float(float)
            }
            _ => return None,
        };
        Some(self.prvalue(kind, ty.unqualified(), span))
    }

    fn temporary(&self, value: Expr<'a>) -> Expr<'a> {
        self.node(
            ExprKind::Materialize(value, Cell::new(None)),
            value.ty,
            Category::XValue,
            value.span,
        )
    }

    /// Gives a prvalue an object.
    pub(in crate::sema) fn materialize(&mut self, value: Expr<'a>) -> Result<Expr<'a>> {
        if value.is_glvalue() {
            return Ok(value);
        }
        self.require_complete(value.ty, value.span)?;
        self.use_destructor(value.ty, value.span)?;
        Ok(self.temporary(value))
    }

    pub(in crate::sema) fn as_xvalue(&self, value: Expr<'a>) -> Expr<'a> {
        self.node(
            ExprKind::Convert(Conversion::Identity, value),
            value.ty,
            Category::XValue,
            value.span,
        )
    }

    /// Evaluates scalars once each, for a prvalue that uses them several times.
    pub(super) fn with_saved<const N: usize>(
        &mut self,
        values: [Expr<'a>; N],
        make: impl FnOnce(&mut Self, [Expr<'a>; N]) -> Result<Expr<'a>>,
    ) -> Result<Expr<'a>> {
        let mut result = values[0];
        let block = self.block(result.span, |sema| {
            let saved = values.map(|value| {
                let variable = sema.hidden_local(value.ty, value);
                sema.load(sema.lvalue(ExprKind::Variable(variable), value.ty, value.span))
            });
            make(sema, saved).map(|value| result = value)
        })?;
        Ok(self.prvalue(
            ExprKind::Statements(block.statements, Some(result)),
            result.ty,
            result.span,
        ))
    }

    /// An expression whose value nobody uses.
    pub(in crate::sema) fn discard(&mut self, value: Expr<'a>) -> Result<Expr<'a>> {
        let value = self.settle(value)?;
        match value.kind {
            _ if !value.is_glvalue() && self.model.class_of(value.ty).is_some() => {
                self.materialize(value)
            }
            ExprKind::Variable(_) | ExprKind::Dereference(_) | ExprKind::Field(..)
                if value.ty.is_volatile() && self.model.is_scalar(value.ty) =>
            {
                Ok(self.load(value))
            }
            _ => Ok(value),
        }
    }

    pub(in crate::sema) fn arithmetic_cast(&mut self, value: Expr<'a>, target: Type) -> Expr<'a> {
        let (value, target) = (self.load(value), target.unqualified());
        match (&value.kind, self.model.integer_kind(target)) {
            _ if value.ty == target => value,
            (&ExprKind::Integer(integer), Some(kind)) if integer != 0 => {
                self.integer(kind.wrap(integer), target, value.span)
            }
            _ => self.prvalue(
                ExprKind::Convert(Conversion::Arithmetic, value),
                target,
                value.span,
            ),
        }
    }

    pub(in crate::sema) fn promote(&mut self, value: Expr<'a>) -> Expr<'a> {
        self.arithmetic_cast(value, self.promoted_type_of(value))
    }

    /// A condition may use an explicit conversion to `bool`.
    pub(in crate::sema) fn contextual_bool(&mut self, value: Expr<'a>) -> Result<Expr<'a>> {
        if value.ty == Type::BOOL && !value.is_glvalue() {
            return Ok(value);
        }
        self.check_enumerator_as_condition(value);
        self.initialize(Type::BOOL, Init::Direct(self.slice(&[value])), value.span)
    }

    /// An integer or enumeration prvalue, through a class's conversion function if need be.
    pub(in crate::sema) fn contextual_integer(&mut self, value: Expr<'a>) -> Result<Expr<'a>> {
        self.require_known_types(&[value])?;
        let value =
            self.contextual_scalar(value, |sema, ty| sema.model.integer_kind(ty).is_some())?;
        if self.model.integer_kind(value.ty).is_none() {
            bail!(
                value.span,
                "an integer is needed here, not '{}'",
                self.show(value.ty)
            );
        }
        Ok(value)
    }

    /// Loads a value, first converting a class object if it converts to exactly one wanted type.
    pub(super) fn contextual_scalar(
        &mut self,
        value: Expr<'a>,
        is_wanted: impl Fn(&Self, Type) -> bool,
    ) -> Result<Expr<'a>> {
        if self.model.class_of(value.ty).is_none() {
            return Ok(self.load(value));
        }
        let mut types: Vec<_> = self
            .scalar_forms(value)
            .into_iter()
            .map(|ty| self.model.decay(self.model.without_reference(ty)))
            .collect();
        types.retain(|&ty| is_wanted(self, ty));
        types.dedup();
        if let [only] = types[..] {
            self.convert(value, only)
        } else {
            Ok(value)
        }
    }

    /// The result types of a class object's implicit conversion functions, other than classes.
    pub(super) fn scalar_forms(&mut self, value: Expr<'a>) -> SmallVec<[Type; 2]> {
        let Some(class) = self
            .model
            .class_of(value.ty)
            .filter(|_| self.try_complete(value.ty, value.span))
        else {
            return SmallVec::new();
        };
        let results = self
            .conversion_functions(class)
            .into_iter()
            .filter_map(|declared| match declared.entity {
                Entity::Function(function) if !self.model[function].flags.is_explicit => {
                    Some(self.model[function].signature.result)
                }
                _ => None,
            });
        results
            .filter(|&ty| {
                self.model
                    .class_of(self.model.without_reference(ty))
                    .is_none()
                    && !self.model.is_dependent(ty)
            })
            .collect()
    }

    pub(in crate::sema) fn bit_field_of(&self, value: Expr<'a>) -> Option<FieldId> {
        match value.kind {
            ExprKind::Field(_, field) => self.model[field].bit_width.map(|_| field),
            ExprKind::Assign { target, .. }
            | ExprKind::Modify { target, .. }
            | ExprKind::Comma(_, target) => self.bit_field_of(target),
            ExprKind::Conditional(_, first, second) if value.is_glvalue() => {
                self.bit_field_of(first).or(self.bit_field_of(second))
            }
            _ => None,
        }
    }

    /// A field of a glvalue of exactly the field's class.
    pub(in crate::sema) fn field(&self, object: Expr<'a>, field: FieldId, span: Span) -> Expr<'a> {
        let Field { ty, is_mutable, .. } = self.model[field];
        if self.model.is_reference(ty) {
            return self.lvalue(
                ExprKind::Field(object, field),
                self.model.without_reference(ty),
                span,
            );
        }
        let inherited = object.ty.qualifiers().without(if is_mutable {
            Qualifiers::CONST
        } else {
            Qualifiers::NONE
        });
        self.node(
            ExprKind::Field(object, field),
            ty.with(inherited),
            object.category,
            span,
        )
    }

    /// An element of an array glvalue, of the array's own category.
    pub(in crate::sema) fn element(
        &mut self,
        array: Expr<'a>,
        index: Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        let first = self.load(array);
        let address = self.prvalue(ExprKind::PointerAdd(first, index), first.ty, span);
        let category = if array.category == Category::LValue {
            Category::LValue
        } else {
            Category::XValue
        };
        self.node(
            ExprKind::Dereference(address),
            self.model.element_of(array.ty).unwrap_or(array.ty),
            category,
            span,
        )
    }

    pub(in crate::sema) fn direct_base(&self, object: Expr<'a>, base: Base) -> Expr<'a> {
        let derived = self.model.class_of(object.ty).unwrap_or(base.class);
        self.along_path(
            object,
            self.slice(&[BaseStep {
                derived,
                base: base.class,
                is_virtual: base.is_virtual,
            }]),
        )
    }

    pub(super) fn along_path(&self, object: Expr<'a>, path: BasePath<'a>) -> Expr<'a> {
        let Some(last) = path.last() else {
            return object;
        };
        let ty = self.model[last.base].ty.with(object.ty.qualifiers());
        self.node(
            ExprKind::Convert(Conversion::ToBase(path), object),
            ty,
            object.category,
            object.span,
        )
    }

    /// The subobject that a member belongs to. Access was checked when the member was named.
    pub(in crate::sema) fn convert_to_base(
        &mut self,
        object: Expr<'a>,
        base: ClassId,
    ) -> Result<Expr<'a>> {
        let object = self.materialize(object)?;
        match self.model.class_of(object.ty) {
            Some(class) if class != base => self
                .base_path(class, base, object.span)
                .map(|path| self.along_path(object, path)),
            _ => Ok(object),
        }
    }

    pub(in crate::sema) fn trivial_assignment(
        &self,
        target: Expr<'a>,
        source: Expr<'a>,
    ) -> Expr<'a> {
        let value = self.prvalue(ExprKind::Load(source), target.ty.unqualified(), source.span);
        self.lvalue(
            ExprKind::Assign { target, value },
            target.ty,
            target.span.to(source.span),
        )
    }
}

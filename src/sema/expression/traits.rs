//! The intrinsics behind `<type_traits>`, under the names that g++ and clang use.

use rustc_hash::FxHashSet;

use crate::model::{
    Class, ClassId, ClassKey, Dependent, Expr, ExprKind, Expression, FieldId, FunctionId, Node,
    Qualifiers, RefQualifier, Signature, Type, TypeKind,
};
use crate::sema::error::Result;
use crate::sema::initialize::Init;
use crate::sema::name::{Entity, ScopeId};
use crate::sema::{Sema, declaration, error};
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn transform_type(
        &mut self,
        name: Symbol,
        operand: &'a ast::TypeId<'a>,
    ) -> Result<Type> {
        let ty = self.resolve_type(operand)?;
        if self.model.is_dependent(ty) {
            return Ok(self
                .model
                .intern(TypeKind::Dependent(Dependent::Transform(name, ty))));
        }
        let referent = self.model.without_reference(ty);
        let is_qualified = |function: &Signature| {
            function.qualifiers != Qualifiers::NONE || function.reference != RefQualifier::None
        };
        Ok(match (name.as_str(), self.model.enum_of(ty)) {
            ("__remove_reference_t", _) => referent,
            ("__remove_cv", _) => ty.unqualified(),
            ("__remove_cvref", _) => referent.unqualified(),
            // Nothing can point to a function type such as `int() const`.
            ("__decay", _) if self.model.signature_of(ty).is_some_and(is_qualified) => ty,
            ("__decay", _) => self.model.decay(referent),
            (_, Some(id)) => self.model[id].underlying.ty(),
            (_, None) => bail!(operand.span, "'{}' is not an enumeration", self.show(ty)),
        })
    }

    pub(super) fn type_trait(
        &mut self,
        name: Symbol,
        operands: &'a [&'a ast::TypeId<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let mut types = Vec::new();
        for operand in operands {
            self.for_each_element(operand.declarator.is_pack, operand.span, |sema| {
                sema.concrete_type(operand).map(|ty| types.push(ty))
            })?;
        }
        if types.iter().any(|&ty| self.model.is_dependent(ty)) {
            return Ok(self.dependent_value(Type::BOOL, span));
        }
        // The answer must not depend on who asks.
        let holds = self.elsewhere(ScopeId::GLOBAL, |sema| {
            sema.substituting(|sema| sema.trait_holds(name.as_str(), &types, span))
        });
        match holds {
            Some(holds) => Ok(self.integer(holds.into(), Type::BOOL, span)),
            None => error::unsupported(
                span,
                &format!("the intrinsic '{name}' with {} operand(s)", types.len()),
            ),
        }
    }

    fn trait_holds(&mut self, name: &str, types: &[Type], span: Span) -> Option<bool> {
        let name = name.strip_prefix("__is_").unwrap_or(name);
        let (manner, action) = name
            .split_once('_')
            .filter(|(manner, _)| matches!(*manner, "nothrow" | "trivially"))
            .unwrap_or(("", name));
        let attempt = match (action, types) {
            ("same" | "same_as", &[one, other]) => return Some(one == other),
            ("base_of", &[base, derived]) => {
                return Some(
                    self.model.class_of(base).is_some()
                        && self.is_same_or_derived(derived, base, span),
                );
            }
            (
                "__reference_constructs_from_temporary" | "__reference_converts_from_temporary",
                &[target, source],
            ) => {
                let value = self.value_of_type(source, span);
                let init = if name.contains("constructs") {
                    Init::Direct(self.slice(&[value]))
                } else {
                    Init::Copy(value)
                };
                return Some(
                    self.model.is_reference(target)
                        && self.initialize(target, init, span).is_ok_and(is_temporary),
                );
            }
            ("layout_compatible", &[one, other]) => {
                return Some(self.are_layout_compatible(one, other, span));
            }
            ("pointer_interconvertible_base_of", &[base, derived]) => {
                let is_base = self.model.class_of(base).is_some()
                    && self.is_same_or_derived(derived, base, span);
                return Some(
                    is_base
                        && (base.unqualified() == derived.unqualified()
                            || self.is_standard_layout(derived)),
                );
            }
            ("convertible" | "convertible_to", &[from, to]) => self.try_conversion(from, to, span),
            ("constructible", &[ty, ref arguments @ ..]) => {
                self.try_construction(ty, arguments, span)
            }
            ("assignable", &[target, source]) => self.try_assignment(target, source, span),
            ("destructible", &[ty]) => self.try_destruction(ty, span),
            (_, &[ty]) => {
                return self
                    .category_trait(name, ty)
                    .or_else(|| self.class_trait(name, ty, span));
            }
            _ => return None,
        };
        Some(attempt.is_some_and(|value| match manner {
            "nothrow" => !self.may_throw(value),
            "trivially" => self.is_trivial_operation(value),
            _ => true,
        }))
    }

    /// `std::declval<T>()`
    fn declared_value(&mut self, ty: Type, span: Span) -> Option<Expr<'a>> {
        let reference = (!ty.is_void()).then(|| self.model.rvalue_reference_to(ty))?;
        Some(self.value_of_type(reference, span))
    }

    fn try_conversion(&mut self, from: Type, to: Type, span: Span) -> Option<Expr<'a>> {
        if from.is_void() && to.is_void() {
            return Some(self.void_value(span));
        }
        let value = self.declared_value(from, span)?;
        self.implicit_sequence(value, to, true)?;
        self.require_object_type(to, span).ok()?;
        self.convert(value, to).ok()
    }

    fn try_construction(&mut self, ty: Type, arguments: &[Type], span: Span) -> Option<Expr<'a>> {
        let values = arguments
            .iter()
            .map(|&argument| self.declared_value(argument, span))
            .collect::<Option<Vec<_>>>()?;
        self.require_object_type(ty, span)
            .ok()
            .filter(|()| self.model.signature_of(ty).is_none())?;
        let value = self
            .initialize(ty, Init::Direct(self.slice(&values)), span)
            .ok()?;
        self.materialize(value).ok()
    }

    fn try_assignment(&mut self, target: Type, source: Type, span: Span) -> Option<Expr<'a>> {
        let (target, source) = (
            self.declared_value(target, span)?,
            self.declared_value(source, span)?,
        );
        self.binary(ast::BinaryOperator::Assign, target, source, span)
            .ok()
    }

    fn try_destruction(&mut self, ty: Type, span: Span) -> Option<Expr<'a>> {
        self.model.signature_of(ty).is_none().then_some(())?;
        self.materialize(self.value_of_type(ty, span)).ok()
    }

    fn is_trivial_operation(&self, value: Expr<'a>) -> bool {
        let mut is_trivial = true;
        self.model
            .walk(Node::Expression(value), &mut |node| match node {
                Node::Expression(Expression {
                    kind: ExprKind::Call(_) | ExprKind::Construct { .. },
                    ..
                }) => is_trivial = false,
                Node::Expression(&Expression {
                    kind: ExprKind::Materialize(..),
                    ty,
                    ..
                }) => is_trivial &= self.model.destructor_of(ty).is_none(),
                _ => {}
            });
        is_trivial
    }

    fn category_trait(&self, name: &str, ty: Type) -> Option<bool> {
        use TypeKind::*;
        let kind = self.model.kind(ty);
        let is_union = matches!(kind, Class(class) if self.model[class].key == ClassKey::Union);
        let is_function_member = matches!(kind, MemberPointer { member, .. } if self.model.signature_of(member).is_some());
        Some(match name {
            "void" => kind == Void,
            "integral" => matches!(kind, Integer(_)),
            "floating_point" => matches!(kind, Float(_)),
            "arithmetic" => self.model.is_arithmetic(ty),
            "scalar" => self.model.is_scalar(ty),
            "signed" => {
                matches!(kind, Float(_)) || matches!(kind, Integer(integer) if integer.is_signed())
            }
            "unsigned" => matches!(kind, Integer(integer) if !integer.is_signed()),
            "pointer" => matches!(kind, Pointer(_)),
            "reference" => self.model.is_reference(ty),
            "lvalue_reference" => matches!(kind, LValueReference(_)),
            "rvalue_reference" => matches!(kind, RValueReference(_)),
            "array" => matches!(kind, Array(..)),
            "function" => matches!(kind, Function(_)),
            "object" => !matches!(
                kind,
                Void | Function(_) | LValueReference(_) | RValueReference(_)
            ),
            "const" => ty.is_const(),
            "volatile" => ty.is_volatile(),
            "enum" => matches!(kind, Enum(_)),
            "scoped_enum" => matches!(kind, Enum(id) if self.model[id].is_scoped),
            "class" => matches!(kind, Class(_)) && !is_union,
            "union" => is_union,
            "member_pointer" => matches!(kind, MemberPointer { .. }),
            "member_function_pointer" => is_function_member,
            "member_object_pointer" => matches!(kind, MemberPointer { .. }) && !is_function_member,
            _ => return None,
        })
    }

    /// The traits that look inside a complete class.
    fn class_trait(&mut self, name: &str, ty: Type, span: Span) -> Option<bool> {
        self.try_complete(ty, span);
        let (class, element) = (
            self.model.class_of(ty).filter(|_| self.is_complete(ty)),
            self.model.innermost_element(ty),
        );
        let (target, source) = match element.is_void() {
            true => (element, element),
            false => (
                self.model.lvalue_reference_to(element),
                self.model
                    .lvalue_reference_to(self.model.qualify(element, Qualifiers::CONST)),
            ),
        };
        let holds = |sema: &Self, test: fn(&Self, ClassId) -> bool| {
            class.is_some_and(|class| test(sema, class))
        };
        Some(match name {
            "empty" => holds(self, |sema, class| {
                sema.model[class].key != ClassKey::Union && sema.abi.is_empty(&sema.model, class)
            }),
            "polymorphic" => holds(self, |sema, class| sema.model[class].is_polymorphic),
            "abstract" => holds(self, |sema, class| sema.classes[class].is_abstract),
            "final" => holds(self, |sema, class| sema.model[class].is_final),
            "aggregate" => {
                element != ty || holds(self, |sema, class| sema.classes[class].is_aggregate)
            }
            "__has_virtual_destructor" => holds(self, |sema, class| {
                sema.model[class]
                    .destructor
                    .is_some_and(|destructor| sema.model[destructor].flags.is_virtual)
            }),
            "literal_type" => self.is_literal_type(ty),
            "__has_trivial_destructor" => self.model.destructor_of(ty).is_none(),
            "__has_trivial_constructor" => {
                self.has_member_that(&[element], "trivially_constructible", span)
            }
            "__has_nothrow_constructor" => {
                self.has_member_that(&[element], "nothrow_constructible", span)
            }
            "__has_trivial_copy" => {
                self.has_member_that(&[element, source], "trivially_constructible", span)
            }
            "__has_nothrow_copy" => {
                self.has_member_that(&[element, source], "nothrow_constructible", span)
            }
            "__has_trivial_assign" => {
                self.has_member_that(&[target, source], "trivially_assignable", span)
            }
            "__has_nothrow_assign" => {
                self.has_member_that(&[target, source], "nothrow_assignable", span)
            }
            "__has_unique_object_representations" => self.has_unique_representations(element),
            "trivially_copyable" => self.is_trivially_copyable(element),
            "trivial" => {
                self.is_trivially_copyable(element)
                    && self.has_trivial_default_constructors(element)
            }
            "standard_layout" => self.is_standard_layout(element),
            "pod" => self.is_standard_layout(element) && self.class_trait("trivial", ty, span)?,
            _ => return None,
        })
    }

    /// Some copy or move operation is not deleted, and all that are not are trivial: [class.prop].
    pub(in crate::sema) fn is_trivially_copyable(&mut self, ty: Type) -> bool {
        use declaration::Special::{DefaultConstructor, Destructor};
        let Some(class) = self.model.class_of(ty) else {
            return self.model.is_scalar_or_lanes(ty);
        };
        let mut members = self.constructors(class);
        members.extend(self.declared_in(self.classes[class].scope, known::ASSIGN));
        let mut all_are_trivial = self.model.destructor_of(ty).is_none();
        for declared in members {
            let Entity::Function(function) = declared.entity else {
                continue;
            };
            if self.model[function].class() == Some(class)
                && !matches!(
                    self.special_kind(function),
                    None | Some(DefaultConstructor | Destructor)
                )
            {
                self.settle_defaulted(function);
                all_are_trivial &= self.model[function].is_trivial
                    || self.model[function].flags.is_deleted
                    || !self.is_eligible(function);
            }
        }
        let is_dynamic =
            self.model[class].is_polymorphic || !self.classes[class].virtual_bases.is_empty();
        all_are_trivial
            && !is_dynamic
            && self
                .subobject_classes(class)
                .into_iter()
                .all(|part| self.is_trivially_copyable(self.model[part].ty))
    }

    /// The older traits ask about the member itself, whoever may use it.
    fn has_member_that(&mut self, types: &[Type], name: &str, span: Span) -> bool {
        self.without_access_checks(|sema| sema.trait_holds(name, types, span))
            .unwrap_or(false)
    }

    /// Like g++, count a deleted one as trivial.
    pub(in crate::sema) fn has_trivial_default_constructors(&mut self, ty: Type) -> bool {
        let Some(class) = self.model.class_of(ty) else {
            return true;
        };
        let functions = self
            .constructors(class)
            .into_iter()
            .filter_map(|declared| match declared.entity {
                Entity::Function(function) => Some(function),
                _ => None,
            });
        let defaults: Vec<_> = functions
            .filter(|&function| {
                self.special_kind(function) == Some(declaration::Special::DefaultConstructor)
            })
            .collect();
        let is_trivial = |function: FunctionId| {
            self.settle_defaulted(function);
            self.model[function].is_trivial || self.model[function].flags.is_deleted
        };
        !defaults.is_empty()
            && defaults.into_iter().all(is_trivial)
            && self.classes[class].field_initializers.is_empty()
            && self
                .subobject_classes(class)
                .into_iter()
                .all(|part| self.has_trivial_default_constructors(self.model[part].ty))
    }

    /// Whether equal values always have equal bytes, which rules out padding and floating types.
    fn has_unique_representations(&mut self, ty: Type) -> bool {
        let Some(class) = self.model.class_of(ty).filter(|_| self.is_complete(ty)) else {
            return self.model.is_scalar(ty)
                && self.model.float_kind(ty).is_none()
                && ty.unqualified() != Type::NULLPTR;
        };
        let size = self.abi.size_of(&self.model, ty);
        let bases = self.model[class]
            .bases
            .iter()
            .filter(|base| !self.abi.is_empty(&self.model, base.class));
        let mut parts: Vec<_> = bases
            .map(|base| (self.model[base.class].ty, None))
            .collect();
        parts.extend(
            self.value_fields(class)
                .iter()
                .map(|&field| (self.model[field].ty, self.model[field].bit_width)),
        );
        let bits = |&(ty, width): &(Type, Option<u32>)| {
            width.map_or(8 * self.abi.size_of(&self.model, ty), u64::from)
        };
        let is_filled = match self.model[class].key {
            ClassKey::Union => !parts.is_empty() && parts.iter().all(|part| bits(part) == 8 * size),
            _ => parts.iter().map(bits).sum::<u64>() == 8 * size,
        };
        is_filled
            && self.is_trivially_copyable(ty)
            && parts.into_iter().all(|(part, _)| {
                self.model.is_reference(part)
                    || self.has_unique_representations(self.model.innermost_element(part))
            })
    }

    fn is_standard_layout(&self, ty: Type) -> bool {
        let Some(class) = self.model.class_of(ty) else {
            return self.model.is_scalar_or_lanes(ty);
        };
        let Class {
            bases,
            fields,
            is_polymorphic,
            ..
        } = &self.model[class];
        let mut hierarchy = vec![class];
        let mut next = 0;
        while let Some(&derived) = hierarchy.get(next) {
            hierarchy.extend(self.model[derived].bases.iter().map(|base| base.class));
            next += 1;
        }
        let holders: Vec<_> = hierarchy
            .iter()
            .filter(|&&holder| !self.model[holder].fields.is_empty())
            .collect();
        // No two subobjects of one type may share the object's address.
        let mut at_start = hierarchy.clone();
        let first_field_of = |&class: &ClassId| {
            self.model.class_of(
                self.model
                    .innermost_element(self.model[*self.model[class].fields.first()?].ty),
            )
        };
        at_start.extend(std::iter::successors(
            holders.first().and_then(|holder| first_field_of(holder)),
            first_field_of,
        ));
        !is_polymorphic
            && holders.len() <= 1
            && at_start.iter().collect::<FxHashSet<_>>().len() == at_start.len()
            && bases
                .iter()
                .all(|base| !base.is_virtual && self.is_standard_layout(self.model[base.class].ty))
            && fields.iter().all(|&field| {
                self.model[field].access == self.model[fields[0]].access
                    && self.is_standard_layout(self.model.innermost_element(self.model[field].ty))
            })
    }

    /// [basic.types.general]
    fn are_layout_compatible(&mut self, one: Type, other: Type, span: Span) -> bool {
        let (first, second) = match (self.model.kind(one), self.model.kind(other)) {
            _ if one.unqualified() == other.unqualified() => return true,
            (TypeKind::Enum(one), TypeKind::Enum(other)) => {
                return self.model[one].underlying == self.model[other].underlying;
            }
            (TypeKind::Class(first), TypeKind::Class(second)) => (first, second),
            _ => return false,
        };
        let is_union = self.model[first].key == ClassKey::Union;
        if ![one, other]
            .iter()
            .all(|&ty| self.try_complete(ty, span) && self.is_standard_layout(ty))
            || is_union != (self.model[second].key == ClassKey::Union)
        {
            return false;
        }
        let mut unmatched = self.fields_of_standard_layout(second);
        let is_each_matched = self
            .fields_of_standard_layout(first)
            .into_iter()
            .all(|field| {
                // A union's members may stand in any order.
                let candidates = unmatched.iter().take(if is_union { usize::MAX } else { 1 });
                let position = candidates
                    .copied()
                    .position(|rival| self.do_fields_correspond(field, rival, span));
                position
                    .map(|position| unmatched.remove(position))
                    .is_some()
            });
        is_each_matched && unmatched.is_empty()
    }

    /// They are all in the class itself, or all in one base.
    fn fields_of_standard_layout(&self, class: ClassId) -> Vec<FieldId> {
        let inherited = self.model[class]
            .bases
            .iter()
            .flat_map(|base| self.fields_of_standard_layout(base.class));
        inherited
            .chain(self.model[class].fields.iter().copied())
            .collect()
    }

    fn do_fields_correspond(&mut self, one: FieldId, other: FieldId, span: Span) -> bool {
        let [first, second] = [one, other].map(|field| &self.model[field]);
        (first.bit_width, first.may_overlap, first.alignment)
            == (second.bit_width, second.may_overlap, second.alignment)
            && self.are_layout_compatible(first.ty, second.ty, span)
    }
}

fn is_temporary(object: Expr) -> bool {
    match object.kind {
        ExprKind::Convert(_, inner) => is_temporary(inner),
        ref kind => matches!(kind, ExprKind::Materialize(..)),
    }
}

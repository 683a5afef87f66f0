//! Template arguments of floating and class type: [temp.arg.nontype].
//!
//! Two such arguments are the same if they have the same parts ([temp.type]), so each is interned as a term.

use crate::abi::Mangled;
use crate::model::{
    Access, Address, Class, ClassId, Constant, Expr, ExprKind, FieldId, Operation, Root, Step,
    TemplateArgument, Term, TermId, Type, TypeKind,
};
use crate::sema::error::Result;
use crate::sema::{Sema, constant, error};
use crate::source::{Span, Symbol, known};

impl<'a> Sema<'a> {
    pub(super) fn structural_argument(
        &mut self,
        value: Expr<'a>,
        ty: Type,
    ) -> Result<TemplateArgument<'a>> {
        let span = value.span;
        self.require_standard(
            2020,
            span,
            &format!("a template argument of type '{}'", self.show(ty)),
        )?;
        let converted = self.immediately(|sema| sema.convert(value, ty))?;
        let constant = self.evaluate(converted)?;
        let term = self.constant_term(&constant, ty, span)?;
        if !self.templates.parameter_objects.contains_key(&term) {
            let object = self.new_constant(constant, converted);
            let symbol = self.abi.mangle(&self.model, Mangled::ParameterObject(term));
            let entry = &mut self.model[object];
            entry.name = Some(known::EMPTY);
            entry.asm_label = Some(Symbol::intern(&symbol));
            entry.flags.is_internal = false;
            entry.flags.is_inline = true;
            self.templates.parameter_objects.insert(term, object);
        }
        Ok(TemplateArgument::Constant(ty, term))
    }

    /// What the parameter names: one const object for each value of a class, or else the number itself.
    pub(super) fn parameter_object(&mut self, value: TermId, span: Span) -> Expr<'a> {
        let object = self.templates.parameter_objects[&value];
        self.constant_value(object, span)
            .unwrap_or_else(|| self.lvalue(ExprKind::Variable(object), self.model[object].ty, span))
    }

    fn constant_term(&mut self, constant: &Constant<'a>, ty: Type, span: Span) -> Result<TermId> {
        let ty = ty.unqualified();
        let term = match *constant {
            Constant::Integer(integer) => Term::Argument(TemplateArgument::Integer(ty, integer)),
            Constant::Null => Term::Argument(TemplateArgument::Integer(ty, 0)),
            Constant::Float(float) => Term::Float(ty, constant::float_bits(&self.model, ty, float)),
            Constant::Member(member, 0) => Term::Argument(TemplateArgument::Member(ty, member)),
            Constant::Address(ref address) => Term::Argument(address_argument(
                address,
                ty,
                self.model.is_reference(ty),
                span,
            )?),
            Constant::Indeterminate if self.model.class_of(ty).is_none() => {
                bail!(span, "a part of this template argument is not initialised")
            }
            Constant::Member(..) => bail!(span, "this value cannot be a template argument"),
            _ => {
                let mut parts = vec![
                    self.model
                        .intern_term(Term::Argument(TemplateArgument::Type(ty))),
                ];
                for (part, ty) in self.parts_of(constant, ty, span)? {
                    parts.push(self.constant_term(part, ty, span)?);
                }
                Term::Operation(Operation::TypedBraced, self.slice(&parts))
            }
        };
        Ok(self.model.intern_term(term))
    }

    /// The bases, members or elements of a value, but for the zeros at its end, which the ABI leaves out.
    fn parts_of<'c>(
        &mut self,
        constant: &'c Constant<'a>,
        ty: Type,
        span: Span,
    ) -> Result<Vec<(&'c Constant<'a>, Type)>> {
        let mut parts = match (constant, self.model.kind(ty)) {
            (Constant::Array { elements, filler }, TypeKind::Array(element, length)) => {
                let all = elements.iter().chain(std::iter::repeat(&**filler));
                all.take(length.unwrap_or(0) as usize)
                    .map(|part| (part, element))
                    .collect()
            }
            (Constant::Class { bases, fields }, TypeKind::Class(class)) => {
                self.require_structural(class, span)?;
                let bases = bases
                    .iter()
                    .zip(&self.model[class].bases)
                    .map(|(part, base)| (part, self.model[base.class].ty));
                let fields = self.value_fields(class).into_iter().map(|field| {
                    (
                        &fields[self.model[field].index as usize],
                        self.model[field].ty,
                    )
                });
                bases.chain(fields).collect()
            }
            (Constant::Union(Some(_)), _) => {
                return error::unsupported(span, "a union in a template argument");
            }
            _ => Vec::new(),
        };
        while parts
            .last()
            .is_some_and(|(last, _)| matches!(last, Constant::Integer(0) | Constant::Null))
        {
            parts.pop();
        }
        Ok(parts)
    }

    fn require_structural(&self, class: ClassId, span: Span) -> Result<()> {
        let Class { bases, fields, .. } = &self.model[class];
        let is_open = |&field: &FieldId| {
            self.model[field].access == Access::Public && !self.model[field].is_mutable
        };
        if !bases.iter().all(|base| base.access == Access::Public) || !fields.iter().all(is_open) {
            bail!(
                span,
                "a '{}' cannot be a template argument, since not all its parts are public and immutable",
                self.model.class_name(class)
            );
        }
        Ok(())
    }
}

/// A pointer or reference of type `ty` as a template argument.
pub(super) fn address_argument<'a>(
    address: &Address<'a>,
    ty: Type,
    is_reference: bool,
    span: Span,
) -> Result<TemplateArgument<'a>> {
    match (address.root, &address.path[..]) {
        (Root::Variable(variable), path)
            if path.is_empty() || !is_reference && matches!(path, [Step::Element(_, 0)]) =>
        {
            Ok(TemplateArgument::Variable(ty, variable))
        }
        (Root::Function(function), []) => Ok(TemplateArgument::Function(ty, function)),
        _ => bail!(
            span,
            "a template argument can point only to a whole variable or a function"
        ),
    }
}

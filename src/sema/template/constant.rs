//! Template arguments of floating and class type, and those that point into an object: [temp.arg.nontype].
//!
//! Two such arguments are the same if they have the same parts ([temp.type]), so each is interned as a term.

use crate::abi::Mangled;
use crate::model::{
    Access, Address, Class, ClassId, Constant, Expr, ExprKind, FieldId, Operation, Qualifier, Root,
    Step, TemplateArgument, Term, TermId, Type, TypeKind, UnresolvedIdentifier, UnresolvedName,
    VariableId,
};
use crate::sema::error::Result;
use crate::sema::{Sema, constant};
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
        Ok(self.keep_argument(term, constant, converted))
    }

    /// Gives the argument that `term` spells its one object.
    fn keep_argument(
        &mut self,
        term: TermId,
        constant: Constant<'a>,
        source: Expr<'a>,
    ) -> TemplateArgument<'a> {
        let ty = self.type_with_category(source).unqualified();
        let argument = TemplateArgument::Constant(ty, term);
        if !self.templates.parameter_objects.contains_key(&term) {
            let object = self.new_constant(constant, source);
            let symbol = self.abi.mangle(&self.model, Mangled::ParameterObject(term));
            // Only an object of a class can be told from another file's by its address.
            let is_shared = self.model.class_of(ty).is_some()
                && !self.abi.is_internal_argument(&self.model, &argument);
            let entry = &mut self.model[object];
            entry.name = Some(known::EMPTY);
            entry.asm_label = Some(Symbol::intern(&symbol));
            entry.flags.is_internal = !is_shared;
            entry.flags.is_inline = is_shared;
            self.templates.parameter_objects.insert(term, object);
        }
        argument
    }

    /// A pointer or reference of type `ty` as a template argument.
    pub(super) fn address_argument(
        &mut self,
        address: Address<'a>,
        ty: Type,
        span: Span,
    ) -> Result<TemplateArgument<'a>> {
        let is_reference = self.model.is_reference(ty);
        let variable = match (address.root, &address.path[..]) {
            (Root::Function(function), []) => return Ok(TemplateArgument::Function(ty, function)),
            (Root::Variable(variable), _) if self.model[variable].name.is_some() => variable,
            _ => bail!(
                span,
                "a template argument can point only to a function or into a variable"
            ),
        };
        if address.path.is_empty()
            || !is_reference && matches!(address.path[..], [Step::Element(_, 0)])
        {
            return Ok(TemplateArgument::Variable(ty, variable));
        }
        self.require_standard(
            2020,
            span,
            "a template argument that points to a part of an object",
        )?;
        let term = self.subobject_term(variable, &address.path, ty);
        let source = self.typed(ExprKind::Uninitialized, ty, span);
        Ok(self.keep_argument(term, Constant::Address(Box::new(address)), source))
    }

    /// `(ty)&variable.a[1]`. The cast keeps arguments of two types apart.
    fn subobject_term(&mut self, variable: VariableId, path: &[Step], ty: Type) -> TermId {
        let reference = self.model.lvalue_reference_to(self.model[variable].ty);
        let mut term = self.argument_term(TemplateArgument::Variable(reference, variable));
        for &step in path {
            term = self.step_term(term, step);
        }
        if !self.model.is_reference(ty) {
            term = self.operation_term(Operation::Prefix(Symbol::intern("operator&")), &[term]);
        }
        let ty = self.argument_term(TemplateArgument::Type(ty));
        self.operation_term(Operation::Conversion, &[ty, term])
    }

    fn step_term(&mut self, object: TermId, step: Step) -> TermId {
        let (operation, operands) = match step {
            Step::Base(class, index) => {
                let base = self.model[self.model[class].bases[index as usize].class].ty;
                let base = self.model.lvalue_reference_to(base);
                (
                    Operation::Conversion,
                    [self.argument_term(TemplateArgument::Type(base)), object],
                )
            }
            Step::Field(field) => {
                let name = UnresolvedName {
                    qualifier: Qualifier::None,
                    identifier: UnresolvedIdentifier::Simple(self.field_label(field)),
                    arguments: None,
                };
                (
                    Operation::Dot,
                    [object, self.model.intern_term(Term::Name(name))],
                )
            }
            Step::Element(_, index) => (
                Operation::Subscript,
                [
                    object,
                    self.argument_term(TemplateArgument::Integer(Type::LONG, index.into())),
                ],
            ),
        };
        self.operation_term(operation, &operands)
    }

    /// An anonymous union goes by its place in its class.
    fn field_label(&self, field: FieldId) -> Symbol {
        self.model[field]
            .name
            .unwrap_or_else(|| Symbol::intern(&format!("__{}", self.model[field].index)))
    }

    fn argument_term(&mut self, argument: TemplateArgument<'a>) -> TermId {
        self.model.intern_term(Term::Argument(argument))
    }

    fn operation_term(&mut self, operation: Operation, operands: &[TermId]) -> TermId {
        self.model
            .intern_term(Term::Operation(operation, self.slice(operands)))
    }

    /// What the parameter names: one const object for each value of a class, or else the value itself.
    pub(super) fn parameter_object(&mut self, ty: Type, value: TermId, span: Span) -> Expr<'a> {
        let variable = self.templates.parameter_objects[&value];
        let object = self.lvalue(
            ExprKind::Variable(variable),
            self.model.without_reference(self.model[variable].ty),
            span,
        );
        if self.model.is_scalar(ty) {
            self.load(object)
        } else {
            object
        }
    }

    fn constant_term(&mut self, constant: &Constant<'a>, ty: Type, span: Span) -> Result<TermId> {
        let ty = ty.unqualified();
        let term = match *constant {
            Constant::Integer(integer) => Term::Argument(TemplateArgument::Integer(ty, integer)),
            Constant::Null => Term::Argument(TemplateArgument::Integer(ty, 0)),
            Constant::Float(float) => Term::Float(ty, constant::float_bits(&self.model, ty, float)),
            Constant::Member(member, 0) => Term::Argument(TemplateArgument::Member(ty, member)),
            Constant::Address(ref address) => {
                Term::Argument(self.address_argument((**address).clone(), ty, span)?)
            }
            Constant::Indeterminate if self.model.class_of(ty).is_none() => {
                bail!(span, "a part of this template argument is not initialised")
            }
            Constant::Member(..) => bail!(span, "this value cannot be a template argument"),
            Constant::Union(Some((field, ref value))) => {
                self.require_structural(self.model[field].class, span)?;
                let value = self.constant_term(value, self.model[field].ty, span)?;
                let parts = [
                    self.argument_term(TemplateArgument::Type(ty)),
                    self.operation_term(Operation::Designated(self.field_label(field)), &[value]),
                ];
                Term::Operation(Operation::TypedBraced, self.slice(&parts))
            }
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

    pub(super) fn require_structural(&self, class: ClassId, span: Span) -> Result<()> {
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

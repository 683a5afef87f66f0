//! Class and array prvalues, which are built where they will live so that `this` is right from the start.

use super::memory::unfold;
use super::pointer::base_step;
use super::{Evaluator, Outcome, Reason};
use crate::model::{
    Address, Builtin, ClassId, Constant, Conversion, Expr, ExprKind, Initializer, Root, Step,
    Storage, Subobject, Type, TypeKind, VariableId,
};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn is_built_in_place(&self, expression: Expr<'a>) -> bool {
        matches!(
            self.model().kind(expression.ty),
            TypeKind::Class(_) | TypeKind::Array(..) | TypeKind::VariableArray(..)
        ) && !expression.is_glvalue()
            && !matches!(
                expression.kind,
                ExprKind::Load(_) | ExprKind::Zero | ExprKind::String(_) | ExprKind::Uninitialized
            )
    }

    /// Initialises an object from a prvalue, or a reference from a glvalue.
    pub(super) fn initialize(&mut self, target: &Address<'a>, value: Expr<'a>) -> Outcome<()> {
        if self.is_built_in_place(value) {
            self.at(value.span, |this| this.build(target, value))
        } else if matches!(value.kind, ExprKind::Uninitialized) {
            // Value-initialisation may have zeroed it already.
            Ok(())
        } else {
            self.value(value)
                .and_then(|value| self.store(target, value))
        }
    }

    fn build(&mut self, target: &Address<'a>, expression: Expr<'a>) -> Outcome<()> {
        match expression.kind {
            ExprKind::Call(call) => self.call(call, Some(target)).map(drop),
            ExprKind::Construct {
                constructor,
                arguments,
                order,
                zero_first,
            } => {
                self.prepare_call(constructor)?;
                if zero_first {
                    self.zero(expression.ty)
                        .and_then(|zero| self.store(target, zero))?;
                }
                self.unfold(target, expression.ty)?;
                self.construct(target, constructor, arguments, order)
            }
            ExprKind::Aggregate(initializers) => {
                let class = self.unfold(target, expression.ty)?;
                initializers.iter().try_for_each(|initializer| {
                    self.initialize_subobject(target, class, initializer)
                })
            }
            ExprKind::Array { elements, filler } => {
                self.build_array(target, expression.ty, elements, filler)
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                let chosen = if self.test(condition)? {
                    then
                } else {
                    otherwise
                };
                self.initialize(target, chosen)
            }
            ExprKind::Comma(first, second) => self
                .discard(first)
                .and_then(|()| self.initialize(target, second)),
            ExprKind::Convert(Conversion::Identity, operand) => self.initialize(target, operand),
            ExprKind::Statements(statements, Some(value)) => {
                self.statement_expression(statements, |this| this.initialize(target, value))
            }
            ExprKind::Builtin(Builtin::BitCast, &[source]) => self
                .bit_cast(source, expression.ty)
                .and_then(|value| self.store(target, value)),
            _ => Err(Reason::Forbidden("this expression")),
        }
    }

    fn unfold(&mut self, target: &Address<'a>, ty: Type) -> Outcome<ClassId> {
        let class = self.model().class_of(ty).expect("only a class has members");
        let mut value = std::mem::replace(self.slot(target)?, Constant::Indeterminate);
        unfold(self.model(), class, &mut value)?;
        *self.slot(target)? = value;
        Ok(class)
    }

    pub(super) fn initialize_subobject(
        &mut self,
        object: &Address<'a>,
        class: ClassId,
        initializer: &Initializer<'a>,
    ) -> Outcome<()> {
        let mut target = object.clone();
        match initializer.target {
            Subobject::Whole => {}
            Subobject::VirtualBase(_) => {
                return Err(Reason::Forbidden("a class with a virtual base"));
            }
            Subobject::Base(base) => target.path.push(base_step(self.model(), class, base)),
            Subobject::Field(fields) => target.path.extend(fields.iter().copied().map(Step::Field)),
        }
        let ExprKind::WithThis(value) = initializer.value.kind else {
            return self.initialize(&target, initializer.value);
        };
        let outer = self.frame.this.replace(object.clone());
        self.initialize(&target, value)?;
        self.frame.this = outer;
        Ok(())
    }

    pub(super) fn build_array(
        &mut self,
        target: &Address<'a>,
        ty: Type,
        elements: &[Expr<'a>],
        filler: Option<Expr<'a>>,
    ) -> Outcome<()> {
        let TypeKind::Array(element, length) = self.model().kind(ty) else {
            return Err(Reason::Forbidden("a variable-length array"));
        };
        let mut address = target.then(Step::Element(element, 0));
        let mut initialize = |this: &mut Self, index, value| {
            address.path[target.path.len()] = Step::Element(element, index);
            this.initialize(&address, value)
        };
        for (index, value) in (0..).zip(elements) {
            initialize(self, index, value)?;
        }
        let Some(filler) = filler else { return Ok(()) };
        let first = elements.len() as u64;
        for index in first..length.unwrap_or(first) {
            let context_uses = self.context_uses;
            self.element_indices.push(index);
            self.full_expression(|this| initialize(this, index, filler))?;
            self.element_indices.pop();
            if index == first
                && self.context_uses == context_uses
                && self.repeat_element(target, element, index)?
            {
                break;
            }
        }
        Ok(())
    }

    /// Makes an element stand for all the rest, unless it points into the array's own object.
    fn repeat_element(&mut self, array: &Address<'a>, element: Type, index: u64) -> Outcome<bool> {
        let value = self
            .slot(&array.then(Step::Element(element, index)))?
            .clone();
        if value
            .try_for_each_root(&mut |root| if root.is(array.root) { Err(()) } else { Ok(()) })
            .is_err()
        {
            return Ok(false);
        }
        if let Constant::Array { elements, filler } = self.slot(array)? {
            elements.truncate(index as usize);
            **filler = value;
        }
        Ok(true)
    }

    /// Gives a prvalue an object, and returns its position in `objects`.
    pub(super) fn temporary(&mut self, value: Expr<'a>) -> Outcome<usize> {
        let object = self.create(value.ty)?;
        self.initialize(&self.objects[object].address(), value)?;
        Ok(object)
    }

    pub(super) fn materialize(
        &mut self,
        value: Expr<'a>,
        extended_as: Option<VariableId>,
    ) -> Outcome<Address<'a>> {
        if let Some(variable) =
            extended_as.filter(|&variable| self.model()[variable].storage != Storage::Automatic)
        {
            return self.materialize_static(value, variable);
        }
        let object = self.temporary(value)?;
        self.objects[object].is_extended = extended_as.is_some();
        Ok(self.objects[object].address())
    }

    /// A temporary that lives as long as the static variable being initialised.
    fn materialize_static(
        &mut self,
        value: Expr<'a>,
        variable: VariableId,
    ) -> Outcome<Address<'a>> {
        if self.model().destructor_of(value.ty).is_some() {
            return Err(Reason::Forbidden("an object with a non-trivial destructor"));
        }
        if self.defined.is_empty() || self.defined.iter().any(|&(defined, _)| defined == variable) {
            return Err(Reason::AddressOfLocal(None));
        }
        self.context_uses += 1;
        self.defined.push((variable, Constant::Indeterminate));
        let address = Address::of(Root::Variable(variable));
        self.initialize(&address, value).map(|()| address)
    }
}

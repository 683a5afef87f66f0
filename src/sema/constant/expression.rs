//! Glvalues and scalar prvalues.

use super::pointer::pointee;
use super::{Evaluator, Outcome, Reason, arithmetic};
use crate::model::{
    Address, ArithmeticOperator, Builtin, ClassId, ComparisonOperator, Constant, Conversion, Expr,
    ExprKind, FieldId, IntegerKind, Member, Model, Root, Step, Type, VariableId,
};

const REINTERPRET: Reason = Reason::Forbidden("a 'reinterpret_cast'");

impl<'a> Evaluator<'_, 'a> {
    /// The value of any prvalue, or the address of a glvalue, which is the value of a reference bound to it.
    pub(super) fn value(&mut self, expression: Expr<'a>) -> Outcome<Constant<'a>> {
        if expression.is_glvalue() {
            return self.address(expression).map(Constant::from);
        }
        if !self.is_built_in_place(expression) {
            return self.at(expression.span, |this| this.compute(expression));
        }
        let object = self.at(expression.span, |this| this.temporary(expression))?;
        self.objects[object].needs_destruction = false;
        Ok(std::mem::replace(
            &mut self.objects[object].value,
            Constant::Indeterminate,
        ))
    }

    pub(super) fn integer(&mut self, expression: Expr<'a>) -> Outcome<i128> {
        match self.value(expression)? {
            Constant::Integer(value) => Ok(value),
            _ => Err(Reason::Uninitialized),
        }
    }

    pub(super) fn test(&mut self, condition: Expr<'a>) -> Outcome<bool> {
        Ok(self.integer(condition)? != 0)
    }

    pub(super) fn discard(&mut self, expression: Expr<'a>) -> Outcome<()> {
        match expression.kind {
            // Merely naming something is constant, as in `parameter.static_member`.
            ExprKind::Variable(_) | ExprKind::This => Ok(()),
            ExprKind::Dereference(inner)
            | ExprKind::Field(inner, _)
            | ExprKind::Convert(Conversion::Identity, inner) => self.discard(inner),
            _ if expression.is_glvalue() => self.address(expression).map(drop),
            _ => self.value(expression).map(drop),
        }
    }

    /// The object or function that a glvalue designates.
    pub(super) fn address(&mut self, expression: Expr<'a>) -> Outcome<Address<'a>> {
        self.at(expression.span, |this| this.designate(expression))
    }

    fn designate(&mut self, expression: Expr<'a>) -> Outcome<Address<'a>> {
        match expression.kind {
            ExprKind::Variable(variable) => self.variable(variable),
            ExprKind::Function(function) => Ok(Address::of(Root::Function(function))),
            ExprKind::String(_) => Ok(Address::of(Root::String(expression))),
            ExprKind::TypeInfo(ty) => Ok(Address::of(Root::TypeInfo(ty))),
            ExprKind::DynamicTypeInfo(object) => {
                let object = self.address(object)?;
                let (_, class) = self.most_derived(object)?;
                Ok(Address::of(Root::TypeInfo(self.model()[class].ty)))
            }
            ExprKind::Field(object, field) => {
                match (self.address(object), self.program.captured_constexpr(field)) {
                    // Without its closure, a captured constant is still the variable.
                    (object, Some(variable))
                        if object
                            .as_ref()
                            .map_or(true, |object| self.unknown_at(object.root).is_some()) =>
                    {
                        self.variable(variable)
                    }
                    (object, _) => self.field(object?, field),
                }
            }
            ExprKind::PointedMember { object, pointer } => {
                let (object, pointer) = (self.address(object)?, self.value(pointer)?);
                match self.bind_member(object, &pointer)? {
                    (object, Member::Field(field)) => self.field(object, field),
                    (_, Member::Function(_)) => unreachable!("a member function is only called"),
                }
            }
            ExprKind::Dereference(pointer) => pointee(self.value(pointer)?),
            ExprKind::Materialize(value, ref extended_as) => {
                self.materialize(value, extended_as.get())
            }
            ExprKind::Convert(Conversion::Dynamic, operand) => {
                let object = self.address(operand)?;
                self.dynamic_cast(object, expression.ty)?
                    .ok_or(Reason::Forbidden("reaching a 'throw'"))
            }
            ExprKind::Convert(conversion, operand) => self.convert_glvalue(conversion, operand),
            ExprKind::Conditional(condition, then, otherwise) => {
                let chosen = if self.test(condition)? {
                    then
                } else {
                    otherwise
                };
                self.address(chosen)
            }
            ExprKind::Comma(first, second) => {
                self.discard(first).and_then(|()| self.address(second))
            }
            ExprKind::Assign { target, value } => {
                let (value, address) = (self.value(value)?, self.accessed(target)?);
                self.assign(&address, value).map(|()| address)
            }
            ExprKind::Modify {
                target,
                operator,
                operand,
                computed_as,
            } => Ok(self.modify(target, operator, operand, computed_as)?.0),
            ExprKind::Call(call) => pointee(self.call(call, None)?),
            ref kind => Err(forbidden(kind)),
        }
    }

    fn variable(&mut self, variable: VariableId) -> Outcome<Address<'a>> {
        let address = self.local(variable).unwrap_or_else(|| {
            self.context_uses +=
                u64::from(self.defined.iter().any(|&(defined, _)| defined == variable));
            Address::of(Root::Variable(variable))
        });
        let (ty, is_outside) = (
            self.model()[variable].ty,
            matches!(address.root, Root::Variable(_)),
        );
        match self.follow_reference(address, ty) {
            Err(reason) if is_outside => {
                Ok(self.unknown_object(Some(variable), self.model().without_reference(ty), reason))
            }
            outcome => outcome,
        }
    }

    fn this(&mut self, pointer: Type) -> Address<'a> {
        let class = self.model().pointee_of(pointer).unwrap_or(pointer);
        self.frame
            .this
            .clone()
            .unwrap_or_else(|| self.unknown_object(None, class, Reason::Forbidden("'this'")))
    }

    fn field(&mut self, object: Address<'a>, field: FieldId) -> Outcome<Address<'a>> {
        let address = self.subobject(object, Step::Field(field))?;
        self.follow_reference(address, self.model()[field].ty)
    }

    fn follow_reference(&mut self, address: Address<'a>, declared: Type) -> Outcome<Address<'a>> {
        if self.model().is_reference(declared) {
            pointee(self.read(&address, declared)?)
        } else {
            Ok(address)
        }
    }

    /// The address of an object that is about to be read or written.
    fn accessed(&mut self, object: Expr<'a>) -> Outcome<Address<'a>> {
        if object.ty.is_volatile() {
            Err(Reason::Forbidden("a volatile access"))
        } else {
            self.address(object)
        }
    }

    /// A prvalue that needs no object of its own.
    fn compute(&mut self, expression: Expr<'a>) -> Outcome<Constant<'a>> {
        if let Some(lanes) = self.model().lanes_of(expression.ty)
            && let Some(value) = self.compute_lanes(expression, lanes)?
        {
            return Ok(value);
        }
        let truth = |holds: bool| Constant::Integer(holds.into());
        match expression.kind {
            ExprKind::Integer(value) => Ok(Constant::Integer(value)),
            ExprKind::Float(value) => Ok(Constant::Float(value)),
            ExprKind::String(_) => self.string_value(expression),
            ExprKind::Zero => self.zero(expression.ty),
            ExprKind::Uninitialized => Ok(Constant::Indeterminate),
            ExprKind::MemberPointer(member) => Ok(Constant::Member(member, 0)),
            ExprKind::This => Ok(self.this(expression.ty).into()),
            ExprKind::Load(object) => self.load(object),
            ExprKind::AddressOf(object) => self.address_of(object, expression.ty),
            ExprKind::Convert(conversion, operand) => {
                self.convert(conversion, operand, expression.ty)
            }
            ExprKind::Unary(operator, operand) => {
                let operand = self.value(operand)?;
                arithmetic::unary(self.model(), operator, expression.ty, &operand)
            }
            ExprKind::Arithmetic(operator, left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                arithmetic::binary(self.model(), operator, expression.ty, &left, &right)
            }
            ExprKind::Compare(operator, left, right) => {
                self.compare(operator, left, right).map(truth)
            }
            ExprKind::PointerAdd(pointer, count) => {
                let (pointer, count) = (self.value(pointer)?, self.integer(count)?);
                self.advance(pointer, expression.ty, count)
            }
            ExprKind::PointerDifference(left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.distance(&left, &right).map(Constant::Integer)
            }
            ExprKind::LogicalAnd(left, right) => Ok(truth(self.test(left)? && self.test(right)?)),
            ExprKind::LogicalOr(left, right) => Ok(truth(self.test(left)? || self.test(right)?)),
            ExprKind::Conditional(condition, then, otherwise) => {
                let chosen = if self.test(condition)? {
                    then
                } else {
                    otherwise
                };
                self.value(chosen)
            }
            ExprKind::Comma(first, second) => self.discard(first).and_then(|()| self.value(second)),
            ExprKind::Modify {
                target,
                operator,
                operand,
                computed_as,
            } => Ok(self.modify(target, operator, operand, computed_as)?.1),
            ExprKind::Call(call) => self.call(call, None),
            ExprKind::ElementIndex(level) => {
                self.context_uses += 1;
                let index = self
                    .element_indices
                    .iter()
                    .nth_back(level as usize)
                    .expect("a filler is running");
                Ok(Constant::Integer((*index).into()))
            }
            ExprKind::New(new) => self.new_expression(new),
            ExprKind::Delete(delete) => self
                .delete_expression(delete)
                .map(|()| Constant::Indeterminate),
            ExprKind::Destroy {
                object, is_virtual, ..
            } => {
                let mut object = self.address(object)?;
                if is_virtual {
                    (object, _) = self.most_derived(object)?;
                }
                self.destroy(&object).map(|()| Constant::Indeterminate)
            }
            ExprKind::Builtin(Builtin::BitCast, &[source]) => self.bit_cast(source, expression.ty),
            ExprKind::Builtin(builtin, operands) => self.builtin(builtin, operands),
            ExprKind::Statements(statements, value) => self
                .statement_expression(statements, |this| {
                    value.map_or(Ok(Constant::Indeterminate), |value| this.value(value))
                }),
            ref kind => Err(forbidden(kind)),
        }
    }

    fn load(&mut self, object: Expr<'a>) -> Outcome<Constant<'a>> {
        let model = self.model();
        // Copying a tag or `nullptr` reads nothing, so the source need not be constant.
        if model
            .class_of(object.ty)
            .is_some_and(|class| is_stateless(model, class))
            || object.ty.unqualified() == Type::NULLPTR
        {
            return self.discard(object).and_then(|()| self.zero(object.ty));
        }
        let address = self.accessed(object)?;
        self.read(&address, object.ty)
    }

    fn address_of(&mut self, object: Expr<'a>, pointer: Type) -> Outcome<Constant<'a>> {
        let address = self.address(object)?;
        let pointee = self.model().pointee_of(pointer).map(Type::unqualified);
        let lane = self.model().lanes_of(object.ty).map(|lanes| lanes.ty);
        match self
            .model()
            .element_of(object.ty)
            .or(lane)
            .map(Type::unqualified)
        {
            Some(element) if Some(element) == pointee => {
                Ok(self.subobject(address, Step::Element(element, 0))?.into())
            }
            _ => Ok(address.into()),
        }
    }

    fn compare(
        &mut self,
        operator: ComparisonOperator,
        left: Expr<'a>,
        right: Expr<'a>,
    ) -> Outcome<bool> {
        let is_unsigned = self.model().integer_kind(left.ty) == Some(IntegerKind::UnsignedInt128);
        let ordering = match (self.value(left)?, self.value(right)?) {
            (Constant::Integer(left), Constant::Integer(right)) if is_unsigned => {
                (left as u128).partial_cmp(&(right as u128))
            }
            (Constant::Integer(left), Constant::Integer(right)) => left.partial_cmp(&right),
            (Constant::Float(left), Constant::Float(right)) => left.partial_cmp(&right),
            (left, right) => self.compare_pointers(operator, &left, &right)?,
        };
        Ok(arithmetic::holds(operator, ordering))
    }

    /// Returns the target and its old value.
    fn modify(
        &mut self,
        target: Expr<'a>,
        operator: ArithmeticOperator,
        operand: Expr<'a>,
        computed_as: Type,
    ) -> Outcome<(Address<'a>, Constant<'a>)> {
        let (operand, address) = (self.value(operand)?, self.accessed(target)?);
        let old = self.read(&address, target.ty)?;
        let model = self.model();
        let new = match operand {
            Constant::Integer(count) if model.pointee_of(target.ty).is_some() => {
                let count = if operator == ArithmeticOperator::Subtract {
                    -count
                } else {
                    count
                };
                self.advance(old.clone(), target.ty, count)?
            }
            _ => {
                let left = arithmetic::convert(model, &old, target.ty, computed_as)?;
                let result = arithmetic::binary(model, operator, computed_as, &left, &operand)?;
                arithmetic::convert(model, &result, computed_as, target.ty)?
            }
        };
        self.assign(&address, new)?;
        Ok((address, old))
    }

    fn convert_glvalue(
        &mut self,
        conversion: Conversion<'a>,
        operand: Expr<'a>,
    ) -> Outcome<Address<'a>> {
        let address = self.address(operand)?;
        match conversion {
            Conversion::Identity => Ok(address),
            Conversion::ToBase(path) => self.convert_to_base(address, path),
            Conversion::ToDerived(path) => self.convert_to_derived(address, path),

            _ => Err(REINTERPRET),
        }
    }

    fn convert(
        &mut self,
        conversion: Conversion<'a>,
        operand: Expr<'a>,
        ty: Type,
    ) -> Outcome<Constant<'a>> {
        if matches!(conversion, Conversion::ToVoid) {
            return self.discard(operand).map(|()| Constant::Indeterminate);
        }
        match (conversion, self.value(operand)?) {
            (
                Conversion::Arithmetic,
                pointer @ (Constant::Null | Constant::Address(_) | Constant::Member(..)),
            ) => Ok(Constant::Integer(self.is_not_null(&pointer)?.into())),
            (Conversion::Arithmetic, number) => {
                arithmetic::convert(self.model(), &number, operand.ty, ty)
            }
            (Conversion::Identity, Constant::Address(address))
                if self.puns(&address, operand.ty, ty)? =>
            {
                Err(Reason::Forbidden(
                    "a cast from 'void*' to another type than the object's",
                ))
            }
            (Conversion::Reinterpret, _) => Err(REINTERPRET),
            (Conversion::ToBase(path), Constant::Address(address)) => {
                Ok(self.convert_to_base(*address, path)?.into())
            }
            (Conversion::ToDerived(path), Constant::Address(address)) => {
                Ok(self.convert_to_derived(*address, path)?.into())
            }
            (Conversion::MemberToDerived(path), pointer) => self.convert_member(pointer, path, 1),
            (Conversion::MemberToBase(path), pointer) => self.convert_member(pointer, path, -1),
            (Conversion::Dynamic, Constant::Address(object)) => {
                let target = self.model().pointee_of(ty).unwrap_or(ty);
                Ok(self
                    .dynamic_cast(*object, target)?
                    .map_or(Constant::Null, Constant::from))
            }
            (_, value) => Ok(value),
        }
    }

    /// Whether a cast from `void*` gives a pointer to another type than the object has.
    fn puns(&self, address: &Address<'a>, from: Type, to: Type) -> Outcome<bool> {
        match (self.model().pointee_of(from), self.model().pointee_of(to)) {
            (Some(from), Some(to)) if from.is_void() && !to.is_void() => {
                Ok(self.type_at(address.root, &address.path)? != to.unqualified())
            }
            _ => Ok(false),
        }
    }

    fn builtin(&mut self, builtin: Builtin, operands: &[Expr<'a>]) -> Outcome<Constant<'a>> {
        match (builtin, operands) {
            (Builtin::IsConstantEvaluated, _) => Ok(Constant::Integer(1)),
            (Builtin::Unreachable | Builtin::Trap, _) => {
                Err(Reason::Undefined("code that must not run is reached"))
            }
            (
                Builtin::VaStart
                | Builtin::VaArg
                | Builtin::VaCopy
                | Builtin::Alloca
                | Builtin::CoroutineFrame
                | Builtin::CoroutineSize
                | Builtin::Vector(_)
                | Builtin::Atomic(..),
                _,
            ) => Err(Reason::Forbidden("this built-in function")),
            (Builtin::Overflows(operator), &[left, right, result]) => {
                let kind = self
                    .model()
                    .integer_kind(left.ty)
                    .expect("the operands are integers");
                let (value, overflowed) = arithmetic::overflowing(
                    operator,
                    kind,
                    self.integer(left)?,
                    self.integer(right)?,
                );
                let result = pointee(self.value(result)?)?;
                self.assign(&result, Constant::Integer(value))?;
                Ok(Constant::Integer(overflowed.into()))
            }
            _ => {
                let operand = self.value(operands[0])?;
                arithmetic::builtin(self.model(), builtin, operands[0].ty, &operand)
            }
        }
    }
}

fn is_stateless(model: &Model, class: ClassId) -> bool {
    model[class].fields.is_empty()
        && model[class]
            .bases
            .iter()
            .all(|base| is_stateless(model, base.class))
}

fn forbidden(kind: &ExprKind) -> Reason {
    Reason::Forbidden(match kind {
        ExprKind::Throw(_) => "reaching a 'throw'",

        ExprKind::SizeOfVariableArray(_) => "the size of a variable-length array",
        _ => "this expression",
    })
}

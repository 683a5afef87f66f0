//! Addresses as paths: pointer arithmetic, comparison, base conversions and pointers to members.

use std::cmp::Ordering;

use super::{Evaluator, Outcome, Reason};
use crate::model::{
    Address, BasePath, BaseStep, ClassId, ComparisonOperator, Constant, ExprKind, Expression,
    Member, Model, Root, Step, Type, TypeKind,
};

impl<'a> Address<'a> {
    pub(super) fn of(root: Root<'a>) -> Self {
        Self {
            root,
            path: Vec::new(),
        }
    }

    pub(super) fn then(&self, step: Step) -> Self {
        Self {
            root: self.root,
            path: [&self.path[..], &[step]].concat(),
        }
    }

    /// How much of the path leads to the object that this one is a base of, directly or not.
    pub(super) fn complete_length(&self) -> usize {
        self.path
            .iter()
            .rposition(|step| !matches!(step, Step::Base(..)))
            .map_or(0, |last| last + 1)
    }
}

impl<'a> From<Address<'a>> for Constant<'a> {
    fn from(address: Address<'a>) -> Self {
        Self::Address(Box::new(address))
    }
}

impl Root<'_> {
    pub(super) fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Variable(left), Self::Variable(right)) => left == right,
            (Self::Function(left), Self::Function(right)) => left == right,
            (Self::String(left), Self::String(right)) => std::ptr::eq(left, right),
            (Self::TypeInfo(left), Self::TypeInfo(right)) => left == right,
            (Self::Transient(left), Self::Transient(right)) => left == right,
            _ => false,
        }
    }
}

/// The object that a pointer points to.
pub(super) fn pointee(pointer: Constant) -> Outcome<Address> {
    match pointer {
        Constant::Address(address) => Ok(*address),
        _ => Err(Reason::Undefined("a null pointer is dereferenced")),
    }
}

/// The step from a class to one of its direct bases.
pub(super) fn base_step(model: &Model, derived: ClassId, base: ClassId) -> Step {
    let index = model[derived]
        .bases
        .iter()
        .position(|direct| direct.class == base)
        .expect("the base is direct");
    Step::Base(derived, index as u32)
}

const UNRELATED: Reason = Reason::Undefined("the pointers are not into the same object");

impl<'a> Evaluator<'_, 'a> {
    /// The unqualified type of the object at the end of a path, or `void` for what has no parts.
    pub(super) fn type_at(&self, root: Root<'a>, path: &[Step]) -> Outcome<Type> {
        let model = self.model();
        let ty = match (path.last(), root) {
            (Some(&Step::Base(class, index)), _) => {
                model[model[class].bases[index as usize].class].ty
            }
            (Some(&Step::Field(field)), _) => model[field].ty,
            (Some(&Step::Element(element, _)), _) => element,
            (None, Root::Variable(variable)) => model[variable].ty,
            (None, Root::String(string)) => string.ty,
            (None, _) if let Some(unknown) = self.unknown_at(root) => unknown.ty,
            (None, Root::Transient(serial)) => self.object(serial)?.ty,
            (None, Root::Function(_) | Root::TypeInfo(_)) => Type::VOID,
        };
        Ok(ty.unqualified())
    }

    /// The index of an address in its array and that array's length, or `None` if it is in no array.
    /// One past a lone object counts as index 1 of 1.
    fn position_in_array(&self, address: &Address<'a>) -> Outcome<Option<(u64, u64)>> {
        let Some((&Step::Element(element, index), outer)) = address.path.split_last() else {
            return Ok(None);
        };
        let outer = self.type_at(address.root, outer)?;
        let length = match self.model().kind(outer) {
            TypeKind::Array(_, length) if outer != element => length.unwrap_or(u64::MAX),
            _ if let Some(lanes) = self.model().lanes_of(outer)
                && outer != element =>
            {
                lanes.count
            }
            TypeKind::VariableArray(..) => {
                return Err(Reason::Forbidden("a variable-length array"));
            }
            _ => 1,
        };
        Ok(Some((index, length)))
    }

    pub(super) fn check_designates_object(&self, address: &Address<'a>) -> Outcome<()> {
        match self.position_in_array(address)? {
            Some((index, length)) if index == length => Err(Reason::OutOfBounds {
                index: index as i64,
                length,
            }),
            _ => Ok(()),
        }
    }

    pub(super) fn subobject(&self, mut address: Address<'a>, step: Step) -> Outcome<Address<'a>> {
        self.check_designates_object(&address)?;
        address.path.push(step);
        Ok(address)
    }

    /// `pointer + count`, for a pointer of type `ty`.
    pub(super) fn advance(
        &self,
        pointer: Constant<'a>,
        ty: Type,
        count: i128,
    ) -> Outcome<Constant<'a>> {
        let mut address = match pointer {
            _ if count == 0 => return Ok(pointer),
            Constant::Address(address) => address,
            _ => return Err(Reason::Undefined("a null pointer is moved")),
        };
        let element = self.type_at(address.root, &address.path)?;
        if self.model().pointee_of(ty).is_some_and(Type::is_void) {
            return Err(Reason::Forbidden("arithmetic on 'void*'"));
        }
        let position = self.position_in_array(&address)?;
        let (index, length) = position.unwrap_or((0, 1));
        let index = i128::from(index) + count;
        if !(0..=i128::from(length)).contains(&index) {
            return Err(Reason::OutOfBounds {
                index: index as i64,
                length,
            });
        }
        if position.is_some() {
            address.path.pop();
        }
        // A lone object has just one path, which has no index.
        if index != 0 || self.type_at(address.root, &address.path)? != element {
            address.path.push(Step::Element(element, index as u64));
        }
        Ok(Constant::Address(address))
    }

    pub(super) fn distance(&mut self, left: &Constant<'a>, right: &Constant<'a>) -> Outcome<i128> {
        self.context_uses += 1;
        match (left, right) {
            (Constant::Null, Constant::Null) => Ok(0),
            (Constant::Address(left), Constant::Address(right)) if left.root.is(right.root) => {
                let ((left_array, left), (right_array, right)) =
                    (split_index(&left.path), split_index(&right.path));
                if left_array == right_array {
                    Ok(left - right)
                } else {
                    Err(UNRELATED)
                }
            }
            _ => Err(UNRELATED),
        }
    }

    /// Orders two pointers or pointers to members. `None` means unequal, with no order.
    pub(super) fn compare_pointers(
        &mut self,
        operator: ComparisonOperator,
        left: &Constant<'a>,
        right: &Constant<'a>,
    ) -> Outcome<Option<Ordering>> {
        self.context_uses += 1;
        match (left, right) {
            (Constant::Null, Constant::Null) => Ok(Some(Ordering::Equal)),
            (Constant::Address(left), Constant::Address(right)) if left.root.is(right.root) => {
                Ok(Some(self.offset(&left.path).cmp(&self.offset(&right.path))))
            }
            (Constant::Address(left), Constant::Address(right))
                if let Err(reason) = self
                    .require_known(left.root)
                    .and(self.require_known(right.root)) =>
            {
                Err(reason)
            }
            _ if !operator.is_equality() => Err(UNRELATED),
            (Constant::Member(left, left_offset), Constant::Member(right, right_offset)) => {
                let is_equal = match (*left, *right) {
                    (Member::Field(left), Member::Field(right)) => {
                        self.offset(&[Step::Field(left)]) + left_offset
                            == self.offset(&[Step::Field(right)]) + right_offset
                    }
                    _ if left == right => left_offset == right_offset,
                    _ if self.is_virtual(*left) && self.is_virtual(*right) => {
                        return Err(Reason::Forbidden("comparing pointers to virtual functions"));
                    }
                    _ => false,
                };
                Ok(is_equal.then_some(Ordering::Equal))
            }
            (Constant::Address(left), Constant::Address(right))
                if self.may_coincide(left, right) =>
            {
                Err(Reason::Forbidden(
                    "a comparison whose result the linker decides",
                ))
            }
            _ => self
                .is_not_null(left)
                .and(self.is_not_null(right))
                .map(|_| None),
        }
    }

    fn is_virtual(&self, member: Member) -> bool {
        matches!(member, Member::Function(function) if self.model()[function].flags.is_virtual)
    }

    /// Equal literals may be merged, and the end of one object may be the start of the next.
    fn may_coincide(&self, left: &Address<'a>, right: &Address<'a>) -> bool {
        let abut = |end, start: &Address| {
            self.check_designates_object(end).is_err() && self.offset(&start.path) == 0
        };
        let text = |address: &Address<'a>| match address.root {
            Root::String(Expression {
                kind: ExprKind::String(bytes),
                ..
            }) => bytes.get(self.offset(&address.path) as usize..),
            _ => None,
        };
        abut(left, right) || abut(right, left) || text(left).is_some() && text(left) == text(right)
    }

    pub(super) fn is_not_null(&self, pointer: &Constant<'a>) -> Outcome<bool> {
        let Constant::Address(address) = pointer else {
            return Ok(!matches!(pointer, Constant::Null));
        };
        let is_weak = match address.root {
            Root::Variable(variable) => self.model()[variable].flags.is_weak,
            Root::Function(function) => self.model()[function].flags.is_weak,
            _ => false,
        };
        if is_weak {
            Err(Reason::Forbidden("testing the address of a weak symbol"))
        } else {
            Ok(true)
        }
    }

    /// The bytes that a path covers.
    pub(super) fn offset(&self, path: &[Step]) -> i64 {
        let (model, abi) = (self.model(), self.program.abi());
        let offset_of = |&step: &Step| match step {
            Step::Base(class, index) => {
                abi.base_offset(model, class, model[class].bases[index as usize].class)
            }
            Step::Field(field) => abi.field_offset(model, field),
            Step::Element(element, index) => abi.size_of(model, element).wrapping_mul(index),
        };
        path.iter().map(offset_of).fold(0, u64::wrapping_add) as i64
    }

    fn base_steps(&self, path: BasePath) -> Outcome<Vec<Step>> {
        let convert = |step: &BaseStep| match step.is_virtual {
            true => Err(Reason::Forbidden("a conversion to a virtual base")),
            false => Ok(base_step(self.model(), step.derived, step.base)),
        };
        path.iter().map(convert).collect()
    }

    pub(super) fn convert_to_base(
        &self,
        mut address: Address<'a>,
        path: BasePath,
    ) -> Outcome<Address<'a>> {
        self.check_designates_object(&address)?;
        address.path.extend(self.base_steps(path)?);
        Ok(address)
    }

    pub(super) fn convert_to_derived(
        &self,
        address: Address<'a>,
        path: BasePath,
    ) -> Outcome<Address<'a>> {
        let derived = address.path.strip_suffix(&self.base_steps(path)?[..]);
        let path = derived.ok_or(Reason::Undefined(
            "an object is cast to a derived class that it does not have",
        ))?;
        Ok(Address {
            root: address.root,
            path: path.to_vec(),
        })
    }

    /// Converts a pointer to member along a path: `direction` is 1 towards the derived class, and -1 towards the base.
    pub(super) fn convert_member(
        &self,
        pointer: Constant<'a>,
        path: BasePath,
        direction: i64,
    ) -> Outcome<Constant<'a>> {
        let Constant::Member(member, offset) = pointer else {
            return Ok(pointer);
        };
        Ok(Constant::Member(
            member,
            offset + direction * self.offset(&self.base_steps(path)?),
        ))
    }

    /// For `object.*pointer`: the member, and the subobject of the class that declares it.
    pub(super) fn bind_member(
        &self,
        mut object: Address<'a>,
        pointer: &Constant,
    ) -> Outcome<(Address<'a>, Member)> {
        let &Constant::Member(member, offset) = pointer else {
            return Err(Reason::Undefined("a null pointer to member is used"));
        };
        self.check_designates_object(&object)?;
        let model = self.model();
        let owner = match member {
            Member::Field(field) => Some(model[field].class),
            Member::Function(function) => model[function].class(),
        };
        // The owner may be derived from the object's static class, so the search starts at the complete object.
        let complete = object.complete_length();
        let offset = offset + self.offset(&object.path.split_off(complete));
        match (
            model.class_of(self.type_at(object.root, &object.path)?),
            owner,
        ) {
            (Some(class), Some(owner))
                if self.find_base(class, owner, offset, &mut object.path) =>
            {
                Ok((object, member))
            }
            _ => Err(Reason::Undefined(
                "the object does not have the member that is pointed to",
            )),
        }
    }

    /// Extends `path` from `class` to its subobject of class `wanted` at `offset`, if there is one.
    fn find_base(
        &self,
        class: ClassId,
        wanted: ClassId,
        offset: i64,
        path: &mut Vec<Step>,
    ) -> bool {
        if class == wanted {
            return offset == 0;
        }
        for (index, base) in (0..)
            .zip(&self.model()[class].bases)
            .filter(|(_, base)| !base.is_virtual)
        {
            let step = Step::Base(class, index);
            path.push(step);
            if self.find_base(base.class, wanted, offset - self.offset(&[step]), path) {
                return true;
            }
            path.pop();
        }
        false
    }
}

fn split_index(path: &[Step]) -> (&[Step], i128) {
    match path.split_last() {
        Some((&Step::Element(_, index), array)) => (array, index.into()),
        _ => (path, 0),
    }
}

//! `new`, `delete` and `std::allocator`, whose memory must be freed again before the evaluation ends.

use super::pointer::pointee;
use super::{Evaluator, Outcome, Reason};
use crate::model::{
    Address, Constant, Delete, Expr, ExprKind, Function, FunctionId, FunctionName, Model, New,
    Parent, Root, Step, TemplateArgument, Type,
};
use crate::source::known;

const NOT_ALLOCATED: Reason =
    Reason::Undefined("memory is freed that was not allocated in that way");

/// The two members of `std::allocator<T>` that the standard builds into constant evaluation.
#[derive(Clone, Copy)]
pub(super) enum AllocatorRequest {
    Allocate(Type),
    Deallocate,
}

pub(super) fn allocator_request(model: &Model, function: FunctionId) -> Option<AllocatorRequest> {
    let class = &model[model[function].class()?];
    let is_in_std = || {
        model
            .ancestors(class.parent)
            .any(|outer| matches!(outer, Parent::Namespace(id) if model.is_std(id)))
    };
    let (
        Some(known::ALLOCATOR),
        &[TemplateArgument::Type(element)],
        FunctionName::Identifier(name),
    ) = (class.name, class.instance?.arguments, model[function].name)
    else {
        return None;
    };
    match name.as_str() {
        "allocate" if is_in_std() => Some(AllocatorRequest::Allocate(element)),
        "deallocate" if is_in_std() => Some(AllocatorRequest::Deallocate),
        _ => None,
    }
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn call_allocator(
        &mut self,
        request: AllocatorRequest,
        arguments: &[Expr<'a>],
    ) -> Outcome<Constant<'a>> {
        match request {
            AllocatorRequest::Allocate(element) => {
                let (array, _) = self.allocate_array(element, arguments[0])?;
                Ok(array.then(Step::Element(element.unqualified(), 0)).into())
            }
            AllocatorRequest::Deallocate => {
                let first = pointee(self.value(arguments[0])?)?;
                self.free(&array_of(first)?)
                    .map(|()| Constant::Indeterminate)
            }
        }
    }

    pub(super) fn new_expression(&mut self, new: &New<'a>) -> Outcome<Constant<'a>> {
        let Function {
            parent, signature, ..
        } = self.model()[new.allocator];
        let is_in_place = matches!(signature.parameters, &[_, place] if self.model().pointee_of(place).is_some_and(Type::is_void));
        let object = match (new.placement, new.length) {
            _ if matches!(parent, Parent::Class(_)) => {
                return Err(Reason::Forbidden("a class's own 'operator new'"));
            }
            (&[place], None) if is_in_place => self.place_for(place, new.allocated)?,
            ([], None) => self.allocate(new.allocated)?,
            ([], Some(length)) => return self.new_array(new, length),
            _ => return Err(Reason::Forbidden("this placement 'new'")),
        };
        self.initialize(&object, new.initializer)?;
        Ok(object.into())
    }

    /// Storage can be reused only for another object of its type.
    fn place_for(&mut self, place: Expr<'a>, ty: Type) -> Outcome<Address<'a>> {
        let object = pointee(self.value(place)?)?;
        if self.type_at(object.root, &object.path)? != ty.unqualified() {
            return Err(Reason::Forbidden(
                "building an object in the place of one of another type",
            ));
        }
        self.assign(&object, Constant::Indeterminate)
            .map(|()| object)
    }

    fn new_array(&mut self, new: &New<'a>, length: Expr<'a>) -> Outcome<Constant<'a>> {
        let (array, ty) = self.allocate_array(new.allocated, length)?;
        match new.initializer.kind {
            ExprKind::Array { elements, filler } => {
                self.build_array(&array, ty, elements, filler)?
            }
            _ => self.initialize(&array, new.initializer)?,
        }
        Ok(array
            .then(Step::Element(new.allocated.unqualified(), 0))
            .into())
    }

    fn allocate_array(&mut self, element: Type, length: Expr<'a>) -> Outcome<(Address<'a>, Type)> {
        let length = u64::try_from(self.integer(length)?)
            .map_err(|_| Reason::Undefined("an array's length is negative"))?;
        let ty = self.program.model_mut().array_of(element, Some(length));
        Ok((self.allocate(ty)?, ty))
    }

    fn allocate(&mut self, ty: Type) -> Outcome<Address<'a>> {
        if !self.program.may_allocate() {
            return Err(Reason::Forbidden("before -std=c++20, allocating memory"));
        }
        self.context_uses += 1;
        let object = self.new_object(ty)?;
        let address = object.address();
        self.heap.insert(object.serial, object);
        Ok(address)
    }

    pub(super) fn delete_expression(&mut self, delete: &Delete<'a>) -> Outcome<()> {
        let Constant::Address(pointer) = self.value(delete.pointer)? else {
            return Ok(());
        };
        let destructor = self
            .model()
            .destructor_of(self.type_at(pointer.root, &pointer.path)?);
        let object = match destructor {
            _ if delete.is_array => array_of(*pointer)?,
            Some(destructor) if self.model()[destructor].flags.is_virtual => {
                self.most_derived(*pointer)?.0
            }
            _ => *pointer,
        };
        self.destroy(&object)?;
        self.free(&object)
    }

    fn free(&mut self, object: &Address<'a>) -> Outcome<()> {
        match object.root {
            Root::Transient(serial) if object.path.is_empty() => {
                self.heap.remove(&serial).map(drop).ok_or(NOT_ALLOCATED)
            }
            _ => Err(NOT_ALLOCATED),
        }
    }
}

/// The array that starts with this element.
fn array_of(mut first: Address) -> Outcome<Address> {
    match first.path.pop() {
        Some(Step::Element(_, 0)) => Ok(first),
        _ => Err(NOT_ALLOCATED),
    }
}

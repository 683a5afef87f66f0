//! `new` and `delete` expressions.
//!
//! An array whose length `delete[]` will need is preceded by a cookie, which ends with that length (ABI 2.7).

use super::call::Arguments;
use super::cleanup::{Action, Extent};
use super::emitter::Emitter;
use super::initialize::Object;
use super::{Event, Role};
use crate::abi::Variant;
use crate::ir::{Access, BinaryOperator, Comparison, Edge, Marker, Note, Value};
use crate::model::{Delete, ExprKind, FunctionId, New, Order, Type};
use crate::source::Span;

impl<'a> Emitter<'_, 'a> {
    pub(super) fn new_expression(&mut self, new: &New<'a>, span: Span) -> Value {
        let is_in_place = self.is_reserved_placement(new.allocator);
        let length = new.length.map(|length| self.scalar(length));
        let cookie = match length {
            Some(_) if !is_in_place => {
                self.abi
                    .array_cookie(self.model, new.allocated, new.has_sized_array_delete)
            }
            _ => 0,
        };
        self.builder.span = span;
        let size = match length {
            Some(length) => self.array_allocation_size(new, length, cookie),
            None => self.size_value(new.allocated),
        };
        let mut arguments = Arguments::from_slice(&[size]);
        if new.passes_alignment {
            arguments.push(self.long(self.unit.storage_alignment(new.allocated) as i64));
        }
        arguments.extend(self.arguments(new.placement, Order::Usual, true));
        self.builder.span = span;
        if is_in_place {
            self.initialize_allocated(new, arguments[1], length);
            return arguments[1];
        }

        let signature = self.model[new.allocator].signature;
        let variadic =
            &new.placement[new.placement.len() - (arguments.len() - signature.parameters.len())..];
        let memory = self.call_operator(new.allocator, &arguments, variadic);
        let note = self.note(Event::Allocate {
            allocator: new.allocator,
            ty: new.allocated,
            is_array: length.is_some(),
            cookie,
        });
        self.mark(Marker::New, memory, note);
        self.check_new(new, memory, cookie);
        let build = |this: &mut Self| this.build_in(new, memory, length, cookie, arguments);
        // Only an allocator that does not throw may fail by returning null.
        if signature.is_noexcept {
            self.unless_null(memory, build)
        } else {
            build(self)
        }
    }

    /// `operator new(size_t, void*)` cannot be replaced and only returns its argument, so it need not be called.
    fn is_reserved_placement(&self, allocator: FunctionId) -> bool {
        let allocator = &self.model[allocator];
        let takes_address = matches!(allocator.signature.parameters, &[_, second]
            if self.model.pointee_of(second) == Some(Type::VOID));
        takes_address && allocator.class().is_none() && allocator.instance.is_none()
    }

    /// The bytes to allocate, after checking that the length is not negative, too great, or less than is listed.
    fn array_allocation_size(&mut self, new: &New<'a>, length: Value, cookie: u64) -> Value {
        let element_size = self.size_of(new.allocated).max(1);
        let least = match new.initializer.kind {
            ExprKind::Array { elements, .. } => elements.len() as i64,
            ExprKind::String(bytes) => bytes.len() as i64 / element_size as i64,
            _ => 0,
        };
        let greatest = (i64::MAX - cookie as i64) / element_size as i64;
        if !self
            .constant_of(length)
            .is_some_and(|length| (least..=greatest).contains(&length))
        {
            let excess = self.builder.offset(length, -least);
            let is_bad = self.builder.compare_immediate(
                Comparison::UnsignedGreater,
                excess,
                greatest - least,
            );
            self.when(is_bad, |this| {
                this.throw_with("__cxa_throw_bad_array_new_length", &[])
            });
        }
        self.size_with_cookie(length, new.allocated, cookie)
    }

    fn size_with_cookie(&mut self, length: Value, element: Type, cookie: u64) -> Value {
        let size = self.scale(length, element);
        match self.constant_of(size) {
            Some(size) => self.long(size.wrapping_add(cookie as i64)),
            None => self.builder.offset(size, cookie as i64),
        }
    }

    fn unless_null(&mut self, pointer: Value, emit: impl FnOnce(&mut Self) -> Value) -> Value {
        let (not_null, done) = (self.builder.new_block(), self.builder.new_block());
        self.builder
            .branch(pointer, not_null, Edge::new(done, &[pointer]));
        self.builder.switch_to(not_null);
        let result = self.conditionally(emit);
        self.builder.jump(done, &[result]);
        self.builder.switch_to(done);
        self.builder
            .block_parameter(done, self.builder.type_of(pointer))
    }

    /// Builds the object in what the allocator returned for `arguments`, and frees that if the initialiser throws.
    fn build_in(
        &mut self,
        new: &New<'a>,
        memory: Value,
        length: Option<Value>,
        cookie: u64,
        mut arguments: Arguments,
    ) -> Value {
        let depth = self.cleanups.depth();
        if let Some(deallocator) = new.deallocator {
            let size = std::mem::replace(&mut arguments[0], memory);
            if new.placement.is_empty() {
                arguments = self.deallocator_arguments(deallocator, memory, size, new.allocated);
            }
            self.push_cleanup(
                Action::Deallocate {
                    deallocator,
                    arguments,
                    role: Role::Allocated,
                },
                Extent::OnlyOnThrow,
            );
        }
        let object = self.builder.offset(memory, cookie as i64);
        if let Some(length) = length.filter(|_| cookie > 0) {
            self.builder.store(object, -8, length, Access::ANY);
        }
        self.initialize_allocated(new, object, length);
        self.cleanups.commit(depth);
        object
    }

    fn initialize_allocated(&mut self, new: &New<'a>, address: Value, length: Option<Value>) {
        self.mark_allocated_unset(new, address, length);
        match length {
            _ if matches!(new.initializer.kind, ExprKind::Uninitialized) => {}
            Some(length) => self.initialize_array(address, length, new.initializer),
            None => self.initialize(Object::complete(address, Role::Allocated), new.initializer),
        }
    }

    pub(super) fn delete_expression(&mut self, delete: &Delete<'a>, span: Span) {
        let ty = self
            .model
            .pointee_of(delete.pointer.ty)
            .expect("only a pointer is deleted");
        let object = Object::complete(
            self.scalar(delete.pointer),
            Role::Pointee(delete.pointer.span),
        );
        self.builder.span = span;
        self.when(object.address, |this| {
            this.check_delete(delete, object.address, ty);
            this.trace_delete(object.address, ty, delete.is_array);
            this.scope(span, |this| match delete.is_array {
                true => this.delete_array(delete, object, ty),
                false => this.delete_object(delete, object, ty),
            });
        });
    }

    fn delete_object(&mut self, delete: &Delete<'a>, object: Object, ty: Type) {
        let destructor = self.model.destructor_of(ty);
        let virtual_destructor =
            destructor.filter(|&destructor| self.model[destructor].flags.is_virtual);
        let memory = match virtual_destructor {
            Some(destructor) if !delete.is_global => {
                return self.call_destructor(
                    destructor,
                    Object {
                        variant: Variant::Deleting,
                        ..object
                    },
                    true,
                );
            }
            Some(_) => self.builder.most_derived(object.address, Note::NONE),
            None => object.address,
        };
        let is_incomplete = self
            .model
            .class_of(ty)
            .is_some_and(|class| !self.model[class].is_complete);
        let size = if is_incomplete {
            self.long(1)
        } else {
            self.size_value(ty)
        };
        self.deallocate_later(delete.deallocator, memory, size, ty, object.role);
        if let Some(destructor) = destructor {
            self.call_destructor(destructor, object, virtual_destructor.is_some());
        }
    }

    fn delete_array(&mut self, delete: &Delete<'a>, first: Object, element: Type) {
        let cookie = self
            .abi
            .array_cookie(self.model, element, delete.has_sized_array_delete);
        if cookie == 0 {
            let unknown_size = self.long(0);
            return self.deallocate_later(
                delete.deallocator,
                first.address,
                unknown_size,
                element,
                first.role,
            );
        }
        let length = self.load_pointer(first.address, -8);
        let size = self.size_with_cookie(length, element, cookie);
        let memory = self.builder.offset(first.address, -(cookie as i64));
        self.deallocate_later(delete.deallocator, memory, size, element, first.role);
        let end = self.builder.binary(BinaryOperator::Add, memory, size);
        self.destroy_elements(first.address, end, element, Role::Element);
    }

    /// Frees memory at the end of the current scope, even if a destructor throws before that.
    fn deallocate_later(
        &mut self,
        deallocator: FunctionId,
        memory: Value,
        size: Value,
        ty: Type,
        role: Role,
    ) {
        let arguments = self.deallocator_arguments(deallocator, memory, size, ty);
        self.push_cleanup(
            Action::Deallocate {
                deallocator,
                arguments,
                role,
            },
            Extent::Scope,
        );
    }

    /// The arguments of a usual `operator delete`: the pointer, and the size and alignment if it takes them.
    pub(super) fn deallocator_arguments(
        &mut self,
        deallocator: FunctionId,
        memory: Value,
        size: Value,
        ty: Type,
    ) -> Arguments {
        let mut arguments = Arguments::from_slice(&[memory]);
        for &parameter in &self.model[deallocator].signature.parameters[1..] {
            let is_size = parameter == Type::SIZE;
            arguments.push(if is_size {
                size
            } else {
                self.long(self.unit.storage_alignment(ty) as i64)
            });
        }
        arguments
    }

    pub(super) fn deallocate(&mut self, deallocator: FunctionId, arguments: &[Value], role: Role) {
        let note = self.note(Event::Deallocate { deallocator, role });
        self.mark(Marker::Delete, arguments[0], note);
        self.call_operator(deallocator, arguments, &[]);
    }
}

//! Initialising an object in place from a prvalue, and destroying it.

use super::Role;
use super::cleanup::{Action, Extent};
use super::emitter::Emitter;
use super::place::Place;
use crate::abi::Variant;
use crate::ir::{self, Value};
use crate::model::{
    Builtin, ClassId, ClassKey, Constant, Conversion, Expr, ExprKind, FieldId, Initializer,
    Subobject, Type,
};

/// An object to construct or destroy.
#[derive(Clone, Copy)]
pub(super) struct Object {
    pub address: Value,
    pub role: Role,
    /// Which constructor or destructor applies.
    pub variant: Variant,
    /// For a base that has virtual bases, its part of the VTT.
    pub vtt: Option<Value>,
}

impl Object {
    pub fn complete(address: Value, role: Role) -> Object {
        Object {
            address,
            role,
            variant: Variant::Complete,
            vtt: None,
        }
    }
}

impl<'a> Emitter<'_, 'a> {
    /// Initialises an object from a prvalue, or the storage of a reference from a glvalue.
    pub(super) fn initialize(&mut self, object: Object, value: Expr<'a>) {
        if value.is_glvalue() || self.model.is_scalar(value.ty) {
            return self.initialize_scalar(Place::at(object.address), value.ty, value);
        }
        match value.kind {
            ExprKind::Uninitialized => {}
            ExprKind::Zero => self.zero_initialize(object, value.ty),
            ExprKind::Load(source) => {
                let source = self.object_address(source);
                self.copy_object(object.address, source, value.ty);
            }
            ExprKind::Construct {
                constructor,
                arguments,
                order,
                zero_first,
            } => {
                if zero_first {
                    self.zero_initialize(object, value.ty);
                }
                self.construct(object, constructor, arguments, order, value.span);
            }
            ExprKind::Call(call) => drop(self.call(call, value.span, Some(object.address))),
            ExprKind::Aggregate(initializers) => {
                self.initialize_aggregate(object.address, value.ty, initializers)
            }
            ExprKind::Array { .. }
            | ExprKind::Unary(..)
            | ExprKind::Arithmetic(..)
            | ExprKind::Compare(..)
            | ExprKind::Convert(Conversion::Arithmetic, _)
            | ExprKind::Builtin(Builtin::Vector(_), _)
                if self.model.lanes_of(value.ty).is_some() =>
            {
                self.compute_lanes(self.row_at(object.address, value.ty), value)
            }
            ExprKind::Array { .. } | ExprKind::String(_) => {
                let length = self.array_length(value.ty);
                self.initialize_array(object.address, length, value);
            }
            ExprKind::Convert(Conversion::Identity, operand) => self.initialize(object, operand),
            ExprKind::Conditional(condition, then, otherwise) => {
                self.conditional(
                    condition,
                    [then, otherwise],
                    ir::Type::Void,
                    &mut |this, branch| {
                        this.initialize(object, branch);
                        this.no_value()
                    },
                );
            }
            ExprKind::Comma(discarded, operand) => {
                self.discard(discarded);
                self.initialize(object, operand);
            }
            ExprKind::Await(operation) => {
                let resumed = self.suspend_for(operation);
                self.initialize(object, resumed);
            }
            ExprKind::WithThis(inner) => {
                self.with_aggregate_as_this(|this| this.initialize(object, inner))
            }
            ExprKind::Statements(statements, Some(inner)) => {
                self.statement_expression(statements, value.span, |this| {
                    this.initialize(object, inner)
                });
            }
            ExprKind::Builtin(Builtin::BitCast, &[source]) => {
                let source = self.scalar(source);
                self.builder.copy(
                    object.address,
                    source,
                    self.abi.size_of(self.model, value.ty),
                );
            }
            ExprKind::Builtin(Builtin::VaArg, &[list]) => {
                self.next_variadic_argument(list, value.ty, object.address)
            }
            ExprKind::Throw(_) => self.discard(value),
            _ => unreachable!("cannot initialise an object: {value:?}"),
        }
    }

    /// Initialises a scalar of type `ty`, or binds a reference.
    fn initialize_scalar(&mut self, place: Place, ty: Type, value: Expr<'a>) {
        if value.is_glvalue() {
            let (referent, address) = (self.address(value), self.address_of(place));
            self.builder.store(address, 0, referent, ir::Access::ANY);
        } else if !matches!(value.kind, ExprKind::Uninitialized) {
            let value = self.scalar(value);
            self.store(place, ty, value);
        }
    }

    /// The bytes that belong to an object alone. Others may live in the tail padding of a base or overlapping member.
    fn own_size(&self, object: Object, ty: Type) -> u64 {
        match self.model.class_of(ty) {
            Some(class) if self.abi.is_empty(self.model, class) => 0,
            Some(class) if object.variant == Variant::Base => {
                self.abi.layout(self.model, class).nonvirtual_size
            }
            _ if matches!(object.role, Role::Field(field) if self.model[field].may_overlap) => {
                self.abi.data_size_of(self.model, ty)
            }
            _ => self.size_of(ty),
        }
    }

    pub(super) fn zero_initialize(&mut self, object: Object, ty: Type) {
        if self.has_variable_size(ty) {
            let size = self.size_value(ty);
            return self.zero_bytes(object.address, size);
        }
        let size = self.own_size(object, ty);
        if self.abi.is_zero_all_zero_bytes(self.model, ty) {
            let size = self.long(size as i64);
            self.zero_bytes(object.address, size);
        } else {
            let data = self.unit.constant_data(ty, &Constant::Null);
            let pattern = self.unit.lowering.module.anonymous_data(data);
            let pattern = self.builder.symbol_address(pattern);
            self.builder.copy(object.address, pattern, size);
        }
    }

    pub(super) fn zero_bytes(&mut self, destination: Value, size: Value) {
        if self.constant_of(size) != Some(0) && self.offset_in_array_image(destination).is_none() {
            let byte = self.zero_value(ir::Type::I8);
            self.builder.push(
                ir::Operation::Fill {
                    destination,
                    byte,
                    size,
                },
                ir::Type::Void,
            );
        }
    }

    /// A trivial copy. It leaves the tail padding alone, since either object may be a base of something larger.
    pub(super) fn copy_object(&mut self, destination: Value, source: Value, ty: Type) {
        let size = self.abi.data_size_of(self.model, ty);
        // The IR has no volatile copy, but nothing is merged with an access between two fences.
        let is_volatile = size > 0 && self.has_volatile_part(ty);
        if is_volatile {
            self.compiler_fence();
        }
        if size > 0 {
            self.builder.copy(destination, source, size);
        }
        if is_volatile {
            self.compiler_fence();
        }
    }

    fn has_volatile_part(&mut self, ty: Type) -> bool {
        let (model, element) = (self.model, self.model.innermost_element(ty));
        let Some(class) = model.class_of(element).filter(|_| !element.is_volatile()) else {
            return element.is_volatile();
        };
        if let Some(&known) = self.unit.lowering.has_volatile_members.get(&class) {
            return known;
        }
        let fields = model[class].fields.iter().map(|&field| model[field].ty);
        let bases = model[class].bases.iter().map(|base| model[base.class].ty);
        let found = fields.chain(bases).any(|part| self.has_volatile_part(part));
        self.unit.lowering.has_volatile_members.insert(class, found);
        found
    }

    /// The address of an object with the value of `value`, which is the original if `value` only copies one.
    pub(super) fn readable_object(&mut self, value: Expr<'a>) -> Value {
        match value.kind {
            ExprKind::Load(source) if !self.model.is_scalar(value.ty) => {
                self.object_address(source)
            }
            _ => self.materialize(value, None),
        }
    }

    /// The trivial assignment of a class or array; gives the target's address.
    pub(super) fn assign_object(&mut self, target: Expr<'a>, value: Expr<'a>) -> Value {
        let source = self.readable_object(value);
        let destination = self.object_address(target);
        self.copy_object(destination, source, target.ty);
        destination
    }

    fn initialize_aggregate(&mut self, address: Value, ty: Type, initializers: &[Initializer<'a>]) {
        let class = self
            .model
            .class_of(ty)
            .expect("an aggregate that is no array is a class");
        let (depth, outer) = (self.cleanups.depth(), self.aggregate.replace(address));
        for initializer in initializers {
            match initializer.target {
                Subobject::Field(path) => self.initialize_field(address, path, initializer.value),
                Subobject::Base(base) => {
                    let object = self.aggregate_base(address, class, base);
                    self.initialize(object, initializer.value);
                    self.destroy_later(object, self.model[base].ty, Extent::OnlyOnThrow);
                }
                Subobject::Whole | Subobject::VirtualBase(_) => {
                    unreachable!("only a constructor initialises these")
                }
            }
        }
        self.aggregate = outer;
        self.cleanups.commit(depth);
    }

    fn aggregate_base(&mut self, aggregate: Value, class: ClassId, base: ClassId) -> Object {
        let address = self.builder.offset(
            aggregate,
            self.abi.base_offset(self.model, class, base) as i64,
        );
        let variant = if self.abi.has_virtual_bases(self.model, base) {
            Variant::Complete
        } else {
            Variant::Base
        };
        Object {
            address,
            role: Role::Base(base),
            variant,
            vtt: None,
        }
    }

    /// Initialises the field at the end of `path`, and arranges to destroy it if what follows throws.
    pub(super) fn initialize_field(&mut self, object: Value, path: &[FieldId], value: Expr<'a>) {
        let place = path
            .iter()
            .fold(Place::at(object), |place, &field| self.field(place, field));
        let id = *path.last().expect("a path names a field");
        let field = &self.model[id];
        if self.model.is_reference(field.ty) {
            let referent = self.address(value);
            self.store(place, field.ty, referent);
        } else if self.model.is_scalar(field.ty) {
            self.initialize_scalar(place, field.ty, value);
        } else {
            let object = Object::complete(self.address_of(place), Role::Field(id));
            self.initialize(object, value);
            if self.model[field.class].key != ClassKey::Union {
                self.destroy_later(object, field.ty, Extent::OnlyOnThrow);
            }
        }
    }

    pub(super) fn with_aggregate_as_this<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.this, self.aggregate);
        let result = emit(self);
        self.this = outer;
        result
    }

    pub(super) fn destroy_later(&mut self, object: Object, ty: Type, extent: Extent) {
        if self.model.destructor_of(ty).is_some() {
            self.push_cleanup(Action::Destroy(object, ty), extent);
        }
    }

    /// Destroys an object or array whose dynamic type is `ty`.
    pub(super) fn destroy(&mut self, object: Object, ty: Type) {
        if self.model.element_of(ty).is_some() {
            let size = self.size_value(ty);
            let end = self.add_bytes(object.address, size);
            self.destroy_elements(object.address, end, ty, object.role);
        } else if let Some(destructor) = self.model.destructor_of(ty) {
            self.call_destructor(destructor, object, false);
        }
    }
}

//! What constructors and destructors do besides their statements: bases, vptrs and members.
//!
//! Only the complete-object variant handles virtual bases. The base-object variant of a class that has some cannot
//! know where they are, so its caller passes a VTT, which lists the vtables to use meanwhile (ABI 2.6).

use super::cleanup::{Action, Extent};
use super::emitter::{Emitter, VTABLE};
use super::initialize::Object;
use super::{Event, Role};
use crate::abi::{Mangled, Variant};
use crate::ir::{self, Note, Value};
use crate::model::{Body, ClassId, ClassKey, Deleter, FieldId, FunctionId, Initializer, Subobject};

impl<'a> Emitter<'_, 'a> {
    /// The class under construction or destruction, and its object.
    fn own_object(&self) -> (ClassId, Object) {
        let (function, variant) = self.function.expect("this is a constructor or destructor");
        let class = self.model[function]
            .class()
            .expect("a constructor or destructor is a member");
        let address = self.this.expect("a constructor or destructor has `this`");
        (
            class,
            Object {
                address,
                role: Role::Whole,
                variant,
                vtt: self.vtt,
            },
        )
    }

    /// The bases that this variant constructs, in order.
    fn own_bases(&mut self) -> Vec<(ClassId, Object)> {
        let (class, whole) = self.own_object();
        let mut bases = Vec::new();
        if whole.variant == Variant::Complete && self.abi.has_virtual_bases(self.model, class) {
            for base in self
                .abi
                .virtual_bases_in_construction_order(self.model, class)
            {
                bases.push((base, self.base_object(base, true)));
            }
        }
        for base in self.model[class]
            .bases
            .iter()
            .filter(|base| !base.is_virtual)
        {
            bases.push((base.class, self.base_object(base.class, false)));
        }
        bases
    }

    fn base_object(&mut self, base: ClassId, is_virtual: bool) -> Object {
        let (model, abi, (class, whole)) = (self.model, self.abi, self.own_object());
        let (offset, role) = match is_virtual {
            true => (
                abi.layout(model, class).virtual_base_offset(base),
                Role::VirtualBase(base),
            ),
            false => (abi.base_offset(model, class, base), Role::Base(base)),
        };
        let vtt = abi.has_virtual_bases(model, base).then(|| {
            let vtt = whole
                .vtt
                .unwrap_or_else(|| self.address_of_entity(Mangled::Vtt(class)));
            self.builder.offset(
                vtt,
                8 * abi.sub_vtt_index(model, class, base, is_virtual) as i64,
            )
        });
        Object {
            address: self.builder.offset(whole.address, offset as i64),
            role,
            variant: Variant::Base,
            vtt,
        }
    }

    /// Runs a constructor's initialisers. Each finished subobject is destroyed if the rest throws.
    pub(super) fn initialize_subobjects(&mut self, initializers: &[Initializer<'a>]) {
        let (class, whole) = self.own_object();
        self.unbuilt_this = Some(whole.address);
        if let [
            Initializer {
                target: Subobject::Whole,
                value,
            },
        ] = *initializers
        {
            return self.full_expression(value.span, |this| {
                this.initialize(whole, value);
                this.unbuilt_this = None;
                this.destroy_later(whole, this.model[class].ty, Extent::OnlyOnThrow);
            });
        }
        let span = self.builder.span;
        let is_ours = |initializer: &&Initializer| {
            whole.variant == Variant::Complete
                || !matches!(initializer.target, Subobject::VirtualBase(_))
        };
        let mut initializers = initializers.iter().filter(is_ours).peekable();
        for (base, object) in self.own_bases() {
            let initializer = initializers.next_if(|initializer| match initializer.target {
                Subobject::Base(class) => object.role == Role::Base(class),
                Subobject::VirtualBase(class) => object.role == Role::VirtualBase(class),
                _ => false,
            });
            self.full_expression(span, |this| {
                if let Some(initializer) = initializer {
                    this.initialize(object, initializer.value);
                }
                this.destroy_later(object, this.model[base].ty, Extent::OnlyOnThrow);
            });
        }
        self.builder.span = span;
        self.unbuilt_this = None;
        self.store_vptrs();
        for &field in &self.model[class].fields {
            let mut is_initialized = false;
            while let Some(&Initializer { target: Subobject::Field(path), value }) = initializers
                .next_if(|initializer| matches!(initializer.target, Subobject::Field(path) if path[0] == field)) {
self.record_step(super::Step::Statement, value.span);
                self.full_expression(value.span, |this| this.initialize_field(whole.address, path, value));
                is_initialized = true;
            }
            if !is_initialized {
                self.destroy_field_later(whole.address, field, Extent::OnlyOnThrow);
            }
        }
        assert!(
            initializers.next().is_none(),
            "initialisers come in the order of the subobjects"
        );
    }

    /// Finds a virtual base without the object's vptr, if `derived` is the class under construction. A complete object's
    /// layout is known, and for a base the VTT starts with the vtable that its vptr is going to get.
    pub(super) fn virtual_base_of_unbuilt_this(
        &mut self,
        derived: ClassId,
        base: ClassId,
    ) -> Option<Value> {
        let (model, abi, (class, whole)) = (self.model, self.abi, self.own_object());
        if derived != class {
            return None;
        }
        let offset = match whole.vtt {
            Some(vtt) => {
                let vtable = self.builder.load(ir::Type::POINTER, vtt, 0, VTABLE);
                let entry = abi.vbase_offset_offset(model, class, base) as i32;
                self.builder.load(ir::Type::I64, vtable, entry, VTABLE)
            }
            None => self.long(abi.layout(model, class).virtual_base_offset(base) as i64),
        };
        Some(self.add_bytes(whole.address, offset))
    }

    /// Makes the object's dynamic type this class again, and arranges for its members and bases to die after the body.
    pub(super) fn prepare_destruction(&mut self) {
        let (class, whole) = self.own_object();
        self.store_vptrs();
        for (base, object) in self.own_bases() {
            self.destroy_later(object, self.model[base].ty, Extent::Scope);
        }
        for &field in &self.model[class].fields {
            self.destroy_field_later(whole.address, field, Extent::Scope);
        }
    }

    /// The members of a union, named or not, are never destroyed implicitly.
    fn destroy_field_later(&mut self, object: Value, id: FieldId, extent: Extent) {
        let field = &self.model[id];
        let is_union = |class: ClassId| self.model[class].key == ClassKey::Union;
        let is_variant = is_union(field.class)
            || field.name.is_none() && self.model.class_of(field.ty).is_some_and(is_union);
        if self.model.destructor_of(field.ty).is_some() && !is_variant {
            let address = self
                .builder
                .offset(object, self.abi.field_offset(self.model, id) as i64);
            self.destroy_later(Object::complete(address, Role::Field(id)), field.ty, extent);
        }
    }

    fn store_vptrs(&mut self) {
        let (model, abi, (class, whole)) = (self.model, self.abi, self.own_object());
        if !abi.is_dynamic(model, class) {
            return;
        }
        for store in abi.vptr_stores(model, class, whole.variant) {
            let (position, address_point, vtt_index) =
                (store.position, store.address_point, store.vtt_index);
            let note = self.note(Event::StoreVptr {
                class,
                subobject: store.class,
                position,
                address_point,
                vtt_index,
            });
            let vtable = match (vtt_index, whole.vtt) {
                (Some(index), Some(vtt)) => {
                    self.builder
                        .load(ir::Type::POINTER, vtt, 8 * index as i32, VTABLE)
                }
                _ => {
                    let group = self.address_of_entity(Mangled::Vtable(class));
                    self.builder.offset(group, address_point as i64)
                }
            };
            // The object's own vptr is stored first, and leads to its virtual bases.
            let subobject = match position.virtual_base {
                Some(base) => {
                    let vtable_offset = abi.vbase_offset_offset(model, class, base) as i32;
                    self.builder.adjust(
                        whole.address,
                        Some(vtable_offset),
                        position.offset as i32,
                        false,
                        Note::NONE,
                    )
                }
                None => self.builder.offset(whole.address, position.offset as i64),
            };
            self.builder.store_vptr(subobject, vtable, note);
            self.trace_vptr(subobject);
        }
    }

    /// The deleting destructor, which exists because only the dynamic type knows its size and `operator delete`.
    pub(super) fn destroy_and_deallocate(&mut self, destructor: FunctionId, body: &Body<'a>) {
        let (class, whole) = self.own_object();
        let deallocator = match body.deleter.expect("the destructor is virtual") {
            Deleter::Deallocate(deallocator) => deallocator,
            Deleter::Destroying(call) => {
                return self.full_expression(call.span, |this| this.discard(call));
            }
        };
        let ty = self.model[class].ty;
        let size = self.size_value(ty);
        let arguments = self.deallocator_arguments(deallocator, whole.address, size, ty);
        self.push_cleanup(
            Action::Deallocate {
                deallocator,
                arguments,
                role: Role::Whole,
            },
            Extent::Scope,
        );
        self.call_destructor(
            destructor,
            Object::complete(whole.address, Role::Whole),
            false,
        );
    }
}

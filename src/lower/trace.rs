//! `--trace`: calls to `runtime/instruments/trace.c` beside the operations of the object model.
//!
//! An operation is logged if it is in the user's code or concerns one of the user's classes.

use super::cleanup::{Action, Extent};
use super::data::Image;
use super::emitter::Emitter;
use super::{Step, Unit};
use crate::abi::{Adjustment, Variant};
use crate::ir::{self, Linkage, SymbolId, Value};
use crate::model::{ClassId, FunctionId, FunctionName, Model, Type};

/// The size of the runtime's `TracedName`.
const ENTRY_SIZE: u64 = 40;

/// The table by which the runtime names the function that it finds in a slot, and the class of a `type_info`.
pub(super) struct NameTable {
    symbol: SymbolId,
    /// Holds the number of entries, which is known only at the end.
    count: SymbolId,
    image: Image,
}

impl NameTable {
    pub fn define(self, module: &mut ir::Module) {
        let count = self.image.data.size / ENTRY_SIZE;
        module.define_data(
            self.count,
            Linkage::Internal,
            ir::Data::constant(count.to_le_bytes().to_vec(), 8),
        );
        module.define_data(self.symbol, Linkage::Internal, self.image.data);
    }
}

fn describe(model: &Model, function: FunctionId, variant: Variant) -> String {
    let suffix = match (model[function].name, variant) {
        (FunctionName::Destructor, Variant::Deleting) => " [deleting]",
        (FunctionName::Destructor, _) => " [complete]",
        _ => "",
    };
    model.function_signature(function) + suffix
}

impl Unit<'_, '_> {
    /// Gives the function that registers the table.
    pub(super) fn start_trace(&mut self) -> SymbolId {
        let [symbol, count] =
            [(); 2].map(|()| self.lowering.module.anonymous_data(ir::Data::default()));
        self.lowering.traced_names = Some(NameTable {
            symbol,
            count,
            image: Image::new(0, 8),
        });
        let start = self
            .lowering
            .module
            .declare("__start_trace", ir::SymbolKind::Function);
        self.define_helper(start, 0, |emitter| {
            let [table, count] =
                [symbol, count].map(|symbol| emitter.builder.symbol_address(symbol));
            let count = emitter.load_pointer(count, 0);
            emitter.runtime("__minicpp_trace_names", &[table, count], ir::Type::Void);
        });
        start
    }

    /// Lists a definition, if a slot may hold it: a program can patch any of its own functions into one.
    pub(super) fn name_in_trace(
        &mut self,
        code: SymbolId,
        id: FunctionId,
        variant: Variant,
        thunk: Option<Adjustment>,
    ) {
        let function = &self.model[id];
        if !self.lowering.options.trace || function.span.is_library() && !function.flags.is_virtual
        {
            return;
        }
        self.add_traced_name(code, &describe(self.model, id, variant), thunk);
    }

    /// Lists a `type_info`, so that a dynamic type is spelled as the source and the other views spell it.
    pub(super) fn name_class_in_trace(&mut self, type_info: SymbolId, class: ClassId) {
        if self.lowering.options.trace {
            self.add_traced_name(type_info, &self.model.class_name(class), None);
        }
    }

    fn add_traced_name(&mut self, symbol: SymbolId, name: &str, thunk: Option<Adjustment>) {
        let name = self.text_symbol(name);
        let Some(NameTable { image, .. }) = &mut self.lowering.traced_names else {
            return;
        };
        let at = image.data.size;
        image.data.size += ENTRY_SIZE;
        image.write_address(at, symbol, 0);
        image.write_address(at + 8, name, 0);
        if let Some(Adjustment {
            fixed,
            virtual_offset,
        }) = thunk
        {
            image.write_integer(at + 16, 8, fixed.into());
            image.write_integer(at + 24, 8, virtual_offset.unwrap_or(0).into());
            image.write_integer(at + 32, 8, 1);
        }
    }
}

impl Emitter<'_, '_> {
    fn traces(&self, class: ClassId) -> bool {
        self.options.trace && (self.frame.is_some() || !self.model[class].span.is_library())
    }

    /// A recording has a step where a trace has a line, for the user's classes.
    fn record_dispatch(&mut self, class: ClassId, step: Step, object: Value, detail: Value) {
        if !self.model[class].span.is_library() {
            self.record_event(step, object, detail);
        }
    }

    fn class_text(&mut self, class: ClassId) -> Value {
        self.text(&self.model.class_name(class))
    }

    /// Logs the start of a constructor or destructor.
    pub(super) fn trace_lifetime(&mut self, id: FunctionId, variant: Variant) {
        let function = &self.model[id];
        let (Some(class), Some(this)) = (function.class(), self.this) else {
            return;
        };
        let is_constructor = function.name == FunctionName::Constructor;
        if !self.options.trace
            || self.frame.is_none()
            || !is_constructor && function.name != FunctionName::Destructor
        {
            return;
        }
        let (name, size) = (
            self.class_text(class),
            self.size_value(self.model[class].ty),
        );
        let has_vptr = self.flag(self.abi.is_dynamic(self.model, class));
        match variant {
            Variant::Complete if is_constructor => {
                self.observe("__minicpp_trace_construct", &[this, name, size, has_vptr])
            }
            Variant::Complete => {
                self.observe("__minicpp_trace_destroy", &[this, name, size, has_vptr]);
                self.push_cleanup(
                    Action::Runtime("__minicpp_trace_destroyed", None),
                    Extent::Scope,
                );
            }
            Variant::Base => {
                let verb = self.text(if is_constructor {
                    "construct"
                } else {
                    "destroy"
                });
                self.observe("__minicpp_trace_base", &[this, name, size, has_vptr, verb]);
            }
            Variant::Deleting => {}
        }
    }

    pub(super) fn trace_vptr(&mut self, subobject: Value) {
        if self.frame.is_some() {
            self.record_event(Step::StoreVptr, subobject, subobject);
        }
        if self.options.trace && self.frame.is_some() {
            self.observe("__minicpp_trace_vptr", &[subobject]);
        }
    }

    pub(super) fn trace_virtual_call(
        &mut self,
        object: Value,
        slot: Value,
        function: FunctionId,
        variant: Variant,
    ) {
        let class = self.model[function]
            .class()
            .expect("a virtual function is a member");
        self.record_dispatch(
            class,
            Step::VirtualCall(Some((function, variant))),
            object,
            slot,
        );
        if self.traces(class) {
            let arguments = [
                object,
                slot,
                self.text(&describe(self.model, function, variant)),
                self.class_text(class),
            ];
            self.observe("__minicpp_trace_call", &arguments);
        }
    }

    /// `slot` is in bytes, plus 1, as a pointer to a virtual function of `class` holds it.
    pub(super) fn trace_member_pointer_call(&mut self, object: Value, slot: Value, class: ClassId) {
        if !self.options.trace && !self.options.record {
            return;
        }
        let slot = self.shift(ir::BinaryOperator::UnsignedShiftRight, slot, 3);
        self.record_dispatch(class, Step::VirtualCall(None), object, slot);
        if self.traces(class) {
            let arguments = [
                object,
                slot,
                self.text("a pointer to member"),
                self.class_text(class),
            ];
            self.observe("__minicpp_trace_call", &arguments);
        }
    }

    pub(super) fn trace_dynamic_cast(
        &mut self,
        object: Value,
        result: Value,
        source: ClassId,
        target: Option<ClassId>,
    ) {
        self.record_dispatch(source, Step::DynamicCast(target), object, result);
        if self.traces(source) {
            let target =
                self.text(&target.map_or("void".to_string(), |class| self.model.class_name(class)));
            let arguments = [object, result, self.class_text(source), target];
            self.observe("__minicpp_trace_dynamic_cast", &arguments);
        }
    }

    pub(super) fn trace_type_id(&mut self, object: Value, class: ClassId) {
        self.record_dispatch(class, Step::TypeId, object, object);
        if self.traces(class) {
            let arguments = [object, self.class_text(class)];
            self.observe("__minicpp_trace_typeid", &arguments);
        }
    }

    pub(super) fn trace_delete(&mut self, object: Value, ty: Type, is_array: bool) {
        let class = self.model.class_of(self.model.innermost_element(ty));
        if let Some(class) =
            class.filter(|&class| self.traces(class) && self.model[class].is_complete)
        {
            let has_vptr = self.flag(self.abi.is_dynamic(self.model, class));
            let arguments = [
                object,
                self.class_text(class),
                has_vptr,
                self.flag(is_array),
            ];
            self.observe("__minicpp_trace_delete", &arguments);
        }
    }
}

//! The iterators that a container declares invalid. The built-in ones say so, and libstdc++'s vector must be helped.

use crate::abi::POINTER_SIZE;
use crate::ir;
use crate::lower::Unit;
use crate::lower::emitter::Emitter;
use crate::model::{Class, FunctionId, FunctionName, Parent, TemplateArgument, Type};

fn type_argument(class: &Class, index: usize) -> Option<Type> {
    match class.instance.as_ref()?.arguments.get(index)? {
        TemplateArgument::Type(ty) => Some(*ty),
        _ => None,
    }
}

impl Unit<'_, '_> {
    /// Whether a container may declare a variable of this type invalid.
    pub(super) fn is_container_iterator(&self, ty: Type) -> bool {
        let Some(class) = self.model.class_of(ty).map(|class| &self.model[class]) else {
            return false;
        };
        let argument = |index| type_argument(class, index);
        match self.class_name(ty) {
            "__normal_iterator" => self.storage_size(ty) == POINTER_SIZE,
            _ if !class.span.is_library() => false,
            "indexed_iterator" | "node_iterator" => true,
            "reverse_iterator" | "move_iterator" => {
                argument(0).is_some_and(|base| self.is_container_iterator(base))
            }
            // The end of a span stays valid when an element is added there.
            "pointer_iterator" => {
                argument(1).is_some_and(|tag| self.class_name(tag) != "__span_tag")
            }
            _ => false,
        }
    }

    fn class_name(&self, ty: Type) -> &str {
        let name = self
            .model
            .class_of(ty)
            .and_then(|class| self.model[class].name);
        name.map_or("", |name| name.as_str())
    }

    /// Whether it is a member of libstdc++'s vector that adds or removes one element at its first argument.
    fn moves_later_elements(&self, function: FunctionId) -> bool {
        let (model, function) = (self.model, &self.model[function]);
        let (FunctionName::Identifier(name), Some(class)) = (function.name, function.class())
        else {
            return false;
        };
        let parameters = function.signature.parameters;
        let takes_one = match (name.as_str(), parameters) {
            ("erase", [_]) | ("emplace", [_, ..]) => true,
            ("insert", &[_, value]) => model.is_reference(value),
            _ => false,
        };
        // Another allocator may put several vectors into one block.
        let has_own_block = type_argument(&model[class], 1)
            .is_some_and(|heap| self.class_name(heap) == "allocator");
        takes_one
            && has_own_block
            && self.sources.is_system(function.span)
            && model[class]
                .name
                .is_some_and(|name| name.as_str() == "vector")
            && matches!(model[class].parent, Parent::Namespace(namespace) if model.is_std(namespace))
            && self.is_container_iterator(parameters[0])
    }
}

impl Emitter<'_, '_> {
    /// Follows the receipt of a function's first parameter, which is at `address`.
    pub(in crate::lower) fn invalidate_iterators_on_entry(
        &mut self,
        function: FunctionId,
        address: ir::Value,
    ) {
        if self.checks_values() && self.unit.moves_later_elements(function) {
            let position = self.load_pointer(address, 0);
            let end_of_block = self.long(0);
            self.runtime(
                "__minicpp_check_invalidate_iterators",
                &[position, end_of_block],
                ir::Type::Void,
            );
        }
    }
}

//! The iterators that a vector declares invalid. The built-in one says so itself, and libstdc++'s must be helped.

use crate::abi::POINTER_SIZE;
use crate::ir;
use crate::lower::Unit;
use crate::lower::emitter::Emitter;
use crate::model::{FunctionId, FunctionName, Parent, Type};

impl Unit<'_, '_> {
    /// Any iterator of the library that is one pointer may be.
    pub(super) fn is_vector_iterator(&self, ty: Type) -> bool {
        let Some(class) = self.model.class_of(ty).map(|class| &self.model[class]) else {
            return false;
        };
        let name = class.name.map_or("", |name| name.as_str());
        let is_librarys = class.span.is_library() || name == "__normal_iterator";
        is_librarys && name.ends_with("iterator") && self.storage_size(ty) == POINTER_SIZE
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
        takes_one
            && self.sources.is_system(function.span)
            && model[class]
                .name
                .is_some_and(|name| name.as_str() == "vector")
            && matches!(model[class].parent, Parent::Namespace(namespace) if model.is_std(namespace))
            && self.is_vector_iterator(parameters[0])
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

//! Initialising and destroying the elements of arrays.

use super::Role;
use super::cleanup::{Action, Extent};
use super::data::Image;
use super::emitter::Emitter;
use super::initialize::Object;
use crate::ir::{self, Access, BinaryOperator, Comparison, Edge, Linkage, Operation, Slot, Value};
use crate::model::{Expr, ExprKind, Expression, Type};

/// From this many listed elements on, copying them from data takes less code than storing each.
const FEWEST_COPIED_ELEMENTS: usize = 12;

/// The constant part of a long initialiser for a local array. The array starts as a copy of it, so a store of a
/// constant is written here instead of being emitted.
pub(super) struct ArrayImage {
    slot: Slot,
    start: i64,
    image: Image,
}

impl<'a> Emitter<'_, 'a> {
    /// Initialises `length` elements at `first` from any prvalue of array type.
    pub(super) fn initialize_array(&mut self, first: Value, length: Value, value: Expr<'a>) {
        let element = self
            .model
            .element_of(value.ty)
            .expect("an array has elements");
        match value.kind {
            ExprKind::Array { elements, filler } => {
                self.with_array_image(first, value.ty, elements.len(), |this| {
                    this.initialize_elements(first, length, element, elements, filler);
                })
            }
            ExprKind::String(bytes) => self.initialize_characters(first, length, element, bytes),
            ExprKind::Zero if self.abi.is_zero_all_zero_bytes(self.model, element) => {
                let size = self.scale(length, element);
                self.zero_bytes(first, size);
            }
            ExprKind::Zero => self.for_each_index(0, length, |this, index| {
                let address = this.element_address(first, index, element);
                this.zero_initialize(Object::complete(address, Role::Element), element);
            }),
            _ => self.initialize(Object::complete(first, Role::Element), value),
        }
    }

    fn initialize_characters(
        &mut self,
        first: Value,
        length: Value,
        element: Type,
        bytes: &'a [u8],
    ) {
        let (symbol, size) = (
            self.unit.string_symbol(bytes, element),
            self.scale(length, element),
        );
        let copied = self
            .constant_of(size)
            .map_or(bytes.len() as i64, |size| size.min(bytes.len() as i64));
        let literal = self.builder.symbol_address(symbol);
        self.builder.copy(first, literal, copied as u64);
        self.zero_rest(first, copied, size);
    }

    /// Zeroes the bytes from `start` up to `size`.
    fn zero_rest(&mut self, first: Value, start: i64, size: Value) {
        let rest = match self.constant_of(size) {
            Some(size) => self.long(size - start),
            None => self
                .builder
                .binary_immediate(BinaryOperator::Subtract, size, start),
        };
        let address = self.builder.offset(first, start);
        self.zero_bytes(address, rest);
    }

    fn initialize_elements(
        &mut self,
        first: Value,
        length: Value,
        element: Type,
        listed: &[Expr<'a>],
        filler: Option<Expr<'a>>,
    ) {
        // If an element's initialiser throws, the elements before `built` are destroyed.
        let depth = self.cleanups.depth();
        let built = self.model.destructor_of(element).map(|_| self.spill(first));
        let initialize_at = |this: &mut Self, index: Value, value: Expr<'a>| {
            let address = this.element_address(first, index, element);
            this.initialize(Object::complete(address, Role::Element), value);
            if let Some(built) = built {
                let size = this.size_value(element);
                let next = this.add_bytes(address, size);
                this.builder.store(built, 0, next, Access::ANY);
            }
        };
        if let Some(end) = built {
            self.push_cleanup(
                Action::DestroyElements {
                    first,
                    end,
                    element,
                },
                Extent::OnlyOnThrow,
            );
        }
        for (index, value) in listed.iter().enumerate() {
            let index = self.long(index as i64);
            initialize_at(self, index, value);
        }
        let listed_count = listed.len() as i64;
        match filler.filter(|_| self.constant_of(length) != Some(listed_count)) {
            None
            | Some(&Expression {
                kind: ExprKind::Uninitialized,
                ..
            }) => {}
            Some(filler) if self.is_all_zero_bytes(filler) && !self.has_variable_size(element) => {
                let size = self.scale(length, element);
                self.zero_rest(first, listed_count * self.size_of(element) as i64, size);
            }
            Some(filler) => self.for_each_index(listed_count, length, |this, index| {
                this.element_indices.push(index);
                this.full_expression(this.builder.span, |this| initialize_at(this, index, filler));
                this.element_indices.pop();
            }),
        }
        self.cleanups.commit(depth);
    }

    fn is_all_zero_bytes(&self, value: Expr) -> bool {
        match value.kind {
            ExprKind::Zero => self.abi.is_zero_all_zero_bytes(self.model, value.ty),
            ExprKind::Integer(integer) => integer == 0,
            ExprKind::Array {
                elements: [],
                filler: Some(filler),
            } => self.is_all_zero_bytes(filler),
            ExprKind::Aggregate(parts) => {
                parts.iter().all(|part| self.is_all_zero_bytes(part.value))
            }
            _ => false,
        }
    }

    fn for_each_index(&mut self, start: i64, end: Value, emit: impl FnOnce(&mut Self, Value)) {
        let [test, body, done] = [(); 3].map(|()| self.builder.new_block());
        let (index, start) = (
            self.builder.block_parameter(test, ir::Type::I64),
            self.long(start),
        );
        self.builder.jump(test, &[start]);
        self.builder.switch_to(test);
        let is_inside = self.builder.compare(Comparison::Less, index, end);
        self.builder.branch(is_inside, body, done);
        self.builder.switch_to(body);
        emit(self, index);
        let next = self.builder.binary_immediate(BinaryOperator::Add, index, 1);
        self.builder.jump(test, &[next]);
        self.builder.switch_to(done);
    }

    /// Destroys the objects from `first` up to `end`, the last one first. An array of arrays counts as one long array.
    pub(super) fn destroy_elements(&mut self, first: Value, end: Value, element: Type, role: Role) {
        let element = self.model.innermost_element(element);
        let Some(destructor) = self.model.destructor_of(element) else {
            return;
        };
        let [test, body, done] = [(); 3].map(|()| self.builder.new_block());
        let remaining = self.builder.block_parameter(test, ir::Type::POINTER);
        self.builder.jump(test, &[end]);
        self.builder.switch_to(test);
        let is_finished = self.builder.compare(Comparison::Equal, remaining, first);
        self.builder.branch(is_finished, Edge::from(done), body);
        self.builder.switch_to(body);
        let (last, depth) = (
            self.builder
                .offset(remaining, -(self.size_of(element) as i64)),
            self.cleanups.depth(),
        );
        if !self.model[destructor].signature.is_noexcept && !self.cleanups.forbids_throwing {
            let end = self.spill(last);
            self.push_cleanup(
                Action::DestroyElements {
                    first,
                    end,
                    element,
                },
                Extent::OnlyOnThrow,
            );
        }
        self.call_destructor(destructor, Object::complete(last, role), false);
        self.cleanups.commit(depth);
        self.builder.jump(test, &[last]);
        self.builder.switch_to(done);
    }

    /// Emits the initialisation of an array, starting from an [`ArrayImage`] if that pays.
    fn with_array_image(
        &mut self,
        first: Value,
        ty: Type,
        listed: usize,
        emit: impl FnOnce(&mut Self),
    ) {
        let Operation::SlotAddress(slot, start) = self.builder.function[first].operation else {
            return emit(self);
        };
        if self.array_image.is_some() || listed == 0 || self.has_variable_size(ty) {
            return emit(self);
        }
        // A mostly empty array is cheaper to zero, and rows count for their elements.
        let (size, row) = (
            self.size_of(ty),
            self.model
                .element_of(ty)
                .map_or(0, |element| self.size_of(element)),
        );
        let scalars =
            listed as u64 * row / self.size_of(self.model.innermost_element(ty)).clamp(1, 8);
        if scalars < FEWEST_COPIED_ELEMENTS as u64
            || size > 4096.max(2 * listed as u64 * row)
            || row > 1 << 16
        {
            return emit(self);
        }
        if size == 0 || self.model.destructor_of(ty).is_some() {
            return emit(self);
        }
        let symbol = self
            .unit
            .lowering
            .module
            .anonymous_data(ir::Data::default());
        let source = self.builder.symbol_address(symbol);
        self.builder.copy(first, source, size);
        self.array_image = Some(ArrayImage {
            slot,
            start: start.into(),
            image: Image::new(size, 16),
        });
        emit(self);
        let finished = self
            .array_image
            .take()
            .expect("the image stays until its array is initialised");
        self.unit
            .lowering
            .module
            .define_data(symbol, Linkage::Internal, finished.image.data);
    }

    pub(super) fn offset_in_array_image(&self, address: Value) -> Option<i64> {
        let (array, operation) = (
            self.array_image.as_ref()?,
            self.builder.function[address].operation,
        );
        let Operation::SlotAddress(slot, offset) = operation else {
            return None;
        };
        let offset = i64::from(offset) - array.start;
        (slot == array.slot && (0..array.image.data.size as i64).contains(&offset))
            .then_some(offset)
    }

    /// Writes `value` into the image in place of a store to `base + offset`, if it is a constant that belongs there.
    pub(super) fn record_in_array_image(&mut self, base: Value, offset: i32, value: Value) -> bool {
        let (Some(start), Some(array)) = (self.offset_in_array_image(base), &mut self.array_image)
        else {
            return false;
        };
        let (at, instruction) = (
            (start + i64::from(offset)) as u64,
            self.builder.function[value],
        );
        let (image, size) = (&mut array.image, instruction.ty.size().into());
        match instruction.operation {
            Operation::Integer(integer) => image.write_integer(at, size, integer.into()),
            Operation::Float(bits) => image.write_integer(at, size, bits.into()),
            Operation::SymbolAddress(symbol, addend)
                if self.unit.lowering.module[symbol].kind != ir::SymbolKind::ThreadLocal =>
            {
                image.write_address(at, symbol, addend.into());
            }
            _ => return false,
        }
        true
    }
}

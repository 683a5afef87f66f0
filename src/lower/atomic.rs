//! GCC's `__atomic` and `__sync` built-ins. Whatever an object's type, its bytes are handled as one integer.

use smallvec::SmallVec;

use super::emitter::Emitter;
use crate::builtins::{Atomic, AtomicForm, AtomicOperator};
use crate::ir::{self, Access, AtomicOperation, BinaryOperator, Comparison, UnaryOperator, Value};
use crate::model::{Expr, Type};

impl<'a> Emitter<'_, 'a> {
    /// `arguments` are as [`Builtin::Atomic`](crate::model::Builtin::Atomic) describes them.
    pub(super) fn atomic(
        &mut self,
        operation: Atomic,
        form: AtomicForm,
        arguments: &[Expr<'a>],
    ) -> Value {
        let values: SmallVec<[Value; 6]> = arguments
            .iter()
            .map(|&argument| self.scalar(argument))
            .collect();
        let order = match (form, operation) {
            (AtomicForm::Sync, Atomic::Clear) => self.long(ir::ORDER_RELEASE),
            (AtomicForm::Sync, _) => self.long(ir::ORDER_SEQUENTIAL),
            _ => values[values.len() - 1],
        };
        match operation {
            Atomic::ThreadFence => return self.fence(order),
            Atomic::SignalFence => return self.compiler_fence(),
            _ => {}
        }
        let (object, ty) = (values[0], self.atomic_type(operation, arguments[0].ty));
        self.locate_access(arguments[0]);
        let operand = |this: &mut Self, index: usize| match form {
            AtomicForm::Addresses => this.builder.load(ty, values[index], 0, Access::ANY),
            _ => values[index],
        };
        let result = match operation {
            Atomic::Load => self.builder.atomic(AtomicOperation::Load(object), ty),
            Atomic::Store => {
                let value = operand(self, 1);
                self.atomic_store(object, value, order)
            }
            Atomic::Clear => {
                let zero = self.zero_value(ty);
                self.atomic_store(object, zero, order)
            }
            Atomic::Exchange => {
                let value = operand(self, 1);
                self.builder
                    .atomic(AtomicOperation::Exchange(object, value), ty)
            }
            Atomic::TestAndSet => {
                let set = self.builder.integer(ty, 1);
                self.builder
                    .atomic(AtomicOperation::Exchange(object, set), ty)
            }
            Atomic::CompareExchange => {
                let desired = operand(self, 2);
                self.compare_exchange(object, values[1], desired)
            }
            Atomic::FetchAndSwapIfEqual => self.swap_if_equal(object, values[1], values[2]),
            Atomic::SwapIfEqual => {
                let found = self.swap_if_equal(object, values[1], values[2]);
                self.builder.compare(Comparison::Equal, found, values[1])
            }
            Atomic::FetchAndUpdate(operator) => self
                .builder
                .atomic(AtomicOperation::Update(operator, object, values[1]), ty),
            Atomic::UpdateAndFetch(operator) => {
                let old = self
                    .builder
                    .atomic(AtomicOperation::Update(operator, object, values[1]), ty);
                self.updated_value(operator, old, values[1])
            }
            Atomic::ThreadFence | Atomic::SignalFence => unreachable!("a fence has no object"),
        };
        if form == AtomicForm::Addresses && matches!(operation, Atomic::Load | Atomic::Exchange) {
            let destination = values[values.len() - 2];
            self.builder.store(destination, 0, result, Access::ANY);
            return self.no_value();
        }
        result
    }

    /// Keeps the optimiser from moving or merging accesses to memory across this point, and emits no instruction.
    pub(super) fn compiler_fence(&mut self) -> Value {
        let order = self.long(ir::ORDER_RELEASE);
        self.fence(order)
    }

    fn fence(&mut self, order: Value) -> Value {
        self.builder
            .atomic(AtomicOperation::Fence { order }, ir::Type::Void)
    }

    /// The integer that an operation works on, given the type of the pointer to its object.
    fn atomic_type(&self, operation: Atomic, pointer: Type) -> ir::Type {
        let object = self
            .model
            .pointee_of(pointer)
            .expect("the first operand is a pointer");
        let size = if operation == Atomic::TestAndSet {
            1
        } else {
            self.size_of(object)
        };
        ir::Type::integer(size).expect("sema has checked the size")
    }

    fn atomic_store(&mut self, address: Value, value: Value, order: Value) -> Value {
        self.builder.atomic(
            AtomicOperation::Store {
                address,
                value,
                order,
            },
            ir::Type::Void,
        )
    }

    fn swap_if_equal(&mut self, address: Value, expected: Value, desired: Value) -> Value {
        let ty = self.builder.type_of(desired);
        self.builder.atomic(
            AtomicOperation::CompareExchange {
                address,
                expected,
                desired,
            },
            ty,
        )
    }

    /// The expected value is written only on failure, for after success another thread may own it.
    fn compare_exchange(&mut self, object: Value, expected_at: Value, desired: Value) -> Value {
        let expected =
            self.builder
                .load(self.builder.type_of(desired), expected_at, 0, Access::ANY);
        let found = self.swap_if_equal(object, expected, desired);
        let succeeded = self.builder.compare(Comparison::Equal, found, expected);
        self.unless(succeeded, |this| {
            this.builder.store(expected_at, 0, found, Access::ANY)
        });
        succeeded
    }

    fn updated_value(&mut self, operator: AtomicOperator, old: Value, operand: Value) -> Value {
        let binary = match operator {
            AtomicOperator::Add => BinaryOperator::Add,
            AtomicOperator::Subtract => BinaryOperator::Subtract,
            AtomicOperator::And | AtomicOperator::Nand => BinaryOperator::And,
            AtomicOperator::Or => BinaryOperator::Or,
            AtomicOperator::Xor => BinaryOperator::Xor,
        };
        let value = self.builder.binary(binary, old, operand);
        match operator {
            AtomicOperator::Nand => self.builder.unary(UnaryOperator::Not, value),
            _ => value,
        }
    }
}

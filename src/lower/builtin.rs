//! The compiler's intrinsics, and the arguments of C variadics.

use super::cleanup::{Action, Extent};
use super::convention::piece_type;
use super::emitter::Emitter;
use super::place::Place;
use crate::abi::{Eightbyte, Passing, RegisterClass};
use crate::ir::{self, Access, BinaryOperator, Comparison, OverflowCheck, UnaryOperator, Value};
use crate::model::{ArithmeticOperator, Builtin, ComparisonOperator, Expr, FloatKind, Type};

/// The fields of a `va_list` (System V ABI 3.5.7).
const INTEGER_OFFSET: i32 = 0;
const SSE_OFFSET: i32 = 4;
const OVERFLOW_AREA: i32 = 8;
const REGISTER_SAVE_AREA: i32 = 16;
const VA_LIST_SIZE: u64 = 24;

/// Each block from `alloca` starts with a link to the one before, padded to keep the alignment.
const ALLOCA_HEADER_SIZE: i64 = 16;

/// For one class of registers: its field in a `va_list`, the bytes that each takes in the save area, and their end.
fn saved_registers(class: RegisterClass) -> (i32, i64, i64) {
    match class {
        RegisterClass::Integer => (INTEGER_OFFSET, 8, 6 * 8),
        RegisterClass::Sse => (SSE_OFFSET, 16, 6 * 8 + 8 * 16),
    }
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Expr<'a>], ty: Type) -> Value {
        let operator = match builtin {
            Builtin::PopulationCount => UnaryOperator::PopulationCount,
            Builtin::CountLeadingZeros => UnaryOperator::LeadingZeros,
            Builtin::CountTrailingZeros => UnaryOperator::TrailingZeros,
            Builtin::ByteSwap => UnaryOperator::ByteSwap,
            Builtin::SquareRoot => {
                let operand = self.scalar(arguments[0]);
                return self.square_root(operand);
            }
            Builtin::AbsoluteValue => return self.absolute_value(arguments[0]),
            Builtin::IsConstantEvaluated => return self.zero_value(ir::Type::BOOL),
            Builtin::Overflows(operator) => return self.compute_with_overflow(operator, arguments),
            Builtin::Alloca => return self.alloca(arguments[0]),
            Builtin::Atomic(operation, form) => return self.atomic(operation, form, arguments),
            Builtin::Vector(_) => return self.sign_bits(arguments[0]),
            Builtin::BitCast => {
                let source = self.scalar(arguments[0]);
                return self
                    .builder
                    .load(self.value_type(ty), source, 0, Access::ANY);
            }
            Builtin::CoroutineFrame => return self.open_coroutine().frame,
            Builtin::CoroutineSize => return self.open_coroutine().size,
            Builtin::VaArg => {
                let slot = self.slot_for(ty);
                self.next_variadic_argument(arguments[0], ty, slot);
                return self.builder.load(self.value_type(ty), slot, 0, Access::ANY);
            }
            Builtin::VaStart | Builtin::VaCopy | Builtin::Unreachable | Builtin::Trap => {
                self.void_builtin(builtin, arguments);
                return self.no_value();
            }
        };
        let operand = self.scalar(arguments[0]);
        if matches!(
            builtin,
            Builtin::CountLeadingZeros | Builtin::CountTrailingZeros
        ) {
            self.check_counted_bits(operand);
        }
        let result = self.builder.unary(operator, operand);
        self.builder.resize(result, false, self.value_type(ty))
    }

    fn void_builtin(&mut self, builtin: Builtin, arguments: &[Expr<'a>]) {
        match builtin {
            Builtin::VaStart => {
                let list = self.scalar(arguments[0]);
                self.builder.va_start(list);
            }
            Builtin::VaCopy => {
                let (destination, source) = (self.scalar(arguments[0]), self.scalar(arguments[1]));
                self.builder.copy(destination, source, VA_LIST_SIZE);
            }
            // The optimiser may drop a path that ends in nothing but `unreachable`.
            Builtin::Trap => {
                let illegal_instruction = self.builder.integer(ir::Type::I32, libc::SIGILL.into());
                self.stop_with("raise", &[illegal_instruction]);
            }
            _ => self.builder.unreachable(),
        }
    }

    /// The processor computes the root. The C library is called only to set `errno`, if the operand is negative.
    pub(super) fn square_root(&mut self, operand: Value) -> Value {
        let ty = self.builder.type_of(operand);
        let zero = self.zero_value(ty);
        let is_negative = self.builder.compare(Comparison::Less, operand, zero);
        let [negative, valid, done] = [(); 3].map(|()| self.builder.new_block());
        self.builder.branch(is_negative, negative, valid);

        self.builder.switch_to(negative);
        self.mark_cold();
        let name = if ty == ir::Type::F32 { "sqrtf" } else { "sqrt" };
        let not_a_number = self.runtime(name, &[operand], ty);
        self.builder.jump(done, &[not_a_number]);

        self.builder.switch_to(valid);
        let root = self.builder.unary(UnaryOperator::SquareRoot, operand);
        self.builder.jump(done, &[root]);
        self.builder.switch_to(done);
        self.builder.block_parameter(done, ty)
    }

    fn absolute_value(&mut self, operand: Expr<'a>) -> Value {
        let value = self.scalar(operand);
        if self.builder.type_of(value).is_float() {
            self.builder.unary(UnaryOperator::Absolute, value)
        } else if let Some(kind) = self.model.float_kind(operand.ty) {
            let sign = if kind == FloatKind::LongDouble {
                79
            } else {
                127
            };
            let all_but_sign = self
                .builder
                .wide_integer(ir::Type::I128, ((1u128 << sign) - 1) as i128);
            self.builder
                .binary(BinaryOperator::And, value, all_but_sign)
        } else {
            let is_negative = self.builder.compare_immediate(Comparison::Less, value, 0);
            let negated = self.builder.unary(UnaryOperator::Negate, value);
            self.builder.select(is_negative, negated, value)
        }
    }

    fn compute_with_overflow(
        &mut self,
        operator: ArithmeticOperator,
        arguments: &[Expr<'a>],
    ) -> Value {
        let ([left, right, result], ty) = (
            [0, 1, 2].map(|index| self.scalar(arguments[index])),
            arguments[0].ty,
        );
        let (wrapped, overflows) = self.wrapping_arithmetic(operator, left, right, ty);
        self.store(Place::at(result), ty, wrapped);
        overflows
    }

    /// Adds, subtracts or multiplies integers, and also gives whether the true result did not fit.
    pub(super) fn wrapping_arithmetic(
        &mut self,
        operator: ArithmeticOperator,
        left: Value,
        right: Value,
        ty: Type,
    ) -> (Value, Value) {
        let (operation, signed, unsigned) = match operator {
            ArithmeticOperator::Add => (
                BinaryOperator::Add,
                OverflowCheck::SignedAdd,
                OverflowCheck::UnsignedAdd,
            ),
            ArithmeticOperator::Subtract => (
                BinaryOperator::Subtract,
                OverflowCheck::SignedSubtract,
                OverflowCheck::UnsignedSubtract,
            ),
            _ => (
                BinaryOperator::Multiply,
                OverflowCheck::SignedMultiply,
                OverflowCheck::UnsignedMultiply,
            ),
        };
        let wrapped = self.builder.binary(operation, left, right);
        if self.builder.type_of(left) != ir::Type::I128 {
            return (
                wrapped,
                self.builder.overflows(
                    if self.is_signed(ty) { signed } else { unsigned },
                    left,
                    right,
                ),
            );
        }
        let zero = self.zero_value(ir::Type::I128);
        let overflows = if operator == ArithmeticOperator::Multiply {
            self.wide_product_overflows(left, right, wrapped, ty)
        } else {
            // The result must lie on the side of `left` that the sign of `right` says.
            let backwards = if operator == ArithmeticOperator::Add {
                ComparisonOperator::Less
            } else {
                ComparisonOperator::Greater
            };
            let went_backwards = self.compare(backwards, wrapped, left, ty);
            let is_negative = self.compare(ComparisonOperator::Less, right, zero, ty);
            self.builder
                .binary(BinaryOperator::Xor, went_backwards, is_negative)
        };
        (wrapped, overflows)
    }

    /// Dividing a product that fits by either factor gives the other.
    fn wide_product_overflows(
        &mut self,
        left: Value,
        right: Value,
        product: Value,
        ty: Type,
    ) -> Value {
        let divide = if self.is_signed(ty) {
            BinaryOperator::SignedDivide
        } else {
            BinaryOperator::UnsignedDivide
        };
        let [first, second] = [(left, right), (right, left)].map(|(factor, other)| {
            let (is_zero, one) = (
                self.builder.compare_immediate(Comparison::Equal, factor, 0),
                self.builder.integer(ir::Type::I128, 1),
            );
            let (divisor, expected) = (
                self.builder.select(is_zero, one, factor),
                self.builder.select(is_zero, product, other),
            );
            let quotient = self.builder.binary(divide, product, divisor);
            self.builder
                .compare(Comparison::NotEqual, quotient, expected)
        });
        self.builder.binary(BinaryOperator::Or, first, second)
    }

    pub(super) fn start_alloca_list(&mut self) {
        let empty = self.long(0);
        let list = self.spill(empty);
        self.allocas = Some(list);
        self.push_cleanup(Action::FreeAllocas(list), Extent::Scope);
    }

    fn alloca(&mut self, size: Expr<'a>) -> Value {
        // A default argument's block has no list, and is never freed.
        let list = self
            .allocas
            .unwrap_or_else(|| self.builder.stack_slot(8, 8));
        let size = self.scalar(size);
        let size = self.builder.offset(size, ALLOCA_HEADER_SIZE);
        let block = self.allocate_variable_array(None, size, ALLOCA_HEADER_SIZE as u64);
        let previous = self.load_pointer(list, 0);
        self.builder.store(block, 0, previous, Access::ANY);
        self.builder.store(list, 0, block, Access::ANY);
        self.builder.offset(block, ALLOCA_HEADER_SIZE)
    }

    pub(super) fn free_allocas(&mut self, list: Value) {
        let next = self.builder.new_block();
        self.enter(next);
        let block = self.load_pointer(list, 0);
        self.when(block, |this| {
            let previous = this.load_pointer(block, 0);
            this.builder.store(list, 0, previous, Access::ANY);
            this.runtime(this.variable_array_releaser(), &[block], ir::Type::Void);
            this.builder.jump(next, &[]);
        });
    }

    /// `va_arg`: copies the next argument to `destination`, from the saved registers if it found room in them.
    pub(super) fn next_variadic_argument(&mut self, list: Expr<'a>, ty: Type, destination: Value) {
        let list = self.scalar(list);
        match self.abi.classify(self.model, ty) {
            Passing::Ignored => {}
            Passing::Registers(pieces) => self.take_pieces(list, &pieces, ty, destination),
            Passing::Memory | Passing::X87 => self.take_from_stack(list, ty, destination),
            Passing::Reference => {
                let slot = self.slot_for(Type::SIZE);
                self.take_pieces(
                    list,
                    &[Eightbyte {
                        offset: 0,
                        size: 8,
                        class: RegisterClass::Integer,
                    }],
                    Type::SIZE,
                    slot,
                );
                let source = self.load_pointer(slot, 0);
                self.copy_object(destination, source, ty);
            }
        }
    }

    fn take_pieces(&mut self, list: Value, pieces: &[Eightbyte], ty: Type, destination: Value) {
        let (on_stack, done) = (self.builder.new_block(), self.builder.new_block());
        for class in [RegisterClass::Integer, RegisterClass::Sse] {
            let (field, size, end) = saved_registers(class);
            let needed = pieces.iter().filter(|piece| piece.class == class).count() as i64;
            if needed > 0 {
                let used = self.builder.load(ir::Type::I32, list, field, Access::ANY);
                let is_full = self.builder.compare_immediate(
                    Comparison::UnsignedGreater,
                    used,
                    end - needed * size,
                );
                self.when(is_full, |this| this.builder.jump(on_stack, &[]));
            }
        }
        let area = self.load_pointer(list, REGISTER_SAVE_AREA);
        for piece in pieces {
            let (field, size, _) = saved_registers(piece.class);
            let used = self.builder.load(ir::Type::I32, list, field, Access::ANY);
            let offset = self.builder.resize(used, false, ir::Type::I64);
            let register = self.add_bytes(area, offset);
            let value = self
                .builder
                .load(piece_type(piece), register, 0, Access::ANY);
            self.store_piece(destination, piece, value);
            let used = self
                .builder
                .binary_immediate(BinaryOperator::Add, used, size);
            self.builder.store(list, field, used, Access::ANY);
        }
        self.builder.jump(done, &[]);
        self.builder.switch_to(on_stack);
        self.take_from_stack(list, ty, destination);
        self.enter(done);
    }

    fn take_from_stack(&mut self, list: Value, ty: Type, destination: Value) {
        let (size, alignment) = (self.size_of(ty), self.unit.storage_alignment(ty) as i64);
        let mut argument = self.load_pointer(list, OVERFLOW_AREA);
        if alignment > 8 {
            argument = self.builder.offset(argument, alignment - 1);
            argument = self
                .builder
                .binary_immediate(BinaryOperator::And, argument, -alignment);
        }
        self.builder.copy(destination, argument, size);
        let next = self
            .builder
            .offset(argument, size.next_multiple_of(8) as i64);
        self.builder.store(list, OVERFLOW_AREA, next, Access::ANY);
    }
}

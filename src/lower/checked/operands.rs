//! Checks the operands of the user's operations: indices, arithmetic, and values that their types cannot hold.

use crate::ir::{self, BinaryOperator, Comparison, OverflowCheck, Value};
use crate::lower::emitter::Emitter;
use crate::model::{ArithmeticOperator, Conversion, Expr, ExprKind, Type, TypeKind};

/// The headers whose arithmetic is on the user's numbers, as in `std::accumulate`.
const CALCULATING_HEADERS: [&str; 6] = [
    "<numeric>",
    "<complex>",
    "<bits/chrono_duration.h>",
    "<bits/euclid.h>",
    "<bits/function_objects.h>",
    "<bits/valarray.h>",
];

impl<'a> Emitter<'_, 'a> {
    fn checks_arithmetic(&self) -> bool {
        let header = || self.unit.sources.file(self.builder.function.span);
        self.checks_user_code()
            || self.options.checked
                && header().is_some_and(|file| CALCULATING_HEADERS.contains(&&*file.name))
    }

    /// Stops the program if `has_failed`; `cause` has a `%ld` for each operand that it shows.
    fn fail_if(&mut self, has_failed: Value, cause: &str, operands: [Value; 2]) {
        self.when(has_failed, |this| {
            let [left, right] =
                operands.map(|operand| this.builder.resize(operand, true, ir::Type::I64));
            let cause = this.text(cause);
            this.record_place();
            this.stop_with("__minicpp_arithmetic_fault", &[cause, left, right]);
        });
    }

    /// Checks `start[index]` if `start` is an array of known length. Its address alone may be one past the end.
    pub(in crate::lower) fn check_index(
        &mut self,
        element: Expr<'a>,
        start: Expr<'a>,
        index: Value,
    ) {
        let ExprKind::AddressOf(array) = start.kind else {
            return;
        };
        if !self.checks_user_code()
            || self.options.unchecked.indices
            || self.model.element_of(array.ty).is_none()
        {
            return;
        }
        let decays =
            self.model.pointee_of(start.ty).map(Type::unqualified) != Some(array.ty.unqualified());
        // Old code ends a struct with an array of one element, and allocates more.
        let is_open = match self.model.kind(array.ty) {
            TypeKind::Array(_, length) => {
                length.is_none_or(|length| length <= 1 && matches!(array.kind, ExprKind::Field(..)))
            }
            _ => false,
        };
        if !decays || is_open {
            return;
        }
        let is_address = self
            .address_only
            .is_some_and(|operand| std::ptr::eq(operand, element));
        let comparison = if is_address {
            Comparison::UnsignedGreater
        } else {
            Comparison::UnsignedGreaterOrEqual
        };
        let length = self.array_length(array.ty);
        let is_outside = self.builder.compare(comparison, index, length);
        self.builder.span = element.span;
        self.when(is_outside, |this| {
            let what = this.text("an array");
            this.record_place();
            this.stop_with("__minicpp_index_out_of_range", &[what, index, length]);
        });
    }

    /// Checks the operands of an integer operation.
    pub(in crate::lower) fn check_arithmetic(
        &mut self,
        operator: ArithmeticOperator,
        left: Value,
        right: Value,
        ty: Type,
    ) {
        use ArithmeticOperator::*;
        let Some(kind) = self
            .model
            .integer_kind(ty)
            .filter(|_| self.checks_arithmetic())
        else {
            return;
        };
        let overflow = match kind.bits() {
            128 => format!("signed overflow in '{}'", self.model.type_name(ty)),
            _ => format!(
                "signed overflow: %ld {} %ld does not fit in '{}'",
                operator.spelling().replace('%', "%%"),
                self.model.type_name(ty)
            ),
        };
        let constant = self.constant_of(right);
        let unchecked = self.options.unchecked;
        let may_overflow = kind.is_signed() && !unchecked.overflow;
        match operator {
            Add | Subtract | Multiply if may_overflow => {
                let (_, overflows) = self.wrapping_arithmetic(operator, left, right, ty);
                self.fail_if(overflows, &overflow, [left, right]);
            }
            Divide | Remainder if constant.is_none_or(|divisor| divisor == 0 || divisor == -1) => {
                if !unchecked.division {
                    let is_zero = self.builder.compare_immediate(Comparison::Equal, right, 0);
                    self.fail_if(is_zero, "division by zero", [left, right]);
                }
                if may_overflow {
                    let least = self
                        .builder
                        .wide_integer(self.value_type(ty), -1 << (kind.bits() - 1));
                    let is_least = self.builder.compare(Comparison::Equal, left, least);
                    let is_minus_one = self.builder.compare_immediate(Comparison::Equal, right, -1);
                    let overflows =
                        self.builder
                            .binary(BinaryOperator::And, is_least, is_minus_one);
                    self.fail_if(overflows, &overflow, [left, right]);
                }
            }
            ShiftLeft | ShiftRight
                if !unchecked.shift
                    && constant.is_none_or(|count| count as u64 >= kind.bits().into()) =>
            {
                let count = self.builder.resize(right, true, ir::Type::I64);
                let is_too_far = self.builder.compare_immediate(
                    Comparison::UnsignedGreaterOrEqual,
                    count,
                    kind.bits().into(),
                );
                let cause = format!(
                    "shift by %ld is out of range for '{}'",
                    self.model.type_name(ty)
                );
                self.fail_if(is_too_far, &cause, [count, count]);
            }
            _ => {}
        }
        if operator == ShiftLeft
            && kind.is_signed()
            && self.options.is_before_2020
            && !unchecked.shift
        {
            self.check_shifted_value(left, right, ty);
        }
    }

    pub(in crate::lower) fn check_negation(&mut self, value: Value, ty: Type) {
        if self.checks_arithmetic() && self.is_signed(ty) && self.constant_of(value).is_none() {
            let zero = self.zero_value(self.value_type(ty));
            self.check_arithmetic(ArithmeticOperator::Subtract, zero, value, ty);
        }
    }

    /// The least value of a signed type has no opposite.
    pub(super) fn check_absolute_value(&mut self, value: Value) {
        if self.checks_user_code() && !self.options.unchecked.overflow {
            let least = -1 << (8 * self.builder.type_of(value).size() - 1);
            let is_least = self
                .builder
                .compare_immediate(Comparison::Equal, value, least);
            let cause = "signed overflow: the absolute value of %ld does not fit in its type";
            self.fail_if(is_least, cause, [value, value]);
        }
    }

    /// The address of what a reference is about to be bound to.
    pub(in crate::lower) fn referent_address(&mut self, referent: Expr<'a>) -> Value {
        let address = self.address(referent);
        let object = match referent.kind {
            ExprKind::Convert(Conversion::Identity, object) => object,
            _ => referent,
        };
        if let ExprKind::Dereference(pointer) = object.kind
            && !matches!(pointer.kind, ExprKind::This | ExprKind::PointerAdd(..))
            && self.checks_user_code()
            && !self.options.unchecked.accesses
        {
            self.locate_access(object);
            let is_null = self
                .builder
                .compare_immediate(Comparison::Equal, address, 0);
            self.fail_if(is_null, "null pointer dereference", [address, address]);
        }
        address
    }

    /// Before C++20, a signed value could not be shifted left if it was negative, or if bits were lost.
    fn check_shifted_value(&mut self, value: Value, count: Value, ty: Type) {
        let value_type = self.builder.type_of(value);
        if value_type.size() > 8 {
            return;
        }
        let count = self.builder.resize(count, true, value_type);
        let shifted = self.builder.binary(BinaryOperator::ShiftLeft, value, count);
        let restored = self
            .builder
            .binary(BinaryOperator::UnsignedShiftRight, shifted, count);
        let loses_bits = self.builder.compare(Comparison::NotEqual, restored, value);
        let is_negative = self.builder.compare_immediate(Comparison::Less, value, 0);
        let has_failed = self
            .builder
            .binary(BinaryOperator::Or, loses_bits, is_negative);
        let cause = format!(
            "%ld << %ld is undefined for '{}' before C++20",
            self.model.type_name(ty)
        );
        self.fail_if(has_failed, &cause, [value, count]);
    }

    /// Follows the load of a `bool`, or of an enumeration that has only the bits that its enumerators need.
    pub(in crate::lower) fn check_loaded_value(&mut self, value: Value, ty: Type) {
        if !self.checks_user_code() || self.options.unchecked.ranges {
            return;
        }
        let largest = match self.model.kind(ty) {
            _ if ty.unqualified() == Type::BOOL => 1,
            TypeKind::Enum(id)
                if !self.model[id].has_fixed_underlying && !self.model[id].is_scoped =>
            {
                let all_bits = self.model[id]
                    .enumerators
                    .iter()
                    .fold(1, |bits, &(_, value)| bits | value);
                let Ok(all_bits @ ..0x8000_0000) = u32::try_from(all_bits) else {
                    return;
                };
                u32::MAX >> all_bits.leading_zeros()
            }
            _ => return,
        };
        // As an overflow, it is no fault in a value that was never set, which may be copied.
        let wide = self.builder.resize(value, false, ir::Type::I32);
        let headroom = self
            .builder
            .integer(ir::Type::I32, (!largest as i32).into());
        let is_too_large = self
            .builder
            .overflows(OverflowCheck::UnsignedAdd, wide, headroom);
        let cause = format!(
            "%ld is not a value of '{}'",
            self.model.type_name(ty.unqualified())
        );
        self.fail_if(is_too_large, &cause, [wide, wide]);
    }

    pub(in crate::lower) fn check_array_size(&mut self, size: Value) {
        if self.checks_user_code() && !self.options.unchecked.ranges {
            let is_empty = self
                .builder
                .compare_immediate(Comparison::LessOrEqual, size, 0);
            self.fail_if(
                is_empty,
                "the length of a variable-length array is not positive",
                [size, size],
            );
        }
    }

    /// `__builtin_clz` and `__builtin_ctz`
    pub(in crate::lower) fn check_counted_bits(&mut self, value: Value) {
        if self.checks_user_code() && !self.options.unchecked.ranges {
            let is_zero = self.builder.compare_immediate(Comparison::Equal, value, 0);
            self.fail_if(
                is_zero,
                "counting the zeros beside the bits of 0 is undefined",
                [value, value],
            );
        }
    }
}

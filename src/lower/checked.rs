//! `--checked`: the checks that generated code makes. `runtime/instruments/checked.c` and `checked_heap.c` report the faults.
//!
//! Memory is checked in all code. Arithmetic, indices and casts are checked in the user's alone.

use super::Unit;
use super::emitter::Emitter;
use super::place::Place;
use crate::builtins;
use crate::ir::{self, BinaryOperator, Comparison, Linkage, SymbolId, SymbolKind, Unwind, Value};
use crate::model::{
    ArithmeticOperator, BasePath, Delete, Expr, ExprKind, FunctionId, Type, TypeKind,
};
use crate::source::Span;

/// The operators that the runtime's other forms of `new` and `delete` go on to, with their parameter counts.
const BASIC_OPERATORS: [(&str, usize); 4] = [
    ("_Znwm", 1),
    ("_ZnwmSt11align_val_t", 2),
    ("_ZdlPv", 1),
    ("_ZdlPvSt11align_val_t", 2),
];

const REMEMBERED_OBJECTS: usize = 8;

impl Unit<'_, '_> {
    /// Replaces the global allocation functions, unless the program does, and gives the function that starts checking.
    pub(super) fn start_checks(&mut self) -> SymbolId {
        if !BASIC_OPERATORS
            .iter()
            .any(|(name, _)| self.lowering.module.lookup(name).is_some())
        {
            BASIC_OPERATORS
                .into_iter()
                .for_each(|(name, parameters)| self.define_checked_operator(name, parameters));
        }
        self.lowering
            .module
            .declare("__minicpp_start_checks", SymbolKind::Function)
    }

    fn define_checked_operator(&mut self, name: &str, parameter_count: usize) {
        let (is_new, module) = (name.starts_with("_Znw"), &mut self.lowering.module);
        let returns = if is_new {
            ir::Returns::One(ir::Type::POINTER)
        } else {
            ir::Returns::Nothing
        };
        let signature = module.signature(
            &vec![ir::Parameter::Value(ir::Type::I64); parameter_count],
            returns,
            false,
        );
        let symbol = module.declare(name, SymbolKind::Function);
        let mut emitter = Emitter::new(self.reborrow(), signature, Span::NOWHERE);
        let first = emitter.builder.parameter(0);
        if is_new {
            let alignment = if parameter_count > 1 {
                emitter.builder.parameter(1)
            } else {
                emitter.long(16)
            };
            let block = emitter.call_runtime(
                "__minicpp_checked_new",
                &[first, alignment],
                ir::Type::POINTER,
                Unwind::ToCaller,
            );
            emitter.builder.return_values(&[block]);
        } else {
            emitter.runtime("__minicpp_checked_delete", &[first], ir::Type::Void);
            emitter.builder.return_values(&[]);
        }
        let function = emitter.builder.finish();
        self.lowering
            .module
            .define_function(symbol, Linkage::Weak, function);
    }
}

impl<'a> Emitter<'_, 'a> {
    fn checks_user_code(&self) -> bool {
        self.options.checked && self.frame.is_some()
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

    /// Checks for null, deleted and out-of-range memory, unless `place` is evidently part of a variable.
    pub(super) fn check_access(&mut self, place: Place, expr: Expr<'a>) {
        if !self.options.checked || place.is_in_variable(&self.builder.function) {
            return;
        }
        // Only a call can delete an object, so between calls one check serves for all its members.
        if let Some(object) = place.member_base().zip(self.builder.current_block()) {
            if self.checked_objects.contains(&object) {
                return;
            }
            self.checked_objects.truncate(REMEMBERED_OBJECTS - 1);
            self.checked_objects.insert(0, object);
        }
        let outer = self.builder.span;
        if !expr.span.is_nowhere() {
            self.builder.span = expr.span;
        }
        let line = self
            .frame
            .and_then(|_| self.place_text())
            .unwrap_or_else(|| self.long(0));
        let address = self.address_of(place);
        self.runtime("__minicpp_check_access", &[address, line], ir::Type::Void);
        self.builder.span = outer;
    }

    /// Checks `start[index]` if `start` is an array of known length. Its address alone may be one past the end.
    pub(super) fn check_index(&mut self, element: Expr<'a>, start: Expr<'a>, index: Value) {
        let ExprKind::AddressOf(array) = start.kind else {
            return;
        };
        if !self.checks_user_code() || self.model.element_of(array.ty).is_none() {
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
    pub(super) fn check_arithmetic(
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
            .filter(|_| self.checks_user_code())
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
    }

    pub(super) fn check_negation(&mut self, value: Value, ty: Type) {
        if self.checks_user_code() && self.is_signed(ty) && self.constant_of(value).is_none() {
            let zero = self.zero_value(self.value_type(ty));
            self.check_arithmetic(ArithmeticOperator::Subtract, zero, value, ty);
        }
    }

    /// Only an object with a vptr can tell its type.
    pub(super) fn check_downcast(&mut self, base: Value, derived: Value, path: BasePath) {
        if let (Some(first), Some(last)) = (path.first(), path.last())
            && self.checks_user_code()
            && self.model[last.base].is_polymorphic
        {
            let target = self.type_info_address(self.model[first.derived].ty);
            self.observe("__minicpp_check_downcast", &[base, derived, target]);
        }
    }

    /// Whether an allocation or deallocation function is the library's, not the program's.
    fn is_standard_operator(&self, function: FunctionId) -> bool {
        let span = self.model[function].span;
        span.is_nowhere() || span.is_library()
    }

    /// Tells the heap which form of `new` took a block.
    pub(super) fn check_new(&mut self, allocator: FunctionId, memory: Value, is_array: bool) {
        if self.options.checked && self.is_standard_operator(allocator) {
            let is_array = self.flag(is_array);
            self.runtime("__minicpp_note_new", &[memory, is_array], ir::Type::Void);
        }
    }

    pub(super) fn check_delete(&mut self, delete: &Delete<'a>, pointer: Value, ty: Type) {
        let class = self.model.class_of(ty);
        let is_virtual = self
            .model
            .destructor_of(ty)
            .is_some_and(|destructor| self.model[destructor].flags.is_virtual);
        if !self.options.checked || !self.is_standard_operator(delete.deallocator) {
            return;
        }
        let has_known_size = !delete.is_array
            && !is_virtual
            && class.is_some_and(|class| self.model[class].is_complete);
        let size = if has_known_size {
            self.size_value(ty)
        } else {
            self.long(0)
        };
        let arguments = [
            pointer,
            self.flag(delete.is_array),
            size,
            self.flag(is_virtual && !delete.is_array),
        ];
        self.observe("__minicpp_check_delete", &arguments);
    }

    /// Precedes a direct call of a C function, whose own code has no checks.
    pub(super) fn check_c_call(&mut self, function: SymbolId, arguments: &[Value]) {
        let name = &*self.unit.lowering.module[function].name;
        if self.options.checked
            && let Some(known) = builtins::by_symbol(name)
            && known.function.checked_parameters == Some(arguments.len())
        {
            self.observe(&format!("__minicpp_check_{name}"), arguments);
        }
    }

    /// If the locals of `main` overflow the stack, there is no frame yet to say where.
    pub(super) fn publish_place_of_main(&mut self, function: FunctionId) {
        if self.checks_user_code()
            && self.unit.is_main(function)
            && let Some(place) = self.place_name()
        {
            let module = &mut self.unit.lowering.module;
            let symbol = module.declare("__minicpp_place_of_main", SymbolKind::Data);
            module.define_data(
                symbol,
                Linkage::External,
                ir::Data::constant((place + "\0").into_bytes(), 1),
            );
        }
    }
}

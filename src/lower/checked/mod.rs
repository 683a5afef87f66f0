//! `--checked`: the checks that generated code makes. `runtime/instruments` keeps the books and reports the faults.
//!
//! Memory is checked in all code. Arithmetic, indices and casts are checked in the user's alone, and this file has
//! those checks. Memory takes two steps. While a function is lowered, `objects` and `calls` note what only the typed
//! tree knows. Then `locals` and `accesses` rewrite its IR, where every use of an address can be seen.

mod accesses;
mod calls;
mod locals;
mod objects;

use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use objects::{Description, GlobalTable, Lifetime};

use super::emitter::Emitter;
use super::{Subject, Unit};
use crate::ir::{self, BinaryOperator, Comparison, Linkage, SymbolId, SymbolKind, Unwind, Value};
use crate::model::{
    ArithmeticOperator, BasePath, Delete, Expr, ExprKind, FunctionId, New, Type, TypeKind,
};
use crate::source::Span;

/// A function that a checked program defines in place of the usual one, and the runtime's that it goes on to.
struct Replacement {
    symbol: &'static str,
    checked: &'static str,
    parameter_count: usize,
    result: ir::Type,
}

impl Replacement {
    const fn new(
        symbol: &'static str,
        checked: &'static str,
        parameter_count: usize,
        result: ir::Type,
    ) -> Self {
        Self {
            symbol,
            checked,
            parameter_count,
            result,
        }
    }
}

/// The operators that the runtime's other forms of `new` and `delete` go on to.
const OPERATORS: &[Replacement] = &[
    Replacement::new("_Znwm", "__minicpp_checked_new", 1, ir::Type::POINTER),
    Replacement::new(
        "_ZnwmSt11align_val_t",
        "__minicpp_checked_aligned_new",
        2,
        ir::Type::POINTER,
    ),
    Replacement::new("_ZdlPv", "__minicpp_checked_delete", 1, ir::Type::Void),
    Replacement::new(
        "_ZdlPvSt11align_val_t",
        "__minicpp_checked_delete",
        2,
        ir::Type::Void,
    ),
];

/// Unchecked libraries call these with blocks that checked code allocated.
const C_DEALLOCATORS: &[Replacement] = &[
    Replacement::new("free", "__minicpp_checked_free", 1, ir::Type::Void),
    Replacement::new(
        "realloc",
        "__minicpp_exported_realloc",
        2,
        ir::Type::POINTER,
    ),
];

/// What lowering has noted about the current function, for the rewriting of its IR.
#[derive(Default)]
pub(super) struct Checks {
    /// The slots that hold the user's objects, in the order of their declarations.
    locals: Vec<(ir::Slot, Description, Lifetime)>,
    /// Instructions that generate no code, and stand for a check.
    markers: FxHashMap<Value, Marker>,
    /// The loads, stores and parameters of a scalar of the program's, and not a piece of a class or of bit-fields.
    scalars: FxHashSet<Value>,
    calls: FxHashMap<Value, calls::CallFacts>,
    /// For the facts of the coming call.
    unchecked_use: Option<String>,
    /// Whether the function returns a scalar by value.
    returns_scalar: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Marker {
    BeginLifetime,
    EndLifetime,
    /// A scalar variable has no initialiser.
    Unset,
    /// An object is used as a whole, or as `*this`.
    UseObject,
}

impl Unit<'_, '_> {
    /// Replaces the allocation functions, unless the program does, and gives the function that starts checking.
    pub(super) fn start_checks(&mut self) -> SymbolId {
        for replacements in [OPERATORS, C_DEALLOCATORS] {
            let module = &self.lowering.module;
            if self.tracks_objects()
                && replacements
                    .iter()
                    .all(|each| module.lookup(each.symbol).is_none())
            {
                replacements
                    .iter()
                    .for_each(|each| self.define_replacement(each));
            }
        }
        let table = self.start_global_table();
        let start = self
            .lowering
            .module
            .declare("__start_checks", SymbolKind::Function);
        self.define_helper(start, 0, |emitter| {
            let demands = [emitter.checks_values(), emitter.options.fails_on_leak]
                .map(|is_on| emitter.flag(is_on));
            emitter.runtime("__minicpp_start_checks", &demands, ir::Type::Void);
            if emitter.options.record {
                emitter.runtime("__minicpp_start_recording", &[], ir::Type::Void);
            }
            let table = emitter.builder.symbol_address(table);
            emitter.runtime("__minicpp_track_globals", &[table], ir::Type::Void);
        });
        start
    }

    pub(super) fn tracks_objects(&self) -> bool {
        self.lowering.options.checked && !self.lowering.options.unchecked.objects
    }

    fn define_replacement(&mut self, replacement: &Replacement) {
        let module = &mut self.lowering.module;
        let returns = match replacement.result {
            ir::Type::Void => ir::Returns::Nothing,
            ty => ir::Returns::One(ty),
        };
        let parameters = vec![ir::Parameter::Value(ir::Type::I64); replacement.parameter_count];
        let signature = module.signature(&parameters, returns, false);
        let symbol = module.declare(replacement.symbol, SymbolKind::Function);
        let mut emitter = Emitter::new(self.reborrow(), signature, Span::NOWHERE);
        let arguments = emitter.builder.function[ir::Block::ENTRY]
            .parameters
            .clone();
        let result = emitter.call_runtime(
            replacement.checked,
            &arguments,
            replacement.result,
            Unwind::ToCaller,
        );
        let result = (returns != ir::Returns::Nothing).then_some(result);
        emitter.builder.return_values(result.as_slice());
        let function = emitter.builder.finish();
        self.lowering
            .module
            .define_function(symbol, Linkage::Weak, function);
    }
}

/// A part of a basic block, as [`Emitter::rewrite`] hands it over.
enum Piece<'t> {
    Start(ir::Block),
    /// It is in no block until it is appended again.
    Instruction(Value),
    End(&'t mut ir::Terminator),
}

impl Emitter<'_, '_> {
    /// Gives the finished function, with its accesses to memory checked if that was asked for.
    pub(super) fn finish(mut self) -> ir::Function {
        if self.options.checked {
            let address_slots = self.move_locals_off_the_stack();
            self.check_accesses(&address_slots);
        }
        self.builder.finish()
    }

    /// The locals that have moved to a coroutine's frame are checked as a part of that.
    pub(super) fn forget_moved_locals(&mut self, offsets: &[Option<u64>]) {
        self.checks
            .locals
            .retain(|(slot, ..)| offsets[slot.index()].is_none());
    }

    /// Writes each reachable block again, after those that dominate it. `edit` may add code and branches.
    fn rewrite(&mut self, mut edit: impl FnMut(&mut Self, Piece)) {
        for block in self.builder.function.reverse_postorder() {
            let body = &mut self.builder.function[block];
            let instructions = std::mem::take(&mut body.instructions);
            let mut terminator = std::mem::take(&mut body.terminator);
            let end_span = body.span;
            self.builder.switch_to(block);
            self.builder.span = instructions
                .first()
                .map_or(end_span, |&first| self.builder.function[first].span);
            edit(self, Piece::Start(block));
            for value in instructions {
                self.builder.span = self.builder.function[value].span;
                edit(self, Piece::Instruction(value));
            }
            self.builder.span = end_span;
            edit(self, Piece::End(&mut terminator));
            self.builder.terminate(terminator);
        }
    }

    fn add_marker(&mut self, marker: Marker, address: Value) {
        let mark = ir::ObjectOperation::Mark(ir::Marker::Construct);
        let value = self.builder.push(
            ir::Operation::Object(mark, address, ir::Note::NONE),
            ir::Type::Void,
        );
        self.checks.markers.insert(value, marker);
    }

    /// The current line for a report, or null in the library's code, which is reported at its caller's line.
    fn place_or_null(&mut self) -> Value {
        self.place_text().unwrap_or_else(|| self.long(0))
    }

    /// Lets the check of the coming read or write name the line of `expr`.
    pub(super) fn locate_access(&mut self, expr: Expr) {
        if self.options.checked && !expr.span.is_nowhere() {
            self.builder.span = expr.span;
        }
    }

    pub(super) fn check_object(&mut self, address: Value) {
        if self.options.checked {
            self.add_marker(Marker::UseObject, address);
        }
    }

    fn checks_values(&self) -> bool {
        self.options.checked && !self.options.unchecked.values
    }

    /// Notes a load, a store or a parameter as that of one scalar, which is either set or not.
    pub(super) fn note_scalar(&mut self, value: Value) {
        if self.checks_values() {
            self.checks.scalars.insert(value);
        }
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

    /// Tells the heap which form of `new` took a block, whose objects start after `cookie` bytes.
    pub(super) fn check_new(&mut self, new: &New<'a>, memory: Value, cookie: u64) {
        if !self.options.checked {
            return;
        }
        let is_array = new.length.is_some();
        let site = if self.options.record {
            let subject = Subject::Allocation {
                ty: new.allocated,
                is_array,
                cookie,
            };
            let site = self.unit.site(&Description::unnamed(subject, 0));
            self.builder.symbol_address(site)
        } else {
            self.long(0)
        };
        if self.options.record || self.is_standard_operator(new.allocator) {
            let is_array = self.flag(is_array);
            self.runtime(
                "__minicpp_note_new",
                &[memory, is_array, site],
                ir::Type::Void,
            );
        }
    }

    pub(super) fn check_delete(&mut self, delete: &Delete<'a>, pointer: Value, ty: Type) {
        let class = self.model.class_of(ty);
        let is_virtual = self
            .model
            .destructor_of(ty)
            .is_some_and(|destructor| self.model[destructor].flags.is_virtual);
        if !self.unit.tracks_objects() || !self.is_standard_operator(delete.deallocator) {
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

    /// If the locals of `main` overflow the stack, there is no frame yet to say where.
    pub(super) fn publish_place_of_main(&mut self, function: FunctionId) {
        if self.checks_user_code()
            && self.unit.is_main(function)
            && let Some(place) = self.unit.place_name(self.builder.span)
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

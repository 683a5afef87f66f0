//! `--checked`: the checks that generated code makes. `runtime/instruments` keeps the books and reports the faults.
//!
//! Memory is checked in all code. Arithmetic, indices and casts are checked in the user's alone, by `operands` and
//! `types`.
//!
//! Memory takes three steps. While a function is lowered, `objects` and `calls` note what only the typed tree knows.
//! Then `roots`, `locals`, `accesses` and `pieces` rewrite its IR, where every use of an address can be seen. Last,
//! `opt::checks` makes the checks cheap.

mod accesses;
mod calls;
mod in_flight;
mod iterators;
mod jumps;
mod locals;
mod objects;
mod operands;
mod pieces;
mod roots;
mod twins;
mod types;

use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use objects::{Description, GlobalTable, Lifetime};

use super::emitter::Emitter;
use super::{Subject, Unit};
use crate::ir::{self, Linkage, SymbolId, SymbolKind, Unwind, Value};
use crate::model::{Delete, Expr, FunctionId, New, Type, VariableId};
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

pub fn is_recorded(module: &ir::Module) -> bool {
    module.lookup("__minicpp_start_recording").is_some()
}

/// What lowering has noted about the current function, for the rewriting of its IR.
#[derive(Default)]
pub(super) struct Checks {
    /// The slots that hold the user's objects, in the order of their declarations.
    locals: Vec<(ir::Slot, Description, Lifetime)>,
    /// Those of them that only stand in for another.
    twins: FxHashSet<ir::Slot>,
    /// The locals whose declaration a jump may pass, once that has been asked.
    passable: Option<FxHashSet<VariableId>>,
    /// What the reference variables are bound to.
    referents: FxHashSet<Value>,
    /// Instructions that generate no code, and stand for a check.
    markers: FxHashMap<Value, Marker>,
    /// The loads, stores and parameters of a scalar of the program's, and not a piece of a class or of bit-fields.
    scalars: FxHashSet<Value>,
    calls: FxHashMap<Value, calls::CallFacts>,
    /// For the facts of the coming call.
    foreign_callee: Option<calls::ForeignCallee>,
    /// Whether the function returns a scalar by value.
    returns_scalar: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Marker {
    BeginLifetime,
    EndLifetime,
    /// A scalar variable of this size has no initialiser.
    Unset(u64),
    /// An object is used as a whole, or as `*this`.
    UseObject,
}

impl Unit<'_, '_> {
    /// Replaces the allocation functions, unless the program does, and gives the function that starts checking.
    pub(super) fn start_checks(&mut self) -> SymbolId {
        let has_own_new = self.defines_any(OPERATORS);
        for replacements in [OPERATORS, C_DEALLOCATORS] {
            if self.tracks_objects() && !self.defines_any(replacements) {
                replacements
                    .iter()
                    .for_each(|each| self.define_replacement(each));
            }
        }
        self.lowering.checks_alignment =
            !self.lowering.options.unchecked.alignment && !self.has_packed_class();
        self.lowering.targets_of_blind_casts = self.targets_of_blind_casts();
        let table = self.start_global_table();
        let start = self
            .lowering
            .module
            .declare("__start_checks", SymbolKind::Function);
        self.define_helper(start, 0, |emitter| {
            let demands = [
                emitter.checks_values(),
                emitter.options.fails_on_leak,
                has_own_new,
            ]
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

    fn defines_any(&self, replacements: &[Replacement]) -> bool {
        let module = &self.lowering.module;
        replacements
            .iter()
            .any(|each| module.lookup(each.symbol).is_some())
    }

    /// An access does not know whether it is into such a class, where a member may lie anywhere.
    fn has_packed_class(&self) -> bool {
        let model = self.model;
        model
            .classes
            .iter()
            .any(|(_, class)| class.is_packed || class.packing.is_some())
            || model.fields.iter().any(|(_, field)| field.is_packed)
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
            if self.options.record {
                self.add_twins();
            } else {
                self.list_roots();
            }
            let address_slots = self.move_locals_off_the_stack();
            if !self.options.unchecked.accesses {
                self.check_accesses(&address_slots);
            }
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
        if self.options.checked && !self.options.unchecked.accesses {
            self.add_marker(Marker::UseObject, address);
        }
    }

    fn checks_values(&self) -> bool {
        self.options.checked && !self.options.unchecked.values
    }

    /// Notes a load, a store or a parameter as that of one scalar, which is either set or not.
    pub(super) fn note_scalar(&mut self, value: Value) {
        if self.options.checked {
            self.checks.scalars.insert(value);
        }
    }

    /// Whether a load or a parameter has an origin.
    fn is_followed(&self, value: Value) -> bool {
        self.checks_values() && self.checks.scalars.contains(&value)
    }
}

impl<'a> Emitter<'_, 'a> {
    fn checks_user_code(&self) -> bool {
        self.options.checked && self.frame.is_some()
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
        if delete.is_array {
            self.check_element_type(pointer, ty);
        }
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

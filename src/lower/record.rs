//! `explain --run`: calls to `runtime/instruments/recorder.c`, which logs each step of a checked run.
//!
//! The log names what it shows by number. The numbers index the [`Subject`]s that lowering lists here.

use super::Unit;
use super::checked::{Description, Lifetime};
use super::cleanup::{Action, Extent};
use super::emitter::Emitter;
use crate::abi::{ConstructionVtable, POINTER_SIZE, Thunk, Variant};
use crate::ir::{self, Access, SymbolId, SymbolKind, Value};
use crate::model::{ClassId, Definition, FunctionId, Statement, StatementKind, Type, VariableId};
use crate::source::Span;

/// An object, a function or a step of the program.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Variable {
        id: VariableId,
        /// Where it can be seen, if its memory lives for longer than that.
        scope: Option<Span>,
        /// What is recorded is the address of the variable, which lies in the caller's memory.
        is_indirect: bool,
    },
    /// A pointer to this type.
    This(Type),
    Result {
        ty: Type,
        is_indirect: bool,
    },
    Temporary(Type),
    /// What `new` makes, after `cookie` bytes.
    Allocation {
        ty: Type,
        is_array: bool,
        cookie: u64,
    },
    Exception(Type),
    /// A string literal, by the type of its characters.
    Literal(Type),
    /// An ordinary vtable group is that of a base which is the complete class.
    Vtables(ConstructionVtable),
    TypeInfo(Type),
    Function(FunctionId, Variant),
    Thunk(Thunk),
    /// The code that initialises a global.
    Initializer(VariableId),
    Step(Span, Step),
}

/// A moment at which memory is shown.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// Before a statement, or the initialiser of a member or a global.
    Statement,
    Condition,
    /// The function has its parameters.
    Enter,
    /// The result is ready, and the locals are still alive.
    Return,
    Catch,
    /// Before a call through a slot, of a function or else of a pointer to member.
    VirtualCall(Option<(FunctionId, Variant)>),
    /// After the store.
    StoreVptr,
    /// After the cast, which is to `void*` if it has no target.
    DynamicCast(Option<ClassId>),
    TypeId,
}

impl Unit<'_, '_> {
    /// The log's number for a subject: one more than its index, or 0 if nothing is recorded.
    pub(super) fn subject_number(&mut self, subject: Subject) -> u32 {
        if self.lowering.options.record {
            self.lowering.subjects.push(subject);
        }
        self.lowering.subjects.len() as u32
    }

    /// A recording shows the globals that nothing uses too.
    pub(super) fn reach_recorded_globals(&mut self) {
        for &definition in &self.model.definitions {
            if let Definition::Variable(id) = definition {
                self.variable_symbol(id);
            }
        }
    }

    /// Lets a recording name a function or a table that a pointer leads to.
    pub(super) fn record_symbol(&mut self, symbol: SymbolId, subject: Subject) {
        if self.lowering.options.record {
            let size = self.lowering.module[symbol]
                .data()
                .map_or(0, |data| data.size);
            self.list_global(symbol, &Description::unguarded(subject, size));
        }
    }
}

impl Emitter<'_, '_> {
    /// A step of the user's own code. What the compiler writes for a defaulted member has no statements to show.
    pub(super) fn record_step(&mut self, step: Step, span: Span) {
        if !self.options.record || self.frame.is_none() || span.is_library() || span.is_nowhere() {
            return;
        }
        let flags = self
            .function
            .map(|(function, _)| self.model[function].flags);
        let is_written = !flags.is_some_and(|flags| flags.is_implicit || flags.is_defaulted);
        if is_written || matches!(step, Step::Enter) {
            self.builder.span = span;
            let nothing = self.long(0);
            self.record_event(step, nothing, nothing);
        }
    }

    /// A statement that holds others has their steps, and a variable that the compiler adds has none.
    pub(super) fn record_statement(&mut self, statement: &Statement) {
        use StatementKind::*;
        match statement.kind {
            Declare(variable) if self.model[variable].name.is_none() => {}
            Declare(_) | Expression(_) | Goto(_) | ComputedGoto(_) | Break | Continue
            | Return(_) => self.record_step(Step::Statement, statement.span),
            _ => {}
        }
    }

    /// A step that concerns an object. `detail` is a slot's index, or the result of a cast.
    pub(super) fn record_event(&mut self, step: Step, object: Value, detail: Value) {
        if self.options.record && self.is_reachable() {
            let subject = self
                .unit
                .subject_number(Subject::Step(self.builder.span, step));
            let subject = self.builder.integer(ir::Type::I32, subject.into());
            self.observe("__minicpp_record_step", &[subject, object, detail]);
        }
    }

    /// Keeps an address where the recorder can see it, and gives that place.
    pub(super) fn record_address(
        &mut self,
        address: Value,
        subject: Subject,
        lifetime: Lifetime,
    ) -> Value {
        let holder = self.builder.stack_slot(POINTER_SIZE, POINTER_SIZE);
        self.track_slot(
            holder,
            Description::unnamed(subject, POINTER_SIZE),
            lifetime,
        );
        self.builder.store(holder, 0, address, Access::ANY);
        holder
    }

    pub(super) fn record_entry(&mut self, id: FunctionId) {
        let function = &self.model[id];
        if !self.options.record || self.frame.is_none() {
            return;
        }
        if let (Some(this), Some(class)) = (self.this, function.class()) {
            let ty = self.model[class].ty.with(function.signature.qualifiers);
            self.record_address(this, Subject::This(ty), Lifetime::WholeCall);
        }
        self.record_step(Step::Enter, function.span);
    }

    /// Shows `value`, or else what is at the result's address, for one step.
    pub(super) fn record_return(&mut self, ty: Type, value: Option<Value>) {
        if !self.options.record || self.frame.is_none() || !self.is_reachable() {
            return;
        }
        let subject = Subject::Result {
            ty,
            is_indirect: value.is_none(),
        };
        let shown = match value {
            _ if ty.is_void() => None,
            Some(value) => {
                let holder = self.slot_for(ty);
                self.track_slot(
                    holder,
                    Description::unnamed(subject, self.size_of(ty)),
                    Lifetime::Marked,
                );
                self.builder.store(holder, 0, value, Access::ANY);
                Some(holder)
            }
            None => {
                let result = self.result_address();
                if matches!(
                    self.builder.function[result].operation,
                    ir::Operation::SlotAddress(..)
                ) {
                    let description =
                        Description::unnamed(Subject::Temporary(ty), self.size_of(ty));
                    self.track_slot(result, description, Lifetime::WholeCall);
                }
                Some(self.record_address(result, subject, Lifetime::Marked))
            }
        };
        self.record_step(Step::Return, self.builder.span);
        shown
            .into_iter()
            .for_each(|holder| self.end_lifetime(holder));
    }

    /// Shows an exception, from when it is allocated or else from when it is caught.
    pub(super) fn record_exception(&mut self, address: Value, ty: Type) {
        if self.options.record && self.frame.is_some() {
            let site = self.unit.site(&Description::unguarded(
                Subject::Exception(ty),
                self.size_of(ty),
            ));
            let site = self.builder.symbol_address(site);
            self.runtime(
                "__minicpp_record_exception",
                &[address, site],
                ir::Type::Void,
            );
        }
    }

    pub(super) fn record_handler(&mut self, caught: Value) {
        if self.options.record {
            self.push_cleanup(
                Action::Runtime("__minicpp_record_end_of_handler", Some(caught)),
                Extent::Scope,
            );
        }
    }

    /// Has the next step compare all of memory, and look at the output.
    pub(super) fn record_unchecked_code(&mut self) {
        if self.options.record && self.is_reachable() {
            let flag = self
                .unit
                .lowering
                .module
                .declare("__minicpp_has_run_unchecked_code", SymbolKind::ThreadLocal);
            let (flag, set) = (
                self.builder.symbol_address(flag),
                self.builder.integer(ir::Type::BOOL, 1),
            );
            self.builder.store(flag, 0, set, Access::ANY);
        }
    }
}

//! Variables with static or thread storage: their data, and the code that initialises and destroys them (ABI 3.3).

use rustc_hash::FxHashSet;

use super::cleanup::{Action, Extent};
use super::emitter::Emitter;
use super::initialize::Object;
use super::{Role, Step, Subject, Unit, Work};
use crate::abi::{Mangled, Variant};
use crate::ir::{self, Access, Data, Linkage, SymbolId, SymbolKind, Value};
use crate::model::{
    Constant, Definition, ExprKind, FunctionId, Linked, Model, Parent, Storage, Variable,
    VariableId,
};

/// What runs before `main`.
#[derive(Default)]
pub(super) struct StartUp {
    /// The user's variables that need code, in the order of their definitions.
    ordered: Vec<VariableId>,
    is_ordered: FxHashSet<VariableId>,
    /// Functions marked `__attribute__((destructor))`.
    finalizers: Vec<FunctionId>,
    /// An initialiser for each variable of the library, in the order that they were reached.
    library: Vec<SymbolId>,
    user: Vec<SymbolId>,
    /// An initialiser for each variable made from a template that is not among the definitions.
    instantiated: Vec<(VariableId, SymbolId)>,
    /// Those with a priority.
    prioritized: Vec<(u16, SymbolId)>,
}

impl StartUp {
    pub fn list_functions(mut self, module: &mut ir::Module) {
        /// Programs may use the priorities above this one.
        const LIBRARY_PRIORITY: u16 = 100;
        // A variable is reached after those whose initialisers need it.
        module.initializers.extend(self.library.into_iter().rev());
        if !self.prioritized.is_empty() {
            let needed = module
                .initializers
                .drain(..)
                .map(|function| (LIBRARY_PRIORITY, function));
            module.early_initializers = needed.chain(self.prioritized).collect();
        }
        self.instantiated.sort();
        let instantiated = self.instantiated.into_iter().map(|(_, function)| function);
        module
            .initializers
            .extend(self.user.into_iter().chain(instantiated));
    }
}

fn has_dynamic_initializer(variable: &Variable) -> bool {
    variable.value.is_none()
        && variable
            .initializer
            .is_some_and(|value| !matches!(value.kind, ExprKind::Zero | ExprKind::Uninitialized))
}

fn needs_code(model: &Model, variable: &Variable) -> bool {
    has_dynamic_initializer(variable) || model.destructor_of(variable.ty).is_some()
}

/// Any translation unit may initialise such a variable, so it has a function and a guard of its own.
fn is_shared_thread_local(variable: &Variable) -> bool {
    variable.storage == Storage::Thread
        && (variable.flags.is_inline || variable.flags.is_instantiated)
}

impl Unit<'_, '_> {
    pub(super) fn plan_start_up(&mut self) {
        let model = self.model;
        let priorities = &model.link_attributes.priority;
        for &definition in &model.definitions {
            match definition {
                Definition::Function(id) => {
                    if model[id].flags.runs_at_start {
                        let symbol = self.function_symbol(id, Variant::Complete);
                        match priorities.get(&Linked::Scope(Parent::Function(id))) {
                            Some(&priority) => {
                                self.lowering.start_up.prioritized.push((priority, symbol))
                            }
                            None => self.lowering.start_up.user.push(symbol),
                        }
                    }
                    if model[id].flags.runs_at_exit {
                        self.plan_finalizer(id);
                    }
                }
                // Reaching it gives it an initialiser of its own.
                Definition::Variable(id) if priorities.contains_key(&Linked::Variable(id)) => {
                    _ = self.variable_symbol(id)
                }
                Definition::Variable(id)
                    if needs_code(model, &model[id]) && !is_shared_thread_local(&model[id]) =>
                {
                    if self.lowering.start_up.is_ordered.insert(id) {
                        self.lowering.start_up.ordered.push(id);
                    }
                }
                Definition::Variable(_) => {}
            }
        }
        if !self.ordered_variables(Storage::Static).is_empty()
            || !self.lowering.start_up.finalizers.is_empty()
        {
            let symbol = self.helper_symbol("__static_initialization", Work::StaticInitializers);
            self.lowering.start_up.user.push(symbol);
        }
    }

    /// What is registered first runs last, so a `destructor(N)` is registered when a `constructor(N)` would run.
    fn plan_finalizer(&mut self, id: FunctionId) {
        let priorities = &self.model.link_attributes.priority;
        let Some(&priority) = priorities.get(&Linked::Scope(Parent::Function(id))) else {
            return self.lowering.start_up.finalizers.push(id);
        };
        let name = format!("__register_finalizer.{}", id.0);
        let symbol = self.lowering.module.declare(&name, SymbolKind::Function);
        self.define_helper(symbol, 0, |emitter| emitter.register_finalizer(id));
        self.lowering.start_up.prioritized.push((priority, symbol));
    }

    fn ordered_variables(&self, storage: Storage) -> Vec<VariableId> {
        self.lowering
            .start_up
            .ordered
            .iter()
            .copied()
            .filter(|&id| self.model[id].storage == storage)
            .collect()
    }

    pub(super) fn define_variable(&mut self, symbol: SymbolId, id: VariableId) {
        let (model, variable) = (self.model, &self.model[id]);
        let Some(linkage) = self.linkage_of(Definition::Variable(id)) else {
            if variable.flags.is_weak {
                self.lowering.module[symbol].linkage = Linkage::Weak;
            }
            return;
        };
        let mut data = self.constant_data(variable.ty, variable.value.unwrap_or(&Constant::Null));
        let is_constant = (variable.ty.is_const() && !variable.ty.is_volatile()
            || model.is_reference(variable.ty))
            && variable.value.is_some()
            && variable.initializer.is_some();
        data.is_writable =
            !is_constant || needs_code(model, variable) || model.has_mutable_member(variable.ty);
        // The System V ABI aligns large arrays for vector instructions.
        let array_alignment = if model.element_of(variable.ty).is_some() && data.size >= 16 {
            16
        } else {
            1
        };
        data.align = data
            .align
            .max(array_alignment)
            .max(variable.alignment.unwrap_or(1));
        data.section = model
            .link_attributes
            .sections
            .get(&id)
            .map(|name| name.as_str().into());
        self.lowering.module.define_data(symbol, linkage, data);
        self.describe_global(symbol, id);
        self.track_global(symbol, id);

        if self.has_own_initializer(id) {
            match variable.storage {
                Storage::Static => self.define_unordered_initializer(id),
                Storage::Thread if linkage != Linkage::Internal => {
                    _ = self.symbol(Mangled::ThreadInit(id))
                }
                _ => {}
            }
        }
    }

    /// Whether a variable needs code that no function's body holds. A temporary is built by its reference's.
    fn has_own_initializer(&self, id: VariableId) -> bool {
        let variable = &self.model[id];
        let is_temporary = variable.name.is_none() && variable.initializer.is_none();
        !matches!(variable.parent, Parent::Function(_))
            && !is_temporary
            && needs_code(self.model, variable)
    }

    fn define_unordered_initializer(&mut self, id: VariableId) {
        if self.lowering.start_up.is_ordered.contains(&id) {
            return;
        }
        let symbol = self.lowering.module.declare(
            &format!("__static_initialization.{}", id.0),
            SymbolKind::Function,
        );
        self.define_helper(symbol, 0, |emitter| emitter.initialize_at_start_up(id));
        if let Some(&priority) = self
            .model
            .link_attributes
            .priority
            .get(&Linked::Variable(id))
        {
            self.lowering.start_up.prioritized.push((priority, symbol));
        } else if self.model[id].span.is_library() {
            self.lowering.start_up.library.push(symbol);
        } else {
            self.lowering.start_up.instantiated.push((id, symbol));
        }
    }

    pub(super) fn define_static_initializers(&mut self, symbol: SymbolId) {
        let (variables, finalizers) = (
            self.ordered_variables(Storage::Static),
            self.lowering.start_up.finalizers.clone(),
        );
        self.define_helper(symbol, 0, |emitter| {
            for function in finalizers {
                emitter.register_finalizer(function);
            }
            variables
                .into_iter()
                .for_each(|id| emitter.initialize_at_start_up(id));
        });
    }

    pub(super) fn define_guard(&mut self, symbol: SymbolId, id: VariableId) {
        let is_shared = matches!(
            self.linkage_of(Definition::Variable(id)),
            Some(Linkage::Inline | Linkage::InlineKept)
        );
        self.lowering.module.define_data(
            symbol,
            if is_shared {
                Linkage::Inline
            } else {
                Linkage::Internal
            },
            Data::zeroed(8, 8),
        );
    }

    /// The function that a use of a namespace-level `thread_local` calls first. If there is none, its address is null.
    pub(super) fn define_thread_init(&mut self, symbol: SymbolId, id: VariableId) {
        let Some(linkage) = self.linkage_of(Definition::Variable(id)) else {
            self.lowering.module[symbol].linkage = Linkage::Weak;
            return;
        };
        if self.lowering.start_up.is_ordered.contains(&id) {
            let all = self.helper_symbol("__tls_init", Work::ThreadInitializers);
            self.lowering.module.define_alias(symbol, linkage, all);
        } else {
            self.define_helper(symbol, 0, |emitter| emitter.initialize_once(id, &[id]));
            self.lowering.module[symbol].linkage = linkage;
        }
    }

    /// As with g++, a thread's first use of one of these variables initialises them all.
    pub(super) fn define_thread_initializers(&mut self, symbol: SymbolId) {
        let variables = self.ordered_variables(Storage::Thread);
        self.define_helper(symbol, 0, |emitter| {
            emitter.initialize_once(variables[0], &variables)
        });
    }

    pub(super) fn define_array_destructor(&mut self, symbol: SymbolId, id: VariableId) {
        self.define_helper(symbol, 1, |emitter| {
            emitter.builder.span = emitter.model[id].span;
            emitter.destroy(
                Object::complete(emitter.builder.parameter(0), Role::Variable(id)),
                emitter.model[id].ty,
            );
        });
    }
}

impl Emitter<'_, '_> {
    fn initialize_at_start_up(&mut self, id: VariableId) {
        let model = self.model;
        self.builder.span = model[id].span;
        self.scope(model[id].span, |this| {
            this.enter_frame(Subject::Initializer(id), || {
                format!("the initialiser of {}", model.variable_name(id))
            });
            this.record_step(Step::Statement, model[id].span);
            this.initialize_shared_or_own(id);
        });
        self.frame = None;
    }

    fn initialize_shared_or_own(&mut self, id: VariableId) {
        // Every translation unit that uses an inline variable has code to initialise it.
        if matches!(
            self.unit.linkage_of(Definition::Variable(id)),
            Some(Linkage::Inline | Linkage::InlineKept)
        ) {
            self.initialize_once(id, &[id]);
        } else {
            self.initialize_static(id);
        }
    }

    /// Initialises `variables` unless the guard of `guarded` says that this has begun.
    fn initialize_once(&mut self, guarded: VariableId, variables: &[VariableId]) {
        let guard = self.address_of_entity(Mangled::Guard(guarded));
        self.unless_guard_is_set(guard, |this| {
            this.set_guard(guard);
            variables.iter().for_each(|&id| this.initialize_static(id));
        });
    }

    fn unless_guard_is_set(&mut self, guard: Value, emit: impl FnOnce(&mut Self)) {
        let is_set = self.builder.load(ir::Type::I8, guard, 0, Access::ANY);
        self.unless(is_set, emit);
    }

    fn set_guard(&mut self, guard: Value) {
        let set = self.builder.integer(ir::Type::I8, 1);
        self.builder.store(guard, 0, set, Access::ANY);
    }

    fn initialize_static(&mut self, id: VariableId) {
        let variable = &self.model[id];
        self.full_expression(variable.span, |this| {
            if let Some(initializer) = variable
                .initializer
                .filter(|_| has_dynamic_initializer(variable))
            {
                let address = this.address_of_entity(Mangled::Variable(id));
                this.initialize(Object::complete(address, Role::Variable(id)), initializer);
            }
            this.destroy_at_exit(id);
        });
    }

    /// Initialises a static local the first time that control passes without an exception.
    pub(super) fn declare_static_local(&mut self, id: VariableId) {
        if self.open_scopes.is_some() {
            // A debugger shows it even if nothing uses it.
            self.unit.variable_symbol(id);
        }
        if !needs_code(self.model, &self.model[id]) || !self.is_reachable() {
            return;
        }
        let guard = self.address_of_entity(Mangled::Guard(id));
        self.unless_guard_is_set(guard, |this| {
            if this.model[id].storage == Storage::Thread {
                this.initialize_static(id);
                return this.set_guard(guard);
            }
            let is_first = this.runtime("__cxa_guard_acquire", &[guard], ir::Type::I32);
            this.when(is_first, |this| {
                let depth = this.cleanups.depth();
                this.push_cleanup(
                    Action::Runtime("__cxa_guard_abort", Some(guard)),
                    Extent::OnlyOnThrow,
                );
                this.initialize_static(id);
                this.cleanups.commit(depth);
                this.runtime("__cxa_guard_release", &[guard], ir::Type::Void);
            });
        });
    }

    /// Precedes a use of a `thread_local` variable.
    pub(super) fn initialize_for_this_thread(&mut self, id: VariableId) {
        let variable = &self.model[id];
        let is_known = variable.flags.is_defined
            && !variable.flags.is_imported
            && !variable.flags.is_instantiated
            && !variable.span.is_library();
        if matches!(variable.parent, Parent::Function(_))
            || is_known && !self.unit.has_own_initializer(id)
        {
            return;
        }
        let function = self.address_of_entity(Mangled::ThreadInit(id));
        self.when(function, |this| {
            let (signature, unwind) = (
                this.unit
                    .lowering
                    .module
                    .signature(&[], ir::Returns::Nothing, false),
                this.unwind(),
            );
            this.builder
                .call(ir::Callee::Indirect(function), signature, &[], unwind);
        });
    }

    /// Registers the destruction of a variable with static or thread storage.
    pub(super) fn destroy_at_exit(&mut self, id: VariableId) {
        let variable = &self.model[id];
        let Some(destructor) = self.model.destructor_of(variable.ty) else {
            return;
        };
        let destructor = match self.model.element_of(variable.ty) {
            Some(_) => self.unit.helper_symbol(
                &format!("__destroy_array.{}", id.0),
                Work::ArrayDestructor(id),
            ),
            None => self.unit.function_symbol(destructor, Variant::Complete),
        };
        let (destructor, object) = (
            self.builder.symbol_address(destructor),
            self.address_of_entity(Mangled::Variable(id)),
        );
        let registrar = if variable.storage == Storage::Thread {
            "__cxa_thread_atexit"
        } else {
            "__cxa_atexit"
        };
        self.register_at_exit(registrar, destructor, object);
    }

    fn register_finalizer(&mut self, function: FunctionId) {
        let (function, no_object) = (
            self.function_address(function, Variant::Complete),
            self.long(0),
        );
        self.register_at_exit("__cxa_atexit", function, no_object);
    }

    fn register_at_exit(&mut self, registrar: &str, function: Value, object: Value) {
        let module = self
            .unit
            .lowering
            .module
            .declare("__dso_handle", SymbolKind::Data);
        let module = self.builder.symbol_address(module);
        self.runtime(registrar, &[function, object, module], ir::Type::I32);
    }
}

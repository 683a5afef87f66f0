//! Turns the typed tree into IR, making lifetimes, cleanups and the object model explicit.
//!
//! Lowering works on demand. Naming a symbol queues an [`Item`]; the driver takes the items one by one, has sema
//! check the definition behind each, and hands it back to [`Lowering::lower`]. Nothing here calls sema.
//!
//! A [`Unit`] defines data (`data`, `tables`, `statics`), and an [`Emitter`](emitter::Emitter) writes one function.
//! An expression is lowered in one of three ways: to a `place`, to a `scalar`, or to `initialize` an object.

mod allocation;
mod annotation;
mod arithmetic;
mod array;
mod atomic;
mod builtin;
mod call;
mod cast;
mod checked;
mod cleanup;
pub mod contents;
mod convention;
mod coroutine;
mod data;
mod debug;
mod debug_library;
mod debug_types;
mod emitter;
mod exception;
mod frame;
mod function;
mod initialize;
mod module_initializer;
mod place;
mod punning;
mod record;
mod scalar;
mod statement;
mod statics;
mod structors;
mod symbols;
mod tables;
mod trace;
mod vector;
mod wide_float;

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use annotation::{Annotation, Binding, CoroutineStep, Event, FramePart, Operand, Role};
pub use checked::is_recorded;
pub use module_initializer::add_module_initializers;
pub use record::{Step, Subject};

use crate::abi::{Abi, Mangled};
use crate::ir::{self, SymbolId};
use crate::model::{ClassId, Definition, FunctionId, Model, VariableId};
use crate::source::SourceMap;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// No other translation unit is linked with this one, so only what `main` reaches needs code.
    pub whole_program: bool,
    /// Record [`Annotation`]s, and lower every function that the user defined.
    pub annotate: bool,
    pub trace: bool,
    pub checked: bool,
    pub unchecked: Unchecked,
    /// The standard is one that leaves more shifts undefined.
    pub is_before_2020: bool,
    /// `-fvisibility=hidden`
    pub hides_symbols: bool,
    /// `-fno-rtti`
    pub omits_rtti: bool,
    /// A block that nothing points to at the end makes a checked run fail.
    pub fails_on_leak: bool,
    /// Log each step for `explain --run`, and list the [`Subject`]s of the log. It needs `checked`.
    pub record: bool,
    pub debug_info: bool,
}

/// What `checked` leaves alone, under `-fwrapv` or a `-fsanitize` that does not name it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unchecked {
    pub overflow: bool,
    pub division: bool,
    pub shift: bool,
    /// Of arrays whose length is known.
    pub indices: bool,
    pub casts: bool,
    pub alignment: bool,
    /// Those of a `bool`, an enumeration, a variable-length array's length and a built-in's operand.
    pub ranges: bool,
    /// Reads and writes through pointers. Without `objects`, all that they can find is a null or misaligned pointer.
    pub accesses: bool,
    /// No books are kept of the bounds and lifetimes of objects.
    pub objects: bool,
    /// Values that were never set, and invalid iterators.
    pub values: bool,
}

/// A symbol that was reached and is not yet defined.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    symbol: SymbolId,
    work: Work,
}

#[derive(Clone, Copy, Debug)]
enum Work {
    Named(Mangled),
    /// Runs the initialisers of the user's namespace-level variables.
    StaticInitializers,
    ThreadInitializers,
    /// Destroys an array with static storage, for `__cxa_atexit`.
    ArrayDestructor(VariableId),
}

impl Item {
    /// What sema must check before this item can be lowered.
    pub fn definition(self) -> Option<Definition> {
        match self.work {
            Work::Named(Mangled::Function(function, _)) => Some(Definition::Function(function)),
            Work::Named(Mangled::Thunk(thunk)) => Some(Definition::Function(thunk.function)),
            Work::Named(Mangled::Variable(variable) | Mangled::ThreadInit(variable)) => {
                Some(Definition::Variable(variable))
            }
            _ => None,
        }
    }
}

pub struct Lowered {
    pub module: ir::Module,
    /// Indexed by [`ir::Note`]; empty without [`Options::annotate`].
    pub annotations: Vec<Annotation>,
    /// Empty without [`Options::record`].
    pub subjects: Vec<Subject>,
}

/// What lasts from one item to the next. It borrows nothing from the model, which grows in between.
#[derive(Default)]
pub struct Lowering<'a> {
    options: Options,
    module: ir::Module,
    annotations: Vec<Annotation>,
    queue: VecDeque<Item>,
    symbols: FxHashMap<Mangled, SymbolId>,
    /// The definitions that something outside the module may name.
    exported: FxHashSet<Definition>,
    strings: FxHashMap<(&'a [u8], u64), SymbolId>,
    /// By the address of a signature and the number of hidden leading parameters.
    conventions: FxHashMap<(usize, usize), Rc<convention::Convention>>,
    first_declarations: FxHashMap<FunctionId, FunctionId>,
    start_up: statics::StartUp,
    descriptions: debug::Descriptions,
    traced_names: Option<trace::NameTable>,
    puns: punning::Puns,
    /// Other files are linked with this one.
    has_other_files: bool,
    /// Each vtable, and whether its class is the library's.
    vtables: Vec<(SymbolId, bool)>,
    has_volatile_members: FxHashMap<ClassId, bool>,
    global_table: Option<checked::GlobalTable>,
    checks_alignment: bool,
    targets_of_blind_casts: FxHashSet<ClassId>,
    subjects: Vec<Subject>,
    /// The messages of the runtime, which are no objects of the program's.
    texts: FxHashMap<Box<str>, SymbolId>,
}

impl<'a> Lowering<'a> {
    /// Starts with the definitions of a translation unit that sema has checked.
    pub fn new(options: Options, model: &Model<'a>, abi: &Abi, sources: &SourceMap) -> Self {
        let mut lowering = Lowering {
            options,
            has_other_files: !options.whole_program,
            ..Lowering::default()
        };
        if options.debug_info {
            // A debugger may be asked about any of the user's definitions.
            lowering.options.whole_program = false;
            lowering.descriptions = debug::Descriptions::new(sources);
        }
        Unit {
            lowering: &mut lowering,
            model,
            abi,
            sources,
        }
        .reach_roots();
        lowering
    }

    pub fn next_item(&mut self) -> Option<Item> {
        self.queue.pop_front()
    }

    /// Defines the item's symbol, unless another translation unit does.
    pub fn lower(&mut self, item: Item, model: &Model<'a>, abi: &Abi, sources: &SourceMap) {
        // Declarations in different namespaces can share an `extern "C"` symbol.
        if !self.module[item.symbol].is_defined() {
            Unit {
                lowering: self,
                model,
                abi,
                sources,
            }
            .define(item);
        }
    }

    pub fn finish(mut self) -> Lowered {
        self.mark_patchable_vtables();
        self.puns.forget_types(&mut self.module);
        self.start_up.list_functions(&mut self.module);
        if let Some(table) = self.traced_names {
            table.define(&mut self.module);
        }
        if let Some(table) = self.global_table {
            table.define(&mut self.module);
        }
        self.module.debug_info = self.options.debug_info.then(|| self.descriptions.finish());

        Lowered {
            module: self.module,
            annotations: self.annotations,
            subjects: self.subjects,
        }
    }
}

/// The lowering, together with what it reads while it works on one item.
struct Unit<'l, 'a> {
    lowering: &'l mut Lowering<'a>,
    model: &'l Model<'a>,
    abi: &'l Abi,
    sources: &'l SourceMap,
}

impl<'a> Unit<'_, 'a> {
    fn reborrow(&mut self) -> Unit<'_, 'a> {
        Unit {
            lowering: self.lowering,
            model: self.model,
            abi: self.abi,
            sources: self.sources,
        }
    }

    fn define(&mut self, Item { symbol, work }: Item) {
        match work {
            Work::Named(entity) if self.define_as_alias(symbol, entity) => {}
            Work::Named(Mangled::Function(function, variant)) => {
                self.define_function(symbol, function, variant)
            }
            Work::Named(Mangled::Thunk(thunk)) => self.define_thunk(symbol, thunk),
            Work::Named(Mangled::Variable(variable)) => self.define_variable(symbol, variable),
            Work::Named(Mangled::Guard(variable)) => self.define_guard(symbol, variable),
            Work::Named(Mangled::ThreadInit(variable)) => self.define_thread_init(symbol, variable),
            Work::Named(Mangled::Vtable(class)) => self.define_vtable(symbol, class),
            Work::Named(Mangled::Vtt(class)) => self.define_vtt(symbol, class),
            Work::Named(Mangled::ConstructionVtable(table)) => {
                self.define_construction_vtable(symbol, table)
            }
            Work::Named(Mangled::TypeInfo(ty)) => self.define_type_info(symbol, ty),
            Work::Named(Mangled::TypeInfoName(ty)) => self.define_type_info_name(symbol, ty),
            Work::Named(Mangled::TypeName(_) | Mangled::ParameterObject(_)) => {
                unreachable!("these only spell names")
            }
            Work::StaticInitializers => self.define_static_initializers(symbol),
            Work::ThreadInitializers => self.define_thread_initializers(symbol),
            Work::ArrayDestructor(variable) => self.define_array_destructor(symbol, variable),
        }
    }
}

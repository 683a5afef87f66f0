//! Symbols for the model's entities: which are roots, what they are called, and how they link.

use super::{Item, Unit, Work};
use crate::abi::{self, Mangled, Thunk, Variant};
use crate::ir::{Data, Linkage, SymbolId, SymbolKind};
use crate::model::{
    Definition, FunctionId, FunctionName, NamespaceId, Parent, Storage, Type, VariableId,
    Visibility,
};

impl<'a> Unit<'_, 'a> {
    pub(super) fn reach_roots(&mut self) {
        let (model, options) = (self.model, self.lowering.options);
        for &variable in model.link_attributes.sections.keys() {
            self.variable_symbol(variable);
        }
        for &definition in &model.definitions {
            let is_exported = !options.whole_program || self.is_named_by_libraries(definition);
            if is_exported {
                self.lowering.exported.insert(definition);
            }
            match definition {
                Definition::Function(function) if is_exported => self.reach_entry_points(function),
                // Instantiating a variable may bring an initialiser with side effects.
                Definition::Variable(variable)
                    if is_exported || model[variable].flags.is_instantiated =>
                {
                    self.variable_symbol(variable);
                }
                _ => {}
            }
        }
        if options.checked {
            let start = self.start_checks();
            self.lowering.module.initializers.push(start);
        }
        if options.record {
            self.reach_recorded_globals();
        }
        if options.trace {
            let start = self.start_trace();
            self.lowering.module.initializers.push(start);
        }
        for &(alias, _) in &model.link_attributes.aliases {
            self.symbol(entity_of(alias));
        }
        self.plan_start_up();
        if options.annotate {
            for (id, function) in model.functions.iter() {
                if function.body.is_some() && !function.span.is_library() && !function.is_trivial {
                    self.reach_entry_points(id);
                }
            }
        }
    }

    /// Whether the runtime, the C library or another declaration may reach a definition by its symbol alone.
    fn is_named_by_libraries(&self, definition: Definition) -> bool {
        match definition {
            Definition::Function(id) => {
                let function = &self.model[id];
                let is_replacement = matches!(function.name, FunctionName::Operator(name)
                    if name.as_str().starts_with("operatornew") || name.as_str().starts_with("operatordelete"));
                let is_replacement = is_replacement && function.class().is_none();
                is_replacement
                    || self.is_main(id)
                    || function.flags.is_extern_c
                    || function.asm_label.is_some()
            }
            Definition::Variable(id) => {
                self.model[id].flags.is_extern_c || self.model[id].asm_label.is_some()
            }
        }
    }

    /// See [`Symbol::is_programs_own`](crate::ir::Symbol::is_programs_own).
    fn is_programs_own(&self, entity: Mangled) -> bool {
        let model = self.model;
        let (span, definition) = match entity {
            Mangled::Function(id, _) | Mangled::Thunk(Thunk { function: id, .. }) => {
                (model[id].span, Some(Definition::Function(id)))
            }
            // A global's name is not mangled, so it may be one of the C library's, such as `environ`.
            Mangled::Variable(id) if model[id].parent != Parent::Namespace(NamespaceId::GLOBAL) => {
                (model[id].span, Some(Definition::Variable(id)))
            }
            Mangled::Vtable(class) | Mangled::Vtt(class) => (model[class].span, None),
            Mangled::TypeInfo(ty) if let Some(class) = model.class_of(ty) => {
                (model[class].span, None)
            }
            _ => return false,
        };
        !span.is_library()
            && !span.is_nowhere()
            && !definition.is_some_and(|definition| self.is_named_by_libraries(definition))
    }

    pub(super) fn is_main(&self, id: FunctionId) -> bool {
        let function = &self.model[id];
        function.parent == Parent::Namespace(NamespaceId::GLOBAL)
            && matches!(function.name, FunctionName::Identifier(name) if name.as_bytes() == b"main")
    }

    /// Reaches all that other translation units expect to find beside a function's definition.
    fn reach_entry_points(&mut self, id: FunctionId) {
        let (model, function) = (self.model, &self.model[id]);
        self.symbol(Mangled::Function(id, Variant::Complete));
        if matches!(
            function.name,
            FunctionName::Constructor | FunctionName::Destructor
        ) {
            self.symbol(Mangled::Function(id, Variant::Base));
        }
        let Some(class) = function.class().filter(|_| function.flags.is_virtual) else {
            return;
        };
        if function.name == FunctionName::Destructor {
            self.symbol(Mangled::Function(id, Variant::Deleting));
        }
        for thunk in self.abi.thunks_of(model, id) {
            self.symbol(Mangled::Thunk(thunk));
        }
        if self.abi.key_function(model, class) == Some(id) {
            self.symbol(Mangled::Vtable(class));
            if self.abi.has_virtual_bases(model, class) {
                self.symbol(Mangled::Vtt(class));
            }
        }
    }

    fn is_hidden(&self, entity: Mangled) -> bool {
        match self.abi.visibility(self.model, entity) {
            (Some(visibility), _) => visibility == Visibility::Hidden,
            _ if !self.lowering.options.hides_symbols => false,
            // The library's data must stay one for the whole process, but its code need not.
            (None, span)
                if span.is_nowhere() || span.is_library() || self.sources.is_system(span) =>
            {
                matches!(entity, Mangled::Function(function, _) if self.model[function].flags.is_instantiated)
            }
            _ => true,
        }
    }

    /// Obeys `alias("SYMBOL")`, and tells whether the entity has it. If nothing here has that symbol, the link fails.
    pub(super) fn define_as_alias(&mut self, symbol: SymbolId, entity: Mangled) -> bool {
        let model = self.model;
        let mut aliases = model.link_attributes.aliases.iter();
        let Some(&(alias, name)) = aliases.find(|&&(alias, _)| entity_of(alias) == entity) else {
            return false;
        };
        let mut defined = model.definitions.iter().copied().map(entity_of);
        if let Some(target) =
            defined.find(|&other| other != entity && self.abi.mangle(model, other) == name.as_str())
        {
            let (is_internal, is_weak) = match alias {
                Definition::Function(id) => (model[id].flags.is_internal, model[id].flags.is_weak),
                Definition::Variable(id) => (model[id].flags.is_internal, model[id].flags.is_weak),
            };
            let linkage = match () {
                () if is_internal => Linkage::Internal,
                () if is_weak => Linkage::Weak,
                () => Linkage::External,
            };
            let target = self.symbol(target);
            self.lowering.module.define_alias(symbol, linkage, target);
        }
        true
    }

    /// Obeys `weakref("SYMBOL")`, if the entity has it.
    fn weak_reference(&mut self, entity: Mangled, kind: SymbolKind) -> Option<SymbolId> {
        let definition = match entity {
            Mangled::Function(id, _) => Definition::Function(id),
            Mangled::Variable(id) => Definition::Variable(id),
            _ => return None,
        };
        let name = self
            .model
            .link_attributes
            .weak_references
            .get(&definition)?;
        let module = &mut self.lowering.module;
        let symbol = module.declare(name.as_str(), kind);
        if !module[symbol].is_defined() {
            module[symbol].linkage = Linkage::Weak;
        }
        Some(symbol)
    }

    /// The symbol of an entity, whose definition is queued the first time.
    pub(super) fn symbol(&mut self, entity: Mangled) -> SymbolId {
        if let Some(&symbol) = self.lowering.symbols.get(&entity) {
            return symbol;
        }
        let kind = match entity {
            Mangled::Function(..) | Mangled::Thunk(_) | Mangled::ThreadInit(_) => {
                SymbolKind::Function
            }
            Mangled::Variable(id) | Mangled::Guard(id)
                if self.model[id].storage == Storage::Thread =>
            {
                SymbolKind::ThreadLocal
            }
            _ => SymbolKind::Data,
        };
        if let Some(target) = self.weak_reference(entity, kind) {
            return target;
        }
        let name = match entity {
            Mangled::Variable(id) if self.is_unnamed(id) => format!("unnamed.{}", id.0),
            Mangled::Guard(id) if self.is_unnamed(id) => format!("guard.{}", id.0),
            Mangled::ThreadInit(id) if self.is_unnamed(id) => format!("initialize.{}", id.0),
            _ => self.abi.mangle(self.model, entity),
        };
        let symbol = self.lowering.module.declare(&name, kind);
        self.lowering.module[symbol].is_programs_own = self.is_programs_own(entity);
        self.lowering.module[symbol].is_hidden = self.is_hidden(entity);
        self.lowering.symbols.insert(entity, symbol);
        if !self.lowering.options.whole_program
            && !name.contains("9__minicpp")
            && let Some(ty) = self.abi.library_type_of(self.model, entity)
        {
            let library_types = &mut self.lowering.module.library_types;
            library_types.push((symbol, self.model.type_name(ty)));
        }
        self.lowering.queue.push_back(Item {
            symbol,
            work: Work::Named(entity),
        });
        symbol
    }

    /// A function of lowering's own making, queued the first time that it is named.
    pub(super) fn helper_symbol(&mut self, name: &str, work: Work) -> SymbolId {
        self.lowering.module.lookup(name).unwrap_or_else(|| {
            let symbol = self.lowering.module.declare(name, SymbolKind::Function);
            self.lowering.queue.push_back(Item { symbol, work });
            symbol
        })
    }

    /// Whether a variable has no linkage name: a temporary that no other unit shares, or a local constant that a lambda
    /// reads uncaptured.
    fn is_unnamed(&self, id: VariableId) -> bool {
        let variable = &self.model[id];
        variable.storage == Storage::Automatic
            || variable.name.is_none() && variable.extended_by.is_none()
    }

    pub(super) fn function_symbol(&mut self, function: FunctionId, variant: Variant) -> SymbolId {
        let is_merged =
            self.model[function].flags.is_defined && self.shares_complete_body(function, variant);
        self.symbol(Mangled::Function(
            function,
            if is_merged {
                Variant::Complete
            } else {
                variant
            },
        ))
    }

    /// Without virtual bases, the base-object and complete-object variants do the same, but a trace tells them apart.
    pub(super) fn shares_complete_body(&self, function: FunctionId, variant: Variant) -> bool {
        variant == Variant::Base
            && !self.takes_vtt(function, variant)
            && !self.lowering.options.trace
    }

    pub(super) fn takes_vtt(&self, function: FunctionId, variant: Variant) -> bool {
        variant == Variant::Base
            && self.model[function]
                .class()
                .is_some_and(|class| self.abi.has_virtual_bases(self.model, class))
    }

    pub(super) fn variable_symbol(&mut self, variable: VariableId) -> SymbolId {
        self.symbol(Mangled::Variable(variable))
    }

    pub(super) fn type_info_symbol(&mut self, ty: Type) -> SymbolId {
        self.symbol(Mangled::TypeInfo(
            self.model.without_reference(ty).unqualified(),
        ))
    }

    /// A string literal's array. Equal literals share one.
    pub(super) fn string_symbol(&mut self, bytes: &'a [u8], ty: Type) -> SymbolId {
        let align = self
            .abi
            .align_of(self.model, self.model.innermost_element(ty));
        if let Some(&known) = self.lowering.strings.get(&(bytes, align)) {
            return known;
        }
        let symbol = self
            .lowering
            .module
            .anonymous_data(Data::constant(bytes.to_vec(), align));
        self.lowering.strings.insert((bytes, align), symbol);
        self.track_literal(symbol, self.model.innermost_element(ty), bytes.len() as u64);
        symbol
    }

    /// A C string for the runtime's messages.
    pub(super) fn text_symbol(&mut self, text: &str) -> SymbolId {
        if let Some(&known) = self.lowering.texts.get(text) {
            return known;
        }
        let symbol = self
            .lowering
            .module
            .anonymous_data(Data::constant([text.as_bytes(), b"\0"].concat(), 1));
        self.lowering.texts.insert(text.into(), symbol);
        symbol
    }

    /// How to define a table or other entity that no declaration names; none if another unit defines it.
    pub(super) fn linkage(&self, linkage: abi::Linkage) -> Option<Linkage> {
        Some(match linkage {
            abi::Linkage::Imported => return None,
            _ if self.lowering.options.whole_program => Linkage::Internal,
            abi::Linkage::Internal => Linkage::Internal,
            abi::Linkage::Vague => Linkage::Inline,
            abi::Linkage::External => Linkage::External,
        })
    }

    /// How to define a function or variable; none if another unit does.
    pub(super) fn linkage_of(&self, definition: Definition) -> Option<Linkage> {
        let (linkage, is_weak) = match definition {
            Definition::Function(id) => (
                self.abi.function_linkage(self.model, id),
                self.model[id].flags.is_weak,
            ),
            Definition::Variable(id) if self.is_unnamed(id) => (abi::Linkage::Internal, false),
            Definition::Variable(id) => (
                self.abi.variable_linkage(self.model, id),
                self.model[id].flags.is_weak,
            ),
        };
        let is_exported = self.lowering.exported.contains(&definition);
        match linkage {
            abi::Linkage::External | abi::Linkage::Vague if is_weak => Some(Linkage::Weak),
            abi::Linkage::External if is_exported => Some(Linkage::External),
            abi::Linkage::Vague if is_exported => Some(Linkage::InlineKept),
            _ => self.linkage(linkage),
        }
    }
}

fn entity_of(definition: Definition) -> Mangled {
    match definition {
        Definition::Function(id) => Mangled::Function(id, Variant::Complete),
        Definition::Variable(id) => Mangled::Variable(id),
    }
}

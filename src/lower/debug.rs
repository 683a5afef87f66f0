//! Describes the user's functions and variables for a debugger. `debug_types` describes their types.

use gimli::constants::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Unit;
use super::debug_library::Shape;
use super::emitter::Emitter;
use crate::ir::debug::{Attribute, DebugEntry, DebugInfo, EntryId, Extent, SourceLines};
use crate::ir::{self, SymbolId, Value};
use crate::model::{ClassId, FunctionId, NamespaceId, Parent, Type, VariableId};
use crate::source::{SourceMap, Span};

/// The entries so far, and what they stand for.
#[derive(Default)]
pub(super) struct Descriptions {
    pub info: DebugInfo,
    pub types: FxHashMap<Type, EntryId>,
    /// By the type of `*this`.
    pub this_types: FxHashMap<Type, EntryId>,
    namespaces: FxHashMap<NamespaceId, EntryId>,
    member_declarations: FxHashMap<FunctionId, EntryId>,
    definitions: FxHashMap<FunctionId, EntryId>,
    /// For each class of varying shape that needs one, its description of fixed shape.
    pub fixed_twins: FxHashMap<EntryId, EntryId>,
    /// By their names as written, and their types.
    pub typedefs: FxHashMap<(String, Type), EntryId>,
    /// The library's member functions that a debugger should be able to call, and that sema has yet to find.
    pub wanted_members: Vec<(ClassId, &'static str)>,
}

/// The function being described, and its open scopes with their closing braces, outermost first.
pub(super) struct OpenScopes {
    symbol: SymbolId,
    scopes: Vec<(EntryId, Span)>,
}

impl Descriptions {
    pub fn new(sources: &SourceMap) -> Descriptions {
        let files = sources.files().iter().map(|file| SourceLines {
            name: file.name.to_string(),
            line_starts: (1..=file.line_count())
                .map(|line| file.line_span(line).start)
                .collect(),
        });
        Descriptions {
            info: DebugInfo {
                directory: String::new(),
                files: files.collect(),
                entries: Vec::new(),
            },
            ..Descriptions::default()
        }
    }

    /// Gives each twin the member functions of its class, which are all declared by now.
    pub fn finish(mut self) -> DebugInfo {
        let entries = &mut self.info.entries;
        let mut copied_functions = FxHashMap::default();
        for index in 0..entries.len() {
            let entry = &entries[index];
            let copies = if entry.tag == DW_TAG_subprogram {
                &self.fixed_twins
            } else {
                &copied_functions
            };
            let Some(&parent) = entry.parent.and_then(|parent| copies.get(&parent)) else {
                continue;
            };
            let mut copy = DebugEntry {
                parent: Some(parent),
                ..entry.clone()
            };
            copy.attributes
                .retain(|&(name, _)| name != DW_AT_object_pointer);
            copied_functions.insert(EntryId(index as u32), EntryId(entries.len() as u32));
            entries.push(copy);
        }
        self.info
    }
}

impl Unit<'_, '_> {
    pub(super) fn add_entry(&mut self, tag: DwTag, parent: Option<EntryId>, span: Span) -> EntryId {
        let entries = &mut self.lowering.descriptions.info.entries;
        entries.push(DebugEntry {
            tag,
            parent,
            attributes: Vec::new(),
            span,
            extent: None,
        });
        EntryId(entries.len() as u32 - 1)
    }

    pub(super) fn entry(&mut self, id: EntryId) -> &mut DebugEntry {
        &mut self.lowering.descriptions.info.entries[id.0 as usize]
    }

    pub(super) fn set(&mut self, id: EntryId, name: DwAt, value: Attribute) {
        self.entry(id).attributes.push((name, value));
    }

    pub(super) fn set_name(&mut self, id: EntryId, name: Option<impl Into<String>>) {
        if let Some(name) = name {
            self.set(id, DW_AT_name, Attribute::Text(name.into()));
        }
    }

    /// The entry that holds what `parent` declares. A local class stands at the top, where its methods can find it.
    pub(super) fn describe_parent(&mut self, parent: Parent) -> Option<EntryId> {
        match parent {
            Parent::Function(_) => None,
            Parent::Class(class) => self.describe_type(self.model[class].ty),
            Parent::Namespace(id) => {
                let namespace = &self.model[id];
                let outer = self.describe_parent(Parent::Namespace(namespace.parent?));
                if let Some(&known) = self.lowering.descriptions.namespaces.get(&id) {
                    return Some(known);
                }
                let entry = self.add_entry(DW_TAG_namespace, outer, Span::NOWHERE);
                self.set_name(entry, namespace.name.map(|name| name.as_str()));
                self.lowering.descriptions.namespaces.insert(id, entry);
                Some(entry)
            }
        }
    }

    /// An entry with a function's name and result type.
    fn add_subprogram(&mut self, id: FunctionId, parent: Option<EntryId>) -> EntryId {
        let (model, function) = (self.model, &self.model[id]);
        let entry = self.add_entry(DW_TAG_subprogram, parent, function.span);
        self.set_name(entry, Some(model.unqualified_function_name(id)));
        self.set_type_in(Shape::Fixed, entry, function.signature.result);
        self.set(entry, DW_AT_external, Attribute::Flag);
        entry
    }

    /// Declares a member function in the entry of its class.
    pub(super) fn declare_member(&mut self, id: FunctionId, class: EntryId) -> EntryId {
        if let Some(&known) = self.lowering.descriptions.member_declarations.get(&id) {
            return known;
        }
        let (function, entry) = (&self.model[id], self.add_subprogram(id, Some(class)));
        self.lowering
            .descriptions
            .member_declarations
            .insert(id, entry);
        self.set(entry, DW_AT_declaration, Attribute::Flag);
        if function.flags.is_virtual {
            let mut slot = vec![DW_OP_constu.0];
            slot.extend(
                gimli::leb128::write::Leb128::unsigned(self.abi.slot_index(self.model, id)).bytes(),
            );
            self.set(
                entry,
                DW_AT_virtuality,
                Attribute::Unsigned(DW_VIRTUALITY_virtual.0.into()),
            );
            self.set(
                entry,
                DW_AT_vtable_elem_location,
                Attribute::Expression(slot),
            );
            self.set(entry, DW_AT_containing_type, Attribute::Entry(class));
        }
        self.describe_this(id, entry);
        self.describe_parameter_types(entry, function.signature);
        entry
    }

    /// Declares a function of a base at offset 0 as the class's own, for a class whose bases are not described.
    pub(super) fn declare_inherited(
        &mut self,
        id: FunctionId,
        class: ClassId,
        parent: EntryId,
    ) -> EntryId {
        let entry = self.add_subprogram(id, Some(parent));
        self.set(entry, DW_AT_declaration, Attribute::Flag);
        self.describe_this_as(class, id, entry);
        self.describe_parameter_types(entry, self.model[id].signature);
        entry
    }

    fn describe_this(&mut self, id: FunctionId, subprogram: EntryId) -> Option<EntryId> {
        let function = &self.model[id];
        let class = function.class().filter(|_| function.flags.has_this)?;
        Some(self.describe_this_as(class, id, subprogram))
    }

    fn describe_this_as(&mut self, class: ClassId, id: FunctionId, subprogram: EntryId) -> EntryId {
        let function = &self.model[id];
        let pointer =
            self.describe_pointer_to(self.model[class].ty.with(function.signature.qualifiers));
        let this = self.add_entry(DW_TAG_formal_parameter, Some(subprogram), Span::NOWHERE);
        self.set(this, DW_AT_type, Attribute::Entry(pointer));
        self.set(this, DW_AT_artificial, Attribute::Flag);
        self.set(subprogram, DW_AT_object_pointer, Attribute::Entry(this));
        this
    }

    fn describe_definition(&mut self, symbol: SymbolId, id: FunctionId) -> EntryId {
        let function = &self.model[id];
        let entry = match (function.parent, self.describe_parent(function.parent)) {
            (Parent::Class(_), Some(class)) => {
                let declaration = self.declare_member(id, class);
                let name = self.lowering.module[symbol].name.to_string();
                if !self
                    .entry(declaration)
                    .attributes
                    .iter()
                    .any(|(name, _)| *name == DW_AT_linkage_name)
                {
                    self.set(declaration, DW_AT_linkage_name, Attribute::Text(name));
                }
                let entry = self.add_entry(DW_TAG_subprogram, None, function.span);
                self.set(entry, DW_AT_specification, Attribute::Entry(declaration));
                entry
            }
            (_, parent) => self.add_subprogram(id, parent),
        };
        let name = &self.lowering.module[symbol].name;
        if name.starts_with("_Z") {
            self.set(entry, DW_AT_linkage_name, Attribute::Text(name.to_string()));
        }
        self.entry(entry).extent = Some(Extent::Function(symbol));
        self.lowering.descriptions.definitions.insert(id, entry);
        entry
    }

    /// Describes a variable with static or thread storage.
    pub(super) fn describe_global(&mut self, symbol: SymbolId, id: VariableId) {
        let variable = &self.model[id];
        if !self.lowering.options.debug_info
            || variable.name.is_none()
            || variable.span.is_library()
        {
            return;
        }
        let parent = match variable.parent {
            Parent::Function(function) => self
                .lowering
                .descriptions
                .definitions
                .get(&function)
                .copied(),
            parent => self.describe_parent(parent),
        };
        let is_member = matches!(variable.parent, Parent::Class(_));
        let mut entry = self.add_variable(
            if is_member {
                DW_TAG_member
            } else {
                DW_TAG_variable
            },
            parent,
            id,
        );
        if !matches!(variable.parent, Parent::Function(_)) {
            self.set(entry, DW_AT_external, Attribute::Flag);
        }
        if is_member {
            let declaration = std::mem::replace(
                &mut entry,
                self.add_entry(DW_TAG_variable, None, variable.span),
            );
            let name = self.lowering.module[symbol].name.to_string();
            self.set(declaration, DW_AT_declaration, Attribute::Flag);
            self.set(declaration, DW_AT_linkage_name, Attribute::Text(name));
            self.set(entry, DW_AT_specification, Attribute::Entry(declaration));
        }
        self.entry(entry).extent = Some(Extent::Global(symbol));
    }

    fn add_variable(&mut self, tag: DwTag, parent: Option<EntryId>, id: VariableId) -> EntryId {
        let variable = &self.model[id];
        let entry = self.add_entry(tag, parent, variable.span);
        self.set_name(entry, variable.name.map(|name| name.as_str()));
        self.set_written_type(entry, variable.ty, variable.span);
        entry
    }
}

impl Emitter<'_, '_> {
    /// Starts to describe the current function, if it is the user's. `end` is its closing brace.
    pub(super) fn describe_function(&mut self, symbol: SymbolId, id: FunctionId, end: Span) {
        if self.options.debug_info && !self.model[id].span.is_library() {
            let entry = self.unit.describe_definition(symbol, id);
            self.open_scopes = Some(OpenScopes {
                symbol,
                scopes: vec![(entry, end)],
            });
        }
    }

    pub(super) fn describe_own_this(&mut self) {
        if let (Some(open), Some((function, _)), Some(this)) =
            (&self.open_scopes, self.function, self.this)
            && let Some(entry) = self.unit.describe_this(function, open.scopes[0].0)
        {
            self.unit.set_name(entry, Some("this"));
            self.locate(entry, this, true);
        }
    }

    /// Describes a local or a parameter, whose object or referent is at `address`.
    pub(super) fn describe_local(&mut self, id: VariableId, address: Value) {
        let variable = &self.model[id];
        let Some(open) = &self.open_scopes else {
            return;
        };
        let entry = if variable.flags.is_parameter {
            self.unit
                .add_variable(DW_TAG_formal_parameter, Some(open.scopes[0].0), id)
        } else if variable.name.is_some() {
            let scope = self.scope_entry(variable.span);
            self.unit.add_variable(DW_TAG_variable, scope, id)
        } else {
            return;
        };
        self.locate(entry, address, self.model.is_reference(variable.ty));
    }

    /// Notes that `--checked` has moved the objects of these slots, which now hold their addresses.
    pub(super) fn describe_as_indirect(&mut self, slots: &FxHashSet<ir::Slot>) {
        let Some(OpenScopes { symbol, scopes }) = &self.open_scopes else {
            return;
        };
        for entry in &mut self.unit.lowering.descriptions.info.entries[scopes[0].0.0 as usize..] {
            if let Some(Extent::Local {
                function,
                slot,
                is_indirect,
            }) = &mut entry.extent
            {
                *is_indirect |= function == symbol && slots.contains(slot);
            }
        }
    }

    /// The entry of the current scope, which begins with its first declaration.
    fn scope_entry(&mut self, declaration: Span) -> Option<EntryId> {
        let (OpenScopes { symbol, scopes }, end) =
            (self.open_scopes.as_mut()?, self.cleanups.scope_end);
        while scopes.len() > 1 && scopes.last()?.1.end < end.end {
            scopes.pop();
        }
        let &(innermost, innermost_end) = scopes.last()?;
        if innermost_end == end {
            return Some(innermost);
        }
        let block = self
            .unit
            .add_entry(DW_TAG_lexical_block, Some(innermost), Span::NOWHERE);
        let span = Span::new(self.builder.span.start.min(declaration.start), end.end);
        self.unit.entry(block).extent = Some(Extent::Scope(*symbol, span));
        scopes.push((block, end));
        Some(block)
    }

    /// Says which of a coroutine's locals are in its frame, whose address is at `holder`.
    pub(super) fn describe_moved_locals(&mut self, holder: Value, offsets: &[Option<u64>]) {
        let (Some(open), ir::Operation::SlotAddress(holder, _)) =
            (&self.open_scopes, self.builder.function[holder].operation)
        else {
            return;
        };
        for entry in
            &mut self.unit.lowering.descriptions.info.entries[open.scopes[0].0.0 as usize..]
        {
            if let Some(Extent::Local {
                function,
                slot,
                is_indirect,
            }) = entry.extent
                && function == open.symbol
                && let Some(offset) = offsets[slot.index()]
            {
                entry.extent = Some(Extent::InCoroutineFrame {
                    function,
                    holder,
                    offset,
                    is_indirect,
                });
            }
        }
    }

    /// Gives an entry a slot: the object's own, or one that holds `address`, which for `is_value` is the variable.
    fn locate(&mut self, entry: EntryId, address: Value, is_value: bool) {
        let slot_of = |function: &ir::Function, address: Value| match function[address].operation {
            ir::Operation::SlotAddress(slot, 0) if function[slot].align <= 16 => Some(slot),
            _ => None,
        };
        let own_slot = slot_of(&self.builder.function, address).filter(|_| !is_value);
        let slot = own_slot.or_else(|| {
            let copy = self.spill(address);
            slot_of(&self.builder.function, copy)
        });
        if let (Some(open), Some(slot)) = (&self.open_scopes, slot) {
            let is_indirect = own_slot.is_none() && !is_value;
            self.unit.entry(entry).extent = Some(Extent::Local {
                function: open.symbol,
                slot,
                is_indirect,
            });
        }
    }
}

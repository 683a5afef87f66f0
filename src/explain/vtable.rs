//! One table in words, whatever its ABI: each entry, and what its thunk does.

use serde_json::Value;

use crate::abi::{Entry, Mangled};
use crate::model::{ClassId, FunctionId, FunctionName, Model};

/// A vtable, or one of Microsoft's vftables and vbtables.
#[derive(Clone)]
pub struct VtableDiagram {
    /// Where the pointer to it lies in the object.
    pub offset: u64,
    /// `vtable for Horse in Centaur`
    pub title: String,
    /// The entries that are not slots. In a vbtable that is all of them.
    pub header: Vec<HeaderEntry>,
    pub dynamic_type: String,
    pub slots: Vec<SlotDiagram>,
    pub is_vbtable: bool,
}

#[derive(Clone)]
pub struct HeaderEntry {
    /// From where the pointer points, in bytes and in entries.
    pub at: i64,
    pub index: i64,
    pub entry: Entry,
    pub text: String,
}

#[derive(Clone)]
pub struct SlotDiagram {
    pub overrider: FunctionId,
    /// What a caller knows the slot by: `gallop() const`.
    pub purpose: String,
    /// The final overrider: `Centaur::gallop() const`.
    pub function: String,
    /// `complete` or `deleting`
    pub destructor: Option<&'static str>,
    pub status: Status,
    /// How far `this` moves in this object, with any offsets looked up.
    pub this_adjustment: i64,
    pub thunk: Option<ThunkDiagram>,
    pub symbol: Option<Mangled>,
}

#[derive(Clone)]
pub struct ThunkDiagram {
    /// What it does, in short lines: `thunk: this -= 16`.
    pub lines: Vec<String>,
    /// The same for the JSON form.
    pub data: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    New,
    Inherited,
    Overridden,
    Pure,
    Deleted,
    Unused,
}

impl Status {
    /// Of a slot of `class` that is in use.
    pub fn of(model: &Model, class: ClassId, overrider: FunctionId) -> Self {
        let overrider = &model[overrider];
        match overrider.flags {
            flags if flags.is_pure => Self::Pure,
            flags if flags.is_deleted => Self::Deleted,
            _ if overrider.class() != Some(class) => Self::Inherited,
            _ if overrider.overrides.is_empty() => Self::New,
            _ => Self::Overridden,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Inherited => "inherited",
            Self::Overridden => "overridden",
            Self::Pure => "pure",
            Self::Deleted => "deleted",
            Self::Unused => "unused",
        }
    }
}

impl VtableDiagram {
    /// `kind` is `vtable`, `vftable` or `vbtable`, and `class` is the subobject of `complete` that the table serves.
    pub fn empty(
        model: &Model,
        kind: &str,
        class: ClassId,
        complete: ClassId,
        offset: u64,
    ) -> Self {
        let dynamic_type = model.class_name(complete);
        let title = match class == complete {
            true => format!("{kind} for {dynamic_type}"),
            false => format!("{kind} for {} in {dynamic_type}", model.class_name(class)),
        };
        Self {
            offset,
            title,
            header: Vec::new(),
            dynamic_type,
            slots: Vec::new(),
            is_vbtable: kind == "vbtable",
        }
    }

    /// How many entries come before the one that the pointer points to.
    pub fn entries_before_address_point(&self) -> usize {
        self.header.partition_point(|entry| entry.at < 0)
    }

    /// A class with virtual bases has a vtable even if it has nothing to call.
    pub fn lacks_slots(&self) -> bool {
        self.slots.is_empty() && !self.is_vbtable
    }
}

impl HeaderEntry {
    pub fn new(model: &Model, index: i64, entry_size: u64, entry: Entry) -> Self {
        let text = match entry {
            Entry::VirtualCallOffset { function, offset }
                if model[function].name == FunctionName::Destructor =>
            {
                format!("vcall offset for the destructor = {offset}")
            }
            Entry::VirtualCallOffset { function, offset } => {
                format!(
                    "vcall offset for {} = {offset}",
                    member_signature(model, function)
                )
            }
            Entry::VirtualBaseOffset { base, offset } => {
                format!("offset to virtual {} = {offset}", model.class_name(base))
            }
            Entry::OffsetToTop(offset) => format!("offset to top = {offset}"),
            Entry::TypeInfo(class) => format!("type_info for {}", model.class_name(class)),
            Entry::Function(_) => unreachable!("a slot is no part of the header"),
        };
        Self {
            at: index * entry_size as i64,
            index,
            entry,
            text,
        }
    }
}

impl SlotDiagram {
    /// A slot that holds `overrider` itself. `destructor` is the kind that it would be, if it is a destructor.
    pub fn direct(
        model: &Model,
        declaration: FunctionId,
        overrider: FunctionId,
        destructor: &'static str,
        status: Status,
    ) -> Self {
        let destructor = (model[overrider].name == FunctionName::Destructor).then_some(destructor);
        Self {
            overrider,
            purpose: destructor.map_or_else(
                || member_signature(model, declaration),
                |kind| format!("{kind} destructor"),
            ),
            function: model.function_signature(overrider),
            destructor,
            status,
            this_adjustment: 0,
            thunk: None,
            symbol: None,
        }
    }

    /// The final overrider, with the two destructors told apart.
    pub fn full_function(&self) -> String {
        self.destructor.map_or_else(
            || self.function.clone(),
            |kind| format!("{} [{kind}]", self.function),
        )
    }

    pub fn thunk_lines(&self) -> &[String] {
        self.thunk.as_ref().map_or(&[], |thunk| &thunk.lines)
    }
}

/// `this -= 16`
pub fn add(pointer: &str, distance: i64) -> String {
    format!(
        "{pointer} {}= {}",
        if distance < 0 { '-' } else { '+' },
        distance.unsigned_abs()
    )
}

/// A member function's signature without its class.
fn member_signature(model: &Model, function: FunctionId) -> String {
    let scope = model[function]
        .class()
        .map(|class| model.class_name(class) + "::")
        .unwrap_or_default();
    let signature = model.function_signature(function);
    signature
        .strip_prefix(&scope)
        .unwrap_or(&signature)
        .to_string()
}

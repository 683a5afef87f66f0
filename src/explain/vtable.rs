//! One vtable in words: each entry, and what its thunk does.

use super::Unit;
use crate::abi::{
    Adjustment, Entry, POINTER_SIZE, Slot, Target, Thunk, Variant, Vtable, VtableGroup,
};
use crate::model::{ClassId, FunctionId, FunctionName, Model};

#[derive(Clone)]
pub struct VtableDiagram {
    /// Where its vptr lies in the object.
    pub offset: u64,
    /// `vtable for Horse in Centaur`
    pub title: String,
    /// The entries before the address point, each with its offset from there.
    pub header: Vec<(i64, Entry, String)>,
    pub dynamic_type: String,
    pub slots: Vec<SlotDiagram>,
}

#[derive(Clone)]
pub struct SlotDiagram {
    pub slot: Slot,
    /// What a caller knows the slot by: `gallop() const`.
    pub purpose: String,
    /// The final overrider: `Centaur::gallop() const`.
    pub function: String,
    /// `complete` or `deleting`
    pub destructor: Option<&'static str>,
    /// `new`, `inherited`, `overridden`, `pure`, `deleted` or `unused`
    pub status: &'static str,
    /// How far `this` moves in this object, with any vcall offset looked up.
    pub this_adjustment: i64,
    /// What the thunk does, in short lines: `thunk: this -= 16`. Empty if there is none.
    pub thunk: Vec<String>,
}

impl VtableDiagram {
    pub fn new(unit: Unit, group: &VtableGroup, vtable: &Vtable) -> Self {
        let model = unit.model;
        let dynamic_type = model.class_name(group.class);
        let title = match vtable.class == group.class {
            true => format!("vtable for {dynamic_type}"),
            false => format!(
                "vtable for {} in {dynamic_type}",
                model.class_name(vtable.class)
            ),
        };
        let header: Vec<_> = (vtable.start..vtable.address_point)
            .map(|index| {
                let entry = group.entries[index];
                (
                    -((vtable.address_point - index) as i64) * POINTER_SIZE as i64,
                    entry,
                    describe_entry(model, entry),
                )
            })
            .collect();
        let slots = group
            .slots(vtable)
            .map(|&slot| SlotDiagram::new(model, group, vtable, slot))
            .collect();
        Self {
            offset: vtable.offset,
            title,
            header,
            dynamic_type,
            slots,
        }
    }
}

impl SlotDiagram {
    fn new(model: &Model, group: &VtableGroup, vtable: &Vtable, slot: Slot) -> Self {
        let is_destructor = model[slot.overrider].name == FunctionName::Destructor;
        let thunk = if let Target::Thunk(thunk) = slot.target {
            Some(thunk)
        } else {
            None
        };
        let this_adjustment = thunk.map_or(0, |thunk| resolve(group, vtable, thunk.this));
        let destructor = is_destructor.then_some(if slot.variant == Variant::Deleting {
            "deleting"
        } else {
            "complete"
        });
        Self {
            slot,
            purpose: destructor.map_or_else(
                || member_signature(model, slot.declaration),
                |kind| format!("{kind} destructor"),
            ),
            function: model.function_signature(slot.overrider),
            destructor,
            status: status(model, group.class, slot),
            this_adjustment,
            thunk: thunk
                .map(|thunk| describe_thunk(thunk, this_adjustment))
                .unwrap_or_default(),
        }
    }

    /// The final overrider, with the two destructors told apart.
    pub fn full_function(&self) -> String {
        self.destructor.map_or_else(
            || self.function.clone(),
            |kind| format!("{} [{kind}]", self.function),
        )
    }
}

/// Follows a `this` adjustment as its thunk would.
fn resolve(group: &VtableGroup, vtable: &Vtable, adjustment: Adjustment) -> i64 {
    let Some(at) = adjustment.virtual_offset else {
        return adjustment.fixed;
    };
    let holder = group.vtable_at(vtable.offset.wrapping_add_signed(adjustment.fixed));
    match group.entries[holder.address_point - (at.unsigned_abs() / POINTER_SIZE) as usize] {
        Entry::VirtualCallOffset { offset, .. } => adjustment.fixed + offset,
        _ => unreachable!("a virtual thunk reads a vcall offset"),
    }
}

fn status(model: &Model, class: ClassId, slot: Slot) -> &'static str {
    let overrider = &model[slot.overrider];
    match slot.target {
        Target::Unused => "unused",
        Target::Pure => "pure",
        Target::Deleted => "deleted",
        _ if overrider.class() != Some(class) => "inherited",
        _ if overrider.overrides.is_empty() => "new",
        _ => "overridden",
    }
}

fn describe_entry(model: &Model, entry: Entry) -> String {
    match entry {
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
        Entry::Function(slot) => model.function_signature(slot.overrider),
    }
}

fn describe_thunk(Thunk { this, result, .. }: Thunk, this_adjustment: i64) -> Vec<String> {
    let mut lines = vec![if this.is_none() {
        "thunk:".into()
    } else {
        format!("thunk: {}", add("this", this_adjustment))
    }];
    if let Some(at) = this.virtual_offset {
        lines.extend((this.fixed != 0).then(|| format!("by {}, then", this.fixed)));
        lines.push(format!("by vcall offset at {at}"));
    }
    lines.extend(
        result
            .virtual_offset
            .map(|at| format!("result += offset at {at}")),
    );
    lines.extend((result.fixed != 0).then(|| add("result", result.fixed)));
    lines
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

//! Reads the results of the Itanium ABI for a diagram.

use serde_json::json;

use super::{BaseSubobject, Hidden, Rules, Sizes};
use crate::abi::{
    Adjustment, Entry, Mangled, POINTER_SIZE, PlacedBase, Slot, Target, Thunk, Variant, Vtable,
    VtableGroup,
};
use crate::explain::Unit;
use crate::explain::vtable::{HeaderEntry, SlotDiagram, Status, ThunkDiagram, VtableDiagram, add};
use crate::model::{ClassId, FieldId, Model};

pub struct Itanium<'u, 'a>(pub Unit<'u, 'a>);

impl Rules for Itanium<'_, '_> {
    fn sizes(&self, class: ClassId) -> Sizes {
        let layout = self.0.abi.layout(self.0.model, class);
        Sizes {
            size: layout.size,
            alignment: layout.alignment,
            data_size: layout.data_size,
            nonvirtual_size: layout.nonvirtual_size,
        }
    }

    fn hidden_members(
        &self,
        _: ClassId,
        class: ClassId,
        bases: &[BaseSubobject],
    ) -> Vec<(u64, Hidden)> {
        let has_own_vptr =
            self.0.abi.is_dynamic(self.0.model, class) && !bases.iter().any(|base| base.is_primary);
        Vec::from_iter(has_own_vptr.then_some((0, Hidden::Pointer("vptr"))))
    }

    /// A virtual base is drawn inside the subobject whose vptr it shares, or else in the complete object.
    fn bases_within(&self, complete: ClassId, class: ClassId, offset: u64) -> Vec<BaseSubobject> {
        let Unit { model, abi, .. } = self.0;
        let (layout, whole) = (abi.layout(model, class), abi.layout(model, complete));
        let direct = layout.bases.iter().map(|base| BaseSubobject {
            is_primary: layout.is_nonvirtual_primary(base.class),
            ..BaseSubobject::nonvirtual(base.class, offset + base.offset, class == complete)
        });
        let mut bases: Vec<_> = direct.collect();
        if let Some(primary) = layout.primary_base
            && primary.is_virtual
            && whole.virtual_base_offset(primary.class) == offset
        {
            let base = PlacedBase {
                class: primary.class,
                offset,
            };
            bases.push(BaseSubobject {
                is_primary: true,
                ..BaseSubobject::virtual_base(model, complete, base)
            });
        }
        if class == complete {
            let group = abi.vtable_group(model, class);
            let shares_vptr = |base: &PlacedBase| {
                abi.is_dynamic(model, base.class)
                    && group.vtable_at(base.offset).class != base.class
            };
            let apart = whole.virtual_bases.iter().filter(|base| !shares_vptr(base));
            bases.extend(apart.map(|&base| BaseSubobject::virtual_base(model, complete, base)));
        }
        bases
    }

    fn field_bit_offset(&self, field: FieldId) -> u64 {
        self.0.abi.field_bit_offset(self.0.model, field)
    }

    fn field_size(&self, field: FieldId) -> u64 {
        let Unit { model, abi, .. } = self.0;
        match model[field].may_overlap {
            true => abi.data_size_of(model, model[field].ty),
            false => abi.size_of(model, model[field].ty),
        }
    }

    fn tables(&self, class: ClassId) -> Vec<VtableDiagram> {
        let group = self.0.abi.vtable_group(self.0.model, class);
        group
            .vtables
            .iter()
            .map(|vtable| describe_vtable(self.0.model, &group, vtable))
            .collect()
    }
}

pub fn describe_vtable(model: &Model, group: &VtableGroup, vtable: &Vtable) -> VtableDiagram {
    let header = (vtable.start..vtable.address_point).map(|index| {
        HeaderEntry::new(
            model,
            index as i64 - vtable.address_point as i64,
            POINTER_SIZE,
            group.entries[index],
        )
    });
    VtableDiagram {
        header: header.collect(),
        slots: group
            .slots(vtable)
            .map(|&slot| describe_slot(model, group, vtable, slot))
            .collect(),
        ..VtableDiagram::empty(model, "vtable", vtable.class, group.class, vtable.offset)
    }
}

fn describe_slot(model: &Model, group: &VtableGroup, vtable: &Vtable, slot: Slot) -> SlotDiagram {
    let destructor = if slot.variant == Variant::Deleting {
        "deleting"
    } else {
        "complete"
    };
    let status = match slot.target {
        Target::Unused => Status::Unused,
        _ => Status::of(model, group.class, slot.overrider),
    };
    let mut diagram =
        SlotDiagram::direct(model, slot.declaration, slot.overrider, destructor, status);
    match slot.target {
        Target::Function => diagram.symbol = Some(Mangled::Function(slot.overrider, slot.variant)),
        Target::Thunk(thunk) => {
            diagram.symbol = Some(Mangled::Thunk(thunk));
            diagram.this_adjustment = resolve(group, vtable, thunk.this);
            diagram.thunk = Some(describe_thunk(thunk, diagram.this_adjustment));
        }
        Target::Pure | Target::Deleted | Target::Unused => {}
    }
    diagram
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

fn describe_thunk(Thunk { this, result, .. }: Thunk, distance: i64) -> ThunkDiagram {
    let mut lines = vec![if this.is_none() {
        "thunk:".into()
    } else {
        format!("thunk: {}", add("this", distance))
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
    let data = |adjustment: Adjustment| json!({ "fixed": adjustment.fixed, "virtual_at": adjustment.virtual_offset });
    ThunkDiagram {
        lines,
        data: json!({ "this": data(this), "result": data(result) }),
    }
}

//! Reads the results of Microsoft's ABI for a diagram.

use serde_json::json;

use super::{BaseSubobject, Hidden, Rules, Sizes};
use crate::abi::microsoft::{
    Microsoft, MicrosoftSlot, ResultAdjustment, ThisAdjustment, VBTABLE_ENTRY_SIZE, VTORDISP_SIZE,
    Vbtable, Vftable,
};
use crate::abi::{Entry, POINTER_SIZE};
use crate::explain::vtable::{HeaderEntry, SlotDiagram, Status, ThunkDiagram, VtableDiagram, add};
use crate::model::{ClassId, FieldId, Model};

pub struct MicrosoftRules<'u, 'a>(pub &'u Model<'a>, pub Microsoft<'u, 'a>);

impl Rules for MicrosoftRules<'_, '_> {
    fn sizes(&self, class: ClassId) -> Sizes {
        let layout = self.1.layout(class);
        Sizes {
            size: layout.size,
            alignment: layout.alignment,
            data_size: layout.size,
            nonvirtual_size: layout.nonvirtual_size,
        }
    }

    fn hidden_members(
        &self,
        complete: ClassId,
        class: ClassId,
        _: &[BaseSubobject],
    ) -> Vec<(u64, Hidden)> {
        let layout = self.1.layout(class);
        let vfptr = layout
            .has_own_vfptr
            .then_some((0, Hidden::Pointer("vfptr")));
        let vbptr = layout
            .vbptr
            .filter(|_| layout.has_own_vbptr)
            .map(|offset| (offset, Hidden::Pointer("vbptr")));
        let displaced = layout
            .virtual_bases
            .iter()
            .filter(|base| class == complete && layout.vtordisps.contains(&base.class));
        let vtordisps =
            displaced.map(|base| (base.offset - VTORDISP_SIZE, Hidden::Vtordisp(base.class)));
        vfptr.into_iter().chain(vbptr).chain(vtordisps).collect()
    }

    fn bases_within(&self, complete: ClassId, class: ClassId, offset: u64) -> Vec<BaseSubobject> {
        let layout = self.1.layout(class);
        let direct = layout.bases.iter().map(|base| BaseSubobject {
            is_primary: layout.primary_base == Some(base.class),
            ..BaseSubobject::nonvirtual(base.class, offset + base.offset, class == complete)
        });
        let shared = layout.virtual_bases.iter().filter(|_| class == complete);
        direct
            .chain(shared.map(|&base| BaseSubobject::virtual_base(self.0, complete, base)))
            .collect()
    }

    fn field_bit_offset(&self, field: FieldId) -> u64 {
        let field = &self.0[field];
        self.1.layout(field.class).field_bit_offsets[field.index as usize]
    }

    fn field_size(&self, field: FieldId) -> u64 {
        self.1.extent(self.0[field].ty).size
    }

    fn tables(&self, class: ClassId) -> Vec<VtableDiagram> {
        let vftables = self
            .1
            .vftables(class)
            .into_iter()
            .map(|table| describe_vftable(self.0, class, table));
        let vbtables = self
            .1
            .vbtables(class)
            .into_iter()
            .map(|table| describe_vbtable(self.0, class, table));
        vftables.chain(vbtables).collect()
    }
}

fn describe_vbtable(model: &Model, complete: ClassId, table: Vbtable) -> VtableDiagram {
    let own = HeaderEntry {
        text: format!("offset to its own class = {}", table.offset_to_owner),
        ..HeaderEntry::new(
            model,
            0,
            VBTABLE_ENTRY_SIZE,
            Entry::OffsetToTop(table.offset_to_owner),
        )
    };
    let bases = (1..).zip(table.bases).map(|(index, (base, offset))| {
        HeaderEntry::new(
            model,
            index,
            VBTABLE_ENTRY_SIZE,
            Entry::VirtualBaseOffset { base, offset },
        )
    });
    VtableDiagram {
        header: std::iter::once(own).chain(bases).collect(),
        ..VtableDiagram::empty(model, "vbtable", table.class, complete, table.offset)
    }
}

fn describe_vftable(model: &Model, complete: ClassId, table: Vftable) -> VtableDiagram {
    // It leads to a record of the dynamic type and of the offset to top.
    let locator = HeaderEntry {
        text: format!("object locator for {}", model.class_name(complete)),
        ..HeaderEntry::new(
            model,
            -1,
            POINTER_SIZE,
            Entry::OffsetToTop(-(table.offset as i64)),
        )
    };
    VtableDiagram {
        header: vec![locator],
        slots: table
            .slots
            .iter()
            .map(|slot| describe_slot(model, complete, slot))
            .collect(),
        ..VtableDiagram::empty(model, "vftable", table.class, complete, table.offset)
    }
}

fn describe_slot(model: &Model, complete: ClassId, slot: &MicrosoftSlot) -> SlotDiagram {
    let status = Status::of(model, complete, slot.overrider);
    let direct = SlotDiagram::direct(model, slot.declaration, slot.overrider, "deleting", status);
    let adjusts =
        slot.this != ThisAdjustment::default() || slot.result != ResultAdjustment::default();
    if !adjusts || matches!(status, Status::Pure | Status::Deleted) {
        return direct;
    }
    SlotDiagram {
        this_adjustment: slot.distance,
        thunk: Some(describe_thunk(slot)),
        ..direct
    }
}

fn describe_thunk(
    &MicrosoftSlot {
        this,
        result,
        distance,
        ..
    }: &MicrosoftSlot,
) -> ThunkDiagram {
    let mut lines = vec![if distance == 0 {
        "thunk:".into()
    } else {
        format!("thunk: {}", add("this", distance))
    }];
    lines.extend(
        this.virtual_base
            .map(|(_, entry)| format!("by vbtable entry at {entry}")),
    );
    lines.extend(
        this.vtordisp_at
            .map(|at| format!("this -= vtordisp at {at}")),
    );
    lines.extend(
        result
            .virtual_base
            .map(|(_, entry)| format!("result += vbtable entry at {entry}")),
    );
    lines.extend((result.fixed != 0).then(|| add("result", result.fixed)));
    let adjustment = |fixed: i64, virtual_base: Option<(i64, u64)>| {
        let (vbptr_at, virtual_at) = virtual_base.unzip();
        json!({ "fixed": fixed, "virtual_at": virtual_at, "vbptr_at": vbptr_at })
    };
    let mut data = json!({
        "this": adjustment(this.fixed, this.virtual_base),
        "result": adjustment(result.fixed, result.virtual_base),
    });
    data["this"]["vtordisp_at"] = this.vtordisp_at.into();
    ThunkDiagram { lines, data }
}

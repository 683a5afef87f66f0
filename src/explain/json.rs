//! Layouts as data. `docs/views.md` describes the format.

use serde_json::{Value, json};

use super::Unit;
use super::diagram::{BaseSubobject, Diagram, Row, RowKind};
use super::vtable::{SlotDiagram, VtableDiagram};
use crate::abi::{Adjustment, Entry, Mangled, POINTER_SIZE, Target};

pub fn render(unit: Unit, diagrams: &[Diagram]) -> String {
    format!(
        "{:#}\n",
        json!({ "classes": diagrams.iter().map(|diagram| class(unit, diagram)).collect::<Value>() })
    )
}

fn class(unit: Unit, diagram: &Diagram) -> Value {
    let layout = unit.abi.layout(unit.model, diagram.class);
    let padding = diagram
        .rows
        .iter()
        .filter(|row| row.kind == RowKind::Padding);
    json!({
        "name": diagram.name,
        "size": layout.size,
        "align": layout.alignment,
        "data_size": layout.data_size,
        "nonvirtual_size": layout.nonvirtual_size,
        "bases": diagram.bases.iter().map(|subobject| base(unit, subobject)).collect::<Value>(),
        "fields": diagram.rows.iter().filter_map(|row| field(unit, row)).collect::<Value>(),
        "padding": padding.map(|row| json!({ "offset": row.offset, "size": row.size })).collect::<Value>(),
        "vtables": diagram.vtables.iter().map(|table| vtable(unit, table)).collect::<Value>(),
    })
}

fn base(unit: Unit, base: &BaseSubobject) -> Value {
    json!({
        "name": unit.model.class_name(base.class),
        "offset": base.offset,
        "virtual": base.is_virtual,
        "primary": base.is_primary,
        "direct": base.is_direct,
    })
}

fn field(Unit { model, abi, .. }: Unit, row: &Row) -> Option<Value> {
    let RowKind::Field(id) = row.kind else {
        return None;
    };
    let mut field = json!({
        "name": model[id].name?.as_str(),
        "class": model.class_name(model[id].class),
        "type": model.type_name(model[id].ty),
        "offset": row.offset,
        "size": row.size,
    });
    if let Some(width) = model[id].bit_width {
        field["bit_offset"] = json!(abi.field_bit_offset(model, id) % 8);
        field["bit_width"] = json!(width);
    }
    Some(field)
}

fn vtable(unit: Unit, vtable: &VtableDiagram) -> Value {
    let (mut offset_to_top, mut base_offsets, mut call_offsets) = (0, Vec::new(), Vec::new());
    for &(at, entry, _) in &vtable.header {
        match entry {
            Entry::OffsetToTop(offset) => offset_to_top = offset,
            Entry::VirtualBaseOffset { base, offset } => {
                base_offsets.push(
                    json!({ "at": at, "base": unit.model.class_name(base), "value": offset }),
                );
            }
            Entry::VirtualCallOffset { function, offset } => {
                call_offsets
                    .push(json!({ "at": at, "function": unit.model.function_signature(function), "value": offset }));
            }
            Entry::TypeInfo(_) | Entry::Function(_) => {}
        }
    }
    json!({
        "offset": vtable.offset,
        "offset_to_top": offset_to_top,
        "type_info": vtable.dynamic_type,
        "vbase_offsets": base_offsets,
        "vcall_offsets": call_offsets,
        "slots": (0..).zip(&vtable.slots).map(|(index, diagram)| slot(unit, index, diagram)).collect::<Value>(),
    })
}

fn slot(Unit { model, abi, .. }: Unit, index: u64, diagram: &SlotDiagram) -> Value {
    let adjustment = |adjustment: Adjustment| json!({ "fixed": adjustment.fixed, "virtual_at": adjustment.virtual_offset });
    let (symbol, thunk) = match diagram.slot.target {
        Target::Function => (
            Some(Mangled::Function(
                diagram.slot.overrider,
                diagram.slot.variant,
            )),
            None,
        ),
        Target::Thunk(thunk) => (Some(Mangled::Thunk(thunk)), Some(thunk)),
        Target::Pure | Target::Deleted | Target::Unused => (None, None),
    };
    json!({
        "index": index,
        "offset": index * POINTER_SIZE,
        "function": diagram.function,
        "destructor": diagram.destructor,
        "status": diagram.status,
        "this_adjustment": diagram.this_adjustment,
        "thunk": thunk.map(|thunk| json!({ "this": adjustment(thunk.this), "result": adjustment(thunk.result) })),
        "symbol": symbol.map(|symbol| abi.mangle(model, symbol)),
    })
}

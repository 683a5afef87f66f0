//! Layouts as data. `docs/views.md` describes the format. Users store it, so keys may be added but never changed.

use serde_json::{Value, json};

use super::Unit;
use super::diagram::{BaseSubobject, Diagram, Row, RowKind};
use super::vtable::{HeaderEntry, SlotDiagram, VtableDiagram};
use crate::abi::{Entry, POINTER_SIZE};

/// A file without this key has version 1 too.
pub const VERSION: u64 = 1;

pub fn document(unit: Unit, diagrams: &[Diagram]) -> Value {
    let classes = diagrams.iter().map(|diagram| class(unit, diagram));
    with_list(
        json!({ "version": VERSION, "abi": unit.abi_name() }),
        "classes",
        classes,
    )
}

/// Moves a long list into an object, where `json!` would copy it.
fn with_list(mut object: Value, key: &str, items: impl Iterator<Item = Value>) -> Value {
    object[key] = items.collect();
    object
}

fn class(unit: Unit, diagram: &Diagram) -> Value {
    let padding = diagram
        .rows
        .iter()
        .filter(|row| row.kind == RowKind::Padding);
    let (vbtables, vtables): (Vec<_>, Vec<_>) =
        diagram.vtables.iter().partition(|table| table.is_vbtable);
    let mut class = json!({
        "name": diagram.name,
        "size": diagram.sizes.size,
        "align": diagram.sizes.alignment,
        "data_size": diagram.sizes.data_size,
        "nonvirtual_size": diagram.sizes.nonvirtual_size,
        "bases": diagram.bases.iter().map(|subobject| base(unit, subobject)).collect::<Value>(),
        "fields": diagram.rows.iter().filter_map(|row| field(unit, row)).collect::<Value>(),
        "padding": padding.map(|row| json!({ "offset": row.offset, "size": row.size })).collect::<Value>(),
    });
    if unit.abi.microsoft(unit.model).is_some() {
        class["vbtables"] = vbtables
            .into_iter()
            .map(|table| vbtable(unit, table))
            .collect();
        class["vtordisps"] = diagram
            .rows
            .iter()
            .filter_map(|row| vtordisp(unit, row))
            .collect();
    }
    with_list(
        class,
        "vtables",
        vtables.into_iter().map(|table| vtable(unit, table)),
    )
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

fn field(Unit { model, .. }: Unit, row: &Row) -> Option<Value> {
    let RowKind::Field { id, first_bit } = row.kind else {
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
        field["bit_offset"] = json!(first_bit);
        field["bit_width"] = json!(width);
    }
    Some(field)
}

fn vtordisp(unit: Unit, row: &Row) -> Option<Value> {
    let RowKind::Vtordisp(base) = row.kind else {
        return None;
    };
    Some(json!({ "offset": row.offset, "base": unit.model.class_name(base) }))
}

fn offset_to_top(table: &VtableDiagram) -> Option<i64> {
    table.header.iter().find_map(|header| match header.entry {
        Entry::OffsetToTop(offset) => Some(offset),
        _ => None,
    })
}

fn base_offset(unit: Unit, &HeaderEntry { at, entry, .. }: &HeaderEntry) -> Option<Value> {
    let Entry::VirtualBaseOffset { base, offset } = entry else {
        return None;
    };
    Some(json!({ "at": at, "base": unit.model.class_name(base), "value": offset }))
}

fn call_offset(unit: Unit, &HeaderEntry { at, entry, .. }: &HeaderEntry) -> Option<Value> {
    let Entry::VirtualCallOffset { function, offset } = entry else {
        return None;
    };
    Some(json!({ "at": at, "function": unit.model.function_signature(function), "value": offset }))
}

fn vbtable(unit: Unit, table: &VtableDiagram) -> Value {
    json!({
        "offset": table.offset,
        "offset_to_owner": offset_to_top(table),
        "vbase_offsets": table.header.iter().filter_map(|entry| base_offset(unit, entry)).collect::<Value>(),
    })
}

fn vtable(unit: Unit, table: &VtableDiagram) -> Value {
    let header = json!({
        "offset": table.offset,
        "offset_to_top": offset_to_top(table),
        "type_info": table.dynamic_type,
        "vbase_offsets": table.header.iter().filter_map(|entry| base_offset(unit, entry)).collect::<Value>(),
        "vcall_offsets": table.header.iter().filter_map(|entry| call_offset(unit, entry)).collect::<Value>(),
    });
    let slots = (0..)
        .zip(&table.slots)
        .map(|(index, diagram)| slot(unit, index, diagram));
    with_list(header, "slots", slots)
}

fn slot(Unit { model, abi, .. }: Unit, index: u64, slot: &SlotDiagram) -> Value {
    json!({
        "index": index,
        "offset": index * POINTER_SIZE,
        "function": slot.function,
        "destructor": slot.destructor,
        "status": slot.status.name(),
        "this_adjustment": slot.this_adjustment,
        "thunk": slot.thunk.as_ref().map(|thunk| &thunk.data),
        "symbol": slot.symbol.map(|symbol| abi.mangle(model, symbol)),
    })
}

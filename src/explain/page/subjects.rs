//! Tells the page's script what each number in a log stands for. `script/run.d.ts` describes the result.

use serde_json::{Value, json};

use super::listing_of;
use super::types::Types;
use crate::abi::{ConstructionVtable, POINTER_SIZE, Variant};
use crate::explain::Unit;
use crate::explain::diagram::describe_vtable;
use crate::explain::listing::{Listing, displayed};
use crate::lower::{Step, Subject};
use crate::model::{FunctionId, FunctionName, Model, Parent, Storage, Type};
use crate::source::Span;

pub fn describe(unit: Unit, listings: &[Listing], types: &mut Types, subject: Subject) -> Value {
    let model = unit.model;
    let mut typed = |kind: &str, ty: Type| json!({ "kind": kind, "type": types.index(ty), "typeName": model.type_name(ty) });
    match subject {
        Subject::Variable {
            id,
            scope,
            is_indirect,
        } => {
            let variable = &model[id];
            let Some(name) = variable.name else {
                return typed("temporary", variable.ty);
            };
            let name = if variable.storage == Storage::Automatic {
                name.to_string()
            } else {
                model.variable_name(id)
            };
            let lines =
                scope.map(|scope| [scope, scope.end_point()].map(|edge| unit.sources.line(edge)));
            let more = json!({ "name": name, "position": variable.span.start, "lines": lines, "isIndirect": is_indirect });
            merged(typed("variable", variable.ty), more)
        }
        Subject::This(class) => merged(
            typed("this", class),
            json!({ "typeName": model.type_name(class) + "*" }),
        ),
        Subject::Result { ty, is_indirect } => {
            merged(typed("result", ty), json!({ "isIndirect": is_indirect }))
        }
        Subject::Temporary(ty) => typed("temporary", ty),
        Subject::Exception(ty) => typed("exception", ty),
        Subject::Literal(character) => typed("literal", character),
        // The page shows what a pointer sees in such a block, and not how the library keeps it.
        Subject::Allocation { ty, .. } if is_librarys_own(model, ty) => Value::Null,
        Subject::Allocation {
            ty,
            is_array,
            cookie,
        } => merged(
            typed("allocation", ty),
            json!({ "isArray": is_array, "cookie": cookie }),
        ),
        Subject::TypeInfo(ty) => {
            json!({ "kind": "symbol", "name": format!("type_info for {}", model.type_name(ty)) })
        }
        Subject::Vtables(place) => vtables(unit, types, place),
        Subject::Function(id, variant) => function(unit, listings, types, id, variant),
        Subject::Thunk(thunk) => {
            let adjustment = json!({
                "fixed": thunk.this.fixed, "virtualAt": thunk.this.virtual_offset, "movesResult": !thunk.result.is_none(),
            });
            merged(
                function(unit, listings, types, thunk.function, thunk.variant),
                json!({ "thunk": adjustment }),
            )
        }
        Subject::Initializer(id) => {
            let name = format!("the initialiser of {}", model.variable_name(id));
            json!({ "kind": "function", "name": name, "place": place(listings, model[id].span) })
        }
        Subject::Step(span, step) => merged(
            self::step(model, step),
            json!({ "place": place(listings, span) }),
        ),
    }
}

fn is_librarys_own(model: &Model, ty: Type) -> bool {
    let is_detail = |parent| matches!(parent, Parent::Namespace(id) if model[id].name.is_some_and(|name| name.as_str() == "detail"));
    model
        .class_of(ty)
        .is_some_and(|class| model[class].span.is_library() && is_detail(model[class].parent))
}

fn merged(mut object: Value, more: Value) -> Value {
    if let (Value::Object(object), Value::Object(more)) = (&mut object, more) {
        object.extend(more);
    }
    object
}

/// The part of a line that a span covers, in the units by which a browser counts the text that the page shows.
fn place(listings: &[Listing], span: Span) -> Option<Value> {
    let index = listing_of(listings, span)?;
    let file = listings[index].file;
    let line = file.line_of(span.start);
    let whole = file.line_span(line);
    let column = |offset: u32| {
        let before = Span::new(whole.start, offset.clamp(whole.start, whole.end));
        displayed(file.slice(before)).encode_utf16().count()
    };
    Some(
        json!({ "file": index, "line": line, "from": column(span.start), "to": column(span.end), "goesOn": span.end > whole.end }),
    )
}

fn function_name(model: &Model, id: FunctionId, variant: Variant) -> String {
    let suffix = if variant == Variant::Deleting {
        " [deleting]"
    } else {
        ""
    };
    model.function_signature(id) + suffix
}

fn function(
    unit: Unit,
    listings: &[Listing],
    types: &mut Types,
    id: FunctionId,
    variant: Variant,
) -> Value {
    let (model, function) = (unit.model, &unit.model[id]);
    let role = match function.name {
        FunctionName::Constructor => Some("constructor"),
        FunctionName::Destructor => Some("destructor"),
        _ => None,
    };
    json!({
        "kind": "function",
        "name": function_name(model, id, variant),
        "place": place(listings, function.span),
        "role": role,
        "isImplicit": function.flags.is_implicit,
        "class": function.class().map(|class| types.index(model[class].ty)),
    })
}

fn step(model: &Model, step: Step) -> Value {
    let (moment, name) = match step {
        Step::Statement => ("statement", None),
        Step::Condition => ("condition", None),
        Step::Enter => ("enter", None),
        Step::Return => ("return", None),
        Step::Catch => ("catch", None),
        Step::VirtualCall(callee) => (
            "virtualCall",
            callee.map(|(id, variant)| function_name(model, id, variant)),
        ),
        Step::StoreVptr => ("storeVptr", None),
        Step::DynamicCast(target) => ("dynamicCast", target.map(|class| model.class_name(class))),
        Step::TypeId => ("typeId", None),
    };
    json!({ "kind": "step", "moment": moment, "name": name })
}

fn vtables(unit: Unit, types: &mut Types, place: ConstructionVtable) -> Value {
    let group = unit.abi.construction_vtable_group(unit.model, place);
    let is_for_construction = place.base != place.complete;
    let dynamic_type = types.index(unit.model[place.base].ty);
    let tables = group.vtables.iter().map(|vtable| {
        let diagram = describe_vtable(unit.model, &group, vtable);
        let slots = diagram.slots.iter().map(|slot| json!({ "name": slot.full_function(), "status": slot.status.name() }));
        json!({
            "title": format!("{}{}", if is_for_construction { "construction " } else { "" }, diagram.title),
            "addressPoint": vtable.address_point as u64 * POINTER_SIZE,
            // A base under construction has the layout of the complete object, which its own type does not describe.
            "dynamicType": (!is_for_construction).then_some(dynamic_type),
            "dynamicTypeName": diagram.dynamic_type,
            "offset": vtable.offset,
            "header": diagram.header.iter().map(|entry| entry.text.as_str()).collect::<Value>(),
            "slots": slots.collect::<Value>(),
        })
    });
    json!({ "kind": "vtables", "tables": tables.collect::<Value>() })
}

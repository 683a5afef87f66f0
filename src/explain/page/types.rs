//! The table of types by which the page's script reads the bytes of a run. `script/run.d.ts` describes it.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::explain::Unit;
use crate::explain::diagram::{Diagram, Row, RowKind};
use crate::lower::contents::{Contents, Count, Part, contents_of};
use crate::model::{ClassId, ClassKey, IntegerKind, Type, TypeKind};

pub struct Types<'u, 'a> {
    unit: Unit<'u, 'a>,
    /// In the order of their indices. Qualifiers make no difference to how bytes are read.
    listed: Vec<Type>,
    indices: FxHashMap<Type, usize>,
}

impl<'u, 'a> Types<'u, 'a> {
    pub fn new(unit: Unit<'u, 'a>) -> Self {
        Self {
            unit,
            listed: Vec::new(),
            indices: FxHashMap::default(),
        }
    }

    pub fn index(&mut self, ty: Type) -> usize {
        *self.indices.entry(ty.unqualified()).or_insert_with(|| {
            self.listed.push(ty.unqualified());
            self.listed.len() - 1
        })
    }

    /// Describes the types that were asked for, and all that they lead to.
    pub fn finish(mut self) -> Vec<Value> {
        let mut table = Vec::new();
        while let Some(&ty) = self.listed.get(table.len()) {
            let Unit { model, abi, .. } = self.unit;
            let is_incomplete = model
                .class_of(model.innermost_element(ty))
                .is_some_and(|class| !model[class].is_complete);
            let mut entry = if is_incomplete {
                json!({ "kind": "opaque" })
            } else {
                self.describe(ty)
            };
            entry["name"] = model.type_name(ty).into();
            entry["size"] = if is_incomplete {
                0
            } else {
                abi.size_of(model, ty)
            }
            .into();
            table.push(entry);
        }
        table
    }

    fn describe(&mut self, ty: Type) -> Value {
        let model = self.unit.model;
        match model.kind(ty) {
            TypeKind::Integer(IntegerKind::Bool) => json!({ "kind": "bool" }),
            TypeKind::Integer(
                kind @ (IntegerKind::Char
                | IntegerKind::WChar
                | IntegerKind::Char16
                | IntegerKind::Char32),
            ) => {
                json!({ "kind": "character", "isSigned": kind.is_signed() })
            }
            TypeKind::Integer(kind) => json!({ "kind": "integer", "isSigned": kind.is_signed() }),
            TypeKind::Enum(id) => {
                let names = model[id]
                    .enumerators
                    .iter()
                    .map(|(name, value)| json!([value.to_string(), name.as_str()]));
                json!({ "kind": "enum", "isSigned": model[id].underlying.is_signed(), "names": names.collect::<Value>() })
            }
            TypeKind::Float(_) if ty.unqualified() != Type::QUAD => json!({ "kind": "float" }),
            TypeKind::Nullptr => json!({ "kind": "pointer", "target": self.index(Type::VOID) }),
            TypeKind::Pointer(target) => json!({ "kind": "pointer", "target": self.index(target) }),
            TypeKind::LValueReference(target) | TypeKind::RValueReference(target) => {
                json!({ "kind": "reference", "target": self.index(target) })
            }
            TypeKind::MemberPointer { .. } => json!({ "kind": "memberPointer" }),
            TypeKind::Array(element, _)
            | TypeKind::VariableArray(element, _)
            | TypeKind::Vector(element, _)
            | TypeKind::Complex(element) => {
                json!({ "kind": "array", "element": self.index(element) })
            }
            TypeKind::Class(class) => self.class(class),
            _ => json!({ "kind": "opaque" }),
        }
    }

    fn class(&mut self, class: ClassId) -> Value {
        let Unit { model, abi, .. } = self.unit;
        if let Some(contents) = contents_of(model, abi, class) {
            return self.contents(contents);
        }
        match Diagram::new(self.unit, class) {
            Ok(diagram) if self.shows_members(class) => {
                // The first and the last row are the frame of the object itself.
                let parts = self.parts(&mut diagram.rows[1..].iter());
                json!({ "kind": "class", "parts": parts, "isUnion": model[class].key == ClassKey::Union })
            }
            _ => json!({ "kind": "opaque" }),
        }
    }

    /// The insides of a stream or of a random engine would only be in the way.
    fn shows_members(&self, class: ClassId) -> bool {
        let model = self.unit.model;
        let is_named = |class: ClassId, names: &[&str]| {
            model[class]
                .name
                .is_some_and(|name| names.contains(&name.as_str()))
        };
        let mut first_bases = std::iter::successors(Some(class), |&class| {
            Some(model[class].bases.first()?.class)
        });
        !model[class].span.is_library()
            || model[class].is_pod_for_layout && !is_named(class, &["_IO_FILE"])
            || is_named(class, &["pair", "complex", "duration", "time_point"])
            || first_bases.any(|base| is_named(base, &["exception"]))
    }

    /// Takes rows up to the end of the current frame.
    fn parts(&mut self, rows: &mut std::slice::Iter<Row>) -> Vec<Value> {
        let model = self.unit.model;
        let mut parts = Vec::new();
        while let Some(row) = rows.next().filter(|row| row.kind != RowKind::Close) {
            let mut part = match row.kind {
                RowKind::Vptr => json!({ "kind": "vptr" }),
                RowKind::Open(class) => {
                    let (ty, inner) = (self.index(model[class].ty), self.parts(rows));
                    if self.shows_members(class) {
                        json!({ "kind": "base", "name": row.label, "type": ty, "parts": inner })
                    } else {
                        json!({ "kind": "field", "name": "(base)", "type": ty })
                    }
                }
                RowKind::Field { id, first_bit }
                    if model[id].name.is_some() || model[id].bit_width.is_none() =>
                {
                    let name = model[id].name.map_or("(captured)", |name| name.as_str());
                    let bits = model[id].bit_width.map(|width| [first_bit, width.into()]);
                    json!({ "kind": "field", "name": name, "type": self.index(model[id].ty), "bits": bits })
                }
                _ => continue,
            };
            part["offset"] = row.offset.into();
            parts.push(part);
        }
        parts
    }

    fn part(&mut self, Part { offset, ty }: Part) -> Value {
        json!({ "offset": offset, "type": self.index(ty) })
    }

    fn all_parts(&mut self, parts: Vec<Part>) -> Value {
        parts.into_iter().map(|part| self.part(part)).collect()
    }

    fn contents(&mut self, contents: Contents) -> Value {
        match contents {
            Contents::Text {
                data,
                length,
                character,
            } => {
                json!({ "kind": "text", "data": data, "length": length, "element": self.index(character) })
            }
            Contents::Elements {
                first,
                count,
                capacity_end,
                element,
            } => {
                let (end, length) = match count {
                    Count::UpTo(end) => (Some(end), None),
                    Count::Stored(length) => (None, Some(length)),
                };
                json!({
                    "kind": "elements", "first": first, "end": end, "length": length,
                    "capacityEnd": capacity_end, "element": self.index(element),
                })
            }
            Contents::Bits { words, length } => {
                json!({ "kind": "bits", "words": words, "length": length })
            }
            Contents::Blocks {
                table,
                start,
                finish,
                element,
                block_length,
            } => {
                json!({
                    "kind": "blocks", "table": table, "start": start, "finish": finish,
                    "element": self.index(element), "blockLength": block_length,
                })
            }
            Contents::Nodes {
                head,
                length,
                element,
                mapped,
            } => json!({
                "kind": "nodes", "head": head, "length": length,
                "value": self.part(element), "mapped": mapped.map(|part| self.part(part)),
            }),
            Contents::Member(part) => json!({ "kind": "member", "value": self.part(part) }),
            Contents::Tuple(parts) => json!({ "kind": "tuple", "values": self.all_parts(parts) }),
            Contents::Optional { is_engaged, value } => {
                json!({ "kind": "optional", "isEngaged": is_engaged, "value": self.part(value) })
            }
            Contents::Variant {
                index,
                alternatives,
            } => {
                json!({ "kind": "variant", "index": self.part(index), "values": self.all_parts(alternatives) })
            }
            Contents::Pointer {
                address,
                target,
                distance,
                owners,
            } => json!({
                "kind": "smartPointer", "address": address, "target": self.index(target), "distance": distance,
                "owners": owners.map(|owners| json!({ "block": owners.block, "count": owners.count })),
            }),
        }
    }
}

//! Shows what the compiler adds to declarations: a class's hidden members, a function's hidden parameters, and thunks.

use super::pointers::{moved, vtable_entry};
use super::{Notation, Note};

use crate::abi::{Mangled, Thunk, Variant};
use crate::explain::Unit;
use crate::explain::vtable::add;
use crate::model::{ClassId, FunctionId, FunctionName};

impl Notation<'_, '_> {
    /// The hidden members of a class.
    pub fn class(&self, class: ClassId) -> Vec<Note> {
        let Unit { model, abi, .. } = self.unit;
        let (layout, group) = (abi.layout(model, class), abi.vtable_group(model, class));
        let size = format!("sizeof({}) == {}", self.name(class), layout.size);
        let mut notes = vec![Note::inner("", size).about(class)];
        if layout.is_dynamic {
            let offsets: Vec<_> = group
                .vtables
                .iter()
                .map(|vtable| vtable.offset.to_string())
                .collect();
            let vptrs = if offsets.len() == 1 {
                "a vptr at offset"
            } else {
                "vptrs at offsets"
            };
            let symbol = abi.mangle(model, Mangled::Vtable(class));
            notes[0].comment += &format!(
                ", with {vptrs} {} into the vtable {symbol}",
                offsets.join(", ")
            );
            if layout.primary_base.is_none() {
                notes.push(Note::inner("Function* vptr;", "a hidden first member").about(class));
            }
        }
        notes
    }

    /// A function as the linker and the processor see it.
    pub fn heading(&self, id: FunctionId, variant: Variant) -> Vec<Note> {
        let Unit { model, abi, .. } = self.unit;
        let function = &model[id];
        let symbol = abi.mangle(model, Mangled::Function(id, variant));
        if symbol == model.function_name(id) {
            return Vec::new();
        }
        let has_virtual_bases = function
            .class()
            .is_some_and(|class| abi.has_virtual_bases(model, class));
        let purpose = match (function.name, variant) {
            (_, Variant::Deleting) => "the deleting destructor, which `delete` calls".into(),
            (_, Variant::Base) => format!(
                "{} for a base: it skips virtual bases",
                model.function_name(id)
            ),
            (FunctionName::Constructor | FunctionName::Destructor, _) if has_virtual_bases => {
                format!("{} for a complete object", model.function_name(id))
            }
            _ => model.function_name(id),
        };
        let origin = if function.flags.is_implicit && variant == Variant::Complete {
            "the implicit "
        } else {
            ""
        };
        vec![Note::new(
            self.prototype(&symbol, id, variant, "this"),
            format!("{origin}{purpose}"),
        )]
    }

    fn prototype(&self, symbol: &str, id: FunctionId, variant: Variant, this: &str) -> String {
        let (model, function) = (self.unit.model, &self.unit.model[id]);
        let mut parameters = Vec::new();
        if let Some(class) = function.class().filter(|_| function.flags.has_this) {
            let this_type = model.type_name(model[class].ty.with(function.signature.qualifiers));
            parameters.push(if this == "this" {
                format!("{this_type}* this")
            } else {
                this.into()
            });
            parameters.extend((variant == Variant::Base).then(|| "Function** vtt".into()));
        }
        for (index, &ty) in function.signature.parameters.iter().enumerate() {
            let name = function
                .body
                .and_then(|body| model[*body.parameters.get(index)?].name);
            parameters.push(model.declaration_of(ty, name.map_or("", |name| name.as_str())));
        }
        parameters.extend(function.signature.is_variadic.then(|| "...".into()));
        model.declaration_of(
            function.signature.result,
            &format!("{symbol}({})", parameters.join(", ")),
        )
    }

    pub fn thunk(&self, thunk: Thunk) -> Vec<Note> {
        let Unit { model, abi, .. } = self.unit;
        let symbol = abi.mangle(model, Mangled::Thunk(thunk));
        let target = match (model[thunk.function].name, thunk.variant) {
            (FunctionName::Destructor, Variant::Deleting) => "the deleting destructor".into(),
            _ => model.function_name(thunk.function),
        };
        let mut notes = vec![Note::new(
            self.prototype(&symbol, thunk.function, thunk.variant, "char* this"),
            format!("thunk to {target}"),
        )];
        if thunk.this.fixed != 0 {
            let goal = if thunk.this.virtual_offset.is_some() {
                "the virtual base".into()
            } else {
                self.owner_name(thunk.function)
            };
            notes.push(Note::inner(
                add("this", thunk.this.fixed) + ";",
                format!("from the caller's subobject to {goal}"),
            ));
        }
        if let Some(at) = thunk.this.virtual_offset {
            let comment = format!(
                "the vcall offset leads to {}",
                self.owner_name(thunk.function)
            );
            notes.push(Note::inner(
                format!("this += {};", vtable_entry("this", at)),
                comment,
            ));
        }
        let rest = if model[thunk.function].signature.parameters.is_empty() {
            ""
        } else {
            ", ..."
        };
        let call = format!(
            "{}(this{rest})",
            abi.mangle(model, Mangled::Function(thunk.function, thunk.variant))
        );
        if thunk.result.is_none() {
            notes.push(Note::inner(format!("return {call};"), ""));
        } else {
            notes.push(Note::inner(format!("char* result = {call};"), ""));
            let moved = moved("result", thunk.result.virtual_offset, thunk.result.fixed);
            notes.push(Note::inner(
                format!("return result ? {moved} : 0;"),
                "to the base that the caller expects",
            ));
        }
        notes
    }
}

//! The data of the object model: vtables, VTTs and `type_info` objects, with the contents that `abi` worked out.

use super::data::Image;
use super::{Lowering, Subject, Unit};
use crate::abi::{
    self, ConstructionVtable, Entry, Mangled, Slot, Target, TypeInfo, Variant, VtableGroup,
};
use crate::ir::{AddressPoint, Data, Linkage, Method, SymbolId, SymbolKind};
use crate::model::{ClassId, FunctionId, Model, Type};

impl Lowering<'_> {
    pub(super) fn mark_patchable_vtables(&mut self) {
        self.module.vtables = std::mem::take(&mut self.vtables);
        self.module.mark_patchable_vtables(self.has_other_files);
    }
}

impl Unit<'_, '_> {
    pub(super) fn define_vtable(&mut self, symbol: SymbolId, class: ClassId) {
        let Some(linkage) = self.linkage(self.abi.vtable_linkage(self.model, class)) else {
            return self.explain_import(symbol, class);
        };
        let group = self.abi.vtable_group(self.model, class);
        let data = self.vtable_data(&group);
        self.lowering.module.define_data(symbol, linkage, data);
        self.lowering
            .vtables
            .push((symbol, self.model[class].span.is_library()));
        self.record_symbol(
            symbol,
            Subject::Vtables(ConstructionVtable {
                complete: class,
                base: class,
                offset: 0,
            }),
        );
        self.suggest_overriders(symbol, &group);
    }

    /// Names the function to blame if the linker finds none of a class's tables.
    fn explain_import(&mut self, symbol: SymbolId, class: ClassId) {
        if let Some(key) = self
            .abi
            .key_function(self.model, class)
            .filter(|&key| !self.model[key].span.is_library())
        {
            let name = self.model.function_signature(key);
            let hint =
                format!("'{name}' is declared but has no body; the vtable is emitted with it");
            self.lowering.module.import_hints.insert(symbol, hint);
        }
    }

    pub(super) fn define_construction_vtable(
        &mut self,
        symbol: SymbolId,
        table: ConstructionVtable,
    ) {
        let data = self.vtable_data(&self.abi.construction_vtable_group(self.model, table));
        self.lowering
            .module
            .define_data(symbol, Linkage::Internal, data);
        self.record_symbol(symbol, Subject::Vtables(table));
    }

    /// Under `-fno-rtti` a vtable leads to no `type_info`, unless the library or an instrument may look for it.
    fn omits_type_info(&self, class: ClassId) -> bool {
        fn has_library_part(model: &Model, class: ClassId) -> bool {
            model[class].span.is_library()
                || model[class]
                    .bases
                    .iter()
                    .any(|base| has_library_part(model, base.class))
        }
        let options = self.lowering.options;
        options.omits_rtti
            && !options.checked
            && !options.trace
            && !has_library_part(self.model, class)
    }

    fn vtable_data(&mut self, group: &VtableGroup) -> Data {
        let mut image = Image::new(8 * group.entries.len() as u64, 8);
        for (entry, at) in group.entries.iter().zip((0..).step_by(8)) {
            match entry {
                &(Entry::VirtualCallOffset { offset, .. }
                | Entry::VirtualBaseOffset { offset, .. }
                | Entry::OffsetToTop(offset)) => image.write_integer(at, 8, offset.into()),
                &Entry::TypeInfo(class) if self.omits_type_info(class) => {}
                &Entry::TypeInfo(class) => {
                    image.write_address(at, self.type_info_symbol(self.model[class].ty), 0)
                }
                Entry::Function(slot) => {
                    if let Some(function) = self.slot_symbol(slot) {
                        image.write_address(at, function, 0);
                    }
                }
            }
        }
        image.data
    }

    fn slot_symbol(&mut self, slot: &Slot) -> Option<SymbolId> {
        Some(match slot.target {
            Target::Function => self.function_symbol(slot.overrider, slot.variant),
            Target::Thunk(thunk) => self.symbol(Mangled::Thunk(thunk)),
            Target::Pure => self
                .lowering
                .module
                .declare("__cxa_pure_virtual", SymbolKind::Function),
            Target::Deleted => self
                .lowering
                .module
                .declare("__cxa_deleted_virtual", SymbolKind::Function),
            Target::Unused => return None,
        })
    }

    /// Tells the optimiser what virtual calls are likely to reach. No object ends up with an abstract class's vtable.
    fn suggest_overriders(&mut self, symbol: SymbolId, group: &VtableGroup) {
        let slots = || group.vtables.iter().flat_map(|vtable| group.slots(vtable));
        if slots().any(|slot| matches!(slot.target, Target::Pure)) {
            return;
        }
        for vtable in &group.vtables {
            let point = AddressPoint {
                vtable: symbol,
                offset: vtable.address_point_offset() as i32,
            };
            for (index, slot) in (0..).zip(group.slots(vtable)) {
                if let Some(function) = self.slot_symbol(slot) {
                    let method = self.method(slot.declaration, slot.variant);
                    let overriders = self.lowering.module.overriders_mut(method, index);
                    overriders.add_function(function);
                    overriders.add_address_point(point);
                }
            }
        }
    }

    /// Names the family of a virtual function after the declaration that it ultimately overrides.
    pub(super) fn method(&mut self, function: FunctionId, variant: Variant) -> Method {
        let known = &mut self.lowering.first_declarations;
        let mut first = function;
        while let Some(&overridden) = known.get(&first).or(self.model[first].overrides.first()) {
            first = overridden;
        }
        if first != function {
            known.insert(function, first);
        }
        let is_deleting = variant == Variant::Deleting;
        let method = Method(2 * first.0 + u32::from(is_deleting));
        if self.lowering.has_other_files {
            let entity = Mangled::Function(
                first,
                if is_deleting {
                    variant
                } else {
                    Variant::Complete
                },
            );
            let names = &mut self.lowering.module.method_names;
            names
                .entry(method)
                .or_insert_with(|| self.abi.mangle(self.model, entity));
        }
        method
    }

    pub(super) fn define_vtt(&mut self, symbol: SymbolId, class: ClassId) {
        let Some(linkage) = self.linkage(self.abi.vtable_linkage(self.model, class)) else {
            return;
        };
        let entries = self.abi.vtt(self.model, class);
        let mut image = Image::new(8 * entries.len() as u64, 8);
        for (entry, at) in entries.iter().zip((0..).step_by(8)) {
            let group = self.symbol(
                entry
                    .group
                    .map_or(Mangled::Vtable(class), Mangled::ConstructionVtable),
            );
            image.write_address(at, group, entry.address_point as i64);
        }
        self.lowering
            .module
            .define_data(symbol, linkage, image.data);
    }

    /// Lays out one of the `type_info` classes of ABI 2.9.5.
    pub(super) fn define_type_info(&mut self, symbol: SymbolId, ty: Type) {
        let model = self.model;
        let Some(linkage) = self.linkage(self.abi.type_info_linkage(model, ty)) else {
            return model
                .class_of(ty)
                .map_or((), |class| self.explain_import(symbol, class));
        };
        if let Some(class) = model.class_of(ty) {
            self.name_class_in_trace(symbol, class);
        }
        let type_info = self.abi.type_info(model, ty);
        let mut image = Image::new(0, 8);
        image.write_address(
            0,
            self.lowering
                .module
                .declare(type_info.vtable_symbol(), SymbolKind::Data),
            16,
        );
        image.write_address(8, self.symbol(Mangled::TypeInfoName(ty)), 0);
        image.data.size = match type_info {
            TypeInfo::Fundamental
            | TypeInfo::Array
            | TypeInfo::Function
            | TypeInfo::Enum
            | TypeInfo::Class => 16,
            TypeInfo::SingleBase(base) => {
                image.write_address(16, self.type_info_symbol(model[base].ty), 0);
                24
            }
            TypeInfo::MultipleBases { flags, bases } => {
                image.write_integer(16, 4, flags.into());
                image.write_integer(20, 4, bases.len() as i128);
                for (&(base, offset_flags), at) in bases.iter().zip((24..).step_by(16)) {
                    image.write_address(at, self.type_info_symbol(model[base].ty), 0);
                    image.write_integer(at + 8, 8, offset_flags.into());
                }
                24 + 16 * bases.len() as u64
            }
            TypeInfo::Pointer { flags, pointee } => {
                image.write_integer(16, 4, flags.into());
                image.write_address(24, self.type_info_symbol(pointee), 0);
                32
            }
            TypeInfo::MemberPointer {
                flags,
                pointee,
                class,
            } => {
                image.write_integer(16, 4, flags.into());
                image.write_address(24, self.type_info_symbol(pointee), 0);
                image.write_address(32, self.type_info_symbol(class), 0);
                40
            }
        };
        self.lowering
            .module
            .define_data(symbol, linkage, image.data);
        self.record_symbol(symbol, Subject::TypeInfo(ty));
    }

    pub(super) fn define_type_info_name(&mut self, symbol: SymbolId, ty: Type) {
        let linkage = self.abi.type_info_linkage(self.model, ty);
        // The star keeps the type apart from one of the same name in another translation unit.
        let star = if linkage == abi::Linkage::Internal {
            "*"
        } else {
            ""
        };
        let text = format!(
            "{star}{}\0",
            self.abi.mangle(self.model, Mangled::TypeName(ty))
        );
        if let Some(linkage) = self.linkage(linkage) {
            self.lowering
                .module
                .define_data(symbol, linkage, Data::constant(text.into_bytes(), 1));
        }
    }
}

//! Thunks (ABI 3.2.3): entry points that move `this` from the caller's subobject to the overrider's, and a covariant
//! result from the overrider's type to the caller's.

use super::overrider::Overrider;
use super::slot::SlotShape;
use super::{Abi, Entry, Position, Slot, Target, Variant};
use crate::model::{FunctionId, Model};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Thunk {
    pub function: FunctionId,
    pub variant: Variant,
    /// First the fixed part, then the virtual one.
    pub this: Adjustment,
    /// First the virtual part, then the fixed one. A null pointer stays null.
    pub result: Adjustment,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Adjustment {
    pub fixed: i64,
    /// Adds the vtable entry that lies this many bytes from where the object's vptr points.
    pub virtual_offset: Option<i64>,
}

impl Adjustment {
    pub fn is_none(self) -> bool {
        self == Self::default()
    }
}

impl Abi {
    /// The thunks that come with a function's definition, for the vtables of other translation units to name.
    pub fn thunks_of(&self, model: &Model, function: FunctionId) -> Vec<Thunk> {
        let Some(class) = model[function]
            .class()
            .filter(|_| model[function].flags.is_virtual)
        else {
            return Vec::new();
        };
        let mut thunks = Vec::new();
        for entry in &self.vtable_group(model, class).entries {
            if let Entry::Function(Slot {
                target: Target::Thunk(thunk),
                ..
            }) = entry
            {
                thunks.extend((thunk.function == function).then_some(*thunk));
            }
        }
        // A primary virtual base needs no thunk here, but a derived class may move it.
        let (key, overrider) = (
            self.key(model, function),
            Overrider {
                function,
                position: Position::default(),
            },
        );
        for base in &self.layout(model, class).virtual_bases {
            for slot in self
                .slot_table(model, base.class)
                .slots
                .iter()
                .filter(|slot| slot.key == key)
            {
                let position = Position::of_virtual_base(slot.virtual_base.unwrap_or(base.class));
                thunks.push(self.thunk(model, slot, position, overrider));
            }
        }
        let mut seen = rustc_hash::FxHashSet::default();
        thunks.retain(|&thunk| seen.insert(thunk));
        thunks
    }

    /// Leads from a slot of the subobject at `position` to its overrider.
    pub(super) fn thunk(
        &self,
        model: &Model,
        slot: &SlotShape,
        position: Position,
        overrider: Overrider,
    ) -> Thunk {
        let this = match position.virtual_base {
            // How far the overrider is from a virtual base depends on the most derived class, so the vtable says.
            Some(base) if overrider.position.virtual_base != Some(base) => Adjustment {
                fixed: -(position.offset as i64),
                virtual_offset: Some(self.vcall_offset_offset(model, base, slot.key)),
            },
            _ => Adjustment {
                fixed: overrider.position.offset as i64 - position.offset as i64,
                virtual_offset: None,
            },
        };
        let result = self.result_adjustment(model, overrider.function, slot.introducer);
        Thunk {
            function: overrider.function,
            variant: slot.variant,
            this,
            result,
        }
    }

    /// Converts what `overrider` returns to what `overridden` promises.
    pub(super) fn result_adjustment(
        &self,
        model: &Model,
        overrider: FunctionId,
        overridden: FunctionId,
    ) -> Adjustment {
        let returned_class = |function: FunctionId| {
            let result = model[function].signature.result;
            model.class_of(
                model
                    .pointee_of(result)
                    .unwrap_or(model.without_reference(result)),
            )
        };
        let covariant = || {
            let derived = returned_class(overrider)?;
            let position = self.base_position(model, derived, returned_class(overridden)?)?;
            let virtual_offset = position
                .virtual_base
                .map(|base| self.vbase_offset_offset(model, derived, base));
            Some(Adjustment {
                fixed: position.offset as i64,
                virtual_offset,
            })
        };
        covariant().unwrap_or_default()
    }
}

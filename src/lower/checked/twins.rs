//! A recording moves every variable to tracked memory, where each read of it would need a check. So a scalar whose
//! address is never taken keeps a *twin* on the stack: it is written to both, and read from the twin alone.

use rustc_hash::FxHashMap;

use super::locals::SlotUse;
use super::{Marker, Piece};
use crate::ir::{self, Operation, Slot, Value};
use crate::lower::Subject;
use crate::lower::emitter::Emitter;

impl Emitter<'_, '_> {
    pub(super) fn add_twins(&mut self) {
        let (uses, mut twins) = (self.slot_uses(), FxHashMap::default());
        for (slot, description, lifetime) in self.checks.locals.clone() {
            let is_scalar = matches!(description.subject,
                Subject::Variable { id, .. } if self.model.is_scalar(self.model[id].ty));
            if is_scalar && uses[slot.index()] == SlotUse::AsScalar && !twins.contains_key(&slot) {
                let size = self.builder.function[slot].size;
                let twin = self.builder.function.add_slot(size, size);
                twins.insert(slot, self.slot_address(twin));
                self.checks.locals.push((twin, description, lifetime));
                self.checks.twins.insert(twin);
            }
        }
        if !twins.is_empty() {
            self.rewrite(|this, piece| {
                if let Piece::Instruction(value) = piece {
                    this.repeat_for_twin(value, &twins);
                    this.builder.append(value);
                }
            });
        }
    }

    fn repeat_for_twin(
        &mut self,
        instruction: Value,
        twins: &FxHashMap<Slot, Value>,
    ) -> Option<()> {
        let mut operation = self.builder.function[instruction].operation;
        let (Operation::Load { address, .. }
        | Operation::Store { address, .. }
        | Operation::Object(_, address, _)) = &mut operation
        else {
            return None;
        };
        let twin = *twins.get(&self.slot_at(*address)?)?;
        *address = twin;
        match operation {
            Operation::Load { .. } => self.builder.function[instruction].operation = operation,
            Operation::Store { .. } => {
                let store = self.builder.push(operation, ir::Type::Void);
                self.note_scalar(store);
            }
            _ if let Some(&unset @ Marker::Unset(_)) = self.checks.markers.get(&instruction) => {
                self.add_marker(unset, twin)
            }
            _ => {}
        }
        Some(())
    }
}

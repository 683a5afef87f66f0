//! Keeps the pointers of live locals on the stack, where the search for leaks looks after a call of `exit`.
//!
//! The optimiser would drop a variable after its last use, and the block that it owns would then seem lost.

use super::Piece;
use crate::ir::{self, Access, Block, Value};
use crate::lower::Subject;
use crate::lower::emitter::Emitter;
use crate::model::{Model, Type};

/// A larger local counts as a root unseen, which bounds the search through its members.
const LARGEST_SEARCHED: u64 = 4096;

fn may_hold_pointer(model: &Model, ty: Type) -> bool {
    let ty = model.innermost_element(ty);
    let Some(class) = model.class_of(ty) else {
        return model.pointee_of(ty).is_some() || model.is_reference(ty);
    };
    let bases = model[class].bases.iter().map(|base| model[base.class].ty);
    let fields = model[class].fields.iter().map(|&field| model[field].ty);
    bases
        .chain(fields)
        .any(|part| may_hold_pointer(model, part))
}

impl Emitter<'_, '_> {
    /// Notes the slot of a local as a root if it can lead to a block.
    pub(super) fn note_root(&mut self, slot: ir::Slot, subject: Subject) {
        let ty = match subject {
            Subject::Variable { id, .. } => self.model[id].ty,
            Subject::Temporary(ty) => ty,
            _ => return,
        };
        if self.builder.function[slot].size > LARGEST_SEARCHED || may_hold_pointer(self.model, ty) {
            self.checks.roots.push(slot);
        }
    }

    /// A reference has no slot of its own, so it gets one.
    pub(super) fn note_reference_as_root(&mut self, referent: Value) {
        let holder = self.builder.stack_slot(8, 8);
        self.builder.store(holder, 0, referent, Access::ANY);
        self.checks.roots.extend(self.slot_at(holder));
    }

    /// Lets the address of each root escape, so that its memory is up to date at every call.
    pub(super) fn keep_roots_in_memory(&mut self) {
        let roots = std::mem::take(&mut self.checks.roots);
        if roots.is_empty() {
            return;
        }
        let volatile = Access {
            is_volatile: true,
            ..Access::ANY
        };
        self.rewrite(|this, piece| match piece {
            Piece::Start(Block::ENTRY) => {
                let sink = this.builder.stack_slot(8, 8);
                for &root in &roots {
                    let address = this.slot_address(root);
                    this.builder.store(sink, 0, address, volatile);
                }
            }
            Piece::Instruction(value) => this.builder.append(value),
            Piece::Start(_) | Piece::End(_) => {}
        });
    }
}

//! Follows unset members through the copies of a struct that live in registers or on the stack.
//!
//! No shadow covers those. But a member that has no value holds the filler, and a copy takes that along. So once the
//! program has copied something unset, a number there that is nothing but filler counts as unset.

use crate::ir::Access;
use rustc_hash::FxHashSet;

use super::objects::FILLER;
use crate::ir::{self, Comparison, Conversion, Operation, Slot, SymbolKind, Value};
use crate::lower::emitter::Emitter;

/// A smaller number is too often the filler by chance.
const SMALLEST_FOLLOWED: u32 = 4;

impl Emitter<'_, '_> {
    /// The slots of the user's function that a struct, or a piece of one, is copied into.
    pub(super) fn slots_with_copies(&self) -> FxHashSet<Slot> {
        let function = &self.builder.function;
        let instructions = function.blocks.iter().flat_map(|block| &block.instructions);
        let targets = instructions.filter_map(|value| match function[*value].operation {
            Operation::Store { address, .. } if !self.checks.scalars.contains(value) => {
                Some(address)
            }
            Operation::Copy { destination, .. } => Some(destination),
            // A large result is built in the caller's slot.
            Operation::Call(call) => function[call].arguments.first().copied(),
            _ => None,
        });
        let slots = targets.filter_map(|address| match function[address].operation {
            Operation::SlotAddress(slot, _) => Some(slot),
            _ => None,
        });
        slots.filter(|_| self.follows_pieces()).collect()
    }

    fn follows_pieces(&self) -> bool {
        self.checks_values() && self.frame.is_some()
    }

    fn origin_of_latest_copy(&mut self) -> Value {
        let symbol = self
            .unit
            .lowering
            .module
            .declare("__minicpp_origin_of_latest_copy", SymbolKind::Data);
        let address = self.builder.symbol_address(symbol);
        // Any check of a read or a copy may have set it.
        let access = Access {
            is_volatile: true,
            ..Access::BOOKKEEPING
        };
        self.builder.load(ir::Type::POINTER, address, 0, access)
    }

    /// The origin of a scalar that was just loaded from one of [`Self::slots_with_copies`].
    pub(super) fn origin_of_member(&mut self, member: Value) -> Option<Value> {
        let bits = match self.builder.type_of(member) {
            ir::Type::I32 | ir::Type::I64 => member,
            ir::Type::F32 => self
                .builder
                .convert(Conversion::Bitcast, member, ir::Type::I32),
            ir::Type::F64 => self
                .builder
                .convert(Conversion::Bitcast, member, ir::Type::I64),
            _ => return None,
        };
        // The halves of the filler are equal, so one tells as much as both.
        let half = self.builder.resize(bits, false, ir::Type::I32);
        let is_filler =
            self.builder
                .compare_immediate(Comparison::Equal, half, (FILLER as i32).into());
        let (origin, is_set) = (self.origin_of_latest_copy(), self.long(0));
        Some(self.builder.select(is_filler, origin, is_set))
    }

    /// Follows the store of a piece of a struct to memory that has a shadow.
    pub(super) fn mark_fillers(&mut self, address: Value, piece: ir::Type) {
        if self.follows_pieces() && piece.size() >= SMALLEST_FOLLOWED {
            let size = self.long(piece.size().into());
            let arguments = [address, size, self.origin_of_latest_copy()];
            self.runtime("__minicpp_mark_piece", &arguments, ir::Type::Void);
        }
    }
}

//! Translates stack slots, loads, stores, copies and fills.

use crate::ir::Operation;
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData, types};
use smallvec::SmallVec;

use super::translate::{Translator, clif_type};
use crate::ir::{Access, STACK_ALIGN, Slot, Type, Value};

/// Longer copies and fills call the C library.
const INLINE_SIZE_LIMIT: i64 = 128;

const PLAIN: MemFlagsData = MemFlagsData::new().with_notrap();

impl Translator<'_> {
    pub fn reserve_stack(&mut self, size: u64, align: u64) -> clif::StackSlot {
        // A size that does not fit is far past Cranelift's limit, which it reports.
        let size = size.clamp(1, i32::MAX as u64) as u32;
        let data = clif::StackSlotData::new(
            clif::StackSlotKind::ExplicitSlot,
            size,
            align.max(1).ilog2() as u8,
        );
        self.cursor.func.create_sized_stack_slot(data)
    }

    /// All of the IR's slots lie in one of Cranelift's, where `opt` has placed them.
    pub fn slot_address(&mut self, slot: Slot, offset: i32) -> clif::Value {
        let (slot, frame_size) = (self.function[slot], self.function.frame_size);
        let frame = match self.output.frame {
            Some(frame) => frame,
            None => {
                let align = self.function.slots.iter().map(|slot| slot.align).max();
                self.reserve_stack(frame_size, align.unwrap_or(1).min(STACK_ALIGN))
            }
        };
        self.output.frame = Some(frame);
        let (align, start) = (slot.align as i64, slot.offset as i64);
        // Cranelift aligns nothing on the stack to more than the stack pointer.
        let is_rounded = slot.align > STACK_ALIGN;
        let wanted = start + if is_rounded { align - 1 } else { offset.into() };
        let inside = wanted.clamp(0, frame_size.clamp(1, i32::MAX as u64) as i64 - 1);
        let address = self
            .cursor
            .ins()
            .stack_addr(types::I64, frame, inside as i32);
        let address = self.displace(address, (wanted - inside) as i32);
        if !is_rounded {
            return address;
        }
        let rounded = self.cursor.ins().band_imm_s(address, -align);
        self.displace(rounded, offset)
    }

    pub fn load(&mut self, ty: Type, address: Value, offset: i32, access: Access) -> clif::Value {
        let is_local =
            offset == 0 && matches!(self.function[address].operation, Operation::SlotAddress(..));
        let address = self.value(address);
        if is_local && self.function.is_cold && matches!(ty, Type::I32 | Type::I64) {
            // This is a plain `mov` too. Cranelift would merge another load into its user and reach the slot through a
            // second register, and the processor then takes far longer to forward what was just stored there.
            return self
                .cursor
                .ins()
                .atomic_load(clif_type(ty), flags(access), address);
        }
        self.cursor
            .ins()
            .load(clif_type(ty), flags(access), address, offset)
    }

    pub fn store(&mut self, address: Value, offset: i32, value: Value, access: Access) {
        let (address, value) = (self.value(address), self.value_as_made(value));
        self.cursor
            .ins()
            .store(flags(access), value, address, offset);
    }

    pub fn copy(&mut self, destination: Value, source: Value, size: Value) {
        let (destination, source) = (self.value(destination), self.value(source));
        let Some(size) = self.inline_size(size) else {
            let size = self.value(size);
            self.call_library("memcpy", &[destination, source, size], None);
            return;
        };
        for (ty, offset) in pieces(size) {
            let piece = self.cursor.ins().load(ty, PLAIN, source, offset);
            self.cursor.ins().store(PLAIN, piece, destination, offset);
        }
    }

    pub fn fill(&mut self, destination: Value, byte: Value, size: Value) {
        let destination = self.value(destination);
        let (Some(size), Some(0)) = (self.inline_size(size), self.function.as_integer(byte)) else {
            let (byte, size) = (self.value(byte), self.value(size));
            self.call_library("memset", &[destination, byte, size], None);
            return;
        };
        let mut wide_zero = None;
        for (ty, offset) in pieces(size) {
            let zero = match ty.is_vector() {
                true => *wide_zero.get_or_insert_with(|| self.zero_vector(ty)),
                false => self.cursor.ins().iconst(ty, 0),
            };
            self.cursor.ins().store(PLAIN, zero, destination, offset);
        }
    }

    pub fn zero_vector(&mut self, ty: clif::Type) -> clif::Value {
        let constants = &mut self.cursor.func.dfg.constants;
        let zeros = constants.insert([0; 16].as_slice().into());
        self.cursor.ins().vconst(ty, zeros)
    }

    fn inline_size(&self, size: Value) -> Option<i32> {
        self.function
            .as_integer(size)
            .filter(|size| (0..=INLINE_SIZE_LIMIT).contains(size))
            .map(|size| size as i32)
    }
}

/// A load that may trap is performed even if its value is unused, as a volatile one must be.
fn flags(access: Access) -> MemFlagsData {
    if access.is_volatile {
        MemFlagsData::new()
    } else {
        PLAIN
    }
}

/// Covers `size` bytes with the widest types, each at its offset.
fn pieces(size: i32) -> SmallVec<[(clif::Type, i32); 8]> {
    let (mut pieces, mut offset) = (SmallVec::new(), 0);
    for ty in [types::I8X16, types::I64, types::I32, types::I16, types::I8] {
        while size - offset >= ty.bytes() as i32 {
            pieces.push((ty, offset));
            offset += ty.bytes() as i32;
        }
    }
    pieces
}

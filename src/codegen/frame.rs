//! Saves the cost of a stack frame where none is needed: a call that a function ends with becomes a jump, and a
//! function that calls nothing else and keeps everything in registers sets up no frame at all.
//!
//! Together they make a thunk what the ABI draws it as: an addition and a jump.

use cranelift_codegen::ir::{self as clif, InstBuilder, Opcode};
use cranelift_codegen::isa::CallConv;
use cranelift_codegen::{CompiledCode, Context};

use super::call::{Destination, passes_in_registers};
use super::translate::Translator;
use crate::ir::{Block, OnThrow, Returns, Signature, Type, Value};

/// `push %rbp; mov %rsp, %rbp`
const PROLOGUE: [u8; 4] = [0x55, 0x48, 0x89, 0xe5];
/// `mov %rbp, %rsp; pop %rbp`
const EPILOGUE: [u8; 4] = [0x48, 0x89, 0xec, 0x5d];
const FOUR_BYTE_NOP: [u8; 4] = [0x0f, 0x1f, 0x40, 0x00];
const RETURN: u8 = 0xc3;

impl Translator<'_> {
    /// The call whose result is all that `block` has left to return.
    pub fn tail_call_of(&self, block: Block) -> Option<Value> {
        let function = self.function;
        let last = *function[block]
            .instructions
            .last()
            .filter(|_| self.makes_tail_calls)?;
        let call = function.as_call(last)?;
        let result = function.results_after(block)?.first().copied();
        let returns_its_result = call.signature.returns == function.signature.returns
            && result.is_none_or(|r| r == last);
        let fits =
            self.suits_tail_calls(call.signature) && self.suits_tail_calls(function.signature);
        (returns_its_result && fits && call.on_throw != OnThrow::Terminate).then_some(last)
    }

    /// Cranelift makes tail calls only in a convention of its own, but for such signatures that equals System V.
    fn suits_tail_calls(&self, signature: Signature) -> bool {
        passes_in_registers(self.module, signature)
            && !matches!(
                signature.returns,
                Returns::Two(..) | Returns::One(Type::I128)
            )
    }

    pub fn tail_call(&mut self, value: Value) {
        let call = self.function.as_call(value).expect("it is a call");
        let signature = clif::Signature {
            call_conv: CallConv::Tail,
            ..self.clif_signature(call.signature)
        };
        self.cursor.func.signature.call_conv = CallConv::Tail;
        let signature = self.cursor.func.import_signature(signature);
        let arguments: Vec<_> = call
            .arguments
            .iter()
            .map(|&argument| self.value(argument))
            .collect();
        let destination = self.destination(call.callee, signature);
        self.mark_exit(self.function[value].span);
        match destination {
            Destination::Direct(callee) => self.cursor.ins().return_call(callee, &arguments),
            Destination::Indirect(callee) => self
                .cursor
                .ins()
                .return_call_indirect(signature, callee, &arguments),
        };
    }
}

/// Cranelift gives every function a frame. This takes an empty one out of `bytes`, and tells whether it did.
/// The function must have no parameters on the stack, and source locations on its exits alone.
pub fn remove_empty_frame(context: &Context, code: &CompiledCode, bytes: &mut [u8]) -> bool {
    if code
        .buffer
        .frame_layout()
        .is_none_or(|layout| layout.frame_to_fp_offset != 0)
        || !bytes.starts_with(&PROLOGUE)
    {
        return false;
    }
    let function = &context.func;
    let instructions = function
        .layout
        .blocks()
        .flat_map(|block| function.layout.block_insts(block));
    let mut exits = 0;
    for opcode in instructions.map(|instruction| function.dfg.insts[instruction].opcode()) {
        if opcode == Opcode::TlsValue || (opcode.is_call() && !opcode.is_return()) {
            return false;
        }
        exits += usize::from(opcode.is_return());
    }
    // An exit ends in an epilogue and then a `ret`, a jump through a register, or a direct jump.
    let places = code
        .buffer
        .get_srclocs_sorted()
        .iter()
        .filter(|place| !place.loc.is_default());
    let epilogues = places.filter_map(|place| {
        let mut starts = [1, 3, 5]
            .into_iter()
            .filter_map(|length| (place.end as usize).checked_sub(length + 4));
        starts.find(|&start| start >= place.start as usize && bytes[start..].starts_with(&EPILOGUE))
    });
    let epilogues: Vec<_> = epilogues.collect();
    if epilogues.len() != exits {
        return false;
    }
    bytes[..4].copy_from_slice(&FOUR_BYTE_NOP);
    for start in epilogues {
        match bytes[start + 4] {
            RETURN => bytes[start..start + 4].fill(RETURN),
            _ => bytes[start..start + 4].copy_from_slice(&FOUR_BYTE_NOP),
        }
    }
    true
}

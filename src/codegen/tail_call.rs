//! Turns a call that a function ends with into a jump, so that a thunk adjusts `this` and jumps.

use cranelift_codegen::ir::{self as clif, InstBuilder};
use cranelift_codegen::isa::CallConv;

use super::call::{Destination, passes_in_registers};
use super::translate::Translator;
use crate::ir::{Block, OnThrow, Returns, Signature, Type, Value};

impl Translator<'_> {
    /// The call whose result is all that `block` has left to return.
    pub fn tail_call_of(&self, block: Block) -> Option<Value> {
        let function = self.function;
        let last = *function[block].instructions.last()?;
        let call = function
            .as_call(last)
            .filter(|call| self.makes_tail_calls || call.is_tail_call)?;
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
        self.set_place(self.function[value].span, false);
        match destination {
            Destination::Direct(callee) => self.cursor.ins().return_call(callee, &arguments),
            Destination::Indirect(callee) => self
                .cursor
                .ins()
                .return_call_indirect(signature, callee, &arguments),
        };
    }
}

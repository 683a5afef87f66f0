//! Translates atomic operations. On x86 every load acquires and every store releases, and a locked instruction is a
//! full fence. So only a store or a fence that is sequentially consistent costs anything for its order.

use cranelift_codegen::ir::{self as clif, AtomicRmwOp, InstBuilder, MemFlagsData};

use super::translate::{Translator, clif_type};
use crate::builtins::AtomicOperator;
use crate::ir::{AtomicOperation, ORDER_SEQUENTIAL, Type, Value};

const FLAGS: MemFlagsData = MemFlagsData::new();

impl Translator<'_> {
    pub fn atomic(&mut self, operation: AtomicOperation, ty: Type) -> Option<clif::Value> {
        Some(match operation {
            AtomicOperation::Load(address) => {
                let address = self.value(address);
                self.cursor.ins().atomic_load(clif_type(ty), FLAGS, address)
            }
            AtomicOperation::Store {
                address,
                value,
                order,
            } => {
                if self.may_be_sequential(order) || self.function[value].ty == Type::I128 {
                    self.read_modify_write(AtomicRmwOp::Xchg, address, value);
                } else {
                    let (address, value) = (self.value(address), self.value(value));
                    self.cursor.ins().store(FLAGS, value, address, 0);
                }
                return None;
            }
            AtomicOperation::Exchange(address, value) => {
                self.read_modify_write(AtomicRmwOp::Xchg, address, value)
            }
            AtomicOperation::Update(operator, address, operand) => {
                let operator = match operator {
                    AtomicOperator::Add => AtomicRmwOp::Add,
                    AtomicOperator::Subtract => AtomicRmwOp::Sub,
                    AtomicOperator::And => AtomicRmwOp::And,
                    AtomicOperator::Or => AtomicRmwOp::Or,
                    AtomicOperator::Xor => AtomicRmwOp::Xor,
                    AtomicOperator::Nand => AtomicRmwOp::Nand,
                };
                self.read_modify_write(operator, address, operand)
            }
            AtomicOperation::CompareExchange {
                address,
                expected,
                desired,
            } => {
                let [address, expected, desired] =
                    [address, expected, desired].map(|operand| self.value(operand));
                self.cursor
                    .ins()
                    .atomic_cas(FLAGS, address, expected, desired)
            }
            AtomicOperation::Fence { order } => {
                if self.may_be_sequential(order) {
                    self.cursor.ins().fence();
                }
                return None;
            }
        })
    }

    fn may_be_sequential(&self, order: Value) -> bool {
        self.function
            .as_integer(order)
            .is_none_or(|order| order >= ORDER_SEQUENTIAL)
    }

    fn read_modify_write(
        &mut self,
        operator: AtomicRmwOp,
        address: Value,
        operand: Value,
    ) -> clif::Value {
        let ty = clif_type(self.function[operand].ty);
        let (address, operand) = (self.value(address), self.value(operand));
        self.cursor
            .ins()
            .atomic_rmw(ty, FLAGS, operator, address, operand)
    }
}

//! Translates a switch into jump tables for its dense runs of cases, and a binary search among those.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use smallvec::SmallVec;

use super::translate::Translator;
use crate::ir::{Edge, Type, Value};

/// Up to this many cases are compared one by one.
const CHAIN_LIMIT: usize = 3;
/// A table may have this many entries for each case.
const TABLE_SPARSENESS: u64 = 8;

type Destination = (clif::Block, SmallVec<[clif::BlockArg; 4]>);

struct Switch {
    value: clif::Value,
    ty: Type,
    default: Destination,
}

impl Translator<'_> {
    pub fn switch(&mut self, value: Value, cases: &[i64], edges: &[Edge]) {
        let mut sorted: Vec<_> = cases
            .iter()
            .zip(edges)
            .map(|(&case, edge)| (case, self.edge(edge)))
            .collect();
        sorted.sort_unstable_by_key(|&(case, _)| case);
        let switch = Switch {
            value: self.value(value),
            ty: self.function[value].ty,
            default: self.edge(&edges[cases.len()]),
        };
        self.search(&switch, &sorted);
    }

    fn search(&mut self, switch: &Switch, cases: &[(i64, Destination)]) {
        if cases.len() <= CHAIN_LIMIT {
            for (case, destination) in cases {
                self.leave_if(IntCC::Equal, switch.value, switch.ty, *case, destination);
            }
            self.cursor.ins().jump(switch.default.0, &switch.default.1);
        } else if cases[cases.len() - 1].0.abs_diff(cases[0].0)
            < cases.len() as u64 * TABLE_SPARSENESS
        {
            self.jump_table(switch, cases);
        } else {
            let (lower, upper) = cases.split_at(cases.len() / 2);
            let upper_search = (self.cursor.func.dfg.make_block(), SmallVec::new());
            self.leave_if(
                IntCC::SignedGreaterThanOrEqual,
                switch.value,
                switch.ty,
                upper[0].0,
                &upper_search,
            );
            self.search(switch, lower);
            self.enter(upper_search.0);
            self.search(switch, upper);
        }
    }

    fn jump_table(&mut self, switch: &Switch, cases: &[(i64, Destination)]) {
        let first = cases[0].0;
        let length = cases[cases.len() - 1].0 - first + 1;
        let mut index = switch.value;
        if first != 0 {
            let first = self.integer(switch.ty, first);
            index = self.cursor.ins().isub(index, first);
        }
        if switch.ty.size() > 4 {
            self.leave_if(
                IntCC::UnsignedGreaterThanOrEqual,
                index,
                switch.ty,
                length,
                &switch.default,
            );
            index = self.cursor.ins().ireduce(types::I32, index);
        } else if switch.ty.size() < 4 {
            index = self.cursor.ins().uextend(types::I32, index);
        }
        let mut destinations = vec![&switch.default; length as usize];
        cases
            .iter()
            .for_each(|(case, destination)| destinations[(case - first) as usize] = destination);
        let dfg = &mut self.cursor.func.dfg;
        let entries: Vec<_> = destinations
            .iter()
            .map(|(block, arguments)| dfg.block_call(*block, arguments))
            .collect();
        let default = dfg.block_call(switch.default.0, &switch.default.1);
        let table = self
            .cursor
            .func
            .create_jump_table(clif::JumpTableData::new(default, &entries));
        self.cursor.ins().br_table(index, table);
    }

    /// Goes to `destination` if the comparison holds, and else on in a new block.
    fn leave_if(
        &mut self,
        condition: IntCC,
        value: clif::Value,
        ty: Type,
        bound: i64,
        destination: &Destination,
    ) {
        let bound = self.integer(ty, bound);
        let holds = self.cursor.ins().icmp(condition, value, bound);
        let next = self.cursor.func.dfg.make_block();
        self.cursor
            .ins()
            .brif(holds, destination.0, &destination.1, next, &[]);
        self.enter(next);
    }
}

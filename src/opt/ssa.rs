//! Builds SSA form for variables that are read and written in many blocks.
//!
//! Within a block, a read gives the last value written. A read that comes before any write gives a placeholder. Then,
//! for each variable, the blocks that it is live into are found by walking backwards from those reads, and get a
//! parameter wherever their predecessors may disagree. So the work is proportional to the live ranges.

use super::replacements::Replacements;
use crate::ir::{Block, ControlFlow, Dominators, Function, Operation, Type, Value};

const NO_VARIABLE: u32 = u32::MAX;

pub struct Variables {
    types: Vec<Type>,
    /// The index in `visits` of each variable's latest.
    latest: Vec<usize>,
    visits: Vec<Visit>,
}

/// What one block does with one variable.
#[derive(Clone, Copy)]
struct Visit {
    variable: u32,
    block: Block,
    /// Stands for the value on entry, if that is read.
    placeholder: Option<Value>,
    written: Option<Value>,
}

/// What is known of a block. It counts only while `variable` is the one in hand.
#[derive(Clone, Copy)]
struct Ends {
    variable: u32,
    is_live_in: bool,
    on_entry: Option<Value>,
    on_exit: Option<Value>,
}

impl Variables {
    pub fn new(types: Vec<Type>) -> Variables {
        Variables {
            latest: vec![usize::MAX; types.len()],
            visits: Vec::with_capacity(types.len() * 2),
            types,
        }
    }

    /// All the reads and writes of one block must be made together, in order.
    pub fn read(&mut self, function: &mut Function, block: Block, variable: u32) -> Value {
        let ty = self.types[variable as usize];
        let visit = self.visit(block, variable);
        let new_placeholder = || function.add_value(Operation::Parameter, ty, function.span);
        visit
            .written
            .unwrap_or_else(|| *visit.placeholder.get_or_insert_with(new_placeholder))
    }

    pub fn write(&mut self, block: Block, variable: u32, value: Value) {
        self.visit(block, variable).written = Some(value);
    }

    fn visit(&mut self, block: Block, variable: u32) -> &mut Visit {
        let latest = &mut self.latest[variable as usize];
        if self
            .visits
            .get(*latest)
            .is_none_or(|visit| visit.block != block)
        {
            *latest = self.visits.len();
            self.visits.push(Visit {
                variable,
                block,
                placeholder: None,
                written: None,
            });
        }
        &mut self.visits[*latest]
    }

    /// Adds the block parameters, and notes what each placeholder stands for.
    pub fn connect(
        mut self,
        function: &mut Function,
        flow: &ControlFlow,
        replacements: &mut Replacements,
    ) {
        if self.visits.iter().all(|visit| visit.placeholder.is_none()) {
            return;
        }
        self.visits.sort_unstable_by_key(|visit| visit.variable);
        let dominators = Dominators::new(flow);
        let unknown = Ends {
            variable: NO_VARIABLE,
            is_live_in: false,
            on_entry: None,
            on_exit: None,
        };
        let mut connector = Connector {
            ends: vec![unknown; function.blocks.len()],
            function,
            flow,
            live_in: Vec::new(),
        };
        for visits in self
            .visits
            .chunk_by(|first, second| first.variable == second.variable)
        {
            let reads = || {
                visits
                    .iter()
                    .filter_map(|visit| Some((visit.block, visit.placeholder?)))
            };
            let mut writes = visits
                .iter()
                .filter_map(|visit| Some((visit.block, visit.written?)));
            // Most variables are written once, ahead of every read.
            if let (Some((home, value)), None) = (writes.next(), writes.next())
                && reads().all(|(block, _)| block != home && dominators.dominates(home, block))
            {
                reads().for_each(|(_, placeholder)| replacements.insert(placeholder, value));
                continue;
            }
            connector.find_live_range(visits);
            connector.add_parameters(self.types[visits[0].variable as usize]);
            for (block, placeholder) in reads() {
                replacements.insert(
                    placeholder,
                    connector.ends[block.index()]
                        .on_entry
                        .expect("it is live there"),
                );
            }
        }
    }
}

struct Connector<'a> {
    function: &'a mut Function,
    flow: &'a ControlFlow,
    ends: Vec<Ends>,
    live_in: Vec<Block>,
}

impl Connector<'_> {
    fn find_live_range(&mut self, visits: &[Visit]) {
        let variable = visits[0].variable;
        self.live_in.clear();
        for visit in visits {
            let is_live_in = visit.placeholder.is_some();
            self.ends[visit.block.index()] = Ends {
                variable,
                is_live_in,
                on_entry: None,
                on_exit: visit.written,
            };
            self.live_in.extend(is_live_in.then_some(visit.block));
        }
        let mut next = 0;
        while let Some(&block) = self.live_in.get(next) {
            next += 1;
            for &(source, _) in self.flow.predecessors(block) {
                let ends = &mut self.ends[source.index()];
                if ends.variable != variable {
                    *ends = Ends {
                        variable,
                        is_live_in: false,
                        on_entry: None,
                        on_exit: None,
                    };
                }
                if ends.on_exit.is_none() && !std::mem::replace(&mut ends.is_live_in, true) {
                    self.live_in.push(source);
                }
            }
        }
        self.live_in
            .sort_unstable_by_key(|&block| self.flow.position(block));
    }

    fn add_parameters(&mut self, ty: Type) {
        // Only the blocks that get a parameter stay in the list.
        self.live_in.retain(|&block| {
            let mut incoming = self
                .flow
                .predecessors(block)
                .iter()
                .map(|(source, _)| self.ends[source.index()].on_exit);
            let agreed = match incoming.next() {
                // The variable is read before it is initialised.
                None => Some(self.function.add_zero(ty)),
                Some(first) => first.filter(|_| {
                    !self.flow.is_back_edge_target(block) && incoming.all(|v| v == first)
                }),
            };
            let value = agreed.unwrap_or_else(|| self.function.add_parameter(block, ty));
            let ends = &mut self.ends[block.index()];
            (ends.on_entry, ends.on_exit) = (Some(value), ends.on_exit.or(Some(value)));
            agreed.is_none()
        });
        for &(source, edge) in self
            .live_in
            .iter()
            .flat_map(|&block| self.flow.predecessors(block))
        {
            let value = self.ends[source.index()]
                .on_exit
                .expect("it is live or written there");
            self.function[source].terminator.edges_mut()[edge as usize]
                .arguments
                .push(value);
        }
    }
}

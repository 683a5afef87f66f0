//! A fast loop of vectors, in which each lane takes one iteration.
//!
//! Branches within the body become selects. Loads and stores are then made in the body's order, and `lanes` computes
//! whatever they need.
//!
//! The rule: every store moves by its own size, and `overlap` has shown that no lane needs another's store. Both arms
//! of a branch are computed, but memory is read only if every path touches it, and written only where the program
//! would have written it. Floats go through the same operations in the same order, so they round alike.

use rustc_hash::FxHashMap;

use super::fast_loop::{FastLoop, Position};
use super::induction::{CountedLoop, MemoryAccess};
use super::lanes::{Lanes, Parts};
use super::reduction::{Gather, Reduction};
use crate::ir::{
    Access, BinaryOperator, Block, Builder, Edge, Function, Operation, Terminator, Type, Value,
    VectorOperation,
};

/// A store that only some lanes make costs a few instructions for each lane, so there must not be many.
const CONDITIONAL_STORE_WIDTH_LIMIT: i64 = 8;

/// A load may take one element of this many, as from an array of colours.
const STRIDE_LIMIT: i64 = 4;

/// What the vector loop does with memory.
struct Step {
    access: MemoryAccess,
    /// For a store that not every iteration makes, whether this one does.
    condition: Option<Value>,
}

pub(super) fn vectorize(builder: &mut Builder, counted: &CountedLoop) -> Option<()> {
    let mut accesses = varying_accesses(counted)?;
    let selects = selects_for_parameters(&mut builder.function, counted)?;
    let resolve = |value: Value| *selects.get(&value).unwrap_or(&value);
    let others = counted
        .variables
        .iter()
        .filter(|variable| counted.step(variable.parameter).is_none());
    let reductions = others
        .map(|&variable| Reduction::find(builder, variable, &resolve))
        .collect::<Option<Vec<_>>>()?;

    let is_moving = |access: &MemoryAccess| counted.step(access.address) != Some(0);
    let narrowest = accesses
        .iter()
        .filter(|access| is_moving(access))
        .map(|access| access.ty.size())
        .min()?;
    let smallest = reductions
        .iter()
        .map(|reduction| builder.type_of(reduction.share).size())
        .fold(narrowest, u32::min);
    // Two vectors of the narrowest type keep the processor busy, but bytes soon widen to more than that.
    let width = (32 / i64::from(smallest)).min(16);

    let mut fast = FastLoop::begin(builder, counted, width);
    let steps = plan_steps(
        &mut fast,
        accesses.iter().copied().filter(is_moving).collect(),
    )?;
    accesses.retain(|access| !is_moving(access));
    accesses.extend(steps.iter().map(|step| step.access));
    fast.require_independent_lanes(&accesses)?;
    fast.enter_body();

    let is_descending = counted.step(steps[0].access.address) < Some(0);
    let mut lanes = Lanes::new(&mut fast, &selects, narrowest, is_descending);
    for step in &steps {
        lanes.perform(step)?;
    }
    let totals = reductions
        .iter()
        .map(|reduction| lanes.accumulate(reduction))
        .collect::<Option<Vec<_>>>()?;
    if lanes.cost >= width as usize * counted.size * 2 / 3 {
        return None;
    }
    fast.repeat(&totals);
    let results: Vec<_> = reductions
        .iter()
        .zip(totals)
        .map(|(reduction, total)| gather_lanes(&mut fast, reduction, total))
        .collect();
    fast.resume(&results);
    Some(())
}

/// The accesses other than invariant loads, if vectors can make them all.
fn varying_accesses(counted: &CountedLoop) -> Option<Vec<MemoryAccess>> {
    let varying = counted
        .accesses
        .iter()
        .filter(|access| !counted.is_invariant_load(access));
    let is_possible = |access: &MemoryAccess| match counted.step(access.address) {
        // It is left to the original loop, if that is sure to make it.
        Some(0) => {
            access.stored.is_some()
                && !counted.paths.has_early_exit
                && counted.paths.all_pass_one_of([access.block])
        }
        Some(_) if access.place.size > 8 => false,
        Some(step) if step.abs() == access.place.size => true,
        // The gaps are read too. That is safe if the iteration after the fast loop reads just beyond the last one.
        Some(step) => {
            access.stored.is_none()
                && !counted.paths.has_early_exit
                && counted.paths.all_pass_one_of([access.block])
                && (2..=STRIDE_LIMIT).any(|stride| step == stride * access.place.size)
        }
        None => false,
    };
    varying
        .map(|access| is_possible(access).then_some(*access))
        .collect()
}

/// For each parameter of a block within the loop, selects that pick its argument. They are in no block.
fn selects_for_parameters(
    function: &mut Function,
    counted: &CountedLoop,
) -> Option<FxHashMap<Value, Value>> {
    let has_switch =
        |&block: &Block| matches!(function[block].terminator, Terminator::Switch { .. });
    if counted.blocks.iter().any(has_switch) {
        return None;
    }
    let mut selects = FxHashMap::default();
    for &block in &counted.blocks[1..] {
        for (index, parameter) in function[block].parameters.clone().into_iter().enumerate() {
            let argument = |_, edge: &Edge, later| {
                if edge.block == block {
                    Some(edge.arguments[index])
                } else {
                    later
                }
            };
            let select = select_by_path(function, counted, argument)?;
            selects.insert(parameter, *selects.get(&select).unwrap_or(&select));
        }
    }
    Some(selects)
}

/// Builds the value that depends on the path which an iteration takes. `on_edge` gives it for an edge out of a block,
/// given what it is for the edge's target. `None` stands for any value.
fn select_by_path(
    function: &mut Function,
    counted: &CountedLoop,
    on_edge: impl Fn(Block, &Edge, Option<Value>) -> Option<Value>,
) -> Option<Value> {
    let mut values: FxHashMap<Block, Value> = FxHashMap::default();
    for &block in counted.blocks.iter().rev() {
        let follow = |edge: &Edge| on_edge(block, edge, values.get(&edge.block).copied());
        let value = match (
            &function[block].terminator,
            counted.staying_edge(function, block),
        ) {
            (_, Some(edge)) | (Terminator::Jump(edge), _) => follow(edge),
            (
                &Terminator::Branch {
                    condition,
                    ref edges,
                },
                _,
            ) => match edges.each_ref().map(follow) {
                [Some(if_true), Some(if_false)] if if_true != if_false => {
                    let select = Operation::Select {
                        condition,
                        if_true,
                        if_false,
                    };
                    Some(function.add_value(select, function[if_true].ty, function.span))
                }
                [either, other] => either.or(other),
            },
            _ => unreachable!("the loop has only jumps and branches"),
        };
        values.extend(value.map(|value| (block, value)));
    }
    values.get(&counted.header).copied()
}

/// Checks that each load may be made in every lane, and joins the stores that different paths make to one place.
fn plan_steps(fast: &mut FastLoop, accesses: Vec<MemoryAccess>) -> Option<Vec<Step>> {
    let (paths, mut steps) = (&fast.counted.paths, Vec::new());
    let positions: Vec<_> = accesses
        .iter()
        .map(|access| fast.position(access.instruction))
        .collect();
    let is_twin = |index: usize, other: usize| {
        positions[index] == positions[other]
            && accesses[index].place.size == accesses[other].place.size
    };
    let mut waiting: Vec<usize> = Vec::new();
    for (index, &access) in accesses.iter().enumerate() {
        if access.stored.is_none() {
            let twins = (0..accesses.len()).filter(|&other| is_twin(index, other));
            paths
                .all_pass_one_of(twins.map(|other| accesses[other].block))
                .then_some(())?;
            steps.push(Step {
                access,
                condition: None,
            });
            continue;
        }
        // It can wait for a later store to the same place, if no path makes another access between the two.
        waiting.push(index);
        let follows_waiting = |other: &MemoryAccess| {
            waiting
                .iter()
                .any(|&store| paths.leads_to(accesses[store].block, other.block))
        };
        let next = (index + 1..accesses.len())
            .find(|&other| accesses[other].stored.is_some() || follows_waiting(&accesses[other]));
        if !next.is_some_and(|next| {
            is_twin(index, next)
                && accesses[next].stored.is_some()
                && accesses[next].ty == access.ty
        }) {
            let stores: Vec<_> = waiting.drain(..).map(|store| accesses[store]).collect();
            steps.push(join_stores(fast, &stores)?);
        }
    }
    Some(steps)
}

/// One store of whatever the path taken would have stored last.
fn join_stores(fast: &mut FastLoop, stores: &[MemoryAccess]) -> Option<Step> {
    let (counted, function) = (fast.counted, &mut fast.builder.function);
    let stored_in = |block: Block| {
        stores
            .iter()
            .rfind(|store| store.block == block)
            .and_then(|store| store.stored)
    };
    let mut access = *stores.last()?;
    let mut earlier = None;
    // A later store may be skipped, so each select falls back on what came before.
    for store in stores {
        let [made, skipped] = [store.stored, earlier.or(store.stored)];
        earlier = select_by_path(function, counted, |block, edge, later| {
            match block == store.block {
                true => made,
                false if edge.block == counted.header => skipped,
                false => later,
            }
        });
    }
    access.stored = earlier;
    if counted
        .paths
        .all_pass_one_of(stores.iter().map(|store| store.block))
    {
        return Some(Step {
            access,
            condition: None,
        });
    }
    let [yes, no] = [1, 0].map(|flag| function.add_integer(Type::BOOL, flag));
    let condition = select_by_path(function, counted, |block, edge, later| {
        match stored_in(block) {
            Some(_) => Some(yes),
            None if edge.block == counted.header => Some(no),
            None => later,
        }
    });
    (fast.width <= CONDITIONAL_STORE_WIDTH_LIMIT).then_some(Step { access, condition })
}

impl Lanes<'_, '_> {
    fn perform(&mut self, &Step { access, condition }: &Step) -> Option<()> {
        let (position, ty) = (self.fast.position(access.instruction)?, access.ty);
        let stride = (self.fast.streams[position.stream].step.abs() / access.place.size) as u8;
        let (address, offsets) = self.part_addresses(position, stride, ty);
        let Some(stored) = access.stored else {
            let parts = offsets
                .map(|offset| self.load_part(address, offset, stride, ty))
                .collect();
            let parts = self.in_other_order(parts, position, ty);
            self.define(access.instruction, parts);
            return Some(());
        };
        let parts = self.vectors(stored, ty)?;
        let parts = self.in_other_order(parts, position, ty);
        let Some(condition) = condition else {
            for (offset, part) in offsets.zip(parts) {
                self.fast.builder.store(address, offset, part, Access::ANY);
            }
            return Some(());
        };
        let mask_lane = Type::integer(ty.size().into())?;
        let masks = self.masks(condition, mask_lane)?;
        let masks = self.in_other_order(masks, position, mask_lane);
        for ((offset, part), mask) in offsets.zip(parts).zip(masks) {
            let bits = self.emit_scalar(VectorOperation::MaskBits(mask), mask_lane, Type::I32);
            self.store_lanes(address, offset, part, ty, bits);
        }
        Some(())
    }

    /// The address of an access, and the offset of each of its vectors from the lowest up.
    fn part_addresses(
        &mut self,
        position: Position,
        stride: u8,
        ty: Type,
    ) -> (Value, impl Iterator<Item = i32> + use<>) {
        let lowest = if self.fast.streams[position.stream].step < 0 {
            self.fast.width - 1
        } else {
            0
        };
        let (address, start) = self.fast.address(position, lowest);
        let count = self.part_count(ty);
        self.cost += count;
        (
            address,
            (0..count as i32).map(move |part| start + 16 * i32::from(stride) * part),
        )
    }

    fn load_part(&mut self, address: Value, offset: i32, stride: u8, lane: Type) -> Value {
        let first = self
            .fast
            .builder
            .load(Type::Vector, address, offset, Access::ANY);
        (1..stride).fold(first, |gathered, index| {
            let source = self.fast.builder.load(
                Type::Vector,
                address,
                offset + 16 * i32::from(index),
                Access::ANY,
            );
            self.cost += 2;
            self.emit(
                VectorOperation::Gather {
                    gathered,
                    source,
                    stride,
                    index,
                },
                lane,
            )
        })
    }

    /// Goes between the order of the lanes and that of memory, which differ if the access moves the other way.
    fn in_other_order(&mut self, parts: Parts, position: Position, lane: Type) -> Parts {
        if (self.fast.streams[position.stream].step < 0) == self.is_descending {
            return parts;
        }
        parts
            .into_iter()
            .rev()
            .map(|part| self.emit(VectorOperation::Reverse(part), lane))
            .collect()
    }

    /// Stores the lanes whose bits are set. Any others go to a scratch slot, which takes no branch for each.
    fn store_lanes(&mut self, address: Value, offset: i32, vector: Value, lane: Type, bits: Value) {
        let [some, done] = [(); 2].map(|()| self.fast.builder.new_block());
        self.fast.builder.branch(bits, some, done);
        self.fast.builder.switch_to(some);
        let scratch = self.fast.builder.stack_slot(16, 16);
        let start = self.fast.builder.offset(address, offset.into());
        for index in 0..16 / lane.size() {
            let value = self.emit_scalar(VectorOperation::Lane(vector, index as u8), lane, lane);
            let builder = &mut *self.fast.builder;
            let is_set = builder.binary_immediate(BinaryOperator::And, bits, 1 << index);
            let target = builder.select(is_set, start, scratch);
            builder.store(target, (index * lane.size()) as i32, value, Access::ANY);
        }
        self.fast.builder.jump(done, &[]);
        self.fast.builder.switch_to(done);
    }

    /// Gathers the shares of all lanes into one vector that the loop carries, and gives its next value.
    fn accumulate(&mut self, &Reduction { gather, share, .. }: &Reduction) -> Option<Value> {
        let ty = self.fast.builder.type_of(share);
        let identity = self.constant(gather.identity(ty), ty);
        let total = self.fast.carry(identity);
        // A sum of small shares is widened only after they have been added up.
        let is_sum = gather == Gather::Binary(BinaryOperator::Add);
        let mut lane = if is_sum { self.lane_for_sum(share) } else { ty };
        let mut parts = self.vectors(share, lane)?;
        loop {
            let gathered = parts
                .into_iter()
                .reduce(|left, right| self.emit(gather.on_vectors(left, right), lane))?;
            if lane == ty {
                return Some(self.emit(gather.on_vectors(total, gathered), ty));
            }
            parts = self.sign_extend_halves(gathered, lane);
            lane = Type::integer(2 * u64::from(lane.size()))?;
        }
    }
}

/// The variable's value after the fast loop.
fn gather_lanes(fast: &mut FastLoop, reduction: &Reduction, total: Value) -> Value {
    let (first, builder) = (fast.first(reduction.variable.parameter), &mut *fast.builder);
    let ty = builder.type_of(reduction.share);
    (0..16 / ty.size()).fold(first, |so_far, index| {
        let lane = builder.push(
            Operation::Vector(VectorOperation::Lane(total, index as u8), ty),
            ty,
        );
        reduction
            .gather
            .on_scalars(so_far, lane, ty, |operation, ty| {
                builder.push(operation, ty)
            })
    })
}

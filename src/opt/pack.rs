//! Packs like operations on neighbouring members into one vector, as in `position += velocity * time`.
//!
//! It starts from stores that fill 16 bytes together, and follows their values back for as long as all lanes do the same.
//! The vector code takes the last store's place, and the scalar code is left for `dead_code`.
//!
//! The rule: each lane goes through the operations that its scalar did, and just the same bytes are read and written.
//! The loads and stores only move down within their block, past nothing that conflicts with them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Context;
use super::alias::{Aliases, Origin, Place};
use crate::ir::{
    Access, BinaryOperator, Builder, ControlFlow, Function, Operation, Type, Value, VectorOperation,
};

const VECTOR_SIZE: i64 = 16;
/// How many instructions before the last store the other stores and the loads may be.
const WINDOW: usize = 40;

/// A scalar for each lane.
type Lanes = SmallVec<[Value; 4]>;

/// How to compute a vector.
enum Tree {
    /// From the place of the first lane's load.
    Load(Value),
    Binary(BinaryOperator, Box<Tree>, Box<Tree>),
    /// The scalars stay, and are put in one by one.
    Scalars(Lanes),
}

/// Tells whether anything was packed.
pub(super) fn pack_like_operations(context: Context, function: &mut Function) -> bool {
    let flow = ControlFlow::new(function);
    let (aliases, cold) = (
        Aliases::new(context, function, &flow.order),
        flow.cold_blocks(function),
    );
    let mut uses: FxHashMap<Value, u32> = FxHashMap::default();
    for &block in &flow.order {
        let mut count = |value| *uses.entry(value).or_default() += 1;
        for &value in &function[block].instructions {
            function.for_each_operand(value, &mut count);
        }
        function[block].terminator.for_each_use(count);
    }
    let mut changed = false;
    Builder::editing(function, |builder| {
        for &block in flow.order.iter().filter(|block| !cold[block.index()]) {
            let terminator = std::mem::take(&mut builder.function[block].terminator);
            builder.switch_to(block);
            for value in std::mem::take(&mut builder.function[block].instructions) {
                builder.append(value);
                let so_far = &builder.function[block].instructions;
                let start = so_far.len().saturating_sub(WINDOW);
                let window = Window {
                    function: &builder.function,
                    aliases: &aliases,
                    uses: &uses,
                    instructions: &so_far[start..],
                };
                if let Some((stores, tree)) = window.plan(value) {
                    let instructions = &mut builder.function[block].instructions;
                    let recent = instructions.split_off(start).into_iter();
                    instructions.extend(recent.filter(|other| !stores.contains(other)));
                    store_packed(builder, stores[0], &tree);
                    changed = true;
                }
            }
            builder.function[block].terminator = terminator;
        }
    });
    changed
}

/// The instructions that lead up to a store, and the store.
struct Window<'a> {
    function: &'a Function,
    aliases: &'a Aliases<'a>,
    uses: &'a FxHashMap<Value, u32>,
    instructions: &'a [Value],
}

impl Window<'_> {
    /// The stores that fill a vector together with `last`, and how to compute it, if that takes fewer instructions.
    fn plan(&self, last: Value) -> Option<(Lanes, Tree)> {
        let lane = self.function[self.stored_by(last)?].ty;
        if !matches!(lane, Type::F32 | Type::F64 | Type::I32) {
            return None;
        }
        let (end, count) = (self.place(last)?, VECTOR_SIZE / i64::from(lane.size()));
        let store_at = |lanes_before: i64| {
            let offset = end.offset - lanes_before * end.size;
            self.instructions.iter().copied().rfind(|&store| {
                let has_type = |stored: Value| self.function[stored].ty == lane;
                let is_there = |place: Place| place.is(&Place { offset, ..end });
                self.stored_by(store).is_some_and(has_type)
                    && self.place(store).is_some_and(is_there)
            })
        };
        let stores: Lanes = (0..count).rev().map(store_at).collect::<Option<_>>()?;
        let values = stores.iter().filter_map(|&store| self.stored_by(store));
        let tree = self.tree_of(values.collect(), &stores);
        let pays = matches!(tree, Tree::Binary(..)) && tree.saving(count) > 0;
        let can_sink = stores.iter().all(|&store| self.can_sink(store, &stores));
        (pays && can_sink).then_some((stores, tree))
    }

    fn tree_of(&self, lanes: Lanes, stores: &[Value]) -> Tree {
        if self.are_neighbouring_loads(&lanes)
            && lanes.iter().all(|&load| self.can_sink(load, stores))
        {
            return Tree::Load(lanes[0]);
        }
        let operations = lanes.iter().map(|&value| self.as_arithmetic(value));
        match operations.collect::<Option<SmallVec<[_; 4]>>>() {
            Some(all) if all.iter().all(|&(operator, _)| operator == all[0].0) => {
                let [left, right] = [0, 1].map(|side| {
                    let operands = all.iter().map(|(_, operands)| operands[side]);
                    Box::new(self.tree_of(operands.collect(), stores))
                });
                Tree::Binary(all[0].0, left, right)
            }
            _ => Tree::Scalars(lanes),
        }
    }

    /// The operator and operands of what vectors can compute, and nothing else needs.
    fn as_arithmetic(&self, value: Value) -> Option<(BinaryOperator, [Value; 2])> {
        use BinaryOperator::{Add, And, FloatDivide, Multiply, Or, Subtract, Xor};
        match self.function[value].operation {
            Operation::Binary(
                operator @ (Add | Subtract | Multiply | FloatDivide | And | Or | Xor),
                left,
                right,
            ) if self.uses.get(&value) == Some(&1) && self.instructions.contains(&value) => {
                Some((operator, [left, right]))
            }
            _ => None,
        }
    }

    fn are_neighbouring_loads(&self, lanes: &[Value]) -> bool {
        let Some(first) = self.place(lanes[0]) else {
            return false;
        };
        (0..).zip(lanes).all(|(index, &load)| {
            let offset = first.offset + index * first.size;
            let is_there = |place: Place| place.is(&Place { offset, ..first });
            self.instructions.contains(&load) && self.place(load).is_some_and(is_there)
        })
    }

    /// Whether a load or store can move to the end of the window. There the loads come before the packed `stores`.
    fn can_sink(&self, access: Value, stores: &[Value]) -> bool {
        let (own, is_store) = (self.place(access), self.stored_by(access).is_some());
        let later = self.instructions.iter().rev();
        let mut passed = later.take_while(|&&other| other != access);
        passed.all(|&other| match self.function[other].operation {
            _ if stores.contains(&other) => true,
            Operation::Load { .. } => own
                .zip(self.place(other))
                .is_some_and(|(own, loaded)| !is_store || !self.aliases.may_overlap(&loaded, &own)),
            Operation::Store { .. } => own
                .zip(self.place(other))
                .is_some_and(|(own, stored)| self.are_apart(&own, &stored)),
            _ => self.function.can_hoist(other),
        })
    }

    /// Two slots may share their space if one's scope has ended.
    fn are_apart(&self, first: &Place, second: &Place) -> bool {
        let is_slot = |place: &Place| matches!(place.origin, Origin::Slot(_));
        let may_take_turns = first.base != second.base && (is_slot(first) || is_slot(second));
        !may_take_turns && !self.aliases.may_share_bytes(first, second)
    }

    /// What a load or store touches, unless it is volatile.
    fn place(&self, access: Value) -> Option<Place> {
        let place = self.aliases.place_of(self.function, access);
        place.filter(|place| !place.access.is_volatile)
    }

    fn stored_by(&self, instruction: Value) -> Option<Value> {
        match self.function[instruction].operation {
            Operation::Store { value, .. } => Some(value),
            _ => None,
        }
    }
}

impl Tree {
    /// How many fewer instructions it takes than the scalars of `count` lanes do.
    fn saving(&self, count: i64) -> i64 {
        match self {
            Tree::Load(_) => count - 1,
            Tree::Binary(_, left, right) => count - 1 + left.saving(count) + right.saving(count),
            Tree::Scalars(lanes) if are_all_equal(lanes) => -1,
            Tree::Scalars(_) => -count,
        }
    }

    fn build(&self, builder: &mut Builder, lane: Type) -> Value {
        match self {
            &Tree::Load(first) => {
                let Operation::Load {
                    address, offset, ..
                } = builder.function[first].operation
                else {
                    unreachable!("it is a load")
                };
                builder.load(Type::Vector, address, offset, Access::ANY)
            }
            Tree::Binary(operator, left, right) => {
                let (left, right) = (left.build(builder, lane), right.build(builder, lane));
                builder.vector(VectorOperation::Binary(*operator, left, right), lane)
            }
            Tree::Scalars(lanes) => {
                let mut vector = builder.vector(VectorOperation::Splat(lanes[0]), lane);
                for (index, &scalar) in (0..).zip(lanes).filter(|&(_, &one)| one != lanes[0]) {
                    let insert = VectorOperation::Insert {
                        vector,
                        scalar,
                        index,
                    };
                    vector = builder.vector(insert, lane);
                }
                vector
            }
        }
    }
}

fn are_all_equal(lanes: &[Value]) -> bool {
    lanes.iter().all(|&value| value == lanes[0])
}

fn store_packed(builder: &mut Builder, first_store: Value, tree: &Tree) {
    let Operation::Store {
        address,
        offset,
        value,
        ..
    } = builder.function[first_store].operation
    else {
        unreachable!("it is a store")
    };
    builder.span = builder.function[first_store].span;
    let vector = tree.build(builder, builder.type_of(value));
    builder.store(address, offset, vector, Access::ANY);
}

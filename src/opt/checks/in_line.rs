//! Puts a look at the shadow before each check, which is then called only if the look leaves a doubt.
//!
//! One look serves several checks of an object's members, as long as nothing between them can forbid bytes. If nothing
//! in a whole loop can, the objects that stay the same throughout are looked at before it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::shadow::{self, Member};
use super::{Check, Checks, Effect, GRANULE, Kind, is_from, object_and_offset};
use crate::ir::{
    self, Block, Builder, Call, ControlFlow, Definition, Edge, Function, Module, SymbolId,
    SymbolKind, Unwind, Value,
};
use crate::opt::loops::{Loop, Loops};
use crate::opt::replacements::Replacements;

/// How many instructions ahead to look for checks of the same object.
const LOOKAHEAD: usize = 96;

/// Each check in line adds two blocks, and allocating registers takes more than linear time.
const MOST_BLOCKS: usize = 2000;

/// Each look before a loop takes a register, or a place in the frame, throughout it.
const MOST_CHECKS_BEFORE_LOOP: usize = 64;

pub fn add_looks_at_shadow(checks: &Checks, module: &mut Module) {
    let buckets = module.declare("__minicpp_shadow_buckets", SymbolKind::Data);
    let needed = module.needed_symbols();
    for symbol in module.symbol_ids().filter(|symbol| needed[symbol.index()]) {
        if let Definition::Function(function) = &mut module[symbol].definition
            && !function.is_cold
        {
            rewrite_function(checks, function, buckets);
        }
    }
}

fn rewrite_function(checks: &Checks, function: &mut Function, buckets: SymbolId) {
    let loops = Loops::find(function);
    let is_cold = loops.flow.cold_blocks(function);
    let homes = loops.homes(function);
    let invariants_of = |of| {
        (
            of,
            Invariants::of(checks, function, (&loops, of), &homes, &is_cold),
        )
    };
    let invariants = loops.loops.iter().map(invariants_of);
    let mut before_loops: FxHashMap<_, _> = invariants
        .filter_map(|(of, invariants): (&Loop, _)| Some((of.preheader, invariants?)))
        .collect();
    let origins = Builder::editing(function, |builder| {
        let mut rewriter = Rewriter {
            checks,
            builder,
            buckets,
            origins: Replacements::default(),
            doubts: FxHashMap::default(),
            tags_of_bases: FxHashMap::default(),
        };
        for &block in loops
            .flow
            .order
            .iter()
            .filter(|block| !is_cold[block.index()])
        {
            let sequel = sequel_of(block, &rewriter.builder.function, &loops.flow, &is_cold);
            rewriter.rewrite_block(block, sequel, before_loops.remove(&block));
        }
        rewriter.origins
    });
    origins.apply(function);
}

/// The checks in a loop, by their calls, that use a pointer from before it.
#[derive(Default)]
struct Invariants {
    addresses: Vec<(Value, Check)>,
    bases: Vec<(Value, Value)>,
}

impl Invariants {
    /// There are none if the loop may forbid bytes that were allowed before it.
    fn of(
        checks: &Checks,
        function: &Function,
        (loops, of): (&Loops, &Loop),
        homes: &[Block],
        is_cold: &[bool],
    ) -> Option<Self> {
        let is_invariant = |value: Value| !loops.contains(of, homes[value.index()]);
        let (mut invariants, mut unset) = (Self::default(), Unsets::default());
        for &block in &of.blocks {
            for &call in &function[block].instructions {
                match checks.effect_of(function, call) {
                    Effect::Unknown => return None,
                    Effect::EndLocal(object) if is_invariant(object) => return None,
                    Effect::Check(_) if is_cold[block.index()] => {}
                    Effect::Check(check) if check.base.is_none_or(is_invariant) => {
                        if is_invariant(check.address) {
                            invariants.addresses.push((call, check));
                        } else {
                            invariants.bases.extend(check.base.map(|base| (call, base)));
                        }
                    }
                    effect => unset.note(effect),
                }
            }
        }
        invariants.addresses.truncate(MOST_CHECKS_BEFORE_LOOP);
        invariants.bases.truncate(MOST_CHECKS_BEFORE_LOOP);
        invariants
            .addresses
            .retain(|&(_, check)| !unset.affect(function, check));
        Some(invariants)
    }
}

/// What some instructions may take the value from.
#[derive(Default)]
struct Unsets {
    scalars: FxHashSet<Value>,
    starts: Vec<Value>,
}

impl Unsets {
    fn note(&mut self, effect: Effect) {
        match effect {
            Effect::Stored {
                address,
                is_piece: false,
                ..
            } => _ = self.scalars.insert(address),
            Effect::Stored { address, .. } | Effect::WritesRange(address) => {
                self.starts.push(address)
            }
            _ => {}
        }
    }

    /// A write that misses a mark does no harm, since bytes count as set once they lose the filler.
    fn affect(&self, function: &Function, check: Check) -> bool {
        let mut starts = self.starts.iter();
        matches!(check.kind, Kind::Read | Kind::Vptr)
            && (self.scalars.contains(&check.address)
                || starts.any(|&start| is_from(function, start, check.address)))
    }
}

/// The first instructions that follow a block unless a fault is reported, and that nothing else leads to.
fn sequel_of(
    mut block: Block,
    function: &Function,
    flow: &ControlFlow,
    is_cold: &[bool],
) -> Vec<Value> {
    let mut sequel = Vec::new();
    for _ in 0..LOOKAHEAD {
        let edges = function[block].terminator.edges().iter();
        let mut targets = edges
            .map(|edge| edge.block)
            .filter(|target| !is_cold[target.index()]);
        match (targets.next(), targets.next()) {
            (Some(next), None)
                if flow.predecessors(next).len() == 1 && sequel.len() < LOOKAHEAD =>
            {
                block = next
            }
            _ => break,
        }
        sequel.extend(function[block].instructions.iter().take(LOOKAHEAD));
    }
    sequel
}

struct Rewriter<'r> {
    checks: &'r Checks,
    builder: &'r mut Builder,
    buckets: SymbolId,
    /// What takes the place of each check of a read.
    origins: Replacements,
    /// For the coming checks that an earlier look has covered: whether it showed anything.
    doubts: FxHashMap<Value, Value>,
    /// For the coming checks whose base an earlier look has covered.
    tags_of_bases: FxHashMap<Value, Value>,
}

impl Rewriter<'_> {
    /// `invariants` are those of the loop that the block precedes.
    fn rewrite_block(&mut self, block: Block, sequel: Vec<Value>, invariants: Option<Invariants>) {
        let body = &mut self.builder.function[block];
        let instructions = std::mem::take(&mut body.instructions);
        let (terminator, end) = (std::mem::take(&mut body.terminator), body.span);
        self.builder.switch_to(block);
        let path = [&instructions[..], &sequel].concat();
        for (index, &value) in instructions.iter().enumerate() {
            self.builder.span = self.builder.function[value].span;
            match self.checks.effect_of(&self.builder.function, value) {
                Effect::Check(check) if self.has_room() => {
                    if !self.doubts.contains_key(&value) {
                        let coming = self.checks_in(&path[index..]);
                        self.look_at_shadow(value, check, &coming);
                    }
                    self.call_if(self.doubts[&value], value);
                }
                Effect::Stored { origin, .. } if self.has_room() => self.call_if(origin, value),
                _ => self.builder.append(value),
            }
        }
        self.builder.span = end;
        if let Some(invariants) = invariants.filter(|_| self.has_room()) {
            self.look_before_loop(&invariants);
        }
        self.builder.terminate(terminator);
    }

    fn has_room(&self) -> bool {
        self.builder.function.blocks.len() <= MOST_BLOCKS
    }

    /// The checks at the start of a path, for which the shadow can be no worse than it is now.
    fn checks_in(&self, path: &[Value]) -> Vec<(Value, Check)> {
        let function = &self.builder.function;
        let (mut checks, mut unset) = (Vec::new(), Unsets::default());
        for &value in path.iter().take(LOOKAHEAD) {
            match self.checks.effect_of(function, value) {
                Effect::Unknown | Effect::EndLocal(_) => break,
                Effect::Check(check) if !unset.affect(function, check) => {
                    checks.push((value, check))
                }
                effect => unset.note(effect),
            }
        }
        checks
    }

    /// Makes a call only on a condition. Otherwise its result, if it has one, is 0.
    fn call_if(&mut self, condition: Value, call: Value) {
        let function = &self.builder.function;
        let Call {
            callee,
            signature,
            arguments,
            ..
        } = function.as_call(call).expect("it is a call").clone();
        let has_result = function[call].ty != ir::Type::Void;
        let is_set = has_result.then(|| self.builder.integer(ir::Type::POINTER, 0));
        let (slow, done) = (self.builder.new_block(), self.builder.new_block());
        self.builder.function[slow].is_cold = true;
        self.builder
            .branch(condition, slow, Edge::new(done, is_set.as_slice()));
        self.builder.switch_to(slow);
        let results = self
            .builder
            .call(callee, signature, &arguments, Unwind::Never);
        self.builder.jump(done, &results);
        self.builder.switch_to(done);
        if has_result {
            let origin = self.builder.block_parameter(done, ir::Type::POINTER);
            self.origins.insert(call, origin);
        }
    }

    fn look_before_loop(&mut self, invariants: &Invariants) {
        for &(call, check) in &invariants.addresses {
            if !self.doubts.contains_key(&call) {
                self.look_at_shadow(call, check, &invariants.addresses);
            }
        }
        let mut tags = FxHashMap::default();
        for &(call, base) in &invariants.bases {
            if !self.doubts.contains_key(&call) && !self.tags_of_bases.contains_key(&call) {
                let tag = tags.entry(base);
                let tag = tag.or_insert_with(|| shadow::tag_of(self.builder, self.buckets, base));
                self.tags_of_bases.insert(call, *tag);
            }
        }
    }

    /// Finds the doubt about a check, and about those `others` that are of the same bytes or the same object.
    fn look_at_shadow(&mut self, call: Value, check: Check, others: &[(Value, Check)]) {
        let function = &self.builder.function;
        let (object, _) = object_and_offset(function, check.address);
        let others = others
            .iter()
            .filter(|(other, _)| !self.doubts.contains_key(other));
        let as_member =
            |&(call, check): &(Value, Check)| Some((call, Member::of(function, object, check)?));
        let (mut served, members): (Vec<_>, Vec<_>) = others.clone().filter_map(as_member).unzip();
        // An object that has a member of a whole granule is aligned to one.
        let is_aligned = members.iter().any(|member| member.size == GRANULE);
        let doubt = if is_aligned && served.contains(&call) {
            shadow::doubt_about_members(self.builder, self.buckets, object, &members)
        } else {
            let same_bytes = others.filter(|(_, other)| shadow::covers(check, *other));
            served = same_bytes.map(|&(call, _)| call).collect();
            let known_tag = self.tags_of_bases.get(&call).copied();
            let look_up = || Some(shadow::tag_of(self.builder, self.buckets, check.base?));
            let tag = known_tag.or_else(look_up);
            shadow::doubt_about(self.builder, self.buckets, check, tag)
        };
        self.doubts
            .extend(served.into_iter().map(|call| (call, doubt)));
    }
}

//! Makes the checks of reads and writes cheap, once the optimiser has done its work.
//!
//! Until now each is one call, which keeps functions small enough to inline. Here a check goes if it is sure to pass.
//! Any other gets a look at the shadow in line, and is called only if that shows something.

use super::shadow::{self, Check, GRANULE, Kind};
use rustc_hash::FxHashMap;

use crate::ir::{
    self, Block, Builder, Call, Callee, ControlFlow, Definition, Edge, Function, Module, Operation,
    SymbolId, SymbolKind, Unwind, Value,
};

/// How many earlier checks are remembered.
const MOST_PASSED: usize = 48;

/// How many instructions ahead to look for checks of the same object.
const LOOKAHEAD: usize = 48;

/// Each check in line adds two blocks, and allocating registers takes more than linear time.
const MOST_BLOCKS: usize = 2000;

const CHECKS: [(&str, Kind); 6] = [
    ("__minicpp_check_read", Kind::Read),
    ("__minicpp_check_aligned_read", Kind::Read),
    ("__minicpp_check_write", Kind::Write),
    ("__minicpp_check_aligned_write", Kind::Write),
    ("__minicpp_check_object", Kind::Object),
    ("__minicpp_check_vptr", Kind::Vptr),
];

/// A check that has passed, with no call since that could change the shadow.
#[derive(Clone, Copy, PartialEq)]
struct Passed {
    check: Check,
    /// What a read there gives as its origin, if that is still known.
    origin: Option<Value>,
}

pub fn is_recorded(module: &Module) -> bool {
    module.lookup("__minicpp_start_recording").is_some()
}

/// A recording must hear of every write, so it cannot have these.
pub fn add_fast_paths(module: &mut Module) {
    let declared = CHECKS
        .iter()
        .filter_map(|&(name, kind)| Some((module.lookup(name)?, kind)));
    let kinds: Vec<_> = declared.collect();
    if kinds.is_empty() || is_recorded(module) {
        return;
    }
    let buckets = module.declare("__minicpp_shadow_buckets", SymbolKind::Data);
    let needed = module.needed_symbols();
    for symbol in module.symbol_ids().filter(|symbol| needed[symbol.index()]) {
        if let Definition::Function(function) = &mut module[symbol].definition
            && !function.is_cold
        {
            rewrite_function(function, &kinds, buckets);
        }
    }
}

fn rewrite_function(function: &mut Function, kinds: &[(SymbolId, Kind)], buckets: SymbolId) {
    let flow = ControlFlow::new(function);
    let is_cold = flow.cold_blocks(function);
    let (mut origins, mut doubts) = (FxHashMap::default(), FxHashMap::default());
    let mut passed_at_end = FxHashMap::<Block, Vec<Passed>>::default();
    Builder::editing(function, |builder| {
        for &block in flow.order.iter().filter(|block| !is_cold[block.index()]) {
            let sources = flow.predecessors(block).iter();
            let passed = passed_on_all(sources.map(|(source, _)| passed_at_end.get(source)));
            let sequel = sequel_of(block, &builder.function, &flow, &is_cold);
            let mut rewriter = Rewriter {
                builder,
                kinds,
                buckets,
                passed,
                origins: &mut origins,
                doubts: &mut doubts,
            };
            rewriter.rewrite_block(block, sequel);
            passed_at_end.insert(block, rewriter.passed);
        }
    });
    function.replace_uses(|value| *value = origins.get(value).copied().unwrap_or(*value));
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
        let targets = function[block]
            .terminator
            .edges()
            .iter()
            .map(|edge| edge.block);
        let mut targets = targets.filter(|target| !is_cold[target.index()]);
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

/// What holds on every way into a block. Nothing is known of a way that has not been rewritten yet.
fn passed_on_all<'p>(mut ways: impl Iterator<Item = Option<&'p Vec<Passed>>>) -> Vec<Passed> {
    let mut passed = ways.next().flatten().cloned().unwrap_or_default();
    for way in ways {
        passed.retain(|each| way.is_some_and(|way| way.contains(each)));
    }
    passed
}

struct Rewriter<'r> {
    builder: &'r mut Builder,
    kinds: &'r [(SymbolId, Kind)],
    buckets: SymbolId,
    passed: Vec<Passed>,
    /// What takes the place of each check of a read.
    origins: &'r mut FxHashMap<Value, Value>,
    /// For the coming checks that an earlier look at the shadow has covered: whether it showed anything.
    doubts: &'r mut FxHashMap<Value, Value>,
}

impl Rewriter<'_> {
    fn rewrite_block(&mut self, block: Block, sequel: Vec<Value>) {
        let body = &mut self.builder.function[block];
        let instructions = std::mem::take(&mut body.instructions);
        let (terminator, end) = (std::mem::take(&mut body.terminator), body.span);
        self.builder.switch_to(block);
        let path = [&instructions[..], &sequel].concat();
        for (index, &value) in instructions.iter().enumerate() {
            self.builder.span = self.builder.function[value].span;
            if let Some(check) = self.as_check(value) {
                self.rewrite_check(value, check, &path[index + 1..]);
                continue;
            }
            if self.may_change_shadow(value) {
                self.passed.clear();
            }
            self.builder.append(value);
        }
        self.builder.span = end;
        self.builder.terminate(terminator);
    }

    /// For the worse, that is. After an atomic operation, another thread may have.
    fn may_change_shadow(&self, instruction: Value) -> bool {
        let operation = self.builder.function[instruction].operation;
        matches!(operation, Operation::Call(_) | Operation::Atomic(_))
            && self.as_check(instruction).is_none()
    }

    /// A check of at most one granule.
    fn as_check(&self, value: Value) -> Option<Check> {
        let function = &self.builder.function;
        let Call {
            callee, arguments, ..
        } = function.as_call(value)?;
        let &(_, kind) = self
            .kinds
            .iter()
            .find(|(symbol, _)| *callee == Callee::Direct(*symbol))?;
        let (size, base) = match kind {
            Kind::Read | Kind::Write => (function.as_integer(arguments[1])?, Some(arguments[2])),
            Kind::Object => (1, Some(arguments[1])),
            Kind::Vptr => (GRANULE, None),
        };
        let base = base.filter(|&base| function.as_integer(base) != Some(0));
        matches!(size, 1 | 2 | 4 | 8).then_some(Check {
            kind,
            address: arguments[0],
            size,
            base,
        })
    }

    fn rewrite_check(&mut self, call: Value, check: Check, coming: &[Value]) {
        let is_set = self.builder.integer(ir::Type::POINTER, 0);
        let origin = self
            .known_origin(check, is_set)
            .unwrap_or_else(|| self.check_in_line(call, check, coming, is_set));
        if check.kind == Kind::Read {
            self.origins.insert(call, origin);
        } else if check.kind == Kind::Write {
            // It may have given a value to bytes that an earlier read found without one.
            for earlier in self
                .passed
                .iter_mut()
                .filter(|earlier| earlier.check.kind == Kind::Read)
            {
                earlier.origin = None;
            }
        }
        if self.passed.len() == MOST_PASSED {
            self.passed.remove(0);
        }
        self.passed.push(Passed {
            check,
            origin: (check.kind != Kind::Object).then_some(origin),
        });
    }

    /// What a check would give, if it is sure to pass and has nothing to mark.
    fn known_origin(&self, check: Check, is_set: Value) -> Option<Value> {
        let function = &self.builder.function;
        // Inlining has shown that this is a local of the library's, of which the shadow knows nothing.
        if matches!(
            function[check.address].operation,
            Operation::SlotAddress(..)
        ) {
            return Some(is_set);
        }
        let covers_it = |earlier: &&Passed| {
            earlier.check.address == check.address && earlier.check.size >= check.size
        };
        self.passed
            .iter()
            .rev()
            .filter(covers_it)
            .find_map(|earlier| match (check.kind, earlier.origin) {
                (Kind::Object, _) => Some(is_set),
                (_, Some(origin)) if function.as_integer(origin) == Some(0) => Some(is_set),
                (Kind::Read, origin) if earlier.check.size == check.size => origin,
                _ => None,
            })
    }

    fn check_in_line(
        &mut self,
        call: Value,
        check: Check,
        coming: &[Value],
        is_set: Value,
    ) -> Value {
        let Call {
            callee,
            signature,
            arguments,
            ..
        } = self
            .builder
            .function
            .as_call(call)
            .expect("it is a check")
            .clone();
        let make_call =
            |builder: &mut Builder| builder.call(callee, signature, &arguments, Unwind::Never);
        if self.builder.function.blocks.len() > MOST_BLOCKS {
            return make_call(self.builder).first().copied().unwrap_or(is_set);
        }
        let doubt = self
            .doubts
            .remove(&call)
            .unwrap_or_else(|| self.look_at_shadow(check, coming));
        let (slow, done) = (self.builder.new_block(), self.builder.new_block());
        let origin = (check.kind == Kind::Read).then_some(is_set);
        self.builder.function[slow].is_cold = true;
        self.builder
            .branch(doubt, slow, Edge::new(done, origin.as_slice()));
        self.builder.switch_to(slow);
        let results = make_call(self.builder);
        self.builder.jump(done, &results);
        self.builder.switch_to(done);
        origin.map_or(is_set, |_| {
            self.builder.block_parameter(done, ir::Type::POINTER)
        })
    }

    /// One look also serves the coming checks of other members of the same object.
    fn look_at_shadow(&mut self, check: Check, coming: &[Value]) -> Value {
        let function = &self.builder.function;
        let (object, _) = check.object_and_offset(function);
        let as_member = |check: Check| check.as_member_of(object, function);
        let (calls, mut members): (Vec<Value>, Vec<_>) = coming
            .iter()
            .take(LOOKAHEAD)
            .take_while(|&&value| !self.may_change_shadow(value))
            .filter_map(|&call| Some((call, as_member(self.as_check(call)?)?)))
            .unzip();
        let own = as_member(check);
        members.extend(own);
        // An object that has a member of a whole granule is aligned to one.
        if own.is_none() || !members.iter().any(|member| member.size == GRANULE) {
            return shadow::doubt_about(self.builder, self.buckets, check);
        }
        let doubt = shadow::doubt_about_members(self.builder, self.buckets, object, &members);
        self.doubts
            .extend(calls.into_iter().map(|call| (call, doubt)));
        doubt
    }
}

//! Makes the checks of reads and writes cheap, once the optimiser has done its work.
//!
//! Until now each is one call, which keeps functions small enough to inline. Here a check goes if it is sure to pass.
//! Any other gets a look at the shadow in line, and is called only if that shows something.

use rustc_hash::FxHashMap;

use crate::ir::{
    self, Access, BinaryOperator, Block, Builder, Call, Callee, Comparison, ControlFlow,
    Definition, Edge, Function, Module, Operation, SymbolId, SymbolKind, Unwind, Value,
};

/// As in `runtime/instruments/shadow.h`.
const SHADOWED_BYTES: i64 = 1 << 20;
const SHADOW_BUCKETS: i64 = 1024;
const PAGE_START: i32 = 0;
const FIRST_SHADE: i32 = 16;
const TAG_IN_SHADE: i32 = 2;
const GRANULE: i64 = 8;

/// How many earlier checks are remembered.
const MOST_PASSED: usize = 48;

/// Each check in line adds two blocks, and allocating registers takes more than linear time.
const MOST_BLOCKS: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Read,
    Write,
    Object,
    Vptr,
}

const CHECKS: [(&str, Kind); 6] = [
    ("__minicpp_check_read", Kind::Read),
    ("__minicpp_check_aligned_read", Kind::Read),
    ("__minicpp_check_write", Kind::Write),
    ("__minicpp_check_aligned_write", Kind::Write),
    ("__minicpp_check_object", Kind::Object),
    ("__minicpp_check_vptr", Kind::Vptr),
];

#[derive(Clone, Copy)]
struct Check {
    kind: Kind,
    address: Value,
    size: i64,
    /// The pointer to which an index was added.
    base: Option<Value>,
}

/// A check that has passed, with no call since that could change the shadow.
#[derive(Clone, Copy)]
struct Passed {
    check: Check,
    /// What a read there gives as its origin, if that is still known.
    origin: Option<Value>,
}

/// A recording must hear of every write, so it cannot have these.
pub fn add_fast_paths(module: &mut Module) {
    let declared = CHECKS
        .iter()
        .filter_map(|&(name, kind)| Some((module.lookup(name)?, kind)));
    let kinds: Vec<_> = declared.collect();
    if kinds.is_empty() || module.lookup("__minicpp_start_recording").is_some() {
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
    let mut origins = FxHashMap::default();
    let mut passed_at_end = FxHashMap::<Block, Vec<Passed>>::default();
    Builder::editing(function, |builder| {
        for &block in flow.order.iter().filter(|block| !is_cold[block.index()]) {
            let passed = match flow.predecessors(block) {
                [(only, _)] => passed_at_end.get(only).cloned().unwrap_or_default(),
                _ => Vec::new(),
            };
            let mut rewriter = Rewriter {
                builder,
                kinds,
                buckets,
                passed,
                origins: &mut origins,
            };
            rewriter.rewrite_block(block);
            passed_at_end.insert(block, rewriter.passed);
        }
    });
    function.replace_uses(|value| *value = origins.get(value).copied().unwrap_or(*value));
}

struct Rewriter<'r> {
    builder: &'r mut Builder,
    kinds: &'r [(SymbolId, Kind)],
    buckets: SymbolId,
    passed: Vec<Passed>,
    /// What takes the place of each check of a read.
    origins: &'r mut FxHashMap<Value, Value>,
}

impl Rewriter<'_> {
    fn rewrite_block(&mut self, block: Block) {
        let body = &mut self.builder.function[block];
        let instructions = std::mem::take(&mut body.instructions);
        let (terminator, end) = (std::mem::take(&mut body.terminator), body.span);
        self.builder.switch_to(block);
        for value in instructions {
            self.builder.span = self.builder.function[value].span;
            if let Some(check) = self.as_check(value) {
                self.rewrite_check(value, check);
                continue;
            }
            if matches!(
                self.builder.function[value].operation,
                Operation::Call(_) | Operation::Atomic(_)
            ) {
                self.passed.clear();
            }
            self.builder.append(value);
        }
        self.builder.span = end;
        self.builder.terminate(terminator);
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

    fn rewrite_check(&mut self, call: Value, check: Check) {
        let is_set = self.builder.integer(ir::Type::POINTER, 0);
        let origin = self
            .known_origin(check, is_set)
            .unwrap_or_else(|| self.check_in_line(call, check, is_set));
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

    fn check_in_line(&mut self, call: Value, check: Check, is_set: Value) -> Value {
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
        let doubt = self.doubt_about(check);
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

    /// Zero if the access is aligned, in its base's object, and in a granule whose bytes are all allowed and set.
    fn doubt_about(&mut self, check: Check) -> Value {
        let (mut doubt, shade) = self.look_up(check.address, check.size);
        // The bytes that are forbidden come first, and then those that are unset.
        let bits_type = if check.kind == Kind::Object {
            ir::Type::I8
        } else {
            ir::Type::I16
        };
        let bits = self.load_from_shade(shade, 0, bits_type);
        doubt = self.builder.binary(BinaryOperator::Or, doubt, bits);
        if let Some(base) = check.base {
            let (other_page, base_shade) = self.look_up(base, 1);
            let [tag, base_tag] = [shade, base_shade]
                .map(|shade| self.load_from_shade(shade, TAG_IN_SHADE, ir::Type::I8));
            let other_object = self.builder.binary(BinaryOperator::Xor, tag, base_tag);
            doubt = self.builder.binary(BinaryOperator::Or, doubt, other_page);
            doubt = self.builder.binary(BinaryOperator::Or, doubt, other_object);
        }
        self.builder
            .compare_immediate(Comparison::NotEqual, doubt, 0)
    }

    /// Looks only at the first page of a bucket. Gives zero if that is the right one and the address is a multiple of
    /// `alignment`; and the page, moved on by the offset of the address's shade.
    fn look_up(&mut self, address: Value, alignment: i64) -> (Value, Value) {
        use BinaryOperator::{Add, And, ShiftLeft, UnsignedShiftRight, Xor};
        let builder = &mut *self.builder;
        let number =
            builder.binary_immediate(UnsignedShiftRight, address, SHADOWED_BYTES.ilog2().into());
        let index = builder.binary_immediate(And, number, SHADOW_BUCKETS - 1);
        let (buckets, offset) = (
            builder.symbol_address(self.buckets),
            builder.binary_immediate(ShiftLeft, index, 3),
        );
        let bucket = builder.binary(Add, buckets, offset);
        let page = builder.load(ir::Type::POINTER, bucket, 0, Access::ANY);
        let start = builder.load(ir::Type::POINTER, page, PAGE_START, Access::ANY);
        let wanted_start =
            builder.binary_immediate(And, address, -SHADOWED_BYTES | (alignment - 1));
        // A shade has half the size of its granule.
        let granule = builder.binary_immediate(And, address, SHADOWED_BYTES - GRANULE);
        let shade_offset = builder.binary_immediate(UnsignedShiftRight, granule, 1);
        (
            builder.binary(Xor, wanted_start, start),
            builder.binary(Add, page, shade_offset),
        )
    }

    fn load_from_shade(&mut self, shade: Value, offset: i32, ty: ir::Type) -> Value {
        let bits = self
            .builder
            .load(ty, shade, FIRST_SHADE + offset, Access::ANY);
        self.builder.resize(bits, false, ir::Type::I64)
    }
}

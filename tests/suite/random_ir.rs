//! Random IR must print the same at every level of optimisation.
//!
//! It reaches what C++ seldom does: loops entered from the side, slots accessed at every size and offset, and landing
//! pads shared in odd ways. `RANDOM_IR_SEEDS=1000` runs more of it.

use minicpp::ir::{
    Access, BinaryOperator, Block, Builder, Callee, Comparison, Conversion, Data, LandingPad,
    Linkage, Module, Parameter, Returns, SymbolId, SymbolKind, Type, Unwind, Value,
};
use minicpp::opt::Level;
use minicpp::source::Span;
use minicpp::{codegen, link, opt};

use crate::support::Folder;

const FUNCTIONS: usize = 12;
const GLOBAL_SIZE: u64 = 32;
const INTEGERS: [Type; 4] = [Type::I8, Type::I16, Type::I32, Type::I64];

#[test]
fn every_level_agrees() {
    let seeds = std::env::var("RANDOM_IR_SEEDS").map_or(12, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let expected = run(seed, Level::Quick);
        assert_eq!(expected.lines().count(), FUNCTIONS);
        for level in [Level::Default, Level::Best] {
            assert_eq!(run(seed, level), expected, "seed {seed} at {level:?}");
        }
    }
}

fn run(seed: u64, level: Level) -> String {
    let mut module = Generator::generate(seed);
    opt::optimize(
        &mut module,
        opt::Options {
            level,
            is_whole_program: true,
            is_recorded: false,
        },
    );
    let object = codegen::emit_object(&module, codegen::Options { level }).unwrap();
    let folder = Folder::with(&[]);
    let input = link::Input::Compiled {
        name: "random",
        object: &object,
        module: &module,
    };
    let program = link::link(&[input], &link::Options::default()).unwrap();
    minicpp::output::write_program(&folder.path("program"), &program.unwrap()).unwrap();
    folder.run("./program").succeeds()
}

struct Generator {
    state: u64,
    module: Module,
    global: SymbolId,
    /// Each takes an integer and a pointer to at least 8 bytes, and may call those before it.
    functions: Vec<SymbolId>,
}

/// The function that is being written.
struct Body {
    builder: Builder,
    /// Addresses and sizes.
    regions: Vec<(Value, u64)>,
    /// The `I64`s that the current block may use.
    values: Vec<Value>,
    pads: Vec<LandingPad>,
    calls_left: u32,
}

impl Generator {
    fn generate(seed: u64) -> Module {
        let mut module = Module::default();
        let global = module.anonymous_data(Data::zeroed(GLOBAL_SIZE, 8));
        let mut generator = Generator {
            state: seed,
            module,
            global,
            functions: Vec::new(),
        };
        (0..FUNCTIONS).for_each(|_| generator.function());
        generator.main();
        generator.module
    }

    fn below(&mut self, bound: usize) -> usize {
        self.state = self
            .state
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn call(
        &mut self,
        builder: &mut Builder,
        callee: SymbolId,
        arguments: &[Value],
        unwind: Unwind,
    ) -> Value {
        let parameters = vec![Parameter::Value(Type::I64); arguments.len()];
        let is_variadic = &*self.module[callee].name == "printf";
        let signature = self
            .module
            .signature(&parameters, Returns::One(Type::I64), is_variadic);
        builder.call(Callee::Direct(callee), signature, arguments, unwind)[0]
    }

    fn call_library(
        &mut self,
        builder: &mut Builder,
        name: &str,
        arguments: &[Value],
        unwind: Unwind,
    ) -> Value {
        let callee = self.module.declare(name, SymbolKind::Function);
        self.call(builder, callee, arguments, unwind)
    }

    fn catch(&mut self, builder: &mut Builder, exception: Value) {
        self.call_library(builder, "__cxa_begin_catch", &[exception], Unwind::Never);
        self.call_library(builder, "__cxa_end_catch", &[], Unwind::Never);
    }

    fn type_info(&mut self) -> SymbolId {
        let name = self.pick(&["_ZTIi", "_ZTIl"]);
        self.module.declare(name, SymbolKind::Data)
    }

    fn main(&mut self) {
        let signature = self.module.signature(&[], Returns::One(Type::I32), false);
        let mut builder = Builder::new(&self.module, signature, Span::NOWHERE);
        let format = self
            .module
            .anonymous_data(Data::constant(b"%lx %lx %lx %lx %lx\n\0".to_vec(), 1));
        let (format, global) = (
            builder.symbol_address(format),
            builder.symbol_address(self.global),
        );
        for callee in self.functions.clone() {
            let (pad, after) = (builder.landing_pad(&[None]), builder.new_block());
            let input = builder.load(Type::I64, global, 8, Access::ANY);
            let result = self.call(&mut builder, callee, &[input, global], Unwind::To(pad));
            builder.jump(after, &[result]);
            builder.switch_to(pad.block);
            self.catch(&mut builder, pad.exception);
            builder.jump(after, &[input]);
            builder.switch_to(after);
            let mut arguments = vec![format, builder.block_parameter(after, Type::I64)];
            arguments.extend(
                [0, 8, 16, 24].map(|offset| builder.load(Type::I64, global, offset, Access::ANY)),
            );
            self.call_library(&mut builder, "printf", &arguments, Unwind::Never);
        }
        let zero = builder.integer(Type::I32, 0);
        builder.return_values(&[zero]);
        let main = self.module.declare("main", SymbolKind::Function);
        self.module
            .define_function(main, Linkage::External, builder.finish());
    }

    fn function(&mut self) {
        let signature = self.module.signature(
            &[Parameter::Value(Type::I64); 2],
            Returns::One(Type::I64),
            false,
        );
        let mut builder = Builder::new(&self.module, signature, Span::NOWHERE);
        let mut regions = vec![
            (builder.symbol_address(self.global), GLOBAL_SIZE),
            (builder.parameter(1), 8),
        ];
        for _ in 0..4 {
            let size = self.pick(&[8, 8, 8, 12, 24]);
            regions.push((builder.stack_slot(size, 8), size));
            builder.zero(regions[regions.len() - 1].0, size);
        }
        let (fuel, amount) = (builder.stack_slot(8, 8), builder.integer(Type::I64, 6));
        builder.store(fuel, 0, amount, Access::ANY);
        let caught =
            [None, Some(self.type_info()), None].map(|catch| catch.filter(|_| self.below(3) > 0));
        let pads = caught
            .map(|catch| builder.landing_pad(catch.map(Some).as_slice()))
            .to_vec();
        let values = vec![builder.parameter(0)];
        let mut body = Body {
            builder,
            regions,
            values,
            pads,
            calls_left: 2,
        };

        let count = self.pick(&[1, 1, 3, 5, 9]);
        let blocks: Vec<_> = (0..=count).map(|_| body.builder.new_block()).collect();
        self.statements(&mut body);
        let shared_values = body.values.len();
        body.builder.jump(blocks[0], &[]);
        for index in 0..count {
            body.builder.switch_to(blocks[index]);
            self.statements(&mut body);
            self.terminator(&mut body, &blocks, index, fuel);
            body.values.truncate(shared_values);
        }

        body.values.truncate(1);
        body.builder.switch_to(blocks[count]);
        let mut sum = body.values[0];
        for &(address, _) in &body.regions[2..] {
            let word = body.builder.load(Type::I64, address, 0, Access::ANY);
            sum = body
                .builder
                .binary_immediate(BinaryOperator::Multiply, sum, 31);
            sum = body.builder.binary(BinaryOperator::Add, sum, word);
        }
        body.builder.return_values(&[sum]);
        for (pad, catch) in std::mem::take(&mut body.pads).into_iter().zip(caught) {
            self.landing_pad(&mut body, pad, catch, blocks[count]);
        }
        let symbol = self
            .module
            .declare(&format!("f{}", self.functions.len()), SymbolKind::Function);
        self.module
            .define_function(symbol, Linkage::Internal, body.builder.finish());
        self.functions.push(symbol);
    }

    fn landing_pad(
        &mut self,
        body: &mut Body,
        pad: LandingPad,
        catch: Option<SymbolId>,
        exit: Block,
    ) {
        body.values.truncate(1);
        body.calls_left = 0;
        body.builder.switch_to(pad.block);
        self.statements(body);
        if catch.is_some() {
            let (handler, unmatched) = (body.builder.new_block(), body.builder.new_block());
            let wanted = body.builder.selector_for(catch);
            let matches = body
                .builder
                .compare(Comparison::Equal, pad.selector, wanted);
            body.builder.branch(matches, handler, unmatched);
            body.builder.switch_to(handler);
            self.catch(&mut body.builder, pad.exception);
            body.builder.jump(exit, &[]);
            body.builder.switch_to(unmatched);
        }
        body.builder.resume(pad.exception, pad.selector);
    }

    /// Every jump backwards uses up fuel, so the function ends.
    fn terminator(&mut self, body: &mut Body, blocks: &[Block], index: usize, fuel: Value) {
        let (earlier, later) = blocks.split_at(index + 1);
        match self.below(7) {
            0 => body.builder.jump(self.pick(later), &[]),
            1 | 2 => {
                let left = body.builder.load(Type::I64, fuel, 0, Access::ANY);
                let left = body
                    .builder
                    .binary_immediate(BinaryOperator::Subtract, left, 1);
                body.builder.store(fuel, 0, left, Access::ANY);
                let has_fuel = body.builder.compare_immediate(Comparison::Greater, left, 0);
                let again = body.builder.new_block();
                body.builder.branch(has_fuel, again, later[0]);
                body.builder.switch_to(again);
                self.statements(body);
                body.builder.jump(self.pick(earlier), &[]);
            }
            3 => {
                let (step, ty) = (self.pick(&[1, 2, 20]), self.pick(&INTEGERS));
                let cases: Vec<_> = (-2..self.below(5) as i64)
                    .map(|case| (case * step, self.pick(later)))
                    .collect();
                let value = self.operand(body, ty);
                body.builder.switch(value, &cases, later[0]);
            }
            _ => {
                let condition = self.condition(body);
                body.builder.branch(condition, later[0], self.pick(later));
            }
        }
    }

    fn statements(&mut self, body: &mut Body) {
        for _ in 0..self.pick(&[0, 1, 2, 6, 12]) {
            match self.below(16) {
                0..=3 => {
                    let ty = self.pick(&INTEGERS);
                    let (address, value) =
                        (self.address(body, ty.size().into()), self.operand(body, ty));
                    let is_float = ty.size() >= 4 && self.below(6) == 0;
                    let stored = if !is_float {
                        ty
                    } else if ty == Type::I32 {
                        Type::F32
                    } else {
                        Type::F64
                    };
                    let value = body.builder.convert(Conversion::Bitcast, value, stored);
                    body.builder.store(address, 0, value, Access::ANY);
                }
                4 => {
                    let size = self.pick(&[3, 4, 8]);
                    let (from, to) = (self.address(body, size), self.address(body, size));
                    let between = body.builder.stack_slot(size, 1);
                    body.builder.copy(between, from, size);
                    body.builder.copy(to, between, size);
                }
                5 | 6 if body.calls_left > 0 => self.call_or_throw(body),
                _ => {
                    let value = self.expression(body);
                    body.values
                        .push(body.builder.resize(value, self.below(2) == 0, Type::I64));
                }
            }
        }
    }

    fn call_or_throw(&mut self, body: &mut Body) {
        body.calls_left -= 1;
        let unwind = if self.below(2) == 0 {
            Unwind::ToCaller
        } else {
            Unwind::To(self.pick(&body.pads))
        };
        if !self.functions.is_empty() && self.below(4) > 0 {
            let arguments = [self.operand(body, Type::I64), self.address(body, 8)];
            let callee = self.below(self.functions.len().min(6));
            body.values.push(self.call(
                &mut body.builder,
                self.functions[callee],
                &arguments,
                unwind,
            ));
            return;
        }
        let (throw, after, condition) = (
            body.builder.new_block(),
            body.builder.new_block(),
            self.condition(body),
        );
        body.builder.branch(condition, throw, after);
        body.builder.switch_to(throw);
        let [size, null] = [8, 0].map(|value| body.builder.integer(Type::I64, value));
        let object = self.call_library(
            &mut body.builder,
            "__cxa_allocate_exception",
            &[size],
            Unwind::Never,
        );
        let type_info = body.builder.symbol_address(self.type_info());
        self.call_library(
            &mut body.builder,
            "__cxa_throw",
            &[object, type_info, null],
            unwind,
        );
        body.builder.unreachable();
        body.builder.switch_to(after);
    }

    fn address(&mut self, body: &mut Body, size: u64) -> Value {
        let (base, length) = self.pick(&body.regions);
        if length >= 24 && self.below(6) == 0 {
            let index = self.operand(body, Type::I64);
            let index = body
                .builder
                .binary_immediate(BinaryOperator::And, index, 12);
            return body.builder.binary(BinaryOperator::Add, base, index);
        }
        let offset = self.below((length - size + 1) as usize) as u64;
        let offset = if self.below(8) == 0 {
            offset
        } else {
            offset / size * size
        };
        body.builder.offset(base, offset as i64)
    }

    fn operand(&mut self, body: &mut Body, ty: Type) -> Value {
        if self.below(4) == 0 {
            let constant = self.pick(&[
                0,
                0,
                1,
                1,
                -1,
                2,
                3,
                8,
                16,
                32,
                127,
                255,
                -128,
                0x1234_5678_9abc,
                i64::MIN,
            ]);
            return body.builder.integer(ty, constant);
        }
        let recent = &body.values[body.values.len().saturating_sub(5)..];
        body.builder.resize(self.pick(recent), false, ty)
    }

    fn condition(&mut self, body: &mut Body) -> Value {
        use Comparison::*;
        let ty = self.pick(&INTEGERS);
        let (left, right) = (self.operand(body, ty), self.operand(body, ty));
        let comparison = self.pick(&[
            Equal,
            NotEqual,
            Less,
            GreaterOrEqual,
            UnsignedGreater,
            UnsignedLessOrEqual,
        ]);
        if self.below(4) == 0 {
            left
        } else {
            body.builder.compare(comparison, left, right)
        }
    }

    fn expression(&mut self, body: &mut Body) -> Value {
        use BinaryOperator::*;
        let ty = self.pick(&INTEGERS);
        let (left, right) = (self.operand(body, ty), self.operand(body, ty));
        match self.below(10) {
            0..=2 => {
                let address = self.address(body, ty.size().into());
                body.builder.load(ty, address, 0, Access::ANY)
            }
            3 => self.condition(body),
            4 => {
                let condition = self.condition(body);
                body.builder.select(condition, left, right)
            }
            5 => {
                let operator = self.pick(&[
                    SignedDivide,
                    UnsignedDivide,
                    SignedRemainder,
                    UnsignedRemainder,
                ]);
                body.builder
                    .binary_immediate(operator, left, self.pick(&[1, 2, 7, 10, 64]))
            }
            6 => body.builder.binary(
                self.pick(&[ShiftLeft, SignedShiftRight, UnsignedShiftRight]),
                left,
                right,
            ),
            _ => body.builder.binary(
                self.pick(&[Add, Add, Subtract, Multiply, And, Or, Xor]),
                left,
                right,
            ),
        }
    }
}

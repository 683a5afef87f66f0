//! Both sides of the System V calling convention, with the parts that Cranelift lacks: variadic functions, results in
//! `st0`, and stack arguments aligned to more than 8.

use cranelift_codegen::ir::{
    self as clif, AbiParam, ArgumentPurpose, BlockArg, InstBuilder, MemFlagsData, types,
};
use cranelift_codegen::isa::CallConv;
use smallvec::SmallVec;

use super::translate::{Target, Translator, clif_type};
use crate::ir::{
    Block, Call, Callee, Edge, Module, OnThrow, Operation, Parameter, STACK_ALIGN, Signature,
    SymbolId, Terminator, Type, Value,
};

const INTEGER_REGISTERS: u32 = 6;
const FLOAT_REGISTERS: u32 = 8;
/// The largest object that a caller copies to the stack by itself.
const EIGHTBYTES_LIMIT: u32 = 128;
/// See `runtime/abi/call.c`.
const CALL_WITH_STACK: Target = Target::Library("__minicpp_call_with_stack");

/// What a function has set up on entry.
#[derive(Default)]
pub(super) struct Frame {
    /// The address of a result in `st0` and `st1`, and how many of them it takes.
    x87_result: Option<(clif::Value, u8)>,
    /// The selector of every landing pad, if none catches. Cranelift then drops the parameters that would carry it.
    constant_selector: Option<clif::Value>,
    /// A variadic function's register save area, and what its named parameters take.
    variadic: Option<(clif::StackSlot, Usage)>,
}

/// The registers and stack space that some arguments take.
#[derive(Clone, Copy, Default)]
struct Usage {
    integer_registers: u32,
    float_registers: u32,
    stack_bytes: u32,
    stack_align: u32,
}

impl Usage {
    /// Counts a parameter, and gives the bytes of padding that must be passed before it.
    fn add(&mut self, parameter: Parameter) -> u32 {
        let ty = parameter.ty();
        match parameter {
            Parameter::X87ResultAddress { .. } => {}
            Parameter::Stack { size, align } => {
                let padding =
                    self.stack_bytes.next_multiple_of(align.max(8).into()) - self.stack_bytes;
                self.stack_bytes += padding + size.next_multiple_of(8);
                self.stack_align = self.stack_align.max(align.into());
                return padding;
            }
            _ if ty.is_sse() && self.float_registers < FLOAT_REGISTERS => self.float_registers += 1,
            _ if !ty.is_sse()
                && self.integer_registers + ty.size().div_ceil(8) <= INTEGER_REGISTERS =>
            {
                self.integer_registers += ty.size().div_ceil(8);
            }
            _ => {
                self.stack_bytes =
                    self.stack_bytes.next_multiple_of(ty.size().max(8)) + ty.size().max(8)
            }
        }
        0
    }
}

/// Whether a function takes only plain values, and none of them on the stack.
pub(super) fn passes_in_registers(module: &Module, signature: Signature) -> bool {
    let mut usage = Usage::default();
    let is_plain = |parameter| {
        !matches!(
            parameter,
            Parameter::ResultAddress | Parameter::X87ResultAddress { .. }
        )
    };
    let are_plain = module
        .parameters(signature)
        .iter()
        .all(|&parameter| usage.add(parameter) == 0 && is_plain(parameter));
    are_plain && usage.stack_bytes == 0 && !signature.is_variadic
}

fn abi_parameter(parameter: Parameter) -> Option<AbiParam> {
    let plain = AbiParam::new(clif_type(parameter.ty()));
    Some(match parameter {
        Parameter::Value(_) => plain,
        Parameter::Signed(_) => plain.sext(),
        Parameter::Unsigned(_) => plain.uext(),
        Parameter::Stack { size, .. } => stack_argument(size),
        Parameter::ResultAddress => AbiParam::special(types::I64, ArgumentPurpose::StructReturn),
        Parameter::X87ResultAddress { .. } => return None,
    })
}

fn stack_argument(size: u32) -> AbiParam {
    AbiParam::special(
        types::I64,
        ArgumentPurpose::StructArgument(size.next_multiple_of(8)),
    )
}

#[derive(Clone, Copy)]
pub(super) enum Destination {
    Direct(clif::FuncRef),
    Indirect(clif::Value),
}

struct PreparedCall {
    destination: Destination,
    signature: clif::SigRef,
    arguments: SmallVec<[clif::Value; 8]>,
}

impl<'a> Translator<'a> {
    pub fn clif_signature(&self, signature: Signature) -> clif::Signature {
        let (mut result, mut usage) = (clif::Signature::new(CallConv::SystemV), Usage::default());
        for &parameter in self.module.parameters(signature) {
            let padding = usage.add(parameter);
            if padding > 0 {
                result.params.push(stack_argument(padding));
            }
            result.params.extend(abi_parameter(parameter));
        }
        result.returns.extend(
            signature
                .returns
                .types()
                .map(|ty| AbiParam::new(clif_type(ty))),
        );
        result
    }

    // The callee's side.

    pub fn receive_parameters(&mut self) {
        self.cursor.func.signature = self.clif_signature(self.function.signature);
        let entry = self.blocks[Block::ENTRY.index()];
        let mut usage = Usage::default();
        let parameters = self.module.parameters(self.function.signature);
        for (&parameter, value) in parameters
            .iter()
            .zip(&self.function[Block::ENTRY].parameters)
        {
            if usage.add(parameter) > 0 {
                self.cursor.func.dfg.append_block_param(entry, types::I64);
            }
            self.values[value.index()] = if let Parameter::X87ResultAddress { count } = parameter {
                let space = self.reserve_stack(16 * u64::from(count), 16);
                let address = self.cursor.ins().stack_addr(types::I64, space, 0);
                self.frame.x87_result = Some((address, count));
                address
            } else {
                self.cursor
                    .func
                    .dfg
                    .append_block_param(entry, clif_type(parameter.ty()))
            };
        }
        if self.function.signature.is_variadic {
            self.save_argument_registers(entry, usage);
        }
        let mut clause_counts =
            self.function
                .blocks
                .iter()
                .filter_map(|block| match &block.terminator {
                    Terminator::Invoke { catches, .. } => Some(catches.len()),
                    _ => None,
                });
        if clause_counts.next() == Some(0) && clause_counts.all(|count| count == 0) {
            self.frame.constant_selector = Some(self.integer(Type::I32, 0));
        }
    }

    /// Takes every register that the named parameters leave as one more parameter, and saves it for `va_arg`.
    fn save_argument_registers(&mut self, entry: clif::Block, named: Usage) {
        let save_area =
            self.reserve_stack(u64::from(INTEGER_REGISTERS * 8 + FLOAT_REGISTERS * 16), 16);
        let integers =
            (named.integer_registers..INTEGER_REGISTERS).map(|index| (types::I64, index * 8));
        let floats = (named.float_registers..FLOAT_REGISTERS)
            .map(|index| (types::I8X16, float_save_offset(index)));
        for (ty, offset) in integers.chain(floats) {
            self.cursor.func.signature.params.push(AbiParam::new(ty));
            let register = self.cursor.func.dfg.append_block_param(entry, ty);
            self.cursor
                .ins()
                .stack_store(types::I64, register, save_area, offset as i32);
        }
        self.frame.variadic = Some((save_area, named));
    }

    pub fn va_start(&mut self, list: Value) {
        // The saved frame pointer and the return address lie between the frame pointer and the arguments.
        const ARGUMENTS_OFFSET: u32 = 16;
        let (save_area, named) = self
            .frame
            .variadic
            .expect("only a variadic function uses va_start");
        let list = self.value(list);
        let next_integer = self.integer(Type::I32, (named.integer_registers * 8).into());
        let next_float = self.integer(Type::I32, float_save_offset(named.float_registers).into());
        let frame_pointer = self.cursor.ins().get_frame_pointer(types::I64);
        let overflow_area =
            self.displace(frame_pointer, (ARGUMENTS_OFFSET + named.stack_bytes) as i32);
        let save_area = self.cursor.ins().stack_addr(types::I64, save_area, 0);
        for (offset, field) in [
            (0, next_integer),
            (4, next_float),
            (8, overflow_area),
            (16, save_area),
        ] {
            self.cursor
                .ins()
                .store(MemFlagsData::trusted(), field, list, offset);
        }
    }

    pub fn return_values(&mut self, values: &[Value]) {
        if let Some((result, count)) = self.frame.x87_result {
            for index in (0..count).rev() {
                let part = self.displace(result, 16 * i32::from(index));
                self.call_library("__minicpp_long_double_push", &[part], None);
            }
        }
        let values: SmallVec<[_; 2]> = values.iter().map(|&value| self.value(value)).collect();
        self.cursor.ins().return_(&values);
    }

    // The caller's side.

    pub fn call(&mut self, value: Value) -> Option<clif::Value> {
        let call = self.function.as_call(value).expect("it is a call");
        let prepared = self.prepare(call);
        self.set_place(
            self.function[value].span,
            call.on_throw == OnThrow::Terminate,
        );
        let instruction = match prepared.destination {
            Destination::Direct(callee) => self.cursor.ins().call(callee, &prepared.arguments),
            Destination::Indirect(callee) => {
                self.cursor
                    .ins()
                    .call_indirect(prepared.signature, callee, &prepared.arguments)
            }
        };
        self.receive_x87_result(call);
        let results = self.cursor.func.dfg.inst_results(instruction);
        if let [_, second] = results {
            self.second_results.insert(value, *second);
        }
        results.first().copied()
    }

    /// A call with a landing pad. Cranelift hands the results, or the exception, to a block as its parameters.
    pub fn invoke(
        &mut self,
        value: Value,
        [normal, unwind]: &[Edge; 2],
        catches: &'a [Option<SymbolId>],
    ) {
        let call = self
            .function
            .as_call(value)
            .expect("an invoke follows a call");
        self.set_place(self.function[value].span, false);
        let prepared = self.prepare(call);
        let is_only_way_in =
            normal.arguments.is_empty() && self.flow.predecessors(normal.block).len() == 1;
        let enters_directly = is_only_way_in && !self.returns_in_x87(call);
        let tag = self.exception_tag(catches);

        let dfg = &mut self.cursor.func.dfg;
        let returned = if enters_directly {
            self.blocks[normal.block.index()]
        } else {
            dfg.make_block()
        };
        let mut results = SmallVec::<[BlockArg; 2]>::new();
        for ty in call.signature.returns.types() {
            let result = dfg.append_block_param(returned, clif_type(ty));
            match results.len() {
                0 => self.values[value.index()] = result,
                _ => drop(self.second_results.insert(value, result)),
            }
            results.push(BlockArg::TryCallRet(results.len() as u32));
        }
        let landed = dfg.make_block();
        let on_return = dfg.block_call(returned, &results);
        let on_throw = dfg.block_call(landed, &[BlockArg::TryCallExn(0), BlockArg::TryCallExn(1)]);
        let handlers = [clif::ExceptionTableItem::Tag(tag, on_throw)];
        let table = dfg.exception_tables.push(clif::ExceptionTableData::new(
            prepared.signature,
            on_return,
            handlers,
        ));
        match prepared.destination {
            Destination::Direct(callee) => {
                self.cursor
                    .ins()
                    .try_call(callee, &prepared.arguments, table)
            }
            Destination::Indirect(callee) => {
                self.cursor
                    .ins()
                    .try_call_indirect(callee, &prepared.arguments, table)
            }
        };

        if !enters_directly {
            self.enter(returned);
            self.receive_x87_result(call);
            self.jump(normal);
        }
        self.land(landed, unwind);
    }

    fn land(&mut self, landed: clif::Block, unwind: &Edge) {
        self.enter(landed);
        self.cursor.func.layout.set_cold(landed);
        let [exception, selector] =
            [(); 2].map(|()| self.cursor.func.dfg.append_block_param(landed, types::I64));
        for &argument in &unwind.arguments {
            match self.function[argument].operation {
                Operation::ThrownException => self.values[argument.index()] = exception,
                Operation::ThrownSelector => {
                    let reduce = || self.cursor.ins().ireduce(types::I32, selector);
                    self.values[argument.index()] =
                        self.frame.constant_selector.unwrap_or_else(reduce);
                }
                _ => {}
            }
        }
        self.jump(unwind);
    }

    fn prepare(&mut self, call: &Call) -> PreparedCall {
        let parameters = self.module.parameters(call.signature);
        let needs_address_on_stack = call.signature.is_variadic && call.callee.operand().is_some();
        if needs_address_on_stack
            || parameters
                .iter()
                .any(|parameter| matches!(parameter, Parameter::Stack { .. }))
        {
            return self.prepare_with_stack(call);
        }
        let passed = &call.arguments[usize::from(self.returns_in_x87(call))..];
        let arguments = passed
            .iter()
            .map(|&argument| self.value(argument))
            .collect();
        let signature = self.import_signature(call.signature);
        let destination = match call.callee {
            Callee::Direct(symbol) if call.signature.is_variadic => {
                self.direct(Target::VariadicShim(symbol), signature)
            }
            callee => self.destination(callee, signature),
        };
        PreparedCall {
            destination,
            signature,
            arguments,
        }
    }

    /// Cranelift calls `memcpy` for each object that it passes on the stack. So a small one is passed as eightbytes
    /// instead, which go to the stack because the integer registers have all been filled first.
    fn prepare_with_stack(&mut self, call: &Call) -> PreparedCall {
        let (word, filler) = (AbiParam::new(types::I64), self.integer(Type::I64, 0));
        let (mut in_registers, mut on_stack, mut usage) =
            (Vec::new(), Vec::new(), Usage::default());
        for (&parameter, &argument) in self
            .module
            .parameters(call.signature)
            .iter()
            .zip(&call.arguments)
        {
            let (argument, stack_bytes) = (self.value(argument), usage.stack_bytes);
            let padding = usage.add(parameter);
            on_stack.extend((0..padding / 8).map(|_| (word, filler)));
            match parameter {
                Parameter::Stack { size, .. }
                    if size <= EIGHTBYTES_LIMIT && size.is_multiple_of(4) =>
                {
                    for offset in (0..size).step_by(8) {
                        let ty = if size - offset < 8 {
                            types::I32
                        } else {
                            types::I64
                        };
                        let piece = self.cursor.ins().load(
                            ty,
                            MemFlagsData::new(),
                            argument,
                            offset as i32,
                        );
                        on_stack.push((AbiParam::new(ty), piece));
                    }
                }
                _ if usage.stack_bytes > stack_bytes => {
                    on_stack.extend(abi_parameter(parameter).zip(Some(argument)))
                }
                _ => in_registers.extend(abi_parameter(parameter).zip(Some(argument))),
            }
        }
        in_registers.extend((usage.integer_registers..INTEGER_REGISTERS).map(|_| (word, filler)));
        let shim = match call.callee {
            _ if u64::from(usage.stack_align) > STACK_ALIGN => Some(CALL_WITH_STACK),
            _ if !call.signature.is_variadic => None,
            Callee::Direct(symbol) => Some(Target::VariadicShim(symbol)),
            _ => Some(CALL_WITH_STACK),
        };
        if shim == Some(CALL_WITH_STACK) {
            let function = match call.callee {
                Callee::Direct(symbol) => self.symbol_address(symbol, 0),
                callee => self.value(callee.operand().expect("the call is indirect")),
            };
            let size = self.integer(Type::I64, usage.stack_bytes.into());
            let align = self.integer(Type::I64, STACK_ALIGN.max(usage.stack_align.into()) as i64);
            in_registers.extend([function, size, align, filler].map(|value| (word, value)));
        }
        let (params, arguments) = in_registers.into_iter().chain(on_stack).unzip();
        let signature = clif::Signature {
            params,
            ..self.clif_signature(call.signature)
        };
        let signature = self.cursor.func.import_signature(signature);
        let destination = match shim {
            Some(shim) => self.direct(shim, signature),
            None => self.destination(call.callee, signature),
        };
        PreparedCall {
            destination,
            signature,
            arguments,
        }
    }

    fn direct(&mut self, target: Target, signature: clif::SigRef) -> Destination {
        Destination::Direct(self.import_function(target, signature))
    }

    pub fn destination(&mut self, callee: Callee, signature: clif::SigRef) -> Destination {
        match callee {
            Callee::Direct(symbol) => self.direct(Target::Symbol(symbol), signature),
            Callee::Indirect(function) | Callee::Dispatched { function, .. } => {
                Destination::Indirect(self.value(function))
            }
            Callee::Virtual { .. } => unreachable!("virtual calls have been expanded"),
        }
    }

    fn x87_result_count(&self, call: &Call) -> u8 {
        match self.module.parameters(call.signature) {
            &[Parameter::X87ResultAddress { count }, ..] => count,
            _ => 0,
        }
    }

    fn returns_in_x87(&self, call: &Call) -> bool {
        self.x87_result_count(call) > 0
    }

    fn receive_x87_result(&mut self, call: &Call) {
        for index in 0..self.x87_result_count(call) {
            let result = self.value(call.arguments[0]);
            let part = self.displace(result, 16 * i32::from(index));
            self.call_library("__minicpp_long_double_pop", &[part], None);
        }
    }

    pub fn call_library(
        &mut self,
        name: &'static str,
        arguments: &[clif::Value],
        result: Option<Type>,
    ) -> clif::Inst {
        let mut signature = clif::Signature::new(CallConv::SystemV);
        signature.params.extend(
            arguments
                .iter()
                .map(|&value| AbiParam::new(self.cursor.func.dfg.value_type(value))),
        );
        signature
            .returns
            .extend(result.map(|ty| AbiParam::new(clif_type(ty))));
        let signature = self.cursor.func.import_signature(signature);
        let callee = self.import_function(Target::Library(name), signature);
        self.cursor.ins().call(callee, arguments)
    }

    fn import_signature(&mut self, signature: Signature) -> clif::SigRef {
        self.signatures.get(&signature).copied().unwrap_or_else(|| {
            let converted = self.clif_signature(signature);
            let imported = self.cursor.func.import_signature(converted);
            self.signatures.insert(signature, imported);
            imported
        })
    }

    fn import_function(&mut self, target: Target, signature: clif::SigRef) -> clif::FuncRef {
        self.callees
            .get(&(target, signature))
            .copied()
            .unwrap_or_else(|| {
                let data = clif::ExtFuncData {
                    name: self.name(target),
                    signature,
                    colocated: true,
                    patchable: false,
                };
                let imported = self.cursor.func.import_function(data);
                self.callees.insert((target, signature), imported);
                imported
            })
    }
}

/// Where a float register lies in the register save area.
fn float_save_offset(register: u32) -> u32 {
    INTEGER_REGISTERS * 8 + register * 16
}

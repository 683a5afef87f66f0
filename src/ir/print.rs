//! The IR as text, for `minicpp emit ir`.

use std::fmt::{Debug, Write};

use super::{
    Access, AliasClass, AtomicOperation, Block, Call, Callee, Data, Definition, Edge, Function,
    Module, ObjectOperation, OnThrow, Operation, Symbol, SymbolId, Terminator, Type, Value,
    VectorOperation,
};

/// Prints the definitions that `is_wanted` accepts.
pub fn print_module(module: &Module, is_wanted: impl Fn(&Symbol) -> bool) -> String {
    let mut text = String::new();
    for id in module
        .symbol_ids()
        .filter(|&id| module[id].is_defined() && is_wanted(&module[id]))
    {
        let (name, linkage) = (symbol_name(module, id), word(module[id].linkage));
        let definition = match &module[id].definition {
            Definition::Imported => continue,
            Definition::Function(function) => {
                format!("function {name}{}", print_function(module, function))
            }
            Definition::Data(data) => print_data(module, &name, data),
            Definition::Alias(target) => {
                format!("alias {name} = {}\n", symbol_name(module, *target))
            }
        };
        let _ = writeln!(text, "{linkage} {definition}");
    }
    text
}

/// Prints a function from its parameter list on.
pub fn print_function(module: &Module, function: &Function) -> String {
    let printer = Printer { module, function };
    let mut text = printer.parameters(Block::ENTRY);
    let returns = list(function.signature.returns.types().map(word));
    text += &if returns.is_empty() {
        " {\n".to_string()
    } else {
        format!(" -> {returns} {{\n")
    };
    for (index, slot) in function
        .slots
        .iter()
        .enumerate()
        .filter(|(_, slot)| slot.size > 0)
    {
        let _ = writeln!(
            text,
            "    slot{index}: {} bytes, align {}",
            slot.size, slot.align
        );
    }
    for block in function.reverse_postorder() {
        if block != Block::ENTRY {
            let parameters = printer.parameters(block);
            let _ = writeln!(
                text,
                "block{}{}:",
                block.0,
                if parameters == "()" { "" } else { &parameters }
            );
        }
        for &value in &function[block].instructions {
            let _ = match function[value].ty {
                Type::Void => writeln!(text, "    {}", printer.operation(value)),
                ty => writeln!(
                    text,
                    "    v{}: {} = {}",
                    value.0,
                    word(ty),
                    printer.operation(value)
                ),
            };
        }
        let _ = writeln!(
            text,
            "    {}",
            printer.terminator(&function[block].terminator)
        );
    }
    text + "}\n"
}

fn print_data(module: &Module, name: &str, data: &Data) -> String {
    let kind = if data.is_writable {
        "variable"
    } else {
        "constant"
    };
    let mut text = format!("{kind} {name}: {} bytes, align {}", data.size, data.align);
    if data.bytes.iter().any(|&byte| byte != 0) {
        let _ = write!(text, " = \"{}\"", data.bytes.escape_ascii());
    }
    for relocation in &data.relocations {
        let target = displaced(symbol_name(module, relocation.symbol), relocation.addend);
        let _ = write!(text, "\n    at {}: {target}", relocation.offset);
    }
    text + "\n"
}

fn symbol_name(module: &Module, symbol: SymbolId) -> String {
    match &*module[symbol].name {
        "" => format!("@data{}", symbol.0),
        name => format!("@{name}"),
    }
}

fn displaced(base: String, offset: impl Into<i64>) -> String {
    match offset.into() {
        0 => base,
        offset => format!("{base}{offset:+}"),
    }
}

/// The name of an enum variant in snake case.
fn word(variant: impl Debug) -> String {
    let mut word = String::new();
    for letter in format!("{variant:?}").chars() {
        if letter.is_ascii_uppercase() && !word.is_empty() {
            word.push('_');
        }
        word.push(letter.to_ascii_lowercase());
    }
    word
}

fn atomic_name(operation: AtomicOperation) -> String {
    match operation {
        AtomicOperation::Load(_) => "load".to_string(),
        AtomicOperation::Store { .. } => "store".to_string(),
        AtomicOperation::Exchange(..) => "exchange".to_string(),
        AtomicOperation::Update(operator, ..) => word(operator),
        AtomicOperation::CompareExchange { .. } => "compare_exchange".to_string(),
        AtomicOperation::Fence { .. } => "fence".to_string(),
    }
}

fn vector_name(operation: VectorOperation) -> String {
    match operation {
        VectorOperation::Splat(_) => "splat".to_string(),
        VectorOperation::Series { start, step } => format!("series({start}, {step})"),
        VectorOperation::Unary(operator, _) => word(operator),
        VectorOperation::Binary(operator, ..) => word(operator),
        VectorOperation::Extreme(extreme, ..) => word(extreme),
        VectorOperation::Compare(comparison, ..) => word(comparison),
        VectorOperation::MultiplyHigh(sign, ..) => format!("{}_multiply_high", word(sign)),
        VectorOperation::MultiplyPairs(..) => "multiply_pairs".to_string(),
        VectorOperation::Saturating(operator, sign, ..) => {
            format!("{}_saturating_{}", word(sign), word(operator))
        }
        VectorOperation::Average(..) => "average".to_string(),
        VectorOperation::Insert { index, .. } => format!("insert({index})"),
        VectorOperation::Shuffle { .. } => "shuffle".to_string(),
        VectorOperation::Gather { stride, index, .. } => format!("gather({stride}, {index})"),
        VectorOperation::Blend { .. } => "blend".to_string(),
        VectorOperation::Convert(conversion, _) => word(conversion),
        VectorOperation::Widen(conversion, half, _) => {
            format!("{}_{}", word(conversion), word(half))
        }
        VectorOperation::Narrow(narrowing, ..) => word(narrowing),
        VectorOperation::Reverse(_) => "reverse".to_string(),
        VectorOperation::Lane(_, index) => format!("lane({index})"),
        VectorOperation::MaskBits(_) => "mask_bits".to_string(),
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

struct Printer<'a> {
    module: &'a Module,
    function: &'a Function,
}

impl Printer<'_> {
    fn parameters(&self, block: Block) -> String {
        let parameters = self.function[block].parameters.iter();
        format!(
            "({})",
            list(parameters.map(|&value| format!(
                "v{}: {}",
                value.0,
                word(self.function[value].ty)
            )))
        )
    }

    fn value(&self, value: Value) -> String {
        match self.function[value].operation {
            Operation::Integer(integer) => integer.to_string(),
            Operation::Float(bits) if self.function[value].ty == Type::F32 => {
                format!("{:?}", f32::from_bits(bits as u32))
            }
            Operation::Float(bits) => format!("{:?}", f64::from_bits(bits)),
            Operation::Bytes(bytes) => format!("{:#034x}", u128::from_le_bytes(bytes)),
            Operation::SymbolAddress(symbol, offset) => {
                displaced(symbol_name(self.module, symbol), offset)
            }
            Operation::SlotAddress(slot, offset) => displaced(format!("slot{}", slot.0), offset),
            Operation::SelectorFor(catch) => format!("selector_for({})", self.catch(catch)),
            Operation::ThrownException => "exception".to_string(),
            Operation::ThrownSelector => "selector".to_string(),
            _ => format!("v{}", value.0),
        }
    }

    fn values(&self, values: &[Value]) -> String {
        list(values.iter().map(|&value| self.value(value)))
    }

    fn catch(&self, catch: Option<SymbolId>) -> String {
        catch.map_or("...".to_string(), |type_info| {
            symbol_name(self.module, type_info)
        })
    }

    fn place(&self, address: Value, offset: i32, access: Access) -> String {
        let volatile = if access.is_volatile { "volatile " } else { "" };
        let class = if access.class == AliasClass::Any {
            String::new()
        } else {
            word(access.class) + " "
        };
        format!(
            "{volatile}{class}[{}]",
            displaced(self.value(address), offset)
        )
    }

    fn operation(&self, value: Value) -> String {
        let name = match self.function[value].operation {
            Operation::Load {
                address,
                offset,
                access,
            } => {
                return format!("load {}", self.place(address, offset, access));
            }
            Operation::Store {
                address,
                offset,
                value,
                access,
            } => {
                return format!(
                    "store {}, {}",
                    self.place(address, offset, access),
                    self.value(value)
                );
            }
            Operation::Call(call) => return self.call(&self.function[call]),
            Operation::Object(operation, object, _) => {
                return self.object_operation(operation, self.value(object));
            }
            Operation::Unary(operator, _) => word(operator),
            Operation::Binary(operator, ..) => word(operator),
            Operation::Compare(comparison, ..) => word(comparison),
            Operation::Overflows(check, ..) => word(check) + "_overflows",
            Operation::Convert(conversion, _) => word(conversion),
            Operation::Atomic(operation) => format!("atomic_{}", atomic_name(operation)),
            Operation::Vector(operation, lane) => format!(
                "{}.{}x{}",
                vector_name(operation),
                word(lane),
                16 / lane.size()
            ),
            Operation::Select { .. } => "select".to_string(),
            Operation::Copy { .. } => "copy".to_string(),
            Operation::Fill { .. } => "fill".to_string(),
            Operation::SecondResult(_) => "second_result".to_string(),
            Operation::VaStart(_) => "va_start".to_string(),
            _ => return self.value(value),
        };
        let mut operands = Vec::new();
        self.function
            .for_each_operand(value, |operand| operands.push(operand));
        format!("{name} {}", self.values(&operands))
    }

    fn call(&self, call: &Call) -> String {
        let callee = match call.callee {
            Callee::Direct(symbol) => format!("call {}", symbol_name(self.module, symbol)),
            Callee::Indirect(function) | Callee::Dispatched { function, .. } => {
                format!("call {}", self.value(function))
            }
            Callee::Virtual { object, slot, .. } => {
                format!("virtual_call {}.vptr[{slot}]", self.value(object))
            }
        };
        let on_throw = match call.on_throw {
            OnThrow::Impossible => " noexcept",
            OnThrow::Unwind => "",
            OnThrow::Terminate => " or terminate",
        };
        format!("{callee}({}){on_throw}", self.values(&call.arguments))
    }

    fn object_operation(&self, operation: ObjectOperation, object: String) -> String {
        match operation {
            ObjectOperation::StoreVptr { address_point } => {
                format!("store_vptr {object}, {}", self.value(address_point))
            }
            ObjectOperation::Adjust {
                vtable_offset,
                offset,
                keeps_null,
            } => {
                let virtual_part =
                    vtable_offset.map_or(String::new(), |at| format!("[vptr{at:+}] + "));
                format!(
                    "adjust {object} by {virtual_part}{offset}{}",
                    if keeps_null { " unless null" } else { "" }
                )
            }
            ObjectOperation::DynamicCast { source, target, .. } => {
                let (source, target) = (
                    symbol_name(self.module, source),
                    symbol_name(self.module, target),
                );
                format!("dynamic_cast {object} from {source} to {target}")
            }
            ObjectOperation::MostDerived | ObjectOperation::TypeId => {
                format!("{} {object}", word(operation))
            }
            ObjectOperation::Mark(marker) => format!("{} {object}", word(marker)),
        }
    }

    fn edge(&self, edge: &Edge) -> String {
        match &edge.arguments[..] {
            [] => format!("block{}", edge.block.0),
            arguments => format!("block{}({})", edge.block.0, self.values(arguments)),
        }
    }

    fn terminator(&self, terminator: &Terminator) -> String {
        match terminator {
            Terminator::Unreachable => "unreachable".to_string(),
            Terminator::Jump(edge) => format!("jump {}", self.edge(edge)),
            Terminator::Branch {
                condition,
                edges: [yes, no],
            } => {
                format!(
                    "branch {}, {}, {}",
                    self.value(*condition),
                    self.edge(yes),
                    self.edge(no)
                )
            }
            Terminator::Switch {
                value,
                cases,
                edges,
            } => {
                let labels = cases
                    .iter()
                    .map(i64::to_string)
                    .chain(["default".to_string()]);
                let arms = labels
                    .zip(edges)
                    .map(|(label, edge)| format!("{label}: {}", self.edge(edge)));
                format!("switch {} [{}]", self.value(*value), list(arms))
            }
            Terminator::Invoke {
                edges: [normal, unwind],
                catches,
            } => {
                let catches: String = catches
                    .iter()
                    .map(|&catch| format!(" catch({})", self.catch(catch)))
                    .collect();
                format!(
                    "then {} unwind {}{catches}",
                    self.edge(normal),
                    self.edge(unwind)
                )
            }
            Terminator::Return(values) => format!("return {}", self.values(values))
                .trim_end()
                .to_string(),
            Terminator::Resume {
                exception,
                selector,
                terminates,
            } => {
                let name = if *terminates { "terminate" } else { "resume" };
                format!("{name} {}", self.values(&[*exception, *selector]))
            }
        }
    }
}

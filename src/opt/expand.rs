//! Expands the object model's operations into loads, stores and calls, as the Itanium ABI lays objects out.

use rustc_hash::FxHashMap;

use crate::ir::{
    Access, AliasClass, BinaryOperator, Block, Builder, Callee, Data, Edge, Function, Module,
    ObjectOperation, Operation, Parameter, Returns, SymbolId, SymbolKind, Type, Unwind, Value,
};

/// Where a vtable keeps these, in bytes from its address point.
const OFFSET_TO_TOP: i32 = -16;
const TYPE_INFO: i32 = -8;

/// The size of the runtime's `CastCache`.
const CAST_CACHE_SIZE: u64 = 256;

#[derive(Default)]
pub struct Expander {
    /// The cache of each cast, by its source and target.
    cast_caches: FxHashMap<(SymbolId, SymbolId), SymbolId>,
}

impl Expander {
    pub fn expand(&mut self, module: &mut Module, function: Function) -> Function {
        let mut builder = Builder::edit(function);
        let mut replacements = FxHashMap::default();
        for block in builder.function.block_ids() {
            if builder.function[block]
                .instructions
                .iter()
                .any(|&value| needs_expansion(&builder.function, value))
            {
                self.expand_block(module, &mut builder, block, &mut replacements);
            }
        }
        let mut function = builder.finish();
        if !replacements.is_empty() {
            function.replace_uses(|value| {
                while let Some(&replacement) = replacements.get(value) {
                    *value = replacement;
                }
            });
        }
        function
    }

    fn expand_block(
        &mut self,
        module: &mut Module,
        builder: &mut Builder,
        block: Block,
        replacements: &mut FxHashMap<Value, Value>,
    ) {
        let body = &mut builder.function[block];
        let (instructions, terminator) = (
            std::mem::take(&mut body.instructions),
            std::mem::take(&mut body.terminator),
        );
        let end = body.span;
        builder.switch_to(block);
        for value in instructions {
            builder.span = builder.function[value].span;
            match builder.function[value].operation {
                Operation::Object(operation, object, _) => {
                    replacements.extend(
                        self.operate(module, builder, operation, object)
                            .map(|result| (value, result)),
                    );
                    continue;
                }
                Operation::Call(call) => {
                    if let Callee::Virtual {
                        object,
                        slot,
                        method,
                        ..
                    } = builder.function[call].callee
                    {
                        let function = load_from_vtable(builder, object, slot as i32 * 8);
                        builder.function[call].callee = Callee::Dispatched {
                            function,
                            slot,
                            method,
                        };
                    }
                }
                _ => {}
            }
            builder.append(value);
        }
        builder.span = end;
        builder.terminate(terminator);
    }

    fn operate(
        &mut self,
        module: &mut Module,
        builder: &mut Builder,
        operation: ObjectOperation,
        object: Value,
    ) -> Option<Value> {
        Some(match operation {
            ObjectOperation::Mark(_) => return None,
            ObjectOperation::StoreVptr { address_point } => {
                builder.store(object, 0, address_point, Access::of(AliasClass::Vptr));
                return None;
            }
            ObjectOperation::TypeId => load_from_vtable(builder, object, TYPE_INFO),
            ObjectOperation::Adjust {
                vtable_offset: None,
                offset,
                keeps_null,
            } => {
                let moved = builder.offset(object, offset.into());
                if keeps_null && offset != 0 {
                    builder.select(object, moved, object)
                } else {
                    moved
                }
            }
            ObjectOperation::Adjust {
                vtable_offset: Some(at),
                offset,
                keeps_null,
            } => {
                let adjust = |builder: &mut Builder| {
                    let base = add_offset_from_vtable(builder, object, at);
                    builder.offset(base, offset.into())
                };
                if keeps_null {
                    unless_null(builder, object, adjust)
                } else {
                    adjust(builder)
                }
            }
            ObjectOperation::MostDerived => unless_null(builder, object, |builder| {
                add_offset_from_vtable(builder, object, OFFSET_TO_TOP)
            }),
            ObjectOperation::DynamicCast { source, target, .. } => {
                let new_cache = || module.anonymous_data(Data::zeroed(CAST_CACHE_SIZE, 8));
                let cache = *self
                    .cast_caches
                    .entry((source, target))
                    .or_insert_with(new_cache);
                let callee =
                    Callee::Direct(module.declare("__minicpp_dynamic_cast", SymbolKind::Function));
                let signature = module.signature(
                    &[Parameter::Value(Type::POINTER); 4],
                    Returns::One(Type::POINTER),
                    false,
                );
                unless_null(builder, object, |builder| {
                    let [source, target, cache] =
                        [source, target, cache].map(|symbol| builder.symbol_address(symbol));
                    builder.call(
                        callee,
                        signature,
                        &[object, source, target, cache],
                        Unwind::Never,
                    )[0]
                })
            }
        })
    }
}

fn needs_expansion(function: &Function, value: Value) -> bool {
    match function[value].operation {
        Operation::Call(call) => matches!(function[call].callee, Callee::Virtual { .. }),
        operation => matches!(operation, Operation::Object(..)),
    }
}

fn load_from_vtable(builder: &mut Builder, object: Value, offset: i32) -> Value {
    let vptr = builder.load(Type::POINTER, object, 0, Access::of(AliasClass::Vptr));
    builder.load(Type::POINTER, vptr, offset, Access::of(AliasClass::Vtable))
}

fn add_offset_from_vtable(builder: &mut Builder, object: Value, at: i32) -> Value {
    let offset = load_from_vtable(builder, object, at);
    builder.binary(BinaryOperator::Add, object, offset)
}

/// `object ? compute() : object`
fn unless_null(
    builder: &mut Builder,
    object: Value,
    compute: impl FnOnce(&mut Builder) -> Value,
) -> Value {
    let (not_null, done) = (builder.new_block(), builder.new_block());
    builder.branch(object, not_null, Edge::new(done, &[object]));
    builder.switch_to(not_null);
    let result = compute(builder);
    builder.jump(done, &[result]);
    builder.switch_to(done);
    builder.block_parameter(done, Type::POINTER)
}

//! A module's variables are initialised before those of whatever imports it, whichever is linked first.
//!
//! So each interface or partition has a function that initialises it once, and each importer starts by calling that.

use crate::ir::{
    self, Access, Builder, Callee, Data, Linkage, Module, Returns, SymbolId, SymbolKind, Unwind,
};
use crate::preprocess::ModuleUnit;
use crate::source::Span;

/// `units` are those of [`Tokens::modules`](crate::preprocess::Tokens::modules). The last is the one being compiled.
pub fn add_module_initializers(module: &mut Module, units: &[ModuleUnit]) {
    let Some(own) = units.last() else { return };
    let mut calls: Vec<_> = own
        .imports
        .iter()
        .map(|&(index, _)| import_initializer(module, &units[index]))
        .collect();
    calls.append(&mut module.initializers);
    let name = match own.is_importable {
        true => initializer_name(own),
        false => "__import_initialization".to_string(),
    };
    let symbol = module.declare(&name, SymbolKind::Function);
    let function = calling_once(module, &calls);
    let linkage = if own.is_importable {
        Linkage::External
    } else {
        Linkage::Internal
    };
    module.define_function(symbol, linkage, function);
    module.initializers.push(symbol);
}

fn import_initializer(module: &mut Module, unit: &ModuleUnit) -> SymbolId {
    let symbol = module.declare(&initializer_name(unit), SymbolKind::Function);
    let hint = format!("compile '{}' too, and link its object", unit.path.display());
    module.import_hints.insert(symbol, hint);
    symbol
}

/// `a.b:c` gives `_ZGIW1aW1bWP1c`, as in the Itanium ABI.
fn initializer_name(unit: &ModuleUnit) -> String {
    let mut name = String::from("_ZGI");
    for (part, first_prefix) in [(unit.name, "W"), (unit.partition, "WP")] {
        for (index, word) in part
            .iter()
            .flat_map(|part| part.as_str().split('.'))
            .enumerate()
        {
            let prefix = if index == 0 { first_prefix } else { "W" };
            name += &format!("{prefix}{}{word}", word.len());
        }
    }
    name
}

fn calling_once(module: &mut Module, functions: &[SymbolId]) -> ir::Function {
    let signature = module.signature(&[], Returns::Nothing, false);
    let has_run = module.anonymous_data(Data::zeroed(1, 1));
    let mut builder = Builder::new(module, signature, Span::NOWHERE);
    let (first_time, done) = (builder.new_block(), builder.new_block());
    let flag = builder.symbol_address(has_run);
    let is_set = builder.load(ir::Type::I8, flag, 0, Access::ANY);
    builder.branch(is_set, done, first_time);

    builder.switch_to(first_time);
    let set = builder.integer(ir::Type::I8, 1);
    builder.store(flag, 0, set, Access::ANY);
    for &function in functions {
        builder.call(Callee::Direct(function), signature, &[], Unwind::ToCaller);
    }
    builder.jump(done, &[]);

    builder.switch_to(done);
    builder.return_values(&[]);
    builder.finish()
}

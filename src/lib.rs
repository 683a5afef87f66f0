//! minicpp compiles C++ to native x86-64 Linux programs. `docs/architecture.md` is the map.

pub mod abi;
pub mod builtins;
pub mod cli;
pub mod codegen;
pub mod diagnostic;
pub mod driver;
pub mod explain;
mod gcc;
pub mod golden;
pub mod interrupt;
pub mod ir;
pub mod lex;
pub mod library;
pub mod link;
pub mod lower;
pub mod model;
pub mod opt;
pub mod output;
pub mod preprocess;
mod process;
pub mod sema;
pub mod source;
pub mod syntax;

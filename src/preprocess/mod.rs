//! The preprocessor: includes, macros and conditionals. It knows nothing of the grammar.

mod tokens;

pub use tokens::Tokens;

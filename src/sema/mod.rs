//! Semantic analysis: from syntax to the typed tree.

pub mod constant;
pub mod jumps;
pub mod literal;
pub mod warnings;

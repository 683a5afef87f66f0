//! From bytes to tokens, and from the spelling of a literal to its value. Nothing here knows the grammar.

pub mod boundary;
pub mod literal;
pub mod operator;
mod token;

pub use token::{FIXED_SPELLINGS, Token, TokenKind};

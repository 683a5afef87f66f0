//! From bytes to tokens, and from the spelling of a literal to its value. Nothing here knows the grammar.

pub mod boundary;
mod lexer;
pub mod literal;
pub mod operator;
mod token;

pub use lexer::tokenize;
pub use token::{FIXED_SPELLINGS, Token, TokenKind};

//! From text to the model: the lexer, the preprocessor and the parser.

pub(crate) mod cursor;
mod expression;
pub(crate) mod lexer;
mod literal;
mod misreading;
pub(crate) mod parser;
pub(crate) mod preprocessor;

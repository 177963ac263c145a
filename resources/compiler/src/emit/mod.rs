//! From the model to each output: Palmetto's tables, those as Rust source, and Palm's resources.

pub(crate) mod lower;
#[cfg(feature = "palm")]
pub mod palm;
pub(crate) mod rust;

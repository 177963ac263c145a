//! Writes the device's state and screen as JSON, PNG and GIF.

pub(crate) mod dump;
pub(crate) mod gif;
pub(crate) mod json;
pub(crate) mod screenshot;
pub(crate) mod tints;

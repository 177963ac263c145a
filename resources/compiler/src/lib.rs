//! The resource compiler.

//! The open windows, and what can change about their objects.

pub(crate) mod alert;
pub(super) mod attributes;
pub(super) mod caret;
mod clipboard;
mod edit;
pub(super) mod editing;
pub(super) mod place;
pub(super) mod texts;
pub(super) mod widget;
pub(super) mod window;

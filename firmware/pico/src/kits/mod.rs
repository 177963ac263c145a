//! The boards that have images of their own. They use only this crate's public API, as a maker's board does.

mod breadboard_kit;
mod hand_wired;
mod restouch35;

pub use breadboard_kit::{BreadboardKit, BreadboardKitSpare};
pub use hand_wired::{HandWiredSpare, St7796, St75161};
pub use restouch35::{ResTouch35, ResTouch35Spare};

/// The fastest clock that an XPT2046 takes.
const TOUCH_HERTZ: u32 = 2_000_000;

//! Palmetto on a microcontroller: the drivers and the main loop, with nothing of any one chip.
//!
//! A port implements [`Board`], puts it in a [`Handheld`] with a [`Panel`], a [`Touch`] and some
//! flash, and calls [`Handheld::run`]. [`Adapter`] makes a panel of any embedded-graphics target.

#![no_std]

#[cfg(test)]
extern crate std;

mod buttons;
mod crash;
mod host;
mod inputs;
mod panel;
mod piezo;
mod storage;
mod touch;

/// The calibration screen and the host's messages.
mod ids {
    include!(concat!(env!("OUT_DIR"), "/board.rs"));
}

pub use crash::show_crash;
pub use host::{Board, Handheld};
pub use panel::{
    Adapter, Controller, NoBacklight, Panel, PanelBus, PanelError, St75161, Strip, Tft, TftBus,
    show_changes,
};
pub use touch::{Gt911, Reading, Touch, Xpt2046};

/// A moment, in microseconds since the board started.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(pub u64);

impl Instant {
    const fn after_millis(self, millis: u32) -> Self {
        Self(self.0 + millis as u64 * 1000)
    }
}

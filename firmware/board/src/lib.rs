//! Palmetto on a microcontroller: the drivers and the main loop, for any chip that has embedded-hal.
//!
//! A port implements [`Board`], puts it in a [`Handheld`] with a [`Panel`], a [`Touch`] and some
//! flash, and calls [`Handheld::run`]. [`Adapter`] turns any embedded-graphics display into a `Panel`.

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
pub use palmetto_host::Instant;
pub use panel::{
    Adapter, Controller, NoBacklight, Panel, PanelBus, PanelError, St75161, Strip, Tft, TftBus,
    show_changes,
};
pub use touch::{Gt911, Reading, Touch, Xpt2046};

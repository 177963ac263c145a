//! A PalmOS-style toolkit for a 160x160 screen in four grays, with no `std` and no allocator.
//!
//! An [`App`] gets [`Event`]s, changes its forms through the [`Os`], and draws its gadgets on a
//! [`Canvas`]. Its forms, menus and alerts are [`tables`], which `palmetto-rc` makes from an .rcp
//! file at build time.
//!
//! A host owns a [`Device`] and a [`Screen`]. It feeds [`Input`], advances time, shows what has
//! changed, and stores saved data when asked:
//!
//! ```
//! use palmetto_os::{Device, Input, Key, Screen, Ticks};
//!
//! let (mut device, mut screen) = (Device::new(7), Screen::new());
//! device.input(Input::KeyDown(Key::Menu));
//! device.advance(Ticks::from_millis(20));
//! if device.take_save_request() {
//!     // Pass the stored copy to `device.reconcile`, and do as it says.
//! }
//! device.draw(&mut screen);
//! for changed in screen.take_changes() {
//!     // Send that rectangle to the panel.
//! }
//! assert_eq!(device.next_tick(), None, "the host may sleep until there is input");
//! ```

#![no_std]

#[cfg(test)]
extern crate std;

mod app;
mod calendar;
mod device;
mod dialogs;
pub mod fonts;
mod graphics;
mod handwriting;
mod input;
mod launcher;
mod os;
mod prefs;
mod report;
#[cfg(feature = "describe")]
mod snapshot;
mod sound;
mod store;
mod text;
mod time;
mod ui;
mod word;

/// The os's own forms, alerts and pictures.
mod system {
    include!(concat!(env!("OUT_DIR"), "/system.rs"));
}

pub use app::{App, Event, Manifest};
pub use calendar::{Date, DateTime};
pub use device::{Collected, ContestEntry, Device, InstallError, SaveAction};
pub use embedded_graphics;
pub use graphics::{Bmp, BmpError, Canvas, Changes, Screen, TextStyle, gray};
pub use input::{Edit, Input, Key};
pub use os::Os;
pub use palmetto_tables as tables;
pub use prefs::Preferences;
pub use report::{Item, Report};
pub use sound::Tone;
pub use store::{
    Database, Kept, KeptState, Leaderboard, Record, RecordId, SAVE_CAPACITY, SAVE_ROOM, SaveError,
    Selection, Setting, Standing, Ticket,
};
pub use text::Template;
pub use time::Ticks;
pub use ui::Cell;
pub use word::Word;

/// The checksum of saves and of screens: the CRC-32 of zlib and PNG.
#[doc(hidden)] // For the board, so that an image has one table. It may change.
pub static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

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
//!
//! # Features
//!
//! - `diagnostics`: a call that cannot do its job logs why, as a warning of the `log` crate, and each event
//!   is logged at the level `Trace`. Both use the names in the .rcp file. The desktop always has this feature.
//! - `describe`: lets a script or a test ask what is on the screen. It includes `diagnostics`.

#![no_std]

#[cfg(any(unix, windows))]
extern crate alloc;
#[cfg(test)]
extern crate std;

mod app;
mod calendar;
mod device;
mod dialogs;
mod event;
pub mod fonts;
mod graphics;
mod handwriting;
mod input;
mod launcher;
mod managers;
mod os;
mod prefs;
mod prompt;
mod random;
mod report;
pub mod silkscreen;
#[cfg(feature = "describe")]
mod snapshot;
mod sound;
mod stored;
mod text;
mod text_buf;
mod time;
mod ui;
mod word;

/// Whether the os logs apps' mistakes and events. If not, the checks and their messages are dead code.
const DIAGNOSES: bool = cfg!(feature = "diagnostics");

/// The os's own forms, alerts and pictures.
mod system {
    include!(concat!(env!("OUT_DIR"), "/system.rs"));
}

pub use app::App;
pub use calendar::{Date, DateTime};
pub use device::{AppButton, Device, InstallError};
pub use embedded_graphics;
pub use event::Event;
pub use graphics::{Bmp, BmpError, Canvas, Changes, Screen, Sprite, SpriteSheet, TextStyle, gray};
pub use input::{Boundary, Edit, Input, Key, Scroll};
pub use managers::{Categories, Category, Editable, Editor, EditorOutcome};
pub use os::{Database, Manifest, Os, Selection, Setting, Standing};
#[doc(hidden)] // For the board, so that an image has one table. It may change.
pub use palmetto_store::CRC;
pub use palmetto_store::{
    Kept, KeptState, Leaderboard, Merged, Record, RecordId, SAVE_CAPACITY, SAVE_ROOM,
    SHARED_SAVE_ROOM, SaveAction, SaveError, Ticket,
};
pub use palmetto_tables as tables;
pub use prefs::Preferences;
pub use prompt::Prompt;
pub use random::Random;
pub use report::{Item, Report};
pub use sound::{Tone, Tune};
pub use stored::{Decode, Encode, FromRaw, Migrated, write_postcard};
pub use text::Template;
pub use text_buf::TextBuf;
pub use time::Ticks;
pub use ui::Cell;
pub use word::Word;

//! Runs Palmetto apps on the desktop: in a window, or headless from a script.
//!
//! [`run`] is a whole program, with the command line of `palmetto`, for any set of apps:
//!
//! ```no_run
//! use palmetto_os::{App, Event, Manifest, Os, tables::Resources};
//!
//! struct Sketch;
//!
//! impl App for Sketch {
//!     fn handle(&mut self, event: Event, os: &mut Os) { /* … */ }
//! }
//!
//! # static RESOURCES: Resources = Resources::new();
//! static MANIFEST: Manifest = Manifest::new("sketch", &RESOURCES);
//!
//! fn main() -> std::process::ExitCode {
//!     palmetto::run([(&MANIFEST, &mut Sketch as &mut dyn App)])
//! }
//! ```
//!
//! [`run_with`] adds [`Command`]s of the program's own. A test drives a device with a [`Runner`].
//!
//! # Features
//!
//! Both are on by default.
//!
//! - `window`: the window, which needs SDL2. Without it only `play` works.
//! - `games`: the `palmetto` command. The library itself knows no game.

mod cli;
mod command;
mod dump;
mod film;
mod json;
mod play;
mod screenshot;
mod script;
mod storage;
mod tints;
#[cfg(feature = "window")]
mod window;

pub use cli::{run, run_with};
pub use command::Command;
pub use screenshot::to_png;
pub use script::{Runner, ScriptError};

/// Tells the user something on standard error. Unlike `eprintln!`, it survives a closed pipe.
fn tell(message: impl std::fmt::Display) {
    use std::io::Write;

    let _ = writeln!(std::io::stderr(), "palmetto: {message}");
}

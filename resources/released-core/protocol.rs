//! The messages between the `palmetto` command and the module, which are sent as JSON.
//!
//! Both sides compile this file, so run `make released-core` after changing it.

use serde::{Deserialize, Serialize};

/// What the command asks of the module.
#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    /// Makes the device that a recording's header describes. This is the first request.
    Start {
        format: u64,
        rules: String,
        seed: u64,
        /// Whether to obey `screenshot`, `dump` and `check` lines.
        is_trusted: bool,
    },
    /// From here on, draws the screen and sends [`Event::Still`] whenever time passes.
    StartGif,
    /// Runs a line of the recording. `place` is its file and line number, for the verdict.
    Line { text: String, place: String },
    /// Lets time pass.
    Wait { millis: u64 },
    /// Draws the screen, and sends [`Event::Frame`].
    Frame,
    /// Sends [`Event::Dump`].
    Dump,
    /// Sends the verdict on the recording with this name, as [`Event::Tell`] and [`Event::Status`].
    Verdict { name: String },
}

/// What the module reports while it handles a request.
#[derive(Serialize, Deserialize)]
pub(crate) enum Event {
    /// The line is a `wait`, which the command paces with [`Request::Wait`].
    Wait { millis: u64 },
    /// The device has been given this input.
    Input(Input),
    /// The screen that was just drawn stays for this many ticks.
    Still { ticks: u32 },
    /// What a window needs besides the screen.
    Frame {
        contrast: u8,
        /// The latest tones since the last frame, as hertz and milliseconds.
        tones: Option<Vec<(u16, u16)>>,
        /// In how many ticks the device next changes by itself.
        next_tick: Option<u32>,
    },
    /// The device's state, as one line of JSON.
    Dump(String),
    /// The screen that was just drawn is to be saved in this file.
    Screenshot(String),
    /// A message for standard error.
    Tell(String),
    /// The exit status.
    Status(u8),
    /// Why the request failed: a bad line, or a panic.
    Error(String),
}

/// The input that a GIF or a window shows.
#[derive(Serialize, Deserialize)]
pub(crate) enum Input {
    PenDown(i32, i32),
    PenMove(i32, i32),
    PenUp,
    KeyDown(Key),
    KeyUp(Key),
    Focus(bool),
}

/// A button of the handheld.
#[derive(Serialize, Deserialize)]
pub(crate) enum Key {
    Left,
    Right,
    Up,
    Down,
    Action,
    Home,
    Menu,
}

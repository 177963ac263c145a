//! A script that is being played, for `palmetto play` and for `--replay` in the window.

mod current;
#[cfg(feature = "games")]
pub(crate) mod released;

use std::process::ExitCode;

use anyhow::Result;
use palmetto_os::{Input, Screen, Ticks, Tone, silkscreen::Marks};
use serde_json::Value;

use crate::{handheld::AppIcons, output::gif::Gif};
pub(crate) use current::CurrentPlayback;

/// A script with the device that it drives, which is today's core or that of an earlier release.
///
/// The caller runs the script a line at a time, and decides how fast its waits pass.
#[cfg_attr(
    not(feature = "window"),
    expect(dead_code, reason = "only the window asks for frames and dumps")
)]
pub(crate) trait Playback {
    /// Runs the next line, unless that is a `wait`.
    fn step(&mut self) -> Result<Step>;

    /// Lets the device's time pass.
    fn wait(&mut self, millis: u64) -> Result<()>;

    /// Brings the screen up to date.
    fn frame(&mut self) -> Result<Frame<'_>>;

    /// What a `dump` line would print.
    fn take_dump(&mut self) -> Result<Value>;

    /// What is printed on the application buttons.
    fn app_icons(&self) -> AppIcons;

    /// Adds all that follows to `gif`.
    fn start_gif(&mut self, gif: Gif) -> Result<()>;

    /// The bytes of the GIF file, if a GIF was started.
    fn finish_gif(&mut self) -> Result<Option<Vec<u8>>>;

    /// The exit status. For a recording, this also explains the status on standard error.
    fn verdict(&mut self) -> Result<ExitCode>;

    /// Ends any recording of this play, and stores any unsaved data. It is an error if that cannot be stored.
    fn close(&mut self) -> Result<()>;
}

/// What [`Playback::step`] found.
#[cfg_attr(
    not(feature = "window"),
    expect(dead_code, reason = "only the window shows which keys are held")
)]
pub(crate) enum Step {
    /// A `wait`, for the caller to pass with [`Playback::wait`].
    Wait { millis: u64 },
    /// A line that gave the device this input.
    Input(Input),
    /// Any other line.
    Other,
    /// The end of the script.
    End,
}

/// What a window shows and plays.
#[cfg_attr(
    not(feature = "window"),
    expect(dead_code, reason = "only the window asks for frames")
)]
pub(crate) struct Frame<'a> {
    pub(crate) screen: &'a mut Screen,
    pub(crate) marks: Marks,
    pub(crate) contrast: u8,
    /// The latest tones that the device has asked for since the last frame.
    pub(crate) tones: Option<Vec<Tone>>,
    /// When the device next changes by itself.
    pub(crate) next_tick: Option<Ticks>,
}

//! `palmetto preview`: any .rcp file, shown by the os's own code from tables made at run time.
//!
//! A [`Source`] compiles the file and follows its saves. Each form, menu and alert is a `Page`,
//! which `stage` puts on a device of its own. That device is dropped when its page closes.

// Without a window, nothing steps, reloads or takes input.
#![cfg_attr(not(feature = "window"), allow(dead_code))]

mod document;
#[cfg(feature = "window")]
mod live;
mod pictures;
mod source;
mod stage;
mod stand_in;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Args;
use palmetto_rc::SourceArguments;

use source::Source;

pub(crate) const KEYS: &str = "\
Keys, besides the handheld's:
  Page Down, Page Up   The next or previous form, menu or alert
  Mouse wheel          The next or previous one too
  Home                 A list of them all, to choose from

The window reloads when the file, or one that it includes, is saved.";

#[derive(Args)]
pub(crate) struct Arguments {
    /// The resource file
    #[arg(value_name = "FILE.rcp")]
    file: PathBuf,
    #[command(flatten)]
    reading: SourceArguments,
    /// Open no window, and write each form, pulldown and alert as a picture in DIR
    #[arg(long, value_name = "DIR")]
    png: Option<PathBuf>,
    /// Window pixels for each pixel of the screen [default: 3, or less on a small display]
    #[arg(long, value_name = "N", conflicts_with = "png")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=16))]
    scale: Option<u32>,
}

/// `scale` is a `--scale` that came before the word `preview` on the command line.
pub(crate) fn run(arguments: Arguments, scale: Option<u32>) -> Result<ExitCode> {
    let mut options = arguments.reading.options();
    // As in a build, and as with PilRC's -H, a name needs no `#define`.
    options.automatic_ids = true;
    let source = Source::open(arguments.file, options)?;
    match arguments.png {
        Some(folder) => pictures::write(&source, &folder),
        None => open_window(source, arguments.scale.or(scale)).map(|()| ExitCode::SUCCESS),
    }
}

#[cfg(feature = "window")]
use live::run as open_window;

#[cfg(not(feature = "window"))]
fn open_window(_: Source, _: Option<u32>) -> Result<()> {
    anyhow::bail!("this build has no window; --png DIR needs none")
}

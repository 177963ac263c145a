//! `palmetto watch`: builds the crate in the current folder at each save, and restarts its app.

mod app;
mod build;
mod sources;

use std::{error::Error, ffi::OsString, thread, time::Duration};

use anyhow::{Result, bail};
use clap::Parser;
use palmetto::Command;
use palmetto_output::{exit_with_usage, tell};

use app::{App, Exit};
use build::{Build, Outcome};
use sources::Sources;

pub(crate) const COMMAND: Command = Command::new("watch", ABOUT, main);

const ABOUT: &str = "Run the app in this folder, and rebuild and restart it whenever you save";
/// A change must last for two polls, so that no half-saved file is built.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Parser)]
#[command(about = ABOUT)]
struct Arguments {
    /// The binary to run, if the crate has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Options for the app, such as --mute or --data-dir DIR
    #[arg(
        value_name = "APP_OPTION",
        trailing_var_arg = true,
        allow_hyphen_values = true
    )]
    options: Vec<OsString>,
}

fn main(line: Vec<OsString>) -> Result<(), Box<dyn Error + Send + Sync>> {
    let arguments = Arguments::try_parse_from(line).unwrap_or_else(|error| exit_with_usage(error));
    Ok(watch(arguments)?)
}

/// Returns when the user closes the window. Ctrl+C needs no handling: the app saves and closes when
/// this process ends, however it ends.
fn watch(Arguments { bin, options }: Arguments) -> Result<()> {
    let mut sources = Sources::new(build::crate_folder()?);
    let mut app = App::new(options);
    let mut build = None;
    let mut is_due = true;
    loop {
        if is_due {
            sources.start_build();
            build = Some(Build::start(bin.as_deref())?);
        }
        thread::sleep(POLL_INTERVAL);
        match app.exit()? {
            Some(Exit::Closed) => return Ok(()),
            Some(Exit::Failed) => bail!("the app could not run"),
            Some(Exit::Crashed) => {
                tell("palmetto: the app has crashed. Save a file to restart it.")
            }
            None => {}
        }
        if let Some(finished) = build.take_if(|build| build.is_finished()) {
            match finished.outcome()? {
                Outcome::Built { program, inputs } => {
                    sources.add(inputs);
                    app.run(&program)?;
                    tell(
                        "palmetto: watching for changes. Close the window or press Ctrl+C to end.",
                    );
                }
                Outcome::Failed(fault) => {
                    sources.add(fault.file);
                    app.show_error(&fault.summary);
                    tell("palmetto: the build has failed. Save a file to try again.");
                }
            }
        }
        is_due = build.is_none() && sources.have_changed();
    }
}

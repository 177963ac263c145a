//! The command line.

use std::{ffi::OsString, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, ensure};
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, error::ErrorKind};
use palmetto_os::{App, Device, Manifest};

use crate::{
    Command,
    storage::{self, Storage},
};

const KEYS: &str = "\
Keys:
  Mouse         The stylus, and the handheld's buttons
  Arrows        Left, Right, Up and Down
  Space, Enter  Action
  Home          Home: back to the launcher
  F1, Tab       Menu
  F12           Save a screenshot and its dump in the current folder
  Ctrl+Q        Quit";

const SCRIPT_COMMANDS: &str = r#"Script commands, one a line (# starts a comment):
  wait MS                              Let time pass
  pen down X Y, pen move X Y, pen up   The stylus, in screen pixels
  tap X Y, tap "TEXT"                  Down, a tick, up, a tick
  key down KEY, key up KEY, press KEY  left, right, up, down, action, home or menu
  type "TEXT"                          Characters
  focus off, focus on                  The window loses or regains the focus
  screenshot FILE.png                  160x160, in four grays
  dump                                 Print the device's state as a line of JSON"#;

/// A handheld in the manner of Palm OS. With no command, it opens in a window.
#[derive(Parser)]
#[command(version, after_help = KEYS)]
struct Arguments {
    #[command(subcommand)]
    command: Option<BuiltIn>,
    #[command(flatten)]
    start: Start,
    /// Window pixels for each pixel of the screen [default: 3, or less on a small display]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=16))]
    scale: Option<u32>,
    /// Play no sound
    #[arg(long)]
    mute: bool,
}

#[derive(Subcommand)]
enum BuiltIn {
    /// Run a script with no window, as fast as possible
    #[command(after_help = SCRIPT_COMMANDS)]
    Play {
        /// The script's file, or - to answer each line of standard input as it comes
        script: PathBuf,
        /// Also save the run as a looping GIF
        #[arg(long, value_name = "FILE")]
        gif: Option<PathBuf>,
        /// The GIF's pixels for each pixel of the screen
        #[arg(long, value_name = "N", default_value_t = 2, requires = "gif")]
        #[arg(value_parser = clap::value_parser!(u16).range(1..=16))]
        scale: u16,
    },
    /// Print the records and leaderboards, of every app or of the one named by --app
    Scores {
        /// Print one line of JSON, not tables
        #[arg(long)]
        json: bool,
    },
}

/// How the device starts, whatever drives it.
#[derive(Args)]
struct Start {
    /// Start in this app, not in the launcher
    #[arg(long, global = true)]
    app: Option<String>,
    /// The seed of all randomness [default: a new one in a window, 0 for play]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Where records are kept [default: your data folder, but nowhere for play]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

/// Does what the process's command line asks, on a device with these apps installed.
///
/// It is the whole of a `main` function. The process exits here if the command line is bad, or asks
/// for help.
pub fn run<'a, 'm: 'a>(
    apps: impl IntoIterator<Item = (&'m Manifest<'m>, &'a mut dyn App)>,
) -> ExitCode {
    run_with(apps, &[])
}

/// [`run`], for a program that has commands of its own.
pub fn run_with<'a, 'm: 'a>(
    apps: impl IntoIterator<Item = (&'m Manifest<'m>, &'a mut dyn App)>,
    commands: &[Command],
) -> ExitCode {
    let apps = apps.into_iter().map(|(manifest, app)| (manifest as _, app));
    let line: Vec<_> = std::env::args_os().collect();
    let outcome = commands
        .iter()
        .find_map(|command| command.run_if_named(&line))
        .unwrap_or_else(|| dispatch(parse(&line, commands), apps.collect()));
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            crate::tell(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Parses a command line that does not start with one of `commands`, which are here to be listed.
fn parse(line: &[OsString], commands: &[Command]) -> Arguments {
    let listed = commands.iter().map(|command| {
        clap::Command::new(command.name)
            .about(command.about)
            .arg(clap::arg!([ARGUMENTS]...).allow_hyphen_values(true))
    });
    let mut parser = Arguments::command().subcommands(listed);
    let matches = parser
        .try_get_matches_from_mut(line)
        .unwrap_or_else(|error| error.exit());
    if let Some(name) = matches.subcommand_name()
        && !BuiltIn::has_subcommand(name)
    {
        let message = format!("put '{name}' first, and its options after it");
        parser.error(ErrorKind::ArgumentConflict, message).exit();
    }
    Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

type Apps<'a> = Vec<(&'a Manifest<'a>, &'a mut dyn App)>;

fn dispatch(arguments: Arguments, apps: Apps) -> Result<()> {
    match arguments.command {
        Some(BuiltIn::Play { script, gif, scale }) => {
            let (device, mut storage) = arguments.start.boot(apps)?;
            let gif = gif.as_deref().map(|file| (file, scale));
            crate::play::play(device, &mut storage, &script, gif)
        }
        Some(BuiltIn::Scores { json }) => {
            let start = arguments.start;
            let device = start.install(apps)?;
            let folder = start
                .data_dir
                .or_else(storage::usual_folder)
                .context("you have no data folder; name one with --data-dir")?;
            crate::scores::print(device, &folder, start.app.as_deref(), json)
        }
        None => open_window(arguments.start, arguments.scale, arguments.mute, apps),
    }
}

#[cfg(feature = "window")]
fn open_window(mut start: Start, scale: Option<u32>, mute: bool, apps: Apps) -> Result<()> {
    use std::hash::{BuildHasher, RandomState};

    start.seed = start.seed.or_else(|| Some(RandomState::new().hash_one(())));
    start.data_dir = start.data_dir.or_else(storage::usual_folder);
    if start.data_dir.is_none() {
        crate::tell(
            "you have no data folder, so records will not be kept; name one with --data-dir",
        );
    }
    let (device, storage) = start.boot(apps)?;
    crate::window::open(device, storage, scale, mute)
}

#[cfg(not(feature = "window"))]
fn open_window(_: Start, _: Option<u32>, _: bool, _: Apps) -> Result<()> {
    anyhow::bail!("this build has no window; `palmetto play SCRIPT` runs without one")
}

impl Start {
    /// A device with the apps and no saved data.
    fn install<'a>(&self, apps: Apps<'a>) -> Result<Device<'a>> {
        let mut device = Device::new(self.seed.unwrap_or(0));
        for (manifest, app) in apps {
            device
                .install(manifest, app)
                .with_context(|| format!("cannot install {}", manifest.name()))?;
        }
        let names: Vec<_> = device.app_names().collect();
        if let Some(app) = &self.app {
            ensure!(
                names.contains(&app.as_str()),
                "there is no app {app:?}; the apps are {}",
                names.join(", ")
            );
        }
        Ok(device)
    }

    fn boot(self, apps: Apps) -> Result<(Device, Storage)> {
        let mut device = self.install(apps)?;
        let mut storage = Storage::new(self.data_dir);
        storage.load(&mut device);
        if let Some(app) = &self.app {
            device.launch(app);
        }
        Ok((device, storage))
    }
}

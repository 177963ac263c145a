//! The command line, and a module for each of its commands.

mod contests;
pub(crate) mod custom;
mod gremlins;
mod import;
pub(crate) mod play;
mod preview;
pub(crate) mod scores;

use std::{ffi::OsString, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, ensure};
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, error::ErrorKind};
use palmetto_os::Device;
use palmetto_output::{Inputs, Kind, Output, exit_with_usage};

use crate::{
    Command, Program,
    commands::gremlins::Gremlins,
    host::{
        start::{Apps, Start},
        storage,
    },
    output::gif::Gif,
};

const KEYS: &str = "\
Keys:
  Mouse         The stylus, and the handheld's buttons
  Arrows        Left, Right, Up and Down
  Space, Enter  Action
  Esc           Back out of a menu or a dialog, or pause a game
  Home          Home, which returns to the launcher
  PgUp, PgDn    Scroll, as the wheel does
  F1, Tab       Menu
  F2            Show all the keys
  F5 to F8      The application buttons
  F9            Start or stop a GIF, which is saved in the current folder
  F11           Full screen
  F12           Save a screenshot and its dump in the current folder
  Ctrl+Q        Quit";

const SCRIPT_COMMANDS: &str = r#"Script commands, one a line (# starts a comment):
  wait MS                              Let time pass
  pen down X Y, pen move X Y, pen up   The stylus, in screen pixels
  tap X Y, tap "TEXT"                  Down, a tick, up, a tick
  tap NAME                             An object or a menu item, by its name in the .rcp file
  key down KEY, key up KEY, press KEY  left, right, up, down, action, home or menu
  app-button N, back, scroll N lines   An application button (0 to 3), Esc, the wheel
  type "TEXT", paste "TEXT"            Characters, typed or from the clipboard
  edit COMMAND                         undo, cut, copy, paste, delete, select-all…
  clock "2027-01-21T09:30:00"          Set the date and time
  seen                                 Do not ignore the next press as a double tap
  focus off, focus on                  The window loses or regains the focus
  screenshot FILE.png                  160x160, in four grays
  dump                                 Print the device's state as a line of JSON
  expect state.count 2                 Fail unless the dump has this value
  expect NAME "TEXT"                   Fail unless the object has this text
  check                                Fail if a change to the screen was not marked
  launch "APP"                         Bring an app to the front

For a recording, the exit status is 0 if it is verified, 3 if it reaches another result,
4 if it was made under other rules, 5 if it is unfinished, and 6 if it resumes a kept game."#;

/// A handheld in the manner of Palm OS. With no command, it opens in a window.
#[derive(Parser)]
#[command(version, after_help = KEYS)]
struct Arguments {
    #[command(subcommand)]
    command: Option<BuiltIn>,
    #[command(flatten)]
    start: Start,
    /// Print each event that an app gets on standard error, by its names in the .rcp file
    #[arg(long, global = true)]
    trace: bool,
    #[command(flatten)]
    window: Window,
}

#[derive(Args)]
struct Window {
    /// Window pixels for each pixel of the screen [default: as many as fit the display]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=16))]
    scale: Option<u32>,
    /// Play no sound
    #[arg(long)]
    mute: bool,
    /// Show a recording in real time, and check its results
    #[arg(long, value_name = "FILE", conflicts_with = "record")]
    replay: Option<PathBuf>,
}

#[derive(Subcommand)]
enum BuiltIn {
    /// Run a script or a recording with no window, as fast as possible
    #[command(after_help = SCRIPT_COMMANDS)]
    Play {
        /// The script's file, or - to obey each line of standard input as it comes
        script: PathBuf,
        /// Also save the run as a looping GIF
        #[arg(long, value_name = "FILE")]
        gif: Option<PathBuf>,
        /// The GIF's pixels for each pixel of the screen
        #[arg(long, value_name = "N", default_value_t = 2, requires = "gif")]
        #[arg(value_parser = clap::value_parser!(u16).range(1..=16))]
        scale: u16,
        /// Show the whole handheld in the GIF, with its buttons, its writing area and a stylus
        #[arg(long, requires = "gif")]
        handheld: bool,
        /// For a recording from someone else: refuse any other script, and skip `screenshot`, `dump`, `expect` and `check`
        #[arg(long)]
        verify: bool,
    },
    /// Show the forms, menus and alerts of an .rcp file, and follow its changes
    #[command(after_help = preview::KEYS)]
    Preview(preview::Arguments),
    /// Try the apps with random input, and leave a script if anything goes wrong
    Gremlins {
        /// How many inputs and waits
        #[arg(long, value_name = "N", default_value_t = 1_000_000)]
        events: u64,
    },
    /// Take in a backup or another device's saved data, and say what came. Nothing is taken away
    Import {
        /// The save, such as a file from the web page's Export
        file: PathBuf,
    },
    /// Print the records and leaderboards, of every app or of the one named by --app
    Scores {
        /// Entrants' result files or saves: check them, and print each contest's ranking
        files: Vec<PathBuf>,
        /// Print only this app's records and leaderboards [default: every app's]
        #[arg(long)]
        app: Option<String>,
        /// Print one line of JSON, not tables
        #[arg(long)]
        json: bool,
    },
    /// Write the current player's best try of a contest, as a file to send to the judge
    Result {
        /// The text file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

/// Does what a command line asks, if it does not start with one of the program's own commands.
pub(crate) fn run(line: &[OsString], program: &Program, apps: Apps) -> Result<ExitCode> {
    let arguments = parse(line, program.commands);
    // The previewer prints its own events.
    if !matches!(arguments.command, Some(BuiltIn::Preview(_))) {
        crate::logger::start(arguments.trace);
    }
    let mut start = arguments.start;
    start.check_app(&apps)?;
    match arguments.command {
        Some(BuiltIn::Play {
            script,
            gif,
            scale,
            handheld,
            verify,
        }) => {
            let inputs = Inputs::new(start.record.iter().chain([&script]));
            let gif = gif
                .map(|file| Output::new(file, Kind::Gif, &inputs))
                .transpose()?;
            let script = start.open(&script)?;
            ensure!(
                !verify || script.header.is_some(),
                "{} is no recording",
                script.name
            );
            let mut playback = start.play(script, apps, program, !verify)?;
            let gif = gif.map(|file| match handheld {
                true => (file, Gif::of_handheld(scale, &playback.app_icons())),
                false => (file, Gif::of_screen(scale)),
            });
            play::play(&mut *playback, gif)
        }
        Some(BuiltIn::Preview(preview)) => {
            ensure!(start.record.is_none(), "`preview` has no play to record");
            let is_plain = start.app.is_none() && start.seed.is_none() && start.data_dir.is_none();
            ensure!(
                is_plain,
                "`preview` runs no app, so it takes no --app, --seed or --data-dir"
            );
            preview::run(preview, arguments.window.scale)
        }
        Some(BuiltIn::Gremlins { events }) => {
            let is_blank = start.record.is_none() && start.data_dir.is_none();
            ensure!(
                is_blank,
                "`gremlins` starts with no saved data, and writes its own script"
            );
            let (app, seed) = (start.app.as_deref(), start.seed.unwrap_or(0));
            let gremlins = Gremlins::new(app.unwrap_or("launcher"), seed, events, ".".as_ref());
            gremlins.run(apps, program.fresh_apps)?;
            crate::tell(format_args!(
                "seed {seed} found no fault in {events} events"
            ));
            Ok(ExitCode::SUCCESS)
        }
        Some(BuiltIn::Scores { files, app, json }) => {
            ensure!(start.record.is_none(), "`scores` has no play to record");
            let mut device = start.install(apps)?;
            if !files.is_empty() {
                let contests = program
                    .contests
                    .context("this program has no contests to judge")?;
                let is_whole = contests::collect(&mut device, contests, &files);
                scores::show(device, app.as_deref(), json)?;
                return Ok(if is_whole {
                    ExitCode::SUCCESS
                } else {
                    ExitCode::FAILURE
                });
            }
            let folder = data_folder(&start, &device, program)?;
            scores::print(device, &folder, app.as_deref(), json)?;
            Ok(ExitCode::SUCCESS)
        }
        Some(BuiltIn::Result { output }) => {
            ensure!(start.record.is_none(), "`result` has no play to record");
            let contests = program.contests.context("this program has no contests")?;
            let file = Output::new(&output, Kind::ContestResult, &Inputs::default())?;
            let device = start.install(apps)?;
            let folder = data_folder(&start, &device, program)?;
            contests::write_result(device, contests, &folder, &file)?;
            Ok(ExitCode::SUCCESS)
        }
        Some(BuiltIn::Import { file }) => import::run(&file, start, apps, program),
        None => open_window(start, arguments.window, apps, program),
    }
}

/// Where a command that only reads finds the program's saved data.
fn data_folder(start: &Start, device: &Device, program: &Program) -> Result<storage::Folder> {
    let path = start.data_folder()?;
    Ok(storage::Folder::new(path, device, program.is_palmetto))
}

/// Leaves out of each command's help the shared flags that the command has no use for.
fn hide_unused_flags(mut parser: clap::Command) -> clap::Command {
    let unused: [(&str, &[&str]); 5] = [
        ("preview", &["app", "seed", "data_dir", "record", "trace"]),
        ("gremlins", &["data_dir", "record"]),
        ("import", &["app", "seed", "record", "trace"]),
        ("scores", &["seed", "record", "trace"]),
        ("result", &["app", "seed", "record", "trace"]),
    ];
    for (name, ids) in unused {
        let flags = (parser.get_arguments()).filter(|flag| ids.contains(&flag.get_id().as_str()));
        let hidden = Vec::from_iter(flags.map(|flag| flag.clone().hide(true)));
        // A command's own flag takes the place of the shared flag with that id.
        parser = parser.mut_subcommand(name, |command| command.args(hidden));
    }
    parser
}

/// Parses a command line that names a built-in command or none. `commands` are only listed in the help.
fn parse(line: &[OsString], commands: &[Command]) -> Arguments {
    let listed = commands.iter().map(|command| {
        clap::Command::new(command.name)
            .about(command.about)
            .arg(clap::arg!([ARGUMENTS]...).allow_hyphen_values(true))
    });
    let mut parser = hide_unused_flags(Arguments::command()).subcommands(listed);
    let matches = parser
        .try_get_matches_from_mut(line)
        .unwrap_or_else(|error| exit_with_usage(error));
    if let Some(name) = matches.subcommand_name()
        && !BuiltIn::has_subcommand(name)
    {
        let message = format!("put '{name}' first, and its options after it");
        parser.error(ErrorKind::ArgumentConflict, message).exit();
    }
    if matches.subcommand().is_some() && matches.contains_id("replay") {
        let message = "--replay is for the window; `play FILE` runs a recording without one";
        parser.error(ErrorKind::ArgumentConflict, message).exit();
    }
    if matches
        .subcommand_name()
        .is_some_and(|name| name != "preview")
        && matches.contains_id("scale")
    {
        let message = "--scale here is for the window; a GIF's --scale goes after `play`";
        parser.error(ErrorKind::ArgumentConflict, message).exit();
    }
    Arguments::from_arg_matches(&matches).unwrap_or_else(|error| exit_with_usage(error))
}

#[cfg(feature = "window")]
fn open_window(
    mut start: Start,
    window: Window,
    apps: Apps,
    program: &Program,
) -> Result<ExitCode> {
    use std::hash::{BuildHasher, RandomState};

    if let Some(file) = window.replay {
        let script = start.open(&file)?;
        start.data_dir = None;
        let mut playback = start.play(script, apps, program, false)?;
        return crate::window::replay(&mut *playback, window.scale, window.mute);
    }
    if let [(only, _)] = &apps[..] {
        start.app.get_or_insert_with(|| only.name().into());
    }
    start.seed = start.seed.or_else(|| Some(RandomState::new().hash_one(())));
    start.is_guest = start.record.is_some() && start.data_dir.is_none();
    start.data_dir = start.data_dir.or_else(storage::usual_folder);
    if start.data_dir.is_none() {
        crate::tell(
            "you have no data folder, so records will not be kept; name one with --data-dir",
        );
    }
    let data_folder = start.data_dir.clone();
    let options = crate::window::Options {
        scale: window.scale,
        mute: window.mute,
        data_folder: data_folder.as_deref(),
        digits_start_apps: program.is_palmetto,
    };
    crate::window::open(|| start.boot(apps, program), options)?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(not(feature = "window"))]
fn open_window(_: Start, _: Window, _: Apps, _: &Program) -> Result<ExitCode> {
    anyhow::bail!("this build has no window; `palmetto play SCRIPT` runs without one")
}

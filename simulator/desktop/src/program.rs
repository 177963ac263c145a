//! The entry point of a desktop program, for any set of apps.

use std::process::ExitCode;

use palmetto_os::{App, Manifest};
use palmetto_shell::contest::Contests;

use crate::{Command, playback::Playback, recording::Header, script::Script};

/// Does what the process's command line asks, on a device with these apps installed.
///
/// A `main` function needs only to return this function's result. The process exits here if the
/// command line is bad or asks for help. Use [`Program`] to add commands or a version of your rules.
pub fn run<'a, 'm: 'a>(
    apps: impl IntoIterator<Item = (&'m Manifest<'m>, &'a mut dyn App)>,
) -> ExitCode {
    Program::new().run(apps)
}

/// A function that makes new instances of a program's apps, and passes them to its argument.
/// See [`Program::fresh_apps`].
pub type FreshApps = fn(&mut dyn FnMut(Vec<(&'static Manifest<'static>, &mut dyn App)>));

/// A desktop program that has commands of its own or a version of its rules. If it has neither,
/// [`run`] is enough.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     palmetto::Program::new().rules("darts-2").run([])
/// }
/// ```
#[derive(Debug, Clone, Copy, Default)]
#[must_use]
pub struct Program<'p> {
    pub(crate) rules: &'p str,
    pub(crate) commands: &'p [Command],
    pub(crate) contests: Option<&'p Contests>,
    pub(crate) fresh_apps: Option<FreshApps>,
    pub(crate) released_core: Option<ReleasedCore>,
    /// Whether the program saves in `palmetto.sav`, and not in a file that is named after an app.
    pub(crate) is_palmetto: bool,
}

/// The core of an earlier release. A program reaches it only through these pointers, so a program
/// that does not ask for it links neither the core nor its interpreter.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ReleasedCore {
    /// Whether the recording with this header belongs on this core.
    pub(crate) plays: fn(&Header) -> bool,
    pub(crate) start: fn(Script, Header, is_trusted: bool) -> anyhow::Result<Box<dyn Playback>>,
}

impl<'p> Program<'p> {
    /// A program with the library's commands, whose rules have the version `""`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the version of the apps' rules. Change it whenever the same input would give another
    /// result. A recording that was made under another version is played but not verified.
    pub fn rules(self, rules: &'p str) -> Self {
        Self { rules, ..self }
    }

    /// Adds commands to the command line, beside `play`, `scores` and the library's others.
    pub fn commands(self, commands: &'p [Command]) -> Self {
        Self { commands, ..self }
    }

    /// Lets `result` send and `scores` judge the contests of one of the program's games.
    pub fn contests(self, contests: &'p Contests) -> Self {
        Self {
            contests: Some(contests),
            ..self
        }
    }

    /// Lets the `gremlins` command restart the device. It calls `make` for new apps at each restart.
    pub fn fresh_apps(self, make: FreshApps) -> Self {
        Self {
            fresh_apps: Some(make),
            ..self
        }
    }

    /// Plays the recordings of Palmetto's earlier releases on their own core.
    #[cfg(feature = "games")]
    #[doc(hidden)] // For the `palmetto` command, since that core has only Palmetto's games.
    pub fn with_released_core(self) -> Self {
        Self {
            released_core: Some(crate::playback::released::CORE),
            ..self
        }
    }

    /// Keeps the saved data in `palmetto.sav`.
    #[doc(hidden)] // For the `palmetto` command.
    pub fn with_palmetto_save(self) -> Self {
        Self {
            is_palmetto: true,
            ..self
        }
    }

    /// Does what the process's command line asks, on a device with these apps installed, and gives
    /// the status for `main` to return. The process exits here if the command line is bad or asks for help.
    pub fn run<'a, 'm: 'a>(
        self,
        apps: impl IntoIterator<Item = (&'m Manifest<'m>, &'a mut dyn App)>,
    ) -> ExitCode {
        let apps = apps.into_iter().map(|(manifest, app)| (manifest as _, app));
        let line: Vec<_> = std::env::args_os().collect();
        let outcome = match self.commands.iter().find_map(|it| it.run_if_named(&line)) {
            Some(outcome) => outcome.map(|()| ExitCode::SUCCESS),
            None => crate::commands::run(&line, &self, apps.collect()),
        };
        outcome.unwrap_or_else(|error| {
            crate::tell(format_args!("{error:#}"));
            ExitCode::FAILURE
        })
    }
}

//! The flags that say how the device starts, which the window and every command share.

use std::{
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use palmetto_os::{App, Device, Input, Manifest};
use palmetto_output::{Inputs, Kind, Output};

use super::{
    machine::Machine,
    storage::{Folder, Storage},
};
use crate::{
    Program, Runner,
    playback::{CurrentPlayback, Playback},
    recording::{FORMAT, Header, Recorder},
    script::{self, Script},
};

pub(crate) type Apps<'a> = Vec<(&'a Manifest<'a>, &'a mut dyn App)>;

#[derive(Args)]
pub(crate) struct Start {
    /// Start in this app [default: the launcher, an unfinished game, or in a window the only app]
    #[arg(long, global = true)]
    pub(crate) app: Option<String>,
    /// The seed of all randomness [default: a new one in a window, 0 for play]
    #[arg(long, global = true, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// The folder for saved data [default: your data folder; the command `play` uses none]
    #[arg(long, global = true, value_name = "DIR")]
    pub(crate) data_dir: Option<PathBuf>,
    /// Write all play to this file, as a script that can be replayed and checked. It holds saved data only with --data-dir
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
    /// Whether the device will replay a recording.
    #[arg(skip)]
    is_replay: bool,
    /// Whether the device is kept from seeing the saved data, so that its recording holds none.
    #[arg(skip)]
    pub(crate) is_guest: bool,
}

impl Start {
    /// The folder that `--data-dir` names, or else the user's own.
    pub(crate) fn data_folder(&self) -> Result<PathBuf> {
        let folder = self.data_dir.clone().or_else(super::storage::usual_folder);
        folder.ok_or_else(|| anyhow!("you have no data folder; name one with --data-dir"))
    }

    pub(crate) fn check_app(&self, apps: &Apps) -> Result<()> {
        if let Some(app) = &self.app {
            let installed = apps.iter().map(|(manifest, _)| manifest.name());
            script::check_app(app, Device::new(0).app_names().chain(installed))?;
        }
        Ok(())
    }

    /// Opens a script. If it is a recording, its seed replaces the flags, and the user's saved data is left out.
    pub(crate) fn open(&mut self, path: &Path) -> Result<Script> {
        if let Some(record) = &self.record
            && path != Path::new("-")
        {
            Output::new(record, Kind::Recording, &Inputs::new([path]))?;
        }
        let script = Script::open(path)?;
        if let Some(header) = &script.header {
            if self.app.is_some() || self.seed.is_some_and(|seed| seed != header.seed) {
                crate::tell("a recording has its own app and seed, so --app and --seed do nothing");
            }
            (self.app, self.seed, self.data_dir) = (None, Some(header.seed), None);
            self.is_replay = true;
        }
        Ok(script)
    }

    /// A device with the apps and no saved data.
    pub(crate) fn install<'a>(&self, apps: Apps<'a>) -> Result<Device<'a>> {
        install(self.seed.unwrap_or(0), apps)
    }

    /// Starts the device for a script from [`open`](Self::open), on the core that it belongs to.
    /// Only a trusted script's `screenshot`, `dump` and `check` lines are obeyed.
    pub(crate) fn play<'a>(
        self,
        mut script: Script,
        apps: Apps<'a>,
        program: &Program,
        is_trusted: bool,
    ) -> Result<Box<dyn Playback + 'a>> {
        if let Some(core) = program.released_core
            && let Some(header) = script.header.take_if(|header| (core.plays)(header))
        {
            let (name, rules) = (&script.name, &header.rules);
            ensure!(
                self.record.is_none(),
                "{name} is from an earlier release, whose play cannot be recorded under today's rules; \
                 leave out --record, and keep the file as it is"
            );
            crate::tell(format_args!(
                "{name} was made under the earlier rules {rules:?}, so it plays on an earlier release's core"
            ));
            return (core.start)(script, header, is_trusted);
        }
        let started = self.boot(apps, program)?;
        Ok(Box::new(CurrentPlayback::new(
            script,
            started,
            program.rules,
            is_trusted,
        )))
    }

    /// [Loads](Self::load) a device, and launches its first app.
    pub(crate) fn boot<'a>(
        mut self,
        apps: Apps<'a>,
        program: &Program,
    ) -> Result<(Runner<'a>, Storage)> {
        let asked_for = self.app.take();
        let (mut runner, storage) = self.load(apps, program)?;
        if let Some(app) = asked_for.as_deref().or(runner.machine.device.kept_app()) {
            runner.machine.launch(app);
        }
        Ok((runner, storage))
    }

    /// Starts a device on today's core, with its saved data and any recorder.
    pub(crate) fn load<'a>(
        self,
        apps: Apps<'a>,
        program: &Program,
    ) -> Result<(Runner<'a>, Storage)> {
        let device = self.install(apps)?;
        let header = Header {
            format: FORMAT,
            rules: program.rules.into(),
            seed: self.seed.unwrap_or(0),
        };
        let recorder = self.record.map(|file| Recorder::create(&file, &header));
        let mut machine = Machine::seeded(device, header.seed, recorder.transpose()?);
        if self.is_replay {
            machine.count_games();
        }
        // With no data folder nothing outlasts the run, which can then be repeated exactly.
        if self.data_dir.is_some() {
            machine.input(Input::Entropy(RandomState::new().hash_one(())));
        }
        let folder = self.data_dir.map(|path| {
            let mut folder = Folder::new(path, &machine.device, program.is_palmetto);
            folder.is_guest = self.is_guest;
            folder
        });
        let mut storage = Storage::new(folder);
        storage.start(&mut machine);
        Ok((Runner::from_machine(machine), storage))
    }
}

/// A new device with the apps and no saved data.
pub(crate) fn install(seed: u64, apps: Apps<'_>) -> Result<Device<'_>> {
    let mut device = Device::new(seed);
    palmetto_host::install(&mut device, apps).map_err(|error| anyhow!("{error}"))?;
    Ok(device)
}

//! Gremlins: seeded random input, with checks on what must hold whatever a user does.

mod generator;

use std::{
    fs::File,
    io::{self, BufWriter, Seek, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use palmetto_os::{App, Input, Key, Manifest};

use crate::{
    FreshApps, Runner,
    host::start::{Apps, install},
    output::json::described_text,
    script::Command,
};
use generator::Generator;

/// A run of random events.
///
/// It fails on a panic, on a screen from which the Home key does not return to the launcher, on any difference between
/// the updated screen and a full redraw, and on saved data that does not open after a restart. A failure
/// writes a script of the input since the last restart, and the error names that script.
pub(crate) struct Gremlins<'g> {
    /// The app that is in front after each start.
    app: &'g str,
    /// The seed of the generator. The device's seed is this plus `starts`.
    seed: u64,
    /// How many times the device has been started.
    starts: u64,
    /// How many events have been played.
    event: u64,
    /// How many events to play in all.
    events: u64,
    /// Where the script of a failure is written.
    folder: &'g Path,
    generator: Generator,
    /// What the device last asked to have stored.
    stored: Option<Vec<u8>>,
}

impl<'g> Gremlins<'g> {
    pub(crate) fn new(app: &'g str, seed: u64, events: u64, folder: &'g Path) -> Self {
        Self {
            app,
            seed,
            starts: 0,
            event: 0,
            events,
            folder,
            generator: Generator::new(seed),
            stored: None,
        }
    }

    /// Without `fresh_apps`, the device is never restarted.
    pub(crate) fn run(mut self, apps: Apps, fresh_apps: Option<FreshApps>) -> Result<()> {
        let mut outcome = self.run_until_restart(apps, fresh_apps.is_some());
        while let Some(make) = fresh_apps.filter(|_| outcome.is_ok() && self.event < self.events) {
            make(&mut |apps| outcome = self.run_until_restart(apps, true));
        }
        outcome
    }

    /// Starts a device, and plays until its power is cut or the events are over.
    fn run_until_restart<'a>(
        &mut self,
        apps: Vec<(&'a Manifest<'a>, &mut dyn App)>,
        may_restart: bool,
    ) -> Result<()> {
        let (seed, folder) = (self.seed.wrapping_add(self.starts), self.folder);
        self.starts += 1;
        let cannot_write = || format!("cannot write a script in {}", folder.display());
        // The script goes to a temporary file, so that memory does not grow. It gets a name only on a failure.
        let mut script = BufWriter::new(tempfile::tempfile_in(folder).with_context(cannot_write)?);
        writeln!(script, "# Play this with --seed {seed}.").with_context(cannot_write)?;

        let apps = apps
            .into_iter()
            .map(|(manifest, app)| (manifest as _, app as _));
        let mut runner = Runner::new(install(seed, apps.collect())?);
        let merge = self.stored.clone().map(Command::Merge);
        self.generator.start(
            merge.into_iter().chain([Command::Launch(self.app.into())]),
            may_restart,
        );
        while self.event < self.events {
            self.event += 1;
            let mut written = Ok(());
            let step = || {
                let Some(command) = self.generator.next(runner.device()) else {
                    return Ok(false);
                };
                let check = self.generator.is_time_to_draw().then_some(Command::Check);
                for command in [command].iter().chain(&check) {
                    written = writeln!(script, "{command}");
                    execute_and_check(&mut runner, command)?;
                }
                if runner.device().take_save_request() {
                    self.stored = Some(runner.device().saved_data().to_vec());
                }
                Ok(true)
            };
            let outcome =
                catch_unwind(AssertUnwindSafe(step)).unwrap_or_else(|_| Err(anyhow!("a panic")));
            written.with_context(cannot_write)?;
            match outcome {
                Ok(true) => {}
                Ok(false) => break,
                Err(fault) => {
                    let fault = format!("event {} of seed {}: {fault}", self.event, self.seed);
                    let path = save_script(script, self.seed, folder);
                    let path = path.with_context(|| format!("{fault}; {}", cannot_write()))?;
                    bail!(
                        "{fault}; `play {} --seed {seed}` leads there",
                        path.display()
                    );
                }
            }
        }
        Ok(())
    }
}

fn execute_and_check(runner: &mut Runner, command: &Command) -> Result<()> {
    runner.execute(command)?;
    if *command == Command::Input(Input::KeyDown(Key::Home)) {
        let app = described_text(runner.device(), "app");
        ensure!(app == "launcher", "Home left {app} in front");
    }
    Ok(())
}

fn save_script(mut script: BufWriter<File>, seed: u64, folder: &Path) -> io::Result<PathBuf> {
    // The dump shows the app in front, and repeats a panic that came while describing.
    writeln!(script, "{}", Command::Dump)?;
    let mut draft = script.into_inner()?;
    let mut kept = tempfile::Builder::new()
        .prefix(&format!("gremlins-{seed}-"))
        .suffix(".script")
        .tempfile_in(folder)?;
    draft.rewind()?;
    io::copy(&mut draft, &mut kept)?;
    Ok(kept.keep()?.1)
}

#[cfg(test)]
mod tests {
    use embedded_graphics::geometry::Point;
    use palmetto_os::{Canvas, Device, Event, Os, Setting, gray, tables::*};

    use super::*;

    const FORM: FormId = FormId(1);
    static OBJECTS: [Object; 1] = [Object::new(
        ObjectId(1),
        Bounds::new(0, 0, 160, 160),
        Kind::Gadget,
    )];
    static FORMS: [Form; 1] = [Form::new(FORM, Bounds::new(0, 0, 160, 160), &OBJECTS)];
    static RESOURCES: Resources = {
        let mut resources = Resources::new();
        resources.forms = &FORMS;
        resources
    };
    static MANIFEST: Manifest = Manifest::new("faulty", &RESOURCES);

    #[derive(Clone, Copy, PartialEq)]
    enum Fault {
        None,
        Overflow,
        Unmarked,
    }

    struct Faulty(Fault, u8);

    impl App for Faulty {
        fn handle(&mut self, event: Event, os: &mut Os) {
            match event {
                Event::Opened => os.open(FORM),
                Event::PenDown(..) if self.0 == Fault::Overflow => self.1 += 100,
                Event::PenDown(..) => self.1 ^= 1,
                _ => {}
            }
        }

        fn draw(&self, _: ObjectId, canvas: &mut Canvas, _: &Os) {
            if self.0 == Fault::Unmarked && self.1 > 0 {
                canvas.pixel(Point::new(5, 6), gray::BLACK);
            }
        }
    }

    fn device(app: &mut Faulty) -> Device<'_> {
        let mut device = Device::new(1);
        device.install(&MANIFEST, app).unwrap();
        device
    }

    /// The outcome of a run on an app with this fault, and the script that the run leaves.
    fn findings(fault: Fault) -> (Result<()>, Option<String>) {
        let folder = tempfile::tempdir().unwrap();
        let gremlins = Gremlins::new("launcher", 1, 20_000, folder.path());
        let outcome = gremlins.run(vec![(&MANIFEST, &mut Faulty(fault, 0))], None);
        let script = folder.path().read_dir().unwrap().next();
        (
            outcome,
            script.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()),
        )
    }

    #[test]
    fn faultless_app_passes_and_leaves_no_file() {
        assert!(matches!(findings(Fault::None), (Ok(()), None)));
    }

    /// An app that panics if it starts with saved data.
    struct FailsOnRestart(bool);

    impl App for FailsOnRestart {
        fn handle(&mut self, _: Event, os: &mut Os) {
            assert!(std::mem::replace(&mut self.0, true) || os.setting(Setting(0)).is_none());
            os.set_setting(Setting(0), &[1]);
        }
    }

    #[test]
    fn fault_that_needs_a_restart_is_found_and_its_script_has_the_saved_data() {
        let folder = tempfile::tempdir().unwrap();
        let gremlins = Gremlins::new("faulty", 1, 1_000_000, folder.path());
        let fresh: FreshApps = |lend| lend(vec![(&MANIFEST, &mut FailsOnRestart(false))]);
        let fault = gremlins
            .run(vec![(&MANIFEST, &mut FailsOnRestart(false))], Some(fresh))
            .unwrap_err();
        assert!(
            fault.to_string().ends_with("--seed 2` leads there"),
            "{fault}"
        );
        let script = folder.path().read_dir().unwrap().next().unwrap().unwrap();
        assert!(
            std::fs::read_to_string(script.path())
                .unwrap()
                .contains("\nmerge ")
        );
    }

    #[test]
    fn change_that_is_not_marked_leaves_a_script_that_repeats_it() {
        let (outcome, script) = findings(Fault::Unmarked);
        let mut app = Faulty(Fault::Unmarked, 0);
        let mut runner = Runner::new(device(&mut app));
        let again = script
            .unwrap()
            .lines()
            .find_map(|line| runner.run_line(line).err());
        for message in [outcome.unwrap_err().to_string(), again.unwrap().to_string()] {
            assert!(message.contains("(5, 6) differs"), "{message}");
        }
    }

    #[test]
    #[cfg_attr(
        not(debug_assertions),
        ignore = "this test's own app has overflow checks only in a debug build"
    )]
    fn overflow_leaves_a_script_that_repeats_it() {
        let (outcome, script) = findings(Fault::Overflow);
        assert!(outcome.unwrap_err().to_string().contains("a panic"));
        let mut app = Faulty(Fault::Overflow, 0);
        let mut runner = Runner::new(device(&mut app));
        let replay = || {
            script
                .unwrap()
                .lines()
                .for_each(|line| _ = runner.run_line(line).unwrap())
        };
        assert!(catch_unwind(AssertUnwindSafe(replay)).is_err());
    }
}

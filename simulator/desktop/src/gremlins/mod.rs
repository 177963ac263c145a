//! Gremlins: seeded random input, with checks on what must hold whatever a user does.

mod mischief;

use std::{
    io::{BufWriter, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use embedded_graphics::{image::GetPixel, prelude::*};
use palmetto_os::{Device, Input, Item, Key, Screen, Ticks};

use crate::script::Command;
use mischief::Mischief;

/// Plays `events` random events on a device that was made with `seed`.
///
/// It fails on a panic, on a screen from which Home does not lead home, and on any difference
/// between the updated screen and a full redraw. It then leaves a script in `folder` that leads
/// there, and the error names it.
pub(crate) fn run(device: &mut Device, seed: u64, events: u64, folder: &Path) -> Result<()> {
    // It is written as the run goes, so that memory does not grow, and removed if all goes well.
    let file = tempfile::Builder::new()
        .prefix(&format!("gremlins-{seed}-"))
        .suffix(".script")
        .tempfile_in(folder)
        .with_context(|| format!("cannot write a script in {}", folder.display()))?;
    let mut script = BufWriter::new(file);
    writeln!(script, "# Play this with --seed {seed}.")?;
    writeln!(script, "{}", Command::Launch(front_app(device)))?;

    let (mut mischief, mut screens) = (Mischief::new(seed), Screens::default());
    for event in 1..=events {
        let step = || {
            let command = mischief.next(device);
            writeln!(script, "{command}")?;
            check(device, &command, &mut screens, mischief.is_time_to_draw())
        };
        let outcome =
            catch_unwind(AssertUnwindSafe(step)).unwrap_or_else(|_| Err(anyhow!("a panic")));
        if let Err(fault) = outcome {
            let path = keep(script)?;
            let replay = format!(
                "`palmetto play {} --seed {seed}` leads there",
                path.display()
            );
            return Err(anyhow!("event {event} of seed {seed}: {fault}; {replay}"));
        }
    }
    Ok(())
}

fn keep(mut script: BufWriter<tempfile::NamedTempFile>) -> Result<PathBuf> {
    // The dump draws, and so repeats a panic that came while drawing.
    writeln!(script, "{}", Command::Dump)?;
    Ok(script.into_inner()?.keep()?.1)
}

#[derive(Default)]
struct Screens {
    updated: Screen,
    redrawn: Screen,
}

fn check(device: &mut Device, command: &Command, screens: &mut Screens, draw: bool) -> Result<()> {
    match *command {
        Command::Wait { millis } => device.advance(Ticks::from_millis(millis as u32)),
        Command::Input(input) => device.input(input),
        _ => unreachable!("gremlins only wait and give input"),
    }
    if *command == Command::Input(Input::KeyDown(Key::Home)) {
        let app = front_app(device);
        anyhow::ensure!(app == "launcher", "Home left {app} in front");
    }
    if draw {
        let Screens { updated, redrawn } = screens;
        device.draw(updated);
        device.redraw(redrawn);
        if updated != redrawn {
            let mut points = updated.bounding_box().points();
            let point = points.find(|&point| updated.pixel(point) != redrawn.pixel(point));
            anyhow::bail!(
                "the pixel at ({}) differs from a full redraw",
                point.unwrap_or_default()
            );
        }
    }
    Ok(())
}

fn front_app(device: &Device) -> String {
    let mut app = None;
    device.describe(&mut |name, item| {
        if let ("app", Item::Text(text)) = (name, item) {
            app.get_or_insert_with(|| text.to_string());
        }
    });
    app.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use palmetto_os::{App, Canvas, Event, Manifest, Os, gray, tables::*};

    use super::*;
    use crate::Runner;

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
                Event::PenDown(..) => self.1 = 1,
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

    /// What the run says, and the script that it leaves.
    fn findings(fault: Fault) -> (Result<()>, Option<String>) {
        let folder = tempfile::tempdir().unwrap();
        let outcome = run(&mut device(&mut Faulty(fault, 0)), 1, 20_000, folder.path());
        let script = folder.path().read_dir().unwrap().next();
        (
            outcome,
            script.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()),
        )
    }

    #[test]
    fn sound_app_passes_and_leaves_no_file() {
        assert!(matches!(findings(Fault::None), (Ok(()), None)));
    }

    #[test]
    fn change_that_is_not_marked_is_found() {
        let message = findings(Fault::Unmarked).0.unwrap_err().to_string();
        assert!(message.contains("(5, 6) differs"), "{message}");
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

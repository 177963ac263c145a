//! Checks on the save, script and .rcp parsers that must hold for any input. Each check panics if it fails.
//!
//! The fuzzers and the seeded property tests both call these functions.

use std::{fs, path::Path};

use palmetto::Runner;
use palmetto_games::Games;
use palmetto_os::{
    App, Device, Event, Manifest, Os,
    tables::{AlertId, FormId, Resources},
};
use palmetto_rc::{Arena, Options, compile, palm::Database};
use serde_json::Value;

use crate::{install, panel::Panel};

/// A script that visits each screen that shows saved data. Every line must work whatever the save holds.
pub const TOUR: &str = r#"
    launch prefs
    launch button-madness
    launch egg-toss
    tap "Scores"
    launch attractor
    tap "Free Draw"
    wait 100
    tap "Done"
    tap "Options"
    tap "OK"
    tap "Scores"
    tap "Done"
    tap "Play"
    seen
    tap 80 90  # With one of the options, the game starts only at this tap.
    tap 80 60
    wait 1000
    press menu
    tap "End"
    tap "OK"
"#;

/// Script lines, separated by commas, that try the controls of any form.
const WORKOUT: &str = "press down, press action, press down, press right, press action, \
    type \"a1\", pen down 20 30, pen move 90 90, pen up, tap 9 5, press right, press up";

/// A save of format 1 that has these bytes as its entries, and a correct checksum.
pub fn sealed(entries: &[u8]) -> Vec<u8> {
    let mut save = [b"PLMT\x01\0", entries].concat();
    save.extend(crc32fast::hash(&save).to_le_bytes());
    save
}

/// A save with one entry, a kept game, whose state `edit` has changed. Every checksum is correct.
pub fn resealed(entry: &[u8], edit: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let (mut entry, value) = (entry.to_vec(), 12 + usize::from(entry[0]));
    let (header, state) = entry[value..].split_at_mut(44);
    edit(state);
    header[8..12].copy_from_slice(&crc32fast::hash(state).to_le_bytes());
    sealed(&entry)
}

/// Checks that a save is either refused with no change to the device, or can be shown by every app and
/// stored again. The same goes for what can be recovered from a damaged save.
pub fn save(bytes: &[u8]) {
    let mut games = Games::new();
    let mut device = install(Device::new(0), games.apps());
    if device.merge(bytes).is_err() {
        assert_eq!(device.saved_data(), Device::new(0).saved_data());
        if !device.would_merge(bytes) {
            return;
        }
        let _ = device.reconcile(Some(bytes));
    }
    // The save is now merged into data that is already there, which takes another path.
    let _ = device.import(bytes);
    device.describe_records(&mut |_, _| {});
    let mut runner = Runner::new(device);
    for line in TOUR.lines() {
        if let Err(error) = runner.run_line(line) {
            panic!("`{}` failed: {error}\n{}", line.trim(), runner.dump());
        }
        while let Some(answer) = answer_about_the_save(&runner.dump()) {
            runner.run_line(answer).unwrap();
        }
    }
    assert_reopens(runner.device());
}

/// The script line that answers a dialog which a strange save may rightly bring up during the [`TOUR`].
fn answer_about_the_save(dump: &Value) -> Option<&'static str> {
    match dump["alert"]["title"].as_str() {
        Some("Cannot Resume" | "Memory Full") => Some("tap \"OK\""),
        Some("Unfinished Game") => Some("tap \"Play\""),
        _ if dump["keyboard"].is_object() => Some("type \"Ann\\n\""),
        _ if dump["app"] == "attractor" && dump["state"]["contest"].is_string() => {
            Some("tap \"Leave\"")
        }
        _ => None,
    }
}

/// Checks that each line of a script is either obeyed, or refused with a cause and no change to the device.
pub fn script(text: &str) {
    let mut games = Games::new();
    let mut runner = Runner::new(install(Device::new(0), games.apps()));
    let mut panel = Panel::default();
    for line in text.lines().filter(|line| !is_slow_or_writes(line)) {
        let before = (runner.device().uptime(), runner.screen());
        if let Err(error) = runner.run_line(line) {
            assert_ne!(error.to_string(), "");
            assert!(before == (runner.device().uptime(), runner.screen()));
        }
        panel.update(runner.device()).unwrap();
    }
    assert_reopens(runner.device());
}

/// Checks that an .rcp source is either refused with an error, or compiles into every kind of output and
/// can be shown. The source is written to `folder`, and may name the files of the compiler's test cases.
pub fn resources(source: &[u8], folder: &Path) {
    let path = folder.join("app.rcp");
    fs::write(&path, source).unwrap();
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../resources/compiler/tests/cases");
    let mut options = Options::default();
    options.include_folders = vec![cases.join("inc"), cases];
    for strict in [false, true] {
        (options.strict, options.for_palm) = (strict, !strict);
        match compile(&path, &options) {
            Ok(compiled) => {
                let resources = compiled.palm_resources();
                assert!(Database::default().encode(&resources).len() >= 80);
                try_forms(&compiled.tables(&Arena::default()));
                assert_eq!(compiled.rust().is_some(), strict);
                assert!(!compiled.report().to_string().starts_with("error"));
            }
            Err(report) => assert!(report.to_string().contains("error: ")),
        }
    }
}

/// An app that opens one form or alert.
enum Opener {
    Form(FormId),
    Alert(AlertId),
}

impl App for Opener {
    fn handle(&mut self, event: Event, os: &mut Os) {
        match (event, &*self) {
            (Event::Opened, &Self::Form(form)) => os.open(form),
            (Event::Opened, &Self::Alert(alert)) => os.alert(alert, &[]),
            _ => {}
        }
    }
}

/// Draws the first few forms and alerts and sends them input, as the previewer would.
fn try_forms(tables: &Resources) {
    let forms = tables.forms.iter().map(|form| Opener::Form(form.id));
    let alerts = tables.alerts.iter().map(|alert| Opener::Alert(alert.id));
    for mut opener in forms.take(3).chain(alerts.take(2)) {
        let manifest = Manifest::new("app", tables);
        let mut device = Device::new(0);
        device.install(&manifest, &mut opener).unwrap();
        device.launch("app");
        let mut runner = Runner::new(device);
        for line in WORKOUT.split(", ") {
            runner.run_line(line).unwrap();
            runner.run_line("check").unwrap();
        }
    }
}

fn is_slow_or_writes(line: &str) -> bool {
    let digits = line.matches(|character: char| character.is_ascii_digit());
    line.contains("screenshot") || (line.contains("wait") && digits.count() > 4)
}

fn assert_reopens(device: &mut Device) {
    let _ = device.reconcile(None);
    let mut reopened = Device::new(0);
    reopened.merge(device.saved_data()).unwrap();
    assert_eq!(reopened.saved_data(), device.saved_data());
}

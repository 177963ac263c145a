//! What To Do's tests cannot show of `Editor`.

use palmetto_os::{
    App, Database, Editable, Editor, Event, Manifest, Os, Report,
    tables::{FormId, ObjectId},
};
use palmetto_tests::Handheld;
use serde::{Deserialize, Serialize};
use serde_json::json;

mod ids {
    include!(concat!(env!("OUT_DIR"), "/editor.rs"));
}

static MANIFEST: Manifest = Manifest::new("switches", &ids::RESOURCES);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Switch {
    is_on: bool,
    padding: Vec<u8>,
}

impl Editable for Switch {
    type Stored = Self;
    const DATABASE: Database<Self> = Database::new(0);
    const FORM: FormId = ids::SWITCH_FORM;
    const DONE_BUTTON: ObjectId = ids::DONE_BUTTON;
    const DELETE_BUTTON: ObjectId = ids::DELETE_BUTTON;

    fn show(&self, os: &mut Os) {
        os.set_checked(ids::ON_BOX, self.is_on);
    }

    fn read(&mut self, os: &Os) {
        self.is_on = os.is_checked(ids::ON_BOX);
        self.padding = vec![0; 5000 * usize::from(os.is_checked(ids::HUGE_BOX))];
    }

    fn is_blank(&self) -> bool {
        false
    }
}

#[derive(Default)]
struct Switches(Editor<Switch>);

impl App for Switches {
    fn handle(&mut self, event: Event, os: &mut Os) {
        match event {
            Event::Opened => os.open(ids::MAIN_FORM),
            Event::Selected(ids::BROWSE_BUTTON) => os.open(ids::BROWSE_FORM),
            Event::Selected(ids::NEW_BUTTON) => self.0.add(os, Switch::default()),
            Event::Selected(ids::ASK_BUTTON) => os.alert(ids::OWN_ALERT, &[]),
            _ => {}
        }
        self.0.handle(event, os);
    }

    fn describe(&self, report: &mut Report, os: &Os) {
        let switches = Switch::DATABASE.iter(os);
        report.numbers("on", switches.map(|(_, it)| i32::from(it.is_on)));
    }
}

/// A device on which a new switch is being edited, and has been turned on.
fn editing() -> Handheld {
    let mut handheld = Handheld::with_apps(0, || vec![(&MANIFEST, Box::<Switches>::default())]);
    handheld.run("launch switches\ntap BrowseButton\ntap NewButton\ntap OnBox");
    handheld
}

#[test]
fn form_that_has_closed_over_another_dialog_is_not_read_again() {
    let mut handheld = editing();
    handheld.run("tap DoneButton\npress home\nlaunch switches");
    assert_eq!(handheld.dump()["state"]["on"], json!([1]));
}

#[test]
fn answer_to_the_apps_own_alert_deletes_nothing() {
    let mut handheld = editing();
    handheld.run("wait 5000\ntap AskButton\ntap \"OK\"");
    assert_eq!(handheld.dump()["state"]["on"], json!([1]));
    handheld.run("tap DeleteButton\ntap \"OK\"");
    assert_eq!(handheld.dump()["state"]["on"], json!([]));
}

#[test]
fn record_that_is_too_large_does_not_send_the_user_to_make_room() {
    let mut handheld = editing();
    handheld.run("tap HugeBox\ntap DoneButton");
    assert_eq!(handheld.dump()["alert"]["title"], "Not Saved");
    handheld.run("tap \"OK\"\ntap HugeBox\ntap DoneButton");
    assert_eq!(handheld.dump()["state"]["on"], json!([1]));
}

//! An app that supplies a thousand rows, runs in the background, and calls the os for a test.

use std::{cell::RefCell, rc::Rc};

use palmetto_os::{App, Cell, Event, Manifest, Os, Ticks, Word, tables::ObjectId};
use palmetto_tests::Handheld;
use serde_json::Value;

pub(crate) mod ids {
    include!(concat!(env!("OUT_DIR"), "/notes.rs"));
}

static MANIFEST: Manifest = Manifest::new("notes", &ids::RESOURCES)
    .with_clock()
    .running_in_background();

type Call = Box<dyn FnOnce(&mut Os)>;

#[derive(Default)]
pub(crate) struct Seen {
    pub(crate) events: Vec<Event>,
    pub(crate) time: Ticks,
    pub(crate) was_in_front: bool,
    /// What the field held at the last `Leaving`.
    pub(crate) draft: String,
    call: Option<Call>,
}

struct Notes(Rc<RefCell<Seen>>);

impl App for Notes {
    fn handle(&mut self, event: Event, os: &mut Os) {
        let seen = &mut *self.0.borrow_mut();
        match event {
            Event::Opened => {
                os.open(ids::MAIN_FORM);
                for object in [ids::GRID, ids::LIST_ROWS, ids::POPUP_ROWS] {
                    os.set_rows(object, 1000);
                }
            }
            Event::Argument(_) => seen.call.take().unwrap()(os),
            Event::Leaving => seen.draft = os.text(ids::DRAFT).to_string(),
            Event::Paused | Event::Resumed => {}
            _ => seen.events.push(event),
        }
    }

    fn next_tick(&self) -> Option<Ticks> {
        Some(Ticks::from_seconds(1))
    }

    fn advance(&mut self, elapsed: Ticks, os: &mut Os) {
        let seen = &mut *self.0.borrow_mut();
        seen.time += elapsed;
        seen.was_in_front = os.is_in_front();
    }

    fn cell(&self, object: ObjectId, row: usize, column: usize, cell: &mut Cell, _: &Os) {
        match (object, column) {
            (ids::GRID, 0) => cell.checkbox(row.is_multiple_of(2)),
            (ids::GRID, _) if row == 1 => cell.text("Eggs, and far more than a cell holds"),
            (ids::GRID, _) => cell.text(format_args!("eggs {row}")),
            (ids::LIST_ROWS, _) => cell.text(format_args!("Row {row}")),
            _ => cell.text(format_args!("Pop {row}")),
        };
    }
}

/// A handheld with the app in front.
pub(crate) struct Rig {
    pub(crate) handheld: Handheld,
    pub(crate) seen: Rc<RefCell<Seen>>,
}

impl Rig {
    pub(crate) fn new() -> Self {
        let seen = Rc::<RefCell<Seen>>::default();
        let shared = seen.clone();
        let mut handheld = Handheld::with_apps(0, move || {
            vec![(&MANIFEST, Box::new(Notes(shared.clone())))]
        });
        handheld.run("launch notes");
        Self { handheld, seen }
    }

    /// A second device, with the same seed, that starts from this device's stored data.
    pub(crate) fn second_window(&self) -> Self {
        let mut handheld = self.handheld.second_window(0);
        handheld.run("launch notes");
        Self {
            handheld,
            seen: self.seen.clone(),
        }
    }

    /// Runs a script, and gives the events that it caused.
    pub(crate) fn run(&mut self, script: &str) -> Vec<Event> {
        self.handheld.run(&script.replace("; ", "\n"));
        std::mem::take(&mut self.seen.borrow_mut().events)
    }

    /// Runs `call` inside the app's event handler, and returns its result.
    pub(crate) fn call<T: 'static>(&mut self, call: impl FnOnce(&mut Os) -> T + 'static) -> T {
        let (sender, receiver) = std::sync::mpsc::channel();
        self.seen.borrow_mut().call = Some(Box::new(move |os| sender.send(call(os)).unwrap()));
        self.handheld.device().pass_argument(Word::default());
        self.handheld.run("wait 0");
        receiver.try_recv().unwrap()
    }

    /// The object as `dump` has it.
    pub(crate) fn object(&self, id: ObjectId) -> Value {
        let dump = self.handheld.dump();
        let objects = dump["form"]["objects"].as_array().unwrap();
        objects
            .iter()
            .find(|object| object["id"] == id.0)
            .unwrap()
            .clone()
    }
}

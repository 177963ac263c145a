//! Adding, editing and deleting a record in one of the app's forms.

use heapless::Vec;
use palmetto_tables::{AlertId, FormId, ObjectId};

use super::{ask, draft::Draft};
use crate::{Database, Decode, Encode, Event, Os, RecordId, Template, system, ui::Layout};

mod ids {
    include!(concat!(env!("OUT_DIR"), "/editor.rs"));
}

/// How many records can wait for room.
const MAX_WAITING: usize = 4;
/// The buttons of the alerts.
const OK: u8 = 0;
const MAKE_ROOM: u8 = 1;

/// A record that an [`Editor`] can edit: where it is saved, and how it goes into its form and out again.
pub trait Editable: Clone + PartialEq {
    /// The type of the database's records: `Self`, or [`Migrated<Self>`](crate::Migrated).
    type Stored: Encode<Input = Self> + for<'o> Decode<'o, Value = Self>;
    /// Where the records are saved.
    const DATABASE: Database<Self::Stored>;
    /// The `MODAL` form that shows one record.
    const FORM: FormId;
    /// The form's default button, which saves the record and closes the form.
    const DONE_BUTTON: ObjectId;
    /// The form's button that deletes the record, once the user has confirmed that.
    const DELETE_BUTTON: ObjectId;

    /// Sets the form's objects to show this record.
    fn show(&self, os: &mut Os);

    /// Takes what the user has entered from the form's objects.
    fn read(&mut self, os: &Os);

    /// Whether the user has entered nothing worth keeping. A blank record is never saved.
    fn is_blank(&self) -> bool;

    /// Reacts to an event while the form is open. Use it for what no object holds, such as a picked date.
    fn handle(&mut self, event: Event, os: &mut Os) {
        let _ = (event, os);
    }
}

/// What an [`Editor`] has done about an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EditorOutcome {
    /// No record has changed.
    Unchanged,
    /// A record has been saved, so a list of the records is out of date.
    Saved,
    /// The form has closed, and a list of the records may be out of date. This is the id of the form's record, if
    /// that has ever been saved.
    Closed(Option<RecordId>),
}

/// Adds, edits and deletes records in a form, so that nothing the user enters is lost.
///
/// - It saves on Done, when the user leaves, and within [a few seconds](Os::AUTOSAVE_INTERVAL) of each change.
/// - It shows what another window makes of the record, unless the user has changed it here. Then both are kept.
/// - It asks before it deletes a record, and also when the user has left a saved record blank.
/// - A record that does not fit can wait in memory while the user makes room. The main form's title then counts
///   such records, and [`add`](Self::add) shows them again.
///
/// ```
/// use palmetto_os::{App, Database, Editable, Editor, EditorOutcome, Event, Os, TextBuf};
/// use palmetto_os::tables::{FormId, ObjectId};
/// # const MAIN_FORM: FormId = FormId(1); const NOTE_FORM: FormId = FormId(2);
/// # const NEW_BUTTON: ObjectId = ObjectId(3); const NOTE_LIST: ObjectId = ObjectId(4);
/// # const TEXT_FIELD: ObjectId = ObjectId(5); const DONE_BUTTON: ObjectId = ObjectId(6);
/// # const DELETE_BUTTON: ObjectId = ObjectId(7);
///
/// #[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
/// struct Note {
///     text: TextBuf<255>,
/// }
///
/// impl Editable for Note {
///     type Stored = Self;
///     const DATABASE: Database<Self> = Database::new(0);
///     const FORM: FormId = NOTE_FORM;
///     const DONE_BUTTON: ObjectId = DONE_BUTTON;
///     const DELETE_BUTTON: ObjectId = DELETE_BUTTON;
///
///     fn show(&self, os: &mut Os) {
///         os.set_text(TEXT_FIELD, &self.text);
///     }
///
///     fn read(&mut self, os: &Os) {
///         self.text = os.text(TEXT_FIELD).into();
///     }
///
///     fn is_blank(&self) -> bool {
///         self.text.is_blank()
///     }
/// }
///
/// struct Notes {
///     editor: Editor<Note>,
/// }
///
/// impl App for Notes {
///     fn handle(&mut self, event: Event, os: &mut Os) {
///         match event {
///             Event::Opened => os.open(MAIN_FORM),
///             Event::Selected(NEW_BUTTON) => self.editor.add(os, Note::default()),
///             _ => {}
///         }
///         let has_changed = self.editor.handle(event, os) != EditorOutcome::Unchanged;
///         if has_changed || matches!(event, Event::Opened | Event::SavedDataChanged) {
///             os.set_rows(NOTE_LIST, Note::DATABASE.count(os));
///         }
///     }
/// }
/// ```
pub struct Editor<T> {
    /// The record in the form, as of the last time that the form was read.
    open: Option<Draft<T>>,
    /// Records that did not fit. Each is saved as soon as there is room for it.
    waiting: Vec<Draft<T>, MAX_WAITING>,
    /// The editor's alert that is open. An answer to one of the app's alerts may have the same id.
    asked: Option<AlertId>,
}

impl<T> Default for Editor<T> {
    fn default() -> Self {
        Self {
            open: None,
            waiting: Vec::new(),
            asked: None,
        }
    }
}

impl<T: Editable> Editor<T> {
    /// Opens the form with `blank` as a new record, or else with a record that is waiting for room.
    pub fn add(&mut self, os: &mut Os, blank: T) {
        let draft = self.take_waiting(os).unwrap_or(Draft::new(blank));
        self.open(os, draft);
    }

    /// Opens the form with a saved record. If four records are waiting for room, it opens one of those instead,
    /// since a fifth could not wait.
    pub fn edit(&mut self, os: &mut Os, id: RecordId) {
        let draft = match self.waiting.is_full() {
            true => self.take_waiting(os),
            false => Draft::read(os, id),
        };
        match draft {
            Some(draft) => self.open(os, draft),
            None => log::warn!("Record {} is not there to edit", id.0),
        }
    }

    /// The record in the form, while that is open. A change to it is saved with the user's own changes.
    pub fn record_mut(&mut self) -> Option<&mut T> {
        self.open.as_mut().map(|draft| &mut draft.value)
    }

    /// Reacts to an event. Pass it every event, after the app has opened its main form on `Opened`, and before
    /// the app lists the records again.
    pub fn handle(&mut self, event: Event, os: &mut Os) -> EditorOutcome {
        let revision = os.store.revision();
        if Self::is_form_open(os) {
            self.handle_form(event, os);
        }
        if !Self::is_form_open(os) && os.is_in_front() {
            let closed = self.open.take();
            let outcome = closed.as_ref().map(|it| EditorOutcome::Closed(it.id()));
            if let Some(draft) = closed.filter(Draft::needs_saving) {
                // The form opens only while there is room for its draft to wait.
                _ = self.waiting.push(draft);
            }
            self.save_waiting(os);
            if let Some(outcome) = outcome {
                return outcome;
            }
        }
        match os.store.revision() == revision {
            true => EditorOutcome::Unchanged,
            false => EditorOutcome::Saved,
        }
    }

    fn is_form_open(os: &Os) -> bool {
        let mut layouts = os.app_windows().map(|window| window.layout);
        layouts.any(|layout| matches!(layout, Layout::Form(form) if form.id == T::FORM))
    }

    fn open(&mut self, os: &mut Os, draft: Draft<T>) {
        os.open(T::FORM);
        self.open.insert(draft).value.show(os);
    }

    fn handle_form(&mut self, event: Event, os: &mut Os) {
        let Some(draft) = &mut self.open else {
            return;
        };
        draft.value.handle(event, os);
        match event {
            Event::Selected(button) if button == T::DONE_BUTTON => {
                draft.value.read(os);
                if draft.value.is_blank() && draft.id().is_some() {
                    return self.ask(os, ids::DELETE_ALERT);
                }
                match draft.save(os) {
                    Ok(()) => os.close(),
                    Err(system::FULL_ALERT) => self.ask(os, ids::NO_ROOM_ALERT),
                    // Making room would not help a record that is too large.
                    Err(alert) => os.owed_alert = Some(alert),
                }
            }
            Event::Selected(button) if button == T::DELETE_BUTTON => {
                self.ask(os, ids::DELETE_ALERT)
            }
            // Typing brings `Leaving` by itself, but the other controls do not.
            Event::Selected(_) | Event::Picked(_) | Event::Entered(_) => os.request_autosave(),
            Event::Leaving | Event::Autosave => {
                draft.value.read(os);
                _ = draft.save(os); // Done tells the user of a failure.
            }
            Event::SavedDataChanged => {
                draft.value.read(os);
                if draft.follow_record(os) {
                    draft.value.show(os);
                }
            }
            Event::Answered(alert, button) => match (self.asked.take_if(|it| *it == alert), button)
            {
                (Some(ids::NO_ROOM_ALERT), MAKE_ROOM) => os.close(),
                (Some(ids::DELETE_ALERT), OK) => {
                    draft.delete(os);
                    os.close();
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn ask(&mut self, os: &mut Os, alert: AlertId) {
        self.asked = Some(alert);
        ask(os, &ids::RESOURCES, alert, &[]);
    }

    fn take_waiting(&mut self, os: &mut Os) -> Option<Draft<T>> {
        let mut draft = self.waiting.pop()?;
        draft.check_record(os);
        self.show_waiting(os);
        Some(draft)
    }

    fn save_waiting(&mut self, os: &mut Os) {
        if !self.waiting.is_empty() {
            self.waiting.retain_mut(|draft| {
                draft.check_record(os);
                draft.save(os).is_err()
            });
            self.show_waiting(os);
        }
    }

    /// Has the main form's title count the records that wait, or with none gives it its own text back.
    fn show_waiting(&self, os: &mut Os) {
        let main_form = os.ui.windows().first();
        let Some(title) = main_form.and_then(|form| form.find(ObjectId::TITLE)) else {
            return;
        };
        match self.waiting.len() {
            0 => os.write(title, &Template::new(os.ui.table_text(title), &[])),
            count => os.write(
                title,
                &Template::new(ids::strings::UNSAVED_TITLE, &[&count]),
            ),
        }
    }
}

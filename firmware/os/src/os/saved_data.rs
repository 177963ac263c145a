//! An app's best results and kept states.

use palmetto_store::{SaveError, Store};

use palmetto_tables::Text;

use super::Os;
use crate::{Kept, KeptState, Record, Ticket, Ticks, system};

/// Best results. Each app sees only its own saved data. If a change does not fit, the old
/// value stays and the os tells the user.
impl<'a> Os<'a> {
    /// The longest that typed text or a [request](Self::request_autosave) waits for its autosave.
    pub const AUTOSAVE_INTERVAL: Ticks = Ticks::from_seconds(4);

    /// The best value that has been [submitted](Self::submit) for a record, if any has.
    pub fn record(&self, record: Record) -> Option<u32> {
        self.store.record(self.app_name(), record)
    }

    /// Saves `value` if it beats the record, and returns whether it is now the record.
    pub fn submit(&mut self, record: Record, value: u32) -> bool {
        self.change_saved_data(|store, app| store.submit(app, record, value)) == Ok(true)
    }

    /// Forgets a record, in other windows too.
    pub fn clear_record(&mut self, record: Record) {
        self.store.clear_record(self.app_name(), record);
    }

    /// Has the os send [`Autosave`](crate::Event::Autosave) once, within [`AUTOSAVE_INTERVAL`](Self::AUTOSAVE_INTERVAL).
    /// Call this after each change that is too frequent to save at once. Pausing cancels the request, so save on
    /// [`Paused`](crate::Event::Paused) too. An app that is behind another gets no such event.
    pub fn request_autosave(&mut self) {
        self.wants_autosave |= self.require_front("request_autosave");
    }

    /// How many more bytes of saved data fit. All apps share that room.
    pub fn room_left(&self) -> usize {
        self.store.available()
    }

    /// The store itself, and the name that the app's entries have in it.
    #[doc(hidden)] // For the game shell's contests. It may change.
    pub fn store(&self) -> (&Store<'a>, &'a str) {
        (&self.store, self.app_name())
    }

    /// Makes a change to the store under the app's name. If it fails for lack of room, the user will be told.
    pub(crate) fn change_saved_data<T>(
        &mut self,
        change: impl FnOnce(&mut Store<'a>, &'a str) -> Result<T, SaveError>,
    ) -> Result<T, SaveError> {
        let app = self.app_name();
        let outcome = change(&mut self.store, app);
        if let Err(cause) = &outcome {
            log::warn!(target: "palmetto_os", "{app}: a change cannot be saved: {cause}");
            self.owed_alert = Some(system::FULL_ALERT);
        }
        outcome
    }

    /// The bytes of a value of the named type. If it could not be encoded, the log says why, and the user will be
    /// told that it was not saved.
    pub(super) fn check_encoded<'b>(
        &mut self,
        encoded: postcard::Result<&'b [u8]>,
        type_name: &str,
    ) -> Option<&'b [u8]> {
        match encoded {
            Ok(bytes) => return Some(bytes),
            Err(postcard::Error::SerializeBufferFull) => {
                log::error!("This {type_name} is too large to save")
            }
            Err(_) => log::error!(
                "postcard cannot write this {type_name} and read it back: check its serde attributes"
            ),
        }
        self.owed_alert = Some(system::UNSAVED_ALERT);
        None
    }

    /// The title of the app that has the most saved data, which is where the user can make room.
    pub(crate) fn largest_app(&self) -> Text<'a> {
        let largest = self
            .manifests
            .iter()
            .max_by_key(|app| self.store.size_of(app.name));
        match largest.map(|app| (app.resources.name, app.name)) {
            Some((title, _)) if !title.0.is_empty() => title,
            other => Text(other.map_or("", |(_, name)| name).as_bytes()),
        }
    }
}

/// Kept states: an unfinished activity, such as a game, that outlasts a restart and counts once however
/// many windows share the saved data. The `palmetto-shell` crate does all of this for a game.
///
/// An app keeps its state on each [`Paused`](crate::Event::Paused), which comes before any host quits, and
/// on each [`Autosave`](crate::Event::Autosave).
/// When the activity continues, from memory or from [`kept`](Self::kept), the app keeps a state again, so
/// that a window with the old ticket finds the activity [taken](Self::is_taken). These changes are stored
/// even in play, and an import never brings them to another device.
///
/// If the device stops before the user has left the app or the activity has ended, it next starts in that app.
impl Os<'_> {
    /// Keeps up to [`KeptState::MAX_SIZE`] bytes in place of what was kept, and returns the ticket for the
    /// next call. With no `ticket`, a new activity begins. If the bytes do not fit, the result is `None`,
    /// nothing changes, and the app must tell the user.
    pub fn keep(
        &mut self,
        slot: KeptState,
        ticket: Option<Ticket>,
        state: &[u8],
    ) -> Option<Ticket> {
        self.has_resumed |= ticket.is_some_and(Ticket::is_resumed);
        let (app, salt) = (self.app_name(), self.unique_number());
        let ticket = self.store.keep(app, slot, ticket, state, salt).ok()?;
        if self.is_in_front() {
            self.note_kept_app(slot);
        }
        Some(ticket)
    }

    /// The activity that this window or another has kept in a slot.
    pub fn kept(&self, slot: KeptState) -> Option<Kept<'_>> {
        self.store.kept(self.app_name(), slot)
    }

    /// Ends an activity, in other windows too.
    pub fn drop_kept(&mut self, slot: KeptState, ticket: Ticket) {
        self.store.drop_kept(self.app_name(), slot, ticket);
    }

    /// Whether another window has continued this activity, or has ended it. The app should then
    /// abandon the copy that it has in memory.
    pub fn is_taken(&self, slot: KeptState, ticket: Ticket) -> bool {
        self.store.is_taken(self.app_name(), slot, ticket)
    }
}

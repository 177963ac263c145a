//! An app's collections of records.

use palmetto_store::DatabaseId;

use super::{
    Os,
    held_records::{Read, Version},
};
use crate::{RecordId, system};

/// Names one of an app's collections of records. A record is some bytes of the app's choosing, with an id
/// from the os. For a single value, use a [`Setting`](crate::Setting).
///
/// A record takes its own bytes and [`RECORD_OVERHEAD`](Self::RECORD_OVERHEAD). If a write does not fit,
/// nothing changes, and the os tells the user.
///
/// Other windows and imports can change records too, and no edit is lost to that. If two sides change one
/// record, both versions stay as records and the os tells the user. An edit also outlasts a deletion that
/// had not seen it.
///
/// That holds for a copy in a form as well. While a form stays open, the os remembers the records that the
/// app has read with [`get`](Self::get) or written. If one of them changes elsewhere, writing the app's copy
/// back unchanged does nothing, and writing an edited copy keeps both. To take up the other version
/// instead, `get` the record again on [`SavedDataChanged`](crate::Event::SavedDataChanged). Past the last
/// eight records, the os cannot tell whether the copy was edited, so it keeps both.
///
/// ```
/// use palmetto_os::{Database, Os};
///
/// const NOTES: Database = Database::new(0);
///
/// fn add_and_shorten_a_note(os: &mut Os) {
///     if let Some(id) = NOTES.add(os, b"Buy milk") {
///         NOTES.set(os, id, b"Milk");
///         assert_eq!(NOTES.get(os, id), Some(&b"Milk"[..]));
///     }
/// }
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Database(DatabaseId);

impl Database {
    /// The bytes of saved data that a record takes besides its own.
    pub const RECORD_OVERHEAD: usize = palmetto_store::ENTRY_OVERHEAD;

    /// The app's database of this number. The number is saved with each record, so it must never change.
    ///
    /// # Panics
    ///
    /// Unless `number` is less than 64.
    pub const fn new(number: u8) -> Self {
        Self(DatabaseId::new(number))
    }

    /// Adds a record, and returns its id if there was room.
    pub fn add(self, os: &mut Os, bytes: &[u8]) -> Option<RecordId> {
        if let Some(id) = os.deleted_original(self, bytes) {
            return Some(id);
        }
        let salt = os.unique_number();
        let id = os
            .change_saved_data(|store, app| store.add(app, self.0, bytes, salt))
            .ok()?;
        os.hold(self, id);
        Some(id)
    }

    /// A record's bytes, unless the record has been deleted.
    pub fn get<'o>(self, os: &'o Os, id: RecordId) -> Option<&'o [u8]> {
        os.note_read(Read::Record(self, id));
        self.peek(os, id)
    }

    /// Changes a record. It returns false if the change did not fit, or if there is no such record. A
    /// record that was deleted elsewhere while the app held a copy comes back with the change.
    pub fn set(self, os: &mut Os, id: RecordId, bytes: &[u8]) -> bool {
        let is_set = match os.stale_version(self, id) {
            Some(held) if held == Version::of(bytes) => return true,
            Some(_) if self.peek(os, id) != Some(bytes) => {
                if self.peek(os, id).is_some() {
                    os.owed_alert = Some(system::CONFLICT_ALERT);
                }
                os.change_saved_data(|store, app| store.set_beside(app, self.0, id, bytes))
                    .is_ok()
            }
            _ => os.change_saved_data(|store, app| store.set(app, self.0, id, bytes)) == Ok(true),
        };
        if is_set {
            os.hold(self, id);
        }
        is_set
    }

    /// Deletes a record, which frees its room. If the record was changed elsewhere while the app held a
    /// copy, and the app has not read it since, it stays, and the os tells the user.
    pub fn delete(self, os: &mut Os, id: RecordId) {
        // A loop that deletes for as long as it finds the record must come to an end.
        let has_seen = os.has_just_read(Read::Record(self, id));
        if !has_seen && os.stale_version(self, id).is_some() && self.peek(os, id).is_some() {
            os.owed_alert = Some(system::NOT_DELETED_ALERT);
        } else {
            os.store.delete(os.app_name(), self.0, id);
            os.hold(self, id);
        }
    }

    /// How many records the database has.
    pub fn count(self, os: &Os) -> usize {
        os.store.iter(os.app_name(), self.0).count()
    }

    /// Every record with its id, oldest first.
    pub fn iter<'o>(self, os: &'o Os) -> impl Iterator<Item = (RecordId, &'o [u8])> + use<'o> {
        os.note_read(Read::All(self));
        os.store.iter(os.app_name(), self.0)
    }

    /// A record's bytes, for the os's own use.
    pub(super) fn peek<'o>(self, os: &'o Os, id: RecordId) -> Option<&'o [u8]> {
        os.store.get(os.app_name(), self.0, id)
    }
}

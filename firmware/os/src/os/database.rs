//! An app's collections of records.

use palmetto_store::DatabaseId;

use super::Os;
use crate::RecordId;

/// Names one of an app's collections of records. A record is some bytes of the app's choosing, with an id
/// from the os. For a single value, use a [`Setting`](crate::Setting).
///
/// A record takes 12 bytes, the length of the app's name and its own bytes. If a write does not fit,
/// nothing changes, and the os tells the user.
///
/// Two windows that add at once keep both records. If both change one record, one change stays. A deletion
/// outranks any change, and only importing a backup undoes it.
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
        let salt = os.unique_number();
        os.change_saved_data(|store, app| store.add(app, self.0, bytes, salt))
            .ok()
    }

    /// A record's bytes, unless the record has been deleted.
    pub fn get<'o>(self, os: &'o Os, id: RecordId) -> Option<&'o [u8]> {
        os.store.get(os.app_name(), self.0, id)
    }

    /// Changes a record, and returns whether the record exists and the change fitted.
    pub fn set(self, os: &mut Os, id: RecordId, bytes: &[u8]) -> bool {
        os.change_saved_data(|store, app| store.set(app, self.0, id, bytes)) == Ok(true)
    }

    /// Deletes a record, which frees its room.
    pub fn delete(self, os: &mut Os, id: RecordId) {
        _ = os.change_saved_data(|store, app| store.delete(app, self.0, id));
    }

    /// How many records the database has.
    pub fn count(self, os: &Os) -> usize {
        self.iter(os).count()
    }

    /// Every record with its id, oldest first.
    pub fn iter<'o>(self, os: &'o Os) -> impl Iterator<Item = (RecordId, &'o [u8])> + use<'o> {
        os.store.iter(os.app_name(), self.0)
    }
}

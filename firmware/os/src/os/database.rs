//! An app's collections of records.

use core::{any::type_name, marker::PhantomData};

use heapless::Vec;
use palmetto_store::DatabaseId;

use super::{
    Os,
    held_records::{Read, Version},
};
use crate::{Decode, Encode, RecordId, system};

/// The most bytes that a typed record can take. Writing one needs that much stack.
const MAX_SIZE: usize = 4096;

/// Names one of an app's collections of records. A record is a value of type `T`, with an id from the os. For a
/// single value, use a [`Setting`](struct@crate::Setting).
///
/// `T` is any type with serde's `Serialize` and `Deserialize` that takes up to 4,096 bytes, or `[u8]` for raw
/// bytes. [`Date`](crate::Date), [`TextBuf`](crate::TextBuf), [`RecordId`] and enums can be its fields.
///
/// ```
/// use palmetto_os::{Database, Date, Os, Selection, TextBuf};
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Serialize, Deserialize)]
/// struct Expense {
///     date: Date,
///     cents: u32,
///     note: TextBuf<40>,
///     // This field was added later, so older records get its default.
///     #[serde(default)]
///     is_repaid: bool,
/// }
///
/// const EXPENSES: Database<Expense> = Database::new(0);
///
/// fn buy_lunch(os: &mut Os, date: Date) {
///     let lunch = Expense { date, cents: 1250, note: TextBuf::new("Lunch"), is_repaid: false };
///     if let Some(id) = EXPENSES.add(os, &lunch) {
///         EXPENSES.update(os, id, |expense| expense.cents += 200);
///     }
/// }
///
/// fn list_what_is_owed_by_date(os: &Os, rows: &mut Selection<500>) {
///     rows.update(os, EXPENSES, |expense| (!expense.is_repaid).then_some(expense.date));
/// }
/// ```
///
/// A record takes its own bytes and [`RECORD_OVERHEAD`](Self::RECORD_OVERHEAD). If a write does not fit,
/// nothing changes, and the os tells the user. A record that grows only because its type has changed may
/// take the saved data past its limit, so that a full database can still be edited.
///
/// # Changing the type
///
/// No names are saved, so fields and variants must keep their order and their types. Add a variant at the end of
/// its enum. Add a field at the end of `T` itself, not of a struct inside it, and mark it `#[serde(default)]`.
/// When an older build changes a record, the fields that it does not know stay as they are. Without names, serde's
/// `flatten`, `tag`, `untagged` and `skip_serializing_if` cannot work. A value that leaves out a field, or
/// that cannot be read back, is not saved.
///
/// A record that cannot be read as a `T`, such as one with a newer build's variant, stays saved. Reading passes
/// over it with a warning in the log, and [`unreadable`](Self::unreadable) lists it. To go from raw bytes to a
/// type, see [`Migrated`](crate::Migrated).
///
/// # Borrowing text
///
/// Reading a `TextBuf` copies it. To go through many records quickly, name the database a second time, with a
/// type that has a [`Text`](crate::tables::Text) in that place. Such a type can only be read.
///
/// ```
/// use palmetto_os::{Database, Os, Selection, TextBuf, tables::Text};
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Serialize, Deserialize)]
/// struct Note<T = TextBuf<255>> {
///     priority: u8,
///     text: T,
/// }
///
/// const NOTES: Database<Note> = Database::new(0);
/// const BORROWED_NOTES: Database<Note<Text>> = NOTES.read_as();
///
/// fn search(os: &Os, sought: Text, rows: &mut Selection<1000>) {
///     rows.update(os, BORROWED_NOTES, |note| {
///         note.text.contains(sought).then_some((note.priority, note.text))
///     });
/// }
/// ```
///
/// # Other windows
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
#[derive(Debug, PartialEq, Eq)]
pub struct Database<T: ?Sized = [u8]> {
    id: DatabaseId,
    record: PhantomData<fn() -> T>,
}

impl<T: ?Sized> Clone for Database<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Database<T> {}

impl<T: ?Sized> Database<T> {
    /// The app's database of this number. The number is saved with each record, so it must never change.
    ///
    /// # Panics
    ///
    /// Unless `number` is less than 64.
    pub const fn new(number: u8) -> Self {
        Self {
            id: DatabaseId::new(number),
            record: PhantomData,
        }
    }

    /// This database, with its records read as another type: one that [borrows its text](Self#borrowing-text),
    /// one that has only the first fields, or `[u8]`.
    pub const fn read_as<U: ?Sized>(self) -> Database<U> {
        Database {
            id: self.id,
            record: PhantomData,
        }
    }

    /// Deletes a record, which frees its room. If the record was changed elsewhere while the app held a
    /// copy, and the app has not read it since, it stays, and the os tells the user.
    pub fn delete(self, os: &mut Os, id: RecordId) {
        self.raw().delete_record(os, id);
    }

    /// How many records the database has, with any that [cannot be read](Self::unreadable).
    pub fn count(self, os: &Os) -> usize {
        os.store.iter(os.app_name(), self.id).count()
    }

    /// Whether the database has a record with this id.
    pub fn contains(self, os: &Os, id: RecordId) -> bool {
        self.peek(os, id).is_some()
    }

    /// A record's bytes, for the os's own use: the app is not taken to hold a copy of them.
    pub(crate) fn peek<'o>(self, os: &'o Os, id: RecordId) -> Option<&'o [u8]> {
        os.store.get(os.app_name(), self.id, id)
    }

    fn raw(self) -> Database {
        self.read_as()
    }
}

impl<'o, T: Decode<'o> + ?Sized> Database<T> {
    /// A record, unless it has been deleted or [cannot be read](Self::unreadable).
    pub fn get(self, os: &'o Os, id: RecordId) -> Option<T::Value> {
        os.note_read(Read::Record(self.raw(), id));
        Self::decode(id, self.peek(os, id)?)
    }

    /// Every record that can be read, with its id, oldest first.
    pub fn iter(self, os: &'o Os) -> impl Iterator<Item = (RecordId, T::Value)> + use<'o, T> {
        (self.raw().read_all(os)).filter_map(|(id, bytes)| Some((id, Self::decode(id, bytes)?)))
    }

    /// The id and the bytes of each record that cannot be read as a `T`. Such a record stays saved, and merges
    /// like any other, until the app deletes it.
    pub fn unreadable(self, os: &'o Os) -> impl Iterator<Item = (RecordId, &'o [u8])> + use<'o, T> {
        (self.raw().read_all(os)).filter(|(_, bytes)| T::decode(bytes).is_err())
    }

    /// Whether the record is there and can be read. The app is not taken to hold a copy of it.
    pub(crate) fn is_readable(self, os: &'o Os, id: RecordId) -> bool {
        (self.peek(os, id)).is_some_and(|bytes| T::decode(bytes).is_ok())
    }

    pub(super) fn decode(id: RecordId, bytes: &'o [u8]) -> Option<T::Value> {
        let Ok((value, _)) = T::decode(bytes) else {
            log::warn!(
                "Record {} cannot be read as {}, and is passed over",
                id.0,
                type_name::<T>()
            );
            return None;
        };
        Some(value)
    }
}

impl<T: Encode + ?Sized> Database<T> {
    /// Adds a record, and returns its id if there was room.
    #[inline(never)] // Inlined, the buffer would be part of the caller's stack frame.
    pub fn add(self, os: &mut Os, value: &T::Input) -> Option<RecordId> {
        let buffer = &mut Vec::<u8, MAX_SIZE>::new();
        let bytes = os.check_encoded(T::encode(value, &[], buffer), type_name::<T>())?;
        self.raw().add_bytes(os, bytes)
    }

    /// Changes a record. It returns false if the change did not fit, or if there is no such record. A
    /// record that was deleted elsewhere while the app held a copy comes back with the change. A record that
    /// [cannot be read](Self::unreadable) is not overwritten: it stays under another id.
    #[inline(never)] // Inlined, the buffer would be part of the caller's stack frame.
    pub fn set(self, os: &mut Os, id: RecordId, value: &T::Input) -> bool {
        let (saved, buffer) = (self.peek(os, id), &mut Vec::<u8, MAX_SIZE>::new());
        let (newer_fields, is_readable) = match saved.map(T::decode) {
            Some(Ok((_, newer_fields))) => (newer_fields, true),
            other => (&[][..], other.is_none()),
        };
        let old_size = saved.map_or(0, |it| T::rewritten_size(it, buffer).unwrap_or(0));
        buffer.clear();
        let encoded = T::encode(value, newer_fields, buffer);
        (os.check_encoded(encoded, type_name::<T>()))
            .is_some_and(|bytes| self.raw().set_bytes(os, id, bytes, is_readable, old_size))
    }

    /// Reads a record, lets `change` change it, and writes it back. It returns false if the record is gone or
    /// cannot be read, or if the change did not fit.
    pub fn update(self, os: &mut Os, id: RecordId, change: impl FnOnce(&mut T::Input)) -> bool
    where
        T: for<'o> Decode<'o, Value = <T as Encode>::Input>,
        T::Input: Sized,
    {
        let Some(mut value) = self.get(os, id) else {
            log::warn!("Record {} is not there to update", id.0);
            return false;
        };
        change(&mut value);
        // The value has just been read, so it is not a form's stale copy.
        os.hold(self.raw(), id);
        self.set(os, id, &value)
    }
}

/// What all types of record share, so that an image has it once.
impl Database {
    /// The bytes of saved data that a record takes besides its own.
    pub const RECORD_OVERHEAD: usize = palmetto_store::ENTRY_OVERHEAD;

    pub(super) fn read_all<'o>(
        self,
        os: &'o Os,
    ) -> impl Iterator<Item = (RecordId, &'o [u8])> + use<'o> {
        os.note_read(Read::All(self));
        os.store.iter(os.app_name(), self.id)
    }

    fn add_bytes(self, os: &mut Os, bytes: &[u8]) -> Option<RecordId> {
        if let Some(id) = os.deleted_original(self, bytes) {
            return Some(id);
        }
        let salt = os.unique_number();
        let id = os
            .change_saved_data(|store, app| store.add(app, self.id, bytes, salt))
            .ok()?;
        os.hold(self, id);
        Some(id)
    }

    /// `is_readable` is false if the app cannot read the bytes that the record has now. `old_size` is what
    /// those bytes would take as this build writes them.
    fn set_bytes(
        self,
        os: &mut Os,
        id: RecordId,
        bytes: &[u8],
        is_readable: bool,
        old_size: usize,
    ) -> bool {
        let stale = os.stale_version(self, id);
        if stale.is_some_and(|held| held == Version::of(bytes)) {
            return true;
        }
        let is_set = if (stale.is_some() || !is_readable) && self.peek(os, id) != Some(bytes) {
            if self.contains(os, id) {
                os.owed_alert = Some(system::CONFLICT_ALERT);
            }
            os.change_saved_data(|store, app| store.set_beside(app, self.id, id, bytes))
                .is_ok()
        } else {
            let is_found = os.change_saved_data(|store, app| {
                store.set_upgraded(app, self.id, id, bytes, old_size)
            });
            if is_found == Ok(false) {
                log::warn!("Record {} is not there to set", id.0);
            }
            is_found == Ok(true)
        };
        if is_set {
            os.hold(self, id);
        }
        is_set
    }

    fn delete_record(self, os: &mut Os, id: RecordId) {
        // A loop that deletes for as long as it finds the record must come to an end.
        let has_seen = os.has_just_read(Read::Record(self, id));
        if !has_seen && os.stale_version(self, id).is_some() && self.contains(os, id) {
            os.owed_alert = Some(system::NOT_DELETED_ALERT);
        } else {
            os.store.delete(os.app_name(), self.id, id);
            os.hold(self, id);
        }
    }
}

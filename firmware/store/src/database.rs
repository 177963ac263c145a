//! Databases: an app's collections of records, each some bytes with an id that the store gives out.

use crate::{
    CRC, SaveError, Store,
    format::{Entry, Key, Rule},
};

/// A deletion sets all of these bits of a record's generation, and so outranks any number of changes
/// that another window has made meanwhile. Restoring the record carries into the bits above.
const CHANGES: u32 = (1 << 20) - 1;

/// Names one of an app's 64 databases.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DatabaseId(Rule);

impl DatabaseId {
    /// The app's database of this number.
    ///
    /// # Panics
    ///
    /// Unless `number` is less than 64.
    pub const fn new(number: u8) -> Self {
        assert!(number < 64, "an app has 64 databases");
        Self(Rule::of_record(number))
    }

    fn key(self, app: &str, id: RecordId) -> Key<'_> {
        Key {
            space: self.0.space(),
            ..Key::new(app, id.0)
        }
    }
}

/// Names a database's record permanently, on every device that the record reaches. Among a database's
/// first 65,535 records, one that was added later has a greater id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordId(pub u32);

impl Store<'_> {
    /// Adds a record to a database. `salt` should differ between windows: it keeps apart the ids of
    /// records that two windows add before either has heard from the other.
    pub fn add(
        &mut self,
        app: &str,
        database: DatabaseId,
        bytes: &[u8],
        salt: u32,
    ) -> Result<RecordId, SaveError> {
        // The high half of an id counts up, and the low half comes from the salt and the bytes.
        let last = self.log.positions_of(app, database.0.space()).next_back();
        let serial = last
            .and_then(|last| self.log.at(last))
            .map_or(0, |last| (last.key.slot >> 16) + 1);
        let salt = CRC.checksum(bytes) ^ salt;
        let mut id = RecordId(if serial > 0xFFFF {
            salt
        } else {
            serial << 16 | salt & 0xFFFF
        });
        while self.log.get(database.key(app, id)).is_some() {
            id.0 = id.0.wrapping_add(1);
        }
        self.supersede(database.key(app, id), database.0, bytes)?;
        Ok(id)
    }

    /// A record's bytes, unless the record has been deleted.
    pub fn get(&self, app: &str, database: DatabaseId, id: RecordId) -> Option<&[u8]> {
        let entry = self.log.get(database.key(app, id))?;
        (entry.rule == database.0).then_some(entry.value)
    }

    /// Changes a record, and returns whether there is one with that id.
    pub fn set(
        &mut self,
        app: &str,
        database: DatabaseId,
        id: RecordId,
        bytes: &[u8],
    ) -> Result<bool, SaveError> {
        let Some(old) = self.get(app, database, id) else {
            return Ok(false);
        };
        if old != bytes {
            self.supersede(database.key(app, id), database.0, bytes)?;
        }
        Ok(true)
    }

    /// Deletes a record, which frees its room.
    pub fn delete(
        &mut self,
        app: &str,
        database: DatabaseId,
        id: RecordId,
    ) -> Result<(), SaveError> {
        let key = database.key(app, id);
        let Some(old) = self.log.get(key).filter(|old| old.rule == database.0) else {
            return Ok(());
        };
        self.change(Entry {
            key,
            rule: database.0.deleted(),
            generation: old.generation | CHANGES,
            value: &[],
        })
    }

    /// Every record of a database, in the order of their ids.
    pub fn iter(
        &self,
        app: &str,
        database: DatabaseId,
    ) -> impl Iterator<Item = (RecordId, &[u8])> + use<'_> {
        let records = self.log.values_of(app, database.0);
        records.map(|(slot, bytes)| (RecordId(slot), bytes))
    }
}

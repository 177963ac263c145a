//! Databases: an app's own records, with ids from the os.

use core::{cmp::Ordering, ops::Deref};

use heapless::Vec;

use super::format::{Entry, Key, Rule};
use crate::{CRC, Os};

/// A deletion sets all of these bits of a record's generation, and so outranks any number of changes
/// that another window has made meanwhile. Restoring the record carries into the bits above.
const CHANGES: u32 = (1 << 20) - 1;

/// Names one of an app's collections of records, each some bytes of the app's choosing.
///
/// Two windows that add at once keep both records. Of two changes to one record, one stays. A deletion
/// outranks any change, and only importing a backup undoes it. A record takes 12 bytes, the app's name
/// and its own bytes. If a write does not fit, nothing changes, and the os tells the user.
///
/// ```
/// use palmetto_os::{Database, Os};
///
/// const NOTES: Database = Database::new(0);
///
/// fn shorten_notes(os: &mut Os) {
///     if let Some(id) = NOTES.add(os, b"Buy milk") {
///         NOTES.set(os, id, b"Milk");
///     }
///     assert_eq!(NOTES.count(os), NOTES.iter(os).count());
/// }
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Database(Rule);

/// Names a record for good, on every device that it reaches. A later record has a greater id, for a
/// database's first 65,535.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordId(pub u32);

impl Database {
    /// The app's database of this number, which keeps its meaning for good.
    ///
    /// # Panics
    ///
    /// Unless `number` is less than 64.
    pub const fn new(number: u8) -> Self {
        assert!(number < 64, "an app has 64 databases");
        Self(Rule::of_record(number))
    }

    /// Adds a record, and gives its id if there was room.
    pub fn add(self, os: &mut Os, bytes: &[u8]) -> Option<RecordId> {
        let log = &os.store.log;
        let last = log
            .positions_of(os.manifest().name, self.0.space())
            .next_back();
        let serial = last
            .and_then(|last| log.at(last))
            .map_or(0, |last| (last.key.slot >> 16) + 1);
        // The low half keeps apart what two windows add unknown to each other, even with one seed.
        let salt = CRC.checksum(bytes) ^ os.salt();
        let mut id = RecordId(if serial > 0xFFFF {
            salt
        } else {
            serial << 16 | salt & 0xFFFF
        });
        while log.get(self.key(os, id)).is_some() {
            id.0 = id.0.wrapping_add(1);
        }
        os.store
            .supersede(self.key(os, id), self.0, bytes)
            .then_some(id)
    }

    /// A record's bytes, unless it has been deleted.
    pub fn get<'o>(self, os: &'o Os, id: RecordId) -> Option<&'o [u8]> {
        let entry = os.store.log.get(self.key(os, id))?;
        (entry.rule == self.0).then_some(entry.value)
    }

    /// Changes a record, and says whether it is there and the change fitted.
    pub fn set(self, os: &mut Os, id: RecordId, bytes: &[u8]) -> bool {
        match self.get(os, id) {
            Some(old) => old == bytes || os.store.supersede(self.key(os, id), self.0, bytes),
            None => false,
        }
    }

    /// Deletes a record, which gives its room back.
    pub fn delete(self, os: &mut Os, id: RecordId) {
        let key = self.key(os, id);
        if let Some(old) = os.store.log.get(key).filter(|old| old.rule == self.0) {
            let (rule, generation) = (self.0.deleted(), old.generation | CHANGES);
            os.store.change(Entry {
                key,
                rule,
                generation,
                value: &[],
            });
        }
    }

    /// How many records there are.
    pub fn count(self, os: &Os) -> usize {
        self.iter(os).count()
    }

    /// Every record, by id.
    pub fn iter<'o>(self, os: &'o Os) -> impl Iterator<Item = (RecordId, &'o [u8])> + use<'o> {
        let records = os.store.log.values_of(os.manifest().name, self.0);
        records.map(|(slot, bytes)| (RecordId(slot), bytes))
    }

    fn key<'a>(self, os: &Os<'a>, id: RecordId) -> Key<'a> {
        Key {
            space: self.0.space(),
            ..Key::new(os.manifest().name, id.0)
        }
    }
}

/// Up to `N` of a database's records, in an order of the app's, as the rows of a list or a table.
/// It derefs to their ids.
#[derive(Debug, Clone, Default)]
pub struct Selection<const N: usize>(Vec<RecordId, N>);

impl<const N: usize> Selection<N> {
    /// No records.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Selects the records that `rank` gives a number for, lowest first and then by id. It takes
    /// time in proportion to the database: a thousand records fit in a frame of the board.
    /// It needs five bytes of stack for each of `N`.
    #[inline(never)] // Or its stack is added to that of its caller, for each call.
    pub fn update(
        &mut self,
        os: &Os,
        database: Database,
        mut rank: impl FnMut(&[u8]) -> Option<u8>,
    ) {
        // How many records have each rank, and then where the next of that rank goes.
        let mut next_places = [0_u16; 256];
        let (mut ids, mut ranks, mut count) = ([RecordId(0); N], [0; N], 0);
        for (id, bytes) in database.iter(os) {
            if count < N
                && let Some(rank) = rank(bytes)
            {
                (ids[count], ranks[count]) = (id, rank);
                count += 1;
            }
        }
        for &rank in &ranks[..count] {
            next_places[usize::from(rank)] += 1;
        }
        next_places.iter_mut().fold(0, |before, count| {
            before + core::mem::replace(count, before)
        });
        let _ = self.0.resize(count, RecordId(0)); // It has room for `N`.
        let rows = &mut self.0[..];
        for (&id, &rank) in ids[..count].iter().zip(&ranks) {
            let place = &mut next_places[usize::from(rank)];
            rows[usize::from(*place)] = id;
            *place += 1;
        }
    }

    /// Puts the selected records in any other order, such as by name. Equal ones go by id. It looks two
    /// records up for each comparison, so on the board it suits dozens of them and not a thousand.
    pub fn sort_by(
        &mut self,
        os: &Os,
        database: Database,
        mut compare: impl FnMut(&[u8], &[u8]) -> Ordering,
    ) {
        let bytes = |id| database.get(os, id).unwrap_or_default();
        self.0.sort_unstable_by(|&one, &other| {
            compare(bytes(one), bytes(other)).then(one.cmp(&other))
        });
    }

    /// The row of a record, if it is selected.
    pub fn row_of(&self, id: RecordId) -> Option<usize> {
        self.0.iter().position(|&it| it == id)
    }
}

impl<const N: usize> Deref for Selection<N> {
    type Target = [RecordId];

    fn deref(&self) -> &[RecordId] {
        &self.0
    }
}

//! Palmetto's saved data: entries keyed by app and slot, held in RAM as the very bytes that hosts store.
//!
//! Apps reach their data through `palmetto_os::Os`, and hosts through `palmetto_os::Device`. Use this
//! crate directly only in a tool that reads or writes saves. docs/saved-data.md has the format.
//!
//! Every entry says how two copies of it combine, so a save from another window can be merged in
//! without the app that wrote it:
//!
//! ```
//! use palmetto_store::{Record, SAVE_ROOM, Store};
//!
//! const TOP_SCORE: Record = Record::highest(1);
//!
//! let (mut ours, mut theirs) = (Store::new(vec![0; SAVE_ROOM]), Store::new(vec![0; SAVE_ROOM]));
//! ours.submit("darts", TOP_SCORE, 140)?;
//! theirs.submit("darts", TOP_SCORE, 180)?;
//! ours.merge(theirs.bytes())?;
//! assert_eq!(ours.record("darts", TOP_SCORE), Some(180));
//! # Ok::<(), palmetto_store::SaveError>(())
//! ```

#![no_std]

#[cfg(test)]
extern crate std;

mod database;
mod format;
mod kept;
mod leaderboard;
mod log;
mod merge;
mod values;

use core::fmt;

pub use database::{DatabaseId, RecordId};
use format::{Entry, Key, Rule};
pub use kept::{Kept, KeptState, Ticket};
pub use leaderboard::{Contest, Leaderboard, NAME_LENGTH, Name, Standing, contests_in};
use log::Log;
use managed::ManagedSlice;
pub use merge::SaveAction;
pub use values::{Record, Setting};

/// The most bytes of saved data that a device can hold.
pub const SAVE_CAPACITY: usize = 60 * 1024;

/// The memory that holds [`SAVE_CAPACITY`] bytes of saved data, with their index and some working
/// space. Each of Palmetto's hosts provides this much, and a larger room is not used.
pub const SAVE_ROOM: usize = 72 * 1024;

/// The checksum of saves: the CRC-32 of zlib and PNG. Other code uses it too, so that an image holds
/// only one table.
pub static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// Why a save could not be read, or a change could not be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes are not a Palmetto save.
    Foreign,
    /// The save is cut short, or its checksum or structure is wrong.
    Damaged,
    /// A later release wrote the save, in the format of this version. The host must not overwrite it.
    Newer(u16),
    /// There is no room. A change was not made; of a merge, the entries that fitted were taken.
    Full,
}

impl fmt::Display for SaveError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Foreign => out.write_str("it is not Palmetto's saved data"),
            Self::Damaged => out.write_str("it is damaged"),
            Self::Newer(version) => write!(out, "a newer Palmetto wrote it (format {version})"),
            Self::Full => out.write_str("there is no room for all of it"),
        }
    }
}

impl core::error::Error for SaveError {}

/// How soon the host should store the changes that apps have made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// Nothing has changed since the host was last asked.
    Saved,
    /// The changes can wait until a game pauses.
    AtNextPause,
    /// A kept state has changed, and other windows must learn of that at once.
    Now,
}

/// The saved data of all apps.
pub struct Store<'a> {
    log: Log<'a>,
    urgency: Urgency,
}

impl<'a> Store<'a> {
    /// An empty store in `room`, which is a `&mut [u8]` or, on a computer, a `Vec<u8>`. Five sixths of
    /// the room hold data, up to [`SAVE_CAPACITY`].
    ///
    /// # Panics
    ///
    /// If `room` has less than 72 bytes.
    pub fn new(room: impl Into<ManagedSlice<'a, u8>>) -> Self {
        Self {
            log: Log::new(room.into()),
            urgency: Urgency::Saved,
        }
    }

    /// Replaces all data by the save that `read` puts straight into the store's room, for a host with no
    /// memory for a second copy. `read` returns the save's length, and need write nothing if that is
    /// more than the slice that it gets. After an error the store is empty.
    pub fn load(&mut self, read: &mut dyn FnMut(&mut [u8]) -> usize) -> Result<(), SaveError> {
        self.log.load(read)
    }

    /// All data, as a valid save. Until [`compact`](Self::compact) it may also hold replaced entries, and
    /// so be longer than [`capacity`](Self::capacity).
    pub fn bytes(&self) -> &[u8] {
        self.log.bytes()
    }

    /// How many bytes of saved data fit.
    pub fn capacity(&self) -> usize {
        self.log.capacity()
    }

    /// How many more bytes of saved data fit.
    pub fn available(&self) -> usize {
        self.log.available()
    }

    /// Removes the entries that have been replaced. The time that this takes grows with the save.
    pub fn compact(&mut self) {
        self.log.compact();
    }

    /// How soon the changes since [`mark_saved`](Self::mark_saved) should be stored.
    pub fn urgency(&self) -> Urgency {
        self.urgency
    }

    /// Notes that the host has been asked to store every change so far.
    pub fn mark_saved(&mut self) {
        self.urgency = Urgency::Saved;
    }

    /// Makes in `buffer` a save of only the entries that have changed since the last call or
    /// [`load`](Self::load). Merged into what was stored then, it gives all data. With `None`, as when
    /// `buffer` is too small, the host must store all of [`bytes`](Self::bytes).
    pub fn take_changes<'b>(&mut self, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
        self.log.take_changes(buffer)
    }

    /// A number that changes whenever the data does.
    pub fn revision(&self) -> u32 {
        self.log.revision()
    }

    fn next_generation(&self, key: Key) -> u32 {
        let old = self.log.get(key);
        old.map_or(0, |old| old.generation).saturating_add(1)
    }

    /// Writes a value that outranks every earlier copy of its entry.
    fn supersede(&mut self, key: Key, rule: Rule, value: &[u8]) -> Result<(), SaveError> {
        self.change(Entry {
            key,
            rule,
            generation: self.next_generation(key),
            value,
        })
    }

    /// Writes an app's change, which the host will be asked to store.
    fn change(&mut self, entry: Entry) -> Result<(), SaveError> {
        self.log.put(entry)?;
        self.urgency = self.urgency.max(Urgency::AtNextPause);
        Ok(())
    }
}

#[cfg(test)]
mod tests;

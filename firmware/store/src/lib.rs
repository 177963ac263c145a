//! Saved data: entries keyed by app and slot, kept in RAM in the very bytes that hosts store.
//!
//! Every entry says how two copies of it combine, so that a save from another window can be merged
//! in without the app that wrote it. docs/saved-data.md has the format.

mod database;
mod format;
mod kept;
mod leaderboard;
mod log;
mod merge;

use core::fmt;

pub use database::{Database, RecordId, Selection};
use format::{Entry, Key, Rule};
pub use kept::{Kept, KeptState, Ticket};
pub use leaderboard::{Leaderboard, Standing};
use log::Log;

/// The most bytes that saved data takes on a device that was lent no room. It leaves a flash driver
/// room for its own headers in a 4 KiB sector.
pub const SAVE_CAPACITY: usize = 4000;

/// The most room that [`Device::with_room`](crate::Device::with_room) can use. It holds 60 KiB of
/// saved data, and each of Palmetto's hosts lends it.
pub const SAVE_ROOM: usize = 72 * 1024;

/// Names a number that is only ever replaced by a better one.
///
/// An app numbers its slots as it likes. Records, settings, leaderboards and kept states share those numbers, and a number
/// keeps its meaning for good.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Record {
    slot: u32,
    rule: Rule,
}

impl Record {
    /// A record in which less is better, such as a time.
    pub const fn lowest(slot: u32) -> Self {
        Self {
            slot,
            rule: Rule::LOWEST,
        }
    }

    /// A record in which more is better, such as a score.
    pub const fn highest(slot: u32) -> Self {
        Self {
            slot,
            rule: Rule::HIGHEST,
        }
    }
}

/// Names a few bytes of which the latest value counts, by their slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Setting(pub u32);

/// Why saved data could not be merged in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// It is not Palmetto's.
    Foreign,
    /// It is cut short, or its checksum or structure is wrong.
    Damaged,
    /// A later release wrote it, in the format of this version. The host must not overwrite it.
    Newer(u16),
    /// Both copies together exceed the device's [capacity](crate::Device::save_capacity). What fitted has been merged.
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

/// All saved data.
pub(crate) struct Store<'a> {
    log: Log<'a>,
    /// Whether an app has changed something that the host has not been asked to store.
    pub(crate) unsaved: bool,
    /// Whether that is a kept state, whose storing cannot wait for a pause.
    pub(crate) is_urgent: bool,
    /// Whether a change has been refused for lack of room, and the user not yet told.
    pub(crate) overflowed: bool,
}

impl<'a> Store<'a> {
    #[inline(always)] // Built in place, where a copy would cost kilobytes of stack.
    pub(crate) fn new() -> Self {
        Self {
            log: Log::new(),
            unsaved: false,
            is_urgent: false,
            overflowed: false,
        }
    }

    /// Starts afresh, in this room.
    pub(crate) fn move_to(&mut self, room: &'a mut [u8]) {
        self.log.move_to(room);
    }

    pub(crate) fn load(
        &mut self,
        read: &mut dyn FnMut(&mut [u8]) -> usize,
    ) -> Result<(), SaveError> {
        self.log.load(read)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.log.bytes()
    }

    pub(crate) fn capacity(&self) -> usize {
        self.log.capacity()
    }

    /// Takes out what has been replaced, in time that grows with the save.
    pub(crate) fn compact(&mut self) {
        self.log.compact();
    }

    /// The device's own room is small enough to be compacted after every event.
    pub(crate) fn compact_if_small(&mut self) {
        if !self.log.is_lent() {
            self.compact();
        }
    }

    pub(crate) fn take_changes<'b>(&mut self, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
        self.log.take_changes(buffer)
    }

    /// Tells whether anything has changed.
    pub(crate) fn revision(&self) -> u32 {
        self.log.revision
    }

    pub(crate) fn record(&self, app: &str, record: Record) -> Option<u32> {
        self.log.get(Key::new(app, record.slot))?.number()
    }

    /// Keeps `value` if it beats the record and there is room, and says whether it did.
    pub(crate) fn submit(&mut self, app: &str, record: Record, value: u32) -> bool {
        let key = Key::new(app, record.slot);
        let old = self.log.get(key);
        let new = Entry {
            key,
            rule: record.rule,
            generation: old.map_or(0, |old| old.generation),
            value: &value.to_le_bytes(),
        };
        old.is_none_or(|old| new.outranks(&old)) && self.change(new)
    }

    /// Empties a record, in a way that outranks every copy from before.
    pub(crate) fn clear(&mut self, app: &str, record: Record) {
        self.supersede(Key::new(app, record.slot), record.rule, &[]);
    }

    pub(crate) fn setting(&self, app: &str, setting: Setting) -> Option<&[u8]> {
        let entry = self.log.get(Key::new(app, setting.0))?;
        (entry.rule != Rule::REMOVED).then_some(entry.value)
    }

    pub(crate) fn settings(&self, app: &str) -> impl Iterator<Item = (Setting, &[u8])> + use<'_> {
        let settings = self
            .log
            .entries_of(app)
            .filter(|entry| entry.rule == Rule::LATEST);
        settings.map(|entry| (Setting(entry.key.slot), entry.value))
    }

    pub(crate) fn remove_setting(&mut self, app: &str, setting: Setting) {
        if self.setting(app, setting).is_some() {
            self.supersede(Key::new(app, setting.0), Rule::REMOVED, &[]);
        }
    }

    pub(crate) fn available(&self) -> usize {
        self.log.available()
    }

    pub(crate) fn set_setting(&mut self, app: &str, setting: Setting, value: &[u8]) -> bool {
        self.setting(app, setting) == Some(value)
            || self.supersede(Key::new(app, setting.0), Rule::LATEST, value)
    }

    fn next_generation(&self, key: Key) -> u32 {
        self.log
            .get(key)
            .map_or(0, |old| old.generation)
            .saturating_add(1)
    }

    fn supersede(&mut self, key: Key, rule: Rule, value: &[u8]) -> bool {
        self.change(Entry {
            key,
            rule,
            generation: self.next_generation(key),
            value,
        })
    }

    /// Makes an app's change, and says whether there was room. If not, the user will be told.
    fn change(&mut self, entry: Entry) -> bool {
        let fitted = self.log.put(entry).is_ok();
        self.unsaved |= fitted;
        self.overflowed |= !fitted;
        fitted
    }
}

#[cfg(test)]
mod tests;

//! The save that is being merged in. It has no index, so each question about it is a walk over its entries.

use crate::{
    entry::{Entry, Key, Stamp},
    history::Row,
    reader::Reader,
};

#[derive(Clone, Copy)]
pub(super) struct Other<'s> {
    pub(super) save: &'s [u8],
    pub(super) reader: Reader<'s>,
}

impl<'s> Other<'s> {
    /// Every entry with its number, those that a later entry replaces included.
    pub(super) fn entries(self) -> impl Iterator<Item = (usize, Entry<'s>)> {
        self.reader.entries(self.save).enumerate()
    }

    /// The entry that counts for a key, which may be a removal.
    pub(super) fn last(self, key: Key) -> Option<(usize, Entry<'s>)> {
        self.entries().filter(|(_, entry)| entry.key == key).last()
    }

    /// Whether the entry of this number is one that the save holds.
    pub(super) fn holds(self, (number, entry): (usize, Entry)) -> bool {
        !entry.is_removal && self.last(entry.key).is_some_and(|(last, _)| last == number)
    }

    /// The id under which the save holds this write to a database.
    pub(super) fn id_of(self, write: &Entry) -> Option<u32> {
        self.entries()
            .find(|&(number, entry)| {
                entry.is_same_record_write(write) && self.holds((number, entry))
            })
            .map(|(_, entry)| entry.key.slot)
    }

    /// Whether a write, unless the save holds it, has been replaced or deleted there.
    pub(super) fn has_retired(self, stamp: Stamp) -> bool {
        self.entries().any(|(_, entry)| {
            entry.key.is_history() && !entry.is_removal && Row::of(&entry).covers(stamp)
        })
    }
}

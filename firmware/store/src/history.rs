//! What a save remembers of the writes that it no longer holds, and the stamping of new writes.
//!
//! Each run of a device is a writer, and counts its writes. Saves are merged whole, so a save that has seen
//! one write has seen all earlier writes of that writer. One row for each writer, with the highest counter
//! that has been replaced or deleted, therefore tells whether a write that the save lacks is new to it or
//! is *retired*. This is the version vector of an observed-remove set, less what the entries already tell.
//!
//! The rows are entries of the log, apart from the apps' capacity. When there are too many, those that were
//! needed longest ago go. That can only make a retired write look new, and so never loses anything.

use crate::{
    CRC, SaveError, Store,
    entry::{AppId, Entry, Head, Key, Rule, Stamp},
    log::{INDEX_COST, Source},
};

/// The history has at most one row for this many bytes of room.
const ROOM_FOR_A_ROW: usize = 256;
/// Rows give way to keep this fraction of the room spare, so that few changes have to compact the save.
const SPARE_PARTS: usize = 32;
/// A forged counter must leave room to count on.
const MAX_OBSERVED_TIME: u32 = u32::MAX / 2;

/// This run of the device, as the source of stamps.
#[derive(Default)]
pub(crate) struct Writer {
    entropy: u64,
    /// The writer's number, once it has written.
    id: Option<u32>,
    /// A Lamport clock: later than every counter and every row's time that has been seen.
    time: u32,
}

impl Writer {
    /// Becomes a new writer. The clock runs on.
    pub(crate) fn restart(&mut self, entropy: Option<u64>) {
        (self.entropy, self.id) = (entropy.unwrap_or(self.entropy), None);
    }

    pub(crate) fn observe(&mut self, entry: &Entry) {
        let time = match entry.key.is_history() {
            true => Row::of(entry).time.max(entry.stamp.counter),
            false => entry.stamp.counter,
        };
        self.time = self.time.max(time.min(MAX_OBSERVED_TIME));
    }

    fn tick(&mut self) -> u32 {
        self.time = self.time.saturating_add(1);
        self.time
    }

    fn stamp(&mut self, key: Key, source: Source) -> Stamp {
        let counter = self.tick();
        // The first write goes into the number too, which tells most runs apart even on a host with no entropy.
        let writer = *self.id.get_or_insert_with(|| {
            let mut digest = CRC.digest();
            digest.update(&self.entropy.to_le_bytes());
            digest.update([counter, key.slot].map(u32::to_le_bytes).as_flattened());
            if let Source::Parts(parts) = source {
                parts.iter().for_each(|part| digest.update(part));
            }
            digest.finalize().max(1)
        });
        Stamp { counter, writer }
    }
}

/// What has been retired of one writer. Rows sort by age.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Row {
    /// When a write of this writer was last retired.
    time: u32,
    writer: u32,
    /// The highest counter that has been retired.
    counter: u32,
}

impl Row {
    pub(crate) fn of(entry: &Entry) -> Self {
        Self {
            time: entry.number().unwrap_or(0),
            writer: entry.key.slot,
            counter: entry.stamp.counter,
        }
    }

    pub(crate) fn key(writer: u32) -> Key {
        Key {
            app: AppId::HISTORY,
            space: 0,
            slot: writer,
        }
    }

    pub(crate) fn covers(self, stamp: Stamp) -> bool {
        self.writer == stamp.writer && self.counter >= stamp.counter
    }

    fn join(self, other: Self) -> Self {
        Self {
            time: self.time.max(other.time),
            counter: self.counter.max(other.counter),
            ..self
        }
    }
}

impl Store<'_> {
    /// Writes a value with a new stamp, and retires the value that it replaces.
    pub(crate) fn supersede(
        &mut self,
        key: Key,
        rule: Rule,
        source: Source,
    ) -> Result<(), SaveError> {
        let old = self.log.get(key).map(|old| old.full_stamp());
        let stamp = self.writer.stamp(key, source);
        self.put(Head::new(key, rule, stamp), source)?;
        if let Some(old) = old {
            self.retire(old);
        }
        Ok(())
    }

    /// Adds an entry to the log. Rows give way to it, if they must.
    pub(crate) fn put(&mut self, head: Head, source: Source) -> Result<(), SaveError> {
        let size = head.size_with(self.log.length_of(source)) + INDEX_COST;
        let growth = match source {
            Source::Parts(_) => {
                size.saturating_sub(self.log.get(head.key).map_or(0, |old| old.size()))
            }
            Source::ValueOf(_) => size,
        };
        while self.log.spare() < growth + self.log.room_size() / SPARE_PARTS
            && let Some(oldest) = self.oldest_row()
        {
            self.log.remove(Row::key(oldest.writer));
        }
        self.log.put(head, source)
    }

    /// Notes that a write has just been replaced or deleted.
    pub(crate) fn retire(&mut self, Stamp { counter, writer }: Stamp) {
        let time = self.writer.tick();
        self.add_row(Row {
            time,
            writer,
            counter,
        });
    }

    /// Whether a write, unless the save holds it, has been replaced or deleted.
    pub(crate) fn has_retired(&self, stamp: Stamp) -> bool {
        self.row(stamp.writer).is_some_and(|row| row.covers(stamp))
    }

    pub(crate) fn max_rows(&self) -> usize {
        self.log.room_size() / ROOM_FOR_A_ROW
    }

    /// The row that a new row would push out, if the history is full.
    pub(crate) fn row_at_risk(&self) -> Option<Row> {
        let rows = self.log.positions_like(Row::key(0)).len();
        (rows >= self.max_rows()).then(|| self.oldest_row())?
    }

    /// Whether [`add_row`](Self::add_row) would change the history, given the [`row_at_risk`](Self::row_at_risk).
    pub(crate) fn gains_from_row(&self, row: Row, at_risk: Option<Row>) -> bool {
        match self.row(row.writer) {
            Some(ours) => ours.join(row) != ours,
            None => at_risk < Some(row),
        }
    }

    pub(crate) fn add_row(&mut self, row: Row) {
        let ours = self.row(row.writer);
        if ours.is_none()
            && let Some(at_risk) = self.row_at_risk()
        {
            if at_risk > row {
                return;
            }
            self.log.remove(Row::key(at_risk.writer));
        }
        let Row {
            time,
            writer,
            counter,
        } = ours.map_or(row, |ours| ours.join(row));
        let head = Head::new(Row::key(writer), Rule::HISTORY, Stamp::anonymous(counter));
        // A row that does not fit is forgotten, as an old row is.
        _ = self.put(head, Source::Parts(&[&time.to_le_bytes()]));
    }

    fn row(&self, writer: u32) -> Option<Row> {
        self.log.get(Row::key(writer)).map(|entry| Row::of(&entry))
    }

    fn oldest_row(&self) -> Option<Row> {
        // `Iterator::min` would put two copies of this loop's body in a board's image.
        let mut oldest = None;
        for row in self.log.entries_like(Row::key(0)).map(|it| Row::of(&it)) {
            oldest = Some(row.min(oldest.unwrap_or(row)));
        }
        oldest
    }
}

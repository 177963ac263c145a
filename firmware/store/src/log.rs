//! The room that holds saved data: a save, and after it an index of its entries by key.
//!
//! A change appends an entry and extends the checksum, so its cost does not grow with the save. The
//! entry that it replaces stays until [`Log::compact`]. The bytes are a valid save at all times,
//! since of two entries with one key the later outranks the earlier.

use core::{cmp::Ordering, ops::Range};

use managed::ManagedSlice;

use crate::{
    SAVE_CAPACITY, SAVE_ROOM, SaveError,
    format::{self, BLANK, CHECKSUM_SIZE, Entry, HEADER_SIZE, Key, Rule},
};

/// An entry's offset in the save, little-endian. The room need not be aligned.
type Offset = [u8; 2];

/// The room is divided into this many parts: 15 for the data, 1 for replaced entries and 2 for the index.
const PARTS: usize = 18;
const _: () = assert!(SAVE_ROOM / PARTS * 15 == SAVE_CAPACITY);
const _: () = assert!(SAVE_ROOM / PARTS * 16 <= 1 << 16, "an offset has 16 bits");
/// When tombstones are dropped to make room, this many bytes more than needed are freed. Dropping any
/// makes the board rewrite the whole save, so that should happen seldom.
const HEADROOM: usize = 256;
const MIN_ROOM: usize = 4 * PARTS;

pub(crate) struct Log<'a> {
    room: ManagedSlice<'a, u8>,
    /// The most that `used` can be.
    capacity: usize,
    /// Where the index starts, and so the most that `length` can be.
    limit: usize,
    /// The save's length, replaced entries included.
    length: usize,
    /// The length that the save will have once it is compacted.
    used: usize,
    /// How much of `used` is tombstones.
    reclaimable: usize,
    /// How many entries the index has.
    count: usize,
    /// The offset of the first entry that [`take_changes`](Self::take_changes) has yet to give. `None` means
    /// that an entry has been dropped since, which a list of changed entries cannot express.
    changed_from: Option<usize>,
    /// Counts the changes.
    revision: u32,
}

impl<'a> Log<'a> {
    pub(crate) fn new(room: ManagedSlice<'a, u8>) -> Self {
        assert!(room.len() >= MIN_ROOM, "the room is too small for a save");
        let part = room.len().min(SAVE_ROOM) / PARTS;
        let mut log = Self {
            room,
            capacity: 15 * part,
            limit: 16 * part,
            length: 0,
            used: 0,
            reclaimable: 0,
            count: 0,
            changed_from: None,
            revision: 0,
        };
        log.clear();
        log
    }

    /// Starts afresh with the save that `read` puts in the room, or with none if it cannot be used.
    pub(crate) fn load(
        &mut self,
        read: &mut dyn FnMut(&mut [u8]) -> usize,
    ) -> Result<(), SaveError> {
        self.clear();
        self.length = read(&mut self.room[..self.limit]);
        let outcome = self.index_all();
        match outcome {
            Ok(()) => self.rewrite(),
            Err(_) => self.clear(),
        }
        self.changed_from = Some(self.end());
        outcome
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.room[..self.length]
    }

    pub(crate) fn revision(&self) -> u32 {
        self.revision
    }

    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    /// The bytes that are free, or that tombstones would give up.
    pub(crate) fn available(&self) -> usize {
        self.capacity - self.used + self.reclaimable
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// How many entries the index has room for.
    pub(crate) fn max_count(&self) -> usize {
        2 * (self.limit - self.capacity) / size_of::<Offset>()
    }

    pub(crate) fn get(&self, key: Key) -> Option<Entry<'_>> {
        self.at(self.position(key).ok()?)
    }

    /// Where a key is among the sorted entries, or where it would go.
    pub(crate) fn position(&self, key: Key) -> Result<usize, usize> {
        let (bytes, index) = (&*self.room, self.index());
        let (mut low, mut high) = (0, index.len());
        // Once both ends of the range belong to the key's app, all entries between them do. Skipping the
        // comparison of names from then on halves the cost of drawing a database's rows.
        let mut ends_are_ours = [false; 2];
        while low < high {
            let middle = low.midpoint(high);
            let entry = &bytes[usize::from(u16::from_le_bytes(index[middle]))..];
            let by_app = match ends_are_ours {
                [true, true] => Ordering::Equal,
                _ => Key::read(entry).map_or(Ordering::Less, |(found, _)| found.app.cmp(key.app)),
            };
            match by_app.then_with(|| key.read_place(entry).cmp(&Some((key.space, key.slot)))) {
                Ordering::Equal => return Ok(middle),
                Ordering::Less => (low, ends_are_ours[0]) = (middle + 1, by_app.is_eq()),
                Ordering::Greater => (high, ends_are_ours[1]) = (middle, by_app.is_eq()),
            }
        }
        Err(low)
    }

    pub(crate) fn at(&self, position: usize) -> Option<Entry<'_>> {
        self.entry(self.offset(position)?)
    }

    pub(crate) fn offset(&self, position: usize) -> Option<usize> {
        Some(u16::from_le_bytes(*self.index().get(position)?).into())
    }

    /// Where an app's entries of one space are among the sorted entries.
    pub(crate) fn positions_of(&self, app: &str, space: u8) -> Range<usize> {
        let key = Key {
            space,
            ..Key::new(app, 0)
        };
        let (Ok(start) | Err(start)) = self.position(key);
        let last = self.position(Key {
            slot: u32::MAX,
            ..key
        });
        start..last.map_or_else(|end| end, |last| last + 1)
    }

    /// An app's entries by slot, apart from the records of its databases.
    pub(crate) fn entries_of(&self, app: &str) -> impl Iterator<Item = Entry<'_>> + use<'_> {
        let (bytes, offsets) = (&*self.room, &self.index()[self.positions_of(app, 0)]);
        offsets
            .iter()
            .filter_map(|&offset| Entry::read(&mut &bytes[u16::from_le_bytes(offset).into()..]))
    }

    /// The slot and the value of each of an app's entries of one rule.
    pub(crate) fn values_of(
        &self,
        app: &str,
        rule: Rule,
    ) -> impl Iterator<Item = (u32, &[u8])> + use<'_> {
        let after_name = self.room.get(1 + app.len()..).unwrap_or_default();
        let mut offsets = self.index()[self.positions_of(app, rule.space())].iter();
        // On the board `filter_map` makes a call for each entry, which slows the opening of a long list.
        core::iter::from_fn(move || {
            loop {
                let entry = after_name.get(u16::from_le_bytes(*offsets.next()?).into()..)?;
                if let found @ Some(_) = Entry::read_after_name(entry, rule) {
                    return found;
                }
            }
        })
    }

    /// Whether [`put`](Self::put) could add an entry without dropping tombstones.
    pub(crate) fn has_room_for(&self, entry: &Entry) -> bool {
        let old = self.get(entry.key);
        (old.is_some() || self.count < self.max_count())
            && self.used - old.map_or(0, |old| old.size()) + entry.size() <= self.capacity
    }

    /// Adds an entry in place of any with its key.
    ///
    /// Tombstones are dropped to make room for any other entry, oldest first. A new tombstone that does
    /// not fit is left out, which is no error.
    pub(crate) fn put(&mut self, entry: Entry) -> Result<(), SaveError> {
        if !self.has_room_for(&entry) {
            if entry.is_tombstone() {
                return Ok(());
            }
            let old = self.get(entry.key).filter(|old| !old.is_tombstone());
            if entry.size() <= self.available() + old.map_or(0, |old| old.size()) {
                self.forget_until(&|it, _| it.is_tombstone(), &|log| {
                    log.has_room_for(&entry)
                        && (log.reclaimable == 0
                            || log.used + entry.size() + HEADROOM <= log.capacity)
                });
            }
        }
        if !self.has_room_for(&entry) || entry.key.app.len() > u8::MAX.into() {
            return Err(SaveError::Full);
        }
        if self.length + entry.size() > self.limit {
            if let Ok(position) = self.position(entry.key) {
                self.unlink(position);
            }
            self.compact();
        }
        let offset = self.end();
        self.length += entry.size();
        format::append(&mut self.room[offset..self.length], &entry);
        self.link(offset);
        Ok(())
    }

    /// Drops an entry and leaves no tombstone.
    pub(crate) fn forget(&mut self, position: usize) {
        self.unlink(position);
        self.changed_from = None;
    }

    /// Drops entries, oldest first, until `is_enough` is true. `may_go` gets each entry with its offset, and
    /// chooses those that may be dropped.
    pub(crate) fn forget_until(
        &mut self,
        may_go: &dyn Fn(&Entry, usize) -> bool,
        is_enough: &dyn Fn(&Self) -> bool,
    ) {
        let (mut offset, mut is_done) = (HEADER_SIZE, is_enough(self));
        while let Some(entry) = self.entry(offset).filter(|_| !is_done) {
            let size = entry.size();
            if may_go(&entry, offset)
                && let Some(position) = self.position_of(&entry, offset)
            {
                self.forget(position);
                is_done = is_enough(self);
            }
            offset += size;
        }
    }

    /// Takes out the entries that have been replaced. The rest stay in the order of their changes.
    pub(crate) fn compact(&mut self) {
        if self.length != self.used {
            self.rewrite();
        }
    }

    /// Makes in `buffer` a save of the entries that have changed since the last call. It gives `None`
    /// if they do not fit, or if an entry has been dropped meanwhile.
    pub(crate) fn take_changes<'b>(&mut self, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
        self.compact();
        let end = self.end();
        let start = self.changed_from.replace(end)?;
        let save = buffer.get_mut(..BLANK.len() + end - start)?;
        save[HEADER_SIZE..][..end - start].copy_from_slice(&self.bytes()[start..end]);
        format::seal(save);
        Some(save)
    }

    fn clear(&mut self) {
        self.room[..BLANK.len()].copy_from_slice(&BLANK);
        (self.length, self.used) = (BLANK.len(), BLANK.len());
        (self.count, self.reclaimable, self.changed_from) = (0, 0, None);
        self.revision = self.revision.wrapping_add(1);
    }

    fn index_all(&mut self) -> Result<(), SaveError> {
        if self.length > self.limit {
            return Err(SaveError::Full);
        }
        format::check(self.bytes())?;
        let mut offset = HEADER_SIZE;
        while let Some(entry) = self.entry(offset) {
            let size = entry.size();
            if !self.has_room_for(&entry) {
                return Err(SaveError::Full);
            }
            self.link(offset);
            offset += size;
        }
        Ok(())
    }

    fn rewrite(&mut self) {
        let (mut from, mut to) = (HEADER_SIZE, HEADER_SIZE);
        let mut changed_from = self.changed_from;
        while let Some(entry) = self.entry(from) {
            let size = entry.size();
            match self.position_of(&entry, from) {
                Some(position) => {
                    self.room.copy_within(from..from + size, to);
                    self.index_mut()[position] = (to as u16).to_le_bytes();
                    to += size;
                }
                None if Some(from) < self.changed_from => {
                    changed_from = changed_from.map(|offset| offset - size);
                }
                None => {}
            }
            from += size;
        }
        (self.length, self.changed_from) = (to + CHECKSUM_SIZE, changed_from);
        format::seal(&mut self.room[..self.length]);
    }

    /// Makes the entry at `offset` the one that counts for its key. The index must have room.
    fn link(&mut self, offset: usize) {
        let Some(entry) = self.entry(offset) else {
            return;
        };
        let (size, is_tombstone) = (entry.size(), entry.is_tombstone());
        let position = match self.position(entry.key) {
            Ok(position) => {
                self.release_bytes_of(position);
                position
            }
            Err(position) => {
                self.count += 1;
                let index = self.index_mut();
                index.copy_within(position..index.len() - 1, position + 1);
                position
            }
        };
        self.index_mut()[position] = (offset as u16).to_le_bytes();
        self.used += size;
        self.reclaimable += if is_tombstone { size } else { 0 };
        self.revision = self.revision.wrapping_add(1);
    }

    fn unlink(&mut self, position: usize) {
        self.release_bytes_of(position);
        self.index_mut().copy_within(position + 1.., position);
        self.count -= 1;
        self.revision = self.revision.wrapping_add(1);
    }

    fn release_bytes_of(&mut self, position: usize) {
        if let Some((size, is_tombstone)) =
            self.at(position).map(|it| (it.size(), it.is_tombstone()))
        {
            self.used -= size;
            self.reclaimable -= if is_tombstone { size } else { 0 };
        }
    }

    /// The position of the entry at `offset`, unless it has been replaced.
    fn position_of(&self, entry: &Entry, offset: usize) -> Option<usize> {
        let position = self.position(entry.key).ok()?;
        (self.offset(position) == Some(offset)).then_some(position)
    }

    fn entry(&self, offset: usize) -> Option<Entry<'_>> {
        Entry::read(&mut self.room.get(offset..self.end())?)
    }

    /// Where the entries end.
    fn end(&self) -> usize {
        self.length - CHECKSUM_SIZE
    }

    fn index(&self) -> &[Offset] {
        &self.room[self.limit..].as_chunks().0[..self.count]
    }

    fn index_mut(&mut self) -> &mut [Offset] {
        &mut self.room[self.limit..].as_chunks_mut().0[..self.count]
    }
}

//! The room that holds saved data: a save at its start, and at its end an index of the entries by key.
//!
//! A change appends an entry and extends the checksum, so its cost does not grow with the save. The
//! entry that it replaces stays until [`Log::compact`]. The bytes are a valid save at all times,
//! since of two entries with one key the later counts.
//!
//! The last entry is the exception: its next version takes its place. After a game's first autosave, the
//! others therefore leave nothing to compact, which in a full save would take a board longer than a frame.

use core::{cmp::Ordering, ops::Range};

use managed::ManagedSlice;

use crate::{
    CRC, SHARED_SAVE_ROOM, SaveError,
    entry::{Entry, Head, Key, PREFIX_SIZE, REMOVAL},
    format::{self, BLANK, CHECKSUM_SIZE, HEADER_SIZE},
    reader::Reader,
    sort,
};

/// An entry's offset in the save, little-endian. The room need not be aligned.
type Offset = [u8; 3];

/// The room that an entry takes in the index.
pub(crate) const INDEX_COST: usize = size_of::<Offset>();
/// The most entries in a save. It bounds the time and the stack that a merge takes.
pub(crate) const MAX_ENTRIES: usize = 16 * 1024;

fn offset_from([low, middle, high]: Offset) -> usize {
    u32::from_le_bytes([low, middle, high, 0]) as usize
}

/// Where the value of a new entry comes from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'v> {
    /// These parts, one after another.
    Parts(&'v [&'v [u8]]),
    /// The log's own entry with this key.
    ValueOf(Key),
}

pub(crate) struct Log<'a> {
    room: ManagedSlice<'a, u8>,
    /// How much of the room is used.
    room_size: usize,
    /// The save's length, replaced entries included.
    length: usize,
    /// The bytes of the apps' entries that count.
    data_size: usize,
    /// The bytes of the history's rows that count.
    history_size: usize,
    /// How many entries the index has.
    count: usize,
    /// The most that `count` has been since the last compaction. Loading the save as it is needs that much index.
    peak_count: usize,
    /// The offset of the first entry that [`take_changes`](Self::take_changes) has yet to give, or `None`
    /// if the changes are not being followed.
    changed_from: Option<usize>,
    /// The offset of the last entry, and the checksum of all that comes before that entry.
    last_entry: (usize, [u8; CHECKSUM_SIZE]),
    /// Counts the changes to the apps' entries.
    revision: u32,
}

impl<'a> Log<'a> {
    pub(crate) fn new(room: ManagedSlice<'a, u8>) -> Self {
        let mut log = Self {
            room_size: room.len().min(SHARED_SAVE_ROOM),
            room,
            length: 0,
            data_size: 0,
            history_size: 0,
            count: 0,
            peak_count: 0,
            changed_from: None,
            last_entry: Default::default(),
            revision: 0,
        };
        log.clear();
        log
    }

    /// Starts afresh with the save that `read` puts in the room. Of a damaged save, the whole entries of
    /// `apps` stay. After any other error the log is empty.
    pub(crate) fn load(
        &mut self,
        read: &mut dyn FnMut(&mut [u8]) -> usize,
        apps: &[&str],
    ) -> Result<(), SaveError> {
        self.clear();
        let length = read(&mut self.room[..self.room_size]);
        match self.open(length, apps) {
            Ok(reader) if reader.is_damaged() => Err(SaveError::Damaged),
            Ok(_) => Ok(()),
            Err(error) => {
                self.clear();
                Err(error)
            }
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.room[..self.length]
    }

    pub(crate) fn revision(&self) -> u32 {
        self.revision
    }

    pub(crate) fn room_size(&self) -> usize {
        self.room_size
    }

    pub(crate) fn data_size(&self) -> usize {
        self.data_size
    }

    pub(crate) fn history_size(&self) -> usize {
        self.history_size
    }

    /// The bytes of the room that will be free once the save is compacted.
    pub(crate) fn spare(&self) -> usize {
        self.index_start() - BLANK.len() - self.data_size - self.history_size
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn get(&self, key: Key) -> Option<Entry<'_>> {
        self.at(self.position(key).ok()?)
    }

    /// Where a key is among the sorted entries, or where it would go.
    pub(crate) fn position(&self, key: Key) -> Result<usize, usize> {
        let bytes = &*self.room;
        let found = self.index().binary_search_by(|&offset| {
            Key::read(&bytes[offset_from(offset)..]).map_or(Ordering::Less, |found| key.cmp(&found))
        });
        found
            .map(|place| self.count - 1 - place)
            .map_err(|place| self.count - place)
    }

    pub(crate) fn at(&self, position: usize) -> Option<Entry<'_>> {
        self.entry(self.offset(position)?)
    }

    /// Where the entries that have the app and the space of `key` are among the sorted entries.
    pub(crate) fn positions_like(&self, key: Key) -> Range<usize> {
        let (Ok(start) | Err(start)) = self.position(key.with_slot(0));
        let last = self.position(key.with_slot(u32::MAX));
        start..last.map_or_else(|end| end, |last| last + 1)
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry<'_>> + use<'_> {
        self.entries_at(0..self.count)
    }

    /// The entries that have the app and the space of `key`, by slot.
    pub(crate) fn entries_like(&self, key: Key) -> impl Iterator<Item = Entry<'_>> + use<'_> {
        self.entries_at(self.positions_like(key))
    }

    /// The slot and the value of each entry that has the app and the space of `key`, by slot.
    pub(crate) fn values_like(&self, key: Key) -> impl Iterator<Item = (u32, &[u8])> + use<'_> {
        let (bytes, mut offsets) = (&*self.room, self.offsets(self.positions_like(key)).iter());
        // On the board `filter_map` makes a call for each entry, which slows the opening of a long list.
        core::iter::from_fn(move || {
            Entry::read_slot_and_value(bytes.get(offset_from(*offsets.next_back()?)..)?)
        })
    }

    pub(crate) fn length_of(&self, source: Source) -> usize {
        match source {
            Source::Parts(parts) => parts.iter().map(|part| part.len()).sum(),
            Source::ValueOf(key) => self.get(key).map_or(0, |entry| entry.value.len()),
        }
    }

    /// Adds an entry in place of any with its key. After an error nothing has changed.
    pub(crate) fn put(&mut self, head: Head, source: Source) -> Result<(), SaveError> {
        let (length, old) = (self.length_of(source), self.position(head.key).ok());
        let size = head.size_with(length);
        if length >= REMOVAL.into() || old.is_none() && self.count == MAX_ENTRIES {
            return Err(SaveError::Full);
        }
        let replaces_last = matches!(source, Source::Parts(_))
            && old.and_then(|old| self.offset(old)) == Some(self.last_entry.0);
        if replaces_last || size + INDEX_COST > self.spare() {
            // The old entry must go first, unless it is the source.
            let old_size = old.and_then(|old| self.at(old)).map_or(0, |old| old.size());
            match (old, source) {
                (Some(old), Source::Parts(_)) if size <= self.spare() + old_size => {
                    self.unlink(old)
                }
                _ => return Err(SaveError::Full),
            }
        }
        if replaces_last {
            let (end, checksum) = self.last_entry;
            self.length = end + CHECKSUM_SIZE;
            self.room[end..self.length].copy_from_slice(&checksum);
            self.changed_from = self.changed_from.map(|start| start.min(end));
        }
        let offset = self.append(head, source, size);
        self.link(head.key, offset);
        Ok(())
    }

    /// Removes the entry with this key, if there is one.
    pub(crate) fn remove(&mut self, key: Key) {
        if let Ok(position) = self.position(key) {
            self.unlink(position);
            // A removal is no larger than the entry that has just gone, so it fits.
            let head = Head::removal(key);
            self.append(head, Source::Parts(&[]), head.size_with(0));
        }
    }

    /// Takes out the entries that have been replaced. The rest stay in the order of their changes.
    pub(crate) fn compact(&mut self) {
        if self.length != BLANK.len() + self.data_size + self.history_size {
            self.rewrite();
        }
    }

    /// Makes in `buffer` a save of the entries that have changed or gone since the last call. It gives
    /// `None` if they do not fit, or are not known.
    pub(crate) fn take_changes<'b>(&mut self, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
        self.compact();
        let end = self.end();
        let start = self.changed_from.replace(end)?;
        let save = buffer.get_mut(..BLANK.len() + end - start)?;
        save[HEADER_SIZE..][..end - start].copy_from_slice(&self.bytes()[start..end]);
        format::seal(save);
        Some(save)
    }

    /// Follows the changes from here on, for [`take_changes`](Self::take_changes).
    pub(crate) fn follow_changes(&mut self) {
        self.changed_from = Some(self.end());
    }

    fn clear(&mut self) {
        self.room[..BLANK.len()].copy_from_slice(&BLANK);
        (self.length, self.count, self.changed_from) = (BLANK.len(), 0, None);
        (self.data_size, self.history_size, self.peak_count) = (0, 0, 0);
        self.revision = self.revision.wrapping_add(1);
    }

    /// Checks and indexes the save that is the first `length` bytes of the room.
    fn open<'n>(&mut self, length: usize, apps: &'n [&'n str]) -> Result<Reader<'n>, SaveError> {
        let save = self.room[..self.room_size].get(..length);
        let reader = Reader::open_or_recover(save.ok_or(SaveError::Full)?, apps)?;
        self.length = length;
        if !reader.is_current() {
            self.convert(reader)?;
        }
        if !self.index_by_sorting() {
            self.index_entry_by_entry()?;
        }
        Ok(reader)
    }

    /// Rewrites in today's format the entries that `reader` finds in an older or damaged save.
    fn convert(&mut self, mut reader: Reader) -> Result<(), SaveError> {
        // The save moves to the end of the room, where the new entries overwrite only what has been read.
        let start = self.room_size - self.length;
        self.room.copy_within(..self.length, start);
        let mut end = HEADER_SIZE;
        while let Some((head, value)) = reader.next(&self.room[start..self.room_size]) {
            let Some(head) = reader.adopt(head) else {
                continue;
            };
            let place = end..end + head.size_with(value.len());
            if place.end > start + reader.offset() {
                return Err(SaveError::Full);
            }
            self.room
                .copy_within(start + value.start..start + value.end, end + PREFIX_SIZE);
            end = place.end;
            head.write_around_value(&mut self.room[place]);
        }
        self.length = end + CHECKSUM_SIZE;
        Ok(())
    }

    /// Indexes and seals a save that has no replaced entries, as hosts store it. Returns `false` for any other
    /// save. Indexing a full save entry by entry would move megabytes, and delay a board's start by 0.2 s.
    fn index_by_sorting(&mut self) -> bool {
        let (mut offset, mut last) = (HEADER_SIZE, HEADER_SIZE);
        while let Some((head, size)) = self.entry(offset).map(|it| (it.head, it.size())) {
            if head.is_removal || self.is_index_full() {
                return false;
            }
            self.count += 1;
            self.set_offset(self.count - 1, offset);
            self.account_for(self.count - 1, usize::wrapping_add);
            (last, offset) = (offset, offset + size);
        }
        let index_start = self.index_start();
        let (save, index) = self.room[..self.room_size].split_at_mut(index_start);
        let key_at = |offset| Key::read(&save[offset_from(offset)..]);
        if !sort::sort_distinct_descending(index.as_chunks_mut().0, key_at) {
            return false;
        }
        self.seal(last);
        true
    }

    /// Indexes any save afresh, and takes out the entries that have been replaced.
    fn index_entry_by_entry(&mut self) -> Result<(), SaveError> {
        (self.count, self.data_size, self.history_size) = (0, 0, 0);
        let mut offset = HEADER_SIZE;
        while let Some((head, size)) = self.entry(offset).map(|it| (it.head, it.size())) {
            match self.position(head.key) {
                Ok(position) if head.is_removal => self.unlink(position),
                Err(_) if head.is_removal => {}
                Err(_) if self.is_index_full() => return Err(SaveError::Full),
                _ => self.link(head.key, offset),
            }
            offset += size;
        }
        if self.length > self.index_start() {
            return Err(SaveError::Full);
        }
        self.rewrite();
        Ok(())
    }

    fn is_index_full(&self) -> bool {
        self.count == MAX_ENTRIES || self.length + INDEX_COST > self.index_start()
    }

    /// Writes an entry after the others, and returns its offset. It must fit once the save is compacted.
    fn append(&mut self, head: Head, source: Source, size: usize) -> usize {
        let fits = |log: &Self| {
            log.length + size + log.peak_count.max(log.count + 1) * INDEX_COST <= log.room_size
        };
        if !fits(self) {
            self.compact();
        }
        if !fits(self) {
            // The removals that wait for `take_changes` are in the way.
            self.changed_from = None;
            self.compact();
        }
        let (offset, mut checksum) = (self.end(), [0; CHECKSUM_SIZE]);
        checksum.copy_from_slice(&self.bytes()[offset..]);
        self.last_entry = (offset, checksum);
        match source {
            Source::Parts(parts) => {
                let mut to = offset + PREFIX_SIZE;
                for part in parts {
                    self.room[to..][..part.len()].copy_from_slice(part);
                    to += part.len();
                }
            }
            Source::ValueOf(key) => {
                let entry = self.position(key).ok().and_then(|it| self.offset(it));
                let (from, length) = (entry.unwrap_or(0) + PREFIX_SIZE, self.length_of(source));
                self.room
                    .copy_within(from..from + length, offset + PREFIX_SIZE);
            }
        }
        self.length += size;
        let (entry, tail) = self.room[offset..self.length].split_at_mut(size);
        head.write_around_value(entry);
        tail.copy_from_slice(&format::extend_checksum(checksum, entry));
        offset
    }

    fn rewrite(&mut self) {
        let (mut from, mut to, mut last) = (HEADER_SIZE, HEADER_SIZE, HEADER_SIZE);
        let mut changed_from = self.changed_from;
        while let Some((head, size)) = self.entry(from).map(|it| (it.head, it.size())) {
            let position = self.position(head.key).ok();
            let position = position.filter(|&position| self.offset(position) == Some(from));
            let is_change = self.changed_from.is_some_and(|start| from >= start);
            if position.is_some() || head.is_removal && is_change {
                self.room.copy_within(from..from + size, to);
                if let Some(position) = position {
                    self.set_offset(position, to);
                }
                (last, to) = (to, to + size);
            } else if !is_change {
                changed_from = changed_from.map(|offset| offset - size);
            }
            from += size;
        }
        (self.length, self.changed_from) = (to + CHECKSUM_SIZE, changed_from);
        self.seal(last);
    }

    /// Writes the header and the checksum of a compacted save, whose last entry is at offset `last`.
    fn seal(&mut self, last: usize) {
        let end = self.end();
        self.peak_count = self.count;
        self.room[..HEADER_SIZE].copy_from_slice(&BLANK[..HEADER_SIZE]);
        self.last_entry = (last, CRC.checksum(&self.room[..last]).to_le_bytes());
        let checksum = format::extend_checksum(self.last_entry.1, &self.room[last..end]);
        self.room[end..self.length].copy_from_slice(&checksum);
    }

    /// Makes the entry at `offset` the one that counts for its key. The index must have room.
    fn link(&mut self, key: Key, offset: usize) {
        let position = match self.position(key) {
            Ok(position) => {
                self.account_for(position, usize::wrapping_sub);
                position
            }
            Err(position) => {
                let later = self.index_start()..self.place_of(position) + INDEX_COST;
                self.room
                    .copy_within(later.clone(), later.start - INDEX_COST);
                self.count += 1;
                self.peak_count = self.peak_count.max(self.count);
                position
            }
        };
        self.set_offset(position, offset);
        self.account_for(position, usize::wrapping_add);
    }

    fn unlink(&mut self, position: usize) {
        self.account_for(position, usize::wrapping_sub);
        let later = self.index_start()..self.place_of(position);
        self.room
            .copy_within(later.clone(), later.start + INDEX_COST);
        self.count -= 1;
    }

    /// Adds an entry's size to the totals, or subtracts it.
    fn account_for(&mut self, position: usize, apply: fn(usize, usize) -> usize) {
        match self.at(position).map(|it| (it.key.is_history(), it.size())) {
            Some((true, size)) => self.history_size = apply(self.history_size, size),
            Some((false, size)) => {
                self.data_size = apply(self.data_size, size);
                self.revision = self.revision.wrapping_add(1);
            }
            None => {}
        }
    }

    fn entry(&self, offset: usize) -> Option<Entry<'_>> {
        Entry::read(self.room.get(offset..self.end())?)
    }

    fn entries_at(&self, positions: Range<usize>) -> impl Iterator<Item = Entry<'_>> + use<'_> {
        let (bytes, offsets) = (&*self.room, self.offsets(positions).iter().rev());
        offsets.filter_map(|&offset| Entry::read(&bytes[offset_from(offset)..]))
    }

    /// Where the entries end.
    fn end(&self) -> usize {
        self.length - CHECKSUM_SIZE
    }

    /// The index grows downwards from the end of the room, so the last position comes first in it.
    fn index(&self) -> &[Offset] {
        self.room[self.index_start()..self.room_size].as_chunks().0
    }

    fn index_start(&self) -> usize {
        self.room_size - self.count * INDEX_COST
    }

    /// Where in the room the index has the offset for a position.
    fn place_of(&self, position: usize) -> usize {
        self.room_size - (position + 1) * INDEX_COST
    }

    /// The part of the index for these positions, the last first.
    fn offsets(&self, positions: Range<usize>) -> &[Offset] {
        &self.index()[self.count - positions.end..self.count - positions.start]
    }

    fn offset(&self, position: usize) -> Option<usize> {
        Some(offset_from(
            self.index()[self.count.checked_sub(position + 1)?],
        ))
    }

    fn set_offset(&mut self, position: usize, offset: usize) {
        let place = self.place_of(position);
        self.room[place..][..INDEX_COST].copy_from_slice(&offset.to_le_bytes()[..INDEX_COST]);
    }
}

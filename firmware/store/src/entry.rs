//! An entry of a save, and its bytes. Numbers are little-endian.

use crate::CRC;

/// The app, the slot, the rule and the value's length. The value follows, then the stamp and a checksum.
pub(crate) const PREFIX_SIZE: usize = 11;
const SHORT_STAMP_SIZE: usize = 2;
const LONG_STAMP_SIZE: usize = 8;
const CHECKSUM_SIZE: usize = 2;
/// The most bytes that an entry has besides its value.
pub const ENTRY_OVERHEAD: usize = PREFIX_SIZE + LONG_STAMP_SIZE + CHECKSUM_SIZE;
/// The bit of the rule's byte that marks a short stamp: a 16-bit counter with no writer.
const HAS_SHORT_STAMP: u8 = 0x40;
/// The length that marks a removal. Every value is shorter.
pub(crate) const REMOVAL: u16 = u16::MAX;

/// Stands for an app's name in its entries.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct AppId(u32);

impl AppId {
    /// The owner of the history's rows, which sort after all other entries.
    pub(crate) const HISTORY: Self = Self(u32::MAX);

    #[inline(never)] // A copy of the checksum's loop in each of the store's functions would add to every image.
    pub(crate) fn of(name: impl AsRef<[u8]>) -> Self {
        Self(CRC.checksum(name.as_ref()).min(u32::MAX - 1))
    }
}

/// What identifies an entry. Entries sort by it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub(crate) app: AppId,
    /// Keeps each database's ids apart from other slots: 0 for the slots that the app numbers itself,
    /// and for a database's record, the byte of its rule.
    pub(crate) space: u8,
    pub(crate) slot: u32,
}

impl Key {
    pub(crate) fn new(app: &str, slot: u32) -> Self {
        Self {
            app: AppId::of(app),
            space: 0,
            slot,
        }
    }

    pub(crate) fn with_slot(self, slot: u32) -> Self {
        Self { slot, ..self }
    }

    /// The key of the entry at the front of `bytes`.
    #[inline(always)] // A search reads a dozen of these, and a call would cost as much again.
    pub(crate) fn read(bytes: &[u8]) -> Option<Self> {
        let &[a, b, c, d, e, f, g, h, rule] = bytes.first_chunk()?;
        Some(Self {
            app: AppId(u32::from_le_bytes([a, b, c, d])),
            space: Rule(rule & !HAS_SHORT_STAMP).space(),
            slot: u32::from_le_bytes([e, f, g, h]),
        })
    }

    pub(crate) fn is_record(self) -> bool {
        self.space != 0
    }

    pub(crate) fn is_history(self) -> bool {
        self.app == AppId::HISTORY
    }
}

/// The kind of an entry, which decides what happens if two copies of the save have both changed it. An
/// unknown rule is treated as a setting is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rule(pub(crate) u8);

impl Rule {
    pub(crate) const SETTING: Self = Self(0);
    pub(crate) const LOWEST: Self = Self(1);
    pub(crate) const HIGHEST: Self = Self(2);
    /// A leaderboard of formats 1 and 2, whose names have ten characters.
    pub(crate) const SHORT_LEADERBOARD: Self = Self(3);
    pub(crate) const CONTEST: Self = Self(4);
    pub(crate) const KEPT: Self = Self(5);
    pub(crate) const HISTORY: Self = Self(6);
    pub(crate) const LEADERBOARD: Self = Self(7);
    /// The bit that marks a database's record. The low six bits are the database's number.
    const RECORD: u8 = 0x80;

    pub(crate) const fn of_record(database: u8) -> Self {
        Self(Self::RECORD | database)
    }

    pub(crate) const fn space(self) -> u8 {
        if self.0 & Self::RECORD == 0 {
            0
        } else {
            self.0
        }
    }

    /// Whether the entry is a best result or a leaderboard.
    pub(crate) fn ranks_by_score(self) -> bool {
        matches!(self, Self::LOWEST | Self::HIGHEST) || self.is_leaderboard()
    }

    pub(crate) fn is_leaderboard(self) -> bool {
        matches!(
            self,
            Self::LEADERBOARD | Self::SHORT_LEADERBOARD | Self::CONTEST
        )
    }
}

/// Names one write: the run of a device that made it, and a counter that rises with each of its writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stamp {
    pub(crate) counter: u32,
    pub(crate) writer: u32,
}

impl Stamp {
    pub(crate) const NO_WRITER: u32 = 0;

    /// The stamp of an entry whose writer is unknown, or does not matter.
    pub(crate) fn anonymous(counter: u32) -> Self {
        Self {
            counter,
            writer: Self::NO_WRITER,
        }
    }

    fn is_short(self) -> bool {
        self.writer == Self::NO_WRITER && self.counter <= u16::MAX.into()
    }
}

/// All of an entry but its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Head {
    pub(crate) key: Key,
    pub(crate) rule: Rule,
    pub(crate) stamp: Stamp,
    /// Whether the entry only says that any earlier entry with its key, in the same save, is gone.
    pub(crate) is_removal: bool,
}

impl Head {
    pub(crate) fn new(key: Key, rule: Rule, stamp: Stamp) -> Self {
        Self {
            key,
            rule,
            stamp,
            is_removal: false,
        }
    }

    pub(crate) fn removal(key: Key) -> Self {
        Self {
            is_removal: true,
            ..Self::new(key, Rule(key.space), Stamp::anonymous(0))
        }
    }

    /// The size of the entry, with a value of this length.
    pub(crate) fn size_with(&self, length: usize) -> usize {
        match self.stamp.is_short() {
            true => PREFIX_SIZE + length + SHORT_STAMP_SIZE + CHECKSUM_SIZE,
            false => ENTRY_OVERHEAD + length,
        }
    }

    /// Completes the entry that fills `place`, whose value is already at [`PREFIX_SIZE`].
    pub(crate) fn write_around_value(&self, place: &mut [u8]) {
        let (length, is_short) = (place.len() - self.size_with(0), self.stamp.is_short());
        let stated_length = if self.is_removal {
            REMOVAL
        } else {
            length as u16
        };
        place[..4].copy_from_slice(&self.key.app.0.to_le_bytes());
        place[4..8].copy_from_slice(&self.key.slot.to_le_bytes());
        place[8] = self.rule.0 | if is_short { HAS_SHORT_STAMP } else { 0 };
        place[9..PREFIX_SIZE].copy_from_slice(&stated_length.to_le_bytes());

        let (body, checksum) = place.split_at_mut(place.len() - CHECKSUM_SIZE);
        let stamp = &mut body[PREFIX_SIZE + length..];
        let numbers = [self.stamp.counter, self.stamp.writer].map(u32::to_le_bytes);
        stamp.copy_from_slice(&numbers.as_flattened()[..stamp.len()]);
        checksum.copy_from_slice(&checksum_of(body));
    }
}

fn checksum_of(body: &[u8]) -> [u8; CHECKSUM_SIZE] {
    (CRC.checksum(body) as u16).to_le_bytes()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Entry<'a> {
    pub(crate) head: Head,
    pub(crate) value: &'a [u8],
}

impl core::ops::Deref for Entry<'_> {
    type Target = Head;

    fn deref(&self) -> &Head {
        &self.head
    }
}

impl<'a> Entry<'a> {
    /// The entry at the front of `bytes`, if a complete one is there. Its checksum is not checked.
    pub(crate) fn read(bytes: &'a [u8]) -> Option<Self> {
        let (&[.., rule, low, high], rest) = bytes.split_first_chunk::<PREFIX_SIZE>()?;
        let length = u16::from_le_bytes([low, high]);
        let is_removal = length == REMOVAL;
        let (value, rest) = rest.split_at_checked(if is_removal { 0 } else { length.into() })?;
        let is_short = rule & HAS_SHORT_STAMP != 0;
        let stamp = if is_short {
            let &[low, high, _, _] = rest.first_chunk()?;
            Stamp::anonymous(u16::from_le_bytes([low, high]).into())
        } else {
            let &[a, b, c, d, e, f, g, h, _, _] = rest.first_chunk()?;
            Stamp {
                counter: u32::from_le_bytes([a, b, c, d]),
                writer: u32::from_le_bytes([e, f, g, h]),
            }
        };
        let head = Head {
            key: Key::read(bytes)?,
            rule: Rule(rule & !HAS_SHORT_STAMP),
            stamp,
            is_removal,
        };
        // A stamp has one encoding, so that `size` is always the entry's size.
        (stamp.is_short() == is_short).then_some(Self { head, value })
    }

    /// The entry at the front of `bytes`, if its checksum is right.
    pub(crate) fn read_checked(bytes: &'a [u8]) -> Option<Self> {
        let entry = Self::read(bytes)?;
        let (body, &checksum) = bytes[..entry.size()].split_last_chunk()?;
        (checksum_of(body) == checksum).then_some(entry)
    }

    /// The slot and the value of the entry at the front of `bytes`, which must be no removal. This is
    /// quicker than [`read`](Self::read), for a walk over a whole database.
    #[inline(always)]
    pub(crate) fn read_slot_and_value(bytes: &'a [u8]) -> Option<(u32, &'a [u8])> {
        let (&[_, _, _, _, a, b, c, d, _, low, high], rest) = bytes.split_first_chunk()?;
        let value = rest.get(..u16::from_le_bytes([low, high]).into())?;
        Some((u32::from_le_bytes([a, b, c, d]), value))
    }

    pub(crate) fn size(&self) -> usize {
        self.size_with(self.value.len())
    }

    /// The value as a number, if it has four bytes.
    pub(crate) fn number(&self) -> Option<u32> {
        self.value.try_into().ok().map(u32::from_le_bytes)
    }

    /// The stamp that the history knows this entry by. An anonymous entry counts as the only write of a
    /// writer that is named after its contents, so that every device gives it the same stamp.
    pub(crate) fn full_stamp(&self) -> Stamp {
        if self.stamp.writer != Stamp::NO_WRITER {
            return self.stamp;
        }
        let Key { app, slot, .. } = self.key;
        let numbers = [app.0, slot, self.rule.0.into(), self.stamp.counter];
        let mut digest = CRC.digest();
        digest.update(numbers.map(u32::to_le_bytes).as_flattened());
        digest.update(self.value);
        Stamp {
            writer: digest.finalize().max(1),
            ..self.stamp
        }
    }

    /// Whether both entries are one write to a database, perhaps under different ids.
    pub(crate) fn is_same_record_write(&self, other: &Entry) -> bool {
        self.key.is_record()
            && self.key == other.key.with_slot(self.key.slot)
            && self.stamp.counter == other.stamp.counter
            && self.value == other.value
            && self.full_stamp() == other.full_stamp()
    }
}

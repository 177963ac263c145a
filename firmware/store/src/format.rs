//! The bytes of a save: a header, entries, and a CRC-32 of both. Numbers are little-endian.
//!
//! The magic, the version's place and the closing checksum hold for every future version, so that
//! a newer save can be told from a damaged one.

use crate::{CRC, SaveError};

const MAGIC: [u8; 4] = *b"PLMT";
/// Format 1 is a subset: it has at most 4,000 bytes, and none of the rules after `SHORT_LEADERBOARD`.
const VERSION: u16 = 3;
pub(crate) const HEADER_SIZE: usize = 6;
pub(crate) const CHECKSUM_SIZE: usize = 4;
/// An entry's bytes besides its app's name and its value.
pub(crate) const ENTRY_OVERHEAD: usize = 12;

/// What identifies an entry. Entries sort by it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key<'a> {
    pub(crate) app: &'a [u8],
    /// Keeps each database's ids apart from other slots: 0 for the slots that the app numbers itself,
    /// and for a database's record, the byte of its rule.
    pub(crate) space: u8,
    pub(crate) slot: u32,
}

impl<'a> Key<'a> {
    pub(crate) fn new(app: &'a str, slot: u32) -> Self {
        Self {
            app: app.as_bytes(),
            space: 0,
            slot,
        }
    }

    /// Takes a key off the front of an entry's bytes.
    #[inline(always)] // A search reads a dozen of these, and a call would cost as much again.
    pub(crate) fn read(bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let (&name_size, rest) = bytes.split_first()?;
        let (app, rest) = rest.split_at_checked(name_size.into())?;
        let (&slot, rest) = rest.split_first_chunk()?;
        let slot = u32::from_le_bytes(slot);
        let space = Rule(*rest.first()?).space();
        Some((Self { app, space, slot }, rest))
    }

    /// The space and the slot of the entry at the front of `bytes`, which must have this key's app.
    pub(crate) fn read_place(&self, bytes: &[u8]) -> Option<(u8, u32)> {
        let &[a, b, c, d, rule] = bytes.get(1 + self.app.len()..)?.first_chunk()?;
        Some((Rule(rule).space(), u32::from_le_bytes([a, b, c, d])))
    }
}

/// The kind of an entry, which decides how two copies of it with equal generations are merged. An
/// unknown rule is merged as a setting is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rule(u8);

impl Rule {
    pub(crate) const SETTING: Self = Self(0);
    pub(crate) const LOWEST: Self = Self(1);
    pub(crate) const HIGHEST: Self = Self(2);
    /// A leaderboard of formats 1 and 2, whose names have ten characters.
    pub(crate) const SHORT_LEADERBOARD: Self = Self(3);
    pub(crate) const CONTEST: Self = Self(4);
    pub(crate) const KEPT: Self = Self(5);
    /// A setting that has been removed.
    pub(crate) const REMOVED: Self = Self(6);
    pub(crate) const LEADERBOARD: Self = Self(7);
    /// These two bits mark a database's record, and a deleted record. The low six are the database's number.
    const RECORD: u8 = 0x80;
    const DELETED: u8 = 0x40;

    pub(crate) const fn of_record(database: u8) -> Self {
        Self(Self::RECORD | database)
    }

    pub(crate) const fn deleted(self) -> Self {
        Self(self.0 | Self::DELETED)
    }

    pub(crate) const fn space(self) -> u8 {
        if self.0 & Self::RECORD == 0 {
            0
        } else {
            self.0 & !Self::DELETED
        }
    }

    pub(crate) const fn is_deleted(self) -> bool {
        self.space() != 0 && self.0 & Self::DELETED != 0
    }

    /// Whether the better of two values wins a merge, rather than the later.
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Entry<'a> {
    pub(crate) key: Key<'a>,
    pub(crate) rule: Rule,
    /// Counts the changes of a setting or a database's record, or the clearings of a best result or a leaderboard.
    pub(crate) generation: u32,
    pub(crate) value: &'a [u8],
}

impl<'a> Entry<'a> {
    /// The value of a best result, unless that has been cleared.
    pub(crate) fn number(&self) -> Option<u32> {
        self.value.try_into().ok().map(u32::from_le_bytes)
    }

    /// Whether this copy of an entry wins a merge with `other`. The order is total, so copies agree in the
    /// end whichever way round they are merged.
    pub(crate) fn outranks(&self, other: &Self) -> bool {
        let rank = |entry: &Self| {
            let score = match entry.rule {
                Rule::LOWEST => entry.number().map(|number| !number),
                Rule::HIGHEST => entry.number(),
                _ => None,
            };
            (entry.generation, score, entry.value, entry.rule.0)
        };
        rank(self) > rank(other)
    }

    /// Whether the entry only notes that a value was cleared or deleted, so that a merge does not bring the value back.
    pub(crate) fn is_tombstone(&self) -> bool {
        self.value.is_empty() && (self.key.space == 0 || self.rule.is_deleted())
    }

    pub(crate) fn size(&self) -> usize {
        ENTRY_OVERHEAD + self.key.app.len() + self.value.len()
    }

    /// Takes an entry off the front of `bytes`, if a whole one is there.
    pub(crate) fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let (key, rest) = Key::read(bytes)?;
        let (&rule, rest) = rest.split_first()?;
        let (&generation, rest) = rest.split_first_chunk()?;
        let (&value_size, rest) = rest.split_first_chunk()?;
        let (value, rest) = rest.split_at_checked(u16::from_le_bytes(value_size).into())?;
        *bytes = rest;
        Some(Self {
            key,
            rule: Rule(rule),
            generation: u32::from_le_bytes(generation),
            value,
        })
    }

    /// The slot and the value of an entry of this rule, from just after its app's name. It takes a third
    /// of the time of [`read`](Self::read), for a walk over a whole database.
    #[inline(always)]
    pub(crate) fn read_after_name(bytes: &'a [u8], rule: Rule) -> Option<(u32, &'a [u8])> {
        let (&[a, b, c, d, found, _, _, _, _, low, high], rest) = bytes.split_first_chunk()?;
        let value = rest.get(..u16::from_le_bytes([low, high]).into())?;
        (found == rule.0).then_some((u32::from_le_bytes([a, b, c, d]), value))
    }

    /// Writes the entry into the first [`size`](Self::size) bytes of `place`. The app's name must be shorter
    /// than 256 bytes, and the value than 64 KiB.
    pub(crate) fn write(&self, mut place: &mut [u8]) {
        let parts: [&[u8]; 7] = [
            &[self.key.app.len() as u8],
            self.key.app,
            &self.key.slot.to_le_bytes(),
            &[self.rule.0],
            &self.generation.to_le_bytes(),
            &(self.value.len() as u16).to_le_bytes(),
            self.value,
        ];
        for part in parts {
            let start;
            (start, place) = place.split_at_mut(part.len());
            start.copy_from_slice(part);
        }
    }
}

/// A save with no entries.
pub(crate) const BLANK: [u8; HEADER_SIZE + CHECKSUM_SIZE] = {
    let ([p, l, m, t], [low, high]) = (MAGIC, VERSION.to_le_bytes());
    let [a, b, c, d] = CRC.checksum(&[p, l, m, t, low, high]).to_le_bytes();
    [p, l, m, t, low, high, a, b, c, d]
};

/// Writes the header and the checksum around entries that are already in place.
pub(crate) fn seal(save: &mut [u8]) {
    save[..HEADER_SIZE].copy_from_slice(&BLANK[..HEADER_SIZE]);
    if let Some((body, checksum)) = save.split_last_chunk_mut() {
        *checksum = CRC.checksum(body).to_le_bytes();
    }
}

/// Adds an entry to a save without reading the rest of it. `tail` starts at the old checksum, and
/// ends with the place of the new.
pub(crate) fn append(tail: &mut [u8], entry: &Entry) {
    let old = u32::from_le_bytes([tail[0], tail[1], tail[2], tail[3]]);
    let (place, checksum) = tail.split_at_mut(entry.size());
    entry.write(place);
    // CRC-32 inverts its result and reflects its initial value. Undoing both continues the old checksum.
    let mut digest = CRC.digest_with_initial((!old).reverse_bits());
    digest.update(place);
    checksum.copy_from_slice(&digest.finalize().to_le_bytes());
}

/// Makes a save of one entry in `buffer`, if that is large enough.
pub(crate) fn single<'b>(entry: &Entry, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
    let save = buffer.get_mut(..BLANK.len() + entry.size())?;
    entry.write(&mut save[HEADER_SIZE..]);
    seal(save);
    Some(save)
}

/// Checks a save's magic, checksum, version and structure.
pub(crate) fn check(save: &[u8]) -> Result<(), SaveError> {
    if !save.starts_with(&MAGIC) && !MAGIC.starts_with(save) {
        return Err(SaveError::Foreign);
    }
    let (body, &checksum) = save.split_last_chunk().ok_or(SaveError::Damaged)?;
    let (&[.., low, high], mut rest) = body
        .split_first_chunk::<HEADER_SIZE>()
        .ok_or(SaveError::Damaged)?;
    if CRC.checksum(body) != u32::from_le_bytes(checksum) {
        return Err(SaveError::Damaged);
    }
    let version = u16::from_le_bytes([low, high]);
    if version > VERSION {
        return Err(SaveError::Newer(version));
    }
    while !rest.is_empty() {
        Entry::read(&mut rest).ok_or(SaveError::Damaged)?;
    }
    Ok(())
}

/// The entries of a save that has passed [`check`].
pub(crate) fn entries(save: &[u8]) -> impl Iterator<Item = Entry<'_>> {
    let mut rest = &save[HEADER_SIZE..save.len() - CHECKSUM_SIZE];
    core::iter::from_fn(move || Entry::read(&mut rest))
}

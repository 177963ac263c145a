//! Reads the entries of a save, whatever its format, and finds those that are whole in a damaged save.

use core::ops::Range;

use crate::{
    SaveError,
    entry::{AppId, Entry, Head, Key, PREFIX_SIZE, Rule, Stamp},
    format::{self, CHECKSUM_SIZE, HEADER_SIZE},
    format_2,
};

#[derive(Clone, Copy)]
enum Layout<'n> {
    Current,
    /// Format 1 is a subset of format 2.
    Format2,
    /// A search for the entries of the apps with these names, in any format.
    Damaged(&'n [&'n str]),
}

/// A place among a save's entries. A reader does not borrow the save, so the entries that it has passed
/// may be overwritten.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'n> {
    layout: Layout<'n>,
    offset: usize,
    end: usize,
}

impl<'n> Reader<'n> {
    /// Checks a save's magic, checksum, version and structure.
    pub(crate) fn open(save: &[u8]) -> Result<Self, SaveError> {
        let start = Self {
            layout: match format::version_of(save)? {
                format::VERSION => Layout::Current,
                _ => Layout::Format2,
            },
            offset: HEADER_SIZE,
            end: save.len() - CHECKSUM_SIZE,
        };
        let mut reader = start;
        while reader.next(save).is_some() {}
        match reader.offset == reader.end {
            true => Ok(start),
            false => Err(SaveError::Damaged),
        }
    }

    /// Opens a save or, if it is damaged, searches it for whole entries of `apps`. The error is that of
    /// [`open`](Self::open), if there is nothing to recover.
    pub(crate) fn open_or_recover(save: &[u8], apps: &'n [&'n str]) -> Result<Self, SaveError> {
        let search = Self {
            layout: Layout::Damaged(apps),
            offset: 0,
            end: save.len(),
        };
        match Self::open(save) {
            Err(SaveError::Damaged | SaveError::Foreign)
                if search.entries(save).next().is_some() =>
            {
                Ok(search)
            }
            outcome => outcome,
        }
    }

    /// Whether the save is undamaged, and in today's format.
    pub(crate) fn is_current(&self) -> bool {
        matches!(self.layout, Layout::Current)
    }

    pub(crate) fn is_damaged(&self) -> bool {
        matches!(self.layout, Layout::Damaged(_))
    }

    /// How many bytes of the save have been passed.
    pub(crate) fn offset(&self) -> usize {
        self.offset
    }

    pub(crate) fn entries<'s>(
        mut self,
        save: &'s [u8],
    ) -> impl Iterator<Item = Entry<'s>> + use<'s, 'n> {
        core::iter::from_fn(move || self.next_entry(save))
    }

    fn next_entry<'s>(&mut self, save: &'s [u8]) -> Option<Entry<'s>> {
        let (head, value) = self.next(save)?;
        let value = save.get(value)?;
        Some(Entry { head, value })
    }

    /// The next entry, and where its value is in `save`.
    pub(crate) fn next(&mut self, save: &[u8]) -> Option<(Head, Range<usize>)> {
        let current = |entry: Entry| (entry.head, PREFIX_SIZE, entry.value.len(), entry.size());
        let older = |(entry, size): (Entry, usize)| {
            (
                entry.head,
                size - entry.value.len(),
                entry.value.len(),
                size,
            )
        };
        let (head, start, length, size) = loop {
            let rest = save.get(self.offset..self.end)?;
            let apps = match self.layout {
                Layout::Current => break current(Entry::read(rest)?),
                Layout::Format2 => break older(format_2::read(rest)?),
                Layout::Damaged(apps) => apps,
            };
            // A checksum of 16 bits would pass some rubbish, if it were tried at every byte.
            if Key::read(rest).is_some_and(|key| key.is_history() || is_of(apps, key))
                && let Some(entry) = Entry::read_checked(rest)
                && entry.key.is_history() == (entry.rule == Rule::HISTORY)
            {
                break current(entry);
            }
            match format_2::recover(rest, apps) {
                Some(found) => break older(found),
                None => self.offset += 1,
            }
        };
        let start = self.offset + start;
        self.offset += size;
        Some((head, start..start + length))
    }

    /// What to store of an entry that was read, if anything.
    ///
    /// To hold one write of a writer implies having seen all its earlier writes. A damaged save has lost
    /// some, and they must not pass for deleted where another copy still has them. So what is recovered
    /// becomes anonymous, and the history is left out.
    pub(crate) fn adopt(&self, head: Head) -> Option<Head> {
        if !self.is_damaged() {
            return Some(head);
        }
        let stamp = match head.stamp.writer {
            Stamp::NO_WRITER => head.stamp,
            _ => Stamp::anonymous(
                u32::from(head.stamp.counter as u16).max(format_2::FIRST_GENERATION + 1),
            ),
        };
        (!head.key.is_history()).then_some(Head { stamp, ..head })
    }
}

/// Whether a key belongs to one of the apps with these names.
pub(crate) fn is_of(apps: &[&str], key: Key) -> bool {
    apps.iter().any(|app| AppId::of(app) == key.app)
}

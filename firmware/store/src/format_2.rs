//! Reads the entries of formats 1 and 2 as today's.
//!
//! Such an entry has its app's name, a slot, a rule, a generation and a value. The generation counted
//! changes, and becomes the counter of an anonymous stamp. A deletion left an entry with no value.

use crate::entry::{AppId, Entry, Head, Key, REMOVAL, Rule, Stamp};

/// An entry's bytes besides its app's name and its value.
const OVERHEAD: usize = 12;
const REMOVED_SETTING: u8 = 6;
const RECORD: u8 = 0x80;
const DELETED_RECORD: u8 = 0xC0;
const DATABASE_BITS: u8 = 0x3F;
/// Takes the place of the rules that no release wrote.
const UNKNOWN: Rule = Rule(0x3F);
/// The generation of a record that has not changed since it was added.
pub(crate) const FIRST_GENERATION: u32 = 1;

/// The entry at the front of `bytes`, and its size there. Its value is its last bytes.
pub(crate) fn read(bytes: &[u8]) -> Option<(Entry<'_>, usize)> {
    let (&name_size, rest) = bytes.split_first()?;
    let (name, rest) = rest.split_at_checked(name_size.into())?;
    let (&slot, rest) = rest.split_first_chunk()?;
    let (&old_rule, rest) = rest.split_first()?;
    let (&generation, rest) = rest.split_first_chunk()?;
    let length = u16::from_le_bytes(*rest.first_chunk()?);
    let value = rest[2..]
        .get(..length.into())
        .filter(|_| length != REMOVAL)?;

    let rule = match old_rule {
        ..REMOVED_SETTING => Rule(old_rule),
        RECORD.. => Rule::of_record(old_rule & DATABASE_BITS),
        _ => UNKNOWN,
    };
    let key = Key {
        app: AppId::of(name),
        space: rule.space(),
        slot: u32::from_le_bytes(slot),
    };
    let is_gone = matches!(old_rule, REMOVED_SETTING | DELETED_RECORD..)
        || rule.ranks_by_score() && value.is_empty();
    // A short stamp keeps the entry from growing, so that a full save still fits.
    let counter = u32::from_le_bytes(generation).min(u16::MAX.into());
    let entry = match is_gone {
        true => Entry {
            head: Head::removal(key),
            value: &[],
        },
        false => Entry {
            head: Head::new(key, rule, Stamp::anonymous(counter)),
            value,
        },
    };
    Some((entry, OVERHEAD + name.len() + value.len()))
}

/// The entry of one of `apps` at the front of a damaged save's `bytes`, and its size. These formats have
/// no checksum for an entry, so all that can be checked is that it does not run into the next.
pub(crate) fn recover<'b>(bytes: &'b [u8], apps: &[&str]) -> Option<(Entry<'b>, usize)> {
    let starts_entry = |bytes: &[u8]| {
        let name = bytes
            .split_first()
            .and_then(|(&size, rest)| rest.get(..size.into()));
        apps.iter().any(|app| Some(app.as_bytes()) == name)
    };
    let (entry, size) = starts_entry(bytes).then(|| read(bytes))??;
    (1..size)
        .all(|at| !starts_entry(&bytes[at..]))
        .then_some((entry, size))
}

/// Whether `entry` is a record that formats 1 and 2 added and never changed, and `other`, which has its
/// key, came later. These formats tell no more than that about which version came from which.
pub(crate) fn is_original_of(entry: &Entry, other: &Entry) -> bool {
    let original = Stamp::anonymous(FIRST_GENERATION);
    entry.key.is_record() && entry.stamp == original && other.stamp != original
}

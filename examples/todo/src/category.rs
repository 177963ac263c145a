//! A category, and the records that rename it.
//!
//! A merge keeps only one value of a setting, so names are records. Renaming adds a record and changes
//! no other, so two devices cannot overwrite each other's names, and no item needs rewriting. An item
//! holds the category as it was named when the item was filed, and follows each later rename.
//!
//! If two devices give one category different names, each name becomes a category, with the items that
//! were filed under it. The old name stays too, for the items that were filed before either rename.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use palmetto_os::{Database, Os, Setting, Word, tables::Text};

use crate::resources::categories::CATEGORIES;

const CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
const RENAMES: Database = Database::new(1);
/// The bytes of a [`Rename`] before its name.
const HEADER: usize = 10;

/// A category under one of its names.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Category {
    /// The place in the .rcp file's list of the category that this one comes from.
    pub(crate) number: u8,
    /// The id of the rename that gave the name, or `None` for the category's first name.
    pub(crate) rename: Option<u32>,
}

/// A record of [`RENAMES`], with its fields in their stored order.
#[derive(Clone, Copy)]
struct Rename<'o> {
    /// The checksum of the other fields, so two devices that make one rename agree on its id.
    id: u32,
    /// The [key](Category::key) of the old name.
    from: u32,
    number: u8,
    /// How many other renames of the old name the device had seen.
    seen: u8,
    name: Text<'o>,
}

fn renames<'o>(os: &'o Os, number: u8) -> impl Iterator<Item = Rename<'o>> {
    let all = RENAMES.iter(os).filter_map(|(_, record)| {
        let (id, rest) = record.split_first_chunk()?;
        let (from, rest) = rest.split_first_chunk()?;
        let (&[number, seen], name) = rest.split_first_chunk()?;
        Some(Rename {
            id: u32::from_le_bytes(*id),
            from: u32::from_le_bytes(*from),
            number,
            seen,
            name: Text(name),
        })
    });
    all.filter(move |it| it.number == number)
}

impl Category {
    /// Every category that no rename has replaced. A rename that two devices made comes twice.
    pub(crate) fn all(os: &Os) -> impl Iterator<Item = Self> {
        (0..CATEGORIES.len() as u8)
            .flat_map(move |number| {
                let ids = renames(os, number).map(|it| Some(it.id));
                (core::iter::once(None).chain(ids)).map(move |rename| Self { number, rename })
            })
            .filter(move |it| it.successor(os).is_none())
    }

    pub(crate) fn name<'o>(self, os: &'o Os) -> Text<'o> {
        (self.record(os)).map_or_else(|| self.first_name(os), |it| it.name)
    }

    /// The category that lists the items that were filed under this one.
    pub(crate) fn current(self, os: &Os) -> Self {
        // A damaged save may have lost the rename. `take` ends a walk through renames that form a ring.
        let rename = self.record(os).map(|it| it.id);
        core::iter::successors(Some(Self { rename, ..self }), |it| it.successor(os))
            .take(RENAMES.count(os) + 1)
            .last()
            .unwrap_or(self)
    }

    /// How many different renames this name has.
    pub(crate) fn rename_count(self, os: &Os) -> u8 {
        self.renames(os).count() as u8
    }

    /// Gives the category another name. `seen` is its [`rename_count`](Self::rename_count) when the user
    /// was asked. If there is no room, the os tells the user.
    pub(crate) fn rename(self, os: &mut Os, name: Word, seen: u8) {
        if name.is_empty() || name.codes() == self.name(os).0 {
            return;
        }
        let mut record = heapless::Vec::<u8, { HEADER + Word::MAX_LENGTH }>::new();
        record.extend([0; 4].into_iter().chain(self.key(os).to_le_bytes()));
        record.extend([self.number, seen]);
        record.extend(name.codes().iter().copied());
        let (id, rest) = record.split_at_mut(4);
        id.copy_from_slice(&CRC.checksum(rest).to_le_bytes());
        RENAMES.add(os, &record);
    }

    /// The name in the .rcp file, unless an earlier release has saved another as a setting.
    fn first_name<'o>(self, os: &'o Os) -> Text<'o> {
        let number = usize::from(self.number).min(CATEGORIES.len() - 1);
        (os.setting(Setting(number as u32))).map_or(CATEGORIES[number], Text)
    }

    fn record<'o>(self, os: &'o Os) -> Option<Rename<'o>> {
        let id = self.rename?;
        renames(os, self.number).find(|it| it.id == id)
    }

    /// The number by which a rename refers to this name.
    fn key(self, os: &Os) -> u32 {
        (self.rename).unwrap_or_else(|| CRC.checksum(self.first_name(os).0))
    }

    /// The different renames of this name.
    fn renames<'o>(self, os: &'o Os) -> impl Iterator<Item = Rename<'o>> {
        let key = self.key(os);
        let all = move || renames(os, self.number).filter(move |it| it.from == key);
        (all().enumerate())
            .filter(move |(place, it)| !all().take(*place).any(|earlier| earlier.id == it.id))
            .map(|(_, it)| it)
    }

    /// The name that replaces this name: that of the rename which had seen all its other renames.
    fn successor(self, os: &Os) -> Option<Self> {
        let others = self.rename_count(os).checked_sub(1)?;
        let rename = self.renames(os).find(|it| it.seen == others)?;
        Some(Self {
            rename: Some(rename.id),
            ..self
        })
    }
}

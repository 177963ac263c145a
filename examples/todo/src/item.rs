//! One thing to do, and its record.

use palmetto_os::{Database, Date, Os, RecordId, tables::Text};

use crate::category::Category;

pub(crate) const ITEMS: Database = Database::new(0);
pub(crate) const LAST_PRIORITY: u8 = 4;
/// The due date that a record stores for an item that has none.
const NEVER: u16 = u16::MAX;
const HEADER: usize = 5;
/// This bit of the category's byte says that the id of a rename comes between the header and the text.
const RENAMED: u8 = 0x80;
/// The longest text of an item. It equals the text field's `MAXCHARS` in todo.rcp.
const MAX_TEXT: usize = 255;

/// All of an item but its text.
#[derive(Clone, Copy, Default)]
pub(crate) struct Details {
    pub(crate) is_done: bool,
    /// The priority, where 0 is the highest.
    pub(crate) priority: u8,
    pub(crate) category: Category,
    pub(crate) due: Option<Date>,
}

impl Details {
    pub(crate) fn is_overdue(self, os: &Os) -> bool {
        !self.is_done
            && self
                .due
                .zip(os.today())
                .is_some_and(|(due, today)| due < today)
    }
}

pub(crate) fn decode(record: &[u8]) -> (Details, Text<'_>) {
    let (header, text) = record.split_first_chunk().unwrap_or((&[0; HEADER], &[]));
    let &[done, priority, category, low, high] = header;
    let (rename, text) = match text.split_first_chunk() {
        Some((id, text)) if category & RENAMED != 0 => (Some(u32::from_le_bytes(*id)), text),
        _ => (None, text),
    };
    let day = u16::from_le_bytes([low, high]);
    let details = Details {
        is_done: done != 0,
        priority: priority.min(LAST_PRIORITY),
        category: Category {
            number: category & !RENAMED,
            rename,
        },
        due: (day != NEVER).then(|| Date::from_days(day)),
    };
    (details, Text(text))
}

pub(crate) fn get<'o>(os: &'o Os, id: RecordId) -> Option<(Details, Text<'o>)> {
    ITEMS.get(os, id).map(decode)
}

/// An item as it is saved. It borrows nothing, so the os can be changed while it is held.
#[derive(Clone, PartialEq)]
pub(crate) struct Record(heapless::Vec<u8, { HEADER + size_of::<u32>() + MAX_TEXT }>);

impl Record {
    pub(crate) fn new(details: Details, text: Text) -> Self {
        let [low, high] = details.due.map_or(NEVER, Date::days).to_le_bytes();
        let Category { number, rename } = details.category;
        let rename = rename.map(u32::to_le_bytes);
        let header = [
            details.is_done.into(),
            details.priority,
            number | rename.map_or(0, |_| RENAMED),
            low,
            high,
        ];
        Self(
            header
                .iter()
                .chain(rename.iter().flatten())
                .chain(text.0.iter().take(MAX_TEXT))
                .copied()
                .collect(),
        )
    }

    /// The item that is saved as record `id`, if there is one.
    pub(crate) fn read(os: &Os, id: RecordId) -> Option<Self> {
        get(os, id).map(|(details, text)| Self::new(details, text))
    }

    pub(crate) fn decode(&self) -> (Details, Text<'_>) {
        decode(&self.0)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }
}

//! An item as the user has written it, which may differ from what is saved.

use palmetto_os::{Database, Os, RecordId};

use crate::item::{ITEMS, Record};

#[derive(Clone)]
pub(crate) struct Draft {
    /// The item's record and what that held when it was last read or written, or `None` for a new item.
    pub(crate) saved: Option<(RecordId, Record)>,
    pub(crate) record: Record,
}

impl Draft {
    pub(crate) fn of_saved(id: RecordId, record: Record) -> Self {
        Self {
            saved: Some((id, record.clone())),
            record,
        }
    }

    pub(crate) fn id(&self) -> Option<RecordId> {
        self.saved.as_ref().map(|&(id, _)| id)
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.record.decode().1.0.trim_ascii().is_empty()
    }

    /// Whether there is anything to save. A blank text is never saved, so it cannot cost an item its text.
    pub(crate) fn is_changed(&self) -> bool {
        !self.is_blank()
            && self
                .saved
                .as_ref()
                .is_none_or(|(_, saved)| *saved != self.record)
    }

    /// Saves any change, and returns false if there is no room for it.
    pub(crate) fn save(&mut self, os: &mut Os) -> bool {
        if !self.is_changed() {
            return true;
        }
        // Checking first lets the app say what the user can do, in place of the os's alert.
        let bytes = self.record.bytes();
        let old_length = self.saved.as_ref().map(|(_, saved)| saved.bytes().len());
        let needed = match old_length {
            Some(old_length) => bytes.len().saturating_sub(old_length),
            None => Database::RECORD_OVERHEAD + bytes.len(),
        };
        let id = match self.id() {
            _ if needed > os.room_left() => None,
            // If another window has changed the record meanwhile, the os keeps both versions.
            Some(id) => ITEMS.set(os, id, bytes).then_some(id),
            None => ITEMS.add(os, bytes),
        };
        if let Some(id) = id {
            self.saved = Some((id, self.record.clone()));
        }
        id.is_some()
    }

    /// Reads the record again, for a draft that has waited outside its form. If the record has changed or
    /// gone meanwhile, the draft becomes a new item.
    pub(crate) fn check_record(&mut self, os: &Os) {
        self.saved
            .take_if(|(id, saved)| Record::read(os, *id).as_ref() != Some(saved));
    }
}

//! A record as the user has written it, which may differ from what is saved.

use palmetto_tables::AlertId;

use super::Editable;
use crate::{Os, RecordId, system};

pub(super) struct Draft<T> {
    /// The record's id and what it held when it was last read or written, or `None` for a new record.
    saved: Option<(RecordId, T)>,
    pub(super) value: T,
    /// Whether the user has deleted the record, which leaves nothing to save.
    is_deleted: bool,
}

impl<T: Editable> Draft<T> {
    pub(super) fn new(value: T) -> Self {
        Self {
            saved: None,
            value,
            is_deleted: false,
        }
    }

    /// A draft of a saved record, if that can be read.
    pub(super) fn read(os: &Os, id: RecordId) -> Option<Self> {
        let value = T::DATABASE.get(os, id)?;
        let saved = Some((id, value.clone()));
        Some(Self {
            saved,
            ..Self::new(value)
        })
    }

    pub(super) fn id(&self) -> Option<RecordId> {
        self.saved.as_ref().map(|&(id, _)| id)
    }

    fn is_as_saved(&self) -> bool {
        (self.saved.as_ref()).is_some_and(|(_, saved)| *saved == self.value)
    }

    /// Whether there is anything to save. A blank value is never saved, so it cannot cost a record its text.
    pub(super) fn needs_saving(&self) -> bool {
        !self.is_deleted && !self.value.is_blank() && !self.is_as_saved()
    }

    /// Saves any change. The error is the os's alert that gives the cause, which the editor may show or replace.
    pub(super) fn save(&mut self, os: &mut Os) -> Result<(), AlertId> {
        if !self.needs_saving() {
            return Ok(());
        }
        let earlier_alert = os.owed_alert;
        let id = match self.id() {
            // If another window has changed the record meanwhile, the os keeps both versions.
            Some(id) => T::DATABASE.set(os, id, &self.value).then_some(id),
            None => T::DATABASE.add(os, &self.value),
        };
        let Some(id) = id else {
            let cause = core::mem::replace(&mut os.owed_alert, earlier_alert);
            return Err(cause.unwrap_or(system::FULL_ALERT));
        };
        self.saved = Some((id, self.value.clone()));
        Ok(())
    }

    pub(super) fn delete(&mut self, os: &mut Os) {
        self.is_deleted = true;
        if let Some(id) = self.id() {
            T::DATABASE.delete(os, id);
        }
    }

    /// Takes up what another window has made of the record, unless the user has changed it here. Returns
    /// whether the draft has changed.
    pub(super) fn follow_record(&mut self, os: &Os) -> bool {
        // Getting a record tells the os that the form shows it, so this must not get one that it will not show.
        let is_readable = |&id: &RecordId| T::DATABASE.is_readable(os, id);
        let id = self.id().filter(|_| self.is_as_saved()).filter(is_readable);
        let newer = (id.and_then(|id| Self::read(os, id))).filter(|it| it.value != self.value);
        newer.map(|newer| *self = newer).is_some()
    }

    /// Reads the record again, for a draft that has waited outside its form. If the record has changed or
    /// gone meanwhile, the draft becomes a new record.
    pub(super) fn check_record(&mut self, os: &Os) {
        (self.saved).take_if(|(id, saved)| T::DATABASE.get(os, *id).as_ref() != Some(saved));
    }
}

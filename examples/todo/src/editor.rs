//! The form that adds, edits and deletes an item.

use palmetto_os::{Date, Event, Os, RecordId, tables::ObjectId};

use crate::{
    OK, categories,
    item::{Details, ITEMS, LAST_PRIORITY, Record},
    resources::*,
};

pub(crate) struct Editor {
    /// The record of the item that is being edited, or `None` for a new item that is not saved yet.
    pub(crate) id: Option<RecordId>,
    details: Details,
}

impl Editor {
    pub(crate) fn open(os: &mut Os, id: Option<RecordId>, record: &Record) -> Self {
        let (details, text) = record.decode();
        os.open(ITEM_FORM);
        os.set_text(TEXT_FIELD, text);
        os.set_value(TEXT_FIELD, text.0.len() as i16);
        os.set_focus(TEXT_FIELD);
        os.set_value(priority_button(details.priority), 1);
        os.set_rows(CATEGORY_LIST, categories::COUNT);
        os.set_value(CATEGORY_TRIGGER, details.category.into());
        let mut editor = Self { id, details };
        editor.set_due(details.due, os);
        editor
    }

    /// Handles an event, and returns whether the form has closed.
    pub(crate) fn handle(&mut self, event: Event, os: &mut Os) -> bool {
        match event {
            Event::Selected(DONE_BUTTON) if self.save(os) => os.close(),
            Event::Leaving => _ = self.save(os),
            Event::Selected(DELETE_BUTTON) => os.alert(DELETE_ALERT, &[]),
            Event::Answered(DELETE_ALERT, OK) => {
                self.delete(os);
                os.close();
            }
            Event::Selected(CATEGORY_TRIGGER) => {
                self.details.category = os.value(CATEGORY_TRIGGER) as u8
            }
            Event::Selected(DUE_TRIGGER) => self.choose_due(os),
            Event::Picked(date) => self.set_due(Some(date), os),
            Event::Selected(button) => {
                let priority =
                    (0..=LAST_PRIORITY).find(|&priority| priority_button(priority) == button);
                self.details.priority = priority.unwrap_or(self.details.priority);
            }
            _ => {}
        }
        !os.has_dialog()
    }

    fn choose_due(&mut self, os: &mut Os) {
        let after = |days| os.today().map(|today| Date::from_days(today.days() + days));
        let due = match os.value(DUE_TRIGGER) {
            0 => after(0),
            1 => after(1),
            2 => after(7),
            3 => return self.set_due(None, os),
            _ => None,
        };
        self.set_due(due.or(self.details.due), os);
        if due.is_none() {
            os.ask_date(self.details.due);
        }
    }

    fn set_due(&mut self, due: Option<Date>, os: &mut Os) {
        self.details.due = due;
        match due {
            Some(date) => os.set_text(DUE_TRIGGER, date),
            None => os.set_text(DUE_TRIGGER, strings::NO_DATE),
        }
    }

    /// Saves the item, and returns false if there was no room for it. An item with no text is
    /// deleted instead.
    fn save(&mut self, os: &mut Os) -> bool {
        let text = os.text(TEXT_FIELD);
        if text.0.trim_ascii().is_empty() {
            self.delete(os);
            return true;
        }
        let saved = Record::new(self.details, text).save(os, self.id);
        self.id = saved.or(self.id);
        saved.is_some()
    }

    fn delete(&mut self, os: &mut Os) {
        if let Some(id) = self.id.take() {
            ITEMS.delete(os, id);
        }
    }
}

fn priority_button(priority: u8) -> ObjectId {
    ObjectId(FIRST_PRIORITY.0 + u16::from(priority))
}

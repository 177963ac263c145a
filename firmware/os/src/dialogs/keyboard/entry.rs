//! The text that the keyboard is entering.
//!
//! A word lives in the keyboard's own field. An app's text stays in the app's field: each change is made
//! there, under that field's limits, and is then copied to the keyboard's field to be shown. So the app
//! can read the text at any moment, as it must when the user leaves with the keyboard open.

use palmetto_tables::{Field, ObjectId};

use super::ids;
use crate::{
    Edit, Word,
    dialogs::Context,
    handwriting::Shift,
    ui::{Slot, Ui, WidgetEvent},
};

pub(super) struct Entry {
    /// The keyboard's field, which the user sees.
    shown: Slot,
    /// The field that holds the text. For a word, this is `shown`.
    target: Slot,
}

impl Entry {
    /// Shows the keyboard's field for a word, with `offer` selected.
    pub(super) fn of_word(offer: Word, max_length: usize, context: &mut Context) -> Self {
        let field = context.slot(ids::WORD_FIELD);
        context.ui.show_with_caret(field);
        context.ui.set_maximum(field, max_length as i16);
        context.ui.set_text(field, offer.codes());
        context.ui.send(field, WidgetEvent::Edit(Edit::SelectAll));
        Self {
            shown: field,
            target: field,
        }
    }

    /// Shows the keyboard's field for longer texts, as a copy of the app's field `target`.
    pub(super) fn of_field(target: Slot, context: &mut Context) -> Self {
        let shown = context.slot(ids::TEXT_FIELD);
        context.ui.show_with_caret(shown);
        let entry = Self { shown, target };
        entry.copy_target(context.ui);
        entry
    }

    pub(super) fn is_word(&self) -> bool {
        self.shown == self.target
    }

    pub(super) fn text<'u>(&self, ui: &'u Ui) -> &'u [u8] {
        ui.text(self.shown)
    }

    /// The shift that the text before the caret calls for.
    pub(super) fn automatic_shift(&self, ui: &Ui) -> Shift {
        ui.automatic_shift(self.shown, self.is_word())
    }

    pub(super) fn takes_written(&self, code: u8, ui: &Ui) -> bool {
        ui.takes_written(self.target, code)
    }

    /// The limits on the text.
    pub(super) fn rules(&self, ui: &Ui) -> Field {
        ui.field_rules(self.target).unwrap_or_default()
    }

    /// Whether the text has more lines than the keyboard shows.
    pub(super) fn can_scroll(&self, ui: &Ui) -> bool {
        ui.can_scroll(self.shown)
    }

    /// Whether a word is selected from its start, as the word on offer is at first.
    pub(super) fn is_offer_selected(&self, ui: &Ui) -> bool {
        self.is_word() && ui.has_selection(self.shown) && ui.text_before(self.shown).is_empty()
    }

    /// Whether no other window covers the keyboard.
    #[cfg(feature = "describe")]
    pub(super) fn is_in_front(&self, ui: &Ui) -> bool {
        ui.id(self.shown).and_then(|id| ui.find_in_front(id)) == Some(self.shown)
    }

    /// Moves the caret or changes the text, and returns whether the text has changed.
    pub(super) fn send(&self, event: WidgetEvent, ui: &mut Ui) -> bool {
        // Where the caret moves to depends on the lines as the user sees them.
        let moves_caret = matches!(
            event,
            WidgetEvent::Key(_)
                | WidgetEvent::Edit(
                    Edit::Extend(_) | Edit::MoveTo(_) | Edit::ExtendTo(_) | Edit::SelectAll
                )
        );
        if moves_caret || self.is_word() {
            return ui.send(self.shown, event).is_some();
        }
        ui.copy_selection(self.shown, self.target);
        let has_changed = ui.send(self.target, event).is_some();
        self.copy_target(ui);
        has_changed
    }

    /// Shows any text that the app has put in its field meanwhile.
    pub(super) fn refresh(&self, ui: &mut Ui) {
        if ui.text(self.shown) != ui.text(self.target) {
            self.copy_target(ui);
        }
    }

    /// Gives the app's field the keyboard's caret, and returns that field's id. For a word, it returns `None`.
    pub(super) fn finish(&self, ui: &mut Ui) -> Option<ObjectId> {
        if self.is_word() {
            return None;
        }
        ui.copy_selection(self.shown, self.target);
        ui.id(self.target)
    }

    fn copy_target(&self, ui: &mut Ui) {
        ui.copy_text(self.target, self.shown);
        ui.copy_selection(self.target, self.shown);
    }
}

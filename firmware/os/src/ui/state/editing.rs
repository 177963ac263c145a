//! What all fields share: the clipboard, the change to undo, and why text was last refused.

use heapless::Vec;
use palmetto_tables::Text;

use super::clipboard::Clipboard;
use crate::{
    Edit, Event,
    system::strings,
    text,
    ui::{Slot, Ui, WidgetEvent},
};

pub(crate) type Codes = Vec<u8, { text::MAX_LENGTH }>;

/// Why something that was entered is not in the text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// Palm Latin has no such character, and none that is near it.
    Foreign,
    Full,
    /// A paste has lost characters for both of those reasons.
    ForeignAndFull,
    NotANumber,
    /// The stroke was like no character.
    Unread,
}

impl Refusal {
    /// This refusal together with another of the same paste.
    pub(in crate::ui) fn and(self, other: Option<Self>) -> Self {
        match (self, other) {
            (Self::Full, Some(Self::Foreign | Self::ForeignAndFull))
            | (Self::Foreign, Some(Self::Full | Self::ForeignAndFull)) => Self::ForeignAndFull,
            _ => self,
        }
    }

    pub(crate) fn message(self) -> Text<'static> {
        match self {
            Self::Foreign => strings::FOREIGN,
            Self::Full => strings::FULL,
            Self::ForeignAndFull => strings::FOREIGN_AND_FULL,
            Self::NotANumber => strings::NOT_A_NUMBER,
            Self::Unread => strings::UNREAD,
        }
    }

    pub(crate) fn is_foreign(self) -> bool {
        matches!(self, Self::Foreign | Self::ForeignAndFull)
    }
}

/// A run of typing is undone as one change, and so is a run of deleting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ui) enum Change {
    Typing,
    Deleting,
    Single,
}

pub(crate) struct Editing {
    pub(crate) clipboard: Clipboard,
    /// A refusal that the user has yet to be told of.
    pub(crate) refusal: Option<Refusal>,
    /// The hindmost open field that the user has changed since the last autosave.
    pub(crate) unsaved: Option<Slot>,
    /// The field that was changed last, and its caret before that.
    pub(in crate::ui) undo: Option<(Slot, usize)>,
    /// That field's text before the change.
    pub(in crate::ui) undo_text: Codes,
    /// What the last change was, until the caret is moved.
    pub(in crate::ui) run: Change,
}

impl Editing {
    pub(in crate::ui) const fn new() -> Self {
        Self {
            clipboard: Clipboard::new(),
            refusal: None,
            unsaved: None,
            undo: None,
            undo_text: Vec::new(),
            run: Change::Single,
        }
    }
}

impl Ui<'_> {
    /// Gives a command to the field that has the focus, if a field has.
    pub(crate) fn edit(&mut self, edit: Edit) -> Option<Event> {
        self.send(self.edited_field()?, WidgetEvent::Edit(edit))
    }

    /// The field that has the focus.
    pub(crate) fn edited_field(&self) -> Option<Slot> {
        self.front()?.focus.filter(|_| self.is_editing())
    }

    /// Shows a field with a caret that stays there wherever the focus goes.
    pub(crate) fn show_with_caret(&mut self, field: Slot) {
        self.update(field, |state| state.always_has_caret = true);
        self.set_visible(field, true);
    }

    /// Gives one object the text of another.
    pub(crate) fn copy_text(&mut self, from: Slot, to: Slot) {
        let text: Codes = self
            .text(from)
            .iter()
            .take(text::MAX_LENGTH)
            .copied()
            .collect();
        self.replace_text(to, &text);
    }

    /// Gives one field the caret and the selection of another.
    pub(crate) fn copy_selection(&mut self, from: Slot, to: Slot) {
        if let Some(from) = self.attributes.state(from) {
            self.update(to, |to| {
                (to.value, to.selected) = (from.value, from.selected)
            });
            self.send(to, WidgetEvent::Changed);
        }
    }

    /// The text before a field's caret and selection.
    pub(crate) fn text_before(&self, field: Slot) -> &[u8] {
        let start = self
            .attributes
            .state(field)
            .map_or(0, |it| it.value + it.selected.min(0));
        self.text(field).get(..start as usize).unwrap_or_default()
    }

    pub(crate) fn has_selection(&self, field: Slot) -> bool {
        self.attributes
            .state(field)
            .is_some_and(|state| state.selected != 0)
    }

    /// A field's limits: those of its table, with any length that it has been given as its maximum.
    pub(crate) fn field_rules(&self, field: Slot) -> Option<palmetto_tables::Field> {
        let palmetto_tables::Kind::Field(&(mut rules)) =
            self.window_of(field)?.object_at(field).kind
        else {
            return None;
        };
        if let Ok(length @ 1..) = self.attributes.state(field)?.maximum.try_into() {
            rules.max_characters = length;
        }
        Some(rules)
    }
}

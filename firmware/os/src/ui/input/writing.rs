//! Written strokes, from the silkscreen or the keyboard's Write page. Each window has a [`Reader`] of its
//! own, so a dialog leaves the shift of the text behind it as it was.

use palmetto_tables::MenuItemId;

use crate::{
    Event,
    handwriting::{Ink, Pad, Reader, Reading, Shift},
    ui::{Refusal, Slot, Ui, WidgetEvent},
};

/// What has come of a stroke.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Written {
    /// A character or Backspace, in Palm Latin.
    Code(u8),
    /// The letter after a command stroke has chosen this menu item.
    Command(MenuItemId),
    /// The stroke has no effect on the text.
    Nothing,
    Refused,
}

impl Ui<'_> {
    /// The front window's reader.
    pub(crate) fn reader(&self) -> Reader {
        self.front().map(|front| front.reader).unwrap_or_default()
    }

    /// Changes the front window's reader, and shows its shift.
    pub(crate) fn change_reader(&mut self, change: impl FnOnce(&mut Reader)) {
        if let Some(front) = self.front() {
            self.change_reader_of(front.first, change);
        }
    }

    /// Changes the reader of an object's window, and shows its shift.
    pub(in crate::ui) fn change_reader_of(&mut self, slot: Slot, change: impl FnOnce(&mut Reader)) {
        if let Some(window) = self.window_of_mut(slot) {
            change(&mut window.reader);
            let shift = window.reader.shift();
            self.show_shift(slot, shift);
        }
    }

    /// The shift that the text before a field's caret calls for.
    pub(crate) fn automatic_shift(&self, field: Slot, is_name: bool) -> Shift {
        match self.field_rules(field) {
            Some(rules) if !rules.numeric => Shift::automatic(self.text_before(field), is_name),
            _ => Shift::Off,
        }
    }

    pub(crate) fn read_stroke(&mut self, ink: &Ink, pad: Pad) -> Written {
        let (mut reader, is_shortcut) = (self.reader(), self.awaits_command());
        let reading = reader.read(ink, pad);
        if is_shortcut {
            reader.chosen = self.reader().chosen;
        }
        self.change_reader(|old| *old = reader);
        match reading {
            Reading::CommandStroke => self.await_command(),
            Reading::Code(code) if is_shortcut && code.is_ascii_graphic() => {
                return self
                    .run_command(code)
                    .map_or(Written::Refused, Written::Command);
            }
            // A tap, a space or Backspace takes back the command stroke.
            Reading::Code(_) if is_shortcut => self.hide_command_bar(),
            Reading::Prefix if is_shortcut && ink.is_tap() => self.hide_command_bar(),
            Reading::Code(code) => return Written::Code(code),
            Reading::Prefix => {}
            Reading::Unread => return Written::Refused,
        }
        Written::Nothing
    }

    /// Whether a field takes a written character. In a field of one line, Return is most likely a misread
    /// letter, so it is refused and never stands for the default button.
    pub(crate) fn takes_written(&self, field: Slot, code: u8) -> bool {
        code != b'\n' || self.field_rules(field).is_some_and(|it| it.multiple_lines)
    }

    /// Puts a written character into a field.
    pub(crate) fn write_in(&mut self, field: Slot, code: u8) -> Option<Event> {
        if !self.takes_written(field, code) {
            self.editing.refusal = Some(Refusal::Unread);
            return None;
        }
        self.send(field, WidgetEvent::Code(code))
    }
}

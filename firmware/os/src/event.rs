//! What an app is told of.

use embedded_graphics::geometry::Point;
use palmetto_tables::{AlertId, MenuItemId, ObjectId};

use crate::{Date, Key, Word};

/// Something that has happened, which an app gets in [`App::handle`](crate::App::handle).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The app has come to the front, and should [`open`](crate::Os::open) a form.
    Opened,
    /// A menu, a dialog, one of the app's own `MODAL` forms or another app has come in front of the app's
    /// main form, or the host's window has lost the focus. Any pen stroke is over, and the app's time
    /// stands still.
    Paused,
    /// The app's main form is in front again. When the app returns from behind another, this follows `Opened`.
    Resumed,
    /// This may be the app's last chance to read its fields and save their text: its forms are about to close
    /// for another app's, or the host may be about to quit. In case of a crash, it also comes within
    /// [a few seconds](crate::Os::AUTOSAVE_INTERVAL) of typing. So the forms may well stay open.
    Leaving,
    /// The app should save its work now, as it [has requested](crate::Os::request_autosave).
    Autosave,
    /// A field's text was edited, a scroll bar moved, or a `FEEDBACK` slider is being dragged.
    Changed(ObjectId),
    /// A control was tapped, a row or cell chosen, or a slider let go. The object's new value is in
    /// [`Os::is_checked`](crate::Os::is_checked), [`Os::chosen_row`](crate::Os::chosen_row),
    /// [`Os::chosen`](crate::Os::chosen) or [`Os::slider_value`](crate::Os::slider_value).
    Selected(ObjectId),
    /// A menu item was chosen.
    Command(MenuItemId),
    /// An alert has closed. The number is the index of the button that was chosen, counting from 0.
    Answered(AlertId, u8),
    /// The pen touched a gadget, at this pixel of the screen.
    PenDown(ObjectId, Point),
    /// The pen moved in a stroke that began on a gadget. The pen may have left the gadget.
    PenMove(ObjectId, Point),
    /// The pen lifted after a stroke that began on a gadget.
    PenUp(ObjectId, Point),
    /// A button that the app has [captured](crate::Os::capture_keys) went down.
    KeyDown(Key),
    /// A button that the app has [captured](crate::Os::capture_keys) came up.
    KeyUp(Key),
    /// A character was typed on a real keyboard, or a letter or a digit was written on the silkscreen,
    /// while no field had the focus. A form that is in play gets only what is typed.
    Char(char),
    /// The user has pressed Esc with no menu or dialog in front. A game should pause, and a form that the
    /// user has gone into should return to where they came from.
    Back,
    /// The keyboard that [`Os::ask`](crate::Os::ask) or [`Os::ask_word`](crate::Os::ask_word) opened has closed, with this word.
    Entered(Word),
    /// The date picker that [`Os::ask_date`](crate::Os::ask_date) opened has closed, with this day.
    Picked(Date),
    /// [Today](crate::Os::today) is another day, because midnight has passed or the clock has been set.
    /// Only an app that is in front and was made [`with_clock`](crate::Manifest::with_clock) gets this.
    DateChanged,
    /// The host has passed the app a word, as a web link can.
    Argument(Word),
    /// Another window or an import has changed the saved data. The app should show its data afresh.
    SavedDataChanged,
}

//! Opening and closing an app's forms, and changing their objects.

use core::fmt::Display;

use embedded_graphics::{geometry::Point, primitives::Rectangle};
use heapless::Vec;
use palmetto_tables::{BitmapId, FormId, KindTag, Named, ObjectId, Text};

use super::{
    Os, mistake,
    mistakes::{ANY_KIND, UNKNOWN},
};
use crate::{
    DIAGNOSES, Key, Template,
    graphics::Area,
    input::Keys,
    system, text,
    ui::{MAX_APP_BYTES, MAX_MOVED, MAX_PICTURES, RESERVED_BYTES, Slot, Window},
};

/// It holds one more character than any object does, so that a text which is too long can be told.
type Overlong = Vec<u8, { text::MAX_LENGTH + 1 }>;

const WITH_TEXT: &[KindTag] = &[
    KindTag::Title,
    KindTag::Label,
    KindTag::Field,
    KindTag::Button,
    KindTag::PushButton,
    KindTag::Checkbox,
    KindTag::RepeatButton,
    KindTag::PopupTrigger,
    KindTag::SelectorTrigger,
];
const WITH_PICTURE: &[KindTag] = &[
    KindTag::Bitmap,
    KindTag::Button,
    KindTag::PushButton,
    KindTag::RepeatButton,
    KindTag::SelectorTrigger,
];
const WITH_FOCUS: &[KindTag] = &[
    KindTag::Field,
    KindTag::Button,
    KindTag::PushButton,
    KindTag::Checkbox,
    KindTag::RepeatButton,
    KindTag::PopupTrigger,
    KindTag::SelectorTrigger,
    KindTag::List,
    KindTag::Table,
    KindTag::Slider,
    KindTag::ScrollBar,
];

/// Forms.
impl<'a> Os<'a> {
    /// Opens a form, with its objects as the .rcp file has them. A `MODAL` form goes in front of what is
    /// open, and any other form replaces it all. Five forms and alerts with 192 objects between them can be
    /// open at once; past that, nothing opens.
    pub fn open(&mut self, form: FormId) {
        let (app, name) = (self.manifest(), self.form_name(form));
        let Some(form) = app.resources.form(form) else {
            return mistake!(self, "open({name}): {UNKNOWN}");
        };
        if !self.require_front(format_args!("open({name})")) {
            return;
        }
        if !form.modal {
            self.ui.truncate(0);
        }
        let window = Window::form(form, app.resources, &app.extras);
        if !self.dialogs.open_app_form(window, &mut self.ui) {
            self.log_no_room(format_args!("open({name})"));
        }
    }

    /// Whether an alert, a `MODAL` form or one of the os's dialogs is in front of the app's main form.
    pub fn has_dialog(&self) -> bool {
        self.is_in_front() && self.ui.has_dialog()
    }

    /// Whether one of the app's open forms has an object with this id.
    pub fn has_object(&self, object: ObjectId) -> bool {
        self.slot(object).is_some()
    }

    /// Closes the `MODAL` form or the dialog in front. The app's main form never closes.
    pub fn close(&mut self) {
        if self.has_dialog() {
            self.ui.pop();
        } else if self.require_front("close") {
            mistake!(
                self,
                "close: no dialog is open, and the main form never closes"
            );
        }
    }

    /// Takes the arrows and Action away from the focus ring, as a game does, until another form replaces
    /// the main form. Those buttons then come as [`KeyDown`](crate::Event::KeyDown) and
    /// [`KeyUp`](crate::Event::KeyUp), and the form is [in play](Self::set_in_play).
    pub fn capture_keys(&mut self, capture: bool) {
        if self.require_form("capture_keys") {
            self.ui
                .capture_keys(0, if capture { Keys::GAME } else { Keys::NONE });
            self.ui.set_in_play(capture);
        }
    }

    /// Says whether the user is acting against the clock, until another form replaces the main form.
    /// While they are, saves wait for a pause, since a write can stall a board. Every tap counts at once, and
    /// a finger that lands on an enabled gadget is never drawn to a control beside it. A dialog that
    /// interrupts play has its buttons disabled for half a second. The focus ring stays on an object that
    /// is hidden, and an arrow moves the ring only in the arrow's own direction.
    pub fn set_in_play(&mut self, in_play: bool) {
        if self.require_form("set_in_play") {
            self.ui.set_in_play(in_play);
        }
    }

    /// Whether one of the seven buttons is down.
    pub fn is_held(&self, key: Key) -> bool {
        self.held.contains(key)
    }

    /// Gives a title, label, control or field other text, of up to 500 characters. The texts of all open forms
    /// share 3,072 bytes. What does not fit is cut off, and a notice on the screen says so.
    pub fn set_text(&mut self, object: ObjectId, text: impl Display) {
        if let Some(slot) = self.slot_for("set_text", object, WITH_TEXT) {
            self.write(slot, &text);
        }
    }

    /// Gives the frontmost of the app's forms another title.
    pub fn set_title(&mut self, title: impl Display) {
        self.set_text(ObjectId::TITLE, title);
    }

    /// An object's text, such as what has been typed into a field.
    pub fn text(&self, object: ObjectId) -> Text<'_> {
        let slot = self.slot_for("text", object, WITH_TEXT);
        Text(slot.map_or(&[], |slot| self.ui.text(slot)))
    }

    /// Gives an object the text from its table, with `values` in place of `^1`, `^2` and so on.
    #[inline(never)] // Inlined into an app, it would run from flash.
    pub fn fill_text(&mut self, object: ObjectId, values: &[&dyn Display]) {
        if let Some(slot) = self.slot_for("fill_text", object, WITH_TEXT) {
            let mut codes = Overlong::new();
            let template = Template::new(self.ui.table_text(slot), values);
            self.require_values(
                format_args!("fill_text({})", self.object_name(object)),
                &template,
            );
            self.put_codes("fill_text", slot, template.encode_into(&mut codes));
        }
    }

    /// Gives a `GRAPHICAL` button or a `FORMBITMAP` another picture.
    pub fn set_bitmap(&mut self, object: ObjectId, bitmap: BitmapId) {
        let Some(slot) = self.slot_for("set_bitmap", object, WITH_PICTURE) else {
            return;
        };
        let Some(picture) = self.resources().bitmap(bitmap) else {
            let name = self.name(Named::Bitmap(bitmap), bitmap.0);
            return self.refuse(
                "set_bitmap",
                object,
                format_args!("there is no bitmap {name}"),
            );
        };
        self.ui.set_picture(slot, picture);
        if DIAGNOSES && !self.ui.has_picture(slot) {
            let reason = format_args!("{MAX_PICTURES} other objects have been given pictures");
            self.refuse("set_bitmap", object, reason);
        }
    }

    /// Moves an object's top left corner to `corner`, which is measured from its form's corner, as `AT` is in
    /// the .rcp file. The pen, the focus ring and `dump` then find the object there. A title does not move.
    ///
    /// Returns `false` if no open form has the object, or if 16 other objects of the open forms have been moved.
    pub fn move_object(&mut self, object: ObjectId, corner: Point) -> bool {
        let Some(slot) = self.slot_for("move_object", object, ANY_KIND) else {
            return false;
        };
        let has_moved = self.ui.move_object(slot, corner);
        if object == ObjectId::TITLE {
            self.refuse("move_object", object, format_args!("a title does not move"));
        } else if !has_moved {
            let reason = format_args!("{MAX_MOVED} other objects have been moved");
            self.refuse("move_object", object, reason);
        }
        has_moved
    }

    /// Makes a `BUTTON` give [`Selected`](crate::Event::Selected) as the pen or Action goes down on it, and
    /// nothing on release, as a game's target should. The user cannot take such a press back by sliding off,
    /// and the button never looks pressed.
    pub fn set_selects_on_press(&mut self, button: ObjectId, selects: bool) {
        if let Some(slot) = self.slot_for("set_selects_on_press", button, &[KindTag::Button]) {
            self.ui.set_selects_on_press(slot, selects);
        }
    }

    /// Shows or hides an object.
    pub fn set_visible(&mut self, object: ObjectId, visible: bool) {
        if let Some(slot) = self.slot_for("set_visible", object, ANY_KIND) {
            self.ui.set_visible(slot, visible);
        }
    }

    /// Lets an object take input, or grays it out.
    pub fn set_enabled(&mut self, object: ObjectId, enabled: bool) {
        if let Some(slot) = self.slot_for("set_enabled", object, ANY_KIND) {
            self.ui.set_enabled(slot, enabled);
        }
    }

    /// Moves the focus to an object of the form in front. A field then takes what is typed.
    pub fn set_focus(&mut self, object: ObjectId) {
        match self.slot_for("set_focus", object, WITH_FOCUS) {
            Some(slot) if self.ui.find_in_front(object) == Some(slot) => self.ui.move_focus(slot),
            Some(_) => self.refuse(
                "set_focus",
                object,
                format_args!("its form is not in front"),
            ),
            None => {}
        }
    }

    /// Marks part of the screen to be drawn again. Mark no more than has changed: a panel's bus is slow.
    pub fn invalidate(&mut self, area: Rectangle) {
        self.ui.dirty.add(Area::from(area));
    }

    /// Marks the whole of a gadget to be drawn again.
    pub fn invalidate_gadget(&mut self, gadget: ObjectId) {
        let slot = self.slot_for("invalidate_gadget", gadget, ANY_KIND);
        if let Some(area) = slot.and_then(|slot| self.ui.area(slot)) {
            self.ui.dirty.add(area);
        }
    }

    pub(crate) fn write(&mut self, slot: Slot, text: &dyn Display) {
        let mut codes = Overlong::new();
        self.put_codes("set_text", slot, text::encode_into(&mut codes, text));
    }

    fn put_codes(&mut self, call: &str, slot: Slot, codes: &[u8]) {
        let room = self.ui.text_room(slot).saturating_sub(RESERVED_BYTES);
        let room = room.min(text::MAX_LENGTH);
        if codes.len() > room {
            if DIAGNOSES && let Some(object) = self.ui.id(slot) {
                let most = text::MAX_LENGTH;
                let reason = format_args!(
                    "the text is cut to {room} characters; an object holds {most}, and all open forms {MAX_APP_BYTES}"
                );
                self.refuse(call, object, reason);
            }
            self.ui.show_notice(system::strings::CUT_SHORT);
        }
        self.ui.set_text(slot, &codes[..codes.len().min(room)]);
    }

    /// The object of this id on the frontmost of the app's forms that has one.
    pub(crate) fn slot(&self, object: ObjectId) -> Option<Slot> {
        self.app_windows().find_map(|window| window.find(object))
    }

    /// The app's open forms, from the front to the back.
    pub(crate) fn app_windows(&self) -> impl Iterator<Item = &Window<'a>> {
        let windows = self.ui.windows().iter().rev();
        windows.filter(|window| self.is_in_front() && self.dialogs.owner(window).is_none())
    }
}

//! The user interface: a stack of open windows ([`state`]), the [`objects`] on them, the menu or
//! list that may lie over them ([`overlay`]), and the pen and buttons ([`input`]). It knows nothing of
//! apps or dialogs.
//!
//! Nothing here draws when it changes. A change marks an area as dirty, and [`Ui::paint`] later
//! draws all that lies there from back to front. So no pixels are ever saved behind a dialog, and
//! an updated screen cannot differ from a full redraw unless a change goes unmarked.

mod cell;
mod command_bar;
#[cfg(feature = "describe")]
mod describe;
mod extras;
mod input;
mod interruption;
mod keyboard_button;
mod objects;
mod overlay;
mod paint;
mod state;

/// The Edit menu, which any form can have.
pub(crate) mod edit_menu {
    include!(concat!(env!("OUT_DIR"), "/edit-menu.rs"));
}

use embedded_graphics::geometry::Point;
use heapless::{HistoryBuf, Vec};
use palmetto_tables::{Kind, Object, ObjectId};

pub use cell::Cell;
use command_bar::CommandBar;
pub(crate) use extras::Extras;
use input::{Capture, Stroke};
pub(crate) use input::{Press, Target, Written};
pub(crate) use objects::WidgetEvent;
use overlay::Overlay;
pub(crate) use paint::Contents;
pub(crate) use state::{
    alert,
    attributes::{MAX_MOVED, MAX_PICTURES, Slot},
    editing::Refusal,
    texts::{MAX_APP_BYTES, RESERVED_BYTES},
    window::{Layout, Window},
};
use state::{attributes::Attributes, editing::Editing, texts::Texts, widget::Widget};

use crate::{
    Event, Ticks, graphics::DirtyRegions, input::Keys, system::string_tables::CANCEL_WORDS,
};

/// A form, two dialogs over it, an alert, and the alert's help.
pub(crate) const MAX_WINDOWS: usize = 5;

/// How many of the latest taps an interrupting alert keeps its buttons away from.
const RECENT_TAPS: usize = 4;

pub(crate) struct Ui<'a> {
    /// From back to front.
    windows: Vec<Window<'a>, MAX_WINDOWS>,
    /// The serial number of the window that opened last.
    last_serial: u16,
    attributes: Attributes<'a>,
    texts: Texts,
    pub(crate) editing: Editing,
    overlay: Overlay<'a>,
    command_bar: Option<CommandBar<'a>>,
    capture: Capture,
    /// Where the pen was last.
    pen: Point,
    /// Where the latest strokes began, and where they ended if that is elsewhere.
    recent_taps: HistoryBuf<Point, RECENT_TAPS>,
    stroke: Stroke,
    /// Whether an app's rows have changed, so that a popup trigger's text may be out of date.
    pub(crate) has_stale_labels: bool,
    /// Whether the focus ring shows: from an arrow or Action until the pen is next used.
    ring: bool,
    /// The time until the arrow or the repeat button that is held fires again.
    repeat: Option<Ticks>,
    pub(crate) dirty: DirtyRegions,
}

impl<'a> Ui<'a> {
    pub(crate) const fn new() -> Self {
        Self {
            windows: Vec::new(),
            last_serial: 0,
            attributes: Attributes::new(),
            texts: Texts::new(),
            editing: Editing::new(),
            overlay: Overlay::None,
            command_bar: None,
            capture: Capture::None,
            pen: Point::zero(),
            recent_taps: HistoryBuf::new(),
            stroke: Stroke::NONE,
            has_stale_labels: false,
            ring: false,
            repeat: None,
            dirty: DirtyRegions::new(),
        }
    }

    pub(crate) fn front(&self) -> Option<&Window<'a>> {
        self.windows.last()
    }

    fn front_mut(&mut self) -> Option<&mut Window<'a>> {
        self.windows.last_mut()
    }

    pub(crate) fn windows(&self) -> &[Window<'a>] {
        &self.windows
    }

    pub(crate) fn has_dialog(&self) -> bool {
        self.windows.len() > 1
    }

    pub(crate) fn has_overlay(&self) -> bool {
        !matches!(self.overlay, Overlay::None)
    }

    /// Whether a dialog or the menu bar is in front of the app's form.
    pub(crate) fn is_obscured(&self) -> bool {
        self.has_dialog() || matches!(self.overlay, Overlay::Menu(_))
    }

    /// The buttons that go to the front window's owner, and not to the interface.
    pub(crate) fn captured_keys(&self) -> Keys {
        match (&self.overlay, self.front()) {
            (Overlay::None, Some(front)) => front.captured_keys,
            _ => Keys::NONE,
        }
    }

    pub(crate) fn capture_keys(&mut self, depth: usize, keys: Keys) {
        self.invalidate_ring();
        if let Some(window) = self.windows.get_mut(depth) {
            window.captured_keys = keys;
        }
        self.invalidate_ring();
    }

    pub(crate) fn capture_keys_in_front(&mut self, keys: Keys) {
        self.capture_keys(self.windows.len().saturating_sub(1), keys);
    }

    /// Whether a form that is in play is in front, with nothing over it.
    pub(crate) fn is_in_play(&self) -> bool {
        !self.is_obscured() && self.front().is_some_and(|front| front.in_play)
    }

    pub(crate) fn set_in_play(&mut self, in_play: bool) {
        self.invalidate_ring();
        if let Some(window) = self.windows.first_mut() {
            // The tap that starts a game says nothing of where its player taps.
            if in_play && !window.in_play {
                self.recent_taps.clear();
            }
            window.in_play = in_play;
        }
        self.invalidate_ring();
    }

    /// Opens a window in front. With no room for it, nothing changes and the result is `false`.
    pub(crate) fn push(&mut self, mut window: Window<'a>) -> bool {
        if self.windows.is_full() || self.attributes.room() < window.len() {
            return false;
        }
        self.interrupt();
        self.invalidate_ring();
        self.enable_front();
        self.last_serial = self.last_serial.wrapping_add(1);
        window.serial = self.last_serial;
        window.depth = self.windows.len();
        window.first = self.attributes.next_slot();
        for index in 0..window.len() {
            let mut room = None;
            let object = window.object_in(index, &mut room);
            let state = window.behaviour(object).initial_state(object, &window);
            self.attributes.push(state);
        }
        self.dirty.add(window.extent());
        let _ = self.windows.push(window); // It is not full: see above.
        self.invalidate_ring();
        true
    }

    /// Closes the front window.
    pub(crate) fn pop(&mut self) {
        self.truncate(self.windows.len().saturating_sub(1));
    }

    /// Closes every window but the first `depth`.
    pub(crate) fn truncate(&mut self, depth: usize) {
        while self.windows.len() > depth {
            self.interrupt();
            self.invalidate_ring();
            if let Some(closed) = self.windows.pop() {
                self.dirty.add(closed.extent());
                self.attributes.truncate(closed.first);
                self.texts.truncate(closed.first);
                self.editing
                    .undo
                    .take_if(|&mut (field, _)| field >= closed.first);
                self.editing.unsaved.take_if(|field| *field >= closed.first);
            }
            self.invalidate_ring();
        }
    }

    /// Closes the overlay and lets go of whatever is held, selecting nothing.
    pub(crate) fn interrupt(&mut self) {
        self.set_capture(Capture::None);
        self.close_menu();
        self.cancel_picker();
        if self.awaits_command() {
            self.hide_command_bar();
        }
    }

    pub(crate) fn next_tick(&self) -> Option<Ticks> {
        let blink = self.caret().map(|caret| caret.left);
        let enabling = Some(self.disabled_for()).filter(|&left| left > Ticks::ZERO);
        let command = self.command_bar.map(|bar| bar.time_left);
        [self.repeat, blink, enabling, command]
            .into_iter()
            .flatten()
            .min()
    }

    /// `elapsed` must be no more than [`next_tick`](Self::next_tick).
    pub(crate) fn advance(&mut self, elapsed: Ticks) -> Option<Event> {
        self.blink(elapsed);
        self.advance_interruption(elapsed);
        self.advance_command_bar(elapsed);
        self.advance_repeat(elapsed)
    }

    /// Tells an object what has happened to it. What comes back is for its window's owner.
    pub(crate) fn send(&mut self, slot: Slot, event: WidgetEvent) -> Option<Event> {
        self.behaviour(slot)?.react(self, slot, event)
    }

    /// The slots of all open objects.
    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        (0..self.attributes.next_slot().0).map(Slot)
    }

    /// The window of the hindmost field that the user has changed since the last autosave.
    pub(crate) fn window_with_unsaved_text(&self) -> Option<&Window<'a>> {
        self.window_of(self.editing.unsaved?)
    }

    pub(crate) fn find_in_front(&self, id: ObjectId) -> Option<Slot> {
        self.front()?.find(id)
    }

    /// The front window's default button, if it could be tapped.
    pub(crate) fn live_default(&self) -> Option<ObjectId> {
        let button = self.widget(self.front()?.default_button()?)?;
        button.is_live().then_some(button.id)
    }

    /// The button that backs out of the front window: its Cancel or No button, or else its default. A form
    /// that holds text gets its default button, since Cancel would lose that text.
    pub(crate) fn back_button(&self) -> Option<ObjectId> {
        let live = || self.front_widgets().filter(Widget::is_live);
        let holds_text =
            live().any(|it| it.behaviour.takes_text() && it.takes_focus() && !it.text.is_empty());
        let is_cancel = |it: &Widget| CANCEL_WORDS.iter().any(|word| word.0 == it.text);
        let cancel = live().find(|it| it.behaviour.shows_press() && is_cancel(it));
        (cancel.filter(|_| !holds_text).map(|it| it.id)).or(self.live_default())
    }

    fn behaviour(&self, slot: Slot) -> Option<&'static dyn objects::Behaviour> {
        self.read_object(slot, |window, object| window.behaviour(object))
    }

    /// Reads something from an object's table, without copying the object.
    fn read_object<T>(
        &self,
        slot: Slot,
        read: impl FnOnce(&Window<'a>, &Object<'a>) -> T,
    ) -> Option<T> {
        let window = self.window_of(slot)?;
        let index = usize::from(slot.0 - window.first.0);
        Some(read(window, window.object_in(index, &mut None)))
    }

    fn window_of(&self, slot: Slot) -> Option<&Window<'a>> {
        self.windows.iter().rfind(|window| window.first <= slot)
    }

    fn window_of_mut(&mut self, slot: Slot) -> Option<&mut Window<'a>> {
        self.windows.iter_mut().rfind(|window| window.first <= slot)
    }

    /// The first object of a kind on the same form as `slot`.
    fn sibling(&self, slot: Slot, is_wanted: fn(Kind) -> bool) -> Option<Slot> {
        let window = self.window_of(slot)?;
        let index = (0..window.len()).find(|&index| is_wanted(window.object(index).kind))?;
        Some(window.slot(index))
    }
}

//! What the buttons do: the arrows move a focus ring, and Action selects.

use super::{Capture, REPEAT_DELAY};
use crate::{
    Event, Key,
    ui::{Overlay, Slot, Ui, Widget, WidgetEvent},
};

impl Ui<'_> {
    /// Handles a press of any button other than Home.
    pub(crate) fn key_down(&mut self, key: Key) -> Option<Event> {
        if self.captured_keys().contains(key) {
            return Some(Event::KeyDown(key));
        }
        self.release();
        match (key, &self.overlay) {
            (Key::Menu, Overlay::None) => self.open_menu(),
            (Key::Menu | Key::Home, _) => self.interrupt(),
            (Key::Action, Overlay::Menu(_)) => return self.choose_menu_item(),
            (Key::Action, Overlay::Picker(_)) => return self.choose_picked(),
            (Key::Action, Overlay::None) => return self.press_focused(),
            _ => {
                self.set_capture(Capture::Arrow(key));
                self.repeat = Some(REPEAT_DELAY);
                return self.steer(key);
            }
        }
        None
    }

    pub(crate) fn key_up(&mut self, key: Key) -> Option<Event> {
        match self.capture {
            Capture::Action(slot) if key == Key::Action => {
                self.release();
                return self.send(slot, WidgetEvent::Activate);
            }
            Capture::Arrow(held) if key == held => self.release(),
            _ => {}
        }
        self.captured_keys()
            .contains(key)
            .then_some(Event::KeyUp(key))
    }

    pub(crate) fn type_char(&mut self, character: char) -> Option<Event> {
        match self.overlay {
            Overlay::None if self.is_editing() => {
                self.send(self.front()?.focus?, WidgetEvent::Char(character))
            }
            Overlay::None => Some(Event::Char(character)),
            Overlay::Menu(_) => self.choose_shortcut(character),
            Overlay::Picker(_) => None,
        }
    }

    /// Clicks a control, as if Action were pressed and released on it.
    pub(crate) fn click(&mut self, control: Slot) -> Option<Event> {
        self.widget(control).filter(Widget::is_live)?;
        let pressed = self.send(control, WidgetEvent::Key(Key::Action));
        pressed.or(self.key_up(Key::Action))
    }

    pub(super) fn steer(&mut self, arrow: Key) -> Option<Event> {
        match self.overlay {
            Overlay::Menu(_) => self.steer_menu(arrow),
            Overlay::Picker(_) => self.steer_picker(arrow),
            // The first press only shows where the focus is.
            Overlay::None if !self.ring && !self.is_editing() => {
                self.show_ring(true);
                self.move_focus(self.focused()?.slot);
            }
            Overlay::None => {
                self.show_ring(true);
                let from = self.focused()?;
                if from.is_live() && from.behaviour.takes_arrow(&from, arrow) {
                    return self.send(from.slot, WidgetEvent::Key(arrow));
                }
                self.move_focus(self.neighbour(&from, arrow)?);
            }
        }
        None
    }

    fn press_focused(&mut self) -> Option<Event> {
        self.show_ring(true);
        let slot = self.focused().filter(Widget::is_live)?.slot;
        self.move_focus(slot);
        self.send(slot, WidgetEvent::Key(Key::Action))
    }
}

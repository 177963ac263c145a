//! Turns the mouse, the keyboard and gamepads into the device's input.

mod gamepad;
mod keyboard;
#[cfg(test)]
mod tests;

use std::mem;

use embedded_graphics::geometry::Point;
use palmetto_os::{Input, Scroll};
use sdl2::{
    event::{Event, WindowEvent},
    keyboard::Keycode,
    mouse::MouseButton,
};

use crate::handheld::{
    Button,
    layout::{self, GLASS},
};

const LINES_PER_NOTCH: i32 = 2;

/// What the host should do about an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Input(Input),
    /// Paste what is on the computer's clipboard.
    Paste,
    Screenshot,
    Quit,
}

impl Action {
    /// Whether the user has pressed something that is meant for the device.
    pub(super) fn is_press(&self) -> bool {
        use Input::{Focus, KeyUp, PenMove, PenUp};

        match self {
            Self::Input(input) => !matches!(input, Focus(_) | KeyUp(_) | PenMove(_) | PenUp),
            Self::Paste => true,
            Self::Screenshot | Self::Quit => false,
        }
    }
}

/// What holds a button down. A button can have several holders: Space, Enter and the mouse all hold Action.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holder {
    Mouse,
    Keyboard(Keycode),
    /// A part of the gamepad with this id.
    Gamepad(u32, gamepad::Part),
}

pub(super) struct Controls {
    /// Whether the device wants text, so that keys edit it.
    pub(super) is_typing: bool,
    pub(super) digits_start_apps: bool,
    /// A Mac has no Num Lock, and its keypad always types digits.
    has_num_lock: bool,
    is_focused: bool,
    /// Whether the latest key holds a button, so that its character must not be typed as well.
    is_text_spent: bool,
    /// Where the pen is, during a stroke.
    pen: Option<Point>,
    held: Vec<(Holder, Button)>,
    actions: Vec<Action>,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            is_typing: false,
            digits_start_apps: false,
            has_num_lock: !cfg!(target_os = "macos"),
            is_focused: true,
            is_text_spent: false,
            pen: None,
            held: Vec::new(),
            actions: Vec::new(),
        }
    }
}

impl Controls {
    pub(super) fn is_focused(&self) -> bool {
        self.is_focused
    }

    pub(super) fn is_pen_down(&self) -> bool {
        self.pen.is_some()
    }

    /// The buttons that are down, each of them once.
    pub(super) fn held(&self) -> Vec<Button> {
        let mut buttons = Vec::new();
        for &(_, button) in &self.held {
            if !buttons.contains(&button) {
                buttons.push(button);
            }
        }
        buttons
    }

    /// What the events since the last call ask for.
    pub(super) fn take_actions(&mut self) -> Vec<Action> {
        mem::take(&mut self.actions)
    }

    /// Follows any event that has no place in the window.
    pub(super) fn follow(&mut self, event: &Event) {
        match *event {
            Event::Quit { .. } => self.actions.push(Action::Quit),
            Event::Window { win_event, .. } => match win_event {
                WindowEvent::FocusGained => self.set_focus(true),
                WindowEvent::FocusLost | WindowEvent::Minimized => self.set_focus(false),
                _ => {}
            },
            Event::MouseButtonUp {
                mouse_btn: MouseButton::Left,
                ..
            } => self.mouse_up(),
            Event::MouseWheel { y, .. } if y != 0 => {
                let lines = y.clamp(-60, 60) * -LINES_PER_NOTCH;
                self.send(Input::Scroll(Scroll::Lines(lines as i8)));
            }
            Event::KeyDown {
                keycode: Some(code),
                scancode,
                keymod,
                repeat,
                ..
            } => self.key_down(code, scancode, keymod, repeat),
            Event::KeyUp {
                keycode: Some(code),
                ..
            } => self.key_up(code),
            Event::TextInput { ref text, .. } => self.text(text),
            _ => self.follow_gamepad(event),
        }
    }

    /// `point` is in the units of the layout.
    pub(super) fn mouse_down(&mut self, point: Point) {
        if GLASS.contains(point) {
            let pen = point - GLASS.top_left;
            self.send(Input::PenDown(pen));
            self.pen = Some(pen);
        } else if let Some(button) = layout::button_at(point) {
            self.press(Holder::Mouse, button);
        }
    }

    pub(super) fn mouse_move(&mut self, point: Point) {
        let pen = point - GLASS.top_left;
        if self.pen.is_some_and(|old| old != pen) {
            self.send(Input::PenMove(pen));
            self.pen = Some(pen);
        }
    }

    fn mouse_up(&mut self) {
        if self.pen.take().is_some() {
            self.send(Input::PenUp);
        }
        self.release(|holder| holder == Holder::Mouse);
    }

    pub(super) fn set_focus(&mut self, is_focused: bool) {
        if mem::replace(&mut self.is_focused, is_focused) != is_focused {
            // The device releases the pen and all buttons too.
            self.pen = None;
            self.held.clear();
            self.actions.push(Action::Input(Input::Focus(is_focused)));
        }
    }

    fn is_held(&self, button: Button) -> bool {
        self.held.iter().any(|&(_, held)| held == button)
    }

    fn press(&mut self, holder: Holder, button: Button) {
        if !self.is_held(button) {
            self.send(match button {
                Button::Key(key) => Input::KeyDown(key),
                Button::App(index) => Input::AppButton(index),
            });
        }
        self.held.push((holder, button));
    }

    fn release(&mut self, lets_go: impl Fn(Holder) -> bool) {
        while let Some(index) = self.held.iter().position(|held| lets_go(held.0)) {
            if let (_, button @ Button::Key(key)) = self.held.remove(index)
                && !self.is_held(button)
            {
                self.send(Input::KeyUp(key));
            }
        }
    }

    fn send(&mut self, input: Input) {
        self.act(Action::Input(input));
    }

    /// A press first restores the focus, since SDL may report the focus later and the device ignores
    /// input without it.
    fn act(&mut self, action: Action) {
        self.set_focus(true);
        self.actions.push(action);
    }
}

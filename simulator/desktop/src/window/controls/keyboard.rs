//! What the keyboard's keys do, as buttons and in text.

use palmetto_os::{Boundary, Edit, Input, Key, Scroll};
use sdl2::keyboard::{Keycode, Mod, Scancode};
use unicode_normalization::UnicodeNormalization;

use super::{Action, Button, Controls, Holder};

/// A layout with no Latin letters has its shortcuts where a US keyboard has them.
const SHORTCUTS: [(Scancode, Keycode); 6] = [
    (Scancode::A, Keycode::A),
    (Scancode::C, Keycode::C),
    (Scancode::Q, Keycode::Q),
    (Scancode::V, Keycode::V),
    (Scancode::X, Keycode::X),
    (Scancode::Z, Keycode::Z),
];

/// What the keypad's keys stand for while Num Lock is off.
const KEYPAD: [(Keycode, Keycode); 9] = [
    (Keycode::KP_4, Keycode::LEFT),
    (Keycode::KP_6, Keycode::RIGHT),
    (Keycode::KP_8, Keycode::UP),
    (Keycode::KP_2, Keycode::DOWN),
    (Keycode::KP_7, Keycode::HOME),
    (Keycode::KP_1, Keycode::END),
    (Keycode::KP_9, Keycode::PAGEUP),
    (Keycode::KP_3, Keycode::PAGEDOWN),
    (Keycode::KP_PERIOD, Keycode::DELETE),
];

const APP_KEYS: [Keycode; 4] = [Keycode::F5, Keycode::F6, Keycode::F7, Keycode::F8];
const APP_DIGITS: [Keycode; 4] = [
    Keycode::NUM_1,
    Keycode::NUM_2,
    Keycode::NUM_3,
    Keycode::NUM_4,
];

#[derive(Clone, Copy)]
struct Modifiers {
    shift: bool,
    control: bool,
    /// Alt, or a Mac's Option.
    alt: bool,
    /// The Windows key, or a Mac's Command.
    command: bool,
}

impl From<Mod> for Modifiers {
    fn from(modifiers: Mod) -> Self {
        Self {
            shift: modifiers.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD),
            control: modifiers.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD),
            alt: modifiers.intersects(Mod::LALTMOD | Mod::RALTMOD),
            command: modifiers.intersects(Mod::LGUIMOD | Mod::RGUIMOD),
        }
    }
}

impl Controls {
    pub(super) fn key_down(
        &mut self,
        code: Keycode,
        scancode: Option<Scancode>,
        modifiers: Mod,
        is_repeat: bool,
    ) {
        let holder = Holder::Keyboard(code);
        let meaning = self.meaning(code, scancode, modifiers);
        let modifiers = Modifiers::from(modifiers);
        let is_held = |controls: &Self| controls.held.iter().any(|held| held.0 == holder);
        match editing(meaning, modifiers).filter(|_| self.is_typing) {
            // A key that has opened a text goes on repeating, and must not edit it.
            _ if is_repeat && is_held(self) => {}
            Some(Action::Input(Input::Char('\n') | Input::Edit(Edit::Accept))) if is_repeat => {}
            Some(action) => self.act(action),
            None => self.press_key(holder, meaning, modifiers, is_repeat),
        }
        self.is_text_spent = is_held(self);
    }

    pub(super) fn key_up(&mut self, code: Keycode) {
        self.is_text_spent = false;
        self.release(|holder| holder == Holder::Keyboard(code));
    }

    pub(super) fn text(&mut self, text: &str) {
        if !std::mem::take(&mut self.is_text_spent) {
            (text.nfc()).for_each(|character| self.send(Input::Char(character)));
        }
    }

    /// The key of a US keyboard's main part that a key stands for.
    fn meaning(&self, code: Keycode, scancode: Option<Scancode>, modifiers: Mod) -> Keycode {
        let keypad_steers = self.has_num_lock && !modifiers.contains(Mod::NUMMOD);
        let is_latin = code.into_i32() <= 0xFF;
        let shortcut = SHORTCUTS
            .iter()
            .find(|it| Some(it.0) == scancode && !is_latin);
        match (shortcut, KEYPAD.iter().find(|it| it.0 == code)) {
            (Some(&(_, letter)), _) => letter,
            (_, Some(&(_, key))) if keypad_steers => key,
            _ if code == Keycode::KP_ENTER => Keycode::RETURN,
            _ => code,
        }
    }

    fn press_key(&mut self, holder: Holder, code: Keycode, modifiers: Modifiers, is_repeat: bool) {
        let digit_starts_app = self.digits_start_apps && !self.is_typing && !modifiers.shift;
        let digit = APP_DIGITS
            .iter()
            .position(|&it| it == code && digit_starts_app);
        let app = APP_KEYS.iter().position(|&it| it == code).or(digit);
        let key = match code {
            // Shortcuts such as Alt+Tab belong to the desktop, and Windows reports AltGr as Ctrl+Alt.
            _ if modifiers.alt || modifiers.command => return,
            Keycode::PAGEUP => return self.send(Input::Scroll(Scroll::Pages(-1))),
            Keycode::PAGEDOWN => return self.send(Input::Scroll(Scroll::Pages(1))),
            _ if is_repeat => return,
            Keycode::Q if modifiers.control => return self.actions.push(Action::Quit),
            Keycode::F12 => return self.actions.push(Action::Screenshot),
            Keycode::ESCAPE => return self.send(Input::Back),
            // The space follows as text.
            Keycode::SPACE if self.is_typing => return,
            Keycode::LEFT => Key::Left,
            Keycode::RIGHT => Key::Right,
            Keycode::UP => Key::Up,
            Keycode::DOWN => Key::Down,
            Keycode::SPACE | Keycode::RETURN => Key::Action,
            Keycode::HOME => Key::Home,
            Keycode::F1 | Keycode::TAB => Key::Menu,
            _ => {
                return app
                    .into_iter()
                    .for_each(|it| self.press(holder, Button::App(it as u8)));
            }
        };
        self.press(holder, Button::Key(key));
    }
}

/// What a key does while text is being entered, unless that is to type itself or to press a button.
fn editing(code: Keycode, modifiers: Modifiers) -> Option<Action> {
    let Modifiers {
        shift,
        control,
        alt,
        command,
    } = modifiers;
    // Windows reports AltGr as Ctrl+Alt. A Mac goes by words with Option, and by lines with Command.
    let (shortcut, by_word) = ((control || command) && !alt, control != alt);
    let go = |place| {
        if shift {
            Edit::ExtendTo(place)
        } else {
            Edit::MoveTo(place)
        }
    };
    Some(Action::Input(Input::Edit(match code {
        Keycode::V if shortcut => return Some(Action::Paste),
        Keycode::INSERT if shift => return Some(Action::Paste),
        Keycode::X if shortcut => Edit::Cut,
        Keycode::C if shortcut => Edit::Copy,
        Keycode::Z if shortcut => Edit::Undo,
        Keycode::A if shortcut => Edit::SelectAll,
        Keycode::BACKSPACE if by_word => Edit::DeleteWordLeft,
        Keycode::BACKSPACE => return Some(Action::Input(Input::Char('\u{8}'))),
        Keycode::DELETE if by_word => Edit::DeleteWordRight,
        Keycode::DELETE => Edit::Delete,
        Keycode::HOME if shortcut => go(Boundary::TextStart),
        Keycode::END if shortcut => go(Boundary::TextEnd),
        Keycode::HOME => go(Boundary::LineStart),
        Keycode::END => go(Boundary::LineEnd),
        Keycode::LEFT if command => go(Boundary::LineStart),
        Keycode::RIGHT if command => go(Boundary::LineEnd),
        Keycode::UP if command => go(Boundary::TextStart),
        Keycode::DOWN if command => go(Boundary::TextEnd),
        Keycode::LEFT if by_word => go(Boundary::WordLeft),
        Keycode::RIGHT if by_word => go(Boundary::WordRight),
        Keycode::LEFT if shift => Edit::Extend(Key::Left),
        Keycode::RIGHT if shift => Edit::Extend(Key::Right),
        Keycode::UP if shift => Edit::Extend(Key::Up),
        Keycode::DOWN if shift => Edit::Extend(Key::Down),
        Keycode::RETURN if shortcut => Edit::Accept,
        Keycode::RETURN if shift => Edit::LineBreak,
        Keycode::RETURN if !alt => return Some(Action::Input(Input::Char('\n'))),
        _ => return None,
    })))
}

//! Turns the mouse and the keyboard into the stylus and the seven buttons.

use embedded_graphics::geometry::Point;
use palmetto_os::{Edit, Input, Key};
use sdl2::{
    event::{Event, WindowEvent},
    keyboard::{Keycode, Mod, Scancode},
    mouse::MouseButton,
};

use unicode_normalization::UnicodeNormalization;

use super::layout;

/// What the host should do about an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Input(Input),
    /// Type what is on the desktop's clipboard.
    Paste,
    Screenshot,
    Repaint,
    Quit,
}

const SHORTCUTS: [(Scancode, Keycode); 6] = [
    (Scancode::A, Keycode::A),
    (Scancode::C, Keycode::C),
    (Scancode::Q, Keycode::Q),
    (Scancode::V, Keycode::V),
    (Scancode::X, Keycode::X),
    (Scancode::Z, Keycode::Z),
];

/// What holds a button down. A button can have several holders: Space, Enter and the mouse all hold Action.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holder {
    Mouse,
    Keyboard(Keycode),
}

pub(super) struct Controls {
    scale: i32,
    focused: bool,
    /// Whether Space, Enter and Backspace are for text.
    typing: bool,
    /// Where the pen is, during a stroke.
    pen: Option<Point>,
    held: Vec<(Holder, Key)>,
    actions: Vec<Action>,
}

impl Controls {
    pub(super) fn new(scale: u32) -> Self {
        Self {
            scale: scale.cast_signed(),
            focused: true,
            typing: false,
            pen: None,
            held: Vec::new(),
            actions: Vec::new(),
        }
    }

    pub(super) fn is_held(&self, key: Key) -> bool {
        self.held.iter().any(|&(_, held)| held == key)
    }

    pub(super) fn set_typing(&mut self, typing: bool) {
        self.typing = typing;
    }

    pub(super) fn translate(&mut self, event: Event) -> Vec<Action> {
        const LEFT: MouseButton = MouseButton::Left;
        match event {
            Event::Quit { .. } => self.actions.push(Action::Quit),
            Event::Window { win_event, .. } => match win_event {
                WindowEvent::FocusGained => self.set_focus(true),
                WindowEvent::FocusLost | WindowEvent::Minimized => self.set_focus(false),
                WindowEvent::Exposed | WindowEvent::SizeChanged(..) => {
                    self.actions.push(Action::Repaint);
                }
                _ => {}
            },
            Event::MouseButtonDown {
                mouse_btn: LEFT,
                x,
                y,
                ..
            } => self.mouse_down(self.on_case(x, y)),
            Event::MouseMotion { x, y, .. } => self.mouse_move(self.on_case(x, y)),
            Event::MouseButtonUp {
                mouse_btn: LEFT, ..
            } => self.mouse_up(),
            Event::KeyDown {
                keycode: Some(code),
                scancode,
                keymod,
                repeat,
                ..
            } => {
                // A layout with no Latin letters has its shortcuts where a US keyboard has them.
                let shortcut = SHORTCUTS
                    .iter()
                    .find(|it| Some(it.0) == scancode && code.into_i32() > 0xFF);
                let code = shortcut.map_or(code, |it| it.1);
                match editing(code, keymod).filter(|_| self.typing) {
                    Some(action) => {
                        self.set_focus(true);
                        self.actions.push(action);
                    }
                    None if !repeat || code == Keycode::BACKSPACE => self.key_down(code, keymod),
                    None => {}
                }
            }
            Event::KeyUp {
                keycode: Some(code),
                ..
            } => self.release(Holder::Keyboard(code)),
            Event::TextInput { text, .. } => self.text(&text),
            _ => {}
        }
        std::mem::take(&mut self.actions)
    }

    fn on_case(&self, x: i32, y: i32) -> Point {
        Point::new(x.div_euclid(self.scale), y.div_euclid(self.scale))
    }

    fn mouse_down(&mut self, point: Point) {
        let under_mouse = |key: &Key| layout::button(*key).contains(point);
        if layout::SCREEN.contains(point) {
            let pixel = point - layout::SCREEN.top_left;
            self.send(Input::PenDown(pixel));
            self.pen = Some(pixel);
        } else if let Some(key) = Key::ALL.into_iter().find(under_mouse) {
            self.press(Holder::Mouse, key);
        }
    }

    fn mouse_move(&mut self, point: Point) {
        let pixel = point - layout::SCREEN.top_left;
        if self.pen.is_some_and(|pen| pen != pixel) {
            self.send(Input::PenMove(pixel));
            self.pen = Some(pixel);
        }
    }

    fn mouse_up(&mut self) {
        if self.pen.take().is_some() {
            self.send(Input::PenUp);
        }
        self.release(Holder::Mouse);
    }

    fn key_down(&mut self, code: Keycode, modifiers: Mod) {
        let control = modifiers.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD);
        let desktop =
            modifiers.intersects(Mod::LALTMOD | Mod::RALTMOD | Mod::LGUIMOD | Mod::RGUIMOD);
        let keypad_steers = !modifiers.contains(Mod::NUMMOD);
        let key = match code {
            // Shortcuts such as Alt+Tab belong to the desktop, and Windows reports AltGr as Ctrl+Alt.
            _ if desktop => return,
            Keycode::Q if control => return self.actions.push(Action::Quit),
            Keycode::F12 => return self.actions.push(Action::Screenshot),
            // The space follows as text.
            Keycode::SPACE if self.typing => return,
            Keycode::RETURN | Keycode::KP_ENTER if self.typing => return self.text("\n"),
            Keycode::BACKSPACE if self.typing => return self.text("\u{8}"),
            Keycode::KP_4 if keypad_steers => Key::Left,
            Keycode::KP_6 if keypad_steers => Key::Right,
            Keycode::KP_8 if keypad_steers => Key::Up,
            Keycode::KP_2 if keypad_steers => Key::Down,
            Keycode::KP_7 if keypad_steers => Key::Home,
            Keycode::LEFT => Key::Left,
            Keycode::RIGHT => Key::Right,
            Keycode::UP => Key::Up,
            Keycode::DOWN => Key::Down,
            Keycode::SPACE | Keycode::RETURN | Keycode::KP_ENTER => Key::Action,
            Keycode::HOME => Key::Home,
            Keycode::F1 | Keycode::TAB => Key::Menu,
            _ => return,
        };
        self.press(Holder::Keyboard(code), key);
    }

    fn text(&mut self, text: &str) {
        // A press of Space that opens the keyboard must not also type on it.
        let space_is_action = self
            .held
            .contains(&(Holder::Keyboard(Keycode::SPACE), Key::Action));
        for character in text.nfc() {
            if character != ' ' || !space_is_action {
                self.send(Input::Char(character));
            }
        }
    }

    fn press(&mut self, holder: Holder, key: Key) {
        if !self.is_held(key) {
            self.send(Input::KeyDown(key));
        }
        self.held.push((holder, key));
    }

    fn release(&mut self, holder: Holder) {
        while let Some(index) = self.held.iter().position(|held| held.0 == holder) {
            let (_, key) = self.held.swap_remove(index);
            if !self.is_held(key) {
                self.send(Input::KeyUp(key));
            }
        }
    }

    /// Sends input to the device. A press first restores the focus, since SDL may report the focus later
    /// and the device ignores input without it.
    fn send(&mut self, input: Input) {
        self.set_focus(true);
        self.actions.push(Action::Input(input));
    }

    fn set_focus(&mut self, focused: bool) {
        if std::mem::replace(&mut self.focused, focused) != focused {
            // The device releases the pen and all buttons too.
            self.pen = None;
            self.held.clear();
            self.actions.push(Action::Input(Input::Focus(focused)));
        }
    }
}

/// The editing command that a key stands for while text is being entered, if any.
fn editing(code: Keycode, modifiers: Mod) -> Option<Action> {
    // Windows reports AltGr as Ctrl+Alt.
    let command = modifiers.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD)
        && !modifiers.intersects(Mod::LALTMOD | Mod::RALTMOD);
    let shift = modifiers.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD);
    Some(Action::Input(Input::Edit(match code {
        Keycode::V if command => return Some(Action::Paste),
        Keycode::X if command => Edit::Cut,
        Keycode::C if command => Edit::Copy,
        Keycode::Z if command => Edit::Undo,
        Keycode::A if command => Edit::SelectAll,
        Keycode::DELETE => Edit::Delete,
        Keycode::LEFT if shift => Edit::Extend(Key::Left),
        Keycode::RIGHT if shift => Edit::Extend(Key::Right),
        Keycode::UP if shift => Edit::Extend(Key::Up),
        Keycode::DOWN if shift => Edit::Extend(Key::Down),
        Keycode::RETURN | Keycode::KP_ENTER if shift => Edit::LineBreak,
        _ => return None,
    })))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inputs(script: impl FnOnce(&mut Controls)) -> Vec<Input> {
        let mut controls = Controls::new(1);
        script(&mut controls);
        let input = |action| match action {
            Action::Input(input) => input,
            other => panic!("{other:?} is no input"),
        };
        controls.actions.into_iter().map(input).collect()
    }

    #[test]
    fn stroke_that_starts_on_the_screen_presses_no_button() {
        let (origin, home) = (layout::SCREEN.top_left, layout::button(Key::Home).center());
        let inputs = inputs(|controls| {
            controls.mouse_down(origin);
            controls.mouse_move(home);
            controls.mouse_up();
        });
        assert_eq!(
            inputs,
            [
                Input::PenDown(Point::zero()),
                Input::PenMove(home - origin),
                Input::PenUp
            ]
        );
    }

    #[test]
    fn each_button_can_be_clicked_and_draws_nothing_when_dragged_to_the_screen() {
        for key in Key::ALL {
            let inputs = inputs(|controls| {
                controls.mouse_down(layout::button(key).center());
                controls.mouse_move(layout::SCREEN.center());
                controls.mouse_up();
            });
            assert_eq!(inputs, [Input::KeyDown(key), Input::KeyUp(key)]);
        }
    }

    #[test]
    fn button_stays_down_until_its_last_holder_lets_go() {
        let inputs = inputs(|controls| {
            controls.key_down(Keycode::SPACE, Mod::NOMOD);
            controls.key_down(Keycode::RETURN, Mod::NOMOD);
            controls.release(Holder::Keyboard(Keycode::SPACE));
        });
        assert_eq!(inputs, [Input::KeyDown(Key::Action)]);
    }

    #[test]
    fn press_brings_the_focus_back_but_a_late_release_does_not() {
        let inputs = inputs(|controls| {
            controls.key_down(Keycode::LEFT, Mod::NOMOD);
            controls.set_focus(false);
            controls.release(Holder::Keyboard(Keycode::LEFT));
            controls.mouse_move(layout::SCREEN.center());
            controls.key_down(Keycode::UP, Mod::NOMOD);
        });
        assert_eq!(
            inputs,
            [
                Input::KeyDown(Key::Left),
                Input::Focus(false),
                Input::Focus(true),
                Input::KeyDown(Key::Up)
            ]
        );
    }

    #[test]
    fn space_enter_and_backspace_are_text_while_typing() {
        let inputs = inputs(|controls| {
            controls.set_typing(true);
            controls.key_down(Keycode::SPACE, Mod::NOMOD);
            controls.text(" ");
            controls.key_down(Keycode::BACKSPACE, Mod::NOMOD);
            controls.key_down(Keycode::RETURN, Mod::NOMOD);
            controls.set_typing(false);
            controls.release(Holder::Keyboard(Keycode::RETURN));
        });
        assert_eq!(inputs, [' ', '\u{8}', '\n'].map(Input::Char));
    }

    #[test]
    fn space_that_opens_the_keyboard_types_nothing_and_is_still_released() {
        let inputs = inputs(|controls| {
            controls.key_down(Keycode::SPACE, Mod::NOMOD);
            controls.set_typing(true);
            controls.text(" ");
            controls.release(Holder::Keyboard(Keycode::SPACE));
        });
        assert_eq!(
            inputs,
            [Input::KeyDown(Key::Action), Input::KeyUp(Key::Action)]
        );
    }

    #[test]
    fn keypad_steers_only_with_num_lock_off() {
        let inputs = inputs(|controls| {
            controls.key_down(Keycode::KP_4, Mod::NOMOD);
            controls.key_down(Keycode::KP_6, Mod::NUMMOD);
        });
        assert_eq!(inputs, [Input::KeyDown(Key::Left)]);
    }

    #[test]
    fn control_q_quits_in_a_russian_layout_but_control_a_does_not_in_a_french_one() {
        for (letter, actions) in [('й', &[Action::Quit][..]), ('a', &[])] {
            let event = Event::KeyDown {
                timestamp: 0,
                window_id: 0,
                keycode: Keycode::from_i32(letter as i32),
                scancode: Some(Scancode::Q),
                keymod: Mod::LCTRLMOD,
                repeat: false,
            };
            assert_eq!(Controls::new(1).translate(event), actions);
        }
    }

    #[test]
    fn escape_and_alt_tab_do_nothing() {
        let inputs = inputs(|controls| {
            controls.key_down(Keycode::ESCAPE, Mod::NOMOD);
            controls.key_down(Keycode::TAB, Mod::LALTMOD);
        });
        assert_eq!(inputs, []);
    }
}

//! What a gamepad's buttons and its left stick do.

use palmetto_os::{Input, Key};
use sdl2::{
    controller::{Axis, Button as PadButton},
    event::Event,
};

use super::{Button, Controls, Holder};

/// A stick presses at one tilt and lets go at a smaller one, so that it cannot chatter.
const PRESSING_TILT: f32 = 0.5;
const HOLDING_TILT: f32 = 0.35;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Button(PadButton),
    /// The stick, tilted towards this arrow.
    Stick(Key),
}

impl Controls {
    pub(super) fn follow_gamepad(&mut self, event: &Event) {
        match *event {
            Event::ControllerButtonDown { which, button, .. } => self.gamepad_down(which, button),
            Event::ControllerButtonUp { which, button, .. } => {
                self.release(|it| it == Holder::Gamepad(which, Part::Button(button)));
            }
            Event::ControllerAxisMotion {
                which, axis, value, ..
            } => {
                let [back, forward] = match axis {
                    Axis::LeftX => [Key::Left, Key::Right],
                    Axis::LeftY => [Key::Up, Key::Down],
                    _ => return,
                };
                let tilt = f32::from(value) / f32::from(i16::MAX);
                self.tilt(which, back, -tilt);
                self.tilt(which, forward, tilt);
            }
            Event::ControllerDeviceRemoved { which, .. } => {
                self.release(|it| matches!(it, Holder::Gamepad(id, _) if id == which));
            }
            _ => {}
        }
    }

    fn gamepad_down(&mut self, id: u32, button: PadButton) {
        let key = match button {
            PadButton::DPadLeft => Key::Left,
            PadButton::DPadRight => Key::Right,
            PadButton::DPadUp => Key::Up,
            PadButton::DPadDown => Key::Down,
            PadButton::A | PadButton::B | PadButton::X | PadButton::Y => Key::Action,
            PadButton::Back => Key::Home,
            PadButton::Start => Key::Menu,
            PadButton::LeftShoulder | PadButton::RightShoulder => return self.send(Input::Back),
            _ => return,
        };
        self.press(Holder::Gamepad(id, Part::Button(button)), Button::Key(key));
    }

    fn tilt(&mut self, id: u32, arrow: Key, tilt: f32) {
        let holder = Holder::Gamepad(id, Part::Stick(arrow));
        if tilt < HOLDING_TILT {
            self.release(|it| it == holder);
        } else if tilt > PRESSING_TILT && !self.held.iter().any(|held| held.0 == holder) {
            self.press(holder, Button::Key(arrow));
        }
    }
}

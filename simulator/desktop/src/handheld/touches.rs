//! What a script's player is touching, for showing it to a viewer.

use embedded_graphics::geometry::Point;
use palmetto_os::Input;

use super::Button;

/// A touch shows for at least this many ticks, or a tap would be too brief to see.
const SHORTEST_TOUCH: u64 = 12;

/// Follows a device's input. Times are in ticks.
#[derive(Default)]
pub(crate) struct Touches {
    lacks_focus: bool,
    pen: Option<Touch<Point>>,
    buttons: Vec<Touch<Button>>,
}

struct Touch<T> {
    target: T,
    is_down: bool,
    shown_until: u64,
}

impl<T: Copy> Touch<T> {
    fn new(target: T, is_down: bool, now: u64) -> Self {
        Self {
            target,
            is_down,
            shown_until: now + SHORTEST_TOUCH,
        }
    }

    fn shown_at(&self, time: u64) -> Option<T> {
        (self.is_down || time < self.shown_until).then_some(self.target)
    }
}

impl Touches {
    pub(crate) fn follow(&mut self, input: Input, now: u64) {
        self.buttons.retain(|touch| touch.shown_at(now).is_some());
        match (input, &mut self.pen) {
            (Input::Focus(true), _) => self.lacks_focus = false,
            (Input::Focus(false), pen) => {
                self.lacks_focus = true;
                pen.iter_mut().for_each(|touch| touch.is_down = false);
                (self.buttons.iter_mut()).for_each(|touch| touch.is_down = false);
            }
            _ if self.lacks_focus => {}
            (Input::PenDown(point), pen) => *pen = Some(Touch::new(point, true, now)),
            (Input::PenMove(point), Some(touch)) if touch.is_down => touch.target = point,
            (Input::PenUp, Some(touch)) => touch.is_down = false,
            (Input::KeyDown(key), _) => self.press(Touch::new(Button::Key(key), true, now)),
            (Input::AppButton(index), _) => self.press(Touch::new(Button::App(index), false, now)),
            (Input::KeyUp(key), _) => {
                for touch in &mut self.buttons {
                    touch.is_down &= touch.target != Button::Key(key);
                }
            }
            _ => {}
        }
    }

    pub(crate) fn pen_at(&self, time: u64) -> Option<Point> {
        self.pen.as_ref()?.shown_at(time)
    }

    pub(crate) fn buttons_at(&self, time: u64) -> Vec<Button> {
        let touches = self.buttons.iter();
        touches.filter_map(|touch| touch.shown_at(time)).collect()
    }

    /// The first time after `now` at which a touch may stop showing with no further input.
    pub(crate) fn next_end(&self, now: u64) -> Option<u64> {
        let pen = self.pen.iter().map(|touch| touch.shown_until);
        let buttons = self.buttons.iter().map(|touch| touch.shown_until);
        pen.chain(buttons).filter(|&time| time > now).min()
    }

    fn press(&mut self, touch: Touch<Button>) {
        self.buttons.retain(|it| it.target != touch.target);
        self.buttons.push(touch);
    }
}

//! Input from the pen and the buttons, and the capture: what receives a stroke or a press until it
//! ends.

mod focus;
mod keys;
mod pen;
mod scroll;
mod target;
mod writing;

use embedded_graphics::geometry::Point;

pub(super) use target::SCATTER;
pub(crate) use target::{Press, Target};
pub(crate) use writing::Written;

use super::{Slot, Ui, WidgetEvent};
use crate::{Event, Key, Ticks};

/// How long something is held before it repeats, and how often it does then.
pub(super) const REPEAT_DELAY: Ticks = Ticks::from_millis(400);
pub(super) const REPEAT_INTERVAL: Ticks = Ticks::from_millis(100);

/// What gets the rest of a pen stroke or a button press.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Capture {
    None,
    /// A stroke that began on this object.
    Pen(Slot, Gesture),
    /// A stroke that belongs to the overlay.
    Overlay,
    /// Action, held on this object.
    Action(Slot),
    /// An arrow that steers the interface, and repeats.
    Arrow(Key),
}

/// What a stroke on an object amounts to so far. Each begins as a tap, and the object may change that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gesture {
    /// Lifting the pen now would select the object.
    Tap,
    /// The pen has left the object, or is moving a part of it.
    Drag,
    /// The pen rests on a part that repeats.
    Hold,
}

/// How the latest stroke on an object began.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub(super) start: Point,
    /// The object's value and scroll position when the stroke began.
    pub(super) value: i16,
    pub(super) scroll: u16,
}

impl Stroke {
    pub(super) const NONE: Self = Self {
        start: Point::zero(),
        value: 0,
        scroll: 0,
    };
}

impl Capture {
    /// The object that lifting the pen or Action would select.
    #[inline(always)] // It is called each time that any object is laid out.
    pub(super) fn pressed(self) -> Option<Slot> {
        match self {
            Self::Pen(slot, Gesture::Tap) | Self::Action(slot) => Some(slot),
            _ => None,
        }
    }

    pub(super) fn object(self) -> Option<Slot> {
        match self {
            Self::Pen(slot, _) | Self::Action(slot) => Some(slot),
            Self::None | Self::Overlay | Self::Arrow(_) => None,
        }
    }
}

impl Ui<'_> {
    /// Releases whatever is held, selecting nothing.
    pub(crate) fn release(&mut self) {
        if self.is_held() {
            self.set_capture(Capture::None);
        }
    }

    /// Whether the user is holding or dragging something, which may yet change many times.
    pub(crate) fn is_held(&self) -> bool {
        self.capture != Capture::None
    }

    /// Lets go of any control that the pen is down on, without selecting it. A drag in a field or a gadget
    /// goes on.
    pub(crate) fn drop_press(&mut self) {
        if let Capture::Pen(slot, _) = self.capture
            && self.behaviour(slot).is_some_and(|it| it.shows_press())
        {
            self.release();
        }
    }

    /// Selects the control that the pen or Action is down on, as letting go would.
    pub(crate) fn complete_press(&mut self) -> Option<Event> {
        if !self.behaviour(self.capture.pressed()?)?.shows_press() {
            return None;
        }
        match self.capture {
            Capture::Action(_) => self.key_up(Key::Action),
            _ => self.pen_up(),
        }
    }

    pub(super) fn set_capture(&mut self, capture: Capture) {
        let (old, new) = (self.capture.pressed(), capture.pressed());
        let old_capture = core::mem::replace(&mut self.capture, capture);
        if capture == Capture::None {
            self.repeat = None;
            if let Capture::Pen(slot, _) = old_capture {
                if self.pen != self.stroke.start {
                    self.recent_taps.write(self.pen);
                }
                self.send(slot, WidgetEvent::Released);
            }
        }
        if old != new {
            for slot in old.into_iter().chain(new) {
                if let Some(place) = self.place(slot)
                    && place.shows_press
                {
                    self.dirty.add(place.area);
                }
            }
        }
    }

    /// Fires a held arrow, repeat button or scroll arrow, if it has come due.
    pub(super) fn advance_repeat(&mut self, elapsed: Ticks) -> Option<Event> {
        let left = self.repeat? - elapsed;
        if left > Ticks::ZERO {
            self.repeat = Some(left);
            return None;
        }
        self.repeat = Some(REPEAT_INTERVAL);
        match self.capture {
            Capture::Arrow(key) => self.steer(key),
            Capture::Pen(slot, _) | Capture::Action(slot) => self.send(slot, WidgetEvent::Repeat),
            Capture::Overlay => self.send(self.picker()?.list, WidgetEvent::Repeat),
            Capture::None => None,
        }
    }
}

//! What the pen does. A stroke belongs to whatever it began on until it ends.

use embedded_graphics::geometry::Point;
use palmetto_tables::KindTag;

use super::{Capture, Gesture, Stroke};
use crate::{
    Event,
    graphics::Area,
    ui::{Overlay, Slot, Ui, WidgetEvent},
};

/// By how many pixels a finger may miss a control: about 2 mm on a phone.
const FINGER_REACH: i32 = 6;

impl Ui<'_> {
    pub(crate) fn pen_down(&mut self, point: Point) -> Option<Event> {
        self.release();
        self.pen = point;
        self.recent_taps.write(point);
        self.show_ring(false);
        match self.overlay {
            Overlay::None if self.is_on_keyboard_button(point) => {
                return self.press_keyboard_button();
            }
            Overlay::None => {
                let slot = self.hit_test(point)?;
                let state = self.attributes.state_in_place(slot)?;
                self.stroke = Stroke {
                    start: point,
                    value: state.value,
                    scroll: state.scroll,
                };
                self.set_capture(Capture::Pen(slot, Gesture::Tap));
                return self.send(slot, WidgetEvent::PenDown);
            }
            Overlay::Menu(menu) if menu.contains(point) => {
                self.set_capture(Capture::Overlay);
                self.track_menu(point);
            }
            Overlay::Picker(picker) if self.area(picker.list)?.contains(point) => {
                self.set_capture(Capture::Overlay);
                self.send(picker.list, WidgetEvent::PenDown);
            }
            _ => self.interrupt(),
        }
        None
    }

    pub(crate) fn pen_move(&mut self, point: Point) -> Option<Event> {
        if core::mem::replace(&mut self.pen, point) == point {
            return None;
        }
        match (self.capture, self.picker()) {
            (Capture::Pen(slot, _), _) => self.send(slot, WidgetEvent::PenMove),
            (Capture::Overlay, Some(picker)) => self.send(picker.list, WidgetEvent::PenMove),
            (Capture::Overlay, None) => {
                self.track_menu(point);
                None
            }
            _ => None,
        }
    }

    pub(crate) fn pen_up(&mut self) -> Option<Event> {
        match self.capture {
            Capture::Pen(slot, gesture) => {
                self.release();
                self.send(slot, WidgetEvent::PenUp(gesture))
            }
            Capture::Overlay => {
                self.release();
                self.lift_from_overlay()
            }
            _ => None,
        }
    }

    /// Whether a stroke that began at `point` would go to a gadget.
    pub(crate) fn is_on_gadget(&self, point: Point) -> bool {
        let hit = self.hit_test(point);
        !self.has_overlay() && hit.and_then(|slot| self.kind(slot)) == Some(KindTag::Gadget)
    }

    /// Corrects the aim of a finger that landed at `point`.
    ///
    /// Returns `point` itself if an overlay is open or `point` is on an object other than a gadget.
    /// Otherwise returns the nearest point of a control within [`FINGER_REACH`], or `None` if no control
    /// is that near.
    pub(crate) fn aim(&self, point: Point) -> Option<Point> {
        let is_on_object = self.hit_test(point).is_some() && !self.is_on_gadget(point);
        if self.has_overlay() || is_on_object || self.is_on_keyboard_button(point) {
            return Some(point);
        }
        let controls = self
            .front_widgets()
            .filter(|it| it.is_live() && it.behaviour.shows_press());
        let nearest = |Area {
                           left,
                           top,
                           right,
                           bottom,
                       }| {
            point
                .component_min(Point::new(right - 1, bottom - 1))
                .component_max(Point::new(left, top))
        };
        let distance = |to: &Point| (to.x - point.x).abs().max((to.y - point.y).abs());
        let candidates = controls.map(|control| nearest(control.area));
        candidates
            .min_by_key(distance)
            .filter(|to| distance(to) <= FINGER_REACH)
    }

    fn lift_from_overlay(&mut self) -> Option<Event> {
        match self.overlay {
            Overlay::Picker(picker) if self.area(picker.list)?.contains(self.pen) => {
                self.choose_picked()
            }
            Overlay::Menu(menu) if menu.contains(self.pen) => self.choose_menu_item(),
            _ => {
                self.interrupt();
                None
            }
        }
    }

    /// The frontmost object at `point` that takes the pen.
    pub(super) fn hit_test(&self, point: Point) -> Option<Slot> {
        let front = self.front()?;
        for (index, place) in self.places(front).iter().enumerate().rev() {
            let slot = front.slot(index);
            let place = place.get().or_else(|| self.place(slot))?;
            if place.takes_pen_at(point) {
                return Some(slot);
            }
        }
        None
    }
}

//! What scroll bars and sliders share: a line along which a thumb travels.

use embedded_graphics::geometry::Point;
use palmetto_tables::{Object, ValueRange};

use crate::{Key, graphics::Area, ui::state::attributes::State};

pub(super) fn initial_state(object: &Object, range: &ValueRange) -> State {
    State {
        maximum: range.max,
        ..State::new(object, range.value.min(range.max).max(range.min))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Track {
    pub(super) area: Area,
    pub(super) vertical: bool,
    /// The length at either end that the thumb does not enter.
    pub(super) margin: i32,
    pub(super) thumb_length: i32,
    pub(super) min: i32,
    pub(super) max: i32,
}

impl Track {
    pub(super) fn length(self) -> i32 {
        if self.vertical {
            self.area.height()
        } else {
            self.area.width()
        }
    }

    /// How far along the track a point is.
    pub(super) fn along(self, point: Point) -> i32 {
        if self.vertical {
            point.y - self.area.top
        } else {
            point.x - self.area.left
        }
    }

    /// The area of the track from `start` for `length` pixels, `thickness` pixels across and
    /// centered.
    pub(super) fn part(self, start: i32, length: i32, thickness: i32) -> Area {
        let middle = self.area.centered(thickness, thickness);
        if self.vertical {
            Area::new(middle.x, self.area.top + start, thickness, length)
        } else {
            Area::new(self.area.left + start, middle.y, length, thickness)
        }
    }

    /// Where along the track the thumb starts.
    pub(super) fn thumb_start(self, value: i16) -> i32 {
        let travelled = i32::from(self.limit(value.into())) - self.min;
        self.margin + travelled * self.free_length() / (self.max - self.min).max(1)
    }

    /// The value that puts the thumb's middle nearest the pen.
    pub(super) fn value_at(self, pen: Point) -> i16 {
        let offset =
            (self.along(pen) - self.margin - self.thumb_length / 2).clamp(0, self.free_length());
        self.limit(
            self.min
                + (offset * (self.max - self.min) + self.free_length() / 2) / self.free_length(),
        )
    }

    pub(super) fn limit(self, value: i32) -> i16 {
        value.min(self.max).max(self.min) as i16
    }

    /// -1 or 1 for an arrow that points along the track, else 0.
    pub(super) fn direction(self, arrow: Key) -> i32 {
        match (arrow, self.vertical) {
            (Key::Up, true) | (Key::Left, false) => -1,
            (Key::Down, true) | (Key::Right, false) => 1,
            _ => 0,
        }
    }

    /// How many pixels the thumb can move.
    fn free_length(self) -> i32 {
        (self.length() - 2 * self.margin - self.thumb_length).max(1)
    }
}

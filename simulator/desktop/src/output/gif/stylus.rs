//! How the stylus moves in a GIF. A script tells only where it touches, so the way there is made up.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::handheld::layout::{GLASS, PICTURE};

/// The stylus sets off this many ticks before it has to touch.
pub(super) const APPROACH: u64 = 20;
/// With nothing to touch, the stylus waits this many ticks, and then leaves the picture.
const LINGER: u64 = 70;
/// Where the stylus is kept, just outside the picture.
const HOLDER: Point = Point::new(PICTURE.size.width.cast_signed() + 1, 250);
/// From where the tip would touch to where it hovers.
const LIFT: Point = Point::new(2, -3);
/// The tip stays in here, however far off a script puts the pen.
const REACH: Rectangle = Rectangle::new(Point::new(-100, -100), Size::new(400, 500));

pub(super) struct Stylus {
    /// In the units of the layout.
    pub(super) tip: Point,
    /// When the tip last touched, and where.
    last_touch: Option<(u64, Point)>,
}

impl Stylus {
    pub(super) fn new() -> Self {
        Self {
            tip: HOLDER,
            last_touch: None,
        }
    }

    pub(super) fn is_put_away(&self) -> bool {
        self.tip == HOLDER
    }

    /// Moves on by one frame of `period` ticks, to `time`. `touch` is when and where the pen is next down.
    pub(super) fn step(&mut self, time: u64, period: u64, touch: Option<(u64, Point)>) {
        let touch = touch.filter(|&(start, _)| start <= time + APPROACH);
        let touch = touch.map(|(start, pen)| (start, on_case(pen)));
        let (arrival, goal) = match (touch, self.last_touch) {
            (Some((start, point)), _) if start <= time => {
                self.last_touch = Some((time, point));
                (time, point)
            }
            (Some((start, point)), _) => (start - period, point + LIFT),
            (None, Some((end, point))) if time <= end + LINGER => (time, point + LIFT),
            (None, Some((end, _))) => (end + LINGER + APPROACH, HOLDER),
            (None, None) => (time, HOLDER),
        };
        // The stylus slows down evenly, so the distance that is left goes with the square of the time.
        let frames = (arrival.saturating_sub(time) / period) as i32;
        self.tip = goal + (self.tip - goal) * frames.pow(2) / (frames + 1).pow(2);
    }
}

fn on_case(pen: Point) -> Point {
    let pen = pen.component_max(REACH.top_left);
    pen.component_min(REACH.top_left + REACH.size) + GLASS.top_left
}

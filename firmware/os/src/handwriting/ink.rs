//! The path of the pen in one stroke, of any length, in a fixed amount of memory.

use embedded_graphics::{pixelcolor::Gray2, prelude::*, primitives::Line};
use heapless::Vec;

use crate::{Canvas, graphics::Area};

const MAX_POINTS: usize = 48;
/// How many pixels the pen may stray in a tap.
const TAP_REACH: i32 = 4;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Ink {
    points: Vec<Point, MAX_POINTS>,
    /// How many times `points` has filled up and dropped every second point. Each time doubles the
    /// least distance between new points.
    halvings: u8,
}

impl Ink {
    pub(crate) fn points(&self) -> &[Point] {
        &self.points
    }

    /// Adds the pen's position to the stroke, and returns the area to redraw. Returns `None` if the
    /// pen is too near the last point to be recorded.
    pub(crate) fn extend(&mut self, pen: Point) -> Option<Area> {
        let last = self.points.last().copied();
        if last.is_some_and(|last| reach(last, pen) < 2 << self.halvings) {
            return None;
        }
        let mut changed = dot(pen).union(dot(last.unwrap_or(pen)));
        if self.points.is_full() {
            let mut keeps = false;
            self.points.retain(|_| {
                keeps = !keeps;
                keeps
            });
            self.halvings += 1;
            changed = Area::SCREEN;
        }
        self.points.push(pen).ok()?;
        Some(changed)
    }

    /// The bounding box of the drawn stroke, or `None` if the stroke has no points.
    pub(crate) fn extent(&self) -> Option<Area> {
        self.points.iter().copied().map(dot).reduce(Area::union)
    }

    pub(crate) fn is_tap(&self) -> bool {
        self.points
            .iter()
            .all(|&point| reach(self.points[0], point) <= TAP_REACH)
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, gray: Gray2) {
        let mut last = None;
        for &point in &self.points {
            draw_line(canvas, last.replace(point).unwrap_or(point), point, 2, gray);
        }
    }
}

/// Draws with a square nib, `width` pixels each way.
pub(crate) fn draw_line(canvas: &mut Canvas, from: Point, to: Point, width: i32, gray: Gray2) {
    if canvas.touches_area(dot(from).union(dot(to))) {
        for Point { x, y } in Line::new(from, to).points() {
            canvas.fill_area(Area::new(x, y, width, width), gray);
        }
    }
}

fn dot(point: Point) -> Area {
    Area::new(point.x, point.y, 2, 2)
}

fn reach(from: Point, to: Point) -> i32 {
    (to.x - from.x).abs().max((to.y - from.y).abs())
}

//! Screen space: pixels as the player sees them.

use embedded_graphics::geometry::Point;
use serde::{Deserialize, Serialize};

/// The corners of the field, far enough from the screen's edges for an attractor to show whole.
pub(crate) const TOP_LEFT: ScreenPos = ScreenPos::new(3, 18);
pub(crate) const BOTTOM_RIGHT: ScreenPos = ScreenPos::new(156, 156);

/// A pixel of the screen, in two bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ScreenPos {
    pub(crate) x: u8,
    pub(crate) y: u8,
}

impl ScreenPos {
    pub(crate) const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// The pixel of the field that is nearest to `point`.
    pub(crate) fn nearest(point: Point) -> Self {
        let Point { x, y } = point
            .component_max(TOP_LEFT.point())
            .component_min(BOTTOM_RIGHT.point());
        Self::new(x as u8, y as u8)
    }

    pub(crate) const fn point(self) -> Point {
        Point::new(self.x as i32, self.y as i32)
    }

    pub(crate) fn distance_squared(self, other: Self) -> i32 {
        let (x, y) = self.offset_to(other);
        x * x + y * y
    }

    pub(super) fn offset_to(self, other: Self) -> (i32, i32) {
        (
            i32::from(other.x) - i32::from(self.x),
            i32::from(other.y) - i32::from(self.y),
        )
    }
}

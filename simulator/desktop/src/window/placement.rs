//! How large the handheld is in a window, and where it lies.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::handheld::layout::{CASE, GLASS, PICTURE};

/// The glass with its frame, which a window always shows.
const ESSENTIAL: Rectangle = Rectangle::new(
    Point::new(GLASS.top_left.x - 3, GLASS.top_left.y - 3),
    Size::new(GLASS.size.width + 6, GLASS.size.height + 6),
);
pub(super) const SMALLEST_WINDOW: Size = ESSENTIAL.size;
/// Up to this scale, a larger screen is worth more than seeing all of the case.
const COMFORTABLE_SCALE: u32 = 3;
const SMALLEST_START: u32 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Placement {
    /// The window's size, in pixels.
    pub(super) window: Size,
    /// Pixels for each unit of the layout.
    pub(super) scale: u32,
    /// The pixel of the case's corner, which may be outside the window.
    origin: Point,
}

impl Placement {
    pub(super) fn new(window: Size) -> Self {
        let cropped = times_in(window, ESSENTIAL.size).clamp(1, COMFORTABLE_SCALE);
        let scale = times_in(window, CASE.size).max(cropped);
        let spare = Point::zero() + window - CASE.size * scale;
        // A low window loses the buttons first, and then the logo.
        let rows = |count: i32| count * scale.cast_signed();
        let below_glass = window.height.cast_signed() - rows(ESSENTIAL.rows().end);
        let top = match spare.y {
            0.. => spare.y / 2,
            _ => below_glass.clamp(-rows(ESSENTIAL.top_left.y), 0),
        };
        Self {
            window,
            scale,
            origin: Point::new(spare.x / 2, top),
        }
    }

    pub(super) fn bounds(&self) -> Rectangle {
        Rectangle::new(Point::zero(), self.window)
    }

    /// The window's pixels that show an area of the layout.
    pub(super) fn pixels_of(&self, area: Rectangle) -> Rectangle {
        let corner = self.origin + area.top_left * self.scale.cast_signed();
        Rectangle::new(corner, area.size * self.scale)
    }

    /// The point of the layout that a pixel of the window shows.
    pub(super) fn point_at(&self, pixel: Point) -> Point {
        let (Point { x, y }, scale) = (pixel - self.origin, self.scale.cast_signed());
        Point::new(x.div_euclid(scale), y.div_euclid(scale))
    }
}

/// The size of a new window, on a display that has `room` for it.
pub(super) fn starting_size(room: Size) -> Size {
    let scale = times_in(room, PICTURE.size).max(SMALLEST_START);
    (PICTURE.size * scale).component_min(room)
}

/// The largest whole scale at which `part` fits in `room`, which may be 0.
pub(super) fn times_in(room: Size, part: Size) -> u32 {
    (room.width / part.width).min(room.height / part.height)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shows(placement: Placement, area: Rectangle) -> bool {
        let pixels = placement.pixels_of(area);
        placement.bounds().intersection(&pixels) == pixels
    }

    #[test]
    fn window_starts_as_large_as_the_display_allows_and_grows_to_fill_it() {
        for (width, height, at_start, filled) in [
            (800, 600, 2, 2),
            (1366, 768, 2, 3),
            (1920, 1080, 3, 3),
            (2560, 1440, 4, 4),
            (3840, 2160, 6, 6),
        ] {
            let start = Placement::new(starting_size(Size::new(width, height - 72)));
            let full = Placement::new(Size::new(width, height));
            assert_eq!((start.scale, full.scale), (at_start, filled), "{height}");
            assert_eq!(shows(start, CASE), height > 600);
        }
    }

    #[test]
    fn glass_always_shows_and_never_shrinks_as_the_window_grows() {
        for width in (SMALLEST_WINDOW.width..1300).step_by(7) {
            let heights = SMALLEST_WINDOW.height..1700;
            let placements = heights.map(|height| Placement::new(Size::new(width, height)));
            assert!(placements.clone().all(|it| shows(it, ESSENTIAL)), "{width}");
            assert!(placements.is_sorted_by_key(|it| it.scale), "{width}");
        }
    }

    #[test]
    fn window_for_a_scale_has_that_scale() {
        for scale in 1..=16 {
            assert_eq!(Placement::new(PICTURE.size * scale).scale, scale);
        }
    }
}

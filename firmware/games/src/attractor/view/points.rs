//! The fractal: the points that have been made, and the preview of those that a stroke would bring.

use embedded_graphics::{
    geometry::{Point, Size},
    pixelcolor::Gray2,
    primitives::Rectangle,
};
use palmetto_os::{Canvas, Os, gray};

use super::shapes::{self, Pattern};
use crate::attractor::{
    ids,
    rules::{Spot, Spots, Trail, Walker, geometry, tuning::POINTS_KEPT},
};

/// Points younger than this are two pixels square, so that even the first few make a picture.
const BOLD_AGE: usize = 100;
/// From oldest to newest: the ages of a band of single pixels, and its gray.
const BANDS: [(usize, usize, Gray2); 3] = [
    (650, POINTS_KEPT, gray::LIGHT),
    (300, 650, gray::DARK),
    (BOLD_AGE, 300, gray::BLACK),
];
/// How far the ring around the newest point reaches.
const RING_RADIUS: u8 = 3;
const PREVIEW_POINTS: u32 = 900;

fn bold(spot: Spot) -> Rectangle {
    Rectangle::new(spot.point(), Size::new_equal(2))
}

/// Adds a point, and marks the few pixels that change as all others age by one.
pub(super) fn push(trail: &mut Trail, spot: Spot, os: &mut Os) {
    let last_ages = BANDS.iter().map(|band| band.1).chain([BOLD_AGE]);
    for fading in last_ages.filter_map(|end| trail.get(end - 1)) {
        os.invalidate(bold(fading));
    }
    for ringed in trail.get(0).into_iter().chain([spot]) {
        os.invalidate(shapes::square(ringed, RING_RADIUS));
    }
    trail.push(spot);
}

pub(super) fn draw(canvas: &mut Canvas, trail: &Trail) {
    let Rectangle { top_left, size } = canvas.clip();
    // Most clips are tiny, and one comparison an axis turns nearly every point away. It lets in a
    // row and a column more, for bold points.
    let first = top_left - Point::new_equal(1);
    let is_near = |spot: &&Spot| {
        (i32::from(spot.y) - first.y) as u32 <= size.height
            && (i32::from(spot.x) - first.x) as u32 <= size.width
    };
    for (start, end, gray) in BANDS {
        for part in trail.aged(start..end) {
            for spot in part.iter().filter(is_near) {
                canvas.pixel(spot.point(), gray);
            }
        }
    }
    for part in trail.aged(0..BOLD_AGE) {
        for &spot in part.iter().filter(is_near) {
            canvas.fill(bold(spot), gray::BLACK);
        }
    }
}

pub(super) fn draw_newest(canvas: &mut Canvas, trail: &Trail) {
    if let Some(newest) = trail.get(0) {
        shapes::sprite(canvas, ids::NEWEST_BITMAP, newest);
    }
}

/// Draws faintly the hull and the fractal of these attractors.
pub(super) fn draw_preview(canvas: &mut Canvas, attractors: &[Spot]) {
    let Some(&start) = attractors.first() else {
        return;
    };
    let hull: Spots = geometry::hull(attractors);
    shapes::outline(canvas, &hull, Pattern::DOTTED, gray::LIGHT);
    // The same rolls every time, so that the picture follows the pen without sparkling. They come
    // from a 32-bit congruential generator, since a Cortex-M0+ has no 64-bit multiplication.
    let (mut walker, mut roll) = (Walker::new(start), 0_u32);
    for _ in 0..PREVIEW_POINTS {
        roll = roll.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        if let Some(point) = walker.jump(attractors, roll) {
            canvas.pixel(point.spot().point(), gray::LIGHT);
        }
    }
}

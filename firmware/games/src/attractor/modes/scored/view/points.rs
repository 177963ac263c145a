//! The fractal: the points that have been made, and the preview of those that a stroke would bring.

use embedded_graphics::{geometry::Point, pixelcolor::Gray2, primitives::Rectangle};
use palmetto_os::{Canvas, Os, gray};

use super::Trail;
use crate::attractor::{
    field::shapes::{self, Pattern},
    geometry::space::{CENTER, Turn, WorldPos},
    ids,
    rules::{
        chaos::{self, Dice, JumpTable, Rule, Target, Walker},
        tuning::POINTS_KEPT,
    },
};

/// A point's age is how many points have come since. Points younger than this are bold, two pixels
/// square, so that even the first few make a picture.
const BOLD_AGE: usize = 100;
/// The bands that points fade through, oldest first: the first age, the age after the last, and the
/// gray.
const BANDS: [(usize, usize, Gray2); 4] = [
    (650, POINTS_KEPT, gray::LIGHT),
    (300, 650, gray::DARK),
    (BOLD_AGE, 300, gray::BLACK),
    (0, BOLD_AGE, gray::BLACK),
];
/// A bold point this far behind the origin is one pixel, and a bold point this far in front is three
/// pixels square.
const FAR: i32 = 20;
/// How far the ring around the newest point reaches.
const RING_RADIUS: u8 = 3;
const PREVIEW_POINTS: u32 = 400;

/// Adds a point, and marks the few pixels that change as all others age by one.
pub(super) fn push(trail: &mut Trail, place: WorldPos, turn: Turn, os: &mut Os) {
    for band in &BANDS {
        if let Some(fading) = trail.get(band.1 - 1) {
            shapes::invalidate(turn.project(fading), 1, os);
        }
    }
    for ringed in [trail.get(0).unwrap_or(place), place] {
        shapes::invalidate(turn.project(ringed), RING_RADIUS, os);
    }
    trail.push(place);
}

/// Over a preview, the gray points are left out, since they would pass for part of it.
pub(super) fn draw(canvas: &mut Canvas, trail: &Trail, turn: Turn, over_preview: bool) {
    for &(start, end, gray) in BANDS
        .iter()
        .filter(|it| !over_preview || it.2 == gray::BLACK)
    {
        for part in trail.aged(start..end) {
            draw_band(canvas, part, turn, (start > 0).then_some(gray));
        }
    }
}

/// Draws points as single pixels of `gray`, or as bold points if `gray` is `None`.
fn draw_band(canvas: &mut Canvas, places: &[WorldPos], turn: Turn, gray: Option<Gray2>) {
    let Rectangle { top_left, size } = canvas.clip();
    // This loop runs over all the points for every dirty area, and most areas are tiny. Turning never
    // changes a point's row, so one comparison of rows rejects nearly every point. It allows an extra
    // row on each side, for bold points.
    let (first, rows) = (top_left.y - 1 - i32::from(CENTER.y), size.height + 2);
    for place in places {
        if ((i32::from(place.y) - first) as u32) < rows {
            let at = Point {
                x: i32::from(CENTER.x) + turn.rotate(place.x.into(), place.z.into()),
                y: i32::from(CENTER.y) + i32::from(place.y),
            };
            match gray {
                Some(gray) => canvas.pixel(at, gray),
                None => draw_bold(canvas, at, turn.depth(*place)),
            }
        }
    }
}

fn draw_bold(canvas: &mut Canvas, at: Point, depth: i32) {
    let (corner, side) = match depth {
        FAR.. => (at - Point::new_equal(1), 3),
        _ => (at, if depth > -FAR { 2 } else { 1 }),
    };
    // For so few pixels, this is quicker than a fill.
    for y in corner.y..corner.y + side {
        for x in corner.x..corner.x + side {
            canvas.pixel(Point { x, y }, gray::BLACK);
        }
    }
}

pub(super) fn draw_newest(canvas: &mut Canvas, trail: &Trail, turn: Turn) {
    if let Some(newest) = trail.get(0) {
        shapes::sprite(canvas, ids::NEWEST_BITMAP, turn.project(newest));
    }
}

/// Draws faintly the hull and the fractal of these attractors, one of which is at `start`.
pub(super) fn draw_preview(
    canvas: &mut Canvas,
    targets: &[Target],
    start: WorldPos,
    rule: Rule,
    turn: Turn,
) {
    shapes::outline(
        canvas,
        &chaos::outline(targets, turn),
        Pattern::DOTTED,
        gray::LIGHT,
    );
    // The preview always uses the same random numbers, so that it follows the pen without flickering.
    let (jumps, mut walker, mut dice) =
        (JumpTable::new(targets, rule), Walker::new(start), Dice(0));
    for _ in 0..PREVIEW_POINTS {
        if let Some(point) = walker.jump(&jumps, dice.roll()) {
            canvas.pixel(turn.locate(point), gray::LIGHT);
        }
    }
}

//! The points that have been made, and the line of the latest jump.

use embedded_graphics::{geometry::Point, primitives::Rectangle};
use palmetto_os::{Canvas, Os, gray};

use super::Trail;
use crate::attractor::{
    field::shapes::{self, Pattern},
    geometry::space::{CENTER, Turn, WorldPos},
    ids,
    rules::tuning::POINTS_KEPT,
};

/// A point's age is how many points have come since. Points younger than this are bold, two pixels
/// square, so that even the first few make a picture.
const BOLD_AGE: usize = 60;
/// The ages at which a point turns dark gray and light gray.
const DARK_AGE: usize = 250;
const LIGHT_AGE: usize = 550;
/// A bold point this far behind the origin is one pixel, and a bold point this far in front is three
/// pixels square.
const FAR: i32 = 20;
/// How far the ring around the newest point reaches.
const RING_RADIUS: u8 = 3;

/// Adds a point, and marks the few pixels that change as all others age by one.
pub(super) fn push(trail: &mut Trail, place: WorldPos, turn: Turn, os: &mut Os) {
    for age in [BOLD_AGE, DARK_AGE, LIGHT_AGE, POINTS_KEPT] {
        if let Some(fading) = trail.get(age - 1) {
            shapes::invalidate(turn.project(fading), 1, os);
        }
    }
    for ringed in [trail.get(0).unwrap_or(place), place] {
        shapes::invalidate(turn.project(ringed), RING_RADIUS, os);
    }
    trail.push(place);
}

/// With `only_black`, the gray points are left out.
pub(super) fn draw(canvas: &mut Canvas, trail: &Trail, turn: Turn, only_black: bool) {
    let Rectangle { top_left, size } = canvas.clip();
    let first = (top_left.y - i32::from(CENTER.y)) as i8;
    let last = (top_left.y + size.height as i32 - i32::from(CENTER.y)) as i8;
    let pixel = |place: WorldPos| Point {
        x: i32::from(CENTER.x) + turn.rotate(place.x.into(), place.z.into()),
        y: i32::from(CENTER.y) + i32::from(place.y),
    };
    trail.visit_rows(first..=last, |place, age| {
        // Most areas are narrow, so this rejects most points of their rows.
        let at = pixel(place);
        if (at.x - top_left.x) as u32 >= size.width {
            return;
        }
        let gray = match age {
            ..DARK_AGE => gray::BLACK,
            _ if only_black => return,
            DARK_AGE..LIGHT_AGE => gray::DARK,
            _ => gray::LIGHT,
        };
        canvas.pixel(at, gray);
    });
    // A bold point reaches into the rows beside its own.
    for part in trail.aged(0..BOLD_AGE) {
        for &place in part.iter().filter(|it| first - 1 <= it.y && it.y <= last) {
            draw_bold(canvas, pixel(place), turn.depth(place));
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

/// Marks as dirty the line of the latest jump, which went toward the attractor at `picked`, and that attractor.
pub(super) fn invalidate_jump(trail: &Trail, picked: Option<WorldPos>, turn: Turn, os: &mut Os) {
    if let Some((from, picked)) = trail.get(1).zip(picked) {
        let picked = turn.project(picked);
        shapes::invalidate_line(turn.project(from), picked, os);
        shapes::invalidate(picked, shapes::SPRITE_RADIUS, os);
    }
}

/// Draws the line from the last point but one to the attractor at `picked`. The part that was jumped is solid,
/// except in a speed-up, when ten solid lines a second would flicker.
pub(super) fn draw_jump(
    canvas: &mut Canvas,
    trail: &Trail,
    picked: WorldPos,
    turn: Turn,
    is_speed_up: bool,
) {
    let Some((from, newest)) = trail.get(1).zip(trail.get(0)) else {
        return;
    };
    let [from, newest, picked] = [from, newest, picked].map(|at| turn.project(at));
    shapes::line(canvas, from, picked, Pattern::DOTTED, gray::DARK);
    if !is_speed_up {
        // The same line is drawn again, so that the two parts meet exactly and need no more dirty pixels.
        shapes::line_as_far_as(canvas, from, picked, newest, gray::BLACK);
    }
}

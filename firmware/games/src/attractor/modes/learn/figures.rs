//! The lesson's pictures that are drawn exactly, and not by random jumps.

use core::fmt::Display;

use embedded_graphics::{pixelcolor::Gray2, prelude::*, primitives::Rectangle};
use palmetto_os::{Canvas, Template, TextStyle, fonts, gray, tables::Text};

use super::walk::Decimal;
use crate::attractor::{geometry::screen::ScreenPos, ids::strings};

/// A [`Triangle`]'s corners are in 256ths of a pixel.
const FRACTION_BITS: u32 = 8;
/// A zoom rests, grows and rests again, for this many frames each.
const ZOOM_PHASE: u32 = 25;
pub(super) const ZOOM_FRAMES: u32 = 3 * ZOOM_PHASE;
/// After more halvings than this, the copies are too small to count.
pub(super) const MAX_HALVINGS: u32 = 3;
/// The guesses at the dimension: a power of 2, and what it comes to.
pub(super) static GUESSES: [(&str, Text); 4] = [
    ("1.5", strings::FIRST_GUESS),
    ("1.6", strings::SECOND_GUESS),
    ("1.58", strings::THIRD_GUESS),
    ("1.585", strings::LAST_GUESS),
];

/// The side of the line, the square and the triangle that are compared, and where each stands.
const SIDE: i32 = 48;
const LEFTS: [i32; 3] = [3, 56, 109];
const TOP: i32 = 38;

/// The corners of a Sierpinski triangle.
#[derive(Clone, Copy)]
pub(super) struct Triangle([Point; 3]);

impl Triangle {
    pub(super) fn new(corners: [ScreenPos; 3]) -> Self {
        let half = Point::new_equal(1 << (FRACTION_BITS - 1));
        Self(corners.map(|corner| corner.point() * (1 << FRACTION_BITS) + half))
    }

    /// The copy that shares one corner with this triangle, and is `size` 256ths as large.
    fn copy(self, corner: usize, size: i32) -> Self {
        let fixed = self.0[corner];
        Self(self.0.map(|other| fixed + (other - fixed) * size / 256))
    }

    /// Draws a pixel for each of the fractal's copies after this many halvings.
    pub(super) fn draw(self, halvings: u32, gray: Gray2, canvas: &mut Canvas) {
        let [first, second, third] = self.0;
        plot_copies(
            first,
            [(second - first) / 2, (third - first) / 2],
            halvings,
            gray,
            canvas,
        );
    }
}

/// Plots the copies of a fractal that has a corner at `at`. The `halves` go from there halfway to its other corners.
fn plot_copies(at: Point, halves: [Point; 2], halvings: u32, gray: Gray2, canvas: &mut Canvas) {
    let quarters = halves.map(|Point { x, y }| Point::new(x >> 1, y >> 1));
    for at in [at, at + halves[0], at + halves[1]] {
        if halvings > 1 {
            plot_copies(at, quarters, halvings - 1, gray, canvas);
        } else {
            canvas.pixel(
                Point::new(at.x >> FRACTION_BITS, at.y >> FRACTION_BITS),
                gray,
            );
        }
    }
}

/// Draws a `frame` of the animation in which each copy in turn grows into the whole.
pub(super) fn draw_zoom(whole: Triangle, frame: u32, canvas: &mut Canvas) {
    let corner = (frame / ZOOM_FRAMES % 3) as usize;
    let grown = (frame % ZOOM_FRAMES).clamp(ZOOM_PHASE, 2 * ZOOM_PHASE);
    if grown < 2 * ZOOM_PHASE {
        whole.draw(7, gray::LIGHT, canvas);
    }
    let copy = whole.copy(corner, (128 * grown / ZOOM_PHASE) as i32);
    // Until it grows, the copy has just the pixels that it has in the whole.
    copy.draw(if grown == ZOOM_PHASE { 6 } else { 7 }, gray::BLACK, canvas);
    let factor = Decimal(10 * (10 * grown / ZOOM_PHASE));
    let style = TextStyle::new(&fonts::STANDARD);
    canvas.text(
        Template::new(strings::ZOOM_FACTOR, &[&factor]),
        Point::new(2, 17),
        style,
    );
}

/// Draws the three shapes, with the number of copies that each is made of after some halvings.
pub(super) fn draw_copies(halvings: u32, canvas: &mut Canvas) {
    let style = TextStyle::new(&fonts::STANDARD).centered();
    canvas.text(
        Template::new(strings::PIECE_SIZE, &[&(1 << halvings)]),
        Point::new(80, 21),
        style,
    );
    draw_shapes(halvings, canvas);
    for (left, copies) in LEFTS.into_iter().zip([2_u32, 4, 3]) {
        let at = Point::new(left + SIDE / 2, TOP + SIDE + 5);
        canvas.text(
            Template::new(strings::COPIES_COUNT, &[&copies.pow(halvings)]),
            at,
            style,
        );
    }
}

/// Draws the three shapes with their powers of 2, and the latest of the [`GUESSES`] that have been made.
pub(super) fn draw_dimensions(guesses: usize, canvas: &mut Canvas) {
    draw_shapes(1, canvas);
    let equations: [(&dyn Display, u32); 3] = [(&1, 2), (&2, 4), (&strings::UNKNOWN_POWER, 3)];
    for (left, (power, copies)) in LEFTS.into_iter().zip(equations) {
        let at = Point::new(left + SIDE / 2, TOP + SIDE + 7);
        draw_power(
            power,
            &Template::new(strings::POWER_EQUALS, &[&copies]),
            at,
            canvas,
        );
    }
    if let Some((power, verdict)) = GUESSES[..guesses].last() {
        draw_power(power, verdict, Point::new(80, 22), canvas);
    }
}

/// Draws a 2 that is raised to `power`, and then the `rest` of a line that is centred at `top`.
fn draw_power(power: &dyn Display, rest: &dyn Display, top: Point, canvas: &mut Canvas) {
    let [bold, plain] = [&fonts::BOLD, &fonts::STANDARD].map(TextStyle::new);
    let parts: [(&dyn Display, TextStyle, i32); 3] =
        [(&2, bold, 0), (power, plain, 5), (rest, bold, 0)];
    let width: i32 = parts.iter().map(|(text, style, _)| style.width(text)).sum();
    let mut x = top.x - width / 2;
    for (text, style, rise) in parts {
        canvas.text(text, Point::new(x, top.y - rise), style);
        x += style.width(text);
    }
}

/// Draws a line, a square and the fractal, each with its copies set apart, and one of them in black.
fn draw_shapes(halvings: u32, canvas: &mut Canvas) {
    let (count, side) = (1 << halvings, SIDE >> halvings);
    for (column, row) in (0..count).flat_map(|column| (0..count).map(move |row| (column, row))) {
        let gray = if (column, row) == (0, 0) {
            gray::BLACK
        } else {
            gray::LIGHT
        };
        let (x, bottom) = (column * side, TOP + SIDE - row * side);
        let size = Size::new_equal(side as u32 - 1);
        if row == 0 {
            let corner = Point::new(LEFTS[0] + x, TOP + SIDE / 2);
            canvas.fill(Rectangle::new(corner, Size::new(size.width, 2)), gray);
        }
        canvas.fill(
            Rectangle::new(Point::new(LEFTS[1] + x, bottom - side), size),
            gray,
        );
        // The fractal has a copy wherever the numbers of the column and the row share no bit.
        if column & row == 0 {
            let left = LEFTS[2] + x + row * side / 2;
            let corners = [
                (left + side / 2 - 1, bottom - side),
                (left + side - 2, bottom - 1),
                (left, bottom - 1),
            ];
            let corners = corners.map(|(x, y)| ScreenPos::new(x as u8, y as u8));
            Triangle::new(corners).draw(6 - halvings, gray, canvas);
        }
    }
}

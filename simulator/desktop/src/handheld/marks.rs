//! What shows over the silkscreen's print. Lengths are in the pen's coordinates.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use palmetto_os::{
    Key,
    silkscreen::{Icon, Marks, Shift},
};
use resvg::tiny_skia::{BlendMode, PathBuilder};

use super::{
    Button,
    brush::{Brush, paint},
};
use crate::output::tints;

const INK: Rgb888 = tints::USUAL[0];
const INK_WIDTH: f32 = 1.7;
/// The sum of an icon's light and dark colours. Subtracting either from it gives about the other.
const INVERTER: Rgb888 = Rgb888::new(0xf0, 0xff, 0xe2);
/// Where a pending shift or command shows: in the top left corner of the writing area.
const SIGN: Point = Point::new(34, 171);

pub(super) fn draw(brush: &mut Brush, marks: &Marks, held: &[Button]) {
    for icon in Icon::ALL {
        let is_held = match icon {
            Icon::Home => held.contains(&Button::Key(Key::Home)),
            Icon::Menu => held.contains(&Button::Key(Key::Menu)),
            _ => false,
        };
        if is_held || marks.pressed == Some(icon) {
            invert(brush, icon);
        }
    }
    draw_sign(&mut brush.at(SIGN), marks);
    // A tap on "abc" or "123" leaves no dot.
    if marks.pressed.is_none() {
        draw_ink(brush, marks);
    }
}

fn invert(brush: &mut Brush, icon: Icon) {
    let mut inverter = paint(INVERTER, 1.0);
    inverter.blend_mode = BlendMode::Difference;
    match icon {
        Icon::Home => brush.disc((12.5, 177.0), 9.7, &inverter),
        Icon::Menu => brush.disc((12.5, 206.0), 9.7, &inverter),
        Icon::Chart => brush.disc((147.5, 177.0), 9.7, &inverter),
        Icon::Prefs => brush.disc((147.5, 206.0), 9.7, &inverter),
        Icon::Abc => brush.line(&[(33.5, 212.9), (44.2, 212.9)], 10.0, &inverter),
        Icon::OneTwoThree => brush.line(&[(117.8, 212.9), (126.5, 212.9)], 10.0, &inverter),
    }
}

fn draw_sign(brush: &mut Brush, marks: &Marks) {
    let ink = paint(INK, 1.0);
    match marks.shift {
        _ if marks.awaits_command => brush.line(&[(-3.0, 3.0), (3.0, -3.0)], 1.3, &ink),
        Shift::Off => {}
        Shift::Punctuation => brush.disc((0.0, 0.0), 2.0, &ink),
        Shift::Once | Shift::Lock => {
            brush.line(&[(-2.6, -0.6), (0.0, -3.4), (2.6, -0.6)], 1.2, &ink);
            brush.line(&[(0.0, -3.2), (0.0, 3.0)], 1.2, &ink);
            if marks.shift == Shift::Lock {
                brush.line(&[(-2.6, 5.2), (2.6, 5.2)], 1.2, &ink);
            }
        }
    }
}

/// Joins the ink's points by lines with rounded corners, which hides that they are whole pixels.
fn draw_ink(brush: &mut Brush, marks: &Marks) {
    /// How far from a corner its rounding may start.
    const ROUNDING: f32 = 2.5;

    let middle = |point: &Point| (point.x as f32 + 0.5, point.y as f32 + 0.5);
    let points: Vec<_> = marks.ink().iter().map(middle).collect();
    let (Some(first), Some(last)) = (points.first(), points.last()) else {
        return;
    };
    let towards = |(x, y): (f32, f32), (to_x, to_y): (f32, f32)| {
        let share = (ROUNDING / (to_x - x).hypot(to_y - y)).min(0.5);
        (x + (to_x - x) * share, y + (to_y - y) * share)
    };
    let mut path = PathBuilder::new();
    path.move_to(first.0, first.1);
    for &[before, corner, after] in points.array_windows() {
        let (start, end) = (towards(corner, before), towards(corner, after));
        path.line_to(start.0, start.1);
        path.quad_to(corner.0, corner.1, end.0, end.1);
    }
    path.line_to(last.0, last.1);
    let opacity = if marks.is_refused { 0.3 } else { 1.0 };
    brush.stroke(path.finish(), INK_WIDTH, &paint(INK, opacity));
}

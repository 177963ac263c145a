//! Lines, convex polygons, plates and sprites, each of which first checks the canvas's clip.

use embedded_graphics::{
    geometry::{Point, Size},
    pixelcolor::Gray2,
    primitives::Rectangle,
};
use palmetto_os::{Canvas, Lettering, Os, Screen, fonts, gray, tables::BitmapId};

use crate::attractor::{
    chaos::Target,
    ids,
    rules::{Spot, geometry::sides},
    space::{CENTER, Turn},
};

/// Which pixels of a line are drawn: a bit each, repeating.
#[derive(Clone, Copy)]
pub(crate) struct Pattern(u8);

impl Pattern {
    pub(crate) const SOLID: Self = Self(0xFF);
    pub(crate) const DASHED: Self = Self(0x77);
    pub(crate) const DOTTED: Self = Self(0x55);
}

/// The square that reaches `radius` pixels from `center` on every side.
pub(crate) fn square(center: Spot, radius: u8) -> Rectangle {
    Rectangle::new(
        center.point() - Point::new_equal(radius.into()),
        Size::new_equal(2 * u32::from(radius) + 1),
    )
}

/// Marks a [`square`] as stale.
#[inline(never)]
pub(crate) fn invalidate(center: Spot, radius: u8, os: &mut Os) {
    os.invalidate(square(center, radius));
}

/// Whether two rectangles share a pixel.
pub(crate) fn overlap(one: &Rectangle, other: &Rectangle) -> bool {
    let (one_end, other_end) = (one.top_left + one.size, other.top_left + other.size);
    let gap = one.top_left.component_max(other.top_left) - one_end.component_min(other_end);
    gap.x < 0 && gap.y < 0
}

/// Visits the pixels of a line, by Bresenham's method.
#[inline]
fn trace(from: Point, to: Point, mut visit: impl FnMut(Point)) {
    let (width, height) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    let step = Point::new((to.x - from.x).signum(), (to.y - from.y).signum());
    let (mut at, mut error) = (from, width - height);
    for _ in 0..=width.max(height) {
        visit(at);
        let doubled = 2 * error;
        if doubled >= -height {
            error -= height;
            at.x += step.x;
        }
        if doubled <= width {
            error += width;
            at.y += step.y;
        }
    }
}

pub(crate) fn outline(canvas: &mut Canvas, corners: &[Spot], pattern: Pattern, gray: Gray2) {
    // Two corners have one side, whose way back would fill the gaps and thicken it.
    let repeats = usize::from(corners.len() == 2);
    for (from, to) in sides(corners).skip(repeats) {
        if canvas.touches(Rectangle::with_corners(from, to)) {
            let mut bits = pattern.0;
            trace(from, to, |at| {
                if bits & 1 != 0 {
                    canvas.pixel(at, gray);
                }
                bits = bits.rotate_right(1);
            });
        }
    }
}

/// Fills a convex polygon that lies on the screen, up to and with its [`outline`].
pub(crate) fn fill(canvas: &mut Canvas, corners: &[Spot], gray: Gray2) {
    // For each row, its first column and the one past its last.
    let mut spans = [(u8::MAX, 0); Screen::SIDE as usize];
    for (from, to) in sides(corners) {
        trace(from, to, |at| {
            if let Some((left, right)) = spans.get_mut(at.y as usize) {
                (*left, *right) = ((*left).min(at.x as u8), (*right).max(at.x as u8 + 1));
            }
        });
    }
    let clip = canvas.clip();
    for y in clip.rows() {
        if let Some(&(left, right)) = spans.get(y as usize).filter(|span| span.0 < span.1) {
            let size = Size::new((right - left).into(), 1);
            canvas.fill(Rectangle::new(Point::new(left.into(), y), size), gray);
        }
    }
}

/// Fills a rectangle but for its four corner pixels.
pub(crate) fn plate(canvas: &mut Canvas, area: Rectangle, gray: Gray2) {
    for inset in [Size::new(1, 0), Size::new(0, 1)] {
        let part = Rectangle::new(area.top_left + inset, area.size - inset * 2);
        canvas.fill(part, gray);
    }
}

/// No sprite reaches farther from its middle than this.
pub(crate) const SPRITE_RADIUS: u8 = 6;

/// All that a sprite may cover.
pub(crate) fn sprite_area(center: Spot) -> Rectangle {
    square(center, SPRITE_RADIUS)
}

pub(crate) fn sprite(canvas: &mut Canvas, id: BitmapId, center: Spot) {
    if !canvas.touches(sprite_area(center)) {
        return;
    }
    if let Some(bitmap) = ids::RESOURCES.bitmap(id) {
        let half = Point::new((bitmap.width / 2).into(), (bitmap.height / 2).into());
        canvas.bitmap(bitmap, center.point() - half);
    }
}

/// Draws an attractor: larger the nearer it is, hollow if `is_ghost`, and with any weight above 1
/// beside it. Only that number reaches outside [`sprite_area`].
pub(crate) fn attractor(canvas: &mut Canvas, target: Target, turn: Turn, is_ghost: bool) {
    let at = turn.project(target.at);
    if target.weight > 1 {
        let side = if at.x < CENTER.x { 7 } else { -11 };
        let corner = at.point().component_min(Point::new(160, 154)) + Point::new(side, -5);
        let corner = corner.component_max(Point::new(0, 14));
        canvas.text(
            u32::from(target.weight),
            corner,
            Lettering::new(&fonts::BOLD),
        );
    }
    if !canvas.touches(sprite_area(at)) {
        return;
    }
    let radius = (3 + ((turn.depth(target.at) + 16) >> 5)).clamp(1, 5);
    disc(canvas, at.point(), radius + 1, gray::WHITE);
    disc(
        canvas,
        at.point(),
        radius,
        if is_ghost { gray::DARK } else { gray::BLACK },
    );
    if is_ghost {
        disc(canvas, at.point(), radius - 1, gray::WHITE);
    } else if radius > 1 {
        canvas.pixel(at.point() - Point::new_equal(radius / 2), gray::WHITE);
    }
}

fn disc(canvas: &mut Canvas, center: Point, radius: i32, gray: Gray2) {
    let mut half_width = radius;
    for rise in 0..=radius {
        while half_width * half_width + rise * rise > radius * radius + radius {
            half_width -= 1;
        }
        let size = Size::new(2 * half_width as u32 + 1, 2 * rise as u32 + 1);
        canvas.fill(
            Rectangle::new(center - Point::new(half_width, rise), size),
            gray,
        );
    }
}

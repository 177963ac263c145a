//! Draws the shapes of the playing field: outlines, convex polygons, plates, sprites and attractors.
//! Each function skips what lies outside the canvas's clip.

use embedded_graphics::{
    geometry::{Point, Size},
    pixelcolor::Gray2,
    primitives::Rectangle,
};
use palmetto_os::{Canvas, Os, Screen, TextStyle, fonts, gray, tables::BitmapId};

use crate::attractor::{
    geometry::{
        hull::sides,
        screen::ScreenPos,
        space::{CENTER, Turn},
    },
    ids,
    rules::chaos::Target,
};

/// A line's dash pattern: a bit for each pixel, repeating every eight pixels.
#[derive(Clone, Copy)]
pub(crate) struct Pattern(u8);

impl Pattern {
    pub(crate) const SOLID: Self = Self(0xFF);
    pub(crate) const DASHED: Self = Self(0x77);
    pub(crate) const DOTTED: Self = Self(0x55);
}

/// The square that reaches `radius` pixels from `center` on every side.
pub(crate) fn square(center: ScreenPos, radius: u8) -> Rectangle {
    Rectangle::new(
        center.point() - Point::new_equal(radius.into()),
        Size::new_equal(2 * u32::from(radius) + 1),
    )
}

/// Marks a [`square`] as dirty.
pub(crate) fn invalidate(center: ScreenPos, radius: u8, os: &mut Os) {
    os.invalidate(square(center, radius));
}

/// Iterates over the pixels of a line that lie within a range of rows or columns. `along` is the
/// coordinate that steps by one, and `across` is the other.
struct Steps {
    along: i32,
    /// The last value of `along`.
    last: i32,
    /// In 65,536ths of a pixel, as is `slope`, which each step adds to it.
    across: i32,
    slope: i32,
}

impl Steps {
    /// `one` and `other` are the line's ends, each as (along, across). `start` and `length` give the
    /// range of `along` to visit.
    fn new(one: (u8, u8), other: (u8, u8), start: i32, length: u32) -> Self {
        let (from, to) = if one.0 < other.0 {
            (one, other)
        } else {
            (other, one)
        };
        let (run, rise) = (u32::from(to.0 - from.0), u32::from(to.1.abs_diff(from.1)));
        let slope = ((rise << 16) / run.max(1)) as i32;
        let slope = if to.1 < from.1 { -slope } else { slope };
        let along = start.max(from.0.into());
        Self {
            along,
            last: (start + length as i32 - 1).min(to.0.into()),
            across: (i32::from(from.1) << 16)
                + (1 << 15)
                + slope * (along.min(to.0.into()) - i32::from(from.0)),
            slope,
        }
    }
}

impl Iterator for Steps {
    /// A pixel, as (along, across).
    type Item = (i32, i32);

    fn next(&mut self) -> Option<(i32, i32)> {
        let pixel = (self.along, self.across >> 16);
        self.along += 1;
        self.across += self.slope;
        (pixel.0 <= self.last).then_some(pixel)
    }
}

/// Draws the sides of a polygon.
pub(crate) fn outline(canvas: &mut Canvas, corners: &[ScreenPos], pattern: Pattern, gray: Gray2) {
    for (from, to) in sides(corners) {
        line(canvas, from, to, pattern, gray);
    }
}

pub(crate) fn line(
    canvas: &mut Canvas,
    from: ScreenPos,
    to: ScreenPos,
    pattern: Pattern,
    gray: Gray2,
) {
    line_within(canvas.clip(), canvas, [from, to], pattern, gray);
}

/// Draws solid the part of a [`line`] from its start to the point `stop`, which is on the line.
pub(crate) fn line_as_far_as(
    canvas: &mut Canvas,
    from: ScreenPos,
    to: ScreenPos,
    stop: ScreenPos,
    gray: Gray2,
) {
    let part = Rectangle::with_corners(from.point(), stop.point()).offset(1);
    let area = part.intersection(&canvas.clip());
    line_within(area, canvas, [from, to], Pattern::SOLID, gray);
}

/// Draws the pixels of a steep line that lie in the rows of an area, or those of any other line in its columns.
fn line_within(
    Rectangle { top_left, size }: Rectangle,
    canvas: &mut Canvas,
    [from, to]: [ScreenPos; 2],
    pattern: Pattern,
    gray: Gray2,
) {
    if !canvas.touches(Rectangle::with_corners(from.point(), to.point())) {
        return;
    }
    let is_steep = from.y.abs_diff(to.y) > from.x.abs_diff(to.x);
    let steps = if is_steep {
        Steps::new((from.y, from.x), (to.y, to.x), top_left.y, size.height)
    } else {
        Steps::new((from.x, from.y), (to.x, to.y), top_left.x, size.width)
    };
    for (along, across) in steps {
        if pattern.0 >> (along & 7) & 1 != 0 {
            let (x, y) = if is_steep {
                (across, along)
            } else {
                (along, across)
            };
            canvas.pixel(Point { x, y }, gray);
        }
    }
}

/// Marks a [`line`] as dirty. A long line goes in pieces, since its bounding box is mostly empty.
pub(crate) fn invalidate_line(from: ScreenPos, to: ScreenPos, os: &mut Os) {
    /// Each dirty area takes time of its own, so a piece may be up to this wide and high.
    const PIECE: i32 = 56;
    let (from, way) = (from.point(), to.point() - from.point());
    let pieces = 1 + way.x.abs().min(way.y.abs()) / PIECE;
    for piece in 0..pieces {
        let [start, end] = [piece, piece + 1].map(|part| from + way * part / pieces);
        os.invalidate(Rectangle::with_corners(start, end).offset(1));
    }
}

/// Fills a convex polygon that lies on the screen, up to its [`outline`].
pub(crate) fn fill(canvas: &mut Canvas, corners: &[ScreenPos], gray: Gray2) {
    hatch(canvas, corners, gray, 1);
}

/// Fills every `spacing`th column of a convex polygon. `spacing` must be a power of two. Columns are
/// quicker to fill than rows, since a byte of the screen holds four rows.
pub(crate) fn hatch(canvas: &mut Canvas, corners: &[ScreenPos], gray: Gray2, spacing: i32) {
    let Rectangle { top_left, size } = canvas.clip();
    // For each column, the row at which a side last crossed it, or 0. No side reaches row 0.
    let mut crossings = [0_u8; Screen::SIDE as usize];
    for (from, to) in sides(corners) {
        let steps = Steps::new((from.x, from.y), (to.x, to.y), top_left.x, size.width);
        for (x, y) in steps {
            let other = i32::from(core::mem::replace(&mut crossings[x as usize], y as u8));
            if other != 0 && x & (spacing - 1) == 0 {
                let size = Size::new(1, y.abs_diff(other));
                canvas.fill(Rectangle::new(Point::new(x, y.min(other)), size), gray);
            }
        }
    }
}

/// Draws a plate for text to stand on: a filled rectangle without its four corner pixels.
pub(crate) fn plate(canvas: &mut Canvas, area: Rectangle, gray: Gray2) {
    for inset in [Size::new(1, 0), Size::new(0, 1)] {
        let part = Rectangle::new(area.top_left + inset, area.size - inset * 2);
        canvas.fill(part, gray);
    }
}

/// No sprite reaches farther from its middle than this.
pub(crate) const SPRITE_RADIUS: u8 = 6;
/// How far apart the bars of a trapped pitfall are.
pub(crate) const BAR_SPACING: i32 = 4;

/// The area that a sprite at `center` may cover.
pub(crate) fn sprite_area(center: ScreenPos) -> Rectangle {
    square(center, SPRITE_RADIUS)
}

pub(crate) fn sprite(canvas: &mut Canvas, id: BitmapId, center: ScreenPos) {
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
        canvas.text(target.weight, corner, TextStyle::new(&fonts::BOLD));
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

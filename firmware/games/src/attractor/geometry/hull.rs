//! Convex hulls on the screen: finding a hull, its area, and whether a position is inside it.

use heapless::Vec;

use super::{
    screen::ScreenPos,
    space::{CENTER, FineWorldPos},
};

/// The most corners that a hull can have, flat or solid.
pub(crate) const MAX_CORNERS: usize = 21;

/// The corners of a polygon, or a set of pixels whose hull is wanted.
pub(crate) type Polygon = Vec<ScreenPos, MAX_CORNERS>;

/// Positive if `second` points clockwise of `first`, as the screen shows them.
fn cross(first: (i32, i32), second: (i32, i32)) -> i32 {
    first.0 * second.1 - first.1 * second.0
}

/// The corners of the convex hull of `pixels`, clockwise.
pub(crate) fn of(pixels: &[ScreenPos]) -> Polygon {
    let mut corners = Vec::new();
    let mut next = pixels.iter().min().copied();
    while let Some(corner) = next
        && corners.push(corner).is_ok()
    {
        next = Some(next_corner(corner, pixels)).filter(|&it| it != corners[0]);
    }
    corners
}

/// The corner that follows `from` on the hull of `pixels`. This is gift wrapping, which for so few
/// pixels is as fast as sorting them.
fn next_corner(from: ScreenPos, pixels: &[ScreenPos]) -> ScreenPos {
    let mut best = from;
    for &pixel in pixels {
        let turn = cross(from.offset_to(best), from.offset_to(pixel));
        if turn < 0 || turn == 0 && from.distance_squared(pixel) > from.distance_squared(best) {
            best = pixel;
        }
    }
    best
}

/// Both ends of each side of a polygon.
pub(crate) fn sides(corners: &[ScreenPos]) -> impl Iterator<Item = (ScreenPos, ScreenPos)> {
    let mut previous = corners.last().copied().unwrap_or(CENTER);
    corners
        .iter()
        .map(move |&to| (core::mem::replace(&mut previous, to), to))
}

/// Twice the area of a hull, in square pixels. Twice the area is always a whole number.
pub(crate) fn double_area(corners: &[ScreenPos]) -> u32 {
    let wedge = |(from, to)| cross(CENTER.offset_to(from), CENTER.offset_to(to));
    sides(corners).map(wedge).sum::<i32>().unsigned_abs()
}

/// Whether the unturned screen shows `position` inside a hull, and not merely on its edge.
pub(crate) fn contains(corners: &[ScreenPos], FineWorldPos([x, y, _]): FineWorldPos) -> bool {
    let is_inward = |(from, to): (ScreenPos, ScreenPos)| {
        // In 256ths of a pixel, so that the products fit.
        let start = CENTER.offset_to(from);
        cross(
            from.offset_to(to),
            ((x >> 8) - start.0 * 256, (y >> 8) - start.1 * 256),
        ) > 0
    };
    !corners.is_empty() && sides(corners).all(is_inward)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const TRIANGLE: [ScreenPos; 3] = [
        ScreenPos::new(10, 10),
        ScreenPos::new(30, 10),
        ScreenPos::new(10, 20),
    ];

    #[test]
    fn hull_leaves_out_inner_repeated_and_aligned_pixels() {
        let [a, b, c] = TRIANGLE;
        let corners = of(&[ScreenPos::new(20, 10), c, ScreenPos::new(12, 12), b, a, b]);
        assert_eq!(corners, TRIANGLE);
        assert_eq!(double_area(&corners), 200);
    }

    #[test]
    fn fewer_than_three_corners_enclose_nothing() {
        for count in 0..3 {
            let corners = of(&TRIANGLE[..count]);
            assert_eq!((corners.len(), double_area(&corners)), (count, 0));
            assert!(!contains(&corners, TRIANGLE[0].into()));
        }
    }

    #[test]
    fn a_fraction_of_a_pixel_decides_what_is_inside() {
        assert!(contains(
            &TRIANGLE,
            FineWorldPos([(-60 << 16) - 256, -72 << 16, 0])
        ));
        assert!(!contains(
            &TRIANGLE,
            FineWorldPos([(-60 << 16) + 256, -72 << 16, 0])
        ));
    }

    proptest! {
        #[test]
        fn no_pixel_lies_outside_its_hull(pairs in prop::collection::vec((0..9u8, 0..9u8), 1..21)) {
            let pixels: std::vec::Vec<_> = pairs.iter().map(|&(x, y)| ScreenPos::new(x * 19, y * 19)).collect();
            for (from, to) in sides(&of(&pixels)) {
                prop_assert!(pixels.iter().all(|pixel| cross(from.offset_to(to), from.offset_to(*pixel)) >= 0));
            }
        }
    }
}

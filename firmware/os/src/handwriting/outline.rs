//! A stroke's shape apart from its size, place and speed, and how far one shape is from another.

use embedded_graphics::geometry::Point;

/// How many pieces of equal length a stroke is cut into.
const PIECES: usize = 20;
/// The length of a piece's direction vector, on the scale at which a stroke is 128 wide or high. It
/// sets how much direction counts against position.
const DIRECTION: i32 = 36;
/// How many pieces one stroke may run ahead of the other.
const BAND: usize = 3;
/// The penalty for matching one piece of a stroke with two pieces of the other.
const WARP: i32 = 300;
/// A Cortex-M0+ cannot divide, so each loop multiplies by a reciprocal with this many bits of fraction.
const FRACTION_BITS: u32 = 18;
const ONE: i32 = 1 << FRACTION_BITS;
const FAR: i32 = i32::MAX / 2;

#[derive(Clone, Copy, Default)]
struct Piece {
    middle: Point,
    direction: Point,
}

impl Piece {
    fn distance(&self, other: &Self) -> i32 {
        squared(self.middle - other.middle) + squared(self.direction - other.direction)
    }
}

pub(super) struct Outline([Piece; PIECES]);

impl Outline {
    pub(super) fn of(points: &[Point]) -> Self {
        let first = points.first().copied().unwrap_or_default();
        let (low, high) = points.iter().fold((first, first), |(low, high), &point| {
            (low.component_min(point), high.component_max(point))
        });
        // Scale the stroke to a standard size. Its shorter side is stretched only part of the way,
        // or a slightly slanted line would become a diagonal.
        let size = high - low;
        let span = size + Point::new_equal(size.x.max(size.y).max(1));
        let gain = Point::new_equal(1024 * ONE).component_div(span);
        let scaled = |point: Point| whole((point * 2 - low - high).component_mul(gain));
        let segments = || {
            points
                .windows(2)
                .map(|ends| (scaled(ends[0]), scaled(ends[1])))
        };
        let total: i32 = segments().map(|(from, to)| length(to - from)).sum();
        let step = (total / PIECES as i32).max(1);

        let mut cuts = [scaled(points.last().copied().unwrap_or(first)); PIECES + 1];
        let (mut uncut, mut along) = (cuts[..PIECES].iter_mut(), 0);
        for (from, to) in segments() {
            let length = length(to - from);
            let share = ONE / length.max(1);
            while along < length
                && let Some(cut) = uncut.next()
            {
                *cut = from + whole((to - from) * (along * share));
                along += step;
            }
            along -= length;
        }
        let turn = DIRECTION * ONE / step;
        Self(core::array::from_fn(|index| {
            let (from, to) = (cuts[index], cuts[index + 1]);
            Piece {
                middle: Point::new((from.x + to.x) >> 4, (from.y + to.y) >> 4),
                direction: whole((to - from) * turn),
            }
        }))
    }

    /// The distance between two outlines by dynamic time warping, or `None` if it is `limit` or
    /// more.
    pub(super) fn distance_below(&self, limit: i32, other: &Self) -> Option<i32> {
        // `costs[n]` is the least cost of matching the pieces of `self` so far with the first `n`
        // pieces of `other`.
        let mut costs = [FAR; PIECES + 1];
        costs[0] = 0;
        for (index, piece) in self.0.iter().enumerate() {
            let start = index.saturating_sub(BAND);
            let mut diagonal = core::mem::replace(&mut costs[start], FAR);
            let (mut left, mut least) = (FAR, FAR);
            let band = costs[start + 1..].iter_mut().zip(&other.0[start..]);
            for (above, other) in band.take(index + BAND + 1 - start) {
                left = piece.distance(other) + diagonal.min(left.min(*above) + WARP);
                diagonal = core::mem::replace(above, left);
                least = least.min(left);
            }
            if least >= limit {
                return None;
            }
        }
        Some(costs[PIECES]).filter(|&distance| distance < limit)
    }
}

fn squared(vector: Point) -> i32 {
    vector.x * vector.x + vector.y * vector.y
}

/// The length of a vector to within 4%, computed without a square root.
fn length(vector: Point) -> i32 {
    let Point { x, y } = vector.abs();
    (x.max(y) * 123 + x.min(y) * 51) >> 7
}

fn whole(fixed: Point) -> Point {
    Point::new(fixed.x >> FRACTION_BITS, fixed.y >> FRACTION_BITS)
}

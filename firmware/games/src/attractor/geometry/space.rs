//! World space, in which attractors, points and pitfalls stand, and its projection onto the screen.
//!
//! The origin shows at [`CENTER`]. x runs right, y down, and z toward the player. In 3D the player can
//! turn the world about the y axis. A flat game keeps z at 0 and never turns the world.

use embedded_graphics::geometry::Point;
use serde::{Deserialize, Serialize};

use super::screen::ScreenPos;

/// The pixel that shows the origin.
pub(crate) const CENTER: ScreenPos = ScreenPos::new(80, 87);
/// In 3D, everything is within this of the y axis, so that no turn takes it off the screen.
pub(crate) const RADIUS: i32 = 76;
/// In 3D, the last row of the screen on which something can stand. The turning strip is below.
pub(crate) const FLOOR: u8 = 145;

/// A position in the world, in whole pixels from the origin.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WorldPos {
    pub(crate) x: i8,
    pub(crate) y: i8,
    pub(crate) z: i8,
}

impl WorldPos {
    pub(crate) const ORIGIN: Self = Self::new(0, 0, 0);

    pub(crate) const fn new(x: i8, y: i8, z: i8) -> Self {
        Self { x, y, z }
    }
}

/// A position in the world, between pixels: x, y and z from the origin, in fixed point.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FineWorldPos(pub(crate) [i32; 3]);

impl FineWorldPos {
    pub(crate) const FRACTION_BITS: u8 = 16;

    /// The nearest whole position.
    pub(crate) fn rounded(self) -> WorldPos {
        let whole = |axis: usize| round(self.0[axis], Self::FRACTION_BITS) as i8;
        WorldPos::new(whole(0), whole(1), whole(2))
    }
}

impl From<WorldPos> for FineWorldPos {
    fn from(WorldPos { x, y, z }: WorldPos) -> Self {
        let fixed = |whole| i32::from(whole) << Self::FRACTION_BITS;
        Self([fixed(x), fixed(y), fixed(z)])
    }
}

/// The position with z = 0 that shows at `pixel` when the world is not turned.
impl From<ScreenPos> for FineWorldPos {
    fn from(pixel: ScreenPos) -> Self {
        let Point { x, y } = pixel.point() - CENTER.point();
        Self([x << Self::FRACTION_BITS, y << Self::FRACTION_BITS, 0])
    }
}

/// The nearest whole number to `value / 2^bits`.
pub(crate) const fn round(value: i32, bits: u8) -> i32 {
    (value + (1 << (bits - 1))) >> bits
}

/// The first quarter of a sine wave, times 1,024.
const SINE: [i16; 65] = [
    0, 25, 50, 75, 100, 125, 150, 175, 200, 224, 249, 273, 297, 321, 345, 369, 392, 415, 438, 460,
    483, 505, 526, 548, 569, 590, 610, 630, 650, 669, 688, 706, 724, 742, 759, 775, 792, 807, 822,
    837, 851, 865, 878, 891, 903, 915, 926, 936, 946, 955, 964, 972, 980, 987, 993, 999, 1004,
    1009, 1013, 1016, 1019, 1021, 1023, 1024, 1024,
];

/// How far the world is turned about the y axis. The projection has no perspective, so that the
/// fractal's holes keep their shape. A `Turn` is serialized as its angle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub(crate) struct Turn {
    angle: u8,
    sine: i16,
    cosine: i16,
}

impl From<u8> for Turn {
    fn from(angle: u8) -> Self {
        Self::new(angle)
    }
}

impl From<Turn> for u8 {
    fn from(turn: Turn) -> Self {
        turn.angle
    }
}

impl Turn {
    pub(crate) const NONE: Self = Self::new(0);
    const BITS: u8 = 10;

    /// `angle` is in 256ths of a whole turn. As the angle grows, near things move to the right.
    pub(crate) const fn new(angle: u8) -> Self {
        const fn sine(angle: u8) -> i16 {
            let step = (angle % 128) as usize;
            let size = SINE[if step > 64 { 128 - step } else { step }];
            if angle < 128 { size } else { -size }
        }
        Self {
            angle,
            sine: sine(angle),
            cosine: sine(angle.wrapping_add(64)),
        }
    }

    pub(crate) const fn angle(self) -> u8 {
        self.angle
    }

    /// Rotates the vector (`along`, `across`), and gives its first coordinate. For the second, pass
    /// (`across`, -`along`).
    pub(crate) fn rotate(self, along: i32, across: i32) -> i32 {
        let sum = along * i32::from(self.cosine) + across * i32::from(self.sine);
        round(sum, Self::BITS)
    }

    /// The pixel that shows `place`.
    pub(crate) fn project(self, WorldPos { x, y, z }: WorldPos) -> ScreenPos {
        let x = self.rotate(x.into(), z.into());
        ScreenPos::new(
            CENTER.x.wrapping_add(x as u8),
            CENTER.y.wrapping_add_signed(y),
        )
    }

    /// The pixel that shows `position`. Rounding it to whole pixels first would streak a dense picture.
    pub(crate) fn locate(self, FineWorldPos([x, y, z]): FineWorldPos) -> Point {
        let x = round(self.rotate(x >> 8, z >> 8), FineWorldPos::FRACTION_BITS - 8);
        CENTER.point() + Point::new(x, round(y, FineWorldPos::FRACTION_BITS))
    }

    /// How much nearer to the player than the origin `place` is.
    pub(crate) fn depth(self, WorldPos { x, z, .. }: WorldPos) -> i32 {
        self.rotate(z.into(), -i32::from(x))
    }

    /// The position at `depth` that shows at `pixel`. Unless `depth` is 0, the position is pulled in to
    /// within [`RADIUS`] of the y axis.
    pub(crate) fn unproject(self, pixel: ScreenPos, depth: i32) -> WorldPos {
        let Point { mut x, y } = pixel.point() - CENTER.point();
        while depth != 0 && x != 0 && x * x + depth * depth > RADIUS * RADIUS {
            x -= x.signum();
        }
        WorldPos::new(
            self.rotate(x, -depth) as i8,
            y as i8,
            self.rotate(depth, x) as i8,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_turn_brings_what_was_near_to_the_right() {
        let (near, turn) = (WorldPos::new(0, -7, 50), Turn::new(64));
        assert_eq!(Turn::NONE.project(near), ScreenPos::new(80, 80));
        assert_eq!(turn.project(near), ScreenPos::new(130, 80));
        assert_eq!(turn.locate(near.into()), Point::new(130, 80));
        assert_eq!([Turn::NONE.depth(near), turn.depth(near)], [50, 0]);
    }

    #[test]
    fn a_place_shows_within_a_pixel_of_where_it_was_put_and_no_turn_takes_it_off_the_screen() {
        for turn in (0..=255).map(Turn::new) {
            for (x, depth) in [(3, 0), (156, 0), (40, 60), (100, -70)] {
                let place = turn.unproject(ScreenPos::new(x, 50), depth);
                assert!(turn.project(place).x.abs_diff(x) <= 1);
                assert!(turn.depth(place).abs_diff(depth) <= 1);
            }
            let far_out = turn.unproject(ScreenPos::new(156, 50), 60);
            assert!((0..=255).all(|it| (2..159).contains(&Turn::new(it).project(far_out).x)));
        }
    }
}

//! The fractals that Free Draw and `palmetto fractal` offer ready made.

use serde::{Deserialize, Serialize};

use crate::attractor::{
    geometry::space::WorldPos,
    rules::chaos::{Rule, Target},
};

/// The fractions of the way that a jump can go, in the order of `FractionList` in attractor.rcp.
pub(crate) const FRACTIONS: [u16; 5] = [
    Rule::with_fraction(2, 5).fraction,
    Rule::CLASSIC.fraction,
    Rule::with_fraction(11, 20).fraction,
    Rule::GOLDEN.fraction,
    Rule::with_fraction(2, 3).fraction,
];
const HALF: u8 = 1;
const GOLDEN: u8 = 3;
const TWO_THIRDS: u8 = 4;

/// What the player can choose besides the attractors.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Choices {
    /// An index into [`FRACTIONS`].
    pub(crate) fraction: u8,
    pub(crate) no_repeat: bool,
    pub(crate) is_3d: bool,
}

impl Choices {
    const fn with_fraction(fraction: u8) -> Self {
        Self {
            fraction,
            no_repeat: false,
            is_3d: false,
        }
    }

    pub(crate) fn rule(self) -> Rule {
        let fraction = FRACTIONS.get(usize::from(self.fraction));
        Rule {
            fraction: *fraction.unwrap_or(&Rule::CLASSIC.fraction),
            no_repeat: self.no_repeat,
        }
    }
}

const CLASSIC: Choices = Choices::with_fraction(HALF);
const NO_REPEAT: Choices = Choices {
    no_repeat: true,
    ..CLASSIC
};
const SOLID: Choices = Choices {
    is_3d: true,
    ..CLASSIC
};

/// Each preset's attractors and choices, in the order of `PresetList` in attractor.rcp, which names
/// them.
pub(crate) static PRESETS: [(&[Target], Choices); 10] = [
    (&[flat(0, -64), flat(74, 64), flat(-74, 64)], CLASSIC),
    (GRID.split_at(1).1, Choices::with_fraction(TWO_THIRDS)),
    (&PENTAGON, Choices::with_fraction(GOLDEN)),
    (&HEXAGON, Choices::with_fraction(TWO_THIRDS)),
    (GRID.split_at(5).0, Choices::with_fraction(TWO_THIRDS)),
    (&SQUARE, NO_REPEAT),
    (&PENTAGON, NO_REPEAT),
    (&PLAID, CLASSIC),
    (&TETRAHEDRON, SOLID),
    (&[], CLASSIC),
];

/// A square's middle, its corners, and the middles of its sides. A side of 4 times 27 pixels keeps
/// the carpet's holes even.
#[rustfmt::skip]
static GRID: [Target; 9] = [
    flat(0, 0),
    flat(-54, -54), flat(54, -54), flat(54, 54), flat(-54, 54),
    flat(0, -54), flat(54, 0), flat(0, 54), flat(-54, 0),
];
/// This square is small enough to stay clear of the Done button.
static SQUARE: [Target; 4] = [flat(-56, -56), flat(56, -56), flat(56, 56), flat(-56, 56)];
#[rustfmt::skip]
static PENTAGON: [Target; 5] = [
    flat(0, -66), flat(68, -16), flat(42, 64), flat(-42, 64), flat(-68, -16),
];
#[rustfmt::skip]
static HEXAGON: [Target; 6] = [
    flat(-37, -64), flat(37, -64), flat(74, 0), flat(37, 64), flat(-37, 64), flat(-74, 0),
];
/// One corner is lighter, because four corners of equal weight would fill their square evenly.
#[rustfmt::skip]
static PLAID: [Target; 4] = [
    target(-56, -56, 0, 3), flat(56, -56), target(56, 56, 0, 3), target(-56, 56, 0, 3),
];
#[rustfmt::skip]
static TETRAHEDRON: [Target; 4] = [
    target(0, -58, 0, 1), target(16, 48, 73, 1), target(56, 48, -50, 1), target(-71, 48, -23, 1),
];

const fn flat(x: i8, y: i8) -> Target {
    target(x, y, 0, 1)
}

const fn target(x: i8, y: i8, z: i8, weight: u8) -> Target {
    Target {
        at: WorldPos::new(x, y, z),
        weight,
    }
}

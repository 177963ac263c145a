//! The tones of Egg Toss. Gains rise and losses fall, so that the ear can keep the score.

use palmetto_os::Tone;

use super::rules::{Change, EggKind};

const THROW: &[Tone] = &[Tone::new(660, 12), Tone::new(880, 12)];
const REFUSAL: &[Tone] = &[Tone::new(500, 40)];
const CATCH: &[Tone] = &[Tone::new(1319, 25), Tone::new(1760, 45)];
const GOLDEN: &[Tone] = &[
    Tone::new(1760, 40),
    Tone::new(2217, 40),
    Tone::new(2637, 40),
    Tone::new(3520, 90),
];
const MISS: &[Tone] = &[Tone::new(3000, 8), Tone::new(740, 50), Tone::new(523, 110)];
const ROTTEN: &[Tone] = &[Tone::new(554, 70), Tone::new(523, 70), Tone::new(494, 180)];
const LEVEL: &[Tone] = &[
    Tone::new(1047, 70),
    Tone::new(1319, 70),
    Tone::new(1568, 70),
    Tone::new(2093, 150),
];
const STRETCH: &[Tone] = &[
    Tone::new(880, 30),
    Tone::new(1109, 30),
    Tone::new(1397, 30),
    Tone::new(1976, 80),
];
const ACT: &[Tone] = &[
    Tone::new(1568, 80),
    Tone::new(1175, 80),
    Tone::new(1568, 80),
    Tone::new(2349, 180),
];

/// The tones for `change`. A rotten egg that breaks changes no score, and has none.
pub(super) fn of(change: Change) -> Option<&'static [Tone]> {
    Some(match change {
        Change::Thrown { .. } => THROW,
        Change::Refused => REFUSAL,
        Change::Caught { kind, .. } => match kind {
            EggKind::Plain => CATCH,
            EggKind::Golden => GOLDEN,
            EggKind::Rotten => ROTTEN,
            EggKind::Spotted => STRETCH,
        },
        Change::Broken { points: 0, .. } => return None,
        Change::Broken { .. } => MISS,
        Change::NextLevel => LEVEL,
        Change::NextAct => ACT,
    })
}

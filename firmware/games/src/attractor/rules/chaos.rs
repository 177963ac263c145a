//! The chaos game itself: a point that jumps toward attractors. It knows nothing of time or score.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::tuning::GRAB_RADIUS;
use crate::attractor::geometry::{
    hull::{self, MAX_CORNERS, Polygon},
    screen::ScreenPos,
    space::{FineWorldPos, Turn, WorldPos},
    volume,
};

/// An attractor's position and weight: all that a jump needs to know of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Target {
    pub(crate) at: WorldPos,
    /// Attractors are picked in proportion to their weights. A weight of 0 marks a free slot in an
    /// array of targets, so that removing an attractor changes no other's index.
    pub(crate) weight: u8,
}

impl Target {
    pub(crate) const FREE: Self = Self {
        at: WorldPos::ORIGIN,
        weight: 0,
    };
    /// The greatest weight that a player can give an attractor.
    pub(crate) const HEAVIEST: u8 = 3;

    /// The index in `targets` that a stroke starting at `pixel` works on: the nearest attractor within
    /// [`GRAB_RADIUS`], or else the first free slot.
    pub(crate) fn slot_for(targets: &[Self], turn: Turn, pixel: ScreenPos) -> Option<usize> {
        let nearest = targets
            .iter()
            .enumerate()
            .filter(|(_, target)| target.weight > 0)
            .map(|(slot, target)| (turn.project(target.at).distance_squared(pixel), slot))
            .filter(|&(distance_squared, _)| distance_squared <= GRAB_RADIUS * GRAB_RADIUS)
            .min();
        nearest
            .map(|(_, slot)| slot)
            .or_else(|| targets.iter().position(|target| target.weight == 0))
    }
}

/// The attractors' positions, leaving out free slots.
pub(crate) fn positions(targets: &[Target]) -> impl Iterator<Item = WorldPos> + Clone {
    targets.iter().filter(|it| it.weight > 0).map(|it| it.at)
}

/// The convex hull of the attractors, as the screen shows them.
pub(crate) fn outline(targets: &[Target], turn: Turn) -> Polygon {
    let pixels = positions(targets).map(|at| turn.project(at));
    hull::of(&pixels.take(MAX_CORNERS).collect::<Polygon>())
}

/// Six times the volume of the attractors' convex hull.
pub(crate) fn sixfold_volume(targets: &[Target]) -> u32 {
    volume::sixfold(positions(targets))
}

/// How the next point follows from the last.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rule {
    /// How much of the way to the attractor a jump goes, in 65,536ths.
    pub(crate) fraction: u16,
    /// Whether an attractor is never picked twice running, unless it is the only one.
    pub(crate) no_repeat: bool,
}

impl Rule {
    pub(crate) const FRACTION_BITS: u8 = 16;
    pub(crate) const CLASSIC: Self = Self::with_fraction(1, 2);
    /// The golden section, at which a pentagon's five copies just touch.
    pub(crate) const GOLDEN: Self = Self::with_fraction(610, 987);

    /// The rule whose jumps go `numerator / denominator` of the way. That fraction must be less than 1.
    pub(crate) const fn with_fraction(numerator: u32, denominator: u32) -> Self {
        Self {
            fraction: (((numerator << Self::FRACTION_BITS) + denominator / 2) / denominator) as u16,
            no_repeat: false,
        }
    }

    /// One coordinate of where a jump lands, rounded down. Both arguments are in the same fixed point.
    #[inline] // `palmetto fractal` calls this from another crate, for every point.
    pub(crate) fn step(self, from: i32, to: i32) -> i32 {
        if cfg!(target_pointer_width = "64") {
            let (from, to) = (i64::from(from), i64::from(to));
            (from + (((to - from) * i64::from(self.fraction)) >> Self::FRACTION_BITS)) as i32
        } else {
            self.step_in_32_bits(from, to)
        }
    }

    /// Gives exactly what [`step`](Self::step) does, for a Cortex-M0+, which has no 64-bit multiplication.
    fn step_in_32_bits(self, from: i32, to: i32) -> i32 {
        let way = to - from;
        let high = (way >> Self::FRACTION_BITS) * i32::from(self.fraction);
        let low = (u32::from(way as u16) * u32::from(self.fraction)) >> Self::FRACTION_BITS;
        from + (high + low as i32)
    }
}

/// A lookup table for picking attractors by weight, so that a jump takes constant time.
pub(crate) struct JumpTable<'a> {
    targets: &'a [Target],
    rule: Rule,
    /// Each target's index, as many times as its weight, in order.
    tickets: Vec<u8, { JumpTable::MAX_WEIGHT }>,
}

impl<'a> JumpTable<'a> {
    /// The greatest total weight. Attractors beyond this total are never picked.
    pub(crate) const MAX_WEIGHT: usize = 64;

    pub(crate) fn new(targets: &'a [Target], rule: Rule) -> Self {
        let mut tickets = Vec::new();
        for (index, target) in targets.iter().enumerate() {
            for _ in 0..target.weight {
                let _ = tickets.push(index as u8); // See `MAX_WEIGHT`.
            }
        }
        Self {
            targets,
            rule,
            tickets,
        }
    }

    /// The index of the target that the random `roll` picks, when the previous jump went to `last`.
    #[inline] // `palmetto fractal` calls this from another crate, for every point.
    pub(crate) fn pick(&self, last: u8, roll: u32) -> Option<u8> {
        // Scaling the high bits needs no division, and avoids the weak low bits of [`Dice`].
        let one_of = |tickets: usize| ((roll >> 8) as usize * tickets) >> 24;
        if !self.rule.no_repeat {
            return self.tickets.get(one_of(self.tickets.len())).copied();
        }
        let barred = match self.targets.get(usize::from(last)) {
            Some(it) if usize::from(it.weight) < self.tickets.len() => usize::from(it.weight),
            _ => 0,
        };
        let ticket = one_of(self.tickets.len() - barred);
        let skipped = if *self.tickets.get(ticket)? < last {
            0
        } else {
            barred
        };
        self.tickets.get(ticket + skipped).copied()
    }
}

/// The jumping point that traces a fractal. Its position is exact to a few 65,536ths of a pixel.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Walker {
    pub(crate) position: FineWorldPos,
    /// The index of the target of the last jump.
    pub(crate) last_target: u8,
}

impl Walker {
    pub(crate) fn new(start: WorldPos) -> Self {
        Self {
            position: start.into(),
            last_target: u8::MAX,
        }
    }

    /// Jumps toward the attractor that the high bits of the random `roll` pick, and returns the new
    /// position. Returns `None`, and stays, if there is no attractor.
    pub(crate) fn jump(&mut self, jumps: &JumpTable, roll: u32) -> Option<FineWorldPos> {
        self.last_target = jumps.pick(self.last_target, roll)?;
        let FineWorldPos(target) = jumps.targets.get(usize::from(self.last_target))?.at.into();
        let step = |from, to| jumps.rule.step(from, to);
        let [x, y, z] = self.position.0;
        self.position = FineWorldPos([step(x, target[0]), step(y, target[1]), step(z, target[2])]);
        Some(self.position)
    }
}

/// A linear congruential generator, quick enough to draw hundreds of points a frame on the board. It
/// repeats after 2^32 rolls, so a long run that is split between threads uses `fractal::Rolls`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Dice(pub(crate) u32);

impl Dice {
    pub(crate) fn roll(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    fn targets(weights: [u8; 4]) -> [Target; 4] {
        let places = [(-70, -60, 9), (70, -60, 0), (70, 60, -50), (-70, 60, 0)];
        core::array::from_fn(|index| Target {
            at: WorldPos::new(places[index].0, places[index].1, places[index].2),
            weight: weights[index],
        })
    }

    fn picks(weights: [u8; 4], no_repeat: bool) -> Vec<u8> {
        let (targets, mut dice) = (targets(weights), Dice(1));
        let jumps = JumpTable::new(
            &targets,
            Rule {
                no_repeat,
                ..Rule::CLASSIC
            },
        );
        let mut walker = Walker::new(WorldPos::ORIGIN);
        let pick = |_| walker.jump(&jumps, dice.roll()).map(|_| walker.last_target);
        (0..60_000).map_while(pick).collect()
    }

    fn thousands(picks: &[u8]) -> [usize; 4] {
        [0, 1, 2, 3].map(|index| (picks.iter().filter(|&&it| it == index).count() + 500) / 1000)
    }

    #[test]
    fn attractors_are_picked_in_proportion_to_their_weights() {
        assert_eq!(thousands(&picks([1, 0, 3, 2], false)), [10, 0, 30, 20]);
        assert_eq!(picks([0; 4], false), []);
    }

    #[test]
    fn the_same_attractor_is_never_picked_twice_unless_it_is_alone() {
        let weighted = picks([1, 0, 3, 2], true);
        assert!(weighted.windows(2).all(|pair| pair[0] != pair[1]));
        assert_eq!(thousands(&weighted), [14, 0, 25, 22]);
        assert_eq!(thousands(&picks([1; 4], true)), [15; 4]);
        assert_eq!(thousands(&picks([0, 2, 0, 0], true)), [0, 60, 0, 0]);
    }

    #[test]
    fn a_step_is_the_same_in_32_bits() {
        let mut dice = Dice(3);
        for _ in 0..10_000 {
            let [from, to] = [(); 2].map(|()| dice.roll() as i32 >> 2);
            let rule = Rule::with_fraction(dice.roll() >> 16, 1 << 16);
            assert_eq!(rule.step_in_32_bits(from, to), rule.step(from, to));
        }
    }

    #[test]
    fn a_jump_goes_any_fraction_of_the_way_to_within_a_500th_of_a_pixel() {
        let (targets, mut dice) = (targets([1; 4]), Dice(2));
        for (numerator, denominator) in [(1, 2), (2, 3), (618, 1000), (1, 10), (99, 100)] {
            let jumps = JumpTable::new(&targets, Rule::with_fraction(numerator, denominator));
            let mut walker = Walker::new(WorldPos::new(-128, 127, 0));
            for _ in 0..1000 {
                let from = walker.position.0;
                let to = walker.jump(&jumps, dice.roll()).unwrap().0;
                let FineWorldPos(target) = targets[usize::from(walker.last_target)].at.into();
                for axis in 0..3 {
                    let way = f64::from(target[axis] - from[axis]);
                    let exact = way * f64::from(numerator) / f64::from(denominator);
                    assert!((f64::from(to[axis] - from[axis]) - exact).abs() < 65536.0 / 500.0);
                }
            }
        }
    }
}

//! Where a pitfall stands in the fractal: on it, beside it, or trapped in one of its holes.
//!
//! The fractal is made of one smaller copy of itself for each attractor, and each copy is made of copies
//! again. A copy lies within its own copy of the attractors' hull. So the search drops every copy whose hull is
//! wholly beyond one face of the pitfall, and splits the others, until none is left or one is smaller than a pixel.

use heapless::Vec;

use super::{
    Pitfall,
    chaos::{self, Rule, Target},
    pitfall::FACES,
};
use crate::attractor::geometry::{
    hull::{self, MAX_CORNERS},
    space::{Turn, WorldPos},
    volume,
};

/// The scale of the whole fractal. A copy's scale is a fraction of this.
const WHOLE: i32 = 1 << 14;
/// A copy of this scale is under half a pixel wide. If it cannot be dropped, it touches the pitfall.
const SPECK: i32 = WHOLE / 512;
/// After this many copies the search gives up, and the pitfall counts as touched. That bounds the time of a
/// frame when many attractors crowd together.
const MAX_COPIES: u32 = 600;

/// How far something lies beyond each face of a pitfall: see [`Pitfall::distances`].
type Distances = [i32; FACES];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Footing {
    /// The pitfall's centre is outside the hull, and the fractal misses the pitfall.
    #[default]
    Clear,
    /// Points can land in the pitfall.
    OnFractal,
    /// The pitfall's centre is inside the hull, and the fractal misses the pitfall.
    Trapped,
}

impl Footing {
    /// The footing that `pitfall` would have at `center`, among these attractors.
    pub(crate) fn of(
        pitfall: &Pitfall,
        center: WorldPos,
        targets: &[Target],
        rule: Rule,
        is_3d: bool,
    ) -> Self {
        if touches_fractal(pitfall, center, targets, rule) {
            Self::OnFractal
        } else if hull_holds(center, targets, is_3d) {
            Self::Trapped
        } else {
            Self::Clear
        }
    }
}

fn hull_holds(place: WorldPos, targets: &[Target], is_3d: bool) -> bool {
    if is_3d {
        let alone = chaos::sixfold_volume(targets);
        alone > 0 && alone == volume::sixfold(chaos::positions(targets).chain([place]))
    } else {
        hull::contains(&chaos::outline(targets, Turn::NONE), place.into())
    }
}

fn touches_fractal(pitfall: &Pitfall, center: WorldPos, targets: &[Target], rule: Rule) -> bool {
    let mut excesses: Vec<Distances, MAX_CORNERS> = chaos::positions(targets)
        .map(|at| pitfall.distances(center, at))
        .collect();
    let least: Distances =
        core::array::from_fn(|face| excesses.iter().map(|it| it[face]).min().unwrap_or(0));
    for excess in &mut excesses {
        *excess = core::array::from_fn(|face| excess[face] - least[face]);
    }
    let mut search = Search {
        excesses: &excesses,
        rule,
        copies_left: MAX_COPIES,
    };
    search.touches(&least.map(|it| it * WHOLE), WHOLE, None)
}

struct Search<'a> {
    /// For each attractor, how much farther beyond each face it lies than the nearest attractor does.
    excesses: &'a [Distances],
    rule: Rule,
    copies_left: u32,
}

impl Search<'_> {
    /// Whether a copy touches the pitfall. `least` is how far its hull lies beyond each face, times [`WHOLE`].
    /// Its part for the attractor `barred` is missing.
    fn touches(&mut self, least: &Distances, scale: i32, barred: Option<usize>) -> bool {
        if least.iter().any(|&distance| distance >= 0) {
            return false;
        }
        if scale <= SPECK || self.copies_left == 0 {
            return true;
        }
        let jump = (scale * i32::from(self.rule.fraction)) >> Rule::FRACTION_BITS;
        let bars_repeats = self.rule.no_repeat && self.excesses.len() > 1;
        for (index, excess) in self.excesses.iter().enumerate() {
            self.copies_left = self.copies_left.saturating_sub(1);
            let part = core::array::from_fn(|face| least[face] + jump * excess[face]);
            if barred != Some(index)
                && self.touches(&part, scale - jump, bars_repeats.then_some(index))
            {
                return true;
            }
        }
        false
    }
}

//! The newest points, which form the fractal on the screen.

use core::ops::Range;

use super::{Spot, tuning::POINTS_KEPT};

/// A ring of points, each known by its age: how many have come since.
///
/// It is kept apart from a [`Round`](super::Round), so that its 2 KB never cross the stack.
pub(crate) struct Trail {
    spots: [Spot; POINTS_KEPT],
    /// The index of the newest. Older ones follow it, round the end.
    newest: usize,
    length: usize,
}

impl Trail {
    pub(crate) const EMPTY: Self = Self {
        spots: [Spot::ORIGIN; POINTS_KEPT],
        newest: 0,
        length: 0,
    };

    pub(crate) fn len(&self) -> usize {
        self.length
    }

    pub(crate) fn clear(&mut self) {
        self.length = 0;
    }

    /// Adds a point. If the ring is full, the oldest goes.
    pub(crate) fn push(&mut self, spot: Spot) {
        self.newest = self.newest.checked_sub(1).unwrap_or(POINTS_KEPT - 1);
        self.spots[self.newest] = spot;
        self.length = (self.length + 1).min(POINTS_KEPT);
    }

    pub(crate) fn get(&self, age: usize) -> Option<Spot> {
        let [before, after] = self.aged(age..age + 1);
        before.first().or(after.first()).copied()
    }

    /// The points of these ages: those before the ring's end, and those after.
    pub(crate) fn aged(&self, ages: Range<usize>) -> [&[Spot]; 2] {
        let [start, end] = [ages.start, ages.end].map(|age| self.newest + age.min(self.length));
        [
            &self.spots[start.min(POINTS_KEPT)..end.min(POINTS_KEPT)],
            &self.spots[start.saturating_sub(POINTS_KEPT)..end.saturating_sub(POINTS_KEPT)],
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rule_11_the_newest_thousand_points_are_kept() {
        let spot = |number: usize| Spot::new((number / 100) as u8, (number % 100) as u8);
        let mut trail = Trail::EMPTY;
        for number in 0..2345 {
            trail.push(spot(number));
            let newest = (0..=number).rev().take(1000).map(spot);
            assert!(newest.eq(trail.aged(0..5000).concat()));
        }
        assert_eq!([trail.get(999), trail.get(1000)], [Some(spot(1345)), None]);
    }
}

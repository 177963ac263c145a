//! The newest points, which form the fractal on the screen.

use core::ops::Range;

use heapless::Vec;
use palmetto_shell::{KeepError, KeptReader, KeptWriter};

use crate::attractor::{geometry::space::WorldPos, rules::tuning::POINTS_KEPT};

/// A ring buffer of points. A point's age is how many points have come since.
///
/// The rules never look at old points, so the trail belongs to the view.
pub(crate) struct Trail {
    places: Vec<WorldPos, POINTS_KEPT>,
    /// The index after the newest point. Older points come before it, wrapping around at the start.
    end: usize,
}

impl Trail {
    pub(crate) const fn new() -> Self {
        Self {
            places: Vec::new(),
            end: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    /// Adds a point. If the ring is full, the oldest goes.
    pub(crate) fn push(&mut self, place: WorldPos) {
        let index = if self.end < POINTS_KEPT { self.end } else { 0 };
        if self.places.push(place).is_err() {
            self.places[index] = place;
        }
        self.end = index + 1;
    }

    /// Writes x, y and z of the newest `count` points, oldest first. The points end a kept game, so their
    /// number is not written.
    pub(crate) fn keep(&self, count: usize, out: &mut KeptWriter) -> Result<(), KeepError> {
        let mut points = self.aged(0..count).into_iter().flatten();
        points.try_for_each(|point| out.write(&[point.x, point.y, point.z]))
    }

    /// Adds the points that [`keep`](Self::keep) wrote. Deserializing a whole trail would copy its 3 KB
    /// to the stack several times.
    pub(crate) fn restore(&mut self, from: &mut KeptReader) {
        while let Ok([x, y, z]) = from.read::<[i8; 3]>() {
            self.push(WorldPos::new(x, y, z));
        }
    }

    pub(crate) fn get(&self, age: usize) -> Option<WorldPos> {
        let [older, newer] = self.aged(age..age + 1);
        older.first().or(newer.first()).copied()
    }

    /// The points of these ages, from the oldest, in two parts.
    pub(crate) fn aged(&self, ages: Range<usize>) -> [&[WorldPos]; 2] {
        let length = self.len();
        // Indices as if two copies of the buffer lay end to end, so that no range wraps.
        let index = |age: usize| self.end + length - age.min(length);
        let (start, end) = (index(ages.end), index(ages.start));
        let part = |range| self.places.get(range).unwrap_or_default();
        [
            part(start..end.min(length)),
            part(start.saturating_sub(length)..end.saturating_sub(length)),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_thousand_points_are_kept() {
        let place = |number: usize| WorldPos::new((number / 100) as i8, (number % 100) as i8, 0);
        let mut trail = Trail::new();
        for number in 0..2345_usize {
            trail.push(place(number));
            let newest = (number.saturating_sub(999)..=number).map(place);
            assert!(newest.eq(trail.aged(0..5000).concat()));
            assert_eq!(trail.get(0), Some(place(number)));
        }
        assert_eq!([trail.get(999), trail.get(1000)], [Some(place(1345)), None]);
    }
}

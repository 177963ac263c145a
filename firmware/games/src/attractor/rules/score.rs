//! What the hull earns, and what a small hull and a hit cost.

use serde::{Deserialize, Serialize};

use super::tuning::*;
use crate::attractor::geometry::screen::{BOTTOM_RIGHT, TOP_LEFT};

/// One point of score in fixed point. A beat earns less than a whole point.
const POINT: u32 = 1024;
/// Twice the field's area, to compare with twice a hull's area.
pub(super) const FIELD_AREA: u32 =
    2 * (BOTTOM_RIGHT.x - TOP_LEFT.x) as u32 * (BOTTOM_RIGHT.y - TOP_LEFT.y) as u32;

#[derive(Serialize, Deserialize)]
pub(crate) struct Score {
    /// The score, times [`POINT`].
    pub(crate) fixed_points: u32,
    pub(crate) highest: u32,
    /// Beats since the last hit, up to [`CALM_TIME`].
    pub(crate) beats_since_hit: u32,
    /// Whole points earned, less those drained, since the last tally.
    pub(crate) untallied: i32,
}

impl Score {
    pub(crate) const FIRST: Self = Self {
        fixed_points: FIRST_SCORE * POINT,
        highest: FIRST_SCORE,
        beats_since_hit: 0,
        untallied: 0,
    };

    /// Whether a real, unfinished game could have this score.
    pub(super) fn is_possible(&self) -> bool {
        (1..=self.highest).contains(&self.points())
            && self.highest <= HIGHEST_SCORE
            && self.beats_since_hit <= CALM_TIME
            && self.untallied.unsigned_abs() <= HIGHEST_SCORE
    }

    /// The score in whole points. It is rounded up, so that it reads 0 only when the game is lost.
    pub(crate) fn points(&self) -> u32 {
        self.fixed_points.div_ceil(POINT)
    }

    pub(crate) fn highest(&self) -> u32 {
        self.highest
    }

    /// Earns or drains for one beat of a game that is `age` beats old.
    pub(super) fn beat(&mut self, double_area: u32, drains: bool, age: u32, pace: u32) {
        let before = self.points();
        self.beats_since_hit = (self.beats_since_hit + 1).min(CALM_TIME);
        if drains {
            self.fixed_points = self
                .fixed_points
                .saturating_sub(cost(DRAIN * POINT / SECOND, age));
        } else {
            let plain = FULL_FIELD_GAIN * POINT / SECOND * double_area / FIELD_AREA;
            let gain = plain + plain * (CALM_FACTOR - 1) * self.beats_since_hit / CALM_TIME;
            self.fixed_points = (self.fixed_points + gain * pace).min(HIGHEST_SCORE * POINT);
        }
        self.highest = self.highest.max(self.points());
        self.untallied += self.points() as i32 - before as i32;
    }

    /// Subtracts the cost of a hit in a game that is `age` beats old, and returns that cost.
    pub(super) fn hit(&mut self, age: u32) -> u32 {
        let cost = cost(HIT_COST, age);
        self.fixed_points = self.fixed_points.saturating_sub(cost * POINT);
        self.beats_since_hit = 0;
        cost
    }

    pub(super) fn take_tally(&mut self) -> i32 {
        core::mem::take(&mut self.untallied)
    }
}

/// Whether a hull is under the minimum size for a game that is `age` beats old.
pub(super) fn is_small(double_area: u32, age: u32) -> bool {
    let least = FIELD_AREA / SMALL_HULL_DIVISOR;
    let growing_for = age
        .saturating_sub(MINIMUM_GROWS_FROM)
        .min(SMALL_HULL_DIVISOR * MINIMUM_GROWTH);
    double_area.min(FIELD_AREA) < least + least * growing_for / MINIMUM_GROWTH
}

/// What a cost that starts at `first` has grown to in a game that is `age` beats old.
fn cost(first: u32, age: u32) -> u32 {
    first + first * age.min((MAX_COST_FACTOR - 1) * COST_GROWTH) / COST_GROWTH
}

#[cfg(test)]
mod tests {
    use super::*;

    fn earned(score: &mut Score, double_area: u32, seconds: u32, pace: u32) -> i32 {
        (0..seconds * SECOND).for_each(|_| score.beat(double_area, false, 1000, pace));
        score.take_tally()
    }

    fn calm() -> Score {
        Score {
            beats_since_hit: CALM_TIME,
            ..Score::FIRST
        }
    }

    #[test]
    fn score_grows_in_proportion_to_the_area() {
        let gains = [1, 2, 4].map(|part| earned(&mut calm(), FIELD_AREA / part, 8, 1));
        assert_eq!(gains, [200, 100, 50]);
    }

    #[test]
    fn score_grows_faster_the_longer_since_a_hit() {
        let mut score = calm();
        score.hit(0);
        let gains = [(); 6].map(|()| earned(&mut score, FIELD_AREA, 5, 1));
        assert_eq!(gains, [38, 63, 88, 112, 125, 125]);
    }

    #[test]
    fn costs_grow_by_their_first_value_every_400_seconds() {
        let costs = [0, 400, 800].map(|seconds| calm().hit(seconds * SECOND));
        assert_eq!(costs, [150, 300, 450]);
    }

    #[test]
    fn from_nine_minutes_the_least_hull_grows_until_none_will_do() {
        let is_small = |area, seconds| is_small(area, seconds * SECOND);
        assert!(!is_small(FIELD_AREA / 9, 540) && is_small(FIELD_AREA / 9, 550));
        assert!(!is_small(FIELD_AREA, 720) && is_small(3 * FIELD_AREA, 721));
    }

    #[test]
    fn nothing_overflows_in_the_longest_game() {
        let mut score = calm();
        earned(&mut score, FIELD_AREA, 20_000, SPEED_UP_PACE);
        assert_eq!(score.points(), HIGHEST_SCORE);
        assert_eq!(score.hit(u32::MAX), 15_000);
        score.beat(0, true, u32::MAX, SPEED_UP_PACE);
        assert_eq!(score.take_tally(), -250);
    }
}

//! What the hull and a trapped pitfall earn, and what a small hull and a hit cost.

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

    /// Earns or drains for one beat.
    pub(super) fn beat(&mut self, double_area: u32, drains: bool, pace: u32) {
        let before = self.points();
        self.beats_since_hit = (self.beats_since_hit + 1).min(CALM_TIME);
        if drains {
            let drain = (DRAIN * POINT + self.fixed_points / DRAIN_DIVISOR) / SECOND;
            self.fixed_points = self.fixed_points.saturating_sub(drain);
        } else {
            let plain = FULL_FIELD_GAIN * POINT / SECOND * double_area / FIELD_AREA;
            let gain = plain + plain * (CALM_FACTOR - 1) * self.beats_since_hit / CALM_TIME;
            self.add(gain * pace);
        }
        self.untallied += self.points() as i32 - before as i32;
    }

    /// Adds one payment of a trapped pitfall, and returns it.
    pub(super) fn pay(&mut self, double_area: u32, pace: u32) -> u32 {
        let pay = FULL_FIELD_PAY * double_area / FIELD_AREA * pace;
        self.add(pay * POINT);
        pay
    }

    fn add(&mut self, fixed_points: u32) {
        self.fixed_points = (self.fixed_points + fixed_points).min(HIGHEST_SCORE * POINT);
        self.highest = self.highest.max(self.points());
    }

    /// Subtracts the cost of a hit in a game that is `age` beats old, and returns that cost.
    pub(super) fn hit(&mut self, age: u32) -> u32 {
        let growth = age.min((MAX_COST_FACTOR - 1) * COST_GROWTH);
        let cost = HIT_COST + HIT_COST * growth / COST_GROWTH;
        self.fixed_points = self.fixed_points.saturating_sub(cost * POINT);
        self.beats_since_hit = 0;
        cost
    }

    pub(super) fn take_tally(&mut self) -> i32 {
        core::mem::take(&mut self.untallied)
    }
}

/// Twice the least area that does not drain, in a game that is `age` beats old. In the end it exceeds the field.
pub(super) fn minimum(age: u32) -> u32 {
    let extra = age
        .saturating_sub(ENDGAME)
        .saturating_mul(ENDGAME_FACTOR - 1);
    let grown = age.saturating_add(extra).min(100 * MINIMUM_GROWTH);
    FIELD_AREA * (FIRST_MINIMUM * MINIMUM_GROWTH + grown) / (100 * MINIMUM_GROWTH)
}

/// Whether a hull is under the [`minimum`]. A solid counts as no larger than the field.
pub(super) fn is_small(double_area: u32, age: u32) -> bool {
    double_area.min(FIELD_AREA) < minimum(age)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn earned(score: &mut Score, double_area: u32, seconds: u32, pace: u32) -> i32 {
        (0..seconds * SECOND).for_each(|_| score.beat(double_area, false, pace));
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
        assert_eq!(gains, [120, 60, 30]);
    }

    #[test]
    fn score_grows_faster_the_longer_since_a_hit() {
        let mut score = calm();
        score.hit(0);
        let gains = [(); 6].map(|()| earned(&mut score, FIELD_AREA, 5, 1));
        assert_eq!(gains, [23, 38, 52, 68, 75, 75]);
    }

    #[test]
    fn a_hits_cost_grows_by_its_first_value_every_four_minutes() {
        let costs = [0, 240, 480].map(|seconds| calm().hit(seconds * SECOND));
        assert_eq!(costs, [150, 300, 450]);
    }

    #[test]
    fn the_minimum_grows_slowly_for_nine_minutes_and_then_until_no_hull_will_do() {
        let percent = |seconds| (100 * minimum(seconds * SECOND)).div_ceil(FIELD_AREA);
        assert_eq!([0, 300, 540, 600].map(percent), [20, 30, 38, 68]);
        assert!(!is_small(FIELD_AREA, 664 * SECOND) && is_small(3 * FIELD_AREA, 665 * SECOND));
    }

    #[test]
    fn nothing_overflows_in_the_longest_game() {
        let mut score = calm();
        earned(&mut score, FIELD_AREA, 30_000, SPEED_UP_PACE);
        assert_eq!(score.points(), HIGHEST_SCORE);
        assert_eq!(score.hit(u32::MAX), 15_000);
        score.beat(0, true, SPEED_UP_PACE);
        assert_eq!(score.take_tally(), -1971);
    }
}

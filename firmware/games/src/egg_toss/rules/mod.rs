//! The rules of Egg Toss: a bar, the eggs in the air and a score, moved on a tick at a time.

use core::ops::Range;

use oorandom::Rand32;
use palmetto_os::Ticks;
use serde::{Deserialize, Serialize};

use super::{
    flight::{Fixed, Flight, PIXEL, round},
    tuning::*,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum EggKind {
    Plain,
    Golden,
    /// Costs points if it is caught, and nothing if it breaks.
    Rotten,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Egg {
    /// Numbers the eggs of a game, from 1.
    pub(super) id: u32,
    pub(super) flight: Flight,
    pub(super) kind: EggKind,
    pub(super) caught: bool,
}

impl Egg {
    /// Whether the egg is still falling and costs points if it breaks.
    fn must_be_caught(&self) -> bool {
        !self.caught && self.kind != EggKind::Rotten
    }
}

/// Something that has happened in the game, for the view to show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    Thrown { y: i32 },
    Refused,
    Caught { x: i32, points: i32, kind: EggKind },
    Broken { x: i32, points: i32, kind: EggKind },
    NextLevel,
}

/// The state of one game.
#[derive(Serialize, Deserialize)]
pub(super) struct Round {
    pub(super) score: i32,
    /// The highest that `score` has been.
    pub(super) top_score: u32,
    /// The first level is 1.
    pub(super) level: i32,
    /// The catches since the level began.
    pub(super) catches: i32,
    /// An egg keeps its index for as long as it is in flight.
    pub(super) eggs: [Option<Egg>; MAX_EGGS],
    /// The height at which the next egg enters. It is picked early, so that the hen can fly there.
    pub(super) next_height: i32,
    pub(super) bar_middle: Fixed,
    pub(super) countdown: Ticks,
    /// How many eggs there have been.
    pub(super) thrown: u32,
    #[serde(with = "crate::serde_rand32")]
    pub(super) random: Rand32,
}

impl Round {
    pub(super) fn new(seed: u64) -> Self {
        let mut random = Rand32::new(seed);
        Self {
            score: 0,
            top_score: 0,
            level: 1,
            catches: 0,
            eggs: [None; MAX_EGGS],
            next_height: pick(&mut random, ENTRY_HEIGHTS),
            bar_middle: FIELD_WIDTH / 2 * PIXEL,
            countdown: COUNTDOWN,
            thrown: 0,
            random,
        }
    }

    /// Whether a real, unfinished game could have reached this state. A kept game may be forged.
    pub(super) fn is_possible(&self) -> bool {
        (0..=HIGHEST_SCORE).contains(&self.score)
            && self.top_score <= HIGHEST_SCORE as u32
            && (1..=HIGHEST_LEVEL).contains(&self.level)
            && (0..CATCHES_PER_LEVEL + MAX_EGGS as i32).contains(&self.catches)
            && self
                .eggs
                .iter()
                .flatten()
                .all(|egg| egg.flight.is_possible(egg.caught))
            && self.uncaught() <= MAX_UNCAUGHT
            && ENTRY_HEIGHTS.contains(&self.next_height)
            && (0..FIELD_WIDTH * PIXEL).contains(&self.bar_middle)
            && self.countdown <= COUNTDOWN
    }

    pub(super) fn is_over(&self) -> bool {
        self.score < 0
    }

    pub(super) fn bar_left(&self) -> Fixed {
        self.bar_middle - BAR_WIDTH / 2 * PIXEL
    }

    /// The row at which the next egg will enter from the left edge.
    pub(super) fn next_entry(&self) -> i32 {
        CATCH_LINE - self.next_height
    }

    /// How many eggs the player has yet to catch. Rotten eggs do not count.
    pub(super) fn uncaught(&self) -> u32 {
        self.eggs
            .iter()
            .flatten()
            .filter(|egg| egg.must_be_caught())
            .count() as u32
    }

    /// The number that the countdown has reached, while there is one.
    pub(super) fn countdown_number(&self) -> Option<u32> {
        (self.countdown > Ticks::ZERO).then(|| self.countdown.0.div_ceil(COUNTDOWN_STEP.0))
    }

    pub(super) fn restart_countdown(&mut self) {
        self.countdown = COUNTDOWN;
    }

    /// Throws an extra egg that the player has asked for. Unlike the hen's own throws, it may land out
    /// of the bar's reach.
    pub(super) fn throw(&mut self, notify: &mut dyn FnMut(Change)) {
        if self.countdown_number().is_none() && !self.is_over() {
            notify(self.toss(false));
        }
    }

    /// Lets a tick pass, in which the middle of the bar heads for the column `goal`.
    pub(super) fn tick(&mut self, goal: Option<i32>, notify: &mut dyn FnMut(Change)) {
        if self.is_over() {
            return;
        }
        let waiting = self.countdown_number().is_some();
        // The bar stands still during the countdown after a pause, or pausing would let it reach any
        // egg.
        if let Some(goal) = goal.filter(|_| !waiting || self.thrown == 0) {
            self.steer(goal);
        }
        if waiting {
            self.countdown -= Ticks::ONE;
        } else {
            self.move_eggs(notify);
        }
        if self.uncaught() == 0 && self.countdown_number().is_none() && !self.is_over() {
            notify(self.toss(true));
        }
    }

    fn steer(&mut self, goal: i32) {
        let goal = goal.clamp(BAR_WIDTH / 2, FIELD_WIDTH - BAR_WIDTH / 2) * PIXEL;
        self.bar_middle += (goal - self.bar_middle).clamp(-BAR_SPEED, BAR_SPEED);
    }

    fn move_eggs(&mut self, notify: &mut dyn FnMut(Change)) {
        // The cost of a miss grows with the eggs in the air, as the gain of a catch does. Otherwise
        // filling the air would pay however many eggs broke.
        let stake = self.uncaught() as i32;
        let loss = -stake * self.level;
        for place in &mut self.eggs {
            let Some(egg) = place else { continue };
            egg.flight.tick();
            let (x, kind) = (round(egg.flight.x()), egg.kind);
            if egg.caught {
                if egg.flight.x() >= EXIT * PIXEL {
                    *place = None;
                }
            } else if is_on_bar(&egg.flight, self.bar_middle) {
                let points = match kind {
                    EggKind::Plain => stake,
                    EggKind::Golden => stake * GOLDEN_FACTOR,
                    EggKind::Rotten => loss,
                };
                if kind == EggKind::Rotten {
                    *place = None;
                } else {
                    (egg.caught, egg.flight) = (true, egg.flight.bounced());
                    self.catches += 1;
                }
                self.score += points;
                notify(Change::Caught { x, points, kind });
            } else if egg.flight.y() >= (FLOOR - EGG_HALF_HEIGHT) * PIXEL {
                *place = None;
                let points = if kind == EggKind::Rotten { 0 } else { loss };
                self.score += points;
                notify(Change::Broken { x, points, kind });
            }
        }
        // The limits and the level apply after all eggs have moved, so that the order of eggs that land
        // in one tick does not matter.
        self.score = self.score.min(HIGHEST_SCORE);
        self.top_score = self.top_score.max(self.score.try_into().unwrap_or(0));
        if self.catches >= CATCHES_PER_LEVEL {
            self.catches -= CATCHES_PER_LEVEL;
            if self.level < HIGHEST_LEVEL {
                self.level += 1;
                notify(Change::NextLevel);
            }
        }
    }

    fn toss(&mut self, within_reach: bool) -> Change {
        if self.uncaught() >= MAX_UNCAUGHT {
            return Change::Refused;
        }
        let (y, bar) = (self.next_entry(), round(self.bar_middle));
        let lowest_peak = PEAK_HEIGHTS.start.max(self.next_height + MIN_RISE);
        let peak = pick(&mut self.random, lowest_peak..PEAK_HEIGHTS.end);
        let pace = (FIRST_PACE + self.level - 1).min(FASTEST_PACE);
        let (flight, steps) = Flight::toss(self.next_height, peak, pace);
        let reach = if within_reach {
            (steps / pace - self.ticks_to_spare()) * BAR_SPEED / PIXEL
        } else {
            FIELD_WIDTH
        };
        let landings = (bar - reach).max(LANDINGS.start)..(bar + reach).min(LANDINGS.end);
        let x = pick(&mut self.random, landings);
        let is_golden = self.chance(GOLDEN_LEVEL, GOLDEN_ODDS);
        let kind = if is_golden {
            EggKind::Golden
        } else {
            EggKind::Plain
        };
        self.add(kind, flight.aimed(x, steps));
        // A rotten egg lands at the same moment as its good twin and far from it, so the bar can always
        // catch the good egg alone.
        let has_rotten = (self.eggs.iter().flatten()).any(|egg| egg.kind == EggKind::Rotten);
        if !has_rotten && self.chance(ROTTEN_LEVEL, ROTTEN_ODDS) {
            let fits_right = x + TWIN_GAP < LANDINGS.end;
            let gap = if fits_right { TWIN_GAP } else { -TWIN_GAP };
            self.add(EggKind::Rotten, flight.aimed(x + gap, steps));
        }
        self.next_height = pick(&mut self.random, ENTRY_HEIGHTS);
        Change::Thrown { y }
    }

    fn ticks_to_spare(&self) -> i32 {
        let cut = (self.level - 1) * TIME_CUT_BY_LEVEL.0 as i32;
        (FIRST_TIME_TO_SPARE.0 as i32 - cut).max(MIN_TIME_TO_SPARE.0 as i32)
    }

    /// True one time in `odds` once the game has reached `level`, and false before.
    fn chance(&mut self, level: i32, odds: i32) -> bool {
        self.level >= level && pick(&mut self.random, 0..odds) == 0
    }

    fn add(&mut self, kind: EggKind, flight: Flight) {
        // There is room: see `MAX_EGGS`.
        if let Some(place) = self.eggs.iter_mut().find(|place| place.is_none()) {
            self.thrown = self.thrown.wrapping_add(1);
            *place = Some(Egg {
                id: self.thrown,
                flight,
                kind,
                caught: false,
            });
        }
    }
}

/// Whether the bar catches the egg. Any touch counts, even at the bar's end, until the egg has fallen
/// to half the bar's height.
fn is_on_bar(flight: &Flight, bar_middle: Fixed) -> bool {
    let level = CATCH_LINE * PIXEL..=(BAR_TOP + BAR_HEIGHT / 2) * PIXEL;
    level.contains(&flight.y())
        && (flight.x() - bar_middle).abs() <= (BAR_WIDTH / 2 + EGG_HALF_WIDTH) * PIXEL
}

/// A random number in `range`, or the start of `range` if that is empty.
fn pick(random: &mut Rand32, range: Range<i32>) -> i32 {
    let choices = (range.end - range.start).max(1) as u32;
    range.start + random.rand_range(0..choices) as i32
}

#[cfg(test)]
mod bots;
#[cfg(test)]
mod tests;

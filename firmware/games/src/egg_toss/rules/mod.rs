//! The rules of Egg Toss: a bar, the eggs in the air and a score, moved on a tick at a time.

mod throws;

use core::ops::Range;

use oorandom::Rand32;
use palmetto_os::{Random, Ticks};
use serde::{Deserialize, Serialize};

use super::{
    acts::{Act, MAX_VOLLEY},
    flight::{Fixed, Flight, PIXEL, round},
    tuning::*,
};
use throws::Queued;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum EggKind {
    Plain,
    Golden,
    /// Costs points if it is caught, and nothing if it breaks.
    Rotten,
    /// Stretches the bar for a while.
    Spotted,
}

/// How much the player has done in a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Effort {
    /// The game waits for the player's first move.
    None,
    /// The player has moved, but not since the first egg was thrown.
    Started,
    Played,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Egg {
    /// Numbers the eggs of a game, from 1.
    pub(super) id: u32,
    pub(super) flight: Flight,
    pub(super) kind: EggKind,
    pub(super) caught: bool,
    /// The column where the egg will land, if the player is shown it.
    pub(super) mark: Option<u8>,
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
    NextAct,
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
    /// The rest of the volley that is being thrown.
    pub(super) volley: [Option<Queued>; MAX_VOLLEY - 1],
    /// The height at which the next egg enters. It is picked early, so that the bird can fly there.
    pub(super) next_height: i32,
    pub(super) bar_middle: Fixed,
    /// How much longer a spotted egg stretches the bar.
    pub(super) stretch: Ticks,
    pub(super) effort: Effort,
    /// Whether the player has asked for an extra egg.
    pub(super) has_juggled: bool,
    pub(super) countdown: Ticks,
    /// How long eggs have been flying.
    pub(super) time: Ticks,
    /// The `time` of the latest throw, not counting the later eggs of a volley.
    pub(super) last_throw: Ticks,
    /// How many eggs there have been.
    pub(super) thrown: u32,
    pub(super) random: Random,
}

impl Round {
    pub(super) fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        Self {
            score: 0,
            top_score: 0,
            level: 1,
            catches: 0,
            eggs: [None; MAX_EGGS],
            volley: [None; MAX_VOLLEY - 1],
            next_height: pick(&mut random, ENTRY_HEIGHTS),
            bar_middle: FIELD_WIDTH / 2 * PIXEL,
            stretch: Ticks::ZERO,
            effort: Effort::None,
            has_juggled: false,
            countdown: COUNTDOWN,
            time: Ticks::ZERO,
            last_throw: Ticks::ZERO,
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
            && (self.volley.iter().flatten()).all(|queued| {
                queued.flight.is_possible(false) && (0..FLOOR).contains(&round(queued.flight.y()))
            })
            && self.stretch <= STRETCH_TIME
            && self.uncaught() <= MAX_UNCAUGHT
            && ENTRY_HEIGHTS.contains(&self.next_height)
            && (0..FIELD_WIDTH * PIXEL).contains(&self.bar_middle)
            && self.countdown <= COUNTDOWN
    }

    pub(super) fn is_over(&self) -> bool {
        self.score < 0
    }

    /// Whether the game is waiting for the player's first move.
    pub(super) fn is_waiting(&self) -> bool {
        self.effort == Effort::None
    }

    /// Whether a miss now would end the game. The first eggs cannot be missed.
    pub(super) fn is_last_chance(&self) -> bool {
        let stake = match self.act() {
            Act::Storm => STORM_STAKE,
            _ => self.uncaught().max(1) as i32,
        };
        self.thrown > SURE_EGGS && self.score < stake * miss_cost(self.level)
    }

    pub(super) fn act(&self) -> Act {
        Act::at(self.time)
    }

    pub(super) fn unstretched_bar_width(&self) -> i32 {
        bar_width((self.level - 1) * CATCHES_PER_LEVEL + self.catches)
    }

    pub(super) fn bar_width(&self) -> i32 {
        let width = self.unstretched_bar_width();
        match self.stretch {
            Ticks::ZERO => width,
            _ => width.max(STRETCHED_BAR),
        }
    }

    pub(super) fn bar_left(&self) -> Fixed {
        self.bar_middle - self.bar_width() / 2 * PIXEL
    }

    /// The row at which the next egg will enter from the left edge.
    pub(super) fn next_entry(&self) -> i32 {
        match self.volley.iter().flatten().next() {
            Some(queued) => round(queued.flight.y()),
            None => CATCH_LINE - self.next_height,
        }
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

    /// Notes that the player has steered. The first time starts the countdown.
    pub(super) fn note_steering(&mut self) {
        self.effort = match self.thrown {
            0 => Effort::Started,
            _ => Effort::Played,
        };
    }

    /// Throws an extra egg that the player has asked for. Unlike the bird's own throws, it may land out
    /// of the bar's reach.
    pub(super) fn throw(&mut self, notify: &mut dyn FnMut(Change)) {
        if self.is_waiting() || !self.has_room() {
            notify(Change::Refused);
        } else if self.countdown_number().is_none() && !self.is_over() {
            (self.has_juggled, self.effort) = (true, Effort::Played);
            notify(self.throw_anywhere());
        }
    }

    /// Lets a tick pass, in which the middle of the bar heads for the column `goal`.
    pub(super) fn tick(&mut self, goal: Option<i32>, notify: &mut dyn FnMut(Change)) {
        if self.is_over() || (self.is_waiting() && goal.is_none()) {
            return;
        }
        // A key that was already down when the game began counts as the first move.
        if self.is_waiting() {
            self.note_steering();
        }
        let is_counting = self.countdown_number().is_some();
        // The bar stands still during the countdown after a pause, or pausing would let it reach any
        // egg.
        if let Some(goal) = goal.filter(|_| !is_counting || self.thrown == 0) {
            self.steer(goal);
        }
        if is_counting {
            self.countdown -= Ticks::ONE;
        } else {
            self.pass_time(notify);
        }
        if self.countdown_number().is_none() && !self.is_over() {
            self.throw_due_eggs(notify);
        }
    }

    fn steer(&mut self, goal: i32) {
        let goal = self.on_screen(goal.clamp(0, FIELD_WIDTH) * PIXEL);
        self.bar_middle += (goal - self.bar_middle).clamp(-BAR_SPEED, BAR_SPEED);
    }

    /// The place nearest to `middle` at which the whole bar is on the screen.
    fn on_screen(&self, middle: Fixed) -> Fixed {
        let half = self.bar_width() / 2 * PIXEL;
        middle.clamp(half, FIELD_WIDTH * PIXEL - half)
    }

    fn pass_time(&mut self, notify: &mut dyn FnMut(Change)) {
        self.time = Ticks(self.time.0.saturating_add(1));
        self.stretch = Ticks(self.stretch.0.saturating_sub(1));
        self.move_eggs(notify);
        // A spotted egg may have stretched the bar past an edge.
        self.bar_middle = self.on_screen(self.bar_middle);
        if self.time == self.act().start() {
            notify(Change::NextAct);
        }
    }

    fn move_eggs(&mut self, notify: &mut dyn FnMut(Change)) {
        // The cost of a miss grows with the eggs in the air, as the gain of a catch does. Otherwise
        // filling the air would pay however many eggs broke.
        let stake = self.uncaught() as i32;
        let loss = -stake * miss_cost(self.level);
        let bar_width = self.bar_width();
        for place in &mut self.eggs {
            let Some(egg) = place else { continue };
            egg.flight.tick();
            let (x, kind) = (round(egg.flight.x()), egg.kind);
            if egg.caught {
                if egg.flight.x() >= EXIT * PIXEL {
                    *place = None;
                }
            } else if is_on_bar(&egg.flight, self.bar_middle, bar_width) {
                let points = match kind {
                    EggKind::Plain | EggKind::Spotted => stake,
                    EggKind::Golden => stake * GOLDEN_FACTOR,
                    EggKind::Rotten => loss,
                };
                if kind == EggKind::Rotten {
                    *place = None;
                } else {
                    (egg.caught, egg.flight) = (true, egg.flight.bounced());
                    self.catches += 1;
                }
                if kind == EggKind::Spotted {
                    self.stretch = STRETCH_TIME;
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
}

/// Whether the bar catches the egg. Any touch counts, even at the bar's end, until the egg has fallen
/// to half the bar's height.
fn is_on_bar(flight: &Flight, bar_middle: Fixed, bar_width: i32) -> bool {
    let level = CATCH_LINE * PIXEL..=(BAR_TOP + BAR_HEIGHT / 2) * PIXEL;
    level.contains(&flight.y())
        && (flight.x() - bar_middle).abs() <= (bar_width / 2 + EGG_HALF_WIDTH) * PIXEL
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

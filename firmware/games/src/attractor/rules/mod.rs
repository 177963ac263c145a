//! The rules of Attractor, as plain data. They tell of what happens through [`Change`]s, and know
//! nothing of how it looks.

mod attractors;
mod chaos;
pub(crate) mod geometry;
mod hazards;
mod score;
mod trail;
pub(crate) mod tuning;

use oorandom::Rand32;
use palmetto_os::Ticks;

use attractors::{Allowance, Attractors};
pub(crate) use attractors::{Spots, Stroke};
pub(crate) use chaos::Walker;
pub(crate) use geometry::{Position, Spot};
use hazards::Hazards;
pub(crate) use hazards::Pitfall;
use score::Score;
pub(crate) use trail::Trail;
use tuning::*;

/// Something that has happened.
#[derive(Clone, Copy)]
pub(crate) enum Change<'a> {
    /// A [`BEAT`] has passed.
    Beat,
    /// The seed point or a new point is here.
    Point(Spot),
    /// That point is in a pitfall, at this cost.
    Hit(Spot, u32),
    /// An attractor was placed or moved.
    Placed,
    /// None was, because no placement is left.
    Refused(Spot),
    Blinked(Spot),
    Vanished(Spot),
    /// A pitfall was announced, has opened or is going.
    Pitfall(&'a Pitfall),
    SpedUp,
    /// What the hull has earned, or drained, since the last tally.
    Tally(&'a [Spot], i32),
}

/// Takes each change as it happens.
pub(crate) type Notify<'a> = &'a mut dyn FnMut(Change);

/// One game.
pub(crate) struct Round {
    /// The time survived.
    pub(crate) time: Ticks,
    pub(crate) score: Score,
    pub(crate) attractors: Attractors,
    pub(crate) allowance: Allowance,
    /// The corners of the attractors' convex hull.
    pub(crate) hull: Spots,
    pub(crate) hazards: Hazards,
    /// The newest point. Until there is one, time stands still.
    pub(crate) walker: Option<Walker>,
    /// How many have been made, not counting the seed point.
    pub(crate) points: u32,
    pub(crate) hits: u32,
    /// In beats.
    age: u32,
    until_beat: Ticks,
    until_point: Ticks,
    random: Rand32,
}

impl Round {
    /// A game that waits for its seed point, from [`sow_at_random`](Self::sow_at_random) or from
    /// the first stroke.
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            time: Ticks::ZERO,
            score: Score::FIRST,
            attractors: Attractors::NONE,
            allowance: Allowance::FULL,
            hull: Spots::new(),
            hazards: Hazards::new(seed),
            walker: None,
            points: 0,
            hits: 0,
            age: 0,
            until_beat: BEAT,
            until_point: Ticks(POINT_INTERVAL.start),
            random: Rand32::new(seed),
        }
    }

    pub(crate) fn sow_at_random(&mut self, notify: Notify) {
        let mut between = |low: u8, high: u8| self.random.rand_range(low.into()..high.into()) as u8;
        let at = Spot::new(
            between(TOP_LEFT.x, BOTTOM_RIGHT.x),
            between(TOP_LEFT.y, BOTTOM_RIGHT.y),
        );
        self.sow(at, notify);
    }

    pub(crate) fn awaits_seed(&self) -> bool {
        self.walker.is_none()
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.score.points() == 0
    }

    /// The hull's area, in half pixels.
    pub(crate) fn double_area(&self) -> u32 {
        geometry::double_area(&self.hull)
    }

    /// Whether the hull is under the minimum area.
    pub(crate) fn is_small(&self) -> bool {
        score::is_small(self.double_area())
    }

    pub(crate) fn is_draining(&self) -> bool {
        score::drains(self.double_area(), self.age)
    }

    /// Does what lifting the pen does.
    pub(crate) fn end_stroke(&mut self, stroke: Stroke, notify: Notify) {
        if self.awaits_seed() {
            self.sow(stroke.at, notify);
        } else if self.allowance.spend() {
            let life = self.random.rand_range(ATTRACTOR_LIFE);
            self.attractors.place(stroke, life);
            self.find_hull();
            notify(Change::Placed);
        } else {
            notify(Change::Refused(stroke.at));
        }
    }

    /// How long until something happens by itself.
    pub(crate) fn next_tick(&self) -> Option<Ticks> {
        (!self.awaits_seed() && !self.is_lost()).then(|| self.until_beat.min(self.until_point))
    }

    pub(crate) fn advance(&mut self, mut elapsed: Ticks, notify: Notify) {
        while let Some(next) = self.next_tick().filter(|_| elapsed > Ticks::ZERO) {
            let step = next.min(elapsed);
            elapsed -= step;
            self.time += step;
            self.until_beat -= step;
            self.until_point -= step;
            if self.until_beat == Ticks::ZERO {
                self.until_beat = BEAT;
                self.beat(notify);
            }
            if self.until_point == Ticks::ZERO && !self.is_lost() {
                let interval = self.random.rand_range(POINT_INTERVAL);
                self.until_point = Ticks(interval / self.hazards.pace());
                self.make_point(notify);
            }
        }
    }

    fn sow(&mut self, at: Spot, notify: Notify) {
        self.walker = Some(Walker::new(at));
        notify(Change::Point(at));
    }

    fn find_hull(&mut self) {
        self.hull = geometry::hull(&self.attractors.spots(None));
    }

    fn beat(&mut self, notify: Notify) {
        self.age = self.age.saturating_add(1);
        notify(Change::Beat);
        self.score
            .beat(self.double_area(), self.age, self.hazards.pace());
        if self.age.is_multiple_of(TALLY_INTERVAL) {
            notify(Change::Tally(&self.hull, self.score.take_tally()));
        }
        self.allowance.beat();
        if self.attractors.beat(notify) {
            self.find_hull();
        }
        self.hazards.beat(self.age, notify);
    }

    fn make_point(&mut self, notify: Notify) {
        let (attractors, roll) = (self.attractors.spots(None), self.random.rand_u32());
        let Some(point) = self
            .walker
            .as_mut()
            .and_then(|it| it.jump(&attractors, roll))
        else {
            return;
        };
        self.points = self.points.saturating_add(1);
        notify(Change::Point(point.spot()));
        if self.hazards.pitfalls.iter().any(|it| it.catches(point)) {
            self.hits = self.hits.saturating_add(1);
            notify(Change::Hit(point.spot(), self.score.hit(self.age)));
        }
    }
}

#[cfg(test)]
mod tests;

//! Throwing: which eggs come, when, and where they are aimed.

use core::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Change, Egg, EggKind, Round, pick};
use crate::egg_toss::{
    acts::{Act, Volley},
    flight::{Flight, PIXEL, round},
    tuning::*,
};

/// An egg of a volley that has yet to be thrown.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::egg_toss) struct Queued {
    ticks_left: u16,
    pub(super) flight: Flight,
    landing: u8,
}

/// A throw that has not been aimed yet.
#[derive(Clone, Copy)]
struct Toss {
    flight: Flight,
    /// The steps until it comes down to the catch line.
    steps: i32,
}

impl Toss {
    fn to(self, landing: i32) -> Flight {
        self.flight.aimed(landing, self.steps)
    }

    fn ticks_for(self, steps: i32) -> i32 {
        steps / i32::from(self.flight.pace)
    }
}

impl Round {
    /// Throws whatever the bird has to throw in this tick.
    pub(super) fn throw_due_eggs(&mut self, notify: &mut dyn FnMut(Change)) {
        for index in 0..self.volley.len() {
            let place = &mut self.volley[index];
            if let Some(queued) = place {
                queued.ticks_left = queued.ticks_left.saturating_sub(1);
            }
            if let Some(due) = place.take_if(|queued| queued.ticks_left == 0)
                && self.has_room()
            {
                let kind = self.pick_kind();
                notify(self.launch(kind, due.flight, due.landing.into()));
            }
        }
        if self.uncaught() == 0 {
            notify(self.throw_within_reach());
        } else if self.act() == Act::Storm
            && self.time.0.is_multiple_of(STORM_GAP.0)
            && self.has_room()
        {
            notify(self.throw_anywhere());
        }
    }

    pub(super) fn has_room(&self) -> bool {
        self.uncaught() < MAX_UNCAUGHT
    }

    pub(super) fn throw_anywhere(&mut self) -> Change {
        let toss = self.next_toss(self.act().place().speed());
        let landing = self.pick_landing(LANDINGS);
        self.throw_single(toss, landing)
    }

    /// Throws an egg that the bar can reach with time to spare. It may be the first of a volley.
    fn throw_within_reach(&mut self) -> Change {
        let (act, volley) = (self.act(), self.pick_volley());
        let is_fast = volley.is_none()
            && ((act == Act::Seaside && self.opens_act()) || self.one_in(act.odds_of_fast_throw()));
        let toss = self.next_toss(if is_fast {
            FAST_THROW_PERCENT
        } else {
            act.place().speed()
        });
        let ticks = toss.ticks_for(toss.steps) - time_to_spare(self.level).0 as i32;
        let bar = round(self.bar_middle);
        let landing = match is_fast {
            true => self.pick_far_from(bar, ticks),
            false => self.pick_landing(within_reach(bar, ticks)),
        };
        match volley {
            Some(volley) => {
                self.queue(volley, toss, landing);
                self.last_throw = self.time;
                let kind = self.pick_kind();
                self.launch(kind, toss.to(landing), landing)
            }
            None => self.throw_single(toss, landing),
        }
    }

    /// A place's first throw is its volley, and so is every second one after that, on average.
    fn pick_volley(&mut self) -> Option<Volley> {
        let act = self.act();
        let volley = act.place().volley().filter(|_| act != Act::Storm)?;
        let is_due = match self.opens_act() {
            true => act.featured_egg().is_none(),
            false => self.one_in(Some(2)),
        };
        is_due.then_some(volley)
    }

    /// Plans the rest of a volley, so that the bar can get from each egg to the next.
    fn queue(&mut self, volley: Volley, toss: Toss, mut landing: i32) {
        let gap = toss.ticks_for(volley.gap);
        let goes_right = landing < LANDINGS.start.midpoint(LANDINGS.end);
        for index in 1..volley.eggs {
            let choices = within_reach(landing, gap);
            landing = match (volley.in_a_row, goes_right) {
                (true, true) => choices.end - 1,
                (true, false) => choices.start,
                (false, _) => self.pick_far_from(landing, gap),
            };
            self.volley[index - 1] = Some(Queued {
                ticks_left: index as u16 * gap as u16,
                flight: toss.to(landing),
                landing: landing as u8,
            });
        }
    }

    /// Throws one good egg, perhaps with a rotten twin. The twin lands at the same moment and far
    /// away, so the bar can always catch the good egg alone.
    fn throw_single(&mut self, toss: Toss, landing: i32) -> Change {
        let featured = self.act().featured_egg().filter(|_| self.opens_act());
        self.last_throw = self.time;
        let (kind, has_twin) = match featured {
            Some(EggKind::Rotten) => (EggKind::Plain, true),
            Some(kind) => (kind, false),
            None => (self.pick_kind(), self.picks_rotten_twin()),
        };
        let change = self.launch(kind, toss.to(landing), landing);
        if has_twin {
            let fits_right = landing + TWIN_GAP < LANDINGS.end;
            let gap = if fits_right { TWIN_GAP } else { -TWIN_GAP };
            self.add(EggKind::Rotten, toss.to(landing + gap), None);
        }
        change
    }

    /// Picks the next arc, to be flown at `speed` percent of the level's pace.
    fn next_toss(&mut self, speed: i32) -> Toss {
        let height = self.next_height;
        self.next_height = pick(&mut self.random, ENTRY_HEIGHTS);
        let lowest_peak = PEAK_HEIGHTS.start.max(height + MIN_RISE);
        let peak = pick(&mut self.random, lowest_peak..PEAK_HEIGHTS.end);
        let pace = pace(self.level) * speed / 100;
        let (flight, steps) = Flight::toss(height, peak, pace.min(FASTEST_PACE));
        Toss { flight, steps }
    }

    fn pick_landing(&mut self, choices: Range<i32>) -> i32 {
        let is_sure = self.level == 1 && self.thrown < SURE_EGGS;
        pick(
            &mut self.random,
            if is_sure { SURE_LANDINGS } else { choices },
        )
    }

    /// The furthest of a few landings that the bar can reach from column `from` in this many ticks.
    fn pick_far_from(&mut self, from: i32, ticks: i32) -> i32 {
        let landings = [(); 3].map(|()| pick(&mut self.random, within_reach(from, ticks)));
        let furthest = landings.into_iter().max_by_key(|x| x.abs_diff(from));
        furthest.unwrap_or(from)
    }

    fn pick_kind(&mut self) -> EggKind {
        let act = self.act();
        let mut special = [EggKind::Spotted, EggKind::Golden].into_iter();
        (special.find(|&kind| self.one_in(act.odds_of(kind)))).unwrap_or(EggKind::Plain)
    }

    fn picks_rotten_twin(&mut self) -> bool {
        let has_rotten = (self.eggs.iter().flatten()).any(|egg| egg.kind == EggKind::Rotten);
        !has_rotten && self.one_in(self.act().odds_of(EggKind::Rotten))
    }

    /// Puts a good egg in the air.
    fn launch(&mut self, kind: EggKind, flight: Flight, landing: i32) -> Change {
        let mark = (self.level <= LAST_MARKED_LEVEL).then_some(landing as u8);
        self.add(kind, flight, mark);
        Change::Thrown {
            y: round(flight.y()),
        }
    }

    /// Whether the next throw is the first of its act.
    fn opens_act(&self) -> bool {
        self.last_throw < self.act().start()
    }

    /// True one time in `odds`, and never if there are none.
    fn one_in(&mut self, odds: Option<i32>) -> bool {
        odds.is_some_and(|odds| pick(&mut self.random, 0..odds) == 0)
    }

    /// Adds an egg in a free place, or else in that of the caught egg that is nearest to leaving.
    fn add(&mut self, kind: EggKind, flight: Flight, mark: Option<u8>) {
        let places = self.eggs.iter_mut();
        let place = places
            .filter(|place| place.is_none_or(|egg| egg.caught))
            .min_by_key(|place| place.map(|egg| -egg.flight.x()));
        if let Some(place) = place {
            self.thrown = self.thrown.wrapping_add(1);
            *place = Some(Egg {
                id: self.thrown,
                flight,
                kind,
                caught: false,
                mark,
            });
        }
    }
}

/// The landings that the bar's middle can reach from column `from` in this many ticks.
fn within_reach(from: i32, ticks: i32) -> Range<i32> {
    let reach = ticks * BAR_SPEED / PIXEL;
    (from - reach).max(LANDINGS.start)..(from + reach).min(LANDINGS.end)
}

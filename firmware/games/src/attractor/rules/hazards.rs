//! Pitfalls and speed-ups. They have a random stream of their own and see nothing of the player,
//! so a seed brings the same ones however it is played.

use embedded_graphics::geometry::Point;
use heapless::Vec;
use oorandom::Rand32;

use super::{Change, Notify, Position, Spot, geometry, tuning::*};

const CORNERS: usize = 5;
/// 64 times the sine of each twentieth of a turn: four directions for each corner.
const SINE: [i8; 4 * CORNERS] = [
    0, 20, 38, 52, 61, 64, 61, 52, 38, 20, 0, -20, -38, -52, -61, -64, -61, -52, -38, -20,
];
/// Tells this stream from the player's, which has the same seed.
const STREAM: u64 = 1;

pub(crate) struct Pitfall {
    pub(crate) center: Spot,
    pub(crate) radius: u8,
    /// Convex, and wholly on the field.
    pub(crate) corners: Vec<Spot, CORNERS>,
    /// Beats until it opens.
    warning: u16,
    /// Beats that it then stays.
    life: u16,
}

impl Pitfall {
    fn new(radius: u8, random: &mut Rand32) -> Self {
        let mut between = |low: u8, high: u8| {
            random.rand_range((low + radius).into()..(high - radius + 1).into()) as u8
        };
        let center = Spot::new(
            between(TOP_LEFT.x, BOTTOM_RIGHT.x),
            between(TOP_LEFT.y, BOTTOM_RIGHT.y),
        );
        let reach =
            |turn: usize| (i32::from(SINE[turn % SINE.len()]) * i32::from(radius) + 32) >> 6;
        let first_turn = random.rand_range(0..4) as usize;
        let corners: [_; CORNERS] = core::array::from_fn(|corner| {
            let turn = first_turn + 4 * corner + random.rand_range(0..2) as usize;
            Spot::nearest(center.point() + Point::new(reach(turn + SINE.len() / 4), reach(turn)))
        });
        Self {
            center,
            radius,
            corners: geometry::hull(&corners),
            warning: PITFALL_WARNING as u16,
            life: random.rand_range(PITFALL_LIFE) as u16,
        }
    }

    /// Whether its warning is over.
    pub(crate) fn is_open(&self) -> bool {
        self.warning == 0
    }

    pub(crate) fn catches(&self, point: Position) -> bool {
        self.is_open() && geometry::contains(&self.corners, point)
    }

    /// Ages it, and says whether it is still there.
    fn beat(&mut self, notify: Notify) -> bool {
        let left = if self.is_open() {
            &mut self.life
        } else {
            &mut self.warning
        };
        *left -= 1;
        if *left == 0 {
            notify(Change::Pitfall(self));
        }
        self.life > 0
    }
}

pub(crate) struct Hazards {
    /// The open ones and the announced ones, oldest first.
    pub(crate) pitfalls: Vec<Pitfall, MOST_PITFALLS>,
    until_pitfall: u32,
    speed_up: bool,
    /// Beats until `speed_up` changes.
    until_change_of_pace: u32,
    random: Rand32,
}

impl Hazards {
    pub(super) fn new(seed: u64) -> Self {
        let mut random = Rand32::new_inc(seed, STREAM);
        Self {
            pitfalls: Vec::new(),
            until_pitfall: random.rand_range(PITFALL_INTERVAL),
            speed_up: false,
            until_change_of_pace: random.rand_range(SPEED_UP_INTERVAL),
            random,
        }
    }

    pub(crate) fn is_speed_up(&self) -> bool {
        self.speed_up
    }

    /// How many times faster than usual points, pitfalls and score come.
    pub(super) fn pace(&self) -> u32 {
        if self.speed_up { SPEED_UP_PACE } else { 1 }
    }

    /// `age` is that of the game, in beats.
    pub(super) fn beat(&mut self, age: u32, notify: Notify) {
        self.pitfalls.retain_mut(|pitfall| pitfall.beat(notify));

        self.until_pitfall = self.until_pitfall.saturating_sub(self.pace());
        if self.until_pitfall == 0 {
            self.until_pitfall = self.random.rand_range(PITFALL_INTERVAL);
            let radius = (PITFALL_RADIUS.start + age / PITFALL_GROWTH).min(PITFALL_RADIUS.end - 1);
            let pitfall = Pitfall::new(radius as u8, &mut self.random);
            if self.pitfalls.push(pitfall).is_ok() {
                notify(Change::Pitfall(&self.pitfalls[self.pitfalls.len() - 1]));
            }
        }

        self.until_change_of_pace -= 1;
        if self.until_change_of_pace == 0 {
            self.speed_up = !self.speed_up;
            self.until_change_of_pace = self.random.rand_range(if self.speed_up {
                notify(Change::SpedUp);
                SPEED_UP_LENGTH
            } else {
                SPEED_UP_INTERVAL
            });
        }
    }
}

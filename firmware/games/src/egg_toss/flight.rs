//! The arc of an egg. Its position is computed from its age, so that no rounding error builds up.

use serde::{Deserialize, Serialize};

use super::tuning::{BOUNCE_RISE, BOUNCE_STEPS, CATCH_LINE, EXIT, FASTEST_PACE, GRAVITY};

/// A length or a speed, in units of 1/[`PIXEL`].
pub(super) type Fixed = i32;
pub(super) const FRACTION_BITS: u8 = 16;
pub(super) const PIXEL: Fixed = 1 << FRACTION_BITS;

/// The nearest whole pixel.
pub(super) const fn round(length: Fixed) -> i32 {
    (length + PIXEL / 2) >> FRACTION_BITS
}

/// A parabola, and how far along it an egg is.
///
/// Time is counted in steps, and an egg takes more steps a tick at later levels. The arithmetic
/// overflows only after 13,000 steps, and every egg has landed or left within 2,400.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Flight {
    pub(super) start_x: Fixed,
    /// Measured up from the catch line.
    pub(super) start_height: Fixed,
    pub(super) speed_right: Fixed,
    pub(super) speed_up: Fixed,
    /// The steps since the flight began.
    pub(super) age: u16,
    /// The steps in a tick.
    pub(super) pace: u16,
}

impl Flight {
    /// Returns a throw straight up at the left edge, from `height` to `peak`, and the number of steps
    /// that it takes to come down to the catch line.
    pub(super) fn toss(height: i32, peak: i32, pace: i32) -> (Self, i32) {
        let rise = steps_to_fall(peak - height);
        let risen = GRAVITY * rise * rise / 2;
        let flight = Self {
            start_x: 0,
            start_height: height * PIXEL,
            speed_right: 0,
            speed_up: GRAVITY * rise,
            age: 0,
            pace: pace as u16,
        };
        (flight, rise + steps_to_fall(height + round(risen)))
    }

    /// This throw, given the sideways speed that brings it to column `x` after `steps`.
    pub(super) fn aimed(self, x: i32, steps: i32) -> Self {
        Self {
            speed_right: x * PIXEL / steps,
            ..self
        }
    }

    /// The flight of an egg that bounces off the bar here and leaves at the right edge.
    pub(super) fn bounced(&self) -> Self {
        let in_time = (EXIT * PIXEL - self.x()) / BOUNCE_STEPS + 1;
        Self {
            start_x: self.x(),
            start_height: self.height(),
            speed_right: self.speed_right.max(in_time),
            speed_up: GRAVITY * BOUNCE_RISE,
            age: 0,
            pace: self.pace,
        }
    }

    /// Whether these values, which may be forged, are close enough to a real flight's that the flight
    /// ends before its arithmetic overflows.
    pub(super) fn is_possible(&self, has_bounced: bool) -> bool {
        let (lengths, speeds) = (-EXIT * PIXEL..=EXIT * PIXEL, 0..PIXEL / 4);
        lengths.contains(&self.start_x)
            && lengths.contains(&self.start_height)
            && speeds.contains(&self.speed_right)
            && speeds.contains(&self.speed_up)
            && self.age <= 2400
            && (1..=FASTEST_PACE).contains(&self.pace.into())
            && (!has_bounced || self.start_x + self.speed_right * BOUNCE_STEPS >= EXIT * PIXEL)
    }

    pub(super) fn tick(&mut self) {
        self.age += self.pace;
    }

    pub(super) fn x(&self) -> Fixed {
        self.start_x + self.speed_right * i32::from(self.age)
    }

    /// The egg's row on the screen.
    pub(super) fn y(&self) -> Fixed {
        CATCH_LINE * PIXEL - self.height()
    }

    fn height(&self) -> Fixed {
        let age = i32::from(self.age);
        self.start_height + self.speed_up * age - GRAVITY * age * age / 2
    }
}

/// The whole steps that an egg takes to fall `pixels` from rest.
fn steps_to_fall(pixels: i32) -> i32 {
    // The most steps for which `GRAVITY * steps * steps / 2`, rounded down, is within the fall.
    ((2 * pixels.max(0) * PIXEL + 1) / GRAVITY).isqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_place_is_the_formula_of_the_age() {
        let (toss, steps) = Flight::toss(40, 100, 8);
        let toss = toss.aimed(120, steps);
        let (vx, vy) = (f64::from(toss.speed_right), f64::from(toss.speed_up));
        for age in [0, 1, 7, 99, 1600] {
            let (flight, t) = (Flight { age, ..toss }, f64::from(age));
            let height = f64::from(40 * PIXEL) + vy * t - f64::from(GRAVITY) * t * t / 2.0;
            assert_eq!(f64::from(flight.x()), vx * t);
            assert_eq!(f64::from(CATCH_LINE * PIXEL - flight.y()), height);
        }
    }

    #[test]
    fn toss_comes_down_where_and_when_it_was_aimed() {
        let (toss, steps) = Flight::toss(40, 100, 8);
        let mut flight = toss.aimed(120, steps);
        while flight.height() > 0 {
            flight.tick();
        }
        assert!((steps - 8..=steps + 8).contains(&flight.age.into()));
        assert!((119..=121).contains(&round(flight.x())));
    }
}

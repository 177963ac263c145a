//! The arc of an egg. Its place is computed from its age, so that no error builds up.

use palmetto_os::Ticks;

use super::tuning::{BOUNCE_RISE, BOUNCE_TIME, CATCH_LINE, EXIT, GRAVITY};

/// Pixels, or pixels a tick, in units of 1/[`PIXEL`].
pub(super) type Fixed = i32;
pub(super) const FRACTION_BITS: u8 = 16;
pub(super) const PIXEL: Fixed = 1 << FRACTION_BITS;

/// The nearest whole pixel.
pub(super) const fn round(length: Fixed) -> i32 {
    (length + PIXEL / 2) >> FRACTION_BITS
}

/// A parabola, and how far along it an egg is.
///
/// The arithmetic holds for 20 seconds, and every egg has landed or left within three.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Flight {
    start_x: Fixed,
    /// Above the catch line.
    start_height: Fixed,
    speed_right: Fixed,
    speed_up: Fixed,
    /// In ticks.
    age: i32,
}

impl Flight {
    /// A throw from the left edge at `height` that rises to `peak`. `aim` is told how long it will
    /// take to come down to the catch line, and says where it should.
    pub(super) fn toss(height: i32, peak: i32, aim: impl FnOnce(Ticks) -> i32) -> Self {
        let rise = ticks_to_fall(peak - height);
        let risen = GRAVITY * rise * rise / 2;
        let duration = rise + ticks_to_fall(height + round(risen));
        Self {
            start_x: 0,
            start_height: height * PIXEL,
            speed_right: aim(Ticks(duration as u32)) * PIXEL / duration,
            speed_up: GRAVITY * rise,
            age: 0,
        }
    }

    /// The flight on from here, off the bar and out at the right edge.
    pub(super) fn bounced(&self) -> Self {
        let in_time = (EXIT * PIXEL - self.x()) / BOUNCE_TIME.0 as i32 + 1;
        Self {
            start_x: self.x(),
            start_height: self.height(),
            speed_right: self.speed_right.max(in_time),
            speed_up: GRAVITY * BOUNCE_RISE.0 as i32,
            age: 0,
        }
    }

    pub(super) fn tick(&mut self) {
        self.age += 1;
    }

    pub(super) fn x(&self) -> Fixed {
        self.start_x + self.speed_right * self.age
    }

    /// On the screen, downward.
    pub(super) fn y(&self) -> Fixed {
        CATCH_LINE * PIXEL - self.height()
    }

    fn height(&self) -> Fixed {
        self.start_height + self.speed_up * self.age - GRAVITY * self.age * self.age / 2
    }
}

/// The whole ticks that a fall from rest takes.
fn ticks_to_fall(pixels: i32) -> i32 {
    (2 * pixels * PIXEL / GRAVITY).unsigned_abs().isqrt() as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rule_2_the_place_is_the_formula_of_the_age() {
        let toss = Flight::toss(40, 100, |_| 120);
        let (vx, vy) = (f64::from(toss.speed_right), f64::from(toss.speed_up));
        for age in [0, 1, 7, 99, 200] {
            let (flight, t) = (Flight { age, ..toss }, f64::from(age));
            let height = f64::from(40 * PIXEL) + vy * t - f64::from(GRAVITY) * t * t / 2.0;
            assert_eq!(f64::from(flight.x()), vx * t);
            assert_eq!(f64::from(CATCH_LINE * PIXEL - flight.y()), height);
        }
    }

    #[test]
    fn toss_comes_down_where_and_when_it_was_aimed() {
        let mut promised = 0;
        let mut flight = Flight::toss(40, 100, |duration| {
            promised = duration.0 as i32;
            120
        });
        while flight.height() > 0 {
            flight.tick();
        }
        assert!((promised..=promised + 1).contains(&flight.age));
        assert!((120..=121).contains(&round(flight.x())));
    }
}

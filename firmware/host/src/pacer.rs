//! Turns the host's clock into ticks, so that a game has one speed on every host and at any frame rate.

use palmetto_os::{Input, Key, Ticks};

use crate::{DeviceHandle, Instant};

const MICROS_PER_TICK: u64 = Ticks::MILLIS as u64 * 1000;

/// Keeps a device's time in step with the host's clock.
///
/// A host calls [`catch_up`](Self::catch_up) whenever it wakes and before each input, sends input
/// through [`input`](Self::input), and sleeps until the [`deadline`](Self::deadline) of the device's
/// next tick.
pub struct Pacer {
    /// The time that the device has reached. It is ahead of the host's clock after a borrowed tick.
    reached: Instant,
    new_presses: NewPresses,
}

/// What has gone down since the last tick.
#[derive(Default)]
struct NewPresses {
    pen: bool,
    keys: [bool; Key::ALL.len()],
}

impl Pacer {
    /// A host has stalled, as in a suspend, if it wakes more than this long after the device needed a tick.
    pub const MAX_LATENESS: Ticks = Ticks::from_millis(1500);

    /// A pacer for a device whose time starts at `now`.
    pub fn new(now: Instant) -> Self {
        Self {
            reached: now,
            new_presses: NewPresses::default(),
        }
    }

    /// Advances the device to `now`.
    ///
    /// While anything is moving, a [stall](Self::MAX_LATENESS) is dropped rather than played at high
    /// speed. If the screen is still, the player could study it all along, so the stall counts.
    pub fn catch_up(&mut self, now: Instant, device: &mut impl DeviceHandle) {
        let elapsed = self.take_elapsed(now);
        if elapsed == Ticks::ZERO {
            return;
        }
        match device.next_change() {
            Some(due) if elapsed - due > Self::MAX_LATENESS => {
                device.advance(due);
                if device.next_change().is_none() {
                    device.advance(elapsed - due);
                }
            }
            _ => device.advance(elapsed),
        }
    }

    /// Returns the whole ticks up to `now`, and counts them as spent although no device gets them. Use
    /// it to skip time in which the device was paused.
    pub fn take_elapsed(&mut self, now: Instant) -> Ticks {
        let ticks = now.0.saturating_sub(self.reached.0) / MICROS_PER_TICK;
        let ticks = Ticks(ticks.try_into().unwrap_or(u32::MAX));
        if ticks > Ticks::ZERO {
            self.spend(ticks);
        }
        ticks
    }

    /// Sends the user's input to the device.
    ///
    /// A game that reads the buttons at each tick would miss a press that ends before the next tick. So
    /// before such a release the device borrows one tick, and a later `catch_up` gives it one fewer.
    pub fn input(&mut self, input: Input, device: &mut impl DeviceHandle) {
        let ends_new_press = match input {
            Input::PenUp => self.new_presses.pen,
            Input::KeyUp(key) => self.new_presses.keys[key as usize],
            _ => false,
        };
        if ends_new_press {
            self.spend(Ticks::ONE);
            device.advance(Ticks::ONE);
        }
        match input {
            Input::PenDown(_) => self.new_presses.pen = true,
            Input::KeyDown(key) => self.new_presses.keys[key as usize] = true,
            _ => {}
        }
        device.input(input);
    }

    /// The time on the host's clock at which the device will be owed `ticks`.
    pub fn deadline(&self, ticks: Ticks) -> Instant {
        Instant(self.reached.0 + u64::from(ticks.0) * MICROS_PER_TICK)
    }

    fn spend(&mut self, ticks: Ticks) {
        self.reached = self.deadline(ticks);
        self.new_presses = NewPresses::default();
    }
}

#[cfg(test)]
mod tests {
    use palmetto_os::{SaveAction, embedded_graphics::geometry::Point};

    use super::*;

    /// A device that needs a tick at a fixed period, until its screen becomes still.
    struct Animation {
        period: u32,
        still_from: u32,
        uptime: u32,
        uptime_at_last_input: u32,
    }

    fn animation(period: u32, still_from: u32) -> Animation {
        Animation {
            period,
            still_from,
            uptime: 0,
            uptime_at_last_input: 0,
        }
    }

    impl DeviceHandle for Animation {
        fn next_change(&self) -> Option<Ticks> {
            (self.uptime < self.still_from).then_some(Ticks(self.period))
        }

        fn advance(&mut self, ticks: Ticks) {
            self.uptime += ticks.0;
        }

        fn input(&mut self, _: Input) {
            self.uptime_at_last_input = self.uptime;
        }

        fn reconcile(&mut self, _: Option<&[u8]>) -> SaveAction {
            unreachable!("a pacer leaves saved data alone")
        }

        fn saved_data(&self) -> &[u8] {
            unreachable!("a pacer leaves saved data alone")
        }
    }

    fn at(millis: u32) -> Instant {
        Instant(0).after_millis(millis)
    }

    #[test]
    fn minute_is_6000_ticks_at_any_frame_rate() {
        for hertz in [1, 24, 30, 60, 75, 144, 240] {
            let (mut pacer, mut device) = (Pacer::new(at(0)), animation(1, u32::MAX));
            for frame in 1..=60 * hertz {
                pacer.catch_up(Instant(frame * 1_000_000 / hertz), &mut device);
            }
            assert_eq!(device.uptime, 6000, "at {hertz} Hz");
        }
    }

    #[test]
    fn stall_is_dropped_only_while_something_moves() {
        for (case, mut device, ticks) in [
            ("moving", animation(2, u32::MAX), 2),
            ("still", animation(2, 0), 6000),
            ("still after one more frame", animation(2, 2), 6000),
            (
                "1.5 s late for a long sleep",
                animation(5850, u32::MAX),
                6000,
            ),
            ("later than that", animation(5849, u32::MAX), 5849),
        ] {
            let mut pacer = Pacer::new(at(0));
            pacer.catch_up(at(60_000), &mut device);
            assert_eq!(device.uptime, ticks, "{case}");
            assert_eq!(pacer.deadline(Ticks(3)), at(60_030), "{case}");
        }
    }

    #[test]
    fn only_a_press_shorter_than_a_tick_borrows_a_tick_and_the_clock_repays_it() {
        let (pen, left) = (Input::PenDown(Point::zero()), Input::KeyDown(Key::Left));
        for (press, millis, release, uptime_at_release) in [
            (pen, 3, Input::PenUp, 1),
            (left, 3, Input::KeyUp(Key::Left), 1),
            (left, 3, Input::KeyUp(Key::Right), 0),
            (left, 20, Input::KeyUp(Key::Left), 2),
        ] {
            let (mut pacer, mut device) = (Pacer::new(at(0)), animation(1, u32::MAX));
            pacer.input(press, &mut device);
            pacer.catch_up(at(millis), &mut device);
            pacer.input(release, &mut device);
            assert_eq!(
                device.uptime_at_last_input, uptime_at_release,
                "{release:?}"
            );
            pacer.catch_up(at(50), &mut device);
            assert_eq!(device.uptime, 5);
        }
    }
}

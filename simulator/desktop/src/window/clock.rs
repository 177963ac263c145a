//! SDL's clock, which counts milliseconds in 32 bits.

use palmetto_host::{Counter, Instant};
use sdl2::{TimerSubsystem, event::Event};

/// The window wakes at least this often, to keep the device's date right and to rest the speaker.
const MAX_SLEEP_MILLIS: u32 = 250;

pub(super) struct Clock {
    timer: TimerSubsystem,
    counter: Counter,
}

impl Clock {
    /// A clock that reads `Instant(0)` now.
    pub(super) fn new(timer: TimerSubsystem) -> Self {
        let counter = Counter::new(1000, timer.ticks());
        Self { timer, counter }
    }

    pub(super) fn now(&mut self) -> Instant {
        self.counter.update(self.timer.ticks())
    }

    /// When `event` happened, which may be well before the window came to handle it.
    pub(super) fn time_of(&mut self, event: &Event) -> Instant {
        let millis = self.timer.ticks();
        let age_micros = u64::from(millis.wrapping_sub(event.get_timestamp())) * 1000;
        Instant(self.counter.update(millis).0.saturating_sub(age_micros))
    }

    /// How long to wait for an event, if the device needs its next tick at `deadline`.
    pub(super) fn millis_to_sleep(&mut self, deadline: Option<Instant>) -> u32 {
        self.counter.update(self.timer.ticks());
        let millis = deadline.map_or(u32::MAX, |deadline| self.counter.counts_until(deadline));
        millis.min(MAX_SLEEP_MILLIS)
    }
}

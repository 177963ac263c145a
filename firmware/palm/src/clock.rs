//! The Palm's clock and calendar.

use palmetto_host::{Counter, Instant};
use palmetto_os::DateTime;

use crate::sys;

/// The date and time, or `None` if the Palm's date is before 1970.
pub(crate) fn date_and_time() -> Option<DateTime> {
    const FROM_1904_TO_1970: u32 = 2_082_844_800;
    sys::seconds()
        .checked_sub(FROM_1904_TO_1970)
        .map(DateTime::from_seconds)
}

/// Palm OS counts time in system ticks, whose rate differs from one model to another.
pub(crate) struct Clock(Counter);

impl Clock {
    /// A clock that reads `Instant(0)` now.
    pub(crate) fn new() -> Self {
        Self(Counter::new(sys::ticks_per_second().into(), sys::ticks()))
    }

    pub(crate) fn now(&mut self) -> Instant {
        self.0.update(sys::ticks())
    }

    pub(crate) fn system_ticks_until(&mut self, deadline: Instant) -> u32 {
        self.0.update(sys::ticks());
        self.0.counts_until(deadline)
    }
}

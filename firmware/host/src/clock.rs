//! The time on a host's clock.

const MICROS_PER_SECOND: u64 = 1_000_000;

/// A moment on the host's clock, in microseconds since any fixed start, such as power-on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(pub u64);

impl Instant {
    /// The moment that comes `millis` milliseconds after this one.
    #[must_use]
    pub const fn after_millis(self, millis: u32) -> Self {
        Self(self.0 + millis as u64 * 1000)
    }
}

/// Makes [`Instant`]s from a platform's 32-bit time counter, which wraps around.
pub struct Counter {
    counts_per_second: u64,
    last_reading: u32,
    /// The counts from the first reading to the last.
    total: u64,
}

impl Counter {
    /// Follows a counter that reads `reading` at `Instant(0)`.
    pub fn new(counts_per_second: u32, reading: u32) -> Self {
        Self {
            counts_per_second: counts_per_second.max(1).into(),
            last_reading: reading,
            total: 0,
        }
    }

    /// Takes the counter's present reading, and returns the present time.
    pub fn update(&mut self, reading: u32) -> Instant {
        self.total += u64::from(reading.wrapping_sub(self.last_reading));
        self.last_reading = reading;
        Instant(self.total * MICROS_PER_SECOND / self.counts_per_second)
    }

    /// The counts from the last [`update`](Self::update) until `deadline`, or 0 if that has passed.
    pub fn counts_until(&self, deadline: Instant) -> u32 {
        let total = (deadline.0.saturating_mul(self.counts_per_second)).div_ceil(MICROS_PER_SECOND);
        u32::try_from(total.saturating_sub(self.total)).unwrap_or(u32::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_goes_on_when_the_counter_wraps_and_a_wait_never_ends_early() {
        let mut counter = Counter::new(60, u32::MAX - 29);
        let now = counter.update(30);
        assert_eq!(now, Instant(1_000_000));
        assert_eq!(counter.counts_until(now.after_millis(20)), 2);
        assert_eq!(counter.counts_until(Instant(0)), 0);
    }
}

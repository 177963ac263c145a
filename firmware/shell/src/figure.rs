//! Showing scores and times.

use core::fmt::{self, Display};

use palmetto_os::Ticks;

/// What a number counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// Points, levels and the like.
    Number,
    /// Ticks, shown as minutes and seconds.
    Clock,
    /// Ticks, shown as minutes and seconds to a hundredth.
    FineClock,
    /// Ticks, shown as seconds to a hundredth.
    Seconds,
}

/// Shows a number in its unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Figure(pub Unit, pub u32);

impl Figure {
    /// The number for a program to read: times are in milliseconds.
    pub(crate) fn plain(self) -> i64 {
        match self.0 {
            Unit::Number => self.1.into(),
            Unit::Clock | Unit::FineClock | Unit::Seconds => Ticks(self.1).as_millis() as i64,
        }
    }
}

impl Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (number, separator, base) = match *self {
            Self(Unit::Number, number) => return number.fmt(out),
            Self(Unit::Clock, ticks) => (ticks / Ticks::PER_SECOND, ":", 60),
            Self(Unit::FineClock, ticks) => {
                return write!(
                    out,
                    "{}.{:02}",
                    Self(Unit::Clock, ticks),
                    ticks % Ticks::PER_SECOND
                );
            }
            Self(Unit::Seconds, ticks) => (ticks, ".", Ticks::PER_SECOND),
        };
        write!(out, "{}{separator}{:02}", number / base, number % base)
    }
}

//! Time, which the core knows only as ticks that its host has counted.

use core::ops::{Add, AddAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A length of time, in ticks of 10 ms. Arithmetic stops at zero and at 497 days; it never wraps.
///
/// ```
/// use palmetto_os::Ticks;
///
/// assert_eq!(Ticks::from_seconds(2) - Ticks::from_millis(500), Ticks(150));
/// assert_eq!(Ticks(1) - Ticks(2), Ticks::ZERO);
/// ```
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Ticks(pub u32);

impl Ticks {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// One tick.
    pub const ONE: Self = Self(1);
    /// The milliseconds in a tick.
    pub const MILLIS: u32 = 10;
    /// The ticks in a second.
    pub const PER_SECOND: u32 = 1000 / Self::MILLIS;

    /// Converts milliseconds to ticks, rounding down.
    pub const fn from_millis(millis: u32) -> Self {
        Self(millis / Self::MILLIS)
    }

    /// Converts seconds to ticks.
    pub const fn from_seconds(seconds: u32) -> Self {
        Self(seconds.saturating_mul(Self::PER_SECOND))
    }

    /// This time in milliseconds.
    pub const fn as_millis(self) -> u64 {
        self.0 as u64 * Self::MILLIS as u64
    }
}

impl Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl AddAssign for Ticks {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Ticks {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

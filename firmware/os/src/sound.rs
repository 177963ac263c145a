//! Sound as a piezo buzzer makes it: one square wave at a time.

/// One note, or a rest. [`Os::play`](crate::Os::play) plays a sequence of tones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tone {
    /// The pitch in hertz, or 0 for a rest. A piezo buzzer is at its best from 500 to 4,000.
    pub hertz: u16,
    /// The duration, in milliseconds.
    pub millis: u16,
}

impl Tone {
    /// A note of `hertz` that lasts `millis` milliseconds.
    pub const fn new(hertz: u16, millis: u16) -> Self {
        Self { hertz, millis }
    }

    /// A silence that lasts `millis` milliseconds.
    pub const fn rest(millis: u16) -> Self {
        Self::new(0, millis)
    }
}

/// Played when a control or a menu item is chosen.
pub(crate) const CLICK: &[Tone] = &[Tone::new(2000, 6)];
/// Played when an alert opens.
pub(crate) const CHIME: &[Tone] = &[Tone::new(1320, 60)];
/// Played when a typed or written character is refused.
pub(crate) const REFUSAL: &[Tone] = &[Tone::new(520, 70)];

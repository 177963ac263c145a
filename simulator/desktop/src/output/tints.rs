//! How the LCD colours the four grays.

use embedded_graphics::pixelcolor::Rgb888;

/// A colour for each gray, from black to white.
pub(crate) type Tints = [Rgb888; 4];

/// The tints at the default contrast.
pub(crate) const USUAL: Tints = [
    Rgb888::new(0x1b, 0x26, 0x20),
    Rgb888::new(0x55, 0x66, 0x52),
    Rgb888::new(0x96, 0xa8, 0x88),
    Rgb888::new(0xd3, 0xdf, 0xbf),
];

/// The tints at a contrast level from Prefs. The darker tints fade or deepen, and white stays the same.
#[cfg(feature = "window")]
pub(crate) fn at_contrast(level: u8) -> Tints {
    use embedded_graphics::pixelcolor::RgbColor;

    /// How much the tints change at the lowest and highest levels. A real panel goes further, until it is unreadable.
    const REACH: f32 = 0.3;

    let middle = f32::from(palmetto_os::Preferences::MAX_CONTRAST / 2);
    let strength = 1.0 + REACH * (f32::from(level) / middle - 1.0);
    USUAL.map(|ink| {
        let [red, green, blue] = [Rgb888::r, Rgb888::g, Rgb888::b].map(|channel| {
            let (glass, ink) = (f32::from(channel(&USUAL[3])), f32::from(channel(&ink)));
            (glass + (ink - glass) * strength).round() as u8
        });
        Rgb888::new(red, green, blue)
    })
}

#[cfg(all(test, feature = "window"))]
mod tests {
    use embedded_graphics::pixelcolor::RgbColor;
    use palmetto_os::{Device, Preferences};

    use super::*;

    #[test]
    fn default_contrast_gives_the_usual_tints() {
        assert_eq!(at_contrast(Device::new(0).preferences().contrast), USUAL);
    }

    #[test]
    fn each_level_is_darker_than_the_last_and_keeps_the_grays_apart() {
        let levels = (0..=Preferences::MAX_CONTRAST).map(at_contrast);
        let greens: Vec<_> = levels.map(|tints| tints.map(|tint| tint.g())).collect();
        assert!(greens.is_sorted_by(|last, next| next[1] < last[1]));
        for level in greens {
            let apart = |darker: &u8, lighter: &u8| lighter.saturating_sub(*darker) >= 36;
            assert!(level.is_sorted_by(apart), "{level:?}");
        }
    }
}

//! The two panels that an image can be built for.

use palmetto_board::{Panel, PanelError};

use crate::{bus, wiring::PanelPins};

/// Names a panel: [`St75161`] or [`St7796`].
pub trait PanelKind: Start {}

/// Public only in name, so that no other crate can implement or call it.
pub trait Start {
    /// The SPI clock.
    const BUS_HERTZ: u32;

    /// Resets the panel and turns it on.
    fn start(pins: PanelPins, buffer: &mut [u8]) -> Result<impl Panel, PanelError>;
}

/// A JLX160160 module: a true 160x160 LCD in four grays.
pub struct St75161;

impl PanelKind for St75161 {}

impl Start for St75161 {
    const BUS_HERTZ: u32 = 4_000_000;

    fn start(mut pins: PanelPins, buffer: &mut [u8]) -> Result<impl Panel, PanelError> {
        let bus = bus::new(pins.spi, pins.select, pins.data_command, buffer);
        palmetto_board::St75161::new(bus, &mut pins.reset, &mut pins.backlight, &mut pins.timer)
    }
}

/// A 320x480 TFT module, which shows the screen doubled and seven touch keys.
pub struct St7796;

impl PanelKind for St7796 {}

impl Start for St7796 {
    const BUS_HERTZ: u32 = 31_250_000;

    fn start(mut pins: PanelPins, buffer: &mut [u8]) -> Result<impl Panel, PanelError> {
        let bus = bus::new(pins.spi, pins.select, pins.data_command, buffer);
        let inverted = cfg!(feature = "inverted");
        palmetto_board::St7796::new(
            bus,
            &mut pins.reset,
            pins.backlight,
            &mut pins.timer,
            inverted,
        )
    }
}

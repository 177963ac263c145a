//! A 320x480 ST7796 TFT: the screen doubled at the top, and seven touch keys below it.

use core::ops::Range;

use embedded_graphics::geometry::Point;
use embedded_hal::{delay::DelayNs, digital::OutputPin, pwm::SetDutyCycle, spi::SpiDevice};
use mipidsi::{
    Builder,
    dcs::{InterfaceExt, SetColumnAddress, SetPageAddress, WriteMemoryStart},
    interface::Interface,
    models::ST7796,
    options::{ColorInversion, ColorOrder, Orientation},
};
use palmetto_os::{Key, Preferences, Screen};

use super::{Panel, PanelBus, PanelError, Strip, keypad};

/// The four grays from white to black, each as two pixels of a greenish LCD.
const TINTS: [[u8; 4]; 4] = [
    doubled(0xD8, 0xE4, 0xC0),
    doubled(0x98, 0xA8, 0x88),
    doubled(0x58, 0x68, 0x50),
    doubled(0x10, 0x1C, 0x10),
];

const fn doubled(red: u16, green: u16, blue: u16) -> [u8; 4] {
    let [high, low] = (red >> 3 << 11 | green >> 2 << 5 | blue >> 3).to_be_bytes();
    [high, low, high, low]
}

/// An ST7796 with its backlight.
pub struct St7796<'a, Spi, Dc, Backlight> {
    bus: PanelBus<'a, Spi, Dc>,
    backlight: Backlight,
}

impl<'a, Spi: SpiDevice, Dc: OutputPin, Backlight: SetDutyCycle> St7796<'a, Spi, Dc, Backlight> {
    /// Resets the panel and draws the keys. The backlight stays off until the contrast is first set.
    /// `inverted` is for the modules that otherwise show a negative.
    pub fn new(
        bus: PanelBus<'a, Spi, Dc>,
        reset: &mut impl OutputPin,
        backlight: Backlight,
        delay: &mut impl DelayNs,
        inverted: bool,
    ) -> Result<Self, PanelError> {
        let inversion = if inverted {
            ColorInversion::Inverted
        } else {
            ColorInversion::Normal
        };
        // mipidsi's own pulse is the least allowed, which a timer of whole microseconds cuts short.
        reset.set_low().map_err(PanelError::new)?;
        delay.delay_ms(1);
        let display = Builder::new(ST7796, bus.0)
            .reset_pin(reset)
            .orientation(Orientation::new().flip_horizontal())
            .color_order(ColorOrder::Bgr)
            .invert_colors(inversion)
            .init(delay)
            .map_err(PanelError::new)?;
        // mipidsi's own drawing takes a pixel at a time; the bus alone takes two.
        let mut panel = Self {
            bus: PanelBus(display.release().0),
            backlight,
        };
        panel.write_keypad(keypad::PAGES, 0..Screen::SIDE as usize, false)?;
        Ok(panel)
    }

    fn write_keypad(
        &mut self,
        mut pages: Range<usize>,
        columns: Range<usize>,
        pressed: bool,
    ) -> Result<(), PanelError> {
        // A pressed key's white face turns dark.
        let tints = if pressed {
            [TINTS[2], TINTS[1], TINTS[2], TINTS[3]]
        } else {
            TINTS
        };
        pages.try_for_each(|page| {
            self.write(
                page,
                columns.start,
                &keypad::page(page)[columns.clone()],
                &tints,
            )
        })
    }

    /// Sends part of a page as eight rows of the panel.
    fn write(
        &mut self,
        page: usize,
        column: usize,
        bytes: &[u8],
        tints: &[[u8; 4]; 4],
    ) -> Result<(), PanelError> {
        let (left, top) = (column as u16 * 2, page as u16 * 8);
        let bus = &mut self.bus.0;
        (bus.write_command(SetColumnAddress::new(
            left,
            left + bytes.len() as u16 * 2 - 1,
        )))
        .and_then(|()| bus.write_command(SetPageAddress::new(top, top + 7)))
        .and_then(|()| bus.write_command(WriteMemoryStart))
        .map_err(PanelError::new)?;
        for shift in [0, 0, 2, 2, 4, 4, 6, 6] {
            let row = bytes
                .iter()
                .map(|byte| tints[usize::from(byte >> shift & 3)]);
            bus.send_pixels(row).map_err(PanelError::new)?;
        }
        Ok(())
    }
}

impl<Spi: SpiDevice, Dc: OutputPin, Backlight: SetDutyCycle> Panel
    for St7796<'_, Spi, Dc, Backlight>
{
    fn show(&mut self, screen: &Screen, Strip { page, columns }: Strip) -> Result<(), PanelError> {
        self.write(page, columns.start, &screen.page(page)[columns], &TINTS)
    }

    /// The eye sees about the square root of the duty. The lowest level is dim, but never off.
    fn set_contrast(&mut self, level: u8) -> Result<(), PanelError> {
        let duty = |level: u8| (u16::from(level) + 8).pow(2);
        let most = Preferences::MOST_CONTRAST;
        self.backlight
            .set_duty_cycle_fraction(duty(level.min(most)), duty(most))
            .map_err(PanelError::new)
    }

    fn key_at(&self, point: Point) -> Option<Key> {
        keypad::key_at(point)
    }

    fn show_key(&mut self, key: Key, pressed: bool) -> Result<(), PanelError> {
        let (pages, columns) = keypad::place(key);
        self.write_keypad(pages, columns, pressed)
    }
}

//! The GT911 capacitive touch controller.

use embedded_graphics::geometry::Point;
use embedded_hal::i2c::I2c;
use gt911::{Error, Gt911Blocking};

use super::{Reading, Touch};

/// The controller reports about every 10 ms, and holds each report until it has been read. At 100 kHz a
/// reading takes half a millisecond, so polling that often would keep the chip awake for 5% of the time.
const IDLE_POLL_MILLIS: u32 = 15;
/// One touch is often followed by another, so for about a second after each, reports are fetched sooner.
const QUICK_POLL_MILLIS: u32 = 4;
const QUICK_POLLS: u32 = 1000 / QUICK_POLL_MILLIS;
/// Scales the coordinates of a panel of up to 512 dots to the 0 to 4,095 of a [`Reading`].
const GAIN: i32 = 8;

/// A GT911 at address 0x5D, whose interrupt line is not needed.
pub struct Gt911<Bus> {
    bus: Bus,
    driver: Gt911Blocking<Bus>,
    scale: i32,
    last: Reading,
    quick_polls_left: u32,
}

impl<Bus: I2c> Gt911<Bus> {
    /// Makes the driver for a panel that shows the screen at its top left, with each pixel `scale` dots
    /// wide. The user then has nothing to calibrate.
    pub fn new(mut bus: Bus, scale: u8) -> Self {
        // Discard any report from before a restart. A controller that does not answer is no error: it
        // reports no touches, and the buttons still work.
        let driver = Gt911Blocking::default();
        let _ = driver.get_touch(&mut bus);
        Self {
            bus,
            driver,
            scale: scale.into(),
            last: Reading::Nothing,
            quick_polls_left: 0,
        }
    }
}

impl<Bus: I2c> Touch for Gt911<Bus> {
    fn read(&mut self) -> Reading {
        self.last = match self.driver.get_touch(&mut self.bus) {
            Ok(Some(point)) => Reading::Certain(Point::new(point.x.into(), point.y.into()) * GAIN),
            Err(Error::NotReady) => self.last,
            Ok(None) | Err(_) => Reading::Nothing,
        };
        self.quick_polls_left = match self.last {
            Reading::Nothing => self.quick_polls_left.saturating_sub(1),
            _ => QUICK_POLLS,
        };
        self.last
    }

    fn poll_millis(&self) -> Option<u32> {
        Some(match self.quick_polls_left {
            0 => IDLE_POLL_MILLIS,
            _ => QUICK_POLL_MILLIS,
        })
    }

    /// The reading at the middle of the pixel.
    fn reading_at(&self, pixel: Point) -> Option<Point> {
        Some(pixel * self.scale * GAIN + Point::new_equal((self.scale - 1) * GAIN / 2))
    }
}

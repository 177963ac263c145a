//! The panels, and how changes to the screen are cut up for them.

mod keypad;
mod st75161;
mod st7796;

use core::{fmt, ops::Range};

use embedded_graphics::geometry::Point;
use embedded_hal::{digital::OutputPin, spi::SpiDevice};
use mipidsi::interface::SpiInterface;
use palmetto_os::{Changes, Key, Screen};

pub use st7796::St7796;
pub use st75161::St75161;

/// The panel's bus, or one of its pins, has failed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct PanelError;

impl PanelError {
    /// For `map_err`. The cause is dropped, as there is no panel left to show it on.
    pub fn new<E>(_cause: E) -> Self {
        Self
    }
}

impl fmt::Display for PanelError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("the panel's bus failed")
    }
}

impl core::error::Error for PanelError {}

/// A panel's SPI device with its data/command pin.
pub struct PanelBus<'a, Spi, Dc>(SpiInterface<'a, Spi, Dc>);

impl<'a, Spi: SpiDevice, Dc: OutputPin> PanelBus<'a, Spi, Dc> {
    /// Pixels are gathered in `buffer`, which needs at least 4 bytes. 128 keep a fast bus busy.
    pub fn new(spi: Spi, data_command: Dc, buffer: &'a mut [u8]) -> Self {
        Self(SpiInterface::new(spi, data_command, buffer))
    }
}

/// Some columns of one [page](Screen::page): what is sent between two looks at the inputs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strip {
    /// From 0 to 39.
    pub page: usize,
    /// Never empty.
    pub columns: Range<usize>,
}

/// Something that shows the screen.
pub trait Panel {
    /// Sends one strip.
    fn show(&mut self, screen: &Screen, strip: Strip) -> Result<(), PanelError>;

    /// Sets the contrast or the backlight, from 0 to
    /// [`MOST_CONTRAST`](palmetto_os::Preferences::MOST_CONTRAST).
    fn set_contrast(&mut self, level: u8) -> Result<(), PanelError>;

    /// The key that the panel shows at a point beyond the screen, if any.
    fn key_at(&self, point: Point) -> Option<Key> {
        let _ = point;
        None
    }

    /// Shows such a key as pressed or not.
    fn show_key(&mut self, key: Key, pressed: bool) -> Result<(), PanelError> {
        let _ = (key, pressed);
        Ok(())
    }
}

/// One frame's changes, a strip at a time.
pub(crate) struct Strips {
    changes: Changes,
    pages: Range<usize>,
    columns: Range<usize>,
}

impl Strips {
    pub(crate) fn new(changes: Changes) -> Self {
        Self {
            changes,
            pages: 0..0,
            columns: 0..0,
        }
    }
}

impl Iterator for Strips {
    type Item = Strip;

    fn next(&mut self) -> Option<Strip> {
        if self.pages.is_empty() {
            let area = self.changes.next()?;
            let (left, top) = (area.top_left.x as usize, area.top_left.y as usize);
            self.columns = left..left + area.size.width as usize;
            self.pages = top / 4..(top + area.size.height as usize) / 4;
        }
        Some(Strip {
            page: self.pages.next()?,
            columns: self.columns.clone(),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use embedded_graphics::{prelude::*, primitives::Rectangle};
    use palmetto_os::gray;

    use super::*;

    #[test]
    fn only_changed_tiles_are_sent() {
        let mut screen = Screen::new();
        for (corner, size) in [((9, 3), (8, 2)), ((159, 159), (1, 1))] {
            let Ok(()) =
                screen.fill_solid(&Rectangle::new(corner.into(), size.into()), gray::BLACK);
        }
        let strips: Vec<_> = Strips::new(screen.take_changes())
            .map(|it| (it.page, it.columns))
            .collect();
        assert_eq!(strips, [(0, 8..24), (1, 8..24), (39, 152..160)]);
    }
}

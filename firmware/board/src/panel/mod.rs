//! The panels.

mod adapter;
mod bus;
mod controller;
mod keypad;
mod shadow;
mod st75161;
mod tft;

use core::{fmt, ops::Range};

use embedded_graphics::geometry::Point;
use palmetto_os::{Key, Screen};

pub use adapter::Adapter;
pub use bus::PanelBus;
pub use controller::Controller;
pub(crate) use shadow::Shadow;
pub use st75161::St75161;
pub use tft::{NoBacklight, Tft, TftBus};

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

/// Some columns of one [page](Screen::page).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strip {
    /// From 0 to 39.
    pub page: usize,
    /// Never empty.
    pub columns: Range<usize>,
    /// Those of the page's four rows that have changed. A panel may send them all.
    pub rows: Range<usize>,
}

/// Something that shows the screen.
pub trait Panel {
    /// Sends one strip.
    fn show(&mut self, screen: &Screen, strip: Strip) -> Result<(), PanelError>;

    /// A frame's last strip has been sent. A panel with a buffer of its own shows that now.
    fn end_frame(&mut self) -> Result<(), PanelError> {
        Ok(())
    }

    /// Sets the contrast or the backlight, from 0 to
    /// [`MAX_CONTRAST`](palmetto_os::Preferences::MAX_CONTRAST).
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

/// Sends all that has been drawn since the last call. It is for a host with a main loop of its own.
pub fn show_changes(panel: &mut impl Panel, screen: &mut Screen) -> Result<(), PanelError> {
    for area in screen.take_changes() {
        let (left, top) = (area.top_left.x as usize, area.top_left.y as usize);
        for page in top / 4..(top + area.size.height as usize) / 4 {
            let columns = left..left + area.size.width as usize;
            panel.show(
                screen,
                Strip {
                    page,
                    columns,
                    rows: 0..4,
                },
            )?;
        }
    }
    panel.end_frame()
}

//! The screen that a panic leaves.

use core::fmt::Display;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use palmetto_os::{Preferences, Screen, TextStyle, fonts, gray};

use crate::{Panel, PanelError, ids::strings, show_changes};

/// Shows why the firmware has stopped. It uses no state but the panel's, since the rest is suspect.
pub fn show_crash(panel: &mut impl Panel, cause: &dyn Display) -> Result<(), PanelError> {
    let mut screen = Screen::new();
    let mut canvas = screen.whole_canvas();
    let bold = TextStyle::new(&fonts::BOLD).centered();
    canvas.fill(
        Rectangle::new(Point::zero(), Size::new(160, 15)),
        gray::BLACK,
    );
    canvas.text(
        strings::CRASH_TITLE,
        Point::new(80, 2),
        bold.gray(gray::WHITE),
    );
    canvas.paragraph(
        cause,
        Rectangle::new(Point::new(4, 22), Size::new(152, 110)),
        &fonts::STANDARD,
    );
    canvas.text(strings::CRASH_FOOT, Point::new(80, 143), bold);

    show_changes(panel, &mut screen)?;
    panel.set_contrast(Preferences::MAX_CONTRAST / 2)
}

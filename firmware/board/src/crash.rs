//! The screen that shows a panic's message.

use core::fmt::Display;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use palmetto_os::{Preferences, Screen, TextStyle, fonts, gray};

use crate::{Panel, PanelError, ids::strings, show_changes};

/// Shows `cause` on the panel, for a panic handler. It needs no device, whose state may be corrupt.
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

//! Where the parts of the handheld are, in units of one pixel of its screen.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use palmetto_os::{Key, Screen};

pub(super) const CASE: Size = Size::new(184, 245);
pub(super) const SCREEN: Rectangle = rectangle(12, 22, Screen::SIDE as u32, Screen::SIDE as u32);

/// A button's clickable area. It holds all of the button's picture, and overlaps no other button's area.
pub(super) const fn button(key: Key) -> Rectangle {
    match key {
        Key::Left => rectangle(14, 207, 16, 16),
        Key::Right => rectangle(46, 207, 16, 16),
        Key::Up => rectangle(30, 191, 16, 16),
        Key::Down => rectangle(30, 223, 16, 16),
        Key::Home => rectangle(74, 204, 22, 22),
        Key::Menu => rectangle(98, 204, 22, 22),
        Key::Action => rectangle(131, 195, 40, 40),
    }
}

const fn rectangle(x: i32, y: i32, width: u32, height: u32) -> Rectangle {
    Rectangle::new(Point::new(x, y), Size::new(width, height))
}

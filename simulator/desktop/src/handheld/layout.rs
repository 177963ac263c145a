//! Where the parts of the handheld are, in the units of handheld.svg. A unit is one pixel of the screen.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use palmetto_os::{Key, silkscreen};

use super::Button;

pub(crate) const CASE: Rectangle = rectangle(0, 0, 200, 316);
/// The case with a margin, which is what a [`Picture`](super::Picture) shows.
pub(crate) const PICTURE: Rectangle = rectangle(-4, -4, 208, 324);
/// The screen and the silkscreen. The pen's coordinates start at its corner.
pub(crate) const GLASS: Rectangle = rectangle(20, 28, 160, 160 + silkscreen::AREA.size.height);
/// The print that names the key which shows all the keys.
pub(crate) const KEYS_HINT: Rectangle = rectangle(147, 11, 36, 13);
/// The part of the case that has all the buttons.
pub(super) const BUTTON_ROW: Rectangle = rectangle(8, 262, 184, 48);

pub(super) const PAD_CENTER: Point = Point::new(100, 286);
/// The centres of the application buttons.
pub(super) const APP_BUTTONS: [Point; 4] = [
    Point::new(24, 279),
    Point::new(54, 285),
    Point::new(146, 285),
    Point::new(176, 279),
];

/// The button at a point of the case, if there is one.
pub(crate) fn button_at(point: Point) -> Option<Button> {
    let is_near = |center: Point, radius: f32| {
        let offset = point - center;
        (offset.x as f32 + 0.5).hypot(offset.y as f32 + 0.5) <= radius
    };
    if let Some(index) = APP_BUTTONS.iter().position(|&it| is_near(it, 14.0)) {
        return Some(Button::App(index as u8));
    }
    let Point { x, y } = point - PAD_CENTER;
    Some(Button::Key(match x.abs() > y.abs() {
        _ if !is_near(PAD_CENTER, 27.0) => return None,
        _ if is_near(PAD_CENTER, 10.0) => Key::Action,
        true if x < 0 => Key::Left,
        true => Key::Right,
        false if y < 0 => Key::Up,
        false => Key::Down,
    }))
}

const fn rectangle(x: i32, y: i32, width: u32, height: u32) -> Rectangle {
    Rectangle::new(Point::new(x, y), Size::new(width, height))
}

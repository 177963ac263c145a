//! The mouse pointer's shape: a stylus over the glass, and a hand over what can be pressed.

use embedded_graphics::prelude::*;
use sdl2::mouse::{Cursor, SystemCursor};

use super::view::surface;
use crate::handheld::{self, layout};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Arrow,
    Hand,
    Stylus { side: u32 },
}

#[derive(Default)]
pub(super) struct Pointer {
    /// SDL shows a cursor only while it exists. A display that cannot make the cursor keeps its arrow.
    shown: Option<(Shape, Option<Cursor>)>,
}

impl Pointer {
    /// Notes that the mouse is at `point` of the layout, which is shown at `scale`.
    pub(super) fn move_to(&mut self, point: Point, is_writing: bool, scale: u32) {
        let shape = if is_writing || layout::GLASS.contains(point) {
            let side = (16 * scale).clamp(40, 96);
            Shape::Stylus { side }
        } else if layout::button_at(point).is_some() || layout::KEYS_HINT.contains(point) {
            Shape::Hand
        } else {
            Shape::Arrow
        };
        if self.shown.as_ref().is_none_or(|shown| shown.0 != shape) {
            self.shown = Some((shape, cursor(shape).inspect(Cursor::set)));
        }
    }
}

fn cursor(shape: Shape) -> Option<Cursor> {
    match shape {
        Shape::Arrow => Cursor::from_system(SystemCursor::Arrow).ok(),
        Shape::Hand => Cursor::from_system(SystemCursor::Hand).ok(),
        Shape::Stylus { side } => {
            let (picture, tip) = handheld::stylus(side);
            let mut rgba = picture.take_demultiplied();
            let picture = surface(&mut rgba, Size::new_equal(side)).ok()?;
            Cursor::from_surface(picture, tip.x, tip.y).ok()
        }
    }
}

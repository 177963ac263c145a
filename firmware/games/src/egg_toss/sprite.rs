//! A moving picture, which marks as dirty only the pixels that a move changes.

use core::ptr;

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use palmetto_os::{Canvas, Os, tables::Bitmap};

/// A picture somewhere on the screen, or none.
#[derive(Clone, Copy, Default)]
pub(super) struct Sprite {
    picture: Option<&'static Bitmap<'static>>,
    left: i16,
    top: i16,
}

impl Sprite {
    pub(super) const HIDDEN: Self = Self {
        picture: None,
        left: 0,
        top: 0,
    };

    pub(super) const fn new(picture: &'static Bitmap<'static>, left: i32, top: i32) -> Self {
        Self {
            picture: Some(picture),
            left: left as i16,
            top: top as i16,
        }
    }

    pub(super) fn centered(picture: &'static Bitmap<'static>, x: i32, y: i32) -> Self {
        let (width, height) = (i32::from(picture.width), i32::from(picture.height));
        Self::new(picture, x - width / 2, y - height / 2)
    }

    pub(super) fn is_shown(&self) -> bool {
        self.picture.is_some()
    }

    pub(super) fn change_to(&mut self, new: Self, os: &mut Os) {
        let same_picture = self.picture.map(ptr::from_ref) == new.picture.map(ptr::from_ref);
        let (right, down) = (new.left - self.left, new.top - self.top);
        let (dx, dy) = (right.unsigned_abs(), down.unsigned_abs());
        if same_picture && dx + dy == 0 {
            return;
        }
        match new.area() {
            // For the usual small step, mark one area that covers both positions. Two areas, which the
            // os would have to join, take twice as long.
            Some(area) if same_picture && dx + dy <= 12 => os.invalidate(Rectangle::new(
                area.top_left - Point::new(right.max(0).into(), down.max(0).into()),
                area.size + Size::new(dx.into(), dy.into()),
            )),
            area => [self.area(), area]
                .into_iter()
                .flatten()
                .for_each(|area| os.invalidate(area)),
        }
        *self = new;
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        if let Some((picture, area)) = self.picture.zip(self.area())
            && canvas.touches(area)
        {
            canvas.bitmap(picture, area.top_left);
        }
    }

    fn area(&self) -> Option<Rectangle> {
        let Bitmap { width, height, .. } = *self.picture?;
        Some(Rectangle::new(
            Point::new(self.left.into(), self.top.into()),
            Size::new(width.into(), height.into()),
        ))
    }
}

//! Rectangles held by their edges, which clip in four comparisons.
//!
//! embedded-graphics' `Rectangle` is the public type. It holds a corner and an unsigned size, which
//! makes clipping several times slower on a Cortex-M0+.

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use palmetto_tables::Bounds;

use super::Screen;

/// The pixels with `left <= x < right` and `top <= y < bottom`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) left: i32,
    pub(crate) top: i32,
    pub(crate) right: i32,
    pub(crate) bottom: i32,
}

impl Area {
    pub(crate) const SCREEN: Self = Self::new(0, 0, Screen::SIDE, Screen::SIDE);

    pub(crate) const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            left: x,
            top: y,
            right: x + width,
            bottom: y + height,
        }
    }

    pub(crate) const fn width(self) -> i32 {
        self.right - self.left
    }

    pub(crate) const fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub(crate) const fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    pub(crate) const fn center(self) -> Point {
        Point::new((self.left + self.right) / 2, (self.top + self.bottom) / 2)
    }

    /// The top left corner of a `width` by `height` box that is centered in this area.
    pub(crate) const fn centered(self, width: i32, height: i32) -> Point {
        Point::new(
            self.left + (self.width() - width) / 2,
            self.top + (self.height() - height) / 2,
        )
    }

    pub(crate) const fn contains(self, point: Point) -> bool {
        self.left <= point.x && point.x < self.right && self.top <= point.y && point.y < self.bottom
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && other.right <= self.right
            && other.bottom <= self.bottom
    }

    pub(crate) fn touches(self, other: Self) -> bool {
        self.left.max(other.left) < self.right.min(other.right)
            && self.top.max(other.top) < self.bottom.min(other.bottom)
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The smallest area that covers both.
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// This area with a margin on every side.
    pub(crate) const fn grown(self, margin: i32) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    pub(crate) const fn moved(self, by: Point) -> Self {
        Self::new(
            self.left + by.x,
            self.top + by.y,
            self.width(),
            self.height(),
        )
    }

    pub(crate) const fn resized(self, width: i32, height: i32) -> Self {
        Self::new(self.left, self.top, width, height)
    }
}

impl From<Bounds> for Area {
    fn from(bounds: Bounds) -> Self {
        Self::new(
            bounds.x.into(),
            bounds.y.into(),
            bounds.width.into(),
            bounds.height.into(),
        )
    }
}

impl From<Rectangle> for Area {
    fn from(Rectangle { top_left, size }: Rectangle) -> Self {
        Self {
            left: top_left.x,
            top: top_left.y,
            right: top_left.x.saturating_add_unsigned(size.width),
            bottom: top_left.y.saturating_add_unsigned(size.height),
        }
    }
}

impl From<Area> for Rectangle {
    fn from(area: Area) -> Self {
        let size = Size::new(area.width().max(0) as u32, area.height().max(0) as u32);
        Self::new(area.corner(), size)
    }
}
